"""Vulkan 1.2, with hardware ray tracing where the device has it."""
