//! The visibility that an autograder's `JSONTestRunner` gives the tests that state none.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use toml::Value;

use super::test_sources::{TestSources, text_of};
use crate::language::DataFile;
use crate::text::{paths, printable};

/// What follows the keys of the imported suite. Empty if its tests are visible.
pub fn hiding_keys(sources: &TestSources) -> Result<String> {
    let mut is_hidden = false;
    for file in sources
        .others
        .iter()
        .chain(&sources.tests)
        .chain(&sources.helpers)
    {
        is_hidden |= hides_tests(file)?;
    }
    if !is_hidden {
        return Ok(String::new());
    }
    let tests: String = sources.tests.iter().map(text_of).collect();
    let visible = regex::regex!(
        r#"(?m)^\s*@visibility\(\s*["']visible["']\s*\).*\n(?:\s*@.*\n)*\s*def (\w+)"#
    );
    // A table is for every test of its name, unless it gives the file and the class too.
    let mut names = Vec::new();
    for file in &sources.tests {
        let text = text_of(file);
        for found in visible
            .captures_iter(&text)
            .filter(|it| it[1].starts_with("test"))
        {
            let before = &text[..found.get_match().start()];
            let class = regex::regex!(r"(?m)^class (\w+)")
                .captures_iter(before)
                .last();
            names.push(
                match class.filter(|_| tests.matches(&format!("def {}(", &found[1])).count() > 1) {
                    Some(class) => format!(
                        "{}.{}.{}",
                        paths::stem(paths::base(&file.name)),
                        &class[1],
                        &found[1]
                    ),
                    None => found[1].to_owned(),
                },
            );
        }
    }
    let table = |name: String| format!("\n[problem.cases.{}]\nhidden = false\n", Value::from(name));
    let exceptions: String = BTreeSet::from_iter(names).into_iter().map(table).collect();
    Ok(match exceptions.is_empty() {
        true => "hidden = true\n".to_owned(),
        false => format!("\n[problem.cases.\"*\"]\nhidden = true\n{exceptions}"),
    })
}

/// The runner may be called by another name, so any `visibility=` in its file counts.
fn hides_tests(file: &DataFile) -> Result<bool> {
    let text = text_of(file);
    let text = regex::regex!("#.*").replace_all(&text, "");
    if !text.contains("JSONTestRunner") || text.contains("class JSONTestRunner") {
        return Ok(false);
    }
    // It may also be given among `**keywords`, or as the sixth argument.
    let stated = regex::regex!(
        r"(?x) \bvisibility \s* = \s* (?<value> [^,\s)]+ )
        | JSONTestRunner \s* \( (?: [^)]* \*\*\w+ | (?: [^,=()]+ , ){5} [^,=()]+ [,)] )"
    );
    let mut is_hidden = false;
    for found in stated.captures_iter(&text) {
        let value = found.name("value").map(|it| it.as_str().replace('"', "'"));
        match value.as_deref() {
            Some("None" | "'visible'") => {}
            Some("'hidden'" | "'after_due_date'" | "'after_published'") => is_hidden = true,
            _ => bail!(
                "{}: from `{}`, the grader cannot tell whether the tests are hidden. Give \
                 JSONTestRunner visibility=\"visible\" or visibility=\"hidden\"",
                file.name,
                printable(&found[0])
            ),
        }
    }
    Ok(is_hidden)
}
