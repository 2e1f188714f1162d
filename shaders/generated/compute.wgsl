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

struct Ray_0
{
     origin_0 : vec3<f32>,
     direction_1 : vec3<f32>,
     width_0 : f32,
     spread_0 : f32,
};

struct Shade_0
{
     color_0 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_0 : f32,
     lit_share_0 : f32,
     position_0 : vec3<f32>,
     bsdf_0 : Bsdf_0,
     is_lit_0 : bool,
     mirrors_0 : bool,
     mirror_ray_0 : Ray_0,
     sunlit_0 : vec3<f32>,
     to_sun_0 : vec3<f32>,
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

struct Hit_0
{
     distance_0 : f32,
     placement_0 : u32,
     triangle_0 : u32,
};

struct Finish_0
{
     reflectance_0 : vec3<f32>,
     specular_0 : f32,
     refraction_0 : f32,
};

struct MaterialSample_0
{
     bsdf_1 : Bsdf_0,
     emitted_0 : vec3<f32>,
     alpha_1 : f32,
     occlusion_0 : f32,
     unlit_0 : bool,
     finish_0 : Finish_0,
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
     color_1 : vec4<f32>,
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

fn Scene_x24init_0( address_1 : Address_0) -> Scene_0
{
    var _S3 : Scene_0;
    _S3.address_0 = address_1;
    return _S3;
}

fn World_scene_0( this_0 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_0.scene_address_0);
}

fn Address_x24init_0( bytes_1 : vec2<u32>) -> Address_0
{
    var _S4 : Address_0;
    _S4.bytes_0 = bytes_1;
    return _S4;
}

fn MoverRecord_x24init_0( scene_2 : Address_0,  instance_1 : u32,  class_id_1 : u32,  color_2 : vec4<f32>) -> MoverRecord_0
{
    var _S5 : MoverRecord_0;
    _S5.scene_0 = scene_2;
    _S5.instance_0 = instance_1;
    _S5.class_id_0 = class_id_1;
    _S5.color_1 = color_2;
    return _S5;
}

fn MoverTransform_x24init_0( matrix_1 : array<vec4<f32>, i32(3)>) -> MoverTransform_0
{
    var _S6 : MoverTransform_0;
    _S6.matrix_0 = matrix_1;
    return _S6;
}

fn Body_x24init_0( scene_3 : Scene_0,  placement_index_1 : u32,  is_link_1 : bool,  mover_1 : MoverRecord_0,  transform_1 : MoverTransform_0) -> Body_0
{
    var _S7 : Body_0;
    _S7.scene_1 = scene_3;
    _S7.placement_index_0 = placement_index_1;
    _S7.is_link_0 = is_link_1;
    _S7.mover_0 = mover_1;
    _S7.transform_0 = transform_1;
    return _S7;
}

struct Lens_0
{
     model_0 : u32,
     aspect_0 : f32,
     cx_0 : f32,
     cy_0 : f32,
     limit_0 : f32,
     unused_0 : vec3<u32>,
     distortion_0 : array<f32, i32(8)>,
};

struct PoseTable_0
{
     words_0 : Address_0,
     pose_words_0 : u32,
     value_words_0 : u32,
     doubles_0 : u32,
     unused_1 : vec3<u32>,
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
     rows_0 : u32,
     mover_count_0 : u32,
     unused_2 : vec3<u32>,
};

fn Address_quad_0( this_1 : Address_0,  index_1 : u32) -> vec4<u32>
{
    var at_0 : u32 = (((((this_1.bytes_0.y) << (u32(28)))) | ((((this_1.bytes_0.x) >> (u32(4))))))) + index_1;
    var _S8 : vec4<i32> = vec4<i32>(i32((at_0 & (u32(1023)))), i32((((at_0 >> (u32(10)))) & (u32(4095)))), i32((at_0 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S8)).xy, i32(((_S8)).z), ((_S8)).w));
}

fn Address_quad_in_row_0( this_2 : Address_0,  row_0 : u32,  row_quads_0 : u32,  index_2 : u32) -> vec4<u32>
{
    return Address_quad_0(this_2, row_0 * row_quads_0 + index_2);
}

struct AnyValue176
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
};

fn packAnyValue176_0( _S9 : array<vec4<u32>, i32(11)>) -> AnyValue176
{
    var _S10 : AnyValue176;
    _S10.field0_1 = _S9[i32(0)][i32(0)];
    _S10.field1_1 = _S9[i32(0)][i32(1)];
    _S10.field2_1 = _S9[i32(0)][i32(2)];
    _S10.field3_1 = _S9[i32(0)][i32(3)];
    _S10.field4_1 = _S9[i32(1)][i32(0)];
    _S10.field5_1 = _S9[i32(1)][i32(1)];
    _S10.field6_1 = _S9[i32(1)][i32(2)];
    _S10.field7_1 = _S9[i32(1)][i32(3)];
    _S10.field8_1 = _S9[i32(2)][i32(0)];
    _S10.field9_1 = _S9[i32(2)][i32(1)];
    _S10.field10_1 = _S9[i32(2)][i32(2)];
    _S10.field11_1 = _S9[i32(2)][i32(3)];
    _S10.field12_1 = _S9[i32(3)][i32(0)];
    _S10.field13_1 = _S9[i32(3)][i32(1)];
    _S10.field14_1 = _S9[i32(3)][i32(2)];
    _S10.field15_1 = _S9[i32(3)][i32(3)];
    _S10.field16_1 = _S9[i32(4)][i32(0)];
    _S10.field17_1 = _S9[i32(4)][i32(1)];
    _S10.field18_1 = _S9[i32(4)][i32(2)];
    _S10.field19_1 = _S9[i32(4)][i32(3)];
    _S10.field20_0 = _S9[i32(5)][i32(0)];
    _S10.field21_0 = _S9[i32(5)][i32(1)];
    _S10.field22_0 = _S9[i32(5)][i32(2)];
    _S10.field23_0 = _S9[i32(5)][i32(3)];
    _S10.field24_0 = _S9[i32(6)][i32(0)];
    _S10.field25_0 = _S9[i32(6)][i32(1)];
    _S10.field26_0 = _S9[i32(6)][i32(2)];
    _S10.field27_0 = _S9[i32(6)][i32(3)];
    _S10.field28_0 = _S9[i32(7)][i32(0)];
    _S10.field29_0 = _S9[i32(7)][i32(1)];
    _S10.field30_0 = _S9[i32(7)][i32(2)];
    _S10.field31_0 = _S9[i32(7)][i32(3)];
    _S10.field32_0 = _S9[i32(8)][i32(0)];
    _S10.field33_0 = _S9[i32(8)][i32(1)];
    _S10.field34_0 = _S9[i32(8)][i32(2)];
    _S10.field35_0 = _S9[i32(8)][i32(3)];
    _S10.field36_0 = _S9[i32(9)][i32(0)];
    _S10.field37_0 = _S9[i32(9)][i32(1)];
    _S10.field38_0 = _S9[i32(9)][i32(2)];
    _S10.field39_0 = _S9[i32(9)][i32(3)];
    _S10.field40_0 = _S9[i32(10)][i32(0)];
    _S10.field41_0 = _S9[i32(10)][i32(1)];
    _S10.field42_0 = _S9[i32(10)][i32(2)];
    _S10.field43_0 = _S9[i32(10)][i32(3)];
    return _S10;
}

fn unpackAnyValue176_0( _S11 : AnyValue176) -> GeneralRecord_0
{
    var _S12 : GeneralRecord_0;
    _S12.lens_0.model_0 = _S11.field0_1;
    _S12.lens_0.aspect_0 = bitcast<f32>(_S11.field1_1);
    _S12.lens_0.cx_0 = bitcast<f32>(_S11.field2_1);
    _S12.lens_0.cy_0 = bitcast<f32>(_S11.field3_1);
    _S12.lens_0.limit_0 = bitcast<f32>(_S11.field4_1);
    _S12.lens_0.unused_0[i32(0)] = _S11.field5_1;
    _S12.lens_0.unused_0[i32(1)] = _S11.field6_1;
    _S12.lens_0.unused_0[i32(2)] = _S11.field7_1;
    _S12.lens_0.distortion_0[i32(0)] = bitcast<f32>(_S11.field8_1);
    _S12.lens_0.distortion_0[i32(1)] = bitcast<f32>(_S11.field9_1);
    _S12.lens_0.distortion_0[i32(2)] = bitcast<f32>(_S11.field10_1);
    _S12.lens_0.distortion_0[i32(3)] = bitcast<f32>(_S11.field11_1);
    _S12.lens_0.distortion_0[i32(4)] = bitcast<f32>(_S11.field12_1);
    _S12.lens_0.distortion_0[i32(5)] = bitcast<f32>(_S11.field13_1);
    _S12.lens_0.distortion_0[i32(6)] = bitcast<f32>(_S11.field14_1);
    _S12.lens_0.distortion_0[i32(7)] = bitcast<f32>(_S11.field15_1);
    _S12.previous_0.words_0.bytes_0[i32(0)] = _S11.field16_1;
    _S12.previous_0.words_0.bytes_0[i32(1)] = _S11.field17_1;
    _S12.previous_0.pose_words_0 = _S11.field18_1;
    _S12.previous_0.value_words_0 = _S11.field19_1;
    _S12.previous_0.doubles_0 = _S11.field20_0;
    _S12.previous_0.unused_1[i32(0)] = _S11.field21_0;
    _S12.previous_0.unused_1[i32(1)] = _S11.field22_0;
    _S12.previous_0.unused_1[i32(2)] = _S11.field23_0;
    _S12.exposure_0 = bitcast<f32>(_S11.field24_0);
    _S12.readout_0 = bitcast<f32>(_S11.field25_0);
    _S12.samples_0 = _S11.field26_0;
    _S12.frame_end_0 = _S11.field27_0;
    _S12.lens_rays_0.bytes_0[i32(0)] = _S11.field28_0;
    _S12.lens_rays_0.bytes_0[i32(1)] = _S11.field29_0;
    _S12.appearances_0.bytes_0[i32(0)] = _S11.field30_0;
    _S12.appearances_0.bytes_0[i32(1)] = _S11.field31_0;
    _S12.mover_starts_0.bytes_0[i32(0)] = _S11.field32_0;
    _S12.mover_starts_0.bytes_0[i32(1)] = _S11.field33_0;
    _S12.movers_0.bytes_0[i32(0)] = _S11.field34_0;
    _S12.movers_0.bytes_0[i32(1)] = _S11.field35_0;
    _S12.transforms_0.bytes_0[i32(0)] = _S11.field36_0;
    _S12.transforms_0.bytes_0[i32(1)] = _S11.field37_0;
    _S12.moments_0 = _S11.field38_0;
    _S12.rows_0 = _S11.field39_0;
    _S12.mover_count_0 = _S11.field40_0;
    _S12.unused_2[i32(0)] = _S11.field41_0;
    _S12.unused_2[i32(1)] = _S11.field42_0;
    _S12.unused_2[i32(2)] = _S11.field43_0;
    return _S12;
}

fn Address_load_0( this_3 : Address_0,  index_3 : u32) -> GeneralRecord_0
{
    var quads_0 : array<vec4<u32>, i32(11)>;
    quads_0[i32(0)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(0));
    quads_0[i32(1)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(1));
    quads_0[i32(2)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(2));
    quads_0[i32(3)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(3));
    quads_0[i32(4)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(4));
    quads_0[i32(5)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(5));
    quads_0[i32(6)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(6));
    quads_0[i32(7)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(7));
    quads_0[i32(8)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(8));
    quads_0[i32(9)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(9));
    quads_0[i32(10)] = Address_quad_in_row_0(this_3, index_3, u32(11), u32(10));
    return unpackAnyValue176_0(packAnyValue176_0(quads_0));
}

fn World_general_get_0( this_4 : World_0) -> GeneralRecord_0
{
    return Address_load_0(this_4.general_address_0, u32(0));
}

struct AnyValue32
{
     field0_2 : u32,
     field1_2 : u32,
     field2_2 : u32,
     field3_2 : u32,
     field4_2 : u32,
     field5_2 : u32,
     field6_2 : u32,
     field7_2 : u32,
};

fn packAnyValue32_0( _S13 : array<vec4<u32>, i32(2)>) -> AnyValue32
{
    var _S14 : AnyValue32;
    _S14.field0_2 = _S13[i32(0)][i32(0)];
    _S14.field1_2 = _S13[i32(0)][i32(1)];
    _S14.field2_2 = _S13[i32(0)][i32(2)];
    _S14.field3_2 = _S13[i32(0)][i32(3)];
    _S14.field4_2 = _S13[i32(1)][i32(0)];
    _S14.field5_2 = _S13[i32(1)][i32(1)];
    _S14.field6_2 = _S13[i32(1)][i32(2)];
    _S14.field7_2 = _S13[i32(1)][i32(3)];
    return _S14;
}

fn unpackAnyValue32_0( _S15 : AnyValue32) -> MoverRecord_0
{
    var _S16 : MoverRecord_0;
    _S16.scene_0.bytes_0[i32(0)] = _S15.field0_2;
    _S16.scene_0.bytes_0[i32(1)] = _S15.field1_2;
    _S16.instance_0 = _S15.field2_2;
    _S16.class_id_0 = _S15.field3_2;
    _S16.color_1[i32(0)] = bitcast<f32>(_S15.field4_2);
    _S16.color_1[i32(1)] = bitcast<f32>(_S15.field5_2);
    _S16.color_1[i32(2)] = bitcast<f32>(_S15.field6_2);
    _S16.color_1[i32(3)] = bitcast<f32>(_S15.field7_2);
    return _S16;
}

fn Address_load_1( this_5 : Address_0,  index_4 : u32) -> MoverRecord_0
{
    var quads_1 : array<vec4<u32>, i32(2)>;
    quads_1[i32(0)] = Address_quad_in_row_0(this_5, index_4, u32(2), u32(0));
    quads_1[i32(1)] = Address_quad_in_row_0(this_5, index_4, u32(2), u32(1));
    return unpackAnyValue32_0(packAnyValue32_0(quads_1));
}

struct AnyValue48
{
     field0_3 : u32,
     field1_3 : u32,
     field2_3 : u32,
     field3_3 : u32,
     field4_3 : u32,
     field5_3 : u32,
     field6_3 : u32,
     field7_3 : u32,
     field8_2 : u32,
     field9_2 : u32,
     field10_2 : u32,
     field11_2 : u32,
};

fn packAnyValue48_0( _S17 : array<vec4<u32>, i32(3)>) -> AnyValue48
{
    var _S18 : AnyValue48;
    _S18.field0_3 = _S17[i32(0)][i32(0)];
    _S18.field1_3 = _S17[i32(0)][i32(1)];
    _S18.field2_3 = _S17[i32(0)][i32(2)];
    _S18.field3_3 = _S17[i32(0)][i32(3)];
    _S18.field4_3 = _S17[i32(1)][i32(0)];
    _S18.field5_3 = _S17[i32(1)][i32(1)];
    _S18.field6_3 = _S17[i32(1)][i32(2)];
    _S18.field7_3 = _S17[i32(1)][i32(3)];
    _S18.field8_2 = _S17[i32(2)][i32(0)];
    _S18.field9_2 = _S17[i32(2)][i32(1)];
    _S18.field10_2 = _S17[i32(2)][i32(2)];
    _S18.field11_2 = _S17[i32(2)][i32(3)];
    return _S18;
}

fn unpackAnyValue48_0( _S19 : AnyValue48) -> MoverTransform_0
{
    var _S20 : MoverTransform_0;
    _S20.matrix_0[i32(0)][i32(0)] = bitcast<f32>(_S19.field0_3);
    _S20.matrix_0[i32(0)][i32(1)] = bitcast<f32>(_S19.field1_3);
    _S20.matrix_0[i32(0)][i32(2)] = bitcast<f32>(_S19.field2_3);
    _S20.matrix_0[i32(0)][i32(3)] = bitcast<f32>(_S19.field3_3);
    _S20.matrix_0[i32(1)][i32(0)] = bitcast<f32>(_S19.field4_3);
    _S20.matrix_0[i32(1)][i32(1)] = bitcast<f32>(_S19.field5_3);
    _S20.matrix_0[i32(1)][i32(2)] = bitcast<f32>(_S19.field6_3);
    _S20.matrix_0[i32(1)][i32(3)] = bitcast<f32>(_S19.field7_3);
    _S20.matrix_0[i32(2)][i32(0)] = bitcast<f32>(_S19.field8_2);
    _S20.matrix_0[i32(2)][i32(1)] = bitcast<f32>(_S19.field9_2);
    _S20.matrix_0[i32(2)][i32(2)] = bitcast<f32>(_S19.field10_2);
    _S20.matrix_0[i32(2)][i32(3)] = bitcast<f32>(_S19.field11_2);
    return _S20;
}

fn Address_load_2( this_6 : Address_0,  index_5 : u32) -> MoverTransform_0
{
    var quads_2 : array<vec4<u32>, i32(3)>;
    quads_2[i32(0)] = Address_quad_in_row_0(this_6, index_5, u32(3), u32(0));
    quads_2[i32(1)] = Address_quad_in_row_0(this_6, index_5, u32(3), u32(1));
    quads_2[i32(2)] = Address_quad_in_row_0(this_6, index_5, u32(3), u32(2));
    return unpackAnyValue48_0(packAnyValue48_0(quads_2));
}

fn World_body_0( this_7 : World_0,  hit_0 : Hit_0) -> Body_0
{
    var _S21 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S22 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S21, _S21, _S21 );
    var _S23 : Body_0 = Body_x24init_0(World_scene_0(this_7), hit_0.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S21), MoverTransform_x24init_0(_S22));
    var found_0 : Body_0;
    if((((hit_0.placement_0) & (u32(2147483648)))) != u32(0))
    {
        var link_0 : u32 = ((hit_0.placement_0) ^ (u32(2147483648)));
        var _S24 : GeneralRecord_0 = World_general_get_0(this_7);
        var _S25 : MoverRecord_0 = Address_load_1(_S24.movers_0, link_0);
        found_0 = Body_x24init_0(Scene_x24init_0(_S25.scene_0), u32(0), true, _S25, Address_load_2(_S24.transforms_0, this_7.first_transform_0 + link_0));
    }
    else
    {
        found_0 = _S23;
    }
    return found_0;
}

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
     hit_1 : Hit_0,
     facet_0 : Facet_0,
     normal_1 : vec3<f32>,
     width_1 : f32,
     from_corner_0 : vec3<f32>,
     gradient1_0 : vec3<f32>,
     gradient2_0 : vec3<f32>,
     barycentrics_0 : vec2<f32>,
};

struct Tree_0
{
     root_1 : Address_0,
     leaves_0 : Address_0,
};

struct GeometryRecord_0
{
     tree_0 : Tree_0,
     triangles_0 : Address_0,
     details_0 : Address_0,
     rows_1 : Address_0,
     opaque_count_0 : u32,
     unused_3 : u32,
};

struct Placement_0
{
     linear_0 : array<vec3<f32>, i32(3)>,
     inverse_0 : array<vec3<f32>, i32(3)>,
     offset_1 : vec3<f32>,
     geometry_0 : u32,
     first_part_0 : u32,
     is_identity_0 : u32,
};

struct Haze_0
{
     mean_0 : vec3<f32>,
     halvings_0 : f32,
     east_0 : vec3<f32>,
     unused_4 : u32,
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
     unused_5 : u32,
};

