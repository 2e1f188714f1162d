"""`hyperray render`: images and labels from given or sampled poses."""

import contextlib
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hyperray.camera.trace_files import load_trace
from hyperray.cli import options
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.core.memory import require_memory
from hyperray.render.outputs import MAX_ANTIALIAS, QUALITIES, checked_outputs, output_arrays
from hyperray.render.pictures import contact_sheet, save_png
from hyperray.render.renderer import Renderer

_PIXELS_PER_CALL = 2**21  # between updates of the progress bar, and chances for Ctrl-C
_SHEET_BYTES_PER_PIXEL = 48  # the output, and the temporaries that colour it


@with_scene_options
def render(
    load: LoadScene,
    source: options.SceneName = options.DEFAULT_SCENE,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .npz of arrays, or a .png contact sheet.")
    ] = Path("render.png"),
    poses_file: Annotated[
        Path | None,
        typer.Option("--poses", help="An (N, 7) .npy or a trace; default: poses in free space."),
    ] = None,
    count: Annotated[int, typer.Option("--count", help="How many poses, without --poses.")] = 12,
    save_poses: Annotated[
        Path | None, typer.Option("--save-poses", help="Write the poses as an (N, 7) .npy.")
    ] = None,
    outputs: Annotated[
        str, typer.Option("--outputs", help="Any of rgb,depth,range,instance,semantic,normal.")
    ] = "rgb",
    size: options.Size = "320x240",
    fov: options.Fov = 80.0,
    quality: options.Quality = "medium",
    antialias: options.Antialias = 1,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    threads: options.Threads = None,
) -> None:
    """Render images and exact labels of a scene."""
    from hyperray.drone.viewpoints import scenic_poses

    suffix = output.suffix.lower()
    if suffix not in (".npz", ".png"):
        raise InputError(f"the output's name must end in .npz or .png, unlike {output}")
    if save_poses and save_poses.suffix.lower() != ".npy":
        raise InputError(f"the name for --save-poses must end in .npy, unlike {save_poses}")
    camera = options.parse_camera(size, fov)
    names = checked_outputs(options.parse_names(outputs))
    one_of("quality", quality, QUALITIES)
    whole_number("antialias", antialias, 1, MAX_ANTIALIAS)
    poses = load_trace(poses_file).poses if poses_file else None
    count = whole_number("--count", count, 1) if poses is None else len(poses)
    frames = output_arrays(names, (count, camera.height, camera.width))
    pixels = camera.width * camera.height
    if suffix == ".png":
        require_memory(count * pixels * len(names) * _SHEET_BYTES_PER_PIXEL, "the contact sheet")

    with contextlib.ExitStack() as stack:
        draft = stack.enter_context(atomic_path(output))
        poses_draft = save_poses and stack.enter_context(atomic_path(save_poses))
        scene = load(source)
        renderer = stack.enter_context(Renderer(scene, backend, threads=threads))
        if poses is None:
            poses = scenic_poses(scene, count, seed)
        step = max(1, _PIXELS_PER_CALL // pixels)
        with options.progress_bar() as progress:
            task = progress.add_task("Rendering", total=count)
            for start in range(0, count, step):
                rows = slice(start, start + step)
                out = {name: array[rows] for name, array in frames.items()}
                renderer.render(camera, poses[rows], quality=quality, antialias=antialias, out=out)
                progress.update(task, completed=min(count, start + step))
        with draft.open("wb") as file:
            if suffix == ".npz":
                np.savez(file, allow_pickle=False, **frames)
            else:
                save_png(contact_sheet(frames), file)
        if poses_draft:
            with poses_draft.open("wb") as file:
                np.save(file, poses)
    print(f"Wrote {output}: {count:,} views of {camera.width}×{camera.height}")
