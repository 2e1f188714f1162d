// Optical flow: where a tile's points are in the other frame, and whether they show there.
#pragma once

#include "scan.h"

namespace hyperray::HYPERRAY_ISA {

class FlowTracer {
 public:
  FlowTracer(const Camera& camera, const Tile& tile, const View& view)
      : camera_(camera),
        job_(camera.job),
        tile_(tile),
        view_(view),
        other_end_(1 - job_.timing.frame_end) {}

  void write() {
    tile_.is_strip ? follow_rows() : follow_frame();
    for_each_block(tile_.blocks, [&](int block) {
      tile_.write(job_.outputs.flow, block, flow_[block][0], flow_[block][1]);
      tile_.write(job_.outputs.flow_status, block, status_[block]);
    });
  }

 private:
  // The other frame as one of its rows saw it.
  struct Sight {
    World world;
    CameraFrame frame;
  };

  Sight sight(int row) const {
    return {camera_.world(kFlowMoment, row), camera_.path.at(camera_.row_time(other_end_, row))};
  }

  Mask found(int block) const { return view_.hits[block].key != kMissed; }

  // From the other camera to the block's points, where they were then.
  HYPERRAY_INLINE Vec3s offsets(const Sight& then, int block, Mask lanes) const {
    Hits hits = view_.hits[block];
    Vec3s reach = view_.direction(block) * hits.distance;
    Vec3s offset = (view_.frame.origin - then.frame.origin).lanes() + reach;
    Mask moving = lanes & (hits.body >= int32_t(view_.world.scene->body_count));
    for_each_distinct(hits.body, moving, [&](int32_t number, Mask own) {
      const Placement &now = view_.world.body(number).placement,
                      &before = then.world.body(number).placement;
      Vec3s local = transform(now.inverse, view_.origin() - splat3(now.offset) + reach);
      offset = select(
          own,
          transform(before.linear, local) + (splat3(before.offset) - then.frame.origin.lanes()),
          offset);
    });
    return offset;
  }

  // Sets all but occlusion, and returns the lanes that are in the other frame.
  HYPERRAY_INLINE Mask record(int block, Vec3s optical) {
    ImagePoint seen = camera_.pixel_of(optical);
    Mask hit = found(block), imaged = hit & seen.imaged;
    Mask inside = imaged & (abs(seen.x - (job_.width - 1) * 0.5f) <= job_.width * 0.5f) &
                  (abs(seen.y - (job_.height - 1) * 0.5f) <= job_.height * 0.5f);
    Floats across = seen.x - tile_.columns(block);
    if (job_.lens.model == kLensEquirectangular) {  // the shorter way round
      across -= float(job_.width) * floor(clamp(across / float(job_.width), -1, 1) + 0.5f);
      inside = imaged;
    }
    flow_[block][0] = select(imaged, across, Floats{});
    flow_[block][1] = select(imaged, seen.y - tile_.rows(block), Floats{});
    Ints unseen = select(~imaged & (optical.z <= 0.0f), splat(int32_t(kFlowBehind)),
                         splat(int32_t(kFlowOutside)));
    status_[block] = select(hit, ~inside & unseen, splat(int32_t(kFlowMiss)));
    return inside;
  }

  // How much of the way to a point must be clear. The rest allows for rounding at any scale.
  static HYPERRAY_INLINE Floats clear_share(const Sight& then, Vec3s offset) {
    return 1 - 1e-3f -
           4e-6f * sum_abs(then.frame.origin.lanes()) / max(sum_abs(offset), splat(1e-20f));
  }

  void mark_occluded(int block, Mask lanes) {
    status_[block] = select(lanes, splat(int32_t(kFlowOccluded)), status_[block]);
  }

  // `lanes_of` gives a block's points that the other camera has in view.
  template <class Lanes>
  __attribute__((noinline)) void hide_behind_splats(const Sight& then, Blocks blocks,
                                                    Lanes lanes_of) {
    SplatTracer<false> tracer(then.world.scene->splats, splat_camera(camera_, then.frame));
    for_each_block(blocks, [&](int block) {
      Mask lanes = lanes_of(block);
      tracer.add(block, offsets(then, block, lanes),
                 select(lanes, splat(kSplatClearShare), Floats{}), view_.width(block));
    });
    tracer.trace();
    for_each_block(blocks, [&](int block) { mark_occluded(block, tracer.stopped(block)); });
  }

