"""An exported stage in Mitsuba 3's path tracer, vectorised by LLVM."""

from typing import Any

import drjit
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

mi.set_variant("llvm_ad_rgb")


def _rgb(color: Any) -> dict[str, Any]:
    return {"type": "rgb", "value": np.asarray(color).tolist()}


def _placement(columns: Any, position: Any = (0, 0, 0)) -> Any:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.transpose(columns), position
    return mi.ScalarTransform4f(matrix.tolist())


def _mesh(part: dict[str, Any]) -> Any:
    color, properties = part["color"], mi.Properties()
    textured = color.ndim == 3
    color = {"type": "bitmap", "bitmap": mi.Bitmap(color), "raw": True} if textured else _rgb(color)
    diffuse = {"type": "diffuse", "reflectance": color}
    properties["bsdf"] = mi.load_dict({"type": "twosided", "bsdf": diffuse})
    if part["emissive"].any():
        a, b, c = part["vertices"][part["faces"].T]
        power = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 * part["emissive"].mean()
        properties["emitter"] = mi.load_dict(_area(part["emissive"], power))
    sizes = len(part["vertices"]), len(part["faces"])
    mesh = mi.Mesh("mesh", *sizes, has_vertex_texcoords=textured, props=properties)
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"], buffers["faces"] = part["vertices"].ravel(), part["faces"].ravel()
    if textured:
        buffers["vertex_texcoords"] = part["uvs"].ravel()
    buffers.update()
    return mesh


def _area(radiance: Any, power: float) -> dict[str, Any]:
    """Left alone, Mitsuba would try a dim lamp as often as a bright one."""
    return {"type": "area", "radiance": _rgb(radiance), "sampling_weight": float(power)}


def _light(light: dict[str, Any]) -> dict[str, Any]:
    intensity, axes, (width, height) = light["intensity"], light["axes"], light["size"]
    if light["kind"] == "directional":
        return {"type": "directional", "direction": axes[2].tolist(), "irradiance": _rgb(intensity)}
    return {
        "type": "rectangle",
        "to_world": _placement(axes * [[width / 2], [height / 2], [1]], light["position"]),
        "bsdf": {"type": "diffuse", "reflectance": _rgb((0, 0, 0))},
        "emitter": _area(intensity / (width * height), intensity.mean()),
    }


def _sky(sky: NDArray[np.float32]) -> list[dict[str, Any]]:
    if sky.ndim == 1:
        return [{"type": "constant", "radiance": _rgb(sky)}] if sky.any() else []
    # Mitsuba's first and last rows lie on the poles, so its rows are the rims between ours.
    rows, upright = np.pad(sky, ((1, 1), (0, 0), (0, 0)), "edge"), _placement(np.eye(3)[[1, 2, 0]])
    return [
        {"type": "envmap", "bitmap": mi.Bitmap((rows[1:] + rows[:-1]) / 2), "to_world": upright}
    ]


class Tracer:
    def __init__(self, stage: dict[str, Any], threads: int) -> None:
        drjit.set_thread_count(threads)
        things = [*map(_mesh, stage["meshes"]), *map(_light, stage["lights"]), *_sky(stage["sky"])]
        named = {f"thing{number}": thing for number, thing in enumerate(things)}
        self._stage, self._scene = stage, mi.load_dict({"type": "scene", **named})

    def __call__(self, samples: int, seed: int, sampler: str, roulette: int) -> NDArray[np.float32]:
        """`roulette` is the depth from which paths may be ended at random."""
        stage, images = self._stage, []
        path = {"type": "path", "max_depth": stage["bounces"] + 2, "rr_depth": roulette}
        film = {"type": "hdrfilm", "rfilter": {"type": "box"}}
        film["width"], film["height"] = stage["size"]
        for position, rotation in zip(stage["positions"], stage["rotations"], strict=True):
            sensor = {
                "type": "perspective",
                "fov": stage["fov"],
                "to_world": _placement(rotation.T[[1, 2, 0]], position),
                "film": film,
                "sampler": {"type": sampler, "sample_count": samples},
            }
            sensor, integrator = mi.load_dict(sensor), mi.load_dict(path)
            if sensor.sampler().sample_count() != samples:
                raise ValueError(f"{sampler} cannot take {samples} samples")
            images.append(np.array(integrator.render(self._scene, sensor, seed)))
        return np.stack(images)
