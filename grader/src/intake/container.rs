//! Folders, zips and tars behind one interface: list a folder, open a file. Nothing is ever
//! unpacked under its own name, and no link is followed.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::limits::{ARCHIVE_ENTRIES, DOWNLOAD_ENTRIES, DOWNLOAD_GB, FOLDER_DEPTH};
use super::names::decode_name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// With the reason, which follows the entry's name in a sentence.
    Refused(&'static str),
}

const LINK: Kind = Kind::Refused("it is a link, and links are not followed");
const SPECIAL: Kind = Kind::Refused("it is not an ordinary file");
const ESCAPES: Kind = Kind::Refused("its path leads out of its folder");
pub const TOO_DEEP: &str = "its folders are nested too deep";

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub kind: Kind,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Disk(PathBuf),
    Listed(usize),
    Zip(usize),
    Tar { start: u64, size: u64 },
}

impl Node {
    /// A path that the user gave, which alone may be a link.
    pub fn given(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let kind = fs::metadata(path).with_context(cannot_read)?.file_type();
        ensure!(
            kind.is_dir() || kind.is_file(),
            "{} is neither a file nor a folder",
            path.display()
        );
        let named = if path.file_name().is_some() {
            path.to_owned()
        } else {
            path.canonicalize()?
        };
        let name = decode_name(named.file_name().unwrap_or_default().as_encoded_bytes());
        Ok(Self {
            name,
            kind: if kind.is_dir() {
                Kind::Folder
            } else {
                Kind::File
            },
            place: Place::Disk(path.into()),
        })
    }

    pub fn on_disk(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.place {
            Some(path)
        } else {
            None
        }
    }
}

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

#[derive(Default)]
enum Store {
    #[default]
    Disk,
    Zip(ZipArchive<Box<dyn ReadSeek>>),
    Tar(Box<dyn ReadSeek>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArchiveFormat {
    Zip,
    Gzip,
    Tar,
}

impl ArchiveFormat {
    /// Told from a file's first 512 bytes.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3 | 5 | 7, ..] => Some(Self::Zip),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            _ => start
                .get(257..262)
                .filter(|mark| mark == b"ustar")
                .map(|_| Self::Tar),
        }
    }
}

/// The default container is the disk.
#[derive(Default)]
pub struct Container {
    store: Store,
    /// What each of an archive's folders holds, the root first.
    folders: Vec<Vec<Node>>,
    /// A folder's index in `folders`, by its parent's index and its name.
    numbers: HashMap<(usize, String), usize>,
}

impl Container {
    /// A whole class's archive, which stays on disk. `None` if the file is no archive.
    pub fn of_download(path: &Path) -> Result<Option<Self>> {
        let mut file = File::open(path)?;
        let Some(format) = ArchiveFormat::of(&first_bytes(&mut file)?) else {
            return Ok(None);
        };
        file.rewind()?;
        if format == ArchiveFormat::Gzip {
            let mut plain = tempfile::tempfile().context("cannot make a temporary file")?;
            let size = io::copy(
                &mut MultiGzDecoder::new(file).take((DOWNLOAD_GB << 30) + 1),
                &mut plain,
            )?;
            ensure!(
                size <= DOWNLOAD_GB << 30,
                "it unpacks to more than {DOWNLOAD_GB} GB"
            );
            plain.rewind()?;
            file = plain;
        }
        let reader = Box::new(BufReader::new(file));
        Self::list(reader, format == ArchiveFormat::Zip, DOWNLOAD_ENTRIES).map(Some)
    }

    /// A student's zip or plain tar.
    pub fn of_bytes(bytes: Vec<u8>) -> Result<Self> {
        let is_zip = match ArchiveFormat::of(&bytes) {
            Some(ArchiveFormat::Zip) => true,
            Some(ArchiveFormat::Tar) => false,
            _ => bail!("it is not a zip or tar archive, or it is damaged"),
        };
        // Opening a zip lists all of it, so its entries are counted by their signature first.
        let entries = || {
            bytes
                .split(|&byte| byte == b'P')
                .filter(|rest| rest.starts_with(b"K\x01\x02"))
                .count()
        };
        ensure!(
            !is_zip || entries() <= ARCHIVE_ENTRIES,
            "it has more than {ARCHIVE_ENTRIES} entries"
        );
        Self::list(Box::new(Cursor::new(bytes)), is_zip, ARCHIVE_ENTRIES)
    }

