"""The ray tables of lenses in device memory."""

import weakref
from contextlib import ExitStack

from hyperray.render.backends.gpu.session import Session
from hyperray.render.backends.gpu.trees import store
from hyperray.render.packing.lens import PackedLens


class DeviceLenses:
    """Each is stored on first use, and freed by the first launch after its lens has gone.

    A pass in flight holds its lens, so nothing is freed under one.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._stored: dict[weakref.ref[PackedLens], tuple[int, ExitStack]] = {}

    def rays_address(self, lens: PackedLens) -> int:
        """Null for a lens that has no table."""
        for key in [key for key in self._stored if key() is None]:
            self._stored.pop(key)[1].close()
        if lens.rays is None:
            return 0
        key = weakref.ref(lens)
        if key not in self._stored:
            with ExitStack() as owner:
                self._stored[key] = store(self._session, lens.rays, owner), owner.pop_all()
        return self._stored[key][0]

    def close(self) -> None:
        while self._stored:
            self._stored.popitem()[1][1].close()
