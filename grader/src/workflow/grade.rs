//! Grades a whole class, from its download to its results folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::class_check::{ClassChecker, forget_outdated};
use super::classmates::Classmates;
use super::diagnoses::DiagnosisQueue;
use super::event::{Event, Listener};
use super::mark::keep_first_versions;
use super::pages::{write_class, write_findings, write_flags, write_students};
use super::queue::GradingQueue;
use super::seed::seed_from;
use super::take_in::{CachedSelector, ensure_closed, keep_apart, take_in};
use crate::gradebook::{Class, Judged, changes_between, deadline_of, keep_typed_scores};
use crate::intake::Spool;
use crate::judge::{self, Judge};
use crate::load;
use crate::model::Assignment;
use crate::report::class_text;
use crate::sheet::Sheet;
use crate::store::{
    Archive, Concern, Given, Ledger, ResultsFolder, SavedOptions, StudentRecord, find_record,
    origin,
};
use crate::style::Linter;
use crate::text::{count, printable};

/// A class that is larger than this is shown on its page alone.
const TABLE_ROWS: usize = 40;

#[derive(Default)]
pub struct GradeRequest {
    pub assignment: PathBuf,
    /// `None` to grade only the work that the results folder has.
    pub submissions: Option<PathBuf>,
    pub out: PathBuf,
    pub jobs: Option<NonZeroUsize>,
    pub given: Given,
    /// Which part, of how many.
    pub shard: Option<(usize, usize)>,
    pub student: Option<String>,
    pub unconfined: bool,
    /// Makes no new diagnosis. Those of earlier runs are still shown.
    pub no_diagnose: bool,
    /// Writes only the cache.
    pub dry_run: bool,
}

/// Returns whether everyone has a grade. Teams are finished one at a time, so that no more than a
/// few whole results are ever in memory.
pub fn grade_class(args: &GradeRequest, listener: Listener) -> Result<bool> {
    Ok(graded_class(args, listener)?.1)
}

/// The same, after each student's record.
pub(super) fn graded_class(
    args: &GradeRequest,
    listener: Listener,
) -> Result<(Vec<StudentRecord>, bool)> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.jobs.map_or(0, NonZeroUsize::get))
        .build();
    pool.context("cannot start that many --jobs")?
        .install(|| grade(args, listener))
}

