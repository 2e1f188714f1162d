"""`hyperray yaw eval`: models beside the baselines, on any source of pairs."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from hyperray.cli import options
from hyperray.cli.light_options import GivenLight, with_light_options
from hyperray.cli.options import argument, option
from hyperray.cli.scene_options import with_sky_options
from hyperray.cli.yaw_learn import fov_range, side_option, square_side
from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import atomic_path
from hyperray.core.guard import claim_output
from hyperray.core.progress import Progress
from hyperray.core.threads import thread_count
from hyperray.render.light_options import LIGHT_OPTIONS

if TYPE_CHECKING:
    from hyperray.yaw.evaluation import Figures
    from hyperray.yaw.pairs import Sampling
    from hyperray.yaw.sources import Machine
    from hyperray.yaw.trials import Trial

UNSEEN_HOUSES = "house:1000-1009"
REPORT_VERSION = 1

_MOST_WORST = 999
_MOST_PAIRS = 1_000_000
_LOOKS = ("quality", "dome", "sun", *LIGHT_OPTIONS)
_FLAGS_OF_KIND = {
    "scenes": ("fov", "max_angle", "size", "antialias", *_LOOKS, "skip", "count"),
    "panoramas": ("fov", "max_angle", "size", "skip", "count"),
    "dataset": ("skip", "count"),
    "recordings": ("fov", "max_angle", "size", "anchor"),
}

Refine = Annotated[bool, option("Polish the model's answer by aligning the images.", "--refine")]


@with_sky_options
@with_light_options
def evaluate(
    sky: dict[str, str],
    light: GivenLight,
    sources: Annotated[
        list[str] | None,
        argument(
            "SOURCES...",
            "Scenes, panoramas, recorded folders, or a dataset of pairs.",
            UNSEEN_HOUSES,
        ),
    ] = None,
    models: Annotated[
        list[str] | None,
        option(
            "A checkpoint, a run folder or bundled; repeat it to compare.",
            "--model",
            default="bundled",
        ),
    ] = None,
    refine: Refine = False,
    pairs: Annotated[
        int | None, option("For each source.", default="512, or all that are stored")
    ] = None,
    fov: Annotated[
        str | None,
        option(
            "Field of view, or a range.",
            metavar="DEG[-DEG]",
            default="17.19-68.75, or a recording's own",
        ),
    ] = None,
    max_angle: Annotated[
        float | None, option("Bounds each angle, in degrees.", default="30")
    ] = None,
    noise: Annotated[float, option("Deviation of added noise, in levels of 255.")] = 0,
    blur: Annotated[float, option("Deviation of a Gaussian blur, in pixels.")] = 0,
    color: Annotated[float, option("Changes of exposure and colour, from 0 to 1.")] = 0,
    size: Annotated[str | None, side_option(default="the largest model's")] = None,
    antialias: Annotated[int | None, options.antialias(default="2")] = None,
    quality: Annotated[str | None, options.quality(default="medium")] = None,
    skip: Annotated[
        int | None, option("Leave out the first scenes, such as those that trained.")
    ] = None,
    count: Annotated[
        int | None, option("How many scenes to take after those.", default="all")
    ] = None,
    anchor: Annotated[
        int | None, option("In recordings, take only this frame as A; 0 is the first.")
    ] = None,
    worst: Annotated[int, option("How many of the worst pairs to save.")] = 100,
    output: Annotated[
        Path, options.output("A folder for the report and its pictures.", "DIR")
    ] = Path("yaw-eval"),
    seed: options.Seed = 0,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure errors in degrees, beside predicting zero and classical alignment."""
    require_extra("yaw", "evaluation", "cv2", "matplotlib")
    from hyperray.yaw import evaluation, plots
    from hyperray.yaw.augmentation import Augmentation
    from hyperray.yaw.pairs import Sampling
    from hyperray.yaw.predictor import YawPredictor

    whole_number("--worst", worst, 0, _MOST_WORST)
    if pairs is not None:
        whole_number("--pairs", pairs, 1, _MOST_PAIRS)
    predictors = {
        f"./{name}" if name in ("classical", "zero") else name: YawPredictor(
            None if name == "bundled" else name
        )
        for name in models or ["bundled"]
    }
    side = None if size is None else square_side(size)
    given = options.given(fov=fov_range(fov), max_angle=max_angle, size=side)
    given |= options.given(antialias=antialias, quality=quality) | sky | light
    given |= options.given(skip=skip, count=count, anchor=anchor)
    sampling = Sampling(
        given.get("size", max(model.size for model in predictors.values())),
        augmentation=Augmentation(given.get("antialias", 2), color, noise, blur, always=True),
        **{flag: given[flag] for flag in ("fov", "max_angle") if flag in given},
    )
    for picture in (output / "errors.png", *plots.worst_files(output)):
        claim_output(picture)
    machine: Machine = {"backend": backend, "gpu": gpu, "threads": threads}
    trial = _trial(sources or [UNSEEN_HOUSES], sampling, given, pairs, seed, machine)
    with atomic_path(output / "report.json") as draft:
        with Progress("Pairs", trial.pairs) as progress:
            results = evaluation.evaluate(
                trial.batches,
                predictors,
                refined=refine,
                max_angle=trial.sampling.max_angle,
                worst=worst,
                threads=thread_count(threads),
                on_progress=progress.update,
            )
        counts = [int((results.source == index).sum()) for index in range(len(trial.names))]
        report: dict[str, Any] = {
            "version": REPORT_VERSION,
            **trial.facts,
            "pairs": trial.pairs,
            "size": trial.sampling.size,
            "fov": [round(float(end(results.fov)), 2) for end in (min, max)],
            "max_angle": trial.sampling.max_angle,
            **{"noise": noise, "blur": blur, "color": color, "seed": seed},
            "methods": results.summary(),
            "sources": [
                {"name": name, "pairs": scored, "methods": results.summary(index) if scored else {}}
                for index, (name, scored) in enumerate(zip(trial.names, counts, strict=True))
            ],
        }
        plots.draw_errors(results, output / "errors.png", _heading(report))
        plots.draw_worst(results, output, trial.names)
        draft.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
    if blank := report.get("featureless_frames"):
        print(
            f"hyperray: warning: the errors include {options.counted(len(blank), 'frame')} too "
            f"black, covered or blank for any method; the first is {blank[0]}",
            file=sys.stderr,
        )
    if as_json:
        options.print_json(report)
    else:
        _print(report)
        print(f"\nThe report and its pictures are in {output}")


