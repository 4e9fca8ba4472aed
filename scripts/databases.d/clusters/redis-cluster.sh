# shellcheck shell=bash disable=SC2034,SC2154
# Three primaries with a replica each. "The" primary has the slot of the default namespace.
# shellcheck source=scripts/databases.d/clusters/redis-replica.sh
source "$recipes/clusters/redis-replica.sh"
nodes=(1 2 3 4 5 6)

url() { echo "redis+cluster://:$password@$(addresses "${nodes[@]}")"; }
is_primary() { [[ $(cli exists '{checkmate}:') == 0 ]]; }
prepare() { touch "$data/redis.conf" && port_of "bus-$node"; }

serve() {
  serve_data_node --cluster-enabled yes --cluster-port "$(port_of "bus-$node")" --cluster-node-timeout 3000
}

# A primary votes only for a node that it knows to be a replica.
is_ready() {
  says cluster_state:ok cluster info && (($(cli cluster nodes | grep -c 'slave .* connected') == 3)) &&
    { is_replica || says state=online info replication; }
}

join() {
  if on 1 says $'cluster_known_nodes:1\r' cluster info; then
    # shellcheck disable=SC2046
    on 1 cli --cluster create $(addresses "${nodes[@]}" | tr , ' ') --cluster-replicas 1 --cluster-yes
  fi
  on_each is_ready
}

promote() {
  local former heir
  former=$(primary)
  heir=$(first_where says "master_port:$(port_of "$former")" info replication) || fail "has no replica"
  on "$heir" says OK cluster failover || fail "node $heir refuses"
  eventually on "$former" is_replica
}
