# shellcheck shell=bash disable=SC2154
password=cassandra # The first account's, which only a client could change.
paxos=${CHECKMATE_PAXOS:-v2}
commit_log='commitlog_sync: batch'
[[ ${CHECKMATE_COMMIT_LOG:-} != periodic ]] || commit_log=$'commitlog_sync: periodic\ncommitlog_sync_period: 10000ms'

package() { maven_package; }
prerequisites() { need_java; }
download() { from_maven_central; }
url() { echo "cassandra://cassandra:$password@127.0.0.1:$port/checkmate"; }

prepare() {
  local storage_port=${storage_port:-$(free_port)}
  mkdir -p "$data/triggers"
  sed -e s/AllowAllAuthenticator/PasswordAuthenticator/ -e s/AllowAllAuthorizer/CassandraAuthorizer/ \
    "$recipe/cassandra.yaml" - >"$data/cassandra.yaml" <<YAML
paxos_variant: $paxos
$commit_log
listen_address: $host
broadcast_rpc_address: $host
rpc_address: $listen
native_transport_port: $port
storage_port: $storage_port
seed_provider:
  - class_name: org.apache.cassandra.locator.SimpleSeedProvider
    parameters: [{seeds: "${seeds:-$host:$storage_port}"}]
YAML
}

serve() {
  local package opened=()
  for package in java.base/{java.io,java.lang,java.lang.module,java.lang.reflect,java.math,java.net,java.nio} \
    java.base/{java.util,java.util.concurrent,java.util.concurrent.atomic,sun.nio.ch} \
    java.base/jdk.internal.{loader,math,misc,module,ref,reflect,util.jar} java.sql/java.sql \
    java.rmi/sun.rmi.{registry,server} java.management.rmi/com.sun.jmx.remote.internal.rmi \
    java.management/com.sun.jmx.remote.security jdk.management/com.sun.management.internal; do
    opened+=("--add-opens=$package=ALL-UNNAMED")
  done
  # A lone node has nobody to wait for, when it starts or when it stops.
  exec "$java" "${jvm_options[@]}" "${opened[@]}" -javaagent:"$(echo "$programs"/lib/jamm-*.jar)" \
    -Djava.net.preferIPv4Stack=true -Djdk.attach.allowAttachSelf=true \
    -Dlogback.configurationFile="$recipe/logback.xml" -Dcassandra-foreground=yes \
    -Dcassandra.config="file://${data// /%20}/cassandra.yaml" -Dcassandra.storagedir="$data" \
    -Dcassandra.triggers_dir="$data/triggers" -Dcassandra.superuser_setup_delay_ms="${retry_ms:-0}" \
    -Dcassandra.skip_wait_for_gossip_to_settle=0 -Dcassandra.ring_delay_ms=100 \
    -Dcassandra.shutdown_announce_in_ms=0 -Dcassandra.auth_bcrypt_gensalt_log2_rounds=4 \
    -cp "$programs/lib/*" org.apache.cassandra.service.CassandraDaemon
}

# A request of the native protocol, version 4: opcode and body. Prints the reply's opcode.
request() {
  local header
  send "04000000$1$(printf %08x $((${#2} / 2)))$2"
  header=$(receive 9) && receive $((16#${header:10})) >/dev/null && echo "${header:8:2}"
}

answers() {
  local login
  login="00$(hex cassandra)00$(hex "$password")"
  dial || return
  request 01 "0001000b$(hex CQL_VERSION)0005$(hex 3.0.0)" || return
  [[ $(request 0f "$(printf %08x $((${#login} / 2)))$login") == 10 ]]
}
