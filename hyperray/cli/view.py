"""`hyperray view`: a scene, a run or a dataset in the browser."""

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import Annotated

from hyperray.cli import options
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, option
from hyperray.cli.scene_options import LoadScene, given_options, with_scene_options
from hyperray.core.errors import InputError, SceneError
from hyperray.core.threads import thread_count


@with_scene_options
@with_light_options
def view(
    load: LoadScene,
    light: GivenLight,
    source: Annotated[
        str, argument("[SOURCE]", "A scene, a run's folder or a dataset's.")
    ] = options.DEFAULT_SCENE,
    port: options.Port = 8770,
    traces: Annotated[Path, option("Where recorded flights are saved.", metavar="DIR")] = Path(),
    quality: Annotated[str | None, options.quality(default="medium")] = None,
    export: Annotated[
        Path | None, option("Write a static page that renders the scene by WebGPU.", metavar="DIR")
    ] = None,
    allow_host: options.AllowHost = None,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
) -> None:
    """Fly through a scene, watch or replay a run, or page through a dataset, in a browser."""
    imaging = options.given(quality=quality) | light
    if export is not None:
        from hyperray.viewer.export import export_page

        if backend != "auto" or gpu is not None or allow_host:
            raise InputError("an exported page has no --backend, --gpu or --allow-host")
        try:
            scene = load(source)
        except SceneError:
            if any(os.path.lexists(Path(source, n)) for n in ("config.json", "manifest.json")):
                raise InputError(
                    f"only scenes can be exported, and {source} is a run or a dataset; "
                    "leave out --export to view it"
                ) from None
            raise
        size = export_page(scene, export, thread_count(threads), imaging)
        return options.wrote(export / "index.html", f"{size / 1e6:,.1f} MB with its parts")
    from hyperray.viewer.opening import open_viewer

    names, keywords = allow_host or (), given_options(load)
    with (
        open_viewer(
            source, port, names, keywords, backend, gpu, threads, traces, imaging
        ) as viewer,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print(viewer.url, flush=True)
        print("Open it in a browser; over SSH, forward the port. Ctrl-C stops.", file=sys.stderr)
        while True:
            time.sleep(3600)
