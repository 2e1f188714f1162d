// What a Gaussian splat shows along a ray. Captures are trained with a rasteriser, so this is that
// rasteriser's model, as docs/scans.md gives it. A back end walks the tree and blends in order.
#pragma once

#include "tables.h"

static const float kSplatNear = 0.01f;  // a splat whose centre is nearer is not drawn
static const float kFaintestSplat = 1.0f / 255, kDensestSplat = 0.99f;
static const float kSplatFilter = 0.3f;  // a variance, in square pixels, that is added to each
// How many pixels the filter can add to a splat's reach: √(2 ln 255 × kSplatFilter).
static const float kSplatMargin = 1.83f;
// A ray ends at the splat that would leave it less than this, which takes all the rest.
static const float kLeastTransmittance = 0.004f;
// The depth of splats varies a little with the view, so only those nearer than this share of a
// point's distance hide it from flow.
static const float kSplatClearShare = 0.95f;

// A pinhole projects every splat onto its image plane. Any other lens projects each onto the plane
// that faces the camera at the splat's centre.
struct SplatCamera {
  Vec3s origin, right, down, forward;
  // These four are a pinhole's. Past its limits, a splat keeps the shape that it has there.
  float limit_x, limit_y, pixel_x, pixel_y;
  bool is_pinhole;
};

// `size` is that of a sample, in pixels.
HYPERRAY_INLINE SplatCamera with_pinhole(SplatCamera camera, IN(Lens) lens, float fx, float width,
                                         float height, float size) {
  float left = lens.cx + 0.5f, top = lens.cy + 0.5f, fy = fx * lens.aspect;
  camera.limit_x = ((2 * left > width ? left : width - left) + 0.15f * width) / fx;
  camera.limit_y = ((2 * top > height ? top : height - top) + 0.15f * height) / fy;
  camera.pixel_x = size / fx;
  camera.pixel_y = size / fy;
  camera.is_pinhole = true;
  return camera;
}

// Splats blend in the order of this distance of their centres. Rays are measured by it too.
HYPERRAY_INLINE Floats splat_distance(IN(SplatCamera) camera, Vec3s offset) {
  return camera.is_pinhole ? dot(offset, camera.forward) : length(offset);
}

// Where a direction whose `splat_distance` is 1 lies: on the image plane, or on the unit sphere.
HYPERRAY_INLINE Vec3s ray_place(IN(SplatCamera) camera, Vec3s direction) {
  if (!camera.is_pinhole) return direction;
  return vec(dot(direction, camera.right), dot(direction, camera.down), splat(0.0f));
}

// A box round the places of the rays that some splats may touch, and the range of their distances.
struct SplatBounds {
  Vec3s low, high;
  Floats nearest, farthest, reach;
};

HYPERRAY_INLINE Floats greatest_slope(Floats side, Floats nearest, Floats farthest) {
  return side / select(side > 0.0f, nearest, farthest);
}

