//! A guess at what kind of value an expression has. It keeps out most changes that would not build.

use crate::language::{FixRules, Node};

#[derive(Clone, Debug, PartialEq)]
pub enum ValueKind<'t> {
    Integer,
    Fraction,
    /// The type's name, where it is written, and how many stars and brackets go with it.
    Other(&'t str, usize),
    Unknown,
}

/// What the search tries as the first value of a smallest or a largest. Any as far out would do.
pub const EXTREME: &str = "999999999";

const NO_NUMBER: ValueKind = ValueKind::Other("", 0);

impl<'t> ValueKind<'t> {
    pub fn named(word: &'t str, depth: usize, fixes: &FixRules) -> Self {
        match word {
            "auto" | "var" => Self::Unknown,
            _ if depth == 0 && fixes.integers.has(word) => Self::Integer,
            _ if depth == 0 && fixes.fractions.has(word) => Self::Fraction,
            _ => Self::Other(word, depth),
        }
    }

    pub fn may_be_number(&self) -> bool {
        !matches!(self, Self::Other(..))
    }

    /// `variable` tells what a name holds.
    pub fn of(node: Node<'t>, variable: &dyn Fn(Node<'t>) -> Self, fixes: &FixRules) -> Self {
        // A long chain of operators would go as deep.
        if node.end() - node.index > 400 {
            return Self::Unknown;
        }
        let (kind, text) = (node.kind(), node.text());
        let of =
            |part: Option<Node<'t>>| part.map_or(Self::Unknown, |it| Self::of(it, variable, fixes));
        let says = |pattern: &Option<crate::language::Pattern>| {
            pattern.as_ref().is_some_and(|it| it.is_match(text))
        };
        let operator = node.children().nth(1).map_or("", Node::text);
        match kind {
            _ if node.is_leaf() && text.parse::<i64>().is_ok() => Self::Integer,
            _ if node.is_leaf() && text.parse::<f64>().is_ok_and(f64::is_finite) => Self::Fraction,
            "identifier" => variable(node),
            _ if node.is_quoted() && kind.starts_with("char") && fixes.integers.has("char") => {
                Self::Integer
            }
            _ if node.is_quoted() => NO_NUMBER,
            "parenthesized_expression" => of(node.parts().next()),
            _ if kind.contains("cast") => node
                .child("type")
                .map_or(Self::Unknown, |it| Self::named(it.text(), 0, fixes)),
            "subscript_expression" | "array_access" | "index_expression" => {
                match of(node.parts().next()) {
                    Self::Other(word, depth @ 1..) => Self::named(word, depth - 1, fixes),
                    Self::Other(word, 0) => {
                        element(word).map_or(Self::Unknown, |it| Self::named(it, 0, fixes))
                    }
                    _ => Self::Unknown,
                }
            }
            _ if kind.contains("binary")
                && matches!(operator, "+" | "-" | "*" | "/" | "%" | "//") =>
            {
                match (of(node.parts().next()), of(node.parts().last())) {
                    (Self::Other(..), _) | (_, Self::Other(..)) => NO_NUMBER,
                    (Self::Fraction, _) | (_, Self::Fraction) => Self::Fraction,
                    (Self::Unknown, Self::Unknown) => Self::Unknown,
                    _ => Self::Integer,
                }
            }
            _ if says(&fixes.whole_values) => Self::Integer,
            _ if says(&fixes.other_values) || kind.contains("binary") => NO_NUMBER,
            _ => Self::Unknown,
        }
    }
}

/// `int`, of `vector<int>` or `int[]`.
fn element(container: &str) -> Option<&str> {
    let between = container
        .split_once('<')
        .and_then(|(_, rest)| rest.strip_suffix('>'));
    between.or(container.strip_suffix("[]"))
}
