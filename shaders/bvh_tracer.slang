// Walks the compressed 8-wide BVH of native/gpu, one ray per thread, after Ylitie, Karras and Laine
// (2017). The triangle test and the tie rule are those of native/cpu/trace/rays.h.
import memory;
import records;
import tracing;
import vectors;

// Two trees of kMaxWideDepth levels, and what is set aside on entering a placement.
static const int kStackSize = 2 * 27 + 2;
static const float kBoxSlack = 1e-6;
// Edges are widened by this angle, a few roundings, so that no ray slips between two triangles.
static const float kEdgeSlack = 2.4e-7;

// A node's inner children. `bits` has the slots that are still to be visited in its top byte, and
// all the inner ones in its lowest.
struct Nodes {
  uint first, bits;

  bool any() { return bits > 0x00FFFFFF; }

  // Takes out the one that a ray meets first.
  [mutating] uint pop(float3 inverse) {
    uint slots = bits >> 24;
    [ForceUnroll] for (int axis = 2; axis >= 0; --axis) {
      uint low_side = axis == 0 ? 0x55 : axis == 1 ? 0x33 : 0x0F;
      uint nearer = slots & select(inverse[axis] > 0, low_side, ~low_side);
      slots = select(nearer != 0, nearer, slots);
    }
    bits -= slots << 24;
    return first + countbits(bits & (slots - 1));
  }
}

static const Nodes kRoot = {0, 0x01000000};

// The items in a node's leaves, with a bit for each as in CompressedNode.filled.
struct Items {
  uint first, filled, waiting;

  bool any() { return waiting != 0; }

  [mutating] uint pop() {
    uint before = (waiting - 1) & ~waiting;
    waiting &= waiting - 1;
    return first + countbits(filled & before);
  }
}

// Those of CompressedNode.filled that belong to one slot.
uint slot_bits(uint slot) { return 1u << 24 + slot | 7u << 3 * slot; }

float3 grid_step(CompressedNode node) {
  return asfloat(uint3(node.steps.x << 16, node.steps.x & 0xFFFF0000, node.steps.y));
}

// A byte of a word, plus kGridBias.
#ifdef CUDA
// NVIDIA's GPUs are four times quicker to move a byte into a float's mantissa than to convert it.
static const float kGridBias = 32768;
uint permute_bytes(uint low, uint high, uint order) { __intrinsic_asm "__byte_perm($0, $1, $2)"; }
float grid_line(uint word, int index) {
  return asfloat(permute_bytes(asuint(kGridBias), word, 0x3240 | index << 4));
}
#else
static const float kGridBias = 0;
float grid_line(uint word, int index) { return float(word >> 8 * index & 0xFF); }
#endif

// For each axis, the distance along a ray to one of four grid lines. They are the floats' bits,
// which sort as the floats do wherever one is positive, and some GPUs compare three at once.
int3 crossings(uint3 lines, int index, float3 step, float3 shift) {
  float3 at = {grid_line(lines.x, index), grid_line(lines.y, index), grid_line(lines.z, index)};
  return int3(asuint(at * step + shift));  // for CUDA, Slang's `asint` stays unsigned
}

// A ray in the space of the tree that it is walking.
struct TreeRay {
  Tree tree;
  float3 origin, direction, inverse;

  // In the scene's own tree, or else in a placement's.
  __init(Scene scene, Query query, bool placed, uint placement) {
    tree = scene.record.tree;
    origin = query.origin;
    direction = query.direction;
    if (placed) {
      let where = scene.placement(placement);
      tree = scene.record.geometries.load<GeometryRecord>(where.geometry).tree;
      origin = transform(where.inverse, origin - where.offset);
      direction = transform(where.inverse, direction);
    }
    inverse = times_sign(1 / max(abs(direction), 1e-20), direction);
  }

