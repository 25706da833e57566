//! Writes a whole file, so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Writes the bytes beside `path`, and then renames them into place. A link is followed, and the old
/// file's permissions are kept.
///
/// What cannot be replaced is written directly: a pipe, a device, or a file in a folder that takes no
/// new files.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let is_stream = path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"));
    if is_stream
        || old.as_ref().is_some_and(|it| !it.is_file())
        || (old.is_none() && path.is_symlink())
    {
        return fs::write(path, bytes);
    }
    if old.is_some() {
        // Renaming would get round a file's being read-only.
        File::options().write(true).open(path)?;
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut new = match tempfile::Builder::new().make_in(folder, |it| File::create_new(it)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            return fs::write(&path, bytes);
        }
        other => other.map_err(|error| io::Error::from(error.kind()))?,
    };
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
        new.as_file().sync_data()?;
    }
    Ok(new.persist(&path).map(drop)?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_and_the_permissions_stay_and_nothing_is_left_beside() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert_eq!(
            (link.is_symlink(), fs::read_dir(&folder).unwrap().count()),
            (true, 2)
        );
    }
}
