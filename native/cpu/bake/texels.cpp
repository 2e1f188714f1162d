#include "texels.h"

#include <algorithm>

namespace hyperray {
namespace {

// Texels keep this share of a cell away from edges, where another surface often begins.
constexpr float kInset = 0.03f;

Vector3 decode_octahedral(uint32_t word) {
  float x = int16_t(word), y = int16_t(word >> 16), z = 32767 - std::abs(x) - std::abs(y);
  float fold = larger(-z, 0);
  return {x - std::copysign(fold, x), y - std::copysign(fold, y), z};
}

// One side of a triangle in the world, from its chart's corner on.
struct Side {
  Vector3 corners[3], normals[3], face;

  Side(const SceneView& scene, Charts charts, size_t side) {
    const uint32_t* starts = charts.table + charts.header().first_placement;
    size_t number = std::upper_bound(starts, starts + scene.body_count, side / 2) - starts - 1;
    const Body& body = scene.bodies[number];
    size_t id = side / 2 - starts[number];
    const auto &linear = body.placement.linear, &inverse = body.placement.inverse;
    for (uint32_t k = 0; k < 3; ++k) {
      uint32_t own = (k + (charts[side].shape >> 30)) % 3;
      Vector3 p = Vector3::at(body.geometry.triangles[id].vertices[own]);
      Vector3 n = decode_octahedral(body.geometry.details[id].normals[own]);
      corners[k] = Vector3::at(body.placement.offset) + Vector3{Vector3::at(linear[0]).dot(p),
                                                                Vector3::at(linear[1]).dot(p),
                                                                Vector3::at(linear[2]).dot(p)};
      normals[k] = (Vector3::at(inverse[0]) * n.x + Vector3::at(inverse[1]) * n.y +
                    Vector3::at(inverse[2]) * n.z)
                       .unit();
    }
    face = (corners[1] - corners[0]).unit().cross((corners[2] - corners[0]).unit()).unit() *
           (side % 2 ? -body.handedness : body.handedness);
  }

  Vector3 point(float s, float t) const {
    return corners[0] + (corners[1] - corners[0]) * s + (corners[2] - corners[0]) * t;
  }

  Vector3 normal(float s, float t) const {
    Vector3 smooth = (normals[0] * (1 - s - t) + normals[1] * s + normals[2] * t).unit();
    float along = smooth.dot(face);
    return std::abs(along) > 0.05f ? smooth * std::copysign(1.0f, along) : face;
  }

  // Moves a point outside to the nearest one of the edge that it is beyond.
  void clamp(float& s, float& t) const {
    Vector3 from = corners[s < 0 ? 0 : 1], edge = corners[2] - from;
    t = smaller(larger((point(s, t) - from).dot(edge) / edge.dot(edge), 0), 1);
    s = s < 0 ? 0 : 1 - t;
  }
};

// A texel under a thin cover, such as a frame or a rug, is lit as the top of that is. Or else a
// strip between two covers, if narrower than a cell, would have no light at all.
void surface_buried(const LightKernels& kernels, const SceneView& scene, float depth,
                    std::vector<Receiver*> texels) {
  std::vector<Segment> ways(texels.size());
  std::vector<float> room(texels.size(), depth);
  for (size_t i = 0; i < texels.size(); ++i) {
    std::copy_n(texels[i]->position, 3, ways[i].origin);
    std::copy_n(texels[i]->normal, 3, ways[i].direction);
    ways[i].length = depth;
  }
  for (int crossing = 0; crossing < 4 && !ways.empty(); ++crossing) {
    kernels.shorten(scene, ways.data(), ways.size());
    size_t kept = 0;
    for (size_t i = 0; i < ways.size(); ++i) {
      Segment way = ways[i];
      // A front face is the underside of a cover only if it touches.
      if (!way.ends_behind && !(way.length < smaller(0.1f * depth, room[i]))) continue;
      Vector3 origin = Vector3::at(way.origin);
      float step = way.length + 0.002f * depth + 3e-6f * origin.length();
      (origin + Vector3::at(way.direction) * step).store(way.origin);
      if (way.ends_behind) std::copy_n(way.origin, 3, texels[i]->position);
      way.length = room[kept] = larger(room[i] - step, 0);
      texels[kept] = texels[i], ways[kept++] = way;
    }
    ways.resize(kept);
  }
}

}  // namespace

// A texel just outside its triangle lies in the same plane, as far out as is free. So the charts
// of a flat surface meet without a seam, and none reaches through a wall.
void place_texels(const LightKernels& kernels, const SceneView& scene, Charts charts, size_t begin,
                  size_t end, uint32_t base, Receiver* texels) {
  struct Outlier {
    uint32_t texel;
    float inset;
  };
  std::vector<Segment> ways;
  std::vector<Outlier> outliers;
  std::vector<Receiver*> fronts;  // what covers a back is mostly its own object
  for (size_t number = begin; number < end; ++number) {
    const Chart& chart = charts[number];
    if (!chart.first_quad) continue;
    Side side(scene, charts, number);
    ChartTexels grid(chart, base);
    float shear = (chart.shape >> 20 & 1023) / 1023.0f;
    float dx = 1.0f / (grid.columns - 1), dy = 1.0f / (grid.rows - 1);
    Vector3 origin = side.corners[0], middle = side.point(1.0f / 3, 1.0f / 3);
    float along = (side.corners[1] - origin).length(),
          up = (side.point(-shear, 1) - origin).length();
    float inset = kInset * larger(along * dx, up * dy);
    float size = std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) + along + up;
    Vector3 lift = side.face * (3e-6f * size);

    grid.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
      Receiver& receiver = texels[texel] = {};
      float x = column * dx, y = row * dy, before = larger(y - dy, 0);
      if (x - dx > 1 - (1 - shear) * before - 1e-6f || x + dx < shear * before) return;
      float s = x - shear * y, t = y;
      Vector3 wanted = side.point(s, t) + lift;
      bool is_outside = s < -1e-5f || s + t > 1 + 1e-5f;
      // A lone cell's fourth texel follows from the others.
      if (is_outside && grid.size() == 4 && shear == 0) return;
      if (is_outside) side.clamp(s, t);
      Vector3 position = side.point(s, t), inward = middle - position;
      position += inward * smaller(inset / inward.length(), 0.1f) + lift;
      position.store(receiver.position), side.normal(s, t).store(receiver.normal);
      if (number % 2 == 0) fronts.push_back(&receiver);
      if (!is_outside) return;
      Segment& way = ways.emplace_back();
      position.store(way.origin), (wanted - position).unit().store(way.direction);
      way.length = (wanted - position).length();
      outliers.push_back({texel, inset});
    });
  }
  kernels.shorten(scene, ways.data(), ways.size());
  for (size_t i = 0; i < ways.size(); ++i) {
    float free = larger(ways[i].length - outliers[i].inset, 0);
    (Vector3::at(ways[i].origin) + Vector3::at(ways[i].direction) * free)
        .store(texels[outliers[i].texel].position);
  }
  surface_buried(kernels, scene, charts.header().thin_cover, std::move(fronts));
}

}  // namespace hyperray
