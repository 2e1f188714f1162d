"""A guarded app on a loopback port, and headless browsers to look at it with."""

import contextlib
import http.client
import json
import socket
import subprocess
import threading
import time
from types import SimpleNamespace

from hyperray.core.web import server_for
from tests.programs import program

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# Nothing is looked up, and the camera is a fake that needs no leave.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "dom.webgpu.enabled": False,  # as in Debian's, whatever a later version does
    "dom.ipc.processPrelaunch.enabled": False,
}
# A small phone, a phone held sideways, a tablet, and a small laptop.
SCREENS = [(320, 520), (844, 340), (820, 1180), (1024, 560)]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def serving(app, site, port=0):
    """Yields the port. It is on loopback whatever the site's host, which still sets the rules."""
    server = server_for(app, site)
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def fetch(port, path="/", method="GET", body=None, context=None, **headers):
    """One request to loopback, over TLS if there is a context. In headers, _ stands for -."""
    address = {"host": "127.0.0.1", "port": port, "timeout": 60}
    connection = (
        http.client.HTTPSConnection(**address, context=context)
        if context
        else http.client.HTTPConnection(**address)
    )
    with contextlib.closing(connection):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        answer = connection.getresponse()
        text = answer.read().decode()
        return SimpleNamespace(status=answer.status, headers=answer.headers, text=text)


@contextlib.contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def watched_page(browser, url, **options):
    with contextlib.closing(browser.new_context(**options)) as context:
        page = context.new_page()
        with _watching(page, url, failing=False):
            yield page


@contextlib.contextmanager
def _watching(page, url, failing):
    """The page must raise no error, and ask nothing of any other server than `url`'s."""
    own, faults = ("/".join(url.split("/")[:3]) + "/", "data:", "blob:"), []
    excused = ("Failed to load resource",) * failing

    def hear(note):
        if note.type == "error" and not note.text.startswith(excused):
            faults.append(note.text)

    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": hear,
        "request": lambda asked: asked.url.startswith(own) or faults.append(asked.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.goto(url)
    yield
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    page.unroute_all(behavior="ignoreErrors")
    assert not faults


class Tabs:
    """Watched pages, in tabs that are used again: a new one costs more than most tests."""

    def __init__(self, browser):
        self._browser, self._idle = browser, {}

    @contextlib.contextmanager
    def open(self, url, size, failing=False, **options):
        """With `failing`, the page's requests may fail. Prompts are accepted."""
        if not (page := self._idle.pop(repr(options), None)):
            page = self._browser.new_page(**options)
            page.on("dialog", lambda dialog: dialog.accept())
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(page.close)
            page.set_viewport_size({"width": size[0], "height": size[1]})
            with _watching(page, url, failing):
                yield page
            page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
            page.goto("about:blank")
            page.mouse.move(0, 0)
            on_failure.pop_all()
        self._idle[repr(options)] = page


def is_greyed(locator):
    return locator.evaluate(
        """(part) => {
          while (part && getComputedStyle(part).opacity > 0.5) part = part.parentElement;
          return part !== null;
        }"""
    )


def assert_layouts(page, folder, *selectors):
    """On every screen those parts are wholly in view and apart, and the first is not tiny."""
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.screenshot(path=folder / f"{width}x{height}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        boxes = [page.locator(selector).bounding_box() for selector in selectors]
        spans = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
        for index, (left, top, right, bottom) in enumerate(spans):
            where = f"{selectors[index]} at {width}×{height}"
            assert min(left, top, width - right, height - bottom) > -1, where
            for a, b, c, d in spans[:index]:
                assert min(right - a, c - left, bottom - b, d - top) < 1, where
        assert boxes[0]["height"] > min(width, height) / 3


class Firefox:
    """One tab, driven by WebDriver BiDi. Playwright needs its own build of Firefox."""

    def __init__(self, link):
        self._link, self.errors = link, []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **parameters):
        self._link.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while (message := json.loads(self._link.recv(120)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._tab}
        answer = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"].get("value")

    def wait_for(self, selector, text):
        found = f"document.querySelector({selector!r})?.textContent ?? ''"
        until(lambda: text in self.evaluate(found))

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._call("input.performActions", context=self._tab, actions=[keyboard])


@contextlib.contextmanager
def firefox(profile):
    from websockets.sync.client import connect

    path, announced = program("firefox-esr", "firefox"), profile / "WebDriverBiDiServer.json"
    lines = (f'user_pref("{key}", {json.dumps(on)});' for key, on in _FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: announced.exists() and announced.stat().st_size, 120)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(announced.read_text()))
            with connect(address, proxy=None, open_timeout=60) as link:
                yield Firefox(link)
        finally:
            process.terminate()
