"""Flying through a scene. The page holds the camera, so an answer depends on its query alone.

The exception is `photo` at rest, whose passes add up for as long as they are of one view.
"""

import contextlib
import functools
import math
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.camera.choices import LENSES, chosen_rig
from hyperray.core.checks import one_of
from hyperray.core.errors import BackendError
from hyperray.core.extras import missing_modules
from hyperray.core.poses import Floats
from hyperray.core.progress import Step, reporting_to
from hyperray.core.rigid import rotate
from hyperray.render.denoising import GUIDE_SAMPLES, require_denoiser
from hyperray.render.light_options import LIGHT_OPTIONS, light_options
from hyperray.render.outputs import QUALITIES
from hyperray.render.path_options import MAX_SAMPLES
from hyperray.render.pictures import Pixels, colorize
from hyperray.render.renderer import Renderer
from hyperray.scene.mesh import NO_HIT
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky
from hyperray.viewer.legends import class_legend
from hyperray.viewer.recordings import (
    anchored,
    film_command,
    parse_recording,
    response_options,
    unused_paths,
)
from hyperray.viewer.refining import Pace, Refinement
from hyperray.viewer.sights import best_views, flight_scale, scene_facts
from hyperray.viewer.subject import Answer, Json, Picture, Query, Subject

OUTPUTS = ("rgb", "depth", "normal", "semantic", "instance", "flow", "range")

_VIEWPOINTS = 8
_HIGHLIGHT = np.array([255, 196, 64], np.uint8)


