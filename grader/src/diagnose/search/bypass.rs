//! Tells a change that mends the student's code from one that only puts other code in its place.

use std::collections::HashSet;

use crate::edits::code::Code;
use crate::language::Node;

/// Whether some of the student's work can no longer run, or has new code printed or returned in its
/// place. The program then passes, but the line that was changed is not where the mistake is.
pub fn bypasses([before, after]: [&Code; 2]) -> bool {
    let own_names = HashSet::<&str>::from_iter(names(before).map(Node::text));
    let is_new = |it: Node| !own_names.contains(it.text());
    let brings_result = names(after).any(|it| is_new(it) && is_given_out(after, it));
    let still_given = HashSet::<&str>::from_iter(given_out(after));
    let drops_result = given_out(before).any(|it| !still_given.contains(it));
    let uses = |code: &Code, name: &str| names(code).filter(|it| it.text() == name).count();
    let functions = before.tree.nodes().filter(|it| before.is_function(*it));
    let mut functions = functions.filter_map(|it| it.function_name().map(Node::text));
    let drops_function = functions.any(|it| uses(before, it) > 1 && uses(after, it) == 1);
    unreachable(after) > unreachable(before)
        || (brings_result && drops_result)
        || (drops_function && names(after).any(is_new))
}

fn names<'t>(code: &Code<'t>) -> impl Iterator<Item = Node<'t>> {
    code.tree.nodes().filter(|it| it.is_name())
}

/// The variables that are printed, returned or read into.
fn given_out<'c, 't>(code: &'c Code<'t>) -> impl Iterator<Item = &'t str> + 'c {
    let variables = names(code).filter(|it| code.variable(*it).is_some());
    variables
        .filter(|it| is_given_out(code, *it))
        .map(Node::text)
}

fn is_given_out<'t>(code: &Code<'t>, name: Node<'t>) -> bool {
    let statement = code.statement_around(name).filter(|it| code.is_simple(*it));
    statement.is_some_and(|it| code.prints(it) || code.reads(it) || code.is_jump(it))
}

/// How many statements follow a jump in their block.
fn unreachable(code: &Code) -> usize {
    let jumps = code
        .statements
        .iter()
        .filter(|it| code.is_jump(**it) && code.is_in_block(**it));
    jumps
        .flat_map(|it| it.later_siblings())
        .filter(|it| code.is_statement(*it))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn new_code_that_leaves_the_students_unused_is_no_mend() {
        let own = "def f(xs):\n    best = 0\n    for x in xs:\n        best = x\n    return best\nf(ys)\n";
        let language = Languages::shipped().named("python").unwrap();
        for (old, new, is_bypass) in [
            ("return best", "return max(xs)", true),
            ("    best = 0", "    return max(xs)\n    best = 0", true),
            ("f(ys)", "max(ys)", true),
            ("best = x", "best = max(best, x)", false),
            ("return best", "return abs(best)", false),
        ] {
            let trees = [own, &own.replace(old, new)].map(|it| language.parse([it]).unwrap());
            let codes = [0, 1].map(|it| Code::new(&trees[it], language.fixes().unwrap()));
            assert_eq!(bypasses([&codes[0], &codes[1]]), is_bypass, "{new}");
        }
    }
}
