#include "compressed_bvh.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "cpu/kernels.h"

namespace hyperray {
namespace {

constexpr int kWidth = 8;
constexpr uint32_t kMaxLeafItems = 3;
// In steps. The shader may count grid lines from 32,768, where it rounds to 1/512 twice.
constexpr double kGridSlack = 1.0 / 128;

// The bits of the next float above `value` whose lower half is zero.
uint32_t round_up_to_half(float value) {
  uint32_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  return (bits | 0xFFFF) + 1;
}

// Chooses which binary nodes survive, by dynamic programming: for the least surface-area cost or,
// if `shallowest`, for the least depth.
class Collapse {
 public:
  Collapse(const BinaryBvh& bvh, float item_cost, bool shallowest)
      : nodes_(bvh.nodes), shallowest_(shallowest), plans_(nodes_.size()) {
    // Children come after their parents.
    for (size_t index = nodes_.size(); index--;) plan(index, item_cost);
  }

  bool is_leaf(uint32_t index) const { return plans_[index].is_leaf; }

  // Appends the at most `slots` subtrees that stand for a node's two children.
  void open(uint32_t index, int slots, std::vector<uint32_t>& children) const {
    if (nodes_[index].count) return children.push_back(index);
    uint32_t left = nodes_[index].first;
    int left_slots = best_split(left, slots).second;
    fill(left, left_slots, children);
    fill(left + 1, slots - left_slots, children);
  }

 private:
  struct Plan {
    float cost[kWidth - 1];  // of the subtree, given 1 to 7 of a parent's slots
    uint32_t items : 31, is_leaf : 1;
  };

  void fill(uint32_t index, int slots, std::vector<uint32_t>& children) const {
    const Plan& plan = plans_[index];
    if (plan.cost[slots - 1] < plan.cost[0]) return open(index, slots, children);
    children.push_back(index);
  }

  std::pair<float, int> best_split(uint32_t left, int slots) const {
    std::pair<float, int> best{INFINITY, 1};
    for (int share = 1; share < slots; ++share) {
      float first = plans_[left].cost[share - 1], second = plans_[left + 1].cost[slots - share - 1];
      float cost = shallowest_ ? std::max(first, second) : first + second;
      if (cost < best.first) best = {cost, share};
    }
    return best;
  }

  void plan(uint32_t index, float item_cost) {
    const BinaryNode& node = nodes_[index];
    Plan& plan = plans_[index];
    float area = node.box.half_area();
    plan.items = node.count ? node.count : plans_[node.first].items + plans_[node.first + 1].items;
    float as_leaf = shallowest_ ? 0 : area * plan.items * item_cost, as_node = INFINITY;
    if (!node.count) as_node = (shallowest_ ? 1 : area) + best_split(node.first, kWidth).first;
    plan.is_leaf = plan.items <= kMaxLeafItems && !(as_node < as_leaf);
    plan.cost[0] = plan.is_leaf ? as_leaf : as_node;
    for (int slots = 2; slots < kWidth; ++slots) {
      float opened = node.count ? INFINITY : best_split(node.first, slots).first;
      plan.cost[slots - 1] = std::min(plan.cost[0], opened);
    }
  }

  const std::vector<BinaryNode>& nodes_;
  bool shallowest_;
  std::vector<Plan> plans_;
};

class Writer {
 public:
  Writer(const BinaryBvh& bvh, const Collapse& collapse) : bvh_(bvh), collapse_(collapse) {
    result.nodes.resize(1);
    if (bvh.nodes.empty()) return;
    result.box = bvh.nodes[0].box;
    write(0, 0, 1);
  }

  CompressedBvh result;

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;

  void write(uint32_t wide, uint32_t binary, int depth) {
    result.depth = std::max(result.depth, depth);
    uint32_t children[kWidth];
    arrange(binary, children);
    CompressedNode node{};
    quantise(bvh_.nodes[binary].box, children, node);
    node.first_child = result.nodes.size(), node.first_leaf = result.ids.size();
    uint32_t inner = 0;
    for (int slot = 0; slot < kWidth; ++slot) {
      if (children[slot] == kEmpty) continue;
      if (collapse_.is_leaf(children[slot])) {
        size_t first = result.ids.size();
        add_items(children[slot]);
        node.filled |= ((1 << (result.ids.size() - first)) - 1) << kMaxLeafItems * slot;
      } else {
        inner |= 1 << slot;
      }
    }
    node.filled |= inner << 24;
    result.nodes[wide] = node;
    result.nodes.resize(node.first_child + __builtin_popcount(inner));
    for (uint32_t next = node.first_child; inner; inner &= inner - 1)
      write(next++, children[__builtin_ctz(inner)], depth + 1);
  }

