struct Address_std140_0
{
    @align(16) bytes_0 : vec2<u32>,
};

@binding(0) @group(0) var<uniform> root_0 : Address_std140_0;
@binding(1) @group(0) var heap_0 : texture_2d_array<u32>;

@binding(2) @group(0) var<storage, read_write> frames_0 : array<u32>;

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

struct Look_0
{
     base_0 : vec3<f32>,
     emitted_0 : vec3<f32>,
     normal_0 : vec3<f32>,
     alpha_0 : f32,
     metallic_0 : f32,
     roughness_0 : f32,
     occlusion_0 : f32,
     unlit_0 : bool,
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
     background_texture_0 : TextureUse_0,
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
     unused_1 : vec2<u32>,
     environment_0 : Environment_0,
     centre_0 : vec4<f32>,
     reach_0 : vec4<f32>,
};

fn Address_quad_0( this_0 : Address_0,  index_1 : u32) -> vec4<u32>
{
    var at_0 : u32 = (((((this_0.bytes_0.y) << (u32(28)))) | ((((this_0.bytes_0.x) >> (u32(4))))))) + index_1;
    var _S3 : vec4<i32> = vec4<i32>(i32((at_0 & (u32(1023)))), i32((((at_0 >> (u32(10)))) & (u32(4095)))), i32((at_0 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S3)).xy, i32(((_S3)).z), ((_S3)).w));
}

struct AnyValue160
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
};

fn packAnyValue160_0( _S4 : array<vec4<u32>, i32(10)>) -> AnyValue160
{
    var _S5 : AnyValue160;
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
    return _S5;
}

fn unpackAnyValue160_0( _S6 : AnyValue160) -> SceneRecord_0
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
    _S7.unused_1[i32(0)] = _S6.field18_1;
    _S7.unused_1[i32(1)] = _S6.field19_1;
    _S7.environment_0.ambient_0[i32(0)] = bitcast<f32>(_S6.field20_0);
    _S7.environment_0.ambient_0[i32(1)] = bitcast<f32>(_S6.field21_0);
    _S7.environment_0.ambient_0[i32(2)] = bitcast<f32>(_S6.field22_0);
    _S7.environment_0.ambient_0[i32(3)] = bitcast<f32>(_S6.field23_0);
    _S7.environment_0.background_0[i32(0)] = bitcast<f32>(_S6.field24_0);
    _S7.environment_0.background_0[i32(1)] = bitcast<f32>(_S6.field25_0);
    _S7.environment_0.background_0[i32(2)] = bitcast<f32>(_S6.field26_0);
    _S7.environment_0.background_0[i32(3)] = bitcast<f32>(_S6.field27_0);
    _S7.environment_0.background_texture_0.image_0 = bitcast<i32>(_S6.field28_0);
    _S7.environment_0.background_texture_0.uv_row_0 = bitcast<i32>(_S6.field29_0);
    _S7.environment_0.background_texture_0.wrap_0 = _S6.field30_0;
    _S7.environment_0.background_texture_0.nearest_0 = _S6.field31_0;
    _S7.centre_0[i32(0)] = bitcast<f32>(_S6.field32_0);
    _S7.centre_0[i32(1)] = bitcast<f32>(_S6.field33_0);
    _S7.centre_0[i32(2)] = bitcast<f32>(_S6.field34_0);
    _S7.centre_0[i32(3)] = bitcast<f32>(_S6.field35_0);
    _S7.reach_0[i32(0)] = bitcast<f32>(_S6.field36_0);
    _S7.reach_0[i32(1)] = bitcast<f32>(_S6.field37_0);
    _S7.reach_0[i32(2)] = bitcast<f32>(_S6.field38_0);
    _S7.reach_0[i32(3)] = bitcast<f32>(_S6.field39_0);
    return _S7;
}

fn Address_load_0( this_1 : Address_0,  index_2 : u32) -> SceneRecord_0
{
    var quads_0 : array<vec4<u32>, i32(10)>;
    var _S8 : u32 = index_2 * u32(10);
    quads_0[i32(0)] = Address_quad_0(this_1, _S8);
    quads_0[i32(1)] = Address_quad_0(this_1, _S8 + u32(1));
    quads_0[i32(2)] = Address_quad_0(this_1, _S8 + u32(2));
    quads_0[i32(3)] = Address_quad_0(this_1, _S8 + u32(3));
    quads_0[i32(4)] = Address_quad_0(this_1, _S8 + u32(4));
    quads_0[i32(5)] = Address_quad_0(this_1, _S8 + u32(5));
    quads_0[i32(6)] = Address_quad_0(this_1, _S8 + u32(6));
    quads_0[i32(7)] = Address_quad_0(this_1, _S8 + u32(7));
    quads_0[i32(8)] = Address_quad_0(this_1, _S8 + u32(8));
    quads_0[i32(9)] = Address_quad_0(this_1, _S8 + u32(9));
    return unpackAnyValue160_0(packAnyValue160_0(quads_0));
}

fn Scene_record_get_0( this_2 : Scene_0) -> SceneRecord_0
{
    return Address_load_0(this_2.address_0, u32(0));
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

fn packAnyValue96_0( _S9 : array<vec4<u32>, i32(6)>) -> AnyValue96
{
    var _S10 : AnyValue96;
    _S10.field0_2 = _S9[i32(0)][i32(0)];
    _S10.field1_2 = _S9[i32(0)][i32(1)];
    _S10.field2_2 = _S9[i32(0)][i32(2)];
    _S10.field3_2 = _S9[i32(0)][i32(3)];
    _S10.field4_2 = _S9[i32(1)][i32(0)];
    _S10.field5_2 = _S9[i32(1)][i32(1)];
    _S10.field6_2 = _S9[i32(1)][i32(2)];
    _S10.field7_2 = _S9[i32(1)][i32(3)];
    _S10.field8_2 = _S9[i32(2)][i32(0)];
    _S10.field9_2 = _S9[i32(2)][i32(1)];
    _S10.field10_2 = _S9[i32(2)][i32(2)];
    _S10.field11_2 = _S9[i32(2)][i32(3)];
    _S10.field12_2 = _S9[i32(3)][i32(0)];
    _S10.field13_2 = _S9[i32(3)][i32(1)];
    _S10.field14_2 = _S9[i32(3)][i32(2)];
    _S10.field15_2 = _S9[i32(3)][i32(3)];
    _S10.field16_2 = _S9[i32(4)][i32(0)];
    _S10.field17_2 = _S9[i32(4)][i32(1)];
    _S10.field18_2 = _S9[i32(4)][i32(2)];
    _S10.field19_2 = _S9[i32(4)][i32(3)];
    _S10.field20_1 = _S9[i32(5)][i32(0)];
    _S10.field21_1 = _S9[i32(5)][i32(1)];
    _S10.field22_1 = _S9[i32(5)][i32(2)];
    _S10.field23_1 = _S9[i32(5)][i32(3)];
    return _S10;
}

fn unpackAnyValue96_0( _S11 : AnyValue96) -> Placement_0
{
    var _S12 : Placement_0;
    _S12.linear_0[i32(0)][i32(0)] = bitcast<f32>(_S11.field0_2);
    _S12.linear_0[i32(0)][i32(1)] = bitcast<f32>(_S11.field1_2);
    _S12.linear_0[i32(0)][i32(2)] = bitcast<f32>(_S11.field2_2);
    _S12.linear_0[i32(1)][i32(0)] = bitcast<f32>(_S11.field3_2);
    _S12.linear_0[i32(1)][i32(1)] = bitcast<f32>(_S11.field4_2);
    _S12.linear_0[i32(1)][i32(2)] = bitcast<f32>(_S11.field5_2);
    _S12.linear_0[i32(2)][i32(0)] = bitcast<f32>(_S11.field6_2);
    _S12.linear_0[i32(2)][i32(1)] = bitcast<f32>(_S11.field7_2);
    _S12.linear_0[i32(2)][i32(2)] = bitcast<f32>(_S11.field8_2);
    _S12.inverse_0[i32(0)][i32(0)] = bitcast<f32>(_S11.field9_2);
    _S12.inverse_0[i32(0)][i32(1)] = bitcast<f32>(_S11.field10_2);
    _S12.inverse_0[i32(0)][i32(2)] = bitcast<f32>(_S11.field11_2);
    _S12.inverse_0[i32(1)][i32(0)] = bitcast<f32>(_S11.field12_2);
    _S12.inverse_0[i32(1)][i32(1)] = bitcast<f32>(_S11.field13_2);
    _S12.inverse_0[i32(1)][i32(2)] = bitcast<f32>(_S11.field14_2);
    _S12.inverse_0[i32(2)][i32(0)] = bitcast<f32>(_S11.field15_2);
    _S12.inverse_0[i32(2)][i32(1)] = bitcast<f32>(_S11.field16_2);
    _S12.inverse_0[i32(2)][i32(2)] = bitcast<f32>(_S11.field17_2);
    _S12.offset_1[i32(0)] = bitcast<f32>(_S11.field18_2);
    _S12.offset_1[i32(1)] = bitcast<f32>(_S11.field19_2);
    _S12.offset_1[i32(2)] = bitcast<f32>(_S11.field20_1);
    _S12.geometry_0 = _S11.field21_1;
    _S12.first_part_0 = _S11.field22_1;
    _S12.is_identity_0 = _S11.field23_1;
    return _S12;
}

fn Address_load_1( this_3 : Address_0,  index_3 : u32) -> Placement_0
{
    var quads_1 : array<vec4<u32>, i32(6)>;
    var _S13 : u32 = index_3 * u32(6);
    quads_1[i32(0)] = Address_quad_0(this_3, _S13);
    quads_1[i32(1)] = Address_quad_0(this_3, _S13 + u32(1));
    quads_1[i32(2)] = Address_quad_0(this_3, _S13 + u32(2));
    quads_1[i32(3)] = Address_quad_0(this_3, _S13 + u32(3));
    quads_1[i32(4)] = Address_quad_0(this_3, _S13 + u32(4));
    quads_1[i32(5)] = Address_quad_0(this_3, _S13 + u32(5));
    return unpackAnyValue96_0(packAnyValue96_0(quads_1));
}

fn Scene_placement_0( this_4 : Scene_0,  index_4 : u32) -> Placement_0
{
    return Address_load_1(Scene_record_get_0(this_4).placements_0, index_4);
}

fn Scene_part_number_0( this_5 : Scene_0,  placement_index_1 : u32,  triangle_2 : Triangle_0) -> u32
{
    var first_0 : u32;
    if(placement_index_1 == u32(0))
    {
        first_0 = u32(0);
    }
    else
    {
        first_0 = Scene_placement_0(this_5, placement_index_1).first_part_0;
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

fn packAnyValue16_0( _S14 : array<vec4<u32>, i32(1)>) -> AnyValue16
{
    var _S15 : AnyValue16;
    _S15.field0_3 = _S14[i32(0)][i32(0)];
    _S15.field1_3 = _S14[i32(0)][i32(1)];
    _S15.field2_3 = _S14[i32(0)][i32(2)];
    _S15.field3_3 = _S14[i32(0)][i32(3)];
    return _S15;
}

fn unpackAnyValue16_0( _S16 : AnyValue16) -> Part_0
{
    var _S17 : Part_0;
    _S17.instance_1 = _S16.field0_3;
    _S17.class_id_1 = _S16.field1_3;
    _S17.material_0 = _S16.field2_3;
    _S17.unused_0 = _S16.field3_3;
    return _S17;
}

fn Address_load_2( this_6 : Address_0,  index_5 : u32) -> Part_0
{
    var quads_2 : array<vec4<u32>, i32(1)>;
    quads_2[i32(0)] = Address_quad_0(this_6, index_5);
    return unpackAnyValue16_0(packAnyValue16_0(quads_2));
}

fn Scene_part_0( this_7 : Scene_0,  placement_index_2 : u32,  triangle_3 : Triangle_0) -> Part_0
{
    return Address_load_2(Scene_record_get_0(this_7).parts_0, Scene_part_number_0(this_7, placement_index_2, triangle_3));
}

fn Part_x24init_0( instance_2 : u32,  class_id_2 : u32,  material_1 : u32,  unused_2 : u32) -> Part_0
{
    var _S18 : Part_0;
    _S18.instance_1 = instance_2;
    _S18.class_id_1 = class_id_2;
    _S18.material_0 = material_1;
    _S18.unused_0 = unused_2;
    return _S18;
}

fn Body_part_0( this_8 : Body_0,  triangle_4 : Triangle_0) -> Part_0
{
    var own_0 : Part_0 = Scene_part_0(this_8.scene_1, this_8.placement_index_0, triangle_4);
    var own_1 : Part_0;
    if(this_8.is_link_0)
    {
        own_1 = Part_x24init_0(this_8.mover_0.instance_0, this_8.mover_0.class_id_0, own_0.material_0, u32(0));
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
     unused_3 : vec2<u32>,
     color_texture_0 : TextureUse_0,
     alpha_texture_0 : TextureUse_0,
     metallic_roughness_texture_0 : TextureUse_0,
     normal_texture_0 : TextureUse_0,
     occlusion_texture_0 : TextureUse_0,
     emissive_texture_0 : TextureUse_0,
};

struct AnyValue176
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
     field40_0 : u32,
     field41_0 : u32,
     field42_0 : u32,
     field43_0 : u32,
};

fn packAnyValue176_0( _S19 : array<vec4<u32>, i32(11)>) -> AnyValue176
{
    var _S20 : AnyValue176;
    _S20.field0_4 = _S19[i32(0)][i32(0)];
    _S20.field1_4 = _S19[i32(0)][i32(1)];
    _S20.field2_4 = _S19[i32(0)][i32(2)];
    _S20.field3_4 = _S19[i32(0)][i32(3)];
    _S20.field4_3 = _S19[i32(1)][i32(0)];
    _S20.field5_3 = _S19[i32(1)][i32(1)];
    _S20.field6_3 = _S19[i32(1)][i32(2)];
    _S20.field7_3 = _S19[i32(1)][i32(3)];
    _S20.field8_3 = _S19[i32(2)][i32(0)];
    _S20.field9_3 = _S19[i32(2)][i32(1)];
    _S20.field10_3 = _S19[i32(2)][i32(2)];
    _S20.field11_3 = _S19[i32(2)][i32(3)];
    _S20.field12_3 = _S19[i32(3)][i32(0)];
    _S20.field13_3 = _S19[i32(3)][i32(1)];
    _S20.field14_3 = _S19[i32(3)][i32(2)];
    _S20.field15_3 = _S19[i32(3)][i32(3)];
    _S20.field16_3 = _S19[i32(4)][i32(0)];
    _S20.field17_3 = _S19[i32(4)][i32(1)];
    _S20.field18_3 = _S19[i32(4)][i32(2)];
    _S20.field19_3 = _S19[i32(4)][i32(3)];
    _S20.field20_2 = _S19[i32(5)][i32(0)];
    _S20.field21_2 = _S19[i32(5)][i32(1)];
    _S20.field22_2 = _S19[i32(5)][i32(2)];
    _S20.field23_2 = _S19[i32(5)][i32(3)];
    _S20.field24_1 = _S19[i32(6)][i32(0)];
    _S20.field25_1 = _S19[i32(6)][i32(1)];
    _S20.field26_1 = _S19[i32(6)][i32(2)];
    _S20.field27_1 = _S19[i32(6)][i32(3)];
    _S20.field28_1 = _S19[i32(7)][i32(0)];
    _S20.field29_1 = _S19[i32(7)][i32(1)];
    _S20.field30_1 = _S19[i32(7)][i32(2)];
    _S20.field31_1 = _S19[i32(7)][i32(3)];
    _S20.field32_1 = _S19[i32(8)][i32(0)];
    _S20.field33_1 = _S19[i32(8)][i32(1)];
    _S20.field34_1 = _S19[i32(8)][i32(2)];
    _S20.field35_1 = _S19[i32(8)][i32(3)];
    _S20.field36_1 = _S19[i32(9)][i32(0)];
    _S20.field37_1 = _S19[i32(9)][i32(1)];
    _S20.field38_1 = _S19[i32(9)][i32(2)];
    _S20.field39_1 = _S19[i32(9)][i32(3)];
    _S20.field40_0 = _S19[i32(10)][i32(0)];
    _S20.field41_0 = _S19[i32(10)][i32(1)];
    _S20.field42_0 = _S19[i32(10)][i32(2)];
    _S20.field43_0 = _S19[i32(10)][i32(3)];
    return _S20;
}

fn unpackAnyValue176_0( _S21 : AnyValue176) -> Material_0
{
    var _S22 : Material_0;
    _S22.color_1[i32(0)] = bitcast<f32>(_S21.field0_4);
    _S22.color_1[i32(1)] = bitcast<f32>(_S21.field1_4);
    _S22.color_1[i32(2)] = bitcast<f32>(_S21.field2_4);
    _S22.opacity_0 = bitcast<f32>(_S21.field3_4);
    _S22.flat_color_0[i32(0)] = bitcast<f32>(_S21.field4_3);
    _S22.flat_color_0[i32(1)] = bitcast<f32>(_S21.field5_3);
    _S22.flat_color_0[i32(2)] = bitcast<f32>(_S21.field6_3);
    _S22.alpha_cutoff_0 = bitcast<f32>(_S21.field7_3);
    _S22.emissive_0[i32(0)] = bitcast<f32>(_S21.field8_3);
    _S22.emissive_0[i32(1)] = bitcast<f32>(_S21.field9_3);
    _S22.emissive_0[i32(2)] = bitcast<f32>(_S21.field10_3);
    _S22.normal_scale_0 = bitcast<f32>(_S21.field11_3);
    _S22.metallic_1 = bitcast<f32>(_S21.field12_3);
    _S22.roughness_1 = bitcast<f32>(_S21.field13_3);
    _S22.occlusion_strength_0 = bitcast<f32>(_S21.field14_3);
    _S22.alpha_mode_0 = _S21.field15_3;
    _S22.unlit_1 = _S21.field16_3;
    _S22.color_row_0 = bitcast<i32>(_S21.field17_3);
    _S22.unused_3[i32(0)] = _S21.field18_3;
    _S22.unused_3[i32(1)] = _S21.field19_3;
    _S22.color_texture_0.image_0 = bitcast<i32>(_S21.field20_2);
    _S22.color_texture_0.uv_row_0 = bitcast<i32>(_S21.field21_2);
    _S22.color_texture_0.wrap_0 = _S21.field22_2;
    _S22.color_texture_0.nearest_0 = _S21.field23_2;
    _S22.alpha_texture_0.image_0 = bitcast<i32>(_S21.field24_1);
    _S22.alpha_texture_0.uv_row_0 = bitcast<i32>(_S21.field25_1);
    _S22.alpha_texture_0.wrap_0 = _S21.field26_1;
    _S22.alpha_texture_0.nearest_0 = _S21.field27_1;
    _S22.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S21.field28_1);
    _S22.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S21.field29_1);
    _S22.metallic_roughness_texture_0.wrap_0 = _S21.field30_1;
    _S22.metallic_roughness_texture_0.nearest_0 = _S21.field31_1;
    _S22.normal_texture_0.image_0 = bitcast<i32>(_S21.field32_1);
    _S22.normal_texture_0.uv_row_0 = bitcast<i32>(_S21.field33_1);
    _S22.normal_texture_0.wrap_0 = _S21.field34_1;
    _S22.normal_texture_0.nearest_0 = _S21.field35_1;
    _S22.occlusion_texture_0.image_0 = bitcast<i32>(_S21.field36_1);
    _S22.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S21.field37_1);
    _S22.occlusion_texture_0.wrap_0 = _S21.field38_1;
    _S22.occlusion_texture_0.nearest_0 = _S21.field39_1;
    _S22.emissive_texture_0.image_0 = bitcast<i32>(_S21.field40_0);
    _S22.emissive_texture_0.uv_row_0 = bitcast<i32>(_S21.field41_0);
    _S22.emissive_texture_0.wrap_0 = _S21.field42_0;
    _S22.emissive_texture_0.nearest_0 = _S21.field43_0;
    return _S22;
}

fn Address_load_3( this_9 : Address_0,  index_6 : u32) -> Material_0
{
    var quads_3 : array<vec4<u32>, i32(11)>;
    var _S23 : u32 = index_6 * u32(11);
    quads_3[i32(0)] = Address_quad_0(this_9, _S23);
    quads_3[i32(1)] = Address_quad_0(this_9, _S23 + u32(1));
    quads_3[i32(2)] = Address_quad_0(this_9, _S23 + u32(2));
    quads_3[i32(3)] = Address_quad_0(this_9, _S23 + u32(3));
    quads_3[i32(4)] = Address_quad_0(this_9, _S23 + u32(4));
    quads_3[i32(5)] = Address_quad_0(this_9, _S23 + u32(5));
    quads_3[i32(6)] = Address_quad_0(this_9, _S23 + u32(6));
    quads_3[i32(7)] = Address_quad_0(this_9, _S23 + u32(7));
    quads_3[i32(8)] = Address_quad_0(this_9, _S23 + u32(8));
    quads_3[i32(9)] = Address_quad_0(this_9, _S23 + u32(9));
    quads_3[i32(10)] = Address_quad_0(this_9, _S23 + u32(10));
    return unpackAnyValue176_0(packAnyValue176_0(quads_3));
}

fn Scene_material_0( this_10 : Scene_0,  index_7 : u32) -> Material_0
{
    return Address_load_3(Scene_record_get_0(this_10).materials_0, index_7);
}

fn Look_x24init_0( base_1 : vec3<f32>,  emitted_1 : vec3<f32>,  normal_2 : vec3<f32>,  alpha_1 : f32,  metallic_2 : f32,  roughness_2 : f32,  occlusion_1 : f32,  unlit_2 : bool) -> Look_0
{
    var _S24 : Look_0;
    _S24.base_0 = base_1;
    _S24.emitted_0 = emitted_1;
    _S24.normal_0 = normal_2;
    _S24.alpha_0 = alpha_1;
    _S24.metallic_0 = metallic_2;
    _S24.roughness_0 = roughness_2;
    _S24.occlusion_0 = occlusion_1;
    _S24.unlit_0 = unlit_2;
    return _S24;
}

fn is_used_0( use_0 : TextureUse_0) -> bool
{
    return (use_0.image_0) != i32(-1);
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

fn packAnyValue48_0( _S25 : array<vec4<u32>, i32(3)>) -> AnyValue48
{
    var _S26 : AnyValue48;
    _S26.field0_5 = _S25[i32(0)][i32(0)];
    _S26.field1_5 = _S25[i32(0)][i32(1)];
    _S26.field2_5 = _S25[i32(0)][i32(2)];
    _S26.field3_5 = _S25[i32(0)][i32(3)];
    _S26.field4_4 = _S25[i32(1)][i32(0)];
    _S26.field5_4 = _S25[i32(1)][i32(1)];
    _S26.field6_4 = _S25[i32(1)][i32(2)];
    _S26.field7_4 = _S25[i32(1)][i32(3)];
    _S26.field8_4 = _S25[i32(2)][i32(0)];
    _S26.field9_4 = _S25[i32(2)][i32(1)];
    _S26.field10_4 = _S25[i32(2)][i32(2)];
    _S26.field11_4 = _S25[i32(2)][i32(3)];
    return _S26;
}

fn unpackAnyValue48_0( _S27 : AnyValue48) -> GeometryRecord_0
{
    var _S28 : GeometryRecord_0;
    _S28.tree_1.root_1.bytes_0[i32(0)] = _S27.field0_5;
    _S28.tree_1.root_1.bytes_0[i32(1)] = _S27.field1_5;
    _S28.tree_1.leaves_0.bytes_0[i32(0)] = _S27.field2_5;
    _S28.tree_1.leaves_0.bytes_0[i32(1)] = _S27.field3_5;
    _S28.triangles_0.bytes_0[i32(0)] = _S27.field4_4;
    _S28.triangles_0.bytes_0[i32(1)] = _S27.field5_4;
    _S28.details_0.bytes_0[i32(0)] = _S27.field6_4;
    _S28.details_0.bytes_0[i32(1)] = _S27.field7_4;
    _S28.rows_0.bytes_0[i32(0)] = _S27.field8_4;
    _S28.rows_0.bytes_0[i32(1)] = _S27.field9_4;
    _S28.opaque_count_0 = _S27.field10_4;
    _S28.unused_4 = _S27.field11_4;
    return _S28;
}

fn Address_load_4( this_11 : Address_0,  index_8 : u32) -> GeometryRecord_0
{
    var quads_4 : array<vec4<u32>, i32(3)>;
    var _S29 : u32 = index_8 * u32(3);
    quads_4[i32(0)] = Address_quad_0(this_11, _S29);
    quads_4[i32(1)] = Address_quad_0(this_11, _S29 + u32(1));
    quads_4[i32(2)] = Address_quad_0(this_11, _S29 + u32(2));
    return unpackAnyValue48_0(packAnyValue48_0(quads_4));
}

fn Scene_geometry_of_0( this_12 : Scene_0,  placement_index_3 : u32) -> GeometryRecord_0
{
    var index_9 : u32;
    if(placement_index_3 == u32(0))
    {
        index_9 = u32(0);
    }
    else
    {
        index_9 = Scene_placement_0(this_12, placement_index_3).geometry_0;
    }
    return Address_load_4(Scene_record_get_0(this_12).geometries_0, index_9);
}

fn SurfacePoint_geometry_get_0( this_13 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_13.body_0.scene_1, this_13.body_0.placement_index_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_0 : u32,
};

fn unpackAnyValue16_1( _S30 : AnyValue16) -> TriangleDetail_0
{
    var _S31 : TriangleDetail_0;
    _S31.normals_0[i32(0)] = _S30.field0_3;
    _S31.normals_0[i32(1)] = _S30.field1_3;
    _S31.normals_0[i32(2)] = _S30.field2_3;
    _S31.first_row_0 = _S30.field3_3;
    return _S31;
}

fn Address_load_5( this_14 : Address_0,  index_10 : u32) -> TriangleDetail_0
{
    var quads_5 : array<vec4<u32>, i32(1)>;
    quads_5[i32(0)] = Address_quad_0(this_14, index_10);
    return unpackAnyValue16_1(packAnyValue16_0(quads_5));
}

fn Address_word_0( this_15 : Address_0,  index_11 : u32) -> u32
{
    var four_0 : vec4<u32> = Address_quad_0(this_15, (index_11 >> (u32(2))));
    var two_0 : vec2<u32>;
    if(((index_11 & (u32(2)))) != u32(0))
    {
        two_0 = four_0.zw;
    }
    else
    {
        two_0 = four_0.xy;
    }
    var _S32 : u32;
    if(((index_11 & (u32(1)))) != u32(0))
    {
        _S32 = two_0.y;
    }
    else
    {
        _S32 = two_0.x;
    }
    return _S32;
}

fn Address_word_in_row_0( this_16 : Address_0,  row_0 : u32,  row_words_0 : u32,  index_12 : u32) -> u32
{
    return Address_word_0(this_16, row_0 * row_words_0 + index_12);
}

fn row_corner_0( geometry_1 : GeometryRecord_0,  triangle_5 : u32,  row_1 : i32,  corner_1 : u32) -> vec2<u32>
{
    var index_13 : u32 = Address_load_5(geometry_1.details_0, triangle_5).first_row_0 + u32(row_1);
    var _S33 : u32 = u32(2) * corner_1;
    return vec2<u32>(Address_word_in_row_0(geometry_1.rows_0, index_13, u32(6), _S33), Address_word_in_row_0(geometry_1.rows_0, index_13, u32(6), _S33 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_17 : SurfacePoint_0,  use_1 : TextureUse_0,  first_1 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_1 : array<vec2<f32>, i32(3)> = this_17.facet_0.triangle_1.uvs_0;
    if((use_1.uv_row_0) != i32(-1))
    {
        var _S34 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_17);
        uvs_1[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S34, this_17.hit_0.triangle_0, use_1.uv_row_0, u32(0)))));
        uvs_1[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S34, this_17.hit_0.triangle_0, use_1.uv_row_0, u32(1)))));
        uvs_1[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S34, this_17.hit_0.triangle_0, use_1.uv_row_0, u32(2)))));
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
    var _S35 : TexCoords_0;
    _S35.uv_0 = uv_1;
    _S35.span2_0 = span2_1;
    return _S35;
}

struct Image_0
{
     words_0 : Address_0,
     use_2 : TextureUse_0,
};

struct ImageRecord_0
{
     words_1 : Address_0,
     unused_5 : vec2<u32>,
};

fn unpackAnyValue16_2( _S36 : AnyValue16) -> ImageRecord_0
{
    var _S37 : ImageRecord_0;
    _S37.words_1.bytes_0[i32(0)] = _S36.field0_3;
    _S37.words_1.bytes_0[i32(1)] = _S36.field1_3;
    _S37.unused_5[i32(0)] = _S36.field2_3;
    _S37.unused_5[i32(1)] = _S36.field3_3;
    return _S37;
}

fn Address_load_6( this_18 : Address_0,  index_14 : u32) -> ImageRecord_0
{
    var quads_6 : array<vec4<u32>, i32(1)>;
    quads_6[i32(0)] = Address_quad_0(this_18, index_14);
    return unpackAnyValue16_2(packAnyValue16_0(quads_6));
}

fn Image_x24init_0( scene_2 : Scene_0,  texture_0 : TextureUse_0) -> Image_0
{
    var _S38 : Image_0;
    _S38.words_0 = Address_load_6(Scene_record_get_0(scene_2).images_0, u32(texture_0.image_0)).words_1;
    _S38.use_2 = texture_0;
    return _S38;
}

struct ImageHeader_0
{
     width_1 : u32,
     height_0 : u32,
     levels_0 : u32,
     unused_6 : u32,
     mean_0 : vec4<f32>,
     level_start_0 : array<u32, i32(16)>,
};

fn unpackAnyValue96_1( _S39 : AnyValue96) -> ImageHeader_0
{
    var _S40 : ImageHeader_0;
    _S40.width_1 = _S39.field0_2;
    _S40.height_0 = _S39.field1_2;
    _S40.levels_0 = _S39.field2_2;
    _S40.unused_6 = _S39.field3_2;
    _S40.mean_0[i32(0)] = bitcast<f32>(_S39.field4_2);
    _S40.mean_0[i32(1)] = bitcast<f32>(_S39.field5_2);
    _S40.mean_0[i32(2)] = bitcast<f32>(_S39.field6_2);
    _S40.mean_0[i32(3)] = bitcast<f32>(_S39.field7_2);
    _S40.level_start_0[i32(0)] = _S39.field8_2;
    _S40.level_start_0[i32(1)] = _S39.field9_2;
    _S40.level_start_0[i32(2)] = _S39.field10_2;
    _S40.level_start_0[i32(3)] = _S39.field11_2;
    _S40.level_start_0[i32(4)] = _S39.field12_2;
    _S40.level_start_0[i32(5)] = _S39.field13_2;
    _S40.level_start_0[i32(6)] = _S39.field14_2;
    _S40.level_start_0[i32(7)] = _S39.field15_2;
    _S40.level_start_0[i32(8)] = _S39.field16_2;
    _S40.level_start_0[i32(9)] = _S39.field17_2;
    _S40.level_start_0[i32(10)] = _S39.field18_2;
    _S40.level_start_0[i32(11)] = _S39.field19_2;
    _S40.level_start_0[i32(12)] = _S39.field20_1;
    _S40.level_start_0[i32(13)] = _S39.field21_1;
    _S40.level_start_0[i32(14)] = _S39.field22_1;
    _S40.level_start_0[i32(15)] = _S39.field23_1;
    return _S40;
}

fn Address_load_7( this_19 : Address_0,  index_15 : u32) -> ImageHeader_0
{
    var quads_7 : array<vec4<u32>, i32(6)>;
    var _S41 : u32 = index_15 * u32(6);
    quads_7[i32(0)] = Address_quad_0(this_19, _S41);
    quads_7[i32(1)] = Address_quad_0(this_19, _S41 + u32(1));
    quads_7[i32(2)] = Address_quad_0(this_19, _S41 + u32(2));
    quads_7[i32(3)] = Address_quad_0(this_19, _S41 + u32(3));
    quads_7[i32(4)] = Address_quad_0(this_19, _S41 + u32(4));
    quads_7[i32(5)] = Address_quad_0(this_19, _S41 + u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_7));
}

fn wrap_1( t_0 : f32,  mode_0 : u32) -> f32
{
    var _S42 : f32 = clamp(t_0, -1.0e+09f, 1.0e+09f);
    if(mode_0 == u32(0))
    {
        return _S42 - floor(_S42);
    }
    if(mode_0 == u32(1))
    {
        return clamp(_S42, 0.0f, 1.0f);
    }
    return 1.0f - abs(_S42 - 2.0f * floor(0.5f * _S42) - 1.0f);
}

