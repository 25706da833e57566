//! The layers of docs/architecture.md hold: a module uses only those in the rows above it, and no
//! files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

use crate::support::{files_below, in_project, project_text};

/// A path from the crate's root.
type ItemPath = Vec<String>;

/// What one file refers to, outside its tests.
#[derive(Default)]
struct References {
    paths: Vec<ItemPath>,
    /// What `pub use` passes on. That is no use of it.
    exports: BTreeMap<String, ItemPath>,
    /// Modules that are declared here.
    children: BTreeSet<String>,
    tests: BTreeSet<String>,
}

fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<ItemPath> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![with(&name.ident)],
        UseTree::Rename(rename) => vec![with(&rename.ident)],
        UseTree::Glob(_) => vec![prefix.to_vec()],
        UseTree::Group(group) => group
            .items
            .iter()
            .flat_map(|item| flatten(item, prefix))
            .collect(),
    }
}

impl Visit<'_> for References {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) => {
                let is_test = |attribute: &syn::Attribute| {
                    attribute
                        .meta
                        .require_list()
                        .is_ok_and(|list| list.tokens.to_string() == "test")
                };
                let names = if module.attrs.iter().any(is_test) {
                    &mut self.tests
                } else {
                    &mut self.children
                };
                names.insert(module.ident.to_string());
            }
            Item::Use(import) if matches!(import.vis, Visibility::Public(_)) => {
                let named = |path: ItemPath| (path[path.len() - 1].clone(), path);
                self.exports
                    .extend(flatten(&import.tree, &[]).into_iter().map(named));
            }
            Item::Use(import) => self.paths.extend(flatten(&import.tree, &[])),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(
                path.segments
                    .iter()
                    .map(|part| part.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}
}

struct Crate(BTreeMap<ItemPath, References>);

impl Crate {
    fn of(sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut files = BTreeMap::new();
        for (name, text) in sources {
            let name = name.replace("sandbox/linux", "sandbox/os");
            let parts = name
                .trim_end_matches(".rs")
                .split('/')
                .filter(|part| !["mod", "main"].contains(part));
            let mut references = References::default();
            references.visit_file(&syn::parse_file(&text).unwrap());
            files.insert(parts.map(str::to_owned).collect::<ItemPath>(), references);
        }
        let tests: Vec<ItemPath> = files
            .iter()
            .flat_map(|(module, it)| {
                it.tests
                    .iter()
                    .map(|name| [module, std::slice::from_ref(name)].concat())
            })
            .collect();
        files.retain(|module, _| !tests.iter().any(|test| module.starts_with(test)));
        Self(files)
    }

    /// The file that defines what `path` names in `from`, past any re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<ItemPath> {
        let is_ours = ["crate", "super", "self"].contains(&&*path[0])
            || self.0[from].children.contains(&path[0]);
        let mut module = is_ours.then(|| from.to_vec())?;
        for part in path {
            let child = [&module, std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ => match self.0[&module].exports.get(part) {
                    Some(target) => return self.resolve(&module, target),
                    None => break,
                },
            }
        }
        Some(module)
    }

    fn imports(&self) -> BTreeSet<(ItemPath, ItemPath)> {
        let edges = self.0.iter().flat_map(|(from, references)| {
            references
                .paths
                .iter()
                .filter_map(move |path| Some((from.clone(), self.resolve(from, path)?)))
        });
        edges.filter(|(from, to)| from != to).collect()
    }

    /// The imports that lie on a circle, or between two.
    fn circles(&self) -> Vec<String> {
        let mut edges = self.imports();
        loop {
            let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            let before = edges.len();
            edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
            if edges.len() == before {
                return edges
                    .iter()
                    .map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/")))
                    .collect();
            }
        }
    }
}

fn sources() -> impl Iterator<Item = (String, String)> {
    let files = files_below(&in_project("grader/src")).into_iter();
    let texts = files.map(|(name, bytes)| {
        (
            name.display().to_string(),
            String::from_utf8(bytes).unwrap(),
        )
    });
    texts.filter(|(name, _)| name.ends_with(".rs"))
}

/// Each module's row in the table of layers.
fn rows() -> BTreeMap<String, usize> {
    let page = project_text("docs/architecture.md");
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Modules"))
        .take_while(|line| line.starts_with('|'));
    let named = |(row, line): (usize, &str)| {
        let names = line
            .split('|')
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2);
        names.map(|name| (name.to_owned(), row)).collect::<Vec<_>>()
    };
    table.enumerate().flat_map(named).collect()
}

#[test]
fn a_module_uses_only_the_rows_above_it() {
    let (rows, grader) = (rows(), Crate::of(sources()));
    assert_eq!(
        Vec::from_iter(rows.keys()),
        Vec::from_iter(&grader.0[&vec![]].children)
    );
    for (from, to) in grader
        .imports()
        .into_iter()
        .filter(|(from, _)| !from.is_empty())
    {
        assert!(
            from[0] == to[0] || rows[&from[0]] > rows[&to[0]],
            "{} uses {}",
            from.join("/"),
            to.join("/")
        );
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Crate::of(sources()).circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let files = [
        ("main.rs", "mod a; mod b;"),
        ("a/mod.rs", "mod inner; pub use self::inner::A;"),
        ("a/inner.rs", "pub struct A(crate::b::B);"),
        ("b.rs", "use crate::a::A; pub struct B;"),
    ];
    let grader = Crate::of(files.map(|(name, text)| (name.to_owned(), text.to_owned())));
    assert_eq!(grader.circles(), ["a/inner -> b", "b -> a/inner"]);
}

#[test]
fn only_their_own_folders_name_a_course_or_a_language() {
    let homes = [
        (
            "builtin/",
            &[
                "cs113", "cs 113", "cs1312", "csci", "koch", "madlib", "getblock",
            ][..],
        ),
        (
            "language/",
            &[
                "== \"c\"",
                "(\"c\")",
                "\"c++\"",
                "\"rust\"",
                "\"python\"",
                "\"java\"",
            ],
        ),
    ];
    for (name, text) in
        sources().filter(|(name, _)| !name.contains("tests") && name != "intake/samples.rs")
    {
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .to_lowercase();
        for (home, words) in homes.iter().filter(|(home, _)| !name.starts_with(home)) {
            let found = words.iter().find(|word| code.contains(*word));
            assert_eq!(found, None, "in {name}, outside {home}");
        }
    }
}
