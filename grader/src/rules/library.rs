//! Which functions of libraries allocate memory.

use crate::language::Names;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Gives a fresh block, for the caller to fill.
    Allocates,
    /// Gives a fresh string.
    MakesText,
    /// Gives a fresh string, in a block that a watched run does not see being allocated.
    MakesTextUnseen,
    /// Gives memory in a way that a watched run does not see.
    AllocatesUnseen,
}

pub fn effect(name: &str, allocators: &Names, course: &[(Effect, &str)]) -> Option<Effect> {
    let lists = |names: &str| names.split_whitespace().any(|known| known == name);
    if let Some((effect, _)) = course.iter().find(|(_, names)| lists(names)) {
        return Some(*effect);
    }
    // Compilers and fortified headers spell some of these their own way.
    let name = name
        .trim_start_matches("__builtin_")
        .trim_start_matches('_');
    match name.trim_end_matches("_chk") {
        name if allocators.has(name) => Some(Effect::Allocates),
        "strdup" | "strndup" => Some(Effect::MakesText),
        "wcsdup" | "getline" | "getdelim" | "asprintf" | "vasprintf" => {
            Some(Effect::MakesTextUnseen)
        }
        "mmap" | "sbrk" | "memalign" | "valloc" | "open_memstream" | "scandir" | "tsearch"
        | "hsearch" => Some(Effect::AllocatesUnseen),
        _ => None,
    }
}
