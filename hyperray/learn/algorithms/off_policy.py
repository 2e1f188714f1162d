"""What SAC and TD3 share: acting into a replay buffer, and twin critics with slow copies."""

import copy
import math
from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from hyperray.learn.algorithms.adam import Adam, flattened
from hyperray.learn.algorithms.histories import Seen, Sequences, moment
from hyperray.learn.algorithms.learner import Learner, Values
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.algorithms.replay import Replay
from hyperray.learn.environments.layout import PRIVILEGED
from hyperray.learn.environments.worlds import Worlds
from hyperray.learn.settings import ReplaySettings


class OffPolicy(Learner):
    report_interval = 100
    shortest_interval = 1000

    def __init__(self, worlds: Worlds, settings: ReplaySettings, seed: int, outputs: int) -> None:
        """`outputs` is how many values the actor gives for each action."""
        super().__init__(worlds, seed)
        self.settings, layout = settings, self.layout
        memory = settings.memory
        self.replay = Replay(worlds, settings.capacity, bool(memory))
        self.actor = Network(
            layout.actor, settings.hidden, outputs * len(layout.low), settings, memory=memory
        )
        self._carried = Values(
            actor=torch.zeros(worlds.count, *layout.agent_axis, memory, device=self.device),
            starts=torch.ones(worlds.count, dtype=torch.bool, device=self.device),
        )
        actions, memory = (
            math.prod(layout.action_shape),
            0 if PRIVILEGED in layout.critic else memory,
        )
        self.critics = [
            Network(
                layout.critic, settings.critic_hidden, 1, settings, actions=actions, memory=memory
            )
            for _ in range(2)
        ]
        twins = nn.ModuleList(self.critics).to(self.device)
        self._actor_adam = Adam(self.actor.to(self.device).parameters(), settings.max_gradient_norm)
        self._critic_adam = Adam(twins.parameters(), settings.max_gradient_norm)
        self.networks = {"actor": (self.actor, self._actor_adam)}
        self.networks |= {
            f"critic[{i}]": (c, self._critic_adam) for i, c in enumerate(self.critics)
        }
        self.parts = {
            "actor": self.actor,
            "critics": twins,
            "actor_adam": self._actor_adam,
            "critic_adam": self._critic_adam,
            "replay": self.replay,
        }
        self.parts |= {"carried": self._carried} if settings.memory else {}
        self._normalized = [self.actor, *self.critics]
        self._followers: list[tuple[Tensor, Tensor]] = []
        self.target_critics = self._slow_copies("target_critics", self.critics, self._critic_adam)
        self._losses: dict[str, Tensor] = {}

    def report(self) -> dict[str, float]:
        return {name: value.item() for name, value in self._losses.items()}

    def _explore(self, outputs: Tensor) -> Tensor:
        raise NotImplementedError

    def _value_after(self, seen: Seen) -> Tensor:
        """What the critics' targets take the state after a step to be worth."""
        raise NotImplementedError

    def _update_actor(self, seen: Seen, share: float) -> None:
        raise NotImplementedError

    def _slow_copies(self, name: str, networks: list[Network], source: Adam) -> list[Network]:
        copies = copy.deepcopy(networks)
        self.parts[name] = together = nn.ModuleList(copies).requires_grad_(False)
        self._followers.append((flattened(together.parameters()), source.flat))
        self._normalized += copies
        return copies

    def _advance(self, step: int) -> None:
        settings, count = self.settings, self.worlds.count
        with torch.no_grad():
            self._act(step)
        warm_steps = math.ceil(settings.warmup / count)
        learned_steps = step // count - warm_steps
        if learned_steps < 0:
            return
        if learned_steps == 0 and settings.normalize_observations:
            for network in self._normalized:
                network.fit(self.replay.take(slice(len(self.replay)))[0])
        for update in range(settings.updates):
            self._update(learned_steps * settings.updates + update + 1, settings.rate_share(step))

    def _act(self, step: int) -> None:
        settings, worlds, before = self.settings, self.worlds, self.worlds.observation
        carried, starts = self._carried, [self._carried["starts"]] * bool(settings.memory)
        if settings.memory:
            seen = {name: tensor[None] for name, tensor in before.items()}
            (outputs,), (carried["actor"],) = self.actor.unroll(
                seen, carried["actor"], starts[0][None]
            )
        if step < settings.warmup:
            actions = self._uniform(worlds.count, *self.layout.action_shape) * 2 - 1
        else:
            actions = self._explore(outputs if settings.memory else self.actor.forward(before))
        transition = worlds.step(actions)
        alive = ~transition.terminated | settings.bootstrap_terminations
        self.replay.add(before, transition.reached, actions, transition.reward, alive, *starts)
        if settings.memory:
            carried["starts"] = (
                torch.zeros_like(alive) if transition.ended is None else transition.ended
            )

    def _sampled(self) -> tuple[Seen, Seen, Tensor, Tensor, Tensor]:
        """What was seen before and after some steps, and their actions, rewards and `alive`."""
        settings = self.settings
        if not settings.memory:
            index = torch.randint(
                len(self.replay), [settings.batch], generator=self._generator, device=self.device
            )
            before, after, actions, rewards, alive = self.replay.take(index)
            return moment(before), moment(after), actions, rewards, alive
        count, length = (
            math.ceil(settings.batch / settings.sequence),
            settings.burn_in + settings.sequence,
        )
        index, starts = self.replay.sequences(count, length, self._generator)
        used = starts.cumsum(0) > 0  # from an episode's start, the memory is exact
        used[-settings.sequence :] = True
        before, after, actions, rewards, alive = self.replay.take(index)
        steps = Sequences(before, after, starts, used)
        return steps.before, steps.after, actions[used], rewards[used], alive[used]

    def _update(self, number: int, share: float) -> None:
        settings = self.settings
        before, after, actions, rewards, alive = self._sampled()
        with torch.no_grad():
            worth = self._value_after(after)
            targets = (rewards * settings.reward_scale).addcmul_(alive, worth, value=settings.gamma)
        first, second = (mse_loss(before(c, actions), targets[:, None]) for c in self.critics)
        loss = first + second
        self._critic_adam.minimize(loss, settings.critic_learning_rate * share)
        self._losses["critic/loss"] = loss.detach()
        if number % settings.actor_interval == 0:
            self._update_actor(before, share)
        if number % settings.target_interval == 0:
            for slow, source in self._followers:
                slow.lerp_(source, settings.polyak)


def lower_value(critics: Iterable[Network], seen: Seen, actions: Tensor) -> Tensor:
    return torch.minimum(*(seen(critic, actions) for critic in critics)).view(-1)
