import ctypes
import json
import re
import subprocess

import numpy as np
import onnx
import pytest

import hyperray as hr
from hyperray.drone.autopilot import raptor_checkpoint
from hyperray.policy import Policy, build
from hyperray.policy.c_export import c_header, c_name
from hyperray.policy.c_program import literal
from hyperray.policy.layer import ACTIVATIONS
from hyperray.policy.layers import TYPES
from hyperray.policy.model import Model
from hyperray.policy.onnx_export import onnx_file
from hyperray.policy.operations import OPERATIONS
from tests.policy import runners
from tests.policy.networks import ENVIRONMENT, MAKERS, case
from tests.programs import program

AWKWARD = 'a "b" \\ */ /* ??/ %s $x policy_y\n#error é ☃ \x7f1\''


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-5, rtol=0)


def models():
    return {name: Model(case(name).checkpoint) for name in MAKERS}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A header for each network, and all.c, which runs every one's self-test."""
    folder = tmp_path_factory.mktemp("headers")
    every = models() | {"raptor": Model(raptor_checkpoint())}
    for name, model in every.items():
        (folder / f"{name}.h").write_text(c_header(model, name))
    lines = [f'#include "{name}.h"\nstatic {name}_state {name};' for name in [*every]]
    lines += ['#include "raptor.h"', "int main(void) {"]
    lines += [f"  if (!({name}_self_test(&{name}) < 1e-5f)) return 1;" for name in every]
    lines += [
        "  static raptor_drone drone;",
        "  const raptor_estimate still = {{0, 0, 0}, {1, 0, 0, 0}, {0, 0, 0}, {0, 0, 0}};",
        "  float action[4];",
        "  raptor_drone_init(&drone, 2500000);",
        "  for (unsigned long long now = 0; now < 2000000000; now += 2500000) {",
        "    if (!raptor_drone_step(&drone, now, &still, 0, action).ok) return 2;",
        "  }",
        "  return 0;\n}\n",
    ]
    (folder / "all.c").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def library(folder):
    sources = (runners.stepper(name, len(case(name).inputs)) for name in MAKERS)
    return runners.library(folder, "".join(sources))


def test_the_networks_cover_every_layer_activation_and_operation():
    groups = [each for name in MAKERS for each in case(name).checkpoint.attributes.values()]
    assert {each["type"] for each in groups} == set(TYPES)
    assert {each.get("activation_function", "RELU") for each in groups} == set(ACTIVATIONS)
    steps = [step for model in models().values() for step in model.network.graph.steps]
    assert {step.operation for step in steps} == set(OPERATIONS)


@pytest.mark.parametrize("name", MAKERS)
def test_numpy_matches_pytorch(name):
    policy, inputs = Policy(case(name).checkpoint), case(name).inputs
    steps = zip(*inputs.values(), strict=True)
    found = [policy(dict(zip(inputs, step, strict=True))) for step in steps]
    assert case(name).expected.std(0).min() > 1e-3
    assert found[0].dtype == np.float32
    assert_close(found, case(name).expected)


@pytest.mark.parametrize("name", MAKERS)
def test_onnx_matches_pytorch_at_any_batch_size(name):
    content, inputs = onnx_file(Model(case(name).checkpoint)), case(name).inputs
    onnx.checker.check_model(onnx.load_from_string(content), full_check=True)
    session = runners.onnx_session(content)
    assert_close(runners.onnx_outputs(session, inputs), case(name).expected)
    alone = {key: values[:, :1] for key, values in inputs.items()}
    assert_close(runners.onnx_outputs(session, alone), case(name).expected[:, :1])


@pytest.mark.parametrize("name", MAKERS)
def test_c_matches_pytorch(name, library):
    expected = case(name).expected
    found = runners.c_outputs(library[f"{name}_run"], case(name).inputs, expected.shape[-1])
    assert_close(found, expected)


def test_onnx_reproduces_raptor_over_its_500_steps():
    model = Model(raptor_checkpoint())
    session = runners.onnx_session(onnx_file(model))
    found = runners.onnx_outputs(session, {"observation": model.example.inputs[0]})
    assert_close(found, model.example.output.clip(-1, 1))


def test_one_program_holds_every_policy_and_stays_inside_its_memory(folder):
    flags = ["-std=c99", *runners.STRICT, "-Wshadow", "-Wconversion", "-Wdouble-promotion"]
    sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    (folder / "empty.c").write_text("int main(void) { return 0; }")
    if subprocess.run([program("cc"), *sanitizers, "empty.c"], cwd=folder).returncode:
        pytest.skip("the C compiler has no sanitizers")
    runners.run("cc", *flags, *sanitizers, "all.c", "-o", "all", folder=folder)
    runners.run("env", "ASAN_OPTIONS=detect_leaks=0", "./all", folder=folder)


@pytest.mark.parametrize(
    "command",
    [
        ["cc", "-std=c99", "-O2", "all.c"],
        ["cc", "-std=c99", "-x", "c", "vision.h"],
        ["c++", "-std=c++17", "-x", "c++", "all.c"],
    ],
    ids=" ".join,
)
def test_headers_compile_without_warnings(command, folder):
    runners.run(*command, *runners.STRICT, "-c", "-o", "out.o", folder=folder)


