// The colour of one surface, from its material and native/shared/shading.h.
import camera;
import records;
import surface;
import texture;
import tracing;
import vectors;
import world;

// What a material's textures hold at one point.
struct Texels {
  float3 color, emissive, tilt;
  float alpha, roughness, metallic, occlusion;
}

// A surface shows `color`, plus `lit_share` times the light that it reflects straight from the
// scene's lights, plus `mirror_share` times what its mirror ray sees.
struct Shade {
  float3 color, mirror_share;
  float alpha, lit_share;
  float3 position;
  Bsdf bsdf;
  bool is_lit, mirrors;
  Ray mirror_ray;
  float3 sunlit, to_sun;  // in `baked`, what it adds if nothing is in the sun's way
}

// What sets apart the qualities that take a grid of samples.
interface IShader {
  static const bool kHasDirectLight, kTracesSun;
  // If not, its pixels are black.
  static bool can_show(Scene scene);
  static Shade shade<W : IWorld>(W world, Ray ray, Hit hit, uint quality, bool may_mirror);
  static float3 background<W : IWorld>(W world, Ray ray);
  static float3 sky_gain<W : IWorld>(W world);
  // The linear colour that `rgb` encodes.
  static float3 develop(LaunchRecord launch, uint camera, float3 radiance);
}

bool is_used(TextureUse use) { return use.image != kNone; }

float3 background_texel(Scene scene, Ray ray) {
  let environment = scene.record.environment;
  if (!is_used(environment.background_texture)) return environment.background.rgb;
  float3 d = ray.direction;
  float turns2 = ray.spread * ray.spread * (1 / (4 * kPi * kPi));
  TexCoords at = {float2(0.5 - angle_of(d.y, d.x) * (0.5 / kPi), angle_of(length(d.xy), d.z) / kPi),
                  float2(turns2, 4 * turns2)};
  return Image(scene, environment.background_texture).sample(at);
}

uint bit_if_used(TextureUse use, uint slot) { return uint(is_used(use)) << slot; }

// Of the slots that have a bit in `wanted`; the others are 1. It is a loop, so that a kernel holds
// the filtering once.
Texels sample_textures(SurfacePoint point, uint material, uint wanted) {
  Texels texels = {float3(1), float3(1), float3(1), 1, 1, 1, 1};
  [loop] for (uint slot = 0; wanted >> slot != 0; ++slot) {
    if ((wanted >> slot & 1) == 0) continue;
    float3 texel = point.texel(point.body.scene.texture(material, slot));
    texels.color = select(slot == kColorTexture, texel, texels.color);
    texels.alpha = select(slot == kAlphaTexture, texel.x, texels.alpha);
    texels.roughness = select(slot == kMetallicRoughnessTexture, texel.y, texels.roughness);
    texels.metallic = select(slot == kMetallicRoughnessTexture, texel.z, texels.metallic);
    texels.tilt = select(slot == kNormalTexture, texel, texels.tilt);
    texels.occlusion = select(slot == kOcclusionTexture, texel.x, texels.occlusion);
    texels.emissive = select(slot == kEmissiveTexture, texel, texels.emissive);
  }
  return texels;
}