struct SceneRecord_0
{
     tree_1 : Tree_0,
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

struct AnyValue256
{
     field0_4 : u32,
     field1_4 : u32,
     field2_4 : u32,
     field3_4 : u32,
     field4_4 : u32,
     field5_4 : u32,
     field6_4 : u32,
     field7_4 : u32,
     field8_3 : u32,
     field9_3 : u32,
     field10_3 : u32,
     field11_3 : u32,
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

fn packAnyValue256_0( _S26 : array<vec4<u32>, i32(16)>) -> AnyValue256
{
    var _S27 : AnyValue256;
    _S27.field0_4 = _S26[i32(0)][i32(0)];
    _S27.field1_4 = _S26[i32(0)][i32(1)];
    _S27.field2_4 = _S26[i32(0)][i32(2)];
    _S27.field3_4 = _S26[i32(0)][i32(3)];
    _S27.field4_4 = _S26[i32(1)][i32(0)];
    _S27.field5_4 = _S26[i32(1)][i32(1)];
    _S27.field6_4 = _S26[i32(1)][i32(2)];
    _S27.field7_4 = _S26[i32(1)][i32(3)];
    _S27.field8_3 = _S26[i32(2)][i32(0)];
    _S27.field9_3 = _S26[i32(2)][i32(1)];
    _S27.field10_3 = _S26[i32(2)][i32(2)];
    _S27.field11_3 = _S26[i32(2)][i32(3)];
    _S27.field12_2 = _S26[i32(3)][i32(0)];
    _S27.field13_2 = _S26[i32(3)][i32(1)];
    _S27.field14_2 = _S26[i32(3)][i32(2)];
    _S27.field15_2 = _S26[i32(3)][i32(3)];
    _S27.field16_2 = _S26[i32(4)][i32(0)];
    _S27.field17_2 = _S26[i32(4)][i32(1)];
    _S27.field18_2 = _S26[i32(4)][i32(2)];
    _S27.field19_2 = _S26[i32(4)][i32(3)];
    _S27.field20_1 = _S26[i32(5)][i32(0)];
    _S27.field21_1 = _S26[i32(5)][i32(1)];
    _S27.field22_1 = _S26[i32(5)][i32(2)];
    _S27.field23_1 = _S26[i32(5)][i32(3)];
    _S27.field24_1 = _S26[i32(6)][i32(0)];
    _S27.field25_1 = _S26[i32(6)][i32(1)];
    _S27.field26_1 = _S26[i32(6)][i32(2)];
    _S27.field27_1 = _S26[i32(6)][i32(3)];
    _S27.field28_1 = _S26[i32(7)][i32(0)];
    _S27.field29_1 = _S26[i32(7)][i32(1)];
    _S27.field30_1 = _S26[i32(7)][i32(2)];
    _S27.field31_1 = _S26[i32(7)][i32(3)];
    _S27.field32_1 = _S26[i32(8)][i32(0)];
    _S27.field33_1 = _S26[i32(8)][i32(1)];
    _S27.field34_1 = _S26[i32(8)][i32(2)];
    _S27.field35_1 = _S26[i32(8)][i32(3)];
    _S27.field36_1 = _S26[i32(9)][i32(0)];
    _S27.field37_1 = _S26[i32(9)][i32(1)];
    _S27.field38_1 = _S26[i32(9)][i32(2)];
    _S27.field39_1 = _S26[i32(9)][i32(3)];
    _S27.field40_1 = _S26[i32(10)][i32(0)];
    _S27.field41_1 = _S26[i32(10)][i32(1)];
    _S27.field42_1 = _S26[i32(10)][i32(2)];
    _S27.field43_1 = _S26[i32(10)][i32(3)];
    _S27.field44_0 = _S26[i32(11)][i32(0)];
    _S27.field45_0 = _S26[i32(11)][i32(1)];
    _S27.field46_0 = _S26[i32(11)][i32(2)];
    _S27.field47_0 = _S26[i32(11)][i32(3)];
    _S27.field48_0 = _S26[i32(12)][i32(0)];
    _S27.field49_0 = _S26[i32(12)][i32(1)];
    _S27.field50_0 = _S26[i32(12)][i32(2)];
    _S27.field51_0 = _S26[i32(12)][i32(3)];
    _S27.field52_0 = _S26[i32(13)][i32(0)];
    _S27.field53_0 = _S26[i32(13)][i32(1)];
    _S27.field54_0 = _S26[i32(13)][i32(2)];
    _S27.field55_0 = _S26[i32(13)][i32(3)];
    _S27.field56_0 = _S26[i32(14)][i32(0)];
    _S27.field57_0 = _S26[i32(14)][i32(1)];
    _S27.field58_0 = _S26[i32(14)][i32(2)];
    _S27.field59_0 = _S26[i32(14)][i32(3)];
    _S27.field60_0 = _S26[i32(15)][i32(0)];
    _S27.field61_0 = _S26[i32(15)][i32(1)];
    _S27.field62_0 = _S26[i32(15)][i32(2)];
    _S27.field63_0 = _S26[i32(15)][i32(3)];
    return _S27;
}

fn unpackAnyValue256_0( _S28 : AnyValue256) -> SceneRecord_0
{
    var _S29 : SceneRecord_0;
    _S29.tree_1.root_1.bytes_0[i32(0)] = _S28.field0_4;
    _S29.tree_1.root_1.bytes_0[i32(1)] = _S28.field1_4;
    _S29.tree_1.leaves_0.bytes_0[i32(0)] = _S28.field2_4;
    _S29.tree_1.leaves_0.bytes_0[i32(1)] = _S28.field3_4;
    _S29.geometries_0.bytes_0[i32(0)] = _S28.field4_4;
    _S29.geometries_0.bytes_0[i32(1)] = _S28.field5_4;
    _S29.placements_0.bytes_0[i32(0)] = _S28.field6_4;
    _S29.placements_0.bytes_0[i32(1)] = _S28.field7_4;
    _S29.parts_0.bytes_0[i32(0)] = _S28.field8_3;
    _S29.parts_0.bytes_0[i32(1)] = _S28.field9_3;
    _S29.materials_0.bytes_0[i32(0)] = _S28.field10_3;
    _S29.materials_0.bytes_0[i32(1)] = _S28.field11_3;
    _S29.images_0.bytes_0[i32(0)] = _S28.field12_2;
    _S29.images_0.bytes_0[i32(1)] = _S28.field13_2;
    _S29.lights_0.bytes_0[i32(0)] = _S28.field14_2;
    _S29.lights_0.bytes_0[i32(1)] = _S28.field15_2;
    _S29.light_count_0 = _S28.field16_2;
    _S29.instanced_0 = _S28.field17_2;
    _S29.light_table_0.bytes_0[i32(0)] = _S28.field18_2;
    _S29.light_table_0.bytes_0[i32(1)] = _S28.field19_2;
    _S29.lightmap_0.bytes_0[i32(0)] = _S28.field20_1;
    _S29.lightmap_0.bytes_0[i32(1)] = _S28.field21_1;
    _S29.splats_0.bytes_0[i32(0)] = _S28.field22_1;
    _S29.splats_0.bytes_0[i32(1)] = _S28.field23_1;
    _S29.environment_0.ambient_0[i32(0)] = bitcast<f32>(_S28.field24_1);
    _S29.environment_0.ambient_0[i32(1)] = bitcast<f32>(_S28.field25_1);
    _S29.environment_0.ambient_0[i32(2)] = bitcast<f32>(_S28.field26_1);
    _S29.environment_0.ambient_0[i32(3)] = bitcast<f32>(_S28.field27_1);
    _S29.environment_0.background_0[i32(0)] = bitcast<f32>(_S28.field28_1);
    _S29.environment_0.background_0[i32(1)] = bitcast<f32>(_S28.field29_1);
    _S29.environment_0.background_0[i32(2)] = bitcast<f32>(_S28.field30_1);
    _S29.environment_0.background_0[i32(3)] = bitcast<f32>(_S28.field31_1);
    _S29.environment_0.haze_0.mean_0[i32(0)] = bitcast<f32>(_S28.field32_1);
    _S29.environment_0.haze_0.mean_0[i32(1)] = bitcast<f32>(_S28.field33_1);
    _S29.environment_0.haze_0.mean_0[i32(2)] = bitcast<f32>(_S28.field34_1);
    _S29.environment_0.haze_0.halvings_0 = bitcast<f32>(_S28.field35_1);
    _S29.environment_0.haze_0.east_0[i32(0)] = bitcast<f32>(_S28.field36_1);
    _S29.environment_0.haze_0.east_0[i32(1)] = bitcast<f32>(_S28.field37_1);
    _S29.environment_0.haze_0.east_0[i32(2)] = bitcast<f32>(_S28.field38_1);
    _S29.environment_0.haze_0.unused_4 = _S28.field39_1;
    _S29.environment_0.haze_0.north_0[i32(0)] = bitcast<f32>(_S28.field40_1);
    _S29.environment_0.haze_0.north_0[i32(1)] = bitcast<f32>(_S28.field41_1);
    _S29.environment_0.haze_0.north_0[i32(2)] = bitcast<f32>(_S28.field42_1);
    _S29.environment_0.haze_0.padding_0 = _S28.field43_1;
    _S29.environment_0.background_texture_0.image_0 = bitcast<i32>(_S28.field44_0);
    _S29.environment_0.background_texture_0.uv_row_0 = bitcast<i32>(_S28.field45_0);
    _S29.environment_0.background_texture_0.wrap_0 = _S28.field46_0;
    _S29.environment_0.background_texture_0.nearest_0 = _S28.field47_0;
    _S29.centre_1[i32(0)] = bitcast<f32>(_S28.field48_0);
    _S29.centre_1[i32(1)] = bitcast<f32>(_S28.field49_0);
    _S29.centre_1[i32(2)] = bitcast<f32>(_S28.field50_0);
    _S29.centre_1[i32(3)] = bitcast<f32>(_S28.field51_0);
    _S29.reach_1[i32(0)] = bitcast<f32>(_S28.field52_0);
    _S29.reach_1[i32(1)] = bitcast<f32>(_S28.field53_0);
    _S29.reach_1[i32(2)] = bitcast<f32>(_S28.field54_0);
    _S29.reach_1[i32(3)] = bitcast<f32>(_S28.field55_0);
    _S29.outline_0.centre_0[i32(0)] = bitcast<f32>(_S28.field56_0);
    _S29.outline_0.centre_0[i32(1)] = bitcast<f32>(_S28.field57_0);
    _S29.outline_0.centre_0[i32(2)] = bitcast<f32>(_S28.field58_0);
    _S29.outline_0.fill_0 = bitcast<f32>(_S28.field59_0);
    _S29.outline_0.reach_0[i32(0)] = bitcast<f32>(_S28.field60_0);
    _S29.outline_0.reach_0[i32(1)] = bitcast<f32>(_S28.field61_0);
    _S29.outline_0.reach_0[i32(2)] = bitcast<f32>(_S28.field62_0);
    _S29.outline_0.unused_5 = _S28.field63_0;
    return _S29;
}

fn Address_load_3( this_8 : Address_0,  index_6 : u32) -> SceneRecord_0
{
    var quads_3 : array<vec4<u32>, i32(16)>;
    quads_3[i32(0)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(0));
    quads_3[i32(1)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(1));
    quads_3[i32(2)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(2));
    quads_3[i32(3)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(3));
    quads_3[i32(4)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(4));
    quads_3[i32(5)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(5));
    quads_3[i32(6)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(6));
    quads_3[i32(7)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(7));
    quads_3[i32(8)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(8));
    quads_3[i32(9)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(9));
    quads_3[i32(10)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(10));
    quads_3[i32(11)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(11));
    quads_3[i32(12)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(12));
    quads_3[i32(13)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(13));
    quads_3[i32(14)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(14));
    quads_3[i32(15)] = Address_quad_in_row_0(this_8, index_6, u32(16), u32(15));
    return unpackAnyValue256_0(packAnyValue256_0(quads_3));
}

fn Scene_record_get_0( this_9 : Scene_0) -> SceneRecord_0
{
    return Address_load_3(this_9.address_0, u32(0));
}

struct AnyValue96
{
     field0_5 : u32,
     field1_5 : u32,
     field2_5 : u32,
     field3_5 : u32,
     field4_5 : u32,
     field5_5 : u32,
     field6_5 : u32,
     field7_5 : u32,
     field8_4 : u32,
     field9_4 : u32,
     field10_4 : u32,
     field11_4 : u32,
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
};

fn packAnyValue96_0( _S30 : array<vec4<u32>, i32(6)>) -> AnyValue96
{
    var _S31 : AnyValue96;
    _S31.field0_5 = _S30[i32(0)][i32(0)];
    _S31.field1_5 = _S30[i32(0)][i32(1)];
    _S31.field2_5 = _S30[i32(0)][i32(2)];
    _S31.field3_5 = _S30[i32(0)][i32(3)];
    _S31.field4_5 = _S30[i32(1)][i32(0)];
    _S31.field5_5 = _S30[i32(1)][i32(1)];
    _S31.field6_5 = _S30[i32(1)][i32(2)];
    _S31.field7_5 = _S30[i32(1)][i32(3)];
    _S31.field8_4 = _S30[i32(2)][i32(0)];
    _S31.field9_4 = _S30[i32(2)][i32(1)];
    _S31.field10_4 = _S30[i32(2)][i32(2)];
    _S31.field11_4 = _S30[i32(2)][i32(3)];
    _S31.field12_3 = _S30[i32(3)][i32(0)];
    _S31.field13_3 = _S30[i32(3)][i32(1)];
    _S31.field14_3 = _S30[i32(3)][i32(2)];
    _S31.field15_3 = _S30[i32(3)][i32(3)];
    _S31.field16_3 = _S30[i32(4)][i32(0)];
    _S31.field17_3 = _S30[i32(4)][i32(1)];
    _S31.field18_3 = _S30[i32(4)][i32(2)];
    _S31.field19_3 = _S30[i32(4)][i32(3)];
    _S31.field20_2 = _S30[i32(5)][i32(0)];
    _S31.field21_2 = _S30[i32(5)][i32(1)];
    _S31.field22_2 = _S30[i32(5)][i32(2)];
    _S31.field23_2 = _S30[i32(5)][i32(3)];
    return _S31;
}

fn unpackAnyValue96_0( _S32 : AnyValue96) -> Placement_0
{
    var _S33 : Placement_0;
    _S33.linear_0[i32(0)][i32(0)] = bitcast<f32>(_S32.field0_5);
    _S33.linear_0[i32(0)][i32(1)] = bitcast<f32>(_S32.field1_5);
    _S33.linear_0[i32(0)][i32(2)] = bitcast<f32>(_S32.field2_5);
    _S33.linear_0[i32(1)][i32(0)] = bitcast<f32>(_S32.field3_5);
    _S33.linear_0[i32(1)][i32(1)] = bitcast<f32>(_S32.field4_5);
    _S33.linear_0[i32(1)][i32(2)] = bitcast<f32>(_S32.field5_5);
    _S33.linear_0[i32(2)][i32(0)] = bitcast<f32>(_S32.field6_5);
    _S33.linear_0[i32(2)][i32(1)] = bitcast<f32>(_S32.field7_5);
    _S33.linear_0[i32(2)][i32(2)] = bitcast<f32>(_S32.field8_4);
    _S33.inverse_0[i32(0)][i32(0)] = bitcast<f32>(_S32.field9_4);
    _S33.inverse_0[i32(0)][i32(1)] = bitcast<f32>(_S32.field10_4);
    _S33.inverse_0[i32(0)][i32(2)] = bitcast<f32>(_S32.field11_4);
    _S33.inverse_0[i32(1)][i32(0)] = bitcast<f32>(_S32.field12_3);
    _S33.inverse_0[i32(1)][i32(1)] = bitcast<f32>(_S32.field13_3);
    _S33.inverse_0[i32(1)][i32(2)] = bitcast<f32>(_S32.field14_3);
    _S33.inverse_0[i32(2)][i32(0)] = bitcast<f32>(_S32.field15_3);
    _S33.inverse_0[i32(2)][i32(1)] = bitcast<f32>(_S32.field16_3);
    _S33.inverse_0[i32(2)][i32(2)] = bitcast<f32>(_S32.field17_3);
    _S33.offset_1[i32(0)] = bitcast<f32>(_S32.field18_3);
    _S33.offset_1[i32(1)] = bitcast<f32>(_S32.field19_3);
    _S33.offset_1[i32(2)] = bitcast<f32>(_S32.field20_2);
    _S33.geometry_0 = _S32.field21_2;
    _S33.first_part_0 = _S32.field22_2;
    _S33.is_identity_0 = _S32.field23_2;
    return _S33;
}

fn Address_load_4( this_10 : Address_0,  index_7 : u32) -> Placement_0
{
    var quads_4 : array<vec4<u32>, i32(6)>;
    quads_4[i32(0)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(0));
    quads_4[i32(1)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(1));
    quads_4[i32(2)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(2));
    quads_4[i32(3)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(3));
    quads_4[i32(4)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(4));
    quads_4[i32(5)] = Address_quad_in_row_0(this_10, index_7, u32(6), u32(5));
    return unpackAnyValue96_0(packAnyValue96_0(quads_4));
}

fn Scene_placement_0( this_11 : Scene_0,  index_8 : u32) -> Placement_0
{
    return Address_load_4(Scene_record_get_0(this_11).placements_0, index_8);
}

fn unpackAnyValue48_1( _S34 : AnyValue48) -> GeometryRecord_0
{
    var _S35 : GeometryRecord_0;
    _S35.tree_0.root_1.bytes_0[i32(0)] = _S34.field0_3;
    _S35.tree_0.root_1.bytes_0[i32(1)] = _S34.field1_3;
    _S35.tree_0.leaves_0.bytes_0[i32(0)] = _S34.field2_3;
    _S35.tree_0.leaves_0.bytes_0[i32(1)] = _S34.field3_3;
    _S35.triangles_0.bytes_0[i32(0)] = _S34.field4_3;
    _S35.triangles_0.bytes_0[i32(1)] = _S34.field5_3;
    _S35.details_0.bytes_0[i32(0)] = _S34.field6_3;
    _S35.details_0.bytes_0[i32(1)] = _S34.field7_3;
    _S35.rows_1.bytes_0[i32(0)] = _S34.field8_2;
    _S35.rows_1.bytes_0[i32(1)] = _S34.field9_2;
    _S35.opaque_count_0 = _S34.field10_2;
    _S35.unused_3 = _S34.field11_2;
    return _S35;
}

fn Address_load_5( this_12 : Address_0,  index_9 : u32) -> GeometryRecord_0
{
    var quads_5 : array<vec4<u32>, i32(3)>;
    quads_5[i32(0)] = Address_quad_in_row_0(this_12, index_9, u32(3), u32(0));
    quads_5[i32(1)] = Address_quad_in_row_0(this_12, index_9, u32(3), u32(1));
    quads_5[i32(2)] = Address_quad_in_row_0(this_12, index_9, u32(3), u32(2));
    return unpackAnyValue48_1(packAnyValue48_0(quads_5));
}

fn Scene_geometry_of_0( this_13 : Scene_0,  placement_index_2 : u32) -> GeometryRecord_0
{
    var index_10 : u32;
    if(placement_index_2 == u32(0))
    {
        index_10 = u32(0);
    }
    else
    {
        index_10 = Scene_placement_0(this_13, placement_index_2).geometry_0;
    }
    return Address_load_5(Scene_record_get_0(this_13).geometries_0, index_10);
}

struct AnyValue64
{
     field0_6 : u32,
     field1_6 : u32,
     field2_6 : u32,
     field3_6 : u32,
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

fn packAnyValue64_0( _S36 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S37 : AnyValue64;
    _S37.field0_6 = _S36[i32(0)][i32(0)];
    _S37.field1_6 = _S36[i32(0)][i32(1)];
    _S37.field2_6 = _S36[i32(0)][i32(2)];
    _S37.field3_6 = _S36[i32(0)][i32(3)];
    _S37.field4_6 = _S36[i32(1)][i32(0)];
    _S37.field5_6 = _S36[i32(1)][i32(1)];
    _S37.field6_6 = _S36[i32(1)][i32(2)];
    _S37.field7_6 = _S36[i32(1)][i32(3)];
    _S37.field8_5 = _S36[i32(2)][i32(0)];
    _S37.field9_5 = _S36[i32(2)][i32(1)];
    _S37.field10_5 = _S36[i32(2)][i32(2)];
    _S37.field11_5 = _S36[i32(2)][i32(3)];
    _S37.field12_4 = _S36[i32(3)][i32(0)];
    _S37.field13_4 = _S36[i32(3)][i32(1)];
    _S37.field14_4 = _S36[i32(3)][i32(2)];
    _S37.field15_4 = _S36[i32(3)][i32(3)];
    return _S37;
}

fn unpackAnyValue64_0( _S38 : AnyValue64) -> Triangle_0
{
    var _S39 : Triangle_0;
    _S39.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S38.field0_6);
    _S39.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S38.field1_6);
    _S39.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S38.field2_6);
    _S39.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S38.field3_6);
    _S39.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S38.field4_6);
    _S39.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S38.field5_6);
    _S39.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S38.field6_6);
    _S39.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S38.field7_6);
    _S39.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S38.field8_5);
    _S39.uvs_0[i32(0)][i32(0)] = bitcast<f32>(_S38.field9_5);
    _S39.uvs_0[i32(0)][i32(1)] = bitcast<f32>(_S38.field10_5);
    _S39.uvs_0[i32(1)][i32(0)] = bitcast<f32>(_S38.field11_5);
    _S39.uvs_0[i32(1)][i32(1)] = bitcast<f32>(_S38.field12_4);
    _S39.uvs_0[i32(2)][i32(0)] = bitcast<f32>(_S38.field13_4);
    _S39.uvs_0[i32(2)][i32(1)] = bitcast<f32>(_S38.field14_4);
    _S39.part_0 = _S38.field15_4;
    return _S39;
}

fn Address_load_6( this_14 : Address_0,  index_11 : u32) -> Triangle_0
{
    var quads_6 : array<vec4<u32>, i32(4)>;
    quads_6[i32(0)] = Address_quad_in_row_0(this_14, index_11, u32(4), u32(0));
    quads_6[i32(1)] = Address_quad_in_row_0(this_14, index_11, u32(4), u32(1));
    quads_6[i32(2)] = Address_quad_in_row_0(this_14, index_11, u32(4), u32(2));
    quads_6[i32(3)] = Address_quad_in_row_0(this_14, index_11, u32(4), u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_6));
}

fn Scene_triangle_0( this_15 : Scene_0,  placement_index_3 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_6(Scene_geometry_of_0(this_15, placement_index_3).triangles_0, id_0);
}

fn Body_is_placed_0( this_16 : Body_0) -> bool
{
    var _S40 : bool;
    if(this_16.is_link_0)
    {
        _S40 = true;
    }
    else
    {
        _S40 = (this_16.placement_index_0) != u32(0);
    }
    return _S40;
}

fn max_of_0( v_0 : vec3<f32>) -> f32
{
    return max(max(v_0.x, v_0.y), v_0.z);
}

fn Placement_x24init_0( linear_1 : array<vec3<f32>, i32(3)>,  inverse_1 : array<vec3<f32>, i32(3)>,  offset_2 : vec3<f32>,  geometry_1 : u32,  first_part_1 : u32,  is_identity_1 : u32) -> Placement_0
{
    var _S41 : Placement_0;
    _S41.linear_0 = linear_1;
    _S41.inverse_0 = inverse_1;
    _S41.offset_1 = offset_2;
    _S41.geometry_0 = geometry_1;
    _S41.first_part_0 = first_part_1;
    _S41.is_identity_0 = is_identity_1;
    return _S41;
}

fn invert_0( transform_2 : MoverTransform_0,  placement_1 : ptr<function, Placement_0>) -> bool
{
    var x_0 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].x, transform_2.matrix_0[i32(1)].x, transform_2.matrix_0[i32(2)].x);
    var y_0 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].y, transform_2.matrix_0[i32(1)].y, transform_2.matrix_0[i32(2)].y);
    var z_0 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].z, transform_2.matrix_0[i32(1)].z, transform_2.matrix_0[i32(2)].z);
    var yz_0 : vec3<f32> = cross(y_0, z_0);
    var zx_0 : vec3<f32> = cross(z_0, x_0);
    var xy_0 : vec3<f32> = cross(x_0, y_0);
    var determinant_0 : f32 = dot(x_0, yz_0);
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
    var _S42 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_2.matrix_0[i32(0)].xyz, transform_2.matrix_0[i32(1)].xyz, transform_2.matrix_0[i32(2)].xyz );
    var _S43 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_0 * vec3<f32>(scale_0), zx_0 * vec3<f32>(scale_0), xy_0 * vec3<f32>(scale_0) );
    (*placement_1) = Placement_x24init_0(_S42, _S43, vec3<f32>(transform_2.matrix_0[i32(0)].w, transform_2.matrix_0[i32(1)].w, transform_2.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_0;
}

fn Body_placement_0( this_17 : Body_0) -> Placement_0
{
    if(!this_17.is_link_0)
    {
        return Scene_placement_0(this_17.scene_1, this_17.placement_index_0);
    }
    var inverted_0 : Placement_0;
    var _S44 : bool = invert_0(this_17.transform_0, &(inverted_0));
    return inverted_0;
}

fn transform_3( rows_2 : array<vec3<f32>, i32(3)>,  v_1 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_2[i32(0)], v_1), dot(rows_2[i32(1)], v_1), dot(rows_2[i32(2)], v_1));
}

fn Facet_x24init_0( body_1 : Body_0,  hit_2 : Hit_0) -> Facet_0
{
    var _S45 : Facet_0;
    _S45.triangle_1 = Scene_triangle_0(body_1.scene_1, body_1.placement_index_0, hit_2.triangle_0);
    _S45.corner_0 = _S45.triangle_1.vertices_0[i32(0)];
    _S45.side1_0 = _S45.triangle_1.vertices_0[i32(1)] - _S45.triangle_1.vertices_0[i32(0)];
    _S45.side2_0 = _S45.triangle_1.vertices_0[i32(2)] - _S45.triangle_1.vertices_0[i32(0)];
    _S45.offset_0 = vec3<f32>(vec3<i32>(i32(0)));
    if(Body_is_placed_0(body_1))
    {
        var _S46 : Placement_0 = Body_placement_0(body_1);
        _S45.offset_0 = _S46.offset_1;
        _S45.corner_0 = transform_3(_S46.linear_0, _S45.corner_0) + _S46.offset_1;
        _S45.side1_0 = transform_3(_S46.linear_0, _S45.side1_0);
        _S45.side2_0 = transform_3(_S46.linear_0, _S45.side2_0);
    }
    return _S45;
}

fn direction_or_0( v_2 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_2));
    return select(fallback_0, normalize(v_2 * vec3<f32>((1.0f / largest_0))), largest_0 > 1.00000003593912982e-36f);
}

fn times_sign_0( value_0 : vec3<f32>,  sign_0 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_0))) ^ ((((bitcast<vec3<u32>>((sign_0))) & (vec3<u32>(u32(2147483648))))))))));
}

fn Facet_normal_against_0( this_18 : Facet_0,  direction_2 : vec3<f32>) -> vec3<f32>
{
    var normal_2 : vec3<f32> = direction_or_0(cross(this_18.side1_0, this_18.side2_0), direction_2);
    return times_sign_0(normal_2, vec3<f32>(- dot(normal_2, direction_2)));
}

fn SurfacePoint_x24init_0( seen_0 : Body_0,  ray_0 : Ray_0,  found_1 : Hit_0) -> SurfacePoint_0
{
    var _S47 : SurfacePoint_0;
    _S47.body_0 = seen_0;
    _S47.hit_1 = found_1;
    var _S48 : Facet_0 = Facet_x24init_0(seen_0, found_1);
    _S47.facet_0 = _S48;
    _S47.normal_1 = Facet_normal_against_0(_S48, ray_0.direction_1);
    _S47.width_1 = ray_0.width_0 + ray_0.spread_0 * found_1.distance_0;
    var _S49 : vec3<f32> = ray_0.origin_0 - _S47.facet_0.corner_0 + ray_0.direction_1 * vec3<f32>(found_1.distance_0);
    _S47.from_corner_0 = _S49;
    var across2_0 : vec3<f32> = cross(ray_0.direction_1, _S47.facet_0.side2_0);
    var _S50 : vec3<f32> = vec3<f32>((1.0f / dot(_S47.facet_0.side1_0, across2_0)));
    var _S51 : vec3<f32> = across2_0 * _S50;
    _S47.gradient1_0 = _S51;
    var _S52 : vec3<f32> = cross(_S47.facet_0.side1_0, ray_0.direction_1) * _S50;
    _S47.gradient2_0 = _S52;
    _S47.barycentrics_0 = saturate(vec2<f32>(dot(_S51, _S49), dot(_S52, _S49)));
    return _S47;
}

struct Part_0
{
     instance_2 : u32,
     class_id_2 : u32,
     material_0 : u32,
     unused_6 : u32,
};

fn Scene_part_number_0( this_19 : Scene_0,  placement_index_4 : u32,  triangle_2 : Triangle_0) -> u32
{
    var first_0 : u32;
    if(placement_index_4 == u32(0))
    {
        first_0 = u32(0);
    }
    else
    {
        first_0 = Scene_placement_0(this_19, placement_index_4).first_part_0;
    }
    return first_0 + (((triangle_2.part_0) & (u32(1073741823))));
}

struct AnyValue16
{
     field0_7 : u32,
     field1_7 : u32,
     field2_7 : u32,
     field3_7 : u32,
};

fn packAnyValue16_0( _S53 : array<vec4<u32>, i32(1)>) -> AnyValue16
{
    var _S54 : AnyValue16;
    _S54.field0_7 = _S53[i32(0)][i32(0)];
    _S54.field1_7 = _S53[i32(0)][i32(1)];
    _S54.field2_7 = _S53[i32(0)][i32(2)];
    _S54.field3_7 = _S53[i32(0)][i32(3)];
    return _S54;
}

fn unpackAnyValue16_0( _S55 : AnyValue16) -> Part_0
{
    var _S56 : Part_0;
    _S56.instance_2 = _S55.field0_7;
    _S56.class_id_2 = _S55.field1_7;
    _S56.material_0 = _S55.field2_7;
    _S56.unused_6 = _S55.field3_7;
    return _S56;
}

fn Address_load_7( this_20 : Address_0,  index_12 : u32) -> Part_0
{
    var quads_7 : array<vec4<u32>, i32(1)>;
    quads_7[i32(0)] = Address_quad_in_row_0(this_20, index_12, u32(1), u32(0));
    return unpackAnyValue16_0(packAnyValue16_0(quads_7));
}

fn Scene_part_0( this_21 : Scene_0,  placement_index_5 : u32,  triangle_3 : Triangle_0) -> Part_0
{
    return Address_load_7(Scene_record_get_0(this_21).parts_0, Scene_part_number_0(this_21, placement_index_5, triangle_3));
}

fn Part_x24init_0( instance_3 : u32,  class_id_3 : u32,  material_1 : u32,  unused_7 : u32) -> Part_0
{
    var _S57 : Part_0;
    _S57.instance_2 = instance_3;
    _S57.class_id_2 = class_id_3;
    _S57.material_0 = material_1;
    _S57.unused_6 = unused_7;
    return _S57;
}

fn Body_part_0( this_22 : Body_0,  triangle_4 : Triangle_0) -> Part_0
{
    var own_0 : Part_0 = Scene_part_0(this_22.scene_1, this_22.placement_index_0, triangle_4);
    var own_1 : Part_0;
    if(this_22.is_link_0)
    {
        own_1 = Part_x24init_0(this_22.mover_0.instance_0, this_22.mover_0.class_id_0, own_0.material_0, u32(0));
    }
    else
    {
        own_1 = own_0;
    }
    return own_1;
}

struct Material_0
{
     color_3 : vec3<f32>,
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
     field36_2 : u32,
     field37_2 : u32,
     field38_2 : u32,
     field39_2 : u32,
     field40_2 : u32,
     field41_2 : u32,
     field42_2 : u32,
     field43_2 : u32,
     field44_1 : u32,
     field45_1 : u32,
     field46_1 : u32,
     field47_1 : u32,
};

fn packAnyValue192_0( _S58 : array<vec4<u32>, i32(12)>) -> AnyValue192
{
    var _S59 : AnyValue192;
    _S59.field0_8 = _S58[i32(0)][i32(0)];
    _S59.field1_8 = _S58[i32(0)][i32(1)];
    _S59.field2_8 = _S58[i32(0)][i32(2)];
    _S59.field3_8 = _S58[i32(0)][i32(3)];
    _S59.field4_7 = _S58[i32(1)][i32(0)];
    _S59.field5_7 = _S58[i32(1)][i32(1)];
    _S59.field6_7 = _S58[i32(1)][i32(2)];
    _S59.field7_7 = _S58[i32(1)][i32(3)];
    _S59.field8_6 = _S58[i32(2)][i32(0)];
    _S59.field9_6 = _S58[i32(2)][i32(1)];
    _S59.field10_6 = _S58[i32(2)][i32(2)];
    _S59.field11_6 = _S58[i32(2)][i32(3)];
    _S59.field12_5 = _S58[i32(3)][i32(0)];
    _S59.field13_5 = _S58[i32(3)][i32(1)];
    _S59.field14_5 = _S58[i32(3)][i32(2)];
    _S59.field15_5 = _S58[i32(3)][i32(3)];
    _S59.field16_4 = _S58[i32(4)][i32(0)];
    _S59.field17_4 = _S58[i32(4)][i32(1)];
    _S59.field18_4 = _S58[i32(4)][i32(2)];
    _S59.field19_4 = _S58[i32(4)][i32(3)];
    _S59.field20_3 = _S58[i32(5)][i32(0)];
    _S59.field21_3 = _S58[i32(5)][i32(1)];
    _S59.field22_3 = _S58[i32(5)][i32(2)];
    _S59.field23_3 = _S58[i32(5)][i32(3)];
    _S59.field24_2 = _S58[i32(6)][i32(0)];
    _S59.field25_2 = _S58[i32(6)][i32(1)];
    _S59.field26_2 = _S58[i32(6)][i32(2)];
    _S59.field27_2 = _S58[i32(6)][i32(3)];
    _S59.field28_2 = _S58[i32(7)][i32(0)];
    _S59.field29_2 = _S58[i32(7)][i32(1)];
    _S59.field30_2 = _S58[i32(7)][i32(2)];
    _S59.field31_2 = _S58[i32(7)][i32(3)];
    _S59.field32_2 = _S58[i32(8)][i32(0)];
    _S59.field33_2 = _S58[i32(8)][i32(1)];
    _S59.field34_2 = _S58[i32(8)][i32(2)];
    _S59.field35_2 = _S58[i32(8)][i32(3)];
    _S59.field36_2 = _S58[i32(9)][i32(0)];
    _S59.field37_2 = _S58[i32(9)][i32(1)];
    _S59.field38_2 = _S58[i32(9)][i32(2)];
    _S59.field39_2 = _S58[i32(9)][i32(3)];
    _S59.field40_2 = _S58[i32(10)][i32(0)];
    _S59.field41_2 = _S58[i32(10)][i32(1)];
    _S59.field42_2 = _S58[i32(10)][i32(2)];
    _S59.field43_2 = _S58[i32(10)][i32(3)];
    _S59.field44_1 = _S58[i32(11)][i32(0)];
    _S59.field45_1 = _S58[i32(11)][i32(1)];
    _S59.field46_1 = _S58[i32(11)][i32(2)];
    _S59.field47_1 = _S58[i32(11)][i32(3)];
    return _S59;
}

fn unpackAnyValue192_0( _S60 : AnyValue192) -> Material_0
{
    var _S61 : Material_0;
    _S61.color_3[i32(0)] = bitcast<f32>(_S60.field0_8);
    _S61.color_3[i32(1)] = bitcast<f32>(_S60.field1_8);
    _S61.color_3[i32(2)] = bitcast<f32>(_S60.field2_8);
    _S61.opacity_0 = bitcast<f32>(_S60.field3_8);
    _S61.flat_color_0[i32(0)] = bitcast<f32>(_S60.field4_7);
    _S61.flat_color_0[i32(1)] = bitcast<f32>(_S60.field5_7);
    _S61.flat_color_0[i32(2)] = bitcast<f32>(_S60.field6_7);
    _S61.alpha_cutoff_0 = bitcast<f32>(_S60.field7_7);
    _S61.emissive_0[i32(0)] = bitcast<f32>(_S60.field8_6);
    _S61.emissive_0[i32(1)] = bitcast<f32>(_S60.field9_6);
    _S61.emissive_0[i32(2)] = bitcast<f32>(_S60.field10_6);
    _S61.normal_scale_0 = bitcast<f32>(_S60.field11_6);
    _S61.metallic_1 = bitcast<f32>(_S60.field12_5);
    _S61.roughness_1 = bitcast<f32>(_S60.field13_5);
    _S61.occlusion_strength_0 = bitcast<f32>(_S60.field14_5);
    _S61.alpha_mode_0 = _S60.field15_5;
    _S61.unlit_1 = _S60.field16_4;
    _S61.color_row_0 = bitcast<i32>(_S60.field17_4);
    _S61.specular_1 = bitcast<f32>(_S60.field18_4);
    _S61.refraction_1 = bitcast<f32>(_S60.field19_4);
    _S61.reflectance_1[i32(0)] = bitcast<f32>(_S60.field20_3);
    _S61.reflectance_1[i32(1)] = bitcast<f32>(_S60.field21_3);
    _S61.reflectance_1[i32(2)] = bitcast<f32>(_S60.field22_3);
    _S61.has_finish_0 = _S60.field23_3;
    _S61.color_texture_0.image_0 = bitcast<i32>(_S60.field24_2);
    _S61.color_texture_0.uv_row_0 = bitcast<i32>(_S60.field25_2);
    _S61.color_texture_0.wrap_0 = _S60.field26_2;
    _S61.color_texture_0.nearest_0 = _S60.field27_2;
    _S61.alpha_texture_0.image_0 = bitcast<i32>(_S60.field28_2);
    _S61.alpha_texture_0.uv_row_0 = bitcast<i32>(_S60.field29_2);
    _S61.alpha_texture_0.wrap_0 = _S60.field30_2;
    _S61.alpha_texture_0.nearest_0 = _S60.field31_2;
    _S61.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S60.field32_2);
    _S61.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S60.field33_2);
    _S61.metallic_roughness_texture_0.wrap_0 = _S60.field34_2;
    _S61.metallic_roughness_texture_0.nearest_0 = _S60.field35_2;
    _S61.normal_texture_0.image_0 = bitcast<i32>(_S60.field36_2);
    _S61.normal_texture_0.uv_row_0 = bitcast<i32>(_S60.field37_2);
    _S61.normal_texture_0.wrap_0 = _S60.field38_2;
    _S61.normal_texture_0.nearest_0 = _S60.field39_2;
    _S61.occlusion_texture_0.image_0 = bitcast<i32>(_S60.field40_2);
    _S61.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S60.field41_2);
    _S61.occlusion_texture_0.wrap_0 = _S60.field42_2;
    _S61.occlusion_texture_0.nearest_0 = _S60.field43_2;
    _S61.emissive_texture_0.image_0 = bitcast<i32>(_S60.field44_1);
    _S61.emissive_texture_0.uv_row_0 = bitcast<i32>(_S60.field45_1);
    _S61.emissive_texture_0.wrap_0 = _S60.field46_1;
    _S61.emissive_texture_0.nearest_0 = _S60.field47_1;
    return _S61;
}

