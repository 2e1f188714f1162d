// The air between a camera and what it sees, which trades that light for the horizon's.
#pragma once

#include "math.h"

// The share of a surface's light that crosses this much air.
HYPERRAY_INLINE Floats clear_share(IN(Haze) haze, Floats distance) {
  return power_of_two(max(distance * -haze.halvings, splat(-100.0f)));
}

HYPERRAY_INLINE Vec3s airlight(IN(Haze) haze, Vec3s direction) {
  return splat3(haze.mean) + splat3(haze.east) * direction.x + splat3(haze.north) * direction.y;
}
