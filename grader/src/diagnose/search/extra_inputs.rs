//! The inputs that the search may add to a problem's own. Students may see any of them.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::inputs::{Doubt, DoubtKind, Maker, input_key};
use crate::judge::ProblemJudge;
use crate::language::{Language, Program};
use crate::model::Case;
use crate::text::as_text;

pub struct Examples {
    maker: Maker,
    /// The keys of the hidden cases, and of all.
    hidden: BTreeSet<String>,
    taken: BTreeSet<String>,
    /// The words that only hidden cases print.
    secret_words: BTreeSet<String>,
}

fn words_in(text: &str) -> Vec<String> {
    regex::regex!(r"\p{L}{3,}")
        .find_iter(text)
        .map(|it| it.as_str().to_owned())
        .collect()
}

/// A driver that is compiled makes only the problem's own calls.
fn can_vary(language: &Language, case: &Case) -> bool {
    let takes_new_calls = language.call_driver().is_some_and(|it| !it.is_compiled);
    case.is_plain() || (takes_new_calls && case.call().is_some_and(|it| !it.catches))
}

impl Examples {
    /// They are the public cases, unless all are hidden. What is made from a hidden one is hidden too.
    pub fn of(judge: &ProblemJudge, model: &Program) -> Result<Self> {
        let cases = judge.prepare()?;
        let are_all_hidden = cases.iter().all(|case| case.hidden);
        let examples = cases
            .iter()
            .filter(|it| it.hidden == are_all_hidden && can_vary(model.language, it));
        let all = || cases.iter().chain(&judge.setup().problem.withheld);
        let words = |is_hidden: bool| {
            let texts = all()
                .filter(|it| it.hidden == is_hidden)
                .map(|it| as_text(&it.expected));
            BTreeSet::from_iter(texts.flat_map(|it| words_in(&it)))
        };
        let typed = BTreeSet::from_iter(all().flat_map(|it| words_in(&input_key(it))));
        Ok(Self {
            secret_words: &(&words(true) - &words(false)) - &typed,
            maker: Maker::new(judge.setup(), model, &Vec::from_iter(examples))?,
            hidden: all().filter(|it| it.hidden).map(input_key).collect(),
            taken: all().map(input_key).collect(),
        })
    }

    /// Whether a made input's answer would tell what only a hidden case prints.
    pub fn is_secret(&self, case: &Case) -> bool {
        words_in(&as_text(&case.expected))
            .iter()
            .any(|it| self.secret_words.contains(it))
    }

    /// Each keeps what the examples share, but for repeats and the order of single values. A wrong fix
    /// often rests on those.
    pub fn further(&self, most: usize) -> Vec<Case> {
        let mut made = self.maker.make(&[], 4 * most, &mut self.taken.clone());
        let is_allowed =
            |it: &Doubt| it.kind == DoubtKind::Repeat || *it == Doubt::about_all(DoubtKind::Order);
        made.retain(|it| self.maker.doubts(it).iter().all(is_allowed));
        let spread = made.iter().step_by((made.len() / most).max(1));
        spread.take(most).map(|it| it.case()).collect()
    }

    pub fn smaller(&self, case: &Case, most: usize) -> Vec<Case> {
        let input = self
            .maker
            .read(case)
            .filter(|_| can_vary(self.maker.language, case));
        let smaller = input
            .iter()
            .flat_map(|it| self.maker.smaller(it))
            .map(|it| it.case());
        smaller
            .filter(|it| !self.hidden.contains(&input_key(it)))
            .take(most)
            .collect()
    }
}

/// For choosing the smaller of two inputs.
pub fn size(case: &Case) -> (usize, u64) {
    let key = input_key(case);
    let numbers = key
        .split(|it: char| !it.is_ascii_digit())
        .filter_map(|it| it.parse::<u32>().ok());
    (key.len(), numbers.map(u64::from).sum())
}
