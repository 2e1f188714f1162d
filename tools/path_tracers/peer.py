"""Runs a peer in a Python of its own, since `bpy` needs an older NumPy than hyperray does."""

import importlib
import os
import pickle
import subprocess
import sys
import time
from typing import Any, Self


class Peer:
    """Called as the `Tracer` in NAME_tracer.py is. Returns the seconds, and what that returns."""

    def __init__(self, name: str, python: str, stage: dict[str, Any], threads: int) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([python, __file__, name], stdin=pipe, stdout=pipe)
        self(stage, threads)

    def __call__(self, *arguments: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        pickle.dump(arguments, self._process.stdin, protocol=4)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()


def serve(name: str) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Blender logs there
    tracer = importlib.import_module(f"{name}_tracer").Tracer(*pickle.load(sys.stdin.buffer))
    reply = None
    while True:
        pickle.dump(reply, replies, protocol=4)
        replies.flush()
        if not sys.stdin.buffer.peek(1):
            return
        arguments, start = pickle.load(sys.stdin.buffer), time.perf_counter()
        images = tracer(*arguments)
        reply = time.perf_counter() - start, images


if __name__ == "__main__":
    serve(sys.argv[1])
