"""The lens models that we have, and what each program calls them and their parameters."""

import functools
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hyperray.camera.calibration.fields import Fields
from hyperray.camera.camera import Camera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats


class Model(NamedTuple):
    """make: takes the width, the height, (fx, fy, cx, cy), and the `coefficients`.

    spellings: for "program: name, name", the parameters in that program's order. `f` is both focal
        lengths, and `a=b` is its name for our b. The coefficients that it lacks are zero.
    """

    make: Callable[..., Camera]
    coefficients: str
    spellings: Mapping[str, str]


_K = "fx fy cx cy"
_RATIONAL, _EQUIDISTANT = "k1 k2 p1 p2 k3 k4 k5 k6", "k1 k2 k3 k4"
# ROS's distortion models, and those of Kalibr's pinhole, are under opencv.
MODELS = (
    Model(
        Camera.pinhole,
        _RATIONAL,
        {
            "opencv: plumb_bob, rational_polynomial, radtan, radial-tangential, brown_conrady, "
            "pinhole, none": f"{_K} {_RATIONAL}",
            "kalibr: pinhole": _K,
            "colmap: SIMPLE_PINHOLE": "f cx cy",
            "colmap: PINHOLE": _K,
            "colmap: SIMPLE_RADIAL": "f cx cy k1",
            "colmap: RADIAL": "f cx cy k1 k2",
            "colmap: OPENCV": f"{_K} k1 k2 p1 p2",
            "colmap: FULL_OPENCV": f"{_K} {_RATIONAL}",
            "vins: PINHOLE": f"{_K} k1 k2 p1 p2",
            "vins: PINHOLE_FULL": f"{_K} {_RATIONAL}",
            "orb-slam: PinHole": f"{_K} k1 k2 p1 p2 k3",
            "orb-slam: Rectified": _K,
            "basalt: pinhole": _K,
            "basalt: pinhole-radtan8": f"{_K} {_RATIONAL}",
        },
    ),
    Model(
        Camera.fisheye,
        _EQUIDISTANT,
        {
            "opencv: equidistant, equi, fisheye, kannala_brandt, kannala_brandt4, kb4": (
                f"{_K} {_EQUIDISTANT}"
            ),
            "colmap: SIMPLE_FISHEYE": "f cx cy",
            "colmap: FISHEYE": _K,
            "colmap: SIMPLE_RADIAL_FISHEYE": "f cx cy k1",
            "colmap: RADIAL_FISHEYE": "f cx cy k1 k2",
            "colmap: OPENCV_FISHEYE": f"{_K} {_EQUIDISTANT}",
            "vins: KANNALA_BRANDT": "mu=fx mv=fy u0=cx v0=cy k2=k1 k3=k2 k4=k3 k5=k4",
            "orb-slam: KannalaBrandt8": f"{_K} {_EQUIDISTANT}",
            "basalt: kb4": f"{_K} {_EQUIDISTANT}",
        },
    ),
    Model(
        functools.partial(Camera.calibrated, "unified"),
        "xi k1 k2 p1 p2",
        {
            "kalibr: omni": f"xi {_K} k1 k2 p1 p2",
            "vins: MEI": "gamma1=fx gamma2=fy u0=cx v0=cy xi k1 k2 p1 p2",
        },
    ),
    Model(
        functools.partial(Camera.calibrated, "double_sphere"),
        "xi alpha",
        {
            "kalibr: ds": f"xi alpha {_K}",
            "basalt: ds": f"{_K} xi alpha",
            "basalt: ucm": f"{_K} alpha",  # the unified model, in a form that is ours with xi = 0
        },
    ),
    Model(
        lambda width, height, *_: Camera.equirectangular(width, height),
        "",
        {"colmap: EQUIRECTANGULAR": "w h"},
    ),
)


class Spelling(NamedTuple):
    """A model as one program writes it."""

    model: Model
    parameters: list[str]

    def camera(self, size: Floats, values: Floats | Sequence[float], centre: float = 0) -> Camera:
        """`centre` is where the program puts the centre of the first pixel."""
        if (size != size.round()).any():
            raise InputError(f"the image size must be whole numbers, not {size.tolist()}")
        ours = dict(zip((name.split("=")[-1] for name in self.parameters), values, strict=False))
        focals = [ours.get(name, ours.get("f")) for name in ("fx", "fy")]
        K = *focals, ours.get("cx", 0) - centre, ours.get("cy", 0) - centre
        coefficients = [ours.get(name, 0) for name in self.model.coefficients.split()]
        return self.model.make(int(size[0]), int(size[1]), K, coefficients)

    def named_values(self, fields: Fields, prefix: str = "") -> list[float]:
        """A coefficient of distortion that is left out is zero, as OpenCV reads it."""
        values = []
        for parameter in self.parameters:
            names = parameter.split("=")
            default = 0 if names[-1] in _RATIONAL.split() else None
            values.append(fields.number(prefix + names[0], default=default))
        return values


def spelling(program: str, name: str, kind: str = "lens") -> Spelling:
    known = []
    for model in MODELS:
        for key, parameters in model.spellings.items():
            owner, names = key.split(": ")
            for own in names.split(", ") if owner == program else ():
                if _plain(own) == _plain(name):
                    return Spelling(model, parameters.split())
                known.append(own)
    raise InputError(
        f"the {kind} model {reprlib.repr(name)} is not supported; these are: {', '.join(known)}"
    )


def opencv_intrinsics(K: Floats) -> Floats:
    """(fx, fy, cx, cy), from those or from the nine numbers of the matrix."""
    if len(K) == 9:
        if abs(K[1]) > 1e-6 * abs(K[0]):
            raise InputError(f"a camera matrix with skew ({K[1]:g}) is not supported")
        if K[[3, 6, 7]].any() or K[8] not in (0, 1):  # some drivers leave the last one out
            raise InputError(f"the camera matrix must end in 0 0 1; is it transposed? {K.tolist()}")
        K = K[[0, 4, 2, 5]]
    return K


def opencv_camera(size: Floats, K: Floats, name: str, distortion: Floats) -> Camera:
    model, K = spelling("opencv", name, "distortion"), opencv_intrinsics(K)
    count = len(model.parameters) - len(K)
    if len(distortion) in (12, 14) and distortion[8:].any():
        lacking = "thin prism" if distortion[8:12].any() else "tilted sensor"
        raise InputError(
            f"OpenCV's {lacking} model is not supported; "
            "set the coefficients after the eighth to 0 to do without it"
        )
    # Drivers pad the list with zeros, to the length of another model's.
    if distortion[count:].any() or (distortion.any() and len(distortion) not in (4, 5, 8, 12, 14)):
        counts = " or ".join(str(n) for n in (4, 5, 8) if n <= count)
        raise InputError(f"{name} distortion has {counts} coefficients, not {len(distortion)}")
    return model.camera(size, np.concatenate([K, distortion]))


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
