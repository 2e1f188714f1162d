"""Where runs go by default, and how to find them again.

ROOT/<experiment>/<commit>_<name>_<variates>/<values>/<seed>/steps/<step>/
"""

import re
import time
from collections.abc import Mapping
from pathlib import Path

from hyperray.core.checks import whole_number
from hyperray.core.files import PathLike
from hyperray.learn.runs.provenance import git_commit

CONFIG = "config.json"
CHECKPOINT = "checkpoint.h5"
DEFAULT_ROOT = "experiments"


def default_run_path(
    name: str = "default",
    variates: Mapping[str, object] | None = None,
    seed: int = 0,
    experiment: str | None = None,
    root: PathLike = DEFAULT_ROOT,
) -> Path:
    """The folder of a run. `variates` are what tells it from the experiment's other runs."""
    variates = variates or {"default": "default"}
    setup = [git_commit()[:7] or "no-hash", _item(name), *map(_item, variates)]
    return Path(
        root,
        _folder_name(experiment or time.strftime("%Y-%m-%d_%H-%M-%S")),
        "_".join(setup),
        "_".join(map(_item, variates.values())),
        f"{whole_number('seed', seed, 0):04d}",
    )


def step_name(step: int) -> str:
    return f"{step:015d}"


def step_folders(run: Path) -> dict[int, Path]:
    """By step, in order."""
    return {int(folder.name): folder for folder in sorted(run.glob("steps/" + "[0-9]" * 15))}


def find_runs(
    root: PathLike = DEFAULT_ROOT,
    *,
    experiment: str | None = None,
    commit: str | None = None,
    name: str | None = None,
    variates: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> list[Path]:
    """The folders of the runs that match all that is given, with the one last worked on last.

    Args:
        root: The folder of experiments.
        experiment: The experiment's name.
        commit: The git commit, of which the first seven digits count.
        name: The environment's name, such as "Hover-v0".
        variates: Values that the folder's name records, such as {"algo": "ppo"}.
        seed: The run's seed.
    """
    runs = []
    for config in Path(root).glob(f"*/*_*_*/*/[0-9]*/{CONFIG}"):
        its_experiment, setup, values, its_seed = config.parts[-5:-1]
        its_commit, its_name, *names = setup.split("_")
        its_variates = dict(zip(names, values.split("_"), strict=False))
        if (
            (experiment is None or _folder_name(experiment) == its_experiment)
            and (commit is None or its_commit.startswith(commit[:7]))
            and (name is None or _item(name) == its_name)
            and all(its_variates.get(_item(k)) == _item(v) for k, v in (variates or {}).items())
            and (seed is None or its_seed == f"{seed:04d}")
        ):
            runs.append((config.stat().st_mtime_ns, config.parent))
    return [run for _, run in sorted(runs)]


def find_checkpoints(run: PathLike, step: int | None = None) -> list[Path]:
    """A run's checkpoints, with the newest last.

    Args:
        run: The run's folder.
        step: Only the checkpoint of this environment step.
    """
    folders = step_folders(Path(run))
    paths = [folder / CHECKPOINT for at, folder in folders.items() if step in (None, at)]
    return [path for path in paths if path.is_file()]


def _folder_name(text: object) -> str:
    return re.sub(r"[^\w.+-]+|^\.+", "-", str(text)) or "-"


def _item(text: object) -> str:
    return _folder_name(text).replace("_", "-")
