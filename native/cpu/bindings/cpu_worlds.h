// The worlds of one call: each one's scene and appearance, and a BVH over its moving bodies.
#pragma once

#include <tuple>

#include "cpu_scene.h"

namespace hyperray {

// Each world's first mover and one more; the movers; their (moments, rows, movers) transforms.
using MoverArrays = std::tuple<Array<uint32_t>, Array<Mover>, Array<MoverTransform>>;
// Each world's scene; the movers; each world's appearance.
using WorldArrays =
    std::tuple<Array<uint32_t>, std::optional<MoverArrays>, OptionalArray<Appearance>>;

// A scene is null where its index is vacant.
struct ScenePool {
  std::vector<std::shared_ptr<CpuScene>> scenes;
  std::vector<const SceneView*> views;
};

class CpuWorlds {
 public:
  // Both arguments must outlive it.
  CpuWorlds(const ScenePool& pool, const WorldArrays& arrays, int lanes, int threads);

  const Worlds& view() const { return view_; }

  // The data of an array of world indices.
  const uint32_t* checked(const Array<uint32_t>& world) const;

  // A rolling shutter wants every body once for each row. Where that is too many, none is placed
  // until its band of this many rows is. It is 0 where all have been placed.
  size_t band_rows() const { return band_rows_; }
  // Replaces the band before.
  void place_band(size_t top, size_t bottom);
  // Flow looks into any row of the other frame, so that moment is placed whole, before any band.
  void place_flow();

 private:
  struct Span {
    size_t begin, end;
  };
  struct Placed {
    std::vector<Body> bodies;
    std::vector<std::shared_ptr<const void>> trees;
  };

  void place(const std::vector<size_t>& moments, Span rows, Placed& placed);
  void place_rows(size_t world, size_t moment, Span rows, Body* bodies,
                  std::shared_ptr<const void>* trees);

  const ScenePool& pool_;
  int lanes_, threads_;
  const uint32_t* starts_ = nullptr;
  const Mover* records_ = nullptr;
  const MoverTransform* transforms_ = nullptr;
  size_t band_rows_ = 0;
  Worlds view_;
  std::vector<size_t> band_moments_;
  Placed band_, flow_;
  std::vector<MoverView> movers_;
};

}  // namespace hyperray
