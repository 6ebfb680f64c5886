"""Serve a built site on this computer, as GitHub Pages would. Tests and benchmarks import this."""

import functools
import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PREFIX = "/course/"
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm"}


@functools.cache
def _compressed(path: Path, _changed: float) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=5)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has left the page
            super().handle()

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path.removeprefix(PREFIX[:-1])))
        path = path / "index.html" if path.is_dir() else path
        if not (self.path.startswith(PREFIX) and path.is_file()):
            self.send_error(404)
            return
        self.send_response(200)
        if path.suffix in COMPRESSED and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = _compressed(path, path.stat().st_mtime)
            self.send_header("Content-Encoding", "gzip")
        else:
            body = path.read_bytes()
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Serve a folder below a sub-path of a free loopback port, and yield its address."""
    handler = functools.partial(_Handler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()
