"""A recipe's tables of objects."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from hyperray.core.checks import parsed_numbers, real_array, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike
from hyperray.core.settings import Check, Checked, Share, checked_by, positive, real, record
from hyperray.drone.airframe_files import airframe_names, is_airframe_file
from hyperray.scene.asset import Asset
from hyperray.scene.fields import of_type

MAX_ENTRIES, MAX_COUNT, MAX_KEYPOINTS = 1000, 100, 1000

Span = tuple[float, float]
SpanLike = float | str | Sequence[float]


def span(low: float, high: float, whole: bool = False) -> Check:
    """One number, or the lowest and the highest."""

    def check(name: str, value: object) -> object:
        ends = parsed_numbers(name, value)
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise InputError(f"{name} must be one number or a rising pair, not {value!r}")
        if whole:
            given = (int(end) if end.is_integer() else end for end in (ends[0], ends[-1]))
            return tuple(whole_number(name, end, int(low), int(high)) for end in given)
        return tuple(real_number(name, end, low, high) for end in (ends[0], ends[-1]))

    return check


def is_built_in(model: object) -> bool:
    return isinstance(model, str) and model.strip().lower() in airframe_names()


def _model(name: str, value: object) -> object:
    if not isinstance(value, str | os.PathLike | Asset):
        raise InputError(f"{name} must be a file, a drone's name or an Asset, not {value!r:.80}")
    if is_built_in(value):
        return str(value).strip().lower()
    return value if isinstance(value, Asset) else os.fspath(value)


def _class_name(_: str, value: object) -> str:
    if not (name := of_type("class", value, str).strip()) or not name.isprintable():
        raise InputError(f"class must be a name on one line, not {value!r}")
    return name


def _share(name: str, value: object) -> object:
    return real(0, 1)(name, float(value) if isinstance(value, bool) else value)


def _keypoints(name: str, value: object) -> object:
    points = real_array(name, value, (None, 3), float)
    whole_number(f"the number of {name}", len(points), 1, MAX_KEYPOINTS)
    return tuple(map(tuple, points.tolist()))


@dataclass(frozen=True, eq=False)
class ObjectEntry(Checked):
    """docs/own-objects.md describes each key. `label` is the key `class`."""

    model: Annotated[PathLike | Asset, _model]
    label: Annotated[str, _class_name]
    count: Annotated[tuple[int, int], span(0, MAX_COUNT, whole=True)] = (1, 1)
    size: Annotated[Span, span(1e-3, 1e3)] | None = None
    distance: Annotated[Span, span(1e-3, 1e4)] | None = None
    tint: Share = 0.0
    upright: Annotated[float, _share] = 0.7
    flying: Annotated[float, _share] | None = None
    tilt: Annotated[float, real(0, 180)] = 30.0
    speed: Annotated[Span, span(0, 100)] | None = None
    keypoints: Annotated[Sequence[Sequence[float]], _keypoints] | None = None
    distractor: Annotated[bool, checked_by(of_type, bool)] = False
    scale: Annotated[float, positive(1e9)] = 1.0
    up: Annotated[str, checked_by(of_type, str)] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.speed and self.speed[1] and not self.flying_share:
            raise InputError("only an object that flies has a speed")

    @property
    def flying_share(self) -> float:
        usual = self.is_drone or bool(self.speed and self.speed[1])
        return float(usual) if self.flying is None else self.flying

    @property
    def is_drone(self) -> bool:
        return is_built_in(self.model) or is_airframe_file(self.model)


def checked_entries(name: str, value: object) -> tuple[ObjectEntry, ...]:
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ENTRIES:
        raise LimitError(f"{len(items):,} {name} are past the limit of {MAX_ENTRIES:,}")
    entries = []
    for number, item in enumerate(items):
        try:
            entries.append(item if isinstance(item, ObjectEntry) else _entry(table_of(item)))
        except InputError as error:
            raise InputError(f"{name}[{number}]: {error}".replace(" label,", " class,")) from None
    return tuple(entries)


def table_of(item: object) -> dict[str, object]:
    """Also from `FILE=CLASS`, or a model alone."""
    if isinstance(item, Mapping):
        return {str(key).strip().lower(): value for key, value in item.items()}
    if isinstance(item, str) and "=" in item and not os.path.lexists(item):
        model, _, name = item.rpartition("=")
        return {"model": model.strip(), "class": name}
    return {"model": item}


def _entry(table: dict[str, object]) -> ObjectEntry:
    if "model" not in table:
        raise InputError("it needs a model, which is a file or a drone's name")
    model = _model("model", table["model"])
    usual = model.name or "object" if isinstance(model, Asset) else Path(str(model)).stem
    return record("an object", {"label": table.pop("class", usual), **table}, ObjectEntry)
