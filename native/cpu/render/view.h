// A tile of an image, and what its rays hit at one moment.
#pragma once

#include "camera.h"
#include "cpu/trace/fan.h"

namespace hyperray::HYPERRAY_ISA {

// A rectangle of pixels, or a strip of as many in one row.
class Tile {
 public:
  Tile(const Camera& camera, int left, int top)
      : left(left),
        top(top),
        is_strip(camera.job.tile_height == 1),
        width_(camera.job.width),
        columns_(least(width_ - left, camera.job.tile_width)),
        rows_(least(camera.job.height - top, camera.job.tile_height)),
        first_pixel_((camera.index * camera.job.height + top) * width_ + left),
        xs_(is_strip ? kStrip.x : kPixelGrid.x.of_ray),
        ys_(is_strip ? kStrip.y : kPixelGrid.y.of_ray) {
    auto lowest = [](int count) { return count ? ~Blocks{0} >> (kBlocks - count) : 0; };
    blocks = is_strip ? lowest((columns_ + kLanes - 1) / kLanes)
                      : kPixelGrid.rectangle(0, columns_, 0, rows_);
    whole_ = is_strip ? lowest(columns_ / kLanes)
                      : ~(kPixelGrid.x.from[columns_] | kPixelGrid.y.from[rows_]);
  }

  // Of each ray, counted from the tile's left.
  const float* column_offsets() const { return xs_; }

  HYPERRAY_INLINE Mask inside(int block) const {
    return (load(xs_ + block * kLanes) < float(columns_)) &
           (load(ys_ + block * kLanes) < float(rows_));
  }

  // In the image. Lanes past its edge repeat the edge.
  Floats columns(int block) const {
    return min(load(xs_ + block * kLanes), splat(columns_ - 1.0f)) + float(left);
  }
  Floats rows(int block) const {
    return min(load(ys_ + block * kLanes), splat(rows_ - 1.0f)) + float(top);
  }

  // Calls copy(pixel, lane, count) for each run of the block's pixels that is in one row.
  template <class Copy>
  HYPERRAY_INLINE void for_each_run(int block, Copy copy) const {
    auto pixel = [&](int lane) {
      return first_pixel_ + size_t(int(ys_[block * kLanes + lane])) * width_ +
             int(xs_[block * kLanes + lane]);
    };
    if (whole_ >> block & 1) {
      size_t first = pixel(0);
      copy(first, 0, kBlockWidth);
      copy(first + (is_strip ? kBlockWidth : width_), kBlockWidth, kBlockWidth);
      return;
    }
    for (uint32_t lanes = bits(inside(block)); lanes;) {
      int lane = pop_bit(lanes);
      copy(pixel(lane), lane, 1);
    }
  }

  // Writes one block of an image that has a channel for each vector.
  template <class Element, class... Vectors>
  HYPERRAY_INLINE void write(Element* image, int block, Vectors... channels) const {
    if (!image) return;
    for_each_run(block, [&](size_t pixel, int lane, int count) {
      Element* next = image + pixel * sizeof...(channels);
      for (int i = 0; i < count; ++i) ((*next++ = channels[lane + i]), ...);
    });
  }

  const int left, top;
  const bool is_strip;
  Blocks blocks;  // that have a pixel of the image

 private:
  struct Strip {
    float x[kTileRays], y[kTileRays];
  };
  static constexpr Strip kStrip = [] {
    Strip strip{};
    for (int ray = 0; ray < kTileRays; ++ray) strip.x[ray] = ray;
    return strip;
  }();

  static int least(int a, int b) { return a < b ? a : b; }

  int width_, columns_, rows_;
  size_t first_pixel_;
  const float *xs_, *ys_;
  Blocks whole_;
};

class View {
 public:
  // `delay` is from the closing of the tile's rows, and the shift is within each pixel.
  View(const Camera& camera, const Tile& tile, size_t moment, double delay, double shift_x,
       double shift_y)
      : world(camera.world(moment, tile.top)),
        frame(camera.path.at(camera.row_time(camera.job.timing.frame_end, tile.top) + delay)),
        is_pinhole_(!camera.job.lens_rays && !tile.is_strip),
        pinhole_width_(camera.pinhole_width()) {
    frame.origin.store(fan_.origin);
    float horizon = is_pinhole_ ? camera.job.horizon : kInfinity;
    auto start = [&](int block, Mask wanted) {
      hits.set(block, no_hits_within(select(wanted, splat(horizon), splat(kUntraced))));
    };
    if (is_pinhole_) {
      pinhole_ = camera.tile_rays(frame, tile.left + shift_x, tile.top + shift_y);
      for_each_block(tile.blocks, [&](int block) { start(block, tile.inside(block)); });
      TileTracer::trace(world, pinhole_, tile.blocks, horizon < kInfinity, hits);
      return;
    }
    for_each_block(tile.blocks, [&](int block) {
      fan_.direction[block] = camera.directions(frame, tile.columns(block), tile.rows(block),
                                                shift_x, shift_y, width_[block]);
      start(block, tile.inside(block) & (width_[block] != 0.0f));
    });
    FanTracer::trace(world, fan_, tile.column_offsets(), tile.blocks, hits);
  }

  HYPERRAY_INLINE Vec3s origin() const { return splat3(fan_.origin); }
  // A pinhole's have a forward component of 1.
  HYPERRAY_INLINE Vec3s direction(int block) const {
    return is_pinhole_ ? pinhole_.directions(block) : fan_.direction[block];
  }
  // Of a pixel, at the direction's tip.
  HYPERRAY_INLINE Floats width(int block) const {
    return is_pinhole_ ? splat(pinhole_width_) : width_[block];
  }
  // The pixels that are in the image, and that the lens fills.
  HYPERRAY_INLINE Mask imaged(int block) const { return hits[block].distance >= 0.0f; }

  const World world;
  const CameraFrame frame;
  TileHits hits;

 private:
  const bool is_pinhole_;
  const float pinhole_width_;
  TileRays pinhole_;
  Fan fan_;
  Floats width_[kBlocks];
};

}  // namespace hyperray::HYPERRAY_ISA
