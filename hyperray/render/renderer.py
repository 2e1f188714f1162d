"""The Renderer: scenes and assets on a device, and a pure function from cameras to frames."""

import math
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Self, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray._render import QUALITY_PATHS
from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.threads import thread_count
from hyperray.render.appearance import Appearance
from hyperray.render.backends.dlpack import on_device, require_device
from hyperray.render.backends.protocol import Launch, ResidentBackend, Targets
from hyperray.render.backends.registry import open_backend
from hyperray.render.denoising import Denoiser, Guides, Images, RadianceFilter, require_denoiser
from hyperray.render.filtering import render_filtered, render_guides
from hyperray.render.launches import RenderCall, camera_poses
from hyperray.render.lit_scenes import LitScenes
from hyperray.render.notebook import RenderedFrames
from hyperray.render.objects import Objects
from hyperray.render.outputs import OUTPUTS, Frames, checked_outputs, output_targets
from hyperray.render.path_options import PathOptions
from hyperray.render.pool import ScenePool
from hyperray.render.probe import Probe
from hyperray.render.resident import view_of
from hyperray.render.resident_probe import ResidentProbe
from hyperray.render.response import Response
from hyperray.render.worlds import WorldArguments
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type, one_or_many
from hyperray.scene.scene import Scene

_AUTOMATIC = Response()


class RenderOptions(TypedDict, total=False):
    outputs: str | Iterable[str] | None
    quality: str
    antialias: int
    samples: int
    bounces: int
    seed: ArrayLike
    denoise: bool
    response: Response | None
    fov: ArrayLike | None
    previous: ArrayLike | None
    shutter: Shutter | None
    world: ArrayLike | None
    scene_index: ArrayLike | None
    objects: Objects | None
    appearance: Appearance | None
    out: Mapping[str, NDArray[np.generic]] | None


class PendingFrames:
    """What `Renderer.submit` returns.

    Arrays on the device may be taken from `frames` through DLPack at once, since the consumer's
    stream then waits for them. NumPy arrays are filled only when `wait` has returned.
    """

    def __init__(self, frames: Frames, waits: Sequence[Callable[[], None]]) -> None:
        self.frames = frames
        self._waits = waits

    def wait(self) -> Frames:
        """Block until the frames are complete, and return them."""
        for wait in self._waits:
            wait()
        return self.frames


