//! Makes new calls from a problem's own, by exchanging or shrinking their arguments.
//!
//! An argument is only ever one that some call has in that place, or that with items left out. So a
//! list that is always sorted stays sorted.

use std::ops::Range;

use fastrand::Rng;

use crate::language::{Edit, Language, Node, apply_edits};

pub struct Arguments {
    language: &'static Language,
    /// For each call: what stands before its first argument, and the arguments.
    examples: Vec<(String, Vec<String>)>,
}

impl Arguments {
    pub fn of<'a>(language: &'static Language, calls: impl IntoIterator<Item = &'a str>) -> Self {
        let mut this = Self {
            language,
            examples: Vec::new(),
        };
        let example = |call: &str| {
            let places = this.places(call);
            let head = call[..places.first()?.start].to_owned();
            let arguments = places.into_iter().map(|it| call[it].to_owned());
            Some((head, arguments.collect()))
        };
        this.examples = calls.into_iter().filter_map(example).collect();
        this
    }

    /// Of the last function's arguments.
    fn places(&self, call: &str) -> Vec<Range<usize>> {
        let Some(tree) = self.language.parse([call]) else {
            return Vec::new();
        };
        let list = tree.nodes().rfind(|it| it.field() == "arguments");
        list.map_or_else(Vec::new, |it| it.parts().map(Node::bytes).collect())
    }

    /// The call with one item of a list left out, in each way.
    pub fn smaller(&self, call: &str) -> Vec<String> {
        let Some(tree) = self.language.parse([call]) else {
            return Vec::new();
        };
        let mut smaller = Vec::new();
        // The length of an inner one may be part of its meaning, as that of a pair is.
        for list in tree.nodes().filter(|it| {
            matches!(it.kind(), "list" | "tuple")
                && it.parent().is_some_and(|it| it.field() == "arguments")
        }) {
            let items = Vec::from_iter(list.parts().map(Node::text));
            // An empty one is a case apart, which the problem has if it allows it.
            for left_out in (0..items.len()).filter(|_| items.len() > 1) {
                let kept = [&items[..left_out], &items[left_out + 1..]].concat();
                let needs_comma = list.kind() == "tuple" && kept.len() == 1;
                let kept = kept.join(", ") + if needs_comma { "," } else { "" };
                let Range { start, end } = list.bytes();
                smaller.push(format!("{}{kept}{}", &call[..=start], &call[end - 1..]));
            }
        }
        smaller
    }

    pub fn mutated(&self, call: &str, random: &mut Rng) -> String {
        let mut call = call.to_owned();
        for _ in 0..random.usize(1..4) {
            let places = self.places(&call);
            let Some(first) = places.first() else {
                break;
            };
            let mut alike = Vec::from_iter(&self.examples);
            alike.retain(|(head, all)| *head == call[..first.start] && all.len() == places.len());
            let (other, at) = (random.choice(alike), random.usize(..places.len()));
            match other.filter(|_| places.len() > 1 && random.bool()) {
                Some((_, arguments)) => {
                    call = apply_edits(&call, [&Edit::new(places[at].clone(), &arguments[at])])
                }
                None => call = random.choice(self.smaller(&call)).unwrap_or(call),
            }
        }
        call
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn calls_are_made_of_the_examples_own_arguments() {
        let python = Languages::shipped().named("python").unwrap();
        let arguments = Arguments::of(python, ["find(5, (1, 7))", "find(-2, [3])", "other(9, 9)"]);
        let smaller = arguments.smaller("find(5, (1, 7))");
        assert_eq!(smaller, ["find(5, (7,))", "find(5, (1,))"]);
        let random = &mut Rng::with_seed(1);
        let made = std::collections::BTreeSet::from_iter(
            (0..300).map(|_| arguments.mutated("find(5, (1, 7))", random)),
        );
        let lists = ["(1, 7)", "(1,)", "(7,)", "[3]"];
        let all = ["5", "-2"]
            .into_iter()
            .flat_map(|number| lists.map(|list| format!("find({number}, {list})")));
        assert_eq!(made, all.collect());
    }
}
