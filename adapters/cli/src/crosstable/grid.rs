//! A crosstable laid out in cells, for text, CSV and HTML alike.

use std::collections::BTreeMap;

use checkmate_analysis::crosstable::Crosstable;
use checkmate_analysis::standings::{Encounter, Points, Standing, Tiebreak};

/// A wider or larger table has only the standings.
const MOST_COLUMNS: usize = 200;
const MOST_CELLS: usize = 1_000_000;
/// A larger field in which few have met, as at a Swiss, gets a column for each round instead.
const MOST_OF_A_SMALL_FIELD: usize = 20;
/// More games against one opponent are summed.
const MOST_IN_A_CELL: usize = 8;

/// How a game is written.
pub(super) struct Signs {
    /// A loss, a draw and a win.
    pub played: [&'static str; 3],
    /// A loss and a win by forfeit.
    pub forfeited: [&'static str; 2],
}

impl Signs {
    /// As in print.
    pub const USUAL: Self = Self { played: ["0", "½", "1"], forfeited: ["-", "+"] };

    fn of(&self, game: Encounter) -> &'static str {
        match game.score.half_points(game.color).map(usize::from) {
            None => "*",
            Some(halves) if game.is_forfeit() => self.forfeited[halves / 2],
            Some(halves) => self.played[halves],
        }
    }
}

/// The results of a table, in a column for each opponent or for each round.
pub(super) struct Grid<'a> {
    table: &'a Crosstable,
    line_numbers: Vec<usize>,
    is_by_rounds: bool,
    pub columns: usize,
}

impl<'a> Grid<'a> {
    pub fn new(table: &'a Crosstable) -> Self {
        let is_by_rounds = Self::is_by_rounds(table);
        let columns = if is_by_rounds { table.rounds() as usize } else { table.players.len() };
        let fits = columns <= MOST_COLUMNS && columns * table.players.len() <= MOST_CELLS;
        let columns = if fits { columns } else { 0 };
        Self { table, line_numbers: table.line_numbers(), is_by_rounds, columns }
    }

    pub fn is_by_rounds(table: &Crosstable) -> bool {
        let players = table.players.len();
        players > MOST_OF_A_SMALL_FIELD && 2 * (table.rounds() as usize) < players
    }

    /// The cells of `line`. One against the player's own self is `x`.
    pub fn results(&self, line: &Standing, signs: &Signs) -> Vec<String> {
        let mut games = BTreeMap::<usize, Vec<Encounter>>::new();
        for &game in &line.encounters {
            let column = if self.is_by_rounds {
                game.round as usize
            } else {
                self.line_numbers[game.opponent]
            };
            games.entry(column).or_default().push(game);
        }
        let cell = |column| match games.get(&column).map_or(&[][..], Vec::as_slice) {
            [game] if self.is_by_rounds => {
                let (opponent, color) =
                    (self.line_numbers[game.opponent], game.color.choose('w', 'b'));
                format!("{opponent}{color}{}", signs.of(*game))
            }
            [] if !self.is_by_rounds && column == self.line_numbers[line.player] => "x".to_owned(),
            many if many.len() > MOST_IN_A_CELL => summed(many),
            few => Vec::from_iter(few.iter().map(|&game| signs.of(game))).join(" "),
        };
        (1..=self.columns).map(cell).collect()
    }

