//! Compressed streams, known by their first bytes and unpacked as they are read.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::Reader;

/// The endings of compressed files. Those that cannot be unpacked are here to be reported.
pub(super) const EXTENSIONS: [&str; 5] = ["gz", "bz2", "zst", "xz", "lz4"];

/// What `zstd` itself allows without `--long`.
const MAX_ZSTD_WINDOW_BYTES: u64 = 128 << 20;

const SIGNATURE_BYTES: usize = 4;
const READ_BYTES: usize = 64 << 10;

/// A stream with one layer taken off.
pub(super) enum Layer {
    /// It had none.
    Plain(Reader),
    Unpacked(Reader),
    Zip(Reader),
    /// The format's name.
    Unsupported(&'static str),
}

/// It waits for no more than a signature, so that a pipe is answered line by line.
pub(super) fn unpack(mut reader: Reader) -> io::Result<Layer> {
    let (mut start, mut length) = (vec![0; READ_BYTES], 0);
    while length < SIGNATURE_BYTES {
        match reader.read(&mut start[length..]) {
            Ok(0) => {
                // A terminal would wait for a second end of input.
                reader = Box::new(io::empty());
                break;
            }
            Ok(read) => length += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(length);
    let layer: fn(Reader) -> Layer = match start[..] {
        [0x1f, 0x8b, ..] => {
            |all| Layer::Unpacked(Box::new(Streams::new(all, GzDecoder::new, GzDecoder::get_mut)))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            |all| Layer::Unpacked(Box::new(Streams::new(all, BzDecoder::new, BzDecoder::get_mut)))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            |all| Layer::Unpacked(Box::new(Zstd::new(all)))
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Layer::Zip,
        [0xfd, b'7', b'z', b'X', ..] => |_| Layer::Unsupported("xz"),
        [0x04, 0x22, 0x4d, 0x18, ..] => |_| Layer::Unsupported("lz4"),
        [b'7', b'z', 0xbc, 0xaf, ..] => |_| Layer::Unsupported("7z"),
        [b'R', b'a', b'r', b'!', ..] => |_| Layer::Unsupported("rar"),
        _ if start.get(257..262) == Some(b"ustar") && start.contains(&0) => {
            |_| Layer::Unsupported("tar")
        }
        _ => Layer::Plain,
    };
    Ok(layer(Box::new(Cursor::new(start).chain(reader))))
}

/// Every gzip or bzip2 stream of a file. Tapes and some uploads pad the last with zeros, which
/// `gzip` and `bzip2` pass over, and the libraries' own readers refuse.
struct Streams<D> {
    decoder: D,
    open: fn(BufReader<Reader>) -> D,
    source: fn(&mut D) -> &mut BufReader<Reader>,
}

impl<D> Streams<D> {
    fn new(
        all: Reader,
        open: fn(BufReader<Reader>) -> D,
        source: fn(&mut D) -> &mut BufReader<Reader>,
    ) -> Self {
        Self { decoder: open(BufReader::with_capacity(READ_BYTES, all)), open, source }
    }

    /// Leaves a stream that has been read to its end. False if it was the last.
    fn next_stream(&mut self) -> io::Result<bool> {
        let source = (self.source)(&mut self.decoder);
        loop {
            let bytes = source.fill_buf()?;
            match bytes.iter().take_while(|&&byte| byte == 0).count() {
                0 if bytes.is_empty() => return Ok(false),
                0 => break,
                zeros => source.consume(zeros),
            }
        }
        let rest = mem::replace(source, BufReader::with_capacity(0, Box::new(io::empty())));
        self.decoder = (self.open)(rest);
        Ok(true)
    }
}

impl<D: Read> Read for Streams<D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.decoder.read(buffer)?;
            if read > 0 || buffer.is_empty() || !self.next_stream()? {
                return Ok(read);
            }
        }
    }
}

/// Every frame of a Zstandard stream. The library's own reader stops after the first, and checks
/// no sum; `pzstd`, which packs the Lichess database, writes many with others to skip between.
struct Zstd {
    source: BufReader<Reader>,
    frame: FrameDecoder,
}

impl Zstd {
    fn new(source: Reader) -> Self {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(MAX_ZSTD_WINDOW_BYTES);
        Self { source: BufReader::with_capacity(READ_BYTES, source), frame }
    }

    /// Leaves a frame that has been read to its end. False if it was the last.
    fn next_frame(&mut self) -> io::Result<bool> {
        let stated = self.frame.get_checksum_from_data();
        if stated.is_some() && stated != self.frame.get_calculated_checksum() {
            return Err(damaged());
        }
        while !self.source.fill_buf()?.is_empty() {
            match self.frame.reset(&mut self.source) {
                Ok(()) => return Ok(true),
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    let mut skipped = self.source.by_ref().take(length.into());
                    if io::copy(&mut skipped, &mut io::sink())? < length.into() {
                        return Err(damaged());
                    }
                }
                Err(FrameDecoderError::WindowSizeTooBig { .. }) => {
                    return Err(io::Error::other(format!(
                        "it needs a window over {} MiB; pipe it through `zstd -dc --long=31`",
                        MAX_ZSTD_WINDOW_BYTES >> 20
                    )));
                }
                Err(_) => return Err(damaged()),
            }
        }
        Ok(false)
    }
}

impl Read for Zstd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.source, one_block).map_err(|_| damaged())?;
            } else if !self.next_frame()? {
                return Ok(0);
            }
        }
        self.frame.read(buffer)
    }
}

pub(super) fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the compressed data is damaged or cut short")
}
