//! What Redis's settings can lose, and what a client can wait for so that they do not.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use checkmate_store_kit::durability::Durability;
use deadpool_redis::redis::{FromRedisValue, InfoDict, Pipeline, RedisResult, Value, pipe};

use crate::schema::TOUCH;

/// How long a replica that has gone is still waited for. It may have been promoted, and a failover
/// is over within this time.
const REPLICA_GRACE: Duration = Duration::from_secs(15);
/// `appendfsync everysec` takes up to a second, and longer if the disk is slow.
const DISK_WAIT_MS: u32 = 2500;
const REPLICA_WAIT_MS: u32 = 1000;

/// What a write waits for before it counts as stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Waits {
    pub(crate) disk: bool,
    pub(crate) replicas: usize,
}

impl Waits {
    /// Adds the commands that wait to `commands`, which must name `formats`'s slot.
    pub(crate) fn add_to(self, commands: &mut Pipeline, formats: &str) {
        commands.ignore_errors().cmd("EVAL").arg(TOUCH).arg(1).arg(formats);
        if self.disk {
            commands.cmd("WAITAOF").arg(1).arg(0).arg(DISK_WAIT_MS);
        }
        if self.replicas > 0 {
            commands.cmd("WAIT").arg(self.replicas).arg(REPLICA_WAIT_MS);
        }
    }

    /// Says what the replies to those commands fall short of.
    pub(crate) fn shortfall(self, replies: Vec<Value>) -> RedisResult<Option<String>> {
        let replies = replies.into_iter().map(Value::extract_error);
        let mut replies = replies.collect::<RedisResult<Vec<_>>>()?.into_iter().skip(1);
        let mut next = || replies.next().unwrap_or(Value::Nil);
        if self.disk && <(u32, u32)>::from_redis_value(next())?.0 == 0 {
            return Ok(Some(
                "a write did not reach the disk in time: set `appendfsync always`".into(),
            ));
        }
        let reached = if self.replicas > 0 { usize::from_redis_value(next())? } else { 0 };
        let shortfall = || format!("a write reached {reached} of {} replicas", self.replicas);
        Ok((reached < self.replicas).then(shortfall))
    }
}

/// What the primary says of itself. An account may be denied either part.
pub(crate) struct Settings {
    info: Option<InfoDict>,
    config: HashMap<String, String>,
}

impl Settings {
    /// The key sends the questions to its own node of a cluster.
    pub(crate) fn questions(key: &str) -> Pipeline {
        let mut questions = pipe();
        questions.ignore_errors().cmd("EXISTS").arg(key).cmd("INFO");
        for setting in ["appendonly", "appendfsync", "maxmemory-policy"] {
            questions.cmd("CONFIG").arg("GET").arg(setting);
        }
        questions
    }

    pub(crate) fn read(answers: Vec<Value>) -> RedisResult<Self> {
        let mut answers = answers.into_iter();
        // A node that is still loading, or is not the slot's, speaks for nobody.
        answers.next().map(Value::extract_error).transpose()?;
        let info = answers.next().and_then(|info| InfoDict::from_redis_value(info).ok());
        let config = answers.flat_map(HashMap::<String, String>::from_redis_value).flatten();
        Ok(Self { info, config: config.collect() })
    }

    pub(crate) fn durability(&self) -> Durability {
        let loses = |since: &str, remedy| Durability::Loses { since: since.into(), remedy };
        let policy =
            self.info("maxmemory_policy").or(self.config("maxmemory-policy").map(Into::into));
        match (self.appends(), self.config("appendfsync"), policy) {
            (Some(false), ..) => {
                loses("`appendonly` is `no`", "Set `appendonly yes` and `appendfsync always`")
            }
            (.., Some(policy)) if policy.starts_with("allkeys") => loses(
                &format!("`maxmemory-policy` is `{policy}`"),
                "Set `maxmemory-policy noeviction`",
            ),
            (_, Some(sync), _) if sync == "no" || sync != "always" && !self.waits_for_disk() => {
                loses(&format!("`appendfsync` is `{sync}`"), "Set `appendfsync always`")
            }
            (None, ..) => Durability::Hides("appendonly"),
            (_, None, _) => Durability::Hides("appendfsync"),
            _ => Durability::Keeps,
        }
    }

