//! The filters, which choose the same games in every command and route.

use serde_json::{Value, json};

use crate::common::{Server, run_with_input};
use crate::{column, game};

const SICILIAN: &str = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";

/// Each game's `Id` is its number.
fn archive() -> String {
    [
        game("Id=1|White=Anand,V|Black=Réti, Richard|Result=1-0|Date=2025.09.14|Round=1|WhiteElo=2750|BlackElo=2400|Event=Café Open", "1. e4 c5 2. Nf3 d6 3. d4"),
        game("Id=2|White=Anand, David|Black=Anand, Viswanathan|Result=1/2-1/2|Date=2026.??.??|Round=11|WhiteElo=1800|BlackElo=2700", "1. Nf3 c5 2. e4 d6"),
        game("Id=3|White=Loewenthal, Johann|Black=Lee, Ann|Result=0-1|Date=30.06.2026|Round=3.1|WhiteElo=|BlackElo=2100", "1. f3 e5 2. g4 Qh4#"),
        game("Id=4|White=Lee, Ann|Black=V Anand|Result=1/2-1/2|Round=1.2|FEN=4k3/8/8/r7/4n3/8/4P3/4K2R w - - 0 1", "1. Rh4 Kf7 2. Rxe4 Kf6 3. Kd2 Ra2+"),
        game("Id=5|White=Lee, Ann|Black=NN|Variant=Crazyhouse|UTCDate=2024.02.29", "1. e4 c5 2. Nf3 d6"),
        game("Id=6|White=NN|Black=NN|FEN=4k3/4p3/3b4/8/8/3B4/4P3/4K3 w - - 0 1", "1. Bg6+ Kd7"),
    ]
    .concat()
}

/// A filter, and the games that it chooses, each with its `matched_ply` after a colon.
const CASES: [(&str, &str); 39] = [
    ("player=V Anand", "1 2 4"),
    ("player=Anand,V", "1 2 4"),
    ("player=anand, v|exact_names", "1 4"),
    ("player=Viswanathan Anand", "1 2 4"),
    ("player=ann", "3 4 5"),
    ("white=anand", "1 2"),
    ("black=anand", "2 4"),
    ("white=anand|black=RETI", "1"),
    ("white=lee|white=david", "2 4 5"),
    ("tag=event=cafe", "1"),
    ("tag=Round=1", "1 4"),
    ("tag=Round=3|tag=Round=11", "2 3"),
    ("tag=Round=1|tag=Event=", "1"),
    ("date=2026", "2 3"),
    ("date=2025-09..2026-06", "1 3"),
    ("date=..2025.09.13", "5"),
    ("date=2024-2025", "1 5"),
    ("elo=2000..", "1"),
    ("elo=..2700", "2"),
    ("result=draw", "2 4"),
    ("opening=B20-B99", "1 2"),
    ("opening=a", "3"),
    ("opening=sicilian modern", "2"),
    ("opening=Fools Mate", "3"),
    ("reaches=SICILIAN", "1:4 2:4 5:4"),
    ("reaches=SICILIAN w - - 7 9", "1:4 2:4 5:4"),
    ("reaches=SICILIAN b", ""),
    ("has=Pe4 pc5", "1:2 2:3 5:2"),
    ("has=Pe4,pc5|lasting=3", "1:2 5:2"),
    ("material=KRPvKR", "4:3"),
    ("material=r v rp", "4:3"),
    ("material=KRPvKR|player=lee", "4:3"),
    ("material=KRPvKR|player=anand", ""),
    ("material=KRvKRP|black=anand", "4:3"),
    ("ending=rook|lasting=4", "4:3"),
    ("ending=rook|lasting=5", ""),
    ("ending=rook|has=Kd2", "4:5"),
    ("ending=opposite-bishops|ending=pawn", "6:0"),
    ("ending=minor", "6:0"),
];

fn conditions(filter: &str) -> Vec<String> {
    filter.split('|').map(|it| it.replace("SICILIAN", SICILIAN)).collect()
}

fn flags(filter: &str) -> Vec<String> {
    conditions(filter)
        .iter()
        .map(|it| format!("--{}", it.replace("exact_names", "exact-names")))
        .collect()
}

fn query(filter: &str) -> String {
    conditions(filter).join("&").replace(' ', "+")
}

fn command(words: &[&str], filter: &str) -> crate::common::Finished {
    let flags = flags(filter);
    run_with_input(&[words, &Vec::from_iter(flags.iter().map(String::as_str))].concat(), archive())
}

fn in_brief(games: &[Value]) -> String {
    let brief = |game: &Value| match (game["tags"]["Id"].as_str().unwrap(), &game["matched_ply"]) {
        (id, Value::Null) => id.to_owned(),
        (id, ply) => format!("{id}:{ply}"),
    };
    Vec::from_iter(games.iter().map(brief)).join(" ")
}

#[test]
fn the_commands_and_the_routes_choose_the_same_games() {
    let server = Server::start(&[]);
    for (filter, expected) in CASES {
        let chosen = expected.split_whitespace().count();
        assert_eq!(
            in_brief(&command(&["pgn", "--json"], filter).json_lines()),
            expected,
            "{filter}"
        );
        for words in [&["explore"][..], &["puzzles", "--max-moves", "1"]] {
            let finished = command(words, filter);
            assert!(
                finished.stderr.contains(&format!("; {chosen} chosen")),
                "{filter}: {finished:?}"
            );
            assert_eq!(
                finished.stderr.contains("No game passes the filters."),
                chosen == 0,
                "{filter}"
            );
        }
        let listed = server.post(&format!("/pgn?{}", query(filter)), archive()).expect(200);
        assert_eq!(
            (in_brief(listed["games"].as_array().unwrap()), &listed["warnings"]),
            (expected.to_owned(), &json!([])),
            "{filter}"
        );
        let explored =
            server.post(&format!("/pgn/explore?{}", query(filter)), archive()).expect(200);
        assert_eq!(explored["selection"], listed["selection"], "{filter}");
        assert_eq!(listed["selection"]["chosen"], chosen, "{filter}");
    }
}

