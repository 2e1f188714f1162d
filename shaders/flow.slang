// Optical flow: where a pixel's point is in the other frame, as in native/cpu/render/flow.h.
import camera;
import pose;
import records;
import splats;
import surface;
import tracing;
import vectors;
import world;

// A point as one row of the other frame saw it.
struct Sight {
  Frame frame;
  float3 offset;  // from that camera to the point
  float3 thickness;
}

struct Flow {
  float2 pixels;
  uint status;  // before the line of sight is traced
  // The point was hidden if this hits anything, in the world as it was at `row`.
  Query line_of_sight;
  uint row;
  Frame frame;
}

// The point that a camera ray hit, followed to the other frame.
struct FlowPoint<Tracer : ITracer> {
  Camera<true> camera;
  Hit hit;
  bool on_link;
  float3 place;  // in its link's frame, or else from the camera's pose
  float3 thickness;  // along the normal: how far off its plane the tracer may find the surface

  // `reach` is from the camera's pose.
  __init(Camera<true> seeing, Body body, Hit found, float3 reach) {
    camera = seeing;
    hit = found;
    on_link = body.is_link;
    place = reach;
    thickness = 0;
    if (is_on_splat(found)) return;
    let facet = Facet(body, found);
    thickness = facet.normal_against(reach) * (Tracer.rounding() * facet.extent());
    if (on_link) {
      let now = body.placement();
      place = transform(now.inverse, difference(camera.pose.position, now.offset) + reach);
      thickness = transform(now.inverse, thickness);
    }
  }

  Sight sight(uint row) {
    let frame = camera.frame(1 - camera.general.frame_end, row, 0);
    float3 reach = place, across = thickness;
    if (on_link) {
      let world = World<Tracer, true>(camera.launch, camera.record, kFlowMoment, row);
      let then = world.body(hit).placement();
      reach = transform(then.linear, place) + difference(then.offset, camera.pose.position);
      across = transform(then.linear, thickness);
    }
    return {frame, reach - frame.offset, across};
  }

  // In the other camera's frame, at the time of a row that need not be whole.
  float3 optical_at(float row, bool rolling) {
    uint above = rolling ? min(uint(row), camera.launch.height - 2) : 0;
    float3 optical = 0;
    [loop] for (uint below = 0; below < (rolling ? 2 : 1); ++below) {
      let seen = sight(above + below);
      optical += (seen.frame.to_optical(seen.offset) - optical) * (below == 0 ? 1 : row - above);
    }
    return optical;
  }

  Flow flow(uint2 pixel) {
    float2 size = float2(camera.launch.width, camera.launch.height), seen = 0;
    bool rolling = camera.general.readout > 0, imaged = false;
    float row = pixel.y, tried = row;
    float3 optical = 0;
    [loop] for (uint iteration = 0; iteration < (rolling ? kRowIterations : 1); ++iteration) {
      tried = row;
      optical = optical_at(row, rolling);
      let point = camera.pixel_of(optical);
      imaged = point.imaged;
      seen = float2(point.x, point.y);
      row = seen.y > 0 ? min(seen.y, size.y - 1) : 0;
    }

    float2 pixels = seen - float2(pixel);
    bool inside = imaged && all(abs(seen - (size - 1) * 0.5) <= size * 0.5);
    if (camera.general.lens.model == kLensEquirectangular) {  // the shorter way round
      pixels.x -= size.x * floor(clamp(pixels.x / size.x, -1, 1) + 0.5);
      inside = true;
    }
    uint status = inside ? kFlowValid : !imaged && optical.z <= 0 ? kFlowBehind : kFlowOutside;
    if (rolling && inside && abs(row - tried) > kRowTolerance) status = kFlowOccluded;

    uint nearest = uint(row + 0.5);
    let back = sight(nearest);
    float3 origin = camera.pose.position + back.frame.offset;
    // How much of the way must be clear. The rest allows for rounding at any scale.
    float clear = 1 - 1e-3 - 4e-6 * sum_abs(origin) / max(sum_abs(back.offset), 1e-20);
    if (Tracer.rounding() > 0) {
      clear -= dot(back.thickness, back.thickness) /
               max(abs(dot(back.thickness, back.offset)), 1e-30);
    }
    return {imaged ? pixels : 0, status, {origin, back.offset, 0, 0, clear}, nearest, back.frame};
  }
}
