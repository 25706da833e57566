//! A folder of input and output files, under any of the usual names, as an assignment.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use regex::regex;
use toml::Value;

use super::draft::{Draft, any_language};
use super::samples::{self, MODEL_WORDS};
use crate::language::{DataFile, Languages};
use crate::load;
use crate::model::{ASSIGNMENT_FORMAT, FileTree, MANIFEST, usable_name};
use crate::text::{listed, mentions, paths};

/// The extension that a file gets, and the words that mark it out for that.
const ROLES: [(&str, &[&str]); 3] = [
    ("in", &["in", "inp", "input", "inputs", "stdin"]),
    (
        "out",
        &[
            "out", "output", "outputs", "stdout", "ans", "answer", "answers", "expected", "expect",
            "exp", "sol", "ok", "result", "results",
        ],
    ),
    ("args", &["args", "arguments"]),
];
const HIDDEN_FOLDERS: [&str; 3] = ["hidden", "secret", "private"];

/// How many sources are tried as a problem's model.
const MOST_TRIED: usize = 4;

/// A case's files, by extension.
type Pair = BTreeMap<&'static str, DataFile>;

/// `None` if there is no pair.
pub fn import(source: &FileTree, name: &str) -> Result<Option<Draft>> {
    let (sources, data): (Vec<_>, Vec<_>) = source
        .under("")
        .into_iter()
        .partition(|file| Languages::shipped().of_file(&file.name).is_some());
    let mut draft = Draft::default();
    let pairs = pair_up(source, data, &mut draft.notes)?;
    if pairs.is_empty() {
        return Ok(None);
    }

    let problems = by_exercise(pairs, name);
    let mut manifest = format!(
        "# Imported from a folder of inputs and outputs.\nformat = {}\ntitle = {}\n",
        ASSIGNMENT_FORMAT,
        Value::from(name)
    );
    for (problem, pairs) in &problems {
        manifest += &problem_table(problem, pairs);
        for (case, pair) in pairs {
            for (extension, file) in pair {
                let path = format!("{problem}/cases/{case}.{extension}");
                draft.tree.insert(&path, file.bytes.clone());
            }
        }
    }
    draft.tree.insert(MANIFEST, manifest.into_bytes());

    let assignment = load::in_memory(draft.tree.clone())?;
    let mut modelless = Vec::new();
    for problem in &assignment.problems {
        let own = sources
            .iter()
            .filter(|file| problems.len() == 1 || mentions(&file.name, &problem.name));
        let models = models(own.collect());
        let passed = samples::try_out(&assignment, problem, &models, &mut draft.notes);
        match samples::adopt_model(&mut draft.tree, &problem.name, &passed) {
            _ if passed.is_empty() && problems.len() > 1 => modelless.push(&problem.name),
            note => draft.notes.push(note),
        }
    }
    if !modelless.is_empty() {
        draft.notes.push(format!(
            "These have no model solution, which only `record` needs: {}.",
            listed(modelless)
        ));
    }
    Ok(Some(draft))
}

fn pair_up(
    source: &FileTree,
    files: Vec<DataFile>,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<String, Pair>> {
    let (mut pairs, mut unknown) = (BTreeMap::<String, Pair>::new(), Vec::new());
    for file in files {
        // Polygon's tests are `01` and `01.a`.
        let marked = match file.name.strip_suffix(".a") {
            Some(stem) if source.get(stem).is_some() => Some((stem.to_owned(), "out")),
            _ if source.get(&format!("{}.a", file.name)).is_some() => {
                Some((file.name.clone(), "in"))
            }
            _ => case_and_role(&file.name),
        };
        let Some((case, role)) = marked else {
            unknown.push(file.name);
            continue;
        };
        if let Some(other) = pairs.entry(case).or_default().insert(role, file.clone())
            && other.bytes != file.bytes
        {
            let (one, other) = (source.shown(&file.name), source.shown(&other.name));
            bail!(
                "{other} and {one} differ, and seem to be the same part of one case. Remove or \
                 rename one"
            );
        }
    }
    let (pairs, unanswered): (BTreeMap<_, _>, _) = pairs
        .into_iter()
        .partition(|(_, pair)| pair.contains_key("out"));
    let names = |pair: &Pair| Vec::from_iter(pair.values().map(|file| file.name.clone()));
    let mut note = |why: &str, names: Vec<String>| {
        notes.extend((!names.is_empty()).then(|| format!("{why}: {}.", listed(names))));
    };
    let unanswered = unanswered.values().flat_map(names).collect();
    note("Left out, since they have no expected output", unanswered);
    note(
        "Left out, since their names do not say what they are",
        unknown,
    );
    let alone = pairs.values().filter(|pair| pair.len() == 1);
    let alone = alone.flat_map(names).collect();
    note("These have no input, so the program is given none", alone);
    Ok(pairs)
}

fn role_of(word: &str) -> Option<&'static str> {
    ROLES
        .iter()
        .find(|(_, words)| words.contains(&word.to_lowercase().as_str()))
        .map(|(role, _)| *role)
}

