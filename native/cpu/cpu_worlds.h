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

 private:
  void place_movers(const ScenePool& pool, const MoverArrays& arrays, int lanes, int threads);

  Worlds view_;
  std::vector<Body> bodies_;
  std::vector<WideBvh> trees_;
  std::vector<MoverView> movers_;
};

}  // namespace hyperray
