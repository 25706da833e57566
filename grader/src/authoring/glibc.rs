//! Whether a built program can start on Gradescope's machines, by what it asks of the C library.

use anyhow::{Context, Result, ensure};
use elf::ElfBytes;
use elf::abi::{EM_X86_64, SHT_GNU_VERNEED, VER_FLG_WEAK};
use elf::endian::AnyEndian;
use elf::gnu_symver::VerNeedIterator;

/// The glibc of Ubuntu 22.04, which is Gradescope's default image.
const NEWEST: [u32; 2] = [2, 35];

const REBUILD: &str = "On x86-64 Linux, in the grader's source, this builds one that needs no C \
    library:\n    cargo rustc --release -p grader --bin grader -- -C \
    target-feature=+crt-static\nThen add --binary target/release/grader";

pub fn check(shown: &str, program: &[u8]) -> Result<()> {
    let file = ElfBytes::<AnyEndian>::minimal_parse(program)
        .ok()
        .filter(|file| file.ehdr.e_machine == EM_X86_64);
    let file = file.with_context(|| {
        format!("{shown} is not a program for x86-64 Linux, which Gradescope runs. {REBUILD}")
    })?;
    let needed = needed_versions(&file).with_context(|| format!("{shown} is damaged"))?;
    let too_new: Vec<&str> = needed
        .into_iter()
        .filter(|version| is_too_new(version))
        .collect();
    ensure!(
        too_new.is_empty(),
        "{shown} needs {}, and Gradescope has only GLIBC_2.35. {REBUILD}",
        too_new.join(" and ")
    );
    Ok(())
}

/// The symbol versions that the loader insists on. A search for `GLIBC_` would also find mere text.
fn needed_versions<'a>(file: &ElfBytes<'a, AnyEndian>) -> Result<Vec<&'a str>> {
    let sections = file.section_headers().context("it has no sections")?;
    let mut versions = Vec::new();
    for section in sections
        .iter()
        .filter(|section| section.sh_type == SHT_GNU_VERNEED)
    {
        let names = file.section_data_as_strtab(&sections.get(section.sh_link as usize)?)?;
        let (data, _) = file.section_data(&section)?;
        let libraries = VerNeedIterator::new(
            file.ehdr.endianness,
            file.ehdr.class,
            section.sh_info.into(),
            0,
            data,
        );
        for need in libraries
            .flat_map(|(_, needs)| needs)
            .filter(|need| need.vna_flags & VER_FLG_WEAK == 0)
        {
            versions.push(names.get(need.vna_name as usize)?);
        }
    }
    Ok(versions)
}

fn is_too_new(version: &str) -> bool {
    let Some(number) = version.strip_prefix("GLIBC_") else {
        return false;
    };
    // The GLIBC_ABI_ marks all came after 2.35.
    number.starts_with("ABI_")
        || number
            .split('.')
            .map_while(|part| part.parse::<u32>().ok())
            .take(2)
            .gt(NEWEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        for fine in ["GLIBC_2.2.5", "GLIBC_2.4", "GLIBC_2.35", "GCC_4.2.0"] {
            assert!(!is_too_new(fine), "{fine}");
        }
        for new in [
            "GLIBC_2.36",
            "GLIBC_2.100",
            "GLIBC_3.0",
            "GLIBC_ABI_DT_RELR",
        ] {
            assert!(is_too_new(new), "{new}");
        }
    }
}
