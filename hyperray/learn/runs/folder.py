"""One run's folder, held by the process that trains in it."""

import contextlib
import gzip
import json
import os
import shutil
import socket
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, atomic_path
from hyperray.core.guard import own_folder
from hyperray.core.parsing import parse_json
from hyperray.learn.runs import provenance
from hyperray.learn.runs.curves import draw_curves
from hyperray.learn.runs.metrics import METRICS, MetricsLog, read_metrics
from hyperray.learn.runs.naming import CONFIG, step_folders, step_name
from hyperray.learn.runs.state import read_state, write_state

CONFIG_VERSION = 1
MAX_CONFIG_BYTES = 2**24
STATE = "latest/resume.state"
CURVES = "curves.png"
TRAINER = ".trainer"  # for the viewer: the `host_mark` while it trains, and empty after the end

_MAX_CONFIG_VALUES = 2**21  # a run may list a million scenes twice
_LOCK = ".lock"
_OWN_NAMES = ("steps", "latest", "cmd.txt", "description.txt", "video.mp4", METRICS, CURVES)


def host_mark() -> str:
    """Tells this host from others. Runs get shared, and its 16 bits are too few to name it."""
    return f"{zlib.crc32(os.fsencode(socket.gethostname())) & 0xFFFF:04x}"


def read_config(folder: PathLike) -> dict[str, Any]:
    """All the settings and options that a run used.

    Args:
        folder: The run's folder.
    """
    path = Path(folder) / CONFIG
    if not os.path.lexists(path):
        raise InputError(f"{folder} is not a run folder: it has no {CONFIG}")
    with reading(path, MAX_CONFIG_BYTES):
        try:
            config = parse_json(path.read_bytes(), _MAX_CONFIG_VALUES)
        except InputError as error:
            raise InputError(f"it is damaged: {error}") from None
        if not isinstance(config, dict) or config.get("version") != CONFIG_VERSION:
            raise InputError(f"it is not a run's settings of version {CONFIG_VERSION}")
    return config


class Run:
    """A run folder, as a context manager that locks it.

    Entering changes nothing in a resumed folder: check `saved` (the last state, or None) and
    `step`, and then call `begin`.
    """

    def __init__(self, path: PathLike, resume: bool = False) -> None:
        self.path = Path(path)
        self.saved: Any = None
        self.step = 0
        self._resume = resume
        self._kept_bytes = 0
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Self:
        from filelock import FileLock, Timeout

        self.check()
        own_folder(self.path)
        with contextlib.ExitStack() as stack:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(self.path / _LOCK, timeout=0))
            except Timeout:
                raise InputError(f"another process is training in {self.path}") from None
            except OSError as error:
                raise InputError(f"cannot write {self.path}: {error.strerror or error}") from None
            if self._resume:
                self._load()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def begin(self, config: Mapping[str, object], description: str = "") -> None:
        """Record the settings, and drop what was logged after the state that is resumed."""
        about = {"packages": provenance.package_versions(), "git": provenance.git_state()}
        record = {"version": CONFIG_VERSION, **config, **about}
        self._write_text(CONFIG, json.dumps(record, indent=2, default=str) + "\n")
        self._write_text("pid.txt", f"{os.getpid()}\n")
        self._write_text(TRAINER, host_mark())
        self._stack.callback(self._note_end)
        if not (self.path / "cmd.txt").exists():
            self._write_text("cmd.txt", provenance.command_text())
        if description:
            self._write_text("description.txt", description.strip() + "\n")
        for step, folder in step_folders(self.path).items():
            if step > self.step:
                shutil.rmtree(folder)
        for pattern in ("", "latest/", "steps/*/"):  # what a killed process left half written
            for draft in self.path.glob(f"{pattern}.*.partial*"):
                draft.unlink()
        kept_step = -1 if self.saved is None else self.step
        self._metrics = MetricsLog(self.path, self._kept_bytes, kept_step)

    def log(self, step: int, values: Mapping[str, float]) -> None:
        self._metrics.add(step, values)

    @contextlib.contextmanager
    def step_file(self, step: int, name: str) -> Iterator[Path]:
        """Yield the path steps/<step>/<name> to write atomically; it is then copied to latest/."""
        path = self.path / "steps" / step_name(step) / name
        yield path
        with atomic_path(self.path / "latest" / name) as draft:
            shutil.copyfile(path, draft)

    def write_json(self, step: int, name: str, content: object) -> None:
        """A step's file. A name that ends in .gz is compressed."""
        data = json.dumps(content, allow_nan=False, separators=(",", ":")).encode()
        with self.step_file(step, name) as path, atomic_path(path) as draft:
            draft.write_bytes(gzip.compress(data, 1, mtime=0) if name.endswith(".gz") else data)

    def save_state(self, step: int, state: object) -> None:
        """`state` is any tree of arrays, tensors and plain values, such as state dictionaries."""
        write_state(self.path / STATE, self.state_tree(step, state))

    def state_tree(self, step: int, state: object) -> dict[str, object]:
        return {"step": step, "metrics_bytes": self._metrics.size, "state": state}

    def draw_curves(
        self,
        panels: Mapping[str, Sequence[str]],
        title: str = "",
        x_label: str = "step",
        logarithmic: bool = False,
    ) -> Path:
        """Draw curves.png: for each panel's title, those of its metrics that were logged."""
        series = read_metrics(self.path)
        lines = {
            panel: {name: series[name] for name in names if name in series}
            for panel, names in panels.items()
        }
        draw_curves(self.path / CURVES, lines, title, x_label, logarithmic)
        return self.path / CURVES

    def check(self) -> None:
        """Refuse a folder that holds no run to resume, or one that a new run would write over."""
        if self._resume:
            read_config(self.path)
            self._refuse_links()
            return
        if os.path.lexists(self.path / CONFIG):
            raise InputError(f"{self.path} already holds a run: add --resume, or name a new folder")
        for name in _OWN_NAMES:
            if os.path.lexists(self.path / name):
                raise InputError(f"a run would replace {self.path / name}: name a new folder")

    def _refuse_links(self) -> None:
        """Writes follow links, and those in a folder from elsewhere may lead to any file."""
        paths = [self.path / name for name in (*_OWN_NAMES, CONFIG, _LOCK, TRAINER, "pid.txt")]
        for pattern in ("latest/*", "steps/*", "steps/*/*"):
            paths += self.path.glob(pattern)
        if link := next(filter(Path.is_symlink, paths), None):
            raise InputError(f"{link} is a link, which a run does not write through")

    def _load(self) -> None:
        path = self.path / STATE
        if not path.exists() and not any(step_folders(self.path)):
            return  # stopped at step 0, before its first save
        tree = read_state(path)
        try:
            self.step, self._kept_bytes = int(tree["step"]), int(tree["metrics_bytes"])
            self.saved = tree["state"]
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{path} is not the state of a run") from None

    def _note_end(self) -> None:
        with contextlib.suppress(OSError):  # the folder may be gone
            os.truncate(self.path / TRAINER, 0)

    def _write_text(self, name: str, text: str) -> None:
        with atomic_path(self.path / name) as draft:
            draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
