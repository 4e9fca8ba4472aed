//! `tests/cases/inputs.jsonl`.

use serde_json::Value;

use crate::common::run_with_input;

fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, value)| holds(&found[key], value)),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        _ => found == expected,
    }
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    match encoding {
        "latin-1" => text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        label => encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into(),
    }
}

#[test]
fn each_case_gets_its_answer() {
    let lines = include_str!("../cases/inputs.jsonl").lines();
    let cases: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 62);
    let mut failures = Vec::new();
    for case in cases {
        let text = |key: &str| case[key].as_str().unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let finished =
            run_with_input(&Vec::from_iter(args), encode(text("input"), text("encoding")));
        let passes = match case["expect_regex"].as_str() {
            Some(pattern) => {
                let folded = Vec::from_iter(finished.stdout.split_whitespace()).join(" ");
                regex::Regex::new(pattern).unwrap().is_match(&folded)
            }
            None => holds(&finished.json_lines().into(), &case["expect"]),
        };
        failures.extend((!passes).then(|| format!("{}: {finished:?}", text("id"))));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
