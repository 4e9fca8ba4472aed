//! The flags that choose games.

use checkmate_analysis::filter::{BadFilter, Condition, Filter};

use crate::output::Failure;

/// A game must pass every flag. One that is repeated lets any of its values pass.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(crate) struct FilterArgs {
    /// Only games of a player whose name holds these words, in any order, case or accents
    #[arg(long, value_name = "TEXT", value_parser = condition("player"))]
    player: Vec<Condition>,

    /// Only games in which such a player has White
    #[arg(long, value_name = "TEXT", value_parser = condition("white"))]
    white: Vec<Condition>,

    /// Only games in which such a player has Black
    #[arg(long, value_name = "TEXT", value_parser = condition("black"))]
    black: Vec<Condition>,

    /// Match whole names only
    #[arg(long)]
    exact_names: bool,

    /// Only games with a tag that holds this text, such as Event=Linares
    #[arg(long, value_name = "NAME=TEXT", value_parser = condition("tag"))]
    tag: Vec<Condition>,

    /// Only games of a year, month or day, or a range such as 2025-09..2026-06
    #[arg(long, value_name = "RANGE", value_parser = condition("date"))]
    date: Vec<Condition>,

    /// Only games with both players' ratings in a range such as 2000.. or 1600..2000
    #[arg(long, value_name = "RANGE", value_parser = condition("elo"))]
    elo: Vec<Condition>,

    /// Only games with this result on record: 1-0, 0-1, 1/2-1/2, *, or another such as +/- or 0-0
    #[arg(long, value_name = "R", value_parser = condition("result"), allow_hyphen_values = true)]
    result: Vec<Condition>,

    /// Only games whose moves give an opening with this name or ECO code
    #[arg(long, value_name = "TEXT|B20-B99", value_parser = condition("opening"))]
    opening: Vec<Condition>,

    /// Only games that reach this position, by any order of moves
    #[arg(long, value_name = "FEN", value_parser = condition("reaches"))]
    reaches: Vec<Condition>,

    /// Only games with a position that has these pieces, White's in capitals: 'Ke1 Pd4 pe6'
    #[arg(long, value_name = "PIECES", value_parser = condition("has"))]
    has: Vec<Condition>,

    /// Only games that come down to this material, such as KRPvKR. The first army is the chosen player's
    #[arg(long, value_name = "ARMIES", value_parser = condition("material"))]
    material: Vec<Condition>,

    /// Only games with such an ending: pawn, knight, bishop, rook, queen, minor or opposite-bishops
    #[arg(long, value_name = "KIND", value_parser = condition("ending"))]
    ending: Vec<Condition>,

    /// How many positions in a row must meet --has, --material and --ending [default: 1]
    #[arg(long, value_name = "PLIES", value_parser = condition("lasting"))]
    lasting: Option<Condition>,

    /// Only games that end in checkmate
    #[arg(long)]
    mate: bool,

    /// Only mates with this name, such as smothered or back_rank
    #[arg(long, value_name = "NAME", value_parser = condition("pattern"))]
    pattern: Vec<Condition>,

    /// Only mates in which this piece attacks the king: queen, rook, bishop, knight or pawn
    #[arg(long, value_name = "TYPE", value_parser = condition("piece"))]
    piece: Vec<Condition>,

    /// Only one copy of each game. From files it is the one with the most annotations
    #[arg(long)]
    unique: bool,
}

impl FilterArgs {
    /// The filter of these flags, and of a command's `own` conditions.
    pub fn filter(&self, own: &[Condition]) -> Result<Filter, Failure> {
        // Every flag is named, so that a new one cannot be left out unnoticed.
        let Self {
            player,
            white,
            black,
            exact_names,
            tag,
            date,
            elo,
            result,
            opening,
            reaches,
            has,
            material,
            ending,
            lasting,
            mate,
            pattern,
            piece,
            unique,
        } = self;
        let lists = [
            player, white, black, tag, date, elo, result, opening, reaches, has, material, ending,
            pattern, piece,
        ];
        let flags = [("exact_names", exact_names), ("mate", mate), ("unique", unique)];
        let flags =
            flags.into_iter().filter_map(|(name, &is_on)| Condition::flag(name).filter(|_| is_on));
        let given = lists.into_iter().flatten().chain(lasting).chain(own).cloned();
        Filter::new(given.chain(flags)).map_err(|error| Failure::usage(as_flags(&error)))
    }
}

/// Reads the value of the flag that stands for the condition `name`.
pub(crate) fn condition(
    name: &'static str,
) -> impl Fn(&str) -> Result<Condition, BadFilter> + Clone {
    move |text| Condition::read(name, text)
}

/// The error, with `--has` for `has` in backticks.
fn as_flags(error: &BadFilter) -> String {
    let message = error.to_string();
    let parts = message.split('`').zip(["", "--"].into_iter().cycle());
    parts.flat_map(|(part, dashes)| [dashes, part]).collect()
}
