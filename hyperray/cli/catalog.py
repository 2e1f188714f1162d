"""`hyperray catalog`: list a collection of scenes, or pin it in a file."""

from pathlib import Path
from typing import Annotated

import typer

from hyperray.cli.options import AsJson, print_json, progress_bar
from hyperray.scene.collection import write_catalog
from hyperray.scene.listing import list_scenes


def catalog(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SCENES...", help="Scenes, folders, globs, ranges or catalogs."),
    ],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="The .catalog.json file to write.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the scenes of a collection, or pin each to its digest in a catalog file."""
    names = list_scenes(sources)
    if output is not None:
        with progress_bar() as progress:
            write_catalog(names, output, lambda all: progress.track(all, description="Loading"))
    if as_json:
        print_json({"scenes": names})
    else:
        print("\n".join(names) if output is None else f"{output}: {len(names):,} scenes")
