// One ray through a scene's splats. Each walk of the tree finds the next few in order, and they are
// blended before the next walk.
import camera;
import pose;
import records;
import tracing;

// Only the kernels that are compiled for scans have any of this.
#ifdef SCANS
static const bool kHasSplats = true;
#else
static const bool kHasSplats = false;
#endif

// The `placement` of a hit on a splat, whose `triangle` is then the splat's index.
static const uint kSplatPlacement = 0x7FFFFFFF;

static const int kGathered = 12;

bool is_on_splat(Hit hit) { return kHasSplats && hit.placement == kSplatPlacement; }

// A splat's turn in the order of blending.
struct Turn {
  float distance;
  uint index;
  float alpha;

  bool is_before(Turn other) {
    return or(distance < other.distance, and(distance == other.distance, index < other.index));
  }
}

struct SplatRay {
  Table table;
  SplatCamera camera;
  float3 direction, place;
  float unit, limit, pixel;

  // It ends at `end` × `way`. `size` is that of its sample in pixels, and `spread` in radians.
  __init(Table splats, LaunchRecord launch, float focal, Frame frame, float3 origin, float3 way,
         float end, float size, float spread) {
    let general = launch.general.load<GeneralRecord>();
    table = splats;
    camera = {origin, frame.right, frame.down, frame.forward, 0, 0, 0, 0, false};
    if (general.lens_rays.is_null())
      camera = with_pinhole(camera, general.lens, focal, launch.width, launch.height, size);
    unit = splat_distance(camera, way);
    direction = way / unit;
    place = ray_place(camera, direction);
    limit = end * unit;
    pixel = spread;
  }

  // Whether any splat within the bounds can come between two turns, and touch the ray.
  bool meets(SplatBounds bounds, Turn after, Turn before) {
    // The slack keeps a splat whose distance is rounded otherwise here than in its turn.
    return all(and(bounds.low <= place, bounds.high >= place)) &&
           bounds.farthest >= max(0.9999 * after.distance, kSplatNear) &&
           0.9999 * bounds.nearest <= before.distance && bounds.nearest - bounds.reach < limit;
  }

  Turn turn_of(uint index) {
    let seen = seen_splat(table, camera, index);
    let own = footprint_of(camera, seen);
    float alpha = camera.is_pinhole ? ellipse_alpha(filtered(own, camera.pixel_x, camera.pixel_y),
                                                    place.x - own.x, place.y - own.y)
                                    : alpha_toward(own, direction, pixel);
    if (alpha > 0 && seen.distance + seen.reach >= limit &&
        !(distance_to(plane_of(seen), direction) < limit))
      alpha = 0;
    return {seen.distance, index, alpha};
  }

  // The first splats after `last` that touch the ray. Spare turns have no alpha.
  void gather(Turn last, out Turn turns[kGathered]) {
    [ForceUnroll] for (int i = 0; i < kGathered; ++i) turns[i] = {kFar, kNoHit, 0};
    let header = table.load<SplatTable>();
    // Each level keeps its first node, and the children still to visit: four bits each, with the
    // nearest lowest.
    uint2 stack[kMaxSplatDepth];
    stack[0] = 0;
    int depth = 0;
    uint run = header.root;
    [loop] for (bool opens = true;;) {
      uint first = run & ((1u << kRunBits) - 1), count = ((run & ~kRunOfSplats) >> kRunBits) + 1;
      if (opens && (run & kRunOfSplats) != 0) {
        [loop] for (uint index = first; index < first + count; ++index) {
          let ball = quad_at(table, header.first_splat + 4 * index);
          if (!meets(splat_bounds(camera, ball, 0, pixel), last, turns[kGathered - 1])) continue;
          var turn = turn_of(index);
          if (!(turn.alpha > 0 && last.is_before(turn))) continue;
          [ForceUnroll] for (int i = 0; i < kGathered; ++i) {
            let held = turns[i];
            if (turn.is_before(held)) {
              turns[i] = turn;
              turn = held;
            }
          }
        }
      } else if (opens) {
        stack[depth++] = uint2(first, visiting_order(first, count, last, turns[kGathered - 1]));
      }
      [loop] while (depth > 0 && stack[depth - 1].y == 0) --depth;
      if (depth == 0) break;
      uint2 level = stack[depth - 1];
      stack[depth - 1].y = level.y >> 4;
      uint node = level.x + (level.y & 7);
      run = quad_at(table, header.first_node + 2 * node + 1).w;
      opens = meets(node_bounds(node), last, turns[kGathered - 1]);
    }
  }

