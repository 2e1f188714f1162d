// The render and probe loops. Compiled once per instruction set.
#include "clearance.h"
#include "shading.h"
#include "tile.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

struct Labels {
  Ints instance, semantic;
  Vec3s normal;
};

HYPERRAY_INLINE bool wants_labels(const Outputs& outputs) {
  return outputs.instance || outputs.semantic || outputs.normal;
}

Labels label(const SceneView& scene, const Hits& hits, Vec3s direction, bool with_normal) {
  Mask found = hits.key != kMissed;
  Labels labels{splat(int32_t(kNoHit)), splat(int32_t(kNoHit)), {}};
  if (!any(found)) return labels;
  HitRecords records(scene, hits, found);
  labels.instance = records.part_field(&Part::instance) | ~found;
  labels.semantic = records.part_field(&Part::class_id) | ~found;
  // Adding 0 turns −0 into 0.
  if (with_normal)
    labels.normal =
        select(found, Facets(scene, records).normal_against(direction) + Floats{}, Vec3s{});
  return labels;
}

// Within 0.003 of sRGB's curve, in units of 255, then rounded.
HYPERRAY_INLINE Ints encode_srgb(Floats linear) {
  linear = clamp(linear, 0, 1);
  Floats curve = polynomial(sqrt(sqrt(linear)), {-15.7155749f, 42.0683701f, 317.274569f,
                                                 -142.176691f, 69.5518221f, -16.0035428f});
  return truncate(select(linear < 0.0031308f, linear * (12.92f * 255), curve) + 0.5f);
}

// One camera's axes, from which each tile's rays follow.
class Pinhole {
 public:
  Pinhole(const RenderJob& job, size_t camera)
      : focal_(job.focals[camera]),
        centre_x_((job.width - 1) / 2.0),
        centre_y_((job.height - 1) / 2.0) {
    const double* pose = job.poses + 7 * camera;
    double w = pose[3], x = pose[4], y = pose[5], z = pose[6];
    double axes[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
                         {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
                         {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}};
    for (int i = 0; i < 3; ++i) {
      origin_[i] = pose[i], forward_[i] = axes[0][i], right_[i] = -axes[1][i],
      down_[i] = -axes[2][i];
    }
  }

  float focal() const { return focal_; }

  // The tile whose first ray passes through the image position (column, row).
  TileRays tile(double column, double row) const {
    double x = column - centre_x_, y = row - centre_y_, pixel = 1 / focal_;
    TileRays rays;
    for (int i = 0; i < 3; ++i) {
      rays.origin[i] = origin_[i];
      rays.corner[i] = forward_[i] + (x * right_[i] + y * down_[i]) * pixel;
      rays.across[i] = right_[i] * pixel;
      rays.down[i] = down_[i] * pixel;
      rays.to_pixels[0][i] = forward_[i];
      rays.to_pixels[1][i] = focal_ * right_[i] - x * forward_[i];
      rays.to_pixels[2][i] = focal_ * down_[i] - y * forward_[i];
    }
    rays.focal_reach = focal_ + __builtin_fabs(x) + __builtin_fabs(y) + kTileSide;
    return rays;
  }

 private:
  double origin_[3], forward_[3], right_[3], down_[3], focal_, centre_x_, centre_y_;
};

// Renders one tile of one camera into the job's images.
class TileRenderer {
 public:
  TileRenderer(const RenderJob& job, const Pinhole& pinhole, size_t camera, int left, int top)
      : job_(job),
        pinhole_(pinhole),
        scene_(*job.scenes.pool[job.scenes.index[camera]]),
        left_(left),
        top_(top),
        columns_(job.width - left < kTileSide ? job.width - left : kTileSide),
        rows_(job.height - top < kTileSide ? job.height - top : kTileSide),
        first_pixel_((camera * job.height + top) * job.width + left),
        inside_(kGrid.rectangle(0, columns_, 0, rows_)) {}

