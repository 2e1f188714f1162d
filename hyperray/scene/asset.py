"""Things that move: trees of rigid links, posed by joint coordinates."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of, real_array, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import slerp
from hyperray.scene.fields import Record, frozen, of_type, tuple_of
from hyperray.scene.mesh import Instance, Mesh, checked_transform
from hyperray.scene.placing import baked_meshes

MAX_LINKS = 4096

Joint = Literal["fixed", "revolute", "prismatic", "spherical"]
_REST: dict[Joint, tuple[float, ...]] = {
    "fixed": (),
    "revolute": (0.0,),
    "prismatic": (0.0,),
    "spherical": (1.0, 0.0, 0.0, 0.0),
}


@dataclass(frozen=True, eq=False)
class Link(Record):
    """One rigid body of an `Asset`, which stands at parent · origin · joint.

    Args:
        parts: Meshes, or Instances that offset them in the link's frame.
        parent: An earlier link's index, or None for the object's own pose.
        origin: A position (3,) in metres, a pose (7,) or a (4, 4) matrix, in the parent's frame.
        joint: "fixed"; "revolute", which takes an angle in radians; "prismatic", which takes a
            distance in metres; or "spherical", which takes a (w, x, y, z) quaternion.
        axis: (3,), what a revolute joint turns about, or a prismatic one slides along.
        name: A name for people to read.
    """

    parts: Sequence[Instance] = ()
    _: KW_ONLY
    parent: int | None = None
    origin: NDArray[np.float64] = field(default_factory=lambda: np.eye(4))
    joint: Joint = "fixed"
    axis: tuple[float, float, float] = (0.0, 0.0, 1.0)
    name: str = ""

    def __post_init__(self) -> None:
        given = self.parts if np.iterable(self.parts) else [self.parts]
        parts = [Instance([part]) if isinstance(part, Mesh) else part for part in given]
        axis = real_array("axis", self.axis, (3,), np.float64)
        if not 0 < math.hypot(*axis) < math.inf:
            raise InputError(f"link {self.name!r} needs an axis with a length, not {axis.tolist()}")
        one_of("joint", self.joint, get_args(Joint))
        of_type("name", self.name, str)
        self._set(
            parts=tuple_of("parts", parts, Instance),
            parent=None if self.parent is None else whole_number("parent", self.parent, 0),
            origin=frozen(checked_transform(self.origin, "origin")),
            axis=tuple((axis / math.hypot(*axis)).tolist()),
        )

    def motion(self, coordinates: Floats) -> Floats:
        """origin · joint, as (N, 4, 4) for (N, this joint's coordinates), or (4, 4) if fixed."""
        if self.joint == "fixed":
            return self.origin
        if self.joint == "spherical":
            weights = rotation_matrices(coordinates).reshape(-1, 9) - np.eye(3).ravel()
        elif self.joint == "revolute":
            weights = np.hstack([np.sin(coordinates), 1 - np.cos(coordinates)])
        else:
            weights = coordinates
        moved: Floats = self.origin + (weights @ self._changes).reshape(-1, 4, 4)
        return moved

    @functools.cached_property
    def _changes(self) -> Floats:
        """What each of `motion`'s weights adds to the origin, as rows of 16."""
        changes = np.zeros(({"spherical": 9, "revolute": 2}.get(self.joint, 1), 4, 4))
        if self.joint == "spherical":
            changes[:, :3, :3] = np.eye(9).reshape(9, 3, 3)
        elif self.joint == "revolute":
            across = np.cross(np.eye(3), self.axis)
            changes[:, :3, :3] = across, across @ across
        else:
            changes[0, :3, 3] = self.axis
        return (self.origin @ changes).reshape(-1, 16)


@dataclass(frozen=True, eq=False, repr=False)
class Asset(Record):
    """A movable object: a tree of rigid links. Its joint coordinates follow the links' order.

    Args:
        links: Up to 4,096 `Link`s with parents listed first, or just meshes for a rigid object.
        name: A name for people to read.
    """

    links: Sequence[Link]
    _: KW_ONLY
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        given = list(self.links) if np.iterable(self.links) else [self.links]
        if given and all(isinstance(item, Mesh | Instance) for item in given):
            given = [Link(given)]  # type: ignore[arg-type]
        self._set(links=tuple_of("links", given, Link))
        if len(self.links) > MAX_LINKS:
            raise LimitError(f"{len(self.links):,} links are past the limit of {MAX_LINKS:,}")
        for index, link in enumerate(self.links):
            if link.parent is not None and link.parent >= index:
                raise InputError(
                    f"link {index} ({link.name!r}) has parent {link.parent}; list parents first"
                )

    @property
    def duration(self) -> float:
        """Of the animation that `load_asset` gave it, in seconds; else 0."""
        return 0.0

    @functools.cached_property
    def rest(self) -> Floats:
        """The joint coordinates at rest: zeros, and unit quaternions."""
        return frozen(np.array([value for link in self.links for value in _REST[link.joint]]))

    @functools.cached_property
    def rest_meshes(self) -> tuple[Mesh, ...]:
        """All its meshes in the object's frame, with the joints at rest."""
        frames = zip(self.links, self.link_transforms(self.rest[None])[0], strict=True)
        return tuple(mesh for link, frame in frames for mesh in baked_meshes(link.parts, frame))

    @functools.cached_property
    def _spans(self) -> list[slice]:
        ends = [0, *itertools.accumulate(len(_REST[link.joint]) for link in self.links)]
        return [slice(*pair) for pair in itertools.pairwise(ends)]

    def _spherical(self) -> list[slice]:
        pairs = zip(self.links, self._spans, strict=True)
        return [span for link, span in pairs if link.joint == "spherical"]

    def _normalized(self, joints: Floats) -> Floats:
        joints = joints.copy()
        for span in self._spherical():
            lengths = np.linalg.norm(joints[..., span], axis=-1, keepdims=True)
            if (lengths < 1e-9).any():
                raise InputError(
                    f"joint coordinates {span.start} to {span.stop - 1} are a zero quaternion"
                )
            joints[..., span] /= lengths
        return joints

    def between(self, start: Floats, end: Floats, share: Floats) -> Floats:
        """Coordinates `share` of the way along. Scalars go linearly, so that full turns survive."""
        start, end = self._normalized(start), self._normalized(end)
        joints = start + (end - start) * share[..., None]
        for span in self._spherical():
            joints[..., span] = slerp(start[..., span], end[..., span], share)
        return joints

    def link_transforms(self, joints: Floats) -> Floats:
        """(N, links, 4, 4) matrices from each link's frame to the object's.

        Args:
            joints: (N, len(rest)) joint coordinates: radians, metres and quaternions.
        """
        joints = self._normalized(real_array("joints", joints, (None, len(self.rest)), np.float64))
        transforms = np.empty((len(joints), len(self.links), 4, 4))
        for index, (link, span) in enumerate(zip(self.links, self._spans, strict=True)):
            own = link.motion(joints[:, span])
            transforms[:, index] = own if link.parent is None else transforms[:, link.parent] @ own
        return transforms

    def __repr__(self) -> str:
        return f"<Asset {self.name!r}: {len(self.links)} links, {len(self.rest)} joint coordinates>"
