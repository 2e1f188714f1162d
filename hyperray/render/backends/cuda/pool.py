"""Keeps the memory of dropped arrays for new ones, since freeing it waits for the whole GPU."""

import collections
import threading
from contextlib import ExitStack
from typing import NamedTuple

from hyperray.render.backends.cuda.device import CudaDevice, allocate, reclaimable
from hyperray.render.backends.gpu.process import drivers_inherited

_IDLE_SHARE = 0.1  # of the GPU's memory; the oldest blocks past it are freed
_MAX_IDLE_BLOCKS = 256


class Block(NamedTuple):
    address: int
    size: int
    owner: ExitStack


class MemoryPool:
    """Our own work on a block is in stream order. Another library's may be on any stream."""

    def __init__(self, device: CudaDevice) -> None:
        self.device, self._closed = device, False
        self._lock = threading.Lock()
        self._returned: collections.deque[Block] = collections.deque()
        self._idle: list[Block] = []  # oldest first
        self._idle_bytes = 0
        self.shared: set[int] = set()  # the addresses that another library has been given
        reclaimable.add(self)

    def take(self, size: int) -> Block:
        with self.device.current():
            if block := self._reused(size):
                return block
            owner = ExitStack()
            return Block(allocate(size, owner), size, owner)

    def _reused(self, size: int) -> Block | None:
        with self._lock:
            self._settle()
            block = next((each for each in reversed(self._idle) if each.size == size), None)
            if block is None:
                return None
            if block.address in self.shared:
                self.device.follow_all_streams()
                self.shared.difference_update(each.address for each in self._idle)
            self._idle.remove(block)
            self._idle_bytes -= size
            return block

    def give(self, block: Block) -> None:
        self._returned.append(block)
        self._try_settling()

    def _try_settling(self, keeping: bool = True) -> None:
        """The collector gets here from anywhere, even from `take`. What it leaves waits a turn."""
        if not drivers_inherited() and self._lock.acquire(blocking=False):
            try:
                self._settle(keeping)
            finally:
                self._lock.release()

    def _settle(self, keeping: bool = True) -> None:
        room = _IDLE_SHARE * self.device.memory_bytes if keeping and not self._closed else -1
        while self._returned:
            self._idle.append(self._returned.popleft())
            self._idle_bytes += self._idle[-1].size
        while self._idle and (self._idle_bytes > room or len(self._idle) > _MAX_IDLE_BLOCKS):
            block = self._idle.pop(0)
            self._idle_bytes -= block.size
            self.shared.discard(block.address)
            with self.device.current():
                block.owner.close()

    def release(self) -> None:
        """Free what is idle."""
        self._try_settling(keeping=False)

    def close(self) -> None:
        """Blocks that are still in use are freed as they come back."""
        self._closed = True
        self.release()
