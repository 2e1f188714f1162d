#include "wide_bvh.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cpu/kernels.h"
#include "cpu/parallel.h"
#include "wide_layout.h"

namespace hyperray {
namespace {

template <class Element>
std::shared_ptr<const void> share(std::vector<Element> elements) {
  elements.shrink_to_fit();
  auto owner = std::make_shared<std::vector<Element>>(std::move(elements));
  return {owner, owner->data()};
}

template <int Lanes>
void set_box(WideNode<Lanes>& node, int lane, const Box& box) {
  Float4 centre = (box.low + box.high) / 2, half = (box.high - box.low) / 2;
  float reach = 0;
  for (int axis = 0; axis < 3; ++axis) reach += std::abs(centre[axis]) + half[axis];
  for (int axis = 0; axis < 3; ++axis) {
    node.centre[axis][lane] = centre[axis];
    node.half[axis][lane] = half[axis] + kBoxSlack * reach;
  }
}

// Chooses which binary nodes stay, so that the wide nodes have the least area in all (Ylitie,
// Karras and Laine, 2017). Opening the largest child first would leave the lowest nodes half empty.
template <int Lanes>
class CollapsePlan {
 public:
  explicit CollapsePlan(const BinaryBvh& bvh) : nodes_(bvh.nodes), areas_(nodes_.size()) {
    for (size_t index = nodes_.size(); index--;) {  // children come after their parents
      if (nodes_[index].count) continue;
      float kept = nodes_[index].box.half_area() + best_split(index, Lanes).area;
      areas_[index][0] = kept;
      for (int lanes = 2; lanes < Lanes; ++lanes)
        areas_[index][lanes - 1] = std::min(kept, best_split(index, lanes).area);
    }
  }

  // Lists the nodes that stand for a subtree in at most so many lanes, and returns the list's end.
  uint32_t* spread(uint32_t index, int lanes, uint32_t* list) const {
    const BinaryNode& node = nodes_[index];
    if (node.count || lanes == 1) return *list = index, list + 1;
    int left = best_split(index, lanes).left_lanes;
    return spread(node.first + 1, lanes - left, spread(node.first, left, list));
  }

 private:
  struct Split {
    float area;
    int left_lanes;
  };

  Split best_split(uint32_t index, int lanes) const {
    const auto &left = areas_[nodes_[index].first], &right = areas_[nodes_[index].first + 1];
    Split best{INFINITY, 1};
    for (int share = 1; share < lanes; ++share) {
      float area = left[share - 1] + right[lanes - share - 1];
      if (area < best.area) best = {area, share};
    }
    return best;
  }

  const std::vector<BinaryNode>& nodes_;
  std::vector<std::array<float, Lanes - 1>> areas_;  // of a subtree's wide nodes, by lanes given
};

// Appends the wide node that replaces `root`.
template <int Lanes, class AddLeaf>
int32_t collapse(const BinaryBvh& bvh, const CollapsePlan<Lanes>& plan, uint32_t root,
                 std::vector<WideNode<Lanes>>& nodes, AddLeaf& add_leaf) {
  int32_t index = nodes.size();
  nodes.push_back({});
  uint32_t children[Lanes];
  int count = bvh.nodes.empty() ? 0 : plan.spread(root, Lanes, children) - children;
  for (int lane = 0; lane < count; ++lane) {
    const BinaryNode& child = bvh.nodes[children[lane]];
    int32_t link = child.count ? ~int32_t(add_leaf(&bvh.ids[child.first], child.count))
                               : collapse(bvh, plan, children[lane], nodes, add_leaf);
    nodes[index].child[lane] = link;
    set_box(nodes[index], lane, child.box);
  }
  for (int lane = count; lane < Lanes; ++lane) {
    for (auto& half : nodes[index].half) half[lane] = -1e15f;
  }
  return index;
}

void list_pieces(const BinaryBvh& bvh, uint32_t index, int levels, std::vector<Box>& pieces) {
  const BinaryNode& node = bvh.nodes[index];
  if (node.count || !levels) return pieces.push_back(node.box);
  for (uint32_t side : {0, 1}) list_pieces(bvh, node.first + side, levels - 1, pieces);
}

template <int Lanes, class AddLeaf>
WideBvh widen(const BinaryBvh& bvh, AddLeaf add_leaf) {
  std::vector<WideNode<Lanes>> nodes;
  collapse(bvh, CollapsePlan<Lanes>(bvh), 0, nodes, add_leaf);
  WideBvh wide{share(std::move(nodes)), nullptr, {}, {}};
  if (!bvh.nodes.empty()) wide.box = bvh.nodes[0].box, list_pieces(bvh, 0, 7, wide.pieces);
  return wide;
}

template <int Lanes>
WideLeaf<Lanes> make_leaf(const Triangle* triangles, const uint32_t* ids, uint32_t count) {
  WideLeaf<Lanes> leaf{};
  leaf.used = (1u << count) - 1;
  for (uint32_t lane = 0; lane < Lanes; ++lane) {
    const Triangle& triangle = triangles[leaf.triangle[lane] = ids[lane < count ? lane : 0]];
    float normal[3];
    leaf.area[lane] = plane_normal(triangle, normal);
    for (int axis = 0; axis < 3; ++axis) {
      leaf.normal[axis][lane] = normal[axis];
      for (int k = 0; k < 3; ++k) leaf.vertices[k][axis][lane] = triangle.vertices[k][axis];
      for (int k = 1; k < 3; ++k)
        leaf.size[lane] += std::abs(triangle.vertices[k][axis] - triangle.vertices[0][axis]);
    }
    leaf.masked |= uint32_t(triangle.part >> kAlphaModeShift == kMask) << lane;
    leaf.blended |= uint32_t(triangle.part >> kAlphaModeShift == kBlend) << lane;
  }
  return leaf;
}

template <int Lanes>
WideBvh widen_triangles(const BinaryBvh& bvh, const Triangle* triangles) {
  std::vector<WideLeaf<Lanes>> leaves;
  leaves.reserve((bvh.nodes.size() + 1) / 2);
  WideBvh wide = widen<Lanes>(bvh, [&](const uint32_t* ids, uint32_t count) {
    if (leaves.size() % 4096 == 0) InterruptCheck::poll();
    leaves.push_back(make_leaf<Lanes>(triangles, ids, count));
    return leaves.size() - 1;
  });
  wide.leaves = share(std::move(leaves));
  return wide;
}

}  // namespace

WideBvh build_triangle_bvh(const Triangle* triangles, size_t count, int lanes, int threads) {
  BinaryBvh bvh = build_binary_bvh(box_triangles(triangles, count), lanes, threads);
  return lanes == 8 ? widen_triangles<8>(bvh, triangles) : widen_triangles<4>(bvh, triangles);
}

WideBvh build_item_bvh(std::vector<BoxedItem> items, int lanes, int threads) {
  BinaryBvh bvh = build_binary_bvh(std::move(items), 1, threads);
  auto only_id = [](const uint32_t* ids, uint32_t) { return ids[0]; };
  return lanes == 8 ? widen<8>(bvh, only_id) : widen<4>(bvh, only_id);
}

}  // namespace hyperray
