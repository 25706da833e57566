//! One check on the practice page, from the queue to the report. The report goes back on the request's
//! own connection and is kept nowhere, so nobody else can ask for it.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::offer::Offer;
use super::queue::{MOST_A_MINUTE, Place, Queue, Rates};
use super::shown::for_student;
use super::state::State;
use super::upload::{form_of, submission_of};
use crate::intake::{self, Submission};
use crate::judge::Judge;
use crate::model::{Assignment, DEFAULT_SEED, Show, SubmissionResult};
use crate::report::html::{self, PracticeForm};
use crate::report::terminal;
use crate::text::{count, without_escapes};
use crate::workflow::check::{Checked, whole_result};
use crate::workflow::event::{Event, Listener};
use crate::workflow::http::{HTML, JSON, MOST_MB, Request, Response, Stream};

/// The error itself may hold the model's code, so only staff get it.
pub const FAILED: &str = "The grader failed, which says nothing about your program. Try again, and tell your instructor if it stays so.";
/// What the page's script asks for: a line of JSON for each step.
const LINES: &str = "application/x-ndjson";
const MOST_WAIT_FOR_FINDINGS: Duration = Duration::from_secs(20);

pub struct Checker<'a> {
    verdicts: Queue,
    findings: Queue,
    rates: Rates,
    state: State,
    listener: Listener<'a>,
}

/// Who waits for a report.
struct Client<'a> {
    channel: Channel,
    form: PracticeForm,
    offer: &'a Offer,
}

enum Channel {
    Whole(Box<Request>),
    Steps(Stream),
}

impl<'a> Checker<'a> {
    pub fn new(state: State, listener: Listener<'a>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            verdicts: Queue::new(cores, (4 * cores).max(8)),
            findings: Queue::new(cores.div_ceil(2), (2 * cores).max(4)),
            rates: Rates::new(),
            state,
            listener,
        }
    }

    pub fn answer(&self, request: Request, offer: &Offer) {
        let (form, address) = (form_of(&request.fields), request.client);
        let admitted = self.admit(&request, &form, offer);
        let channel = match admitted.is_ok() && request.accept.contains(LINES) {
            true => Channel::Steps(request.stream(LINES)),
            false => Channel::Whole(request.into()),
        };
        let client = Client {
            channel,
            form,
            offer,
        };
        let (place, submission) = match admitted {
            Ok(both) => both,
            Err((status, message)) => return client.refuse(status, &message),
        };
        let mut told = 0;
        let goes_on = |ahead| {
            if std::mem::replace(&mut told, ahead) != ahead {
                client.tell(&format!("Waiting for {}…", count(ahead, "other check")));
            }
            !client.has_gone()
        };
        if !place.wait(goes_on) {
            return;
        }
        client.tell("Building your program, and running the cases…");
        let checked = offer.with_judge(|assignment, judge| {
            self.check(assignment, judge, &submission, (place, address), &client)
        });
        match checked {
            Ok(result) => {
                self.log(self.state.count(&result));
                self.log(client.finish(result));
            }
            Err(error) => {
                self.log(Err(error));
                client.refuse(500, FAILED);
            }
        }
    }

    fn admit(
        &self,
        request: &Request,
        form: &PracticeForm,
        offer: &Offer,
    ) -> Result<(Place<'_>, Submission), (u16, String)> {
        if !self.rates.allow(request.client) {
            return Err((
                429,
                format!(
                    "Your network has asked for more than {MOST_A_MINUTE} checks in a minute. Try again in a minute."
                ),
            ));
        }
        let busy = || {
            (
                503,
                "Too many checks are waiting. Try again in a minute.".to_owned(),
            )
        };
        let place = self.verdicts.join(request.client).ok_or_else(busy)?;
        let usual_name = offer.names().into_iter().next().unwrap_or_default();
        match submission_of(&request.fields, form, &usual_name, offer.assignment()) {
            Ok(Ok(submission)) => Ok((place, submission)),
            Ok(Err(message)) => Err((400, message)),
            Err(error) => {
                self.log(Err(error));
                Err((500, FAILED.to_owned()))
            }
        }
    }

    fn check(
        &self,
        assignment: &Assignment,
        judge: &Judge,
        submission: &Submission,
        (place, address): (Place, std::net::IpAddr),
        client: &Client,
    ) -> Result<SubmissionResult> {
        let mut checked = Vec::new();
        for (problem, selection) in assignment
            .problems
            .iter()
            .zip(intake::select(assignment, submission))
        {
            if !problem.manual {
                checked.push(Checked::new(judge, problem, &selection)?);
            }
        }
        drop(place);
        let whole = |checked: &[Checked]| {
            let manual = assignment.problems.iter().filter(|it| it.manual);
            whole_result(
                assignment,
                submission,
                DEFAULT_SEED,
                checked.iter().map(Checked::result).collect(),
                manual,
            )
        };
        if assignment.show == Show::None || !checked.iter().any(Checked::is_wrong) {
            return Ok(whole(&checked));
        }
        client.send_step("Looking for the mistakes…", Some(&whole(&checked)), false)?;
        let (place, start) = (self.findings.join(address), Instant::now());
        let goes_on = |_| !client.has_gone() && start.elapsed() < MOST_WAIT_FOR_FINDINGS;
        if !place.as_ref().is_some_and(|it| it.wait(goes_on)) {
            let mut result = whole(&checked);
            result.notes.push(
                "The server is too busy to look for the mistakes. Check again in a minute."
                    .to_owned(),
            );
            return Ok(result);
        }
        for wrong in checked
            .iter_mut()
            .filter(|it| it.is_wrong() && !client.has_gone())
        {
            wrong.diagnose(assignment.search_seconds, self.listener)?;
        }
        Ok(whole(&checked))
    }

    fn log(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            let _ = (self.listener)(Event::Trouble(&format!("error: {error:#}")));
        }
    }
}

