//! Runs a built program on all of a problem's cases, and turns what happened into checks.

use anyhow::Result;
use rustix::process::Signal;

use super::build::{Built, locate};
use super::ending::{mishap, with_causes};
use super::leash::Leash;
use super::run::Run;
use super::{ProblemJudge, validator};
use crate::assignment::{Case, Checker, Limits};
use crate::checker::{self, Checked, Comparison, Difference, Output, Reading};
use crate::program::Program;
use crate::result::{Check, Evidence, Kind, Verdict, round_score};
use crate::sandbox::{End, Limit};
use crate::visible::{as_text, excerpt};

/// One case, as it went.
pub struct Tried<'a> {
    pub case: &'a Case,
    pub check: Check,
    /// How right values were worded otherwise.
    pub wording: Option<Difference>,
    /// Of a program that ended in good order, where it may be needed again.
    pub output: Option<Output>,
    /// Whether a sanitizer could get as far: the program was not stopped, and had the memory it wanted.
    pub ended_by_itself: bool,
    pub left_processes: bool,
}

impl Tried<'_> {
    pub fn passed(&self) -> bool {
        self.check.verdict == Verdict::Passed
    }

    pub fn checked(&self) -> Option<Checked<'_>> {
        self.output.as_ref().map(|output| Checked { output, right: self.passed() })
    }
}

pub fn skipped<'a>(case: &'a Case, why: &str) -> Tried<'a> {
    let check = Check { hidden: case.hidden, ..Check::new(&case.name, Kind::Case, Verdict::Skipped, why) };
    Tried { case, check, wording: None, output: None, ended_by_itself: false, left_processes: false }
}

impl ProblemJudge<'_> {
    /// The cases under the reading that suits the program best.
    pub(super) fn try_cases<'c>(
        &self,
        built: &Built,
        program: Option<&Program>,
        cases: &'c [Case],
    ) -> Result<(Vec<Tried<'c>>, Reading)> {
        let mut leash = Leash::new(self.problem.limits.seconds);
        let mut tried = Vec::new();
        for case in cases {
            let Some(seconds) = leash.next() else {
                tried.push(skipped(case, "Not run, because the program did not finish any of the cases before it."));
                continue;
            };
            let limits = Limits { seconds, ..self.problem.limits };
            let mut run = self.workshop.run(built, case, limits)?;
            // That is how the system kills when the whole machine is short of memory.
            if run.end == End::Signalled(Signal::KILL.as_raw()) {
                run = self.workshop.run(built, case, limits)?;
            }
            match run.end {
                End::Stopped(limit)
                    if matches!(limit, Limit::Computing | Limit::Sleeping) || run.seconds > seconds / 20.0 =>
                {
                    leash.hung()
                }
                End::Stopped(_) => {}
                _ => leash.finished(run.seconds),
            }
            tried.push(self.judge_run(built, program, case, run)?);
        }

        let earned =
            |tried: &[Tried]| tried.iter().filter(|tried| tried.passed()).map(|tried| tried.case.weight).sum::<f64>();
        let mut best = (tried, Reading::Required);
        for &reading in &checker::readings(&self.problem.checker)[1..] {
            if best.0.iter().all(Tried::passed) {
                break;
            }
            let reread: Vec<Tried> = best.0.iter().map(|tried| reread(tried, reading)).collect();
            if earned(&reread) > earned(&best.0) {
                best = (reread, reading);
            }
        }
        Ok(best)
    }

    pub(super) fn judge_run<'c>(
        &self,
        built: &Built,
        program: Option<&Program>,
        case: &'c Case,
        run: Run,
    ) -> Result<Tried<'c>> {
        let mut tried = skipped(case, "");
        tried.left_processes = run.left_processes;
        tried.ended_by_itself = !matches!(run.end, End::Stopped(_)) && !run.noted("out-of-memory");
        let stderr = run.stderr().replace(&format!("{}/", built.folder.path().display()), "");
        let quoted = |title: &str, text: &str| {
            (!text.trim().is_empty()).then(|| Evidence::Text { title: title.to_owned(), text: excerpt(text, 12) })
        };

        if let Some((verdict, message)) = mishap(&run, case, built.language) {
            let check = &mut tried.check;
            (check.verdict, check.message) = (verdict, message);
            // A Python trace ends where the error was. The others start there.
            let mut places = stderr.lines().filter_map(|line| locate(line, program?));
            check.location = if stderr.contains("most recent call last") { places.next_back() } else { places.next() };
            check.evidence.extend(quoted("What it had printed", &as_text(&run.output.stdout)));
            if run.output.stdout.is_empty() && built.language.c_family && !cfg!(target_os = "linux") {
                check.message += " Output that was still in its buffer is lost.";
            }
        } else {
            let comparison = match (checker::compare(case, &run.output, Reading::Required), &case.checker) {
                (Comparison::Same, Checker::Program(arguments)) => {
                    let (comparison, for_staff) = validator::compare(self, case, arguments, &run.output.stdout)?;
                    tried.check.staff_message = for_staff;
                    comparison
                }
                (comparison, _) => comparison,
            };
            record(&mut tried, comparison);
            match (run.end, case.status) {
                (End::Exited(status), Some(wanted)) if status != wanted && (wanted == 0 || tried.passed()) => {
                    tried.check.verdict = if wanted == 0 { Verdict::Crashed } else { Verdict::WrongOutput };
                    tried.check.message =
                        format!("The program exited with status {status}, and should exit with {wanted}.");
                    tried.wording = None;
                }
                _ if self.needs_again(case, &run.output) => tried.output = Some(run.output.clone()),
                _ => {}
            }
            if !tried.passed() {
                tried.check.message = with_causes(std::mem::take(&mut tried.check.message), &run);
            }
        }
        if !tried.passed() {
            tried.check.evidence.extend(quoted("What it printed on stderr", &stderr));
        }
        Ok(tried)
    }

    /// Outputs are kept for other readings and for hints, though for hints not when they are huge.
    fn needs_again(&self, case: &Case, output: &Output) -> bool {
        let size = output.stdout.len() + output.files.iter().map(|file| file.bytes.len()).sum::<usize>();
        checker::readings(&case.checker).len() > 1
            || (!self.problem.mistakes.is_empty() && size < 2 * case.expected.len() + (1 << 20))
    }
}

