#include "splat_tree.h"

#include <algorithm>
#include <cmath>

namespace hyperray {
namespace {

// Each node takes in three levels of the binary tree, or more.
constexpr int kLeastLevels = 3;
static_assert(kMaxBinaryDepth / kLeastLevels + 2 <= kMaxSplatDepth);

class Collapser {
 public:
  Collapser(const BinaryBvh& bvh, const float* balls, std::vector<SplatNode>& nodes)
      : bvh_(bvh), balls_(balls), nodes_(nodes) {}

  // What a node needs to know of all that lies below it.
  struct Contents {
    Box centres;
    float reach = 0;
    uint32_t run;
  };

  Contents collapse(uint32_t number) {
    const BinaryNode& node = bvh_.nodes[number];
    Contents all;
    if (node.count) {
      for (uint32_t item = node.first; item < node.first + node.count; ++item) {
        const float* ball = balls_ + 4 * size_t(bvh_.ids[item]);
        all.centres.grow(Float4{ball[0], ball[1], ball[2]});
        all.reach = std::max(all.reach, ball[3]);
      }
      all.run = kRunOfSplats | (node.count - 1) << kRunBits | node.first;
      return all;
    }
    std::vector<uint32_t> children = descendants(number);
    uint32_t first = nodes_.size();
    nodes_.resize(first + children.size());
    for (size_t slot = 0; slot < children.size(); ++slot) {
      Contents child = collapse(children[slot]);
      nodes_[first + slot] = node_of(child);
      all.centres.grow(child.centres);
      all.reach = std::max(all.reach, child.reach);
    }
    all.run = uint32_t(children.size() - 1) << kRunBits | first;
    return all;
  }

 private:
  std::vector<uint32_t> descendants(uint32_t number) const {
    std::vector<uint32_t> found{number};
    auto open = [&](size_t slot) {
      if (bvh_.nodes[found[slot]].count) return;
      found[slot] = bvh_.nodes[found[slot]].first;
      found.push_back(found[slot] + 1);
    };
    for (int level = 0; level < kLeastLevels; ++level) {
      for (size_t slot = found.size(); slot--;) open(slot);
    }
    auto area = [&](uint32_t each) {
      return bvh_.nodes[each].count ? -1 : bvh_.nodes[each].box.half_area();
    };
    for (size_t spare = kSplatNodeWidth - found.size(); spare--;) {
      auto largest = std::max_element(found.begin(), found.end(),
                                      [&](uint32_t a, uint32_t b) { return area(a) < area(b); });
      open(largest - found.begin());
    }
    return found;
  }

  static SplatNode node_of(const Contents& contents) {
    SplatNode node{{}, contents.reach, {}, contents.run};
    for (int axis = 0; axis < 3; ++axis) {
      float low = contents.centres.low[axis], high = contents.centres.high[axis];
      node.centre[axis] = (low + high) / 2;
      // So that rounding never makes a node seem further away than one of its splats.
      node.half_size[axis] = (high - low) * 0.501f + 1e-6f * (std::abs(low) + std::abs(high));
    }
    return node;
  }

  const BinaryBvh& bvh_;
  const float* balls_;
  std::vector<SplatNode>& nodes_;
};

}  // namespace

SplatTree build_splat_tree(const float* balls, size_t count, int threads) {
  std::vector<BoxedItem> items(count);
  for (size_t id = 0; id < count; ++id) {
    const float* ball = balls + 4 * id;
    Float4 centre{ball[0], ball[1], ball[2]}, reach{ball[3], ball[3], ball[3]};
    items[id] = {{centre - reach, centre + reach}, uint32_t(id)};
  }
  BinaryBvh bvh = build_binary_bvh(std::move(items), kSplatsInLeaf, threads);
  SplatTree tree;
  tree.root = Collapser(bvh, balls, tree.nodes).collapse(0).run;
  tree.order = std::move(bvh.ids);
  return tree;
}

}  // namespace hyperray