struct TexelPair_0
{
     low_0 : u32,
     high_0 : u32,
     share_0 : f32,
};

fn TexelPair_x24init_0( t_1 : f32,  side_0 : u32,  mode_1 : u32,  nearest_1 : bool) -> TexelPair_0
{
    var _S43 : TexelPair_0;
    var _S44 : f32 = t_1 * f32(side_0);
    var _S45 : f32;
    if(nearest_1)
    {
        _S45 = 0.0f;
    }
    else
    {
        _S45 = 0.5f;
    }
    var position_0 : f32 = _S44 - _S45;
    var whole_0 : f32 = floor(position_0);
    var last_0 : i32 = i32(side_0 - u32(1));
    var index_16 : i32 = clamp(i32(whole_0), i32(-1), last_0);
    if(nearest_1)
    {
        _S45 = 0.0f;
    }
    else
    {
        _S45 = position_0 - whole_0;
    }
    _S43.share_0 = _S45;
    var _S46 : i32;
    if(index_16 < i32(0))
    {
        if(mode_1 == u32(0))
        {
            _S46 = last_0;
        }
        else
        {
            _S46 = i32(0);
        }
    }
    else
    {
        _S46 = index_16;
    }
    _S43.low_0 = u32(_S46);
    if(index_16 >= last_0)
    {
        if(mode_1 == u32(0))
        {
            _S46 = i32(0);
        }
        else
        {
            _S46 = last_0;
        }
    }
    else
    {
        _S46 = index_16 + i32(1);
    }
    _S43.high_0 = u32(_S46);
    return _S43;
}

fn decode_0( texel_0 : u32) -> vec3<f32>
{
    var _S47 : vec3<f32> = vec3<f32>(vec3<u32>((texel_0 & (u32(1023))), (((texel_0 >> (u32(10)))) & (u32(1023))), (texel_0 >> (u32(20)))));
    return _S47 * _S47;
}

fn Image_along_row_0( this_20 : Image_0,  start_0 : u32,  across_0 : TexelPair_0) -> vec3<f32>
{
    var left_0 : vec3<f32> = decode_0(Address_word_0(this_20.words_0, start_0 + across_0.low_0));
    return left_0 + (decode_0(Address_word_0(this_20.words_0, start_0 + across_0.high_0)) - left_0) * vec3<f32>(across_0.share_0);
}

fn Image_at_level_0( this_21 : Image_0,  uv_2 : vec2<f32>,  level_0 : u32) -> vec3<f32>
{
    var _S48 : ImageHeader_0 = Address_load_7(this_21.words_0, u32(0));
    var _S49 : u32 = max(((_S48.width_1) >> (level_0)), u32(1));
    var along_u_0 : u32 = ((this_21.use_2.wrap_0) & (u32(3)));
    var along_v_0 : u32 = ((this_21.use_2.wrap_0) >> (u32(2)));
    var _S50 : bool = (this_21.use_2.nearest_0) != u32(0);
    var _S51 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.x, along_u_0), _S49, along_u_0, _S50);
    var _S52 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.y, along_v_0), max(((_S48.height_0) >> (level_0)), u32(1)), along_v_0, _S50);
    var start_1 : u32 = Address_word_0(this_21.words_0, u32(8) + level_0);
    var upper_0 : vec3<f32> = Image_along_row_0(this_21, start_1 + _S52.low_0 * _S49, _S51);
    return (upper_0 + (Image_along_row_0(this_21, start_1 + _S52.high_0 * _S49, _S51) - upper_0) * vec3<f32>(_S52.share_0)) * vec3<f32>(9.55539690039586276e-07f);
}

fn Image_sample_0( this_22 : Image_0,  at_1 : TexCoords_0) -> vec3<f32>
{
    var _S53 : ImageHeader_0 = Address_load_7(this_22.words_0, u32(0));
    var size_0 : vec2<f32> = vec2<f32>(f32(_S53.width_1), f32(_S53.height_0));
    var texels2_0 : vec2<f32> = at_1.span2_0 * (size_0 * size_0);
    var _S54 : f32 = max(texels2_0.x, texels2_0.y);
    var detail_0 : f32;
    if(_S54 > 1.0f)
    {
        detail_0 = min(0.5f * log2(_S54), f32(_S53.levels_0 - u32(1)));
    }
    else
    {
        detail_0 = 0.0f;
    }
    var _S55 : u32 = _S53.levels_0 - u32(1);
    var _S56 : u32 = min(u32(detail_0), _S55);
    var _S57 : f32 = detail_0 - f32(_S56);
    var _S58 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_0 : u32 = u32(0);
    var sum_0 : vec3<f32> = _S58;
    for(;;)
    {
        var _S59 : i32;
        if(_S57 > 0.0f)
        {
            _S59 = i32(2);
        }
        else
        {
            _S59 = i32(1);
        }
        if(step_0 < u32(_S59))
        {
        }
        else
        {
            break;
        }
        var _S60 : vec3<f32> = Image_at_level_0(this_22, at_1.uv_0, min(_S56 + step_0, _S55));
        if(step_0 == u32(0))
        {
            detail_0 = 1.0f - _S57;
        }
        else
        {
            detail_0 = _S57;
        }
        var sum_1 : vec3<f32> = sum_0 + _S60 * vec3<f32>(detail_0);
        step_0 = step_0 + u32(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

fn SurfacePoint_texel_0( this_23 : SurfacePoint_0,  use_3 : TextureUse_0) -> vec3<f32>
{
    var first_2 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_23, use_3, &(first_2), &(step1_1), &(step2_1));
    var _S61 : vec3<f32> = vec3<f32>(this_23.width_0);
    var along_u_1 : vec3<f32> = (this_23.gradient1_0 * vec3<f32>(step1_1.x) + this_23.gradient2_0 * vec3<f32>(step2_1.x)) * _S61;
    var along_v_1 : vec3<f32> = (this_23.gradient1_0 * vec3<f32>(step1_1.y) + this_23.gradient2_0 * vec3<f32>(step2_1.y)) * _S61;
    return Image_sample_0(Image_x24init_0(this_23.body_0.scene_1, use_3), TexCoords_x24init_0(first_2 + step1_1 * vec2<f32>(this_23.barycentrics_0.x) + step2_1 * vec2<f32>(this_23.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn interpolate_0( a_0 : vec4<f32>,  b_0 : vec4<f32>,  c_0 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_0 + (b_0 - a_0) * vec4<f32>(barycentrics_1.x) + (c_0 - a_0) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_2 : GeometryRecord_0,  triangle_6 : u32,  row_2 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_2 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_2, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S62 : u32 = words_2.x;
    var _S63 : u32 = words_2.y;
    var _S64 : vec4<f32> = vec4<f32>(vec4<u32>((_S62 & (u32(65535))), (_S62 >> (u32(16))), (_S63 & (u32(65535))), (_S63 >> (u32(16)))));
    corners_0[i32(0)] = _S64;
    var words_3 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_2, u32(1));
    var _S65 : u32 = words_3.x;
    var _S66 : u32 = words_3.y;
    var _S67 : vec4<f32> = vec4<f32>(vec4<u32>((_S65 & (u32(65535))), (_S65 >> (u32(16))), (_S66 & (u32(65535))), (_S66 >> (u32(16)))));
    corners_0[i32(1)] = _S67;
    var words_4 : vec2<u32> = row_corner_0(geometry_2, triangle_6, row_2, u32(2));
    var _S68 : u32 = words_4.x;
    var _S69 : u32 = words_4.y;
    var _S70 : vec4<f32> = vec4<f32>(vec4<u32>((_S68 & (u32(65535))), (_S68 >> (u32(16))), (_S69 & (u32(65535))), (_S69 >> (u32(16)))));
    corners_0[i32(2)] = _S70;
    return interpolate_0(_S64, _S67, _S70, barycentrics_2) * vec4<f32>(0.00001525902189314f);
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

fn unpackAnyValue176_1( _S71 : AnyValue176) -> GeneralRecord_0
{
    var _S72 : GeneralRecord_0;
    _S72.lens_0.model_0 = _S71.field0_4;
    _S72.lens_0.aspect_0 = bitcast<f32>(_S71.field1_4);
    _S72.lens_0.cx_0 = bitcast<f32>(_S71.field2_4);
    _S72.lens_0.cy_0 = bitcast<f32>(_S71.field3_4);
    _S72.lens_0.limit_0 = bitcast<f32>(_S71.field4_3);
    _S72.lens_0.unused_7[i32(0)] = _S71.field5_3;
    _S72.lens_0.unused_7[i32(1)] = _S71.field6_3;
    _S72.lens_0.unused_7[i32(2)] = _S71.field7_3;
    _S72.lens_0.distortion_0[i32(0)] = bitcast<f32>(_S71.field8_3);
    _S72.lens_0.distortion_0[i32(1)] = bitcast<f32>(_S71.field9_3);
    _S72.lens_0.distortion_0[i32(2)] = bitcast<f32>(_S71.field10_3);
    _S72.lens_0.distortion_0[i32(3)] = bitcast<f32>(_S71.field11_3);
    _S72.lens_0.distortion_0[i32(4)] = bitcast<f32>(_S71.field12_3);
    _S72.lens_0.distortion_0[i32(5)] = bitcast<f32>(_S71.field13_3);
    _S72.lens_0.distortion_0[i32(6)] = bitcast<f32>(_S71.field14_3);
    _S72.lens_0.distortion_0[i32(7)] = bitcast<f32>(_S71.field15_3);
    _S72.previous_0.words_5.bytes_0[i32(0)] = _S71.field16_3;
    _S72.previous_0.words_5.bytes_0[i32(1)] = _S71.field17_3;
    _S72.previous_0.pose_words_0 = _S71.field18_3;
    _S72.previous_0.value_words_0 = _S71.field19_3;
    _S72.previous_0.doubles_0 = _S71.field20_2;
    _S72.previous_0.unused_8[i32(0)] = _S71.field21_2;
    _S72.previous_0.unused_8[i32(1)] = _S71.field22_2;
    _S72.previous_0.unused_8[i32(2)] = _S71.field23_2;
    _S72.exposure_0 = bitcast<f32>(_S71.field24_1);
    _S72.readout_0 = bitcast<f32>(_S71.field25_1);
    _S72.samples_0 = _S71.field26_1;
    _S72.frame_end_0 = _S71.field27_1;
    _S72.lens_rays_0.bytes_0[i32(0)] = _S71.field28_1;
    _S72.lens_rays_0.bytes_0[i32(1)] = _S71.field29_1;
    _S72.appearances_0.bytes_0[i32(0)] = _S71.field30_1;
    _S72.appearances_0.bytes_0[i32(1)] = _S71.field31_1;
    _S72.mover_starts_0.bytes_0[i32(0)] = _S71.field32_1;
    _S72.mover_starts_0.bytes_0[i32(1)] = _S71.field33_1;
    _S72.movers_0.bytes_0[i32(0)] = _S71.field34_1;
    _S72.movers_0.bytes_0[i32(1)] = _S71.field35_1;
    _S72.transforms_0.bytes_0[i32(0)] = _S71.field36_1;
    _S72.transforms_0.bytes_0[i32(1)] = _S71.field37_1;
    _S72.moments_0 = _S71.field38_1;
    _S72.rows_1 = _S71.field39_1;
    _S72.mover_count_0 = _S71.field40_0;
    _S72.unused_9[i32(0)] = _S71.field41_0;
    _S72.unused_9[i32(1)] = _S71.field42_0;
    _S72.unused_9[i32(2)] = _S71.field43_0;
    return _S72;
}

fn Address_load_8( this_24 : Address_0,  index_17 : u32) -> GeneralRecord_0
{
    var quads_8 : array<vec4<u32>, i32(11)>;
    var _S73 : u32 = index_17 * u32(11);
    quads_8[i32(0)] = Address_quad_0(this_24, _S73);
    quads_8[i32(1)] = Address_quad_0(this_24, _S73 + u32(1));
    quads_8[i32(2)] = Address_quad_0(this_24, _S73 + u32(2));
    quads_8[i32(3)] = Address_quad_0(this_24, _S73 + u32(3));
    quads_8[i32(4)] = Address_quad_0(this_24, _S73 + u32(4));
    quads_8[i32(5)] = Address_quad_0(this_24, _S73 + u32(5));
    quads_8[i32(6)] = Address_quad_0(this_24, _S73 + u32(6));
    quads_8[i32(7)] = Address_quad_0(this_24, _S73 + u32(7));
    quads_8[i32(8)] = Address_quad_0(this_24, _S73 + u32(8));
    quads_8[i32(9)] = Address_quad_0(this_24, _S73 + u32(9));
    quads_8[i32(10)] = Address_quad_0(this_24, _S73 + u32(10));
    return unpackAnyValue176_1(packAnyValue176_0(quads_8));
}

fn World_general_get_0( this_25 : World_0) -> GeneralRecord_0
{
    return Address_load_8(this_25.general_address_0, u32(0));
}

fn Address_is_null_0( this_26 : Address_0) -> bool
{
    return (((this_26.bytes_0.x) | ((this_26.bytes_0.y)))) == u32(0);
}

fn World_has_appearance_0( this_27 : World_0) -> bool
{
    return !Address_is_null_0(World_general_get_0(this_27).appearances_0);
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

fn unpackAnyValue48_1( _S74 : AnyValue48) -> Appearance_0
{
    var _S75 : Appearance_0;
    _S75.lights_1[i32(0)] = bitcast<f32>(_S74.field0_5);
    _S75.lights_1[i32(1)] = bitcast<f32>(_S74.field1_5);
    _S75.lights_1[i32(2)] = bitcast<f32>(_S74.field2_5);
    _S75.light_jitter_0 = bitcast<f32>(_S74.field3_5);
    _S75.ambient_1[i32(0)] = bitcast<f32>(_S74.field4_4);
    _S75.ambient_1[i32(1)] = bitcast<f32>(_S74.field5_4);
    _S75.ambient_1[i32(2)] = bitcast<f32>(_S74.field6_4);
    _S75.color_jitter_0 = bitcast<f32>(_S74.field7_4);
    _S75.tint_0[i32(0)] = bitcast<f32>(_S74.field8_4);
    _S75.tint_0[i32(1)] = bitcast<f32>(_S74.field9_4);
    _S75.tint_0[i32(2)] = bitcast<f32>(_S74.field10_4);
    _S75.seed_0 = _S74.field11_4;
    return _S75;
}

fn Address_load_9( this_28 : Address_0,  index_18 : u32) -> Appearance_0
{
    var quads_9 : array<vec4<u32>, i32(3)>;
    var _S76 : u32 = index_18 * u32(3);
    quads_9[i32(0)] = Address_quad_0(this_28, _S76);
    quads_9[i32(1)] = Address_quad_0(this_28, _S76 + u32(1));
    quads_9[i32(2)] = Address_quad_0(this_28, _S76 + u32(2));
    return unpackAnyValue48_1(packAnyValue48_0(quads_9));
}

fn World_appearance_get_0( this_29 : World_0) -> Appearance_0
{
    return Address_load_9(World_general_get_0(this_29).appearances_0, this_29.index_0);
}

fn scramble_0( x_0 : u32) -> u32
{
    var _S77 : u32 = ((x_0 ^ (((x_0 >> (u32(16))))))) * u32(2146121005);
    var _S78 : u32 = ((_S77 ^ (((_S77 >> (u32(15))))))) * u32(2221713035);
    return (_S78 ^ (((_S78 >> (u32(16))))));
}

fn jitter_draw_0( seed_1 : u32,  index_19 : u32) -> f32
{
    return f32(((scramble_0(scramble_0(seed_1) + index_19)) >> (u32(8)))) * 1.1920928955078125e-07f - 1.0f;
}

fn World_tinted_0( this_30 : World_0,  base_2 : vec3<f32>,  body_1 : Body_0,  material_2 : u32) -> vec3<f32>
{
    if(body_1.is_link_0)
    {
        return min(base_2 * body_1.mover_0.color_0.xyz, vec3<f32>(vec3<i32>(i32(1))));
    }
    if(!World_has_appearance_0(this_30))
    {
        return base_2;
    }
    var _S79 : Appearance_0 = World_appearance_get_0(this_30);
    var draws_0 : vec3<f32>;
    var _S80 : u32 = u32(4) * material_2;
    draws_0[i32(0)] = jitter_draw_0(_S79.seed_0, _S80);
    draws_0[i32(1)] = jitter_draw_0(_S79.seed_0, _S80 + u32(1));
    draws_0[i32(2)] = jitter_draw_0(_S79.seed_0, _S80 + u32(2));
    return min(base_2 * _S79.tint_0 * (vec3<f32>(1.0f) + vec3<f32>(_S79.color_jitter_0) * draws_0), vec3<f32>(vec3<i32>(i32(1))));
}

fn decode_octahedral_0( word_0 : u32) -> vec3<f32>
{
    var _S81 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_0 << (u32(16)))))), (bitcast<i32>((word_0)))) >> (vec2<u32>(u32(16)))));
    var z_0 : f32 = 32767.0f - abs(_S81.x) - abs(_S81.y);
    var _S82 : f32 = max(- z_0, 0.0f);
    return vec3<f32>(_S81 + select(vec2<f32>(- _S82), vec2<f32>(_S82), _S81 < vec2<f32>(0.0f)), z_0);
}

fn Body_is_placed_0( this_31 : Body_0) -> bool
{
    var _S83 : bool;
    if(this_31.is_link_0)
    {
        _S83 = true;
    }
    else
    {
        _S83 = (this_31.placement_index_0) != u32(0);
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
    var x_1 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].x, transform_1.matrix_0[i32(1)].x, transform_1.matrix_0[i32(2)].x);
    var y_0 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].y, transform_1.matrix_0[i32(1)].y, transform_1.matrix_0[i32(2)].y);
    var z_1 : vec3<f32> = vec3<f32>(transform_1.matrix_0[i32(0)].z, transform_1.matrix_0[i32(1)].z, transform_1.matrix_0[i32(2)].z);
    var yz_0 : vec3<f32> = cross(y_0, z_1);
    var zx_0 : vec3<f32> = cross(z_1, x_1);
    var xy_0 : vec3<f32> = cross(x_1, y_0);
    var determinant_0 : f32 = dot(x_1, yz_0);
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

fn Body_placement_0( this_32 : Body_0) -> Placement_0
{
    if(!this_32.is_link_0)
    {
        return Scene_placement_0(this_32.scene_1, this_32.placement_index_0);
    }
    var inverted_0 : Placement_0;
    var _S87 : bool = invert_0(this_32.transform_0, &(inverted_0));
    return inverted_0;
}

fn interpolate_1( a_1 : vec3<f32>,  b_1 : vec3<f32>,  c_1 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_1 + (b_1 - a_1) * vec3<f32>(barycentrics_3.x) + (c_1 - a_1) * vec3<f32>(barycentrics_3.y);
}

fn direction_or_0( v_1 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_1));
    var _S88 : vec3<f32>;
    if(largest_0 > 1.00000003593912982e-36f)
    {
        _S88 = normalize(v_1 * vec3<f32>((1.0f / largest_0)));
    }
    else
    {
        _S88 = fallback_0;
    }
    return _S88;
}

fn times_sign_0( value_0 : vec3<f32>,  sign_0 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_0))) ^ ((((bitcast<vec3<u32>>((sign_0))) & (vec3<u32>(u32(2147483648))))))))));
}

fn SurfacePoint_smooth_normal_0( this_33 : SurfacePoint_0) -> vec3<f32>
{
    var _S89 : TriangleDetail_0 = Address_load_5(SurfacePoint_geometry_get_0(this_33).details_0, this_33.hit_0.triangle_0);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S89.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S89.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S89.normals_0[i32(2)]);
    if(Body_is_placed_0(this_33.body_0))
    {
        var _S90 : Placement_0 = Body_placement_0(this_33.body_0);
        corners_1[i32(0)] = _S90.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S90.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S90.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S90.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S90.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S90.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S90.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S90.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S90.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_33.barycentrics_0), this_33.normal_1);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_33.normal_1)));
}

fn SurfacePoint_corner_uvs_1( this_34 : SurfacePoint_0,  use_4 : TextureUse_0,  first_3 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_34.facet_0.triangle_1.uvs_0;
    if((use_4.uv_row_0) != i32(-1))
    {
        var _S91 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_34);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S91, this_34.hit_0.triangle_0, use_4.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S91, this_34.hit_0.triangle_0, use_4.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S91, this_34.hit_0.triangle_0, use_4.uv_row_0, u32(2)))));
    }
    (*first_3) = uvs_2[i32(0)];
    (*step1_2) = uvs_2[i32(1)] - uvs_2[i32(0)];
    (*step2_2) = uvs_2[i32(2)] - uvs_2[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_35 : SurfacePoint_0) -> f32
{
    var side_1 : f32 = dot(direction_or_0(cross(this_35.facet_0.side1_0, this_35.facet_0.side2_0), (vec3<f32>(0) - this_35.normal_1)), this_35.normal_1);
    if(!Body_is_placed_0(this_35.body_0))
    {
        return side_1;
    }
    var _S92 : Placement_0 = Body_placement_0(this_35.body_0);
    return side_1 * dot(_S92.linear_0[i32(0)], cross(_S92.linear_0[i32(1)], _S92.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_36 : SurfacePoint_0,  use_5 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_0 : vec3<f32>) -> vec3<f32>
{
    var first_4 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_36, use_5, &(first_4), &(step1_3), &(step2_3));
    var _S93 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_36.facet_0.side1_0 * vec3<f32>(step2_3.y) - this_36.facet_0.side2_0 * vec3<f32>(step1_3.y), _S93);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_0 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_0.x) + times_sign_0(up_0, vec3<f32>(- dot(up_0, times_sign_0(this_36.facet_0.side2_0 * vec3<f32>(step1_3.x) - this_36.facet_0.side1_0 * vec3<f32>(step2_3.x), _S93)))) * vec3<f32>(tilt_0.y), vec3<f32>(SurfacePoint_frontness_0(this_36))) + smooth_1 * vec3<f32>(tilt_0.z), smooth_1);
}

fn look_of_0( world_0 : World_0,  point_0 : SurfacePoint_0,  quality_0 : u32) -> Look_0
{
    var _S94 : Part_0 = Body_part_0(point_0.body_0, point_0.facet_0.triangle_1);
    var _S95 : Material_0 = Scene_material_0(point_0.body_0.scene_1, _S94.material_0);
    var look_0 : Look_0 = Look_x24init_0(_S95.color_1, _S95.emissive_0, point_0.normal_1, 1.0f, _S95.metallic_1, _S95.roughness_1, 1.0f, (_S95.unlit_1) != u32(0));
    if(is_used_0(_S95.color_texture_0))
    {
        look_0.base_0 = look_0.base_0 * SurfacePoint_texel_0(point_0, _S95.color_texture_0);
    }
    var _S96 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_1 : vec4<f32>;
    if((_S95.color_row_0) != i32(-1))
    {
        tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(point_0), point_0.hit_0.triangle_0, _S95.color_row_0, point_0.barycentrics_0);
    }
    else
    {
        tint_1 = _S96;
    }
    look_0.base_0 = World_tinted_0(world_0, look_0.base_0 * tint_1.xyz, point_0.body_0, _S94.material_0);
    if((_S95.alpha_mode_0) == u32(2))
    {
        look_0.alpha_0 = _S95.opacity_0 * tint_1.w;
        if(is_used_0(_S95.alpha_texture_0))
        {
            look_0.alpha_0 = look_0.alpha_0 * SurfacePoint_texel_0(point_0, _S95.alpha_texture_0).x;
        }
    }
    if(look_0.unlit_0)
    {
        return look_0;
    }
    var _S97 : bool = is_used_0(_S95.metallic_roughness_texture_0);
    if(_S97)
    {
        var packed_0 : vec3<f32> = SurfacePoint_texel_0(point_0, _S95.metallic_roughness_texture_0);
        look_0.roughness_0 = look_0.roughness_0 * packed_0.y;
        look_0.metallic_0 = look_0.metallic_0 * packed_0.z;
    }
    look_0.roughness_0 = max(look_0.roughness_0, 0.03999999910593033f);
    look_0.normal_0 = SurfacePoint_smooth_normal_0(point_0);
    if(is_used_0(_S95.emissive_texture_0))
    {
        look_0.emitted_0 = look_0.emitted_0 * SurfacePoint_texel_0(point_0, _S95.emissive_texture_0);
    }
    if(is_used_0(_S95.occlusion_texture_0))
    {
        look_0.occlusion_0 = look_0.occlusion_0 + (SurfacePoint_texel_0(point_0, _S95.occlusion_texture_0).x - 1.0f) * _S95.occlusion_strength_0;
    }
    if(is_used_0(_S95.normal_texture_0))
    {
        var _S98 : vec3<f32> = SurfacePoint_texel_0(point_0, _S95.normal_texture_0) * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_1 : vec3<f32> = _S98;
        var _S99 : vec2<f32> = _S98.xy * vec2<f32>(_S95.normal_scale_0);
        tilt_1.x = _S99.x;
        tilt_1.y = _S99.y;
        look_0.normal_0 = SurfacePoint_mapped_normal_0(point_0, _S95.normal_texture_0, look_0.normal_0, tilt_1);
    }
    return look_0;
}

struct Ray_0
{
     origin_0 : vec3<f32>,
     direction_0 : vec3<f32>,
     width_2 : f32,
     spread_0 : f32,
};

struct Shade_0
{
     color_2 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_2 : f32,
     mirrors_0 : bool,
     mirror_ray_0 : Ray_0,
};

fn Scene_x24init_0( address_1 : Address_0) -> Scene_0
{
    var _S100 : Scene_0;
    _S100.address_0 = address_1;
    return _S100;
}

fn World_scene_0( this_37 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_37.scene_address_0);
}

fn Address_x24init_0( bytes_1 : vec2<u32>) -> Address_0
{
    var _S101 : Address_0;
    _S101.bytes_0 = bytes_1;
    return _S101;
}

fn MoverRecord_x24init_0( scene_3 : Address_0,  instance_3 : u32,  class_id_3 : u32,  color_3 : vec4<f32>) -> MoverRecord_0
{
    var _S102 : MoverRecord_0;
    _S102.scene_0 = scene_3;
    _S102.instance_0 = instance_3;
    _S102.class_id_0 = class_id_3;
    _S102.color_0 = color_3;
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
     field0_6 : u32,
     field1_6 : u32,
     field2_6 : u32,
     field3_6 : u32,
     field4_5 : u32,
     field5_5 : u32,
     field6_5 : u32,
     field7_5 : u32,
};

fn packAnyValue32_0( _S105 : array<vec4<u32>, i32(2)>) -> AnyValue32
{
    var _S106 : AnyValue32;
    _S106.field0_6 = _S105[i32(0)][i32(0)];
    _S106.field1_6 = _S105[i32(0)][i32(1)];
    _S106.field2_6 = _S105[i32(0)][i32(2)];
    _S106.field3_6 = _S105[i32(0)][i32(3)];
    _S106.field4_5 = _S105[i32(1)][i32(0)];
    _S106.field5_5 = _S105[i32(1)][i32(1)];
    _S106.field6_5 = _S105[i32(1)][i32(2)];
    _S106.field7_5 = _S105[i32(1)][i32(3)];
    return _S106;
}

fn unpackAnyValue32_0( _S107 : AnyValue32) -> MoverRecord_0
{
    var _S108 : MoverRecord_0;
    _S108.scene_0.bytes_0[i32(0)] = _S107.field0_6;
    _S108.scene_0.bytes_0[i32(1)] = _S107.field1_6;
    _S108.instance_0 = _S107.field2_6;
    _S108.class_id_0 = _S107.field3_6;
    _S108.color_0[i32(0)] = bitcast<f32>(_S107.field4_5);
    _S108.color_0[i32(1)] = bitcast<f32>(_S107.field5_5);
    _S108.color_0[i32(2)] = bitcast<f32>(_S107.field6_5);
    _S108.color_0[i32(3)] = bitcast<f32>(_S107.field7_5);
    return _S108;
}

fn Address_load_10( this_38 : Address_0,  index_20 : u32) -> MoverRecord_0
{
    var quads_10 : array<vec4<u32>, i32(2)>;
    var _S109 : u32 = index_20 * u32(2);
    quads_10[i32(0)] = Address_quad_0(this_38, _S109);
    quads_10[i32(1)] = Address_quad_0(this_38, _S109 + u32(1));
    return unpackAnyValue32_0(packAnyValue32_0(quads_10));
}

fn unpackAnyValue48_2( _S110 : AnyValue48) -> MoverTransform_0
{
    var _S111 : MoverTransform_0;
    _S111.matrix_0[i32(0)][i32(0)] = bitcast<f32>(_S110.field0_5);
    _S111.matrix_0[i32(0)][i32(1)] = bitcast<f32>(_S110.field1_5);
    _S111.matrix_0[i32(0)][i32(2)] = bitcast<f32>(_S110.field2_5);
    _S111.matrix_0[i32(0)][i32(3)] = bitcast<f32>(_S110.field3_5);
    _S111.matrix_0[i32(1)][i32(0)] = bitcast<f32>(_S110.field4_4);
    _S111.matrix_0[i32(1)][i32(1)] = bitcast<f32>(_S110.field5_4);
    _S111.matrix_0[i32(1)][i32(2)] = bitcast<f32>(_S110.field6_4);
    _S111.matrix_0[i32(1)][i32(3)] = bitcast<f32>(_S110.field7_4);
    _S111.matrix_0[i32(2)][i32(0)] = bitcast<f32>(_S110.field8_4);
    _S111.matrix_0[i32(2)][i32(1)] = bitcast<f32>(_S110.field9_4);
    _S111.matrix_0[i32(2)][i32(2)] = bitcast<f32>(_S110.field10_4);
    _S111.matrix_0[i32(2)][i32(3)] = bitcast<f32>(_S110.field11_4);
    return _S111;
}

fn Address_load_11( this_39 : Address_0,  index_21 : u32) -> MoverTransform_0
{
    var quads_11 : array<vec4<u32>, i32(3)>;
    var _S112 : u32 = index_21 * u32(3);
    quads_11[i32(0)] = Address_quad_0(this_39, _S112);
    quads_11[i32(1)] = Address_quad_0(this_39, _S112 + u32(1));
    quads_11[i32(2)] = Address_quad_0(this_39, _S112 + u32(2));
    return unpackAnyValue48_2(packAnyValue48_0(quads_11));
}

fn World_body_0( this_40 : World_0,  hit_1 : Hit_0) -> Body_0
{
    var _S113 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S114 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S113, _S113, _S113 );
    var _S115 : Body_0 = Body_x24init_0(World_scene_0(this_40), hit_1.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S113), MoverTransform_x24init_0(_S114));
    var found_0 : Body_0;
    if((((hit_1.placement_0) & (u32(2147483648)))) != u32(0))
    {
        var link_0 : u32 = ((hit_1.placement_0) ^ (u32(2147483648)));
        var _S116 : GeneralRecord_0 = World_general_get_0(this_40);
        var _S117 : MoverRecord_0 = Address_load_10(_S116.movers_0, link_0);
        found_0 = Body_x24init_0(Scene_x24init_0(_S117.scene_0), u32(0), true, _S117, Address_load_11(_S116.transforms_0, this_40.first_transform_0 + link_0));
    }
    else
    {
        found_0 = _S115;
    }
    return found_0;
}

struct AnyValue64
{
     field0_7 : u32,
     field1_7 : u32,
     field2_7 : u32,
     field3_7 : u32,
     field4_6 : u32,
     field5_6 : u32,
     field6_6 : u32,
     field7_6 : u32,
     field8_5 : u32,
     field9_5 : u32,
     field10_5 : u32,
     field11_5 : u32,
     field12_4 : u32,
     field13_4 : u32,
     field14_4 : u32,
     field15_4 : u32,
};

fn packAnyValue64_0( _S118 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S119 : AnyValue64;
    _S119.field0_7 = _S118[i32(0)][i32(0)];
    _S119.field1_7 = _S118[i32(0)][i32(1)];
    _S119.field2_7 = _S118[i32(0)][i32(2)];
    _S119.field3_7 = _S118[i32(0)][i32(3)];
    _S119.field4_6 = _S118[i32(1)][i32(0)];
    _S119.field5_6 = _S118[i32(1)][i32(1)];
    _S119.field6_6 = _S118[i32(1)][i32(2)];
    _S119.field7_6 = _S118[i32(1)][i32(3)];
    _S119.field8_5 = _S118[i32(2)][i32(0)];
    _S119.field9_5 = _S118[i32(2)][i32(1)];
    _S119.field10_5 = _S118[i32(2)][i32(2)];
    _S119.field11_5 = _S118[i32(2)][i32(3)];
    _S119.field12_4 = _S118[i32(3)][i32(0)];
    _S119.field13_4 = _S118[i32(3)][i32(1)];
    _S119.field14_4 = _S118[i32(3)][i32(2)];
    _S119.field15_4 = _S118[i32(3)][i32(3)];
    return _S119;
}

