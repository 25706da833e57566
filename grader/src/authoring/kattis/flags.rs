//! The YAML of a Kattis package, and the checker that its validator's flags stand for.

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::load::Shorthand;
use crate::model::{CheckerChoice, FileTree, TokenOptions};

/// A list, or in the legacy format one string of words.
pub type Words = Option<Shorthand<Vec<String>>>;

pub fn words(words: &Words) -> Vec<String> {
    match words.as_ref().map_or(&[][..], |words| &words.0) {
        [line] => line.split_whitespace().map(str::to_owned).collect(),
        list => list.to_vec(),
    }
}

pub fn text_in(package: &FileTree, name: &str) -> Option<String> {
    package.get(name).map(|bytes| course_textio::decode(bytes))
}

/// A file that is missing or empty sets nothing.
pub fn yaml<T: DeserializeOwned + Default>(package: &FileTree, name: &str) -> Result<T> {
    let text = text_in(package, name).unwrap_or_default();
    let read = serde_saphyr::from_str::<Option<T>>(&text);
    Ok(read
        .map_err(|error| anyhow!("{}: {error}", package.shown(name)))?
        .unwrap_or_default())
}

/// What a group or a case says in its own file.
#[derive(Default, Deserialize)]
struct SettingsFile {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Words,
    args: Option<Vec<String>>,
    hint: Option<String>,
}

/// A case's settings, each from the nearest file that has it.
#[derive(Default)]
pub struct Settings {
    /// The validator's flags, and the file that gave them.
    pub flags: (Vec<String>, String),
    pub arguments: Vec<String>,
    pub hint: Option<String>,
}

impl Settings {
    /// `stem` is the case's path in the package, such as `data/secret/big/1`.
    pub fn of(package: &FileTree, stem: &str) -> Result<Self> {
        let groups = stem.match_indices('/').map(|(end, _)| &stem[..end]);
        let files = groups.flat_map(|group| {
            ["testdata", "test_group"].map(|name| format!("{group}/{name}.yaml"))
        });
        let mut settings = Self {
            hint: text_in(package, &format!("{stem}.hint")),
            ..Self::default()
        };
        for file in files
            .chain([format!("{stem}.yaml")])
            .filter(|file| package.get(file).is_some())
        {
            let own: SettingsFile = yaml(package, &file)?;
            if own.output_validator_args.is_some() {
                settings.flags = (words(&own.output_validator_args), file);
            }
            settings.arguments = own.args.unwrap_or(settings.arguments);
            settings.hint = own.hint.or(settings.hint);
        }
        Ok(settings)
    }
}

/// Kattis's default validator, with these flags.
pub fn default_validator(flags: &[String]) -> Result<CheckerChoice> {
    let mut options = TokenOptions {
        ignore_case: true,
        ..TokenOptions::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|value| value.parse::<f64>().ok());
            value
                .filter(|value| (0.0..=1e9).contains(value))
                .with_context(|| format!("`{flag}` needs a number after it"))
        };
        match flag.as_str() {
            "case_sensitive" => options.ignore_case = false,
            "space_change_sensitive" => options.exact_spacing = true,
            "float_absolute_tolerance" => options.absolute_tolerance = Some(tolerance()?),
            "float_relative_tolerance" => options.relative_tolerance = Some(tolerance()?),
            "float_tolerance" => {
                options.absolute_tolerance = Some(tolerance()?);
                options.relative_tolerance = options.absolute_tolerance;
            }
            _ => bail!("the default validator has no flag `{flag}`"),
        }
    }
    Ok(CheckerChoice {
        options,
        ..CheckerChoice::named("tokens")
    })
}
