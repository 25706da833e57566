//! `[language.NAME]` tables, which add a language or change some keys of a shipped one.

use toml::Spanned;

use super::reader::Reader;
use super::spec::LanguageSpec;
use crate::language::{Language, Languages, Shortcuts, Template};
use crate::text::paths;

impl Reader<'_> {
    pub fn define_language(&mut self, name: &Spanned<String>, spec: &LanguageSpec) {
        // A table with both `run` and `extensions` starts from nothing, even if one of the languages
        // without a grammar has its name.
        let is_whole = spec.run.is_some() && spec.extensions.is_some();
        let further = || {
            Languages::further()
                .named(name.get_ref())
                .filter(|_| !is_whole)
        };
        let shipped = self.languages.named(name.get_ref()).or_else(further);
        if shipped.is_none()
            && (spec.run.is_none() || spec.extensions.as_ref().is_none_or(Vec::is_empty))
        {
            let known = Languages::all().names().join(", ");
            let message = format!(
                "`{name}` is not a shipped language ({known}), so it needs `extensions` and `run`"
            );
            return self.fault(name, message);
        }
        let mut language = shipped.cloned().unwrap_or_else(|| Language {
            name: name.to_string(),
            title: name.to_string(),
            comment: "#".to_owned(),
            scripted: true,
            build_seconds: 30.0,
            ..Language::default()
        });
        let spec = spec.clone();
        if let Some(extensions) = spec.extensions.filter(|list| !list.is_empty()) {
            language.extensions = extensions
                .iter()
                .map(|it| it.trim_start_matches(['*', '.']).to_owned())
                .collect();
        }
        if spec.build.is_some() || spec.run.is_some() || spec.flags.is_some() {
            language.by_hand = None;
            language.library_build.take_if(|_| spec.build.is_some());
            language.shortcuts = Shortcuts::default();
            (language.warnings, language.silent) = (Vec::new(), None);
        }
        language.title = spec.title.unwrap_or(language.title);
        language.comment = spec.comment.unwrap_or(language.comment);
        language.keywords.0 = spec.keywords.unwrap_or(language.keywords.0);
        language.flags = spec.flags.unwrap_or(language.flags);
        language.build = spec.build.or(language.build);
        language.linter = spec.linter.or(language.linter);
        language.run = spec.run.unwrap_or(language.run);
        language.processes = spec.processes.unwrap_or(language.processes);
        language.virtual_machine = spec.virtual_machine.unwrap_or(language.virtual_machine);
        language.environment.extend(spec.environment);
        for path in spec.reads {
            if !path.get_ref().starts_with('/') {
                self.fault(&path, "a path in `reads` must start with `/`");
            }
            language.own_reads.push(path.into_inner());
        }
        if shipped.is_none() {
            let commands = language.build.iter().chain([&language.run]);
            language.tools = commands
                .filter_map(Template::program)
                .map(str::to_owned)
                .take(1)
                .collect();
            let Some(tool) = language
                .tools
                .first()
                .map(|tool| paths::base(tool).to_owned())
            else {
                return self.fault(
                    name,
                    "`build` or `run` must start with the name of a compiler or an interpreter",
                );
            };
            // Where an interpreter's settings and modules usually are.
            language.reads.extend(
                ["/etc", "/usr/share", "/usr/local/share"].map(|top| format!("{top}/{tool}*")),
            );
            language.packages = vec![tool];
        }
        language.packages = spec.packages.unwrap_or(language.packages);
        self.languages.define(language);
    }
}
