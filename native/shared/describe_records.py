"""Writes C++ that gives a Python module the dtypes and whole constants of some shared headers.

The build runs it: describe_records.py OUTPUT --records HEADER... --constants HEADER...
A struct `LensRay` becomes the attribute LENS_RAY, and a constant `kLensFisheye` LENS_FISHEYE.
"""

import argparse
import re
from pathlib import Path


def code_of(headers: list[Path]) -> str:
    return re.sub(r"//.*", "", "".join(header.read_text("utf-8") for header in headers))


def python_name(name: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", name).upper()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--records", type=Path, nargs="*", default=[])
    parser.add_argument("--constants", type=Path, nargs="*", default=[])
    options = parser.parse_args()

    lines = []
    for name, body in re.findall(r"struct (\w+) \{(.*?)\};", code_of(options.records), re.DOTALL):
        fields = re.findall(r"(\w+)(?:\[\w+\])*[,;]", body)
        lines.append(f"PYBIND11_NUMPY_DTYPE({name}, {', '.join(fields)});")
        lines.append(f'module.attr("{python_name(name)}") = pybind11::dtype::of<{name}>();')
    # The declarations are repeated, since some stand among code that only the kernels compile.
    code = code_of(options.records + options.constants)
    for declaration in re.findall(r"static const u?int [^;]*;", code):
        lines.append(declaration)
        for name in re.findall(r"\bk(\w+) =", declaration):
            lines.append(f'module.attr("{python_name(name)}") = k{name};')
    body = "".join(f"  {line}\n" for line in lines)
    options.output.write_text(f"inline void add_records(pybind11::module_& module) {{\n{body}}}\n")


if __name__ == "__main__":
    main()
