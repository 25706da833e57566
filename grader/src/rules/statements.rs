//! The rules that the opening comments hold an honour pledge and a statement on collaboration, in
//! any words.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::verdict::{RuleVerdict, broken, doubt};
use crate::language::Comments;

/// Patterns are tried on [`words`], and match whole words. `~` stands for a few words of one
/// sentence.
fn pattern(alternatives: &[&str]) -> Regex {
    let pattern = format!(r"\b(?:{})\b", alternatives.join("|")).replace('~', r"(?: \w+){0,6}? ");
    RegexBuilder::new(&pattern)
        .unicode(false)
        .build()
        .expect("the pattern is valid")
}

/// The usual wordings of a pledge. They speak of help, but do not say whom the student worked with.
static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:(?:neither|not|never) )?(?:given?|gave|received?)(?: \w+){0,6} (?:un(?:authori|permit)\w+|inappropriate|improper)(?: \w+)?",
        r"un(?:authori|permit)\w+ (?:aid|help|assistance|collaboration)",
    ])
});

static PLEDGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        // A pledge drive is not a pledge: the noun counts as a heading, or where the student makes
        // it.
        r"pledged|(?:i|we|my|our|hono?u?r|the|hereby|integrity|code|trinity) (?:\w+ )?pledge",
        r"pledge (?:i|we|on|that|yes|signed|statement)",
        r"pleged?|pledeged|plegde?d?|pladged?|peldged?|pldged",
        r"hono?u?r ?(?:code|system)|(?:on|upon) my (?:honou?r|word)|word of honou?r|code of (?:honou?r|conduct)",
        r"academic (?:integrity|honesty|dishonesty)|neither (?:given?|gave|received?) nor",
        r"(?:i|we) (?:\w+ )?(?:swear|promise|affirm|certify|attest|vow)",
        r"(?:not|never|didnt|havent|no|without) (?:cheat|plagiari)\w*",
    ])
});

static PLEDGE_HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\bpledge (?:\.|$)").expect("the pattern is valid"));

/// The other kind of pledge, which a program may be about.
static FUND_RAISING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:charity|donation|donors?|sponsors?|fundrais\w+)(?: \w+){0,3} pledg\w*",
        r"pledg\w* (?:drives?|amounts?|totals?|money|dollars|of allegiance)",
    ])
});

static MAYBE_PLEDGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"pledg\w*|honou?r\w*|honest\w*|integrity|oath|(?:i|we) (?:\w+ )?declare|abided?|upheld",
    ])
});

static COLLABORATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"col+ab\w*|partners?|teammates?|classmates?|roommates?|friends?|study group|other students?|another student",
        r"(?:my|our) (?:own|original|individual)|(?:all|entirely|only|solely|is|was) (?:my work|mine|me)|own work",
        r"myself|ourselves|(?:just|only) me|sole author|solo|unaided|unassisted|single ?handedly",
        r"(?:i|we|work|worked|working|did|done|wrote|written|completed|coded)~(?:alone|independently|individually|together)",
        r"(?:independent|individual|original|joint|group) (?:work|effort)",
        r"worked~with|(?:i|we|not|didnt) (?:\w+ )?work(?:ing)? with|(?:paired|teamed|studied|met|checked) (?:up )?with",
        r"helped|assisted|assistance|aided|tutor\w*|office hours|teaching assistants?|(?:a|the|my|our) tas?",
        r"(?:got|get|gotten|received?|had|gave|given?|provided?|offered|needed|asked|no|without)~(?:help|aid|advice|hints?|tips?)",
        r"help (?:from|none|was|received|given|provided)|with (?:\w+ ){0,2}help",
        r"discuss\w*|talked|spoke|consulted|brainstormed|compared (?:notes|answers|ideas)|(?:showed|explained|taught)~me",
        r"nobody|no one|noone|anyone|anybody|thanks?|credits? to|acknowledge?ments?|(?:outside|external|other|no) (?:re)?sources?",
        r"stack ?overflow|chat ?gpt|copilot|geeksforgeeks|(?:i|we) (?:\w+ )?(?:used|read|looked|found|borrowed|watched)~(?:book|textbook|web\w*|site|article|video|online|wikipedia|notes|internet)",
    ])
});

