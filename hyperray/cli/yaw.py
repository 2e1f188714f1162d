"""`hyperray yaw`: the group, and the commands that put a model to use."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hyperray.cli import options
from hyperray.cli.options import argument, option
from hyperray.cli.yaw_eval import UNSEEN_HOUSES, Refine, evaluate
from hyperray.cli.yaw_learn import distill, generate, train
from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.progress import Progress, tracked

_MAX_PIXELS = 250_000_000

Model = Annotated[Path | None, option("A checkpoint or a run folder.", default="the bundled model")]

yaw = typer.Typer(help="Predict how a camera turned between two images.", no_args_is_help=True)
yaw.command()(generate)
yaw.command()(train)
yaw.command()(distill)
yaw.command("eval")(evaluate)


@yaw.callback()
def _allow_large_photographs() -> None:
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = _MAX_PIXELS  # Pillow's own is below a phone's largest, or a panorama


@yaw.command()
def predict(
    a: Annotated[Path, argument("A", "The reference photograph.")],
    b: Annotated[Path, argument("B", "A later one, from the same spot.")],
    fov: Annotated[
        float, option("Field of view across the upright photographs' width, in degrees.")
    ] = 65.0,
    model: Model = None,
    refine: Refine = False,
    as_json: options.AsJson = False,
) -> None:
    """Say how the camera turned from A to B."""
    from hyperray.yaw.labels import described
    from hyperray.yaw.photographs import turn_between
    from hyperray.yaw.predictor import YawPredictor

    turn = turn_between(a, b, fov, YawPredictor(model), refine)
    report = described(turn.label, fov, turn.aspect)
    if turn.reason:
        print(f"hyperray: warning: distrust this answer. {turn.reason}", file=sys.stderr)
    if as_json:
        verdict = {"confident": not turn.reason, "reason": turn.reason}
        return options.print_json(report | {"correlation": turn.correlation, "fov": fov} | verdict)
    senses = {"px": ("right", "left"), "py": ("up", "down"), "roll": ("anticlockwise", "clockwise")}
    for (output, sense), (axis, angle) in zip(
        senses.items(), report["degrees"].items(), strict=True
    ):
        way = sense[angle < 0] if round(angle, 2) else ""
        print(f"{output:<5}{report[output]:+z8.4f}   {axis:<11}{angle:+z7.2f}°  {way}".rstrip())
    print(f"Once aligned, the overlap has a correlation of {turn.correlation:.2f}.")


@yaw.command()
def overlay(
    folder: Annotated[Path, argument("FOLDER", "A recorded folder.")],
    output: Annotated[
        Path | None, options.output("The video.", default="FOLDER/overlay_markers.mp4")
    ] = None,
    fov: Annotated[
        float | None, option("Field of view, in degrees.", default="the folder's")
    ] = None,
    fps: Annotated[float, option("Frames a second.")] = 12,
    model: Model = None,
    refine: Refine = False,
) -> None:
    """Film a recording's true and predicted turns from its first frame."""
    from hyperray.yaw.overlay import write_overlay
    from hyperray.yaw.predictor import YawPredictor
    from hyperray.yaw.recordings import Recording

    recording, predictor = Recording.read(folder, fov), YawPredictor(model)
    output = output or folder / "overlay_markers.mp4"
    with Progress("Frames") as progress:
        write_overlay(recording, predictor, output, fps=fps, refined=refine, track=progress.track)
    options.wrote(output, options.counted(len(recording.images), "frame"))


@yaw.command()
def sweep(
    sources: Annotated[
        list[str] | None, argument("SCENES...", "Collections of scenes.", UNSEEN_HOUSES)
    ] = None,
    output: Annotated[Path, options.output("The video.")] = Path("yaw_prediction_viewer.mp4"),
    grid: Annotated[int, option("Tiles along each side.")] = 8,
    frames: Annotated[int, option("The length, at 30 frames a second.")] = 120,
    fov: options.Fov = 37.8,
    max_angle: Annotated[float, option("How far to turn each way, in degrees.")] = 30,
    model: Model = None,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
) -> None:
    """Film a grid of turning cameras, with markers for the true and the predicted angle."""
    import numpy as np

    from hyperray.scene.listing import list_scenes
    from hyperray.scene.sources import load_scene
    from hyperray.yaw.predictor import YawPredictor
    from hyperray.yaw.sweep import MAX_GRID, write_sweep

    predictor = YawPredictor(model)
    names = list_scenes(sources or UNSEEN_HOUSES)[: whole_number("grid", grid, 1, MAX_GRID) ** 2]
    scenes = [load_scene(name) for name in tracked("Scenes", names)]
    with Progress("Frames") as progress:
        errors = write_sweep(
            scenes,
            predictor,
            output,
            grid=grid,
            frames=frames,
            fov=fov,
            max_angle=max_angle,
            seed=seed,
            backend=backend,
            gpu=gpu,
            threads=threads,
            track=progress.track,
        )
    options.wrote(output, f"the median error is {np.median(abs(errors)):.2f}°")


@yaw.command()
def app(
    host: Annotated[str, option("The address to listen on; 0.0.0.0 is all.")] = "127.0.0.1",
    port: options.Port = 8765,
    cert: Annotated[Path | None, option("A PEM certificate, for HTTPS.")] = None,
    key: Annotated[Path | None, option("The certificate's PEM private key.")] = None,
    token: Annotated[
        str | None,
        typer.Option(
            help="What browsers must present.",
            envvar="HYPERRAY_TOKEN",
            show_default="a random one, off loopback",
        ),
    ] = None,
    allow_host: options.AllowHost = None,
    output: Annotated[Path, options.output("Where recorded folders are made.", "DIR")] = Path(),
    fov: Annotated[
        float, option("Field of view across the camera's centre square, in degrees.")
    ] = 65.0,
    model: Model = None,
) -> None:
    """Serve a live page that runs the model on a phone's or a computer's camera, and records."""
    from hyperray.core.web import Site, serve  # first, as it names the missing extra
    from hyperray.yaw.app import live_app
    from hyperray.yaw.predictor import YawPredictor

    site = Site(host, port, names=allow_host or (), token=token, certificate=cert, key=key)
    if output.exists() and not output.is_dir():
        raise InputError(f"--output must be a folder, unlike {output}")

    def announce(urls: list[str]) -> None:
        print(*urls, sep="\n", flush=True)
        print(
            f"Open it in a browser. Recordings go to {output.resolve()}. Ctrl-C stops.",
            file=sys.stderr,
        )
        if not site.local and not cert:
            print("A phone shares its camera only over HTTPS: see --cert.", file=sys.stderr)

    serve(live_app(YawPredictor(model), site, output, fov), site, announce)
