#include "resolve.h"

#include <algorithm>
#include <cstring>

namespace hyperray {
namespace {

constexpr float kKernelRadius = 1.45f;  // in spacings of the sites
constexpr int kEdgeRays = 16;           // of a texel at the edge of a shadow
// Soft light does not fall to this share from one texel to the next, unless something covers it.
constexpr float kBuriedShare = 0.2f;

float saturated(float value) { return smaller(larger(value, 0), 1); }

// From the texel's own site, and those that it sees. Each is turned to the texel's normal.
Irradiances interpolated(const Sites& sites, const Receiver& texel, uint32_t own) {
  Vector3 position = Vector3::at(texel.position), normal = Vector3::at(texel.normal);
  Irradiances sum{};
  float total = 0, nearness = 1 / sites.spacings[own];
  auto add = [&](uint32_t site, float least) {
    Vector3 other = Vector3::at(sites.receivers[site].normal);
    Vector3 offset = (Vector3::at(sites.receivers[site].position) - position) * nearness;
    float weight = saturated(1 - offset.dot(offset) * (1 / (kKernelRadius * kKernelRadius))) *
                   saturated(normal.dot(other) * 1.4f - 0.4f) *
                   saturated(1 - std::abs(offset.dot(normal + other)));
    weight = weight * weight + least;
    if (!(weight > 0)) return;
    const Irradiances& light = sites.light[site];
    float tilt = light.slope.dot(normal) / (light.brightness() + 1e-30f);
    sum.add(light, weight * smaller(larger(1 + tilt, 0.4f), 2)), total += weight;
  };
  add(own, 1e-4f);
  for (int32_t link = sites.first_link[own]; link < sites.first_link[own + 1]; ++link)
    add(sites.links[link], 0);
  Irradiances mean{};
  mean.add(sum, 1 / total);
  return mean;
}

// A lone cell's fourth texel makes the lookup linear, so that a smooth mesh shows no seams.
void complete_cell(Irradiances* texels) {
  Irradiances& last = texels[3] = texels[1];
  last.add(texels[2], 1), last.add(texels[0], -1);
  for (Vector3& group : last.groups)
    group = {larger(group.x, 0), larger(group.y, 0), larger(group.z, 0)};
}

// A texel that is buried in another object would darken what is seen beside it. It takes the light
// of its dimmest neighbour that is not buried, as a brighter one may be beyond a wall.
void fill_buried(const ChartTexels& grid, const Sites& sites, const uint32_t* own_sites,
                 std::vector<Irradiances>& light) {
  std::vector<float> levels(grid.size()), known(grid.size());
  for (uint32_t texel = 0; texel < grid.size(); ++texel)
    levels[texel] = sites.is_enclosed[own_sites[texel]] ? 0 : light[texel].brightness();
  grid.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
    float brightest = 0;
    grid.for_each_around(column, row,
                         [&](uint32_t other) { brightest = larger(levels[other], brightest); });
    known[texel] = levels[texel] > kBuriedShare * brightest ? levels[texel] : 0;
  });
  for (int round = 0; round < 2; ++round) {
    levels = known;
    grid.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
      if (levels[texel] > 0) return;
      grid.for_each_around(column, row, [&](uint32_t other) {
        if (levels[other] > 0 && (known[texel] == 0 || levels[other] < known[texel]))
          known[texel] = levels[other], light[texel] = light[other];
      });
    });
  }
}

uint32_t packed_color(Vector3 color) {
  float largest = larger(larger(color.x, color.y), larger(color.z, 0x1p-16f));
  if (largest > 511 * 128) color = color * (511 * 128 / largest), largest = 511 * 128;
  int exponent = std::ilogb(largest * (512 / 511.4f)) + 16;
  float scale = float(1u << (31 - exponent)) * 0x1p-7f;
  auto channel = [&](float value) { return uint32_t(larger(value, 0) * scale + 0.5f); };
  return channel(color.x) | channel(color.y) << 9 | channel(color.z) << 18 |
         uint32_t(exponent) << 27;
}

uint32_t packed_slope(Vector3 slope) {
  auto part = [](float value) {
    return uint32_t(smaller(larger(value * (511 / kMaxSlope), -511), 511) + 512.5f);
  };
  return part(slope.x) | part(slope.y) << 10 | part(slope.z) << 20;
}

