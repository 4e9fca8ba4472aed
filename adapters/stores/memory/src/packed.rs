//! Events without a heap allocation each.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use checkmate_ports::outbound::game_log::EventRecord;

use crate::described::described;

described! {
    /// An event less its setup and any text of its own, with each word replaced by its number.
    pub(crate) struct PackedEvent {
        /// When it happened, in milliseconds since 1970.
        pub(crate) at_ms: i64,
        /// Random for each append, so that a retry knows its own event.
        pub(crate) token: i64,
        /// White's remaining time and Black's, after the event.
        clocks: [i64; 2],
        /// Whether each of those is set.
        has_clock: [bool; 2],
        /// Its kind, seat, move, detail and result, as numbers in the vocabulary.
        words: [Option<NonZeroU32>; 5],
    }

    /// The words of events, kept for ever: chess has a few thousand, and none is a user's text.
    #[derive(Default)]
    pub(crate) struct Vocabulary {
        /// Each word, by its number less one.
        words: Vec<Arc<str>>,
        /// Each word's number.
        numbers: HashMap<Arc<str>, NonZeroU32>,
    }
}

/// Only moves repeat their details enough to share them. Any other may be a user's text, which
/// must go with its game.
pub(crate) fn own_text(event: &EventRecord) -> Option<&str> {
    event.detail.as_deref().filter(|_| event.uci.is_none())
}

impl Vocabulary {
    pub(crate) fn pack(&mut self, event: &EventRecord) -> PackedEvent {
        let EventRecord { kind, seat, uci, detail, result, .. } = event;
        let detail = detail.as_ref().filter(|_| own_text(event).is_none());
        let words = [Some(kind), seat.as_ref(), uci.as_ref(), detail, result.as_ref()];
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
        let (kind, white_ms, black_ms) = (kind.unwrap_or_default(), clock(0), clock(1));
        let PackedEvent { at_ms, token, .. } = *packed;
        EventRecord {
            kind,
            seat,
            uci,
            detail,
            result,
            at_ms,
            white_ms,
            black_ms,
            token,
            setup: None,
        }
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
