//! Reads homework that came as attachments. The sender is the student, and the subject says which
//! homework.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};

use anyhow::{Context, Result};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Encoding, Message, MessageParser, MimeHeaders, PartType};
use regex::regex;

use super::container::{Container, Kind, Node, first_bytes, read_up_to};
use super::limits::{ARCHIVE_DEPTH, ARCHIVES_MB};
use super::names::{self, is_asked_for};
use super::sorter::Sorter;
use super::{Attempt, Person, When};
use crate::language::Languages;
use crate::model::Assignment;
use crate::text::{paths, shortened};

/// Whether a file starts as an mbox or a single message does.
pub fn is_mail(languages: &Languages, container: &mut Container, node: &Node) -> bool {
    let header = regex!(
        r"^(?i:From \S+ |(?:From|Received|Return-Path|Delivered-To|MIME-Version|Message-ID):)"
    );
    let by_content = |container: &mut Container| {
        let start = container
            .open(node)
            .ok()
            .and_then(|file| first_bytes(file).ok());
        start.is_some_and(|start| header.is_match(&String::from_utf8_lossy(&start)))
    };
    let name = &node.name;
    node.kind == Kind::File
        && (matches!(paths::extension(name).as_str(), "eml" | "mbox")
            || !languages.is_code(name) && !names::is_archive(name) && by_content(container))
}

pub fn read(sorter: &mut Sorter, container: &mut Container, nodes: &[Node]) -> Result<()> {
    let mut reader = MailReader {
        homework: Homework::of(sorter.assignment),
        untitled: Vec::new(),
        sorter,
    };
    for node in nodes {
        if !is_mail(&reader.sorter.assignment.languages, container, node) {
            reader.sorter.leave_out(&node.name, "it is not mail");
        } else if let Err(error) = reader.read_file(container, node) {
            reader.sorter.leave_out(
                &node.name,
                &format!("it could not be read to its end: {error:#}"),
            );
        }
    }
    // Mail under another subject may be a question with a draft attached, so it never replaces
    // homework.
    let (sorter, untitled) = (reader.sorter, reader.untitled.into_iter());
    let (ignored, untitled): (Vec<_>, Vec<_>) = untitled.partition(|it| sorter.knows(&it.address));
    for email in ignored {
        let why = "its subject does not name this homework, and other mail from this sender does";
        sorter.leave_out(&email.shown, why);
    }
    for email in untitled {
        let flag = format!(
            "The {} does not name this homework, but was graded for the names of its files.",
            email.shown
        );
        sorter.student(&email.address, &email.sender).flag(flag);
        email.add_to(sorter);
    }
    Ok(())
}

struct MailReader<'a, 'b> {
    sorter: &'a mut Sorter<'b>,
    homework: Homework,
    /// Those whose subject does not name this homework, but which have a file that it asks for.
    untitled: Vec<Email>,
}

struct Email {
    shown: String,
    address: String,
    sender: Person,
    time: Option<When>,
    attachments: Vec<(String, Vec<u8>)>,
}

impl Email {
    fn add_to(self, sorter: &mut Sorter) {
        let builder = sorter.student(&self.address, &self.sender);
        builder.begin(Attempt {
            time: self.time,
            ..Attempt::default()
        });
        for (name, bytes) in &self.attachments {
            builder.add_bytes(name, bytes);
        }
    }
}

impl MailReader<'_, '_> {
    fn read_file(&mut self, container: &mut Container, node: &Node) -> Result<()> {
        let mut reader = BufReader::new(container.open(node)?);
        let start = reader.fill_buf()?;
        let padding = start
            .iter()
            .take_while(|byte| b"\xEF\xBB\xBF\r\n".contains(byte))
            .count();
        let is_mbox = start[padding..].starts_with(b"From ");
        reader.consume(padding);
        if !is_mbox {
            let bytes = read_up_to(reader, ARCHIVES_MB << 20)?;
            self.sort(
                &node.name,
                &bytes.with_context(|| format!("a message may be at most {ARCHIVES_MB} MB"))?,
            );
            return Ok(());
        }
        for (index, message) in MessageIterator::new(reader).enumerate() {
            self.sort(
                &format!("message {} of {}", index + 1, node.name),
                message?.contents(),
            );
        }
        Ok(())
    }