fn unpackAnyValue64_0( _S120 : AnyValue64) -> Triangle_0
{
    var _S121 : Triangle_0;
    _S121.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S120.field0_7);
    _S121.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S120.field1_7);
    _S121.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S120.field2_7);
    _S121.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S120.field3_7);
    _S121.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S120.field4_6);
    _S121.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S120.field5_6);
    _S121.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S120.field6_6);
    _S121.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S120.field7_6);
    _S121.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S120.field8_5);
    _S121.uvs_0[i32(0)][i32(0)] = bitcast<f32>(_S120.field9_5);
    _S121.uvs_0[i32(0)][i32(1)] = bitcast<f32>(_S120.field10_5);
    _S121.uvs_0[i32(1)][i32(0)] = bitcast<f32>(_S120.field11_5);
    _S121.uvs_0[i32(1)][i32(1)] = bitcast<f32>(_S120.field12_4);
    _S121.uvs_0[i32(2)][i32(0)] = bitcast<f32>(_S120.field13_4);
    _S121.uvs_0[i32(2)][i32(1)] = bitcast<f32>(_S120.field14_4);
    _S121.part_0 = _S120.field15_4;
    return _S121;
}

fn Address_load_12( this_41 : Address_0,  index_22 : u32) -> Triangle_0
{
    var quads_12 : array<vec4<u32>, i32(4)>;
    var _S122 : u32 = index_22 * u32(4);
    quads_12[i32(0)] = Address_quad_0(this_41, _S122);
    quads_12[i32(1)] = Address_quad_0(this_41, _S122 + u32(1));
    quads_12[i32(2)] = Address_quad_0(this_41, _S122 + u32(2));
    quads_12[i32(3)] = Address_quad_0(this_41, _S122 + u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_12));
}

fn Scene_triangle_0( this_42 : Scene_0,  placement_index_5 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_12(Scene_geometry_of_0(this_42, placement_index_5).triangles_0, id_0);
}

fn transform_3( rows_2 : array<vec3<f32>, i32(3)>,  v_2 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_2[i32(0)], v_2), dot(rows_2[i32(1)], v_2), dot(rows_2[i32(2)], v_2));
}

fn Facet_x24init_0( body_2 : Body_0,  hit_2 : Hit_0) -> Facet_0
{
    var _S123 : Facet_0;
    _S123.triangle_1 = Scene_triangle_0(body_2.scene_1, body_2.placement_index_0, hit_2.triangle_0);
    _S123.corner_0 = _S123.triangle_1.vertices_0[i32(0)];
    _S123.side1_0 = _S123.triangle_1.vertices_0[i32(1)] - _S123.triangle_1.vertices_0[i32(0)];
    _S123.side2_0 = _S123.triangle_1.vertices_0[i32(2)] - _S123.triangle_1.vertices_0[i32(0)];
    _S123.offset_0 = vec3<f32>(vec3<i32>(i32(0)));
    if(Body_is_placed_0(body_2))
    {
        var _S124 : Placement_0 = Body_placement_0(body_2);
        _S123.offset_0 = _S124.offset_1;
        _S123.corner_0 = transform_3(_S124.linear_0, _S123.corner_0) + _S124.offset_1;
        _S123.side1_0 = transform_3(_S124.linear_0, _S123.side1_0);
        _S123.side2_0 = transform_3(_S124.linear_0, _S123.side2_0);
    }
    return _S123;
}

fn Facet_normal_against_0( this_43 : Facet_0,  direction_1 : vec3<f32>) -> vec3<f32>
{
    var normal_3 : vec3<f32> = direction_or_0(cross(this_43.side1_0, this_43.side2_0), direction_1);
    return times_sign_0(normal_3, vec3<f32>(- dot(normal_3, direction_1)));
}

fn SurfacePoint_x24init_0( seen_0 : Body_0,  ray_0 : Ray_0,  found_1 : Hit_0) -> SurfacePoint_0
{
    var _S125 : SurfacePoint_0;
    _S125.body_0 = seen_0;
    _S125.hit_0 = found_1;
    var _S126 : Facet_0 = Facet_x24init_0(seen_0, found_1);
    _S125.facet_0 = _S126;
    _S125.normal_1 = Facet_normal_against_0(_S126, ray_0.direction_0);
    _S125.width_0 = ray_0.width_2 + ray_0.spread_0 * found_1.distance_0;
    var _S127 : vec3<f32> = ray_0.origin_0 - _S125.facet_0.corner_0 + ray_0.direction_0 * vec3<f32>(found_1.distance_0);
    _S125.from_corner_0 = _S127;
    var across2_0 : vec3<f32> = cross(ray_0.direction_0, _S125.facet_0.side2_0);
    var _S128 : vec3<f32> = vec3<f32>((1.0f / dot(_S125.facet_0.side1_0, across2_0)));
    var _S129 : vec3<f32> = across2_0 * _S128;
    _S125.gradient1_0 = _S129;
    var _S130 : vec3<f32> = cross(_S125.facet_0.side1_0, ray_0.direction_0) * _S128;
    _S125.gradient2_0 = _S130;
    _S125.barycentrics_0 = saturate(vec2<f32>(dot(_S129, _S127), dot(_S130, _S127)));
    return _S125;
}

fn Shade_x24init_0( color_4 : vec3<f32>,  mirror_share_1 : vec3<f32>,  alpha_3 : f32,  mirrors_1 : bool,  mirror_ray_1 : Ray_0) -> Shade_0
{
    var _S131 : Shade_0;
    _S131.color_2 = color_4;
    _S131.mirror_share_0 = mirror_share_1;
    _S131.alpha_2 = alpha_3;
    _S131.mirrors_0 = mirrors_1;
    _S131.mirror_ray_0 = mirror_ray_1;
    return _S131;
}

fn BvhTracer_rounding_0() -> f32
{
    return 0.0f;
}

fn World_rounding_0( this_44 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn Facet_extent_0( this_45 : Facet_0) -> f32
{
    return max_of_0(abs(this_45.side1_0) + abs(this_45.side2_0) + abs(this_45.side1_0 - this_45.side2_0));
}

fn SurfacePoint_lifted_0( this_46 : SurfacePoint_0,  tracer_rounding_0 : f32) -> vec3<f32>
{
    var point_1 : vec3<f32> = this_46.facet_0.corner_0 + this_46.from_corner_0;
    var lift_0 : f32 = 1.99999999495048542e-06f * (dot(abs(this_46.normal_1), abs(point_1) + abs(this_46.from_corner_0) + vec3<f32>(0.25f) * abs(this_46.facet_0.offset_0)) + this_46.hit_0.distance_0);
    var lift_1 : f32;
    if(tracer_rounding_0 > 0.0f)
    {
        lift_1 = lift_0 + tracer_rounding_0 * Facet_extent_0(this_46.facet_0);
    }
    else
    {
        lift_1 = lift_0;
    }
    return point_1 + this_46.normal_1 * vec3<f32>(lift_1);
}

fn Look_head_on_reflectance_0( this_47 : Look_0) -> vec3<f32>
{
    return this_47.base_0 * vec3<f32>(this_47.metallic_0) + vec3<f32>((0.03999999910593033f * (1.0f - this_47.metallic_0)));
}

fn World_ambient_0( this_48 : World_0) -> vec3<f32>
{
    var own_2 : vec3<f32> = Scene_record_get_0(World_scene_0(this_48)).environment_0.ambient_0.xyz;
    var _S132 : vec3<f32>;
    if(World_has_appearance_0(this_48))
    {
        _S132 = own_2 * World_appearance_get_0(this_48).ambient_1;
    }
    else
    {
        _S132 = own_2;
    }
    return _S132;
}

struct Light_0
{
     position_1 : vec3<f32>,
     kind_0 : u32,
     direction_2 : vec3<f32>,
     casts_shadows_0 : u32,
     radiance_0 : vec3<f32>,
     cone_scale_0 : f32,
     cos_outer_0 : f32,
     unused_10 : vec3<u32>,
};

fn unpackAnyValue64_1( _S133 : AnyValue64) -> Light_0
{
    var _S134 : Light_0;
    _S134.position_1[i32(0)] = bitcast<f32>(_S133.field0_7);
    _S134.position_1[i32(1)] = bitcast<f32>(_S133.field1_7);
    _S134.position_1[i32(2)] = bitcast<f32>(_S133.field2_7);
    _S134.kind_0 = _S133.field3_7;
    _S134.direction_2[i32(0)] = bitcast<f32>(_S133.field4_6);
    _S134.direction_2[i32(1)] = bitcast<f32>(_S133.field5_6);
    _S134.direction_2[i32(2)] = bitcast<f32>(_S133.field6_6);
    _S134.casts_shadows_0 = _S133.field7_6;
    _S134.radiance_0[i32(0)] = bitcast<f32>(_S133.field8_5);
    _S134.radiance_0[i32(1)] = bitcast<f32>(_S133.field9_5);
    _S134.radiance_0[i32(2)] = bitcast<f32>(_S133.field10_5);
    _S134.cone_scale_0 = bitcast<f32>(_S133.field11_5);
    _S134.cos_outer_0 = bitcast<f32>(_S133.field12_4);
    _S134.unused_10[i32(0)] = _S133.field13_4;
    _S134.unused_10[i32(1)] = _S133.field14_4;
    _S134.unused_10[i32(2)] = _S133.field15_4;
    return _S134;
}

fn Address_load_13( this_49 : Address_0,  index_23 : u32) -> Light_0
{
    var quads_13 : array<vec4<u32>, i32(4)>;
    var _S135 : u32 = index_23 * u32(4);
    quads_13[i32(0)] = Address_quad_0(this_49, _S135);
    quads_13[i32(1)] = Address_quad_0(this_49, _S135 + u32(1));
    quads_13[i32(2)] = Address_quad_0(this_49, _S135 + u32(2));
    quads_13[i32(3)] = Address_quad_0(this_49, _S135 + u32(3));
    return unpackAnyValue64_1(packAnyValue64_0(quads_13));
}

struct Query_0
{
     origin_1 : vec3<f32>,
     direction_3 : vec3<f32>,
     start_2 : f32,
     blended_start_0 : f32,
     end_0 : f32,
};

fn Query_x24init_0( origin_2 : vec3<f32>,  direction_4 : vec3<f32>,  start_3 : f32,  blended_start_1 : f32,  end_1 : f32) -> Query_0
{
    var _S136 : Query_0;
    _S136.origin_1 = origin_2;
    _S136.direction_3 = direction_4;
    _S136.start_2 = start_3;
    _S136.blended_start_0 = blended_start_1;
    _S136.end_0 = end_1;
    return _S136;
}

fn Hit_x24init_0( distance_1 : f32,  placement_2 : u32,  triangle_7 : u32) -> Hit_0
{
    var _S137 : Hit_0;
    _S137.distance_0 = distance_1;
    _S137.placement_0 = placement_2;
    _S137.triangle_0 = triangle_7;
    return _S137;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_3 : vec3<f32>,
     direction_5 : vec3<f32>,
     inverse_2 : vec3<f32>,
     octant_0 : u32,
};

fn TreeRay_x24init_0( walked_0 : Tree_0,  from_0 : vec3<f32>,  along_0 : vec3<f32>) -> TreeRay_0
{
    var _S138 : TreeRay_0;
    _S138.tree_2 = walked_0;
    _S138.origin_3 = from_0;
    _S138.direction_5 = along_0;
    var _S139 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(along_0), vec3<f32>(9.99999968265522539e-21f)), along_0);
    _S138.inverse_2 = _S139;
    var _S140 : i32;
    if((_S139.x) > 0.0f)
    {
        _S140 = i32(1);
    }
    else
    {
        _S140 = i32(0);
    }
    var _S141 : i32;
    if((_S138.inverse_2.y) > 0.0f)
    {
        _S141 = i32(2);
    }
    else
    {
        _S141 = i32(0);
    }
    var _S142 : i32 = (_S140 | (_S141));
    if((_S138.inverse_2.z) > 0.0f)
    {
        _S140 = i32(4);
    }
    else
    {
        _S140 = i32(0);
    }
    _S138.octant_0 = u32((_S142 | (_S140)));
    return _S138;
}

struct Group_0
{
     first_5 : u32,
     bits_0 : u32,
};

fn Group_x24init_0( first_6 : u32,  bits_1 : u32) -> Group_0
{
    var _S143 : Group_0;
    _S143.first_5 = first_6;
    _S143.bits_0 = bits_1;
    return _S143;
}

fn Group_has_nodes_0( this_50 : Group_0) -> bool
{
    return (this_50.bits_0) > u32(16777215);
}

fn firstbithigh_0( value_1 : u32) -> u32
{
    var _S144 : u32 = firstLeadingBit(value_1);
    return _S144;
}

fn TreeRay_pop_node_0( this_51 : TreeRay_0,  group_0 : ptr<function, Group_0>) -> u32
{
    var place_0 : u32 = firstbithigh_0((((*group_0).bits_0) >> (u32(24))));
    var slot_0 : u32 = (place_0 ^ ((this_51.octant_0)));
    var _S145 : u32 = (((*group_0).bits_0) ^ (((u32(1) << ((u32(24) + place_0))))));
    (*group_0).bits_0 = _S145;
    return (*group_0).first_5 + countOneBits((_S145 & ((((u32(1) << (slot_0))) - u32(1)))));
}

struct CompressedNode_0
{
     origin_4 : vec3<f32>,
     scales_and_inner_0 : u32,
     first_child_0 : u32,
     first_leaf_0 : u32,
     slots_0 : vec2<u32>,
     low_1 : array<vec2<u32>, i32(3)>,
     high_1 : array<vec2<u32>, i32(3)>,
};

fn unpackAnyValue80_0( _S146 : AnyValue80) -> CompressedNode_0
{
    var _S147 : CompressedNode_0;
    _S147.origin_4[i32(0)] = bitcast<f32>(_S146.field0_0);
    _S147.origin_4[i32(1)] = bitcast<f32>(_S146.field1_0);
    _S147.origin_4[i32(2)] = bitcast<f32>(_S146.field2_0);
    _S147.scales_and_inner_0 = _S146.field3_0;
    _S147.first_child_0 = _S146.field4_0;
    _S147.first_leaf_0 = _S146.field5_0;
    _S147.slots_0[i32(0)] = _S146.field6_0;
    _S147.slots_0[i32(1)] = _S146.field7_0;
    _S147.low_1[i32(0)][i32(0)] = _S146.field8_0;
    _S147.low_1[i32(0)][i32(1)] = _S146.field9_0;
    _S147.low_1[i32(1)][i32(0)] = _S146.field10_0;
    _S147.low_1[i32(1)][i32(1)] = _S146.field11_0;
    _S147.low_1[i32(2)][i32(0)] = _S146.field12_0;
    _S147.low_1[i32(2)][i32(1)] = _S146.field13_0;
    _S147.high_1[i32(0)][i32(0)] = _S146.field14_0;
    _S147.high_1[i32(0)][i32(1)] = _S146.field15_0;
    _S147.high_1[i32(1)][i32(0)] = _S146.field16_0;
    _S147.high_1[i32(1)][i32(1)] = _S146.field17_0;
    _S147.high_1[i32(2)][i32(0)] = _S146.field18_0;
    _S147.high_1[i32(2)][i32(1)] = _S146.field19_0;
    return _S147;
}

fn Address_load_14( this_52 : Address_0,  index_24 : u32) -> CompressedNode_0
{
    var quads_14 : array<vec4<u32>, i32(5)>;
    var _S148 : u32 = index_24 * u32(5);
    quads_14[i32(0)] = Address_quad_0(this_52, _S148);
    quads_14[i32(1)] = Address_quad_0(this_52, _S148 + u32(1));
    quads_14[i32(2)] = Address_quad_0(this_52, _S148 + u32(2));
    quads_14[i32(3)] = Address_quad_0(this_52, _S148 + u32(3));
    quads_14[i32(4)] = Address_quad_0(this_52, _S148 + u32(4));
    return unpackAnyValue80_0(packAnyValue80_0(quads_14));
}

fn sum_abs_0( v_3 : vec3<f32>) -> f32
{
    return abs(v_3.x) + abs(v_3.y) + abs(v_3.z);
}

fn byte_of_0( word_1 : u32,  index_25 : i32) -> f32
{
    return f32((((word_1 >> (u32(i32(8) * index_25)))) & (u32(255))));
}

fn min_of_0( v_4 : vec3<f32>) -> f32
{
    return min(min(v_4.x, v_4.y), v_4.z);
}

