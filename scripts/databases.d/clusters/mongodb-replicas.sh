# shellcheck shell=bash disable=SC2034,SC2154
# A replica set of three, which elects its primary.
based_on mongodb
nodes=(1 2 3)

url() {
  echo "mongodb://$user:$password@$(addresses "${nodes[@]}")/checkmate?authSource=admin&replicaSet=checkmate"
}

prepare() { (umask 077 && hex "$password" >"$data/key"); }
serve() { single_serve --replSet checkmate --keyFile "$data/key" --oplogSize 64; }

hello_says() { [[ $(admin "$(string hello 1)") == *"08$(hex "$1")0001"* ]]; }
answers() { [[ $(admin "$(string ping 1)") == *"$ok"* ]]; }
is_primary() { hello_says isWritablePrimary; }
has_role() { hello_says secondary || is_primary; }

initiate() {
  local index members=''
  for index in 0 1 2; do
    members+=$(nested "$index" "10$(hex _id)00$(int32 "$index")$(string host "$(addresses "${nodes[index]}")")")
  done
  admin "$(nested replSetInitiate "$(string _id checkmate)$(array members "$members")")"
}

join() {
  if on 1 hello_says isreplicaset; then on 1 initiate; fi
  local leader
  leader=$(primary) && on_each has_role && on "$leader" single_answers
}
