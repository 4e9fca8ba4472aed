//! Writes real games down with seeded slips, and counts how well they are mended.

use std::fmt::Write;
use std::time::{Duration, Instant};

use checkmate_analysis::mending::{self, Evidence};
use checkmate_domain::pgn::Reader;
use checkmate_domain::variants::Variants;
use checkmate_domain::{Game, Move};
use fastrand::Rng;

/// A game from the usual start.
pub struct Played {
    pub moves: Vec<Move>,
    pub words: Vec<String>,
    pub result: &'static str,
}

/// The games of a PGN text that are of standard chess, and have 20 to 300 plies and no warning.
pub fn games(text: &[u8]) -> Vec<Played> {
    let variants = Variants::built_in();
    let is_usual = |it: &checkmate_domain::pgn::RecordedGame<'_>| {
        let game = it.game();
        it.tag("FEN").is_none()
            && game.variant_name() == "standard"
            && (20..=300).contains(&game.ply())
            && !it.warnings(game.status()).iter().any(|warning| warning.is_slip())
    };
    let usual = Reader::new(text, &variants).flatten().filter(is_usual);
    let played = usual.map(|record| {
        let (moves, words) = record.game().moves_from(0).into_iter().unzip();
        Played { moves, words, result: record.result_text() }
    });
    played.collect()
}

/// Makes one slip at a place of a sheet, if it can be made there. An empty word is an empty cell.
pub type Slip = fn(&mut Vec<String>, usize, &mut Rng) -> Option<()>;

const FILES: &[u8; 8] = b"abcdefgh";
const RANKS: &[u8; 8] = b"12345678";

pub const SLIPS: [(&str, Slip); 22] = [
    ("wrong file", |words, at, rng| {
        change_target(&mut words[at], |file, rank| (other(file, rng), rank))
    }),
    ("wrong rank", |words, at, rng| {
        change_target(&mut words[at], |file, rank| (file, other(rank, rng)))
    }),
    ("any other square", |words, at, rng| {
        change_target(&mut words[at], |_, _| (rng.u8(..8), rng.u8(..8)))
    }),
    ("mirrored square", |words, at, rng| {
        change_target(&mut words[at], |file, rank| {
            [(7 - file, rank), (file, 7 - rank), (7 - file, 7 - rank)][rng.usize(..3)]
        })
    }),
    ("legal move to another square", |words, at, rng| {
        let mut game: Game = Game::default();
        words[..at].iter().try_for_each(|word| game.play_text(word).map(drop)).ok()?;
        let (position, meant) = (game.position(), game.position().read_move(&words[at]).ok()?);
        let mut others = position.legal_moves_from(meant.from());
        others.retain(|m| {
            m.to() != meant.to() && m.castling_side().or(meant.castling_side()).is_none()
        });
        others.sort_by_key(|m| m.to_string());
        words[at] = position.san(rng.choice(others)?).replace(['+', '#'], "");
        Some(())
    }),
    ("wrong piece letter", |words, at, rng| {
        let letter = rng.choice(["K", "Q", "R", "B", "N", ""])?;
        words[at]
            .starts_with(['K', 'Q', 'R', 'B', 'N'])
            .then(|| words[at].replace_range(..1, letter))
    }),
    ("missing disambiguation", |words, at, _| origin(&words[at]).map(|_| _ = words[at].remove(1))),
    ("wrong disambiguation", |words, at, rng| {
        let lines = if origin(&words[at])?.is_ascii_digit() { RANKS } else { FILES };
        words[at].replace_range(1..2, &char::from(*rng.choice(lines)?).to_string());
        Some(())
    }),
    ("missing capture sign", |words, at, _| {
        let cross = words[at].find('x')?;
        let is_pawn = words[at].starts_with(char::is_lowercase);
        words[at].replace_range(if is_pawn { 0 } else { cross }..=cross, "");
        Some(())
    }),
    ("false capture sign", |words, at, _| {
        let target = target(&words[at]).filter(|&it| it > 0 && !words[at].contains('x'))?;
        words[at].insert(target, 'x');
        Some(())
    }),
    ("wrong promotion", |words, at, rng| {
        let sign = words[at].find('=')?;
        words[at].replace_range(sign..sign + 2, rng.choice(["", "=Q", "=R", "=B", "=N"])?);
        Some(())
    }),
    ("wrong side's castling", |words, at, _| {
        let rest = words[at].strip_prefix("O-O")?;
        words[at] = rest.strip_prefix("-O").map_or(format!("O-O-O{rest}"), |it| format!("O-O{it}"));
        Some(())
    }),
    ("move left out", |words, at, _| (at + 1 < words.len()).then(|| words[at].clear())),
    ("move left out, renumbered", |words, at, _| {
        (at + 1 < words.len()).then(|| _ = words.remove(at))
    }),
    ("move written twice", |words, at, rng| {
        let twice = words.get(at..at + rng.usize(1..=2))?.to_vec();
        words.splice(at..at, twice);
        Some(())
    }),
    ("swapped moves", |words, at, rng| {
        let neighbour = at + rng.usize(1..=2);
        (neighbour < words.len()).then(|| words.swap(at, neighbour))
    }),
    ("unreadable move", |words, at, _| {
        words[at] = "?".to_owned();
        Some(())
    }),
    ("pawn capture as ed", |words, at, _| {
        let [from @ b'a'..=b'h', b'x', to, ..] = *words[at].as_bytes() else { return None };
        words[at] = String::from_iter([from, to].map(char::from));
        Some(())
    }),
    ("column slid down", |words, at, _| {
        words.get(at + 4)?;
        words.extend([String::new(), String::new()]);
        (at..words.len() - 2).step_by(2).rev().for_each(|from| words.swap(from, from + 2));
        Some(())
    }),
    ("column slid up", |words, at, _| {
        words.get(at + 4)?;
        words[at].clear();
        (at..words.len() - 2).step_by(2).for_each(|to| words.swap(to, to + 2));
        Some(())
    }),
    ("one foreign letter", |words, at, rng| translate(&mut words[at..=at], rng)),
    ("all in another language", |words, _, rng| translate(words, rng)),
];

