"""hyperray yaw generate, train and distill."""

import dataclasses
import functools
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from hyperray.cli import options
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, option
from hyperray.cli.scene_options import with_sky_options
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.progress import Progress, tracked
from hyperray.core.threads import thread_count
from hyperray.scene.names import is_generated
from hyperray.scene.outdoors import is_sky_name
from hyperray.yaw.variants import VARIANTS

_NOT_SETTINGS = (
    "distills",
    "sky",
    "light",
    "run",
    "resume",
    "device",
    "backend",
    "gpu",
    "threads",
    "as_json",
)
_NUMBER = r"\s*(\d+(?:\.\d*)?)\s*°?\s*"


def _option(
    text: str, default: str | bool = False, metavar: str | None = None, hidden: bool = False
) -> object:
    """Settings default to None, which on --resume means the run's own."""
    return typer.Option(help=text, show_default=default, metavar=metavar, hidden=hidden)


def side_option(default: str | None = None) -> object:
    return option("Of the square images: 64, or 64x64.", metavar="WxH", default=default)


FovRange = Annotated[
    str | None, _option("Field of view in degrees, or a range.", "17.19-68.75", metavar="DEG[-DEG]")
]
MaxAngle = Annotated[float | None, _option("Bounds yaw, pitch and roll, in degrees.", "30")]
Augment = Annotated[
    str | None,
    _option(
        "all, or some of antialias, color, noise, blur and translation.", "none", metavar="NAMES"
    ),
]


