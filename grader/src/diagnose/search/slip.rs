//! Tells from an edit alone what kind of mistake it mends.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::edits::code::Code;
use crate::edits::tokens::{is_word, placed_tokens, tokens};
use crate::language::{Edit, Node, Slip};

/// With the code that a finding quotes.
pub fn slip_of(code: &Code, edit: &Edit) -> (Slip, Range<usize>) {
    let (starts, old): (Vec<usize>, Vec<&str>) =
        placed_tokens(&code.text()[edit.range.clone()]).unzip();
    let new = tokens(&edit.text);
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
    let changed = Vec::from_iter(
        operations
            .map(|it| it.as_tag_tuple())
            .filter(|it| it.0 != DiffTag::Equal),
    );
    let is_code = |it: &&str| !matches!(*it, "{" | "}" | ";") && *it != code.fixes.write.nothing;
    let prints = |text: &str| {
        code.fixes
            .prints
            .as_ref()
            .is_some_and(|it| it.is_match(text))
    };
    let whole = code.node_around(&edit.range);
    let is_statement = code.is_statement(whole) && whole.bytes() == edit.range;
    if edit.range.is_empty()
        || (is_statement && new.len() > old.len() && (new.starts_with(&old) || new.ends_with(&old)))
    {
        if let Some(told) = of_addition(code, edit.range.start, &new).filter(|_| old.is_empty()) {
            return (told.0, told.1.bytes());
        }
        let slip = match () {
            _ if new == ["else"] => Slip::WrongElse,
            _ if new.first() == Some(&"if")
                && is_statement
                && new.ends_with(&old)
                && !edit.text.contains('\n') =>
            {
                Slip::RunsTooOften
            }
            _ if prints(&edit.text) && !prints(&code.text()[edit.range.clone()]) => {
                Slip::MissingOutput
            }
            _ => Slip::MissingStatement,
        };
        return (slip, edit.range.clone());
    }
    let token_at = |index: usize| {
        let index = index.min(old.len().saturating_sub(1));
        let start = edit.range.start + starts.get(index).unwrap_or(&0);
        code.node_around(&(start..start + old.get(index).map_or(0, |it| it.len())))
    };
    let Some((_, first_old, first_new)) = changed.first() else {
        return (
            Slip::MisplacedStatement,
            token_at(0)
                .and_ancestors()
                .find(|it| code.is_statement(*it))
                .map_or(edit.range.clone(), Node::bytes),
        );
    };
    let first = token_at(first_old.start);
    let around = first
        .and_ancestors()
        .find(|it| code.is_condition(*it) || code.is_statement(*it) || code.is_loop(*it));
    let around = around.unwrap_or(whole);
    if !new.iter().any(is_code) {
        let slip = if code.is_simple(around) && code.prints(around) && !code.reads(around) {
            Slip::ExtraOutput
        } else {
            Slip::ExtraStatement
        };
        return (slip, around.bytes());
    }
    let in_head = code.is_loop(around)
        && around
            .child("body")
            .is_some_and(|it| first.index < it.index);
    let slip = match (
        changed.len(),
        &old[first_old.clone()],
        &new[first_new.clone()],
    ) {
        (1, [a], [b])
            if a.starts_with(['"', '\''])
                && b.starts_with(['"', '\''])
                && code.is_simple(around)
                && code.prints(around) =>
        {
            Some(of_text(code, a, b))
        }
        (1, [a], [b]) if a.starts_with('"') && code.reads(around) => {
            Some(Slip::WrongReading).filter(|_| b.starts_with('"'))
        }
        (1, [a], [b]) => of_token(code, first, a, b),
        _ => None,
    };
    let slip = slip.unwrap_or(match () {
        _ if code.is_condition(around) => Slip::WrongCondition,
        _ if in_head => Slip::WrongLoop,
        _ if code.is_declaration(around) => Slip::WrongExpression,
        _ => Slip::WrongStatement,
    });
    (slip, around.bytes())
}

