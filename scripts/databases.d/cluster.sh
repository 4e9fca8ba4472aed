# shellcheck shell=bash disable=SC2030,SC2031,SC2034,SC2154,SC2317
# A cluster is several servers, its $nodes. Each clusters/NAME.sh is `based_on` a server's recipe,
# replaces what differs for a $node, and may define:
#   place       changes a node's $host, $port and the like
#   join        introduces the nodes to each other; repeated until the cluster can lose one
#   is_primary  succeeds on the node that takes writes
#   promote     moves that role to another node
#   after_kill  removes what a killed node leaves behind

select_cluster() {
  name=$1 cluster=$1 home=$root/$1 port_file=$root/$1
  mkdir -p "$home/ports"
  place() { :; }
  join() { :; }
  after_kill() { :; }
  promote() { fail "has nothing to promote by hand"; }
  # shellcheck source=/dev/null
  source "$recipes/clusters/$cluster.sh"
}

# Keeps the server's own steps, as single_prepare, single_serve and single_answers.
based_on() {
  recipe=$recipes/$1 programs=$cache/programs/$1
  # shellcheck source=/dev/null
  source "$recipe/server.sh"
  local step
  for step in prepare serve answers; do eval "single_$(declare -f "$step")"; done
}

port_of() {
  local ports=$root/$cluster/ports port
  until [[ -s $ports/$1 ]]; do
    port=$(free_port)
    grep -qrx "$port" "$ports" || echo "$port" >"$ports/$1"
  done
  cat "$ports/$1"
}

addresses() {
  local node
  for node; do echo "127.0.0.1:$(port_of "$node")"; done | paste -sd, -
}

# on NODE COMMAND...
on() (
  node=$1 name="$cluster $1" home=$root/$cluster/$1 port=$(port_of "$1")
  data=$home/data listen=$host
  mkdir -p "$home"
  place
  "${@:2}"
)

on_each() {
  local each
  for each in "${nodes[@]}"; do on "$each" "$@" || return; done
}

# Prints the first running node on which a command succeeds.
first_where() {
  local each
  for each in "${nodes[@]}"; do
    if on "$each" running && on "$each" "$@" >/dev/null 2>&1; then echo "$each" && return; fi
  done
  return 1
}

primary() { first_where is_primary || fail "has no primary"; }

eventually() {
  local deadline=$((SECONDS + 300)) log=$root/$cluster/log
  until ("$@") >"$log" 2>&1; do
    ((SECONDS < deadline)) || fail "gave up on '$*' after five minutes: $(tail -n 20 "$log")"
    sleep 0.2
  done
}

cluster_start() {
  local each
  prerequisites
  do_fetch
  for each in "${nodes[@]}"; do on "$each" launch; done
  on_each await_answer
  eventually join
  say "${#nodes[@]} nodes answer"
}

cluster_stop() {
  local each
  # Last first, so that no watcher outlives what it watches and starts a failover.
  for ((each = ${#nodes[@]} - 1; each >= 0; each--)); do on "${nodes[each]}" do_stop; done
}

cluster_reset() {
  local each was_running=false
  if first_where true >/dev/null; then was_running=true; fi
  cluster_stop
  for each in "${nodes[@]}"; do rm -rf "${home:?}/$each"; done
  say wiped
  if $was_running; then cluster_start; fi
}

cluster_status() {
  local each leader
  leader=$(first_where is_primary) || true
  for each in "${nodes[@]}"; do
    echo "$(on "$each" do_status)$([[ $each != "$leader" ]] || echo ", primary")"
  done
}

cluster_kill() {
  need pgrep procps
  [[ $chosen_node ]] || chosen_node=$(primary)
  [[ " ${nodes[*]} " == *" $chosen_node "* ]] || fail "has no such node: choose from ${nodes[*]}"
  on "$chosen_node" kill_node
}

kill_node() {
  running || fail "is not running"
  local pid
  pid=$(<"$home/pid")
  # PostgreSQL's children would finish their work. Stopped, it can start no more of them.
  kill -STOP "$pid"
  # shellcheck disable=SC2046
  kill -KILL $(pgrep -P "$pid") "$pid"
  # Its command line goes before its sockets do.
  while running || listening "$port"; do sleep 0.05; done
  rm "$home/pid"
  after_kill
  say killed
}

cluster_promote() {
  promote
  say "node $(primary) is the primary"
}