fn Address_load_8( this_23 : Address_0,  index_13 : u32) -> Material_0
{
    var quads_8 : array<vec4<u32>, i32(12)>;
    quads_8[i32(0)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(0));
    quads_8[i32(1)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(1));
    quads_8[i32(2)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(2));
    quads_8[i32(3)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(3));
    quads_8[i32(4)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(4));
    quads_8[i32(5)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(5));
    quads_8[i32(6)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(6));
    quads_8[i32(7)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(7));
    quads_8[i32(8)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(8));
    quads_8[i32(9)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(9));
    quads_8[i32(10)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(10));
    quads_8[i32(11)] = Address_quad_in_row_0(this_23, index_13, u32(12), u32(11));
    return unpackAnyValue192_0(packAnyValue192_0(quads_8));
}

fn Scene_material_0( this_24 : Scene_0,  index_14 : u32) -> Material_0
{
    return Address_load_8(Scene_record_get_0(this_24).materials_0, index_14);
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
     color_4 : vec3<f32>,
     emissive_1 : vec3<f32>,
     tilt_0 : vec3<f32>,
     alpha_2 : f32,
     roughness_2 : f32,
     metallic_2 : f32,
     occlusion_1 : f32,
};

fn Texels_x24init_0( color_5 : vec3<f32>,  emissive_2 : vec3<f32>,  tilt_1 : vec3<f32>,  alpha_3 : f32,  roughness_3 : f32,  metallic_3 : f32,  occlusion_2 : f32) -> Texels_0
{
    var _S62 : Texels_0;
    _S62.color_4 = color_5;
    _S62.emissive_1 = emissive_2;
    _S62.tilt_0 = tilt_1;
    _S62.alpha_2 = alpha_3;
    _S62.roughness_2 = roughness_3;
    _S62.metallic_2 = metallic_3;
    _S62.occlusion_1 = occlusion_2;
    return _S62;
}

fn unpackAnyValue16_1( _S63 : AnyValue16) -> TextureUse_0
{
    var _S64 : TextureUse_0;
    _S64.image_0 = bitcast<i32>(_S63.field0_7);
    _S64.uv_row_0 = bitcast<i32>(_S63.field1_7);
    _S64.wrap_0 = _S63.field2_7;
    _S64.nearest_0 = _S63.field3_7;
    return _S64;
}

fn Address_load_9( this_25 : Address_0,  index_15 : u32) -> TextureUse_0
{
    var quads_9 : array<vec4<u32>, i32(1)>;
    quads_9[i32(0)] = Address_quad_in_row_0(this_25, index_15, u32(1), u32(0));
    return unpackAnyValue16_1(packAnyValue16_0(quads_9));
}

fn Scene_texture_0( this_26 : Scene_0,  material_2 : u32,  slot_1 : u32) -> TextureUse_0
{
    return Address_load_9(Scene_record_get_0(this_26).materials_0, (material_2 + u32(1)) * u32(12) - u32(6) + slot_1);
}

fn SurfacePoint_geometry_get_0( this_27 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_27.body_0.scene_1, this_27.body_0.placement_index_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_0 : u32,
};

fn unpackAnyValue16_2( _S65 : AnyValue16) -> TriangleDetail_0
{
    var _S66 : TriangleDetail_0;
    _S66.normals_0[i32(0)] = _S65.field0_7;
    _S66.normals_0[i32(1)] = _S65.field1_7;
    _S66.normals_0[i32(2)] = _S65.field2_7;
    _S66.first_row_0 = _S65.field3_7;
    return _S66;
}

fn Address_load_10( this_28 : Address_0,  index_16 : u32) -> TriangleDetail_0
{
    var quads_10 : array<vec4<u32>, i32(1)>;
    quads_10[i32(0)] = Address_quad_in_row_0(this_28, index_16, u32(1), u32(0));
    return unpackAnyValue16_2(packAnyValue16_0(quads_10));
}

fn Address_word_0( this_29 : Address_0,  index_17 : u32) -> u32
{
    var four_0 : vec4<u32> = Address_quad_0(this_29, (index_17 >> (u32(2))));
    var two_0 : vec2<u32> = select(four_0.xy, four_0.zw, ((index_17 & (u32(2)))) != u32(0));
    return select(two_0.x, two_0.y, ((index_17 & (u32(1)))) != u32(0));
}

fn Address_word_in_row_0( this_30 : Address_0,  row_1 : u32,  row_words_0 : u32,  index_18 : u32) -> u32
{
    return Address_word_0(this_30, row_1 * row_words_0 + index_18);
}

fn row_corner_0( geometry_2 : GeometryRecord_0,  triangle_5 : u32,  row_2 : i32,  corner_1 : u32) -> vec2<u32>
{
    var index_19 : u32 = Address_load_10(geometry_2.details_0, triangle_5).first_row_0 + u32(row_2);
    var _S67 : u32 = u32(2) * corner_1;
    return vec2<u32>(Address_word_in_row_0(geometry_2.rows_1, index_19, u32(6), _S67), Address_word_in_row_0(geometry_2.rows_1, index_19, u32(6), _S67 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_31 : SurfacePoint_0,  use_2 : TextureUse_0,  first_1 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_1 : array<vec2<f32>, i32(3)> = this_31.facet_0.triangle_1.uvs_0;
    if((use_2.uv_row_0) != i32(-1))
    {
        var _S68 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_31);
        uvs_1[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S68, this_31.hit_1.triangle_0, use_2.uv_row_0, u32(0)))));
        uvs_1[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S68, this_31.hit_1.triangle_0, use_2.uv_row_0, u32(1)))));
        uvs_1[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S68, this_31.hit_1.triangle_0, use_2.uv_row_0, u32(2)))));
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
    var _S69 : TexCoords_0;
    _S69.uv_0 = uv_1;
    _S69.span2_0 = span2_1;
    return _S69;
}

struct Image_0
{
     words_1 : Address_0,
     use_3 : TextureUse_0,
};

struct ImageRecord_0
{
     words_2 : Address_0,
     unused_8 : Address_0,
};

fn unpackAnyValue16_3( _S70 : AnyValue16) -> ImageRecord_0
{
    var _S71 : ImageRecord_0;
    _S71.words_2.bytes_0[i32(0)] = _S70.field0_7;
    _S71.words_2.bytes_0[i32(1)] = _S70.field1_7;
    _S71.unused_8.bytes_0[i32(0)] = _S70.field2_7;
    _S71.unused_8.bytes_0[i32(1)] = _S70.field3_7;
    return _S71;
}

fn Address_load_11( this_32 : Address_0,  index_20 : u32) -> ImageRecord_0
{
    var quads_11 : array<vec4<u32>, i32(1)>;
    quads_11[i32(0)] = Address_quad_in_row_0(this_32, index_20, u32(1), u32(0));
    return unpackAnyValue16_3(packAnyValue16_0(quads_11));
}

fn Image_x24init_0( scene_4 : Scene_0,  texture_0 : TextureUse_0) -> Image_0
{
    var _S72 : Image_0;
    _S72.words_1 = Address_load_11(Scene_record_get_0(scene_4).images_0, u32(texture_0.image_0)).words_2;
    _S72.use_3 = texture_0;
    return _S72;
}

struct ImageHeader_0
{
     width_2 : u32,
     height_0 : u32,
     levels_0 : u32,
     unused_9 : u32,
     mean_1 : vec4<f32>,
     level_start_0 : array<u32, i32(16)>,
};

fn unpackAnyValue96_1( _S73 : AnyValue96) -> ImageHeader_0
{
    var _S74 : ImageHeader_0;
    _S74.width_2 = _S73.field0_5;
    _S74.height_0 = _S73.field1_5;
    _S74.levels_0 = _S73.field2_5;
    _S74.unused_9 = _S73.field3_5;
    _S74.mean_1[i32(0)] = bitcast<f32>(_S73.field4_5);
    _S74.mean_1[i32(1)] = bitcast<f32>(_S73.field5_5);
    _S74.mean_1[i32(2)] = bitcast<f32>(_S73.field6_5);
    _S74.mean_1[i32(3)] = bitcast<f32>(_S73.field7_5);
    _S74.level_start_0[i32(0)] = _S73.field8_4;
    _S74.level_start_0[i32(1)] = _S73.field9_4;
    _S74.level_start_0[i32(2)] = _S73.field10_4;
    _S74.level_start_0[i32(3)] = _S73.field11_4;
    _S74.level_start_0[i32(4)] = _S73.field12_3;
    _S74.level_start_0[i32(5)] = _S73.field13_3;
    _S74.level_start_0[i32(6)] = _S73.field14_3;
    _S74.level_start_0[i32(7)] = _S73.field15_3;
    _S74.level_start_0[i32(8)] = _S73.field16_3;
    _S74.level_start_0[i32(9)] = _S73.field17_3;
    _S74.level_start_0[i32(10)] = _S73.field18_3;
    _S74.level_start_0[i32(11)] = _S73.field19_3;
    _S74.level_start_0[i32(12)] = _S73.field20_2;
    _S74.level_start_0[i32(13)] = _S73.field21_2;
    _S74.level_start_0[i32(14)] = _S73.field22_2;
    _S74.level_start_0[i32(15)] = _S73.field23_2;
    return _S74;
}

fn Address_load_12( this_33 : Address_0,  index_21 : u32) -> ImageHeader_0
{
    var quads_12 : array<vec4<u32>, i32(6)>;
    quads_12[i32(0)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(0));
    quads_12[i32(1)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(1));
    quads_12[i32(2)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(2));
    quads_12[i32(3)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(3));
    quads_12[i32(4)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(4));
    quads_12[i32(5)] = Address_quad_in_row_0(this_33, index_21, u32(6), u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_12));
}

fn wrap_1( t_0 : f32,  mode_0 : u32) -> f32
{
    var _S75 : f32 = clamp(t_0, -1.0e+09f, 1.0e+09f);
    return select(select(1.0f - abs(_S75 - 2.0f * floor(0.5f * _S75) - 1.0f), saturate(_S75), mode_0 == u32(1)), _S75 - floor(_S75), mode_0 == u32(0));
}

struct TexelPair_0
{
     low_0 : u32,
     high_0 : u32,
     share_0 : f32,
};

fn TexelPair_x24init_0( t_1 : f32,  side_0 : u32,  mode_1 : u32,  nearest_1 : bool) -> TexelPair_0
{
    var position_1 : f32 = t_1 * f32(side_0) - select(0.5f, 0.0f, nearest_1);
    var whole_0 : f32 = floor(position_1);
    var last_0 : i32 = i32(side_0 - u32(1));
    var index_22 : i32 = clamp(i32(whole_0), i32(-1), last_0);
    var _S76 : TexelPair_0;
    _S76.share_0 = select(position_1 - whole_0, 0.0f, nearest_1);
    var _S77 : bool = mode_1 == u32(0);
    _S76.low_0 = u32(select(index_22, select(i32(0), last_0, _S77), index_22 < i32(0)));
    _S76.high_0 = u32(select(index_22 + i32(1), select(last_0, i32(0), _S77), index_22 >= last_0));
    return _S76;
}

fn decode_0( texel_0 : u32) -> vec3<f32>
{
    var _S78 : vec3<f32> = vec3<f32>(vec3<u32>((texel_0 & (u32(1023))), (((texel_0 >> (u32(10)))) & (u32(1023))), (texel_0 >> (u32(20)))));
    return _S78 * _S78;
}

fn Image_along_row_0( this_34 : Image_0,  start_0 : u32,  across_0 : TexelPair_0) -> vec3<f32>
{
    var left_0 : vec3<f32> = decode_0(Address_word_0(this_34.words_1, start_0 + across_0.low_0));
    return left_0 + (decode_0(Address_word_0(this_34.words_1, start_0 + across_0.high_0)) - left_0) * vec3<f32>(across_0.share_0);
}

fn Image_at_level_0( this_35 : Image_0,  uv_2 : vec2<f32>,  level_0 : u32) -> vec3<f32>
{
    var _S79 : ImageHeader_0 = Address_load_12(this_35.words_1, u32(0));
    var _S80 : u32 = max(((_S79.width_2) >> (level_0)), u32(1));
    var along_u_0 : u32 = ((this_35.use_3.wrap_0) & (u32(3)));
    var along_v_0 : u32 = ((this_35.use_3.wrap_0) >> (u32(2)));
    var _S81 : bool = (this_35.use_3.nearest_0) != u32(0);
    var _S82 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.x, along_u_0), _S80, along_u_0, _S81);
    var _S83 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.y, along_v_0), max(((_S79.height_0) >> (level_0)), u32(1)), along_v_0, _S81);
    var start_1 : u32 = Address_word_0(this_35.words_1, u32(8) + level_0);
    var upper_0 : vec3<f32> = Image_along_row_0(this_35, start_1 + _S83.low_0 * _S80, _S82);
    return (upper_0 + (Image_along_row_0(this_35, start_1 + _S83.high_0 * _S80, _S82) - upper_0) * vec3<f32>(_S83.share_0)) * vec3<f32>(9.55539690039586276e-07f);
}

fn Image_sample_0( this_36 : Image_0,  at_1 : TexCoords_0) -> vec3<f32>
{
    var _S84 : ImageHeader_0 = Address_load_12(this_36.words_1, u32(0));
    var size_0 : vec2<f32> = vec2<f32>(f32(_S84.width_2), f32(_S84.height_0));
    var texels2_0 : vec2<f32> = at_1.span2_0 * (size_0 * size_0);
    var _S85 : f32 = max(texels2_0.x, texels2_0.y);
    var _S86 : u32 = _S84.levels_0 - u32(1);
    var detail_0 : f32 = select(0.0f, min(0.5f * log2(_S85), f32(_S86)), _S85 > 1.0f);
    var _S87 : u32 = min(u32(detail_0), _S86);
    var _S88 : f32 = detail_0 - f32(_S87);
    var _S89 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_0 : u32 = u32(0);
    var sum_0 : vec3<f32> = _S89;
    for(;;)
    {
        if(step_0 < u32(select(i32(1), i32(2), _S88 > 0.0f)))
        {
        }
        else
        {
            break;
        }
        var sum_1 : vec3<f32> = sum_0 + Image_at_level_0(this_36, at_1.uv_0, min(_S87 + step_0, _S86)) * vec3<f32>(select(_S88, 1.0f - _S88, step_0 == u32(0)));
        step_0 = step_0 + u32(1);
        sum_0 = sum_1;
    }
    return sum_0;
}

fn SurfacePoint_texel_0( this_37 : SurfacePoint_0,  use_4 : TextureUse_0) -> vec3<f32>
{
    var first_2 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_37, use_4, &(first_2), &(step1_1), &(step2_1));
    var _S90 : vec3<f32> = vec3<f32>(this_37.width_1);
    var along_u_1 : vec3<f32> = (this_37.gradient1_0 * vec3<f32>(step1_1.x) + this_37.gradient2_0 * vec3<f32>(step2_1.x)) * _S90;
    var along_v_1 : vec3<f32> = (this_37.gradient1_0 * vec3<f32>(step1_1.y) + this_37.gradient2_0 * vec3<f32>(step2_1.y)) * _S90;
    return Image_sample_0(Image_x24init_0(this_37.body_0.scene_1, use_4), TexCoords_x24init_0(first_2 + step1_1 * vec2<f32>(this_37.barycentrics_0.x) + step2_1 * vec2<f32>(this_37.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn sample_textures_0( point_0 : SurfacePoint_0,  material_3 : u32,  wanted_0 : u32) -> Texels_0
{
    var _S91 : vec3<f32> = vec3<f32>(vec3<i32>(i32(1)));
    var texels_0 : Texels_0 = Texels_x24init_0(_S91, _S91, _S91, 1.0f, 1.0f, 1.0f, 1.0f);
    var slot_2 : u32 = u32(0);
    for(;;)
    {
        var _S92 : u32 = (wanted_0 >> (slot_2));
        if(_S92 != u32(0))
        {
        }
        else
        {
            break;
        }
        if(((_S92 & (u32(1)))) == u32(0))
        {
            slot_2 = slot_2 + u32(1);
            continue;
        }
        var texel_1 : vec3<f32> = SurfacePoint_texel_0(point_0, Scene_texture_0(point_0.body_0.scene_1, material_3, slot_2));
        texels_0.color_4 = select(texels_0.color_4, texel_1, slot_2 == u32(0));
        var _S93 : f32 = texel_1.x;
        texels_0.alpha_2 = select(texels_0.alpha_2, _S93, slot_2 == u32(1));
        var _S94 : bool = slot_2 == u32(2);
        texels_0.roughness_2 = select(texels_0.roughness_2, texel_1.y, _S94);
        texels_0.metallic_2 = select(texels_0.metallic_2, texel_1.z, _S94);
        texels_0.tilt_0 = select(texels_0.tilt_0, texel_1, slot_2 == u32(3));
        texels_0.occlusion_1 = select(texels_0.occlusion_1, _S93, slot_2 == u32(4));
        texels_0.emissive_1 = select(texels_0.emissive_1, texel_1, slot_2 == u32(5));
        slot_2 = slot_2 + u32(1);
    }
    return texels_0;
}

fn interpolate_0( a_0 : vec4<f32>,  b_0 : vec4<f32>,  c_0 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_0 + (b_0 - a_0) * vec4<f32>(barycentrics_1.x) + (c_0 - a_0) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_3 : GeometryRecord_0,  triangle_6 : u32,  row_3 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_3 : vec2<u32> = row_corner_0(geometry_3, triangle_6, row_3, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S95 : u32 = words_3.x;
    var _S96 : u32 = words_3.y;
    var _S97 : vec4<f32> = vec4<f32>(vec4<u32>((_S95 & (u32(65535))), (_S95 >> (u32(16))), (_S96 & (u32(65535))), (_S96 >> (u32(16)))));
    corners_0[i32(0)] = _S97;
    var words_4 : vec2<u32> = row_corner_0(geometry_3, triangle_6, row_3, u32(1));
    var _S98 : u32 = words_4.x;
    var _S99 : u32 = words_4.y;
    var _S100 : vec4<f32> = vec4<f32>(vec4<u32>((_S98 & (u32(65535))), (_S98 >> (u32(16))), (_S99 & (u32(65535))), (_S99 >> (u32(16)))));
    corners_0[i32(1)] = _S100;
    var words_5 : vec2<u32> = row_corner_0(geometry_3, triangle_6, row_3, u32(2));
    var _S101 : u32 = words_5.x;
    var _S102 : u32 = words_5.y;
    var _S103 : vec4<f32> = vec4<f32>(vec4<u32>((_S101 & (u32(65535))), (_S101 >> (u32(16))), (_S102 & (u32(65535))), (_S102 >> (u32(16)))));
    corners_0[i32(2)] = _S103;
    return interpolate_0(_S97, _S100, _S103, barycentrics_2) * vec4<f32>(0.00001525902189314f);
}

fn Address_is_null_0( this_38 : Address_0) -> bool
{
    return (((this_38.bytes_0.x) | ((this_38.bytes_0.y)))) == u32(0);
}

fn World_has_appearance_0( this_39 : World_0) -> bool
{
    return !Address_is_null_0(World_general_get_0(this_39).appearances_0);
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

fn unpackAnyValue48_2( _S104 : AnyValue48) -> Appearance_0
{
    var _S105 : Appearance_0;
    _S105.lights_1[i32(0)] = bitcast<f32>(_S104.field0_3);
    _S105.lights_1[i32(1)] = bitcast<f32>(_S104.field1_3);
    _S105.lights_1[i32(2)] = bitcast<f32>(_S104.field2_3);
    _S105.light_jitter_0 = bitcast<f32>(_S104.field3_3);
    _S105.ambient_1[i32(0)] = bitcast<f32>(_S104.field4_3);
    _S105.ambient_1[i32(1)] = bitcast<f32>(_S104.field5_3);
    _S105.ambient_1[i32(2)] = bitcast<f32>(_S104.field6_3);
    _S105.color_jitter_0 = bitcast<f32>(_S104.field7_3);
    _S105.tint_0[i32(0)] = bitcast<f32>(_S104.field8_2);
    _S105.tint_0[i32(1)] = bitcast<f32>(_S104.field9_2);
    _S105.tint_0[i32(2)] = bitcast<f32>(_S104.field10_2);
    _S105.seed_0 = _S104.field11_2;
    return _S105;
}

fn Address_load_13( this_40 : Address_0,  index_23 : u32) -> Appearance_0
{
    var quads_13 : array<vec4<u32>, i32(3)>;
    quads_13[i32(0)] = Address_quad_in_row_0(this_40, index_23, u32(3), u32(0));
    quads_13[i32(1)] = Address_quad_in_row_0(this_40, index_23, u32(3), u32(1));
    quads_13[i32(2)] = Address_quad_in_row_0(this_40, index_23, u32(3), u32(2));
    return unpackAnyValue48_2(packAnyValue48_0(quads_13));
}

fn World_appearance_get_0( this_41 : World_0) -> Appearance_0
{
    return Address_load_13(World_general_get_0(this_41).appearances_0, this_41.index_0);
}

fn scramble_0( x_1 : u32) -> u32
{
    var _S106 : u32 = ((x_1 ^ (((x_1 >> (u32(16))))))) * u32(2146121005);
    var _S107 : u32 = ((_S106 ^ (((_S106 >> (u32(15))))))) * u32(2221713035);
    return (_S107 ^ (((_S107 >> (u32(16))))));
}

fn jitter_0( amount_0 : f32,  seed_1 : u32,  index_24 : u32) -> f32
{
    return 1.0f + amount_0 * (f32(((scramble_0(scramble_0(seed_1) + index_24)) >> (u32(8)))) * 1.1920928955078125e-07f - 1.0f);
}

fn splat_0( value_1 : f32) -> f32
{
    return value_1;
}

fn vec_0( x_2 : f32,  y_1 : f32,  z_1 : f32) -> vec3<f32>
{
    return vec3<f32>(x_2, y_1, z_1);
}

fn varied_color_0( changes_0 : Appearance_0,  base_1 : vec3<f32>,  material_4 : u32) -> vec3<f32>
{
    var factors_0 : array<f32, i32(3)>;
    var _S108 : u32 = u32(4) * material_4;
    var _S109 : f32 = changes_0.tint_0[i32(0)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S108);
    factors_0[i32(0)] = _S109;
    var _S110 : f32 = changes_0.tint_0[i32(1)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S108 + u32(1));
    factors_0[i32(1)] = _S110;
    var _S111 : f32 = changes_0.tint_0[i32(2)] * jitter_0(changes_0.color_jitter_0, changes_0.seed_0, _S108 + u32(2));
    factors_0[i32(2)] = _S111;
    var one_0 : f32 = splat_0(1.0f);
    return vec_0(min(base_1.x * _S109, one_0), min(base_1.y * _S110, one_0), min(base_1.z * _S111, one_0));
}

fn World_tinted_0( this_42 : World_0,  base_2 : vec3<f32>,  body_2 : Body_0,  material_5 : u32) -> vec3<f32>
{
    if(body_2.is_link_0)
    {
        return min(base_2 * body_2.mover_0.color_1.xyz, vec3<f32>(vec3<i32>(i32(1))));
    }
    var _S112 : vec3<f32>;
    if(World_has_appearance_0(this_42))
    {
        _S112 = varied_color_0(World_appearance_get_0(this_42), base_2, material_5);
    }
    else
    {
        _S112 = base_2;
    }
    return _S112;
}

fn Finish_x24init_0( reflectance_2 : vec3<f32>,  specular_2 : f32,  refraction_2 : f32) -> Finish_0
{
    var _S113 : Finish_0;
    _S113.reflectance_0 = reflectance_2;
    _S113.specular_0 = specular_2;
    _S113.refraction_0 = refraction_2;
    return _S113;
}

fn decode_octahedral_0( word_0 : u32) -> vec3<f32>
{
    var _S114 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_0 << (u32(16)))))), (bitcast<i32>((word_0)))) >> (vec2<u32>(u32(16)))));
    var z_2 : f32 = 32767.0f - abs(_S114.x) - abs(_S114.y);
    var _S115 : f32 = max(- z_2, 0.0f);
    return vec3<f32>(_S114 + select(vec2<f32>(- _S115), vec2<f32>(_S115), _S114 < vec2<f32>(0.0f)), z_2);
}

fn interpolate_1( a_1 : vec3<f32>,  b_1 : vec3<f32>,  c_1 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_1 + (b_1 - a_1) * vec3<f32>(barycentrics_3.x) + (c_1 - a_1) * vec3<f32>(barycentrics_3.y);
}

fn SurfacePoint_smooth_normal_0( this_43 : SurfacePoint_0) -> vec3<f32>
{
    var _S116 : TriangleDetail_0 = Address_load_10(SurfacePoint_geometry_get_0(this_43).details_0, this_43.hit_1.triangle_0);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S116.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S116.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S116.normals_0[i32(2)]);
    if(Body_is_placed_0(this_43.body_0))
    {
        var _S117 : Placement_0 = Body_placement_0(this_43.body_0);
        corners_1[i32(0)] = _S117.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S117.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S117.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S117.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S117.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S117.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S117.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S117.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S117.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_43.barycentrics_0), this_43.normal_1);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_43.normal_1)));
}

fn SurfacePoint_corner_uvs_1( this_44 : SurfacePoint_0,  use_5 : TextureUse_0,  first_3 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_44.facet_0.triangle_1.uvs_0;
    if((use_5.uv_row_0) != i32(-1))
    {
        var _S118 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_44);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S118, this_44.hit_1.triangle_0, use_5.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S118, this_44.hit_1.triangle_0, use_5.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S118, this_44.hit_1.triangle_0, use_5.uv_row_0, u32(2)))));
    }
    (*first_3) = uvs_2[i32(0)];
    (*step1_2) = uvs_2[i32(1)] - uvs_2[i32(0)];
    (*step2_2) = uvs_2[i32(2)] - uvs_2[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_45 : SurfacePoint_0) -> f32
{
    var side_1 : f32 = dot(direction_or_0(cross(this_45.facet_0.side1_0, this_45.facet_0.side2_0), (vec3<f32>(0) - this_45.normal_1)), this_45.normal_1);
    if(!Body_is_placed_0(this_45.body_0))
    {
        return side_1;
    }
    var _S119 : Placement_0 = Body_placement_0(this_45.body_0);
    return side_1 * dot(_S119.linear_0[i32(0)], cross(_S119.linear_0[i32(1)], _S119.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_46 : SurfacePoint_0,  use_6 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_2 : vec3<f32>) -> vec3<f32>
{
    var first_4 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_46, use_6, &(first_4), &(step1_3), &(step2_3));
    var _S120 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_46.facet_0.side1_0 * vec3<f32>(step2_3.y) - this_46.facet_0.side2_0 * vec3<f32>(step1_3.y), _S120);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_0 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_2.x) + times_sign_0(up_0, vec3<f32>(- dot(up_0, times_sign_0(this_46.facet_0.side2_0 * vec3<f32>(step1_3.x) - this_46.facet_0.side1_0 * vec3<f32>(step2_3.x), _S120)))) * vec3<f32>(tilt_2.y), vec3<f32>(SurfacePoint_frontness_0(this_46))) + smooth_1 * vec3<f32>(tilt_2.z), smooth_1);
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
    var height_1 : f32 = 1.99999999495048542e-06f * (dot(abs(this_50.normal_1), abs(SurfacePoint_position_0(this_50)) + abs(this_50.from_corner_0) + vec3<f32>(0.25f) * abs(this_50.facet_0.offset_0)) + this_50.hit_1.distance_0);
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
    var _S121 : Shade_0;
    _S121.color_0 = color_6;
    _S121.mirror_share_0 = mirror_share_1;
    _S121.alpha_0 = alpha_4;
    _S121.lit_share_0 = lit_share_1;
    _S121.position_0 = position_2;
    _S121.bsdf_0 = bsdf_2;
    _S121.is_lit_0 = is_lit_1;
    _S121.mirrors_0 = mirrors_1;
    _S121.mirror_ray_0 = mirror_ray_1;
    _S121.sunlit_0 = sunlit_1;
    _S121.to_sun_0 = to_sun_1;
    return _S121;
}

