"""The visual-inertial localization benchmark. See docs/tasks.md."""

from hyperray.envs.localization.benchmark import Episode, Estimator, Report, evaluate
from hyperray.envs.localization.calibration import Calibration
from hyperray.envs.localization.dead_reckoning import DeadReckoning
from hyperray.envs.localization.metrics import trajectory_errors

__all__ = [
    "Calibration",
    "DeadReckoning",
    "Episode",
    "Estimator",
    "Report",
    "evaluate",
    "trajectory_errors",
]
