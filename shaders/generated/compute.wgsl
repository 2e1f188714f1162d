struct Address_std140_0
{
    @align(16) bytes_0 : vec2<u32>,
};

@binding(0) @group(0) var<uniform> root_0 : Address_std140_0;
@binding(1) @group(0) var heap_0 : texture_2d_array<u32>;

@binding(2) @group(0) var<storage, read_write> frames_0 : array<atomic<u32>>;

struct AnyValue80
{
     field0_0 : u32,
     field1_0 : u32,
     field2_0 : u32,
     field3_0 : u32,
     field4_0 : u32,
     field5_0 : u32,
     field6_0 : u32,
     field7_0 : u32,
     field8_0 : u32,
     field9_0 : u32,
     field10_0 : u32,
     field11_0 : u32,
     field12_0 : u32,
     field13_0 : u32,
     field14_0 : u32,
     field15_0 : u32,
     field16_0 : u32,
     field17_0 : u32,
     field18_0 : u32,
     field19_0 : u32,
};

fn packAnyValue80_0( _S1 : array<vec4<u32>, i32(5)>) -> AnyValue80
{
    var _S2 : AnyValue80;
    _S2.field0_0 = _S1[i32(0)][i32(0)];
    _S2.field1_0 = _S1[i32(0)][i32(1)];
    _S2.field2_0 = _S1[i32(0)][i32(2)];
    _S2.field3_0 = _S1[i32(0)][i32(3)];
    _S2.field4_0 = _S1[i32(1)][i32(0)];
    _S2.field5_0 = _S1[i32(1)][i32(1)];
    _S2.field6_0 = _S1[i32(1)][i32(2)];
    _S2.field7_0 = _S1[i32(1)][i32(3)];
    _S2.field8_0 = _S1[i32(2)][i32(0)];
    _S2.field9_0 = _S1[i32(2)][i32(1)];
    _S2.field10_0 = _S1[i32(2)][i32(2)];
    _S2.field11_0 = _S1[i32(2)][i32(3)];
    _S2.field12_0 = _S1[i32(3)][i32(0)];
    _S2.field13_0 = _S1[i32(3)][i32(1)];
    _S2.field14_0 = _S1[i32(3)][i32(2)];
    _S2.field15_0 = _S1[i32(3)][i32(3)];
    _S2.field16_0 = _S1[i32(4)][i32(0)];
    _S2.field17_0 = _S1[i32(4)][i32(1)];
    _S2.field18_0 = _S1[i32(4)][i32(2)];
    _S2.field19_0 = _S1[i32(4)][i32(3)];
    return _S2;
}

struct Bsdf_0
{
     normal_0 : vec3<f32>,
     direction_0 : vec3<f32>,
     base_0 : vec3<f32>,
     metallic_0 : f32,
     roughness_0 : f32,
};

struct Finish_0
{
     reflectance_0 : vec3<f32>,
     specular_0 : f32,
     refraction_0 : f32,
};

struct MaterialSample_0
{
     bsdf_0 : Bsdf_0,
     emitted_0 : vec3<f32>,
     alpha_0 : f32,
     occlusion_0 : f32,
     unlit_0 : bool,
     finish_0 : Finish_0,
};

struct Address_0
{
     bytes_0 : vec2<u32>,
};

struct World_0
{
     scene_address_0 : Address_0,
     general_address_0 : Address_0,
     index_0 : u32,
     first_transform_0 : u32,
};

struct Scene_0
{
     address_0 : Address_0,
};

struct MoverRecord_0
{
     scene_0 : Address_0,
     instance_0 : u32,
     class_id_0 : u32,
     color_0 : vec4<f32>,
};

struct MoverTransform_0
{
     matrix_0 : array<vec4<f32>, i32(3)>,
};

struct Body_0
{
     scene_1 : Scene_0,
     placement_index_0 : u32,
     is_link_0 : bool,
     mover_0 : MoverRecord_0,
     transform_0 : MoverTransform_0,
};

struct Hit_0
{
     distance_0 : f32,
     placement_0 : u32,
     triangle_0 : u32,
};

struct Triangle_0
{
     vertices_0 : array<vec3<f32>, i32(3)>,
     uvs_0 : array<vec2<f32>, i32(3)>,
     part_0 : u32,
};

struct Facet_0
{
     triangle_1 : Triangle_0,
     corner_0 : vec3<f32>,
     side1_0 : vec3<f32>,
     side2_0 : vec3<f32>,
     offset_0 : vec3<f32>,
};

struct SurfacePoint_0
{
     body_0 : Body_0,
     hit_0 : Hit_0,
     facet_0 : Facet_0,
     normal_1 : vec3<f32>,
     width_0 : f32,
     from_corner_0 : vec3<f32>,
     gradient1_0 : vec3<f32>,
     gradient2_0 : vec3<f32>,
     barycentrics_0 : vec2<f32>,
};

struct Part_0
{
     instance_1 : u32,
     class_id_1 : u32,
     material_0 : u32,
     unused_0 : u32,
};

struct Tree_0
{
     root_1 : Address_0,
     leaves_0 : Address_0,
};

struct Haze_0
{
     mean_0 : vec3<f32>,
     halvings_0 : f32,
     east_0 : vec3<f32>,
     unused_1 : u32,
     north_0 : vec3<f32>,
     padding_0 : u32,
};

struct TextureUse_0
{
     image_0 : i32,
     uv_row_0 : i32,
     wrap_0 : u32,
     nearest_0 : u32,
};

struct Environment_0
{
     ambient_0 : vec4<f32>,
     background_0 : vec4<f32>,
     haze_0 : Haze_0,
     background_texture_0 : TextureUse_0,
};

struct Outline_0
{
     centre_0 : vec3<f32>,
     fill_0 : f32,
     reach_0 : vec3<f32>,
     unused_2 : u32,
};

struct SceneRecord_0
{
     tree_0 : Tree_0,
     geometries_0 : Address_0,
     placements_0 : Address_0,
     parts_0 : Address_0,
     materials_0 : Address_0,
     images_0 : Address_0,
     lights_0 : Address_0,
     light_count_0 : u32,
     instanced_0 : u32,
     light_table_0 : Address_0,
     lightmap_0 : Address_0,
     splats_0 : Address_0,
     environment_0 : Environment_0,
     centre_1 : vec4<f32>,
     reach_1 : vec4<f32>,
     outline_0 : Outline_0,
};

fn Address_quad_0( this_0 : Address_0,  index_1 : u32) -> vec4<u32>
{
    var at_0 : u32 = (((((this_0.bytes_0.y) << (u32(28)))) | ((((this_0.bytes_0.x) >> (u32(4))))))) + index_1;
    var _S3 : vec4<i32> = vec4<i32>(i32((at_0 & (u32(1023)))), i32((((at_0 >> (u32(10)))) & (u32(4095)))), i32((at_0 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S3)).xy, i32(((_S3)).z), ((_S3)).w));
}

fn Address_quad_in_row_0( this_1 : Address_0,  row_0 : u32,  row_quads_0 : u32,  index_2 : u32) -> vec4<u32>
{
    return Address_quad_0(this_1, row_0 * row_quads_0 + index_2);
}

struct AnyValue256
{
     field0_1 : u32,
     field1_1 : u32,
     field2_1 : u32,
     field3_1 : u32,
     field4_1 : u32,
     field5_1 : u32,
     field6_1 : u32,
     field7_1 : u32,
     field8_1 : u32,
     field9_1 : u32,
     field10_1 : u32,
     field11_1 : u32,
     field12_1 : u32,
     field13_1 : u32,
     field14_1 : u32,
     field15_1 : u32,
     field16_1 : u32,
     field17_1 : u32,
     field18_1 : u32,
     field19_1 : u32,
     field20_0 : u32,
     field21_0 : u32,
     field22_0 : u32,
     field23_0 : u32,
     field24_0 : u32,
     field25_0 : u32,
     field26_0 : u32,
     field27_0 : u32,
     field28_0 : u32,
     field29_0 : u32,
     field30_0 : u32,
     field31_0 : u32,
     field32_0 : u32,
     field33_0 : u32,
     field34_0 : u32,
     field35_0 : u32,
     field36_0 : u32,
     field37_0 : u32,
     field38_0 : u32,
     field39_0 : u32,
     field40_0 : u32,
     field41_0 : u32,
     field42_0 : u32,
     field43_0 : u32,
     field44_0 : u32,
     field45_0 : u32,
     field46_0 : u32,
     field47_0 : u32,
     field48_0 : u32,
     field49_0 : u32,
     field50_0 : u32,
     field51_0 : u32,
     field52_0 : u32,
     field53_0 : u32,
     field54_0 : u32,
     field55_0 : u32,
     field56_0 : u32,
     field57_0 : u32,
     field58_0 : u32,
     field59_0 : u32,
     field60_0 : u32,
     field61_0 : u32,
     field62_0 : u32,
     field63_0 : u32,
};

fn packAnyValue256_0( _S4 : array<vec4<u32>, i32(16)>) -> AnyValue256
{
    var _S5 : AnyValue256;
    _S5.field0_1 = _S4[i32(0)][i32(0)];
    _S5.field1_1 = _S4[i32(0)][i32(1)];
    _S5.field2_1 = _S4[i32(0)][i32(2)];
    _S5.field3_1 = _S4[i32(0)][i32(3)];
    _S5.field4_1 = _S4[i32(1)][i32(0)];
    _S5.field5_1 = _S4[i32(1)][i32(1)];
    _S5.field6_1 = _S4[i32(1)][i32(2)];
    _S5.field7_1 = _S4[i32(1)][i32(3)];
    _S5.field8_1 = _S4[i32(2)][i32(0)];
    _S5.field9_1 = _S4[i32(2)][i32(1)];
    _S5.field10_1 = _S4[i32(2)][i32(2)];
    _S5.field11_1 = _S4[i32(2)][i32(3)];
    _S5.field12_1 = _S4[i32(3)][i32(0)];
    _S5.field13_1 = _S4[i32(3)][i32(1)];
    _S5.field14_1 = _S4[i32(3)][i32(2)];
    _S5.field15_1 = _S4[i32(3)][i32(3)];
    _S5.field16_1 = _S4[i32(4)][i32(0)];
    _S5.field17_1 = _S4[i32(4)][i32(1)];
    _S5.field18_1 = _S4[i32(4)][i32(2)];
    _S5.field19_1 = _S4[i32(4)][i32(3)];
    _S5.field20_0 = _S4[i32(5)][i32(0)];
    _S5.field21_0 = _S4[i32(5)][i32(1)];
    _S5.field22_0 = _S4[i32(5)][i32(2)];
    _S5.field23_0 = _S4[i32(5)][i32(3)];
    _S5.field24_0 = _S4[i32(6)][i32(0)];
    _S5.field25_0 = _S4[i32(6)][i32(1)];
    _S5.field26_0 = _S4[i32(6)][i32(2)];
    _S5.field27_0 = _S4[i32(6)][i32(3)];
    _S5.field28_0 = _S4[i32(7)][i32(0)];
    _S5.field29_0 = _S4[i32(7)][i32(1)];
    _S5.field30_0 = _S4[i32(7)][i32(2)];
    _S5.field31_0 = _S4[i32(7)][i32(3)];
    _S5.field32_0 = _S4[i32(8)][i32(0)];
    _S5.field33_0 = _S4[i32(8)][i32(1)];
    _S5.field34_0 = _S4[i32(8)][i32(2)];
    _S5.field35_0 = _S4[i32(8)][i32(3)];
    _S5.field36_0 = _S4[i32(9)][i32(0)];
    _S5.field37_0 = _S4[i32(9)][i32(1)];
    _S5.field38_0 = _S4[i32(9)][i32(2)];
    _S5.field39_0 = _S4[i32(9)][i32(3)];
    _S5.field40_0 = _S4[i32(10)][i32(0)];
    _S5.field41_0 = _S4[i32(10)][i32(1)];
    _S5.field42_0 = _S4[i32(10)][i32(2)];
    _S5.field43_0 = _S4[i32(10)][i32(3)];
    _S5.field44_0 = _S4[i32(11)][i32(0)];
    _S5.field45_0 = _S4[i32(11)][i32(1)];
    _S5.field46_0 = _S4[i32(11)][i32(2)];
    _S5.field47_0 = _S4[i32(11)][i32(3)];
    _S5.field48_0 = _S4[i32(12)][i32(0)];
    _S5.field49_0 = _S4[i32(12)][i32(1)];
    _S5.field50_0 = _S4[i32(12)][i32(2)];
    _S5.field51_0 = _S4[i32(12)][i32(3)];
    _S5.field52_0 = _S4[i32(13)][i32(0)];
    _S5.field53_0 = _S4[i32(13)][i32(1)];
    _S5.field54_0 = _S4[i32(13)][i32(2)];
    _S5.field55_0 = _S4[i32(13)][i32(3)];
    _S5.field56_0 = _S4[i32(14)][i32(0)];
    _S5.field57_0 = _S4[i32(14)][i32(1)];
    _S5.field58_0 = _S4[i32(14)][i32(2)];
    _S5.field59_0 = _S4[i32(14)][i32(3)];
    _S5.field60_0 = _S4[i32(15)][i32(0)];
    _S5.field61_0 = _S4[i32(15)][i32(1)];
    _S5.field62_0 = _S4[i32(15)][i32(2)];
    _S5.field63_0 = _S4[i32(15)][i32(3)];
    return _S5;
}

fn unpackAnyValue256_0( _S6 : AnyValue256) -> SceneRecord_0
{
    var _S7 : SceneRecord_0;
    _S7.tree_0.root_1.bytes_0[i32(0)] = _S6.field0_1;
    _S7.tree_0.root_1.bytes_0[i32(1)] = _S6.field1_1;
    _S7.tree_0.leaves_0.bytes_0[i32(0)] = _S6.field2_1;
    _S7.tree_0.leaves_0.bytes_0[i32(1)] = _S6.field3_1;
    _S7.geometries_0.bytes_0[i32(0)] = _S6.field4_1;
    _S7.geometries_0.bytes_0[i32(1)] = _S6.field5_1;
    _S7.placements_0.bytes_0[i32(0)] = _S6.field6_1;
    _S7.placements_0.bytes_0[i32(1)] = _S6.field7_1;
    _S7.parts_0.bytes_0[i32(0)] = _S6.field8_1;
    _S7.parts_0.bytes_0[i32(1)] = _S6.field9_1;
    _S7.materials_0.bytes_0[i32(0)] = _S6.field10_1;
    _S7.materials_0.bytes_0[i32(1)] = _S6.field11_1;
    _S7.images_0.bytes_0[i32(0)] = _S6.field12_1;
    _S7.images_0.bytes_0[i32(1)] = _S6.field13_1;
    _S7.lights_0.bytes_0[i32(0)] = _S6.field14_1;
    _S7.lights_0.bytes_0[i32(1)] = _S6.field15_1;
    _S7.light_count_0 = _S6.field16_1;
    _S7.instanced_0 = _S6.field17_1;
    _S7.light_table_0.bytes_0[i32(0)] = _S6.field18_1;
    _S7.light_table_0.bytes_0[i32(1)] = _S6.field19_1;
    _S7.lightmap_0.bytes_0[i32(0)] = _S6.field20_0;
    _S7.lightmap_0.bytes_0[i32(1)] = _S6.field21_0;
    _S7.splats_0.bytes_0[i32(0)] = _S6.field22_0;
    _S7.splats_0.bytes_0[i32(1)] = _S6.field23_0;
    _S7.environment_0.ambient_0[i32(0)] = bitcast<f32>(_S6.field24_0);
    _S7.environment_0.ambient_0[i32(1)] = bitcast<f32>(_S6.field25_0);
    _S7.environment_0.ambient_0[i32(2)] = bitcast<f32>(_S6.field26_0);
    _S7.environment_0.ambient_0[i32(3)] = bitcast<f32>(_S6.field27_0);
    _S7.environment_0.background_0[i32(0)] = bitcast<f32>(_S6.field28_0);
    _S7.environment_0.background_0[i32(1)] = bitcast<f32>(_S6.field29_0);
    _S7.environment_0.background_0[i32(2)] = bitcast<f32>(_S6.field30_0);
    _S7.environment_0.background_0[i32(3)] = bitcast<f32>(_S6.field31_0);
    _S7.environment_0.haze_0.mean_0[i32(0)] = bitcast<f32>(_S6.field32_0);
    _S7.environment_0.haze_0.mean_0[i32(1)] = bitcast<f32>(_S6.field33_0);
    _S7.environment_0.haze_0.mean_0[i32(2)] = bitcast<f32>(_S6.field34_0);
    _S7.environment_0.haze_0.halvings_0 = bitcast<f32>(_S6.field35_0);
    _S7.environment_0.haze_0.east_0[i32(0)] = bitcast<f32>(_S6.field36_0);
    _S7.environment_0.haze_0.east_0[i32(1)] = bitcast<f32>(_S6.field37_0);
    _S7.environment_0.haze_0.east_0[i32(2)] = bitcast<f32>(_S6.field38_0);
    _S7.environment_0.haze_0.unused_1 = _S6.field39_0;
    _S7.environment_0.haze_0.north_0[i32(0)] = bitcast<f32>(_S6.field40_0);
    _S7.environment_0.haze_0.north_0[i32(1)] = bitcast<f32>(_S6.field41_0);
    _S7.environment_0.haze_0.north_0[i32(2)] = bitcast<f32>(_S6.field42_0);
    _S7.environment_0.haze_0.padding_0 = _S6.field43_0;
    _S7.environment_0.background_texture_0.image_0 = bitcast<i32>(_S6.field44_0);
    _S7.environment_0.background_texture_0.uv_row_0 = bitcast<i32>(_S6.field45_0);
    _S7.environment_0.background_texture_0.wrap_0 = _S6.field46_0;
    _S7.environment_0.background_texture_0.nearest_0 = _S6.field47_0;
    _S7.centre_1[i32(0)] = bitcast<f32>(_S6.field48_0);
    _S7.centre_1[i32(1)] = bitcast<f32>(_S6.field49_0);
    _S7.centre_1[i32(2)] = bitcast<f32>(_S6.field50_0);
    _S7.centre_1[i32(3)] = bitcast<f32>(_S6.field51_0);
    _S7.reach_1[i32(0)] = bitcast<f32>(_S6.field52_0);
    _S7.reach_1[i32(1)] = bitcast<f32>(_S6.field53_0);
    _S7.reach_1[i32(2)] = bitcast<f32>(_S6.field54_0);
    _S7.reach_1[i32(3)] = bitcast<f32>(_S6.field55_0);
    _S7.outline_0.centre_0[i32(0)] = bitcast<f32>(_S6.field56_0);
    _S7.outline_0.centre_0[i32(1)] = bitcast<f32>(_S6.field57_0);
    _S7.outline_0.centre_0[i32(2)] = bitcast<f32>(_S6.field58_0);
    _S7.outline_0.fill_0 = bitcast<f32>(_S6.field59_0);
    _S7.outline_0.reach_0[i32(0)] = bitcast<f32>(_S6.field60_0);
    _S7.outline_0.reach_0[i32(1)] = bitcast<f32>(_S6.field61_0);
    _S7.outline_0.reach_0[i32(2)] = bitcast<f32>(_S6.field62_0);
    _S7.outline_0.unused_2 = _S6.field63_0;
    return _S7;
}

fn Address_load_0( this_2 : Address_0,  index_3 : u32) -> SceneRecord_0
{
    var quads_0 : array<vec4<u32>, i32(16)>;
    quads_0[i32(0)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(0));
    quads_0[i32(1)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(1));
    quads_0[i32(2)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(2));
    quads_0[i32(3)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(3));
    quads_0[i32(4)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(4));
    quads_0[i32(5)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(5));
    quads_0[i32(6)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(6));
    quads_0[i32(7)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(7));
    quads_0[i32(8)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(8));
    quads_0[i32(9)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(9));
    quads_0[i32(10)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(10));
    quads_0[i32(11)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(11));
    quads_0[i32(12)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(12));
    quads_0[i32(13)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(13));
    quads_0[i32(14)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(14));
    quads_0[i32(15)] = Address_quad_in_row_0(this_2, index_3, u32(16), u32(15));
    return unpackAnyValue256_0(packAnyValue256_0(quads_0));
}

fn Scene_record_get_0( this_3 : Scene_0) -> SceneRecord_0
{
    return Address_load_0(this_3.address_0, u32(0));
}

struct Placement_0
{
     linear_0 : array<vec3<f32>, i32(3)>,
     inverse_0 : array<vec3<f32>, i32(3)>,
     offset_1 : vec3<f32>,
     geometry_0 : u32,
     first_part_0 : u32,
     is_identity_0 : u32,
};

struct AnyValue96
{
     field0_2 : u32,
     field1_2 : u32,
     field2_2 : u32,
     field3_2 : u32,
     field4_2 : u32,
     field5_2 : u32,
     field6_2 : u32,
     field7_2 : u32,
     field8_2 : u32,
     field9_2 : u32,
     field10_2 : u32,
     field11_2 : u32,
     field12_2 : u32,
     field13_2 : u32,
     field14_2 : u32,
     field15_2 : u32,
     field16_2 : u32,
     field17_2 : u32,
     field18_2 : u32,
     field19_2 : u32,
     field20_1 : u32,
     field21_1 : u32,
     field22_1 : u32,
     field23_1 : u32,
};

fn packAnyValue96_0( _S8 : array<vec4<u32>, i32(6)>) -> AnyValue96
{
    var _S9 : AnyValue96;
    _S9.field0_2 = _S8[i32(0)][i32(0)];
    _S9.field1_2 = _S8[i32(0)][i32(1)];
    _S9.field2_2 = _S8[i32(0)][i32(2)];
    _S9.field3_2 = _S8[i32(0)][i32(3)];
    _S9.field4_2 = _S8[i32(1)][i32(0)];
    _S9.field5_2 = _S8[i32(1)][i32(1)];
    _S9.field6_2 = _S8[i32(1)][i32(2)];
    _S9.field7_2 = _S8[i32(1)][i32(3)];
    _S9.field8_2 = _S8[i32(2)][i32(0)];
    _S9.field9_2 = _S8[i32(2)][i32(1)];
    _S9.field10_2 = _S8[i32(2)][i32(2)];
    _S9.field11_2 = _S8[i32(2)][i32(3)];
    _S9.field12_2 = _S8[i32(3)][i32(0)];
    _S9.field13_2 = _S8[i32(3)][i32(1)];
    _S9.field14_2 = _S8[i32(3)][i32(2)];
    _S9.field15_2 = _S8[i32(3)][i32(3)];
    _S9.field16_2 = _S8[i32(4)][i32(0)];
    _S9.field17_2 = _S8[i32(4)][i32(1)];
    _S9.field18_2 = _S8[i32(4)][i32(2)];
    _S9.field19_2 = _S8[i32(4)][i32(3)];
    _S9.field20_1 = _S8[i32(5)][i32(0)];
    _S9.field21_1 = _S8[i32(5)][i32(1)];
    _S9.field22_1 = _S8[i32(5)][i32(2)];
    _S9.field23_1 = _S8[i32(5)][i32(3)];
    return _S9;
}

fn unpackAnyValue96_0( _S10 : AnyValue96) -> Placement_0
{
    var _S11 : Placement_0;
    _S11.linear_0[i32(0)][i32(0)] = bitcast<f32>(_S10.field0_2);
    _S11.linear_0[i32(0)][i32(1)] = bitcast<f32>(_S10.field1_2);
    _S11.linear_0[i32(0)][i32(2)] = bitcast<f32>(_S10.field2_2);
    _S11.linear_0[i32(1)][i32(0)] = bitcast<f32>(_S10.field3_2);
    _S11.linear_0[i32(1)][i32(1)] = bitcast<f32>(_S10.field4_2);
    _S11.linear_0[i32(1)][i32(2)] = bitcast<f32>(_S10.field5_2);
    _S11.linear_0[i32(2)][i32(0)] = bitcast<f32>(_S10.field6_2);
    _S11.linear_0[i32(2)][i32(1)] = bitcast<f32>(_S10.field7_2);
    _S11.linear_0[i32(2)][i32(2)] = bitcast<f32>(_S10.field8_2);
    _S11.inverse_0[i32(0)][i32(0)] = bitcast<f32>(_S10.field9_2);
    _S11.inverse_0[i32(0)][i32(1)] = bitcast<f32>(_S10.field10_2);
    _S11.inverse_0[i32(0)][i32(2)] = bitcast<f32>(_S10.field11_2);
    _S11.inverse_0[i32(1)][i32(0)] = bitcast<f32>(_S10.field12_2);
    _S11.inverse_0[i32(1)][i32(1)] = bitcast<f32>(_S10.field13_2);
    _S11.inverse_0[i32(1)][i32(2)] = bitcast<f32>(_S10.field14_2);
    _S11.inverse_0[i32(2)][i32(0)] = bitcast<f32>(_S10.field15_2);
    _S11.inverse_0[i32(2)][i32(1)] = bitcast<f32>(_S10.field16_2);
    _S11.inverse_0[i32(2)][i32(2)] = bitcast<f32>(_S10.field17_2);
    _S11.offset_1[i32(0)] = bitcast<f32>(_S10.field18_2);
    _S11.offset_1[i32(1)] = bitcast<f32>(_S10.field19_2);
    _S11.offset_1[i32(2)] = bitcast<f32>(_S10.field20_1);
    _S11.geometry_0 = _S10.field21_1;
    _S11.first_part_0 = _S10.field22_1;
    _S11.is_identity_0 = _S10.field23_1;
    return _S11;
}

fn Address_load_1( this_4 : Address_0,  index_4 : u32) -> Placement_0
{
    var quads_1 : array<vec4<u32>, i32(6)>;
    quads_1[i32(0)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(0));
    quads_1[i32(1)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(1));
    quads_1[i32(2)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(2));
    quads_1[i32(3)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(3));
    quads_1[i32(4)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(4));
    quads_1[i32(5)] = Address_quad_in_row_0(this_4, index_4, u32(6), u32(5));
    return unpackAnyValue96_0(packAnyValue96_0(quads_1));
}

fn Scene_placement_0( this_5 : Scene_0,  index_5 : u32) -> Placement_0
{
    return Address_load_1(Scene_record_get_0(this_5).placements_0, index_5);
}

fn Scene_part_number_0( this_6 : Scene_0,  placement_index_1 : u32,  triangle_2 : Triangle_0) -> u32
{
    var first_0 : u32;
    if(placement_index_1 == u32(0))
    {
        first_0 = u32(0);
    }
    else
    {
        first_0 = Scene_placement_0(this_6, placement_index_1).first_part_0;
    }
    return first_0 + (((triangle_2.part_0) & (u32(1073741823))));
}

struct AnyValue16
{
     field0_3 : u32,
     field1_3 : u32,
     field2_3 : u32,
     field3_3 : u32,
};

fn packAnyValue16_0( _S12 : array<vec4<u32>, i32(1)>) -> AnyValue16
{
    var _S13 : AnyValue16;
    _S13.field0_3 = _S12[i32(0)][i32(0)];
    _S13.field1_3 = _S12[i32(0)][i32(1)];
    _S13.field2_3 = _S12[i32(0)][i32(2)];
    _S13.field3_3 = _S12[i32(0)][i32(3)];
    return _S13;
}

fn unpackAnyValue16_0( _S14 : AnyValue16) -> Part_0
{
    var _S15 : Part_0;
    _S15.instance_1 = _S14.field0_3;
    _S15.class_id_1 = _S14.field1_3;
    _S15.material_0 = _S14.field2_3;
    _S15.unused_0 = _S14.field3_3;
    return _S15;
}

fn Address_load_2( this_7 : Address_0,  index_6 : u32) -> Part_0
{
    var quads_2 : array<vec4<u32>, i32(1)>;
    quads_2[i32(0)] = Address_quad_in_row_0(this_7, index_6, u32(1), u32(0));
    return unpackAnyValue16_0(packAnyValue16_0(quads_2));
}

fn Scene_part_0( this_8 : Scene_0,  placement_index_2 : u32,  triangle_3 : Triangle_0) -> Part_0
{
    return Address_load_2(Scene_record_get_0(this_8).parts_0, Scene_part_number_0(this_8, placement_index_2, triangle_3));
}

fn Part_x24init_0( instance_2 : u32,  class_id_2 : u32,  material_1 : u32,  unused_3 : u32) -> Part_0
{
    var _S16 : Part_0;
    _S16.instance_1 = instance_2;
    _S16.class_id_1 = class_id_2;
    _S16.material_0 = material_1;
    _S16.unused_0 = unused_3;
    return _S16;
}

fn Body_part_0( this_9 : Body_0,  triangle_4 : Triangle_0) -> Part_0
{
    var own_0 : Part_0 = Scene_part_0(this_9.scene_1, this_9.placement_index_0, triangle_4);
    var own_1 : Part_0;
    if(this_9.is_link_0)
    {
        own_1 = Part_x24init_0(this_9.mover_0.instance_0, this_9.mover_0.class_id_0, own_0.material_0, u32(0));
    }
    else
    {
        own_1 = own_0;
    }
    return own_1;
}

struct Material_0
{
     color_1 : vec3<f32>,
     opacity_0 : f32,
     flat_color_0 : vec3<f32>,
     alpha_cutoff_0 : f32,
     emissive_0 : vec3<f32>,
     normal_scale_0 : f32,
     metallic_1 : f32,
     roughness_1 : f32,
     occlusion_strength_0 : f32,
     alpha_mode_0 : u32,
     unlit_1 : u32,
     color_row_0 : i32,
     specular_1 : f32,
     refraction_1 : f32,
     reflectance_1 : vec3<f32>,
     has_finish_0 : u32,
     color_texture_0 : TextureUse_0,
     alpha_texture_0 : TextureUse_0,
     metallic_roughness_texture_0 : TextureUse_0,
     normal_texture_0 : TextureUse_0,
     occlusion_texture_0 : TextureUse_0,
     emissive_texture_0 : TextureUse_0,
};

struct AnyValue192
{
     field0_4 : u32,
     field1_4 : u32,
     field2_4 : u32,
     field3_4 : u32,
     field4_3 : u32,
     field5_3 : u32,
     field6_3 : u32,
     field7_3 : u32,
     field8_3 : u32,
     field9_3 : u32,
     field10_3 : u32,
     field11_3 : u32,
     field12_3 : u32,
     field13_3 : u32,
     field14_3 : u32,
     field15_3 : u32,
     field16_3 : u32,
     field17_3 : u32,
     field18_3 : u32,
     field19_3 : u32,
     field20_2 : u32,
     field21_2 : u32,
     field22_2 : u32,
     field23_2 : u32,
     field24_1 : u32,
     field25_1 : u32,
     field26_1 : u32,
     field27_1 : u32,
     field28_1 : u32,
     field29_1 : u32,
     field30_1 : u32,
     field31_1 : u32,
     field32_1 : u32,
     field33_1 : u32,
     field34_1 : u32,
     field35_1 : u32,
     field36_1 : u32,
     field37_1 : u32,
     field38_1 : u32,
     field39_1 : u32,
     field40_1 : u32,
     field41_1 : u32,
     field42_1 : u32,
     field43_1 : u32,
     field44_1 : u32,
     field45_1 : u32,
     field46_1 : u32,
     field47_1 : u32,
};

fn packAnyValue192_0( _S17 : array<vec4<u32>, i32(12)>) -> AnyValue192
{
    var _S18 : AnyValue192;
    _S18.field0_4 = _S17[i32(0)][i32(0)];
    _S18.field1_4 = _S17[i32(0)][i32(1)];
    _S18.field2_4 = _S17[i32(0)][i32(2)];
    _S18.field3_4 = _S17[i32(0)][i32(3)];
    _S18.field4_3 = _S17[i32(1)][i32(0)];
    _S18.field5_3 = _S17[i32(1)][i32(1)];
    _S18.field6_3 = _S17[i32(1)][i32(2)];
    _S18.field7_3 = _S17[i32(1)][i32(3)];
    _S18.field8_3 = _S17[i32(2)][i32(0)];
    _S18.field9_3 = _S17[i32(2)][i32(1)];
    _S18.field10_3 = _S17[i32(2)][i32(2)];
    _S18.field11_3 = _S17[i32(2)][i32(3)];
    _S18.field12_3 = _S17[i32(3)][i32(0)];
    _S18.field13_3 = _S17[i32(3)][i32(1)];
    _S18.field14_3 = _S17[i32(3)][i32(2)];
    _S18.field15_3 = _S17[i32(3)][i32(3)];
    _S18.field16_3 = _S17[i32(4)][i32(0)];
    _S18.field17_3 = _S17[i32(4)][i32(1)];
    _S18.field18_3 = _S17[i32(4)][i32(2)];
    _S18.field19_3 = _S17[i32(4)][i32(3)];
    _S18.field20_2 = _S17[i32(5)][i32(0)];
    _S18.field21_2 = _S17[i32(5)][i32(1)];
    _S18.field22_2 = _S17[i32(5)][i32(2)];
    _S18.field23_2 = _S17[i32(5)][i32(3)];
    _S18.field24_1 = _S17[i32(6)][i32(0)];
    _S18.field25_1 = _S17[i32(6)][i32(1)];
    _S18.field26_1 = _S17[i32(6)][i32(2)];
    _S18.field27_1 = _S17[i32(6)][i32(3)];
    _S18.field28_1 = _S17[i32(7)][i32(0)];
    _S18.field29_1 = _S17[i32(7)][i32(1)];
    _S18.field30_1 = _S17[i32(7)][i32(2)];
    _S18.field31_1 = _S17[i32(7)][i32(3)];
    _S18.field32_1 = _S17[i32(8)][i32(0)];
    _S18.field33_1 = _S17[i32(8)][i32(1)];
    _S18.field34_1 = _S17[i32(8)][i32(2)];
    _S18.field35_1 = _S17[i32(8)][i32(3)];
    _S18.field36_1 = _S17[i32(9)][i32(0)];
    _S18.field37_1 = _S17[i32(9)][i32(1)];
    _S18.field38_1 = _S17[i32(9)][i32(2)];
    _S18.field39_1 = _S17[i32(9)][i32(3)];
    _S18.field40_1 = _S17[i32(10)][i32(0)];
    _S18.field41_1 = _S17[i32(10)][i32(1)];
    _S18.field42_1 = _S17[i32(10)][i32(2)];
    _S18.field43_1 = _S17[i32(10)][i32(3)];
    _S18.field44_1 = _S17[i32(11)][i32(0)];
    _S18.field45_1 = _S17[i32(11)][i32(1)];
    _S18.field46_1 = _S17[i32(11)][i32(2)];
    _S18.field47_1 = _S17[i32(11)][i32(3)];
    return _S18;
}

