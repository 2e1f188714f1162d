"""Arguments, progress and reports that several commands share."""

import functools
import inspect
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from hyperray.camera.choices import parse_camera as parse_camera
from hyperray.core.errors import InputError

DEFAULT_SCENE = "house:2"

Command = Callable[..., None]


def argument(metavar: str, text: str, default: str | None = None) -> object:
    return typer.Argument(metavar=metavar, help=text, show_default=default or True)


def option(
    text: str,
    *flags: str,
    metavar: str | None = None,
    default: str | None = None,
    panel: str | None = None,
) -> object:
    """`default` says in words what happens without the option, where its value cannot."""
    return typer.Option(
        *flags, help=text, metavar=metavar, show_default=default or True, rich_help_panel=panel
    )


def _shared(flag: str, metavar: str, text: str) -> Callable[..., object]:
    return functools.partial(option, text, flag, metavar=metavar)


# One spelling and one help for each idea. A command may add its `default` and its panel.
antialias = _shared("--antialias", "N", "Colour samples along each side of a pixel, 1 to 4.")
backend = _shared("--backend", "NAME", "The renderer: auto, cpu, webgpu, vulkan, cuda or optix.")
device = _shared("--device", "NAME", "Where the networks train: auto, cpu or cuda.")
gpu = _shared("--gpu", "N", "The GPU to use, by its number in `hyperray doctor`.")
quality = _shared("--quality", "NAME", "low, medium, high, very_high, baked or photo.")
run = _shared("--run", "DIR", "The run's folder.")
seed = _shared("--seed", "K", "Fixes every random choice.")
threads = _shared("--threads", "N", "CPU threads.")

SceneName = Annotated[str, argument("SCENE", "A scene file, or a name such as house:7.")]
PolicyName = Annotated[
    str, argument("POLICY", "A run folder, a checkpoint, or a bundled policy's name.")
]
Antialias = Annotated[int, antialias()]
Backend = Annotated[str, backend()]
Gpu = Annotated[int | None, gpu(default="the first")]
Quality = Annotated[str, quality()]
Run = Annotated[Path | None, run(default="under experiments/")]
Seed = Annotated[int, seed()]
Threads = Annotated[int | None, threads(default="all cores")]
Fov = Annotated[float, option("Horizontal field of view, in degrees.", "--fov", metavar="DEG")]
AsJson = Annotated[bool, option("Print JSON and nothing else.", "--json")]
Port = Annotated[int, option("The port to listen on; 0 takes any free one.", "--port", metavar="P")]
AllowHost = Annotated[
    list[str] | None,
    option(
        "A proxy's or tunnel's name; browsers then need the printed token.",
        "--allow-host",
        metavar="NAME",
    ),
]


def output(text: str, metavar: str = "FILE", default: str | None = None) -> object:
    return option(text, "--output", "-o", metavar=metavar, default=default)


def option_group(
    name: str, parameters: Sequence[inspect.Parameter], gather: Callable[..., object]
) -> Callable[[Command], Command]:
    """Show `parameters` in place of a command's `name`, which gets `gather` of their values."""
    shown = [item.replace(kind=item.KEYWORD_ONLY) for item in parameters]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathering(**arguments: object) -> None:
            group = gather(**{item.name: arguments.pop(item.name) for item in shown})
            command(**arguments, **{name: group})

        own = [item for item in inspect.signature(command).parameters.values() if item.name != name]
        gathering.__signature__ = inspect.Signature([*own, *shown])  # type: ignore[attr-defined]
        gathering.__annotations__ = {item.name: item.annotation for item in (*own, *shown)}
        return gathering

    return decorate


def given(**values: object) -> dict[str, Any]:
    """The options that the user gave."""
    return {name: value for name, value in values.items() if value is not None}


def is_default(context: typer.Context, name: str) -> bool:
    """Whether the user left that option out."""
    source = context.get_parameter_source(name)
    return source is None or source.name == "DEFAULT"


def parse_names(text: str) -> tuple[str, ...]:
    """The distinct items of a comma-separated list."""
    return tuple(dict.fromkeys(text.lower().replace(",", " ").split()))


def require_distinct(files: dict[str, Path | str | None]) -> None:
    """No output may replace an input, or another output."""
    users: dict[str, str] = {}
    for flag, path in files.items():
        if path and (first := users.setdefault(os.path.realpath(path), flag)) != flag:
            raise InputError(f"{first} and {flag} are the same file, {path}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def wrote(path: Path, summary: str) -> None:
    """On standard error, which leaves standard output to reports."""
    typer.echo(f"Wrote {path}: {summary}", err=True)


def print_json(report: object) -> None:
    print(json.dumps(report, allow_nan=False), flush=True)
