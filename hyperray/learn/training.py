"""`train`: from an environment's name to a run folder with a policy, curves and a video."""

import contextlib
import functools
import json
import math
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import torch
import yaml

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.progress import Progress
from hyperray.core.streams import stream_key
from hyperray.envs import BatchEnv
from hyperray.envs.tensors import TensorEnv
from hyperray.learn.algorithms.bptt import BPTT
from hyperray.learn.algorithms.learner import Learner
from hyperray.learn.algorithms.ppo import PPO
from hyperray.learn.algorithms.sac import SAC
from hyperray.learn.algorithms.td3 import TD3
from hyperray.learn.broadcast import Broadcast
from hyperray.learn.config import RunConfig, new_config, require_same, resumed_config
from hyperray.learn.devices import keep_freed_memory, torch_device, torch_threads
from hyperray.learn.environments.layout import Layout
from hyperray.learn.environments.making import Batch, description, find_environment, make_batch
from hyperray.learn.environments.worlds import Potential, TensorWorlds, Worlds
from hyperray.learn.evaluation import NoPicturesError, batch_size, record_video, world_seed
from hyperray.learn.loop import steps as loop_steps
from hyperray.learn.loop.schedule import run_loop
from hyperray.learn.loop.session import Curriculum, Session
from hyperray.learn.presets import preset_for
from hyperray.learn.runs import Interrupts, Run, default_run_path, find_runs
from hyperray.learn.runs.naming import CHECKPOINT
from hyperray.learn.runs.scenes import keep_scenes, with_scenes_located, with_scenes_saved
from hyperray.policy import Policy, load_policy

VIDEO = "video.mp4"
TENSOR_MODE_DEVICES = ("cuda",)  # on the CPU it would only cost time

_LEARNERS: dict[str, Callable[..., Learner]] = {"ppo": PPO, "sac": SAC, "td3": TD3, "bptt": BPTT}
_CURVES = {
    "Return": ["train/return", "evaluation/return/mean"],
    "Episode length": ["train/episode_length", "evaluation/episode_length/mean"],
    "Success rate": ["train/success_rate", "evaluation/success_rate"],
    "Critic loss": ["ppo/critic_loss", "critic/loss"],
    "Cost of a step": ["bptt/cost"],
    "Imitation loss": ["ppo/imitation_loss"],
    "Log of the action noise": ["actor/log_std"],
    "Temperature": ["sac/alpha"],
}


def train(
    env: str | None = None,
    algo: str | None = None,
    *,
    steps: int | None = None,
    seed: int | None = None,
    run: PathLike | None = None,
    resume: bool = False,
    experiment: str | None = None,
    settings: Mapping[str, object] | None = None,
    options: Mapping[str, object] | None = None,
    evaluation_options: Mapping[str, object] | None = None,
    curriculum: Curriculum | None = None,
    quiet: bool = False,
    preset: str | None = None,
) -> Path:
    """Train a policy in a Gymnasium environment, and return the run's folder.

    What is not given comes from the environment's shipped settings, or with `resume` from the run.
    Ctrl-C saves, and then raises KeyboardInterrupt.

    Args:
        env: An id such as "hyperray/Hover-v0", a bundled environment's name, or "module:Id".
        algo: "ppo" (the default), "sac", "td3" or "bptt".
        steps: The total of environment steps.
        seed: Fixes the weights, the episodes and every draw (0).
        run: The run's folder; by default a new one under experiments/.
        resume: Whether to go on with `run`, or else with the newest run of `env`.
        experiment: A name that groups runs under experiments/; by default the time.
        settings: Settings of training by name, as `--set` gives them.
        options: The environment's options, as plain values. Only "scenes" may hold `Scene`s.
        evaluation_options: Options that apply to evaluations only.
        curriculum: A hook that is called with the run's status, and may change its environment. It
            returns the next level, or None.
        quiet: Whether to hide the progress.
        preset: The name of another set of shipped settings.
    """
    settings = {**(settings or {}), **({} if steps is None else {"steps": steps})}
    with contextlib.ExitStack() as resources:
        scratch = Path(resources.enter_context(tempfile.TemporaryDirectory()))
        changes = (
            settings,
            with_scenes_saved(options or {}, scratch),
            with_scenes_saved(evaluation_options or {}, scratch),
        )
        if resume:  # the run has its preset's values
            run = _newest_run(env, algo, seed, experiment) if run is None else run
            config = resumed_config(run, env, algo, seed, *changes, preset)
        elif env is None:
            raise InputError("name an environment to train in, such as hyperray/Pendulum-v0")
        else:
            config = new_config(env, algo, seed, *changes, preset)
        path = (
            default_run_path(*_naming(config), config.seed, experiment)
            if run is None
            else Path(run)
        )

        began = time.monotonic()
        session = _open_session(config, Run(path, resume), resources, curriculum, quiet, scratch)
        progress, first_step = session.progress, session.step
        progress.say(f"Training {config.env} with {config.algo.upper()} in {path}")
        with Interrupts() as interrupts, progress:
            run_loop(session, interrupts)
        seconds = time.monotonic() - began
        progress.say(f"Trained from step {first_step:,} to {session.step:,} in {seconds:,.1f} s")
        _finish(session)
    return path


