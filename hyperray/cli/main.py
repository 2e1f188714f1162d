"""The entry point: registers the commands, and turns a user's mistake into one message."""

import signal
import sys
import warnings
from typing import Annotated

import typer

from hyperray.cli.bench import bench
from hyperray.cli.catalog import catalog
from hyperray.cli.convert import convert
from hyperray.cli.dataset import app as dataset
from hyperray.cli.doctor import doctor
from hyperray.cli.eval import evaluate
from hyperray.cli.export import export
from hyperray.cli.fly import fly
from hyperray.cli.info import info
from hyperray.cli.options import Command
from hyperray.cli.render import render
from hyperray.cli.train import train
from hyperray.cli.view import view
from hyperray.cli.yaw import yaw
from hyperray.core.errors import HyperrayError
from hyperray.core.guard import guarding_inputs

app = typer.Typer(
    help="A batched raytracer and drone simulator.",
    epilog="Start with `hyperray fly`. `hyperray COMMAND --help` gives a command's options.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_PANELS: dict[str, dict[str, Command | typer.Typer]] = {
    "Pictures and data": {"fly": fly, "render": render, "view": view, "dataset": dataset},
    "Learning": {"train": train, "eval": evaluate, "export": export, "yaw": yaw},
    "Scenes": {"info": info, "convert": convert, "catalog": catalog},
    "This machine": {"doctor": doctor, "bench": bench},
}
for _panel, _commands in _PANELS.items():
    for _name, _command in _commands.items():
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name, rich_help_panel=_panel)
        else:
            app.command(_name, rich_help_panel=_panel)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hyperray {version('hyperray')}")
        raise typer.Exit


@app.callback()
def _common(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    context.with_resource(guarding_inputs())


def main() -> None:
    # Unwinding removes half-written files; the default action of SIGTERM would leave them.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    warnings.formatwarning = lambda message, *_, **__: f"hyperray: warning: {message}\n"
    try:
        app(prog_name="hyperray")
    except HyperrayError as error:
        sys.exit(f"hyperray: {error}")
    except MemoryError:
        sys.exit("hyperray: out of memory; try a smaller size, scene or batch")
