//! CSCI 1312's Life: the values (boards, counts and fractions) apart from the words round them.

mod boards;
mod counts;

use anyhow::Result;

use self::counts::Count;
use super::board::{Picture, WrongBoard};
use crate::compare::diff::tidy;
use crate::compare::{
    Checked, Checker, Comparison, Difference, Output, Review, Setting, Traits, diff,
};
use crate::model::Case;
use crate::text::count;

#[derive(Default)]
struct Values {
    boards: Vec<Picture>,
    counts: Vec<Count>,
}

impl Values {
    /// From a text in the handout's wording.
    fn of_model(text: &str) -> Self {
        let (boards, other_lines) = boards::read(text, boards::first_width(text), boards::HANDOUT);
        let lines = other_lines.into_iter();
        let counts = lines.filter_map(counts::in_handout_wording).collect();
        Self { boards, counts }
    }

    /// From a text in any wording. Where it can be read in several ways, the nearest to `model`.
    fn of_student(text: &str, model: &Self) -> Self {
        let size = model.boards.first().map(|board| board.columns as usize);
        let right = |boards: &[Picture]| {
            let pairs = boards.iter().zip(&model.boards);
            pairs.filter(|(ours, theirs)| ours == theirs).count()
        };
        let mut read = boards::read(text, size, boards::HANDOUT);
        if let Some(size) = size.filter(|_| read.0 != model.boards) {
            let other = boards::read(text, Some(size), boards::symbols_used(text, size));
            if right(&other.0) > right(&read.0) || (read.0.is_empty() && size > 1) {
                read = other;
            }
        }
        Self {
            boards: read.0,
            counts: counts::read(&read.1, &model.counts),
        }
    }

    fn is_empty(&self) -> bool {
        self.boards.is_empty() && self.counts.is_empty()
    }
}

pub struct Life;

impl Checker for Life {
    fn name(&self) -> &'static str {
        "cs1312-life"
    }

    fn traits(&self) -> Traits {
        Traits {
            cases_in_order: true,
            gives_wording: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        Ok(compare(case, output).into())
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        let values = Values::of_model(&course_textio::decode(&case.expected));
        if values.is_empty() {
            Err("this holds no board and no count in the handout's wording".to_owned())
        } else {
            Ok(())
        }
    }

    fn same(&self, _: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let edited = Values::of_model(&edited.output.plain_text());
        let student = Values::of_student(&student.output.plain_text(), &edited);
        (!edited.is_empty() && !student.is_empty())
            .then(|| compare_values(&edited, &student).is_ok())
    }

    fn mistake_across(&self, runs: &[(&Case, Option<Checked>)]) -> Option<&'static str> {
        ignores_seed(runs).then_some("seed-ignored")
    }
}

fn compare(case: &Case, output: &Output) -> Comparison {
    if *case.expected == *output.stdout {
        return Comparison::Same;
    }
    let expected = tidy(&course_textio::decode(&case.expected));
    let actual = tidy(&output.plain_text());
    let model = Values::of_model(&expected);
    let student = Values::of_student(&actual, &model);
    if student.is_empty() {
        let what = if model.counts.is_empty() {
            "board"
        } else {
            "count of live cells"
        };
        return Comparison::Different(
            Difference::new(format!("No {what} was found in the output.")).quoting(&actual),
        );
    }
    if let Err(mut difference) = compare_values(&model, &student) {
        if difference.evidence.is_empty() && expected != actual {
            difference.evidence = diff::between(&expected, &actual).evidence;
        }
        return Comparison::Different(difference);
    }
    match counts::with_expected_fractions(&actual, &expected) {
        actual if actual == expected => Comparison::Same,
        actual => Comparison::Wording(diff::between(&expected, &actual)),
    }
}

fn step_name(step: usize) -> String {
    if step == 0 {
        "the start".to_owned()
    } else {
        format!("step {step}")
    }
}

fn compare_values(model: &Values, student: &Values) -> Result<(), Difference> {
    if model.boards.is_empty() && !student.boards.is_empty() {
        return Err(Difference::new(
            "A board was printed, although `print` was not given.",
        ));
    }
    let mut pairs = model.boards.iter().zip(&student.boards);
    if let Some(step) = pairs.position(|(expected, actual)| expected != actual) {
        let (expected, actual) = (&model.boards[step], &student.boards[step]);
        let before = step
            .checked_sub(1)
            .map(|earlier| (step_name(earlier), &model.boards[earlier]));
        let wrong = WrongBoard {
            name: step_name(step),
            before,
            expected,
            actual,
            alive: '1',
        };
        return Err(if actual.ragged || actual.size() != expected.size() {
            wrong.by_size()
        } else {
            wrong.by_cell()
        });
    }
    for (step, (expected, actual)) in model.counts.iter().zip(&student.counts).enumerate() {
        let (name, live) = (step_name(step), expected.live);
        if actual.live != live {
            return Err(Difference::new(format!(
                "At {name} the count of live cells should be {live}, and yours is {}.",
                actual.live
            )));
        }
        if let Some((want, got)) = counts::wrong_fraction(expected, actual) {
            return Err(Difference::new(format!(
                "At {name} the count is right, but the fraction should be {want}, and yours is \
                 {got}."
            )));
        }
    }
    for (what, expected, actual) in [
        ("board", model.boards.len(), student.boards.len()),
        ("count", model.counts.len(), student.counts.len()),
    ] {
        if expected != actual {
            let steps = count(expected.saturating_sub(1), "step");
            let (needed, printed) = (count(expected, what), count(actual, what));
            let message =
                format!("The start and {steps} make {needed}, and yours prints {printed}.");
            return Err(Difference::new(message));
        }
    }
    Ok(())
}