/// A sentence about the student, or about a source, may be a statement in words that are not
/// listed.
static MAYBE_COLLABORATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"i|ive|im|me|my|mine|our|us|help|instructor|professor|prof|dr|teacher|ta|sources?|references?",
        r"https?|www|wikipedia|textbook|book|youtube|adapted|borrowed|copied from|worked",
    ])
});

/// The words of a pledge that speak of the student without saying anything on collaboration.
static PLEDGE_CLAUSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:i )?(?:hereby )?pledge(?: (?:on )?my honou?r)?|(?:on|upon) my (?:honou?r|word)|my name",
        r"(?:i|ive)(?: have| has| will| did| am)? (?:formula|abided?|followed|upheld|adhered|acted|complied|pledged)",
    ])
});

/// A reminder to write the statement is not the statement.
static REMINDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:fixme|todo)[^.\n]*|(?:put|add|insert|write) (?:your|the)~here|(?:\w+ ){1,5}goes here",
    ])
});

pub fn pledge(comments: &Comments) -> RuleVerdict {
    let has = |text: &[u8]| {
        PLEDGE.is_match(text) || FORMULA.is_match(text) || PLEDGE_HEADING.is_match(text)
    };
    let opening = FUND_RAISING
        .replace_all(&words(&comments.opening), b"")
        .into_owned();
    if has(&opening) {
        RuleVerdict::Kept
    } else if has(&words(&comments.later)) {
        let sentence = "The pledge is further down, not in the comments at the start.";
        doubt(sentence, None)
    } else if MAYBE_PLEDGE.is_match(&opening) {
        doubt(
            "The comments at the start may hold a pledge, in words that the grader does not know.",
            None,
        )
    } else {
        broken(
            "The comments at the start of your program must hold the honor pledge, or just the \
             word \"pledged\".",
            None,
        )
    }
}

pub fn collaboration(comments: &Comments) -> RuleVerdict {
    let beyond_pledge = |lines| FORMULA.replace_all(&words(lines), b"formula").into_owned();
    let opening = beyond_pledge(&comments.opening);
    if COLLABORATION.is_match(&opening) {
        RuleVerdict::Kept
    } else if COLLABORATION.is_match(&beyond_pledge(&comments.later)) {
        doubt(
            "The statement on collaboration seems to be further down, not in the comments at the \
             start.",
            None,
        )
    } else if MAYBE_COLLABORATION.is_match(&PLEDGE_CLAUSE.replace_all(&opening, b"")) {
        doubt(
            "The comments at the start may speak of collaboration, in words that the grader does \
             not know.",
            None,
        )
    } else {
        broken(
            "The comments at the start of your program must say whom you worked with, helped or \
             got help from, or that it is entirely your own work.",
            None,
        )
    }
}

/// The lines as lower-case words with single spaces between them, and a `.` wherever a sentence
/// ends.
fn words(lines: &[String]) -> Vec<u8> {
    let mut all = Vec::new();
    for line in lines {
        let line = line.to_lowercase().replace(['\'', '’'], "");
        let line = line.replace(['.', ';', '!', '?'], " . ");
        let words: Vec<&str> = line
            .split(|c: char| !c.is_alphanumeric() && c != '.')
            .filter(|it| !it.is_empty())
            .collect();
        let line = if words.is_empty() {
            ".".to_owned()
        } else {
            words.join(" ")
        };
        let as_ascii = |byte: u8| if byte.is_ascii() { byte } else { b'x' };
        let ascii: Vec<u8> = line.bytes().map(as_ascii).collect();
        // Students leave the starter's FIXME in place and write after it.
        let is_answered = words.iter().any(|word| matches!(*word, "pledged" | "i"));
        all.extend_from_slice(&if is_answered {
            ascii.as_slice().into()
        } else {
            REMINDER.replace_all(&ascii, b".")
        });
        all.push(b' ');
    }
    all
}
