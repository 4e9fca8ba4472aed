//! What the threads of one search have proven about each first move, and what is to be done next.

use super::ordering::sort_by_number;
use super::{Answer, Bounds, Key, Question, Tree};
use crate::Move;

const UNPROVEN: u8 = u8::MAX;

struct FirstMove {
    m: Move,
    /// The attacker cannot win after it in a solution of this length, and can in one of that.
    too_few: u8,
    enough: u8,
    is_claimed: bool,
    /// How many moves were proven before it.
    rank: usize,
}

impl FirstMove {
    fn has_exact_length(&self) -> bool {
        self.too_few + 1 == self.enough
    }
}

pub(super) enum Task {
    /// Search one first move exhaustively, at one length.
    Try(Move, u8),
    /// Write the line of a solution of this length, which begins with this key if it has one.
    Line(Option<Move>, u8),
    Tree(Vec<Key>, u8),
}

pub(super) struct FirstMoves {
    question: Question,
    moves: Vec<FirstMove>,
    is_checkmate: bool,
    /// The last worker to prove anything. It has the proof at hand.
    pub finder: usize,
    is_line_claimed: bool,
    is_tree_claimed: bool,
    pub line: Option<(u8, Vec<Move>)>,
    pub tree: Option<Tree>,
    pub workers: usize,
}

impl FirstMoves {
    pub fn new(question: Question, moves: Vec<Move>, is_checkmate: bool) -> Self {
        let open = |m| FirstMove { m, too_few: 0, enough: UNPROVEN, is_claimed: false, rank: 0 };
        Self {
            question,
            moves: moves.into_iter().map(open).collect(),
            is_checkmate,
            finder: 0,
            is_line_claimed: false,
            is_tree_claimed: false,
            line: None,
            tree: None,
            workers: 0,
        }
    }

    /// The longest length that is ruled out, and the shortest that is proven. The attacker chooses
    /// the shortest first move, and a side that is mated the longest.
    fn lengths(&self) -> (u8, u8) {
        let too_few = self.moves.iter().map(|first| first.too_few);
        let enough = self.moves.iter().map(|first| first.enough);
        let lengths = match self.question.attacker_begins() {
            true => too_few.min().zip(enough.min()),
            false if self.is_checkmate => Some((0, 0)),
            false => too_few.max().zip(enough.max()),
        };
        lengths.unwrap_or((self.question.moves(), UNPROVEN))
    }

    pub fn bounds(&self) -> Bounds {
        let (too_few, enough) = self.lengths();
        let mate_within = (enough != UNPROVEN).then_some(enough.into());
        Bounds { no_mate_within: too_few.into(), mate_within }
    }

    /// The length within which a proof would be news.
    pub fn length_to_prove(&self) -> Option<u8> {
        let (too_few, enough) = self.lengths();
        let length = self.question.moves().min(enough.saturating_sub(1));
        let will_do = self.question.takes_any() && enough != UNPROVEN;
        (length > too_few && !will_do).then_some(length)
    }

    /// Whether a search of `m` at `length` can still tell anything.
    pub fn is_open(&self, m: Move, length: u8) -> bool {
        !self.is_settled() && self.moves.iter().any(|it| it.m == m && length < it.enough)
    }

    fn is_settled(&self) -> bool {
        let needs_every_key = self.question.attacker_begins() && !self.question.takes_any();
        !needs_every_key && self.length_to_prove().is_none()
    }

    /// The length of the next exhaustive search: no move goes deeper while another lags.
    pub fn next_length(&self) -> Option<u8> {
        let free = self.moves.iter().filter(|it| !it.is_claimed && !it.has_exact_length());
        let length = free.map(|first| first.too_few + 1).min()?;
        (length <= self.question.moves() && !self.is_settled()).then_some(length)
    }

    /// Takes `m` at `length`, if that is the search that it waits for.
    pub fn claim(&mut self, m: Move, length: u8) -> Option<Task> {
        let first = self.moves.iter_mut().find(|first| first.m == m)?;
        let is_due = !first.is_claimed && first.too_few + 1 == length && length < first.enough;
        first.is_claimed |= is_due;
        is_due.then_some(Task::Try(m, length))
    }