class SceneSubject(Subject):
    """`source` and `load` are how the scene was loaded, if it was.

    `imaging` may hold the page's first `quality`, and options of `photo` and `baked`.
    """

    def __init__(
        self,
        scene: Scene,
        source: str | None,
        load: Mapping[str, Any],
        backend: str,
        gpu: int | None,
        threads: int,
        traces: Path,
        imaging: Mapping[str, Any],
    ) -> None:
        light = dict(imaging)
        self._quality = one_of("quality", light.pop("quality", "medium"), QUALITIES)
        self._light = light_options("photo", light)  # the page can turn to any quality
        self._pace, self._refining = Pace(), threading.Lock()
        self._refinement: Refinement | None = None
        self._step: Step | None = None  # of a bake
        self._closing = False
        self._scene, self.title = scene, source or scene.name or "Scene"
        self._source = anchored(source) or "SCENE"
        self._load = {name: anchored(value) for name, value in load.items()}
        self._traces = traces.absolute()
        self._renderer = Renderer(with_sky(scene), backend, device=gpu, threads=threads)
        self._rendering, self._saving = threading.Lock(), threading.Lock()
        self._viewpoints = best_views(self._renderer, scene, _VIEWPOINTS)
        self._limits, self._speed = flight_scale(self._renderer, self._viewpoints)

    def answers(self) -> dict[str, Answer]:
        pictures = {"frame": self._frame, "pass": self._pass}
        return {"about": self._about, "pick": self._pick, "progress": self._progress, **pictures}

    def actions(self) -> dict[str, Answer]:
        return {"trace": self._save_trace}

    def _about(self, _: Query) -> Json:
        scene = self._scene
        return {
            "kind": "scene",
            "title": self.title,
            "facts": {
                **scene_facts(scene),
                "Lights": f"{len(scene.lights):,}",
                "Extent": " × ".join(f"{side:.3g}" for side in np.ptp(scene.bounds, axis=0)) + " m",
                "Back end": self._renderer.backend,
            },
            "outputs": OUTPUTS,
            "classified": any(instance.class_id for instance in scene.instances),
            "qualities": QUALITIES,
            "quality": self._quality,
            "samples": self._light["samples"],
            "denoise": None if missing_modules("denoise") else self._light["denoise"],
            "lenses": LENSES,
            "viewpoints": self._viewpoints.tolist(),
            "speed": self._speed,
            "limits": self._limits,
        }

    def _frame(self, query: Query) -> Picture:
        camera, pose, output = _camera(query), query.pose("pose"), query.choice("output", OUTPUTS)
        fine, marking = bool(query.text("fine")), bool(query.text("selected"))
        quality = query.choice("quality", QUALITIES, "medium")
        is_traced = quality == "photo" and output == "rgb"
        if is_traced:
            camera = _camera_of(*_lens(query), *self._pace.moving_size(*query.size()))
        with self._lighting():
            began = time.perf_counter()
            frames = self._renderer.render(
                camera,
                pose,
                outputs=(output, *["instance"] * marking),
                quality=quality,
                antialias=2 if fine else 1,
                samples=1,
                bounces=self._light["bounces"],
                response=self._light["response"],
                previous=query.pose("previous") if output == "flow" else None,
            )
            images = {name: np.asarray(array)[0] for name, array in frames.items()}
            if is_traced:
                self._pace.note(camera.width * camera.height, began)
        limits = (0, camera.width / 64) if output == "flow" else self._limits
        pixels = colorize(output, images[output], limits)
        if marking:
            _highlight(pixels, images["instance"] == query.whole("selected", 0, NO_HIT - 1))
        facts = class_legend(images[output], self._scene.classes) if output == "semantic" else {}
        return Picture(pixels, facts | {"output": output}, fine)

    def _pass(self, query: Query) -> Picture:
        """Adds to the `rgb` of `photo`, up to `samples`. Its facts say how far that has come."""
        camera, pose = _camera(query), query.pose("pose")
        wanted, denoise = query.whole("samples", 1, MAX_SAMPLES), bool(query.text("denoise"))
        if denoise:
            require_denoiser()
        with self._refining:
            with self._lighting():
                view = self._refined(camera, pose, wanted, denoise)
                if query.text("selected"):
                    ids = self._renderer.render(camera, pose, outputs="instance")["instance"]
            done = view.samples >= wanted and (view.is_guided or not denoise)
            # A camera that moves on need not wait for the denoiser.
            pixels = view.picture(self._light["response"], denoise and view.is_guided, done)
        if query.text("selected"):
            _highlight(pixels, ids[0] == query.whole("selected", 0, NO_HIT - 1))
        return Picture(pixels, {"samples": view.samples, "done": done, "output": "rgb"}, done)

    def _refined(self, camera: Camera, pose: Floats, wanted: int, denoise: bool) -> Refinement:
        view = self._refinement
        if view is None or view.camera is not camera or not np.array_equal(view.pose, pose):
            view = Refinement(self._renderer, camera, pose, self._light["bounces"])
        self._refinement, samples = view, self._pace.samples_in_a_pass(camera)
        if denoise and not view.is_guided:  # a guide's sample costs a fraction of a path
            view.add_guides(min(4 * samples, GUIDE_SAMPLES))
        if (samples := min(samples, wanted - view.samples)) > 0:
            began = time.perf_counter()
            view.add(samples)
            self._pace.note(samples * camera.width * camera.height, began)
        return view

    @contextlib.contextmanager
    def _lighting(self) -> Iterator[None]:
        """Holds the renderer. A first bake reports to the page, and ends if the viewer closes."""

        def listen(step: Step | None) -> None:
            self._step = step
            if step and self._closing:
                raise BackendError("the viewer has been closed")

        with self._rendering, reporting_to(listen):
            yield

    def _progress(self, _: Query) -> Json:
        step = self._step
        return step._asdict() if step else {}

    def _pick(self, query: Query) -> Json:
        """What a pixel shows. It is rendered, and so agrees with the outputs for every lens."""
        camera, pose = _camera(query), query.pose("pose")
        x, y = query.whole("x", 0, camera.width - 1), query.whole("y", 0, camera.height - 1)
        with self._rendering:
            frames = self._renderer.render(camera, pose, outputs=("instance", "range"))
            index, distance = (np.asarray(array)[0, y, x].item() for array in frames.values())
        if index == NO_HIT:
            return {"instance": None}
        instance = self._scene.instances[index]
        return {
            "instance": index,
            "name": instance.name,
            "class": self._scene.classes[instance.class_id],
            "class_id": instance.class_id,
            "triangles": instance.triangles,
            "range": distance,
            "point": (pose[:3] + distance * rotate(pose[3:], camera.unproject((x, y)))).tolist(),
        }

    def _save_trace(self, query: Query) -> Json:
        """The parameters say how the flight was seen."""
        trace, look = parse_recording(query.body), self._film_options(query)
        with self._saving:
            path, film = unused_paths(self._traces)
            trace.save(path)
        return {
            "name": path.name,
            "seconds": trace.duration,
            "command": film_command(self._source, {"trace": path, "output": film, **look}),
            "text": path.read_text(encoding="utf-8"),
        }

    def _film_options(self, query: Query) -> dict[str, object]:
        lens, fov = _lens(query)
        output = query.choice("output", OUTPUTS)
        quality = query.choice("quality", QUALITIES, self._quality)
        options: dict[str, object] = {
            "size": "{}x{}".format(*query.size()) if query.text("width") else None,
            "outputs": output != "rgb" and output,
            "quality": quality,
            "lens": lens != "pinhole" and lens,
            "fov": fov and f"{fov:g}",
        }
        if quality == "photo":
            samples = query.text("samples") and query.whole("samples", 1, MAX_SAMPLES)
            options |= {"samples": samples or self._light["samples"]}
            options |= {"bounces": self._light["bounces"], "denoise": bool(query.text("denoise"))}
        if quality in LIGHT_OPTIONS["response"]:
            options |= response_options(self._light["response"])
        return options | self._load

    def close(self) -> None:
        self._closing = True
        with self._refining, self._rendering:
            self._renderer.close()


def _lens(query: Query) -> tuple[str, float | None]:
    lens = query.choice("lens", LENSES)
    return lens, query.numbers("fov", 1)[0] if query.text("fov") else None


def _camera(query: Query) -> Camera:
    return _camera_of(*_lens(query), *query.size())


@functools.lru_cache(maxsize=8)
def _camera_of(lens: str, fov: float | None, width: int, height: int) -> Camera:
    return chosen_rig(None, lens, None, fov, Camera(width, height, 90))["cam0"].camera


def _highlight(pixels: Pixels, mask: Any) -> None:
    reach = math.ceil(len(mask) / 400)
    inner = np.pad(mask, reach, "edge")
    apart = 2 * reach
    core = inner[apart:, apart:] & inner[:-apart, apart:] & inner[apart:, :-apart]
    core &= inner[:-apart, :-apart]
    covered = pixels[mask]
    pixels[mask] = covered - covered // 4 + _HIGHLIGHT // 4
    pixels[mask & ~core] = _HIGHLIGHT
