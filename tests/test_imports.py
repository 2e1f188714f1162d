"""No file of the package imports itself by way of others, not even inside a function."""

import ast
import graphlib

import pytest

from tests.manual import ROOT


def import_graph(package):
    """Each module's imports from the package. A folder stands for its `__init__.py`."""
    files = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in package.rglob("*.py")
    }
    compiled = {f"{package.name}.{stub.stem}" for stub in package.glob("*.pyi")}
    graph = {module: set() for module in files}
    for module, path in files.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                names = {f"{node.module}.{alias.name}" for alias in node.names} - compiled
                graph[module] |= {name if name in files else node.module for name in names}
        # Entering another folder runs its `__init__.py` first.
        entered = {name.rsplit(".", n)[0] for name in graph[module] for n in (1, 2, 3)}
        graph[module] |= {name for name in entered if not f"{module}.".startswith(f"{name}.")}
    return {module: imports & files.keys() for module, imports in graph.items()}


def test_no_files_import_each_other():
    graph = import_graph(ROOT / "hyperray")
    assert "hyperray.render.renderer" in graph["hyperray"]
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize(
    "back", ["def f():\n    from toy import a", "if TYPE_CHECKING:\n    from toy.a import A"]
)
def test_a_hidden_cycle_is_found(tmp_path, back):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/a.py").write_text("import toy.b")
    (tmp_path / "toy/b.py").write_text(back)
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(import_graph(tmp_path / "toy")).prepare()
