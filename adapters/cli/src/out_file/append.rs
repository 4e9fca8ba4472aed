//! Adds a game to a PGN file, whole or not at all. The file is not written anew, so a nearly full
//! disk needs room only for the game.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::kind::PGN;
use super::target::{Existing, Inputs, Target};
use crate::output::Failure;
use crate::terminal::Escaping;

/// Enough for the longest tag, in UTF-16.
const END_BYTES: u64 = 16 << 10;

/// A PGN file that a game is to be added to.
pub struct GamesFile {
    target: Target,
    /// A pipe or a device, which can be opened only once.
    stream: Option<File>,
}

impl GamesFile {
    /// Makes sure that the file can be added to. It refuses one of `inputs`, and any but plain PGN.
    pub fn open(path: &Path, inputs: Inputs<'_>) -> Result<Self, Failure> {
        let target = Target::new(path, &PGN, inputs)?;
        let is_stream = match target.inspect()? {
            Existing::File { is_same_kind: false, .. } => {
                return Err(target.kept(format_args!("is no {}", PGN.name), false));
            }
            existing => matches!(existing, Existing::Stream),
        };
        let file = OpenOptions::new().create(true).append(true).open(&target.path);
        let file = file.map_err(|error| target.cannot_write(&error))?;
        Ok(Self { target, stream: is_stream.then_some(file) })
    }

    /// Adds `game`. After a failure the file is as it was.
    pub fn add(self, game: &str) -> io::Result<()> {
        let added = match self.stream {
            Some(stream) => Escaping::new(stream).write_all(game.as_bytes()),
            // It is opened anew, since an editor may have replaced it during the game.
            None => append(&self.target.path, game),
        };
        added.map_err(|error| self.target.cannot_write(&error))
    }
}

fn append(path: &Path, game: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
    // Another game may end at the same moment. A disk that has no locks is still written to.
    let _ = file.lock();
    let length = file.metadata()?.len();
    let (mut mark, mut end) = (Vec::new(), Vec::new());
    (&file).take(2).read_to_end(&mut mark)?;
    file.seek(SeekFrom::Start(length.saturating_sub(END_BYTES)))?;
    file.read_to_end(&mut end)?;

    let text = [separator(&end), game].concat();
    let bytes = match mark[..] {
        [0xff, 0xfe] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    file.write_all(&bytes).and_then(|()| file.sync_data()).inspect_err(|_| _ = file.set_len(length))
}

/// What keeps a new game apart from the `end` of a file, even one that was cut short.
fn separator(end: &[u8]) -> &'static str {
    // Without its zero bytes, UTF-16 has its line ends and brackets where ASCII has them.
    let end = Vec::from_iter(end.iter().copied().filter(|byte| !matches!(byte, 0 | b'\r')));
    let last_line = end.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    match (last_line, &end[..]) {
        // The next game's tags would be taken for more of these.
        ([b'[', second, ..], _) if *second != b'%' => "\n\n*\n\n",
        (_, [] | [.., b'\n', b'\n']) => "",
        (_, [.., b'\n']) => "\n",
        _ => "\n\n",
    }
}
