//! The files of a zip archive. The `zip` crate's readers borrow their archive, so it gives only the
//! index, and each file gets a reader of its own.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use bzip2::read::MultiBzDecoder;
use checkmate_documents::problem::Problem;
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::compression::damaged;
use super::{Reader, cannot_read};

/// The index is at the end, so an archive that is no file of its own must be held in memory.
const MAX_HELD_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 100_000;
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

    /// Its files whose names are `wanted`, in its own order.
    pub(super) fn members(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<Member>, Problem> {
        let broken = |error| {
            Problem::malformed_request(format!(
                "This zip archive is damaged or cut short: {error}."
            ))
        };
        let mut archive = EntryCounter { archive: self.open().map_err(cannot_read)?, entries: 0 };
        let mut index = match ZipArchive::new(&mut archive) {
            Ok(index) => index,
            Err(error) => {
                let too_many = format!("A zip archive may hold {MAX_FILES} files.");
                let is_too_large = archive.entries > MAX_FILES;
                return Err(if is_too_large {
                    Problem::too_large(too_many)
                } else {
                    broken(error)
                });
            }
        };
        let mut members = Vec::new();
        for number in 0..index.len() {
            let file = index.by_index_raw(number).map_err(broken)?;
            if file.is_file() && wanted(file.name()) {
                members.push(Member {
                    name: shortened(file.name()),
                    packed_bytes: file.compressed_size(),
                    archive: self.clone(),
                    start: file.data_start(),
                    method: file.compression(),
                    is_encrypted: file.encrypted(),
                    crc: file.crc32(),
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

fn shortened(name: &str) -> String {
    if name.len() <= MAX_SHOWN_NAME_BYTES {
        return name.to_owned();
    }
    let half = MAX_SHOWN_NAME_BYTES / 2;
    let (start, end) = (name.floor_char_boundary(half), name.ceil_char_boundary(name.len() - half));
    format!("{}…{}", &name[..start], &name[end..])
}

/// Fails once too many entries of the index have been read. The `zip` crate would hold them all
/// before it said how many they are. It reads each entry's fixed part in one call.
struct EntryCounter {
    archive: Box<dyn Seekable>,
    entries: usize,
}

impl Read for EntryCounter {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.archive.read(buffer)
    }

    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        self.archive.read_exact(buffer)?;
        self.entries += usize::from(buffer.starts_with(b"PK\x01\x02"));
        if self.entries > MAX_FILES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    }
}

impl Seek for EntryCounter {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.archive.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.archive.stream_position()
    }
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
            method if method == CompressionMethod::STORE => packed,
            method if method == CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            method if method == CompressionMethod::BZIP2 => Box::new(MultiBzDecoder::new(packed)),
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
