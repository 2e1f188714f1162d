// Texture and vertex-colour lookups, as in native/cpu/render/texture.h.
import memory;
import records;
import vectors;

struct TexCoords {
  float2 uv;
  float2 span2;  // the square of how much each changes across the ray's footprint
}

static const uint kLevelStartWord = 8;  // of ImageHeader

float wrap(float t, uint mode) {
  t = clamp(t, -1e9, 1e9);
  float mirrored = 1 - abs(t - 2 * floor(0.5 * t) - 1);
  return select(mode == kRepeat, t - floor(t), select(mode == kClamp, saturate(t), mirrored));
}

// Three channels in units of 1023².
float3 decode(uint texel) {
  float3 root = float3(uint3(texel & 1023, texel >> 10 & 1023, texel >> 20));
  return root * root;
}

// The two texels around a coordinate along one axis. They are inside the image even for a NaN.
struct TexelPair {
  uint low, high;
  float share;

  __init(float t, uint side, uint mode, bool nearest) {
    float position = t * side - select(nearest, 0.0, 0.5), whole = floor(position);
    int last = side - 1, index = clamp(int(whole), -1, last);
    share = select(nearest, 0.0, position - whole);
    low = select(index < 0, select(mode == kRepeat, last, 0), index);
    high = select(index >= last, select(mode == kRepeat, 0, last), index + 1);
  }
}

struct Image {
  Address words;
  TextureUse use;

  __init(Scene scene, TextureUse texture) {
    words = scene.record.images.load<ImageRecord>(texture.image).words;
    use = texture;
  }

  float3 at_level(float2 uv, uint level) {
    let header = words.load<ImageHeader>();
    uint width = max(header.width >> level, 1), height = max(header.height >> level, 1);
    uint along_u = use.wrap & 3, along_v = use.wrap >> 2;
    let across = TexelPair(wrap(uv.x, along_u), width, along_u, use.nearest != 0);
    let down = TexelPair(wrap(uv.y, along_v), height, along_v, use.nearest != 0);
    uint start = words.word(kLevelStartWord + level);
    float3 upper = along_row(start + down.low * width, across);
    float3 lower = along_row(start + down.high * width, across);
    return (upper + (lower - upper) * down.share) * (1.0 / (1023 * 1023));
  }

  float3 along_row(uint start, TexelPair across) {
    float3 left = decode(words.word(start + across.low));
    return left + (decode(words.word(start + across.high)) - left) * across.share;
  }

  // Linear values, filtered between the two mip levels that fit the footprint.
  float3 sample(TexCoords at) {
    let header = words.load<ImageHeader>();
    float2 size = float2(header.width, header.height), texels2 = at.span2 * (size * size);
    float most = max(texels2.x, texels2.y);
    float detail = select(most > 1, min(0.5 * log2(most), float(header.levels - 1)), 0.0);
    uint first = min(uint(detail), header.levels - 1);
    float share = detail - first;
    float3 sum = 0;
    [loop] for (uint step = 0; step < select(share > 0, 2, 1); ++step)
      sum += at_level(at.uv, min(first + step, header.levels - 1)) *
             select(step == 0, 1 - share, share);
    return sum;
  }
}

float4 vertex_color(GeometryRecord geometry, uint triangle, int row, float2 barycentrics) {
  float4 corners[3];
  [ForceUnroll] for (int k = 0; k < 3; ++k) {
    uint2 words = row_corner(geometry, triangle, row, k);
    corners[k] = float4(uint4(words.x & 0xFFFF, words.x >> 16, words.y & 0xFFFF, words.y >> 16));
  }
  return interpolate(corners[0], corners[1], corners[2], barycentrics) * (1.0 / 65535);
}

// Whether a surface is solid at a point: a masked one by its cutoff, a blended one (asked only for
// shadows) from half opacity up. It reads the full-size texture, so that labels do not depend on
// the resolution.
bool is_solid(Scene scene, uint placement, uint id, float2 barycentrics) {
  let triangle = scene.triangle(placement, id);
  let material = scene.material(scene.part(placement, triangle).material);
  float alpha = material.opacity;
  if (material.alpha_texture.image != kNone) {
    float2 uv = interpolate(triangle.uvs[0], triangle.uvs[1], triangle.uvs[2], barycentrics);
    alpha *= Image(scene, material.alpha_texture).at_level(uv, 0).x;
  }
  if (material.color_row != kNone)
    alpha *= vertex_color(scene.geometry_of(placement), id, material.color_row, barycentrics).a;
  // The margin keeps an alpha of 1 solid under a cutoff of 1, whatever the rounding.
  return alpha >= select(material.alpha_mode == kMask, material.alpha_cutoff, 0.5) - 1e-6;
}
