#include "cpu_worlds.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cpu/parallel.h"

namespace hyperray {
namespace {

constexpr size_t kBodiesPerBand = 1 << 16;
// Bodies move little between rows, so this many share a tree whose boxes hold them all.
constexpr size_t kRowsPerTree = 8;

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

CpuWorlds::CpuWorlds(const ScenePool& pool, const WorldArrays& arrays, int lanes, int threads)
    : pool_(pool), lanes_(lanes), threads_(threads) {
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
  starts_ = start, records_ = records.data(), transforms_ = transforms.data();
  movers_.resize(view_.moments * view_.rows * count);
  view_.movers = movers_.data();
  band_moments_.resize(view_.moments);
  std::iota(band_moments_.begin(), band_moments_.end(), 0);

  size_t rows = kBodiesPerBand / std::max<size_t>(1, view_.moments * start[count]);
  rows = std::max<size_t>(1, rows / kRowsPerTree) * kRowsPerTree;
  if (rows < view_.rows) {
    band_rows_ = rows;
    return;
  }
  LongCall call;
  place_band(0, view_.rows);
}

void CpuWorlds::place_band(size_t top, size_t bottom) {
  place(band_moments_, {top, bottom}, band_);
}

void CpuWorlds::place_flow() {
  size_t moment = kFlowMoment < view_.moments ? kFlowMoment : kLabelMoment;
  band_moments_.erase(band_moments_.begin() + moment);
  place({moment}, {0, view_.rows}, flow_);
}

void CpuWorlds::place(const std::vector<size_t>& moments, Span rows, Placed& placed) {
  size_t height = rows.end - rows.begin, per_row = starts_[view_.count];
  size_t groups = (height + kRowsPerTree - 1) / kRowsPerTree;
  placed.bodies.resize(moments.size() * height * per_row);
  placed.trees.resize(moments.size() * height * view_.count);
  size_t per_task = std::min(height, kRowsPerTree) * per_row / std::max<size_t>(1, view_.count);
  size_t grain = std::clamp<size_t>(1024 / (per_task + 1), 1, 32);

  parallel_for(moments.size() * groups * view_.count, grain, threads_,
               [&](size_t begin, size_t end) {
                 for (size_t task = begin; task < end; ++task) {
                   size_t world = task % view_.count, group = task / view_.count;
                   size_t moment = group / groups, top = rows.begin + group % groups * kRowsPerTree;
                   size_t state = moment * height + top - rows.begin;
                   place_rows(world, moments[moment], {top, std::min(top + kRowsPerTree, rows.end)},
                              placed.bodies.data() + state * per_row + starts_[world],
                              placed.trees.data() + state * view_.count + world);
                 }
               });
}

// `bodies` and `trees` are those of the first row. A row further on, all worlds' lie between.
void CpuWorlds::place_rows(size_t world, size_t moment, Span rows, Body* bodies,
                           std::shared_ptr<const void>* trees) {
  size_t per_row = starts_[view_.count], first = starts_[world];
  uint32_t first_number = pool_.views[view_.scene[world]]->body_count;
  auto state_of = [&](size_t row) { return moment * view_.rows + row; };
  std::vector<BoxedItem> swept, items;  // since the row `top`, and in one row
  size_t top = rows.begin;
  auto share_tree = [&](size_t bottom) {
    auto& tree = trees[(top - rows.begin) * view_.count];
    tree = swept.empty() ? nullptr : build_item_bvh(std::move(swept), lanes_, 1).nodes;
    for (; top < bottom; ++top) movers_[state_of(top) * view_.count + world].nodes = tree.get();
  };

  for (size_t row = rows.begin; row < rows.end; ++row) {
    Body* placed = bodies + (row - rows.begin) * per_row;
    MoverView& movers = movers_[state_of(row) * view_.count + world];
    movers.bodies = placed, movers.count = starts_[world + 1] - first;
    items.clear();
    for (uint32_t i = 0; i < starts_[world + 1] - first; ++i) {
      const Mover& mover = records_[first + i];
      const CpuScene& link = *pool_.scenes[mover.scene];
      Body& body = placed[i] = link.bodies[0];
      body.mover = &mover;
      if (set_transform(body, transforms_[state_of(row) * per_row + first + i]))
        add_placed_box(items, body.placement, link.geometries[0]->bvh.box, first_number + i);
    }
    // A body that is hidden in some of the rows must not be in their tree.
    auto same_body = [](const BoxedItem& a, const BoxedItem& b) { return a.id == b.id; };
    if (row > top && !std::equal(items.begin(), items.end(), swept.begin(), swept.end(), same_body))
      share_tree(row);
    if (row == top) {
      swept.swap(items);
    } else {
      for (size_t i = 0; i < items.size(); ++i) swept[i].box.grow(items[i].box);
    }
  }
  share_tree(rows.end);
}

const uint32_t* CpuWorlds::checked(const Array<uint32_t>& world) const {
  auto exists = [&](uint32_t index) { return index < view_.count; };
  require(std::all_of(world.data(), world.data() + world.size(), exists), "no such world");
  return world.data();
}

}  // namespace hyperray
