"""Numbers by step, in metrics.jsonl and for TensorBoard."""

import contextlib
import json
import math
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.memory import total_memory

METRICS = "metrics.jsonl"

_MEMORY_PER_BYTE = 4


class MetricsLog:
    """Appends rows. The first `kept_bytes` of the file stay; later rows are of work now lost."""

    def __init__(self, folder: Path, kept_bytes: int = 0, kept_step: int = -1) -> None:
        from tensorboard.compat.proto import event_pb2, summary_pb2
        from tensorboard.summary.writer.record_writer import RecordWriter

        self._event, self._summary = event_pb2.Event, summary_pb2.Summary
        self._records = RecordWriter
        self._rows, self._events = folder / METRICS, folder / _events_name()
        with _appending(self._rows) as file:
            file.seek(0)  # a power cut may have left fewer bytes, and half a row
            self.size = file.truncate(file.read(kept_bytes).rfind(b"\n") + 1)
        self._add_event(0, file_version="brain.Event:2")
        # TensorBoard forgets what it read from this step on.
        start = event_pb2.SessionLog(status=event_pb2.SessionLog.START)
        self._add_event(kept_step + 1, session_log=start)

    def add(self, step: int, values: Mapping[str, float]) -> None:
        numbers = {name: float(value) for name, value in values.items()}
        row = {name: value if math.isfinite(value) else None for name, value in numbers.items()}
        with _appending(self._rows) as file:
            self.size += file.write(json.dumps({"step": step, **row}).encode() + b"\n")
        scalars = [self._summary.Value(tag=tag, simple_value=x) for tag, x in numbers.items()]
        self._add_event(step, summary=self._summary(value=scalars))

    def _add_event(self, step: int, **content: object) -> None:
        # Not by TensorBoard's own writer, whose thread loses its queue on a kill or a full disk.
        event = self._event(wall_time=time.time(), step=step, **content)
        with _appending(self._events) as file:
            self._records(file).write(event.SerializeToString())


def _events_name() -> str:
    """TensorBoard reads a folder's files in the order of their names."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    return f"events.out.tfevents.{seconds:010d}.{nanoseconds:09d}"


@contextlib.contextmanager
def _appending(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("a+b") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def read_metrics(folder: PathLike) -> dict[str, tuple[list[int], list[float]]]:
    """Each metric's steps and values. A last row that is still being written is left out.

    Args:
        folder: The run's folder.
    """
    path = Path(folder) / METRICS
    series: dict[str, tuple[list[int], list[float]]] = {}
    with reading(path, total_memory() // _MEMORY_PER_BYTE):
        lines = path.read_bytes().split(b"\n")[:-1]
    try:
        for line in lines:
            row = dict(json.loads(line))
            step = int(row.pop("step"))
            for name, value in row.items():
                steps, values = series.setdefault(name, ([], []))
                steps.append(step)
                values.append(math.nan if value is None else float(value))
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"cannot read {path}: {error}") from None
    return series
