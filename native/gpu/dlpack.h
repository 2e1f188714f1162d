// DLPack capsules. They are native because a deleter may run on any thread, during an exception,
// or as the interpreter ends.
#pragma once

#include "cpu/bindings/arrays.h"

namespace hyperray {

void bind_dlpack(py::module_& module);

}  // namespace hyperray