fn unpackAnyValue192_0( _S19 : AnyValue192) -> Material_0
{
    var _S20 : Material_0;
    _S20.color_1[i32(0)] = bitcast<f32>(_S19.field0_4);
    _S20.color_1[i32(1)] = bitcast<f32>(_S19.field1_4);
    _S20.color_1[i32(2)] = bitcast<f32>(_S19.field2_4);
    _S20.opacity_0 = bitcast<f32>(_S19.field3_4);
    _S20.flat_color_0[i32(0)] = bitcast<f32>(_S19.field4_3);
    _S20.flat_color_0[i32(1)] = bitcast<f32>(_S19.field5_3);
    _S20.flat_color_0[i32(2)] = bitcast<f32>(_S19.field6_3);
    _S20.alpha_cutoff_0 = bitcast<f32>(_S19.field7_3);
    _S20.emissive_0[i32(0)] = bitcast<f32>(_S19.field8_3);
    _S20.emissive_0[i32(1)] = bitcast<f32>(_S19.field9_3);
    _S20.emissive_0[i32(2)] = bitcast<f32>(_S19.field10_3);
    _S20.normal_scale_0 = bitcast<f32>(_S19.field11_3);
    _S20.metallic_1 = bitcast<f32>(_S19.field12_3);
    _S20.roughness_1 = bitcast<f32>(_S19.field13_3);
    _S20.occlusion_strength_0 = bitcast<f32>(_S19.field14_3);
    _S20.alpha_mode_0 = _S19.field15_3;
    _S20.unlit_1 = _S19.field16_3;
    _S20.color_row_0 = bitcast<i32>(_S19.field17_3);
    _S20.specular_1 = bitcast<f32>(_S19.field18_3);
    _S20.refraction_1 = bitcast<f32>(_S19.field19_3);
    _S20.reflectance_1[i32(0)] = bitcast<f32>(_S19.field20_2);
    _S20.reflectance_1[i32(1)] = bitcast<f32>(_S19.field21_2);
    _S20.reflectance_1[i32(2)] = bitcast<f32>(_S19.field22_2);
    _S20.has_finish_0 = _S19.field23_2;
    _S20.color_texture_0.image_0 = bitcast<i32>(_S19.field24_1);
    _S20.color_texture_0.uv_row_0 = bitcast<i32>(_S19.field25_1);
    _S20.color_texture_0.wrap_0 = _S19.field26_1;
    _S20.color_texture_0.nearest_0 = _S19.field27_1;
    _S20.alpha_texture_0.image_0 = bitcast<i32>(_S19.field28_1);
    _S20.alpha_texture_0.uv_row_0 = bitcast<i32>(_S19.field29_1);
    _S20.alpha_texture_0.wrap_0 = _S19.field30_1;
    _S20.alpha_texture_0.nearest_0 = _S19.field31_1;
    _S20.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S19.field32_1);
    _S20.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S19.field33_1);
    _S20.metallic_roughness_texture_0.wrap_0 = _S19.field34_1;
    _S20.metallic_roughness_texture_0.nearest_0 = _S19.field35_1;
    _S20.normal_texture_0.image_0 = bitcast<i32>(_S19.field36_1);
    _S20.normal_texture_0.uv_row_0 = bitcast<i32>(_S19.field37_1);
    _S20.normal_texture_0.wrap_0 = _S19.field38_1;
    _S20.normal_texture_0.nearest_0 = _S19.field39_1;
    _S20.occlusion_texture_0.image_0 = bitcast<i32>(_S19.field40_1);
    _S20.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S19.field41_1);
    _S20.occlusion_texture_0.wrap_0 = _S19.field42_1;
    _S20.occlusion_texture_0.nearest_0 = _S19.field43_1;
    _S20.emissive_texture_0.image_0 = bitcast<i32>(_S19.field44_1);
    _S20.emissive_texture_0.uv_row_0 = bitcast<i32>(_S19.field45_1);
    _S20.emissive_texture_0.wrap_0 = _S19.field46_1;
    _S20.emissive_texture_0.nearest_0 = _S19.field47_1;
    return _S20;
}

fn Address_load_3( this_10 : Address_0,  index_7 : u32) -> Material_0
{
    var quads_3 : array<vec4<u32>, i32(12)>;
    quads_3[i32(0)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(0));
    quads_3[i32(1)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(1));
    quads_3[i32(2)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(2));
    quads_3[i32(3)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(3));
    quads_3[i32(4)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(4));
    quads_3[i32(5)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(5));
    quads_3[i32(6)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(6));
    quads_3[i32(7)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(7));
    quads_3[i32(8)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(8));
    quads_3[i32(9)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(9));
    quads_3[i32(10)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(10));
    quads_3[i32(11)] = Address_quad_in_row_0(this_10, index_7, u32(12), u32(11));
    return unpackAnyValue192_0(packAnyValue192_0(quads_3));
}

fn Scene_material_0( this_11 : Scene_0,  index_8 : u32) -> Material_0
{
    return Address_load_3(Scene_record_get_0(this_11).materials_0, index_8);
}

fn is_used_0( use_0 : TextureUse_0) -> bool
{
    return (use_0.image_0) != i32(-1);
}

fn bit_if_used_0( use_1 : TextureUse_0,  slot_0 : u32) -> u32
{
    return (u32(is_used_0(use_1)) << (slot_0));
}

struct Texels_0
{
     color_2 : vec3<f32>,
     emissive_1 : vec3<f32>,
     tilt_0 : vec3<f32>,
     alpha_1 : f32,
     roughness_2 : f32,
     metallic_2 : f32,
     occlusion_1 : f32,
};

fn Texels_x24init_0( color_3 : vec3<f32>,  emissive_2 : vec3<f32>,  tilt_1 : vec3<f32>,  alpha_2 : f32,  roughness_3 : f32,  metallic_3 : f32,  occlusion_2 : f32) -> Texels_0
{
    var _S21 : Texels_0;
    _S21.color_2 = color_3;
    _S21.emissive_1 = emissive_2;
    _S21.tilt_0 = tilt_1;
    _S21.alpha_1 = alpha_2;
    _S21.roughness_2 = roughness_3;
    _S21.metallic_2 = metallic_3;
    _S21.occlusion_1 = occlusion_2;
    return _S21;
}

fn unpackAnyValue16_1( _S22 : AnyValue16) -> TextureUse_0
{
    var _S23 : TextureUse_0;
    _S23.image_0 = bitcast<i32>(_S22.field0_3);
    _S23.uv_row_0 = bitcast<i32>(_S22.field1_3);
    _S23.wrap_0 = _S22.field2_3;
    _S23.nearest_0 = _S22.field3_3;
    return _S23;
}

fn Address_load_4( this_12 : Address_0,  index_9 : u32) -> TextureUse_0
{
    var quads_4 : array<vec4<u32>, i32(1)>;
    quads_4[i32(0)] = Address_quad_in_row_0(this_12, index_9, u32(1), u32(0));
    return unpackAnyValue16_1(packAnyValue16_0(quads_4));
}

fn Scene_texture_0( this_13 : Scene_0,  material_2 : u32,  slot_1 : u32) -> TextureUse_0
{
    return Address_load_4(Scene_record_get_0(this_13).materials_0, (material_2 + u32(1)) * u32(12) - u32(6) + slot_1);
}

struct GeometryRecord_0
{
     tree_1 : Tree_0,
     triangles_0 : Address_0,
     details_0 : Address_0,
     rows_0 : Address_0,
     opaque_count_0 : u32,
     unused_4 : u32,
};

struct AnyValue48
{
     field0_5 : u32,
     field1_5 : u32,
     field2_5 : u32,
     field3_5 : u32,
     field4_4 : u32,
     field5_4 : u32,
     field6_4 : u32,
     field7_4 : u32,
     field8_4 : u32,
     field9_4 : u32,
     field10_4 : u32,
     field11_4 : u32,
};

fn packAnyValue48_0( _S24 : array<vec4<u32>, i32(3)>) -> AnyValue48
{
    var _S25 : AnyValue48;
    _S25.field0_5 = _S24[i32(0)][i32(0)];
    _S25.field1_5 = _S24[i32(0)][i32(1)];
    _S25.field2_5 = _S24[i32(0)][i32(2)];
    _S25.field3_5 = _S24[i32(0)][i32(3)];
    _S25.field4_4 = _S24[i32(1)][i32(0)];
    _S25.field5_4 = _S24[i32(1)][i32(1)];
    _S25.field6_4 = _S24[i32(1)][i32(2)];
    _S25.field7_4 = _S24[i32(1)][i32(3)];
    _S25.field8_4 = _S24[i32(2)][i32(0)];
    _S25.field9_4 = _S24[i32(2)][i32(1)];
    _S25.field10_4 = _S24[i32(2)][i32(2)];
    _S25.field11_4 = _S24[i32(2)][i32(3)];
    return _S25;
}

fn unpackAnyValue48_0( _S26 : AnyValue48) -> GeometryRecord_0
{
    var _S27 : GeometryRecord_0;
    _S27.tree_1.root_1.bytes_0[i32(0)] = _S26.field0_5;
    _S27.tree_1.root_1.bytes_0[i32(1)] = _S26.field1_5;
    _S27.tree_1.leaves_0.bytes_0[i32(0)] = _S26.field2_5;
    _S27.tree_1.leaves_0.bytes_0[i32(1)] = _S26.field3_5;
    _S27.triangles_0.bytes_0[i32(0)] = _S26.field4_4;
    _S27.triangles_0.bytes_0[i32(1)] = _S26.field5_4;
    _S27.details_0.bytes_0[i32(0)] = _S26.field6_4;
    _S27.details_0.bytes_0[i32(1)] = _S26.field7_4;
    _S27.rows_0.bytes_0[i32(0)] = _S26.field8_4;
    _S27.rows_0.bytes_0[i32(1)] = _S26.field9_4;
    _S27.opaque_count_0 = _S26.field10_4;
    _S27.unused_4 = _S26.field11_4;
    return _S27;
}

fn Address_load_5( this_14 : Address_0,  index_10 : u32) -> GeometryRecord_0
{
    var quads_5 : array<vec4<u32>, i32(3)>;
    quads_5[i32(0)] = Address_quad_in_row_0(this_14, index_10, u32(3), u32(0));
    quads_5[i32(1)] = Address_quad_in_row_0(this_14, index_10, u32(3), u32(1));
    quads_5[i32(2)] = Address_quad_in_row_0(this_14, index_10, u32(3), u32(2));
    return unpackAnyValue48_0(packAnyValue48_0(quads_5));
}

fn Scene_geometry_of_0( this_15 : Scene_0,  placement_index_3 : u32) -> GeometryRecord_0
{
    var index_11 : u32;
    if(placement_index_3 == u32(0))
    {
        index_11 = u32(0);
    }
    else
    {
        index_11 = Scene_placement_0(this_15, placement_index_3).geometry_0;
    }
    return Address_load_5(Scene_record_get_0(this_15).geometries_0, index_11);
}

fn SurfacePoint_geometry_get_0( this_16 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_16.body_0.scene_1, this_16.body_0.placement_index_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_0 : u32,
};

fn unpackAnyValue16_2( _S28 : AnyValue16) -> TriangleDetail_0
{
    var _S29 : TriangleDetail_0;
    _S29.normals_0[i32(0)] = _S28.field0_3;
    _S29.normals_0[i32(1)] = _S28.field1_3;
    _S29.normals_0[i32(2)] = _S28.field2_3;
    _S29.first_row_0 = _S28.field3_3;
    return _S29;
}

fn Address_load_6( this_17 : Address_0,  index_12 : u32) -> TriangleDetail_0
{
    var quads_6 : array<vec4<u32>, i32(1)>;
    quads_6[i32(0)] = Address_quad_in_row_0(this_17, index_12, u32(1), u32(0));
    return unpackAnyValue16_2(packAnyValue16_0(quads_6));
}

fn Address_word_0( this_18 : Address_0,  index_13 : u32) -> u32
{
    var four_0 : vec4<u32> = Address_quad_0(this_18, (index_13 >> (u32(2))));
    var two_0 : vec2<u32> = select(four_0.xy, four_0.zw, ((index_13 & (u32(2)))) != u32(0));
    return select(two_0.x, two_0.y, ((index_13 & (u32(1)))) != u32(0));
}

fn Address_word_in_row_0( this_19 : Address_0,  row_1 : u32,  row_words_0 : u32,  index_14 : u32) -> u32
{
    return Address_word_0(this_19, row_1 * row_words_0 + index_14);
}

fn row_corner_0( geometry_1 : GeometryRecord_0,  triangle_5 : u32,  row_2 : i32,  corner_1 : u32) -> vec2<u32>
{
    var index_15 : u32 = Address_load_6(geometry_1.details_0, triangle_5).first_row_0 + u32(row_2);
    var _S30 : u32 = u32(2) * corner_1;
    return vec2<u32>(Address_word_in_row_0(geometry_1.rows_0, index_15, u32(6), _S30), Address_word_in_row_0(geometry_1.rows_0, index_15, u32(6), _S30 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_20 : SurfacePoint_0,  use_2 : TextureUse_0,  first_1 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_1 : array<vec2<f32>, i32(3)> = this_20.facet_0.triangle_1.uvs_0;
    if((use_2.uv_row_0) != i32(-1))
    {
        var _S31 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_20);
        uvs_1[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S31, this_20.hit_0.triangle_0, use_2.uv_row_0, u32(0)))));
        uvs_1[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S31, this_20.hit_0.triangle_0, use_2.uv_row_0, u32(1)))));
        uvs_1[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S31, this_20.hit_0.triangle_0, use_2.uv_row_0, u32(2)))));
    }
    (*first_1) = uvs_1[i32(0)];
    (*step1_0) = uvs_1[i32(1)] - uvs_1[i32(0)];
    (*step2_0) = uvs_1[i32(2)] - uvs_1[i32(0)];
    return;
}

struct TexCoords_0
{
     uv_0 : vec2<f32>,
     span2_0 : vec2<f32>,
};

fn TexCoords_x24init_0( uv_1 : vec2<f32>,  span2_1 : vec2<f32>) -> TexCoords_0
{
    var _S32 : TexCoords_0;
    _S32.uv_0 = uv_1;
    _S32.span2_0 = span2_1;
    return _S32;
}

struct Image_0
{
     words_0 : Address_0,
     use_3 : TextureUse_0,
};

struct ImageRecord_0
{
     words_1 : Address_0,
     unused_5 : Address_0,
};

fn unpackAnyValue16_3( _S33 : AnyValue16) -> ImageRecord_0
{
    var _S34 : ImageRecord_0;
    _S34.words_1.bytes_0[i32(0)] = _S33.field0_3;
    _S34.words_1.bytes_0[i32(1)] = _S33.field1_3;
    _S34.unused_5.bytes_0[i32(0)] = _S33.field2_3;
    _S34.unused_5.bytes_0[i32(1)] = _S33.field3_3;
    return _S34;
}

fn Address_load_7( this_21 : Address_0,  index_16 : u32) -> ImageRecord_0
{
    var quads_7 : array<vec4<u32>, i32(1)>;
    quads_7[i32(0)] = Address_quad_in_row_0(this_21, index_16, u32(1), u32(0));
    return unpackAnyValue16_3(packAnyValue16_0(quads_7));
}

fn Image_x24init_0( scene_2 : Scene_0,  texture_0 : TextureUse_0) -> Image_0
{
    var _S35 : Image_0;
    _S35.words_0 = Address_load_7(Scene_record_get_0(scene_2).images_0, u32(texture_0.image_0)).words_1;
    _S35.use_3 = texture_0;
    return _S35;
}

struct ImageHeader_0
{
     width_1 : u32,
     height_0 : u32,
     levels_0 : u32,
     unused_6 : u32,
     mean_1 : vec4<f32>,
     level_start_0 : array<u32, i32(16)>,
};

fn unpackAnyValue96_1( _S36 : AnyValue96) -> ImageHeader_0
{
    var _S37 : ImageHeader_0;
    _S37.width_1 = _S36.field0_2;
    _S37.height_0 = _S36.field1_2;
    _S37.levels_0 = _S36.field2_2;
    _S37.unused_6 = _S36.field3_2;
    _S37.mean_1[i32(0)] = bitcast<f32>(_S36.field4_2);
    _S37.mean_1[i32(1)] = bitcast<f32>(_S36.field5_2);
    _S37.mean_1[i32(2)] = bitcast<f32>(_S36.field6_2);
    _S37.mean_1[i32(3)] = bitcast<f32>(_S36.field7_2);
    _S37.level_start_0[i32(0)] = _S36.field8_2;
    _S37.level_start_0[i32(1)] = _S36.field9_2;
    _S37.level_start_0[i32(2)] = _S36.field10_2;
    _S37.level_start_0[i32(3)] = _S36.field11_2;
    _S37.level_start_0[i32(4)] = _S36.field12_2;
    _S37.level_start_0[i32(5)] = _S36.field13_2;
    _S37.level_start_0[i32(6)] = _S36.field14_2;
    _S37.level_start_0[i32(7)] = _S36.field15_2;
    _S37.level_start_0[i32(8)] = _S36.field16_2;
    _S37.level_start_0[i32(9)] = _S36.field17_2;
    _S37.level_start_0[i32(10)] = _S36.field18_2;
    _S37.level_start_0[i32(11)] = _S36.field19_2;
    _S37.level_start_0[i32(12)] = _S36.field20_1;
    _S37.level_start_0[i32(13)] = _S36.field21_1;
    _S37.level_start_0[i32(14)] = _S36.field22_1;
    _S37.level_start_0[i32(15)] = _S36.field23_1;
    return _S37;
}

fn Address_load_8( this_22 : Address_0,  index_17 : u32) -> ImageHeader_0
{
    var quads_8 : array<vec4<u32>, i32(6)>;
    quads_8[i32(0)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(0));
    quads_8[i32(1)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(1));
    quads_8[i32(2)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(2));
    quads_8[i32(3)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(3));
    quads_8[i32(4)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(4));
    quads_8[i32(5)] = Address_quad_in_row_0(this_22, index_17, u32(6), u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_8));
}

fn wrap_1( t_0 : f32,  mode_0 : u32) -> f32
{
    var _S38 : f32 = clamp(t_0, -1.0e+09f, 1.0e+09f);
    return select(select(1.0f - abs(_S38 - 2.0f * floor(0.5f * _S38) - 1.0f), saturate(_S38), mode_0 == u32(1)), _S38 - floor(_S38), mode_0 == u32(0));
}

struct TexelPair_0
{
     low_0 : u32,
     high_0 : u32,
     share_0 : f32,
};

fn TexelPair_x24init_0( t_1 : f32,  side_0 : u32,  mode_1 : u32,  nearest_1 : bool) -> TexelPair_0
{
    var position_0 : f32 = t_1 * f32(side_0) - select(0.5f, 0.0f, nearest_1);
    var whole_0 : f32 = floor(position_0);
    var last_0 : i32 = i32(side_0 - u32(1));
    var index_18 : i32 = clamp(i32(whole_0), i32(-1), last_0);
    var _S39 : TexelPair_0;
    _S39.share_0 = select(position_0 - whole_0, 0.0f, nearest_1);
    var _S40 : bool = mode_1 == u32(0);
    _S39.low_0 = u32(select(index_18, select(i32(0), last_0, _S40), index_18 < i32(0)));
    _S39.high_0 = u32(select(index_18 + i32(1), select(last_0, i32(0), _S40), index_18 >= last_0));
    return _S39;
}

fn decode_0( texel_0 : u32) -> vec3<f32>
{
    var _S41 : vec3<f32> = vec3<f32>(vec3<u32>((texel_0 & (u32(1023))), (((texel_0 >> (u32(10)))) & (u32(1023))), (texel_0 >> (u32(20)))));
    return _S41 * _S41;
}

fn Image_along_row_0( this_23 : Image_0,  start_0 : u32,  across_0 : TexelPair_0) -> vec3<f32>
{
    var left_0 : vec3<f32> = decode_0(Address_word_0(this_23.words_0, start_0 + across_0.low_0));
    return left_0 + (decode_0(Address_word_0(this_23.words_0, start_0 + across_0.high_0)) - left_0) * vec3<f32>(across_0.share_0);
}

fn Image_at_level_0( this_24 : Image_0,  uv_2 : vec2<f32>,  level_0 : u32) -> vec3<f32>
{
    var _S42 : ImageHeader_0 = Address_load_8(this_24.words_0, u32(0));
    var _S43 : u32 = max(((_S42.width_1) >> (level_0)), u32(1));
    var along_u_0 : u32 = ((this_24.use_3.wrap_0) & (u32(3)));
    var along_v_0 : u32 = ((this_24.use_3.wrap_0) >> (u32(2)));
    var _S44 : bool = (this_24.use_3.nearest_0) != u32(0);
    var _S45 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.x, along_u_0), _S43, along_u_0, _S44);
    var _S46 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.y, along_v_0), max(((_S42.height_0) >> (level_0)), u32(1)), along_v_0, _S44);
    var start_1 : u32 = Address_word_0(this_24.words_0, u32(8) + level_0);
    var upper_0 : vec3<f32> = Image_along_row_0(this_24, start_1 + _S46.low_0 * _S43, _S45);
    return (upper_0 + (Image_along_row_0(this_24, start_1 + _S46.high_0 * _S43, _S45) - upper_0) * vec3<f32>(_S46.share_0)) * vec3<f32>(9.55539690039586276e-07f);
}

fn Image_sample_0( this_25 : Image_0,  at_1 : TexCoords_0) -> vec3<f32>
{
    var _S47 : ImageHeader_0 = Address_load_8(this_25.words_0, u32(0));
    var size_0 : vec2<f32> = vec2<f32>(f32(_S47.width_1), f32(_S47.height_0));
    var texels2_0 : vec2<f32> = at_1.span2_0 * (size_0 * size_0);
    var _S48 : f32 = max(texels2_0.x, texels2_0.y);
    var _S49 : u32 = _S47.levels_0 - u32(1);
    var detail_0 : f32 = select(0.0f, min(0.5f * log2(_S48), f32(_S49)), _S48 > 1.0f);
    var _S50 : u32 = min(u32(detail_0), _S49);
    var _S51 : f32 = detail_0 - f32(_S50);
    var _S52 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_0 : u32 = u32(0);
    var sum_0 : vec3<f32> = _S52;
    for(;;)
    {
        if(step_0 < u32(select(i32(1), i32(2), _S51 > 0.0f)))
        {
        }
        else
        {
            break;
        }
        var sum_1 : vec3<f32> = sum_0 + Image_at_level_0(this_25, at_1.uv_0, min(_S50 + step_0, _S49)) * vec3<f32>(select(_S51, 1.0f - _S51, step_0 == u32(0)));
        step_0 = step_0 + u32(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

fn SurfacePoint_texel_0( this_26 : SurfacePoint_0,  use_4 : TextureUse_0) -> vec3<f32>
{
    var first_2 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_26, use_4, &(first_2), &(step1_1), &(step2_1));
    var _S53 : vec3<f32> = vec3<f32>(this_26.width_0);
    var along_u_1 : vec3<f32> = (this_26.gradient1_0 * vec3<f32>(step1_1.x) + this_26.gradient2_0 * vec3<f32>(step2_1.x)) * _S53;
    var along_v_1 : vec3<f32> = (this_26.gradient1_0 * vec3<f32>(step1_1.y) + this_26.gradient2_0 * vec3<f32>(step2_1.y)) * _S53;
    return Image_sample_0(Image_x24init_0(this_26.body_0.scene_1, use_4), TexCoords_x24init_0(first_2 + step1_1 * vec2<f32>(this_26.barycentrics_0.x) + step2_1 * vec2<f32>(this_26.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn sample_textures_0( point_0 : SurfacePoint_0,  material_3 : u32,  wanted_0 : u32) -> Texels_0
{
    var _S54 : vec3<f32> = vec3<f32>(vec3<i32>(i32(1)));
    var texels_0 : Texels_0 = Texels_x24init_0(_S54, _S54, _S54, 1.0f, 1.0f, 1.0f, 1.0f);
    var slot_2 : u32 = u32(0);
    for(;;)
    {
        var _S55 : u32 = (wanted_0 >> (slot_2));
        if(_S55 != u32(0))
        {
        }
        else
        {
            break;
        }
        if(((_S55 & (u32(1)))) == u32(0))
        {
            slot_2 = slot_2 + u32(1);
            continue;
        }
        var texel_1 : vec3<f32> = SurfacePoint_texel_0(point_0, Scene_texture_0(point_0.body_0.scene_1, material_3, slot_2));
        texels_0.color_2 = select(texels_0.color_2, texel_1, slot_2 == u32(0));
        var _S56 : f32 = texel_1.x;
        texels_0.alpha_1 = select(texels_0.alpha_1, _S56, slot_2 == u32(1));
        var _S57 : bool = slot_2 == u32(2);
        texels_0.roughness_2 = select(texels_0.roughness_2, texel_1.y, _S57);
        texels_0.metallic_2 = select(texels_0.metallic_2, texel_1.z, _S57);
        texels_0.tilt_0 = select(texels_0.tilt_0, texel_1, slot_2 == u32(3));
        texels_0.occlusion_1 = select(texels_0.occlusion_1, _S56, slot_2 == u32(4));
        texels_0.emissive_1 = select(texels_0.emissive_1, texel_1, slot_2 == u32(5));
        slot_2 = slot_2 + u32(1);
    }
    return texels_0;
}

fn interpolate_0( a_0 : vec4<f32>,  b_0 : vec4<f32>,  c_0 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_0 + (b_0 - a_0) * vec4<f32>(barycentrics_1.x) + (c_0 - a_0) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_2 : GeometryRecord_0,  triangle_6 : u32,  row_3 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_2 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_3, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S58 : u32 = words_2.x;
    var _S59 : u32 = words_2.y;
    var _S60 : vec4<f32> = vec4<f32>(vec4<u32>((_S58 & (u32(65535))), (_S58 >> (u32(16))), (_S59 & (u32(65535))), (_S59 >> (u32(16)))));
    corners_0[i32(0)] = _S60;
    var words_3 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_3, u32(1));
    var _S61 : u32 = words_3.x;
    var _S62 : u32 = words_3.y;
    var _S63 : vec4<f32> = vec4<f32>(vec4<u32>((_S61 & (u32(65535))), (_S61 >> (u32(16))), (_S62 & (u32(65535))), (_S62 >> (u32(16)))));
    corners_0[i32(1)] = _S63;
    var words_4 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_3, u32(2));
    var _S64 : u32 = words_4.x;
    var _S65 : u32 = words_4.y;
    var _S66 : vec4<f32> = vec4<f32>(vec4<u32>((_S64 & (u32(65535))), (_S64 >> (u32(16))), (_S65 & (u32(65535))), (_S65 >> (u32(16)))));
    corners_0[i32(2)] = _S66;
    return interpolate_0(_S60, _S63, _S66, barycentrics_2) * vec4<f32>(0.00001525902189314f);
}

struct Lens_0
{
     model_0 : u32,
     aspect_0 : f32,
     cx_0 : f32,
     cy_0 : f32,
     limit_0 : f32,
     unused_7 : vec3<u32>,
     distortion_0 : array<f32, i32(8)>,
};

struct PoseTable_0
{
     words_5 : Address_0,
     pose_words_0 : u32,
     value_words_0 : u32,
     doubles_0 : u32,
     unused_8 : vec3<u32>,
};

struct GeneralRecord_0
{
     lens_0 : Lens_0,
     previous_0 : PoseTable_0,
     exposure_0 : f32,
     readout_0 : f32,
     samples_0 : u32,
     frame_end_0 : u32,
     lens_rays_0 : Address_0,
     appearances_0 : Address_0,
     mover_starts_0 : Address_0,
     movers_0 : Address_0,
     transforms_0 : Address_0,
     moments_0 : u32,
     rows_1 : u32,
     mover_count_0 : u32,
     unused_9 : vec3<u32>,
};

struct AnyValue176
{
     field0_6 : u32,
     field1_6 : u32,
     field2_6 : u32,
     field3_6 : u32,
     field4_5 : u32,
     field5_5 : u32,
     field6_5 : u32,
     field7_5 : u32,
     field8_5 : u32,
     field9_5 : u32,
     field10_5 : u32,
     field11_5 : u32,
     field12_4 : u32,
     field13_4 : u32,
     field14_4 : u32,
     field15_4 : u32,
     field16_4 : u32,
     field17_4 : u32,
     field18_4 : u32,
     field19_4 : u32,
     field20_3 : u32,
     field21_3 : u32,
     field22_3 : u32,
     field23_3 : u32,
     field24_2 : u32,
     field25_2 : u32,
     field26_2 : u32,
     field27_2 : u32,
     field28_2 : u32,
     field29_2 : u32,
     field30_2 : u32,
     field31_2 : u32,
     field32_2 : u32,
     field33_2 : u32,
     field34_2 : u32,
     field35_2 : u32,
     field36_2 : u32,
     field37_2 : u32,
     field38_2 : u32,
     field39_2 : u32,
     field40_2 : u32,
     field41_2 : u32,
     field42_2 : u32,
     field43_2 : u32,
};

fn packAnyValue176_0( _S67 : array<vec4<u32>, i32(11)>) -> AnyValue176
{
    var _S68 : AnyValue176;
    _S68.field0_6 = _S67[i32(0)][i32(0)];
    _S68.field1_6 = _S67[i32(0)][i32(1)];
    _S68.field2_6 = _S67[i32(0)][i32(2)];
    _S68.field3_6 = _S67[i32(0)][i32(3)];
    _S68.field4_5 = _S67[i32(1)][i32(0)];
    _S68.field5_5 = _S67[i32(1)][i32(1)];
    _S68.field6_5 = _S67[i32(1)][i32(2)];
    _S68.field7_5 = _S67[i32(1)][i32(3)];
    _S68.field8_5 = _S67[i32(2)][i32(0)];
    _S68.field9_5 = _S67[i32(2)][i32(1)];
    _S68.field10_5 = _S67[i32(2)][i32(2)];
    _S68.field11_5 = _S67[i32(2)][i32(3)];
    _S68.field12_4 = _S67[i32(3)][i32(0)];
    _S68.field13_4 = _S67[i32(3)][i32(1)];
    _S68.field14_4 = _S67[i32(3)][i32(2)];
    _S68.field15_4 = _S67[i32(3)][i32(3)];
    _S68.field16_4 = _S67[i32(4)][i32(0)];
    _S68.field17_4 = _S67[i32(4)][i32(1)];
    _S68.field18_4 = _S67[i32(4)][i32(2)];
    _S68.field19_4 = _S67[i32(4)][i32(3)];
    _S68.field20_3 = _S67[i32(5)][i32(0)];
    _S68.field21_3 = _S67[i32(5)][i32(1)];
    _S68.field22_3 = _S67[i32(5)][i32(2)];
    _S68.field23_3 = _S67[i32(5)][i32(3)];
    _S68.field24_2 = _S67[i32(6)][i32(0)];
    _S68.field25_2 = _S67[i32(6)][i32(1)];
    _S68.field26_2 = _S67[i32(6)][i32(2)];
    _S68.field27_2 = _S67[i32(6)][i32(3)];
    _S68.field28_2 = _S67[i32(7)][i32(0)];
    _S68.field29_2 = _S67[i32(7)][i32(1)];
    _S68.field30_2 = _S67[i32(7)][i32(2)];
    _S68.field31_2 = _S67[i32(7)][i32(3)];
    _S68.field32_2 = _S67[i32(8)][i32(0)];
    _S68.field33_2 = _S67[i32(8)][i32(1)];
    _S68.field34_2 = _S67[i32(8)][i32(2)];
    _S68.field35_2 = _S67[i32(8)][i32(3)];
    _S68.field36_2 = _S67[i32(9)][i32(0)];
    _S68.field37_2 = _S67[i32(9)][i32(1)];
    _S68.field38_2 = _S67[i32(9)][i32(2)];
    _S68.field39_2 = _S67[i32(9)][i32(3)];
    _S68.field40_2 = _S67[i32(10)][i32(0)];
    _S68.field41_2 = _S67[i32(10)][i32(1)];
    _S68.field42_2 = _S67[i32(10)][i32(2)];
    _S68.field43_2 = _S67[i32(10)][i32(3)];
    return _S68;
}

fn unpackAnyValue176_0( _S69 : AnyValue176) -> GeneralRecord_0
{
    var _S70 : GeneralRecord_0;
    _S70.lens_0.model_0 = _S69.field0_6;
    _S70.lens_0.aspect_0 = bitcast<f32>(_S69.field1_6);
    _S70.lens_0.cx_0 = bitcast<f32>(_S69.field2_6);
    _S70.lens_0.cy_0 = bitcast<f32>(_S69.field3_6);
    _S70.lens_0.limit_0 = bitcast<f32>(_S69.field4_5);
    _S70.lens_0.unused_7[i32(0)] = _S69.field5_5;
    _S70.lens_0.unused_7[i32(1)] = _S69.field6_5;
    _S70.lens_0.unused_7[i32(2)] = _S69.field7_5;
    _S70.lens_0.distortion_0[i32(0)] = bitcast<f32>(_S69.field8_5);
    _S70.lens_0.distortion_0[i32(1)] = bitcast<f32>(_S69.field9_5);
    _S70.lens_0.distortion_0[i32(2)] = bitcast<f32>(_S69.field10_5);
    _S70.lens_0.distortion_0[i32(3)] = bitcast<f32>(_S69.field11_5);
    _S70.lens_0.distortion_0[i32(4)] = bitcast<f32>(_S69.field12_4);
    _S70.lens_0.distortion_0[i32(5)] = bitcast<f32>(_S69.field13_4);
    _S70.lens_0.distortion_0[i32(6)] = bitcast<f32>(_S69.field14_4);
    _S70.lens_0.distortion_0[i32(7)] = bitcast<f32>(_S69.field15_4);
    _S70.previous_0.words_5.bytes_0[i32(0)] = _S69.field16_4;
    _S70.previous_0.words_5.bytes_0[i32(1)] = _S69.field17_4;
    _S70.previous_0.pose_words_0 = _S69.field18_4;
    _S70.previous_0.value_words_0 = _S69.field19_4;
    _S70.previous_0.doubles_0 = _S69.field20_3;
    _S70.previous_0.unused_8[i32(0)] = _S69.field21_3;
    _S70.previous_0.unused_8[i32(1)] = _S69.field22_3;
    _S70.previous_0.unused_8[i32(2)] = _S69.field23_3;
    _S70.exposure_0 = bitcast<f32>(_S69.field24_2);
    _S70.readout_0 = bitcast<f32>(_S69.field25_2);
    _S70.samples_0 = _S69.field26_2;
    _S70.frame_end_0 = _S69.field27_2;
    _S70.lens_rays_0.bytes_0[i32(0)] = _S69.field28_2;
    _S70.lens_rays_0.bytes_0[i32(1)] = _S69.field29_2;
    _S70.appearances_0.bytes_0[i32(0)] = _S69.field30_2;
    _S70.appearances_0.bytes_0[i32(1)] = _S69.field31_2;
    _S70.mover_starts_0.bytes_0[i32(0)] = _S69.field32_2;
    _S70.mover_starts_0.bytes_0[i32(1)] = _S69.field33_2;
    _S70.movers_0.bytes_0[i32(0)] = _S69.field34_2;
    _S70.movers_0.bytes_0[i32(1)] = _S69.field35_2;
    _S70.transforms_0.bytes_0[i32(0)] = _S69.field36_2;
    _S70.transforms_0.bytes_0[i32(1)] = _S69.field37_2;
    _S70.moments_0 = _S69.field38_2;
    _S70.rows_1 = _S69.field39_2;
    _S70.mover_count_0 = _S69.field40_2;
    _S70.unused_9[i32(0)] = _S69.field41_2;
    _S70.unused_9[i32(1)] = _S69.field42_2;
    _S70.unused_9[i32(2)] = _S69.field43_2;
    return _S70;
}

fn Address_load_9( this_27 : Address_0,  index_19 : u32) -> GeneralRecord_0
{
    var quads_9 : array<vec4<u32>, i32(11)>;
    quads_9[i32(0)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(0));
    quads_9[i32(1)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(1));
    quads_9[i32(2)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(2));
    quads_9[i32(3)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(3));
    quads_9[i32(4)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(4));
    quads_9[i32(5)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(5));
    quads_9[i32(6)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(6));
    quads_9[i32(7)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(7));
    quads_9[i32(8)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(8));
    quads_9[i32(9)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(9));
    quads_9[i32(10)] = Address_quad_in_row_0(this_27, index_19, u32(11), u32(10));
    return unpackAnyValue176_0(packAnyValue176_0(quads_9));
}

fn World_general_get_0( this_28 : World_0) -> GeneralRecord_0
{
    return Address_load_9(this_28.general_address_0, u32(0));
}

fn Address_is_null_0( this_29 : Address_0) -> bool
{
    return (((this_29.bytes_0.x) | ((this_29.bytes_0.y)))) == u32(0);
}

fn World_has_appearance_0( this_30 : World_0) -> bool
{
    return !Address_is_null_0(World_general_get_0(this_30).appearances_0);
}

struct Appearance_0
{
     lights_1 : vec3<f32>,
     light_jitter_0 : f32,
     ambient_1 : vec3<f32>,
     color_jitter_0 : f32,
     tint_0 : vec3<f32>,
     seed_0 : u32,
};

fn unpackAnyValue48_1( _S71 : AnyValue48) -> Appearance_0
{
    var _S72 : Appearance_0;
    _S72.lights_1[i32(0)] = bitcast<f32>(_S71.field0_5);
    _S72.lights_1[i32(1)] = bitcast<f32>(_S71.field1_5);
    _S72.lights_1[i32(2)] = bitcast<f32>(_S71.field2_5);
    _S72.light_jitter_0 = bitcast<f32>(_S71.field3_5);
    _S72.ambient_1[i32(0)] = bitcast<f32>(_S71.field4_4);
    _S72.ambient_1[i32(1)] = bitcast<f32>(_S71.field5_4);
    _S72.ambient_1[i32(2)] = bitcast<f32>(_S71.field6_4);
    _S72.color_jitter_0 = bitcast<f32>(_S71.field7_4);
    _S72.tint_0[i32(0)] = bitcast<f32>(_S71.field8_4);
    _S72.tint_0[i32(1)] = bitcast<f32>(_S71.field9_4);
    _S72.tint_0[i32(2)] = bitcast<f32>(_S71.field10_4);
    _S72.seed_0 = _S71.field11_4;
    return _S72;
}

fn Address_load_10( this_31 : Address_0,  index_20 : u32) -> Appearance_0
{
    var quads_10 : array<vec4<u32>, i32(3)>;
    quads_10[i32(0)] = Address_quad_in_row_0(this_31, index_20, u32(3), u32(0));
    quads_10[i32(1)] = Address_quad_in_row_0(this_31, index_20, u32(3), u32(1));
    quads_10[i32(2)] = Address_quad_in_row_0(this_31, index_20, u32(3), u32(2));
    return unpackAnyValue48_1(packAnyValue48_0(quads_10));
}

fn World_appearance_get_0( this_32 : World_0) -> Appearance_0
{
    return Address_load_10(World_general_get_0(this_32).appearances_0, this_32.index_0);
}

fn scramble_0( x_0 : u32) -> u32
{
    var _S73 : u32 = ((x_0 ^ (((x_0 >> (u32(16))))))) * u32(2146121005);
    var _S74 : u32 = ((_S73 ^ (((_S73 >> (u32(15))))))) * u32(2221713035);
    return (_S74 ^ (((_S74 >> (u32(16))))));
}

fn jitter_0( amount_0 : f32,  seed_1 : u32,  index_21 : u32) -> f32
{
    return 1.0f + amount_0 * (f32(((scramble_0(scramble_0(seed_1) + index_21)) >> (u32(8)))) * 1.1920928955078125e-07f - 1.0f);
}

fn splat_0( value_0 : f32) -> f32
{
    return value_0;
}

fn vec_0( x_1 : f32,  y_0 : f32,  z_0 : f32) -> vec3<f32>
{
    return vec3<f32>(x_1, y_0, z_0);
}

fn varied_color_0( changes_0 : Appearance_0,  base_1 : vec3<f32>,  material_4 : u32) -> vec3<f32>
{
    var factors_0 : array<f32, i32(3)>;
    var _S75 : u32 = u32(4) * material_4;
    var _S76 : f32 = changes_0.tint_0[i32(0)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S75);
    factors_0[i32(0)] = _S76;
    var _S77 : f32 = changes_0.tint_0[i32(1)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S75 + u32(1));
    factors_0[i32(1)] = _S77;
    var _S78 : f32 = changes_0.tint_0[i32(2)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S75 + u32(2));
    factors_0[i32(2)] = _S78;
    var one_0 : f32 = splat_0(1.0f);
    return vec_0(min(base_1.x * _S76, one_0), min(base_1.y * _S77, one_0), min(base_1.z * _S78, one_0));
}

fn World_tinted_0( this_33 : World_0,  base_2 : vec3<f32>,  body_1 : Body_0,  material_5 : u32) -> vec3<f32>
{
    if(body_1.is_link_0)
    {
        return min(base_2 * body_1.mover_0.color_0.xyz, vec3<f32>(vec3<i32>(i32(1))));
    }
    var _S79 : vec3<f32>;
    if(World_has_appearance_0(this_33))
    {
        _S79 = varied_color_0(World_appearance_get_0(this_33), base_2, material_5);
    }
    else
    {
        _S79 = base_2;
    }
    return _S79;
}

fn Finish_x24init_0( reflectance_2 : vec3<f32>,  specular_2 : f32,  refraction_2 : f32) -> Finish_0
{
    var _S80 : Finish_0;
    _S80.reflectance_0 = reflectance_2;
    _S80.specular_0 = specular_2;
    _S80.refraction_0 = refraction_2;
    return _S80;
}

fn decode_octahedral_0( word_0 : u32) -> vec3<f32>
{
    var _S81 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_0 << (u32(16)))))), (bitcast<i32>((word_0)))) >> (vec2<u32>(u32(16)))));
    var z_1 : f32 = 32767.0f - abs(_S81.x) - abs(_S81.y);
    var _S82 : f32 = max(- z_1, 0.0f);
    return vec3<f32>(_S81 + select(vec2<f32>(- _S82), vec2<f32>(_S82), _S81 < vec2<f32>(0.0f)), z_1);
}