class Resolver {
 public:
  Resolver(const LightKernels& kernels, const ResolveJob& job, size_t begin, size_t end)
      : kernels_(kernels), job_(job), charts_{job.lightmap} {
    uint64_t lights = 0;
    for (size_t side = begin; side < end; ++side) {
      if (charts_[side].first_quad) sides_.push_back(side), lights |= job.side_lights[side];
    }
    if (sides_.empty()) return;
    base_ = charts_[sides_[0]].first_quad;
    ChartTexels last = grid_of(sides_.back());
    texels_.resize(last.first + last.size()), light_.resize(texels_.size());
    place_texels(kernels, *job.scene, charts_, begin, end, base_, texels_.data());
    for (size_t side : sides_) spread_sites(side);
    for (; lights; lights &= lights - 1) shine(__builtin_ctzll(lights));
    for (size_t side : sides_) write(grid_of(side));
  }

 private:
  // Shadow rays toward one light.
  struct Rays {
    struct Draws {
      float a, b;
    };
    std::vector<Receiver> receivers;
    std::vector<Draws> draws;
    std::vector<uint32_t> texels;

    void add(const Receiver& receiver, Draws drawn, uint32_t texel) {
      receivers.push_back(receiver), draws.push_back(drawn), texels.push_back(texel);
    }
  };

  ChartTexels grid_of(size_t side) const { return {charts_[side], base_}; }

