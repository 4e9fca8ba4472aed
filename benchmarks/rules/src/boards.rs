use checkmate_domain::{Position, Status};
use fastrand::Rng;

/// Distinct positions from seeded random games, a third each mate, check and quiet, shuffled.
pub fn mixed(count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(8);
    let mut kinds: [Vec<Position>; 3] = Default::default();
    while kinds.iter().any(|kind| kind.len() < count / 3) {
        let mut position = Position::default();
        for ply in 0..100 {
            let moves = position.legal_moves();
            // Taking a mate when there is one ends games while the board is still full.
            let mate = moves.iter().find(|&&m| ply > 20 && position.play(m).is_checkmate());
            let Some(&m) = mate.or(rng.choice(&moves)) else { break };
            position = position.play(m);
            let kind = match position.status() {
                Status::Checkmate { .. } => 0,
                Status::Check if ply > 20 && rng.u8(..3) == 0 => 1,
                Status::Active if ply > 20 && rng.u8(..40) == 0 => 2,
                _ => continue,
            };
            if kinds[kind].len() < count / 3 {
                kinds[kind].push(position);
            }
        }
    }
    let mut positions = kinds.concat();
    rng.shuffle(&mut positions);
    positions
}
