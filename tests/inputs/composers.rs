//! Problems as composers write them.

use serde_json::{Value, json};

use crate::common::{assert_holds, run_with_input};
use crate::{answer, answers, assert_refused};

const SMOTHERED: &str = "Pieces White Kh1 Sg5 Black Kh8 Rg8 Pg7h7";
const OLIVE: &str = "---\nalgebraic:\n  white: [Kh1, Sg5]\n  black: [Kh8, Rg8, Pg7, Ph7]\n";
const CASTLING: &str = "8/8/8/8/8/8/7R/k3K2R";
const HELPMATE: &str = "6k1/8/6K1/8/8/8/8/R7";

fn keys(solution: &Value) -> Vec<&str> {
    let keys = solution["keys"].as_array().unwrap_or_else(|| panic!("{solution}"));
    keys.iter().map(|key| key["san"].as_str().unwrap()).collect()
}

#[test]
fn a_stipulation_is_read_as_it_is_printed() {
    for (written, goal, moves) in [
        ("#2", None, 2),
        ("2#", None, 2),
        ("‡2", None, 2),
        ("#2*vv", None, 2),
        ("Mate in 2", None, 2),
        ("h‡2", Some("h#2"), 2),
        ("H#2 2.1.1.1", Some("h#2"), 2),
        ("h#1,5", Some("h#1.5"), 2),
        ("s# 1", Some("s#1"), 1),
    ] {
        let mut texts = vec![
            json!({"fen": HELPMATE, "stipulation": written}).to_string(),
            format!("{HELPMATE} stipulation \"{written}\";"),
        ];
        let is_a_word = !written.contains([',', 'M']);
        texts.extend(is_a_word.then(|| format!("{HELPMATE} {written}")));
        for text in texts {
            let expected =
                json!({"stipulation": goal, "max_moves": moves, "stated_mate_in": moves});
            assert_holds(&answer(&["solve"], &text), &expected);
        }
    }
    assert_eq!(answer(&["solve"], format!("{HELPMATE} w - - 2#"))["max_moves"], 2);
    for other in ["#2 Circe", "h#2 duplex", "h#2 0.1.1.1", "r#2", "2#3"] {
        assert_refused(&answer(&["solve"], format!("fen,stipulation\n{HELPMATE},{other}")), other);
    }
}

#[test]
fn conditions_and_fairy_pieces_are_refused_by_name() {
    let fen = |key: &str, value: Value| json!({"fen": HELPMATE, key: value}).to_string();
    for (text, name) in [
        (fen("conditions", json!(["Circe"])), "Circe"),
        (fen("conditions", json!({"Circe": true})), "Circe"),
        (fen("duplex", json!(true)), "Duplex"),
        (format!("fen,condition\n{HELPMATE},Madrasi"), "Madrasi"),
        (format!("[FEN \"{HELPMATE}\"]\n[Condition \"Circe\"]\n*"), "Circe"),
        (format!("{SMOTHERED}\nCondition Circe"), "Circe"),
        (format!("{SMOTHERED}\nStip #1 Option Duplex"), "Duplex"),
        (format!("{SMOTHERED}\nSStipulation white 1a[#]d"), "SStipulation"),
        (format!("{SMOTHERED} Ga1"), "\"G\""),
        (format!("{SMOTHERED} Na1"), "The knight is S"),
        (format!("{SMOTHERED} Royal Ra1"), "Royal"),
        (format!("{SMOTHERED} Neutral Ra1"), "neutral"),
        ("Forsyth 6rk/6pp/8/6N1/8/8/8/7K".to_owned(), "\"N\""),
        ("6rk/6pp/8/6S1/8/8/8/6NK".to_owned(), "nightrider"),
        (format!("{OLIVE}options: [SetPlay, Circe]"), "Circe"),
        (format!("{OLIVE}  neutral: [Ra1]"), "neutral"),
        (format!("{OLIVE}all: &all [Circe]\noptions: *all"), "*all"),
        (OLIVE.replace("Sg5", "Royal Sg5"), "Royal"),
    ] {
        for args in [&["solve", "--check", "--stipulation=#2"][..], &["detect"], &["position", "-"]]
        {
            assert_refused(&answer(args, &text), name);
        }
    }
    for nothing in [json!([]), json!({}), json!(""), json!("none"), json!(null)] {
        assert_eq!(answer(&["detect"], fen("twins", nothing))["status"], "active");
    }
}

