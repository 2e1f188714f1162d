"""How many rays a pixel takes, so that no pass keeps a GPU busy for too long."""

from typing import NamedTuple, get_args

import numpy as np

from hyperray._render import QUALITY_BAKED, QUALITY_LIGHTS, QUALITY_SHADOWS, QUALITY_TEXTURES
from hyperray.render.backends.gpu.session import Session
from hyperray.render.backends.protocol import HostWorlds, Launch, Targets
from hyperray.render.outputs import COLOR_OUTPUTS
from hyperray.render.packing.scene import PackedScene
from hyperray.scene.material import AlphaMode

_BLEND = get_args(AlphaMode).index("blend")
# Every ray tests every link's box, and every lit surface sums every light. This many cost a ray.
_LINKS_PER_RAY, _LIGHTS_PER_RAY = 64, 32
# A ray walks the tree of splats several times, and tests hundreds of them.
_RAYS_PER_SPLAT_RAY = 64
# Of one thread of `photo` in one pass. The lesser leaves a full pass threads enough to fill a GPU,
# and keeps within the 65,535 loop iterations that an older lavapipe allows a thread. The greater
# bounds the time of a pass that has few pixels.
_FEWEST_THREAD_RAYS, _MOST_THREAD_RAYS = 128, 1024


class RayDemand(NamedTuple):
    """What in a scene makes a camera's ray lead to more."""

    has_mirrors: bool = False
    has_glass: bool = False
    lights: int = 0
    shadow_lights: int = 0
    has_splats: bool = False

    @classmethod
    def of(cls, scene: PackedScene) -> "RayDemand":
        return cls(
            has_mirrors=bool(scene.materials["metallic"].any()),
            has_glass=bool((scene.materials["alpha_mode"] == _BLEND).any()),
            lights=len(scene.lights),
            shadow_lights=int(np.count_nonzero(scene.lights["casts_shadows"])),
            has_splats=scene.splats is not None,
        )

    def rays_per_sample(self, quality: int) -> int:
        """For a view that is filled by one pane of glass in front of a mirror."""
        surfaces = 1 + self.has_glass + (self.has_mirrors and bool(quality & QUALITY_TEXTURES))
        if quality & QUALITY_BAKED or not quality & QUALITY_LIGHTS:
            return surfaces
        shadows = self.shadow_lights if quality & QUALITY_SHADOWS else 0
        return surfaces * (1 + self.lights // _LIGHTS_PER_RAY + shadows)

    def rays_per_path(self, bounces: int) -> int:
        """For one that takes every bounce, with a pane before the camera and before each light."""
        return (bounces + 2) * (2 + self.has_glass) - 1


def most_links(launch: Launch) -> int:
    """In any one world."""
    worlds = launch.cameras.worlds
    if isinstance(worlds, HostWorlds):
        return int(np.diff(worlds.movers.starts).max()) if worlds.movers else 0
    return worlds.objects.per_world * worlds.objects.links if worlds.objects else 0


def rays_per_pixel(launch: Launch, targets: Targets, demand: RayDemand) -> int:
    rays = 1 + ("flow_status" in targets)  # which looks back along the line of sight
    links, splat_rays = most_links(launch), _RAYS_PER_SPLAT_RAY * demand.has_splats
    rays *= 1 + splat_rays
    if not COLOR_OUTPUTS.isdisjoint(targets):
        samples = launch.antialias**2 * launch.shutter.samples
        rays = samples * (demand.rays_per_sample(launch.quality) + splat_rays)
        links *= 2 if launch.quality & QUALITY_BAKED else 1  # each also casts a soft shadow
    return rays * (1 + links // _LINKS_PER_RAY)


def photo_run(launch: Launch, demand: RayDemand, session: Session) -> tuple[int, int]:
    """How many of a pixel's samples one pass of `photo` takes, and how many rays that makes."""
    rays = demand.rays_per_path(launch.paths.bounces) * (1 + most_links(launch) // _LINKS_PER_RAY)
    pixels = max(len(launch.poses) * launch.camera.width * launch.camera.height, 1)
    spare = 0 if session.is_software else min(session.max_rays // pixels, _MOST_THREAD_RAYS)
    samples = min(max(max(spare, _FEWEST_THREAD_RAYS) // rays, 1), launch.paths.samples)
    grid = launch.antialias**2 * launch.shutter.samples
    return samples, samples * rays + grid * _RAYS_PER_SPLAT_RAY * demand.has_splats
