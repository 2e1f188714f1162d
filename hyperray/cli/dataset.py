"""`hyperray dataset`: generate, check and preview labelled datasets."""

import functools
from pathlib import Path
from typing import Annotated, Any

import typer

from hyperray.cli import options
from hyperray.cli import sensor_options as sensors
from hyperray.cli.flight_options import GivenFlight, with_flight_options
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, counted, option
from hyperray.cli.scene_options import LoadScene, given_options, with_scene_options
from hyperray.core.progress import Progress
from hyperray.core.text import escaped

app = typer.Typer(help="Generate, check and preview labelled datasets.", no_args_is_help=True)

Folder = Annotated[Path, argument("DIR", "A dataset's folder.")]

_PROBLEMS_SHOWN = 40
_NOT_OF_THE_RECIPE = ("load", "light", "flight", "scenes", "output", "recipe", "as_json")


def _option(
    panel: str | None, metavar: str | None, text: str, default: str | None = None
) -> object:
    return option(text, metavar=metavar, default=default, panel=panel)


_look = functools.partial(_option, "Looks")
_motion = functools.partial(_option, "Pairs and sequences")
_placed = functools.partial(_option, "Your own objects")
_views = functools.partial(_option, "Views and labels")
_machine = functools.partial(_option, "Where it runs")


