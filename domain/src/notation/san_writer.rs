use crate::movegen::Filter;
use crate::{CastlingSide, Move, MoveKind, Position, Role, Status, Variant};

impl<V: Variant> Position<V> {
    /// One of this position's legal moves in standard algebraic notation, such as `Nbd2` or `exd8=Q#`.
    pub fn san(&self, m: Move) -> String {
        let mut san = String::with_capacity(8);
        match m.castling_side() {
            Some(CastlingSide::Kingside) => san.push_str("O-O"),
            Some(CastlingSide::Queenside) => san.push_str("O-O-O"),
            None if m.kind() == MoveKind::Drop => {
                san.push_str(m.to_string().trim_start_matches('P'))
            }
            None => {
                self.push_origin(&mut san, m);
                san.extend(m.captured.map(|_| 'x'));
                san.extend([m.to.file_char(), m.to.rank_char()]);
                san.extend(
                    m.promotion
                        .into_iter()
                        .flat_map(|role| ['=', role.letter().to_ascii_uppercase()]),
                );
            }
        }
        let next = self.play(m);
        // A win by the variant's own rule is marked as a mate, as other programs do.
        if next.variant_ending().and_then(Status::winner).is_some() {
            san.push('#');
        } else if next.is_check() {
            san.push(if V::is_drawn(&next) || next.has_legal_move() { '+' } else { '#' });
        }
        san
    }

    /// As little as tells the piece from its twins: the file, else the rank, else both (appendix C.10).
    fn push_origin(&self, san: &mut String, m: Move) {
        if m.role == Role::PAWN {
            san.extend(m.captured.map(|_| m.from.file_char()));
            return;
        }
        san.push(m.role.letter().to_ascii_uppercase());
        let twins = self.placement.by_piece(m.role.of(self.turn)) ^ m.from;
        if (twins & self.placement.attackers(m.to, self.turn, self.placement.occupied())).is_empty()
        {
            return;
        }
        let rivals = self.filtered_moves(Filter { from: twins, to: m.to.into() });
        let shares_file = rivals.iter().any(|rival| rival.from.file() == m.from.file());
        let shares_rank = rivals.iter().any(|rival| rival.from.rank() == m.from.rank());
        if !rivals.is_empty() && (!shares_file || shares_rank) {
            san.push(m.from.file_char());
        }
        if shares_file {
            san.push(m.from.rank_char());
        }
    }
}
