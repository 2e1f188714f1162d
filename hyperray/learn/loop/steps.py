"""What the loop does besides learning. None of it draws on the learner's random streams."""

import functools
import time
from collections.abc import Callable

from gymnasium.vector import AutoresetMode

from hyperray.core.checks import one_of, whole_number
from hyperray.learn.algorithms.records import analytics
from hyperray.learn.environments.episodes import Player, Scores, trajectories
from hyperray.learn.environments.making import description
from hyperray.learn.evaluation import batch_size, scores, world_seed
from hyperray.learn.loop.session import Session, Status
from hyperray.learn.runs.naming import CHECKPOINT
from hyperray.policy import Policy
from hyperray.policy.checkpoint import write_checkpoint

_TIMING_SECONDS = 10.0
_LOGGED_SCORES = {
    "return_mean": "return/mean",
    "return_std": "return/std",
    "episode_length_mean": "episode_length/mean",
    "episode_length_std": "episode_length/std",
    "share_terminated": "share_terminated",
    "success_rate": "success_rate",
    "spl": "spl",
}


def evaluation(session: Session) -> None:
    config, episodes = session.config, session.config.settings.evaluation_episodes
    env, seed = session.test_env(batch_size(config.env, episodes)), world_seed(config.seed, "curve")
    report = session.evaluation = scores(env, Policy(session.checkpoint()), episodes, seed)
    logged = {f"evaluation/{tag}": report.get(key) for key, tag in _LOGGED_SCORES.items()}
    logged |= {f"evaluation/summary/{k}": v for k, v in report.get("summary", {}).items()}
    session.run.log(session.step, {k: v for k, v in logged.items() if isinstance(v, float)})
    session.run.write_json(session.step, "evaluation.json", {"step": session.step, **report})
    session.progress.update(session.step, f"{score_text(report)} ({episodes} episodes)")


def score_text(report: Scores) -> str:
    text, success = f"return {report['return_mean']:,.1f}", report["success_rate"]
    return text if success is None else f"{text}, success {success:.0%}"


def curriculum(session: Session, starting: bool = False) -> None:
    latest, request = None if starting else session.evaluation, functools.partial(_request, session)
    status = Status(session.learner.worlds.env, session.step, session.level, latest, request)
    level = session.curriculum(status) if session.curriculum else None
    if not starting:
        if level is not None:
            session.level = whole_number("the curriculum's level", level, 0)
        session.run.log(session.step, {"curriculum/level": session.level})


def save_trajectories(session: Session) -> None:
    config = session.config
    env = session.test_env(config.settings.trajectory_episodes, AutoresetMode.NEXT_STEP)
    player = Player(env, Policy(session.checkpoint()), world_seed(config.seed, "trajectories"))
    recorded = trajectories(env, player, description(env, config.env))
    session.run.write_json(session.step, "trajectories.json.gz", recorded)


def save_analytics(session: Session) -> None:
    if session.count >= session.config.settings.analytics_warmup:
        session.run.write_json(session.step, "nn_analytics.json.gz", analytics(session.learner))


def checkpoint(session: Session) -> None:
    with session.run.step_file(session.step, CHECKPOINT) as path:
        write_checkpoint(path, session.checkpoint())
    session.save()


# In the order in which they run. The checkpoint is last, so that its state follows the others.
STEPS: dict[str, Callable[[Session], None]] = {
    "evaluation": evaluation,
    "curriculum": curriculum,
    "trajectories": save_trajectories,
    "analytics": save_analytics,
    "checkpoint": checkpoint,
}


class Timing:
    def __init__(self, session: Session) -> None:
        self._session, self._since, self._step = session, time.monotonic(), session.step

    def __call__(self, last: bool) -> None:
        now, step = time.monotonic(), self._session.step
        if step > self._step and (last or now - self._since >= _TIMING_SECONDS):
            rate = (step - self._step) / max(now - self._since, 1e-9)
            self._session.run.log(step, {"steps_per_second": rate})
            self._since, self._step = now, step


def _request(session: Session, name: str) -> None:
    session.requested.add(one_of("loop step", name, STEPS))
