//! The madlib: a prompt for every blank, in any words, and only then the story.

use anyhow::Result;

use crate::compare::diff::tidy;
use crate::compare::{Checked, Checker, Difference, Output, Review, Setting, Traits, diff};
use crate::model::Case;
use crate::text::{is_stray_byte, revealed, shortened, without_escapes};

/// Story text of this length is not in a prompt or a banner by chance.
const MIN_DISTINCTIVE: usize = 12;

/// A case's story, with its blanks filled in from the case's input.
#[derive(Default)]
struct Story {
    text: String,
    labels: Vec<String>,
    /// The stretches of text between blanks and line ends, and the answers, in order.
    pieces: Vec<String>,
    /// The stretches that are long enough to know the story by.
    distinctive: Vec<String>,
    ends_in_newline: bool,
}

impl Story {
    fn of(case: &Case) -> Result<Self, String> {
        let input = course_textio::decode(&case.stdin);
        let mut input = input.lines();
        let name = input.next().unwrap_or_default();
        let file = case.files.iter().find(|file| file.name == name);
        let file = file
            .ok_or("the case's input must start with the name of a story in its .files folder")?;
        let template = course_textio::decode(&file.bytes);
        let mut story = Self::default();
        for mut line in template.split_inclusive('\n') {
            loop {
                let blank = line
                    .split_once('<')
                    .and_then(|(before, rest)| Some((before, rest.split_once('>')?)));
                let before = blank.map_or(line, |(before, _)| before);
                story.add(before);
                if before.trim().len() >= MIN_DISTINCTIVE {
                    story.distinctive.push(before.trim().to_owned());
                }
                let Some((_, (label, after))) = blank else {
                    break;
                };
                let answer = input
                    .next()
                    .ok_or_else(|| format!("the case's input has no answer for <{label}>"))?;
                story.add(answer);
                story.labels.push(label.to_owned());
                line = after;
            }
        }
        story.text = tidy(&story.text).trim_matches('\n').to_owned();
        story.ends_in_newline = template.ends_with('\n');
        Ok(story)
    }

    fn add(&mut self, piece: &str) {
        self.text += piece;
        self.pieces.push(piece.trim().to_owned());
    }

    /// The first label that a text does not show, taking them in order.
    fn unasked(&self, text: &str) -> Option<&str> {
        let lower = text.to_lowercase();
        let mut rest = lower.as_str();
        self.labels.iter().map(String::as_str).find(|label| {
            rest.split_once(&label.to_lowercase())
                .map(|(_, after)| rest = after)
                .is_none()
        })
    }

    /// The first stretch of the story that a text holds, and where.
    fn first_seen(&self, text: &str) -> Option<(usize, &str)> {
        self.distinctive
            .iter()
            .find_map(|stretch| Some((text.find(stretch)?, stretch.as_str())))
    }

    /// Whether the whole story is there, but part of it comes before a prompt.
    fn comes_early(&self, printed: &str) -> bool {
        let (Some((start, _)), Some(last)) = (self.first_seen(printed), self.labels.last()) else {
            return false;
        };
        let mut pieces = self.pieces.iter();
        let rest = pieces.try_fold(printed, |rest, piece| Some(rest.split_once(piece)?.1));
        // The last label must be somewhere that the story itself does not account for.
        let label = last.to_lowercase();
        let asked_late = printed[start..].to_lowercase().matches(&label).count()
            > self.text.to_lowercase().matches(&label).count();
        rest.is_some() && asked_late && self.unasked(&printed[..start]).is_some()
    }

    /// The printed story, from its first known stretch to its last, which leaves out the prompts.
    fn body<'a>(&self, printed: &'a str) -> Option<&'a str> {
        let rest = &printed[self.first_seen(printed)?.0..];
        let stretches = self.distinctive.iter();
        let ends = stretches.filter_map(|stretch| Some(rest.rfind(stretch)? + stretch.len()));
        Some(&rest[..ends.max()?])
    }
}

pub struct Madlib;

impl Checker for Madlib {
    fn name(&self) -> &'static str {
        "madlib"
    }

    fn traits(&self) -> Traits {
        Traits {
            cases_in_order: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        Ok(compare(case, output).into())
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        if Story::of(case)?.distinctive.is_empty() {
            return Err(format!(
                "the story needs a stretch of {MIN_DISTINCTIVE} characters without a blank, to tell it \
                 from the prompts"
            ));
        }
        <dyn Checker>::validate_stored(self, case)
    }

    /// Whether two programs told the story in the same way, if both told it.
    fn same(&self, case: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let story = Story::of(case).ok()?;
        let [ours, theirs] = [student, edited].map(|checked| tidy(&checked.output.plain_text()));
        match (story.comes_early(&ours), story.comes_early(&theirs)) {
            (true, true) => Some(true),
            // How much slips out early depends on how a program reads, so a short story may be spared.
            (true, false) => (!edited.right).then_some(false),
            (false, true) => (!student.right).then_some(false),
            (false, false) => {
                let body = story.body(&theirs)?;
                // A mistake that lies outside the body is not seen, and so is not matched.
                let seen = Some(body) != story.body(&story.text);
                Some(story.body(&ours)? == body).filter(|&same| seen || !same)
            }
        }
    }
}

