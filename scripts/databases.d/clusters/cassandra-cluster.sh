# shellcheck shell=bash disable=SC2034,SC2154
# Three nodes on 127.0.0.1 to 127.0.0.3, each with a copy of everything.
based_on cassandra
nodes=(1 2 3)
jvm_options+=(-Xmx512m)
retry_ms=1000 # Between a node's tries at creating the first account, which needs another node.

url() { echo "cassandra://cassandra:$password@127.0.0.1,127.0.0.2,127.0.0.3:$(port_of 1)/checkmate"; }

place() {
  host=127.0.0.$node listen=127.0.0.$node port=$(port_of 1) storage_port=$(port_of storage)
  seeds=127.0.0.1:$storage_port,127.0.0.2:$storage_port,127.0.0.3:$storage_port
}

# The accounts have one replica by default, and nobody could log in while its node is down.
prepare() {
  single_prepare && cat >>"$data/cassandra.yaml" <<YAML
default_keyspace_rf: 3
initial_token: $(((node - 2) * 6148914691236517205))
YAML
}

# A read at consistency ALL, which a node refuses until it sees the other two.
sees_all() {
  local query="SELECT role FROM system_auth.roles"
  answers && [[ $(request 07 "$(printf %08x ${#query})$(hex "$query")000500") == 08 ]]
}

join() { on_each sees_all; }
is_primary() { false; }
primary() { first_where true || fail "is not running"; }
