//! Any text is refused in words, or is a position whose FEN reads back as itself.
#![no_main]

use checkmate_domain::Epd;
use checkmate_domain::variants::Variants;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let epd = Epd::new(text);
    assert!(epd.operations().count() <= text.len());
    for rules in Variants::built_in().iter() {
        for fen in [text, &epd.fen()] {
            match rules.start(Some(fen)) {
                Err(error) => assert!(!error.to_string().is_empty()),
                Ok((game, _)) => {
                    let (again, _) = rules.start(Some(&game.fen())).expect("our own FEN is read");
                    assert_eq!(again.fen(), game.fen());
                    assert_eq!(again.legal_moves(), game.legal_moves());
                    assert_eq!(again.status(), game.status());
                }
            }
        }
    }
});
