//! A search's calls leave the heap alone. There is no harness, whose threads would be counted too.

use std::alloc::System;
use std::hint::black_box;

use checkmate_domain::{HashedPosition, Position, Selection, Square};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let position: Position = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6".parse().unwrap();
    let region = Region::new(HEAP);
    let position = HashedPosition::new(black_box(position));
    assert_eq!(position.en_passant(), Some(Square::D6));
    for &m in &position.move_list(Selection::All) {
        assert_eq!(position.unpack_move(position.pack_move(m)), Some(m));
        black_box((position.gives_check(m), position.play(m).play_null()));
    }
    assert_eq!(region.change().allocations, 0);

    black_box(position.legal_moves());
    assert_eq!(region.change().allocations, 1, "the count must see a Vec");
}
