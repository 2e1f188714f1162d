"""A guarded app on a loopback port, and headless Chromium to look at it with."""

import contextlib
import http.client
import socket
import threading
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


@contextlib.contextmanager
def serving(app, site):
    """Yields the port. It is on loopback whatever the site's host, which still sets the rules."""
    server = server_for(app, site)
    with socket.create_server(("127.0.0.1", 0)) as listener:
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
    """A page that must raise no error, and ask nothing of any other server than `url`'s."""
    origin, faults = "/".join(url.split("/")[:3]) + "/", []
    with contextlib.closing(browser.new_context(**options)) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        own = (origin, "data:", "blob:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(url)
        yield page
        assert not faults