fn TreeRay_test_children_0( this_53 : TreeRay_0,  index_26 : u32,  end_2 : f32,  nodes_0 : ptr<function, Group_0>,  leaves_1 : ptr<function, Group_0>)
{
    var _S149 : CompressedNode_0 = Address_load_14(this_53.tree_2.root_1, index_26);
    var _S150 : vec3<f32> = (bitcast<vec3<f32>>(((((vec3<u32>(_S149.scales_and_inner_0, ((_S149.scales_and_inner_0) >> (u32(8))), ((_S149.scales_and_inner_0) >> (u32(16)))) & (vec3<u32>(u32(255))))) << (vec3<u32>(u32(23))))))) * this_53.inverse_2;
    var offset_3 : vec3<f32> = _S149.origin_4 - this_53.origin_3;
    var slack_0 : vec3<f32> = abs(this_53.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_3)));
    var _S151 : vec3<f32> = offset_3 * this_53.inverse_2;
    var _S152 : vec3<f32> = _S151 - slack_0;
    var _S153 : vec3<f32> = _S151 + slack_0;
    var low_2 : vec3<u32> = vec3<u32>(_S149.low_1[i32(0)][i32(0)], _S149.low_1[i32(1)][i32(0)], _S149.low_1[i32(2)][i32(0)]);
    var high_2 : vec3<u32> = vec3<u32>(_S149.high_1[i32(0)][i32(0)], _S149.high_1[i32(1)][i32(0)], _S149.high_1[i32(2)][i32(0)]);
    var _S154 : vec3<bool> = (this_53.inverse_2) > vec3<f32>(0.0f);
    var _S155 : vec3<u32> = select(high_2, low_2, _S154);
    var _S156 : vec3<u32> = select(low_2, high_2, _S154);
    var _S157 : u32 = ((((_S149.slots_0[i32(0)]) ^ (((((((((_S149.slots_0[i32(0)]) & ((((_S149.slots_0[i32(0)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_53.octant_0)))) & (u32(522133279)));
    var _S158 : u32 = ((((_S149.slots_0[i32(0)]) >> (u32(5)))) & (u32(117901063)));
    var _S159 : u32 = _S155.x;
    var _S160 : u32 = _S155.y;
    var _S161 : u32 = _S155.z;
    var _S162 : u32 = _S156.x;
    var _S163 : u32 = _S156.y;
    var _S164 : u32 = _S156.z;
    var _S165 : u32;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S159, i32(0)), byte_of_0(_S160, i32(0)), byte_of_0(_S161, i32(0))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S162, i32(0)), byte_of_0(_S163, i32(0)), byte_of_0(_S164, i32(0))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S158 >> (u32(0)))) & (u32(255)))) << (((((_S157 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_0 : u32 = (u32(0) | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S159, i32(1)), byte_of_0(_S160, i32(1)), byte_of_0(_S161, i32(1))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S162, i32(1)), byte_of_0(_S163, i32(1)), byte_of_0(_S164, i32(1))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S158 >> (u32(8)))) & (u32(255)))) << (((((_S157 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_1 : u32 = (reached_0 | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S159, i32(2)), byte_of_0(_S160, i32(2)), byte_of_0(_S161, i32(2))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S162, i32(2)), byte_of_0(_S163, i32(2)), byte_of_0(_S164, i32(2))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S158 >> (u32(16)))) & (u32(255)))) << (((((_S157 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_2 : u32 = (reached_1 | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S159, i32(3)), byte_of_0(_S160, i32(3)), byte_of_0(_S161, i32(3))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S162, i32(3)), byte_of_0(_S163, i32(3)), byte_of_0(_S164, i32(3))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S158 >> (u32(24)))) & (u32(255)))) << (((((_S157 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_3 : u32 = (reached_2 | (_S165));
    var low_3 : vec3<u32> = vec3<u32>(_S149.low_1[i32(0)][i32(1)], _S149.low_1[i32(1)][i32(1)], _S149.low_1[i32(2)][i32(1)]);
    var high_3 : vec3<u32> = vec3<u32>(_S149.high_1[i32(0)][i32(1)], _S149.high_1[i32(1)][i32(1)], _S149.high_1[i32(2)][i32(1)]);
    var _S166 : vec3<u32> = select(high_3, low_3, _S154);
    var _S167 : vec3<u32> = select(low_3, high_3, _S154);
    var _S168 : u32 = ((((_S149.slots_0[i32(1)]) ^ (((((((((_S149.slots_0[i32(1)]) & ((((_S149.slots_0[i32(1)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_53.octant_0)))) & (u32(522133279)));
    var _S169 : u32 = ((((_S149.slots_0[i32(1)]) >> (u32(5)))) & (u32(117901063)));
    var _S170 : u32 = _S166.x;
    var _S171 : u32 = _S166.y;
    var _S172 : u32 = _S166.z;
    var _S173 : u32 = _S167.x;
    var _S174 : u32 = _S167.y;
    var _S175 : u32 = _S167.z;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S170, i32(0)), byte_of_0(_S171, i32(0)), byte_of_0(_S172, i32(0))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S173, i32(0)), byte_of_0(_S174, i32(0)), byte_of_0(_S175, i32(0))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S169 >> (u32(0)))) & (u32(255)))) << (((((_S168 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_4 : u32 = (reached_3 | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S170, i32(1)), byte_of_0(_S171, i32(1)), byte_of_0(_S172, i32(1))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S173, i32(1)), byte_of_0(_S174, i32(1)), byte_of_0(_S175, i32(1))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S169 >> (u32(8)))) & (u32(255)))) << (((((_S168 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_5 : u32 = (reached_4 | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S170, i32(2)), byte_of_0(_S171, i32(2)), byte_of_0(_S172, i32(2))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S173, i32(2)), byte_of_0(_S174, i32(2)), byte_of_0(_S175, i32(2))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S169 >> (u32(16)))) & (u32(255)))) << (((((_S168 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_6 : u32 = (reached_5 | (_S165));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S170, i32(3)), byte_of_0(_S171, i32(3)), byte_of_0(_S172, i32(3))) * _S150 + _S152), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S173, i32(3)), byte_of_0(_S174, i32(3)), byte_of_0(_S175, i32(3))) * _S150 + _S153), end_2)))
    {
        _S165 = (((((_S169 >> (u32(24)))) & (u32(255)))) << (((((_S168 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S165 = u32(0);
    }
    var reached_7 : u32 = (reached_6 | (_S165));
    (*nodes_0) = Group_x24init_0(_S149.first_child_0, (((reached_7 & (u32(4278190080)))) | ((((_S149.scales_and_inner_0) >> (u32(24)))))));
    (*leaves_1) = Group_x24init_0(_S149.first_leaf_0, (reached_7 & (u32(16777215))));
    return;
}

fn firstbitlow_0( value_2 : u32) -> u32
{
    var _S176 : u32 = firstTrailingBit(value_2);
    return _S176;
}

struct LeafTriangle_0
{
     normal_4 : vec3<f32>,
     triangle_8 : u32,
     corner_2 : vec3<f32>,
     alpha_mode_1 : u32,
     side1_1 : vec3<f32>,
     size1_0 : f32,
     side2_1 : vec3<f32>,
     size2_0 : f32,
};

fn unpackAnyValue64_2( _S177 : AnyValue64) -> LeafTriangle_0
{
    var _S178 : LeafTriangle_0;
    _S178.normal_4[i32(0)] = bitcast<f32>(_S177.field0_7);
    _S178.normal_4[i32(1)] = bitcast<f32>(_S177.field1_7);
    _S178.normal_4[i32(2)] = bitcast<f32>(_S177.field2_7);
    _S178.triangle_8 = _S177.field3_7;
    _S178.corner_2[i32(0)] = bitcast<f32>(_S177.field4_6);
    _S178.corner_2[i32(1)] = bitcast<f32>(_S177.field5_6);
    _S178.corner_2[i32(2)] = bitcast<f32>(_S177.field6_6);
    _S178.alpha_mode_1 = _S177.field7_6;
    _S178.side1_1[i32(0)] = bitcast<f32>(_S177.field8_5);
    _S178.side1_1[i32(1)] = bitcast<f32>(_S177.field9_5);
    _S178.side1_1[i32(2)] = bitcast<f32>(_S177.field10_5);
    _S178.size1_0 = bitcast<f32>(_S177.field11_5);
    _S178.side2_1[i32(0)] = bitcast<f32>(_S177.field12_4);
    _S178.side2_1[i32(1)] = bitcast<f32>(_S177.field13_4);
    _S178.side2_1[i32(2)] = bitcast<f32>(_S177.field14_4);
    _S178.size2_0 = bitcast<f32>(_S177.field15_4);
    return _S178;
}

fn Address_load_15( this_54 : Address_0,  index_27 : u32) -> LeafTriangle_0
{
    var quads_15 : array<vec4<u32>, i32(4)>;
    var _S179 : u32 = index_27 * u32(4);
    quads_15[i32(0)] = Address_quad_0(this_54, _S179);
    quads_15[i32(1)] = Address_quad_0(this_54, _S179 + u32(1));
    quads_15[i32(2)] = Address_quad_0(this_54, _S179 + u32(2));
    quads_15[i32(3)] = Address_quad_0(this_54, _S179 + u32(3));
    return unpackAnyValue64_2(packAnyValue64_0(quads_15));
}

fn TreeRay_test_triangle_0( this_55 : TreeRay_0,  leaf_0 : LeafTriangle_0,  start_4 : f32,  end_3 : f32,  distance_2 : ptr<function, f32>,  facing_0 : ptr<function, f32>,  barycentrics_4 : ptr<function, vec2<f32>>) -> bool
{
    var corner_3 : vec3<f32> = leaf_0.corner_2 - this_55.origin_3;
    var _S180 : f32 = dot(leaf_0.normal_4, this_55.direction_5);
    (*facing_0) = _S180;
    (*distance_2) = dot(leaf_0.normal_4, corner_3) / _S180;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S181 : bool;
    if((*facing_0) != 0.0f)
    {
        _S181 = (*distance_2) > start_4;
    }
    else
    {
        _S181 = false;
    }
    if(_S181)
    {
        _S181 = (*distance_2) <= end_3;
    }
    else
    {
        _S181 = false;
    }
    if(!_S181)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_55.direction_5, corner_3), vec3<f32>((*facing_0)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_1);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_1);
    var whole_1 : f32 = abs(dot(this_55.direction_5, cross(leaf_0.side1_1, leaf_0.side2_1)));
    var size_1 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var rounding_0 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_55.direction_5);
    var _S182 : f32 = sum_abs_0(corner_3);
    var slack_1 : f32 = rounding_0 * _S182;
    var _S183 : f32 = min(min(weight1_0 + slack_1 * leaf_0.size2_0, weight2_0 + slack_1 * leaf_0.size1_0), whole_1 - weight1_0 - weight2_0 + (slack_1 + rounding_0 * size_1) * size_1);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_1);
    if(_S183 > 0.0f)
    {
        _S181 = (sum_abs_0(this_55.direction_5 * vec3<f32>((*distance_2)) - corner_3)) < (size_1 + 0.00009999999747379f * _S182);
    }
    else
    {
        _S181 = false;
    }
    return _S181;
}

fn Hit_found_0( this_56 : Hit_0) -> bool
{
    return (this_56.triangle_0) != u32(4294967295);
}

fn wins_tie_0( scene_5 : Scene_0,  hit_3 : Hit_0,  back_0 : bool,  other_0 : Hit_0,  other_back_0 : bool) -> bool
{
    if(!Hit_found_0(other_0))
    {
        return true;
    }
    if(back_0 != other_back_0)
    {
        return other_back_0;
    }
    if((hit_3.placement_0) == (other_0.placement_0))
    {
        return (hit_3.triangle_0) < (other_0.triangle_0);
    }
    return (Scene_part_number_0(scene_5, hit_3.placement_0, Scene_triangle_0(scene_5, hit_3.placement_0, hit_3.triangle_0))) < (Scene_part_number_0(scene_5, other_0.placement_0, Scene_triangle_0(scene_5, other_0.placement_0, other_0.triangle_0)));
}

fn interpolate_2( a_2 : vec2<f32>,  b_2 : vec2<f32>,  c_2 : vec2<f32>,  barycentrics_5 : vec2<f32>) -> vec2<f32>
{
    return a_2 + (b_2 - a_2) * vec2<f32>(barycentrics_5.x) + (c_2 - a_2) * vec2<f32>(barycentrics_5.y);
}

fn is_solid_0( scene_6 : Scene_0,  placement_3 : u32,  id_1 : u32,  barycentrics_6 : vec2<f32>) -> bool
{
    var _S184 : Triangle_0 = Scene_triangle_0(scene_6, placement_3, id_1);
    var _S185 : Material_0 = Scene_material_0(scene_6, Scene_part_0(scene_6, placement_3, _S184).material_0);
    var alpha_4 : f32;
    if((_S185.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_4 = _S185.opacity_0 * Image_at_level_0(Image_x24init_0(scene_6, _S185.alpha_texture_0), interpolate_2(_S184.uvs_0[i32(0)], _S184.uvs_0[i32(1)], _S184.uvs_0[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_4 = _S185.opacity_0;
    }
    if((_S185.color_row_0) != i32(-1))
    {
        alpha_4 = alpha_4 * vertex_color_0(Scene_geometry_of_0(scene_6, placement_3), id_1, _S185.color_row_0, barycentrics_6).w;
    }
    var _S186 : f32;
    if((_S185.alpha_mode_0) == u32(1))
    {
        _S186 = _S185.alpha_cutoff_0;
    }
    else
    {
        _S186 = 0.5f;
    }
    return alpha_4 >= (_S186 - 9.99999997475242708e-07f);
}

fn stops_at_0( scene_7 : Scene_0,  hit_4 : Hit_0,  alpha_mode_2 : u32,  barycentrics_7 : vec2<f32>,  blended_start_2 : f32,  shadow_0 : bool) -> bool
{
    if(alpha_mode_2 == u32(2))
    {
        if((hit_4.distance_0) <= blended_start_2)
        {
            return false;
        }
        if(!shadow_0)
        {
            return true;
        }
    }
    return is_solid_0(scene_7, hit_4.placement_0, hit_4.triangle_0, barycentrics_7);
}

fn reaches_0( query_0 : Query_0,  inverse_direction_0 : vec3<f32>,  link_1 : SceneRecord_0,  transform_4 : MoverTransform_0) -> bool
{
    var middle_0 : vec3<f32>;
    var _S187 : vec3<f32> = transform_4.matrix_0[i32(0)].xyz;
    var _S188 : vec3<f32> = link_1.centre_0.xyz;
    middle_0[i32(0)] = dot(_S187, _S188) + (transform_4.matrix_0[i32(0)].w - query_0.origin_1[i32(0)]);
    var reach_1 : vec3<f32>;
    var _S189 : vec3<f32> = link_1.reach_0.xyz;
    reach_1[i32(0)] = dot(abs(_S187), _S189);
    var _S190 : vec3<f32> = transform_4.matrix_0[i32(1)].xyz;
    middle_0[i32(1)] = dot(_S190, _S188) + (transform_4.matrix_0[i32(1)].w - query_0.origin_1[i32(1)]);
    reach_1[i32(1)] = dot(abs(_S190), _S189);
    var _S191 : vec3<f32> = transform_4.matrix_0[i32(2)].xyz;
    middle_0[i32(2)] = dot(_S191, _S188) + (transform_4.matrix_0[i32(2)].w - query_0.origin_1[i32(2)]);
    reach_1[i32(2)] = dot(abs(_S191), _S189);
    var _S192 : vec3<f32> = (reach_1 + vec3<f32>((0.00000999999974738f * sum_abs_0(middle_0)))) * abs(inverse_direction_0);
    reach_1 = _S192;
    var _S193 : vec3<f32> = middle_0 * inverse_direction_0;
    middle_0 = _S193;
    return (max(max_of_0(_S193 - _S192), query_0.start_2)) <= (min(min_of_0(_S193 + _S192), query_0.end_0));
}

fn invert_1( transform_5 : MoverTransform_0,  placement_4 : ptr<function, Placement_0>) -> bool
{
    var x_2 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].x, transform_5.matrix_0[i32(1)].x, transform_5.matrix_0[i32(2)].x);
    var y_1 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].y, transform_5.matrix_0[i32(1)].y, transform_5.matrix_0[i32(2)].y);
    var z_2 : vec3<f32> = vec3<f32>(transform_5.matrix_0[i32(0)].z, transform_5.matrix_0[i32(1)].z, transform_5.matrix_0[i32(2)].z);
    var yz_1 : vec3<f32> = cross(y_1, z_2);
    var zx_1 : vec3<f32> = cross(z_2, x_2);
    var xy_1 : vec3<f32> = cross(x_2, y_1);
    var determinant_1 : f32 = dot(x_2, yz_1);
    var invertible_1 : bool = (max_of_0(max(max(abs(yz_1), abs(zx_1)), abs(xy_1)))) < (1.0e+09f * abs(determinant_1));
    var scale_1 : f32;
    if(invertible_1)
    {
        scale_1 = 1.0f / determinant_1;
    }
    else
    {
        scale_1 = 0.0f;
    }
    var _S194 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_5.matrix_0[i32(0)].xyz, transform_5.matrix_0[i32(1)].xyz, transform_5.matrix_0[i32(2)].xyz );
    var _S195 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_1 * vec3<f32>(scale_1), zx_1 * vec3<f32>(scale_1), xy_1 * vec3<f32>(scale_1) );
    (*placement_4) = Placement_x24init_0(_S194, _S195, vec3<f32>(transform_5.matrix_0[i32(0)].w, transform_5.matrix_0[i32(1)].w, transform_5.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_1;
}

fn World_trace_with_links_0( this_57 : World_0,  query_1 : Query_0,  shadow_1 : bool) -> Hit_0
{
    var best_0 : Hit_0;
    var _S196 : bool;
    var among_placements_0 : bool;
    var _S197 : bool;
    var _S198 : Query_0 = query_1;
    var _S199 : GeneralRecord_0 = World_general_get_0(this_57);
    var last_1 : u32;
    var next_0 : u32;
    if(!Address_is_null_0(_S199.movers_0))
    {
        var _S200 : u32 = Address_word_0(_S199.mover_starts_0, this_57.index_0);
        last_1 = Address_word_0(_S199.mover_starts_0, this_57.index_0 + u32(1));
        next_0 = _S200;
    }
    else
    {
        last_1 = u32(0);
        next_0 = u32(0);
    }
    var _S201 : Hit_0 = Hit_x24init_0(_S198.end_0, u32(0), u32(4294967295));
    var _S202 : Scene_0 = World_scene_0(this_57);
    var entering_0 : bool = true;
    var traced_0 : Scene_0 = _S202;
    var local_0 : Query_0 = _S198;
    var best_1 : Hit_0 = _S201;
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
            var _S203 : Hit_0 = Hit_x24init_0(local_0.end_0, u32(0), u32(4294967295));
            var _S204 : SceneRecord_0 = Scene_record_get_0(traced_0);
            var _S205 : bool = (_S204.instanced_0) != u32(0);
            var _S206 : Query_0 = local_0;
            var _S207 : Query_0 = local_0;
            var _S208 : TreeRay_0 = TreeRay_x24init_0(_S204.tree_0, local_0.origin_1, local_0.direction_3);
            var stack_0 : array<Group_0, i32(56)>;
            var kRoot_0 : Group_0 = Group_x24init_0(u32(0), u32(2147483648));
            var nodes_1 : Group_0 = kRoot_0;
            var ray_1 : TreeRay_0 = _S208;
            best_0 = _S203;
            var among_placements_1 : bool = _S205;
            var placement_5 : u32 = u32(0);
            var best_is_back_0 : bool = false;
            var placement_depth_0 : i32 = i32(-1);
            var depth_0 : i32 = i32(0);
            for(;;)
            {
                var leaves_2 : Group_0 = nodes_1;
                var depth_1 : i32;
                if(Group_has_nodes_0(nodes_1))
                {
                    var index_28 : u32 = TreeRay_pop_node_0(ray_1, &(nodes_1));
                    if(Group_has_nodes_0(nodes_1))
                    {
                        var _S209 : i32 = depth_0 + i32(1);
                        stack_0[depth_0] = nodes_1;
                        depth_1 = _S209;
                    }
                    else
                    {
                        depth_1 = depth_0;
                    }
                    TreeRay_test_children_0(ray_1, index_28, best_0.distance_0, &(nodes_1), &(leaves_2));
                }
                else
                {
                    nodes_1.bits_0 = u32(0);
                    depth_1 = depth_0;
                }
                var _S210 : bool;
                if(among_placements_1)
                {
                    _S210 = (leaves_2.bits_0) != u32(0);
                }
                else
                {
                    _S210 = false;
                }
                var among_placements_2 : bool;
                var ray_2 : TreeRay_0;
                var placement_depth_1 : i32;
                var depth_2 : i32;
                if(_S210)
                {
                    var placement_6 : u32 = Address_word_0(ray_1.tree_2.leaves_0, leaves_2.first_5 + firstbitlow_0(leaves_2.bits_0));
                    leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                    if(Group_has_nodes_0(nodes_1))
                    {
                        var _S211 : i32 = depth_1 + i32(1);
                        stack_0[depth_1] = nodes_1;
                        placement_depth_1 = _S211;
                    }
                    else
                    {
                        placement_depth_1 = depth_1;
                    }
                    if((leaves_2.bits_0) != u32(0))
                    {
                        var _S212 : i32 = placement_depth_1 + i32(1);
                        stack_0[placement_depth_1] = leaves_2;
                        depth_2 = _S212;
                    }
                    else
                    {
                        depth_2 = placement_depth_1;
                    }
                    var _S213 : Placement_0 = Scene_placement_0(traced_0, placement_6);
                    var _S214 : TreeRay_0 = TreeRay_x24init_0(Scene_geometry_of_0(traced_0, placement_6).tree_1, transform_3(_S213.inverse_0, _S206.origin_1 - _S213.offset_1), transform_3(_S213.inverse_0, _S207.direction_3));
                    nodes_1 = kRoot_0;
                    leaves_2.bits_0 = u32(0);
                    ray_2 = _S214;
                    placement_5 = placement_6;
                    placement_depth_1 = depth_2;
                    among_placements_2 = false;
                }
                else
                {
                    ray_2 = ray_1;
                    placement_depth_1 = placement_depth_0;
                    among_placements_2 = among_placements_1;
                    depth_2 = depth_1;
                }
                var best_2 : Hit_0 = best_0;
                var best_is_back_1 : bool = best_is_back_0;
                for(;;)
                {
                    if((leaves_2.bits_0) != u32(0))
                    {
                    }
                    else
                    {
                        best_0 = best_2;
                        best_is_back_0 = best_is_back_1;
                        break;
                    }
                    var _S215 : LeafTriangle_0 = Address_load_15(ray_2.tree_2.leaves_0, leaves_2.first_5 + firstbitlow_0(leaves_2.bits_0));
                    var hit_5 : Hit_0 = Hit_x24init_0(0.0f, placement_5, _S215.triangle_8);
                    var _S216 : Hit_0 = best_2;
                    var _S217 : f32 = hit_5.distance_0;
                    var facing_1 : f32;
                    var barycentrics_8 : vec2<f32>;
                    var _S218 : bool = TreeRay_test_triangle_0(ray_2, _S215, local_0.start_2, best_2.distance_0, &(_S217), &(facing_1), &(barycentrics_8));
                    hit_5.distance_0 = _S217;
                    if(!_S218)
                    {
                        leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                        continue;
                    }
                    if(!shadow_1)
                    {
                        _S196 = (hit_5.distance_0) == (_S216.distance_0);
                    }
                    else
                    {
                        _S196 = false;
                    }
                    if(_S196)
                    {
                        among_placements_0 = !wins_tie_0(traced_0, hit_5, facing_1 > 0.0f, best_2, best_is_back_1);
                    }
                    else
                    {
                        among_placements_0 = false;
                    }
                    if(among_placements_0)
                    {
                        leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                        continue;
                    }
                    if((_S215.alpha_mode_1) != u32(0))
                    {
                        _S197 = !stops_at_0(traced_0, hit_5, _S215.alpha_mode_1, barycentrics_8, local_0.blended_start_0, shadow_1);
                    }
                    else
                    {
                        _S197 = false;
                    }
                    if(_S197)
                    {
                        leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                        continue;
                    }
                    var _S219 : Hit_0 = hit_5;
                    var _S220 : bool = facing_1 > 0.0f;
                    if(shadow_1)
                    {
                        best_0 = _S219;
                        best_is_back_0 = _S220;
                        break;
                    }
                    best_2 = _S219;
                    best_is_back_1 = _S220;
                    leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                }
                if(shadow_1)
                {
                    _S196 = Hit_found_0(best_0);
                }
                else
                {
                    _S196 = false;
                }
                if(_S196)
                {
                    break;
                }
                if(Group_has_nodes_0(nodes_1))
                {
                    ray_1 = ray_2;
                    among_placements_1 = among_placements_2;
                    placement_depth_0 = placement_depth_1;
                    depth_0 = depth_2;
                    continue;
                }
                if(depth_2 == i32(0))
                {
                    break;
                }
                var ray_3 : TreeRay_0;
                var placement_depth_2 : i32;
                if(depth_2 == placement_depth_1)
                {
                    ray_3 = _S208;
                    among_placements_0 = true;
                    placement_depth_2 = i32(-1);
                }
                else
                {
                    ray_3 = ray_2;
                    among_placements_0 = among_placements_2;
                    placement_depth_2 = placement_depth_1;
                }
                var depth_3 : i32 = depth_2 - i32(1);
                nodes_1 = stack_0[depth_3];
                ray_1 = ray_3;
                among_placements_1 = among_placements_0;
                placement_depth_0 = placement_depth_2;
                depth_0 = depth_3;
            }
            break;
        }
        if(Hit_found_0(best_0))
        {
            if(!Hit_found_0(best_1))
            {
                among_placements_0 = true;
            }
            else
            {
                among_placements_0 = (best_0.distance_0) < (best_1.distance_0);
            }
        }
        else
        {
            among_placements_0 = false;
        }
        var best_3 : Hit_0;
        if(among_placements_0)
        {
            best_3 = Hit_x24init_0(best_0.distance_0, ((best_0.placement_0) | (link_bits_0)), best_0.triangle_0);
        }
        else
        {
            best_3 = best_1;
        }
        if(shadow_1)
        {
            _S197 = Hit_found_0(best_3);
        }
        else
        {
            _S197 = false;
        }
        if(_S197)
        {
            best_0 = best_3;
            break;
        }
        _S198.end_0 = best_3.distance_0;
        var _S221 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(_S198.direction_3), vec3<f32>(9.99999968265522539e-21f)), _S198.direction_3);
        var entering_1 : bool = false;
        var local_1 : Query_0 = local_0;
        var link_bits_1 : u32 = link_bits_0;
        for(;;)
        {
            var _S222 : bool;
            if(next_0 < last_1)
            {
                _S222 = !entering_1;
            }
            else
            {
                _S222 = false;
            }
            if(_S222)
            {
            }
            else
            {
                break;
            }
            var traced_1 : Scene_0 = Scene_x24init_0(Address_load_10(_S199.movers_0, next_0).scene_0);
            var _S223 : MoverTransform_0 = Address_load_11(_S199.transforms_0, this_57.first_transform_0 + next_0);
            if(!reaches_0(_S198, _S221, Scene_record_get_0(traced_1), _S223))
            {
                var next_1 : u32 = next_0 + u32(1);
                traced_0 = traced_1;
                next_0 = next_1;
                continue;
            }
            var where_0 : Placement_0;
            var _S224 : bool = invert_1(_S223, &(where_0));
            var _S225 : Query_0 = Query_x24init_0(transform_3(where_0.inverse_0, _S198.origin_1 - where_0.offset_1), transform_3(where_0.inverse_0, _S198.direction_3), _S198.start_2, _S198.blended_start_0, _S198.end_0);
            var _S226 : u32 = (u32(2147483648) | (next_0));
            entering_1 = _S224;
            local_1 = _S225;
            link_bits_1 = _S226;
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

fn fifth_power_0( x_3 : f32) -> f32
{
    var _S227 : f32 = x_3 * x_3;
    return _S227 * _S227 * x_3;
}

fn World_radiance_0( this_58 : World_0,  light_0 : Light_0,  number_0 : u32) -> vec3<f32>
{
    if(!World_has_appearance_0(this_58))
    {
        return light_0.radiance_0;
    }
    var _S228 : Appearance_0 = World_appearance_get_0(this_58);
    return light_0.radiance_0 * _S228.lights_1 * vec3<f32>((1.0f + _S228.light_jitter_0 * jitter_draw_0(_S228.seed_0, u32(4) * number_0 + u32(3))));
}

fn lit_color_0( world_1 : World_0,  direction_6 : vec3<f32>,  position_2 : vec3<f32>,  look_1 : Look_0,  n_v_0 : f32,  shadows_0 : bool) -> vec3<f32>
{
    var diffuse_0 : vec3<f32> = look_1.base_0 * vec3<f32>((1.0f - look_1.metallic_0));
    var _S229 : vec3<f32> = Look_head_on_reflectance_0(look_1);
    var _S230 : vec3<f32> = look_1.emitted_0 + World_ambient_0(world_1) * diffuse_0 * vec3<f32>(look_1.occlusion_0);
    var _S231 : f32 = look_1.roughness_0;
    var _S232 : f32 = _S231 * _S231;
    var a_3 : f32 = _S232 * _S232;
    var _S233 : f32 = look_1.roughness_0 + 1.0f;
    var k_0 : f32 = _S233 * _S233 * 0.125f;
    var _S234 : f32 = 1.0f - k_0;
    var _S235 : f32 = a_3 * n_v_0 / (3.14159274101257324f * (n_v_0 * _S234 + k_0));
    var _S236 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_1));
    var index_29 : u32 = u32(0);
    var color_5 : vec3<f32> = _S230;
    for(;;)
    {
        if(index_29 < (_S236.light_count_0))
        {
        }
        else
        {
            break;
        }
        var _S237 : Light_0 = Address_load_13(_S236.lights_0, index_29);
        var _S238 : vec3<f32> = (vec3<f32>(0) - _S237.direction_2);
        var to_light_0 : vec3<f32>;
        var distance_3 : f32;
        var falloff_0 : f32;
        if((_S237.kind_0) != u32(0))
        {
            var to_light_1 : vec3<f32> = _S237.position_1 - position_2;
            var _S239 : f32 = max(length(to_light_1), 9.99999971718068537e-10f);
            var nearness_0 : f32 = 1.0f / _S239;
            var to_light_2 : vec3<f32> = to_light_1 * vec3<f32>(nearness_0);
            var falloff_1 : f32 = nearness_0 * nearness_0;
            if((_S237.kind_0) == u32(2))
            {
                distance_3 = falloff_1 * saturate((- dot(to_light_2, _S237.direction_2) - _S237.cos_outer_0) * _S237.cone_scale_0);
            }
            else
            {
                distance_3 = falloff_1;
            }
            var _S240 : f32 = distance_3;
            distance_3 = _S239;
            to_light_0 = to_light_2;
            falloff_0 = _S240;
        }
        else
        {
            distance_3 = 1.00000001504746622e+30f;
            to_light_0 = _S238;
            falloff_0 = 1.0f;
        }
        var n_l_0 : f32 = dot(look_1.normal_0, to_light_0);
        if(!((n_l_0 * falloff_0) > 0.0f))
        {
            index_29 = index_29 + u32(1);
            continue;
        }
        var _S241 : bool;
        if(shadows_0)
        {
            _S241 = (_S237.casts_shadows_0) != u32(0);
        }
        else
        {
            _S241 = false;
        }
        if(_S241)
        {
            if(Hit_found_0(World_trace_with_links_0(world_1, Query_x24init_0(position_2, to_light_0, 0.0f, 0.0f, distance_3 * 0.99989998340606689f), true)))
            {
                index_29 = index_29 + u32(1);
                continue;
            }
        }
        var halfway_0 : vec3<f32> = to_light_0 - direction_6;
        var halfway_1 : vec3<f32> = halfway_0 * vec3<f32>((1.0f / max(length(halfway_0), 9.99999971718068537e-10f)));
        var off_axis_0 : vec3<f32> = cross(look_1.normal_0, halfway_1);
        var lobe_0 : f32 = a_3 + dot(off_axis_0, off_axis_0) * (1.0f - a_3);
        var grazing_0 : f32 = fifth_power_0(1.0f + dot(direction_6, halfway_1));
        var matte_0 : vec3<f32> = diffuse_0 * vec3<f32>(0.31830987334251404f);
        color_5 = color_5 + (matte_0 + (_S229 * vec3<f32>((1.0f - grazing_0)) + vec3<f32>(grazing_0)) * (vec3<f32>((_S235 * n_l_0 / (lobe_0 * lobe_0 * (n_l_0 * _S234 + k_0) * (4.0f * n_v_0 * n_l_0 + 0.00009999999747379f)))) - matte_0)) * World_radiance_0(world_1, _S237, index_29) * vec3<f32>((falloff_0 * n_l_0));
        index_29 = index_29 + u32(1);
    }
    return color_5;
}

fn fresnel_0( head_on_0 : f32,  cosine_0 : f32) -> f32
{
    return head_on_0 + (1.0f - head_on_0) * fifth_power_0(1.0f - cosine_0);
}

fn Ray_x24init_0( origin_5 : vec3<f32>,  direction_7 : vec3<f32>,  width_3 : f32,  spread_1 : f32) -> Ray_0
{
    var _S242 : Ray_0;
    _S242.origin_0 = origin_5;
    _S242.direction_0 = direction_7;
    _S242.width_2 = width_3;
    _S242.spread_0 = spread_1;
    return _S242;
}

fn shade_0( world_2 : World_0,  ray_4 : Ray_0,  hit_6 : Hit_0,  quality_1 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S243 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_2, hit_6), ray_4, hit_6);
    var _S244 : Look_0 = look_of_0(world_2, _S243, quality_1);
    var result_0 : Shade_0 = Shade_x24init_0(_S244.base_0, vec3<f32>(vec3<i32>(i32(0))), _S244.alpha_0, false, ray_4);
    if(_S244.unlit_0)
    {
        return result_0;
    }
    var position_3 : vec3<f32> = SurfacePoint_lifted_0(_S243, World_rounding_0(world_2));
    var _S245 : f32 = - dot(_S244.normal_0, ray_4.direction_0);
    var _S246 : f32 = max(_S245, 0.00009999999747379f);
    result_0.color_2 = lit_color_0(world_2, ray_4.direction_0, position_3, _S244, _S246, quality_1 == u32(3));
    var _S247 : bool;
    if(may_mirror_0)
    {
        _S247 = (_S244.metallic_0) > 0.10000000149011612f;
    }
    else
    {
        _S247 = false;
    }
    result_0.mirrors_0 = _S247;
    if(!_S247)
    {
        return result_0;
    }
    var _S248 : f32 = fresnel_0(Look_head_on_reflectance_0(_S244).x, _S246) * (1.0f - _S244.roughness_0);
    result_0.mirror_share_0 = vec3<f32>(_S248);
    result_0.color_2 = result_0.color_2 * vec3<f32>((1.0f - _S248));
    var direction_8 : vec3<f32> = ray_4.direction_0 - _S244.normal_0 * vec3<f32>((2.0f * dot(ray_4.direction_0, _S244.normal_0)));
    result_0.mirror_ray_0 = Ray_x24init_0(position_3, direction_8 - _S243.normal_1 * vec3<f32>((2.0f * min(dot(direction_8, _S243.normal_1), 0.0f))), _S243.width_0, ray_4.spread_0);
    return result_0;
}

struct Progress_0
{
     weight_0 : vec3<f32>,
     distance_4 : f32,
     layer_0 : u32,
     ended_0 : bool,
};

struct Path_0
{
     light_1 : vec3<f32>,
     camera_ray_0 : Ray_0,
     ray_5 : Ray_0,
     progress_0 : Progress_0,
     mirrored_0 : bool,
     camera_progress_0 : Progress_0,
};

fn Progress_x24init_0( weight_1 : vec3<f32>,  distance_5 : f32,  layer_1 : u32,  ended_1 : bool) -> Progress_0
{
    var _S249 : Progress_0;
    _S249.weight_0 = weight_1;
    _S249.distance_4 = distance_5;
    _S249.layer_0 = layer_1;
    _S249.ended_0 = ended_1;
    return _S249;
}

fn angle_0( y_2 : f32,  x_4 : f32) -> f32
{
    var _S250 : f32 = abs(x_4);
    var _S251 : f32 = abs(y_2);
    var ratio_0 : f32 = min(_S250, _S251) / max(max(_S250, _S251), 1.00000003593912982e-36f);
    var folded_0 : bool = ratio_0 > 0.41421356797218323f;
    var ratio_1 : f32;
    if(folded_0)
    {
        ratio_1 = (ratio_0 - 1.0f) / (ratio_0 + 1.0f);
    }
    else
    {
        ratio_1 = ratio_0;
    }
    var _S252 : f32 = ratio_1 * ratio_1;
    var _S253 : f32 = ratio_1 * (1.0f - _S252 * (0.3333333432674408f - _S252 * (0.20000000298023224f - _S252 * (0.1428571492433548f - _S252 * (0.1111111119389534f - _S252 * (0.09090909361839294f - _S252 * (0.07692307978868484f - _S252 * (0.06666667014360428f - _S252 * 0.0f))))))));
    if(folded_0)
    {
        ratio_1 = 0.78539818525314331f;
    }
    else
    {
        ratio_1 = 0.0f;
    }
    var result_1 : f32 = _S253 + ratio_1;
    var result_2 : f32;
    if(_S251 > _S250)
    {
        result_2 = 1.57079637050628662f - result_1;
    }
    else
    {
        result_2 = result_1;
    }
    if(x_4 < 0.0f)
    {
        result_2 = 3.14159274101257324f - result_2;
    }
    if(y_2 < 0.0f)
    {
        ratio_1 = - result_2;
    }
    else
    {
        ratio_1 = result_2;
    }
    return ratio_1;
}

fn background_1( scene_8 : Scene_0,  ray_6 : Ray_0) -> vec3<f32>
{
    var _S254 : SceneRecord_0 = Scene_record_get_0(scene_8);
    if(!is_used_0(_S254.environment_0.background_texture_0))
    {
        return _S254.environment_0.background_0.xyz;
    }
    var _S255 : f32 = ray_6.spread_0;
    var turns2_0 : f32 = _S255 * _S255 * 0.02533029392361641f;
    return Image_sample_0(Image_x24init_0(scene_8, _S254.environment_0.background_texture_0), TexCoords_x24init_0(vec2<f32>(0.5f - angle_0(ray_6.direction_0.y, ray_6.direction_0.x) * 0.15915493667125702f, angle_0(length(ray_6.direction_0.xy), ray_6.direction_0.z) / 3.14159274101257324f), vec2<f32>(turns2_0, 4.0f * turns2_0)));
}

fn Path_advance_0( this_59 : ptr<function, Path_0>,  world_3 : World_0,  hit_7 : Hit_0,  quality_2 : u32)
{
    var see_through_0 : bool;
    if(Hit_found_0(hit_7))
    {
        var _S256 : Shade_0 = shade_0(world_3, (*this_59).ray_5, hit_7, quality_2, !(*this_59).mirrored_0);
        if(((*this_59).progress_0.layer_0) < u32(8))
        {
            see_through_0 = (_S256.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_0 = false;
        }
        var alpha_5 : f32;
        if(see_through_0)
        {
            alpha_5 = _S256.alpha_2;
        }
        else
        {
            alpha_5 = 1.0f;
        }
        var weight_2 : vec3<f32> = (*this_59).progress_0.weight_0 * vec3<f32>(alpha_5);
        (*this_59).light_1 = (*this_59).light_1 + _S256.color_2 * weight_2;
        (*this_59).progress_0 = Progress_x24init_0((*this_59).progress_0.weight_0 * vec3<f32>((1.0f - alpha_5)), hit_7.distance_0, (*this_59).progress_0.layer_0 + u32(1), !see_through_0);
        if(_S256.mirrors_0)
        {
            (*this_59).camera_progress_0 = (*this_59).progress_0;
            (*this_59).ray_5 = _S256.mirror_ray_0;
            (*this_59).mirrored_0 = true;
            (*this_59).progress_0 = Progress_x24init_0(weight_2 * _S256.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_59).light_1 = (*this_59).light_1 + background_1(World_scene_0(world_3), (*this_59).ray_5) * (*this_59).progress_0.weight_0;
        (*this_59).progress_0.ended_0 = true;
    }
    if((*this_59).mirrored_0)
    {
        see_through_0 = (*this_59).progress_0.ended_0;
    }
    else
    {
        see_through_0 = false;
    }
    if(see_through_0)
    {
        (*this_59).progress_0 = (*this_59).camera_progress_0;
        (*this_59).ray_5 = (*this_59).camera_ray_0;
        (*this_59).mirrored_0 = false;
    }
    return;
}

fn look_of_1( world_4 : World_0,  point_2 : SurfacePoint_0,  quality_3 : u32) -> Look_0
{
    var _S257 : Part_0 = Body_part_0(point_2.body_0, point_2.facet_0.triangle_1);
    var _S258 : Material_0 = Scene_material_0(point_2.body_0.scene_1, _S257.material_0);
    var _S259 : bool = quality_3 == u32(0);
    var look_2 : Look_0;
    var _S260 : vec3<f32>;
    if(_S259)
    {
        _S260 = _S258.flat_color_0;
    }
    else
    {
        _S260 = _S258.color_1;
    }
    var _S261 : bool;
    if(_S259)
    {
        _S261 = true;
    }
    else
    {
        _S261 = (_S258.unlit_1) != u32(0);
    }
    look_2 = Look_x24init_0(_S260, _S258.emissive_0, point_2.normal_1, 1.0f, _S258.metallic_1, _S258.roughness_1, 1.0f, _S261);
    var _S262 : bool = !_S259;
    if(_S262)
    {
        _S261 = is_used_0(_S258.color_texture_0);
    }
    else
    {
        _S261 = false;
    }
    if(_S261)
    {
        look_2.base_0 = look_2.base_0 * SurfacePoint_texel_0(point_2, _S258.color_texture_0);
    }
    var _S263 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_2 : vec4<f32>;
    if((_S258.color_row_0) != i32(-1))
    {
        tint_2 = vertex_color_0(SurfacePoint_geometry_get_0(point_2), point_2.hit_0.triangle_0, _S258.color_row_0, point_2.barycentrics_0);
    }
    else
    {
        tint_2 = _S263;
    }
    if(_S262)
    {
        look_2.base_0 = look_2.base_0 * tint_2.xyz;
    }
    look_2.base_0 = World_tinted_0(world_4, look_2.base_0, point_2.body_0, _S257.material_0);
    if((_S258.alpha_mode_0) == u32(2))
    {
        look_2.alpha_0 = _S258.opacity_0 * tint_2.w;
        if(is_used_0(_S258.alpha_texture_0))
        {
            look_2.alpha_0 = look_2.alpha_0 * SurfacePoint_texel_0(point_2, _S258.alpha_texture_0).x;
        }
    }
    if(look_2.unlit_0)
    {
        return look_2;
    }
    if(is_used_0(_S258.metallic_roughness_texture_0))
    {
        _S261 = (_S258.metallic_1) > 0.0f;
    }
    else
    {
        _S261 = false;
    }
    if(_S261)
    {
        var packed_1 : vec3<f32> = SurfacePoint_texel_0(point_2, _S258.metallic_roughness_texture_0);
        look_2.roughness_0 = look_2.roughness_0 * packed_1.y;
        look_2.metallic_0 = look_2.metallic_0 * packed_1.z;
    }
    return look_2;
}

fn shade_1( world_5 : World_0,  ray_7 : Ray_0,  hit_8 : Hit_0,  quality_4 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S264 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_5, hit_8), ray_7, hit_8);
    var _S265 : Look_0 = look_of_1(world_5, _S264, quality_4);
    var result_3 : Shade_0 = Shade_x24init_0(_S265.base_0, vec3<f32>(vec3<i32>(i32(0))), _S265.alpha_0, false, ray_7);
    if(_S265.unlit_0)
    {
        return result_3;
    }
    var position_4 : vec3<f32> = SurfacePoint_lifted_0(_S264, World_rounding_0(world_5));
    var _S266 : f32 = - dot(_S265.normal_0, ray_7.direction_0);
    var _S267 : f32 = max(_S266, 0.0f);
    result_3.color_2 = result_3.color_2 * vec3<f32>((0.20000000298023224f + 0.80000001192092896f * _S267));
    var _S268 : bool;
    if(may_mirror_1)
    {
        _S268 = (_S265.metallic_0) > 0.0f;
    }
    else
    {
        _S268 = false;
    }
    result_3.mirrors_0 = _S268;
    if(!_S268)
    {
        return result_3;
    }
    var _S269 : f32 = _S265.metallic_0 * fresnel_0(0.03999999910593033f, _S267);
    result_3.mirror_share_0 = result_3.color_2 * vec3<f32>(_S269);
    result_3.color_2 = result_3.color_2 * vec3<f32>((1.0f - _S269));
    var direction_9 : vec3<f32> = ray_7.direction_0 - _S265.normal_0 * vec3<f32>((2.0f * dot(ray_7.direction_0, _S265.normal_0)));
    result_3.mirror_ray_0 = Ray_x24init_0(position_4, direction_9 - _S264.normal_1 * vec3<f32>((2.0f * min(dot(direction_9, _S264.normal_1), 0.0f))), _S264.width_0, ray_7.spread_0);
    return result_3;
}

fn Path_advance_1( this_60 : ptr<function, Path_0>,  world_6 : World_0,  hit_9 : Hit_0,  quality_5 : u32)
{
    var see_through_1 : bool;
    if(Hit_found_0(hit_9))
    {
        var _S270 : Shade_0 = shade_1(world_6, (*this_60).ray_5, hit_9, quality_5, !(*this_60).mirrored_0);
        if(((*this_60).progress_0.layer_0) < u32(8))
        {
            see_through_1 = (_S270.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_1 = false;
        }
        var alpha_6 : f32;
        if(see_through_1)
        {
            alpha_6 = _S270.alpha_2;
        }
        else
        {
            alpha_6 = 1.0f;
        }
        var weight_3 : vec3<f32> = (*this_60).progress_0.weight_0 * vec3<f32>(alpha_6);
        (*this_60).light_1 = (*this_60).light_1 + _S270.color_2 * weight_3;
        (*this_60).progress_0 = Progress_x24init_0((*this_60).progress_0.weight_0 * vec3<f32>((1.0f - alpha_6)), hit_9.distance_0, (*this_60).progress_0.layer_0 + u32(1), !see_through_1);
        if(_S270.mirrors_0)
        {
            (*this_60).camera_progress_0 = (*this_60).progress_0;
            (*this_60).ray_5 = _S270.mirror_ray_0;
            (*this_60).mirrored_0 = true;
            (*this_60).progress_0 = Progress_x24init_0(weight_3 * _S270.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_60).light_1 = (*this_60).light_1 + background_1(World_scene_0(world_6), (*this_60).ray_5) * (*this_60).progress_0.weight_0;
        (*this_60).progress_0.ended_0 = true;
    }
    if((*this_60).mirrored_0)
    {
        see_through_1 = (*this_60).progress_0.ended_0;
    }
    else
    {
        see_through_1 = false;
    }
    if(see_through_1)
    {
        (*this_60).progress_0 = (*this_60).camera_progress_0;
        (*this_60).ray_5 = (*this_60).camera_ray_0;
        (*this_60).mirrored_0 = false;
    }
    return;
}

fn World_has_appearance_1( this_61 : World_0) -> bool
{
    return false;
}

fn World_general_get_1( this_62 : World_0) -> GeneralRecord_0
{
    return Address_load_8(this_62.general_address_0, u32(0));
}

fn World_appearance_get_1( this_63 : World_0) -> Appearance_0
{
    return Address_load_9(World_general_get_1(this_63).appearances_0, this_63.index_0);
}

fn World_tinted_1( this_64 : World_0,  base_3 : vec3<f32>,  body_3 : Body_0,  material_3 : u32) -> vec3<f32>
{
    if(!World_has_appearance_1(this_64))
    {
        return base_3;
    }
    var _S271 : Appearance_0 = World_appearance_get_1(this_64);
    var draws_1 : vec3<f32>;
    var _S272 : u32 = u32(4) * material_3;
    draws_1[i32(0)] = jitter_draw_0(_S271.seed_0, _S272);
    draws_1[i32(1)] = jitter_draw_0(_S271.seed_0, _S272 + u32(1));
    draws_1[i32(2)] = jitter_draw_0(_S271.seed_0, _S272 + u32(2));
    return min(base_3 * _S271.tint_0 * (vec3<f32>(1.0f) + vec3<f32>(_S271.color_jitter_0) * draws_1), vec3<f32>(vec3<i32>(i32(1))));
}

fn look_of_2( world_7 : World_0,  point_3 : SurfacePoint_0,  quality_6 : u32) -> Look_0
{
    var _S273 : Part_0 = Body_part_0(point_3.body_0, point_3.facet_0.triangle_1);
    var _S274 : Material_0 = Scene_material_0(point_3.body_0.scene_1, _S273.material_0);
    var look_3 : Look_0 = Look_x24init_0(_S274.color_1, _S274.emissive_0, point_3.normal_1, 1.0f, _S274.metallic_1, _S274.roughness_1, 1.0f, (_S274.unlit_1) != u32(0));
    if(is_used_0(_S274.color_texture_0))
    {
        look_3.base_0 = look_3.base_0 * SurfacePoint_texel_0(point_3, _S274.color_texture_0);
    }
    var _S275 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_3 : vec4<f32>;
    if((_S274.color_row_0) != i32(-1))
    {
        tint_3 = vertex_color_0(SurfacePoint_geometry_get_0(point_3), point_3.hit_0.triangle_0, _S274.color_row_0, point_3.barycentrics_0);
    }
    else
    {
        tint_3 = _S275;
    }
    look_3.base_0 = World_tinted_1(world_7, look_3.base_0 * tint_3.xyz, point_3.body_0, _S273.material_0);
    if((_S274.alpha_mode_0) == u32(2))
    {
        look_3.alpha_0 = _S274.opacity_0 * tint_3.w;
        if(is_used_0(_S274.alpha_texture_0))
        {
            look_3.alpha_0 = look_3.alpha_0 * SurfacePoint_texel_0(point_3, _S274.alpha_texture_0).x;
        }
    }
    if(look_3.unlit_0)
    {
        return look_3;
    }
    var _S276 : bool = is_used_0(_S274.metallic_roughness_texture_0);
    if(_S276)
    {
        var packed_2 : vec3<f32> = SurfacePoint_texel_0(point_3, _S274.metallic_roughness_texture_0);
        look_3.roughness_0 = look_3.roughness_0 * packed_2.y;
        look_3.metallic_0 = look_3.metallic_0 * packed_2.z;
    }
    look_3.roughness_0 = max(look_3.roughness_0, 0.03999999910593033f);
    look_3.normal_0 = SurfacePoint_smooth_normal_0(point_3);
    if(is_used_0(_S274.emissive_texture_0))
    {
        look_3.emitted_0 = look_3.emitted_0 * SurfacePoint_texel_0(point_3, _S274.emissive_texture_0);
    }
    if(is_used_0(_S274.occlusion_texture_0))
    {
        look_3.occlusion_0 = look_3.occlusion_0 + (SurfacePoint_texel_0(point_3, _S274.occlusion_texture_0).x - 1.0f) * _S274.occlusion_strength_0;
    }
    if(is_used_0(_S274.normal_texture_0))
    {
        var _S277 : vec3<f32> = SurfacePoint_texel_0(point_3, _S274.normal_texture_0) * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_2 : vec3<f32> = _S277;
        var _S278 : vec2<f32> = _S277.xy * vec2<f32>(_S274.normal_scale_0);
        tilt_2.x = _S278.x;
        tilt_2.y = _S278.y;
        look_3.normal_0 = SurfacePoint_mapped_normal_0(point_3, _S274.normal_texture_0, look_3.normal_0, tilt_2);
    }
    return look_3;
}

fn World_scene_1( this_65 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_65.scene_address_0);
}

fn World_body_1( this_66 : World_0,  hit_10 : Hit_0) -> Body_0
{
    var _S279 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S280 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S279, _S279, _S279 );
    return Body_x24init_0(World_scene_1(this_66), hit_10.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S279), MoverTransform_x24init_0(_S280));
}

fn World_rounding_1( this_67 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn World_ambient_1( this_68 : World_0) -> vec3<f32>
{
    var own_3 : vec3<f32> = Scene_record_get_0(World_scene_1(this_68)).environment_0.ambient_0.xyz;
    var _S281 : vec3<f32>;
    if(World_has_appearance_1(this_68))
    {
        _S281 = own_3 * World_appearance_get_1(this_68).ambient_1;
    }
    else
    {
        _S281 = own_3;
    }
    return _S281;
}

fn TreeRay_pop_node_1( this_69 : TreeRay_0,  group_1 : ptr<function, Group_0>) -> u32
{
    var place_1 : u32 = firstbithigh_0((((*group_1).bits_0) >> (u32(24))));
    var slot_1 : u32 = (place_1 ^ ((this_69.octant_0)));
    var _S282 : u32 = (((*group_1).bits_0) ^ (((u32(1) << ((u32(24) + place_1))))));
    (*group_1).bits_0 = _S282;
    return (*group_1).first_5 + countOneBits((_S282 & ((((u32(1) << (slot_1))) - u32(1)))));
}

fn TreeRay_test_children_1( this_70 : TreeRay_0,  index_30 : u32,  end_4 : f32,  nodes_2 : ptr<function, Group_0>,  leaves_3 : ptr<function, Group_0>)
{
    var _S283 : CompressedNode_0 = Address_load_14(this_70.tree_2.root_1, index_30);
    var _S284 : vec3<f32> = (bitcast<vec3<f32>>(((((vec3<u32>(_S283.scales_and_inner_0, ((_S283.scales_and_inner_0) >> (u32(8))), ((_S283.scales_and_inner_0) >> (u32(16)))) & (vec3<u32>(u32(255))))) << (vec3<u32>(u32(23))))))) * this_70.inverse_2;
    var offset_4 : vec3<f32> = _S283.origin_4 - this_70.origin_3;
    var slack_2 : vec3<f32> = abs(this_70.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_4)));
    var _S285 : vec3<f32> = offset_4 * this_70.inverse_2;
    var _S286 : vec3<f32> = _S285 - slack_2;
    var _S287 : vec3<f32> = _S285 + slack_2;
    var low_4 : vec3<u32> = vec3<u32>(_S283.low_1[i32(0)][i32(0)], _S283.low_1[i32(1)][i32(0)], _S283.low_1[i32(2)][i32(0)]);
    var high_4 : vec3<u32> = vec3<u32>(_S283.high_1[i32(0)][i32(0)], _S283.high_1[i32(1)][i32(0)], _S283.high_1[i32(2)][i32(0)]);
    var _S288 : vec3<bool> = (this_70.inverse_2) > vec3<f32>(0.0f);
    var _S289 : vec3<u32> = select(high_4, low_4, _S288);
    var _S290 : vec3<u32> = select(low_4, high_4, _S288);
    var _S291 : u32 = ((((_S283.slots_0[i32(0)]) ^ (((((((((_S283.slots_0[i32(0)]) & ((((_S283.slots_0[i32(0)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_70.octant_0)))) & (u32(522133279)));
    var _S292 : u32 = ((((_S283.slots_0[i32(0)]) >> (u32(5)))) & (u32(117901063)));
    var _S293 : u32 = _S289.x;
    var _S294 : u32 = _S289.y;
    var _S295 : u32 = _S289.z;
    var _S296 : u32 = _S290.x;
    var _S297 : u32 = _S290.y;
    var _S298 : u32 = _S290.z;
    var _S299 : u32;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S293, i32(0)), byte_of_0(_S294, i32(0)), byte_of_0(_S295, i32(0))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S296, i32(0)), byte_of_0(_S297, i32(0)), byte_of_0(_S298, i32(0))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S292 >> (u32(0)))) & (u32(255)))) << (((((_S291 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_8 : u32 = (u32(0) | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S293, i32(1)), byte_of_0(_S294, i32(1)), byte_of_0(_S295, i32(1))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S296, i32(1)), byte_of_0(_S297, i32(1)), byte_of_0(_S298, i32(1))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S292 >> (u32(8)))) & (u32(255)))) << (((((_S291 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_9 : u32 = (reached_8 | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S293, i32(2)), byte_of_0(_S294, i32(2)), byte_of_0(_S295, i32(2))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S296, i32(2)), byte_of_0(_S297, i32(2)), byte_of_0(_S298, i32(2))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S292 >> (u32(16)))) & (u32(255)))) << (((((_S291 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_10 : u32 = (reached_9 | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S293, i32(3)), byte_of_0(_S294, i32(3)), byte_of_0(_S295, i32(3))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S296, i32(3)), byte_of_0(_S297, i32(3)), byte_of_0(_S298, i32(3))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S292 >> (u32(24)))) & (u32(255)))) << (((((_S291 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_11 : u32 = (reached_10 | (_S299));
    var low_5 : vec3<u32> = vec3<u32>(_S283.low_1[i32(0)][i32(1)], _S283.low_1[i32(1)][i32(1)], _S283.low_1[i32(2)][i32(1)]);
    var high_5 : vec3<u32> = vec3<u32>(_S283.high_1[i32(0)][i32(1)], _S283.high_1[i32(1)][i32(1)], _S283.high_1[i32(2)][i32(1)]);
    var _S300 : vec3<u32> = select(high_5, low_5, _S288);
    var _S301 : vec3<u32> = select(low_5, high_5, _S288);
    var _S302 : u32 = ((((_S283.slots_0[i32(1)]) ^ (((((((((_S283.slots_0[i32(1)]) & ((((_S283.slots_0[i32(1)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_70.octant_0)))) & (u32(522133279)));
    var _S303 : u32 = ((((_S283.slots_0[i32(1)]) >> (u32(5)))) & (u32(117901063)));
    var _S304 : u32 = _S300.x;
    var _S305 : u32 = _S300.y;
    var _S306 : u32 = _S300.z;
    var _S307 : u32 = _S301.x;
    var _S308 : u32 = _S301.y;
    var _S309 : u32 = _S301.z;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S304, i32(0)), byte_of_0(_S305, i32(0)), byte_of_0(_S306, i32(0))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S307, i32(0)), byte_of_0(_S308, i32(0)), byte_of_0(_S309, i32(0))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S303 >> (u32(0)))) & (u32(255)))) << (((((_S302 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_12 : u32 = (reached_11 | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S304, i32(1)), byte_of_0(_S305, i32(1)), byte_of_0(_S306, i32(1))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S307, i32(1)), byte_of_0(_S308, i32(1)), byte_of_0(_S309, i32(1))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S303 >> (u32(8)))) & (u32(255)))) << (((((_S302 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_13 : u32 = (reached_12 | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S304, i32(2)), byte_of_0(_S305, i32(2)), byte_of_0(_S306, i32(2))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S307, i32(2)), byte_of_0(_S308, i32(2)), byte_of_0(_S309, i32(2))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S303 >> (u32(16)))) & (u32(255)))) << (((((_S302 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_14 : u32 = (reached_13 | (_S299));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S304, i32(3)), byte_of_0(_S305, i32(3)), byte_of_0(_S306, i32(3))) * _S284 + _S286), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S307, i32(3)), byte_of_0(_S308, i32(3)), byte_of_0(_S309, i32(3))) * _S284 + _S287), end_4)))
    {
        _S299 = (((((_S303 >> (u32(24)))) & (u32(255)))) << (((((_S302 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S299 = u32(0);
    }
    var reached_15 : u32 = (reached_14 | (_S299));
    (*nodes_2) = Group_x24init_0(_S283.first_child_0, (((reached_15 & (u32(4278190080)))) | ((((_S283.scales_and_inner_0) >> (u32(24)))))));
    (*leaves_3) = Group_x24init_0(_S283.first_leaf_0, (reached_15 & (u32(16777215))));
    return;
}

fn TreeRay_test_triangle_1( this_71 : TreeRay_0,  leaf_1 : LeafTriangle_0,  start_5 : f32,  end_5 : f32,  distance_6 : ptr<function, f32>,  facing_2 : ptr<function, f32>,  barycentrics_9 : ptr<function, vec2<f32>>) -> bool
{
    var corner_4 : vec3<f32> = leaf_1.corner_2 - this_71.origin_3;
    var _S310 : f32 = dot(leaf_1.normal_4, this_71.direction_5);
    (*facing_2) = _S310;
    (*distance_6) = dot(leaf_1.normal_4, corner_4) / _S310;
    (*barycentrics_9) = vec2<f32>(vec2<i32>(i32(0)));
    var _S311 : bool;
    if((*facing_2) != 0.0f)
    {
        _S311 = (*distance_6) > start_5;
    }
    else
    {
        _S311 = false;
    }
    if(_S311)
    {
        _S311 = (*distance_6) <= end_5;
    }
    else
    {
        _S311 = false;
    }
    if(!_S311)
    {
        return false;
    }
    var sweep_1 : vec3<f32> = times_sign_0(cross(this_71.direction_5, corner_4), vec3<f32>((*facing_2)));
    var weight1_1 : f32 = - dot(sweep_1, leaf_1.side2_1);
    var weight2_1 : f32 = dot(sweep_1, leaf_1.side1_1);
    var whole_2 : f32 = abs(dot(this_71.direction_5, cross(leaf_1.side1_1, leaf_1.side2_1)));
    var size_2 : f32 = leaf_1.size1_0 + leaf_1.size2_0;
    var rounding_1 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_71.direction_5);
    var _S312 : f32 = sum_abs_0(corner_4);
    var slack_3 : f32 = rounding_1 * _S312;
    var _S313 : f32 = min(min(weight1_1 + slack_3 * leaf_1.size2_0, weight2_1 + slack_3 * leaf_1.size1_0), whole_2 - weight1_1 - weight2_1 + (slack_3 + rounding_1 * size_2) * size_2);
    (*barycentrics_9) = vec2<f32>(weight1_1, weight2_1) / vec2<f32>(whole_2);
    if(_S313 > 0.0f)
    {
        _S311 = (sum_abs_0(this_71.direction_5 * vec3<f32>((*distance_6)) - corner_4)) < (size_2 + 0.00009999999747379f * _S312);
    }
    else
    {
        _S311 = false;
    }
    return _S311;
}

fn World_radiance_1( this_72 : World_0,  light_2 : Light_0,  number_1 : u32) -> vec3<f32>
{
    if(!World_has_appearance_1(this_72))
    {
        return light_2.radiance_0;
    }
    var _S314 : Appearance_0 = World_appearance_get_1(this_72);
    return light_2.radiance_0 * _S314.lights_1 * vec3<f32>((1.0f + _S314.light_jitter_0 * jitter_draw_0(_S314.seed_0, u32(4) * number_1 + u32(3))));
}

fn lit_color_1( world_8 : World_0,  direction_10 : vec3<f32>,  position_5 : vec3<f32>,  look_4 : Look_0,  n_v_1 : f32,  shadows_1 : bool) -> vec3<f32>
{
    var among_placements_3 : bool;
    var _S315 : bool;
    var _S316 : Scene_0 = World_scene_1(world_8);
    var diffuse_1 : vec3<f32> = look_4.base_0 * vec3<f32>((1.0f - look_4.metallic_0));
    var _S317 : vec3<f32> = Look_head_on_reflectance_0(look_4);
    var _S318 : vec3<f32> = look_4.emitted_0 + World_ambient_1(world_8) * diffuse_1 * vec3<f32>(look_4.occlusion_0);
    var _S319 : f32 = look_4.roughness_0;
    var _S320 : f32 = _S319 * _S319;
    var a_4 : f32 = _S320 * _S320;
    var _S321 : f32 = look_4.roughness_0 + 1.0f;
    var k_1 : f32 = _S321 * _S321 * 0.125f;
    var _S322 : f32 = 1.0f - k_1;
    var _S323 : f32 = a_4 * n_v_1 / (3.14159274101257324f * (n_v_1 * _S322 + k_1));
    var _S324 : SceneRecord_0 = Scene_record_get_0(_S316);
    var index_31 : u32 = u32(0);
    var color_6 : vec3<f32> = _S318;
    for(;;)
    {
        if(index_31 < (_S324.light_count_0))
        {
        }
        else
        {
            break;
        }
        var _S325 : Light_0 = Address_load_13(_S324.lights_0, index_31);
        var _S326 : vec3<f32> = (vec3<f32>(0) - _S325.direction_2);
        var to_light_3 : vec3<f32>;
        var distance_7 : f32;
        var falloff_2 : f32;
        if((_S325.kind_0) != u32(0))
        {
            var to_light_4 : vec3<f32> = _S325.position_1 - position_5;
            var _S327 : f32 = max(length(to_light_4), 9.99999971718068537e-10f);
            var nearness_1 : f32 = 1.0f / _S327;
            var to_light_5 : vec3<f32> = to_light_4 * vec3<f32>(nearness_1);
            var falloff_3 : f32 = nearness_1 * nearness_1;
            if((_S325.kind_0) == u32(2))
            {
                distance_7 = falloff_3 * saturate((- dot(to_light_5, _S325.direction_2) - _S325.cos_outer_0) * _S325.cone_scale_0);
            }
            else
            {
                distance_7 = falloff_3;
            }
            var _S328 : f32 = distance_7;
            distance_7 = _S327;
            to_light_3 = to_light_5;
            falloff_2 = _S328;
        }
        else
        {
            distance_7 = 1.00000001504746622e+30f;
            to_light_3 = _S326;
            falloff_2 = 1.0f;
        }
        var n_l_1 : f32 = dot(look_4.normal_0, to_light_3);
        if(!((n_l_1 * falloff_2) > 0.0f))
        {
            index_31 = index_31 + u32(1);
            continue;
        }
        var _S329 : bool;
        if(shadows_1)
        {
            _S329 = (_S325.casts_shadows_0) != u32(0);
        }
        else
        {
            _S329 = false;
        }
        if(_S329)
        {
            var toward_0 : Query_0 = Query_x24init_0(position_5, to_light_3, 0.0f, 0.0f, distance_7 * 0.99989998340606689f);
            for(;;)
            {
                var _S330 : Hit_0 = Hit_x24init_0(toward_0.end_0, u32(0), u32(4294967295));
                var _S331 : bool = (_S324.instanced_0) != u32(0);
                var _S332 : TreeRay_0 = TreeRay_x24init_0(_S324.tree_0, toward_0.origin_1, toward_0.direction_3);
                var stack_1 : array<Group_0, i32(56)>;
                var kRoot_1 : Group_0 = Group_x24init_0(u32(0), u32(2147483648));
                var nodes_3 : Group_0 = kRoot_1;
                var ray_8 : TreeRay_0 = _S332;
                var best_4 : Hit_0 = _S330;
                var among_placements_4 : bool = _S331;
                var placement_7 : u32 = u32(0);
                var placement_depth_3 : i32 = i32(-1);
                var depth_4 : i32 = i32(0);
                for(;;)
                {
                    var leaves_4 : Group_0 = nodes_3;
                    var depth_5 : i32;
                    if(Group_has_nodes_0(nodes_3))
                    {
                        var index_32 : u32 = TreeRay_pop_node_1(ray_8, &(nodes_3));
                        if(Group_has_nodes_0(nodes_3))
                        {
                            var _S333 : i32 = depth_4 + i32(1);
                            stack_1[depth_4] = nodes_3;
                            depth_5 = _S333;
                        }
                        else
                        {
                            depth_5 = depth_4;
                        }
                        TreeRay_test_children_1(ray_8, index_32, best_4.distance_0, &(nodes_3), &(leaves_4));
                    }
                    else
                    {
                        nodes_3.bits_0 = u32(0);
                        depth_5 = depth_4;
                    }
                    var _S334 : bool;
                    if(among_placements_4)
                    {
                        _S334 = (leaves_4.bits_0) != u32(0);
                    }
                    else
                    {
                        _S334 = false;
                    }
                    var among_placements_5 : bool;
                    var ray_9 : TreeRay_0;
                    var placement_depth_4 : i32;
                    var depth_6 : i32;
                    if(_S334)
                    {
                        var placement_8 : u32 = Address_word_0(ray_8.tree_2.leaves_0, leaves_4.first_5 + firstbitlow_0(leaves_4.bits_0));
                        leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                        if(Group_has_nodes_0(nodes_3))
                        {
                            var _S335 : i32 = depth_5 + i32(1);
                            stack_1[depth_5] = nodes_3;
                            placement_depth_4 = _S335;
                        }
                        else
                        {
                            placement_depth_4 = depth_5;
                        }
                        if((leaves_4.bits_0) != u32(0))
                        {
                            var _S336 : i32 = placement_depth_4 + i32(1);
                            stack_1[placement_depth_4] = leaves_4;
                            depth_6 = _S336;
                        }
                        else
                        {
                            depth_6 = placement_depth_4;
                        }
                        var _S337 : Placement_0 = Scene_placement_0(_S316, placement_8);
                        var _S338 : TreeRay_0 = TreeRay_x24init_0(Scene_geometry_of_0(_S316, placement_8).tree_1, transform_3(_S337.inverse_0, toward_0.origin_1 - _S337.offset_1), transform_3(_S337.inverse_0, toward_0.direction_3));
                        nodes_3 = kRoot_1;
                        leaves_4.bits_0 = u32(0);
                        ray_9 = _S338;
                        placement_7 = placement_8;
                        placement_depth_4 = depth_6;
                        among_placements_5 = false;
                    }
                    else
                    {
                        ray_9 = ray_8;
                        placement_depth_4 = placement_depth_3;
                        among_placements_5 = among_placements_4;
                        depth_6 = depth_5;
                    }
                    for(;;)
                    {
                        if((leaves_4.bits_0) != u32(0))
                        {
                        }
                        else
                        {
                            break;
                        }
                        var _S339 : LeafTriangle_0 = Address_load_15(ray_9.tree_2.leaves_0, leaves_4.first_5 + firstbitlow_0(leaves_4.bits_0));
                        var hit_11 : Hit_0 = Hit_x24init_0(0.0f, placement_7, _S339.triangle_8);
                        var _S340 : f32 = hit_11.distance_0;
                        var facing_3 : f32;
                        var barycentrics_10 : vec2<f32>;
                        var _S341 : bool = TreeRay_test_triangle_1(ray_9, _S339, toward_0.start_2, best_4.distance_0, &(_S340), &(facing_3), &(barycentrics_10));
                        hit_11.distance_0 = _S340;
                        if(!_S341)
                        {
                            leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                            continue;
                        }
                        if((_S339.alpha_mode_1) != u32(0))
                        {
                            among_placements_3 = !stops_at_0(_S316, hit_11, _S339.alpha_mode_1, barycentrics_10, toward_0.blended_start_0, true);
                        }
                        else
                        {
                            among_placements_3 = false;
                        }
                        if(among_placements_3)
                        {
                            leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                            continue;
                        }
                        var _S342 : Hit_0 = hit_11;
                        best_4 = _S342;
                        break;
                    }
                    var _S343 : bool = Hit_found_0(best_4);
                    _S315 = _S343;
                    if(_S343)
                    {
                        break;
                    }
                    if(Group_has_nodes_0(nodes_3))
                    {
                        ray_8 = ray_9;
                        among_placements_4 = among_placements_5;
                        placement_depth_3 = placement_depth_4;
                        depth_4 = depth_6;
                        continue;
                    }
                    if(depth_6 == i32(0))
                    {
                        break;
                    }
                    var ray_10 : TreeRay_0;
                    var placement_depth_5 : i32;
                    if(depth_6 == placement_depth_4)
                    {
                        ray_10 = _S332;
                        among_placements_3 = true;
                        placement_depth_5 = i32(-1);
                    }
                    else
                    {
                        ray_10 = ray_9;
                        among_placements_3 = among_placements_5;
                        placement_depth_5 = placement_depth_4;
                    }
                    var depth_7 : i32 = depth_6 - i32(1);
                    nodes_3 = stack_1[depth_7];
                    ray_8 = ray_10;
                    among_placements_4 = among_placements_3;
                    placement_depth_3 = placement_depth_5;
                    depth_4 = depth_7;
                }
                break;
            }
            if(_S315)
            {
                index_31 = index_31 + u32(1);
                continue;
            }
        }
        var halfway_2 : vec3<f32> = to_light_3 - direction_10;
        var halfway_3 : vec3<f32> = halfway_2 * vec3<f32>((1.0f / max(length(halfway_2), 9.99999971718068537e-10f)));
        var off_axis_1 : vec3<f32> = cross(look_4.normal_0, halfway_3);
        var lobe_1 : f32 = a_4 + dot(off_axis_1, off_axis_1) * (1.0f - a_4);
        var grazing_1 : f32 = fifth_power_0(1.0f + dot(direction_10, halfway_3));
        var matte_1 : vec3<f32> = diffuse_1 * vec3<f32>(0.31830987334251404f);
        color_6 = color_6 + (matte_1 + (_S317 * vec3<f32>((1.0f - grazing_1)) + vec3<f32>(grazing_1)) * (vec3<f32>((_S323 * n_l_1 / (lobe_1 * lobe_1 * (n_l_1 * _S322 + k_1) * (4.0f * n_v_1 * n_l_1 + 0.00009999999747379f)))) - matte_1)) * World_radiance_1(world_8, _S325, index_31) * vec3<f32>((falloff_2 * n_l_1));
        index_31 = index_31 + u32(1);
    }
    return color_6;
}

fn shade_2( world_9 : World_0,  ray_11 : Ray_0,  hit_12 : Hit_0,  quality_7 : u32,  may_mirror_2 : bool) -> Shade_0
{
    var _S344 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_9, hit_12), ray_11, hit_12);
    var _S345 : Look_0 = look_of_2(world_9, _S344, quality_7);
    var result_4 : Shade_0 = Shade_x24init_0(_S345.base_0, vec3<f32>(vec3<i32>(i32(0))), _S345.alpha_0, false, ray_11);
    if(_S345.unlit_0)
    {
        return result_4;
    }
    var position_6 : vec3<f32> = SurfacePoint_lifted_0(_S344, World_rounding_1(world_9));
    var _S346 : f32 = - dot(_S345.normal_0, ray_11.direction_0);
    var _S347 : f32 = max(_S346, 0.00009999999747379f);
    result_4.color_2 = lit_color_1(world_9, ray_11.direction_0, position_6, _S345, _S347, quality_7 == u32(3));
    var _S348 : bool;
    if(may_mirror_2)
    {
        _S348 = (_S345.metallic_0) > 0.10000000149011612f;
    }
    else
    {
        _S348 = false;
    }
    result_4.mirrors_0 = _S348;
    if(!_S348)
    {
        return result_4;
    }
    var _S349 : f32 = fresnel_0(Look_head_on_reflectance_0(_S345).x, _S347) * (1.0f - _S345.roughness_0);
    result_4.mirror_share_0 = vec3<f32>(_S349);
    result_4.color_2 = result_4.color_2 * vec3<f32>((1.0f - _S349));
    var direction_11 : vec3<f32> = ray_11.direction_0 - _S345.normal_0 * vec3<f32>((2.0f * dot(ray_11.direction_0, _S345.normal_0)));
    result_4.mirror_ray_0 = Ray_x24init_0(position_6, direction_11 - _S344.normal_1 * vec3<f32>((2.0f * min(dot(direction_11, _S344.normal_1), 0.0f))), _S344.width_0, ray_11.spread_0);
    return result_4;
}

fn Path_advance_2( this_73 : ptr<function, Path_0>,  world_10 : World_0,  hit_13 : Hit_0,  quality_8 : u32)
{
    var see_through_2 : bool;
    if(Hit_found_0(hit_13))
    {
        var _S350 : Shade_0 = shade_2(world_10, (*this_73).ray_5, hit_13, quality_8, !(*this_73).mirrored_0);
        if(((*this_73).progress_0.layer_0) < u32(8))
        {
            see_through_2 = (_S350.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_2 = false;
        }
        var alpha_7 : f32;
        if(see_through_2)
        {
            alpha_7 = _S350.alpha_2;
        }
        else
        {
            alpha_7 = 1.0f;
        }
        var weight_4 : vec3<f32> = (*this_73).progress_0.weight_0 * vec3<f32>(alpha_7);
        (*this_73).light_1 = (*this_73).light_1 + _S350.color_2 * weight_4;
        (*this_73).progress_0 = Progress_x24init_0((*this_73).progress_0.weight_0 * vec3<f32>((1.0f - alpha_7)), hit_13.distance_0, (*this_73).progress_0.layer_0 + u32(1), !see_through_2);
        if(_S350.mirrors_0)
        {
            (*this_73).camera_progress_0 = (*this_73).progress_0;
            (*this_73).ray_5 = _S350.mirror_ray_0;
            (*this_73).mirrored_0 = true;
            (*this_73).progress_0 = Progress_x24init_0(weight_4 * _S350.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_73).light_1 = (*this_73).light_1 + background_1(World_scene_1(world_10), (*this_73).ray_5) * (*this_73).progress_0.weight_0;
        (*this_73).progress_0.ended_0 = true;
    }
    if((*this_73).mirrored_0)
    {
        see_through_2 = (*this_73).progress_0.ended_0;
    }
    else
    {
        see_through_2 = false;
    }
    if(see_through_2)
    {
        (*this_73).progress_0 = (*this_73).camera_progress_0;
        (*this_73).ray_5 = (*this_73).camera_ray_0;
        (*this_73).mirrored_0 = false;
    }
    return;
}

fn look_of_3( world_11 : World_0,  point_4 : SurfacePoint_0,  quality_9 : u32) -> Look_0
{
    var _S351 : Part_0 = Body_part_0(point_4.body_0, point_4.facet_0.triangle_1);
    var _S352 : Material_0 = Scene_material_0(point_4.body_0.scene_1, _S351.material_0);
    var _S353 : bool = quality_9 == u32(0);
    var look_5 : Look_0;
    var _S354 : vec3<f32>;
    if(_S353)
    {
        _S354 = _S352.flat_color_0;
    }
    else
    {
        _S354 = _S352.color_1;
    }
    var _S355 : bool;
    if(_S353)
    {
        _S355 = true;
    }
    else
    {
        _S355 = (_S352.unlit_1) != u32(0);
    }
    look_5 = Look_x24init_0(_S354, _S352.emissive_0, point_4.normal_1, 1.0f, _S352.metallic_1, _S352.roughness_1, 1.0f, _S355);
    var _S356 : bool = !_S353;
    if(_S356)
    {
        _S355 = is_used_0(_S352.color_texture_0);
    }
    else
    {
        _S355 = false;
    }
    if(_S355)
    {
        look_5.base_0 = look_5.base_0 * SurfacePoint_texel_0(point_4, _S352.color_texture_0);
    }
    var _S357 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_4 : vec4<f32>;
    if((_S352.color_row_0) != i32(-1))
    {
        tint_4 = vertex_color_0(SurfacePoint_geometry_get_0(point_4), point_4.hit_0.triangle_0, _S352.color_row_0, point_4.barycentrics_0);
    }
    else
    {
        tint_4 = _S357;
    }
    if(_S356)
    {
        look_5.base_0 = look_5.base_0 * tint_4.xyz;
    }
    look_5.base_0 = World_tinted_1(world_11, look_5.base_0, point_4.body_0, _S351.material_0);
    if((_S352.alpha_mode_0) == u32(2))
    {
        look_5.alpha_0 = _S352.opacity_0 * tint_4.w;
        if(is_used_0(_S352.alpha_texture_0))
        {
            look_5.alpha_0 = look_5.alpha_0 * SurfacePoint_texel_0(point_4, _S352.alpha_texture_0).x;
        }
    }
    if(look_5.unlit_0)
    {
        return look_5;
    }
    if(is_used_0(_S352.metallic_roughness_texture_0))
    {
        _S355 = (_S352.metallic_1) > 0.0f;
    }
    else
    {
        _S355 = false;
    }
    if(_S355)
    {
        var packed_3 : vec3<f32> = SurfacePoint_texel_0(point_4, _S352.metallic_roughness_texture_0);
        look_5.roughness_0 = look_5.roughness_0 * packed_3.y;
        look_5.metallic_0 = look_5.metallic_0 * packed_3.z;
    }
    return look_5;
}

fn shade_3( world_12 : World_0,  ray_12 : Ray_0,  hit_14 : Hit_0,  quality_10 : u32,  may_mirror_3 : bool) -> Shade_0
{
    var _S358 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_12, hit_14), ray_12, hit_14);
    var _S359 : Look_0 = look_of_3(world_12, _S358, quality_10);
    var result_5 : Shade_0 = Shade_x24init_0(_S359.base_0, vec3<f32>(vec3<i32>(i32(0))), _S359.alpha_0, false, ray_12);
    if(_S359.unlit_0)
    {
        return result_5;
    }
    var position_7 : vec3<f32> = SurfacePoint_lifted_0(_S358, World_rounding_1(world_12));
    var _S360 : f32 = - dot(_S359.normal_0, ray_12.direction_0);
    var _S361 : f32 = max(_S360, 0.0f);
    result_5.color_2 = result_5.color_2 * vec3<f32>((0.20000000298023224f + 0.80000001192092896f * _S361));
    var _S362 : bool;
    if(may_mirror_3)
    {
        _S362 = (_S359.metallic_0) > 0.0f;
    }
    else
    {
        _S362 = false;
    }
    result_5.mirrors_0 = _S362;
    if(!_S362)
    {
        return result_5;
    }
    var _S363 : f32 = _S359.metallic_0 * fresnel_0(0.03999999910593033f, _S361);
    result_5.mirror_share_0 = result_5.color_2 * vec3<f32>(_S363);
    result_5.color_2 = result_5.color_2 * vec3<f32>((1.0f - _S363));
    var direction_12 : vec3<f32> = ray_12.direction_0 - _S359.normal_0 * vec3<f32>((2.0f * dot(ray_12.direction_0, _S359.normal_0)));
    result_5.mirror_ray_0 = Ray_x24init_0(position_7, direction_12 - _S358.normal_1 * vec3<f32>((2.0f * min(dot(direction_12, _S358.normal_1), 0.0f))), _S358.width_0, ray_12.spread_0);
    return result_5;
}

fn Path_advance_3( this_74 : ptr<function, Path_0>,  world_13 : World_0,  hit_15 : Hit_0,  quality_11 : u32)
{
    var see_through_3 : bool;
    if(Hit_found_0(hit_15))
    {
        var _S364 : Shade_0 = shade_3(world_13, (*this_74).ray_5, hit_15, quality_11, !(*this_74).mirrored_0);
        if(((*this_74).progress_0.layer_0) < u32(8))
        {
            see_through_3 = (_S364.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_3 = false;
        }
        var alpha_8 : f32;
        if(see_through_3)
        {
            alpha_8 = _S364.alpha_2;
        }
        else
        {
            alpha_8 = 1.0f;
        }
        var weight_5 : vec3<f32> = (*this_74).progress_0.weight_0 * vec3<f32>(alpha_8);
        (*this_74).light_1 = (*this_74).light_1 + _S364.color_2 * weight_5;
        (*this_74).progress_0 = Progress_x24init_0((*this_74).progress_0.weight_0 * vec3<f32>((1.0f - alpha_8)), hit_15.distance_0, (*this_74).progress_0.layer_0 + u32(1), !see_through_3);
        if(_S364.mirrors_0)
        {
            (*this_74).camera_progress_0 = (*this_74).progress_0;
            (*this_74).ray_5 = _S364.mirror_ray_0;
            (*this_74).mirrored_0 = true;
            (*this_74).progress_0 = Progress_x24init_0(weight_5 * _S364.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_74).light_1 = (*this_74).light_1 + background_1(World_scene_1(world_13), (*this_74).ray_5) * (*this_74).progress_0.weight_0;
        (*this_74).progress_0.ended_0 = true;
    }
    if((*this_74).mirrored_0)
    {
        see_through_3 = (*this_74).progress_0.ended_0;
    }
    else
    {
        see_through_3 = false;
    }
    if(see_through_3)
    {
        (*this_74).progress_0 = (*this_74).camera_progress_0;
        (*this_74).ray_5 = (*this_74).camera_ray_0;
        (*this_74).mirrored_0 = false;
    }
    return;
}

struct Frame_0
{
     offset_5 : vec3<f32>,
     right_0 : vec3<f32>,
     down_0 : vec3<f32>,
     forward_0 : vec3<f32>,
};

struct Sight_0
{
     frame_0 : Frame_0,
     offset_6 : vec3<f32>,
     thickness_0 : vec3<f32>,
};

struct LaunchRecord_0
{
     address_2 : Address_0,
     cameras_0 : Address_0,
     poses_0 : PoseTable_0,
     width_4 : u32,
     height_1 : u32,
     first_row_1 : u32,
     rows_3 : u32,
     quality_12 : u32,
     antialias_0 : u32,
     general_0 : Address_0,
     rgb_0 : Address_0,
     depth_8 : Address_0,
     range_0 : Address_0,
     instance_4 : Address_0,
     semantic_0 : Address_0,
     normal_5 : Address_0,
     flow_0 : Address_0,
     flow_status_0 : Address_0,
};

struct CameraRecord_0
{
     scene_9 : Address_0,
     focal_0 : f32,
     world_14 : u32,
};

struct Pose_0
{
     sound_0 : bool,
     position_8 : vec3<f32>,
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
     launch_0 : LaunchRecord_0,
     record_0 : CameraRecord_0,
     pose_0 : Pose_0,
     moves_0 : bool,
     backward_0 : Screw_0,
};

struct FlowPoint_0
{
     camera_0 : Camera_0,
     hit_16 : Hit_0,
     on_link_0 : bool,
     place_2 : vec3<f32>,
     thickness_1 : vec3<f32>,
};

fn Camera_general_get_0( this_75 : Camera_0) -> GeneralRecord_0
{
    return Address_load_8(this_75.launch_0.general_0, u32(0));
}

fn Frame_x24init_0( moved_0 : vec3<f32>,  turn_1 : vec4<f32>) -> Frame_0
{
    var _S365 : Frame_0;
    _S365.offset_5 = moved_0;
    var w_0 : f32 = turn_1.w;
    var x_5 : f32 = turn_1.x;
    var y_3 : f32 = turn_1.y;
    var z_3 : f32 = turn_1.z;
    var ww_0 : f32 = w_0 * w_0;
    var xx_0 : f32 = x_5 * x_5;
    var yy_0 : f32 = y_3 * y_3;
    var zz_0 : f32 = z_3 * z_3;
    var scale_2 : f32 = 1.0f / dot(turn_1, turn_1);
    var _S366 : f32 = x_5 * y_3;
    var _S367 : f32 = w_0 * z_3;
    var _S368 : f32 = x_5 * z_3;
    var _S369 : f32 = w_0 * y_3;
    _S365.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S366 + _S367), 2.0f * (_S368 - _S369)) * vec3<f32>(scale_2);
    var _S370 : f32 = ww_0 - xx_0;
    var _S371 : f32 = y_3 * z_3;
    var _S372 : f32 = w_0 * x_5;
    var _S373 : vec3<f32> = vec3<f32>(- scale_2);
    _S365.right_0 = vec3<f32>(2.0f * (_S366 - _S367), _S370 + yy_0 - zz_0, 2.0f * (_S371 + _S372)) * _S373;
    _S365.down_0 = vec3<f32>(2.0f * (_S368 + _S369), 2.0f * (_S371 - _S372), _S370 - yy_0 + zz_0) * _S373;
    return _S365;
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
    var _S374 : Arc_0;
    var _S375 : f32 = half_sinc_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00757575780153275f) * 0.01111111138015985f) * 0.01785714365541935f) * 0.03333333507180214f) * 0.0833333358168602f) * 0.5f);
    _S374.sinc_0 = _S375;
    _S374.sine_0 = _S375 * radians_0;
    _S374.cosine_1 = 1.0f - 2.0f * half2_0 * half_sinc_0 * half_sinc_0;
    return _S374;
}

fn compose_0( a_5 : vec4<f32>,  b_3 : vec4<f32>) -> vec4<f32>
{
    var _S376 : vec3<f32> = b_3.xyz;
    var _S377 : f32 = a_5.w;
    var _S378 : vec3<f32> = a_5.xyz;
    var _S379 : f32 = b_3.w;
    return vec4<f32>(_S376 * vec3<f32>(_S377) + _S378 * vec3<f32>(_S379) + cross(_S378, _S376), _S377 * _S379 - dot(_S378, _S376));
}

fn Screw_at_0( this_76 : Screw_0,  share_1 : f32,  turn_2 : vec4<f32>) -> Frame_0
{
    var _S380 : Arc_0 = Arc_x24init_0(share_1 * this_76.half_angle_0);
    var _S381 : Arc_0 = Arc_x24init_0((share_1 - 1.0f) * this_76.half_angle_0);
    var along_1 : vec3<f32> = this_76.axis_0 * vec3<f32>(dot(this_76.axis_0, this_76.shift_0));
    var across_1 : vec3<f32> = this_76.shift_0 - along_1;
    return Frame_x24init_0((along_1 + (across_1 * vec3<f32>(_S381.cosine_1) + cross(this_76.axis_0, across_1) * vec3<f32>(_S381.sine_0)) * vec3<f32>((_S380.sinc_0 / Arc_x24init_0(this_76.half_angle_0).sinc_0))) * vec3<f32>(share_1), compose_0(vec4<f32>(this_76.axis_0 * vec3<f32>(_S380.sine_0), _S380.cosine_1), turn_2));
}

fn Camera_frame_0( this_77 : Camera_0,  frame_end_1 : u32,  row_3 : u32,  delay_0 : f32) -> Frame_0
{
    if(!this_77.moves_0)
    {
        return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_77.pose_0.turn_0);
    }
    var _S382 : u32 = this_77.launch_0.height_1 - u32(1);
    return Screw_at_0(this_77.backward_0, f32(u32(1) - frame_end_1) + Camera_general_get_0(this_77).readout_0 * f32(_S382 - row_3) / f32(max(_S382, u32(1))) - delay_0, this_77.pose_0.turn_0);
}

fn World_x24init_0( launch_1 : LaunchRecord_0,  camera_1 : CameraRecord_0,  moment_0 : u32,  row_4 : u32) -> World_0
{
    var _S383 : World_0;
    _S383.scene_address_0 = camera_1.scene_9;
    _S383.general_address_0 = launch_1.general_0;
    _S383.index_0 = camera_1.world_14;
    _S383.first_transform_0 = u32(0);
    var _S384 : GeneralRecord_0 = World_general_get_0(_S383);
    var _S385 : u32;
    if(moment_0 < (_S384.moments_0))
    {
        _S385 = moment_0;
    }
    else
    {
        _S385 = u32(0);
    }
    var state_0 : u32 = _S385 * _S384.rows_1;
    if(row_4 < (_S384.rows_1))
    {
        _S385 = row_4;
    }
    else
    {
        _S385 = u32(0);
    }
    _S383.first_transform_0 = (state_0 + _S385) * _S384.mover_count_0;
    return _S383;
}

fn difference_0( a_6 : vec3<f32>,  b_4 : vec3<f32>) -> vec3<f32>
{
    return clamp(a_6 - b_4, vec3<f32>(-1.00000001504746622e+30f), vec3<f32>(1.00000001504746622e+30f));
}

fn Sight_x24init_0( frame_1 : Frame_0,  offset_7 : vec3<f32>,  thickness_2 : vec3<f32>) -> Sight_0
{
    var _S386 : Sight_0;
    _S386.frame_0 = frame_1;
    _S386.offset_6 = offset_7;
    _S386.thickness_0 = thickness_2;
    return _S386;
}

fn FlowPoint_sight_0( this_78 : FlowPoint_0,  row_5 : u32) -> Sight_0
{
    var _S387 : Frame_0 = Camera_frame_0(this_78.camera_0, u32(1) - Camera_general_get_0(this_78.camera_0).frame_end_0, row_5, 0.0f);
    var reach_2 : vec3<f32>;
    var across_2 : vec3<f32>;
    if(this_78.on_link_0)
    {
        var _S388 : Placement_0 = Body_placement_0(World_body_0(World_x24init_0(this_78.camera_0.launch_0, this_78.camera_0.record_0, u32(1), row_5), this_78.hit_16));
        var _S389 : vec3<f32> = transform_3(_S388.linear_0, this_78.thickness_1);
        reach_2 = transform_3(_S388.linear_0, this_78.place_2) + difference_0(_S388.offset_1, this_78.camera_0.pose_0.position_8);
        across_2 = _S389;
    }
    else
    {
        reach_2 = this_78.place_2;
        across_2 = this_78.thickness_1;
    }
    return Sight_x24init_0(_S387, reach_2 - _S387.offset_5, across_2);
}

fn Frame_to_optical_0( this_79 : Frame_0,  v_5 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(this_79.right_0, v_5), dot(this_79.down_0, v_5), dot(this_79.forward_0, v_5));
}

fn FlowPoint_optical_at_0( this_80 : FlowPoint_0,  row_6 : f32,  rolling_0 : bool) -> vec3<f32>
{
    var _S390 : u32;
    if(rolling_0)
    {
        _S390 = min(u32(row_6), this_80.camera_0.launch_0.height_1 - u32(2));
    }
    else
    {
        _S390 = u32(0);
    }
    var _S391 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var below_0 : u32 = u32(0);
    var optical_0 : vec3<f32> = _S391;
    for(;;)
    {
        var _S392 : i32;
        if(rolling_0)
        {
            _S392 = i32(2);
        }
        else
        {
            _S392 = i32(1);
        }
        if(below_0 < u32(_S392))
        {
        }
        else
        {
            break;
        }
        var _S393 : Sight_0 = FlowPoint_sight_0(this_80, _S390 + below_0);
        var _S394 : vec3<f32> = Frame_to_optical_0(_S393.frame_0, _S393.offset_6) - optical_0;
        var _S395 : f32;
        if(below_0 == u32(0))
        {
            _S395 = 1.0f;
        }
        else
        {
            _S395 = row_6 - f32(_S390);
        }
        var optical_1 : vec3<f32> = optical_0 + _S394 * vec3<f32>(_S395);
        below_0 = below_0 + u32(1);
        optical_0 = optical_1;
    }
    return optical_0;
}

fn Address_store_0( this_81 : Address_0,  index_33 : u32,  value_3 : u32)
{
    frames_0[(((this_81.bytes_0.x) >> (u32(2)))) + index_33] = value_3;
    return;
}

fn wants_labels_0( launch_2 : LaunchRecord_0) -> bool
{
    var _S396 : bool;
    if(Address_is_null_0(launch_2.instance_4))
    {
        _S396 = Address_is_null_0(launch_2.semantic_0);
    }
    else
    {
        _S396 = false;
    }
    if(_S396)
    {
        _S396 = Address_is_null_0(launch_2.normal_5);
    }
    else
    {
        _S396 = false;
    }
    return !_S396;
}

fn write_geometry_0( launch_3 : LaunchRecord_0,  pixel_0 : u32,  world_15 : World_0,  ray_13 : Ray_0,  hit_17 : Hit_0,  depth_share_0 : f32)
{
    var _S397 : u32;
    if(!Address_is_null_0(launch_3.depth_8))
    {
        if(Hit_found_0(hit_17))
        {
            _S397 = (bitcast<u32>((hit_17.distance_0 * depth_share_0)));
        }
        else
        {
            _S397 = u32(2139095040);
        }
        Address_store_0(launch_3.depth_8, pixel_0, _S397);
    }
    if(!Address_is_null_0(launch_3.range_0))
    {
        if(Hit_found_0(hit_17))
        {
            _S397 = (bitcast<u32>((hit_17.distance_0)));
        }
        else
        {
            _S397 = u32(2139095040);
        }
        Address_store_0(launch_3.range_0, pixel_0, _S397);
    }
    if(!wants_labels_0(launch_3))
    {
        return;
    }
    var _S398 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S399 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_1 : Part_0;
    var normal_6 : vec3<u32>;
    if(Hit_found_0(hit_17))
    {
        var _S400 : Body_0 = World_body_0(world_15, hit_17);
        var _S401 : Facet_0 = Facet_x24init_0(_S400, hit_17);
        var _S402 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S401, ray_13.direction_0))));
        part_1 = Body_part_0(_S400, _S401.triangle_1);
        normal_6 = _S402;
    }
    else
    {
        part_1 = _S398;
        normal_6 = _S399;
    }
    if(!Address_is_null_0(launch_3.instance_4))
    {
        Address_store_0(launch_3.instance_4, pixel_0, part_1.instance_1);
    }
    if(!Address_is_null_0(launch_3.semantic_0))
    {
        Address_store_0(launch_3.semantic_0, pixel_0, part_1.class_id_1);
    }
    if(Address_is_null_0(launch_3.normal_5))
    {
        return;
    }
    var _S403 : u32 = u32(3) * pixel_0;
    var _S404 : vec3<u32> = normal_6;
    if((normal_6[i32(0)]) == u32(2147483648))
    {
        _S397 = u32(0);
    }
    else
    {
        _S397 = _S404[i32(0)];
    }
    Address_store_0(launch_3.normal_5, _S403, _S397);
    var _S405 : u32 = _S403 + u32(1);
    var _S406 : vec3<u32> = normal_6;
    if((normal_6[i32(1)]) == u32(2147483648))
    {
        _S397 = u32(0);
    }
    else
    {
        _S397 = _S406[i32(1)];
    }
    Address_store_0(launch_3.normal_5, _S405, _S397);
    var _S407 : u32 = _S403 + u32(2);
    var _S408 : vec3<u32> = normal_6;
    if((normal_6[i32(2)]) == u32(2147483648))
    {
        _S397 = u32(0);
    }
    else
    {
        _S397 = _S408[i32(2)];
    }
    Address_store_0(launch_3.normal_5, _S407, _S397);
    return;
}

fn first_hit_0( world_16 : World_0,  query_2 : Query_0,  sees_0 : bool) -> Hit_0
{
    var _S409 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_18 : Hit_0;
    if(sees_0)
    {
        hit_18 = World_trace_with_links_0(world_16, query_2, false);
    }
    else
    {
        hit_18 = _S409;
    }
    return hit_18;
}

struct CameraRay_0
{
     ray_14 : Ray_0,
     depth_share_1 : f32,
     imaged_0 : bool,
};

struct LensRay_0
{
     direction_13 : vec3<f32>,
     spread_2 : f32,
     across_3 : vec4<f32>,
     down_1 : vec4<f32>,
};

fn unpackAnyValue48_3( _S410 : AnyValue48) -> LensRay_0
{
    var _S411 : LensRay_0;
    _S411.direction_13[i32(0)] = bitcast<f32>(_S410.field0_5);
    _S411.direction_13[i32(1)] = bitcast<f32>(_S410.field1_5);
    _S411.direction_13[i32(2)] = bitcast<f32>(_S410.field2_5);
    _S411.spread_2 = bitcast<f32>(_S410.field3_5);
    _S411.across_3[i32(0)] = bitcast<f32>(_S410.field4_4);
    _S411.across_3[i32(1)] = bitcast<f32>(_S410.field5_4);
    _S411.across_3[i32(2)] = bitcast<f32>(_S410.field6_4);
    _S411.across_3[i32(3)] = bitcast<f32>(_S410.field7_4);
    _S411.down_1[i32(0)] = bitcast<f32>(_S410.field8_4);
    _S411.down_1[i32(1)] = bitcast<f32>(_S410.field9_4);
    _S411.down_1[i32(2)] = bitcast<f32>(_S410.field10_4);
    _S411.down_1[i32(3)] = bitcast<f32>(_S410.field11_4);
    return _S411;
}

fn Address_load_16( this_82 : Address_0,  index_34 : u32) -> LensRay_0
{
    var quads_16 : array<vec4<u32>, i32(3)>;
    var _S412 : u32 = index_34 * u32(3);
    quads_16[i32(0)] = Address_quad_0(this_82, _S412);
    quads_16[i32(1)] = Address_quad_0(this_82, _S412 + u32(1));
    quads_16[i32(2)] = Address_quad_0(this_82, _S412 + u32(2));
    return unpackAnyValue48_3(packAnyValue48_0(quads_16));
}

fn CameraRay_x24init_0( ray_15 : Ray_0,  depth_share_2 : f32,  imaged_1 : bool) -> CameraRay_0
{
    var _S413 : CameraRay_0;
    _S413.ray_14 = ray_15;
    _S413.depth_share_1 = depth_share_2;
    _S413.imaged_0 = imaged_1;
    return _S413;
}

fn Camera_ray_0( this_83 : Camera_0,  frame_2 : Frame_0,  pixel_1 : vec2<u32>,  shift_1 : vec2<f32>,  size_3 : f32) -> CameraRay_0
{
    var _S414 : GeneralRecord_0 = Camera_general_get_0(this_83);
    var direction_14 : vec3<f32>;
    var spread_3 : f32;
    var ahead_0 : f32;
    if(!Address_is_null_0(_S414.lens_rays_0))
    {
        var _S415 : LensRay_0 = Address_load_16(_S414.lens_rays_0, pixel_1.y * this_83.launch_0.width_4 + pixel_1.x);
        var local_2 : vec3<f32> = _S415.direction_13 + _S415.across_3.xyz * vec3<f32>(shift_1.x) + _S415.down_1.xyz * vec3<f32>(shift_1.y);
        var _S416 : f32 = local_2.x;
        direction_14 = frame_2.forward_0 * vec3<f32>(_S416) - frame_2.right_0 * vec3<f32>(local_2.y) - frame_2.down_0 * vec3<f32>(local_2.z);
        spread_3 = _S415.spread_2;
        ahead_0 = _S416;
    }
    else
    {
        var focals_0 : vec2<f32> = vec2<f32>(this_83.record_0.focal_0);
        var _S417 : vec2<f32> = vec2<f32>(_S414.lens_0.cx_0, _S414.lens_0.cy_0);
        focals_0[i32(1)] = focals_0[i32(1)] * _S414.lens_0.aspect_0;
        var _S418 : f32 = 1.0f / min(focals_0.x, focals_0.y);
        var slope_0 : vec2<f32> = (vec2<f32>(pixel_1) + shift_1 - _S417) / focals_0;
        direction_14 = frame_2.forward_0 + vec3<f32>(slope_0.x) * frame_2.right_0 + vec3<f32>(slope_0.y) * frame_2.down_0;
        spread_3 = _S418;
        ahead_0 = 1.0f;
    }
    var shrink_0 : f32 = 1.0f / length(direction_14);
    return CameraRay_x24init_0(Ray_x24init_0(this_83.pose_0.position_8 + frame_2.offset_5, direction_14 * vec3<f32>(shrink_0), 0.0f, size_3 * spread_3 * shrink_0), ahead_0 * shrink_0, spread_3 != 0.0f);
}

struct Flow_0
{
     pixels_0 : vec2<f32>,
     status_0 : u32,
     line_of_sight_0 : Query_0,
     row_7 : u32,
};

fn Camera_project_0( this_84 : Camera_0,  optical_2 : vec3<f32>,  pixel_2 : ptr<function, vec2<f32>>) -> bool
{
    var _S419 : GeneralRecord_0 = Camera_general_get_0(this_84);
    var imaged_2 : bool;
    var plane_0 : vec2<f32>;
    if((_S419.lens_0.model_0) == u32(3))
    {
        plane_0 = vec2<f32>(angle_0(optical_2.x, optical_2.z), angle_0(optical_2.y, length(optical_2.xz)));
        imaged_2 = true;
    }
    else
    {
        if((_S419.lens_0.model_0) == u32(2))
        {
            var _S420 : vec2<f32> = optical_2.xy;
            var sideways_0 : f32 = length(_S420);
            var _S421 : f32 = optical_2.z;
            var off_axis_2 : f32 = angle_0(sideways_0, _S421);
            var a2_0 : f32 = off_axis_2 * off_axis_2;
            var _S422 : vec2<f32> = _S420 * vec2<f32>((off_axis_2 * (1.0f + a2_0 * (_S419.lens_0.distortion_0[i32(0)] + a2_0 * (_S419.lens_0.distortion_0[i32(1)] + a2_0 * (_S419.lens_0.distortion_0[i32(2)] + a2_0 * _S419.lens_0.distortion_0[i32(3)])))) / max(sideways_0, 1.00000000317107685e-30f)));
            if(off_axis_2 <= (_S419.lens_0.limit_0))
            {
                if(sideways_0 > 0.0f)
                {
                    imaged_2 = true;
                }
                else
                {
                    imaged_2 = _S421 > 0.0f;
                }
            }
            else
            {
                imaged_2 = false;
            }
            plane_0 = _S422;
        }
        else
        {
            var _S423 : vec2<f32> = optical_2.xy;
            var _S424 : f32 = optical_2.z;
            var _S425 : f32;
            if(_S424 == 0.0f)
            {
                _S425 = 1.0f;
            }
            else
            {
                _S425 = _S424;
            }
            var _S426 : bool = _S424 > 9.99999968265522539e-21f;
            plane_0 = _S423 / vec2<f32>(_S425);
            imaged_2 = _S426;
        }
    }
    if((_S419.lens_0.model_0) == u32(1))
    {
        var r2_0 : f32 = dot(plane_0, plane_0);
        var tangential_0 : vec2<f32> = vec2<f32>(_S419.lens_0.distortion_0[i32(3)], _S419.lens_0.distortion_0[i32(2)]);
        var _S427 : vec2<f32> = plane_0 * vec2<f32>(((1.0f + r2_0 * (_S419.lens_0.distortion_0[i32(0)] + r2_0 * (_S419.lens_0.distortion_0[i32(1)] + r2_0 * _S419.lens_0.distortion_0[i32(4)]))) / (1.0f + r2_0 * (_S419.lens_0.distortion_0[i32(5)] + r2_0 * (_S419.lens_0.distortion_0[i32(6)] + r2_0 * _S419.lens_0.distortion_0[i32(7)]))) + 2.0f * dot(tangential_0, plane_0))) + tangential_0 * vec2<f32>(r2_0);
        if(imaged_2)
        {
            var _S428 : f32 = _S419.lens_0.limit_0;
            imaged_2 = r2_0 <= (_S428 * _S428);
        }
        else
        {
            imaged_2 = false;
        }
        plane_0 = _S427;
    }
    (*pixel_2) = plane_0 * vec2<f32>(1.0f, _S419.lens_0.aspect_0) * vec2<f32>(this_84.record_0.focal_0) + vec2<f32>(_S419.lens_0.cx_0, _S419.lens_0.cy_0);
    return imaged_2;
}

fn Flow_x24init_0( pixels_1 : vec2<f32>,  status_1 : u32,  line_of_sight_1 : Query_0,  row_8 : u32) -> Flow_0
{
    var _S429 : Flow_0;
    _S429.pixels_0 = pixels_1;
    _S429.status_0 = status_1;
    _S429.line_of_sight_0 = line_of_sight_1;
    _S429.row_7 = row_8;
    return _S429;
}

fn FlowPoint_flow_0( this_85 : FlowPoint_0,  pixel_3 : vec2<u32>) -> Flow_0
{
    var status_2 : u32;
    var clear_0 : f32;
    var _S430 : f32 = f32(this_85.camera_0.launch_0.width_4);
    var _S431 : f32 = f32(this_85.camera_0.launch_0.height_1);
    var size_4 : vec2<f32> = vec2<f32>(_S430, _S431);
    var _S432 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var seen_1 : vec2<f32> = _S432;
    var _S433 : GeneralRecord_0 = Camera_general_get_0(this_85.camera_0);
    var rolling_1 : bool = (_S433.readout_0) > 0.0f;
    var row_9 : f32 = f32(pixel_3.y);
    var _S434 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var row_10 : f32 = row_9;
    var imaged_3 : bool = false;
    var optical_3 : vec3<f32> = _S434;
    var tried_0 : f32 = row_9;
    var iteration_0 : u32 = u32(0);
    for(;;)
    {
        if(rolling_1)
        {
            status_2 = u32(5);
        }
        else
        {
            status_2 = u32(1);
        }
        if(iteration_0 < status_2)
        {
        }
        else
        {
            break;
        }
        var optical_4 : vec3<f32> = FlowPoint_optical_at_0(this_85, row_10, rolling_1);
        var _S435 : bool = Camera_project_0(this_85.camera_0, optical_4, &(seen_1));
        if((seen_1.y) > 0.0f)
        {
            clear_0 = min(seen_1.y, _S431 - 1.0f);
        }
        else
        {
            clear_0 = 0.0f;
        }
        var iteration_1 : u32 = iteration_0 + u32(1);
        imaged_3 = _S435;
        optical_3 = optical_4;
        tried_0 = row_10;
        row_10 = clear_0;
        iteration_0 = iteration_1;
    }
    var pixels_2 : vec2<f32> = seen_1 - vec2<f32>(pixel_3);
    var inside_0 : bool;
    if(imaged_3)
    {
        var _S436 : vec2<f32> = vec2<f32>(0.5f);
        inside_0 = (all(((abs(seen_1 - (size_4 - vec2<f32>(1.0f)) * _S436)) <= (size_4 * _S436))));
    }
    else
    {
        inside_0 = false;
    }
    if((_S433.lens_0.model_0) == u32(3))
    {
        pixels_2[i32(0)] = pixels_2[i32(0)] - _S430 * floor(clamp(pixels_2.x / _S430, -1.0f, 1.0f) + 0.5f);
        inside_0 = true;
    }
    if(inside_0)
    {
        iteration_0 = u32(0);
    }
    else
    {
        var _S437 : bool;
        if(!imaged_3)
        {
            _S437 = (optical_3.z) <= 0.0f;
        }
        else
        {
            _S437 = false;
        }
        if(_S437)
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
        inside_0 = (abs(row_10 - tried_0)) > 0.05000000074505806f;
    }
    else
    {
        inside_0 = false;
    }
    if(inside_0)
    {
        status_2 = u32(4);
    }
    else
    {
        status_2 = iteration_0;
    }
    var nearest_2 : u32 = u32(row_10 + 0.5f);
    var _S438 : Sight_0 = FlowPoint_sight_0(this_85, nearest_2);
    var origin_6 : vec3<f32> = this_85.camera_0.pose_0.position_8 + _S438.frame_0.offset_5;
    var clear_1 : f32 = 0.99900001287460327f - 3.99999998990097083e-06f * sum_abs_0(origin_6) / max(sum_abs_0(_S438.offset_6), 9.99999968265522539e-21f);
    if((BvhTracer_rounding_0()) > 0.0f)
    {
        var _S439 : vec3<f32> = _S438.thickness_0;
        clear_0 = clear_1 - dot(_S439, _S439) / max(abs(dot(_S438.thickness_0, _S438.offset_6)), 1.00000000317107685e-30f);
    }
    else
    {
        clear_0 = clear_1;
    }
    var _S440 : vec2<f32>;
    if(imaged_3)
    {
        _S440 = pixels_2;
    }
    else
    {
        _S440 = _S432;
    }
    return Flow_x24init_0(_S440, status_2, Query_x24init_0(origin_6, _S438.offset_6, 0.0f, 0.0f, clear_0), nearest_2);
}

fn FlowPoint_x24init_0( seeing_0 : Camera_0,  body_4 : Body_0,  found_2 : Hit_0,  reach_3 : vec3<f32>) -> FlowPoint_0
{
    var _S441 : FlowPoint_0;
    _S441.camera_0 = seeing_0;
    _S441.hit_16 = found_2;
    _S441.on_link_0 = body_4.is_link_0;
    _S441.place_2 = reach_3;
    var _S442 : Facet_0 = Facet_x24init_0(body_4, found_2);
    _S441.thickness_1 = Facet_normal_against_0(_S442, reach_3) * vec3<f32>((BvhTracer_rounding_0() * Facet_extent_0(_S442)));
    if(body_4.is_link_0)
    {
        var _S443 : Placement_0 = Body_placement_0(body_4);
        _S441.place_2 = transform_3(_S443.inverse_0, difference_0(_S441.camera_0.pose_0.position_8, _S443.offset_1) + reach_3);
        _S441.thickness_1 = transform_3(_S443.inverse_0, _S441.thickness_1);
    }
    return _S441;
}

fn write_geometry_1( launch_4 : LaunchRecord_0,  pixel_4 : u32,  world_17 : World_0,  ray_16 : Ray_0,  hit_19 : Hit_0,  depth_share_3 : f32)
{
    var _S444 : u32;
    if(!Address_is_null_0(launch_4.depth_8))
    {
        if(Hit_found_0(hit_19))
        {
            _S444 = (bitcast<u32>((hit_19.distance_0 * depth_share_3)));
        }
        else
        {
            _S444 = u32(2139095040);
        }
        Address_store_0(launch_4.depth_8, pixel_4, _S444);
    }
    if(!Address_is_null_0(launch_4.range_0))
    {
        if(Hit_found_0(hit_19))
        {
            _S444 = (bitcast<u32>((hit_19.distance_0)));
        }
        else
        {
            _S444 = u32(2139095040);
        }
        Address_store_0(launch_4.range_0, pixel_4, _S444);
    }
    if(!wants_labels_0(launch_4))
    {
        return;
    }
    var _S445 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S446 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_2 : Part_0;
    var normal_7 : vec3<u32>;
    if(Hit_found_0(hit_19))
    {
        var _S447 : Body_0 = World_body_1(world_17, hit_19);
        var _S448 : Facet_0 = Facet_x24init_0(_S447, hit_19);
        var _S449 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S448, ray_16.direction_0))));
        part_2 = Body_part_0(_S447, _S448.triangle_1);
        normal_7 = _S449;
    }
    else
    {
        part_2 = _S445;
        normal_7 = _S446;
    }
    if(!Address_is_null_0(launch_4.instance_4))
    {
        Address_store_0(launch_4.instance_4, pixel_4, part_2.instance_1);
    }
    if(!Address_is_null_0(launch_4.semantic_0))
    {
        Address_store_0(launch_4.semantic_0, pixel_4, part_2.class_id_1);
    }
    if(Address_is_null_0(launch_4.normal_5))
    {
        return;
    }
    var _S450 : u32 = u32(3) * pixel_4;
    var _S451 : vec3<u32> = normal_7;
    if((normal_7[i32(0)]) == u32(2147483648))
    {
        _S444 = u32(0);
    }
    else
    {
        _S444 = _S451[i32(0)];
    }
    Address_store_0(launch_4.normal_5, _S450, _S444);
    var _S452 : u32 = _S450 + u32(1);
    var _S453 : vec3<u32> = normal_7;
    if((normal_7[i32(1)]) == u32(2147483648))
    {
        _S444 = u32(0);
    }
    else
    {
        _S444 = _S453[i32(1)];
    }
    Address_store_0(launch_4.normal_5, _S452, _S444);
    var _S454 : u32 = _S450 + u32(2);
    var _S455 : vec3<u32> = normal_7;
    if((normal_7[i32(2)]) == u32(2147483648))
    {
        _S444 = u32(0);
    }
    else
    {
        _S444 = _S455[i32(2)];
    }
    Address_store_0(launch_4.normal_5, _S454, _S444);
    return;
}

fn TreeRay_pop_node_2( this_86 : TreeRay_0,  group_2 : ptr<function, Group_0>) -> u32
{
    var place_3 : u32 = firstbithigh_0((((*group_2).bits_0) >> (u32(24))));
    var slot_2 : u32 = (place_3 ^ ((this_86.octant_0)));
    var _S456 : u32 = (((*group_2).bits_0) ^ (((u32(1) << ((u32(24) + place_3))))));
    (*group_2).bits_0 = _S456;
    return (*group_2).first_5 + countOneBits((_S456 & ((((u32(1) << (slot_2))) - u32(1)))));
}

fn TreeRay_test_children_2( this_87 : TreeRay_0,  index_35 : u32,  end_6 : f32,  nodes_4 : ptr<function, Group_0>,  leaves_5 : ptr<function, Group_0>)
{
    var _S457 : CompressedNode_0 = Address_load_14(this_87.tree_2.root_1, index_35);
    var _S458 : vec3<f32> = (bitcast<vec3<f32>>(((((vec3<u32>(_S457.scales_and_inner_0, ((_S457.scales_and_inner_0) >> (u32(8))), ((_S457.scales_and_inner_0) >> (u32(16)))) & (vec3<u32>(u32(255))))) << (vec3<u32>(u32(23))))))) * this_87.inverse_2;
    var offset_8 : vec3<f32> = _S457.origin_4 - this_87.origin_3;
    var slack_4 : vec3<f32> = abs(this_87.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_8)));
    var _S459 : vec3<f32> = offset_8 * this_87.inverse_2;
    var _S460 : vec3<f32> = _S459 - slack_4;
    var _S461 : vec3<f32> = _S459 + slack_4;
    var low_6 : vec3<u32> = vec3<u32>(_S457.low_1[i32(0)][i32(0)], _S457.low_1[i32(1)][i32(0)], _S457.low_1[i32(2)][i32(0)]);
    var high_6 : vec3<u32> = vec3<u32>(_S457.high_1[i32(0)][i32(0)], _S457.high_1[i32(1)][i32(0)], _S457.high_1[i32(2)][i32(0)]);
    var _S462 : vec3<bool> = (this_87.inverse_2) > vec3<f32>(0.0f);
    var _S463 : vec3<u32> = select(high_6, low_6, _S462);
    var _S464 : vec3<u32> = select(low_6, high_6, _S462);
    var _S465 : u32 = ((((_S457.slots_0[i32(0)]) ^ (((((((((_S457.slots_0[i32(0)]) & ((((_S457.slots_0[i32(0)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_87.octant_0)))) & (u32(522133279)));
    var _S466 : u32 = ((((_S457.slots_0[i32(0)]) >> (u32(5)))) & (u32(117901063)));
    var _S467 : u32 = _S463.x;
    var _S468 : u32 = _S463.y;
    var _S469 : u32 = _S463.z;
    var _S470 : u32 = _S464.x;
    var _S471 : u32 = _S464.y;
    var _S472 : u32 = _S464.z;
    var _S473 : u32;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S467, i32(0)), byte_of_0(_S468, i32(0)), byte_of_0(_S469, i32(0))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S470, i32(0)), byte_of_0(_S471, i32(0)), byte_of_0(_S472, i32(0))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S466 >> (u32(0)))) & (u32(255)))) << (((((_S465 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_16 : u32 = (u32(0) | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S467, i32(1)), byte_of_0(_S468, i32(1)), byte_of_0(_S469, i32(1))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S470, i32(1)), byte_of_0(_S471, i32(1)), byte_of_0(_S472, i32(1))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S466 >> (u32(8)))) & (u32(255)))) << (((((_S465 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_17 : u32 = (reached_16 | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S467, i32(2)), byte_of_0(_S468, i32(2)), byte_of_0(_S469, i32(2))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S470, i32(2)), byte_of_0(_S471, i32(2)), byte_of_0(_S472, i32(2))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S466 >> (u32(16)))) & (u32(255)))) << (((((_S465 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_18 : u32 = (reached_17 | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S467, i32(3)), byte_of_0(_S468, i32(3)), byte_of_0(_S469, i32(3))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S470, i32(3)), byte_of_0(_S471, i32(3)), byte_of_0(_S472, i32(3))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S466 >> (u32(24)))) & (u32(255)))) << (((((_S465 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_19 : u32 = (reached_18 | (_S473));
    var low_7 : vec3<u32> = vec3<u32>(_S457.low_1[i32(0)][i32(1)], _S457.low_1[i32(1)][i32(1)], _S457.low_1[i32(2)][i32(1)]);
    var high_7 : vec3<u32> = vec3<u32>(_S457.high_1[i32(0)][i32(1)], _S457.high_1[i32(1)][i32(1)], _S457.high_1[i32(2)][i32(1)]);
    var _S474 : vec3<u32> = select(high_7, low_7, _S462);
    var _S475 : vec3<u32> = select(low_7, high_7, _S462);
    var _S476 : u32 = ((((_S457.slots_0[i32(1)]) ^ (((((((((_S457.slots_0[i32(1)]) & ((((_S457.slots_0[i32(1)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_87.octant_0)))) & (u32(522133279)));
    var _S477 : u32 = ((((_S457.slots_0[i32(1)]) >> (u32(5)))) & (u32(117901063)));
    var _S478 : u32 = _S474.x;
    var _S479 : u32 = _S474.y;
    var _S480 : u32 = _S474.z;
    var _S481 : u32 = _S475.x;
    var _S482 : u32 = _S475.y;
    var _S483 : u32 = _S475.z;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S478, i32(0)), byte_of_0(_S479, i32(0)), byte_of_0(_S480, i32(0))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S481, i32(0)), byte_of_0(_S482, i32(0)), byte_of_0(_S483, i32(0))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S477 >> (u32(0)))) & (u32(255)))) << (((((_S476 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_20 : u32 = (reached_19 | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S478, i32(1)), byte_of_0(_S479, i32(1)), byte_of_0(_S480, i32(1))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S481, i32(1)), byte_of_0(_S482, i32(1)), byte_of_0(_S483, i32(1))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S477 >> (u32(8)))) & (u32(255)))) << (((((_S476 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_21 : u32 = (reached_20 | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S478, i32(2)), byte_of_0(_S479, i32(2)), byte_of_0(_S480, i32(2))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S481, i32(2)), byte_of_0(_S482, i32(2)), byte_of_0(_S483, i32(2))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S477 >> (u32(16)))) & (u32(255)))) << (((((_S476 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_22 : u32 = (reached_21 | (_S473));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S478, i32(3)), byte_of_0(_S479, i32(3)), byte_of_0(_S480, i32(3))) * _S458 + _S460), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S481, i32(3)), byte_of_0(_S482, i32(3)), byte_of_0(_S483, i32(3))) * _S458 + _S461), end_6)))
    {
        _S473 = (((((_S477 >> (u32(24)))) & (u32(255)))) << (((((_S476 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S473 = u32(0);
    }
    var reached_23 : u32 = (reached_22 | (_S473));
    (*nodes_4) = Group_x24init_0(_S457.first_child_0, (((reached_23 & (u32(4278190080)))) | ((((_S457.scales_and_inner_0) >> (u32(24)))))));
    (*leaves_5) = Group_x24init_0(_S457.first_leaf_0, (reached_23 & (u32(16777215))));
    return;
}

fn TreeRay_test_triangle_2( this_88 : TreeRay_0,  leaf_2 : LeafTriangle_0,  start_6 : f32,  end_7 : f32,  distance_8 : ptr<function, f32>,  facing_4 : ptr<function, f32>,  barycentrics_11 : ptr<function, vec2<f32>>) -> bool
{
    var corner_5 : vec3<f32> = leaf_2.corner_2 - this_88.origin_3;
    var _S484 : f32 = dot(leaf_2.normal_4, this_88.direction_5);
    (*facing_4) = _S484;
    (*distance_8) = dot(leaf_2.normal_4, corner_5) / _S484;
    (*barycentrics_11) = vec2<f32>(vec2<i32>(i32(0)));
    var _S485 : bool;
    if((*facing_4) != 0.0f)
    {
        _S485 = (*distance_8) > start_6;
    }
    else
    {
        _S485 = false;
    }
    if(_S485)
    {
        _S485 = (*distance_8) <= end_7;
    }
    else
    {
        _S485 = false;
    }
    if(!_S485)
    {
        return false;
    }
    var sweep_2 : vec3<f32> = times_sign_0(cross(this_88.direction_5, corner_5), vec3<f32>((*facing_4)));
    var weight1_2 : f32 = - dot(sweep_2, leaf_2.side2_1);
    var weight2_2 : f32 = dot(sweep_2, leaf_2.side1_1);
    var whole_3 : f32 = abs(dot(this_88.direction_5, cross(leaf_2.side1_1, leaf_2.side2_1)));
    var size_5 : f32 = leaf_2.size1_0 + leaf_2.size2_0;
    var rounding_2 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_88.direction_5);
    var _S486 : f32 = sum_abs_0(corner_5);
    var slack_5 : f32 = rounding_2 * _S486;
    var _S487 : f32 = min(min(weight1_2 + slack_5 * leaf_2.size2_0, weight2_2 + slack_5 * leaf_2.size1_0), whole_3 - weight1_2 - weight2_2 + (slack_5 + rounding_2 * size_5) * size_5);
    (*barycentrics_11) = vec2<f32>(weight1_2, weight2_2) / vec2<f32>(whole_3);
    if(_S487 > 0.0f)
    {
        _S485 = (sum_abs_0(this_88.direction_5 * vec3<f32>((*distance_8)) - corner_5)) < (size_5 + 0.00009999999747379f * _S486);
    }
    else
    {
        _S485 = false;
    }
    return _S485;
}

fn first_hit_1( world_18 : World_0,  query_3 : Query_0,  sees_1 : bool) -> Hit_0
{
    var best_5 : Hit_0;
    var among_placements_6 : bool;
    var _S488 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_20 : Hit_0;
    if(sees_1)
    {
        for(;;)
        {
            var _S489 : Scene_0 = World_scene_1(world_18);
            for(;;)
            {
                var _S490 : Hit_0 = Hit_x24init_0(query_3.end_0, u32(0), u32(4294967295));
                var _S491 : SceneRecord_0 = Scene_record_get_0(_S489);
                var _S492 : bool = (_S491.instanced_0) != u32(0);
                var _S493 : TreeRay_0 = TreeRay_x24init_0(_S491.tree_0, query_3.origin_1, query_3.direction_3);
                var stack_2 : array<Group_0, i32(56)>;
                var kRoot_2 : Group_0 = Group_x24init_0(u32(0), u32(2147483648));
                var nodes_5 : Group_0 = kRoot_2;
                var ray_17 : TreeRay_0 = _S493;
                hit_20 = _S490;
                var among_placements_7 : bool = _S492;
                var placement_9 : u32 = u32(0);
                var best_is_back_2 : bool = false;
                var placement_depth_6 : i32 = i32(-1);
                var depth_9 : i32 = i32(0);
                for(;;)
                {
                    var leaves_6 : Group_0 = nodes_5;
                    var depth_10 : i32;
                    if(Group_has_nodes_0(nodes_5))
                    {
                        var index_36 : u32 = TreeRay_pop_node_2(ray_17, &(nodes_5));
                        if(Group_has_nodes_0(nodes_5))
                        {
                            var _S494 : i32 = depth_9 + i32(1);
                            stack_2[depth_9] = nodes_5;
                            depth_10 = _S494;
                        }
                        else
                        {
                            depth_10 = depth_9;
                        }
                        TreeRay_test_children_2(ray_17, index_36, hit_20.distance_0, &(nodes_5), &(leaves_6));
                    }
                    else
                    {
                        nodes_5.bits_0 = u32(0);
                        depth_10 = depth_9;
                    }
                    var _S495 : bool;
                    if(among_placements_7)
                    {
                        _S495 = (leaves_6.bits_0) != u32(0);
                    }
                    else
                    {
                        _S495 = false;
                    }
                    var ray_18 : TreeRay_0;
                    var among_placements_8 : bool;
                    var placement_depth_7 : i32;
                    var depth_11 : i32;
                    if(_S495)
                    {
                        var placement_10 : u32 = Address_word_0(ray_17.tree_2.leaves_0, leaves_6.first_5 + firstbitlow_0(leaves_6.bits_0));
                        leaves_6.bits_0 = ((leaves_6.bits_0) & ((leaves_6.bits_0 - u32(1))));
                        if(Group_has_nodes_0(nodes_5))
                        {
                            var _S496 : i32 = depth_10 + i32(1);
                            stack_2[depth_10] = nodes_5;
                            placement_depth_7 = _S496;
                        }
                        else
                        {
                            placement_depth_7 = depth_10;
                        }
                        if((leaves_6.bits_0) != u32(0))
                        {
                            var _S497 : i32 = placement_depth_7 + i32(1);
                            stack_2[placement_depth_7] = leaves_6;
                            depth_11 = _S497;
                        }
                        else
                        {
                            depth_11 = placement_depth_7;
                        }
                        var _S498 : Placement_0 = Scene_placement_0(_S489, placement_10);
                        var _S499 : TreeRay_0 = TreeRay_x24init_0(Scene_geometry_of_0(_S489, placement_10).tree_1, transform_3(_S498.inverse_0, query_3.origin_1 - _S498.offset_1), transform_3(_S498.inverse_0, query_3.direction_3));
                        nodes_5 = kRoot_2;
                        leaves_6.bits_0 = u32(0);
                        ray_18 = _S499;
                        placement_9 = placement_10;
                        placement_depth_7 = depth_11;
                        among_placements_8 = false;
                    }
                    else
                    {
                        ray_18 = ray_17;
                        placement_depth_7 = placement_depth_6;
                        among_placements_8 = among_placements_7;
                        depth_11 = depth_10;
                    }
                    best_5 = hit_20;
                    var best_is_back_3 : bool = best_is_back_2;
                    for(;;)
                    {
                        if((leaves_6.bits_0) != u32(0))
                        {
                        }
                        else
                        {
                            break;
                        }
                        var _S500 : LeafTriangle_0 = Address_load_15(ray_18.tree_2.leaves_0, leaves_6.first_5 + firstbitlow_0(leaves_6.bits_0));
                        var hit_21 : Hit_0 = Hit_x24init_0(0.0f, placement_9, _S500.triangle_8);
                        var _S501 : Hit_0 = best_5;
                        var _S502 : f32 = hit_21.distance_0;
                        var facing_5 : f32;
                        var barycentrics_12 : vec2<f32>;
                        var _S503 : bool = TreeRay_test_triangle_2(ray_18, _S500, query_3.start_2, best_5.distance_0, &(_S502), &(facing_5), &(barycentrics_12));
                        hit_21.distance_0 = _S502;
                        if(!_S503)
                        {
                            leaves_6.bits_0 = ((leaves_6.bits_0) & ((leaves_6.bits_0 - u32(1))));
                            continue;
                        }
                        if((hit_21.distance_0) == (_S501.distance_0))
                        {
                            among_placements_6 = !wins_tie_0(_S489, hit_21, facing_5 > 0.0f, best_5, best_is_back_3);
                        }
                        else
                        {
                            among_placements_6 = false;
                        }
                        if(among_placements_6)
                        {
                            leaves_6.bits_0 = ((leaves_6.bits_0) & ((leaves_6.bits_0 - u32(1))));
                            continue;
                        }
                        var _S504 : bool;
                        if((_S500.alpha_mode_1) != u32(0))
                        {
                            _S504 = !stops_at_0(_S489, hit_21, _S500.alpha_mode_1, barycentrics_12, query_3.blended_start_0, false);
                        }
                        else
                        {
                            _S504 = false;
                        }
                        if(_S504)
                        {
                            leaves_6.bits_0 = ((leaves_6.bits_0) & ((leaves_6.bits_0 - u32(1))));
                            continue;
                        }
                        var _S505 : Hit_0 = hit_21;
                        var _S506 : bool = facing_5 > 0.0f;
                        best_5 = _S505;
                        best_is_back_3 = _S506;
                        leaves_6.bits_0 = ((leaves_6.bits_0) & ((leaves_6.bits_0 - u32(1))));
                    }
                    if(Group_has_nodes_0(nodes_5))
                    {
                        ray_17 = ray_18;
                        among_placements_7 = among_placements_8;
                        placement_depth_6 = placement_depth_7;
                        depth_9 = depth_11;
                        hit_20 = best_5;
                        best_is_back_2 = best_is_back_3;
                        continue;
                    }
                    if(depth_11 == i32(0))
                    {
                        break;
                    }
                    var ray_19 : TreeRay_0;
                    var placement_depth_8 : i32;
                    if(depth_11 == placement_depth_7)
                    {
                        ray_19 = _S493;
                        among_placements_6 = true;
                        placement_depth_8 = i32(-1);
                    }
                    else
                    {
                        ray_19 = ray_18;
                        among_placements_6 = among_placements_8;
                        placement_depth_8 = placement_depth_7;
                    }
                    var depth_12 : i32 = depth_11 - i32(1);
                    nodes_5 = stack_2[depth_12];
                    ray_17 = ray_19;
                    among_placements_7 = among_placements_6;
                    placement_depth_6 = placement_depth_8;
                    depth_9 = depth_12;
                    hit_20 = best_5;
                    best_is_back_2 = best_is_back_3;
                }
                break;
            }
            break;
        }
        hit_20 = best_5;
    }
    else
    {
        hit_20 = _S488;
    }
    return hit_20;
}

fn World_x24init_1( launch_5 : LaunchRecord_0,  camera_2 : CameraRecord_0,  moment_1 : u32,  row_11 : u32) -> World_0
{
    var _S507 : World_0;
    _S507.scene_address_0 = camera_2.scene_9;
    _S507.general_address_0 = launch_5.general_0;
    _S507.index_0 = camera_2.world_14;
    _S507.first_transform_0 = u32(0);
    return _S507;
}

fn Camera_ray_1( this_89 : Camera_0,  frame_3 : Frame_0,  pixel_5 : vec2<u32>,  shift_2 : vec2<f32>,  size_6 : f32) -> CameraRay_0
{
    var slope_1 : vec2<f32> = (vec2<f32>(pixel_5) + shift_2 - (vec2<f32>(f32(this_89.launch_0.width_4), f32(this_89.launch_0.height_1)) - vec2<f32>(1.0f)) / vec2<f32>(2.0f)) / vec2<f32>(this_89.record_0.focal_0);
    var _S508 : vec3<f32> = frame_3.forward_0 + vec3<f32>(slope_1.x) * frame_3.right_0 + vec3<f32>(slope_1.y) * frame_3.down_0;
    var shrink_1 : f32 = 1.0f / length(_S508);
    return CameraRay_x24init_0(Ray_x24init_0(this_89.pose_0.position_8, _S508 * vec3<f32>(shrink_1), 0.0f, size_6 * (1.0f / this_89.record_0.focal_0) * shrink_1), shrink_1, true);
}

fn Camera_frame_1( this_90 : Camera_0,  frame_end_2 : u32,  row_12 : u32,  delay_1 : f32) -> Frame_0
{
    return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_90.pose_0.turn_0);
}

fn Screw_x24init_0() -> Screw_0
{
    var _S509 : Screw_0;
    var _S510 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    _S509.shift_0 = _S510;
    _S509.axis_0 = _S510;
    _S509.half_angle_0 = 0.0f;
    return _S509;
}

fn unpackAnyValue16_3( _S511 : AnyValue16) -> CameraRecord_0
{
    var _S512 : CameraRecord_0;
    _S512.scene_9.bytes_0[i32(0)] = _S511.field0_3;
    _S512.scene_9.bytes_0[i32(1)] = _S511.field1_3;
    _S512.focal_0 = bitcast<f32>(_S511.field2_3);
    _S512.world_14 = _S511.field3_3;
    return _S512;
}

fn Address_load_17( this_91 : Address_0,  index_37 : u32) -> CameraRecord_0
{
    var quads_17 : array<vec4<u32>, i32(1)>;
    quads_17[i32(0)] = Address_quad_0(this_91, index_37);
    return unpackAnyValue16_3(packAnyValue16_0(quads_17));
}

fn narrow_0( low_8 : u32,  high_8 : u32,  remainder_1 : ptr<function, f32>) -> u32
{
    var exponent_0 : i32 = i32((((high_8 >> (u32(20)))) & (u32(2047)))) - i32(896);
    var magnitude_0 : u32 = ((((((u32(exponent_0) << (u32(23)))) | (((((high_8 & (u32(1048575)))) << (u32(3))))))) | (((low_8 >> (u32(29))))))) + ((((low_8 >> (u32(28)))) & (u32(1))));
    var sign_1 : u32 = (high_8 & (u32(2147483648)));
    (*remainder_1) = f32(i32((low_8 << (u32(3))))) * (bitcast<f32>(((sign_1 | (((u32(clamp(exponent_0 - i32(55), i32(0), i32(200))) << (u32(23)))))))));
    var _S513 : u32;
    if(exponent_0 <= i32(0))
    {
        _S513 = u32(0);
    }
    else
    {
        if(exponent_0 >= i32(255))
        {
            _S513 = u32(2139095040);
        }
        else
        {
            _S513 = magnitude_0;
        }
    }
    return (sign_1 | (_S513));
}

fn Pose_x24init_0( table_0 : PoseTable_0,  index_38 : u32,  maybe_doubles_0 : bool) -> Pose_0
{
    var _S514 : Pose_0;
    var values_0 : array<f32, i32(7)>;
    var bits_2 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, u32(0));
    var remainders_0 : array<f32, i32(7)>;
    remainders_0[i32(0)] = 0.0f;
    var _S515 : bool;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    var bits_3 : u32;
    if(_S515)
    {
        var _S516 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, u32(1));
        var _S517 : f32 = remainders_0[i32(0)];
        var _S518 : u32 = narrow_0(bits_2, _S516, &(_S517));
        remainders_0[i32(0)] = _S517;
        bits_3 = _S518;
    }
    else
    {
        bits_3 = bits_2;
    }
    var _S519 : u32 = max(u32(0), (bits_3 & (u32(2147483647))));
    values_0[i32(0)] = (bitcast<f32>((bits_3)));
    var bits_4 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, table_0.value_words_0);
    remainders_0[i32(1)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S520 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, table_0.value_words_0 + u32(1));
        var _S521 : f32 = remainders_0[i32(1)];
        var _S522 : u32 = narrow_0(bits_4, _S520, &(_S521));
        remainders_0[i32(1)] = _S521;
        bits_3 = _S522;
    }
    else
    {
        bits_3 = bits_4;
    }
    var _S523 : u32 = max(_S519, (bits_3 & (u32(2147483647))));
    values_0[i32(1)] = (bitcast<f32>((bits_3)));
    var at_2 : u32 = u32(2) * table_0.value_words_0;
    var bits_5 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_2);
    remainders_0[i32(2)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S524 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_2 + u32(1));
        var _S525 : f32 = remainders_0[i32(2)];
        var _S526 : u32 = narrow_0(bits_5, _S524, &(_S525));
        remainders_0[i32(2)] = _S525;
        bits_3 = _S526;
    }
    else
    {
        bits_3 = bits_5;
    }
    var _S527 : u32 = max(_S523, (bits_3 & (u32(2147483647))));
    values_0[i32(2)] = (bitcast<f32>((bits_3)));
    var at_3 : u32 = u32(3) * table_0.value_words_0;
    var bits_6 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_3);
    remainders_0[i32(3)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S528 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_3 + u32(1));
        var _S529 : f32 = remainders_0[i32(3)];
        var _S530 : u32 = narrow_0(bits_6, _S528, &(_S529));
        remainders_0[i32(3)] = _S529;
        bits_3 = _S530;
    }
    else
    {
        bits_3 = bits_6;
    }
    var _S531 : u32 = max(_S527, (bits_3 & (u32(2147483647))));
    values_0[i32(3)] = (bitcast<f32>((bits_3)));
    var at_4 : u32 = u32(4) * table_0.value_words_0;
    var bits_7 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_4);
    remainders_0[i32(4)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S532 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_4 + u32(1));
        var _S533 : f32 = remainders_0[i32(4)];
        var _S534 : u32 = narrow_0(bits_7, _S532, &(_S533));
        remainders_0[i32(4)] = _S533;
        bits_3 = _S534;
    }
    else
    {
        bits_3 = bits_7;
    }
    var _S535 : u32 = max(_S531, (bits_3 & (u32(2147483647))));
    values_0[i32(4)] = (bitcast<f32>((bits_3)));
    var at_5 : u32 = u32(5) * table_0.value_words_0;
    var bits_8 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_5);
    remainders_0[i32(5)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S536 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_5 + u32(1));
        var _S537 : f32 = remainders_0[i32(5)];
        var _S538 : u32 = narrow_0(bits_8, _S536, &(_S537));
        remainders_0[i32(5)] = _S537;
        bits_3 = _S538;
    }
    else
    {
        bits_3 = bits_8;
    }
    var _S539 : u32 = max(_S535, (bits_3 & (u32(2147483647))));
    values_0[i32(5)] = (bitcast<f32>((bits_3)));
    var at_6 : u32 = u32(6) * table_0.value_words_0;
    var bits_9 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_6);
    remainders_0[i32(6)] = 0.0f;
    if(maybe_doubles_0)
    {
        _S515 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S515 = false;
    }
    if(_S515)
    {
        var _S540 : u32 = Address_word_in_row_0(table_0.words_5, index_38, table_0.pose_words_0, at_6 + u32(1));
        var _S541 : f32 = remainders_0[i32(6)];
        var _S542 : u32 = narrow_0(bits_9, _S540, &(_S541));
        remainders_0[i32(6)] = _S541;
        bits_3 = _S542;
    }
    else
    {
        bits_3 = bits_9;
    }
    var _S543 : u32 = max(_S539, (bits_3 & (u32(2147483647))));
    values_0[i32(6)] = (bitcast<f32>((bits_3)));
    _S514.position_8 = vec3<f32>(values_0[i32(0)], values_0[i32(1)], values_0[i32(2)]);
    _S514.remainder_0 = vec3<f32>(remainders_0[i32(0)], remainders_0[i32(1)], remainders_0[i32(2)]);
    _S514.turn_0 = vec4<f32>(values_0[i32(4)], values_0[i32(5)], values_0[i32(6)], values_0[i32(3)]);
    if(_S543 <= (bitcast<u32>((1.0e+09f))))
    {
        _S515 = (dot(_S514.turn_0, _S514.turn_0)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S515 = false;
    }
    _S514.sound_0 = _S515;
    if(!_S515)
    {
        _S514.turn_0 = vec4<f32>(0.0f, 0.0f, 0.0f, 1.0f);
    }
    return _S514;
}

fn Camera_x24init_0( launched_0 : LaunchRecord_0,  index_39 : u32) -> Camera_0
{
    var _S544 : Camera_0;
    var _S545 : Screw_0 = Screw_x24init_0();
    _S544.launch_0 = launched_0;
    _S544.record_0 = Address_load_17(_S544.launch_0.cameras_0, index_39);
    _S544.pose_0 = Pose_x24init_0(_S544.launch_0.poses_0, index_39, false);
    _S544.moves_0 = false;
    _S544.backward_0 = _S545;
    return _S544;
}

struct AnyValue144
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
};

fn packAnyValue144_0( _S546 : array<vec4<u32>, i32(9)>) -> AnyValue144
{
    var _S547 : AnyValue144;
    _S547.field0_8 = _S546[i32(0)][i32(0)];
    _S547.field1_8 = _S546[i32(0)][i32(1)];
    _S547.field2_8 = _S546[i32(0)][i32(2)];
    _S547.field3_8 = _S546[i32(0)][i32(3)];
    _S547.field4_7 = _S546[i32(1)][i32(0)];
    _S547.field5_7 = _S546[i32(1)][i32(1)];
    _S547.field6_7 = _S546[i32(1)][i32(2)];
    _S547.field7_7 = _S546[i32(1)][i32(3)];
    _S547.field8_6 = _S546[i32(2)][i32(0)];
    _S547.field9_6 = _S546[i32(2)][i32(1)];
    _S547.field10_6 = _S546[i32(2)][i32(2)];
    _S547.field11_6 = _S546[i32(2)][i32(3)];
    _S547.field12_5 = _S546[i32(3)][i32(0)];
    _S547.field13_5 = _S546[i32(3)][i32(1)];
    _S547.field14_5 = _S546[i32(3)][i32(2)];
    _S547.field15_5 = _S546[i32(3)][i32(3)];
    _S547.field16_4 = _S546[i32(4)][i32(0)];
    _S547.field17_4 = _S546[i32(4)][i32(1)];
    _S547.field18_4 = _S546[i32(4)][i32(2)];
    _S547.field19_4 = _S546[i32(4)][i32(3)];
    _S547.field20_3 = _S546[i32(5)][i32(0)];
    _S547.field21_3 = _S546[i32(5)][i32(1)];
    _S547.field22_3 = _S546[i32(5)][i32(2)];
    _S547.field23_3 = _S546[i32(5)][i32(3)];
    _S547.field24_2 = _S546[i32(6)][i32(0)];
    _S547.field25_2 = _S546[i32(6)][i32(1)];
    _S547.field26_2 = _S546[i32(6)][i32(2)];
    _S547.field27_2 = _S546[i32(6)][i32(3)];
    _S547.field28_2 = _S546[i32(7)][i32(0)];
    _S547.field29_2 = _S546[i32(7)][i32(1)];
    _S547.field30_2 = _S546[i32(7)][i32(2)];
    _S547.field31_2 = _S546[i32(7)][i32(3)];
    _S547.field32_2 = _S546[i32(8)][i32(0)];
    _S547.field33_2 = _S546[i32(8)][i32(1)];
    _S547.field34_2 = _S546[i32(8)][i32(2)];
    _S547.field35_2 = _S546[i32(8)][i32(3)];
    return _S547;
}

fn Address_quad_1( this_92 : ptr<function, Address_std140_0>,  index_40 : u32) -> vec4<u32>
{
    var at_7 : u32 = ((((((*this_92).bytes_0.y) << (u32(28)))) | (((((*this_92).bytes_0.x) >> (u32(4))))))) + index_40;
    var _S548 : vec4<i32> = vec4<i32>(i32((at_7 & (u32(1023)))), i32((((at_7 >> (u32(10)))) & (u32(4095)))), i32((at_7 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S548)).xy, i32(((_S548)).z), ((_S548)).w));
}

fn unpackAnyValue144_0( _S549 : AnyValue144) -> LaunchRecord_0
{
    var _S550 : LaunchRecord_0;
    _S550.address_2.bytes_0[i32(0)] = _S549.field0_8;
    _S550.address_2.bytes_0[i32(1)] = _S549.field1_8;
    _S550.cameras_0.bytes_0[i32(0)] = _S549.field2_8;
    _S550.cameras_0.bytes_0[i32(1)] = _S549.field3_8;
    _S550.poses_0.words_5.bytes_0[i32(0)] = _S549.field4_7;
    _S550.poses_0.words_5.bytes_0[i32(1)] = _S549.field5_7;
    _S550.poses_0.pose_words_0 = _S549.field6_7;
    _S550.poses_0.value_words_0 = _S549.field7_7;
    _S550.poses_0.doubles_0 = _S549.field8_6;
    _S550.poses_0.unused_8[i32(0)] = _S549.field9_6;
    _S550.poses_0.unused_8[i32(1)] = _S549.field10_6;
    _S550.poses_0.unused_8[i32(2)] = _S549.field11_6;
    _S550.width_4 = _S549.field12_5;
    _S550.height_1 = _S549.field13_5;
    _S550.first_row_1 = _S549.field14_5;
    _S550.rows_3 = _S549.field15_5;
    _S550.quality_12 = _S549.field16_4;
    _S550.antialias_0 = _S549.field17_4;
    _S550.general_0.bytes_0[i32(0)] = _S549.field18_4;
    _S550.general_0.bytes_0[i32(1)] = _S549.field19_4;
    _S550.rgb_0.bytes_0[i32(0)] = _S549.field20_3;
    _S550.rgb_0.bytes_0[i32(1)] = _S549.field21_3;
    _S550.depth_8.bytes_0[i32(0)] = _S549.field22_3;
    _S550.depth_8.bytes_0[i32(1)] = _S549.field23_3;
    _S550.range_0.bytes_0[i32(0)] = _S549.field24_2;
    _S550.range_0.bytes_0[i32(1)] = _S549.field25_2;
    _S550.instance_4.bytes_0[i32(0)] = _S549.field26_2;
    _S550.instance_4.bytes_0[i32(1)] = _S549.field27_2;
    _S550.semantic_0.bytes_0[i32(0)] = _S549.field28_2;
    _S550.semantic_0.bytes_0[i32(1)] = _S549.field29_2;
    _S550.normal_5.bytes_0[i32(0)] = _S549.field30_2;
    _S550.normal_5.bytes_0[i32(1)] = _S549.field31_2;
    _S550.flow_0.bytes_0[i32(0)] = _S549.field32_2;
    _S550.flow_0.bytes_0[i32(1)] = _S549.field33_2;
    _S550.flow_status_0.bytes_0[i32(0)] = _S549.field34_2;
    _S550.flow_status_0.bytes_0[i32(1)] = _S549.field35_2;
    return _S550;
}

fn Address_load_18( this_93 : ptr<function, Address_std140_0>,  index_41 : u32) -> LaunchRecord_0
{
    var quads_18 : array<vec4<u32>, i32(9)>;
    var _S551 : u32 = index_41 * u32(9);
    var _S552 : vec4<u32> = Address_quad_1(&((*this_93)), _S551);
    quads_18[i32(0)] = _S552;
    var _S553 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(1));
    quads_18[i32(1)] = _S553;
    var _S554 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(2));
    quads_18[i32(2)] = _S554;
    var _S555 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(3));
    quads_18[i32(3)] = _S555;
    var _S556 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(4));
    quads_18[i32(4)] = _S556;
    var _S557 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(5));
    quads_18[i32(5)] = _S557;
    var _S558 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(6));
    quads_18[i32(6)] = _S558;
    var _S559 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(7));
    quads_18[i32(7)] = _S559;
    var _S560 : vec4<u32> = Address_quad_1(&((*this_93)), _S551 + u32(8));
    quads_18[i32(8)] = _S560;
    return unpackAnyValue144_0(packAnyValue144_0(quads_18));
}

