//! Answers the marking page's requests, from the folder as it is at that moment.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::http::{PageRequest, Server};
use super::publish::{Publisher, StoredClass};
use super::version::FolderVersion;
use crate::gradebook::{AnswerSummary, Class, Decision};
use crate::report::html;
use crate::store::origin;
use crate::text::digest;

/// The page drops a change that is refused, and sends one again that could not be saved.
const REFUSED: u16 = 422;
const FAILED: u16 = 500;

/// The body of a request to `ask`.
#[derive(Deserialize)]
struct Question {
    problem: String,
    student: Option<String>,
    decision: Option<Decision>,
    /// The version of the problem that the page has.
    known: Option<String>,
}

pub struct RequestHandler<'a> {
    stored: &'a StoredClass,
    class: Class<'a>,
    publisher: &'a Publisher,
    marker: &'a str,
    version: FolderVersion,
    /// By problem.
    summaries: HashMap<usize, Vec<AnswerSummary>>,
}

/// A status, a content type and a body.
type Reply = Result<(u16, &'static str, String)>;

fn send(request: PageRequest, reply: Reply) {
    let (status, kind, body) =
        reply.unwrap_or_else(|error| (FAILED, "text/plain", format!("{error:#}")));
    request.answer(status, kind, body);
}

impl RequestHandler<'_> {
    /// Reads the class again whenever more than its marks has changed.
    pub fn serve(server: &Server, publisher: &Publisher, dir: &Path, marker: &str) -> Result<()> {
        let mut request = server.next()?;
        loop {
            let (version, stored) = (FolderVersion::of(dir), StoredClass::read(dir));
            let read = stored
                .as_ref()
                .map_err(|error| anyhow::anyhow!("{error:#}"));
            let (stored, class) = match read.and_then(|it| Ok((it, it.class()?))) {
                Ok(both) => both,
                Err(error) => {
                    send(request, Err(error));
                    request = server.next()?;
                    continue;
                }
            };
            let mut handler = RequestHandler {
                stored,
                class,
                publisher,
                marker,
                version,
                summaries: HashMap::new(),
            };
            let mut now = handler.version.clone();
            while now.class == handler.version.class {
                let reply = handler.catch_up(now).and_then(|()| handler.reply(&request));
                send(request, reply);
                request = server.next()?;
                now = FolderVersion::of(dir);
            }
        }
    }

    fn catch_up(&mut self, now: FolderVersion) -> Result<()> {
        if now.marks != self.version.marks {
            if self.class.read_marks_again()? {
                self.summaries.clear();
            }
            self.version = now;
        }
        Ok(())
    }

    fn reply(&mut self, request: &PageRequest) -> Reply {
        if let Some(script) = html::marking_script(&request.path) {
            return Ok((200, "text/javascript", script.to_owned()));
        }
        match request.path.as_str() {
            "" => {
                let folder = origin(&self.stored.folder.path(""));
                Ok((
                    200,
                    "text/html",
                    html::marking_page(self.class.assignment, self.marker, &folder)?,
                ))
            }
            "ask" => match serde_json::from_slice(&request.body) {
                Ok(question) => self.answer(question),
                Err(error) => Ok((REFUSED, "text/plain", error.to_string())),
            },
            _ => Ok((404, "text/plain", "There is no such page.".to_owned())),
        }
    }

    /// Carries out a decision, or shows one answer, or else the whole problem.
    fn answer(&mut self, question: Question) -> Reply {
        let (class, ledger) = (&self.class, &self.stored.ledger);
        let problem = class
            .assignment
            .problems
            .iter()
            .position(|it| it.name == question.problem);
        let problem =
            problem.context("the assignment no longer has this problem. Load the page again")?;
        let body = if let Some(decision) = &question.decision {
            let _lock = self.stored.folder.lock_sheets();
            let outcome = match class.decide(self.marker, problem, decision, ledger) {
                Ok(outcome) => outcome,
                Err(error) if error.root_cause().is::<std::io::Error>() => return Err(error),
                Err(error) => return Ok((REFUSED, "text/plain", format!("{error:#}"))),
            };
            self.publisher.save(&self.stored.folder, &outcome.files)?;
            json!({ "note": outcome.note })
        } else if let Some(student) = &question.student {
            let view = class.view(class.team_of(student)?, problem, ledger)?;
            json!({ "html": html::marking_answer(class.assignment, problem, &view)? })
        } else {
            let trouble = self.publisher.last_error().clone();
            let version = digest([&question.problem, &self.version.marks, &self.version.class]);
            let marking = if question.known.as_ref() == Some(&version) {
                None
            } else {
                let summaries = match self.summaries.entry(problem) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(place) => place.insert(class.summaries(problem)?),
                };
                Some(class.marking(problem, summaries)?)
            };
            json!({ "version": version, "trouble": trouble, "problem": marking })
        };
        Ok((200, "application/json", body.to_string()))
    }
}