// `Lit` is whether the quality has lights, which decides how much code a kernel holds. `Traced` is
// whether that light was traced, and so has its occlusion in it.
[ForceInline] MaterialSample sample_material<W : IWorld, let Lit : bool, let Traced : bool>(
    W world, SurfacePoint point, float3 direction, uint quality) {
  uint number = point.body.part(point.facet.triangle).material;
  let material = point.body.scene.material(number);
  bool flat = !Lit && (quality & kQualityTextures) == 0, unlit = or(flat, material.unlit != 0);
  bool blended = material.alpha_mode == kBlend;

  uint shaded = bit_if_used(material.metallic_roughness_texture, kMetallicRoughnessTexture);
  if (Lit) {
    shaded |= bit_if_used(material.normal_texture, kNormalTexture) |
              bit_if_used(material.emissive_texture, kEmissiveTexture);
    if (!Traced) shaded |= bit_if_used(material.occlusion_texture, kOcclusionTexture);
  } else {
    shaded = select(material.metallic > 0, shaded, 0);
  }
  uint wanted = select(flat, 0, bit_if_used(material.color_texture, kColorTexture)) |
                select(blended, bit_if_used(material.alpha_texture, kAlphaTexture), 0) |
                select(unlit, 0, shaded);
  let texels = sample_textures(point, number, wanted);
  float4 tint = 1;
  if (material.color_row != kNone)
    tint = vertex_color(point.geometry, point.hit.triangle, material.color_row, point.barycentrics);

  MaterialSample result;
  result.bsdf.base = select(flat, material.flat_color, material.color * texels.color * tint.rgb);
  result.bsdf.base = world.tinted(result.bsdf.base, point.body, number);
  result.emitted = material.emissive * texels.emissive;
  result.bsdf.normal = point.normal;
  result.bsdf.direction = direction;
  result.alpha = select(blended, material.opacity * tint.a * texels.alpha, 1.0);
  result.bsdf.metallic = material.metallic * texels.metallic;
  result.bsdf.roughness = max(material.roughness * texels.roughness, kLeastRoughness);
  result.occlusion = 1 + (texels.occlusion - 1) * material.occlusion_strength;
  result.unlit = unlit;
  result.finish = {material.reflectance, material.specular, material.refraction};
  if (!Lit || (unlit && !Traced)) return result;

  result.bsdf.normal = point.smooth_normal();
  if (and(is_used(material.normal_texture), !unlit)) {
    float3 tilt = texels.tilt * 2 - 1;
    tilt.xy *= material.normal_scale;
    result.bsdf.normal = point.mapped_normal(material.normal_texture, result.bsdf.normal, tilt);
  }
  return result;
}

Shade shade_directly<W : IWorld, let Lit : bool>(W world, Ray ray, Hit hit, uint quality,
                                                 bool may_mirror) {
  let point = SurfacePoint(world.body(hit), ray, hit);
  let surface = sample_material<W, Lit, false>(world, point, ray.direction, quality);
  let bsdf = surface.bsdf;
  Shade result = {bsdf.base, float3(0), surface.alpha, 1, point.lifted(world.rounding()), bsdf,
                  Lit && !surface.unlit, false, ray, float3(0), float3(0)};
  if (surface.unlit) return result;

  if (Lit) {
    result.color = surface.emitted + world.ambient() * diffuse_color(bsdf) * surface.occlusion;
  } else {
    result.color *= headlight(bsdf);
  }
  result.mirrors = and(may_mirror, has_mirror(bsdf, Lit));
  if (!result.mirrors) return result;

  float share = mirror_share(bsdf, Lit);
  result.mirror_share = Lit ? float3(share) : result.color * share;
  result.color *= 1 - share;
  result.lit_share = 1 - share;
  result.mirror_ray = {result.position, mirror_direction(bsdf, point.normal), point.width,
                       ray.spread};
  return result;
}

// From `low` to `very_high`.
struct DirectShader<let Lit : bool> : IShader {
  static const bool kHasDirectLight = Lit, kTracesSun = false;

  static bool can_show(Scene scene) { return true; }
  static Shade shade<W : IWorld>(W world, Ray ray, Hit hit, uint quality, bool may_mirror) {
    return shade_directly<W, Lit>(world, ray, hit, quality, may_mirror);
  }
  static float3 background<W : IWorld>(W world, Ray ray) {
    return background_texel(world.scene(), ray);
  }
  static float3 sky_gain<W : IWorld>(W world) { return 1; }
  static float3 develop(LaunchRecord launch, uint camera, float3 radiance) { return radiance; }
}

typealias UnlitShader = DirectShader<false>;
typealias LitShader = DirectShader<true>;
