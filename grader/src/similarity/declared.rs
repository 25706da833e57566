//! Whom a student says that they worked with.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::language::Comments;
use crate::text::shortened;

/// The starts of words that make a sentence one about other people.
const CUES: &str = "with help assist collab colab partner thank discuss talk together credit \
    consult tutor showed explained from gave asked shared worked";
/// What makes a sentence a statement on collaboration, even if it names no classmate.
const PHRASES: &str = r"(?x)\b(
    col+ab\w* | partner(s|ed)? | tutor(s|ed)? | consulted | acknowledge?ments? | office\ hours
    | (thanks|thank\ you|credits?)\ (goes\ )?to | ^(help|assistance)\ ?:\ ?\w+
    | (help|assistance|advice)\ from | (got|received|had|gave|provided|no|without)(\ \w+)?\ (help|assistance)
    | (helped|assisted|taught)\ (me|us) | (i|we)(\ \w+)?\ (helped|assisted|discussed|talked|spoke)
    | (worked|not\ work|\w+n.t\ work|discussed\ \w+)\ (with|alone|together|independently|on\ this)
    | (my|our)\ own\ work | (on\ my\ own|by\ myself) | work\ is\ (all\ |entirely\ )?(mine|my\ own)
)\b";
/// Parts of names that are likelier to be plain words.
const PLAIN_WORDS: [&str; 10] = [
    "student", "the", "and", "will", "may", "can", "group", "team", "work", "from",
];

#[derive(Default)]
pub struct Statement {
    /// Those that may be about other people. The author's own name, which a copy may still carry, is
    /// outside them.
    sentences: Vec<Sentence>,
    /// From a line such as `Name: …`.
    pub author: Option<String>,
}

struct Sentence {
    text: String,
    /// Whether it has one of the [`PHRASES`].
    is_plain: bool,
    /// Empty if it is about nobody else.
    words: Vec<Word>,
}

struct Word {
    plain: String,
    capital: bool,
}

fn words(text: &str) -> Vec<Word> {
    let text = text.replace("'s", "").replace("’s", "");
    let text = text.replace(['\'', '’'], "");
    let word = |word: &str| Word {
        plain: word
            .to_lowercase()
            .chars()
            .filter(|c| c.is_alphanumeric())
            .map(unaccented)
            .collect(),
        capital: word.starts_with(char::is_uppercase),
    };
    // A comma is kept as a word, since it ends a name.
    let text = text.replace(',', " , ");
    let is_gap = |c: char| !c.is_alphanumeric() && c != ',' && !('\u{300}'..'\u{370}').contains(&c);
    text.split(is_gap)
        .filter(|it| !it.is_empty())
        .map(word)
        .collect()
}

fn unaccented(c: char) -> char {
    const FROM_U_E0: &[u8; 32] = b"aaaaaaaceeeeiiiidnooooo-ouuuuyty";
    (c as usize)
        .checked_sub(0xE0)
        .and_then(|index| FROM_U_E0.get(index))
        .map_or(c, |&plain| char::from(plain))
}

impl Statement {
    pub fn of(comments: &Comments) -> Self {
        let author = comments.opening.iter().find_map(|line| {
            let (label, name) = line
                .split_once(':')
                .or_else(|| line.split_once(' ').filter(|_| line.starts_with('@')))?;
            let is_label = matches!(
                label.trim().to_lowercase().as_str(),
                "name" | "author" | "@author" | "student" | "by"
            );
            is_label.then(|| {
                let name = name.split(['(', '<']).next().unwrap_or_default();
                name.trim().to_owned()
            })
        });
        let mut statement = Self {
            author,
            ..Self::default()
        };
        let opening = sentences(&comments.opening)
            .into_iter()
            .map(|sentence| (sentence, true));
        for (sentence, is_opening) in
            opening.chain(sentences(&comments.later).into_iter().map(|it| (it, false)))
        {
            let words = words(&sentence);
            let plain = || words.iter().map(|word| word.plain.as_str());
            let has = |list: &str| plain().any(|word| list.split(' ').any(|it| it == word));
            let has_start = |starts| plain().any(|word| has_any_start(word, starts));
            // Most comments with "from" or "with" in them are about the code.
            let is_personal =
                has("i me my myself we us worked helped") || has_start("colla partner thank");
            let is_about_others = has_start(CUES) || (has("and") && has("i"));
            let is_statement =
                is_personal || (is_opening && has("help discussed talked credit assistance"));
            let may_name = is_statement && is_about_others;
            static PLAIN: LazyLock<Regex> =
                LazyLock::new(|| Regex::new(PHRASES).expect("it is valid"));
            let lower = sentence.to_lowercase();
            let is_figure = lower.contains("thanks to th")
                && !has("ta tas tutor tutors teacher instructor professor");
            let is_plain = (is_statement || is_opening) && !is_figure && PLAIN.is_match(&lower);
            if may_name || is_plain {
                statement.sentences.push(Sentence {
                    text: sentence.trim().to_owned(),
                    is_plain,
                    words: if may_name { words } else { Vec::new() },
                });
            }
        }
        statement
    }
}

