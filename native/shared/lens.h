// Where each lens model images a point, which flow needs. hyperray/camera/lenses.py has the same
// models in double precision, with their inverses, and gives the renderer each pixel's ray.
#pragma once

#include "math.h"

// By the names that `kernel_form` gives in lenses.py.
static const uint kLensPinhole = 0, kLensRadialTangential = 1, kLensFisheye = 2;
static const uint kLensEquirectangular = 3, kLensUnified = 4, kLensDoubleSphere = 5;

// A rolling shutter saw a point when it read the row where the point then was: a fixed point. One
// that races the readout is not found, and counts as hidden.
static const int kRowIterations = 5;
static const float kRowTolerance = 0.05f;

// A point as the lens images it: first in the model's own plane, and then in pixels.
struct ImagePoint {
  Floats x, y;
  Mask imaged;
};

// Each model takes a point in OpenCV's frame: x right, y down, z ahead.

HYPERRAY_INLINE ImagePoint through_pinhole(Vec3s point) {
  Mask ahead = point.z > 1e-20f;
  Floats scale = 1.0f / select(ahead, point.z, splat(1.0f));
  ImagePoint seen = {point.x * scale, point.y * scale, ahead};
  return seen;
}

// `distortion` is (k1, k2, p1, p2, k3, k4, k5, k6), and `limit` the greatest undistorted radius.
HYPERRAY_INLINE ImagePoint radial_tangential(IN(Lens) lens, ImagePoint plain) {
  Floats r2 = plain.x * plain.x + plain.y * plain.y;
  float p1 = lens.distortion[2], p2 = lens.distortion[3];
  Floats factor = cubic(r2, lens.distortion[0], lens.distortion[1], lens.distortion[4]) /
                      cubic(r2, lens.distortion[5], lens.distortion[6], lens.distortion[7]) +
                  2.0f * (p1 * plain.y + p2 * plain.x);
  ImagePoint seen = {plain.x * factor + p2 * r2, plain.y * factor + p1 * r2,
                     BOTH(plain.imaged, r2 <= lens.limit * lens.limit)};
  return seen;
}

// `distortion` is (k1, k2, k3, k4), and `limit` the greatest angle from the axis.
HYPERRAY_INLINE ImagePoint through_fisheye(IN(Lens) lens, Vec3s point) {
  Floats sideways = sqrt(point.x * point.x + point.y * point.y);
  Floats angle = angle_of(sideways, point.z), a2 = angle * angle;
  Floats factor = cubic(a2, lens.distortion[0], lens.distortion[1], lens.distortion[2]) +
                  lens.distortion[3] * (a2 * a2) * (a2 * a2);
  Floats scale = angle * factor / max(sideways, splat(1e-30f));
  ImagePoint seen = {point.x * scale, point.y * scale,
                     BOTH(angle <= lens.limit, max(sideways, point.z) > 0.0f)};
  return seen;
}

HYPERRAY_INLINE ImagePoint through_equirectangular(Vec3s point) {
  Floats level = sqrt(point.x * point.x + point.z * point.z);
  ImagePoint seen = {angle_of(point.x, point.z), angle_of(point.y, level), level >= 0.0f};
  return seen;
}

// A pinhole that stands ξ behind the centre of the unit sphere. `distortion` is the pinhole's, but
// has ξ in place of k6, and `limit` is the pinhole's.
HYPERRAY_INLINE ImagePoint through_unified(IN(Lens) lens, Vec3s point) {
  float xi = lens.distortion[7];
  Floats range = length(point);
  ImagePoint plain = through_pinhole(vec(point.x, point.y, point.z + xi * range));
  // From outside the sphere, the pinhole sees only its far side.
  plain.imaged = BOTH(plain.imaged, xi * point.z + range > 0.0f);
  Lens pinhole = lens;
  pinhole.distortion[7] = 0;
  return radial_tangential(pinhole, plain);
}

// `distortion` is (ξ, α), and `limit` the cosine of the greatest angle from the axis.
HYPERRAY_INLINE ImagePoint through_double_sphere(IN(Lens) lens, Vec3s point) {
  float xi = lens.distortion[0], alpha = lens.distortion[1];
  Floats range = length(point);
  Vec3s shifted = vec(point.x, point.y, point.z + xi * range);
  shifted.z = alpha * length(shifted) + (1 - alpha) * shifted.z;
  ImagePoint seen = through_pinhole(shifted);
  seen.imaged = BOTH(seen.imaged, point.z > lens.limit * range);
  return seen;
}

HYPERRAY_INLINE ImagePoint on_plane(IN(Lens) lens, Vec3s point) {
  if (lens.model == kLensFisheye) return through_fisheye(lens, point);
  if (lens.model == kLensEquirectangular) return through_equirectangular(point);
  if (lens.model == kLensUnified) return through_unified(lens, point);
  if (lens.model == kLensDoubleSphere) return through_double_sphere(lens, point);
  if (lens.model == kLensPinhole) return through_pinhole(point);
  return radial_tangential(lens, through_pinhole(point));
}

HYPERRAY_INLINE ImagePoint project(IN(Lens) lens, float fx, Vec3s point) {
  ImagePoint seen = on_plane(lens, point);
  seen.x = seen.x * fx + lens.cx;
  seen.y = seen.y * (fx * lens.aspect) + lens.cy;
  return seen;
}
