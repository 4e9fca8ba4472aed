//! Redis, from the keys that it holds.

use std::collections::HashMap;

use checkmate_redis::driver::{Client, FromRedisValue, InfoDict, cmd};

use super::{Facts, concerns};
use crate::rig::Rig;

pub fn observe(rig: &Rig, facts: &mut Facts) {
    for key in ask::<Vec<String>>(rig, "KEYS *").iter().filter(|key| concerns(rig, key)) {
        let noun: String = ask(rig, &format!("TYPE {key}"));
        let fields: Vec<(String, String)> = match noun.as_str() {
            "hash" => ask(rig, &format!("HGETALL {key}")),
            "string" => vec![("value".into(), ask(rig, &format!("GET {key}")))],
            "zset" => {
                let [member, score]: [String; 2] =
                    ask(rig, &format!("ZRANGE {key} 0 0 WITHSCORES"));
                vec![("member".into(), member), ("score".into(), score)]
            }
            _ => {
                let entries: Vec<(String, HashMap<String, String>)> =
                    ask(rig, &format!("XRANGE {key} - +"));
                entries.into_iter().flat_map(|(_, fields)| fields).collect()
            }
        };
        let pattern = match key.split(':').collect::<Vec<_>>()[..] {
            [namespace, kind, _] => format!("{namespace}:{kind}:ID"),
            _ => key.clone(),
        };
        facts.entity(&pattern, &noun);
        for (name, value) in fields {
            let is_integer = value.parse::<i64>().is_ok_and(|number| number.to_string() == value);
            facts.field(&pattern, &name, if is_integer { "integer" } else { "text" });
        }
    }
}

pub fn ask<T: FromRedisValue>(rig: &Rig, text: &str) -> T {
    let words: Vec<_> = text.split_whitespace().collect();
    let mut connection = Client::open(rig.url()).unwrap().get_connection().unwrap();
    cmd(words[0]).arg(&words[1..]).query(&mut connection).unwrap()
}

/// Each line is a command's words, in JSON.
pub fn load(rig: &Rig, dump: &str) {
    let mut connection = Client::open(rig.url()).unwrap().get_connection().unwrap();
    for words in dump.lines().map(|line| serde_json::from_str::<Vec<String>>(line).unwrap()) {
        cmd(&words[0]).arg(&words[1..]).exec(&mut connection).unwrap();
    }
}

pub fn info(rig: &Rig, field: &str) -> u64 {
    ask::<InfoDict>(rig, "INFO").get(field).unwrap()
}

/// Redis does not show how far its file is synced, only that a client has waited for that.
pub fn is_flushed(rig: &Rig) -> bool {
    ask::<String>(rig, "INFO commandstats").contains("cmdstat_waitaof:")
}
