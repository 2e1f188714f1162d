"""`hyperray eval`: score a policy, and film it."""

from pathlib import Path
from typing import Annotated, Any

from hyperray.cli import learn_options, options
from hyperray.cli.options import option
from hyperray.core.errors import InputError
from hyperray.core.progress import Progress
from hyperray.learn.overrides import parse_sweeps

_DEFAULT_VIDEO = "evaluation.mp4"
_BAR = 30  # characters, at full success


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
    sweep: Annotated[
        list[str] | None,
        option("Also score each of an option's values; repeatable.", metavar="KEY=A,B"),
    ] = None,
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
    sweeps = parse_sweeps(sweep or [])
    with Progress("Evaluating", episodes * (1 + sum(map(len, sweeps.values())))) as progress:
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
            sweep=sweeps,
        )
    if as_json:
        options.print_json(report)
    else:
        print(_table(report) + _sweep_table(report.get("sweep", [])))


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
    }
    won = report.get("summary_of_successes", {})
    for name, mean in report.get("summary", {}).items():
        if name not in ("spl", "crashed") and name not in rows:
            rows[name] = f"{mean:,.3g}" + (f", and {won[name]:,.3g} in successes" if won else "")
    rows["video"] = report["video"]
    return "\n".join(f"{name:<14} {value}" for name, value in rows.items() if value is not None)


def _sweep_table(rows: list[dict[str, Any]]) -> str:
    names = [f"{row['option']}={row['value']}" for row in rows]
    lines, width = [], max(map(len, ["condition", *names]))
    for name, row in zip(names, rows, strict=True):
        rate = row["success_rate"]
        verdict = "" if rate is None else f"{rate:>9.0%}  {'█' * round(_BAR * rate)}"
        lines.append(f"\n{name:<{width}}{row['return_mean']:>10,.2f}{verdict}")
    return f"\n\n{'condition':<{width}}    return  success" * bool(rows) + "".join(lines)
