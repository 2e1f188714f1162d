// Reads a scene's records from device memory.
__exported import kernel_core;

// A Material's textures, in the order of its fields.
static const uint kColorTexture = 0, kAlphaTexture = 1, kMetallicRoughnessTexture = 2;
static const uint kNormalTexture = 3, kOcclusionTexture = 4, kEmissiveTexture = 5;
static const uint kTextureSlots = 6;

// A scene is carried as its address alone, which spares registers.
struct Scene {
  Address address;

  property SceneRecord record { get { return address.load<SceneRecord>(); } }
  Placement placement(uint index) { return record.placements.load<Placement>(index); }
  Material material(uint index) { return record.materials.load<Material>(index); }
  TextureUse texture(uint material, uint slot) {
    uint quads = sizeof(Material) / sizeof(TextureUse);
    return record.materials.load<TextureUse>((material + 1) * quads - kTextureSlots + slot);
  }

  // Where nothing is instanced, the only placement is the identity of geometry 0.
  GeometryRecord geometry_of(uint placement_index) {
    uint index = placement_index == 0 ? 0 : placement(placement_index).geometry;
    return record.geometries.load<GeometryRecord>(index);
  }
  Triangle triangle(uint placement_index, uint id) {
    return geometry_of(placement_index).triangles.load<Triangle>(id);
  }
  uint part_number(uint placement_index, Triangle triangle) {
    uint first = placement_index == 0 ? 0 : placement(placement_index).first_part;
    return first + (triangle.part & kPartBits);
  }
  Part part(uint placement_index, Triangle triangle) {
    return record.parts.load<Part>(part_number(placement_index, triangle));
  }
}

// One corner's two words of a CornerRow, whose 24 bytes do not fill whole quads.
uint2 row_corner(GeometryRecord geometry, uint triangle, int row, uint corner) {
  uint index = geometry.details.load<TriangleDetail>(triangle).first_row + row;
  return uint2(geometry.rows.word_in_row(index, 6, 2 * corner),
               geometry.rows.word_in_row(index, 6, 2 * corner + 1));
}
