//! The cases in `tests/cases`, through the command line and the API, which must answer alike.

use serde_json::{Value, json};

use crate::common::{Server, run_with_input};

fn cases(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sorted_codes(problem: &Value) -> Vec<&str> {
    assert_eq!(problem["code"], "invalid_board");
    let mut codes: Vec<_> = problem["errors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["code"].as_str().unwrap())
        .collect();
    codes.sort_unstable();
    codes
}

/// A FEN's first field as a list of pieces.
fn document(placement: &str) -> String {
    let mut pieces = Vec::new();
    for (row, rank) in (1..=8).rev().zip(placement.split('/')) {
        let symbols = rank.chars().flat_map(|symbol| {
            std::iter::repeat_n(symbol, symbol.to_digit(10).unwrap_or(1) as usize)
        });
        for (column, symbol) in ('a'..='h').zip(symbols) {
            let Some(index) = "kqrbnp".find(symbol.to_ascii_lowercase()) else { continue };
            let (role, color) = (
                ["king", "queen", "rook", "bishop", "knight", "pawn"][index],
                if symbol.is_uppercase() { "white" } else { "black" },
            );
            pieces.push(
                json!({"type": role, "position": {"row": row, "column": column}, "color": color}),
            );
        }
    }
    json!({"pieces": pieces}).to_string() + "\n"
}

#[test]
fn every_board_has_its_winner_and_attackers() {
    let cases = cases(include_str!("../cases/boards.jsonl"));
    let input: String =
        cases.iter().map(|case| document(case["placement"].as_str().unwrap())).collect();
    let answers = run_with_input(&["detect", "--json"], &input).json_lines();
    assert_eq!(answers.len(), cases.len());
    for (case, answer) in cases.iter().zip(&answers) {
        if let Some(code) = case["invalid"].as_str() {
            assert_eq!(sorted_codes(answer), [code], "{case}");
            continue;
        }
        assert_eq!((&answer["winner"], &answer["fen"]), (&case["winner"], &case["placement"]));
        if answer["checkmate"] == true {
            let pair = |piece: &Value| {
                json!([
                    format!(
                        "{}{}",
                        piece["position"]["column"].as_str().unwrap(),
                        piece["position"]["row"]
                    ),
                    piece["type"]
                ])
            };
            let (found, expected) =
                (answer["attackers"].as_array().unwrap(), case["attackers"].as_array().unwrap());
            assert!(
                found.len() == expected.len()
                    && found.iter().all(|piece| expected.contains(&pair(piece))),
                "{case}"
            );
        }
    }

    let batch = Server::start(&[]).post("/checkmate/detector/batch", &input).expect(200);
    for (served, printed) in batch["results"].as_array().unwrap().iter().zip(&answers) {
        assert_eq!(
            (&served["fen"], &served["attackers"], &served["errors"]),
            (&printed["fen"], &printed["attackers"], &printed["errors"])
        );
    }
    assert_eq!(batch["results"].as_array().unwrap().len(), cases.len());
}

#[test]
fn every_document_reads_as_people_mean_it() {
    let server = Server::start(&[]);
    for case in cases(include_str!("../cases/documents.jsonl")) {
        let text = case["text"].as_str().unwrap();
        let printed = run_with_input(&["detect", "--json"], text).json_lines();
        assert_eq!(printed.len(), 1, "{}", case["id"]);
        for answer in [&printed[0], &server.post("/checkmate/detector", text).json()] {
            if let Some(codes) = case.get("invalid") {
                assert_eq!(&json!(sorted_codes(answer)), codes, "{}", case["id"]);
            } else if case["malformed"] == true {
                assert_eq!(answer["code"], "malformed_request", "{}", case["id"]);
            } else {
                assert_eq!(answer["winner"], case["winner"], "{}", case["id"]);
            }
        }
    }
}
