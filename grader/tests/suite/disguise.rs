//! Disguises a C program in the ways that a copier does. The result is for comparing, and need not
//! build.

use std::collections::HashSet;
use std::sync::LazyLock;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use regex::Regex;

pub type Dice = Xoshiro256PlusPlus;

/// Each level adds to those before it: new layout and comments, new names, reordered functions,
/// respelt statements, and inserted statements.
pub const LEVELS: usize = 5;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"/\*(?s:.*?)\*/|//.*|#(?:.*\\\n)*.*\n|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|\w+|\+\+|--|->|&&|\|\||<<|>>|[-+*/%&|^<>=!]=|\S"#;
    Regex::new(pattern).unwrap()
});
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[A-Za-z_]\w*").unwrap());

const RESERVED: &str = "main auto bool break case char const continue default do double else enum extern \
    float for goto if int long register return short signed sizeof static struct switch \
    typedef union unsigned void while define string size_t FILE NULL EOF stdin stdout \
    stderr true false TRUE FALSE RAND_MAX repeat";

pub fn disguised(source: &str, level: usize, dice: &mut Dice) -> String {
    let code = TOKEN
        .find_iter(source)
        .map(|token| token.as_str())
        .filter(|it| !it.starts_with("/*") && !it.starts_with("//"));
    let tokens: Vec<String> = code.map(str::to_owned).collect();
    let tokens = if level >= 2 {
        renamed(&tokens, dice)
    } else {
        tokens
    };
    let mut items = items(&tokens);
    if level >= 3 {
        items.reverse();
        items.sort_by_key(|item| item.last().is_some_and(|last| last == "}"));
    }
    let mut text = String::from("/* My solution. Pledged. This is my own work. */\n");
    for item in items {
        let (mut braces, mut brackets) = (0, 0);
        for (at, token) in item.iter().enumerate() {
            braces += i32::from(token == "{") - i32::from(token == "}");
            brackets += i32::from(token == "(") - i32::from(token == ")");
            let ends_statement = token == ";" && brackets == 0;
            let is_step = token == "++"
                && item
                    .get(at + 1)
                    .is_some_and(|next| next == ")" || next == ";");
            text += if level >= 4 && is_step { "+= 1" } else { token };
            let is_in_function = braces > 0
                && item[item.len() - 1] == "}"
                && item.get(at + 1).is_some_and(|it| it != "else");
            if level >= 5 && ends_statement && is_in_function && dice.random_bool(0.2) {
                text += &format!("\n{}", statement(dice));
            }
            text += if ends_statement || token == "{" || token == "}" {
                "\n"
            } else {
                " "
            };
        }
        text += "\n// next part\n";
    }
    text
}

/// The directives, declarations and functions.
fn items(tokens: &[String]) -> Vec<&[String]> {
    let (mut depth, mut in_function, mut previous) = (0, false, "");
    let ends = tokens.iter().map(|token| {
        if token == "{" && depth == 0 {
            in_function = previous == ")" || previous == ";";
        }
        previous = token;
        depth += i32::from(token == "{") - i32::from(token == "}");
        depth == 0 && (token == ";" || token.starts_with('#') || (token == "}" && in_function))
    });
    let mut ends = ends.collect::<Vec<_>>().into_iter();
    tokens
        .split_inclusive(|_| ends.next().unwrap_or(true))
        .collect()
}

/// Renames all but keywords and the functions that the program only calls.
fn renamed(tokens: &[String], dice: &mut Dice) -> Vec<String> {
    let mut kept: HashSet<&str> = RESERVED.split(' ').collect();
    kept.extend(
        tokens
            .windows(2)
            .filter(|pair| pair[1] == "(")
            .map(|pair| pair[0].as_str()),
    );
    for item in items(tokens) {
        let before_bracket = item
            .windows(2)
            .find(|pair| pair[1] == "(")
            .map(|pair| pair[0].as_str());
        let defined = item
            .first()
            .and_then(|it| it.strip_prefix("#define "))
            .and_then(|it| Some(WORD.find(it)?.as_str()));
        defined
            .or(before_bracket)
            .filter(|name| !RESERVED.split(' ').any(|it| it == *name))
            .map(|name| kept.remove(name));
    }
    let salt: u16 = dice.random();
    let rename = |found: &regex::Captures| match &found[0] {
        word if kept.contains(word) => word.to_owned(),
        word => {
            format!(
                "v{:x}",
                word.bytes()
                    .fold(u32::from(salt), |hash, byte| hash.wrapping_mul(31)
                        ^ u32::from(byte))
            )
        }
    };
    let is_literal = |token: &str| token.starts_with(['"', '\'']) || token.starts_with("#include");
    tokens
        .iter()
        .map(|token| {
            if is_literal(token) {
                token.clone()
            } else {
                WORD.replace_all(token, rename).into_owned()
            }
        })
        .collect()
}

/// A statement of random shape.
pub fn statement(dice: &mut Dice) -> String {
    let mut pick = |choices: &[&'static str]| *choices.choose(dice).unwrap();
    let mut expression = || {
        let terms = [
            "a", "b", "c", "1", "t[a]", "t[b + 1]", "abs(c)", "-a", "!b", "*t",
        ];
        format!(
            "{} {} {}",
            pick(&terms),
            pick(&["+", "-", "*", "/", "%", "<", "==", "!=", "&&", "||", "&"]),
            pick(&terms)
        )
    };
    let (first, second) = (expression(), expression());
    match dice.random_range(0..5) {
        0 => format!("a = {first};"),
        1 => format!("int spare = {first};"),
        2 => format!("if ({first}) b = {second};"),
        3 => format!("while ({first}) c -= {second};"),
        _ => format!("printf(\"%d\", {first});"),
    }
}
