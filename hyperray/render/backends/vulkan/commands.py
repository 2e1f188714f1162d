"""A command buffer that is recorded, run and recorded again."""

import contextlib
from collections.abc import Iterator
from contextlib import ExitStack

from hyperray.render.backends.vulkan.calls import NULL, VulkanError, array, new, vk
from hyperray.render.backends.vulkan.device import VulkanDevice

_FOR_EVER = 2**64 - 1
_BARRIER = new(
    "VkMemoryBarrier",
    srcAccessMask=vk.VK_ACCESS_MEMORY_WRITE_BIT,
    dstAccessMask=vk.VK_ACCESS_MEMORY_READ_BIT | vk.VK_ACCESS_MEMORY_WRITE_BIT,
)
_EVERY_STAGE = array("VkPipelineStageFlags", [vk.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT])
_BEGIN = new("VkCommandBufferBeginInfo", flags=vk.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)


class Commands:
    def __init__(self, device: VulkanDevice, owner: ExitStack, only_copies: bool = False) -> None:
        self._device, self._calls = device, device.calls
        family = device.adapter.copy_family if only_copies else device.adapter.queue_family
        self._queue = device.queues[family]
        self._pool = device.create("CommandPool", owner, queueFamilyIndex=family)
        self._fences = array("VkFence", [device.create("Fence", owner)])
        wanted = new("VkCommandBufferAllocateInfo", commandPool=self._pool, commandBufferCount=1)
        self.handle = self._calls.result(
            "AllocateCommandBuffers", "VkCommandBuffer", device.handle, wanted
        )
        handles = array("VkCommandBuffer", [self.handle])
        self._submission = new("VkSubmitInfo", commandBufferCount=1, pCommandBuffers=handles)
        self._running = False
        owner.callback(self._settle)

    def follow(self, earlier: "Commands", semaphore: object) -> None:
        """From now on the two are submitted in turn, and each run of this waits for one of that."""
        self._handover = array("VkSemaphore", [semaphore])
        earlier._submission.signalSemaphoreCount = self._submission.waitSemaphoreCount = 1
        earlier._submission.pSignalSemaphores = self._submission.pWaitSemaphores = self._handover
        self._submission.pWaitDstStageMask = _EVERY_STAGE

    @contextlib.contextmanager
    def submitting(self) -> Iterator[None]:
        """Record in the block. What it writes is visible to the host, and later on its queue."""
        self.wait()
        self._calls.ResetCommandPool(self._device.handle, self._pool, 0)
        self._calls.BeginCommandBuffer(self.handle, _BEGIN)
        yield
        self.barrier()
        self._calls.EndCommandBuffer(self.handle)
        self._calls.ResetFences(self._device.handle, 1, self._fences)
        self._calls.QueueSubmit(self._queue, 1, self._submission, self._fences[0])
        self._running = True

    def barrier(self) -> None:
        before = vk.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
        after = before | vk.VK_PIPELINE_STAGE_HOST_BIT
        self._calls.CmdPipelineBarrier(self.handle, before, after, 0, 1, _BARRIER, 0, NULL, 0, NULL)

    def copy(self, source: object, destination: object, size: int, offset: int = 0) -> None:
        region = new("VkBufferCopy", dstOffset=offset, size=size)
        self._calls.CmdCopyBuffer(self.handle, source, destination, 1, region)

    def wait(self) -> None:
        if self._running:
            self._calls.WaitForFences(self._device.handle, 1, self._fences, True, _FOR_EVER)
            self._running = False

    def _settle(self) -> None:
        with contextlib.suppress(VulkanError):
            self.wait()