  void render() {
    const Outputs& outputs = job_.outputs;
    bool geometric = outputs.depth || outputs.range || wants_labels(outputs);
    if (geometric) {
      trace(0, 0);
      write_geometry();
    }
    if (!outputs.rgb) return;

    Vec3s light[kBlocks] = {};
    int side = job_.antialias;
    auto offset = [&](int i) { return (i + 0.5) / side - 0.5; };
    // An odd grid starts at its middle sample, which is the ray that the labels just used.
    for (int step = 0; step < side * side; ++step) {
      int index = (step + side * side / 2) % (side * side);
      if (step > 0 || side % 2 == 0 || !geometric)
        trace(offset(index % side), offset(index / side));
      switch (job_.quality) {
        case kLow:
          add_light<kLow>(light);
          break;
        case kMedium:
          add_light<kMedium>(light);
          break;
        case kHigh:
          add_light<kHigh>(light);
          break;
        case kVeryHigh:
          add_light<kVeryHigh>(light);
          break;
      }
    }
    Ints packed[kBlocks];
    for (int block = 0; block < kBlocks; ++block) {
      Vec3s mean = light[block] * (1.0f / (side * side));
      packed[block] = encode_srgb(mean.x) | encode_srgb(mean.y) << 8 | encode_srgb(mean.z) << 16;
    }
    for_each_run([&](size_t pixel, int block, int lane, int count) {
      for (int i = 0; i < count; ++i) {
        int32_t word = packed[block][lane + i];  // little-endian
        __builtin_memcpy(outputs.rgb + 3 * (pixel + i), &word, 3);
      }
    });
  }

 private:
  void trace(double shift_x, double shift_y) {
    rays_ = pinhole_.tile(left_ + shift_x, top_ + shift_y);
    TileTracer::trace(scene_, rays_, inside_, hits_);
  }

  template <Quality Level>
  void add_light(Vec3s (&light)[kBlocks]) const {
    Shader<Level> shader(scene_);
    float sample_size = 1 / (pinhole_.focal() * job_.antialias);
    for (Pixels rest = inside_; rest;) {
      int block = pop_block(rest);
      Vec3s direction = rays_.directions(block);
      Floats stretch = length(direction), shrink = 1.0f / stretch;
      Rays rays{splat3(rays_.origin), direction * shrink, {}, sample_size * shrink};
      Hits hits{stretch / hits_.nearness[block], hits_.key[block], hits_.placement[block]};
      light[block] = light[block] +
                     shader.template radiance<true>(rays, hits, mask_of(inside_ >> block * kLanes));
    }
  }

  void write_geometry() const {
    const Outputs& outputs = job_.outputs;
    Floats distance[kBlocks];
    if (outputs.depth) {
      for (int block = 0; block < kBlocks; ++block) distance[block] = 1.0f / hits_.nearness[block];
      write_words(outputs.depth, [&](int block) { return &distance[block]; });
    }
    if (outputs.range) {
      for (int block = 0; block < kBlocks; ++block)
        distance[block] = length(rays_.directions(block)) / hits_.nearness[block];
      write_words(outputs.range, [&](int block) { return &distance[block]; });
    }
    if (!wants_labels(outputs)) return;
    Labels labels[kBlocks];
    for (int block = 0; block < kBlocks; ++block) {
      Hits hits{{}, hits_.key[block], hits_.placement[block]};
      labels[block] = label(scene_, hits, normalize(rays_.directions(block)), outputs.normal);
    }
    if (outputs.instance)
      write_words(outputs.instance, [&](int block) { return &labels[block].instance; });
    if (outputs.semantic)
      write_words(outputs.semantic, [&](int block) { return &labels[block].semantic; });
    if (!outputs.normal) return;
    for_each_run([&](size_t pixel, int block, int lane, int count) {
      const Vec3s& normal = labels[block].normal;
      for (float* to = outputs.normal + 3 * pixel; count--; to += 3, ++lane) {
        to[0] = normal.x[lane], to[1] = normal.y[lane], to[2] = normal.z[lane];
      }
    });
  }