fn World_ambient_0( this_52 : World_0) -> vec3<f32>
{
    var own_2 : vec3<f32> = Scene_record_get_0(World_scene_0(this_52)).environment_0.ambient_0.xyz;
    var _S122 : vec3<f32>;
    if(World_has_appearance_0(this_52))
    {
        _S122 = own_2 * World_appearance_get_0(this_52).ambient_1;
    }
    else
    {
        _S122 = own_2;
    }
    return _S122;
}

fn diffuse_color_0( bsdf_3 : Bsdf_0) -> vec3<f32>
{
    return bsdf_3.base_0 * vec3<f32>((1.0f - bsdf_3.metallic_0));
}

fn has_mirror_0( bsdf_4 : Bsdf_0,  lit_0 : bool) -> bool
{
    var _S123 : f32;
    if(lit_0)
    {
        _S123 = 0.10000000149011612f;
    }
    else
    {
        _S123 = 0.0f;
    }
    return (bsdf_4.metallic_0) > _S123;
}

fn facing_0( bsdf_5 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_5.normal_0, bsdf_5.direction_0), splat_0(0.0f));
}

fn fifth_power_0( x_3 : f32) -> f32
{
    var _S124 : f32 = x_3 * x_3;
    return _S124 * _S124 * x_3;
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

fn Ray_x24init_0( origin_1 : vec3<f32>,  direction_3 : vec3<f32>,  width_3 : f32,  spread_1 : f32) -> Ray_0
{
    var _S125 : Ray_0;
    _S125.origin_0 = origin_1;
    _S125.direction_1 = direction_3;
    _S125.width_0 = width_3;
    _S125.spread_0 = spread_1;
    return _S125;
}

fn shade_directly_0( world_0 : World_0,  ray_1 : Ray_0,  hit_3 : Hit_0,  quality_0 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S126 : vec3<f32>;
    var _S127 : MaterialSample_0;
    var _S128 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_0, hit_3), ray_1, hit_3);
    for(;;)
    {
        var _S129 : Part_0 = Body_part_0(_S128.body_0, _S128.facet_0.triangle_1);
        var _S130 : Material_0 = Scene_material_0(_S128.body_0.scene_1, _S129.material_0);
        var _S131 : bool = (false | (((_S130.unlit_1) != u32(0))));
        var blended_0 : bool = (_S130.alpha_mode_0) == u32(2);
        var _S132 : Texels_0 = sample_textures_0(_S128, _S129.material_0, (((select(bit_if_used_0(_S130.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S130.alpha_texture_0, u32(1)), blended_0)))) | (select(((((bit_if_used_0(_S130.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S130.normal_texture_0, u32(3))) | ((bit_if_used_0(_S130.emissive_texture_0, u32(5))))))))) | ((bit_if_used_0(_S130.occlusion_texture_0, u32(4))))), u32(0), _S131))));
        var _S133 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
        var tint_1 : vec4<f32>;
        if((_S130.color_row_0) != i32(-1))
        {
            tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(_S128), _S128.hit_1.triangle_0, _S130.color_row_0, _S128.barycentrics_0);
        }
        else
        {
            tint_1 = _S133;
        }
        var result_0 : MaterialSample_0;
        result_0.bsdf_1.base_0 = World_tinted_0(world_0, select(_S130.color_3 * _S132.color_4 * tint_1.xyz, _S130.flat_color_0, false), _S128.body_0, _S129.material_0);
        result_0.emitted_0 = _S130.emissive_0 * _S132.emissive_1;
        _S126 = _S128.normal_1;
        result_0.bsdf_1.normal_0 = _S128.normal_1;
        result_0.bsdf_1.direction_0 = ray_1.direction_1;
        result_0.alpha_1 = select(1.0f, _S130.opacity_0 * tint_1.w * _S132.alpha_2, blended_0);
        result_0.bsdf_1.metallic_0 = _S130.metallic_1 * _S132.metallic_2;
        result_0.bsdf_1.roughness_0 = max(_S130.roughness_1 * _S132.roughness_2, 0.03999999910593033f);
        result_0.occlusion_0 = 1.0f + (_S132.occlusion_1 - 1.0f) * _S130.occlusion_strength_0;
        result_0.unlit_0 = _S131;
        result_0.finish_0 = Finish_x24init_0(_S130.reflectance_1, _S130.specular_1, _S130.refraction_1);
        if(_S131)
        {
            _S127 = result_0;
            break;
        }
        result_0.bsdf_1.normal_0 = SurfacePoint_smooth_normal_0(_S128);
        if(((is_used_0(_S130.normal_texture_0)) & ((!_S131))))
        {
            var _S134 : vec3<f32> = _S132.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
            var tilt_3 : vec3<f32> = _S134;
            var _S135 : vec2<f32> = _S134.xy * vec2<f32>(_S130.normal_scale_0);
            tilt_3.x = _S135.x;
            tilt_3.y = _S135.y;
            result_0.bsdf_1.normal_0 = SurfacePoint_mapped_normal_0(_S128, _S130.normal_texture_0, result_0.bsdf_1.normal_0, tilt_3);
        }
        _S127 = result_0;
        break;
    }
    var _S136 : MaterialSample_0 = _S127;
    var _S137 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_1 : Shade_0 = Shade_x24init_0(_S127.bsdf_1.base_0, _S137, _S127.alpha_1, 1.0f, SurfacePoint_lifted_0(_S128, World_rounding_0(world_0)), _S127.bsdf_1, !_S127.unlit_0, false, ray_1, _S137, _S137);
    if(_S127.unlit_0)
    {
        return result_1;
    }
    result_1.color_0 = _S127.emitted_0 + World_ambient_0(world_0) * diffuse_color_0(_S136.bsdf_1) * vec3<f32>(_S127.occlusion_0);
    var _S138 : bool = (may_mirror_0 & ((has_mirror_0(_S136.bsdf_1, true))));
    result_1.mirrors_0 = _S138;
    if(!_S138)
    {
        return result_1;
    }
    var share_1 : f32 = mirror_share_2(_S136.bsdf_1, true);
    result_1.mirror_share_0 = vec3<f32>(share_1);
    var _S139 : f32 = 1.0f - share_1;
    result_1.color_0 = result_1.color_0 * vec3<f32>(_S139);
    result_1.lit_share_0 = _S139;
    result_1.mirror_ray_0 = Ray_x24init_0(result_1.position_0, mirror_direction_0(_S136.bsdf_1, _S126), _S128.width_1, ray_1.spread_0);
    return result_1;
}

fn World_scene_1( this_53 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_53.scene_address_0);
}

fn World_body_1( this_54 : World_0,  hit_4 : Hit_0) -> Body_0
{
    var _S140 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S141 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S140, _S140, _S140 );
    return Body_x24init_0(World_scene_1(this_54), hit_4.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S140), MoverTransform_x24init_0(_S141));
}

fn World_has_appearance_1( this_55 : World_0) -> bool
{
    return false;
}

fn World_general_get_1( this_56 : World_0) -> GeneralRecord_0
{
    return Address_load_0(this_56.general_address_0, u32(0));
}

fn World_appearance_get_1( this_57 : World_0) -> Appearance_0
{
    return Address_load_13(World_general_get_1(this_57).appearances_0, this_57.index_0);
}

fn World_tinted_1( this_58 : World_0,  base_3 : vec3<f32>,  body_3 : Body_0,  material_6 : u32) -> vec3<f32>
{
    var _S142 : vec3<f32>;
    if(World_has_appearance_1(this_58))
    {
        _S142 = varied_color_0(World_appearance_get_1(this_58), base_3, material_6);
    }
    else
    {
        _S142 = base_3;
    }
    return _S142;
}

fn World_rounding_1( this_59 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn World_ambient_1( this_60 : World_0) -> vec3<f32>
{
    var own_3 : vec3<f32> = Scene_record_get_0(World_scene_1(this_60)).environment_0.ambient_0.xyz;
    var _S143 : vec3<f32>;
    if(World_has_appearance_1(this_60))
    {
        _S143 = own_3 * World_appearance_get_1(this_60).ambient_1;
    }
    else
    {
        _S143 = own_3;
    }
    return _S143;
}

fn shade_directly_1( world_1 : World_0,  ray_2 : Ray_0,  hit_5 : Hit_0,  quality_1 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S144 : vec3<f32>;
    var _S145 : MaterialSample_0;
    var _S146 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_1, hit_5), ray_2, hit_5);
    for(;;)
    {
        var _S147 : Part_0 = Body_part_0(_S146.body_0, _S146.facet_0.triangle_1);
        var _S148 : Material_0 = Scene_material_0(_S146.body_0.scene_1, _S147.material_0);
        var _S149 : bool = (false | (((_S148.unlit_1) != u32(0))));
        var blended_1 : bool = (_S148.alpha_mode_0) == u32(2);
        var _S150 : Texels_0 = sample_textures_0(_S146, _S147.material_0, (((select(bit_if_used_0(_S148.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S148.alpha_texture_0, u32(1)), blended_1)))) | (select(((((bit_if_used_0(_S148.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S148.normal_texture_0, u32(3))) | ((bit_if_used_0(_S148.emissive_texture_0, u32(5))))))))) | ((bit_if_used_0(_S148.occlusion_texture_0, u32(4))))), u32(0), _S149))));
        var _S151 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
        var tint_2 : vec4<f32>;
        if((_S148.color_row_0) != i32(-1))
        {
            tint_2 = vertex_color_0(SurfacePoint_geometry_get_0(_S146), _S146.hit_1.triangle_0, _S148.color_row_0, _S146.barycentrics_0);
        }
        else
        {
            tint_2 = _S151;
        }
        var result_2 : MaterialSample_0;
        result_2.bsdf_1.base_0 = World_tinted_1(world_1, select(_S148.color_3 * _S150.color_4 * tint_2.xyz, _S148.flat_color_0, false), _S146.body_0, _S147.material_0);
        result_2.emitted_0 = _S148.emissive_0 * _S150.emissive_1;
        _S144 = _S146.normal_1;
        result_2.bsdf_1.normal_0 = _S146.normal_1;
        result_2.bsdf_1.direction_0 = ray_2.direction_1;
        result_2.alpha_1 = select(1.0f, _S148.opacity_0 * tint_2.w * _S150.alpha_2, blended_1);
        result_2.bsdf_1.metallic_0 = _S148.metallic_1 * _S150.metallic_2;
        result_2.bsdf_1.roughness_0 = max(_S148.roughness_1 * _S150.roughness_2, 0.03999999910593033f);
        result_2.occlusion_0 = 1.0f + (_S150.occlusion_1 - 1.0f) * _S148.occlusion_strength_0;
        result_2.unlit_0 = _S149;
        result_2.finish_0 = Finish_x24init_0(_S148.reflectance_1, _S148.specular_1, _S148.refraction_1);
        if(_S149)
        {
            _S145 = result_2;
            break;
        }
        result_2.bsdf_1.normal_0 = SurfacePoint_smooth_normal_0(_S146);
        if(((is_used_0(_S148.normal_texture_0)) & ((!_S149))))
        {
            var _S152 : vec3<f32> = _S150.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
            var tilt_4 : vec3<f32> = _S152;
            var _S153 : vec2<f32> = _S152.xy * vec2<f32>(_S148.normal_scale_0);
            tilt_4.x = _S153.x;
            tilt_4.y = _S153.y;
            result_2.bsdf_1.normal_0 = SurfacePoint_mapped_normal_0(_S146, _S148.normal_texture_0, result_2.bsdf_1.normal_0, tilt_4);
        }
        _S145 = result_2;
        break;
    }
    var _S154 : MaterialSample_0 = _S145;
    var _S155 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_3 : Shade_0 = Shade_x24init_0(_S145.bsdf_1.base_0, _S155, _S145.alpha_1, 1.0f, SurfacePoint_lifted_0(_S146, World_rounding_1(world_1)), _S145.bsdf_1, !_S145.unlit_0, false, ray_2, _S155, _S155);
    if(_S145.unlit_0)
    {
        return result_3;
    }
    result_3.color_0 = _S145.emitted_0 + World_ambient_1(world_1) * diffuse_color_0(_S154.bsdf_1) * vec3<f32>(_S145.occlusion_0);
    var _S156 : bool = (may_mirror_1 & ((has_mirror_0(_S154.bsdf_1, true))));
    result_3.mirrors_0 = _S156;
    if(!_S156)
    {
        return result_3;
    }
    var share_2 : f32 = mirror_share_2(_S154.bsdf_1, true);
    result_3.mirror_share_0 = vec3<f32>(share_2);
    var _S157 : f32 = 1.0f - share_2;
    result_3.color_0 = result_3.color_0 * vec3<f32>(_S157);
    result_3.lit_share_0 = _S157;
    result_3.mirror_ray_0 = Ray_x24init_0(result_3.position_0, mirror_direction_0(_S154.bsdf_1, _S144), _S146.width_1, ray_2.spread_0);
    return result_3;
}

fn DirectShader_shade_0( world_2 : World_0,  ray_3 : Ray_0,  hit_6 : Hit_0,  quality_2 : u32,  may_mirror_2 : bool) -> Shade_0
{
    return shade_directly_0(world_2, ray_3, hit_6, quality_2, may_mirror_2);
}

fn DirectShader_sky_gain_0( world_3 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn odd_series_0( square_0 : f32) -> f32
{
    return (((((((splat_0(0.0f) * square_0 + 0.06666667014360428f) * square_0 + 0.07692307978868484f) * square_0 + 0.09090909361839294f) * square_0 + 0.1111111119389534f) * square_0 + 0.1428571492433548f) * square_0 + 0.20000000298023224f) * square_0 + 0.3333333432674408f) * square_0 + 1.0f;
}

fn angle_of_0( y_2 : f32,  x_4 : f32) -> f32
{
    var _S158 : f32 = abs(x_4);
    var _S159 : f32 = abs(y_2);
    var t_2 : f32 = min(_S158, _S159) / max(max(_S158, _S159), splat_0(1.00000000317107685e-30f));
    var t_3 : f32 = t_2 / (1.0f + sqrt(1.0f + t_2 * t_2));
    var angle_0 : f32 = 2.0f * t_3 * odd_series_0(- t_3 * t_3);
    var angle_1 : f32 = select(angle_0, 1.57079637050628662f - angle_0, _S159 > _S158);
    var angle_2 : f32 = select(angle_1, 3.14159274101257324f - angle_1, x_4 < 0.0f);
    return select(angle_2, - angle_2, y_2 < 0.0f);
}

fn background_texel_0( scene_5 : Scene_0,  ray_4 : Ray_0) -> vec3<f32>
{
    var _S160 : SceneRecord_0 = Scene_record_get_0(scene_5);
    if(!is_used_0(_S160.environment_0.background_texture_0))
    {
        return _S160.environment_0.background_0.xyz;
    }
    var _S161 : f32 = ray_4.spread_0;
    var turns2_0 : f32 = _S161 * _S161 * 0.02533029392361641f;
    return Image_sample_0(Image_x24init_0(scene_5, _S160.environment_0.background_texture_0), TexCoords_x24init_0(vec2<f32>(0.5f - angle_of_0(ray_4.direction_1.y, ray_4.direction_1.x) * 0.15915493667125702f, angle_of_0(length(ray_4.direction_1.xy), ray_4.direction_1.z) / 3.14159274101257324f), vec2<f32>(turns2_0, 4.0f * turns2_0)));
}

fn DirectShader_background_0( world_4 : World_0,  ray_5 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_4), ray_5);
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

fn airlight_0( haze_2 : Haze_0,  direction_4 : vec3<f32>) -> vec3<f32>
{
    return splat3_0(haze_2.mean_0) + splat3_0(haze_2.east_0) * vec3<f32>(direction_4.x) + splat3_0(haze_2.north_0) * vec3<f32>(direction_4.y);
}

fn DirectLight_x24init_0( position_4 : vec3<f32>,  bsdf_11 : Bsdf_0,  weight_2 : vec3<f32>,  next_light_1 : u32,  waits_1 : bool,  to_light_1 : vec3<f32>,  unshadowed_1 : vec3<f32>,  distance_4 : f32) -> DirectLight_0
{
    var _S162 : DirectLight_0;
    _S162.position_3 = position_4;
    _S162.bsdf_10 = bsdf_11;
    _S162.weight_1 = weight_2;
    _S162.next_light_0 = next_light_1;
    _S162.waits_0 = waits_1;
    _S162.to_light_0 = to_light_1;
    _S162.unshadowed_0 = unshadowed_1;
    _S162.distance_2 = distance_4;
    return _S162;
}

fn Progress_x24init_0( weight_3 : vec3<f32>,  distance_5 : f32,  layer_1 : u32,  ended_1 : bool) -> Progress_0
{
    var _S163 : Progress_0;
    _S163.weight_0 = weight_3;
    _S163.distance_1 = distance_5;
    _S163.layer_0 = layer_1;
    _S163.ended_0 = ended_1;
    return _S163;
}

fn Bsdf_x24init_0( normal_3 : vec3<f32>,  direction_5 : vec3<f32>,  base_4 : vec3<f32>,  metallic_4 : f32,  roughness_4 : f32) -> Bsdf_0
{
    var _S164 : Bsdf_0;
    _S164.normal_0 = normal_3;
    _S164.direction_0 = direction_5;
    _S164.base_0 = base_4;
    _S164.metallic_0 = metallic_4;
    _S164.roughness_0 = roughness_4;
    return _S164;
}

struct Light_0
{
     position_5 : vec3<f32>,
     kind_0 : u32,
     direction_6 : vec3<f32>,
     casts_shadows_0 : u32,
     radiance_0 : vec3<f32>,
     shape_0 : array<f32, i32(5)>,
};

fn unpackAnyValue64_1( _S165 : AnyValue64) -> Light_0
{
    var _S166 : Light_0;
    _S166.position_5[i32(0)] = bitcast<f32>(_S165.field0_6);
    _S166.position_5[i32(1)] = bitcast<f32>(_S165.field1_6);
    _S166.position_5[i32(2)] = bitcast<f32>(_S165.field2_6);
    _S166.kind_0 = _S165.field3_6;
    _S166.direction_6[i32(0)] = bitcast<f32>(_S165.field4_6);
    _S166.direction_6[i32(1)] = bitcast<f32>(_S165.field5_6);
    _S166.direction_6[i32(2)] = bitcast<f32>(_S165.field6_6);
    _S166.casts_shadows_0 = _S165.field7_6;
    _S166.radiance_0[i32(0)] = bitcast<f32>(_S165.field8_5);
    _S166.radiance_0[i32(1)] = bitcast<f32>(_S165.field9_5);
    _S166.radiance_0[i32(2)] = bitcast<f32>(_S165.field10_5);
    _S166.shape_0[i32(0)] = bitcast<f32>(_S165.field11_5);
    _S166.shape_0[i32(1)] = bitcast<f32>(_S165.field12_4);
    _S166.shape_0[i32(2)] = bitcast<f32>(_S165.field13_4);
    _S166.shape_0[i32(3)] = bitcast<f32>(_S165.field14_4);
    _S166.shape_0[i32(4)] = bitcast<f32>(_S165.field15_4);
    return _S166;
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
    var _S167 : Incidence_0;
    _S167.to_light_2 = to_light_3;
    _S167.distance_6 = distance_7;
    _S167.falloff_0 = falloff_1;
    return _S167;
}

fn spot_falloff_0( light_0 : Light_0,  to_light_4 : vec3<f32>) -> f32
{
    return clamp((- dot(to_light_4, splat3_0(light_0.direction_6)) - light_0.shape_0[i32(0)]) * light_0.shape_0[i32(1)], 0.0f, 1.0f);
}

fn incidence_of_0( light_1 : Light_0,  position_6 : vec3<f32>) -> Incidence_0
{
    var from_0 : Incidence_0 = Incidence_x24init_0((vec3<f32>(0) - splat3_0(light_1.direction_6)), splat_0(1.00000001504746622e+30f), splat_0(1.0f));
    if((light_1.kind_0) != u32(0))
    {
        var offset_3 : vec3<f32> = splat3_0(light_1.position_5) - position_6;
        var _S168 : f32 = max(length(offset_3), splat_0(9.99999971718068537e-10f));
        from_0.distance_6 = _S168;
        var nearness_0 : f32 = 1.0f / _S168;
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
    var _S169 : ViewTerms_0;
    _S169.matte_0 = matte_1;
    _S169.head_on_1 = head_on_2;
    _S169.n_v_0 = n_v_1;
    _S169.alpha2_0 = alpha2_1;
    _S169.k_0 = k_1;
    _S169.numerator_0 = numerator_1;
    return _S169;
}

fn view_terms_0( bsdf_12 : Bsdf_0) -> ViewTerms_0
{
    var n_v_2 : f32 = view_cosine_0(bsdf_12);
    var _S170 : f32 = bsdf_12.roughness_0 * bsdf_12.roughness_0;
    var alpha2_2 : f32 = _S170 * _S170;
    var _S171 : f32 = bsdf_12.roughness_0 + 1.0f;
    var k_2 : f32 = _S171 * _S171 * 0.125f;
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
    var _S172 : vec3<f32>;
    if(World_has_appearance_0(this_64))
    {
        _S172 = varied_radiance_0(World_appearance_get_0(this_64), light_3.radiance_0, number_0);
    }
    else
    {
        _S172 = light_3.radiance_0;
    }
    return _S172;
}

fn DirectLight_gather_0( this_65 : ptr<function, DirectLight_0>,  world_5 : World_0,  shadows_0 : bool) -> vec3<f32>
{
    var _S173 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_5));
    var _S174 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    (*this_65).waits_0 = false;
    var sum_2 : vec3<f32> = _S174;
    for(;;)
    {
        if(((((*this_65).next_light_0) < (_S173.light_count_0)) & ((!(*this_65).waits_0))))
        {
        }
        else
        {
            break;
        }
        var _S175 : Light_0 = Address_load_14(_S173.lights_0, (*this_65).next_light_0);
        var _S176 : Incidence_0 = incidence_of_0(_S175, (*this_65).position_3);
        (*this_65).to_light_0 = _S176.to_light_2;
        (*this_65).distance_2 = _S176.distance_6;
        var strength_0 : f32 = dot((*this_65).bsdf_10.normal_0, _S176.to_light_2) * _S176.falloff_0;
        if(!(strength_0 > 0.0f))
        {
            (*this_65).next_light_0 = (*this_65).next_light_0 + u32(1);
            continue;
        }
        var _S177 : vec3<f32> = evaluate_0((*this_65).bsdf_10, view_terms_0((*this_65).bsdf_10), (*this_65).to_light_0) * World_radiance_0(world_5, _S175, (*this_65).next_light_0) * ((*this_65).weight_1 * vec3<f32>(strength_0));
        (*this_65).unshadowed_0 = _S177;
        var _S178 : bool = (shadows_0 & (((_S175.casts_shadows_0) != u32(0))));
        (*this_65).waits_0 = _S178;
        sum_2 = sum_2 + select(_S177, _S174, _S178);
        (*this_65).next_light_0 = (*this_65).next_light_0 + u32(1);
    }
    return sum_2;
}

fn RayTree_advance_0( this_66 : ptr<function, RayTree_0>,  world_6 : World_0,  hit_7 : Hit_0,  quality_3 : u32,  light_4 : ptr<function, vec3<f32>>)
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
            var _S179 : Shade_0 = DirectShader_shade_0(world_6, (*this_66).ray_6, hit_7, quality_3, !(*this_66).mirrored_1);
            var _S180 : bool = ((((*this_66).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S179.alpha_0))));
            var alpha_6 : f32 = select(1.0f, _S179.alpha_0, _S180);
            var weight_4 : vec3<f32> = (*this_66).progress_0.weight_0 * vec3<f32>(alpha_6);
            var _S181 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_6));
            var weight_5 : vec3<f32>;
            if((((_S181.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_66).mirrored_1) & ((((quality_3 & (u32(1)))) != u32(0))))))))
            {
                var clear_0 : f32 = clear_share_0(_S181.environment_0.haze_0, hit_7.distance_0);
                (*light_4) = (*light_4) + airlight_0(_S181.environment_0.haze_0, (*this_66).ray_6.direction_1) * DirectShader_sky_gain_0(world_6) * weight_4 * vec3<f32>((1.0f - clear_0));
                weight_5 = weight_4 * vec3<f32>(clear_0);
            }
            else
            {
                weight_5 = weight_4;
            }
            (*light_4) = (*light_4) + _S179.color_0 * weight_5;
            var _S182 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_66).direct_0 = DirectLight_x24init_0(_S179.position_0, _S179.bsdf_0, weight_5 * vec3<f32>(_S179.lit_share_0), u32(0), false, _S182, _S182, 0.0f);
            (*this_66).progress_0 = Progress_x24init_0((*this_66).progress_0.weight_0 * vec3<f32>((1.0f - alpha_6)), hit_7.distance_0, (*this_66).progress_0.layer_0 + u32(1), !_S180);
            if(_S179.mirrors_0)
            {
                (*this_66).camera_progress_0 = (*this_66).progress_0;
                (*this_66).ray_6 = _S179.mirror_ray_0;
                (*this_66).mirrored_1 = true;
                (*this_66).progress_0 = Progress_x24init_0(weight_5 * _S179.mirror_share_0, 0.0f, u32(0), false);
            }
            gathers_1 = _S179.is_lit_0;
        }
        else
        {
            (*light_4) = (*light_4) + DirectShader_background_0(world_6, (*this_66).ray_6) * (*this_66).progress_0.weight_0;
            var _S183 : vec3<f32> = vec3<f32>(0.0f);
            (*this_66).direct_0 = DirectLight_x24init_0(_S183, Bsdf_x24init_0(_S183, _S183, _S183, 0.0f, 0.0f), _S183, u32(0), false, _S183, _S183, 0.0f);
            (*this_66).progress_0.ended_0 = true;
            gathers_1 = gathers_0;
        }
    }
    if(gathers_1)
    {
        var _S184 : bool = ((quality_3 & (u32(4)))) != u32(0);
        var _S185 : DirectLight_0 = (*this_66).direct_0;
        var _S186 : vec3<f32> = DirectLight_gather_0(&(_S185), world_6, _S184);
        (*this_66).direct_0 = _S185;
        (*light_4) = (*light_4) + _S186;
    }
    if((((*this_66).mirrored_1) & (((*this_66).progress_0.ended_0))))
    {
        (*this_66).progress_0 = (*this_66).camera_progress_0;
        (*this_66).ray_6 = (*this_66).camera_ray_0;
        (*this_66).mirrored_1 = false;
    }
    return;
}

fn DirectShader_shade_1( world_7 : World_0,  ray_7 : Ray_0,  hit_8 : Hit_0,  quality_4 : u32,  may_mirror_3 : bool) -> Shade_0
{
    return shade_directly_1(world_7, ray_7, hit_8, quality_4, may_mirror_3);
}

fn DirectShader_sky_gain_1( world_8 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_1( world_9 : World_0,  ray_8 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_1(world_9), ray_8);
}

fn World_radiance_1( this_67 : World_0,  light_5 : Light_0,  number_1 : u32) -> vec3<f32>
{
    var _S187 : vec3<f32>;
    if(World_has_appearance_1(this_67))
    {
        _S187 = varied_radiance_0(World_appearance_get_1(this_67), light_5.radiance_0, number_1);
    }
    else
    {
        _S187 = light_5.radiance_0;
    }
    return _S187;
}

fn DirectLight_gather_1( this_68 : ptr<function, DirectLight_0>,  world_10 : World_0,  shadows_1 : bool) -> vec3<f32>
{
    var _S188 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_10));
    var _S189 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    (*this_68).waits_0 = false;
    var sum_3 : vec3<f32> = _S189;
    for(;;)
    {
        if(((((*this_68).next_light_0) < (_S188.light_count_0)) & ((!(*this_68).waits_0))))
        {
        }
        else
        {
            break;
        }
        var _S190 : Light_0 = Address_load_14(_S188.lights_0, (*this_68).next_light_0);
        var _S191 : Incidence_0 = incidence_of_0(_S190, (*this_68).position_3);
        (*this_68).to_light_0 = _S191.to_light_2;
        (*this_68).distance_2 = _S191.distance_6;
        var strength_1 : f32 = dot((*this_68).bsdf_10.normal_0, _S191.to_light_2) * _S191.falloff_0;
        if(!(strength_1 > 0.0f))
        {
            (*this_68).next_light_0 = (*this_68).next_light_0 + u32(1);
            continue;
        }
        var _S192 : vec3<f32> = evaluate_0((*this_68).bsdf_10, view_terms_0((*this_68).bsdf_10), (*this_68).to_light_0) * World_radiance_1(world_10, _S190, (*this_68).next_light_0) * ((*this_68).weight_1 * vec3<f32>(strength_1));
        (*this_68).unshadowed_0 = _S192;
        var _S193 : bool = (shadows_1 & (((_S190.casts_shadows_0) != u32(0))));
        (*this_68).waits_0 = _S193;
        sum_3 = sum_3 + select(_S192, _S189, _S193);
        (*this_68).next_light_0 = (*this_68).next_light_0 + u32(1);
    }
    return sum_3;
}

