# shellcheck shell=bash disable=SC2154,SC2016
user=checkmate

package() { echo mongodb=8.0; }
prerequisites() { need_micromamba; }
download() { from_conda_forge; }
url() { echo "mongodb://$user:$password@127.0.0.1:$port/checkmate?authSource=admin"; }
prepare() { :; }

serve() {
  exec "$programs/bin/mongod" --dbpath "$data" --bind_ip "$listen" --port "$port" --auth \
    --nounixsocket --quiet --wiredTigerCacheSizeGB 0.25 \
    --setParameter diagnosticDataCollectionEnabled=false \
    --setParameter shutdownTimeoutMillisForSignaledShutdown=0 "$@"
}

# Just enough BSON to create the first user, which MongoDB allows once, from loopback.
int32() { printf %02x%02x0000 $(($1 & 255)) $(($1 >> 8)); }
string() { echo "02$(hex "$1")00$(int32 $((${#2} + 1)))$(hex "$2")00"; }
document() { echo "$(int32 $((${#1} / 2 + 5)))${1}00"; }

nested() { echo "03$(hex "$1")00$(document "$2")"; }
array() { echo "04$(hex "$1")00$(document "$2")"; }
ok=$(hex ok)00000000000000f03f

# Runs a command, given as its fields, and prints the reply.
admin() {
  local command length
  command=$(document "$1$(string '$db' admin)")
  dial || return
  # An OP_MSG: length, request id, reply id, opcode, flags, section kind, command.
  send "$(int32 $((${#command} / 2 + 21)))$(int32 1)$(int32 0)$(int32 2013)$(int32 0)00$command"
  length=$(receive 4) && receive $((16#${length:2:2}${length:0:2} - 4))
}

answers() {
  local reply
  reply=$(admin "$(string createUser "$user")$(string pwd "$password")$(array roles "$(string 0 root)")")
  # A refusal means that the user exists, and so a login is needed.
  [[ $reply == *"$ok"* || $reply == *"$(hex Unauthorized)"* ]]
}