/// Whether the first board fails to follow the seed: two seeds give one board, or one seed gives
/// two.
fn ignores_seed(runs: &[(&Case, Option<Checked>)]) -> bool {
    let starts: Vec<([&String; 2], &String, Picture)> = (runs.iter())
        .filter_map(|(case, checked)| {
            let [size, seed, fraction, ..] = &case.arguments[..] else {
                return None;
            };
            let model = Values::of_model(&course_textio::decode(&case.expected));
            let expected = model.boards.first()?;
            let student = Values::of_student(&(*checked)?.output.plain_text(), &model);
            let start = student.boards.into_iter().next()?;
            // A board that is all of one kind, or a small one, is the same for many reasons.
            let cells = (start.rows * start.columns) as usize;
            let mixed = cells >= 25 && (cells / 8..cells - cells / 8).contains(&start.live.len());
            (mixed && start.size() == expected.size()).then_some(([size, fraction], seed, start))
        })
        .collect();
    let mut pairs = starts
        .iter()
        .enumerate()
        .flat_map(|(index, a)| starts[..index].iter().map(move |b| (a, b)));
    pairs.any(|(a, b)| a.0 == b.0 && (a.1 == b.1) != (a.2 == b.2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::properties::{case, printing};

    const EXPECTED: &str = "3 live cells at start (fraction 0.333333)\nInitial board:\n. . . \n1 1 1 \n\
        . . . \n\n3 live cells after step 1 (fraction 0.333333)\nBoard after step 1:\n\
        . 1 . \n. 1 . \n. 1 . \n\n";
    const COUNTS: &str = "50 live cells at start (fraction 0.500000)\n\
        27 live cells after step 1 (fraction 0.270000)\n\
        2 live cells after step 2 (fraction 0.020000)\n";

    fn verdict(expected: &str, printed: &str) -> String {
        let output = printing(printed);
        match compare(&case("cs1312-life", &[], "", &[], expected), &output) {
            Comparison::Same | Comparison::ExtraCredit => "same".to_owned(),
            Comparison::Wording(_) => "wording".to_owned(),
            Comparison::Different(difference) => difference.message,
        }
    }

    #[test]
    fn trailing_blanks_and_the_last_digit_do_not_count() {
        let printed = EXPECTED.replace(" \n", "\n").replace("333)", "334)");
        assert_eq!(verdict(EXPECTED, printed.trim_end()), "same");
    }

    #[test]
    fn right_values_in_other_words_are_only_wording() {
        for printed in [
            "Step 0: 3 alive (33.3%)\n...\n111\n...\nStep 1: 3 alive (33.3%)\n.1.\n.1.\n.1.\n",
            "Size 3, fraction 0.5\n***\nLive: 3\n0 0 0\n1 1 1\n0 0 0\nAfter 1 steps, live: 3\n\
             0 1 0\n0 1 0\n0 1 0\n",
            "live 3\nfraction 0.33\n- - -\n# # #\n- - -\nlive 3\nfraction 0.33\n- # -\n- # -\n\
             - # -\n",
        ] {
            assert_eq!(verdict(EXPECTED, printed), "wording", "{printed}");
        }
        for printed in [
            "0 50 0.5\n1 27 0.27\n2 2 0.02\n",
            "At first 50 of 100 cells\nStep 1: 27 of 100 cells\nStep 2: 2 of 100 cells\n",
        ] {
            assert_eq!(verdict(COUNTS, printed), "wording", "{printed}");
        }
    }

    #[test]
    fn wrong_values_are_named() {
        let check = |expected, printed: &str, why| {
            let message = verdict(expected, printed);
            assert!(message.contains(why), "{printed}: {message}");
        };
        for fraction in ["0.000000", "0"] {
            let printed = EXPECTED.replace("0.333333", fraction);
            check(EXPECTED, &printed, "fraction should be 0.333333");
        }
        let why = "row 2, column 1 had 3 live neighbours and was dead";
        check(EXPECTED, &EXPECTED.replace(". 1 . \n\n", ". . . \n\n"), why);
        let miscounted = COUNTS.replace("27 ", "28 ");
        check(COUNTS, &miscounted, "should be 27, and yours is 28");
        let with_board = format!("{COUNTS}1 .\n. 1\n");
        check(COUNTS, &with_board, "`print` was not given");
        let too_few = "t=0 n=50\nt=1 n=27\n";
        check(COUNTS, too_few, "make 3 counts, and yours prints 2");
        let too_many = "t=0 n=50\nt=1 n=27\nt=2 n=2\nt=3 n=0\n";
        check(COUNTS, too_many, "make 3 counts, and yours prints 4");
    }
}