fn grade(args: &GradeRequest, listener: Listener) -> Result<(Vec<StudentRecord>, bool)> {
    let assignment = load::open_whole(&args.assignment)?;
    args.submissions
        .iter()
        .try_for_each(|it| keep_apart(&args.out, it))?;
    let folder = ResultsFolder::open(&args.out)?;
    let turn = (args.shard.is_none() && !args.dry_run)
        .then(|| folder.wait_for_turn(|it| listener(Event::Progress(it))))
        .transpose()?;
    let mut ledger = Ledger::read(&folder)?;
    let mut options = options(args, &folder, &assignment, listener)?;
    let spool = match turn {
        Some(_) => Spool::in_folder(&args.out)
            .with_context(|| format!("cannot write in {}", args.out.display()))?,
        None => Spool::default(),
    };
    let (archive, left_out) = match &args.submissions {
        Some(path) => take_in(path, &folder, &assignment, &spool, listener)?,
        None => (Archive::read(&folder)?, Vec::new()),
    };
    options.choose_seed(&assignment, || seed_from(archive.submissions()));
    let settings = judge::Options {
        seed: options.seed,
        sanitize: options.sanitize,
        allow_unconfined: args.unconfined,
    };
    let judge = Judge::new(&assignment, settings)?;
    judge.check_inherited_limits()?;
    if judge.layers().landlock.is_none() && !args.unconfined {
        let assignment = Some(&args.assignment).filter(|it| it.exists());
        let mut private = assignment
            .into_iter()
            .chain(&args.submissions)
            .chain([&args.out]);
        private.try_for_each(|path| ensure_closed(path))?;
    }
    let selector = CachedSelector::new(&assignment, &folder);
    let class = Class::read(&assignment, &folder, &options, &archive, |it| {
        selector.select(it)
    })?;
    class.ensure_agreed()?;
    class.ensure_ids_have_not_moved(&ledger)?;
    for warning in &class.warnings {
        listener(Event::Trouble(&format!("warning: {warning}")))?;
    }

    for problem in &assignment.problems {
        for why in Linter::all_for(problem)
            .filter_map(|it| it.find(&judge.of(problem).setup().runner).err())
        {
            listener(Event::Trouble(&format!(
                "warning: the style of `{}` is not checked: {why}.",
                problem.name
            )))?;
        }
    }

    let teams = match (args.shard, &args.student) {
        (Some((index, count)), _) => class.shard(index, count),
        (_, Some(student)) => vec![one_team(&class, &ledger, student)?],
        _ => (0..class.team_count()).collect(),
    };
    let mut queue = GradingQueue::plan(&class, &judge, &folder, &teams, args.student.is_some());
    queue.prepare()?;
    selector.save()?;
    if args.dry_run {
        queue.run(listener)?;
        return preview(&class, &queue, &teams, &ledger, listener);
    }
    options.save(&folder)?;
    folder.sweep();
    if args.shard.is_none() {
        keep_first_versions(&folder)?;
        archive.save(&folder, &spool, |id| {
            args.student.is_none() || class.ids(teams[0]).contains(&id)
        })?;
    }
    queue.run(listener)?;
    let classmates = classmates(args, &class, &judge, &folder, &queue);
    let afresh = args.student.is_some() && !args.no_diagnose;
    let mut diagnoses = DiagnosisQueue::plan(&class, &folder, &queue, classmates, &teams, afresh);
    if args.shard.is_some() {
        if !args.no_diagnose {
            diagnoses.run(listener)?;
        }
        return Ok((Vec::new(), finish_shard(&class, &queue, &teams, listener)?));
    }

    forget_outdated(&class)?;
    let mut records = write_students(&class, &folder, &diagnoses, &teams, &ledger)?;
    ledger.remember(&folder, &records)?;
    if args.student.is_none()
        && let Some(warning) = class.unmatched_wordings()?
    {
        listener(Event::Trouble(&format!("warning: {warning}")))?;
    }
    let mut parts = vec![
        if records.len() <= TABLE_ROWS {
            class_text::table(&assignment, &records)
        } else {
            String::new()
        },
        class_text::review_items(&records),
    ];
    if args.student.is_some() {
        let result =
            class.final_result(teams[0], |problem| queue.judged(teams[0], problem), &ledger);
        parts.push(class_text::hidden_failures(result.for_staff()));
        let regraded = class.ids(teams[0]);
        records.extend(
            ledger
                .records
                .iter()
                .filter(|other| !regraded.contains(&other.id()))
                .cloned(),
        );
        records.sort_by(|a, b| a.id().cmp(b.id()));
    }
    let before = std::mem::replace(&mut ledger.records, records);
    ledger
        .left_out
        .extend(args.submissions.as_ref().map(|it| (origin(it), left_out)));
    ledger.left_out.retain(|_, left_out| !left_out.is_empty());
    if let Some(warning) = keep_typed_scores(&folder, &before, &ledger.records)? {
        listener(Event::Trouble(&warning))?;
    }
    if args.student.is_none() {
        class.save_assignment()?;
    }
    super::similarity::refresh(&class, &folder, &ledger.records, listener)?;
    let advice = write_class(&class, &folder, &ledger, &before)?;
    parts.extend(
        (!before.is_empty())
            .then(|| class_text::changes(&changes_between(&before, &ledger.records))),
    );
    parts.push(advice.iter().map(|line| printable(line) + "\n").collect());
    parts.push(printable(&format!(
        "Open {}\n",
        args.out.join("index.html").display()
    )));
    parts.retain(|part| !part.is_empty());
    listener(Event::Report(&format!("\n{}", parts.join("\n"))))?;
    // Saved last, so that a run which is killed leaves its changes for the next one to print.
    ledger.save(&folder)?;
    if !args.no_diagnose && args.student.is_none() {
        let checker = ClassChecker {
            class: &class,
            judge: &judge,
            folder: &folder,
            graded: &queue,
            paths: [&args.assignment, &args.out],
        };
        if checker.run(listener)? {
            write_flags(&class, &folder, &diagnoses, &mut ledger, listener)?;
        }
    }
    for (problem, text) in class.doubted_models() {
        listener(Event::Progress(&format!("{problem}: {text}")))?;
    }
    drop(turn);

    if !args.no_diagnose {
        let diagnosed = diagnoses.run(listener)?;
        if let Err(error) = write_findings(
            &class,
            &folder,
            &diagnoses,
            &diagnosed,
            &mut ledger,
            listener,
        ) {
            listener(Event::Trouble(&format!(
                "warning: the findings are not on the pages yet. Run this again: {error:#}"
            )))?;
        }
    }
    if args.student.is_some() {
        let result = class.final_result(teams[0], |it| diagnoses.judged(teams[0], it), &ledger);
        listener(Event::Report(&class_text::findings(result.for_staff())))?;
    }
    report_failures(&ledger.records, listener).map(|all_graded| (ledger.records, all_graded))
}

