//! An assignment's first draft, from one model solution and a few examples.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use regex::regex;
use toml::Value;

use super::kit::blank_stub;
use crate::language::harness::called_in;
use crate::language::notebook::{Notebook, as_script, is_notebook, script_name};
use crate::language::{
    DataFile, Edit, Languages, Node, Program, SourceFile, Tree, apply_edits, words_of,
};
use crate::model::{FileTree, MANIFEST, RESERVED_NAMES, usable_name};
use crate::text::paths::stem;

pub struct ModelFile {
    pub program: Program,
    tree: Option<Tree>,
    /// As it was given, if it is a notebook.
    notebook: Option<DataFile>,
}

impl ModelFile {
    /// `None` for a file that is in no known language.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let (given, name) = (name.clone(), script_name(&name));
        let Some(language) = Languages::all()
            .of_file(&name)
            .filter(|it| it.is_source(&name) && path.is_file())
        else {
            return Ok(None);
        };
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let given = DataFile::new(&given, &bytes);
        let script = as_script(&given).map_err(|why| anyhow!("{}:{why}", path.display()))?;
        let text = course_textio::decode(&script.bytes);
        Ok(Some(Self {
            notebook: is_notebook(&given.name).then_some(given),
            tree: language.parse([text.as_str()]),
            program: Program::new(language, vec![SourceFile { name, text }]),
        }))
    }

    fn file(&self) -> &SourceFile {
        &self.program.files[0]
    }

    pub fn problem_name(&self) -> String {
        let name = usable_name(stem(&self.file().name));
        if RESERVED_NAMES.contains(&&*name) {
            name + "-problem"
        } else {
            name
        }
    }

    fn functions(&self) -> impl DoubleEndedIterator<Item = (&str, Node<'_>)> {
        let nodes = self.tree.iter().flat_map(Tree::nodes);
        nodes
            .filter_map(|it| Some((it.function_name()?.text(), it)))
            .filter(|it| it.0 != "main")
    }

    /// Whether its source shows that it reads standard input.
    pub fn reads_input(&self) -> bool {
        let reads = self
            .program
            .language
            .fixes()
            .and_then(|it| it.reads.as_ref());
        reads.is_none_or(|it| it.is_match(&self.file().text)) || self.file().text.contains("stdin")
    }

    pub fn reads_arguments(&self) -> bool {
        let signs = regex!(r"argv\s*\[\s*\w|\bargs\s*\[\s*\w|\bargs\(\)|argparse");
        signs.is_match(&self.file().text) && !self.reads_input()
    }

    /// A call of its last function, with arguments that suit their types or names.
    pub fn guessed_call(&self) -> Option<String> {
        let (name, function) = self.functions().next_back()?;
        let parameters = function
            .descendants()
            .find(|it| it.field() == "parameters")?;
        let list = &self.program.language.fixes()?.sample_list;
        let argument = |parameter: Node| match parameter.text() {
            text if regex!(r"(?i)str|char\s*\*|char \w+\[|text|word\b|sentence|name|^s$")
                .is_match(text) =>
            {
                "\"hello\""
            }
            text if regex!(r"(?i)[\[*]|list|vec|seq|lst|arr|^\w+s$").is_match(text) => list,
            text if regex!(r"float|double|f64").is_match(text) => "2.5",
            _ => "3",
        };
        let parameters = parameters.parts().filter(|it| it.text() != "void");
        Some(format!(
            "{name}({})",
            Vec::from_iter(parameters.map(argument)).join(", ")
        ))
    }

    /// The table of an example that calls one of its functions. Statements before the call set it up.
    fn call_table(&self, example: &str) -> Option<String> {
        let breaks = regex!(r#"("[^"]*"|'[^']*')|;? *(?:\\n|\n) *"#);
        let joined =
            |found: &regex::Captures| found.get(1).map_or("; ", |it| it.as_str()).to_owned();
        let example = breaks.replace_all(example, joined);
        let example = example.trim().trim_end_matches(';');
        let tokens = self.program.language.lexicon.tokens(example);
        let start = tokens
            .filter(|it| it.text == ";")
            .last()
            .map_or(0, |it| it.end());
        let (setup, call) = (
            example[..start].trim_end_matches(';'),
            example[start..].trim(),
        );
        let is_called = |code: &str, name: &str| called_in(code).iter().any(|it| it.1 == name);
        let nodes = self.tree.iter().flat_map(Tree::nodes);
        let classes = nodes.filter(|it| regex!("^(class|struct)_").is_match(it.kind()));
        let classes = classes.filter_map(|it| Some(it.child("name")?.text()));
        let mut own = classes.chain(self.functions().map(|it| it.0));
        own.find(|name| is_called(example, name))?;
        let function = self.functions().find(|it| is_called(call, it.0));
        let mut table = "\n[[problem.call]]\n".to_owned();
        table.extend((!setup.is_empty()).then(|| format!("setup = {}\n", Value::from(setup))));
        table += &format!("call = {}\n", Value::from(call));
        // A function with no result is there for what it changes.
        let has_result = function
            .is_none_or(|it| regex!(r"\breturn[ (]+[^\s;]|^[^{]*->\s*\w").is_match(it.1.text()));
        let lists = regex!(r"(\w+)[\w\[\]]*\s*=\s*(?:new |vec!|[\[{])").captures_iter(setup);
        let lists = Vec::from_iter(
            lists
                .map(|it| it[1].to_owned())
                .filter(|it| words_of(call).any(|word| word == it)),
        );
        table.extend(
            (!has_result && !lists.is_empty())
                .then(|| format!("leaves = {}\n", Value::from(lists))),
        );
        Some(table)
    }

    /// The functions that the examples call, with nothing in them, and nothing else of the model's work.
    fn function_stubs(&self, examples: &[String]) -> Option<String> {
        let (tree, fixes) = (self.tree.as_ref()?, self.program.language.fixes()?);
        let named = BTreeSet::from_iter(
            examples
                .iter()
                .flat_map(|it| words_of(it))
                .chain(["__init__"]),
        );
        let text = tree.text();
        let edit = |node: Node| {
            let is_kept = node
                .function_name()
                .is_some_and(|it| named.contains(it.text()));
            if let Some(body) = node.child("body").filter(|_| is_kept) {
                let line = &text[text[..node.bytes().start]
                    .rfind('\n')
                    .map_or(0, |at| at + 1)..];
                let margin = &line[..line.len() - line.trim_start().len()];
                let start = text[..body.bytes().start].trim_end().len();
                return Some(Edit::new(
                    start..body.bytes().end,
                    fixes.unwritten.replace('\n', &format!("\n{margin}")),
                ));
            }
            let is_work = regex!(
                r"^((field_)?declaration|(const|static)_item|\w+_statement|preproc_function_def|static_initializer)$"
            );
            let is_type = node
                .descendants()
                .any(|it| it.field() == "body" && it.kind().contains("_list"))
                || node.parent_kind() == "field_declaration_list";
            let is_kept = is_type || node.grammar().imports.has(node.kind());
            let is_dropped = node.function_name().is_some()
                || node.is_comment()
                || is_work.is_match(node.kind()) && !is_kept;
            is_dropped.then(|| Edit::of(node, ""))
        };
        let mut edits = Vec::from_iter(tree.nodes().filter_map(edit));
        edits.sort_by_key(|it| it.range.start);
        edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);
        let stub = apply_edits(text, &edits);
        let stub = regex!(r"(?m)[ \t]+$").replace_all(&stub, "");
        Some(
            regex!(r"\n{3,}")
                .replace_all(stub.trim(), "\n\n")
                .into_owned()
                + "\n",
        )
    }

    /// Its cases have no expected output yet.
    pub fn draft(&self, title: &str, examples: &[String]) -> FileTree {
        let (name, file, mut tree) = (self.problem_name(), self.file(), FileTree::default());
        let (mut calls, mut runs) = (String::new(), 0);
        for example in examples {
            if let Some(table) = self.call_table(example) {
                calls += &table;
                continue;
            }
            runs += 1;
            // A shell leaves `\n` as it is.
            let text = if example.contains('\n') {
                example.clone()
            } else {
                example.replace("\\n", "\n")
            };
            let text = format!("{}\n", text.strip_suffix('\n').unwrap_or(&text));
            let extension = if self.reads_arguments() { "args" } else { "in" };
            tree.insert(
                &format!("{name}/cases/example-{runs}.{extension}"),
                text.into_bytes(),
            );
        }
        let prompts = match runs > 0 && self.reads_input() {
            true => {
                "prompts = \"free\"    # what a program prints to ask for input does not count\n"
            }
            false => "",
        };
        let saved = self
            .notebook
            .clone()
            .unwrap_or_else(|| DataFile::new(&file.name, file.text.as_bytes()));
        let [title, problem, files] = [
            title.into(),
            (&*name).into(),
            Value::from(vec![&*saved.name]),
        ];
        let manifest = format!(
            "format = 1\ntitle = {title}\n\n[[problem]]\nname = {problem}\npoints = 10\nfiles = {files}\n{prompts}{calls}"
        );
        tree.insert(MANIFEST, manifest.into_bytes());
        tree.insert(&format!("{name}/solution/{}", saved.name), saved.bytes);
        let stub = match calls.is_empty() {
            true => Some(blank_stub(self.program.language, &name, &file.name, true)),
            false => self.function_stubs(examples),
        };
        if let Some(stub) = stub {
            let stub = match self.notebook {
                Some(_) => Notebook::with_one_cell(&stub).to_bytes(),
                None => stub.into_bytes(),
            };
            tree.insert(&format!("{name}/starter/{}", saved.name), stub);
        }
        tree
    }
}
