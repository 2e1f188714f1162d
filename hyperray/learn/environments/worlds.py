"""The training environment as a learner sees it: tensors, actions in [-1, 1], episode totals."""

import math
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from hyperray.core.errors import HyperrayError
from hyperray.envs.tensors import TensorEnv
from hyperray.learn.environments.episodes import summary_names
from hyperray.learn.environments.layout import Layout, named_entries
from hyperray.learn.environments.making import Batch
from hyperray.learn.environments.vectors import VOID

Observation = dict[str, Tensor]
Potential = Callable[[Observation], Tensor]


class Transition(NamedTuple):
    """`reached` is where each world's step led, before any reset.

    `ended` marks the worlds that were reset. It is None where the host knows that none was.
    """

    reward: Tensor
    terminated: Tensor
    ended: Tensor | None
    reached: Observation


class Worlds:
    """A rise of `potential` is added to the learner's rewards, but not to the returns reported."""

    def __init__(
        self,
        env: Batch,
        layout: Layout,
        device: torch.device,
        seed: int,
        potential: Potential | None = None,
    ) -> None:
        self._potential = potential
        self.after_step: Callable[[], None] = lambda: None
        self.env, self.layout, self.device, self.count = env, layout, device, env.num_envs
        self._entries = {
            name: (getattr(torch, entry.dtype), entry.shape)
            for name, entry in layout.entries.items()
        }
        self._half = torch.tensor(layout.high / 2 - layout.low / 2, device=device)
        self._middle = torch.tensor(layout.high / 2 + layout.low / 2, device=device)
        self._rescaled = bool((self._half != 1).any() or self._middle.any())
        self._action_shape = (self.count, *(env.single_action_space.shape or ()))
        self.observation = self._tensors(env.reset(seed=seed)[0])
        # Each world's return and length so far.
        self._running = torch.zeros(2, self.count, dtype=torch.float64, device=device)
        # Since the last report: returns, lengths, episodes, episodes with a verdict, successes.
        self._totals = torch.zeros(5, dtype=torch.float64, device=device)
        self._summaries: dict[str, Tensor] = {}  # likewise, each one's sum and count

    def step(self, actions: Tensor) -> Transition:
        actions, before = actions.clamp(-1, 1), self.observation
        if self._rescaled:
            actions = torch.addcmul(self._middle, actions, self._half)
        (rewards, terminated, ended, reached), info = self._step(actions)
        self.after_step()
        self._running[0] += rewards
        self._running[1] += 1
        if ended is not None:
            self._count_ends(
                ended & ~self._tensor(info[VOID], torch.bool) if VOID in info else ended,
                info.get("final_info", {}),
            )
            self._running.masked_fill_(ended, 0)
        rewards = rewards.float()
        if self._potential:
            rewards += self._potential(reached) - self._potential(before)
        return Transition(rewards, terminated, ended, reached)

    def _count_ends(self, ended: Tensor, last: dict[str, Any]) -> None:
        self._totals[:2] += (self._running * ended).sum(1)
        self._totals[2] += ended.sum()
        if "is_success" in last:
            self._totals[3] += ended.sum()
            self._totals[4] += (self._tensor(last["is_success"], torch.bool) & ended).sum()
        for name in summary_names(last):
            values = self._tensor(last[name], torch.float64)
            counted = (
                ended & values.isfinite() & self._tensor(last.get(f"_{name}", True), torch.bool)
            )
            sums = torch.stack([values.where(counted, 0).sum(), counted.sum()])
            self._summaries[name] = self._summaries.get(name, 0) + sums

    def _step(self, actions: Tensor) -> tuple[Transition, dict[str, Any]]:
        """With the environment's own rewards, and its info."""
        given = actions.cpu().numpy().reshape(self._action_shape)
        if math.isnan(given.sum()):
            raise divergence("an action")
        observation, rewards, terminated, truncated, info = self.env.step(given)
        self.observation = reached = self._tensors(observation)
        over, ended = terminated | truncated, None
        if over.any():
            ended, final = self._tensor(over, torch.bool), self._stacked(info["final_obs"][over])
            reached = {
                name: seen.index_put((ended,), final[name]) for name, seen in reached.items()
            }
        flags = self._tensor(terminated, torch.bool)
        transition = Transition(self._tensor(rewards, torch.float64), flags, ended, reached)
        return transition, info

    @property
    def has_expert(self) -> bool:
        return hasattr(self.env.unwrapped, "expert_actions") or all(
            hasattr(env.unwrapped, "expert_actions")
            for env in getattr(self.env, "envs", [self.env])
        )

    def expert_actions(self) -> Tensor:
        batch: Any = self.env.unwrapped
        if hasattr(batch, "expert_actions"):
            actions = batch.expert_actions()
        else:
            actions = np.array([env.unwrapped.expert_actions() for env in batch.envs])
        actions = self._tensor(actions, torch.float32)
        actions = actions.reshape(self.count, *self.layout.action_shape)
        return ((actions - self._middle) / self._half.clamp(min=1e-12)).clamp_(-1, 1)

    def report(self) -> dict[str, float]:
        """Means over the episodes that ended since the last report."""
        returns, lengths, episodes, judged, successes = self._totals.tolist()
        self._totals.zero_()
        summaries, self._summaries = self._summaries, {}
        if not math.isfinite(returns):
            raise divergence("a reward")
        if not episodes:
            return {}
        means = {"train/return": returns / episodes, "train/episode_length": lengths / episodes}
        means |= {
            f"train/summary/{name}": (total / count).item()
            for name, (total, count) in summaries.items()
            if count
        }
        return means | ({"train/success_rate": successes / episodes} if judged else {})

    def state_dict(self) -> dict[str, object]:
        batch: Any = self.env.unwrapped
        native = hasattr(batch, "get_state")
        histories = [env.history() for env in getattr(batch, "envs", ()) if hasattr(env, "history")]
        return {
            "env": batch.get_state() if native else histories,
            "summaries": self._summaries,
            "observation": self.observation,
            "counts": [self._running, self._totals],
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._running, self._totals = (counts.to(self.device) for counts in state["counts"])
        batch: Any = self.env.unwrapped
        saved = self._tensors(state["observation"])
        self._summaries = {
            k: sums.to(self.device) for k, sums in state.get("summaries", {}).items()
        }
        if isinstance(state["env"], dict):
            batch.set_state(state["env"])
            self.observation = saved
            return
        if state["env"] and hasattr(getattr(batch, "envs", [None])[0], "replay"):
            histories = zip(batch.envs, state["env"], strict=True)
            self.observation = self._stacked([env.replay(history) for env, history in histories])
        else:  # a vector environment that cannot be saved begins new episodes
            self._running.zero_()
        if not all(torch.equal(saved[name], self.observation[name]) for name in saved):
            warnings.warn(
                "the environment did not repeat its episode from the same seed and actions, "
                "so this run goes on, but not exactly as an unbroken one would",
                stacklevel=1,
            )

    def _tensor(self, values: object, dtype: torch.dtype) -> Tensor:
        """A copy, since an environment may write into its arrays again."""
        return torch.asarray(values, dtype=dtype, device=self.device, copy=True)

    def _tensors(self, observation: object) -> Observation:
        arrays = named_entries(observation)
        return {
            name: self._tensor(arrays[name], dtype).reshape(-1, *shape)
            for name, (dtype, shape) in self._entries.items()
        }

    def _stacked(self, observations: Iterable[object]) -> Observation:
        rows = [named_entries(observation) for observation in observations]
        return self._tensors(
            {name: np.array([row[name] for row in rows]) for name in self._entries}
        )


class TensorWorlds(Worlds):
    """For an environment in tensor mode. A step reads nothing back, so a GPU never waits."""

    env: TensorEnv

    def _step(self, actions: Tensor) -> tuple[Transition, dict[str, Any]]:
        given = actions.to(self.env.device).reshape(self._action_shape)
        observation, rewards, terminated, truncated, info = self.env.step(given)
        self.observation = self._tensors(observation)
        steps = (part.to(self.device) for part in (rewards, terminated, terminated | truncated))
        rewards, terminated, ended = steps
        transition = Transition(rewards, terminated, ended, self._tensors(info["final_obs"]))
        return transition, info


def divergence(what: str) -> HyperrayError:
    return HyperrayError(
        f"training diverged: {what} is not finite. Check the environment's observations and "
        "rewards, or lower the learning rates. The last checkpoint is kept"
    )
