//! What a name means, be it a JSON key, a column's heading, a PGN tag or an EPD's opcode.

use checkmate_documents::position::written_moves;
use checkmate_domain::hosted::DrawRules;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::variants::{Chess960, Standard, Variants, goes_by};
use checkmate_domain::{Color, Variant};

use super::remark::leading;
use super::solutions::{named_count, split_count};
use super::twins::split_twins;
use super::{Board, FenField, Question, is_variant, named_side};
use crate::lines::{is_blank, number, quoted};

/// A part of a question. They are set in this order, so that each can rely on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Id,
    /// The id of one of Lichess's puzzles.
    PuzzleId,
    /// The id, unless there is another.
    Name,
    Pieces,
    /// The pieces as composers list them.
    Algebraic,
    Fen,
    /// The FEN, unless there is another.
    Epd,
    Variant,
    /// The variant, under a name that a reader of PGN does not know.
    VariantName,
    /// The variant, as Chess.com has it, or else rules that change no position.
    Rules,
    /// Whether the variant is Chess960.
    Chess960,
    Turn,
    /// The turn, where `true` is Black.
    BlackToMove,
    Castling,
    EnPassant,
    HalfmoveClock,
    MoveNumber,
    Moves,
    /// A list of moves, of which only the first is played.
    FirstMove,
    /// The mark of our own answers, whose FEN comes after their moves, and whose `mate_in` was found.
    LegalMoves,
    Stipulation,
    /// The length of the stipulation, which is a direct mate unless another is stated.
    MateIn,
    /// The first moves that are intended.
    Keys,
    /// How many solutions are intended.
    Solutions,
    /// A colour, which is the turn if nothing else gives one.
    Side,
    /// A kind of puzzle, which may be a stipulation.
    Goal,
    /// A number that may be the length of a direct mate.
    Mate,
    /// Text under any other name.
    Remark,
    MaxMoves,
    Seconds,
    /// The knight's letter in the answer.
    Knight,
    Any,
    Tree,
    /// Popeye's options, among which Olive lists conditions too.
    Options,
    /// Options outside a composer's record, which may as well be a quiz's or a page's.
    OtherOptions,
    Duplex,
    Condition,
    Twin,
}

impl Field {
    /// The field that `name` stands for. Letter case, spaces and punctuation do not count.
    pub fn named(name: &str) -> Option<Self> {
        // A heading may explain its values, as `Side to move (w/b)` does. `FEN (after)` is another FEN.
        Self::spelt(name).or_else(|| {
            use Field::{MateIn, Side, Stipulation, Turn, Variant};
            let field = Self::spelt(name.split_once(['(', '['])?.0)?;
            matches!(field, Turn | Side | Stipulation | MateIn | Variant).then_some(field)
        })
    }