#[test]
fn the_summary_lists_the_players_that_a_name_matched() {
    let finished = command(&["pgn"], "player=ann");
    assert!(
        finished.stderr.contains("Players:        Lee, Ann (3); Loewenthal, Johann (1)\n"),
        "{finished:?}"
    );
    assert!(
        finished.stderr.contains("3 ruled out early and not replayed; 3 chosen"),
        "{finished:?}"
    );
    assert!(command(&["pgn"], "material=KRPvKR").stdout.contains("; matched at ply 3 (move 2)"));
}

#[test]
fn games_that_their_tags_rule_out_are_not_replayed_but_broken_tags_are_reported() {
    let file = [
        game("White=Other", "1. Ke2 {1-0} (1. e4 1-0) ; 0-1\n"),
        "[White \"Other\"]\n[Black \"No end\n\n1. e4 *\n\n".to_owned(),
        game("White=Other|FEN=8/8/8 w", ""),
        game("White=Other|Variant=Nonesuch", "1. e4"),
        "1. d4 1-0 1. c4 0-1\n\n".to_owned(),
        game("White=Ada", "1. e5"),
        game("White=Ada", "1. e4"),
    ];
    let finished = run_with_input(&["pgn", "--json", "--white", "ada"], file.concat());
    assert_eq!(column(&finished.json_lines(), "/game"), json!([2, 3, 4, 7, null]));
    assert!(
        finished.stderr.contains("8 games")
            && finished.stderr.contains("1 clean, 0 with warnings, 4 invalid; 3 ruled out"),
        "{finished:?}"
    );
    assert_eq!(finished.code, 1);
}

#[test]
fn a_result_is_the_one_on_record_wherever_it_is_written() {
    let file = [
        game("Id=1|Result=1-0", "1. e4"),
        "[Id \"2\"]\n1. e4 1-0\n\n[Id \"3\"]\n[Result \"1-0\"]\n+:-\n\n".to_owned(),
        game("Id=4|Result=+/-", ""),
        game("Id=5|Result=0-1", "1. e4"),
    ];
    for (result, expected) in [("1-0", "1 2 3 4"), ("+/-", "3 4"), ("0-1", "5")] {
        let finished = run_with_input(&["pgn", "--json", "--result", result], file.concat());
        assert_eq!(in_brief(&finished.json_lines()), expected, "{result}");
    }
}

#[test]
fn a_filter_that_cannot_be_read_is_a_usage_error_with_an_example() {
    let server = Server::start(&[]);
    let long = format!("white={}", "a".repeat(257));
    let many = vec!["white=a"; 257].join("|");
    for (filter, words) in [
        ("tag=Event", "Event=Linares"),
        ("date=14.09.2025", "2025-09..2026-06"),
        ("date=2025-02-30", "2025-09..2026-06"),
        ("date=2026..2025", "earlier date first"),
        ("elo=2000", "2000.."),
        ("elo=2400..2000", "lower rating first"),
        ("opening=F20", "B20-B99"),
        ("opening=B99-B20", "B20-B99"),
        ("reaches=e4", "rnbqkbnr/pp1ppppp"),
        ("has=d4", "Ke1 Pd4 pe6"),
        ("has=Ke1 ke1", "cannot stand on e1"),
        ("material=KRP", "KRPvKR"),
        ("material=KXvK", "KRPvKR"),
        ("ending=king", "rook, queen"),
        ("lasting=0|ending=rook", "such as 10"),
        ("lasting=4", "give one of them"),
        (&long, "at most 256 bytes"),
        (&many, "At most 256 filters"),
    ] {
        for name in ["pgn", "puzzles", "explore"] {
            let finished = command(&[name], filter);
            assert!(
                finished.code == 2 && finished.stderr.contains(words),
                "{name} {filter}: {finished:?}"
            );
        }
        for route in ["/pgn", "/pgn/explore"] {
            let problem = server
                .post(&format!("{route}?{}", query(filter)), archive())
                .problem(400, "malformed_request");
            assert!(problem["detail"].as_str().unwrap().contains(words), "{filter}: {problem}");
        }
    }
}

#[test]
fn a_game_that_can_no_longer_reach_a_position_is_not_replayed() {
    let file = [
        "1. d4 d5 2. c4 Kd4 *",
        "1. Nf3 (1. c4) c5 2. Ng1 Nf6 3. e4 Ng8 *",
        "1. e3 {Slowly.} c6 2. e4 c5 *",
        "1. e4 Kd4 *",
    ];
    let sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR";
    let finished = run_with_input(&["pgn", "--reaches", sicilian], file.join("\n\n"));
    let plies = Vec::from_iter(finished.stdout.split("matched at ply ").skip(1).map(|it| &it[..1]));
    assert_eq!(plies, ["6", "4"], "{finished:?}");
    assert!(finished.stderr.contains("1 invalid; 1 ruled out early"), "{finished:?}");
}
