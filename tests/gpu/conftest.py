import pytest

from tests.gpu.validation import drivers_are_silent  # noqa: F401


@pytest.fixture
def open_renderer(request):
    """Parametrised by a mark from variants.py."""
    request.param.skip_if_absent()
    return request.param