fn Body_is_placed_0( this_34 : Body_0) -> bool
{
    var _S83 : bool;
    if(this_34.is_link_0)
    {
        _S83 = true;
    }
    else
    {
        _S83 = (this_34.placement_index_0) != u32(0);
    }
    return _S83;
}

fn max_of_0( v_0 : vec3<f32>) -> f32
{
    return max(max(v_0.x, v_0.y), v_0.z);
}

fn Placement_x24init_0( linear_1 : array<vec3<f32>, i32(3)>,  inverse_1 : array<vec3<f32>, i32(3)>,  offset_2 : vec3<f32>,  geometry_3 : u32,  first_part_1 : u32,  is_identity_1 : u32) -> Placement_0
{
    var _S84 : Placement_0;
    _S84.linear_0 = linear_1;
    _S84.inverse_0 = inverse_1;
    _S84.offset_1 = offset_2;
    _S84.geometry_0 = geometry_3;
    _S84.first_part_0 = first_part_1;
    _S84.is_identity_0 = is_identity_1;
    return _S84;
}

fn invert_0( transform_1 : MoverTransform_0,  placement_1 : ptr<function, Placement_0>) -> bool
{
    var x_2 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].x, transform_1.matrix_0[i32(1)].x, transform_1.matrix_0[i32(2)].x);
    var y_1 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].y, transform_1.matrix_0[i32(1)].y, transform_1.matrix_0[i32(2)].y);
    var z_2 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].z, transform_1.matrix_0[i32(1)].z, transform_1.matrix_0[i32(2)].z);
    var yz_0 : vec3<f32> = cross(y_1, z_2);
    var zx_0 : vec3<f32> = cross(z_2, x_2);
    var xy_0 : vec3<f32> = cross(x_2, y_1);
    var determinant_0 : f32 = dot(x_2, yz_0);
    var invertible_0 : bool = (max_of_0(max(max(abs(yz_0), abs(zx_0)), abs(xy_0)))) < (1.0e+09f * abs(determinant_0));
    var scale_0 : f32;
    if(invertible_0)
    {
        scale_0 = 1.0f / determinant_0;
    }
    else
    {
        scale_0 = 0.0f;
    }
    var _S85 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_1.matrix_0[i32(0)].xyz, transform_1.matrix_0[i32(1)].xyz, transform_1.matrix_0[i32(2)].xyz );
    var _S86 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_0 * vec3<f32>(scale_0), zx_0 * vec3<f32>(scale_0), xy_0 * vec3<f32>(scale_0) );
    (*placement_1) = Placement_x24init_0(_S85, _S86, vec3<f32>(transform_1.matrix_0[i32(0)].w, transform_1.matrix_0[i32(1)].w, transform_1.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_0;
}

fn Body_placement_0( this_35 : Body_0) -> Placement_0
{
    if(!this_35.is_link_0)
    {
        return Scene_placement_0(this_35.scene_1, this_35.placement_index_0);
    }
    var inverted_0 : Placement_0;
    var _S87 : bool = invert_0(this_35.transform_0, &(inverted_0));
    return inverted_0;
}

fn interpolate_1( a_1 : vec3<f32>,  b_1 : vec3<f32>,  c_1 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_1 + (b_1 - a_1) * vec3<f32>(barycentrics_3.x) + (c_1 - a_1) * vec3<f32>(barycentrics_3.y);
}

fn direction_or_0( v_1 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_1));
    return select(fallback_0, normalize(v_1 * vec3<f32>((1.0f / largest_0))), largest_0 > 1.00000003593912982e-36f);
}

fn times_sign_0( value_1 : vec3<f32>,  sign_0 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_1))) ^ ((((bitcast<vec3<u32>>((sign_0))) & (vec3<u32>(u32(2147483648))))))))));
}

fn SurfacePoint_smooth_normal_0( this_36 : SurfacePoint_0) -> vec3<f32>
{
    var _S88 : TriangleDetail_0 = Address_load_6(SurfacePoint_geometry_get_0(this_36).details_0, this_36.hit_0.triangle_0);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S88.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S88.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S88.normals_0[i32(2)]);
    if(Body_is_placed_0(this_36.body_0))
    {
        var _S89 : Placement_0 = Body_placement_0(this_36.body_0);
        corners_1[i32(0)] = _S89.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S89.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S89.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S89.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S89.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S89.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S89.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S89.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S89.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_36.barycentrics_0), this_36.normal_1);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_36.normal_1)));
}

fn SurfacePoint_corner_uvs_1( this_37 : SurfacePoint_0,  use_5 : TextureUse_0,  first_3 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_37.facet_0.triangle_1.uvs_0;
    if((use_5.uv_row_0) != i32(-1))
    {
        var _S90 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_37);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S90, this_37.hit_0.triangle_0, use_5.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S90, this_37.hit_0.triangle_0, use_5.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S90, this_37.hit_0.triangle_0, use_5.uv_row_0, u32(2)))));
    }
    (*first_3) = uvs_2[i32(0)];
    (*step1_2) = uvs_2[i32(1)] - uvs_2[i32(0)];
    (*step2_2) = uvs_2[i32(2)] - uvs_2[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_38 : SurfacePoint_0) -> f32
{
    var side_1 : f32 = dot(direction_or_0(cross(this_38.facet_0.side1_0, this_38.facet_0.side2_0), (vec3<f32>(0) - this_38.normal_1)), this_38.normal_1);
    if(!Body_is_placed_0(this_38.body_0))
    {
        return side_1;
    }
    var _S91 : Placement_0 = Body_placement_0(this_38.body_0);
    return side_1 * dot(_S91.linear_0[i32(0)], cross(_S91.linear_0[i32(1)], _S91.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_39 : SurfacePoint_0,  use_6 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_2 : vec3<f32>) -> vec3<f32>
{
    var first_4 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_39, use_6, &(first_4), &(step1_3), &(step2_3));
    var _S92 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_39.facet_0.side1_0 * vec3<f32>(step2_3.y) - this_39.facet_0.side2_0 * vec3<f32>(step1_3.y), _S92);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_0 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_2.x) + times_sign_0(up_0, vec3<f32>(- dot(up_0, times_sign_0(this_39.facet_0.side2_0 * vec3<f32>(step1_3.x) - this_39.facet_0.side1_0 * vec3<f32>(step2_3.x), _S92)))) * vec3<f32>(tilt_2.y), vec3<f32>(SurfacePoint_frontness_0(this_39))) + smooth_1 * vec3<f32>(tilt_2.z), smooth_1);
}

fn sample_material_0( world_0 : World_0,  point_1 : SurfacePoint_0,  direction_1 : vec3<f32>,  quality_0 : u32) -> MaterialSample_0
{
    var _S93 : Part_0 = Body_part_0(point_1.body_0, point_1.facet_0.triangle_1);
    var _S94 : Material_0 = Scene_material_0(point_1.body_0.scene_1, _S93.material_0);
    var _S95 : bool = (false | (((_S94.unlit_1) != u32(0))));
    var blended_0 : bool = (_S94.alpha_mode_0) == u32(2);
    var _S96 : Texels_0 = sample_textures_0(point_1, _S93.material_0, (((select(bit_if_used_0(_S94.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S94.alpha_texture_0, u32(1)), blended_0)))) | (select(((((bit_if_used_0(_S94.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S94.normal_texture_0, u32(3))) | ((bit_if_used_0(_S94.emissive_texture_0, u32(5))))))))) | ((bit_if_used_0(_S94.occlusion_texture_0, u32(4))))), u32(0), _S95))));
    var _S97 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_1 : vec4<f32>;
    if((_S94.color_row_0) != i32(-1))
    {
        tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(point_1), point_1.hit_0.triangle_0, _S94.color_row_0, point_1.barycentrics_0);
    }
    else
    {
        tint_1 = _S97;
    }
    var result_0 : MaterialSample_0;
    result_0.bsdf_0.base_0 = World_tinted_0(world_0, select(_S94.color_1 * _S96.color_2 * tint_1.xyz, _S94.flat_color_0, false), point_1.body_0, _S93.material_0);
    result_0.emitted_0 = _S94.emissive_0 * _S96.emissive_1;
    result_0.bsdf_0.normal_0 = point_1.normal_1;
    result_0.bsdf_0.direction_0 = direction_1;
    result_0.alpha_0 = select(1.0f, _S94.opacity_0 * tint_1.w * _S96.alpha_1, blended_0);
    result_0.bsdf_0.metallic_0 = _S94.metallic_1 * _S96.metallic_2;
    result_0.bsdf_0.roughness_0 = max(_S94.roughness_1 * _S96.roughness_2, 0.03999999910593033f);
    result_0.occlusion_0 = 1.0f + (_S96.occlusion_1 - 1.0f) * _S94.occlusion_strength_0;
    result_0.unlit_0 = _S95;
    result_0.finish_0 = Finish_x24init_0(_S94.reflectance_1, _S94.specular_1, _S94.refraction_1);
    if(_S95)
    {
        return result_0;
    }
    result_0.bsdf_0.normal_0 = SurfacePoint_smooth_normal_0(point_1);
    if(((is_used_0(_S94.normal_texture_0)) & ((!_S95))))
    {
        var _S98 : vec3<f32> = _S96.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_3 : vec3<f32> = _S98;
        var _S99 : vec2<f32> = _S98.xy * vec2<f32>(_S94.normal_scale_0);
        tilt_3.x = _S99.x;
        tilt_3.y = _S99.y;
        result_0.bsdf_0.normal_0 = SurfacePoint_mapped_normal_0(point_1, _S94.normal_texture_0, result_0.bsdf_0.normal_0, tilt_3);
    }
    return result_0;
}

struct Ray_0
{
     origin_0 : vec3<f32>,
     direction_2 : vec3<f32>,
     width_2 : f32,
     spread_0 : f32,
};

struct Shade_0
{
     color_4 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_3 : f32,
     lit_share_0 : f32,
     position_1 : vec3<f32>,
     bsdf_1 : Bsdf_0,
     is_lit_0 : bool,
     mirrors_0 : bool,
     mirror_ray_0 : Ray_0,
     sunlit_0 : vec3<f32>,
     to_sun_0 : vec3<f32>,
};

fn Scene_x24init_0( address_1 : Address_0) -> Scene_0
{
    var _S100 : Scene_0;
    _S100.address_0 = address_1;
    return _S100;
}

fn World_scene_0( this_40 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_40.scene_address_0);
}

fn Address_x24init_0( bytes_1 : vec2<u32>) -> Address_0
{
    var _S101 : Address_0;
    _S101.bytes_0 = bytes_1;
    return _S101;
}

fn MoverRecord_x24init_0( scene_3 : Address_0,  instance_3 : u32,  class_id_3 : u32,  color_5 : vec4<f32>) -> MoverRecord_0
{
    var _S102 : MoverRecord_0;
    _S102.scene_0 = scene_3;
    _S102.instance_0 = instance_3;
    _S102.class_id_0 = class_id_3;
    _S102.color_0 = color_5;
    return _S102;
}

fn MoverTransform_x24init_0( matrix_1 : array<vec4<f32>, i32(3)>) -> MoverTransform_0
{
    var _S103 : MoverTransform_0;
    _S103.matrix_0 = matrix_1;
    return _S103;
}

fn Body_x24init_0( scene_4 : Scene_0,  placement_index_4 : u32,  is_link_1 : bool,  mover_1 : MoverRecord_0,  transform_2 : MoverTransform_0) -> Body_0
{
    var _S104 : Body_0;
    _S104.scene_1 = scene_4;
    _S104.placement_index_0 = placement_index_4;
    _S104.is_link_0 = is_link_1;
    _S104.mover_0 = mover_1;
    _S104.transform_0 = transform_2;
    return _S104;
}

struct AnyValue32
{
     field0_7 : u32,
     field1_7 : u32,
     field2_7 : u32,
     field3_7 : u32,
     field4_6 : u32,
     field5_6 : u32,
     field6_6 : u32,
     field7_6 : u32,
};

fn packAnyValue32_0( _S105 : array<vec4<u32>, i32(2)>) -> AnyValue32
{
    var _S106 : AnyValue32;
    _S106.field0_7 = _S105[i32(0)][i32(0)];
    _S106.field1_7 = _S105[i32(0)][i32(1)];
    _S106.field2_7 = _S105[i32(0)][i32(2)];
    _S106.field3_7 = _S105[i32(0)][i32(3)];
    _S106.field4_6 = _S105[i32(1)][i32(0)];
    _S106.field5_6 = _S105[i32(1)][i32(1)];
    _S106.field6_6 = _S105[i32(1)][i32(2)];
    _S106.field7_6 = _S105[i32(1)][i32(3)];
    return _S106;
}

fn unpackAnyValue32_0( _S107 : AnyValue32) -> MoverRecord_0
{
    var _S108 : MoverRecord_0;
    _S108.scene_0.bytes_0[i32(0)] = _S107.field0_7;
    _S108.scene_0.bytes_0[i32(1)] = _S107.field1_7;
    _S108.instance_0 = _S107.field2_7;
    _S108.class_id_0 = _S107.field3_7;
    _S108.color_0[i32(0)] = bitcast<f32>(_S107.field4_6);
    _S108.color_0[i32(1)] = bitcast<f32>(_S107.field5_6);
    _S108.color_0[i32(2)] = bitcast<f32>(_S107.field6_6);
    _S108.color_0[i32(3)] = bitcast<f32>(_S107.field7_6);
    return _S108;
}

fn Address_load_11( this_41 : Address_0,  index_22 : u32) -> MoverRecord_0
{
    var quads_11 : array<vec4<u32>, i32(2)>;
    quads_11[i32(0)] = Address_quad_in_row_0(this_41, index_22, u32(2), u32(0));
    quads_11[i32(1)] = Address_quad_in_row_0(this_41, index_22, u32(2), u32(1));
    return unpackAnyValue32_0(packAnyValue32_0(quads_11));
}

fn unpackAnyValue48_2( _S109 : AnyValue48) -> MoverTransform_0
{
    var _S110 : MoverTransform_0;
    _S110.matrix_0[i32(0)][i32(0)] = bitcast<f32>(_S109.field0_5);
    _S110.matrix_0[i32(0)][i32(1)] = bitcast<f32>(_S109.field1_5);
    _S110.matrix_0[i32(0)][i32(2)] = bitcast<f32>(_S109.field2_5);
    _S110.matrix_0[i32(0)][i32(3)] = bitcast<f32>(_S109.field3_5);
    _S110.matrix_0[i32(1)][i32(0)] = bitcast<f32>(_S109.field4_4);
    _S110.matrix_0[i32(1)][i32(1)] = bitcast<f32>(_S109.field5_4);
    _S110.matrix_0[i32(1)][i32(2)] = bitcast<f32>(_S109.field6_4);
    _S110.matrix_0[i32(1)][i32(3)] = bitcast<f32>(_S109.field7_4);
    _S110.matrix_0[i32(2)][i32(0)] = bitcast<f32>(_S109.field8_4);
    _S110.matrix_0[i32(2)][i32(1)] = bitcast<f32>(_S109.field9_4);
    _S110.matrix_0[i32(2)][i32(2)] = bitcast<f32>(_S109.field10_4);
    _S110.matrix_0[i32(2)][i32(3)] = bitcast<f32>(_S109.field11_4);
    return _S110;
}

fn Address_load_12( this_42 : Address_0,  index_23 : u32) -> MoverTransform_0
{
    var quads_12 : array<vec4<u32>, i32(3)>;
    quads_12[i32(0)] = Address_quad_in_row_0(this_42, index_23, u32(3), u32(0));
    quads_12[i32(1)] = Address_quad_in_row_0(this_42, index_23, u32(3), u32(1));
    quads_12[i32(2)] = Address_quad_in_row_0(this_42, index_23, u32(3), u32(2));
    return unpackAnyValue48_2(packAnyValue48_0(quads_12));
}

fn World_body_0( this_43 : World_0,  hit_1 : Hit_0) -> Body_0
{
    var _S111 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S112 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S111, _S111, _S111 );
    var _S113 : Body_0 = Body_x24init_0(World_scene_0(this_43), hit_1.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S111), MoverTransform_x24init_0(_S112));
    var found_0 : Body_0;
    if((((hit_1.placement_0) & (u32(2147483648)))) != u32(0))
    {
        var link_0 : u32 = ((hit_1.placement_0) ^ (u32(2147483648)));
        var _S114 : GeneralRecord_0 = World_general_get_0(this_43);
        var _S115 : MoverRecord_0 = Address_load_11(_S114.movers_0, link_0);
        found_0 = Body_x24init_0(Scene_x24init_0(_S115.scene_0), u32(0), true, _S115, Address_load_12(_S114.transforms_0, this_43.first_transform_0 + link_0));
    }
    else
    {
        found_0 = _S113;
    }
    return found_0;
}

struct AnyValue64
{
     field0_8 : u32,
     field1_8 : u32,
     field2_8 : u32,
     field3_8 : u32,
     field4_7 : u32,
     field5_7 : u32,
     field6_7 : u32,
     field7_7 : u32,
     field8_6 : u32,
     field9_6 : u32,
     field10_6 : u32,
     field11_6 : u32,
     field12_5 : u32,
     field13_5 : u32,
     field14_5 : u32,
     field15_5 : u32,
};

fn packAnyValue64_0( _S116 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S117 : AnyValue64;
    _S117.field0_8 = _S116[i32(0)][i32(0)];
    _S117.field1_8 = _S116[i32(0)][i32(1)];
    _S117.field2_8 = _S116[i32(0)][i32(2)];
    _S117.field3_8 = _S116[i32(0)][i32(3)];
    _S117.field4_7 = _S116[i32(1)][i32(0)];
    _S117.field5_7 = _S116[i32(1)][i32(1)];
    _S117.field6_7 = _S116[i32(1)][i32(2)];
    _S117.field7_7 = _S116[i32(1)][i32(3)];
    _S117.field8_6 = _S116[i32(2)][i32(0)];
    _S117.field9_6 = _S116[i32(2)][i32(1)];
    _S117.field10_6 = _S116[i32(2)][i32(2)];
    _S117.field11_6 = _S116[i32(2)][i32(3)];
    _S117.field12_5 = _S116[i32(3)][i32(0)];
    _S117.field13_5 = _S116[i32(3)][i32(1)];
    _S117.field14_5 = _S116[i32(3)][i32(2)];
    _S117.field15_5 = _S116[i32(3)][i32(3)];
    return _S117;
}

fn unpackAnyValue64_0( _S118 : AnyValue64) -> Triangle_0
{
    var _S119 : Triangle_0;
    _S119.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S118.field0_8);
    _S119.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S118.field1_8);
    _S119.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S118.field2_8);
    _S119.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S118.field3_8);
    _S119.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S118.field4_7);
    _S119.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S118.field5_7);
    _S119.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S118.field6_7);
    _S119.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S118.field7_7);
    _S119.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S118.field8_6);
    _S119.uvs_0[i32(0)][i32(0)] = bitcast<f32>(_S118.field9_6);
    _S119.uvs_0[i32(0)][i32(1)] = bitcast<f32>(_S118.field10_6);
    _S119.uvs_0[i32(1)][i32(0)] = bitcast<f32>(_S118.field11_6);
    _S119.uvs_0[i32(1)][i32(1)] = bitcast<f32>(_S118.field12_5);
    _S119.uvs_0[i32(2)][i32(0)] = bitcast<f32>(_S118.field13_5);
    _S119.uvs_0[i32(2)][i32(1)] = bitcast<f32>(_S118.field14_5);
    _S119.part_0 = _S118.field15_5;
    return _S119;
}

fn Address_load_13( this_44 : Address_0,  index_24 : u32) -> Triangle_0
{
    var quads_13 : array<vec4<u32>, i32(4)>;
    quads_13[i32(0)] = Address_quad_in_row_0(this_44, index_24, u32(4), u32(0));
    quads_13[i32(1)] = Address_quad_in_row_0(this_44, index_24, u32(4), u32(1));
    quads_13[i32(2)] = Address_quad_in_row_0(this_44, index_24, u32(4), u32(2));
    quads_13[i32(3)] = Address_quad_in_row_0(this_44, index_24, u32(4), u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_13));
}

fn Scene_triangle_0( this_45 : Scene_0,  placement_index_5 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_13(Scene_geometry_of_0(this_45, placement_index_5).triangles_0, id_0);
}

fn transform_3( rows_2 : array<vec3<f32>, i32(3)>,  v_2 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_2[i32(0)], v_2), dot(rows_2[i32(1)], v_2), dot(rows_2[i32(2)], v_2));
}

fn Facet_x24init_0( body_2 : Body_0,  hit_2 : Hit_0) -> Facet_0
{
    var _S120 : Facet_0;
    _S120.triangle_1 = Scene_triangle_0(body_2.scene_1, body_2.placement_index_0, hit_2.triangle_0);
    _S120.corner_0 = _S120.triangle_1.vertices_0[i32(0)];
    _S120.side1_0 = _S120.triangle_1.vertices_0[i32(1)] - _S120.triangle_1.vertices_0[i32(0)];
    _S120.side2_0 = _S120.triangle_1.vertices_0[i32(2)] - _S120.triangle_1.vertices_0[i32(0)];
    _S120.offset_0 = vec3<f32>(vec3<i32>(i32(0)));
    if(Body_is_placed_0(body_2))
    {
        var _S121 : Placement_0 = Body_placement_0(body_2);
        _S120.offset_0 = _S121.offset_1;
        _S120.corner_0 = transform_3(_S121.linear_0, _S120.corner_0) + _S121.offset_1;
        _S120.side1_0 = transform_3(_S121.linear_0, _S120.side1_0);
        _S120.side2_0 = transform_3(_S121.linear_0, _S120.side2_0);
    }
    return _S120;
}

fn Facet_normal_against_0( this_46 : Facet_0,  direction_3 : vec3<f32>) -> vec3<f32>
{
    var normal_2 : vec3<f32> = direction_or_0(cross(this_46.side1_0, this_46.side2_0), direction_3);
    return times_sign_0(normal_2, vec3<f32>(- dot(normal_2, direction_3)));
}

fn SurfacePoint_x24init_0( seen_0 : Body_0,  ray_0 : Ray_0,  found_1 : Hit_0) -> SurfacePoint_0
{
    var _S122 : SurfacePoint_0;
    _S122.body_0 = seen_0;
    _S122.hit_0 = found_1;
    var _S123 : Facet_0 = Facet_x24init_0(seen_0, found_1);
    _S122.facet_0 = _S123;
    _S122.normal_1 = Facet_normal_against_0(_S123, ray_0.direction_2);
    _S122.width_0 = ray_0.width_2 + ray_0.spread_0 * found_1.distance_0;
    var _S124 : vec3<f32> = ray_0.origin_0 - _S122.facet_0.corner_0 + ray_0.direction_2 * vec3<f32>(found_1.distance_0);
    _S122.from_corner_0 = _S124;
    var across2_0 : vec3<f32> = cross(ray_0.direction_2, _S122.facet_0.side2_0);
    var _S125 : vec3<f32> = vec3<f32>((1.0f / dot(_S122.facet_0.side1_0, across2_0)));
    var _S126 : vec3<f32> = across2_0 * _S125;
    _S122.gradient1_0 = _S126;
    var _S127 : vec3<f32> = cross(_S122.facet_0.side1_0, ray_0.direction_2) * _S125;
    _S122.gradient2_0 = _S127;
    _S122.barycentrics_0 = saturate(vec2<f32>(dot(_S126, _S124), dot(_S127, _S124)));
    return _S122;
}

fn BvhTracer_rounding_0() -> f32
{
    return 0.0f;
}

fn World_rounding_0( this_47 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn SurfacePoint_position_0( this_48 : SurfacePoint_0) -> vec3<f32>
{
    return this_48.facet_0.corner_0 + this_48.from_corner_0;
}

fn Facet_extent_0( this_49 : Facet_0) -> f32
{
    return max_of_0(abs(this_49.side1_0) + abs(this_49.side2_0) + abs(this_49.side1_0 - this_49.side2_0));
}

fn SurfacePoint_lift_0( this_50 : SurfacePoint_0,  tracer_rounding_0 : f32) -> f32
{
    var height_1 : f32 = 1.99999999495048542e-06f * (dot(abs(this_50.normal_1), abs(SurfacePoint_position_0(this_50)) + abs(this_50.from_corner_0) + vec3<f32>(0.25f) * abs(this_50.facet_0.offset_0)) + this_50.hit_0.distance_0);
    var height_2 : f32;
    if(tracer_rounding_0 > 0.0f)
    {
        height_2 = height_1 + tracer_rounding_0 * Facet_extent_0(this_50.facet_0);
    }
    else
    {
        height_2 = height_1;
    }
    return height_2;
}

fn SurfacePoint_lifted_0( this_51 : SurfacePoint_0,  tracer_rounding_1 : f32) -> vec3<f32>
{
    return SurfacePoint_position_0(this_51) + this_51.normal_1 * vec3<f32>(SurfacePoint_lift_0(this_51, tracer_rounding_1));
}

fn Shade_x24init_0( color_6 : vec3<f32>,  mirror_share_1 : vec3<f32>,  alpha_4 : f32,  lit_share_1 : f32,  position_2 : vec3<f32>,  bsdf_2 : Bsdf_0,  is_lit_1 : bool,  mirrors_1 : bool,  mirror_ray_1 : Ray_0,  sunlit_1 : vec3<f32>,  to_sun_1 : vec3<f32>) -> Shade_0
{
    var _S128 : Shade_0;
    _S128.color_4 = color_6;
    _S128.mirror_share_0 = mirror_share_1;
    _S128.alpha_3 = alpha_4;
    _S128.lit_share_0 = lit_share_1;
    _S128.position_1 = position_2;
    _S128.bsdf_1 = bsdf_2;
    _S128.is_lit_0 = is_lit_1;
    _S128.mirrors_0 = mirrors_1;
    _S128.mirror_ray_0 = mirror_ray_1;
    _S128.sunlit_0 = sunlit_1;
    _S128.to_sun_0 = to_sun_1;
    return _S128;
}

fn World_ambient_0( this_52 : World_0) -> vec3<f32>
{
    var own_2 : vec3<f32> = Scene_record_get_0(World_scene_0(this_52)).environment_0.ambient_0.xyz;
    var _S129 : vec3<f32>;
    if(World_has_appearance_0(this_52))
    {
        _S129 = own_2 * World_appearance_get_0(this_52).ambient_1;
    }
    else
    {
        _S129 = own_2;
    }
    return _S129;
}

fn diffuse_color_0( bsdf_3 : Bsdf_0) -> vec3<f32>
{
    return bsdf_3.base_0 * vec3<f32>((1.0f - bsdf_3.metallic_0));
}

fn has_mirror_0( bsdf_4 : Bsdf_0,  lit_0 : bool) -> bool
{
    var _S130 : f32;
    if(lit_0)
    {
        _S130 = 0.10000000149011612f;
    }
    else
    {
        _S130 = 0.0f;
    }
    return (bsdf_4.metallic_0) > _S130;
}

fn facing_0( bsdf_5 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_5.normal_0, bsdf_5.direction_0), splat_0(0.0f));
}

fn fifth_power_0( x_3 : f32) -> f32
{
    var _S131 : f32 = x_3 * x_3;
    return _S131 * _S131 * x_3;
}

fn fresnel_0( head_on_0 : f32,  cosine_0 : f32) -> f32
{
    return head_on_0 + (1.0f - head_on_0) * fifth_power_0(1.0f - cosine_0);
}

fn each_0( value_2 : f32) -> vec3<f32>
{
    return vec_0(value_2, value_2, value_2);
}

fn head_on_reflectance_0( bsdf_6 : Bsdf_0) -> vec3<f32>
{
    return bsdf_6.base_0 * vec3<f32>(bsdf_6.metallic_0) + each_0(0.03999999910593033f * (1.0f - bsdf_6.metallic_0));
}

fn view_cosine_0( bsdf_7 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_7.normal_0, bsdf_7.direction_0), splat_0(0.00009999999747379f));
}