@with_sky_options
@with_light_options
def generate(
    sky: dict[str, str],
    light: GivenLight,
    sources: Annotated[list[str], argument("SCENES...", "Collections of scenes, or panoramas.")],
    output: Annotated[Path, options.output("The dataset's folder.", "DIR")],
    pairs: Annotated[int, option("The total, split evenly over the scenes.")] = 10_000,
    size: Annotated[str, side_option()] = "64",
    fov: FovRange = None,
    max_angle: MaxAngle = None,
    augment: Augment = None,
    quality: options.Quality = "medium",
    shard_size: Annotated[int, option("The most pairs in one file.")] = 1000,
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Write labelled pairs as a dataset. Running it again resumes."""
    from hyperray.yaw.augmentation import Augmentation
    from hyperray.yaw.pairs import PairSource, Sampling
    from hyperray.yaw.sources import Origin
    from hyperray.yaw.stored import write_pairs

    changes = Augmentation.named(options.parse_names(augment or ""))
    limits = options.given(fov=fov_range(fov), max_angle=max_angle)
    sampling = Sampling(square_side(size), augmentation=changes, **limits)
    origin = Origin.of([_anchored(source) for source in sources])
    if origin.kind == "dataset":
        raise InputError(f"{sources[0]} is a dataset already; name scenes or panoramas")
    light = pair_light(sky, light)
    rendering = {"quality": quality, "backend": backend, "gpu": gpu, "threads": threads, **light}

    def open_scene(index: int) -> PairSource:
        return origin.open([index], sampling, seed=seed, **rendering)

    recipe = {"sampling": dataclasses.asdict(sampling), "quality": quality, "seed": seed}
    recipe |= light
    with Progress("Pairs", pairs) as progress:
        shards = write_pairs(
            output,
            origin.names,
            open_scene,
            recipe,
            count=pairs,
            shard_size=shard_size,
            on_progress=progress.update,
        )["shards"]
    if as_json:
        options.print_json({"folder": str(output), "pairs": pairs, "shards": len(shards)})
    else:
        amount = options.counted(pairs, "pair"), options.counted(len(shards), "shard")
        options.wrote(output, " in ".join(amount))


def _learning_command(name: str, summary: str) -> Callable[..., None]:
    """train and distill differ only in which of --model and --teacher they show."""
    distills = name == "distill"

    def command(
        sky: dict[str, str],
        light: GivenLight,
        sources: Annotated[
            list[str] | None,
            argument(
                "SCENES...",
                "Collections of scenes, panoramas, or a dataset of pairs.",
                "house:0-29",
            ),
        ] = None,
        model: Annotated[
            str | None, _option(", ".join(VARIANTS) + ".", "base", hidden=distills)
        ] = None,
        teacher: Annotated[
            str | None, _option("A base model's run folder or checkpoint.", hidden=not distills)
        ] = None,
        run: options.Run = None,
        resume: Annotated[
            bool, option("Go on with --run, with its own settings.", "--resume")
        ] = False,
        iterations: Annotated[int | None, _option("The total of updates.", "100000")] = None,
        batch: Annotated[int | None, _option("Pairs in each update.", "512")] = None,
        learning_rate: Annotated[float | None, _option("Adam's, at its peak.", "0.001")] = None,
        warm_up: Annotated[int | None, _option("First iterations, as the rate rises.", "0")] = None,
        decay: Annotated[int | None, _option("Last iterations, as it falls to zero.", "0")] = None,
        num_scenes: Annotated[int | None, _option("The first scenes train.", "the rest")] = None,
        num_val_scenes: Annotated[
            int | None, _option("The next ones validate.", "a third, up to 10")
        ] = None,
        scenes_per_batch: Annotated[int | None, _option("Distinct scenes in a batch.", "8")] = None,
        fov: FovRange = None,
        max_angle: MaxAngle = None,
        augment: Augment = None,
        quality: Annotated[str | None, options.quality(default="medium")] = None,
        log_every: Annotated[int | None, _option("In iterations.", "100")] = None,
        validate_every: Annotated[int | None, _option("In iterations.", "1000")] = None,
        checkpoint_every: Annotated[int | None, _option("In iterations.", "100000")] = None,
        val_pairs: Annotated[int | None, _option("Pairs per validation scene.", "512")] = None,
        seed: Annotated[int | None, options.seed(default="42")] = None,
        device: Annotated[str, options.device()] = "auto",
        backend: options.Backend = "auto",
        gpu: options.Gpu = None,
        threads: options.Threads = None,
        as_json: options.AsJson = False,
    ) -> None:
        given = {k: v for k, v in locals().items() if v is not None and k not in _NOT_SETTINGS}
        given |= options.given(
            sources=tuple(map(_anchored, sources)) if sources else None,
            light=pair_light(sky, light) or None,
            model=model and model.lower(),
            teacher=teacher and _anchored(teacher),
            fov=fov_range(fov),
            augment=None if augment is None else tuple(sorted(options.parse_names(augment))),
        )
        if resume and run is None:
            raise InputError("--resume needs --run, the folder of the run")
        if distills and not (teacher or resume):
            raise InputError("distill needs --teacher, a base model's run folder or checkpoint")
        report = _learn(given, run, resume, device, backend, gpu, thread_count(threads))
        if as_json:
            options.print_json(report)
        else:
            for key, value in report.items():
                print(f"{key:<24}{value:.4g}" if isinstance(value, float) else f"{key:<24}{value}")

    command.__name__, command.__doc__ = name, summary
    return with_sky_options(with_light_options(command))


train = _learning_command("train", "Train a network to predict the rotation between two images.")
distill = _learning_command("distill", "Train the small student on a base model's features.")


def _learn(
    given: dict[str, Any],
    run: Path | None,
    resume: bool,
    device: str,
    backend: str,
    gpu: int | None,
    threads: int,
) -> dict[str, object]:
    require_extra("learn", "training", "torch", "h5py", "matplotlib", "tensorboard")
    from hyperray.learn.devices import torch_device, torch_threads
    from hyperray.learn.runs import read_config
    from hyperray.yaw.learning import loop
    from hyperray.yaw.learning.models import student_of
    from hyperray.yaw.learning.settings import Settings

    if run and resume:
        config = read_config(run)
        try:
            settings = Settings.resumed(config, given)
        except InputError as error:
            raise InputError(f"cannot resume {run}: {error}") from None
    else:
        if "teacher" in given:
            given.setdefault("model", student_of(given["teacher"]))
        settings = Settings(**given)
    folder = run or loop.default_folder(settings)
    print(f"Run folder: {folder}", file=sys.stderr)
    with torch_threads(threads):
        metrics = loop.train(
            settings,
            folder,
            resume=resume,
            device=torch_device(device, gpu),
            backend=backend,
            gpu=gpu,
            threads=threads,
            track=functools.partial(tracked, "Loading scenes"),
            show=True,
        )
    return {"run": str(folder), "iterations": settings.iterations, **metrics}


def _anchored(source: str) -> str:
    """A path that means the same from any folder, so that work can be resumed from there."""
    return source if is_generated(source) else os.path.abspath(os.path.expanduser(source))  # noqa: PTH100, PTH111


def pair_light(sky: dict[str, str], light: GivenLight) -> dict[str, Any]:
    """Keywords of ScenePairs, which a run or a dataset can record."""
    if "dome" in sky and not is_sky_name(sky["dome"]):
        sky = sky | {"dome": _anchored(sky["dome"])}
    return sky | light


def square_side(size: str) -> int:
    camera = options.parse_camera(size, 90)
    if camera.width != camera.height:
        raise InputError(f"the images of a pair are square, unlike --size {size}")
    return camera.width


def fov_range(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(f"{_NUMBER}(?:[-–:]{_NUMBER})?", text)):
        raise InputError(f"--fov must look like 60 or 35-80, not {text!r}")
    return float(match[1]), float(match[2] or match[1])
