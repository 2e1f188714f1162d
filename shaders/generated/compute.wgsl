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

struct Appearance_0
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

struct Scene_0
{
     address_0 : Address_0,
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
};

struct SurfacePoint_0
{
     scene_0 : Scene_0,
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
     instance_0 : u32,
     class_id_0 : u32,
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
};

fn Address_quad_0( this_0 : Address_0,  index_0 : u32) -> vec4<u32>
{
    var at_0 : u32 = (((((this_0.bytes_0.y) << (u32(28)))) | ((((this_0.bytes_0.x) >> (u32(4))))))) + index_0;
    var _S3 : vec4<i32> = vec4<i32>(i32((at_0 & (u32(1023)))), i32((((at_0 >> (u32(10)))) & (u32(4095)))), i32((at_0 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S3)).xy, i32(((_S3)).z), ((_S3)).w));
}

struct AnyValue128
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
};

fn packAnyValue128_0( _S4 : array<vec4<u32>, i32(8)>) -> AnyValue128
{
    var _S5 : AnyValue128;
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
    return _S5;
}

fn unpackAnyValue128_0( _S6 : AnyValue128) -> SceneRecord_0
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
    return _S7;
}

fn Address_load_0( this_1 : Address_0,  index_1 : u32) -> SceneRecord_0
{
    var quads_0 : array<vec4<u32>, i32(8)>;
    var _S8 : u32 = index_1 * u32(8);
    quads_0[i32(0)] = Address_quad_0(this_1, _S8);
    quads_0[i32(1)] = Address_quad_0(this_1, _S8 + u32(1));
    quads_0[i32(2)] = Address_quad_0(this_1, _S8 + u32(2));
    quads_0[i32(3)] = Address_quad_0(this_1, _S8 + u32(3));
    quads_0[i32(4)] = Address_quad_0(this_1, _S8 + u32(4));
    quads_0[i32(5)] = Address_quad_0(this_1, _S8 + u32(5));
    quads_0[i32(6)] = Address_quad_0(this_1, _S8 + u32(6));
    quads_0[i32(7)] = Address_quad_0(this_1, _S8 + u32(7));
    return unpackAnyValue128_0(packAnyValue128_0(quads_0));
}

fn Scene_record_get_0( this_2 : Scene_0) -> SceneRecord_0
{
    return Address_load_0(this_2.address_0, u32(0));
}

struct Placement_0
{
     linear_0 : array<vec3<f32>, i32(3)>,
     inverse_0 : array<vec3<f32>, i32(3)>,
     offset_0 : vec3<f32>,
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
    _S12.offset_0[i32(0)] = bitcast<f32>(_S11.field18_2);
    _S12.offset_0[i32(1)] = bitcast<f32>(_S11.field19_2);
    _S12.offset_0[i32(2)] = bitcast<f32>(_S11.field20_1);
    _S12.geometry_0 = _S11.field21_1;
    _S12.first_part_0 = _S11.field22_1;
    _S12.is_identity_0 = _S11.field23_1;
    return _S12;
}

fn Address_load_1( this_3 : Address_0,  index_2 : u32) -> Placement_0
{
    var quads_1 : array<vec4<u32>, i32(6)>;
    var _S13 : u32 = index_2 * u32(6);
    quads_1[i32(0)] = Address_quad_0(this_3, _S13);
    quads_1[i32(1)] = Address_quad_0(this_3, _S13 + u32(1));
    quads_1[i32(2)] = Address_quad_0(this_3, _S13 + u32(2));
    quads_1[i32(3)] = Address_quad_0(this_3, _S13 + u32(3));
    quads_1[i32(4)] = Address_quad_0(this_3, _S13 + u32(4));
    quads_1[i32(5)] = Address_quad_0(this_3, _S13 + u32(5));
    return unpackAnyValue96_0(packAnyValue96_0(quads_1));
}

fn Scene_placement_0( this_4 : Scene_0,  index_3 : u32) -> Placement_0
{
    return Address_load_1(Scene_record_get_0(this_4).placements_0, index_3);
}

fn Scene_part_number_0( this_5 : Scene_0,  placement_index_0 : u32,  triangle_2 : Triangle_0) -> u32
{
    var first_0 : u32;
    if(placement_index_0 == u32(0))
    {
        first_0 = u32(0);
    }
    else
    {
        first_0 = Scene_placement_0(this_5, placement_index_0).first_part_0;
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
    _S17.instance_0 = _S16.field0_3;
    _S17.class_id_0 = _S16.field1_3;
    _S17.material_0 = _S16.field2_3;
    _S17.unused_0 = _S16.field3_3;
    return _S17;
}

fn Address_load_2( this_6 : Address_0,  index_4 : u32) -> Part_0
{
    var quads_2 : array<vec4<u32>, i32(1)>;
    quads_2[i32(0)] = Address_quad_0(this_6, index_4);
    return unpackAnyValue16_0(packAnyValue16_0(quads_2));
}

fn Scene_part_0( this_7 : Scene_0,  placement_index_1 : u32,  triangle_3 : Triangle_0) -> Part_0
{
    return Address_load_2(Scene_record_get_0(this_7).parts_0, Scene_part_number_0(this_7, placement_index_1, triangle_3));
}

struct Material_0
{
     color_0 : vec3<f32>,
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
     unused_2 : vec2<u32>,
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
};

fn packAnyValue176_0( _S18 : array<vec4<u32>, i32(11)>) -> AnyValue176
{
    var _S19 : AnyValue176;
    _S19.field0_4 = _S18[i32(0)][i32(0)];
    _S19.field1_4 = _S18[i32(0)][i32(1)];
    _S19.field2_4 = _S18[i32(0)][i32(2)];
    _S19.field3_4 = _S18[i32(0)][i32(3)];
    _S19.field4_3 = _S18[i32(1)][i32(0)];
    _S19.field5_3 = _S18[i32(1)][i32(1)];
    _S19.field6_3 = _S18[i32(1)][i32(2)];
    _S19.field7_3 = _S18[i32(1)][i32(3)];
    _S19.field8_3 = _S18[i32(2)][i32(0)];
    _S19.field9_3 = _S18[i32(2)][i32(1)];
    _S19.field10_3 = _S18[i32(2)][i32(2)];
    _S19.field11_3 = _S18[i32(2)][i32(3)];
    _S19.field12_3 = _S18[i32(3)][i32(0)];
    _S19.field13_3 = _S18[i32(3)][i32(1)];
    _S19.field14_3 = _S18[i32(3)][i32(2)];
    _S19.field15_3 = _S18[i32(3)][i32(3)];
    _S19.field16_3 = _S18[i32(4)][i32(0)];
    _S19.field17_3 = _S18[i32(4)][i32(1)];
    _S19.field18_3 = _S18[i32(4)][i32(2)];
    _S19.field19_3 = _S18[i32(4)][i32(3)];
    _S19.field20_2 = _S18[i32(5)][i32(0)];
    _S19.field21_2 = _S18[i32(5)][i32(1)];
    _S19.field22_2 = _S18[i32(5)][i32(2)];
    _S19.field23_2 = _S18[i32(5)][i32(3)];
    _S19.field24_1 = _S18[i32(6)][i32(0)];
    _S19.field25_1 = _S18[i32(6)][i32(1)];
    _S19.field26_1 = _S18[i32(6)][i32(2)];
    _S19.field27_1 = _S18[i32(6)][i32(3)];
    _S19.field28_1 = _S18[i32(7)][i32(0)];
    _S19.field29_1 = _S18[i32(7)][i32(1)];
    _S19.field30_1 = _S18[i32(7)][i32(2)];
    _S19.field31_1 = _S18[i32(7)][i32(3)];
    _S19.field32_0 = _S18[i32(8)][i32(0)];
    _S19.field33_0 = _S18[i32(8)][i32(1)];
    _S19.field34_0 = _S18[i32(8)][i32(2)];
    _S19.field35_0 = _S18[i32(8)][i32(3)];
    _S19.field36_0 = _S18[i32(9)][i32(0)];
    _S19.field37_0 = _S18[i32(9)][i32(1)];
    _S19.field38_0 = _S18[i32(9)][i32(2)];
    _S19.field39_0 = _S18[i32(9)][i32(3)];
    _S19.field40_0 = _S18[i32(10)][i32(0)];
    _S19.field41_0 = _S18[i32(10)][i32(1)];
    _S19.field42_0 = _S18[i32(10)][i32(2)];
    _S19.field43_0 = _S18[i32(10)][i32(3)];
    return _S19;
}

fn unpackAnyValue176_0( _S20 : AnyValue176) -> Material_0
{
    var _S21 : Material_0;
    _S21.color_0[i32(0)] = bitcast<f32>(_S20.field0_4);
    _S21.color_0[i32(1)] = bitcast<f32>(_S20.field1_4);
    _S21.color_0[i32(2)] = bitcast<f32>(_S20.field2_4);
    _S21.opacity_0 = bitcast<f32>(_S20.field3_4);
    _S21.flat_color_0[i32(0)] = bitcast<f32>(_S20.field4_3);
    _S21.flat_color_0[i32(1)] = bitcast<f32>(_S20.field5_3);
    _S21.flat_color_0[i32(2)] = bitcast<f32>(_S20.field6_3);
    _S21.alpha_cutoff_0 = bitcast<f32>(_S20.field7_3);
    _S21.emissive_0[i32(0)] = bitcast<f32>(_S20.field8_3);
    _S21.emissive_0[i32(1)] = bitcast<f32>(_S20.field9_3);
    _S21.emissive_0[i32(2)] = bitcast<f32>(_S20.field10_3);
    _S21.normal_scale_0 = bitcast<f32>(_S20.field11_3);
    _S21.metallic_1 = bitcast<f32>(_S20.field12_3);
    _S21.roughness_1 = bitcast<f32>(_S20.field13_3);
    _S21.occlusion_strength_0 = bitcast<f32>(_S20.field14_3);
    _S21.alpha_mode_0 = _S20.field15_3;
    _S21.unlit_1 = _S20.field16_3;
    _S21.color_row_0 = bitcast<i32>(_S20.field17_3);
    _S21.unused_2[i32(0)] = _S20.field18_3;
    _S21.unused_2[i32(1)] = _S20.field19_3;
    _S21.color_texture_0.image_0 = bitcast<i32>(_S20.field20_2);
    _S21.color_texture_0.uv_row_0 = bitcast<i32>(_S20.field21_2);
    _S21.color_texture_0.wrap_0 = _S20.field22_2;
    _S21.color_texture_0.nearest_0 = _S20.field23_2;
    _S21.alpha_texture_0.image_0 = bitcast<i32>(_S20.field24_1);
    _S21.alpha_texture_0.uv_row_0 = bitcast<i32>(_S20.field25_1);
    _S21.alpha_texture_0.wrap_0 = _S20.field26_1;
    _S21.alpha_texture_0.nearest_0 = _S20.field27_1;
    _S21.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S20.field28_1);
    _S21.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S20.field29_1);
    _S21.metallic_roughness_texture_0.wrap_0 = _S20.field30_1;
    _S21.metallic_roughness_texture_0.nearest_0 = _S20.field31_1;
    _S21.normal_texture_0.image_0 = bitcast<i32>(_S20.field32_0);
    _S21.normal_texture_0.uv_row_0 = bitcast<i32>(_S20.field33_0);
    _S21.normal_texture_0.wrap_0 = _S20.field34_0;
    _S21.normal_texture_0.nearest_0 = _S20.field35_0;
    _S21.occlusion_texture_0.image_0 = bitcast<i32>(_S20.field36_0);
    _S21.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S20.field37_0);
    _S21.occlusion_texture_0.wrap_0 = _S20.field38_0;
    _S21.occlusion_texture_0.nearest_0 = _S20.field39_0;
    _S21.emissive_texture_0.image_0 = bitcast<i32>(_S20.field40_0);
    _S21.emissive_texture_0.uv_row_0 = bitcast<i32>(_S20.field41_0);
    _S21.emissive_texture_0.wrap_0 = _S20.field42_0;
    _S21.emissive_texture_0.nearest_0 = _S20.field43_0;
    return _S21;
}

fn Address_load_3( this_8 : Address_0,  index_5 : u32) -> Material_0
{
    var quads_3 : array<vec4<u32>, i32(11)>;
    var _S22 : u32 = index_5 * u32(11);
    quads_3[i32(0)] = Address_quad_0(this_8, _S22);
    quads_3[i32(1)] = Address_quad_0(this_8, _S22 + u32(1));
    quads_3[i32(2)] = Address_quad_0(this_8, _S22 + u32(2));
    quads_3[i32(3)] = Address_quad_0(this_8, _S22 + u32(3));
    quads_3[i32(4)] = Address_quad_0(this_8, _S22 + u32(4));
    quads_3[i32(5)] = Address_quad_0(this_8, _S22 + u32(5));
    quads_3[i32(6)] = Address_quad_0(this_8, _S22 + u32(6));
    quads_3[i32(7)] = Address_quad_0(this_8, _S22 + u32(7));
    quads_3[i32(8)] = Address_quad_0(this_8, _S22 + u32(8));
    quads_3[i32(9)] = Address_quad_0(this_8, _S22 + u32(9));
    quads_3[i32(10)] = Address_quad_0(this_8, _S22 + u32(10));
    return unpackAnyValue176_0(packAnyValue176_0(quads_3));
}

fn Scene_material_0( this_9 : Scene_0,  index_6 : u32) -> Material_0
{
    return Address_load_3(Scene_record_get_0(this_9).materials_0, index_6);
}

fn Appearance_x24init_0( base_1 : vec3<f32>,  emitted_1 : vec3<f32>,  normal_2 : vec3<f32>,  alpha_1 : f32,  metallic_2 : f32,  roughness_2 : f32,  occlusion_1 : f32,  unlit_2 : bool) -> Appearance_0
{
    var _S23 : Appearance_0;
    _S23.base_0 = base_1;
    _S23.emitted_0 = emitted_1;
    _S23.normal_0 = normal_2;
    _S23.alpha_0 = alpha_1;
    _S23.metallic_0 = metallic_2;
    _S23.roughness_0 = roughness_2;
    _S23.occlusion_0 = occlusion_1;
    _S23.unlit_0 = unlit_2;
    return _S23;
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
     unused_3 : u32,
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
    _S27.unused_3 = _S26.field11_4;
    return _S27;
}

fn Address_load_4( this_10 : Address_0,  index_7 : u32) -> GeometryRecord_0
{
    var quads_4 : array<vec4<u32>, i32(3)>;
    var _S28 : u32 = index_7 * u32(3);
    quads_4[i32(0)] = Address_quad_0(this_10, _S28);
    quads_4[i32(1)] = Address_quad_0(this_10, _S28 + u32(1));
    quads_4[i32(2)] = Address_quad_0(this_10, _S28 + u32(2));
    return unpackAnyValue48_0(packAnyValue48_0(quads_4));
}

fn Scene_geometry_of_0( this_11 : Scene_0,  placement_index_2 : u32) -> GeometryRecord_0
{
    var index_8 : u32;
    if(placement_index_2 == u32(0))
    {
        index_8 = u32(0);
    }
    else
    {
        index_8 = Scene_placement_0(this_11, placement_index_2).geometry_0;
    }
    return Address_load_4(Scene_record_get_0(this_11).geometries_0, index_8);
}

fn SurfacePoint_geometry_get_0( this_12 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_12.scene_0, this_12.hit_0.placement_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_0 : u32,
};

fn unpackAnyValue16_1( _S29 : AnyValue16) -> TriangleDetail_0
{
    var _S30 : TriangleDetail_0;
    _S30.normals_0[i32(0)] = _S29.field0_3;
    _S30.normals_0[i32(1)] = _S29.field1_3;
    _S30.normals_0[i32(2)] = _S29.field2_3;
    _S30.first_row_0 = _S29.field3_3;
    return _S30;
}

fn Address_load_5( this_13 : Address_0,  index_9 : u32) -> TriangleDetail_0
{
    var quads_5 : array<vec4<u32>, i32(1)>;
    quads_5[i32(0)] = Address_quad_0(this_13, index_9);
    return unpackAnyValue16_1(packAnyValue16_0(quads_5));
}

fn Address_word_0( this_14 : Address_0,  index_10 : u32) -> u32
{
    var four_0 : vec4<u32> = Address_quad_0(this_14, (index_10 >> (u32(2))));
    var two_0 : vec2<u32>;
    if(((index_10 & (u32(2)))) != u32(0))
    {
        two_0 = four_0.zw;
    }
    else
    {
        two_0 = four_0.xy;
    }
    var _S31 : u32;
    if(((index_10 & (u32(1)))) != u32(0))
    {
        _S31 = two_0.y;
    }
    else
    {
        _S31 = two_0.x;
    }
    return _S31;
}