/// A sentence ends at a full stop, and at the end of a line unless it plainly runs on.
fn sentences(lines: &[String]) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    let (mut is_open, mut in_list) = (false, false);
    for line in lines.iter().take(2000).map(|line| shortened(line, 1000)) {
        let last = all.last().map_or("", |last| last.trim_end());
        let last_word = last.rsplit(' ').next().unwrap_or_default();
        in_list = !line.is_empty() && !line.contains(':') && (in_list || last.ends_with(':'));
        // "I worked with Ada" may run on to "Lovelace", but a heading does not run on to "I worked
        // alone".
        let is_prose = last
            .split(' ')
            .take(40)
            .any(|word| matches!(word, "with" | "from" | "to" | "and"));
        let runs_on = line.starts_with(char::is_lowercase) || last_word.ends_with(',') || is_prose;
        let mut joins = !line.is_empty() && (in_list || (is_open && runs_on));
        for word in line.split_whitespace() {
            if !in_list
                && matches!(word, "-" | "--" | "/" | "|")
                && !all.last().is_some_and(|last| ends_in_cue(last))
            {
                joins = false;
                continue;
            }
            match all.last_mut() {
                Some(sentence) if joins => *sentence += &format!(" {word}"),
                _ => all.push(word.to_owned()),
            }
            let is_short_form = word.len() == 2 || matches!(word, "Dr." | "Mr." | "Ms." | "Prof.");
            joins = !word.ends_with(['.', '!', '?', ';'])
                || (is_short_form && word.starts_with(char::is_uppercase));
        }
        is_open = joins;
    }
    all
}

fn ends_in_cue(sentence: &str) -> bool {
    let last = sentence.rsplit(' ').next().unwrap_or_default();
    has_any_start(&last.to_lowercase(), CUES)
}

/// `starts` has spaces between them.
fn has_any_start(word: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| word.starts_with(start))
}

/// The ways in which each of the authors may be named.
#[derive(Default)]
pub struct Directory {
    /// Whole names and ids with nothing between their words.
    whole: HashMap<String, Vec<usize>>,
    parts: HashMap<String, Vec<usize>>,
    /// Names that came as one word, such as Canvas's `lovelaceada`.
    joined: Vec<(String, usize)>,
}

impl Directory {
    pub fn add(&mut self, author: usize, name: &str) {
        let name = name.split('@').next().unwrap_or_default();
        let mut parts = Vec::from_iter(words(name).into_iter().map(|word| word.plain));
        parts.retain(|it| !it.is_empty());
        let enter = |map: &mut HashMap<String, Vec<usize>>, key: String| {
            let authors = map.entry(key).or_default();
            if authors.last() != Some(&author) {
                authors.push(author);
            }
        };
        enter(&mut self.whole, parts.concat());
        match &parts[..] {
            [only] => self.joined.push((only.clone(), author)),
            [first, .., last] => enter(&mut self.whole, format!("{first}{last}")),
            [] => {}
        }
        let is_name = |part: &&String| parts.len() > 1 && could_be_name(part);
        for part in parts.iter().filter(is_name) {
            enter(&mut self.parts, part.clone());
        }
    }

    /// The sentences that are plainly on collaboration, or that name a classmate.
    pub fn quoted(&self, statement: &Statement) -> String {
        let is_real =
            |it: &&Sentence| it.is_plain || !self.named_by(std::slice::from_ref(*it)).is_empty();
        Vec::from_iter(
            statement
                .sentences
                .iter()
                .filter(is_real)
                .map(|it| &*it.text),
        )
        .join(" ")
    }

    pub fn named_in(&self, statement: &Statement) -> HashSet<usize> {
        self.named_by(&statement.sentences)
    }

    fn named_by(&self, sentences: &[Sentence]) -> HashSet<usize> {
        let mut named = HashSet::new();
        for Sentence {
            words, is_plain, ..
        } in sentences.iter().take(50)
        {
            let mut rest = &words[..words.len().min(200)];
            while let [word, after @ ..] = rest {
                if let Some((length, authors)) = (1..=rest.len().min(4))
                    .rev()
                    .find_map(|n| Some((n, self.by_whole_name(&rest[..n])?)))
                {
                    named.extend(authors);
                    rest = &rest[length..];
                    continue;
                }
                // "Ada" alone may be any Ada, but "Ada Byron" is not Ada Lovelace.
                let length = 1 + after
                    .iter()
                    .take_while(|next| word.capital && next.capital && next.plain != "i")
                    .count();
                let is_cue = has_any_start(&word.plain, CUES);
                // "max" is a name only where the sentence is plainly about people.
                if !is_cue && (word.capital || *is_plain) {
                    named.extend(self.by_part(&rest[..length]));
                }
                rest = if is_cue { after } else { &rest[length..] };
            }
        }
        named
    }

