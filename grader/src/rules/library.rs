//! What the functions of libraries do with memory.

use crate::language::Names;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Returns a fresh block, of the size that its arguments give.
    Allocates,
    /// Stores a pointer to a fresh block through its first argument.
    AllocatesThrough,
    AllocatesOnStack,
    /// Returns a fresh string.
    MakesText,
    MakesTextThrough,
    /// Fills its first argument, reads the others, and returns the first.
    FillsFirst,
    /// Reads its first argument and fills the others.
    FillsRest,
    /// Reads its arguments, and returns a pointer into the first.
    Searches,
    Reads,
    /// Neither stores data nor reads any. It may return its first argument.
    Nothing,
    Unknown,
}

pub fn effect(name: &str, allocators: &Names, course: &[(Effect, &str)]) -> Effect {
    if let Some((effect, _)) = course
        .iter()
        .find(|(_, names)| names.split_whitespace().any(|known| known == name))
    {
        return *effect;
    }
    // Compilers and fortified headers spell some of these their own way.
    match name
        .trim_start_matches("__builtin_")
        .trim_start_matches('_')
        .trim_end_matches("_chk")
    {
        name if allocators.has(name) => Effect::Allocates,
        "posix_memalign" => Effect::AllocatesThrough,
        "alloca" => Effect::AllocatesOnStack,
        "strdup" | "strndup" => Effect::MakesText,
        "getline" | "getdelim" | "asprintf" => Effect::MakesTextThrough,
        "memcpy" | "memmove" | "strcpy" | "strncpy" | "strcat" | "strncat" | "sprintf"
        | "snprintf" | "fgets" | "gets" | "fread" => Effect::FillsFirst,
        "scanf" | "fscanf" | "sscanf" | "read" | "bcopy" => Effect::FillsRest,
        "strchr" | "strrchr" | "strstr" | "strpbrk" | "strtok" | "memchr" => Effect::Searches,
        "printf" | "fprintf" | "puts" | "fputs" | "fwrite" | "putchar" | "putc" | "fputc"
        | "fopen" | "strlen" | "strcmp" | "strncmp" | "memcmp" | "strspn" | "strcspn" | "atoi"
        | "atol" | "strtol" | "strtod" | "perror" | "getc" | "fgetc" | "getchar" | "abs" => {
            Effect::Reads
        }
        "free" | "memset" | "bzero" | "fclose" => Effect::Nothing,
        _ => Effect::Unknown,
    }
}
