import contextlib
import dataclasses
import functools
import gzip
import io
import json
import socket
import threading
import urllib.parse
import urllib.request

import numpy as np
from PIL import Image

from tests.datasets.helpers import flat

MARKUP = '<img src=x onerror="document.title=1"> & </script>'


@functools.cache
def marked_flat():
    """The flat, with markup for every name. Its crate is the last instance."""
    scene = flat()
    crate = dataclasses.replace(scene.instances[-1], name=MARKUP)
    return dataclasses.replace(
        scene,
        instances=[*scene.instances[:-1], crate],
        classes={1: "wall", 7: "<b>crate</b>"},
        name=MARKUP,
    )


def port_of(viewer):
    return urllib.parse.urlsplit(viewer.url).port


def ask(viewer, name, **parameters):
    """JSON; or a picture's facts, with its "pixels"; or None."""
    query = {key: ",".join(map(str, np.ravel(value))) for key, value in parameters.items()}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{viewer.url}api/{name}?{urllib.parse.urlencode(query)}") as answer:
        body, facts = answer.read(), answer.headers["X-Facts"]
    if facts:
        return json.loads(facts) | {"pixels": np.array(Image.open(io.BytesIO(body)))}
    return json.loads(body) if body else None


def saved_episodes(run):
    return json.loads(gzip.decompress((run / "latest/trajectories.json.gz").read_bytes()))


def difference(first, second):
    return abs(np.asarray(first, float) - second).mean()


@contextlib.contextmanager
def tunnel(port):
    """Yields another loopback port that carries bytes to `port`, as `ssh -L` does."""

    def carry(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                near = sockets.enter_context(listener.accept()[0])
                far = sockets.enter_context(socket.create_connection(("127.0.0.1", port)))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with contextlib.ExitStack() as sockets, socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
