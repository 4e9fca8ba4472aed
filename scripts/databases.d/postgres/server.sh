# shellcheck shell=bash disable=SC2034,SC2154
stop_signal=INT # TERM would wait for every client to leave.
as_owner=(env)
if ((EUID == 0)); then as_owner=(setpriv --reuid=65534 --regid=65534 --clear-groups); fi

package() { echo postgresql=17; }
prerequisites() { need_micromamba && need "${as_owner[0]}" util-linux; }
download() { from_conda_forge; }
url() { echo "postgres://postgres:$password@127.0.0.1:$port/postgres"; }

prepare() {
  [[ ! -f $data/cluster/PG_VERSION ]] || return 0
  cd "$data" || return
  echo "$password" >password
  if ((EUID == 0)); then chown 65534:65534 .; fi
  "${as_owner[@]}" "$programs/bin/initdb" --pgdata "$data/cluster" --username postgres --no-sync \
    --pwfile "$data/password" --auth scram-sha-256 --encoding UTF8 --locale C &&
    echo "host all all all scram-sha-256" >>cluster/pg_hba.conf
}

serve() {
  cd "$data" && exec "${as_owner[@]}" "$programs/bin/postgres" -D "$data/cluster" \
    -h "$listen" -p "$port" -c unix_socket_directories= -c max_connections=300 \
    -c dynamic_shared_memory_type=mmap
}

sql() {
  PGPASSWORD=$password "$programs/bin/psql" --no-psqlrc --quiet --tuples-only --no-align \
    --host "$host" --port "$port" --username postgres --command "$1"
}

answers() { sql 'SELECT 1'; }

# Its lock file names a shared memory segment, and holds while the dead process is a zombie.
after_kill() {
  local lock=$data/cluster/postmaster.pid
  [[ -f $lock ]] || return 0
  ipcrm -m "$(sed -n '7s/.* //p' "$lock")" 2>/dev/null || true
  rm "$lock"
}
