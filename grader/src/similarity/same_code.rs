//! Tells programs that are the same but for their own names, comments and layout. Unlike a
//! comparison for copying, it minds every operator, number and string, since such programs are given
//! one mark.

use std::collections::HashMap;

use super::tokens::own_names;
use crate::language::{Language, SourceFile};
use crate::text::digest;

/// Without a grammar, only the layout may differ.
pub fn same_code_digest(language: Option<&'static Language>, files: &[SourceFile]) -> String {
    let texts = || files.iter().map(|it| it.text.as_str());
    let Some(tree) = language.and_then(|it| it.parse(texts())) else {
        return digest(texts().flat_map(str::split_whitespace));
    };
    let own = own_names(&tree);
    let (mut numbers, mut parts, mut skip_to) = (HashMap::new(), Vec::new(), 0);
    // The end of each node that is still open. Nesting counts, for the sake of Python's indents.
    let mut open: Vec<usize> = Vec::new();
    for node in tree.nodes() {
        open.retain(|end| *end > node.index);
        if node.index < skip_to {
            continue;
        } else if node.is_prose() {
            skip_to = node.end();
        } else if node.is_name() && own.contains(node.text()) {
            let next = numbers.len();
            parts.push(format!(
                "{} name {}",
                open.len(),
                numbers.entry(node.text()).or_insert(next)
            ));
        } else if node.is_leaf() || node.is_quoted() {
            parts.push(format!("{} {}", open.len(), node.text().trim()));
            skip_to = node.end();
        } else {
            open.push(node.end());
        }
    }
    digest(parts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn only_names_comments_and_layout_may_differ() {
        let of = |name: &str, text: &str| {
            let file = SourceFile {
                name: name.to_owned(),
                text: text.to_owned(),
            };
            same_code_digest(Languages::shipped().of_file(name), &[file])
        };
        let c = "int f(int a, int b) { puts(\"x y\"); return a < b + 1; }";
        let renamed =
            "/* mine */ int g(int x,int y)\n{\n  puts(\"x y\");\n  return x<y+1; // done\n}\n";
        assert_eq!(of("p.c", c), of("p.c", renamed));
        for (old, new) in [
            ("<", "<="),
            ("1", "2"),
            ("x y", "x  y"),
            ("a < b", "b < a"),
            ("puts", "printf"),
        ] {
            assert_ne!(of("p.c", c), of("p.c", &c.replace(old, new)), "{new}");
        }
        let smaller = "int f(int a) { return std::min(a, 1); }";
        assert_ne!(
            of("p.cpp", smaller),
            of("p.cpp", &smaller.replace("min", "max"))
        );
        assert_ne!(
            of("p.py", "print(1, 2, end='')"),
            of("p.py", "print(1, 2, sep='')")
        );
        let python = "for i in r:\n    s = i\n    print(s)\n";
        assert_eq!(
            of("p.py", python),
            of("p.py", "for n in r:\n  t = n # so\n\n  print( t )")
        );
        assert_ne!(
            of("p.py", python),
            of("p.py", &python.replace("    print", "print"))
        );
    }
}
