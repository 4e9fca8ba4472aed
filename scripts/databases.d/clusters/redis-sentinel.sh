# shellcheck shell=bash disable=SC2034,SC2154
# A primary, a replica, and three sentinels with a password of their own.
# shellcheck source=scripts/databases.d/clusters/redis-replica.sh
source "$recipes/clusters/redis-replica.sh"
sentinels=(sentinel-1 sentinel-2 sentinel-3)
nodes=(1 2 "${sentinels[@]}")
data_password=$password sentinel_password=bishop-to-c4

url() {
  echo "redis+sentinel://:$data_password@$(addresses "${sentinels[@]}")/checkmate?sentinel_password=$sentinel_password"
}

is_sentinel() { [[ $node == sentinel-* ]]; }
place() { if is_sentinel; then password=$sentinel_password; else password=$data_password; fi; }

prepare() {
  if ! is_sentinel; then prepare_data_node; return; fi
  [[ ! -f $data/sentinel.conf ]] || return 0
  # A sentinel that misses the replica at first looks again only after ten seconds.
  eventually on 2 is_replica
  cat >"$data/sentinel.conf" <<CONF
sentinel monitor checkmate $host $(port_of 1) 2
sentinel auth-pass checkmate $data_password
sentinel down-after-milliseconds checkmate 3000
sentinel failover-timeout checkmate 10000
CONF
}

serve() {
  is_sentinel || serve_data_node "$@"
  exec "$programs/bin/redis-server" "$data/sentinel.conf" --sentinel --dir "$data" --bind "$listen" \
    --port "$port" --requirepass "$password" --set-proc-title no
}

is_ready() {
  ! is_sentinel || { says slaves=1,sentinels=3 info sentinel && says $'link-status\nok' sentinel replicas checkmate; }
}

join() { first_where is_replica && on_each is_ready; }

# The former primary takes writes until the sentinels get round to demoting it.
promote() {
  local former
  former=$(primary)
  eventually on sentinel-1 says OK sentinel failover checkmate
  eventually on "$former" is_replica
}
