//! A source file as numbered, coloured lines, with each finding under the line that it is about.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::{HtmlEscape, Value, context};
use regex::Regex;

use crate::language::Language;
use crate::program::SourceFile;
use crate::result::{Evidence, Kind, ProblemResult};
use crate::visible::{harmless, shortened};

const MAX_LINES: usize = 3000;
const MAX_LINE_CHARS: usize = 400;

const KEYWORDS: &str = "bool|boolean|break|case|char|class|const|continue|def|default|do|double|elif|else|enum|extern|float|\
    fn|for|goto|if|impl|import|int|let|long|loop|match|mut|new|private|pub|public|return|short|sizeof|static|struct|switch|\
    typedef|unsigned|use|void|while";

/// For languages whose comments start with `//`, and with `#`. Colour is only a help, so this need not be exact.
static TOKENS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let strings = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'"#;
    [r"//.*|/\*(?s:.*?)\*/", "#.*"].map(|comments| {
        Regex::new(&format!(r"{comments}|{strings}|(?-u:\b)(?:{KEYWORDS})(?-u:\b)")).expect("the pattern is valid")
    })
});

pub fn listing(file: &SourceFile, result: &ProblemResult) -> Value {
    let mut findings = findings(file, result);
    let has_findings = !findings.is_empty();
    let shown: Vec<String> = file.text.lines().take(MAX_LINES).map(|line| shortened(line, MAX_LINE_CHARS)).collect();
    let coloured = coloured(&harmless(&shown.join("\n")), Language::of_file(&file.name));
    // The lines between two findings are one piece, since a template is slow to take thousands one by one.
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for (line, number) in coloured.split('\n').zip(1..) {
        piece += &format!(
            "<div data-line=\"{number}\"{}>{line}</div>\n",
            if findings.contains_key(&number) { " class=\"found\"" } else { "" }
        );
        if let Some(messages) = findings.remove(&number) {
            pieces.push(context!(lines => Value::from_safe_string(std::mem::take(&mut piece)), number, messages));
        }
    }
    pieces.push(context!(lines => Value::from_safe_string(piece)));
    let lines = file.text.lines().count();
    context!(name => &file.name, lines, has_findings, pieces, cut => lines - shown.len())
}

/// By line: the checks that point there, and the compiler's own messages.
fn findings(file: &SourceFile, result: &ProblemResult) -> BTreeMap<usize, Vec<String>> {
    let mut findings: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut add = |line: usize, message: &str| {
        let messages = findings.entry(line).or_default();
        if !messages.iter().any(|earlier| earlier.contains(message)) && messages.len() < 3 {
            messages.push(message.to_owned());
        }
    };
    for check in result.failures() {
        if let Some(location) = check.location.as_ref().filter(|location| location.file == file.name) {
            add(location.line, &check.message);
        }
        for evidence in check.evidence.iter().filter(|_| check.kind == Kind::Build) {
            if let Evidence::Text { text, .. } = evidence {
                text.lines()
                    .filter_map(|line| compiler_error(line, &file.name))
                    .for_each(|(line, message)| add(line, message));
            }
        }
    }
    findings
}

/// Reads `FILE:LINE:COLUMN: error: MESSAGE`, with or without the column.
fn compiler_error<'a>(text: &'a str, file: &str) -> Option<(usize, &'a str)> {
    let (line, rest) = text.strip_prefix(file)?.strip_prefix(':')?.split_once(':')?;
    Some((line.parse().ok()?, rest.split_once("error: ")?.1))
}

/// HTML in which no element runs past the end of a line.
fn coloured(text: &str, language: Option<&Language>) -> String {
    let tokens = language.map(|language| &TOKENS[usize::from(language.comment == "#")]);
    let mut html = String::with_capacity(text.len() * 2);
    let mut copied = 0;
    for token in tokens.into_iter().flat_map(|tokens| tokens.find_iter(text)) {
        let tag = match token.as_str().as_bytes()[0] {
            b'/' | b'#' => "i",
            b'"' | b'\'' => "q",
            _ => "b",
        };
        let inner = HtmlEscape(token.as_str()).to_string().replace('\n', &format!("</{tag}>\n<{tag}>"));
        html += &format!("{}<{tag}>{inner}</{tag}>", HtmlEscape(&text[copied..token.start()]));
        copied = token.end();
    }
    html + &HtmlEscape(&text[copied..]).to_string()
}
