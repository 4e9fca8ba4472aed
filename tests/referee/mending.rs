use std::fs;

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, file_with, run, run_with_input};

const ROUND: &str = include_str!("../../examples/round.pgn");
const GAMES: &str = include_str!("../../examples/games.pgn");
const AT_FAULT: &str = "rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N4N/PPPP1PPP/R1BQK2R w KQkq - 0 5";
const TO_CENTRE: &str = "1. e4 e5 2. Ke2 Nf6 3. Kd3 Nxe4 4. f3 Nc5+ 5. Ke3 d6 6. a3 Ne6 7. Ke4";

fn mended(text: impl AsRef<[u8]>) -> String {
    run_with_input(&["pgn", "--mend", "--out", "-"], text).stdout
}

fn folded(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_broken_game_has_the_position_at_its_fault_and_on_request_its_repairs() {
    let plain = run_with_input(&["pgn", "--json"], ROUND).json_lines();
    assert_holds(
        &plain[0],
        &json!({"code": "illegal_move", "move": "Nxe5", "ply": 9, "fen": AT_FAULT}),
    );
    assert_eq!(plain[0].get("repairs"), None);

    let finished = run_with_input(&["pgn", "--mend", "--json"], ROUND);
    let [first, second, third] = &finished.json_lines()[..] else { panic!("{}", finished.stdout) };
    let edits = json!([{"ply": 3, "written": "Nh3", "meant": "Nf3", "slip": "wrong_square"}]);
    let fen = &run_with_input(&["pgn", "--json"], GAMES).json_lines()[1]["fen"];
    let message = r#"2. Nf3 was written as "Nh3"."#;
    assert_eq!(
        first["repairs"][0],
        json!({"edits": edits, "message": message, "fen": fen, "clear": true})
    );
    assert_eq!((&first["fen"], &second["repairs"][0]["clear"]), (&json!(AT_FAULT), &json!(false)));
    assert_eq!(third, &plain[2]);
    let summary = "1 clean, 0 with warnings, 2 invalid; 1 mended, 1 needs a person";
    assert!(finished.code == 1 && finished.stderr.contains(summary), "{}", finished.stderr);
}

#[test]
fn what_is_written_keeps_the_annotations_and_says_what_was_changed() {
    let text = "; Board 1\n[White \"A\"]\n\n{Start} 1. e4 $1 e5 2. Sh3!? {Idea} (2. Lc4 Lc5) d6 (2... Sc6 3. Sf4) \
                3. Lc4 Lg4 4. Sc3 g6 5. Sxe5 Lxd1 6. Lxf7+ Ke7 7. Sd5# 1-0 {End}";
    let expected = "; Board 1 [White \"A\"] { Start } 1. e4 $1 e5 2. Nf3 $5 { Mended: written as Sh3!? } \
                    { Idea } ( 2. Bc4 Bc5 ) 2... d6 { Cannot be played: (2... Sc6 3. Sf4) } 3. Bc4 Bg4 4. Nc3 g6 \
                    5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0 { End }";
    let written = run_with_input(&["pgn", "--mend", "--language", "de", "--out", "-"], text).stdout;
    assert_eq!(folded(&written), expected);

    let open = folded(&mended("1. e4 e5 2. Nf3 ? 3. Bc4 {Hm.} Bc5 *"));
    assert!(
        open.starts_with(
            "1. e4 e5 2. Nf3 { Not played: 2... ? 3. Bc4 <Hm.> Bc5 } { Needs a person: "
        ),
        "{open}"
    );
    assert!(open.contains("Repair 1: 2... "), "{open}");
    assert_eq!(mended(GAMES), run_with_input(&["pgn", "--out", "-"], GAMES).stdout);
}

#[test]
fn what_the_writer_has_vouched_for_is_not_taken_out_without_a_person() {
    for (text, kept) in [
        ("1. e4 e5 2. Nf3 Nc6 3. O-O O-O 4. d3 d6 *", "Nc6 { Not played: 3. O-O O-O 4. d3 d6 }"),
        (&format!("{TO_CENTRE}! 1/2-1/2"), "7. Ke4 $1 {"),
        (&format!("{TO_CENTRE} (7. Kf2 d5) 1/2-1/2"), "7. Ke4 { Needs a person"),
        ("1. e4 e5 2. Nf3 Nc6 3. ? ? 4. d3 d6 *", "Nc6 { A move is written as ? } { A move is"),
        ("1. e4 e5 2. Nf3 Nc6 3. d4 ? 1-0", "3. d4 { A move is written as ? }"),
        (
            "1. e4 e5 2. Nf3 Nc6 4. d3 d6 5. Be3+ *",
            "3. d3 { Written as 4. d3 } 3... d6 4. Be3 { Written as Be3+ }",
        ),
    ] {
        let written = folded(&mended(text));
        assert!(written.contains(kept) && written.contains("Needs a person"), "{written}");
    }
    assert!(!mended("1. e4 ? e5 2. Nf3 ? 1-0").contains("Needs a person"));

    let recorded = format!("{TO_CENTRE} {{[%clk 1:02:03]}} 1/2-1/2");
    assert!(folded(&mended(&recorded)).contains("Ne6 { Mended: Ke4 was taken out"));
    let theirs = file_with(&recorded);
    let flags = ["pgn", "--mend", "--against", theirs.path().to_str().unwrap()];
    assert!(run_with_input(&flags, &recorded).stderr.contains("0 mended, 0 need a person"));
}

#[test]
fn no_game_is_left_out_and_each_can_be_read_again() {
    let damage = [
        "",
        "?",
        "(",
        ")",
        "{",
        "}",
        "e4",
        "Kd5",
        "0-0",
        "--",
        "$3",
        ";",
        "%",
        "\n%",
        "[x",
        "]",
        "é",
        "12.",
        "1/2",
        "(1. d4)",
        "{a}",
        "\n[FEN \"8\"]\n",
        "\n[Variant \"Atomic\"]\n",
        "\n[Bad\n",
    ];
    let (mut rng, mut text) = (fastrand::Rng::with_seed(5), String::new());
    for number in 0..150 {
        let mut words = vec![
            "", "1.", "e4", "{x}", "e5", "(", "1...", "c5", ")", "2.", "Nf3", "Nc6", "3.", "Bb5",
        ];
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..words.len());
            words[at] = rng.choice(damage).unwrap();
        }
        text += &format!("[Round \"{number}\"]\n{} keep{number} *\n\n", words.join(" "));
    }
    let before = run_with_input(&["pgn", "--json"], &text).json_lines().len();
    let written = mended(&text);
    let again = run_with_input(&["pgn", "--json"], &written);
    assert_eq!((again.code, again.json_lines().len()), (0, before), "{}", again.stdout);
    for number in 0..150 {
        assert!(
            written.contains(&format!("keep{number}"))
                && written.contains(&format!("[Round \"{number}\"]")),
            "{number}"
        );
    }
}

