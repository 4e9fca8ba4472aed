# shellcheck shell=bash disable=SC2034,SC2154
# A primary and a replica, with nothing that watches them. The URL names the primary of the moment.
based_on redis
nodes=(1 2)

url() { echo "redis://:$password@$(addresses "$(first_where is_primary || echo 1)")"; }
is_primary() { says role:master info replication; }
is_replica() { says master_link_status:up info replication; }

# A node's role is kept in its file.
prepare_data_node() {
  [[ -f $data/redis.conf ]] || ((node == 1)) || echo "replicaof $host $(port_of 1)" >"$data/redis.conf"
  touch "$data/redis.conf"
}

serve_data_node() {
  single_serve "$data/redis.conf" --masterauth "$password" --repl-diskless-sync-delay 0 "$@"
}

prepare() { prepare_data_node; }
serve() { serve_data_node "$@"; }
join() { first_where is_replica && first_where says state=online info replication; }

# FAILOVER holds writes back until the replica has them all, and closes no client's connection.
promote() {
  local former
  former=$(primary)
  on "$former" says OK failover || fail "has no replica"
  eventually on "$former" is_replica
  on_each says OK config rewrite
}
