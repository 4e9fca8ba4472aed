//! Missed mates, and the worksheet that is made of them.

use std::fs;

use serde_json::json;

use crate::common::{Server, run_with_input};
use crate::{column, game};

const LEGAL: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Kxd1";
const MARKUP: &str = "<script>alert(1)</script>";

fn archive() -> String {
    [
        game("White=Lee, Ann|Black=Ben|Date=2026.05.??", LEGAL),
        game(&format!("White=Ben|Black={MARKUP}|FEN=6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"), "1. Kh1"),
        game("White=Ben|Black=Ann Lee", "1. f3 e5 2. g4 Nc6"),
    ]
    .concat()
}

#[test]
fn every_missed_mate_is_listed_even_a_later_step_or_one_with_two_keys() {
    let missed = run_with_input(&["puzzles", "--json", "--missed"], archive()).json_lines();
    assert_eq!(column(&missed, "/played/san"), json!(["Kxd1", "Kh1", "Nc6"]));
    assert_eq!(column(&missed, "/keys/1/san"), json!([null, "Rb8#", null]));
    let listed = Server::start(&[]).post("/pgn?puzzles=3&missed=true", archive()).expect(200);
    assert_eq!(column(listed["puzzles"].as_array().unwrap(), "/keys"), column(&missed, "/keys"));

    let epd = run_with_input(&["puzzles", "--missed"], archive()).stdout;
    assert!(epd.contains("bm Ra8# Rb8#;"), "{epd}");
    assert_eq!(run_with_input(&["solve", "--check"], &epd).code, 0);
    assert_eq!(run_with_input(&["solve", "--check"], epd.replace(" solutions 2;", "")).code, 1);
}

#[test]
fn missed_by_takes_one_players_misses_with_either_colour_up_to_a_limit() {
    let played = |flags: &[&str]| {
        let finished = run_with_input(&[&["puzzles", "--json"], flags].concat(), archive());
        column(&finished.json_lines(), "/played/san")
    };
    assert_eq!(played(&["--missed-by", "ann lee"]), json!(["Kxd1", "Nc6"]));
    assert_eq!(played(&["--missed-by", "ben"]), json!(["Kh1"]));
    assert_eq!(played(&["--missed", "--limit", "2"]), json!(["Kxd1", "Kh1"]));
    let server = Server::start(&[]);
    let listed = server.post("/pgn?puzzles=3&missed_by=ben", archive()).expect(200);
    assert_eq!(column(listed["puzzles"].as_array().unwrap(), "/game"), json!([2]));
    server.post("/pgn?missed_by=ben", archive()).problem(400, "malformed_request");
}

#[test]
fn a_worksheet_has_six_diagrams_a_sheet_and_the_solutions_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.html").display().to_string();
    let write = |flags: &[&str]| {
        run_with_input(
            &[&["puzzles", "--max-moves", "1", "--sheet", &path], flags].concat(),
            archive().repeat(3),
        )
    };
    assert_eq!(write(&["--missed", "--limit", "7"]).code, 0);
    let page = fs::read_to_string(&path).unwrap();
    let (sheets, solutions) = page.split_once("<section class=\"solutions\">").unwrap();
    let figures =
        sheets.split("<section class=\"sheet\">").skip(1).map(|it| it.matches("<figure>").count());
    assert_eq!((Vec::from_iter(figures), solutions.matches("<li>").count()), (vec![6, 1], 7));
    assert!(
        solutions.contains("1.&nbsp;Rb8# mates as soon. The game went 1.&nbsp;Kh1.")
            && !sheets.contains("Nd5")
    );
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;") && !page.contains("src="));
    let blacks = sheets.split("<figure>").nth(3).unwrap();
    assert!(
        blacks.contains("3. Black to move and mate in 1")
            && blacks.contains(r##"#black-king" x="300" y="700""##),
        "{blacks}"
    );

    let nothing = write(&["--missed-by", "nobody"]);
    assert_eq!((nothing.code, fs::read_to_string(&path).unwrap()), (1, page), "{nothing:?}");
    fs::write(&path, "<!doctype html>My homepage").unwrap();
    assert!(write(&["--missed"]).stderr.contains("is no worksheet"));
    assert_eq!(write(&["--limit", "601"]).code, 2);
}
