"""Every server here listens on loopback. A site's host only chooses the rules that it applies."""

import asyncio
import socket
import ssl
import subprocess
from urllib.parse import urljoin

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from hyperray import HyperrayError
from hyperray.core.errors import InputError
from hyperray.core.web import Site, guarded, serve
from tests.browser import fetch, serving
from tests.programs import program


async def count_bytes(request):
    if "mistake" in request.query_params:
        raise InputError("<b>a mistake</b>")
    return PlainTextResponse(str(len(await request.body())))


def app_of(site):
    return guarded([Route("/", count_bytes, methods=["GET", "POST"])], site, max_upload=1000)


@pytest.fixture(scope="module")
def port():
    with serving(app_of(Site()), Site()) as port:
        yield port


def test_loopback_needs_no_token_and_pages_may_load_nothing_from_elsewhere(port):
    answer = fetch(port)
    assert answer.status == 200
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert Site("::1").urls(80) == ["http://[::1]:80/"]


def test_answers_name_their_source_and_a_request_for_another_is_not_served():
    app = guarded([Route("/", count_bytes, methods=["POST"])], Site(), 1000, lambda: "hall.2")
    with serving(app, Site()) as port:
        answers = [fetch(port, "/", "POST", "ab", X_Source=each) for each in ("hall.1", "hall.2")]
        assert [(each.status, each.headers["X-Source"]) for each in answers] == [
            (409, "hall.2"),
            (200, "hall.2"),
        ]
        assert "X-Source" not in fetch(port, Host="other.test").headers


def test_only_loopback_names_are_answered(port):
    for host in ("localhost", "LOCALHOST:80", "[::1]:80", f"127.0.0.1:{port}"):
        assert fetch(port, Host=host).status == 200
    for host in ("other.test", "localhost.other.test", "192.0.2.1", "localhost@other.test", ""):
        assert fetch(port, Host=host).status == 400


def test_other_sites_are_refused(port):
    assert fetch(port, "/", "POST", Origin=f"http://127.0.0.1:{port}").status == 200
    for origin in ("http://other.test", "null", f"http://127.0.0.1:{port + 1}"):
        assert fetch(port, "/", "POST", Origin=origin).status == 403
    assert fetch(port, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image").status == 403
    assert fetch(port, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200


def test_websockets_pass_the_same_guard():
    sent = []

    async def send(message):
        sent.append(message["type"])

    headers = [(b"host", b"localhost"), (b"origin", b"http://other.test")]
    asyncio.run(app_of(Site())({"type": "websocket", "headers": headers}, None, send))
    assert sent == ["websocket.close"]


def test_uploads_are_limited_whether_or_not_they_declare_a_length(port):
    assert fetch(port, "/", "POST", bytes(1000)).text == "1000"
    assert fetch(port, "/", "POST", Content_Length=str(10**12)).status == 413
    assert fetch(port, "/", "POST", iter([bytes(600)] * 2)).status == 413


def test_a_mistake_is_answered_as_plain_text(port):
    answer = fetch(port, "/?mistake")
    assert (answer.status, answer.text) == (400, "<b>a mistake</b>")
    assert answer.headers.get_content_type() == "text/plain"


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"names": ["Proxy.test"]}])
def test_a_site_that_others_can_reach_wants_its_token(settings):
    site = Site(**settings)
    assert site.token != Site(**settings).token
    assert all(url.endswith(f":1/?token={site.token}") for url in site.urls(1))
    with serving(app_of(site), site) as port:
        for path in ("/", "/?token=", "/?token=%C3%A9", f"/?token={site.token[:-1]}", "/absent"):
            assert fetch(port, path).status == 401
        welcome = fetch(port, f"/?token={site.token}")
        assert welcome.status == 303
        for page in ("http://box.test/", "http://box.test/proxy/8770/"):
            assert urljoin(f"{page}?token={site.token}", welcome.headers["Location"]) == page
        assert "HttpOnly" in welcome.headers["Set-Cookie"]
        cookie = welcome.headers["Set-Cookie"].split(";")[0]
        assert fetch(port, Cookie=cookie).status == 200
        assert fetch(port, Cookie=cookie, Origin="http://other.test").status == 403
        bearer = {"Authorization": f"Bearer {site.token}"}
        name = "192.0.2.1" if "host" in settings else "proxy.test"
        assert fetch(port, Host=name, **bearer).status == 200
        assert fetch(port, Host="other.test", **bearer).status == 400


def test_https_uses_the_given_certificate(tmp_path):
    request = (
        "req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=hyperray "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    command = [program("openssl"), *request.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    site = Site(certificate=tmp_path / "cert.pem", key=tmp_path / "key.pem", token="t" * 16)
    trusting = ssl.create_default_context(cafile=site.certificate)
    assert site.urls(1) == [f"https://127.0.0.1:1/?token={site.token}"]
    with serving(app_of(site), site) as port:
        answer = fetch(port, f"/?token={site.token}", context=trusting)
    assert "Secure" in answer.headers["Set-Cookie"]
    with pytest.raises(HyperrayError, match="matching PEM files"):
        Site(certificate=site.certificate)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"host": ""}, "the host is empty"),
        ({"port": 70_000}, "the port must be"),
        ({"token": "short"}, "a token is 16"),
        ({"token": ""}, "a token is 16"),
        ({"names": ["https://proxy.test"]}, "not a host name"),
        ({"key": "key.pem"}, "needs its certificate"),
        ({"certificate": "absent.pem"}, "absent.pem.*No such file"),
    ],
)
def test_wrong_settings_are_named(settings, message):
    with pytest.raises(HyperrayError, match=message):
        Site(**settings)


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        site = Site(port=taken.getsockname()[1])
        with pytest.raises(HyperrayError, match=f"cannot listen on 127.0.0.1, port {site.port}"):
            serve(app_of(site), site, print)
