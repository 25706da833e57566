//! Offers new cases one by one, and records those that the instructor takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::add_cases::{add_cases, add_refusals};
use super::class_check::{TRYING, collect_votes};
use super::event::{Ask, Event, Listener};
use super::mark::StoredClass;
use crate::judge::{Judge, Options, ProblemJudge};
use crate::language::Program;
use crate::load;
use crate::model::{Case, MANIFEST, Problem, REFUSALS};
use crate::suggest::{Ballot, Depth, Gaps, Offer, Poll, Pool, offers, shown_input};
use crate::text::count;

#[derive(Default)]
pub struct SuggestRequest {
    pub assignment: PathBuf,
    pub problem: Option<String>,
    /// A results folder.
    pub class: Option<PathBuf>,
    /// Takes the fair ones, and asks nothing.
    pub yes: bool,
    /// Hides every other new case. Otherwise they are hidden if any of the problem's is.
    pub hides_half: bool,
}

pub fn suggest_cases(request: &SuggestRequest, ask: Ask, listener: Listener) -> Result<()> {
    let folder = &request.assignment;
    ensure!(
        folder.join(MANIFEST).is_file(),
        "{} has no {MANIFEST}. `grader new DIR --from NAME` copies a built-in assignment",
        folder.display()
    );
    let assignment = load::open_whole(folder)?;
    let only = request
        .problem
        .as_deref()
        .map(|name| assignment.problem(name))
        .transpose()?;
    let class = request
        .class
        .as_deref()
        .map(StoredClass::read)
        .transpose()
        .context("--class")?;
    let judge = Judge::new(
        &assignment,
        Options {
            allow_unconfined: class.is_none(),
            ..Options::FOR_AUTHORING
        },
    )?;
    let say = |text: &str| listener(Event::Progress(text));
    let (mut added, mut left) = (0, 0);
    for problem in assignment
        .automatic()
        .filter(|it| only.is_none_or(|only| only.name == it.name))
    {
        say(&problem.name)?;
        let offers = find_offers(judge.of(problem), class.as_ref(), listener)?;
        let (mut taken, mut refused) = (Vec::<Case>::new(), Vec::<&Offer>::new());
        for offer in &offers {
            if refused
                .iter()
                .any(|it| !it.doubts.is_empty() && it.doubts.is_subset(&offer.doubts))
            {
                continue;
            }
            say(&described(offer))?;
            match decision(offer, request.yes, ask)? {
                Some(true) => taken.push(offer.case.clone()),
                Some(false) => refused.push(offer),
                None => left += 1,
            }
        }
        let has_hidden = judge.of(problem).prepare()?.iter().any(|it| it.hidden);
        for (index, case) in taken.iter_mut().enumerate() {
            case.hidden = if request.hides_half {
                index % 2 == 0
            } else {
                has_hidden
            };
        }
        add_refusals(folder, problem, refused.iter().map(|it| &it.case))?;
        add_cases(folder, &problem.name, &taken)?;
        added += taken.len();
        say(&summary(folder, problem, &taken, refused.len()))?;
    }
    let shown = shlex::try_quote(&folder.to_string_lossy())?.into_owned();
    if left > 0 {
        let how = if request.yes { "without --yes " } else { "" };
        say(&format!(
            "Left {} for you to decide. Run `grader suggest {shown}` {how}in a terminal.",
            count(left, "case")
        ))?;
    }
    if added > 0 && request.class.is_some() {
        say("Run `grader grade` again. With --dry-run, it first shows whose scores would change.")?;
    }
    Ok(())
}

