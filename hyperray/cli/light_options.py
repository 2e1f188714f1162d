"""The options of `photo` and `baked`, declared once for every command that takes a quality."""

import contextlib
import inspect
from typing import Annotated, Any

from hyperray.cli.options import given, option, option_group
from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.render.light_options import checked_response, light_options
from hyperray.render.outputs import MAX_ANTIALIAS, QUALITIES

# Those of `LIGHT_OPTIONS` that the user gave. `response` is a table of the steps that were given.
GivenLight = dict[str, Any]


def render_options(quality: str, antialias: int, seed: int, light: GivenLight) -> dict[str, Any]:
    """For `Renderer.render`, from a command's flags."""
    return {
        "quality": one_of("--quality", quality, QUALITIES),
        "antialias": whole_number("--antialias", antialias, 1, MAX_ANTIALIAS),
        "seed": whole_number("--seed", seed, 0) % 2**32,
        **light_options(quality, light),
    }


def _option(flag: str, metavar: str | None, text: str, default: str | None = None) -> object:
    return option(text, flag, metavar=metavar, default=default, panel="Photo and baked")


def _gathered(
    samples: Annotated[int | None, _option("--samples", "N", "photo: paths a pixel.", "64")] = None,
    bounces: Annotated[
        int | None, _option("--bounces", "N", "photo: of each path; 0 is direct light.", "6")
    ] = None,
    denoise: Annotated[
        bool | None, _option("--denoise/--no-denoise", None, "photo: filter the noise out.")
    ] = None,
    camera_exposure: Annotated[
        str | None,
        _option("--camera-exposure", "FACTOR", "auto, off, or the factor on radiance.", "auto"),
    ] = None,
    white_balance: Annotated[
        str | None,
        _option("--white-balance", "KELVIN", "auto, off, or the light that looks white.", "auto"),
    ] = None,
    tone_curve: Annotated[
        str | None, _option("--tone-curve", "NAME", "filmic, or off to clip highlights.", "filmic")
    ] = None,
) -> GivenLight:
    response = given(
        exposure=_number_or_word("--camera-exposure", camera_exposure),
        white_balance=_number_or_word("--white-balance", white_balance, unit="k"),
        tone_curve=tone_curve,
    )
    checked_response("response", response)
    return given(samples=samples, bounces=bounces, denoise=denoise, response=response or None)


def _number_or_word(flag: str, text: str | None, unit: str = "") -> float | str | None:
    if text is None:
        return None
    if (word := text.strip().lower()) in ("auto", "off"):
        return word
    with contextlib.suppress(ValueError):
        return float(word.removesuffix(unit))
    raise InputError(f"{flag} must be auto, off or a number, not {text!r}")


# Replaces a command's `light: GivenLight` parameter with the options, and fills it from them.
with_light_options = option_group(
    "light", list(inspect.signature(_gathered).parameters.values()), _gathered
)
