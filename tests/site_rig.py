"""The manual's site, built and served as plain files under a path of its own."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from rigs import program

ROOT = Path(__file__).parent.parent
SUB_PATH = "some/project"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served_site(folder):
    """Gives its address."""
    program("wasm-ld")
    subprocess.run([program("node"), "js/build.js"], cwd=ROOT, check=True)
    build = ["mkdocs", "build", "--quiet", "--site-dir", folder / SUB_PATH]
    subprocess.run([sys.executable, "-m", *build], cwd=ROOT, check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.shutdown()