def _trial(
    sources: list[str],
    sampling: "Sampling",
    given: dict[str, Any],
    each: int | None,
    seed: int,
    machine: "Machine",
) -> "Trial":
    from hyperray.yaw import trials
    from hyperray.yaw.recordings import Recording, is_recording
    from hyperray.yaw.sources import Origin

    if any(map(is_recording, sources)):
        _require_applicable(given, "recordings")
        fov, other = given.get("fov", (None, None))
        if fov != other:
            raise InputError("a recording has one field of view, so --fov cannot be a range")
        recordings = [Recording.read(folder, fov) for folder in sources]
        return trials.recorded(recordings, sampling, given.get("anchor"), each, seed)
    origin = Origin.of(sources)
    _require_applicable(given, origin.kind)
    first = whole_number("--skip", given.get("skip", 0), 0, len(origin.names) - 1)
    left = len(origin.names) - first
    chosen = range(first, first + whole_number("--count", given.get("count", left), 1, left))
    if origin.kind == "dataset":
        return trials.stored(origin.folder, chosen, sampling, each, seed)
    looks = {name: given[name] for name in _LOOKS if name in given}
    return trials.drawn(origin, chosen, sampling, each, seed, **looks, **machine)


def _require_applicable(given: Iterable[str], kind: str) -> None:
    for flag in given:
        if flag not in _FLAGS_OF_KIND[kind]:
            source = "a dataset" if kind == "dataset" else kind
            name = "a camera's response" if flag == "response" else f"--{flag.replace('_', '-')}"
            raise InputError(f"{name} does not apply to {source}")


def _heading(report: dict[str, Any]) -> str:
    count = len(report["sources"])
    kind = "stored scenes" if report["kind"] == "dataset" else report["kind"]
    frames = f" with {report['frames']:,} frames" if "frames" in report else ""
    fov = "–".join(dict.fromkeys(f"{end:.3g}" for end in report["fov"]))
    changes = "".join(
        f", {key} {report[key]:g}" for key in ("noise", "blur", "color") if report[key]
    )
    return (
        f"{report['pairs']:,} pairs from {count} {kind[:-1] if count == 1 else kind}{frames}: "
        f"{report['size']} pixels, FOV {fov}°, angles within {report['max_angle']:g}°{changes}"
    )


def _print(report: dict[str, Any]) -> None:
    print(_heading(report), end="\n\n")
    _print_table(
        "Errors in degrees", [(*item, report["pairs"]) for item in report["methods"].items()]
    )
    print()
    for name, figures in report["methods"].items():
        if "confident" in figures:
            print(
                f"Confidence of {name}: {figures['confident'] / report['pairs']:.1%} of the pairs, "
                f"with {figures['confident_above_5_degrees']:,} of those above 5°."
            )
    if len(report["sources"]) > 1:
        first = next(iter(report["methods"]))
        rows = [
            (s["name"], s["methods"][first], s["pairs"]) for s in report["sources"] if s["pairs"]
        ]
        print()
        _print_table(f"{first}, by source", rows)


def _print_table(title: str, rows: list[tuple[str, "Figures", int]]) -> None:
    width = max(len(title), *(len(name) for name, *_ in rows))
    print(f"{title:<{width}}{'mean absolute':^24}".rstrip())
    headings = ("horiz.", "vert.", "roll", "RMSE", "largest", "median")
    print(" " * width + "".join(f"{heading:>8}" for heading in headings) + f"{'above 5°':>10}")
    for name, figures, pairs in rows:
        values = [*figures["mae_degrees"].values(), figures["rmse_degrees"]]
        values += [max(figures["max_degrees"].values()), figures["median_degrees"]]
        cells = "".join(f"{value:8.2f}" for value in values)
        print(f"{name:<{width}}{cells}{figures['above_5_degrees'] / pairs:10.1%}")
