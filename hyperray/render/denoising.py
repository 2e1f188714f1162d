"""Takes the noise out of `photo` with Open Image Denoise, on the CPU whatever renders."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hyperray.core.errors import BackendError
from hyperray.core.extras import require_extra

Images = NDArray[np.float32]  # (N, H, W, 3)

# Also where the picture has fewer: they are cheap, and clean guides give it smooth edges.
GUIDE_SAMPLES = 16


class Guides(NamedTuple):
    """Of the first surface that is neither clear nor a mirror, averaged over a pixel."""

    albedo: Images
    normal: Images
    is_empty: NDArray[np.bool_]  # (N, H, W): the pixel shows only the sky, or is outside the lens


# From radiance and its guides, to the radiance that is shown.
RadianceFilter = Callable[[Images, Guides], Images]


def require_denoiser() -> None:
    require_extra("denoise", "denoising")


class Denoiser:
    def __init__(self, threads: int) -> None:
        require_denoiser()
        import pyoidn

        self._device = pyoidn.Device(pyoidn.OIDN_DEVICE_TYPE_CPU)
        self._device.set_int("numThreads", threads)
        self._device.set_bool("setAffinity", False)  # other processes share the cores
        self._device.commit()
        self._check()

    def __call__(self, radiance: Images, guides: Guides) -> Images:
        """Each image is filtered alone, so that none depends on its neighbours in the batch."""
        import pyoidn

        clean = np.empty_like(radiance)
        batches = {"color": radiance, "albedo": guides.albedo, "normal": guides.normal}
        with pyoidn.Filter(self._device) as network:
            network.set_bool("hdr", True)
            for index in range(len(radiance)):
                for name, batch in (*batches.items(), ("output", clean)):
                    network.set_image(name, batch[index], pyoidn.OIDN_FORMAT_FLOAT3)
                network.commit()
                network.execute()
                self._check()
        # These have no noise, and no guide that would keep their detail.
        np.copyto(clean, radiance, where=guides.is_empty[..., None])
        return clean

    def _check(self) -> None:
        if error := self._device.get_error():
            raise BackendError(f"Open Image Denoise failed: {error}")

    def close(self) -> None:
        self._device.release()
