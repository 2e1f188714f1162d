// The render and probe loops. Compiled once per instruction set.
#include "cpu/render/color.h"
#include "cpu/render/flow.h"
#include "cpu/trace/clearance.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

struct Labels {
  Ints instance, semantic;
  Vec3s normal;
};

Labels label(const World& world, const Hits& hits, Vec3s direction, bool with_normal) {
  Mask found = hits.key != kMissed;
  Labels labels{splat(int32_t(kNoHit)), splat(int32_t(kNoHit)), {}};
  if (!any(found)) return labels;
  HitRecords records(world, hits, found);
  labels.instance = records.part_field(&Part::instance) | ~found;
  labels.semantic = records.part_field(&Part::class_id) | ~found;
  records.for_each_placed([&](const Body& body, Mask lanes) {
    if (!body.mover) return;
    labels.instance = select(lanes & found, splat(int32_t(body.mover->instance)), labels.instance);
    labels.semantic = select(lanes & found, splat(int32_t(body.mover->class_id)), labels.semantic);
  });
  // Adding 0 turns −0 into 0.
  if (with_normal)
    labels.normal =
        select(found, Facets(records).normal_against(normalize(direction)) + Floats{}, Vec3s{});
  return labels;
}

// Likewise, where some of the hits may be on splats.
Labels label_in_scan(const Camera& camera, const View& view, int block) {
  Hits hits = view.hits[block];
  Mask on_splat = (hits.body == kSplatBody) & (hits.key != kMissed);
  Labels labels = label(view.world, {hits.distance, hits.key | on_splat, hits.body & ~on_splat},
                        view.direction(block), camera.job.outputs.normal);
  if (!any(on_splat)) return labels;
  Table table = view.world.scene->splats;
  SeenSplat seen =
      seen_splat(table, splat_camera(camera, view.frame), (Words)(hits.key & on_splat));
  Quad part = quad_at(table, RECORD(SplatTable, table).first_part + seen.part);
  return {select(on_splat, (Ints)part.x, labels.instance),
          select(on_splat, (Ints)part.y, labels.semantic),
          select(on_splat, normal_against(plane_of(seen), view.direction(block)) + Vec3s{},
                 labels.normal)};
}

void write_geometry(const Camera& camera, const Tile& tile, const View& view) {
  const Outputs& outputs = camera.job.outputs;
  for_each_block(tile.blocks, [&](int block) {
    Hits hits = view.hits[block];
    auto distance_times = [&](Floats scale) {
      return select(hits.key == kMissed, splat(kInfinity), hits.distance * scale);
    };
    tile.write(outputs.depth, block,
               camera.job.lens_rays
                   ? distance_times(dot(view.direction(block), view.frame.forward.lanes()))
                   : hits.distance);
    if (outputs.range)
      tile.write(outputs.range, block, distance_times(length(view.direction(block))));
    if (!outputs.instance && !outputs.semantic && !outputs.normal) return;
    Labels labels = view.world.scene->splats
                        ? label_in_scan(camera, view, block)
                        : label(view.world, hits, view.direction(block), outputs.normal);
    tile.write(outputs.instance, block, labels.instance);
    tile.write(outputs.semantic, block, labels.semantic);
    tile.write(outputs.normal, block, labels.normal.x, labels.normal.y, labels.normal.z);
  });
  if (outputs.flow || outputs.flow_status) FlowTracer(camera, tile, view).write();
}

__attribute__((noinline)) void render_scan_tile(const Camera& camera, const Tile& tile,
                                                const View& centre) {
  const RenderJob& job = camera.job;
  bool has_color = job.outputs.rgb || job.outputs.radiance;
  if (has_color && job.antialias == 1 && job.timing.exposure == 0 &&
      !(job.quality & kQualityPaths)) {
    ViewSplats<true> splats(camera, tile, centre);  // for the labels and the colour alike
    write_geometry(camera, tile, splats.with_hits(tile, centre));
    return write_scan_color(camera, tile, &centre, &splats);
  }
  write_geometry(camera, tile, ViewSplats<false>(camera, tile, centre).with_hits(tile, centre));
  if (has_color) write_color(camera, tile, &centre);
}

void render_tile(const Camera& camera, const Tile& tile) {
  const Outputs& out = camera.job.outputs;
  if (!(out.depth || out.range || out.instance || out.semantic || out.normal || out.flow ||
        out.flow_status)) {
    return write_color(camera, tile, nullptr);
  }
  View centre(camera, tile, kLabelMoment, 0, 0, 0);
  if (centre.world.scene->splats) return render_scan_tile(camera, tile, centre);
  write_geometry(camera, tile, centre);
  if (out.rgb || out.radiance) write_color(camera, tile, &centre);
}