#[test]
fn a_diagram_may_castle_unless_it_cannot_have_kept_the_right() {
    let solve = |text: &str| answer(&["solve", "--stipulation=#1"], text);
    for text in [CASTLING, &format!("{CASTLING} w"), "Pieces White Ke1 Rh1h2 Black Ka1"] {
        let solution = solve(text);
        assert_eq!(
            (keys(&solution), &solution["warnings"][0]["code"]),
            (vec!["O-O#"], &json!("castling_assumed"))
        );
    }
    for text in [
        format!("{CASTLING} w -"),
        format!("fen,castling\n{CASTLING},-"),
        "Pieces White Ke1 Rh1h2 Black Ka1 Stip #1 Option NoCastling h1".to_owned(),
        "algebraic: {white: [Ke1, Rh1, Rh2], black: [Ka1]}\noptions: [NoCastling e1]".to_owned(),
    ] {
        assert_holds(&solve(&text), &json!({"result": "no_mate", "warnings": []}));
    }
    // A board that states nothing is no problem.
    assert_eq!(answer(&["solve", "--max-moves=1"], CASTLING)["result"], "no_mate");

    // Sam Loyd, 1859. Castling would refute the key, but Black's last move was the king's or the rook's.
    let loyd = answer(&["solve"], "r3k3/p1p5/Q3K3/8/8/8/8/8 #2");
    assert_eq!((keys(&loyd), &loyd["warnings"]), (vec!["Qa1"], &json!([])));
    assert_eq!(answer(&["solve"], "r3k3/p1p5/Q3K3/8/8/8/8/8 w q - #2")["result"], "no_mate");
}

#[test]
fn en_passant_needs_a_proof_or_a_word() {
    let fen = |text: &str| answer(&["solve"], text)["fen"].as_str().unwrap().to_owned();
    assert!(fen("kb6/ppp5/5P2/5PpK/8/8/8/8 #1").ends_with("w - - 0 1"));
    assert!(fen("kb6/ppp5/5P1P/5PpK/8/8/8/8 #1").ends_with("w - g6 0 1"));
    for option in ["g7g6g5", "g6"] {
        let text = format!("Forsyth k7/8/8/6pP/8/8/8/K7 Stip #1 Option EnPassant {option}");
        assert!(fen(&text).ends_with("w - g6 0 1"), "{option}");
    }
}

#[test]
fn a_helpmate_says_who_begins() {
    let codes = |text: &str| answer(&["solve"], text)["warnings"][0]["code"].clone();
    assert_eq!(codes(&format!("{HELPMATE} w - - h#1")), "unusual_turn");
    assert_eq!(codes(&format!("{HELPMATE} b - - h#1")), json!(null));
    let quiet = run_with_input(&["solve", "--quiet"], format!("{HELPMATE} w - - h#1")).stdout;
    assert!(quiet.contains("Usually Black begins"), "{quiet}");

    let shorter = answer(&["solve"], format!("Forsyth {HELPMATE} Stip h#2 Option WhiteToPlay"));
    assert_holds(
        &shorter,
        &json!({"stipulation": "h#1.5", "fen": format!("{HELPMATE} w - - 0 1")}),
    );
    let other = answer(&["solve"], format!("Forsyth {HELPMATE} Stip #1 Option HalfDuplex"));
    assert_eq!(other["fen"], format!("{HELPMATE} b - - 0 1"));
}

#[test]
fn popeye_is_read_in_its_three_languages_and_its_short_words() {
    for text in [
        format!("My problems\n\nBeginProblem\nRemark Twin of none\nAuthor Con Dition\nStipulation #1 {SMOTHERED}\nOption Try MaxTime 5 NoBoard\nEndProblem\nThanks!"),
        "beg sti #1 pie whi kh1 sg5 bla kh8 rg8 pg7h7 opt set var end".to_owned(),
        "AnfangProblem\r\nForderung #1\r\nSteine Weiss Kh1 Sg5 Schwarz Kh8 Tg8 Bg7h7\r\nEndeProblem".to_owned(),
        "DebutProbleme Enonce #1 Forsyth 6tr/6pp/8/6C1/8/8/8/7R Option Essais FinProbleme".to_owned(),
    ] {
        let solution = answer(&["solve"], &text);
        assert_eq!((keys(&solution), &solution["warnings"]), (vec!["Nf7#"], &json!([])), "{text}");
    }
    let three = format!(
        "BeginProblem Title a\n{SMOTHERED}\nNextProblem Title b\nCondition Circe\nNextProblem\n{SMOTHERED}"
    );
    let expected = json!([
        {"id": "a", "source": "stdin:1", "warnings": []},
        {"id": "b", "source": "stdin:3", "line": 4, "code": "malformed_request"},
        {"source": "stdin:5", "warnings": [{"code": "missing_end"}]},
    ]);
    assert_holds(&answers(&["detect"], three).into(), &expected);
}

