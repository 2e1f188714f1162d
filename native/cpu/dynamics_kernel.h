// What the SIMD kernels offer their Python module.
#pragma once

#include "records.h"

namespace hyperray::dynamics {

struct Kernels {
  using Kernel = void (*)(const Batch&);
  Kernel step, reset, control, copy_poses, draw_noise;
};

}  // namespace hyperray::dynamics
