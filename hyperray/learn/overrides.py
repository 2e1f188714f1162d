"""Settings and environment options as users type them: KEY=VALUE, or a YAML or JSON file."""

import contextlib
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import cast

from hyperray.camera.user_files import reading
from hyperray.camera.yaml_tree import MAX_YAML_BYTES, parse_yaml
from hyperray.core.errors import InputError

_WORDS = {"true": True, "false": False, "yes": True, "no": False, "null": None, "none": None}


def parse_assignments(flag: str, assignments: Iterable[str]) -> dict[str, object]:
    values = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not (key and equals and text):
            raise InputError(f"{flag} must look like KEY=VALUE, not {assignment!r}")
        try:
            values[_key(key)] = _typed(parse_yaml(text) if text[0] in "[{" else text)
        except InputError as error:
            raise InputError(f"cannot read {flag} {key}: {error}") from None
    return values


def parse_sweeps(assignments: Iterable[str]) -> dict[str, list[object]]:
    """Each is KEY=A,B,C. A value that is itself a list stands in brackets."""
    parts = (assignment.partition("=") for assignment in assignments)
    texts = (
        f"{key}{equals}[{text}]" if text.strip() else key + equals for key, equals, text in parts
    )
    sweeps: dict[str, list[object]] = {}
    for text in texts:
        for key, values in parse_assignments("--sweep", [text]).items():
            sweeps.setdefault(key, []).extend(cast("list[object]", values))
    return sweeps


def read_overrides(file: Path) -> tuple[dict[str, object], dict[str, object]]:
    """The file's settings, and the environment's options from under its key `options`."""
    with reading(file, MAX_YAML_BYTES):
        tree = parse_yaml(file.read_bytes().decode("utf-8-sig", errors="surrogateescape"))
        if not tree or not isinstance(tree, dict):
            raise InputError("it must hold lines of `name: value`")
        settings = _typed_table(tree)
        options = settings.pop("options", None) or {}
        if not isinstance(options, dict):
            raise InputError("`options` must hold lines of `name: value`")
    return settings, options


def _key(text: str) -> str:
    return text.lower().replace("-", "_")


def _typed_table(table: Mapping[str, object]) -> dict[str, object]:
    typed = {_key(key): _typed(item) for key, item in table.items()}
    if len(typed) < len(table):
        raise InputError("a key is repeated, once with - and once with _")
    return typed


def _typed(value: object) -> object:
    if isinstance(value, dict):
        return _typed_table(value)
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if (word := str(value).lower()) in _WORDS:
        return _WORDS[word]
    numbers = [_number(part) for part in word.split(",")]
    if None in numbers:
        return value
    return numbers if len(numbers) > 1 else numbers[0]


def _number(text: str) -> float | None:
    with contextlib.suppress(ValueError):
        return int(text)
    with contextlib.suppress(ValueError):
        return number if math.isfinite(number := float(text)) else None
    return None
