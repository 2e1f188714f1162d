"""Writing shards on Ray. Workers keep their scenes loaded, and one that dies is replaced."""

import collections
import contextlib
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hyperray.core.errors import BackendError, HyperrayError, InputError
from hyperray.core.progress import unreported
from hyperray.datasets.formats import format_of
from hyperray.datasets.rendering.batches import BatchRenderer
from hyperray.datasets.rendering.job import Job, Shard, generator
from hyperray.datasets.storage.manifest import UNFINISHED, differences
from hyperray.datasets.storage.store import Store
from hyperray.datasets.writing.ray_connection import import_ray
from hyperray.datasets.writing.writer import write_shards

_ATTEMPTS = 4
# Ray hides every GPU from a worker that asks it for none.
_SEEING_ALL_GPUS = {"env_vars": {"RAY_EXPERIMENTAL_NOSET_CUDA_VISIBLE_DEVICES": "1"}}


class ShardWorker:
    """Mistakes are returned, because Ray would wrap a raised one in its traceback."""

    def start(
        self, job: Job, backend: str, threads: int, folder: str, gpu: int | None = None
    ) -> str | HyperrayError:
        for change in differences(job.generator, generator()):
            return BackendError(f"a worker has other versions than this machine: {change}")
        with contextlib.suppress(OSError):
            os.chdir(folder)  # relative paths of scenes start there
        try:
            self._renderer, self._threads = (
                BatchRenderer(job, backend, threads, gpu=gpu),
                threads,
            )
        except HyperrayError as error:
            return error
        self._format = format_of(job.description())
        return self._renderer.backend

    def write(self, store: Store, shard: Shard, digests: dict[str, str]) -> Exception | None:
        if not (store.folder / UNFINISHED).is_dir():
            return InputError(f"a worker does not see {store.folder}; all nodes must share it")
        self._renderer.digests |= digests
        try:
            with unreported():
                write_shards(store, self._renderer, self._format, [shard], self._threads)
        except (HyperrayError, OSError) as error:
            return error
        return None


def worker_resources(
    nodes: Sequence[dict[str, float]],
    backend: str,
    threads: int | None,
    workers: int | None,
    shards: int,
    gpu: int | None = None,
) -> tuple[int, int, dict[str, object]]:
    """How many workers, the threads of each, and what each asks Ray for."""
    cores = [int(node["CPU"]) for node in nodes if node.get("CPU", 0) >= 1] or [0]
    gpus = 0 if backend == "cpu" else int(sum(node.get("GPU", 0) for node in nodes))
    if gpu is not None:
        gpus = len(cores)
    usual = max(1, sum(cores) // (threads or (2 if sum(cores) >= 4 else 1)))
    count = min(workers or gpus or usual, shards)
    share = min(sum(cores) // count, *cores)  # a worker must fit on any node
    threads = threads or max(1, share)
    if gpu is not None:
        return count, threads, {"num_cpus": min(threads, share), "runtime_env": _SEEING_ALL_GPUS}
    if gpus:
        return count, threads, {"num_cpus": 0, "num_gpus": 1 / math.ceil(count / gpus)}
    return count, threads, {"num_cpus": min(threads, share)}


class WorkerPool:
    """The workers of one run. The first settles the back end."""

    def __init__(
        self,
        job: Job,
        backend: str,
        threads: int | None,
        workers: int | None,
        gpu: int | None = None,
    ) -> None:
        self._ray, self._job, self.backend, self._gpu = import_ray(), job, backend, gpu
        nodes = [node["Resources"] for node in self._ray.nodes() if node["Alive"]]
        self._count, self._threads, self._needs = worker_resources(
            nodes, backend, threads, workers, len(job.shards), gpu
        )
        self._shared_job = self._ray.put(job)
        self._workers: list[object] = []
        self._calls: dict[object, tuple[Any, Shard | None]] = {}
        try:
            self.backend = self._first_answer()
        except BaseException:
            self.close()
            raise

    def _first_answer(self) -> str:
        for _ in range(_ATTEMPTS):
            self._calls = {}
            try:
                return str(self._result(self._start_worker()))
            except self._ray.exceptions.RayError as error:
                failure = error
        raise BackendError(f"no Ray worker could start; each node needs hyperray. {failure}")

    def _start_worker(self) -> object:
        actor = self._ray.remote(ShardWorker)
        worker = actor.options(**self._needs, scheduling_strategy="SPREAD").remote()
        self._workers.append(worker)
        call = worker.start.remote(
            self._shared_job, self.backend, self._threads, str(Path.cwd()), self._gpu
        )
        self._calls[call] = worker, None
        return call

    def _result(self, call: object) -> object:
        if isinstance(result := self._ray.get(call), Exception):
            raise result
        return result

    def write(
        self,
        store: Store,
        shards: Sequence[Shard],
        digests: dict[str, str],
        advance: Callable[[int], object],
    ) -> None:
        runs, left = _Runs(shards), len(shards)
        deaths: collections.Counter[Shard | None] = collections.Counter()
        for _ in range(min(self._count, left) - 1):
            self._start_worker()
        while left:
            (call,), _ = self._ray.wait(list(self._calls))
            worker, shard = self._calls.pop(call)
            try:
                self._result(call)
            except self._ray.exceptions.RayError as error:
                deaths[shard] += 1
                if deaths[shard] >= _ATTEMPTS * (1 if shard else self._count):
                    where = shard.name if shard else "starting"
                    raise BackendError(f"Ray workers keep failing at {where}: {error}") from None
                self._ray.kill(worker)
                runs.give_up(worker, shard)
                self._start_worker()
                continue
            if shard:
                left -= 1
                advance(shard.frames)
            if shard := runs.next(worker):
                scenes = {take.scene for take, _ in self._job.batches(shard)} & digests.keys()
                known = {name: digests[name] for name in scenes}
                self._calls[worker.write.remote(store, shard, known)] = worker, shard
            else:
                self._ray.kill(worker)  # its place may be needed for a replacement

    def close(self) -> None:
        while self._workers:
            self._ray.kill(self._workers.pop())


class _Runs:
    """Neighbouring shards share scenes, so each worker has a run of them.

    A worker whose run is over takes one that has no owner, or the far half of the longest.
    """

    def __init__(self, shards: Sequence[Shard]) -> None:
        self._unowned = [collections.deque(shards)]
        self._owned: dict[object, collections.deque[Shard]] = {}

    def next(self, worker: object) -> Shard | None:
        if not self._owned.get(worker):
            if self._unowned:
                self._owned[worker] = self._unowned.pop()
            else:
                longest = max(self._owned.values(), key=len)
                taken = [longest.pop() for _ in range((len(longest) + 1) // 2)]
                self._owned[worker] = collections.deque(reversed(taken))
        return self._owned[worker].popleft() if self._owned[worker] else None

    def give_up(self, worker: object, shard: Shard | None) -> None:
        if shard:
            self._owned[worker].appendleft(shard)
            self._unowned.append(self._owned.pop(worker))