fn mirror_share_2( bsdf_8 : Bsdf_0,  lit_1 : bool) -> f32
{
    if(!lit_1)
    {
        return bsdf_8.metallic_0 * fresnel_0(splat_0(0.03999999910593033f), facing_0(bsdf_8));
    }
    return fresnel_0(head_on_reflectance_0(bsdf_8).x, view_cosine_0(bsdf_8)) * (1.0f - bsdf_8.roughness_0);
}

fn mirror_direction_0( bsdf_9 : Bsdf_0,  face_normal_0 : vec3<f32>) -> vec3<f32>
{
    var mirrored_0 : vec3<f32> = bsdf_9.direction_0 - bsdf_9.normal_0 * vec3<f32>((2.0f * dot(bsdf_9.direction_0, bsdf_9.normal_0)));
    return mirrored_0 - face_normal_0 * vec3<f32>((2.0f * min(dot(mirrored_0, face_normal_0), splat_0(0.0f))));
}

fn Ray_x24init_0( origin_1 : vec3<f32>,  direction_4 : vec3<f32>,  width_3 : f32,  spread_1 : f32) -> Ray_0
{
    var _S132 : Ray_0;
    _S132.origin_0 = origin_1;
    _S132.direction_2 = direction_4;
    _S132.width_2 = width_3;
    _S132.spread_0 = spread_1;
    return _S132;
}

fn shade_directly_0( world_1 : World_0,  ray_1 : Ray_0,  hit_3 : Hit_0,  quality_1 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S133 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_1, hit_3), ray_1, hit_3);
    var _S134 : MaterialSample_0 = sample_material_0(world_1, _S133, ray_1.direction_2, quality_1);
    var _S135 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_1 : Shade_0 = Shade_x24init_0(_S134.bsdf_0.base_0, _S135, _S134.alpha_0, 1.0f, SurfacePoint_lifted_0(_S133, World_rounding_0(world_1)), _S134.bsdf_0, !_S134.unlit_0, false, ray_1, _S135, _S135);
    if(_S134.unlit_0)
    {
        return result_1;
    }
    result_1.color_4 = _S134.emitted_0 + World_ambient_0(world_1) * diffuse_color_0(_S134.bsdf_0) * vec3<f32>(_S134.occlusion_0);
    var _S136 : bool = (may_mirror_0 & ((has_mirror_0(_S134.bsdf_0, true))));
    result_1.mirrors_0 = _S136;
    if(!_S136)
    {
        return result_1;
    }
    var share_1 : f32 = mirror_share_2(_S134.bsdf_0, true);
    result_1.mirror_share_0 = vec3<f32>(share_1);
    var _S137 : f32 = 1.0f - share_1;
    result_1.color_4 = result_1.color_4 * vec3<f32>(_S137);
    result_1.lit_share_0 = _S137;
    result_1.mirror_ray_0 = Ray_x24init_0(result_1.position_1, mirror_direction_0(_S134.bsdf_0, _S133.normal_1), _S133.width_0, ray_1.spread_0);
    return result_1;
}

fn World_has_appearance_1( this_53 : World_0) -> bool
{
    return false;
}

fn World_general_get_1( this_54 : World_0) -> GeneralRecord_0
{
    return Address_load_9(this_54.general_address_0, u32(0));
}

fn World_appearance_get_1( this_55 : World_0) -> Appearance_0
{
    return Address_load_10(World_general_get_1(this_55).appearances_0, this_55.index_0);
}

fn World_tinted_1( this_56 : World_0,  base_3 : vec3<f32>,  body_3 : Body_0,  material_6 : u32) -> vec3<f32>
{
    var _S138 : vec3<f32>;
    if(World_has_appearance_1(this_56))
    {
        _S138 = varied_color_0(World_appearance_get_1(this_56), base_3, material_6);
    }
    else
    {
        _S138 = base_3;
    }
    return _S138;
}

fn sample_material_1( world_2 : World_0,  point_2 : SurfacePoint_0,  direction_5 : vec3<f32>,  quality_2 : u32) -> MaterialSample_0
{
    var _S139 : Part_0 = Body_part_0(point_2.body_0, point_2.facet_0.triangle_1);
    var _S140 : Material_0 = Scene_material_0(point_2.body_0.scene_1, _S139.material_0);
    var _S141 : bool = (false | (((_S140.unlit_1) != u32(0))));
    var blended_1 : bool = (_S140.alpha_mode_0) == u32(2);
    var _S142 : Texels_0 = sample_textures_0(point_2, _S139.material_0, (((select(bit_if_used_0(_S140.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S140.alpha_texture_0, u32(1)), blended_1)))) | (select(((((bit_if_used_0(_S140.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S140.normal_texture_0, u32(3))) | ((bit_if_used_0(_S140.emissive_texture_0, u32(5))))))))) | ((bit_if_used_0(_S140.occlusion_texture_0, u32(4))))), u32(0), _S141))));
    var _S143 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_2 : vec4<f32>;
    if((_S140.color_row_0) != i32(-1))
    {
        tint_2 = vertex_color_0(SurfacePoint_geometry_get_0(point_2), point_2.hit_0.triangle_0, _S140.color_row_0, point_2.barycentrics_0);
    }
    else
    {
        tint_2 = _S143;
    }
    var result_2 : MaterialSample_0;
    result_2.bsdf_0.base_0 = World_tinted_1(world_2, select(_S140.color_1 * _S142.color_2 * tint_2.xyz, _S140.flat_color_0, false), point_2.body_0, _S139.material_0);
    result_2.emitted_0 = _S140.emissive_0 * _S142.emissive_1;
    result_2.bsdf_0.normal_0 = point_2.normal_1;
    result_2.bsdf_0.direction_0 = direction_5;
    result_2.alpha_0 = select(1.0f, _S140.opacity_0 * tint_2.w * _S142.alpha_1, blended_1);
    result_2.bsdf_0.metallic_0 = _S140.metallic_1 * _S142.metallic_2;
    result_2.bsdf_0.roughness_0 = max(_S140.roughness_1 * _S142.roughness_2, 0.03999999910593033f);
    result_2.occlusion_0 = 1.0f + (_S142.occlusion_1 - 1.0f) * _S140.occlusion_strength_0;
    result_2.unlit_0 = _S141;
    result_2.finish_0 = Finish_x24init_0(_S140.reflectance_1, _S140.specular_1, _S140.refraction_1);
    if(_S141)
    {
        return result_2;
    }
    result_2.bsdf_0.normal_0 = SurfacePoint_smooth_normal_0(point_2);
    if(((is_used_0(_S140.normal_texture_0)) & ((!_S141))))
    {
        var _S144 : vec3<f32> = _S142.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_4 : vec3<f32> = _S144;
        var _S145 : vec2<f32> = _S144.xy * vec2<f32>(_S140.normal_scale_0);
        tilt_4.x = _S145.x;
        tilt_4.y = _S145.y;
        result_2.bsdf_0.normal_0 = SurfacePoint_mapped_normal_0(point_2, _S140.normal_texture_0, result_2.bsdf_0.normal_0, tilt_4);
    }
    return result_2;
}

fn World_scene_1( this_57 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_57.scene_address_0);
}

fn World_body_1( this_58 : World_0,  hit_4 : Hit_0) -> Body_0
{
    var _S146 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S147 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S146, _S146, _S146 );
    return Body_x24init_0(World_scene_1(this_58), hit_4.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S146), MoverTransform_x24init_0(_S147));
}

fn World_rounding_1( this_59 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn World_ambient_1( this_60 : World_0) -> vec3<f32>
{
    var own_3 : vec3<f32> = Scene_record_get_0(World_scene_1(this_60)).environment_0.ambient_0.xyz;
    var _S148 : vec3<f32>;
    if(World_has_appearance_1(this_60))
    {
        _S148 = own_3 * World_appearance_get_1(this_60).ambient_1;
    }
    else
    {
        _S148 = own_3;
    }
    return _S148;
}

fn shade_directly_1( world_3 : World_0,  ray_2 : Ray_0,  hit_5 : Hit_0,  quality_3 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S149 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_3, hit_5), ray_2, hit_5);
    var _S150 : MaterialSample_0 = sample_material_1(world_3, _S149, ray_2.direction_2, quality_3);
    var _S151 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_3 : Shade_0 = Shade_x24init_0(_S150.bsdf_0.base_0, _S151, _S150.alpha_0, 1.0f, SurfacePoint_lifted_0(_S149, World_rounding_1(world_3)), _S150.bsdf_0, !_S150.unlit_0, false, ray_2, _S151, _S151);
    if(_S150.unlit_0)
    {
        return result_3;
    }
    result_3.color_4 = _S150.emitted_0 + World_ambient_1(world_3) * diffuse_color_0(_S150.bsdf_0) * vec3<f32>(_S150.occlusion_0);
    var _S152 : bool = (may_mirror_1 & ((has_mirror_0(_S150.bsdf_0, true))));
    result_3.mirrors_0 = _S152;
    if(!_S152)
    {
        return result_3;
    }
    var share_2 : f32 = mirror_share_2(_S150.bsdf_0, true);
    result_3.mirror_share_0 = vec3<f32>(share_2);
    var _S153 : f32 = 1.0f - share_2;
    result_3.color_4 = result_3.color_4 * vec3<f32>(_S153);
    result_3.lit_share_0 = _S153;
    result_3.mirror_ray_0 = Ray_x24init_0(result_3.position_1, mirror_direction_0(_S150.bsdf_0, _S149.normal_1), _S149.width_0, ray_2.spread_0);
    return result_3;
}

fn DirectShader_shade_0( world_4 : World_0,  ray_3 : Ray_0,  hit_6 : Hit_0,  quality_4 : u32,  may_mirror_2 : bool) -> Shade_0
{
    return shade_directly_0(world_4, ray_3, hit_6, quality_4, may_mirror_2);
}

fn DirectShader_sky_gain_0( world_5 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn odd_series_0( square_0 : f32) -> f32
{
    return (((((((splat_0(0.0f) * square_0 + 0.06666667014360428f) * square_0 + 0.07692307978868484f) * square_0 + 0.09090909361839294f) * square_0 + 0.1111111119389534f) * square_0 + 0.1428571492433548f) * square_0 + 0.20000000298023224f) * square_0 + 0.3333333432674408f) * square_0 + 1.0f;
}

fn angle_of_0( y_2 : f32,  x_4 : f32) -> f32
{
    var _S154 : f32 = abs(x_4);
    var _S155 : f32 = abs(y_2);
    var t_2 : f32 = min(_S154, _S155) / max(max(_S154, _S155), splat_0(1.00000000317107685e-30f));
    var t_3 : f32 = t_2 / (1.0f + sqrt(1.0f + t_2 * t_2));
    var angle_0 : f32 = 2.0f * t_3 * odd_series_0(- t_3 * t_3);
    var angle_1 : f32 = select(angle_0, 1.57079637050628662f - angle_0, _S155 > _S154);
    var angle_2 : f32 = select(angle_1, 3.14159274101257324f - angle_1, x_4 < 0.0f);
    return select(angle_2, - angle_2, y_2 < 0.0f);
}

fn background_texel_0( scene_5 : Scene_0,  ray_4 : Ray_0) -> vec3<f32>
{
    var _S156 : SceneRecord_0 = Scene_record_get_0(scene_5);
    if(!is_used_0(_S156.environment_0.background_texture_0))
    {
        return _S156.environment_0.background_0.xyz;
    }
    var _S157 : f32 = ray_4.spread_0;
    var turns2_0 : f32 = _S157 * _S157 * 0.02533029392361641f;
    return Image_sample_0(Image_x24init_0(scene_5, _S156.environment_0.background_texture_0), TexCoords_x24init_0(vec2<f32>(0.5f - angle_of_0(ray_4.direction_2.y, ray_4.direction_2.x) * 0.15915493667125702f, angle_of_0(length(ray_4.direction_2.xy), ray_4.direction_2.z) / 3.14159274101257324f), vec2<f32>(turns2_0, 4.0f * turns2_0)));
}

fn DirectShader_background_0( world_6 : World_0,  ray_5 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_6), ray_5);
}

struct Progress_0
{
     weight_0 : vec3<f32>,
     distance_1 : f32,
     layer_0 : u32,
     ended_0 : bool,
};

struct DirectLight_0
{
     position_3 : vec3<f32>,
     bsdf_10 : Bsdf_0,
     weight_1 : vec3<f32>,
     next_light_0 : u32,
     waits_0 : bool,
     to_light_0 : vec3<f32>,
     unshadowed_0 : vec3<f32>,
     distance_2 : f32,
};

struct RayTree_0
{
     camera_ray_0 : Ray_0,
     ray_6 : Ray_0,
     progress_0 : Progress_0,
     mirrored_1 : bool,
     camera_progress_0 : Progress_0,
     direct_0 : DirectLight_0,
};

fn RayTree_tests_shadow_0( this_61 : RayTree_0) -> bool
{
    return this_61.direct_0.waits_0;
}

fn Hit_found_0( this_62 : Hit_0) -> bool
{
    return (this_62.triangle_0) != u32(4294967295);
}

fn is_see_through_0( alpha_5 : f32) -> bool
{
    return alpha_5 < 0.99000000953674316f;
}

fn cubic_0( x_5 : f32,  a_2 : f32,  b_2 : f32,  c_2 : f32) -> f32
{
    return 1.0f + x_5 * (a_2 + x_5 * (b_2 + x_5 * c_2));
}

fn whole_of_0( value_3 : f32) -> u32
{
    return u32(select(0.0f, value_3, value_3 > 0.0f));
}

fn from_bits_0( value_4 : u32) -> f32
{
    return (bitcast<f32>((value_4)));
}

fn power_of_two_0( power_0 : f32) -> f32
{
    var whole_1 : f32 = floor(power_0);
    return cubic_0(power_0 - whole_1, 0.69517862796783447f, 0.22616970539093018f, 0.07865169644355774f) * from_bits_0(((whole_of_0(whole_1 + 127.0f)) << (u32(23))));
}

fn clear_share_0( haze_1 : Haze_0,  distance_3 : f32) -> f32
{
    return power_of_two_0(max(distance_3 * - haze_1.halvings_0, splat_0(-100.0f)));
}

fn splat3_0( value_5 : vec3<f32>) -> vec3<f32>
{
    return value_5;
}

fn airlight_0( haze_2 : Haze_0,  direction_6 : vec3<f32>) -> vec3<f32>
{
    return splat3_0(haze_2.mean_0) + splat3_0(haze_2.east_0) * vec3<f32>(direction_6.x) + splat3_0(haze_2.north_0) * vec3<f32>(direction_6.y);
}

fn DirectLight_x24init_0( position_4 : vec3<f32>,  bsdf_11 : Bsdf_0,  weight_2 : vec3<f32>,  next_light_1 : u32,  waits_1 : bool,  to_light_1 : vec3<f32>,  unshadowed_1 : vec3<f32>,  distance_4 : f32) -> DirectLight_0
{
    var _S158 : DirectLight_0;
    _S158.position_3 = position_4;
    _S158.bsdf_10 = bsdf_11;
    _S158.weight_1 = weight_2;
    _S158.next_light_0 = next_light_1;
    _S158.waits_0 = waits_1;
    _S158.to_light_0 = to_light_1;
    _S158.unshadowed_0 = unshadowed_1;
    _S158.distance_2 = distance_4;
    return _S158;
}

fn Progress_x24init_0( weight_3 : vec3<f32>,  distance_5 : f32,  layer_1 : u32,  ended_1 : bool) -> Progress_0
{
    var _S159 : Progress_0;
    _S159.weight_0 = weight_3;
    _S159.distance_1 = distance_5;
    _S159.layer_0 = layer_1;
    _S159.ended_0 = ended_1;
    return _S159;
}

fn Bsdf_x24init_0( normal_3 : vec3<f32>,  direction_7 : vec3<f32>,  base_4 : vec3<f32>,  metallic_4 : f32,  roughness_4 : f32) -> Bsdf_0
{
    var _S160 : Bsdf_0;
    _S160.normal_0 = normal_3;
    _S160.direction_0 = direction_7;
    _S160.base_0 = base_4;
    _S160.metallic_0 = metallic_4;
    _S160.roughness_0 = roughness_4;
    return _S160;
}

struct Light_0
{
     position_5 : vec3<f32>,
     kind_0 : u32,
     direction_8 : vec3<f32>,
     casts_shadows_0 : u32,
     radiance_0 : vec3<f32>,
     shape_0 : array<f32, i32(5)>,
};

fn unpackAnyValue64_1( _S161 : AnyValue64) -> Light_0
{
    var _S162 : Light_0;
    _S162.position_5[i32(0)] = bitcast<f32>(_S161.field0_8);
    _S162.position_5[i32(1)] = bitcast<f32>(_S161.field1_8);
    _S162.position_5[i32(2)] = bitcast<f32>(_S161.field2_8);
    _S162.kind_0 = _S161.field3_8;
    _S162.direction_8[i32(0)] = bitcast<f32>(_S161.field4_7);
    _S162.direction_8[i32(1)] = bitcast<f32>(_S161.field5_7);
    _S162.direction_8[i32(2)] = bitcast<f32>(_S161.field6_7);
    _S162.casts_shadows_0 = _S161.field7_7;
    _S162.radiance_0[i32(0)] = bitcast<f32>(_S161.field8_6);
    _S162.radiance_0[i32(1)] = bitcast<f32>(_S161.field9_6);
    _S162.radiance_0[i32(2)] = bitcast<f32>(_S161.field10_6);
    _S162.shape_0[i32(0)] = bitcast<f32>(_S161.field11_6);
    _S162.shape_0[i32(1)] = bitcast<f32>(_S161.field12_5);
    _S162.shape_0[i32(2)] = bitcast<f32>(_S161.field13_5);
    _S162.shape_0[i32(3)] = bitcast<f32>(_S161.field14_5);
    _S162.shape_0[i32(4)] = bitcast<f32>(_S161.field15_5);
    return _S162;
}

fn Address_load_14( this_63 : Address_0,  index_25 : u32) -> Light_0
{
    var quads_14 : array<vec4<u32>, i32(4)>;
    quads_14[i32(0)] = Address_quad_in_row_0(this_63, index_25, u32(4), u32(0));
    quads_14[i32(1)] = Address_quad_in_row_0(this_63, index_25, u32(4), u32(1));
    quads_14[i32(2)] = Address_quad_in_row_0(this_63, index_25, u32(4), u32(2));
    quads_14[i32(3)] = Address_quad_in_row_0(this_63, index_25, u32(4), u32(3));
    return unpackAnyValue64_1(packAnyValue64_0(quads_14));
}

struct Incidence_0
{
     to_light_2 : vec3<f32>,
     distance_6 : f32,
     falloff_0 : f32,
};

fn Incidence_x24init_0( to_light_3 : vec3<f32>,  distance_7 : f32,  falloff_1 : f32) -> Incidence_0
{
    var _S163 : Incidence_0;
    _S163.to_light_2 = to_light_3;
    _S163.distance_6 = distance_7;
    _S163.falloff_0 = falloff_1;
    return _S163;
}

fn spot_falloff_0( light_0 : Light_0,  to_light_4 : vec3<f32>) -> f32
{
    return clamp((- dot(to_light_4, splat3_0(light_0.direction_8)) - light_0.shape_0[i32(0)]) * light_0.shape_0[i32(1)], 0.0f, 1.0f);
}

fn incidence_of_0( light_1 : Light_0,  position_6 : vec3<f32>) -> Incidence_0
{
    var from_0 : Incidence_0 = Incidence_x24init_0((vec3<f32>(0) - splat3_0(light_1.direction_8)), splat_0(1.00000001504746622e+30f), splat_0(1.0f));
    if((light_1.kind_0) != u32(0))
    {
        var offset_3 : vec3<f32> = splat3_0(light_1.position_5) - position_6;
        var _S164 : f32 = max(length(offset_3), splat_0(9.99999971718068537e-10f));
        from_0.distance_6 = _S164;
        var nearness_0 : f32 = 1.0f / _S164;
        from_0.to_light_2 = offset_3 * vec3<f32>(nearness_0);
        from_0.falloff_0 = nearness_0 * nearness_0;
        if((light_1.kind_0) == u32(2))
        {
            from_0.falloff_0 = from_0.falloff_0 * spot_falloff_0(light_1, from_0.to_light_2);
        }
    }
    return from_0;
}

struct ViewTerms_0
{
     matte_0 : vec3<f32>,
     head_on_1 : vec3<f32>,
     n_v_0 : f32,
     alpha2_0 : f32,
     k_0 : f32,
     numerator_0 : f32,
};

fn ViewTerms_x24init_0( matte_1 : vec3<f32>,  head_on_2 : vec3<f32>,  n_v_1 : f32,  alpha2_1 : f32,  k_1 : f32,  numerator_1 : f32) -> ViewTerms_0
{
    var _S165 : ViewTerms_0;
    _S165.matte_0 = matte_1;
    _S165.head_on_1 = head_on_2;
    _S165.n_v_0 = n_v_1;
    _S165.alpha2_0 = alpha2_1;
    _S165.k_0 = k_1;
    _S165.numerator_0 = numerator_1;
    return _S165;
}

fn view_terms_0( bsdf_12 : Bsdf_0) -> ViewTerms_0
{
    var n_v_2 : f32 = view_cosine_0(bsdf_12);
    var _S166 : f32 = bsdf_12.roughness_0 * bsdf_12.roughness_0;
    var alpha2_2 : f32 = _S166 * _S166;
    var _S167 : f32 = bsdf_12.roughness_0 + 1.0f;
    var k_2 : f32 = _S167 * _S167 * 0.125f;
    return ViewTerms_x24init_0(diffuse_color_0(bsdf_12) * vec3<f32>(0.31830987334251404f), head_on_reflectance_0(bsdf_12), n_v_2, alpha2_2, k_2, alpha2_2 * n_v_2 / (3.14159274101257324f * (n_v_2 * (1.0f - k_2) + k_2)));
}

fn evaluate_0( bsdf_13 : Bsdf_0,  view_0 : ViewTerms_0,  to_light_5 : vec3<f32>) -> vec3<f32>
{
    var n_l_0 : f32 = dot(bsdf_13.normal_0, to_light_5);
    var halfway_0 : vec3<f32> = to_light_5 - bsdf_13.direction_0;
    var halfway_1 : vec3<f32> = halfway_0 * vec3<f32>((1.0f / max(length(halfway_0), splat_0(9.99999971718068537e-10f))));
    var off_axis_0 : vec3<f32> = cross(bsdf_13.normal_0, halfway_1);
    var lobe_0 : f32 = view_0.alpha2_0 + dot(off_axis_0, off_axis_0) * (1.0f - view_0.alpha2_0);
    var grazing_0 : f32 = fifth_power_0(1.0f + dot(bsdf_13.direction_0, halfway_1));
    return view_0.matte_0 + (view_0.head_on_1 * vec3<f32>((1.0f - grazing_0)) + each_0(grazing_0)) * (each_0(view_0.numerator_0 * n_l_0 / (lobe_0 * lobe_0 * (n_l_0 * (1.0f - view_0.k_0) + view_0.k_0) * (4.0f * view_0.n_v_0 * n_l_0 + 0.00009999999747379f))) - view_0.matte_0);
}

fn varied_radiance_0( changes_1 : Appearance_0,  radiance_1 : vec3<f32>,  light_2 : u32) -> vec3<f32>
{
    return radiance_1 * splat3_0(changes_1.lights_1) * vec3<f32>(jitter_0(changes_1.light_jitter_0, changes_1.seed_0, u32(4) * light_2 + u32(3)));
}

fn World_radiance_0( this_64 : World_0,  light_3 : Light_0,  number_0 : u32) -> vec3<f32>
{
    var _S168 : vec3<f32>;
    if(World_has_appearance_0(this_64))
    {
        _S168 = varied_radiance_0(World_appearance_get_0(this_64), light_3.radiance_0, number_0);
    }
    else
    {
        _S168 = light_3.radiance_0;
    }
    return _S168;
}

fn DirectLight_gather_0( this_65 : ptr<function, DirectLight_0>,  world_7 : World_0,  shadows_0 : bool) -> vec3<f32>
{
    var _S169 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_7));
    var _S170 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    (*this_65).waits_0 = false;
    var sum_2 : vec3<f32> = _S170;
    for(;;)
    {
        if(((((*this_65).next_light_0) < (_S169.light_count_0)) & ((!(*this_65).waits_0))))
        {
        }
        else
        {
            break;
        }
        var _S171 : Light_0 = Address_load_14(_S169.lights_0, (*this_65).next_light_0);
        var _S172 : Incidence_0 = incidence_of_0(_S171, (*this_65).position_3);
        (*this_65).to_light_0 = _S172.to_light_2;
        (*this_65).distance_2 = _S172.distance_6;
        var strength_0 : f32 = dot((*this_65).bsdf_10.normal_0, _S172.to_light_2) * _S172.falloff_0;
        if(!(strength_0 > 0.0f))
        {
            (*this_65).next_light_0 = (*this_65).next_light_0 + u32(1);
            continue;
        }
        var _S173 : vec3<f32> = evaluate_0((*this_65).bsdf_10, view_terms_0((*this_65).bsdf_10), (*this_65).to_light_0) * World_radiance_0(world_7, _S171, (*this_65).next_light_0) * ((*this_65).weight_1 * vec3<f32>(strength_0));
        (*this_65).unshadowed_0 = _S173;
        var _S174 : bool = (shadows_0 & (((_S171.casts_shadows_0) != u32(0))));
        (*this_65).waits_0 = _S174;
        sum_2 = sum_2 + select(_S173, _S170, _S174);
        (*this_65).next_light_0 = (*this_65).next_light_0 + u32(1);
    }
    return sum_2;
}

fn RayTree_advance_0( this_66 : ptr<function, RayTree_0>,  world_8 : World_0,  hit_7 : Hit_0,  quality_5 : u32,  light_4 : ptr<function, vec3<f32>>)
{
    var gathers_0 : bool = RayTree_tests_shadow_0((*this_66));
    var gathers_1 : bool;
    if(gathers_0)
    {
        (*light_4) = (*light_4) + select((*this_66).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_7));
        (*this_66).direct_0.waits_0 = false;
        gathers_1 = gathers_0;
    }
    else
    {
        if(Hit_found_0(hit_7))
        {
            var _S175 : Shade_0 = DirectShader_shade_0(world_8, (*this_66).ray_6, hit_7, quality_5, !(*this_66).mirrored_1);
            var _S176 : bool = ((((*this_66).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S175.alpha_3))));
            var alpha_6 : f32 = select(1.0f, _S175.alpha_3, _S176);
            var weight_4 : vec3<f32> = (*this_66).progress_0.weight_0 * vec3<f32>(alpha_6);
            var _S177 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_8));
            var weight_5 : vec3<f32>;
            if((((_S177.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_66).mirrored_1) & ((((quality_5 & (u32(1)))) != u32(0))))))))
            {
                var clear_0 : f32 = clear_share_0(_S177.environment_0.haze_0, hit_7.distance_0);
                (*light_4) = (*light_4) + airlight_0(_S177.environment_0.haze_0, (*this_66).ray_6.direction_2) * DirectShader_sky_gain_0(world_8) * weight_4 * vec3<f32>((1.0f - clear_0));
                weight_5 = weight_4 * vec3<f32>(clear_0);
            }
            else
            {
                weight_5 = weight_4;
            }
            (*light_4) = (*light_4) + _S175.color_4 * weight_5;
            var _S178 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_66).direct_0 = DirectLight_x24init_0(_S175.position_1, _S175.bsdf_1, weight_5 * vec3<f32>(_S175.lit_share_0), u32(0), false, _S178, _S178, 0.0f);
            (*this_66).progress_0 = Progress_x24init_0((*this_66).progress_0.weight_0 * vec3<f32>((1.0f - alpha_6)), hit_7.distance_0, (*this_66).progress_0.layer_0 + u32(1), !_S176);
            if(_S175.mirrors_0)
            {
                (*this_66).camera_progress_0 = (*this_66).progress_0;
                (*this_66).ray_6 = _S175.mirror_ray_0;
                (*this_66).mirrored_1 = true;
                (*this_66).progress_0 = Progress_x24init_0(weight_5 * _S175.mirror_share_0, 0.0f, u32(0), false);
            }
            gathers_1 = _S175.is_lit_0;
        }
        else
        {
            (*light_4) = (*light_4) + DirectShader_background_0(world_8, (*this_66).ray_6) * (*this_66).progress_0.weight_0;
            var _S179 : vec3<f32> = vec3<f32>(0.0f);
            (*this_66).direct_0 = DirectLight_x24init_0(_S179, Bsdf_x24init_0(_S179, _S179, _S179, 0.0f, 0.0f), _S179, u32(0), false, _S179, _S179, 0.0f);
            (*this_66).progress_0.ended_0 = true;
            gathers_1 = gathers_0;
        }
    }
    if(gathers_1)
    {
        var _S180 : bool = ((quality_5 & (u32(4)))) != u32(0);
        var _S181 : DirectLight_0 = (*this_66).direct_0;
        var _S182 : vec3<f32> = DirectLight_gather_0(&(_S181), world_8, _S180);
        (*this_66).direct_0 = _S181;
        (*light_4) = (*light_4) + _S182;
    }
    if((((*this_66).mirrored_1) & (((*this_66).progress_0.ended_0))))
    {
        (*this_66).progress_0 = (*this_66).camera_progress_0;
        (*this_66).ray_6 = (*this_66).camera_ray_0;
        (*this_66).mirrored_1 = false;
    }
    return;
}

fn DirectShader_shade_1( world_9 : World_0,  ray_7 : Ray_0,  hit_8 : Hit_0,  quality_6 : u32,  may_mirror_3 : bool) -> Shade_0
{
    return shade_directly_1(world_9, ray_7, hit_8, quality_6, may_mirror_3);
}

fn DirectShader_sky_gain_1( world_10 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_1( world_11 : World_0,  ray_8 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_1(world_11), ray_8);
}

fn World_radiance_1( this_67 : World_0,  light_5 : Light_0,  number_1 : u32) -> vec3<f32>
{
    var _S183 : vec3<f32>;
    if(World_has_appearance_1(this_67))
    {
        _S183 = varied_radiance_0(World_appearance_get_1(this_67), light_5.radiance_0, number_1);
    }
    else
    {
        _S183 = light_5.radiance_0;
    }
    return _S183;
}

fn DirectLight_gather_1( this_68 : ptr<function, DirectLight_0>,  world_12 : World_0,  shadows_1 : bool) -> vec3<f32>
{
    var _S184 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_12));
    var _S185 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    (*this_68).waits_0 = false;
    var sum_3 : vec3<f32> = _S185;
    for(;;)
    {
        if(((((*this_68).next_light_0) < (_S184.light_count_0)) & ((!(*this_68).waits_0))))
        {
        }
        else
        {
            break;
        }
        var _S186 : Light_0 = Address_load_14(_S184.lights_0, (*this_68).next_light_0);
        var _S187 : Incidence_0 = incidence_of_0(_S186, (*this_68).position_3);
        (*this_68).to_light_0 = _S187.to_light_2;
        (*this_68).distance_2 = _S187.distance_6;
        var strength_1 : f32 = dot((*this_68).bsdf_10.normal_0, _S187.to_light_2) * _S187.falloff_0;
        if(!(strength_1 > 0.0f))
        {
            (*this_68).next_light_0 = (*this_68).next_light_0 + u32(1);
            continue;
        }
        var _S188 : vec3<f32> = evaluate_0((*this_68).bsdf_10, view_terms_0((*this_68).bsdf_10), (*this_68).to_light_0) * World_radiance_1(world_12, _S186, (*this_68).next_light_0) * ((*this_68).weight_1 * vec3<f32>(strength_1));
        (*this_68).unshadowed_0 = _S188;
        var _S189 : bool = (shadows_1 & (((_S186.casts_shadows_0) != u32(0))));
        (*this_68).waits_0 = _S189;
        sum_3 = sum_3 + select(_S188, _S185, _S189);
        (*this_68).next_light_0 = (*this_68).next_light_0 + u32(1);
    }
    return sum_3;
}

fn RayTree_advance_1( this_69 : ptr<function, RayTree_0>,  world_13 : World_0,  hit_9 : Hit_0,  quality_7 : u32,  light_6 : ptr<function, vec3<f32>>)
{
    var gathers_2 : bool = RayTree_tests_shadow_0((*this_69));
    var gathers_3 : bool;
    if(gathers_2)
    {
        (*light_6) = (*light_6) + select((*this_69).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_9));
        (*this_69).direct_0.waits_0 = false;
        gathers_3 = gathers_2;
    }
    else
    {
        if(Hit_found_0(hit_9))
        {
            var _S190 : Shade_0 = DirectShader_shade_1(world_13, (*this_69).ray_6, hit_9, quality_7, !(*this_69).mirrored_1);
            var _S191 : bool = ((((*this_69).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S190.alpha_3))));
            var alpha_7 : f32 = select(1.0f, _S190.alpha_3, _S191);
            var weight_6 : vec3<f32> = (*this_69).progress_0.weight_0 * vec3<f32>(alpha_7);
            var _S192 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_13));
            var weight_7 : vec3<f32>;
            if((((_S192.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_69).mirrored_1) & ((((quality_7 & (u32(1)))) != u32(0))))))))
            {
                var clear_1 : f32 = clear_share_0(_S192.environment_0.haze_0, hit_9.distance_0);
                (*light_6) = (*light_6) + airlight_0(_S192.environment_0.haze_0, (*this_69).ray_6.direction_2) * DirectShader_sky_gain_1(world_13) * weight_6 * vec3<f32>((1.0f - clear_1));
                weight_7 = weight_6 * vec3<f32>(clear_1);
            }
            else
            {
                weight_7 = weight_6;
            }
            (*light_6) = (*light_6) + _S190.color_4 * weight_7;
            var _S193 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_69).direct_0 = DirectLight_x24init_0(_S190.position_1, _S190.bsdf_1, weight_7 * vec3<f32>(_S190.lit_share_0), u32(0), false, _S193, _S193, 0.0f);
            (*this_69).progress_0 = Progress_x24init_0((*this_69).progress_0.weight_0 * vec3<f32>((1.0f - alpha_7)), hit_9.distance_0, (*this_69).progress_0.layer_0 + u32(1), !_S191);
            if(_S190.mirrors_0)
            {
                (*this_69).camera_progress_0 = (*this_69).progress_0;
                (*this_69).ray_6 = _S190.mirror_ray_0;
                (*this_69).mirrored_1 = true;
                (*this_69).progress_0 = Progress_x24init_0(weight_7 * _S190.mirror_share_0, 0.0f, u32(0), false);
            }
            gathers_3 = _S190.is_lit_0;
        }
        else
        {
            (*light_6) = (*light_6) + DirectShader_background_1(world_13, (*this_69).ray_6) * (*this_69).progress_0.weight_0;
            var _S194 : vec3<f32> = vec3<f32>(0.0f);
            (*this_69).direct_0 = DirectLight_x24init_0(_S194, Bsdf_x24init_0(_S194, _S194, _S194, 0.0f, 0.0f), _S194, u32(0), false, _S194, _S194, 0.0f);
            (*this_69).progress_0.ended_0 = true;
            gathers_3 = gathers_2;
        }
    }
    if(gathers_3)
    {
        var _S195 : bool = ((quality_7 & (u32(4)))) != u32(0);
        var _S196 : DirectLight_0 = (*this_69).direct_0;
        var _S197 : vec3<f32> = DirectLight_gather_1(&(_S196), world_13, _S195);
        (*this_69).direct_0 = _S196;
        (*light_6) = (*light_6) + _S197;
    }
    if((((*this_69).mirrored_1) & (((*this_69).progress_0.ended_0))))
    {
        (*this_69).progress_0 = (*this_69).camera_progress_0;
        (*this_69).ray_6 = (*this_69).camera_ray_0;
        (*this_69).mirrored_1 = false;
    }
    return;
}

