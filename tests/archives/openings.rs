//! The names of openings, in archives and in hosted games.

use serde_json::json;

use crate::common::{Server, run_with_input};
use crate::{column, game};

const NAJDORF: &str = "1. Nf3 d6 2. e4 c5 3. Nc3 a6 4. d4 cxd4 5. Nxd4 Nf6 6. Rb1 Ra7";

#[test]
fn a_game_is_named_by_its_last_named_position_when_that_is_asked_for() {
    let file = game("eco=A04|White=Ada", NAJDORF) + &game("Variant=Atomic|ECO=B00", "1. e4");
    let najdorf = json!({"eco": "B90", "name": "Sicilian Defense: Najdorf Variation"});
    let named = run_with_input(&["pgn", "--json", "--name-openings"], &file).json_lines();
    assert_eq!((&named[0]["opening"], named[1].get("opening")), (&najdorf, Some(&json!(null))));
    assert_eq!(run_with_input(&["pgn", "--json"], &file).json_lines()[0].get("opening"), None);
    let listed = Server::start(&[]).post("/pgn?name_openings=true", &file).expect(200);
    assert_eq!(column(listed["games"].as_array().unwrap(), "/opening"), json!([najdorf, null]));

    let written = run_with_input(&["pgn", "--name-openings", "--out", "-"], &file).stdout;
    assert!(
        written.starts_with(
            "[eco \"B90\"]\n[White \"Ada\"]\n[Opening \"Sicilian Defense: Najdorf Variation\"]\n"
        ),
        "{written}"
    );
    assert!(written.contains("[ECO \"B00\"]"), "{written}");
    let chosen = run_with_input(&["pgn", "--opening", "najdorf", "--out", "-"], &file).stdout;
    assert!(chosen.starts_with("[eco \"A04\"]"), "{chosen}");
}

#[test]
fn a_hosted_game_has_its_opening_in_its_document_and_its_pgn() {
    let server = Server::start(&[]);
    for (tags, written) in
        [(json!({}), "[ECO \"B10\"]"), (json!({"Opening": "Our theme"}), "[Opening \"Our theme\"]")]
    {
        let created = server.post("/games", json!({"tags": tags}).to_string()).expect(201);
        assert_eq!(created["game"].get("opening"), Some(&json!(null)));
        let path = format!("/games/{}", created["game"]["id"].as_str().unwrap());
        for (side, text) in [("white", "e4"), ("black", "c6")] {
            let token = created["tokens"][side].as_str().unwrap();
            server
                .post_as(token, &format!("{path}/moves"), json!({"move": text}).to_string())
                .expect(200);
        }
        assert_eq!(
            server.get(&path).expect(200)["opening"],
            json!({"eco": "B10", "name": "Caro-Kann Defense"})
        );
        let pgn = server.get(&format!("{path}/pgn")).text;
        assert!(
            pgn.contains(written) && pgn.contains("Caro-Kann") == written.contains("ECO"),
            "{pgn}"
        );
    }
}