fn RayTree_advance_1( this_69 : ptr<function, RayTree_0>,  world_11 : World_0,  hit_9 : Hit_0,  quality_5 : u32,  light_6 : ptr<function, vec3<f32>>)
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
            var _S194 : Shade_0 = DirectShader_shade_1(world_11, (*this_69).ray_6, hit_9, quality_5, !(*this_69).mirrored_1);
            var _S195 : bool = ((((*this_69).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S194.alpha_0))));
            var alpha_7 : f32 = select(1.0f, _S194.alpha_0, _S195);
            var weight_6 : vec3<f32> = (*this_69).progress_0.weight_0 * vec3<f32>(alpha_7);
            var _S196 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_11));
            var weight_7 : vec3<f32>;
            if((((_S196.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_69).mirrored_1) & ((((quality_5 & (u32(1)))) != u32(0))))))))
            {
                var clear_1 : f32 = clear_share_0(_S196.environment_0.haze_0, hit_9.distance_0);
                (*light_6) = (*light_6) + airlight_0(_S196.environment_0.haze_0, (*this_69).ray_6.direction_1) * DirectShader_sky_gain_1(world_11) * weight_6 * vec3<f32>((1.0f - clear_1));
                weight_7 = weight_6 * vec3<f32>(clear_1);
            }
            else
            {
                weight_7 = weight_6;
            }
            (*light_6) = (*light_6) + _S194.color_0 * weight_7;
            var _S197 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_69).direct_0 = DirectLight_x24init_0(_S194.position_0, _S194.bsdf_0, weight_7 * vec3<f32>(_S194.lit_share_0), u32(0), false, _S197, _S197, 0.0f);
            (*this_69).progress_0 = Progress_x24init_0((*this_69).progress_0.weight_0 * vec3<f32>((1.0f - alpha_7)), hit_9.distance_0, (*this_69).progress_0.layer_0 + u32(1), !_S195);
            if(_S194.mirrors_0)
            {
                (*this_69).camera_progress_0 = (*this_69).progress_0;
                (*this_69).ray_6 = _S194.mirror_ray_0;
                (*this_69).mirrored_1 = true;
                (*this_69).progress_0 = Progress_x24init_0(weight_7 * _S194.mirror_share_0, 0.0f, u32(0), false);
            }
            gathers_3 = _S194.is_lit_0;
        }
        else
        {
            (*light_6) = (*light_6) + DirectShader_background_1(world_11, (*this_69).ray_6) * (*this_69).progress_0.weight_0;
            var _S198 : vec3<f32> = vec3<f32>(0.0f);
            (*this_69).direct_0 = DirectLight_x24init_0(_S198, Bsdf_x24init_0(_S198, _S198, _S198, 0.0f, 0.0f), _S198, u32(0), false, _S198, _S198, 0.0f);
            (*this_69).progress_0.ended_0 = true;
            gathers_3 = gathers_2;
        }
    }
    if(gathers_3)
    {
        var _S199 : bool = ((quality_5 & (u32(4)))) != u32(0);
        var _S200 : DirectLight_0 = (*this_69).direct_0;
        var _S201 : vec3<f32> = DirectLight_gather_1(&(_S200), world_11, _S199);
        (*this_69).direct_0 = _S200;
        (*light_6) = (*light_6) + _S201;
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
     direction_7 : vec3<f32>,
     start_2 : f32,
     blended_start_0 : f32,
     end_0 : f32,
};

fn shadow_reach_0( distance_8 : f32) -> f32
{
    return distance_8 * 0.99989998340606689f;
}

fn Query_x24init_0( origin_3 : vec3<f32>,  direction_8 : vec3<f32>,  start_3 : f32,  blended_start_1 : f32,  end_1 : f32) -> Query_0
{
    var _S202 : Query_0;
    _S202.origin_2 = origin_3;
    _S202.direction_7 = direction_8;
    _S202.start_2 = start_3;
    _S202.blended_start_0 = blended_start_1;
    _S202.end_0 = end_1;
    return _S202;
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
    return Query_x24init_0(this_72.ray_6.origin_0, this_72.ray_6.direction_1, this_72.progress_0.distance_1 * 0.99989998340606689f, this_72.progress_0.distance_1 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_0( from_camera_0 : Ray_0,  weight_8 : f32) -> RayTree_0
{
    var _S203 : RayTree_0;
    _S203.camera_ray_0 = from_camera_0;
    _S203.ray_6 = from_camera_0;
    _S203.mirrored_1 = false;
    var _S204 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_8), 0.0f, u32(0), false);
    _S203.progress_0 = _S204;
    _S203.camera_progress_0 = _S204;
    var _S205 : vec3<f32> = vec3<f32>(0.0f);
    _S203.direct_0 = DirectLight_x24init_0(_S205, Bsdf_x24init_0(_S205, _S205, _S205, 0.0f, 0.0f), _S205, u32(0), false, _S205, _S205, 0.0f);
    return _S203;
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
     quality_6 : u32,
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

fn headlight_0( bsdf_14 : Bsdf_0) -> f32
{
    return 0.20000000298023224f + 0.80000001192092896f * facing_0(bsdf_14);
}

fn shade_directly_2( world_12 : World_0,  ray_9 : Ray_0,  hit_10 : Hit_0,  quality_7 : u32,  may_mirror_4 : bool) -> Shade_0
{
    var _S206 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_12, hit_10), ray_9, hit_10);
    var _S207 : Part_0 = Body_part_0(_S206.body_0, _S206.facet_0.triangle_1);
    var _S208 : Material_0 = Scene_material_0(_S206.body_0.scene_1, _S207.material_0);
    var _S209 : bool = ((quality_7 & (u32(1)))) == u32(0);
    var _S210 : bool = (_S209 | (((_S208.unlit_1) != u32(0))));
    var blended_2 : bool = (_S208.alpha_mode_0) == u32(2);
    var _S211 : Texels_0 = sample_textures_0(_S206, _S207.material_0, (((select(bit_if_used_0(_S208.color_texture_0, u32(0)), u32(0), _S209) | (select(u32(0), bit_if_used_0(_S208.alpha_texture_0, u32(1)), blended_2)))) | (select(select(u32(0), bit_if_used_0(_S208.metallic_roughness_texture_0, u32(2)), (_S208.metallic_1) > 0.0f), u32(0), _S210))));
    var _S212 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_3 : vec4<f32>;
    if((_S208.color_row_0) != i32(-1))
    {
        tint_3 = vertex_color_0(SurfacePoint_geometry_get_0(_S206), _S206.hit_1.triangle_0, _S208.color_row_0, _S206.barycentrics_0);
    }
    else
    {
        tint_3 = _S212;
    }
    var result_4 : MaterialSample_0;
    result_4.bsdf_1.base_0 = World_tinted_0(world_12, select(_S208.color_3 * _S211.color_4 * tint_3.xyz, _S208.flat_color_0, _S209), _S206.body_0, _S207.material_0);
    result_4.emitted_0 = _S208.emissive_0 * _S211.emissive_1;
    result_4.bsdf_1.normal_0 = _S206.normal_1;
    result_4.bsdf_1.direction_0 = ray_9.direction_1;
    result_4.alpha_1 = select(1.0f, _S208.opacity_0 * tint_3.w * _S211.alpha_2, blended_2);
    result_4.bsdf_1.metallic_0 = _S208.metallic_1 * _S211.metallic_2;
    result_4.bsdf_1.roughness_0 = max(_S208.roughness_1 * _S211.roughness_2, 0.03999999910593033f);
    result_4.occlusion_0 = 1.0f + (_S211.occlusion_1 - 1.0f) * _S208.occlusion_strength_0;
    result_4.unlit_0 = _S210;
    result_4.finish_0 = Finish_x24init_0(_S208.reflectance_1, _S208.specular_1, _S208.refraction_1);
    var _S213 : MaterialSample_0 = result_4;
    var _S214 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_5 : Shade_0 = Shade_x24init_0(result_4.bsdf_1.base_0, _S214, result_4.alpha_1, 1.0f, SurfacePoint_lifted_0(_S206, World_rounding_0(world_12)), result_4.bsdf_1, false, false, ray_9, _S214, _S214);
    if(result_4.unlit_0)
    {
        return result_5;
    }
    result_5.color_0 = result_5.color_0 * vec3<f32>(headlight_0(_S213.bsdf_1));
    var _S215 : bool = (may_mirror_4 & ((has_mirror_0(_S213.bsdf_1, false))));
    result_5.mirrors_0 = _S215;
    if(!_S215)
    {
        return result_5;
    }
    var share_3 : f32 = mirror_share_2(_S213.bsdf_1, false);
    result_5.mirror_share_0 = result_5.color_0 * vec3<f32>(share_3);
    var _S216 : f32 = 1.0f - share_3;
    result_5.color_0 = result_5.color_0 * vec3<f32>(_S216);
    result_5.lit_share_0 = _S216;
    result_5.mirror_ray_0 = Ray_x24init_0(result_5.position_0, mirror_direction_0(_S213.bsdf_1, _S206.normal_1), _S206.width_1, ray_9.spread_0);
    return result_5;
}

fn shade_directly_3( world_13 : World_0,  ray_10 : Ray_0,  hit_11 : Hit_0,  quality_8 : u32,  may_mirror_5 : bool) -> Shade_0
{
    var _S217 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_13, hit_11), ray_10, hit_11);
    var _S218 : Part_0 = Body_part_0(_S217.body_0, _S217.facet_0.triangle_1);
    var _S219 : Material_0 = Scene_material_0(_S217.body_0.scene_1, _S218.material_0);
    var _S220 : bool = ((quality_8 & (u32(1)))) == u32(0);
    var _S221 : bool = (_S220 | (((_S219.unlit_1) != u32(0))));
    var blended_3 : bool = (_S219.alpha_mode_0) == u32(2);
    var _S222 : Texels_0 = sample_textures_0(_S217, _S218.material_0, (((select(bit_if_used_0(_S219.color_texture_0, u32(0)), u32(0), _S220) | (select(u32(0), bit_if_used_0(_S219.alpha_texture_0, u32(1)), blended_3)))) | (select(select(u32(0), bit_if_used_0(_S219.metallic_roughness_texture_0, u32(2)), (_S219.metallic_1) > 0.0f), u32(0), _S221))));
    var _S223 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_4 : vec4<f32>;
    if((_S219.color_row_0) != i32(-1))
    {
        tint_4 = vertex_color_0(SurfacePoint_geometry_get_0(_S217), _S217.hit_1.triangle_0, _S219.color_row_0, _S217.barycentrics_0);
    }
    else
    {
        tint_4 = _S223;
    }
    var result_6 : MaterialSample_0;
    result_6.bsdf_1.base_0 = World_tinted_1(world_13, select(_S219.color_3 * _S222.color_4 * tint_4.xyz, _S219.flat_color_0, _S220), _S217.body_0, _S218.material_0);
    result_6.emitted_0 = _S219.emissive_0 * _S222.emissive_1;
    result_6.bsdf_1.normal_0 = _S217.normal_1;
    result_6.bsdf_1.direction_0 = ray_10.direction_1;
    result_6.alpha_1 = select(1.0f, _S219.opacity_0 * tint_4.w * _S222.alpha_2, blended_3);
    result_6.bsdf_1.metallic_0 = _S219.metallic_1 * _S222.metallic_2;
    result_6.bsdf_1.roughness_0 = max(_S219.roughness_1 * _S222.roughness_2, 0.03999999910593033f);
    result_6.occlusion_0 = 1.0f + (_S222.occlusion_1 - 1.0f) * _S219.occlusion_strength_0;
    result_6.unlit_0 = _S221;
    result_6.finish_0 = Finish_x24init_0(_S219.reflectance_1, _S219.specular_1, _S219.refraction_1);
    var _S224 : MaterialSample_0 = result_6;
    var _S225 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_7 : Shade_0 = Shade_x24init_0(result_6.bsdf_1.base_0, _S225, result_6.alpha_1, 1.0f, SurfacePoint_lifted_0(_S217, World_rounding_1(world_13)), result_6.bsdf_1, false, false, ray_10, _S225, _S225);
    if(result_6.unlit_0)
    {
        return result_7;
    }
    result_7.color_0 = result_7.color_0 * vec3<f32>(headlight_0(_S224.bsdf_1));
    var _S226 : bool = (may_mirror_5 & ((has_mirror_0(_S224.bsdf_1, false))));
    result_7.mirrors_0 = _S226;
    if(!_S226)
    {
        return result_7;
    }
    var share_4 : f32 = mirror_share_2(_S224.bsdf_1, false);
    result_7.mirror_share_0 = result_7.color_0 * vec3<f32>(share_4);
    var _S227 : f32 = 1.0f - share_4;
    result_7.color_0 = result_7.color_0 * vec3<f32>(_S227);
    result_7.lit_share_0 = _S227;
    result_7.mirror_ray_0 = Ray_x24init_0(result_7.position_0, mirror_direction_0(_S224.bsdf_1, _S217.normal_1), _S217.width_1, ray_10.spread_0);
    return result_7;
}

fn DirectShader_shade_2( world_14 : World_0,  ray_11 : Ray_0,  hit_12 : Hit_0,  quality_9 : u32,  may_mirror_6 : bool) -> Shade_0
{
    return shade_directly_2(world_14, ray_11, hit_12, quality_9, may_mirror_6);
}

fn DirectShader_sky_gain_2( world_15 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_2( world_16 : World_0,  ray_12 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_16), ray_12);
}

fn RayTree_tests_shadow_1( this_73 : RayTree_0) -> bool
{
    return false;
}

fn RayTree_advance_2( this_74 : ptr<function, RayTree_0>,  world_17 : World_0,  hit_13 : Hit_0,  quality_10 : u32,  light_7 : ptr<function, vec3<f32>>)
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
            var _S228 : Shade_0 = DirectShader_shade_2(world_17, (*this_74).ray_6, hit_13, quality_10, !(*this_74).mirrored_1);
            var _S229 : bool = ((((*this_74).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S228.alpha_0))));
            var alpha_8 : f32 = select(1.0f, _S228.alpha_0, _S229);
            var weight_9 : vec3<f32> = (*this_74).progress_0.weight_0 * vec3<f32>(alpha_8);
            var _S230 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_17));
            var weight_10 : vec3<f32>;
            if((((_S230.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_74).mirrored_1) & ((((quality_10 & (u32(1)))) != u32(0))))))))
            {
                var clear_2 : f32 = clear_share_0(_S230.environment_0.haze_0, hit_13.distance_0);
                (*light_7) = (*light_7) + airlight_0(_S230.environment_0.haze_0, (*this_74).ray_6.direction_1) * DirectShader_sky_gain_2(world_17) * weight_9 * vec3<f32>((1.0f - clear_2));
                weight_10 = weight_9 * vec3<f32>(clear_2);
            }
            else
            {
                weight_10 = weight_9;
            }
            (*light_7) = (*light_7) + _S228.color_0 * weight_10;
            var _S231 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_74).direct_0 = DirectLight_x24init_0(_S228.position_0, _S228.bsdf_0, weight_10 * vec3<f32>(_S228.lit_share_0), u32(0), false, _S231, _S231, 0.0f);
            (*this_74).progress_0 = Progress_x24init_0((*this_74).progress_0.weight_0 * vec3<f32>((1.0f - alpha_8)), hit_13.distance_0, (*this_74).progress_0.layer_0 + u32(1), !_S229);
            if(_S228.mirrors_0)
            {
                (*this_74).camera_progress_0 = (*this_74).progress_0;
                (*this_74).ray_6 = _S228.mirror_ray_0;
                (*this_74).mirrored_1 = true;
                (*this_74).progress_0 = Progress_x24init_0(weight_10 * _S228.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_7) = (*light_7) + DirectShader_background_2(world_17, (*this_74).ray_6) * (*this_74).progress_0.weight_0;
            var _S232 : vec3<f32> = vec3<f32>(0.0f);
            (*this_74).direct_0 = DirectLight_x24init_0(_S232, Bsdf_x24init_0(_S232, _S232, _S232, 0.0f, 0.0f), _S232, u32(0), false, _S232, _S232, 0.0f);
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

fn DirectShader_shade_3( world_18 : World_0,  ray_13 : Ray_0,  hit_14 : Hit_0,  quality_11 : u32,  may_mirror_7 : bool) -> Shade_0
{
    return shade_directly_3(world_18, ray_13, hit_14, quality_11, may_mirror_7);
}

fn DirectShader_sky_gain_3( world_19 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_3( world_20 : World_0,  ray_14 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_1(world_20), ray_14);
}

fn RayTree_advance_3( this_75 : ptr<function, RayTree_0>,  world_21 : World_0,  hit_15 : Hit_0,  quality_12 : u32,  light_8 : ptr<function, vec3<f32>>)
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
            var _S233 : Shade_0 = DirectShader_shade_3(world_21, (*this_75).ray_6, hit_15, quality_12, !(*this_75).mirrored_1);
            var _S234 : bool = ((((*this_75).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S233.alpha_0))));
            var alpha_9 : f32 = select(1.0f, _S233.alpha_0, _S234);
            var weight_11 : vec3<f32> = (*this_75).progress_0.weight_0 * vec3<f32>(alpha_9);
            var _S235 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_21));
            var weight_12 : vec3<f32>;
            if((((_S235.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_75).mirrored_1) & ((((quality_12 & (u32(1)))) != u32(0))))))))
            {
                var clear_3 : f32 = clear_share_0(_S235.environment_0.haze_0, hit_15.distance_0);
                (*light_8) = (*light_8) + airlight_0(_S235.environment_0.haze_0, (*this_75).ray_6.direction_1) * DirectShader_sky_gain_3(world_21) * weight_11 * vec3<f32>((1.0f - clear_3));
                weight_12 = weight_11 * vec3<f32>(clear_3);
            }
            else
            {
                weight_12 = weight_11;
            }
            (*light_8) = (*light_8) + _S233.color_0 * weight_12;
            var _S236 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_75).direct_0 = DirectLight_x24init_0(_S233.position_0, _S233.bsdf_0, weight_12 * vec3<f32>(_S233.lit_share_0), u32(0), false, _S236, _S236, 0.0f);
            (*this_75).progress_0 = Progress_x24init_0((*this_75).progress_0.weight_0 * vec3<f32>((1.0f - alpha_9)), hit_15.distance_0, (*this_75).progress_0.layer_0 + u32(1), !_S234);
            if(_S233.mirrors_0)
            {
                (*this_75).camera_progress_0 = (*this_75).progress_0;
                (*this_75).ray_6 = _S233.mirror_ray_0;
                (*this_75).mirrored_1 = true;
                (*this_75).progress_0 = Progress_x24init_0(weight_12 * _S233.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_8) = (*light_8) + DirectShader_background_3(world_21, (*this_75).ray_6) * (*this_75).progress_0.weight_0;
            var _S237 : vec3<f32> = vec3<f32>(0.0f);
            (*this_75).direct_0 = DirectLight_x24init_0(_S237, Bsdf_x24init_0(_S237, _S237, _S237, 0.0f, 0.0f), _S237, u32(0), false, _S237, _S237, 0.0f);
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
    return Query_x24init_0(this_77.ray_6.origin_0, this_77.ray_6.direction_1, this_77.progress_0.distance_1 * 0.99989998340606689f, this_77.progress_0.distance_1 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_1( from_camera_1 : Ray_0,  weight_13 : f32) -> RayTree_0
{
    var _S238 : RayTree_0;
    _S238.camera_ray_0 = from_camera_1;
    _S238.ray_6 = from_camera_1;
    _S238.mirrored_1 = false;
    var _S239 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_13), 0.0f, u32(0), false);
    _S238.progress_0 = _S239;
    _S238.camera_progress_0 = _S239;
    var _S240 : vec3<f32> = vec3<f32>(0.0f);
    _S238.direct_0 = DirectLight_x24init_0(_S240, Bsdf_x24init_0(_S240, _S240, _S240, 0.0f, 0.0f), _S240, u32(0), false, _S240, _S240, 0.0f);
    return _S238;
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
     world_22 : u32,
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
    return Address_load_0(this_78.launch_2.general_0, u32(0));
}

fn Frame_x24init_0( moved_0 : vec3<f32>,  turn_1 : vec4<f32>) -> Frame_0
{
    var _S241 : Frame_0;
    _S241.offset_4 = moved_0;
    var w_0 : f32 = turn_1.w;
    var x_6 : f32 = turn_1.x;
    var y_3 : f32 = turn_1.y;
    var z_3 : f32 = turn_1.z;
    var ww_0 : f32 = w_0 * w_0;
    var xx_0 : f32 = x_6 * x_6;
    var yy_0 : f32 = y_3 * y_3;
    var zz_0 : f32 = z_3 * z_3;
    var scale_1 : f32 = 1.0f / dot(turn_1, turn_1);
    var _S242 : f32 = x_6 * y_3;
    var _S243 : f32 = w_0 * z_3;
    var _S244 : f32 = x_6 * z_3;
    var _S245 : f32 = w_0 * y_3;
    _S241.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S242 + _S243), 2.0f * (_S244 - _S245)) * vec3<f32>(scale_1);
    var _S246 : f32 = ww_0 - xx_0;
    var _S247 : f32 = y_3 * z_3;
    var _S248 : f32 = w_0 * x_6;
    var _S249 : vec3<f32> = vec3<f32>(- scale_1);
    _S241.right_0 = vec3<f32>(2.0f * (_S242 - _S243), _S246 + yy_0 - zz_0, 2.0f * (_S247 + _S248)) * _S249;
    _S241.down_0 = vec3<f32>(2.0f * (_S244 + _S245), 2.0f * (_S247 - _S248), _S246 - yy_0 + zz_0) * _S249;
    return _S241;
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
    var _S250 : Arc_0;
    var _S251 : f32 = half_sinc_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00757575780153275f) * 0.01111111138015985f) * 0.01785714365541935f) * 0.03333333507180214f) * 0.0833333358168602f) * 0.5f);
    _S250.sinc_0 = _S251;
    _S250.sine_0 = _S251 * radians_0;
    _S250.cosine_1 = 1.0f - 2.0f * half2_0 * half_sinc_0 * half_sinc_0;
    return _S250;
}

fn compose_0( a_3 : vec4<f32>,  b_3 : vec4<f32>) -> vec4<f32>
{
    var _S252 : vec3<f32> = b_3.xyz;
    var _S253 : f32 = a_3.w;
    var _S254 : vec3<f32> = a_3.xyz;
    var _S255 : f32 = b_3.w;
    return vec4<f32>(_S252 * vec3<f32>(_S253) + _S254 * vec3<f32>(_S255) + cross(_S254, _S252), _S253 * _S255 - dot(_S254, _S252));
}

fn Screw_at_0( this_79 : Screw_0,  share_5 : f32,  turn_2 : vec4<f32>) -> Frame_0
{
    var _S256 : Arc_0 = Arc_x24init_0(share_5 * this_79.half_angle_0);
    var _S257 : Arc_0 = Arc_x24init_0((share_5 - 1.0f) * this_79.half_angle_0);
    var along_0 : vec3<f32> = this_79.axis_0 * vec3<f32>(dot(this_79.axis_0, this_79.shift_0));
    var across_1 : vec3<f32> = this_79.shift_0 - along_0;
    return Frame_x24init_0((along_0 + (across_1 * vec3<f32>(_S257.cosine_1) + cross(this_79.axis_0, across_1) * vec3<f32>(_S257.sine_0)) * vec3<f32>((_S256.sinc_0 / Arc_x24init_0(this_79.half_angle_0).sinc_0))) * vec3<f32>(share_5), compose_0(vec4<f32>(this_79.axis_0 * vec3<f32>(_S256.sine_0), _S256.cosine_1), turn_2));
}

fn Camera_frame_0( this_80 : Camera_0,  frame_end_1 : u32,  row_4 : u32,  delay_0 : f32) -> Frame_0
{
    if(!this_80.moves_0)
    {
        return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_80.pose_0.turn_0);
    }
    var _S258 : u32 = this_80.launch_2.height_3 - u32(1);
    return Screw_at_0(this_80.backward_0, f32(u32(1) - frame_end_1) + Camera_general_get_0(this_80).readout_0 * f32(_S258 - row_4) / f32(max(_S258, u32(1))) - delay_0, this_80.pose_0.turn_0);
}

fn World_x24init_0( launch_3 : LaunchRecord_0,  camera_3 : CameraRecord_0,  moment_0 : u32,  row_5 : u32) -> World_0
{
    var _S259 : World_0;
    _S259.scene_address_0 = camera_3.scene_8;
    _S259.general_address_0 = launch_3.general_0;
    _S259.index_0 = camera_3.world_22;
    _S259.first_transform_0 = u32(0);
    var _S260 : GeneralRecord_0 = World_general_get_0(_S259);
    var _S261 : u32;
    if(moment_0 < (_S260.moments_0))
    {
        _S261 = moment_0;
    }
    else
    {
        _S261 = u32(0);
    }
    var state_0 : u32 = _S261 * _S260.rows_0;
    if(row_5 < (_S260.rows_0))
    {
        _S261 = row_5;
    }
    else
    {
        _S261 = u32(0);
    }
    _S259.first_transform_0 = (state_0 + _S261) * _S260.mover_count_0;
    return _S259;
}

fn difference_0( a_4 : vec3<f32>,  b_4 : vec3<f32>) -> vec3<f32>
{
    return clamp(a_4 - b_4, vec3<f32>(-1.00000001504746622e+30f), vec3<f32>(1.00000001504746622e+30f));
}

fn Sight_x24init_0( frame_1 : Frame_0,  offset_6 : vec3<f32>,  thickness_2 : vec3<f32>) -> Sight_0
{
    var _S262 : Sight_0;
    _S262.frame_0 = frame_1;
    _S262.offset_5 = offset_6;
    _S262.thickness_0 = thickness_2;
    return _S262;
}

fn FlowPoint_sight_0( this_81 : FlowPoint_0,  row_6 : u32) -> Sight_0
{
    var _S263 : Frame_0 = Camera_frame_0(this_81.camera_2, u32(1) - Camera_general_get_0(this_81.camera_2).frame_end_0, row_6, 0.0f);
    var reach_2 : vec3<f32>;
    var across_2 : vec3<f32>;
    if(this_81.on_link_0)
    {
        var _S264 : Placement_0 = Body_placement_0(World_body_0(World_x24init_0(this_81.camera_2.launch_2, this_81.camera_2.record_0, u32(1), row_6), this_81.hit_16));
        var _S265 : vec3<f32> = transform_3(_S264.linear_0, this_81.thickness_1);
        reach_2 = transform_3(_S264.linear_0, this_81.place_0) + difference_0(_S264.offset_1, this_81.camera_2.pose_0.position_7);
        across_2 = _S265;
    }
    else
    {
        reach_2 = this_81.place_0;
        across_2 = this_81.thickness_1;
    }
    return Sight_x24init_0(_S263, reach_2 - _S263.offset_4, across_2);
}

fn Frame_to_optical_0( this_82 : Frame_0,  v_3 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(this_82.right_0, v_3), dot(this_82.down_0, v_3), dot(this_82.forward_0, v_3));
}

fn FlowPoint_optical_at_0( this_83 : FlowPoint_0,  row_7 : f32,  rolling_0 : bool) -> vec3<f32>
{
    var _S266 : u32;
    if(rolling_0)
    {
        _S266 = min(u32(row_7), this_83.camera_2.launch_2.height_3 - u32(2));
    }
    else
    {
        _S266 = u32(0);
    }
    var _S267 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var below_0 : u32 = u32(0);
    var optical_0 : vec3<f32> = _S267;
    for(;;)
    {
        var _S268 : i32;
        if(rolling_0)
        {
            _S268 = i32(2);
        }
        else
        {
            _S268 = i32(1);
        }
        if(below_0 < u32(_S268))
        {
        }
        else
        {
            break;
        }
        var _S269 : Sight_0 = FlowPoint_sight_0(this_83, _S266 + below_0);
        var _S270 : vec3<f32> = Frame_to_optical_0(_S269.frame_0, _S269.offset_5) - optical_0;
        var _S271 : f32;
        if(below_0 == u32(0))
        {
            _S271 = 1.0f;
        }
        else
        {
            _S271 = row_7 - f32(_S266);
        }
        var optical_1 : vec3<f32> = optical_0 + _S270 * vec3<f32>(_S271);
        below_0 = below_0 + u32(1);
        optical_0 = optical_1;
    }
    return optical_0;
}

fn Hit_x24init_0( distance_9 : f32,  placement_2 : u32,  triangle_7 : u32) -> Hit_0
{
    var _S272 : Hit_0;
    _S272.distance_0 = distance_9;
    _S272.placement_0 = placement_2;
    _S272.triangle_0 = triangle_7;
    return _S272;
}

