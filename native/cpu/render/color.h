// A tile's `radiance` and `rgb`, at any quality.
#pragma once

#include "cpu/parallel.h"
#include "photo.h"
#include "shading.h"

namespace hyperray::HYPERRAY_ISA {

// Within 0.003 of sRGB's curve, in units of 255, then rounded.
HYPERRAY_INLINE Ints encode_srgb(Floats linear) {
  linear = clamp(linear, 0, 1);
  Floats curve = polynomial(sqrt(sqrt(linear)), {-15.7155749f, 42.0683701f, 317.274569f,
                                                 -142.176691f, 69.5518221f, -16.0035428f});
  return truncate(select(linear < 0.0031308f, linear * (12.92f * 255), curve) + 0.5f);
}

// Adds one sample of each pixel to `light`, or starts it with that.
template <uint32_t Quality>
void shade(const View& view, Blocks blocks, int antialias, bool is_first, Vec3s (&light)[kBlocks],
           Layers* layers) {
  // Blocks that show only the background are quicker on their own.
  const Environment& environment = view.world.scene->environment;
  if (Quality & kQualityBaked || environment.background_texture.image == kNone) {
    Blocks empty = 0;
    for_each_block(blocks, [&](int block) {
      empty |= Blocks{!any(view.hits[block].key != kMissed)} << block;
    });
    for_each_block(empty, [&](int block) {
      Vec3s shown = splat3(environment.background);
      if (Quality & kQualityBaked) {
        Floats shrink = 1.0f / length(view.direction(block));
        shown = sky_radiance(view.world.scene->light_table, view.direction(block) * shrink,
                             view.width(block) * (1.0f / antialias) * shrink);
        if (view.world.appearance) shown = shown * gains_of(view.world).sky;
      }
      shown = select(view.imaged(block), shown, empty_sum());
      light[block] = is_first ? shown : light[block] + shown;
    });
    blocks &= ~empty;
  }
  Shader<Quality> shader(view.world);
  for_each_block(
      blocks, [&](int block) { prefetch_triangles<Quality>(*view.world.scene, view.hits[block]); });
  for (int first = 0; first < kBlocks; first += kBatchBlocks) {
    Blocks square = blocks >> first & ((1u << kBatchBlocks) - 1);
    if (!square) continue;
    Rays rays[kBatchBlocks];
    BatchHits hits;
    RaySet wanted = 0;
    for_each_block(square, [&](int slot) {
      int block = first + slot;
      Vec3s direction = view.direction(block);
      Floats stretch = length(direction), shrink = 1.0f / stretch;
      if (is_first) light[block] = empty_sum();
      rays[slot] = {view.origin(), direction * shrink, Floats{},
                    view.width(block) * (1.0f / antialias) * shrink};
      Hits hit = view.hits[block];
      hits.set(slot, {hit.distance * stretch, hit.key, hit.body});
      wanted |= rays_of(view.imaged(block), slot);
    });
    Vec3s sample[kBatchBlocks];
    shader.shade(rays, hits, wanted, sample, layers ? layers + first : nullptr);
    for_each_block_in(
        wanted, [&](int slot, Mask) { light[first + slot] = light[first + slot] + sample[slot]; });
  }
}

inline auto shader_for(uint32_t quality) {
  constexpr uint32_t kLit = kQualityTextures | kQualityLights;
  if (quality & kQualityBaked) return shade<kLit | kQualityBaked>;
  if (quality & kQualityShadows) return shade<kLit | kQualityShadows>;
  if (quality & kQualityLights) return shade<kLit>;
  return quality & kQualityTextures ? shade<kQualityTextures> : shade<0>;
}

// Calls visit(view, is_first) for each sample of a grid with this side, at each of the shutter's
// times, and returns their number. `centre` is the labels' view if there is one, which may also be
// a sample.
template <class Visit>
HYPERRAY_INLINE int for_each_sample(const Camera& camera, const Tile& tile, const View* centre,
                                    int side, Visit visit) {
  const Timing& timing = camera.job.timing;
  bool blurred = timing.exposure > 0;
  for (int time = 0; time < timing.samples; ++time) {
    double delay = timing.exposure * ((time + 0.5) / timing.samples - 1);
    size_t moment = blurred ? kFirstSampleMoment + time : size_t{kLabelMoment};
    for (int sample = 0; sample < side * side; ++sample) {
      double x = (sample % side + 0.5) / side - 0.5, y = (sample / side + 0.5) / side - 0.5;
      bool is_first = time == 0 && sample == 0;
      if (!is_first) InterruptCheck::poll();
      if (centre && !blurred && x == 0 && y == 0) {
        visit(*centre, is_first);
      } else {
        visit(View(camera, tile, moment, delay, x, y), is_first);
      }
    }
  }
  return side * side * timing.samples;
}

// Sums the samples of the qualities that have a grid of them, and returns their number.
inline int shade_tile(const Camera& camera, const Tile& tile, const View* centre,
                      Vec3s (&light)[kBlocks]) {
  auto shade_view = shader_for(camera.job.quality);
  int side = camera.job.antialias;
  return for_each_sample(camera, tile, centre, side, [&](const View& view, bool is_first) {
    shade_view(view, tile.blocks, side, is_first, light, nullptr);
  });
}

// Likewise in a scan, in any quality. `photo` has one picture of the meshes for all the samples.
inline int shade_scan(const Camera& camera, const Tile& tile, const View* centre,
                      ScanColors& sums) {
  const RenderJob& job = camera.job;
  Vec3s light[kBlocks];
  Layers layers[kBlocks];
  bool has_paths = job.quality & kQualityPaths;
  if (has_paths) {
    Coverage coverage;
    float share = 1.0f / trace_paths(camera, tile, light, &coverage);
    for_each_block(tile.blocks, [&](int block) {
      layers[block] = {light[block] * share, coverage.nearest[block],
                       load(coverage.escapes + block * kLanes) / float(job.paths.samples),
                       splat(kInfinity)};
    });
  }
  return for_each_sample(camera, tile, centre, job.antialias, [&](const View& view, bool) {
    for_each_block(tile.blocks, [&](int block) {
      Floats stretch = length(view.direction(block)),
             distance = view.hits[block].distance * stretch;
      if (!has_paths) {
        layers[block] = {Vec3s{}, distance, splat(1.0f), distance};
        return;
      }
      Vec3s sky =
          sky_radiance(view.world.scene->light_table, view.direction(block) * (1.0f / stretch),
                       view.width(block) / stretch) *
          gains_of(view.world).sky;
      light[block] = layers[block].near_light + sky * layers[block].far_share;
    });
    if (!has_paths) shader_for(job.quality)(view, tile.blocks, job.antialias, true, light, layers);
    sums.add(view, 1.0f / job.antialias, light, layers);
  });
}

HYPERRAY_INLINE void write_radiance(const Camera& camera, const Tile& tile,
                                    const Vec3s (&light)[kBlocks], float share) {
  if (!camera.job.outputs.radiance) return;
  for_each_block(tile.blocks, [&](int block) {
    Vec3s mean = light[block] * share + Floats{};  // never −0
    tile.write(camera.job.outputs.radiance, block, mean.x, mean.y, mean.z);
  });
}

inline void write_rgb(const RenderJob& job, const Tile& tile, const Vec3s (&light)[kBlocks],
                      float share) {
  if (!job.outputs.rgb) return;
  // In short loops, which lets the processor overlap their long chains.
  Ints words[kBlocks];
  for_each_block(tile.blocks,
                 [&](int block) { words[block] = encode_srgb(light[block].x * share); });
  for_each_block(tile.blocks,
                 [&](int block) { words[block] |= encode_srgb(light[block].y * share) << 8; });
  for_each_block(tile.blocks,
                 [&](int block) { words[block] |= encode_srgb(light[block].z * share) << 16; });
  uint8_t* rgb = job.outputs.rgb;
  for_each_block(tile.blocks, [&](int block) {
    tile.for_each_run(block, [&](size_t pixel, int lane, int count) {
      // Each word's spare byte is overwritten by the next pixel; the last must leave its
      // neighbour's.
      const char* from = reinterpret_cast<const char*>(words + block) + 4 * lane;  // little-endian
      for (int i = 0; i < count; ++i)
        __builtin_memcpy(rgb + 3 * (pixel + i), from + 4 * i, i + 1 < count ? 4 : 3);
    });
  });
}

inline __attribute__((noinline)) void write_scan_color(const Camera& camera, const Tile& tile,
                                                       const View* centre,
                                                       const ViewSplats<true>* traced = nullptr) {
  ScanColors sums(camera, tile, traced);
  float share = 1.0f / shade_scan(camera, tile, centre, sums);
  write_radiance(camera, tile, sums.radiance, share);
  write_rgb(camera.job, tile, sums.shown, share);
}

inline void write_color(const Camera& camera, const Tile& tile, const View* centre) {
  const RenderJob& job = camera.job;
  const SceneView& scene = *camera.world(kLabelMoment, tile.top).scene;
  if (scene.splats && !(job.quality & (kQualityAlbedoGuide | kQualityNormalGuide)))
    return write_scan_color(camera, tile, centre);
  Vec3s light[kBlocks];
  float share = 1.0f / (job.quality & kQualityPaths ? trace_paths(camera, tile, light)
                                                    : shade_tile(camera, tile, centre, light));
  write_radiance(camera, tile, light, share);
  if (job.outputs.rgb && job.quality & (kQualityBaked | kQualityPaths)) {
    Vec3s gains = camera_gains(scene.light_table, job.response, camera.position()) * share;
    for_each_block(tile.blocks, [&](int block) {
      light[block] = developed(light[block], gains, job.response.flags);
    });
    share = 1;
  }
  write_rgb(job, tile, light, share);
}

inline void develop(const DevelopJob& job, size_t begin, size_t end) {
  while (begin < end) {
    size_t camera = begin / job.pixels, last = (camera + 1) * job.pixels;
    last = last < end ? last : end;
    Vec3s gains = camera_gains(job.light_table, job.response, splat3(job.positions + 3 * camera));
    for (; begin < last; begin += kLanes) {
      int count = last - begin < kLanes ? last - begin : kLanes;
      auto channel = [&](int offset) {
        return make_lanes(
            [&](int lane) { return lane < count ? job.radiance[3 * (begin + lane) + offset] : 0; });
      };
      Vec3s color = developed({channel(0), channel(1), channel(2)}, gains, job.response.flags);
      Ints bytes[] = {encode_srgb(color.x), encode_srgb(color.y), encode_srgb(color.z)};
      for (int i = 0; i < 3 * count; ++i) job.rgb[3 * begin + i] = bytes[i % 3][i / 3];
    }
    begin = last;
  }
}

}  // namespace hyperray::HYPERRAY_ISA
