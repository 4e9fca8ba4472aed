//! Any bytes give games and errors in order of line, and each game survives being written out.
#![no_main]

use checkmate_domain::pgn::{Export, Reader};
use checkmate_domain::variants::Variants;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let variants = Variants::built_in();
    let mut last_line = 1;
    for read in Reader::new(text, &variants) {
        let line = read.as_ref().map_or_else(|error| error.line(), |record| record.line());
        assert!(std::mem::replace(&mut last_line, line) <= line && line <= text.len());
        let Ok(record) = read.inspect_err(|error| assert!(!error.to_string().is_empty())) else {
            continue;
        };
        assert!(record.tokens().count() >= record.game().ply());
        record.warnings(record.game().status());

        let name: String = record.tag("White").unwrap_or("?").chars().take(255).collect();
        let written = Export::new(record.game()).tag("White", &name).to_string();
        let again: Vec<_> = Reader::new(written.as_bytes(), &variants).collect();
        let [Ok(again)] = &again[..] else { panic!("{written} gives {again:?}") };
        assert_eq!(again.game().fen(), record.game().fen());
        assert_eq!(again.tag("White").unwrap().chars().count(), name.chars().count());
    }
});
