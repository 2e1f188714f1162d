"""The drones' cameras: rendering their frames, and the ring of recent ones that they observe."""

import dataclasses
import functools
import math
from collections.abc import Sequence
from typing import cast

import numpy as np
from gymnasium import spaces

from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.core.arrays import Array, Arrays, lookup, to_host
from hyperray.core.memory import require_memory
from hyperray.core.rigid import compose, multiply
from hyperray.core.selection import Selection
from hyperray.drone.features import in_steps
from hyperray.envs.batch import LARGE
from hyperray.envs.drones.noise import Noise, noisy
from hyperray.envs.drones.settings import MAX_AGENTS, MAX_CAMERAS, CameraGroup, Mount, Settings
from hyperray.envs.drones.state import DroneState, Episode, Optics, Poses
from hyperray.envs.drones.trail import partly, poses_ago
from hyperray.render.appearance import Appearance
from hyperray.render.objects import EMPTY, Objects
from hyperray.render.outputs import COLOR_OUTPUTS, FLOW_OUTPUTS, OUTPUTS
from hyperray.render.renderer import Renderer
from hyperray.scene.asset import Asset


class Cameras:
    """Each drone is a world to the renderer, so that it alone can be left out of its view.

    `slots` has each scene's index in the renderer.
    """

    def __init__(
        self,
        renderer: Renderer,
        settings: Settings,
        models: Sequence[Asset],
        props: Sequence[Asset],
        slots: Array,
        dt: float,
    ) -> None:
        self._dt = dt
        self.renderer, self.settings, self.models, self.slots = renderer, settings, models, slots
        self.props = np.array([renderer.add_asset(asset) for asset in props], np.int64)
        varied = np.any(settings.variation.offset) or np.any(settings.variation.rotation)
        varied = varied or np.any(settings.camera_tilt)
        self._centred = not varied and all(_is_centred(each.cameras) for each in settings.drones)

    @functools.cached_property
    def _drone_assets(self) -> Array:
        """Most environments never draw them."""
        return np.array([self.renderer.add_asset(asset) for asset in self.models])

    def blank_trail(self, poses: Poses) -> Poses | None:
        """`DroneState.trail`, if any camera is late."""
        if not (delays := self.settings.camera_delays).any():
            return None
        length = math.ceil(in_steps(delays.max(), self._dt)) + self.settings.frame_every
        size = sum(array.nbytes for array in poses.arrays().values())
        require_memory(3 * length * size, f"keeping the poses of {length:,} steps")
        return poses.map(lambda array: np.repeat(array[:, None], length, axis=1))

    def take_frames(self, state: DroneState, chosen: Selection) -> None:
        """Render the chosen drones' views into their rings."""
        now, before = cast("tuple[Poses, Poses]", (state.poses, state.frame_poses))
        episode, kept, steps = (
            state.episode.visible(),
            before.arrays(),
            chosen.of(state.recent.steps),
        )
        if not chosen.whole:
            episode, now, before = episode.map(chosen.of), now.map(chosen.of), before.map(chosen.of)
        # On a device all drones are rendered; those that are not chosen get no scene to trace.
        scenes = chosen.merged(lookup(self.slots, episode.spawn.scene), -1)
        trail = state.trail.map(chosen.of) if state.trail else None
        for group in self.settings.groups:
            own = self._through(group, episode)
            if trail:
                frames = self._late_frames(group, own, scenes, now, trail, steps)
            else:
                frames = self._frames(group, own, scenes, now, before)
            if isinstance(noise := self.settings.noise, Noise):
                agents = chosen.of(np.arange(len(state.recent.steps))) % self.settings.agents
                sensors = (steps * MAX_AGENTS + agents) * MAX_CAMERAS + group.mounts[0]
                frames = noisy(frames, noise, self.settings.far, own.optics.look_seed + 2 * sensors)
            _keep(state.frames, chosen, steps, self.settings.frame_every, frames, group.suffix)
        for name, rows in now.arrays().items():
            chosen.put(kept[name], rows)

    def _through(self, group: CameraGroup, episode: Episode) -> Episode:
        """With only that group's cameras."""
        if len(self.settings.groups) == 1:
            return episode
        names = ("mounts", "fov", *["camera_delay"] * (episode.optics.camera_delay is not None))
        own = {
            name: getattr(episode.optics, name).take(np.array(group.mounts), axis=1)
            for name in names
        }
        return dataclasses.replace(episode, optics=dataclasses.replace(episode.optics, **own))

    def _late_frames(
        self,
        group: CameraGroup,
        episode: Episode,
        scenes: Array,
        now: Poses,
        trail: Poses,
        steps: Array,
    ) -> Arrays:
        """Each camera sees the world at a time of its own, so it is a drone with one camera."""
        optics, (count, cameras) = episode.optics, episode.optics.fov.shape
        delays = np.round(cast("Array", optics.camera_delay).T * (1e4 / self._dt)) / 1e4
        seen, before = (
            poses_ago(now, trail, np.minimum(delays + further, steps))
            for further in (0, self.settings.frame_every)
        )
        singles = episode.map(lambda array: np.concatenate([array] * cameras))
        singles.optics = dataclasses.replace(
            singles.optics,
            mounts=optics.mounts.swapaxes(0, 1).reshape(-1, 1, 7),
            fov=optics.fov.T.reshape(-1, 1),
        )
        frames = self._frames(group, singles, np.concatenate([scenes] * cameras), seen, before)
        return {
            name: frame.reshape(cameras, count, *frame.shape[2:]).swapaxes(0, 1).copy()
            for name, frame in frames.items()
        }

    def _frames(
        self, group: CameraGroup, episode: Episode, scenes: Array, now: Poses, before: Poses
    ) -> Arrays:
        settings, frames, names = self.settings, {}, list(group.outputs)
        if settings.blur > 1 and (colors := [name for name in names if name in COLOR_OUTPUTS]):
            names = [name for name in names if name not in colors]
            opened = partly(now, before, episode.optics.shutter / settings.frame_every)
            frames = self._render(
                group, episode, scenes, now, opened, colors, Shutter(1, settings.blur)
            )
        if names:
            earlier = None if FLOW_OUTPUTS.isdisjoint(names) else before
            frames |= self._render(group, episode, scenes, now, earlier, names)
        return self.exposed(frames, episode.optics.gain if settings.variation.gain else None)

    def goal_image(self, episode: Episode, poses: Poses, turn: Array, gain: Array | float) -> Array:
        """The first output, through cameras that are turned about their own centres."""
        episode = self._through(group := self.settings.groups[0], episode)
        name, mounts = group.outputs[0], episode.optics.mounts
        mounts = np.concatenate([mounts[..., :3], multiply(mounts[..., 3:], turn[:, None])], -1)
        scenes = lookup(self.slots, episode.spawn.scene)
        frames = self._render(group, episode, scenes, poses, poses, [name], mounts=mounts)
        return self.exposed(frames, episode.optics.gain * gain)[name]

    def _render(
        self,
        group: CameraGroup,
        episode: Episode,
        scenes: Array,
        now: Poses,
        before: Poses | None,
        outputs: list[str],
        shutter: Shutter | None = None,
        mounts: Array | None = None,
    ) -> Arrays:
        """Each output, as (drones, cameras, H, W, channels)."""
        settings, optics, (count, cameras) = self.settings, episode.optics, episode.optics.fov.shape
        if mounts is None and not self._centred:
            mounts = optics.mounts

        def eyes(at: Poses) -> Array:
            return at.body if mounts is None else compose(at.body[:, None], mounts).reshape(-1, 7)

        render = self.renderer.render
        if {"depth", "range"}.issuperset(outputs):  # in a forest, most of the work is past `far`
            render = functools.partial(self.renderer._render_within, settings.far)
        frames = render(
            group.camera,
            eyes(now),
            previous=eyes(before) if before else None,
            shutter=shutter,
            outputs=outputs,
            fov=optics.fov.reshape(-1) if group.camera.fov else None,
            world=np.arange(count).repeat(cameras),
            scene_index=scenes,
            objects=self.objects(episode, now, before, settings.draw_drone),
            appearance=self.appearance(optics),
            quality=settings.quality,
            antialias=settings.antialias,
            **settings.light,
        )
        return {name: a.reshape(count, cameras, *a.shape[1:3], -1) for name, a in frames.items()}

    def appearance(self, optics: Optics) -> Appearance | None:
        varied = self.settings.variation
        if not (varied.light_strength or varied.light_color or varied.tint):
            return None
        return Appearance(
            lights=optics.light_color,
            ambient=optics.light_color,
            light_jitter=varied.light_strength,
            color_jitter=varied.tint,
            seed=optics.look_seed,
        )

    def objects(
        self, episode: Episode, now: Poses, before: Poses | None, own: bool
    ) -> Objects | None:
        """What each drone's world holds: the props, then the agents in order."""
        agents, vehicle, count = self.settings.agents, episode.vehicle, len(now.body)
        dye = episode.optics.object_color
        color: Array | float = 1.0 if dye is None else dye[:, None] + 0 * now.props[..., :3]
        if not own and agents == 1:
            if not len(self.props):
                return None
            earlier = before.props if before else None
            return Objects(self.props, now.props, color=color, previous_poses=earlier)

        def joined(props: Array, drones: Array) -> Array:
            grouped = drones.reshape(count // agents, agents, *drones.shape[1:])
            return np.concatenate([props, grouped.repeat(agents, axis=0)], axis=1)

        def placed(at: Poses) -> tuple[Array, Array]:
            unjointed = 0 * at.props[..., :1] * at.rotors[:, None]
            return joined(at.props, at.body), joined(unjointed, at.rotors)

        drones = lookup(self._drone_assets, vehicle.drone)
        assets = joined(0 * vehicle.drone[:, None] + self.props, drones)
        if not own:
            itself = np.eye(agents, len(self.props) + agents, len(self.props), bool)
            assets = np.where(np.tile(itself, (count // agents, 1)), EMPTY, assets)
        poses, joints = placed(before) if before else (None, None)
        scale = joined(np.ones_like(now.props[..., 0]), vehicle.scale)
        if dye is not None:
            color = joined(cast("Array", color), np.ones_like(dye))
        return Objects(
            assets,
            *placed(now),
            scale=scale,
            color=color,
            previous_poses=poses,
            previous_joints=joints,
        )

    def exposed(self, frames: Arrays, gain: Array | None) -> Arrays:
        """With the gain on the colours, and distances cut at `far`."""
        for name, image in frames.items():
            if name == "rgb" and gain is not None:
                factor = gain.astype(np.float32).reshape(-1, 1, 1, 1, 1)
                frames[name] = np.minimum(image * factor + 0.5, 255).astype(np.uint8)
            elif name in ("depth", "range"):
                frames[name] = np.clip(image, -self.settings.far, self.settings.far)
        return frames


def _is_centred(mounts: Sequence[Mount]) -> bool:
    return [dataclasses.replace(mount, delay=None) for mount in mounts] == [Mount()]


def blank_rings(settings: Settings, drones: int) -> Arrays:
    """`DroneState.frames`, in which an episode's frame f has the place f % length."""
    length, rings = (settings.history - 1) * settings.history_stride + 1, {}
    for suffix, camera, outputs, mounts in settings.groups:
        shape = drones, length, len(mounts), camera.height, camera.width
        size = math.prod(shape) * sum(OUTPUTS[name].pixel_bytes for name in outputs)
        require_memory(2 * size, f"keeping {math.prod(shape[:3]):,} frames of {camera!r}")
        for name in outputs:
            kind = OUTPUTS[name]
            rings[name + suffix] = np.zeros((*shape, *(kind.channels or (1,))), kind.dtype)
    return rings


def _keep(
    rings: Arrays, chosen: Selection, steps: Array, every: int, frames: Arrays, suffix: str
) -> None:
    """`steps` and `frames` have a row for each of the chosen."""
    for output, frame in frames.items():
        ring = rings[name := output + suffix]
        if output in ("flow", "flow_forward"):  # between equal poses they hold rounding errors
            frame = np.where(steps.reshape(-1, 1, 1, 1, 1) == 0, 0, frame)
        if ring.shape[1] > 1:
            places = chosen.of(np.arange(len(ring))), steps // every % ring.shape[1]
            ring[places] = chosen.merged(frame, ring[places])
        elif chosen.whole:  # saves a copy
            rings[name] = frame[:, None]
        else:
            chosen.put(ring[:, 0], frame)


def recent_frames(settings: Settings, state: DroneState, rows: slice | Array) -> Arrays:
    """New arrays, with the history along the channels, newest first."""
    steps, images = state.recent.steps, {}
    drones, newest = np.arange(len(steps))[rows], steps[rows] // settings.frame_every
    ages = range(0, settings.history * settings.history_stride, settings.history_stride)
    for name, ring in state.frames.items():
        frames = [ring[drones, np.maximum(newest - age, 0) % ring.shape[1]] for age in ages]
        # NumPy copies long strided runs far faster than many short ones.
        channels = [frame[..., index] for frame in frames for index in range(frame.shape[-1])]
        images[name] = frames[0] if len(frames) == 1 else np.stack(channels, axis=-1)
    return images


def newest_frames(settings: Settings, state: DroneState, worlds: int) -> tuple[str, Array]:
    """An output's name, and its frames from the first camera of each first world's first agent.

    The output is "rgb" if that camera has it, and otherwise its first.
    """
    group = next(group for group in settings.groups if 0 in group.mounts)
    output = "rgb" if "rgb" in group.outputs else group.outputs[0]
    ring, rows = (
        state.frames[output + group.suffix],
        slice(0, worlds * settings.agents, settings.agents),
    )
    places = state.recent.steps[rows] // settings.frame_every % ring.shape[1]
    return output, to_host(ring[np.arange(len(ring))[rows], places][:, 0])


def image_space(
    settings: Settings, camera: Camera, name: str, ring: Array, history: int
) -> spaces.Box:
    agents, (cameras, height, width, channels) = settings.agents, ring.shape[2:]
    lead = (agents,) * (agents > 1) + (cameras,) * (cameras > 1)
    shape, far = (*lead, height, width, channels * history), min(settings.far, LARGE)
    if ring.dtype.kind == "u":
        return spaces.Box(0, np.iinfo(ring.dtype).max, shape, ring.dtype.type)
    if name not in ("depth", "range"):
        return spaces.Box(0 if name == "radiance" else -LARGE, LARGE, shape, np.float32)
    backward = name == "depth" and camera.model != "pinhole"
    high = far if far < LARGE else math.inf
    return spaces.Box(-high if backward else 0, high, shape, np.float32)
