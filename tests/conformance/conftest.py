import pytest

from tests.conformance.backends import CPU_VARIANTS, VARIANTS


@pytest.fixture(params=VARIANTS, ids=str)
def open_renderer(request):
    """Called like hr.Renderer, once per back end and mode."""
    request.param.skip_if_absent()
    return request.param


@pytest.fixture
def render(open_renderer):
    """One call on a fresh renderer."""

    def render_once(scenes, camera, poses, **options):
        with open_renderer(scenes) as renderer:
            return renderer.render(camera, poses, **options)

    return render_once


@pytest.fixture(params=CPU_VARIANTS, ids=str)
def each_instruction_set(request, monkeypatch):
    """For ray casts and clearance, which run on the CPU whatever renders."""
    for name, value in request.param.environment.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(params=["flattened", "instanced"])
def each_layout(request, monkeypatch):
    """Repeated meshes are copied into one tree, or, as in very large scenes, instanced."""
    if request.param == "instanced":
        monkeypatch.setattr("hyperray.render.packing.scene.MAX_COPIED_TRIANGLES", 0)
