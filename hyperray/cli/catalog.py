"""`hyperray catalog`: list a collection of scenes, pin it in a file, or fetch a catalog's."""

import functools
import os
from pathlib import Path
from typing import Annotated

import typer

from hyperray.cli import options
from hyperray.cli.options import argument
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.progress import Progress
from hyperray.scene.collection import write_catalog
from hyperray.scene.listing import list_scenes
from hyperray.scene.names import CATALOG_SUFFIX


def catalog(
    sources: Annotated[
        list[str], argument("SCENES...", "Scenes, folders, globs, ranges or catalogs.")
    ],
    output: Annotated[Path | None, options.output("The .catalog.json file to write.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the scenes of a collection, or pin each to its digest in a catalog file.

    `hyperray catalog fetch CATALOGS...` downloads the scenes that have a URL into the cache.
    """
    word, *rest = sources
    are_catalogs = bool(rest) and all(name.lower().endswith(CATALOG_SUFFIX) for name in rest)
    if word == "fetch" and are_catalogs and output is None:
        _fetch(rest, as_json)
        return
    if word == "fetch" and not os.path.lexists(word):  # a folder may have that name
        raise InputError(f"`catalog fetch` takes one or more {CATALOG_SUFFIX} files, and no -o")
    names = list_scenes(sources)
    if output is not None:
        with Progress("Loading") as progress:
            write_catalog(sources, output, progress.track)
    if as_json:
        options.print_json({"scenes": names})
    elif output is None:
        print("\n".join(names))
    else:
        options.wrote(output, options.counted(len(names), "scene"))


def _fetch(catalogs: list[str], as_json: bool) -> None:
    require_extra("fetch", "catalog fetch")
    from hyperray.scene.catalog import downloads_folder, read_catalog
    from hyperray.scene.fetching import fetch

    entries = [entry for name in catalogs for entry in read_catalog(Path(name))]
    downloads = {item.file: item for _, item in entries if item}
    fetched = 0
    with Progress("Fetching", in_bytes=True) as progress:
        for number, download in enumerate(downloads.values(), 1):
            title = f"{number}/{len(downloads)} {ascii(download.file.name)[1:-1]}"
            fetched += fetch(download, functools.partial(progress.report, title))
    if as_json:
        options.print_json({"scenes": [entry.name for entry in entries], "fetched": fetched})
    else:
        summary = f"{options.counted(fetched, 'file')}; {len(downloads) - fetched:,} already there"
        typer.echo(f"Fetched into {downloads_folder()}: {summary}", err=True)
