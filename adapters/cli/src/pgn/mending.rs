//! The flags of `--mend`, and its counts.

use std::fmt;
use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use checkmate_analysis::mending::{Evidence, Witness};
use checkmate_documents::position::final_position;
use checkmate_domain::PlacedPiece;
use checkmate_domain::pgn::Scoresheet;
use checkmate_ports::inbound::mending::{GameState, Mended, Mender};
use checkmate_sources::{Parts, Sources};

use crate::output::Failure;
use crate::reading::{ADVICE, ReadingArgs};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Mending games")]
pub(super) struct MendArgs {
    /// Find the slips of broken games. --out then writes every game, mended where that is sure
    #[arg(long)]
    pub mend: bool,

    /// The opponents' scoresheets of the same games, in any order
    #[arg(long, value_name = "OTHER.pgn", requires = "mend")]
    pub against: Option<PathBuf>,

    /// The final position of the game; only its pieces count
    #[arg(long, value_name = "FEN", requires = "mend", value_parser = pieces)]
    ends_in: Option<Pieces>,
}

#[derive(Clone, Debug)]
struct Pieces(Vec<PlacedPiece>);

fn pieces(fen: &str) -> Result<Pieces, String> {
    final_position(fen).map(Pieces)
}

impl MendArgs {
    /// What is known of the games, if they are to be mended.
    pub fn evidence(
        &self,
        reading: ReadingArgs,
        mender: &dyn Mender,
    ) -> Result<Option<Evidence>, Failure> {
        let against = self.against.as_ref().map(|path| witnesses(path, reading, mender));
        let against = against.transpose()?.unwrap_or_default();
        Ok(self.mend.then(|| Evidence { against, ends_in: self.ends_in.clone().map(|it| it.0) }))
    }
}

fn witnesses(
    path: &Path,
    reading: ReadingArgs,
    mender: &dyn Mender,
) -> Result<Vec<Witness>, Failure> {
    let refuse =
        |cause: &dyn fmt::Display| Failure::error(format!("--against {}: {cause}", path.display()));
    let sources = Sources::new(&[path.to_owned()], &["pgn"]);
    let mut evidence = Evidence::default();
    for part in Parts::new(sources, reading.encoding, reading.moves.language) {
        part.unreadable.map_or(Ok(()), |problem| Err(refuse(&ADVICE.on(problem))))?;
        for sheet in part.games.iter().flat_map(|games| mender.scoresheets(games)) {
            evidence.compare_with(&sheet).map_err(|cause| refuse(&cause))?;
        }
    }
    if evidence.against.is_empty() {
        Err(refuse(&"It holds no game."))
    } else {
        Ok(evidence.against)
    }
}

/// It displays as the end of the summary.
#[derive(Clone, Copy, Default)]
pub(super) struct MendTotals {
    mended: usize,
    need_person: usize,
    /// The games that have no partner among the opponents' scoresheets, if there are any.
    unwitnessed: usize,
    /// The games whose text is too large to be kept.
    pub cut: usize,
    /// The games that are legal, are mended or begin with a legal move. Any text has the others.
    pub real: usize,
}

impl MendTotals {
    pub fn add(&mut self, sheet: &Scoresheet<'_>, mended: &Mended, evidence: &Evidence) {
        let has_move = || sheet.legal_part().iter().any(|it| it.played.is_some());
        self.real += usize::from(mended.state != GameState::NeedsPerson || has_move());
        self.cut += usize::from(sheet.is_too_large());
        self.mended += usize::from(mended.state == GameState::Mended);
        self.need_person += usize::from(mended.state == GameState::NeedsPerson);
        self.unwitnessed += usize::from(!evidence.against.is_empty() && !mended.has_witness);
    }
}

impl AddAssign for MendTotals {
    fn add_assign(&mut self, other: Self) {
        self.mended += other.mended;
        self.need_person += other.need_person;
        self.unwitnessed += other.unwitnessed;
        self.cut += other.cut;
        self.real += other.real;
    }
}

impl fmt::Display for MendTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mended, need_person, unwitnessed, .. } = *self;
        let need = if need_person == 1 { "needs" } else { "need" };
        write!(f, "; {mended} mended, {need_person} {need} a person")?;
        match unwitnessed {
            0 => Ok(()),
            count => write!(f, "; {count} not found in the file of --against"),
        }
    }
}
