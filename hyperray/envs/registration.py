"""Gives a batched environment its Gymnasium id, for both `make` and `make_vec`."""

import re
from collections.abc import Mapping
from typing import Any, cast

import gymnasium
from gymnasium.envs.registration import load_env_creator
from gymnasium.vector import AutoresetMode

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.envs.batch import BatchEnv

BATCHED = "hyperray.envs.registration:make_batch"
_LATER_NAMES = ("Race", "Forest", "Land")


def register(name: str, batch: str, *, steps: int | None = None, **options: object) -> None:
    """Register an environment with Gymnasium, for `make` and `make_vec`.

    Args:
        name: It gets the id `hyperray/{name}-v0`.
        batch: "module:callable", which takes `num_envs` and options, and returns a `BatchEnv`.
        steps: The time limit, where no option changes it. Gymnasium's own wrapper then ends a
            single environment's episodes, so `_episode_info` does not see those endings.
        **options: Defaults for that callable's options.
    """
    if name in _LATER_NAMES:  # a program may have had a task of that name first
        gymnasium.registry.pop(f"hyperray/{name}-v0", None)
    gymnasium.register(
        f"hyperray/{name}-v0",
        entry_point=f"hyperray.envs.single:{'SingleEnv' if steps is None else 'UnlimitedEnv'}",
        vector_entry_point=BATCHED,
        max_episode_steps=steps,
        kwargs={"batch": batch, **options},
    )


def make_batch(batch: str, num_envs: int = 1, **options: object) -> BatchEnv:
    creator: Any = load_env_creator(batch)
    try:
        made: BatchEnv = creator(num_envs=num_envs, **options)
    except TypeError as error:
        # Python refuses a keyword as unexpected, or as repeated if a base class is given it too.
        found = re.search(r"got (an unexpected|multiple values for) .*argument '(\w+)'", str(error))
        if not found or found[2] not in options:
            raise
        raise InputError(f"{batch.partition(':')[2]} has no option {found[2]!r}") from None
    return made


def batch_by_id(
    env_id: str, num_envs: int, mode: AutoresetMode, options: Mapping[str, Any]
) -> BatchEnv:
    """The batch behind an id, for an interface that works in only one autoreset mode."""
    one_of("environment", env_id, registered_ids())
    if "autoreset_mode" in options:
        raise InputError(f"this interface takes no autoreset_mode: it is always {mode.value!r}")
    return cast("BatchEnv", gymnasium.make_vec(env_id, num_envs, autoreset_mode=mode, **options))


def registered_ids() -> list[str]:
    return [name for name, spec in gymnasium.registry.items() if spec.vector_entry_point == BATCHED]
