"""`hyperray bench`: frames per second on this machine."""

import contextlib
import itertools
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.cli import options
from hyperray.cli import sensor_options as sensors
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, option
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import one_of, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import atomic_path, require_suffix
from hyperray.drone.benchmark import Case, Result, benchmark_poses, case_label, measure
from hyperray.render.light_options import LIGHT_OPTIONS, light_options
from hyperray.render.outputs import (
    COLOR_OUTPUTS,
    FLOW_OUTPUTS,
    MAX_ANTIALIAS,
    QUALITIES,
    checked_outputs,
)
from hyperray.render.pictures import colorize, save_png, tile
from hyperray.render.renderer import Renderer
from hyperray.scene.listing import list_scenes

_CHECK_VIEWS = 12
_DATASET_FRAMES = 256
_MAX_CAMERAS = 2**24
_SWEEP_SIDES = (64, 128, 256, 512, 1024, 2048)
_SWEEP_CAMERAS = 1024  # at the smallest size: as many pixels as one of the largest


@with_scene_options
@with_light_options
def bench(
    load: LoadScene,
    light: GivenLight,
    sources: Annotated[
        list[str] | None, argument("SCENES...", "Timed one after the other.")
    ] = None,
    outputs: Annotated[str | None, option("Each is timed alone; default: depth,rgb.")] = None,
    qualities: Annotated[
        str | None, option("The qualities to time rgb at; default: low to very_high.", "--quality")
    ] = None,
    cameras: Annotated[int | None, option("Default: 256 on the CPU, 4096 on a GPU.")] = None,
    poses_file: Annotated[Path | None, option("An (N, 7) .npy or a trace.", "--poses")] = None,
    trace_format: sensors.TraceFormat = None,
    trace_frame: sensors.TraceFrame = None,
    trace_world: sensors.TraceWorld = None,
    size: Annotated[str | None, option("Default: 64x64.", metavar="WxH")] = None,
    fov: options.Fov = 80.0,
    antialias: Annotated[
        int | None, option("Colour samples along each side of a pixel; default: 1.")
    ] = None,
    dataset: Annotated[
        bool,
        option(
            "Time a dataset's rendering, encoding and writing, with its own defaults.", "--dataset"
        ),
    ] = False,
    sweep: Annotated[
        bool,
        option(
            "Time sides of 64 to 2048 at one total of pixels; rgb also with 2×2 samples.", "--sweep"
        ),
    ] = False,
    physics: Annotated[
        bool, option("Time each case with a Crazyflie step too.", "--physics")
    ] = False,
    read_back: Annotated[
        bool, option("On cuda and optix, copy the frames to the host.", "--read-back")
    ] = False,
    seconds: Annotated[float, option("Time spent on each case.")] = 0.5,
    image: Annotated[Path | None, option("Write a .png of what was rendered, to check.")] = None,
    plot: Annotated[Path | None, option("Write a .png chart of the results.")] = None,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Time many small cameras at random poses in free space. Loading is not timed."""
    real_number("--seconds", seconds, 0, 3600)
    if cameras is not None:
        whole_number("--cameras", cameras, 1, _MAX_CAMERAS)
    axes = sensors.CameraOptions(
        trace_format=trace_format, trace_frame=trace_frame, trace_world=trace_world
    )
    trace = None if dataset and poses_file else axes.trace(poses_file, "--poses")
    if dataset:
        if poses_file or sweep or physics or read_back or image or plot:
            raise InputError(
                "--dataset takes no --poses, --sweep, --physics, --read-back, --image or --plot"
            )
        from hyperray.datasets import Recipe
        from hyperray.datasets.writing.benchmark import measure_rates

        keys = options.given(outputs=outputs, quality=qualities, size=size, antialias=antialias)
        keys |= {"frames": cameras or _DATASET_FRAMES, "fov": fov, "seed": seed, **light}
        for scene in map(load, list_scenes(sources or options.DEFAULT_SCENE)):
            rates = measure_rates(Recipe(scene, **keys), backend, threads, seconds, gpu)
            (options.print_json if as_json else _print_rates)(rates)
        return
    outputs = "depth,rgb" if outputs is None else outputs
    qualities = ",".join(QUALITIES[:4]) if qualities is None else qualities
    lenses = [options.parse_camera("64x64" if size is None else size, fov)]
    samples = [whole_number("antialias", 1 if antialias is None else antialias, 1, MAX_ANTIALIAS)]
    if sweep:
        if image:
            raise InputError("--image needs pictures of one size, so it cannot go with --sweep")
        lenses, samples = [Camera(side, side, fov) for side in _SWEEP_SIDES], [1, 2]
    levels = [one_of("quality", name, QUALITIES) for name in options.parse_names(qualities) or [""]]
    names = checked_outputs(options.parse_names(outputs))
    if not FLOW_OUTPUTS.isdisjoint(names):
        raise InputError("the benchmark's cameras stand still, so --outputs cannot have flow")
    lit = _light_by_quality(levels, light)
    cases = [
        Case(name, quality, with_physics, side, lit[quality] if name in COLOR_OUTPUTS else {})
        for name in names
        for quality in (levels if name in COLOR_OUTPUTS else levels[:1])
        for side in (samples if name in COLOR_OUTPUTS and quality != "photo" else [1])
        for with_physics in (False, True)[: 1 + physics]
    ]
    require_suffix("the name for --image", image, ".png")
    require_suffix("the name for --plot", plot, ".png")
    if plot and image and plot.resolve() == image.resolve():
        raise InputError(f"--image and --plot both name {plot}")
    if plot:
        require_extra("plot", "--plot")
    given = trace.poses[:cameras] if trace else None

    views = []
    results: list[list[Result]] = []
    with contextlib.ExitStack() as stack:
        draft, chart = (path and stack.enter_context(atomic_path(path)) for path in (image, plot))
        for scene in map(load, list_scenes(sources or options.DEFAULT_SCENE)):
            results.append([])
            with Renderer(scene, backend, device=gpu, threads=threads) as renderer:
                on_cpu = _SWEEP_CAMERAS if sweep else 256
                count = cameras or (on_cpu if renderer.backend == "cpu" else 4096)
                poses = benchmark_poses(scene, count, seed) if given is None else given
                for camera, case in itertools.product(lenses, cases):
                    some = poses[: max(1, len(poses) * lenses[0].width ** 2 // camera.width**2)]
                    result, frames = measure(renderer, camera, some, case, seconds, read_back)
                    results[-1].append(result)
                    if as_json:
                        options.print_json(result)
                    else:
                        _print_result(result, heading=case is cases[0])
                    if draft:
                        shown = np.asarray(frames[case.output])[:_CHECK_VIEWS]
                        views.append(colorize(case.output, shown.copy()))
        if draft:
            save_png(tile(list(itertools.chain(*views)), columns=len(views[0])), draft)
        if chart:
            from hyperray.cli.bench_plot import draw_results

            draw_results(results, sweep, chart)


def _light_by_quality(qualities: list[str], light: GivenLight) -> dict[str, dict[str, Any]]:
    """Each takes its own options. The last in rank takes the most, and refuses what none does."""
    light_options(max(qualities, key=QUALITIES.index), light)
    return {
        name: light_options(name, {key: light[key] for key in light if name in LIGHT_OPTIONS[key]})
        for name in qualities
    }


def _print_rates(result: dict[str, Any]) -> None:
    print(
        "{0[scene]!a}: {0[frames]:,} frames of {0[size][0]}×{0[size][1]} with {1}, "
        "on {0[device]}".format(result, ", ".join(result["outputs"]))
    )
    steps = {"rendering": "rendering alone", "encoding": "encoding alone", "writing": "writing"}
    for step, label in steps.items():
        share = f", {result['share']:.0%} of the slower of those" * (step == "writing")
        print(f"  {label:<20}{result[f'{step}_frames_per_s']:>10,.0f} frames/s{share}", flush=True)


def _print_result(result: Result, heading: bool) -> None:
    if heading:
        width, height = result["size"]
        print(
            f"{result['scene']!a}, {result['triangles']:,} triangles: {result['cameras']:,} "
            f"cameras of {width}×{height} on {result['device']}"
        )
    rates = f"{result['frames_per_s']:>12,.0f} frames/s {result['mrays_per_s']:>10,.1f} Mrays/s"
    print(f"  {case_label(result):<35}{rates}", flush=True)