impl Client<'_> {
    fn has_gone(&self) -> bool {
        match &self.channel {
            Channel::Whole(request) => request.is_abandoned(),
            Channel::Steps(stream) => stream.is_abandoned(),
        }
    }

    fn tell(&self, status: &str) {
        let _ = self.send_step(status, None, false);
    }

    fn send_step(
        &self,
        status: &str,
        result: Option<&SubmissionResult>,
        is_last: bool,
    ) -> Result<()> {
        if let Channel::Steps(stream) = &self.channel {
            let result = result.map(|it| for_student(it.clone(), self.offer.assignment()));
            let report = result
                .as_ref()
                .map(|it| html::practice_report(self.offer.assignment(), it, &self.form.before));
            let before = result
                .as_ref()
                .map(|it| html::passed_checks(self.offer.assignment(), it));
            let step = json!({ "status": status, "report": report.transpose()?, "before": before, "last": is_last });
            stream.send(format!("{step}\n"));
        }
        Ok(())
    }

    fn finish(self, result: SubmissionResult) -> Result<()> {
        const DONE: &str = "Checked. Nothing has been handed in.";
        self.send_step(DONE, Some(&result), true)?;
        let result = for_student(result, self.offer.assignment());
        if let Channel::Whole(request) = self.channel {
            let response = if request.accept.contains(JSON) {
                Response::new(200, JSON, serde_json::to_string_pretty(&result)? + "\n")
            } else if request.accept.starts_with("text/plain") {
                Response::plain(
                    200,
                    &format!(
                        "{}\n{DONE}\n",
                        without_escapes(&terminal::render(&result, false))
                    ),
                )
            } else {
                Response::new(
                    200,
                    HTML,
                    html::practice_page(&self.offer.task(MOST_MB), &self.form, Some(&result))?,
                )
            };
            request.answer(response);
        }
        Ok(())
    }

    /// A browser without script gets the page again, so that what was pasted is not lost.
    fn refuse(self, status: u16, message: &str) {
        let _ = self.send_step(message, None, true);
        if let Channel::Whole(request) = self.channel {
            let form = PracticeForm {
                error: message.to_owned(),
                ..self.form
            };
            let page = request
                .accept
                .contains("text/html")
                .then(|| html::practice_page(&self.offer.task(MOST_MB), &form, None));
            let response = match page {
                Some(Ok(page)) => Response::new(status, HTML, page),
                _ if request.accept.contains(JSON) => {
                    Response::new(status, JSON, json!({ "error": message }).to_string())
                }
                _ => Response::plain(status, message),
            };
            request.answer(if matches!(status, 429 | 503) {
                response.with("Retry-After", "60")
            } else {
                response
            });
        }
    }
}
