"""Run folders, for any training loop: settings, metrics, steps and the state to resume from."""

from hyperray.learn.runs.folder import Run as Run
from hyperray.learn.runs.folder import read_config
from hyperray.learn.runs.interrupts import Interrupts as Interrupts
from hyperray.learn.runs.metrics import read_metrics
from hyperray.learn.runs.naming import default_run_path as default_run_path
from hyperray.learn.runs.naming import find_checkpoints, find_runs

# The rest is for hyperray's own training loops.
__all__ = ["find_checkpoints", "find_runs", "read_config", "read_metrics"]
