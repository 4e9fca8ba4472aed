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

# Sets $rate, $median, $p99 and $requests from one run of wrk: connections, seconds, URL, and what
# each Idempotency-Key starts with, if they have one.
load() {
    local result errors
    result=$(wrk -t1 "-c$1" "-d$2s" --timeout 10s -s "$root/benchmarks/stores/requests.lua" "$3" -- "${4:-}" | tail -n 1)
    read -r requests errors rate median p99 <<<"$result"
    ((requests > 0 && errors == 0)) || fail "$store: $errors of $requests requests to $3 failed"
}

median_of() { printf '%s\n' "$@" | jq -s 'sort | .[length / 2 | floor]'; }
