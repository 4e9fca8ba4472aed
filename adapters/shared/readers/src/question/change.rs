//! What makes one twin of another: Popeye's commands in its three languages, or the signs of printed problems.

use checkmate_domain::{Bitboard, Piece, PlacedPiece, Role, Setup, Square};

use crate::algebraic::{Letters, is_short_for, pieces};
use crate::lines::quoted;

/// One change to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// The twin is made from the one before it, and not from the diagram.
    Continued,
    Move(Square, Square),
    Exchange(Square, Square),
    Remove(Square),
    Add(PlacedPiece),
    Substitute(Role, Role),
    /// So many quarter turns to the left.
    Rotate(u8),
    /// The reflection that takes the first of these corners to the second.
    Mirror(Square, Square),
    Shift(Square, Square),
    /// Each piece changes its colour.
    Recolour,
    Stipulation(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Continued,
    Move,
    Exchange,
    Remove,
    Add,
    Substitute,
    Rotate,
    Mirror,
    Shift,
    Recolour,
    Stipulation,
    Condition,
}

const VERBS: [(Verb, [&str; 3]); 12] = [
    (Verb::Continued, ["continued", "enplus", "ferner"]),
    (Verb::Move, ["move", "deplacement", "versetze"]),
    (Verb::Exchange, ["exchange", "echange", "tausche"]),
    (Verb::Remove, ["remove", "ote", "entferne"]),
    (Verb::Add, ["add", "ajoute", "hinzufuegen"]),
    (Verb::Substitute, ["substitute", "remplace", "ersetze"]),
    (Verb::Rotate, ["rotate", "rotation", "Drehung"]),
    (Verb::Mirror, ["mirror", "miroir", "Spiegelung"]),
    (Verb::Shift, ["shift", "translation", "Verschiebung"]),
    (Verb::Recolour, ["PolishType", "CouleurEchange", "Farbwechsel"]),
    (Verb::Stipulation, ["stipulation", "enonce", "Forderung"]),
    (Verb::Condition, ["condition", "condition", "Bedingung"]),
];

const HOW: &str = "A twin is written as in \"move a1 a2\", and may also add, remove, exchange, substitute, \
                   rotate, mirror, shift or give another stipulation.";

/// The changes of one twin, in the `language` that Popeye's reader has found.
pub(super) fn read(text: &str, language: usize) -> Result<Vec<Change>, String> {
    let verb =
        |word: &str| VERBS.iter().find(|it| is_short_for(word, it.1[language], 3)).map(|it| it.0);
    let (mut words, mut changes) =
        (text.split([' ', ',', ';', '\t']).filter(|it| !it.is_empty()).peekable(), Vec::new());
    while let Some(word) = words.next() {
        let is_operand = |it: &&str| {
            verb(it).is_none()
                && (verb(word).is_some() || !it.starts_with(['+', '&']) && is_split(word, it))
        };
        let operands = Vec::from_iter(std::iter::from_fn(|| words.next_if(is_operand))).join(" ");
        let read = match verb(word) {
            Some(verb) => command(verb, &operands, language)?,
            None => {
                sign(&format!("{word}{}", operands.replace(' ', "")), language).map(|it| vec![it])
            }
        };
        let unread = || {
            format!("The twin's {} is not read. {HOW}", quoted(format!("{word} {operands}").trim()))
        };
        changes.extend(read.ok_or_else(unread)?);
    }
    if changes.iter().all(|it| *it == Change::Continued) {
        return Err(format!("A twin changes nothing. {HOW}"));
    }
    Ok(changes)
}

/// Whether `next` goes on with the sign that `word` begins, as in `Ra1 -> a2`.
fn is_split(word: &str, next: &str) -> bool {
    squares(word).len() < 2
        && !word.contains(['#', '='])
        && (next.contains(['>', '→', '↔']) && squares(next).len() < 2
            || Square::from_name(next).is_some())
}

/// Each square that `text` names, whatever stands between them.
fn squares(text: &str) -> Vec<Square> {
    (0..text.len()).filter_map(|at| Square::from_name(text.get(at..at + 2)?)).collect()
}

