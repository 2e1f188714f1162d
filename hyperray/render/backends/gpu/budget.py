"""How many rays a pixel takes, so that no pass keeps a GPU busy for too long."""

from typing import NamedTuple, get_args

import numpy as np

from hyperray._render import QUALITY_LIGHTS, QUALITY_SHADOWS, QUALITY_TEXTURES
from hyperray.render.backends.protocol import HostWorlds, Launch, Targets
from hyperray.render.packing.scene import PackedScene
from hyperray.scene.material import AlphaMode

_BLEND = get_args(AlphaMode).index("blend")
# Every ray tests every link's box, and every lit surface sums every light. This many cost a ray.
_LINKS_PER_RAY, _LIGHTS_PER_RAY = 64, 32


class RayDemand(NamedTuple):
    """What in a scene makes a camera's ray lead to more."""

    has_mirrors: bool = False
    has_glass: bool = False
    lights: int = 0
    shadow_lights: int = 0

    @classmethod
    def of(cls, scene: PackedScene) -> "RayDemand":
        return cls(
            has_mirrors=bool(scene.materials["metallic"].any()),
            has_glass=bool((scene.materials["alpha_mode"] == _BLEND).any()),
            lights=len(scene.lights),
            shadow_lights=int(np.count_nonzero(scene.lights["casts_shadows"])),
        )

    def rays_per_sample(self, quality: int) -> int:
        """For a view that is filled by one pane of glass in front of a mirror."""
        surfaces = 1 + self.has_glass + (self.has_mirrors and bool(quality & QUALITY_TEXTURES))
        lighting = self.lights // _LIGHTS_PER_RAY if quality & QUALITY_LIGHTS else 0
        return surfaces * (1 + lighting + self.shadow_lights * bool(quality & QUALITY_SHADOWS))


def most_links(launch: Launch) -> int:
    """In any one world."""
    worlds = launch.cameras.worlds
    if isinstance(worlds, HostWorlds):
        return int(np.diff(worlds.movers.starts).max()) if worlds.movers else 0
    return worlds.objects.per_world * worlds.objects.links if worlds.objects else 0


def rays_per_pixel(launch: Launch, targets: Targets, demand: RayDemand) -> int:
    rays = 1 + ("flow_status" in targets)  # which looks back along the line of sight
    if "rgb" in targets:
        samples = launch.antialias**2 * launch.shutter.samples
        rays = samples * demand.rays_per_sample(launch.quality)
    return rays * (1 + most_links(launch) // _LINKS_PER_RAY)
