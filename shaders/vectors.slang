// Small vector helpers.
//
// Code that a kernel holds many times chooses with `select`. Slang makes a branch of each `?:` and
// `&&`, and SwiftShader's time to compile a loop can double with each branch in a row.
__exported import kernel_core;

float max_of(float3 v) { return max(max(v.x, v.y), v.z); }
float min_of(float3 v) { return min(min(v.x, v.y), v.z); }
float sum_abs(float3 v) { return abs(v.x) + abs(v.y) + abs(v.z); }

// `value`, negated where `sign` is negative.
float3 times_sign(float3 value, float3 sign) {
  return asfloat(asuint(value) ^ (asuint(sign) & 0x80000000));
}

// a − b. The clamp changes nothing, but fast math, which Metal has on, cannot regroup a sum across
// it, and so cannot add a small term to a large coordinate first.
float3 difference(float3 a, float3 b) { return clamp(a - b, -kFar, kFar); }

float3 transform(float3 rows[3], float3 v) {
  return float3(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

// Of an angle from −π to π, by series, as in native/shared/math.h.
struct Arc {
  float sine, cosine, sinc;

  __init(float radians) {
    float half2 = 0.25 * radians * radians, half_sinc = 1, half_cosine = 1;
    [ForceUnroll] for (int i = 0; i < 6; ++i) {
      int n = 12 - 2 * i;
      half_sinc = 1 - half2 * half_sinc * (1.0 / (n * (n + 1)));
      half_cosine = 1 - half2 * half_cosine * (1.0 / (n * (n - 1)));
    }
    sinc = half_sinc * half_cosine;
    sine = sinc * radians;
    cosine = 1 - 2 * half2 * half_sinc * half_sinc;
  }
}

// The unit vector, or `fallback` where there is no direction. Safe for very short and long ones.
float3 direction_or(float3 v, float3 fallback) {
  float largest = max_of(abs(v));
  return select(largest > 1e-36, normalize(v * (1 / largest)), fallback);
}

vector<float, N> interpolate<let N : int>(vector<float, N> a, vector<float, N> b,
                                          vector<float, N> c, float2 barycentrics) {
  return a + (b - a) * barycentrics.x + (c - a) * barycentrics.y;
}
