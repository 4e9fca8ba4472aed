//! Builds the tree of the moves that were played from a position, and names its openings.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use checkmate_analysis::explorer::{Branch, Explorer};
use checkmate_domain::pgn::RecordedGame;
use checkmate_domain::solver::with_rights_by_convention;
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Bitboard, Position};
use checkmate_ports::inbound::explorer::{
    Exploration, ExploreError, ExploredPosition, ExplorerReport, MoveExplorer,
};
use checkmate_ports::inbound::referee::{NamedMove, Start};
use checkmate_ports::outbound::openings::OpeningNames;

/// The [`MoveExplorer`] use case.
pub struct ExplorerService {
    /// The variants that a position may be of.
    pub variants: Variants,
    /// Names the positions.
    pub openings: Arc<dyn OpeningNames>,
}

impl MoveExplorer for ExplorerService {
    fn begin(
        &self,
        start: &Start,
        depth: usize,
        most_moves: usize,
    ) -> Result<Box<dyn Exploration>, ExploreError> {
        let fen = start.fen.as_deref().map(with_rights);
        let (game, _) = Start { fen, ..start.clone() }.game(&self.variants)?;
        if start.fen.as_deref().is_some_and(|fen| fields(fen) == 1) {
            return Err(ExploreError::NoTurn);
        }
        let variant = game.variant_name();
        let tree = RwLock::new(Explorer::new(game, depth).ok_or(ExploreError::Depth)?);
        let (openings, other_variants) = (self.openings.clone(), AtomicUsize::new(0));
        Ok(Box::new(Exploring { tree, variant, depth, most_moves, openings, other_variants }))
    }
}

fn fields(fen: &str) -> usize {
    fen.split_whitespace().count()
}

fn with_rights(fen: &str) -> String {
    match fen.parse::<Position>() {
        Ok(position) if fields(fen) < 3 => {
            with_rights_by_convention(&position, Bitboard::EMPTY).to_string()
        }
        _ => fen.to_owned(),
    }
}

struct Exploring {
    tree: RwLock<Explorer>,
    variant: &'static str,
    depth: usize,
    most_moves: usize,
    openings: Arc<dyn OpeningNames>,
    other_variants: AtomicUsize,
}

impl Exploring {
    /// The position of `game`, which is `at` in the tree and `plies` above its end.
    fn describe(
        &self,
        tree: &Explorer,
        at: Branch,
        game: &dyn AnyGame,
        plies: usize,
    ) -> ExploredPosition {
        let go_on = |(value, next)| {
            // With no history, it is named only if its own position is.
            let after = game.restarted_after(Some(value))?;
            Some((
                NamedMove { value, san: game.san(value) },
                self.describe(tree, next, &*after, plies - 1),
            ))
        };
        ExploredPosition {
            results: tree.results(at),
            opening: self.openings.of(game),
            moves: (plies > 0).then(|| tree.moves(at).into_iter().filter_map(go_on).collect()),
        }
    }
}

impl Exploration for Exploring {
    fn add(&self, record: &RecordedGame<'_>) -> Result<(), ExploreError> {
        if record.game().variant_name() != self.variant {
            self.other_variants.fetch_add(1, Ordering::Relaxed);
            return Ok(());
        }
        let line = self.tree.read().unwrap_or_else(PoisonError::into_inner).line_of(record.game());
        let Some(line) = line else { return Ok(()) };
        let mut tree = self.tree.write().unwrap_or_else(PoisonError::into_inner);
        tree.add(&line, record.result());
        if tree.size() > self.most_moves {
            Err(ExploreError::TooLarge(self.most_moves))
        } else {
            Ok(())
        }
    }

    fn report(&self) -> ExplorerReport {
        let tree = self.tree.read().unwrap_or_else(PoisonError::into_inner);
        ExplorerReport {
            fen: tree.start().fen(),
            next_move: tree.start().number_at(tree.start().ply()),
            variant: self.variant,
            other_variants: self.other_variants.load(Ordering::Relaxed),
            tree: self.describe(&tree, Explorer::ROOT, tree.start(), self.depth),
        }
    }
}
