//! The search for the smallest change that makes a student's own program pass.

mod best_first;
mod choose;
mod confirm;
mod counterexample;
mod evaluator;
mod examples;
mod explain;
mod patch;
mod peers;

use anyhow::Result;

use self::best_first::Search;
use self::counterexample::counterexample;
use self::evaluator::{Evaluator, chosen_cases};
pub use self::peers::Peers;
use crate::judge::GradedProgram;
use crate::language::{Program, SourceFile, Tree};
use crate::model::{Finding, ProblemResult};
use crate::mutation::budget::Budget;
use crate::mutation::code::Code;
use crate::mutation::target::{Target, longest_file};
use crate::mutation::tokens;

/// A longer file is not searched.
const MOST_BYTES: usize = 20_000;
const MOST_FILES: usize = 3;
/// How many correct programs are borrowed from.
const MOST_DONORS: usize = 6;

pub struct Searched {
    /// The likeliest first.
    pub findings: Vec<Finding>,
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
        let budget = &mut Budget::seconds(seconds / files.len() as f64);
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
    let fixed = fixed.map(|text| SourceFile {
        name: file.name.clone(),
        text,
    });
    let mut steps = fix.iter().flat_map(|it| it.steps());
    Ok(Some(Searched {
        findings: explain::findings(file, patch, example, fix.is_some()),
        fix: fixed.zip(fixed_result),
        is_secret: steps.any(|(step, _)| step.is_secret),
    }))
}

/// Of the model and the classmates' programs, those that are most like this one but for names.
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
    trees.truncate(MOST_DONORS);
    trees.into_iter().map(|(_, tree)| tree).collect()
}