fn pixel_number_0( launch_6 : LaunchRecord_0,  thread_0 : vec3<u32>) -> u32
{
    return (thread_0.z * launch_6.rows_3 + thread_0.y) * launch_6.width_4 + thread_0.x;
}

fn wants_geometry_0( launch_7 : LaunchRecord_0) -> bool
{
    var _S561 : bool;
    if(wants_labels_0(launch_7))
    {
        _S561 = true;
    }
    else
    {
        if(Address_is_null_0(launch_7.depth_8))
        {
            _S561 = Address_is_null_0(launch_7.range_0);
        }
        else
        {
            _S561 = false;
        }
        _S561 = !_S561;
    }
    return _S561;
}

fn Screw_x24init_1( from_1 : Pose_0,  to_0 : Pose_0) -> Screw_0
{
    var _S562 : Screw_0;
    _S562.shift_0 = difference_0(to_0.position_8, from_1.position_8) + (to_0.remainder_0 - from_1.remainder_0);
    var step_1 : vec4<f32> = compose_0(normalize(to_0.turn_0), normalize(from_1.turn_0) * vec4<f32>(-1.0f, -1.0f, -1.0f, 1.0f));
    var _S563 : f32 = step_1.w;
    var _S564 : vec3<f32>;
    if(_S563 < 0.0f)
    {
        _S564 = (vec3<f32>(0) - step_1.xyz);
    }
    else
    {
        _S564 = step_1.xyz;
    }
    _S562.axis_0 = direction_or_0(_S564, vec3<f32>(vec3<i32>(i32(0))));
    _S562.half_angle_0 = angle_0(length(step_1.xyz), abs(_S563));
    return _S562;
}

