"""Policies: observations in, actions out, with NumPy alone."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, as_path, shipped_path
from hyperray.policy.checkpoint import read_checkpoint
from hyperray.policy.graph import Floats, Shape
from hyperray.policy.model import Model, Observation
from hyperray.policy.network import Hidden
from hyperray.policy.tree import Checkpoint


class Policy:
    """Call it with observations for actions. A recurrent one remembers until `reset`.

    Args:
        checkpoint: What `read_checkpoint` or `build.assemble` returns.

    Attributes:
        name: The checkpoint's name.
        meta: Its description of the inputs, the actions and the training.
        inputs: Each input's shape, by name.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._model = Model(checkpoint)
        self._hidden: Hidden | None = None
        self._batch: Shape = ()
        self.name: str = self._model.name
        self.meta: dict[str, Any] = self._model.meta
        self.inputs: dict[str, Shape] = dict(self._model.inputs)

    def __call__(self, observation: Observation) -> Floats:
        """The deterministic actions.

        Args:
            observation: An array, or a dictionary of them, as the environment gives it. Axes before
                the inputs' own, such as (worlds, agents), are kept in the actions.
        """
        arrays, batch = self._model.arrays(observation)
        if self._hidden and batch != self._batch:
            raise InputError(
                f"this policy remembers a batch of shape {self._batch}; "
                f"call reset() before giving it one of shape {batch}"
            )
        actions, self._hidden = self._model.act(arrays, self._hidden)
        self._batch = batch
        return actions.reshape(batch + actions.shape[1:])

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Clear a recurrent policy's memory.

        Args:
            mask: Booleans that choose the worlds; by default all.
        """
        if mask is None:
            self._hidden = None
            return
        chosen = np.asarray(mask)
        if chosen.dtype != bool:
            raise InputError(f"mask must hold booleans, not {chosen.dtype}")
        if not self._hidden:
            return
        if chosen.shape != self._batch[: chosen.ndim]:
            raise InputError(f"a mask of shape {chosen.shape} does not fit the batch {self._batch}")
        rows = np.broadcast_to(chosen.T, self._batch[::-1]).T.reshape(-1, 1)
        for path, start in self._model.network.initial_hidden(1).items():
            self._hidden[path] = np.where(rows, start, self._hidden[path])

    def self_test(self) -> float:
        """The largest deviation from the checkpoint's stored example."""
        return self._model.self_test()


def checkpoint_path(source: PathLike) -> Path:
    """The file meant by a checkpoint's path, a run or step folder, or a bundled policy's name."""
    path = as_path("the policy", source)
    try:
        if path.is_dir():
            for relative in ("latest/checkpoint.h5", "checkpoint.h5", "checkpoint.tar"):
                if (path / relative).exists():
                    return path / relative
            raise InputError(f"{path} is not a run folder: it has no latest/checkpoint.h5")
        if path.exists():
            return path
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    bundled = {file.stem: file for file in sorted(shipped_path("assets/policies").glob("*.tar"))}
    for name, file in bundled.items():
        if str(source).lower() in (name, name.replace("-", "")):  # also as its task is spelled
            return file
    hint = f"; the bundled policies are {', '.join(bundled)}" if bundled else ""
    raise InputError(f"there is no checkpoint or run folder {path}{hint}")


def load_policy(source: PathLike) -> Policy:
    """Load a policy, to run it in NumPy.

    Args:
        source: An .h5 or .tar checkpoint, a run's folder, or a bundled policy's name.
    """
    path = checkpoint_path(source)
    checkpoint = read_checkpoint(path)
    try:
        return Policy(checkpoint)
    except (InputError, LimitError) as error:
        raise type(error)(f"cannot use the checkpoint {path}: {error}") from None