fn record(tried: &mut Tried, comparison: Comparison) {
    let check = &mut tried.check;
    (check.verdict, check.message, check.evidence) = (Verdict::Passed, String::new(), Vec::new());
    match comparison {
        Comparison::Same => {}
        Comparison::Wording(difference) => tried.wording = Some(difference),
        Comparison::Different(Difference { message, evidence }) => {
            (check.verdict, check.message, check.evidence) = (Verdict::WrongOutput, message, evidence);
        }
    }
}

fn reread<'c>(tried: &Tried<'c>, reading: Reading) -> Tried<'c> {
    let mut again = Tried { check: tried.check.clone(), wording: None, output: tried.output.clone(), ..*tried };
    if let Some(output) = &tried.output {
        record(&mut again, checker::compare(tried.case, output, reading));
    }
    again
}

/// Shares the points out by weight, in hundredths that add up exactly. Returns what was earned.
pub fn award(tried: &mut [Tried], points: f64) -> f64 {
    let total: f64 = tried.iter().map(|tried| tried.case.weight).sum();
    let (mut weight, mut given, mut earned) = (0.0, 0.0, 0.0);
    for tried in tried.iter_mut() {
        weight += tried.case.weight;
        tried.check.max_score = round_score(round_score(points * weight / total) - given);
        given += tried.check.max_score;
        if tried.passed() {
            tried.check.score = tried.check.max_score;
            earned += tried.check.score;
        }
    }
    // However many cases there are, rounding never turns a failed one into full marks.
    let failed = tried.iter().any(|tried| !tried.passed() && tried.case.weight > 0.0);
    round_score(if failed { earned.min(points - 0.01).max(0.0) } else { earned })
}

/// Keeps the evidence only of the smallest case that failed in each way, public and hidden.
pub fn keep_smallest_evidence(tried: &mut [Tried]) {
    // The built-in checkers' cases are in order of size already, which their text does not show.
    let size = |case: &Case| match case.checker {
        Checker::Koch | Checker::Madlib | Checker::Cs113Life | Checker::Cs1312Life => 0,
        _ => case.stdin.len() + case.expected.len() + case.files.iter().map(|file| file.bytes.len()).sum::<usize>(),
    };
    let mut by_size: Vec<&mut Tried> = tried.iter_mut().filter(|tried| !tried.check.evidence.is_empty()).collect();
    by_size.sort_by_key(|tried| size(tried.case));
    let mut seen = Vec::new();
    for tried in by_size {
        let way = (tried.check.verdict, tried.check.hidden);
        if seen.contains(&way) {
            tried.check.evidence.clear();
        }
        seen.push(way);
    }
}
