// hyperray._dynamics: checks the sizes of arrays, and hands them to a kernel.
#include <cstring>

#include "arrays.h"
#include "cpu/dynamics_kernel.h"
#include "isa.h"

HYPERRAY_DISPATCH(find_kernels, hyperray::dynamics::Kernels, dynamics_kernels)

namespace {

using namespace hyperray;
using namespace hyperray::dynamics;

using Words = uint32_t;
#include "_dynamics_records.h"
#include "shared/threefry.h"

constexpr size_t kArrayCount = sizeof(Arrays) / sizeof(uint64_t);

Arrays addresses(const py::list& arrays, const Settings& settings) {
  size_t row = 4 * size_t(settings.count);
  size_t blocks = settings.shared_parameters ? 1 : (size_t(settings.count) + kBlock - 1) / kBlock;
  const size_t needed[kArrayCount] = {row * kStateSize,
                                      row * kRotors,
                                      row * kRotors,
                                      row * 6,
                                      row * 4,
                                      blocks * kParameterCount * kBlock * 4,
                                      row * 6,
                                      row * kImuStateSize,
                                      row * 4,
                                      row * 8,
                                      row * kHistorySize * (size_t(settings.history_slot) + 1),
                                      row * 4,
                                      row * kTargetSize,
                                      row * kRotors,
                                      row * 7,
                                      size_t(settings.count),
                                      row * 4 * size_t(settings.noise_groups)};
  require(arrays.size() == kArrayCount, "the wrong number of arrays");
  uint64_t found[kArrayCount] = {};
  for (size_t i = 0; i < kArrayCount; ++i) {
    if (arrays[i].is_none()) continue;
    require(py::isinstance<py::array>(arrays[i]), "not an array");
    py::array array = arrays[i];
    require((array.flags() & py::array::c_style) && size_t(array.nbytes()) >= needed[i],
            "an array has the wrong size");
    found[i] = reinterpret_cast<uint64_t>(array.data());
  }
  Arrays result;
  std::memcpy(&result, found, sizeof result);
  return result;
}

template <Kernels::Kernel Kernels::* kKernel>
void run(const std::string& isa, const py::list& arrays, const py::array& settings) {
  Batch batch;
  require(size_t(settings.nbytes()) == sizeof(Settings), "the settings have the wrong size");
  std::memcpy(&batch.settings, settings.data(), sizeof(Settings));
  batch.arrays = addresses(arrays, batch.settings);
  Kernels::Kernel kernel = find_kernels(isa).*kKernel;
  py::gil_scoped_release released;
  kernel(batch);
}

// (rows, 2 * pairs) random words from (rows, 3) counters, as `Stream` in shared/random.h.
Array<uint32_t> random_words(uint32_t low, uint32_t high, const Array<uint32_t>& counters,
                             uint32_t pairs) {
  size_t rows = counters.size() / 3;
  const uint32_t* counter = sized(counters, 3 * rows);
  Array<uint32_t> words({rows, 2 * size_t(pairs)});
  auto* out = reinterpret_cast<WordPair*>(words.mutable_data());
  for (size_t row = 0; row < rows; ++row, counter += 3) {
    WordPair key = threefry({low, high}, {counter[0], counter[1]});
    for (uint32_t pair = 0; pair < pairs; ++pair) *out++ = threefry(key, {counter[2], pair});
  }
  return words;
}

}  // namespace

PYBIND11_MODULE(_dynamics, module) {
  add_records(module);
  module.def("instruction_sets", hyperray::instruction_sets);
  module.def("step", run<&Kernels::step>);
  module.def("reset", run<&Kernels::reset>);
  module.def("control", run<&Kernels::control>);
  module.def("copy_poses", run<&Kernels::copy_poses>);
  module.def("draw_noise", run<&Kernels::draw_noise>);
  module.def("random_words", random_words);
}
