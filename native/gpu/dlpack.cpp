#include "dlpack.h"

#include <memory>

namespace hyperray {
namespace {

// The binary interface of DLPack 1.0.
struct Tensor {
  void* data;
  int32_t device_type, device_id, ndim;
  uint8_t type_code, bits;
  uint16_t lanes;
  int64_t *shape, *strides;
  uint64_t byte_offset;
};

struct LegacyTensor {
  static constexpr const char *kName = "dltensor", *kUsedName = "used_dltensor";
  Tensor tensor;
  void* context;
  void (*deleter)(LegacyTensor*);
};

struct VersionedTensor {
  static constexpr const char *kName = "dltensor_versioned", *kUsedName = "used_dltensor_versioned";
  uint32_t major = 1, minor = 0;
  void* context;
  void (*deleter)(VersionedTensor*);
  uint64_t flags;
  Tensor tensor;
};

constexpr uint64_t kReadOnly = 1, kIsCopy = 2;

using Sides = std::vector<int64_t>;

Sides dense_strides(const Sides& shape) {
  Sides strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

template <class Managed>
struct Export {
  Managed managed{};
  Sides shape, strides;
  py::object owner;

  static py::capsule make(py::object owner, Tensor tensor, Sides shape, uint64_t flags) {
    auto* self = new Export{{}, shape, dense_strides(shape), owner};
    tensor.shape = self->shape.data(), tensor.strides = self->strides.data();
    self->managed.tensor = tensor, self->managed.context = self, self->managed.deleter = release;
    if constexpr (std::is_same_v<Managed, VersionedTensor>) self->managed.flags = flags;
    return py::capsule(&self->managed, Managed::kName, release_unless_consumed);
  }

  static void release(Managed* managed) {
    if (!Py_IsInitialized()) return;
    py::gil_scoped_acquire locked;
    py::error_scope pending_exception;
    delete static_cast<Export*>(managed->context);
  }

  static void release_unless_consumed(PyObject* capsule) {
    if (PyCapsule_IsValid(capsule, Managed::kName))
      release(static_cast<Managed*>(PyCapsule_GetPointer(capsule, Managed::kName)));
  }
};

// A C-contiguous tensor, whose `owner` lives until the consumer lets go.
py::capsule export_tensor(py::object owner, uintptr_t address, Sides shape, uint8_t type_code,
                          uint8_t bits, std::pair<int32_t, int32_t> device, bool versioned,
                          bool is_copy) {
  Tensor tensor{};
  tensor.data = reinterpret_cast<void*>(address), tensor.ndim = shape.size();
  tensor.device_type = device.first, tensor.device_id = device.second;
  tensor.type_code = type_code, tensor.bits = bits, tensor.lanes = 1;
  auto make = versioned ? Export<VersionedTensor>::make : Export<LegacyTensor>::make;
  return make(owner, tensor, shape, is_copy ? kIsCopy : 0);
}

// A consumed capsule. The producer's memory is released with this object.
struct ImportedTensor {
  uintptr_t address;
  Sides shape, strides;
  int type_code, bits;
  bool writes_through = true;
  std::shared_ptr<void> managed;

  explicit ImportedTensor(py::capsule capsule) {
    if (PyCapsule_IsValid(capsule.ptr(), VersionedTensor::kName)) {
      auto* versioned = capsule.get_pointer<VersionedTensor>();
      require(versioned->major == 1, "its DLPack version is not 1.x");
      writes_through = !(versioned->flags & (kReadOnly | kIsCopy));
      consume(capsule, versioned);
    } else {
      require(PyCapsule_IsValid(capsule.ptr(), LegacyTensor::kName), "not a fresh DLPack capsule");
      consume(capsule, capsule.get_pointer<LegacyTensor>());
    }
  }

  template <class Managed>
  void consume(py::capsule capsule, Managed* source) {
    capsule.set_name(Managed::kUsedName);
    managed.reset(source, [](Managed* taken) {
      if (taken->deleter) taken->deleter(taken);
    });
    const Tensor& tensor = source->tensor;
    address = reinterpret_cast<uintptr_t>(tensor.data) + tensor.byte_offset;
    shape.assign(tensor.shape, tensor.shape + tensor.ndim);
    strides =
        tensor.strides ? Sides(tensor.strides, tensor.strides + tensor.ndim) : dense_strides(shape);
    type_code = tensor.type_code, bits = tensor.bits;
    require(tensor.lanes == 1, "its elements are vectors");
  }
};

}  // namespace

void bind_dlpack(py::module_& module) {
  module.def("export_tensor", export_tensor);
  py::class_<ImportedTensor>(module, "ImportedTensor")
      .def(py::init<py::capsule>())
      .def_readonly("address", &ImportedTensor::address)
      .def_readonly("shape", &ImportedTensor::shape)
      .def_readonly("strides", &ImportedTensor::strides)
      .def_readonly("type_code", &ImportedTensor::type_code)
      .def_readonly("bits", &ImportedTensor::bits)
      .def_readonly("writes_through", &ImportedTensor::writes_through);
}

}  // namespace hyperray