#[test]
fn the_opponents_sheet_and_the_final_position_settle_a_doubt() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), ["pgn", "--mend", "--json"]);
    let with = |more: &[&str], text: &str| run_with_input(&[&flags[..], more].concat(), text);
    let finished = with(&["--against", "examples/opponents.pgn"], ROUND);
    let repairs = &finished.json_lines()[1]["repairs"];
    assert_holds(
        repairs,
        &json!([{"clear": true, "edits": [{}, {}, {"written": "?", "meant": "c6"}]}]),
    );
    let summary = "2 mended, 0 need a person; 2 not found in the file of --against";
    assert!(finished.stderr.contains(summary), "{}", finished.stderr);

    let ends_in = ["--ends-in", "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R"];
    let game = with(&ends_in, "1. e4 e5 2. Nh3 *").json_lines().remove(0);
    assert_holds(&game, &json!({"warnings": [{"code": "other_final_position"}]}));
    assert_holds(&game["repairs"][0], &json!({"clear": true, "edits": [{"meant": "Nf3"}]}));
    assert_eq!(with(&ends_in, "1. e4 e5 2. Nf3 *").json_lines()[0].get("repairs"), None);

    let other = folder.path().join("other.pgn");
    fs::write(&other, GAMES).unwrap();
    let against = ["--against", other.to_str().unwrap()];
    assert!(
        with(&against, GAMES)
            .stderr
            .contains("3 clean, 0 with warnings, 0 invalid; 0 mended, 0 need")
    );
    let game = with(&against, &GAMES.replace("g6", "h6")).json_lines().remove(1);
    assert_holds(&game, &json!({"warnings": [{"code": "sheets_disagree"}]}));
    assert_eq!(game["repairs"][0]["clear"], false);
    let game = with(&against, &GAMES.replace("1-0", "1/2-1/2")).json_lines().remove(1);
    assert_eq!(game["warnings"][1]["code"], "sheets_disagree");
    assert!(game["repairs"][0]["message"].as_str().unwrap().ends_with("gives the result as 1-0."));
    let (whole, shorter) = ("1. Nf3 Nf6 2. g3 g6 3. c4 c5 *", "1. Nf3 Nf6 2. c4 c5 *");
    let twins = file_with(format!("{whole}\n\n{shorter}"));
    assert!(
        with(&["--against", twins.path().to_str().unwrap()], shorter).stderr.contains("1 clean")
    );
    let longer = file_with(whole);
    let finished = with(&["--against", longer.path().to_str().unwrap()], shorter);
    assert!(finished.stderr.contains("0 mended, 1 needs a person"), "{}", finished.stdout);
    assert_ne!(with(&[&against[..], &["--force", "--out", against[1]]].concat(), ROUND).code, 0);
    assert_eq!(fs::read_to_string(other).unwrap(), GAMES);
}

