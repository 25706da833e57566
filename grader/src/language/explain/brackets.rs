//! Finds the bracket that has no partner. A compiler notices it only later, often at the end of the
//! file.

use super::catalogue::BracketFault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub kind: BracketFault,
    /// The line that needs the change.
    pub line: usize,
    /// The bracket that is alone, and its line.
    pub bracket: char,
    pub bracket_line: usize,
}

/// A fault of this kind that can be why a compiler complains at the line `reported`. The code's
/// comments and literals must be blank.
pub fn find(wanted: BracketFault, code: &[u8], reported: usize) -> Option<Fault> {
    /// How many lines a statement may span.
    const NEAR: usize = 6;
    let code = String::from_utf8_lossy(code);
    let lines: Vec<(usize, &str)> = (1..)
        .zip(code.lines())
        .filter(|(_, text)| !text.trim().is_empty() && !text.trim_start().starts_with('#'))
        .collect();
    let count = |brace| lines.iter().flat_map(|(_, it)| it.matches(brace)).count();
    let (opening, closing) = (count('{'), count('}'));
    let fault = match wanted {
        BracketFault::Unclosed | BracketFault::Unopened => {
            lone_bracket(&lines).filter(|fault| reported <= fault.line + NEAR)?
        }
        BracketFault::FewerClosingBraces if closing < opening => Fault::at(wanted, '{', reported),
        BracketFault::MoreClosingBraces if closing > opening => Fault::at(wanted, '}', reported),
        // The indentation is trusted only if it disagrees with the braces just where some are
        // missing, and nowhere else.
        _ => [4, 8, 2].into_iter().find_map(|tab_width| {
            let faults = lone_braces(&lines, tab_width)?;
            let is_exact = faults.len() == opening.abs_diff(closing);
            faults.first().copied().filter(|_| is_exact)
        })?,
    };
    (fault.kind == wanted && fault.bracket_line.min(fault.line) <= reported).then_some(fault)
}

impl Fault {
    fn at(kind: BracketFault, bracket: char, line: usize) -> Self {
        Self {
            kind,
            line,
            bracket,
            bracket_line: line,
        }
    }
}

/// The first `(`, `[`, `)` or `]` that has no partner.
fn lone_bracket(lines: &[(usize, &str)]) -> Option<Fault> {
    let mut open: Vec<(char, usize)> = Vec::new();
    let unclosed = |(bracket, line)| Fault::at(BracketFault::Unclosed, bracket, line);
    for &(line, text) in lines {
        for mark in text.chars() {
            match (open.last().copied(), mark) {
                (_, '(' | '[' | '{') => open.push((mark, line)),
                (Some(('(', _)), ')') | (Some(('[', _)), ']') | (Some(('{', _)), '}') => {
                    open.pop();
                }
                (Some(('{', _)) | None, ')' | ']') => {
                    return Some(Fault::at(BracketFault::Unopened, mark, line));
                }
                (Some(last), ')' | ']' | '}') => return Some(unclosed(last)),
                _ => {}
            }
        }
    }
    open.into_iter().rfind(|it| it.0 != '{').map(unclosed)
}

/// A `{` that is still open.
struct Block {
    line: usize,
    /// Of the statement that it belongs to.
    indent: usize,
    has_body: bool,
}

/// Every place where the indentation and the braces disagree. `None` if the code is not indented.
fn lone_braces(lines: &[(usize, &str)], tab_width: usize) -> Option<Vec<Fault>> {
    let (mut open, mut faults) = (Vec::<Block>::new(), Vec::new());
    let (mut indent, mut parentheses, mut previous) = (0, 0usize, 0);
    let unclosed = |block: Block, line| Fault {
        line,
        ..Fault::at(BracketFault::MissingClosingBrace, '{', block.line)
    };
    for (index, &(line, text)) in lines.iter().enumerate() {
        let mut marks = text.trim();
        if parentheses == 0 && !is_label(marks) {
            indent = indentation(text, tab_width);
            let closes = marks.starts_with('}');
            let has_ended = |it: &mut Block| indent < it.indent || (indent == it.indent && !closes);
            while let Some(block) = open.pop_if(has_ended) {
                // Statements cannot follow the end of a function.
                let is_outside = open.is_empty() && marks.ends_with(';');
                if !block.has_body || is_outside {
                    return None;
                }
                faults.push(unclosed(block, previous));
            }
            if closes && open.last().is_none_or(|block| indent > block.indent) {
                faults.push(unopened(&lines[..=index], tab_width));
                marks = &marks[1..];
            }
        }
        if let Some(block) = open.last_mut() {
            block.has_body = true;
        }
        for mark in marks.chars() {
            match mark {
                '(' => parentheses += 1,
                ')' => parentheses = parentheses.saturating_sub(1),
                '{' => open.push(Block {
                    line,
                    indent,
                    has_body: false,
                }),
                '}' => {
                    open.pop()?;
                }
                _ => {}
            }
        }
        previous = line;
    }
    faults.extend(open.into_iter().rev().map(|it| unclosed(it, previous)));
    Some(faults)
}

/// The last line starts with a `}` that nothing opened. Either the line that it is aligned with
/// lacks a `{`, or it is one too many.
fn unopened(lines: &[(usize, &str)], tab_width: usize) -> Fault {
    let (line, text) = lines[lines.len() - 1];
    let indent = indentation(text, tab_width);
    let mut above = lines.iter().rev().skip(1);
    match above.find(|(_, it)| indentation(it, tab_width) <= indent && !is_label(it.trim())) {
        Some(&(head, text))
            if indentation(text, tab_width) == indent
                && !text.trim_end().ends_with([';', '{', '}']) =>
        {
            Fault {
                line: head,
                ..Fault::at(BracketFault::MissingOpeningBrace, '}', line)
            }
        }
        _ => Fault::at(BracketFault::ExtraClosingBrace, '}', line),
    }
}

/// These are often written further left than the block that they are in.
fn is_label(text: &str) -> bool {
    !text.contains('{') && (text.ends_with(':') || text.starts_with("case "))
}

fn indentation(text: &str, tab_width: usize) -> usize {
    let blanks = text.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |width, blank| match blank {
        '\t' => (width / tab_width + 1) * tab_width,
        _ => width + 1,
    })
}
