// A tile of an image, and what its rays hit at one moment.
#pragma once

#include "camera.h"
#include "fan.h"

namespace hyperray::HYPERRAY_ISA {

// An 8×8 square of pixels, or a strip of 64 in one row.
class Tile {
 public:
  Tile(const Camera& camera, int left, int top)
      : left(left),
        top(top),
        is_strip(camera.job.tile_height == 1),
        width_(camera.job.width),
        columns_(least(width_ - left, camera.job.tile_width)),
        rows_(least(camera.job.height - top, camera.job.tile_height)),
        first_pixel_((camera.index * camera.job.height + top) * width_ + left) {
    inside = is_strip ? ~Pixels{0} >> (kTilePixels - columns_)
                      : kSquareGrid.rectangle(0, columns_, 0, rows_);
  }

  // Of each pixel, counted from the tile's left.
  const float* column_offsets() const { return is_strip ? kStrip.x : kSquareGrid.x; }

  // In the image. Lanes past its edge repeat the edge.
  Floats columns(int block) const {
    return min(load(column_offsets() + block * kLanes), splat(columns_ - 1.0f)) + float(left);
  }
  Floats rows(int block) const {
    return min(kSquareGrid.ys(block), splat(rows_ - 1.0f)) + float(top);
  }

  // Calls copy(pixel, block, lane, count) for each run of pixels that is in one row and one block.
  template <class Copy>
  HYPERRAY_INLINE void for_each_run(Copy copy) const {
    if (is_strip) {
      for (int x = 0; x < columns_; ++x) copy(first_pixel_ + x, x / kLanes, x % kLanes, 1);
      return;
    }
    for (int row = 0; row < rows_; ++row) {
      size_t pixel = first_pixel_ + size_t(row) * width_;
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

  // Writes `Channels` values a pixel, from the vectors source(block, channel).
  template <int Channels = 1, class Element, class Source>
  HYPERRAY_INLINE void write(Element* image, Source source) const {
    if (!image) return;
    decltype(source(0, 0)) values[kBlocks][Channels];
    for (int block = 0; block < kBlocks; ++block) {
      for (int channel = 0; channel < Channels; ++channel)
        values[block][channel] = source(block, channel);
    }
    for_each_run([&](size_t pixel, int block, int lane, int count) {
      for (int i = 0; i < count; ++i) {
        for (int channel = 0; channel < Channels; ++channel) {
          image[(pixel + i) * Channels + channel] = values[block][channel][lane + i];
        }
      }
    });
  }

  const int left, top;
  const bool is_strip;
  Pixels inside;

 private:
  struct Strip {
    float x[kTilePixels];
  };
  static constexpr Strip kStrip = [] {
    Strip strip{};
    for (int pixel = 0; pixel < kTilePixels; ++pixel) strip.x[pixel] = pixel;
    return strip;
  }();

  static int least(int a, int b) { return a < b ? a : b; }

  int width_, columns_, rows_;
  size_t first_pixel_;
};

struct View {
  // `delay` is from the closing of the tile's rows, and the shift is within each pixel.
  View(const Camera& camera, const Tile& tile, size_t moment, double delay, double shift_x,
       double shift_y)
      : world(camera.world(moment, tile.top)),
        frame(camera.path.at(camera.row_time(camera.job.timing.frame_end, tile.top) + delay)) {
    frame.origin.store(rays.origin);
    rays.wanted = tile.inside;
    for (Hits& block : hits) block = no_hits_within(splat(kInfinity));
    if (!camera.job.lens_rays && !tile.is_strip) {
      TileRays square = camera.square_tile(frame, tile.left + shift_x, tile.top + shift_y);
      for (int block = 0; block < kBlocks; ++block) {
        rays.direction[block] = square.directions(block);
        width[block] = splat(camera.pinhole_width());
      }
      TileTracer::trace(world, square, tile.inside, hits);
      return;
    }
    for (int block = 0; block < kBlocks; ++block) {
      rays.direction[block] = camera.directions(frame, tile.columns(block), tile.rows(block),
                                                shift_x, shift_y, width[block]);
      rays.wanted &= ~pixels_of(width[block] == 0.0f, block);
    }
    FanTracer::trace(world, rays, tile.column_offsets(), hits);
  }

  const World world;
  const CameraFrame frame;
  Fan rays;               // a pinhole's directions have a forward component of 1
  Floats width[kBlocks];  // of a pixel, at the direction's tip
  TileHits hits;
};

}  // namespace hyperray::HYPERRAY_ISA
