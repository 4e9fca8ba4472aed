# checkmate on http://localhost:8080, with the store of your choice:
#
#   docker compose --profile postgres up
#
# Profiles: memory, sqlite, postgres, redis, cassandra, mongodb, neo4j. The databases publish no
# port. Change their passwords before anything else shares their network.

x-checkmate: &checkmate
  build: .
  ports: ["127.0.0.1:8080:8080"]
  restart: unless-stopped
  # Time to finish requests, and to store the counts that it holds.
  stop_grace_period: 30s
  # Counts that are held in an outage are kept here, and so outlive the container.
  volumes: ["held:/data"]

services:
  checkmate-memory:
    <<: *checkmate
    profiles: [memory]
    environment:
      CHECKMATE_STORE: memory

  checkmate-sqlite:
    <<: *checkmate
    profiles: [sqlite]
    environment:
      CHECKMATE_STORE: sqlite:///data/checkmate.db
    volumes: ["sqlite:/data"]

  checkmate-postgres:
    <<: *checkmate
    profiles: [postgres]
    depends_on: [postgres]
    environment:
      CHECKMATE_STORE: postgres://postgres:knight-to-f3@postgres:5432/postgres

  postgres:
    image: postgres:17.6
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: knight-to-f3
    volumes: ["postgres:/var/lib/postgresql/data"]

  checkmate-redis:
    <<: *checkmate
    profiles: [redis]
    depends_on: [redis]
    environment:
      CHECKMATE_STORE: redis://:knight-to-f3@redis:6379

  redis:
    image: redis:8.2
    profiles: [redis]
    restart: unless-stopped
    command: redis-server --requirepass knight-to-f3 --appendonly yes --appendfsync always
    volumes: ["redis:/data"]

  checkmate-cassandra:
    <<: *checkmate
    profiles: [cassandra]
    depends_on: [cassandra]
    environment:
      CHECKMATE_STORE: cassandra://cassandra:cassandra@cassandra:9042/checkmate

  cassandra:
    image: cassandra:5.0
    profiles: [cassandra]
    restart: unless-stopped
    # The image has no variable that turns passwords on, or that syncs each write.
    command:
      - bash
      - -c
      - sed -i -e s/AllowAllAuthenticator/PasswordAuthenticator/ -e /^commitlog_sync:/s/periodic/batch/ -e /^commitlog_sync_period/d /etc/cassandra/cassandra.yaml && exec docker-entrypoint.sh cassandra -f
    environment:
      MAX_HEAP_SIZE: 1G
    volumes: ["cassandra:/var/lib/cassandra"]

  checkmate-mongodb:
    <<: *checkmate
    profiles: [mongodb]
    depends_on: [mongodb]
    environment:
      CHECKMATE_STORE: mongodb://checkmate:knight-to-f3@mongodb:27017/checkmate?authSource=admin

  mongodb:
    image: mongo:8.0
    profiles: [mongodb]
    restart: unless-stopped
    environment:
      MONGO_INITDB_ROOT_USERNAME: checkmate
      MONGO_INITDB_ROOT_PASSWORD: knight-to-f3
      # Without it, this image does not start on Linux 6.19 to 7.0.13.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
    volumes: ["mongodb:/data/db"]

  checkmate-neo4j:
    <<: *checkmate
    profiles: [neo4j]
    depends_on: [neo4j]
    environment:
      CHECKMATE_STORE: neo4j://neo4j:knight-to-f3@neo4j:7687

  neo4j:
    image: neo4j:5.26-community
    profiles: [neo4j]
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/knight-to-f3
    volumes: ["neo4j:/data"]

volumes:
  held:
  sqlite:
  postgres:
  redis:
  cassandra:
  mongodb:
  neo4j:
