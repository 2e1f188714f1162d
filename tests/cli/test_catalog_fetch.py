"""`hyperray catalog fetch`, against a server of the test's own on loopback."""

import hashlib
import http.server
import io
import json
import threading
import zipfile

import numpy as np
import pytest
from typer.testing import CliRunner

import hyperray as hr
from hyperray.cli.main import app
from tests.scene.gltf_files import encoded, one_triangle

pytestmark = pytest.mark.usefixtures("in_empty_folder")


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server, asked = self.server, self.headers["Range"]
        server.ranges.append(asked)
        if (data := server.files.get(self.path)) is None:
            return self.send_error(404)
        start = int(asked[6:-1]) if asked and server.has_ranges else 0
        if start >= len(data):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(data) - start)
        self.end_headers()
        self.wfile.write(data[start : server.cut])
        server.cut = None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        gltf = one_triangle()
        gltf.view(np.random.default_rng(0).bytes(200_000))
        gltf.save(tmp_path / "original.glb")
        server.files = {"/lab.glb": (tmp_path / "original.glb").read_bytes()}
        server.ranges, server.has_ranges, server.cut = [], True, None
        server.downloads = tmp_path / "cache/downloads"
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def catalog(server, path="/lab.glb", **keys):
    sha256 = hashlib.sha256(server.files.get(path, b"")).hexdigest()
    entry = {"url": f"http://127.0.0.1:{server.server_port}{path}", "sha256": sha256} | keys
    with open("a.catalog.json", "w") as file:  # noqa: PTH123
        json.dump({"version": 1, "scenes": [entry]}, file)
    return sha256


def run(*words):
    return CliRunner().invoke(app, ["catalog", *words], catch_exceptions=False)


def fetch():
    return json.loads(run("fetch", "a.catalog.json", "--json").stdout)["fetched"]


def kept(server):
    files = (path for path in server.downloads.rglob("*") if path.is_file())
    return sorted(path.name for path in files if path.suffix != ".lock")


def test_only_fetch_reaches_the_server_and_only_once(server):
    sha256 = catalog(server)
    assert run("a.catalog.json").stdout == f"{server.downloads / sha256 / 'lab.glb'}\n"
    with pytest.raises(hr.SceneError, match=r"lab\.glb has not been .*hyperray catalog fetch"):
        hr.load_scene("a.catalog.json")
    assert server.ranges == []
    assert "200." in run("fetch", "a.catalog.json").stderr  # kB, on the bar
    assert (fetch(), server.ranges, kept(server)) == (0, [None], ["lab.glb"])
    assert hr.load_scene("a.catalog.json").digest == hr.load_scene("original.glb").digest
    (server.downloads / sha256 / "lab.glb").write_bytes(b"damaged")
    assert (fetch(), hr.load_scene("a.catalog.json").triangles) == (1, 1)


@pytest.mark.parametrize("has_ranges", [True, False])
def test_a_broken_download_goes_on(server, has_ranges):
    catalog(server)
    server.cut, server.has_ranges = 70_000, has_ranges
    with pytest.raises(hr.SceneError, match="goes on from byte 70,000"):
        fetch()
    assert (fetch(), server.ranges, kept(server)) == (1, [None, "bytes=70000-"], ["lab.glb"])


@pytest.mark.parametrize("size", [1000, 300_000])
def test_wrong_bytes_from_before_are_fetched_again(server, size):
    server.downloads.mkdir(parents=True)
    (server.downloads / f"{catalog(server)}.part").write_bytes(bytes(size))
    assert (fetch(), server.ranges, kept(server)) == (1, [f"bytes={size}-", None], ["lab.glb"])


@pytest.mark.parametrize(
    ("path", "keys", "message"),
    [
        ("/lab.glb", {"sha256": "0" * 64}, "its SHA-256 is .*, but the catalog gives 0{64}"),
        ("/lab.glb", {"sha256": None, "digest": "0" * 64}, "not the scene of digest 0{64}"),
        ("/gone.glb", {}, r"gone\.glb: the server answered 404"),
        ("/lab.glb", {"sha256": None}, r"scenes\[0\]\.sha256 must be"),
        ("/lab.glb", {"url": "file:lab.glb"}, "an http or https address"),
        ("/lab.zip", {"source": "../a.glb"}, "path in the archive"),
    ],
)
def test_a_refusal_keeps_nothing(server, path, keys, message):
    catalog(server, path, **keys)
    with pytest.raises(hr.SceneError, match=message):
        fetch()
    assert kept(server) == []


def test_the_scenes_digest_alone_will_do_and_a_local_copy_comes_first(server):
    digest = hr.load_scene("original.glb").digest
    catalog(server, source="original.glb", sha256=None, digest=digest)
    assert (fetch(), server.ranges) == (0, [])
    catalog(server, source="scans/mine.glb", sha256=None, digest=digest)
    assert (fetch(), hr.load_scene("a.catalog.json").name) == (1, "mine")


def test_a_zip_brings_a_models_textures_and_a_new_catalog_keeps_its_url(server, tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1"
        archive.writestr("scan/a.obj", f"mtllib a.mtl\n{faces}")
        archive.writestr("scan/a.mtl", "newmtl a\nmap_Kd a.png")
        archive.writestr("scan/a.png", encoded([[[1, 2, 3]]]))
    server.files["/scan.zip"] = data.getvalue()
    sha256 = catalog(server, "/scan.zip", source="scan/a.obj")
    assert (fetch(), kept(server)) == (1, ["a.mtl", "a.obj", "a.png"])
    run("a.catalog.json", "-o", "b.catalog.json")
    (entry,) = json.loads((tmp_path / "b.catalog.json").read_text())["scenes"]
    assert (entry["source"], entry["sha256"]) == ("scan/a.obj", sha256)
    texture = hr.load_scene("b.catalog.json").instances[0].meshes[0].material.color_texture
    assert texture.image.pixels.tolist() == [[[1, 2, 3]]]


def test_a_folder_named_fetch_is_still_listed(tmp_path):
    with pytest.raises(hr.InputError, match="takes one or more"):
        run("fetch")
    one_triangle().save(tmp_path / "fetch/a.glb")
    assert run("fetch").stdout == "fetch/a.glb\n"
