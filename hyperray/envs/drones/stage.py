"""The renderer of a drone environment: what cameras see, and what drones collide with."""

import dataclasses
import functools
import math
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from hyperray.camera.shutter import Shutter
from hyperray.core.arrays import lookup
from hyperray.core.files import PathLike
from hyperray.core.rigid import compose, multiply, rotate
from hyperray.core.selection import select
from hyperray.drone.airframes import Airframe
from hyperray.drone.model import drone_asset
from hyperray.envs.drones.now import Array, Arrays, length
from hyperray.envs.drones.settings import Mount, Settings
from hyperray.envs.drones.sites import Sites
from hyperray.envs.drones.task import Task
from hyperray.render.appearance import Appearance
from hyperray.render.objects import EMPTY, Objects
from hyperray.render.outputs import FLOW_OUTPUTS
from hyperray.render.renderer import Renderer
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type
from hyperray.scene.scene import Scene

DEFAULT_SCENES = "house:0-3"
# What `shoot` reads of an episode.
LOOK = ("scene", "drone", "scale", "mounts", "fov", "shutter", "gain", "light_color", "look_seed")

# Along a step's path, for each step of the physics. A ray guards the gaps between them.
_SWEEP_POINTS, _MOST_SWEEP_POINTS = 4, 24


def at_rest(asset: Asset) -> Scene:
    links = zip(asset.links, asset.link_transforms(asset.rest[None])[0], strict=True)
    parts = [
        dataclasses.replace(part, transform=matrix @ part.transform, class_id=0)
        for link, matrix in links
        for part in link.parts
    ]
    return Scene(parts)


def drone_model(airframe: Airframe, path: PathLike | None) -> tuple[Asset, float]:
    """With the radius about its origin that holds it, however far its propellers have turned."""
    return _bundled_model(airframe) if path is None else _bounded(drone_asset(airframe, path))


@functools.lru_cache(maxsize=16)
def _bundled_model(airframe: Airframe) -> tuple[Asset, float]:
    return _bounded(drone_asset(airframe))


def _bounded(asset: Asset) -> tuple[Asset, float]:
    angles = np.linspace(0, math.tau, 32, endpoint=False)[:, None] + asset.rest
    transforms, radius = asset.link_transforms(angles), 0.0
    for index, link in enumerate(asset.links):
        for part in link.parts:
            placed = transforms[:, index, :3] @ part.transform
            for mesh in part.meshes:
                points = mesh.vertices @ placed[..., :3].mT + placed[:, None, :, 3]
                radius = max(radius, float(length(points).max(initial=0)))
    return asset, radius


