# shellcheck shell=bash disable=SC2154
package() { maven_package; }
prerequisites() { need_java; }
download() { from_maven_central; }
url() { echo "neo4j://neo4j:$password@127.0.0.1:$port"; }

prepare() {
  mkdir -p "$data/conf"
  cat >"$data/conf/neo4j.conf" <<CONF
server.bolt.enabled=true
server.bolt.listen_address=$listen:$port
server.http.enabled=false
server.memory.pagecache.size=256m
db.tx_log.preallocate=false
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
dbms.netty.ssl.provider=JDK
CONF
  [[ -f $data/data/dbms/auth.ini ]] || NEO4J_HOME=$data NEO4J_CONF=$data/conf \
    "$java" "${jvm_options[@]}" -cp "$programs/lib/*" org.neo4j.cli.AdminTool \
    dbms set-initial-password "$password"
}

serve() {
  exec "$java" "${jvm_options[@]}" --add-opens=java.base/{java.io,java.nio,sun.nio.ch}=ALL-UNNAMED \
    -cp "$programs/lib/*" org.neo4j.server.CommunityEntryPoint \
    --home-dir="$data" --config-dir="$data/conf"
}

# Bolt's handshake, offering version 4.4. The port opens once the databases have started.
answers() { dial && send 6060b01700000404000000000000000000000000 && [[ $(receive 4) == 00000404 ]]; }
