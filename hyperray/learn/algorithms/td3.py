"""Twin delayed deep deterministic policy gradient."""

from torch import Tensor

from hyperray.learn.algorithms.histories import Seen
from hyperray.learn.algorithms.off_policy import OffPolicy, lower_value
from hyperray.learn.environments.worlds import Worlds
from hyperray.learn.settings import TD3Settings
from hyperray.policy.checkpoint import Checkpoint


class TD3(OffPolicy):
    settings: TD3Settings

    def __init__(self, worlds: Worlds, settings: TD3Settings, seed: int) -> None:
        super().__init__(worlds, settings, seed, outputs=1)
        (self._target_actor,) = self._slow_copies("target_actor", [self.actor], self._actor_adam)

    def actor_layers(self) -> Checkpoint:
        return self.actor.checkpoint_layers("TANH")

    def deterministic(self, outputs: Tensor) -> Tensor:
        return outputs.tanh()

    def _explore(self, outputs: Tensor) -> Tensor:
        actions = outputs.tanh()
        noise = self._normal(*actions.shape)
        return actions.add_(noise, alpha=self.settings.exploration).clamp_(-1, 1)

    def _value_after(self, seen: Seen) -> Tensor:
        actions, limit = (
            seen(self._target_actor, None).tanh(),
            self.settings.target_noise_clip,
        )
        noise = self._normal(*actions.shape).mul_(self.settings.target_noise).clamp_(-limit, limit)
        return lower_value(self.target_critics, seen, actions.add_(noise).clamp_(-1, 1))

    def _update_actor(self, seen: Seen, share: float) -> None:
        actions = seen(self.actor, None).tanh()
        loss = -seen(self.critics[0], actions).mean()
        self._actor_adam.minimize(loss, self.settings.learning_rate * share)
        self._losses["actor/loss"] = loss.detach()