class Renderer:
    """Holds one scene or several on a device. Use it in a `with` block, or call `close`.

    Args:
        scenes: One scene, or several, which `scene_index` numbers from 0.
        backend: "auto", "cpu", "webgpu", "vulkan", "cuda" or "optix". One that is asked for by name
            either runs or raises a `BackendError`.
        device: A GPU's number, as CUDA counts them and `hyperray doctor` lists them.
        threads: The number of CPU threads; by default all cores.
    """

    def __init__(
        self,
        scenes: Scene | Iterable[Scene],
        backend: str = "auto",
        *,
        device: int | None = None,
        threads: int | None = None,
    ) -> None:
        self._threads = thread_count(threads)
        self._pool = ScenePool()
        self._probe: Probe | None = None
        self._resident_probe: ResidentProbe | None = None
        self._denoiser: Denoiser | None = None
        self._backend_name, self._backend = open_backend(backend, self._threads, device)
        self._arrays = self._backend.device_arrays
        self._lit = LitScenes(self._pool, self._backend, self._threads)
        self._closed = False
        try:
            for scene in one_or_many(scenes):
                self.add_scene(cast("Scene", scene))  # which checks that
        except BaseException:
            self.close()
            raise

    @property
    def backend(self) -> str:
        """The name of the back end in use; never "auto"."""
        return self._backend_name

    @property
    def device(self) -> str:
        """What the back end runs on, for people to read."""
        return self._backend.device

    @property
    def scenes(self) -> Mapping[int, Scene]:
        """The pool, by scene index."""
        return types.MappingProxyType(self._pool.scenes)

    def add_scene(self, scene: Scene) -> int:
        """Put a scene at the lowest vacant index, and return that index.

        Args:
            scene: The scene to hold.
        """
        self._require_open()
        return self._upload(*self._pool.add_scene(scene), undo=self.remove_scene)

    def remove_scene(self, index: int) -> None:
        """Free one scene. The others keep their indices.

        Args:
            index: The scene's index.
        """
        self._require_open()
        self._refresh(self._pool.remove_scene(index))

    def add_asset(self, asset: Asset) -> int:
        """Hold a movable asset, and return its index for `Objects`.

        Args:
            asset: The asset to hold.
        """
        self._require_open()
        return self._upload(*self._pool.add_asset(asset), undo=self.remove_asset)

    def remove_asset(self, index: int) -> None:
        """Free one asset. The others keep their indices.

        Args:
            index: What `add_asset` returned.
        """
        self._require_open()
        self._refresh(self._pool.remove_asset(index))

    def _upload(self, index: int, slots: list[int], undo: Callable[[int], None]) -> int:
        try:
            self._refresh(slots)
        except BaseException:
            undo(index)
            raise
        return index

    def _refresh(self, slots: list[int]) -> None:
        self._lit.refresh(slots)
        self._pool.upload(self._backend.set_scene, slots, self._threads)
        for probe in (self._probe, self._resident_probe):
            if probe:
                probe.refresh(slots)

    def render(self, camera: Camera, poses: ArrayLike, **options: Unpack[RenderOptions]) -> Frames:
        """Render N images with one camera model.

        On `cuda` and `optix`, every array but `world` may be a device array, and new arrays are.

        Args:
            camera: The size and the lens of every image.
            poses: (N, 7) camera poses. One pose (7,) is a batch of one.

        Keyword Args:
            outputs: One or several of rgb, radiance, depth, range, instance, semantic, normal,
                flow, flow_status, flow_forward and flow_forward_status. By default they are the
                keys of `out`, or else "rgb".
            quality: low, medium (the default), high, very_high, baked or photo.
            antialias: `rgb` averages this many samples along each side of a pixel, from 1
                (the default) to 4. `photo` spreads its own samples instead.
            samples: For `photo`, the paths for each pixel; 64 by default.
            bounces: For `photo`, how often a path may bounce; 6 by default, and 0 is direct light.
            seed: Fixes `photo`'s noise. It is one number, or (N,).
            denoise: Filters `photo`'s `rgb` and `radiance` with Open Image Denoise, which needs the
                extra `denoise`.
            response: The exposure, white balance and tone curve of `photo` and `baked`.
            fov: (N,) horizontal fields of view in degrees, in place of a plain camera's own.
            previous: (N, 7) poses one frame earlier, for flow and the shutter.
            shutter: Motion blur and rolling shutter.
            world: (N,) numbers that put each camera in one of W worlds. By default each camera has
                a world of its own.
            scene_index: (W,) indices of each world's scene; by default 0.
            objects: Each world's moving objects.
            appearance: Each world's changes to lights and colours.
            out: Arrays to fill and return in place of new ones, such as an earlier call's result.
                They must be C-contiguous and of the exact type.

        Returns:
            An (N, H, W, ...) array for each output, by name. Distances are in metres and flow in
            pixels.
        """
        if "denoise" in options and of_type("denoise", options["denoise"], bool):
            return self._render_filtered(camera, poses, options, self._denoised)
        frames, launches = self._prepare_render(camera, poses, options)
        for launch, targets in launches:
            self._backend.render(launch, targets)
        return frames

    def _render_within(
        self, far: float, camera: Camera, poses: ArrayLike, **options: Unpack[RenderOptions]
    ) -> Frames:
        """A `render` of distances, of which any past `far` may be given as any other past it."""
        frames, launches = self._prepare_render(camera, poses, options)
        for launch, targets in launches:
            self._backend.render(launch._replace(far=1.001 * far), targets)
        return frames

    def _render_filtered(
        self, camera: Camera, poses: ArrayLike, options: RenderOptions, filter: RadianceFilter
    ) -> Frames:
        """A `render` in which the radiance of `photo` passes through `filter`."""
        if options.get("denoise") and options.get("quality") == "photo":
            require_denoiser()  # before a long render
        frames, launches = self._prepare_render(camera, poses, options)
        for launch, targets in launches:
            if launch.quality & QUALITY_PATHS:
                render_filtered(self._backend, self._lit, launch, targets, filter)
            else:
                self._backend.render(launch, targets)
        return frames

    def _guides(self, camera: Camera, poses: ArrayLike, options: RenderOptions) -> Guides:
        ((launch, _),) = self._prepare_render(camera, poses, options)[1]
        return render_guides(self._backend, launch)

    def _denoised(self, radiance: Images, guides: Guides) -> Images:
        self._denoiser = self._denoiser or Denoiser(self._threads)
        return self._denoiser(radiance, guides)

    def submit(
        self, camera: Camera, poses: ArrayLike, **options: Unpack[RenderOptions]
    ) -> PendingFrames:
        """Start a `render` and return; the result's `wait` gives the frames.

        Renders run in the order submitted. Arguments in host memory, but for `out`, may be changed
        at once. With `denoise`, it returns only when the frames are complete.

        Args:
            camera: The size and the lens of every image.
            poses: (N, 7) camera poses.
            **options: Those of `render`.
        """
        if options.get("denoise", False) is not False:
            return PendingFrames(self.render(camera, poses, **options), [])
        frames, launches = self._prepare_render(camera, poses, options)
        return PendingFrames(frames, [self._backend.submit(*launch) for launch in launches])

    def _prepare_render(
        self, camera: Camera, poses: ArrayLike, options: RenderOptions
    ) -> tuple[Frames, list[tuple[Launch, Targets]]]:
        self._require_open()
        for name in options:
            one_of("option", name, RenderOptions.__annotations__)
        arrays = self._arrays
        previous, outputs, out = options.get("previous"), options.get("outputs"), options.get("out")
        now = camera_poses("poses", poses, arrays)
        before = None if previous is None else camera_poses("previous", previous, arrays)
        objects, appearance = options.get("objects"), options.get("appearance")
        worlds = WorldArguments(
            options.get("world"), options.get("scene_index"), objects, appearance
        )
        fov, shutter = options.get("fov"), options.get("shutter")
        quality, antialias = options.get("quality", "medium"), options.get("antialias", 1)
        paths, response = PathOptions(), options.get("response")
        if not options.keys().isdisjoint(paths._fields):
            samples = options.get("samples", paths.samples)
            bounces = options.get("bounces", paths.bounces)
            seed = options.get("seed", 0)
            seeds = view_of("seed", seed, arrays) if on_device(seed) else seed
            paths = PathOptions.checked(samples, bounces, seeds, len(now))
        imaging = quality, antialias, paths, _AUTOMATIC if response is None else response
        call = RenderCall(camera, now, before, fov, shutter, *imaging, worlds, arrays)
        if out is not None and not isinstance(out, Mapping):
            raise InputError(f"out must map output names to arrays, not be {type(out).__name__}")
        for name in out or ():
            one_of("output", name, OUTPUTS)
        names = checked_outputs((out or "rgb") if outputs is None else outputs)
        frames, targets = output_targets(
            names, (len(now), camera.height, camera.width), out, arrays
        )
        launches = call.launches(self._pool, targets)
        self._lit.prepare(launches[0][0])
        return RenderedFrames(frames), launches

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        max_distance: ArrayLike = math.inf,
        world: ArrayLike | None = None,
        scene_index: ArrayLike | None = None,
        objects: Objects | None = None,
    ) -> Frames:
        """Find the first hit of each ray.

        With an argument on the device, the rays are cast there and the results stay there.

        Args:
            origins: (..., 3) points in metres.
            directions: (..., 3) vectors of any length, which broadcast with the origins.
            max_distance: How far to look, in metres. It broadcasts to the rays.
            world: Each ray's world, broadcast likewise. By default the first axis is the world.
            scene_index: (W,) indices of each world's scene; by default 0.
            objects: Each world's moving objects.

        Returns:
            The arrays `range`, `instance`, `semantic`, `normal`, and `front`, which is true on a
            face's counter-clockwise side.
        """
        worlds = WorldArguments(world, scene_index, objects)
        probe = self._probe_for(worlds, origins, directions, max_distance)
        return probe.raycast(origins, directions, max_distance, worlds)

    def clearance(
        self,
        points: ArrayLike,
        *,
        max_distance: ArrayLike = math.inf,
        world: ArrayLike | None = None,
        scene_index: ArrayLike | None = None,
        objects: Objects | None = None,
    ) -> NDArray[np.float32]:
        """The distance in metres from each point to the nearest triangle, or else `max_distance`.

        Here alpha cuts no holes.

        Args:
            points: (..., 3) points in metres.
            max_distance: How far to look, in metres. A small one is faster.
            world: Each point's world. By default the first axis is the world.
            scene_index: (W,) indices of each world's scene; by default 0.
            objects: Each world's moving objects.
        """
        worlds = WorldArguments(world, scene_index, objects)
        return self._probe_for(worlds, points, max_distance).clearance(points, max_distance, worlds)

    def _probe_for(self, worlds: WorldArguments, *arrays: ArrayLike) -> Probe | ResidentProbe:
        self._require_open()
        if not worlds.resident and not any(map(on_device, arrays)):
            self._probe = self._probe or Probe(self._pool, self._threads)
            return self._probe
        if self._resident_probe is None:
            memory = require_device("an argument", self._arrays)
            backend = cast("ResidentBackend", self._backend)
            self._resident_probe = ResidentProbe(self._pool, backend, memory, self._threads)
        return self._resident_probe

    def _require_open(self) -> None:
        if self._closed:
            raise InputError("this Renderer has been closed")

    def close(self) -> None:
        """Free the scenes and the device. Frames already returned stay valid."""
        if not self._closed:
            self._closed = True
            if self._resident_probe:
                self._resident_probe.close()
            if self._denoiser:
                self._denoiser.close()
            self._pool, self._probe, self._resident_probe = ScenePool(), None, None
            self._lit = LitScenes(self._pool, self._backend, self._threads)
            self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
