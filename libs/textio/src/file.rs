//! Reads a whole text file, within a size limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const MAX_MIB: u64 = 256;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// Reads and [decodes](crate::decode) a file of up to 256 MiB. An error names the file.
pub fn read(path: &Path) -> io::Result<String> {
    read_text(path).map_err(|cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot read {}: {cause}", path.display()),
        )
    })
}

fn read_text(path: &Path) -> io::Result<String> {
    let too_large = || {
        io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is past the limit of {MAX_MIB} MiB"),
        )
    };
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(too_large());
    }
    // A pipe does not know its length, so the limit is checked again.
    let mut bytes = Vec::new();
    if file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(too_large());
    }
    let text = crate::decode(&bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        let cause = "it is not plain text; save it again as a plain text file";
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_BYTES + 1).unwrap();
        let expected = format!(
            "cannot read {}: it is past the limit of 256 MiB",
            file.path().display()
        );
        assert_eq!(read(file.path()).unwrap_err().to_string(), expected);
    }

    #[test]
    fn a_word_processor_s_file_is_refused() {
        for bytes in [
            &b"PK\x03\x04\x14\0\x06\0\x08"[..],
            b"{\\rtf1\\ansi A <noun>}",
        ] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, bytes).unwrap();
            assert!(
                read(file.path())
                    .unwrap_err()
                    .to_string()
                    .contains("not plain text")
            );
        }
    }
}