    fn sort(&mut self, place: &str, bytes: &[u8]) {
        let message = MessageParser::default().parse(bytes);
        let from = message.as_ref().and_then(|message| message.from()?.first());
        let (Some(message), Some(address)) = (&message, from.and_then(|from| from.address()))
        else {
            return self.sorter.leave_out(place, "it has no sender");
        };
        let (address, subject) = (
            address.to_lowercase(),
            message.subject().unwrap_or_default(),
        );
        let name = from
            .and_then(|from| from.name())
            .unwrap_or(&address)
            .to_owned();
        // The receiving server's clock is the first choice, since the sender sets `Date`.
        let received = message
            .received_all()
            .next()
            .and_then(|received| received.date());
        let date = received
            .iter()
            .chain(message.date())
            .find(|date| date.is_valid());
        let mut email = Email {
            shown: format!(
                "mail from {address} with the subject \"{}\"",
                shortened(subject, 80)
            ),
            sender: Person {
                name,
                email: Some(address.clone()),
                ..Person::default()
            },
            address,
            time: date
                .and_then(|date| jiff::Timestamp::from_second(date.to_timestamp()).ok())
                .map(When::Exact),
            attachments: Vec::new(),
        };
        attachments(message, 0, &mut email.attachments);
        let languages = &self.sorter.assignment.languages;
        let tidy = |name: &str| names::tidy(languages, name, false).name;
        let is_work = |name: &str| names::is_work(languages, name);
        let any =
            |test: &dyn Fn(&str) -> bool| email.attachments.iter().any(|(name, _)| test(name));
        let is_asked = |name: &str| is_asked_for(self.sorter.assignment, &tidy(name));
        let (has_asked, homework) = (any(&is_asked), &self.homework);
        let has_program = has_asked || any(&is_work);
        let why = match homework.is_named_by(subject) {
            Some(false) => "its subject names another homework or course",
            _ if email.attachments.is_empty() => "it has no attachment",
            Some(true) if homework.may_be_elsewhere(subject) && !has_program => {
                "its subject may name another course, and it has no program"
            }
            Some(true) => return email.add_to(self.sorter),
            None if homework.number.is_none() && has_program => return email.add_to(self.sorter),
            None if has_asked => {
                email
                    .attachments
                    .retain(|(name, _)| is_work(name) || is_asked(name));
                return self.untitled.push(email);
            }
            None => "its subject does not name this homework",
        };
        self.sorter.leave_out(&email.shown, why);
    }
}

/// Every part that has a file name, inline or not, and those of forwarded messages.
fn attachments(message: &Message, depth: usize, found: &mut Vec<(String, Vec<u8>)>) {
    for part in &message.parts {
        if let PartType::Message(inner) = &part.body {
            if depth < ARCHIVE_DEPTH {
                attachments(inner, depth + 1, found);
            }
            continue;
        }
        let Some(name) = part
            .attachment_name()
            .and_then(|name| name.rsplit(['/', '\\']).next())
        else {
            continue;
        };
        // The parser takes text without a charset for UTF-8, which would ruin a source in UTF-16.
        let raw = message
            .raw_message
            .get(part.offset_body as usize..part.offset_end as usize);
        let bytes = raw
            .filter(|_| part.is_text())
            .and_then(|raw| match part.encoding {
                Encoding::Base64 => base64_decode(raw).map(Cow::Owned),
                Encoding::QuotedPrintable => quoted_printable_decode(raw).map(Cow::Owned),
                Encoding::None => Some(Cow::Borrowed(raw)),
            });
        if !matches!(name, "" | "." | "..") && !names::is_litter(name) {
            found.push((
                names::decode_name(name.as_bytes()),
                bytes.unwrap_or(part.contents().into()).into_owned(),
            ));
        }
    }
}

/// The numbers in `cs 101 hw 9`.
struct Homework {
    number: Option<u32>,
    courses: Vec<(String, u32)>,
}

impl Homework {
    fn of(assignment: &Assignment) -> Self {
        let text = format!("{} {}", assignment.title, assignment.name);
        Self {
            number: homework_numbers(&text).first().copied(),
            courses: course_numbers(&text),
        }
    }

    /// Whether the subject has what could be a course's number, and not this course's.
    fn may_be_elsewhere(&self, subject: &str) -> bool {
        let named = course_numbers(subject);
        let is_own = |(_, number): &(String, u32)| self.courses.iter().any(|own| own.1 == *number);
        !named.is_empty() && !self.courses.is_empty() && !named.iter().any(is_own)
    }

    /// `None` if the subject, or the assignment, has no number to go by.
    fn is_named_by(&self, subject: &str) -> Option<bool> {
        // `cs 102` is another course than `cse 101`, but `sec 102` and `room 204` need not be.
        let is_a_sibling = |(letters, _): &(String, u32)| {
            self.courses.iter().any(|own| own.0[..2] == letters[..2])
        };
        if self.may_be_elsewhere(subject) && course_numbers(subject).iter().any(is_a_sibling) {
            return Some(false);
        }
        let numbers = homework_numbers(subject);
        self.number
            .filter(|_| !numbers.is_empty())
            .map(|number| numbers.contains(&number))
    }
}

fn homework_numbers(text: &str) -> Vec<u32> {
    let number = regex!(
        r"(?:^|[^a-z])(?:h\.?w|hwk|hmwk|home ?work|assignment|lab|project|pset|problem set)[^a-z0-9]*(?:no[. ]*)?([0-9]+)"
    );
    number
        .captures_iter(&text.to_lowercase())
        .filter_map(|found| found[1].parse().ok())
        .collect()
}

/// Three or four digits after a department's letters, such as `CS 101`. Years are not courses.
fn course_numbers(text: &str) -> Vec<(String, u32)> {
    let course = regex!(r"(?:^|[^a-z])([a-z]{2,4})[ _-]?([1-9][0-9]{2,})");
    let text = text.to_lowercase();
    let numbers = course
        .captures_iter(&text)
        .filter_map(|found| Some((found[1].to_owned(), found[2].parse().ok()?)));
    numbers
        .filter(|(_, number)| *number < 10_000 && !(1990..2100).contains(number))
        .collect()
}
