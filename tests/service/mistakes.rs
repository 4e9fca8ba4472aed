//! Requests that people send by mistake. Each refusal names its cause.

use serde_json::json;

use crate::client::Game;
use crate::common::{Reply, Server};
use crate::detector::{BATCH, DETECTOR, SCHOLARS_MATE};

const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");
const MULTIPART: (&str, &str) = ("content-type", "multipart/form-data; boundary=--b");
const UPLOAD: &str = "----b\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n\
    {\"fen\": \"k7/8/8/8/8/8/8/7K\"}\r\n----b--\r\n";

#[track_caller]
fn assert_says(reply: &Reply, status: u16, words: &str) {
    let code = if status == 415 { "unsupported_media_type" } else { "malformed_request" };
    let problem = reply.problem(status, code);
    assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
}

#[test]
fn every_route_with_a_body_says_how_it_was_spoiled() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let token = format!("Bearer {}", game.tokens[0]);
    let document = server.get("/openapi.json").json();
    let paths = document["paths"].as_object().unwrap().iter();
    let paths = Vec::from_iter(paths.filter(|(_, item)| item["post"]["requestBody"].is_object()));
    assert!(paths.len() > 10);
    for (path, _) in paths {
        let path = path.replace("/games/{id}", &game.path).replace("{offer}", "draw");
        for (header, body, status, words) in [
            (MULTIPART, UPLOAD, 415, "--data-binary @file"),
            (("content-type", "application/json"), UPLOAD, 415, "--data-binary @file"),
            (("content-encoding", "gzip"), "{}", 415, "`Content-Encoding` \"gzip\""),
            (("content-encoding", "identity, br"), "{}", 415, "--data-binary @file"),
            (FORM, "%7B%22fen%22%3A%22k7%22%7D", 415, "--data-urlencode"),
            (FORM, "board=%7B%7D", 415, "`name=value`"),
            (FORM, "fen=k7/8/8/8/8/8/8/7K", 415, "`name=value`"),
            (FORM, "board.json", 400, "name of a file"),
            (FORM, r"C:\My Games\Club.PGN", 400, "name of a file"),
            (FORM, "@boards", 400, "name of a file"),
            (FORM, "'{fen: k7/8/8/8/8/8/8/7K}'", 400, "single quote"),
            (FORM, "{fen: k7/8/8/8/8/8/8/7K}", 400, "PowerShell"),
            (FORM, "[{pieces:[{type:king,position:{row:1}}]}]", 400, "PowerShell"),
            (FORM, r#"{\"fen\": \"k7/8/8/8/8/8/8/7K\"}"#, 400, "backslash"),
            (FORM, r#""{\"fen\": \"k7/8/8/8/8/8/8/7K\"}""#, 400, "encoded twice"),
            (FORM, "[object Object]", 400, "JSON.stringify"),
        ] {
            let reply = server.send("POST", &path, &[header, ("authorization", &token)], body);
            assert_says(&reply, status, words);
        }
    }
    assert_eq!(server.get("/checkmate/stats?by=day").expect(200)["days"], json!([]));
}

#[test]
fn a_document_is_read_under_a_wrong_label_and_as_powershell_saves_it() {
    let server = Server::start(&[]);
    let marked = format!("\u{feff}{SCHOLARS_MATE}");
    let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    for path in [DETECTOR, BATCH] {
        for header in [MULTIPART, ("content-encoding", "Identity")] {
            assert!(server.send("POST", path, &[header], SCHOLARS_MATE).text.contains("white"));
        }
        assert_eq!(server.post(path, &utf16).text, server.post(path, SCHOLARS_MATE).text);
    }
}

#[test]
fn a_stray_slash_or_a_wrong_method_is_named() {
    let server = Server::start(&[]);
    let detail = |reply: Reply| reply.json()["detail"].as_str().unwrap().to_owned();
    for path in ["/checkmate/detector/", "//checkmate/detector", "/Checkmate/Detector"] {
        let detail = detail(server.post(path, SCHOLARS_MATE));
        assert!(detail.contains("Write /checkmate/detector, "), "{detail}");
    }
    assert!(detail(server.get("/checkmate/nowhere/")).ends_with("listed at /docs."));
    assert_eq!(detail(server.get(DETECTOR)), "/checkmate/detector takes POST, not GET.");
}
