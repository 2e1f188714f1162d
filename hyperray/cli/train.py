"""`hyperray train`: learn a policy in a Gymnasium environment."""

import sys
from pathlib import Path
from typing import Annotated

from hyperray.cli import learn_options, options
from hyperray.cli.options import argument, option
from hyperray.learn.overrides import parse_assignments, read_overrides


def train(
    env: Annotated[
        str | None, argument("ENV", "Such as hyperray/Hover-v0, Pendulum-v1 or module:Id.")
    ] = None,
    algo: Annotated[str | None, option("ppo, sac, td3 or bptt.", default="ppo")] = None,
    preset: Annotated[
        str | None, option("Another of the task's shipped recipes.", metavar="NAME")
    ] = None,
    steps: Annotated[
        int | None, option("The total of environment steps.", default="the task's own")
    ] = None,
    seed: Annotated[int | None, options.seed(default="0")] = None,
    run: options.Run = None,
    resume: Annotated[
        bool, option("Go on with --run, or with ENV's newest run.", "--resume")
    ] = False,
    experiment: Annotated[
        str | None, option("Groups runs in experiments/.", default="the time")
    ] = None,
    assignments: Annotated[
        list[str] | None, option("A setting of training; repeatable.", "--set", metavar="KEY=VALUE")
    ] = None,
    env_options: learn_options.EnvOptions = None,
    config: Annotated[
        Path | None, option("Settings and options, in YAML or JSON.", metavar="FILE")
    ] = None,
    scenes: learn_options.Scenes = None,
    eval_scenes: Annotated[
        str | None, option("Scenes to evaluate in.", default="unseen houses")
    ] = None,
    eval_option: Annotated[
        list[str] | None, option("An option for evaluations only; repeatable.", metavar="KEY=VALUE")
    ] = None,
    backend: learn_options.Backend = None,
    gpu: options.Gpu = None,
    device: Annotated[str | None, options.device(default="auto")] = None,
    threads: Annotated[
        int | None, options.threads(default="for PyTorch: 1, or all cores with images")
    ] = None,
    video: Annotated[
        bool | None, option("Film the policy at the end.", "--video/--no-video")
    ] = None,
) -> None:
    """Train a policy with PPO, SAC, TD3 or BPTT. Prints the run's folder."""
    settings, chosen = read_overrides(config) if config else ({}, {})
    settings |= parse_assignments("--set", assignments or [])
    settings |= options.given(device=device, threads=threads, video=video)
    chosen |= learn_options.env_options(env_options, scenes=scenes, backend=backend, gpu=gpu)
    changes = parse_assignments("--eval-option", eval_option or [])
    changes |= learn_options.env_options(None, scenes=eval_scenes)

    from hyperray import learn

    trainer = learn.train
    learn_options.import_from_current_folder(env)
    folder = trainer(
        env,
        algo,
        steps=steps,
        seed=seed,
        run=run,
        resume=resume,
        experiment=experiment,
        settings=settings,
        options=chosen,
        evaluation_options=changes,
        preset=preset,
    )
    print("The policy and its curves are in the run's folder:", file=sys.stderr)
    print(folder)
