// The parts of native/shared that rendering uses, as a module.
__exported import memory;

#define HYPERRAY_INLINE
#include "dialect.slang"
#include "../native/shared/device_records.h"
#include "../native/shared/tree_records.h"
#include "../native/shared/appearance.h"
#include "../native/shared/lens.h"
#include "../native/shared/lights.h"
#include "../native/shared/shading.h"
