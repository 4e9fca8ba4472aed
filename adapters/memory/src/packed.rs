//! Events without a heap allocation each.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use checkmate_ports::outbound::game_log::EventRecord;

/// An event less its setup, with each word replaced by its number.
pub(crate) struct PackedEvent {
    pub(crate) at_ms: i64,
    pub(crate) token: i64,
    clocks: [i64; 2],
    has_clock: [bool; 2],
    words: [Option<NonZeroU32>; 5],
}

/// The words that events use: kinds, seats, moves and reasons. Chess has a few thousand in all,
/// and none is a user's text, so they are kept for ever.
#[derive(Default)]
pub(crate) struct Vocabulary {
    words: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, NonZeroU32>,
}

impl Vocabulary {
    pub(crate) fn pack(&mut self, event: &EventRecord) -> PackedEvent {
        let EventRecord { kind, seat, uci, detail, result, .. } = event;
        let words = [Some(kind), seat.as_ref(), uci.as_ref(), detail.as_ref(), result.as_ref()];
        let clocks = [event.white_ms, event.black_ms];
        PackedEvent {
            at_ms: event.at_ms,
            token: event.token,
            clocks: clocks.map(Option::unwrap_or_default),
            has_clock: clocks.map(|clock| clock.is_some()),
            words: words.map(|word| word.map(|word| self.number(word))),
        }
    }

    pub(crate) fn unpack(&self, packed: &PackedEvent) -> EventRecord {
        let word = |number: NonZeroU32| self.words[number.get() as usize - 1].to_string();
        let [kind, seat, uci, detail, result] = packed.words.map(|number| number.map(word));
        let clock = |side: usize| packed.has_clock[side].then_some(packed.clocks[side]);
        let mut event = EventRecord::default();
        event.kind = kind.unwrap_or_default();
        (event.seat, event.uci, event.detail, event.result) = (seat, uci, detail, result);
        (event.white_ms, event.black_ms) = (clock(0), clock(1));
        (event.at_ms, event.token) = (packed.at_ms, packed.token);
        event
    }

    fn number(&mut self, word: &str) -> NonZeroU32 {
        if let Some(&number) = self.numbers.get(word) {
            return number;
        }
        let number = NonZeroU32::MIN.saturating_add(self.words.len() as u32);
        let word = Arc::<str>::from(word);
        self.words.push(word.clone());
        self.numbers.insert(word, number);
        number
    }
}