  SplatBounds node_bounds(uint node) {
    uint start = table.load<SplatTable>().first_node + 2 * node;
    return splat_bounds(camera, quad_at(table, start), vector_in(quad_at(table, start + 1)), pixel);
  }

  uint visiting_order(uint first, uint count, Turn after, Turn before) {
    uint keys[kSplatNodeWidth];  // distances, with a child's four bits in place of their lowest
    [ForceUnroll] for (int i = 0; i < kSplatNodeWidth; ++i) keys[i] = 0;
    [loop] for (uint child = 0; child < count; ++child) {
      let bounds = node_bounds(first + child);
      uint key = select(meets(bounds, after, before), asuint(bounds.nearest) & ~15u | 8 | child, 0);
      [ForceUnroll] for (int i = 0; i < kSplatNodeWidth; ++i) {
        uint held = keys[i];
        keys[i] = max(key, held);
        key = min(key, held);
      }
    }
    uint order = 0;
    [ForceUnroll] for (int i = 0; i < kSplatNodeWidth; ++i)
      order = select(keys[i] != 0, order << 4 | keys[i] & 15, order);
    return order;
  }

  // With `Colors` it goes on until it is opaque. Without, `stopped_by` is the splat that leaves it
  // half so, or kNoHit.
  SplatLayer trace<let Colors : bool>(out uint stopped_by) {
    SplatLayer layer = {float3(0), 1};
    stopped_by = kNoHit;
    Turn last = {0, 0, select(and(limit > 0, unit > 0), 1.0, 0.0)};
    [loop] while (last.alpha > 0 && layer.transmittance > 0) {
      Turn turns[kGathered];
      gather(last, turns);
      last = turns[kGathered - 1];
      [loop] for (int next = 0; next < kGathered && layer.transmittance > 0; ++next) {
        // Shifting keeps the turns in registers, which indexing would not.
        let turn = turns[0];
        [ForceUnroll] for (int i = 1; i < kGathered; ++i) turns[i - 1] = turns[i];
        if (!(turn.alpha > 0)) break;
        if (Colors) {
          let seen = seen_splat(table, camera, turn.index);
          blend_behind(layer, splat_color(table, seen, turn.index), turn.alpha);
        } else if ((layer.transmittance *= 1 - turn.alpha) < 0.5) {
          stopped_by = turn.index;
          layer.transmittance = 0;
        }
      }
    }
    return layer;
  }

  // The splat that stops it, with its normal, or else `hit`.
  Hit in_front_of(Hit hit, out Part part, out float3 normal) {
    uint index;
    trace<false>(index);
    part = {};
    normal = 0;
    if (index == kNoHit) return hit;
    let seen = seen_splat(table, camera, index);
    let plane = plane_of(seen);
    part = table.load<Part>(table.load<SplatTable>().first_part + seen.part);
    normal = normal_against(plane, direction);
    return {distance_to(plane, direction) / unit, kSplatPlacement, index};
  }
}

// A sample's light is in two parts, as in native/cpu/render/scan.h.
struct Layers {
  float3 near_light;
  float near_distance, far_share, far_distance;
}

// The sums of a pixel's samples, with the splats over each.
struct ScanColors {
  float3 radiance, shown;

  // `light` is the whole of the sample's, without the splats.
  [mutating] void add(SplatRay ray, float3 light, Layers layers, float weight, float3 gains,
                      uint response) {
    [loop] for (int is_far = 0; is_far < 2; ++is_far) {
      float share = select(is_far != 0, layers.far_share, 1 - layers.far_share);
      if (!(share > 0)) continue;
      ray.limit = select(is_far != 0, layers.far_distance, layers.near_distance) * ray.unit;
      uint unused;
      let splats = ray.trace<true>(unused);
      float3 own = select(is_far != 0, light - layers.near_light, layers.near_light);
      own /= max(share, 1e-6);
      radiance += light_under(splats, own) * (share * weight);
      shown += light_under(splats, developed(own, gains, response)) * (share * weight);
    }
  }
}
