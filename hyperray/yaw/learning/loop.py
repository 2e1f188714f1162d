"""A yaw run from start to end: its folder, logs, validation, checkpoints and interruptions."""

import contextlib
import functools
import os
import time
from collections.abc import Callable
from pathlib import Path

import torch

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.progress import Progress
from hyperray.learn.runs import Interrupts, Run, default_run_path
from hyperray.learn.runs.naming import CHECKPOINT, CONFIG
from hyperray.learn.runs.stepper import Stepper
from hyperray.policy.checkpoint import Checkpoint, write_checkpoint
from hyperray.yaw.labels import OUTPUTS
from hyperray.yaw.learning.models import to_checkpoint
from hyperray.yaw.learning.settings import Settings
from hyperray.yaw.learning.trainer import Trainer
from hyperray.yaw.pairs import PairSource, Track
from hyperray.yaw.sources import Origin
from hyperray.yaw.variants import VARIANTS

_SAVE_SECONDS = 60
_PANELS = {
    "Loss": ["train/loss", "val/loss"],
    **{
        f"Mean absolute error of {key}": [
            f"{name}_{key}" for name in ("train/err", "val/err", "val/teacher_err")
        ]
        for key in OUTPUTS
    },
}


def run_name(settings: Settings) -> str:
    return "yaw-prediction-distill" if settings.teacher else "yaw-prediction"


def default_folder(settings: Settings) -> Path:
    kind, size, multiplier = VARIANTS[settings.model]
    variates: dict[str, object] = {"model": kind}
    if kind in ("base", "crossconv") or settings.teacher:
        variates = {"cross-conv": int(kind == "crossconv")}
    variates |= {"channel-multiplier": multiplier, "resolution": size}
    return default_run_path(run_name(settings), variates, settings.seed)


def train(
    settings: Settings,
    folder: PathLike,
    *,
    resume: bool = False,
    device: torch.device | None = None,
    backend: str = "auto",
    gpu: int | None = None,
    threads: int | None = None,
    track: Track = iter,
    show: bool = False,
) -> dict[str, float]:
    """Train up to `settings.iterations`, and return the last value of each metric logged."""
    origin = Origin.of(settings.sources)
    training, held_out = settings.split(len(origin.names))
    trainer = Trainer(settings, device or torch.device("cpu"))
    opened: Callable[..., PairSource] = functools.partial(
        origin.open,
        sampling=settings.sampling(),
        scenes_per_batch=settings.scenes_per_batch,
        quality=settings.quality,
        backend=backend,
        gpu=gpu,
        threads=threads,
        tensors=trainer.device.type == "cuda",
        track=track,
        **settings.light,
    )
    with contextlib.ExitStack() as stack:
        if not os.path.lexists(folder):
            stack.callback(_remove_if_never_begun, Path(folder))
        run = stack.enter_context(Run(folder, resume))
        if run.saved is not None:
            try:
                trainer.restore(run.saved)
            except (AttributeError, KeyError, RuntimeError, TypeError, ValueError) as error:
                raise InputError(f"the state in {folder} is not this model's: {error}") from None
        if trainer.done > settings.iterations:
            raise InputError(f"{folder} has already done {trainer.done:,} iterations")
        pairs = stack.enter_context(opened(training, seed=settings.seed))
        others = stack.enter_context(opened(held_out, seed=settings.seed)) if held_out else None
        where = {"device": str(trainer.device), "backend": backend, "threads": threads}
        run.begin({"kind": "yaw", "settings": settings.record(), **where})
        # Dead units' moments decay into denormal numbers, which are slow.
        torch.set_flush_denormal(True)
        stack.callback(torch.set_flush_denormal, False)
        title = f"{settings.model}, {len(training):,} + {len(held_out):,} scenes"
        progress = Progress(title, settings.iterations, show=show)
        progress.skip_to(trainer.done)
        with Interrupts() as interrupts, progress:
            last = _iterate(trainer, pairs, others, run, interrupts, progress)
        run.draw_curves(_PANELS, title, "iteration", logarithmic=True)
    return last


def _remove_if_never_begun(folder: Path) -> None:
    if not (folder / CONFIG).exists():
        with contextlib.suppress(OSError):
            (folder / ".lock").unlink(missing_ok=True)
            folder.rmdir()


def _iterate(
    trainer: Trainer,
    pairs: PairSource,
    others: PairSource | None,
    run: Run,
    interrupts: Interrupts,
    progress: Progress,
) -> dict[str, float]:
    """Train and save. Returns the last value of each metric."""
    settings, saved_at = trainer.settings, time.monotonic()
    last: dict[str, float] = {}

    def iterate() -> None:
        nonlocal saved_at
        trainer.update(pairs)
        done, values = trainer.done, dict[str, float]()
        is_last = done == settings.iterations
        if done % settings.log_every == 0 or is_last:
            values |= trainer.report()
        if others is not None and (done % settings.validate_every == 0 or is_last):
            values |= (validation := trainer.validate(others))
        if values:
            trainer.require_finite()
            run.log(done, values)
            last.update(values)
        if "val/loss" in values:
            run.write_json(done, "evaluation.json", validation)
        progress.update(done, _status(last) if values else None)
        if done % settings.checkpoint_every == 0 and not is_last:
            _save(trainer, run)
        elif time.monotonic() - saved_at > _SAVE_SECONDS:
            _save(trainer, run, kept=False)
            saved_at = time.monotonic()

    def announce(done: int) -> None:
        progress.say(f"Stopped at {done:,}. To go on, give --run {run.path} --resume")

    stepper = Stepper(run, interrupts, trainer.state, lambda: _checkpoint(trainer), announce)
    while (done := trainer.done) < settings.iterations and not interrupts.requested:
        validates = (done + 1) % settings.validate_every == 0 or done + 1 == settings.iterations
        if not stepper.take(done, iterate, slow=validates):
            return last
    _save(trainer, run)
    if interrupts.requested:
        announce(trainer.done)
    return last


def _status(last: dict[str, float]) -> str:
    return "  ".join(f"{key} {last[key]:.4g}" for key in ("train/loss", "val/loss") if key in last)


def _checkpoint(trainer: Trainer) -> Checkpoint:
    trainer.require_finite()  # the last good state stays
    return to_checkpoint(trainer.model, trainer.settings.model, run_name(trainer.settings))


def _save(trainer: Trainer, run: Run, kept: bool = True) -> None:
    """The checkpoint and the state to resume from. Unless `kept`, the next replaces it."""
    checkpoint = _checkpoint(trainer)
    if kept:
        with run.step_file(trainer.done, CHECKPOINT) as path:
            write_checkpoint(path, checkpoint)
    else:
        write_checkpoint(run.path / "latest" / CHECKPOINT, checkpoint)
    run.save_state(trainer.done, trainer.state())