/// The next line as often as any other.
fn other(line: u8, rng: &mut Rng) -> u8 {
    let next = if rng.bool() { line.saturating_sub(1) } else { (line + 1).min(7) };
    if rng.bool() { next } else { rng.u8(..8) }
}

fn target(word: &str) -> Option<usize> {
    word.as_bytes().windows(2).rposition(|it| FILES.contains(&it[0]) && RANKS.contains(&it[1]))
}

fn origin(word: &str) -> Option<u8> {
    let is_piece = word.starts_with(char::is_uppercase);
    (is_piece && target(word)? > 1).then(|| word.as_bytes()[1]).filter(|&it| it != b'x')
}

fn change_target(word: &mut String, change: impl FnOnce(u8, u8) -> (u8, u8)) -> Option<()> {
    let at = target(word)?;
    let (file, rank) = change(word.as_bytes()[at] - b'a', word.as_bytes()[at + 1] - b'1');
    word.replace_range(at..at + 2, &String::from_iter([b'a' + file, b'1' + rank].map(char::from)));
    Some(())
}

fn translate(words: &mut [String], rng: &mut Rng) -> Option<()> {
    let letters = rng.choice(["KDTLS", "RDTFC", "RDTAC", "KDTLP", "KHWGS"])?.as_bytes();
    let translated = |c: char| "KQRBN".find(c).map_or(c, |index| letters[index].into());
    words.iter_mut().for_each(|word| *word = word.chars().map(translated).collect());
    Some(())
}

fn pgn(words: &[String], result: &str) -> String {
    let mut text = String::new();
    for (ply, word) in words.iter().enumerate() {
        if ply % 2 == 0 && words[ply..].iter().any(|word| !word.is_empty()) {
            _ = write!(text, "{}. ", ply / 2 + 1);
        }
        _ = write!(text, "{word} ");
    }
    text + result
}

/// `game` with each of `slips`, each of which shows by itself: as an error, or as a warning.
pub fn miswritten(
    game: &Played,
    slips: &[Slip],
    has_checks: bool,
    rng: &mut Rng,
) -> Option<String> {
    let variants = Variants::built_in();
    let mut words = game.words.clone();
    if !has_checks {
        words.iter_mut().for_each(|word| word.retain(|c| !"+#".contains(c)));
    }
    let shows = |words: &[String]| {
        let text = pgn(words, game.result);
        let read = Reader::new(text.as_bytes(), &variants).next();
        let warnings = read.and_then(Result::ok).map(|it| it.warnings(it.game().status()));
        warnings.is_none_or(|all| all.iter().any(|warning| warning.is_slip()))
    };
    let mut seeded: Vec<(usize, &Slip, u64)> = Vec::new();
    for slip in slips {
        let is_free = |at: usize| seeded.iter().all(|&(other, ..)| at.abs_diff(other) > 2);
        let mut tries = (0..200).map(|_| (rng.usize(..words.len()), slip, rng.u64(..)));
        let found = tries.find(|&(at, slip, seed)| {
            let mut alone = words.clone();
            is_free(at)
                && slip(&mut alone, at, &mut Rng::with_seed(seed)).is_some()
                && shows(&alone)
        });
        seeded.push(found?);
    }
    // The later first, so that the places of the others hold.
    seeded.sort_by_key(|&(at, ..)| usize::MAX - at);
    for (at, slip, seed) in seeded {
        slip(&mut words, at, &mut Rng::with_seed(seed))?;
    }
    Some(pgn(&words, game.result))
}

/// How the mending of some sheets went.
#[derive(Debug, Default)]
pub struct Score {
    pub sheets: usize,
    /// The true game is among the repairs, or is the first.
    pub among: usize,
    pub first: usize,
    /// The first repair was said to be clear, and of those, it was not the true game.
    pub clear: usize,
    pub clear_but_wrong: usize,
    pub times: Vec<Duration>,
    pub most_work: u64,
}

impl Score {
    /// Mends `text`, which was written for `game`. Gives the place of the true game, and the repairs.
    pub fn add(&mut self, game: &Played, text: &str) -> (Option<usize>, mending::Repairs) {
        let (variants, started) = (Variants::built_in(), Instant::now());
        let sheet =
            Reader::new(text.as_bytes(), &variants).next_scoresheet().expect("it is a game");
        let found = mending::mend(&sheet, &Evidence::default(), mending::MOST_WORK);
        self.times.push(started.elapsed());
        let place = found.repairs.iter().position(|repair| {
            repair.line.iter().filter_map(|it| it.played).eq(game.moves.iter().copied())
        });
        self.sheets += 1;
        self.among += usize::from(place.is_some());
        self.first += usize::from(place == Some(0));
        self.clear += usize::from(found.is_clear);
        self.clear_but_wrong += usize::from(found.is_clear && place != Some(0));
        self.most_work = self.most_work.max(found.work);
        (place, found)
    }
}