    fn spelt(name: &str) -> Option<Self> {
        let (mut letters, mut length) = ([0; 20], 0);
        for byte in name.bytes().filter(u8::is_ascii_alphanumeric) {
            *letters.get_mut(length)? = byte.to_ascii_lowercase();
            length += 1;
        }
        Some(match &letters[..length] {
            b"id" | b"problemid" => Self::Id,
            b"puzzleid" => Self::PuzzleId,
            b"name" | b"title" => Self::Name,
            b"pieces" => Self::Pieces,
            b"algebraic" => Self::Algebraic,
            b"fen" => Self::Fen,
            b"epd" | b"forsyth" => Self::Epd,
            b"variant" => Self::Variant,
            b"variantname" | b"variantkey" | b"ucivariant" => Self::VariantName,
            b"rules" | b"ruleset" | b"rulevariants" => Self::Rules,
            b"blacktomove" | b"blacktoplay" => Self::BlackToMove,
            b"color" | b"colour" | b"player" | b"active" | b"activeplayer" | b"activeside"
            | b"currentplayer" | b"currentturn" | b"nextplayer" | b"nexttomove" | b"next"
            | b"first" | b"mover" | b"onmove" | b"whosemove" | b"whoseturn" | b"amzug"
            | b"trait" => Self::Side,
            b"type" | b"problemtype" | b"puzzletype" | b"goal" | b"task" => Self::Goal,
            b"mate" => Self::Mate,
            b"bm" | b"keymove" => Self::Keys,
            b"solutions" | b"intendedsolutions" | b"numberofsolutions" | b"numsolutions"
            | b"solutioncount" => Self::Solutions,
            b"knight" => Self::Knight,
            b"chess960" | b"ucichess960" => Self::Chess960,
            b"turn" | b"turncolor" | b"turncolour" | b"side" | b"stm" | b"sidetomove"
            | b"sidetoplay" | b"tomove" | b"toplay" | b"activecolor" | b"activecolour"
            | b"colortomove" | b"colourtomove" | b"playertomove" | b"whitetomove"
            | b"whitetoplay" => Self::Turn,
            b"castling" | b"castlingrights" => Self::Castling,
            b"enpassant" | b"enpassantsquare" | b"epsquare" | b"ep" => Self::EnPassant,
            b"halfmoveclock" => Self::HalfmoveClock,
            b"fullmovenumber" => Self::MoveNumber,
            b"moves" => Self::Moves,
            b"legalmoves" | b"keyscomplete" => Self::LegalMoves,
            b"stipulation" | b"stip" | b"forderung" | b"enonce" => Self::Stipulation,
            b"matein" | b"dm" => Self::MateIn,
            b"maxmoves" => Self::MaxMoves,
            b"seconds" => Self::Seconds,
            b"any" => Self::Any,
            b"tree" => Self::Tree,
            b"options" | b"option" => Self::Options,
            b"duplex" => Self::Duplex,
            b"condition" | b"conditions" | b"fairy" | b"fairyconditions" => Self::Condition,
            b"twin" | b"twins" | b"twinning" | b"zwilling" | b"zwillinge" | b"jumeau"
            | b"jumeaux" => Self::Twin,
            _ => return None,
        })
    }

    pub fn is_board(self) -> bool {
        matches!(self, Self::Pieces | Self::Algebraic | Self::Fen | Self::Epd)
    }

    /// Whether its names are used for other things too, so that only a value can tell.
    pub fn is_loose(self) -> bool {
        matches!(
            self,
            Self::Rules
                | Self::Side
                | Self::Goal
                | Self::Mate
                | Self::Solutions
                | Self::Knight
                | Self::Remark
        )
    }

    /// Whether `text` is of the kind that a loose field takes.
    pub fn takes(self, text: &str) -> bool {
        match self {
            Self::Rules => is_variant(text),
            Self::Side => named_side(text).is_some(),
            Self::Goal => leading(text).is_some(),
            Self::Mate => number(text).is_some() || leading(text).is_some(),
            // The name may also head the solutions themselves.
            Self::Solutions => {
                named_count(text.trim()).is_some()
                    || text.bytes().all(|it| b"0123456789.+- ".contains(&it))
            }
            Self::Knight => {
                matches!(text.trim().as_bytes(), [letter] if letter.is_ascii_alphabetic())
            }
            _ => !self.is_loose(),
        }
    }

    /// Puts the fields of one record in order, and settles those whose meaning depends on another.
    pub fn arrange<T: Copy>(fields: &mut Vec<(Self, T)>) {
        let present = fields.iter().fold(0u64, |all, &(field, _)| all | 1 << field as u32);
        if !fields.is_sorted_by_key(|it| it.0) {
            let in_order = (0..u64::BITS).filter(|place| present & 1 << place != 0);
            let all = std::mem::take(fields);
            in_order.for_each(|place| fields.extend(all.iter().filter(|it| it.0 as u32 == place)));
        }
        let has = |field: Self| present & 1 << field as u32 != 0;
        fields.retain_mut(|(field, _)| match field {
            Self::Fen => !has(Self::Algebraic),
            Self::Epd => !has(Self::Algebraic) && !has(Self::Pieces) && !has(Self::Fen),
            // A puzzle of Lichess starts after its first move, and the rest is its solution.
            Self::Moves if has(Self::PuzzleId) => {
                *field = Self::FirstMove;
                true
            }
            Self::Moves => !has(Self::LegalMoves),
            // Its other columns are known to be labels, and it has millions of rows.
            Self::Remark => !has(Self::PuzzleId),
            Self::MateIn => !has(Self::LegalMoves) || !has(Self::Stipulation),
            Self::Options if !has(Self::Algebraic) && !has(Self::Stipulation) => {
                *field = Self::OtherOptions;
                true
            }
            _ => true,
        });
    }
}

