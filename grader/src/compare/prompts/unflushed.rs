//! A prompt that is not flushed, as with Rust's `print!`, comes out after its read, in front of the
//! next line.

use super::transcript::Transcript;

/// Where a program showed no prompt before a read, and its next line starts with one, that is put
/// back. `prompt_length` says how much of a line is a prompt of the source's.
pub fn put_late_prompts_back(run: &mut Transcript, prompt_length: &dyn Fn(&str) -> Option<usize>) {
    let parts = &mut run.parts;
    // Each read can have held back one prompt.
    let mut unasked = 0;
    for index in 1..parts.len() {
        while unasked < index && (parts[unasked].is_empty() || parts[unasked].ends_with('\n')) {
            let line = parts[index].split_inclusive('\n').next();
            let Some(length) = line.filter(|it| it.ends_with('\n')).and_then(prompt_length) else {
                break;
            };
            let prompt: String = parts[index].drain(..length).collect();
            parts[unasked] += &prompt;
            unasked += 1;
        }
        if !parts[index].is_empty() {
            unasked = index;
        }
    }
}
