//! The languages that an assignment knows: the shipped ones, with its own changes and additions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::definition::Language;
use super::framework::Framework;
use super::frontend::Frontend;
use super::harness::CallDriver;
use super::source::SourceFile;
use super::{c, cpp, java, javascript, python, rust};

impl Language {
    /// `None` for a language whose functions cannot be called.
    pub fn call_driver(&self) -> Option<&'static CallDriver> {
        self.own_of([
            (&c::FRONTEND, &c::DRIVER),
            (&cpp::FRONTEND, &cpp::DRIVER),
            (&rust::FRONTEND, &rust::DRIVER),
            (&python::FRONTEND, &python::DRIVER),
            (&java::FRONTEND, &java::DRIVER),
            (&javascript::FRONTEND, &javascript::DRIVER),
        ])
    }

    pub fn frameworks(&self) -> &'static [Framework] {
        let own = self.own_of([
            (&python::FRONTEND, python::FRAMEWORKS),
            (&java::FRONTEND, &java::FRAMEWORKS),
            (&cpp::FRONTEND, &[cpp::GOOGLETEST, cpp::CATCH2]),
            (&javascript::FRONTEND, &[javascript::NODE_TEST]),
        ]);
        own.unwrap_or_default()
    }

    fn own_of<T, const N: usize>(&self, table: [(&Frontend, T); N]) -> Option<T> {
        let own = self.frontend?.definition;
        let row = table.into_iter().find(|(it, _)| it.definition == own);
        row.map(|(_, value)| value)
    }
}

#[derive(Clone, Debug)]
pub struct Languages(Vec<&'static Language>);

impl Languages {
    /// Those that every assignment knows. Those that the fewest machines lack come first.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Languages> = LazyLock::new(|| {
            let frontends = [
                &c::FRONTEND,
                &cpp::FRONTEND,
                &rust::FRONTEND,
                &python::FRONTEND,
                &java::FRONTEND,
            ];
            Languages::read(frontends.map(|it| (it.definition, Some(it))))
        });
        &SHIPPED
    }

    /// Those that an assignment knows only if it uses them. To any other, a `build.sh` or a
    /// `page.js` is a file like the rest.
    pub fn further() -> &'static Self {
        static FURTHER: LazyLock<Languages> = LazyLock::new(|| {
            Languages::read([
                (javascript::FRONTEND.definition, Some(&javascript::FRONTEND)),
                (include_str!("plain/shell.toml"), None),
                (include_str!("plain/go.toml"), None),
                (include_str!("plain/haskell.toml"), None),
                (include_str!("plain/racket.toml"), None),
                (include_str!("plain/ruby.toml"), None),
            ])
        });
        &FURTHER
    }

    pub fn all() -> Self {
        Self(
            Self::shipped()
                .iter()
                .chain(Self::further().iter())
                .collect(),
        )
    }

    fn read<const N: usize>(definitions: [(&str, Option<&'static Frontend>); N]) -> Self {
        let mut languages = Self(Vec::new());
        let mut tables = BTreeMap::<String, toml::Table>::new();
        for (definition, frontend) in definitions {
            let mut own: toml::Table = definition.parse().expect("it is TOML");
            let base = own
                .remove("extends")
                .and_then(|name| tables.get(name.as_str()?).cloned());
            let table: toml::Table = base.into_iter().flatten().chain(own).collect();
            let mut language: Language = table.clone().try_into().expect("it is a language");
            language.frontend = frontend;
            if let Some(grammar) = &mut language.syntax {
                grammar.parser = frontend.map(|it| it.parser);
            }
            tables.insert(language.name.clone(), table);
            languages.define(language);
        }
        languages
    }

    /// Makes one of the further languages known, unless its name or its extension is taken.
    pub fn add(&mut self, language: &'static Language) {
        let file = format!("a.{}", language.extensions[0]);
        if self.named(&language.name).or(self.of_file(&file)).is_none() {
            self.0.push(language);
        }
    }

    /// Adds a language, or replaces the one of its name. It lives as long as the process, so that
    /// every program can refer to it.
    pub fn define(&mut self, language: Language) {
        let language = Box::leak(Box::new(language));
        match self.0.iter_mut().find(|known| known.name == language.name) {
            Some(known) => *known = language,
            None => self.0.push(language),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'static Language> + Clone {
        self.0.iter().copied()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.iter().map(|language| language.name.as_str()).collect()
    }

    pub fn named(&self, name: &str) -> Option<&'static Language> {
        self.iter().find(|language| language.name == name)
    }

    /// The language that a file of this name is compiled as. An assignment's own come first.
    pub fn of_file(&self, name: &str) -> Option<&'static Language> {
        self.iter().rfind(|language| language.is_source(name))
    }

    /// The first language in which a file of this name is a source or a header.
    pub fn of_code(&self, name: &str) -> Option<&'static Language> {
        self.of_file(name)
            .or_else(|| self.iter().find(|language| language.is_code(name)))
    }

    pub fn is_code(&self, name: &str) -> bool {
        self.of_code(name).is_some()
    }

    /// Whether a file may go with a program in `language`: it is not another one's code.
    pub fn goes_with(&self, language: &Language, name: &str) -> bool {
        language.is_code(name) || !self.is_code(name)
    }

    /// The language of the file where these start, or else of the first source.
    pub fn of_program(&self, files: &[SourceFile]) -> Option<&'static Language> {
        let sources = files
            .iter()
            .filter_map(|file| Some((self.of_file(&file.name)?, &file.text)));
        let first = sources
            .min_by_key(|(language, text)| (!language.may_start_in(text), language.scripted));
        first.map(|(language, _)| language)
    }

    /// The language of a whole program whose name does not say. Where several show as many signs,
    /// one that is `wanted` comes first.
    pub fn of_text(
        &self,
        text: &str,
        wanted: impl Fn(&Language) -> bool,
    ) -> Option<&'static Language> {
        let signs = |language: &Language| {
            language
                .signs
                .iter()
                .filter(|sign| sign.is_match(text))
                .count()
        };
        let signed = self.iter().rev().filter(|language| signs(language) > 0);
        let likeliest = signed.max_by_key(|language| (signs(language), wanted(language)));
        likeliest.filter(|language| language.scripted || language.outline(text).has_entry)
    }
}
