"""The training loop, the same for every algorithm."""

import math
import time

from hyperray.learn.loop.session import Session
from hyperray.learn.loop.steps import STEPS, Timing
from hyperray.learn.runs import Interrupts
from hyperray.learn.runs.stepper import Stepper

_EVALUATIONS = 20
# Trajectories and analytics are large, so by default they come at every fifth evaluation.
_LARGE_STEPS = {"trajectories": 5, "analytics": 5}


def run_loop(session: Session, interrupts: Interrupts) -> None:
    """Learn until the run's steps are done, or until an interrupt. Either way, end saved."""
    settings, learner = session.config.settings, session.learner
    intervals, timing, saved_at = _intervals(session), Timing(session), time.monotonic()

    def announce(step: int) -> None:
        session.progress.say(f"Stopped and saved at step {step:,}. Go on with --resume.")

    stepper = Stepper(session.run, interrupts, session.state, session.checkpoint, announce)

    def begin() -> None:
        if "checkpoint" not in _run_due(session, intervals, last=False):
            session.save()  # or a kill before the first checkpoint would leave nothing to resume

    if session.run.saved is None:
        if not stepper.begin(begin):
            return
    else:  # a kill may have left a newer checkpoint beside the state
        STEPS["checkpoint"](session)
    stopping = interrupts.requested

    def advance() -> None:
        nonlocal stopping, saved_at
        learner.advance(session.step)
        session.step += settings.stride
        session.count += 1
        last, stopping = session.step >= settings.steps, interrupts.requested
        if session.count % learner.report_interval == 0:
            if metrics := learner.report() | learner.worlds.report():
                session.run.log(session.step, metrics)
            session.progress.update(session.step)
        timing(last)
        if last or stopping or time.monotonic() - saved_at >= settings.save_seconds:
            session.requested.add("checkpoint")
        if "checkpoint" in _run_due(session, intervals, last):
            saved_at = time.monotonic()

    playing = [intervals[name] for name in ("evaluation", "trajectories") if intervals[name]]
    while (step := session.step) < settings.steps and not stopping:
        plays = any((session.count + 1) % interval == 0 for interval in playing)
        if not stepper.take(step, advance, slow=plays or step + settings.stride >= settings.steps):
            return
    if interrupts.requested:
        announce(session.step)


def _run_due(session: Session, intervals: dict[str, int], last: bool) -> list[str]:
    done = []
    for name, interval in intervals.items():
        # The curriculum changes what is learned, so where a run stops must not call it.
        due = interval and (session.count % interval == 0 or (last and name != "curriculum"))
        if due or name in session.requested:
            session.requested.discard(name)
            STEPS[name](session)
            done.append(name)
    return done


def _intervals(session: Session) -> dict[str, int]:
    settings = session.config.settings
    total = math.ceil(settings.steps / settings.stride)
    usual = max(round(total / _EVALUATIONS), session.learner.shortest_interval)
    intervals: dict[str, int] = {}
    for name in STEPS:
        default = intervals["evaluation"] if name == "curriculum" else usual
        chosen = getattr(settings, f"{name}_interval")
        intervals[name] = default * _LARGE_STEPS.get(name, 1) if chosen is None else chosen
    return intervals