    /// The whole table for people, without the columns that nobody has a value in.
    pub fn for_people(&self) -> Vec<Column> {
        let Crosstable { standings, players, tiebreaks, .. } = self.table;
        let column = |kind, heading: &str, cell: &dyn Fn(&Standing) -> String| Column {
            kind,
            heading: heading.to_owned(),
            cells: standings.iter().map(cell).collect(),
        };
        let mut columns = vec![
            column(Kind::Number, "No", &|it| self.line_numbers[it.player].to_string()),
            column(Kind::Name, "Name", &|it| players[it.player].name.clone()),
            column(Kind::Number, "Rating", &|it| or_blank(players[it.player].rating)),
            column(Kind::Number, "Fed", &|it| or_blank(players[it.player].federation.as_ref())),
        ];
        columns.retain(Column::has_a_value);
        let prefix = if self.is_by_rounds { "R" } else { "" };
        let mut results = Vec::from_iter((1..=self.columns).map(|number| Column {
            kind: Kind::Result,
            heading: format!("{prefix}{number}"),
            cells: Vec::new(),
        }));
        for cells in standings.iter().map(|line| self.results(line, &Signs::USUAL)) {
            results.iter_mut().zip(cells).for_each(|(column, cell)| column.cells.push(cell));
        }
        columns.extend(results);
        columns.push(column(Kind::Points, "Points", &|it| format!("{:.1}", it.points)));
        for &tiebreak in tiebreaks.in_order() {
            columns.push(column(Kind::Number, tiebreak.abbreviation(), &|it| value(it, tiebreak)));
        }
        if standings.iter().any(|it| it.rank != self.line_numbers[it.player]) {
            columns.push(column(Kind::Number, "Place", &|it| self.place(it)));
        }
        columns
    }

    /// The sentences under the table, which explain the signs that it has.
    pub fn legend(&self) -> Vec<String> {
        let games = || self.table.standings.iter().flat_map(|line| &line.encounters);
        let has_cells = self.columns > 0;
        let names = self.table.tiebreaks.in_order().iter();
        let names =
            Vec::from_iter(names.map(|it| format!("{} ({})", it.title(), it.abbreviation())));
        let sentences = [
            (!names.is_empty(), &*format!("Tie-breaks: {}.", names.join(", "))),
            (
                has_cells && self.is_by_rounds,
                "Each round has the opponent's number, the colour and the result.",
            ),
            (
                has_cells && games().any(|it| it.is_forfeit()),
                "A forfeit is + for the winner and - for the loser.",
            ),
            (has_cells && games().any(|it| it.points().is_none()), "A game with no result is *."),
            (!has_cells, "The single results are left out, since they would take too much room."),
        ]
        .map(|(is_needed, sentence)| is_needed.then(|| sentence.to_owned()));
        sentences.into_iter().flatten().collect()
    }

    /// As `3`, or `3-5` if it is shared.
    fn place(&self, line: &Standing) -> String {
        match self.table.standings.partition_point(|it| it.rank <= line.rank) {
            last if last > line.rank => format!("{}-{last}", line.rank),
            _ => line.rank.to_string(),
        }
    }
}

/// A heading, and a cell for each line of the standings.
pub(super) struct Column {
    pub kind: Kind,
    pub heading: String,
    pub cells: Vec<String>,
}

impl Column {
    fn has_a_value(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }
}

/// What a column holds, and so how it is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Name,
    Result,
    Points,
}

/// The event's name, site and dates.
pub(super) fn heading(table: &Crosstable) -> String {
    let dates = table.event.dates.map(|(first, last)| match first == last {
        true => first.to_string(),
        false => format!("{first} to {last}"),
    });
    let name = table.event.name.clone().unwrap_or_else(|| "Unnamed event".to_owned());
    Vec::from_iter([Some(name), table.event.site.clone(), dates].into_iter().flatten()).join(", ")
}

/// A line's value of `tiebreak`, with as many decimals as it may need.
pub(super) fn value(line: &Standing, tiebreak: Tiebreak) -> String {
    let decimals = match tiebreak {
        Tiebreak::DirectEncounter => return or_blank(line.direct_encounter),
        Tiebreak::Wins | Tiebreak::GamesWon => 0,
        Tiebreak::Koya => 1,
        Tiebreak::SonnebornBerger => 2,
    };
    format!("{:.decimals$}", line.tiebreak(tiebreak).unwrap_or_default())
}

pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn summed(games: &[Encounter]) -> String {
    let (mut sum, mut finished) = (Points::default(), 0);
    for points in games.iter().filter_map(|game| game.points()) {
        sum += points;
        finished += 1;
    }
    format!("{sum} of {finished}")
}
