"""Several renderers that want one bake. A file's lock holds among threads as among processes."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from hyperray.core.progress import reporting_to
from hyperray.render.lighting.cache import cached
from tests.render.yard import yard


def test_one_bakes_while_the_other_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("HYPERRAY_CACHE_DIR", str(tmp_path))
    waiting, bakes = threading.Event(), []

    def bake():
        bakes.append(waiting.wait(60))
        return np.arange(3, dtype=np.uint32), np.arange(5, dtype=np.uint32)

    def tables(_):
        with reporting_to(lambda step: waiting.set()):
            return [table.tolist() for table in cached(yard(), bake)]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tables, range(2))) == [[[0, 1, 2], [0, 1, 2, 3, 4]]] * 2
    assert bakes == [True]
    assert len(list((tmp_path / "scenes").iterdir())) == 1
