# shellcheck shell=bash disable=SC2034,SC2154
# What the servers' recipes share. Each NAME/server.sh is given $recipe, $programs, $data, $listen
# and $port, and defines:
#   package   names what is fetched      prepare   readies the data folder
#   download  fetches it                 serve     becomes the server, in the foreground
#   url       prints the store's URL     answers   succeeds once a client can log in

password=knight-to-f3
host=127.0.0.1
stop_signal=TERM
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
# A small heap, and the quick compiler alone: these servers share a machine, and start often.
# That compiler gets only 48 MB for code by default, and a JVM that has filled it fails queries.
jvm_options=(-Xms256m -Xmx1g -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:-UsePerfData)

say() { echo "$name: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

need() { command -v "$1" >/dev/null || fail "needs $1, which is not on the PATH: install $2"; }

micromamba_source="it from https://mamba.readthedocs.io"
need_micromamba() { [[ -f $programs/.fetched ]] || need micromamba "$micromamba_source"; }

# Takes Java 17 and Maven from conda-forge, unless the machine has what is still needed of them.
need_java() {
  if [[ $("$java" -version 2>&1) == *'version "17'* ]]; then
    if is_fetched || command -v mvn >/dev/null; then return; fi
  fi
  local tools=$programs-java
  if [[ ! -f $tools/.fetched ]]; then
    need micromamba "$micromamba_source"
    say "fetching Java 17 and Maven"
    install_java "$tools" >"$home/fetch.log" 2>&1 ||
      fail "cannot fetch them: $(tail -n 20 "$home/fetch.log")"
    touch "$tools/.fetched"
  fi
  java=$tools/bin/java PATH=$tools/bin:$PATH
  unset JAVA_HOME
}

# This Java knows only the public authorities, and a proxy may sign with one that the system trusts.
install_java() {
  install_with_micromamba "$1" openjdk=17 maven || return
  local bundle
  for bundle in "${SSL_CERT_FILE:-}" /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt; do
    [[ ! -f $bundle ]] || { "$1/bin/java" "$recipe/../TrustCertificates.java" "$bundle"; return; }
  done
}

is_fetched() { [[ -f $programs/.fetched && $(<"$programs/.fetched") == "$(package)" ]]; }

install_with_micromamba() {
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

from_conda_forge() { install_with_micromamba "$programs" "$(package)"; }

# The artifact and version that the recipe's pom.xml depends on.
maven_package() {
  sed -n '/<dependency>/,$ s/.*<\(artifactId\)>\(.*\)<.*/\2/p; /<dependency>/,$ s/.*<version>\(.*\)<.*/\1/p' \
    "$recipe/pom.xml" | paste -sd' ' -
}

from_maven_central() {
  rm -rf "$programs"
  # Two servers may be fetched at once, into one local repository.
  mvn --batch-mode --quiet --file "$recipe/pom.xml" -Dmaven.repo.local="$programs/repository" \
    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
    -DincludeScope=runtime -DoutputDirectory="$programs/lib" && rm -rf "$programs/repository"
}

listening() { (exec 3<>"/dev/tcp/$host/$1") 2>/dev/null; }

# Below the range from which the system picks ports for outgoing connections.
free_port() {
  local candidate
  while candidate=$((20000 + RANDOM % 10000)) && listening "$candidate"; do :; done
  echo "$candidate"
}

# Three of the servers come without a client, so their probes speak the wire protocol, in hex.
dial() { exec 3<>"/dev/tcp/$host/$port"; }
hex() { printf %s "$1" | od -An -v -tx1 | tr -d ' \n'; }
# shellcheck disable=SC2001
send() { printf %b "$(sed 's/../\\x&/g' <<<"$1")" >&3; }
receive() {
  local LC_ALL=C byte count
  for ((count = 0; count < $1; count++)); do
    IFS= read -r -d '' -n 1 -t 10 -u 3 byte || return
    printf %02x $(($(printf %d "'$byte") & 255))
  done
}
