use serde_json::Value;

use crate::common::{Server, run};
use crate::detector::{BATCH, DETECTOR};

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
