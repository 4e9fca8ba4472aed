//! The keys, and every script and command.

use std::fmt::Display;

use checkmate_store_kit::Namespace;
use deadpool_redis::redis::{Cmd, Pipeline, cmd, pipe};

pub(crate) const SAVE: &str = "\
-- KEYS: the writer's hash, totals, formats. ARGV: counter, count, counter, count...
if redis.call('EXISTS', KEYS[3]) == 0 then return nil end
for i = 1, #ARGV, 2 do
  local growth = ARGV[i + 1] - (redis.call('HGET', KEYS[1], ARGV[i]) or 0)
  if growth > 0 then
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
    redis.call('HINCRBY', KEYS[2], ARGV[i], string.format('%.0f', growth))
  end
end
return 1";

pub(crate) const APPEND: &str = "\
-- KEYS: the game's stream, activity, appends, feed, formats.
-- ARGV: id, new length, time, the last event's token if it is known, field, value...
if redis.call('EXISTS', KEYS[5]) == 0 then return nil end
if redis.call('XLEN', KEYS[1]) ~= ARGV[2] - 1 then return 0 end
if ARGV[4] ~= '' then
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1][2]
  for i = 1, #last, 2 do
    if last[i] == 'append_token' and last[i + 1] ~= ARGV[4] then return 0 end
  end
end
redis.call('XADD', KEYS[1], ARGV[2] .. '-0', unpack(ARGV, 5))
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
local entry = string.format('%.0f-0', redis.call('INCR', KEYS[3]))
redis.call('XADD', KEYS[4], 'MAXLEN', '~', 20000, entry, 'game', ARGV[1], 'length', ARGV[2])
return 1";

pub(crate) const DELETE_IF_IDLE: &str = "\
-- KEYS: the game's stream, activity. ARGV: id, time
local last = redis.call('ZSCORE', KEYS[2], ARGV[1])
if not last or tonumber(last) >= tonumber(ARGV[2]) then return 0 end
redis.call('UNLINK', KEYS[1])
redis.call('ZREM', KEYS[2], ARGV[1])
return 1";

pub(crate) struct Keys {
    pub(crate) formats: String,
    pub(crate) totals: String,
    pub(crate) activity: String,
    pub(crate) appends: String,
    pub(crate) feed: String,
    namespace: Namespace,
}

impl Keys {
    pub(crate) fn new(namespace: &Namespace) -> Self {
        let [formats, totals, activity, appends, feed] =
            ["formats", "totals", "activity", "appends", "feed"]
                .map(|key| format!("{namespace}:{key}"));
        Self { formats, totals, activity, appends, feed, namespace: namespace.clone() }
    }

    pub(crate) fn writer(&self, writer: impl Display) -> String {
        format!("{}:writer:{writer}", self.namespace)
    }

    pub(crate) fn game(&self, game: &str) -> String {
        format!("{}:game:{game}", self.namespace)
    }

    pub(crate) fn read_totals(&self) -> Pipeline {
        one(cmd("HGETALL").arg(&self.totals))
    }

    /// Entry ids count from 1, so an event's id is the length that it gave its log.
    pub(crate) fn read_events(
        &self,
        game: &str,
        first: impl Display,
        last: impl Display,
    ) -> Pipeline {
        one(cmd("XRANGE").arg(self.game(game)).arg(first.to_string()).arg(last.to_string()))
    }

    pub(crate) fn changes(&self, first: impl Display) -> Pipeline {
        let mut changes = pipe();
        changes.atomic().cmd("GET").arg(&self.appends);
        changes.cmd("XRANGE").arg(&self.feed).arg(first.to_string()).arg("+");
        changes
    }

    pub(crate) fn idle_games(&self, before_ms: impl Display, limit: impl Display) -> Pipeline {
        let range = ["-inf", &format!("({before_ms}"), "LIMIT", "0", &limit.to_string()];
        one(cmd("ZRANGEBYSCORE").arg(&self.activity).arg(&range))
    }

    pub(crate) fn delete(&self, game: &str) -> Pipeline {
        let mut delete = pipe();
        delete.atomic().cmd("UNLINK").arg(self.game(game));
        delete.cmd("ZREM").arg(&self.activity).arg(game);
        delete
    }
}

pub(crate) fn one(command: &Cmd) -> Pipeline {
    let mut pipeline = pipe();
    pipeline.add_command(command.clone());
    pipeline
}
