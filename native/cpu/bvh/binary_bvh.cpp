#include "binary_bvh.h"

#include <algorithm>
#include <cmath>

#include "cpu/parallel.h"

namespace hyperray {
namespace {

typedef int32_t Int4 __attribute__((vector_size(16)));

constexpr int kBins = 32;
// Past this depth ranges are halved, which keeps any input within kMaxBinaryDepth.
constexpr int kSahDepth = kMaxBinaryDepth - 32;

struct Range {
  uint32_t node, begin, end;
  int depth;
};

Float4 centre(const BoxedItem& item) { return item.box.low + item.box.high; }

class Splitter {
 public:
  Splitter(BoxedItem* items, uint32_t leaf_size) : items_(items), leaf_size_(leaf_size) {}

  // Fills nodes[range.node] and below, but leaves ranges under `defer_below` items in `deferred`.
  void build(Range range, std::vector<BinaryNode>& nodes, uint32_t defer_below = 0,
             std::vector<Range>* deferred = nullptr) const {
    uint32_t count = range.end - range.begin;
    if (count < defer_below) return deferred->push_back(range);
    if (count > 4096) InterruptCheck::poll();
    Box box, centres;
    for (uint32_t i = range.begin; i < range.end; ++i) {
      box.grow(items_[i].box);
      centres.grow(centre(items_[i]));
    }
    if (count <= leaf_size_) {
      nodes[range.node] = {box, range.begin, count};
      return;
    }
    uint32_t middle = split(range, centres), left = nodes.size();
    nodes[range.node] = {box, left, 0};
    nodes.resize(left + 2);
    build({left, range.begin, middle, range.depth + 1}, nodes, defer_below, deferred);
    build({left + 1, middle, range.end, range.depth + 1}, nodes, defer_below, deferred);
  }

 private:
  float cost(const Box& box, uint32_t count) const {
    return box.half_area() * float((count + leaf_size_ - 1) / leaf_size_);
  }

  // Partitions the range, and returns where its second half starts.
  uint32_t split(Range range, const Box& centres) const {
    uint32_t count = range.end - range.begin, half = range.begin + count / 2;
    if (range.depth >= kSahDepth) return half;
    int bins = std::min<uint32_t>(kBins, count);
    Float4 extent = centres.high - centres.low;
    Float4 scale = extent > 1e-30f ? (bins - 0.01f) / extent : Float4{};
    auto bin_of = [&](const BoxedItem& item) {
      return __builtin_convertvector((centre(item) - centres.low) * scale, Int4);
    };

    Box boxes[3][kBins];
    uint32_t counts[3][kBins] = {};
    for (uint32_t i = range.begin; i < range.end; ++i) {
      Int4 bin = bin_of(items_[i]);
      for (int axis = 0; axis < 3; ++axis) {
        boxes[axis][bin[axis]].grow(items_[i].box);
        ++counts[axis][bin[axis]];
      }
    }

    float best_cost = INFINITY;
    int best_axis = -1, best_bin = 0;
    for (int axis = 0; axis < 3; ++axis) {
      float right_cost[kBins];
      Box left, right;
      uint32_t left_count = 0, right_count = 0;
      for (int bin = bins - 1; bin > 0; --bin) {
        right.grow(boxes[axis][bin]);
        right_cost[bin] = cost(right, right_count += counts[axis][bin]);
      }
      for (int bin = 1; bin < bins; ++bin) {
        left.grow(boxes[axis][bin - 1]);
        left_count += counts[axis][bin - 1];
        if (left_count == 0 || left_count == count) continue;
        float total = cost(left, left_count) + right_cost[bin];
        if (total < best_cost) best_cost = total, best_axis = axis, best_bin = bin;
      }
    }
    if (best_axis < 0) return half;
    auto is_left = [&](const BoxedItem& item) { return bin_of(item)[best_axis] < best_bin; };
    return std::partition(items_ + range.begin, items_ + range.end, is_left) - items_;
  }

  BoxedItem* items_;
  uint32_t leaf_size_;
};

}  // namespace

BinaryBvh build_binary_bvh(std::vector<BoxedItem> items, uint32_t leaf_size, int threads) {
  BinaryBvh bvh;
  uint32_t count = items.size();
  if (count == 0) return bvh;

  // Split the top alone, then build its subtrees side by side and append them in order.
  Splitter splitter(items.data(), leaf_size);
  std::vector<Range> ranges;
  bvh.nodes.resize(1);
  splitter.build({0, 0, count, 0}, bvh.nodes, std::max(count / 16, 4096u), &ranges);
  std::vector<std::vector<BinaryNode>> subtrees(ranges.size());
  parallel_for(ranges.size(), 1, threads, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      subtrees[i].resize(1);
      splitter.build({0, ranges[i].begin, ranges[i].end, ranges[i].depth}, subtrees[i]);
    }
  });
  for (size_t i = 0; i < ranges.size(); ++i) {
    std::vector<BinaryNode> subtree = std::move(subtrees[i]);
    for (BinaryNode& node : subtree) {
      if (node.count == 0) node.first += bvh.nodes.size() - 1;
    }
    bvh.nodes[ranges[i].node] = subtree[0];
    bvh.nodes.insert(bvh.nodes.end(), subtree.begin() + 1, subtree.end());
  }

  bvh.ids.reserve(count);
  for (const BoxedItem& item : items) bvh.ids.push_back(item.id);
  return bvh;
}

double plane_normal(const Triangle& triangle, float normal[3]) {
  double first[3], second[3], cross[3], largest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    first[axis] = double(triangle.vertices[1][axis]) - triangle.vertices[0][axis];
    second[axis] = double(triangle.vertices[2][axis]) - triangle.vertices[0][axis];
  }
  for (int axis = 0; axis < 3; ++axis) {
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    double plus = first[next] * second[last], minus = first[last] * second[next];
    cross[axis] = plus == minus ? 0 : plus - minus;  // a fused multiply-add would leave a residue
    largest = std::max(largest, std::abs(cross[axis]));
  }
  if (!(largest > 0 && largest < INFINITY)) return 0;
  for (int axis = 0; axis < 3; ++axis) normal[axis] = float(cross[axis] / largest);
  return largest;
}

std::vector<BoxedItem> box_triangles(const Triangle* triangles, size_t count) {
  std::vector<BoxedItem> items;
  items.reserve(count);
  for (size_t id = 0; id < count; ++id) {
    float normal[3];
    if (!plane_normal(triangles[id], normal)) continue;
    Box box;
    for (const float* vertex : triangles[id].vertices) {
      box.grow(Float4{vertex[0], vertex[1], vertex[2]});
    }
    items.push_back({box, uint32_t(id)});
  }
  return items;
}

}  // namespace hyperray