  void add_items(uint32_t index) {
    const BinaryNode& node = bvh_.nodes[index];
    if (node.count) return result.ids.push_back(bvh_.ids[node.first]);
    add_items(node.first);
    add_items(node.first + 1);
  }

  // Greedily gives each child the free slot whose corner it lies most toward.
  void arrange(uint32_t parent, uint32_t (&slots)[kWidth]) {
    waiting_.clear();
    collapse_.open(parent, kWidth, waiting_);
    std::fill_n(slots, kWidth, kEmpty);
    const Box& whole = bvh_.nodes[parent].box;
    while (!waiting_.empty()) {
      float best = 0;
      int best_child = -1, best_slot = 0;
      for (size_t child = 0; child < waiting_.size(); ++child) {
        const Box& box = bvh_.nodes[waiting_[child]].box;
        Float4 offset = (box.low + box.high) - (whole.low + whole.high);
        for (int slot = 0; slot < kWidth; ++slot) {
          if (slots[slot] != kEmpty) continue;
          float fit = 0;
          for (int axis = 0; axis < 3; ++axis)
            fit += slot >> axis & 1 ? offset[axis] : -offset[axis];
          if (best_child < 0 || fit > best) best = fit, best_child = child, best_slot = slot;
        }
      }
      slots[best_slot] = waiting_[best_child];
      waiting_.erase(waiting_.begin() + best_child);
    }
  }

  // Boxes only ever grow: by kBoxSlack for the shader's rounding, and then out to the grid.
  void quantise(const Box& whole, const uint32_t (&children)[kWidth], CompressedNode& node) const {
    double margin = 0;
    for (int axis = 0; axis < 3; ++axis)
      margin += kBoxSlack * std::max(std::abs(whole.low[axis]), std::abs(whole.high[axis]));
    uint32_t steps[3];
    for (int axis = 0; axis < 3; ++axis) {
      double span = double(whole.high[axis]) - whole.low[axis] + 4 * margin;
      steps[axis] = round_up_to_half(std::max(span / (255 - 4 * kGridSlack), 1e-30));
      float step;
      std::memcpy(&step, &steps[axis], sizeof step);
      double grown = margin + kGridSlack * step;
      double origin = node.origin[axis] = whole.low[axis] - 2 * grown;
      for (int slot = 0; slot < kWidth; ++slot) {
        if (children[slot] == kEmpty) continue;
        const Box& box = bvh_.nodes[children[slot]].box;
        reinterpret_cast<uint8_t*>(node.low[axis])[slot] =
            std::floor((box.low[axis] - grown - origin) / step);
        reinterpret_cast<uint8_t*>(node.high[axis])[slot] =
            std::ceil((box.high[axis] + grown - origin) / step);
      }
    }
    node.steps[0] = steps[0] >> 16 | steps[1], node.steps[1] = steps[2];
  }

  const BinaryBvh& bvh_;
  const Collapse& collapse_;
  std::vector<uint32_t> waiting_;
};

}  // namespace

CompressedBvh build_compressed_bvh(std::vector<BoxedItem> items, float item_cost, int threads) {
  BinaryBvh bvh = build_binary_bvh(std::move(items), 1, threads);
  CompressedBvh wide = std::move(Writer(bvh, Collapse(bvh, item_cost, false)).result);
  if (wide.depth <= kMaxWideDepth) return wide;
  return std::move(Writer(bvh, Collapse(bvh, item_cost, true)).result);
}

LeafTriangle leaf_triangle(const Triangle* triangles, uint32_t id) {
  const Triangle& triangle = triangles[id];
  LeafTriangle leaf{};
  plane_normal(triangle, leaf.normal);
  leaf.triangle = id, leaf.alpha_mode = triangle.part >> kAlphaModeShift;
  for (int axis = 0; axis < 3; ++axis) {
    leaf.corner[axis] = triangle.vertices[0][axis];
    leaf.size1 += std::abs(leaf.side1[axis] = triangle.vertices[1][axis] - leaf.corner[axis]);
    leaf.size2 += std::abs(leaf.side2[axis] = triangle.vertices[2][axis] - leaf.corner[axis]);
  }
  return leaf;
}

}  // namespace hyperray