  void test_children(uint index, float end, out Nodes nodes, out Items items) {
    let node = tree.root.load<CompressedNode>(index);
    float3 step = grid_step(node) * inverse, offset = node.origin - origin;
    float3 shift = offset * inverse, slack = abs(inverse) * (kBoxSlack * sum_abs(offset));
    if (kGridBias != 0) shift -= kGridBias * step;

    uint reached = 0;
    [ForceUnroll] for (int half = 0; half < 2; ++half) {
      uint3 low = uint3(node.low[0][half], node.low[1][half], node.low[2][half]);
      uint3 high = uint3(node.high[0][half], node.high[1][half], node.high[2][half]);
      uint3 near = select(inverse > 0, low, high), far = select(inverse > 0, high, low);
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        int3 enters = crossings(near, i, step, shift - slack);
        int3 exits = crossings(far, i, step, shift + slack);
        int enter = max(max(max(enters.x, enters.y), enters.z), 0);
        int leave = min(min(min(exits.x, exits.y), exits.z), int(asuint(end)));
        reached = select(enter <= leave, reached | slot_bits(4 * half + i), reached);
      }
    }
    reached &= node.filled;
    nodes = {node.first_child, reached & 0xFF000000 | node.filled >> 24};
    items = {node.first_leaf, node.filled, reached & 0x00FFFFFF};
  }

  // `facing` is positive on the back.
  bool test_triangle(LeafTriangle leaf, float start, float end, out float distance,
                     out float facing, out float2 barycentrics) {
    float3 corner = leaf.corner - origin;
    facing = dot(leaf.normal, direction);
    distance = dot(leaf.normal, corner) / facing;
    barycentrics = 0;
    if (!(facing != 0 && distance > start && distance <= end)) return false;

    // Barycentrics times |direction · area|, each allowed its rounding.
    float3 sweep = times_sign(cross(direction, corner), facing);
    float weight1 = -dot(sweep, leaf.side2), weight2 = dot(sweep, leaf.side1);
    float whole = abs(dot(direction, cross(leaf.side1, leaf.side2)));
    // As a difference of the other weights, a sliver's short edge would have its long ones' error.
    float3 side0 = leaf.side2 - leaf.side1;
    float weight0 = whole + dot(sweep, side0);
    float size = leaf.size1 + leaf.size2;
    float rounding = 2 * kEdgeSlack * sum_abs(direction), slack = rounding * sum_abs(corner);
    float inset = min(min(weight1 + slack * leaf.size2, weight2 + slack * leaf.size1),
                      weight0 + slack * sum_abs(side0) + rounding * size * size);
    barycentrics = float2(weight1, weight2) / whole;
    // Seen edge-on, the plane gives a distance that is mostly rounding.
    return inset > 0 && sum_abs(direction * distance - corner) < size + 1e-4 * sum_abs(corner);
  }
}

// At equal distance a front face wins, then the lowest part, then the lowest triangle.
bool wins_tie(Scene scene, Hit hit, bool back, Hit other, bool other_back) {
  if (!other.found()) return true;
  if (back != other_back) return other_back;
  if (hit.placement == other.placement) return hit.triangle < other.triangle;
  return scene.part_number(hit.placement, scene.triangle(hit.placement, hit.triangle)) <
         scene.part_number(other.placement, scene.triangle(other.placement, other.triangle));
}

// Slang cannot see that the stack is written before it is read.
#pragma warning(disable : 41035)

#ifdef WEBGPU
// WGSL zeroes every variable: this one once for a thread, and not for each of its rays.
static uint2 stack[kStackSize];
#endif

struct BvhTracer : ITracer {
  // A distance comes from the plane alone.
  static float rounding() { return 0; }

  [ForceInline] static Hit trace(Scene scene, Query query, bool shadow) {
#ifndef WEBGPU
    uint2 stack[kStackSize];
#endif
    Hit best = {query.end, 0, kNoHit};
    bool best_is_back = false;
    bool among_placements = scene.record.instanced != 0;
    uint placement = 0;
    int depth = 0, placement_depth = -1;
    Nodes nodes = kRoot;
    Items items = {0, 0, 0};
    // The ray is made afresh for each tree, which spares the registers that would keep the scene's.
    TreeRay ray;
    bool changed_tree = true;

    [loop] for (;;) {
      if (changed_tree) ray = TreeRay(scene, query, placement_depth >= 0, placement);
      changed_tree = false;
      if (nodes.any() && !items.any()) {
        uint index = nodes.pop(ray.inverse);
        if (nodes.any()) stack[depth++] = uint2(nodes.first, nodes.bits);
        ray.test_children(index, best.distance, nodes, items);
      }

      if (among_placements && items.any()) {
        placement = ray.tree.leaves.word(items.pop());
        stack[depth++] = uint2(nodes.first, nodes.bits);
        stack[depth++] = uint2(items.first, items.filled);
        stack[depth++] = uint2(items.waiting, 0);
        placement_depth = depth;
        among_placements = false;
        changed_tree = true;
        nodes = kRoot;
        items.waiting = 0;
      }

      [loop] while (items.any()) {
        let leaf = ray.tree.leaves.load<LeafTriangle>(items.pop());
        Hit hit = {0, placement, leaf.triangle};
        float facing;
        float2 barycentrics;
        if (!ray.test_triangle(leaf, query.start, best.distance, hit.distance, facing,
                               barycentrics))
          continue;
        if (!shadow && hit.distance == best.distance &&
            !wins_tie(scene, hit, facing > 0, best, best_is_back))
          continue;
        if (leaf.alpha_mode != kOpaque &&
            !stops_at(scene, hit, leaf.alpha_mode, barycentrics, query.blended_start, shadow))
          continue;
        best = hit;
        best_is_back = facing > 0;
        if (shadow) break;
      }

      if (shadow && best.found()) break;
      if (nodes.any()) continue;
      if (depth == 0) break;
      if (depth == placement_depth) {
        depth -= 2;
        items = {stack[depth].x, stack[depth].y, stack[depth + 1].x};
        placement_depth = -1;
        among_placements = true;
        changed_tree = true;
      }
      --depth;
      nodes = {stack[depth].x, stack[depth].y};
    }
    return best;
  }
}
