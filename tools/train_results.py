"""The long training runs behind docs/training-results.md.

    python tools/train_results.py [STUDY...] [--out local/training] [--pictures docs/training]

Each study trains with the shipped settings, evaluates, prints a table and draws its curves. A run
that is already in --out is resumed or reused, so the script can be stopped and started again.
The study `sb3` needs Stable-Baselines3. The exit status is 1 if a target is missed.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from hyperray import learn
from hyperray.learn.runs import read_config, read_metrics
from hyperray.learn.runs.curves import draw_curves


@dataclass(frozen=True)
class Trial:
    """`least` has the lowest acceptable value of entries in the evaluation's report.

    With `blank`, the policy is also evaluated on black images, and may keep at most that share of
    its successes.
    """

    env: str
    algo: str = "ppo"
    seed: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    least: dict[str, float] = field(default_factory=dict)
    panel: str = ""
    label: str = ""
    episodes: int = 100
    blank: float | None = None

    @property
    def command(self) -> str:
        words = [f"hyperray train {self.env}"]
        words += [f"--algo {self.algo}"] * (self.algo != "ppo")
        words += [f"--seed {self.seed}"] * (self.seed != 0)
        return " ".join(words + [f"--set {key}={value}" for key, value in self.settings.items()])


SOLVED_PENDULUM = {"return_mean": -200.0}
OTHERS = "Acrobot AcrobotSwingUp Car CarTrack Flag Reacher"
STUDIES = {
    "pendulum": [
        Trial(
            "Pendulum", algo, seed, {}, SOLVED_PENDULUM, f"Pendulum, {algo.upper()}", f"seed {seed}"
        )
        for algo in ("ppo", "sac", "td3")
        for seed in range(3)
    ],
    "memory": [
        Trial("Memory", least={"return_mean": -10}, label="GRU"),
        Trial("Memory", settings={"memory": 0}, label="MLP"),
        *(
            Trial("Memory", algo, settings=settings, label=f"{algo.upper()}, {kind}")
            for algo in ("sac", "td3")
            for kind, settings in (("GRU", {"memory": 32}), ("MLP", {}))
        ),
    ],
    "bottleneck": [Trial("Bottleneck", least={"success_rate": 0.5})],
    "ant": [Trial("Ant", episodes=20)],
    "hover": [Trial("Hover", least={"success_rate": 0.9})],
    "track": [Trial("Track")],
    "others": [Trial(name) for name in OTHERS.split()],
    "pixels": [
        Trial("PositionHold", settings={"steps": 152_000}, blank=1),
        Trial("Navigate", settings={"steps": 96_256}, blank=1),
        Trial("TargetFrame", episodes=200, blank=1),
        Trial("ReacherVisual", episodes=200, blank=1),
        Trial("ReacherMemory", episodes=200, blank=1),
    ],
}


def measure(trial: Trial, out: Path) -> tuple[Path, dict[str, Any]]:
    folder = out / "-".join(trial.command.replace("--", "").split()[2:])
    result = folder / "result.json"
    if not result.exists():
        spent = folder / "seconds.txt"
        began = time.process_time() - (float(spent.read_text()) if spent.exists() else 0)
        settings = {**trial.settings, "video": False, "threads": 1}
        try:
            learn.train(
                trial.env,
                trial.algo,
                seed=trial.seed,
                run=folder,
                resume=(folder / "config.json").exists(),
                settings=settings,
                quiet=True,
            )
        finally:
            if folder.exists():
                spent.write_text(f"{time.process_time() - began:.1f}")
        report = learn.evaluate(folder, trial.episodes)
        if trial.blank is not None:
            report["blind"] = learn.evaluate(folder, trial.episodes, blank=True)
        result.write_text(json.dumps(report | {"seconds": float(spent.read_text())}))
    return folder, json.loads(result.read_text())


def study(name: str, trials: list[Trial], out: Path, pictures: Path | None) -> bool:
    columns = ["Command", "Steps", "CPU s", "Untrained", "Return", "Success"]
    columns += ["Blanked"] * any(trial.blank is not None for trial in trials)
    print(f"\n{name}\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    panels: dict[str, dict[str, Any]] = {}
    met = True
    for trial in trials:
        folder, report = measure(trial, out)
        curve = read_metrics(folder)["evaluation/return/mean"]
        panels.setdefault(trial.panel or trial.env, {})[trial.label] = curve
        success = report["success_rate"]
        missed = any(report[key] < least for key, least in trial.least.items())
        missed |= report["return_mean"] <= curve[1][0]
        if blind := report.get("blind"):
            missed |= blind["success_rate"] > trial.blank * success
        met &= not missed
        cells = [
            f"`{trial.command}`",
            f"{read_config(folder)['settings']['steps']:,}",
            f"{report['seconds']:.0f}",
            f"{curve[1][0]:,.1f}",
            f"{report['return_mean']:,.1f} ± {report['return_std']:,.1f}" + " (missed)" * missed,
            "" if success is None else f"{success:.0%}",
        ]
        if blind:
            cells.append(f"{blind['return_mean']:,.1f}, {blind['success_rate']:.0%}")
        print(f"| {' | '.join(cells)} |", flush=True)
    if pictures:
        picture = pictures / f"{name}.png"
        draw_curves(picture, panels, "Evaluation return", "environment steps")
        Image.open(picture).convert("RGB").quantize(32).save(picture, optimize=True)
    return met


def against_sb3() -> bool:
    """Our whole run, with its evaluations, files and video, against SB3's learning alone."""
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.evaluation import evaluate_policy

    def report(name: str, began: tuple[float, float], score: Any) -> float:
        wall, cpu = time.perf_counter() - began[0], time.process_time() - began[1]
        print(f"| {name} | {wall:.0f} | {cpu:.0f} | {score():.1f} |", flush=True)
        return wall

    print("\nsb3\n| Trainer | Wall s | CPU s | Return |\n|---|---|---|---|")
    train, folder = learn.train, Path(tempfile.mkdtemp())
    began = time.perf_counter(), time.process_time()
    train("Pendulum", run=folder, quiet=True)
    ours = report("hyperray", began, lambda: learn.evaluate(folder)["return_mean"])
    shutil.rmtree(folder)

    began = time.perf_counter(), time.process_time()
    # RL Baselines3 Zoo's settings for Pendulum-v1.
    model = PPO(
        "MlpPolicy",
        make_vec_env("Pendulum-v1", 4, seed=0),
        n_steps=1024,
        gamma=0.9,
        gae_lambda=0.95,
        n_epochs=10,
        ent_coef=0.0,
        learning_rate=1e-3,
        clip_range=0.2,
        use_sde=True,
        sde_sample_freq=4,
        seed=0,
        device="cpu",
    ).learn(100_000)
    test = make_vec_env("Pendulum-v1", 20, seed=1000)
    return ours < report("Stable-Baselines3", began, lambda: evaluate_policy(model, test, 100)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("studies", nargs="*", metavar="STUDY", help=", ".join([*STUDIES, "sb3"]))
    parser.add_argument("--out", type=Path, default=Path("local/training"))
    parser.add_argument("--pictures", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.studies) - {*STUDIES, "sb3"}:
        parser.error(f"unknown study {unknown.pop()}")
    met = [
        study(name, STUDIES[name], arguments.out, arguments.pictures)
        if name in STUDIES
        else against_sb3()
        for name in arguments.studies or [*STUDIES, "sb3"]
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
