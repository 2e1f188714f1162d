"""`hyperray fit`: an airframe's file from flight logs."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
import typer

from hyperray.cli import options
from hyperray.cli.options import option
from hyperray.core.checks import positive_number
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import atomic_path, require_suffix
from hyperray.core.progress import Progress
from hyperray.drone.airframe_files import chosen_airframe
from hyperray.drone.airframes import Airframe
from hyperray.drone.parameters import with_parameters

if TYPE_CHECKING:
    from hyperray.drone.fitting.logs import Log

_MOST_MASS_RATIO = 30


def fit(
    logs: Annotated[
        list[Path],
        options.argument("LOG...", "PX4's .ulg, NanoBench's .csv, or any with --columns."),
    ],
    airframe: Annotated[
        str, option("The drone to start from: a name or a .toml file.", metavar="BASE")
    ],
    output: Annotated[Path, options.output("The .toml file to write. A .png goes beside it.")],
    mass: Annotated[
        float | None, option("As flown, in kg.", metavar="KG", default="the base's")
    ] = None,
    columns: Annotated[
        Path | None, option("A .toml file that says which column is which.", metavar="FILE")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Fit an airframe to flight logs."""
    require_extra("fit", "the picture of a fit", "matplotlib")
    from hyperray.drone.fitting import report
    from hyperray.drone.fitting.fit import fit_airframe, predicted, rms_errors

    require_suffix("the output's name", output, ".toml")
    weighed = {} if mass is None else {"mass": positive_number("--mass", mass)}
    given, picture = chosen_airframe(airframe), output.with_suffix(".png")
    if mass is not None and not 1 / _MOST_MASS_RATIO < mass / given.mass < _MOST_MASS_RATIO:
        raise InputError(
            f"--mass is {mass:g}, and {given.name} has {given.mass:g} kg; is it in kg?"
        )
    base = with_parameters(given, weighed, 1)
    sound, damaged = _read(logs, base, columns)
    with atomic_path(output) as draft, atomic_path(picture) as drawing:
        values, undetermined = fit_airframe(sound, base)
        if weighed:
            del undetermined["mass"]
        keys = report.file_keys(given, weighed | values)
        try:
            fitted = chosen_airframe(keys)
        except InputError as error:
            raise InputError(f"the logs fit no drone that flies: {error}") from None
        guesses = [[predicted(log, each) for log in sound] for each in (base, fitted)]
        before, after = (
            rms_errors(
                np.vstack(
                    [
                        (own - log.accelerometer)[log.held_out]
                        for log, own in zip(sound, each, strict=True)
                    ]
                )
            )
            for each in guesses
        )
        result = {
            "seconds_in_the_air": {log.name: round(log.flying.sum() * log.dt, 2) for log in sound},
            "damaged": damaged,
            "parameters": {name: keys[name] for name in weighed | values},
            "undetermined": undetermined,
            "held_out_rms": after,
            "held_out_rms_of_base": before,
        }
        text = report.toml_text(keys, _notes(result))
        draft.write_text(text, "utf-8")
        report.draw(sound, guesses[1], drawing)
    if sum(after.values()) > 1.1 * sum(before.values()):
        warnings.warn(f"{given.name} itself predicts the held-out part better", stacklevel=1)
    if as_json:
        options.print_json(result)
    else:
        typer.echo(text, nl=False)
    options.wrote(output, f"from {options.counted(len(sound), 'log')}, with {picture.name}")


def _read(files: list[Path], base: Airframe, columns: Path | None) -> tuple[list["Log"], list[str]]:
    """The sound logs, and what is wrong with each of the others."""
    from hyperray.drone.fitting.csv_logs import read_columns
    from hyperray.drone.fitting.fit import read_log
    from hyperray.drone.fitting.logs import DamagedLog

    names, sound, damaged = read_columns(columns) if columns else None, [], []
    with Progress("Reading") as progress:
        for file in progress.track([*{each.resolve(): each for each in files}.values()]):
            try:
                sound.append(read_log(file, base, names))
            except DamagedLog as error:
                damaged.append(str(error))
        if not sound:
            raise InputError("\n".join(damaged))
        for fault in damaged:
            progress.say(f"Left out, as damaged: {fault}")
    return sound, damaged


def _notes(result: dict[str, Any]) -> list[str]:
    after, before = result["held_out_rms"], result["held_out_rms_of_base"]
    return [
        "Fitted by `hyperray fit` to:",
        *(f"  {name}, {s:.0f} s in the air" for name, s in result["seconds_in_the_air"].items()),
        *(f"Left out, as damaged: {fault}" for fault in result["damaged"]),
        "The accelerometer's RMS error in the last fifth of each, which the fit did not see:",
        *(
            f"  {way.replace('_', ' the ')}: {after[way]:.2f} m/s², the base {before[way]:.2f}"
            for way in after
        ),
        "The logs could not determine:",
        *(f"  {name}: {reason}" for name, reason in result["undetermined"].items()),
    ]
