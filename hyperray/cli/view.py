"""`hyperray view`: a scene, a run or a dataset in the browser."""

import contextlib
import sys
import time
from pathlib import Path
from typing import Annotated

from hyperray.cli import options
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, option
from hyperray.cli.scene_options import LoadScene, given_options, with_scene_options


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
    allow_host: options.AllowHost = None,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
) -> None:
    """Fly through a scene, watch or replay a run, or page through a dataset, in a browser."""
    from hyperray.viewer.opening import open_viewer

    names, keywords = allow_host or (), given_options(load)
    imaging = options.given(quality=quality) | light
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