struct Nodes_0
{
     first_5 : u32,
     bits_0 : u32,
};

fn Nodes_x24init_0( first_6 : u32,  bits_1 : u32) -> Nodes_0
{
    var _S273 : Nodes_0;
    _S273.first_5 = first_6;
    _S273.bits_0 = bits_1;
    return _S273;
}

struct Items_0
{
     first_7 : u32,
     filled_0 : u32,
     waiting_0 : u32,
};

fn Items_x24init_0( first_8 : u32,  filled_1 : u32,  waiting_1 : u32) -> Items_0
{
    var _S274 : Items_0;
    _S274.first_7 = first_8;
    _S274.filled_0 = filled_1;
    _S274.waiting_0 = waiting_1;
    return _S274;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_4 : vec3<f32>,
     direction_9 : vec3<f32>,
     inverse_2 : vec3<f32>,
};

fn TreeRay_x24init_0( scene_9 : Scene_0,  query_0 : Query_0,  placed_0 : bool,  placement_3 : u32) -> TreeRay_0
{
    var _S275 : TreeRay_0;
    var _S276 : SceneRecord_0 = Scene_record_get_0(scene_9);
    _S275.tree_2 = _S276.tree_1;
    _S275.origin_4 = query_0.origin_2;
    _S275.direction_9 = query_0.direction_7;
    if(placed_0)
    {
        var _S277 : Placement_0 = Scene_placement_0(scene_9, placement_3);
        _S275.tree_2 = Address_load_5(_S276.geometries_0, _S277.geometry_0).tree_0;
        _S275.origin_4 = transform_3(_S277.inverse_0, _S275.origin_4 - _S277.offset_1);
        _S275.direction_9 = transform_3(_S277.inverse_0, _S275.direction_9);
    }
    _S275.inverse_2 = times_sign_0(vec3<f32>(1.0f) / max(abs(_S275.direction_9), vec3<f32>(9.99999968265522539e-21f)), _S275.direction_9);
    return _S275;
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
    var _S278 : u32 = (((*this_86).bits_0) >> (u32(24)));
    var nearer_0 : u32 = (_S278 & (select(u32(4294967280), u32(15), (inverse_3[i32(2)]) > 0.0f)));
    var _S279 : u32 = select(_S278, nearer_0, nearer_0 != u32(0));
    var nearer_1 : u32 = (_S279 & (select(u32(4294967244), u32(51), (inverse_3[i32(1)]) > 0.0f)));
    var _S280 : u32 = select(_S279, nearer_1, nearer_1 != u32(0));
    var nearer_2 : u32 = (_S280 & (select(u32(4294967210), u32(85), (inverse_3[i32(0)]) > 0.0f)));
    var slots_0 : u32 = select(_S280, nearer_2, nearer_2 != u32(0));
    var _S281 : u32 = (*this_86).bits_0 - ((slots_0 << (u32(24))));
    (*this_86).bits_0 = _S281;
    return (*this_86).first_5 + countOneBits((_S281 & ((slots_0 - u32(1)))));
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

fn unpackAnyValue80_0( _S282 : AnyValue80) -> CompressedNode_0
{
    var _S283 : CompressedNode_0;
    _S283.origin_5[i32(0)] = bitcast<f32>(_S282.field0_0);
    _S283.origin_5[i32(1)] = bitcast<f32>(_S282.field1_0);
    _S283.origin_5[i32(2)] = bitcast<f32>(_S282.field2_0);
    _S283.filled_2 = _S282.field3_0;
    _S283.first_child_0 = _S282.field4_0;
    _S283.first_leaf_0 = _S282.field5_0;
    _S283.steps_0[i32(0)] = _S282.field6_0;
    _S283.steps_0[i32(1)] = _S282.field7_0;
    _S283.low_1[i32(0)][i32(0)] = _S282.field8_0;
    _S283.low_1[i32(0)][i32(1)] = _S282.field9_0;
    _S283.low_1[i32(1)][i32(0)] = _S282.field10_0;
    _S283.low_1[i32(1)][i32(1)] = _S282.field11_0;
    _S283.low_1[i32(2)][i32(0)] = _S282.field12_0;
    _S283.low_1[i32(2)][i32(1)] = _S282.field13_0;
    _S283.high_1[i32(0)][i32(0)] = _S282.field14_0;
    _S283.high_1[i32(0)][i32(1)] = _S282.field15_0;
    _S283.high_1[i32(1)][i32(0)] = _S282.field16_0;
    _S283.high_1[i32(1)][i32(1)] = _S282.field17_0;
    _S283.high_1[i32(2)][i32(0)] = _S282.field18_0;
    _S283.high_1[i32(2)][i32(1)] = _S282.field19_0;
    return _S283;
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
    var _S284 : u32 = node_0.steps_0.x;
    return (bitcast<vec3<f32>>((vec3<u32>((_S284 << (u32(16))), (_S284 & (u32(4294901760))), node_0.steps_0.y))));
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
    var _S285 : CompressedNode_0 = Address_load_15(this_88.tree_2.root_1, index_29);
    var step_2 : vec3<f32> = grid_step_0(_S285) * this_88.inverse_2;
    var offset_7 : vec3<f32> = _S285.origin_5 - this_88.origin_4;
    var shift_2 : vec3<f32> = offset_7 * this_88.inverse_2;
    var _S286 : vec3<f32> = abs(this_88.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_7)));
    var low_2 : vec3<u32> = vec3<u32>(_S285.low_1[i32(0)][i32(0)], _S285.low_1[i32(1)][i32(0)], _S285.low_1[i32(2)][i32(0)]);
    var high_2 : vec3<u32> = vec3<u32>(_S285.high_1[i32(0)][i32(0)], _S285.high_1[i32(1)][i32(0)], _S285.high_1[i32(2)][i32(0)]);
    var _S287 : vec3<bool> = (this_88.inverse_2) > vec3<f32>(0.0f);
    var _S288 : vec3<u32> = select(high_2, low_2, _S287);
    var _S289 : vec3<u32> = select(low_2, high_2, _S287);
    var _S290 : vec3<f32> = shift_2 - _S286;
    var enters_0 : vec3<i32> = crossings_0(_S288, i32(0), step_2, _S290);
    var _S291 : vec3<f32> = shift_2 + _S286;
    var exits_0 : vec3<i32> = crossings_0(_S289, i32(0), step_2, _S291);
    var _S292 : i32 = i32((bitcast<u32>((end_2))));
    var _S293 : u32 = select(u32(0), (u32(0) | ((slot_bits_0(u32(0))))), (max(max(max(enters_0.x, enters_0.y), enters_0.z), i32(0))) <= (min(min(min(exits_0.x, exits_0.y), exits_0.z), _S292)));
    var enters_1 : vec3<i32> = crossings_0(_S288, i32(1), step_2, _S290);
    var exits_1 : vec3<i32> = crossings_0(_S289, i32(1), step_2, _S291);
    var _S294 : u32 = select(_S293, (_S293 | ((slot_bits_0(u32(1))))), (max(max(max(enters_1.x, enters_1.y), enters_1.z), i32(0))) <= (min(min(min(exits_1.x, exits_1.y), exits_1.z), _S292)));
    var enters_2 : vec3<i32> = crossings_0(_S288, i32(2), step_2, _S290);
    var exits_2 : vec3<i32> = crossings_0(_S289, i32(2), step_2, _S291);
    var _S295 : u32 = select(_S294, (_S294 | ((slot_bits_0(u32(2))))), (max(max(max(enters_2.x, enters_2.y), enters_2.z), i32(0))) <= (min(min(min(exits_2.x, exits_2.y), exits_2.z), _S292)));
    var enters_3 : vec3<i32> = crossings_0(_S288, i32(3), step_2, _S290);
    var exits_3 : vec3<i32> = crossings_0(_S289, i32(3), step_2, _S291);
    var reached_0 : u32 = select(_S295, (_S295 | ((slot_bits_0(u32(3))))), (max(max(max(enters_3.x, enters_3.y), enters_3.z), i32(0))) <= (min(min(min(exits_3.x, exits_3.y), exits_3.z), _S292)));
    var low_3 : vec3<u32> = vec3<u32>(_S285.low_1[i32(0)][i32(1)], _S285.low_1[i32(1)][i32(1)], _S285.low_1[i32(2)][i32(1)]);
    var high_3 : vec3<u32> = vec3<u32>(_S285.high_1[i32(0)][i32(1)], _S285.high_1[i32(1)][i32(1)], _S285.high_1[i32(2)][i32(1)]);
    var _S296 : vec3<u32> = select(high_3, low_3, _S287);
    var _S297 : vec3<u32> = select(low_3, high_3, _S287);
    var enters_4 : vec3<i32> = crossings_0(_S296, i32(0), step_2, _S290);
    var exits_4 : vec3<i32> = crossings_0(_S297, i32(0), step_2, _S291);
    var _S298 : u32 = select(reached_0, (reached_0 | ((slot_bits_0(u32(4))))), (max(max(max(enters_4.x, enters_4.y), enters_4.z), i32(0))) <= (min(min(min(exits_4.x, exits_4.y), exits_4.z), _S292)));
    var enters_5 : vec3<i32> = crossings_0(_S296, i32(1), step_2, _S290);
    var exits_5 : vec3<i32> = crossings_0(_S297, i32(1), step_2, _S291);
    var _S299 : u32 = select(_S298, (_S298 | ((slot_bits_0(u32(5))))), (max(max(max(enters_5.x, enters_5.y), enters_5.z), i32(0))) <= (min(min(min(exits_5.x, exits_5.y), exits_5.z), _S292)));
    var enters_6 : vec3<i32> = crossings_0(_S296, i32(2), step_2, _S290);
    var exits_6 : vec3<i32> = crossings_0(_S297, i32(2), step_2, _S291);
    var _S300 : u32 = select(_S299, (_S299 | ((slot_bits_0(u32(6))))), (max(max(max(enters_6.x, enters_6.y), enters_6.z), i32(0))) <= (min(min(min(exits_6.x, exits_6.y), exits_6.z), _S292)));
    var enters_7 : vec3<i32> = crossings_0(_S296, i32(3), step_2, _S290);
    var exits_7 : vec3<i32> = crossings_0(_S297, i32(3), step_2, _S291);
    var reached_1 : u32 = (select(_S300, (_S300 | ((slot_bits_0(u32(7))))), (max(max(max(enters_7.x, enters_7.y), enters_7.z), i32(0))) <= (min(min(min(exits_7.x, exits_7.y), exits_7.z), _S292))) & ((_S285.filled_2)));
    (*nodes_0) = Nodes_x24init_0(_S285.first_child_0, (((reached_1 & (u32(4278190080)))) | ((((_S285.filled_2) >> (u32(24)))))));
    (*items_0) = Items_x24init_0(_S285.first_leaf_0, _S285.filled_2, (reached_1 & (u32(16777215))));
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

fn unpackAnyValue64_2( _S301 : AnyValue64) -> LeafTriangle_0
{
    var _S302 : LeafTriangle_0;
    _S302.normal_5[i32(0)] = bitcast<f32>(_S301.field0_6);
    _S302.normal_5[i32(1)] = bitcast<f32>(_S301.field1_6);
    _S302.normal_5[i32(2)] = bitcast<f32>(_S301.field2_6);
    _S302.triangle_8 = _S301.field3_6;
    _S302.corner_2[i32(0)] = bitcast<f32>(_S301.field4_6);
    _S302.corner_2[i32(1)] = bitcast<f32>(_S301.field5_6);
    _S302.corner_2[i32(2)] = bitcast<f32>(_S301.field6_6);
    _S302.alpha_mode_1 = _S301.field7_6;
    _S302.side1_1[i32(0)] = bitcast<f32>(_S301.field8_5);
    _S302.side1_1[i32(1)] = bitcast<f32>(_S301.field9_5);
    _S302.side1_1[i32(2)] = bitcast<f32>(_S301.field10_5);
    _S302.size1_0 = bitcast<f32>(_S301.field11_5);
    _S302.side2_1[i32(0)] = bitcast<f32>(_S301.field12_4);
    _S302.side2_1[i32(1)] = bitcast<f32>(_S301.field13_4);
    _S302.side2_1[i32(2)] = bitcast<f32>(_S301.field14_4);
    _S302.size2_0 = bitcast<f32>(_S301.field15_4);
    return _S302;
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
    var _S303 : f32 = dot(leaf_0.normal_5, this_91.direction_9);
    (*facing_1) = _S303;
    (*distance_10) = dot(leaf_0.normal_5, corner_3) / _S303;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S304 : bool;
    if((*facing_1) != 0.0f)
    {
        _S304 = (*distance_10) > start_4;
    }
    else
    {
        _S304 = false;
    }
    if(_S304)
    {
        _S304 = (*distance_10) <= end_3;
    }
    else
    {
        _S304 = false;
    }
    if(!_S304)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_91.direction_9, corner_3), vec3<f32>((*facing_1)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_1);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_1);
    var whole_2 : f32 = abs(dot(this_91.direction_9, cross(leaf_0.side1_1, leaf_0.side2_1)));
    var side0_0 : vec3<f32> = leaf_0.side2_1 - leaf_0.side1_1;
    var size_1 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var rounding_0 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_91.direction_9);
    var _S305 : f32 = sum_abs_0(corner_3);
    var slack_0 : f32 = rounding_0 * _S305;
    var _S306 : f32 = min(min(weight1_0 + slack_0 * leaf_0.size2_0, weight2_0 + slack_0 * leaf_0.size1_0), whole_2 + dot(sweep_0, side0_0) + slack_0 * sum_abs_0(side0_0) + rounding_0 * size_1 * size_1);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_2);
    if(_S306 > 0.0f)
    {
        _S304 = (sum_abs_0(this_91.direction_9 * vec3<f32>((*distance_10)) - corner_3)) < (size_1 + 0.00009999999747379f * _S305);
    }
    else
    {
        _S304 = false;
    }
    return _S304;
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
    var _S307 : Triangle_0 = Scene_triangle_0(scene_11, placement_4, id_1);
    var _S308 : Material_0 = Scene_material_0(scene_11, Scene_part_0(scene_11, placement_4, _S307).material_0);
    var alpha_10 : f32;
    if((_S308.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_10 = _S308.opacity_0 * Image_at_level_0(Image_x24init_0(scene_11, _S308.alpha_texture_0), interpolate_2(_S307.uvs_0[i32(0)], _S307.uvs_0[i32(1)], _S307.uvs_0[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_10 = _S308.opacity_0;
    }
    if((_S308.color_row_0) != i32(-1))
    {
        alpha_10 = alpha_10 * vertex_color_0(Scene_geometry_of_0(scene_11, placement_4), id_1, _S308.color_row_0, barycentrics_6).w;
    }
    return alpha_10 >= (select(0.5f, _S308.alpha_cutoff_0, (_S308.alpha_mode_0) == u32(1)) - 9.99999997475242708e-07f);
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
    var _S309 : vec3<f32> = transform_4.matrix_0[i32(0)].xyz;
    var _S310 : vec3<f32> = link_1.centre_1.xyz;
    middle_0[i32(0)] = dot(_S309, _S310) + (transform_4.matrix_0[i32(0)].w - query_1.origin_2[i32(0)]);
    var reach_3 : vec3<f32>;
    var _S311 : vec3<f32> = link_1.reach_1.xyz;
    reach_3[i32(0)] = dot(abs(_S309), _S311);
    var _S312 : vec3<f32> = transform_4.matrix_0[i32(1)].xyz;
    middle_0[i32(1)] = dot(_S312, _S310) + (transform_4.matrix_0[i32(1)].w - query_1.origin_2[i32(1)]);
    reach_3[i32(1)] = dot(abs(_S312), _S311);
    var _S313 : vec3<f32> = transform_4.matrix_0[i32(2)].xyz;
    middle_0[i32(2)] = dot(_S313, _S310) + (transform_4.matrix_0[i32(2)].w - query_1.origin_2[i32(2)]);
    reach_3[i32(2)] = dot(abs(_S313), _S311);
    var _S314 : vec3<f32> = (reach_3 + vec3<f32>((0.00000999999974738f * sum_abs_0(middle_0)))) * abs(inverse_direction_0);
    reach_3 = _S314;
    var _S315 : vec3<f32> = middle_0 * inverse_direction_0;
    middle_0 = _S315;
    return (max(max_of_0(_S315 - _S314), query_1.start_2)) <= (min(min_of_0(_S315 + _S314), query_1.end_0));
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
    var _S316 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_5.matrix_0[i32(0)].xyz, transform_5.matrix_0[i32(1)].xyz, transform_5.matrix_0[i32(2)].xyz );
    var _S317 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_1 * vec3<f32>(scale_2), zx_1 * vec3<f32>(scale_2), xy_1 * vec3<f32>(scale_2) );
    (*placement_5) = Placement_x24init_0(_S316, _S317, vec3<f32>(transform_5.matrix_0[i32(0)].w, transform_5.matrix_0[i32(1)].w, transform_5.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_1;
}

fn World_trace_with_links_0( this_92 : World_0,  query_2 : Query_0,  shadow_1 : bool) -> Hit_0
{
    var best_0 : Hit_0;
    var _S318 : bool;
    var changed_tree_0 : bool;
    var among_placements_0 : bool;
    var _S319 : Query_0 = query_2;
    var _S320 : GeneralRecord_0 = World_general_get_0(this_92);
    var last_1 : u32;
    var next_0 : u32;
    if(!Address_is_null_0(_S320.movers_0))
    {
        var _S321 : u32 = Address_word_0(_S320.mover_starts_0, this_92.index_0);
        last_1 = Address_word_0(_S320.mover_starts_0, this_92.index_0 + u32(1));
        next_0 = _S321;
    }
    else
    {
        last_1 = u32(0);
        next_0 = u32(0);
    }
    var _S322 : Hit_0 = Hit_x24init_0(_S319.end_0, u32(0), u32(4294967295));
    var _S323 : Scene_0 = World_scene_0(this_92);
    var entering_0 : bool = true;
    var traced_0 : Scene_0 = _S323;
    var local_0 : Query_0 = _S319;
    var best_1 : Hit_0 = _S322;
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
            var _S324 : Hit_0 = Hit_x24init_0(local_0.end_0, u32(0), u32(4294967295));
            var _S325 : bool = (Scene_record_get_0(traced_0).instanced_0) != u32(0);
            var kRoot_0 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
            var nodes_1 : Nodes_0 = kRoot_0;
            var items_1 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
            var ray_15 : TreeRay_0;
            var changed_tree_1 : bool = true;
            var placement_depth_0 : i32 = i32(-1);
            var placement_6 : u32 = u32(0);
            best_0 = _S324;
            var among_placements_1 : bool = _S325;
            var best_is_back_0 : bool = false;
            var depth_1 : i32 = i32(0);
            for(;;)
            {
                if(changed_tree_1)
                {
                    ray_15 = TreeRay_x24init_0(traced_0, local_0, placement_depth_0 >= i32(0), placement_6);
                }
                var _S326 : bool;
                if(Nodes_any_0(nodes_1))
                {
                    _S326 = !Items_any_0(items_1);
                }
                else
                {
                    _S326 = false;
                }
                var depth_2 : i32;
                if(_S326)
                {
                    var index_31 : u32 = Nodes_pop_0(&(nodes_1), ray_15.inverse_2);
                    if(Nodes_any_0(nodes_1))
                    {
                        var _S327 : i32 = depth_1 + i32(1);
                        stack_0[depth_1] = vec2<u32>(nodes_1.first_5, nodes_1.bits_0);
                        depth_2 = _S327;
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
                var _S328 : bool;
                if(among_placements_1)
                {
                    _S328 = Items_any_0(items_1);
                }
                else
                {
                    _S328 = false;
                }
                var among_placements_2 : bool;
                var placement_depth_1 : i32;
                var depth_3 : i32;
                if(_S328)
                {
                    var _S329 : u32 = Items_pop_0(&(items_1));
                    var _S330 : u32 = Address_word_0(ray_15.tree_2.leaves_0, _S329);
                    var depth_4 : i32 = depth_2 + i32(1);
                    stack_0[depth_2] = vec2<u32>(nodes_1.first_5, nodes_1.bits_0);
                    var depth_5 : i32 = depth_4 + i32(1);
                    stack_0[depth_4] = vec2<u32>(items_1.first_7, items_1.filled_0);
                    var depth_6 : i32 = depth_5 + i32(1);
                    stack_0[depth_5] = vec2<u32>(items_1.waiting_0, u32(0));
                    nodes_1 = kRoot_0;
                    items_1.waiting_0 = u32(0);
                    placement_6 = _S330;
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
                    var _S331 : u32 = Items_pop_0(&(items_1));
                    var _S332 : LeafTriangle_0 = Address_load_16(ray_15.tree_2.leaves_0, _S331);
                    var hit_19 : Hit_0 = Hit_x24init_0(0.0f, placement_6, _S332.triangle_8);
                    var _S333 : Hit_0 = best_2;
                    var _S334 : f32 = hit_19.distance_0;
                    var facing_2 : f32;
                    var barycentrics_8 : vec2<f32>;
                    var _S335 : bool = TreeRay_test_triangle_0(ray_15, _S332, local_0.start_2, best_2.distance_0, &(_S334), &(facing_2), &(barycentrics_8));
                    hit_19.distance_0 = _S334;
                    if(!_S335)
                    {
                        continue;
                    }
                    if(!shadow_1)
                    {
                        _S318 = (hit_19.distance_0) == (_S333.distance_0);
                    }
                    else
                    {
                        _S318 = false;
                    }
                    if(_S318)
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
                    if((_S332.alpha_mode_1) != u32(0))
                    {
                        among_placements_0 = !stops_at_0(traced_0, hit_19, _S332.alpha_mode_1, barycentrics_8, local_0.blended_start_0, shadow_1);
                    }
                    else
                    {
                        among_placements_0 = false;
                    }
                    if(among_placements_0)
                    {
                        continue;
                    }
                    var _S336 : Hit_0 = hit_19;
                    var _S337 : bool = facing_2 > 0.0f;
                    if(shadow_1)
                    {
                        best_0 = _S336;
                        best_is_back_0 = _S337;
                        break;
                    }
                    best_2 = _S336;
                    best_is_back_1 = _S337;
                }
                if(shadow_1)
                {
                    _S318 = Hit_found_0(best_0);
                }
                else
                {
                    _S318 = false;
                }
                if(_S318)
                {
                    break;
                }
                if(Nodes_any_0(nodes_1))
                {
                    changed_tree_1 = _S328;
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
                    changed_tree_0 = _S328;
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
        _S319.end_0 = best_3.distance_0;
        var _S338 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(_S319.direction_7), vec3<f32>(9.99999968265522539e-21f)), _S319.direction_7);
        var entering_1 : bool = false;
        var local_1 : Query_0 = local_0;
        var link_bits_1 : u32 = link_bits_0;
        for(;;)
        {
            var _S339 : bool;
            if(next_0 < last_1)
            {
                _S339 = !entering_1;
            }
            else
            {
                _S339 = false;
            }
            if(_S339)
            {
            }
            else
            {
                break;
            }
            var traced_1 : Scene_0 = Scene_x24init_0(Address_load_1(_S320.movers_0, next_0).scene_0);
            var _S340 : MoverTransform_0 = Address_load_2(_S320.transforms_0, this_92.first_transform_0 + next_0);
            if(!reaches_0(_S319, _S338, Scene_record_get_0(traced_1), _S340))
            {
                var next_1 : u32 = next_0 + u32(1);
                traced_0 = traced_1;
                next_0 = next_1;
                continue;
            }
            var where_0 : Placement_0;
            var _S341 : bool = invert_1(_S340, &(where_0));
            var _S342 : Query_0 = Query_x24init_0(transform_3(where_0.inverse_0, _S319.origin_2 - where_0.offset_1), transform_3(where_0.inverse_0, _S319.direction_7), _S319.start_2, _S319.blended_start_0, _S319.end_0);
            var _S343 : u32 = (u32(2147483648) | (next_0));
            entering_1 = _S341;
            local_1 = _S342;
            link_bits_1 = _S343;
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
    var _S344 : u32 = u32(3) * pixel_0;
    Address_store_0(image_1, _S344, select(bits_2[i32(0)], u32(0), (bits_2[i32(0)]) == u32(2147483648)));
    Address_store_0(image_1, _S344 + u32(1), select(bits_2[i32(1)], u32(0), (bits_2[i32(1)]) == u32(2147483648)));
    Address_store_0(image_1, _S344 + u32(2), select(bits_2[i32(2)], u32(0), (bits_2[i32(2)]) == u32(2147483648)));
    return;
}

fn write_geometry_0( launch_5 : LaunchRecord_0,  pixel_1 : u32,  world_23 : World_0,  ray_16 : Ray_0,  hit_22 : Hit_0,  depth_share_0 : f32,  splat_part_0 : Part_0,  splat_normal_0 : vec3<f32>)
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
    var _S345 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S346 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_1 : Part_0;
    var normal_6 : vec3<u32>;
    if(is_on_splat_0(hit_22))
    {
        var _S347 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_0)));
        part_1 = splat_part_0;
        normal_6 = _S347;
    }
    else
    {
        if(Hit_found_0(hit_22))
        {
            var _S348 : Body_0 = World_body_0(world_23, hit_22);
            var _S349 : Facet_0 = Facet_x24init_0(_S348, hit_22);
            var _S350 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S349, ray_16.direction_1))));
            part_1 = Body_part_0(_S348, _S349.triangle_1);
            normal_6 = _S350;
        }
        else
        {
            part_1 = _S345;
            normal_6 = _S346;
        }
    }
    if(!Address_is_null_0(launch_5.instance_4))
    {
        Address_store_0(launch_5.instance_4, pixel_1, part_1.instance_2);
    }
    if(!Address_is_null_0(launch_5.semantic_0))
    {
        Address_store_0(launch_5.semantic_0, pixel_1, part_1.class_id_2);
    }
    if(!Address_is_null_0(launch_5.normal_4))
    {
        store_vector_0(launch_5.normal_4, pixel_1, normal_6);
    }
    return;
}

