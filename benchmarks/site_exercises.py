"""From "Run and check" to the verdict on the site, at 10 Mbit/s and 50 ms with an empty cache.

Build the site first. The server compresses what tools/site/serving.py lists, as GitHub Pages does.
"""

import queue
import socket
import socketserver
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from benchmarks.timing import Rows, shown
from gnb_core.exercises.lessons import TASKS
from tools.browser import offline_page
from tools.build_site import BUILD
from tools.site.serving import served

BYTES_A_SECOND, ROUND_TRIP = 10e6 / 8, 0.05
EXERCISES = {"conditional": "00_overview", "split": "02_split", "classify": "06_test"}
# The code goes in as if from another tab, since typing would give Python a head start.
TIME_A_CHECK = """async (box, code) => {
    const key = `naive-bayes-course:1:/course/:code/${box.dataset.exercise}`;
    localStorage.setItem(key, JSON.stringify(code));
    dispatchEvent(new Event("storage"));
    const verdict = box.querySelector(".exercise-verdict"), start = performance.now();
    box.querySelector("[data-do=check]").click();
    while (verdict.dataset.outcome === "WORKING") await new Promise(requestAnimationFrame);
    return [verdict.dataset.outcome, (performance.now() - start) / 1000];
}"""


@dataclass
class _Line:
    """One slow line that all connections share. The browser's own throttle misses workers."""

    free_at: float = 0
    carried: int = 0

    def arrival(self, size: int) -> float:
        self.carried += size
        self.free_at = max(self.free_at, time.monotonic()) + size / BYTES_A_SECOND
        return self.free_at + ROUND_TRIP


@contextmanager
def _slowly(address: str, line: _Line) -> Iterator[str]:
    """Relay a loopback server over the line, and yield the relay's address."""
    site, lock = urlsplit(address), threading.Lock()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            time.sleep(ROUND_TRIP)  # opening a connection
            self.under_way: queue.Queue[tuple[float, bytes]] = queue.Queue(maxsize=8)
            with socket.create_connection(("127.0.0.1", site.port)) as self.origin:
                for part in self.receive, self.deliver:
                    threading.Thread(target=part, daemon=True).start()
                with suppress(OSError):
                    while data := self.request.recv(65536):
                        self.origin.sendall(data)

        def receive(self) -> None:
            with suppress(OSError):
                while data := self.origin.recv(16384):
                    with lock:
                        arrival = line.arrival(len(data))
                    self.under_way.put((arrival, data))

        def deliver(self) -> None:
            with suppress(OSError):
                while True:
                    arrival, data = self.under_way.get()
                    time.sleep(max(arrival - time.monotonic(), 0))
                    self.request.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}{site.path}"
        finally:
            relay.shutdown()


def _measure(address: str, name: str) -> tuple[str, ...]:
    task, line = TASKS[name], _Line()
    wrong = task.blank.replace("...", f"return {', '.join(task.parameters)}")
    with _slowly(address, line) as slow, offline_page() as page:
        page.goto(f"{slow}notebooks/{EXERCISES[name]}.html")
        box = page.locator(f"[data-exercise={name}]")
        box.scroll_into_view_if_needed()
        box.locator(".cm-editor").wait_for()
        page.wait_for_load_state("networkidle")
        before = line.carried
        codes = [task.source, *[wrong, task.source] * 5]
        outcomes, times = zip(*(box.evaluate(TIME_A_CHECK, code) for code in codes), strict=True)
    assert set(outcomes[::2]) == {"RIGHT"} and set(outcomes[1::2]) <= {"WRONG", "MISTAKE"}
    later = statistics.median(times[1:]), max(times[1:])
    return f"`{name}`", f"{(line.carried - before) / 1e6:.1f} MB", *map(shown, (times[0], *later))


def rows() -> Rows:
    yield "Exercise", "Fetched", "First verdict", "Later verdicts, median", "Slowest of ten"
    with served(BUILD / "site") as address:
        for name in EXERCISES:
            yield _measure(address, name)