impl Question {
    /// Honours one part of the question, or says why it cannot. A board is its format's to read.
    pub(crate) fn set(&mut self, field: Field, text: &str) -> Result<(), String> {
        let text = text.trim();
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_off = || is_blank(text) || is_among(&["no", "false", "0", "orthodox"]);
        let owned = || Some(text.to_owned());
        let right = || if is_off() { "-" } else { text }.to_owned();
        match field {
            _ if text.is_empty() => {}
            Field::Id | Field::PuzzleId => self.notes.id = owned(),
            Field::Name => self.notes.id = self.notes.id.take().or_else(owned),
            Field::Variant | Field::VariantName | Field::Stipulation if is_blank(text) => {}
            Field::Variant | Field::VariantName => self.set_variant(text)?,
            Field::Rules if is_off() || DrawRules::from_name(text).is_some() => {}
            // A variant has the standard rules too, but for its own.
            Field::Rules if self.variant.is_some() && goes_by::<Standard>(text) => {}
            Field::Rules if is_variant(text) => self.set_variant(text)?,
            Field::Rules => self.warn_unread(text, "a variant", "variant"),
            Field::Side | Field::Goal | Field::Mate if !field.takes(text) => {
                self.set_remark(text)?
            }
            Field::Side => named_side(text).into_iter().for_each(|side| self.suggest_turn(side)),
            Field::Goal | Field::Mate => match (number(text), leading(text)) {
                (Some(length), _) if length >= 1.0 => {
                    self.suggest_stipulation(format!("#{}", text.trim_end_matches(".0")))
                }
                // Engines and sites differ on whose mate a negative number is.
                (Some(length), _) if length < 0.0 => {
                    self.warn_unread(text, "the length of a mate", "mate_in")
                }
                (_, stated) => {
                    self.set_remark(text)?;
                    stated.into_iter().for_each(|stated| self.suggest_stipulation(stated))
                }
            },
            Field::Remark => self.set_remark(text)?,
            Field::Keys
            | Field::Options
            | Field::OtherOptions
            | Field::Chess960
            | Field::Duplex
            | Field::Condition
            | Field::Twin
                if is_off() => {}
            // A PGN or a table may say `Standard` beside this flag, as python-chess does.
            Field::Chess960 if self.variant.as_deref().is_none_or(goes_by::<Standard>) => {
                self.variant = Some(Chess960::NAME.to_owned())
            }
            Field::Chess960 if self.variant.as_deref().is_some_and(|it| it.contains("960")) => {}
            Field::Chess960 => self.variant.iter_mut().for_each(|name| name.push_str("960")),
            // Beside a FEN's own turn, a number counts the moves.
            Field::Turn if self.fen_fields() > 1 && text.parse::<u32>().is_ok() => {}
            Field::Turn => self.set_turn(text)?,
            Field::BlackToMove if is_among(&["true", "yes", "1"]) => self.set_turn("black")?,
            Field::BlackToMove if is_among(&["false", "no", "0"]) => self.set_turn("white")?,
            Field::BlackToMove => self.set_turn(text)?,
            // Beside a FEN's own fields, a yes or no labels the solution.
            Field::Castling | Field::EnPassant
                if self.fen_fields() > 2 && is_among(&["true", "false", "yes", "no", "0", "1"]) => {
            }
            Field::Castling => self.beside.push((FenField::Castling, right())),
            Field::EnPassant => self.beside.push((FenField::EnPassant, right())),
            Field::HalfmoveClock => self.beside.push((FenField::HalfmoveClock, text.to_owned())),
            Field::MoveNumber => self.beside.push((FenField::MoveNumber, text.to_owned())),
            Field::Moves => self.moves.extend(written_moves(text).map(str::to_owned)),
            Field::FirstMove => self.moves.extend(written_moves(text).next().map(str::to_owned)),
            Field::Stipulation => {
                let (stipulation, twins) = split_twins(text);
                self.task_mut().stipulations.push(stipulation.to_owned());
                self.add_written_twins(twins)?
            }
            Field::Keys => self.set_keys(text),
            Field::Solutions => match named_count(text) {
                Some(count) => self.task_mut().solutions = Some(count),
                None if field.takes(text) => self.warn_unread(
                    text,
                    "the number of solutions, such as 2 or 2.1.1.1",
                    "solutions",
                ),
                None => self.set_remark(text)?,
            },
            Field::Knight if is_among(&["S", "N"]) => self.task_mut().knight = owned(),
            Field::Knight if field.takes(text) => {
                return Err("The knight's letter is N or S.".into());
            }
            Field::Knight => {}
            Field::MateIn => self.task_mut().lengths.push(text.to_owned()),
            Field::MaxMoves => self.task_mut().max_moves = owned(),
            Field::Seconds => self.task_mut().seconds = owned(),
            Field::Any => self.task_mut().any = owned(),
            Field::Tree => self.task_mut().tree = owned(),
            Field::Options => self.set_options(text)?,
            Field::OtherOptions => self.set_other_options(text)?,
            Field::Duplex => self.set_options("Duplex")?,
            Field::Condition => {
                let name = quoted(text);
                return Err(format!("It has the fairy condition {name}, which is not played."));
            }
            Field::Twin => self.add_written_twins(text)?,
            Field::Pieces | Field::Algebraic | Field::Fen | Field::Epd | Field::LegalMoves => {}
        }
        Ok(())
    }

