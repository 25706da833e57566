//! One token of a program, and the hashes that it is made of.

#[derive(Clone, Copy)]
pub struct Token {
    /// The same for all names, for all numbers, for all loops, and so on.
    pub class: u64,
    /// Tells one name from another. 0 for anything else.
    pub name: u64,
    pub file: u32,
    /// Counted from 0.
    pub row: u32,
    pub starts_statement: bool,
}

/// The head of a loop, a condition or a function is a statement apart from its body.
pub fn statements(code: &[Token]) -> impl Iterator<Item = &[Token]> {
    code.chunk_by(|_, next| !next.starts_statement)
}

/// FNV-1a, which is the same on every machine.
pub const fn hash(text: &str) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    hash
}

pub fn mix(hash: u64, next: u64) -> u64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