/// The last word that names a role decides it. The case's name is the path without that word.
fn case_and_role(path: &str) -> Option<(String, &'static str)> {
    let word = regex!(r"\p{Lu}?\p{Ll}+|\p{Lu}+");
    let is_gap = |c: char| "-_. ".contains(c);
    let path = match path.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        Some((_, extension))
            if extension.chars().all(char::is_alphabetic) && role_of(extension).is_none() =>
        {
            return None;
        }
        _ => path,
    };
    let mut words = word.find_iter(path).collect::<Vec<_>>().into_iter().rev();
    let (last, role) = words.find_map(|word| Some((word, role_of(word.as_str())?)))?;
    // `expected_output` is one mark.
    let joined = words.next().filter(|word| {
        word.as_str().eq_ignore_ascii_case("expected")
            && path[word.end()..last.start()].chars().all(is_gap)
    });
    let (before, after) = (&path[..joined.unwrap_or(last).start()], &path[last.end()..]);
    let rest = format!("{}{after}", before.trim_end_matches(is_gap));
    let (folders, file) = rest.rsplit_once('/').unwrap_or(("", &rest));
    let is_mark = |folder: &&str| folder.split(is_gap).all(|word| role_of(word).is_some());
    let parts = folders
        .split('/')
        .filter(|folder| !is_mark(folder))
        .chain([file]);
    let parts: Vec<&str> = parts
        .map(|part| part.trim_matches(is_gap))
        .filter(|part| !part.is_empty())
        .collect();
    let case = if parts.is_empty() { vec!["1"] } else { parts };
    Some((case.join("/"), role))
}

/// Cases such as `ex01_0` and `ex02_0`, or `q1/a` and `q2/a`, belong to different problems.
fn by_exercise(
    pairs: BTreeMap<String, Pair>,
    name: &str,
) -> BTreeMap<String, BTreeMap<String, Pair>> {
    let label =
        regex!(r"(?i)\b(?:ex|exercise|lab|hw|p|prob|problem|q|question|task)[-_ ]?\d+[-_./ ]");
    let labels = |case: &str| {
        // So that a word starts after `_` too.
        let spaced = case.replace('_', " ");
        let mut labels: Vec<String> = label
            .find_iter(&spaced)
            .map(|label| usable_name(label.as_str()))
            .collect();
        labels.dedup();
        labels
    };
    let all: BTreeSet<Vec<String>> = pairs.keys().map(|case| labels(case)).collect();
    let Some(first) = all
        .first()
        .filter(|first| !first.is_empty() && (2..pairs.len()).contains(&all.len()))
    else {
        return BTreeMap::from([(usable_name(name), pairs)]);
    };
    let shared = (0..first.len() - 1)
        .take_while(|&at| all.iter().all(|it| it.get(at) == first.get(at)))
        .count();
    let mut problems = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (case, pair) in pairs {
        let problem = labels(&case)[shared..].join("-");
        problems.entry(problem).or_default().insert(case, pair);
    }
    problems
}

fn problem_table(name: &str, pairs: &BTreeMap<String, Pair>) -> String {
    let hidden = pairs.keys().filter_map(|case| {
        let is_hidden = |group: &&str| HIDDEN_FOLDERS.contains(&paths::base(group));
        case.match_indices('/')
            .map(|(end, _)| &case[..end])
            .find(is_hidden)
    });
    let table = |group| {
        format!(
            "\n[problem.cases.{}]\nhidden = true\n",
            Value::from(format!("{group}/*"))
        )
    };
    format!(
        "\n[[problem]]\nname = {}\npoints = 100\n{}\nprompts = \"free\"  # what a program prints \
         to ask for input does not count\nchecker = \"lines\"  # trailing blanks and final blank \
         lines do not count; see also \"exact\" and \"tokens\"\n\
         memory = true      # in C and C++, a memory error costs 10%\n{}",
        Value::from(name),
        any_language(),
        hidden
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(table)
            .collect::<String>()
    )
}

/// The only source, or those that are named as a solution. The others may be students' work.
fn models(mut sources: Vec<&DataFile>) -> Vec<(String, Vec<DataFile>)> {
    if sources.len() > 1 {
        sources.retain(|file| MODEL_WORDS.iter().any(|word| mentions(&file.name, word)));
    }
    let alone = |file: &DataFile| {
        let copy = DataFile::new(paths::base(&file.name), &file.bytes);
        (file.name.clone(), vec![copy])
    };
    sources.into_iter().take(MOST_TRIED).map(alone).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_names_pair_up() {
        for (input, output, case) in [
            ("ex01_0.in", "ex01_0.out", "ex01_0"),
            ("in_range.IN", "in_range.ans", "in_range"),
            ("ok.in", "ok.out", "ok"),
            ("no_output.in", "no_output.expected", "no_output"),
            ("bad_input.in", "bad_input.out", "bad_input"),
            ("bad_input_in.txt", "bad_input_out.txt", "bad_input"),
            ("a.in", "a.expected.out", "a"),
            ("input1.txt", "expected_output1.txt", "1"),
            ("in.3", "out.3", "3"),
            ("t2-in.txt", "t2-out.txt", "t2"),
            ("t.2.in.txt", "t.2.out.txt", "t.2"),
            ("testInput4.txt", "testOutput4.txt", "test4"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("inputs/big.txt", "expected_outputs/big.txt", "big"),
            ("in/a.in", "out/a.out", "a"),
            ("case 7/input.txt", "case 7/output.txt", "case 7"),
            ("input.txt", "output.txt", "1"),
        ] {
            assert_eq!(
                case_and_role(input),
                Some((case.to_owned(), "in")),
                "{input}"
            );
            assert_eq!(
                case_and_role(output),
                Some((case.to_owned(), "out")),
                "{output}"
            );
        }
        for other in [
            "README.txt",
            "input-format.pdf",
            "printing.txt",
            "output/1.png",
        ] {
            assert_eq!(case_and_role(other), None, "{other}");
        }
    }
}