    /// Takes the line or the tree, once the search has found what it needs.
    pub fn claim_writing(&mut self, worker: usize) -> Option<Task> {
        let (too_few, enough) = self.lengths();
        let is_wanted = match self.question.takes_any() {
            true => enough != UNPROVEN && worker == self.finder,
            false => too_few + 1 >= enough,
        };
        if is_wanted && !std::mem::replace(&mut self.is_line_claimed, true) {
            return Some(Task::Line(self.first_key(enough), enough));
        }
        // A problem with no solution still has its tries and its set play.
        let is_due = self.question.wants_tree()
            && !self.question.takes_any()
            && self.is_line_claimed == self.line.is_some()
            && self.is_complete();
        (is_due && !std::mem::replace(&mut self.is_tree_claimed, true))
            .then(|| Task::Tree(self.keys(), enough))
    }

    fn first_key(&self, length: u8) -> Option<Move> {
        let keys = self.moves.iter().filter(|first| first.enough == length);
        let key = keys.min_by_key(|first| first.rank).map(|first| first.m);
        key.filter(|_| self.question.attacker_begins())
    }

    /// The key and the length of a solution that is proven to be the shortest, and has no line yet.
    pub fn unwritten(&self) -> Option<(Option<Move>, u8)> {
        let (too_few, enough) = self.lengths();
        (self.line.is_none() && too_few + 1 >= enough).then(|| (self.first_key(enough), enough))
    }

    /// Ends a claim, with whether the attacker won if the search was finished.
    pub fn release(&mut self, m: Move, length: u8, has_won: Option<bool>, worker: usize) {
        if let Some(first) = self.moves.iter_mut().find(|first| first.m == m) {
            first.is_claimed = false;
            first.too_few = if has_won == Some(false) { length } else { first.too_few };
        }
        if has_won == Some(true) {
            self.prove(Some(m), length, worker);
        }
    }

    /// Records a win within `length` after one first move, or after all.
    pub fn prove(&mut self, m: Option<Move>, length: u8, worker: usize) {
        self.finder = worker;
        let rank = self.moves.iter().filter(|first| first.enough != UNPROVEN).count();
        for first in &mut self.moves {
            if m.is_none_or(|m| m == first.m) && length < first.enough {
                (first.enough, first.rank) = (length, rank);
            }
        }
    }

    fn is_complete(&self) -> bool {
        let moves = self.question.moves();
        match self.question.attacker_begins() {
            true => self.moves.iter().all(|it| it.has_exact_length() || it.too_few == moves),
            false => self.line.is_some() || self.lengths().0 == moves,
        }
    }

    fn keys(&self) -> Vec<Key> {
        let Some((length, line)) = &self.line else { return Vec::new() };
        let Some(&key) = line.first().filter(|_| self.question.attacker_begins()) else {
            return Vec::new();
        };
        let is_listed = |first: &&FirstMove| {
            first.m != key && first.has_exact_length() && !self.question.takes_any()
        };
        let mut others: Vec<_> = self.moves.iter().filter(is_listed).collect();
        sort_by_number(&mut others, |first| i32::from(first.enough) << 16 | first.rank as i32);
        let keys = [(key, *length)].into_iter().chain(others.iter().map(|it| (it.m, it.enough)));
        keys.map(|(first_move, length)| Key { first_move, mate_in: length.into() }).collect()
    }

    pub fn answer(&self) -> Answer {
        let (mut bounds, keys) = (self.bounds(), self.keys());
        let mate_in = self.line.as_ref().map(|&(length, _)| length.into());
        bounds.mate_within = mate_in.or(bounds.mate_within);
        let is_all_told = match mate_in {
            Some(_) => !(self.question.takes_any() && self.question.attacker_begins()),
            None => bounds.mate_within.is_none(),
        };
        let keys_complete = is_all_told && self.is_complete();
        let no_tree =
            || Tree { is_complete: keys_complete && mate_in.is_none(), ..Tree::default() };
        Answer {
            mate_in,
            bounds,
            keys,
            keys_complete,
            line: self.line.as_ref().map(|(_, line)| line.clone()).unwrap_or_default(),
            solutions: Vec::new(),
            tree: self.question.wants_tree().then(|| self.tree.clone().unwrap_or_else(no_tree)),
        }
    }
}
