"""Each cluster, and what is done to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Run:
    cluster: str
    # Commands of scripts/databases.
    fault: list[str]
    settings: Mapping[str, str] = field(default_factory=dict)
    # The servers are given an alias of the primary's address, which follows it late.
    aliased: bool = False


RUNS = {
    "postgres-standby": Run("postgres-standby", ["kill", "promote"]),
    "pgbouncer-server": Run("postgres-pgbouncer", ["kill server", "start"]),
    "pgbouncer": Run("postgres-pgbouncer", ["kill pgbouncer", "start"]),
    "redis-sentinel": Run("redis-sentinel", ["kill"]),
    "redis-sentinel-demoted": Run("redis-sentinel", ["promote"]),
    "redis-cluster": Run("redis-cluster", ["kill"]),
    "redis-cluster-demoted": Run("redis-cluster", ["promote"]),
    "redis-demoted": Run("redis-replica", ["promote"], aliased=True),
    "mongodb": Run("mongodb-replicas", ["kill"]),
    "cassandra-v1": Run("cassandra-cluster", ["kill 1"], settings={"CHECKMATE_PAXOS": "v1"}),
    "cassandra-v2": Run("cassandra-cluster", ["kill 1"], settings={"CHECKMATE_PAXOS": "v2"}),
}
