//! Finds the student's line for an address in a sanitized build.

use std::borrow::Cow;
use std::io::Read;

use addr2line::Context;
use addr2line::gimli::{Dwarf, DwarfSections, EndianSlice, NativeEndian, SectionId};
use elf::ElfBytes;
use elf::endian::AnyEndian;
use flate2::read::ZlibDecoder;

use super::built::Built;
use crate::language::sanitizer::SanitizerReport;
use crate::language::{Location, Program, locate};
use crate::sandbox::MB;

/// Of the executable, and of a section of it once that is decompressed.
const MOST_BYTES: u64 = 128 * MB;

/// The first line of the student's own in the report's stack.
pub fn blame(report: &SanitizerReport, built: &Built, program: &Program) -> Option<Location> {
    let named = report.stack.iter().find_map(|line| locate(line, program));
    named.or_else(|| {
        let lines = lines_at(built, &report.offsets(), program)?;
        lines.into_iter().flatten().next()
    })
}

/// For each offset, its line, if that is one of the student's own. `None` if the executable does
/// not say.
pub fn lines_at(
    built: &Built,
    offsets: &[u64],
    program: &Program,
) -> Option<Vec<Option<Location>>> {
    let name = built.command.0[0].strip_prefix("{dir}/")?;
    let bytes = built.folder.read(name, MOST_BYTES)?;
    let file = ElfBytes::<AnyEndian>::minimal_parse(&bytes).ok()?;
    let load = |id| Ok::<_, ()>(section(&file, id).unwrap_or_default());
    let sections = DwarfSections::load(load).ok()?;
    let dwarf: Dwarf<_> = sections.borrow(|it| EndianSlice::new(it, NativeEndian));
    let context = Context::from_dwarf(dwarf).ok()?;
    let line_at = |&offset: &u64| {
        let found = context.find_location(offset).ok()??;
        locate(&format!("{}:{}", found.file?, found.line?), program)
    };
    Some(offsets.iter().map(line_at).collect())
}

fn section<'a>(file: &ElfBytes<'a, AnyEndian>, id: SectionId) -> Option<Cow<'a, [u8]>> {
    let header = file.section_header_by_name(id.name()).ok()??;
    let (bytes, compression) = file.section_data(&header).ok()?;
    if compression.is_none() {
        return Some(bytes.into());
    }
    let mut whole = Vec::new();
    let mut decoder = ZlibDecoder::new(bytes).take(MOST_BYTES);
    decoder.read_to_end(&mut whole).ok()?;
    Some(whole.into())
}