#[test]
fn each_document_of_olive_is_read_alone() {
    let entry = format!(
        "{OLIVE}authors:\n- !!python/unicode 'Anon'\nstipulation: '#1'\nsolution: |\n  1.Sf7#\n"
    );
    let read = answers(&["solve"], format!("{entry}---\nalgebraic: [\n{}", entry.repeat(1_100)));
    assert_eq!(read.len(), 1_102);
    assert_refused(&read[1], "YAML is broken");
    assert_holds(&read[1_101], &json!({"stated_mate_in": 1, "flaws": [], "source": "stdin:9904"}));
    let deep = format!("{OLIVE}a: {}", "[".repeat(10_000));
    assert_refused(&answer(&["solve"], deep), "YAML is broken");
}

#[test]
fn options_count_wherever_they_are_plainly_a_composers() {
    let solve = |text: &str| answer(&["solve", "--stipulation=#1"], text);
    let with = |options: Value| json!({"fen": CASTLING, "options": options}).to_string();
    assert_refused(&solve(&with(json!(["Circe"]))), "Circe");
    for text in [
        with(json!(["NoCastling h1"])),
        format!("fen,mate_in,options\n{CASTLING},1,NoCastling h1"),
        format!("Forsyth {CASTLING} Stip #1 Option NoCastling"),
        format!("{CASTLING}; castling -; #1"),
    ] {
        assert_eq!(solve(&text)["result"], "no_mate", "{text}");
    }
    for others in [json!(["O-O", "Rh8"]), json!({"flip": true, "depth": 3})] {
        assert_holds(&solve(&with(others))["warnings"], &json!([{"code": "castling_assumed"}]));
    }
    assert_eq!(solve(&with(json!(["Koeko"])))["warnings"][0]["code"], "unread_value");
    assert_refused(&solve(&format!("{CASTLING} w K - options NoCastling")), "contradicts");
}

#[test]
fn every_command_gives_a_helpmate_to_black() {
    let text = "BeginProblem\nStip h#1\nPieces White Kg6 Qf7 Black Kh8\nEndProblem";
    for text in [text, "7k/5Q2/6K1/8/8/8/8/8 h#1"] {
        for args in [&["detect"][..], &["position", "-"]] {
            assert_eq!(answer(args, text)["status"], "stalemate", "{text}");
        }
    }
}

#[test]
fn a_merge_key_hides_nothing() {
    for merge in ["<<: {conditions: Circe}", "all: &a {conditions: Circe}\n<<: *a"] {
        assert_refused(&answer(&["solve"], format!("{OLIVE}{merge}")), "merge key");
    }
}

#[test]
fn no_part_after_a_fen_is_lost() {
    let solve = |rest: &str| answer(&["solve"], format!("{HELPMATE} {rest}"));
    for rest in [
        "b - - h#1, 2 solutions",
        "h#1, 2 solutions",
        "b - - id \"x\" h#1",
        "b - - id x h#1",
        "b - -; Helpmate in 1",
        "b - - h # 1",
    ] {
        assert_eq!(solve(rest)["stipulation"], "h#1", "{rest}");
    }
    for rest in [
        "w - - #4, Loyd 1859",
        "w - - id \"x\" stip \"#4\"",
        "w - - Mate in 4",
        "w - - 0 1 ; Mate in 4",
        "w - - c0 \"Mate in 4\";",
        "Mate in 4",
        "w - - #4,Loyd",
        "w - - dm M4",
        "w - -; Matt in 4 Zügen",
        "c0 \"Loyd, 1859: mate in four\";",
        "; White to move and mate in 4",
    ] {
        assert_eq!(solve(rest)["stated_mate_in"], 4, "{rest}");
    }
    for rest in ["id \"x\" fairy \"Circe\"", "b - - condition:Circe", "w - - #2, Circe"] {
        assert_refused(&solve(rest), "Circe");
    }
    assert_holds(
        &solve("w - - dm 1; c0 \"Mate in 4\";"),
        &json!({"stated_mate_in": 1, "warnings": [{"code": "unread_value"}]}),
    );
    assert_eq!(solve("w - - id a fairy castling test;")["id"], "a fairy castling test");
    let shuffled = answer(&["position", "-"], format!("{HELPMATE} w - - chess960 true;"));
    assert_eq!(shuffled["variant"], "chess960");
}
