"""The viewer's server, on a thread of its own.

A page asks for each frame, so nothing is drawn that nobody sees. Each request has its own thread:
one frame is encoded while the next is rendered.
"""

import atexit
import html
import io
import json
import secrets
import socket
import threading
import zlib
from typing import Self

from PIL import Image
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hyperray.core import web
from hyperray.viewer.subject import Answer, Picture, Query, Subject

MAX_UPLOAD = 2**25

_LOSSLESS_PIXELS = 512**2


class Viewer:
    """A running viewer, at `url`. It serves until `close`, the end of a `with`, or Python's."""

    def __init__(self, subject: Subject, site: web.Site, listener: socket.socket) -> None:
        self.url = site.urls(listener.getsockname()[1])[0]
        self._subject, self._listener = subject, listener
        routes = [
            *(_route(name, answer, "GET") for name, answer in subject.answers().items()),
            *(_route(name, action, "POST") for name, action in subject.actions().items()),
            *web.page_routes("viewer"),
        ]
        name, opening = zlib.crc32(ascii(subject.title).encode()), secrets.token_hex(8)
        app = web.guarded(routes, site, MAX_UPLOAD, lambda: f"{name}.{opening}{subject.revision()}")
        self._server = web.server_for(app, site)
        self._server.config.ws = "none"
        self._thread = threading.Thread(
            target=self._server.run, args=([listener],), name="hyperray viewer", daemon=True
        )
        self._thread.start()
        atexit.register(self.close)

    def close(self) -> None:
        """Free the port, and leave a watched environment as it was."""
        if not self._server.should_exit:
            self._server.should_exit = True
            atexit.unregister(self.close)
            self._thread.join()
            self._listener.close()
            self._subject.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Viewer at {self.url}>"

    def _repr_html_(self) -> str:
        url = html.escape(self.url)
        return f'hyperray viewer: <a href="{url}" target="_blank" rel="noopener">{url}</a>'


def _route(name: str, answer: Answer, method: str) -> Route:
    async def endpoint(request: Request) -> Response:
        query = Query(request.query_params, await request.body())
        return await run_in_threadpool(_respond, answer, query)

    return Route(f"/api/{name}", endpoint, methods=[method])


def _respond(answer: Answer, query: Query) -> Response:
    result = answer(query)
    if result is None:
        return Response(status_code=204)
    if not isinstance(result, Picture):
        return Response(json.dumps(result, allow_nan=False), media_type="application/json")
    image, file = Image.fromarray(result.pixels), io.BytesIO()
    if result.fine and image.width * image.height <= _LOSSLESS_PIXELS:
        kind = "png"
        image.save(file, kind, compress_level=1)
    else:
        kind = "jpeg"
        image.save(
            file, kind, quality=95 if result.fine else 82, subsampling=0 if result.fine else 2
        )
    facts = {"X-Facts": json.dumps(result.facts, allow_nan=False)}
    return Response(file.getvalue(), headers=facts, media_type=f"image/{kind}")
