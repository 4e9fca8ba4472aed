//! A game between two players: clocks, offers, claims and rulings.
