import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from hyperray.core.web import Site
from hyperray.yaw.app import MAX_UPLOAD, device_transform, live_app
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.recordings import rotation_between
from tests.browser import fetch, serving
from tests.yaw import world

# Readings (alpha, beta, gamma) of a phone whose back camera starts level and facing north, and
# the turn that each means: alpha grows to the left, and beta as the top tips toward the user.
POSES = [
    ((0, 90, 0), (0, 0, 0)),
    ((350, 90, 0), (10, 0, 0)),
    ((0, 98, 0), (0, 8, 0)),
    ((90, 75, -90), (0, 0, 15)),
]
FOV = 60


@pytest.fixture
def port(tmp_path):
    with serving(live_app(YawPredictor(), Site(), tmp_path, FOV), Site()) as port:
        yield port


@pytest.mark.parametrize(
    ("pose", "turn"),
    [
        *(((*reading, 0, False), turn) for reading, turn in POSES),
        ((90, 0, -90, 0, False), (0, 0, 90)),  # on its left side, with the screen locked
        ((90, 0, -90, 90, False), (0, 0, 0)),  # and with the screen following
        ((270, 0, 90, -90, False), (0, 0, 0)),
        ((80, 0, -90, 90, False), (10, 0, 0)),
        ((180, 90, 0, 0, True), (0, 0, 0)),  # the front camera, facing north
        ((180, 80, 0, 0, True), (0, 10, 0)),
        ((270, 0, -90, 90, True), (0, 0, 0)),
    ],
)
def test_sensor_readings_become_poses(pose, turn):
    level = device_transform(0, 90, 0, 0, False)
    np.testing.assert_allclose(level, world.arkit_transform(np.eye(3)), atol=1e-12)
    found = rotation_between(level, device_transform(*pose))
    np.testing.assert_allclose(found, world.turned(*turn), atol=1e-12)


def test_wrong_requests_are_refused_and_write_nothing(port, tmp_path):
    key = json.loads(fetch(port, "/api/recordings?fov=60", "POST").text)["id"]
    moment, images = "time=1&pose=0,90,0,0,0", bytes(6 * 64 * 64)
    for path, body, status in [
        ("/api/predict?fov=60", images[1:], 400),
        ("/api/predict?fov=nan", images, 400),
        ("/api/predict", images, 400),
        ("/api/predict?fov=60&reference=1,2", images, 400),
        ("/api/recordings?fov=0", b"", 400),
        (f"/api/recordings/{key}?{moment}", b"not a picture", 400),
        (f"/api/recordings/{key}?time=1&pose=inf,0,0,0,0", b"", 400),
        (f"/api/recordings/my-folder?{moment}", b"", 404),
        (f"/api/recordings/..%2Fmy-folder?{moment}", b"", 405),
    ]:
        assert fetch(port, path, "POST", body).status == status, path
    too_long = {"Content_Length": str(MAX_UPLOAD + 1)}
    assert fetch(port, f"/api/recordings/{key}?{moment}", "POST", **too_long).status == 413
    assert fetch(port, "/../airframes.json").status == 404
    assert not list(tmp_path.iterdir())


def test_the_command_serves_on_loopback_until_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "hyperray", "yaw", "app", "--port", "0", "--fov", "50"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "-o", tmp_path], **pipes) as server:
        try:
            address, port = server.stdout.readline().rstrip("/\n").rsplit(":", 1)
            assert address == "http://127.0.0.1"
            assert json.loads(fetch(int(port), "/api/settings").text)["fov"] == 50
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=60)[1]
    assert server.returncode == 0
