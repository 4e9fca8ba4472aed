//! Any bytes are questions or problems, in every format, and the same however they arrive.
#![no_main]

use std::io::Read;

use checkmate_domain::variants::Variants;
use checkmate_readers::{Entry, Format, Questions, Reading, read_one};

/// Gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses the format that is forced, so that the seeds stay plain files.
    let format = Format::NAMES.get(bytes.len() % 8).and_then(|name| name.parse().ok());
    let entries = Vec::from_iter(Questions::new(bytes, Reading::USUAL));
    let trickled = Vec::from_iter(Questions::new(Trickle(bytes), Reading::USUAL));
    assert_eq!(format!("{entries:?}"), format!("{trickled:?}"));

    let forced = Questions::new(bytes, Reading { format, ..Reading::USUAL });
    let all = entries.into_iter().chain(forced).map(|Entry { question, .. }| question);
    for read in all.chain([read_one(bytes, &Reading::USUAL)]) {
        if let Ok((problem, _)) = read.clone().and_then(|question| question.into_problem(Some(1))) {
            let _ = problem.start.game(&Variants::built_in());
        }
        match read.and_then(|question| question.into_setup()).map(|(it, _)| it.into_position()) {
            Err(problem) => {
                assert!((400..500).contains(&problem.status) && !problem.detail.is_empty())
            }
            Ok(Err(invalid)) => assert!(!invalid.faults().is_empty()),
            Ok(Ok((position, _))) => assert_eq!(position.to_string().parse(), Ok(position)),
        }
    }
});
