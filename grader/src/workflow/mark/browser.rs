//! Starts the browser without putting the page's token on a command line, which other users can read.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// Long enough for a browser to start.
const LIFETIME: Duration = Duration::from_secs(30);

pub fn open(address: &str) -> io::Result<()> {
    // Browsers that are packed as snaps cannot read the temporary folder.
    let home = std::env::home_dir().and_then(|it| redirect_in(&it, address).ok());
    let page = home.map_or_else(|| redirect_in(&std::env::temp_dir(), address), Ok)?;
    open::that_detached(page.path())?;
    std::thread::spawn(move || {
        std::thread::sleep(LIFETIME);
        drop(page);
    });
    Ok(())
}

/// A page that leads on to the address, and that only its owner can read.
fn redirect_in(folder: &Path, address: &str) -> io::Result<NamedTempFile> {
    let mut page = tempfile::Builder::new()
        .prefix("grader-mark-")
        .suffix(".html")
        .tempfile_in(folder)?;
    writeln!(
        page,
        "<!doctype html><meta http-equiv=\"refresh\" content=\"0; url={address}\">\
         <a href=\"{address}\">Open the marking page</a>"
    )?;
    Ok(page)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn only_the_marker_can_read_the_address() {
        let page = super::redirect_in(&std::env::temp_dir(), "http://127.0.0.1:1/abc/").unwrap();
        let mode = page.path().metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0);
        let text = std::fs::read_to_string(page.path()).unwrap();
        assert!(text.contains("url=http://127.0.0.1:1/abc/"), "{text}");
    }
}
