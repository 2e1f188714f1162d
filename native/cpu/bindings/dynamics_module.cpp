// hyperray._dynamics: checks the sizes of arrays, and hands them to a kernel.
#include <cstring>

#include "arrays.h"
#include "cpu/dynamics/kernels.h"
#include "isa.h"

HYPERRAY_DISPATCH(find_plain, hyperray::dynamics::Kernels, plain_kernels)
HYPERRAY_DISPATCH(find_quad, hyperray::dynamics::Kernels, quad_kernels)
HYPERRAY_DISPATCH(find_multi, hyperray::dynamics::Kernels, multi_kernels)

namespace {

using namespace hyperray;
using namespace hyperray::dynamics;

using Words = uint32_t;
#include "_dynamics_records.h"
#include "shared/threefry.h"

constexpr size_t kArrayCount = sizeof(Arrays) / sizeof(uint64_t);

// The bytes that each array must have.
Arrays sizes_of(const Settings& settings, bool has_scene) {
  uint64_t count = settings.count, row = 4 * count, rotors = settings.rotors;
  uint64_t blocks = settings.shared_parameters ? 1 : (count + kBlock - 1) / kBlock;
  uint64_t solids = settings.obstacles + has_scene, spheres = kBodySphereCount + rotors;
  uint64_t probes = settings.aim == kAimBeam ? 1 : settings.aim == kAimGround ? rotors : spheres;
  Arrays size;
  size.state = size.before = row * (kMotors + rotors);
  size.last_action = row * settings.actions;
  size.rotor_phase = size.actions = row * rotors;
  size.commands = row * (settings.command == kByMotors ? rotors : 4);
  size.disturbance = size.imu = size.gnss = row * 6;
  size.counters = size.rate_change = size.battery = row * 4;
  size.parameters = blocks * settings.columns * kBlock * 4;
  size.imu_state = row * kImuStateSize;
  size.past = row * (4 + settings.actions);
  size.history = row * (settings.actions + kHistoryRest) * (uint64_t(settings.history_slot) + 1);
  size.targets = row * kTargetSize;
  size.poses = size.scene_pose = row * 7;
  size.mask = count;
  size.noise = row * 4 * settings.noise_groups;
  size.command_line = row * (rotors == 4 ? 4 : kMostRotors) * settings.action_slots;
  size.state_line = row * 16 * settings.state_slots;
  size.late_state = row * kMotors;
  size.mean_wind = size.wind = size.downwash = size.magnetometer = row * 3;
  size.gusts = row * kGustsSize;
  size.voltage = size.rangefinder = row;
  size.barometer = row * 2;
  size.sensor_drift = row * 3 * kSensorCount;
  size.obstacle_poses = size.earlier_poses = row * 7 * settings.obstacles;
  size.contact = row * kContactSize;
  size.points = size.ways = 3 * (size.limits = row * solids * probes);
  size.normals = 3 * (size.distances = size.sweep_shares = row * solids * spheres);
  size.ground_ranges = row * solids * rotors;
  size.beam_ranges = row * solids;
  return size;
}

// Of the arrays whose names are in `slots`, which gives their places in Arrays.
Arrays addresses(const py::dict& arrays, const py::dict& slots, const Settings& settings) {
  py::handle given[kArrayCount];
  for (auto [name, array] : arrays) {
    PyObject* slot = PyDict_GetItem(slots.ptr(), name.ptr());
    if (!slot || array.is_none()) continue;
    size_t place = PyLong_AsSize_t(slot);
    require(place < kArrayCount, "no such array");
    given[place] = array;
  }
  Arrays sizes = sizes_of(settings, bool(given[offsetof(Arrays, scene_pose) / 8]));
  uint64_t found[kArrayCount] = {}, needed[kArrayCount];
  std::memcpy(needed, &sizes, sizeof needed);
  for (size_t i = 0; i < kArrayCount; ++i) {
    if (!given[i]) continue;
    require(py::isinstance<py::array>(given[i]), "not an array");
    auto array = py::reinterpret_borrow<py::array>(given[i]);
    require((array.flags() & py::array::c_style) && size_t(array.nbytes()) >= needed[i],
            "an array has the wrong size");
    found[i] = reinterpret_cast<uint64_t>(array.data());
  }
  Arrays result;
  std::memcpy(&result, found, sizeof result);
  return result;
}

template <Kernels::Kernel Kernels::* kKernel>
void run(const std::string& isa, const std::string& model, const py::dict& arrays,
         const py::dict& slots, const py::array& settings) {
  Batch batch;
  require(size_t(settings.nbytes()) == sizeof(Settings), "the settings have the wrong size");
  std::memcpy(&batch.settings, settings.data(), sizeof(Settings));
  batch.arrays = addresses(arrays, slots, batch.settings);
  require((model == "multi") == (batch.settings.rotors != 4), "the wrong model for those rotors");
  Kernels::Kernel kernel = (model == "plain"  ? find_plain
                            : model == "quad" ? find_quad
                                              : find_multi)(isa).*
                           kKernel;
  require(kernel, "the model has no such kernel");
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
  module.def("settle", run<&Kernels::settle>);
  module.def("aim", run<&Kernels::aim>);
  module.def("sense", run<&Kernels::sense>);
  module.def("downwash", run<&Kernels::downwash>);
  module.def("random_words", random_words);
}
