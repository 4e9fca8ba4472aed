//! A composer's collection: twins, numbers of solutions, stalemates, and the table of a check.

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, run_with_input};
use crate::{answer, answers, assert_refused};

const DIAGRAM: &str = "8/8/8/8/8/1K6/2S5/k7";

/// The label, the board and the stipulation of each answer.
fn twins(text: &str) -> Vec<String> {
    let told = |it: &Value| {
        let fen = it["fen"].as_str().unwrap_or_else(|| panic!("{it}")).split(" -").next().unwrap();
        format!(
            "{} {fen} {}",
            it["twin"].as_str().unwrap(),
            it["stipulation"].as_str().unwrap_or("#")
        )
    };
    answers(&["solve"], text).iter().map(told).collect()
}

#[test]
fn each_kind_of_twin_is_solved_and_labelled() {
    for (changes, board) in [
        ("move c2 d4", "8/8/8/8/3N4/1K6/8/k7"),
        ("wSc2-->d4", "8/8/8/8/3N4/1K6/8/k7"),
        ("Sc2 -> d4", "8/8/8/8/3N4/1K6/8/k7"),
        ("wSc2->bRc2", "8/8/8/8/8/1K6/2r5/k7"),
        ("mo c2 d4 & +bPh7 +bPg7 -g7,h7", "8/8/8/8/3N4/1K6/8/k7"),
        ("move\u{a0}c2\u{a0}d4", "8/8/8/8/3N4/1K6/8/k7"),
        ("remove c2", "8/8/8/8/8/1K6/8/k7"),
        ("-wSc2 +bPh7", "8/7p/8/8/8/1K6/8/k7"),
        ("add black Pg7h7 white Bc2", "8/6pp/8/8/8/1K6/2B5/k7"),
        ("exchange b3 c2", "8/8/8/8/8/1N6/2K5/k7"),
        ("b3<->c2", "8/8/8/8/8/1N6/2K5/k7"),
        ("substitute S R", "8/8/8/8/8/1K6/2R5/k7"),
        ("rotate 90", "8/8/8/8/8/6N1/5K2/7k"),
        ("rotate 270", "k7/2K5/1N6/8/8/8/8/8"),
        ("mirror a1<-->h1", "8/8/8/8/8/6K1/5N2/7k"),
        ("mirror a1<-->a8", "k7/2N5/1K6/8/8/8/8/8"),
        ("mirror a1<-->h8", "7k/5K2/6N1/8/8/8/8/8"),
        ("mirror a8<-->h1", "8/8/8/8/8/1N6/2K5/k7"),
        ("shift a1 b3", "8/8/8/2K5/3N4/1k6/8/8"),
        ("PolishType rem c2", "8/8/8/8/8/1k6/8/K7"),
    ] {
        for text in [
            format!("Forsyth {DIAGRAM} Stipulation h#1 Twin {changes}"),
            format!("---\nfen: {DIAGRAM}\nstipulation: 'h#1'\ntwins:\n  b: '{changes}'"),
            format!("[FEN \"{DIAGRAM}\"]\n[Stipulation \"h#1 b) {changes}\"]\n*"),
            format!("{DIAGRAM} c0 \"h#1, b) {changes}\";"),
            format!("{DIAGRAM} c0 \"h#1\u{a0}b)\u{a0}{changes}\";"),
            format!("{DIAGRAM} stipulation h#1; twins \"b) {changes}\";"),
        ] {
            let expected = ["a 8/8/8/8/8/1K6/2N5/k7 b h#1".to_owned(), format!("b {board} b h#1")];
            assert_eq!(twins(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_twin_may_continue_another_change_the_stipulation_or_replace_the_diagram() {
    let text = format!(
        "Forsyth {DIAGRAM} Stip h#1 Zero move c2 d4 Twin cont add black Ph7 Twin rem c2 stip =1"
    );
    let expected = [
        "a 8/8/8/8/3N4/1K6/8/k7 b h#1",
        "b 8/7p/8/8/3N4/1K6/8/k7 b h#1",
        "c 8/8/8/8/8/1K6/8/k7 w =1",
    ];
    assert_eq!(twins(&text), expected);
    let german = "Anfang Forsyth 8/8/8/8/8/1K6/2S5/k7 Forderung h#1 Zwilling versetze c2 d4 hinzu schwarz Bh7 Ende";
    assert_eq!(twins(&german.replace("Anfang", "AnfangProblem"))[1], expected[1]);
}

#[test]
fn a_faulty_twin_spoils_no_other_and_only_the_solver_takes_twins() {
    let text = format!(
        "Forsyth {DIAGRAM} Stip h#1 Twin move h1 h2 Twin shift b1 a1 Twin rem a1 Twin rem c2"
    );
    let found = answers(&["solve"], &text);
    for (answer, cause) in found[1..].iter().zip([
        "Twin b: There is no piece on h1",
        "Twin c: The piece on a1",
        "Twin d: ",
    ]) {
        assert!(answer["detail"].as_str().unwrap().starts_with(cause), "{answer}");
    }
    assert_eq!(found[4]["twin"], "e");
    for command in [&["detect"][..], &["position", "-"], &["winnability"]] {
        assert_refused(&answer(command, &text), "twins");
    }
}

#[test]
fn no_part_of_a_twin_is_misread_in_silence() {
    let twin = |changes: &str| {
        let text = format!("---\nfen: {DIAGRAM}\nstipulation: h#1 2.1\ntwins:\n  b: {changes}");
        answers(&["solve"], &text).remove(1)
    };
    for (changes, cause) in [
        ("jump a1 a2", "jump a1 a2"),
        ("move c2", "move c2"),
        ("Madrasi", "Madrasi"),
        ("rem c2 cond Circe", "Circe"),
        ("wQc2->d4", "white knight on c2"),
        ("exchange d4 d5", "changes nothing"),
    ] {
        assert_refused(&twin(changes), cause);
    }
    for (changes, moves) in
        [("move c2 d4 h#2", 2), ("#2", 2), ("remove c2 #3", 3), ("wSc2->d4 & h#2", 2)]
    {
        assert_eq!(twin(changes)["max_moves"], moves, "{changes}");
    }
    let with_right = "Option EnPassant g7g6g5 Pieces White Kf8 Ph5 Rh1 Black Kh8 Pg5a7 Stipulation #1 Twin Move a7 a6";
    assert_eq!(answers(&["solve"], with_right)[1]["keys"][0]["san"], "hxg6#");
    let shortened = format!("Forsyth {DIAGRAM} Stipulation h#1 Option WhiteToPlay Twin Stip h#2");
    assert_eq!(answers(&["solve"], &shortened)[1]["stipulation"], "h#1.5");
}

#[test]
fn an_equals_sign_asks_for_stalemate_unless_it_is_an_evaluation() {
    let solved = |more: &str| answer(&["solve"], format!("7k/8/6K1/8/8/8/8/R7 w - - {more}"));
    for statement in ["=2", "=2, by Loyd", "c0 \"=2\";"] {
        assert_eq!(solved(statement)["stipulation"], "=2", "{statement}");
    }
    for evaluation in ["=0", "=0.00", "c0 \"=0.15\";"] {
        assert_eq!(solved(evaluation)["keys"][0]["san"], "Ra8#", "{evaluation}");
    }
}

#[test]
fn a_server_solves_and_lists_each_twin() {
    let server = Server::start(&[]);
    let body = json!({"fen": DIAGRAM, "stipulation": "h#1", "twins": {"b": "move c2 d4 stip #1"}})
        .to_string();
    let expected =
        json!({"twin": "a", "stipulation": "h#1", "twins": [{"twin": "b", "max_moves": 1}]});
    assert_holds(&server.post("/checkmate/solver", body.clone()).expect(200), &expected);
    let expected = json!({"questions": [{"twin": "a"}, {"twin": "b", "stipulation": "#1"}]});
    assert_holds(&server.post("/positions/read", body).expect(200), &expected);
}

/// It has two solutions in one move.
const HELPMATE: &str = "7k/8/6K1/8/8/8/8/RR6 b - -";

#[test]
fn a_helpmate_is_held_to_its_number_of_solutions() {
    for (statement, is_sound) in [
        ("stipulation h#1;", true),
        ("stipulation \"h#1 2.1\";", true),
        ("stipulation \"h#1 3.1.1\";", false),
        ("stipulation \"h#1 3 solutions\";", false),
        ("bm h#1 1.2.1;", true),
        ("bm h#1 3 solutions;", false),
        ("stipulation \"h#1\u{a0}3\u{a0}solutions\";", false),
        ("bm h#1; c0 \"1 solution\";", false),
        ("bm h#1; c0 \"2020.01.1\";", true),
        ("bm h#1; solutions 1;", false),
        ("bm h#1; solutions three;", false),
        ("stipulation \"h#1 (3 sol.)\";", false),
        ("c0 \"h#1 3.1\";", false),
        ("bm h#1; c0 \"3.1\";", false),
        ("bm h#1; c0 \"2.3.1\"; c1 \"Stockfish 16 solved it\"; c2 \"Problem 12 solution\";", true),
    ] {
        let flaws = &answer(&["solve"], format!("{HELPMATE} {statement}"))["flaws"];
        assert_holds(
            flaws,
            &if is_sound { json!([]) } else { json!([{"code": "wrong_solution_count"}]) },
        );
    }
    let overruled = answer(&["solve", "--solutions", "2"], format!("{HELPMATE} bm h#1 3.1.1;"));
    assert_eq!(overruled["flaws"], json!([]));
}

#[test]
fn a_check_ends_with_a_table_and_may_write_the_knight_as_s() {
    let problem = |stipulation: &str, more: &str| {
        format!(
            "---\nalgebraic:\n  white: [Kh1, Sg5]\n  black: [Kh8, Rg8, Pg7, Ph7]\nstipulation: '{stipulation}'\n{more}"
        )
    };
    let file = problem("#1", "twins:\n  b: move g5 g4\n")
        + &problem("#2", "")
        + &problem("#1", "intended-solutions: 1\n");
    let finished = run_with_input(&["solve", "--check", "--knight", "S"], file);
    let table = "sound      2\ncooked     1  stdin:9\nunsolved   1  stdin:2 b)\nundecided  0\n";
    assert!(finished.stderr.ends_with(table) && finished.code == 1, "{}", finished.stderr);
    assert!(
        finished.stdout.contains("stdin:2 a): White mates in 1\n  key:  Sf7#"),
        "{}",
        finished.stdout
    );
}