fn Camera_x24init_1( launched_1 : LaunchRecord_0,  index_42 : u32) -> Camera_0
{
    var _S565 : Camera_0;
    var _S566 : Screw_0 = Screw_x24init_0();
    _S565.backward_0 = _S566;
    _S565.launch_0 = launched_1;
    _S565.record_0 = Address_load_17(_S565.launch_0.cameras_0, index_42);
    _S565.pose_0 = Pose_x24init_0(_S565.launch_0.poses_0, index_42, true);
    var _S567 : bool = !Address_is_null_0(Camera_general_get_0(_S565).previous_0.words_5);
    _S565.moves_0 = _S567;
    _S565.backward_0 = _S566;
    if(_S567)
    {
        var _S568 : Pose_0 = Pose_x24init_0(Camera_general_get_0(_S565).previous_0, index_42, true);
        var _S569 : bool;
        if(_S565.pose_0.sound_0)
        {
            _S569 = _S568.sound_0;
        }
        else
        {
            _S569 = false;
        }
        _S565.pose_0.sound_0 = _S569;
        _S565.moves_0 = _S569;
        _S565.backward_0 = Screw_x24init_1(_S565.pose_0, _S568);
    }
    return _S565;
}

fn Path_x24init_0( from_camera_0 : Ray_0) -> Path_0
{
    var _S570 : Path_0;
    _S570.light_1 = vec3<f32>(vec3<i32>(i32(0)));
    _S570.camera_ray_0 = from_camera_0;
    _S570.ray_5 = from_camera_0;
    _S570.mirrored_0 = false;
    var _S571 : Progress_0 = Progress_x24init_0(vec3<f32>(vec3<i32>(i32(1))), 0.0f, u32(0), false);
    _S570.progress_0 = _S571;
    _S570.camera_progress_0 = _S571;
    return _S570;
}

