#!/usr/bin/env python3
"""Fit an airframe to all logs but one, in turn, and score it on the whole of that one.

    python tools/cross_validate_fit.py crazyflie LOG...

The errors are those of the simulator's accelerometer, in m/s² RMS, over the time in the air.
"""

import json
import sys
from pathlib import Path

import numpy as np

from hyperray.drone.airframe_files import chosen_airframe
from hyperray.drone.fitting.fit import fit_airframe, predicted, read_log, rms_errors
from hyperray.drone.parameters import with_parameters


def main(airframe: str, *files: str) -> None:
    base = chosen_airframe(airframe)
    logs, rows = [read_log(Path(file), base) for file in files], []
    for log in logs:
        values = fit_airframe([other for other in logs if other is not log], base).values
        errors = [
            rms_errors((predicted(log, each) - log.accelerometer)[log.flying])
            for each in (with_parameters(base, values, 1), base)
        ]
        rows.append([value for each in errors for value in each.values()])
        print(Path(log.name).name, np.round(rows[-1], 3), flush=True)
    names = "sideways", "along_thrust", "sideways_of_base", "along_thrust_of_base"
    print(json.dumps(dict(zip(names, np.mean(rows, axis=0).round(3).tolist(), strict=True))))


if __name__ == "__main__":
    main(*sys.argv[1:])