fn preview(
    class: &Class,
    queue: &GradingQueue,
    teams: &[usize],
    last: &Ledger,
    listener: Listener,
) -> Result<(Vec<StudentRecord>, bool)> {
    let records_of = |&team: &usize| {
        class
            .final_result(team, |it| queue.judged(team, it), last)
            .records
    };
    let mut records = Vec::from_iter(teams.iter().flat_map(records_of));
    records.sort_by(|a, b| a.id().cmp(b.id()));
    let mut before = last.records.clone();
    before
        .retain(|it| teams.len() == class.team_count() || find_record(&records, it.id()).is_some());
    let text = match last.records.is_empty() {
        true => class_text::table(class.assignment, &records),
        false => class_text::preview(&changes_between(&before, &records)),
    };
    listener(Event::Report(&format!(
        "\n{text}\nThis was a dry run. No grade and no page was changed.\n"
    )))?;
    report_failures(&records, listener).map(|all_graded| (records, all_graded))
}

/// A run on a part of the class looks up the others' results. A shard also grades those that no
/// other shard has yet, since it must choose as the last run will.
fn classmates(
    args: &GradeRequest,
    class: &Class,
    judge: &Judge,
    folder: &ResultsFolder,
    queue: &GradingQueue,
) -> Classmates {
    if args.shard.is_none() && args.student.is_none() {
        return Classmates::choose(class, queue);
    }
    let mut sample = GradingQueue::plan(class, judge, folder, &Classmates::sample(class), false);
    if args.shard.is_some() && !args.no_diagnose && queue.has_wrong_programs() {
        // Whatever fails here is for the shard that has that program to report.
        let _ = sample.run(&|_| Ok(()));
    }
    Classmates::choose(class, &sample)
}

fn options(
    args: &GradeRequest,
    folder: &ResultsFolder,
    assignment: &Assignment,
    listener: Listener,
) -> Result<SavedOptions> {
    if args.given.course.is_none() {
        super::course::ensure_in_step_with_course(&args.out)?;
    }
    let remembered = SavedOptions::remembered(folder, assignment)?;
    let options = remembered.with(&args.given)?;
    deadline_of(&options)?;
    if let Some((path, _)) = args.given.roster.as_ref().zip(options.roster.as_ref())
        && let Some(warning) = Sheet::read(path)?.warning
    {
        listener(Event::Trouble(&format!("warning: {warning}")))?;
    }
    ensure!(
        args.student.is_none() || options == remembered,
        "these options differ from the folder's, and would change everyone's grades. Run them \
         without --student first"
    );
    let implied = options.implied(&args.given);
    if !implied.is_empty() {
        listener(Event::Progress(&format!(
            "Remembered: {}",
            implied.join(" ")
        )))?;
    }
    Ok(options)
}

/// The other students keep their rows, so those must exist and have the same columns.
fn one_team(class: &Class, ledger: &Ledger, student: &str) -> Result<usize> {
    let problems = || {
        class
            .assignment
            .problems
            .iter()
            .map(|problem| &problem.name)
    };
    ensure!(
        ledger.records.first().is_some_and(|record| record
            .problems
            .iter()
            .map(|cell| &cell.name)
            .eq(problems())),
        "the class has not been graded on these problems yet. Run without --student first"
    );
    class.team_of(student).context("--student")
}

fn finish_shard(
    class: &Class,
    queue: &GradingQueue,
    teams: &[usize],
    listener: Listener,
) -> Result<bool> {
    let mut all_graded = true;
    for &team in teams {
        for (index, problem) in class.assignment.problems.iter().enumerate() {
            if let Judged::Failed(failure) = queue.judged(team, index) {
                listener(Event::Trouble(&format!(
                    "error: {} {}: {failure}",
                    class.ids(team).join(", "),
                    problem.name
                )))?;
                all_graded = false;
            }
        }
    }
    let had = count(teams.len(), "submission");
    listener(Event::Progress(&format!(
        "This shard had {had}. When all have ended, run the same command without --shard."
    )))?;
    Ok(all_graded)
}

/// Returns whether everyone has a grade.
fn report_failures(records: &[StudentRecord], listener: Listener) -> Result<bool> {
    let ungraded: Vec<&StudentRecord> = records
        .iter()
        .filter(|record| record.summary.score.is_none())
        .collect();
    let review_items = ungraded.iter().flat_map(|record| {
        record
            .review_items
            .iter()
            .map(move |item| (record.id(), item))
    });
    if let Some((id, item)) = review_items
        .into_iter()
        .find(|(_, item)| item.concern == Concern::GraderError)
    {
        listener(Event::Trouble(&format!(
            "error: the grader failed on {}, left without a grade. Mend the cause and run again, \
             or override the score.\n{id} {}: {}",
            count(ungraded.len(), "student"),
            item.problem.as_deref().unwrap_or_default(),
            item.text
        )))?;
    }
    Ok(ungraded.is_empty())
}
