// Small vector helpers.

static const float kPi = 3.14159265358979;
// Stands in for infinity, which WGSL and Metal may assume never occurs.
static const float kFar = 1e30;

float max_of(float3 v) { return max(max(v.x, v.y), v.z); }
float min_of(float3 v) { return min(min(v.x, v.y), v.z); }
float sum_abs(float3 v) { return abs(v.x) + abs(v.y) + abs(v.z); }

// `value`, negated where `sign` is negative.
float3 times_sign(float3 value, float3 sign) {
  return asfloat(asuint(value) ^ (asuint(sign) & 0x80000000));
}

float3 transform(float3 rows[3], float3 v) {
  return float3(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

// The unit vector, or `fallback` where there is no direction. Safe for very short and long ones.
float3 direction_or(float3 v, float3 fallback) {
  float largest = max_of(abs(v));
  return largest > 1e-36 ? normalize(v * (1 / largest)) : fallback;
}

vector<float, N> interpolate<let N : int>(vector<float, N> a, vector<float, N> b,
                                          vector<float, N> c, float2 barycentrics) {
  return a + (b - a) * barycentrics.x + (c - a) * barycentrics.y;
}
