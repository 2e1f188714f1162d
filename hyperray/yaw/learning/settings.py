"""All that decides a yaw run's result. The defaults are the baseline recipe."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.settings import Checked, checked_by, positive, whole
from hyperray.datasets.storage.manifest import differences
from hyperray.yaw.augmentation import Augmentation
from hyperray.yaw.pairs import Sampling
from hyperray.yaw.variants import VARIANTS

# A resumed run may change these.
_FREE = ("iterations", "decay", "log_every", "validate_every", "checkpoint_every", "val_pairs")

Count = Annotated[int, whole(1, 10**14)]


@dataclass(frozen=True)
class Settings(Checked):
    model: Annotated[str, checked_by(one_of, VARIANTS)] = "base"
    teacher: str | None = None
    sources: tuple[str, ...] = ("house:0-29",)
    num_scenes: Annotated[int, whole(1)] | None = None
    num_val_scenes: Annotated[int, whole(0)] | None = None
    scenes_per_batch: Count = 8
    quality: str = "medium"
    # ScenePairs' `dome`, `sun`, `samples`, `bounces`, `denoise` and `response`, as JSON values.
    light: Mapping[str, Any] = dataclasses.field(default_factory=dict, hash=False, kw_only=True)
    fov: tuple[float, float] = Sampling.fov
    max_angle: float = Sampling.max_angle
    augment: tuple[str, ...] = ()
    iterations: Count = 100_000
    batch: Annotated[int, whole(2)] = 512
    learning_rate: Annotated[float, positive(1)] = 1e-3
    warm_up: Annotated[int, whole(0, 2**64)] = 0
    decay: Annotated[int, whole(0, 2**64)] = 0
    seed: Annotated[int, whole(0, 2**64)] = 42
    log_every: Count = 100
    validate_every: Count = 1000
    checkpoint_every: Count = 100_000
    val_pairs: Count = 512

    def __post_init__(self) -> None:
        super().__post_init__()
        self.sampling()

    def record(self) -> dict[str, Any]:
        """For config.json. The first runs lack `light`."""
        return {k: v for k, v in dataclasses.asdict(self).items() if k != "light" or v}

    def sampling(self) -> Sampling:
        size, changes = VARIANTS[self.model].size, Augmentation.named(self.augment)
        return Sampling(size, self.fov, self.max_angle, changes)

    def rate(self, done: int) -> float:
        """The learning rate after so many iterations."""
        rise, fall = (
            (done + 1) / max(self.warm_up, 1),
            (self.iterations - done) / max(self.decay, 1),
        )
        return self.learning_rate * min(rise, 1, fall)

    def split(self, count: int) -> tuple[range, range]:
        """Of so many scenes, those that train and those that validate."""
        spare = count // 3 if self.num_scenes is None else max(count - self.num_scenes, 0)
        held = min(10, spare) if self.num_val_scenes is None else self.num_val_scenes
        training = self.num_scenes or max(count - held, 1)
        if training + held > count:
            raise InputError(
                f"{training:,} scenes to train on and {held:,} to validate on are more than the "
                f"{count:,} given"
            )
        return range(training), range(training, training + held)

    @classmethod
    def resumed(cls, config: Mapping[str, Any], given: Mapping[str, Any]) -> "Settings":
        """A run's own settings. Those `given` must agree, but for its length and intervals."""
        if config.get("kind") != "yaw":
            raise InputError("it is not a run of `hyperray yaw`")
        try:
            stored: dict[str, Any] = {
                key: tuple(x) if isinstance(x, list) else x for key, x in config["settings"].items()
            }
            old = cls(**stored)
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"its settings are damaged: {error}") from None
        fixed = {key: value for key, value in given.items() if key not in _FREE}
        if changes := list(differences({key: getattr(old, key) for key in fixed}, fixed)):
            raise InputError("; ".join(changes))
        return dataclasses.replace(old, **given)
