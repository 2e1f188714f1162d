// Texture and vertex-attribute lookups, one per lane.
#pragma once

#include "core.h"
#include "cpu/trace/world.h"

namespace hyperray::HYPERRAY_ISA {

template <int Count>
HYPERRAY_INLINE Floats polynomial(Floats x, const float (&lowest_first)[Count]) {
  Floats sum = splat(lowest_first[Count - 1]);
  for (int i = Count - 2; i >= 0; --i) sum = sum * x + lowest_first[i];
  return sum;
}

// Within 2e-4, for positive values.
HYPERRAY_INLINE Floats log2(Floats value) {
  Floats mantissa = as_floats((as_ints(value) & 0x007FFFFF) | 0x3F800000);
  return to_floats((as_ints(value) >> 23) - 127) +
         polynomial(mantissa,
                    {-2.49835315f, 4.02921139f, -2.07833517f, 0.626032182f, -0.0784406762f});
}

struct TexCoords {
  Floats u, v;
  Floats u_span2, v_span2;  // the square of how much each changes across the ray's footprint
};

// Into [0, 1], whatever the input: inactive lanes hold garbage, and must still index safely.
HYPERRAY_INLINE Floats wrap(Floats t, uint32_t mode) {
  t = clamp(t, -1e9f, 1e9f);
  if (mode == kRepeat) return t - floor(t);
  if (mode == kClamp) return clamp(t, 0, 1);
  return 1.0f - abs(t - 2.0f * floor(0.5f * t) - 1.0f);
}

// Three channels in units of 1023².
HYPERRAY_INLINE Vec3s decode(Ints texel) {
  Vec3s root{to_floats(texel & 1023), to_floats((texel >> 10) & 1023), to_floats(texel >> 20)};
  return root * root;
}

// The two texels around a coordinate along one axis.
struct TexelPair {
  Ints low, high;
  Floats share;

  HYPERRAY_INLINE TexelPair(Floats t, Ints side, uint32_t mode) {
    Floats position = t * to_floats(side) - 0.5f, whole = floor(position);
    Ints last = side - 1, index = truncate(whole);
    share = position - whole;
    low = select(index < 0, mode == kRepeat ? last : Ints{}, index);
    high = select(index >= last, mode == kRepeat ? Ints{} : last, index + 1);
  }
};

struct MipLevel {
  Ints width, height, start;
};

// A bilinear lookup in one mip level.
class LevelLookup {
 public:
  HYPERRAY_INLINE void locate(const TextureUse& use, Floats u, Floats v, const MipLevel& level) {
    if (use.nearest) {
      Ints column = min(truncate(u * to_floats(level.width)), level.width - 1);
      Ints row = min(truncate(v * to_floats(level.height)), level.height - 1);
      right_[0] = right_[1] = level.start + row * level.width + column;
      to_left_ = Ints{}, across_ = down_ = Floats{};
      return;
    }
    TexelPair across(u, level.width, use.wrap & 3), down(v, level.height, use.wrap >> 2);
    right_[0] = level.start + across.high + down.low * level.width;
    right_[1] = level.start + across.high + down.high * level.width;
    to_left_ = across.low - across.high, across_ = across.share, down_ = down.share;
  }

  // Neighbouring pixels' texels mostly share cache lines, so one row of each will do.
  HYPERRAY_INLINE void prefetch(const uint32_t* image) const {
    for (int lane = 0; lane < kLanes; ++lane)
      prefetch_line(image + uint32_t(right_[lane % 2][lane]));
  }

  HYPERRAY_INLINE void fetch(const uint32_t* image, Mask active) {
    // The word before any texel can be read: the first one follows the header.
    for (int row = 0; row < 2; ++row)
      gather_pairs(image, right_[row], texels_[row][0], texels_[row][1]);
    if (!any(active & (to_left_ != -1))) return;
    for (int row = 0; row < 2; ++row) texels_[row][0] = gather(image, right_[row] + to_left_);
  }

  HYPERRAY_INLINE Vec3s filtered() const {
    auto along = [&](int row) {
      return mix(decode(texels_[row][0]), decode(texels_[row][1]), across_);
    };
    return mix(along(0), along(1), down_);
  }