// Of the splats whose centres are in a box. `pixel` is the greatest size of one, unless a
// pinhole's.
HYPERRAY_INLINE SplatBounds splat_bounds(IN(SplatCamera) camera, Quad ball, Vec3s half_size,
                                         Floats pixel) {
  Vec3s offset = vector_in(ball) - camera.origin;
  Floats reach = from_bits(ball.w), distance = splat_distance(camera, offset);
  Floats depth = camera.is_pinhole ? dot(half_size, abs(camera.forward)) : length(half_size);
  Floats nearest = max(distance - depth, splat(kSplatNear)), farthest = distance + depth;
  if (!camera.is_pinhole) {
    Floats tangent = sqrt(max(distance * distance - depth * depth, splat(1e-20f)));
    Vec3s radius = each(depth / tangent + reach / nearest + kSplatMargin * pixel);
    Vec3s middle = offset * (1.0f / max(distance, splat(1e-20f)));
    SplatBounds cone = {middle - radius, middle + radius, nearest, farthest, reach};
    return cone;
  }
  Floats x = dot(offset, camera.right), across = dot(half_size, abs(camera.right));
  Floats y = dot(offset, camera.down), down = dot(half_size, abs(camera.down));
  Floats slope_x = min((abs(x) + across) / nearest, splat(camera.limit_x));
  Floats slope_y = min((abs(y) + down) / nearest, splat(camera.limit_y));
  across += reach * sqrt(1.0f + slope_x * slope_x);
  down += reach * sqrt(1.0f + slope_y * slope_y);
  Floats far = max(farthest, nearest), zero = splat(0.0f);
  Vec3s margin = vec(splat(camera.pixel_x), splat(camera.pixel_y), zero) * kSplatMargin;
  SplatBounds rectangle = {
      -vec(greatest_slope(across - x, nearest, far), greatest_slope(down - y, nearest, far), zero) -
          margin,
      vec(greatest_slope(across + x, nearest, far), greatest_slope(down + y, nearest, far), zero) +
          margin,
      nearest, farthest, reach};
  return rectangle;
}

// A Splat, as one camera has it.
struct SeenSplat {
  Vec3s offset, first_axis, second_axis, third_axis, color;
  Floats distance, reach, opacity;
  Words part;
};

HYPERRAY_INLINE SeenSplat seen_splat(Table table, IN(SplatCamera) camera, Words index) {
  Words start = RECORD(SplatTable, table).first_splat + 4u * index;
  Quad ball = quad_at(table, start), first = quad_at(table, start + 1u);
  Quad second = quad_at(table, start + 2u), third = quad_at(table, start + 3u);
  Vec3s offset = vector_in(ball) - camera.origin;
  Vec3s steps =
      vec(number_of(second.w & 0xFFFFu), number_of(second.w >> 16), number_of(third.w & 0xFFFFu));
  SeenSplat seen = {offset,
                    vector_in(first),
                    vector_in(second),
                    vector_in(third),
                    (steps - each(splat(32768.0f))) * (1.0f / float(kSplatColorSteps)),
                    splat_distance(camera, offset),
                    from_bits(ball.w),
                    from_bits(first.w),
                    third.w >> 16};
  return seen;
}

// A splat's Gaussian on its plane, at a distance of 1.
struct Footprint {
  Vec3s right, down, forward;  // the plane's axes
  Floats x, y, xx, xy, yy, determinant, opacity;
};

HYPERRAY_INLINE Vec3s along_axes(IN(SeenSplat) seen, Vec3s way) {
  return vec(dot(seen.first_axis, way), dot(seen.second_axis, way), dot(seen.third_axis, way));
}

HYPERRAY_INLINE Footprint footprint_of(IN(SplatCamera) camera, IN(SeenSplat) seen) {
  Floats shrink = 1.0f / max(seen.distance, splat(kSplatNear)), zero = splat(0.0f);
  Vec3s right = camera.right, down = camera.down, forward = camera.forward;
  Floats x = zero, y = zero;
  if (camera.is_pinhole) {
    x = dot(seen.offset, right) * shrink;
    y = dot(seen.offset, down) * shrink;
  } else {
    forward = seen.offset * shrink;
    right = select(abs(forward.z) < 0.7f, vec(forward.y, -forward.x, zero),
                   vec(zero, forward.z, -forward.y));
    right = right * (1.0f / max(length(right), splat(1e-20f)));
    down = cross(forward, right);
  }
  Vec3s a = along_axes(seen, right - forward * clamp(x, -camera.limit_x, camera.limit_x)) * shrink;
  Vec3s b = along_axes(seen, down - forward * clamp(y, -camera.limit_y, camera.limit_y)) * shrink;
  Vec3s area = cross(a, b);  // xx·yy − xy² would cancel for a needle
  Footprint footprint = {right,     down,      forward,         x,           y, dot(a, a),
                         dot(a, b), dot(b, b), dot(area, area), seen.opacity};
  return footprint;
}

