//! EPD as real suites write it.

use serde_json::json;

use crate::common::Server;
use crate::{answer, assert_refused};

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";

#[test]
fn operations_are_found_however_they_are_set() {
    for (operations, id) in [
        ("bm Ra6 dm 2 id first", "first"),
        ("id first bm Ra6 dm 2;", "first"),
        ("id \"dm 1\" c1 \"bm Rb1\" bm #2", "dm 1"),
        (r#"id "a \"b; dm 1;\" c"; dm 2;"#, r#"a "b; dm 1;" c"#),
        (r#"id \"a; b\"; dm 2;"#, "a; b"),
        (r#"id "C:\"; c0 "x"; dm 2;"#, r"C:\"),
        (r#"id 5"; dm 2;"#, r#"5""#),
        ("bm Ra6 + !; dm 2; id é;\0\r\n", "é"),
        ("bm Ra6 #; id x; dm 2\0\n", "x"),
        ("id x; bm # 2; c0 \"=0.00\";", "x"),
    ] {
        let read = answer(&["solve", "--check"], format!("{MATE_IN_TWO} - - {operations}"));
        let found = json!([read["id"], read["stated_mate_in"], read["flaws"]]);
        assert_eq!(found, json!([id, 2, []]), "{operations}: {read}");
    }
}

#[test]
fn counters_may_be_operations() {
    let read = answer(&["detect"], format!("{MATE_IN_TWO} - - hmvc 3 FMVN 9"));
    assert_eq!(read["fen"], format!("{MATE_IN_TWO} - - 3 9"));
}

#[test]
fn another_stipulation_is_not_answered_as_a_direct_mate() {
    let solve = |rest| answer(&["solve"], format!("{MATE_IN_TWO} {rest}"));
    for (rest, read) in
        [("- - bm h#2;", "h#2"), ("- - bm S#1", "s#1"), ("- - h#2", "h#2"), ("h#2", "h#2")]
    {
        assert_eq!(solve(rest)["stipulation"], read, "{rest}");
    }
    assert_refused(&solve("- - 0 1; ser-h=5"), "knows the stipulations");
    assert_refused(&solve("- - dm 2; c0 \"h#2.5\";"), "both");
    assert_refused(&answer(&["solve"], format!("{MATE_IN_TWO} - - dm 2; bm #3;")), "both");
    assert_refused(&answer(&["solve"], format!("{MATE_IN_TWO} - - dm 2; bm #-2;")), "both");

    let request = json!({"fen": MATE_IN_TWO, "max_moves": 2, "stipulation": "r#2"});
    let refusal = Server::start(&[]).post("/checkmate/solver", request.to_string());
    assert_refused(&refusal.problem(400, "malformed_request"), "knows the stipulations");
}
