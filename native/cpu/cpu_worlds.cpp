#include "cpu_worlds.h"

#include <algorithm>
#include <cmath>

#include "parallel.h"

namespace hyperray {
namespace {

// False for a transform that flattens the body, as animations do to hide one.
bool set_transform(Body& body, const MoverTransform& transform) {
  auto m = [&](int row, int column) { return double(transform.matrix[row % 3][column % 3]); };
  auto cofactor = [&](int i, int j) {
    return m(i + 1, j + 1) * m(i + 2, j + 2) - m(i + 1, j + 2) * m(i + 2, j + 1);
  };
  double determinant =
      m(0, 0) * cofactor(0, 0) + m(1, 0) * cofactor(1, 0) + m(2, 0) * cofactor(2, 0);
  bool invertible = true;
  for (int i = 0; i < 3; ++i) {
    body.placement.offset[i] = transform.matrix[i][3];
    for (int j = 0; j < 3; ++j) {
      body.placement.linear[i][j] = m(i, j);
      body.placement.inverse[j][i] = cofactor(i, j) / determinant;
      invertible &= std::abs(body.placement.inverse[j][i]) < 1e9f;
    }
  }
  body.placement.is_identity = false;
  body.handedness = determinant < 0 ? -1 : 1;
  return invertible;
}

}  // namespace

CpuWorlds::CpuWorlds(const ScenePool& pool, const WorldArrays& arrays, int lanes, int threads) {
  const auto& [scenes, movers, appearances] = arrays;
  size_t count = scenes.size();
  view_ = {pool.views.data(),
           scenes.data(),
           appearances ? sized(*appearances, count) : nullptr,
           nullptr,
           1,
           1,
           count};
  auto exists = [&](uint32_t scene) { return scene < pool.views.size() && pool.views[scene]; };
  require(std::all_of(view_.scene, view_.scene + count, exists), "no such scene");
  if (!movers) return;

  const auto& [starts, records, transforms] = *movers;
  const uint32_t* start = sized(starts, count + 1);
  require(std::is_sorted(start, start + count + 1) && start[count] == records.size(),
          "the movers are out of order");
  require(transforms.ndim() == 3 && transforms.shape(0) && transforms.shape(1) &&
              transforms.shape(2) == records.size(),
          "the transforms have the wrong shape");
  for (size_t i = 0; i < start[count]; ++i)
    require(exists(records.data()[i].scene), "no such link");
  view_.moments = transforms.shape(0), view_.rows = transforms.shape(1);
  LongCall call;
  place_movers(pool, *movers, lanes, threads);
}

void CpuWorlds::place_movers(const ScenePool& pool, const MoverArrays& arrays, int lanes,
                             int threads) {
  const uint32_t* start = std::get<0>(arrays).data();
  const Mover* records = std::get<1>(arrays).data();
  const MoverTransform* transforms = std::get<2>(arrays).data();
  size_t states = view_.moments * view_.rows, per_state = start[view_.count];
  bodies_.resize(states * per_state);
  trees_.resize(states * view_.count);
  movers_.resize(trees_.size());
  view_.movers = movers_.data();

  parallel_for(trees_.size(), 32, threads, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
      size_t world = at % view_.count, first = at / view_.count * per_state + start[world];
      uint32_t first_number = pool.views[view_.scene[world]]->body_count;
      std::vector<BoxedItem> items;
      for (uint32_t i = 0; i < start[world + 1] - start[world]; ++i) {
        const Mover& mover = records[start[world] + i];
        const CpuScene& link = *pool.scenes[mover.scene];
        Body& body = bodies_[first + i] = link.bodies[0];
        body.mover = &mover;
        if (set_transform(body, transforms[first + i]))
          add_placed_box(items, body.placement, link.geometries[0]->bvh.box, first_number + i);
      }
      if (!items.empty()) trees_[at] = build_item_bvh(std::move(items), lanes, 1);
      movers_[at] = {bodies_.data() + first, trees_[at].nodes.get()};
    }
  });
}

const uint32_t* CpuWorlds::checked(const Array<uint32_t>& world) const {
  auto exists = [&](uint32_t index) { return index < view_.count; };
  require(std::all_of(world.data(), world.data() + world.size(), exists), "no such world");
  return world.data();
}

}  // namespace hyperray
