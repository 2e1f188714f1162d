// What the SIMD kernels offer their Python module.
#pragma once

#include "cpu/records.h"

namespace hyperray::dynamics {

struct Kernels {
  using Kernel = void (*)(const Batch&);
  Kernel step, reset, control, copy_poses, draw_noise;
  Kernel settle = nullptr, aim = nullptr, sense = nullptr,
         downwash = nullptr;  // not in the plain model
};

}  // namespace hyperray::dynamics
