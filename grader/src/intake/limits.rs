//! How much is read. `docs/submissions.md` states the same numbers.

/// Entries in one download.
pub const DOWNLOAD_ENTRIES: usize = 500_000;
/// A class's `.tar.gz`, unpacked.
pub const DOWNLOAD_GB: u64 = 8;
/// Gradescope's `submission_metadata.yml`.
pub const METADATA_MB: usize = 256;

/// Files and folders that are looked at for one student.
pub const ENTRIES: usize = 5_000;
/// Entries in one of a student's archives, whether or not they are looked at.
pub const ARCHIVE_ENTRIES: usize = 20_000;
/// All the archives in one attempt, with a `.tar.gz` counted as unpacked. One mail, too.
pub const ARCHIVES_MB: usize = 64;
pub const ARCHIVE_DEPTH: usize = 3;
pub const FOLDER_DEPTH: usize = 16;

/// One source file.
pub const FILE_MB: usize = 1;
/// One notebook, with its outputs. Its cells count as one source file.
pub const NOTEBOOK_MB: usize = 60;
/// All the text that is kept for one student.
pub const TEXT_MB: usize = 8;
/// As many again may have a name that a problem asks for.
pub const TEXT_FILES: usize = 300;
/// All the data files that are kept for one student.
pub const DATA_MB: usize = 8;
