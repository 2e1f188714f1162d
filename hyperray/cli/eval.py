"""`hyperray eval`: score a policy, and film it."""

from pathlib import Path
from typing import Annotated, Any

from hyperray.cli import learn_options, options
from hyperray.cli.options import option
from hyperray.core.errors import InputError
from hyperray.core.progress import Progress

_DEFAULT_VIDEO = "evaluation.mp4"


def evaluate(
    policy: options.PolicyName,
    episodes: Annotated[int, option("How many episodes to score.")] = 100,
    seed: options.Seed = 0,
    env: Annotated[
        str | None, option("The environment.", default="the one it was trained in")
    ] = None,
    env_options: learn_options.EnvOptions = None,
    scenes: learn_options.Scenes = None,
    seen_scenes: Annotated[
        bool, option("Use training's scenes, not unseen ones.", "--seen-scenes")
    ] = False,
    blank: Annotated[bool, option("Show the policy black images.", "--blank")] = False,
    output: Annotated[
        Path | None,
        options.output("The video.", default=f"{_DEFAULT_VIDEO}, in the run folder or here"),
    ] = None,
    video: Annotated[bool, option("Film some episodes.")] = True,
    backend: learn_options.Backend = None,
    gpu: options.Gpu = None,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Report a policy's returns, episode lengths and success rate, and film it."""
    if output and not video:
        raise InputError("-o names a video, which --no-video turns off")
    if scenes and seen_scenes:
        raise InputError("--scenes and --seen-scenes both choose the scenes: give one")
    chosen = learn_options.env_options(
        env_options, scenes=scenes, backend=backend, gpu=gpu, threads=threads
    )

    from hyperray import learn

    evaluator = learn.evaluate
    learn_options.import_from_current_folder(env)
    path = output or Path(policy if Path(policy).is_dir() else "", _DEFAULT_VIDEO)
    if video and not output and path.is_symlink():  # in another's folder, it may lead anywhere
        raise InputError(f"{path} is a link: name the video with -o")
    with Progress("Evaluating", episodes) as progress:
        report = evaluator(
            policy,
            episodes,
            seed=seed,
            env=env,
            options=chosen,
            seen_scenes=seen_scenes,
            blank=blank,
            video=path if video else None,
            progress=progress.update,
        )
    if as_json:
        options.print_json(report)
    else:
        print(_table(report))


def _table(report: dict[str, Any]) -> str:
    success, spl = report["success_rate"], report.get("spl")
    rows = {
        "environment": report["environment"],
        "scenes": report["options"].get("scenes"),
        "blanked": ", ".join(report["blanked"]) or None,
        "episodes": report["episodes"],
        "return": f"{report['return_mean']:,.2f} ± {report['return_std']:,.2f}",
        "length": f"{report['episode_length_mean']:,.1f} ± {report['episode_length_std']:,.1f}",
        "terminated": f"{report['share_terminated']:.0%}",
        "success": None if success is None else f"{success:.0%}",
        "by path length": None if spl is None else f"{spl:.0%}",
        "video": report["video"],
    }
    return "\n".join(f"{name:<15}{value}" for name, value in rows.items() if value is not None)