fn Path_query_0( this_94 : Path_0) -> Query_0
{
    return Query_x24init_0(this_94.ray_5.origin_0, this_94.ray_5.direction_0, this_94.progress_0.distance_4 * 0.99989998340606689f, this_94.progress_0.distance_4 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn Path_done_0( this_95 : Path_0) -> bool
{
    return this_95.progress_0.ended_0;
}

fn encode_srgb_0( linear_2 : vec3<f32>) -> vec3<u32>
{
    var _S572 : vec3<f32> = saturate(linear_2);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S572, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S572 * vec3<f32>(12.92000007629394531f), _S572 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_rgb_0( this_96 : Address_0,  pixel_6 : u32,  color_7 : vec3<u32>)
{
    Address_store_0(this_96, pixel_6, ((((color_7.x) | ((((color_7.y) << (u32(8))))))) | ((((color_7.z) << (u32(16)))))));
    return;
}

fn render_color_0( root_2 : ptr<function, Address_std140_0>,  thread_1 : vec3<u32>)
{
    var _S573 : LaunchRecord_0 = Address_load_18(&((*root_2)), u32(0));
    var _S574 : u32 = thread_1.x;
    var has_middle_0 : bool;
    if(_S574 >= (_S573.width_4))
    {
        has_middle_0 = true;
    }
    else
    {
        has_middle_0 = (thread_1.y) >= (_S573.rows_3);
    }
    if(has_middle_0)
    {
        return;
    }
    var pixel_7 : u32 = pixel_number_0(_S573, thread_1);
    var _S575 : u32 = _S573.first_row_1 + thread_1.y;
    var _S576 : vec2<u32> = vec2<u32>(_S574, _S575);
    var _S577 : GeneralRecord_0 = Address_load_8(_S573.general_0, u32(0));
    var side_2 : u32 = _S573.antialias_0;
    var cells_0 : u32 = side_2 * side_2;
    var samples_1 : u32 = cells_0 * _S577.samples_0;
    if((_S573.antialias_0 % u32(2)) == u32(1))
    {
        has_middle_0 = (_S577.exposure_0) == 0.0f;
    }
    else
    {
        has_middle_0 = false;
    }
    var centre_1 : u32;
    if(!wants_geometry_0(_S573))
    {
        centre_1 = u32(4294967295);
    }
    else
    {
        if(has_middle_0)
        {
            centre_1 = samples_1 / u32(2);
        }
        else
        {
            centre_1 = samples_1;
        }
    }
    var _S578 : u32;
    if(centre_1 == samples_1)
    {
        _S578 = samples_1 + u32(1);
    }
    else
    {
        _S578 = samples_1;
    }
    var _S579 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_0 : u32 = u32(0);
    var light_3 : vec3<f32> = _S579;
    for(;;)
    {
        if(sample_0 < _S578)
        {
        }
        else
        {
            break;
        }
        var _S580 : u32 = sample_0 / cells_0;
        var cell_0 : u32 = sample_0 - _S580 * cells_0;
        var _S581 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
        var moment_2 : u32;
        var delay_2 : f32;
        var shift_3 : vec2<f32>;
        if(sample_0 < samples_1)
        {
            var _S582 : u32 = cell_0 % _S573.antialias_0;
            var _S583 : f32 = f32(_S582);
            var _S584 : u32 = cell_0 / _S573.antialias_0;
            var _S585 : vec2<f32> = vec2<f32>(0.5f);
            var _S586 : vec2<f32> = (vec2<f32>(_S583, f32(_S584)) + _S585) / vec2<f32>(f32(_S573.antialias_0)) - _S585;
            var _S587 : f32 = _S577.exposure_0 * ((f32(_S580) + 0.5f) / f32(_S577.samples_0) - 1.0f);
            if((_S577.exposure_0) > 0.0f)
            {
                moment_2 = u32(2) + _S580;
            }
            else
            {
                moment_2 = u32(0);
            }
            delay_2 = _S587;
            shift_3 = _S586;
        }
        else
        {
            delay_2 = 0.0f;
            shift_3 = _S581;
            moment_2 = u32(0);
        }
        var _S588 : Camera_0 = Camera_x24init_1(_S573, thread_1.z);
        var _S589 : CameraRay_0 = Camera_ray_0(_S588, Camera_frame_0(_S588, u32(1), _S575, delay_2), _S576, shift_3, 1.0f / f32(_S573.antialias_0));
        var _S590 : World_0 = World_x24init_0(_S588.launch_0, _S588.record_0, moment_2, _S575);
        var path_0 : Path_0 = Path_x24init_0(_S589.ray_14);
        var labelling_0 : bool = sample_0 == centre_1;
        for(;;)
        {
            var _S591 : Query_0 = Path_query_0(path_0);
            if(_S588.pose_0.sound_0)
            {
                has_middle_0 = _S589.imaged_0;
            }
            else
            {
                has_middle_0 = false;
            }
            var _S592 : Hit_0 = first_hit_0(_S590, _S591, has_middle_0);
            if(labelling_0)
            {
                write_geometry_0(_S573, pixel_7, _S590, path_0.ray_5, _S592, _S589.depth_share_1);
            }
            var _S593 : bool;
            if(sample_0 == samples_1)
            {
                _S593 = true;
            }
            else
            {
                _S593 = !_S589.imaged_0;
            }
            if(_S593)
            {
                break;
            }
            Path_advance_0(&(path_0), _S590, _S592, _S573.quality_12);
            if(!!Path_done_0(path_0))
            {
                break;
            }
            labelling_0 = false;
        }
        var light_4 : vec3<f32> = light_3 + path_0.light_1;
        sample_0 = sample_0 + u32(1);
        light_3 = light_4;
    }
    Address_store_rgb_0(_S573.rgb_0, pixel_7, encode_srgb_0(light_3 / vec3<f32>(f32(samples_1))));
    return;
}

fn render_color_1( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S594 : LaunchRecord_0 = Address_load_18(&((*root_3)), u32(0));
    var _S595 : u32 = thread_2.x;
    var has_middle_1 : bool;
    if(_S595 >= (_S594.width_4))
    {
        has_middle_1 = true;
    }
    else
    {
        has_middle_1 = (thread_2.y) >= (_S594.rows_3);
    }
    if(has_middle_1)
    {
        return;
    }
    var pixel_8 : u32 = pixel_number_0(_S594, thread_2);
    var _S596 : u32 = _S594.first_row_1 + thread_2.y;
    var _S597 : vec2<u32> = vec2<u32>(_S595, _S596);
    var _S598 : GeneralRecord_0 = Address_load_8(_S594.general_0, u32(0));
    var side_3 : u32 = _S594.antialias_0;
    var cells_1 : u32 = side_3 * side_3;
    var samples_2 : u32 = cells_1 * _S598.samples_0;
    if((_S594.antialias_0 % u32(2)) == u32(1))
    {
        has_middle_1 = (_S598.exposure_0) == 0.0f;
    }
    else
    {
        has_middle_1 = false;
    }
    var centre_2 : u32;
    if(!wants_geometry_0(_S594))
    {
        centre_2 = u32(4294967295);
    }
    else
    {
        if(has_middle_1)
        {
            centre_2 = samples_2 / u32(2);
        }
        else
        {
            centre_2 = samples_2;
        }
    }
    var _S599 : u32;
    if(centre_2 == samples_2)
    {
        _S599 = samples_2 + u32(1);
    }
    else
    {
        _S599 = samples_2;
    }
    var _S600 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_1 : u32 = u32(0);
    var light_5 : vec3<f32> = _S600;
    for(;;)
    {
        if(sample_1 < _S599)
        {
        }
        else
        {
            break;
        }
        var _S601 : u32 = sample_1 / cells_1;
        var cell_1 : u32 = sample_1 - _S601 * cells_1;
        var _S602 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
        var moment_3 : u32;
        var delay_3 : f32;
        var shift_4 : vec2<f32>;
        if(sample_1 < samples_2)
        {
            var _S603 : u32 = cell_1 % _S594.antialias_0;
            var _S604 : f32 = f32(_S603);
            var _S605 : u32 = cell_1 / _S594.antialias_0;
            var _S606 : vec2<f32> = vec2<f32>(0.5f);
            var _S607 : vec2<f32> = (vec2<f32>(_S604, f32(_S605)) + _S606) / vec2<f32>(f32(_S594.antialias_0)) - _S606;
            var _S608 : f32 = _S598.exposure_0 * ((f32(_S601) + 0.5f) / f32(_S598.samples_0) - 1.0f);
            if((_S598.exposure_0) > 0.0f)
            {
                moment_3 = u32(2) + _S601;
            }
            else
            {
                moment_3 = u32(0);
            }
            delay_3 = _S608;
            shift_4 = _S607;
        }
        else
        {
            delay_3 = 0.0f;
            shift_4 = _S602;
            moment_3 = u32(0);
        }
        var _S609 : Camera_0 = Camera_x24init_1(_S594, thread_2.z);
        var _S610 : CameraRay_0 = Camera_ray_0(_S609, Camera_frame_0(_S609, u32(1), _S596, delay_3), _S597, shift_4, 1.0f / f32(_S594.antialias_0));
        var _S611 : World_0 = World_x24init_0(_S609.launch_0, _S609.record_0, moment_3, _S596);
        var path_1 : Path_0 = Path_x24init_0(_S610.ray_14);
        var labelling_1 : bool = sample_1 == centre_2;
        for(;;)
        {
            var _S612 : Query_0 = Path_query_0(path_1);
            if(_S609.pose_0.sound_0)
            {
                has_middle_1 = _S610.imaged_0;
            }
            else
            {
                has_middle_1 = false;
            }
            var _S613 : Hit_0 = first_hit_0(_S611, _S612, has_middle_1);
            if(labelling_1)
            {
                write_geometry_0(_S594, pixel_8, _S611, path_1.ray_5, _S613, _S610.depth_share_1);
            }
            var _S614 : bool;
            if(sample_1 == samples_2)
            {
                _S614 = true;
            }
            else
            {
                _S614 = !_S610.imaged_0;
            }
            if(_S614)
            {
                break;
            }
            Path_advance_1(&(path_1), _S611, _S613, _S594.quality_12);
            if(!!Path_done_0(path_1))
            {
                break;
            }
            labelling_1 = false;
        }
        var light_6 : vec3<f32> = light_5 + path_1.light_1;
        sample_1 = sample_1 + u32(1);
        light_5 = light_6;
    }
    Address_store_rgb_0(_S594.rgb_0, pixel_8, encode_srgb_0(light_5 / vec3<f32>(f32(samples_2))));
    return;
}

fn Address_load_19( this_97 : ptr<function, Address_std140_0>,  index_43 : u32) -> LaunchRecord_0
{
    var quads_19 : array<vec4<u32>, i32(9)>;
    var _S615 : u32 = index_43 * u32(9);
    var _S616 : vec4<u32> = Address_quad_1(&((*this_97)), _S615);
    quads_19[i32(0)] = _S616;
    var _S617 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(1));
    quads_19[i32(1)] = _S617;
    var _S618 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(2));
    quads_19[i32(2)] = _S618;
    var _S619 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(3));
    quads_19[i32(3)] = _S619;
    var _S620 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(4));
    quads_19[i32(4)] = _S620;
    var _S621 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(5));
    quads_19[i32(5)] = _S621;
    var _S622 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(6));
    quads_19[i32(6)] = _S622;
    var _S623 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(7));
    quads_19[i32(7)] = _S623;
    var _S624 : vec4<u32> = Address_quad_1(&((*this_97)), _S615 + u32(8));
    quads_19[i32(8)] = _S624;
    return unpackAnyValue144_0(packAnyValue144_0(quads_19));
}

