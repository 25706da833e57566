//! The visibility that an autograder's `JSONTestRunner` gives the tests that state none.

use anyhow::{Result, bail};
use toml::Value;

use super::test_sources::{TestSources, text_of};

/// What follows the keys of the imported suite. Empty if its tests are visible.
pub fn hiding_keys(sources: &TestSources) -> Result<String> {
    let call =
        regex::regex!(r"(?m)^[^#\n]*\bJSONTestRunner\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)");
    let stated =
        regex::regex!(r"\bvisibility\s*=\s*([^,\s]+)|\*\*\w+|^(?:[^,=()]+,){5}[^,=]+(?:,|$)");
    let mut is_hidden = false;
    for file in [&sources.others, &sources.tests, &sources.helpers]
        .into_iter()
        .flatten()
    {
        let text = text_of(file);
        let arguments = call.captures_iter(&text).filter_map(|it| it.get(1));
        for found in arguments.filter_map(|it| stated.captures(it.as_str())) {
            match found
                .get(1)
                .map(|it| it.as_str().replace('"', "'"))
                .as_deref()
            {
                Some("None" | "'visible'") => {}
                Some("'hidden'" | "'after_due_date'" | "'after_published'") => is_hidden = true,
                _ => bail!(
                    "{}: JSONTestRunner is given `{}`, so the grader cannot tell whether the tests \
                     are hidden. Write visibility=\"visible\" or visibility=\"hidden\" there",
                    file.name,
                    &found[0]
                ),
            }
        }
    }
    if !is_hidden {
        return Ok(String::new());
    }
    let tests: String = sources.tests.iter().map(text_of).collect();
    let visible = regex::regex!(
        r#"(?m)^\s*@visibility\(\s*["']visible["']\s*\).*\n(?:\s*@.*\n)*\s*def (\w+)"#
    );
    // A table is for every test of its name.
    let names = visible.captures_iter(&tests).map(|it| it[1].to_owned());
    let names = names
        .filter(|it| it.starts_with("test") && tests.matches(&format!("def {it}(")).count() == 1);
    let table = |name: String| format!("\n[problem.cases.{}]\nhidden = false\n", Value::from(name));
    let exceptions: String = names.map(table).collect();
    Ok(match exceptions.is_empty() {
        true => "hidden = true\n".to_owned(),
        false => format!("\n[problem.cases.\"*\"]\nhidden = true\n{exceptions}"),
    })
}
