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

  float3 head_on_reflectance() { return base * metallic + 0.04 * (1 - metallic); }
}

// A surface shows `color` plus `mirror_share` times what its mirror ray sees.
struct Shade {
  float3 color, mirror_share;
  float alpha;
  bool mirrors;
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

// `Lit` is whether the quality is above `medium`, which decides how much code a kernel holds.
Look look_of<W : IWorld, let Lit : bool>(W world, SurfacePoint point, uint quality) {
  uint number = point.body.part(point.facet.triangle).material;
  let material = point.body.scene.material(number);
  bool flat = !Lit && quality == kLow;
  Look look = {flat ? material.flat_color : material.color, material.emissive, point.normal,
               1, material.metallic, material.roughness, 1, flat || material.unlit != 0};
  if (!flat && is_used(material.color_texture)) look.base *= point.texel(material.color_texture);
  float4 tint = 1;
  if (material.color_row != kNone)
    tint = vertex_color(point.geometry, point.hit.triangle, material.color_row, point.barycentrics);
  if (!flat) look.base *= tint.rgb;
  look.base = world.tinted(look.base, point.body, number);
  if (material.alpha_mode == kBlend) {
    look.alpha = material.opacity * tint.a;
    if (is_used(material.alpha_texture)) look.alpha *= point.texel(material.alpha_texture).x;
  }
  if (look.unlit) return look;

  if (is_used(material.metallic_roughness_texture) && (Lit || material.metallic > 0)) {
    float3 packed = point.texel(material.metallic_roughness_texture);
    look.roughness *= packed.y;
    look.metallic *= packed.z;
  }
  if (!Lit) return look;

  look.roughness = max(look.roughness, 0.04);
  look.normal = point.smooth_normal();
  if (is_used(material.emissive_texture)) look.emitted *= point.texel(material.emissive_texture);
  if (is_used(material.occlusion_texture))
    look.occlusion += (point.texel(material.occlusion_texture).x - 1) * material.occlusion_strength;
  if (is_used(material.normal_texture)) {
    float3 tilt = point.texel(material.normal_texture) * 2 - 1;
    tilt.xy *= material.normal_scale;
    look.normal = point.mapped_normal(material.normal_texture, look.normal, tilt);
  }
  return look;
}

float3 lit_color<W : IWorld>(W world, float3 direction, float3 position, Look look, float n_v,
                             bool shadows) {
  let scene = world.scene();
  float3 diffuse = look.base * (1 - look.metallic), head_on = look.head_on_reflectance();
  float3 color = look.emitted + world.ambient() * diffuse * look.occlusion;
  float a = look.roughness * look.roughness * (look.roughness * look.roughness);
  float k = (look.roughness + 1) * (look.roughness + 1) * 0.125;
  float view_term = a * n_v / (kPi * (n_v * (1 - k) + k));

  uint light_count = scene.record.light_count;
  [loop] for (uint index = 0; index < light_count; ++index) {
    let light = scene.record.lights.load<Light>(index);
    float3 to_light = -light.direction;
    float distance = kFar, falloff = 1;
    if (light.kind != kDirectional) {
      to_light = light.position - position;
      distance = max(length(to_light), 1e-9);
      float nearness = 1 / distance;
      to_light *= nearness;
      falloff = nearness * nearness;
      if (light.kind == kSpot)
        falloff *= saturate((-dot(to_light, light.direction) - light.cos_outer) * light.cone_scale);
    }
    float n_l = dot(look.normal, to_light);
    if (!(n_l * falloff > 0)) continue;
    if (shadows && light.casts_shadows != 0) {
      // Stopping short lets a lamp lie exactly in its ceiling.
      Query toward = {position, to_light, 0, 0, distance * (1 - 1e-4)};
      if (world.trace(toward, true).found()) continue;
    }

    float3 halfway = to_light - direction;
    halfway *= 1 / max(length(halfway), 1e-9);
    // (N·H)²·(a − 1) + 1, without the cancellation that would shred a sharp highlight.
    float3 off_axis = cross(look.normal, halfway);
    float lobe = a + dot(off_axis, off_axis) * (1 - a);
    float specular = view_term * n_l / (lobe * lobe * (n_l * (1 - k) + k) * (4 * n_v * n_l + 1e-4));
    float grazing = fifth_power(1 + dot(direction, halfway));
    float3 reflected = head_on * (1 - grazing) + grazing, matte = diffuse * (1 / kPi);
    float3 radiance = world.radiance(light, index);
    color += (matte + reflected * (specular - matte)) * radiance * (falloff * n_l);
  }
  return color;
}

Shade shade<W : IWorld, let Lit : bool>(W world, Ray ray, Hit hit, uint quality, bool may_mirror) {
  let point = SurfacePoint(world.body(hit), ray, hit);
  let look = look_of<W, Lit>(world, point, quality);
  Shade result = {look.base, float3(0), look.alpha, false, ray};
  if (look.unlit) return result;

  float3 position = point.lifted(world.rounding());
  float facing = max(-dot(look.normal, ray.direction), Lit ? 1e-4 : 0);
  if (Lit) {
    result.color = lit_color(world, ray.direction, position, look, facing, quality == kVeryHigh);
  } else {
    result.color *= 0.2 + 0.8 * facing;
  }
  result.mirrors = may_mirror && look.metallic > (Lit ? 0.1 : 0);
  if (!result.mirrors) return result;

  float share = Lit ? fresnel(look.head_on_reflectance().r, facing) * (1 - look.roughness)
                    : look.metallic * fresnel(0.04, facing);
  result.mirror_share = Lit ? float3(share) : result.color * share;
  result.color *= 1 - share;
  float3 direction = ray.direction - look.normal * (2 * dot(ray.direction, look.normal));
  // A smooth or mapped normal can aim the ray into its own face; fold it back out.
  direction -= point.normal * (2 * min(dot(direction, point.normal), 0));
  result.mirror_ray = {position, direction, point.width, ray.spread};
  return result;
}
