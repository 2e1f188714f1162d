"""The primitives of glTF's KHR_gaussian_splatting, read and written."""

from dataclasses import replace

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.builder import GlbBuilder, Json
from hyperray.scene.gltf.document import SPLAT_EXTENSION, Document
from hyperray.scene.splats.record import SH_CONSTANT, Splats, Table, joined, require_count, screened

_SPLAT_BYTES = 300  # with all harmonics, and a copy as primitives are joined
_SRGB = "srgb_rec709_display"
_IS_LINEAR = {_SRGB: False, "lin_rec709_display": True}
_HARMONICS = [
    f"SH_DEGREE_{degree}_COEF_{number}" for degree in (1, 2, 3) for number in range(2 * degree + 1)
]


def mesh_splats(document: Document, accessors: Accessors, mesh: Entry) -> Splats | None:
    parts = []
    for each in mesh.children("primitives"):
        if SPLAT_EXTENSION not in each.child("extensions"):
            continue
        if f"{SPLAT_EXTENSION}:SH_DEGREE_0_COEF_0" in each.child("attributes"):
            parts.append(_primitive(document, accessors, each))
        else:
            document.skipped[f"primitives in a draft form of {SPLAT_EXTENSION}"] += 1
    return joined(parts) if sum(map(len, parts)) else None


def splat_primitive(builder: GlbBuilder, splats: Splats) -> Json:
    columns = {
        "SCALE": splats.scales,
        "ROTATION": np.roll(splats.rotations, -1, axis=1),
        "OPACITY": splats.opacities[:, None],
        "SH_DEGREE_0_COEF_0": (splats.colors - 0.5) / SH_CONSTANT,
        **dict(zip(_HARMONICS, splats.harmonics.swapaxes(0, 1), strict=False)),
    }
    attributes = {"POSITION": builder.accessor(splats.positions, bounded=True)} | {
        f"{SPLAT_EXTENSION}:{name}": builder.accessor(column.astype(np.float32))
        for name, column in columns.items()
    }
    primitive: Json = {"attributes": attributes, "mode": 0}
    ours = {"extras": {"antialiased": True}} if splats.is_antialiased else {}
    builder.extend(primitive, SPLAT_EXTENSION, {"kernel": "ellipse", "colorSpace": _SRGB} | ours)
    return primitive


def _primitive(document: Document, accessors: Accessors, primitive: Entry) -> Splats:
    names, about = primitive.child("attributes"), primitive.child("extensions", SPLAT_EXTENSION)
    about.choice("kernel", {"ellipse": None}, "ellipse")
    positions = accessors.read(names, "POSITION", [3]).floats()
    require_count(len(positions))
    document.reserve(_SPLAT_BYTES * len(positions), primitive.place)

    def column(name: str, width: int) -> Table:
        values = accessors.read(names, f"{SPLAT_EXTENSION}:{name}", [width]).floats()
        if len(values) != len(positions):
            raise SceneError(f"the accessors of {names.place} differ in length")
        return values

    higher = [column(name, 3) for name in _HARMONICS if f"{SPLAT_EXTENSION}:{name}" in names]
    colors = 0.5 + SH_CONSTANT * column("SH_DEGREE_0_COEF_0", 3)
    if about.choice("colorSpace", _IS_LINEAR, _SRGB):
        # Harmonics follow the slope of the curve at the mean colour.
        powers = np.maximum(colors, 0.0031308) ** (1 / 2.4)
        higher = [each * (1.055 / 2.4 * powers**-1.4).astype(np.float32) for each in higher]
        colors = np.where(colors < 0.0031308, 12.92 * colors, 1.055 * powers - 0.055)
    splats = screened(
        document.skipped,
        positions,
        column("SCALE", 3),
        np.roll(column("ROTATION", 4), 1, axis=1),
        column("OPACITY", 1)[:, 0],
        colors,
        np.stack(higher, axis=1) if higher else None,
    )
    return replace(splats, is_antialiased=about.child("extras").flag("antialiased"))
