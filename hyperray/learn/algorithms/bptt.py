"""Back-propagation through time: the gradient of a flight's cost, through the drone's dynamics.

The environment flies as usual. The differentiable model then retraces each step from the state that
was really reached, so what it leaves out, such as a delay, cannot lead it astray. Observations get
no gradient. The cost is that of Zhang et al. (arXiv 2407.10648): the task's target, and clearance.
"""

import warnings
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hyperray.core.errors import InputError
from hyperray.envs.drones import DroneEnv, Task
from hyperray.envs.drones.now import Now
from hyperray.envs.drones.tasks.hover import StationKeeping
from hyperray.gradients import Dynamics, clearance
from hyperray.gradients.vectors import heading_of, norm, turned
from hyperray.learn.algorithms.adam import Adam
from hyperray.learn.algorithms.learner import Learner, Values, rows
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.algorithms.rollout import Rollout
from hyperray.learn.environments.worlds import Worlds
from hyperray.learn.settings import BPTTSettings
from hyperray.policy.checkpoint import Checkpoint

_LONGEST_GAP = 0.1  # metres along a step, between the points that are tested for clearance
_MOST_POINTS = 6
_SHARPNESS = 20.0  # of the barrier at a surface, per metre
_OUTLIER = 6.0  # a step's gradient is cut to this many times the typical one


class _Moment(NamedTuple):
    """What a step began from."""

    now: Now
    model: Dynamics
    rate_change: Tensor


def _tensor(values: object) -> Tensor:
    return torch.tensor(np.asarray(values, np.float32))


