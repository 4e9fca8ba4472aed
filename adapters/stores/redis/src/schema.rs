//! The keys, and every script and command.

use std::fmt::Display;

use checkmate_store_kit::Namespace;
use checkmate_store_kit::catalogue::CatalogueEntry;
use deadpool_redis::redis::{Cmd, Pipeline, Script, cmd, pipe};

pub(crate) const SAVE: &str = "\
-- KEYS: formats, totals, days, and for each writer its hash and its day's.
-- ARGV: for each writer its day, the day as a number, the number of its words, and
--   counter, count, counter, count...
if redis.call('EXISTS', KEYS[1]) == 0 then return nil end
-- A script is not rolled back. These change nothing, and fail first if a right is missing.
redis.call('HINCRBY', KEYS[1], 'statistics', 0)
redis.call('ZADD', KEYS[3], 'XX', 0, '')
local at = 1
for key = 4, #KEYS, 2 do
  local writer, day, last = KEYS[key], ARGV[at], at + 2 + ARGV[at + 2]
  if day ~= '' and redis.call('EXISTS', writer) == 0 then
    redis.call('HSET', writer, 'day', day)
    redis.call('ZADD', KEYS[3], ARGV[at + 1], day)
  end
  if (redis.call('HGET', writer, 'day') or '') == day then
    for i = at + 3, last, 2 do
      local growth = ARGV[i + 1] - (redis.call('HGET', writer, ARGV[i]) or 0)
      if growth > 0 then
        growth = string.format('%.0f', growth)
        redis.call('HSET', writer, ARGV[i], ARGV[i + 1])
        redis.call('HINCRBY', KEYS[2], ARGV[i], growth)
        if day ~= '' then redis.call('HINCRBY', KEYS[key + 1], ARGV[i], growth) end
      end
    end
  end
  at = last + 1
end
return 1";

pub(crate) const APPEND: &str = "\
-- KEYS: the game's stream, activity, appends, feed, formats, and then pairs of sections:
--   one that the game enters and one that it leaves.
-- ARGV: id, length so far, time, the last event's token if there is one, place, and then
--   for each event the number of its words, and field, value, field, value...
if redis.call('EXISTS', KEYS[5]) == 0 then return nil end
local length = redis.call('XLEN', KEYS[1])
if length ~= tonumber(ARGV[2]) then return 0 end
if ARGV[4] ~= '' then
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1][2]
  for i = 1, #last, 2 do
    if last[i] == 'append_token' and last[i + 1] ~= ARGV[4] then return 0 end
  end
end
-- A script is not rolled back. These two change nothing, and fail first if a right is missing.
redis.call('ZADD', KEYS[2], 'XX', 0, '')
redis.call('ZREM', KEYS[2], '')
local entry = string.format('%.0f-0', redis.call('INCR', KEYS[3]))
local at = 6
while ARGV[at] do
  length = length + 1
  redis.call('XADD', KEYS[1], length .. '-0', unpack(ARGV, at + 1, at + ARGV[at]))
  at = at + ARGV[at] + 1
end
for i = 6, #KEYS, 2 do
  redis.call('ZADD', KEYS[i], 0, ARGV[5])
  redis.call('ZREM', KEYS[i + 1], ARGV[5])
end
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
redis.call('XADD', KEYS[4], 'MAXLEN', '~', 20000, entry, 'game', ARGV[1], 'length', length)
return 1";

pub(crate) const DELETE_IF_IDLE: &str = "\
-- KEYS: the game's stream, activity, and its sections. ARGV: id, time, place
local last = redis.call('ZSCORE', KEYS[2], ARGV[1])
if not last or tonumber(last) >= tonumber(ARGV[2]) then return 0 end
redis.call('UNLINK', KEYS[1])
redis.call('ZREM', KEYS[2], ARGV[1])
for i = 3, #KEYS do redis.call('ZREM', KEYS[i], ARGV[3]) end
return 1";

pub(crate) const ENTER: &str = "\
-- KEYS: the game's stream, and pairs of sections as for an append. ARGV: place, status
if redis.call('EXISTS', KEYS[1]) == 0 then return end
if ARGV[2] == 'playing' and redis.call('ZSCORE', KEYS[3], ARGV[1]) then return end
for i = 2, #KEYS, 2 do
  redis.call('ZADD', KEYS[i], 0, ARGV[1])
  redis.call('ZREM', KEYS[i + 1], ARGV[1])
end";

pub(crate) const REMOVE: &str = "\
-- KEYS: the game's stream, a section. ARGV: place
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end";

pub(crate) const SCAN: &str = "\
-- KEYS: activity. ARGV: the cursor, the process that gave it, and a pattern to list keys, not games
-- A cursor means nothing to another process, so after a restart or a failover the walk starts again.
-- For an account that is denied INFO, an address in the process's memory tells them apart.
local info = redis.pcall('INFO', 'server')
local process = type(info) == 'string' and info:match('run_id:(%w+)') or tostring(redis)
local cursor = process == ARGV[2] and ARGV[1] or 0
if ARGV[3] then return {process, redis.call('SCAN', cursor, 'MATCH', ARGV[3], 'COUNT', 1000)} end
return {process, redis.call('ZSCAN', KEYS[1], cursor, 'COUNT', 100)}";

