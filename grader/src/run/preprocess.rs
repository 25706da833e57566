//! A program's sources as they are after the preprocessor.

use anyhow::Result;

use super::built::Built;
use super::runner::Runner;
use super::spec::BuildSpec;
use crate::sandbox::{End, MB};
use crate::text::paths;

/// One text for each source. `None` if the preprocessor fails, or if the language has none.
pub fn preprocess(runner: &Runner, spec: &BuildSpec, built: &Built) -> Result<Option<Vec<String>>> {
    let (program, recipe, language) = (&spec.program, &spec.recipe, spec.program.language);
    let Some(template) = &language.preprocess else {
        return Ok(None);
    };
    // What the build kept is quicker, where its name leaves no doubt whose it is.
    let kept = &runner.toolchain(language)?.flags.keep_preprocessed;
    if let (Some((_, name)), [only], None) = (kept, &program.files[..], &recipe.custom) {
        let name = name.replace("{name}", paths::stem(&only.name));
        if let Some(text) = built.folder.read(&name, 64 * MB) {
            return Ok(Some(vec![String::from_utf8_lossy(&text).into_owned()]));
        }
    }
    // A custom build ran the student's own commands in its folder, and may have changed the
    // sources.
    let fresh = recipe.custom.as_ref();
    let fresh = fresh.map(|_| recipe.lay_out(runner, program)).transpose()?;
    let folder = fresh.as_ref().unwrap_or(&built.folder);
    let mut texts = Vec::new();
    for source in program.sources() {
        let command = recipe.command_on(runner, language, template, [&source.name, ""])?;
        let outcome = runner.run_tool(language, command, folder, &recipe.readable())?;
        if outcome.end != End::Exited(0) {
            return Ok(None);
        }
        texts.push(String::from_utf8_lossy(&outcome.stdout).into_owned());
    }
    Ok(Some(texts))
}
