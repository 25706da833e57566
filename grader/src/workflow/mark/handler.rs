//! Answers the marking page's requests, from the folder as it is at that moment.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::http::{Call, Server};
use super::publish::{Opened, Publisher};
use super::watch::Stamp;
use crate::gradebook::{Class, Decision, Profile};
use crate::report::html;
use crate::store::origin;
use crate::text::digest;

/// The page drops a change that is refused, and sends one again that could not be saved.
const REFUSED: u16 = 422;
const FAILED: u16 = 500;

#[derive(Deserialize)]
struct Question {
    problem: String,
    student: Option<String>,
    decision: Option<Decision>,
    /// The version of the problem that the page has.
    known: Option<String>,
}

pub struct RequestHandler<'a> {
    opened: &'a Opened,
    class: Class<'a>,
    publisher: &'a Publisher,
    marker: &'a str,
    stamp: Stamp,
    /// By problem.
    profiles: HashMap<usize, Vec<Profile>>,
}

type Reply = Result<(u16, &'static str, String)>;

fn send(call: Call, reply: Reply) {
    let (status, kind, body) =
        reply.unwrap_or_else(|error| (FAILED, "text/plain", format!("{error:#}")));
    call.answer(status, kind, body);
}

impl RequestHandler<'_> {
    pub fn serve(server: &Server, publisher: &Publisher, dir: &Path, marker: &str) -> Result<()> {
        let mut call = server.next()?;
        loop {
            let (stamp, opened) = (Stamp::of(dir), Opened::read(dir));
            let read = opened
                .as_ref()
                .map_err(|error| anyhow::anyhow!("{error:#}"));
            let (opened, class) = match read.and_then(|it| Ok((it, it.class()?))) {
                Ok(both) => both,
                Err(error) => {
                    send(call, Err(error));
                    call = server.next()?;
                    continue;
                }
            };
            let mut handler = RequestHandler {
                opened,
                class,
                publisher,
                marker,
                stamp,
                profiles: HashMap::new(),
            };
            let mut now = handler.stamp.clone();
            while now.class == handler.stamp.class {
                let reply = handler.catch_up(now).and_then(|()| handler.reply(&call));
                send(call, reply);
                call = server.next()?;
                now = Stamp::of(dir);
            }
        }
    }

    fn catch_up(&mut self, now: Stamp) -> Result<()> {
        if now.marks != self.stamp.marks {
            self.class.read_marks_again()?;
            self.stamp = now;
        }
        Ok(())
    }

    fn reply(&mut self, call: &Call) -> Reply {
        if let Some(script) = html::marking_script(&call.path) {
            return Ok((200, "text/javascript", script.to_owned()));
        }
        match call.path.as_str() {
            "" => {
                let folder = origin(&self.opened.folder.path(""));
                Ok((
                    200,
                    "text/html",
                    html::marking_page(self.class.assignment, self.marker, &folder)?,
                ))
            }
            "ask" => match serde_json::from_slice(&call.body) {
                Ok(question) => self.answer(question),
                Err(error) => Ok((REFUSED, "text/plain", error.to_string())),
            },
            _ => Ok((404, "text/plain", "There is no such page.".to_owned())),
        }
    }

    /// Carries out a decision, or shows one answer, or else the whole problem.
    fn answer(&mut self, question: Question) -> Reply {
        let (class, ledger) = (&self.class, &self.opened.ledger);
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
                Err(error) => return Ok((REFUSED, "text/plain", format!("{error:#}"))),
            };
            self.publisher.save(&self.opened.folder, &outcome.files)?;
            json!({ "note": outcome.note })
        } else if let Some(student) = &question.student {
            let view = class.view(class.team_of(student)?, problem, ledger)?;
            json!({ "html": html::marking_answer(class.assignment, problem, &view)? })
        } else {
            let trouble = self.publisher.trouble().clone();
            let version = digest([&question.problem, &self.stamp.marks, &self.stamp.class]);
            let marking = if question.known.as_ref() == Some(&version) {
                None
            } else {
                let profiles = match self.profiles.entry(problem) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(place) => place.insert(class.profiles(problem)?),
                };
                Some(class.marking(problem, profiles)?)
            };
            json!({ "version": version, "trouble": trouble, "problem": marking })
        };
        Ok((200, "application/json", body.to_string()))
    }
}