// A footprint after the filter: its alpha is peak × 2^(xx·x² + xy·x·y + yy·y²).
struct Ellipse {
  Floats xx, xy, yy, peak;
};

HYPERRAY_INLINE Ellipse filtered(IN(Footprint) own, Floats pixel_x, Floats pixel_y) {
  Floats across = kSplatFilter * pixel_x * pixel_x, down = kSplatFilter * pixel_y * pixel_y;
  Floats added = across * own.yy + down * (own.xx + across);
  Floats inverse = 1.0f / max(own.determinant + added, splat(1e-36f));
  Floats scale = -0.72134752f * inverse;  // −½ log₂ e
  Ellipse ellipse = {
      (own.yy + down) * scale, -2.0f * own.xy * scale, (own.xx + across) * scale,
      select(own.opacity < 0.0f, -own.opacity * sqrt(own.determinant * inverse), own.opacity)};
  return ellipse;
}

// At (x, y) from its centre. It is 0 where a rasteriser would skip the splat.
HYPERRAY_INLINE Floats ellipse_alpha(IN(Ellipse) ellipse, Floats x, Floats y) {
  Floats power = (ellipse.xx * x + ellipse.xy * y) * x + ellipse.yy * y * y;
  Floats alpha = ellipse.peak * power_of_two(clamp(power, -20.0f, 0.0f));
  return select(alpha >= kFaintestSplat, min(alpha, splat(kDensestSplat)), splat(0.0f));
}

// For any lens but a pinhole, along a unit direction.
HYPERRAY_INLINE Floats alpha_toward(IN(Footprint) own, Vec3s direction, Floats pixel) {
  Floats ahead = dot(direction, own.forward), stretch = 1.0f / max(ahead, splat(1e-3f));
  Floats alpha = ellipse_alpha(filtered(own, pixel, pixel), dot(direction, own.right) * stretch,
                               dot(direction, own.down) * stretch);
  return select(ahead > 1e-3f, alpha, splat(0.0f));
}

// The plane in which the camera's rays find a splat densest: a flat splat's own, or the one that
// faces the camera through a round one. Its normal points away from the camera, and is not unit.
struct SplatPlane {
  Vec3s normal;
  Floats height, nearest, farthest;
};

HYPERRAY_INLINE SplatPlane plane_of(IN(SeenSplat) seen) {
  Floats shrink = 1.0f / max(seen.reach, splat(1e-20f));
  Vec3s a = seen.first_axis * shrink, b = seen.second_axis * shrink, c = seen.third_axis * shrink;
  Vec3s bc = cross(b, c), ca = cross(c, a), ab = cross(a, b);
  Vec3s normal = bc * dot(bc, seen.offset) + ca * dot(ca, seen.offset) + ab * dot(ab, seen.offset) +
                 seen.offset * 1e-14f;
  SplatPlane plane = {normal, dot(normal, seen.offset),
                      max(seen.distance - seen.reach, splat(kSplatNear)),
                      seen.distance + seen.reach};
  return plane;
}

HYPERRAY_INLINE Vec3s normal_against(IN(SplatPlane) plane, Vec3s direction) {
  Floats sign = select(dot(plane.normal, direction) < 0.0f, splat(1.0f), splat(-1.0f));
  return plane.normal * (sign / length(plane.normal));
}

// Where a ray meets the plane, but no further from the splat than it reaches.
HYPERRAY_INLINE Floats distance_to(IN(SplatPlane) plane, Vec3s direction) {
  Floats rate = max(dot(plane.normal, direction), plane.height / plane.farthest);
  return max(plane.height / max(rate, splat(1e-30f)), plane.nearest);
}

HYPERRAY_INLINE Vec3s harmonic(Words word, Floats weight) {
  Vec3s steps =
      vec(number_of(word & 1023u), number_of(word >> 10 & 1023u), number_of(word >> 20 & 1023u));
  return (steps - each(splat(512.0f))) * weight;
}