fn RayTree_done_0( this_70 : RayTree_0) -> bool
{
    return ((this_70.progress_0.ended_0) & ((!RayTree_tests_shadow_0(this_70))));
}

struct Query_0
{
     origin_2 : vec3<f32>,
     direction_9 : vec3<f32>,
     start_2 : f32,
     blended_start_0 : f32,
     end_0 : f32,
};

fn shadow_reach_0( distance_8 : f32) -> f32
{
    return distance_8 * 0.99989998340606689f;
}

fn Query_x24init_0( origin_3 : vec3<f32>,  direction_10 : vec3<f32>,  start_3 : f32,  blended_start_1 : f32,  end_1 : f32) -> Query_0
{
    var _S198 : Query_0;
    _S198.origin_2 = origin_3;
    _S198.direction_9 = direction_10;
    _S198.start_2 = start_3;
    _S198.blended_start_0 = blended_start_1;
    _S198.end_0 = end_1;
    return _S198;
}

fn DirectLight_shadow_query_0( this_71 : DirectLight_0) -> Query_0
{
    return Query_x24init_0(this_71.position_3, this_71.to_light_0, 0.0f, 0.0f, shadow_reach_0(this_71.distance_2));
}

fn RayTree_query_0( this_72 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_0(this_72))
    {
        return DirectLight_shadow_query_0(this_72.direct_0);
    }
    return Query_x24init_0(this_72.ray_6.origin_0, this_72.ray_6.direction_2, this_72.progress_0.distance_1 * 0.99989998340606689f, this_72.progress_0.distance_1 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_0( from_camera_0 : Ray_0,  weight_8 : f32) -> RayTree_0
{
    var _S199 : RayTree_0;
    _S199.camera_ray_0 = from_camera_0;
    _S199.ray_6 = from_camera_0;
    _S199.mirrored_1 = false;
    var _S200 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_8), 0.0f, u32(0), false);
    _S199.progress_0 = _S200;
    _S199.camera_progress_0 = _S200;
    var _S201 : vec3<f32> = vec3<f32>(0.0f);
    _S199.direct_0 = DirectLight_x24init_0(_S201, Bsdf_x24init_0(_S201, _S201, _S201, 0.0f, 0.0f), _S201, u32(0), false, _S201, _S201, 0.0f);
    return _S199;
}

struct Response_0
{
     gains_0 : vec3<f32>,
     flags_0 : u32,
};

struct LaunchRecord_0
{
     address_2 : Address_0,
     cameras_0 : Address_0,
     poses_0 : PoseTable_0,
     width_4 : u32,
     height_3 : u32,
     first_row_1 : u32,
     rows_3 : u32,
     quality_8 : u32,
     antialias_0 : u32,
     general_0 : Address_0,
     rgb_0 : Address_0,
     depth_0 : Address_0,
     range_0 : Address_0,
     instance_4 : Address_0,
     semantic_0 : Address_0,
     normal_4 : Address_0,
     flow_0 : Address_0,
     flow_status_0 : Address_0,
     radiance_2 : Address_0,
     photo_0 : Address_0,
     response_0 : Response_0,
};

fn DirectShader_develop_0( launch_0 : LaunchRecord_0,  camera_0 : u32,  radiance_3 : vec3<f32>) -> vec3<f32>
{
    return radiance_3;
}

fn DirectShader_can_show_0( scene_6 : Scene_0) -> bool
{
    return true;
}

fn sample_material_2( world_14 : World_0,  point_3 : SurfacePoint_0,  direction_11 : vec3<f32>,  quality_9 : u32) -> MaterialSample_0
{
    var _S202 : Part_0 = Body_part_0(point_3.body_0, point_3.facet_0.triangle_1);
    var _S203 : Material_0 = Scene_material_0(point_3.body_0.scene_1, _S202.material_0);
    var _S204 : bool = ((quality_9 & (u32(1)))) == u32(0);
    var _S205 : bool = (_S204 | (((_S203.unlit_1) != u32(0))));
    var blended_2 : bool = (_S203.alpha_mode_0) == u32(2);
    var _S206 : Texels_0 = sample_textures_0(point_3, _S202.material_0, (((select(bit_if_used_0(_S203.color_texture_0, u32(0)), u32(0), _S204) | (select(u32(0), bit_if_used_0(_S203.alpha_texture_0, u32(1)), blended_2)))) | (select(select(u32(0), bit_if_used_0(_S203.metallic_roughness_texture_0, u32(2)), (_S203.metallic_1) > 0.0f), u32(0), _S205))));
    var _S207 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_3 : vec4<f32>;
    if((_S203.color_row_0) != i32(-1))
    {
        tint_3 = vertex_color_0(SurfacePoint_geometry_get_0(point_3), point_3.hit_0.triangle_0, _S203.color_row_0, point_3.barycentrics_0);
    }
    else
    {
        tint_3 = _S207;
    }
    var result_4 : MaterialSample_0;
    result_4.bsdf_0.base_0 = World_tinted_0(world_14, select(_S203.color_1 * _S206.color_2 * tint_3.xyz, _S203.flat_color_0, _S204), point_3.body_0, _S202.material_0);
    result_4.emitted_0 = _S203.emissive_0 * _S206.emissive_1;
    result_4.bsdf_0.normal_0 = point_3.normal_1;
    result_4.bsdf_0.direction_0 = direction_11;
    result_4.alpha_0 = select(1.0f, _S203.opacity_0 * tint_3.w * _S206.alpha_1, blended_2);
    result_4.bsdf_0.metallic_0 = _S203.metallic_1 * _S206.metallic_2;
    result_4.bsdf_0.roughness_0 = max(_S203.roughness_1 * _S206.roughness_2, 0.03999999910593033f);
    result_4.occlusion_0 = 1.0f + (_S206.occlusion_1 - 1.0f) * _S203.occlusion_strength_0;
    result_4.unlit_0 = _S205;
    result_4.finish_0 = Finish_x24init_0(_S203.reflectance_1, _S203.specular_1, _S203.refraction_1);
    return result_4;
}

fn headlight_0( bsdf_14 : Bsdf_0) -> f32
{
    return 0.20000000298023224f + 0.80000001192092896f * facing_0(bsdf_14);
}

fn shade_directly_2( world_15 : World_0,  ray_9 : Ray_0,  hit_10 : Hit_0,  quality_10 : u32,  may_mirror_4 : bool) -> Shade_0
{
    var _S208 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_15, hit_10), ray_9, hit_10);
    var _S209 : MaterialSample_0 = sample_material_2(world_15, _S208, ray_9.direction_2, quality_10);
    var _S210 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_5 : Shade_0 = Shade_x24init_0(_S209.bsdf_0.base_0, _S210, _S209.alpha_0, 1.0f, SurfacePoint_lifted_0(_S208, World_rounding_0(world_15)), _S209.bsdf_0, false, false, ray_9, _S210, _S210);
    if(_S209.unlit_0)
    {
        return result_5;
    }
    result_5.color_4 = result_5.color_4 * vec3<f32>(headlight_0(_S209.bsdf_0));
    var _S211 : bool = (may_mirror_4 & ((has_mirror_0(_S209.bsdf_0, false))));
    result_5.mirrors_0 = _S211;
    if(!_S211)
    {
        return result_5;
    }
    var share_3 : f32 = mirror_share_2(_S209.bsdf_0, false);
    result_5.mirror_share_0 = result_5.color_4 * vec3<f32>(share_3);
    var _S212 : f32 = 1.0f - share_3;
    result_5.color_4 = result_5.color_4 * vec3<f32>(_S212);
    result_5.lit_share_0 = _S212;
    result_5.mirror_ray_0 = Ray_x24init_0(result_5.position_1, mirror_direction_0(_S209.bsdf_0, _S208.normal_1), _S208.width_0, ray_9.spread_0);
    return result_5;
}

fn sample_material_3( world_16 : World_0,  point_4 : SurfacePoint_0,  direction_12 : vec3<f32>,  quality_11 : u32) -> MaterialSample_0
{
    var _S213 : Part_0 = Body_part_0(point_4.body_0, point_4.facet_0.triangle_1);
    var _S214 : Material_0 = Scene_material_0(point_4.body_0.scene_1, _S213.material_0);
    var _S215 : bool = ((quality_11 & (u32(1)))) == u32(0);
    var _S216 : bool = (_S215 | (((_S214.unlit_1) != u32(0))));
    var blended_3 : bool = (_S214.alpha_mode_0) == u32(2);
    var _S217 : Texels_0 = sample_textures_0(point_4, _S213.material_0, (((select(bit_if_used_0(_S214.color_texture_0, u32(0)), u32(0), _S215) | (select(u32(0), bit_if_used_0(_S214.alpha_texture_0, u32(1)), blended_3)))) | (select(select(u32(0), bit_if_used_0(_S214.metallic_roughness_texture_0, u32(2)), (_S214.metallic_1) > 0.0f), u32(0), _S216))));
    var _S218 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_4 : vec4<f32>;
    if((_S214.color_row_0) != i32(-1))
    {
        tint_4 = vertex_color_0(SurfacePoint_geometry_get_0(point_4), point_4.hit_0.triangle_0, _S214.color_row_0, point_4.barycentrics_0);
    }
    else
    {
        tint_4 = _S218;
    }
    var result_6 : MaterialSample_0;
    result_6.bsdf_0.base_0 = World_tinted_1(world_16, select(_S214.color_1 * _S217.color_2 * tint_4.xyz, _S214.flat_color_0, _S215), point_4.body_0, _S213.material_0);
    result_6.emitted_0 = _S214.emissive_0 * _S217.emissive_1;
    result_6.bsdf_0.normal_0 = point_4.normal_1;
    result_6.bsdf_0.direction_0 = direction_12;
    result_6.alpha_0 = select(1.0f, _S214.opacity_0 * tint_4.w * _S217.alpha_1, blended_3);
    result_6.bsdf_0.metallic_0 = _S214.metallic_1 * _S217.metallic_2;
    result_6.bsdf_0.roughness_0 = max(_S214.roughness_1 * _S217.roughness_2, 0.03999999910593033f);
    result_6.occlusion_0 = 1.0f + (_S217.occlusion_1 - 1.0f) * _S214.occlusion_strength_0;
    result_6.unlit_0 = _S216;
    result_6.finish_0 = Finish_x24init_0(_S214.reflectance_1, _S214.specular_1, _S214.refraction_1);
    return result_6;
}

fn shade_directly_3( world_17 : World_0,  ray_10 : Ray_0,  hit_11 : Hit_0,  quality_12 : u32,  may_mirror_5 : bool) -> Shade_0
{
    var _S219 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_17, hit_11), ray_10, hit_11);
    var _S220 : MaterialSample_0 = sample_material_3(world_17, _S219, ray_10.direction_2, quality_12);
    var _S221 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_7 : Shade_0 = Shade_x24init_0(_S220.bsdf_0.base_0, _S221, _S220.alpha_0, 1.0f, SurfacePoint_lifted_0(_S219, World_rounding_1(world_17)), _S220.bsdf_0, false, false, ray_10, _S221, _S221);
    if(_S220.unlit_0)
    {
        return result_7;
    }
    result_7.color_4 = result_7.color_4 * vec3<f32>(headlight_0(_S220.bsdf_0));
    var _S222 : bool = (may_mirror_5 & ((has_mirror_0(_S220.bsdf_0, false))));
    result_7.mirrors_0 = _S222;
    if(!_S222)
    {
        return result_7;
    }
    var share_4 : f32 = mirror_share_2(_S220.bsdf_0, false);
    result_7.mirror_share_0 = result_7.color_4 * vec3<f32>(share_4);
    var _S223 : f32 = 1.0f - share_4;
    result_7.color_4 = result_7.color_4 * vec3<f32>(_S223);
    result_7.lit_share_0 = _S223;
    result_7.mirror_ray_0 = Ray_x24init_0(result_7.position_1, mirror_direction_0(_S220.bsdf_0, _S219.normal_1), _S219.width_0, ray_10.spread_0);
    return result_7;
}

fn DirectShader_shade_2( world_18 : World_0,  ray_11 : Ray_0,  hit_12 : Hit_0,  quality_13 : u32,  may_mirror_6 : bool) -> Shade_0
{
    return shade_directly_2(world_18, ray_11, hit_12, quality_13, may_mirror_6);
}

fn DirectShader_sky_gain_2( world_19 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_2( world_20 : World_0,  ray_12 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_20), ray_12);
}

fn RayTree_tests_shadow_1( this_73 : RayTree_0) -> bool
{
    return false;
}

fn RayTree_advance_2( this_74 : ptr<function, RayTree_0>,  world_21 : World_0,  hit_13 : Hit_0,  quality_14 : u32,  light_7 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_1((*this_74)))
    {
        (*light_7) = (*light_7) + select((*this_74).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_13));
        (*this_74).direct_0.waits_0 = false;
    }
    else
    {
        if(Hit_found_0(hit_13))
        {
            var _S224 : Shade_0 = DirectShader_shade_2(world_21, (*this_74).ray_6, hit_13, quality_14, !(*this_74).mirrored_1);
            var _S225 : bool = ((((*this_74).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S224.alpha_3))));
            var alpha_8 : f32 = select(1.0f, _S224.alpha_3, _S225);
            var weight_9 : vec3<f32> = (*this_74).progress_0.weight_0 * vec3<f32>(alpha_8);
            var _S226 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_21));
            var weight_10 : vec3<f32>;
            if((((_S226.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_74).mirrored_1) & ((((quality_14 & (u32(1)))) != u32(0))))))))
            {
                var clear_2 : f32 = clear_share_0(_S226.environment_0.haze_0, hit_13.distance_0);
                (*light_7) = (*light_7) + airlight_0(_S226.environment_0.haze_0, (*this_74).ray_6.direction_2) * DirectShader_sky_gain_2(world_21) * weight_9 * vec3<f32>((1.0f - clear_2));
                weight_10 = weight_9 * vec3<f32>(clear_2);
            }
            else
            {
                weight_10 = weight_9;
            }
            (*light_7) = (*light_7) + _S224.color_4 * weight_10;
            var _S227 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_74).direct_0 = DirectLight_x24init_0(_S224.position_1, _S224.bsdf_1, weight_10 * vec3<f32>(_S224.lit_share_0), u32(0), false, _S227, _S227, 0.0f);
            (*this_74).progress_0 = Progress_x24init_0((*this_74).progress_0.weight_0 * vec3<f32>((1.0f - alpha_8)), hit_13.distance_0, (*this_74).progress_0.layer_0 + u32(1), !_S225);
            if(_S224.mirrors_0)
            {
                (*this_74).camera_progress_0 = (*this_74).progress_0;
                (*this_74).ray_6 = _S224.mirror_ray_0;
                (*this_74).mirrored_1 = true;
                (*this_74).progress_0 = Progress_x24init_0(weight_10 * _S224.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_7) = (*light_7) + DirectShader_background_2(world_21, (*this_74).ray_6) * (*this_74).progress_0.weight_0;
            var _S228 : vec3<f32> = vec3<f32>(0.0f);
            (*this_74).direct_0 = DirectLight_x24init_0(_S228, Bsdf_x24init_0(_S228, _S228, _S228, 0.0f, 0.0f), _S228, u32(0), false, _S228, _S228, 0.0f);
            (*this_74).progress_0.ended_0 = true;
        }
    }
    if((((*this_74).mirrored_1) & (((*this_74).progress_0.ended_0))))
    {
        (*this_74).progress_0 = (*this_74).camera_progress_0;
        (*this_74).ray_6 = (*this_74).camera_ray_0;
        (*this_74).mirrored_1 = false;
    }
    return;
}

fn DirectShader_shade_3( world_22 : World_0,  ray_13 : Ray_0,  hit_14 : Hit_0,  quality_15 : u32,  may_mirror_7 : bool) -> Shade_0
{
    return shade_directly_3(world_22, ray_13, hit_14, quality_15, may_mirror_7);
}

fn DirectShader_sky_gain_3( world_23 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_3( world_24 : World_0,  ray_14 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_1(world_24), ray_14);
}

fn RayTree_advance_3( this_75 : ptr<function, RayTree_0>,  world_25 : World_0,  hit_15 : Hit_0,  quality_16 : u32,  light_8 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_1((*this_75)))
    {
        (*light_8) = (*light_8) + select((*this_75).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_15));
        (*this_75).direct_0.waits_0 = false;
    }
    else
    {
        if(Hit_found_0(hit_15))
        {
            var _S229 : Shade_0 = DirectShader_shade_3(world_25, (*this_75).ray_6, hit_15, quality_16, !(*this_75).mirrored_1);
            var _S230 : bool = ((((*this_75).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S229.alpha_3))));
            var alpha_9 : f32 = select(1.0f, _S229.alpha_3, _S230);
            var weight_11 : vec3<f32> = (*this_75).progress_0.weight_0 * vec3<f32>(alpha_9);
            var _S231 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_25));
            var weight_12 : vec3<f32>;
            if((((_S231.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_75).mirrored_1) & ((((quality_16 & (u32(1)))) != u32(0))))))))
            {
                var clear_3 : f32 = clear_share_0(_S231.environment_0.haze_0, hit_15.distance_0);
                (*light_8) = (*light_8) + airlight_0(_S231.environment_0.haze_0, (*this_75).ray_6.direction_2) * DirectShader_sky_gain_3(world_25) * weight_11 * vec3<f32>((1.0f - clear_3));
                weight_12 = weight_11 * vec3<f32>(clear_3);
            }
            else
            {
                weight_12 = weight_11;
            }
            (*light_8) = (*light_8) + _S229.color_4 * weight_12;
            var _S232 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_75).direct_0 = DirectLight_x24init_0(_S229.position_1, _S229.bsdf_1, weight_12 * vec3<f32>(_S229.lit_share_0), u32(0), false, _S232, _S232, 0.0f);
            (*this_75).progress_0 = Progress_x24init_0((*this_75).progress_0.weight_0 * vec3<f32>((1.0f - alpha_9)), hit_15.distance_0, (*this_75).progress_0.layer_0 + u32(1), !_S230);
            if(_S229.mirrors_0)
            {
                (*this_75).camera_progress_0 = (*this_75).progress_0;
                (*this_75).ray_6 = _S229.mirror_ray_0;
                (*this_75).mirrored_1 = true;
                (*this_75).progress_0 = Progress_x24init_0(weight_12 * _S229.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_8) = (*light_8) + DirectShader_background_3(world_25, (*this_75).ray_6) * (*this_75).progress_0.weight_0;
            var _S233 : vec3<f32> = vec3<f32>(0.0f);
            (*this_75).direct_0 = DirectLight_x24init_0(_S233, Bsdf_x24init_0(_S233, _S233, _S233, 0.0f, 0.0f), _S233, u32(0), false, _S233, _S233, 0.0f);
            (*this_75).progress_0.ended_0 = true;
        }
    }
    if((((*this_75).mirrored_1) & (((*this_75).progress_0.ended_0))))
    {
        (*this_75).progress_0 = (*this_75).camera_progress_0;
        (*this_75).ray_6 = (*this_75).camera_ray_0;
        (*this_75).mirrored_1 = false;
    }
    return;
}

fn RayTree_done_1( this_76 : RayTree_0) -> bool
{
    return ((this_76.progress_0.ended_0) & ((!RayTree_tests_shadow_1(this_76))));
}

fn RayTree_query_1( this_77 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_1(this_77))
    {
        return DirectLight_shadow_query_0(this_77.direct_0);
    }
    return Query_x24init_0(this_77.ray_6.origin_0, this_77.ray_6.direction_2, this_77.progress_0.distance_1 * 0.99989998340606689f, this_77.progress_0.distance_1 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_1( from_camera_1 : Ray_0,  weight_13 : f32) -> RayTree_0
{
    var _S234 : RayTree_0;
    _S234.camera_ray_0 = from_camera_1;
    _S234.ray_6 = from_camera_1;
    _S234.mirrored_1 = false;
    var _S235 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_13), 0.0f, u32(0), false);
    _S234.progress_0 = _S235;
    _S234.camera_progress_0 = _S235;
    var _S236 : vec3<f32> = vec3<f32>(0.0f);
    _S234.direct_0 = DirectLight_x24init_0(_S236, Bsdf_x24init_0(_S236, _S236, _S236, 0.0f, 0.0f), _S236, u32(0), false, _S236, _S236, 0.0f);
    return _S234;
}

fn DirectShader_develop_1( launch_1 : LaunchRecord_0,  camera_1 : u32,  radiance_4 : vec3<f32>) -> vec3<f32>
{
    return radiance_4;
}

fn DirectShader_can_show_1( scene_7 : Scene_0) -> bool
{
    return true;
}

struct Frame_0
{
     offset_4 : vec3<f32>,
     right_0 : vec3<f32>,
     down_0 : vec3<f32>,
     forward_0 : vec3<f32>,
};

struct Sight_0
{
     frame_0 : Frame_0,
     offset_5 : vec3<f32>,
     thickness_0 : vec3<f32>,
};

struct CameraRecord_0
{
     scene_8 : Address_0,
     focal_0 : f32,
     world_26 : u32,
};

struct Pose_0
{
     sound_0 : bool,
     position_7 : vec3<f32>,
     remainder_0 : vec3<f32>,
     turn_0 : vec4<f32>,
};

struct Screw_0
{
     shift_0 : vec3<f32>,
     axis_0 : vec3<f32>,
     half_angle_0 : f32,
};

struct Camera_0
{
     launch_2 : LaunchRecord_0,
     record_0 : CameraRecord_0,
     pose_0 : Pose_0,
     moves_0 : bool,
     backward_0 : Screw_0,
};

struct FlowPoint_0
{
     camera_2 : Camera_0,
     hit_16 : Hit_0,
     on_link_0 : bool,
     place_0 : vec3<f32>,
     thickness_1 : vec3<f32>,
};

fn Camera_general_get_0( this_78 : Camera_0) -> GeneralRecord_0
{
    return Address_load_9(this_78.launch_2.general_0, u32(0));
}

fn Frame_x24init_0( moved_0 : vec3<f32>,  turn_1 : vec4<f32>) -> Frame_0
{
    var _S237 : Frame_0;
    _S237.offset_4 = moved_0;
    var w_0 : f32 = turn_1.w;
    var x_6 : f32 = turn_1.x;
    var y_3 : f32 = turn_1.y;
    var z_3 : f32 = turn_1.z;
    var ww_0 : f32 = w_0 * w_0;
    var xx_0 : f32 = x_6 * x_6;
    var yy_0 : f32 = y_3 * y_3;
    var zz_0 : f32 = z_3 * z_3;
    var scale_1 : f32 = 1.0f / dot(turn_1, turn_1);
    var _S238 : f32 = x_6 * y_3;
    var _S239 : f32 = w_0 * z_3;
    var _S240 : f32 = x_6 * z_3;
    var _S241 : f32 = w_0 * y_3;
    _S237.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S238 + _S239), 2.0f * (_S240 - _S241)) * vec3<f32>(scale_1);
    var _S242 : f32 = ww_0 - xx_0;
    var _S243 : f32 = y_3 * z_3;
    var _S244 : f32 = w_0 * x_6;
    var _S245 : vec3<f32> = vec3<f32>(- scale_1);
    _S237.right_0 = vec3<f32>(2.0f * (_S238 - _S239), _S242 + yy_0 - zz_0, 2.0f * (_S243 + _S244)) * _S245;
    _S237.down_0 = vec3<f32>(2.0f * (_S240 + _S241), 2.0f * (_S243 - _S244), _S242 - yy_0 + zz_0) * _S245;
    return _S237;
}

struct Arc_0
{
     sine_0 : f32,
     cosine_1 : f32,
     sinc_0 : f32,
};

fn Arc_x24init_0( radians_0 : f32) -> Arc_0
{
    var half2_0 : f32 = 0.25f * radians_0 * radians_0;
    var half_sinc_0 : f32 = 1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00641025649383664f) * 0.00909090880304575f) * 0.01388888899236917f) * 0.02380952425301075f) * 0.05000000074505806f) * 0.1666666716337204f;
    var _S246 : Arc_0;
    var _S247 : f32 = half_sinc_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00757575780153275f) * 0.01111111138015985f) * 0.01785714365541935f) * 0.03333333507180214f) * 0.0833333358168602f) * 0.5f);
    _S246.sinc_0 = _S247;
    _S246.sine_0 = _S247 * radians_0;
    _S246.cosine_1 = 1.0f - 2.0f * half2_0 * half_sinc_0 * half_sinc_0;
    return _S246;
}

fn compose_0( a_3 : vec4<f32>,  b_3 : vec4<f32>) -> vec4<f32>
{
    var _S248 : vec3<f32> = b_3.xyz;
    var _S249 : f32 = a_3.w;
    var _S250 : vec3<f32> = a_3.xyz;
    var _S251 : f32 = b_3.w;
    return vec4<f32>(_S248 * vec3<f32>(_S249) + _S250 * vec3<f32>(_S251) + cross(_S250, _S248), _S249 * _S251 - dot(_S250, _S248));
}

fn Screw_at_0( this_79 : Screw_0,  share_5 : f32,  turn_2 : vec4<f32>) -> Frame_0
{
    var _S252 : Arc_0 = Arc_x24init_0(share_5 * this_79.half_angle_0);
    var _S253 : Arc_0 = Arc_x24init_0((share_5 - 1.0f) * this_79.half_angle_0);
    var along_0 : vec3<f32> = this_79.axis_0 * vec3<f32>(dot(this_79.axis_0, this_79.shift_0));
    var across_1 : vec3<f32> = this_79.shift_0 - along_0;
    return Frame_x24init_0((along_0 + (across_1 * vec3<f32>(_S253.cosine_1) + cross(this_79.axis_0, across_1) * vec3<f32>(_S253.sine_0)) * vec3<f32>((_S252.sinc_0 / Arc_x24init_0(this_79.half_angle_0).sinc_0))) * vec3<f32>(share_5), compose_0(vec4<f32>(this_79.axis_0 * vec3<f32>(_S252.sine_0), _S252.cosine_1), turn_2));
}

fn Camera_frame_0( this_80 : Camera_0,  frame_end_1 : u32,  row_4 : u32,  delay_0 : f32) -> Frame_0
{
    if(!this_80.moves_0)
    {
        return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_80.pose_0.turn_0);
    }
    var _S254 : u32 = this_80.launch_2.height_3 - u32(1);
    return Screw_at_0(this_80.backward_0, f32(u32(1) - frame_end_1) + Camera_general_get_0(this_80).readout_0 * f32(_S254 - row_4) / f32(max(_S254, u32(1))) - delay_0, this_80.pose_0.turn_0);
}

fn World_x24init_0( launch_3 : LaunchRecord_0,  camera_3 : CameraRecord_0,  moment_0 : u32,  row_5 : u32) -> World_0
{
    var _S255 : World_0;
    _S255.scene_address_0 = camera_3.scene_8;
    _S255.general_address_0 = launch_3.general_0;
    _S255.index_0 = camera_3.world_26;
    _S255.first_transform_0 = u32(0);
    var _S256 : GeneralRecord_0 = World_general_get_0(_S255);
    var _S257 : u32;
    if(moment_0 < (_S256.moments_0))
    {
        _S257 = moment_0;
    }
    else
    {
        _S257 = u32(0);
    }
    var state_0 : u32 = _S257 * _S256.rows_1;
    if(row_5 < (_S256.rows_1))
    {
        _S257 = row_5;
    }
    else
    {
        _S257 = u32(0);
    }
    _S255.first_transform_0 = (state_0 + _S257) * _S256.mover_count_0;
    return _S255;
}

fn difference_0( a_4 : vec3<f32>,  b_4 : vec3<f32>) -> vec3<f32>
{
    return clamp(a_4 - b_4, vec3<f32>(-1.00000001504746622e+30f), vec3<f32>(1.00000001504746622e+30f));
}

fn Sight_x24init_0( frame_1 : Frame_0,  offset_6 : vec3<f32>,  thickness_2 : vec3<f32>) -> Sight_0
{
    var _S258 : Sight_0;
    _S258.frame_0 = frame_1;
    _S258.offset_5 = offset_6;
    _S258.thickness_0 = thickness_2;
    return _S258;
}

fn FlowPoint_sight_0( this_81 : FlowPoint_0,  row_6 : u32) -> Sight_0
{
    var _S259 : Frame_0 = Camera_frame_0(this_81.camera_2, u32(1) - Camera_general_get_0(this_81.camera_2).frame_end_0, row_6, 0.0f);
    var reach_2 : vec3<f32>;
    var across_2 : vec3<f32>;
    if(this_81.on_link_0)
    {
        var _S260 : Placement_0 = Body_placement_0(World_body_0(World_x24init_0(this_81.camera_2.launch_2, this_81.camera_2.record_0, u32(1), row_6), this_81.hit_16));
        var _S261 : vec3<f32> = transform_3(_S260.linear_0, this_81.thickness_1);
        reach_2 = transform_3(_S260.linear_0, this_81.place_0) + difference_0(_S260.offset_1, this_81.camera_2.pose_0.position_7);
        across_2 = _S261;
    }
    else
    {
        reach_2 = this_81.place_0;
        across_2 = this_81.thickness_1;
    }
    return Sight_x24init_0(_S259, reach_2 - _S259.offset_4, across_2);
}

fn Frame_to_optical_0( this_82 : Frame_0,  v_3 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(this_82.right_0, v_3), dot(this_82.down_0, v_3), dot(this_82.forward_0, v_3));
}

fn FlowPoint_optical_at_0( this_83 : FlowPoint_0,  row_7 : f32,  rolling_0 : bool) -> vec3<f32>
{
    var _S262 : u32;
    if(rolling_0)
    {
        _S262 = min(u32(row_7), this_83.camera_2.launch_2.height_3 - u32(2));
    }
    else
    {
        _S262 = u32(0);
    }
    var _S263 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var below_0 : u32 = u32(0);
    var optical_0 : vec3<f32> = _S263;
    for(;;)
    {
        var _S264 : i32;
        if(rolling_0)
        {
            _S264 = i32(2);
        }
        else
        {
            _S264 = i32(1);
        }
        if(below_0 < u32(_S264))
        {
        }
        else
        {
            break;
        }
        var _S265 : Sight_0 = FlowPoint_sight_0(this_83, _S262 + below_0);
        var _S266 : vec3<f32> = Frame_to_optical_0(_S265.frame_0, _S265.offset_5) - optical_0;
        var _S267 : f32;
        if(below_0 == u32(0))
        {
            _S267 = 1.0f;
        }
        else
        {
            _S267 = row_7 - f32(_S262);
        }
        var optical_1 : vec3<f32> = optical_0 + _S266 * vec3<f32>(_S267);
        below_0 = below_0 + u32(1);
        optical_0 = optical_1;
    }
    return optical_0;
}

fn Hit_x24init_0( distance_9 : f32,  placement_2 : u32,  triangle_7 : u32) -> Hit_0
{
    var _S268 : Hit_0;
    _S268.distance_0 = distance_9;
    _S268.placement_0 = placement_2;
    _S268.triangle_0 = triangle_7;
    return _S268;
}

struct Nodes_0
{
     first_5 : u32,
     bits_0 : u32,
};

fn Nodes_x24init_0( first_6 : u32,  bits_1 : u32) -> Nodes_0
{
    var _S269 : Nodes_0;
    _S269.first_5 = first_6;
    _S269.bits_0 = bits_1;
    return _S269;
}

struct Items_0
{
     first_7 : u32,
     filled_0 : u32,
     waiting_0 : u32,
};

fn Items_x24init_0( first_8 : u32,  filled_1 : u32,  waiting_1 : u32) -> Items_0
{
    var _S270 : Items_0;
    _S270.first_7 = first_8;
    _S270.filled_0 = filled_1;
    _S270.waiting_0 = waiting_1;
    return _S270;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_4 : vec3<f32>,
     direction_13 : vec3<f32>,
     inverse_2 : vec3<f32>,
};

fn TreeRay_x24init_0( scene_9 : Scene_0,  query_0 : Query_0,  placed_0 : bool,  placement_3 : u32) -> TreeRay_0
{
    var _S271 : TreeRay_0;
    var _S272 : SceneRecord_0 = Scene_record_get_0(scene_9);
    _S271.tree_2 = _S272.tree_0;
    _S271.origin_4 = query_0.origin_2;
    _S271.direction_13 = query_0.direction_9;
    if(placed_0)
    {
        var _S273 : Placement_0 = Scene_placement_0(scene_9, placement_3);
        _S271.tree_2 = Address_load_5(_S272.geometries_0, _S273.geometry_0).tree_1;
        _S271.origin_4 = transform_3(_S273.inverse_0, _S271.origin_4 - _S273.offset_1);
        _S271.direction_13 = transform_3(_S273.inverse_0, _S271.direction_13);
    }
    _S271.inverse_2 = times_sign_0(vec3<f32>(1.0f) / max(abs(_S271.direction_13), vec3<f32>(9.99999968265522539e-21f)), _S271.direction_13);
    return _S271;
}

fn Nodes_any_0( this_84 : Nodes_0) -> bool
{
    return (this_84.bits_0) > u32(16777215);
}

fn Items_any_0( this_85 : Items_0) -> bool
{
    return (this_85.waiting_0) != u32(0);
}

fn Nodes_pop_0( this_86 : ptr<function, Nodes_0>,  inverse_3 : vec3<f32>) -> u32
{
    var _S274 : u32 = (((*this_86).bits_0) >> (u32(24)));
    var nearer_0 : u32 = (_S274 & (select(u32(4294967280), u32(15), (inverse_3[i32(2)]) > 0.0f)));
    var _S275 : u32 = select(_S274, nearer_0, nearer_0 != u32(0));
    var nearer_1 : u32 = (_S275 & (select(u32(4294967244), u32(51), (inverse_3[i32(1)]) > 0.0f)));
    var _S276 : u32 = select(_S275, nearer_1, nearer_1 != u32(0));
    var nearer_2 : u32 = (_S276 & (select(u32(4294967210), u32(85), (inverse_3[i32(0)]) > 0.0f)));
    var slots_0 : u32 = select(_S276, nearer_2, nearer_2 != u32(0));
    var _S277 : u32 = (*this_86).bits_0 - ((slots_0 << (u32(24))));
    (*this_86).bits_0 = _S277;
    return (*this_86).first_5 + countOneBits((_S277 & ((slots_0 - u32(1)))));
}

