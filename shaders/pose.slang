// Where a camera is: its pose, and the screw that leads back from there through its previous one.
import memory;
import records;
import vectors;

static const float kMaxCoordinate = 1e9;

// The bits of the nearest float, since few targets have doubles. Too large a value gives infinity.
uint narrow(uint low, uint high, out float remainder) {
  int exponent = int(high >> 20 & 0x7FF) - (1023 - 127);
  uint magnitude = (uint(exponent) << 23 | (high & 0xFFFFF) << 3 | low >> 29) + (low >> 28 & 1);
  uint sign = high & 0x80000000;
  // A cast, since for CUDA Slang's `asint` stays unsigned.
  remainder = float(int(low << 3)) * asfloat(sign | uint(clamp(exponent - 55, 0, 200)) << 23);
  return sign | select(exponent <= 0, 0, select(exponent >= 255, 0x7F800000, magnitude));
}

struct Pose {
  // The host cannot check a pose that is already on the device.
  bool sound;
  float3 position;
  float3 remainder;  // what rounding took from `position`
  float4 turn;       // (x, y, z, w), of any length

  // Without `maybe_doubles`, the table is known to hold floats.
  __init(PoseTable table, uint index, bool maybe_doubles) {
    float values[7], remainders[7];
    uint bits[7], largest = 0;
    [ForceUnroll] for (int i = 0; i < 7; ++i) {
      bits[i] = table.words.word_in_row(index, table.pose_words, i * table.value_words);
      remainders[i] = 0;
    }
    if (maybe_doubles && table.doubles != 0) {
      [ForceUnroll] for (int i = 0; i < 7; ++i) {
        uint high = table.words.word_in_row(index, table.pose_words, i * table.value_words + 1);
        bits[i] = narrow(bits[i], high, remainders[i]);
      }
    }
    [ForceUnroll] for (int i = 0; i < 7; ++i) {
      largest = max(largest, bits[i] & 0x7FFFFFFF);
      values[i] = asfloat(bits[i]);
    }
    position = float3(values[0], values[1], values[2]);
    remainder = float3(remainders[0], remainders[1], remainders[2]);
    turn = float4(values[4], values[5], values[6], values[3]);
    sound = largest <= asuint(kMaxCoordinate) && dot(turn, turn) >= 1e-18;
    if (!sound) turn = float4(0, 0, 0, 1);
  }
}

float4 compose(float4 a, float4 b) {
  return float4(b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// A camera's axes in the world, in OpenCV's order.
struct Frame {
  float3 offset;  // from the pose's position, so that small moves far from the origin stay accurate
  float3 right, down, forward;

  __init(float3 moved, float4 turn) {
    offset = moved;
    float w = turn.w, x = turn.x, y = turn.y, z = turn.z;
    float ww = w * w, xx = x * x, yy = y * y, zz = z * z, scale = 1 / dot(turn, turn);
    forward = float3(ww + xx - yy - zz, 2 * (x * y + w * z), 2 * (x * z - w * y)) * scale;
    right = float3(2 * (x * y - w * z), ww - xx + yy - zz, 2 * (y * z + w * x)) * -scale;
    down = float3(2 * (x * z + w * y), 2 * (y * z - w * x), ww - xx - yy + zz) * -scale;
  }

  float3 to_optical(float3 v) { return float3(dot(right, v), dot(down, v), dot(forward, v)); }
}

// Motion at constant twist.
struct Screw {
  float3 shift, axis;
  float half_angle;

  __init() {
    shift = 0;
    axis = 0;
    half_angle = 0;
  }

  __init(Pose from, Pose to) {
    shift = difference(to.position, from.position) + (to.remainder - from.remainder);
    float4 step = compose(normalize(to.turn), normalize(from.turn) * float4(-1, -1, -1, 1));
    axis = direction_or(step.w < 0 ? -step.xyz : step.xyz, 0);
    half_angle = angle_of(length(step.xyz), abs(step.w));
  }

  // After `share` of the way, from 0 to 2, for a camera that began with `turn`.
  Frame at(float share, float4 turn) {
    let turned = Arc(share * half_angle);
    let lag = Arc((share - 1) * half_angle);
    // Across the axis the path is an arc, whose chord shortens and turns with the share.
    float3 along = axis * dot(axis, shift), across = shift - along;
    float3 chord = (across * lag.cosine + cross(axis, across) * lag.sine) *
                   (turned.sinc / Arc(half_angle).sinc);
    return Frame((along + chord) * share,
                 compose(float4(axis * turned.sine, turned.cosine), turn));
  }
}
