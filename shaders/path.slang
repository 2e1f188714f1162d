// The light along a camera ray: through blended surfaces, and off a mirror at each.
//
// GPUs have no recursion and inline every call, so this is a state machine: its user traces
// `query()` and passes the hit to `advance` until the path is `done`, and a kernel holds the
// traversal and the shading once.
import camera;
import records;
import shading;
import tracing;
import vectors;
import world;

// A ray sees through this many blended surfaces; the next one counts as opaque.
static const uint kMaxBlendLayers = 8;
// Blended surfaces closer together than this share of their distance count as one.
static const float kBlendGap = 1e-4;

// How far one straight ray has come.
struct Progress {
  float3 weight;
  float distance;
  uint layer;
  bool ended;
}

struct Path {
  float3 light;
  Ray camera_ray, ray;
  Progress progress;
  bool mirrored;
  Progress camera_progress;  // set aside while `mirrored`

  __init(Ray from_camera) {
    light = 0;
    camera_ray = from_camera;
    ray = from_camera;
    mirrored = false;
    progress = {float3(1), 0, 0, false};
    camera_progress = progress;
  }

  bool done() { return progress.ended; }

  Query query() {
    return {ray.origin, ray.direction, progress.distance * (1 - kBlendGap),
            progress.distance * (1 + kBlendGap), kFar};
  }

  [mutating] void advance<W : IWorld, let Lit : bool>(W world, Hit hit, uint quality) {
    if (hit.found()) {
      let surface = shade<W, Lit>(world, ray, hit, quality, !mirrored);
      bool see_through = progress.layer < kMaxBlendLayers && surface.alpha < 0.99;
      float alpha = see_through ? surface.alpha : 1;
      float3 weight = progress.weight * alpha;
      light += surface.color * weight;
      progress = {progress.weight * (1 - alpha), hit.distance, progress.layer + 1, !see_through};
      if (surface.mirrors) {
        camera_progress = progress;
        ray = surface.mirror_ray;
        mirrored = true;
        progress = {weight * surface.mirror_share, 0, 0, false};
      }
    } else {
      light += background(world.scene(), ray) * progress.weight;
      progress.ended = true;
    }
    if (mirrored && progress.ended) {
      progress = camera_progress;
      ray = camera_ray;
      mirrored = false;
    }
  }
}
