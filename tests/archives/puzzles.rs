//! `checkmate puzzles`.

use serde_json::json;

use crate::common::{assert_holds, run_with_input};
use crate::{GAMES, ILLEGAL, column};

#[test]
fn each_puzzle_says_where_it_came_from() {
    let found = run_with_input(&["puzzles", "--json"], GAMES).json_lines();
    assert_eq!(column(&found, "/missed"), json!([false, false, true]));
    let legal = json!({
        "fen": "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq - 0 6", "mate_in": 2,
        "key": {"uci": "c4f7"}, "line": [{"san": "Bxf7+"}, {"san": "Ke7"}, {"san": "Nd5#"}],
        "source": "stdin:9", "tags": {"White": "Cem"}, "ply": 10,
    });
    assert_holds(&found[1], &legal);
    assert_eq!(run_with_input(&["puzzles", "--json", "--missed"], GAMES).json_lines(), found[2..]);
}

#[test]
fn solve_accepts_the_epd_whatever_the_tags_hold() {
    let games = GAMES.replace("Ada", r#"h#2 \"; dm 9; moves a1a8 \\"#).replace("Ben", "\u{1b}[2J");
    let epd = run_with_input(&["puzzles"], games).stdout;
    assert!(!epd.contains('\u{1b}'));
    let checked = run_with_input(&["solve", "--check", "--json"], epd);
    assert_eq!(checked.code, 0, "{checked:?}");
    assert_eq!(column(&checked.json_lines(), "/stated_mate_in"), json!([1, 2, 1]));
    assert_eq!(checked.json_lines()[1]["id"], "stdin:9 ply 10");
}

#[test]
fn repeats_are_dropped_across_the_archive_unless_only_mates_in_one_are_sought() {
    let archive = format!("{GAMES}{ILLEGAL}").repeat(100);
    for (length, puzzles, summary) in [
        ("2", 3, "3 puzzles, 1 missed, 297 repeats dropped"),
        ("1", 300, "300 puzzles, 100 missed"),
    ] {
        let finished = run_with_input(&["puzzles", "--json", "--max-moves", length], &archive);
        let (bad, good): (Vec<_>, Vec<_>) =
            finished.json_lines().into_iter().partition(|line| line["code"] == "illegal_move");
        assert_eq!(
            (finished.code, good.len(), &good[2]["source"]),
            (1, puzzles, &json!("stdin:16"))
        );
        assert_eq!(column(&bad, "/game"), json!(Vec::from_iter((4..=400).step_by(4))));
        assert!(
            finished.stderr.contains(&format!("{summary}; 100 invalid")),
            "{}",
            finished.stderr
        );
    }
}

#[test]
fn what_cannot_be_searched_is_said() {
    let hill = run_with_input(&["puzzles"], format!("[Variant \"King of the Hill\"]\n{GAMES}"));
    assert!(hill.code == 0 && hill.stderr.contains("; 1 of other variants"), "{hill:?}");
    let long = run_with_input(&["puzzles", "--max-moves", "6"], GAMES);
    assert!(long.code == 2 && long.stderr.contains("1 to 5"), "{long:?}");
    let empty = run_with_input(&["puzzles"], "");
    assert!(empty.code == 1 && empty.stderr.contains("holds no game"), "{empty:?}");
}
