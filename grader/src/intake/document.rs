//! The words of a file that a marker reads.

use std::io::Cursor;

use roxmltree::{Document, Node};

use super::container::read_up_to;
use super::content::plain_text;
use super::limits::{FILE_MB, TEXT_MB};
use crate::text::paths;

/// That of a text file, or of a Word file with each paragraph on a line.
pub fn text_in(name: &str, bytes: &[u8]) -> Option<String> {
    match paths::extension(name).as_str() {
        "docx" => word_text(bytes),
        _ if bytes.len() > FILE_MB << 20 => None,
        _ => plain_text(bytes),
    }
}

fn word_text(bytes: &[u8]) -> Option<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut part = |name: &str| {
        let xml = read_up_to(zip.by_name(name).ok()?, TEXT_MB << 20).ok()??;
        let xml = course_textio::decode(&xml);
        Some(paragraphs(&Document::parse(&xml).ok()?))
    };
    let body = part("word/document.xml")?;
    let notes = ["word/footnotes.xml", "word/endnotes.xml"].map(part);
    let notes = notes.iter().flatten().map(|it| it.trim());
    Some(body + &Vec::from_iter(notes).join("\n"))
}

fn paragraphs(document: &Document) -> String {
    let is = |node: &Node, name: &str| node.tag_name().name() == name;
    let mut text = String::new();
    for node in document.descendants() {
        // Word writes a text box twice, and keeps what was moved away while changes are tracked.
        if node
            .ancestors()
            .any(|it| is(&it, "Fallback") || is(&it, "moveFrom"))
        {
            continue;
        }
        let is_in_run = node.parent().is_some_and(|it| is(&it, "r"));
        match node.tag_name().name() {
            "p" if !text.is_empty() => text.push('\n'),
            "t" => {
                let is_on = |it: &Node| {
                    it.attributes()
                        .all(|it| !["0", "false"].contains(&it.value()))
                };
                let mut run = node.parent().into_iter().flat_map(|it| it.descendants());
                let words = node.text().unwrap_or_default();
                match run.any(|it| (is(&it, "strike") || is(&it, "dstrike")) && is_on(&it)) {
                    true => text += &format!("[struck out: {words}]"),
                    false => text += words,
                }
            }
            "noBreakHyphen" => text.push('-'),
            "sym" => text += "[a symbol, which only the download has]",
            "tab" if is_in_run => text.push('\t'),
            "br" | "cr" => text.push('\n'),
            // Without these, n squared would read as n2, and a fraction as a product.
            "oMath" => text += "[an equation, whose layout only the download has] ",
            "vertAlign" if node.ancestors().nth(2).is_some_and(|it| is(&it, "r")) => {
                match node.attributes().next().map(|it| it.value()) {
                    Some("superscript") => text.push('^'),
                    Some("subscript") => text.push('_'),
                    _ => {}
                }
            }
            "drawing" | "pict" => text += "[a picture, which only the download has]",
            _ => {}
        }
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_changes_the_meaning_is_dropped() {
        let xml = "<p><r><noBreakHyphen/><t>1</t><sym/></r><r><rPr><strike/></rPr><t>3</t></r>\
            <r><rPr><strike val='0'/></rPr><t>4</t></r></p>";
        assert_eq!(
            paragraphs(&Document::parse(xml).unwrap()),
            "-1[a symbol, which only the download has][struck out: 3]4\n"
        );
    }
}