  // Calls copy(pixel, block, lane, count) for each run of pixels that is in one row and one block.
  template <class Copy>
  HYPERRAY_INLINE void for_each_run(Copy copy) const {
    for (int row = 0; row < rows_; ++row) {
      size_t pixel = first_pixel_ + size_t(row) * job_.width;
      int block = row / kBlockHeight * kBlocksAcross, lane = row % kBlockHeight * kBlockWidth;
      if (columns_ == kTileSide) {
        for (int i = 0; i < kBlocksAcross; ++i)
          copy(pixel + i * kBlockWidth, block + i, lane, kBlockWidth);
      } else {
        for (int x = 0; x < columns_; ++x)
          copy(pixel + x, block + x / kBlockWidth, lane + x % kBlockWidth, 1);
      }
    }
  }

  template <class Word, class Source>
  HYPERRAY_INLINE void write_words(Word* image, Source vector_of) const {
    for_each_run([&](size_t pixel, int block, int lane, int count) {
      __builtin_memcpy(image + pixel, reinterpret_cast<const Word*>(vector_of(block)) + lane,
                       count * sizeof(Word));
    });
  }

  const RenderJob& job_;
  const Pinhole& pinhole_;
  const SceneView& scene_;
  int left_, top_, columns_, rows_;
  size_t first_pixel_;
  Pixels inside_;
  TileRays rays_;
  TileHits hits_;
};

void render(const RenderJob& job, size_t begin, size_t end) {
  size_t across = (job.width + kTileSide - 1) / kTileSide;
  size_t per_camera = across * ((job.height + kTileSide - 1) / kTileSide);
  while (begin < end) {
    size_t camera = begin / per_camera;
    Pinhole pinhole(job, camera);
    for (size_t tile = begin % per_camera; tile < per_camera && begin < end; ++tile, ++begin) {
      TileRenderer(job, pinhole, camera, tile % across * kTileSide, tile / across * kTileSide)
          .render();
    }
  }
}

void raycast(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t first = begin; first < end; first += kLanes) {
    int count = end - first < kLanes ? end - first : kLanes;
    auto column = [&](const auto* table, int stride, int offset) {
      return make_lanes(
          [&](int lane) { return table[(first + (lane < count ? lane : 0)) * stride + offset]; });
    };
    auto vectors = [&](const float* table) {
      return Vec3s{column(table, 3, 0), column(table, 3, 1), column(table, 3, 2)};
    };
    Vec3s origin = vectors(job.points), direction = vectors(job.directions);
    RaySpan span{{}, {}, column(job.limits, 1, 0)};
    Ints scenes = column(reinterpret_cast<const int32_t*>(job.scenes.index), 1, 0);

    for_each_distinct(scenes, lane_numbers() < count, [&](int32_t index, Mask lanes) {
      const SceneView& scene = *job.scenes.pool[index];
      Hits hits = RayTracer<false>::trace(scene, origin, direction, span, lanes);
      Labels labels = label(scene, hits, direction, true);
      for (uint32_t rest = bits(lanes); rest;) {
        int lane = pop_bit(rest);
        size_t ray = first + lane;
        job.outputs.range[ray] = hits.key[lane] == kMissed ? kInfinity : hits.distance[lane];
        job.front[ray] = hits.key[lane] >= 0;
        job.outputs.instance[ray] = labels.instance[lane];
        job.outputs.semantic[ray] = labels.semantic[lane];
        float* normal = job.outputs.normal + 3 * ray;
        normal[0] = labels.normal.x[lane], normal[1] = labels.normal.y[lane],
        normal[2] = labels.normal.z[lane];
      }
    });
  }
}

void clearance(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    const SceneView& scene = *job.scenes.pool[job.scenes.index[i]];
    job.outputs.range[i] = ClearanceQuery::distance(scene, job.points + 3 * i, job.limits[i]);
  }
}

}  // namespace

extern const RenderKernels kRenderKernels{kLanes, render, raycast, clearance};

}  // namespace hyperray::HYPERRAY_ISA
