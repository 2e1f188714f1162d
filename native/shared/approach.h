// A point or a moving sphere, and one triangle, whose corners are given from that point.
#pragma once

#include "math.h"

struct Corners {
  Vec3s at[3];
};

HYPERRAY_INLINE Vec3s face_normal(IN(Corners) corners) {
  Vec3s normal = cross(corners.at[1] - corners.at[0], corners.at[2] - corners.at[0]);
  return normal * (1.0f / max(length(normal), splat(1e-30f)));
}

// Whether the point lies straight above or below the triangle.
HYPERRAY_INLINE Mask is_over(IN(Corners) corners, Vec3s normal, Vec3s point) {
  Floats least = splat(kFar), most = splat(-kFar);
  UNROLL for (int k = 0; k < 3; ++k) {
    Vec3s along = corners.at[(k + 1) % 3] - corners.at[k];
    Floats turn = dot(cross(along, point - corners.at[k]), normal);
    least = min(turn, least);
    most = max(turn, most);
  }
  return BOTH(least >= 0.0f, most > 0.0f);
}

// From the point to the nearest of the triangle.
HYPERRAY_INLINE Vec3s nearest_offset(IN(Corners) corners) {
  Vec3s nearest = corners.at[0], normal = face_normal(corners);
  UNROLL for (int k = 0; k < 3; ++k) {
    Vec3s along = corners.at[(k + 1) % 3] - corners.at[k];
    Floats share = -dot(corners.at[k], along) / max(dot(along, along), splat(1e-30f));
    Vec3s own = corners.at[k] + along * clamp(share, 0.0f, 1.0f);
    nearest = select(dot(own, own) < dot(nearest, nearest), own, nearest);
  }
  return select(is_over(corners, normal, each(splat(0.0f))), normal * dot(normal, corners.at[0]),
                nearest);
}

// The share of `way` after which the point comes within `radius` of `place`; kFar if it never does.
HYPERRAY_INLINE Floats entry_share(Vec3s place, Vec3s way, Floats radius) {
  Floats toward = dot(place, way), outside = dot(place, place) - radius * radius;
  Vec3s aside = cross(place, way);
  Floats room = dot(way, way) * radius * radius - dot(aside, aside);
  Mask enters = BOTH(BOTH(toward > 0.0f, outside > 0.0f), room >= 0.0f);
  return select(enters, outside / (toward + sqrt(max(room, splat(0.0f)))), splat(kFar));
}

// The same for the triangle, which the sphere must not touch at first.
HYPERRAY_INLINE Floats sweep_share(IN(Corners) corners, Vec3s way, Floats radius) {
  Vec3s normal = face_normal(corners);
  Floats height = dot(normal, corners.at[0]);
  Floats closing = select(height < 0.0f, -dot(normal, way), dot(normal, way));
  Floats share = (abs(height) - radius) / max(closing, splat(1e-30f));
  Mask lands = BOTH(BOTH(share > 0.0f, share < 1.0f), is_over(corners, normal, way * share));
  share = select(lands, share, splat(kFar));
  UNROLL for (int k = 0; k < 3; ++k) {
    Vec3s corner = corners.at[k], edge = corners.at[(k + 1) % 3] - corner;
    Vec3s inverse = edge * (1.0f / max(dot(edge, edge), splat(1e-30f)));
    Floats own =
        entry_share(corner - edge * dot(corner, inverse), way - edge * dot(way, inverse), radius);
    Floats along = dot(way * min(own, splat(1.0f)) - corner, inverse);
    share = min(select(BOTH(along > 0.0f, along < 1.0f), own, splat(kFar)), share);
    share = min(entry_share(corner, way, radius), share);
  }
  return share;
}
