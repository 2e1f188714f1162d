"""`hyperray train`: learn a policy in a Gymnasium environment."""

from pathlib import Path
from typing import Annotated

import typer

from hyperray.cli import learn_options, options
from hyperray.learn.overrides import parse_assignments, read_overrides


def train(
    env: Annotated[
        str | None,
        typer.Argument(metavar="ENV", help="Such as hyperray/Hover-v0, Pendulum-v1 or module:Id."),
    ] = None,
    algo: Annotated[str | None, options.option("ppo, sac or td3.", default="ppo")] = None,
    steps: Annotated[
        int | None,
        typer.Option(help="The total of environment steps.", show_default="the task's own"),
    ] = None,
    seed: Annotated[int | None, options.seed(default="0")] = None,
    run: options.Run = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with --run, or with ENV's newest run.")
    ] = False,
    experiment: Annotated[
        str | None, typer.Option(help="Groups runs in experiments/.", show_default="the time")
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting of training; repeatable."),
    ] = None,
    option: learn_options.EnvOptions = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings and options, in YAML or JSON.")
    ] = None,
    scenes: learn_options.Scenes = None,
    eval_scenes: Annotated[
        str | None, typer.Option(help="Scenes to evaluate in.", show_default="unseen houses")
    ] = None,
    eval_option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="An option for evaluations only; repeatable."),
    ] = None,
    backend: learn_options.Backend = None,
    gpu: options.Gpu = None,
    device: Annotated[str | None, options.device(default="auto")] = None,
    threads: Annotated[
        int | None, options.threads(default="for PyTorch: 1, or all cores with images")
    ] = None,
    video: Annotated[
        bool | None, typer.Option("--video/--no-video", help="Film the policy at the end.")
    ] = None,
) -> None:
    """Train a policy with PPO, SAC or TD3. Prints the run's folder."""
    settings, chosen = read_overrides(config) if config else ({}, {})
    settings |= parse_assignments("--set", assignments or [])
    settings |= options.given(device=device, threads=threads, video=video)
    chosen |= learn_options.env_options(option, scenes=scenes, backend=backend, gpu=gpu)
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
    )
    print(folder)