@app.command()
@with_scene_options
@with_light_options
@with_flight_options
def generate(
    load: LoadScene,
    light: GivenLight,
    flight: GivenFlight,
    output: Annotated[Path, options.output("The dataset's folder.", "DIR")],
    scenes: Annotated[
        list[str] | None,
        argument(
            "SCENES...", "Files, folders, globs, ranges such as house:0-199, or a recipe.toml."
        ),
    ] = None,
    recipe: Annotated[
        Path | None, _option(None, "FILE", "A TOML recipe. Other options replace its keys.")
    ] = None,
    frames: Annotated[
        int | None,
        _option(None, "N", "In all scenes and splits.", "1000, or a whole trace or mission"),
    ] = None,
    format: Annotated[
        str | None,
        _option(
            None,
            "NAME",
            "webdataset, yolo, coco, bop, euroc, kitti, mcap, colmap, nerfstudio or survey.",
            "webdataset, or survey on a mission",
        ),
    ] = None,
    mode: Annotated[
        str | None,
        _option(None, "NAME", "views, pairs or sequences.", "what suits the format"),
    ] = None,
    outputs: Annotated[
        str | None,
        _option(None, "A,B", "Any of render's, and sensor_depth.", "rgb,depth,instance"),
    ] = None,
    splits: Annotated[
        str | None,
        _option(None, "SHARES", "Of train, val and test.", "80,10,10, from three scenes up"),
    ] = None,
    shard_size: Annotated[int | None, _option(None, "K", "Frames a shard.", "250")] = None,
    seed: Annotated[int | None, options.seed(default="0")] = None,
    flo: Annotated[bool | None, option("For kitti: flow as .flo.", "--flo")] = None,
    grey: Annotated[
        bool | None, option("Store rgb as grey images, as Basalt needs.", "--grey")
    ] = None,
    jpeg: Annotated[bool | None, option("Store rgb as JPEG.", "--jpeg")] = None,
    raw: Annotated[
        bool | None,
        option("For euroc and kitti: keep distortions, time shifts and stamps.", "--raw"),
    ] = None,
    size: Annotated[
        str | None, _option("Cameras", "WxH", "Of each image.", "256x256, or a rig's own")
    ] = None,
    fov: sensors.Fov = None,
    lens: sensors.Lens = None,
    rig: sensors.RigFile = None,
    upright: sensors.Upright = None,
    quality: Annotated[str | None, options.quality(default="high", panel="Looks")] = None,
    antialias: Annotated[int | None, options.antialias(default="2", panel="Looks")] = None,
    sky: Annotated[bool | None, _look(None, "A sky in place of a black background.")] = None,
    lighting: Annotated[float | None, _look("AMOUNT", "Randomise the lights, 0 to 1.")] = None,
    materials: Annotated[float | None, _look("AMOUNT", "Randomise the colours, 0 to 1.")] = None,
    noise: Annotated[bool | None, _look(None, "Sensor noise on rgb and the IMU.")] = None,
    blur: Annotated[float | None, _look("SHARE", "Motion blur: exposure, 0 to 1 frame.")] = None,
    rolling: Annotated[float | None, _look("SHARE", "Rolling shutter: readout, 0 to 1.")] = None,
    objects: Annotated[
        list[str] | None,
        option(
            "Place a model or a built-in drone in each frame. Repeatable.",
            "--object",
            metavar="FILE=CLASS",
            panel="Your own objects",
        ),
    ] = None,
    distractors: Annotated[str | None, _placed("N[,N]", "Plain shapes in each frame.", "0")] = None,
    empty: Annotated[float | None, _placed("SHARE", "Of frames with no object.", "0.1")] = None,
    height: Annotated[
        str | None, _views("M[,M]", "Of the camera, over the floor or ground.")
    ] = None,
    pitch: Annotated[str | None, _views("DEG[,DEG]", "Of the camera; -90 is down.")] = None,
    roll: Annotated[str | None, _views("DEG[,DEG]", "Of the camera.")] = None,
    balance: Annotated[
        bool | None,
        option(
            "Aim at each class of a scene equally often.", "--balance", panel="Views and labels"
        ),
    ] = None,
    keep: Annotated[str | None, _views("A,B", "Label only these classes.")] = None,
    min_area: Annotated[int | None, _views("N", "Objects of fewer pixels count as missed.")] = None,
    motion: Annotated[
        str | None, _motion("NAME", "tour, or vio: from rest, about all axes.", "tour")
    ] = None,
    shift: Annotated[float | None, _motion("M", "The most a pair moves.", "0.25")] = None,
    turn: Annotated[float | None, _motion("DEG", "The most a pair turns.", "8")] = None,
    seconds: Annotated[float | None, _motion("S", "Of each sequence.", "20")] = None,
    fps: Annotated[
        float | None, _motion("F", "Frames a second.", "a rig's or a trace's own, or 20")
    ] = None,
    airframe: Annotated[
        str | None,
        _motion("NAME", "The drone, or its .toml file.", "crazyflie, or x500 on a mission"),
    ] = None,
    trace: Annotated[Path | None, _option("Traces", "FILE", "Film these poses.")] = None,
    trace_format: sensors.TraceFormat = None,
    trace_frame: sensors.TraceFrame = None,
    trace_world: sensors.TraceWorld = None,
    smooth: Annotated[float | None, _option("Traces", "SECONDS", "Gaussian smoothing.")] = None,
    place: sensors.Place = None,
    ray: Annotated[
        str | None, _machine("ADDRESS", "local, or a Ray cluster that shares the folder.")
    ] = None,
    workers: Annotated[
        int | None, _machine("N", "How many, with --ray.", "one a GPU, or enough for all cores")
    ] = None,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Render scenes into a labelled dataset. Running it again finishes what is missing."""
    keys = {k: v for k, v in locals().items() if v is not None and k not in _NOT_OF_THE_RECIPE}
    from hyperray import datasets

    if recipe is None and scenes and scenes[0].lower().endswith(".toml"):
        recipe, scenes = Path(scenes[0]), scenes[1:]
    keys |= flight | ({"scenes": scenes} if scenes else {})
    keys = {key: value for key, value in keys.items() if value != []}
    loading = given_options(load)
    read = functools.partial(datasets.Recipe.from_file, recipe) if recipe else datasets.Recipe
    base = read(load=loading, **light)
    try:
        with Progress("Starting") as progress:
            manifest = datasets.generate(base, output, progress=progress.report, **keys)
    except KeyboardInterrupt:
        typer.echo("Stopped. Finished shards are kept; the same command goes on.", err=True)
        raise typer.Exit(130) from None
    _tell_of_scaled_models(manifest)
    counts = {name: split["frames"] for name, split in manifest["splits"].items()}
    total, shards = sum(counts.values()), len(manifest["shards"])
    missed = sum(shard.get("too_small", 0) for shard in manifest["shards"])
    if as_json:
        report = {"folder": str(output), "frames": total, "shards": shards, "splits": counts}
        options.print_json(report | {"backend": manifest["backend"], "too_small": missed})
    else:
        parts = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        options.wrote(output, f"{counted(total, 'frame')} in {counted(shards, 'shard')} ({parts})")
        if missed:
            typer.echo(
                f"Too small to label, and listed as missed: {counted(missed, 'object')}", err=True
            )


def _tell_of_scaled_models(manifest: dict[str, Any]) -> None:
    scaled = [row.get("scaled", {}) for row in manifest["scenes"].values()]
    for number, entry in enumerate(manifest["recipe"].get("objects", ())):
        if sizes := sorted({row[str(number)] for row in scaled if str(number) in row}):
            typer.echo(
                f"The model of {escaped(entry['class'])} is {max(entry['sides']):.4g} m long, so "
                f"it was scaled to {' or '.join(f'{size:g}' for size in sizes)} m where that is "
                "implausible. To set its size, use hyperray convert --scale, or size in a recipe.",
                err=True,
            )


@app.command()
def check(
    folder: Folder,
    labels: Annotated[
        bool, option("Also test that the labels agree, beyond the checksums.")
    ] = True,
    as_json: options.AsJson = False,
) -> None:
    """Verify the checksums, and that poses, depth, flow, masks, boxes and the IMU agree."""
    from hyperray import datasets

    with Progress("Checking") as progress:
        report = datasets.check(folder, labels=labels, progress=progress.report)
    problems = report["problems"]
    if as_json:
        options.print_json(report)
    elif problems:
        for text in problems[:_PROBLEMS_SHOWN]:
            print(text if text.isprintable() else ascii(text))
    else:
        amount = f"{counted(report['frames'], 'frame')} in {counted(report['shards'], 'shard')}"
        print(f"{folder} is sound: {amount}")
    if problems:
        typer.echo(
            f"hyperray: {folder} has {counted(len(problems), 'problem')}. "
            "The command that made it writes missing and damaged files again",
            err=True,
        )
        raise typer.Exit(1)


@app.command()
def preview(
    folder: Folder,
    output: Annotated[
        Path | None, options.output("The .png to write.", default="DIR/preview.png")
    ] = None,
    count: Annotated[int, option("How many samples, evenly spaced.")] = 6,
    split: Annotated[str | None, _option(None, "NAME", "train, val or test.", "all")] = None,
) -> None:
    """Draw some samples with their masks, boxes, depth and flow."""
    from hyperray import datasets

    output = output or folder / "preview.png"
    datasets.preview(folder, output, count=count, split=split)
    options.wrote(output, "samples with their labels")