  void follow_frame() {
    Sight then = sight(0);
    Fan back;
    then.frame.origin.store(back.origin);
    TileHits blockers;
    for_each_block(tile_.blocks, [&](int block) {
      Vec3s offset = back.direction[block] = offsets(then, block, found(block));
      Mask inside = record(block, then.frame.to_optical(offset));
      if (job_.outputs.flow_status)
        blockers.set(block,
                     no_hits_within(select(inside, clear_share(then, offset), splat(kUntraced))));
    });
    if (!job_.outputs.flow_status) return;
    if (then.world.scene->splats)
      hide_behind_splats(then, tile_.blocks,
                         [&](int block) { return blockers[block].distance > 0.0f; });
    FanTracer::trace(then.world, back, tile_.column_offsets(), tile_.blocks, blockers);
    for_each_block(tile_.blocks,
                   [&](int block) { mark_occluded(block, blockers[block].key != kMissed); });
  }

  void follow_rows() {
    for (int first = 0; first < kBlocks && tile_.blocks >> first; first += kBatchBlocks) {
      Blocks blocks = tile_.blocks >> first & ((1u << kBatchBlocks) - 1);
      RayBatch back;
      World worlds[kBatchRays];
      for_each_block(blocks, [&](int slot) { follow_rows(first + slot, slot, back, worlds); });
      RayTracer::trace(worlds, 1, back);
      for_each_block_in(back.wanted, [&](int slot, Mask) {
        mark_occluded(first + slot, back.hits[slot].key != kMissed);
      });
    }
  }

  // Adds the block's rays from the other camera, each in the world of the row that saw its point.
  void follow_rows(int block, int slot, RayBatch& back, World* worlds) {
    Floats row = tile_.rows(block), tried = row;
    Vec3s optical{};
    for (int iteration = 0; iteration < kRowIterations; ++iteration) {
      optical = optical_at(block, tried = row);
      row = clamp(camera_.pixel_of(optical).y, 0, job_.height - 1);
    }
    Mask inside = record(block, optical);
    if (!job_.outputs.flow_status) return;
    Mask lost = inside & (abs(row - tried) > kRowTolerance);
    mark_occluded(block, lost);
    Vec3s origin{}, direction{};
    Floats end{};
    for_each_distinct(truncate(row + 0.5f), inside & ~lost, [&](int32_t nearest, Mask lanes) {
      Sight then = sight(nearest);
      if (then.world.scene->splats)
        hide_behind_splats(then, Blocks{1} << block, [&](int) { return lanes; });
      Vec3s offset = offsets(then, block, lanes);
      origin = select(lanes, then.frame.origin.lanes(), origin);
      direction = select(lanes, offset, direction);
      end = select(lanes, clear_share(then, offset), end);
      for (uint32_t rest = bits(lanes); rest;) worlds[slot * kLanes + pop_bit(rest)] = then.world;
    });
    back.add(slot, inside & ~lost & (end > 0.0f), origin, direction, end);
  }

  // The block's points in the other camera's frame, at the times of rows that need not be whole.
  Vec3s optical_at(int block, Floats row) const {
    Vec3s optical{};
    Ints above = min(truncate(row), splat(job_.height - 2));
    for_each_distinct(above, found(block), [&](int32_t first, Mask lanes) {
      auto seen_at = [&](int whole) {
        Sight then = sight(whole);
        return then.frame.to_optical(offsets(then, block, lanes));
      };
      optical = select(lanes, mix(seen_at(first), seen_at(first + 1), row - float(first)), optical);
    });
    return optical;
  }

  const Camera& camera_;
  const RenderJob& job_;
  const Tile& tile_;
  const View& view_;
  double other_end_;
  Floats flow_[kBlocks][2];
  Ints status_[kBlocks];
};

}  // namespace hyperray::HYPERRAY_ISA