  void spread_sites(size_t side) {
    const Chart& chart = job_.coarse[side];
    ChartTexels coarse(chart, chart.first_quad), fine = grid_of(side);
    coarse_light_.assign(coarse.size(), {});
    for (uint32_t texel = 0; texel < coarse.size(); ++texel) {
      const Receiver& receiver = job_.coarse_texels[chart.first_quad + texel];
      uint32_t site = job_.texel_sites[chart.first_quad + texel];
      if (site && is_placed(receiver))
        coarse_light_[texel] = interpolated(job_.sites, receiver, site);
    }
    fill_buried(coarse, job_.sites, job_.texel_sites + chart.first_quad, coarse_light_);
    if (is_lone_cell(coarse, job_.coarse_texels + chart.first_quad))
      complete_cell(coarse_light_.data());
    float across = (coarse.columns - 1.0f) / (fine.columns - 1),
          down = (coarse.rows - 1.0f) / (fine.rows - 1);
    fine.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
      if (!is_placed(texels_[texel])) return;
      coarse.interpolate(column * across, row * down, [&](uint32_t from, float weight) {
        light_[texel].add(coarse_light_[from], weight);
      });
    });
  }

  static bool is_lone_cell(const ChartTexels& grid, const Receiver* texels) {
    return grid.size() == 4 && !is_placed(texels[grid.first + 3]);
  }

  // Adds each ray's transmittance, times `share`, to its texel's.
  void trace(uint32_t number, Rays& rays, float share) {
    std::vector<Vector3> found(rays.texels.size());
    ShineJob job{job_.scene, job_.emitters, number, rays.receivers.data(),
                 reinterpret_cast<const float2*>(rays.draws.data())};
    kernels_.transmittance(job, reinterpret_cast<float3*>(found.data()), found.size());
    for (size_t i = 0; i < found.size(); ++i) passed_[rays.texels[i]] += found[i] * share;
    rays.receivers.clear(), rays.draws.clear(), rays.texels.clear();
  }

  // Neighbouring texels aim at opposite rims of the light, so that they disagree all over a
  // penumbra. Where any disagree, many rays are spread over the texel and the light.
  void shine(uint32_t number) {
    const Emitter& emitter = reinterpret_cast<const Emitter*>(
        job_.emitters + 4 * RECORD(LightTable, job_.emitters).emitter_quad)[number];
    std::vector<ChartTexels> grids;
    for (size_t side : sides_) {
      if (job_.side_lights[side] >> number & 1) grids.push_back(grid_of(side));
    }
    shines_.resize(texels_.size()), passed_.resize(texels_.size()),
        opinions_.resize(texels_.size());
    Rays rays;
    for (const ChartTexels& grid : grids) {
      ShineJob job{job_.scene, job_.emitters, number, &texels_[grid.first], nullptr};
      kernels_.unshadowed(job, &shines_[grid.first], grid.size());
      grid.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
        passed_[texel] = {};
        if (!is_reached(texel)) return;
        float a = column % 2 ? 0.95f : 0.05f, b = row % 2 ? 0.95f : 0.05f;
        if (emitter.kind != kEmitterRectangle)
          a = 0.9f, b = 0.25f * (column % 2) + 0.5f * (row % 2);
        rays.add(texels_[texel], {a, b}, texel);
      });
    }
    trace(number, rays, 1);

    for (const ChartTexels& grid : grids) {
      grid.for_each(
          [&](uint32_t texel, uint32_t, uint32_t) { opinions_[texel] = passed_[texel].mean(); });
      grid.for_each([&](uint32_t texel, uint32_t column, uint32_t row) {
        if (!is_reached(texel)) return;
        bool is_edge = false;
        grid.for_each_around(column, row, [&](uint32_t other) {
          is_edge |= std::abs(opinions_[other] - opinions_[texel]) > 0.1f && is_reached(other);
        });
        if (!is_edge) return;
        passed_[texel] = {};
        spread_rays(grid, texel, column, row, rays);
        if (rays.texels.size() > 4096) trace(number, rays, 1.0f / kEdgeRays);
      });
    }
    trace(number, rays, 1.0f / kEdgeRays);

    for (const ChartTexels& grid : grids) {
      grid.for_each([&](uint32_t texel, uint32_t, uint32_t) {
        if (!is_reached(texel)) return;
        light_[texel].groups[emitter.group] += Vector3::at(shines_[texel].light) * passed_[texel];
        light_[texel].slope += Vector3::at(shines_[texel].slope) * passed_[texel].mean();
      });
    }
  }

  bool is_reached(uint32_t texel) const { return Vector3::at(shines_[texel].light).mean() > 0; }

  // From a lattice in four dimensions. Points between placed texels are as safe as those are.
  void spread_rays(const ChartTexels& grid, uint32_t texel, uint32_t column, uint32_t row,
                   Rays& rays) const {
    auto step = [](int i, int by) { return (i * by % kEdgeRays + 0.5f) / kEdgeRays; };
    Vector3 own = Vector3::at(texels_[texel].position);
    for (int i = 0; i < kEdgeRays; ++i) {
      Vector3 shift{};
      float x = column + kFootprint * (step(i, 1) - 0.5f),
            y = row + kFootprint * (step(i, 7) - 0.5f);
      grid.interpolate(x, y, [&](uint32_t other, float weight) {
        if (is_placed(texels_[other]))
          shift += (Vector3::at(texels_[other].position) - own) * weight;
      });
      Receiver receiver = texels_[texel];
      (own + shift).store(receiver.position);
      rays.add(receiver, {step(i + 3, 5), step(i + 9, 3)}, texel);
    }
  }

  void write(const ChartTexels& grid) {
    if (is_lone_cell(grid, texels_.data())) complete_cell(&light_[grid.first]);
    float scale = 1 / charts_.header().scale;
    grid.for_each([&](uint32_t texel, uint32_t, uint32_t) {
      const Irradiances& light = light_[texel];
      uint32_t* words = job_.lightmap + 4 * size_t(base_ + texel);
      for (int i = 0; i < 3; ++i) words[i] = packed_color(light.groups[i] * scale);
      job_.lightmap[charts_.header().first_total + base_ + texel] =
          packed_color((light.groups[0] + light.groups[1] + light.groups[2]) * scale);
      Vector3 normal = Vector3::at(texels_[texel].normal);
      Vector3 slope = light.slope * (1 / (light.brightness() + 1e-30f));
      words[3] = packed_slope(slope - normal * slope.dot(normal));
    });
  }

  // In cells. More than one hides the steps that a grid gives a slanting edge.
  static constexpr float kFootprint = 1.4f;

  const LightKernels& kernels_;
  const ResolveJob& job_;
  const Charts charts_;
  uint32_t base_ = 0;
  std::vector<size_t> sides_;  // those that are lit
  std::vector<Receiver> texels_;
  std::vector<Irradiances> light_, coarse_light_;
  std::vector<Shine> shines_;
  std::vector<Vector3> passed_;
  std::vector<float> opinions_;
};

}  // namespace

void resolve_texels(const LightKernels& kernels, const ResolveJob& job, size_t begin, size_t end) {
  Resolver(kernels, job, begin, end);
}

}  // namespace hyperray
