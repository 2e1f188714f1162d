"""Twin delayed deep deterministic policy gradient."""

from torch import Tensor

from hyperray.learn.algorithms.off_policy import OffPolicy, lower_value
from hyperray.learn.environments.worlds import Observation, Worlds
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

    def _explore(self, observation: Observation) -> Tensor:
        actions = self.actor.forward(observation).tanh()
        noise = self._normal(*actions.shape)
        return actions.add_(noise, alpha=self.settings.exploration).clamp_(-1, 1)

    def _value_after(self, observation: Observation) -> Tensor:
        actions, limit = (
            self._target_actor.forward(observation).tanh(),
            self.settings.target_noise_clip,
        )
        noise = self._normal(*actions.shape).mul_(self.settings.target_noise).clamp_(-limit, limit)
        return lower_value(self.target_critics, observation, actions.add_(noise).clamp_(-1, 1))

    def _update_actor(self, observation: Observation, share: float) -> None:
        actions = self.actor.forward(observation).tanh()
        loss = -self.critics[0].forward(observation, actions).mean()
        self._actor_adam.minimize(loss, self.settings.learning_rate * share)
        self._losses["actor/loss"] = loss.detach()
