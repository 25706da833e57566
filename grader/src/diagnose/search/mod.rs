//! The search for the smallest change that makes a student's own program pass.

mod best_first;
mod bypass;
mod choose;
mod confirm;
mod counterexample;
mod evaluator;
mod explain;
mod extra_inputs;
mod from_correct;
mod mistakes;
mod patch;
mod peers;
mod slip;

use anyhow::Result;

use self::best_first::Search;
use self::counterexample::counterexample;
use self::evaluator::{Evaluator, chosen_cases};
use self::from_correct::leads_away;
pub use self::peers::Peers;
use super::values::SideBySide;
use crate::edits::code::Code;
use crate::edits::tokens;
use crate::judge::GradedProgram;
use crate::language::{Program, SourceFile, Tree};
use crate::model::{Finding, ProblemResult};
use crate::mutation::budget::Budget;
use crate::mutation::target::{Target, longest_file};

/// A longer file is not searched.
const MOST_BYTES: usize = 20_000;
const MOST_FILES: usize = 3;
/// The share of the time that goes to the search itself. The rest confirms and explains what it finds.
const SEARCH_SHARE: f64 = 0.6;

pub struct Searched {
    /// The likeliest first.
    pub findings: Vec<Finding>,
    /// Whether they tell of a value or a decision that goes wrong.
    pub has_values: bool,
    /// Whether the fix may pass the cases by chance.
    pub is_doubtful: bool,
    /// The changed file, and the result of the program with it.
    pub fix: Option<(SourceFile, ProblemResult)>,
    /// Whether the fix holds another program's code, or text from a hidden case.
    pub is_secret: bool,
}

/// `None` if no change was found that passes every case. `seconds` are by the estimates in a
/// language's `costs`.
pub fn search(graded: &GradedProgram, peers: &Peers, seconds: f64) -> Result<Option<Searched>> {
    let (program, support) = (graded.program(), &graded.spec.recipe.support);
    let is_searched = |&index: &usize| {
        let SourceFile { name, text } = &program.files[index];
        let is_own = support.iter().all(|it| it.name != *name);
        is_own && program.language.is_code(name) && text.len() <= MOST_BYTES
    };
    let mut files = Vec::from_iter((0..graded.chosen_files).filter(is_searched));
    files.sort_by_key(|&index| std::cmp::Reverse(program.files[index].text.len()));
    files.truncate(MOST_FILES);
    for &file in &files {
        let budget = &mut Budget::seconds(seconds / files.len() as f64).part(SEARCH_SHARE);
        if let Some(target) = Target::new(graded.setup(), &graded.spec, file)
            && let Some(searched) = search_file(graded, peers, target, budget)?
        {
            return Ok(Some(searched));
        }
    }
    Ok(None)
}

fn search_file<'a>(
    graded: &GradedProgram<'a>,
    peers: &'a Peers,
    mut target: Target<'a>,
    budget: &mut Budget,
) -> Result<Option<Searched>> {
    let cases = chosen_cases(graded);
    let tree = target.spec.program.language.parse([target.text()]);
    let (Some(first), Some(tree)) = (cases.first(), tree) else {
        return Ok(None);
    };
    let Some(build) = target.first_build(first, budget)? else {
        return Ok(None);
    };
    let (mut evaluator, scores) = Evaluator::new(graded, peers, (&target, &build), &cases, budget)?;
    if scores.passes_cases {
        return Ok(None);
    }
    let trees = nearest_correct(&target, &tree, peers);
    let donors = Vec::from_iter(trees.iter().map(|tree| Code::new(tree, target.fixes)));
    let code = Code::new(&tree, target.fixes);
    let search = Search::new((&target, &code), &mut evaluator, scores, &donors, budget);
    let found = confirm::best_patches(graded, search)?;
    let (fix, fixed_result) = found.fix.unzip();
    let Some(patch) = fix.as_ref().or(found.near_fix.as_ref()) else {
        return Ok(None);
    };

    let file = &target.spec.program.files[target.file];
    let fixed = fix.as_ref().map(|fix| fix.apply_tidily(&file.text));
    let original = (&target, &build);
    let example = counterexample(graded, peers, original, &mut evaluator, fixed.as_deref())?;
    let mut mistakes = mistakes::mistakes(graded, &code, patch);
    let corrected = Tree::parse(tree.grammar, [patch.apply(&file.text).as_str()]);
    let corrected = Code::new(&corrected, target.fixes);
    if patch.steps().any(|(step, _)| step.is_secret) && bypass::bypasses([&code, &corrected]) {
        mistakes.retain(|it| !it.step.is_secret);
    }
    // A guess that only the cases have tested may merely fit them.
    let is_doubtful = found.changes_right_lines
        || fix.is_some() && !found.is_checked && leads_away([&code, &corrected], &donors);
    let example = example.filter(|_| !is_doubtful);
    let needs_values = example.is_some() && mistakes.iter().any(|it| !it.step.slip.is_about_text());
    let values = needs_values.then(|| SideBySide::new(graded, target.file, [&code, &corrected]));
    let values = values.transpose()?.flatten();
    match fix {
        Some(_) => {
            mistakes::add_examples(graded, &mut mistakes, example.as_ref(), values.as_ref())?
        }
        None => mistakes::keep_sure_ones(graded, &mut mistakes, example.as_ref(), values.as_ref())?,
    }
    let has_values = mistakes
        .iter()
        .flat_map(|it| &it.example)
        .any(|it| it.line.is_some());
    let findings = mistakes.iter().map(|it| match is_doubtful {
        true => explain::doubtful_finding(file, it),
        false => explain::finding(file, it, fix.is_some()),
    });
    let findings = findings.collect();
    let fixed = fixed.map(|text| SourceFile {
        name: file.name.clone(),
        text,
    });
    let mut steps = fix.iter().flat_map(|it| it.steps());
    Ok(Some(Searched {
        findings,
        has_values,
        is_doubtful,
        fix: fixed.zip(fixed_result),
        is_secret: steps.any(|(step, _)| step.is_secret),
    }))
}

/// The model and the classmates' programs. Those that are most like this one but for names come first.
fn nearest_correct(target: &Target, own: &Tree, peers: &Peers) -> Vec<Tree> {
    let language = target.spec.program.language;
    let name = &target.spec.program.files[target.file].name;
    let tree_of = |program: &Program| {
        let namesake = program.files.iter().find(|file| file.name == *name);
        let text = &namesake.or(program.files.get(longest_file(program)))?.text;
        let is_usable = program.language == language && text.len() <= MOST_BYTES;
        is_usable.then(|| language.parse([text.as_str()]))?
    };
    let correct = target.setup.problem.model.iter().chain(&peers.programs);
    let trees = correct.filter_map(tree_of);
    let shape = |tree: &Tree| {
        let leaves = tree.nodes().filter(|it| it.is_leaf() && !it.is_comment());
        tokens::fingerprints(&Vec::from_iter(leaves.map(|it| it.kind())).join(" "))
    };
    let own = shape(own);
    let mut trees =
        Vec::from_iter(trees.map(|tree| (tokens::unlikeness(&own, &shape(&tree)), tree)));
    trees.sort_by(|a, b| a.0.total_cmp(&b.0));
    trees.into_iter().map(|(_, tree)| tree).collect()
}
