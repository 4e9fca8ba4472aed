# One small node. server.sh adds its folders, addresses, ports, Paxos variant and commit log.
cluster_name: checkmate
num_tokens: 1
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
authenticator: AllowAllAuthenticator
authorizer: AllowAllAuthorizer
commitlog_segment_size: 16MiB
auto_snapshot: false
start_native_transport: true
crypto_provider:
  - class_name: org.apache.cassandra.security.JREProvider
