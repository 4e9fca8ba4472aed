"""Plays on a WebSocket and watches an event stream, over TLS. It takes a site and its certificate."""

import http.client
import json
import ssl
import sys

from websockets.sync.client import connect

host = sys.argv[1].removeprefix("https://")
tls = ssl.create_default_context(cafile=sys.argv[2])


def request(method, path):
    connection = http.client.HTTPSConnection(host, context=tls, timeout=15)
    connection.request(method, path)
    return connection.getresponse()


created = json.load(request("POST", "/games"))
game = f"/games/{created['game']['id']}"
# The proxy takes the servers in turn, so each has one of the streams.
streams = [request("GET", f"{game}/events") for _ in range(2)]
watchers = [(json.loads(line[6:]) for line in it if line.startswith(b"data: ")) for it in streams]
assert [next(watcher)["type"] for watcher in watchers] == ["state", "state"]

with connect(f"wss://{host}{game}/socket", ssl=tls, proxy=None, origin=sys.argv[1]) as socket:
    socket.send(json.dumps({"type": "authenticate", "token": created["tokens"]["white"]}))
    socket.send(json.dumps({"type": "move", "move": "e4"}))
    kinds = [json.loads(socket.recv(timeout=15))["type"] for _ in range(4)]
    assert sorted(kinds) == ["moved", "result", "result", "state"], kinds

assert [next(watcher)["new_moves"][0]["san"] for watcher in watchers] == ["e4", "e4"]
