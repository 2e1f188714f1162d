// One world at one time: a scene, the links of its moving objects, and its appearance.
import memory;
import records;
import tracing;
import vectors;

// A hit on a link has this bit in its `placement`, above the link's number.
static const uint kLinkBit = 0x80000000;

// Returns false for a transform that flattens its link, as animations do to hide one.
bool invert(MoverTransform transform, out Placement placement) {
  let m = transform.matrix;
  float3 x = float3(m[0].x, m[1].x, m[2].x), y = float3(m[0].y, m[1].y, m[2].y);
  float3 z = float3(m[0].z, m[1].z, m[2].z);
  float3 yz = cross(y, z), zx = cross(z, x), xy = cross(x, y);
  float determinant = dot(x, yz);
  bool invertible = max_of(max(max(abs(yz), abs(zx)), abs(xy))) < 1e9 * abs(determinant);
  float scale = invertible ? 1 / determinant : 0;
  placement = {{m[0].xyz, m[1].xyz, m[2].xyz}, {yz * scale, zx * scale, xy * scale},
               float3(m[0].w, m[1].w, m[2].w), 0, 0, 0};
  return invertible;
}

// Whether a query comes near enough to a link to be worth tracing through it.
bool reaches(Query query, float3 inverse_direction, SceneRecord link, MoverTransform transform) {
  float3 middle, reach;
  [ForceUnroll] for (int i = 0; i < 3; ++i) {
    float4 row = transform.matrix[i];
    middle[i] = dot(row.xyz, link.centre.xyz) + (row.w - query.origin[i]);
    reach[i] = dot(abs(row.xyz), link.reach.xyz);
  }
  reach = (reach + 1e-5 * sum_abs(middle)) * abs(inverse_direction);
  middle *= inverse_direction;
  return max(max_of(middle - reach), query.start) <= min(min_of(middle + reach), query.end);
}

// What was hit: a placement of the world's scene, or a link, which is a scene of one placement.
struct Body {
  Scene scene;
  uint placement_index;
  bool is_link;
  MoverRecord mover;
  MoverTransform transform;

  bool is_placed() { return is_link || placement_index != 0; }

  Placement placement() {
    if (!is_link) return scene.placement(placement_index);
    Placement inverted;
    invert(transform, inverted);
    return inverted;
  }

  Part part(Triangle triangle) {
    var own = scene.part(placement_index, triangle);
    if (is_link) own = {mover.instance, mover.class_id, own.material, 0};
    return own;
  }
}

interface IWorld {
  Scene scene();
  Hit trace(Query query, bool shadow);
  float rounding();  // its tracer's
  Body body(Hit hit);
  float3 tinted(float3 base, Body body, uint material);
  float3 ambient();
  float3 radiance(Light light, uint index);
  GroupGains gains();
  // The share of the light of `baked` that the links leave to a point of the scene.
  float open_share(float3 position, float3 normal);
}

// Unless `General`, it is only its scene.
struct World<Tracer : ITracer, let General : bool> : IWorld {
  Address scene_address, general_address;
  uint index, first_transform;

  __init(LaunchRecord launch, CameraRecord camera, uint moment, uint row) {
    scene_address = camera.scene;
    general_address = launch.general;
    index = camera.world;
    first_transform = 0;
    if (General) {
      let tables = general;
      uint state = (moment < tables.moments ? moment : 0) * tables.rows;
      first_transform = (state + (row < tables.rows ? row : 0)) * tables.mover_count;
    }
  }

  property GeneralRecord general { get { return general_address.load<GeneralRecord>(); } }

  Scene scene() { return {scene_address}; }
  float rounding() { return Tracer.rounding(); }

  // Written apart from the loop below, which otherwise costs plain launches 9% on lavapipe.
  [ForceInline] Hit trace(Query query, bool shadow) {
    return General ? trace_with_links(query, shadow) : Tracer.trace(scene(), query, shadow);
  }

  // The scene and then each link in reach go through one call, so a kernel holds one traversal.
  Hit trace_with_links(Query query, bool shadow) {
    uint next = 0, last = 0;
    if (!general.movers.is_null()) {
      next = general.mover_starts.word(index);
      last = general.mover_starts.word(index + 1);
    }
    Hit best = {query.end, 0, kNoHit};
    Scene traced = scene();
    Query local = query;
    uint link_bits = 0;
    bool entering = true;
    [loop] while (entering) {
      let hit = Tracer.trace(traced, local, shadow);
      if (hit.found() && (!best.found() || hit.distance < best.distance))
        best = {hit.distance, hit.placement | link_bits, hit.triangle};
      if (shadow && best.found()) break;

      query.end = best.distance;
      float3 inverse = times_sign(1 / max(abs(query.direction), 1e-20), query.direction);
      let tables = general;
      [loop] for (entering = false; next < last && !entering; ++next) {
        traced = {tables.movers.load<MoverRecord>(next).scene};
        let matrix = tables.transforms.load<MoverTransform>(first_transform + next);
        if (!reaches(query, inverse, traced.record, matrix)) continue;
        Placement where;
        entering = invert(matrix, where);
        local = {transform(where.inverse, query.origin - where.offset),
                 transform(where.inverse, query.direction), query.start, query.blended_start,
                 query.end};
        link_bits = kLinkBit | next;
      }
    }
    return best;
  }

  Body body(Hit hit) {
    Body found = {scene(), hit.placement, false, {{uint2(0)}, 0, 0, float4(0)},
                  {{float4(0), float4(0), float4(0)}}};
    if (General && (hit.placement & kLinkBit) != 0) {
      uint link = hit.placement ^ kLinkBit;
      let tables = general;
      let mover = tables.movers.load<MoverRecord>(link);
      found = {{mover.scene}, 0, true, mover,
               tables.transforms.load<MoverTransform>(first_transform + link)};
    }
    return found;
  }

  bool has_appearance() { return General && !general.appearances.is_null(); }
  property Appearance appearance { get { return general.appearances.load<Appearance>(index); } }

  float3 tinted(float3 base, Body body, uint material) {
    if (General && body.is_link) return min(base * body.mover.color.rgb, 1);
    return has_appearance() ? varied_color(appearance, base, material) : base;
  }

  float3 ambient() {
    float3 own = scene().record.environment.ambient.rgb;
    return has_appearance() ? own * appearance.ambient : own;
  }

  float3 radiance(Light light, uint number) {
    return has_appearance() ? varied_radiance(appearance, light.radiance, number) : light.radiance;
  }

  GroupGains gains() { return has_appearance() ? varied_gains(appearance) : even_gains(); }

  float open_share(float3 position, float3 normal) {
    float share = 1;
    if (!General || general.movers.is_null()) return share;
    let tables = general;
    uint last = tables.mover_starts.word(index + 1);
    [loop] for (uint next = tables.mover_starts.word(index); next < last; ++next) {
      Placement where;
      if (!invert(tables.transforms.load<MoverTransform>(first_transform + next), where)) continue;
      Scene link = {tables.movers.load<MoverRecord>(next).scene};
      let m = where.linear;
      let occluder = occluder_of(link.record.outline, float3(m[0].x, m[1].x, m[2].x),
                                 float3(m[0].y, m[1].y, m[2].y), float3(m[0].z, m[1].z, m[2].z),
                                 where.offset);
      share *= unshadowed_share(occluder, position, normal);
    }
    return share;
  }
}