 private:
  Ints right_[2];  // per row
  Ints to_left_;   // −1, except at the image's edge
  Ints texels_[2][2];
  Floats across_, down_;
};

// Linear values, filtered between the two mip levels that fit the footprint. Only the active lanes
// are meaningful. It comes in steps, so that several lookups can wait for memory together.
class TextureLookup {
 public:
  HYPERRAY_INLINE void locate(const uint32_t* const* images, const TextureUse& use,
                              const TexCoords& at, Mask lanes) {
    image_ = images[use.image], active = lanes;
    const auto& header = *reinterpret_cast<const ImageHeader*>(image_);
    Floats u = wrap(select(active, at.u, Floats{}), use.wrap & 3);
    Floats v = wrap(select(active, at.v, Floats{}), use.wrap >> 2);
    float width = header.width, height = header.height;
    Floats texels2 = max(at.u_span2 * (width * width), at.v_span2 * (height * height));
    Mask minified = active & (texels2 > 1.0f);
    MipLevel level{splat(int32_t(header.width)), splat(int32_t(header.height)),
                   splat(int32_t(header.level_start[0]))};
    minified_ = any(minified);
    if (!minified_) {
      fine_.locate(use, u, v, level), coarse_.locate(use, u, v, level);
      coarseness_ = Floats{};
      return;
    }

    Floats detail = select(minified, clamp(0.5f * log2(texels2), 0, header.levels - 1), Floats{});
    Ints index = truncate(detail), one = splat(1);
    level = {max(level.width >> index, one), max(level.height >> index, one),
             look_up(header.level_start, index)};
    MipLevel next{max(level.width >> 1, one), max(level.height >> 1, one),
                  look_up(header.level_start, min(index + 1, splat(int32_t(header.levels - 1))))};
    fine_.locate(use, u, v, level), coarse_.locate(use, u, v, next);
    coarseness_ = detail - to_floats(index);
  }

  HYPERRAY_INLINE void prefetch() const {
    fine_.prefetch(image_);
    if (minified_) coarse_.prefetch(image_);
  }

  HYPERRAY_INLINE void fetch() {
    fine_.fetch(image_, active);
    if (minified_) coarse_.fetch(image_, active);
  }

  HYPERRAY_INLINE Vec3s filtered() const {
    Vec3s value = fine_.filtered();
    if (minified_) value = mix(value, coarse_.filtered(), coarseness_);
    return value * (1.0f / (1023 * 1023));
  }

  Mask active;

 private:
  LevelLookup fine_, coarse_;
  Floats coarseness_;
  const uint32_t* image_;
  bool minified_;
};

inline Vec3s sample(const uint32_t* const* images, const TextureUse& use, const TexCoords& at,
                    Mask active) {
  TextureLookup lookup;
  lookup.locate(images, use, at, active);
  lookup.fetch();
  return lookup.filtered();
}

// Whether a surface is solid at barycentrics (b1, b2): a masked one by its cutoff, a blended one
// (asked only for shadows) from half opacity up. It reads the full-size texture, so that labels do
// not depend on the resolution.
inline Mask is_solid(const Body& body, uint32_t id, Floats b1, Floats b2, Mask active) {
  const GeometryView& geometry = body.geometry;
  const Triangle& triangle = geometry.triangles[id];
  const Material& material = body.materials[part_of(body, id).material];
  auto interpolate = [&](float a, float b, float c) { return a + b1 * (b - a) + b2 * (c - a); };

  Floats alpha = splat(material.opacity);
  if (material.alpha_texture.image != kNone) {
    const auto& uv = triangle.uvs;
    TexCoords at{interpolate(uv[0][0], uv[1][0], uv[2][0]),
                 interpolate(uv[0][1], uv[1][1], uv[2][1]),
                 {},
                 {}};
    alpha *= sample(body.images, material.alpha_texture, at, active).x;
  }
  if (material.color_row != kNone) {
    const auto& rgba = geometry.rows[geometry.details[id].first_row + material.color_row].corners;
    alpha *= interpolate(rgba[0][1] >> 16, rgba[1][1] >> 16, rgba[2][1] >> 16) * (1.0f / 65535);
  }
  // The margin keeps an alpha of 1 solid under a cutoff of 1, whatever the rounding.
  return active & (alpha >= (material.alpha_mode == kMask ? material.alpha_cutoff : 0.5f) - 1e-6f);
}

}  // namespace hyperray::HYPERRAY_ISA
