"""The system's Firefox over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
import threading
from contextlib import closing, contextmanager

import websocket

_FIND = """new Promise(function look(found, fail, tries = 1500) {
    const element = document.querySelector(%s);
    if (!tries) return fail(`Not in ${location}: ${document.title}`);
    if (!element) return setTimeout(look, 50, found, fail, tries - 1);
    element.scrollIntoView({ block: "center", behavior: "instant" });
    found(element);
})"""


class Tab:
    def __init__(self, socket):
        self._socket, self._count = socket, 0
        self._send("session.new", capabilities={})

    def _send(self, method, **params):
        self._count += 1
        message = {"id": self._count, "method": method, "params": params}
        self._socket.send(json.dumps(message))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        """In a new tab, since a script sent next could still reach the old page."""
        self._id = self._send("browsingContext.create", type="tab")["context"]
        self._send(
            "browsingContext.navigate", context=self._id, url=url, wait="complete"
        )

    def read(self, selector, expression="e.textContent"):
        """Wait for an element `e`, scroll to it, and evaluate the expression."""
        code = (
            f"{_FIND % json.dumps(selector)}.then((e) => JSON.stringify({expression}))"
        )
        target = {"context": self._id}
        done = self._send(
            "script.evaluate", expression=code, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        return json.loads(done["result"].get("value", "null"))

    def click(self, selector):
        box = self.read(selector, "e.getBoundingClientRect()")
        x, y = int(box["x"] + 0.9 * box["width"]), int(box["y"] + box["height"] / 2)
        actions = [{"type": "pointerMove", "x": x, "y": y}]
        actions += [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._send("input.performActions", context=self._id, actions=[mouse])


@contextmanager
def open_firefox(program, profile):
    # It would optimize all of Python in the background, for one short check.
    setting = 'user_pref("javascript.options.wasm_optimizingjit", false);'
    (profile / "user.js").write_text(setting)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        found = (re.search(r"ws://\S+", line) for line in process.stderr)
        # A full pipe would stop Firefox.
        drain = threading.Thread(target=process.stderr.read, daemon=True)
        address = f"{next(filter(None, found))[0]}/session"
        drain.start()
        socket = websocket.create_connection(address, 240, suppress_origin=True)
        with closing(socket):
            yield Tab(socket)
    finally:
        process.kill()
        process.wait()
