//! Opens an assignment by name or folder, and checks everything that can be checked without running it.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml::Spanned;

use super::fault::{Faults, TomlFile, unknown};
use super::spec::{AssignmentSpec, Version};
use super::{Assignment, BUILT_IN, FORMAT, Problem, Tree};

pub const MANIFEST: &str = "assignment.toml";

/// What the readers of each part share.
pub struct Reader<'a> {
    pub tree: &'a Tree,
    pub manifest: &'a TomlFile,
    pub faults: Faults,
    /// Whether a case may lack its expected output, because that is about to be recorded.
    pub recording: bool,
    /// A starter kit may be left with no case that it can check.
    pub kit: bool,
}

impl Assignment {
    /// `source` is a built-in assignment's name or a folder.
    pub fn open(source: &Path) -> Result<Self> {
        Self::from_tree(&name_of(source), read_tree(source)?, false)
    }

    /// Like `open`, but a case may still lack its expected output.
    pub fn open_to_record(folder: &Path) -> Result<Self> {
        Self::from_tree(&name_of(folder), read_tree(folder)?, true)
    }

    /// An assignment that has not been written to a folder yet.
    pub fn in_memory(tree: Tree) -> Result<Self> {
        Self::from_tree("", tree, false)
    }

    fn from_tree(name: &str, tree: Tree, recording: bool) -> Result<Self> {
        let (manifest, spec) = parse_manifest(&tree)?;
        let tables: toml::Table = manifest.parse()?;
        let mut reader =
            Reader { tree: &tree, manifest: &manifest, faults: Faults::default(), recording, kit: spec.kit };
        if spec.problem.get_ref().is_empty() {
            reader.fault(&spec.problem, "the assignment has no problems. Add a [[problem]]");
        }
        let mut problems: Vec<Problem> = Vec::new();
        for (index, problem) in spec.problem.get_ref().iter().enumerate() {
            let name = &problem.get_ref().name;
            if problems.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name.get_ref())) {
                reader.fault(name, format!("there are two problems named `{name}`"));
            }
            problems.push(reader.problem(problem, &tables["problem"][index]));
        }
        let late = spec.late.as_ref().map(|late| reader.late_policy(late));
        let repairs = spec.repairs.as_ref().map(|repairs| reader.repair_policy(repairs)).unwrap_or_default();
        reader.faults.into_result()?;
        super::workplace::arrange(&mut problems, spec.kit);
        let name = spec.name.unwrap_or_else(|| name.to_owned());
        let title = spec.title.unwrap_or_else(|| name.clone());
        Ok(Self { name, title, problems, late, repairs, kit: spec.kit, tree })
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let names = self.problems.iter().map(|problem| problem.name.as_str());
        self.problems.iter().find(|problem| problem.name == name).with_context(|| unknown("problem", name, names))
    }
}

impl Reader<'_> {
    pub fn fault<T>(&mut self, value: &Spanned<T>, message: impl AsRef<str>) {
        self.faults.at(self.manifest, value.span(), message);
    }

    pub fn number(&mut self, value: &Spanned<f64>, key: &str, range: RangeInclusive<f64>) -> f64 {
        if !range.contains(value.get_ref()) {
            self.fault(value, format!("`{key}` must be from {} to {}", range.start(), range.end()));
        }
        *value.get_ref()
    }

    pub fn number_or(
        &mut self,
        value: &Option<Spanned<f64>>,
        key: &str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        value.as_ref().map_or(default, |value| self.number(value, key, range))
    }

    /// A name that is joined to a folder, and so must not lead out of it.
    pub fn inner_path(&mut self, path: &Spanned<String>) -> String {
        if !stays_inside(path.get_ref()) {
            self.fault(path, format!("`{path}` must be a relative path, without `.` or `..`"));
        }
        path.get_ref().trim_end_matches('/').to_owned()
    }
}

fn stays_inside(path: &str) -> bool {
    path.trim_end_matches('/').split('/').all(|part| !matches!(part, "" | "." | ".."))
}

fn name_of(source: &Path) -> String {
    let folder = source.canonicalize().unwrap_or_else(|_| source.to_owned());
    let folder = if folder.is_file() { folder.parent().unwrap_or(&folder) } else { &folder };
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Reads only what the manifest names, so that submissions and results may lie beside it.
fn read_tree(source: &Path) -> Result<Tree> {
    let folder = match source.parent() {
        Some(parent) if source.ends_with(MANIFEST) && parent.as_os_str().is_empty() => Path::new("."),
        Some(parent) if source.ends_with(MANIFEST) => parent,
        _ => source,
    };
    let shown = folder.to_string_lossy();
    if !folder.join(MANIFEST).is_file() {
        return match Tree::built_in(&shown) {
            Some(tree) => Ok(tree),
            None if folder.is_dir() => bail!("{shown} has no {MANIFEST}. `grader new DIR` starts an assignment"),
            None => {
                bail!("{} (An assignment is a built-in name or a folder.)", unknown("assignment", &shown, BUILT_IN))
            }
        };
    }
    let mut tree = Tree::new(&shown);
    tree.read(folder, MANIFEST)?;
    let (_, spec) = parse_manifest(&tree)?;
    for problem in spec.problem.get_ref().iter().map(Spanned::get_ref) {
        for name in problem.support.iter().chain([&problem.name]).map(Spanned::get_ref) {
            if stays_inside(name) {
                tree.read(folder, name.trim_end_matches('/'))?;
            }
        }
    }
    Ok(tree)
}

fn parse_manifest(tree: &Tree) -> Result<(TomlFile, AssignmentSpec)> {
    let bytes = tree.get(MANIFEST).with_context(|| format!("{} is missing", tree.shown(MANIFEST)))?;
    let manifest = TomlFile::new(tree.shown(MANIFEST), bytes);
    let format = manifest.parse::<Version>()?.format;
    if *format.get_ref() != FORMAT {
        let advice = if *format.get_ref() > FORMAT { "It needs a newer grader" } else { "There is no such format" };
        let message = format!("this assignment has format {format}, and this grader reads format {FORMAT}. {advice}");
        bail!(manifest.fault(format.span(), &message));
    }
    let spec = manifest.parse()?;
    Ok((manifest, spec))
}
