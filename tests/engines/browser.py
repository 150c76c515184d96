"""Serves an export, and runs a script on it in Chromium."""

import contextlib
import functools
import http.server
import json
import queue
import shutil
import subprocess
import tempfile
import threading

import scene


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    if not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(scene.HERE / "node_modules")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    server.results = queue.Queue()
    threading.Thread(target=server.serve_forever).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/", server.results
    finally:
        server.shutdown()
        server.server_close()


def chromium(*words):
    return ["chromium", "--headless", "--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
            "--disable-background-networking", "--disable-component-update",
            "--user-data-dir=" + tempfile.mkdtemp(dir=scene.SCRATCH), *words]


def posted_by(script, folder, plan):
    """Returns what a script posts, once it has followed a plan."""
    (folder / "plan.json").write_text(json.dumps(plan))
    shutil.copy(scene.HERE / "probe.html", folder)
    shutil.copy(scene.HERE / script, folder / "probe.js")
    with served(folder) as (address, results):
        with subprocess.Popen(chromium("--remote-debugging-port=0", address + "probe.html"),
                              stderr=subprocess.DEVNULL) as browser:
            try:
                return results.get(timeout=300)
            finally:
                browser.terminate()