fn Address_word_in_row_0( this_15 : Address_0,  row_0 : u32,  row_words_0 : u32,  index_11 : u32) -> u32
{
    return Address_word_0(this_15, row_0 * row_words_0 + index_11);
}

fn row_corner_0( geometry_1 : GeometryRecord_0,  triangle_4 : u32,  row_1 : i32,  corner_1 : u32) -> vec2<u32>
{
    var index_12 : u32 = Address_load_5(geometry_1.details_0, triangle_4).first_row_0 + u32(row_1);
    var _S32 : u32 = u32(2) * corner_1;
    return vec2<u32>(Address_word_in_row_0(geometry_1.rows_0, index_12, u32(6), _S32), Address_word_in_row_0(geometry_1.rows_0, index_12, u32(6), _S32 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_16 : SurfacePoint_0,  use_1 : TextureUse_0,  first_1 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_1 : array<vec2<f32>, i32(3)> = this_16.facet_0.triangle_1.uvs_0;
    if((use_1.uv_row_0) != i32(-1))
    {
        var _S33 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_16);
        uvs_1[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S33, this_16.hit_0.triangle_0, use_1.uv_row_0, u32(0)))));
        uvs_1[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S33, this_16.hit_0.triangle_0, use_1.uv_row_0, u32(1)))));
        uvs_1[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S33, this_16.hit_0.triangle_0, use_1.uv_row_0, u32(2)))));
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
    var _S34 : TexCoords_0;
    _S34.uv_0 = uv_1;
    _S34.span2_0 = span2_1;
    return _S34;
}

struct Image_0
{
     words_0 : Address_0,
     use_2 : TextureUse_0,
};

struct ImageRecord_0
{
     words_1 : Address_0,
     unused_4 : vec2<u32>,
};

fn unpackAnyValue16_2( _S35 : AnyValue16) -> ImageRecord_0
{
    var _S36 : ImageRecord_0;
    _S36.words_1.bytes_0[i32(0)] = _S35.field0_3;
    _S36.words_1.bytes_0[i32(1)] = _S35.field1_3;
    _S36.unused_4[i32(0)] = _S35.field2_3;
    _S36.unused_4[i32(1)] = _S35.field3_3;
    return _S36;
}

fn Address_load_6( this_17 : Address_0,  index_13 : u32) -> ImageRecord_0
{
    var quads_6 : array<vec4<u32>, i32(1)>;
    quads_6[i32(0)] = Address_quad_0(this_17, index_13);
    return unpackAnyValue16_2(packAnyValue16_0(quads_6));
}

fn Image_x24init_0( scene_1 : Scene_0,  texture_0 : TextureUse_0) -> Image_0
{
    var _S37 : Image_0;
    _S37.words_0 = Address_load_6(Scene_record_get_0(scene_1).images_0, u32(texture_0.image_0)).words_1;
    _S37.use_2 = texture_0;
    return _S37;
}

struct ImageHeader_0
{
     width_1 : u32,
     height_0 : u32,
     levels_0 : u32,
     unused_5 : u32,
     mean_0 : vec4<f32>,
     level_start_0 : array<u32, i32(16)>,
};

fn unpackAnyValue96_1( _S38 : AnyValue96) -> ImageHeader_0
{
    var _S39 : ImageHeader_0;
    _S39.width_1 = _S38.field0_2;
    _S39.height_0 = _S38.field1_2;
    _S39.levels_0 = _S38.field2_2;
    _S39.unused_5 = _S38.field3_2;
    _S39.mean_0[i32(0)] = bitcast<f32>(_S38.field4_2);
    _S39.mean_0[i32(1)] = bitcast<f32>(_S38.field5_2);
    _S39.mean_0[i32(2)] = bitcast<f32>(_S38.field6_2);
    _S39.mean_0[i32(3)] = bitcast<f32>(_S38.field7_2);
    _S39.level_start_0[i32(0)] = _S38.field8_2;
    _S39.level_start_0[i32(1)] = _S38.field9_2;
    _S39.level_start_0[i32(2)] = _S38.field10_2;
    _S39.level_start_0[i32(3)] = _S38.field11_2;
    _S39.level_start_0[i32(4)] = _S38.field12_2;
    _S39.level_start_0[i32(5)] = _S38.field13_2;
    _S39.level_start_0[i32(6)] = _S38.field14_2;
    _S39.level_start_0[i32(7)] = _S38.field15_2;
    _S39.level_start_0[i32(8)] = _S38.field16_2;
    _S39.level_start_0[i32(9)] = _S38.field17_2;
    _S39.level_start_0[i32(10)] = _S38.field18_2;
    _S39.level_start_0[i32(11)] = _S38.field19_2;
    _S39.level_start_0[i32(12)] = _S38.field20_1;
    _S39.level_start_0[i32(13)] = _S38.field21_1;
    _S39.level_start_0[i32(14)] = _S38.field22_1;
    _S39.level_start_0[i32(15)] = _S38.field23_1;
    return _S39;
}

fn Address_load_7( this_18 : Address_0,  index_14 : u32) -> ImageHeader_0
{
    var quads_7 : array<vec4<u32>, i32(6)>;
    var _S40 : u32 = index_14 * u32(6);
    quads_7[i32(0)] = Address_quad_0(this_18, _S40);
    quads_7[i32(1)] = Address_quad_0(this_18, _S40 + u32(1));
    quads_7[i32(2)] = Address_quad_0(this_18, _S40 + u32(2));
    quads_7[i32(3)] = Address_quad_0(this_18, _S40 + u32(3));
    quads_7[i32(4)] = Address_quad_0(this_18, _S40 + u32(4));
    quads_7[i32(5)] = Address_quad_0(this_18, _S40 + u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_7));
}

fn wrap_1( t_0 : f32,  mode_0 : u32) -> f32
{
    var _S41 : f32 = clamp(t_0, -1.0e+09f, 1.0e+09f);
    if(mode_0 == u32(0))
    {
        return _S41 - floor(_S41);
    }
    if(mode_0 == u32(1))
    {
        return clamp(_S41, 0.0f, 1.0f);
    }
    return 1.0f - abs(_S41 - 2.0f * floor(0.5f * _S41) - 1.0f);
}

struct TexelPair_0
{
     low_0 : u32,
     high_0 : u32,
     share_0 : f32,
};

fn TexelPair_x24init_0( t_1 : f32,  side_0 : u32,  mode_1 : u32,  nearest_1 : bool) -> TexelPair_0
{
    var _S42 : TexelPair_0;
    var _S43 : f32 = t_1 * f32(side_0);
    var _S44 : f32;
    if(nearest_1)
    {
        _S44 = 0.0f;
    }
    else
    {
        _S44 = 0.5f;
    }
    var position_0 : f32 = _S43 - _S44;
    var whole_0 : f32 = floor(position_0);
    var last_0 : i32 = i32(side_0 - u32(1));
    var index_15 : i32 = clamp(i32(whole_0), i32(-1), last_0);
    if(nearest_1)
    {
        _S44 = 0.0f;
    }
    else
    {
        _S44 = position_0 - whole_0;
    }
    _S42.share_0 = _S44;
    var _S45 : i32;
    if(index_15 < i32(0))
    {
        if(mode_1 == u32(0))
        {
            _S45 = last_0;
        }
        else
        {
            _S45 = i32(0);
        }
    }
    else
    {
        _S45 = index_15;
    }
    _S42.low_0 = u32(_S45);
    if(index_15 >= last_0)
    {
        if(mode_1 == u32(0))
        {
            _S45 = i32(0);
        }
        else
        {
            _S45 = last_0;
        }
    }
    else
    {
        _S45 = index_15 + i32(1);
    }
    _S42.high_0 = u32(_S45);
    return _S42;
}

fn decode_0( texel_0 : u32) -> vec3<f32>
{
    var _S46 : vec3<f32> = vec3<f32>(vec3<u32>((texel_0 & (u32(1023))), (((texel_0 >> (u32(10)))) & (u32(1023))), (texel_0 >> (u32(20)))));
    return _S46 * _S46;
}

fn Image_along_row_0( this_19 : Image_0,  start_0 : u32,  across_0 : TexelPair_0) -> vec3<f32>
{
    var left_0 : vec3<f32> = decode_0(Address_word_0(this_19.words_0, start_0 + across_0.low_0));
    return left_0 + (decode_0(Address_word_0(this_19.words_0, start_0 + across_0.high_0)) - left_0) * vec3<f32>(across_0.share_0);
}

fn Image_at_level_0( this_20 : Image_0,  uv_2 : vec2<f32>,  level_0 : u32) -> vec3<f32>
{
    var _S47 : ImageHeader_0 = Address_load_7(this_20.words_0, u32(0));
    var _S48 : u32 = max(((_S47.width_1) >> (level_0)), u32(1));
    var along_u_0 : u32 = ((this_20.use_2.wrap_0) & (u32(3)));
    var along_v_0 : u32 = ((this_20.use_2.wrap_0) >> (u32(2)));
    var _S49 : bool = (this_20.use_2.nearest_0) != u32(0);
    var _S50 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.x, along_u_0), _S48, along_u_0, _S49);
    var _S51 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.y, along_v_0), max(((_S47.height_0) >> (level_0)), u32(1)), along_v_0, _S49);
    var start_1 : u32 = Address_word_0(this_20.words_0, u32(8) + level_0);
    var upper_0 : vec3<f32> = Image_along_row_0(this_20, start_1 + _S51.low_0 * _S48, _S50);
    return (upper_0 + (Image_along_row_0(this_20, start_1 + _S51.high_0 * _S48, _S50) - upper_0) * vec3<f32>(_S51.share_0)) * vec3<f32>(9.55539690039586276e-07f);
}

fn Image_sample_0( this_21 : Image_0,  at_1 : TexCoords_0) -> vec3<f32>
{
    var _S52 : ImageHeader_0 = Address_load_7(this_21.words_0, u32(0));
    var size_0 : vec2<f32> = vec2<f32>(f32(_S52.width_1), f32(_S52.height_0));
    var texels2_0 : vec2<f32> = at_1.span2_0 * (size_0 * size_0);
    var _S53 : f32 = max(texels2_0.x, texels2_0.y);
    var detail_0 : f32;
    if(_S53 > 1.0f)
    {
        detail_0 = min(0.5f * log2(_S53), f32(_S52.levels_0 - u32(1)));
    }
    else
    {
        detail_0 = 0.0f;
    }
    var _S54 : u32 = _S52.levels_0 - u32(1);
    var _S55 : u32 = min(u32(detail_0), _S54);
    var _S56 : f32 = detail_0 - f32(_S55);
    var _S57 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_0 : u32 = u32(0);
    var sum_0 : vec3<f32> = _S57;
    for(;;)
    {
        var _S58 : i32;
        if(_S56 > 0.0f)
        {
            _S58 = i32(2);
        }
        else
        {
            _S58 = i32(1);
        }
        if(step_0 < u32(_S58))
        {
        }
        else
        {
            break;
        }
        var _S59 : vec3<f32> = Image_at_level_0(this_21, at_1.uv_0, min(_S55 + step_0, _S54));
        if(step_0 == u32(0))
        {
            detail_0 = 1.0f - _S56;
        }
        else
        {
            detail_0 = _S56;
        }
        var sum_1 : vec3<f32> = sum_0 + _S59 * vec3<f32>(detail_0);
        step_0 = step_0 + u32(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

fn SurfacePoint_texel_0( this_22 : SurfacePoint_0,  use_3 : TextureUse_0) -> vec3<f32>
{
    var first_2 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_22, use_3, &(first_2), &(step1_1), &(step2_1));
    var _S60 : vec3<f32> = vec3<f32>(this_22.width_0);
    var along_u_1 : vec3<f32> = (this_22.gradient1_0 * vec3<f32>(step1_1.x) + this_22.gradient2_0 * vec3<f32>(step2_1.x)) * _S60;
    var along_v_1 : vec3<f32> = (this_22.gradient1_0 * vec3<f32>(step1_1.y) + this_22.gradient2_0 * vec3<f32>(step2_1.y)) * _S60;
    return Image_sample_0(Image_x24init_0(this_22.scene_0, use_3), TexCoords_x24init_0(first_2 + step1_1 * vec2<f32>(this_22.barycentrics_0.x) + step2_1 * vec2<f32>(this_22.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn interpolate_0( a_0 : vec4<f32>,  b_0 : vec4<f32>,  c_0 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_0 + (b_0 - a_0) * vec4<f32>(barycentrics_1.x) + (c_0 - a_0) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_2 : GeometryRecord_0,  triangle_5 : u32,  row_2 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_2 : vec2<u32> = row_corner_0(geometry_2, triangle_5, row_2, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S61 : u32 = words_2.x;
    var _S62 : u32 = words_2.y;
    var _S63 : vec4<f32> = vec4<f32>(vec4<u32>((_S61 & (u32(65535))), (_S61 >> (u32(16))), (_S62 & (u32(65535))), (_S62 >> (u32(16)))));
    corners_0[i32(0)] = _S63;
    var words_3 : vec2<u32> = row_corner_0(geometry_2, triangle_5, row_2, u32(1));
    var _S64 : u32 = words_3.x;
    var _S65 : u32 = words_3.y;
    var _S66 : vec4<f32> = vec4<f32>(vec4<u32>((_S64 & (u32(65535))), (_S64 >> (u32(16))), (_S65 & (u32(65535))), (_S65 >> (u32(16)))));
    corners_0[i32(1)] = _S66;
    var words_4 : vec2<u32> = row_corner_0(geometry_2, triangle_5, row_2, u32(2));
    var _S67 : u32 = words_4.x;
    var _S68 : u32 = words_4.y;
    var _S69 : vec4<f32> = vec4<f32>(vec4<u32>((_S67 & (u32(65535))), (_S67 >> (u32(16))), (_S68 & (u32(65535))), (_S68 >> (u32(16)))));
    corners_0[i32(2)] = _S69;
    return interpolate_0(_S63, _S66, _S69, barycentrics_2) * vec4<f32>(0.00001525902189314f);
}

fn decode_octahedral_0( word_0 : u32) -> vec3<f32>
{
    var _S70 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_0 << (u32(16)))))), (bitcast<i32>((word_0)))) >> (vec2<u32>(u32(16)))));
    var z_0 : f32 = 32767.0f - abs(_S70.x) - abs(_S70.y);
    var _S71 : f32 = max(- z_0, 0.0f);
    return vec3<f32>(_S70 + select(vec2<f32>(- _S71), vec2<f32>(_S71), _S70 < vec2<f32>(0.0f)), z_0);
}

fn interpolate_1( a_1 : vec3<f32>,  b_1 : vec3<f32>,  c_1 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_1 + (b_1 - a_1) * vec3<f32>(barycentrics_3.x) + (c_1 - a_1) * vec3<f32>(barycentrics_3.y);
}

fn max_of_0( v_0 : vec3<f32>) -> f32
{
    return max(max(v_0.x, v_0.y), v_0.z);
}

fn direction_or_0( v_1 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_1));
    var _S72 : vec3<f32>;
    if(largest_0 > 1.00000003593912982e-36f)
    {
        _S72 = normalize(v_1 * vec3<f32>((1.0f / largest_0)));
    }
    else
    {
        _S72 = fallback_0;
    }
    return _S72;
}

fn times_sign_0( value_0 : vec3<f32>,  sign_0 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_0))) ^ ((((bitcast<vec3<u32>>((sign_0))) & (vec3<u32>(u32(2147483648))))))))));
}

fn SurfacePoint_smooth_normal_0( this_23 : SurfacePoint_0) -> vec3<f32>
{
    var _S73 : TriangleDetail_0 = Address_load_5(SurfacePoint_geometry_get_0(this_23).details_0, this_23.hit_0.triangle_0);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S73.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S73.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S73.normals_0[i32(2)]);
    if((this_23.hit_0.placement_0) != u32(0))
    {
        var _S74 : Placement_0 = Scene_placement_0(this_23.scene_0, this_23.hit_0.placement_0);
        corners_1[i32(0)] = _S74.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S74.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S74.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S74.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S74.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S74.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S74.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S74.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S74.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_23.barycentrics_0), this_23.normal_1);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_23.normal_1)));
}