fn compare(case: &Case, output: &Output) -> Result<(), Difference> {
    let story = Story::of(case).map_err(Difference::new)?;
    let printed = tidy(&output.plain_text());
    let quoted = |text: &str| format!("`{}`", revealed(&shortened(text, 50)));
    if story.comes_early(&printed) {
        let stretch = quoted(story.first_seen(&printed).unwrap_or_default().1);
        let message = format!(
            "Story text ({stretch}) comes out before the last question. Ask for every word first."
        );
        return Err(Difference::new(message).quoting(&printed));
    }
    let Some((before, after)) = printed.rsplit_once(&story.text) else {
        return Err(wrong_story(&story, &printed));
    };

    // With no newline after the story, a banner may follow on its line. An echo of its end may not.
    let same_line = after.lines().next().unwrap_or_default();
    let banner = !story.ends_in_newline && !story.text.ends_with(same_line);
    let junk = after
        .chars()
        .find(|&c| is_stray_byte(c) || (c.is_control() && !c.is_whitespace()));
    let message = if let Some(junk) = junk {
        format!(
            "The story is followed by a stray character, {}. Is the end-of-file value printed?",
            quoted(&junk.to_string())
        )
    } else if !same_line.is_empty() && !banner {
        format!("The story's last line goes on with {}.", quoted(same_line))
    } else if let Some((_, stretch)) = story.first_seen(after).or(story.first_seen(before)) {
        format!("Story text ({}) is printed twice.", quoted(stretch))
    } else if let Some(label) = story
        .unasked(before)
        .filter(|_| story.unasked(&without_escapes(&output.stderr)).is_some())
    {
        format!(
            "The story is right, but no prompt shows {} when it is that blank's turn.",
            quoted(label)
        )
    } else {
        return Ok(());
    };
    Err(Difference::new(message).quoting(&printed))
}

fn wrong_story(story: &Story, printed: &str) -> Difference {
    let Some((at, stretch)) = story.first_seen(printed) else {
        return Difference::new("The story was not printed.").quoting(printed);
    };
    // Go back to where the story starts: as many lines as it should have there, less the prompts.
    let lead = story.text.split_once(stretch).map_or("", |(lead, _)| lead);
    let start = if printed[..at].ends_with(lead) {
        at - lead.len()
    } else {
        let line = printed[..at]
            .rmatch_indices('\n')
            .nth(lead.matches('\n').count())
            .map_or(0, |(newline, _)| newline + 1);
        printed[line..at]
            .rfind(": ")
            .filter(|_| !lead.contains(": "))
            .map_or(line, |prompt| line + prompt + 2)
    };
    let difference = diff::between(&format!("{}\n", story.text), &printed[start..]);
    Difference {
        message: format!("The story is not the expected one. {}", difference.message),
        ..difference
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::properties::{case, printing};

    fn verdict(printed: &[u8]) -> Result<(), String> {
        let story = "Once there was a <noun>.\nIt never did <verb> with a <noun> before lunch";
        let answers = "s\nred fox\n<run>\nhen\n";
        let case = case("madlib", &[], answers, &[("s", story)], "");
        compare(&case, &printing(printed)).map_err(|difference| difference.message)
    }

    const STORY: &str = "Once there was a red fox.\nIt never did <run> with a hen before lunch";

    #[test]
    fn any_prompts_and_banners_pass() {
        for (before, after) in [
            ("noun: verb: noun: ", ""),
            (
                "File?\nA NOUN?\nA <verb>?\nA noun?\n\n== Story ==\n",
                "\n\nBye\n",
            ),
            ("noun verb noun\n", "-----\n"),
        ] {
            let printed = format!("{before}{STORY}{after}");
            assert_eq!(verdict(printed.as_bytes()), Ok(()), "{before}");
        }
    }

    #[test]
    fn near_misses_fail_and_say_why() {
        let check = |pieces: &[&[u8]], why| {
            let message = verdict(&pieces.concat()).expect_err(why);
            assert!(message.contains(why), "{message}");
        };
        let (prompts, story) = (b"noun: verb: noun: ", STORY.as_bytes());
        check(&[b"noun: verb: ", story], "no prompt shows `noun`");
        check(&[prompts, story, b"h"], "goes on with `h`");
        check(&[prompts, story, b"\xff"], "stray character");
        check(&[prompts, story, b"\nIt never did <run>"], "printed twice");
        let early = STORY.replace('\n', "\nverb: noun: ");
        check(&[b"noun: ", early.as_bytes()], "before the last question");
        let cut = STORY.replace("red fox", "red");
        check(&[prompts, cut.as_bytes()], "Line 1 differs, from column 21");
    }
}