def make_learner(config: RunConfig, env: Batch, device: torch.device) -> Learner:
    keep_freed_memory()
    layout = Layout.of(env, config.settings.privileged, config.settings.action_limit)
    kind = TensorWorlds if isinstance(env, TensorEnv) else Worlds
    worlds = kind(env, layout, device, world_seed(config.seed, "training"), _potential(config))
    # Layers take their first weights from PyTorch's global stream, which is the caller's.
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(stream_key(config.seed, "weights")[0])
        return _LEARNERS[config.algo](worlds, config.settings, config.seed)


def _open_session(
    config: RunConfig,
    run: Run,
    resources: contextlib.ExitStack,
    curriculum: Curriculum | None,
    quiet: bool,
    scratch: Path,
) -> Session:
    """Whatever can be refused is refused before the folder is made or changed."""
    settings, device = (
        config.settings,
        torch_device(config.settings.device, config.options.get("gpu")),
    )
    run.check()
    options = with_scenes_located(config.options, run.path, scratch)
    env = make_batch(config.env, settings.num_envs, options, privileged=settings.privileged)
    if device.type in TENSOR_MODE_DEVICES and isinstance(env, BatchEnv) and config.algo != "bptt":
        env = TensorEnv(env)
    resources.enter_context(contextlib.closing(env))
    # Small networks lose more by sharing out their work than they gain.
    threads = settings.threads or (None if Layout.of(env).has_images else 1)
    resources.enter_context(torch_threads(threads))
    learner = make_learner(config, env, device)
    total = math.ceil(settings.steps / settings.stride) * settings.stride
    progress = Progress(_naming(config)[0], total, show=not quiet)
    session = Session(config, run, learner, progress, resources, curriculum, (run.path, scratch))
    if settings.evaluation_interval != 0:
        session.test_env(batch_size(config.env, settings.evaluation_episodes))
    resources.enter_context(run)
    keep_scenes(scratch, run.path)
    broadcast = resources.enter_context(contextlib.closing(Broadcast(env, run.path)))
    learner.worlds.after_step = broadcast
    prepare_env = functools.partial(loop_steps.curriculum, session, starting=True)
    if run.saved is None:
        prepare_env()
    else:
        _require_own(run.path / "latest" / CHECKPOINT, config)
        session.restore(prepare_env)
        progress.skip_to(session.step)
    about = json.loads(json.dumps(description(env, config.env)))  # tuples become lists
    text = yaml.safe_dump(about, sort_keys=False, allow_unicode=True, default_flow_style=None)
    run.begin({"kind": "policy", **config.record()}, text)
    return session


def _finish(session: Session) -> None:
    config, run, say = session.config, session.run, session.progress.say
    if report := session.evaluation:
        say(f"Last evaluation: {loop_steps.score_text(report)}, over {report['episodes']} episodes")
    title = f"{config.env}, {config.algo.upper()}, seed {config.seed}"
    panels = _CURVES | ({"Curriculum level": ["curriculum/level"]} if session.curriculum else {})
    say(f"Wrote {run.draw_curves(panels, title, 'environment steps')}")
    if config.settings.video:
        policy, seed = Policy(session.checkpoint()), world_seed(config.seed, "video")
        try:
            record_video(config.env, session.test_options, policy, seed, run.path / VIDEO)
            say(f"Wrote {run.path / VIDEO}")
        except NoPicturesError as error:
            say(f"No video: {error}")


def _potential(config: RunConfig) -> Potential | None:
    if not (weight := config.settings.shaping):
        return None
    if (potential := preset_for(find_environment(config.env)[1].id).potential) is None:
        raise InputError(f"shaping needs a measure of progress, and none ships for {config.env}")
    return lambda observation: weight * potential(observation)


def _naming(config: RunConfig) -> tuple[str, dict[str, str]]:
    return config.env.rpartition(":")[2].rpartition("/")[2], {"algo": config.algo}


def _newest_run(
    env: str | None, algo: str | None, seed: int | None, experiment: str | None
) -> Path:
    if env is None:
        raise InputError("name the run to resume with --run, or else its environment")
    name, variates = _naming(new_config(env, algo, seed, {}, {}, {}))
    found = find_runs(
        experiment=experiment, name=name, variates=variates if algo else {}, seed=seed
    )
    if not found:
        raise InputError(f"experiments/ holds no run of {env} to resume: name one with --run")
    return found[-1]


def _require_own(checkpoint: Path, config: RunConfig) -> None:
    """The state has all that resuming needs, but must not silently replace another's policy."""
    try:
        if checkpoint.exists():
            origin = load_policy(checkpoint).meta.get("training")
            require_same(
                str(checkpoint), origin if isinstance(origin, dict) else {}, config.identity
            )
    except InputError as error:
        raise InputError(f"{error}. Remove this file, and --resume writes it anew") from None
