// hyperray._dynamics: checks the shapes of arrays, and hands them to a kernel.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>

#include "dynamics.h"
#include "isa.h"

HYPERRAY_DISPATCH(find_kernel, hyperray::dynamics::Kernel, dynamics_kernel)

namespace {

namespace py = pybind11;
using namespace hyperray::dynamics;
using Array = py::array_t<float, py::array::c_style>;

constexpr py::ssize_t kParameters = sizeof(Parameters) / sizeof(Column);

void require_shape(const char* name, const Array& array, std::vector<py::ssize_t> shape) {
  if (std::vector<py::ssize_t>(array.shape(), array.shape() + array.ndim()) != shape) {
    throw std::invalid_argument(std::string(name) + " has the wrong shape");
  }
}

void step(const std::string& isa, Array state, Array last_action, Array rotor_phase,
          const Array& actions, const std::optional<Array>& noise, const Array& parameters,
          float dt, int substeps) {
  py::ssize_t count = state.size() / kStateSize;
  bool shared = parameters.size() == kParameters * kBlock;
  require_shape("state", state, {count, kStateSize});
  require_shape("last_action", last_action, {count, kRotors});
  require_shape("rotor_phase", rotor_phase, {count, kRotors});
  require_shape("actions", actions, {count, kRotors});
  if (noise) require_shape("noise", *noise, {count, kRotors});
  require_shape("parameters", parameters,
                {shared ? 1 : (count + kBlock - 1) / kBlock, kParameters, kBlock});

  const Kernel& kernel = find_kernel(isa);
  Batch batch{count,
              state.mutable_data(),
              last_action.mutable_data(),
              rotor_phase.mutable_data(),
              actions.data(),
              noise ? noise->data() : nullptr,
              reinterpret_cast<const Parameters*>(parameters.data()),
              shared,
              dt,
              substeps};
  py::gil_scoped_release released;
  kernel.step(batch);
}

}  // namespace

PYBIND11_MODULE(_dynamics, module) {
  module.attr("BLOCK") = kBlock;
  module.def("instruction_sets", hyperray::instruction_sets);
  // A converted copy of an array that the kernel writes would swallow the result.
  module.def("step", step, py::arg("isa"), py::arg("state").noconvert(),
             py::arg("last_action").noconvert(), py::arg("rotor_phase").noconvert(),
             py::arg("actions"), py::arg("noise"), py::arg("parameters"), py::arg("dt"),
             py::arg("substeps"));
}
