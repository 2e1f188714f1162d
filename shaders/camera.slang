// From a pixel to its ray.
import memory;
import records;
import vectors;

// A ray is a cone whose width chooses mip levels.
struct Ray {
  float3 origin, direction;  // the direction is unit
  float width, spread;       // at the origin, and added per metre
}

static const float kMaxCoordinate = 1e9;

// The bits of the nearest float, since few targets have doubles. Too large a value gives infinity.
uint narrow(uint low, uint high) {
  int exponent = int(high >> 20 & 0x7FF) - (1023 - 127);
  uint magnitude = (uint(exponent) << 23 | (high & 0xFFFFF) << 3 | low >> 29) + (low >> 28 & 1);
  return high & 0x80000000 | (exponent <= 0 ? 0 : exponent >= 255 ? 0x7F800000 : magnitude);
}

struct Camera {
  Scene scene;
  // The host cannot check a pose that is already on the device. A bad one sees nothing.
  bool sound;
  float3 origin, forward, right, down;
  float focal;
  float2 centre;

  __init(LaunchRecord launch, uint index) {
    let record = launch.cameras.load<CameraRecord>(index);
    scene = {record.scene};
    focal = record.focal;
    centre = (float2(launch.width, launch.height) - 1) / 2;

    float pose[7];
    uint largest = 0;
    [ForceUnroll] for (int i = 0; i < 7; ++i) {
      uint at = i * launch.value_words;
      uint bits = launch.poses.word_in_row(index, launch.pose_words, at);
#ifdef CUDA
      if (launch.double_poses != 0)
        bits = narrow(bits, launch.poses.word_in_row(index, launch.pose_words, at + 1));
#endif
      largest = max(largest, bits & 0x7FFFFFFF);
      pose[i] = asfloat(bits);
    }
    float4 turn = float4(pose[3], pose[4], pose[5], pose[6]);
    sound = largest <= asuint(kMaxCoordinate) && dot(turn, turn) >= 1e-18;
    if (!sound) turn = float4(1, 0, 0, 0);
    origin = float3(pose[0], pose[1], pose[2]);
    float w = turn[0], x = turn[1], y = turn[2], z = turn[3];
    float ww = w * w, xx = x * x, yy = y * y, zz = z * z, scale = 1 / dot(turn, turn);
    forward = float3(ww + xx - yy - zz, 2 * (x * y + w * z), 2 * (x * z - w * y)) * scale;
    right = float3(2 * (x * y - w * z), ww - xx + yy - zz, 2 * (y * z + w * x)) * -scale;
    down = float3(2 * (x * z + w * y), 2 * (y * z - w * x), ww - xx - yy + zz) * -scale;
  }

  // Through an image position, `size` pixels wide. Distance along it times `depth_share` is depth.
  Ray ray(float2 position, float size, out float depth_share) {
    float2 slope = (position - centre) / focal;
    float3 direction = forward + slope.x * right + slope.y * down;
    depth_share = 1 / length(direction);
    return {origin, direction * depth_share, 0, size * depth_share / focal};
  }
}
