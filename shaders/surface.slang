// The triangle that a ray hit, as in native/cpu/render/surface.h.
import camera;
import records;
import texture;
import tracing;
import vectors;
import world;

// The hit triangle in world space.
struct Facet {
  Triangle triangle;
  float3 corner, side1, side2;
  float3 offset;  // of its placement

  __init(Body body, Hit hit) {
    triangle = body.scene.triangle(body.placement_index, hit.triangle);
    corner = triangle.vertices[0];
    side1 = triangle.vertices[1] - corner;
    side2 = triangle.vertices[2] - corner;
    offset = 0;
    if (body.is_placed()) {
      let placement = body.placement();
      offset = placement.offset;
      corner = transform(placement.linear, corner) + offset;
      side1 = transform(placement.linear, side1);
      side2 = transform(placement.linear, side2);
    }
  }

  // Twice its width along the axis where that is greatest.
  float extent() { return max_of(abs(side1) + abs(side2) + abs(side1 - side2)); }

  float3 normal_against(float3 direction) {
    float3 normal = direction_or(cross(side1, side2), direction);
    return times_sign(normal, -dot(normal, direction));
  }
}

float3 decode_octahedral(uint word) {
  float2 xy = float2(int2(asint(word << 16), asint(word)) >> 16);
  float z = 32767 - abs(xy.x) - abs(xy.y), fold = max(-z, 0);
  return float3(xy + select(xy < 0, fold, -fold), z);
}

// Where a ray meets its triangle, and how that moves across the ray's footprint.
struct SurfacePoint {
  Body body;
  Hit hit;
  Facet facet;
  float3 normal;  // of the face, toward the ray
  float width;
  float3 from_corner, gradient1, gradient2;
  float2 barycentrics;

  __init(Body seen, Ray ray, Hit found) {
    body = seen;
    hit = found;
    facet = Facet(seen, found);
    normal = facet.normal_against(ray.direction);
    width = ray.width + ray.spread * found.distance;
    from_corner = ray.origin - facet.corner + ray.direction * found.distance;
    float3 across2 = cross(ray.direction, facet.side2);
    float scale = 1 / dot(facet.side1, across2);
    gradient1 = across2 * scale;
    gradient2 = cross(facet.side1, ray.direction) * scale;
    barycentrics = saturate(float2(dot(gradient1, from_corner), dot(gradient2, from_corner)));
  }

  property GeometryRecord geometry { get { return body.scene.geometry_of(body.placement_index); } }

  float3 position() { return facet.corner + from_corner; }

  // More than any rounding, at any scale: how far off the surface new rays start.
  float lift(float tracer_rounding) {
    // A mesh that was modelled far from where it stands is traced in those large coordinates.
    float3 sizes = abs(position()) + abs(from_corner) + 0.25 * abs(facet.offset);
    float height = 2e-6 * (dot(abs(normal), sizes) + hit.distance);
    if (tracer_rounding > 0) height += tracer_rounding * facet.extent();
    return height;
  }

  float3 lifted(float tracer_rounding) { return position() + normal * lift(tracer_rounding); }

  void corner_uvs(TextureUse use, out float2 first, out float2 step1, out float2 step2) {
    float2 uvs[3] = facet.triangle.uvs;
    if (use.uv_row != kNone) {
      [ForceUnroll] for (int k = 0; k < 3; ++k)
        uvs[k] = asfloat(row_corner(geometry, hit.triangle, use.uv_row, k));
    }
    first = uvs[0];
    step1 = uvs[1] - uvs[0];
    step2 = uvs[2] - uvs[0];
  }

  float3 texel(TextureUse use) {
    float2 first, step1, step2;
    corner_uvs(use, first, step1, step2);
    float3 along_u = (gradient1 * step1.x + gradient2 * step2.x) * width;
    float3 along_v = (gradient1 * step1.y + gradient2 * step2.y) * width;
    TexCoords at = {first + step1 * barycentrics.x + step2 * barycentrics.y,
                    float2(dot(along_u, along_u), dot(along_v, along_v))};
    return Image(body.scene, use).sample(at);
  }

  // The interpolated vertex normal, on the side that the ray sees.
  float3 smooth_normal() {
    uint3 words = geometry.details.load<TriangleDetail>(hit.triangle).normals;
    float3 corners[3];
    [ForceUnroll] for (int k = 0; k < 3; ++k) corners[k] = decode_octahedral(words[k]);
    if (body.is_placed()) {
      let m = body.placement().inverse;
      [ForceUnroll] for (int k = 0; k < 3; ++k)
        corners[k] = m[0] * corners[k].x + m[1] * corners[k].y + m[2] * corners[k].z;
    }
    float3 smooth = direction_or(interpolate(normalize(corners[0]), normalize(corners[1]),
                                             normalize(corners[2]), barycentrics), normal);
    return times_sign(smooth, dot(smooth, normal));
  }

  // Negative if the ray sees the back. A mirroring placement does not swap front and back.
  float frontness() {
    float side = dot(direction_or(cross(facet.side1, facet.side2), -normal), normal);
    if (!body.is_placed()) return side;
    let m = body.placement().linear;
    return side * dot(m[0], cross(m[1], m[2]));
  }

  // `tilt` is along increasing U, decreasing V (up, in the image) and `smooth`, as in glTF. From
  // behind, a bump is a dent.
  float3 mapped_normal(TextureUse use, float3 smooth, float3 tilt) {
    float2 first, step1, step2;
    corner_uvs(use, first, step1, step2);
    float uv_area = step1.x * step2.y - step2.x * step1.y;
    float3 along_u = times_sign(facet.side1 * step2.y - facet.side2 * step1.y, uv_area);
    float3 along_v = times_sign(facet.side2 * step1.x - facet.side1 * step2.x, uv_area);
    float3 tangent = direction_or(along_u - smooth * dot(smooth, along_u), 0);
    float3 up = cross(smooth, tangent);
    float3 sideways = tangent * tilt.x + times_sign(up, -dot(up, along_v)) * tilt.y;
    return direction_or(times_sign(sideways, frontness()) + smooth * tilt.z, smooth);
  }
}
