//! The play of a problem, with its moves named.

use checkmate_domain::solver::Branch;
use checkmate_domain::{AnyGame, Move};
use checkmate_ports::inbound::referee::NamedMove;
use serde::Serialize;

use crate::position::MoveDocument;

/// A move, and the play after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Branch"))]
pub struct BranchDocument {
    /// The move.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub played: MoveDocument,
    /// For an attack that works, how many moves it needs, itself included.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub mate_in: Option<u32>,
    /// After an attack, every defence that loses. After a defence, every quickest attack, so that
    /// two or more are duals; in a proof, one attack.
    pub replies: Vec<BranchDocument>,
    /// After an attack that threatens something: the quickest attacks if the defender could pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub threats: Option<Vec<BranchDocument>>,
    /// True for a defence that leaves one of those threats standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub allows_threat: Option<bool>,
    /// For a try, the one defence that holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub refutation: Option<MoveDocument>,
}

/// Walks through an answer's moves, to write each in SAN.
pub(super) struct Namer {
    game: Box<dyn AnyGame>,
    has_springer: bool,
}

impl Namer {
    pub fn new(game: Box<dyn AnyGame>, has_springer: bool) -> Self {
        Self { game, has_springer }
    }

    pub fn name(&self, m: Move) -> MoveDocument {
        let san = self.game.san(m);
        let san = if self.has_springer { san.replace('N', "S") } else { san };
        (&NamedMove::from((m, san))).into()
    }

    pub fn line(&self, moves: &[Move]) -> Vec<MoveDocument> {
        let name = |at: &mut Self, &m| Some(std::mem::replace(at, at.after(Some(m))).name(m));
        moves.iter().scan(Self::new(self.game.clone(), self.has_springer), name).collect()
    }

    pub fn branches(&self, branches: &[Branch]) -> Vec<BranchDocument> {
        branches.iter().map(|branch| self.branch(branch)).collect()
    }

    pub fn after_a_pass(&self, branches: &[Branch]) -> Vec<BranchDocument> {
        if branches.is_empty() { Vec::new() } else { self.after(None).branches(branches) }
    }

    fn branch(&self, branch: &Branch) -> BranchDocument {
        let next = self.after(Some(branch.played));
        BranchDocument {
            played: self.name(branch.played),
            mate_in: branch.mate_in,
            replies: next.branches(&branch.replies),
            threats: Some(next.after_a_pass(&branch.threats)).filter(|list| !list.is_empty()),
            allows_threat: branch.allows_threat.then_some(true),
            refutation: branch.refutation.map(|m| next.name(m)),
        }
    }

    fn after(&self, m: Option<Move>) -> Self {
        Self::new(
            self.game.restarted_after(m).expect("the solver's moves are legal"),
            self.has_springer,
        )
    }
}
