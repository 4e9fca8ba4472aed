# shellcheck shell=bash disable=SC2034,SC2154
# One server behind a PgBouncer with default settings.
based_on postgres
nodes=(server pgbouncer)
PATH=$PATH:/usr/sbin

prerequisites() { need_micromamba && need "${as_owner[0]}" util-linux && need pgbouncer "Debian's pgbouncer"; }
# Three servers' pools fit in its 20 connections.
url() { echo "postgres://postgres:$password@$(addresses pgbouncer)/postgres?pool_size=6"; }
is_primary() { [[ $node == server ]]; }

# Which signal ends it at once depends on its version, and it has nothing to save.
place() { is_primary || stop_signal=KILL; }

prepare() {
  if is_primary; then single_prepare; return; fi
  # After one refused connection, PgBouncer makes no other for 15 seconds.
  on server await_answer || return
  echo "\"postgres\" \"$password\"" >"$data/users"
  cat >"$data/pgbouncer.ini" <<INI
[databases]
postgres = host=$host port=$(port_of server)
[pgbouncer]
listen_addr = $listen
listen_port = $port
unix_socket_dir =
auth_file = $data/users
pool_mode = ${CHECKMATE_POOL_MODE:-session}
INI
}

serve() {
  if is_primary; then single_serve; else exec "${as_owner[@]}" pgbouncer "$data/pgbouncer.ini"; fi
}
