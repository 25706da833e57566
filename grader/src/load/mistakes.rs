//! A problem's `mistakes` folder: each file is a hint, and edits that put the mistake into the
//! model.

use serde::Deserialize;
use toml::Spanned;

use super::fault::TomlFile;
use super::reader::Reader;
use crate::language::Program;
use crate::model::{Mistake, Variant};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MistakeSpec {
    hint: Spanned<String>,
    #[serde(default)]
    way: Vec<Spanned<VariantSpec>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VariantSpec {
    name: Option<String>,
    edits: Vec<EditSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EditSpec {
    old: Spanned<String>,
    new: String,
}

impl Reader<'_> {
    pub fn mistakes(&mut self, problem: &str, model: Option<&Program>) -> Vec<Mistake> {
        let folder = format!("{problem}/mistakes");
        let mut mistakes = Vec::new();
        for file in self.tree.under(&folder) {
            let shown = self.tree.shown(&format!("{folder}/{}", file.name));
            match (file.name.strip_suffix(".toml"), model) {
                (None, _) if file.name.ends_with(".md") => {}
                (None, _) => self.faults.add(format!(
                    "{shown}: a known mistake is a file named HINT-ID.toml"
                )),
                (_, None) => self.faults.add(format!(
                    "{shown}:1: a known mistake edits the model. Put one in {problem}/solution/"
                )),
                (Some(id), Some(model)) => {
                    mistakes.extend(self.mistake(id, &TomlFile::new(shown, &file.bytes), model))
                }
            }
        }
        mistakes
    }

    fn mistake(&mut self, id: &str, file: &TomlFile, model: &Program) -> Option<Mistake> {
        let spec: MistakeSpec = self.faults.note(file.parse())?;
        if spec.way.is_empty() {
            self.faults.at(
                file,
                spec.hint.span(),
                "a known mistake needs at least one [[way]] to make it",
            );
        }
        let way = |(index, way): (usize, &Spanned<VariantSpec>)| Variant {
            name: way
                .get_ref()
                .name
                .clone()
                .unwrap_or_else(|| format!("way {}", index + 1)),
            place: file.place(&way.span()),
            program: self.edited(model, &way.get_ref().edits, file),
        };
        let variants = spec.way.iter().enumerate().map(way).collect();
        Some(Mistake {
            id: id.to_owned(),
            hint: spec.hint.get_ref().trim().to_owned(),
            variants,
        })
    }

    fn edited(&mut self, model: &Program, edits: &[EditSpec], file: &TomlFile) -> Program {
        let mut program = model.clone();
        for edit in edits {
            let (old, at) = (edit.old.get_ref(), edit.old.span());
            let counts = program.files.iter().map(|it| it.text.matches(old).count());
            match counts.sum::<usize>() {
                1 => {
                    for source in &mut program.files {
                        source.text = source.text.replace(old, &edit.new);
                    }
                }
                0 => self
                    .faults
                    .at(file, at, "the model solution does not hold this text"),
                count => {
                    let message = format!(
                        "the model solution holds this text {count} times. Quote more, so that \
                         it is there once"
                    );
                    self.faults.at(file, at, message);
                }
            }
        }
        program
    }
}
