// From a pixel to its ray, and from a point to its pixel, as in native/cpu/render/camera.h.
import memory;
import pose;
import records;
import vectors;

#ifdef CUDA
static const bool kHasDevicePoses = true;
#else
static const bool kHasDevicePoses = false;
#endif

// A ray is a cone whose width chooses mip levels.
struct Ray {
  float3 origin, direction;  // the direction is unit
  float width, spread;       // at the origin, and added per metre
}

struct CameraRay {
  Ray ray;
  float depth_share;  // distance along the ray times this is depth
  bool imaged;        // by the lens
}

// Unless `General`, it is a centred pinhole that stands still.
struct Camera<let General : bool> {
  LaunchRecord launch;
  CameraRecord record;
  Pose pose;  // if it is not sound, the camera sees nothing
  bool moves;
  Screw backward;  // to the previous pose

  __init(LaunchRecord launched, uint index) {
    launch = launched;
    record = launch.cameras.load<CameraRecord>(index);
    pose = Pose(launch.poses, index, General || kHasDevicePoses);
    moves = General && !general.previous.words.is_null();
    backward = Screw();
    if (moves) {
      let previous = Pose(general.previous, index, true);
      pose.sound = pose.sound && previous.sound;
      moves = pose.sound;
      backward = Screw(pose, previous);
    }
  }

  property GeneralRecord general { get { return launch.general.load<GeneralRecord>(); } }

  // At `delay` from when a row closes, in the frame that ends at `frame_end`.
  Frame frame(uint frame_end, uint row, float delay) {
    if (!General || !moves) return Frame(0, pose.turn);
    float early = general.readout * float(launch.height - 1 - row) / max(launch.height - 1, 1);
    return backward.at(float(1 - frame_end) + early - delay, pose.turn);
  }

  // Through a pixel, at `shift` from its centre, and `size` pixels wide.
  CameraRay ray(Frame frame, uint2 pixel, float2 shift, float size) {
    float3 direction;
    float ahead = 1, spread = 1 / record.focal;
    if (General && !general.lens_rays.is_null()) {
      let listed = general.lens_rays.load<LensRay>(pixel.y * launch.width + pixel.x);
      float3 local = listed.direction + listed.across.xyz * shift.x + listed.down.xyz * shift.y;
      direction = frame.forward * local.x - frame.right * local.y - frame.down * local.z;
      ahead = local.x;
      spread = listed.spread;
    } else {
      float2 centre = (float2(launch.width, launch.height) - 1) / 2, focals = record.focal;
      if (General) {
        let lens = general.lens;
        centre = float2(lens.cx, lens.cy);
        focals.y *= lens.aspect;
        spread = 1 / min(focals.x, focals.y);
      }
      float2 slope = (float2(pixel) + shift - centre) / focals;
      direction = frame.forward + slope.x * frame.right + slope.y * frame.down;
    }
    float shrink = 1 / length(direction);
    float3 origin = General ? pose.position + frame.offset : pose.position;
    return {{origin, direction * shrink, 0, size * spread * shrink}, ahead * shrink,
            !General || spread != 0};
  }

  ImagePoint pixel_of(float3 optical) { return project(general.lens, record.focal, optical); }
}
