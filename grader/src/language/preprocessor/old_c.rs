//! Rewrites what compilers accept and tree-sitter does not: GNU extensions, and C from before 1989.

/// A token, with its file and line.
#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    pub text: &'a str,
    pub spaced: bool,
    pub origin: (usize, usize),
}

impl Lexeme<'_> {
    fn with(self, text: &str) -> Lexeme<'_> {
        Lexeme {
            text,
            spaced: true,
            origin: self.origin,
        }
    }

    fn is_word(&self) -> bool {
        self.text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    fn is_name(&self) -> bool {
        self.is_word() && !SPECIFIERS.contains(&self.text) && !TYPES.contains(&self.text)
    }
}

const SPECIFIERS: [&str; 8] = [
    "static", "extern", "register", "auto", "const", "volatile", "inline", "typedef",
];
const TYPES: [&str; 12] = [
    "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "struct",
    "union", "enum",
];

pub fn modernised<'a>(lexemes: &[Lexeme<'a>], is_c: bool) -> Vec<Lexeme<'a>> {
    let lexemes = without_extensions(lexemes);
    if is_c {
        with_implicit_ints(&with_prototypes(&lexemes))
    } else {
        lexemes
    }
}

fn without_extensions<'a>(lexemes: &[Lexeme<'a>]) -> Vec<Lexeme<'a>> {
    let mut kept: Vec<Lexeme> = Vec::with_capacity(lexemes.len());
    let (mut at, mut in_case) = (0, false);
    while let Some(&lexeme) = lexemes.get(at) {
        at += 1;
        in_case = lexeme.text == "case" || (in_case && lexeme.text != ":");
        let (replacement, takes_arguments) = match lexeme.text {
            "__extension__" | "__restrict" | "__restrict__" | "_Complex" | "__inline"
            | "__inline__" => ("", false),
            "__attribute__" | "__attribute" | "_Alignas" | "_Static_assert" => ("", true),
            "__builtin_va_arg" | "__builtin_offsetof" | "__builtin_types_compatible_p" => {
                ("1", true)
            }
            "__typeof__" | "__typeof" | "typeof" => ("int", true),
            "__auto_type" | "__int128" => ("int", false),
            // The end of `1.0iF`, which is what <complex.h> makes of `I`.
            "0iF" | "0if" => ("", false),
            "..." if in_case => ("+", false),
            // A label may end a block, or stand before a declaration.
            "}" if kept.last().is_some_and(|last| last.text == ":") => ("; }", false),
            _ => {
                kept.push(lexeme);
                continue;
            }
        };
        if takes_arguments {
            at = after_parentheses(lexemes, at);
        }
        let texts = replacement.split_terminator(' ');
        kept.extend(texts.map(|text| lexeme.with(text)));
    }
    kept
}

fn after_parentheses(lexemes: &[Lexeme], start: usize) -> usize {
    let mut depth = 0;
    for (at, lexeme) in lexemes.iter().enumerate().skip(start) {
        match lexeme.text {
            "(" => depth += 1,
            ")" if depth == 1 => return at + 1,
            _ if depth == 0 => return at,
            ")" => depth -= 1,
            _ => {}
        }
    }
    lexemes.len()
}

/// Turns `f(a, b) char *b; {` into `f(int a, int b) { char *b;`.
fn with_prototypes<'a>(lexemes: &[Lexeme<'a>]) -> Vec<Lexeme<'a>> {
    let mut kept = Vec::with_capacity(lexemes.len());
    let (mut at, mut depth, mut brace_moved) = (0, 0, false);
    while let Some(&lexeme) = lexemes.get(at) {
        at += 1;
        depth += i32::from(lexeme.text == "{") - i32::from(lexeme.text == "}");
        if lexeme.text == "{" && std::mem::take(&mut brace_moved) {
            continue;
        }
        kept.push(lexeme);
        if lexeme.text != "(" || depth != 0 || brace_moved || at < 2 || !lexemes[at - 2].is_name() {
            continue;
        }
        let names = lexemes[at..]
            .chunks_exact(2)
            .take_while(|pair| pair[0].is_name() && pair[1].text == ",")
            .count();
        let Some([last, close, next]) = lexemes[at + 2 * names..].first_chunk() else {
            continue;
        };
        if last.is_name()
            && close.text == ")"
            && (next.text == "{" || (next.is_word() && !next.text.contains("asm")))
        {
            for pair in lexemes[at..at + 2 * names + 2].chunks_exact(2) {
                kept.extend([pair[0].with("int"), pair[0].with(pair[0].text), pair[1]]);
            }
            kept.push(close.with("{"));
            (at, brace_moved) = (at + 2 * names + 2, true);
        }
    }
    kept
}

/// Supplies the `int` of `main()`, `static count;` and `register i;`.
fn with_implicit_ints<'a>(lexemes: &[Lexeme<'a>]) -> Vec<Lexeme<'a>> {
    let mut kept = Vec::with_capacity(lexemes.len());
    let text = |at: usize| lexemes.get(at).map_or("", |lexeme| lexeme.text);
    let (mut depth, mut in_function) = (0, false);
    // Whether nothing but specifiers has come since a statement began, and whether it must be a
    // declaration.
    let (mut at_start, mut declares) = (true, true);
    for (at, &lexeme) in lexemes.iter().enumerate() {
        let follows_name = matches!(text(at + 1), "=" | "," | ";" | "[")
            || (text(at + 1) == "(" && text(at + 2) != "*");
        if at_start && declares && (lexeme.text == "*" || (lexeme.is_name() && follows_name)) {
            kept.extend([lexeme.with("int"), lexeme.with(lexeme.text)]);
        } else {
            kept.push(lexeme);
        }
        if lexeme.text == "{" && depth == 0 {
            in_function = at > 0 && text(at - 1) == ")";
        }
        depth += i32::from(lexeme.text == "{") - i32::from(lexeme.text == "}");
        (at_start, declares) = match lexeme.text {
            ";" | "{" => (true, depth == 0),
            "}" => (in_function, depth == 0),
            word if SPECIFIERS.contains(&word) => (at_start, true),
            _ => (false, false),
        };
    }
    kept
}