var<private> stack_0 : array<vec2<u32>, i32(56)>;

struct CompressedNode_0
{
     origin_5 : vec3<f32>,
     filled_2 : u32,
     first_child_0 : u32,
     first_leaf_0 : u32,
     steps_0 : vec2<u32>,
     low_1 : array<vec2<u32>, i32(3)>,
     high_1 : array<vec2<u32>, i32(3)>,
};

fn unpackAnyValue80_0( _S278 : AnyValue80) -> CompressedNode_0
{
    var _S279 : CompressedNode_0;
    _S279.origin_5[i32(0)] = bitcast<f32>(_S278.field0_0);
    _S279.origin_5[i32(1)] = bitcast<f32>(_S278.field1_0);
    _S279.origin_5[i32(2)] = bitcast<f32>(_S278.field2_0);
    _S279.filled_2 = _S278.field3_0;
    _S279.first_child_0 = _S278.field4_0;
    _S279.first_leaf_0 = _S278.field5_0;
    _S279.steps_0[i32(0)] = _S278.field6_0;
    _S279.steps_0[i32(1)] = _S278.field7_0;
    _S279.low_1[i32(0)][i32(0)] = _S278.field8_0;
    _S279.low_1[i32(0)][i32(1)] = _S278.field9_0;
    _S279.low_1[i32(1)][i32(0)] = _S278.field10_0;
    _S279.low_1[i32(1)][i32(1)] = _S278.field11_0;
    _S279.low_1[i32(2)][i32(0)] = _S278.field12_0;
    _S279.low_1[i32(2)][i32(1)] = _S278.field13_0;
    _S279.high_1[i32(0)][i32(0)] = _S278.field14_0;
    _S279.high_1[i32(0)][i32(1)] = _S278.field15_0;
    _S279.high_1[i32(1)][i32(0)] = _S278.field16_0;
    _S279.high_1[i32(1)][i32(1)] = _S278.field17_0;
    _S279.high_1[i32(2)][i32(0)] = _S278.field18_0;
    _S279.high_1[i32(2)][i32(1)] = _S278.field19_0;
    return _S279;
}

fn Address_load_15( this_87 : Address_0,  index_26 : u32) -> CompressedNode_0
{
    var quads_15 : array<vec4<u32>, i32(5)>;
    quads_15[i32(0)] = Address_quad_in_row_0(this_87, index_26, u32(5), u32(0));
    quads_15[i32(1)] = Address_quad_in_row_0(this_87, index_26, u32(5), u32(1));
    quads_15[i32(2)] = Address_quad_in_row_0(this_87, index_26, u32(5), u32(2));
    quads_15[i32(3)] = Address_quad_in_row_0(this_87, index_26, u32(5), u32(3));
    quads_15[i32(4)] = Address_quad_in_row_0(this_87, index_26, u32(5), u32(4));
    return unpackAnyValue80_0(packAnyValue80_0(quads_15));
}

fn grid_step_0( node_0 : CompressedNode_0) -> vec3<f32>
{
    var _S280 : u32 = node_0.steps_0.x;
    return (bitcast<vec3<f32>>((vec3<u32>((_S280 << (u32(16))), (_S280 & (u32(4294901760))), node_0.steps_0.y))));
}

fn sum_abs_0( v_4 : vec3<f32>) -> f32
{
    return abs(v_4.x) + abs(v_4.y) + abs(v_4.z);
}

fn grid_line_0( word_1 : u32,  index_27 : i32) -> f32
{
    return f32((((word_1 >> (u32(i32(8) * index_27)))) & (u32(255))));
}

fn crossings_0( lines_0 : vec3<u32>,  index_28 : i32,  step_1 : vec3<f32>,  shift_1 : vec3<f32>) -> vec3<i32>
{
    return vec3<i32>((bitcast<vec3<u32>>((vec3<f32>(grid_line_0(lines_0.x, index_28), grid_line_0(lines_0.y, index_28), grid_line_0(lines_0.z, index_28)) * step_1 + shift_1))));
}

fn slot_bits_0( slot_3 : u32) -> u32
{
    return (((u32(1) << ((u32(24) + slot_3)))) | (((u32(7) << ((u32(3) * slot_3))))));
}

fn TreeRay_test_children_0( this_88 : TreeRay_0,  index_29 : u32,  end_2 : f32,  nodes_0 : ptr<function, Nodes_0>,  items_0 : ptr<function, Items_0>)
{
    var _S281 : CompressedNode_0 = Address_load_15(this_88.tree_2.root_1, index_29);
    var step_2 : vec3<f32> = grid_step_0(_S281) * this_88.inverse_2;
    var offset_7 : vec3<f32> = _S281.origin_5 - this_88.origin_4;
    var shift_2 : vec3<f32> = offset_7 * this_88.inverse_2;
    var _S282 : vec3<f32> = abs(this_88.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_7)));
    var low_2 : vec3<u32> = vec3<u32>(_S281.low_1[i32(0)][i32(0)], _S281.low_1[i32(1)][i32(0)], _S281.low_1[i32(2)][i32(0)]);
    var high_2 : vec3<u32> = vec3<u32>(_S281.high_1[i32(0)][i32(0)], _S281.high_1[i32(1)][i32(0)], _S281.high_1[i32(2)][i32(0)]);
    var _S283 : vec3<bool> = (this_88.inverse_2) > vec3<f32>(0.0f);
    var _S284 : vec3<u32> = select(high_2, low_2, _S283);
    var _S285 : vec3<u32> = select(low_2, high_2, _S283);
    var _S286 : vec3<f32> = shift_2 - _S282;
    var enters_0 : vec3<i32> = crossings_0(_S284, i32(0), step_2, _S286);
    var _S287 : vec3<f32> = shift_2 + _S282;
    var exits_0 : vec3<i32> = crossings_0(_S285, i32(0), step_2, _S287);
    var _S288 : i32 = i32((bitcast<u32>((end_2))));
    var _S289 : u32 = select(u32(0), (u32(0) | ((slot_bits_0(u32(0))))), (max(max(max(enters_0.x, enters_0.y), enters_0.z), i32(0))) <= (min(min(min(exits_0.x, exits_0.y), exits_0.z), _S288)));
    var enters_1 : vec3<i32> = crossings_0(_S284, i32(1), step_2, _S286);
    var exits_1 : vec3<i32> = crossings_0(_S285, i32(1), step_2, _S287);
    var _S290 : u32 = select(_S289, (_S289 | ((slot_bits_0(u32(1))))), (max(max(max(enters_1.x, enters_1.y), enters_1.z), i32(0))) <= (min(min(min(exits_1.x, exits_1.y), exits_1.z), _S288)));
    var enters_2 : vec3<i32> = crossings_0(_S284, i32(2), step_2, _S286);
    var exits_2 : vec3<i32> = crossings_0(_S285, i32(2), step_2, _S287);
    var _S291 : u32 = select(_S290, (_S290 | ((slot_bits_0(u32(2))))), (max(max(max(enters_2.x, enters_2.y), enters_2.z), i32(0))) <= (min(min(min(exits_2.x, exits_2.y), exits_2.z), _S288)));
    var enters_3 : vec3<i32> = crossings_0(_S284, i32(3), step_2, _S286);
    var exits_3 : vec3<i32> = crossings_0(_S285, i32(3), step_2, _S287);
    var reached_0 : u32 = select(_S291, (_S291 | ((slot_bits_0(u32(3))))), (max(max(max(enters_3.x, enters_3.y), enters_3.z), i32(0))) <= (min(min(min(exits_3.x, exits_3.y), exits_3.z), _S288)));
    var low_3 : vec3<u32> = vec3<u32>(_S281.low_1[i32(0)][i32(1)], _S281.low_1[i32(1)][i32(1)], _S281.low_1[i32(2)][i32(1)]);
    var high_3 : vec3<u32> = vec3<u32>(_S281.high_1[i32(0)][i32(1)], _S281.high_1[i32(1)][i32(1)], _S281.high_1[i32(2)][i32(1)]);
    var _S292 : vec3<u32> = select(high_3, low_3, _S283);
    var _S293 : vec3<u32> = select(low_3, high_3, _S283);
    var enters_4 : vec3<i32> = crossings_0(_S292, i32(0), step_2, _S286);
    var exits_4 : vec3<i32> = crossings_0(_S293, i32(0), step_2, _S287);
    var _S294 : u32 = select(reached_0, (reached_0 | ((slot_bits_0(u32(4))))), (max(max(max(enters_4.x, enters_4.y), enters_4.z), i32(0))) <= (min(min(min(exits_4.x, exits_4.y), exits_4.z), _S288)));
    var enters_5 : vec3<i32> = crossings_0(_S292, i32(1), step_2, _S286);
    var exits_5 : vec3<i32> = crossings_0(_S293, i32(1), step_2, _S287);
    var _S295 : u32 = select(_S294, (_S294 | ((slot_bits_0(u32(5))))), (max(max(max(enters_5.x, enters_5.y), enters_5.z), i32(0))) <= (min(min(min(exits_5.x, exits_5.y), exits_5.z), _S288)));
    var enters_6 : vec3<i32> = crossings_0(_S292, i32(2), step_2, _S286);
    var exits_6 : vec3<i32> = crossings_0(_S293, i32(2), step_2, _S287);
    var _S296 : u32 = select(_S295, (_S295 | ((slot_bits_0(u32(6))))), (max(max(max(enters_6.x, enters_6.y), enters_6.z), i32(0))) <= (min(min(min(exits_6.x, exits_6.y), exits_6.z), _S288)));
    var enters_7 : vec3<i32> = crossings_0(_S292, i32(3), step_2, _S286);
    var exits_7 : vec3<i32> = crossings_0(_S293, i32(3), step_2, _S287);
    var reached_1 : u32 = (select(_S296, (_S296 | ((slot_bits_0(u32(7))))), (max(max(max(enters_7.x, enters_7.y), enters_7.z), i32(0))) <= (min(min(min(exits_7.x, exits_7.y), exits_7.z), _S288))) & ((_S281.filled_2)));
    (*nodes_0) = Nodes_x24init_0(_S281.first_child_0, (((reached_1 & (u32(4278190080)))) | ((((_S281.filled_2) >> (u32(24)))))));
    (*items_0) = Items_x24init_0(_S281.first_leaf_0, _S281.filled_2, (reached_1 & (u32(16777215))));
    return;
}

fn Items_pop_0( this_89 : ptr<function, Items_0>) -> u32
{
    var before_0 : u32 = (((*this_89).waiting_0 - u32(1)) & ((~(*this_89).waiting_0)));
    (*this_89).waiting_0 = (((*this_89).waiting_0) & (((*this_89).waiting_0 - u32(1))));
    return (*this_89).first_7 + countOneBits((((*this_89).filled_0) & (before_0)));
}

struct LeafTriangle_0
{
     normal_5 : vec3<f32>,
     triangle_8 : u32,
     corner_2 : vec3<f32>,
     alpha_mode_1 : u32,
     side1_1 : vec3<f32>,
     size1_0 : f32,
     side2_1 : vec3<f32>,
     size2_0 : f32,
};

fn unpackAnyValue64_2( _S297 : AnyValue64) -> LeafTriangle_0
{
    var _S298 : LeafTriangle_0;
    _S298.normal_5[i32(0)] = bitcast<f32>(_S297.field0_8);
    _S298.normal_5[i32(1)] = bitcast<f32>(_S297.field1_8);
    _S298.normal_5[i32(2)] = bitcast<f32>(_S297.field2_8);
    _S298.triangle_8 = _S297.field3_8;
    _S298.corner_2[i32(0)] = bitcast<f32>(_S297.field4_7);
    _S298.corner_2[i32(1)] = bitcast<f32>(_S297.field5_7);
    _S298.corner_2[i32(2)] = bitcast<f32>(_S297.field6_7);
    _S298.alpha_mode_1 = _S297.field7_7;
    _S298.side1_1[i32(0)] = bitcast<f32>(_S297.field8_6);
    _S298.side1_1[i32(1)] = bitcast<f32>(_S297.field9_6);
    _S298.side1_1[i32(2)] = bitcast<f32>(_S297.field10_6);
    _S298.size1_0 = bitcast<f32>(_S297.field11_6);
    _S298.side2_1[i32(0)] = bitcast<f32>(_S297.field12_5);
    _S298.side2_1[i32(1)] = bitcast<f32>(_S297.field13_5);
    _S298.side2_1[i32(2)] = bitcast<f32>(_S297.field14_5);
    _S298.size2_0 = bitcast<f32>(_S297.field15_5);
    return _S298;
}

fn Address_load_16( this_90 : Address_0,  index_30 : u32) -> LeafTriangle_0
{
    var quads_16 : array<vec4<u32>, i32(4)>;
    quads_16[i32(0)] = Address_quad_in_row_0(this_90, index_30, u32(4), u32(0));
    quads_16[i32(1)] = Address_quad_in_row_0(this_90, index_30, u32(4), u32(1));
    quads_16[i32(2)] = Address_quad_in_row_0(this_90, index_30, u32(4), u32(2));
    quads_16[i32(3)] = Address_quad_in_row_0(this_90, index_30, u32(4), u32(3));
    return unpackAnyValue64_2(packAnyValue64_0(quads_16));
}

fn TreeRay_test_triangle_0( this_91 : TreeRay_0,  leaf_0 : LeafTriangle_0,  start_4 : f32,  end_3 : f32,  distance_10 : ptr<function, f32>,  facing_1 : ptr<function, f32>,  barycentrics_4 : ptr<function, vec2<f32>>) -> bool
{
    var corner_3 : vec3<f32> = leaf_0.corner_2 - this_91.origin_4;
    var _S299 : f32 = dot(leaf_0.normal_5, this_91.direction_13);
    (*facing_1) = _S299;
    (*distance_10) = dot(leaf_0.normal_5, corner_3) / _S299;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S300 : bool;
    if((*facing_1) != 0.0f)
    {
        _S300 = (*distance_10) > start_4;
    }
    else
    {
        _S300 = false;
    }
    if(_S300)
    {
        _S300 = (*distance_10) <= end_3;
    }
    else
    {
        _S300 = false;
    }
    if(!_S300)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_91.direction_13, corner_3), vec3<f32>((*facing_1)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_1);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_1);
    var whole_2 : f32 = abs(dot(this_91.direction_13, cross(leaf_0.side1_1, leaf_0.side2_1)));
    var side0_0 : vec3<f32> = leaf_0.side2_1 - leaf_0.side1_1;
    var size_1 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var rounding_0 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_91.direction_13);
    var _S301 : f32 = sum_abs_0(corner_3);
    var slack_0 : f32 = rounding_0 * _S301;
    var _S302 : f32 = min(min(weight1_0 + slack_0 * leaf_0.size2_0, weight2_0 + slack_0 * leaf_0.size1_0), whole_2 + dot(sweep_0, side0_0) + slack_0 * sum_abs_0(side0_0) + rounding_0 * size_1 * size_1);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_2);
    if(_S302 > 0.0f)
    {
        _S300 = (sum_abs_0(this_91.direction_13 * vec3<f32>((*distance_10)) - corner_3)) < (size_1 + 0.00009999999747379f * _S301);
    }
    else
    {
        _S300 = false;
    }
    return _S300;
}

fn wins_tie_0( scene_10 : Scene_0,  hit_17 : Hit_0,  back_0 : bool,  other_0 : Hit_0,  other_back_0 : bool) -> bool
{
    if(!Hit_found_0(other_0))
    {
        return true;
    }
    if(back_0 != other_back_0)
    {
        return other_back_0;
    }
    if((hit_17.placement_0) == (other_0.placement_0))
    {
        return (hit_17.triangle_0) < (other_0.triangle_0);
    }
    return (Scene_part_number_0(scene_10, hit_17.placement_0, Scene_triangle_0(scene_10, hit_17.placement_0, hit_17.triangle_0))) < (Scene_part_number_0(scene_10, other_0.placement_0, Scene_triangle_0(scene_10, other_0.placement_0, other_0.triangle_0)));
}

fn interpolate_2( a_5 : vec2<f32>,  b_5 : vec2<f32>,  c_3 : vec2<f32>,  barycentrics_5 : vec2<f32>) -> vec2<f32>
{
    return a_5 + (b_5 - a_5) * vec2<f32>(barycentrics_5.x) + (c_3 - a_5) * vec2<f32>(barycentrics_5.y);
}

fn is_solid_0( scene_11 : Scene_0,  placement_4 : u32,  id_1 : u32,  barycentrics_6 : vec2<f32>) -> bool
{
    var _S303 : Triangle_0 = Scene_triangle_0(scene_11, placement_4, id_1);
    var _S304 : Material_0 = Scene_material_0(scene_11, Scene_part_0(scene_11, placement_4, _S303).material_0);
    var alpha_10 : f32;
    if((_S304.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_10 = _S304.opacity_0 * Image_at_level_0(Image_x24init_0(scene_11, _S304.alpha_texture_0), interpolate_2(_S303.uvs_0[i32(0)], _S303.uvs_0[i32(1)], _S303.uvs_0[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_10 = _S304.opacity_0;
    }
    if((_S304.color_row_0) != i32(-1))
    {
        alpha_10 = alpha_10 * vertex_color_0(Scene_geometry_of_0(scene_11, placement_4), id_1, _S304.color_row_0, barycentrics_6).w;
    }
    return alpha_10 >= (select(0.5f, _S304.alpha_cutoff_0, (_S304.alpha_mode_0) == u32(1)) - 9.99999997475242708e-07f);
}

fn stops_at_0( scene_12 : Scene_0,  hit_18 : Hit_0,  alpha_mode_2 : u32,  barycentrics_7 : vec2<f32>,  blended_start_2 : f32,  shadow_0 : bool) -> bool
{
    if(alpha_mode_2 == u32(2))
    {
        if((hit_18.distance_0) <= blended_start_2)
        {
            return false;
        }
        if(!shadow_0)
        {
            return true;
        }
    }
    return is_solid_0(scene_12, hit_18.placement_0, hit_18.triangle_0, barycentrics_7);
}

fn min_of_0( v_5 : vec3<f32>) -> f32
{
    return min(min(v_5.x, v_5.y), v_5.z);
}

fn reaches_0( query_1 : Query_0,  inverse_direction_0 : vec3<f32>,  link_1 : SceneRecord_0,  transform_4 : MoverTransform_0) -> bool
{
    var middle_0 : vec3<f32>;
    var _S305 : vec3<f32> = transform_4.matrix_0[i32(0)].xyz;
    var _S306 : vec3<f32> = link_1.centre_1.xyz;
    middle_0[i32(0)] = dot(_S305, _S306) + (transform_4.matrix_0[i32(0)].w - query_1.origin_2[i32(0)]);
    var reach_3 : vec3<f32>;
    var _S307 : vec3<f32> = link_1.reach_1.xyz;
    reach_3[i32(0)] = dot(abs(_S305), _S307);
    var _S308 : vec3<f32> = transform_4.matrix_0[i32(1)].xyz;
    middle_0[i32(1)] = dot(_S308, _S306) + (transform_4.matrix_0[i32(1)].w - query_1.origin_2[i32(1)]);
    reach_3[i32(1)] = dot(abs(_S308), _S307);
    var _S309 : vec3<f32> = transform_4.matrix_0[i32(2)].xyz;
    middle_0[i32(2)] = dot(_S309, _S306) + (transform_4.matrix_0[i32(2)].w - query_1.origin_2[i32(2)]);
    reach_3[i32(2)] = dot(abs(_S309), _S307);
    var _S310 : vec3<f32> = (reach_3 + vec3<f32>((0.00000999999974738f * sum_abs_0(middle_0)))) * abs(inverse_direction_0);
    reach_3 = _S310;
    var _S311 : vec3<f32> = middle_0 * inverse_direction_0;
    middle_0 = _S311;
    return (max(max_of_0(_S311 - _S310), query_1.start_2)) <= (min(min_of_0(_S311 + _S310), query_1.end_0));
}

fn invert_1( transform_5 : MoverTransform_0,  placement_5 : ptr<function, Placement_0>) -> bool
{
    var x_7 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].x, transform_5.matrix_0[i32(1)].x, transform_5.matrix_0[i32(2)].x);
    var y_4 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].y, transform_5.matrix_0[i32(1)].y, transform_5.matrix_0[i32(2)].y);
    var z_4 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].z, transform_5.matrix_0[i32(1)].z, transform_5.matrix_0[i32(2)].z);
    var yz_1 : vec3<f32> = cross(y_4, z_4);
    var zx_1 : vec3<f32> = cross(z_4, x_7);
    var xy_1 : vec3<f32> = cross(x_7, y_4);
    var determinant_1 : f32 = dot(x_7, yz_1);
    var invertible_1 : bool = (max_of_0(max(max(abs(yz_1), abs(zx_1)), abs(xy_1)))) < (1.0e+09f * abs(determinant_1));
    var scale_2 : f32;
    if(invertible_1)
    {
        scale_2 = 1.0f / determinant_1;
    }
    else
    {
        scale_2 = 0.0f;
    }
    var _S312 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_5.matrix_0[i32(0)].xyz, transform_5.matrix_0[i32(1)].xyz, transform_5.matrix_0[i32(2)].xyz );
    var _S313 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_1 * vec3<f32>(scale_2), zx_1 * vec3<f32>(scale_2), xy_1 * vec3<f32>(scale_2) );
    (*placement_5) = Placement_x24init_0(_S312, _S313, vec3<f32>(transform_5.matrix_0[i32(0)].w, transform_5.matrix_0[i32(1)].w, transform_5.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_1;
}

fn World_trace_with_links_0( this_92 : World_0,  query_2 : Query_0,  shadow_1 : bool) -> Hit_0
{
    var best_0 : Hit_0;
    var _S314 : bool;
    var changed_tree_0 : bool;
    var among_placements_0 : bool;
    var _S315 : Query_0 = query_2;
    var _S316 : GeneralRecord_0 = World_general_get_0(this_92);
    var last_1 : u32;
    var next_0 : u32;
    if(!Address_is_null_0(_S316.movers_0))
    {
        var _S317 : u32 = Address_word_0(_S316.mover_starts_0, this_92.index_0);
        last_1 = Address_word_0(_S316.mover_starts_0, this_92.index_0 + u32(1));
        next_0 = _S317;
    }
    else
    {
        last_1 = u32(0);
        next_0 = u32(0);
    }
    var _S318 : Hit_0 = Hit_x24init_0(_S315.end_0, u32(0), u32(4294967295));
    var _S319 : Scene_0 = World_scene_0(this_92);
    var entering_0 : bool = true;
    var traced_0 : Scene_0 = _S319;
    var local_0 : Query_0 = _S315;
    var best_1 : Hit_0 = _S318;
    var link_bits_0 : u32 = u32(0);
    for(;;)
    {
        if(entering_0)
        {
        }
        else
        {
            best_0 = best_1;
            break;
        }
        for(;;)
        {
            var _S320 : Hit_0 = Hit_x24init_0(local_0.end_0, u32(0), u32(4294967295));
            var _S321 : bool = (Scene_record_get_0(traced_0).instanced_0) != u32(0);
            var kRoot_0 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
            var nodes_1 : Nodes_0 = kRoot_0;
            var items_1 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
            var ray_15 : TreeRay_0;
            var changed_tree_1 : bool = true;
            var placement_depth_0 : i32 = i32(-1);
            var placement_6 : u32 = u32(0);
            best_0 = _S320;
            var among_placements_1 : bool = _S321;
            var best_is_back_0 : bool = false;
            var depth_1 : i32 = i32(0);
            for(;;)
            {
                if(changed_tree_1)
                {
                    ray_15 = TreeRay_x24init_0(traced_0, local_0, placement_depth_0 >= i32(0), placement_6);
                }
                var _S322 : bool;
                if(Nodes_any_0(nodes_1))
                {
                    _S322 = !Items_any_0(items_1);
                }
                else
                {
                    _S322 = false;
                }
                var depth_2 : i32;
                if(_S322)
                {
                    var index_31 : u32 = Nodes_pop_0(&(nodes_1), ray_15.inverse_2);
                    if(Nodes_any_0(nodes_1))
                    {
                        var _S323 : i32 = depth_1 + i32(1);
                        stack_0[depth_1] = vec2<u32>(nodes_1.first_5, nodes_1.bits_0);
                        depth_2 = _S323;
                    }
                    else
                    {
                        depth_2 = depth_1;
                    }
                    TreeRay_test_children_0(ray_15, index_31, best_0.distance_0, &(nodes_1), &(items_1));
                }
                else
                {
                    depth_2 = depth_1;
                }
                var _S324 : bool;
                if(among_placements_1)
                {
                    _S324 = Items_any_0(items_1);
                }
                else
                {
                    _S324 = false;
                }
                var among_placements_2 : bool;
                var placement_depth_1 : i32;
                var depth_3 : i32;
                if(_S324)
                {
                    var _S325 : u32 = Items_pop_0(&(items_1));
                    var _S326 : u32 = Address_word_0(ray_15.tree_2.leaves_0, _S325);
                    var depth_4 : i32 = depth_2 + i32(1);
                    stack_0[depth_2] = vec2<u32>(nodes_1.first_5, nodes_1.bits_0);
                    var depth_5 : i32 = depth_4 + i32(1);
                    stack_0[depth_4] = vec2<u32>(items_1.first_7, items_1.filled_0);
                    var depth_6 : i32 = depth_5 + i32(1);
                    stack_0[depth_5] = vec2<u32>(items_1.waiting_0, u32(0));
                    nodes_1 = kRoot_0;
                    items_1.waiting_0 = u32(0);
                    placement_6 = _S326;
                    placement_depth_1 = depth_6;
                    among_placements_2 = false;
                    depth_3 = depth_6;
                }
                else
                {
                    placement_depth_1 = placement_depth_0;
                    among_placements_2 = among_placements_1;
                    depth_3 = depth_2;
                }
                var best_2 : Hit_0 = best_0;
                var best_is_back_1 : bool = best_is_back_0;
                for(;;)
                {
                    if(Items_any_0(items_1))
                    {
                    }
                    else
                    {
                        best_0 = best_2;
                        best_is_back_0 = best_is_back_1;
                        break;
                    }
                    var _S327 : u32 = Items_pop_0(&(items_1));
                    var _S328 : LeafTriangle_0 = Address_load_16(ray_15.tree_2.leaves_0, _S327);
                    var hit_19 : Hit_0 = Hit_x24init_0(0.0f, placement_6, _S328.triangle_8);
                    var _S329 : Hit_0 = best_2;
                    var _S330 : f32 = hit_19.distance_0;
                    var facing_2 : f32;
                    var barycentrics_8 : vec2<f32>;
                    var _S331 : bool = TreeRay_test_triangle_0(ray_15, _S328, local_0.start_2, best_2.distance_0, &(_S330), &(facing_2), &(barycentrics_8));
                    hit_19.distance_0 = _S330;
                    if(!_S331)
                    {
                        continue;
                    }
                    if(!shadow_1)
                    {
                        _S314 = (hit_19.distance_0) == (_S329.distance_0);
                    }
                    else
                    {
                        _S314 = false;
                    }
                    if(_S314)
                    {
                        changed_tree_0 = !wins_tie_0(traced_0, hit_19, facing_2 > 0.0f, best_2, best_is_back_1);
                    }
                    else
                    {
                        changed_tree_0 = false;
                    }
                    if(changed_tree_0)
                    {
                        continue;
                    }
                    if((_S328.alpha_mode_1) != u32(0))
                    {
                        among_placements_0 = !stops_at_0(traced_0, hit_19, _S328.alpha_mode_1, barycentrics_8, local_0.blended_start_0, shadow_1);
                    }
                    else
                    {
                        among_placements_0 = false;
                    }
                    if(among_placements_0)
                    {
                        continue;
                    }
                    var _S332 : Hit_0 = hit_19;
                    var _S333 : bool = facing_2 > 0.0f;
                    if(shadow_1)
                    {
                        best_0 = _S332;
                        best_is_back_0 = _S333;
                        break;
                    }
                    best_2 = _S332;
                    best_is_back_1 = _S333;
                }
                if(shadow_1)
                {
                    _S314 = Hit_found_0(best_0);
                }
                else
                {
                    _S314 = false;
                }
                if(_S314)
                {
                    break;
                }
                if(Nodes_any_0(nodes_1))
                {
                    changed_tree_1 = _S324;
                    placement_depth_0 = placement_depth_1;
                    among_placements_1 = among_placements_2;
                    depth_1 = depth_3;
                    continue;
                }
                if(depth_3 == i32(0))
                {
                    break;
                }
                var placement_depth_2 : i32;
                var depth_7 : i32;
                if(depth_3 == placement_depth_1)
                {
                    var depth_8 : i32 = depth_3 - i32(2);
                    items_1 = Items_x24init_0(stack_0[depth_8].x, stack_0[depth_8].y, stack_0[depth_8 + i32(1)].x);
                    changed_tree_0 = true;
                    placement_depth_2 = i32(-1);
                    among_placements_0 = true;
                    depth_7 = depth_8;
                }
                else
                {
                    changed_tree_0 = _S324;
                    placement_depth_2 = placement_depth_1;
                    among_placements_0 = among_placements_2;
                    depth_7 = depth_3;
                }
                var depth_9 : i32 = depth_7 - i32(1);
                nodes_1 = Nodes_x24init_0(stack_0[depth_9].x, stack_0[depth_9].y);
                changed_tree_1 = changed_tree_0;
                placement_depth_0 = placement_depth_2;
                among_placements_1 = among_placements_0;
                depth_1 = depth_9;
            }
            break;
        }
        if(Hit_found_0(best_0))
        {
            if(!Hit_found_0(best_1))
            {
                changed_tree_0 = true;
            }
            else
            {
                changed_tree_0 = (best_0.distance_0) < (best_1.distance_0);
            }
        }
        else
        {
            changed_tree_0 = false;
        }
        var best_3 : Hit_0;
        if(changed_tree_0)
        {
            best_3 = Hit_x24init_0(best_0.distance_0, ((best_0.placement_0) | (link_bits_0)), best_0.triangle_0);
        }
        else
        {
            best_3 = best_1;
        }
        if(shadow_1)
        {
            among_placements_0 = Hit_found_0(best_3);
        }
        else
        {
            among_placements_0 = false;
        }
        if(among_placements_0)
        {
            best_0 = best_3;
            break;
        }
        _S315.end_0 = best_3.distance_0;
        var _S334 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(_S315.direction_9), vec3<f32>(9.99999968265522539e-21f)), _S315.direction_9);
        var entering_1 : bool = false;
        var local_1 : Query_0 = local_0;
        var link_bits_1 : u32 = link_bits_0;
        for(;;)
        {
            var _S335 : bool;
            if(next_0 < last_1)
            {
                _S335 = !entering_1;
            }
            else
            {
                _S335 = false;
            }
            if(_S335)
            {
            }
            else
            {
                break;
            }
            var traced_1 : Scene_0 = Scene_x24init_0(Address_load_11(_S316.movers_0, next_0).scene_0);
            var _S336 : MoverTransform_0 = Address_load_12(_S316.transforms_0, this_92.first_transform_0 + next_0);
            if(!reaches_0(_S315, _S334, Scene_record_get_0(traced_1), _S336))
            {
                var next_1 : u32 = next_0 + u32(1);
                traced_0 = traced_1;
                next_0 = next_1;
                continue;
            }
            var where_0 : Placement_0;
            var _S337 : bool = invert_1(_S336, &(where_0));
            var _S338 : Query_0 = Query_x24init_0(transform_3(where_0.inverse_0, _S315.origin_2 - where_0.offset_1), transform_3(where_0.inverse_0, _S315.direction_9), _S315.start_2, _S315.blended_start_0, _S315.end_0);
            var _S339 : u32 = (u32(2147483648) | (next_0));
            entering_1 = _S337;
            local_1 = _S338;
            link_bits_1 = _S339;
            var next_1 : u32 = next_0 + u32(1);
            traced_0 = traced_1;
            next_0 = next_1;
        }
        entering_0 = entering_1;
        local_0 = local_1;
        best_1 = best_3;
        link_bits_0 = link_bits_1;
    }
    return best_0;
}

fn distance_bits_0( hit_20 : Hit_0,  scale_3 : f32) -> u32
{
    return select(u32(2139095040), (bitcast<u32>((hit_20.distance_0 * scale_3))), Hit_found_0(hit_20));
}

fn Address_store_0( this_93 : Address_0,  index_32 : u32,  value_6 : u32)
{
    atomicStore(&(frames_0[(((this_93.bytes_0.x) >> (u32(2)))) + index_32]), value_6);
    return;
}

fn wants_labels_0( launch_4 : LaunchRecord_0) -> bool
{
    return (any(((((((launch_4.instance_4.bytes_0) | ((launch_4.semantic_0.bytes_0)))) | ((launch_4.normal_4.bytes_0)))) != vec2<u32>(u32(0)))));
}

fn is_on_splat_0( hit_21 : Hit_0) -> bool
{
    return false;
}

fn store_vector_0( image_1 : Address_0,  pixel_0 : u32,  bits_2 : vec3<u32>)
{
    var _S340 : u32 = u32(3) * pixel_0;
    Address_store_0(image_1, _S340, select(bits_2[i32(0)], u32(0), (bits_2[i32(0)]) == u32(2147483648)));
    Address_store_0(image_1, _S340 + u32(1), select(bits_2[i32(1)], u32(0), (bits_2[i32(1)]) == u32(2147483648)));
    Address_store_0(image_1, _S340 + u32(2), select(bits_2[i32(2)], u32(0), (bits_2[i32(2)]) == u32(2147483648)));
    return;
}

fn write_geometry_0( launch_5 : LaunchRecord_0,  pixel_1 : u32,  world_27 : World_0,  ray_16 : Ray_0,  hit_22 : Hit_0,  depth_share_0 : f32,  splat_part_0 : Part_0,  splat_normal_0 : vec3<f32>)
{
    if(!Address_is_null_0(launch_5.depth_0))
    {
        Address_store_0(launch_5.depth_0, pixel_1, distance_bits_0(hit_22, depth_share_0));
    }
    if(!Address_is_null_0(launch_5.range_0))
    {
        Address_store_0(launch_5.range_0, pixel_1, distance_bits_0(hit_22, 1.0f));
    }
    if(!wants_labels_0(launch_5))
    {
        return;
    }
    var _S341 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S342 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_1 : Part_0;
    var normal_6 : vec3<u32>;
    if(is_on_splat_0(hit_22))
    {
        var _S343 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_0)));
        part_1 = splat_part_0;
        normal_6 = _S343;
    }
    else
    {
        if(Hit_found_0(hit_22))
        {
            var _S344 : Body_0 = World_body_0(world_27, hit_22);
            var _S345 : Facet_0 = Facet_x24init_0(_S344, hit_22);
            var _S346 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S345, ray_16.direction_2))));
            part_1 = Body_part_0(_S344, _S345.triangle_1);
            normal_6 = _S346;
        }
        else
        {
            part_1 = _S341;
            normal_6 = _S342;
        }
    }
    if(!Address_is_null_0(launch_5.instance_4))
    {
        Address_store_0(launch_5.instance_4, pixel_1, part_1.instance_1);
    }
    if(!Address_is_null_0(launch_5.semantic_0))
    {
        Address_store_0(launch_5.semantic_0, pixel_1, part_1.class_id_1);
    }
    if(!Address_is_null_0(launch_5.normal_4))
    {
        store_vector_0(launch_5.normal_4, pixel_1, normal_6);
    }
    return;
}

