// The parts of the kernel core that rendering uses.
#pragma once

#include "cpu/dialect.h"

namespace hyperray::HYPERRAY_ISA {

#include "shared/appearance.h"
#include "shared/baked.h"
#include "shared/lens.h"
#include "shared/lights.h"
#include "shared/path.h"
#include "shared/shading.h"
#include "shared/splats.h"

}  // namespace hyperray::HYPERRAY_ISA
