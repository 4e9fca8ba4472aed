use serde_json::{Value, json};

use crate::common::{Server, run};
use crate::detector::{BATCH, DETECTOR};
use crate::wire;

const COMMITTED: &str = include_str!("../../openapi.yaml");

#[test]
fn the_committed_document_is_current() {
    let generated = run(&["openapi"]).stdout;
    assert!(generated.lines().eq(COMMITTED.lines()), "openapi.yaml is stale: run scripts/openapi");
}

#[test]
fn the_server_describes_itself_as_the_command_does() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/openapi.yaml").text, run(&["openapi"]).stdout);
    let json: Value = serde_json::from_str(&run(&["openapi", "--json"]).stdout).unwrap();
    assert_eq!(server.get("/openapi.json").expect(200), json);

    let docs = server.get("/docs");
    assert_eq!(docs.header("content-type"), Some("text/html; charset=utf-8"));
    assert!(docs.text.contains("SwaggerUIBundle") && docs.text.contains(BATCH));
}

/// This is what "Try it out" sends.
#[test]
fn the_example_of_each_request_is_accepted() {
    let server = Server::start(&[]);
    let document = server.get("/openapi.json").json();
    let example = |schema: &Value| {
        let name = schema["$ref"].as_str().unwrap_or_else(|| panic!("no name for {schema}"));
        let example = &document.pointer(&name[1..]).unwrap()["example"];
        assert!(example.is_object(), "{name} has no example");
        example.to_string()
    };
    let mut tried = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        let schema = &item["post"]["requestBody"]["content"]["application/json"]["schema"];
        if schema.is_object() && !path.contains('{') {
            let body = schema
                .get("items")
                .map_or_else(|| example(schema), |item| format!("[{}]", example(item)));
            let reply = server.post(path, body);
            assert!(reply.status < 300 && !reply.text.contains("\"detail\""), "{path}: {reply:?}");
            tried.push(path.as_str());
        }
    }
    assert!(tried.contains(&DETECTOR) && tried.contains(&BATCH), "{tried:?}");
}

/// Calls `visit` with each key and value, at any depth.
fn walk(value: &Value, visit: &mut impl FnMut(&str, &Value)) {
    for (key, child) in value.as_object().into_iter().flatten() {
        visit(key, child);
        walk(child, visit);
    }
    value.as_array().into_iter().flatten().for_each(|item| walk(item, visit));
}

#[test]
fn references_and_enums_are_written_as_generators_need_them() {
    let document: Value = serde_json::from_str(&run(&["openapi", "--json"]).stdout).unwrap();
    let mut enums = 0;
    walk(&document, &mut |key, value| match key {
        "allOf" => assert_eq!(value.as_array().unwrap().len(), 1, "{value}"),
        "properties" => {
            let fields = ["status", "turn", "winner"].iter().filter_map(|name| value.get(name));
            // A problem's status is HTTP's number.
            for field in fields.filter(|field| field["type"] != "integer") {
                let members = field.get("allOf").unwrap_or(&field["anyOf"]);
                let name = members[0]["$ref"].as_str().unwrap_or_else(|| panic!("{field}"));
                assert!(document.pointer(&name[1..]).unwrap()["enum"].is_array(), "{name}");
                enums += 1;
            }
        }
        _ => {}
    });
    assert!(enums >= 14, "{enums}");
}

#[test]
fn each_operation_lists_only_its_own_errors() {
    let document: Value = serde_json::from_str(&run(&["openapi", "--json"]).stdout).unwrap();
    let codes = |path: &str, status: &str| {
        let text = document["paths"][path]["post"]["responses"][status]["description"].as_str();
        Vec::from_iter(text.unwrap_or_default().lines().filter_map(|line| line.split('`').nth(1)))
    };
    assert!(!codes(DETECTOR, "422").contains(&"invalid_claim"));
    assert_eq!(codes(DETECTOR, "401"), ["missing_key"]);
    assert_eq!(codes("/games/{id}/moves", "422"), ["illegal_move"]);
    assert_eq!(codes("/games/{id}/resign", "409"), ["game_over", "stale_version"]);
    assert_eq!(codes("/games/{id}/resign", "422"), [""; 0]);
}

#[test]
fn the_type_of_a_problem_leads_to_its_explanation() {
    let server = Server::start(&[]);
    let problem =
        server.post(DETECTOR, r#"{"fen": "8/8/8/8/8/8/8/K7"}"#).problem(422, "invalid_board");
    let page = server.get(problem["type"].as_str().unwrap());
    assert!(page.text.starts_with("Invalid board (422 invalid_board)\n\nThe board"), "{page:?}");
    server.get("/problems/zugzwang").problem(404, "not_found");
}

#[test]
fn pgn_and_svg_are_plain_text_only_for_a_client_that_takes_nothing_else() {
    let server = Server::start(&[]);
    let id = server.post("/games", "{}").expect(201)["game"]["id"].take();
    let pgn = format!("/games/{}/pgn", id.as_str().unwrap());
    for (path, own) in [
        (&*pgn, "application/x-chess-pgn; charset=utf-8"),
        ("/positions/diagram.svg", "image/svg+xml"),
    ] {
        for (accept, expected) in [
            ("*/*", own),
            ("application/json", own),
            ("application/json, text/plain, */*", own),
            ("text/plain, image/*, application/*", own),
            ("text/plain", "text/plain; charset=utf-8"),
        ] {
            let request = format!("GET {path} HTTP/1.1\r\nHost: test\r\nAccept: {accept}\r\n\r\n");
            let reply = wire::reply(&wire::open(&server, request));
            assert_eq!(reply.header("content-type"), Some(expected), "{accept}");
            assert_eq!(reply.text, server.get(path).text);
        }
    }
}

#[test]
fn an_unknown_parameter_gets_a_warning() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/checkmate/stats").expect(200).get("warnings"), None);
    let message = r#"The parameter "café" was ignored: this route takes from, to, by."#;
    assert_eq!(
        server.get("/checkmate/stats?caf%C3%A9=1").expect(200)["warnings"],
        json!([{"code": "unknown_parameter", "message": message}])
    );
    let many = server.get(&format!("/checkmate/stats?{}", "a&".repeat(500))).expect(200);
    assert_eq!(many["warnings"].as_array().unwrap().len(), 10);

    let warnings = |query| {
        let reply = server.post(&format!("{DETECTOR}?{query}"), r#"{"fen": "R6k/8/7K/8/8/8/8/8"}"#);
        reply.expect(200)["warnings"].take()
    };
    assert_eq!(warnings("explain"), json!([]));
    assert_eq!(warnings("explian=true")[0]["code"], "unknown_parameter");
}
