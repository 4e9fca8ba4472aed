# shellcheck shell=bash disable=SC2034,SC2154
# Sourced after scripts/server.bash by the benchmarks that need a database of their own.

durable_stores=(sqlite postgres redis mongodb cassandra neo4j)
databases=$root/scripts/databases
export CHECKMATE_DATABASES=$work/databases
# Under root, PostgreSQL runs as another user.
chmod 755 "$work"
trap '"$databases" stop 2>/dev/null; clean_up' EXIT

# Sets $store_url.
start_store() {
    case $1 in
    memory) store_url=memory ;;
    sqlite) store_url=sqlite://$work/checkmate.db ;;
    *) "$databases" start "$1" && store_url=$("$databases" url "$1") ;;
    esac
}

stop_store() {
    [[ $1 == memory || $1 == sqlite ]] || "$databases" stop "$1"
}
