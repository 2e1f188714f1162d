"""The process's WebGPU device and its compiled kernels."""

import contextlib
import threading
from collections.abc import Iterator

import wgpu

from hyperray.core.errors import BackendError, LimitError
from hyperray.render.backends.gpu.session import shader_code, shader_name

# We ask for no more than every device has, so a launch that runs anywhere runs everywhere.
BASELINE_LIMITS: dict[str, int | None] = {
    "max-buffer-size": 256 << 20,
    "max-storage-buffer-binding-size": 128 << 20,
    "max-storage-buffers-per-shader-stage": 8,
    "max-compute-workgroups-per-dimension": 65_535,
    "max-compute-invocations-per-workgroup": 256,
    "max-texture-dimension-2d": 8192,
    "max-texture-array-layers": 256,
}


class WebGpuDevice:
    def __init__(self, adapter: wgpu.GPUAdapter) -> None:
        self.lost = False
        self._lock = threading.RLock()
        self._pipelines: dict[str, wgpu.GPUComputePipeline] = {}
        self._modules: dict[str, wgpu.GPUShaderModule] = {}
        self.name = f"{adapter.info['device']} ({adapter.info['backend_type']})"
        self.is_software = adapter.info["adapter_type"] == "CPU"
        self.is_discrete = adapter.info["adapter_type"] == "DiscreteGPU"
        with self.active():
            self.gpu = adapter.request_device_sync(required_limits=BASELINE_LIMITS)
            self.bindings = self._binding_layout()

    def _binding_layout(self) -> wgpu.GPUBindGroupLayout:
        kinds = [
            {"buffer": {"type": "uniform"}},
            {"texture": {"sample_type": "uint", "view_dimension": "2d-array"}},
            {"buffer": {"type": "storage"}},
            {"buffer": {"type": "storage"}},
        ]
        return self.gpu.create_bind_group_layout(
            entries=[
                {"binding": number, "visibility": wgpu.ShaderStage.COMPUTE, **kind}
                for number, kind in enumerate(kinds)
            ]
        )

    def pipeline(self, kernel: str) -> wgpu.GPUComputePipeline:
        if kernel not in self._pipelines:
            name = shader_name(kernel, "compute.wgsl")
            if name not in self._modules:
                self._modules[name] = self.gpu.create_shader_module(code=shader_code(name).decode())
            self._pipelines[kernel] = self.gpu.create_compute_pipeline(
                layout=self.gpu.create_pipeline_layout(bind_group_layouts=[self.bindings]),
                compute={"module": self._modules[name], "entry_point": kernel},
            )
        return self._pipelines[kernel]

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except BackendError:
                raise
            except (wgpu.GPUError, RuntimeError) as error:
                message = " ".join(str(error).split())
                if isinstance(error, wgpu.GPUOutOfMemoryError) or "enough memory" in message:
                    raise LimitError(
                        f"{self.name} is out of memory; hold fewer scenes at once"
                    ) from error
                self.lost = True
                raise BackendError(
                    f"WebGPU failed on {self.name}: {message}; a new Renderer opens it afresh"
                ) from error