void render(const RenderJob& job, size_t begin, size_t end) {
  size_t across = (job.width + job.tile_width - 1) / job.tile_width;
  size_t per_camera = across * ((job.height + job.tile_height - 1) / job.tile_height);
  while (begin < end) {
    Camera camera(job, begin / per_camera);
    for (size_t tile = begin % per_camera; tile < per_camera && begin < end; ++tile, ++begin) {
      render_tile(camera,
                  Tile(camera, tile % across * job.tile_width, tile / across * job.tile_height));
    }
  }
}

// Up to a batch of them.
void cast_rays(const ProbeJob& job, size_t first, int count) {
  int32_t kinds[kBatchRays];  // equal where the worlds look the same
  int32_t differences = 0;
  for (int ray = 0; ray < count; ++ray) {
    uint32_t index = job.world[first + ray];
    kinds[ray] = job.worlds.movers ? index : job.worlds.scene[index];
    differences |= kinds[ray] ^ kinds[0];
  }
  size_t stride = differences != 0;
  World worlds[kBatchRays];
  for (int ray = 0; ray < (stride ? count : 1); ++ray)
    worlds[ray] = World::at(job.worlds, job.world[first + ray]);
  RayBatch batch;
  for_each_block_in(~RaySet{0} >> (kBatchRays - count), [&](int block, Mask lanes) {
    Ints rays = min(lane_numbers() + block * kLanes, splat(count - 1));
    auto column = [&](const float* table, int stride, int offset) {
      return make_lanes([&](int lane) { return table[(first + rays[lane]) * stride + offset]; });
    };
    auto vectors = [&](const float* table) {
      return Vec3s{column(table, 3, 0), column(table, 3, 1), column(table, 3, 2)};
    };
    batch.add(block, lanes, vectors(job.points), normalize(vectors(job.directions)),
              column(job.limits, 1, 0));
  });
  RayTracer::trace(worlds, stride, batch);

  for (int ray = 0; ray < count; ++ray) {
    int32_t key = batch.hits.key[ray];
    prefetch_line(worlds[ray * stride].scene->bodies->geometry.triangles +
                  (key & ~kBackFace & ~-(key == kMissed)));
    job.outputs.range[first + ray] = key == kMissed ? kInfinity : batch.hits.distance[ray];
    job.front[first + ray] = key >= 0;
  }
  for_each_block_in(batch.wanted, [&](int block, Mask wanted) {
    for_each_distinct(load<Ints>(kinds + block * kLanes), wanted, [&](int32_t, Mask lanes) {
      Hits hits = batch.hits[block];
      hits.key |= ~lanes;
      const World& world = worlds[(block * kLanes + __builtin_ctz(bits(lanes))) * stride];
      Labels labels = label(world, hits, batch.direction[block], true);
      for (uint32_t rest = bits(lanes); rest;) {
        int lane = pop_bit(rest);
        size_t ray = first + block * kLanes + lane;
        job.outputs.instance[ray] = labels.instance[lane];
        job.outputs.semantic[ray] = labels.semantic[lane];
        float* normal = job.outputs.normal + 3 * ray;
        normal[0] = labels.normal.x[lane], normal[1] = labels.normal.y[lane],
        normal[2] = labels.normal.z[lane];
      }
    });
  });
}

void raycast(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t first = begin; first < end; first += kBatchRays)
    cast_rays(job, first, end - first < kBatchRays ? end - first : kBatchRays);
}

void clearance(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    World world = World::at(job.worlds, job.world[i]);
    float limit = job.limits[i];
    Clearance test{limit * limit};
    NearbyLeaves(world, splat3(job.points + 3 * i), test);
    job.outputs.range[i] = test.reach2 < limit * limit ? __builtin_sqrtf(test.reach2) : limit;
  }
}

void nearest(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    World world = World::at(job.worlds, job.world[i]);
    float limit = job.limits[i];
    Nearest test{limit * limit};
    NearbyLeaves(world, splat3(job.points + 3 * i), test);
    float distance = test.reach2 < limit * limit ? __builtin_sqrtf(test.reach2) : limit;
    job.outputs.range[i] = distance;
    for (int axis = 0; axis < 3; ++axis)
      job.outputs.normal[3 * i + axis] = distance > 0 ? -test.offset[axis] / distance : 0;
  }
}

void sweep(const ProbeJob& job, size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) {
    World world = World::at(job.worlds, job.world[i]);
    Vec3s way = splat3(job.directions + 3 * i);
    float reach = 0.5f * length(way)[0] + job.limits[i];
    Sweep test{reach * reach, way, splat(job.limits[i])};
    NearbyLeaves(world, splat3(job.points + 3 * i) + way * 0.5f, test);
    job.outputs.range[i] = min_lanes(test.share)[0];
  }
}

}  // namespace

extern const RenderKernels kRenderKernels{kLanes,    kTileWidth, kTileHeight, render, raycast,
                                          clearance, nearest,    sweep,       develop};

}  // namespace hyperray::HYPERRAY_ISA
