"""Arguments that `train` and `eval` share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hyperray.cli import options
from hyperray.learn.overrides import parse_assignments

EnvOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="An option of the environment; repeatable."),
]
Scenes = Annotated[
    str | None, typer.Option("--scenes", help="A drone task's scenes, such as house:0-31.")
]
Backend = Annotated[str | None, options.backend(default="auto")]


def env_options(assignments: list[str] | None, **flags: object) -> dict[str, object]:
    return parse_assignments("--option", assignments or []) | options.given(**flags)


def import_from_current_folder(env: str | None) -> None:
    """Only for a `module:Id`, or a stray file there would stand in for any absent package."""
    if env and ":" in env:
        sys.path.append(str(Path.cwd()))
