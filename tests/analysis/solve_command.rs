use serde_json::json;

use crate::common::{run, run_with_input};
use crate::{START, ZUGZWANG, each, winner_after};

#[test]
fn the_example_puzzles_are_sound() {
    let finished = run(&["solve", "--check", "--json", "--seconds", "50", "examples/puzzles.epd"]);
    assert_eq!(finished.code, 0, "{finished:?}");
    let solutions = finished.json_lines();
    assert_eq!(
        solutions.iter().map(|each| &each["mate_in"]).collect::<Vec<_>>(),
        [2, 2, 2, 2, 4, 5]
    );
    assert_eq!(solutions[0]["id"], "zugzwang");
    for solution in &solutions {
        assert!(winner_after(solution["fen"].as_str().unwrap(), &solution["line"]).is_some());
    }
}

#[test]
fn check_fails_for_each_kind_of_flaw_and_only_check_does() {
    for (epd, flags, flaws) in [
        (format!("{ZUGZWANG} dm 1;"), &[][..], &["no_solution"][..]),
        ("r6k/6pp/7N/8/2Q5/8/8/6K1 w - - bm #3;".to_owned(), &[], &["shorter_mate"]),
        ("6k1/5ppp/8/8/8/8/8/RR5K w - - dm 1;".to_owned(), &[], &["several_keys"]),
        (format!("{ZUGZWANG} bm Rb1; dm 2;"), &[], &["wrong_key"]),
        (ZUGZWANG.to_owned(), &[], &["no_stated_length"]),
        (format!("{ZUGZWANG} bm Ra6;"), &["--max-moves", "1"], &["no_solution"]),
        (format!("{ZUGZWANG} dm 2;"), &["--max-moves", "1"], &["unproven"]),
        (format!("{START} dm 20;"), &["--seconds", "0.01"], &["unproven"]),
    ] {
        let checked = run_with_input(&[&["solve", "--check", "--json"], flags].concat(), &epd);
        assert_eq!(each(&checked.json_lines()[0]["flaws"], "code"), flaws, "{epd}");
        assert_eq!(checked.code, 1, "{epd}");
        assert_eq!(run_with_input(&[&["solve"], flags].concat(), &epd).code, 0, "{epd}");
    }
}

#[test]
fn a_longer_search_shows_longer_keys_but_does_not_hold_them_against_the_puzzle() {
    let epd = "6k1/8/6K1/8/8/8/8/R7 w - - dm 1;";
    let finished = run_with_input(&["solve", "--check", "--json", "--max-moves", "3"], epd);
    let solution = &finished.json_lines()[0];
    assert_eq!((finished.code, &solution["flaws"]), (0, &json!([])));
    assert!(solution["keys"].as_array().unwrap().iter().any(|key| key["mate_in"] == 3));
}

#[test]
fn text_gives_the_keys_a_numbered_line_and_any_flaw() {
    let input =
        format!("{ZUGZWANG} dm 1; id \"bell\u{7}\";\n7k/r7/8/8/8/8/5PPP/6K1 b - - 0 31 dm 1;\n");
    let finished = run_with_input(&["solve"], input);
    assert_eq!(
        finished.stdout,
        "stdin:1 (bell\\u{7}): White has no mate in 1\n  flaw: it is stated as a mate in 1, but has none\n\
         stdin:2: Black mates in 1\n  key:  Ra1#\n  line: 31... Ra1#\n"
    );
    assert!(finished.stderr.ends_with(": 1 with a mate, 1 with none, 1 flawed\n"), "{finished:?}");
}

#[test]
fn a_bad_puzzle_is_reported_with_its_line_and_the_rest_are_solved_in_order() {
    let operations = ["dm 2;", "dm 0;", "dm two;", "dm 101;", "bm r#2;", "dm 99999999999;", "DM 2"];
    let input = operations.map(|operation| format!("{ZUGZWANG} {operation}\r\n")).concat();
    let finished = run_with_input(&["solve", "--json"], format!("\u{feff}{input}"));
    let lines = finished.json_lines();
    assert_eq!((finished.code, lines.len()), (1, 7));
    assert_eq!([&lines[0]["mate_in"], &lines[6]["mate_in"]], [2, 2]);
    for (index, problem) in lines.iter().enumerate().take(6).skip(1) {
        assert_eq!(problem["code"], "malformed_request");
        assert_eq!(problem["source"], format!("stdin:{}", index + 1));
    }
}

#[test]
fn a_length_or_time_out_of_range_is_wrong_usage() {
    for flag in ["--max-moves=0", "--max-moves=101", "--seconds=0", "--seconds=-1", "--seconds=nan"]
    {
        assert_eq!(run(&["solve", "--fen", ZUGZWANG, flag]).code, 2, "{flag}");
    }
}