pub(crate) const SET_MARK: &str = "\
-- KEYS: the list, formats. ARGV: time, name
if redis.call('EXISTS', KEYS[2]) == 0 then return nil end
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
return 1";

pub(crate) const TOUCH: &str = "\
-- KEYS: formats. A write that changes nothing. WAIT covers only a connection's own writes.
local format = redis.call('HGET', KEYS[1], 'games')
if format then return redis.call('HSET', KEYS[1], 'games', format) end";

const RAISE: &str = "\
-- KEYS: formats. ARGV: name, number
if tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or -1) < tonumber(ARGV[2]) then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end";

pub(crate) struct Scripts {
    pub(crate) save: Script,
    pub(crate) append: Script,
    pub(crate) delete_if_idle: Script,
    pub(crate) enter: Script,
    pub(crate) remove: Script,
    pub(crate) scan: Script,
    pub(crate) set_mark: Script,
    pub(crate) raise: Script,
    pub(crate) touch: Script,
}

impl Scripts {
    pub(crate) fn new() -> Self {
        let [save, append, delete_if_idle, enter, remove, scan, set_mark, raise, touch] =
            [SAVE, APPEND, DELETE_IF_IDLE, ENTER, REMOVE, SCAN, SET_MARK, RAISE, TOUCH]
                .map(Script::new);
        Self { save, append, delete_if_idle, enter, remove, scan, set_mark, raise, touch }
    }
}

pub(crate) struct Keys {
    pub(crate) formats: String,
    pub(crate) totals: String,
    pub(crate) days: String,
    pub(crate) activity: String,
    pub(crate) appends: String,
    pub(crate) feed: String,
    prefix: String,
}

impl Keys {
    /// The keys of one script must share a cluster's slot, which the braces see to.
    pub(crate) fn new(namespace: &Namespace, is_cluster: bool) -> Self {
        let prefix = if is_cluster { format!("{{{namespace}}}") } else { namespace.to_string() };
        let [formats, totals, days, activity, appends, feed] =
            ["formats", "totals", "days", "activity", "appends", "feed"]
                .map(|key| format!("{prefix}:{key}"));
        Self { formats, totals, days, activity, appends, feed, prefix }
    }

    pub(crate) fn writer(&self, writer: impl Display) -> String {
        format!("{}:writer:{writer}", self.prefix)
    }

    pub(crate) fn day(&self, day: impl Display) -> String {
        format!("{}:day:{day}", self.prefix)
    }

    pub(crate) fn game(&self, game: &str) -> String {
        format!("{}:game:{game}", self.prefix)
    }

    pub(crate) fn marks(&self, list: impl Display) -> String {
        format!("{}:marks:{list}", self.prefix)
    }

    /// By rank. Nothing leaves a list, so a walk misses no mark.
    pub(crate) fn read_marks(&self, list: impl Display, first: &str, last: &str) -> Pipeline {
        one(cmd("ZRANGE").arg(self.marks(list)).arg(&[first, last, "WITHSCORES"]))
    }

    pub(crate) fn section(&self, name: &str) -> String {
        format!("{}:section:{name}", self.prefix)
    }

    /// Each section that should have the game, followed by one that should not: its twin of the
    /// other status, or one of format 2.
    pub(crate) fn sections(&self, entry: &CatalogueEntry) -> Vec<String> {
        let (enters, twins) = (entry.sections(entry.is_over), entry.sections(!entry.is_over));
        let leaves = [twins, entry.former_sections(false), entry.former_sections(true)].concat();
        let pairs = enters.iter().cycle().zip(leaves);
        pairs.flat_map(|(enters, leaves)| [self.section(enters), self.section(&leaves)]).collect()
    }

    pub(crate) fn read_days(&self, first: impl Display, last: impl Display) -> Pipeline {
        one(cmd("ZRANGEBYSCORE").arg(&self.days).arg(first.to_string()).arg(last.to_string()))
    }

    pub(crate) fn find(&self, section: &str, before: &str, limit: impl Display) -> Pipeline {
        let range = [&format!("({before}"), "-", "LIMIT", "0", &limit.to_string()];
        one(cmd("ZREVRANGEBYLEX").arg(self.section(section)).arg(&range))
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

    /// The games whose last event is at or after one time, and before another.
    pub(crate) fn changed_between(
        &self,
        from_ms: &str,
        before_ms: impl Display,
        limit: impl Display,
    ) -> Pipeline {
        let range = [from_ms, &format!("({before_ms}"), "LIMIT", "0", &limit.to_string()];
        one(cmd("ZRANGEBYSCORE").arg(&self.activity).arg(&range))
    }
}

/// Reads each hash whole.
pub(crate) fn read_hashes(keys: impl IntoIterator<Item = String>) -> Pipeline {
    let mut pipeline = pipe();
    keys.into_iter().for_each(|key| _ = pipeline.cmd("HGETALL").arg(key));
    pipeline
}

pub(crate) fn one(command: &Cmd) -> Pipeline {
    let mut pipeline = pipe();
    pipeline.add_command(command.clone());
    pipeline
}
