//! Every request that the released OpenAPI document allowed is allowed today, and every answer has
//! at least what it had.

use serde_json::{Map, Value, json};

use crate::common::run;

struct Comparison<'a> {
    then: &'a Value,
    now: &'a Value,
    /// The schemas being compared, outermost first, since a solution's tree holds itself.
    enclosing: Vec<(Value, Value)>,
    breaks: Vec<String>,
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The schema, with its references followed, its `allOf` merged, and a choice of null as `nullable`.
fn resolved(document: &Value, schema: &Value) -> Value {
    if let Some(path) = schema["$ref"].as_str() {
        return resolved(document, document.pointer(&path[1..]).unwrap());
    }
    if let [reference, null] = items(&schema["anyOf"])
        && null["enum"] == json!([null])
    {
        return resolved(document, &json!({"allOf": [reference], "nullable": true}));
    }
    let parts = items(&schema["allOf"]).iter().map(|part| resolved(document, part));
    let parts: Vec<_> = parts.chain([schema.clone()]).collect();
    let keys = parts.iter().flat_map(entries).map(|(key, value)| (key.clone(), value.clone()));
    Value::Object(keys.collect::<Map<_, _>>())
}

impl Comparison<'_> {
    fn require(&mut self, holds: bool, place: &str, what: &str) {
        self.breaks.extend((!holds).then(|| format!("{place}: {what}")));
    }

    fn operation(&mut self, place: &str, then: &Value, now: &Value) {
        for key in ["operationId", "tags"] {
            self.require(then[key] == now[key], place, &format!("its {key} has changed"));
        }
        // No requirement at all is the same as an empty one.
        let ways_in = |operation: &Value| match items(&operation["security"]) {
            [] => vec![json!({})],
            ways => ways.to_vec(),
        };
        let is_as_open = ways_in(then).iter().all(|way| ways_in(now).contains(way));
        self.require(is_as_open, place, "it needs other credentials");
        let twin = |all: &Value, one: &Value| {
            let is_same = |it: &&Value| (&it["name"], &it["in"]) == (&one["name"], &one["in"]);
            items(all).iter().find(is_same).cloned().unwrap_or_default()
        };
        for old in items(&then["parameters"]) {
            let (place, new) = (format!("{place} {}", old["name"]), twin(&now["parameters"], old));
            // A parameter is text on the wire, so a bare string may come to say which text it takes.
            if old["schema"] == json!({"type": "string"}) {
                self.require(new.is_object(), &place, "it is gone");
            } else {
                self.schema(&place, &old["schema"], &new["schema"], true);
            }
        }
        for new in items(&now["parameters"]).iter().filter(|new| new["required"] == true) {
            let was_required = twin(&then["parameters"], new)["required"] == true;
            self.require(was_required, place, &format!("{} is now required", new["name"]));
        }
        let [old, new] = [then, now].map(|operation| &operation["requestBody"]);
        self.require(old["required"] == true || new["required"] != true, place, "it needs a body");
        self.content(place, old, new, true);
        for (status, old) in entries(&then["responses"]) {
            let (place, new) = (format!("{place} {status}"), &now["responses"][status]);
            // No client misses an error that does not come.
            if new.is_null() && status.starts_with(['4', '5']) {
                continue;
            }
            self.require(new.is_object(), &place, "it is gone");
            self.content(&place, old, new, false);
            for (name, _) in entries(&old["headers"]) {
                self.require(new["headers"][name].is_object(), &place, &format!("{name} is gone"));
            }
        }
    }

    fn content(&mut self, place: &str, then: &Value, now: &Value, is_request: bool) {
        for (kind, old) in entries(&then["content"]) {
            self.schema(place, &old["schema"], &now["content"][kind]["schema"], is_request);
        }
    }

    fn schema(&mut self, place: &str, then: &Value, now: &Value, is_request: bool) {
        if then.is_null() || now.is_null() {
            return self.require(then.is_null(), place, "it is gone");
        }
        let pair = (then.clone(), now.clone());
        if self.enclosing.contains(&pair) {
            return;
        }
        self.enclosing.push(pair);
        let (then, now) = (resolved(self.then, then), resolved(self.now, now));
        for key in ["type", "format", "default"] {
            self.require(then[key] == now[key], place, &format!("its {key} has changed"));
        }
        let is_within =
            |few: &Value, all: &Value| items(few).iter().all(|it| items(all).contains(it));
        let keeps_values = now["enum"].is_null() || is_within(&then["enum"], &now["enum"]);
        self.require(keeps_values, place, "a value is gone");
        // A request may be asked for less than before, and an answer may promise more.
        let (looser, stricter) = if is_request { (&now, &then) } else { (&then, &now) };
        let keeps_required = is_within(&looser["required"], &stricter["required"]);
        self.require(keeps_required, place, "what is required has changed");
        self.require(looser["nullable"] == true || stricter["nullable"] != true, place, "null");
        for (name, old) in entries(&then["properties"]) {
            self.schema(&format!("{place}.{name}"), old, &now["properties"][name], is_request);
        }
        self.schema(&format!("{place}[]"), &then["items"], &now["items"], is_request);
        for (index, old) in items(&then["anyOf"]).iter().enumerate() {
            self.schema(place, old, &now["anyOf"][index], is_request);
        }
        self.enclosing.pop();
    }
}

fn breaks(now: &Value) -> Vec<String> {
    let then: &Value = &serde_json::from_str(include_str!("recorded/openapi.json")).unwrap();
    let mut comparison = Comparison { then, now, enclosing: Vec::new(), breaks: Vec::new() };
    for (path, methods) in entries(&then["paths"]) {
        for (method, old) in entries(methods) {
            comparison.operation(&format!("{method} {path}"), old, &now["paths"][path][method]);
        }
    }
    // A generated client names its types after these.
    for (name, _) in entries(&then["components"]["schemas"]) {
        comparison.require(now["components"]["schemas"][name].is_object(), name, "it is gone");
    }
    comparison.breaks
}

fn today() -> Value {
    serde_json::from_str(&run(&["openapi", "--json"]).stdout).unwrap()
}

#[test]
fn the_released_api_is_part_of_todays() {
    assert_eq!(breaks(&today()), [""; 0]);
}

#[test]
fn a_break_is_noticed() {
    let today = today();
    for (pointer, change) in [
        ("/paths/~1healthz", json!({})),
        ("/paths/~1checkmate~1stats/get/parameters", json!([])),
        ("/paths/~1engines/get/responses", json!({})),
        ("/components/schemas/Verdict/properties/winner/anyOf/0", json!({"type": "integer"})),
        ("/paths/~1engines/get/security", json!([{"ApiKey": []}])),
        ("/components/schemas/Verdict/properties/fen/type", json!("integer")),
        ("/components/schemas/Verdict/required", json!([])),
        ("/components/schemas/MoveRequest/required", json!(["move", "version"])),
        ("/components/schemas/Color/enum", json!(["white"])),
    ] {
        let mut broken = today.clone();
        *broken.pointer_mut(pointer).unwrap() = change;
        assert_ne!(breaks(&broken), [""; 0], "{pointer}");
    }
}
