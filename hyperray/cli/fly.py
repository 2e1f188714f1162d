"""`hyperray fly`: a simulated drone tours a scene, and films it."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hyperray.camera.camera import Camera
from hyperray.camera.clock import checked_frame_count, tick_stamps
from hyperray.camera.rig import Rig, upright_turn
from hyperray.camera.traces import Trace
from hyperray.camera.traces.course import Course
from hyperray.camera.traces.files import times_read, times_written, trace_writer
from hyperray.cli import options
from hyperray.cli import sensor_options as sensors
from hyperray.cli.flight_options import GivenFlight, with_flight_options
from hyperray.cli.light_options import GivenLight, render_options, with_light_options
from hyperray.cli.options import option
from hyperray.cli.scene_options import LoadScene, warn_if_shadowless, with_scene_options
from hyperray.core.checks import positive_number, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.progress import Progress
from hyperray.core.rigid import compose, invert
from hyperray.drone.airframe_files import airframe_names, chosen_airframe
from hyperray.drone.airframes import Airframe
from hyperray.drone.chase import chase_take
from hyperray.drone.flight import MAX_SECONDS, Flight, at_frames, fly_tour
from hyperray.missions.flying import MISSION_AIRFRAME, MissionFlight, tour_carrier_poses
from hyperray.missions.options import FlightOptions, is_pattern
from hyperray.missions.schedule import STEP
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.placement import crosses_surface
from hyperray.render.probe import Probe
from hyperray.render.renderer import Renderer
from hyperray.render.takes import Panels, film
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky

_DEFAULT_SECONDS = 20.0
_DEFAULT_CAMERA = Camera(640, 360, 90)


@with_scene_options
@with_light_options
@with_flight_options
@sensors.with_camera_options
def fly(
    context: typer.Context,
    load: LoadScene,
    light: GivenLight,
    flight: GivenFlight,
    cameras: sensors.CameraOptions,
    scene: sensors.SceneName = None,
    output: Annotated[Path, options.output("The video: .mp4, .mov or .mkv.")] = Path("flight.mp4"),
    seconds: Annotated[
        float | None,
        option(
            "The flight's length.", default=f"{_DEFAULT_SECONDS:g}, or all of a trace or mission"
        ),
    ] = None,
    fps: Annotated[float | None, option("Frames a second.", default="a rig's own, or 30")] = None,
    seed: options.Seed = 0,
    outputs: Annotated[str, option("What to show side by side, such as rgb,depth,flow.")] = "rgb",
    quality: options.Quality = "high",
    antialias: options.Antialias = 2,
    sky: Annotated[bool, option("Show a sky in place of a black background.")] = True,
    airframe: Annotated[
        str,
        option(
            f"A .toml file, or {', '.join(airframe_names())}.",
            default=f"crazyflie, or {MISSION_AIRFRAME} on a mission",
        ),
    ] = "crazyflie",
    chase: Annotated[bool, option("Film the drone from behind.", "--chase")] = False,
    drone: Annotated[Path | None, option("Chase this GLB, with nodes body and prop_*.")] = None,
    save_trace: Annotated[
        Path | None, option("Also write the body's poses: TUM text, or .csv, .kitti, .json, .npy.")
    ] = None,
    trace: Annotated[
        Path | None, option("Replay these poses, of TUM, EuRoC, KITTI or others.")
    ] = None,
    backend: options.Backend = "auto",
    gpu: options.Gpu = None,
    threads: options.Threads = None,
) -> None:
    """Film a simulated drone's tour of a scene, or its mission."""
    from hyperray.core.video import FPS_RANGE, video_writer

    rig = cameras.rig(outputs, _DEFAULT_CAMERA)
    imaging = render_options(quality, antialias, seed, light)
    first = next(iter(rig.values()))
    fps = real_number("--fps", first.rate if fps is None else fps, *FPS_RANGE)
    plan = FlightOptions.of(FlightOptions(**flight))
    if trace and flight:
        raise InputError(f"--trace gives the poses, so it cannot go with --{next(iter(flight))}")
    is_usual = plan.mission and options.is_default(context, "airframe")
    frame = chosen_airframe(MISSION_AIRFRAME if is_usual else airframe)
    inputs = {"SCENE": scene, "--trace": trace, "--rig": cameras.rig_file, "--drone": drone}
    inputs["--mission"] = None if is_pattern(plan.mission) else flight.get("mission")
    written = {"-o": output, "--save-trace": save_trace}
    times = {
        "the times of --trace": trace and times_read(trace),
        "the times of --save-trace": save_trace and times_written(save_trace),
    }
    options.require_distinct({**inputs, **written, **times})
    _frame_count(_DEFAULT_SECONDS if seconds is None else seconds, fps)
    replay = cameras.trace(trace, "--trace")
    if replay:
        replay = sensors.timed(replay, fps).smoothed(cameras.smooth)
    chase = chase or drone is not None
    # The chase camera is beside a rig's cameras, but takes the place of a single one.
    plain = Camera(first.camera.width, first.camera.height, _DEFAULT_CAMERA.fov)
    chaser = dataclasses.replace(first, camera=plain) if cameras.rig_file else first
    shown = Rig({}) if chase and not cameras.rig_file else rig
    panels = Panels([*shown.values(), *[chaser] * chase])

    source = sensors.scene_name(scene, replay)
    world = with_sky(load(source)) if sky else load(source)
    warn_if_shadowless(world, quality)
    with (
        trace_writer(save_trace) if save_trace else contextlib.nullcontext() as write_trace,
        video_writer(output, panels.width, panels.height, fps) as write,
        Renderer(world, backend, device=gpu, threads=threads) as renderer,
        Progress("Planning") as progress,
    ):
        # The body is the rig's, so a saved trace replays through the same rig.
        turn = upright_turn(rig)
        upright = replay is None if cameras.upright is None else cameras.upright
        path: Trace | Course
        if replay:
            replay = sensors.placed(replay, cameras.place, world, seed, _filmed(replay, seconds))
            path, drone_flight = Course(replay, turn if upright else None), None
            bodies = replay.resampled(fps, seconds)
        else:
            drone_flight, poses = _flown(world, plan, first.camera, frame, seconds, fps, seed)
            bodies = Trace.at_rate(poses, fps)
            path = Trace(compose(bodies.poses, turn), bodies.stamps) if upright else bodies
        bodies = Trace(path.at(np.asarray(bodies.stamps)), bodies.stamps, source)
        if replay:
            sensors.note_if_askew(first, bodies)
            if crosses_surface(Probe(world), bodies.poses[:, :3]):
                typer.echo("The trace passes through a surface; see --place.", err=True)
        noise_seed = seed if cameras.noise else None
        takes = list(sensors.rig_takes(shown, bodies, path, None, noise_seed).values())
        if chase:
            flown, angles = drone_flight or (compose(bodies.poses, invert(turn)), None)
            take = chase_take(renderer, chaser, flown, angles, fps, frame, drone)
            takes.append(sensors.noisy(take, "chase", noise_seed))
        progress.report("Filming", 0, len(bodies))
        for pictures in film(renderer, takes, **imaging):
            write(pictures)
            progress.advance(len(pictures))
        if write_trace:
            write_trace(bodies.poses, bodies.stamps, bodies.scene_path)
    options.wrote(output, f"{options.counted(len(bodies), 'frame')}, {len(bodies) / fps:.1f} s")