fn SurfacePoint_corner_uvs_1( this_24 : SurfacePoint_0,  use_4 : TextureUse_0,  first_3 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_24.facet_0.triangle_1.uvs_0;
    if((use_4.uv_row_0) != i32(-1))
    {
        var _S75 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_24);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S75, this_24.hit_0.triangle_0, use_4.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S75, this_24.hit_0.triangle_0, use_4.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S75, this_24.hit_0.triangle_0, use_4.uv_row_0, u32(2)))));
    }
    (*first_3) = uvs_2[i32(0)];
    (*step1_2) = uvs_2[i32(1)] - uvs_2[i32(0)];
    (*step2_2) = uvs_2[i32(2)] - uvs_2[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_25 : SurfacePoint_0) -> f32
{
    var side_1 : f32 = dot(direction_or_0(cross(this_25.facet_0.side1_0, this_25.facet_0.side2_0), (vec3<f32>(0) - this_25.normal_1)), this_25.normal_1);
    if((this_25.hit_0.placement_0) == u32(0))
    {
        return side_1;
    }
    var _S76 : Placement_0 = Scene_placement_0(this_25.scene_0, this_25.hit_0.placement_0);
    return side_1 * dot(_S76.linear_0[i32(0)], cross(_S76.linear_0[i32(1)], _S76.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_26 : SurfacePoint_0,  use_5 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_0 : vec3<f32>) -> vec3<f32>
{
    var first_4 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_26, use_5, &(first_4), &(step1_3), &(step2_3));
    var _S77 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_26.facet_0.side1_0 * vec3<f32>(step2_3.y) - this_26.facet_0.side2_0 * vec3<f32>(step1_3.y), _S77);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_0 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_0.x) + times_sign_0(up_0, vec3<f32>(- dot(up_0, times_sign_0(this_26.facet_0.side2_0 * vec3<f32>(step1_3.x) - this_26.facet_0.side1_0 * vec3<f32>(step2_3.x), _S77)))) * vec3<f32>(tilt_0.y), vec3<f32>(SurfacePoint_frontness_0(this_26))) + smooth_1 * vec3<f32>(tilt_0.z), smooth_1);
}

fn appearance_0( point_0 : SurfacePoint_0,  quality_0 : u32) -> Appearance_0
{
    var _S78 : Material_0 = Scene_material_0(point_0.scene_0, Scene_part_0(point_0.scene_0, point_0.hit_0.placement_0, point_0.facet_0.triangle_1).material_0);
    var look_0 : Appearance_0 = Appearance_x24init_0(_S78.color_0, _S78.emissive_0, point_0.normal_1, 1.0f, _S78.metallic_1, _S78.roughness_1, 1.0f, (_S78.unlit_1) != u32(0));
    if(is_used_0(_S78.color_texture_0))
    {
        look_0.base_0 = look_0.base_0 * SurfacePoint_texel_0(point_0, _S78.color_texture_0);
    }
    var _S79 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_0 : vec4<f32>;
    if((_S78.color_row_0) != i32(-1))
    {
        tint_0 = vertex_color_0(SurfacePoint_geometry_get_0(point_0), point_0.hit_0.triangle_0, _S78.color_row_0, point_0.barycentrics_0);
    }
    else
    {
        tint_0 = _S79;
    }
    look_0.base_0 = look_0.base_0 * tint_0.xyz;
    if((_S78.alpha_mode_0) == u32(2))
    {
        look_0.alpha_0 = _S78.opacity_0 * tint_0.w;
        if(is_used_0(_S78.alpha_texture_0))
        {
            look_0.alpha_0 = look_0.alpha_0 * SurfacePoint_texel_0(point_0, _S78.alpha_texture_0).x;
        }
    }
    if(look_0.unlit_0)
    {
        return look_0;
    }
    var _S80 : bool = is_used_0(_S78.metallic_roughness_texture_0);
    if(_S80)
    {
        var packed_0 : vec3<f32> = SurfacePoint_texel_0(point_0, _S78.metallic_roughness_texture_0);
        look_0.roughness_0 = look_0.roughness_0 * packed_0.y;
        look_0.metallic_0 = look_0.metallic_0 * packed_0.z;
    }
    look_0.roughness_0 = max(look_0.roughness_0, 0.03999999910593033f);
    look_0.normal_0 = SurfacePoint_smooth_normal_0(point_0);
    if(is_used_0(_S78.emissive_texture_0))
    {
        look_0.emitted_0 = look_0.emitted_0 * SurfacePoint_texel_0(point_0, _S78.emissive_texture_0);
    }
    if(is_used_0(_S78.occlusion_texture_0))
    {
        look_0.occlusion_0 = look_0.occlusion_0 + (SurfacePoint_texel_0(point_0, _S78.occlusion_texture_0).x - 1.0f) * _S78.occlusion_strength_0;
    }
    if(is_used_0(_S78.normal_texture_0))
    {
        var _S81 : vec3<f32> = SurfacePoint_texel_0(point_0, _S78.normal_texture_0) * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_1 : vec3<f32> = _S81;
        var _S82 : vec2<f32> = _S81.xy * vec2<f32>(_S78.normal_scale_0);
        tilt_1.x = _S82.x;
        tilt_1.y = _S82.y;
        look_0.normal_0 = SurfacePoint_mapped_normal_0(point_0, _S78.normal_texture_0, look_0.normal_0, tilt_1);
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
     color_1 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_2 : f32,
     mirrors_0 : bool,
     mirror_ray_0 : Ray_0,
};

struct AnyValue64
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
};

fn packAnyValue64_0( _S83 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S84 : AnyValue64;
    _S84.field0_6 = _S83[i32(0)][i32(0)];
    _S84.field1_6 = _S83[i32(0)][i32(1)];
    _S84.field2_6 = _S83[i32(0)][i32(2)];
    _S84.field3_6 = _S83[i32(0)][i32(3)];
    _S84.field4_5 = _S83[i32(1)][i32(0)];
    _S84.field5_5 = _S83[i32(1)][i32(1)];
    _S84.field6_5 = _S83[i32(1)][i32(2)];
    _S84.field7_5 = _S83[i32(1)][i32(3)];
    _S84.field8_5 = _S83[i32(2)][i32(0)];
    _S84.field9_5 = _S83[i32(2)][i32(1)];
    _S84.field10_5 = _S83[i32(2)][i32(2)];
    _S84.field11_5 = _S83[i32(2)][i32(3)];
    _S84.field12_4 = _S83[i32(3)][i32(0)];
    _S84.field13_4 = _S83[i32(3)][i32(1)];
    _S84.field14_4 = _S83[i32(3)][i32(2)];
    _S84.field15_4 = _S83[i32(3)][i32(3)];
    return _S84;
}

fn unpackAnyValue64_0( _S85 : AnyValue64) -> Triangle_0
{
    var _S86 : Triangle_0;
    _S86.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S85.field0_6);
    _S86.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S85.field1_6);
    _S86.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S85.field2_6);
    _S86.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S85.field3_6);
    _S86.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S85.field4_5);
    _S86.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S85.field5_5);
    _S86.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S85.field6_5);
    _S86.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S85.field7_5);
    _S86.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S85.field8_5);
    _S86.uvs_0[i32(0)][i32(0)] = bitcast<f32>(_S85.field9_5);
    _S86.uvs_0[i32(0)][i32(1)] = bitcast<f32>(_S85.field10_5);
    _S86.uvs_0[i32(1)][i32(0)] = bitcast<f32>(_S85.field11_5);
    _S86.uvs_0[i32(1)][i32(1)] = bitcast<f32>(_S85.field12_4);
    _S86.uvs_0[i32(2)][i32(0)] = bitcast<f32>(_S85.field13_4);
    _S86.uvs_0[i32(2)][i32(1)] = bitcast<f32>(_S85.field14_4);
    _S86.part_0 = _S85.field15_4;
    return _S86;
}

fn Address_load_8( this_27 : Address_0,  index_16 : u32) -> Triangle_0
{
    var quads_8 : array<vec4<u32>, i32(4)>;
    var _S87 : u32 = index_16 * u32(4);
    quads_8[i32(0)] = Address_quad_0(this_27, _S87);
    quads_8[i32(1)] = Address_quad_0(this_27, _S87 + u32(1));
    quads_8[i32(2)] = Address_quad_0(this_27, _S87 + u32(2));
    quads_8[i32(3)] = Address_quad_0(this_27, _S87 + u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_8));
}

fn Scene_triangle_0( this_28 : Scene_0,  placement_index_3 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_8(Scene_geometry_of_0(this_28, placement_index_3).triangles_0, id_0);
}

fn transform_0( rows_1 : array<vec3<f32>, i32(3)>,  v_2 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_1[i32(0)], v_2), dot(rows_1[i32(1)], v_2), dot(rows_1[i32(2)], v_2));
}

fn Facet_x24init_0( scene_2 : Scene_0,  hit_1 : Hit_0) -> Facet_0
{
    var _S88 : Facet_0;
    _S88.triangle_1 = Scene_triangle_0(scene_2, hit_1.placement_0, hit_1.triangle_0);
    _S88.corner_0 = _S88.triangle_1.vertices_0[i32(0)];
    _S88.side1_0 = _S88.triangle_1.vertices_0[i32(1)] - _S88.triangle_1.vertices_0[i32(0)];
    _S88.side2_0 = _S88.triangle_1.vertices_0[i32(2)] - _S88.triangle_1.vertices_0[i32(0)];
    if((hit_1.placement_0) != u32(0))
    {
        var _S89 : Placement_0 = Scene_placement_0(scene_2, hit_1.placement_0);
        _S88.corner_0 = transform_0(_S89.linear_0, _S88.corner_0) + _S89.offset_0;
        _S88.side1_0 = transform_0(_S89.linear_0, _S88.side1_0);
        _S88.side2_0 = transform_0(_S89.linear_0, _S88.side2_0);
    }
    return _S88;
}

fn Facet_normal_against_0( this_29 : Facet_0,  direction_1 : vec3<f32>) -> vec3<f32>
{
    var normal_3 : vec3<f32> = direction_or_0(cross(this_29.side1_0, this_29.side2_0), direction_1);
    return times_sign_0(normal_3, vec3<f32>(- dot(normal_3, direction_1)));
}

fn SurfacePoint_x24init_0( seen_0 : Scene_0,  ray_0 : Ray_0,  found_0 : Hit_0) -> SurfacePoint_0
{
    var _S90 : SurfacePoint_0;
    _S90.scene_0 = seen_0;
    _S90.hit_0 = found_0;
    var _S91 : Facet_0 = Facet_x24init_0(seen_0, found_0);
    _S90.facet_0 = _S91;
    _S90.normal_1 = Facet_normal_against_0(_S91, ray_0.direction_0);
    _S90.width_0 = ray_0.width_2 + ray_0.spread_0 * found_0.distance_0;
    var _S92 : vec3<f32> = ray_0.origin_0 - _S90.facet_0.corner_0 + ray_0.direction_0 * vec3<f32>(found_0.distance_0);
    _S90.from_corner_0 = _S92;
    var across2_0 : vec3<f32> = cross(ray_0.direction_0, _S90.facet_0.side2_0);
    var _S93 : vec3<f32> = vec3<f32>((1.0f / dot(_S90.facet_0.side1_0, across2_0)));
    var _S94 : vec3<f32> = across2_0 * _S93;
    _S90.gradient1_0 = _S94;
    var _S95 : vec3<f32> = cross(_S90.facet_0.side1_0, ray_0.direction_0) * _S93;
    _S90.gradient2_0 = _S95;
    _S90.barycentrics_0 = saturate(vec2<f32>(dot(_S94, _S92), dot(_S95, _S92)));
    return _S90;
}

fn Shade_x24init_0( color_2 : vec3<f32>,  mirror_share_1 : vec3<f32>,  alpha_3 : f32,  mirrors_1 : bool,  mirror_ray_1 : Ray_0) -> Shade_0
{
    var _S96 : Shade_0;
    _S96.color_1 = color_2;
    _S96.mirror_share_0 = mirror_share_1;
    _S96.alpha_2 = alpha_3;
    _S96.mirrors_0 = mirrors_1;
    _S96.mirror_ray_0 = mirror_ray_1;
    return _S96;
}

fn SurfacePoint_lifted_0( this_30 : SurfacePoint_0) -> vec3<f32>
{
    var point_1 : vec3<f32> = this_30.facet_0.corner_0 + this_30.from_corner_0;
    return point_1 + this_30.normal_1 * vec3<f32>((1.99999999495048542e-06f * (dot(abs(this_30.normal_1), abs(point_1) + abs(this_30.from_corner_0)) + this_30.hit_0.distance_0)));
}

fn Appearance_head_on_reflectance_0( this_31 : Appearance_0) -> vec3<f32>
{
    return this_31.base_0 * vec3<f32>(this_31.metallic_0) + vec3<f32>((0.03999999910593033f * (1.0f - this_31.metallic_0)));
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
     unused_6 : vec3<u32>,
};

fn unpackAnyValue64_1( _S97 : AnyValue64) -> Light_0
{
    var _S98 : Light_0;
    _S98.position_1[i32(0)] = bitcast<f32>(_S97.field0_6);
    _S98.position_1[i32(1)] = bitcast<f32>(_S97.field1_6);
    _S98.position_1[i32(2)] = bitcast<f32>(_S97.field2_6);
    _S98.kind_0 = _S97.field3_6;
    _S98.direction_2[i32(0)] = bitcast<f32>(_S97.field4_5);
    _S98.direction_2[i32(1)] = bitcast<f32>(_S97.field5_5);
    _S98.direction_2[i32(2)] = bitcast<f32>(_S97.field6_5);
    _S98.casts_shadows_0 = _S97.field7_5;
    _S98.radiance_0[i32(0)] = bitcast<f32>(_S97.field8_5);
    _S98.radiance_0[i32(1)] = bitcast<f32>(_S97.field9_5);
    _S98.radiance_0[i32(2)] = bitcast<f32>(_S97.field10_5);
    _S98.cone_scale_0 = bitcast<f32>(_S97.field11_5);
    _S98.cos_outer_0 = bitcast<f32>(_S97.field12_4);
    _S98.unused_6[i32(0)] = _S97.field13_4;
    _S98.unused_6[i32(1)] = _S97.field14_4;
    _S98.unused_6[i32(2)] = _S97.field15_4;
    return _S98;
}

fn Address_load_9( this_32 : Address_0,  index_17 : u32) -> Light_0
{
    var quads_9 : array<vec4<u32>, i32(4)>;
    var _S99 : u32 = index_17 * u32(4);
    quads_9[i32(0)] = Address_quad_0(this_32, _S99);
    quads_9[i32(1)] = Address_quad_0(this_32, _S99 + u32(1));
    quads_9[i32(2)] = Address_quad_0(this_32, _S99 + u32(2));
    quads_9[i32(3)] = Address_quad_0(this_32, _S99 + u32(3));
    return unpackAnyValue64_1(packAnyValue64_0(quads_9));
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
    var _S100 : Query_0;
    _S100.origin_1 = origin_2;
    _S100.direction_3 = direction_4;
    _S100.start_2 = start_3;
    _S100.blended_start_0 = blended_start_1;
    _S100.end_0 = end_1;
    return _S100;
}

fn Hit_x24init_0( distance_1 : f32,  placement_1 : u32,  triangle_6 : u32) -> Hit_0
{
    var _S101 : Hit_0;
    _S101.distance_0 = distance_1;
    _S101.placement_0 = placement_1;
    _S101.triangle_0 = triangle_6;
    return _S101;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_3 : vec3<f32>,
     direction_5 : vec3<f32>,
     inverse_1 : vec3<f32>,
     octant_0 : u32,
};

fn TreeRay_x24init_0( walked_0 : Tree_0,  from_0 : vec3<f32>,  along_0 : vec3<f32>) -> TreeRay_0
{
    var _S102 : TreeRay_0;
    _S102.tree_2 = walked_0;
    _S102.origin_3 = from_0;
    _S102.direction_5 = along_0;
    var _S103 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(along_0), vec3<f32>(9.99999968265522539e-21f)), along_0);
    _S102.inverse_1 = _S103;
    var _S104 : i32;
    if((_S103.x) > 0.0f)
    {
        _S104 = i32(1);
    }
    else
    {
        _S104 = i32(0);
    }
    var _S105 : i32;
    if((_S102.inverse_1.y) > 0.0f)
    {
        _S105 = i32(2);
    }
    else
    {
        _S105 = i32(0);
    }
    var _S106 : i32 = (_S104 | (_S105));
    if((_S102.inverse_1.z) > 0.0f)
    {
        _S104 = i32(4);
    }
    else
    {
        _S104 = i32(0);
    }
    _S102.octant_0 = u32((_S106 | (_S104)));
    return _S102;
}

struct Group_0
{
     first_5 : u32,
     bits_0 : u32,
};

fn Group_x24init_0( first_6 : u32,  bits_1 : u32) -> Group_0
{
    var _S107 : Group_0;
    _S107.first_5 = first_6;
    _S107.bits_0 = bits_1;
    return _S107;
}

fn Group_has_nodes_0( this_33 : Group_0) -> bool
{
    return (this_33.bits_0) > u32(16777215);
}

fn firstbithigh_0( value_1 : u32) -> u32
{
    var _S108 : u32 = firstLeadingBit(value_1);
    return _S108;
}

