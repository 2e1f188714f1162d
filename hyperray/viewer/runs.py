"""A run's folder: its curves, its worlds while it trains, and its saved trajectories."""

import contextlib
import os
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from hyperray.core.errors import HyperrayError, InputError
from hyperray.learn.runs import read_config, read_metrics
from hyperray.learn.runs.folder import TRAINER, host_mark
from hyperray.learn.runs.metrics import METRICS
from hyperray.learn.runs.naming import CONFIG, step_folders
from hyperray.viewer.curves import panels
from hyperray.viewer.subject import Answer, Json, Picture, Query, Revision, Subject, within

if TYPE_CHECKING:
    from hyperray.viewer.run_worlds import RunWorlds

TRAJECTORIES = "trajectories.json.gz"

_RECENT_SECONDS = 30.0


class RunSubject(Subject):
    def __init__(self, folder: Path, threads: int) -> None:
        self._folder, self._threads = folder, threads
        self.title = folder.resolve().name
        self._config()  # a folder that is no run is refused now
        self._worlds: RunWorlds | None = None
        self._revision = Revision(folder / CONFIG)  # which a trainer writes when it begins
        self._worlds_revision = 0
        self._opening = threading.Lock()
        self._read: tuple[object, int, list[Json]] = None, 0, []

    def answers(self) -> dict[str, Answer]:
        pictures: dict[str, Answer] = {"live": self._live, "replay": self._replay}
        return {"about": self._about, "progress": self._progress, **pictures}

    def revision(self) -> int:
        return self._revision()

    def _config(self) -> Json:
        within(self._folder, CONFIG)
        return read_config(self._folder)

    def _about(self, _: Query) -> Json:
        config, note = self._config(), ""
        if drawn := config.get("kind") == "policy":
            try:
                from hyperray.viewer.run_worlds import drawable_environment

                drawable_environment(config)
            except HyperrayError as error:
                drawn, note = False, str(error)
        return {
            "kind": "worlds",
            "title": self.title,
            "live": drawn,
            "replays": drawn,
            "note": note,
        }

    def _progress(self, _: Query) -> Json:
        config, (step, curves) = self._config(), self._curves()
        settings = config["settings"] if isinstance(config.get("settings"), dict) else {}
        total = settings.get("steps", settings.get("iterations"))
        total = total if isinstance(total, int) else None
        facts = {
            "Environment": str(config.get("env", "")).removeprefix("hyperray/"),
            "Algorithm": str(config.get("algo", "")).upper(),
            "Model": settings.get("model"),
            "Seed": config.get("seed", settings.get("seed")),
            "Step": f"{step:,} of {total:,}" if total and step <= total else f"{step:,}",
        }
        finished = total is not None and step >= total
        return {
            "status": "finished" if finished else "training" if self._is_running() else "stopped",
            "facts": {name: str(value) for name, value in facts.items() if value not in (None, "")},
            "panels": curves,
            "saved": self._saved(),
        }

    def _curves(self) -> tuple[int, list[Json]]:
        path = within(self._folder, METRICS)
        if (
            path.exists()
            and (state := (path.stat().st_size, path.stat().st_mtime)) != self._read[0]
        ):
            series = read_metrics(self._folder)
            last = max((steps[-1] for steps, _ in series.values()), default=0)
            self._read = state, last, panels(series)
        return self._read[1:]

    def _is_running(self) -> bool:
        host = None  # release 0.1.0 did not write it
        with contextlib.suppress(OSError), within(self._folder, TRAINER).open("rb") as file:
            host = file.read(256).decode(errors="replace")
        if host == "":
            return False
        path = within(self._folder, "pid.txt")
        with contextlib.suppress(OSError, OverflowError, ValueError, psutil.Error):
            with path.open("rb") as file:
                process = psutil.Process(int(file.read(20)))
            # A process that began after the file was written only has the same number.
            if process.create_time() <= path.stat().st_mtime + 2:
                return bool(process.status() != psutil.STATUS_ZOMBIE)
        if host == host_mark():
            return False
        with contextlib.suppress(OSError):  # on another host, only its writing shows
            return time.time() - os.lstat(self._folder / METRICS).st_mtime < _RECENT_SECONDS
        return False

    def _saved(self) -> list[int]:
        folders = step_folders(self._folder)
        return [step for step, folder in folders.items() if (folder / TRAJECTORIES).is_file()]

    def _live(self, query: Query) -> Picture | Json | None:
        return self._open_worlds().live(query)

    def _replay(self, query: Query) -> Picture:
        step = query.whole("saved", 0, 10**15)
        if step not in self._saved():
            raise InputError(f"no trajectories were saved at step {step:,}")
        path = within(self._folder, step_folders(self._folder)[step] / TRAJECTORIES)
        return self._open_worlds().replay(path, query)

    def _open_worlds(self) -> "RunWorlds":
        """On first use, since the curves need no environment, and no Gymnasium."""
        with self._opening:
            if (revision := self.revision()) != self._worlds_revision:
                self.close()
            if self._worlds is None:
                from hyperray.viewer.run_worlds import RunWorlds

                self._worlds = RunWorlds(self._folder, self._config(), self._threads)
                self._worlds_revision = revision
            return self._worlds

    def close(self) -> None:
        if self._worlds:
            self._worlds.close()
        self._worlds = None
