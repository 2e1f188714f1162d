"""The live page's server: it runs the model, turns sensor readings into poses, and records.

The page names no file. A recording is known to it by a random id, and the server picks each path.
"""

import secrets
import threading
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from hyperray.core import web
from hyperray.core.checks import real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.yaw.confidence import BLANK_REFERENCE, featureless, judge_turns
from hyperray.yaw.labels import described, label_of_rotation
from hyperray.yaw.photographs import FOV_RANGE, Pixels
from hyperray.yaw.predictor import YawPredictor
from hyperray.yaw.recordings import IMAGE_AXES, MAX_SIDE, Recorder, rotation_between
from hyperray.yaw.refine import refine

MAX_UPLOAD = 8 * 2**20

_OPEN_RECORDINGS = 16
_Y_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])  # a browser's world has z up, ARKit's y


def device_transform(alpha: float, beta: float, gamma: float, screen: float, front: bool) -> Floats:
    """ARKit's 4×4 camera-to-world matrix, from the degrees of a `deviceorientation` event.

    A device's x is the right of its screen, y the top and z toward the user. The browser keeps the
    video upright on a screen that is turned `screen` degrees anticlockwise, and never mirrors it.
    """
    device = Rotation.from_euler("ZXY", (alpha, beta, gamma), degrees=True)
    upright = (device * Rotation.from_euler("z", -screen, degrees=True)).as_matrix()
    right_up_forward = upright * ((-1, 1, 1) if front else (1, 1, -1))
    transform = np.eye(4)
    transform[:3, :3] = _Y_UP @ right_up_forward @ IMAGE_AXES.T
    return transform


def live_app(model: YawPredictor, site: web.Site, recordings: Path, fov: float) -> ASGIApp:
    api = _Api(model, recordings, real_number("the field of view", fov, *FOV_RANGE))
    routes = [
        Route("/api/settings", api.settings),
        Route("/api/reference", api.reference, methods=["POST"]),
        Route("/api/predict", api.predict, methods=["POST"]),
        Route("/api/recordings", api.begin, methods=["POST"]),
        Route("/api/recordings/{id}", api.wanted),
        Route("/api/recordings/{id}", api.add, methods=["POST"]),
        *web.page_routes("yaw_app"),
    ]
    return web.guarded(routes, site, MAX_UPLOAD, lambda: f"yaw.{model.size}")


class _Api:
    def __init__(self, model: YawPredictor, recordings: Path, fov: float) -> None:
        self._model, self._recordings, self._fov = model, recordings, fov
        self._recorders: dict[str, Recorder] = {}
        self._writing = threading.Lock()

    async def settings(self, _: Request) -> JSONResponse:
        return JSONResponse({"size": self._model.size, "fov": self._fov, "maxSide": MAX_SIDE})

    async def reference(self, request: Request) -> JSONResponse:
        """The body is the RGB bytes of one image, at the model's size."""
        (image,) = await self._images(request, 1)
        blank = featureless(image)[0]
        return JSONResponse({"usable": not blank, "reason": BLANK_REFERENCE if blank else ""})

    async def predict(self, request: Request) -> JSONResponse:
        """The body is the RGB bytes of A and then of B, at the model's size."""
        (a, b), fov = await self._images(request, 2), _fov(request)
        labels: Any = await run_in_threadpool(self._model, a, b, fov)
        if request.query_params.get("refine") == "true":
            labels = await run_in_threadpool(refine, a, b, labels, fov)
        (reason,) = (await run_in_threadpool(judge_turns, a, b, labels, fov)).reasons
        true = None
        if "reference" in request.query_params:
            turn = rotation_between(_pose(request, "reference"), _pose(request, "pose"))
            true = described(label_of_rotation(turn, fov), fov) if turn[2, 2] > 0.01 else None
        answer = {"predicted": described(labels[0], fov), "true": true}
        return JSONResponse(answer | {"confident": not reason, "reason": reason})

    async def begin(self, request: Request) -> JSONResponse:
        key = secrets.token_hex(8)
        self._recorders[key] = Recorder(self._recordings, _fov(request), self._model.size)
        if len(self._recorders) > _OPEN_RECORDINGS:
            del self._recorders[next(iter(self._recorders))]
        return JSONResponse({"id": key})

    async def wanted(self, request: Request) -> JSONResponse:
        """Spares the page from uploading frames that would not be kept."""
        return JSONResponse({"wanted": self._recorder(request).wants(*_moment(request))})

    async def add(self, request: Request) -> JSONResponse:
        recorder, moment, jpeg = self._recorder(request), _moment(request), await request.body()

        def write() -> bool:
            with self._writing:
                return recorder.add(jpeg, *moment)

        kept = await run_in_threadpool(write)
        folder = recorder.folder.name if recorder.folder else None
        return JSONResponse({"kept": kept, "frames": recorder.count, "folder": folder})

    async def _images(self, request: Request, count: int) -> Pixels:
        size, body = self._model.size, await request.body()
        if len(body) != count * 3 * size**2:
            images = "an RGB image" if count == 1 else "two RGB images"
            raise InputError(f"expected {images} of {size}×{size}, not {len(body):,} bytes")
        return np.frombuffer(body, np.uint8).reshape(count, 1, size, size, 3)

    def _recorder(self, request: Request) -> Recorder:
        if request.path_params["id"] not in self._recorders:
            raise HTTPException(404, "that recording is closed; start another")
        return self._recorders[request.path_params["id"]]


def _numbers(request: Request, name: str, count: int) -> list[float]:
    values = web.query_numbers(request.query_params, name, count)
    return [real_number(name, value, -1e12, 1e12) for value in values]


def _fov(request: Request) -> float:
    return real_number("the field of view", _numbers(request, "fov", 1)[0], *FOV_RANGE)


def _pose(request: Request, name: str) -> Floats:
    alpha, beta, gamma, screen, front = _numbers(request, name, 5)
    return device_transform(alpha, beta, gamma, screen, bool(front))


def _moment(request: Request) -> tuple[float, Floats]:
    return _numbers(request, "time", 1)[0], _pose(request, "pose")
