// Walks the compressed 8-wide BVH of native/gpu, one ray per thread, after Ylitie, Karras and Laine
// (2017). The triangle test and the tie rule are those of native/cpu/rays.h.
import memory;
import records;
import tracing;
import vectors;

// Two trees of kMaxWideDepth levels, and what is set aside on entering a placement.
static const int kStackSize = 2 * 27 + 2;
static const float kBoxSlack = 1e-6;
// Edges are widened by this angle, a few roundings, so that no ray slips between two triangles.
static const float kEdgeSlack = 2.4e-7;

// Children of one node that are still to be visited. Inner ones take the top eight bits of `bits`,
// nearest highest, above the node's mask of inner slots. Leaves take up to 24 of the lowest.
struct Group {
  uint first, bits;

  bool has_nodes() { return bits > 0x00FFFFFF; }
}

static const Group kRoot = {0, 0x80000000};

float byte_of(uint word, int index) { return float(word >> 8 * index & 0xFF); }

// A ray in the space of the tree that it is walking.
struct TreeRay {
  Tree tree;
  float3 origin, direction, inverse;
  uint octant;  // a bit for each axis along which the ray rises

  __init(Tree walked, float3 from, float3 along) {
    tree = walked;
    origin = from;
    direction = along;
    inverse = times_sign(1 / max(abs(along), 1e-20), along);
    octant = (inverse.x > 0 ? 1 : 0) | (inverse.y > 0 ? 2 : 0) | (inverse.z > 0 ? 4 : 0);
  }

  // Takes the nearest node out of a group.
  uint pop_node(inout Group group) {
    // Shifted first, since for CUDA Slang takes a value with its top bit set as negative.
    uint place = firstbithigh(group.bits >> 24), slot = place ^ octant;
    group.bits ^= 1u << 24 + place;
    return group.first + countbits(group.bits & ((1u << slot) - 1));
  }

  void test_children(uint index, float end, out Group nodes, out Group leaves) {
    let node = tree.root.load<CompressedNode>(index);
    uint scales = node.scales_and_inner;
    float3 step = asfloat((uint3(scales, scales >> 8, scales >> 16) & 0xFF) << 23) * inverse;
    float3 offset = node.origin - origin, slack = abs(inverse) * (kBoxSlack * sum_abs(offset));
    float3 enter_shift = offset * inverse - slack, leave_shift = offset * inverse + slack;

    uint reached = 0;
    [ForceUnroll] for (int half = 0; half < 2; ++half) {
      uint3 low = uint3(node.low[0][half], node.low[1][half], node.low[2][half]);
      uint3 high = uint3(node.high[0][half], node.high[1][half], node.high[2][half]);
      uint3 near = select(inverse > 0, low, high), far = select(inverse > 0, high, low);
      // Four slots at once: the inner ones are put in this ray's order.
      uint slots = node.slots[half], inner = (slots & slots << 1) >> 4 & 0x01010101;
      uint places = (slots ^ inner * octant) & 0x1F1F1F1F, counts = slots >> 5 & 0x07070707;
      [ForceUnroll] for (int i = 0; i < 4; ++i) {
        float3 enters = float3(byte_of(near.x, i), byte_of(near.y, i), byte_of(near.z, i));
        float3 exits = float3(byte_of(far.x, i), byte_of(far.y, i), byte_of(far.z, i));
        float enter = max(max_of(enters * step + enter_shift), 0);
        float leave = min(min_of(exits * step + leave_shift), end);
        reached |= enter <= leave ? (counts >> 8 * i & 0xFF) << (places >> 8 * i & 0xFF) : 0;
      }
    }
    nodes = {node.first_child, reached & 0xFF000000 | scales >> 24};
    leaves = {node.first_leaf, reached & 0x00FFFFFF};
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
    float size = leaf.size1 + leaf.size2;
    float rounding = 2 * kEdgeSlack * sum_abs(direction), slack = rounding * sum_abs(corner);
    float inset = min(min(weight1 + slack * leaf.size2, weight2 + slack * leaf.size1),
                      whole - weight1 - weight2 + (slack + rounding * size) * size);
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

struct BvhTracer : ITracer {
  // A distance comes from the plane alone.
  static float rounding() { return 0; }

  [ForceInline] static Hit trace(Scene scene, Query query, bool shadow) {
    Hit best = {query.end, 0, kNoHit};
    bool best_is_back = false;
    bool among_placements = scene.record.instanced != 0;
    var ray = TreeRay(scene.record.tree, query.origin, query.direction);
    uint placement = 0;
    Group stack[kStackSize];
    int depth = 0, placement_depth = -1;
    Group nodes = kRoot;

    [loop] for (;;) {
      Group leaves = nodes;
      if (nodes.has_nodes()) {
        uint index = ray.pop_node(nodes);
        if (nodes.has_nodes()) stack[depth++] = nodes;
        ray.test_children(index, best.distance, nodes, leaves);
      } else {
        nodes.bits = 0;
      }

      if (among_placements && leaves.bits != 0) {
        placement = ray.tree.leaves.word(leaves.first + firstbitlow(leaves.bits));
        leaves.bits &= leaves.bits - 1;
        if (nodes.has_nodes()) stack[depth++] = nodes;
        if (leaves.bits != 0) stack[depth++] = leaves;
        let where = scene.placement(placement);
        ray = TreeRay(scene.geometry_of(placement).tree,
                      transform(where.inverse, query.origin - where.offset),
                      transform(where.inverse, query.direction));
        among_placements = false;
        placement_depth = depth;
        nodes = kRoot;
        leaves.bits = 0;
      }

      [loop] for (; leaves.bits != 0; leaves.bits &= leaves.bits - 1) {
        let leaf = ray.tree.leaves.load<LeafTriangle>(leaves.first + firstbitlow(leaves.bits));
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
      if (nodes.has_nodes()) continue;
      if (depth == 0) break;
      if (depth == placement_depth) {
        ray = TreeRay(scene.record.tree, query.origin, query.direction);
        among_placements = true;
        placement_depth = -1;
      }
      nodes = stack[--depth];
    }
    return best;
  }
}
