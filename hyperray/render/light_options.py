"""The options of `photo` and `baked`, as flags, recipes and environments give them."""

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.settings import whole
from hyperray.render.denoising import require_denoiser
from hyperray.render.outputs import QUALITIES
from hyperray.render.path_options import MAX_BOUNCES, MAX_SAMPLES, PathOptions
from hyperray.render.response import Response
from hyperray.scene.fields import of_type

# Each option, and the qualities that take it.
LIGHT_OPTIONS = {
    **dict.fromkeys(("samples", "bounces", "denoise"), ("photo",)),
    "response": ("baked", "photo"),
}

_RESPONSE_STEPS = tuple(step.name for step in dataclasses.fields(Response))
_OFF = "off"


def checked_response(name: str, value: object) -> Response:
    """Also from a table of its fields. TOML has no None, so "off" stands for that."""
    if isinstance(value, Response):
        return value
    if not isinstance(value, Mapping):
        raise InputError(
            f"{name} must be a Response, or a table of {', '.join(_RESPONSE_STEPS)}, not {value!r}"
        )
    steps: dict[str, Any] = {}
    for key, given in value.items():
        one_of(f"key of {name}", key, _RESPONSE_STEPS)
        step = given.strip().lower() if isinstance(given, str) else given
        if isinstance(step, str):
            one_of(key, step, ("filmic" if key == "tone_curve" else "auto", _OFF))
        is_off = step is False or (isinstance(step, str) and step == _OFF)
        steps[key] = None if is_off else step
    return Response(**steps)


def response_table(response: Response) -> dict[str, float | str]:
    """For JSON, and for `checked_response`."""
    steps = {name: getattr(response, name) or _OFF for name in _RESPONSE_STEPS}
    return {name: step if isinstance(step, str) else float(step) for name, step in steps.items()}


Samples = Annotated[int, whole(1, MAX_SAMPLES)]
Bounces = Annotated[int, whole(0, MAX_BOUNCES)]
ResponseLike = Annotated[Response | Mapping[str, Any], checked_response]


def light_options(quality: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The quality's own options for `Renderer.render`: those in `given`, or else their defaults.

    One that the quality would ignore is an error.
    """
    one_of("quality", quality, QUALITIES)
    usual = PathOptions()
    options: dict[str, Any] = {"samples": usual.samples, "bounces": usual.bounces}
    options |= {"denoise": False, "response": {}}
    for name, value in given.items():
        qualities = LIGHT_OPTIONS[one_of("option", name, LIGHT_OPTIONS)]
        if value is None or (name == "denoise" and value is False):
            continue
        if quality not in qualities:
            raise InputError(f"{name} is for the quality {' or '.join(qualities)}, not {quality}")
        options[name] = value
    paths = PathOptions.checked(options["samples"], options["bounces"], 0, 0)
    options |= {"samples": paths.samples, "bounces": paths.bounces}
    options["response"] = checked_response("response", options["response"])
    if of_type("denoise", options["denoise"], bool):
        require_denoiser()
    return {name: value for name, value in options.items() if quality in LIGHT_OPTIONS[name]}


def light_options_of(settings: Any) -> dict[str, Any]:
    """Of a record that has `quality` and the options as its fields."""
    return light_options(settings.quality, {key: getattr(settings, key) for key in LIGHT_OPTIONS})