    /// `WAITAOF` came with 7.2, and costs nothing if a hidden `appendfsync` is `always`.
    pub(crate) fn waits_for_disk(&self) -> bool {
        let version = self.info("redis_version").unwrap_or_default();
        let version: Vec<u32> = version.split('.').flat_map(str::parse).collect();
        self.appends() == Some(true)
            && self.config("appendfsync") != Some("always")
            && version.as_slice() >= [7, 2].as_slice()
    }

    fn appends(&self) -> Option<bool> {
        let shown = self.info("aof_enabled").map(|enabled| enabled == "1");
        shown.or(self.config("appendonly").map(|appends| appends == "yes"))
    }

    fn info(&self, field: &str) -> Option<String> {
        self.info.as_ref()?.get(field)
    }

    fn config(&self, setting: &str) -> Option<&str> {
        self.config.get(setting).map(String::as_str)
    }
}

/// The replicas that a write must reach. Redis stops counting one at the moment of its promotion,
/// which is just when a write to the old primary must fail.
#[derive(Default)]
pub(crate) struct Replicas {
    primary: Option<String>,
    wanted: usize,
    all_seen_at: Option<Instant>,
}

impl Replicas {
    /// Asks which primary this is, and how many replicas keep up with it. `WAIT` for none returns
    /// at once, and counts them for an account that is denied `INFO`.
    pub(crate) fn questions(key: &str) -> Pipeline {
        let mut questions = pipe();
        questions.ignore_errors().cmd("EXISTS").arg(key).cmd("INFO").cmd("WAIT").arg(0).arg(1);
        questions
    }

    pub(crate) fn read(&mut self, answers: Vec<Value>, now: Instant) -> RedisResult<()> {
        let mut answers = answers.into_iter();
        answers.next().map(Value::extract_error).transpose()?;
        match answers.next().and_then(|info| InfoDict::from_redis_value(info).ok()) {
            Some(info) => {
                let replicas = (0..).map_while(|n| info.get::<String>(&format!("slave{n}")));
                self.note(info.get("run_id"), replicas.filter(|it| keeps_up(it)).count(), now);
            }
            None => {
                let reached = answers.next().and_then(|count| usize::from_redis_value(count).ok());
                self.note(None, reached.unwrap_or(0), now);
            }
        }
        Ok(())
    }

    fn note(&mut self, primary: Option<String>, online: usize, now: Instant) {
        let is_given_up = self.all_seen_at.is_none_or(|seen| now - seen > REPLICA_GRACE);
        if primary != self.primary || online >= self.wanted || is_given_up {
            if primary == self.primary && online < self.wanted {
                tracing::warn!(
                    replicas = online,
                    "a replica of Redis has gone, so writes go on without it"
                );
            }
            *self = Self { primary, wanted: online, all_seen_at: Some(now) };
        }
    }

    pub(crate) fn wanted(&self) -> usize {
        self.wanted
    }
}

/// Of a line such as `ip=10.0.0.2,port=6379,state=online,offset=14,lag=0`. The lag is in seconds.
fn keeps_up(replica: &str) -> bool {
    let field = |name| replica.split(',').find_map(|field| field.strip_prefix(name));
    field("state=") == Some("online")
        && field("lag=").is_none_or(|lag| lag.parse().is_ok_and(|lag: u32| lag < 5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replica_that_has_gone_is_waited_for_until_a_failover_would_be_over() {
        let (mut replicas, start) = (Replicas::default(), Instant::now());
        let mut wanted = |primary: &str, online, seconds| {
            replicas.note(Some(primary.into()), online, start + Duration::from_secs(seconds));
            replicas.wanted()
        };
        assert_eq!([wanted("a", 2, 0), wanted("a", 1, 1), wanted("a", 1, 15)], [2, 2, 2]);
        assert_eq!([wanted("a", 1, 16), wanted("a", 0, 17), wanted("b", 0, 18)], [1, 1, 0]);
    }
}
