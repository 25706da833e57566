//! `grader grade`: a whole class, from its download to its results folder.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{COULD_NOT_GRADE, print, tell};
use crate::assignment::Assignment;
use crate::class::{self, Archive, Class, Concern, Folder, Given, Ledger, Options, Standing, Summary, Work};
use crate::intake::{self, LeftOut, Site};
use crate::judge::{self, Judge};
use crate::report::{class_text, csv, html};
use crate::visible::{count, harmless};

/// A class that is larger than this is shown on its page alone.
const TABLE_ROWS: usize = 40;

#[derive(clap::Args, Default)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    pub assignment: PathBuf,
    /// The course site's download, a mailbox, or a folder with one folder for each student
    pub submissions: PathBuf,
    /// The results folder. It remembers --roster, --due, --seed and --no-sanitize
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How many programs to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Who should have handed in. `none` forgets the roster
    #[arg(long, value_name = "CSV")]
    pub roster: Option<PathBuf>,
    /// The deadline with its zone, such as '2024-09-20 23:59 America/Chicago'. `none` forgets it
    #[arg(long, value_name = "TIME")]
    pub due: Option<String>,
    /// What the fresh cases are made from
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Grade only part I of N, counted from 0, into the cache. A plain run then writes the class's files
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
    /// Regrade this student alone, and show the hidden cases that failed
    #[arg(long, value_name = "ID", conflicts_with = "shard")]
    pub student: Option<String>,
    /// Skip the sanitizer pass, which finds memory errors
    #[arg(long, overrides_with = "sanitize")]
    pub no_sanitize: bool,
    /// Undo a remembered --no-sanitize
    #[arg(long)]
    pub sanitize: bool,
    /// Run students' code even where this machine cannot confine it
    #[arg(long)]
    pub unconfined: bool,
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers.filter(|(index, count)| index < count).ok_or("write I/N with I from 0 to N-1, such as 0/4".to_owned())
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, NonZeroUsize::get)).build();
    let all_graded = pool.context("cannot start that many --jobs")?.install(|| grade(args))?;
    Ok(if all_graded { ExitCode::SUCCESS } else { ExitCode::from(COULD_NOT_GRADE) })
}

fn grade(args: &Args) -> Result<bool> {
    let assignment = Assignment::open(&args.assignment)?;
    ensure!(
        !assignment.kit,
        "{} is a starter kit, with only the public cases. Give the assignment itself",
        args.assignment.display()
    );
    keep_apart(&args.out, &args.submissions)?;
    let folder = Folder::open(&args.out)?;
    let mut ledger = Ledger::read(&folder)?;
    let options = options(args, &folder, &assignment)?;
    let settings = judge::Options { seed: options.seed, sanitize: options.sanitize, allow_unconfined: args.unconfined };
    let judge = Judge::new(&assignment, settings)?;
    let (archive, left_out) = take_in(&args.submissions, &folder, &assignment)?;
    let class = Class::read(&assignment, &folder, &options, &archive)?;
    class.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));

    let teams = match (args.shard, &args.student) {
        (Some((index, count)), _) => class.shard(index, count),
        (_, Some(student)) => vec![one_team(&class, &ledger, student)?],
        _ => (0..class.team_count()).collect(),
    };
    let mut work = Work::plan(&class, &judge, &teams, args.student.is_some());
    work.prepare()?;
    options.save(&folder)?;
    folder.sweep();
    if args.shard.is_none() {
        archive.save(&folder, |id| args.student.is_none() || class.ids(teams[0]).contains(&id))?;
    }
    run_with_progress(&mut work)?;
    if args.shard.is_some() {
        return finish_shard(&class, &work, &teams);
    }

    let mut standings = write_students(&class, &folder, &work, &teams, &ledger)?;
    let mut parts = vec![
        if standings.len() <= TABLE_ROWS { class_text::table(&assignment, &standings) } else { String::new() },
        class_text::looks(&standings),
    ];
    if args.student.is_some() {
        parts.push(class_text::hidden_failures(class.settle(teams[0], &work, &ledger).for_staff()));
        let regraded = class.ids(teams[0]);
        standings.extend(ledger.standings.iter().filter(|other| !regraded.contains(&other.id())).cloned());
        standings.sort_by(|a, b| a.id().cmp(b.id()));
    }
    let before = std::mem::replace(&mut ledger.standings, standings);
    ledger.left_out.insert(class::origin(&args.submissions), left_out);
    ledger.left_out.retain(|_, left_out| !left_out.is_empty());
    let advice = write_class(&class, &folder, &ledger, &before)?;
    parts.extend((!before.is_empty()).then(|| class_text::changes(&class::changes(&before, &ledger.standings))));
    parts.push(advice.iter().map(|line| harmless(line) + "\n").collect());
    parts.push(harmless(&format!("Open {}\n", args.out.join("index.html").display())));
    print(&parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect::<String>())?;
    // Saved last, so that a run which is killed leaves its changes for the next one to print.
    ledger.save(&folder)?;
    Ok(report_failures(&ledger.standings))
}