#[test]
fn mending_replaces_its_earlier_output_and_takes_no_filter() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mended.pgn");
    fs::write(&out, GAMES).unwrap();
    run(&["pgn", "--mend", "examples/round.pgn", "--out", out.to_str().unwrap()]);
    assert_eq!(fs::read_to_string(&out).unwrap(), mended(ROUND));
    for wrong_file in ["README.md", "Cargo.toml", "examples/puzzles.epd"] {
        let finished = run(&["pgn", "--mend", wrong_file, "--out", out.to_str().unwrap()]);
        assert!(finished.stderr.contains("; 0 mended"), "{}", finished.stderr);
        assert_eq!(fs::read_to_string(&out).unwrap(), mended(ROUND), "{wrong_file}");
    }
    for flags in [
        &["--mend", "--mate"][..],
        &["--against", "examples/games.pgn"],
        &["--mend", "--ends-in", "8/8"],
    ] {
        assert_eq!(run(&[&["pgn", "examples/round.pgn"], flags].concat()).code, 2, "{flags:?}");
    }
}

#[test]
fn the_route_gives_the_mended_file_and_each_repair_as_a_game() {
    let server = Server::start(&[]);
    let text =
        format!("A title\n\n{ROUND}\n[FEN \"8\"]\n\n1. e4 *\n\n1. e4 e5 2. Nxf3 Nc6 3. Nxe5 *");
    let answer = server.post("/pgn?mend=true", &text).expect(200);
    let games = answer["games"].as_array().unwrap();
    assert_eq!(
        String::from_iter(games.iter().map(|game| game["pgn"].as_str().unwrap())),
        mended(&text)
    );
    assert_eq!((games.len(), &answer["repairs_complete"]), (5, &json!(true)));
    assert_holds(&games[4]["repairs"][0], &json!({"clear": true, "pgn": games[4]["pgn"]}));
    for repair in games[1]["problem"]["repairs"].as_array().unwrap() {
        let replayed = server.post("/pgn", repair["pgn"].as_str().unwrap()).expect(200);
        assert_holds(
            &replayed["games"][0],
            &json!({"fen": repair["fen"], "tags": games[1]["tags"]}),
        );
    }

    let broken = server.post("/pgn?game=1", ROUND).expect(200)["games"][0].take();
    let nodes = broken["nodes"].as_array().unwrap();
    assert_eq!(
        (nodes.len(), &nodes[8]["fen"], &broken["problem"]["fen"]),
        (9, &json!(AT_FAULT), &json!(AT_FAULT))
    );
    server.post("/pgn?ends_in=8/8/8/8/8/8/8/8", ROUND).problem(400, "malformed_request");
    server.post("/pgn?mend=true&ends_in=8", ROUND).problem(400, "malformed_request");
}

#[test]
fn the_route_stops_searching_when_its_work_is_spent_and_still_keeps_every_game() {
    let server = Server::start(&[]);
    let text =
        format!("[Round \"1\"]\n\n{{{}}} 1. e4 ? 2. d4 *\n\n", "x".repeat(150)).repeat(10_000);
    let answer = server.post("/pgn?mend=true", &text).expect(200);
    let repairs = |game: &Value| game["problem"]["repairs"].as_array().unwrap().len();
    assert_eq!((&answer["repairs_complete"], repairs(&answer["games"][9_999])), (&json!(false), 0));
    assert!(repairs(&answer["games"][0]) >= 20);
    assert!(answer["games"][9_999]["pgn"].as_str().unwrap().contains("Not played: 1... ? 2. d4"));
    let alone = server.post("/pgn?mend=true&game=10000", &text).expect(200);
    assert_eq!(repairs(&alone["games"][0]), repairs(&answer["games"][0]));
}
