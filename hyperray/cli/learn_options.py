"""Arguments that `train` and `eval` share."""

import sys
from pathlib import Path
from typing import Annotated

from hyperray.cli import options
from hyperray.cli.options import option
from hyperray.learn.overrides import parse_assignments

EnvOptions = Annotated[
    list[str] | None,
    option("An option of the environment; repeatable.", "--option", metavar="KEY=VALUE"),
]
Scenes = Annotated[str | None, option("A drone task's scenes, such as house:0-31.", "--scenes")]
Backend = Annotated[str | None, options.backend(default="auto")]


def env_options(assignments: list[str] | None, **flags: object) -> dict[str, object]:
    return parse_assignments("--option", assignments or []) | options.given(**flags)


def import_from_current_folder(env: str | None) -> None:
    """Only for a `module:Id`, or a stray file there would stand in for any absent package."""
    if env and ":" in env:
        sys.path.append(str(Path.cwd()))