fn first_hit_0( world_28 : World_0,  query_3 : Query_0,  sees_0 : bool,  shadow_2 : bool) -> Hit_0
{
    var _S347 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_23 : Hit_0;
    if(sees_0)
    {
        var _S348 : Hit_0 = World_trace_with_links_0(world_28, query_3, shadow_2);
        hit_23 = _S348;
    }
    else
    {
        hit_23 = _S347;
    }
    return hit_23;
}

struct CameraRay_0
{
     ray_17 : Ray_0,
     depth_share_1 : f32,
     imaged_0 : bool,
};

struct LensRay_0
{
     direction_14 : vec3<f32>,
     spread_2 : f32,
     across_3 : vec4<f32>,
     down_1 : vec4<f32>,
};

fn unpackAnyValue48_3( _S349 : AnyValue48) -> LensRay_0
{
    var _S350 : LensRay_0;
    _S350.direction_14[i32(0)] = bitcast<f32>(_S349.field0_5);
    _S350.direction_14[i32(1)] = bitcast<f32>(_S349.field1_5);
    _S350.direction_14[i32(2)] = bitcast<f32>(_S349.field2_5);
    _S350.spread_2 = bitcast<f32>(_S349.field3_5);
    _S350.across_3[i32(0)] = bitcast<f32>(_S349.field4_4);
    _S350.across_3[i32(1)] = bitcast<f32>(_S349.field5_4);
    _S350.across_3[i32(2)] = bitcast<f32>(_S349.field6_4);
    _S350.across_3[i32(3)] = bitcast<f32>(_S349.field7_4);
    _S350.down_1[i32(0)] = bitcast<f32>(_S349.field8_4);
    _S350.down_1[i32(1)] = bitcast<f32>(_S349.field9_4);
    _S350.down_1[i32(2)] = bitcast<f32>(_S349.field10_4);
    _S350.down_1[i32(3)] = bitcast<f32>(_S349.field11_4);
    return _S350;
}

fn Address_load_17( this_94 : Address_0,  index_33 : u32) -> LensRay_0
{
    var quads_17 : array<vec4<u32>, i32(3)>;
    quads_17[i32(0)] = Address_quad_in_row_0(this_94, index_33, u32(3), u32(0));
    quads_17[i32(1)] = Address_quad_in_row_0(this_94, index_33, u32(3), u32(1));
    quads_17[i32(2)] = Address_quad_in_row_0(this_94, index_33, u32(3), u32(2));
    return unpackAnyValue48_3(packAnyValue48_0(quads_17));
}

fn CameraRay_x24init_0( ray_18 : Ray_0,  depth_share_2 : f32,  imaged_1 : bool) -> CameraRay_0
{
    var _S351 : CameraRay_0;
    _S351.ray_17 = ray_18;
    _S351.depth_share_1 = depth_share_2;
    _S351.imaged_0 = imaged_1;
    return _S351;
}

fn Camera_ray_0( this_95 : Camera_0,  frame_2 : Frame_0,  pixel_2 : vec2<u32>,  shift_3 : vec2<f32>,  size_2 : f32) -> CameraRay_0
{
    var _S352 : GeneralRecord_0 = Camera_general_get_0(this_95);
    var direction_15 : vec3<f32>;
    var spread_3 : f32;
    var ahead_0 : f32;
    if(!Address_is_null_0(_S352.lens_rays_0))
    {
        var _S353 : LensRay_0 = Address_load_17(_S352.lens_rays_0, pixel_2.y * this_95.launch_2.width_4 + pixel_2.x);
        var local_2 : vec3<f32> = _S353.direction_14 + _S353.across_3.xyz * vec3<f32>(shift_3.x) + _S353.down_1.xyz * vec3<f32>(shift_3.y);
        var _S354 : f32 = local_2.x;
        direction_15 = frame_2.forward_0 * vec3<f32>(_S354) - frame_2.right_0 * vec3<f32>(local_2.y) - frame_2.down_0 * vec3<f32>(local_2.z);
        spread_3 = _S353.spread_2;
        ahead_0 = _S354;
    }
    else
    {
        var focals_0 : vec2<f32> = vec2<f32>(this_95.record_0.focal_0);
        var _S355 : vec2<f32> = vec2<f32>(_S352.lens_0.cx_0, _S352.lens_0.cy_0);
        focals_0[i32(1)] = focals_0[i32(1)] * _S352.lens_0.aspect_0;
        var _S356 : f32 = 1.0f / min(focals_0.x, focals_0.y);
        var slope_0 : vec2<f32> = (vec2<f32>(pixel_2) + shift_3 - _S355) / focals_0;
        direction_15 = frame_2.forward_0 + vec3<f32>(slope_0.x) * frame_2.right_0 + vec3<f32>(slope_0.y) * frame_2.down_0;
        spread_3 = _S356;
        ahead_0 = 1.0f;
    }
    var shrink_0 : f32 = 1.0f / length(direction_15);
    return CameraRay_x24init_0(Ray_x24init_0(this_95.pose_0.position_7 + frame_2.offset_4, direction_15 * vec3<f32>(shrink_0), 0.0f, size_2 * spread_3 * shrink_0), ahead_0 * shrink_0, spread_3 != 0.0f);
}

struct Flow_0
{
     pixels_0 : vec2<f32>,
     status_0 : u32,
     line_of_sight_0 : Query_0,
     row_8 : u32,
     frame_3 : Frame_0,
};

struct ImagePoint_0
{
     x_8 : f32,
     y_5 : f32,
     imaged_2 : bool,
};

fn ImagePoint_x24init_0( x_9 : f32,  y_6 : f32,  imaged_3 : bool) -> ImagePoint_0
{
    var _S357 : ImagePoint_0;
    _S357.x_8 = x_9;
    _S357.y_5 = y_6;
    _S357.imaged_2 = imaged_3;
    return _S357;
}

fn through_fisheye_0( lens_1 : Lens_0,  point_5 : vec3<f32>) -> ImagePoint_0
{
    var _S358 : f32 = point_5.x;
    var _S359 : f32 = point_5.y;
    var sideways_0 : f32 = sqrt(_S358 * _S358 + _S359 * _S359);
    var _S360 : f32 = point_5.z;
    var angle_3 : f32 = angle_of_0(sideways_0, _S360);
    var a2_0 : f32 = angle_3 * angle_3;
    var _S361 : f32 = a2_0 * a2_0;
    var scale_4 : f32 = angle_3 * (cubic_0(a2_0, lens_1.distortion_0[i32(0)], lens_1.distortion_0[i32(1)], lens_1.distortion_0[i32(2)]) + lens_1.distortion_0[i32(3)] * _S361 * _S361) / max(sideways_0, splat_0(1.00000000317107685e-30f));
    return ImagePoint_x24init_0(_S358 * scale_4, _S359 * scale_4, ((angle_3 <= (lens_1.limit_0)) & (((max(sideways_0, _S360)) > 0.0f))));
}

fn through_equirectangular_0( point_6 : vec3<f32>) -> ImagePoint_0
{
    var _S362 : f32 = point_6.x;
    var _S363 : f32 = point_6.z;
    var level_1 : f32 = sqrt(_S362 * _S362 + _S363 * _S363);
    return ImagePoint_x24init_0(angle_of_0(_S362, _S363), angle_of_0(point_6.y, level_1), level_1 >= 0.0f);
}

fn through_pinhole_0( point_7 : vec3<f32>) -> ImagePoint_0
{
    var _S364 : f32 = point_7.z;
    var ahead_1 : bool = _S364 > 9.99999968265522539e-21f;
    var scale_5 : f32 = 1.0f / select(splat_0(1.0f), _S364, ahead_1);
    return ImagePoint_x24init_0(point_7.x * scale_5, point_7.y * scale_5, ahead_1);
}

fn radial_tangential_0( lens_2 : Lens_0,  plain_0 : ImagePoint_0) -> ImagePoint_0
{
    var _S365 : f32 = plain_0.x_8;
    var _S366 : f32 = plain_0.y_5;
    var r2_0 : f32 = _S365 * _S365 + _S366 * _S366;
    var factor_0 : f32 = cubic_0(r2_0, lens_2.distortion_0[i32(0)], lens_2.distortion_0[i32(1)], lens_2.distortion_0[i32(4)]) / cubic_0(r2_0, lens_2.distortion_0[i32(5)], lens_2.distortion_0[i32(6)], lens_2.distortion_0[i32(7)]) + 2.0f * (lens_2.distortion_0[i32(2)] * plain_0.y_5 + lens_2.distortion_0[i32(3)] * plain_0.x_8);
    var _S367 : f32 = lens_2.limit_0;
    return ImagePoint_x24init_0(plain_0.x_8 * factor_0 + lens_2.distortion_0[i32(3)] * r2_0, plain_0.y_5 * factor_0 + lens_2.distortion_0[i32(2)] * r2_0, ((plain_0.imaged_2) & ((r2_0 <= (_S367 * _S367)))));
}

fn through_unified_0( lens_3 : Lens_0,  point_8 : vec3<f32>) -> ImagePoint_0
{
    var range_1 : f32 = length(point_8);
    var _S368 : f32 = point_8.z;
    var plain_1 : ImagePoint_0 = through_pinhole_0(vec_0(point_8.x, point_8.y, _S368 + lens_3.distortion_0[i32(7)] * range_1));
    plain_1.imaged_2 = ((plain_1.imaged_2) & (((lens_3.distortion_0[i32(7)] * _S368 + range_1) > 0.0f)));
    var pinhole_0 : Lens_0 = lens_3;
    pinhole_0.distortion_0[i32(7)] = 0.0f;
    return radial_tangential_0(pinhole_0, plain_1);
}

fn through_double_sphere_0( lens_4 : Lens_0,  point_9 : vec3<f32>) -> ImagePoint_0
{
    var range_2 : f32 = length(point_9);
    var _S369 : f32 = point_9.z;
    var _S370 : vec3<f32> = vec_0(point_9.x, point_9.y, _S369 + lens_4.distortion_0[i32(0)] * range_2);
    var shifted_0 : vec3<f32> = _S370;
    shifted_0[i32(2)] = lens_4.distortion_0[i32(1)] * length(_S370) + (1.0f - lens_4.distortion_0[i32(1)]) * _S370.z;
    var seen_1 : ImagePoint_0 = through_pinhole_0(shifted_0);
    seen_1.imaged_2 = ((seen_1.imaged_2) & ((_S369 > (lens_4.limit_0 * range_2))));
    return seen_1;
}

fn on_plane_0( lens_5 : Lens_0,  point_10 : vec3<f32>) -> ImagePoint_0
{
    if((lens_5.model_0) == u32(2))
    {
        return through_fisheye_0(lens_5, point_10);
    }
    if((lens_5.model_0) == u32(3))
    {
        return through_equirectangular_0(point_10);
    }
    if((lens_5.model_0) == u32(4))
    {
        return through_unified_0(lens_5, point_10);
    }
    if((lens_5.model_0) == u32(5))
    {
        return through_double_sphere_0(lens_5, point_10);
    }
    if((lens_5.model_0) == u32(0))
    {
        return through_pinhole_0(point_10);
    }
    return radial_tangential_0(lens_5, through_pinhole_0(point_10));
}

fn project_0( lens_6 : Lens_0,  fx_0 : f32,  point_11 : vec3<f32>) -> ImagePoint_0
{
    var seen_2 : ImagePoint_0 = on_plane_0(lens_6, point_11);
    seen_2.x_8 = seen_2.x_8 * fx_0 + lens_6.cx_0;
    seen_2.y_5 = seen_2.y_5 * (fx_0 * lens_6.aspect_0) + lens_6.cy_0;
    return seen_2;
}

fn Camera_pixel_of_0( this_96 : Camera_0,  optical_2 : vec3<f32>) -> ImagePoint_0
{
    return project_0(Camera_general_get_0(this_96).lens_0, this_96.record_0.focal_0, optical_2);
}

fn Flow_x24init_0( pixels_1 : vec2<f32>,  status_1 : u32,  line_of_sight_1 : Query_0,  row_9 : u32,  frame_4 : Frame_0) -> Flow_0
{
    var _S371 : Flow_0;
    _S371.pixels_0 = pixels_1;
    _S371.status_0 = status_1;
    _S371.line_of_sight_0 = line_of_sight_1;
    _S371.row_8 = row_9;
    _S371.frame_3 = frame_4;
    return _S371;
}

fn FlowPoint_flow_0( this_97 : FlowPoint_0,  pixel_3 : vec2<u32>) -> Flow_0
{
    var clear_4 : f32;
    var _S372 : f32 = f32(this_97.camera_2.launch_2.width_4);
    var _S373 : f32 = f32(this_97.camera_2.launch_2.height_3);
    var size_3 : vec2<f32> = vec2<f32>(_S372, _S373);
    var _S374 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S375 : GeneralRecord_0 = Camera_general_get_0(this_97.camera_2);
    var rolling_1 : bool = (_S375.readout_0) > 0.0f;
    var row_10 : f32 = f32(pixel_3.y);
    var _S376 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var row_11 : f32 = row_10;
    var seen_3 : vec2<f32> = _S374;
    var imaged_4 : bool = false;
    var optical_3 : vec3<f32> = _S376;
    var tried_0 : f32 = row_10;
    var iteration_0 : u32 = u32(0);
    for(;;)
    {
        var _S377 : i32;
        if(rolling_1)
        {
            _S377 = i32(5);
        }
        else
        {
            _S377 = i32(1);
        }
        if(iteration_0 < u32(_S377))
        {
        }
        else
        {
            break;
        }
        var optical_4 : vec3<f32> = FlowPoint_optical_at_0(this_97, row_11, rolling_1);
        var _S378 : ImagePoint_0 = Camera_pixel_of_0(this_97.camera_2, optical_4);
        var seen_4 : vec2<f32> = vec2<f32>(_S378.x_8, _S378.y_5);
        if((_S378.y_5) > 0.0f)
        {
            clear_4 = min(_S378.y_5, _S373 - 1.0f);
        }
        else
        {
            clear_4 = 0.0f;
        }
        var iteration_1 : u32 = iteration_0 + u32(1);
        seen_3 = seen_4;
        imaged_4 = _S378.imaged_2;
        optical_3 = optical_4;
        tried_0 = row_11;
        row_11 = clear_4;
        iteration_0 = iteration_1;
    }
    var pixels_2 : vec2<f32> = seen_3 - vec2<f32>(pixel_3);
    var inside_0 : bool;
    if(imaged_4)
    {
        var _S379 : vec2<f32> = vec2<f32>(0.5f);
        inside_0 = (all(((abs(seen_3 - (size_3 - vec2<f32>(1.0f)) * _S379)) <= (size_3 * _S379))));
    }
    else
    {
        inside_0 = false;
    }
    if((_S375.lens_0.model_0) == u32(3))
    {
        pixels_2[i32(0)] = pixels_2[i32(0)] - _S372 * floor(clamp(pixels_2.x / _S372, -1.0f, 1.0f) + 0.5f);
        inside_0 = true;
    }
    if(inside_0)
    {
        iteration_0 = u32(0);
    }
    else
    {
        var _S380 : bool;
        if(!imaged_4)
        {
            _S380 = (optical_3.z) <= 0.0f;
        }
        else
        {
            _S380 = false;
        }
        if(_S380)
        {
            iteration_0 = u32(2);
        }
        else
        {
            iteration_0 = u32(3);
        }
    }
    if(rolling_1)
    {
    }
    else
    {
        inside_0 = false;
    }
    if(inside_0)
    {
        inside_0 = (abs(row_11 - tried_0)) > 0.05000000074505806f;
    }
    else
    {
        inside_0 = false;
    }
    var status_2 : u32;
    if(inside_0)
    {
        status_2 = u32(4);
    }
    else
    {
        status_2 = iteration_0;
    }
    var nearest_2 : u32 = u32(row_11 + 0.5f);
    var _S381 : Sight_0 = FlowPoint_sight_0(this_97, nearest_2);
    var origin_6 : vec3<f32> = this_97.camera_2.pose_0.position_7 + _S381.frame_0.offset_4;
    var clear_5 : f32 = 0.99900001287460327f - 3.99999998990097083e-06f * sum_abs_0(origin_6) / max(sum_abs_0(_S381.offset_5), 9.99999968265522539e-21f);
    if((BvhTracer_rounding_0()) > 0.0f)
    {
        var _S382 : vec3<f32> = _S381.thickness_0;
        clear_4 = clear_5 - dot(_S382, _S382) / max(abs(dot(_S381.thickness_0, _S381.offset_5)), 1.00000000317107685e-30f);
    }
    else
    {
        clear_4 = clear_5;
    }
    if(imaged_4)
    {
        seen_3 = pixels_2;
    }
    else
    {
        seen_3 = _S374;
    }
    return Flow_x24init_0(seen_3, status_2, Query_x24init_0(origin_6, _S381.offset_5, 0.0f, 0.0f, clear_4), nearest_2, _S381.frame_0);
}

fn FlowPoint_x24init_0( seeing_0 : Camera_0,  body_4 : Body_0,  found_2 : Hit_0,  reach_4 : vec3<f32>) -> FlowPoint_0
{
    var _S383 : FlowPoint_0;
    _S383.camera_2 = seeing_0;
    _S383.hit_16 = found_2;
    _S383.on_link_0 = body_4.is_link_0;
    _S383.place_0 = reach_4;
    _S383.thickness_1 = vec3<f32>(vec3<i32>(i32(0)));
    if(is_on_splat_0(found_2))
    {
        return _S383;
    }
    var _S384 : Facet_0 = Facet_x24init_0(body_4, found_2);
    _S383.thickness_1 = Facet_normal_against_0(_S384, reach_4) * vec3<f32>((BvhTracer_rounding_0() * Facet_extent_0(_S384)));
    if(_S383.on_link_0)
    {
        var _S385 : Placement_0 = Body_placement_0(body_4);
        _S383.place_0 = transform_3(_S385.inverse_0, difference_0(_S383.camera_2.pose_0.position_7, _S385.offset_1) + reach_4);
        _S383.thickness_1 = transform_3(_S385.inverse_0, _S383.thickness_1);
    }
    return _S383;
}

fn write_geometry_1( launch_6 : LaunchRecord_0,  pixel_4 : u32,  world_29 : World_0,  ray_19 : Ray_0,  hit_24 : Hit_0,  depth_share_3 : f32,  splat_part_1 : Part_0,  splat_normal_1 : vec3<f32>)
{
    if(!Address_is_null_0(launch_6.depth_0))
    {
        Address_store_0(launch_6.depth_0, pixel_4, distance_bits_0(hit_24, depth_share_3));
    }
    if(!Address_is_null_0(launch_6.range_0))
    {
        Address_store_0(launch_6.range_0, pixel_4, distance_bits_0(hit_24, 1.0f));
    }
    if(!wants_labels_0(launch_6))
    {
        return;
    }
    var _S386 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S387 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_2 : Part_0;
    var normal_7 : vec3<u32>;
    if(is_on_splat_0(hit_24))
    {
        var _S388 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_1)));
        part_2 = splat_part_1;
        normal_7 = _S388;
    }
    else
    {
        if(Hit_found_0(hit_24))
        {
            var _S389 : Body_0 = World_body_1(world_29, hit_24);
            var _S390 : Facet_0 = Facet_x24init_0(_S389, hit_24);
            var _S391 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S390, ray_19.direction_2))));
            part_2 = Body_part_0(_S389, _S390.triangle_1);
            normal_7 = _S391;
        }
        else
        {
            part_2 = _S386;
            normal_7 = _S387;
        }
    }
    if(!Address_is_null_0(launch_6.instance_4))
    {
        Address_store_0(launch_6.instance_4, pixel_4, part_2.instance_1);
    }
    if(!Address_is_null_0(launch_6.semantic_0))
    {
        Address_store_0(launch_6.semantic_0, pixel_4, part_2.class_id_1);
    }
    if(!Address_is_null_0(launch_6.normal_4))
    {
        store_vector_0(launch_6.normal_4, pixel_4, normal_7);
    }
    return;
}

fn first_hit_1( world_30 : World_0,  query_4 : Query_0,  sees_1 : bool,  shadow_3 : bool) -> Hit_0
{
    var _S392 : bool;
    var changed_tree_2 : bool;
    var among_placements_3 : bool;
    var best_4 : Hit_0;
    var _S393 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_25 : Hit_0;
    if(sees_1)
    {
        for(;;)
        {
            var _S394 : Scene_0 = World_scene_1(world_30);
            for(;;)
            {
                var _S395 : Hit_0 = Hit_x24init_0(query_4.end_0, u32(0), u32(4294967295));
                var _S396 : bool = (Scene_record_get_0(_S394).instanced_0) != u32(0);
                var kRoot_1 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
                var nodes_2 : Nodes_0 = kRoot_1;
                var items_2 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
                var ray_20 : TreeRay_0;
                var changed_tree_3 : bool = true;
                var placement_depth_3 : i32 = i32(-1);
                var placement_7 : u32 = u32(0);
                hit_25 = _S395;
                var among_placements_4 : bool = _S396;
                var best_is_back_2 : bool = false;
                var depth_10 : i32 = i32(0);
                for(;;)
                {
                    if(changed_tree_3)
                    {
                        ray_20 = TreeRay_x24init_0(_S394, query_4, placement_depth_3 >= i32(0), placement_7);
                    }
                    var _S397 : bool;
                    if(Nodes_any_0(nodes_2))
                    {
                        _S397 = !Items_any_0(items_2);
                    }
                    else
                    {
                        _S397 = false;
                    }
                    var depth_11 : i32;
                    if(_S397)
                    {
                        var index_34 : u32 = Nodes_pop_0(&(nodes_2), ray_20.inverse_2);
                        if(Nodes_any_0(nodes_2))
                        {
                            var _S398 : i32 = depth_10 + i32(1);
                            stack_0[depth_10] = vec2<u32>(nodes_2.first_5, nodes_2.bits_0);
                            depth_11 = _S398;
                        }
                        else
                        {
                            depth_11 = depth_10;
                        }
                        TreeRay_test_children_0(ray_20, index_34, hit_25.distance_0, &(nodes_2), &(items_2));
                    }
                    else
                    {
                        depth_11 = depth_10;
                    }
                    var _S399 : bool;
                    if(among_placements_4)
                    {
                        _S399 = Items_any_0(items_2);
                    }
                    else
                    {
                        _S399 = false;
                    }
                    var among_placements_5 : bool;
                    var placement_depth_4 : i32;
                    var depth_12 : i32;
                    if(_S399)
                    {
                        var _S400 : u32 = Items_pop_0(&(items_2));
                        var _S401 : u32 = Address_word_0(ray_20.tree_2.leaves_0, _S400);
                        var depth_13 : i32 = depth_11 + i32(1);
                        stack_0[depth_11] = vec2<u32>(nodes_2.first_5, nodes_2.bits_0);
                        var depth_14 : i32 = depth_13 + i32(1);
                        stack_0[depth_13] = vec2<u32>(items_2.first_7, items_2.filled_0);
                        var depth_15 : i32 = depth_14 + i32(1);
                        stack_0[depth_14] = vec2<u32>(items_2.waiting_0, u32(0));
                        nodes_2 = kRoot_1;
                        items_2.waiting_0 = u32(0);
                        placement_7 = _S401;
                        placement_depth_4 = depth_15;
                        among_placements_5 = false;
                        depth_12 = depth_15;
                    }
                    else
                    {
                        placement_depth_4 = placement_depth_3;
                        among_placements_5 = among_placements_4;
                        depth_12 = depth_11;
                    }
                    var best_5 : Hit_0 = hit_25;
                    var best_is_back_3 : bool = best_is_back_2;
                    for(;;)
                    {
                        if(Items_any_0(items_2))
                        {
                        }
                        else
                        {
                            best_4 = best_5;
                            best_is_back_2 = best_is_back_3;
                            break;
                        }
                        var _S402 : u32 = Items_pop_0(&(items_2));
                        var _S403 : LeafTriangle_0 = Address_load_16(ray_20.tree_2.leaves_0, _S402);
                        var hit_26 : Hit_0 = Hit_x24init_0(0.0f, placement_7, _S403.triangle_8);
                        var _S404 : Hit_0 = best_5;
                        var _S405 : f32 = hit_26.distance_0;
                        var facing_3 : f32;
                        var barycentrics_9 : vec2<f32>;
                        var _S406 : bool = TreeRay_test_triangle_0(ray_20, _S403, query_4.start_2, best_5.distance_0, &(_S405), &(facing_3), &(barycentrics_9));
                        hit_26.distance_0 = _S405;
                        if(!_S406)
                        {
                            continue;
                        }
                        if(!shadow_3)
                        {
                            _S392 = (hit_26.distance_0) == (_S404.distance_0);
                        }
                        else
                        {
                            _S392 = false;
                        }
                        if(_S392)
                        {
                            changed_tree_2 = !wins_tie_0(_S394, hit_26, facing_3 > 0.0f, best_5, best_is_back_3);
                        }
                        else
                        {
                            changed_tree_2 = false;
                        }
                        if(changed_tree_2)
                        {
                            continue;
                        }
                        if((_S403.alpha_mode_1) != u32(0))
                        {
                            among_placements_3 = !stops_at_0(_S394, hit_26, _S403.alpha_mode_1, barycentrics_9, query_4.blended_start_0, shadow_3);
                        }
                        else
                        {
                            among_placements_3 = false;
                        }
                        if(among_placements_3)
                        {
                            continue;
                        }
                        var _S407 : Hit_0 = hit_26;
                        var _S408 : bool = facing_3 > 0.0f;
                        if(shadow_3)
                        {
                            best_4 = _S407;
                            best_is_back_2 = _S408;
                            break;
                        }
                        best_5 = _S407;
                        best_is_back_3 = _S408;
                    }
                    if(shadow_3)
                    {
                        _S392 = Hit_found_0(best_4);
                    }
                    else
                    {
                        _S392 = false;
                    }
                    if(_S392)
                    {
                        break;
                    }
                    if(Nodes_any_0(nodes_2))
                    {
                        changed_tree_3 = _S399;
                        placement_depth_3 = placement_depth_4;
                        among_placements_4 = among_placements_5;
                        depth_10 = depth_12;
                        hit_25 = best_4;
                        continue;
                    }
                    if(depth_12 == i32(0))
                    {
                        break;
                    }
                    var placement_depth_5 : i32;
                    var depth_16 : i32;
                    if(depth_12 == placement_depth_4)
                    {
                        var depth_17 : i32 = depth_12 - i32(2);
                        items_2 = Items_x24init_0(stack_0[depth_17].x, stack_0[depth_17].y, stack_0[depth_17 + i32(1)].x);
                        changed_tree_2 = true;
                        placement_depth_5 = i32(-1);
                        among_placements_3 = true;
                        depth_16 = depth_17;
                    }
                    else
                    {
                        changed_tree_2 = _S399;
                        placement_depth_5 = placement_depth_4;
                        among_placements_3 = among_placements_5;
                        depth_16 = depth_12;
                    }
                    var depth_18 : i32 = depth_16 - i32(1);
                    nodes_2 = Nodes_x24init_0(stack_0[depth_18].x, stack_0[depth_18].y);
                    changed_tree_3 = changed_tree_2;
                    placement_depth_3 = placement_depth_5;
                    among_placements_4 = among_placements_3;
                    depth_10 = depth_18;
                    hit_25 = best_4;
                }
                break;
            }
            break;
        }
        hit_25 = best_4;
    }
    else
    {
        hit_25 = _S393;
    }
    return hit_25;
}

fn World_x24init_1( launch_7 : LaunchRecord_0,  camera_4 : CameraRecord_0,  moment_1 : u32,  row_12 : u32) -> World_0
{
    var _S409 : World_0;
    _S409.scene_address_0 = camera_4.scene_8;
    _S409.general_address_0 = launch_7.general_0;
    _S409.index_0 = camera_4.world_26;
    _S409.first_transform_0 = u32(0);
    return _S409;
}

fn Camera_ray_1( this_98 : Camera_0,  frame_5 : Frame_0,  pixel_5 : vec2<u32>,  shift_4 : vec2<f32>,  size_4 : f32) -> CameraRay_0
{
    var slope_1 : vec2<f32> = (vec2<f32>(pixel_5) + shift_4 - (vec2<f32>(f32(this_98.launch_2.width_4), f32(this_98.launch_2.height_3)) - vec2<f32>(1.0f)) / vec2<f32>(2.0f)) / vec2<f32>(this_98.record_0.focal_0);
    var _S410 : vec3<f32> = frame_5.forward_0 + vec3<f32>(slope_1.x) * frame_5.right_0 + vec3<f32>(slope_1.y) * frame_5.down_0;
    var shrink_1 : f32 = 1.0f / length(_S410);
    return CameraRay_x24init_0(Ray_x24init_0(this_98.pose_0.position_7, _S410 * vec3<f32>(shrink_1), 0.0f, size_4 * (1.0f / this_98.record_0.focal_0) * shrink_1), shrink_1, true);
}

fn Camera_frame_1( this_99 : Camera_0,  frame_end_2 : u32,  row_13 : u32,  delay_1 : f32) -> Frame_0
{
    return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_99.pose_0.turn_0);
}

fn Screw_x24init_0() -> Screw_0
{
    var _S411 : Screw_0;
    var _S412 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    _S411.shift_0 = _S412;
    _S411.axis_0 = _S412;
    _S411.half_angle_0 = 0.0f;
    return _S411;
}

fn unpackAnyValue16_4( _S413 : AnyValue16) -> CameraRecord_0
{
    var _S414 : CameraRecord_0;
    _S414.scene_8.bytes_0[i32(0)] = _S413.field0_3;
    _S414.scene_8.bytes_0[i32(1)] = _S413.field1_3;
    _S414.focal_0 = bitcast<f32>(_S413.field2_3);
    _S414.world_26 = _S413.field3_3;
    return _S414;
}

fn Address_load_18( this_100 : Address_0,  index_35 : u32) -> CameraRecord_0
{
    var quads_18 : array<vec4<u32>, i32(1)>;
    quads_18[i32(0)] = Address_quad_in_row_0(this_100, index_35, u32(1), u32(0));
    return unpackAnyValue16_4(packAnyValue16_0(quads_18));
}

fn narrow_0( low_4 : u32,  high_4 : u32,  remainder_1 : ptr<function, f32>) -> u32
{
    var exponent_0 : i32 = i32((((high_4 >> (u32(20)))) & (u32(2047)))) - i32(896);
    var magnitude_0 : u32 = ((((((u32(exponent_0) << (u32(23)))) | (((((high_4 & (u32(1048575)))) << (u32(3))))))) | (((low_4 >> (u32(29))))))) + ((((low_4 >> (u32(28)))) & (u32(1))));
    var sign_1 : u32 = (high_4 & (u32(2147483648)));
    (*remainder_1) = f32(i32((low_4 << (u32(3))))) * (bitcast<f32>(((sign_1 | (((u32(clamp(exponent_0 - i32(55), i32(0), i32(200))) << (u32(23)))))))));
    return (sign_1 | (select(select(magnitude_0, u32(2139095040), exponent_0 >= i32(255)), u32(0), exponent_0 <= i32(0))));
}

fn Pose_x24init_0( table_0 : PoseTable_0,  index_36 : u32,  maybe_doubles_0 : bool) -> Pose_0
{
    var _S415 : Pose_0;
    var values_0 : array<f32, i32(7)>;
    var bits_3 : array<u32, i32(7)>;
    bits_3[i32(0)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, u32(0));
    var remainders_0 : array<f32, i32(7)>;
    remainders_0[i32(0)] = 0.0f;
    bits_3[i32(1)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, table_0.value_words_0);
    remainders_0[i32(1)] = 0.0f;
    var _S416 : u32 = u32(2) * table_0.value_words_0;
    bits_3[i32(2)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S416);
    remainders_0[i32(2)] = 0.0f;
    var _S417 : u32 = u32(3) * table_0.value_words_0;
    bits_3[i32(3)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S417);
    remainders_0[i32(3)] = 0.0f;
    var _S418 : u32 = u32(4) * table_0.value_words_0;
    bits_3[i32(4)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S418);
    remainders_0[i32(4)] = 0.0f;
    var _S419 : u32 = u32(5) * table_0.value_words_0;
    bits_3[i32(5)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S419);
    remainders_0[i32(5)] = 0.0f;
    var _S420 : u32 = u32(6) * table_0.value_words_0;
    bits_3[i32(6)] = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S420);
    remainders_0[i32(6)] = 0.0f;
    var _S421 : bool;
    if(maybe_doubles_0)
    {
        _S421 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S421 = false;
    }
    if(_S421)
    {
        var high_5 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, u32(1));
        var _S422 : f32 = remainders_0[i32(0)];
        var _S423 : u32 = narrow_0(bits_3[i32(0)], high_5, &(_S422));
        remainders_0[i32(0)] = _S422;
        bits_3[i32(0)] = _S423;
        var high_6 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, table_0.value_words_0 + u32(1));
        var _S424 : f32 = remainders_0[i32(1)];
        var _S425 : u32 = narrow_0(bits_3[i32(1)], high_6, &(_S424));
        remainders_0[i32(1)] = _S424;
        bits_3[i32(1)] = _S425;
        var high_7 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S416 + u32(1));
        var _S426 : f32 = remainders_0[i32(2)];
        var _S427 : u32 = narrow_0(bits_3[i32(2)], high_7, &(_S426));
        remainders_0[i32(2)] = _S426;
        bits_3[i32(2)] = _S427;
        var high_8 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S417 + u32(1));
        var _S428 : f32 = remainders_0[i32(3)];
        var _S429 : u32 = narrow_0(bits_3[i32(3)], high_8, &(_S428));
        remainders_0[i32(3)] = _S428;
        bits_3[i32(3)] = _S429;
        var high_9 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S418 + u32(1));
        var _S430 : f32 = remainders_0[i32(4)];
        var _S431 : u32 = narrow_0(bits_3[i32(4)], high_9, &(_S430));
        remainders_0[i32(4)] = _S430;
        bits_3[i32(4)] = _S431;
        var high_10 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S419 + u32(1));
        var _S432 : f32 = remainders_0[i32(5)];
        var _S433 : u32 = narrow_0(bits_3[i32(5)], high_10, &(_S432));
        remainders_0[i32(5)] = _S432;
        bits_3[i32(5)] = _S433;
        var high_11 : u32 = Address_word_in_row_0(table_0.words_5, index_36, table_0.pose_words_0, _S420 + u32(1));
        var _S434 : f32 = remainders_0[i32(6)];
        var _S435 : u32 = narrow_0(bits_3[i32(6)], high_11, &(_S434));
        remainders_0[i32(6)] = _S434;
        bits_3[i32(6)] = _S435;
    }
    var _S436 : u32 = max(u32(0), ((bits_3[i32(0)]) & (u32(2147483647))));
    var _S437 : f32 = (bitcast<f32>((bits_3[i32(0)])));
    values_0[i32(0)] = _S437;
    var _S438 : u32 = max(_S436, ((bits_3[i32(1)]) & (u32(2147483647))));
    var _S439 : f32 = (bitcast<f32>((bits_3[i32(1)])));
    values_0[i32(1)] = _S439;
    var _S440 : u32 = max(_S438, ((bits_3[i32(2)]) & (u32(2147483647))));
    var _S441 : f32 = (bitcast<f32>((bits_3[i32(2)])));
    values_0[i32(2)] = _S441;
    var _S442 : u32 = max(_S440, ((bits_3[i32(3)]) & (u32(2147483647))));
    var _S443 : f32 = (bitcast<f32>((bits_3[i32(3)])));
    values_0[i32(3)] = _S443;
    var _S444 : u32 = max(_S442, ((bits_3[i32(4)]) & (u32(2147483647))));
    var _S445 : f32 = (bitcast<f32>((bits_3[i32(4)])));
    values_0[i32(4)] = _S445;
    var _S446 : u32 = max(_S444, ((bits_3[i32(5)]) & (u32(2147483647))));
    var _S447 : f32 = (bitcast<f32>((bits_3[i32(5)])));
    values_0[i32(5)] = _S447;
    var _S448 : u32 = max(_S446, ((bits_3[i32(6)]) & (u32(2147483647))));
    var _S449 : f32 = (bitcast<f32>((bits_3[i32(6)])));
    values_0[i32(6)] = _S449;
    _S415.position_7 = vec3<f32>(_S437, _S439, _S441);
    _S415.remainder_0 = vec3<f32>(remainders_0[i32(0)], remainders_0[i32(1)], remainders_0[i32(2)]);
    _S415.turn_0 = vec4<f32>(_S445, _S447, _S449, _S443);
    if(_S448 <= (bitcast<u32>((1.0e+09f))))
    {
        _S421 = (dot(_S415.turn_0, _S415.turn_0)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S421 = false;
    }
    _S415.sound_0 = _S421;
    if(!_S421)
    {
        _S415.turn_0 = vec4<f32>(0.0f, 0.0f, 0.0f, 1.0f);
    }
    return _S415;
}