/// Results inside the download would be read as a student, and the download is never edited.
pub(super) fn keep_apart(out: &Path, submissions: &Path) -> Result<()> {
    let download = submissions.canonicalize().with_context(|| format!("cannot read {}", submissions.display()))?;
    let nearest = std::path::absolute(out)?.ancestors().find_map(|folder| folder.canonicalize().ok());
    ensure!(
        nearest.is_none_or(|folder| !folder.starts_with(&download)),
        "{} is inside the submissions, {}. Give --out a folder outside them",
        out.display(),
        submissions.display()
    );
    Ok(())
}

fn options(args: &Args, folder: &Folder, assignment: &Assignment) -> Result<Options> {
    let sanitize = (args.sanitize || args.no_sanitize).then_some(args.sanitize);
    let given = Given { seed: args.seed, sanitize, due: args.due.as_deref(), roster: args.roster.as_deref() };
    let remembered = Options::remembered(folder, assignment)?;
    let options = remembered.with(&given)?;
    options.due()?;
    ensure!(
        args.student.is_none() || options == remembered,
        "these options differ from the folder's, and would change everyone's grades. Run them without --student first"
    );
    let implied = options.implied(&given);
    if !implied.is_empty() {
        say(&format!("Remembered: {}", implied.join(" ")))?;
    }
    Ok(options)
}

/// Adds the download to those that the folder has had before.
pub(super) fn take_in(path: &Path, folder: &Folder, assignment: &Assignment) -> Result<(Archive, Vec<LeftOut>)> {
    const MOST_LEFT_OUT: usize = 10;
    let download = intake::read_class(path, assignment)?;
    let mut archive = Archive::read(folder)?;
    // Each site numbers students in its own way, so two would be taken for one.
    let clashes = |site: &Site| site.numbers_students() && download.site.numbers_students() && *site != download.site;
    if let Some(other) = archive.submissions().map(|earlier| earlier.site).find(clashes) {
        let (path, site, other) = (path.display(), download.site.title(), other.title());
        bail!("{path} is {site}, and the results folder is for {other}. Give it another --out");
    }
    let (origin, read) = (class::origin(path), download.submissions.len());
    download.submissions.into_iter().try_for_each(|submission| archive.add(&origin, submission))?;
    let earlier = archive.submissions().count() - read;
    let kept = if earlier > 0 { format!(", and kept {earlier} from before") } else { String::new() };
    say(&format!("Read {} from {}{kept}.", count(read, "submission"), download.site.title()))?;
    for LeftOut { what, why } in download.left_out.iter().take(MOST_LEFT_OUT) {
        say(&format!("  Left out {what}: {why}"))?;
    }
    if download.left_out.len() > MOST_LEFT_OUT {
        say(&format!("  The class page lists {} more that were left out.", download.left_out.len() - MOST_LEFT_OUT))?;
    }
    ensure!(
        read + earlier > 0,
        "{} holds no submissions. Give the course site's download, or a folder with one folder for each student",
        path.display()
    );
    Ok((archive, download.left_out))
}