    fn list(mut reader: Box<dyn ReadSeek>, is_zip: bool, limit: usize) -> Result<Self> {
        let mut container = Self {
            folders: vec![Vec::new()],
            ..Self::default()
        };
        if is_zip {
            let zip = ZipArchive::new(reader).context("the zip is damaged or cut short")?;
            ensure!(zip.len() <= limit, "it has more than {limit} entries");
            for index in 0..zip.len() {
                let entry = zip.by_index_data(index)?;
                let kind = if entry.is_symlink() { LINK } else { Kind::File };
                container.insert(entry.name()?.as_bytes(), kind, Place::Zip(index));
            }
            container.store = Store::Zip(zip);
            return Ok(container);
        }
        for (index, entry) in tar::Archive::new(&mut reader)
            .entries_with_seek()?
            .enumerate()
        {
            ensure!(index < limit, "it has more than {limit} entries");
            // The library's own message quotes the damaged bytes.
            let entry = entry
                .ok()
                .context("the tar archive is damaged or cut short")?;
            let kind = match entry.header().entry_type() {
                tar::EntryType::Regular | tar::EntryType::Continuous => Kind::File,
                tar::EntryType::Directory => Kind::Folder,
                tar::EntryType::Link | tar::EntryType::Symlink => LINK,
                tar::EntryType::XGlobalHeader => continue,
                _ => SPECIAL,
            };
            let (start, size) = (entry.raw_file_position(), entry.size());
            container.insert(&entry.path_bytes(), kind, Place::Tar { start, size });
        }
        container.store = Store::Tar(reader);
        Ok(container)
    }

    /// A refused entry is listed in the last folder that it stays inside, which tells whose it is.
    fn insert(&mut self, raw: &[u8], mut kind: Kind, place: Place) {
        let path = raw
            .split(|&byte| byte == b'/')
            .map(decode_name)
            .collect::<Vec<_>>()
            .join("/")
            .replace('\\', "/");
        let parts: Vec<&str> = path
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        if path.ends_with('/') && kind == Kind::File {
            kind = Kind::Folder;
        }
        let absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
        let (folders, kind) = match parts.iter().position(|part| *part == "..") {
            _ if parts.is_empty() => return,
            _ if absolute => (0, ESCAPES),
            _ if parts.len() > 2 * FOLDER_DEPTH => (
                parts
                    .iter()
                    .take(3)
                    .take_while(|part| **part != "..")
                    .count(),
                Kind::Refused(TOO_DEEP),
            ),
            Some(index) => (index, ESCAPES),
            None => (parts.len() - usize::from(kind != Kind::Folder), kind),
        };
        let mut folder = 0;
        for &name in &parts[..folders] {
            folder = *self
                .numbers
                .entry((folder, name.to_owned()))
                .or_insert_with(|| {
                    let number = self.folders.len();
                    self.folders[folder].push(Node {
                        name: name.into(),
                        kind: Kind::Folder,
                        place: Place::Listed(number),
                    });
                    self.folders.push(Vec::new());
                    number
                });
        }
        if kind != Kind::Folder {
            let name = if absolute {
                path.clone()
            } else {
                parts[folders..].join("/")
            };
            self.folders[folder].push(Node { name, kind, place });
        }
    }

    /// An archive's top folder.
    pub fn root(&self) -> Node {
        Node {
            name: String::new(),
            kind: Kind::Folder,
            place: Place::Listed(0),
        }
    }

    /// What a folder holds, in order of name. The listing stops one past `limit`.
    pub fn children(&self, folder: &Node, limit: usize) -> io::Result<Vec<Node>> {
        let mut nodes = match &folder.place {
            Place::Listed(number) => self.folders[*number]
                .iter()
                .take(limit + 1)
                .cloned()
                .collect(),
            Place::Disk(path) => fs::read_dir(path)?
                .take(limit + 1)
                .map(disk_node)
                .collect::<io::Result<_>>()?,
            Place::Zip(_) | Place::Tar { .. } => Vec::new(),
        };
        nodes.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(nodes)
    }

    pub fn open(&mut self, file: &Node) -> Result<Box<dyn Read + '_>> {
        match (&mut self.store, &file.place) {
            (_, Place::Disk(path)) => Ok(Box::new(File::open(path)?)),
            (Store::Zip(zip), Place::Zip(index)) => {
                ensure!(
                    !zip.by_index_data(*index)?.encrypted(),
                    "it is locked with a password"
                );
                Ok(Box::new(zip.by_index(*index)?))
            }
            (Store::Tar(reader), Place::Tar { start, size }) => {
                ensure!(
                    reader.seek(SeekFrom::End(0))? >= start.saturating_add(*size),
                    "its archive is cut short"
                );
                reader.seek(SeekFrom::Start(*start))?;
                Ok(Box::new(reader.take(*size)))
            }
            _ => bail!("it is not a file"),
        }
    }

    /// A file's bytes, or `None` if there are more than `limit`.
    pub fn read(&mut self, file: &Node, limit: usize) -> Result<Option<Vec<u8>>> {
        Ok(read_up_to(self.open(file)?, limit)?)
    }
}

/// Counts what really arrives, since an archive may lie about sizes.
pub fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(8192);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

pub fn first_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(512);
    reader.take(512).read_to_end(&mut start)?;
    Ok(start)
}

fn disk_node(entry: io::Result<fs::DirEntry>) -> io::Result<Node> {
    let entry = entry?;
    let kind = match entry.file_type()? {
        kind if kind.is_dir() => Kind::Folder,
        kind if kind.is_file() => Kind::File,
        kind if kind.is_symlink() => LINK,
        _ => SPECIAL,
    };
    Ok(Node {
        name: decode_name(entry.file_name().as_encoded_bytes()),
        kind,
        place: Place::Disk(entry.path()),
    })
}