fn Camera_x24init_0( launched_0 : LaunchRecord_0,  index_37 : u32) -> Camera_0
{
    var _S450 : Camera_0;
    var _S451 : Screw_0 = Screw_x24init_0();
    _S450.launch_2 = launched_0;
    _S450.record_0 = Address_load_18(_S450.launch_2.cameras_0, index_37);
    _S450.pose_0 = Pose_x24init_0(_S450.launch_2.poses_0, index_37, false);
    _S450.moves_0 = false;
    _S450.backward_0 = _S451;
    return _S450;
}

fn Address_quad_1( this_101 : ptr<function, Address_std140_0>,  index_38 : u32) -> vec4<u32>
{
    var at_2 : u32 = ((((((*this_101).bytes_0.y) << (u32(28)))) | (((((*this_101).bytes_0.x) >> (u32(4))))))) + index_38;
    var _S452 : vec4<i32> = vec4<i32>(i32((at_2 & (u32(1023)))), i32((((at_2 >> (u32(10)))) & (u32(4095)))), i32((at_2 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S452)).xy, i32(((_S452)).z), ((_S452)).w));
}

fn Address_quad_in_row_1( this_102 : ptr<function, Address_std140_0>,  row_14 : u32,  row_quads_1 : u32,  index_39 : u32) -> vec4<u32>
{
    var _S453 : vec4<u32> = Address_quad_1(&((*this_102)), row_14 * row_quads_1 + index_39);
    return _S453;
}

fn unpackAnyValue176_1( _S454 : AnyValue176) -> LaunchRecord_0
{
    var _S455 : LaunchRecord_0;
    _S455.address_2.bytes_0[i32(0)] = _S454.field0_6;
    _S455.address_2.bytes_0[i32(1)] = _S454.field1_6;
    _S455.cameras_0.bytes_0[i32(0)] = _S454.field2_6;
    _S455.cameras_0.bytes_0[i32(1)] = _S454.field3_6;
    _S455.poses_0.words_5.bytes_0[i32(0)] = _S454.field4_5;
    _S455.poses_0.words_5.bytes_0[i32(1)] = _S454.field5_5;
    _S455.poses_0.pose_words_0 = _S454.field6_5;
    _S455.poses_0.value_words_0 = _S454.field7_5;
    _S455.poses_0.doubles_0 = _S454.field8_5;
    _S455.poses_0.unused_8[i32(0)] = _S454.field9_5;
    _S455.poses_0.unused_8[i32(1)] = _S454.field10_5;
    _S455.poses_0.unused_8[i32(2)] = _S454.field11_5;
    _S455.width_4 = _S454.field12_4;
    _S455.height_3 = _S454.field13_4;
    _S455.first_row_1 = _S454.field14_4;
    _S455.rows_3 = _S454.field15_4;
    _S455.quality_8 = _S454.field16_4;
    _S455.antialias_0 = _S454.field17_4;
    _S455.general_0.bytes_0[i32(0)] = _S454.field18_4;
    _S455.general_0.bytes_0[i32(1)] = _S454.field19_4;
    _S455.rgb_0.bytes_0[i32(0)] = _S454.field20_3;
    _S455.rgb_0.bytes_0[i32(1)] = _S454.field21_3;
    _S455.depth_0.bytes_0[i32(0)] = _S454.field22_3;
    _S455.depth_0.bytes_0[i32(1)] = _S454.field23_3;
    _S455.range_0.bytes_0[i32(0)] = _S454.field24_2;
    _S455.range_0.bytes_0[i32(1)] = _S454.field25_2;
    _S455.instance_4.bytes_0[i32(0)] = _S454.field26_2;
    _S455.instance_4.bytes_0[i32(1)] = _S454.field27_2;
    _S455.semantic_0.bytes_0[i32(0)] = _S454.field28_2;
    _S455.semantic_0.bytes_0[i32(1)] = _S454.field29_2;
    _S455.normal_4.bytes_0[i32(0)] = _S454.field30_2;
    _S455.normal_4.bytes_0[i32(1)] = _S454.field31_2;
    _S455.flow_0.bytes_0[i32(0)] = _S454.field32_2;
    _S455.flow_0.bytes_0[i32(1)] = _S454.field33_2;
    _S455.flow_status_0.bytes_0[i32(0)] = _S454.field34_2;
    _S455.flow_status_0.bytes_0[i32(1)] = _S454.field35_2;
    _S455.radiance_2.bytes_0[i32(0)] = _S454.field36_2;
    _S455.radiance_2.bytes_0[i32(1)] = _S454.field37_2;
    _S455.photo_0.bytes_0[i32(0)] = _S454.field38_2;
    _S455.photo_0.bytes_0[i32(1)] = _S454.field39_2;
    _S455.response_0.gains_0[i32(0)] = bitcast<f32>(_S454.field40_2);
    _S455.response_0.gains_0[i32(1)] = bitcast<f32>(_S454.field41_2);
    _S455.response_0.gains_0[i32(2)] = bitcast<f32>(_S454.field42_2);
    _S455.response_0.flags_0 = _S454.field43_2;
    return _S455;
}

fn Address_load_19( this_103 : ptr<function, Address_std140_0>,  index_40 : u32) -> LaunchRecord_0
{
    var quads_19 : array<vec4<u32>, i32(11)>;
    var _S456 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(0));
    quads_19[i32(0)] = _S456;
    var _S457 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(1));
    quads_19[i32(1)] = _S457;
    var _S458 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(2));
    quads_19[i32(2)] = _S458;
    var _S459 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(3));
    quads_19[i32(3)] = _S459;
    var _S460 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(4));
    quads_19[i32(4)] = _S460;
    var _S461 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(5));
    quads_19[i32(5)] = _S461;
    var _S462 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(6));
    quads_19[i32(6)] = _S462;
    var _S463 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(7));
    quads_19[i32(7)] = _S463;
    var _S464 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(8));
    quads_19[i32(8)] = _S464;
    var _S465 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(9));
    quads_19[i32(9)] = _S465;
    var _S466 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(10));
    quads_19[i32(10)] = _S466;
    return unpackAnyValue176_1(packAnyValue176_0(quads_19));
}

fn Screw_x24init_1( from_1 : Pose_0,  to_0 : Pose_0) -> Screw_0
{
    var _S467 : Screw_0;
    _S467.shift_0 = difference_0(to_0.position_7, from_1.position_7) + (to_0.remainder_0 - from_1.remainder_0);
    var step_3 : vec4<f32> = compose_0(normalize(to_0.turn_0), normalize(from_1.turn_0) * vec4<f32>(-1.0f, -1.0f, -1.0f, 1.0f));
    var _S468 : f32 = step_3.w;
    var _S469 : vec3<f32>;
    if(_S468 < 0.0f)
    {
        _S469 = (vec3<f32>(0) - step_3.xyz);
    }
    else
    {
        _S469 = step_3.xyz;
    }
    _S467.axis_0 = direction_or_0(_S469, vec3<f32>(vec3<i32>(i32(0))));
    _S467.half_angle_0 = angle_of_0(length(step_3.xyz), abs(_S468));
    return _S467;
}

fn Camera_x24init_1( launched_1 : LaunchRecord_0,  index_41 : u32) -> Camera_0
{
    var _S470 : Camera_0;
    var _S471 : Screw_0 = Screw_x24init_0();
    _S470.backward_0 = _S471;
    _S470.launch_2 = launched_1;
    _S470.record_0 = Address_load_18(_S470.launch_2.cameras_0, index_41);
    _S470.pose_0 = Pose_x24init_0(_S470.launch_2.poses_0, index_41, true);
    var _S472 : bool = !Address_is_null_0(Camera_general_get_0(_S470).previous_0.words_5);
    _S470.moves_0 = _S472;
    _S470.backward_0 = _S471;
    if(_S472)
    {
        var _S473 : Pose_0 = Pose_x24init_0(Camera_general_get_0(_S470).previous_0, index_41, true);
        var _S474 : bool;
        if(_S470.pose_0.sound_0)
        {
            _S474 = _S473.sound_0;
        }
        else
        {
            _S474 = false;
        }
        _S470.pose_0.sound_0 = _S474;
        _S470.moves_0 = _S474;
        _S470.backward_0 = Screw_x24init_1(_S470.pose_0, _S473);
    }
    return _S470;
}

struct PixelSample_0
{
     shift_5 : vec2<f32>,
     size_5 : f32,
     delay_2 : f32,
     moment_2 : u32,
     share_6 : f32,
     labels_0 : bool,
     is_last_0 : bool,
};

fn wants_geometry_0( launch_8 : LaunchRecord_0) -> bool
{
    return ((wants_labels_0(launch_8)) | ((any(((((launch_8.depth_0.bytes_0) | ((launch_8.range_0.bytes_0)))) != vec2<u32>(u32(0)))))));
}

fn PixelSample_x24init_0( launch_9 : LaunchRecord_0,  exposure_1 : f32,  times_0 : u32,  index_42 : u32) -> PixelSample_0
{
    var side_2 : u32 = launch_9.antialias_0;
    var cells_0 : u32 = side_2 * side_2;
    var samples_1 : u32 = cells_0 * times_0;
    var centre_2 : u32 = select(u32(4294967295), select(samples_1, samples_1 / u32(2), (((launch_9.antialias_0 % u32(2)) == u32(1)) & ((exposure_1 == 0.0f)))), wants_geometry_0(launch_9));
    var _S475 : PixelSample_0;
    _S475.labels_0 = index_42 == centre_2;
    _S475.is_last_0 = (index_42 + u32(1)) == select(samples_1, samples_1 + u32(1), centre_2 == samples_1);
    var colors_0 : bool = index_42 < samples_1;
    var time_0 : u32 = index_42 / cells_0;
    var cell_0 : u32 = index_42 - time_0 * cells_0;
    var _S476 : f32 = f32(launch_9.antialias_0);
    _S475.size_5 = 1.0f / _S476;
    var _S477 : u32 = cell_0 % launch_9.antialias_0;
    var _S478 : f32 = f32(_S477);
    var _S479 : u32 = cell_0 / launch_9.antialias_0;
    var _S480 : vec2<f32> = vec2<f32>(0.5f);
    _S475.shift_5 = select(vec2<f32>(vec2<i32>(i32(0))), (vec2<f32>(_S478, f32(_S479)) + _S480) / vec2<f32>(_S476) - _S480, colors_0);
    _S475.delay_2 = select(0.0f, exposure_1 * ((f32(time_0) + 0.5f) / f32(times_0) - 1.0f), colors_0);
    _S475.moment_2 = select(u32(0), u32(2) + time_0, (colors_0 & ((exposure_1 > 0.0f))));
    _S475.share_6 = select(0.0f, 1.0f / f32(samples_1), colors_0);
    return _S475;
}

fn pixel_number_0( launch_10 : LaunchRecord_0,  thread_0 : vec3<u32>) -> u32
{
    return (thread_0.z * launch_10.rows_3 + thread_0.y) * launch_10.width_4 + thread_0.x;
}

fn encode_srgb_0( linear_2 : vec3<f32>) -> vec3<u32>
{
    var _S481 : vec3<f32> = saturate(linear_2);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S481, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S481 * vec3<f32>(12.92000007629394531f), _S481 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_bits_0( this_104 : Address_0,  index_43 : u32,  value_7 : u32,  mask_0 : u32)
{
    var _S482 : u32 = (((this_104.bytes_0.x) >> (u32(2)))) + index_43;
    var _S483 : u32 = atomicAnd(&(frames_0[_S482]), ~mask_0);
    var _S484 : u32 = atomicOr(&(frames_0[_S482]), value_7);
    return;
}

fn Address_store_bytes_0( this_105 : Address_0,  index_44 : u32,  value_8 : u32)
{
    var first_9 : u32 = index_44 * u32(3);
    var shift_6 : u32 = u32(8) * ((first_9 & (u32(3))));
    var _S485 : u32 = (first_9 >> (u32(2)));
    Address_store_bits_0(this_105, _S485, (value_8 << (shift_6)), (u32(16777215) << (shift_6)));
    if((shift_6 + u32(24)) > u32(32))
    {
        var _S486 : u32 = u32(32) - shift_6;
        Address_store_bits_0(this_105, _S485 + u32(1), (value_8 >> (_S486)), (u32(16777215) >> (_S486)));
    }
    return;
}

fn write_color_0( launch_11 : LaunchRecord_0,  pixel_6 : u32,  radiance_5 : vec3<f32>,  shown_0 : vec3<f32>)
{
    if(!Address_is_null_0(launch_11.rgb_0))
    {
        var color_7 : vec3<u32> = encode_srgb_0(shown_0);
        Address_store_bytes_0(launch_11.rgb_0, pixel_6, ((((color_7.x) | ((((color_7.y) << (u32(8))))))) | ((((color_7.z) << (u32(16)))))));
    }
    if(!Address_is_null_0(launch_11.radiance_2))
    {
        store_vector_0(launch_11.radiance_2, pixel_6, (bitcast<vec3<u32>>((radiance_5))));
    }
    return;
}

fn render_color_0( root_2 : ptr<function, Address_std140_0>,  thread_1 : vec3<u32>)
{
    var _S487 : u32;
    var _S488 : LaunchRecord_0 = Address_load_19(&((*root_2)), u32(0));
    var _S489 : u32 = thread_1.x;
    var colors_1 : bool;
    if(_S489 >= (_S488.width_4))
    {
        colors_1 = true;
    }
    else
    {
        colors_1 = (thread_1.y) >= (_S488.rows_3);
    }
    if(colors_1)
    {
        return;
    }
    var _S490 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_9 : vec3<f32> = _S490;
    var index_45 : u32 = u32(0);
    for(;;)
    {
        var _S491 : u32 = thread_1.z;
        _S487 = _S491;
        var _S492 : Camera_0 = Camera_x24init_1(_S488, _S491);
        var _S493 : GeneralRecord_0 = Camera_general_get_0(_S492);
        var _S494 : PixelSample_0 = PixelSample_x24init_0(_S488, _S493.exposure_0, _S493.samples_0, index_45);
        var _S495 : u32 = _S488.first_row_1 + thread_1.y;
        var _S496 : CameraRay_0 = Camera_ray_0(_S492, Camera_frame_0(_S492, u32(1), _S495, _S494.delay_2), vec2<u32>(_S489, _S495), _S494.shift_5, _S494.size_5);
        var _S497 : World_0 = World_x24init_0(_S488, _S492.record_0, _S494.moment_2, _S495);
        var tree_3 : RayTree_0 = RayTree_x24init_0(_S496.ray_17, _S494.share_6);
        var _S498 : bool = ((_S492.pose_0.sound_0) & ((_S496.imaged_0)));
        if((((_S494.share_6) > 0.0f) & ((_S496.imaged_0))))
        {
            colors_1 = DirectShader_can_show_0(World_scene_0(_S497));
        }
        else
        {
            colors_1 = false;
        }
        var labelling_0 : bool = _S494.labels_0;
        for(;;)
        {
            var _S499 : Hit_0 = first_hit_0(_S497, RayTree_query_0(tree_3), _S498, RayTree_tests_shadow_0(tree_3));
            if(labelling_0)
            {
                write_geometry_0(_S488, pixel_number_0(_S488, thread_1), _S497, tree_3.ray_6, _S499, _S496.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S490);
            }
            if(!colors_1)
            {
                break;
            }
            RayTree_advance_0(&(tree_3), _S497, _S499, _S488.quality_8, &(light_9));
            if(!!RayTree_done_0(tree_3))
            {
                break;
            }
            labelling_0 = false;
        }
        if(_S494.is_last_0)
        {
            break;
        }
        index_45 = index_45 + u32(1);
    }
    var _S500 : u32 = pixel_number_0(_S488, thread_1);
    write_color_0(_S488, _S500, light_9, DirectShader_develop_0(_S488, _S487, light_9));
    return;
}

fn render_color_1( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S501 : u32;
    var _S502 : LaunchRecord_0 = Address_load_19(&((*root_3)), u32(0));
    var _S503 : u32 = thread_2.x;
    var colors_2 : bool;
    if(_S503 >= (_S502.width_4))
    {
        colors_2 = true;
    }
    else
    {
        colors_2 = (thread_2.y) >= (_S502.rows_3);
    }
    if(colors_2)
    {
        return;
    }
    var _S504 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_10 : vec3<f32> = _S504;
    var index_46 : u32 = u32(0);
    for(;;)
    {
        var _S505 : u32 = thread_2.z;
        _S501 = _S505;
        var _S506 : Camera_0 = Camera_x24init_1(_S502, _S505);
        var _S507 : GeneralRecord_0 = Camera_general_get_0(_S506);
        var _S508 : PixelSample_0 = PixelSample_x24init_0(_S502, _S507.exposure_0, _S507.samples_0, index_46);
        var _S509 : u32 = _S502.first_row_1 + thread_2.y;
        var _S510 : CameraRay_0 = Camera_ray_0(_S506, Camera_frame_0(_S506, u32(1), _S509, _S508.delay_2), vec2<u32>(_S503, _S509), _S508.shift_5, _S508.size_5);
        var _S511 : World_0 = World_x24init_0(_S502, _S506.record_0, _S508.moment_2, _S509);
        var tree_4 : RayTree_0 = RayTree_x24init_1(_S510.ray_17, _S508.share_6);
        var _S512 : bool = ((_S506.pose_0.sound_0) & ((_S510.imaged_0)));
        if((((_S508.share_6) > 0.0f) & ((_S510.imaged_0))))
        {
            colors_2 = DirectShader_can_show_1(World_scene_0(_S511));
        }
        else
        {
            colors_2 = false;
        }
        var labelling_1 : bool = _S508.labels_0;
        for(;;)
        {
            var _S513 : Hit_0 = first_hit_0(_S511, RayTree_query_1(tree_4), _S512, RayTree_tests_shadow_1(tree_4));
            if(labelling_1)
            {
                write_geometry_0(_S502, pixel_number_0(_S502, thread_2), _S511, tree_4.ray_6, _S513, _S510.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S504);
            }
            if(!colors_2)
            {
                break;
            }
            RayTree_advance_2(&(tree_4), _S511, _S513, _S502.quality_8, &(light_10));
            if(!!RayTree_done_1(tree_4))
            {
                break;
            }
            labelling_1 = false;
        }
        if(_S508.is_last_0)
        {
            break;
        }
        index_46 = index_46 + u32(1);
    }
    var _S514 : u32 = pixel_number_0(_S502, thread_2);
    write_color_0(_S502, _S514, light_10, DirectShader_develop_1(_S502, _S501, light_10));
    return;
}

fn Address_load_20( this_106 : ptr<function, Address_std140_0>,  index_47 : u32) -> LaunchRecord_0
{
    var quads_20 : array<vec4<u32>, i32(11)>;
    var _S515 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(0));
    quads_20[i32(0)] = _S515;
    var _S516 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(1));
    quads_20[i32(1)] = _S516;
    var _S517 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(2));
    quads_20[i32(2)] = _S517;
    var _S518 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(3));
    quads_20[i32(3)] = _S518;
    var _S519 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(4));
    quads_20[i32(4)] = _S519;
    var _S520 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(5));
    quads_20[i32(5)] = _S520;
    var _S521 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(6));
    quads_20[i32(6)] = _S521;
    var _S522 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(7));
    quads_20[i32(7)] = _S522;
    var _S523 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(8));
    quads_20[i32(8)] = _S523;
    var _S524 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(9));
    quads_20[i32(9)] = _S524;
    var _S525 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(10));
    quads_20[i32(10)] = _S525;
    return unpackAnyValue176_1(packAnyValue176_0(quads_20));
}

fn first_query_0( ray_21 : Ray_0) -> Query_0
{
    return Query_x24init_0(ray_21.origin_0, ray_21.direction_2, 0.0f, 0.0f, 1.00000001504746622e+30f);
}

fn Address_store_bytes_1( this_107 : Address_0,  index_48 : u32,  value_9 : u32)
{
    var shift_7 : u32 = u32(8) * ((index_48 & (u32(3))));
    var _S526 : u32 = (index_48 >> (u32(2)));
    Address_store_bits_0(this_107, _S526, (value_9 << (shift_7)), (u32(255) << (shift_7)));
    if((shift_7 + u32(8)) > u32(32))
    {
        var _S527 : u32 = u32(32) - shift_7;
        Address_store_bits_0(this_107, _S526 + u32(1), (value_9 >> (_S527)), (u32(255) >> (_S527)));
    }
    return;
}

fn render_geometry_0( root_4 : ptr<function, Address_std140_0>,  thread_3 : vec3<u32>)
{
    var _S528 : LaunchRecord_0 = Address_load_20(&((*root_4)), u32(0));
    var _S529 : u32 = thread_3.x;
    var _S530 : bool;
    if(_S529 >= (_S528.width_4))
    {
        _S530 = true;
    }
    else
    {
        _S530 = (thread_3.y) >= (_S528.rows_3);
    }
    if(_S530)
    {
        return;
    }
    var _S531 : u32 = _S528.first_row_1 + thread_3.y;
    var position_8 : vec2<u32> = vec2<u32>(_S529, _S531);
    var _S532 : Camera_0 = Camera_x24init_1(_S528, thread_3.z);
    var _S533 : Frame_0 = Camera_frame_0(_S532, Camera_general_get_0(_S532).frame_end_0, _S531, 0.0f);
    var _S534 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S535 : CameraRay_0 = Camera_ray_0(_S532, _S533, position_8, _S534, 1.0f);
    var query_5 : Query_0 = first_query_0(_S535.ray_17);
    var pixel_7 : u32 = pixel_number_0(_S528, thread_3);
    var world_31 : World_0 = World_x24init_0(_S528, _S532.record_0, u32(0), _S531);
    var query_6 : Query_0 = query_5;
    var status_3 : u32 = u32(1);
    var pixels_3 : vec2<f32> = _S534;
    for(;;)
    {
        if(_S532.pose_0.sound_0)
        {
            _S530 = _S535.imaged_0;
        }
        else
        {
            _S530 = false;
        }
        var hit_27 : Hit_0 = first_hit_0(world_31, query_6, _S530, false);
        var part_3 : Part_0 = Part_x24init_0(u32(0), u32(0), u32(0), u32(0));
        var _S536 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
        if(status_3 == u32(0))
        {
            if(Hit_found_0(hit_27))
            {
                status_3 = u32(4);
            }
            break;
        }
        write_geometry_0(_S528, pixel_7, world_31, _S535.ray_17, hit_27, _S535.depth_share_1, part_3, _S536);
        var _S537 : bool;
        if(!Hit_found_0(hit_27))
        {
            _S537 = true;
        }
        else
        {
            if(Address_is_null_0(_S528.flow_0))
            {
                _S537 = Address_is_null_0(_S528.flow_status_0);
            }
            else
            {
                _S537 = false;
            }
        }
        if(_S537)
        {
            break;
        }
        var _S538 : FlowPoint_0 = FlowPoint_x24init_0(_S532, World_body_0(world_31, hit_27), hit_27, _S533.offset_4 + _S535.ray_17.direction_2 * vec3<f32>(hit_27.distance_0));
        var _S539 : Flow_0 = FlowPoint_flow_0(_S538, position_8);
        var _S540 : bool;
        if((_S539.status_0) != u32(0))
        {
            _S540 = true;
        }
        else
        {
            _S540 = Address_is_null_0(_S528.flow_status_0);
        }
        var _S541 : bool;
        if(_S540)
        {
            _S541 = true;
        }
        else
        {
            _S541 = !((_S539.line_of_sight_0.end_0) > 0.0f);
        }
        if(_S541)
        {
            status_3 = _S539.status_0;
            pixels_3 = _S539.pixels_0;
            break;
        }
        var _S542 : World_0 = World_x24init_0(_S528, _S538.camera_2.record_0, u32(1), _S539.row_8);
        world_31 = _S542;
        query_6 = _S539.line_of_sight_0;
        status_3 = _S539.status_0;
        pixels_3 = _S539.pixels_0;
    }
    if(!Address_is_null_0(_S528.flow_status_0))
    {
        Address_store_bytes_1(_S528.flow_status_0, pixel_7, status_3);
    }
    if(Address_is_null_0(_S528.flow_0))
    {
        return;
    }
    var _S543 : u32 = u32(2) * pixel_7;
    Address_store_0(_S528.flow_0, _S543, (bitcast<u32>((pixels_3[i32(0)]))));
    Address_store_0(_S528.flow_0, _S543 + u32(1), (bitcast<u32>((pixels_3[i32(1)]))));
    return;
}

fn render_color_2( root_5 : ptr<function, Address_std140_0>,  thread_4 : vec3<u32>)
{
    var _S544 : u32;
    var _S545 : LaunchRecord_0 = Address_load_19(&((*root_5)), u32(0));
    var _S546 : u32 = thread_4.x;
    var colors_3 : bool;
    if(_S546 >= (_S545.width_4))
    {
        colors_3 = true;
    }
    else
    {
        colors_3 = (thread_4.y) >= (_S545.rows_3);
    }
    if(colors_3)
    {
        return;
    }
    var _S547 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_11 : vec3<f32> = _S547;
    var index_49 : u32 = u32(0);
    for(;;)
    {
        var _S548 : u32 = thread_4.z;
        _S544 = _S548;
        var _S549 : Camera_0 = Camera_x24init_0(_S545, _S548);
        var _S550 : PixelSample_0 = PixelSample_x24init_0(_S545, 0.0f, u32(1), index_49);
        var _S551 : u32 = _S545.first_row_1 + thread_4.y;
        var _S552 : CameraRay_0 = Camera_ray_1(_S549, Camera_frame_1(_S549, u32(1), _S551, _S550.delay_2), vec2<u32>(_S546, _S551), _S550.shift_5, _S550.size_5);
        var _S553 : World_0 = World_x24init_1(_S545, _S549.record_0, _S550.moment_2, _S551);
        var tree_5 : RayTree_0 = RayTree_x24init_0(_S552.ray_17, _S550.share_6);
        var _S554 : bool = ((_S549.pose_0.sound_0) & ((_S552.imaged_0)));
        if((((_S550.share_6) > 0.0f) & ((_S552.imaged_0))))
        {
            colors_3 = DirectShader_can_show_0(World_scene_1(_S553));
        }
        else
        {
            colors_3 = false;
        }
        var labelling_2 : bool = _S550.labels_0;
        for(;;)
        {
            var _S555 : Hit_0 = first_hit_1(_S553, RayTree_query_0(tree_5), _S554, RayTree_tests_shadow_0(tree_5));
            if(labelling_2)
            {
                write_geometry_1(_S545, pixel_number_0(_S545, thread_4), _S553, tree_5.ray_6, _S555, _S552.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S547);
            }
            if(!colors_3)
            {
                break;
            }
            RayTree_advance_1(&(tree_5), _S553, _S555, _S545.quality_8, &(light_11));
            if(!!RayTree_done_0(tree_5))
            {
                break;
            }
            labelling_2 = false;
        }
        if(_S550.is_last_0)
        {
            break;
        }
        index_49 = index_49 + u32(1);
    }
    var _S556 : u32 = pixel_number_0(_S545, thread_4);
    write_color_0(_S545, _S556, light_11, DirectShader_develop_0(_S545, _S544, light_11));
    return;
}

fn render_color_3( root_6 : ptr<function, Address_std140_0>,  thread_5 : vec3<u32>)
{
    var _S557 : u32;
    var _S558 : LaunchRecord_0 = Address_load_19(&((*root_6)), u32(0));
    var _S559 : u32 = thread_5.x;
    var colors_4 : bool;
    if(_S559 >= (_S558.width_4))
    {
        colors_4 = true;
    }
    else
    {
        colors_4 = (thread_5.y) >= (_S558.rows_3);
    }
    if(colors_4)
    {
        return;
    }
    var _S560 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_12 : vec3<f32> = _S560;
    var index_50 : u32 = u32(0);
    for(;;)
    {
        var _S561 : u32 = thread_5.z;
        _S557 = _S561;
        var _S562 : Camera_0 = Camera_x24init_0(_S558, _S561);
        var _S563 : PixelSample_0 = PixelSample_x24init_0(_S558, 0.0f, u32(1), index_50);
        var _S564 : u32 = _S558.first_row_1 + thread_5.y;
        var _S565 : CameraRay_0 = Camera_ray_1(_S562, Camera_frame_1(_S562, u32(1), _S564, _S563.delay_2), vec2<u32>(_S559, _S564), _S563.shift_5, _S563.size_5);
        var _S566 : World_0 = World_x24init_1(_S558, _S562.record_0, _S563.moment_2, _S564);
        var tree_6 : RayTree_0 = RayTree_x24init_1(_S565.ray_17, _S563.share_6);
        var _S567 : bool = ((_S562.pose_0.sound_0) & ((_S565.imaged_0)));
        if((((_S563.share_6) > 0.0f) & ((_S565.imaged_0))))
        {
            colors_4 = DirectShader_can_show_1(World_scene_1(_S566));
        }
        else
        {
            colors_4 = false;
        }
        var labelling_3 : bool = _S563.labels_0;
        for(;;)
        {
            var _S568 : Hit_0 = first_hit_1(_S566, RayTree_query_1(tree_6), _S567, RayTree_tests_shadow_1(tree_6));
            if(labelling_3)
            {
                write_geometry_1(_S558, pixel_number_0(_S558, thread_5), _S566, tree_6.ray_6, _S568, _S565.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S560);
            }
            if(!colors_4)
            {
                break;
            }
            RayTree_advance_3(&(tree_6), _S566, _S568, _S558.quality_8, &(light_12));
            if(!!RayTree_done_1(tree_6))
            {
                break;
            }
            labelling_3 = false;
        }
        if(_S563.is_last_0)
        {
            break;
        }
        index_50 = index_50 + u32(1);
    }
    var _S569 : u32 = pixel_number_0(_S558, thread_5);
    write_color_0(_S558, _S569, light_12, DirectShader_develop_1(_S558, _S557, light_12));
    return;
}

fn render_geometry_1( root_7 : ptr<function, Address_std140_0>,  thread_6 : vec3<u32>)
{
    var _S570 : LaunchRecord_0 = Address_load_20(&((*root_7)), u32(0));
    var _S571 : u32 = thread_6.x;
    var _S572 : bool;
    if(_S571 >= (_S570.width_4))
    {
        _S572 = true;
    }
    else
    {
        _S572 = (thread_6.y) >= (_S570.rows_3);
    }
    if(_S572)
    {
        return;
    }
    var _S573 : u32 = _S570.first_row_1 + thread_6.y;
    var position_9 : vec2<u32> = vec2<u32>(_S571, _S573);
    var _S574 : Camera_0 = Camera_x24init_0(_S570, thread_6.z);
    var _S575 : CameraRay_0 = Camera_ray_1(_S574, Camera_frame_1(_S574, u32(1), _S573, 0.0f), position_9, vec2<f32>(vec2<i32>(i32(0))), 1.0f);
    var world_32 : World_0 = World_x24init_1(_S570, _S574.record_0, u32(0), _S573);
    var _S576 : Hit_0 = first_hit_1(world_32, first_query_0(_S575.ray_17), _S574.pose_0.sound_0, false);
    write_geometry_1(_S570, pixel_number_0(_S570, thread_6), world_32, _S575.ray_17, _S576, _S575.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), vec3<f32>(vec3<i32>(i32(0))));
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn geometry(@builtin(global_invocation_id) thread_7 : vec3<u32>)
{
    var _S577 : Address_std140_0 = root_0;
    render_geometry_1(&(_S577), thread_7);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn unlit(@builtin(global_invocation_id) thread_8 : vec3<u32>)
{
    var _S578 : Address_std140_0 = root_0;
    render_color_3(&(_S578), thread_8);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn lit(@builtin(global_invocation_id) thread_9 : vec3<u32>)
{
    var _S579 : Address_std140_0 = root_0;
    render_color_2(&(_S579), thread_9);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_geometry(@builtin(global_invocation_id) thread_10 : vec3<u32>)
{
    var _S580 : Address_std140_0 = root_0;
    render_geometry_0(&(_S580), thread_10);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_unlit(@builtin(global_invocation_id) thread_11 : vec3<u32>)
{
    var _S581 : Address_std140_0 = root_0;
    render_color_1(&(_S581), thread_11);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_lit(@builtin(global_invocation_id) thread_12 : vec3<u32>)
{
    var _S582 : Address_std140_0 = root_0;
    render_color_0(&(_S582), thread_12);
    return;
}

