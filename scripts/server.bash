# shellcheck shell=bash
# Sourced by the scripts that need a server. It gives them $root, $checkmate, a scratch folder
# $work, and a clean-up that stops every server they started.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
checkmate=${CHECKMATE:-$root/target/release/checkmate}
[[ $checkmate == /* ]] || checkmate=$PWD/$checkmate
work=$(mktemp -d)
servers=()
# The caller's own settings must not point a test at a real store.
for variable in "${!CHECKMATE_@}"; do
    [[ $variable == CHECKMATE_CACHE ]] || unset "$variable"
done
export XDG_DATA_HOME=$work/data

clean_up() {
    for pid in ${servers[@]+"${servers[@]}"}; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

need() {
    for program; do
        command -v "$program" >/dev/null || fail "$program is needed and was not found"
    done
}

# start_server COMMAND...: waits until it logs "listening on URL", and sets $url.
start_server() {
    local log=$work/server-${#servers[@]}.log
    : >"$log"
    "$@" 2>>"$log" &
    servers+=($!)
    for _ in {1..600}; do
        url=$(sed -n 's/.*listening on \(http:[^ "]*\).*/\1/p' "$log" | head -n 1)
        [[ -z $url ]] || return 0
        kill -0 $! 2>/dev/null || break
        sleep 0.1
    done
    cat "$log" >&2
    fail "$1 did not start"
}
