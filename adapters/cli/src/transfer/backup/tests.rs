use std::io::Cursor;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::Day;
use checkmate_ports::inbound::transfer::StoppedClock;
use checkmate_ports::outbound::backup::GameRecord;
use checkmate_ports::outbound::game_log::{EventRecord, SetupRecord};
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};

use super::*;

fn sample() -> (Records, Vec<u8>) {
    let (mut totals, mut setup) = (Tally::default(), SetupRecord::default());
    totals[Counter::Queen] = 7;
    (setup.white.name, setup.tags) =
        (Some("李 \"x\"".into()), vec![("Event".into(), "a=b".into())]);
    let mut events = vec![EventRecord::default(); 2];
    (events[0].setup, events[1].token) = (Some(setup.into()), i64::MIN);
    let writers = vec![WriterRecord { id: WriterId(u128::MAX), day: Some(Day::at(0)), totals }];
    let records = Records {
        writers,
        deletions: vec![("d".into(), 5)],
        games: vec![GameRecord { id: "g".into(), events }],
        clocks: [("g".into(), StoppedClock { since_ms: 9, outages: vec![1..2, 3..4] })].into(),
    };
    let mut file = Vec::new();
    let mut writer = BackupWriter::new(&mut file).unwrap();
    writer.write(records.clone()).unwrap();
    writer.finish().unwrap();
    (records, file)
}

fn read(file: impl Into<Vec<u8>>) -> Result<Vec<Records>, String> {
    let mut reader = BackupReader::new(Cursor::new(file.into()))?;
    std::iter::from_fn(|| reader.next_chunk().transpose()).collect()
}

#[test]
fn a_backup_is_read_however_an_editor_saved_it() {
    let (records, file) = sample();
    let text = String::from_utf8(file).unwrap();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")).into_bytes();
    for file in [text.trim_end().into(), windows, wide] {
        assert_eq!(read(file), Ok(vec![records.clone()]));
    }
}

#[test]
fn any_cut_or_changed_byte_is_noticed() {
    let (_, file) = sample();
    for at in 0..file.len() - 1 {
        assert!(read(&file[..at]).is_err(), "cut at {at}");
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(read(changed).is_err(), "changed at {at}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let text = String::from_utf8(sample().1).unwrap();
    for (file, cause) in [
        (text.replace(r#""version":2"#, r#""version":4"#), "format 4, and this release"),
        (text.replace(r#""queen":7"#, r#""queen":8"#), "checksum"),
        (text.replace(r#""queen":7"#, r#""queen":x"#), "line 2 is damaged"),
        (text[..text.find("events").unwrap()].into(), "cut off in line 4"),
        (text.replace(r#""queen":7"#, r#""queen":9223372036854775807"#), "impossibly large"),
        (text.replace(r#""at_ms":0"#, r#""at_ms":-9223372036854775808"#), "impossibly far"),
        (text.repeat(2), "goes on after its end"),
        ("1. e4 e5".into(), "no backup"),
    ] {
        let refusal = read(file).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
