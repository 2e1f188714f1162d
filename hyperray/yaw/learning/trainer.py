"""A network, its optimiser and its pairs: one update, one validation, and the state to resume."""

import time
from collections.abc import Iterable
from typing import Any, cast

import torch

from hyperray.core.errors import InputError
from hyperray.yaw.learning.blocks import Batch
from hyperray.yaw.learning.models import load_teacher, make_model
from hyperray.yaw.learning.objectives import Measures, distilled, supervised
from hyperray.yaw.learning.regressors import Student
from hyperray.yaw.learning.settings import Settings
from hyperray.yaw.pairs import Pairs, PairSource
from hyperray.yaw.variants import VARIANTS


class Trainer:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.settings, self.device, self.done = settings, device, 0
        self.model = make_model(settings.model, settings.seed).to(device)
        self._optimizer = torch.optim.Adam(self.model.parameters(), fused=True)
        self._teacher = None
        if settings.teacher is not None:
            teacher, size = load_teacher(settings.teacher)
            if VARIANTS[settings.model][:2] != ("student", size):
                raise InputError(f"{settings.model} is not a student for images of {size} pixels")
            self._teacher = teacher.to(device)
        # Since the last report. The sums stay on the device, so that no update waits for them.
        self._sums: Measures = {}
        self._summed = 0
        self._timed, self._seconds, self._pair_seconds = 0, 0.0, 0.0

    def update(self, source: PairSource) -> None:
        start = time.perf_counter()
        batch = self._batch(source.batch(self.done, self.settings.batch))
        self._pair_seconds += time.perf_counter() - start
        measures = self._measure(batch)
        self._optimizer.zero_grad()
        torch.autograd.backward(measures["loss"])
        self._optimizer.param_groups[0]["lr"] = self.settings.rate(self.done)
        self._optimizer.step()
        self._sums = _added([self._sums, measures])
        self.done, self._summed, self._timed = self.done + 1, self._summed + 1, self._timed + 1
        self._seconds += time.perf_counter() - start

    def report(self) -> dict[str, float]:
        """Means over the updates since the last report."""
        values = {name: float(total) / self._summed for name, total in self._sums.items()}
        values["samples_per_s"] = self._timed * self.settings.batch / self._seconds
        values["pairs_share"] = self._pair_seconds / self._seconds
        self._sums, self._summed = {}, 0
        self._timed, self._seconds, self._pair_seconds = 0, 0.0, 0.0
        return {f"train/{name}": value for name, value in values.items()}

    def validate(self, source: PairSource) -> dict[str, float]:
        """Means over fresh pairs from each scene, with batch norm frozen."""
        scenes, count = range(len(source.names)), self.settings.val_pairs
        batches = (self._batch(source.batch(self.done, count, scene)) for scene in scenes)
        self.model.eval()
        with torch.no_grad():
            sums = _added(map(self._measure, batches))
        self.model.train()
        return {f"val/{name}": float(total) / len(scenes) for name, total in sums.items()}

    def require_finite(self) -> None:
        if not all(values.isfinite().all() for values in self.model.state_dict().values()):
            raise InputError(f"training diverged by iteration {self.done:,}; try a lower rate")

    def state(self) -> dict[str, object]:
        return {
            "done": self.done,
            "model": self.model.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "teacher": self._teacher and self._teacher.state_dict(),
            "sums": self._sums,
            "summed": self._summed,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.done, self._summed = state["done"], state["summed"]
        self._sums = {name: total.to(self.device) for name, total in state["sums"].items()}
        self.model.load_state_dict(state["model"])
        self._optimizer.load_state_dict(state["optimizer"])
        # The fused update pairs values by their place in memory, and saved ones are row-major.
        for parameter, moments in self._optimizer.state.items():
            for name in ("exp_avg", "exp_avg_sq"):
                moments[name] = torch.empty_like(parameter).copy_(moments[name])
        if self._teacher is not None:  # its own run may have gone on since
            self._teacher.load_state_dict(state["teacher"])

    def _batch(self, pairs: Pairs) -> Batch:
        a, b, labels = (torch.as_tensor(x, device=self.device) for x in pairs[:3])
        return Batch(a, b, labels, pairs.fov)

    def _measure(self, batch: Batch) -> Measures:
        with torch.autocast(self.device.type, torch.bfloat16, self.device.type == "cuda"):
            if self._teacher is None:
                return supervised(self.model, batch)
            return distilled(cast("Student", self.model), self._teacher, batch)


def _added(parts: Iterable[Measures]) -> Measures:
    sums: Measures = {}
    for part in parts:
        for name, value in part.items():
            sums[name] = sums.get(name, 0) + value.detach()
    return sums