class Stage:
    """A layout is where things are in the scene, with a row for each drone: "body" (7), "rotors"
    (4 angles) and "props" (the task's assets, 7 each).
    """

    def __init__(
        self, task: Task, settings: Settings, drones: Sequence[Asset], radius: float, skip: int
    ) -> None:
        self._settings, self._models = settings, drones
        varied = np.any(settings.variation.offset) or np.any(settings.variation.rotation)
        self._centred = not varied and all(each.cameras == (Mount(),) for each in settings.drones)
        # With nothing to render, only tensor mode has a use for a device.
        wanted = settings.outputs or settings.backend in ("cuda", "optix")
        backend = settings.backend if wanted else "cpu"
        gpu = None if backend == "cpu" else settings.gpu  # training may want it for its networks
        self.renderer = Renderer([], backend, device=gpu, threads=settings.threads)
        props = [of_type("a task's asset", asset, Asset) for asset in task.assets()]
        try:
            self._props = np.array([self.renderer.add_asset(asset) for asset in props], np.int64)
            # A path is swept against a moving object in that object's own frame.
            self._solids = [self.renderer.add_scene(at_rest(asset)) for asset in props]
            self.sites: Sites | None = None
            if settings.scenes is not None or settings.outputs:
                self.sites = Sites(
                    DEFAULT_SCENES if settings.scenes is None else settings.scenes,
                    settings.resident_scenes,
                    max(settings.clearance, radius),
                    self.renderer,
                    task.prepare,
                )
        except BaseException:
            self.renderer.close()
            raise
        count = min(_SWEEP_POINTS * skip, _MOST_SWEEP_POINTS)
        self._shares = np.linspace(0, 1, count + 1, dtype=np.float32)[1:, None]

    @functools.cached_property
    def _drones(self) -> Array:
        """Their assets, which most environments never draw."""
        return np.array([self.renderer.add_asset(asset) for asset in self._models])

    def touches(self, episode: Arrays, before: Arrays, now: Arrays) -> Array:
        """Which drones' bounding spheres met the scene or a prop between two layouts."""
        paths = []
        if self.sites is not None:
            scenes = lookup(self.sites.slots, episode["scene"])
            paths.append((scenes, before["body"][:, :3], now["body"][:, :3]))
        for index, solid in enumerate(self._solids):
            frames = np.stack([before["props"][:, index], now["props"][:, index]])
            seen = _seen_from(frames, np.stack([before["body"], now["body"]]))
            paths.append((0 * episode["drone"] + solid, seen[0], seen[1]))
        scenes, starts, ends = (np.concatenate(arrays) for arrays in zip(*paths, strict=True))
        radius, ways = np.concatenate([episode["radius"]] * len(paths)), ends - starts
        reach = radius + length(ways) / 2
        room = self.renderer.clearance(
            starts + ways / 2, max_distance=2 * reach, scene_index=scenes
        )
        touched = room < reach
        if not (near := select(touched)).empty:
            swept = self._swept(*(near.of(array) for array in (scenes, starts, ways, radius)))
            near.put(touched, swept)
        return cast("Array", touched.reshape(len(paths), -1).any(axis=0))

    def _swept(self, scenes: Array, starts: Array, ways: Array, radius: Array) -> Array:
        points, radius = starts[:, None] + ways[:, None] * self._shares, radius[:, None]
        room = self.renderer.clearance(points, max_distance=2 * radius, scene_index=scenes)
        ray = self.renderer.raycast(
            starts, np.where(ways == 0, 1e-20, ways), max_distance=length(ways), scene_index=scenes
        )
        return cast("Array", (room < radius).any(axis=1) | np.isfinite(ray["range"]))

    def shoot(self, look: Arrays, now: Arrays, before: Arrays | None = None) -> Arrays:
        """Each output, as (drones, cameras, H, W, channels), for whole worlds of drones."""
        settings, frames = self._settings, {}
        names = list(settings.outputs)
        if before is not None and settings.blur > 1 and "rgb" in names:
            names.remove("rgb")
            opened = _partly(now, before, look["shutter"] / settings.frame_every)
            frames = self._render(look, now, opened, ["rgb"], Shutter(1, settings.blur))
        if names:
            moving = not FLOW_OUTPUTS.isdisjoint(names)
            frames |= self._render(look, now, (before or now) if moving else None, names)
        return self._developed(frames, look["gain"], look["mounts"].shape[:2])

    def shoot_goal(self, look: Arrays, layout: Arrays, turn: Array, gain: Array) -> Array:
        """The first output, through cameras that are turned about their own centres."""
        mounts = look["mounts"]
        turned = np.concatenate([mounts[..., :3], multiply(mounts[..., 3:], turn[:, None])], -1)
        name = self._settings.outputs[0]
        frames = self._render(look | {"mounts": turned, "turned": turn}, layout, layout, [name])
        return self._developed(frames, look["gain"] * gain, mounts.shape[:2], True)[name]

    def _render(
        self,
        look: Arrays,
        now: Arrays,
        before: Arrays | None,
        outputs: list[str],
        shutter: Shutter | None = None,
    ) -> Arrays:
        settings, (count, cameras) = self._settings, look["fov"].shape

        def poses(layout: Arrays) -> Array:
            if self._centred and "turned" not in look:
                return layout["body"]
            return compose(layout["body"][:, None], look["mounts"]).reshape(-1, 7)

        return self.renderer.render(
            settings.camera,
            poses(now),
            previous=poses(before) if before else None,
            shutter=shutter,
            outputs=outputs,
            fov=look["fov"].reshape(-1) if settings.camera.fov else None,
            world=np.arange(count).repeat(cameras),
            objects=self.objects(look, now, before, settings.draw_drone),
            quality=settings.quality,
            antialias=settings.antialias,
            **self.worlds(look),
        )

    def worlds(self, look: Arrays) -> dict[str, Any]:
        """Each drone is a world to the renderer, so that it alone can be left out of its view."""
        assert self.sites is not None
        varied, appearance = self._settings.variation, None
        if varied.light_strength or varied.light_color or varied.tint:
            appearance = Appearance(
                lights=look["light_color"],
                ambient=look["light_color"],
                light_jitter=varied.light_strength,
                color_jitter=varied.tint,
                seed=look["look_seed"],
            )
        slots = np.where(look["scene"] < 0, -1, lookup(self.sites.slots, look["scene"]))
        return {"scene_index": slots, "appearance": appearance}

    def objects(
        self, look: Arrays, now: Arrays, before: Arrays | None, own: bool
    ) -> Objects | None:
        """What each drone's world holds: the props, then the agents in order."""
        agents, count = self._settings.agents, len(look["drone"])
        if not own and agents == 1:
            if not len(self._props):
                return None
            earlier = before["props"] if before else None
            return Objects(self._props, now["props"], previous_poses=earlier)

        def company(props: Array, drones: Array) -> Array:
            grouped = drones.reshape(count // agents, agents, *drones.shape[1:])
            return np.concatenate([props, grouped.repeat(agents, axis=0)], axis=1)

        def placed(at: Arrays) -> tuple[Array, Array]:
            return company(at["props"], at["body"]), company(0 * at["props"][..., :4], at["rotors"])

        assets = company(
            0 * look["drone"][:, None] + self._props, lookup(self._drones, look["drone"])
        )
        if not own:
            itself = np.eye(agents, len(self._props) + agents, len(self._props), bool)
            assets = np.where(np.tile(itself, (count // agents, 1)), EMPTY, assets)
        poses, joints = placed(before) if before else (None, None)
        return Objects(
            assets,
            *placed(now),
            scale=company(np.ones_like(now["props"][..., 0]), look["scale"]),
            previous_poses=poses,
            previous_joints=joints,
        )

    def _developed(
        self, frames: Arrays, gain: Array, lead: tuple[int, ...], amplify: bool = False
    ) -> Arrays:
        settings, images = self._settings, {}
        for name, frame in frames.items():
            image = frame.reshape(*lead, *frame.shape[1:3], -1)
            if name == "rgb" and (amplify or settings.variation.gain):
                factor = gain.astype(np.float32).reshape(-1, 1, 1, 1, 1)
                image = np.minimum(image * factor + 0.5, 255).astype(np.uint8)
            elif name in ("depth", "range"):
                image = np.clip(image, -settings.far, settings.far)
            images[name] = image
        return images


def _seen_from(frames: Array, poses: Array) -> Array:
    return rotate(frames[..., 3:] * (1, -1, -1, -1), poses[..., :3] - frames[..., :3])


def _partly(now: Arrays, before: Arrays, share: Array) -> Arrays:
    """The layout that lies `share` of the way back from `now`."""
    earlier = {}
    for name, late in now.items():
        early = before[name]
        if name != "rotors":
            same_side = (late[..., 3:] * early[..., 3:]).sum(axis=-1, keepdims=True) >= 0
            turn = np.where(same_side, early[..., 3:], -early[..., 3:])
            early = np.concatenate([early[..., :3], turn], axis=-1)
        earlier[name] = late + (early - late) * share.reshape(-1, *(1,) * (late.ndim - 1))
    return earlier
