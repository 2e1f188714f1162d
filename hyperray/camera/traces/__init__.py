"""Pose traces: their files, and the smooth flight along one."""

from hyperray.camera.traces.trace import Trace, load_trace

__all__ = ["Trace", "load_trace"]