    fn by_whole_name(&self, words: &[Word]) -> Option<&Vec<usize>> {
        let plain: Vec<&str> = words.iter().map(|word| word.plain.as_str()).collect();
        let (first, last) = (plain[0], plain[plain.len() - 1]);
        let mut keys = vec![plain.concat()];
        if plain.len() > 1 {
            keys.push(format!("{last}{}", plain[..plain.len() - 1].concat()));
            keys.push(format!("{}{first}", plain[1..].concat()));
        }
        if plain.len() > 1 && words.iter().all(|word| word.capital) {
            keys.extend([
                format!("{first}{last}"),
                format!("{}{last}", first.chars().next()?),
            ]);
        }
        let is_word = plain.len() == 1
            && (first.len() < 2 || PLAIN_WORDS.contains(&first))
            && !words[0].capital;
        keys.iter()
            .find_map(|key| self.whole.get(key))
            .filter(|_| !is_word && plain.concat() != "i" && !first.is_empty())
    }

    fn by_part(&self, name: &[Word]) -> Vec<usize> {
        let authors_of = |word: &Word| {
            let mut authors = self.parts.get(&word.plain).cloned().unwrap_or_default();
            if word.capital && could_be_name(&word.plain) {
                let holds =
                    |joined: &str| joined.ends_with(&word.plain) || joined.starts_with(&word.plain);
                let holders = self.joined.iter().filter(|(joined, _)| holds(joined));
                authors.extend(holders.map(|&(_, author)| author));
            }
            authors
        };
        let mut parts = name.iter().filter(|it| it.plain.len() > 1).map(authors_of);
        let mut authors = parts.next().unwrap_or_default();
        parts.for_each(|others| authors.retain(|author| others.contains(author)));
        authors
    }
}

fn could_be_name(word: &str) -> bool {
    word.len() >= 3 && word.chars().all(char::is_alphabetic) && !PLAIN_WORDS.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 7] = [
        "Ada Sample",
        "Example, José",
        "demokim",
        "s1234",
        "Ada Specimen",
        "bmodel@example.edu",
        "sample-student-32",
    ];

    #[test]
    fn no_sentence_runs_on_across_code() {
        let code = "# add to the sum\nx = 1\n# ada helped\n# with this\n";
        let python = crate::language::Languages::shipped()
            .named("python")
            .unwrap();
        let comments = Comments::of(&python.parse([code]).unwrap());
        assert_eq!(
            sentences(&comments.opening),
            ["add to the sum", "ada helped with this"]
        );
    }

    #[test]
    fn only_a_real_statement_is_quoted() {
        let mut directory = Directory::default();
        directory.add(0, "Ada Sample");
        for (text, is_quoted) in [
            ("I asked Ada about loops.", true),
            ("I got some help from my brother.", true),
            ("Collaborators: none", true),
            ("I didn't work with anyone.", true),
            ("I wrote this by myself.", true),
            ("We convert from Celsius to Fahrenheit.", false),
            ("Start with i and j at 0.", false),
            ("My own helper for swapping.", false),
            ("Thank the user and leave.", false),
            ("Thanks to the loop we find the sample mean.", false),
            ("Compare i with sample.", false),
            ("Thanks to the TA.", true),
            ("I did the extra credit.", false),
        ] {
            let comments = Comments {
                opening: vec![text.to_owned()],
                later: Vec::new(),
            };
            assert_eq!(
                directory.quoted(&Statement::of(&comments)) == text,
                is_quoted,
                "{text}"
            );
        }
    }

    #[test]
    fn statements_name_people_as_students_write_them() {
        let mut directory = Directory::default();
        NAMES
            .iter()
            .enumerate()
            .for_each(|(author, name)| directory.add(author, name));
        let cases: [(&str, &[usize]); 14] = [
            (
                "Pledged. I worked with Ada Sample on this assignment.",
                &[0],
            ),
            ("I worked with Ada\nSample and jose example.", &[0, 1]),
            ("Collaborators:\n- Kim Demo\n- S1234", &[2, 3]),
            ("Ada and I talked it over", &[0, 4]),
            ("Thanks to Kim, José", &[1, 2]),
            ("I got help from Bo Model.", &[5]),
            ("With Ada Q. Specimen's help", &[4]),
            ("I provided help to Sample Student 32.", &[6]),
            ("I provided help to Sample Student 33.", &[]),
            ("I worked with Ada Other.", &[]),
            ("Ada Sample\nHomework 9\nI worked with nobody.", &[]),
            ("Ada Sample. Pledged. This is my own work.", &[]),
            ("Ada Sample - pledged - I worked with Kim", &[2]),
            ("Reads the board from the Sample file.", &[]),
        ];
        for (text, expected) in cases {
            let comments = Comments {
                opening: text.lines().map(str::to_owned).collect(),
                later: Vec::new(),
            };
            let named = directory.named_in(&Statement::of(&comments));
            assert_eq!(named, expected.iter().copied().collect(), "{text}");
        }
    }
}