fn find_offers<'a>(
    judge: &'a ProblemJudge<'a>,
    class: Option<&StoredClass>,
    listener: Listener,
) -> Result<Vec<Offer>> {
    let say = |text: &str| listener(Event::Progress(&format!("  {text}")));
    let mut pool = match Pool::explore(judge, Depth::AllSlips)? {
        Ok(pool) => pool,
        Err(why) => {
            return say(&format!("No input can be made, since {why}.")).map(|()| Vec::new());
        }
    };
    // Before any more inputs are made, so that it is the one that `grade` had.
    let mut ballot = Ballot::new(&pool);
    let gaps = Gaps::find(&mut pool)?;
    say(&format!("{}.", gaps.report(&pool)[0]))?;
    let Some(stored) = class else {
        return offers(&mut pool, &gaps, None);
    };
    let programs = passing_programs(stored, judge)?;
    let programs = Vec::from_iter(programs.values());
    ballot.add(&pool, gaps.shortlist(&pool));
    listener(Event::Starting(TRYING, programs.len()))?;
    let votes = collect_votes((judge, &stored.folder), &ballot, &programs, None, listener);
    let votes = listener(Event::AllDone).and(votes)?;
    let poll = Poll::new(&pool, &ballot, &programs, &votes);
    let check = poll.check(&mut pool, true)?;
    say(&format!(
        "Tried {} of the class that passed every case.",
        count(programs.len(), "different program")
    ))?;
    check.against_model.as_deref().map(say).transpose()?;
    offers(&mut pool, &gaps, Some((&poll, &check)))
}

/// By their keys, so that copies count once.
fn passing_programs(
    stored: &StoredClass,
    judge: &ProblemJudge,
) -> Result<BTreeMap<String, Program>> {
    let (class, problem) = (stored.class()?, judge.setup().problem);
    let index = class
        .assignment
        .problems
        .iter()
        .position(|it| it.name == problem.name);
    let index = index
        .with_context(|| format!("--class: that class was not graded on `{}`", problem.name))?;
    let mut programs = BTreeMap::new();
    for team in 0..class.team_count() {
        let result = class.decided(index, class.judged(&class.stored(team)?, team, index));
        if let Some(program) = class
            .program(team, index)
            .filter(|it| problem.languages.contains(&it.language))
            && result.is_some_and(|it| it.passes_cases())
        {
            programs.insert(judge.key(program)?, program.clone());
        }
    }
    Ok(programs)
}

fn described(offer: &Offer) -> String {
    let mut text = format!(
        "\n  {}: {} gives {}",
        offer.case.name,
        shown_input(&offer.case),
        offer.answer
    );
    text.extend(offer.purposes.iter().map(|it| format!("\n    It {it}.")));
    text.extend(
        offer
            .doubt()
            .map(|it| format!("\n    The task may not allow it: {it}.")),
    );
    text
}

/// `None` leaves it for another time.
fn decision(offer: &Offer, yes: bool, ask: Ask) -> Result<Option<bool>> {
    if yes {
        return Ok(offer.doubts.is_empty().then_some(true));
    }
    loop {
        let answer = ask("    Add it? y for yes, n for never, Enter for not now: ")?;
        match answer.unwrap_or_default().trim().to_lowercase().as_str() {
            "y" | "yes" => return Ok(Some(true)),
            "n" | "no" | "never" => return Ok(Some(false)),
            "" => return Ok(None),
            _ => {}
        }
    }
}

fn summary(folder: &Path, problem: &Problem, taken: &[Case], refused: usize) -> String {
    let hidden = match taken.iter().filter(|it| it.hidden).count() {
        0 => String::new(),
        hidden if hidden == taken.len() => ", hidden".to_owned(),
        hidden => format!(", {hidden} of them hidden"),
    };
    let file = folder.join(&problem.name).join(REFUSALS);
    let refusals = (refused > 0).then(|| format!(" {} keeps what you refused.", file.display()));
    let added = if taken.is_empty() {
        "no case".to_owned()
    } else {
        count(taken.len(), "case")
    };
    format!(
        "\n  Added {added} to {}{hidden}.{}\n",
        problem.name,
        refusals.unwrap_or_default()
    )
}
