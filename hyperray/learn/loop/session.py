"""Everything that the loop and its steps share, while one process trains."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from gymnasium.vector import AutoresetMode

from hyperray.core.errors import InputError
from hyperray.core.progress import Progress
from hyperray.learn.algorithms.learner import Learner
from hyperray.learn.algorithms.records import actor_checkpoint
from hyperray.learn.config import RunConfig, require_same
from hyperray.learn.environments.episodes import Scores
from hyperray.learn.environments.making import Batch, description, make_batch
from hyperray.learn.runs import Run
from hyperray.learn.runs.folder import STATE
from hyperray.learn.runs.provenance import git_commit
from hyperray.learn.runs.scenes import with_scenes_located
from hyperray.policy.checkpoint import Checkpoint


@dataclass(frozen=True)
class Status:
    """What a curriculum hook is told. `request("checkpoint")` has that step run before long.

    `evaluation` is None when a process starts, so that the hook can apply a resumed `level`.
    """

    env: Batch
    step: int
    level: int
    evaluation: Scores | None
    request: Callable[[str], None]


Curriculum = Callable[[Status], int | None]


@dataclass
class Session:
    """`step` counts environment steps, and `count` loop steps."""

    config: RunConfig
    run: Run
    learner: Learner
    progress: Progress
    resources: contextlib.ExitStack
    curriculum: Curriculum | None
    scene_folders: tuple[Path, ...] = ()
    step: int = 0
    count: int = 0
    level: int = 0
    evaluation: Scores | None = None
    requested: set[str] = field(default_factory=set)
    commit: str = field(default_factory=git_commit)
    _test_envs: dict[tuple[int, AutoresetMode], Batch] = field(default_factory=dict)

    @property
    def test_options(self) -> dict[str, object]:
        return with_scenes_located(
            self.config.options | self.config.evaluation_options, *self.scene_folders
        )

    def test_env(self, count: int, mode: AutoresetMode = AutoresetMode.SAME_STEP) -> Batch:
        """An environment apart from training's, which stays open."""
        if (count, mode) not in self._test_envs:
            env = make_batch(self.config.env, count, self.test_options, mode=mode)
            self._test_envs[count, mode] = self.resources.enter_context(contextlib.closing(env))
        return self._test_envs[count, mode]

    def checkpoint(self) -> Checkpoint:
        self.learner.require_finite()
        config = self.config
        # Without the options that chose this machine's back end.
        training = config.identity | {"evaluation_options": config.evaluation_options}
        meta: dict[str, object] = {
            "environment": description(self.learner.worlds.env, config.env),
            "training": training | {"step": self.step},
            "commit": self.commit,
        }
        return actor_checkpoint(self.learner, f"{config.env} {config.algo} step {self.step}", meta)

    def save(self) -> None:
        self.run.save_state(self.step, self.state())

    def state(self) -> dict[str, object]:
        return {
            "identity": self._identity,
            "loop": [self.count, self.level, self.evaluation, sorted(self.requested)],
            "learner": self.learner.state_dict(),
            "worlds": self.learner.worlds.state_dict(),
        }

    def restore(self, prepare_env: Callable[[], None]) -> None:
        """`prepare_env` runs once the level is known, and before the environment gets its state."""
        saved, path = self.run.saved, self.run.path / STATE
        if not isinstance(saved, dict) or not isinstance(saved.get("identity"), dict):
            raise InputError(f"{path} is not the state of a run of `hyperray train`")
        require_same(str(path), saved["identity"], self._identity)
        try:
            self.step = self.run.step
            self.count, self.level, self.evaluation, requested = saved["loop"]
            self.learner.load_state_dict(saved["learner"])
        except (KeyError, RuntimeError, TypeError, ValueError) as error:
            reason = " ".join(str(error).split())[:200]
            raise InputError(f"{path} does not fit this run's settings: {reason}") from None
        prepare_env()
        self.requested = set(requested)
        self.learner.worlds.load_state_dict(saved["worlds"])

    @property
    def _identity(self) -> dict[str, object]:
        shape = {"spaces": self.learner.layout.summary(), "num_envs": self.learner.worlds.count}
        return self.config.identity | shape
