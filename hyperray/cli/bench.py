"""`hyperray bench`: frames per second on this machine."""

import contextlib
import itertools
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from hyperray.camera.traces import read_poses
from hyperray.cli import options
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import one_of, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.render.outputs import QUALITIES, checked_outputs
from hyperray.render.pictures import colorize, save_png, tile
from hyperray.render.renderer import Renderer

_CHECK_VIEWS = 12
_MAX_CAMERAS = 2**24


@with_scene_options
def bench(
    load: LoadScene,
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="SCENES...", help="Timed one after the other.")
    ] = None,
    outputs: Annotated[str, typer.Option("--outputs", help="Each is timed alone.")] = "depth,rgb",
    qualities: Annotated[
        str, typer.Option("--quality", help="The qualities to time rgb at.")
    ] = ",".join(QUALITIES),
    cameras: Annotated[
        int | None, typer.Option("--cameras", help="Default: 256 on the CPU, 4096 on a GPU.")
    ] = None,
    poses_file: Annotated[
        Path | None, typer.Option("--poses", help="An (N, 7) .npy or a trace.")
    ] = None,
    size: options.Size = "64x64",
    fov: options.Fov = 80.0,
    physics: Annotated[
        bool, typer.Option("--physics", help="Time each case with a Crazyflie step too.")
    ] = False,
    read_back: Annotated[
        bool, typer.Option("--read-back", help="On cuda and optix, copy the frames to the host.")
    ] = False,
    seconds: Annotated[float, typer.Option("--seconds", help="Time spent on each case.")] = 0.5,
    image: Annotated[
        Path | None, typer.Option("--image", help="Write a .png of what was rendered, to check.")
    ] = None,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    threads: options.Threads = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line per result.")] = False,
) -> None:
    """Time many small cameras at random poses in free space. Loading is not timed."""
    from hyperray.drone.benchmark import Case, benchmark_poses, measure

    camera = options.parse_camera(size, fov)
    levels = [one_of("quality", name, QUALITIES) for name in options.parse_names(qualities) or [""]]
    cases = [
        Case(name, quality, with_physics)
        for name in checked_outputs(options.parse_names(outputs))
        for quality in (levels if name == "rgb" else levels[:1])
        for with_physics in (False, True)[: 1 + physics]
    ]
    real_number("--seconds", seconds, 0, 3600)
    if cameras is not None:
        whole_number("--cameras", cameras, 1, _MAX_CAMERAS)
    if image and image.suffix.lower() != ".png":
        raise InputError(f"the name for --image must end in .png, unlike {image}")
    given = read_poses(poses_file)[:cameras] if poses_file else None

    views = []
    with atomic_path(image) if image else contextlib.nullcontext() as draft:
        for scene in map(load, sources or [options.DEFAULT_SCENE]):
            with Renderer(scene, backend, threads=threads) as renderer:
                count = cameras or (256 if renderer.backend == "cpu" else 4096)
                poses = benchmark_poses(scene, count, seed) if given is None else given
                for case in cases:
                    result, frames = measure(renderer, camera, poses, case, seconds, read_back)
                    if as_json:
                        options.print_json(result)
                    else:
                        _print_result(result, heading=case is cases[0])
                    if draft:
                        shown = np.asarray(frames[case.output])[:_CHECK_VIEWS]
                        views.append(colorize(case.output, shown.copy()))
        if draft:
            save_png(tile(list(itertools.chain(*views)), columns=len(views[0])), draft)


def _print_result(result: dict[str, Any], heading: bool) -> None:
    if heading:
        width, height = result["size"]
        print(
            f"{result['scene']!a}, {result['triangles']:,} triangles: {result['cameras']:,} "
            f"cameras of {width}×{height} on {result['device']}"
        )
    (output,) = result["outputs"]
    label = f"rgb, {result['quality']}" if output == "rgb" else output
    label += ", with physics" * result["physics"]
    rates = f"{result['frames_per_s']:>12,.0f} frames/s {result['mrays_per_s']:>10,.1f} Mrays/s"
    print(f"  {label:<30}{rates}", flush=True)
