"""`hyperray render`: images and labels from given or sampled poses."""

import contextlib
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hyperray.camera.camera import Camera
from hyperray.camera.rig import batches, upright_turn
from hyperray.camera.traces import Trace
from hyperray.camera.traces.course import Course
from hyperray.cli import options
from hyperray.cli import sensor_options as sensors
from hyperray.cli.light_options import GivenLight, render_options, with_light_options
from hyperray.cli.options import option
from hyperray.cli.scene_options import LoadScene, warn_if_shadowless, with_scene_options
from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path, require_suffix
from hyperray.core.memory import require_memory
from hyperray.core.progress import Progress
from hyperray.core.rigid import compose
from hyperray.render.outputs import OUTPUTS, output_arrays
from hyperray.render.pictures import colorize, contact_sheet, save_exr, save_png, tile
from hyperray.render.renderer import Renderer
from hyperray.render.stabilizing import Stabilizer
from hyperray.render.takes import Panels

_DEFAULT_CAMERA = Camera(320, 240, 80)
_DEFAULT_OUTPUT = Path("render.png")
_DEFAULT_COUNT = 12
_STEP_BACK = (-0.05, 0, 0, 1, 0, 0, 0)  # where a sampled pose was a frame before
_SHEET_BYTES_PER_PIXEL = 48  # the output, and the temporaries that colour it


@with_scene_options
@with_light_options
@sensors.with_camera_options
def render(
    context: typer.Context,
    load: LoadScene,
    light: GivenLight,
    cameras: sensors.CameraOptions,
    source: sensors.SceneName = None,
    output: Annotated[
        Path, options.output("A .npz of arrays, a .png contact sheet, or a .exr of radiance.")
    ] = _DEFAULT_OUTPUT,
    poses_file: Annotated[
        Path | None, option("An (N, 7) .npy or a trace.", "--poses", default="poses in free space")
    ] = None,
    count: Annotated[
        int | None, option("How many poses, without --poses.", default=str(_DEFAULT_COUNT))
    ] = None,
    save_poses: Annotated[Path | None, option("Write the poses as an (N, 7) .npy.")] = None,
    outputs: Annotated[
        str, option(f"Any of {', '.join(OUTPUTS)}.", default="rgb, or radiance for a .exr")
    ] = "rgb",
    fps: Annotated[float | None, option("Resample --poses.", default="a frame for each")] = None,
    quality: options.Quality = "medium",
    antialias: options.Antialias = 1,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
) -> None:
    """Render images and exact labels of a scene."""
    from hyperray.planning.viewpoints import scenic_poses

    suffix = output.suffix.lower()
    require_suffix("the output's name", output, ".npz", ".png", ".exr")
    require_suffix("the name for --save-poses", save_poses, ".npy")
    if poses_file and count is not None:
        raise InputError("--poses gives the poses, so it takes no --count; see --fps")
    inputs = {"SCENE": source, "--poses": poses_file, "--rig": cameras.rig_file}
    options.require_distinct({**inputs, "-o": output, "--save-poses": save_poses})
    usual = "radiance" if suffix == ".exr" else "rgb"
    rig = cameras.rig(usual if options.is_default(context, "outputs") else outputs, _DEFAULT_CAMERA)
    if suffix == ".exr" and any(item.outputs != (usual,) for item in rig.values()):
        raise InputError(f"a .exr holds radiance alone; for {outputs}, write a .npz")
    imaging = render_options(quality, antialias, seed, light)
    trace = cameras.trace(poses_file, "--poses", fps=fps)
    if trace:
        if cameras.smooth and fps is None and not trace.duration:
            raise InputError(f"{poses_file} has no rising stamps, so --smooth needs --fps")
        trace = (trace if fps is None else sensors.timed(trace, fps)).smoothed(cameras.smooth)
        count = len(trace if fps is None else trace.resampled(fps))
    count = whole_number("--count", _DEFAULT_COUNT if count is None else count, 1)
    panels = Panels(list(rig.values()))
    if suffix == ".png":
        pixels = count * panels.width * panels.height
        require_memory(pixels * _SHEET_BYTES_PER_PIXEL, "the contact sheet")
    frames = {
        name: output_arrays(item.outputs, (count, item.camera.height, item.camera.width))
        for name, item in rig.items()
    }
    needed = sum(array.nbytes for arrays in frames.values() for array in arrays.values())
    require_memory(needed, "the output")

    with contextlib.ExitStack() as stack:
        draft = stack.enter_context(atomic_path(output))
        poses_draft = save_poses and stack.enter_context(atomic_path(save_poses))
        scene = load(sensors.scene_name(source, trace))
        warn_if_shadowless(scene, quality)
        renderer = stack.enter_context(Renderer(scene, backend, device=gpu, threads=threads))
        path = (
            sensors.placed(trace, cameras.place, scene, seed)
            if trace
            else Trace(scenic_poses(scene, count, seed))
        )
        previous = None if trace else compose(path.poses, _STEP_BACK)
        turn = upright_turn(rig)
        upright = trace is None if cameras.upright is None else cameras.upright
        course = None if fps is None else Course(path, turn if upright else None)
        if course and fps:
            stamps = np.asarray(path.resampled(fps).stamps)
            bodies = Trace(course.at(stamps), stamps)
        else:
            bodies = Trace(compose(path.poses, turn)) if upright else path
        if upright and previous is not None:
            previous = compose(previous, turn)
        takes = sensors.rig_takes(rig, bodies, course, previous, seed if cameras.noise else None)
        with Progress("Rendering", count * len(takes)) as progress:
            for name, take in takes.items():
                # Poses without times may be unrelated, and then no frame depends on another.
                stabilizer = Stabilizer() if trace and trace.duration else None
                work = take.sensor.camera.width * take.sensor.camera.height
                for rows in batches(count, work * imaging.get("samples", 1)):
                    batch = take.render(renderer, rows, stabilizer, **imaging)
                    for kind, array in batch.items():
                        frames[name][kind][rows] = array
                    progress.advance(rows.stop - rows.start)
        arrays = {
            f"{name}/{kind}" if cameras.rig_file else kind: array
            for name in frames
            for kind, array in frames[name].items()
        }
        with draft.open("wb") as file:
            if suffix == ".npz":
                np.savez(file, allow_pickle=False, **arrays)
            elif suffix == ".exr":
                save_exr({name: each["radiance"] for name, each in frames.items()}, file)
            elif cameras.rig_file:
                pictures = [colorize(key.split("/")[-1], array) for key, array in arrays.items()]
                save_png(tile(panels.join(pictures), gutter=4), file)
            else:
                save_png(contact_sheet(arrays), file)
        if poses_draft:
            with poses_draft.open("wb") as file:
                np.save(file, bodies.poses)
    sizes = " and ".join(f"{item.camera.width}×{item.camera.height}" for item in rig.values())
    options.wrote(output, f"{options.counted(count, 'view')} of {sizes}")
