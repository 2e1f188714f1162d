// The colour of one surface, by the model in docs/shading.md and as in native/cpu/shading.h.
import camera;
import records;
import surface;
import texture;
import tracing;
import vectors;
import world;

// A material's factors times its textures.
struct Look {
  float3 base, emitted, normal;
  float alpha, metallic, roughness, occlusion;
  bool unlit;
}

// What a material's textures hold at one point.
struct Texels {
  float3 color, emissive, tilt;
  float alpha, roughness, metallic, occlusion;
}

// How one light reaches a point.
struct Incidence {
  float3 to_light;
  float distance, falloff;

  __init(Light light, float3 position) {
    to_light = -light.direction;
    distance = kFar;
    falloff = 1;
    if (light.kind == kDirectional) return;
    to_light = light.position - position;
    distance = max(length(to_light), 1e-9);
    float nearness = 1 / distance;
    to_light *= nearness;
    float cone = saturate((-dot(to_light, light.direction) - light.cos_outer) * light.cone_scale);
    falloff = nearness * nearness * select(light.kind == kSpot, cone, 1.0);
  }
}

// All that decides how a point of a surface reflects light toward the ray that met it.
struct Reflector {
  float3 position, normal, direction;  // the direction is the ray's
  float3 base;
  float metallic, roughness;

  float3 diffuse() { return base * (1 - metallic); }
  float3 head_on_reflectance() { return base * metallic + 0.04 * (1 - metallic); }
  float facing() { return max(-dot(normal, direction), 1e-4); }

  // The BRDF times the cosine.
  float3 reflectance(float3 to_light) {
    float n_l = dot(normal, to_light), n_v = facing();
    float a = roughness * roughness * (roughness * roughness);
    float k = (roughness + 1) * (roughness + 1) * 0.125;
    float3 halfway = to_light - direction;
    halfway *= 1 / max(length(halfway), 1e-9);
    // (N·H)²·(a − 1) + 1, without the cancellation that would shred a sharp highlight.
    float3 off_axis = cross(normal, halfway);
    float lobe = a + dot(off_axis, off_axis) * (1 - a);
    float masking = (n_v * (1 - k) + k) * (n_l * (1 - k) + k);
    float specular = a * n_v * n_l / (kPi * lobe * lobe * masking * (4 * n_v * n_l + 1e-4));
    float grazing = fifth_power(1 + dot(direction, halfway));
    float3 reflected = head_on_reflectance() * (1 - grazing) + grazing;
    float3 matte = diffuse() * (1 / kPi);
    return (matte + reflected * (specular - matte)) * n_l;
  }
}

// A surface shows `color`, plus `lit_share` times the light that it reflects straight from the
// scene's lights, plus `mirror_share` times what its mirror ray sees.
struct Shade {
  float3 color, mirror_share;
  float alpha, lit_share;
  Reflector reflector;
  bool is_lit, mirrors;
  Ray mirror_ray;
}

bool is_used(TextureUse use) { return use.image != kNone; }
float fifth_power(float x) { return x * x * (x * x) * x; }
float fresnel(float head_on, float cosine) {
  return head_on + (1 - head_on) * fifth_power(1 - cosine);
}

float3 background(Scene scene, Ray ray) {
  let environment = scene.record.environment;
  if (!is_used(environment.background_texture)) return environment.background.rgb;
  float3 d = ray.direction;
  float turns2 = ray.spread * ray.spread * (1 / (4 * kPi * kPi));
  TexCoords at = {float2(0.5 - angle(d.y, d.x) * (0.5 / kPi), angle(length(d.xy), d.z) / kPi),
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

// `Lit` is whether the quality is above `medium`, which decides how much code a kernel holds.
Look look_of<W : IWorld, let Lit : bool>(W world, SurfacePoint point, uint quality) {
  uint number = point.body.part(point.facet.triangle).material;
  let material = point.body.scene.material(number);
  bool flat = !Lit && quality == kLow, unlit = or(flat, material.unlit != 0);
  bool blended = material.alpha_mode == kBlend;

  uint shaded = bit_if_used(material.metallic_roughness_texture, kMetallicRoughnessTexture);
  if (Lit) {
    shaded |= bit_if_used(material.normal_texture, kNormalTexture) |
              bit_if_used(material.occlusion_texture, kOcclusionTexture) |
              bit_if_used(material.emissive_texture, kEmissiveTexture);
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

  Look look;
  look.base = select(flat, material.flat_color, material.color * texels.color * tint.rgb);
  look.base = world.tinted(look.base, point.body, number);
  look.emitted = material.emissive * texels.emissive;
  look.normal = point.normal;
  look.alpha = select(blended, material.opacity * tint.a * texels.alpha, 1.0);
  look.metallic = material.metallic * texels.metallic;
  look.roughness = max(material.roughness * texels.roughness, 0.04);
  look.occlusion = 1 + (texels.occlusion - 1) * material.occlusion_strength;
  look.unlit = unlit;
  if (!Lit || unlit) return look;

  look.normal = point.smooth_normal();
  if (is_used(material.normal_texture)) {
    float3 tilt = texels.tilt * 2 - 1;
    tilt.xy *= material.normal_scale;
    look.normal = point.mapped_normal(material.normal_texture, look.normal, tilt);
  }
  return look;
}

Shade shade<W : IWorld, let Lit : bool>(W world, Ray ray, Hit hit, uint quality, bool may_mirror) {
  let point = SurfacePoint(world.body(hit), ray, hit);
  let look = look_of<W, Lit>(world, point, quality);
  Reflector reflector = {point.lifted(world.rounding()), look.normal, ray.direction, look.base,
                         look.metallic, look.roughness};
  Shade result = {look.base, float3(0), look.alpha, 1, reflector, Lit && !look.unlit, false, ray};
  if (look.unlit) return result;

  float facing = Lit ? reflector.facing() : max(-dot(look.normal, ray.direction), 0);
  if (Lit) {
    result.color = look.emitted + world.ambient() * reflector.diffuse() * look.occlusion;
  } else {
    result.color *= 0.2 + 0.8 * facing;
  }
  result.mirrors = and(may_mirror, look.metallic > (Lit ? 0.1 : 0));
  if (!result.mirrors) return result;

  float share = Lit ? fresnel(reflector.head_on_reflectance().r, facing) * (1 - look.roughness)
                    : look.metallic * fresnel(0.04, facing);
  result.mirror_share = Lit ? float3(share) : result.color * share;
  result.color *= 1 - share;
  result.lit_share = 1 - share;
  float3 direction = ray.direction - look.normal * (2 * dot(ray.direction, look.normal));
  // A smooth or mapped normal can aim the ray into its own face; fold it back out.
  direction -= point.normal * (2 * min(dot(direction, point.normal), 0));
  result.mirror_ray = {reflector.position, direction, point.width, ray.spread};
  return result;
}
