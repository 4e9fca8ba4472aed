//! `--unique`.

use std::fs;

use serde_json::json;

use crate::common::{Server, file_with, run, run_with_input};
use crate::{column, game};

const DRAW: &str = "1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6";

/// Pawns step forward, then knights and kings shuffle, for 30 moves in all.
fn long_game(note: &str) -> String {
    let pawns = ["3", "4"].map(|rank| {
        let reply = if rank == "3" { "6" } else { "5" };
        String::from_iter("abcdefgh".chars().map(|file| format!("{file}{rank} {file}{reply} ")))
    });
    let walk = "Kd2 Kd7 Kc2 Kc7 Kb2 Kb7 Ka2 Ka7 Ka3 Ka6 Nc3 Nc6 Nf3 Nf6 Bd3 Bd6 Be3 Be6 Qd2 Qd7 Rh2 Rh7 Rb1 Rb8 Rb2 Rb7 Rg2 Rg7";
    format!("{}{note} {walk}", pawns.concat())
}

/// The numbers of the games that are kept, from a file.
fn kept(games: &[String]) -> Vec<usize> {
    let numbered = games.iter().zip(1..).map(|(game, id)| format!("[Id \"{id}\"]\n{game}"));
    let file = file_with(String::from_iter(numbered));
    let finished = run(&["pgn", "--json", "--unique", file.path().to_str().unwrap()]);
    assert_eq!(finished.code, 0, "{finished:?}");
    finished
        .json_lines()
        .iter()
        .map(|game| game["tags"]["Id"].as_str().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn a_long_game_is_a_copy_whatever_its_tags_and_the_annotated_one_is_kept() {
    let copies = ["", "{[%clk 0:01:00]}", "{Ha}", "(Kd7) $2 {Bold.}", "(Kd7) $2 {Rash.}"];
    let games =
        copies.map(|note| game(&format!("White={}|Result=1/2-1/2", note.len()), &long_game(note)));
    assert_eq!([2, 3, 5].map(|count| kept(&games[..count])), [[2], [3], [4]]);
    let other_start =
        game("FEN=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", &long_game(""));
    let longer = game("", &(long_game("") + " Rh2"));
    let other_variant = game("Variant=Three-check", &long_game(""));
    assert_eq!(kept(&[games[0].clone(), other_start, longer, other_variant]), [1, 2, 3, 4]);
}

#[test]
fn a_short_game_is_a_copy_unless_its_players_or_its_date_differ() {
    let draw = |tags: &str| game(&format!("{tags}|Result=1/2-1/2"), DRAW);
    let first = "White=Anand, Viswanathan|Black=Lékó, Péter|Date=2002.03.01|Round=4";
    for (second, is_copy) in [
        ("White=Anand,V|Black=Peter Leko|Date=2002.??.??|Round=4.2", true),
        ("White=?|Black=?", true),
        ("White=Lékó, Péter|Black=Anand, Viswanathan", false),
        ("White=Anand, David|Black=Leko, P", false),
        ("White=Anand, Viswanathan|Black=Leko, Paul", false),
        ("White=Anand,V|Black=Leko,P|Date=2003.03.01", false),
        ("White=Anand,V|Black=Leko,P|Round=11", false),
    ] {
        assert_eq!(kept(&[draw(first), draw(second)]).len() == 1, is_copy, "{second}");
    }
    let players = ["White=?", "White=Player A", "White=Player C", "White=Player A"];
    assert_eq!(kept(&players.map(draw)), [1, 3]);
}

#[test]
fn many_peoples_games_with_the_same_moves_are_all_kept() {
    let games = Vec::from_iter(
        (0..600).map(|day| game(&format!("White=Ada|Date={}.01.01", 1001 + day % 500), DRAW)),
    );
    assert_eq!(kept(&games), Vec::from_iter(1..=500));
}

#[test]
fn it_says_which_game_went_and_writes_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, out] =
        ["a.pgn", "b.pgn", "merged"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&a, game("White=Ada", DRAW) + "1. d4 * 1. d4 *\n").unwrap();
    fs::write(&b, game("White=Ben", "1. c4") + &game("White=Ada", &format!("{DRAW} {{Dull.}}")))
        .unwrap();
    let finished = run(&["pgn", "--quiet", "--unique", "--out", &out, &a, &b]);
    assert!(
        finished.stderr.contains(&format!("{a}:1: Ada - ? is dropped as a duplicate of {b}:5.\n")),
        "{finished:?}"
    );
    assert!(finished.stderr.contains("2 duplicates dropped; 3 chosen"), "{finished:?}");
    let merged = fs::read_to_string(&out).unwrap();
    assert_eq!((merged.matches("1. ").count(), merged.contains("Dull.")), (3, true), "{merged}");
}

#[test]
fn a_pipe_keeps_the_first_copy_and_says_when_the_other_was_annotated() {
    let far_apart = game("White=Ben", &format!("1. d4 {{{}}}", "x".repeat(1000))).repeat(600);
    let input =
        [game("White=Ada", DRAW), far_apart, game("White=Ada", &format!("{DRAW} {{Dull.}}"))];
    let finished = run_with_input(&["pgn", "--json", "--unique"], input.concat());
    assert_eq!(column(&finished.json_lines(), "/source"), json!(["stdin:1", "stdin:5"]));
    assert_eq!(finished.stderr.matches("duplicate of stdin:1. It has more annotations").count(), 1);
}

#[test]
fn the_route_and_the_explorer_drop_the_same_games() {
    let file = [
        "A title\n".to_owned(),
        game("Round=1", DRAW),
        game("Round=2", "1. d4"),
        game("Round=1", "1. e4! e5 2. Nf3 Nf6 3. Nxe5 d6"),
    ]
    .concat();
    let answer = Server::start(&[]).post("/pgn?unique", &file).expect(200);
    assert_eq!(column(answer["games"].as_array().unwrap(), "/number"), json!([2, 3]));
    assert_eq!(answer["selection"]["duplicates"], json!([{"number": 1, "duplicate_of": 3}]));
    assert_eq!(
        run_with_input(&["explore", "--json", "--unique"], &file).json_lines()[0]["unfinished"],
        2
    );
}
