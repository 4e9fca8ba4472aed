"""An address that can be led elsewhere, as a managed database's host name is after a failover."""

import select
import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Alias(socketserver.ThreadingTCPServer):
    """New connections go where it leads now. Open ones stay where they are."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, url: str) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        self.lead_to(url)
        self.url = url.replace(f":{self.target}", f":{self.server_address[1]}")

    def lead_to(self, url: str) -> None:
        self.target = urlsplit(url).port


class Relay(socketserver.BaseRequestHandler):
    server: Alias

    def handle(self) -> None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as far:
            other = {self.request: far, far: self.request}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)


@contextmanager
def alias_of(url: str) -> Iterator[Alias]:
    with Alias(url) as alias:
        threading.Thread(target=alias.serve_forever, daemon=True).start()
        try:
            yield alias
        finally:
            alias.shutdown()
