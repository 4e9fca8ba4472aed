# shellcheck shell=bash disable=SC2034,SC2154
# A primary and a synchronous standby.
based_on postgres
# The primary comes first. It is on record, so that a former one never starts beside it.
if [[ -f $home/primary && $(<"$home/primary") == 2 ]]; then nodes=(2 1); else nodes=(1 2); fi

url() { echo "postgres://postgres:$password@$(addresses 1 2)/postgres"; }
is_primary() { [[ $(sql 'SELECT pg_is_in_recovery()') == f ]]; }

prepare() {
  if [[ $node == "${nodes[0]}" ]]; then single_prepare; return; fi
  [[ ! -f $data/cluster/standby.signal ]] || return 0
  on "${nodes[0]}" await_answer && cd "$data" && rm -rf cluster || return
  if ((EUID == 0)); then chown 65534:65534 .; fi
  "${as_owner[@]}" "$programs/bin/pg_basebackup" --pgdata cluster --checkpoint fast --no-sync \
    --write-recovery-conf --dbname "postgres://postgres:$password@$(addresses "${nodes[0]}")"
}

wait_for_standbys() {
  sql "ALTER SYSTEM SET synchronous_standby_names = '$1'" && sql 'SELECT pg_reload_conf()' >/dev/null
}

join() {
  on "${nodes[0]}" wait_for_standbys '*' &&
    [[ $(on "${nodes[0]}" sql 'SELECT sync_state FROM pg_stat_replication') == sync ]]
}

promote() {
  on "${nodes[1]}" running || fail "has no standby"
  on "${nodes[0]}" do_stop
  echo "${nodes[1]}" >"$home/primary"
  # Until `start` gives it a standby of its own, it has none to wait for.
  on "${nodes[1]}" wait_for_standbys ''
  on "${nodes[1]}" sql 'SELECT pg_promote(true, 300)' >/dev/null
}