fn command(verb: Verb, operands: &str, language: usize) -> Result<Option<Vec<Change>>, String> {
    let change = match (verb, &squares(operands)[..]) {
        (Verb::Continued, _) if operands.is_empty() => Change::Continued,
        (Verb::Recolour, _) if operands.is_empty() => Change::Recolour,
        (Verb::Move, &[from, to]) => Change::Move(from, to),
        (Verb::Exchange, &[one, other]) => Change::Exchange(one, other),
        (Verb::Shift, &[from, to]) => Change::Shift(from, to),
        (Verb::Mirror, &[one, other])
            if one != other && CORNERS.contains(one) && CORNERS.contains(other) =>
        {
            Change::Mirror(one, other)
        }
        (Verb::Remove, all @ [_, ..]) => {
            return Ok(Some(all.iter().copied().map(Change::Remove).collect()));
        }
        (Verb::Add, [_, ..]) => {
            let mut added = Setup::default();
            pieces(operands, language, &mut added)?;
            return Ok(Some(added.placement().pieces_on(Bitboard::ALL).map(Change::Add).collect()));
        }
        (Verb::Substitute, []) => {
            let role = |name| Letters::ALL[language].role(name, operands);
            let Some((old, new)) = operands.split_once(' ') else { return Ok(None) };
            Change::Substitute(role(old)?, role(new)?)
        }
        (Verb::Rotate, []) => match operands.trim_end_matches('°') {
            "90" => Change::Rotate(1),
            "180" => Change::Rotate(2),
            "270" => Change::Rotate(3),
            _ => return Ok(None),
        },
        (Verb::Stipulation, _) if !operands.is_empty() => Change::Stipulation(operands.to_owned()),
        (Verb::Condition, _) => {
            return Err(format!(
                "A twin has the fairy condition {}, which is not played.",
                quoted(operands)
            ));
        }
        _ => return Ok(None),
    };
    Ok(Some(vec![change]))
}

/// `wRa1->a2`, `a1<->h1`, `a1=>a2` for a shift, `-bPe5`, `+wSg5`, `h#3`, or `&` for a continued twin.
fn sign(word: &str, language: usize) -> Option<Change> {
    Some(match squares(word)[..] {
        [] if ["+", "&"].contains(&word) => Change::Continued,
        [] if word.contains(['#', '=', '‡']) => Change::Stipulation(word.to_owned()),
        [one, other] if word.contains(['<', '↔']) => Change::Exchange(one, other),
        [from, to] if word.contains(['=', '⇒']) => Change::Shift(from, to),
        [from, to] if word.contains(['-', '→']) => Change::Move(from, to),
        [square] if word.starts_with(['-', '−']) => Change::Remove(square),
        [square] => {
            let (color, rest) = word.strip_prefix('+')?.split_at_checked(1)?;
            let color = crate::algebraic::color(color, language)??;
            let letter = rest.get(..rest.len().checked_sub(2)?)?;
            Change::Add(Letters::ALL[language].role(letter, word).ok()?.of(color).on(square))
        }
        _ => return None,
    })
}

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

/// The piece on each square.
pub(super) type Diagram = [Option<Piece>; 64];

impl Change {
    /// Makes it on the board, if it is one of the board.
    pub fn apply(&self, board: &mut Diagram) -> Result<(), String> {
        let mut take = |square: Square| {
            board[square.index()].take().ok_or_else(|| format!("There is no piece on {square}."))
        };
        match *self {
            Self::Continued | Self::Stipulation(_) => {}
            Self::Move(from, to) => board[to.index()] = Some(take(from)?),
            Self::Remove(square) => _ = take(square)?,
            Self::Exchange(one, other) => board.swap(one.index(), other.index()),
            Self::Add(it) => board[it.square.index()] = Some(it.role.of(it.color)),
            Self::Substitute(old, new) => {
                board.iter_mut().flatten().filter(|it| it.role == old).for_each(|it| it.role = new)
            }
            Self::Recolour => board.iter_mut().flatten().for_each(|it| it.color = !it.color),
            Self::Rotate(turns) => {
                (0..turns).try_for_each(|_| relocate(board, |file, rank| (7 - rank, file)))?
            }
            Self::Mirror(one, other) => relocate(board, |file, rank| {
                match (one.rank() == other.rank(), one.file() == other.file()) {
                    (true, _) => (7 - file, rank),
                    (_, true) => (file, 7 - rank),
                    _ if one.file() == one.rank() => (7 - rank, 7 - file),
                    _ => (rank, file),
                }
            })?,
            Self::Shift(from, to) => relocate(board, |file, rank| {
                (
                    (file + to.file()).wrapping_sub(from.file()),
                    (rank + to.rank()).wrapping_sub(from.rank()),
                )
            })?,
        }
        Ok(())
    }
}

fn relocate(board: &mut Diagram, place: impl Fn(u8, u8) -> (u8, u8)) -> Result<(), String> {
    let before = std::mem::replace(board, [None; 64]);
    for from in Square::ALL.into_iter().filter(|it| before[it.index()].is_some()) {
        let (file, rank) = place(from.file(), from.rank());
        let to = Square::new(file, rank)
            .ok_or_else(|| format!("The piece on {from} would leave the board."))?;
        board[to.index()] = before[from.index()];
    }
    Ok(())
}
