//! What a prover keeps about a position.

use crate::solver::table::Note;

/// How much work a position seems to need.
#[derive(Clone, Copy)]
pub(super) struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
    /// The attacker's moves in its proof, or [`UNPROVEN`].
    pub length: u8,
}

pub(super) const UNPROVEN: u8 = u8::MAX;

impl ProofNumbers {
    pub const GIVEN_UP: Self = Self::open(f32::INFINITY, 0.0);
    pub const UNLIMITED: Self = Self::open(f32::INFINITY, f32::INFINITY);

    pub const fn open(proof: f32, disproof: f32) -> Self {
        Self { proof, disproof, length: UNPROVEN }
    }

    pub const fn proven(length: u8) -> Self {
        Self { proof: 0.0, disproof: f32::INFINITY, length }
    }

    pub fn is_proven(self) -> bool {
        self.length != UNPROVEN
    }

    pub fn reaches(self, limit: Self) -> bool {
        self.proof >= limit.proof || self.disproof >= limit.disproof
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub proof: f32,
    pub disproof: f32,
    /// The moves that were left when those two were worked out.
    pub moves: u8,
    /// The shortest proof, whatever the moves left.
    pub length: u8,
    /// The attack that begins it, by its place among the legal moves.
    pub best: u16,
    /// A bit for each of the first defences that loses to checks alone, and the longest of those mates.
    pub parries_nothing: u64,
    pub threat_length: u8,
    /// The logarithm of the work done here.
    pub effort: u8,
}

impl Record {
    pub const NEW: Self = Self {
        proof: 1.0,
        disproof: 1.0,
        moves: 0,
        length: UNPROVEN,
        best: 0,
        parries_nothing: 0,
        threat_length: 0,
        effort: 0,
    };

    /// What it says of a search with `moves` left.
    #[inline(always)]
    pub fn numbers(&self, moves: u8) -> Option<ProofNumbers> {
        if self.length <= moves {
            return Some(ProofNumbers::proven(self.length));
        }
        // With many moves left, a few more or fewer make little difference to the work.
        let is_alike = self.moves.abs_diff(moves) <= self.moves.min(moves) / 2;
        let says_nothing = if self.disproof == 0.0 { self.moves < moves } else { !is_alike };
        (self.proof > 0.0 && !says_nothing).then_some(ProofNumbers::open(self.proof, self.disproof))
    }
}

impl Note for Record {
    fn worth(&self) -> u8 {
        self.effort + if self.length == UNPROVEN { 0 } else { 8 }
    }
}
