"""Flights recorded in a scene: their files, and the command that films one as it was seen."""

import itertools
import json
import os
import re
import shlex
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from hyperray.camera.traces import Trace
from hyperray.core.checks import real_array
from hyperray.core.errors import InputError
from hyperray.render.light_options import response_table
from hyperray.render.response import Response

_MAX_SECONDS = 86_400
_RESPONSE_FLAGS = {"exposure": "camera_exposure"}


def parse_recording(body: bytes) -> Trace:
    """From a JSON list of rows: seconds, and then a pose."""
    try:
        rows = real_array("the trace", json.loads(body), (None, 8), np.float64)
    except (RecursionError, ValueError) as error:
        raise InputError(f"that is no recording: {error}") from None
    if not 0 <= rows[:, 0].min(initial=0) <= rows[:, 0].max(initial=0) <= _MAX_SECONDS:
        raise InputError(f"a recording's times must be from 0 to {_MAX_SECONDS:,} s")
    trace = Trace(rows[:, 1:], np.round(rows[:, 0] * 1e9).astype(np.int64))
    if not trace.duration:
        raise InputError("the recording is too short, or its times do not rise")
    return trace


def unused_paths(folder: Path) -> tuple[Path, Path]:
    """For a trace, and for its film."""
    stem = time.strftime("trace-%Y%m%d-%H%M%S")
    names = (f"{stem}{f'-{number}' * (number > 1)}" for number in itertools.count(1))
    pairs = ((folder / f"{name}.txt", folder / f"{name}.mp4") for name in names)
    return next(pair for pair in pairs if not any(map(os.path.lexists, pair)))


def anchored(value: object) -> object:
    """A file's name made absolute, with any #INDEX or @DIGEST after it. All else is left alone."""
    if not isinstance(value, str | Path):
        return value
    names = os.fspath(value), re.sub(r"(#[^/.@]*)?(@\w+)?$", "", os.fspath(value))
    return Path(value).absolute() if any(map(os.path.lexists, names)) else value


def response_options(response: Response) -> dict[str, object]:
    """Those of `fly` that differ from their defaults."""
    usual, given = response_table(Response()), response_table(response)
    return {_RESPONSE_FLAGS.get(name, name): v for name, v in given.items() if v != usual[name]}


def film_command(scene: object, options: Mapping[str, object]) -> str:
    """Options that are None or False are left out, and True is a bare flag."""
    words = ["hyperray", "fly", str(scene)]
    for name, value in options.items():
        if value is not None and value is not False:
            flag = "-o" if name == "output" else "--" + name.replace("_", "-")
            words += [flag] if value is True else [flag, str(value)]
    return shlex.join(words)