fn Address_store_byte_0( this_98 : Address_0,  pixel_9 : u32,  value_4 : u32)
{
    Address_store_0(this_98, pixel_9, value_4);
    return;
}

fn render_geometry_0( root_4 : ptr<function, Address_std140_0>,  thread_3 : vec3<u32>)
{
    var _S625 : LaunchRecord_0 = Address_load_19(&((*root_4)), u32(0));
    var _S626 : u32 = thread_3.x;
    var _S627 : bool;
    if(_S626 >= (_S625.width_4))
    {
        _S627 = true;
    }
    else
    {
        _S627 = (thread_3.y) >= (_S625.rows_3);
    }
    if(_S627)
    {
        return;
    }
    var _S628 : u32 = _S625.first_row_1 + thread_3.y;
    var position_9 : vec2<u32> = vec2<u32>(_S626, _S628);
    var _S629 : Camera_0 = Camera_x24init_1(_S625, thread_3.z);
    var _S630 : Frame_0 = Camera_frame_0(_S629, Camera_general_get_0(_S629).frame_end_0, _S628, 0.0f);
    var _S631 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S632 : CameraRay_0 = Camera_ray_0(_S629, _S630, position_9, _S631, 1.0f);
    var query_4 : Query_0 = Path_query_0(Path_x24init_0(_S632.ray_14));
    var pixel_10 : u32 = pixel_number_0(_S625, thread_3);
    var world_19 : World_0 = World_x24init_0(_S625, _S629.record_0, u32(0), _S628);
    var query_5 : Query_0 = query_4;
    var status_3 : u32 = u32(1);
    var pixels_3 : vec2<f32> = _S631;
    for(;;)
    {
        if(_S629.pose_0.sound_0)
        {
            _S627 = _S632.imaged_0;
        }
        else
        {
            _S627 = false;
        }
        var _S633 : Hit_0 = first_hit_0(world_19, query_5, _S627);
        if(status_3 == u32(0))
        {
            if(Hit_found_0(_S633))
            {
                status_3 = u32(4);
            }
            break;
        }
        write_geometry_0(_S625, pixel_10, world_19, _S632.ray_14, _S633, _S632.depth_share_1);
        var _S634 : bool;
        if(!Hit_found_0(_S633))
        {
            _S634 = true;
        }
        else
        {
            if(Address_is_null_0(_S625.flow_0))
            {
                _S634 = Address_is_null_0(_S625.flow_status_0);
            }
            else
            {
                _S634 = false;
            }
        }
        if(_S634)
        {
            break;
        }
        var _S635 : FlowPoint_0 = FlowPoint_x24init_0(_S629, World_body_0(world_19, _S633), _S633, _S630.offset_5 + _S632.ray_14.direction_0 * vec3<f32>(_S633.distance_0));
        var _S636 : Flow_0 = FlowPoint_flow_0(_S635, position_9);
        var _S637 : bool;
        if((_S636.status_0) != u32(0))
        {
            _S637 = true;
        }
        else
        {
            _S637 = Address_is_null_0(_S625.flow_status_0);
        }
        var _S638 : bool;
        if(_S637)
        {
            _S638 = true;
        }
        else
        {
            _S638 = !((_S636.line_of_sight_0.end_0) > 0.0f);
        }
        if(_S638)
        {
            status_3 = _S636.status_0;
            pixels_3 = _S636.pixels_0;
            break;
        }
        var _S639 : World_0 = World_x24init_0(_S625, _S635.camera_0.record_0, u32(1), _S636.row_7);
        world_19 = _S639;
        query_5 = _S636.line_of_sight_0;
        status_3 = _S636.status_0;
        pixels_3 = _S636.pixels_0;
    }
    if(!Address_is_null_0(_S625.flow_status_0))
    {
        Address_store_byte_0(_S625.flow_status_0, pixel_10, status_3);
    }
    if(Address_is_null_0(_S625.flow_0))
    {
        return;
    }
    var _S640 : u32 = u32(2) * pixel_10;
    Address_store_0(_S625.flow_0, _S640, (bitcast<u32>((pixels_3[i32(0)]))));
    Address_store_0(_S625.flow_0, _S640 + u32(1), (bitcast<u32>((pixels_3[i32(1)]))));
    return;
}

fn render_color_2( root_5 : ptr<function, Address_std140_0>,  thread_4 : vec3<u32>)
{
    var _S641 : LaunchRecord_0 = Address_load_18(&((*root_5)), u32(0));
    var _S642 : u32 = thread_4.x;
    var labelling_2 : bool;
    if(_S642 >= (_S641.width_4))
    {
        labelling_2 = true;
    }
    else
    {
        labelling_2 = (thread_4.y) >= (_S641.rows_3);
    }
    if(labelling_2)
    {
        return;
    }
    var pixel_11 : u32 = pixel_number_0(_S641, thread_4);
    var _S643 : u32 = _S641.first_row_1 + thread_4.y;
    var _S644 : vec2<u32> = vec2<u32>(_S642, _S643);
    var side_4 : u32 = _S641.antialias_0;
    var cells_2 : u32 = side_4 * side_4;
    var _S645 : bool = (_S641.antialias_0 % u32(2)) == u32(1);
    var centre_3 : u32;
    if(!wants_geometry_0(_S641))
    {
        centre_3 = u32(4294967295);
    }
    else
    {
        if(_S645)
        {
            centre_3 = cells_2 / u32(2);
        }
        else
        {
            centre_3 = cells_2;
        }
    }
    var _S646 : u32;
    if(centre_3 == cells_2)
    {
        _S646 = cells_2 + u32(1);
    }
    else
    {
        _S646 = cells_2;
    }
    var _S647 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_2 : u32 = u32(0);
    var light_7 : vec3<f32> = _S647;
    for(;;)
    {
        if(sample_2 < _S646)
        {
        }
        else
        {
            break;
        }
        var _S648 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
        var delay_4 : f32;
        var shift_5 : vec2<f32>;
        if(sample_2 < cells_2)
        {
            var _S649 : u32 = sample_2 % _S641.antialias_0;
            var _S650 : f32 = f32(_S649);
            var _S651 : u32 = sample_2 / _S641.antialias_0;
            var _S652 : vec2<f32> = vec2<f32>(0.5f);
            var _S653 : vec2<f32> = (vec2<f32>(_S650, f32(_S651)) + _S652) / vec2<f32>(f32(_S641.antialias_0)) - _S652;
            delay_4 = -0.0f;
            shift_5 = _S653;
        }
        else
        {
            delay_4 = 0.0f;
            shift_5 = _S648;
        }
        var _S654 : Camera_0 = Camera_x24init_0(_S641, thread_4.z);
        var _S655 : CameraRay_0 = Camera_ray_1(_S654, Camera_frame_1(_S654, u32(1), _S643, delay_4), _S644, shift_5, 1.0f / f32(_S641.antialias_0));
        var _S656 : World_0 = World_x24init_1(_S654.launch_0, _S654.record_0, u32(0), _S643);
        var path_2 : Path_0 = Path_x24init_0(_S655.ray_14);
        labelling_2 = sample_2 == centre_3;
        for(;;)
        {
            var _S657 : Query_0 = Path_query_0(path_2);
            var _S658 : bool;
            if(_S654.pose_0.sound_0)
            {
                _S658 = _S655.imaged_0;
            }
            else
            {
                _S658 = false;
            }
            var _S659 : Hit_0 = first_hit_1(_S656, _S657, _S658);
            if(labelling_2)
            {
                write_geometry_1(_S641, pixel_11, _S656, path_2.ray_5, _S659, _S655.depth_share_1);
            }
            var _S660 : bool;
            if(sample_2 == cells_2)
            {
                _S660 = true;
            }
            else
            {
                _S660 = !_S655.imaged_0;
            }
            if(_S660)
            {
                break;
            }
            Path_advance_2(&(path_2), _S656, _S659, _S641.quality_12);
            if(!!Path_done_0(path_2))
            {
                break;
            }
            labelling_2 = false;
        }
        var light_8 : vec3<f32> = light_7 + path_2.light_1;
        sample_2 = sample_2 + u32(1);
        light_7 = light_8;
    }
    Address_store_rgb_0(_S641.rgb_0, pixel_11, encode_srgb_0(light_7 / vec3<f32>(f32(cells_2))));
    return;
}

fn render_color_3( root_6 : ptr<function, Address_std140_0>,  thread_5 : vec3<u32>)
{
    var _S661 : LaunchRecord_0 = Address_load_18(&((*root_6)), u32(0));
    var _S662 : u32 = thread_5.x;
    var labelling_3 : bool;
    if(_S662 >= (_S661.width_4))
    {
        labelling_3 = true;
    }
    else
    {
        labelling_3 = (thread_5.y) >= (_S661.rows_3);
    }
    if(labelling_3)
    {
        return;
    }
    var pixel_12 : u32 = pixel_number_0(_S661, thread_5);
    var _S663 : u32 = _S661.first_row_1 + thread_5.y;
    var _S664 : vec2<u32> = vec2<u32>(_S662, _S663);
    var side_5 : u32 = _S661.antialias_0;
    var cells_3 : u32 = side_5 * side_5;
    var _S665 : bool = (_S661.antialias_0 % u32(2)) == u32(1);
    var centre_4 : u32;
    if(!wants_geometry_0(_S661))
    {
        centre_4 = u32(4294967295);
    }
    else
    {
        if(_S665)
        {
            centre_4 = cells_3 / u32(2);
        }
        else
        {
            centre_4 = cells_3;
        }
    }
    var _S666 : u32;
    if(centre_4 == cells_3)
    {
        _S666 = cells_3 + u32(1);
    }
    else
    {
        _S666 = cells_3;
    }
    var _S667 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_3 : u32 = u32(0);
    var light_9 : vec3<f32> = _S667;
    for(;;)
    {
        if(sample_3 < _S666)
        {
        }
        else
        {
            break;
        }
        var _S668 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
        var delay_5 : f32;
        var shift_6 : vec2<f32>;
        if(sample_3 < cells_3)
        {
            var _S669 : u32 = sample_3 % _S661.antialias_0;
            var _S670 : f32 = f32(_S669);
            var _S671 : u32 = sample_3 / _S661.antialias_0;
            var _S672 : vec2<f32> = vec2<f32>(0.5f);
            var _S673 : vec2<f32> = (vec2<f32>(_S670, f32(_S671)) + _S672) / vec2<f32>(f32(_S661.antialias_0)) - _S672;
            delay_5 = -0.0f;
            shift_6 = _S673;
        }
        else
        {
            delay_5 = 0.0f;
            shift_6 = _S668;
        }
        var _S674 : Camera_0 = Camera_x24init_0(_S661, thread_5.z);
        var _S675 : CameraRay_0 = Camera_ray_1(_S674, Camera_frame_1(_S674, u32(1), _S663, delay_5), _S664, shift_6, 1.0f / f32(_S661.antialias_0));
        var _S676 : World_0 = World_x24init_1(_S674.launch_0, _S674.record_0, u32(0), _S663);
        var path_3 : Path_0 = Path_x24init_0(_S675.ray_14);
        labelling_3 = sample_3 == centre_4;
        for(;;)
        {
            var _S677 : Query_0 = Path_query_0(path_3);
            var _S678 : bool;
            if(_S674.pose_0.sound_0)
            {
                _S678 = _S675.imaged_0;
            }
            else
            {
                _S678 = false;
            }
            var _S679 : Hit_0 = first_hit_1(_S676, _S677, _S678);
            if(labelling_3)
            {
                write_geometry_1(_S661, pixel_12, _S676, path_3.ray_5, _S679, _S675.depth_share_1);
            }
            var _S680 : bool;
            if(sample_3 == cells_3)
            {
                _S680 = true;
            }
            else
            {
                _S680 = !_S675.imaged_0;
            }
            if(_S680)
            {
                break;
            }
            Path_advance_3(&(path_3), _S676, _S679, _S661.quality_12);
            if(!!Path_done_0(path_3))
            {
                break;
            }
            labelling_3 = false;
        }
        var light_10 : vec3<f32> = light_9 + path_3.light_1;
        sample_3 = sample_3 + u32(1);
        light_9 = light_10;
    }
    Address_store_rgb_0(_S661.rgb_0, pixel_12, encode_srgb_0(light_9 / vec3<f32>(f32(cells_3))));
    return;
}

fn render_geometry_1( root_7 : ptr<function, Address_std140_0>,  thread_6 : vec3<u32>)
{
    var _S681 : LaunchRecord_0 = Address_load_19(&((*root_7)), u32(0));
    var _S682 : u32 = thread_6.x;
    var _S683 : bool;
    if(_S682 >= (_S681.width_4))
    {
        _S683 = true;
    }
    else
    {
        _S683 = (thread_6.y) >= (_S681.rows_3);
    }
    if(_S683)
    {
        return;
    }
    var _S684 : u32 = _S681.first_row_1 + thread_6.y;
    var position_10 : vec2<u32> = vec2<u32>(_S682, _S684);
    var _S685 : Camera_0 = Camera_x24init_0(_S681, thread_6.z);
    var _S686 : CameraRay_0 = Camera_ray_1(_S685, Camera_frame_1(_S685, u32(1), _S684, 0.0f), position_10, vec2<f32>(vec2<i32>(i32(0))), 1.0f);
    var world_20 : World_0 = World_x24init_1(_S681, _S685.record_0, u32(0), _S684);
    write_geometry_1(_S681, pixel_number_0(_S681, thread_6), world_20, _S686.ray_14, first_hit_1(world_20, Path_query_0(Path_x24init_0(_S686.ray_14)), _S685.pose_0.sound_0), _S686.depth_share_1);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn geometry(@builtin(global_invocation_id) thread_7 : vec3<u32>)
{
    var _S687 : Address_std140_0 = root_0;
    render_geometry_1(&(_S687), thread_7);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn unlit(@builtin(global_invocation_id) thread_8 : vec3<u32>)
{
    var _S688 : Address_std140_0 = root_0;
    render_color_3(&(_S688), thread_8);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn lit(@builtin(global_invocation_id) thread_9 : vec3<u32>)
{
    var _S689 : Address_std140_0 = root_0;
    render_color_2(&(_S689), thread_9);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_geometry(@builtin(global_invocation_id) thread_10 : vec3<u32>)
{
    var _S690 : Address_std140_0 = root_0;
    render_geometry_0(&(_S690), thread_10);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_unlit(@builtin(global_invocation_id) thread_11 : vec3<u32>)
{
    var _S691 : Address_std140_0 = root_0;
    render_color_1(&(_S691), thread_11);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_lit(@builtin(global_invocation_id) thread_12 : vec3<u32>)
{
    var _S692 : Address_std140_0 = root_0;
    render_color_0(&(_S692), thread_12);
    return;
}

