//! Chooses games from an archive: by their tags first, and only then by their moves.

use std::cell::LazyCell;
use std::sync::{Arc, PoisonError, RwLock};

use checkmate_analysis::duplicates::{Duplicates, Identity, Kept, Place, weight};
use checkmate_analysis::filter::Filter;
use checkmate_domain::pgn::{Batch, PgnError, Reader, RecordedGame};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::selection::{
    Choice, GameSelector, Original, Selection, Sifted, SiftedGames, Survey,
};
use checkmate_ports::outbound::openings::OpeningNames;

/// The [`GameSelector`] use case.
#[derive(Clone)]
pub struct SelectionService {
    /// The variants that games may be of.
    pub variants: Variants,
    /// Names their openings.
    pub openings: Arc<dyn OpeningNames>,
}

impl GameSelector for SelectionService {
    fn begin(&self, filter: Filter, names_openings: bool) -> Box<dyn Selection> {
        let (duplicates, names_openings) =
            (RwLock::default(), names_openings || filter.has_openings());
        Box::new(Selecting { service: self.clone(), filter, names_openings, duplicates })
    }
}

struct Selecting {
    service: SelectionService,
    filter: Filter,
    names_openings: bool,
    duplicates: RwLock<Duplicates>,
}

impl Selecting {
    /// Each game as the filter's conditions leave it, duplicates aside.
    fn filtered<'a>(
        &'a self,
        batch: &'a Batch,
        names_openings: bool,
    ) -> impl Iterator<Item = Result<Sifted<'a>, PgnError>> {
        let mut reader = Reader::of_batch(batch, &self.service.variants);
        std::iter::from_fn(move || {
            let mut players = None;
            let read = reader.next_if(|tags, glance| {
                players = self.filter.by_tags(tags).filter(|_| self.filter.may_pass(&glance));
                players.is_some()
            });
            let (record, players) = match (read?, players) {
                (Ok(Some(record)), Some(players)) => (record, players),
                (other, _) => return Some(other.map(|_| Sifted::NotReplayed)),
            };
            let opening = LazyCell::new(|| self.service.openings.of(record.game()));
            let found = self.filter.by_moves(&record, players, || *opening);
            let choice =
                found.map(|found| Choice { found, opening: names_openings.then(|| *opening) });
            Some(Ok(match choice {
                Some(choice) => Sifted::Chosen(record, choice),
                None => Sifted::Unchosen(record),
            }))
        })
    }

    fn original_of(&self, record: &RecordedGame<'_>, place: Place) -> Option<Original> {
        let identity = Identity::of(record);
        let duplicates = self.duplicates.read().unwrap_or_else(PoisonError::into_inner);
        let kept = duplicates.kept_instead(&identity, place)?;
        Some(Original { place: kept.place, is_less_annotated: kept.weight < weight(record) })
    }
}

impl Selection for Selecting {
    fn filter(&self) -> &Filter {
        &self.filter
    }

    fn survey(&self, input: u32, batch: &Batch) -> Survey {
        let mut place_of = places(input);
        let games = self.filtered(batch, false).filter_map(|game| {
            let Ok(Sifted::Chosen(record, _)) = game else { return None };
            Some((
                Identity::of(&record),
                Kept { place: place_of(&record), weight: weight(&record) },
            ))
        });
        Survey(games.collect())
    }

    fn remember(&self, survey: Survey, is_before_sifting: bool) {
        let mut duplicates = self.duplicates.write().unwrap_or_else(PoisonError::into_inner);
        survey.0.iter().for_each(|(game, copy)| duplicates.add(game, *copy, is_before_sifting));
    }

    fn sift<'a>(&'a self, input: u32, batch: &'a Batch) -> SiftedGames<'a> {
        let (games, mut place_of) = (self.filtered(batch, self.names_openings), places(input));
        if !self.filter.is_unique() {
            return Box::new(games);
        }
        Box::new(games.map(move |game| match game? {
            Sifted::Chosen(record, choice) => {
                Ok(match self.original_of(&record, place_of(&record)) {
                    Some(original) => Sifted::Duplicate(record, original),
                    None => Sifted::Chosen(record, choice),
                })
            }
            other => Ok(other),
        }))
    }
}

/// Gives each of a batch's games its place, in their order.
fn places(input: u32) -> impl FnMut(&RecordedGame<'_>) -> Place {
    let mut last = Place { input, line: 0, on_line: 0 };
    move |record| {
        let line = u32::try_from(record.line()).unwrap_or(u32::MAX);
        let on_line = if line == last.line { last.on_line.wrapping_add(1) } else { 0 };
        last = Place { input, line, on_line };
        last
    }
}
