//! A notebook as Jupyter saves it.

use std::fmt::Write;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::magics::without_magics;
use super::script::{CELL, HEADING};
use crate::language::source::DataFile;
use crate::text::paths;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Notebook {
    pub cells: Vec<Cell>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Cell {
    pub cell_type: String,
    #[serde(deserialize_with = "joined")]
    pub source: String,
    pub metadata: Map<String, Value>,
    /// Its outputs, its attachments and its id.
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

/// A text is saved whole, or as a list of lines.
fn joined<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(Cell::text_in(&Value::deserialize(deserializer)?))
}

pub fn is_notebook(name: &str) -> bool {
    script_name(name) != name
}

/// `hw.py` for `hw.ipynb`, also after a browser has added to that. Any other name stays.
pub fn script_name(name: &str) -> String {
    let extension = regex::regex!(r"(?i)(\.ipynb)+(\.json|\.txt)?$");
    extension.replace(name, ".py").into_owned()
}

/// A notebook's script, or any other file as it is.
pub fn as_script(file: &DataFile) -> Result<DataFile, String> {
    if !is_notebook(&file.name) {
        return Ok(file.clone());
    }
    let script = Notebook::read(&file.bytes)?.script(&file.name);
    Ok(DataFile::new(&script_name(&file.name), script.as_bytes()))
}

/// The script of a student's file with this tidy name, if it holds a notebook. One may have been saved
/// under a script's name, and a script under a notebook's.
pub fn script_in(path: &str, name: &str, bytes: &[u8]) -> Option<Result<String, String>> {
    let start = course_textio::decode(&bytes[..bytes.len().min(64)]);
    let is_json = name.ends_with(".py") && start.trim_start().starts_with('{');
    let script = is_json.then(|| Ok(Notebook::read(bytes)?.script(path)));
    script.filter(|it| it.is_ok() || is_notebook(path))
}

impl Cell {
    pub fn text_in(value: &Value) -> String {
        let lines = value
            .as_array()
            .map_or(std::slice::from_ref(value), |it| it);
        String::from_iter(lines.iter().filter_map(Value::as_str)).replace("\r\n", "\n")
    }

    pub fn is_code(&self) -> bool {
        self.cell_type == "code"
    }

    fn for_nbgrader(&self, key: &str) -> Option<&Value> {
        self.metadata.get("nbgrader")?.get(key)
    }

    /// One of nbgrader's: `grade`, `solution`, `locked` or `task`.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.for_nbgrader(flag) == Some(&Value::Bool(true))
    }

    /// nbgrader's id for it, or nothing.
    pub fn name(&self) -> &str {
        let id = self.for_nbgrader("grade_id").and_then(Value::as_str);
        id.unwrap_or_default()
    }

    pub fn points(&self) -> Option<f64> {
        let points = self.for_nbgrader("points")?;
        points
            .as_f64()
            .or(points.as_str().and_then(|it| it.parse().ok()))
    }

    pub fn is_test(&self) -> bool {
        self.is_code() && self.has_flag("grade") && !self.has_flag("solution")
    }

    pub fn clear_outputs(&mut self) {
        if self.is_code() {
            self.rest.insert("outputs".to_owned(), json!([]));
            self.rest.insert("execution_count".to_owned(), Value::Null);
        }
    }
}

impl Notebook {
    /// The error starts with the number of the line.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        serde_json::from_str(&course_textio::decode(bytes)).map_err(|error| {
            let why = match error.is_eof() {
                true => "it is cut short",
                false => "Jupyter could not open it either",
            };
            format!(
                "{}: this is not a whole notebook: {why}",
                error.line().max(1)
            )
        })
    }

    pub fn with_one_cell(code: &str) -> Self {
        let kernel = json!({"name": "python3", "display_name": "Python 3", "language": "python"});
        let whole = json!({
            "cells": [{"cell_type": "code", "source": code, "outputs": [], "execution_count": null}],
            "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4,
        });
        serde_json::from_value(whole).expect("it is a notebook")
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = serde_json::to_string_pretty(self).expect("it came from JSON");
        (text + "\n").into_bytes()
    }

    /// See [`super::Script`]. `path` is the notebook's own.
    pub fn script(&self, path: &str) -> String {
        let one_line = |text: &str| text.replace(char::is_control, " ");
        let mut script = format!("{HEADING}{}\n", one_line(paths::base(path)));
        for (cell, number) in self.cells.iter().zip(1..) {
            let source = cell.source.replace('\r', "\n").replace('\0', "");
            let (kind, text) = match cell.points() {
                _ if !cell.is_code() => {
                    let lines = source.lines().map(|it| format!("#: {it}\n"));
                    ("text".to_owned(), lines.collect())
                }
                Some(points) if cell.is_test() => {
                    (format!("test:{points}"), without_magics(&source))
                }
                _ => ("code".to_owned(), without_magics(&source)),
            };
            let heading = format!("{CELL}{number} {kind} {}", one_line(cell.name()));
            // No line of a cell may pass for the start of another.
            let text = text.replace(CELL, &CELL.replace("====", "===~"));
            let _ = write!(script, "{}\n{text}", heading.trim_end());
        }
        script
    }
}
