import numpy as np
import torch

from hyperray import learn
from hyperray.learn.config import new_config
from hyperray.learn.environments.making import make_batch
from hyperray.learn.training import make_learner
from hyperray.policy.checkpoint import read_checkpoint

BARE = {
    "video": False,
    "threads": 1,
    "device": "cpu",
    "evaluation_interval": 0,
    "checkpoint_interval": 0,
    "trajectories_interval": 0,
    "analytics_interval": 0,
}
TINY = {
    "ppo": {"num_envs": 4, "rollout": 8, "minibatch": 16, "epochs": 2},
    "sac": {"num_envs": 4, "warmup": 12, "batch": 8, "capacity": 50, "updates": 1},
    "td3": {"num_envs": 4, "warmup": 12, "batch": 8, "capacity": 50, "updates": 1},
}


def train(env, algo, run, settings=(), **arguments):
    """Without the loop's optional steps."""
    return learn.train(env, algo, run=run, settings=BARE | dict(settings), quiet=True, **arguments)


def learner(env, algo, options=(), **settings):
    config = new_config(env, algo, 0, settings, dict(options), {})
    batch = make_batch(
        env, config.settings.num_envs, config.options, privileged=config.settings.privileged
    )
    return make_learner(config, batch, torch.device("cpu"))


def advance(learner, count):
    for index in range(count):
        learner.advance(index * learner.settings.stride)
    return learner


def weights(run):
    arrays = read_checkpoint(run / "latest/checkpoint.h5").arrays
    return np.concatenate([arrays[name].ravel() for name in sorted(arrays)])
