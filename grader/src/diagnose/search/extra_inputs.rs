//! The inputs that the search may add to a problem's own. Students may see any of them.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::inputs::{Doubt, DoubtKind, Maker, input_key};
use crate::judge::ProblemJudge;
use crate::language::{Language, Program};
use crate::model::Case;

pub struct Examples {
    maker: Maker,
    /// The keys of the hidden cases, and of all.
    hidden: BTreeSet<String>,
    taken: BTreeSet<String>,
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
        Ok(Self {
            maker: Maker::new(judge.setup(), model, &Vec::from_iter(examples))?,
            hidden: all().filter(|it| it.hidden).map(input_key).collect(),
            taken: all().map(input_key).collect(),
        })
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