def test_a_cortex_m4_needs_no_heap_maths_library_or_doubles(folder):
    flags = ["-std=c99", "-Os", *runners.STRICT, *runners.CORTEX_M4, "-nostdinc"]
    runners.run("arm-none-eabi-gcc", *flags, "-c", "all.c", "-o", "m4.o", folder=folder)
    needed = runners.run("arm-none-eabi-nm", "-uj", "m4.o", folder=folder).decode().split()
    assert set(needed) <= {"memcpy", "memmove", "memset", "__aeabi_ul2f"}  # the compiler's own


@pytest.mark.parametrize("weight", ["0x1.p+3f", "(0.0f / 0.0f)"])
def test_the_self_test_fails_when_a_weight_is_changed(weight, folder, tmp_path):
    header = (folder / "squashed.h").read_text()
    changed = re.sub(r"(squashed_weights_\d+\[\d+\] = \{\s+)[^,]+", rf"\g<1>{weight}", header)
    (tmp_path / "squashed.h").write_text(changed)
    flags = ["-DSQUASHED_SELF_TEST_MAIN", "-x", "c"]
    runners.run("cc", *flags, "squashed.h", folder=tmp_path)
    printed = runners.run("sh", "-c", "! ./a.out", folder=tmp_path)
    assert re.search(rb"deviation.*\nFAILED", printed)


def test_the_c_functions_are_accurate_over_the_whole_range(folder, tmp_path):
    names = ("sqrt", "exp", "tanh_of", "sigmoid_of")
    source = f'#include "{folder}/squashed.h"\n' + "".join(
        f"void {name}_all(float* x, int n) {{ while (n--) x[n] = squashed_{name}(x[n]); }}\n"
        for name in names
    )
    library = runners.library(tmp_path, source)

    def apply(name, values):
        values = np.array(values, np.float32)
        library[f"{name}_all"](runners.pointer(values), len(values))
        return values

    wide = np.float32([0, *np.geomspace(1e-44, 3e38, 5000), np.inf, np.nan])
    np.testing.assert_allclose(apply("sqrt", wide), np.sqrt(wide), rtol=3e-7)
    np.testing.assert_allclose(apply("exp", -wide), np.exp(-np.float64(wide)), 3e-7, 2e-38)
    both = np.float64([*wide, *-wide])
    np.testing.assert_allclose(apply("tanh_of", both), np.tanh(both), 0, 2e-7)
    np.testing.assert_allclose(apply("sigmoid_of", both), (1 + np.tanh(both / 2)) / 2, 0, 2e-7)


def test_literals_are_exact():
    bits = np.random.default_rng(0).integers(0, 0x7F80_0000, 2000, np.uint32)
    for number in [0.0, -0.0, 1e-45, -1, *bits.view(np.float32)]:
        read = float.fromhex(literal(number).removesuffix("f"))
        assert np.float64(read).tobytes() == np.float64(np.float32(number)).tobytes()


@pytest.mark.parametrize("repeats", [1, 200])
def test_exports_carry_their_description_as_text(repeats, tmp_path):
    text, x = AWKWARD * repeats, np.ones((1, 1, 2), np.float32)
    rule = build.action_rule([-2, 0], [2, 1], from_unit_range=True)
    meta = {"environment": ENVIRONMENT | {"name": text}, "action": rule, "commit": "abc1234"}
    groups = {"actor": build.sequential()}
    model = Model(build.assemble(groups, {AWKWARD: x}, x, name=text, meta=meta))
    (tmp_path / "odd.h").write_text(c_header(model, "odd"), "ascii")
    source = "const char* text(int i) { return i ? odd_metadata() : odd_checkpoint_name(); }"
    read = runners.library(tmp_path, f'#include "odd.h"\n{source}\n').text
    read.restype = ctypes.c_char_p
    assert read(0).decode() == text
    in_onnx = runners.onnx_session(onnx_file(model)).get_modelmeta().custom_metadata_map
    for stated in map(json.loads, (read(1), in_onnx["hyperray"])):
        assert {key: stated[key] for key in meta} == meta
        assert stated["checkpoint_name"] == text
        assert stated["inputs"] == [{"name": AWKWARD, "shape": [2], "dtype": "float32"}]


def test_scratch_memory_is_reused():
    layers = [build.dense(np.eye(100), activation="RELU")] * 6
    x = np.ones((1, 1, 100), np.float32)
    header = c_header(Model(build.assemble({"actor": build.mlp(*layers)}, {"x": x}, x)))
    assert "float scratch[200];" in header


def test_file_names_become_prefixes():
    stems = ["Hover", "my gate-2", "3d", "☃", "_a__b_"]
    assert [*map(c_name, stems)] == ["hover", "my_gate_2", "policy_3d", "policy", "a_b"]


@pytest.mark.parametrize("name", ["", "2a", "a b", "a\n", "A", "a__b", "a" * 33])
def test_a_prefix_that_is_no_identifier_is_refused(name):
    with pytest.raises(hr.InputError, match="must start with a letter"):
        c_header(Model(case("squashed").checkpoint), name)


def test_an_input_cannot_take_the_name_of_an_onnx_output():
    x = np.ones((1, 1, 2), np.float32)
    model = Model(build.assemble({"actor": build.sequential()}, {"action": x}, x))
    with pytest.raises(hr.InputError, match="'action'"):
        onnx_file(model)
