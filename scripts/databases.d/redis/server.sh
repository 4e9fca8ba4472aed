# shellcheck shell=bash disable=SC2154
package() { echo redis-server=8; }
prerequisites() { need_micromamba; }
download() { from_conda_forge; }
url() { echo "redis://:$password@127.0.0.1:$port"; }
prepare() { :; }

serve() {
  exec "$programs/bin/redis-server" "$@" --dir "$data" --bind "$listen" --port "$port" \
    --requirepass "$password" --appendonly yes --appendfsync always --save '' --set-proc-title no
}

cli() { REDISCLI_AUTH=$password "$programs/bin/redis-cli" -p "$port" "$@"; }
says() { [[ $(cli "${@:2}") == *"$1"* ]]; }
answers() { says PONG ping; }
