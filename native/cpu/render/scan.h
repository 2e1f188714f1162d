// A scan's splats in front of what a view's rays hit: their labels, and their colour.
#pragma once

#include "cpu/trace/splats.h"
#include "view.h"

namespace hyperray::HYPERRAY_ISA {

// `size` is that of a sample, in pixels.
inline SplatCamera splat_camera(const Camera& camera, const CameraFrame& frame, float size = 1) {
  const RenderJob& job = camera.job;
  SplatCamera placed{frame.origin.lanes(),
                     frame.right.lanes(),
                     frame.down.lanes(),
                     frame.forward.lanes(),
                     0,
                     0,
                     0,
                     0,
                     false};
  if (job.lens_rays) return placed;
  return with_pinhole(placed, job.lens, camera.fx, job.width, job.height, size);
}

// The splats in front of what a view's rays hit.
template <bool Colors>
class ViewSplats : public SplatTracer<Colors> {
 public:
  ViewSplats(const Camera& camera, const Tile& tile, const View& view)
      : SplatTracer<Colors>(view.world.scene->splats, splat_camera(camera, view.frame)) {
    for_each_block(tile.blocks, [&](int block) {
      // By way of metres, as ScanColors goes, so that both round alike.
      Floats stretch = length(view.direction(block));
      this->add(block, view.direction(block), view.hits[block].distance * stretch / stretch,
                view.width(block));
    });
    this->trace();
  }

  // The same view, but where splats stop a ray, they are what it hits.
  View with_hits(const Tile& tile, View view) const {
    for_each_block(tile.blocks, [&](int block) {
      view.hits.set(block, this->in_front_of(view.hits[block], block));
    });
    return view;
  }
};

// A sample's light is in two parts, since splats may lie between them. Distances are in metres.
struct Layers {
  Vec3s near_light;  // of the surfaces that the sample partly sees past, weighted by their share
  Floats near_distance;
  Floats far_share, far_distance;  // of the surface or the background at which it ends
};

// The sums of a tile's samples, with the splats over each.
class ScanColors {
 public:
  // `traced` is null, or else has the splats of the tile's only sample.
  ScanColors(const Camera& camera, const Tile& tile, const ViewSplats<true>* traced)
      : camera_(camera), tile_(tile), traced_(traced) {
    const RenderJob& job = camera.job;
    for_each_block(tile.blocks, [&](int block) { radiance[block] = shown[block] = empty_sum(); });
    if ((develops_ = job.quality & (kQualityBaked | kQualityPaths))) {
      Table lights = camera.world(kLabelMoment, tile.top).scene->light_table;
      gains_ = camera_gains(lights, job.response, camera.position());
    }
  }

  // `light` is the whole of the sample's, without the splats.
  void add(const View& view, float size, const Vec3s (&light)[kBlocks],
           const Layers (&layers)[kBlocks]) {
    bool is_traced = traced_;
    for_each_block(tile_.blocks, [&](int block) {
      const Layers& own = layers[block];
      is_traced &= !any((own.far_distance != own.near_distance) | (own.far_share < 1.0f));
    });
    if (is_traced) {
      return for_each_block(tile_.blocks, [&](int block) {
        add_layer(block, traced_->layer(block), light[block],
                  select(view.imaged(block), splat(1.0f), Floats{}));
      });
    }
    for (bool is_far : {true, false}) {
      auto share_of = [&](int block) {
        Floats far = layers[block].far_share;
        return select(view.imaged(block), is_far ? far : 1.0f - far, Floats{});
      };
      Blocks blocks = 0;
      for_each_block(tile_.blocks,
                     [&](int block) { blocks |= Blocks{any(share_of(block) > 0.0f)} << block; });
      if (!blocks) continue;
      SplatTracer<true> tracer(view.world.scene->splats, splat_camera(camera_, view.frame, size));
      for_each_block(blocks, [&](int block) {
        Floats end = is_far ? layers[block].far_distance : layers[block].near_distance;
        Vec3s direction = view.direction(block);
        tracer.add(block, direction,
                   select(share_of(block) > 0.0f, end / length(direction), Floats{}),
                   view.width(block) * size);
      });
      tracer.trace();
      for_each_block(blocks, [&](int block) {
        Vec3s near = layers[block].near_light;
        add_layer(block, tracer.layer(block), is_far ? light[block] - near : near, share_of(block));
      });
    }
  }

  Vec3s radiance[kBlocks], shown[kBlocks];

 private:
  // The camera's response acts on the meshes' light alone, so that no quality changes a capture.
  void add_layer(int block, const SplatLayer& splats, Vec3s light, Floats share) {
    const RenderJob& job = camera_.job;
    light = light * (1.0f / max(share, splat(1e-6f)));
    auto add_to = [&](Vec3s& sum, Vec3s behind) {
      sum = select(share > 0.0f, sum + light_under(splats, behind) * share, sum);
    };
    if (job.outputs.radiance) add_to(radiance[block], light);
    if (job.outputs.rgb)
      add_to(shown[block], develops_ ? developed(light, gains_, job.response.flags) : light);
  }

  const Camera& camera_;
  const Tile& tile_;
  const ViewSplats<true>* traced_;
  bool develops_;
  Vec3s gains_{};
};

}  // namespace hyperray::HYPERRAY_ISA
