"""The entry point: registers the commands, and turns a user's mistake into one message."""

import contextlib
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
from hyperray.cli.fit import fit
from hyperray.cli.fly import fly
from hyperray.cli.info import info
from hyperray.cli.options import Command
from hyperray.cli.render import render
from hyperray.cli.streams import take_over_streams
from hyperray.cli.train import train
from hyperray.cli.view import view
from hyperray.cli.yaw import yaw
from hyperray.core.errors import HyperrayError
from hyperray.core.guard import guarding_inputs
from hyperray.core.stopping import end_if_signalled, watch_signals
from hyperray.core.text import escaped
from hyperray.scene.reading import EmptySceneWarning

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
    "Drones": {"fit": fit},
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
    if context.invoked_subcommand not in ("info", "catalog"):  # these describe what they find
        context.with_resource(warnings.catch_warnings(action="error", category=EmptySceneWarning))


def main() -> None:
    take_over_streams()
    warnings.formatwarning = lambda message, *_, **__: escaped(f"hyperray: warning: {message}\n")
    try:
        status = _run()
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    end_if_signalled(status)
    sys.exit(status)


def _run() -> int:
    try:
        try:
            watch_signals()
            app(prog_name="hyperray")
        finally:
            with contextlib.suppress(SystemExit):  # the command is over, so its status stands
                sys.stdout.flush()
    except SystemExit as end:
        if isinstance(end.code, int | None):
            return end.code or 0
        print(end.code, file=sys.stderr)
    except HyperrayError as error:
        print(f"hyperray: {error}", file=sys.stderr)
    except MemoryError:
        print("hyperray: out of memory; try a smaller size, scene or batch", file=sys.stderr)
    return 1
