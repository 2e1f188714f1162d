"""Serving a small Starlette app to one's own browser or phone, and keeping other sites out.

Any page in the user's browser can send requests to a local port, so each request's Host and
Origin are checked. A server that other machines can reach also wants a token.
"""

import contextlib
import errno
import ipaddress
import mimetypes
import re
import secrets
import socket
import ssl
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import psutil

from hyperray.core.checks import real_number, whole_number
from hyperray.core.errors import HyperrayError, InputError, LimitError
from hyperray.core.extras import require_extra
from hyperray.core.files import shipped_path

require_extra("web", "serving a page")

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?", re.ASCII)
_TOKEN = re.compile(r"[\w-]{16,256}", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Site:
    """Where to listen, and whom to let in. Making one opens nothing.

    names: further names by which browsers reach the server, such as a proxy's.
    token: made up if it is needed, which is off loopback or with `names`.
    certificate, key: PEM files, for HTTPS. The key may be in the certificate's file.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = 0,
        *,
        names: Sequence[str] = (),
        token: str | None = None,
        certificate: Path | None = None,
        key: Path | None = None,
    ) -> None:
        self.host, self.port = host.strip("[]").lower(), whole_number("the port", port, 0, 65535)
        if not self.host:
            raise InputError("the host is empty; 0.0.0.0 means every address of this machine")
        for name in names:
            if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
                raise InputError(f"{name!r} is not a host name; leave out any scheme and port")
        if token is not None and not _TOKEN.fullmatch(token):
            raise InputError("a token is 16 to 256 letters, digits, - and _")
        self.local = _is_loopback(self.host)
        self.token = token or (None if self.local and not names else secrets.token_urlsafe(18))
        machine = socket.gethostname().lower()
        own = [] if self.local else [self.host, machine, f"{machine}.local"]
        self._names = {name.lower() for name in names}.union(own)
        self.certificate, self.key = certificate, key
        _check_certificate(certificate, key)

    def answers_to(self, name: str) -> bool:
        """An address is safe. A stranger's name could be made to resolve to this machine."""
        return _is_loopback(name) or name in self._names or (not self.local and _is_address(name))

    def urls(self, port: int) -> list[str]:
        """What to open, token included."""
        hosts = [f"[{self.host}]" if ":" in self.host else self.host]
        if self.host in ("0.0.0.0", "::"):
            found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
            hosts = sorted({e.address for e in found if e.family == socket.AF_INET})
        scheme = "https" if self.certificate else "http"
        query = f"?token={self.token}" if self.token else ""
        return [f"{scheme}://{host}:{port}/{query}" for host in hosts]


def page_routes(folder: str) -> list[BaseRoute]:
    """The page in a folder of `assets`, with the scripts and the heartbeat that all pages share."""
    # Windows' registry may call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")

    async def heartbeat(_: HTTPConnection) -> Response:  # not behind the threads that draw
        return Response(status_code=204)

    return [
        Route("/api/heartbeat", heartbeat),
        Mount("/shared", StaticFiles(directory=shipped_path("assets/shared"))),
        Mount("/", StaticFiles(directory=shipped_path(f"assets/{folder}"), html=True)),
    ]


def guarded(
    routes: Sequence[BaseRoute], site: Site, max_upload: int, source: Callable[[], str] = str
) -> ASGIApp:
    """The routes behind the site's checks. A HyperrayError becomes a plain-text 400 or 413.

    source: gives NAME.VERSION of what is served. Answers carry it as X-Source, and a request that
        names another is refused, so that a page never mixes two sources.
    """
    app = Starlette(
        routes=routes, exception_handlers={HyperrayError: _explain, ClientDisconnect: _explain}
    )

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                identity = {} if refusal else {"X-Source": source()}
                MutableHeaders(scope=message).update(_HEADERS | identity)
            await send(message)

        request = HTTPConnection(scope)
        answer = refusal = _intercepted(request, site)
        if not refusal and request.headers.get("x-source") not in (None, source()):
            answer = PlainTextResponse("The server now shows something else.", 409)
        if answer and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await (answer or app)(scope, _limited(scope, receive, max_upload), send_with_headers)

    return guard


def serve(app: ASGIApp, site: Site, announce: Callable[[list[str]], object]) -> None:
    """Listen, pass the URLs to `announce`, and answer until Ctrl-C."""
    if not site.local and not site.certificate:
        warnings.warn("without a certificate, the network can read the token", stacklevel=2)
    with listen(site) as listener, contextlib.suppress(KeyboardInterrupt):
        announce(site.urls(listener.getsockname()[1]))
        server_for(app, site).run([listener])


def listen(site: Site) -> socket.socket:
    family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
    try:
        listener = socket.create_server(
            (site.host, site.port), family=family, dualstack_ipv6=site.host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        taken = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "it is in use; choose another port, or 0 for any free one" if taken else error
        raise InputError(f"cannot listen on {site.host}, port {site.port}: {reason}") from None
    # Connections inherit this. Without it a short answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: ASGIApp, site: Site) -> uvicorn.Server:
    # There is no access log, which would show the token.
    return uvicorn.Server(
        uvicorn.Config(
            app,
            ssl_certfile=site.certificate,
            ssl_keyfile=site.key,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
    )


def query_numbers(parameters: Mapping[str, str], name: str, count: int) -> list[float]:
    """A parameter that holds so many finite numbers, separated by commas."""
    text = parameters.get(name, "")
    try:
        values = [float(part) for part in text.split(",")]
    except ValueError:
        values = []
    if len(values) != count:
        raise InputError(f"{name} must be {count} number(s), not {text[:80]!r}")
    return [real_number(name, value) for value in values]


def _intercepted(request: HTTPConnection, site: Site) -> Response | None:
    """The answer to a request that must not reach the app."""
    host = request.headers.get("host", "").lower()
    parts = _HOST.fullmatch(host)
    if not parts or not site.answers_to(parts[1] or parts[2]):
        return PlainTextResponse("This server does not answer to that name; see --allow-host.", 400)
    origin = request.headers.get("origin")
    foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if origin not in (None, f"http://{host}", f"https://{host}") or (
        foreign and request.headers.get("sec-fetch-dest") != "document"
    ):
        return PlainTextResponse("Other sites may not use this server.", 403)
    if not site.token:
        return None
    cookie = f"hyperray-{parts[3] or 0}"  # browsers share cookies between ports
    if request.scope["path"] == "/" and _equal(request.query_params.get("token", ""), site.token):
        # The token moves from the address bar into a cookie. A proxy may have added a prefix.
        answer = RedirectResponse("./", 303)
        answer.set_cookie(cookie, site.token, httponly=True, secure=bool(site.certificate))
        return answer
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    if _equal(request.cookies.get(cookie, ""), site.token) or _equal(bearer, site.token):
        return None
    return PlainTextResponse("Open the whole address that was printed, with its token.", 401)


def _limited(scope: Scope, receive: Receive, limit: int) -> Receive:
    declared, received = int(HTTPConnection(scope).headers.get("content-length", 0)), 0

    async def counting() -> Message:
        nonlocal received
        if declared <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"an upload is past the limit of {limit:,} bytes")

    return counting


def _explain(_: HTTPConnection, error: Exception) -> Response:
    return PlainTextResponse(str(error), 413 if isinstance(error, LimitError) else 400)


def _equal(given: str, token: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, token)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ipaddress.ip_address(name).is_loopback)


def _check_certificate(certificate: Path | None, key: Path | None) -> None:
    if key and not certificate:
        raise InputError(f"the key {key} needs its certificate")
    if certificate:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, lambda: "")
        except OSError as error:
            raise InputError(
                f"cannot use the certificate {certificate} with the key in {key or 'it'}; they "
                f"must be matching PEM files with no password ({error.strerror or error})"
            ) from None
