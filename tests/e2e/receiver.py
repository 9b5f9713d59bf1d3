"""A site's end of a callback, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from harness import wait_until

HANG_UP, HANG = "hang up", "hang"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        receiver = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = {"method": self.command, "path": self.path, "headers": self.headers, "body": body}
        status = receiver.statuses.pop(0) if len(receiver.statuses) > 1 else receiver.statuses[0]
        receiver.calls.append(SimpleNamespace(**call, json=json.loads(body or "null")))
        if status == HANG:
            receiver.closing.wait(60)
        elif status != HANG_UP:
            self.send_response(status)
            self.send_header("Location", receiver.location)
            self.end_headers()

    do_GET = do_POST = do_PUT = answer


class Receiver(ThreadingHTTPServer):
    """Answers with each of the statuses in turn, and then with the last again."""

    def __init__(self, *statuses, location="/", tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.statuses, self.location = [*statuses] or [200], location
        self.calls, self.closing = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def await_calls(self, count):
        wait_until(lambda: len(self.calls) >= count)
        return self.calls

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()
