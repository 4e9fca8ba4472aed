#!/usr/bin/env bash
# Starts the server of an image made by .ci/testcontainers, with the ports, variables and commands
# that the official image takes.
# shellcheck disable=SC2034,SC2154,SC1090,SC1091
set -euo pipefail
[[ $1 != bash ]] || exec "$@"

recipe=/etc/$name data=/data listen=0.0.0.0
source /etc/common.sh
source "$recipe/server.sh"
case $name in
  redis) cd "$data" && exec "$programs/bin/$1" "${@:2}" ;;
  postgres) port=5432 password=$POSTGRES_PASSWORD ;;
  cassandra) port=9042 paxos=v1 jvm_options+=("-Xmx$MAX_HEAP_SIZE") ;;
  neo4j) port=7687 password=${NEO4J_AUTH#neo4j/} ;;
  mongodb)
    port=27017 user=$MONGO_INITDB_ROOT_USERNAME password=$MONGO_INITDB_ROOT_PASSWORD
    until (answers) 2>/dev/null; do sleep 0.3; done &
    ;;
esac
prepare
# An imported image cannot name its stop signal.
serve &
server=$!
trap 'kill "-$stop_signal" "$server"; wait "$server"' TERM
wait "$server"
