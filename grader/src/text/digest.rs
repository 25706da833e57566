//! Short names for content.

/// A short name for some content, to tell later whether it has changed.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher
            .update(&(part.as_ref().len() as u64).to_le_bytes())
            .update(part.as_ref());
    }
    hasher.finalize().to_hex()[..24].to_owned()
}
