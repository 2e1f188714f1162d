// The triangles that a vector of rays hit, gathered into lanes.
#pragma once

#include "cpu/trace/traversal.h"
#include "texture.h"

namespace hyperray::HYPERRAY_ISA {

// A ray is a cone whose width chooses mip levels.
struct Rays {
  Vec3s origin, direction;  // the direction is unit
  Floats width, spread;     // at the origin, and added per metre
};

// The unit vector, or `fallback` where there is no direction. Safe for very short and long ones.
HYPERRAY_INLINE Vec3s direction_or(Vec3s v, Vec3s fallback) {
  Floats largest = max_of(abs(v));
  Floats power_of_two = as_floats(0x7F000000 - (as_ints(largest) & 0x7F800000));  // near 1/largest
  return select(largest > 1e-36f, normalize(v * power_of_two), fallback);
}

// Where each lane's hit is stored. Lanes that missed repeat one that hit, so all can be read.
struct HitRecords {
  const World& world;
  const Triangle* triangle[kLanes];
  const Part* part[kLanes];
  Ints id, body;
  Mask placed;  // not in the flattened body

  HYPERRAY_INLINE HitRecords(const World& world, const Hits& hits, Mask found) : world(world) {
    int first = __builtin_ctz(bits(found));
    id = select(found, hits.key, splat(hits.key[first])) & ~kBackFace;
    body = select(found, hits.body, splat(hits.body[first]));
    placed = body != 0;
    for_each_lane([&](int lane, const Body& own) {
      triangle[lane] = own.geometry.triangles + id[lane];
      part[lane] = own.parts + (triangle[lane]->part & kPartBits);
    });
  }

  // Calls visit(lane, its body).
  template <class Visit>
  HYPERRAY_INLINE void for_each_lane(Visit visit) const {
    if (any(placed)) {
      for (int lane = 0; lane < kLanes; ++lane) visit(lane, world.body(body[lane]));
    } else {
      const Body& flattened = *world.scene->bodies;
      for (int lane = 0; lane < kLanes; ++lane) visit(lane, flattened);
    }
  }

  // Calls visit(body, its lanes) for each body that has a transform.
  template <class Visit>
  HYPERRAY_INLINE void for_each_placed(Visit visit) const {
    for_each_distinct(body, placed,
                      [&](int32_t number, Mask lanes) { visit(world.body(number), lanes); });
  }

  HYPERRAY_INLINE Ints part_field(uint32_t Part::* field) const {
    return make_lanes([&](int lane) { return int32_t(part[lane]->*field); });
  }
};

// The hit triangles in world space.
struct Facets {
  Vec3s corner, side1, side2;
  Floats uvs[3][2];

  explicit HYPERRAY_INLINE Facets(const HitRecords& records) {
    Floats words[16];
    for (int offset = 0; offset < 16; offset += 4)
      load_transposed(records.triangle, offset, words + offset);
    corner = {words[0], words[1], words[2]};
    side1 = Vec3s{words[3], words[4], words[5]} - corner;
    side2 = Vec3s{words[6], words[7], words[8]} - corner;
    for (int i = 0; i < 6; ++i) uvs[i / 2][i % 2] = words[9 + i];
    records.for_each_placed([&](const Body& body, Mask lanes) {
      const Placement& placement = body.placement;
      corner =
          select(lanes, transform(placement.linear, corner) + splat3(placement.offset), corner);
      side1 = select(lanes, transform(placement.linear, side1), side1);
      side2 = select(lanes, transform(placement.linear, side2), side2);
    });
  }