fn first_hit_0( world_24 : World_0,  query_3 : Query_0,  sees_0 : bool,  shadow_2 : bool) -> Hit_0
{
    var _S351 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_23 : Hit_0;
    if(sees_0)
    {
        var _S352 : Hit_0 = World_trace_with_links_0(world_24, query_3, shadow_2);
        hit_23 = _S352;
    }
    else
    {
        hit_23 = _S351;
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
     direction_10 : vec3<f32>,
     spread_2 : f32,
     across_3 : vec4<f32>,
     down_1 : vec4<f32>,
};

fn unpackAnyValue48_3( _S353 : AnyValue48) -> LensRay_0
{
    var _S354 : LensRay_0;
    _S354.direction_10[i32(0)] = bitcast<f32>(_S353.field0_3);
    _S354.direction_10[i32(1)] = bitcast<f32>(_S353.field1_3);
    _S354.direction_10[i32(2)] = bitcast<f32>(_S353.field2_3);
    _S354.spread_2 = bitcast<f32>(_S353.field3_3);
    _S354.across_3[i32(0)] = bitcast<f32>(_S353.field4_3);
    _S354.across_3[i32(1)] = bitcast<f32>(_S353.field5_3);
    _S354.across_3[i32(2)] = bitcast<f32>(_S353.field6_3);
    _S354.across_3[i32(3)] = bitcast<f32>(_S353.field7_3);
    _S354.down_1[i32(0)] = bitcast<f32>(_S353.field8_2);
    _S354.down_1[i32(1)] = bitcast<f32>(_S353.field9_2);
    _S354.down_1[i32(2)] = bitcast<f32>(_S353.field10_2);
    _S354.down_1[i32(3)] = bitcast<f32>(_S353.field11_2);
    return _S354;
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
    var _S355 : CameraRay_0;
    _S355.ray_17 = ray_18;
    _S355.depth_share_1 = depth_share_2;
    _S355.imaged_0 = imaged_1;
    return _S355;
}

fn Camera_ray_0( this_95 : Camera_0,  frame_2 : Frame_0,  pixel_2 : vec2<u32>,  shift_3 : vec2<f32>,  size_2 : f32) -> CameraRay_0
{
    var _S356 : GeneralRecord_0 = Camera_general_get_0(this_95);
    var direction_11 : vec3<f32>;
    var spread_3 : f32;
    var ahead_0 : f32;
    if(!Address_is_null_0(_S356.lens_rays_0))
    {
        var _S357 : LensRay_0 = Address_load_17(_S356.lens_rays_0, pixel_2.y * this_95.launch_2.width_4 + pixel_2.x);
        var local_2 : vec3<f32> = _S357.direction_10 + _S357.across_3.xyz * vec3<f32>(shift_3.x) + _S357.down_1.xyz * vec3<f32>(shift_3.y);
        var _S358 : f32 = local_2.x;
        direction_11 = frame_2.forward_0 * vec3<f32>(_S358) - frame_2.right_0 * vec3<f32>(local_2.y) - frame_2.down_0 * vec3<f32>(local_2.z);
        spread_3 = _S357.spread_2;
        ahead_0 = _S358;
    }
    else
    {
        var focals_0 : vec2<f32> = vec2<f32>(this_95.record_0.focal_0);
        var _S359 : vec2<f32> = vec2<f32>(_S356.lens_0.cx_0, _S356.lens_0.cy_0);
        focals_0[i32(1)] = focals_0[i32(1)] * _S356.lens_0.aspect_0;
        var _S360 : f32 = 1.0f / min(focals_0.x, focals_0.y);
        var slope_0 : vec2<f32> = (vec2<f32>(pixel_2) + shift_3 - _S359) / focals_0;
        direction_11 = frame_2.forward_0 + vec3<f32>(slope_0.x) * frame_2.right_0 + vec3<f32>(slope_0.y) * frame_2.down_0;
        spread_3 = _S360;
        ahead_0 = 1.0f;
    }
    var shrink_0 : f32 = 1.0f / length(direction_11);
    return CameraRay_x24init_0(Ray_x24init_0(this_95.pose_0.position_7 + frame_2.offset_4, direction_11 * vec3<f32>(shrink_0), 0.0f, size_2 * spread_3 * shrink_0), ahead_0 * shrink_0, spread_3 != 0.0f);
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
    var _S361 : ImagePoint_0;
    _S361.x_8 = x_9;
    _S361.y_5 = y_6;
    _S361.imaged_2 = imaged_3;
    return _S361;
}

fn through_fisheye_0( lens_1 : Lens_0,  point_1 : vec3<f32>) -> ImagePoint_0
{
    var _S362 : f32 = point_1.x;
    var _S363 : f32 = point_1.y;
    var sideways_0 : f32 = sqrt(_S362 * _S362 + _S363 * _S363);
    var _S364 : f32 = point_1.z;
    var angle_3 : f32 = angle_of_0(sideways_0, _S364);
    var a2_0 : f32 = angle_3 * angle_3;
    var _S365 : f32 = a2_0 * a2_0;
    var scale_4 : f32 = angle_3 * (cubic_0(a2_0, lens_1.distortion_0[i32(0)], lens_1.distortion_0[i32(1)], lens_1.distortion_0[i32(2)]) + lens_1.distortion_0[i32(3)] * _S365 * _S365) / max(sideways_0, splat_0(1.00000000317107685e-30f));
    return ImagePoint_x24init_0(_S362 * scale_4, _S363 * scale_4, ((angle_3 <= (lens_1.limit_0)) & (((max(sideways_0, _S364)) > 0.0f))));
}

fn through_equirectangular_0( point_2 : vec3<f32>) -> ImagePoint_0
{
    var _S366 : f32 = point_2.x;
    var _S367 : f32 = point_2.z;
    var level_1 : f32 = sqrt(_S366 * _S366 + _S367 * _S367);
    return ImagePoint_x24init_0(angle_of_0(_S366, _S367), angle_of_0(point_2.y, level_1), level_1 >= 0.0f);
}

fn through_pinhole_0( point_3 : vec3<f32>) -> ImagePoint_0
{
    var _S368 : f32 = point_3.z;
    var ahead_1 : bool = _S368 > 9.99999968265522539e-21f;
    var scale_5 : f32 = 1.0f / select(splat_0(1.0f), _S368, ahead_1);
    return ImagePoint_x24init_0(point_3.x * scale_5, point_3.y * scale_5, ahead_1);
}

fn radial_tangential_0( lens_2 : Lens_0,  plain_0 : ImagePoint_0) -> ImagePoint_0
{
    var _S369 : f32 = plain_0.x_8;
    var _S370 : f32 = plain_0.y_5;
    var r2_0 : f32 = _S369 * _S369 + _S370 * _S370;
    var factor_0 : f32 = cubic_0(r2_0, lens_2.distortion_0[i32(0)], lens_2.distortion_0[i32(1)], lens_2.distortion_0[i32(4)]) / cubic_0(r2_0, lens_2.distortion_0[i32(5)], lens_2.distortion_0[i32(6)], lens_2.distortion_0[i32(7)]) + 2.0f * (lens_2.distortion_0[i32(2)] * plain_0.y_5 + lens_2.distortion_0[i32(3)] * plain_0.x_8);
    var _S371 : f32 = lens_2.limit_0;
    return ImagePoint_x24init_0(plain_0.x_8 * factor_0 + lens_2.distortion_0[i32(3)] * r2_0, plain_0.y_5 * factor_0 + lens_2.distortion_0[i32(2)] * r2_0, ((plain_0.imaged_2) & ((r2_0 <= (_S371 * _S371)))));
}

fn through_unified_0( lens_3 : Lens_0,  point_4 : vec3<f32>) -> ImagePoint_0
{
    var range_1 : f32 = length(point_4);
    var _S372 : f32 = point_4.z;
    var plain_1 : ImagePoint_0 = through_pinhole_0(vec_0(point_4.x, point_4.y, _S372 + lens_3.distortion_0[i32(7)] * range_1));
    plain_1.imaged_2 = ((plain_1.imaged_2) & (((lens_3.distortion_0[i32(7)] * _S372 + range_1) > 0.0f)));
    var pinhole_0 : Lens_0 = lens_3;
    pinhole_0.distortion_0[i32(7)] = 0.0f;
    return radial_tangential_0(pinhole_0, plain_1);
}

fn through_double_sphere_0( lens_4 : Lens_0,  point_5 : vec3<f32>) -> ImagePoint_0
{
    var range_2 : f32 = length(point_5);
    var _S373 : f32 = point_5.z;
    var _S374 : vec3<f32> = vec_0(point_5.x, point_5.y, _S373 + lens_4.distortion_0[i32(0)] * range_2);
    var shifted_0 : vec3<f32> = _S374;
    shifted_0[i32(2)] = lens_4.distortion_0[i32(1)] * length(_S374) + (1.0f - lens_4.distortion_0[i32(1)]) * _S374.z;
    var seen_1 : ImagePoint_0 = through_pinhole_0(shifted_0);
    seen_1.imaged_2 = ((seen_1.imaged_2) & ((_S373 > (lens_4.limit_0 * range_2))));
    return seen_1;
}

fn on_plane_0( lens_5 : Lens_0,  point_6 : vec3<f32>) -> ImagePoint_0
{
    if((lens_5.model_0) == u32(2))
    {
        return through_fisheye_0(lens_5, point_6);
    }
    if((lens_5.model_0) == u32(3))
    {
        return through_equirectangular_0(point_6);
    }
    if((lens_5.model_0) == u32(4))
    {
        return through_unified_0(lens_5, point_6);
    }
    if((lens_5.model_0) == u32(5))
    {
        return through_double_sphere_0(lens_5, point_6);
    }
    if((lens_5.model_0) == u32(0))
    {
        return through_pinhole_0(point_6);
    }
    return radial_tangential_0(lens_5, through_pinhole_0(point_6));
}

fn project_0( lens_6 : Lens_0,  fx_0 : f32,  point_7 : vec3<f32>) -> ImagePoint_0
{
    var seen_2 : ImagePoint_0 = on_plane_0(lens_6, point_7);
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
    var _S375 : Flow_0;
    _S375.pixels_0 = pixels_1;
    _S375.status_0 = status_1;
    _S375.line_of_sight_0 = line_of_sight_1;
    _S375.row_8 = row_9;
    _S375.frame_3 = frame_4;
    return _S375;
}

fn FlowPoint_flow_0( this_97 : FlowPoint_0,  pixel_3 : vec2<u32>) -> Flow_0
{
    var clear_4 : f32;
    var _S376 : f32 = f32(this_97.camera_2.launch_2.width_4);
    var _S377 : f32 = f32(this_97.camera_2.launch_2.height_3);
    var size_3 : vec2<f32> = vec2<f32>(_S376, _S377);
    var _S378 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S379 : GeneralRecord_0 = Camera_general_get_0(this_97.camera_2);
    var rolling_1 : bool = (_S379.readout_0) > 0.0f;
    var row_10 : f32 = f32(pixel_3.y);
    var _S380 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var row_11 : f32 = row_10;
    var seen_3 : vec2<f32> = _S378;
    var imaged_4 : bool = false;
    var optical_3 : vec3<f32> = _S380;
    var tried_0 : f32 = row_10;
    var iteration_0 : u32 = u32(0);
    for(;;)
    {
        var _S381 : i32;
        if(rolling_1)
        {
            _S381 = i32(5);
        }
        else
        {
            _S381 = i32(1);
        }
        if(iteration_0 < u32(_S381))
        {
        }
        else
        {
            break;
        }
        var optical_4 : vec3<f32> = FlowPoint_optical_at_0(this_97, row_11, rolling_1);
        var _S382 : ImagePoint_0 = Camera_pixel_of_0(this_97.camera_2, optical_4);
        var seen_4 : vec2<f32> = vec2<f32>(_S382.x_8, _S382.y_5);
        if((_S382.y_5) > 0.0f)
        {
            clear_4 = min(_S382.y_5, _S377 - 1.0f);
        }
        else
        {
            clear_4 = 0.0f;
        }
        var iteration_1 : u32 = iteration_0 + u32(1);
        seen_3 = seen_4;
        imaged_4 = _S382.imaged_2;
        optical_3 = optical_4;
        tried_0 = row_11;
        row_11 = clear_4;
        iteration_0 = iteration_1;
    }
    var pixels_2 : vec2<f32> = seen_3 - vec2<f32>(pixel_3);
    var inside_0 : bool;
    if(imaged_4)
    {
        var _S383 : vec2<f32> = vec2<f32>(0.5f);
        inside_0 = (all(((abs(seen_3 - (size_3 - vec2<f32>(1.0f)) * _S383)) <= (size_3 * _S383))));
    }
    else
    {
        inside_0 = false;
    }
    if((_S379.lens_0.model_0) == u32(3))
    {
        pixels_2[i32(0)] = pixels_2[i32(0)] - _S376 * floor(clamp(pixels_2.x / _S376, -1.0f, 1.0f) + 0.5f);
        inside_0 = true;
    }
    if(inside_0)
    {
        iteration_0 = u32(0);
    }
    else
    {
        var _S384 : bool;
        if(!imaged_4)
        {
            _S384 = (optical_3.z) <= 0.0f;
        }
        else
        {
            _S384 = false;
        }
        if(_S384)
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
    var _S385 : Sight_0 = FlowPoint_sight_0(this_97, nearest_2);
    var origin_6 : vec3<f32> = this_97.camera_2.pose_0.position_7 + _S385.frame_0.offset_4;
    var clear_5 : f32 = 0.99900001287460327f - 3.99999998990097083e-06f * sum_abs_0(origin_6) / max(sum_abs_0(_S385.offset_5), 9.99999968265522539e-21f);
    if((BvhTracer_rounding_0()) > 0.0f)
    {
        var _S386 : vec3<f32> = _S385.thickness_0;
        clear_4 = clear_5 - dot(_S386, _S386) / max(abs(dot(_S385.thickness_0, _S385.offset_5)), 1.00000000317107685e-30f);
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
        seen_3 = _S378;
    }
    return Flow_x24init_0(seen_3, status_2, Query_x24init_0(origin_6, _S385.offset_5, 0.0f, 0.0f, clear_4), nearest_2, _S385.frame_0);
}

fn FlowPoint_x24init_0( seeing_0 : Camera_0,  body_4 : Body_0,  found_2 : Hit_0,  reach_4 : vec3<f32>) -> FlowPoint_0
{
    var _S387 : FlowPoint_0;
    _S387.camera_2 = seeing_0;
    _S387.hit_16 = found_2;
    _S387.on_link_0 = body_4.is_link_0;
    _S387.place_0 = reach_4;
    _S387.thickness_1 = vec3<f32>(vec3<i32>(i32(0)));
    if(is_on_splat_0(found_2))
    {
        return _S387;
    }
    var _S388 : Facet_0 = Facet_x24init_0(body_4, found_2);
    _S387.thickness_1 = Facet_normal_against_0(_S388, reach_4) * vec3<f32>((BvhTracer_rounding_0() * Facet_extent_0(_S388)));
    if(_S387.on_link_0)
    {
        var _S389 : Placement_0 = Body_placement_0(body_4);
        _S387.place_0 = transform_3(_S389.inverse_0, difference_0(_S387.camera_2.pose_0.position_7, _S389.offset_1) + reach_4);
        _S387.thickness_1 = transform_3(_S389.inverse_0, _S387.thickness_1);
    }
    return _S387;
}

fn write_geometry_1( launch_6 : LaunchRecord_0,  pixel_4 : u32,  world_25 : World_0,  ray_19 : Ray_0,  hit_24 : Hit_0,  depth_share_3 : f32,  splat_part_1 : Part_0,  splat_normal_1 : vec3<f32>)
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
    var _S390 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S391 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_2 : Part_0;
    var normal_7 : vec3<u32>;
    if(is_on_splat_0(hit_24))
    {
        var _S392 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_1)));
        part_2 = splat_part_1;
        normal_7 = _S392;
    }
    else
    {
        if(Hit_found_0(hit_24))
        {
            var _S393 : Body_0 = World_body_1(world_25, hit_24);
            var _S394 : Facet_0 = Facet_x24init_0(_S393, hit_24);
            var _S395 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S394, ray_19.direction_1))));
            part_2 = Body_part_0(_S393, _S394.triangle_1);
            normal_7 = _S395;
        }
        else
        {
            part_2 = _S390;
            normal_7 = _S391;
        }
    }
    if(!Address_is_null_0(launch_6.instance_4))
    {
        Address_store_0(launch_6.instance_4, pixel_4, part_2.instance_2);
    }
    if(!Address_is_null_0(launch_6.semantic_0))
    {
        Address_store_0(launch_6.semantic_0, pixel_4, part_2.class_id_2);
    }
    if(!Address_is_null_0(launch_6.normal_4))
    {
        store_vector_0(launch_6.normal_4, pixel_4, normal_7);
    }
    return;
}

fn first_hit_1( world_26 : World_0,  query_4 : Query_0,  sees_1 : bool,  shadow_3 : bool) -> Hit_0
{
    var _S396 : bool;
    var changed_tree_2 : bool;
    var among_placements_3 : bool;
    var best_4 : Hit_0;
    var _S397 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_25 : Hit_0;
    if(sees_1)
    {
        for(;;)
        {
            var _S398 : Scene_0 = World_scene_1(world_26);
            for(;;)
            {
                var _S399 : Hit_0 = Hit_x24init_0(query_4.end_0, u32(0), u32(4294967295));
                var _S400 : bool = (Scene_record_get_0(_S398).instanced_0) != u32(0);
                var kRoot_1 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
                var nodes_2 : Nodes_0 = kRoot_1;
                var items_2 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
                var ray_20 : TreeRay_0;
                var changed_tree_3 : bool = true;
                var placement_depth_3 : i32 = i32(-1);
                var placement_7 : u32 = u32(0);
                hit_25 = _S399;
                var among_placements_4 : bool = _S400;
                var best_is_back_2 : bool = false;
                var depth_10 : i32 = i32(0);
                for(;;)
                {
                    if(changed_tree_3)
                    {
                        ray_20 = TreeRay_x24init_0(_S398, query_4, placement_depth_3 >= i32(0), placement_7);
                    }
                    var _S401 : bool;
                    if(Nodes_any_0(nodes_2))
                    {
                        _S401 = !Items_any_0(items_2);
                    }
                    else
                    {
                        _S401 = false;
                    }
                    var depth_11 : i32;
                    if(_S401)
                    {
                        var index_34 : u32 = Nodes_pop_0(&(nodes_2), ray_20.inverse_2);
                        if(Nodes_any_0(nodes_2))
                        {
                            var _S402 : i32 = depth_10 + i32(1);
                            stack_0[depth_10] = vec2<u32>(nodes_2.first_5, nodes_2.bits_0);
                            depth_11 = _S402;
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
                    var _S403 : bool;
                    if(among_placements_4)
                    {
                        _S403 = Items_any_0(items_2);
                    }
                    else
                    {
                        _S403 = false;
                    }
                    var among_placements_5 : bool;
                    var placement_depth_4 : i32;
                    var depth_12 : i32;
                    if(_S403)
                    {
                        var _S404 : u32 = Items_pop_0(&(items_2));
                        var _S405 : u32 = Address_word_0(ray_20.tree_2.leaves_0, _S404);
                        var depth_13 : i32 = depth_11 + i32(1);
                        stack_0[depth_11] = vec2<u32>(nodes_2.first_5, nodes_2.bits_0);
                        var depth_14 : i32 = depth_13 + i32(1);
                        stack_0[depth_13] = vec2<u32>(items_2.first_7, items_2.filled_0);
                        var depth_15 : i32 = depth_14 + i32(1);
                        stack_0[depth_14] = vec2<u32>(items_2.waiting_0, u32(0));
                        nodes_2 = kRoot_1;
                        items_2.waiting_0 = u32(0);
                        placement_7 = _S405;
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
                        var _S406 : u32 = Items_pop_0(&(items_2));
                        var _S407 : LeafTriangle_0 = Address_load_16(ray_20.tree_2.leaves_0, _S406);
                        var hit_26 : Hit_0 = Hit_x24init_0(0.0f, placement_7, _S407.triangle_8);
                        var _S408 : Hit_0 = best_5;
                        var _S409 : f32 = hit_26.distance_0;
                        var facing_3 : f32;
                        var barycentrics_9 : vec2<f32>;
                        var _S410 : bool = TreeRay_test_triangle_0(ray_20, _S407, query_4.start_2, best_5.distance_0, &(_S409), &(facing_3), &(barycentrics_9));
                        hit_26.distance_0 = _S409;
                        if(!_S410)
                        {
                            continue;
                        }
                        if(!shadow_3)
                        {
                            _S396 = (hit_26.distance_0) == (_S408.distance_0);
                        }
                        else
                        {
                            _S396 = false;
                        }
                        if(_S396)
                        {
                            changed_tree_2 = !wins_tie_0(_S398, hit_26, facing_3 > 0.0f, best_5, best_is_back_3);
                        }
                        else
                        {
                            changed_tree_2 = false;
                        }
                        if(changed_tree_2)
                        {
                            continue;
                        }
                        if((_S407.alpha_mode_1) != u32(0))
                        {
                            among_placements_3 = !stops_at_0(_S398, hit_26, _S407.alpha_mode_1, barycentrics_9, query_4.blended_start_0, shadow_3);
                        }
                        else
                        {
                            among_placements_3 = false;
                        }
                        if(among_placements_3)
                        {
                            continue;
                        }
                        var _S411 : Hit_0 = hit_26;
                        var _S412 : bool = facing_3 > 0.0f;
                        if(shadow_3)
                        {
                            best_4 = _S411;
                            best_is_back_2 = _S412;
                            break;
                        }
                        best_5 = _S411;
                        best_is_back_3 = _S412;
                    }
                    if(shadow_3)
                    {
                        _S396 = Hit_found_0(best_4);
                    }
                    else
                    {
                        _S396 = false;
                    }
                    if(_S396)
                    {
                        break;
                    }
                    if(Nodes_any_0(nodes_2))
                    {
                        changed_tree_3 = _S403;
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
                        changed_tree_2 = _S403;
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
        hit_25 = _S397;
    }
    return hit_25;
}

fn World_x24init_1( launch_7 : LaunchRecord_0,  camera_4 : CameraRecord_0,  moment_1 : u32,  row_12 : u32) -> World_0
{
    var _S413 : World_0;
    _S413.scene_address_0 = camera_4.scene_8;
    _S413.general_address_0 = launch_7.general_0;
    _S413.index_0 = camera_4.world_22;
    _S413.first_transform_0 = u32(0);
    return _S413;
}

fn Camera_ray_1( this_98 : Camera_0,  frame_5 : Frame_0,  pixel_5 : vec2<u32>,  shift_4 : vec2<f32>,  size_4 : f32) -> CameraRay_0
{
    var slope_1 : vec2<f32> = (vec2<f32>(pixel_5) + shift_4 - (vec2<f32>(f32(this_98.launch_2.width_4), f32(this_98.launch_2.height_3)) - vec2<f32>(1.0f)) / vec2<f32>(2.0f)) / vec2<f32>(this_98.record_0.focal_0);
    var _S414 : vec3<f32> = frame_5.forward_0 + vec3<f32>(slope_1.x) * frame_5.right_0 + vec3<f32>(slope_1.y) * frame_5.down_0;
    var shrink_1 : f32 = 1.0f / length(_S414);
    return CameraRay_x24init_0(Ray_x24init_0(this_98.pose_0.position_7, _S414 * vec3<f32>(shrink_1), 0.0f, size_4 * (1.0f / this_98.record_0.focal_0) * shrink_1), shrink_1, true);
}

fn Camera_frame_1( this_99 : Camera_0,  frame_end_2 : u32,  row_13 : u32,  delay_1 : f32) -> Frame_0
{
    return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_99.pose_0.turn_0);
}

fn Screw_x24init_0() -> Screw_0
{
    var _S415 : Screw_0;
    var _S416 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    _S415.shift_0 = _S416;
    _S415.axis_0 = _S416;
    _S415.half_angle_0 = 0.0f;
    return _S415;
}

fn unpackAnyValue16_4( _S417 : AnyValue16) -> CameraRecord_0
{
    var _S418 : CameraRecord_0;
    _S418.scene_8.bytes_0[i32(0)] = _S417.field0_7;
    _S418.scene_8.bytes_0[i32(1)] = _S417.field1_7;
    _S418.focal_0 = bitcast<f32>(_S417.field2_7);
    _S418.world_22 = _S417.field3_7;
    return _S418;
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
    var _S419 : Pose_0;
    var values_0 : array<f32, i32(7)>;
    var bits_3 : array<u32, i32(7)>;
    bits_3[i32(0)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, u32(0));
    var remainders_0 : array<f32, i32(7)>;
    remainders_0[i32(0)] = 0.0f;
    bits_3[i32(1)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, table_0.value_words_0);
    remainders_0[i32(1)] = 0.0f;
    var _S420 : u32 = u32(2) * table_0.value_words_0;
    bits_3[i32(2)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S420);
    remainders_0[i32(2)] = 0.0f;
    var _S421 : u32 = u32(3) * table_0.value_words_0;
    bits_3[i32(3)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S421);
    remainders_0[i32(3)] = 0.0f;
    var _S422 : u32 = u32(4) * table_0.value_words_0;
    bits_3[i32(4)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S422);
    remainders_0[i32(4)] = 0.0f;
    var _S423 : u32 = u32(5) * table_0.value_words_0;
    bits_3[i32(5)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S423);
    remainders_0[i32(5)] = 0.0f;
    var _S424 : u32 = u32(6) * table_0.value_words_0;
    bits_3[i32(6)] = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S424);
    remainders_0[i32(6)] = 0.0f;
    var _S425 : bool;
    if(maybe_doubles_0)
    {
        _S425 = (table_0.doubles_0) != u32(0);
    }
    else
    {
        _S425 = false;
    }
    if(_S425)
    {
        var high_5 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, u32(1));
        var _S426 : f32 = remainders_0[i32(0)];
        var _S427 : u32 = narrow_0(bits_3[i32(0)], high_5, &(_S426));
        remainders_0[i32(0)] = _S426;
        bits_3[i32(0)] = _S427;
        var high_6 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, table_0.value_words_0 + u32(1));
        var _S428 : f32 = remainders_0[i32(1)];
        var _S429 : u32 = narrow_0(bits_3[i32(1)], high_6, &(_S428));
        remainders_0[i32(1)] = _S428;
        bits_3[i32(1)] = _S429;
        var high_7 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S420 + u32(1));
        var _S430 : f32 = remainders_0[i32(2)];
        var _S431 : u32 = narrow_0(bits_3[i32(2)], high_7, &(_S430));
        remainders_0[i32(2)] = _S430;
        bits_3[i32(2)] = _S431;
        var high_8 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S421 + u32(1));
        var _S432 : f32 = remainders_0[i32(3)];
        var _S433 : u32 = narrow_0(bits_3[i32(3)], high_8, &(_S432));
        remainders_0[i32(3)] = _S432;
        bits_3[i32(3)] = _S433;
        var high_9 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S422 + u32(1));
        var _S434 : f32 = remainders_0[i32(4)];
        var _S435 : u32 = narrow_0(bits_3[i32(4)], high_9, &(_S434));
        remainders_0[i32(4)] = _S434;
        bits_3[i32(4)] = _S435;
        var high_10 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S423 + u32(1));
        var _S436 : f32 = remainders_0[i32(5)];
        var _S437 : u32 = narrow_0(bits_3[i32(5)], high_10, &(_S436));
        remainders_0[i32(5)] = _S436;
        bits_3[i32(5)] = _S437;
        var high_11 : u32 = Address_word_in_row_0(table_0.words_0, index_36, table_0.pose_words_0, _S424 + u32(1));
        var _S438 : f32 = remainders_0[i32(6)];
        var _S439 : u32 = narrow_0(bits_3[i32(6)], high_11, &(_S438));
        remainders_0[i32(6)] = _S438;
        bits_3[i32(6)] = _S439;
    }
    var _S440 : u32 = max(u32(0), ((bits_3[i32(0)]) & (u32(2147483647))));
    var _S441 : f32 = (bitcast<f32>((bits_3[i32(0)])));
    values_0[i32(0)] = _S441;
    var _S442 : u32 = max(_S440, ((bits_3[i32(1)]) & (u32(2147483647))));
    var _S443 : f32 = (bitcast<f32>((bits_3[i32(1)])));
    values_0[i32(1)] = _S443;
    var _S444 : u32 = max(_S442, ((bits_3[i32(2)]) & (u32(2147483647))));
    var _S445 : f32 = (bitcast<f32>((bits_3[i32(2)])));
    values_0[i32(2)] = _S445;
    var _S446 : u32 = max(_S444, ((bits_3[i32(3)]) & (u32(2147483647))));
    var _S447 : f32 = (bitcast<f32>((bits_3[i32(3)])));
    values_0[i32(3)] = _S447;
    var _S448 : u32 = max(_S446, ((bits_3[i32(4)]) & (u32(2147483647))));
    var _S449 : f32 = (bitcast<f32>((bits_3[i32(4)])));
    values_0[i32(4)] = _S449;
    var _S450 : u32 = max(_S448, ((bits_3[i32(5)]) & (u32(2147483647))));
    var _S451 : f32 = (bitcast<f32>((bits_3[i32(5)])));
    values_0[i32(5)] = _S451;
    var _S452 : u32 = max(_S450, ((bits_3[i32(6)]) & (u32(2147483647))));
    var _S453 : f32 = (bitcast<f32>((bits_3[i32(6)])));
    values_0[i32(6)] = _S453;
    _S419.position_7 = vec3<f32>(_S441, _S443, _S445);
    _S419.remainder_0 = vec3<f32>(remainders_0[i32(0)], remainders_0[i32(1)], remainders_0[i32(2)]);
    _S419.turn_0 = vec4<f32>(_S449, _S451, _S453, _S447);
    if(_S452 <= (bitcast<u32>((1.0e+09f))))
    {
        _S425 = (dot(_S419.turn_0, _S419.turn_0)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S425 = false;
    }
    _S419.sound_0 = _S425;
    if(!_S425)
    {
        _S419.turn_0 = vec4<f32>(0.0f, 0.0f, 0.0f, 1.0f);
    }
    return _S419;
}

fn Camera_x24init_0( launched_0 : LaunchRecord_0,  index_37 : u32) -> Camera_0
{
    var _S454 : Camera_0;
    var _S455 : Screw_0 = Screw_x24init_0();
    _S454.launch_2 = launched_0;
    _S454.record_0 = Address_load_18(_S454.launch_2.cameras_0, index_37);
    _S454.pose_0 = Pose_x24init_0(_S454.launch_2.poses_0, index_37, false);
    _S454.moves_0 = false;
    _S454.backward_0 = _S455;
    return _S454;
}

fn Address_quad_1( this_101 : ptr<function, Address_std140_0>,  index_38 : u32) -> vec4<u32>
{
    var at_2 : u32 = ((((((*this_101).bytes_0.y) << (u32(28)))) | (((((*this_101).bytes_0.x) >> (u32(4))))))) + index_38;
    var _S456 : vec4<i32> = vec4<i32>(i32((at_2 & (u32(1023)))), i32((((at_2 >> (u32(10)))) & (u32(4095)))), i32((at_2 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S456)).xy, i32(((_S456)).z), ((_S456)).w));
}

fn Address_quad_in_row_1( this_102 : ptr<function, Address_std140_0>,  row_14 : u32,  row_quads_1 : u32,  index_39 : u32) -> vec4<u32>
{
    var _S457 : vec4<u32> = Address_quad_1(&((*this_102)), row_14 * row_quads_1 + index_39);
    return _S457;
}

