//! FIDE's tournament report file, TRF-16 (Handbook C.04, annex 2), whose fields have fixed columns.

use std::fmt::{self, Formatter};

use checkmate_analysis::crosstable::{Crosstable, Entrant};
use checkmate_analysis::date::Date;
use checkmate_analysis::standings::{Encounter, Points, Standing};

use crate::problem::Problem;

/// A player's number has four columns.
const MOST_PLAYERS: usize = 9_999;
/// So have the points, which end at 99.5.
const MOST_HALF_POINTS: u32 = 199;
/// Every line has a field for every round.
const MOST_ROUNDS: u32 = 200;

/// The report of `table`, unless it is too large for the format.
pub fn trf(table: &Crosstable) -> Result<String, Problem> {
    let most_points = Points::from_halves(MOST_HALF_POINTS);
    let limit = if table.players.len() > MOST_PLAYERS {
        format!("{MOST_PLAYERS} players")
    } else if table.rounds() > MOST_ROUNDS {
        format!("{MOST_ROUNDS} rounds")
    } else if table.standings.iter().any(|line| line.points > most_points) {
        format!("{most_points} points for a player")
    } else {
        return Ok(fmt::from_fn(|f| write(f, table)).to_string());
    };
    Err(Problem::too_large(format!("A TRF holds at most {limit}, and this event has more.")))
}

fn write(f: &mut Formatter<'_>, table: &Crosstable) -> fmt::Result {
    let day = |Date(year, month, day)| (day > 0).then(|| format!("{year:04}/{month:02}/{day:02}"));
    let (first, last) = table.event.dates.unzip();
    let rated = table.players.iter().filter(|player| player.rating.is_some()).count();
    let header = [
        ("012", table.event.name.clone()),
        ("022", table.event.site.clone()),
        ("042", first.and_then(day)),
        ("052", last.and_then(day)),
        ("062", Some(table.players.len().to_string())),
        ("072", Some(rated.to_string())),
        ("092", table.is_round_robin().then(|| "Individual: Round-Robin".to_owned())),
    ];
    for (code, value) in header {
        value.iter().try_for_each(|value| writeln!(f, "{code} {}", on_one_line(value)))?;
    }
    let (mut lines, rounds) = (Vec::from_iter(&table.standings), table.rounds());
    lines.sort_by_key(|line| line.player);
    lines.into_iter().try_for_each(|it| write_player(f, &table.players[it.player], it, rounds))
}

fn write_player(
    f: &mut Formatter<'_>,
    player: &Entrant,
    line: &Standing,
    rounds: u32,
) -> fmt::Result {
    let (number, name) = (line.player + 1, on_one_line(&player.name));
    let rating = player.rating.map(|it| it.to_string()).unwrap_or_default();
    let federation = player.federation.as_deref().unwrap_or_default();
    let id = player.fide_id.map(|it| it.to_string()).unwrap_or_default();
    // The gaps are for the sex, the title and the day of birth.
    write!(
        f,
        "001 {number:>4} {:4} {name:<33.33} {rating:>4} {federation:3} {id:>11} {:10} ",
        "", ""
    )?;
    write!(f, "{:>4.1} {:>4}", line.points, line.rank)?;
    let mut games = line.encounters.iter().peekable();
    for round in 1..=rounds {
        match games.next_if(|game| game.round == round) {
            Some(&game) => write!(
                f,
                "  {:>4} {} {}",
                game.opponent + 1,
                game.color.choose('w', 'b'),
                sign(game)
            )?,
            None => f.write_str("  0000 - Z")?,
        }
    }
    writeln!(f)
}

fn sign(game: Encounter) -> char {
    let signs = if game.is_forfeit() { ['-', ' ', '+'] } else { ['0', '=', '1'] };
    game.score.half_points(game.color).map_or(' ', |halves| signs[usize::from(halves)])
}

fn on_one_line(text: &str) -> String {
    text.replace(|it: char| it.is_control() || it.is_whitespace(), " ")
}