  HYPERRAY_INLINE Vec3s normal_against(Vec3s direction) const {
    Vec3s normal = direction_or(cross(side1, side2), direction);
    return times_sign(normal, -dot(normal, direction));
  }
};

// Where the rays meet their triangles, and how that moves across the rays' footprints.
class SurfacePoints {
 public:
  HYPERRAY_INLINE SurfacePoints(const World& world, const Rays& rays, const Hits& hits, Mask found)
      : records(world, hits, found),
        facets(records),
        normal(facets.normal_against(rays.direction)),
        width(rays.width + rays.spread * hits.distance),
        back_(as_floats(hits.key)) {
    from_corner_ = rays.origin - facets.corner + rays.direction * hits.distance;
    Vec3s across2 = cross(rays.direction, facets.side2);
    Floats scale = 1.0f / dot(facets.side1, across2);
    gradient1_ = across2 * scale, gradient2_ = cross(facets.side1, rays.direction) * scale;
    b1_ = clamp(dot(gradient1_, from_corner_), 0, 1),
    b2_ = clamp(dot(gradient2_, from_corner_), 0, 1);
    distance_ = hits.distance;
  }

  HYPERRAY_INLINE Vec3s position() const { return facets.corner + from_corner_; }

  // More than any rounding, at any scale: how far off the surface new rays start.
  HYPERRAY_INLINE Floats lift() const {
    Vec3s sizes = abs(position()) + abs(from_corner_);
    // A mesh that was modelled far from where it stands is traced in those large coordinates.
    records.for_each_placed([&](const Body& body, Mask lanes) {
      sizes = select(lanes, sizes + abs(splat3(body.placement.offset)) * splat(0.25f), sizes);
    });
    return 2e-6f * (dot(abs(normal), sizes) + distance_);
  }

  HYPERRAY_INLINE Vec3s lifted() const { return position() + normal * lift(); }
  HYPERRAY_INLINE Mask from_behind() const { return as_ints(back_) < 0; }
  HYPERRAY_INLINE Mask is_moving() const {
    return records.body >= int32_t(records.world.scene->body_count);
  }

  HYPERRAY_INLINE Vertex vertex() const {
    const Part* parts = records.world.scene->bodies->parts;
    Mask moving = is_moving();
    Ints part = make_lanes(
        [&](int lane) { return moving[lane] ? kNone : int32_t(records.part[lane] - parts); });
    return {position(), normal, lift(), distance_, from_behind(), (Words)part, (Words)records.id};
  }

  // It means nothing on a moving object.
  HYPERRAY_INLINE ChartPlace place_in(Table lightmap, Mask behind) const {
    Words triangle = (Words)records.id;
    if (any(records.placed)) {
      Mask still = ~is_moving();
      uint first = RECORD(Lightmap, lightmap).first_placement;
      triangle =
          (triangle + word_at(lightmap, first + (Words)(records.body & still))) & (Words)still;
    }
    return chart_place(lightmap, triangle, behind, b1_, b2_);
  }

  HYPERRAY_INLINE TexCoords tex_coords(const TextureUse& use, Mask lanes) const {
    Floats uvs[3][2];
    corner_uvs(use, lanes, uvs);
    Floats value[2], span2[2];
    for (int i = 0; i < 2; ++i) {
      value[i] = interpolate(uvs[0][i], uvs[1][i], uvs[2][i]);
      Vec3s gradient =
          (gradient1_ * (uvs[1][i] - uvs[0][i]) + gradient2_ * (uvs[2][i] - uvs[0][i])) * width;
      span2[i] = dot(gradient, gradient);
    }
    return {value[0], value[1], span2[0], span2[1]};
  }

  void vertex_color(int32_t row, Mask lanes, Vec3s& color, Floats& alpha) const {
    Ints words[3][2];
    load_row(row, lanes, words);
    auto channel = [&](int index) {
      auto at = [&](int k) { return to_floats((words[k][index / 2] >> index % 2 * 16) & 0xFFFF); };
      return interpolate(at(0), at(1), at(2)) * (1.0f / 65535);
    };
    color = {channel(0), channel(1), channel(2)}, alpha = channel(3);
  }