def _flown(
    scene: Scene,
    plan: FlightOptions,
    camera: Camera,
    airframe: Airframe,
    seconds: float | None,
    fps: float,
    seed: int,
) -> tuple[Flight, Floats]:
    """The drone in each frame, and the poses of what carries the cameras."""
    space = FreeSpace(scene, None if plan.mission else plan.altitude)
    if not plan.mission:
        count = _frame_count(seconds or _DEFAULT_SECONDS, fps)
        flight = fly_tour(space, count, fps, airframe, seed, plan.air)
        carried = tour_carrier_poses(space, plan, flight.poses)
        return flight, flight.poses if carried is None else carried
    mission = MissionFlight(space, plan, camera, airframe)
    mission.warn_if_outside()
    count = _frame_count(seconds or mission.schedule.seconds, fps)
    states = mission.flown(count / fps, seed).states
    flight = at_frames(states, STEP, airframe, count, fps)
    if (carried := mission.carrier_poses(states[:, :7])) is None:
        return flight, flight.poses
    return flight, Trace.at_rate(carried, 1 / STEP).at(tick_stamps(fps, count))


def _filmed(trace: Trace, seconds: float | None) -> int | None:
    """How many of its poses the first `seconds` reach."""
    if seconds is None or trace.stamps is None:
        return None
    return int(np.searchsorted((trace.stamps - trace.stamps[0]) / 1e9, seconds, "right")) + 1


def _frame_count(seconds: float, fps: float) -> int:
    frames = round(positive_number("--seconds", seconds, MAX_SECONDS) * fps)
    return checked_frame_count(max(frames, 1), fps)