class BPTT(Learner):
    def __init__(self, worlds: Worlds, settings: BPTTSettings, seed: int) -> None:
        super().__init__(worlds, seed)
        env = worlds.env.unwrapped
        if not isinstance(env, DroneEnv):
            raise InputError("bptt needs a drone environment, whose dynamics it can differentiate")
        if type(env.task).target is Task.target and not isinstance(env.task, StationKeeping):
            raise InputError(
                f"bptt follows a task's target, and {type(env.task).__name__} has none"
            )
        if settings.lookahead >= settings.rollout:
            raise InputError(f"lookahead must be less than the rollout of {settings.rollout}")
        if "ActionHistory" in env.settings.state:
            warnings.warn(
                "bptt learns badly with ActionHistory in the state, as it gets no gradient",
                stacklevel=2,
            )
        self.settings, self._env, layout = settings, env, self.layout
        self.actor = Network(
            layout.actor, settings.hidden, len(layout.low), settings, memory=settings.memory
        )
        with torch.no_grad():
            for parameter in self.actor.mlp[-1].parameters():
                parameter.mul_(0.01)
        self._adam = Adam(self.actor.to(self.device).parameters(), settings.max_gradient_norm)
        self.rollout = Rollout(worlds, settings.rollout)
        self._carried = Values(
            actor=torch.zeros(
                worlds.count, *layout.agent_axis, settings.memory, device=self.device
            ),
            starts=torch.ones(worlds.count, dtype=torch.bool, device=self.device),
        )
        self.networks = {"actor": (self.actor, self._adam)}
        self.parts = {"actor": self.actor, "actor_adam": self._adam, "carried": self._carried}
        self._metrics: dict[str, float] = {}

    def report(self) -> dict[str, float]:
        return self._metrics

    def actor_layers(self) -> Checkpoint:
        return self.actor.checkpoint_layers()

    def _advance(self, step: int) -> None:
        rollout, carried = self.rollout, self._carried
        with torch.no_grad():
            moments, hidden = self._collect()
        gradients = self._action_gradients(moments)
        seen = {name: tensor[:-1] for name, tensor in rollout.observations.items()}
        if self.settings.normalize_observations and step == 0:
            self.actor.fit(seen)
        self._update(seen, gradients, step)
        if self.settings.normalize_observations and step:
            self.actor.fit(seen, keep_outputs=True)
        carried.update(actor=hidden, starts=rollout.starts[-1].clone())
        self.require_finite()

    def _collect(self) -> tuple[list[_Moment], Tensor]:
        rollout, worlds, hidden, moments = self.rollout, self.worlds, self._carried["actor"], []
        rollout.begin(worlds.observation, self._carried["starts"])
        noise = self._normal(*rollout.actions.shape).mul_(self.settings.exploration)
        for step in range(self.settings.rollout):
            seen = {name: tensor[None] for name, tensor in worlds.observation.items()}
            (mean,), (hidden,) = self.actor.unroll(seen, hidden, rollout.starts[step, None])
            rollout.means[step], rollout.actions[step] = mean, mean + noise[step]
            moments.append(self._moment())
            rollout.add(step, worlds.step(rollout.actions[step]), worlds.observation)
        return moments, hidden

    def _moment(self) -> _Moment:
        now, drones = self._env.now, self._env._dynamics.drones
        # The episode's arrays are changed in place by resets.
        now.episode = {name: np.array(values) for name, values in now.episode.items()}
        change = drones._storage.arrays.get("rate_change", now.state)[:, :3]
        return _Moment(now, Dynamics._approximating(drones), torch.tensor(change))

    def _action_gradients(self, moments: list[_Moment]) -> Tensor:
        """Of the summed cost, with respect to each action, from the last step back to the first."""
        settings, rollout, agents = self.settings, self.rollout, self._env.agents
        gradients, costs = torch.zeros_like(rollout.actions), []
        ended = rollout.ended.cpu().repeat_interleave(agents, 1)[..., None]
        later = torch.zeros(moments[0].now.state.shape)
        for step in reversed(range(settings.rollout)):
            state = torch.tensor(moments[step].now.state, requires_grad=True)
            actions = rollout.actions[step].cpu().flatten(0, -2).clamp(-1, 1).requires_grad_()
            after = self._flown(moments[step], state, actions)
            cost = self._cost(moments[step].now, state, after)
            total = cost.sum() + (after * later.masked_fill(ended[step], 0)).sum() * settings.gamma
            later, own = (
                each.nan_to_num(0, 0, 0) for each in torch.autograd.grad(total, [state, actions])
            )
            gradients[step] = own.view_as(gradients[step])
            costs.append(cost.mean().item())
        self._metrics = {"bptt/cost": float(np.mean(costs))}
        return gradients

    def _flown(self, moment: _Moment, state: Tensor, actions: Tensor) -> Tensor:
        dynamics, mode = self._env._dynamics, self._env.settings.command
        command = actions * torch.tensor(dynamics.commands.scale)
        if mode == "position":
            heading = heading_of(state[:, 3:7])
            place = state[:, :3] + turned(command[:, :3], heading)
            command = torch.cat([place, heading[:, None] + command[:, 3:]], 1)
        body, change = moment.model._body(), moment.rate_change
        for _ in range(dynamics.skip):
            state, change = moment.model._step(body, state, command, change)
        return state

    def _cost(self, now: Now, before: Tensor, after: Tensor) -> Tensor:
        settings, target = self.settings, self._env.task.target(now)

        def lag(miss: Tensor) -> Tensor:
            size = norm(miss)[:, 0]
            return functional.smooth_l1_loss(
                size, torch.zeros_like(size), reduction="none", beta=settings.tolerance
            )

        wanted = _tensor(target.velocity).expand(len(after), 3)
        miss, way = after[:, 7:10] - wanted, functional.normalize(wanted)
        along = way * (miss * way).sum(1, keepdim=True)
        cost = settings.velocity_cost * (lag(along) + settings.swerve_share * lag(miss - along))
        cost = cost + settings.spin_cost * after[:, 10:13].square().sum(1)
        if target.position is not None:
            cost = cost + settings.position_cost * lag(after[:, :3] - _tensor(target.position))
        if target.yaw is not None:
            askew = heading_of(after[:, 3:7]) - _tensor(target.yaw)
            cost = cost + settings.heading_cost * 2 * (1 - askew.cos())
        if self._env._has_obstacles and settings.clearance_cost:
            cost = cost + settings.clearance_cost * self._danger(now, before, after)
        return cost

    def _danger(self, now: Now, before: Tensor, after: Tensor) -> Tensor:
        """A barrier at surfaces, weighted by the speed of approach, so that passing by is cheap."""
        way, margin = after[:, :3] - before[:, :3], self.settings.margin
        count = int(
            (norm(way.detach()).nan_to_num().median() / _LONGEST_GAP).clamp(1, _MOST_POINTS)
        )
        points = before[:, :3] + torch.linspace(0, 1, count + 1)[:, None, None] * way
        heading, origin, radius = (
            torch.tensor(now[n], dtype=torch.float32) for n in ("heading", "origin", "radius")
        )
        points = (turned(points, heading) + origin).nan_to_num().clamp(-1e6, 1e6).transpose(0, 1)
        reach = (margin + radius[:, None]).numpy()
        gaps = (
            clearance(now.queries.renderer, points, max_distance=reach, **now.queries.worlds(now))
            - radius[:, None]
        )
        approach = (-gaps.detach().diff() * count / now.dt).clamp(1)
        barrier = (1 - gaps[:, 1:] / margin).square() + functional.softplus(
            -_SHARPNESS * gaps[:, 1:]
        )
        return (approach * barrier).mean(1)

    def _update(self, seen: dict[str, Tensor], gradients: Tensor, step: int) -> None:
        """The actor moves toward its own actions, shifted against their gradients.

        One update on the whole rollout would be plain BPTT. Several make more of each frame.
        """
        settings, rollout, count = self.settings, self.rollout, self.worlds.count
        sizes = gradients.norm(dim=-1, keepdim=True)
        typical = sizes.square().mean().sqrt().clamp(1e-12)
        shifts = gradients / typical / (sizes / (_OUTLIER * typical)).clamp(1)
        wanted = (rollout.means - settings.action_step * shifts).clamp(-1, 1)
        # What follows the last steps is unknown, unless their episode ends within the rollout.
        is_known = rollout.ended.flip(0).cumsum(0).flip(0) > 0
        is_known[: settings.rollout - settings.lookahead] = True
        weights = is_known.view(*is_known.shape, *[1] * (wanted.ndim - 2))
        worlds = max(settings.minibatch // settings.rollout, 1)
        for _ in range(settings.epochs):
            order = torch.randperm(count, generator=self._generator, device=self.device)
            for index in order.tensor_split(max(round(count / worlds), 1)):
                hidden, starts = self._carried["actor"][index], rollout.starts[:-1, index]
                means, _ = self.actor.unroll(rows(seen, index, 1), hidden, starts)
                loss = ((means - wanted[:, index]).square() * weights[:, index]).mean()
                self._adam.minimize(
                    loss / settings.action_step, settings.learning_rate * settings.rate_share(step)
                )
