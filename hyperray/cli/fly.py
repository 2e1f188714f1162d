"""`hyperray fly`: a simulated drone tours a scene, and films it."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hyperray.camera.camera import Camera
from hyperray.camera.clock import checked_frame_count
from hyperray.camera.trace_files import load_trace
from hyperray.camera.traces import Trace
from hyperray.cli import options
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import one_of, positive_number, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.core.poses import Floats
from hyperray.drone.airframes import airframe_named, airframes
from hyperray.drone.flight import MAX_SECONDS, fly_tour
from hyperray.render.outputs import MAX_ANTIALIAS, QUALITIES, checked_outputs
from hyperray.render.pictures import Pixels, colorize, distance_limits, tile
from hyperray.render.renderer import Renderer
from hyperray.scene.sky import with_sky

_DEFAULT_SECONDS = 20.0
_BATCH_PIXELS = 2**20


@with_scene_options
def fly(
    load: LoadScene,
    scene: options.SceneName = options.DEFAULT_SCENE,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The video: .mp4, .mov or .mkv.")
    ] = Path("flight.mp4"),
    seconds: Annotated[
        float | None,
        typer.Option(help=f"Length; default: {_DEFAULT_SECONDS:g}, or all of a --trace."),
    ] = None,
    fps: Annotated[float, typer.Option(help="Frames a second.")] = 30,
    size: options.Size = "640x360",
    fov: options.Fov = 90,
    seed: options.Seed = 0,
    outputs: Annotated[
        str, typer.Option(help="What to show side by side, such as rgb,depth,instance.")
    ] = "rgb",
    quality: options.Quality = "high",
    antialias: options.Antialias = 2,
    sky: Annotated[bool, typer.Option(help="Show a sky in place of a black background.")] = True,
    airframe: Annotated[str, typer.Option(help=f"{', '.join(airframes())}.")] = "crazyflie",
    save_trace: Annotated[
        Path | None, typer.Option(help="Also write the body's poses: TUM text, a row a frame.")
    ] = None,
    trace: Annotated[
        Path | None, typer.Option(help="Replay these poses: TUM text or an (N, 7) .npy.")
    ] = None,
    backend: options.Backend = "auto",
    threads: options.Threads = None,
) -> None:
    """Film a simulated drone's tour of a scene."""
    from hyperray.core.video import FPS_RANGE, video_writer

    camera = options.parse_camera(size, fov)
    names = checked_outputs(options.parse_names(outputs))
    one_of("--quality", quality, QUALITIES)
    whole_number("--antialias", antialias, 1, MAX_ANTIALIAS)
    whole_number("--seed", seed, 0)
    real_number("--fps", fps, *FPS_RANGE)
    airframe_named(airframe)
    _require_distinct({"SCENE": scene, "--trace": trace, "-o": output, "--save-trace": save_trace})
    count = _frame_count(_DEFAULT_SECONDS if seconds is None else seconds, fps)
    replay = load_trace(trace).resampled(fps, seconds).poses if trace else None
    columns = len(names) if len(names) <= 3 else math.ceil(len(names) / 2)
    width, height = columns * camera.width, math.ceil(len(names) / columns) * camera.height

    world = with_sky(load(scene)) if sky else load(scene)
    with (
        atomic_path(save_trace) if save_trace else contextlib.nullcontext() as trace_draft,
        video_writer(output, width, height, fps) as write,
        Renderer(world, backend, threads=threads) as renderer,
        options.progress_bar() as progress,
    ):
        task = progress.add_task("Planning", total=None)
        poses = fly_tour(world, count, fps, airframe, seed) if replay is None else replay
        progress.reset(task, description="Filming", total=len(poses))
        for pictures in _film(renderer, camera, poses, names, quality, antialias):
            write(np.stack([tile(panels, columns, gutter=0) for panels in pictures]))
            progress.advance(task, len(pictures))
        if trace_draft:
            Trace.at_rate(poses, fps).save(trace_draft)
    typer.echo(f"Wrote {output}: {len(poses):,} frames, {len(poses) / fps:.1f} s", err=True)


def _frame_count(seconds: float, fps: float) -> int:
    frames = round(positive_number("--seconds", seconds, MAX_SECONDS) * fps)
    return checked_frame_count(max(frames, 1), fps)


def _require_distinct(files: dict[str, Path | str | None]) -> None:
    """No output may replace an input, or the other output."""
    users: dict[str, str] = {}
    for flag, path in files.items():
        if path and (first := users.setdefault(os.path.realpath(path), flag)) != flag:
            raise InputError(f"{first} and {flag} are the same file, {path}")


def _film(
    renderer: Renderer,
    camera: Camera,
    poses: Floats,
    names: tuple[str, ...],
    quality: str,
    antialias: int,
) -> Iterator[Pixels]:
    """Batches of (frames, outputs, H, W, 3) pictures."""
    # One colour scale for the whole flight, or distances would flicker.
    glimpses = renderer.render(
        Camera(48, 27, camera.fov), poses[:: 1 + len(poses) // 64], outputs="depth"
    )
    limits = distance_limits(glimpses["depth"])
    batch = max(1, _BATCH_PIXELS // (camera.width * camera.height))
    for first in range(0, len(poses), batch):
        frames = renderer.render(
            camera,
            poses[first : first + batch],
            outputs=names,
            quality=quality,
            antialias=antialias,
        )
        yield np.stack([colorize(name, frames[name], limits) for name in names], axis=1)
