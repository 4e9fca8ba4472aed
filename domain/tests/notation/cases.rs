//! One case for each kind of fault that users of other chess libraries have reported.

use checkmate_domain::pgn::{GameResult, Reader};
use checkmate_domain::{AnyGame, Color, DrawReason, Position, Status};
use serde_json::{Value, json};

use crate::{sorted, start, variants};

#[test]
fn every_written_case_holds() {
    let cases = include_str!("../../../tests/cases/rules.jsonl");
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let answer = match text(&case, "kind") {
            "position" => position(&case),
            "move" => one_move(&case),
            "game" => game(&case),
            "fen" => fen(&case),
            "pgn" => pgn(&case),
            other => panic!("no such kind: {other}"),
        };
        assert_eq!(answer, case["expect"], "{}: {}", case["id"], case["why"]);
    }
    assert!(cases.lines().count() > 60);
}

fn text<'a>(case: &'a Value, key: &str) -> &'a str {
    case[key].as_str().unwrap()
}

fn begin(case: &Value) -> Box<dyn AnyGame> {
    start(if case["chess960"] == true { "chess960" } else { "standard" }, text(case, "fen"))
}

fn position(case: &Value) -> Value {
    let game = begin(case);
    let status = game.status().name().replace("active", "normal");
    json!({"status": status, "legal_moves": sorted(game.legal_moves())})
}

fn one_move(case: &Value) -> Value {
    let mut game = begin(case);
    let m = game.play_text(text(case, "move")).unwrap();
    json!({"legal": true, "uci": m.to_string(), "san": game.moves_from(0)[0].1, "fen_after": game.fen()})
}

fn game(case: &Value) -> Value {
    let mut game = begin(case);
    for m in case["moves"].as_array().unwrap() {
        game.play_text(m.as_str().unwrap()).unwrap();
    }
    if let Some(expected) = case.get("timeout") {
        let against = |side| match game.has_winning_material(side) {
            true => GameResult::Win(side).as_str(),
            false => GameResult::Draw.as_str(),
        };
        let results =
            json!({"white_flags": against(Color::Black), "black_flags": against(Color::White)});
        assert_eq!(&results, expected, "{}", case["id"]);
    }
    let (status, claims) = (game.status(), game.claimable_draws());
    let fivefold = status == Status::Draw(DrawReason::FivefoldRepetition);
    json!({
        "checkmate": matches!(status, Status::Checkmate { .. }),
        "stalemate": status == Status::Stalemate,
        "insufficient_material": status == Status::Draw(DrawReason::InsufficientMaterial),
        "threefold_now": fivefold || claims.contains(&DrawReason::ThreefoldRepetition),
        "fivefold": fivefold,
        "fifty_moves": claims.contains(&DrawReason::FiftyMoves),
        "seventyfive_moves": status == Status::Draw(DrawReason::SeventyFiveMoves),
    })
}

fn fen(case: &Value) -> Value {
    let normalised = text(case, "fen").parse().ok().map(|position: Position| position.to_string());
    json!({"valid": normalised.is_some(), "normalised": normalised})
}

fn pgn(case: &Value) -> Value {
    assert!(case.get("encoding").is_none(), "only UTF-8 cases are understood");
    let variants = variants();
    let games = Reader::new(text(case, "pgn").as_bytes(), &variants);
    let fens: Vec<String> = games.map(|record| record.unwrap().game().fen()).collect();
    json!({"games": fens.len(), "final_fens": fens})
}
