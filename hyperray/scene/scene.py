"""The Scene record: plain, immutable arrays that know nothing of files or back ends."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_array, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.poses import MAX_COORDINATE
from hyperray.scene.bounds import bounds_of
from hyperray.scene.dome import Dome
from hyperray.scene.fields import Record, Rgb, digest_of, frozen, of_type, optional, rgb, tuple_of
from hyperray.scene.light import Light
from hyperray.scene.material import Texture
from hyperray.scene.mesh import NO_HIT, Instance
from hyperray.scene.splats.record import MAX_SPLATS

MAX_LIGHTS = 1024


@dataclass(frozen=True, eq=False, repr=False)
class Scene(Record):
    """Objects and lights in a world with +Z up, in metres. Vary one with `dataclasses.replace`.

    Args:
        instances: The objects. An instance's index is its id in the `instance` output.
        lights: Up to 1,024 lights.
        exposure: A factor on every light.
        ambient: (3,) linear light from all sides; by default 0.1, or more where there are no
            lights.
        background: A (3,) linear colour, an equirectangular `Texture` or a `Dome`.
        classes: Names by class id.
        taxonomy: The name of that table of classes.
        haze: The share of a surface's light that each metre of air trades for the horizon's.
        origin: (3,), what was subtracted from a georeferenced file's coordinates.
        crs: The map that those coordinates are in, such as "EPSG:32632".
        name: A name for people to read.
        skipped: Counts of what the loader left out, by reason.
    """

    instances: Sequence[Instance]
    _: KW_ONLY
    lights: Sequence[Light] = ()
    exposure: float = 1.0
    ambient: Rgb | None = None
    background: Rgb | Texture | Dome = (0.0, 0.0, 0.0)
    classes: Mapping[int, str] = field(default_factory=lambda: {0: "unknown"})
    taxonomy: str = ""
    haze: float = optional(0.0)
    origin: NDArray[np.float64] = field(default_factory=lambda: np.zeros(3), compare=False)
    crs: str = field(default="", compare=False)
    name: str = field(default="", compare=False)
    skipped: Mapping[str, int] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        classes = {
            whole_number("a class id", key, 0, NO_HIT - 1): of_type("a class name", name, str)
            for key, name in of_type("classes", self.classes, Mapping).items()  # type: ignore[type-abstract]
        }
        self._set(
            instances=tuple_of("instances", self.instances, Instance),
            lights=tuple_of("lights", self.lights, Light),
            exposure=real_number("exposure", self.exposure, 0, 1e12),
            haze=real_number("haze", self.haze, 0, 1e3),
            origin=frozen(real_array("origin", self.origin, (3,), np.float64)),
            classes=dict(sorted(({0: "unknown"} | classes).items())),
            skipped=dict(of_type("skipped", self.skipped, Mapping)),  # type: ignore[type-abstract]
        )
        of_type("name", self.name, str)
        of_type("taxonomy", self.taxonomy, str)
        of_type("crs", self.crs, str)
        if self.ambient is not None:
            self._set(ambient=rgb("ambient", self.ambient))
        if not isinstance(self.background, Texture | Dome):
            self._set(background=rgb("background", self.background))
        if len(self.lights) > MAX_LIGHTS:
            raise LimitError(f"{len(self.lights):,} lights are past the limit of {MAX_LIGHTS:,}")
        for index, instance in enumerate(self.instances):
            if instance.class_id not in self.classes:
                raise InputError(
                    f"instance {index} ({instance.name!r}) has class {instance.class_id}, "
                    "which is not in classes"
                )
        if self.splats > MAX_SPLATS:
            raise LimitError(f"{self.splats:,} splats are past the limit of {MAX_SPLATS:,}")
        self._check_reach()

    def _check_reach(self) -> None:
        """Bound every coordinate without transforming any vertex."""
        reach = functools.cache(lambda mesh: float(np.abs(mesh.vertices).max(initial=0)))
        sizes = np.array([max(map(reach, item.meshes), default=0) for item in self.instances])
        matrices = np.abs([item.transform[:3] for item in self.instances]).reshape(-1, 3, 4)
        with np.errstate(over="ignore"):
            placed = matrices[..., :3].max(axis=(1, 2)) * sizes + matrices[..., 3].max(axis=1)
        if (placed > MAX_COORDINATE).any():
            index = placed.argmax()
            raise LimitError(
                f"instance {index} ({self.instances[index].name!r}) reaches {placed[index]:.3g} m "
                f"from the origin, past the limit of {MAX_COORDINATE:g} m"
            )

    @functools.cached_property
    def digest(self) -> str:
        """SHA-256 of the content, in hexadecimal, as catalogs and datasets store it.

        It leaves out materials' specular, specular_color, ior, transmission and thin_walled.
        """
        return digest_of(self._content(pinned=True), pinned=True)

    @functools.cached_property
    def triangles(self) -> int:
        """The number of triangles, with each instance counted, and the proxies of scans too."""
        return sum(instance.triangles for instance in self.instances)

    @functools.cached_property
    def splats(self) -> int:
        """The number of Gaussian splats, with each instance counted."""
        return sum(len(instance.splats) for instance in self.instances if instance.splats)

    @property
    def _drawn(self) -> "Scene":
        """As cameras and lights have it: without the proxies of scans."""
        return self._without_proxies if self.splats else self

    @functools.cached_property
    def _without_proxies(self) -> "Scene":
        instances = [replace(item, meshes=()) if item.splats else item for item in self.instances]
        return replace(self, instances=instances)

    @functools.cached_property
    def instance_names(self) -> tuple[str, ...]:
        """Each instance's name, by its id."""
        return tuple(instance.name for instance in self.instances)

    @functools.cached_property
    def bounds(self) -> NDArray[np.float64]:
        """(2, 3): the lowest and highest corner of all triangles; zeros if there are none."""
        return frozen(bounds_of(self.instances))

    def __repr__(self) -> str:
        return (
            f"<Scene {self.name!r}: {len(self.instances):,} instances, "
            + (f"{self.splats:,} splats, " if self.splats else "")
            + f"{self.triangles:,} triangles, {len(self.lights)} lights>"
        )