    /// A `bm` names the keys, or the stipulation, or both.
    pub(crate) fn set_keys(&mut self, operands: &str) {
        let is_move = |word: &str| {
            (word.starts_with("0-0") || word.contains(char::is_alphabetic))
                && !word.starts_with('#')
                && !word.starts_with("e.p")
        };
        let (operands, count) = split_count(operands);
        self.task_mut().solutions = self.task_mut().solutions.or(count);
        let (task, mut words) = (self.task_mut(), operands.split_whitespace().peekable());
        while let Some(word) = words.next() {
            match word {
                // Alone after a move, the sign says that the move mates.
                "#" if operands != "#" => {
                    let length = words.next_if(|next| !is_move(next));
                    task.stipulations.extend(length.map(|length| format!("#{length}")));
                }
                _ if word.starts_with('#') || Stipulation::is_written(word) => {
                    task.stipulations.push(word.to_owned())
                }
                _ if is_move(word) => task.keys.push(word.to_owned()),
                _ => {}
            }
        }
    }

    fn set_variant(&mut self, name: &str) -> Result<(), String> {
        let letters = |name: &str| name.to_ascii_lowercase().replace([' ', '_', '-'], "");
        let is_same = |known: &str| {
            let variants = Variants::built_in();
            let found = |name| variants.find(name).ok().map(|it| it.name());
            letters(known) == letters(name)
                || found(known).is_some_and(|it| Some(it) == found(name))
        };
        match self.variant.replace(name.to_owned()) {
            Some(known) if !is_same(&known) => Err(format!(
                "It names both {} and {} as its variant.",
                quoted(&known),
                quoted(name)
            )),
            _ => Ok(()),
        }
    }

    fn set_turn(&mut self, text: &str) -> Result<(), String> {
        let turn = read_color(text)
            .ok_or_else(|| format!("{} is no side to move: give white or black.", quoted(text)))?;
        let in_fen = self.written_fen().nth(1).and_then(read_color);
        match (in_fen, self.turn.replace(turn)) {
            (Some(other), _) if other != turn => {
                Err(format!("The turn contradicts the FEN, in which {other} is to move."))
            }
            (_, Some(other)) if other != turn => Err("It gives the turn to both sides.".into()),
            _ => Ok(()),
        }
    }

    /// The fields of the board's FEN. A list of pieces has none.
    pub(crate) fn written_fen(&self) -> impl Iterator<Item = &str> {
        let text = if let Some(Board::Fen(text)) = &self.board { text } else { "" };
        text.split(|c: char| c.is_whitespace() || c == '_').filter(|field| !field.is_empty())
    }

    pub(crate) fn fen_fields(&self) -> usize {
        self.written_fen().count()
    }
}

/// `white`, `w` or `White to move`; or `true`, as python-chess has it.
pub(crate) fn read_color(text: &str) -> Option<Color> {
    let text = text.to_ascii_lowercase();
    match text.trim_end_matches('.').trim_end_matches(" to move").trim_end_matches(" to play") {
        "w" | "true" => Some(Color::White),
        "b" | "false" => Some(Color::Black),
        name => Color::from_name(name),
    }
}