  // The interpolated vertex normal, on the side that the ray sees.
  HYPERRAY_INLINE Vec3s smooth_normal() const {
    const TriangleDetail* details[kLanes];
    records.for_each_lane([&](int lane, const Body& body) {
      details[lane] = body.geometry.details + records.id[lane];
    });
    Floats words[4];
    load_transposed(details, 0, words);
    Vec3s corners[3];
    for (int k = 0; k < 3; ++k) corners[k] = decode_octahedral(as_ints(words[k]));
    records.for_each_placed([&](const Body& body, Mask lanes) {
      for (Vec3s& n : corners)
        n = select(lanes, transform_transposed(body.placement.inverse, n), n);
    });
    Vec3s smooth = direction_or(
        interpolate(normalize(corners[0]), normalize(corners[1]), normalize(corners[2])), normal);
    return times_sign(smooth, dot(smooth, normal));
  }

  // `tilt` is along increasing U, decreasing V (up, in the image) and `smooth`, as in glTF. From
  // behind, a bump is a dent.
  Vec3s mapped_normal(const TextureUse& use, Mask lanes, Vec3s smooth, Vec3s tilt) const {
    Floats uvs[3][2];
    corner_uvs(use, lanes, uvs);
    Floats du1 = uvs[1][0] - uvs[0][0], du2 = uvs[2][0] - uvs[0][0];
    Floats dv1 = uvs[1][1] - uvs[0][1], dv2 = uvs[2][1] - uvs[0][1];
    Floats uv_area = du1 * dv2 - du2 * dv1;
    Vec3s along_u = times_sign(facets.side1 * dv2 - facets.side2 * dv1, uv_area);
    Vec3s along_v = times_sign(facets.side2 * du1 - facets.side1 * du2, uv_area);
    Vec3s tangent = direction_or(along_u - smooth * dot(smooth, along_u), Vec3s{});
    Vec3s up = cross(smooth, tangent);
    Vec3s sideways = tangent * tilt.x + times_sign(up, -dot(up, along_v)) * tilt.y;
    return direction_or(times_sign(sideways, back_) + smooth * tilt.z, smooth);
  }

  const HitRecords records;
  const Facets facets;
  const Vec3s normal;  // of the face, toward the ray
  const Floats width;

 private:
  template <class Value>
  HYPERRAY_INLINE Value interpolate(Value a, Value b, Value c) const {
    return a + (b - a) * b1_ + (c - a) * b2_;
  }

  static HYPERRAY_INLINE Vec3s decode_octahedral(Ints word) {
    Floats x = to_floats(((word & 0xFFFF) ^ 0x8000) - 0x8000), y = to_floats(word >> 16);
    Floats z = 32767.0f - abs(x) - abs(y), fold = max(-z, Floats{});
    return {x - times_sign(fold, x), y - times_sign(fold, y), z};
  }

  HYPERRAY_INLINE void load_row(int32_t row, Mask lanes, Ints (&words)[3][2]) const {
    // The lanes share a body. Others may have no such row, so they repeat one that has.
    int first = __builtin_ctz(bits(lanes));
    const GeometryView& geometry = records.world.body(records.body[first]).geometry;
    Ints ids = select(lanes, records.id, splat(records.id[first]));
    const CornerRow* rows[kLanes];
    for (int lane = 0; lane < kLanes; ++lane)
      rows[lane] = geometry.rows + geometry.details[ids[lane]].first_row + row;
    Floats values[6];
    load_transposed(rows, 0, values), load_transposed(rows, 2, values + 2);
    for (int i = 0; i < 6; ++i) words[i / 2][i % 2] = as_ints(values[i]);
  }

  HYPERRAY_INLINE void corner_uvs(const TextureUse& use, Mask lanes, Floats (&uvs)[3][2]) const {
    if (use.uv_row == kNone) {
      for (int i = 0; i < 6; ++i) uvs[i / 2][i % 2] = facets.uvs[i / 2][i % 2];
      return;
    }
    Ints words[3][2];
    load_row(use.uv_row, lanes, words);
    for (int i = 0; i < 6; ++i) uvs[i / 2][i % 2] = as_floats(words[i / 2][i % 2]);
  }

  Floats back_;  // negative on back faces
  Vec3s from_corner_, gradient1_, gradient2_;
  Floats b1_, b2_, distance_;
};

}  // namespace hyperray::HYPERRAY_ISA
