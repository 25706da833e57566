//! Takes what is IPython's, and not Python's, out of a cell.

use std::sync::LazyLock;

use regex::regex;

use crate::language::lexer::{Lexicon, TokenKind};

/// Starts a line that is skipped.
pub const SKIPPED: &str = "# (skipped) ";

/// Every line keeps its number, and ends with a newline.
pub fn without_magics(cell: &str) -> String {
    // IPython takes the first line's indentation off them all.
    let first = cell.lines().find(|it| !it.trim().is_empty()).unwrap_or("");
    let margin = &first[..first.len() - first.trim_start().len()];
    // It takes the prompts off a session that was pasted, too.
    let is_session = first.trim_start().starts_with(">>>");
    let holds_python = regex!(r"^\s*%%(time|timeit|capture|prun)\b");
    let is_foreign = first.trim_start().starts_with("%%") && !holds_python.is_match(first);
    let magic = regex!(
        r"^([%!?]|[\w, ]+= *[%!][^=]|[\w.]+\?\??\s*$|(pip|conda) +install |(ls|pwd)\s*$|(ls|cd) +[\w/.~-]+\s*$)"
    );

    let (mut text, mut statement, mut is_continued) = (String::new(), String::new(), false);
    for line in cell.lines().map(|it| it.strip_prefix(margin).unwrap_or(it)) {
        let prompt = regex!(r"^(>>>|\.\.\.)( |$)")
            .find(line)
            .filter(|_| is_session);
        let line = &line[prompt.map_or(0, |it| it.end())..];
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        let timed = regex!(r"^([\w, ]+= *)?%time +(.*)").captures(code);
        let timed = timed.map(|it| format!("{}{}", it.get(1).map_or("", |it| it.as_str()), &it[2]));
        let imported =
            regex!(r"^%(?:(pylab)\b|run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?\s*$)").captures(code);
        let may_be_magic = timed.is_some() || magic.is_match(code);
        let starts_magic = may_be_magic && is_whole(&statement);
        if starts_magic {
            statement.clear();
        }
        let is_skipped = is_foreign || is_continued || (starts_magic && timed.is_none());
        let imported = imported.and_then(|it| it.get(1).or(it.get(2)));
        let imported = imported.filter(|_| starts_magic && !is_foreign && !is_continued);
        let line = match timed.filter(|_| starts_magic) {
            _ if imported.is_some() => {
                let module = imported.map_or("", |it| it.as_str());
                format!("{indent}from {module} import *  {SKIPPED}{code}\n")
            }
            _ if is_skipped && (indent.is_empty() || is_foreign || is_continued) => {
                format!("{SKIPPED}{line}\n")
            }
            _ if is_skipped => format!("{indent}pass  {SKIPPED}{code}\n"),
            Some(timed) => format!("{indent}{timed}\n"),
            None => format!("{line}\n"),
        };
        is_continued = is_skipped && code.ends_with('\\');
        statement += &line;
        text += &line;
    }
    text
}

/// Whether a statement may start after this code: no bracket, string or line is left open.
fn is_whole(code: &str) -> bool {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
        Lexicon::read(
            r##"comments = [["#", "\n"]]
            quotes = [['"""', "lines"], ["'''", "lines"], ['"', "line"], ["'", "line"]]"##,
        )
    });
    let (mut depth, mut last) = (0, "");
    for token in LEXICON.tokens(code) {
        let is_open_string = ["\"\"\"", "'''"]
            .iter()
            .any(|it| code[token.start..].starts_with(it))
            && token.text.len() < 6;
        match token.text {
            _ if is_open_string => return false,
            "(" | "[" | "{" if token.kind == TokenKind::Mark => depth += 1,
            ")" | "]" | "}" if token.kind == TokenKind::Mark => depth -= 1,
            _ => {}
        }
        last = token.text;
    }
    depth <= 0 && last != "\\"
}

#[cfg(test)]
mod tests {
    use super::without_magics;

    #[test]
    fn magics_are_skipped_and_python_that_looks_like_them_is_not() {
        for (cell, code) in [
            (
                "%matplotlib inline\nx = 1",
                "# (skipped) %matplotlib inline\nx = 1\n",
            ),
            (
                "!echo it's\nfiles = !ls\nlen?",
                "# (skipped) !echo it's\n# (skipped) files = !ls\n# (skipped) len?\n",
            ),
            ("if x:\n    !ls", "if x:\n    pass  # (skipped) !ls\n"),
            ("%%time\n%time y = f()", "# (skipped) %%time\ny = f()\n"),
            (">>> if x:\n...     y = 1", "if x:\n    y = 1\n"),
            ("t = %time f()", "t = f()\n"),
            (
                "%run utils.py",
                "from utils import *  # (skipped) %run utils.py\n",
            ),
            ("%%bash\nls -l", "# (skipped) %%bash\n# (skipped) ls -l\n"),
            ("  x = 1\n  y = 2", "x = 1\ny = 2\n"),
        ] {
            assert_eq!(without_magics(cell), code);
        }
        for cell in [
            "r = (a\n  % b)\n",
            "s = '''\n!x\nWhy?\n'''\n",
            "same = a \\\n != b\n",
            "x != 3\n",
        ] {
            assert_eq!(without_magics(cell), cell);
        }
    }
}