/// The other students keep their rows, so those must exist and have the same columns.
fn one_team(class: &Class, ledger: &Ledger, student: &str) -> Result<usize> {
    let problems = || class.assignment.problems.iter().map(|problem| &problem.name);
    ensure!(
        ledger.standings.first().is_some_and(|standing| standing.problems.iter().map(|cell| &cell.name).eq(problems())),
        "the class has not been graded on these problems yet. Run without --student first"
    );
    class.team_of(student).context("--student")
}

fn run_with_progress(work: &mut Work) -> Result<()> {
    // It draws nothing unless stderr is a terminal.
    let bar = ProgressBar::new(work.pending() as u64);
    bar.set_style(ProgressStyle::with_template("Grading {bar:40} {pos}/{len} programs, {eta} left")?);
    bar.tick();
    let outcome = work.run(|| bar.inc(1));
    bar.finish_and_clear();
    outcome?;
    say(&format!("Graded {}; {} already known.", count(work.pending(), "program"), work.total() - work.pending()))
}

fn finish_shard(class: &Class, work: &Work, teams: &[usize]) -> Result<bool> {
    let mut all_graded = true;
    for &team in teams {
        for (index, problem) in class.assignment.problems.iter().enumerate() {
            if let Some(failure) = work.failure(team, index) {
                tell(&format!("error: {} {}: {failure}", class.ids(team).join(", "), problem.name));
                all_graded = false;
            }
        }
    }
    say(&format!(
        "This shard had {}. When all have ended, run the same command without --shard.",
        count(teams.len(), "submission")
    ))?;
    Ok(all_graded)
}

fn write_students(
    class: &Class,
    folder: &Folder,
    work: &Work,
    teams: &[usize],
    last: &Ledger,
) -> Result<Vec<Standing>> {
    let write = |&team: &usize| {
        let settled = class.settle(team, work, last);
        for standing in &settled.standings {
            let (id, result) = (standing.id(), settled.for_student(class, standing));
            folder.write(&format!("students/{id}/result.json"), serde_json::to_string_pretty(&result)? + "\n")?;
            folder.write(
                &format!("students/{id}/report.html"),
                html::student_page(class.assignment, &settled, &result)?,
            )?;
        }
        Ok(settled.standings)
    };
    let mut standings = teams.par_iter().map(write).collect::<Result<Vec<_>>>()?.concat();
    standings.sort_by(|a, b| a.id().cmp(b.id()));
    Ok(standings)
}

/// Returns what staff have left to do.
fn write_class(class: &Class, folder: &Folder, ledger: &Ledger, before: &[Standing]) -> Result<Vec<String>> {
    let summary = Summary::new(class.assignment, &ledger.standings);
    summary.save(folder)?;
    folder.write("grades.csv", csv::grades(class.assignment, &summary, &ledger.standings))?;
    let similar_pairs = super::similarity::refresh(class, folder)?;
    folder.write("index.html", html::class_page(class, ledger, similar_pairs)?)?;
    for gone in before.iter().map(Standing::id).filter(|id| ledger.standing(id).is_none()) {
        folder.remove(&format!("students/{gone}/result.json"))?;
        folder.remove(&format!("students/{gone}/report.html"))?;
    }
    let mut advice = class.offer_sheets(&ledger.standings)?;
    if similar_pairs > 0 {
        advice.push(format!("similarity.html has {} of programs worth a look.", count(similar_pairs, "pair")));
    }
    Ok(advice)
}

/// Returns whether everyone has a grade.
fn report_failures(standings: &[Standing]) -> bool {
    let ungraded: Vec<&Standing> = standings.iter().filter(|standing| standing.summary.score.is_none()).collect();
    let looks = ungraded.iter().flat_map(|standing| standing.looks.iter().map(move |look| (standing.id(), look)));
    if let Some((id, look)) = looks.into_iter().find(|(_, look)| look.concern == Concern::GraderError) {
        tell(&format!(
            "error: the grader failed on {}, left without a grade. Mend the cause and run again, or override the score.\n{id} {}: {}",
            count(ungraded.len(), "student"),
            look.problem.as_deref().unwrap_or_default(),
            look.text
        ));
    }
    ungraded.is_empty()
}

fn say(line: &str) -> Result<()> {
    print(&(harmless(line) + "\n"))
}