fn unpackAnyValue176_1( _S458 : AnyValue176) -> LaunchRecord_0
{
    var _S459 : LaunchRecord_0;
    _S459.address_2.bytes_0[i32(0)] = _S458.field0_1;
    _S459.address_2.bytes_0[i32(1)] = _S458.field1_1;
    _S459.cameras_0.bytes_0[i32(0)] = _S458.field2_1;
    _S459.cameras_0.bytes_0[i32(1)] = _S458.field3_1;
    _S459.poses_0.words_0.bytes_0[i32(0)] = _S458.field4_1;
    _S459.poses_0.words_0.bytes_0[i32(1)] = _S458.field5_1;
    _S459.poses_0.pose_words_0 = _S458.field6_1;
    _S459.poses_0.value_words_0 = _S458.field7_1;
    _S459.poses_0.doubles_0 = _S458.field8_1;
    _S459.poses_0.unused_1[i32(0)] = _S458.field9_1;
    _S459.poses_0.unused_1[i32(1)] = _S458.field10_1;
    _S459.poses_0.unused_1[i32(2)] = _S458.field11_1;
    _S459.width_4 = _S458.field12_1;
    _S459.height_3 = _S458.field13_1;
    _S459.first_row_1 = _S458.field14_1;
    _S459.rows_3 = _S458.field15_1;
    _S459.quality_6 = _S458.field16_1;
    _S459.antialias_0 = _S458.field17_1;
    _S459.general_0.bytes_0[i32(0)] = _S458.field18_1;
    _S459.general_0.bytes_0[i32(1)] = _S458.field19_1;
    _S459.rgb_0.bytes_0[i32(0)] = _S458.field20_0;
    _S459.rgb_0.bytes_0[i32(1)] = _S458.field21_0;
    _S459.depth_0.bytes_0[i32(0)] = _S458.field22_0;
    _S459.depth_0.bytes_0[i32(1)] = _S458.field23_0;
    _S459.range_0.bytes_0[i32(0)] = _S458.field24_0;
    _S459.range_0.bytes_0[i32(1)] = _S458.field25_0;
    _S459.instance_4.bytes_0[i32(0)] = _S458.field26_0;
    _S459.instance_4.bytes_0[i32(1)] = _S458.field27_0;
    _S459.semantic_0.bytes_0[i32(0)] = _S458.field28_0;
    _S459.semantic_0.bytes_0[i32(1)] = _S458.field29_0;
    _S459.normal_4.bytes_0[i32(0)] = _S458.field30_0;
    _S459.normal_4.bytes_0[i32(1)] = _S458.field31_0;
    _S459.flow_0.bytes_0[i32(0)] = _S458.field32_0;
    _S459.flow_0.bytes_0[i32(1)] = _S458.field33_0;
    _S459.flow_status_0.bytes_0[i32(0)] = _S458.field34_0;
    _S459.flow_status_0.bytes_0[i32(1)] = _S458.field35_0;
    _S459.radiance_2.bytes_0[i32(0)] = _S458.field36_0;
    _S459.radiance_2.bytes_0[i32(1)] = _S458.field37_0;
    _S459.photo_0.bytes_0[i32(0)] = _S458.field38_0;
    _S459.photo_0.bytes_0[i32(1)] = _S458.field39_0;
    _S459.response_0.gains_0[i32(0)] = bitcast<f32>(_S458.field40_0);
    _S459.response_0.gains_0[i32(1)] = bitcast<f32>(_S458.field41_0);
    _S459.response_0.gains_0[i32(2)] = bitcast<f32>(_S458.field42_0);
    _S459.response_0.flags_0 = _S458.field43_0;
    return _S459;
}

fn Address_load_19( this_103 : ptr<function, Address_std140_0>,  index_40 : u32) -> LaunchRecord_0
{
    var quads_19 : array<vec4<u32>, i32(11)>;
    var _S460 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(0));
    quads_19[i32(0)] = _S460;
    var _S461 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(1));
    quads_19[i32(1)] = _S461;
    var _S462 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(2));
    quads_19[i32(2)] = _S462;
    var _S463 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(3));
    quads_19[i32(3)] = _S463;
    var _S464 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(4));
    quads_19[i32(4)] = _S464;
    var _S465 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(5));
    quads_19[i32(5)] = _S465;
    var _S466 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(6));
    quads_19[i32(6)] = _S466;
    var _S467 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(7));
    quads_19[i32(7)] = _S467;
    var _S468 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(8));
    quads_19[i32(8)] = _S468;
    var _S469 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(9));
    quads_19[i32(9)] = _S469;
    var _S470 : vec4<u32> = Address_quad_in_row_1(&((*this_103)), index_40, u32(11), u32(10));
    quads_19[i32(10)] = _S470;
    return unpackAnyValue176_1(packAnyValue176_0(quads_19));
}

fn Screw_x24init_1( from_1 : Pose_0,  to_0 : Pose_0) -> Screw_0
{
    var _S471 : Screw_0;
    _S471.shift_0 = difference_0(to_0.position_7, from_1.position_7) + (to_0.remainder_0 - from_1.remainder_0);
    var step_3 : vec4<f32> = compose_0(normalize(to_0.turn_0), normalize(from_1.turn_0) * vec4<f32>(-1.0f, -1.0f, -1.0f, 1.0f));
    var _S472 : f32 = step_3.w;
    var _S473 : vec3<f32>;
    if(_S472 < 0.0f)
    {
        _S473 = (vec3<f32>(0) - step_3.xyz);
    }
    else
    {
        _S473 = step_3.xyz;
    }
    _S471.axis_0 = direction_or_0(_S473, vec3<f32>(vec3<i32>(i32(0))));
    _S471.half_angle_0 = angle_of_0(length(step_3.xyz), abs(_S472));
    return _S471;
}

fn Camera_x24init_1( launched_1 : LaunchRecord_0,  index_41 : u32) -> Camera_0
{
    var _S474 : Camera_0;
    var _S475 : Screw_0 = Screw_x24init_0();
    _S474.backward_0 = _S475;
    _S474.launch_2 = launched_1;
    _S474.record_0 = Address_load_18(_S474.launch_2.cameras_0, index_41);
    _S474.pose_0 = Pose_x24init_0(_S474.launch_2.poses_0, index_41, true);
    var _S476 : bool = !Address_is_null_0(Camera_general_get_0(_S474).previous_0.words_0);
    _S474.moves_0 = _S476;
    _S474.backward_0 = _S475;
    if(_S476)
    {
        var _S477 : Pose_0 = Pose_x24init_0(Camera_general_get_0(_S474).previous_0, index_41, true);
        var _S478 : bool;
        if(_S474.pose_0.sound_0)
        {
            _S478 = _S477.sound_0;
        }
        else
        {
            _S478 = false;
        }
        _S474.pose_0.sound_0 = _S478;
        _S474.moves_0 = _S478;
        _S474.backward_0 = Screw_x24init_1(_S474.pose_0, _S477);
    }
    return _S474;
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
    var _S479 : PixelSample_0;
    _S479.labels_0 = index_42 == centre_2;
    _S479.is_last_0 = (index_42 + u32(1)) == select(samples_1, samples_1 + u32(1), centre_2 == samples_1);
    var colors_0 : bool = index_42 < samples_1;
    var time_0 : u32 = index_42 / cells_0;
    var cell_0 : u32 = index_42 - time_0 * cells_0;
    var _S480 : f32 = f32(launch_9.antialias_0);
    _S479.size_5 = 1.0f / _S480;
    var _S481 : u32 = cell_0 % launch_9.antialias_0;
    var _S482 : f32 = f32(_S481);
    var _S483 : u32 = cell_0 / launch_9.antialias_0;
    var _S484 : vec2<f32> = vec2<f32>(0.5f);
    _S479.shift_5 = select(vec2<f32>(vec2<i32>(i32(0))), (vec2<f32>(_S482, f32(_S483)) + _S484) / vec2<f32>(_S480) - _S484, colors_0);
    _S479.delay_2 = select(0.0f, exposure_1 * ((f32(time_0) + 0.5f) / f32(times_0) - 1.0f), colors_0);
    _S479.moment_2 = select(u32(0), u32(2) + time_0, (colors_0 & ((exposure_1 > 0.0f))));
    _S479.share_6 = select(0.0f, 1.0f / f32(samples_1), colors_0);
    return _S479;
}

fn pixel_number_0( launch_10 : LaunchRecord_0,  thread_0 : vec3<u32>) -> u32
{
    return (thread_0.z * launch_10.rows_3 + thread_0.y) * launch_10.width_4 + thread_0.x;
}

fn encode_srgb_0( linear_2 : vec3<f32>) -> vec3<u32>
{
    var _S485 : vec3<f32> = saturate(linear_2);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S485, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S485 * vec3<f32>(12.92000007629394531f), _S485 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_bits_0( this_104 : Address_0,  index_43 : u32,  value_7 : u32,  mask_0 : u32)
{
    var _S486 : u32 = (((this_104.bytes_0.x) >> (u32(2)))) + index_43;
    var _S487 : u32 = atomicAnd(&(frames_0[_S486]), ~mask_0);
    var _S488 : u32 = atomicOr(&(frames_0[_S486]), value_7);
    return;
}

fn Address_store_bytes_0( this_105 : Address_0,  index_44 : u32,  value_8 : u32)
{
    var first_9 : u32 = index_44 * u32(3);
    var shift_6 : u32 = u32(8) * ((first_9 & (u32(3))));
    var _S489 : u32 = (first_9 >> (u32(2)));
    Address_store_bits_0(this_105, _S489, (value_8 << (shift_6)), (u32(16777215) << (shift_6)));
    if((shift_6 + u32(24)) > u32(32))
    {
        var _S490 : u32 = u32(32) - shift_6;
        Address_store_bits_0(this_105, _S489 + u32(1), (value_8 >> (_S490)), (u32(16777215) >> (_S490)));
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
    var _S491 : u32;
    var _S492 : LaunchRecord_0 = Address_load_19(&((*root_2)), u32(0));
    var _S493 : u32 = thread_1.x;
    var colors_1 : bool;
    if(_S493 >= (_S492.width_4))
    {
        colors_1 = true;
    }
    else
    {
        colors_1 = (thread_1.y) >= (_S492.rows_3);
    }
    if(colors_1)
    {
        return;
    }
    var _S494 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_9 : vec3<f32> = _S494;
    var index_45 : u32 = u32(0);
    for(;;)
    {
        var _S495 : u32 = thread_1.z;
        _S491 = _S495;
        var _S496 : Camera_0 = Camera_x24init_1(_S492, _S495);
        var _S497 : GeneralRecord_0 = Camera_general_get_0(_S496);
        var _S498 : PixelSample_0 = PixelSample_x24init_0(_S492, _S497.exposure_0, _S497.samples_0, index_45);
        var _S499 : u32 = _S492.first_row_1 + thread_1.y;
        var _S500 : CameraRay_0 = Camera_ray_0(_S496, Camera_frame_0(_S496, u32(1), _S499, _S498.delay_2), vec2<u32>(_S493, _S499), _S498.shift_5, _S498.size_5);
        var _S501 : World_0 = World_x24init_0(_S492, _S496.record_0, _S498.moment_2, _S499);
        var tree_3 : RayTree_0 = RayTree_x24init_0(_S500.ray_17, _S498.share_6);
        var _S502 : bool = ((_S496.pose_0.sound_0) & ((_S500.imaged_0)));
        if((((_S498.share_6) > 0.0f) & ((_S500.imaged_0))))
        {
            colors_1 = DirectShader_can_show_0(World_scene_0(_S501));
        }
        else
        {
            colors_1 = false;
        }
        var labelling_0 : bool = _S498.labels_0;
        for(;;)
        {
            var _S503 : Hit_0 = first_hit_0(_S501, RayTree_query_0(tree_3), _S502, RayTree_tests_shadow_0(tree_3));
            if(labelling_0)
            {
                write_geometry_0(_S492, pixel_number_0(_S492, thread_1), _S501, tree_3.ray_6, _S503, _S500.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S494);
            }
            if(!colors_1)
            {
                break;
            }
            RayTree_advance_0(&(tree_3), _S501, _S503, _S492.quality_6, &(light_9));
            if(!!RayTree_done_0(tree_3))
            {
                break;
            }
            labelling_0 = false;
        }
        if(_S498.is_last_0)
        {
            break;
        }
        index_45 = index_45 + u32(1);
    }
    var _S504 : u32 = pixel_number_0(_S492, thread_1);
    write_color_0(_S492, _S504, light_9, DirectShader_develop_0(_S492, _S491, light_9));
    return;
}

fn render_color_1( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S505 : u32;
    var _S506 : LaunchRecord_0 = Address_load_19(&((*root_3)), u32(0));
    var _S507 : u32 = thread_2.x;
    var colors_2 : bool;
    if(_S507 >= (_S506.width_4))
    {
        colors_2 = true;
    }
    else
    {
        colors_2 = (thread_2.y) >= (_S506.rows_3);
    }
    if(colors_2)
    {
        return;
    }
    var _S508 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_10 : vec3<f32> = _S508;
    var index_46 : u32 = u32(0);
    for(;;)
    {
        var _S509 : u32 = thread_2.z;
        _S505 = _S509;
        var _S510 : Camera_0 = Camera_x24init_1(_S506, _S509);
        var _S511 : GeneralRecord_0 = Camera_general_get_0(_S510);
        var _S512 : PixelSample_0 = PixelSample_x24init_0(_S506, _S511.exposure_0, _S511.samples_0, index_46);
        var _S513 : u32 = _S506.first_row_1 + thread_2.y;
        var _S514 : CameraRay_0 = Camera_ray_0(_S510, Camera_frame_0(_S510, u32(1), _S513, _S512.delay_2), vec2<u32>(_S507, _S513), _S512.shift_5, _S512.size_5);
        var _S515 : World_0 = World_x24init_0(_S506, _S510.record_0, _S512.moment_2, _S513);
        var tree_4 : RayTree_0 = RayTree_x24init_1(_S514.ray_17, _S512.share_6);
        var _S516 : bool = ((_S510.pose_0.sound_0) & ((_S514.imaged_0)));
        if((((_S512.share_6) > 0.0f) & ((_S514.imaged_0))))
        {
            colors_2 = DirectShader_can_show_1(World_scene_0(_S515));
        }
        else
        {
            colors_2 = false;
        }
        var labelling_1 : bool = _S512.labels_0;
        for(;;)
        {
            var _S517 : Hit_0 = first_hit_0(_S515, RayTree_query_1(tree_4), _S516, RayTree_tests_shadow_1(tree_4));
            if(labelling_1)
            {
                write_geometry_0(_S506, pixel_number_0(_S506, thread_2), _S515, tree_4.ray_6, _S517, _S514.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S508);
            }
            if(!colors_2)
            {
                break;
            }
            RayTree_advance_2(&(tree_4), _S515, _S517, _S506.quality_6, &(light_10));
            if(!!RayTree_done_1(tree_4))
            {
                break;
            }
            labelling_1 = false;
        }
        if(_S512.is_last_0)
        {
            break;
        }
        index_46 = index_46 + u32(1);
    }
    var _S518 : u32 = pixel_number_0(_S506, thread_2);
    write_color_0(_S506, _S518, light_10, DirectShader_develop_1(_S506, _S505, light_10));
    return;
}

fn Address_load_20( this_106 : ptr<function, Address_std140_0>,  index_47 : u32) -> LaunchRecord_0
{
    var quads_20 : array<vec4<u32>, i32(11)>;
    var _S519 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(0));
    quads_20[i32(0)] = _S519;
    var _S520 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(1));
    quads_20[i32(1)] = _S520;
    var _S521 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(2));
    quads_20[i32(2)] = _S521;
    var _S522 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(3));
    quads_20[i32(3)] = _S522;
    var _S523 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(4));
    quads_20[i32(4)] = _S523;
    var _S524 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(5));
    quads_20[i32(5)] = _S524;
    var _S525 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(6));
    quads_20[i32(6)] = _S525;
    var _S526 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(7));
    quads_20[i32(7)] = _S526;
    var _S527 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(8));
    quads_20[i32(8)] = _S527;
    var _S528 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(9));
    quads_20[i32(9)] = _S528;
    var _S529 : vec4<u32> = Address_quad_in_row_1(&((*this_106)), index_47, u32(11), u32(10));
    quads_20[i32(10)] = _S529;
    return unpackAnyValue176_1(packAnyValue176_0(quads_20));
}

fn first_query_0( ray_21 : Ray_0) -> Query_0
{
    return Query_x24init_0(ray_21.origin_0, ray_21.direction_1, 0.0f, 0.0f, 1.00000001504746622e+30f);
}

fn Address_store_bytes_1( this_107 : Address_0,  index_48 : u32,  value_9 : u32)
{
    var shift_7 : u32 = u32(8) * ((index_48 & (u32(3))));
    var _S530 : u32 = (index_48 >> (u32(2)));
    Address_store_bits_0(this_107, _S530, (value_9 << (shift_7)), (u32(255) << (shift_7)));
    if((shift_7 + u32(8)) > u32(32))
    {
        var _S531 : u32 = u32(32) - shift_7;
        Address_store_bits_0(this_107, _S530 + u32(1), (value_9 >> (_S531)), (u32(255) >> (_S531)));
    }
    return;
}

fn render_geometry_0( root_4 : ptr<function, Address_std140_0>,  thread_3 : vec3<u32>)
{
    var _S532 : LaunchRecord_0 = Address_load_20(&((*root_4)), u32(0));
    var _S533 : u32 = thread_3.x;
    var _S534 : bool;
    if(_S533 >= (_S532.width_4))
    {
        _S534 = true;
    }
    else
    {
        _S534 = (thread_3.y) >= (_S532.rows_3);
    }
    if(_S534)
    {
        return;
    }
    var _S535 : u32 = _S532.first_row_1 + thread_3.y;
    var position_8 : vec2<u32> = vec2<u32>(_S533, _S535);
    var _S536 : Camera_0 = Camera_x24init_1(_S532, thread_3.z);
    var _S537 : Frame_0 = Camera_frame_0(_S536, Camera_general_get_0(_S536).frame_end_0, _S535, 0.0f);
    var _S538 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S539 : CameraRay_0 = Camera_ray_0(_S536, _S537, position_8, _S538, 1.0f);
    var query_5 : Query_0 = first_query_0(_S539.ray_17);
    var pixel_7 : u32 = pixel_number_0(_S532, thread_3);
    var world_27 : World_0 = World_x24init_0(_S532, _S536.record_0, u32(0), _S535);
    var query_6 : Query_0 = query_5;
    var status_3 : u32 = u32(1);
    var pixels_3 : vec2<f32> = _S538;
    for(;;)
    {
        if(_S536.pose_0.sound_0)
        {
            _S534 = _S539.imaged_0;
        }
        else
        {
            _S534 = false;
        }
        var hit_27 : Hit_0 = first_hit_0(world_27, query_6, _S534, false);
        var part_3 : Part_0 = Part_x24init_0(u32(0), u32(0), u32(0), u32(0));
        var _S540 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
        if(status_3 == u32(0))
        {
            if(Hit_found_0(hit_27))
            {
                status_3 = u32(4);
            }
            break;
        }
        write_geometry_0(_S532, pixel_7, world_27, _S539.ray_17, hit_27, _S539.depth_share_1, part_3, _S540);
        var _S541 : bool;
        if(!Hit_found_0(hit_27))
        {
            _S541 = true;
        }
        else
        {
            if(Address_is_null_0(_S532.flow_0))
            {
                _S541 = Address_is_null_0(_S532.flow_status_0);
            }
            else
            {
                _S541 = false;
            }
        }
        if(_S541)
        {
            break;
        }
        var _S542 : FlowPoint_0 = FlowPoint_x24init_0(_S536, World_body_0(world_27, hit_27), hit_27, _S537.offset_4 + _S539.ray_17.direction_1 * vec3<f32>(hit_27.distance_0));
        var _S543 : Flow_0 = FlowPoint_flow_0(_S542, position_8);
        var _S544 : bool;
        if((_S543.status_0) != u32(0))
        {
            _S544 = true;
        }
        else
        {
            _S544 = Address_is_null_0(_S532.flow_status_0);
        }
        var _S545 : bool;
        if(_S544)
        {
            _S545 = true;
        }
        else
        {
            _S545 = !((_S543.line_of_sight_0.end_0) > 0.0f);
        }
        if(_S545)
        {
            status_3 = _S543.status_0;
            pixels_3 = _S543.pixels_0;
            break;
        }
        var _S546 : World_0 = World_x24init_0(_S532, _S542.camera_2.record_0, u32(1), _S543.row_8);
        world_27 = _S546;
        query_6 = _S543.line_of_sight_0;
        status_3 = _S543.status_0;
        pixels_3 = _S543.pixels_0;
    }
    if(!Address_is_null_0(_S532.flow_status_0))
    {
        Address_store_bytes_1(_S532.flow_status_0, pixel_7, status_3);
    }
    if(Address_is_null_0(_S532.flow_0))
    {
        return;
    }
    var _S547 : u32 = u32(2) * pixel_7;
    Address_store_0(_S532.flow_0, _S547, (bitcast<u32>((pixels_3[i32(0)]))));
    Address_store_0(_S532.flow_0, _S547 + u32(1), (bitcast<u32>((pixels_3[i32(1)]))));
    return;
}

fn render_color_2( root_5 : ptr<function, Address_std140_0>,  thread_4 : vec3<u32>)
{
    var _S548 : u32;
    var _S549 : LaunchRecord_0 = Address_load_19(&((*root_5)), u32(0));
    var _S550 : u32 = thread_4.x;
    var colors_3 : bool;
    if(_S550 >= (_S549.width_4))
    {
        colors_3 = true;
    }
    else
    {
        colors_3 = (thread_4.y) >= (_S549.rows_3);
    }
    if(colors_3)
    {
        return;
    }
    var _S551 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_11 : vec3<f32> = _S551;
    var index_49 : u32 = u32(0);
    for(;;)
    {
        var _S552 : u32 = thread_4.z;
        _S548 = _S552;
        var _S553 : Camera_0 = Camera_x24init_0(_S549, _S552);
        var _S554 : PixelSample_0 = PixelSample_x24init_0(_S549, 0.0f, u32(1), index_49);
        var _S555 : u32 = _S549.first_row_1 + thread_4.y;
        var _S556 : CameraRay_0 = Camera_ray_1(_S553, Camera_frame_1(_S553, u32(1), _S555, _S554.delay_2), vec2<u32>(_S550, _S555), _S554.shift_5, _S554.size_5);
        var _S557 : World_0 = World_x24init_1(_S549, _S553.record_0, _S554.moment_2, _S555);
        var tree_5 : RayTree_0 = RayTree_x24init_0(_S556.ray_17, _S554.share_6);
        var _S558 : bool = ((_S553.pose_0.sound_0) & ((_S556.imaged_0)));
        if((((_S554.share_6) > 0.0f) & ((_S556.imaged_0))))
        {
            colors_3 = DirectShader_can_show_0(World_scene_1(_S557));
        }
        else
        {
            colors_3 = false;
        }
        var labelling_2 : bool = _S554.labels_0;
        for(;;)
        {
            var _S559 : Hit_0 = first_hit_1(_S557, RayTree_query_0(tree_5), _S558, RayTree_tests_shadow_0(tree_5));
            if(labelling_2)
            {
                write_geometry_1(_S549, pixel_number_0(_S549, thread_4), _S557, tree_5.ray_6, _S559, _S556.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S551);
            }
            if(!colors_3)
            {
                break;
            }
            RayTree_advance_1(&(tree_5), _S557, _S559, _S549.quality_6, &(light_11));
            if(!!RayTree_done_0(tree_5))
            {
                break;
            }
            labelling_2 = false;
        }
        if(_S554.is_last_0)
        {
            break;
        }
        index_49 = index_49 + u32(1);
    }
    var _S560 : u32 = pixel_number_0(_S549, thread_4);
    write_color_0(_S549, _S560, light_11, DirectShader_develop_0(_S549, _S548, light_11));
    return;
}

fn render_color_3( root_6 : ptr<function, Address_std140_0>,  thread_5 : vec3<u32>)
{
    var _S561 : u32;
    var _S562 : LaunchRecord_0 = Address_load_19(&((*root_6)), u32(0));
    var _S563 : u32 = thread_5.x;
    var colors_4 : bool;
    if(_S563 >= (_S562.width_4))
    {
        colors_4 = true;
    }
    else
    {
        colors_4 = (thread_5.y) >= (_S562.rows_3);
    }
    if(colors_4)
    {
        return;
    }
    var _S564 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_12 : vec3<f32> = _S564;
    var index_50 : u32 = u32(0);
    for(;;)
    {
        var _S565 : u32 = thread_5.z;
        _S561 = _S565;
        var _S566 : Camera_0 = Camera_x24init_0(_S562, _S565);
        var _S567 : PixelSample_0 = PixelSample_x24init_0(_S562, 0.0f, u32(1), index_50);
        var _S568 : u32 = _S562.first_row_1 + thread_5.y;
        var _S569 : CameraRay_0 = Camera_ray_1(_S566, Camera_frame_1(_S566, u32(1), _S568, _S567.delay_2), vec2<u32>(_S563, _S568), _S567.shift_5, _S567.size_5);
        var _S570 : World_0 = World_x24init_1(_S562, _S566.record_0, _S567.moment_2, _S568);
        var tree_6 : RayTree_0 = RayTree_x24init_1(_S569.ray_17, _S567.share_6);
        var _S571 : bool = ((_S566.pose_0.sound_0) & ((_S569.imaged_0)));
        if((((_S567.share_6) > 0.0f) & ((_S569.imaged_0))))
        {
            colors_4 = DirectShader_can_show_1(World_scene_1(_S570));
        }
        else
        {
            colors_4 = false;
        }
        var labelling_3 : bool = _S567.labels_0;
        for(;;)
        {
            var _S572 : Hit_0 = first_hit_1(_S570, RayTree_query_1(tree_6), _S571, RayTree_tests_shadow_1(tree_6));
            if(labelling_3)
            {
                write_geometry_1(_S562, pixel_number_0(_S562, thread_5), _S570, tree_6.ray_6, _S572, _S569.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S564);
            }
            if(!colors_4)
            {
                break;
            }
            RayTree_advance_3(&(tree_6), _S570, _S572, _S562.quality_6, &(light_12));
            if(!!RayTree_done_1(tree_6))
            {
                break;
            }
            labelling_3 = false;
        }
        if(_S567.is_last_0)
        {
            break;
        }
        index_50 = index_50 + u32(1);
    }
    var _S573 : u32 = pixel_number_0(_S562, thread_5);
    write_color_0(_S562, _S573, light_12, DirectShader_develop_1(_S562, _S561, light_12));
    return;
}

fn render_geometry_1( root_7 : ptr<function, Address_std140_0>,  thread_6 : vec3<u32>)
{
    var _S574 : LaunchRecord_0 = Address_load_20(&((*root_7)), u32(0));
    var _S575 : u32 = thread_6.x;
    var _S576 : bool;
    if(_S575 >= (_S574.width_4))
    {
        _S576 = true;
    }
    else
    {
        _S576 = (thread_6.y) >= (_S574.rows_3);
    }
    if(_S576)
    {
        return;
    }
    var _S577 : u32 = _S574.first_row_1 + thread_6.y;
    var position_9 : vec2<u32> = vec2<u32>(_S575, _S577);
    var _S578 : Camera_0 = Camera_x24init_0(_S574, thread_6.z);
    var _S579 : CameraRay_0 = Camera_ray_1(_S578, Camera_frame_1(_S578, u32(1), _S577, 0.0f), position_9, vec2<f32>(vec2<i32>(i32(0))), 1.0f);
    var world_28 : World_0 = World_x24init_1(_S574, _S578.record_0, u32(0), _S577);
    var _S580 : Hit_0 = first_hit_1(world_28, first_query_0(_S579.ray_17), _S578.pose_0.sound_0, false);
    write_geometry_1(_S574, pixel_number_0(_S574, thread_6), world_28, _S579.ray_17, _S580, _S579.depth_share_1, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), vec3<f32>(vec3<i32>(i32(0))));
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn geometry(@builtin(global_invocation_id) thread_7 : vec3<u32>)
{
    var _S581 : Address_std140_0 = root_0;
    render_geometry_1(&(_S581), thread_7);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn unlit(@builtin(global_invocation_id) thread_8 : vec3<u32>)
{
    var _S582 : Address_std140_0 = root_0;
    render_color_3(&(_S582), thread_8);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn lit(@builtin(global_invocation_id) thread_9 : vec3<u32>)
{
    var _S583 : Address_std140_0 = root_0;
    render_color_2(&(_S583), thread_9);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_geometry(@builtin(global_invocation_id) thread_10 : vec3<u32>)
{
    var _S584 : Address_std140_0 = root_0;
    render_geometry_0(&(_S584), thread_10);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_unlit(@builtin(global_invocation_id) thread_11 : vec3<u32>)
{
    var _S585 : Address_std140_0 = root_0;
    render_color_1(&(_S585), thread_11);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_lit(@builtin(global_invocation_id) thread_12 : vec3<u32>)
{
    var _S586 : Address_std140_0 = root_0;
    render_color_0(&(_S586), thread_12);
    return;
}

