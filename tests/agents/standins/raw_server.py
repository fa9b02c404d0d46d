"""Answers each request with the very bytes that a test gives, however wrong they are."""

import json
import socketserver
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler


def reply(body, *headers, status=200):
    """A whole HTTP answer. A body that is not bytes is sent as JSON."""
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [b"HTTP/1.1 %d Fine" % status, *headers, b"Content-Length: %d" % len(body)]
    return b"\r\n".join([*lines, b"Connection: close", b"", body])


class RawServer(socketserver.ThreadingTCPServer):
    """`answer` takes a request, and gives bytes or a list of pieces to send one by one."""

    daemon_threads = True

    def __init__(self, answer=None, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer = answer
        self.requests = []
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def respond(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        self.server.requests.append(self)
        answer = self.server.answer(self)
        with suppress(ConnectionError):
            for piece in [answer] if isinstance(answer, bytes) else answer:
                self.wfile.write(piece)

    do_GET = do_HEAD = do_POST = do_CONNECT = respond
