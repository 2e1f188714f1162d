// Queries of the triangles near a point, as in native/cpu/trace/clearance.h.
import bvh_tracer;
import memory;
import records;
import vectors;

static const int kMaxDepth = kStackSize / 2;

uint slot_byte(uint2 words, uint slot) {
  return (slot < 4 ? words.x : words.y) >> 8 * (slot & 3) & 0xFF;
}

// Distances do not survive scaling, so boxes and triangles come to the world, not the reverse.
struct Space {
  float3 linear[3];
  float3 offset;  // less the point

  __init(float3 rows[3], float3 from_point) {
    linear = rows;
    offset = from_point;
  }

  float3 from_point(float3 position) { return transform(linear, position) + offset; }

  float box_distance2(float3 low, float3 high) {
    float3 extent = 0.5 * (high - low), centre = from_point(low + extent);
    float3 reach = float3(dot(abs(linear[0]), extent), dot(abs(linear[1]), extent),
                          dot(abs(linear[2]), extent));
    float3 gap = max(abs(centre) - reach - kBoxSlack * (sum_abs(centre) + sum_abs(offset)), 0);
    return dot(gap, gap);
  }

  Corners corners_of(LeafTriangle leaf) {
    float3 first = from_point(leaf.corner);
    return {{first, first + transform(linear, leaf.side1), first + transform(linear, leaf.side2)}};
  }

  float triangle_distance2(LeafTriangle leaf) {
    float3 side1 = transform(linear, leaf.side1), side2 = transform(linear, leaf.side2);
    float3 first = from_point(leaf.corner), normal = direction_or(cross(side1, side2), 0), turns;
    float3 corners[3] = {first, first + side1, first + side2};
    float3 sides[3] = {side1, side2 - side1, -side2};
    float nearest = kFar;
    [ForceUnroll] for (int i = 0; i < 3; ++i) {
      float share = saturate(-dot(corners[i], sides[i]) / dot(sides[i], sides[i]));
      float3 closest = corners[i] + sides[i] * share;
      nearest = min(dot(closest, closest), nearest);
      turns[i] = dot(cross(corners[i], sides[i]), normal);
    }
    float height = dot(normal, first);
    return min_of(turns) > 0 || max_of(turns) < 0 ? height * height : nearest;
  }
}

// Slang cannot see that the stack is written before it is read.
#pragma warning(disable : 41035)

// Gives a tree's leaves that are nearer than the best so far, going to the nearest child first.
struct Walk {
  uint2 stack[kMaxDepth];  // a node, and its slots that are still to be visited
  int depth;

  __init() {
    stack[0] = uint2(0, 0xFF);
    depth = 1;
  }

  // The items from x to before y; none when the walk is over.
  [mutating] [ForceInline] uint2 next(Tree tree, Space space, float best2) {
    uint2 items = 0;
    [loop] while (depth > 0 && items.y == 0) {
      uint2 top = stack[--depth];
      let node = tree.root.load<CompressedNode>(top.x);
      uint chosen = 8;
      float3 step = grid_step(node);
      float nearest = best2;
      [loop] for (uint rest = top.y; rest != 0; rest &= rest - 1) {
        uint slot = firstbitlow(rest);
        float3 low, high;
        [ForceUnroll] for (int i = 0; i < 3; ++i) {
          low[i] = slot_byte(node.low[i], slot);
          high[i] = slot_byte(node.high[i], slot);
        }
        float distance2 = space.box_distance2(node.origin + low * step, node.origin + high * step);
        if ((node.filled & slot_bits(slot)) == 0 || !(distance2 < best2)) {
          top.y ^= 1u << slot;
        } else if (distance2 < nearest) {
          nearest = distance2;
          chosen = slot;
        }
      }
      if (chosen == 8) continue;
      top.y ^= 1u << chosen;
      if (top.y != 0) stack[depth++] = top;
      uint inner = node.filled >> 24;
      if ((inner >> chosen & 1) != 0) {
        stack[depth++] = uint2(node.first_child + countbits(inner & ((1u << chosen) - 1)), 0xFF);
      } else {
        items = node.first_leaf + countbits(node.filled & ((uint2(1, 8) << 3 * chosen) - 1));
      }
    }
    return items;
  }
}

// What a walk does with each triangle. It may lower the square of the distance that still matters.
interface INearTest {
  [mutating] void meet(Space space, LeafTriangle leaf, inout float best2);
}

struct Clearance : INearTest {
  [mutating] void meet(Space space, LeafTriangle leaf, inout float best2) {
    best2 = min(space.triangle_distance2(leaf), best2);
  }
}

struct Nearest : INearTest {
  float3 offset;

  [mutating] void meet(Space space, LeafTriangle leaf, inout float best2) {
    float3 own = nearest_offset(space.corners_of(leaf));
    offset = select(dot(own, own) < best2, own, offset);
    best2 = min(dot(own, own), best2);
  }
}

// Its point is the middle of the way.
struct Sweep : INearTest {
  float3 way;
  float radius, share;

  [mutating] void meet(Space space, LeafTriangle leaf, inout float best2) {
    var corners = space.corners_of(leaf);
    [ForceUnroll] for (int k = 0; k < 3; ++k) corners.at[k] += 0.5 * way;
    share = min(sweep_share(corners, way, radius), share);
  }
}

[ForceInline] void approach_tree<T : INearTest>(Tree tree, Space space, inout T test,
                                                inout float best2) {
  var walk = Walk();
  [loop] for (;;) {
    uint2 items = walk.next(tree, space, best2);
    if (items.y == 0) break;
    [loop] for (uint item = items.x; item < items.y; ++item)
      test.meet(space, tree.leaves.load<LeafTriangle>(item), best2);
  }
}

[ForceInline] void approach_scene<T : INearTest>(Scene scene, float3 point, inout T test,
                                                 inout float best2) {
  float3 identity[3] = {float3(1, 0, 0), float3(0, 1, 0), float3(0, 0, 1)};
  let world = Space(identity, -point);
  let top = scene.record.tree;
  if (scene.record.instanced == 0) {
    approach_tree(top, world, test, best2);
    return;
  }
  var walk = Walk();
  [loop] for (;;) {
    uint2 items = walk.next(top, world, best2);
    if (items.y == 0) break;
    [loop] for (uint item = items.x; item < items.y; ++item) {
      uint number = top.leaves.word(item);
      let where = scene.placement(number);
      approach_tree(scene.geometry_of(number).tree, Space(where.linear, where.offset - point), test,
                    best2);
    }
  }
}
