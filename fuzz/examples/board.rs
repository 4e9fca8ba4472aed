//! Any bytes are a board or a problem, alone and as a stream of boards.
#![no_main]

use std::io::Cursor;

use checkmate_readers::board::{self, Boards};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let streamed = Boards::new(Cursor::new(bytes.to_vec())).map(|entry| entry.board);
    for read in streamed.chain([board::read(bytes)]) {
        match read.map(|setup| setup.into_position()) {
            Err(problem) => {
                assert!((400..500).contains(&problem.status) && !problem.detail.is_empty())
            }
            Ok(Err(invalid)) => assert!(!invalid.faults().is_empty()),
            Ok(Ok((position, _))) => assert_eq!(position.to_string().parse(), Ok(position)),
        }
    }
});
