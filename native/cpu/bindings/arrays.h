// NumPy arrays as the bindings take them. Python validates for the user; these checks only make
// sure that a fault there cannot become a write out of bounds.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>

#include "long_call.h"

namespace hyperray {

namespace py = pybind11;

template <class Element>
using Array = py::array_t<Element, py::array::c_style>;

template <class Element>
using OptionalArray = std::optional<Array<Element>>;

inline void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

template <class Element>
const Element* sized(const Array<Element>& array, size_t size) {
  require(size_t(array.size()) == size, "an array has the wrong size");
  return array.data();
}

void bind_lighting(py::module_& module);
void bind_packing(py::module_& module);
void bind_tracing(py::module_& module);

}  // namespace hyperray
