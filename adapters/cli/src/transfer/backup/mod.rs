//! The backup file: a header, a line of JSON for each writer, deletion and game, and a line that ends it.

mod lines;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, BufReader, Read, Write};

use checkmate_ports::inbound::transfer::Records;
use crc32fast::Hasher;

use self::lines::{End, Game, Header, Line};
use checkmate_readers::text;

const FORMAT: &str = "checkmate-backup";
const VERSION: u64 = 2;
/// Several times the longest game that can be played.
const LONGEST_LINE: u64 = 32 << 20;
const LONGEST_HEADER: u64 = 1 << 10;
/// A chunk ends with the line that takes it past either of these.
const CHUNK_LINES: usize = 200;
const CHUNK_BYTES: usize = 2 << 20;

/// Writes a backup.
pub struct BackupWriter<W> {
    out: W,
    line: Vec<u8>,
    contents: Contents,
}

/// Reads a backup chunk by chunk. It is known to be whole only once the last has been read.
pub struct BackupReader {
    text: BufReader<Box<dyn Read + Send>>,
    line: Vec<u8>,
    number: u64,
    contents: Contents,
    has_ended: bool,
}

/// What the last line vouches for.
#[derive(Default)]
struct Contents {
    writers: u64,
    deletions: u64,
    games: u64,
    checksum: Hasher,
}

impl Contents {
    fn add(&mut self, line: &Line, text: &[u8]) {
        *match line {
            Line::Writer(_) => &mut self.writers,
            Line::Deletion(_) => &mut self.deletions,
            Line::Game(_) => &mut self.games,
            Line::End(_) => return,
        } += 1;
        self.checksum.update(text);
    }

    fn end(&self) -> End {
        let crc32 = format!("{:08x}", self.checksum.clone().finalize());
        End { writers: self.writers, deletions: self.deletions, games: self.games, crc32 }
    }
}

impl<W: Write> BackupWriter<W> {
    /// Writes the header.
    pub fn new(mut out: W) -> io::Result<Self> {
        serde_json::to_writer(&mut out, &Header { format: FORMAT.into(), version: VERSION })?;
        out.write_all(b"\n")?;
        Ok(Self { out, line: Vec::new(), contents: Contents::default() })
    }

    /// Writes a line for each writer, deletion and game.
    pub fn write(&mut self, mut records: Records) -> io::Result<()> {
        let writers = records.writers.into_iter().map(|writer| Line::Writer(writer.into()));
        let deletions = records.deletions.into_iter().map(|mark| Line::Deletion(mark.into()));
        let games = records.games.into_iter().map(|game| {
            let clock = records.clocks.remove(&game.id);
            Line::Game(Box::new(Game::new(game, clock)))
        });
        writers.chain(deletions).chain(games).try_for_each(|line| {
            self.line.clear();
            serde_json::to_writer(&mut self.line, &line)?;
            self.contents.add(&line, &self.line);
            self.line.push(b'\n');
            self.out.write_all(&self.line)
        })
    }

    /// Writes the last line, without which the backup is refused, and flushes.
    pub fn finish(mut self) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, &Line::End(self.contents.end()))?;
        self.out.write_all(b"\n")?;
        self.out.flush()
    }
}

impl BackupReader {
    /// Reads the header. Each error is a sentence for the user.
    pub fn new(source: impl Read + Send + 'static) -> Result<Self, String> {
        let text =
            BufReader::with_capacity(64 << 10, Box::new(text::reader(source, None)) as Box<_>);
        let (line, contents) = Default::default();
        let mut reader = Self { text, line, number: 0, contents, has_ended: false };
        if !reader.next_line(LONGEST_HEADER).map_err(cannot_read)? {
            return Err("it is empty".into());
        }
        match serde_json::from_slice::<Header>(&reader.line).ok().filter(|it| it.format == FORMAT) {
            Some(Header { version: 1..=VERSION, .. }) => Ok(reader),
            Some(Header { version, .. }) if version > VERSION => Err(format!(
                "it is a backup in format {version}, and this release reads up to {VERSION}: upgrade checkmate"
            )),
            _ => Err("it is no backup: those are written by `checkmate store export`".into()),
        }
    }

    /// The next chunk, or none after the last.
    pub fn next_chunk(&mut self) -> Result<Option<Records>, String> {
        let (mut records, mut bytes) = (Records::default(), 0);
        while !self.has_ended
            && bytes < CHUNK_BYTES
            && records.writers.len() + records.deletions.len() + records.games.len() < CHUNK_LINES
        {
            if !self.next_line(LONGEST_LINE).map_err(cannot_read)? {
                return Err(format!("it is cut off after line {}", self.number));
            }
            bytes += self.line.len();
            self.take_line(&mut records)?;
        }
        Ok((records != Records::default()).then_some(records))
    }

    /// Everything up to its end or its first fault, for a reader that was given only its start.
    pub fn sample(mut self) -> Records {
        let mut records = Records::default();
        while self.next_line(LONGEST_LINE).unwrap_or(false) && self.take_line(&mut records).is_ok()
        {
        }
        records
    }

    fn take_line(&mut self, records: &mut Records) -> Result<(), String> {
        let number = self.number;
        let damaged = |cause: &str| {
            format!("line {number} is damaged: {}", &cause[..cause.floor_char_boundary(200)])
        };
        if self.line.len() as u64 > LONGEST_LINE {
            return Err(format!("line {number} is over the limit of {} MiB", LONGEST_LINE >> 20));
        }
        let text = self.line.trim_ascii();
        let line = serde_json::from_slice(text).map_err(|error| match error.is_eof() {
            true => format!("it is cut off in line {number}"),
            false => damaged(&error.to_string().replace(" line 1 ", " ")),
        })?;
        self.contents.add(&line, text);
        match line {
            Line::Writer(writer) => records.writers.push(writer.record().map_err(damaged)?),
            Line::Deletion(deletion) => records.deletions.push(deletion.mark().map_err(damaged)?),
            Line::Game(game) => {
                let (game, clock) = game.record().map_err(damaged)?;
                records.clocks.extend(clock.map(|clock| (game.id.clone(), clock)));
                records.games.push(game);
            }
            Line::End(end) if end != self.contents.end() => {
                return Err("it has been changed or damaged: its last line's counts or checksum do not match".into());
            }
            Line::End(_) if self.next_line(LONGEST_HEADER).map_err(cannot_read)? => {
                return Err(format!(
                    "it goes on after its end in line {number}: import each backup by itself"
                ));
            }
            Line::End(_) => self.has_ended = true,
        }
        Ok(())
    }

    /// Reads the next line that is not blank, or just over `limit` bytes of it, if there is one.
    fn next_line(&mut self, limit: u64) -> io::Result<bool> {
        loop {
            self.line.clear();
            if self.text.by_ref().take(limit + 1).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }
}

fn cannot_read(error: io::Error) -> String {
    format!("it cannot be read to its end: {error}")
}