// In sRGB, as the camera sees it.
HYPERRAY_INLINE Vec3s splat_color(Table table, IN(SeenSplat) seen, Words index) {
  uint quads = RECORD(SplatTable, table).harmonic_quads;
  Vec3s color = seen.color;
  if (quads > 0) {
    Words start = RECORD(SplatTable, table).first_harmonic + quads * index;
    Vec3s way = seen.offset * (1.0f / max(length(seen.offset), splat(1e-20f)));
    Floats x = way.x, y = way.y, z = way.z, xx = x * x, yy = y * y, zz = z * z;
    Quad words = quad_at(table, start);
    Floats scale = from_bits(words.x);
    Vec3s sum = (harmonic(words.y, -y) + harmonic(words.z, z) + harmonic(words.w, -x)) * 0.4886025f;
    if (quads > 1) {
      words = quad_at(table, start + 1u);
      sum = sum + harmonic(words.x, 1.0925484f * x * y) + harmonic(words.y, -1.0925484f * y * z) +
            harmonic(words.z, 0.3153916f * (2.0f * zz - xx - yy)) +
            harmonic(words.w, -1.0925484f * x * z);
      words = quad_at(table, start + 2u);
      sum = sum + harmonic(words.x, 0.5462742f * (xx - yy));
    }
    if (quads > 3) {
      Floats band = -0.4570458f * (4.0f * zz - xx - yy);
      sum = sum + harmonic(words.y, -0.5900436f * y * (3.0f * xx - yy)) +
            harmonic(words.z, 2.8906114f * x * y * z) + harmonic(words.w, band * y);
      words = quad_at(table, start + 3u);
      sum = sum + harmonic(words.x, 0.3731763f * z * (2.0f * zz - 3.0f * (xx + yy))) +
            harmonic(words.y, band * x) + harmonic(words.z, 1.4453057f * z * (xx - yy)) +
            harmonic(words.w, -0.5900436f * x * (xx - 3.0f * yy));
    }
    color = color + sum * scale;
  }
  Floats zero = splat(0.0f);
  return vec(max(color.x, zero), max(color.y, zero), max(color.z, zero));
}

// The splats along a ray so far.
struct SplatLayer {
  Vec3s color;  // in sRGB, weighted by opacity
  Floats transmittance;
};

HYPERRAY_INLINE void blend_behind(INOUT(SplatLayer) layer, Vec3s color, Floats alpha) {
  Floats rest = layer.transmittance * (1.0f - alpha);
  rest = select(rest < kLeastTransmittance, splat(0.0f), rest);
  layer.color = layer.color + color * (layer.transmittance - rest);
  layer.transmittance = rest;
}

HYPERRAY_INLINE Floats raised(Floats base, float exponent) {
  return power_of_two(logarithm(clamp(base, 1e-3f, 1e12f)) * (exponent * 1.442695f));
}

HYPERRAY_INLINE Floats channel_under(Floats color, Floats transmittance, Floats light) {
  Floats behind =
      select(light < 0.0031308f, 12.92f * light, 1.055f * raised(light, 1 / 2.4f) - 0.055f);
  Floats sum = color + transmittance * behind;
  return select(sum < 0.04045f, sum * (1 / 12.92f), raised((sum + 0.055f) * (1 / 1.055f), 2.4f));
}

// Linear light, with splats blended over it in sRGB, as they were in training.
HYPERRAY_INLINE Vec3s light_under(IN(SplatLayer) layer, Vec3s light) {
  return select(layer.transmittance < 1.0f,
                vec(channel_under(layer.color.x, layer.transmittance, light.x),
                    channel_under(layer.color.y, layer.transmittance, light.y),
                    channel_under(layer.color.z, layer.transmittance, light.z)),
                light);
}
