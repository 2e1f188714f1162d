"""Drones as movable assets: a body, and a revolute joint for each propeller."""

import dataclasses
from pathlib import Path

import numpy as np

from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe
from hyperray.scene.asset import Asset, Link
from hyperray.scene.asset_files import Root, root_nodes
from hyperray.scene.mesh import Instance
from hyperray.scene.placing import affine
from hyperray.scene.reading import blaming
from hyperray.scene.scene import Scene


def drone_asset(
    airframe: AirframeLike = "crazyflie",
    model: PathLike | None = None,
    *,
    scale: float = 1.0,
    up: str | None = None,
) -> Asset:
    """A drone whose joints are its propellers' angles, in rotor order. Each grows as it spins.

    Args:
        airframe: A bundled airframe's name or a TOML file.
        model: A glTF file with root nodes `body` and `prop_*`, in place of the bundled drone.
        scale: Metres for each of that file's units.
        up: That file's axis that points up, as for `load_scene`.
    """
    frame = chosen_airframe(airframe)
    rotors = np.array(frame.rotor_positions, np.float64)
    turns = -frame.rotor_directions
    if model is not None:
        roots = root_nodes(model, scale, up)
        with blaming(model):
            return Asset(_own_links(roots, rotors, turns), name=Path(model).stem)
    if scale != 1 or up is not None:
        raise InputError("scale and up describe a model file; Objects scales the bundled drone")

    from hyperray.drone.bodywork import bodywork

    radius = dict(frame.parameters).get("rotor_radius", 0.0)
    body, propellers, hubs = bodywork(rotors, frame.thrust_axes, turns, radius)
    shafts = zip(propellers, hubs, frame.thrust_axes * turns[:, None] + 0.0, strict=True)
    links = [
        Link([part], parent=0, origin=hub, joint="revolute", axis=tuple(axis), name=f"prop_{i}")
        for i, (part, hub, axis) in enumerate(shafts)
    ]
    return Asset([Link(body, name="body"), *links], name=frame.name)


def _own_links(roots: list[Root], rotors: Floats, turns: Floats) -> list[Link]:
    propellers = [root for root in roots if root.name.lower().startswith("prop_")]
    if len(propellers) != len(rotors) or not any(root.name.lower() == "body" for root in roots):
        names = ", ".join(repr(root.name[:40]) for root in roots[:12]) or "none"
        raise SceneError(
            f"a drone needs a root node named body and {len(rotors)} named prop_*; "
            f"its root nodes are {names}{', ...' if len(roots) > 12 else ''}"
        )
    paired: dict[int, Link] = {}
    for root in propellers:
        hub, axis = _shaft(root)
        # Height only tells two rotors on one shaft apart.
        rotor = int(np.linalg.norm((rotors - hub) * (1, 1, 1e-3), axis=1).argmin())
        if rotor in paired:
            raise SceneError(
                f"{paired[rotor].name} and {root.name} are both nearest to the rotor at "
                f"{rotors[rotor, :2].round(4).tolist()}; centre the model, and check up and scale"
            )
        paired[rotor] = Link(
            _moved(root.parts, affine(np.eye(3), -hub)),
            parent=0,
            origin=hub,
            joint="revolute",
            axis=tuple(turns[rotor] * axis),
            name=root.name,
        )
    body = [part for root in roots if root not in propellers for part in root.parts]
    return [Link(body, name="body"), *(paired[rotor] for rotor in range(len(rotors)))]


def _shaft(propeller: Root) -> tuple[Floats, Floats]:
    """The centre of its box in its node's frame, and that frame's upward axis."""
    linear = propeller.frame[:3, :3]
    if not any(part.triangles for part in propeller.parts) or np.linalg.matrix_rank(linear) < 3:
        raise SceneError(f"{propeller.name} has no triangles, or a scale of zero")
    axes = linear / np.linalg.norm(linear, axis=0)
    # Exporters differ in whether a node's own y or z is up.
    axis = axes[:, np.abs(axes[2]).argmax()]
    parts = _moved(propeller.parts, affine(np.linalg.inv(axes)))
    box = Scene(parts, classes={part.class_id: "" for part in parts}).bounds
    return axes @ box.mean(axis=0), axis * np.sign(axis[2])


def _moved(parts: list[Instance], matrix: Floats) -> list[Instance]:
    return [dataclasses.replace(part, transform=matrix @ part.transform) for part in parts]