/// Where new code at this offset makes up for a fault in a statement before it.
fn of_addition<'t>(code: &Code<'t>, at: usize, new: &[&str]) -> Option<(Slip, Node<'t>)> {
    match *new {
        ["else" | "elif", _, ..] => {
            let is_open = |it: &Node| {
                it.bytes().end == at && !code.is_loop(*it) && it.child("alternative").is_none()
            };
            let open = code.tree.nodes().filter(is_open);
            match Vec::from_iter(open.filter_map(|it| it.child("condition")))[..] {
                [condition] => Some((Slip::MissingElse, condition)),
                _ => None,
            }
        }
        // It replaces a value that nothing has used yet.
        [name, "=", ref value @ ..] if !value.contains(&name) => {
            let next = code.statements.iter().find(|it| it.bytes().start == at)?;
            let mut before = code.statements.iter().filter(|it| it.bytes().end <= at);
            let last = *before.rfind(|it| tokens(it.text()).contains(&name))?;
            let words = tokens(last.text());
            let is_only_set = words.iter().filter(|it| **it == name).count() == 1
                && words.windows(2).any(|it| it == [name, "="])
                && code.bodies_of(last).is_empty()
                && !code.reads(last);
            let is_beside = last.parent()?.index == next.parent()?.index;
            (is_only_set && is_beside).then_some((Slip::WrongFirstValue, last))
        }
        _ => None,
    }
}

fn of_token(code: &Code, node: Node, old: &str, new: &str) -> Option<Slip> {
    let is_number = |it: &str| it.starts_with(|c: char| c.is_ascii_digit() || c == '\'');
    let names =
        |it: &str| is_word(it) && code.variables.iter().any(|variable| variable.text() == it);
    let mut swaps = code.fixes.swaps.iter();
    match swaps.find(|it| it.tokens.has(old) && it.tokens.has(new)) {
        Some(swap) => Some(swap.slip),
        None if is_number(old) && node.field() == "value" => Some(Slip::WrongFirstValue),
        None if is_number(old) && is_number(new) => Some(Slip::WrongConstant),
        None => (names(old) && names(new)).then_some(Slip::WrongVariable),
    }
}

fn of_text(code: &Code, old: &str, new: &str) -> Slip {
    let alike_without = |part: &str| old.replace(part, "") == new.replace(part, "");
    let placeholder = code.fixes.placeholder.as_ref();
    match () {
        _ if alike_without("\\n") && new.len() > old.len() => Slip::MissingNewline,
        _ if alike_without("\\n") && new.len() < old.len() => Slip::ExtraNewline,
        _ if alike_without(" ") => Slip::WrongSpacing,
        _ if placeholder.is_some_and(|it| it.replace_all(old, "%") == it.replace_all(new, "%")) => {
            Slip::WrongFormat
        }
        _ => Slip::WrongText,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_shows_its_kind_of_mistake() {
        let text =
            "int f(int a, int b) { int s = 1; for (; a < b; a++) s += a; printf(\"%d \", s); }";
        let language = crate::language::Languages::shipped().named("c").unwrap();
        let tree = language.parse([text]).unwrap();
        let code = Code::new(&tree, language.fixes().unwrap());
        let print = "printf(\"%d \", s);";
        for (old, new, slip, about) in [
            ("a < b", "a <= b", Slip::WrongComparison, "a < b"),
            ("a < b", "a * a < b", Slip::WrongCondition, "a < b"),
            ("1", "0", Slip::WrongFirstValue, "int s = 1;"),
            ("s += a;", "s += b;", Slip::WrongVariable, "s += a;"),
            (
                "s += a;",
                "{ s += a; b--; }",
                Slip::WrongStatement,
                "s += a;",
            ),
            (print, "printf(\"%d \\n\", s);", Slip::MissingNewline, print),
            (print, "printf(\"%ld \", s);", Slip::WrongFormat, print),
            (print, "", Slip::ExtraOutput, print),
        ] {
            let start = text.find(old).unwrap();
            let (found, quoted) = slip_of(&code, &Edit::new(start..start + old.len(), new));
            assert_eq!((found, &text[quoted]), (slip, about), "{new}");
        }
    }

    #[test]
    fn new_code_is_told_by_the_statement_that_it_makes_up_for() {
        let text = "int f(int a) { int s = 0; if (a > 1) { a--; } s += a; return s; }";
        let language = crate::language::Languages::shipped().named("c").unwrap();
        let tree = language.parse([text]).unwrap();
        let code = Code::new(&tree, language.fixes().unwrap());
        for (before, new, slip, about) in [
            (" s += a", " else { a = 0; }", Slip::MissingElse, "(a > 1)"),
            ("s += a", "s = a; ", Slip::WrongFirstValue, "int s = 0;"),
            ("return", "s = a; ", Slip::MissingStatement, ""),
            ("a--", "s = a; ", Slip::MissingStatement, ""),
        ] {
            let (found, quoted) = slip_of(&code, &Edit::insert(text.find(before).unwrap(), new));
            assert_eq!((found, &text[quoted]), (slip, about), "{before}");
        }
    }
}
