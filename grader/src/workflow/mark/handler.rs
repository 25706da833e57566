//! Answers the marking page's requests, from the folder as it is at that moment.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::file;
use super::publish::{Publisher, StoredClass};
use crate::gradebook::{AnswerSummary, Class, Decision};
use crate::report::html;
use crate::store::{LEDGER, Ledger, ResultsFolder, origin};
use crate::text::digest;
use crate::workflow::http::{HTML, JSON, PLAIN, Request, Response, SCRIPT, Server};
use crate::workflow::version::{FolderVersion, time_and_size};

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
    /// The last that was saved, with its time and size.
    ledger: (Vec<u8>, Ledger),
    /// By problem.
    summaries: HashMap<usize, Vec<AnswerSummary>>,
}

type Reply = Result<Response>;

fn send(request: Request, reply: Reply) {
    request
        .answer(reply.unwrap_or_else(|error| Response::new(FAILED, PLAIN, format!("{error:#}"))));
}

impl RequestHandler<'_> {
    /// Reads the class again whenever more than its marks has changed.
    pub fn serve(server: &Server, publisher: &Publisher, dir: &Path, marker: &str) -> Result<()> {
        // Nobody writes a sheet between the look at the folder and the change that rests on it.
        let folder = ResultsFolder::open(dir)?;
        let next = || server.next().map(|it| (it, folder.lock_sheets()));
        let (mut request, mut lock) = next()?;
        loop {
            let (version, stored) = (FolderVersion::of(dir), StoredClass::read(dir));
            let read = stored
                .as_ref()
                .map_err(|error| anyhow::anyhow!("{error:#}"));
            let (stored, class) = match read.and_then(|it| Ok((it, it.class()?))) {
                Ok(both) => both,
                Err(error) => {
                    send(request, Err(error));
                    drop(lock);
                    (request, lock) = next()?;
                    continue;
                }
            };
            let mut handler = RequestHandler {
                stored,
                class,
                publisher,
                marker,
                version,
                ledger: Default::default(),
                summaries: HashMap::new(),
            };
            let mut now = handler.version.clone();
            while now.class == handler.version.class {
                let reply = handler.catch_up(now).and_then(|()| handler.reply(&request));
                drop(lock);
                send(request, reply);
                (request, lock) = next()?;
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
        let saved = time_and_size(&self.stored.folder.path(LEDGER));
        if saved != self.ledger.0 {
            self.ledger = (saved, Ledger::read(&self.stored.folder)?);
        }
        Ok(())
    }

    fn reply(&mut self, request: &Request) -> Reply {
        if let Some(script) = html::marking_script(&request.path) {
            return Ok(Response::new(200, SCRIPT, script));
        }
        let folder = &self.stored.folder;
        if let Some((digest, name)) = request
            .path
            .strip_prefix("file/")
            .and_then(|it| it.split_once('/'))
            && let Some(body) = folder.uploaded(digest)
        {
            return Ok(file::response(name, body));
        }
        match request.path.as_str() {
            "" => {
                let page = html::marking_page(
                    self.class.assignment,
                    self.marker,
                    &origin(&folder.path("")),
                )?;
                Ok(Response::new(200, HTML, page))
            }
            "ask" => match serde_json::from_slice(&request.body) {
                Ok(question) => self.answer(question),
                Err(error) => Ok(Response::new(REFUSED, PLAIN, error.to_string())),
            },
            _ => Ok(Response::not_found()),
        }
    }

    /// Carries out a decision, or shows one answer, or else the whole problem.
    fn answer(&mut self, question: Question) -> Reply {
        let (class, ledger) = (&self.class, &self.ledger.1);
        let problem = class
            .assignment
            .problems
            .iter()
            .position(|it| it.name == question.problem);
        let problem =
            problem.context("the assignment no longer has this problem. Load the page again")?;
        let body = if let Some(decision) = &question.decision {
            let outcome = match class.decide(self.marker, problem, decision, ledger) {
                Ok(outcome) => outcome,
                Err(error) if error.root_cause().is::<std::io::Error>() => return Err(error),
                Err(error) => return Ok(Response::new(REFUSED, PLAIN, format!("{error:#}"))),
            };
            let folder = &self.stored.folder;
            let is_new = |(path, text): &(String, _)| {
                std::fs::read_to_string(folder.path(path)).ok() != *text
            };
            let saved = outcome.files.iter().any(is_new);
            self.publisher.save(folder, &outcome.files)?;
            json!({ "note": outcome.note, "skipped": outcome.skipped, "saved": saved })
        } else if let Some(student) = &question.student {
            let team = class.team_of(student)?;
            // The publisher keeps it too, and says why if it cannot.
            let _ = class.keep_versions(team);
            let view = class.view(team, problem, ledger)?;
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
                Some(class.marking(problem, summaries, ledger)?)
            };
            json!({ "version": version, "trouble": trouble, "problem": marking })
        };
        Ok(Response::new(200, JSON, body.to_string()))
    }
}