fn TreeRay_pop_node_0( this_34 : TreeRay_0,  group_0 : ptr<function, Group_0>) -> u32
{
    var place_0 : u32 = firstbithigh_0((((*group_0).bits_0) >> (u32(24))));
    var slot_0 : u32 = (place_0 ^ ((this_34.octant_0)));
    var _S109 : u32 = (((*group_0).bits_0) ^ (((u32(1) << ((u32(24) + place_0))))));
    (*group_0).bits_0 = _S109;
    return (*group_0).first_5 + countOneBits((_S109 & ((((u32(1) << (slot_0))) - u32(1)))));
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

fn unpackAnyValue80_0( _S110 : AnyValue80) -> CompressedNode_0
{
    var _S111 : CompressedNode_0;
    _S111.origin_4[i32(0)] = bitcast<f32>(_S110.field0_0);
    _S111.origin_4[i32(1)] = bitcast<f32>(_S110.field1_0);
    _S111.origin_4[i32(2)] = bitcast<f32>(_S110.field2_0);
    _S111.scales_and_inner_0 = _S110.field3_0;
    _S111.first_child_0 = _S110.field4_0;
    _S111.first_leaf_0 = _S110.field5_0;
    _S111.slots_0[i32(0)] = _S110.field6_0;
    _S111.slots_0[i32(1)] = _S110.field7_0;
    _S111.low_1[i32(0)][i32(0)] = _S110.field8_0;
    _S111.low_1[i32(0)][i32(1)] = _S110.field9_0;
    _S111.low_1[i32(1)][i32(0)] = _S110.field10_0;
    _S111.low_1[i32(1)][i32(1)] = _S110.field11_0;
    _S111.low_1[i32(2)][i32(0)] = _S110.field12_0;
    _S111.low_1[i32(2)][i32(1)] = _S110.field13_0;
    _S111.high_1[i32(0)][i32(0)] = _S110.field14_0;
    _S111.high_1[i32(0)][i32(1)] = _S110.field15_0;
    _S111.high_1[i32(1)][i32(0)] = _S110.field16_0;
    _S111.high_1[i32(1)][i32(1)] = _S110.field17_0;
    _S111.high_1[i32(2)][i32(0)] = _S110.field18_0;
    _S111.high_1[i32(2)][i32(1)] = _S110.field19_0;
    return _S111;
}

fn Address_load_10( this_35 : Address_0,  index_18 : u32) -> CompressedNode_0
{
    var quads_10 : array<vec4<u32>, i32(5)>;
    var _S112 : u32 = index_18 * u32(5);
    quads_10[i32(0)] = Address_quad_0(this_35, _S112);
    quads_10[i32(1)] = Address_quad_0(this_35, _S112 + u32(1));
    quads_10[i32(2)] = Address_quad_0(this_35, _S112 + u32(2));
    quads_10[i32(3)] = Address_quad_0(this_35, _S112 + u32(3));
    quads_10[i32(4)] = Address_quad_0(this_35, _S112 + u32(4));
    return unpackAnyValue80_0(packAnyValue80_0(quads_10));
}

fn sum_abs_0( v_3 : vec3<f32>) -> f32
{
    return abs(v_3.x) + abs(v_3.y) + abs(v_3.z);
}

fn byte_of_0( word_1 : u32,  index_19 : i32) -> f32
{
    return f32((((word_1 >> (u32(i32(8) * index_19)))) & (u32(255))));
}

fn min_of_0( v_4 : vec3<f32>) -> f32
{
    return min(min(v_4.x, v_4.y), v_4.z);
}

fn TreeRay_test_children_0( this_36 : TreeRay_0,  index_20 : u32,  end_2 : f32,  nodes_0 : ptr<function, Group_0>,  leaves_1 : ptr<function, Group_0>)
{
    var _S113 : CompressedNode_0 = Address_load_10(this_36.tree_2.root_1, index_20);
    var _S114 : vec3<f32> = (bitcast<vec3<f32>>(((((vec3<u32>(_S113.scales_and_inner_0, ((_S113.scales_and_inner_0) >> (u32(8))), ((_S113.scales_and_inner_0) >> (u32(16)))) & (vec3<u32>(u32(255))))) << (vec3<u32>(u32(23))))))) * this_36.inverse_1;
    var offset_1 : vec3<f32> = _S113.origin_4 - this_36.origin_3;
    var slack_0 : vec3<f32> = abs(this_36.inverse_1) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_1)));
    var _S115 : vec3<f32> = offset_1 * this_36.inverse_1;
    var _S116 : vec3<f32> = _S115 - slack_0;
    var _S117 : vec3<f32> = _S115 + slack_0;
    var low_2 : vec3<u32> = vec3<u32>(_S113.low_1[i32(0)][i32(0)], _S113.low_1[i32(1)][i32(0)], _S113.low_1[i32(2)][i32(0)]);
    var high_2 : vec3<u32> = vec3<u32>(_S113.high_1[i32(0)][i32(0)], _S113.high_1[i32(1)][i32(0)], _S113.high_1[i32(2)][i32(0)]);
    var _S118 : vec3<bool> = (this_36.inverse_1) > vec3<f32>(0.0f);
    var _S119 : vec3<u32> = select(high_2, low_2, _S118);
    var _S120 : vec3<u32> = select(low_2, high_2, _S118);
    var _S121 : u32 = ((((_S113.slots_0[i32(0)]) ^ (((((((((_S113.slots_0[i32(0)]) & ((((_S113.slots_0[i32(0)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_36.octant_0)))) & (u32(522133279)));
    var _S122 : u32 = ((((_S113.slots_0[i32(0)]) >> (u32(5)))) & (u32(117901063)));
    var _S123 : u32 = _S119.x;
    var _S124 : u32 = _S119.y;
    var _S125 : u32 = _S119.z;
    var _S126 : u32 = _S120.x;
    var _S127 : u32 = _S120.y;
    var _S128 : u32 = _S120.z;
    var _S129 : u32;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S123, i32(0)), byte_of_0(_S124, i32(0)), byte_of_0(_S125, i32(0))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S126, i32(0)), byte_of_0(_S127, i32(0)), byte_of_0(_S128, i32(0))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S122 >> (u32(0)))) & (u32(255)))) << (((((_S121 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_0 : u32 = (u32(0) | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S123, i32(1)), byte_of_0(_S124, i32(1)), byte_of_0(_S125, i32(1))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S126, i32(1)), byte_of_0(_S127, i32(1)), byte_of_0(_S128, i32(1))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S122 >> (u32(8)))) & (u32(255)))) << (((((_S121 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_1 : u32 = (reached_0 | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S123, i32(2)), byte_of_0(_S124, i32(2)), byte_of_0(_S125, i32(2))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S126, i32(2)), byte_of_0(_S127, i32(2)), byte_of_0(_S128, i32(2))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S122 >> (u32(16)))) & (u32(255)))) << (((((_S121 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_2 : u32 = (reached_1 | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S123, i32(3)), byte_of_0(_S124, i32(3)), byte_of_0(_S125, i32(3))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S126, i32(3)), byte_of_0(_S127, i32(3)), byte_of_0(_S128, i32(3))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S122 >> (u32(24)))) & (u32(255)))) << (((((_S121 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_3 : u32 = (reached_2 | (_S129));
    var low_3 : vec3<u32> = vec3<u32>(_S113.low_1[i32(0)][i32(1)], _S113.low_1[i32(1)][i32(1)], _S113.low_1[i32(2)][i32(1)]);
    var high_3 : vec3<u32> = vec3<u32>(_S113.high_1[i32(0)][i32(1)], _S113.high_1[i32(1)][i32(1)], _S113.high_1[i32(2)][i32(1)]);
    var _S130 : vec3<u32> = select(high_3, low_3, _S118);
    var _S131 : vec3<u32> = select(low_3, high_3, _S118);
    var _S132 : u32 = ((((_S113.slots_0[i32(1)]) ^ (((((((((_S113.slots_0[i32(1)]) & ((((_S113.slots_0[i32(1)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_36.octant_0)))) & (u32(522133279)));
    var _S133 : u32 = ((((_S113.slots_0[i32(1)]) >> (u32(5)))) & (u32(117901063)));
    var _S134 : u32 = _S130.x;
    var _S135 : u32 = _S130.y;
    var _S136 : u32 = _S130.z;
    var _S137 : u32 = _S131.x;
    var _S138 : u32 = _S131.y;
    var _S139 : u32 = _S131.z;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S134, i32(0)), byte_of_0(_S135, i32(0)), byte_of_0(_S136, i32(0))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S137, i32(0)), byte_of_0(_S138, i32(0)), byte_of_0(_S139, i32(0))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S133 >> (u32(0)))) & (u32(255)))) << (((((_S132 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_4 : u32 = (reached_3 | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S134, i32(1)), byte_of_0(_S135, i32(1)), byte_of_0(_S136, i32(1))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S137, i32(1)), byte_of_0(_S138, i32(1)), byte_of_0(_S139, i32(1))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S133 >> (u32(8)))) & (u32(255)))) << (((((_S132 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_5 : u32 = (reached_4 | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S134, i32(2)), byte_of_0(_S135, i32(2)), byte_of_0(_S136, i32(2))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S137, i32(2)), byte_of_0(_S138, i32(2)), byte_of_0(_S139, i32(2))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S133 >> (u32(16)))) & (u32(255)))) << (((((_S132 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_6 : u32 = (reached_5 | (_S129));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S134, i32(3)), byte_of_0(_S135, i32(3)), byte_of_0(_S136, i32(3))) * _S114 + _S116), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S137, i32(3)), byte_of_0(_S138, i32(3)), byte_of_0(_S139, i32(3))) * _S114 + _S117), end_2)))
    {
        _S129 = (((((_S133 >> (u32(24)))) & (u32(255)))) << (((((_S132 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S129 = u32(0);
    }
    var reached_7 : u32 = (reached_6 | (_S129));
    (*nodes_0) = Group_x24init_0(_S113.first_child_0, (((reached_7 & (u32(4278190080)))) | ((((_S113.scales_and_inner_0) >> (u32(24)))))));
    (*leaves_1) = Group_x24init_0(_S113.first_leaf_0, (reached_7 & (u32(16777215))));
    return;
}

fn firstbitlow_0( value_2 : u32) -> u32
{
    var _S140 : u32 = firstTrailingBit(value_2);
    return _S140;
}

struct LeafTriangle_0
{
     normal_4 : vec3<f32>,
     triangle_7 : u32,
     corner_2 : vec3<f32>,
     alpha_mode_1 : u32,
     side1_1 : vec3<f32>,
     size1_0 : f32,
     side2_1 : vec3<f32>,
     size2_0 : f32,
};

fn unpackAnyValue64_2( _S141 : AnyValue64) -> LeafTriangle_0
{
    var _S142 : LeafTriangle_0;
    _S142.normal_4[i32(0)] = bitcast<f32>(_S141.field0_6);
    _S142.normal_4[i32(1)] = bitcast<f32>(_S141.field1_6);
    _S142.normal_4[i32(2)] = bitcast<f32>(_S141.field2_6);
    _S142.triangle_7 = _S141.field3_6;
    _S142.corner_2[i32(0)] = bitcast<f32>(_S141.field4_5);
    _S142.corner_2[i32(1)] = bitcast<f32>(_S141.field5_5);
    _S142.corner_2[i32(2)] = bitcast<f32>(_S141.field6_5);
    _S142.alpha_mode_1 = _S141.field7_5;
    _S142.side1_1[i32(0)] = bitcast<f32>(_S141.field8_5);
    _S142.side1_1[i32(1)] = bitcast<f32>(_S141.field9_5);
    _S142.side1_1[i32(2)] = bitcast<f32>(_S141.field10_5);
    _S142.size1_0 = bitcast<f32>(_S141.field11_5);
    _S142.side2_1[i32(0)] = bitcast<f32>(_S141.field12_4);
    _S142.side2_1[i32(1)] = bitcast<f32>(_S141.field13_4);
    _S142.side2_1[i32(2)] = bitcast<f32>(_S141.field14_4);
    _S142.size2_0 = bitcast<f32>(_S141.field15_4);
    return _S142;
}

fn Address_load_11( this_37 : Address_0,  index_21 : u32) -> LeafTriangle_0
{
    var quads_11 : array<vec4<u32>, i32(4)>;
    var _S143 : u32 = index_21 * u32(4);
    quads_11[i32(0)] = Address_quad_0(this_37, _S143);
    quads_11[i32(1)] = Address_quad_0(this_37, _S143 + u32(1));
    quads_11[i32(2)] = Address_quad_0(this_37, _S143 + u32(2));
    quads_11[i32(3)] = Address_quad_0(this_37, _S143 + u32(3));
    return unpackAnyValue64_2(packAnyValue64_0(quads_11));
}

fn TreeRay_test_triangle_0( this_38 : TreeRay_0,  leaf_0 : LeafTriangle_0,  start_4 : f32,  end_3 : f32,  distance_2 : ptr<function, f32>,  facing_0 : ptr<function, f32>,  barycentrics_4 : ptr<function, vec2<f32>>) -> bool
{
    var corner_3 : vec3<f32> = leaf_0.corner_2 - this_38.origin_3;
    var _S144 : f32 = dot(leaf_0.normal_4, this_38.direction_5);
    (*facing_0) = _S144;
    (*distance_2) = dot(leaf_0.normal_4, corner_3) / _S144;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S145 : bool;
    if((*facing_0) != 0.0f)
    {
        _S145 = (*distance_2) > start_4;
    }
    else
    {
        _S145 = false;
    }
    if(_S145)
    {
        _S145 = (*distance_2) <= end_3;
    }
    else
    {
        _S145 = false;
    }
    if(!_S145)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_38.direction_5, corner_3), vec3<f32>((*facing_0)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_1);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_1);
    var whole_1 : f32 = abs(dot(this_38.direction_5, cross(leaf_0.side1_1, leaf_0.side2_1)));
    var size_1 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var _S146 : f32 = sum_abs_0(corner_3);
    var slack_1 : f32 = 4.79999982871959219e-07f * (_S146 + size_1) * sum_abs_0(this_38.direction_5);
    var _S147 : f32 = min(min(weight1_0 + slack_1 * leaf_0.size2_0, weight2_0 + slack_1 * leaf_0.size1_0), whole_1 - weight1_0 - weight2_0 + slack_1 * size_1);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_1);
    if(_S147 > 0.0f)
    {
        _S145 = (sum_abs_0(this_38.direction_5 * vec3<f32>((*distance_2)) - corner_3)) < (size_1 + 0.00009999999747379f * _S146);
    }
    else
    {
        _S145 = false;
    }
    return _S145;
}

fn interpolate_2( a_2 : vec2<f32>,  b_2 : vec2<f32>,  c_2 : vec2<f32>,  barycentrics_5 : vec2<f32>) -> vec2<f32>
{
    return a_2 + (b_2 - a_2) * vec2<f32>(barycentrics_5.x) + (c_2 - a_2) * vec2<f32>(barycentrics_5.y);
}

fn is_solid_0( scene_3 : Scene_0,  placement_2 : u32,  id_1 : u32,  barycentrics_6 : vec2<f32>) -> bool
{
    var _S148 : Triangle_0 = Scene_triangle_0(scene_3, placement_2, id_1);
    var _S149 : Material_0 = Scene_material_0(scene_3, Scene_part_0(scene_3, placement_2, _S148).material_0);
    var alpha_4 : f32;
    if((_S149.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_4 = _S149.opacity_0 * Image_at_level_0(Image_x24init_0(scene_3, _S149.alpha_texture_0), interpolate_2(_S148.uvs_0[i32(0)], _S148.uvs_0[i32(1)], _S148.uvs_0[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_4 = _S149.opacity_0;
    }
    if((_S149.color_row_0) != i32(-1))
    {
        alpha_4 = alpha_4 * vertex_color_0(Scene_geometry_of_0(scene_3, placement_2), id_1, _S149.color_row_0, barycentrics_6).w;
    }
    var _S150 : f32;
    if((_S149.alpha_mode_0) == u32(1))
    {
        _S150 = _S149.alpha_cutoff_0;
    }
    else
    {
        _S150 = 0.5f;
    }
    return alpha_4 >= (_S150 - 9.99999997475242708e-07f);
}

fn stops_at_0( scene_4 : Scene_0,  hit_2 : Hit_0,  alpha_mode_2 : u32,  barycentrics_7 : vec2<f32>,  blended_start_2 : f32,  shadow_0 : bool) -> bool
{
    if(alpha_mode_2 == u32(2))
    {
        if((hit_2.distance_0) <= blended_start_2)
        {
            return false;
        }
        if(!shadow_0)
        {
            return true;
        }
    }
    return is_solid_0(scene_4, hit_2.placement_0, hit_2.triangle_0, barycentrics_7);
}

fn Hit_found_0( this_39 : Hit_0) -> bool
{
    return (this_39.triangle_0) != u32(4294967295);
}

fn fifth_power_0( x_0 : f32) -> f32
{
    var _S151 : f32 = x_0 * x_0;
    return _S151 * _S151 * x_0;
}

fn lit_color_0( scene_5 : Scene_0,  direction_6 : vec3<f32>,  position_2 : vec3<f32>,  look_1 : Appearance_0,  n_v_0 : f32,  shadows_0 : bool) -> vec3<f32>
{
    var among_placements_0 : bool;
    var _S152 : bool;
    var diffuse_0 : vec3<f32> = look_1.base_0 * vec3<f32>((1.0f - look_1.metallic_0));
    var _S153 : vec3<f32> = Appearance_head_on_reflectance_0(look_1);
    var _S154 : SceneRecord_0 = Scene_record_get_0(scene_5);
    var _S155 : vec3<f32> = look_1.emitted_0 + _S154.environment_0.ambient_0.xyz * diffuse_0 * vec3<f32>(look_1.occlusion_0);
    var _S156 : f32 = look_1.roughness_0;
    var _S157 : f32 = _S156 * _S156;
    var a_3 : f32 = _S157 * _S157;
    var _S158 : f32 = look_1.roughness_0 + 1.0f;
    var k_0 : f32 = _S158 * _S158 * 0.125f;
    var _S159 : f32 = 1.0f - k_0;
    var _S160 : f32 = a_3 * n_v_0 / (3.14159274101257324f * (n_v_0 * _S159 + k_0));
    var index_22 : u32 = u32(0);
    var color_3 : vec3<f32> = _S155;
    for(;;)
    {
        if(index_22 < (_S154.light_count_0))
        {
        }
        else
        {
            break;
        }
        var _S161 : Light_0 = Address_load_9(_S154.lights_0, index_22);
        var _S162 : vec3<f32> = (vec3<f32>(0) - _S161.direction_2);
        var to_light_0 : vec3<f32>;
        var distance_3 : f32;
        var falloff_0 : f32;
        if((_S161.kind_0) != u32(0))
        {
            var to_light_1 : vec3<f32> = _S161.position_1 - position_2;
            var _S163 : f32 = max(length(to_light_1), 9.99999971718068537e-10f);
            var nearness_0 : f32 = 1.0f / _S163;
            var to_light_2 : vec3<f32> = to_light_1 * vec3<f32>(nearness_0);
            var falloff_1 : f32 = nearness_0 * nearness_0;
            if((_S161.kind_0) == u32(2))
            {
                distance_3 = falloff_1 * saturate((- dot(to_light_2, _S161.direction_2) - _S161.cos_outer_0) * _S161.cone_scale_0);
            }
            else
            {
                distance_3 = falloff_1;
            }
            var _S164 : f32 = distance_3;
            distance_3 = _S163;
            to_light_0 = to_light_2;
            falloff_0 = _S164;
        }
        else
        {
            distance_3 = 1.00000001504746622e+30f;
            to_light_0 = _S162;
            falloff_0 = 1.0f;
        }
        var n_l_0 : f32 = dot(look_1.normal_0, to_light_0);
        if(!((n_l_0 * falloff_0) > 0.0f))
        {
            index_22 = index_22 + u32(1);
            continue;
        }
        var _S165 : bool;
        if(shadows_0)
        {
            _S165 = (_S161.casts_shadows_0) != u32(0);
        }
        else
        {
            _S165 = false;
        }
        if(_S165)
        {
            var toward_0 : Query_0 = Query_x24init_0(position_2, to_light_0, 0.0f, 0.0f, distance_3 * 0.99989998340606689f);
            for(;;)
            {
                var _S166 : Hit_0 = Hit_x24init_0(toward_0.end_0, u32(0), u32(4294967295));
                var _S167 : bool = (_S154.instanced_0) != u32(0);
                var _S168 : TreeRay_0 = TreeRay_x24init_0(_S154.tree_0, toward_0.origin_1, toward_0.direction_3);
                var stack_0 : array<Group_0, i32(56)>;
                var kRoot_0 : Group_0 = Group_x24init_0(u32(0), u32(2147483648));
                var nodes_1 : Group_0 = kRoot_0;
                var ray_1 : TreeRay_0 = _S168;
                var best_0 : Hit_0 = _S166;
                var among_placements_1 : bool = _S167;
                var placement_3 : u32 = u32(0);
                var placement_depth_0 : i32 = i32(-1);
                var depth_0 : i32 = i32(0);
                for(;;)
                {
                    var leaves_2 : Group_0 = nodes_1;
                    var depth_1 : i32;
                    if(Group_has_nodes_0(nodes_1))
                    {
                        var index_23 : u32 = TreeRay_pop_node_0(ray_1, &(nodes_1));
                        if(Group_has_nodes_0(nodes_1))
                        {
                            var _S169 : i32 = depth_0 + i32(1);
                            stack_0[depth_0] = nodes_1;
                            depth_1 = _S169;
                        }
                        else
                        {
                            depth_1 = depth_0;
                        }
                        TreeRay_test_children_0(ray_1, index_23, best_0.distance_0, &(nodes_1), &(leaves_2));
                    }
                    else
                    {
                        nodes_1.bits_0 = u32(0);
                        depth_1 = depth_0;
                    }
                    var _S170 : bool;
                    if(among_placements_1)
                    {
                        _S170 = (leaves_2.bits_0) != u32(0);
                    }
                    else
                    {
                        _S170 = false;
                    }
                    var among_placements_2 : bool;
                    var ray_2 : TreeRay_0;
                    var placement_depth_1 : i32;
                    var depth_2 : i32;
                    if(_S170)
                    {
                        var placement_4 : u32 = Address_word_0(ray_1.tree_2.leaves_0, leaves_2.first_5 + firstbitlow_0(leaves_2.bits_0));
                        leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                        if(Group_has_nodes_0(nodes_1))
                        {
                            var _S171 : i32 = depth_1 + i32(1);
                            stack_0[depth_1] = nodes_1;
                            placement_depth_1 = _S171;
                        }
                        else
                        {
                            placement_depth_1 = depth_1;
                        }
                        if((leaves_2.bits_0) != u32(0))
                        {
                            var _S172 : i32 = placement_depth_1 + i32(1);
                            stack_0[placement_depth_1] = leaves_2;
                            depth_2 = _S172;
                        }
                        else
                        {
                            depth_2 = placement_depth_1;
                        }
                        var _S173 : Placement_0 = Scene_placement_0(scene_5, placement_4);
                        var _S174 : TreeRay_0 = TreeRay_x24init_0(Scene_geometry_of_0(scene_5, placement_4).tree_1, transform_0(_S173.inverse_0, toward_0.origin_1 - _S173.offset_0), transform_0(_S173.inverse_0, toward_0.direction_3));
                        nodes_1 = kRoot_0;
                        leaves_2.bits_0 = u32(0);
                        ray_2 = _S174;
                        placement_3 = placement_4;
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
                    for(;;)
                    {
                        if((leaves_2.bits_0) != u32(0))
                        {
                        }
                        else
                        {
                            break;
                        }
                        var _S175 : LeafTriangle_0 = Address_load_11(ray_2.tree_2.leaves_0, leaves_2.first_5 + firstbitlow_0(leaves_2.bits_0));
                        var hit_3 : Hit_0 = Hit_x24init_0(0.0f, placement_3, _S175.triangle_7);
                        var _S176 : f32 = hit_3.distance_0;
                        var facing_1 : f32;
                        var barycentrics_8 : vec2<f32>;
                        var _S177 : bool = TreeRay_test_triangle_0(ray_2, _S175, toward_0.start_2, best_0.distance_0, &(_S176), &(facing_1), &(barycentrics_8));
                        hit_3.distance_0 = _S176;
                        if(!_S177)
                        {
                            leaves_2.bits_0 = ((leaves_2.bits_0) & ((leaves_2.bits_0 - u32(1))));
                            continue;
                        }
                        if((_S175.alpha_mode_1) != u32(0))
                        {
                            among_placements_0 = !stops_at_0(scene_5, hit_3, _S175.alpha_mode_1, barycentrics_8, toward_0.blended_start_0, true);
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
                        var _S178 : Hit_0 = hit_3;
                        best_0 = _S178;
                        break;
                    }
                    var _S179 : bool = Hit_found_0(best_0);
                    _S152 = _S179;
                    if(_S179)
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
                        ray_3 = _S168;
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
            if(_S152)
            {
                index_22 = index_22 + u32(1);
                continue;
            }
        }
        var halfway_0 : vec3<f32> = to_light_0 - direction_6;
        var halfway_1 : vec3<f32> = halfway_0 * vec3<f32>((1.0f / max(length(halfway_0), 9.99999971718068537e-10f)));
        var off_axis_0 : vec3<f32> = cross(look_1.normal_0, halfway_1);
        var lobe_0 : f32 = a_3 + dot(off_axis_0, off_axis_0) * (1.0f - a_3);
        var grazing_0 : f32 = fifth_power_0(1.0f + dot(direction_6, halfway_1));
        var matte_0 : vec3<f32> = diffuse_0 * vec3<f32>(0.31830987334251404f);
        color_3 = color_3 + (matte_0 + (_S153 * vec3<f32>((1.0f - grazing_0)) + vec3<f32>(grazing_0)) * (vec3<f32>((_S160 * n_l_0 / (lobe_0 * lobe_0 * (n_l_0 * _S159 + k_0) * (4.0f * n_v_0 * n_l_0 + 0.00009999999747379f)))) - matte_0)) * _S161.radiance_0 * vec3<f32>((falloff_0 * n_l_0));
        index_22 = index_22 + u32(1);
    }
    return color_3;
}

fn fresnel_0( head_on_0 : f32,  cosine_0 : f32) -> f32
{
    return head_on_0 + (1.0f - head_on_0) * fifth_power_0(1.0f - cosine_0);
}

fn Ray_x24init_0( origin_5 : vec3<f32>,  direction_7 : vec3<f32>,  width_3 : f32,  spread_1 : f32) -> Ray_0
{
    var _S180 : Ray_0;
    _S180.origin_0 = origin_5;
    _S180.direction_0 = direction_7;
    _S180.width_2 = width_3;
    _S180.spread_0 = spread_1;
    return _S180;
}

fn shade_0( scene_6 : Scene_0,  ray_4 : Ray_0,  hit_4 : Hit_0,  quality_1 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S181 : SurfacePoint_0 = SurfacePoint_x24init_0(scene_6, ray_4, hit_4);
    var _S182 : Appearance_0 = appearance_0(_S181, quality_1);
    var result_0 : Shade_0 = Shade_x24init_0(_S182.base_0, vec3<f32>(vec3<i32>(i32(0))), _S182.alpha_0, false, ray_4);
    if(_S182.unlit_0)
    {
        return result_0;
    }
    var position_3 : vec3<f32> = SurfacePoint_lifted_0(_S181);
    var _S183 : f32 = - dot(_S182.normal_0, ray_4.direction_0);
    var _S184 : f32 = max(_S183, 0.00009999999747379f);
    result_0.color_1 = lit_color_0(scene_6, ray_4.direction_0, position_3, _S182, _S184, quality_1 == u32(3));
    var _S185 : bool;
    if(may_mirror_0)
    {
        _S185 = (_S182.metallic_0) > 0.10000000149011612f;
    }
    else
    {
        _S185 = false;
    }
    result_0.mirrors_0 = _S185;
    if(!_S185)
    {
        return result_0;
    }
    var _S186 : f32 = fresnel_0(Appearance_head_on_reflectance_0(_S182).x, _S184) * (1.0f - _S182.roughness_0);
    result_0.mirror_share_0 = vec3<f32>(_S186);
    result_0.color_1 = result_0.color_1 * vec3<f32>((1.0f - _S186));
    var direction_8 : vec3<f32> = ray_4.direction_0 - _S182.normal_0 * vec3<f32>((2.0f * dot(ray_4.direction_0, _S182.normal_0)));
    result_0.mirror_ray_0 = Ray_x24init_0(position_3, direction_8 - _S181.normal_1 * vec3<f32>((2.0f * min(dot(direction_8, _S181.normal_1), 0.0f))), _S181.width_0, ray_4.spread_0);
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
     light_0 : vec3<f32>,
     camera_ray_0 : Ray_0,
     ray_5 : Ray_0,
     progress_0 : Progress_0,
     mirrored_0 : bool,
     camera_progress_0 : Progress_0,
};

fn Progress_x24init_0( weight_1 : vec3<f32>,  distance_5 : f32,  layer_1 : u32,  ended_1 : bool) -> Progress_0
{
    var _S187 : Progress_0;
    _S187.weight_0 = weight_1;
    _S187.distance_4 = distance_5;
    _S187.layer_0 = layer_1;
    _S187.ended_0 = ended_1;
    return _S187;
}

fn angle_0( y_0 : f32,  x_1 : f32) -> f32
{
    var _S188 : bool;
    if(x_1 == 0.0f)
    {
        _S188 = y_0 == 0.0f;
    }
    else
    {
        _S188 = false;
    }
    var _S189 : f32;
    if(_S188)
    {
        _S189 = 0.0f;
    }
    else
    {
        _S189 = atan2(y_0, x_1);
    }
    return _S189;
}

fn background_1( scene_7 : Scene_0,  ray_6 : Ray_0) -> vec3<f32>
{
    var _S190 : SceneRecord_0 = Scene_record_get_0(scene_7);
    if(!is_used_0(_S190.environment_0.background_texture_0))
    {
        return _S190.environment_0.background_0.xyz;
    }
    var _S191 : f32 = ray_6.spread_0;
    var turns2_0 : f32 = _S191 * _S191 * 0.02533029392361641f;
    return Image_sample_0(Image_x24init_0(scene_7, _S190.environment_0.background_texture_0), TexCoords_x24init_0(vec2<f32>(0.5f - angle_0(ray_6.direction_0.y, ray_6.direction_0.x) * 0.15915493667125702f, angle_0(length(ray_6.direction_0.xy), ray_6.direction_0.z) / 3.14159274101257324f), vec2<f32>(turns2_0, 4.0f * turns2_0)));
}

fn Path_advance_0( this_40 : ptr<function, Path_0>,  scene_8 : Scene_0,  hit_5 : Hit_0,  quality_2 : u32)
{
    var see_through_0 : bool;
    if(Hit_found_0(hit_5))
    {
        var _S192 : Shade_0 = shade_0(scene_8, (*this_40).ray_5, hit_5, quality_2, !(*this_40).mirrored_0);
        if(((*this_40).progress_0.layer_0) < u32(8))
        {
            see_through_0 = (_S192.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_0 = false;
        }
        var alpha_5 : f32;
        if(see_through_0)
        {
            alpha_5 = _S192.alpha_2;
        }
        else
        {
            alpha_5 = 1.0f;
        }
        var weight_2 : vec3<f32> = (*this_40).progress_0.weight_0 * vec3<f32>(alpha_5);
        (*this_40).light_0 = (*this_40).light_0 + _S192.color_1 * weight_2;
        (*this_40).progress_0 = Progress_x24init_0((*this_40).progress_0.weight_0 * vec3<f32>((1.0f - alpha_5)), hit_5.distance_0, (*this_40).progress_0.layer_0 + u32(1), !see_through_0);
        if(_S192.mirrors_0)
        {
            (*this_40).camera_progress_0 = (*this_40).progress_0;
            (*this_40).ray_5 = _S192.mirror_ray_0;
            (*this_40).mirrored_0 = true;
            (*this_40).progress_0 = Progress_x24init_0(weight_2 * _S192.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_40).light_0 = (*this_40).light_0 + background_1(scene_8, (*this_40).ray_5) * (*this_40).progress_0.weight_0;
        (*this_40).progress_0.ended_0 = true;
    }
    if((*this_40).mirrored_0)
    {
        see_through_0 = (*this_40).progress_0.ended_0;
    }
    else
    {
        see_through_0 = false;
    }
    if(see_through_0)
    {
        (*this_40).progress_0 = (*this_40).camera_progress_0;
        (*this_40).ray_5 = (*this_40).camera_ray_0;
        (*this_40).mirrored_0 = false;
    }
    return;
}

fn appearance_1( point_2 : SurfacePoint_0,  quality_3 : u32) -> Appearance_0
{
    var _S193 : Material_0 = Scene_material_0(point_2.scene_0, Scene_part_0(point_2.scene_0, point_2.hit_0.placement_0, point_2.facet_0.triangle_1).material_0);
    var _S194 : bool = quality_3 == u32(0);
    var look_2 : Appearance_0;
    var _S195 : vec3<f32>;
    if(_S194)
    {
        _S195 = _S193.flat_color_0;
    }
    else
    {
        _S195 = _S193.color_0;
    }
    var _S196 : bool;
    if(_S194)
    {
        _S196 = true;
    }
    else
    {
        _S196 = (_S193.unlit_1) != u32(0);
    }
    look_2 = Appearance_x24init_0(_S195, _S193.emissive_0, point_2.normal_1, 1.0f, _S193.metallic_1, _S193.roughness_1, 1.0f, _S196);
    var _S197 : bool = !_S194;
    if(_S197)
    {
        _S196 = is_used_0(_S193.color_texture_0);
    }
    else
    {
        _S196 = false;
    }
    if(_S196)
    {
        look_2.base_0 = look_2.base_0 * SurfacePoint_texel_0(point_2, _S193.color_texture_0);
    }
    var _S198 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_1 : vec4<f32>;
    if((_S193.color_row_0) != i32(-1))
    {
        tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(point_2), point_2.hit_0.triangle_0, _S193.color_row_0, point_2.barycentrics_0);
    }
    else
    {
        tint_1 = _S198;
    }
    if(_S197)
    {
        look_2.base_0 = look_2.base_0 * tint_1.xyz;
    }
    if((_S193.alpha_mode_0) == u32(2))
    {
        look_2.alpha_0 = _S193.opacity_0 * tint_1.w;
        if(is_used_0(_S193.alpha_texture_0))
        {
            look_2.alpha_0 = look_2.alpha_0 * SurfacePoint_texel_0(point_2, _S193.alpha_texture_0).x;
        }
    }
    if(look_2.unlit_0)
    {
        return look_2;
    }
    if(is_used_0(_S193.metallic_roughness_texture_0))
    {
        _S196 = (_S193.metallic_1) > 0.0f;
    }
    else
    {
        _S196 = false;
    }
    if(_S196)
    {
        var packed_1 : vec3<f32> = SurfacePoint_texel_0(point_2, _S193.metallic_roughness_texture_0);
        look_2.roughness_0 = look_2.roughness_0 * packed_1.y;
        look_2.metallic_0 = look_2.metallic_0 * packed_1.z;
    }
    return look_2;
}

fn shade_1( scene_9 : Scene_0,  ray_7 : Ray_0,  hit_6 : Hit_0,  quality_4 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S199 : SurfacePoint_0 = SurfacePoint_x24init_0(scene_9, ray_7, hit_6);
    var _S200 : Appearance_0 = appearance_1(_S199, quality_4);
    var result_1 : Shade_0 = Shade_x24init_0(_S200.base_0, vec3<f32>(vec3<i32>(i32(0))), _S200.alpha_0, false, ray_7);
    if(_S200.unlit_0)
    {
        return result_1;
    }
    var position_4 : vec3<f32> = SurfacePoint_lifted_0(_S199);
    var _S201 : f32 = - dot(_S200.normal_0, ray_7.direction_0);
    var _S202 : f32 = max(_S201, 0.0f);
    result_1.color_1 = result_1.color_1 * vec3<f32>((0.20000000298023224f + 0.80000001192092896f * _S202));
    var _S203 : bool;
    if(may_mirror_1)
    {
        _S203 = (_S200.metallic_0) > 0.0f;
    }
    else
    {
        _S203 = false;
    }
    result_1.mirrors_0 = _S203;
    if(!_S203)
    {
        return result_1;
    }
    var _S204 : f32 = _S200.metallic_0 * fresnel_0(0.03999999910593033f, _S202);
    result_1.mirror_share_0 = result_1.color_1 * vec3<f32>(_S204);
    result_1.color_1 = result_1.color_1 * vec3<f32>((1.0f - _S204));
    var direction_9 : vec3<f32> = ray_7.direction_0 - _S200.normal_0 * vec3<f32>((2.0f * dot(ray_7.direction_0, _S200.normal_0)));
    result_1.mirror_ray_0 = Ray_x24init_0(position_4, direction_9 - _S199.normal_1 * vec3<f32>((2.0f * min(dot(direction_9, _S199.normal_1), 0.0f))), _S199.width_0, ray_7.spread_0);
    return result_1;
}

fn Path_advance_1( this_41 : ptr<function, Path_0>,  scene_10 : Scene_0,  hit_7 : Hit_0,  quality_5 : u32)
{
    var see_through_1 : bool;
    if(Hit_found_0(hit_7))
    {
        var _S205 : Shade_0 = shade_1(scene_10, (*this_41).ray_5, hit_7, quality_5, !(*this_41).mirrored_0);
        if(((*this_41).progress_0.layer_0) < u32(8))
        {
            see_through_1 = (_S205.alpha_2) < 0.99000000953674316f;
        }
        else
        {
            see_through_1 = false;
        }
        var alpha_6 : f32;
        if(see_through_1)
        {
            alpha_6 = _S205.alpha_2;
        }
        else
        {
            alpha_6 = 1.0f;
        }
        var weight_3 : vec3<f32> = (*this_41).progress_0.weight_0 * vec3<f32>(alpha_6);
        (*this_41).light_0 = (*this_41).light_0 + _S205.color_1 * weight_3;
        (*this_41).progress_0 = Progress_x24init_0((*this_41).progress_0.weight_0 * vec3<f32>((1.0f - alpha_6)), hit_7.distance_0, (*this_41).progress_0.layer_0 + u32(1), !see_through_1);
        if(_S205.mirrors_0)
        {
            (*this_41).camera_progress_0 = (*this_41).progress_0;
            (*this_41).ray_5 = _S205.mirror_ray_0;
            (*this_41).mirrored_0 = true;
            (*this_41).progress_0 = Progress_x24init_0(weight_3 * _S205.mirror_share_0, 0.0f, u32(0), false);
        }
    }
    else
    {
        (*this_41).light_0 = (*this_41).light_0 + background_1(scene_10, (*this_41).ray_5) * (*this_41).progress_0.weight_0;
        (*this_41).progress_0.ended_0 = true;
    }
    if((*this_41).mirrored_0)
    {
        see_through_1 = (*this_41).progress_0.ended_0;
    }
    else
    {
        see_through_1 = false;
    }
    if(see_through_1)
    {
        (*this_41).progress_0 = (*this_41).camera_progress_0;
        (*this_41).ray_5 = (*this_41).camera_ray_0;
        (*this_41).mirrored_0 = false;
    }
    return;
}

struct Camera_0
{
     scene_11 : Scene_0,
     sound_0 : bool,
     origin_6 : vec3<f32>,
     forward_0 : vec3<f32>,
     right_0 : vec3<f32>,
     down_0 : vec3<f32>,
     focal_0 : f32,
     centre_0 : vec2<f32>,
};

fn TreeRay_pop_node_1( this_42 : TreeRay_0,  group_1 : ptr<function, Group_0>) -> u32
{
    var place_1 : u32 = firstbithigh_0((((*group_1).bits_0) >> (u32(24))));
    var slot_1 : u32 = (place_1 ^ ((this_42.octant_0)));
    var _S206 : u32 = (((*group_1).bits_0) ^ (((u32(1) << ((u32(24) + place_1))))));
    (*group_1).bits_0 = _S206;
    return (*group_1).first_5 + countOneBits((_S206 & ((((u32(1) << (slot_1))) - u32(1)))));
}

fn TreeRay_test_children_1( this_43 : TreeRay_0,  index_24 : u32,  end_4 : f32,  nodes_2 : ptr<function, Group_0>,  leaves_3 : ptr<function, Group_0>)
{
    var _S207 : CompressedNode_0 = Address_load_10(this_43.tree_2.root_1, index_24);
    var _S208 : vec3<f32> = (bitcast<vec3<f32>>(((((vec3<u32>(_S207.scales_and_inner_0, ((_S207.scales_and_inner_0) >> (u32(8))), ((_S207.scales_and_inner_0) >> (u32(16)))) & (vec3<u32>(u32(255))))) << (vec3<u32>(u32(23))))))) * this_43.inverse_1;
    var offset_2 : vec3<f32> = _S207.origin_4 - this_43.origin_3;
    var slack_2 : vec3<f32> = abs(this_43.inverse_1) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_2)));
    var _S209 : vec3<f32> = offset_2 * this_43.inverse_1;
    var _S210 : vec3<f32> = _S209 - slack_2;
    var _S211 : vec3<f32> = _S209 + slack_2;
    var low_4 : vec3<u32> = vec3<u32>(_S207.low_1[i32(0)][i32(0)], _S207.low_1[i32(1)][i32(0)], _S207.low_1[i32(2)][i32(0)]);
    var high_4 : vec3<u32> = vec3<u32>(_S207.high_1[i32(0)][i32(0)], _S207.high_1[i32(1)][i32(0)], _S207.high_1[i32(2)][i32(0)]);
    var _S212 : vec3<bool> = (this_43.inverse_1) > vec3<f32>(0.0f);
    var _S213 : vec3<u32> = select(high_4, low_4, _S212);
    var _S214 : vec3<u32> = select(low_4, high_4, _S212);
    var _S215 : u32 = ((((_S207.slots_0[i32(0)]) ^ (((((((((_S207.slots_0[i32(0)]) & ((((_S207.slots_0[i32(0)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_43.octant_0)))) & (u32(522133279)));
    var _S216 : u32 = ((((_S207.slots_0[i32(0)]) >> (u32(5)))) & (u32(117901063)));
    var _S217 : u32 = _S213.x;
    var _S218 : u32 = _S213.y;
    var _S219 : u32 = _S213.z;
    var _S220 : u32 = _S214.x;
    var _S221 : u32 = _S214.y;
    var _S222 : u32 = _S214.z;
    var _S223 : u32;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S217, i32(0)), byte_of_0(_S218, i32(0)), byte_of_0(_S219, i32(0))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S220, i32(0)), byte_of_0(_S221, i32(0)), byte_of_0(_S222, i32(0))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S216 >> (u32(0)))) & (u32(255)))) << (((((_S215 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_8 : u32 = (u32(0) | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S217, i32(1)), byte_of_0(_S218, i32(1)), byte_of_0(_S219, i32(1))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S220, i32(1)), byte_of_0(_S221, i32(1)), byte_of_0(_S222, i32(1))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S216 >> (u32(8)))) & (u32(255)))) << (((((_S215 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_9 : u32 = (reached_8 | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S217, i32(2)), byte_of_0(_S218, i32(2)), byte_of_0(_S219, i32(2))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S220, i32(2)), byte_of_0(_S221, i32(2)), byte_of_0(_S222, i32(2))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S216 >> (u32(16)))) & (u32(255)))) << (((((_S215 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_10 : u32 = (reached_9 | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S217, i32(3)), byte_of_0(_S218, i32(3)), byte_of_0(_S219, i32(3))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S220, i32(3)), byte_of_0(_S221, i32(3)), byte_of_0(_S222, i32(3))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S216 >> (u32(24)))) & (u32(255)))) << (((((_S215 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_11 : u32 = (reached_10 | (_S223));
    var low_5 : vec3<u32> = vec3<u32>(_S207.low_1[i32(0)][i32(1)], _S207.low_1[i32(1)][i32(1)], _S207.low_1[i32(2)][i32(1)]);
    var high_5 : vec3<u32> = vec3<u32>(_S207.high_1[i32(0)][i32(1)], _S207.high_1[i32(1)][i32(1)], _S207.high_1[i32(2)][i32(1)]);
    var _S224 : vec3<u32> = select(high_5, low_5, _S212);
    var _S225 : vec3<u32> = select(low_5, high_5, _S212);
    var _S226 : u32 = ((((_S207.slots_0[i32(1)]) ^ (((((((((_S207.slots_0[i32(1)]) & ((((_S207.slots_0[i32(1)]) << (u32(1))))))) >> (u32(4)))) & (u32(16843009)))) * this_43.octant_0)))) & (u32(522133279)));
    var _S227 : u32 = ((((_S207.slots_0[i32(1)]) >> (u32(5)))) & (u32(117901063)));
    var _S228 : u32 = _S224.x;
    var _S229 : u32 = _S224.y;
    var _S230 : u32 = _S224.z;
    var _S231 : u32 = _S225.x;
    var _S232 : u32 = _S225.y;
    var _S233 : u32 = _S225.z;
    if((max(max_of_0(vec3<f32>(byte_of_0(_S228, i32(0)), byte_of_0(_S229, i32(0)), byte_of_0(_S230, i32(0))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S231, i32(0)), byte_of_0(_S232, i32(0)), byte_of_0(_S233, i32(0))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S227 >> (u32(0)))) & (u32(255)))) << (((((_S226 >> (u32(0)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_12 : u32 = (reached_11 | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S228, i32(1)), byte_of_0(_S229, i32(1)), byte_of_0(_S230, i32(1))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S231, i32(1)), byte_of_0(_S232, i32(1)), byte_of_0(_S233, i32(1))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S227 >> (u32(8)))) & (u32(255)))) << (((((_S226 >> (u32(8)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_13 : u32 = (reached_12 | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S228, i32(2)), byte_of_0(_S229, i32(2)), byte_of_0(_S230, i32(2))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S231, i32(2)), byte_of_0(_S232, i32(2)), byte_of_0(_S233, i32(2))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S227 >> (u32(16)))) & (u32(255)))) << (((((_S226 >> (u32(16)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_14 : u32 = (reached_13 | (_S223));
    if((max(max_of_0(vec3<f32>(byte_of_0(_S228, i32(3)), byte_of_0(_S229, i32(3)), byte_of_0(_S230, i32(3))) * _S208 + _S210), 0.0f)) <= (min(min_of_0(vec3<f32>(byte_of_0(_S231, i32(3)), byte_of_0(_S232, i32(3)), byte_of_0(_S233, i32(3))) * _S208 + _S211), end_4)))
    {
        _S223 = (((((_S227 >> (u32(24)))) & (u32(255)))) << (((((_S226 >> (u32(24)))) & (u32(255))))));
    }
    else
    {
        _S223 = u32(0);
    }
    var reached_15 : u32 = (reached_14 | (_S223));
    (*nodes_2) = Group_x24init_0(_S207.first_child_0, (((reached_15 & (u32(4278190080)))) | ((((_S207.scales_and_inner_0) >> (u32(24)))))));
    (*leaves_3) = Group_x24init_0(_S207.first_leaf_0, (reached_15 & (u32(16777215))));
    return;
}

fn TreeRay_test_triangle_1( this_44 : TreeRay_0,  leaf_1 : LeafTriangle_0,  start_5 : f32,  end_5 : f32,  distance_6 : ptr<function, f32>,  facing_2 : ptr<function, f32>,  barycentrics_9 : ptr<function, vec2<f32>>) -> bool
{
    var corner_4 : vec3<f32> = leaf_1.corner_2 - this_44.origin_3;
    var _S234 : f32 = dot(leaf_1.normal_4, this_44.direction_5);
    (*facing_2) = _S234;
    (*distance_6) = dot(leaf_1.normal_4, corner_4) / _S234;
    (*barycentrics_9) = vec2<f32>(vec2<i32>(i32(0)));
    var _S235 : bool;
    if((*facing_2) != 0.0f)
    {
        _S235 = (*distance_6) > start_5;
    }
    else
    {
        _S235 = false;
    }
    if(_S235)
    {
        _S235 = (*distance_6) <= end_5;
    }
    else
    {
        _S235 = false;
    }
    if(!_S235)
    {
        return false;
    }
    var sweep_1 : vec3<f32> = times_sign_0(cross(this_44.direction_5, corner_4), vec3<f32>((*facing_2)));
    var weight1_1 : f32 = - dot(sweep_1, leaf_1.side2_1);
    var weight2_1 : f32 = dot(sweep_1, leaf_1.side1_1);
    var whole_2 : f32 = abs(dot(this_44.direction_5, cross(leaf_1.side1_1, leaf_1.side2_1)));
    var size_2 : f32 = leaf_1.size1_0 + leaf_1.size2_0;
    var _S236 : f32 = sum_abs_0(corner_4);
    var slack_3 : f32 = 4.79999982871959219e-07f * (_S236 + size_2) * sum_abs_0(this_44.direction_5);
    var _S237 : f32 = min(min(weight1_1 + slack_3 * leaf_1.size2_0, weight2_1 + slack_3 * leaf_1.size1_0), whole_2 - weight1_1 - weight2_1 + slack_3 * size_2);
    (*barycentrics_9) = vec2<f32>(weight1_1, weight2_1) / vec2<f32>(whole_2);
    if(_S237 > 0.0f)
    {
        _S235 = (sum_abs_0(this_44.direction_5 * vec3<f32>((*distance_6)) - corner_4)) < (size_2 + 0.00009999999747379f * _S236);
    }
    else
    {
        _S235 = false;
    }
    return _S235;
}

fn wins_tie_0( scene_12 : Scene_0,  hit_8 : Hit_0,  back_0 : bool,  other_0 : Hit_0,  other_back_0 : bool) -> bool
{
    if(!Hit_found_0(other_0))
    {
        return true;
    }
    if(back_0 != other_back_0)
    {
        return other_back_0;
    }
    if((hit_8.placement_0) == (other_0.placement_0))
    {
        return (hit_8.triangle_0) < (other_0.triangle_0);
    }
    return (Scene_part_number_0(scene_12, hit_8.placement_0, Scene_triangle_0(scene_12, hit_8.placement_0, hit_8.triangle_0))) < (Scene_part_number_0(scene_12, other_0.placement_0, Scene_triangle_0(scene_12, other_0.placement_0, other_0.triangle_0)));
}

fn first_hit_0( camera_0 : Camera_0,  query_0 : Query_0) -> Hit_0
{
    var best_1 : Hit_0;
    var among_placements_3 : bool;
    var _S238 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_9 : Hit_0;
    if(camera_0.sound_0)
    {
        for(;;)
        {
            var _S239 : Hit_0 = Hit_x24init_0(query_0.end_0, u32(0), u32(4294967295));
            var _S240 : SceneRecord_0 = Scene_record_get_0(camera_0.scene_11);
            var _S241 : bool = (_S240.instanced_0) != u32(0);
            var _S242 : TreeRay_0 = TreeRay_x24init_0(_S240.tree_0, query_0.origin_1, query_0.direction_3);
            var stack_1 : array<Group_0, i32(56)>;
            var kRoot_1 : Group_0 = Group_x24init_0(u32(0), u32(2147483648));
            var nodes_3 : Group_0 = kRoot_1;
            var ray_8 : TreeRay_0 = _S242;
            hit_9 = _S239;
            var among_placements_4 : bool = _S241;
            var placement_5 : u32 = u32(0);
            var best_is_back_0 : bool = false;
            var placement_depth_3 : i32 = i32(-1);
            var depth_4 : i32 = i32(0);
            for(;;)
            {
                var leaves_4 : Group_0 = nodes_3;
                var depth_5 : i32;
                if(Group_has_nodes_0(nodes_3))
                {
                    var index_25 : u32 = TreeRay_pop_node_1(ray_8, &(nodes_3));
                    if(Group_has_nodes_0(nodes_3))
                    {
                        var _S243 : i32 = depth_4 + i32(1);
                        stack_1[depth_4] = nodes_3;
                        depth_5 = _S243;
                    }
                    else
                    {
                        depth_5 = depth_4;
                    }
                    TreeRay_test_children_1(ray_8, index_25, hit_9.distance_0, &(nodes_3), &(leaves_4));
                }
                else
                {
                    nodes_3.bits_0 = u32(0);
                    depth_5 = depth_4;
                }
                var _S244 : bool;
                if(among_placements_4)
                {
                    _S244 = (leaves_4.bits_0) != u32(0);
                }
                else
                {
                    _S244 = false;
                }
                var ray_9 : TreeRay_0;
                var among_placements_5 : bool;
                var placement_depth_4 : i32;
                var depth_6 : i32;
                if(_S244)
                {
                    var placement_6 : u32 = Address_word_0(ray_8.tree_2.leaves_0, leaves_4.first_5 + firstbitlow_0(leaves_4.bits_0));
                    leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                    if(Group_has_nodes_0(nodes_3))
                    {
                        var _S245 : i32 = depth_5 + i32(1);
                        stack_1[depth_5] = nodes_3;
                        placement_depth_4 = _S245;
                    }
                    else
                    {
                        placement_depth_4 = depth_5;
                    }
                    if((leaves_4.bits_0) != u32(0))
                    {
                        var _S246 : i32 = placement_depth_4 + i32(1);
                        stack_1[placement_depth_4] = leaves_4;
                        depth_6 = _S246;
                    }
                    else
                    {
                        depth_6 = placement_depth_4;
                    }
                    var _S247 : Placement_0 = Scene_placement_0(camera_0.scene_11, placement_6);
                    var _S248 : TreeRay_0 = TreeRay_x24init_0(Scene_geometry_of_0(camera_0.scene_11, placement_6).tree_1, transform_0(_S247.inverse_0, query_0.origin_1 - _S247.offset_0), transform_0(_S247.inverse_0, query_0.direction_3));
                    nodes_3 = kRoot_1;
                    leaves_4.bits_0 = u32(0);
                    ray_9 = _S248;
                    placement_5 = placement_6;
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
                best_1 = hit_9;
                var best_is_back_1 : bool = best_is_back_0;
                for(;;)
                {
                    if((leaves_4.bits_0) != u32(0))
                    {
                    }
                    else
                    {
                        break;
                    }
                    var _S249 : LeafTriangle_0 = Address_load_11(ray_9.tree_2.leaves_0, leaves_4.first_5 + firstbitlow_0(leaves_4.bits_0));
                    var hit_10 : Hit_0 = Hit_x24init_0(0.0f, placement_5, _S249.triangle_7);
                    var _S250 : Hit_0 = best_1;
                    var _S251 : f32 = hit_10.distance_0;
                    var facing_3 : f32;
                    var barycentrics_10 : vec2<f32>;
                    var _S252 : bool = TreeRay_test_triangle_1(ray_9, _S249, query_0.start_2, best_1.distance_0, &(_S251), &(facing_3), &(barycentrics_10));
                    hit_10.distance_0 = _S251;
                    if(!_S252)
                    {
                        leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                        continue;
                    }
                    if((hit_10.distance_0) == (_S250.distance_0))
                    {
                        among_placements_3 = !wins_tie_0(camera_0.scene_11, hit_10, facing_3 > 0.0f, best_1, best_is_back_1);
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
                    var _S253 : bool;
                    if((_S249.alpha_mode_1) != u32(0))
                    {
                        _S253 = !stops_at_0(camera_0.scene_11, hit_10, _S249.alpha_mode_1, barycentrics_10, query_0.blended_start_0, false);
                    }
                    else
                    {
                        _S253 = false;
                    }
                    if(_S253)
                    {
                        leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                        continue;
                    }
                    var _S254 : Hit_0 = hit_10;
                    var _S255 : bool = facing_3 > 0.0f;
                    best_1 = _S254;
                    best_is_back_1 = _S255;
                    leaves_4.bits_0 = ((leaves_4.bits_0) & ((leaves_4.bits_0 - u32(1))));
                }
                if(Group_has_nodes_0(nodes_3))
                {
                    ray_8 = ray_9;
                    among_placements_4 = among_placements_5;
                    placement_depth_3 = placement_depth_4;
                    depth_4 = depth_6;
                    hit_9 = best_1;
                    best_is_back_0 = best_is_back_1;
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
                    ray_10 = _S242;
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
                hit_9 = best_1;
                best_is_back_0 = best_is_back_1;
            }
            break;
        }
        hit_9 = best_1;
    }
    else
    {
        hit_9 = _S238;
    }
    return hit_9;
}

struct AnyValue112
{
     field0_7 : u32,
     field1_7 : u32,
     field2_7 : u32,
     field3_7 : u32,
     field4_6 : u32,
     field5_6 : u32,
     field6_6 : u32,
     field7_6 : u32,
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
};

fn packAnyValue112_0( _S256 : array<vec4<u32>, i32(7)>) -> AnyValue112
{
    var _S257 : AnyValue112;
    _S257.field0_7 = _S256[i32(0)][i32(0)];
    _S257.field1_7 = _S256[i32(0)][i32(1)];
    _S257.field2_7 = _S256[i32(0)][i32(2)];
    _S257.field3_7 = _S256[i32(0)][i32(3)];
    _S257.field4_6 = _S256[i32(1)][i32(0)];
    _S257.field5_6 = _S256[i32(1)][i32(1)];
    _S257.field6_6 = _S256[i32(1)][i32(2)];
    _S257.field7_6 = _S256[i32(1)][i32(3)];
    _S257.field8_6 = _S256[i32(2)][i32(0)];
    _S257.field9_6 = _S256[i32(2)][i32(1)];
    _S257.field10_6 = _S256[i32(2)][i32(2)];
    _S257.field11_6 = _S256[i32(2)][i32(3)];
    _S257.field12_5 = _S256[i32(3)][i32(0)];
    _S257.field13_5 = _S256[i32(3)][i32(1)];
    _S257.field14_5 = _S256[i32(3)][i32(2)];
    _S257.field15_5 = _S256[i32(3)][i32(3)];
    _S257.field16_4 = _S256[i32(4)][i32(0)];
    _S257.field17_4 = _S256[i32(4)][i32(1)];
    _S257.field18_4 = _S256[i32(4)][i32(2)];
    _S257.field19_4 = _S256[i32(4)][i32(3)];
    _S257.field20_3 = _S256[i32(5)][i32(0)];
    _S257.field21_3 = _S256[i32(5)][i32(1)];
    _S257.field22_3 = _S256[i32(5)][i32(2)];
    _S257.field23_3 = _S256[i32(5)][i32(3)];
    _S257.field24_2 = _S256[i32(6)][i32(0)];
    _S257.field25_2 = _S256[i32(6)][i32(1)];
    _S257.field26_2 = _S256[i32(6)][i32(2)];
    _S257.field27_2 = _S256[i32(6)][i32(3)];
    return _S257;
}

struct LaunchRecord_0
{
     address_1 : Address_0,
     cameras_0 : Address_0,
     poses_0 : Address_0,
     pose_words_0 : u32,
     value_words_0 : u32,
     width_4 : u32,
     height_1 : u32,
     first_row_1 : u32,
     rows_2 : u32,
     quality_6 : u32,
     antialias_0 : u32,
     double_poses_0 : u32,
     unused_7 : u32,
     rgb_0 : Address_0,
     depth_8 : Address_0,
     range_0 : Address_0,
     instance_1 : Address_0,
     semantic_0 : Address_0,
     normal_5 : Address_0,
};

fn Address_quad_1( this_45 : ptr<function, Address_std140_0>,  index_26 : u32) -> vec4<u32>
{
    var at_2 : u32 = ((((((*this_45).bytes_0.y) << (u32(28)))) | (((((*this_45).bytes_0.x) >> (u32(4))))))) + index_26;
    var _S258 : vec4<i32> = vec4<i32>(i32((at_2 & (u32(1023)))), i32((((at_2 >> (u32(10)))) & (u32(4095)))), i32((at_2 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S258)).xy, i32(((_S258)).z), ((_S258)).w));
}

fn unpackAnyValue112_0( _S259 : AnyValue112) -> LaunchRecord_0
{
    var _S260 : LaunchRecord_0;
    _S260.address_1.bytes_0[i32(0)] = _S259.field0_7;
    _S260.address_1.bytes_0[i32(1)] = _S259.field1_7;
    _S260.cameras_0.bytes_0[i32(0)] = _S259.field2_7;
    _S260.cameras_0.bytes_0[i32(1)] = _S259.field3_7;
    _S260.poses_0.bytes_0[i32(0)] = _S259.field4_6;
    _S260.poses_0.bytes_0[i32(1)] = _S259.field5_6;
    _S260.pose_words_0 = _S259.field6_6;
    _S260.value_words_0 = _S259.field7_6;
    _S260.width_4 = _S259.field8_6;
    _S260.height_1 = _S259.field9_6;
    _S260.first_row_1 = _S259.field10_6;
    _S260.rows_2 = _S259.field11_6;
    _S260.quality_6 = _S259.field12_5;
    _S260.antialias_0 = _S259.field13_5;
    _S260.double_poses_0 = _S259.field14_5;
    _S260.unused_7 = _S259.field15_5;
    _S260.rgb_0.bytes_0[i32(0)] = _S259.field16_4;
    _S260.rgb_0.bytes_0[i32(1)] = _S259.field17_4;
    _S260.depth_8.bytes_0[i32(0)] = _S259.field18_4;
    _S260.depth_8.bytes_0[i32(1)] = _S259.field19_4;
    _S260.range_0.bytes_0[i32(0)] = _S259.field20_3;
    _S260.range_0.bytes_0[i32(1)] = _S259.field21_3;
    _S260.instance_1.bytes_0[i32(0)] = _S259.field22_3;
    _S260.instance_1.bytes_0[i32(1)] = _S259.field23_3;
    _S260.semantic_0.bytes_0[i32(0)] = _S259.field24_2;
    _S260.semantic_0.bytes_0[i32(1)] = _S259.field25_2;
    _S260.normal_5.bytes_0[i32(0)] = _S259.field26_2;
    _S260.normal_5.bytes_0[i32(1)] = _S259.field27_2;
    return _S260;
}

fn Address_load_12( this_46 : ptr<function, Address_std140_0>,  index_27 : u32) -> LaunchRecord_0
{
    var quads_12 : array<vec4<u32>, i32(7)>;
    var _S261 : u32 = index_27 * u32(7);
    var _S262 : vec4<u32> = Address_quad_1(&((*this_46)), _S261);
    quads_12[i32(0)] = _S262;
    var _S263 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(1));
    quads_12[i32(1)] = _S263;
    var _S264 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(2));
    quads_12[i32(2)] = _S264;
    var _S265 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(3));
    quads_12[i32(3)] = _S265;
    var _S266 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(4));
    quads_12[i32(4)] = _S266;
    var _S267 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(5));
    quads_12[i32(5)] = _S267;
    var _S268 : vec4<u32> = Address_quad_1(&((*this_46)), _S261 + u32(6));
    quads_12[i32(6)] = _S268;
    return unpackAnyValue112_0(packAnyValue112_0(quads_12));
}

fn pixel_number_0( launch_0 : LaunchRecord_0,  thread_0 : vec3<u32>) -> u32
{
    return (thread_0.z * launch_0.rows_2 + thread_0.y) * launch_0.width_4 + thread_0.x;
}

fn Address_is_null_0( this_47 : Address_0) -> bool
{
    return (((this_47.bytes_0.x) | ((this_47.bytes_0.y)))) == u32(0);
}

fn wants_labels_0( launch_1 : LaunchRecord_0) -> bool
{
    var _S269 : bool;
    if(Address_is_null_0(launch_1.instance_1))
    {
        _S269 = Address_is_null_0(launch_1.semantic_0);
    }
    else
    {
        _S269 = false;
    }
    if(_S269)
    {
        _S269 = Address_is_null_0(launch_1.normal_5);
    }
    else
    {
        _S269 = false;
    }
    return !_S269;
}

fn wants_geometry_0( launch_2 : LaunchRecord_0) -> bool
{
    var _S270 : bool;
    if(wants_labels_0(launch_2))
    {
        _S270 = true;
    }
    else
    {
        if(Address_is_null_0(launch_2.depth_8))
        {
            _S270 = Address_is_null_0(launch_2.range_0);
        }
        else
        {
            _S270 = false;
        }
        _S270 = !_S270;
    }
    return _S270;
}

struct CameraRecord_0
{
     scene_13 : Address_0,
     focal_1 : f32,
     unused_8 : u32,
};

fn unpackAnyValue16_3( _S271 : AnyValue16) -> CameraRecord_0
{
    var _S272 : CameraRecord_0;
    _S272.scene_13.bytes_0[i32(0)] = _S271.field0_3;
    _S272.scene_13.bytes_0[i32(1)] = _S271.field1_3;
    _S272.focal_1 = bitcast<f32>(_S271.field2_3);
    _S272.unused_8 = _S271.field3_3;
    return _S272;
}

fn Address_load_13( this_48 : Address_0,  index_28 : u32) -> CameraRecord_0
{
    var quads_13 : array<vec4<u32>, i32(1)>;
    quads_13[i32(0)] = Address_quad_0(this_48, index_28);
    return unpackAnyValue16_3(packAnyValue16_0(quads_13));
}

fn Scene_x24init_0( address_2 : Address_0) -> Scene_0
{
    var _S273 : Scene_0;
    _S273.address_0 = address_2;
    return _S273;
}

fn Camera_x24init_0( launch_3 : LaunchRecord_0,  index_29 : u32) -> Camera_0
{
    var _S274 : CameraRecord_0 = Address_load_13(launch_3.cameras_0, index_29);
    var _S275 : Camera_0;
    _S275.scene_11 = Scene_x24init_0(_S274.scene_13);
    _S275.focal_0 = _S274.focal_1;
    _S275.centre_0 = (vec2<f32>(f32(launch_3.width_4), f32(launch_3.height_1)) - vec2<f32>(1.0f)) / vec2<f32>(2.0f);
    var bits_2 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(0));
    var _S276 : u32 = max(u32(0), (bits_2 & (u32(2147483647))));
    var pose_0 : array<f32, i32(7)>;
    pose_0[i32(0)] = (bitcast<f32>((bits_2)));
    var bits_3 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, launch_3.value_words_0);
    var _S277 : u32 = max(_S276, (bits_3 & (u32(2147483647))));
    pose_0[i32(1)] = (bitcast<f32>((bits_3)));
    var bits_4 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(2) * launch_3.value_words_0);
    var _S278 : u32 = max(_S277, (bits_4 & (u32(2147483647))));
    pose_0[i32(2)] = (bitcast<f32>((bits_4)));
    var bits_5 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(3) * launch_3.value_words_0);
    var _S279 : u32 = max(_S278, (bits_5 & (u32(2147483647))));
    var _S280 : f32 = (bitcast<f32>((bits_5)));
    pose_0[i32(3)] = _S280;
    var bits_6 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(4) * launch_3.value_words_0);
    var _S281 : u32 = max(_S279, (bits_6 & (u32(2147483647))));
    var _S282 : f32 = (bitcast<f32>((bits_6)));
    pose_0[i32(4)] = _S282;
    var bits_7 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(5) * launch_3.value_words_0);
    var _S283 : u32 = max(_S281, (bits_7 & (u32(2147483647))));
    var _S284 : f32 = (bitcast<f32>((bits_7)));
    pose_0[i32(5)] = _S284;
    var bits_8 : u32 = Address_word_in_row_0(launch_3.poses_0, index_29, launch_3.pose_words_0, u32(6) * launch_3.value_words_0);
    var _S285 : u32 = max(_S283, (bits_8 & (u32(2147483647))));
    var _S286 : f32 = (bitcast<f32>((bits_8)));
    pose_0[i32(6)] = _S286;
    var turn_0 : vec4<f32> = vec4<f32>(_S280, _S282, _S284, _S286);
    var _S287 : bool;
    if(_S285 <= (bitcast<u32>((1.0e+09f))))
    {
        _S287 = (dot(turn_0, turn_0)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S287 = false;
    }
    _S275.sound_0 = _S287;
    var turn_1 : vec4<f32>;
    if(!_S287)
    {
        turn_1 = vec4<f32>(1.0f, 0.0f, 0.0f, 0.0f);
    }
    else
    {
        turn_1 = turn_0;
    }
    _S275.origin_6 = vec3<f32>(pose_0[i32(0)], pose_0[i32(1)], pose_0[i32(2)]);
    var ww_0 : f32 = turn_1[i32(0)] * turn_1[i32(0)];
    var xx_0 : f32 = turn_1[i32(1)] * turn_1[i32(1)];
    var yy_0 : f32 = turn_1[i32(2)] * turn_1[i32(2)];
    var zz_0 : f32 = turn_1[i32(3)] * turn_1[i32(3)];
    var scale_0 : f32 = 1.0f / dot(turn_1, turn_1);
    var _S288 : f32 = turn_1[i32(1)] * turn_1[i32(2)];
    var _S289 : f32 = turn_1[i32(0)] * turn_1[i32(3)];
    var _S290 : f32 = turn_1[i32(1)] * turn_1[i32(3)];
    var _S291 : f32 = turn_1[i32(0)] * turn_1[i32(2)];
    _S275.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S288 + _S289), 2.0f * (_S290 - _S291)) * vec3<f32>(scale_0);
    var _S292 : f32 = ww_0 - xx_0;
    var _S293 : f32 = turn_1[i32(2)] * turn_1[i32(3)];
    var _S294 : f32 = turn_1[i32(0)] * turn_1[i32(1)];
    var _S295 : vec3<f32> = vec3<f32>(- scale_0);
    _S275.right_0 = vec3<f32>(2.0f * (_S288 - _S289), _S292 + yy_0 - zz_0, 2.0f * (_S293 + _S294)) * _S295;
    _S275.down_0 = vec3<f32>(2.0f * (_S290 + _S291), 2.0f * (_S293 - _S294), _S292 - yy_0 + zz_0) * _S295;
    return _S275;
}

fn Camera_ray_0( this_49 : Camera_0,  position_5 : vec2<f32>,  size_3 : f32,  depth_share_0 : ptr<function, f32>) -> Ray_0
{
    var slope_0 : vec2<f32> = (position_5 - this_49.centre_0) / vec2<f32>(this_49.focal_0);
    var direction_10 : vec3<f32> = this_49.forward_0 + vec3<f32>(slope_0.x) * this_49.right_0 + vec3<f32>(slope_0.y) * this_49.down_0;
    var _S296 : f32 = 1.0f / length(direction_10);
    (*depth_share_0) = _S296;
    return Ray_x24init_0(this_49.origin_6, direction_10 * vec3<f32>(_S296), 0.0f, size_3 * _S296 / this_49.focal_0);
}

fn Path_x24init_0( from_camera_0 : Ray_0) -> Path_0
{
    var _S297 : Path_0;
    _S297.light_0 = vec3<f32>(vec3<i32>(i32(0)));
    _S297.camera_ray_0 = from_camera_0;
    _S297.ray_5 = from_camera_0;
    _S297.mirrored_0 = false;
    var _S298 : Progress_0 = Progress_x24init_0(vec3<f32>(vec3<i32>(i32(1))), 0.0f, u32(0), false);
    _S297.progress_0 = _S298;
    _S297.camera_progress_0 = _S298;
    return _S297;
}

fn Path_query_0( this_50 : Path_0) -> Query_0
{
    return Query_x24init_0(this_50.ray_5.origin_0, this_50.ray_5.direction_0, this_50.progress_0.distance_4 * 0.99989998340606689f, this_50.progress_0.distance_4 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn Address_store_0( this_51 : Address_0,  index_30 : u32,  value_3 : u32)
{
    frames_0[(((this_51.bytes_0.x) >> (u32(2)))) + index_30] = value_3;
    return;
}

fn Part_x24init_0( instance_2 : u32,  class_id_1 : u32,  material_1 : u32,  unused_9 : u32) -> Part_0
{
    var _S299 : Part_0;
    _S299.instance_0 = instance_2;
    _S299.class_id_0 = class_id_1;
    _S299.material_0 = material_1;
    _S299.unused_0 = unused_9;
    return _S299;
}

fn write_geometry_0( launch_4 : LaunchRecord_0,  pixel_0 : u32,  scene_14 : Scene_0,  ray_11 : Ray_0,  hit_11 : Hit_0,  depth_share_1 : f32)
{
    var _S300 : u32;
    if(!Address_is_null_0(launch_4.depth_8))
    {
        if(Hit_found_0(hit_11))
        {
            _S300 = (bitcast<u32>((hit_11.distance_0 * depth_share_1)));
        }
        else
        {
            _S300 = u32(2139095040);
        }
        Address_store_0(launch_4.depth_8, pixel_0, _S300);
    }
    if(!Address_is_null_0(launch_4.range_0))
    {
        if(Hit_found_0(hit_11))
        {
            _S300 = (bitcast<u32>((hit_11.distance_0)));
        }
        else
        {
            _S300 = u32(2139095040);
        }
        Address_store_0(launch_4.range_0, pixel_0, _S300);
    }
    if(!wants_labels_0(launch_4))
    {
        return;
    }
    var _S301 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S302 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_1 : Part_0;
    var normal_6 : vec3<u32>;
    if(Hit_found_0(hit_11))
    {
        var _S303 : Facet_0 = Facet_x24init_0(scene_14, hit_11);
        var _S304 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S303, ray_11.direction_0))));
        part_1 = Scene_part_0(scene_14, hit_11.placement_0, _S303.triangle_1);
        normal_6 = _S304;
    }
    else
    {
        part_1 = _S301;
        normal_6 = _S302;
    }
    if(!Address_is_null_0(launch_4.instance_1))
    {
        Address_store_0(launch_4.instance_1, pixel_0, part_1.instance_0);
    }
    if(!Address_is_null_0(launch_4.semantic_0))
    {
        Address_store_0(launch_4.semantic_0, pixel_0, part_1.class_id_0);
    }
    if(Address_is_null_0(launch_4.normal_5))
    {
        return;
    }
    var _S305 : u32 = u32(3) * pixel_0;
    var _S306 : vec3<u32> = normal_6;
    if((normal_6[i32(0)]) == u32(2147483648))
    {
        _S300 = u32(0);
    }
    else
    {
        _S300 = _S306[i32(0)];
    }
    Address_store_0(launch_4.normal_5, _S305, _S300);
    var _S307 : u32 = _S305 + u32(1);
    var _S308 : vec3<u32> = normal_6;
    if((normal_6[i32(1)]) == u32(2147483648))
    {
        _S300 = u32(0);
    }
    else
    {
        _S300 = _S308[i32(1)];
    }
    Address_store_0(launch_4.normal_5, _S307, _S300);
    var _S309 : u32 = _S305 + u32(2);
    var _S310 : vec3<u32> = normal_6;
    if((normal_6[i32(2)]) == u32(2147483648))
    {
        _S300 = u32(0);
    }
    else
    {
        _S300 = _S310[i32(2)];
    }
    Address_store_0(launch_4.normal_5, _S309, _S300);
    return;
}

fn Path_done_0( this_52 : Path_0) -> bool
{
    return this_52.progress_0.ended_0;
}

fn encode_srgb_0( linear_1 : vec3<f32>) -> vec3<u32>
{
    var _S311 : vec3<f32> = saturate(linear_1);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S311, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S311 * vec3<f32>(12.92000007629394531f), _S311 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_rgb_0( this_53 : Address_0,  pixel_1 : u32,  color_4 : vec3<u32>)
{
    Address_store_0(this_53, pixel_1, ((((color_4.x) | ((((color_4.y) << (u32(8))))))) | ((((color_4.z) << (u32(16)))))));
    return;
}

fn render_color_0( root_2 : ptr<function, Address_std140_0>,  thread_1 : vec3<u32>)
{
    var _S312 : LaunchRecord_0 = Address_load_12(&((*root_2)), u32(0));
    var _S313 : u32 = thread_1.x;
    var labelling_0 : bool;
    if(_S313 >= (_S312.width_4))
    {
        labelling_0 = true;
    }
    else
    {
        labelling_0 = (thread_1.y) >= (_S312.rows_2);
    }
    if(labelling_0)
    {
        return;
    }
    var pixel_2 : u32 = pixel_number_0(_S312, thread_1);
    var side_2 : u32 = _S312.antialias_0;
    var samples_0 : u32 = side_2 * side_2;
    var centre_1 : u32;
    if(!wants_geometry_0(_S312))
    {
        centre_1 = u32(4294967295);
    }
    else
    {
        if((_S312.antialias_0 % u32(2)) == u32(1))
        {
            centre_1 = samples_0 / u32(2);
        }
        else
        {
            centre_1 = samples_0;
        }
    }
    var _S314 : u32;
    if(centre_1 == samples_0)
    {
        _S314 = samples_0 + u32(1);
    }
    else
    {
        _S314 = samples_0;
    }
    var _S315 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_0 : u32 = u32(0);
    var light_1 : vec3<f32> = _S315;
    for(;;)
    {
        if(sample_0 < _S314)
        {
        }
        else
        {
            break;
        }
        var _S316 : Camera_0 = Camera_x24init_0(_S312, thread_1.z);
        var position_6 : vec2<f32> = vec2<f32>(f32(_S313), f32(_S312.first_row_1 + thread_1.y));
        var position_7 : vec2<f32>;
        if(sample_0 < samples_0)
        {
            var _S317 : u32 = sample_0 % _S312.antialias_0;
            var _S318 : f32 = f32(_S317);
            var _S319 : u32 = sample_0 / _S312.antialias_0;
            var _S320 : vec2<f32> = vec2<f32>(0.5f);
            position_7 = position_6 + ((vec2<f32>(_S318, f32(_S319)) + _S320) / vec2<f32>(f32(_S312.antialias_0)) - _S320);
        }
        else
        {
            position_7 = position_6;
        }
        var depth_share_2 : f32;
        var _S321 : Ray_0 = Camera_ray_0(_S316, position_7, 1.0f / f32(_S312.antialias_0), &(depth_share_2));
        var path_0 : Path_0 = Path_x24init_0(_S321);
        labelling_0 = sample_0 == centre_1;
        for(;;)
        {
            var _S322 : Hit_0 = first_hit_0(_S316, Path_query_0(path_0));
            if(labelling_0)
            {
                write_geometry_0(_S312, pixel_2, _S316.scene_11, path_0.ray_5, _S322, depth_share_2);
            }
            if(sample_0 == samples_0)
            {
                break;
            }
            Path_advance_0(&(path_0), _S316.scene_11, _S322, _S312.quality_6);
            if(!!Path_done_0(path_0))
            {
                break;
            }
            labelling_0 = false;
        }
        var light_2 : vec3<f32> = light_1 + path_0.light_0;
        sample_0 = sample_0 + u32(1);
        light_1 = light_2;
    }
    Address_store_rgb_0(_S312.rgb_0, pixel_2, encode_srgb_0(light_1 / vec3<f32>(f32(samples_0))));
    return;
}

fn render_color_1( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S323 : LaunchRecord_0 = Address_load_12(&((*root_3)), u32(0));
    var _S324 : u32 = thread_2.x;
    var labelling_1 : bool;
    if(_S324 >= (_S323.width_4))
    {
        labelling_1 = true;
    }
    else
    {
        labelling_1 = (thread_2.y) >= (_S323.rows_2);
    }
    if(labelling_1)
    {
        return;
    }
    var pixel_3 : u32 = pixel_number_0(_S323, thread_2);
    var side_3 : u32 = _S323.antialias_0;
    var samples_1 : u32 = side_3 * side_3;
    var centre_2 : u32;
    if(!wants_geometry_0(_S323))
    {
        centre_2 = u32(4294967295);
    }
    else
    {
        if((_S323.antialias_0 % u32(2)) == u32(1))
        {
            centre_2 = samples_1 / u32(2);
        }
        else
        {
            centre_2 = samples_1;
        }
    }
    var _S325 : u32;
    if(centre_2 == samples_1)
    {
        _S325 = samples_1 + u32(1);
    }
    else
    {
        _S325 = samples_1;
    }
    var _S326 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var sample_1 : u32 = u32(0);
    var light_3 : vec3<f32> = _S326;
    for(;;)
    {
        if(sample_1 < _S325)
        {
        }
        else
        {
            break;
        }
        var _S327 : Camera_0 = Camera_x24init_0(_S323, thread_2.z);
        var position_8 : vec2<f32> = vec2<f32>(f32(_S324), f32(_S323.first_row_1 + thread_2.y));
        var position_9 : vec2<f32>;
        if(sample_1 < samples_1)
        {
            var _S328 : u32 = sample_1 % _S323.antialias_0;
            var _S329 : f32 = f32(_S328);
            var _S330 : u32 = sample_1 / _S323.antialias_0;
            var _S331 : vec2<f32> = vec2<f32>(0.5f);
            position_9 = position_8 + ((vec2<f32>(_S329, f32(_S330)) + _S331) / vec2<f32>(f32(_S323.antialias_0)) - _S331);
        }
        else
        {
            position_9 = position_8;
        }
        var depth_share_3 : f32;
        var _S332 : Ray_0 = Camera_ray_0(_S327, position_9, 1.0f / f32(_S323.antialias_0), &(depth_share_3));
        var path_1 : Path_0 = Path_x24init_0(_S332);
        labelling_1 = sample_1 == centre_2;
        for(;;)
        {
            var _S333 : Hit_0 = first_hit_0(_S327, Path_query_0(path_1));
            if(labelling_1)
            {
                write_geometry_0(_S323, pixel_3, _S327.scene_11, path_1.ray_5, _S333, depth_share_3);
            }
            if(sample_1 == samples_1)
            {
                break;
            }
            Path_advance_1(&(path_1), _S327.scene_11, _S333, _S323.quality_6);
            if(!!Path_done_0(path_1))
            {
                break;
            }
            labelling_1 = false;
        }
        var light_4 : vec3<f32> = light_3 + path_1.light_0;
        sample_1 = sample_1 + u32(1);
        light_3 = light_4;
    }
    Address_store_rgb_0(_S323.rgb_0, pixel_3, encode_srgb_0(light_3 / vec3<f32>(f32(samples_1))));
    return;
}

fn render_geometry_0( root_4 : ptr<function, Address_std140_0>,  thread_3 : vec3<u32>)
{
    var _S334 : LaunchRecord_0 = Address_load_12(&((*root_4)), u32(0));
    var _S335 : u32 = thread_3.x;
    var _S336 : bool;
    if(_S335 >= (_S334.width_4))
    {
        _S336 = true;
    }
    else
    {
        _S336 = (thread_3.y) >= (_S334.rows_2);
    }
    if(_S336)
    {
        return;
    }
    var _S337 : Camera_0 = Camera_x24init_0(_S334, thread_3.z);
    var depth_share_4 : f32;
    var _S338 : Ray_0 = Camera_ray_0(_S337, vec2<f32>(f32(_S335), f32(_S334.first_row_1 + thread_3.y)), 1.0f, &(depth_share_4));
    write_geometry_0(_S334, pixel_number_0(_S334, thread_3), _S337.scene_11, _S338, first_hit_0(_S337, Path_query_0(Path_x24init_0(_S338))), depth_share_4);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn geometry(@builtin(global_invocation_id) thread_4 : vec3<u32>)
{
    var _S339 : Address_std140_0 = root_0;
    render_geometry_0(&(_S339), thread_4);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn unlit(@builtin(global_invocation_id) thread_5 : vec3<u32>)
{
    var _S340 : Address_std140_0 = root_0;
    render_color_1(&(_S340), thread_5);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn lit(@builtin(global_invocation_id) thread_6 : vec3<u32>)
{
    var _S341 : Address_std140_0 = root_0;
    render_color_0(&(_S341), thread_6);
    return;
}

