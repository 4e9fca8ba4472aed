//! The files of a zip archive. The library's readers borrow their archive, so it gives only the
//! index, and each file gets a reader of its own.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use bzip2::read::MultiBzDecoder;
use checkmate_documents::problem::Problem;
use flate2::read::DeflateDecoder;
use flate2::{Crc, CrcReader};
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, CreatorSystem, ZipArchive, ZipFileHeaderRecord};
use yore::code_pages::CP437;

use super::compression::damaged;
use super::{Reader, cannot_read};

/// The index is at the end, so an archive that is no file of its own must be held in memory.
const MAX_HELD_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 100_000;
/// An entry of the index has three fields of up to 64 KiB.
const MAX_ENTRY_BYTES: usize = 256 << 10;
/// A name may have 64 KiB, and is repeated in every answer.
const MAX_SHOWN_NAME_BYTES: usize = 512;

/// Where an archive's bytes are.
#[derive(Clone)]
pub(super) enum ZipFile {
    File(PathBuf),
    Held(Arc<[u8]>),
}

/// One file of an archive.
pub(super) struct Member {
    /// Without its middle, if it is very long.
    pub name: String,
    packed_bytes: u64,
    archive: ZipFile,
    start: u64,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

impl ZipFile {
    pub(super) fn hold(stream: Reader) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        stream.take(MAX_HELD_BYTES + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
        if bytes.len() as u64 > MAX_HELD_BYTES {
            return Err(Problem::too_large(format!(
                "A zip archive in a pipe or in another archive may take {} MiB. Save it as a file, \
                 and name that.",
                MAX_HELD_BYTES >> 20
            )));
        }
        Ok(Self::Held(bytes.into()))
    }

    /// Its files whose names are `wanted`, in its own order. Two may have one name.
    pub(super) fn members(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<Member>, Problem> {
        let broken = |error: rawzip::Error| {
            Problem::malformed_request(format!(
                "This zip archive is damaged or cut short: {error}."
            ))
        };
        let (archive, mut buffer) = (self.open().map_err(cannot_read)?, vec![0; MAX_ENTRY_BYTES]);
        let index = ZipArchive::from_seekable(archive, &mut buffer).map_err(broken)?;
        let (mut entries, mut count, mut members) = (index.entries(&mut buffer), 0, Vec::new());
        while let Some(entry) = entries.next_entry().map_err(broken)? {
            count += 1;
            if count > MAX_FILES {
                return Err(Problem::too_large(format!(
                    "A zip archive may hold {MAX_FILES} files."
                )));
            }
            let name = name_of(&entry);
            if !name.ends_with(['/', '\\']) && !entry.mode().is_symlink() && wanted(&name) {
                let (start, end) =
                    index.get_entry(entry.wayfinder()).map_err(broken)?.compressed_data_range();
                members.push(Member {
                    name: shortened(&name),
                    packed_bytes: end - start,
                    archive: self.clone(),
                    start,
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                    crc: entry.crc32(),
                });
            }
        }
        Ok(members)
    }

    fn open(&self) -> io::Result<Box<dyn Seekable>> {
        Ok(match self {
            Self::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Self::Held(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }
}

/// A name is in the code page of MS-DOS unless a flag says that it is UTF-8. But Info-ZIP sets no
/// flag: on Unix it writes the name's own bytes, and on Windows it adds the UTF-8 in a field.
fn name_of<'a>(entry: &'a ZipFileHeaderRecord<'_>) -> Cow<'a, str> {
    let bytes = entry.file_path().as_bytes();
    let added = entry.extra_fields().find_map(|field| match field {
        // Its sum shows that no other program has changed the name since.
        (ExtraFieldId::INFO_ZIP_UNICODE_PATH, &[1, a, b, c, d, ref name @ ..]) => {
            let mut crc = Crc::new();
            crc.update(bytes);
            (crc.sum() == u32::from_le_bytes([a, b, c, d]) && !name.is_empty()).then_some(name)
        }
        _ => None,
    });
    let system = entry.version_made_by().creator_system();
    let is_from_unix = matches!(system, CreatorSystem::UNIX | CreatorSystem::MACOS);
    match added {
        None if !entry.flags().is_utf8() && !is_from_unix => CP437.decode(bytes),
        _ => String::from_utf8_lossy(added.unwrap_or(bytes)),
    }
}

fn shortened(name: &str) -> String {
    if name.len() <= MAX_SHOWN_NAME_BYTES {
        return name.to_owned();
    }
    let half = MAX_SHOWN_NAME_BYTES / 2;
    let (start, end) = (name.floor_char_boundary(half), name.ceil_char_boundary(name.len() - half));
    format!("{}…{}", &name[..start], &name[end..])
}

impl Member {
    /// Its contents. Where the archive is a file, its packed bytes pass through `count`.
    pub(super) fn open(&self, count: impl Fn(Reader) -> Reader) -> Result<Reader, Problem> {
        let refuse = |cause| Problem::malformed_request(format!("{cause} Unpack it first."));
        if self.is_encrypted {
            return Err(refuse("It has a password."));
        }
        let mut archive = self.archive.open().map_err(cannot_read)?;
        archive.seek(SeekFrom::Start(self.start)).map_err(cannot_read)?;
        let packed: Reader = Box::new(archive.take(self.packed_bytes));
        let packed = if let ZipFile::File(_) = self.archive { count(packed) } else { packed };
        let contents: Reader = match self.method {
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Box::new(MultiBzDecoder::new(packed)),
            _ => return Err(refuse("It is packed by a method other than deflate or bzip2.")),
        };
        Ok(Box::new(ChecksumReader { contents: CrcReader::new(contents), crc: self.crc }))
    }
}

/// Fails at the end unless the contents have their stated sum.
struct ChecksumReader {
    contents: CrcReader<Reader>,
    crc: u32,
}

impl Read for ChecksumReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.contents.read(buffer)? {
            0 if !buffer.is_empty() && self.contents.crc().sum() != self.crc => Err(damaged()),
            read => Ok(read),
        }
    }
}
