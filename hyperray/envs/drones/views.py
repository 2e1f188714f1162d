"""Pictures of worlds for people: through the drone's camera, and from behind the drone."""

import functools

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.arrays import Array
from hyperray.core.poses import look_at
from hyperray.core.rigid import compose
from hyperray.envs.drones.cameras import Cameras
from hyperray.envs.drones.now import in_scene, length, turned, yaw_of
from hyperray.envs.drones.state import Snapshot
from hyperray.render.objects import Objects
from hyperray.render.pictures import Pixels
from hyperray.scene import shapes
from hyperray.scene.asset import Asset
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import Instance
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky

_CHASE_FOV = 70.0
_CHASE_DIRECTION, _CHASE_RADII = np.array([-0.88, -0.25, 0.4]), 3.2
_MARKER_RADII = 0.22
_FLOOR_DEPTH, _FLOOR_SIDE = 1.5, 40


class Views:
    """Both views are of each world's first agent."""

    def __init__(self, cameras: Cameras, quality: str = "high", antialias: int = 2) -> None:
        self._cameras, self._renderer, self._settings = cameras, cameras.renderer, cameras.settings
        self._quality, self._antialias = quality, antialias

    def draw(self, shown: Snapshot, view: str | None = None, side: int | None = None) -> Pixels:
        """(worlds, H, W, 3): the views side by side. `view` and `side` replace the settings'."""
        settings, first = self._settings, slice(None, None, self._settings.agents)
        view, side, panels = view or settings.view, side or settings.view_size, []
        if view != "chase":
            camera = settings.drones[0].cameras[0].lens or settings.camera
            camera = camera if camera.model != "lidar" else Camera(side, side)
            width = 2 * max(1, round(side * camera.width / camera.height / 2))
            pictures = self._render(
                shown,
                camera.resized(width, side) if camera.fov is None else Camera(width, side),
                compose(shown.poses.body, shown.episode.optics.mounts[:, 0])[first],
                self._cameras.objects(shown.episode, shown.poses, None, settings.draw_drone),
                fov=shown.episode.optics.fov[first, 0] if camera.fov else None,
            )
            gain = shown.episode.optics.gain[first] if settings.variation.gain else None
            panels.append(self._cameras.exposed({"rgb": pictures[:, None]}, gain)["rgb"][:, 0])
        if view != "onboard":
            chasing = Camera(side, side, _CHASE_FOV)
            panels.append(self.spectate(shown, chasing, self.behind(shown)[first]))
        return np.concatenate(panels, axis=2)

    def spectate(self, shown: Snapshot, camera: Camera, poses: Array) -> Pixels:
        """From a pose in each world, with the drone itself and the marker in view."""
        objects = self._cameras.objects(shown.episode, shown.poses, None, own=True)
        if objects and shown.marks is not None:
            spawn, count = shown.episode.spawn, len(shown.marks)

            def joined(rows: Array, more: Array | int) -> Array:
                grouped = rows.reshape(count, -1, *rows.shape[1:])
                last = np.broadcast_to(more, (count, *rows.shape[1:]))
                return np.concatenate([grouped, last[:, None]], axis=1)

            places = in_scene(shown.marks, spawn.origin, spawn.heading)
            objects = Objects(
                joined(objects._asset, self._marker),
                joined(objects._poses, np.hstack([places, np.tile((1, 0, 0, 0), (count, 1))])),
                joined(objects._joints, 0),  # type: ignore[arg-type]
                color=joined(objects._color, 1),
                scale=joined(objects._scale, _MARKER_RADII * shown.episode.vehicle.radius),
            )
        return self._render(shown, camera, poses, objects)

    def behind(self, shown: Snapshot, reach: float = 1.0) -> Array:
        """A pose behind and above each drone, and nearer where a wall is in the way."""
        places, radius = shown.poses.body[:, :3], shown.episode.vehicle.radius
        yaw = yaw_of(shown.pose) + shown.episode.spawn.heading
        away = turned(np.tile(_CHASE_DIRECTION, (len(places), 1)), yaw)
        away, wanted = away / length(away)[:, None], reach * _CHASE_RADII * radius
        free = self._renderer.raycast(places, away, scene_index=self._scenes(shown))["range"]
        distance = np.clip(0.85 * free, radius, wanted)[:, None]
        return look_at(places + away * distance, places + distance * (0, 0, 0.2))

    def _render(
        self,
        shown: Snapshot,
        camera: Camera,
        poses: Array,
        objects: Objects | None,
        fov: Array | None = None,
    ) -> Pixels:
        indoors, settings = shown.episode.spawn.scene is not None, self._settings
        is_baked = self._quality == "high" and settings.quality == "baked" and settings.outputs
        frames = self._renderer.render(
            camera,
            poses,
            fov=fov,
            objects=objects,
            quality="baked" if is_baked else self._quality,  # which the cameras have paid for
            response=settings.light.get("response"),
            antialias=self._antialias,
            world=np.arange(0, len(shown.pose), self._settings.agents),
            scene_index=self._scenes(shown),
            appearance=self._cameras.appearance(shown.episode.optics) if indoors else None,
        )
        return np.asarray(frames["rgb"])

    def _scenes(self, shown: Snapshot) -> Array:
        if (scenes := shown.episode.spawn.scene) is None:
            return np.full(len(shown.pose), self._open_air)
        return self._cameras.slots.take(scenes)

    @functools.cached_property
    def _marker(self) -> int:
        glow = Material((0.05, 0.8, 0.25), emissive=(0.02, 0.3, 0.08), opacity=0.7)
        return self._renderer.add_asset(Asset([shapes.sphere(1, glow)]))  # type: ignore[list-item]

    @functools.cached_property
    def _open_air(self) -> int:
        """A backdrop for worlds without a scene: a floor of half-metre tiles that is not solid."""
        squares = (np.indices((2 * _FLOOR_SIDE,) * 2).sum(axis=0) % 2 * 22 + 150).astype(np.uint8)
        tiles = Texture(np.dstack([squares, squares + 6, squares + 12]), filter="nearest")  # type: ignore[arg-type]
        floor = shapes.plane(_FLOOR_SIDE, Material((1, 1, 1), color_texture=tiles))
        scene = Scene([Instance([floor], np.array([0, 0, -_FLOOR_DEPTH]))])
        return self._renderer.add_scene(with_sky(scene))
