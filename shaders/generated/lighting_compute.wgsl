struct Address_std140_0
{
    @align(16) bytes_0 : vec2<u32>,
};

@binding(0) @group(0) var<uniform> root_0 : Address_std140_0;
@binding(1) @group(0) var heap_0 : texture_2d_array<u32>;

@binding(2) @group(0) var<storage, read_write> frames_0 : array<atomic<u32>>;

@binding(3) @group(0) var<storage, read_write> sums_0 : array<f32>;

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

struct Path_0
{
     origin_0 : vec3<f32>,
     direction_0 : vec3<f32>,
     width_0 : f32,
     spread_0 : f32,
     passed_0 : f32,
     throughput_0 : vec3<f32>,
     density_0 : f32,
     choice_0 : u32,
     key_0 : u32,
     sample_0 : u32,
     bounces_0 : u32,
     crossings_0 : u32,
};

struct ShadowRay_0
{
     origin_1 : vec3<f32>,
     direction_1 : vec3<f32>,
     passed_1 : f32,
     reach_0 : f32,
     light_0 : vec3<f32>,
     crossings_1 : u32,
};

struct PathTracer_0
{
     path_0 : Path_0,
     shadow_0 : ShadowRay_0,
     lives_0 : bool,
     waits_0 : bool,
     sum_0 : vec3<f32>,
     is_scan_0 : bool,
     escapes_0 : f32,
     nearest_0 : f32,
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

struct Vertex_0
{
     position_0 : vec3<f32>,
     face_0 : vec3<f32>,
     lift_0 : f32,
     distance_0 : f32,
     from_behind_0 : bool,
     part_0 : u32,
     triangle_0 : u32,
};

struct Lobes_0
{
     normal_0 : vec3<f32>,
     view_0 : vec3<f32>,
     n_v_0 : f32,
     alpha2_0 : f32,
     matte_0 : vec3<f32>,
     gloss_0 : vec3<f32>,
     through_0 : vec3<f32>,
     straight_0 : vec3<f32>,
     head_on_0 : vec3<f32>,
     grazing_0 : vec3<f32>,
     single_albedo_0 : f32,
     eta_0 : f32,
};

struct Pair_0
{
     a_0 : f32,
     b_0 : f32,
};

struct Draws_0
{
     light_1 : Pair_0,
     dithers_0 : Pair_0,
     lobe_0 : Pair_0,
     fresnel_0 : f32,
     roulette_0 : f32,
};

struct Scene_0
{
     address_0 : Address_0,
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
     unused_0 : u32,
     north_0 : vec3<f32>,
     padding_0 : u32,
};

struct TextureUse_0
{
     image_0 : i32,
     uv_row_0 : i32,
     wrap_0 : u32,
     nearest_1 : u32,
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
     reach_1 : vec3<f32>,
     unused_1 : u32,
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
     reach_2 : vec4<f32>,
     outline_0 : Outline_0,
};

fn Address_quad_0( this_1 : Address_0,  index_1 : u32) -> vec4<u32>
{
    var at_0 : u32 = (((((this_1.bytes_0.y) << (u32(28)))) | ((((this_1.bytes_0.x) >> (u32(4))))))) + index_1;
    var _S4 : vec4<i32> = vec4<i32>(i32((at_0 & (u32(1023)))), i32((((at_0 >> (u32(10)))) & (u32(4095)))), i32((at_0 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S4)).xy, i32(((_S4)).z), ((_S4)).w));
}

fn Address_quad_in_row_0( this_2 : Address_0,  row_0 : u32,  row_quads_0 : u32,  index_2 : u32) -> vec4<u32>
{
    return Address_quad_0(this_2, row_0 * row_quads_0 + index_2);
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

fn packAnyValue256_0( _S5 : array<vec4<u32>, i32(16)>) -> AnyValue256
{
    var _S6 : AnyValue256;
    _S6.field0_1 = _S5[i32(0)][i32(0)];
    _S6.field1_1 = _S5[i32(0)][i32(1)];
    _S6.field2_1 = _S5[i32(0)][i32(2)];
    _S6.field3_1 = _S5[i32(0)][i32(3)];
    _S6.field4_1 = _S5[i32(1)][i32(0)];
    _S6.field5_1 = _S5[i32(1)][i32(1)];
    _S6.field6_1 = _S5[i32(1)][i32(2)];
    _S6.field7_1 = _S5[i32(1)][i32(3)];
    _S6.field8_1 = _S5[i32(2)][i32(0)];
    _S6.field9_1 = _S5[i32(2)][i32(1)];
    _S6.field10_1 = _S5[i32(2)][i32(2)];
    _S6.field11_1 = _S5[i32(2)][i32(3)];
    _S6.field12_1 = _S5[i32(3)][i32(0)];
    _S6.field13_1 = _S5[i32(3)][i32(1)];
    _S6.field14_1 = _S5[i32(3)][i32(2)];
    _S6.field15_1 = _S5[i32(3)][i32(3)];
    _S6.field16_1 = _S5[i32(4)][i32(0)];
    _S6.field17_1 = _S5[i32(4)][i32(1)];
    _S6.field18_1 = _S5[i32(4)][i32(2)];
    _S6.field19_1 = _S5[i32(4)][i32(3)];
    _S6.field20_0 = _S5[i32(5)][i32(0)];
    _S6.field21_0 = _S5[i32(5)][i32(1)];
    _S6.field22_0 = _S5[i32(5)][i32(2)];
    _S6.field23_0 = _S5[i32(5)][i32(3)];
    _S6.field24_0 = _S5[i32(6)][i32(0)];
    _S6.field25_0 = _S5[i32(6)][i32(1)];
    _S6.field26_0 = _S5[i32(6)][i32(2)];
    _S6.field27_0 = _S5[i32(6)][i32(3)];
    _S6.field28_0 = _S5[i32(7)][i32(0)];
    _S6.field29_0 = _S5[i32(7)][i32(1)];
    _S6.field30_0 = _S5[i32(7)][i32(2)];
    _S6.field31_0 = _S5[i32(7)][i32(3)];
    _S6.field32_0 = _S5[i32(8)][i32(0)];
    _S6.field33_0 = _S5[i32(8)][i32(1)];
    _S6.field34_0 = _S5[i32(8)][i32(2)];
    _S6.field35_0 = _S5[i32(8)][i32(3)];
    _S6.field36_0 = _S5[i32(9)][i32(0)];
    _S6.field37_0 = _S5[i32(9)][i32(1)];
    _S6.field38_0 = _S5[i32(9)][i32(2)];
    _S6.field39_0 = _S5[i32(9)][i32(3)];
    _S6.field40_0 = _S5[i32(10)][i32(0)];
    _S6.field41_0 = _S5[i32(10)][i32(1)];
    _S6.field42_0 = _S5[i32(10)][i32(2)];
    _S6.field43_0 = _S5[i32(10)][i32(3)];
    _S6.field44_0 = _S5[i32(11)][i32(0)];
    _S6.field45_0 = _S5[i32(11)][i32(1)];
    _S6.field46_0 = _S5[i32(11)][i32(2)];
    _S6.field47_0 = _S5[i32(11)][i32(3)];
    _S6.field48_0 = _S5[i32(12)][i32(0)];
    _S6.field49_0 = _S5[i32(12)][i32(1)];
    _S6.field50_0 = _S5[i32(12)][i32(2)];
    _S6.field51_0 = _S5[i32(12)][i32(3)];
    _S6.field52_0 = _S5[i32(13)][i32(0)];
    _S6.field53_0 = _S5[i32(13)][i32(1)];
    _S6.field54_0 = _S5[i32(13)][i32(2)];
    _S6.field55_0 = _S5[i32(13)][i32(3)];
    _S6.field56_0 = _S5[i32(14)][i32(0)];
    _S6.field57_0 = _S5[i32(14)][i32(1)];
    _S6.field58_0 = _S5[i32(14)][i32(2)];
    _S6.field59_0 = _S5[i32(14)][i32(3)];
    _S6.field60_0 = _S5[i32(15)][i32(0)];
    _S6.field61_0 = _S5[i32(15)][i32(1)];
    _S6.field62_0 = _S5[i32(15)][i32(2)];
    _S6.field63_0 = _S5[i32(15)][i32(3)];
    return _S6;
}

fn unpackAnyValue256_0( _S7 : AnyValue256) -> SceneRecord_0
{
    var _S8 : SceneRecord_0;
    _S8.tree_0.root_1.bytes_0[i32(0)] = _S7.field0_1;
    _S8.tree_0.root_1.bytes_0[i32(1)] = _S7.field1_1;
    _S8.tree_0.leaves_0.bytes_0[i32(0)] = _S7.field2_1;
    _S8.tree_0.leaves_0.bytes_0[i32(1)] = _S7.field3_1;
    _S8.geometries_0.bytes_0[i32(0)] = _S7.field4_1;
    _S8.geometries_0.bytes_0[i32(1)] = _S7.field5_1;
    _S8.placements_0.bytes_0[i32(0)] = _S7.field6_1;
    _S8.placements_0.bytes_0[i32(1)] = _S7.field7_1;
    _S8.parts_0.bytes_0[i32(0)] = _S7.field8_1;
    _S8.parts_0.bytes_0[i32(1)] = _S7.field9_1;
    _S8.materials_0.bytes_0[i32(0)] = _S7.field10_1;
    _S8.materials_0.bytes_0[i32(1)] = _S7.field11_1;
    _S8.images_0.bytes_0[i32(0)] = _S7.field12_1;
    _S8.images_0.bytes_0[i32(1)] = _S7.field13_1;
    _S8.lights_0.bytes_0[i32(0)] = _S7.field14_1;
    _S8.lights_0.bytes_0[i32(1)] = _S7.field15_1;
    _S8.light_count_0 = _S7.field16_1;
    _S8.instanced_0 = _S7.field17_1;
    _S8.light_table_0.bytes_0[i32(0)] = _S7.field18_1;
    _S8.light_table_0.bytes_0[i32(1)] = _S7.field19_1;
    _S8.lightmap_0.bytes_0[i32(0)] = _S7.field20_0;
    _S8.lightmap_0.bytes_0[i32(1)] = _S7.field21_0;
    _S8.splats_0.bytes_0[i32(0)] = _S7.field22_0;
    _S8.splats_0.bytes_0[i32(1)] = _S7.field23_0;
    _S8.environment_0.ambient_0[i32(0)] = bitcast<f32>(_S7.field24_0);
    _S8.environment_0.ambient_0[i32(1)] = bitcast<f32>(_S7.field25_0);
    _S8.environment_0.ambient_0[i32(2)] = bitcast<f32>(_S7.field26_0);
    _S8.environment_0.ambient_0[i32(3)] = bitcast<f32>(_S7.field27_0);
    _S8.environment_0.background_0[i32(0)] = bitcast<f32>(_S7.field28_0);
    _S8.environment_0.background_0[i32(1)] = bitcast<f32>(_S7.field29_0);
    _S8.environment_0.background_0[i32(2)] = bitcast<f32>(_S7.field30_0);
    _S8.environment_0.background_0[i32(3)] = bitcast<f32>(_S7.field31_0);
    _S8.environment_0.haze_0.mean_0[i32(0)] = bitcast<f32>(_S7.field32_0);
    _S8.environment_0.haze_0.mean_0[i32(1)] = bitcast<f32>(_S7.field33_0);
    _S8.environment_0.haze_0.mean_0[i32(2)] = bitcast<f32>(_S7.field34_0);
    _S8.environment_0.haze_0.halvings_0 = bitcast<f32>(_S7.field35_0);
    _S8.environment_0.haze_0.east_0[i32(0)] = bitcast<f32>(_S7.field36_0);
    _S8.environment_0.haze_0.east_0[i32(1)] = bitcast<f32>(_S7.field37_0);
    _S8.environment_0.haze_0.east_0[i32(2)] = bitcast<f32>(_S7.field38_0);
    _S8.environment_0.haze_0.unused_0 = _S7.field39_0;
    _S8.environment_0.haze_0.north_0[i32(0)] = bitcast<f32>(_S7.field40_0);
    _S8.environment_0.haze_0.north_0[i32(1)] = bitcast<f32>(_S7.field41_0);
    _S8.environment_0.haze_0.north_0[i32(2)] = bitcast<f32>(_S7.field42_0);
    _S8.environment_0.haze_0.padding_0 = _S7.field43_0;
    _S8.environment_0.background_texture_0.image_0 = bitcast<i32>(_S7.field44_0);
    _S8.environment_0.background_texture_0.uv_row_0 = bitcast<i32>(_S7.field45_0);
    _S8.environment_0.background_texture_0.wrap_0 = _S7.field46_0;
    _S8.environment_0.background_texture_0.nearest_1 = _S7.field47_0;
    _S8.centre_1[i32(0)] = bitcast<f32>(_S7.field48_0);
    _S8.centre_1[i32(1)] = bitcast<f32>(_S7.field49_0);
    _S8.centre_1[i32(2)] = bitcast<f32>(_S7.field50_0);
    _S8.centre_1[i32(3)] = bitcast<f32>(_S7.field51_0);
    _S8.reach_2[i32(0)] = bitcast<f32>(_S7.field52_0);
    _S8.reach_2[i32(1)] = bitcast<f32>(_S7.field53_0);
    _S8.reach_2[i32(2)] = bitcast<f32>(_S7.field54_0);
    _S8.reach_2[i32(3)] = bitcast<f32>(_S7.field55_0);
    _S8.outline_0.centre_0[i32(0)] = bitcast<f32>(_S7.field56_0);
    _S8.outline_0.centre_0[i32(1)] = bitcast<f32>(_S7.field57_0);
    _S8.outline_0.centre_0[i32(2)] = bitcast<f32>(_S7.field58_0);
    _S8.outline_0.fill_0 = bitcast<f32>(_S7.field59_0);
    _S8.outline_0.reach_1[i32(0)] = bitcast<f32>(_S7.field60_0);
    _S8.outline_0.reach_1[i32(1)] = bitcast<f32>(_S7.field61_0);
    _S8.outline_0.reach_1[i32(2)] = bitcast<f32>(_S7.field62_0);
    _S8.outline_0.unused_1 = _S7.field63_0;
    return _S8;
}

fn Address_load_0( this_3 : Address_0,  index_3 : u32) -> SceneRecord_0
{
    var quads_0 : array<vec4<u32>, i32(16)>;
    quads_0[i32(0)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(0));
    quads_0[i32(1)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(1));
    quads_0[i32(2)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(2));
    quads_0[i32(3)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(3));
    quads_0[i32(4)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(4));
    quads_0[i32(5)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(5));
    quads_0[i32(6)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(6));
    quads_0[i32(7)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(7));
    quads_0[i32(8)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(8));
    quads_0[i32(9)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(9));
    quads_0[i32(10)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(10));
    quads_0[i32(11)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(11));
    quads_0[i32(12)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(12));
    quads_0[i32(13)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(13));
    quads_0[i32(14)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(14));
    quads_0[i32(15)] = Address_quad_in_row_0(this_3, index_3, u32(16), u32(15));
    return unpackAnyValue256_0(packAnyValue256_0(quads_0));
}

fn Scene_record_get_0( this_4 : Scene_0) -> SceneRecord_0
{
    return Address_load_0(this_4.address_0, u32(0));
}

struct LightSample_0
{
     to_light_0 : vec3<f32>,
     weight_0 : vec3<f32>,
     reach_3 : f32,
     density_1 : f32,
     group_0 : u32,
     material_0 : u32,
     uv_0 : Pair_0,
};

struct Grid_0
{
     origin_2 : vec3<f32>,
     density_2 : f32,
     sides_0 : vec3<u32>,
     first_0 : u32,
};

struct LightTable_0
{
     choices_0 : Grid_0,
     meter_0 : Grid_0,
     sky_color_0 : vec3<f32>,
     sky_levels_0 : u32,
     sky_width_0 : u32,
     sky_height_0 : u32,
     sky_nearest_0 : u32,
     first_sky_level_0 : u32,
     source_count_0 : u32,
     first_member_0 : u32,
     first_share_0 : u32,
     emitter_quad_0 : u32,
     emitter_count_0 : u32,
     sky_source_0 : u32,
     tile_side_0 : u32,
     first_part_0 : u32,
     first_albedo_0 : u32,
     unused_2 : vec3<u32>,
};

struct AnyValue144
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
};

fn packAnyValue144_0( _S9 : array<vec4<u32>, i32(9)>) -> AnyValue144
{
    var _S10 : AnyValue144;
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
    _S10.field24_1 = _S9[i32(6)][i32(0)];
    _S10.field25_1 = _S9[i32(6)][i32(1)];
    _S10.field26_1 = _S9[i32(6)][i32(2)];
    _S10.field27_1 = _S9[i32(6)][i32(3)];
    _S10.field28_1 = _S9[i32(7)][i32(0)];
    _S10.field29_1 = _S9[i32(7)][i32(1)];
    _S10.field30_1 = _S9[i32(7)][i32(2)];
    _S10.field31_1 = _S9[i32(7)][i32(3)];
    _S10.field32_1 = _S9[i32(8)][i32(0)];
    _S10.field33_1 = _S9[i32(8)][i32(1)];
    _S10.field34_1 = _S9[i32(8)][i32(2)];
    _S10.field35_1 = _S9[i32(8)][i32(3)];
    return _S10;
}

fn unpackAnyValue144_0( _S11 : AnyValue144) -> LightTable_0
{
    var _S12 : LightTable_0;
    _S12.choices_0.origin_2[i32(0)] = bitcast<f32>(_S11.field0_2);
    _S12.choices_0.origin_2[i32(1)] = bitcast<f32>(_S11.field1_2);
    _S12.choices_0.origin_2[i32(2)] = bitcast<f32>(_S11.field2_2);
    _S12.choices_0.density_2 = bitcast<f32>(_S11.field3_2);
    _S12.choices_0.sides_0[i32(0)] = _S11.field4_2;
    _S12.choices_0.sides_0[i32(1)] = _S11.field5_2;
    _S12.choices_0.sides_0[i32(2)] = _S11.field6_2;
    _S12.choices_0.first_0 = _S11.field7_2;
    _S12.meter_0.origin_2[i32(0)] = bitcast<f32>(_S11.field8_2);
    _S12.meter_0.origin_2[i32(1)] = bitcast<f32>(_S11.field9_2);
    _S12.meter_0.origin_2[i32(2)] = bitcast<f32>(_S11.field10_2);
    _S12.meter_0.density_2 = bitcast<f32>(_S11.field11_2);
    _S12.meter_0.sides_0[i32(0)] = _S11.field12_2;
    _S12.meter_0.sides_0[i32(1)] = _S11.field13_2;
    _S12.meter_0.sides_0[i32(2)] = _S11.field14_2;
    _S12.meter_0.first_0 = _S11.field15_2;
    _S12.sky_color_0[i32(0)] = bitcast<f32>(_S11.field16_2);
    _S12.sky_color_0[i32(1)] = bitcast<f32>(_S11.field17_2);
    _S12.sky_color_0[i32(2)] = bitcast<f32>(_S11.field18_2);
    _S12.sky_levels_0 = _S11.field19_2;
    _S12.sky_width_0 = _S11.field20_1;
    _S12.sky_height_0 = _S11.field21_1;
    _S12.sky_nearest_0 = _S11.field22_1;
    _S12.first_sky_level_0 = _S11.field23_1;
    _S12.source_count_0 = _S11.field24_1;
    _S12.first_member_0 = _S11.field25_1;
    _S12.first_share_0 = _S11.field26_1;
    _S12.emitter_quad_0 = _S11.field27_1;
    _S12.emitter_count_0 = _S11.field28_1;
    _S12.sky_source_0 = _S11.field29_1;
    _S12.tile_side_0 = _S11.field30_1;
    _S12.first_part_0 = _S11.field31_1;
    _S12.first_albedo_0 = _S11.field32_1;
    _S12.unused_2[i32(0)] = _S11.field33_1;
    _S12.unused_2[i32(1)] = _S11.field34_1;
    _S12.unused_2[i32(2)] = _S11.field35_1;
    return _S12;
}

fn Address_load_1( this_5 : Address_0,  index_4 : u32) -> LightTable_0
{
    var quads_1 : array<vec4<u32>, i32(9)>;
    quads_1[i32(0)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(0));
    quads_1[i32(1)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(1));
    quads_1[i32(2)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(2));
    quads_1[i32(3)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(3));
    quads_1[i32(4)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(4));
    quads_1[i32(5)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(5));
    quads_1[i32(6)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(6));
    quads_1[i32(7)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(7));
    quads_1[i32(8)] = Address_quad_in_row_0(this_5, index_4, u32(9), u32(8));
    return unpackAnyValue144_0(packAnyValue144_0(quads_1));
}

fn words_of_0( value_0 : u32) -> u32
{
    return value_0;
}

struct Choice_0
{
     index_5 : u32,
     probability_0 : f32,
     rest_0 : f32,
};

fn splat_0( value_1 : f32) -> f32
{
    return value_1;
}

fn Address_word_0( this_6 : Address_0,  index_6 : u32) -> u32
{
    var four_0 : vec4<u32> = Address_quad_0(this_6, (index_6 >> (u32(2))));
    var two_0 : vec2<u32> = select(four_0.xy, four_0.zw, ((index_6 & (u32(2)))) != u32(0));
    return select(two_0.x, two_0.y, ((index_6 & (u32(1)))) != u32(0));
}

fn word_at_0( table_0 : Address_0,  index_7 : u32) -> u32
{
    return Address_word_0(table_0, index_7);
}

fn from_bits_0( value_2 : u32) -> f32
{
    return (bitcast<f32>((value_2)));
}

fn float_at_0( table_1 : Address_0,  index_8 : u32) -> f32
{
    return from_bits_0(word_at_0(table_1, index_8));
}

fn probability_of_0( table_2 : Address_0,  first_1 : u32,  count_0 : u32,  index_9 : u32) -> f32
{
    var _S13 : u32 = first_1 + index_9;
    return select(float_at_0(table_2, _S13 + u32(1)), splat_0(1.0f), (index_9 + u32(1)) == count_0) - float_at_0(table_2, _S13);
}

fn Choice_x24init_0( index_10 : u32,  probability_1 : f32,  rest_1 : f32) -> Choice_0
{
    var _S14 : Choice_0;
    _S14.index_5 = index_10;
    _S14.probability_0 = probability_1;
    _S14.rest_0 = rest_1;
    return _S14;
}

fn choose_0( table_3 : Address_0,  first_2 : u32,  count_1 : u32,  draw_0 : f32,  dither_0 : f32) -> Choice_0
{
    var _S15 : f32 = floor(min(draw_0 * 1.6777216e+07f, splat_0(1.6777215e+07f))) * 5.9604644775390625e-08f;
    var index_11 : u32 = words_of_0(u32(0));
    var size_0 : u32 = count_1;
    for(;;)
    {
        if((bool((size_0 > u32(1)))))
        {
        }
        else
        {
            break;
        }
        var step_0 : u32 = (size_0 >> (u32(1)));
        var size_1 : u32 = size_0 - step_0;
        index_11 = select(index_11, index_11 + step_0, (float_at_0(table_3, first_2 + index_11 + step_0)) <= _S15);
        size_0 = size_1;
    }
    var probability_2 : f32 = probability_of_0(table_3, first_2, count_1, index_11);
    return Choice_x24init_0(index_11, probability_2, (_S15 - float_at_0(table_3, first_2 + index_11) + dither_0 * 5.9604644775390625e-08f) / probability_2);
}

fn quad_at_0( table_4 : Address_0,  index_12 : u32) -> vec4<u32>
{
    return Address_quad_in_row_0(table_4, index_12, u32(1), u32(0));
}

fn vec_0( x_0 : f32,  y_0 : f32,  z_0 : f32) -> vec3<f32>
{
    return vec3<f32>(x_0, y_0, z_0);
}

fn vector_in_0( quad_0 : vec4<u32>) -> vec3<f32>
{
    return vec_0(from_bits_0(quad_0.x), from_bits_0(quad_0.y), from_bits_0(quad_0.z));
}

fn wrapped_0( angle_0 : f32) -> f32
{
    var turns_0 : f32 = clamp(angle_0 * 0.15915493667125702f, -1.0e+09f, 1.0e+09f);
    return (turns_0 - floor(turns_0 + 0.5f)) * 6.28318548202514648f;
}

fn direction_of_0( angle_1 : f32) -> vec3<f32>
{
    var x_1 : f32 = 0.5f * wrapped_0(angle_1);
    var _S16 : f32 = splat_0(1.0f) * x_1 * x_1;
    var c_0 : f32 = 1.0f - (1.0f - (1.0f - (1.0f - (1.0f - (1.0f - _S16 * 0.00757575780153275f) * x_1 * x_1 * 0.01111111138015985f) * x_1 * x_1 * 0.01785714365541935f) * x_1 * x_1 * 0.03333333507180214f) * x_1 * x_1 * 0.0833333358168602f) * x_1 * x_1 * 0.5f;
    var s_0 : f32 = (1.0f - (1.0f - (1.0f - (1.0f - (1.0f - (1.0f - _S16 * 0.00641025649383664f) * x_1 * x_1 * 0.00909090880304575f) * x_1 * x_1 * 0.01388888899236917f) * x_1 * x_1 * 0.02380952425301075f) * x_1 * x_1 * 0.05000000074505806f) * x_1 * x_1 * 0.1666666716337204f) * x_1;
    return vec_0(c_0 * c_0 - s_0 * s_0, 2.0f * s_0 * c_0, splat_0(0.0f));
}

fn around_0( axis_0 : vec3<f32>,  turn_0 : f32) -> vec3<f32>
{
    var point_0 : vec3<f32> = direction_of_0(6.28318548202514648f * turn_0);
    var _S17 : f32 = axis_0.z;
    var _S18 : f32 = axis_0.x;
    var _S19 : f32 = point_0.x;
    var _S20 : f32 = axis_0.y;
    var _S21 : f32 = point_0.y;
    return vec_0(_S19, _S21, splat_0(0.0f)) - vec_0(_S18, _S20, _S17 + select(splat_0(1.0f), splat_0(-1.0f), _S17 < 0.0f)) * vec3<f32>(((_S18 * _S19 + _S20 * _S21) / (1.0f + abs(_S17))));
}

fn shadow_reach_0( distance_1 : f32) -> f32
{
    return distance_1 * 0.99989998340606689f;
}

fn Pair_x24init_0( a_1 : f32,  b_1 : f32) -> Pair_0
{
    var _S22 : Pair_0;
    _S22.a_0 = a_1;
    _S22.b_0 = b_1;
    return _S22;
}

fn LightSample_x24init_0( to_light_1 : vec3<f32>,  weight_1 : vec3<f32>,  reach_4 : f32,  density_3 : f32,  group_1 : u32,  material_1 : u32,  uv_1 : Pair_0) -> LightSample_0
{
    var _S23 : LightSample_0;
    _S23.to_light_0 = to_light_1;
    _S23.weight_0 = weight_1;
    _S23.reach_3 = reach_4;
    _S23.density_1 = density_3;
    _S23.group_0 = group_1;
    _S23.material_0 = material_1;
    _S23.uv_0 = uv_1;
    return _S23;
}

fn sample_emitter_0( table_5 : Address_0,  number_0 : u32,  position_1 : vec3<f32>,  draws_0 : Pair_0) -> LightSample_0
{
    var first_3 : u32 = Address_load_1(table_5, u32(0)).emitter_quad_0 + number_0 * u32(7);
    var place_0 : vec4<u32> = quad_at_0(table_5, first_3);
    var aim_0 : vec4<u32> = quad_at_0(table_5, first_3 + u32(1));
    var side1_0 : vec4<u32> = quad_at_0(table_5, first_3 + u32(2));
    var side2_0 : vec4<u32> = quad_at_0(table_5, first_3 + u32(3));
    var shine_0 : vec4<u32> = quad_at_0(table_5, first_3 + u32(4));
    var uvs_0 : vec4<u32> = quad_at_0(table_5, first_3 + u32(5));
    var rest_2 : vec4<u32> = quad_at_0(table_5, first_3 + u32(6));
    var axis_1 : vec3<f32> = vector_in_0(aim_0);
    var size_2 : f32 = from_bits_0(aim_0.w);
    var _S24 : u32 = place_0.w;
    var is_distant_0 : bool = _S24 == u32(0);
    var is_round_0 : bool = _S24 <= u32(1);
    var is_triangle_0 : bool = _S24 == u32(3);
    var _S25 : f32 = splat_0(0.0f);
    var fold_0 : f32 = select(_S25, 0.5f * min(draws_0.a_0, draws_0.b_0), is_triangle_0);
    var s_1 : f32 = draws_0.a_0 - fold_0;
    var t_0 : f32 = draws_0.b_0 - fold_0;
    var target_0 : vec3<f32> = vector_in_0(place_0) + vector_in_0(side1_0) * vec3<f32>(s_1) + vector_in_0(side2_0) * vec3<f32>(t_0);
    var offset_0 : vec3<f32> = select(target_0 - position_1, (vec3<f32>(0) - axis_1), is_distant_0);
    var _S26 : f32 = max(dot(offset_0, offset_0), splat_0(1.00000004581370497e-18f));
    var to_middle_0 : vec3<f32> = offset_0 * vec3<f32>((1.0f / sqrt(_S26)));
    var radius_0 : f32 = select(_S25, size_2, is_round_0);
    var offset_1 : vec3<f32> = offset_0 + around_0(to_middle_0, draws_0.b_0) * vec3<f32>((radius_0 * sqrt(draws_0.a_0)));
    var _S27 : f32 = max(length(offset_1), splat_0(9.99999971718068537e-10f));
    var cosine_0 : f32 = - dot(to_middle_0, axis_1);
    var _S28 : f32 = abs(cosine_0);
    var _S29 : f32 = max(size_2 * _S28, splat_0(1.00000000317107685e-30f));
    var corner_0 : f32 = 1.0f - s_1 - t_0;
    return LightSample_x24init_0(offset_1 * vec3<f32>((1.0f / _S27)), vector_in_0(shine_0) * vec3<f32>((select(1.0f / max(_S26, radius_0 * radius_0), splat_0(1.0f), is_distant_0) * select(clamp((cosine_0 - from_bits_0(side1_0.w)) * from_bits_0(side2_0.w), 0.0f, 1.0f), _S29, is_triangle_0))), select(select(shadow_reach_0(_S27) - select(3.99999998990097083e-06f * dot(abs(target_0), abs(axis_1)) / max(_S28, splat_0(0.00100000004749745f)), _S25, is_round_0), splat_0(1.00000001504746622e+30f), is_distant_0), _S25, (rest_2.w) == u32(0)), select(_S25, _S26 / _S29, is_triangle_0), shine_0.w, rest_2.z, Pair_x24init_0(from_bits_0(uvs_0.x) * corner_0 + from_bits_0(uvs_0.z) * s_1 + from_bits_0(rest_2.x) * t_0, from_bits_0(uvs_0.y) * corner_0 + from_bits_0(uvs_0.w) * s_1 + from_bits_0(rest_2.y) * t_0));
}

struct SkyCell_0
{
     tile_0 : u32,
     cell_0 : u32,
};

fn SkyCell_x24init_0( tile_1 : u32,  cell_1 : u32) -> SkyCell_0
{
    var _S30 : SkyCell_0;
    _S30.tile_0 = tile_1;
    _S30.cell_0 = cell_1;
    return _S30;
}

fn number_of_0( value_3 : u32) -> f32
{
    return f32(value_3);
}

fn sky_direction_0( at_1 : SkyCell_0,  side_0 : u32,  within_0 : Pair_0) -> vec3<f32>
{
    var cell_2 : f32 = number_of_0(at_1.cell_0);
    var _S31 : f32 = f32(side_0);
    var row_1 : f32 = floor((cell_2 + 0.5f) / _S31);
    var z_1 : f32 = 1.0f - (number_of_0(at_1.tile_0 / u32(16)) + (row_1 + within_0.b_0) / _S31) * 0.25f;
    var level_0 : vec3<f32> = direction_of_0(3.14159274101257324f - (number_of_0(at_1.tile_0 % u32(16)) + (cell_2 + within_0.a_0) / _S31 - row_1) * 0.39269909262657166f) * vec3<f32>(sqrt(max(1.0f - z_1 * z_1, splat_0(0.0f))));
    return vec_0(level_0.x, level_0.y, z_1);
}

fn sky_cells_per_steradian_0( tile_side_1 : u32) -> f32
{
    return f32(u32(128) * tile_side_1 * tile_side_1) / 12.56637096405029297f;
}

fn splat3_0( value_4 : vec3<f32>) -> vec3<f32>
{
    return value_4;
}

fn bits_of_0( value_5 : f32) -> u32
{
    return (bitcast<u32>((value_5)));
}

fn rough_angle_of_0( y_1 : f32,  x_2 : f32) -> f32
{
    var _S32 : f32 = abs(x_2);
    var _S33 : f32 = abs(y_1);
    var t_1 : f32 = min(_S32, _S33) / max(max(_S32, _S33), splat_0(1.00000000317107685e-30f));
    var t2_0 : f32 = t_1 * t_1;
    var angle_2 : f32 = t_1 * (0.99986600875854492f + t2_0 * (-0.3302994966506958f + t2_0 * (0.18014100193977356f + t2_0 * (-0.08513300120830536f + t2_0 * 0.02083509974181652f))));
    var angle_3 : f32 = select(angle_2, 1.57079637050628662f - angle_2, _S33 > _S32);
    var angle_4 : f32 = select(angle_3, 3.14159274101257324f - angle_3, x_2 < 0.0f);
    return select(angle_4, - angle_4, y_1 < 0.0f);
}

fn sky_longitude_0( direction_2 : vec3<f32>) -> f32
{
    return 0.5f - rough_angle_of_0(direction_2.y, direction_2.x) * 0.15915493667125702f;
}

fn whole_of_0( value_6 : f32) -> u32
{
    return u32(select(0.0f, value_6, value_6 > 0.0f));
}

fn unpacked_color_0( word_0 : u32,  weight_2 : f32) -> vec3<f32>
{
    return vec_0(number_of_0((word_0 & (u32(511)))), number_of_0((((word_0 >> (u32(9)))) & (u32(511)))), number_of_0((((word_0 >> (u32(18)))) & (u32(511))))) * vec3<f32>((from_bits_0(((((word_0 >> (u32(27)))) + u32(103)) << (u32(23)))) * weight_2));
}

fn sky_radiance_0( table_6 : Address_0,  direction_3 : vec3<f32>,  spread_1 : f32) -> vec3<f32>
{
    var lights_1 : LightTable_0 = Address_load_1(table_6, u32(0));
    if((lights_1.sky_levels_0) == u32(0))
    {
        return splat3_0(lights_1.sky_color_0);
    }
    var _S34 : u32 = min((((bits_of_0(clamp(spread_1 * (f32(lights_1.sky_width_0) / 6.28318548202514648f), 1.0f, 1.0e+09f))) >> (u32(23)))) - u32(127), words_of_0(lights_1.sky_levels_0 - u32(1)));
    var _S35 : u32 = words_of_0(u32(1));
    var _S36 : u32 = max(((words_of_0(lights_1.sky_width_0)) >> (_S34)), _S35);
    var _S37 : u32 = max(((words_of_0(lights_1.sky_height_0)) >> (_S34)), _S35);
    var _S38 : f32 = direction_3.x;
    var _S39 : f32 = direction_3.y;
    var x_3 : f32 = clamp(sky_longitude_0(direction_3), 0.0f, 1.0f) * number_of_0(_S36) + 0.5f;
    var y_2 : f32 = clamp(rough_angle_of_0(sqrt(_S38 * _S38 + _S39 * _S39), direction_3.z) * 0.31830987334251404f, 0.0f, 1.0f) * number_of_0(_S37) + 0.5f;
    var right_0 : u32 = whole_of_0(x_3);
    var below_0 : u32 = whole_of_0(y_2);
    var x_4 : f32 = x_3 - number_of_0(right_0);
    var y_3 : f32 = y_2 - number_of_0(below_0);
    var x_5 : f32;
    var y_4 : f32;
    if((lights_1.sky_nearest_0) != u32(0))
    {
        var _S40 : f32 = floor(y_3 + 0.5f);
        x_5 = floor(x_4 + 0.5f);
        y_4 = _S40;
    }
    else
    {
        x_5 = x_4;
        y_4 = y_3;
    }
    var left_0 : u32 = select(right_0, _S36, right_0 == u32(0)) - u32(1);
    var right_1 : u32 = select(right_0, words_of_0(u32(0)), right_0 == _S36);
    var start_0 : u32 = word_at_0(table_6, lights_1.first_sky_level_0 + _S34);
    var above_0 : u32 = start_0 + (max(below_0, _S35) - u32(1)) * _S36;
    var below_1 : u32 = start_0 + min(below_0, _S37 - u32(1)) * _S36;
    var _S41 : f32 = 1.0f - x_5;
    var _S42 : f32 = 1.0f - y_4;
    return (unpacked_color_0(word_at_0(table_6, above_0 + left_0), _S41 * _S42) + unpacked_color_0(word_at_0(table_6, above_0 + right_1), x_5 * _S42) + unpacked_color_0(word_at_0(table_6, below_1 + left_0), _S41 * y_4) + unpacked_color_0(word_at_0(table_6, below_1 + right_1), x_5 * y_4)) * splat3_0(lights_1.sky_color_0);
}

fn sample_source_0( table_7 : Address_0,  source_0 : u32,  chance_0 : f32,  position_2 : vec3<f32>,  draws_1 : Pair_0,  dither_1 : f32) -> LightSample_0
{
    var _S43 : Pair_0 = draws_1;
    var lights_2 : LightTable_0 = Address_load_1(table_7, u32(0));
    var _S44 : u32 = lights_2.first_member_0 + source_0;
    var first_4 : u32 = word_at_0(table_7, _S44);
    var member_0 : Choice_0 = choose_0(table_7, lights_2.first_share_0 + first_4, word_at_0(table_7, _S44 + u32(1)) - first_4, _S43.a_0, dither_1);
    _S43.a_0 = member_0.rest_0;
    var is_sky_0 : bool = source_0 >= (lights_2.sky_source_0);
    var sample_1 : LightSample_0 = sample_emitter_0(table_7, select(first_4 + member_0.index_5, words_of_0(u32(0)), is_sky_0), position_2, _S43);
    if((bool((is_sky_0))))
    {
        var direction_4 : vec3<f32> = sky_direction_0(SkyCell_x24init_0(source_0 - lights_2.sky_source_0, member_0.index_5), lights_2.tile_side_0, _S43);
        var density_4 : f32 = sky_cells_per_steradian_0(lights_2.tile_side_0);
        var radiance_0 : vec3<f32> = sky_radiance_0(table_7, direction_4, splat_0(0.0f));
        sample_1.to_light_0 = select(sample_1.to_light_0, direction_4, is_sky_0);
        sample_1.weight_0 = select(sample_1.weight_0, radiance_0 * vec3<f32>((1.0f / density_4)), is_sky_0);
        sample_1.reach_3 = select(sample_1.reach_3, splat_0(1.00000001504746622e+30f), is_sky_0);
        sample_1.density_1 = select(sample_1.density_1, splat_0(density_4), is_sky_0);
        sample_1.group_0 = select(sample_1.group_0, words_of_0(u32(1)), is_sky_0);
        sample_1.material_0 = select(sample_1.material_0, words_of_0(u32(4294967295)), is_sky_0);
    }
    var _S45 : f32 = chance_0 * member_0.probability_0;
    sample_1.weight_0 = sample_1.weight_0 * vec3<f32>((1.0f / _S45));
    sample_1.density_1 = sample_1.density_1 * _S45;
    return sample_1;
}

fn sample_light_0( table_8 : Address_0,  choice_1 : u32,  position_3 : vec3<f32>,  draws_2 : Pair_0,  dithers_1 : Pair_0) -> LightSample_0
{
    var _S46 : Pair_0 = draws_2;
    var source_1 : Choice_0 = choose_0(table_8, choice_1, words_of_0(Address_load_1(table_8, u32(0)).source_count_0), _S46.a_0, dithers_1.a_0);
    _S46.a_0 = source_1.rest_0;
    return sample_source_0(table_8, source_1.index_5, source_1.probability_0, position_3, _S46, dithers_1.b_0);
}

struct AnyValue16
{
     field0_3 : u32,
     field1_3 : u32,
     field2_3 : u32,
     field3_3 : u32,
};

fn packAnyValue16_0( _S47 : array<vec4<u32>, i32(1)>) -> AnyValue16
{
    var _S48 : AnyValue16;
    _S48.field0_3 = _S47[i32(0)][i32(0)];
    _S48.field1_3 = _S47[i32(0)][i32(1)];
    _S48.field2_3 = _S47[i32(0)][i32(2)];
    _S48.field3_3 = _S47[i32(0)][i32(3)];
    return _S48;
}

fn unpackAnyValue16_0( _S49 : AnyValue16) -> TextureUse_0
{
    var _S50 : TextureUse_0;
    _S50.image_0 = bitcast<i32>(_S49.field0_3);
    _S50.uv_row_0 = bitcast<i32>(_S49.field1_3);
    _S50.wrap_0 = _S49.field2_3;
    _S50.nearest_1 = _S49.field3_3;
    return _S50;
}

fn Address_load_2( this_7 : Address_0,  index_13 : u32) -> TextureUse_0
{
    var quads_2 : array<vec4<u32>, i32(1)>;
    quads_2[i32(0)] = Address_quad_in_row_0(this_7, index_13, u32(1), u32(0));
    return unpackAnyValue16_0(packAnyValue16_0(quads_2));
}

fn Scene_texture_0( this_8 : Scene_0,  material_2 : u32,  slot_0 : u32) -> TextureUse_0
{
    return Address_load_2(Scene_record_get_0(this_8).materials_0, (material_2 + u32(1)) * u32(12) - u32(6) + slot_0);
}

struct Image_0
{
     words_0 : Address_0,
     use_0 : TextureUse_0,
};

struct ImageRecord_0
{
     words_1 : Address_0,
     unused_3 : Address_0,
};

fn unpackAnyValue16_1( _S51 : AnyValue16) -> ImageRecord_0
{
    var _S52 : ImageRecord_0;
    _S52.words_1.bytes_0[i32(0)] = _S51.field0_3;
    _S52.words_1.bytes_0[i32(1)] = _S51.field1_3;
    _S52.unused_3.bytes_0[i32(0)] = _S51.field2_3;
    _S52.unused_3.bytes_0[i32(1)] = _S51.field3_3;
    return _S52;
}

fn Address_load_3( this_9 : Address_0,  index_14 : u32) -> ImageRecord_0
{
    var quads_3 : array<vec4<u32>, i32(1)>;
    quads_3[i32(0)] = Address_quad_in_row_0(this_9, index_14, u32(1), u32(0));
    return unpackAnyValue16_1(packAnyValue16_0(quads_3));
}

fn Image_x24init_0( scene_0 : Scene_0,  texture_0 : TextureUse_0) -> Image_0
{
    var _S53 : Image_0;
    _S53.words_0 = Address_load_3(Scene_record_get_0(scene_0).images_0, u32(texture_0.image_0)).words_1;
    _S53.use_0 = texture_0;
    return _S53;
}

struct ImageHeader_0
{
     width_1 : u32,
     height_0 : u32,
     levels_0 : u32,
     unused_4 : u32,
     mean_1 : vec4<f32>,
     level_start_0 : array<u32, i32(16)>,
};

struct AnyValue96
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
};

fn packAnyValue96_0( _S54 : array<vec4<u32>, i32(6)>) -> AnyValue96
{
    var _S55 : AnyValue96;
    _S55.field0_4 = _S54[i32(0)][i32(0)];
    _S55.field1_4 = _S54[i32(0)][i32(1)];
    _S55.field2_4 = _S54[i32(0)][i32(2)];
    _S55.field3_4 = _S54[i32(0)][i32(3)];
    _S55.field4_3 = _S54[i32(1)][i32(0)];
    _S55.field5_3 = _S54[i32(1)][i32(1)];
    _S55.field6_3 = _S54[i32(1)][i32(2)];
    _S55.field7_3 = _S54[i32(1)][i32(3)];
    _S55.field8_3 = _S54[i32(2)][i32(0)];
    _S55.field9_3 = _S54[i32(2)][i32(1)];
    _S55.field10_3 = _S54[i32(2)][i32(2)];
    _S55.field11_3 = _S54[i32(2)][i32(3)];
    _S55.field12_3 = _S54[i32(3)][i32(0)];
    _S55.field13_3 = _S54[i32(3)][i32(1)];
    _S55.field14_3 = _S54[i32(3)][i32(2)];
    _S55.field15_3 = _S54[i32(3)][i32(3)];
    _S55.field16_3 = _S54[i32(4)][i32(0)];
    _S55.field17_3 = _S54[i32(4)][i32(1)];
    _S55.field18_3 = _S54[i32(4)][i32(2)];
    _S55.field19_3 = _S54[i32(4)][i32(3)];
    _S55.field20_2 = _S54[i32(5)][i32(0)];
    _S55.field21_2 = _S54[i32(5)][i32(1)];
    _S55.field22_2 = _S54[i32(5)][i32(2)];
    _S55.field23_2 = _S54[i32(5)][i32(3)];
    return _S55;
}

fn unpackAnyValue96_0( _S56 : AnyValue96) -> ImageHeader_0
{
    var _S57 : ImageHeader_0;
    _S57.width_1 = _S56.field0_4;
    _S57.height_0 = _S56.field1_4;
    _S57.levels_0 = _S56.field2_4;
    _S57.unused_4 = _S56.field3_4;
    _S57.mean_1[i32(0)] = bitcast<f32>(_S56.field4_3);
    _S57.mean_1[i32(1)] = bitcast<f32>(_S56.field5_3);
    _S57.mean_1[i32(2)] = bitcast<f32>(_S56.field6_3);
    _S57.mean_1[i32(3)] = bitcast<f32>(_S56.field7_3);
    _S57.level_start_0[i32(0)] = _S56.field8_3;
    _S57.level_start_0[i32(1)] = _S56.field9_3;
    _S57.level_start_0[i32(2)] = _S56.field10_3;
    _S57.level_start_0[i32(3)] = _S56.field11_3;
    _S57.level_start_0[i32(4)] = _S56.field12_3;
    _S57.level_start_0[i32(5)] = _S56.field13_3;
    _S57.level_start_0[i32(6)] = _S56.field14_3;
    _S57.level_start_0[i32(7)] = _S56.field15_3;
    _S57.level_start_0[i32(8)] = _S56.field16_3;
    _S57.level_start_0[i32(9)] = _S56.field17_3;
    _S57.level_start_0[i32(10)] = _S56.field18_3;
    _S57.level_start_0[i32(11)] = _S56.field19_3;
    _S57.level_start_0[i32(12)] = _S56.field20_2;
    _S57.level_start_0[i32(13)] = _S56.field21_2;
    _S57.level_start_0[i32(14)] = _S56.field22_2;
    _S57.level_start_0[i32(15)] = _S56.field23_2;
    return _S57;
}

fn Address_load_4( this_10 : Address_0,  index_15 : u32) -> ImageHeader_0
{
    var quads_4 : array<vec4<u32>, i32(6)>;
    quads_4[i32(0)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(0));
    quads_4[i32(1)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(1));
    quads_4[i32(2)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(2));
    quads_4[i32(3)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(3));
    quads_4[i32(4)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(4));
    quads_4[i32(5)] = Address_quad_in_row_0(this_10, index_15, u32(6), u32(5));
    return unpackAnyValue96_0(packAnyValue96_0(quads_4));
}

fn wrap_1( t_2 : f32,  mode_0 : u32) -> f32
{
    var _S58 : f32 = clamp(t_2, -1.0e+09f, 1.0e+09f);
    return select(select(1.0f - abs(_S58 - 2.0f * floor(0.5f * _S58) - 1.0f), saturate(_S58), mode_0 == u32(1)), _S58 - floor(_S58), mode_0 == u32(0));
}

struct TexelPair_0
{
     low_0 : u32,
     high_0 : u32,
     share_0 : f32,
};

fn TexelPair_x24init_0( t_3 : f32,  side_1 : u32,  mode_1 : u32,  nearest_2 : bool) -> TexelPair_0
{
    var position_4 : f32 = t_3 * f32(side_1) - select(0.5f, 0.0f, nearest_2);
    var whole_0 : f32 = floor(position_4);
    var last_0 : i32 = i32(side_1 - u32(1));
    var index_16 : i32 = clamp(i32(whole_0), i32(-1), last_0);
    var _S59 : TexelPair_0;
    _S59.share_0 = select(position_4 - whole_0, 0.0f, nearest_2);
    var _S60 : bool = mode_1 == u32(0);
    _S59.low_0 = u32(select(index_16, select(i32(0), last_0, _S60), index_16 < i32(0)));
    _S59.high_0 = u32(select(index_16 + i32(1), select(last_0, i32(0), _S60), index_16 >= last_0));
    return _S59;
}

fn decode_0( texel_0 : u32) -> vec3<f32>
{
    var _S61 : vec3<f32> = vec3<f32>(vec3<u32>((texel_0 & (u32(1023))), (((texel_0 >> (u32(10)))) & (u32(1023))), (texel_0 >> (u32(20)))));
    return _S61 * _S61;
}

fn Image_along_row_0( this_11 : Image_0,  start_1 : u32,  across_0 : TexelPair_0) -> vec3<f32>
{
    var left_1 : vec3<f32> = decode_0(Address_word_0(this_11.words_0, start_1 + across_0.low_0));
    return left_1 + (decode_0(Address_word_0(this_11.words_0, start_1 + across_0.high_0)) - left_1) * vec3<f32>(across_0.share_0);
}

fn Image_at_level_0( this_12 : Image_0,  uv_2 : vec2<f32>,  level_1 : u32) -> vec3<f32>
{
    var _S62 : ImageHeader_0 = Address_load_4(this_12.words_0, u32(0));
    var _S63 : u32 = max(((_S62.width_1) >> (level_1)), u32(1));
    var along_u_0 : u32 = ((this_12.use_0.wrap_0) & (u32(3)));
    var along_v_0 : u32 = ((this_12.use_0.wrap_0) >> (u32(2)));
    var _S64 : bool = (this_12.use_0.nearest_1) != u32(0);
    var _S65 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.x, along_u_0), _S63, along_u_0, _S64);
    var _S66 : TexelPair_0 = TexelPair_x24init_0(wrap_1(uv_2.y, along_v_0), max(((_S62.height_0) >> (level_1)), u32(1)), along_v_0, _S64);
    var start_2 : u32 = Address_word_0(this_12.words_0, u32(8) + level_1);
    var upper_0 : vec3<f32> = Image_along_row_0(this_12, start_2 + _S66.low_0 * _S63, _S65);
    return (upper_0 + (Image_along_row_0(this_12, start_2 + _S66.high_0 * _S63, _S65) - upper_0) * vec3<f32>(_S66.share_0)) * vec3<f32>(9.55539690039586276e-07f);
}

struct GroupGains_0
{
     sun_0 : vec3<f32>,
     sky_0 : vec3<f32>,
     lamps_0 : vec3<f32>,
     is_even_0 : bool,
};

struct Lens_0
{
     model_0 : u32,
     aspect_0 : f32,
     cx_0 : f32,
     cy_0 : f32,
     limit_0 : f32,
     unused_5 : vec3<u32>,
     distortion_0 : array<f32, i32(8)>,
};

struct PoseTable_0
{
     words_2 : Address_0,
     pose_words_0 : u32,
     value_words_0 : u32,
     doubles_0 : u32,
     unused_6 : vec3<u32>,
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
     unused_7 : vec3<u32>,
};

struct AnyValue176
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
     field36_1 : u32,
     field37_1 : u32,
     field38_1 : u32,
     field39_1 : u32,
     field40_1 : u32,
     field41_1 : u32,
     field42_1 : u32,
     field43_1 : u32,
};

fn packAnyValue176_0( _S67 : array<vec4<u32>, i32(11)>) -> AnyValue176
{
    var _S68 : AnyValue176;
    _S68.field0_5 = _S67[i32(0)][i32(0)];
    _S68.field1_5 = _S67[i32(0)][i32(1)];
    _S68.field2_5 = _S67[i32(0)][i32(2)];
    _S68.field3_5 = _S67[i32(0)][i32(3)];
    _S68.field4_4 = _S67[i32(1)][i32(0)];
    _S68.field5_4 = _S67[i32(1)][i32(1)];
    _S68.field6_4 = _S67[i32(1)][i32(2)];
    _S68.field7_4 = _S67[i32(1)][i32(3)];
    _S68.field8_4 = _S67[i32(2)][i32(0)];
    _S68.field9_4 = _S67[i32(2)][i32(1)];
    _S68.field10_4 = _S67[i32(2)][i32(2)];
    _S68.field11_4 = _S67[i32(2)][i32(3)];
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
    _S68.field36_1 = _S67[i32(9)][i32(0)];
    _S68.field37_1 = _S67[i32(9)][i32(1)];
    _S68.field38_1 = _S67[i32(9)][i32(2)];
    _S68.field39_1 = _S67[i32(9)][i32(3)];
    _S68.field40_1 = _S67[i32(10)][i32(0)];
    _S68.field41_1 = _S67[i32(10)][i32(1)];
    _S68.field42_1 = _S67[i32(10)][i32(2)];
    _S68.field43_1 = _S67[i32(10)][i32(3)];
    return _S68;
}

fn unpackAnyValue176_0( _S69 : AnyValue176) -> GeneralRecord_0
{
    var _S70 : GeneralRecord_0;
    _S70.lens_0.model_0 = _S69.field0_5;
    _S70.lens_0.aspect_0 = bitcast<f32>(_S69.field1_5);
    _S70.lens_0.cx_0 = bitcast<f32>(_S69.field2_5);
    _S70.lens_0.cy_0 = bitcast<f32>(_S69.field3_5);
    _S70.lens_0.limit_0 = bitcast<f32>(_S69.field4_4);
    _S70.lens_0.unused_5[i32(0)] = _S69.field5_4;
    _S70.lens_0.unused_5[i32(1)] = _S69.field6_4;
    _S70.lens_0.unused_5[i32(2)] = _S69.field7_4;
    _S70.lens_0.distortion_0[i32(0)] = bitcast<f32>(_S69.field8_4);
    _S70.lens_0.distortion_0[i32(1)] = bitcast<f32>(_S69.field9_4);
    _S70.lens_0.distortion_0[i32(2)] = bitcast<f32>(_S69.field10_4);
    _S70.lens_0.distortion_0[i32(3)] = bitcast<f32>(_S69.field11_4);
    _S70.lens_0.distortion_0[i32(4)] = bitcast<f32>(_S69.field12_4);
    _S70.lens_0.distortion_0[i32(5)] = bitcast<f32>(_S69.field13_4);
    _S70.lens_0.distortion_0[i32(6)] = bitcast<f32>(_S69.field14_4);
    _S70.lens_0.distortion_0[i32(7)] = bitcast<f32>(_S69.field15_4);
    _S70.previous_0.words_2.bytes_0[i32(0)] = _S69.field16_4;
    _S70.previous_0.words_2.bytes_0[i32(1)] = _S69.field17_4;
    _S70.previous_0.pose_words_0 = _S69.field18_4;
    _S70.previous_0.value_words_0 = _S69.field19_4;
    _S70.previous_0.doubles_0 = _S69.field20_3;
    _S70.previous_0.unused_6[i32(0)] = _S69.field21_3;
    _S70.previous_0.unused_6[i32(1)] = _S69.field22_3;
    _S70.previous_0.unused_6[i32(2)] = _S69.field23_3;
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
    _S70.transforms_0.bytes_0[i32(0)] = _S69.field36_1;
    _S70.transforms_0.bytes_0[i32(1)] = _S69.field37_1;
    _S70.moments_0 = _S69.field38_1;
    _S70.rows_0 = _S69.field39_1;
    _S70.mover_count_0 = _S69.field40_1;
    _S70.unused_7[i32(0)] = _S69.field41_1;
    _S70.unused_7[i32(1)] = _S69.field42_1;
    _S70.unused_7[i32(2)] = _S69.field43_1;
    return _S70;
}

fn Address_load_5( this_13 : Address_0,  index_17 : u32) -> GeneralRecord_0
{
    var quads_5 : array<vec4<u32>, i32(11)>;
    quads_5[i32(0)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(0));
    quads_5[i32(1)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(1));
    quads_5[i32(2)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(2));
    quads_5[i32(3)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(3));
    quads_5[i32(4)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(4));
    quads_5[i32(5)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(5));
    quads_5[i32(6)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(6));
    quads_5[i32(7)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(7));
    quads_5[i32(8)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(8));
    quads_5[i32(9)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(9));
    quads_5[i32(10)] = Address_quad_in_row_0(this_13, index_17, u32(11), u32(10));
    return unpackAnyValue176_0(packAnyValue176_0(quads_5));
}

fn World_general_get_0( this_14 : World_0) -> GeneralRecord_0
{
    return Address_load_5(this_14.general_address_0, u32(0));
}

fn Address_is_null_0( this_15 : Address_0) -> bool
{
    return (((this_15.bytes_0.x) | ((this_15.bytes_0.y)))) == u32(0);
}

fn World_has_appearance_0( this_16 : World_0) -> bool
{
    return !Address_is_null_0(World_general_get_0(this_16).appearances_0);
}

struct Appearance_0
{
     lights_3 : vec3<f32>,
     light_jitter_0 : f32,
     ambient_1 : vec3<f32>,
     color_jitter_0 : f32,
     tint_0 : vec3<f32>,
     seed_0 : u32,
};

struct AnyValue48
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
};

fn packAnyValue48_0( _S71 : array<vec4<u32>, i32(3)>) -> AnyValue48
{
    var _S72 : AnyValue48;
    _S72.field0_6 = _S71[i32(0)][i32(0)];
    _S72.field1_6 = _S71[i32(0)][i32(1)];
    _S72.field2_6 = _S71[i32(0)][i32(2)];
    _S72.field3_6 = _S71[i32(0)][i32(3)];
    _S72.field4_5 = _S71[i32(1)][i32(0)];
    _S72.field5_5 = _S71[i32(1)][i32(1)];
    _S72.field6_5 = _S71[i32(1)][i32(2)];
    _S72.field7_5 = _S71[i32(1)][i32(3)];
    _S72.field8_5 = _S71[i32(2)][i32(0)];
    _S72.field9_5 = _S71[i32(2)][i32(1)];
    _S72.field10_5 = _S71[i32(2)][i32(2)];
    _S72.field11_5 = _S71[i32(2)][i32(3)];
    return _S72;
}

fn unpackAnyValue48_0( _S73 : AnyValue48) -> Appearance_0
{
    var _S74 : Appearance_0;
    _S74.lights_3[i32(0)] = bitcast<f32>(_S73.field0_6);
    _S74.lights_3[i32(1)] = bitcast<f32>(_S73.field1_6);
    _S74.lights_3[i32(2)] = bitcast<f32>(_S73.field2_6);
    _S74.light_jitter_0 = bitcast<f32>(_S73.field3_6);
    _S74.ambient_1[i32(0)] = bitcast<f32>(_S73.field4_5);
    _S74.ambient_1[i32(1)] = bitcast<f32>(_S73.field5_5);
    _S74.ambient_1[i32(2)] = bitcast<f32>(_S73.field6_5);
    _S74.color_jitter_0 = bitcast<f32>(_S73.field7_5);
    _S74.tint_0[i32(0)] = bitcast<f32>(_S73.field8_5);
    _S74.tint_0[i32(1)] = bitcast<f32>(_S73.field9_5);
    _S74.tint_0[i32(2)] = bitcast<f32>(_S73.field10_5);
    _S74.seed_0 = _S73.field11_5;
    return _S74;
}

fn Address_load_6( this_17 : Address_0,  index_18 : u32) -> Appearance_0
{
    var quads_6 : array<vec4<u32>, i32(3)>;
    quads_6[i32(0)] = Address_quad_in_row_0(this_17, index_18, u32(3), u32(0));
    quads_6[i32(1)] = Address_quad_in_row_0(this_17, index_18, u32(3), u32(1));
    quads_6[i32(2)] = Address_quad_in_row_0(this_17, index_18, u32(3), u32(2));
    return unpackAnyValue48_0(packAnyValue48_0(quads_6));
}

fn World_appearance_get_0( this_18 : World_0) -> Appearance_0
{
    return Address_load_6(World_general_get_0(this_18).appearances_0, this_18.index_0);
}

fn each_0( value_7 : f32) -> vec3<f32>
{
    return vec_0(value_7, value_7, value_7);
}

fn scramble_0( x_6 : u32) -> u32
{
    var _S75 : u32 = ((x_6 ^ (((x_6 >> (u32(16))))))) * u32(2146121005);
    var _S76 : u32 = ((_S75 ^ (((_S75 >> (u32(15))))))) * u32(2221713035);
    return (_S76 ^ (((_S76 >> (u32(16))))));
}

fn jitter_0( amount_0 : f32,  seed_1 : u32,  index_19 : u32) -> f32
{
    return 1.0f + amount_0 * (f32(((scramble_0(scramble_0(seed_1) + index_19)) >> (u32(8)))) * 1.1920928955078125e-07f - 1.0f);
}

fn varied_radiance_0( changes_0 : Appearance_0,  radiance_1 : vec3<f32>,  light_2 : u32) -> vec3<f32>
{
    return radiance_1 * splat3_0(changes_0.lights_3) * vec3<f32>(jitter_0(changes_0.light_jitter_0, changes_0.seed_0, u32(4) * light_2 + u32(3)));
}

fn GroupGains_x24init_0( sun_1 : vec3<f32>,  sky_1 : vec3<f32>,  lamps_1 : vec3<f32>,  is_even_1 : bool) -> GroupGains_0
{
    var _S77 : GroupGains_0;
    _S77.sun_0 = sun_1;
    _S77.sky_0 = sky_1;
    _S77.lamps_0 = lamps_1;
    _S77.is_even_0 = is_even_1;
    return _S77;
}

fn varied_gains_0( changes_1 : Appearance_0) -> GroupGains_0
{
    var one_0 : vec3<f32> = each_0(splat_0(1.0f));
    return GroupGains_x24init_0(varied_radiance_0(changes_1, one_0, u32(0)), splat3_0(changes_1.ambient_1) * vec3<f32>(jitter_0(changes_1.light_jitter_0, changes_1.seed_0, u32(7))), varied_radiance_0(changes_1, one_0, u32(2)), false);
}

fn even_gains_0() -> GroupGains_0
{
    var one_1 : vec3<f32> = each_0(splat_0(1.0f));
    return GroupGains_x24init_0(one_1, one_1, one_1, true);
}

fn World_gains_0( this_19 : World_0) -> GroupGains_0
{
    var _S78 : GroupGains_0;
    if(World_has_appearance_0(this_19))
    {
        _S78 = varied_gains_0(World_appearance_get_0(this_19));
    }
    else
    {
        _S78 = even_gains_0();
    }
    return _S78;
}

fn gain_of_0( gains_0 : GroupGains_0,  group_2 : u32) -> vec3<f32>
{
    return select(select(gains_0.lamps_0, gains_0.sky_0, group_2 == u32(1)), gains_0.sun_0, group_2 == u32(0));
}

struct Evaluation_0
{
     value_8 : vec3<f32>,
     density_5 : f32,
};

fn mix_0( from_0 : f32,  to_0 : f32,  share_1 : f32) -> f32
{
    return from_0 + (to_0 - from_0) * share_1;
}

fn fifth_power_0( x_7 : f32) -> f32
{
    var _S79 : f32 = x_7 * x_7;
    return _S79 * _S79 * x_7;
}

fn brightness_0( color_0 : vec3<f32>) -> f32
{
    return (color_0.x + color_0.y + color_0.z) * 0.3333333432674408f;
}

fn mix_1( from_1 : vec3<f32>,  to_1 : vec3<f32>,  share_2 : f32) -> vec3<f32>
{
    return from_1 + (to_1 - from_1) * vec3<f32>(share_2);
}

fn total_albedo_0( lobes_0 : Lobes_0) -> f32
{
    return max(brightness_0(lobes_0.matte_0 + lobes_0.gloss_0 + lobes_0.through_0 + lobes_0.straight_0), splat_0(9.99999968265522539e-21f));
}

fn Evaluation_x24init_0( value_9 : vec3<f32>,  density_6 : f32) -> Evaluation_0
{
    var _S80 : Evaluation_0;
    _S80.value_8 = value_9;
    _S80.density_5 = density_6;
    return _S80;
}

fn evaluate_lobes_0( lobes_1 : Lobes_0,  to_light_2 : vec3<f32>) -> Evaluation_0
{
    var signed_n_l_0 : f32 = dot(lobes_1.normal_0, to_light_2);
    var n_l_0 : f32 = abs(signed_n_l_0);
    var halfway_0 : vec3<f32> = to_light_2 + lobes_1.normal_0 * vec3<f32>((n_l_0 - signed_n_l_0)) + lobes_1.view_0;
    var halfway_1 : vec3<f32> = halfway_0 * vec3<f32>((1.0f / max(length(halfway_0), splat_0(9.99999971718068537e-10f))));
    var off_axis_0 : vec3<f32> = cross(lobes_1.normal_0, halfway_1);
    var lobe_1 : f32 = lobes_1.alpha2_0 + dot(off_axis_0, off_axis_0) * (1.0f - lobes_1.alpha2_0);
    var facets_0 : f32 = lobes_1.alpha2_0 / (6.28318548202514648f * lobe_1 * lobe_1);
    var _S81 : f32 = lobes_1.n_v_0;
    var _S82 : f32 = splat_0(1.0f);
    var root_v_0 : f32 = sqrt(mix_0(_S81 * _S81, _S82, lobes_1.alpha2_0));
    var ggx_0 : f32 = facets_0 * n_l_0 / (n_l_0 * root_v_0 + lobes_1.n_v_0 * sqrt(mix_0(n_l_0 * n_l_0, _S82, lobes_1.alpha2_0)));
    var ggx_density_0 : f32 = facets_0 / (lobes_1.n_v_0 + root_v_0);
    var cosine_1 : f32 = n_l_0 * 0.31830987334251404f;
    var thin_0 : vec3<f32> = select(each_0(splat_0(0.0f)), lobes_1.through_0, (lobes_1.eta_0) == 1.0f);
    var above_1 : bool = signed_n_l_0 > 0.0f;
    return Evaluation_x24init_0(select(thin_0 * vec3<f32>((ggx_0 / lobes_1.single_albedo_0)), lobes_1.matte_0 * vec3<f32>(cosine_1) + mix_1(lobes_1.head_on_0, lobes_1.grazing_0, fifth_power_0(1.0f - dot(lobes_1.view_0, halfway_1))) * vec3<f32>(ggx_0), above_1), select(brightness_0(thin_0) * ggx_density_0, brightness_0(lobes_1.matte_0) * cosine_1 + brightness_0(lobes_1.gloss_0) * ggx_density_0, above_1) / total_albedo_0(lobes_1));
}

fn leaving_point_0( vertex_0 : Vertex_0,  lobes_2 : Lobes_0,  direction_5 : vec3<f32>) -> vec3<f32>
{
    return vertex_0.position_0 + vertex_0.face_0 * vec3<f32>(select(vertex_0.lift_0, - vertex_0.lift_0, (((dot(direction_5, lobes_2.normal_0)) < 0.0f) & (((dot(direction_5, vertex_0.face_0)) < 0.0f)))));
}

fn mis_weight_0( own_0 : f32,  other_0 : f32) -> f32
{
    var _S83 : f32 = min(other_0 / max(own_0, splat_0(1.00000000317107685e-30f)), splat_0(9.99999986991104e+14f));
    return select(splat_0(1.0f), 1.0f / (1.0f + _S83 * _S83), own_0 > 0.0f);
}

fn ShadowRay_x24init_0( origin_3 : vec3<f32>,  direction_6 : vec3<f32>,  passed_2 : f32,  reach_5 : f32,  light_3 : vec3<f32>,  crossings_2 : u32) -> ShadowRay_0
{
    var _S84 : ShadowRay_0;
    _S84.origin_1 = origin_3;
    _S84.direction_1 = direction_6;
    _S84.passed_1 = passed_2;
    _S84.reach_0 = reach_5;
    _S84.light_0 = light_3;
    _S84.crossings_1 = crossings_2;
    return _S84;
}

fn shadow_ray_0( path_1 : Path_0,  vertex_1 : Vertex_0,  lobes_3 : Lobes_0,  light_4 : LightSample_0) -> ShadowRay_0
{
    var found_0 : Evaluation_0 = evaluate_lobes_0(lobes_3, light_4.to_light_0);
    return ShadowRay_x24init_0(leaving_point_0(vertex_1, lobes_3, light_4.to_light_0), light_4.to_light_0, splat_0(0.0f), light_4.reach_3 - vertex_1.lift_0, path_1.throughput_0 * found_0.value_8 * light_4.weight_0 * vec3<f32>(mis_weight_0(light_4.density_1, found_0.density_5)), words_of_0(u32(0)));
}

fn sum_abs_0( v_0 : vec3<f32>) -> f32
{
    return abs(v_0.x) + abs(v_0.y) + abs(v_0.z);
}

fn is_finite_0( value_10 : f32) -> bool
{
    return (((bitcast<u32>((value_10))) & (u32(2139095040)))) != u32(2139095040);
}

fn PathTracer_add_0( this_20 : ptr<function, PathTracer_0>,  light_5 : vec3<f32>)
{
    (*this_20).sum_0 = (*this_20).sum_0 + select(vec3<f32>(vec3<i32>(i32(0))), light_5, is_finite_0(sum_abs_0(light_5)));
    return;
}

fn PathTracer_aim_shadow_0( this_21 : ptr<function, PathTracer_0>,  world_0 : World_0,  vertex_2 : Vertex_0,  lobes_4 : Lobes_0,  draws_3 : Draws_0,  choice_2 : u32)
{
    var _S85 : Scene_0 = World_scene_0(world_0);
    var light_6 : LightSample_0 = sample_light_0(Scene_record_get_0(_S85).light_table_0, choice_2, vertex_2.position_0, draws_3.light_1, draws_3.dithers_0);
    if((light_6.material_0) != u32(4294967295))
    {
        light_6.weight_0 = light_6.weight_0 * Image_at_level_0(Image_x24init_0(_S85, Scene_texture_0(_S85, light_6.material_0, u32(5))), vec2<f32>(light_6.uv_0.a_0, light_6.uv_0.b_0), u32(0));
    }
    light_6.weight_0 = light_6.weight_0 * gain_of_0(World_gains_0(world_0), light_6.group_0);
    (*this_21).shadow_0 = shadow_ray_0((*this_21).path_0, vertex_2, lobes_4, light_6);
    var shines_0 : bool = (brightness_0((*this_21).shadow_0.light_0)) > 0.0f;
    (*this_21).waits_0 = (shines_0 & ((((*this_21).shadow_0.reach_0) > 0.0f)));
    PathTracer_add_0(&((*this_21)), select(vec3<f32>(vec3<i32>(i32(0))), (*this_21).shadow_0.light_0, (shines_0 & ((((*this_21).shadow_0.reach_0) <= 0.0f)))));
    return;
}

struct Hit_0
{
     distance_2 : f32,
     placement_0 : u32,
     triangle_1 : u32,
};

fn Hit_found_0( this_22 : Hit_0) -> bool
{
    return (this_22.triangle_1) != u32(4294967295);
}

fn cell_of_0( position_5 : f32,  count_2 : u32) -> u32
{
    return min(whole_of_0(clamp(position_5, 0.0f, 1.0e+09f)), words_of_0(count_2 - u32(1)));
}

fn sky_cell_of_0( direction_7 : vec3<f32>,  side_2 : u32) -> SkyCell_0
{
    var x_8 : f32 = sky_longitude_0(direction_7) * 16.0f;
    var y_5 : f32 = (0.5f - 0.5f * direction_7.z) * 8.0f;
    var column_0 : u32 = cell_of_0(x_8, u32(16));
    var row_2 : u32 = cell_of_0(y_5, u32(8));
    var _S86 : f32 = f32(side_2);
    return SkyCell_x24init_0(row_2 * u32(16) + column_0, cell_of_0((y_5 - number_of_0(row_2)) * _S86, side_2) * side_2 + cell_of_0((x_8 - number_of_0(column_0)) * _S86, side_2));
}

fn chance_of_0( table_9 : Address_0,  choice_3 : u32,  source_2 : u32,  member_1 : u32) -> f32
{
    var lights_4 : LightTable_0 = Address_load_1(table_9, u32(0));
    var _S87 : u32 = lights_4.first_member_0 + source_2;
    var first_5 : u32 = word_at_0(table_9, _S87);
    return probability_of_0(table_9, choice_3, words_of_0(lights_4.source_count_0), source_2) * probability_of_0(table_9, lights_4.first_share_0 + first_5, word_at_0(table_9, _S87 + u32(1)) - first_5, member_1 - first_5);
}

fn sky_density_0( table_10 : Address_0,  choice_4 : u32,  direction_8 : vec3<f32>) -> f32
{
    var lights_5 : LightTable_0 = Address_load_1(table_10, u32(0));
    if((lights_5.sky_source_0) == u32(4294967295))
    {
        return splat_0(0.0f);
    }
    var at_2 : SkyCell_0 = sky_cell_of_0(direction_8, lights_5.tile_side_0);
    return chance_of_0(table_10, choice_4, lights_5.sky_source_0 + at_2.tile_0, lights_5.emitter_count_0 + at_2.tile_0 * (lights_5.tile_side_0 * lights_5.tile_side_0) + at_2.cell_0) * sky_cells_per_steradian_0(lights_5.tile_side_0);
}

fn escaped_light_0( table_11 : Address_0,  path_2 : Path_0) -> vec3<f32>
{
    var _S88 : f32 = splat_0(0.0f);
    var rival_0 : f32;
    if((bool(((path_2.density_0) > 0.0f))))
    {
        rival_0 = sky_density_0(table_11, path_2.choice_0, path_2.direction_0);
    }
    else
    {
        rival_0 = _S88;
    }
    return sky_radiance_0(table_11, path_2.direction_0, _S88) * vec3<f32>(mis_weight_0(path_2.density_0, rival_0));
}

struct MoverRecord_0
{
     scene_1 : Address_0,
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
     scene_2 : Scene_0,
     placement_index_0 : u32,
     is_link_0 : bool,
     mover_0 : MoverRecord_0,
     transform_0 : MoverTransform_0,
};

fn Address_x24init_0( bytes_1 : vec2<u32>) -> Address_0
{
    var _S89 : Address_0;
    _S89.bytes_0 = bytes_1;
    return _S89;
}

fn MoverRecord_x24init_0( scene_3 : Address_0,  instance_1 : u32,  class_id_1 : u32,  color_2 : vec4<f32>) -> MoverRecord_0
{
    var _S90 : MoverRecord_0;
    _S90.scene_1 = scene_3;
    _S90.instance_0 = instance_1;
    _S90.class_id_0 = class_id_1;
    _S90.color_1 = color_2;
    return _S90;
}

fn MoverTransform_x24init_0( matrix_1 : array<vec4<f32>, i32(3)>) -> MoverTransform_0
{
    var _S91 : MoverTransform_0;
    _S91.matrix_0 = matrix_1;
    return _S91;
}

fn Body_x24init_0( scene_4 : Scene_0,  placement_index_1 : u32,  is_link_1 : bool,  mover_1 : MoverRecord_0,  transform_1 : MoverTransform_0) -> Body_0
{
    var _S92 : Body_0;
    _S92.scene_2 = scene_4;
    _S92.placement_index_0 = placement_index_1;
    _S92.is_link_0 = is_link_1;
    _S92.mover_0 = mover_1;
    _S92.transform_0 = transform_1;
    return _S92;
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

fn packAnyValue32_0( _S93 : array<vec4<u32>, i32(2)>) -> AnyValue32
{
    var _S94 : AnyValue32;
    _S94.field0_7 = _S93[i32(0)][i32(0)];
    _S94.field1_7 = _S93[i32(0)][i32(1)];
    _S94.field2_7 = _S93[i32(0)][i32(2)];
    _S94.field3_7 = _S93[i32(0)][i32(3)];
    _S94.field4_6 = _S93[i32(1)][i32(0)];
    _S94.field5_6 = _S93[i32(1)][i32(1)];
    _S94.field6_6 = _S93[i32(1)][i32(2)];
    _S94.field7_6 = _S93[i32(1)][i32(3)];
    return _S94;
}

fn unpackAnyValue32_0( _S95 : AnyValue32) -> MoverRecord_0
{
    var _S96 : MoverRecord_0;
    _S96.scene_1.bytes_0[i32(0)] = _S95.field0_7;
    _S96.scene_1.bytes_0[i32(1)] = _S95.field1_7;
    _S96.instance_0 = _S95.field2_7;
    _S96.class_id_0 = _S95.field3_7;
    _S96.color_1[i32(0)] = bitcast<f32>(_S95.field4_6);
    _S96.color_1[i32(1)] = bitcast<f32>(_S95.field5_6);
    _S96.color_1[i32(2)] = bitcast<f32>(_S95.field6_6);
    _S96.color_1[i32(3)] = bitcast<f32>(_S95.field7_6);
    return _S96;
}

fn Address_load_7( this_23 : Address_0,  index_20 : u32) -> MoverRecord_0
{
    var quads_7 : array<vec4<u32>, i32(2)>;
    quads_7[i32(0)] = Address_quad_in_row_0(this_23, index_20, u32(2), u32(0));
    quads_7[i32(1)] = Address_quad_in_row_0(this_23, index_20, u32(2), u32(1));
    return unpackAnyValue32_0(packAnyValue32_0(quads_7));
}

fn unpackAnyValue48_1( _S97 : AnyValue48) -> MoverTransform_0
{
    var _S98 : MoverTransform_0;
    _S98.matrix_0[i32(0)][i32(0)] = bitcast<f32>(_S97.field0_6);
    _S98.matrix_0[i32(0)][i32(1)] = bitcast<f32>(_S97.field1_6);
    _S98.matrix_0[i32(0)][i32(2)] = bitcast<f32>(_S97.field2_6);
    _S98.matrix_0[i32(0)][i32(3)] = bitcast<f32>(_S97.field3_6);
    _S98.matrix_0[i32(1)][i32(0)] = bitcast<f32>(_S97.field4_5);
    _S98.matrix_0[i32(1)][i32(1)] = bitcast<f32>(_S97.field5_5);
    _S98.matrix_0[i32(1)][i32(2)] = bitcast<f32>(_S97.field6_5);
    _S98.matrix_0[i32(1)][i32(3)] = bitcast<f32>(_S97.field7_5);
    _S98.matrix_0[i32(2)][i32(0)] = bitcast<f32>(_S97.field8_5);
    _S98.matrix_0[i32(2)][i32(1)] = bitcast<f32>(_S97.field9_5);
    _S98.matrix_0[i32(2)][i32(2)] = bitcast<f32>(_S97.field10_5);
    _S98.matrix_0[i32(2)][i32(3)] = bitcast<f32>(_S97.field11_5);
    return _S98;
}

fn Address_load_8( this_24 : Address_0,  index_21 : u32) -> MoverTransform_0
{
    var quads_8 : array<vec4<u32>, i32(3)>;
    quads_8[i32(0)] = Address_quad_in_row_0(this_24, index_21, u32(3), u32(0));
    quads_8[i32(1)] = Address_quad_in_row_0(this_24, index_21, u32(3), u32(1));
    quads_8[i32(2)] = Address_quad_in_row_0(this_24, index_21, u32(3), u32(2));
    return unpackAnyValue48_1(packAnyValue48_0(quads_8));
}

fn World_body_0( this_25 : World_0,  hit_0 : Hit_0) -> Body_0
{
    var _S99 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S100 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S99, _S99, _S99 );
    var _S101 : Body_0 = Body_x24init_0(World_scene_0(this_25), hit_0.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S99), MoverTransform_x24init_0(_S100));
    var found_1 : Body_0;
    if((((hit_0.placement_0) & (u32(2147483648)))) != u32(0))
    {
        var link_0 : u32 = ((hit_0.placement_0) ^ (u32(2147483648)));
        var _S102 : GeneralRecord_0 = World_general_get_0(this_25);
        var _S103 : MoverRecord_0 = Address_load_7(_S102.movers_0, link_0);
        found_1 = Body_x24init_0(Scene_x24init_0(_S103.scene_1), u32(0), true, _S103, Address_load_8(_S102.transforms_0, this_25.first_transform_0 + link_0));
    }
    else
    {
        found_1 = _S101;
    }
    return found_1;
}

struct Triangle_0
{
     vertices_0 : array<vec3<f32>, i32(3)>,
     uvs_1 : array<vec2<f32>, i32(3)>,
     part_1 : u32,
};

struct GeometryRecord_0
{
     tree_1 : Tree_0,
     triangles_0 : Address_0,
     details_0 : Address_0,
     rows_1 : Address_0,
     opaque_count_0 : u32,
     unused_8 : u32,
};

struct Placement_0
{
     linear_0 : array<vec3<f32>, i32(3)>,
     inverse_0 : array<vec3<f32>, i32(3)>,
     offset_2 : vec3<f32>,
     geometry_0 : u32,
     first_part_1 : u32,
     is_identity_0 : u32,
};

fn unpackAnyValue96_1( _S104 : AnyValue96) -> Placement_0
{
    var _S105 : Placement_0;
    _S105.linear_0[i32(0)][i32(0)] = bitcast<f32>(_S104.field0_4);
    _S105.linear_0[i32(0)][i32(1)] = bitcast<f32>(_S104.field1_4);
    _S105.linear_0[i32(0)][i32(2)] = bitcast<f32>(_S104.field2_4);
    _S105.linear_0[i32(1)][i32(0)] = bitcast<f32>(_S104.field3_4);
    _S105.linear_0[i32(1)][i32(1)] = bitcast<f32>(_S104.field4_3);
    _S105.linear_0[i32(1)][i32(2)] = bitcast<f32>(_S104.field5_3);
    _S105.linear_0[i32(2)][i32(0)] = bitcast<f32>(_S104.field6_3);
    _S105.linear_0[i32(2)][i32(1)] = bitcast<f32>(_S104.field7_3);
    _S105.linear_0[i32(2)][i32(2)] = bitcast<f32>(_S104.field8_3);
    _S105.inverse_0[i32(0)][i32(0)] = bitcast<f32>(_S104.field9_3);
    _S105.inverse_0[i32(0)][i32(1)] = bitcast<f32>(_S104.field10_3);
    _S105.inverse_0[i32(0)][i32(2)] = bitcast<f32>(_S104.field11_3);
    _S105.inverse_0[i32(1)][i32(0)] = bitcast<f32>(_S104.field12_3);
    _S105.inverse_0[i32(1)][i32(1)] = bitcast<f32>(_S104.field13_3);
    _S105.inverse_0[i32(1)][i32(2)] = bitcast<f32>(_S104.field14_3);
    _S105.inverse_0[i32(2)][i32(0)] = bitcast<f32>(_S104.field15_3);
    _S105.inverse_0[i32(2)][i32(1)] = bitcast<f32>(_S104.field16_3);
    _S105.inverse_0[i32(2)][i32(2)] = bitcast<f32>(_S104.field17_3);
    _S105.offset_2[i32(0)] = bitcast<f32>(_S104.field18_3);
    _S105.offset_2[i32(1)] = bitcast<f32>(_S104.field19_3);
    _S105.offset_2[i32(2)] = bitcast<f32>(_S104.field20_2);
    _S105.geometry_0 = _S104.field21_2;
    _S105.first_part_1 = _S104.field22_2;
    _S105.is_identity_0 = _S104.field23_2;
    return _S105;
}

fn Address_load_9( this_26 : Address_0,  index_22 : u32) -> Placement_0
{
    var quads_9 : array<vec4<u32>, i32(6)>;
    quads_9[i32(0)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(0));
    quads_9[i32(1)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(1));
    quads_9[i32(2)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(2));
    quads_9[i32(3)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(3));
    quads_9[i32(4)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(4));
    quads_9[i32(5)] = Address_quad_in_row_0(this_26, index_22, u32(6), u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_9));
}

fn Scene_placement_0( this_27 : Scene_0,  index_23 : u32) -> Placement_0
{
    return Address_load_9(Scene_record_get_0(this_27).placements_0, index_23);
}

fn unpackAnyValue48_2( _S106 : AnyValue48) -> GeometryRecord_0
{
    var _S107 : GeometryRecord_0;
    _S107.tree_1.root_1.bytes_0[i32(0)] = _S106.field0_6;
    _S107.tree_1.root_1.bytes_0[i32(1)] = _S106.field1_6;
    _S107.tree_1.leaves_0.bytes_0[i32(0)] = _S106.field2_6;
    _S107.tree_1.leaves_0.bytes_0[i32(1)] = _S106.field3_6;
    _S107.triangles_0.bytes_0[i32(0)] = _S106.field4_5;
    _S107.triangles_0.bytes_0[i32(1)] = _S106.field5_5;
    _S107.details_0.bytes_0[i32(0)] = _S106.field6_5;
    _S107.details_0.bytes_0[i32(1)] = _S106.field7_5;
    _S107.rows_1.bytes_0[i32(0)] = _S106.field8_5;
    _S107.rows_1.bytes_0[i32(1)] = _S106.field9_5;
    _S107.opaque_count_0 = _S106.field10_5;
    _S107.unused_8 = _S106.field11_5;
    return _S107;
}

fn Address_load_10( this_28 : Address_0,  index_24 : u32) -> GeometryRecord_0
{
    var quads_10 : array<vec4<u32>, i32(3)>;
    quads_10[i32(0)] = Address_quad_in_row_0(this_28, index_24, u32(3), u32(0));
    quads_10[i32(1)] = Address_quad_in_row_0(this_28, index_24, u32(3), u32(1));
    quads_10[i32(2)] = Address_quad_in_row_0(this_28, index_24, u32(3), u32(2));
    return unpackAnyValue48_2(packAnyValue48_0(quads_10));
}

fn Scene_geometry_of_0( this_29 : Scene_0,  placement_index_2 : u32) -> GeometryRecord_0
{
    var index_25 : u32;
    if(placement_index_2 == u32(0))
    {
        index_25 = u32(0);
    }
    else
    {
        index_25 = Scene_placement_0(this_29, placement_index_2).geometry_0;
    }
    return Address_load_10(Scene_record_get_0(this_29).geometries_0, index_25);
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

fn packAnyValue64_0( _S108 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S109 : AnyValue64;
    _S109.field0_8 = _S108[i32(0)][i32(0)];
    _S109.field1_8 = _S108[i32(0)][i32(1)];
    _S109.field2_8 = _S108[i32(0)][i32(2)];
    _S109.field3_8 = _S108[i32(0)][i32(3)];
    _S109.field4_7 = _S108[i32(1)][i32(0)];
    _S109.field5_7 = _S108[i32(1)][i32(1)];
    _S109.field6_7 = _S108[i32(1)][i32(2)];
    _S109.field7_7 = _S108[i32(1)][i32(3)];
    _S109.field8_6 = _S108[i32(2)][i32(0)];
    _S109.field9_6 = _S108[i32(2)][i32(1)];
    _S109.field10_6 = _S108[i32(2)][i32(2)];
    _S109.field11_6 = _S108[i32(2)][i32(3)];
    _S109.field12_5 = _S108[i32(3)][i32(0)];
    _S109.field13_5 = _S108[i32(3)][i32(1)];
    _S109.field14_5 = _S108[i32(3)][i32(2)];
    _S109.field15_5 = _S108[i32(3)][i32(3)];
    return _S109;
}

fn unpackAnyValue64_0( _S110 : AnyValue64) -> Triangle_0
{
    var _S111 : Triangle_0;
    _S111.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S110.field0_8);
    _S111.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S110.field1_8);
    _S111.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S110.field2_8);
    _S111.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S110.field3_8);
    _S111.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S110.field4_7);
    _S111.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S110.field5_7);
    _S111.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S110.field6_7);
    _S111.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S110.field7_7);
    _S111.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S110.field8_6);
    _S111.uvs_1[i32(0)][i32(0)] = bitcast<f32>(_S110.field9_6);
    _S111.uvs_1[i32(0)][i32(1)] = bitcast<f32>(_S110.field10_6);
    _S111.uvs_1[i32(1)][i32(0)] = bitcast<f32>(_S110.field11_6);
    _S111.uvs_1[i32(1)][i32(1)] = bitcast<f32>(_S110.field12_5);
    _S111.uvs_1[i32(2)][i32(0)] = bitcast<f32>(_S110.field13_5);
    _S111.uvs_1[i32(2)][i32(1)] = bitcast<f32>(_S110.field14_5);
    _S111.part_1 = _S110.field15_5;
    return _S111;
}

fn Address_load_11( this_30 : Address_0,  index_26 : u32) -> Triangle_0
{
    var quads_11 : array<vec4<u32>, i32(4)>;
    quads_11[i32(0)] = Address_quad_in_row_0(this_30, index_26, u32(4), u32(0));
    quads_11[i32(1)] = Address_quad_in_row_0(this_30, index_26, u32(4), u32(1));
    quads_11[i32(2)] = Address_quad_in_row_0(this_30, index_26, u32(4), u32(2));
    quads_11[i32(3)] = Address_quad_in_row_0(this_30, index_26, u32(4), u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_11));
}

fn Scene_triangle_0( this_31 : Scene_0,  placement_index_3 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_11(Scene_geometry_of_0(this_31, placement_index_3).triangles_0, id_0);
}

struct Ray_0
{
     origin_4 : vec3<f32>,
     direction_9 : vec3<f32>,
     width_2 : f32,
     spread_2 : f32,
};

fn Ray_x24init_0( origin_5 : vec3<f32>,  direction_10 : vec3<f32>,  width_3 : f32,  spread_3 : f32) -> Ray_0
{
    var _S112 : Ray_0;
    _S112.origin_4 = origin_5;
    _S112.direction_9 = direction_10;
    _S112.width_2 = width_3;
    _S112.spread_2 = spread_3;
    return _S112;
}

fn PathTracer_cone_0( this_32 : PathTracer_0) -> Ray_0
{
    return Ray_x24init_0(select(this_32.path_0.origin_0, this_32.shadow_0.origin_1, this_32.waits_0), select(this_32.path_0.direction_0, this_32.shadow_0.direction_1, this_32.waits_0), select(this_32.path_0.width_0, 0.0f, this_32.waits_0), select(this_32.path_0.spread_0, 0.0f, this_32.waits_0));
}

struct Facet_0
{
     triangle_2 : Triangle_0,
     corner_1 : vec3<f32>,
     side1_1 : vec3<f32>,
     side2_1 : vec3<f32>,
     offset_3 : vec3<f32>,
};

struct SurfacePoint_0
{
     body_0 : Body_0,
     hit_1 : Hit_0,
     facet_0 : Facet_0,
     normal_1 : vec3<f32>,
     width_4 : f32,
     from_corner_0 : vec3<f32>,
     gradient1_0 : vec3<f32>,
     gradient2_0 : vec3<f32>,
     barycentrics_0 : vec2<f32>,
};

fn Body_is_placed_0( this_33 : Body_0) -> bool
{
    var _S113 : bool;
    if(this_33.is_link_0)
    {
        _S113 = true;
    }
    else
    {
        _S113 = (this_33.placement_index_0) != u32(0);
    }
    return _S113;
}

fn max_of_0( v_1 : vec3<f32>) -> f32
{
    return max(max(v_1.x, v_1.y), v_1.z);
}

fn Placement_x24init_0( linear_1 : array<vec3<f32>, i32(3)>,  inverse_1 : array<vec3<f32>, i32(3)>,  offset_4 : vec3<f32>,  geometry_1 : u32,  first_part_2 : u32,  is_identity_1 : u32) -> Placement_0
{
    var _S114 : Placement_0;
    _S114.linear_0 = linear_1;
    _S114.inverse_0 = inverse_1;
    _S114.offset_2 = offset_4;
    _S114.geometry_0 = geometry_1;
    _S114.first_part_1 = first_part_2;
    _S114.is_identity_0 = is_identity_1;
    return _S114;
}

fn invert_0( transform_2 : MoverTransform_0,  placement_1 : ptr<function, Placement_0>) -> bool
{
    var x_9 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].x, transform_2.matrix_0[i32(1)].x, transform_2.matrix_0[i32(2)].x);
    var y_6 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].y, transform_2.matrix_0[i32(1)].y, transform_2.matrix_0[i32(2)].y);
    var z_2 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].z, transform_2.matrix_0[i32(1)].z, transform_2.matrix_0[i32(2)].z);
    var yz_0 : vec3<f32> = cross(y_6, z_2);
    var zx_0 : vec3<f32> = cross(z_2, x_9);
    var xy_0 : vec3<f32> = cross(x_9, y_6);
    var determinant_0 : f32 = dot(x_9, yz_0);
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
    var _S115 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_2.matrix_0[i32(0)].xyz, transform_2.matrix_0[i32(1)].xyz, transform_2.matrix_0[i32(2)].xyz );
    var _S116 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_0 * vec3<f32>(scale_0), zx_0 * vec3<f32>(scale_0), xy_0 * vec3<f32>(scale_0) );
    (*placement_1) = Placement_x24init_0(_S115, _S116, vec3<f32>(transform_2.matrix_0[i32(0)].w, transform_2.matrix_0[i32(1)].w, transform_2.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_0;
}

fn Body_placement_0( this_34 : Body_0) -> Placement_0
{
    if(!this_34.is_link_0)
    {
        return Scene_placement_0(this_34.scene_2, this_34.placement_index_0);
    }
    var inverted_0 : Placement_0;
    var _S117 : bool = invert_0(this_34.transform_0, &(inverted_0));
    return inverted_0;
}

fn transform_3( rows_2 : array<vec3<f32>, i32(3)>,  v_2 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_2[i32(0)], v_2), dot(rows_2[i32(1)], v_2), dot(rows_2[i32(2)], v_2));
}

fn Facet_x24init_0( body_1 : Body_0,  hit_2 : Hit_0) -> Facet_0
{
    var _S118 : Facet_0;
    _S118.triangle_2 = Scene_triangle_0(body_1.scene_2, body_1.placement_index_0, hit_2.triangle_1);
    _S118.corner_1 = _S118.triangle_2.vertices_0[i32(0)];
    _S118.side1_1 = _S118.triangle_2.vertices_0[i32(1)] - _S118.triangle_2.vertices_0[i32(0)];
    _S118.side2_1 = _S118.triangle_2.vertices_0[i32(2)] - _S118.triangle_2.vertices_0[i32(0)];
    _S118.offset_3 = vec3<f32>(vec3<i32>(i32(0)));
    if(Body_is_placed_0(body_1))
    {
        var _S119 : Placement_0 = Body_placement_0(body_1);
        _S118.offset_3 = _S119.offset_2;
        _S118.corner_1 = transform_3(_S119.linear_0, _S118.corner_1) + _S119.offset_2;
        _S118.side1_1 = transform_3(_S119.linear_0, _S118.side1_1);
        _S118.side2_1 = transform_3(_S119.linear_0, _S118.side2_1);
    }
    return _S118;
}

fn direction_or_0( v_3 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_3));
    return select(fallback_0, normalize(v_3 * vec3<f32>((1.0f / largest_0))), largest_0 > 1.00000003593912982e-36f);
}

fn times_sign_0( value_11 : vec3<f32>,  sign_0 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_11))) ^ ((((bitcast<vec3<u32>>((sign_0))) & (vec3<u32>(u32(2147483648))))))))));
}

fn Facet_normal_against_0( this_35 : Facet_0,  direction_11 : vec3<f32>) -> vec3<f32>
{
    var normal_2 : vec3<f32> = direction_or_0(cross(this_35.side1_1, this_35.side2_1), direction_11);
    return times_sign_0(normal_2, vec3<f32>(- dot(normal_2, direction_11)));
}

fn SurfacePoint_x24init_0( seen_0 : Body_0,  ray_0 : Ray_0,  found_2 : Hit_0) -> SurfacePoint_0
{
    var _S120 : SurfacePoint_0;
    _S120.body_0 = seen_0;
    _S120.hit_1 = found_2;
    var _S121 : Facet_0 = Facet_x24init_0(seen_0, found_2);
    _S120.facet_0 = _S121;
    _S120.normal_1 = Facet_normal_against_0(_S121, ray_0.direction_9);
    _S120.width_4 = ray_0.width_2 + ray_0.spread_2 * found_2.distance_2;
    var _S122 : vec3<f32> = ray_0.origin_4 - _S120.facet_0.corner_1 + ray_0.direction_9 * vec3<f32>(found_2.distance_2);
    _S120.from_corner_0 = _S122;
    var across2_0 : vec3<f32> = cross(ray_0.direction_9, _S120.facet_0.side2_1);
    var _S123 : vec3<f32> = vec3<f32>((1.0f / dot(_S120.facet_0.side1_1, across2_0)));
    var _S124 : vec3<f32> = across2_0 * _S123;
    _S120.gradient1_0 = _S124;
    var _S125 : vec3<f32> = cross(_S120.facet_0.side1_1, ray_0.direction_9) * _S123;
    _S120.gradient2_0 = _S125;
    _S120.barycentrics_0 = saturate(vec2<f32>(dot(_S124, _S122), dot(_S125, _S122)));
    return _S120;
}

struct Part_0
{
     instance_2 : u32,
     class_id_2 : u32,
     material_3 : u32,
     unused_9 : u32,
};

fn Scene_part_number_0( this_36 : Scene_0,  placement_index_4 : u32,  triangle_3 : Triangle_0) -> u32
{
    var first_6 : u32;
    if(placement_index_4 == u32(0))
    {
        first_6 = u32(0);
    }
    else
    {
        first_6 = Scene_placement_0(this_36, placement_index_4).first_part_1;
    }
    return first_6 + (((triangle_3.part_1) & (u32(1073741823))));
}

fn unpackAnyValue16_2( _S126 : AnyValue16) -> Part_0
{
    var _S127 : Part_0;
    _S127.instance_2 = _S126.field0_3;
    _S127.class_id_2 = _S126.field1_3;
    _S127.material_3 = _S126.field2_3;
    _S127.unused_9 = _S126.field3_3;
    return _S127;
}

fn Address_load_12( this_37 : Address_0,  index_27 : u32) -> Part_0
{
    var quads_12 : array<vec4<u32>, i32(1)>;
    quads_12[i32(0)] = Address_quad_in_row_0(this_37, index_27, u32(1), u32(0));
    return unpackAnyValue16_2(packAnyValue16_0(quads_12));
}

fn Scene_part_0( this_38 : Scene_0,  placement_index_5 : u32,  triangle_4 : Triangle_0) -> Part_0
{
    return Address_load_12(Scene_record_get_0(this_38).parts_0, Scene_part_number_0(this_38, placement_index_5, triangle_4));
}

fn Part_x24init_0( instance_3 : u32,  class_id_3 : u32,  material_4 : u32,  unused_10 : u32) -> Part_0
{
    var _S128 : Part_0;
    _S128.instance_2 = instance_3;
    _S128.class_id_2 = class_id_3;
    _S128.material_3 = material_4;
    _S128.unused_9 = unused_10;
    return _S128;
}

fn Body_part_0( this_39 : Body_0,  triangle_5 : Triangle_0) -> Part_0
{
    var own_1 : Part_0 = Scene_part_0(this_39.scene_2, this_39.placement_index_0, triangle_5);
    var own_2 : Part_0;
    if(this_39.is_link_0)
    {
        own_2 = Part_x24init_0(this_39.mover_0.instance_0, this_39.mover_0.class_id_0, own_1.material_3, u32(0));
    }
    else
    {
        own_2 = own_1;
    }
    return own_2;
}

struct Material_0
{
     color_3 : vec3<f32>,
     opacity_0 : f32,
     flat_color_0 : vec3<f32>,
     alpha_cutoff_0 : f32,
     emissive_0 : vec3<f32>,
     normal_scale_0 : f32,
     metallic_0 : f32,
     roughness_0 : f32,
     occlusion_strength_0 : f32,
     alpha_mode_0 : u32,
     unlit_0 : u32,
     color_row_0 : i32,
     specular_0 : f32,
     refraction_0 : f32,
     reflectance_0 : vec3<f32>,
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
     field0_9 : u32,
     field1_9 : u32,
     field2_9 : u32,
     field3_9 : u32,
     field4_8 : u32,
     field5_8 : u32,
     field6_8 : u32,
     field7_8 : u32,
     field8_7 : u32,
     field9_7 : u32,
     field10_7 : u32,
     field11_7 : u32,
     field12_6 : u32,
     field13_6 : u32,
     field14_6 : u32,
     field15_6 : u32,
     field16_5 : u32,
     field17_5 : u32,
     field18_5 : u32,
     field19_5 : u32,
     field20_4 : u32,
     field21_4 : u32,
     field22_4 : u32,
     field23_4 : u32,
     field24_3 : u32,
     field25_3 : u32,
     field26_3 : u32,
     field27_3 : u32,
     field28_3 : u32,
     field29_3 : u32,
     field30_3 : u32,
     field31_3 : u32,
     field32_3 : u32,
     field33_3 : u32,
     field34_3 : u32,
     field35_3 : u32,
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

fn packAnyValue192_0( _S129 : array<vec4<u32>, i32(12)>) -> AnyValue192
{
    var _S130 : AnyValue192;
    _S130.field0_9 = _S129[i32(0)][i32(0)];
    _S130.field1_9 = _S129[i32(0)][i32(1)];
    _S130.field2_9 = _S129[i32(0)][i32(2)];
    _S130.field3_9 = _S129[i32(0)][i32(3)];
    _S130.field4_8 = _S129[i32(1)][i32(0)];
    _S130.field5_8 = _S129[i32(1)][i32(1)];
    _S130.field6_8 = _S129[i32(1)][i32(2)];
    _S130.field7_8 = _S129[i32(1)][i32(3)];
    _S130.field8_7 = _S129[i32(2)][i32(0)];
    _S130.field9_7 = _S129[i32(2)][i32(1)];
    _S130.field10_7 = _S129[i32(2)][i32(2)];
    _S130.field11_7 = _S129[i32(2)][i32(3)];
    _S130.field12_6 = _S129[i32(3)][i32(0)];
    _S130.field13_6 = _S129[i32(3)][i32(1)];
    _S130.field14_6 = _S129[i32(3)][i32(2)];
    _S130.field15_6 = _S129[i32(3)][i32(3)];
    _S130.field16_5 = _S129[i32(4)][i32(0)];
    _S130.field17_5 = _S129[i32(4)][i32(1)];
    _S130.field18_5 = _S129[i32(4)][i32(2)];
    _S130.field19_5 = _S129[i32(4)][i32(3)];
    _S130.field20_4 = _S129[i32(5)][i32(0)];
    _S130.field21_4 = _S129[i32(5)][i32(1)];
    _S130.field22_4 = _S129[i32(5)][i32(2)];
    _S130.field23_4 = _S129[i32(5)][i32(3)];
    _S130.field24_3 = _S129[i32(6)][i32(0)];
    _S130.field25_3 = _S129[i32(6)][i32(1)];
    _S130.field26_3 = _S129[i32(6)][i32(2)];
    _S130.field27_3 = _S129[i32(6)][i32(3)];
    _S130.field28_3 = _S129[i32(7)][i32(0)];
    _S130.field29_3 = _S129[i32(7)][i32(1)];
    _S130.field30_3 = _S129[i32(7)][i32(2)];
    _S130.field31_3 = _S129[i32(7)][i32(3)];
    _S130.field32_3 = _S129[i32(8)][i32(0)];
    _S130.field33_3 = _S129[i32(8)][i32(1)];
    _S130.field34_3 = _S129[i32(8)][i32(2)];
    _S130.field35_3 = _S129[i32(8)][i32(3)];
    _S130.field36_2 = _S129[i32(9)][i32(0)];
    _S130.field37_2 = _S129[i32(9)][i32(1)];
    _S130.field38_2 = _S129[i32(9)][i32(2)];
    _S130.field39_2 = _S129[i32(9)][i32(3)];
    _S130.field40_2 = _S129[i32(10)][i32(0)];
    _S130.field41_2 = _S129[i32(10)][i32(1)];
    _S130.field42_2 = _S129[i32(10)][i32(2)];
    _S130.field43_2 = _S129[i32(10)][i32(3)];
    _S130.field44_1 = _S129[i32(11)][i32(0)];
    _S130.field45_1 = _S129[i32(11)][i32(1)];
    _S130.field46_1 = _S129[i32(11)][i32(2)];
    _S130.field47_1 = _S129[i32(11)][i32(3)];
    return _S130;
}

fn unpackAnyValue192_0( _S131 : AnyValue192) -> Material_0
{
    var _S132 : Material_0;
    _S132.color_3[i32(0)] = bitcast<f32>(_S131.field0_9);
    _S132.color_3[i32(1)] = bitcast<f32>(_S131.field1_9);
    _S132.color_3[i32(2)] = bitcast<f32>(_S131.field2_9);
    _S132.opacity_0 = bitcast<f32>(_S131.field3_9);
    _S132.flat_color_0[i32(0)] = bitcast<f32>(_S131.field4_8);
    _S132.flat_color_0[i32(1)] = bitcast<f32>(_S131.field5_8);
    _S132.flat_color_0[i32(2)] = bitcast<f32>(_S131.field6_8);
    _S132.alpha_cutoff_0 = bitcast<f32>(_S131.field7_8);
    _S132.emissive_0[i32(0)] = bitcast<f32>(_S131.field8_7);
    _S132.emissive_0[i32(1)] = bitcast<f32>(_S131.field9_7);
    _S132.emissive_0[i32(2)] = bitcast<f32>(_S131.field10_7);
    _S132.normal_scale_0 = bitcast<f32>(_S131.field11_7);
    _S132.metallic_0 = bitcast<f32>(_S131.field12_6);
    _S132.roughness_0 = bitcast<f32>(_S131.field13_6);
    _S132.occlusion_strength_0 = bitcast<f32>(_S131.field14_6);
    _S132.alpha_mode_0 = _S131.field15_6;
    _S132.unlit_0 = _S131.field16_5;
    _S132.color_row_0 = bitcast<i32>(_S131.field17_5);
    _S132.specular_0 = bitcast<f32>(_S131.field18_5);
    _S132.refraction_0 = bitcast<f32>(_S131.field19_5);
    _S132.reflectance_0[i32(0)] = bitcast<f32>(_S131.field20_4);
    _S132.reflectance_0[i32(1)] = bitcast<f32>(_S131.field21_4);
    _S132.reflectance_0[i32(2)] = bitcast<f32>(_S131.field22_4);
    _S132.has_finish_0 = _S131.field23_4;
    _S132.color_texture_0.image_0 = bitcast<i32>(_S131.field24_3);
    _S132.color_texture_0.uv_row_0 = bitcast<i32>(_S131.field25_3);
    _S132.color_texture_0.wrap_0 = _S131.field26_3;
    _S132.color_texture_0.nearest_1 = _S131.field27_3;
    _S132.alpha_texture_0.image_0 = bitcast<i32>(_S131.field28_3);
    _S132.alpha_texture_0.uv_row_0 = bitcast<i32>(_S131.field29_3);
    _S132.alpha_texture_0.wrap_0 = _S131.field30_3;
    _S132.alpha_texture_0.nearest_1 = _S131.field31_3;
    _S132.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S131.field32_3);
    _S132.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S131.field33_3);
    _S132.metallic_roughness_texture_0.wrap_0 = _S131.field34_3;
    _S132.metallic_roughness_texture_0.nearest_1 = _S131.field35_3;
    _S132.normal_texture_0.image_0 = bitcast<i32>(_S131.field36_2);
    _S132.normal_texture_0.uv_row_0 = bitcast<i32>(_S131.field37_2);
    _S132.normal_texture_0.wrap_0 = _S131.field38_2;
    _S132.normal_texture_0.nearest_1 = _S131.field39_2;
    _S132.occlusion_texture_0.image_0 = bitcast<i32>(_S131.field40_2);
    _S132.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S131.field41_2);
    _S132.occlusion_texture_0.wrap_0 = _S131.field42_2;
    _S132.occlusion_texture_0.nearest_1 = _S131.field43_2;
    _S132.emissive_texture_0.image_0 = bitcast<i32>(_S131.field44_1);
    _S132.emissive_texture_0.uv_row_0 = bitcast<i32>(_S131.field45_1);
    _S132.emissive_texture_0.wrap_0 = _S131.field46_1;
    _S132.emissive_texture_0.nearest_1 = _S131.field47_1;
    return _S132;
}

fn Address_load_13( this_40 : Address_0,  index_28 : u32) -> Material_0
{
    var quads_13 : array<vec4<u32>, i32(12)>;
    quads_13[i32(0)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(0));
    quads_13[i32(1)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(1));
    quads_13[i32(2)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(2));
    quads_13[i32(3)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(3));
    quads_13[i32(4)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(4));
    quads_13[i32(5)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(5));
    quads_13[i32(6)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(6));
    quads_13[i32(7)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(7));
    quads_13[i32(8)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(8));
    quads_13[i32(9)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(9));
    quads_13[i32(10)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(10));
    quads_13[i32(11)] = Address_quad_in_row_0(this_40, index_28, u32(12), u32(11));
    return unpackAnyValue192_0(packAnyValue192_0(quads_13));
}

fn Scene_material_0( this_41 : Scene_0,  index_29 : u32) -> Material_0
{
    return Address_load_13(Scene_record_get_0(this_41).materials_0, index_29);
}

fn is_used_0( use_1 : TextureUse_0) -> bool
{
    return (use_1.image_0) != i32(-1);
}

fn bit_if_used_0( use_2 : TextureUse_0,  slot_1 : u32) -> u32
{
    return (u32(is_used_0(use_2)) << (slot_1));
}

struct Texels_0
{
     color_4 : vec3<f32>,
     emissive_1 : vec3<f32>,
     tilt_0 : vec3<f32>,
     alpha_0 : f32,
     roughness_1 : f32,
     metallic_1 : f32,
     occlusion_0 : f32,
};

fn Texels_x24init_0( color_5 : vec3<f32>,  emissive_2 : vec3<f32>,  tilt_1 : vec3<f32>,  alpha_1 : f32,  roughness_2 : f32,  metallic_2 : f32,  occlusion_1 : f32) -> Texels_0
{
    var _S133 : Texels_0;
    _S133.color_4 = color_5;
    _S133.emissive_1 = emissive_2;
    _S133.tilt_0 = tilt_1;
    _S133.alpha_0 = alpha_1;
    _S133.roughness_1 = roughness_2;
    _S133.metallic_1 = metallic_2;
    _S133.occlusion_0 = occlusion_1;
    return _S133;
}

fn SurfacePoint_geometry_get_0( this_42 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_42.body_0.scene_2, this_42.body_0.placement_index_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_0 : u32,
};

fn unpackAnyValue16_3( _S134 : AnyValue16) -> TriangleDetail_0
{
    var _S135 : TriangleDetail_0;
    _S135.normals_0[i32(0)] = _S134.field0_3;
    _S135.normals_0[i32(1)] = _S134.field1_3;
    _S135.normals_0[i32(2)] = _S134.field2_3;
    _S135.first_row_0 = _S134.field3_3;
    return _S135;
}

fn Address_load_14( this_43 : Address_0,  index_30 : u32) -> TriangleDetail_0
{
    var quads_14 : array<vec4<u32>, i32(1)>;
    quads_14[i32(0)] = Address_quad_in_row_0(this_43, index_30, u32(1), u32(0));
    return unpackAnyValue16_3(packAnyValue16_0(quads_14));
}

fn Address_word_in_row_0( this_44 : Address_0,  row_3 : u32,  row_words_0 : u32,  index_31 : u32) -> u32
{
    return Address_word_0(this_44, row_3 * row_words_0 + index_31);
}

fn row_corner_0( geometry_2 : GeometryRecord_0,  triangle_6 : u32,  row_4 : i32,  corner_2 : u32) -> vec2<u32>
{
    var index_32 : u32 = Address_load_14(geometry_2.details_0, triangle_6).first_row_0 + u32(row_4);
    var _S136 : u32 = u32(2) * corner_2;
    return vec2<u32>(Address_word_in_row_0(geometry_2.rows_1, index_32, u32(6), _S136), Address_word_in_row_0(geometry_2.rows_1, index_32, u32(6), _S136 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_45 : SurfacePoint_0,  use_3 : TextureUse_0,  first_7 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_45.facet_0.triangle_2.uvs_1;
    if((use_3.uv_row_0) != i32(-1))
    {
        var _S137 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_45);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S137, this_45.hit_1.triangle_1, use_3.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S137, this_45.hit_1.triangle_1, use_3.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S137, this_45.hit_1.triangle_1, use_3.uv_row_0, u32(2)))));
    }
    (*first_7) = uvs_2[i32(0)];
    (*step1_0) = uvs_2[i32(1)] - uvs_2[i32(0)];
    (*step2_0) = uvs_2[i32(2)] - uvs_2[i32(0)];
    return;
}

struct TexCoords_0
{
     uv_3 : vec2<f32>,
     span2_0 : vec2<f32>,
};

fn TexCoords_x24init_0( uv_4 : vec2<f32>,  span2_1 : vec2<f32>) -> TexCoords_0
{
    var _S138 : TexCoords_0;
    _S138.uv_3 = uv_4;
    _S138.span2_0 = span2_1;
    return _S138;
}

fn Image_sample_0( this_46 : Image_0,  at_3 : TexCoords_0) -> vec3<f32>
{
    var _S139 : ImageHeader_0 = Address_load_4(this_46.words_0, u32(0));
    var size_3 : vec2<f32> = vec2<f32>(f32(_S139.width_1), f32(_S139.height_0));
    var texels2_0 : vec2<f32> = at_3.span2_0 * (size_3 * size_3);
    var _S140 : f32 = max(texels2_0.x, texels2_0.y);
    var _S141 : u32 = _S139.levels_0 - u32(1);
    var detail_0 : f32 = select(0.0f, min(0.5f * log2(_S140), f32(_S141)), _S140 > 1.0f);
    var _S142 : u32 = min(u32(detail_0), _S141);
    var _S143 : f32 = detail_0 - f32(_S142);
    var _S144 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_1 : u32 = u32(0);
    var sum_1 : vec3<f32> = _S144;
    for(;;)
    {
        if(step_1 < u32(select(i32(1), i32(2), _S143 > 0.0f)))
        {
        }
        else
        {
            break;
        }
        var sum_2 : vec3<f32> = sum_1 + Image_at_level_0(this_46, at_3.uv_3, min(_S142 + step_1, _S141)) * vec3<f32>(select(_S143, 1.0f - _S143, step_1 == u32(0)));
        step_1 = step_1 + u32(1);
        sum_1 = sum_2;
    }
    return sum_1;
}

fn SurfacePoint_texel_0( this_47 : SurfacePoint_0,  use_4 : TextureUse_0) -> vec3<f32>
{
    var first_8 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_47, use_4, &(first_8), &(step1_1), &(step2_1));
    var _S145 : vec3<f32> = vec3<f32>(this_47.width_4);
    var along_u_1 : vec3<f32> = (this_47.gradient1_0 * vec3<f32>(step1_1.x) + this_47.gradient2_0 * vec3<f32>(step2_1.x)) * _S145;
    var along_v_1 : vec3<f32> = (this_47.gradient1_0 * vec3<f32>(step1_1.y) + this_47.gradient2_0 * vec3<f32>(step2_1.y)) * _S145;
    return Image_sample_0(Image_x24init_0(this_47.body_0.scene_2, use_4), TexCoords_x24init_0(first_8 + step1_1 * vec2<f32>(this_47.barycentrics_0.x) + step2_1 * vec2<f32>(this_47.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn sample_textures_0( point_1 : SurfacePoint_0,  material_5 : u32,  wanted_0 : u32) -> Texels_0
{
    var _S146 : vec3<f32> = vec3<f32>(vec3<i32>(i32(1)));
    var texels_0 : Texels_0 = Texels_x24init_0(_S146, _S146, _S146, 1.0f, 1.0f, 1.0f, 1.0f);
    var slot_2 : u32 = u32(0);
    for(;;)
    {
        var _S147 : u32 = (wanted_0 >> (slot_2));
        if(_S147 != u32(0))
        {
        }
        else
        {
            break;
        }
        if(((_S147 & (u32(1)))) == u32(0))
        {
            slot_2 = slot_2 + u32(1);
            continue;
        }
        var texel_1 : vec3<f32> = SurfacePoint_texel_0(point_1, Scene_texture_0(point_1.body_0.scene_2, material_5, slot_2));
        texels_0.color_4 = select(texels_0.color_4, texel_1, slot_2 == u32(0));
        var _S148 : f32 = texel_1.x;
        texels_0.alpha_0 = select(texels_0.alpha_0, _S148, slot_2 == u32(1));
        var _S149 : bool = slot_2 == u32(2);
        texels_0.roughness_1 = select(texels_0.roughness_1, texel_1.y, _S149);
        texels_0.metallic_1 = select(texels_0.metallic_1, texel_1.z, _S149);
        texels_0.tilt_0 = select(texels_0.tilt_0, texel_1, slot_2 == u32(3));
        texels_0.occlusion_0 = select(texels_0.occlusion_0, _S148, slot_2 == u32(4));
        texels_0.emissive_1 = select(texels_0.emissive_1, texel_1, slot_2 == u32(5));
        slot_2 = slot_2 + u32(1);
    }
    return texels_0;
}

fn interpolate_0( a_2 : vec4<f32>,  b_2 : vec4<f32>,  c_1 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_2 + (b_2 - a_2) * vec4<f32>(barycentrics_1.x) + (c_1 - a_2) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_3 : GeometryRecord_0,  triangle_7 : u32,  row_5 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_3 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_5, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S150 : u32 = words_3.x;
    var _S151 : u32 = words_3.y;
    var _S152 : vec4<f32> = vec4<f32>(vec4<u32>((_S150 & (u32(65535))), (_S150 >> (u32(16))), (_S151 & (u32(65535))), (_S151 >> (u32(16)))));
    corners_0[i32(0)] = _S152;
    var words_4 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_5, u32(1));
    var _S153 : u32 = words_4.x;
    var _S154 : u32 = words_4.y;
    var _S155 : vec4<f32> = vec4<f32>(vec4<u32>((_S153 & (u32(65535))), (_S153 >> (u32(16))), (_S154 & (u32(65535))), (_S154 >> (u32(16)))));
    corners_0[i32(1)] = _S155;
    var words_5 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_5, u32(2));
    var _S156 : u32 = words_5.x;
    var _S157 : u32 = words_5.y;
    var _S158 : vec4<f32> = vec4<f32>(vec4<u32>((_S156 & (u32(65535))), (_S156 >> (u32(16))), (_S157 & (u32(65535))), (_S157 >> (u32(16)))));
    corners_0[i32(2)] = _S158;
    return interpolate_0(_S152, _S155, _S158, barycentrics_2) * vec4<f32>(0.00001525902189314f);
}

struct Bsdf_0
{
     normal_3 : vec3<f32>,
     direction_12 : vec3<f32>,
     base_0 : vec3<f32>,
     metallic_3 : f32,
     roughness_3 : f32,
};

struct Finish_0
{
     reflectance_1 : vec3<f32>,
     specular_1 : f32,
     refraction_1 : f32,
};

struct MaterialSample_0
{
     bsdf_0 : Bsdf_0,
     emitted_0 : vec3<f32>,
     alpha_2 : f32,
     occlusion_2 : f32,
     unlit_1 : bool,
     finish_0 : Finish_0,
};

fn varied_color_0( changes_2 : Appearance_0,  base_1 : vec3<f32>,  material_6 : u32) -> vec3<f32>
{
    var factors_0 : array<f32, i32(3)>;
    var _S159 : u32 = u32(4) * material_6;
    var _S160 : f32 = changes_2.tint_0[i32(0)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S159);
    factors_0[i32(0)] = _S160;
    var _S161 : f32 = changes_2.tint_0[i32(1)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S159 + u32(1));
    factors_0[i32(1)] = _S161;
    var _S162 : f32 = changes_2.tint_0[i32(2)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S159 + u32(2));
    factors_0[i32(2)] = _S162;
    var one_2 : f32 = splat_0(1.0f);
    return vec_0(min(base_1.x * _S160, one_2), min(base_1.y * _S161, one_2), min(base_1.z * _S162, one_2));
}

fn World_tinted_0( this_48 : World_0,  base_2 : vec3<f32>,  body_2 : Body_0,  material_7 : u32) -> vec3<f32>
{
    if(body_2.is_link_0)
    {
        return min(base_2 * body_2.mover_0.color_1.xyz, vec3<f32>(vec3<i32>(i32(1))));
    }
    var _S163 : vec3<f32>;
    if(World_has_appearance_0(this_48))
    {
        _S163 = varied_color_0(World_appearance_get_0(this_48), base_2, material_7);
    }
    else
    {
        _S163 = base_2;
    }
    return _S163;
}

fn Finish_x24init_0( reflectance_2 : vec3<f32>,  specular_2 : f32,  refraction_2 : f32) -> Finish_0
{
    var _S164 : Finish_0;
    _S164.reflectance_1 = reflectance_2;
    _S164.specular_1 = specular_2;
    _S164.refraction_1 = refraction_2;
    return _S164;
}

fn decode_octahedral_0( word_1 : u32) -> vec3<f32>
{
    var _S165 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_1 << (u32(16)))))), (bitcast<i32>((word_1)))) >> (vec2<u32>(u32(16)))));
    var z_3 : f32 = 32767.0f - abs(_S165.x) - abs(_S165.y);
    var _S166 : f32 = max(- z_3, 0.0f);
    return vec3<f32>(_S165 + select(vec2<f32>(- _S166), vec2<f32>(_S166), _S165 < vec2<f32>(0.0f)), z_3);
}

fn interpolate_1( a_3 : vec3<f32>,  b_3 : vec3<f32>,  c_2 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_3 + (b_3 - a_3) * vec3<f32>(barycentrics_3.x) + (c_2 - a_3) * vec3<f32>(barycentrics_3.y);
}

fn SurfacePoint_smooth_normal_0( this_49 : SurfacePoint_0) -> vec3<f32>
{
    var _S167 : TriangleDetail_0 = Address_load_14(SurfacePoint_geometry_get_0(this_49).details_0, this_49.hit_1.triangle_1);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S167.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S167.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S167.normals_0[i32(2)]);
    if(Body_is_placed_0(this_49.body_0))
    {
        var _S168 : Placement_0 = Body_placement_0(this_49.body_0);
        corners_1[i32(0)] = _S168.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S168.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S168.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S168.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S168.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S168.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S168.inverse_0[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S168.inverse_0[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S168.inverse_0[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_49.barycentrics_0), this_49.normal_1);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_49.normal_1)));
}

fn SurfacePoint_corner_uvs_1( this_50 : SurfacePoint_0,  use_5 : TextureUse_0,  first_9 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_3 : array<vec2<f32>, i32(3)> = this_50.facet_0.triangle_2.uvs_1;
    if((use_5.uv_row_0) != i32(-1))
    {
        var _S169 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_50);
        uvs_3[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S169, this_50.hit_1.triangle_1, use_5.uv_row_0, u32(0)))));
        uvs_3[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S169, this_50.hit_1.triangle_1, use_5.uv_row_0, u32(1)))));
        uvs_3[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S169, this_50.hit_1.triangle_1, use_5.uv_row_0, u32(2)))));
    }
    (*first_9) = uvs_3[i32(0)];
    (*step1_2) = uvs_3[i32(1)] - uvs_3[i32(0)];
    (*step2_2) = uvs_3[i32(2)] - uvs_3[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_51 : SurfacePoint_0) -> f32
{
    var side_3 : f32 = dot(direction_or_0(cross(this_51.facet_0.side1_1, this_51.facet_0.side2_1), (vec3<f32>(0) - this_51.normal_1)), this_51.normal_1);
    if(!Body_is_placed_0(this_51.body_0))
    {
        return side_3;
    }
    var _S170 : Placement_0 = Body_placement_0(this_51.body_0);
    return side_3 * dot(_S170.linear_0[i32(0)], cross(_S170.linear_0[i32(1)], _S170.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_52 : SurfacePoint_0,  use_6 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_2 : vec3<f32>) -> vec3<f32>
{
    var first_10 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_52, use_6, &(first_10), &(step1_3), &(step2_3));
    var _S171 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_52.facet_0.side1_1 * vec3<f32>(step2_3.y) - this_52.facet_0.side2_1 * vec3<f32>(step1_3.y), _S171);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_0 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_2.x) + times_sign_0(up_0, vec3<f32>(- dot(up_0, times_sign_0(this_52.facet_0.side2_1 * vec3<f32>(step1_3.x) - this_52.facet_0.side1_1 * vec3<f32>(step2_3.x), _S171)))) * vec3<f32>(tilt_2.y), vec3<f32>(SurfacePoint_frontness_0(this_52))) + smooth_1 * vec3<f32>(tilt_2.z), smooth_1);
}

fn SurfacePoint_position_0( this_53 : SurfacePoint_0) -> vec3<f32>
{
    return this_53.facet_0.corner_1 + this_53.from_corner_0;
}

fn BvhTracer_rounding_0() -> f32
{
    return 0.0f;
}

fn World_rounding_0( this_54 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn Facet_extent_0( this_55 : Facet_0) -> f32
{
    return max_of_0(abs(this_55.side1_1) + abs(this_55.side2_1) + abs(this_55.side1_1 - this_55.side2_1));
}

fn SurfacePoint_lift_0( this_56 : SurfacePoint_0,  tracer_rounding_0 : f32) -> f32
{
    var height_1 : f32 = 1.99999999495048542e-06f * (dot(abs(this_56.normal_1), abs(SurfacePoint_position_0(this_56)) + abs(this_56.from_corner_0) + vec3<f32>(0.25f) * abs(this_56.facet_0.offset_3)) + this_56.hit_1.distance_2);
    var height_2 : f32;
    if(tracer_rounding_0 > 0.0f)
    {
        height_2 = height_1 + tracer_rounding_0 * Facet_extent_0(this_56.facet_0);
    }
    else
    {
        height_2 = height_1;
    }
    return height_2;
}

fn Vertex_x24init_0( position_6 : vec3<f32>,  face_1 : vec3<f32>,  lift_1 : f32,  distance_3 : f32,  from_behind_1 : bool,  part_2 : u32,  triangle_8 : u32) -> Vertex_0
{
    var _S172 : Vertex_0;
    _S172.position_0 = position_6;
    _S172.face_0 = face_1;
    _S172.lift_0 = lift_1;
    _S172.distance_0 = distance_3;
    _S172.from_behind_0 = from_behind_1;
    _S172.part_0 = part_2;
    _S172.triangle_0 = triangle_8;
    return _S172;
}

fn coverage_0( surface_0 : MaterialSample_0) -> f32
{
    return select(surface_0.alpha_2, splat_0(1.0f), (surface_0.finish_0.refraction_1) > 0.0f);
}

fn four_words_at_0( table_12 : Address_0,  index_33 : u32) -> vec4<u32>
{
    var first_11 : vec4<u32> = quad_at_0(table_12, (index_33 >> (u32(2))));
    return select(first_11, vec4<u32>(first_11.zw, quad_at_0(table_12, ((index_33 + u32(2)) >> (u32(2)))).xy), ((index_33 & (u32(2)))) != u32(0));
}

fn ggx_albedo_0( table_13 : Address_0,  n_v_1 : f32,  roughness_4 : f32) -> Pair_0
{
    var x_10 : f32 = sqrt(n_v_1) * 47.0f;
    var y_7 : f32 = roughness_4 * 47.0f;
    var column_1 : u32 = cell_of_0(x_10, u32(47));
    var row_6 : u32 = cell_of_0(y_7, u32(47));
    var x_11 : f32 = x_10 - number_of_0(column_1);
    var y_8 : f32 = y_7 - number_of_0(row_6);
    var at_4 : u32 = Address_load_1(table_13, u32(0)).first_albedo_0 + u32(2) * (row_6 * u32(48) + column_1);
    var upper_1 : vec4<u32> = four_words_at_0(table_13, at_4);
    var lower_0 : vec4<u32> = four_words_at_0(table_13, at_4 + u32(96));
    return Pair_x24init_0(mix_0(mix_0(from_bits_0(upper_1.x), from_bits_0(upper_1.z), x_11), mix_0(from_bits_0(lower_0.x), from_bits_0(lower_0.z), x_11), y_8), mix_0(mix_0(from_bits_0(upper_1.y), from_bits_0(upper_1.w), x_11), mix_0(from_bits_0(lower_0.y), from_bits_0(lower_0.w), x_11), y_8));
}

fn brightest_0( color_6 : vec3<f32>) -> f32
{
    return max(max(color_6.x, color_6.y), color_6.z);
}

fn lobes_of_0( table_14 : Address_0,  surface_1 : MaterialSample_0,  from_behind_2 : bool) -> Lobes_0
{
    var lobes_5 : Lobes_0;
    var _S173 : vec3<f32> = (vec3<f32>(0) - surface_1.bsdf_0.direction_12);
    lobes_5.view_0 = _S173;
    var _S174 : f32 = splat_0(0.0f);
    var _S175 : vec3<f32> = normalize(surface_1.bsdf_0.normal_3 + _S173 * vec3<f32>(max(0.01999999955296516f - dot(surface_1.bsdf_0.normal_3, _S173), _S174)));
    lobes_5.normal_0 = _S175;
    var _S176 : f32 = clamp(dot(_S175, _S173), 0.00100000004749745f, 1.0f);
    lobes_5.n_v_0 = _S176;
    var _S177 : f32 = surface_1.bsdf_0.roughness_3;
    var _S178 : f32 = _S177 * _S177;
    lobes_5.alpha2_0 = _S178 * _S178;
    var solid_0 : bool = (surface_1.finish_0.refraction_1) > 1.0f;
    var _S179 : bool = (solid_0 & (from_behind_2));
    var _S180 : f32 = splat_0(1.0f);
    var _S181 : f32 = max(surface_1.finish_0.refraction_1, _S180);
    lobes_5.eta_0 = select(_S181, 1.0f / _S181, _S179);
    var present_0 : f32 = coverage_0(surface_1);
    var lit_0 : f32 = select(present_0, _S174, surface_1.unlit_1);
    var metal_0 : f32 = lit_0 * surface_1.bsdf_0.metallic_3;
    var dielectric_0 : f32 = lit_0 - metal_0;
    var _S182 : bool = (surface_1.finish_0.refraction_1) > 0.0f;
    var clear_0 : f32 = select(_S174, 1.0f - surface_1.alpha_2, _S182);
    var coat_0 : f32 = select(_S180, _S174, _S179);
    var albedo_0 : Pair_0 = ggx_albedo_0(table_14, _S176, surface_1.bsdf_0.roughness_3);
    var _S183 : f32 = albedo_0.a_0 + albedo_0.b_0;
    lobes_5.single_albedo_0 = _S183;
    var _S184 : vec3<f32> = each_0(_S180);
    var boost_0 : vec3<f32> = (_S184 + surface_1.bsdf_0.base_0 * vec3<f32>((1.0f / _S183 - 1.0f))) * vec3<f32>(metal_0);
    var _S185 : vec3<f32> = surface_1.bsdf_0.base_0 * boost_0 + surface_1.finish_0.reflectance_1 * vec3<f32>((coat_0 * dielectric_0));
    lobes_5.head_on_0 = _S185;
    var _S186 : vec3<f32> = boost_0 + each_0(surface_1.finish_0.specular_1 * coat_0 * dielectric_0);
    lobes_5.grazing_0 = _S186;
    lobes_5.gloss_0 = _S185 * vec3<f32>(albedo_0.a_0) + _S186 * vec3<f32>(albedo_0.b_0);
    var under_0 : f32 = dielectric_0 * max(1.0f - coat_0 * (brightest_0(surface_1.finish_0.reflectance_1) * albedo_0.a_0 + surface_1.finish_0.specular_1 * albedo_0.b_0), _S174);
    lobes_5.matte_0 = surface_1.bsdf_0.base_0 * vec3<f32>((under_0 * (1.0f - clear_0)));
    var passed_3 : vec3<f32> = select(surface_1.bsdf_0.base_0, _S184, _S179) * vec3<f32>((under_0 * clear_0));
    var _S187 : bool = ((!solid_0) & (((surface_1.bsdf_0.roughness_3) <= 0.10000000149011612f)));
    lobes_5.through_0 = select(passed_3, each_0(_S174), _S187);
    var _S188 : vec3<f32> = each_0(1.0f - present_0);
    lobes_5.straight_0 = select(_S188, select(_S188, passed_3, _S187), _S182);
    return lobes_5;
}

fn pass_through_0( ray_1 : ptr<function, ShadowRay_0>,  lobes_6 : Lobes_0,  distance_4 : f32) -> bool
{
    var _S189 : vec3<f32> = (*ray_1).light_0 * lobes_6.straight_0;
    (*ray_1).light_0 = _S189;
    (*ray_1).passed_1 = distance_4;
    var _S190 : u32 = (*ray_1).crossings_1 + u32(1);
    (*ray_1).crossings_1 = _S190;
    return (((brightness_0(_S189)) > 0.0f) & ((_S190 <= u32(64))));
}

fn hashed_0( x_12 : u32) -> u32
{
    var _S191 : u32 = ((x_12 ^ (((x_12 >> (u32(16))))))) * u32(569420461);
    var _S192 : u32 = ((_S191 ^ (((_S191 >> (u32(15))))))) * u32(1935289751);
    return (_S192 ^ (((_S192 >> (u32(15))))));
}

fn reversed_bits_0( x_13 : u32) -> u32
{
    var _S193 : u32 = (((((x_13 >> (u32(1)))) & (u32(1431655765)))) | (((((x_13 & (u32(1431655765)))) << (u32(1))))));
    var _S194 : u32 = (((((_S193 >> (u32(2)))) & (u32(858993459)))) | (((((_S193 & (u32(858993459)))) << (u32(2))))));
    var _S195 : u32 = (((((_S194 >> (u32(4)))) & (u32(252645135)))) | (((((_S194 & (u32(252645135)))) << (u32(4))))));
    var _S196 : u32 = (((((_S195 >> (u32(8)))) & (u32(16711935)))) | (((((_S195 & (u32(16711935)))) << (u32(8))))));
    return (((_S196 >> (u32(16)))) | (((_S196 << (u32(16))))));
}

fn owen_scrambled_0( x_14 : u32,  key_1 : u32) -> u32
{
    var _S197 : u32 = (((x_14 ^ ((x_14 * u32(1025551850))))) + key_1) * ((((key_1 >> (u32(16)))) | (u32(1))));
    var _S198 : u32 = (_S197 ^ ((_S197 * u32(89287766))));
    return reversed_bits_0((_S198 ^ ((_S198 * u32(1403136100)))));
}

fn fraction_of_0( word_2 : u32) -> f32
{
    return number_of_0((word_2 >> (u32(8)))) * 5.9604644775390625e-08f;
}

fn sobol_pair_0( index_34 : u32,  key_2 : u32) -> Pair_0
{
    var first_key_0 : u32 = hashed_0(key_2);
    var second_key_0 : u32 = hashed_0(first_key_0 + u32(1));
    var x_15 : u32 = owen_scrambled_0(reversed_bits_0(index_34), hashed_0(second_key_0 + u32(2)));
    var y_9 : u32 = (x_15 ^ (((((x_15 >> (u32(1)))) & (u32(1431655765))))));
    var y_10 : u32 = (y_9 ^ (((((y_9 >> (u32(2)))) & (u32(858993459))))));
    var y_11 : u32 = (y_10 ^ (((((y_10 >> (u32(4)))) & (u32(252645135))))));
    var y_12 : u32 = (y_11 ^ (((((y_11 >> (u32(8)))) & (u32(16711935))))));
    return Pair_x24init_0(fraction_of_0(owen_scrambled_0(x_15, first_key_0)), fraction_of_0(owen_scrambled_0((y_12 ^ (((y_12 >> (u32(16)))))), second_key_0)));
}

fn Draws_x24init_0( light_7 : Pair_0,  dithers_2 : Pair_0,  lobe_2 : Pair_0,  fresnel_1 : f32,  roulette_1 : f32) -> Draws_0
{
    var _S199 : Draws_0;
    _S199.light_1 = light_7;
    _S199.dithers_0 = dithers_2;
    _S199.lobe_0 = lobe_2;
    _S199.fresnel_0 = fresnel_1;
    _S199.roulette_0 = roulette_1;
    return _S199;
}

fn draws_of_0( path_3 : Path_0) -> Draws_0
{
    var key_3 : u32 = path_3.key_0 + (path_3.bounces_0 * u32(256) + path_3.crossings_0) * u32(2654435769);
    var first_12 : u32 = hashed_0(key_3 + hashed_0(path_3.sample_0));
    var second_0 : u32 = hashed_0(first_12 + u32(1));
    return Draws_x24init_0(sobol_pair_0(path_3.sample_0, key_3), Pair_x24init_0(fraction_of_0((first_12 << (u32(16)))), fraction_of_0((second_0 << (u32(16))))), sobol_pair_0(path_3.sample_0, ~key_3), fraction_of_0(first_12), fraction_of_0(second_0));
}

fn facing_of_0( normal_4 : vec3<f32>) -> u32
{
    var size_4 : vec3<f32> = abs(normal_4);
    var _S200 : f32 = size_4.x;
    var _S201 : f32 = size_4.y;
    var along_z_0 : bool = (size_4.z) >= (max(_S200, _S201));
    var along_y_0 : bool = _S201 >= _S200;
    return select(select(words_of_0(u32(0)), words_of_0(u32(2)), along_y_0), words_of_0(u32(4)), along_z_0) + (((bits_of_0(select(select(normal_4.x, normal_4.y, along_y_0), normal_4.z, along_z_0))) >> (u32(31))));
}

fn choice_at_0( table_15 : Address_0,  position_7 : vec3<f32>,  normal_5 : vec3<f32>) -> u32
{
    var _S202 : LightTable_0 = Address_load_1(table_15, u32(0));
    var at_5 : vec3<f32> = (position_7 - splat3_0(_S202.choices_0.origin_2)) * vec3<f32>(_S202.choices_0.density_2) + each_0(splat_0(0.5f));
    return word_at_0(table_15, _S202.choices_0.first_0 + u32(6) * ((cell_of_0(at_5.z, _S202.choices_0.sides_0[i32(2)]) * _S202.choices_0.sides_0[i32(1)] + cell_of_0(at_5.y, _S202.choices_0.sides_0[i32(1)])) * _S202.choices_0.sides_0[i32(0)] + cell_of_0(at_5.x, _S202.choices_0.sides_0[i32(0)])) + facing_of_0(normal_5));
}

fn is_guide_beyond_0( lobes_7 : Lobes_0) -> bool
{
    return (((lobes_7.alpha2_0) < 0.00050000002374873f) & (((brightness_0(lobes_7.matte_0)) < 0.01999999955296516f)));
}

fn guide_of_0( path_4 : Path_0,  surface_2 : MaterialSample_0,  lobes_8 : Lobes_0,  quality_0 : u32) -> vec3<f32>
{
    var _S203 : f32 = coverage_0(surface_2);
    var albedo_1 : vec3<f32> = select(lobes_8.matte_0 + lobes_8.gloss_0 + lobes_8.through_0, surface_2.bsdf_0.base_0 * vec3<f32>(_S203), surface_2.unlit_1);
    var guide_0 : vec3<f32>;
    if(((quality_0 & (u32(64)))) != u32(0))
    {
        guide_0 = lobes_8.normal_0 * vec3<f32>((_S203 * brightness_0(path_4.throughput_0)));
    }
    else
    {
        guide_0 = albedo_1 * path_4.throughput_0;
    }
    return select(guide_0, each_0(splat_0(0.0f)), is_guide_beyond_0(lobes_8));
}

fn cubic_0( x_16 : f32,  a_4 : f32,  b_4 : f32,  c_3 : f32) -> f32
{
    return 1.0f + x_16 * (a_4 + x_16 * (b_4 + x_16 * c_3));
}

fn power_of_two_0( power_0 : f32) -> f32
{
    var whole_1 : f32 = floor(power_0);
    return cubic_0(power_0 - whole_1, 0.69517862796783447f, 0.22616970539093018f, 0.07865169644355774f) * from_bits_0(((whole_of_0(whole_1 + 127.0f)) << (u32(23))));
}

fn clear_share_0( haze_1 : Haze_0,  distance_5 : f32) -> f32
{
    return power_of_two_0(max(distance_5 * - haze_1.halvings_0, splat_0(-100.0f)));
}

fn airlight_0( haze_2 : Haze_0,  direction_13 : vec3<f32>) -> vec3<f32>
{
    return splat3_0(haze_2.mean_0) + splat3_0(haze_2.east_0) * vec3<f32>(direction_13.x) + splat3_0(haze_2.north_0) * vec3<f32>(direction_13.y);
}

fn cross_haze_0( path_5 : ptr<function, Path_0>,  haze_3 : Haze_0,  distance_6 : f32) -> vec3<f32>
{
    var clear_1 : f32 = select(splat_0(1.0f), clear_share_0(haze_3, distance_6 - (*path_5).passed_0), ((*path_5).bounces_0) == u32(0));
    var added_0 : vec3<f32> = (*path_5).throughput_0 * airlight_0(haze_3, (*path_5).direction_0) * vec3<f32>((1.0f - clear_1));
    (*path_5).throughput_0 = (*path_5).throughput_0 * vec3<f32>(clear_1);
    return added_0;
}

fn triangle_density_0( table_16 : Address_0,  choice_5 : u32,  part_3 : u32,  triangle_9 : u32,  distance_7 : f32,  cosine_2 : f32) -> f32
{
    var lights_6 : LightTable_0 = Address_load_1(table_16, u32(0));
    var _S204 : u32 = words_of_0(u32(0));
    var entry_0 : u32 = lights_6.first_part_0 + u32(2) * select(part_3, _S204, part_3 == u32(4294967295));
    var source_3 : u32 = word_at_0(table_16, entry_0);
    var _S205 : bool = ((part_3 != u32(4294967295)) & ((source_3 != u32(4294967295))));
    var member_2 : u32 = select(_S204, word_at_0(table_16, entry_0 + u32(1)) + triangle_9, _S205);
    return select(splat_0(0.0f), chance_of_0(table_16, choice_5, select(_S204, source_3, _S205), member_2) * distance_7 * distance_7 / max(from_bits_0(quad_at_0(table_16, lights_6.emitter_quad_0 + member_2 * u32(7) + u32(1)).w) * abs(cosine_2), splat_0(1.00000000317107685e-30f)), _S205);
}

fn emitted_light_0( table_17 : Address_0,  path_6 : Path_0,  vertex_3 : Vertex_0,  surface_3 : MaterialSample_0) -> vec3<f32>
{
    var emitted_1 : vec3<f32> = select(surface_3.emitted_0, surface_3.bsdf_0.base_0, surface_3.unlit_1) * vec3<f32>(coverage_0(surface_3));
    if(!(bool(((((path_6.density_0) > 0.0f) & (((brightness_0(emitted_1)) > 0.0f)))))))
    {
        return emitted_1;
    }
    return emitted_1 * vec3<f32>(mis_weight_0(path_6.density_0, triangle_density_0(table_17, path_6.choice_0, vertex_3.part_0, vertex_3.triangle_0, vertex_3.distance_0, dot(vertex_3.face_0, path_6.direction_0))));
}

struct Scattering_0
{
     direction_14 : vec3<f32>,
     weight_3 : vec3<f32>,
     density_7 : f32,
     is_straight_0 : bool,
};

fn visible_facet_0( lobes_9 : Lobes_0,  sideways_0 : vec3<f32>,  draw_1 : f32) -> vec3<f32>
{
    var alpha_3 : f32 = sqrt(lobes_9.alpha2_0);
    var view_1 : vec3<f32> = normalize(mix_1(lobes_9.normal_0 * vec3<f32>(lobes_9.n_v_0), lobes_9.view_0, alpha_3));
    var height_3 : f32 = 1.0f - draw_1 * (1.0f + dot(view_1, lobes_9.normal_0));
    var facet_1 : vec3<f32> = sideways_0 * vec3<f32>(sqrt(max(1.0f - height_3 * height_3, splat_0(0.0f)))) + lobes_9.normal_0 * vec3<f32>(height_3) + view_1;
    return normalize(mix_1(lobes_9.normal_0 * vec3<f32>(max(dot(facet_1, lobes_9.normal_0), splat_0(9.99999997475242708e-07f))), facet_1, alpha_3));
}

fn cosine_direction_0( normal_6 : vec3<f32>,  sideways_1 : vec3<f32>,  draw_2 : f32) -> vec3<f32>
{
    return sideways_1 * vec3<f32>(sqrt(draw_2)) + normal_6 * vec3<f32>(sqrt(1.0f - draw_2));
}

fn through_solid_0( lobes_10 : Lobes_0,  facet_2 : vec3<f32>,  draw_3 : f32) -> vec3<f32>
{
    var cos_i_0 : f32 = dot(lobes_10.view_0, facet_2);
    var cos_t_0 : f32 = sqrt(max(1.0f - (1.0f - cos_i_0 * cos_i_0) / (lobes_10.eta_0 * lobes_10.eta_0), splat_0(0.0f)));
    var _S206 : f32 = lobes_10.eta_0 * cos_t_0;
    var s_2 : f32 = (cos_i_0 - _S206) / (cos_i_0 + _S206);
    var _S207 : f32 = lobes_10.eta_0 * cos_i_0;
    var p_0 : f32 = (_S207 - cos_t_0) / (_S207 + cos_t_0);
    var _S208 : bool = (((lobes_10.eta_0) < 1.0f) & ((draw_3 < (0.5f * (s_2 * s_2 + p_0 * p_0)))));
    var direction_15 : vec3<f32> = select(facet_2 * vec3<f32>((cos_i_0 / lobes_10.eta_0 - cos_t_0)) - lobes_10.view_0 * vec3<f32>((1.0f / lobes_10.eta_0)), facet_2 * vec3<f32>((2.0f * cos_i_0)) - lobes_10.view_0, _S208);
    var height_4 : f32 = dot(direction_15, lobes_10.normal_0);
    var _S209 : f32 = abs(height_4);
    return direction_15 + lobes_10.normal_0 * vec3<f32>((select(- _S209, _S209, _S208) - height_4));
}

fn Scattering_x24init_0( direction_16 : vec3<f32>,  weight_4 : vec3<f32>,  density_8 : f32,  is_straight_1 : bool) -> Scattering_0
{
    var _S210 : Scattering_0;
    _S210.direction_14 = direction_16;
    _S210.weight_3 = weight_4;
    _S210.density_7 = density_8;
    _S210.is_straight_0 = is_straight_1;
    return _S210;
}

fn sample_lobes_0( lobes_11 : Lobes_0,  draws_4 : Pair_0,  fresnel_draw_0 : f32) -> Scattering_0
{
    var total_0 : f32 = total_albedo_0(lobes_11);
    var at_6 : f32 = draws_4.a_0 * total_0;
    var matte_1 : f32 = brightness_0(lobes_11.matte_0);
    var gloss_1 : f32 = brightness_0(lobes_11.gloss_0);
    var through_1 : f32 = brightness_0(lobes_11.through_0);
    var is_matte_0 : bool = at_6 < matte_1;
    var _S211 : f32 = matte_1 + gloss_1;
    var reflects_0 : bool = at_6 < _S211;
    var _S212 : bool = (((brightness_0(lobes_11.straight_0)) > 0.0f) & ((at_6 >= (_S211 + through_1))));
    var _S213 : f32 = splat_0(0.0f);
    var _S214 : f32 = splat_0(9.99999968265522539e-21f);
    var draw_4 : f32 = clamp((at_6 - select(select(_S211, matte_1, reflects_0), _S213, is_matte_0)) / max(select(select(through_1, gloss_1, reflects_0), matte_1, is_matte_0), _S214), 0.0f, 0.99999898672103882f);
    var sideways_2 : vec3<f32> = around_0(lobes_11.normal_0, draws_4.b_0);
    var facet_3 : vec3<f32> = visible_facet_0(lobes_11, sideways_2, draw_4);
    var direction_17 : vec3<f32> = select(facet_3 * vec3<f32>((2.0f * dot(lobes_11.view_0, facet_3))) - lobes_11.view_0, cosine_direction_0(lobes_11.normal_0, sideways_2, draw_4), is_matte_0);
    var height_5 : f32 = dot(direction_17, lobes_11.normal_0);
    var direction_18 : vec3<f32> = select(direction_17 - lobes_11.normal_0 * vec3<f32>((2.0f * height_5)), direction_17, reflects_0);
    var found_3 : Evaluation_0 = evaluate_lobes_0(lobes_11, direction_18);
    var _S215 : bool = ((!reflects_0) & (((lobes_11.eta_0) != 1.0f)));
    var _S216 : bool = (_S215 | (_S212));
    var passed_4 : vec3<f32> = select(lobes_11.through_0, lobes_11.straight_0, _S212);
    return Scattering_x24init_0(select(normalize(select(direction_18, through_solid_0(lobes_11, facet_3, fresnel_draw_0), _S215)), (vec3<f32>(0) - lobes_11.view_0), _S212), select(found_3.value_8 * vec3<f32>(select(_S213, 1.0f / found_3.density_5, ((height_5 > 0.0f) & (((found_3.density_5) > 0.0f))))), passed_4 * vec3<f32>((total_0 / max(brightness_0(passed_4), _S214))), _S216), select(found_3.density_5, _S213, _S216), _S212);
}

fn scatter_0( path_7 : ptr<function, Path_0>,  vertex_4 : Vertex_0,  lobes_12 : Lobes_0,  draws_5 : Draws_0,  choice_6 : u32,  most_bounces_0 : u32) -> bool
{
    var next_0 : Scattering_0 = sample_lobes_0(lobes_12, draws_5.lobe_0, draws_5.fresnel_0);
    var _S217 : bool = ((((next_0.is_straight_0) & ((((*path_7).crossings_0) < u32(64))))) | ((((!next_0.is_straight_0) & ((((*path_7).bounces_0) <= most_bounces_0))))));
    var throughput_1 : vec3<f32> = (*path_7).throughput_0 * next_0.weight_3;
    var _S218 : f32 = splat_0(1.0f);
    var _S219 : f32 = min(brightest_0(throughput_1) * 5.0f, _S218);
    var survival_0 : f32 = select(_S219, _S218, ((((*path_7).bounces_0) == u32(0)) & ((_S219 > 0.0f))));
    var scattered_0 : f32 = min(1.0f / max(next_0.density_7, splat_0(9.99999971718068537e-10f)), _S218) * 0.02999999932944775f;
    (*path_7).origin_0 = select(leaving_point_0(vertex_4, lobes_12, next_0.direction_14), (*path_7).origin_0, next_0.is_straight_0);
    (*path_7).direction_0 = next_0.direction_14;
    var _S220 : f32 = splat_0(0.0f);
    (*path_7).width_0 = (*path_7).width_0 + select((*path_7).spread_0 * vertex_4.distance_0, _S220, next_0.is_straight_0);
    (*path_7).spread_0 = (*path_7).spread_0 + select(_S220, scattered_0, (next_0.density_7) > 0.0f);
    (*path_7).passed_0 = select(_S220, vertex_4.distance_0, next_0.is_straight_0);
    (*path_7).throughput_0 = throughput_1 * vec3<f32>((1.0f / max(survival_0, splat_0(9.99999968265522539e-21f))));
    (*path_7).density_0 = select(next_0.density_7, (*path_7).density_0, next_0.is_straight_0);
    (*path_7).choice_0 = select(choice_6, (*path_7).choice_0, next_0.is_straight_0);
    var _S221 : u32 = words_of_0(u32(0));
    var _S222 : u32 = words_of_0(u32(1));
    (*path_7).bounces_0 = (*path_7).bounces_0 + select(_S222, _S221, next_0.is_straight_0);
    (*path_7).crossings_0 = (*path_7).crossings_0 + select(_S221, _S222, next_0.is_straight_0);
    return (_S217 & (((draws_5.roulette_0) < survival_0)));
}

fn PathTracer_advance_0( this_57 : ptr<function, PathTracer_0>,  world_1 : World_0,  hit_3 : Hit_0,  quality_1 : u32,  bounces_1 : u32)
{
    var _S223 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_1));
    var guide_1 : u32 = (quality_1 & (u32(96)));
    if(!Hit_found_0(hit_3))
    {
        if((*this_57).waits_0)
        {
            PathTracer_add_0(&((*this_57)), (*this_57).shadow_0.light_0);
        }
        else
        {
            if(guide_1 == u32(0))
            {
                PathTracer_add_0(&((*this_57)), (*this_57).path_0.throughput_0 * escaped_light_0(_S223.light_table_0, (*this_57).path_0) * World_gains_0(world_1).sky_0);
            }
        }
        (*this_57).lives_0 = (((*this_57).lives_0) & (((*this_57).waits_0)));
        (*this_57).waits_0 = false;
        return;
    }
    var _S224 : Body_0 = World_body_0(world_1, hit_3);
    if((*this_57).waits_0)
    {
        var _S225 : bool = (((Scene_triangle_0(_S224.scene_2, _S224.placement_index_0, hit_3.triangle_1).part_1) >> (u32(30)))) == u32(2);
        (*this_57).waits_0 = _S225;
        if(!_S225)
        {
            return;
        }
    }
    var _S226 : Ray_0 = PathTracer_cone_0((*this_57));
    var _S227 : SurfacePoint_0 = SurfacePoint_x24init_0(_S224, _S226, hit_3);
    var _S228 : Part_0 = Body_part_0(_S227.body_0, _S227.facet_0.triangle_2);
    var _S229 : Material_0 = Scene_material_0(_S227.body_0.scene_2, _S228.material_3);
    var _S230 : bool = (false | (((_S229.unlit_0) != u32(0))));
    var blended_0 : bool = (_S229.alpha_mode_0) == u32(2);
    var _S231 : Texels_0 = sample_textures_0(_S227, _S228.material_3, (((select(bit_if_used_0(_S229.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S229.alpha_texture_0, u32(1)), blended_0)))) | (select(((bit_if_used_0(_S229.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S229.normal_texture_0, u32(3))) | ((bit_if_used_0(_S229.emissive_texture_0, u32(5)))))))), u32(0), _S230))));
    var _S232 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_1 : vec4<f32>;
    if((_S229.color_row_0) != i32(-1))
    {
        tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(_S227), _S227.hit_1.triangle_1, _S229.color_row_0, _S227.barycentrics_0);
    }
    else
    {
        tint_1 = _S232;
    }
    var result_0 : MaterialSample_0;
    result_0.bsdf_0.base_0 = World_tinted_0(world_1, select(_S229.color_3 * _S231.color_4 * tint_1.xyz, _S229.flat_color_0, false), _S227.body_0, _S228.material_3);
    result_0.emitted_0 = _S229.emissive_0 * _S231.emissive_1;
    result_0.bsdf_0.direction_12 = _S226.direction_9;
    result_0.alpha_2 = select(1.0f, _S229.opacity_0 * tint_1.w * _S231.alpha_0, blended_0);
    result_0.bsdf_0.metallic_3 = _S229.metallic_0 * _S231.metallic_1;
    result_0.bsdf_0.roughness_3 = max(_S229.roughness_0 * _S231.roughness_1, 0.03999999910593033f);
    result_0.occlusion_2 = 1.0f + (_S231.occlusion_0 - 1.0f) * _S229.occlusion_strength_0;
    result_0.unlit_1 = _S230;
    result_0.finish_0 = Finish_x24init_0(_S229.reflectance_0, _S229.specular_0, _S229.refraction_0);
    result_0.bsdf_0.normal_3 = SurfacePoint_smooth_normal_0(_S227);
    if(((is_used_0(_S229.normal_texture_0)) & ((!_S230))))
    {
        var _S233 : vec3<f32> = _S231.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_3 : vec3<f32> = _S233;
        var _S234 : vec2<f32> = _S233.xy * vec2<f32>(_S229.normal_scale_0);
        tilt_3.x = _S234.x;
        tilt_3.y = _S234.y;
        result_0.bsdf_0.normal_3 = SurfacePoint_mapped_normal_0(_S227, _S229.normal_texture_0, result_0.bsdf_0.normal_3, tilt_3);
    }
    var _S235 : MaterialSample_0 = result_0;
    var part_4 : u32;
    if(!_S224.is_link_0)
    {
        part_4 = Scene_part_number_0(_S224.scene_2, _S224.placement_index_0, _S227.facet_0.triangle_2);
    }
    else
    {
        part_4 = u32(4294967295);
    }
    var vertex_5 : Vertex_0 = Vertex_x24init_0(SurfacePoint_position_0(_S227), _S227.normal_1, SurfacePoint_lift_0(_S227, World_rounding_0(world_1)), hit_3.distance_2, (SurfacePoint_frontness_0(_S227)) < 0.0f, part_4, hit_3.triangle_1);
    var _S236 : Lobes_0 = lobes_of_0(_S223.light_table_0, _S235, vertex_5.from_behind_0);
    if((*this_57).waits_0)
    {
        var _S237 : ShadowRay_0 = (*this_57).shadow_0;
        var _S238 : bool = pass_through_0(&(_S237), _S236, hit_3.distance_2);
        (*this_57).shadow_0 = _S237;
        (*this_57).waits_0 = _S238;
        return;
    }
    var _S239 : Draws_0 = draws_of_0((*this_57).path_0);
    var choice_7 : u32 = choice_at_0(_S223.light_table_0, vertex_5.position_0, vertex_5.face_0);
    if(guide_1 != u32(0))
    {
        PathTracer_add_0(&((*this_57)), guide_of_0((*this_57).path_0, _S235, _S236, guide_1));
    }
    else
    {
        if((_S223.environment_0.haze_0.halvings_0) > 0.0f)
        {
            var _S240 : Path_0 = (*this_57).path_0;
            var _S241 : vec3<f32> = cross_haze_0(&(_S240), _S223.environment_0.haze_0, hit_3.distance_2);
            (*this_57).path_0 = _S240;
            PathTracer_add_0(&((*this_57)), _S241 * World_gains_0(world_1).sky_0);
        }
        PathTracer_add_0(&((*this_57)), (*this_57).path_0.throughput_0 * emitted_light_0(_S223.light_table_0, (*this_57).path_0, vertex_5, _S235) * World_gains_0(world_1).lamps_0);
        if(((*this_57).path_0.bounces_0) <= bounces_1)
        {
            PathTracer_aim_shadow_0(&((*this_57)), world_1, vertex_5, _S236, _S239, choice_7);
        }
    }
    var _S242 : Path_0 = (*this_57).path_0;
    var _S243 : bool = scatter_0(&(_S242), vertex_5, _S236, _S239, choice_7, bounces_1);
    (*this_57).path_0 = _S242;
    (*this_57).lives_0 = (_S243 & ((((guide_1 == u32(0)) | ((((is_guide_beyond_0(_S236)) | ((((*this_57).path_0.passed_0) > 0.0f)))))))));
    return;
}

struct Shade_0
{
     color_7 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_4 : f32,
     lit_share_0 : f32,
     position_8 : vec3<f32>,
     bsdf_1 : Bsdf_0,
     is_lit_0 : bool,
     mirrors_0 : bool,
     mirror_ray_0 : Ray_0,
     sunlit_0 : vec3<f32>,
     to_sun_0 : vec3<f32>,
};

fn is_frosted_0( surface_4 : MaterialSample_0) -> bool
{
    return (((surface_4.finish_0.refraction_1) > 0.0f) & (((surface_4.bsdf_0.roughness_3) > 0.25f)));
}

fn SurfacePoint_lifted_0( this_58 : SurfacePoint_0,  tracer_rounding_1 : f32) -> vec3<f32>
{
    return SurfacePoint_position_0(this_58) + this_58.normal_1 * vec3<f32>(SurfacePoint_lift_0(this_58, tracer_rounding_1));
}

fn Shade_x24init_0( color_8 : vec3<f32>,  mirror_share_1 : vec3<f32>,  alpha_5 : f32,  lit_share_1 : f32,  position_9 : vec3<f32>,  bsdf_2 : Bsdf_0,  is_lit_1 : bool,  mirrors_1 : bool,  mirror_ray_1 : Ray_0,  sunlit_1 : vec3<f32>,  to_sun_1 : vec3<f32>) -> Shade_0
{
    var _S244 : Shade_0;
    _S244.color_7 = color_8;
    _S244.mirror_share_0 = mirror_share_1;
    _S244.alpha_4 = alpha_5;
    _S244.lit_share_0 = lit_share_1;
    _S244.position_8 = position_9;
    _S244.bsdf_1 = bsdf_2;
    _S244.is_lit_0 = is_lit_1;
    _S244.mirrors_0 = mirrors_1;
    _S244.mirror_ray_0 = mirror_ray_1;
    _S244.sunlit_0 = sunlit_1;
    _S244.to_sun_0 = to_sun_1;
    return _S244;
}

fn view_cosine_0( bsdf_3 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_3.normal_3, bsdf_3.direction_12), splat_0(0.00009999999747379f));
}

fn mean_gloss_0( surface_5 : MaterialSample_0) -> f32
{
    var smooth_2 : f32 = 1.0f - surface_5.bsdf_0.roughness_3;
    return mix_0(brightest_0(surface_5.finish_0.reflectance_1) * (0.40000000596046448f + 0.60000002384185791f * smooth_2), surface_5.finish_0.specular_1, fifth_power_0(1.0f - view_cosine_0(surface_5.bsdf_0)) * (0.02999999932944775f + 0.97000002861022949f * fifth_power_0(min(1.14999997615814209f * smooth_2, splat_0(1.0f))))) * (1.0f - surface_5.bsdf_0.metallic_3);
}

fn baked_mirror_share_0( surface_6 : MaterialSample_0) -> vec3<f32>
{
    var metal_1 : f32 = surface_6.bsdf_0.metallic_3 * clamp(1.29999995231628418f - 3.0f * surface_6.bsdf_0.roughness_3, 0.0f, 1.0f);
    var polish_0 : f32 = select(clamp(2.5f - 10.0f * surface_6.bsdf_0.roughness_3, 0.0f, 1.0f), splat_0(0.0f), (surface_6.alpha_2) < 1.0f);
    if(!(bool((polish_0 > 0.0f))))
    {
        return surface_6.bsdf_0.base_0 * vec3<f32>(metal_1);
    }
    return surface_6.bsdf_0.base_0 * vec3<f32>(metal_1) + each_0(mean_gloss_0(surface_6) * polish_0);
}

fn baked_albedo_0( surface_7 : MaterialSample_0) -> vec3<f32>
{
    return mix_1(surface_7.bsdf_0.base_0, each_0(splat_0(1.0f)), mean_gloss_0(surface_7));
}

struct Lightmap_0
{
     scale_1 : f32,
     first_placement_0 : u32,
     chart_quad_0 : u32,
     probe_quad_0 : u32,
     first_total_0 : u32,
     thin_cover_0 : f32,
     unused_11 : vec2<u32>,
     to_sun_2 : vec3<f32>,
     sun_level_0 : f32,
     sunlight_0 : vec3<f32>,
     padding_1 : u32,
     open_air_0 : Grid_0,
};

fn unpackAnyValue96_2( _S245 : AnyValue96) -> Lightmap_0
{
    var _S246 : Lightmap_0;
    _S246.scale_1 = bitcast<f32>(_S245.field0_4);
    _S246.first_placement_0 = _S245.field1_4;
    _S246.chart_quad_0 = _S245.field2_4;
    _S246.probe_quad_0 = _S245.field3_4;
    _S246.first_total_0 = _S245.field4_3;
    _S246.thin_cover_0 = bitcast<f32>(_S245.field5_3);
    _S246.unused_11[i32(0)] = _S245.field6_3;
    _S246.unused_11[i32(1)] = _S245.field7_3;
    _S246.to_sun_2[i32(0)] = bitcast<f32>(_S245.field8_3);
    _S246.to_sun_2[i32(1)] = bitcast<f32>(_S245.field9_3);
    _S246.to_sun_2[i32(2)] = bitcast<f32>(_S245.field10_3);
    _S246.sun_level_0 = bitcast<f32>(_S245.field11_3);
    _S246.sunlight_0[i32(0)] = bitcast<f32>(_S245.field12_3);
    _S246.sunlight_0[i32(1)] = bitcast<f32>(_S245.field13_3);
    _S246.sunlight_0[i32(2)] = bitcast<f32>(_S245.field14_3);
    _S246.padding_1 = _S245.field15_3;
    _S246.open_air_0.origin_2[i32(0)] = bitcast<f32>(_S245.field16_3);
    _S246.open_air_0.origin_2[i32(1)] = bitcast<f32>(_S245.field17_3);
    _S246.open_air_0.origin_2[i32(2)] = bitcast<f32>(_S245.field18_3);
    _S246.open_air_0.density_2 = bitcast<f32>(_S245.field19_3);
    _S246.open_air_0.sides_0[i32(0)] = _S245.field20_2;
    _S246.open_air_0.sides_0[i32(1)] = _S245.field21_2;
    _S246.open_air_0.sides_0[i32(2)] = _S245.field22_2;
    _S246.open_air_0.first_0 = _S245.field23_2;
    return _S246;
}

fn Address_load_15( this_59 : Address_0,  index_35 : u32) -> Lightmap_0
{
    var quads_15 : array<vec4<u32>, i32(6)>;
    quads_15[i32(0)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(0));
    quads_15[i32(1)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(1));
    quads_15[i32(2)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(2));
    quads_15[i32(3)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(3));
    quads_15[i32(4)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(4));
    quads_15[i32(5)] = Address_quad_in_row_0(this_59, index_35, u32(6), u32(5));
    return unpackAnyValue96_2(packAnyValue96_0(quads_15));
}

fn is_open_air_0( lightmap_1 : Address_0) -> bool
{
    return (Address_load_15(lightmap_1, u32(0)).open_air_0.sides_0[i32(0)]) != u32(0);
}

struct GridPlace_0
{
     point_2 : u32,
     into_0 : vec3<f32>,
};

fn GridPlace_x24init_0( point_3 : u32,  into_1 : vec3<f32>) -> GridPlace_0
{
    var _S247 : GridPlace_0;
    _S247.point_2 = point_3;
    _S247.into_0 = into_1;
    return _S247;
}

fn place_in_0( grid_0 : Grid_0,  position_10 : vec3<f32>) -> GridPlace_0
{
    var at_7 : vec3<f32> = (position_10 - splat3_0(grid_0.origin_2)) * vec3<f32>(grid_0.density_2);
    var _S248 : f32 = at_7.x;
    var x_17 : u32 = cell_of_0(_S248, grid_0.sides_0[i32(0)] - u32(1));
    var _S249 : f32 = at_7.y;
    var y_13 : u32 = cell_of_0(_S249, grid_0.sides_0[i32(1)] - u32(1));
    var _S250 : f32 = at_7.z;
    var z_4 : u32 = cell_of_0(_S250, grid_0.sides_0[i32(2)] - u32(1));
    return GridPlace_x24init_0((z_4 * grid_0.sides_0[i32(1)] + y_13) * grid_0.sides_0[i32(0)] + x_17, vec_0(clamp(_S248 - number_of_0(x_17), 0.0f, 1.0f), clamp(_S249 - number_of_0(y_13), 0.0f, 1.0f), clamp(_S250 - number_of_0(z_4), 0.0f, 1.0f)));
}

fn open_air_light_0( lightmap_2 : Address_0,  position_11 : vec3<f32>,  normal_7 : vec3<f32>,  gains_1 : GroupGains_0) -> vec3<f32>
{
    var _S251 : Lightmap_0 = Address_load_15(lightmap_2, u32(0));
    var place_1 : GridPlace_0 = place_in_0(_S251.open_air_0, position_11 + normal_7 * vec3<f32>((0.40000000596046448f / _S251.open_air_0.density_2)));
    var sun_2 : vec3<f32> = each_0(splat_0(0.0f));
    var _S252 : f32 = normal_7.x;
    var _S253 : f32 = normal_7.y;
    var _S254 : f32 = normal_7.z;
    var corner_3 : u32 = u32(0);
    var sun_3 : vec3<f32> = sun_2;
    var sky_2 : vec3<f32> = sun_2;
    for(;;)
    {
        if(corner_3 < u32(8))
        {
        }
        else
        {
            break;
        }
        var x_18 : u32 = (corner_3 & (u32(1)));
        var y_14 : u32 = (((corner_3 >> (u32(1)))) & (u32(1)));
        var z_5 : u32 = (corner_3 >> (u32(2)));
        var _S255 : u32 = place_1.point_2 + ((z_5 * _S251.open_air_0.sides_0[i32(1)] + y_14) * _S251.open_air_0.sides_0[i32(0)] + x_18);
        var _S256 : f32;
        if(x_18 != u32(0))
        {
            _S256 = place_1.into_0.x;
        }
        else
        {
            _S256 = 1.0f - place_1.into_0.x;
        }
        var _S257 : f32;
        if(y_14 != u32(0))
        {
            _S257 = place_1.into_0.y;
        }
        else
        {
            _S257 = 1.0f - place_1.into_0.y;
        }
        var _S258 : f32 = _S256 * _S257;
        var _S259 : f32;
        if(z_5 != u32(0))
        {
            _S259 = place_1.into_0.z;
        }
        else
        {
            _S259 = 1.0f - place_1.into_0.z;
        }
        var _S260 : f32 = _S258 * _S259;
        var _S261 : u32 = _S251.open_air_0.first_0 + u32(3) * _S255;
        var texel_2 : vec4<u32> = quad_at_0(lightmap_2, _S261);
        var is_negative_0 : bool = _S252 < 0.0f;
        var share_3 : f32 = _S260 * _S252 * _S252;
        var texel_3 : vec4<u32> = quad_at_0(lightmap_2, _S261 + u32(1));
        var is_negative_1 : bool = _S253 < 0.0f;
        var share_4 : f32 = _S260 * _S253 * _S253;
        var texel_4 : vec4<u32> = quad_at_0(lightmap_2, _S261 + u32(2));
        var is_negative_2 : bool = _S254 < 0.0f;
        var share_5 : f32 = _S260 * _S254 * _S254;
        var sun_4 : vec3<f32> = sun_3 + unpacked_color_0(select(texel_2.x, texel_2.z, is_negative_0), share_3) + unpacked_color_0(select(texel_3.x, texel_3.z, is_negative_1), share_4) + unpacked_color_0(select(texel_4.x, texel_4.z, is_negative_2), share_5);
        var sky_3 : vec3<f32> = sky_2 + unpacked_color_0(select(texel_2.y, texel_2.w, is_negative_0), share_3) + unpacked_color_0(select(texel_3.y, texel_3.w, is_negative_1), share_4) + unpacked_color_0(select(texel_4.y, texel_4.w, is_negative_2), share_5);
        corner_3 = corner_3 + u32(1);
        sun_3 = sun_4;
        sky_2 = sky_3;
    }
    return (sun_3 * gains_1.sun_0 + sky_2 * gains_1.sky_0) * vec3<f32>(_S251.scale_1);
}

fn sun_gloss_0( lightmap_3 : Address_0,  surface_8 : MaterialSample_0) -> vec3<f32>
{
    var header_0 : Lightmap_0 = Address_load_15(lightmap_3, u32(0));
    var to_sun_3 : vec3<f32> = splat3_0(header_0.to_sun_2);
    var _S262 : f32 = splat_0(0.0f);
    var none_0 : vec3<f32> = each_0(_S262);
    var n_l_1 : f32 = dot(surface_8.bsdf_0.normal_3, to_sun_3);
    var _S263 : bool = ((n_l_1 > 0.0f) & (((surface_8.bsdf_0.roughness_3) < 0.69999998807907104f)));
    var _S264 : bool;
    if((header_0.sun_level_0) == 0.0f)
    {
        _S264 = true;
    }
    else
    {
        _S264 = !(bool((_S263)));
    }
    if(_S264)
    {
        return none_0;
    }
    var halfway_2 : vec3<f32> = to_sun_3 - surface_8.bsdf_0.direction_12;
    var _S265 : f32 = max(dot(halfway_2, halfway_2), splat_0(9.999999960041972e-13f));
    var n_h_0 : f32 = dot(surface_8.bsdf_0.normal_3, halfway_2);
    var _S266 : f32 = max(surface_8.bsdf_0.roughness_3, splat_0(0.15000000596046448f));
    var n_v_2 : f32 = view_cosine_0(surface_8.bsdf_0);
    var alpha_6 : f32 = _S266 * _S266;
    var _S267 : f32 = alpha_6 * alpha_6;
    var _S268 : f32 = max(1.0f - n_h_0 * n_h_0 / _S265 * (1.0f - _S267), _S267);
    var ggx_1 : f32 = _S267 / (2.0f * _S268 * _S268 * max(mix_0(2.0f * n_l_1 * n_v_2, n_l_1 + n_v_2, alpha_6), splat_0(0.00009999999747379f)));
    var _S269 : bool = (_S263 & ((ggx_1 > 1.0f)));
    if(!(bool((_S269))))
    {
        return none_0;
    }
    return mix_1(mix_1(surface_8.finish_0.reflectance_1, surface_8.bsdf_0.base_0, surface_8.bsdf_0.metallic_3), each_0(mix_0(surface_8.finish_0.specular_1, splat_0(1.0f), surface_8.bsdf_0.metallic_3)), fifth_power_0(1.0f - 0.5f * sqrt(_S265))) * splat3_0(header_0.sunlight_0) * vec3<f32>(select(_S262, (ggx_1 - 1.0f) * n_l_1, _S269));
}

fn sunlit_color_0( lightmap_4 : Address_0,  surface_9 : MaterialSample_0,  albedo_2 : vec3<f32>) -> vec3<f32>
{
    var header_1 : Lightmap_0 = Address_load_15(lightmap_4, u32(0));
    return albedo_2 * splat3_0(header_1.sunlight_0) * vec3<f32>(max(dot(surface_9.bsdf_0.normal_3, splat3_0(header_1.to_sun_2)), splat_0(0.0f))) + sun_gloss_0(lightmap_4, surface_9);
}

struct Irradiance_0
{
     sun_5 : vec3<f32>,
     sky_4 : vec3<f32>,
     lamps_2 : vec3<f32>,
};

fn Irradiance_x24init_0( sun_6 : vec3<f32>,  sky_5 : vec3<f32>,  lamps_3 : vec3<f32>) -> Irradiance_0
{
    var _S270 : Irradiance_0;
    _S270.sun_5 = sun_6;
    _S270.sky_4 = sky_5;
    _S270.lamps_2 = lamps_3;
    return _S270;
}

struct GridCorner_0
{
     point_4 : u32,
     weight_5 : f32,
     exposure_1 : f32,
     warmth_0 : f32,
};

fn corner_weight_0( is_upper_0 : bool,  into_2 : f32,  down_0 : u32,  up_1 : u32) -> f32
{
    var distance_8 : f32;
    if(is_upper_0)
    {
        distance_8 = 1.0f - into_2;
    }
    else
    {
        distance_8 = into_2;
    }
    var _S271 : u32;
    if(is_upper_0)
    {
        _S271 = down_0;
    }
    else
    {
        _S271 = up_1;
    }
    return (1.0f - distance_8) * clamp((from_bits_0(_S271) - distance_8) * 8.0f + 0.5f, 0.00009999999747379f, 1.0f);
}

fn GridCorner_x24init_0( point_5 : u32,  weight_6 : f32,  exposure_2 : f32,  warmth_1 : f32) -> GridCorner_0
{
    var _S272 : GridCorner_0;
    _S272.point_4 = point_5;
    _S272.weight_5 = weight_6;
    _S272.exposure_1 = exposure_2;
    _S272.warmth_0 = warmth_1;
    return _S272;
}

fn grid_corner_0( table_18 : Address_0,  place_2 : GridPlace_0,  corner_4 : u32) -> GridCorner_0
{
    var _S273 : LightTable_0 = Address_load_1(table_18, u32(0));
    var x_19 : u32 = (corner_4 & (u32(1)));
    var y_15 : u32 = (((corner_4 >> (u32(1)))) & (u32(1)));
    var z_6 : u32 = (corner_4 >> (u32(2)));
    var point_6 : u32 = place_2.point_2 + ((z_6 * _S273.meter_0.sides_0[i32(1)] + y_15) * _S273.meter_0.sides_0[i32(0)] + x_19);
    var _S274 : u32 = _S273.meter_0.first_0 + u32(2) * point_6;
    var down_1 : vec4<u32> = quad_at_0(table_18, _S274);
    var up_2 : vec4<u32> = quad_at_0(table_18, _S274 + u32(1));
    return GridCorner_x24init_0(point_6, corner_weight_0(x_19 != u32(0), place_2.into_0.x, down_1.x, up_2.x) * corner_weight_0(y_15 != u32(0), place_2.into_0.y, down_1.y, up_2.y) * corner_weight_0(z_6 != u32(0), place_2.into_0.z, down_1.z, up_2.z), from_bits_0(down_1.w), from_bits_0(up_2.w));
}

fn add_texel_0( sum_3 : ptr<function, Irradiance_0>,  texel_5 : vec4<u32>,  weight_7 : f32)
{
    (*sum_3).sun_5 = (*sum_3).sun_5 + unpacked_color_0(texel_5.x, weight_7);
    (*sum_3).sky_4 = (*sum_3).sky_4 + unpacked_color_0(texel_5.y, weight_7);
    (*sum_3).lamps_2 = (*sum_3).lamps_2 + unpacked_color_0(texel_5.z, weight_7);
    return;
}

fn total_of_0( light_8 : Irradiance_0,  gains_2 : GroupGains_0) -> vec3<f32>
{
    return light_8.sun_5 * gains_2.sun_0 + light_8.sky_4 * gains_2.sky_0 + light_8.lamps_2 * gains_2.lamps_0;
}

fn probe_light_0( lights_7 : Address_0,  lightmap_5 : Address_0,  position_12 : vec3<f32>,  normal_8 : vec3<f32>,  gains_3 : GroupGains_0) -> vec3<f32>
{
    var _S275 : GridPlace_0 = place_in_0(Address_load_1(lights_7, u32(0)).meter_0, position_12);
    var _S276 : f32 = splat_0(0.0f);
    var zero_0 : vec3<f32> = each_0(_S276);
    var sum_4 : Irradiance_0 = Irradiance_x24init_0(zero_0, zero_0, zero_0);
    var corner_5 : u32 = u32(0);
    var total_1 : f32 = _S276;
    for(;;)
    {
        if(corner_5 < u32(8))
        {
        }
        else
        {
            break;
        }
        var at_8 : GridCorner_0 = grid_corner_0(lights_7, _S275, corner_5);
        var _S277 : u32 = Address_load_15(lightmap_5, u32(0)).probe_quad_0 + u32(6) * at_8.point_4;
        var _S278 : f32 = normal_8.x;
        var _S279 : f32 = normal_8.y;
        var _S280 : f32 = normal_8.z;
        add_texel_0(&(sum_4), quad_at_0(lightmap_5, _S277 + (((bits_of_0(_S278)) >> (u32(31))))), at_8.weight_5 * _S278 * _S278);
        add_texel_0(&(sum_4), quad_at_0(lightmap_5, _S277 + u32(2) + (((bits_of_0(_S279)) >> (u32(31))))), at_8.weight_5 * _S279 * _S279);
        add_texel_0(&(sum_4), quad_at_0(lightmap_5, _S277 + u32(4) + (((bits_of_0(_S280)) >> (u32(31))))), at_8.weight_5 * _S280 * _S280);
        var total_2 : f32 = total_1 + at_8.weight_5;
        corner_5 = corner_5 + u32(1);
        total_1 = total_2;
    }
    return total_of_0(sum_4, gains_3) * vec3<f32>((Address_load_15(lightmap_5, u32(0)).scale_1 / total_1));
}

struct ChartPlace_0
{
     quad_1 : u32,
     stride_0 : u32,
     x_20 : f32,
     y_16 : f32,
     is_lit_2 : bool,
};

fn ChartPlace_x24init_0( quad_2 : u32,  stride_1 : u32,  x_21 : f32,  y_17 : f32,  is_lit_3 : bool) -> ChartPlace_0
{
    var _S281 : ChartPlace_0;
    _S281.quad_1 = quad_2;
    _S281.stride_0 = stride_1;
    _S281.x_20 = x_21;
    _S281.y_16 = y_17;
    _S281.is_lit_2 = is_lit_3;
    return _S281;
}

fn chart_place_0( lightmap_6 : Address_0,  triangle_10 : u32,  from_behind_3 : bool,  b1_0 : f32,  b2_0 : f32) -> ChartPlace_0
{
    var charts_0 : vec4<u32> = quad_at_0(lightmap_6, Address_load_15(lightmap_6, u32(0)).chart_quad_0 + triangle_10);
    var first_13 : u32 = select(charts_0.x, charts_0.z, from_behind_3);
    var shape_0 : u32 = select(charts_0.y, charts_0.w, from_behind_3);
    var corner_6 : u32 = (shape_0 >> (u32(30)));
    var b0_0 : f32 = 1.0f - b1_0 - b2_0;
    var _S282 : bool = corner_6 == u32(0);
    var _S283 : bool = corner_6 == u32(1);
    var t_4 : f32 = select(select(b1_0, b0_0, _S283), b2_0, _S282);
    var columns_0 : u32 = (shape_0 & (u32(1023)));
    var x_22 : f32 = clamp(select(select(b0_0, b2_0, _S283), b1_0, _S282) + t_4 * number_of_0((((shape_0 >> (u32(20)))) & (u32(1023)))) * 0.00097751710563898f, 0.0f, 0.99998998641967773f) * number_of_0(columns_0);
    var y_18 : f32 = clamp(t_4, 0.0f, 0.99998998641967773f) * number_of_0((((shape_0 >> (u32(10)))) & (u32(1023))));
    var _S284 : u32 = columns_0 + u32(1);
    return ChartPlace_x24init_0(first_13 + whole_of_0(y_18) * _S284 + whole_of_0(x_22), _S284, x_22 - floor(x_22), y_18 - floor(y_18), first_13 != u32(0));
}

fn unpacked_slope_0( word_3 : u32,  weight_8 : f32) -> vec3<f32>
{
    return (vec_0(number_of_0((word_3 & (u32(1023)))), number_of_0((((word_3 >> (u32(10)))) & (u32(1023)))), number_of_0((word_3 >> (u32(20))))) - each_0(splat_0(512.0f))) * vec3<f32>((weight_8 * 0.00782778859138489f));
}

fn chart_light_0( lightmap_7 : Address_0,  at_9 : ChartPlace_0,  gains_4 : GroupGains_0,  normal_9 : vec3<f32>,  tilted_0 : bool) -> vec3<f32>
{
    var header_2 : Lightmap_0 = Address_load_15(lightmap_7, u32(0));
    var _S285 : u32 = at_9.quad_1 + u32(1);
    var _S286 : u32 = at_9.quad_1 + at_9.stride_0;
    var _S287 : u32 = _S286 + u32(1);
    var _S288 : f32 = 1.0f - at_9.x_20;
    var _S289 : f32 = 1.0f - at_9.y_16;
    var _S290 : f32 = _S288 * _S289;
    var _S291 : f32 = at_9.x_20 * _S289;
    var _S292 : f32 = _S288 * at_9.y_16;
    var _S293 : f32 = at_9.x_20 * at_9.y_16;
    var _S294 : f32 = splat_0(0.0f);
    var zero_1 : vec3<f32> = each_0(_S294);
    var light_9 : vec3<f32>;
    if(gains_4.is_even_0)
    {
        light_9 = zero_1 + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + at_9.quad_1), _S290) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S285), _S291) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S286), _S292) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S287), _S293);
    }
    else
    {
        var sum_5 : Irradiance_0 = Irradiance_x24init_0(zero_1, zero_1, zero_1);
        add_texel_0(&(sum_5), quad_at_0(lightmap_7, at_9.quad_1), _S290);
        add_texel_0(&(sum_5), quad_at_0(lightmap_7, _S285), _S291);
        add_texel_0(&(sum_5), quad_at_0(lightmap_7, _S286), _S292);
        add_texel_0(&(sum_5), quad_at_0(lightmap_7, _S287), _S293);
        light_9 = total_of_0(sum_5, gains_4);
    }
    if((bool((tilted_0))))
    {
        light_9 = light_9 * vec3<f32>(select(splat_0(1.0f), max(1.0f + dot(zero_1 + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * at_9.quad_1 + u32(3)), _S290) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S285 + u32(3)), _S291) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S286 + u32(3)), _S292) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S287 + u32(3)), _S293), normal_9), splat_0(0.10000000149011612f)), tilted_0));
    }
    return light_9 * vec3<f32>(select(_S294, splat_0(header_2.scale_1), at_9.is_lit_2));
}

fn sun_highlight_0( lightmap_8 : Address_0,  at_10 : ChartPlace_0,  surface_10 : MaterialSample_0) -> vec3<f32>
{
    var header_3 : Lightmap_0 = Address_load_15(lightmap_8, u32(0));
    var gloss_2 : vec3<f32> = sun_gloss_0(lightmap_8, surface_10);
    if(!(bool((((at_10.is_lit_2) & (((brightest_0(gloss_2)) > 0.0f)))))))
    {
        return each_0(splat_0(0.0f));
    }
    var _S295 : u32 = u32(4) * at_10.quad_1;
    var _S296 : f32 = 1.0f - at_10.x_20;
    var _S297 : f32 = 1.0f - at_10.y_16;
    var _S298 : u32 = u32(4) * (at_10.quad_1 + at_10.stride_0);
    return gloss_2 * vec3<f32>(select(splat_0(0.0f), clamp((brightness_0(unpacked_color_0(word_at_0(lightmap_8, _S295), _S296 * _S297) + unpacked_color_0(word_at_0(lightmap_8, _S295 + u32(4)), at_10.x_20 * _S297) + unpacked_color_0(word_at_0(lightmap_8, _S298), _S296 * at_10.y_16) + unpacked_color_0(word_at_0(lightmap_8, _S298 + u32(4)), at_10.x_20 * at_10.y_16)) * (header_3.scale_1 / header_3.sun_level_0) - 0.11999999731779099f) / max(dot(surface_10.bsdf_0.normal_3, splat3_0(header_3.to_sun_2)) - 0.11999999731779099f, splat_0(0.11999999731779099f)), 0.0f, 1.0f), at_10.is_lit_2));
}

fn charted_light_0( lightmap_9 : Address_0,  point_7 : SurfacePoint_0,  surface_11 : MaterialSample_0,  gains_5 : GroupGains_0,  highlight_0 : ptr<function, vec3<f32>>) -> vec3<f32>
{
    var triangle_11 : u32;
    if((point_7.body_0.placement_index_0) != u32(0))
    {
        triangle_11 = point_7.hit_1.triangle_1 + Address_word_0(lightmap_9, Address_load_15(lightmap_9, u32(0)).first_placement_0 + point_7.body_0.placement_index_0);
    }
    else
    {
        triangle_11 = point_7.hit_1.triangle_1;
    }
    var behind_0 : bool = (SurfacePoint_frontness_0(point_7)) < 0.0f;
    var _S299 : f32 = point_7.barycentrics_0.x;
    var _S300 : f32 = point_7.barycentrics_0.y;
    var _S301 : ChartPlace_0 = chart_place_0(lightmap_9, triangle_11, behind_0, _S299, _S300);
    var light_10 : vec3<f32> = chart_light_0(lightmap_9, _S301, gains_5, surface_11.bsdf_0.normal_3, is_used_0(Scene_texture_0(point_7.body_0.scene_2, Body_part_0(point_7.body_0, point_7.facet_0.triangle_2).material_3, u32(3))));
    (*highlight_0) = sun_highlight_0(lightmap_9, _S301, surface_11) * gains_5.sun_0;
    if(!is_frosted_0(surface_11))
    {
        return light_10;
    }
    return mix_1(chart_light_0(lightmap_9, chart_place_0(lightmap_9, triangle_11, !behind_0, _S299, _S300), gains_5, surface_11.bsdf_0.normal_3, false), light_10, surface_11.alpha_2);
}

fn invert_1( transform_4 : MoverTransform_0,  placement_2 : ptr<function, Placement_0>) -> bool
{
    var x_23 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].x, transform_4.matrix_0[i32(1)].x, transform_4.matrix_0[i32(2)].x);
    var y_19 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].y, transform_4.matrix_0[i32(1)].y, transform_4.matrix_0[i32(2)].y);
    var z_7 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].z, transform_4.matrix_0[i32(1)].z, transform_4.matrix_0[i32(2)].z);
    var yz_1 : vec3<f32> = cross(y_19, z_7);
    var zx_1 : vec3<f32> = cross(z_7, x_23);
    var xy_1 : vec3<f32> = cross(x_23, y_19);
    var determinant_1 : f32 = dot(x_23, yz_1);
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
    var _S302 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_4.matrix_0[i32(0)].xyz, transform_4.matrix_0[i32(1)].xyz, transform_4.matrix_0[i32(2)].xyz );
    var _S303 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_1 * vec3<f32>(scale_2), zx_1 * vec3<f32>(scale_2), xy_1 * vec3<f32>(scale_2) );
    (*placement_2) = Placement_x24init_0(_S302, _S303, vec3<f32>(transform_4.matrix_0[i32(0)].w, transform_4.matrix_0[i32(1)].w, transform_4.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_1;
}

struct Occluder_0
{
     centre_2 : vec3<f32>,
     faces_0 : array<vec3<f32>, i32(3)>,
     range2_0 : f32,
};

fn occluder_of_0( outline_1 : Outline_0,  x_24 : vec3<f32>,  y_20 : vec3<f32>,  z_8 : vec3<f32>,  offset_5 : vec3<f32>) -> Occluder_0
{
    var link_1 : Occluder_0;
    link_1.centre_2 = offset_5 + x_24 * vec3<f32>(outline_1.centre_0[i32(0)]) + y_20 * vec3<f32>(outline_1.centre_0[i32(1)]) + z_8 * vec3<f32>(outline_1.centre_0[i32(2)]);
    var fill_1 : f32 = 4.0f * outline_1.fill_0;
    var _S304 : vec3<f32> = cross(y_20, z_8) * vec3<f32>((fill_1 * outline_1.reach_1[i32(1)] * outline_1.reach_1[i32(2)]));
    link_1.faces_0[i32(0)] = _S304;
    var _S305 : vec3<f32> = cross(z_8, x_24) * vec3<f32>((fill_1 * outline_1.reach_1[i32(2)] * outline_1.reach_1[i32(0)]));
    link_1.faces_0[i32(1)] = _S305;
    var _S306 : vec3<f32> = cross(x_24, y_20) * vec3<f32>((fill_1 * outline_1.reach_1[i32(0)] * outline_1.reach_1[i32(1)]));
    link_1.faces_0[i32(2)] = _S306;
    link_1.range2_0 = (length(_S304) + length(_S305) + length(_S306)) * 238.732391357421875f;
    return link_1;
}

fn unshadowed_share_0( link_2 : Occluder_0,  position_13 : vec3<f32>,  normal_10 : vec3<f32>) -> f32
{
    var offset_6 : vec3<f32> = link_2.centre_2 - position_13;
    var _S307 : f32 = max(dot(offset_6, offset_6), splat_0(9.999999960041972e-13f));
    var toward_0 : vec3<f32> = offset_6 * vec3<f32>((1.0f / sqrt(_S307)));
    var area_0 : f32 = abs(dot(toward_0, link_2.faces_0[i32(0)])) + abs(dot(toward_0, link_2.faces_0[i32(1)])) + abs(dot(toward_0, link_2.faces_0[i32(2)]));
    var _S308 : f32 = max(dot(toward_0, normal_10), splat_0(0.0f));
    return min(1.00399994850158691f - 3.0f * _S308 * _S308 * area_0 / (3.14159274101257324f * _S307 + 3.5f * area_0), splat_0(1.0f));
}

fn World_open_share_0( this_60 : World_0,  position_14 : vec3<f32>,  normal_11 : vec3<f32>) -> f32
{
    var _S309 : GeneralRecord_0 = World_general_get_0(this_60);
    if(Address_is_null_0(_S309.movers_0))
    {
        return 1.0f;
    }
    var _S310 : u32 = Address_word_0(_S309.mover_starts_0, this_60.index_0 + u32(1));
    var next_1 : u32 = Address_word_0(_S309.mover_starts_0, this_60.index_0);
    var share_6 : f32 = 1.0f;
    for(;;)
    {
        if(next_1 < _S310)
        {
        }
        else
        {
            break;
        }
        var where_0 : Placement_0;
        var _S311 : bool = invert_1(Address_load_8(_S309.transforms_0, this_60.first_transform_0 + next_1), &(where_0));
        if(!_S311)
        {
            next_1 = next_1 + u32(1);
            continue;
        }
        share_6 = share_6 * unshadowed_share_0(occluder_of_0(Scene_record_get_0(Scene_x24init_0(Address_load_7(_S309.movers_0, next_1).scene_1)).outline_0, vec3<f32>(where_0.linear_0[i32(0)].x, where_0.linear_0[i32(1)].x, where_0.linear_0[i32(2)].x), vec3<f32>(where_0.linear_0[i32(0)].y, where_0.linear_0[i32(1)].y, where_0.linear_0[i32(2)].y), vec3<f32>(where_0.linear_0[i32(0)].z, where_0.linear_0[i32(1)].z, where_0.linear_0[i32(2)].z), where_0.offset_2), position_14, normal_11);
        next_1 = next_1 + u32(1);
    }
    return share_6;
}

fn mirror_direction_0( bsdf_4 : Bsdf_0,  face_normal_0 : vec3<f32>) -> vec3<f32>
{
    var mirrored_0 : vec3<f32> = bsdf_4.direction_12 - bsdf_4.normal_3 * vec3<f32>((2.0f * dot(bsdf_4.direction_12, bsdf_4.normal_3)));
    return mirrored_0 - face_normal_0 * vec3<f32>((2.0f * min(dot(mirrored_0, face_normal_0), splat_0(0.0f))));
}

fn BakedShader_shade_0( world_2 : World_0,  ray_2 : Ray_0,  hit_4 : Hit_0,  quality_2 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S312 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_2, hit_4), ray_2, hit_4);
    var _S313 : Part_0 = Body_part_0(_S312.body_0, _S312.facet_0.triangle_2);
    var _S314 : Material_0 = Scene_material_0(_S312.body_0.scene_2, _S313.material_3);
    var _S315 : bool = (false | (((_S314.unlit_0) != u32(0))));
    var blended_1 : bool = (_S314.alpha_mode_0) == u32(2);
    var _S316 : Texels_0 = sample_textures_0(_S312, _S313.material_3, (((select(bit_if_used_0(_S314.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S314.alpha_texture_0, u32(1)), blended_1)))) | (select(((bit_if_used_0(_S314.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S314.normal_texture_0, u32(3))) | ((bit_if_used_0(_S314.emissive_texture_0, u32(5)))))))), u32(0), _S315))));
    var _S317 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_2 : vec4<f32>;
    if((_S314.color_row_0) != i32(-1))
    {
        tint_2 = vertex_color_0(SurfacePoint_geometry_get_0(_S312), _S312.hit_1.triangle_1, _S314.color_row_0, _S312.barycentrics_0);
    }
    else
    {
        tint_2 = _S317;
    }
    var result_1 : MaterialSample_0;
    result_1.bsdf_0.base_0 = World_tinted_0(world_2, select(_S314.color_3 * _S316.color_4 * tint_2.xyz, _S314.flat_color_0, false), _S312.body_0, _S313.material_3);
    result_1.emitted_0 = _S314.emissive_0 * _S316.emissive_1;
    result_1.bsdf_0.direction_12 = ray_2.direction_9;
    result_1.alpha_2 = select(1.0f, _S314.opacity_0 * tint_2.w * _S316.alpha_0, blended_1);
    result_1.bsdf_0.metallic_3 = _S314.metallic_0 * _S316.metallic_1;
    result_1.bsdf_0.roughness_3 = max(_S314.roughness_0 * _S316.roughness_1, 0.03999999910593033f);
    result_1.occlusion_2 = 1.0f + (_S316.occlusion_0 - 1.0f) * _S314.occlusion_strength_0;
    result_1.unlit_1 = _S315;
    result_1.finish_0 = Finish_x24init_0(_S314.reflectance_0, _S314.specular_0, _S314.refraction_0);
    result_1.bsdf_0.normal_3 = SurfacePoint_smooth_normal_0(_S312);
    if(((is_used_0(_S314.normal_texture_0)) & ((!_S315))))
    {
        var _S318 : vec3<f32> = _S316.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_4 : vec3<f32> = _S318;
        var _S319 : vec2<f32> = _S318.xy * vec2<f32>(_S314.normal_scale_0);
        tilt_4.x = _S319.x;
        tilt_4.y = _S319.y;
        result_1.bsdf_0.normal_3 = SurfacePoint_mapped_normal_0(_S312, _S314.normal_texture_0, result_1.bsdf_0.normal_3, tilt_4);
    }
    var _S320 : MaterialSample_0 = result_1;
    var _S321 : GroupGains_0 = World_gains_0(world_2);
    var _S322 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_2 : Shade_0 = Shade_x24init_0(_S320.bsdf_0.base_0 * _S321.lamps_0, _S322, select(_S320.alpha_2, 1.0f, is_frosted_0(_S320)), 0.0f, SurfacePoint_lifted_0(_S312, World_rounding_0(world_2)), _S320.bsdf_0, false, false, ray_2, _S322, _S322);
    if(_S320.unlit_1)
    {
        return result_2;
    }
    var _S323 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_2));
    var highlight_1 : vec3<f32> = _S322;
    var share_7 : vec3<f32> = select(_S322, baked_mirror_share_0(_S320), may_mirror_0);
    var albedo_3 : vec3<f32> = baked_albedo_0(_S320) - share_7;
    var light_11 : vec3<f32>;
    if(is_open_air_0(_S323.lightmap_0))
    {
        var _S324 : vec3<f32> = open_air_light_0(_S323.lightmap_0, SurfacePoint_position_0(_S312), _S320.bsdf_0.normal_3, _S321);
        result_2.sunlit_0 = sunlit_color_0(_S323.lightmap_0, _S320, albedo_3) * _S321.sun_0;
        result_2.to_sun_0 = Address_load_15(_S323.lightmap_0, u32(0)).to_sun_2;
        light_11 = _S324;
    }
    else
    {
        if(_S312.body_0.is_link_0)
        {
            light_11 = probe_light_0(_S323.light_table_0, _S323.lightmap_0, SurfacePoint_position_0(_S312), _S320.bsdf_0.normal_3, _S321);
        }
        else
        {
            var _S325 : vec3<f32> = charted_light_0(_S323.lightmap_0, _S312, _S320, _S321, &(highlight_1));
            light_11 = _S325;
        }
    }
    if(!_S312.body_0.is_link_0)
    {
        light_11 = light_11 * vec3<f32>(World_open_share_0(world_2, SurfacePoint_position_0(_S312), _S312.normal_1));
    }
    result_2.color_7 = _S320.emitted_0 * _S321.lamps_0 + albedo_3 * light_11 + highlight_1;
    result_2.mirrors_0 = (brightest_0(share_7)) > 0.0f;
    result_2.mirror_share_0 = share_7;
    result_2.mirror_ray_0 = Ray_x24init_0(result_2.position_8, mirror_direction_0(_S320.bsdf_0, _S312.normal_1), _S312.width_4, ray_2.spread_2);
    return result_2;
}

fn BakedShader_sky_gain_0( world_3 : World_0) -> vec3<f32>
{
    return World_gains_0(world_3).sky_0;
}

fn BakedShader_background_0( world_4 : World_0,  ray_3 : Ray_0) -> vec3<f32>
{
    return sky_radiance_0(Scene_record_get_0(World_scene_0(world_4)).light_table_0, ray_3.direction_9, ray_3.spread_2) * World_gains_0(world_4).sky_0;
}

struct Query_0
{
     origin_6 : vec3<f32>,
     direction_19 : vec3<f32>,
     start_3 : f32,
     blended_start_0 : f32,
     end_0 : f32,
};

fn Hit_x24init_0( distance_9 : f32,  placement_3 : u32,  triangle_12 : u32) -> Hit_0
{
    var _S326 : Hit_0;
    _S326.distance_2 = distance_9;
    _S326.placement_0 = placement_3;
    _S326.triangle_1 = triangle_12;
    return _S326;
}

struct Nodes_0
{
     first_14 : u32,
     bits_0 : u32,
};

fn Nodes_x24init_0( first_15 : u32,  bits_1 : u32) -> Nodes_0
{
    var _S327 : Nodes_0;
    _S327.first_14 = first_15;
    _S327.bits_0 = bits_1;
    return _S327;
}

struct Items_0
{
     first_16 : u32,
     filled_0 : u32,
     waiting_0 : u32,
};

fn Items_x24init_0( first_17 : u32,  filled_1 : u32,  waiting_1 : u32) -> Items_0
{
    var _S328 : Items_0;
    _S328.first_16 = first_17;
    _S328.filled_0 = filled_1;
    _S328.waiting_0 = waiting_1;
    return _S328;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_7 : vec3<f32>,
     direction_20 : vec3<f32>,
     inverse_2 : vec3<f32>,
};

fn TreeRay_x24init_0( scene_5 : Scene_0,  query_0 : Query_0,  placed_0 : bool,  placement_4 : u32) -> TreeRay_0
{
    var _S329 : TreeRay_0;
    var _S330 : SceneRecord_0 = Scene_record_get_0(scene_5);
    _S329.tree_2 = _S330.tree_0;
    _S329.origin_7 = query_0.origin_6;
    _S329.direction_20 = query_0.direction_19;
    if(placed_0)
    {
        var _S331 : Placement_0 = Scene_placement_0(scene_5, placement_4);
        _S329.tree_2 = Address_load_10(_S330.geometries_0, _S331.geometry_0).tree_1;
        _S329.origin_7 = transform_3(_S331.inverse_0, _S329.origin_7 - _S331.offset_2);
        _S329.direction_20 = transform_3(_S331.inverse_0, _S329.direction_20);
    }
    _S329.inverse_2 = times_sign_0(vec3<f32>(1.0f) / max(abs(_S329.direction_20), vec3<f32>(9.99999968265522539e-21f)), _S329.direction_20);
    return _S329;
}

fn Nodes_any_0( this_61 : Nodes_0) -> bool
{
    return (this_61.bits_0) > u32(16777215);
}

fn Items_any_0( this_62 : Items_0) -> bool
{
    return (this_62.waiting_0) != u32(0);
}

fn Nodes_pop_0( this_63 : ptr<function, Nodes_0>,  inverse_3 : vec3<f32>) -> u32
{
    var _S332 : u32 = (((*this_63).bits_0) >> (u32(24)));
    var nearer_0 : u32 = (_S332 & (select(u32(4294967280), u32(15), (inverse_3[i32(2)]) > 0.0f)));
    var _S333 : u32 = select(_S332, nearer_0, nearer_0 != u32(0));
    var nearer_1 : u32 = (_S333 & (select(u32(4294967244), u32(51), (inverse_3[i32(1)]) > 0.0f)));
    var _S334 : u32 = select(_S333, nearer_1, nearer_1 != u32(0));
    var nearer_2 : u32 = (_S334 & (select(u32(4294967210), u32(85), (inverse_3[i32(0)]) > 0.0f)));
    var slots_0 : u32 = select(_S334, nearer_2, nearer_2 != u32(0));
    var _S335 : u32 = (*this_63).bits_0 - ((slots_0 << (u32(24))));
    (*this_63).bits_0 = _S335;
    return (*this_63).first_14 + countOneBits((_S335 & ((slots_0 - u32(1)))));
}

var<private> stack_0 : array<vec2<u32>, i32(56)>;

struct CompressedNode_0
{
     origin_8 : vec3<f32>,
     filled_2 : u32,
     first_child_0 : u32,
     first_leaf_0 : u32,
     steps_0 : vec2<u32>,
     low_1 : array<vec2<u32>, i32(3)>,
     high_1 : array<vec2<u32>, i32(3)>,
};

fn unpackAnyValue80_0( _S336 : AnyValue80) -> CompressedNode_0
{
    var _S337 : CompressedNode_0;
    _S337.origin_8[i32(0)] = bitcast<f32>(_S336.field0_0);
    _S337.origin_8[i32(1)] = bitcast<f32>(_S336.field1_0);
    _S337.origin_8[i32(2)] = bitcast<f32>(_S336.field2_0);
    _S337.filled_2 = _S336.field3_0;
    _S337.first_child_0 = _S336.field4_0;
    _S337.first_leaf_0 = _S336.field5_0;
    _S337.steps_0[i32(0)] = _S336.field6_0;
    _S337.steps_0[i32(1)] = _S336.field7_0;
    _S337.low_1[i32(0)][i32(0)] = _S336.field8_0;
    _S337.low_1[i32(0)][i32(1)] = _S336.field9_0;
    _S337.low_1[i32(1)][i32(0)] = _S336.field10_0;
    _S337.low_1[i32(1)][i32(1)] = _S336.field11_0;
    _S337.low_1[i32(2)][i32(0)] = _S336.field12_0;
    _S337.low_1[i32(2)][i32(1)] = _S336.field13_0;
    _S337.high_1[i32(0)][i32(0)] = _S336.field14_0;
    _S337.high_1[i32(0)][i32(1)] = _S336.field15_0;
    _S337.high_1[i32(1)][i32(0)] = _S336.field16_0;
    _S337.high_1[i32(1)][i32(1)] = _S336.field17_0;
    _S337.high_1[i32(2)][i32(0)] = _S336.field18_0;
    _S337.high_1[i32(2)][i32(1)] = _S336.field19_0;
    return _S337;
}

fn Address_load_16( this_64 : Address_0,  index_36 : u32) -> CompressedNode_0
{
    var quads_16 : array<vec4<u32>, i32(5)>;
    quads_16[i32(0)] = Address_quad_in_row_0(this_64, index_36, u32(5), u32(0));
    quads_16[i32(1)] = Address_quad_in_row_0(this_64, index_36, u32(5), u32(1));
    quads_16[i32(2)] = Address_quad_in_row_0(this_64, index_36, u32(5), u32(2));
    quads_16[i32(3)] = Address_quad_in_row_0(this_64, index_36, u32(5), u32(3));
    quads_16[i32(4)] = Address_quad_in_row_0(this_64, index_36, u32(5), u32(4));
    return unpackAnyValue80_0(packAnyValue80_0(quads_16));
}

fn grid_step_0( node_0 : CompressedNode_0) -> vec3<f32>
{
    var _S338 : u32 = node_0.steps_0.x;
    return (bitcast<vec3<f32>>((vec3<u32>((_S338 << (u32(16))), (_S338 & (u32(4294901760))), node_0.steps_0.y))));
}

fn grid_line_0( word_4 : u32,  index_37 : i32) -> f32
{
    return f32((((word_4 >> (u32(i32(8) * index_37)))) & (u32(255))));
}

fn crossings_3( lines_0 : vec3<u32>,  index_38 : i32,  step_2 : vec3<f32>,  shift_0 : vec3<f32>) -> vec3<i32>
{
    return vec3<i32>((bitcast<vec3<u32>>((vec3<f32>(grid_line_0(lines_0.x, index_38), grid_line_0(lines_0.y, index_38), grid_line_0(lines_0.z, index_38)) * step_2 + shift_0))));
}

fn slot_bits_0( slot_3 : u32) -> u32
{
    return (((u32(1) << ((u32(24) + slot_3)))) | (((u32(7) << ((u32(3) * slot_3))))));
}

fn TreeRay_test_children_0( this_65 : TreeRay_0,  index_39 : u32,  end_1 : f32,  nodes_0 : ptr<function, Nodes_0>,  items_0 : ptr<function, Items_0>)
{
    var _S339 : CompressedNode_0 = Address_load_16(this_65.tree_2.root_1, index_39);
    var step_3 : vec3<f32> = grid_step_0(_S339) * this_65.inverse_2;
    var offset_7 : vec3<f32> = _S339.origin_8 - this_65.origin_7;
    var shift_1 : vec3<f32> = offset_7 * this_65.inverse_2;
    var _S340 : vec3<f32> = abs(this_65.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_7)));
    var low_2 : vec3<u32> = vec3<u32>(_S339.low_1[i32(0)][i32(0)], _S339.low_1[i32(1)][i32(0)], _S339.low_1[i32(2)][i32(0)]);
    var high_2 : vec3<u32> = vec3<u32>(_S339.high_1[i32(0)][i32(0)], _S339.high_1[i32(1)][i32(0)], _S339.high_1[i32(2)][i32(0)]);
    var _S341 : vec3<bool> = (this_65.inverse_2) > vec3<f32>(0.0f);
    var _S342 : vec3<u32> = select(high_2, low_2, _S341);
    var _S343 : vec3<u32> = select(low_2, high_2, _S341);
    var _S344 : vec3<f32> = shift_1 - _S340;
    var enters_0 : vec3<i32> = crossings_3(_S342, i32(0), step_3, _S344);
    var _S345 : vec3<f32> = shift_1 + _S340;
    var exits_0 : vec3<i32> = crossings_3(_S343, i32(0), step_3, _S345);
    var _S346 : i32 = i32((bitcast<u32>((end_1))));
    var _S347 : u32 = select(u32(0), (u32(0) | ((slot_bits_0(u32(0))))), (max(max(max(enters_0.x, enters_0.y), enters_0.z), i32(0))) <= (min(min(min(exits_0.x, exits_0.y), exits_0.z), _S346)));
    var enters_1 : vec3<i32> = crossings_3(_S342, i32(1), step_3, _S344);
    var exits_1 : vec3<i32> = crossings_3(_S343, i32(1), step_3, _S345);
    var _S348 : u32 = select(_S347, (_S347 | ((slot_bits_0(u32(1))))), (max(max(max(enters_1.x, enters_1.y), enters_1.z), i32(0))) <= (min(min(min(exits_1.x, exits_1.y), exits_1.z), _S346)));
    var enters_2 : vec3<i32> = crossings_3(_S342, i32(2), step_3, _S344);
    var exits_2 : vec3<i32> = crossings_3(_S343, i32(2), step_3, _S345);
    var _S349 : u32 = select(_S348, (_S348 | ((slot_bits_0(u32(2))))), (max(max(max(enters_2.x, enters_2.y), enters_2.z), i32(0))) <= (min(min(min(exits_2.x, exits_2.y), exits_2.z), _S346)));
    var enters_3 : vec3<i32> = crossings_3(_S342, i32(3), step_3, _S344);
    var exits_3 : vec3<i32> = crossings_3(_S343, i32(3), step_3, _S345);
    var reached_0 : u32 = select(_S349, (_S349 | ((slot_bits_0(u32(3))))), (max(max(max(enters_3.x, enters_3.y), enters_3.z), i32(0))) <= (min(min(min(exits_3.x, exits_3.y), exits_3.z), _S346)));
    var low_3 : vec3<u32> = vec3<u32>(_S339.low_1[i32(0)][i32(1)], _S339.low_1[i32(1)][i32(1)], _S339.low_1[i32(2)][i32(1)]);
    var high_3 : vec3<u32> = vec3<u32>(_S339.high_1[i32(0)][i32(1)], _S339.high_1[i32(1)][i32(1)], _S339.high_1[i32(2)][i32(1)]);
    var _S350 : vec3<u32> = select(high_3, low_3, _S341);
    var _S351 : vec3<u32> = select(low_3, high_3, _S341);
    var enters_4 : vec3<i32> = crossings_3(_S350, i32(0), step_3, _S344);
    var exits_4 : vec3<i32> = crossings_3(_S351, i32(0), step_3, _S345);
    var _S352 : u32 = select(reached_0, (reached_0 | ((slot_bits_0(u32(4))))), (max(max(max(enters_4.x, enters_4.y), enters_4.z), i32(0))) <= (min(min(min(exits_4.x, exits_4.y), exits_4.z), _S346)));
    var enters_5 : vec3<i32> = crossings_3(_S350, i32(1), step_3, _S344);
    var exits_5 : vec3<i32> = crossings_3(_S351, i32(1), step_3, _S345);
    var _S353 : u32 = select(_S352, (_S352 | ((slot_bits_0(u32(5))))), (max(max(max(enters_5.x, enters_5.y), enters_5.z), i32(0))) <= (min(min(min(exits_5.x, exits_5.y), exits_5.z), _S346)));
    var enters_6 : vec3<i32> = crossings_3(_S350, i32(2), step_3, _S344);
    var exits_6 : vec3<i32> = crossings_3(_S351, i32(2), step_3, _S345);
    var _S354 : u32 = select(_S353, (_S353 | ((slot_bits_0(u32(6))))), (max(max(max(enters_6.x, enters_6.y), enters_6.z), i32(0))) <= (min(min(min(exits_6.x, exits_6.y), exits_6.z), _S346)));
    var enters_7 : vec3<i32> = crossings_3(_S350, i32(3), step_3, _S344);
    var exits_7 : vec3<i32> = crossings_3(_S351, i32(3), step_3, _S345);
    var reached_1 : u32 = (select(_S354, (_S354 | ((slot_bits_0(u32(7))))), (max(max(max(enters_7.x, enters_7.y), enters_7.z), i32(0))) <= (min(min(min(exits_7.x, exits_7.y), exits_7.z), _S346))) & ((_S339.filled_2)));
    (*nodes_0) = Nodes_x24init_0(_S339.first_child_0, (((reached_1 & (u32(4278190080)))) | ((((_S339.filled_2) >> (u32(24)))))));
    (*items_0) = Items_x24init_0(_S339.first_leaf_0, _S339.filled_2, (reached_1 & (u32(16777215))));
    return;
}

fn Items_pop_0( this_66 : ptr<function, Items_0>) -> u32
{
    var before_0 : u32 = (((*this_66).waiting_0 - u32(1)) & ((~(*this_66).waiting_0)));
    (*this_66).waiting_0 = (((*this_66).waiting_0) & (((*this_66).waiting_0 - u32(1))));
    return (*this_66).first_16 + countOneBits((((*this_66).filled_0) & (before_0)));
}

struct LeafTriangle_0
{
     normal_12 : vec3<f32>,
     triangle_13 : u32,
     corner_7 : vec3<f32>,
     alpha_mode_1 : u32,
     side1_2 : vec3<f32>,
     size1_0 : f32,
     side2_2 : vec3<f32>,
     size2_0 : f32,
};

fn unpackAnyValue64_1( _S355 : AnyValue64) -> LeafTriangle_0
{
    var _S356 : LeafTriangle_0;
    _S356.normal_12[i32(0)] = bitcast<f32>(_S355.field0_8);
    _S356.normal_12[i32(1)] = bitcast<f32>(_S355.field1_8);
    _S356.normal_12[i32(2)] = bitcast<f32>(_S355.field2_8);
    _S356.triangle_13 = _S355.field3_8;
    _S356.corner_7[i32(0)] = bitcast<f32>(_S355.field4_7);
    _S356.corner_7[i32(1)] = bitcast<f32>(_S355.field5_7);
    _S356.corner_7[i32(2)] = bitcast<f32>(_S355.field6_7);
    _S356.alpha_mode_1 = _S355.field7_7;
    _S356.side1_2[i32(0)] = bitcast<f32>(_S355.field8_6);
    _S356.side1_2[i32(1)] = bitcast<f32>(_S355.field9_6);
    _S356.side1_2[i32(2)] = bitcast<f32>(_S355.field10_6);
    _S356.size1_0 = bitcast<f32>(_S355.field11_6);
    _S356.side2_2[i32(0)] = bitcast<f32>(_S355.field12_5);
    _S356.side2_2[i32(1)] = bitcast<f32>(_S355.field13_5);
    _S356.side2_2[i32(2)] = bitcast<f32>(_S355.field14_5);
    _S356.size2_0 = bitcast<f32>(_S355.field15_5);
    return _S356;
}

fn Address_load_17( this_67 : Address_0,  index_40 : u32) -> LeafTriangle_0
{
    var quads_17 : array<vec4<u32>, i32(4)>;
    quads_17[i32(0)] = Address_quad_in_row_0(this_67, index_40, u32(4), u32(0));
    quads_17[i32(1)] = Address_quad_in_row_0(this_67, index_40, u32(4), u32(1));
    quads_17[i32(2)] = Address_quad_in_row_0(this_67, index_40, u32(4), u32(2));
    quads_17[i32(3)] = Address_quad_in_row_0(this_67, index_40, u32(4), u32(3));
    return unpackAnyValue64_1(packAnyValue64_0(quads_17));
}

fn TreeRay_test_triangle_0( this_68 : TreeRay_0,  leaf_0 : LeafTriangle_0,  start_4 : f32,  end_2 : f32,  distance_10 : ptr<function, f32>,  facing_0 : ptr<function, f32>,  barycentrics_4 : ptr<function, vec2<f32>>) -> bool
{
    var corner_8 : vec3<f32> = leaf_0.corner_7 - this_68.origin_7;
    var _S357 : f32 = dot(leaf_0.normal_12, this_68.direction_20);
    (*facing_0) = _S357;
    (*distance_10) = dot(leaf_0.normal_12, corner_8) / _S357;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S358 : bool;
    if((*facing_0) != 0.0f)
    {
        _S358 = (*distance_10) > start_4;
    }
    else
    {
        _S358 = false;
    }
    if(_S358)
    {
        _S358 = (*distance_10) <= end_2;
    }
    else
    {
        _S358 = false;
    }
    if(!_S358)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_68.direction_20, corner_8), vec3<f32>((*facing_0)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_2);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_2);
    var whole_2 : f32 = abs(dot(this_68.direction_20, cross(leaf_0.side1_2, leaf_0.side2_2)));
    var side0_0 : vec3<f32> = leaf_0.side2_2 - leaf_0.side1_2;
    var size_5 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var rounding_0 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_68.direction_20);
    var _S359 : f32 = sum_abs_0(corner_8);
    var slack_0 : f32 = rounding_0 * _S359;
    var _S360 : f32 = min(min(weight1_0 + slack_0 * leaf_0.size2_0, weight2_0 + slack_0 * leaf_0.size1_0), whole_2 + dot(sweep_0, side0_0) + slack_0 * sum_abs_0(side0_0) + rounding_0 * size_5 * size_5);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_2);
    if(_S360 > 0.0f)
    {
        _S358 = (sum_abs_0(this_68.direction_20 * vec3<f32>((*distance_10)) - corner_8)) < (size_5 + 0.00009999999747379f * _S359);
    }
    else
    {
        _S358 = false;
    }
    return _S358;
}

fn wins_tie_0( scene_6 : Scene_0,  hit_5 : Hit_0,  back_0 : bool,  other_1 : Hit_0,  other_back_0 : bool) -> bool
{
    if(!Hit_found_0(other_1))
    {
        return true;
    }
    if(back_0 != other_back_0)
    {
        return other_back_0;
    }
    if((hit_5.placement_0) == (other_1.placement_0))
    {
        return (hit_5.triangle_1) < (other_1.triangle_1);
    }
    return (Scene_part_number_0(scene_6, hit_5.placement_0, Scene_triangle_0(scene_6, hit_5.placement_0, hit_5.triangle_1))) < (Scene_part_number_0(scene_6, other_1.placement_0, Scene_triangle_0(scene_6, other_1.placement_0, other_1.triangle_1)));
}

fn interpolate_2( a_5 : vec2<f32>,  b_5 : vec2<f32>,  c_4 : vec2<f32>,  barycentrics_5 : vec2<f32>) -> vec2<f32>
{
    return a_5 + (b_5 - a_5) * vec2<f32>(barycentrics_5.x) + (c_4 - a_5) * vec2<f32>(barycentrics_5.y);
}

fn is_solid_0( scene_7 : Scene_0,  placement_5 : u32,  id_1 : u32,  barycentrics_6 : vec2<f32>) -> bool
{
    var _S361 : Triangle_0 = Scene_triangle_0(scene_7, placement_5, id_1);
    var _S362 : Material_0 = Scene_material_0(scene_7, Scene_part_0(scene_7, placement_5, _S361).material_3);
    var alpha_7 : f32;
    if((_S362.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_7 = _S362.opacity_0 * Image_at_level_0(Image_x24init_0(scene_7, _S362.alpha_texture_0), interpolate_2(_S361.uvs_1[i32(0)], _S361.uvs_1[i32(1)], _S361.uvs_1[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_7 = _S362.opacity_0;
    }
    if((_S362.color_row_0) != i32(-1))
    {
        alpha_7 = alpha_7 * vertex_color_0(Scene_geometry_of_0(scene_7, placement_5), id_1, _S362.color_row_0, barycentrics_6).w;
    }
    return alpha_7 >= (select(0.5f, _S362.alpha_cutoff_0, (_S362.alpha_mode_0) == u32(1)) - 9.99999997475242708e-07f);
}

fn stops_at_0( scene_8 : Scene_0,  hit_6 : Hit_0,  alpha_mode_2 : u32,  barycentrics_7 : vec2<f32>,  blended_start_1 : f32,  shadow_1 : bool) -> bool
{
    if(alpha_mode_2 == u32(2))
    {
        if((hit_6.distance_2) <= blended_start_1)
        {
            return false;
        }
        if(!shadow_1)
        {
            return true;
        }
    }
    return is_solid_0(scene_8, hit_6.placement_0, hit_6.triangle_1, barycentrics_7);
}

fn min_of_0( v_4 : vec3<f32>) -> f32
{
    return min(min(v_4.x, v_4.y), v_4.z);
}

fn reaches_0( query_1 : Query_0,  inverse_direction_0 : vec3<f32>,  link_3 : SceneRecord_0,  transform_5 : MoverTransform_0) -> bool
{
    var middle_0 : vec3<f32>;
    var _S363 : vec3<f32> = transform_5.matrix_0[i32(0)].xyz;
    var _S364 : vec3<f32> = link_3.centre_1.xyz;
    middle_0[i32(0)] = dot(_S363, _S364) + (transform_5.matrix_0[i32(0)].w - query_1.origin_6[i32(0)]);
    var reach_6 : vec3<f32>;
    var _S365 : vec3<f32> = link_3.reach_2.xyz;
    reach_6[i32(0)] = dot(abs(_S363), _S365);
    var _S366 : vec3<f32> = transform_5.matrix_0[i32(1)].xyz;
    middle_0[i32(1)] = dot(_S366, _S364) + (transform_5.matrix_0[i32(1)].w - query_1.origin_6[i32(1)]);
    reach_6[i32(1)] = dot(abs(_S366), _S365);
    var _S367 : vec3<f32> = transform_5.matrix_0[i32(2)].xyz;
    middle_0[i32(2)] = dot(_S367, _S364) + (transform_5.matrix_0[i32(2)].w - query_1.origin_6[i32(2)]);
    reach_6[i32(2)] = dot(abs(_S367), _S365);
    var _S368 : vec3<f32> = (reach_6 + vec3<f32>((0.00000999999974738f * sum_abs_0(middle_0)))) * abs(inverse_direction_0);
    reach_6 = _S368;
    var _S369 : vec3<f32> = middle_0 * inverse_direction_0;
    middle_0 = _S369;
    return (max(max_of_0(_S369 - _S368), query_1.start_3)) <= (min(min_of_0(_S369 + _S368), query_1.end_0));
}

fn invert_2( transform_6 : MoverTransform_0,  placement_6 : ptr<function, Placement_0>) -> bool
{
    var x_25 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].x, transform_6.matrix_0[i32(1)].x, transform_6.matrix_0[i32(2)].x);
    var y_21 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].y, transform_6.matrix_0[i32(1)].y, transform_6.matrix_0[i32(2)].y);
    var z_9 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].z, transform_6.matrix_0[i32(1)].z, transform_6.matrix_0[i32(2)].z);
    var yz_2 : vec3<f32> = cross(y_21, z_9);
    var zx_2 : vec3<f32> = cross(z_9, x_25);
    var xy_2 : vec3<f32> = cross(x_25, y_21);
    var determinant_2 : f32 = dot(x_25, yz_2);
    var invertible_2 : bool = (max_of_0(max(max(abs(yz_2), abs(zx_2)), abs(xy_2)))) < (1.0e+09f * abs(determinant_2));
    var scale_3 : f32;
    if(invertible_2)
    {
        scale_3 = 1.0f / determinant_2;
    }
    else
    {
        scale_3 = 0.0f;
    }
    var _S370 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_6.matrix_0[i32(0)].xyz, transform_6.matrix_0[i32(1)].xyz, transform_6.matrix_0[i32(2)].xyz );
    var _S371 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_2 * vec3<f32>(scale_3), zx_2 * vec3<f32>(scale_3), xy_2 * vec3<f32>(scale_3) );
    (*placement_6) = Placement_x24init_0(_S370, _S371, vec3<f32>(transform_6.matrix_0[i32(0)].w, transform_6.matrix_0[i32(1)].w, transform_6.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_2;
}

fn Query_x24init_0( origin_9 : vec3<f32>,  direction_21 : vec3<f32>,  start_5 : f32,  blended_start_2 : f32,  end_3 : f32) -> Query_0
{
    var _S372 : Query_0;
    _S372.origin_6 = origin_9;
    _S372.direction_19 = direction_21;
    _S372.start_3 = start_5;
    _S372.blended_start_0 = blended_start_2;
    _S372.end_0 = end_3;
    return _S372;
}

fn World_trace_with_links_0( this_69 : World_0,  query_2 : Query_0,  shadow_2 : bool) -> Hit_0
{
    var best_0 : Hit_0;
    var _S373 : bool;
    var changed_tree_0 : bool;
    var among_placements_0 : bool;
    var _S374 : Query_0 = query_2;
    var _S375 : GeneralRecord_0 = World_general_get_0(this_69);
    var last_1 : u32;
    var next_2 : u32;
    if(!Address_is_null_0(_S375.movers_0))
    {
        var _S376 : u32 = Address_word_0(_S375.mover_starts_0, this_69.index_0);
        last_1 = Address_word_0(_S375.mover_starts_0, this_69.index_0 + u32(1));
        next_2 = _S376;
    }
    else
    {
        last_1 = u32(0);
        next_2 = u32(0);
    }
    var _S377 : Hit_0 = Hit_x24init_0(_S374.end_0, u32(0), u32(4294967295));
    var _S378 : Scene_0 = World_scene_0(this_69);
    var entering_0 : bool = true;
    var traced_0 : Scene_0 = _S378;
    var local_0 : Query_0 = _S374;
    var best_1 : Hit_0 = _S377;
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
            var _S379 : Hit_0 = Hit_x24init_0(local_0.end_0, u32(0), u32(4294967295));
            var _S380 : bool = (Scene_record_get_0(traced_0).instanced_0) != u32(0);
            var kRoot_0 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
            var nodes_1 : Nodes_0 = kRoot_0;
            var items_1 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
            var ray_4 : TreeRay_0;
            var changed_tree_1 : bool = true;
            var placement_depth_0 : i32 = i32(-1);
            var placement_7 : u32 = u32(0);
            best_0 = _S379;
            var among_placements_1 : bool = _S380;
            var best_is_back_0 : bool = false;
            var depth_0 : i32 = i32(0);
            for(;;)
            {
                if(changed_tree_1)
                {
                    ray_4 = TreeRay_x24init_0(traced_0, local_0, placement_depth_0 >= i32(0), placement_7);
                }
                var _S381 : bool;
                if(Nodes_any_0(nodes_1))
                {
                    _S381 = !Items_any_0(items_1);
                }
                else
                {
                    _S381 = false;
                }
                var depth_1 : i32;
                if(_S381)
                {
                    var index_41 : u32 = Nodes_pop_0(&(nodes_1), ray_4.inverse_2);
                    if(Nodes_any_0(nodes_1))
                    {
                        var _S382 : i32 = depth_0 + i32(1);
                        stack_0[depth_0] = vec2<u32>(nodes_1.first_14, nodes_1.bits_0);
                        depth_1 = _S382;
                    }
                    else
                    {
                        depth_1 = depth_0;
                    }
                    TreeRay_test_children_0(ray_4, index_41, best_0.distance_2, &(nodes_1), &(items_1));
                }
                else
                {
                    depth_1 = depth_0;
                }
                var _S383 : bool;
                if(among_placements_1)
                {
                    _S383 = Items_any_0(items_1);
                }
                else
                {
                    _S383 = false;
                }
                var among_placements_2 : bool;
                var placement_depth_1 : i32;
                var depth_2 : i32;
                if(_S383)
                {
                    var _S384 : u32 = Items_pop_0(&(items_1));
                    var _S385 : u32 = Address_word_0(ray_4.tree_2.leaves_0, _S384);
                    var depth_3 : i32 = depth_1 + i32(1);
                    stack_0[depth_1] = vec2<u32>(nodes_1.first_14, nodes_1.bits_0);
                    var depth_4 : i32 = depth_3 + i32(1);
                    stack_0[depth_3] = vec2<u32>(items_1.first_16, items_1.filled_0);
                    var depth_5 : i32 = depth_4 + i32(1);
                    stack_0[depth_4] = vec2<u32>(items_1.waiting_0, u32(0));
                    nodes_1 = kRoot_0;
                    items_1.waiting_0 = u32(0);
                    placement_7 = _S385;
                    placement_depth_1 = depth_5;
                    among_placements_2 = false;
                    depth_2 = depth_5;
                }
                else
                {
                    placement_depth_1 = placement_depth_0;
                    among_placements_2 = among_placements_1;
                    depth_2 = depth_1;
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
                    var _S386 : u32 = Items_pop_0(&(items_1));
                    var _S387 : LeafTriangle_0 = Address_load_17(ray_4.tree_2.leaves_0, _S386);
                    var hit_7 : Hit_0 = Hit_x24init_0(0.0f, placement_7, _S387.triangle_13);
                    var _S388 : Hit_0 = best_2;
                    var _S389 : f32 = hit_7.distance_2;
                    var facing_1 : f32;
                    var barycentrics_8 : vec2<f32>;
                    var _S390 : bool = TreeRay_test_triangle_0(ray_4, _S387, local_0.start_3, best_2.distance_2, &(_S389), &(facing_1), &(barycentrics_8));
                    hit_7.distance_2 = _S389;
                    if(!_S390)
                    {
                        continue;
                    }
                    if(!shadow_2)
                    {
                        _S373 = (hit_7.distance_2) == (_S388.distance_2);
                    }
                    else
                    {
                        _S373 = false;
                    }
                    if(_S373)
                    {
                        changed_tree_0 = !wins_tie_0(traced_0, hit_7, facing_1 > 0.0f, best_2, best_is_back_1);
                    }
                    else
                    {
                        changed_tree_0 = false;
                    }
                    if(changed_tree_0)
                    {
                        continue;
                    }
                    if((_S387.alpha_mode_1) != u32(0))
                    {
                        among_placements_0 = !stops_at_0(traced_0, hit_7, _S387.alpha_mode_1, barycentrics_8, local_0.blended_start_0, shadow_2);
                    }
                    else
                    {
                        among_placements_0 = false;
                    }
                    if(among_placements_0)
                    {
                        continue;
                    }
                    var _S391 : Hit_0 = hit_7;
                    var _S392 : bool = facing_1 > 0.0f;
                    if(shadow_2)
                    {
                        best_0 = _S391;
                        best_is_back_0 = _S392;
                        break;
                    }
                    best_2 = _S391;
                    best_is_back_1 = _S392;
                }
                if(shadow_2)
                {
                    _S373 = Hit_found_0(best_0);
                }
                else
                {
                    _S373 = false;
                }
                if(_S373)
                {
                    break;
                }
                if(Nodes_any_0(nodes_1))
                {
                    changed_tree_1 = _S383;
                    placement_depth_0 = placement_depth_1;
                    among_placements_1 = among_placements_2;
                    depth_0 = depth_2;
                    continue;
                }
                if(depth_2 == i32(0))
                {
                    break;
                }
                var placement_depth_2 : i32;
                var depth_6 : i32;
                if(depth_2 == placement_depth_1)
                {
                    var depth_7 : i32 = depth_2 - i32(2);
                    items_1 = Items_x24init_0(stack_0[depth_7].x, stack_0[depth_7].y, stack_0[depth_7 + i32(1)].x);
                    changed_tree_0 = true;
                    placement_depth_2 = i32(-1);
                    among_placements_0 = true;
                    depth_6 = depth_7;
                }
                else
                {
                    changed_tree_0 = _S383;
                    placement_depth_2 = placement_depth_1;
                    among_placements_0 = among_placements_2;
                    depth_6 = depth_2;
                }
                var depth_8 : i32 = depth_6 - i32(1);
                nodes_1 = Nodes_x24init_0(stack_0[depth_8].x, stack_0[depth_8].y);
                changed_tree_1 = changed_tree_0;
                placement_depth_0 = placement_depth_2;
                among_placements_1 = among_placements_0;
                depth_0 = depth_8;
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
                changed_tree_0 = (best_0.distance_2) < (best_1.distance_2);
            }
        }
        else
        {
            changed_tree_0 = false;
        }
        var best_3 : Hit_0;
        if(changed_tree_0)
        {
            best_3 = Hit_x24init_0(best_0.distance_2, ((best_0.placement_0) | (link_bits_0)), best_0.triangle_1);
        }
        else
        {
            best_3 = best_1;
        }
        if(shadow_2)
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
        _S374.end_0 = best_3.distance_2;
        var _S393 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(_S374.direction_19), vec3<f32>(9.99999968265522539e-21f)), _S374.direction_19);
        var entering_1 : bool = false;
        var local_1 : Query_0 = local_0;
        var link_bits_1 : u32 = link_bits_0;
        for(;;)
        {
            var _S394 : bool;
            if(next_2 < last_1)
            {
                _S394 = !entering_1;
            }
            else
            {
                _S394 = false;
            }
            if(_S394)
            {
            }
            else
            {
                break;
            }
            var traced_1 : Scene_0 = Scene_x24init_0(Address_load_7(_S375.movers_0, next_2).scene_1);
            var _S395 : MoverTransform_0 = Address_load_8(_S375.transforms_0, this_69.first_transform_0 + next_2);
            if(!reaches_0(_S374, _S393, Scene_record_get_0(traced_1), _S395))
            {
                var next_3 : u32 = next_2 + u32(1);
                traced_0 = traced_1;
                next_2 = next_3;
                continue;
            }
            var where_1 : Placement_0;
            var _S396 : bool = invert_2(_S395, &(where_1));
            var _S397 : Query_0 = Query_x24init_0(transform_3(where_1.inverse_0, _S374.origin_6 - where_1.offset_2), transform_3(where_1.inverse_0, _S374.direction_19), _S374.start_3, _S374.blended_start_0, _S374.end_0);
            var _S398 : u32 = (u32(2147483648) | (next_2));
            entering_1 = _S396;
            local_1 = _S397;
            link_bits_1 = _S398;
            var next_3 : u32 = next_2 + u32(1);
            traced_0 = traced_1;
            next_2 = next_3;
        }
        entering_0 = entering_1;
        local_0 = local_1;
        best_1 = best_3;
        link_bits_0 = link_bits_1;
    }
    return best_0;
}

struct Progress_0
{
     weight_9 : vec3<f32>,
     distance_11 : f32,
     layer_0 : u32,
     ended_0 : bool,
};

struct DirectLight_0
{
     position_15 : vec3<f32>,
     bsdf_5 : Bsdf_0,
     weight_10 : vec3<f32>,
     next_light_0 : u32,
     waits_1 : bool,
     to_light_3 : vec3<f32>,
     unshadowed_0 : vec3<f32>,
     distance_12 : f32,
};

struct RayTree_0
{
     camera_ray_0 : Ray_0,
     ray_5 : Ray_0,
     progress_0 : Progress_0,
     mirrored_1 : bool,
     camera_progress_0 : Progress_0,
     direct_0 : DirectLight_0,
};

fn RayTree_tests_shadow_0( this_70 : RayTree_0) -> bool
{
    return this_70.direct_0.waits_1;
}

fn is_see_through_0( alpha_8 : f32) -> bool
{
    return alpha_8 < 0.99000000953674316f;
}

fn DirectLight_x24init_0( position_16 : vec3<f32>,  bsdf_6 : Bsdf_0,  weight_11 : vec3<f32>,  next_light_1 : u32,  waits_2 : bool,  to_light_4 : vec3<f32>,  unshadowed_1 : vec3<f32>,  distance_13 : f32) -> DirectLight_0
{
    var _S399 : DirectLight_0;
    _S399.position_15 = position_16;
    _S399.bsdf_5 = bsdf_6;
    _S399.weight_10 = weight_11;
    _S399.next_light_0 = next_light_1;
    _S399.waits_1 = waits_2;
    _S399.to_light_3 = to_light_4;
    _S399.unshadowed_0 = unshadowed_1;
    _S399.distance_12 = distance_13;
    return _S399;
}

fn Progress_x24init_0( weight_12 : vec3<f32>,  distance_14 : f32,  layer_1 : u32,  ended_1 : bool) -> Progress_0
{
    var _S400 : Progress_0;
    _S400.weight_9 = weight_12;
    _S400.distance_11 = distance_14;
    _S400.layer_0 = layer_1;
    _S400.ended_0 = ended_1;
    return _S400;
}

fn Bsdf_x24init_0( normal_13 : vec3<f32>,  direction_22 : vec3<f32>,  base_3 : vec3<f32>,  metallic_4 : f32,  roughness_5 : f32) -> Bsdf_0
{
    var _S401 : Bsdf_0;
    _S401.normal_3 = normal_13;
    _S401.direction_12 = direction_22;
    _S401.base_0 = base_3;
    _S401.metallic_3 = metallic_4;
    _S401.roughness_3 = roughness_5;
    return _S401;
}

fn RayTree_advance_0( this_71 : ptr<function, RayTree_0>,  world_5 : World_0,  hit_8 : Hit_0,  quality_3 : u32,  light_12 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_0((*this_71)))
    {
        (*light_12) = (*light_12) + select((*this_71).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_8));
        (*this_71).direct_0.waits_1 = false;
    }
    else
    {
        if(Hit_found_0(hit_8))
        {
            var _S402 : Shade_0 = BakedShader_shade_0(world_5, (*this_71).ray_5, hit_8, quality_3, !(*this_71).mirrored_1);
            var _S403 : bool = ((((*this_71).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S402.alpha_4))));
            var alpha_9 : f32 = select(1.0f, _S402.alpha_4, _S403);
            var weight_13 : vec3<f32> = (*this_71).progress_0.weight_9 * vec3<f32>(alpha_9);
            var _S404 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_5));
            var weight_14 : vec3<f32>;
            if((((_S404.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_71).mirrored_1) & ((((quality_3 & (u32(1)))) != u32(0))))))))
            {
                var clear_2 : f32 = clear_share_0(_S404.environment_0.haze_0, hit_8.distance_2);
                (*light_12) = (*light_12) + airlight_0(_S404.environment_0.haze_0, (*this_71).ray_5.direction_9) * BakedShader_sky_gain_0(world_5) * weight_13 * vec3<f32>((1.0f - clear_2));
                weight_14 = weight_13 * vec3<f32>(clear_2);
            }
            else
            {
                weight_14 = weight_13;
            }
            (*light_12) = (*light_12) + _S402.color_7 * weight_14;
            var _S405 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_71).direct_0 = DirectLight_x24init_0(_S402.position_8, _S402.bsdf_1, weight_14 * vec3<f32>(_S402.lit_share_0), u32(0), false, _S405, _S405, 0.0f);
            (*this_71).direct_0.waits_1 = (brightest_0(_S402.sunlit_0)) > 0.0f;
            (*this_71).direct_0.to_light_3 = _S402.to_sun_0;
            (*this_71).direct_0.unshadowed_0 = _S402.sunlit_0 * weight_14;
            (*this_71).direct_0.distance_12 = 1.00000001504746622e+30f;
            (*this_71).progress_0 = Progress_x24init_0((*this_71).progress_0.weight_9 * vec3<f32>((1.0f - alpha_9)), hit_8.distance_2, (*this_71).progress_0.layer_0 + u32(1), !_S403);
            if(_S402.mirrors_0)
            {
                (*this_71).camera_progress_0 = (*this_71).progress_0;
                (*this_71).ray_5 = _S402.mirror_ray_0;
                (*this_71).mirrored_1 = true;
                (*this_71).progress_0 = Progress_x24init_0(weight_14 * _S402.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_12) = (*light_12) + BakedShader_background_0(world_5, (*this_71).ray_5) * (*this_71).progress_0.weight_9;
            var _S406 : vec3<f32> = vec3<f32>(0.0f);
            (*this_71).direct_0 = DirectLight_x24init_0(_S406, Bsdf_x24init_0(_S406, _S406, _S406, 0.0f, 0.0f), _S406, u32(0), false, _S406, _S406, 0.0f);
            (*this_71).progress_0.ended_0 = true;
        }
    }
    if((((*this_71).mirrored_1) & (((*this_71).progress_0.ended_0))))
    {
        (*this_71).progress_0 = (*this_71).camera_progress_0;
        (*this_71).ray_5 = (*this_71).camera_ray_0;
        (*this_71).mirrored_1 = false;
    }
    return;
}

struct Response_0
{
     gains_6 : vec3<f32>,
     flags_0 : u32,
};

struct LaunchRecord_0
{
     address_2 : Address_0,
     cameras_0 : Address_0,
     poses_0 : PoseTable_0,
     width_5 : u32,
     height_6 : u32,
     first_row_1 : u32,
     rows_3 : u32,
     quality_4 : u32,
     antialias_0 : u32,
     general_0 : Address_0,
     rgb_0 : Address_0,
     depth_9 : Address_0,
     range_0 : Address_0,
     instance_4 : Address_0,
     semantic_0 : Address_0,
     normal_14 : Address_0,
     flow_0 : Address_0,
     flow_status_0 : Address_0,
     radiance_2 : Address_0,
     photo_0 : Address_0,
     response_0 : Response_0,
};

fn distance_bits_0( hit_9 : Hit_0,  scale_4 : f32) -> u32
{
    return select(u32(2139095040), (bitcast<u32>((hit_9.distance_2 * scale_4))), Hit_found_0(hit_9));
}

fn Address_store_0( this_72 : Address_0,  index_42 : u32,  value_12 : u32)
{
    atomicStore(&(frames_0[(((this_72.bytes_0.x) >> (u32(2)))) + index_42]), value_12);
    return;
}

fn wants_labels_0( launch_0 : LaunchRecord_0) -> bool
{
    return (any(((((((launch_0.instance_4.bytes_0) | ((launch_0.semantic_0.bytes_0)))) | ((launch_0.normal_14.bytes_0)))) != vec2<u32>(u32(0)))));
}

fn is_on_splat_0( hit_10 : Hit_0) -> bool
{
    return false;
}

fn store_vector_0( image_1 : Address_0,  pixel_0 : u32,  bits_2 : vec3<u32>)
{
    var _S407 : u32 = u32(3) * pixel_0;
    Address_store_0(image_1, _S407, select(bits_2[i32(0)], u32(0), (bits_2[i32(0)]) == u32(2147483648)));
    Address_store_0(image_1, _S407 + u32(1), select(bits_2[i32(1)], u32(0), (bits_2[i32(1)]) == u32(2147483648)));
    Address_store_0(image_1, _S407 + u32(2), select(bits_2[i32(2)], u32(0), (bits_2[i32(2)]) == u32(2147483648)));
    return;
}

fn write_geometry_0( launch_1 : LaunchRecord_0,  pixel_1 : u32,  world_6 : World_0,  ray_6 : Ray_0,  hit_11 : Hit_0,  depth_share_0 : f32,  splat_part_0 : Part_0,  splat_normal_0 : vec3<f32>)
{
    if(!Address_is_null_0(launch_1.depth_9))
    {
        Address_store_0(launch_1.depth_9, pixel_1, distance_bits_0(hit_11, depth_share_0));
    }
    if(!Address_is_null_0(launch_1.range_0))
    {
        Address_store_0(launch_1.range_0, pixel_1, distance_bits_0(hit_11, 1.0f));
    }
    if(!wants_labels_0(launch_1))
    {
        return;
    }
    var _S408 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S409 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_5 : Part_0;
    var normal_15 : vec3<u32>;
    if(is_on_splat_0(hit_11))
    {
        var _S410 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_0)));
        part_5 = splat_part_0;
        normal_15 = _S410;
    }
    else
    {
        if(Hit_found_0(hit_11))
        {
            var _S411 : Body_0 = World_body_0(world_6, hit_11);
            var _S412 : Facet_0 = Facet_x24init_0(_S411, hit_11);
            var _S413 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S412, ray_6.direction_9))));
            part_5 = Body_part_0(_S411, _S412.triangle_2);
            normal_15 = _S413;
        }
        else
        {
            part_5 = _S408;
            normal_15 = _S409;
        }
    }
    if(!Address_is_null_0(launch_1.instance_4))
    {
        Address_store_0(launch_1.instance_4, pixel_1, part_5.instance_2);
    }
    if(!Address_is_null_0(launch_1.semantic_0))
    {
        Address_store_0(launch_1.semantic_0, pixel_1, part_5.class_id_2);
    }
    if(!Address_is_null_0(launch_1.normal_14))
    {
        store_vector_0(launch_1.normal_14, pixel_1, normal_15);
    }
    return;
}

fn first_hit_0( world_7 : World_0,  query_3 : Query_0,  sees_0 : bool,  shadow_3 : bool) -> Hit_0
{
    var _S414 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_12 : Hit_0;
    if(sees_0)
    {
        var _S415 : Hit_0 = World_trace_with_links_0(world_7, query_3, shadow_3);
        hit_12 = _S415;
    }
    else
    {
        hit_12 = _S414;
    }
    return hit_12;
}

struct CameraRecord_0
{
     scene_9 : Address_0,
     focal_0 : f32,
     world_8 : u32,
};

fn World_x24init_0( launch_2 : LaunchRecord_0,  camera_0 : CameraRecord_0,  moment_0 : u32,  row_7 : u32) -> World_0
{
    var _S416 : World_0;
    _S416.scene_address_0 = camera_0.scene_9;
    _S416.general_address_0 = launch_2.general_0;
    _S416.index_0 = camera_0.world_8;
    _S416.first_transform_0 = u32(0);
    var _S417 : GeneralRecord_0 = World_general_get_0(_S416);
    var _S418 : u32;
    if(moment_0 < (_S417.moments_0))
    {
        _S418 = moment_0;
    }
    else
    {
        _S418 = u32(0);
    }
    var state_0 : u32 = _S418 * _S417.rows_0;
    if(row_7 < (_S417.rows_0))
    {
        _S418 = row_7;
    }
    else
    {
        _S418 = u32(0);
    }
    _S416.first_transform_0 = (state_0 + _S418) * _S417.mover_count_0;
    return _S416;
}

fn World_scene_1( this_73 : World_0) -> Scene_0
{
    return Scene_x24init_0(this_73.scene_address_0);
}

fn World_body_1( this_74 : World_0,  hit_13 : Hit_0) -> Body_0
{
    var _S419 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S420 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S419, _S419, _S419 );
    return Body_x24init_0(World_scene_1(this_74), hit_13.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S419), MoverTransform_x24init_0(_S420));
}

fn World_has_appearance_1( this_75 : World_0) -> bool
{
    return false;
}

fn World_general_get_1( this_76 : World_0) -> GeneralRecord_0
{
    return Address_load_5(this_76.general_address_0, u32(0));
}

fn World_appearance_get_1( this_77 : World_0) -> Appearance_0
{
    return Address_load_6(World_general_get_1(this_77).appearances_0, this_77.index_0);
}

fn World_tinted_1( this_78 : World_0,  base_4 : vec3<f32>,  body_3 : Body_0,  material_8 : u32) -> vec3<f32>
{
    var _S421 : vec3<f32>;
    if(World_has_appearance_1(this_78))
    {
        _S421 = varied_color_0(World_appearance_get_1(this_78), base_4, material_8);
    }
    else
    {
        _S421 = base_4;
    }
    return _S421;
}

fn World_gains_1( this_79 : World_0) -> GroupGains_0
{
    var _S422 : GroupGains_0;
    if(World_has_appearance_1(this_79))
    {
        _S422 = varied_gains_0(World_appearance_get_1(this_79));
    }
    else
    {
        _S422 = even_gains_0();
    }
    return _S422;
}

fn World_rounding_1( this_80 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn World_open_share_1( this_81 : World_0,  position_17 : vec3<f32>,  normal_16 : vec3<f32>) -> f32
{
    return 1.0f;
}

fn BakedShader_shade_1( world_9 : World_0,  ray_7 : Ray_0,  hit_14 : Hit_0,  quality_5 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S423 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_1(world_9, hit_14), ray_7, hit_14);
    var _S424 : Part_0 = Body_part_0(_S423.body_0, _S423.facet_0.triangle_2);
    var _S425 : Material_0 = Scene_material_0(_S423.body_0.scene_2, _S424.material_3);
    var _S426 : bool = (false | (((_S425.unlit_0) != u32(0))));
    var blended_2 : bool = (_S425.alpha_mode_0) == u32(2);
    var _S427 : Texels_0 = sample_textures_0(_S423, _S424.material_3, (((select(bit_if_used_0(_S425.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S425.alpha_texture_0, u32(1)), blended_2)))) | (select(((bit_if_used_0(_S425.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S425.normal_texture_0, u32(3))) | ((bit_if_used_0(_S425.emissive_texture_0, u32(5)))))))), u32(0), _S426))));
    var _S428 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_3 : vec4<f32>;
    if((_S425.color_row_0) != i32(-1))
    {
        tint_3 = vertex_color_0(SurfacePoint_geometry_get_0(_S423), _S423.hit_1.triangle_1, _S425.color_row_0, _S423.barycentrics_0);
    }
    else
    {
        tint_3 = _S428;
    }
    var result_3 : MaterialSample_0;
    result_3.bsdf_0.base_0 = World_tinted_1(world_9, select(_S425.color_3 * _S427.color_4 * tint_3.xyz, _S425.flat_color_0, false), _S423.body_0, _S424.material_3);
    result_3.emitted_0 = _S425.emissive_0 * _S427.emissive_1;
    result_3.bsdf_0.direction_12 = ray_7.direction_9;
    result_3.alpha_2 = select(1.0f, _S425.opacity_0 * tint_3.w * _S427.alpha_0, blended_2);
    result_3.bsdf_0.metallic_3 = _S425.metallic_0 * _S427.metallic_1;
    result_3.bsdf_0.roughness_3 = max(_S425.roughness_0 * _S427.roughness_1, 0.03999999910593033f);
    result_3.occlusion_2 = 1.0f + (_S427.occlusion_0 - 1.0f) * _S425.occlusion_strength_0;
    result_3.unlit_1 = _S426;
    result_3.finish_0 = Finish_x24init_0(_S425.reflectance_0, _S425.specular_0, _S425.refraction_0);
    result_3.bsdf_0.normal_3 = SurfacePoint_smooth_normal_0(_S423);
    if(((is_used_0(_S425.normal_texture_0)) & ((!_S426))))
    {
        var _S429 : vec3<f32> = _S427.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_5 : vec3<f32> = _S429;
        var _S430 : vec2<f32> = _S429.xy * vec2<f32>(_S425.normal_scale_0);
        tilt_5.x = _S430.x;
        tilt_5.y = _S430.y;
        result_3.bsdf_0.normal_3 = SurfacePoint_mapped_normal_0(_S423, _S425.normal_texture_0, result_3.bsdf_0.normal_3, tilt_5);
    }
    var _S431 : MaterialSample_0 = result_3;
    var _S432 : GroupGains_0 = World_gains_1(world_9);
    var _S433 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_4 : Shade_0 = Shade_x24init_0(_S431.bsdf_0.base_0 * _S432.lamps_0, _S433, select(_S431.alpha_2, 1.0f, is_frosted_0(_S431)), 0.0f, SurfacePoint_lifted_0(_S423, World_rounding_1(world_9)), _S431.bsdf_0, false, false, ray_7, _S433, _S433);
    if(_S431.unlit_1)
    {
        return result_4;
    }
    var _S434 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_9));
    var highlight_2 : vec3<f32> = _S433;
    var share_8 : vec3<f32> = select(_S433, baked_mirror_share_0(_S431), may_mirror_1);
    var albedo_4 : vec3<f32> = baked_albedo_0(_S431) - share_8;
    var light_13 : vec3<f32>;
    if(is_open_air_0(_S434.lightmap_0))
    {
        var _S435 : vec3<f32> = open_air_light_0(_S434.lightmap_0, SurfacePoint_position_0(_S423), _S431.bsdf_0.normal_3, _S432);
        result_4.sunlit_0 = sunlit_color_0(_S434.lightmap_0, _S431, albedo_4) * _S432.sun_0;
        result_4.to_sun_0 = Address_load_15(_S434.lightmap_0, u32(0)).to_sun_2;
        light_13 = _S435;
    }
    else
    {
        if(_S423.body_0.is_link_0)
        {
            light_13 = probe_light_0(_S434.light_table_0, _S434.lightmap_0, SurfacePoint_position_0(_S423), _S431.bsdf_0.normal_3, _S432);
        }
        else
        {
            var _S436 : vec3<f32> = charted_light_0(_S434.lightmap_0, _S423, _S431, _S432, &(highlight_2));
            light_13 = _S436;
        }
    }
    if(!_S423.body_0.is_link_0)
    {
        light_13 = light_13 * vec3<f32>(World_open_share_1(world_9, SurfacePoint_position_0(_S423), _S423.normal_1));
    }
    result_4.color_7 = _S431.emitted_0 * _S432.lamps_0 + albedo_4 * light_13 + highlight_2;
    result_4.mirrors_0 = (brightest_0(share_8)) > 0.0f;
    result_4.mirror_share_0 = share_8;
    result_4.mirror_ray_0 = Ray_x24init_0(result_4.position_8, mirror_direction_0(_S431.bsdf_0, _S423.normal_1), _S423.width_4, ray_7.spread_2);
    return result_4;
}

fn BakedShader_sky_gain_1( world_10 : World_0) -> vec3<f32>
{
    return World_gains_1(world_10).sky_0;
}

fn BakedShader_background_1( world_11 : World_0,  ray_8 : Ray_0) -> vec3<f32>
{
    return sky_radiance_0(Scene_record_get_0(World_scene_1(world_11)).light_table_0, ray_8.direction_9, ray_8.spread_2) * World_gains_1(world_11).sky_0;
}

fn RayTree_advance_1( this_82 : ptr<function, RayTree_0>,  world_12 : World_0,  hit_15 : Hit_0,  quality_6 : u32,  light_14 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_0((*this_82)))
    {
        (*light_14) = (*light_14) + select((*this_82).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_15));
        (*this_82).direct_0.waits_1 = false;
    }
    else
    {
        if(Hit_found_0(hit_15))
        {
            var _S437 : Shade_0 = BakedShader_shade_1(world_12, (*this_82).ray_5, hit_15, quality_6, !(*this_82).mirrored_1);
            var _S438 : bool = ((((*this_82).progress_0.layer_0) < u32(8)) & ((is_see_through_0(_S437.alpha_4))));
            var alpha_10 : f32 = select(1.0f, _S437.alpha_4, _S438);
            var weight_15 : vec3<f32> = (*this_82).progress_0.weight_9 * vec3<f32>(alpha_10);
            var _S439 : SceneRecord_0 = Scene_record_get_0(World_scene_1(world_12));
            var weight_16 : vec3<f32>;
            if((((_S439.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_82).mirrored_1) & ((((quality_6 & (u32(1)))) != u32(0))))))))
            {
                var clear_3 : f32 = clear_share_0(_S439.environment_0.haze_0, hit_15.distance_2);
                (*light_14) = (*light_14) + airlight_0(_S439.environment_0.haze_0, (*this_82).ray_5.direction_9) * BakedShader_sky_gain_1(world_12) * weight_15 * vec3<f32>((1.0f - clear_3));
                weight_16 = weight_15 * vec3<f32>(clear_3);
            }
            else
            {
                weight_16 = weight_15;
            }
            (*light_14) = (*light_14) + _S437.color_7 * weight_16;
            var _S440 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_82).direct_0 = DirectLight_x24init_0(_S437.position_8, _S437.bsdf_1, weight_16 * vec3<f32>(_S437.lit_share_0), u32(0), false, _S440, _S440, 0.0f);
            (*this_82).direct_0.waits_1 = (brightest_0(_S437.sunlit_0)) > 0.0f;
            (*this_82).direct_0.to_light_3 = _S437.to_sun_0;
            (*this_82).direct_0.unshadowed_0 = _S437.sunlit_0 * weight_16;
            (*this_82).direct_0.distance_12 = 1.00000001504746622e+30f;
            (*this_82).progress_0 = Progress_x24init_0((*this_82).progress_0.weight_9 * vec3<f32>((1.0f - alpha_10)), hit_15.distance_2, (*this_82).progress_0.layer_0 + u32(1), !_S438);
            if(_S437.mirrors_0)
            {
                (*this_82).camera_progress_0 = (*this_82).progress_0;
                (*this_82).ray_5 = _S437.mirror_ray_0;
                (*this_82).mirrored_1 = true;
                (*this_82).progress_0 = Progress_x24init_0(weight_16 * _S437.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_14) = (*light_14) + BakedShader_background_1(world_12, (*this_82).ray_5) * (*this_82).progress_0.weight_9;
            var _S441 : vec3<f32> = vec3<f32>(0.0f);
            (*this_82).direct_0 = DirectLight_x24init_0(_S441, Bsdf_x24init_0(_S441, _S441, _S441, 0.0f, 0.0f), _S441, u32(0), false, _S441, _S441, 0.0f);
            (*this_82).progress_0.ended_0 = true;
        }
    }
    if((((*this_82).mirrored_1) & (((*this_82).progress_0.ended_0))))
    {
        (*this_82).progress_0 = (*this_82).camera_progress_0;
        (*this_82).ray_5 = (*this_82).camera_ray_0;
        (*this_82).mirrored_1 = false;
    }
    return;
}

fn write_geometry_1( launch_3 : LaunchRecord_0,  pixel_2 : u32,  world_13 : World_0,  ray_9 : Ray_0,  hit_16 : Hit_0,  depth_share_1 : f32,  splat_part_1 : Part_0,  splat_normal_1 : vec3<f32>)
{
    if(!Address_is_null_0(launch_3.depth_9))
    {
        Address_store_0(launch_3.depth_9, pixel_2, distance_bits_0(hit_16, depth_share_1));
    }
    if(!Address_is_null_0(launch_3.range_0))
    {
        Address_store_0(launch_3.range_0, pixel_2, distance_bits_0(hit_16, 1.0f));
    }
    if(!wants_labels_0(launch_3))
    {
        return;
    }
    var _S442 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S443 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_6 : Part_0;
    var normal_17 : vec3<u32>;
    if(is_on_splat_0(hit_16))
    {
        var _S444 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_1)));
        part_6 = splat_part_1;
        normal_17 = _S444;
    }
    else
    {
        if(Hit_found_0(hit_16))
        {
            var _S445 : Body_0 = World_body_1(world_13, hit_16);
            var _S446 : Facet_0 = Facet_x24init_0(_S445, hit_16);
            var _S447 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S446, ray_9.direction_9))));
            part_6 = Body_part_0(_S445, _S446.triangle_2);
            normal_17 = _S447;
        }
        else
        {
            part_6 = _S442;
            normal_17 = _S443;
        }
    }
    if(!Address_is_null_0(launch_3.instance_4))
    {
        Address_store_0(launch_3.instance_4, pixel_2, part_6.instance_2);
    }
    if(!Address_is_null_0(launch_3.semantic_0))
    {
        Address_store_0(launch_3.semantic_0, pixel_2, part_6.class_id_2);
    }
    if(!Address_is_null_0(launch_3.normal_14))
    {
        store_vector_0(launch_3.normal_14, pixel_2, normal_17);
    }
    return;
}

fn Nodes_pop_1( this_83 : ptr<function, Nodes_0>,  inverse_4 : vec3<f32>) -> u32
{
    var _S448 : u32 = (((*this_83).bits_0) >> (u32(24)));
    var nearer_3 : u32 = (_S448 & (select(u32(4294967280), u32(15), (inverse_4[i32(2)]) > 0.0f)));
    var _S449 : u32 = select(_S448, nearer_3, nearer_3 != u32(0));
    var nearer_4 : u32 = (_S449 & (select(u32(4294967244), u32(51), (inverse_4[i32(1)]) > 0.0f)));
    var _S450 : u32 = select(_S449, nearer_4, nearer_4 != u32(0));
    var nearer_5 : u32 = (_S450 & (select(u32(4294967210), u32(85), (inverse_4[i32(0)]) > 0.0f)));
    var slots_1 : u32 = select(_S450, nearer_5, nearer_5 != u32(0));
    var _S451 : u32 = (*this_83).bits_0 - ((slots_1 << (u32(24))));
    (*this_83).bits_0 = _S451;
    return (*this_83).first_14 + countOneBits((_S451 & ((slots_1 - u32(1)))));
}

fn TreeRay_test_children_1( this_84 : TreeRay_0,  index_43 : u32,  end_4 : f32,  nodes_2 : ptr<function, Nodes_0>,  items_2 : ptr<function, Items_0>)
{
    var _S452 : CompressedNode_0 = Address_load_16(this_84.tree_2.root_1, index_43);
    var step_4 : vec3<f32> = grid_step_0(_S452) * this_84.inverse_2;
    var offset_8 : vec3<f32> = _S452.origin_8 - this_84.origin_7;
    var shift_2 : vec3<f32> = offset_8 * this_84.inverse_2;
    var _S453 : vec3<f32> = abs(this_84.inverse_2) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_8)));
    var low_4 : vec3<u32> = vec3<u32>(_S452.low_1[i32(0)][i32(0)], _S452.low_1[i32(1)][i32(0)], _S452.low_1[i32(2)][i32(0)]);
    var high_4 : vec3<u32> = vec3<u32>(_S452.high_1[i32(0)][i32(0)], _S452.high_1[i32(1)][i32(0)], _S452.high_1[i32(2)][i32(0)]);
    var _S454 : vec3<bool> = (this_84.inverse_2) > vec3<f32>(0.0f);
    var _S455 : vec3<u32> = select(high_4, low_4, _S454);
    var _S456 : vec3<u32> = select(low_4, high_4, _S454);
    var _S457 : vec3<f32> = shift_2 - _S453;
    var enters_8 : vec3<i32> = crossings_3(_S455, i32(0), step_4, _S457);
    var _S458 : vec3<f32> = shift_2 + _S453;
    var exits_8 : vec3<i32> = crossings_3(_S456, i32(0), step_4, _S458);
    var _S459 : i32 = i32((bitcast<u32>((end_4))));
    var _S460 : u32 = select(u32(0), (u32(0) | ((slot_bits_0(u32(0))))), (max(max(max(enters_8.x, enters_8.y), enters_8.z), i32(0))) <= (min(min(min(exits_8.x, exits_8.y), exits_8.z), _S459)));
    var enters_9 : vec3<i32> = crossings_3(_S455, i32(1), step_4, _S457);
    var exits_9 : vec3<i32> = crossings_3(_S456, i32(1), step_4, _S458);
    var _S461 : u32 = select(_S460, (_S460 | ((slot_bits_0(u32(1))))), (max(max(max(enters_9.x, enters_9.y), enters_9.z), i32(0))) <= (min(min(min(exits_9.x, exits_9.y), exits_9.z), _S459)));
    var enters_10 : vec3<i32> = crossings_3(_S455, i32(2), step_4, _S457);
    var exits_10 : vec3<i32> = crossings_3(_S456, i32(2), step_4, _S458);
    var _S462 : u32 = select(_S461, (_S461 | ((slot_bits_0(u32(2))))), (max(max(max(enters_10.x, enters_10.y), enters_10.z), i32(0))) <= (min(min(min(exits_10.x, exits_10.y), exits_10.z), _S459)));
    var enters_11 : vec3<i32> = crossings_3(_S455, i32(3), step_4, _S457);
    var exits_11 : vec3<i32> = crossings_3(_S456, i32(3), step_4, _S458);
    var reached_2 : u32 = select(_S462, (_S462 | ((slot_bits_0(u32(3))))), (max(max(max(enters_11.x, enters_11.y), enters_11.z), i32(0))) <= (min(min(min(exits_11.x, exits_11.y), exits_11.z), _S459)));
    var low_5 : vec3<u32> = vec3<u32>(_S452.low_1[i32(0)][i32(1)], _S452.low_1[i32(1)][i32(1)], _S452.low_1[i32(2)][i32(1)]);
    var high_5 : vec3<u32> = vec3<u32>(_S452.high_1[i32(0)][i32(1)], _S452.high_1[i32(1)][i32(1)], _S452.high_1[i32(2)][i32(1)]);
    var _S463 : vec3<u32> = select(high_5, low_5, _S454);
    var _S464 : vec3<u32> = select(low_5, high_5, _S454);
    var enters_12 : vec3<i32> = crossings_3(_S463, i32(0), step_4, _S457);
    var exits_12 : vec3<i32> = crossings_3(_S464, i32(0), step_4, _S458);
    var _S465 : u32 = select(reached_2, (reached_2 | ((slot_bits_0(u32(4))))), (max(max(max(enters_12.x, enters_12.y), enters_12.z), i32(0))) <= (min(min(min(exits_12.x, exits_12.y), exits_12.z), _S459)));
    var enters_13 : vec3<i32> = crossings_3(_S463, i32(1), step_4, _S457);
    var exits_13 : vec3<i32> = crossings_3(_S464, i32(1), step_4, _S458);
    var _S466 : u32 = select(_S465, (_S465 | ((slot_bits_0(u32(5))))), (max(max(max(enters_13.x, enters_13.y), enters_13.z), i32(0))) <= (min(min(min(exits_13.x, exits_13.y), exits_13.z), _S459)));
    var enters_14 : vec3<i32> = crossings_3(_S463, i32(2), step_4, _S457);
    var exits_14 : vec3<i32> = crossings_3(_S464, i32(2), step_4, _S458);
    var _S467 : u32 = select(_S466, (_S466 | ((slot_bits_0(u32(6))))), (max(max(max(enters_14.x, enters_14.y), enters_14.z), i32(0))) <= (min(min(min(exits_14.x, exits_14.y), exits_14.z), _S459)));
    var enters_15 : vec3<i32> = crossings_3(_S463, i32(3), step_4, _S457);
    var exits_15 : vec3<i32> = crossings_3(_S464, i32(3), step_4, _S458);
    var reached_3 : u32 = (select(_S467, (_S467 | ((slot_bits_0(u32(7))))), (max(max(max(enters_15.x, enters_15.y), enters_15.z), i32(0))) <= (min(min(min(exits_15.x, exits_15.y), exits_15.z), _S459))) & ((_S452.filled_2)));
    (*nodes_2) = Nodes_x24init_0(_S452.first_child_0, (((reached_3 & (u32(4278190080)))) | ((((_S452.filled_2) >> (u32(24)))))));
    (*items_2) = Items_x24init_0(_S452.first_leaf_0, _S452.filled_2, (reached_3 & (u32(16777215))));
    return;
}

fn Items_pop_1( this_85 : ptr<function, Items_0>) -> u32
{
    var before_1 : u32 = (((*this_85).waiting_0 - u32(1)) & ((~(*this_85).waiting_0)));
    (*this_85).waiting_0 = (((*this_85).waiting_0) & (((*this_85).waiting_0 - u32(1))));
    return (*this_85).first_16 + countOneBits((((*this_85).filled_0) & (before_1)));
}

fn TreeRay_test_triangle_1( this_86 : TreeRay_0,  leaf_1 : LeafTriangle_0,  start_6 : f32,  end_5 : f32,  distance_15 : ptr<function, f32>,  facing_2 : ptr<function, f32>,  barycentrics_9 : ptr<function, vec2<f32>>) -> bool
{
    var corner_9 : vec3<f32> = leaf_1.corner_7 - this_86.origin_7;
    var _S468 : f32 = dot(leaf_1.normal_12, this_86.direction_20);
    (*facing_2) = _S468;
    (*distance_15) = dot(leaf_1.normal_12, corner_9) / _S468;
    (*barycentrics_9) = vec2<f32>(vec2<i32>(i32(0)));
    var _S469 : bool;
    if((*facing_2) != 0.0f)
    {
        _S469 = (*distance_15) > start_6;
    }
    else
    {
        _S469 = false;
    }
    if(_S469)
    {
        _S469 = (*distance_15) <= end_5;
    }
    else
    {
        _S469 = false;
    }
    if(!_S469)
    {
        return false;
    }
    var sweep_1 : vec3<f32> = times_sign_0(cross(this_86.direction_20, corner_9), vec3<f32>((*facing_2)));
    var weight1_1 : f32 = - dot(sweep_1, leaf_1.side2_2);
    var weight2_1 : f32 = dot(sweep_1, leaf_1.side1_2);
    var whole_3 : f32 = abs(dot(this_86.direction_20, cross(leaf_1.side1_2, leaf_1.side2_2)));
    var side0_1 : vec3<f32> = leaf_1.side2_2 - leaf_1.side1_2;
    var size_6 : f32 = leaf_1.size1_0 + leaf_1.size2_0;
    var rounding_1 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_86.direction_20);
    var _S470 : f32 = sum_abs_0(corner_9);
    var slack_1 : f32 = rounding_1 * _S470;
    var _S471 : f32 = min(min(weight1_1 + slack_1 * leaf_1.size2_0, weight2_1 + slack_1 * leaf_1.size1_0), whole_3 + dot(sweep_1, side0_1) + slack_1 * sum_abs_0(side0_1) + rounding_1 * size_6 * size_6);
    (*barycentrics_9) = vec2<f32>(weight1_1, weight2_1) / vec2<f32>(whole_3);
    if(_S471 > 0.0f)
    {
        _S469 = (sum_abs_0(this_86.direction_20 * vec3<f32>((*distance_15)) - corner_9)) < (size_6 + 0.00009999999747379f * _S470);
    }
    else
    {
        _S469 = false;
    }
    return _S469;
}

fn first_hit_1( world_14 : World_0,  query_4 : Query_0,  sees_1 : bool,  shadow_4 : bool) -> Hit_0
{
    var _S472 : bool;
    var changed_tree_2 : bool;
    var among_placements_3 : bool;
    var best_4 : Hit_0;
    var _S473 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_17 : Hit_0;
    if(sees_1)
    {
        for(;;)
        {
            var _S474 : Scene_0 = World_scene_1(world_14);
            for(;;)
            {
                var _S475 : Hit_0 = Hit_x24init_0(query_4.end_0, u32(0), u32(4294967295));
                var _S476 : bool = (Scene_record_get_0(_S474).instanced_0) != u32(0);
                var kRoot_1 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
                var nodes_3 : Nodes_0 = kRoot_1;
                var items_3 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
                var ray_10 : TreeRay_0;
                var changed_tree_3 : bool = true;
                var placement_depth_3 : i32 = i32(-1);
                var placement_8 : u32 = u32(0);
                hit_17 = _S475;
                var among_placements_4 : bool = _S476;
                var best_is_back_2 : bool = false;
                var depth_10 : i32 = i32(0);
                for(;;)
                {
                    if(changed_tree_3)
                    {
                        ray_10 = TreeRay_x24init_0(_S474, query_4, placement_depth_3 >= i32(0), placement_8);
                    }
                    var _S477 : bool;
                    if(Nodes_any_0(nodes_3))
                    {
                        _S477 = !Items_any_0(items_3);
                    }
                    else
                    {
                        _S477 = false;
                    }
                    var depth_11 : i32;
                    if(_S477)
                    {
                        var index_44 : u32 = Nodes_pop_1(&(nodes_3), ray_10.inverse_2);
                        if(Nodes_any_0(nodes_3))
                        {
                            var _S478 : i32 = depth_10 + i32(1);
                            stack_0[depth_10] = vec2<u32>(nodes_3.first_14, nodes_3.bits_0);
                            depth_11 = _S478;
                        }
                        else
                        {
                            depth_11 = depth_10;
                        }
                        TreeRay_test_children_1(ray_10, index_44, hit_17.distance_2, &(nodes_3), &(items_3));
                    }
                    else
                    {
                        depth_11 = depth_10;
                    }
                    var _S479 : bool;
                    if(among_placements_4)
                    {
                        _S479 = Items_any_0(items_3);
                    }
                    else
                    {
                        _S479 = false;
                    }
                    var among_placements_5 : bool;
                    var placement_depth_4 : i32;
                    var depth_12 : i32;
                    if(_S479)
                    {
                        var _S480 : u32 = Items_pop_1(&(items_3));
                        var _S481 : u32 = Address_word_0(ray_10.tree_2.leaves_0, _S480);
                        var depth_13 : i32 = depth_11 + i32(1);
                        stack_0[depth_11] = vec2<u32>(nodes_3.first_14, nodes_3.bits_0);
                        var depth_14 : i32 = depth_13 + i32(1);
                        stack_0[depth_13] = vec2<u32>(items_3.first_16, items_3.filled_0);
                        var depth_15 : i32 = depth_14 + i32(1);
                        stack_0[depth_14] = vec2<u32>(items_3.waiting_0, u32(0));
                        nodes_3 = kRoot_1;
                        items_3.waiting_0 = u32(0);
                        placement_8 = _S481;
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
                    var best_5 : Hit_0 = hit_17;
                    var best_is_back_3 : bool = best_is_back_2;
                    for(;;)
                    {
                        if(Items_any_0(items_3))
                        {
                        }
                        else
                        {
                            best_4 = best_5;
                            best_is_back_2 = best_is_back_3;
                            break;
                        }
                        var _S482 : u32 = Items_pop_1(&(items_3));
                        var _S483 : LeafTriangle_0 = Address_load_17(ray_10.tree_2.leaves_0, _S482);
                        var hit_18 : Hit_0 = Hit_x24init_0(0.0f, placement_8, _S483.triangle_13);
                        var _S484 : Hit_0 = best_5;
                        var _S485 : f32 = hit_18.distance_2;
                        var facing_3 : f32;
                        var barycentrics_10 : vec2<f32>;
                        var _S486 : bool = TreeRay_test_triangle_1(ray_10, _S483, query_4.start_3, best_5.distance_2, &(_S485), &(facing_3), &(barycentrics_10));
                        hit_18.distance_2 = _S485;
                        if(!_S486)
                        {
                            continue;
                        }
                        if(!shadow_4)
                        {
                            _S472 = (hit_18.distance_2) == (_S484.distance_2);
                        }
                        else
                        {
                            _S472 = false;
                        }
                        if(_S472)
                        {
                            changed_tree_2 = !wins_tie_0(_S474, hit_18, facing_3 > 0.0f, best_5, best_is_back_3);
                        }
                        else
                        {
                            changed_tree_2 = false;
                        }
                        if(changed_tree_2)
                        {
                            continue;
                        }
                        if((_S483.alpha_mode_1) != u32(0))
                        {
                            among_placements_3 = !stops_at_0(_S474, hit_18, _S483.alpha_mode_1, barycentrics_10, query_4.blended_start_0, shadow_4);
                        }
                        else
                        {
                            among_placements_3 = false;
                        }
                        if(among_placements_3)
                        {
                            continue;
                        }
                        var _S487 : Hit_0 = hit_18;
                        var _S488 : bool = facing_3 > 0.0f;
                        if(shadow_4)
                        {
                            best_4 = _S487;
                            best_is_back_2 = _S488;
                            break;
                        }
                        best_5 = _S487;
                        best_is_back_3 = _S488;
                    }
                    if(shadow_4)
                    {
                        _S472 = Hit_found_0(best_4);
                    }
                    else
                    {
                        _S472 = false;
                    }
                    if(_S472)
                    {
                        break;
                    }
                    if(Nodes_any_0(nodes_3))
                    {
                        changed_tree_3 = _S479;
                        placement_depth_3 = placement_depth_4;
                        among_placements_4 = among_placements_5;
                        depth_10 = depth_12;
                        hit_17 = best_4;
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
                        items_3 = Items_x24init_0(stack_0[depth_17].x, stack_0[depth_17].y, stack_0[depth_17 + i32(1)].x);
                        changed_tree_2 = true;
                        placement_depth_5 = i32(-1);
                        among_placements_3 = true;
                        depth_16 = depth_17;
                    }
                    else
                    {
                        changed_tree_2 = _S479;
                        placement_depth_5 = placement_depth_4;
                        among_placements_3 = among_placements_5;
                        depth_16 = depth_12;
                    }
                    var depth_18 : i32 = depth_16 - i32(1);
                    nodes_3 = Nodes_x24init_0(stack_0[depth_18].x, stack_0[depth_18].y);
                    changed_tree_3 = changed_tree_2;
                    placement_depth_3 = placement_depth_5;
                    among_placements_4 = among_placements_3;
                    depth_10 = depth_18;
                    hit_17 = best_4;
                }
                break;
            }
            break;
        }
        hit_17 = best_4;
    }
    else
    {
        hit_17 = _S473;
    }
    return hit_17;
}

fn RayTree_done_0( this_87 : RayTree_0) -> bool
{
    return ((this_87.progress_0.ended_0) & ((!RayTree_tests_shadow_0(this_87))));
}

fn DirectLight_shadow_query_0( this_88 : DirectLight_0) -> Query_0
{
    return Query_x24init_0(this_88.position_15, this_88.to_light_3, 0.0f, 0.0f, shadow_reach_0(this_88.distance_12));
}

fn RayTree_query_0( this_89 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_0(this_89))
    {
        return DirectLight_shadow_query_0(this_89.direct_0);
    }
    return Query_x24init_0(this_89.ray_5.origin_4, this_89.ray_5.direction_9, this_89.progress_0.distance_11 * 0.99989998340606689f, this_89.progress_0.distance_11 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_0( from_camera_0 : Ray_0,  weight_17 : f32) -> RayTree_0
{
    var _S489 : RayTree_0;
    _S489.camera_ray_0 = from_camera_0;
    _S489.ray_5 = from_camera_0;
    _S489.mirrored_1 = false;
    var _S490 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_17), 0.0f, u32(0), false);
    _S489.progress_0 = _S490;
    _S489.camera_progress_0 = _S490;
    var _S491 : vec3<f32> = vec3<f32>(0.0f);
    _S489.direct_0 = DirectLight_x24init_0(_S491, Bsdf_x24init_0(_S491, _S491, _S491, 0.0f, 0.0f), _S491, u32(0), false, _S491, _S491, 0.0f);
    return _S489;
}

fn World_x24init_1( launch_4 : LaunchRecord_0,  camera_1 : CameraRecord_0,  moment_1 : u32,  row_8 : u32) -> World_0
{
    var _S492 : World_0;
    _S492.scene_address_0 = camera_1.scene_9;
    _S492.general_address_0 = launch_4.general_0;
    _S492.index_0 = camera_1.world_8;
    _S492.first_transform_0 = u32(0);
    return _S492;
}

struct CameraRay_0
{
     ray_11 : Ray_0,
     depth_share_2 : f32,
     imaged_0 : bool,
};

struct Pose_0
{
     sound_0 : bool,
     position_18 : vec3<f32>,
     remainder_0 : vec3<f32>,
     turn_1 : vec4<f32>,
};

struct Screw_0
{
     shift_3 : vec3<f32>,
     axis_2 : vec3<f32>,
     half_angle_0 : f32,
};

struct Camera_0
{
     launch_5 : LaunchRecord_0,
     record_0 : CameraRecord_0,
     pose_0 : Pose_0,
     moves_0 : bool,
     backward_0 : Screw_0,
};

struct Frame_0
{
     offset_9 : vec3<f32>,
     right_2 : vec3<f32>,
     down_2 : vec3<f32>,
     forward_0 : vec3<f32>,
};

fn CameraRay_x24init_0( ray_12 : Ray_0,  depth_share_3 : f32,  imaged_1 : bool) -> CameraRay_0
{
    var _S493 : CameraRay_0;
    _S493.ray_11 = ray_12;
    _S493.depth_share_2 = depth_share_3;
    _S493.imaged_0 = imaged_1;
    return _S493;
}

fn Camera_ray_0( this_90 : Camera_0,  frame_0 : Frame_0,  pixel_3 : vec2<u32>,  shift_4 : vec2<f32>,  size_7 : f32) -> CameraRay_0
{
    var slope_0 : vec2<f32> = (vec2<f32>(pixel_3) + shift_4 - (vec2<f32>(f32(this_90.launch_5.width_5), f32(this_90.launch_5.height_6)) - vec2<f32>(1.0f)) / vec2<f32>(2.0f)) / vec2<f32>(this_90.record_0.focal_0);
    var _S494 : vec3<f32> = frame_0.forward_0 + vec3<f32>(slope_0.x) * frame_0.right_2 + vec3<f32>(slope_0.y) * frame_0.down_2;
    var shrink_0 : f32 = 1.0f / length(_S494);
    return CameraRay_x24init_0(Ray_x24init_0(this_90.pose_0.position_18, _S494 * vec3<f32>(shrink_0), 0.0f, size_7 * (1.0f / this_90.record_0.focal_0) * shrink_0), shrink_0, true);
}

fn Frame_x24init_0( moved_0 : vec3<f32>,  turn_2 : vec4<f32>) -> Frame_0
{
    var _S495 : Frame_0;
    _S495.offset_9 = moved_0;
    var w_0 : f32 = turn_2.w;
    var x_26 : f32 = turn_2.x;
    var y_22 : f32 = turn_2.y;
    var z_10 : f32 = turn_2.z;
    var ww_0 : f32 = w_0 * w_0;
    var xx_0 : f32 = x_26 * x_26;
    var yy_0 : f32 = y_22 * y_22;
    var zz_0 : f32 = z_10 * z_10;
    var scale_5 : f32 = 1.0f / dot(turn_2, turn_2);
    var _S496 : f32 = x_26 * y_22;
    var _S497 : f32 = w_0 * z_10;
    var _S498 : f32 = x_26 * z_10;
    var _S499 : f32 = w_0 * y_22;
    _S495.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S496 + _S497), 2.0f * (_S498 - _S499)) * vec3<f32>(scale_5);
    var _S500 : f32 = ww_0 - xx_0;
    var _S501 : f32 = y_22 * z_10;
    var _S502 : f32 = w_0 * x_26;
    var _S503 : vec3<f32> = vec3<f32>(- scale_5);
    _S495.right_2 = vec3<f32>(2.0f * (_S496 - _S497), _S500 + yy_0 - zz_0, 2.0f * (_S501 + _S502)) * _S503;
    _S495.down_2 = vec3<f32>(2.0f * (_S498 + _S499), 2.0f * (_S501 - _S502), _S500 - yy_0 + zz_0) * _S503;
    return _S495;
}

fn Camera_frame_0( this_91 : Camera_0,  frame_end_1 : u32,  row_9 : u32,  delay_0 : f32) -> Frame_0
{
    return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_91.pose_0.turn_1);
}

fn Screw_x24init_0() -> Screw_0
{
    var _S504 : Screw_0;
    var _S505 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    _S504.shift_3 = _S505;
    _S504.axis_2 = _S505;
    _S504.half_angle_0 = 0.0f;
    return _S504;
}

fn unpackAnyValue16_4( _S506 : AnyValue16) -> CameraRecord_0
{
    var _S507 : CameraRecord_0;
    _S507.scene_9.bytes_0[i32(0)] = _S506.field0_3;
    _S507.scene_9.bytes_0[i32(1)] = _S506.field1_3;
    _S507.focal_0 = bitcast<f32>(_S506.field2_3);
    _S507.world_8 = _S506.field3_3;
    return _S507;
}

fn Address_load_18( this_92 : Address_0,  index_45 : u32) -> CameraRecord_0
{
    var quads_18 : array<vec4<u32>, i32(1)>;
    quads_18[i32(0)] = Address_quad_in_row_0(this_92, index_45, u32(1), u32(0));
    return unpackAnyValue16_4(packAnyValue16_0(quads_18));
}

fn narrow_0( low_6 : u32,  high_6 : u32,  remainder_1 : ptr<function, f32>) -> u32
{
    var exponent_0 : i32 = i32((((high_6 >> (u32(20)))) & (u32(2047)))) - i32(896);
    var magnitude_0 : u32 = ((((((u32(exponent_0) << (u32(23)))) | (((((high_6 & (u32(1048575)))) << (u32(3))))))) | (((low_6 >> (u32(29))))))) + ((((low_6 >> (u32(28)))) & (u32(1))));
    var sign_1 : u32 = (high_6 & (u32(2147483648)));
    (*remainder_1) = f32(i32((low_6 << (u32(3))))) * (bitcast<f32>(((sign_1 | (((u32(clamp(exponent_0 - i32(55), i32(0), i32(200))) << (u32(23)))))))));
    return (sign_1 | (select(select(magnitude_0, u32(2139095040), exponent_0 >= i32(255)), u32(0), exponent_0 <= i32(0))));
}

fn Pose_x24init_0( table_19 : PoseTable_0,  index_46 : u32,  maybe_doubles_0 : bool) -> Pose_0
{
    var _S508 : Pose_0;
    var values_0 : array<f32, i32(7)>;
    var bits_3 : array<u32, i32(7)>;
    bits_3[i32(0)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, u32(0));
    var remainders_0 : array<f32, i32(7)>;
    remainders_0[i32(0)] = 0.0f;
    bits_3[i32(1)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, table_19.value_words_0);
    remainders_0[i32(1)] = 0.0f;
    var _S509 : u32 = u32(2) * table_19.value_words_0;
    bits_3[i32(2)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S509);
    remainders_0[i32(2)] = 0.0f;
    var _S510 : u32 = u32(3) * table_19.value_words_0;
    bits_3[i32(3)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S510);
    remainders_0[i32(3)] = 0.0f;
    var _S511 : u32 = u32(4) * table_19.value_words_0;
    bits_3[i32(4)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S511);
    remainders_0[i32(4)] = 0.0f;
    var _S512 : u32 = u32(5) * table_19.value_words_0;
    bits_3[i32(5)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S512);
    remainders_0[i32(5)] = 0.0f;
    var _S513 : u32 = u32(6) * table_19.value_words_0;
    bits_3[i32(6)] = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S513);
    remainders_0[i32(6)] = 0.0f;
    var _S514 : bool;
    if(maybe_doubles_0)
    {
        _S514 = (table_19.doubles_0) != u32(0);
    }
    else
    {
        _S514 = false;
    }
    if(_S514)
    {
        var high_7 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, u32(1));
        var _S515 : f32 = remainders_0[i32(0)];
        var _S516 : u32 = narrow_0(bits_3[i32(0)], high_7, &(_S515));
        remainders_0[i32(0)] = _S515;
        bits_3[i32(0)] = _S516;
        var high_8 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, table_19.value_words_0 + u32(1));
        var _S517 : f32 = remainders_0[i32(1)];
        var _S518 : u32 = narrow_0(bits_3[i32(1)], high_8, &(_S517));
        remainders_0[i32(1)] = _S517;
        bits_3[i32(1)] = _S518;
        var high_9 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S509 + u32(1));
        var _S519 : f32 = remainders_0[i32(2)];
        var _S520 : u32 = narrow_0(bits_3[i32(2)], high_9, &(_S519));
        remainders_0[i32(2)] = _S519;
        bits_3[i32(2)] = _S520;
        var high_10 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S510 + u32(1));
        var _S521 : f32 = remainders_0[i32(3)];
        var _S522 : u32 = narrow_0(bits_3[i32(3)], high_10, &(_S521));
        remainders_0[i32(3)] = _S521;
        bits_3[i32(3)] = _S522;
        var high_11 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S511 + u32(1));
        var _S523 : f32 = remainders_0[i32(4)];
        var _S524 : u32 = narrow_0(bits_3[i32(4)], high_11, &(_S523));
        remainders_0[i32(4)] = _S523;
        bits_3[i32(4)] = _S524;
        var high_12 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S512 + u32(1));
        var _S525 : f32 = remainders_0[i32(5)];
        var _S526 : u32 = narrow_0(bits_3[i32(5)], high_12, &(_S525));
        remainders_0[i32(5)] = _S525;
        bits_3[i32(5)] = _S526;
        var high_13 : u32 = Address_word_in_row_0(table_19.words_2, index_46, table_19.pose_words_0, _S513 + u32(1));
        var _S527 : f32 = remainders_0[i32(6)];
        var _S528 : u32 = narrow_0(bits_3[i32(6)], high_13, &(_S527));
        remainders_0[i32(6)] = _S527;
        bits_3[i32(6)] = _S528;
    }
    var _S529 : u32 = max(u32(0), ((bits_3[i32(0)]) & (u32(2147483647))));
    var _S530 : f32 = (bitcast<f32>((bits_3[i32(0)])));
    values_0[i32(0)] = _S530;
    var _S531 : u32 = max(_S529, ((bits_3[i32(1)]) & (u32(2147483647))));
    var _S532 : f32 = (bitcast<f32>((bits_3[i32(1)])));
    values_0[i32(1)] = _S532;
    var _S533 : u32 = max(_S531, ((bits_3[i32(2)]) & (u32(2147483647))));
    var _S534 : f32 = (bitcast<f32>((bits_3[i32(2)])));
    values_0[i32(2)] = _S534;
    var _S535 : u32 = max(_S533, ((bits_3[i32(3)]) & (u32(2147483647))));
    var _S536 : f32 = (bitcast<f32>((bits_3[i32(3)])));
    values_0[i32(3)] = _S536;
    var _S537 : u32 = max(_S535, ((bits_3[i32(4)]) & (u32(2147483647))));
    var _S538 : f32 = (bitcast<f32>((bits_3[i32(4)])));
    values_0[i32(4)] = _S538;
    var _S539 : u32 = max(_S537, ((bits_3[i32(5)]) & (u32(2147483647))));
    var _S540 : f32 = (bitcast<f32>((bits_3[i32(5)])));
    values_0[i32(5)] = _S540;
    var _S541 : u32 = max(_S539, ((bits_3[i32(6)]) & (u32(2147483647))));
    var _S542 : f32 = (bitcast<f32>((bits_3[i32(6)])));
    values_0[i32(6)] = _S542;
    _S508.position_18 = vec3<f32>(_S530, _S532, _S534);
    _S508.remainder_0 = vec3<f32>(remainders_0[i32(0)], remainders_0[i32(1)], remainders_0[i32(2)]);
    _S508.turn_1 = vec4<f32>(_S538, _S540, _S542, _S536);
    if(_S541 <= (bitcast<u32>((1.0e+09f))))
    {
        _S514 = (dot(_S508.turn_1, _S508.turn_1)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S514 = false;
    }
    _S508.sound_0 = _S514;
    if(!_S514)
    {
        _S508.turn_1 = vec4<f32>(0.0f, 0.0f, 0.0f, 1.0f);
    }
    return _S508;
}

fn Camera_x24init_0( launched_0 : LaunchRecord_0,  index_47 : u32) -> Camera_0
{
    var _S543 : Camera_0;
    var _S544 : Screw_0 = Screw_x24init_0();
    _S543.launch_5 = launched_0;
    _S543.record_0 = Address_load_18(_S543.launch_5.cameras_0, index_47);
    _S543.pose_0 = Pose_x24init_0(_S543.launch_5.poses_0, index_47, false);
    _S543.moves_0 = false;
    _S543.backward_0 = _S544;
    return _S543;
}

struct PathSettings_0
{
     samples_1 : u32,
     bounces_2 : u32,
     seed_2 : u32,
     unused_12 : u32,
};

struct PhotoRecord_0
{
     paths_0 : PathSettings_0,
     seeds_0 : Address_0,
     sums_1 : Address_0,
     seed_words_0 : u32,
     first_sample_0 : u32,
     end_sample_0 : u32,
     has_glass_0 : u32,
};

fn unpackAnyValue48_3( _S545 : AnyValue48) -> PhotoRecord_0
{
    var _S546 : PhotoRecord_0;
    _S546.paths_0.samples_1 = _S545.field0_6;
    _S546.paths_0.bounces_2 = _S545.field1_6;
    _S546.paths_0.seed_2 = _S545.field2_6;
    _S546.paths_0.unused_12 = _S545.field3_6;
    _S546.seeds_0.bytes_0[i32(0)] = _S545.field4_5;
    _S546.seeds_0.bytes_0[i32(1)] = _S545.field5_5;
    _S546.sums_1.bytes_0[i32(0)] = _S545.field6_5;
    _S546.sums_1.bytes_0[i32(1)] = _S545.field7_5;
    _S546.seed_words_0 = _S545.field8_5;
    _S546.first_sample_0 = _S545.field9_5;
    _S546.end_sample_0 = _S545.field10_5;
    _S546.has_glass_0 = _S545.field11_5;
    return _S546;
}

fn Address_load_19( this_93 : Address_0,  index_48 : u32) -> PhotoRecord_0
{
    var quads_19 : array<vec4<u32>, i32(3)>;
    quads_19[i32(0)] = Address_quad_in_row_0(this_93, index_48, u32(3), u32(0));
    quads_19[i32(1)] = Address_quad_in_row_0(this_93, index_48, u32(3), u32(1));
    quads_19[i32(2)] = Address_quad_in_row_0(this_93, index_48, u32(3), u32(2));
    return unpackAnyValue48_3(packAnyValue48_0(quads_19));
}

fn Address_quad_1( this_94 : ptr<function, Address_std140_0>,  index_49 : u32) -> vec4<u32>
{
    var at_11 : u32 = ((((((*this_94).bytes_0.y) << (u32(28)))) | (((((*this_94).bytes_0.x) >> (u32(4))))))) + index_49;
    var _S547 : vec4<i32> = vec4<i32>(i32((at_11 & (u32(1023)))), i32((((at_11 >> (u32(10)))) & (u32(4095)))), i32((at_11 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S547)).xy, i32(((_S547)).z), ((_S547)).w));
}

fn Address_quad_in_row_1( this_95 : ptr<function, Address_std140_0>,  row_10 : u32,  row_quads_1 : u32,  index_50 : u32) -> vec4<u32>
{
    var _S548 : vec4<u32> = Address_quad_1(&((*this_95)), row_10 * row_quads_1 + index_50);
    return _S548;
}

fn unpackAnyValue176_1( _S549 : AnyValue176) -> LaunchRecord_0
{
    var _S550 : LaunchRecord_0;
    _S550.address_2.bytes_0[i32(0)] = _S549.field0_5;
    _S550.address_2.bytes_0[i32(1)] = _S549.field1_5;
    _S550.cameras_0.bytes_0[i32(0)] = _S549.field2_5;
    _S550.cameras_0.bytes_0[i32(1)] = _S549.field3_5;
    _S550.poses_0.words_2.bytes_0[i32(0)] = _S549.field4_4;
    _S550.poses_0.words_2.bytes_0[i32(1)] = _S549.field5_4;
    _S550.poses_0.pose_words_0 = _S549.field6_4;
    _S550.poses_0.value_words_0 = _S549.field7_4;
    _S550.poses_0.doubles_0 = _S549.field8_4;
    _S550.poses_0.unused_6[i32(0)] = _S549.field9_4;
    _S550.poses_0.unused_6[i32(1)] = _S549.field10_4;
    _S550.poses_0.unused_6[i32(2)] = _S549.field11_4;
    _S550.width_5 = _S549.field12_4;
    _S550.height_6 = _S549.field13_4;
    _S550.first_row_1 = _S549.field14_4;
    _S550.rows_3 = _S549.field15_4;
    _S550.quality_4 = _S549.field16_4;
    _S550.antialias_0 = _S549.field17_4;
    _S550.general_0.bytes_0[i32(0)] = _S549.field18_4;
    _S550.general_0.bytes_0[i32(1)] = _S549.field19_4;
    _S550.rgb_0.bytes_0[i32(0)] = _S549.field20_3;
    _S550.rgb_0.bytes_0[i32(1)] = _S549.field21_3;
    _S550.depth_9.bytes_0[i32(0)] = _S549.field22_3;
    _S550.depth_9.bytes_0[i32(1)] = _S549.field23_3;
    _S550.range_0.bytes_0[i32(0)] = _S549.field24_2;
    _S550.range_0.bytes_0[i32(1)] = _S549.field25_2;
    _S550.instance_4.bytes_0[i32(0)] = _S549.field26_2;
    _S550.instance_4.bytes_0[i32(1)] = _S549.field27_2;
    _S550.semantic_0.bytes_0[i32(0)] = _S549.field28_2;
    _S550.semantic_0.bytes_0[i32(1)] = _S549.field29_2;
    _S550.normal_14.bytes_0[i32(0)] = _S549.field30_2;
    _S550.normal_14.bytes_0[i32(1)] = _S549.field31_2;
    _S550.flow_0.bytes_0[i32(0)] = _S549.field32_2;
    _S550.flow_0.bytes_0[i32(1)] = _S549.field33_2;
    _S550.flow_status_0.bytes_0[i32(0)] = _S549.field34_2;
    _S550.flow_status_0.bytes_0[i32(1)] = _S549.field35_2;
    _S550.radiance_2.bytes_0[i32(0)] = _S549.field36_1;
    _S550.radiance_2.bytes_0[i32(1)] = _S549.field37_1;
    _S550.photo_0.bytes_0[i32(0)] = _S549.field38_1;
    _S550.photo_0.bytes_0[i32(1)] = _S549.field39_1;
    _S550.response_0.gains_6[i32(0)] = bitcast<f32>(_S549.field40_1);
    _S550.response_0.gains_6[i32(1)] = bitcast<f32>(_S549.field41_1);
    _S550.response_0.gains_6[i32(2)] = bitcast<f32>(_S549.field42_1);
    _S550.response_0.flags_0 = _S549.field43_1;
    return _S550;
}

fn Address_load_20( this_96 : ptr<function, Address_std140_0>,  index_51 : u32) -> LaunchRecord_0
{
    var quads_20 : array<vec4<u32>, i32(11)>;
    var _S551 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(0));
    quads_20[i32(0)] = _S551;
    var _S552 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(1));
    quads_20[i32(1)] = _S552;
    var _S553 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(2));
    quads_20[i32(2)] = _S553;
    var _S554 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(3));
    quads_20[i32(3)] = _S554;
    var _S555 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(4));
    quads_20[i32(4)] = _S555;
    var _S556 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(5));
    quads_20[i32(5)] = _S556;
    var _S557 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(6));
    quads_20[i32(6)] = _S557;
    var _S558 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(7));
    quads_20[i32(7)] = _S558;
    var _S559 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(8));
    quads_20[i32(8)] = _S559;
    var _S560 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(9));
    quads_20[i32(9)] = _S560;
    var _S561 : vec4<u32> = Address_quad_in_row_1(&((*this_96)), index_51, u32(11), u32(10));
    quads_20[i32(10)] = _S561;
    return unpackAnyValue176_1(packAnyValue176_0(quads_20));
}

fn Camera_general_get_0( this_97 : Camera_0) -> GeneralRecord_0
{
    return Address_load_5(this_97.launch_5.general_0, u32(0));
}

struct LensRay_0
{
     direction_23 : vec3<f32>,
     spread_4 : f32,
     across_1 : vec4<f32>,
     down_3 : vec4<f32>,
};

fn unpackAnyValue48_4( _S562 : AnyValue48) -> LensRay_0
{
    var _S563 : LensRay_0;
    _S563.direction_23[i32(0)] = bitcast<f32>(_S562.field0_6);
    _S563.direction_23[i32(1)] = bitcast<f32>(_S562.field1_6);
    _S563.direction_23[i32(2)] = bitcast<f32>(_S562.field2_6);
    _S563.spread_4 = bitcast<f32>(_S562.field3_6);
    _S563.across_1[i32(0)] = bitcast<f32>(_S562.field4_5);
    _S563.across_1[i32(1)] = bitcast<f32>(_S562.field5_5);
    _S563.across_1[i32(2)] = bitcast<f32>(_S562.field6_5);
    _S563.across_1[i32(3)] = bitcast<f32>(_S562.field7_5);
    _S563.down_3[i32(0)] = bitcast<f32>(_S562.field8_5);
    _S563.down_3[i32(1)] = bitcast<f32>(_S562.field9_5);
    _S563.down_3[i32(2)] = bitcast<f32>(_S562.field10_5);
    _S563.down_3[i32(3)] = bitcast<f32>(_S562.field11_5);
    return _S563;
}

fn Address_load_21( this_98 : Address_0,  index_52 : u32) -> LensRay_0
{
    var quads_21 : array<vec4<u32>, i32(3)>;
    quads_21[i32(0)] = Address_quad_in_row_0(this_98, index_52, u32(3), u32(0));
    quads_21[i32(1)] = Address_quad_in_row_0(this_98, index_52, u32(3), u32(1));
    quads_21[i32(2)] = Address_quad_in_row_0(this_98, index_52, u32(3), u32(2));
    return unpackAnyValue48_4(packAnyValue48_0(quads_21));
}

fn Camera_ray_1( this_99 : Camera_0,  frame_1 : Frame_0,  pixel_4 : vec2<u32>,  shift_5 : vec2<f32>,  size_8 : f32) -> CameraRay_0
{
    var _S564 : GeneralRecord_0 = Camera_general_get_0(this_99);
    var direction_24 : vec3<f32>;
    var spread_5 : f32;
    var ahead_0 : f32;
    if(!Address_is_null_0(_S564.lens_rays_0))
    {
        var _S565 : LensRay_0 = Address_load_21(_S564.lens_rays_0, pixel_4.y * this_99.launch_5.width_5 + pixel_4.x);
        var local_2 : vec3<f32> = _S565.direction_23 + _S565.across_1.xyz * vec3<f32>(shift_5.x) + _S565.down_3.xyz * vec3<f32>(shift_5.y);
        var _S566 : f32 = local_2.x;
        direction_24 = frame_1.forward_0 * vec3<f32>(_S566) - frame_1.right_2 * vec3<f32>(local_2.y) - frame_1.down_2 * vec3<f32>(local_2.z);
        spread_5 = _S565.spread_4;
        ahead_0 = _S566;
    }
    else
    {
        var focals_0 : vec2<f32> = vec2<f32>(this_99.record_0.focal_0);
        var _S567 : vec2<f32> = vec2<f32>(_S564.lens_0.cx_0, _S564.lens_0.cy_0);
        focals_0[i32(1)] = focals_0[i32(1)] * _S564.lens_0.aspect_0;
        var _S568 : f32 = 1.0f / min(focals_0.x, focals_0.y);
        var slope_1 : vec2<f32> = (vec2<f32>(pixel_4) + shift_5 - _S567) / focals_0;
        direction_24 = frame_1.forward_0 + vec3<f32>(slope_1.x) * frame_1.right_2 + vec3<f32>(slope_1.y) * frame_1.down_2;
        spread_5 = _S568;
        ahead_0 = 1.0f;
    }
    var shrink_1 : f32 = 1.0f / length(direction_24);
    return CameraRay_x24init_0(Ray_x24init_0(this_99.pose_0.position_18 + frame_1.offset_9, direction_24 * vec3<f32>(shrink_1), 0.0f, size_8 * spread_5 * shrink_1), ahead_0 * shrink_1, spread_5 != 0.0f);
}

struct Arc_0
{
     sine_0 : f32,
     cosine_3 : f32,
     sinc_0 : f32,
};

fn Arc_x24init_0( radians_0 : f32) -> Arc_0
{
    var half2_0 : f32 = 0.25f * radians_0 * radians_0;
    var half_sinc_0 : f32 = 1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00641025649383664f) * 0.00909090880304575f) * 0.01388888899236917f) * 0.02380952425301075f) * 0.05000000074505806f) * 0.1666666716337204f;
    var _S569 : Arc_0;
    var _S570 : f32 = half_sinc_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00757575780153275f) * 0.01111111138015985f) * 0.01785714365541935f) * 0.03333333507180214f) * 0.0833333358168602f) * 0.5f);
    _S569.sinc_0 = _S570;
    _S569.sine_0 = _S570 * radians_0;
    _S569.cosine_3 = 1.0f - 2.0f * half2_0 * half_sinc_0 * half_sinc_0;
    return _S569;
}

fn compose_0( a_6 : vec4<f32>,  b_6 : vec4<f32>) -> vec4<f32>
{
    var _S571 : vec3<f32> = b_6.xyz;
    var _S572 : f32 = a_6.w;
    var _S573 : vec3<f32> = a_6.xyz;
    var _S574 : f32 = b_6.w;
    return vec4<f32>(_S571 * vec3<f32>(_S572) + _S573 * vec3<f32>(_S574) + cross(_S573, _S571), _S572 * _S574 - dot(_S573, _S571));
}

fn Screw_at_0( this_100 : Screw_0,  share_9 : f32,  turn_3 : vec4<f32>) -> Frame_0
{
    var _S575 : Arc_0 = Arc_x24init_0(share_9 * this_100.half_angle_0);
    var _S576 : Arc_0 = Arc_x24init_0((share_9 - 1.0f) * this_100.half_angle_0);
    var along_0 : vec3<f32> = this_100.axis_2 * vec3<f32>(dot(this_100.axis_2, this_100.shift_3));
    var across_2 : vec3<f32> = this_100.shift_3 - along_0;
    return Frame_x24init_0((along_0 + (across_2 * vec3<f32>(_S576.cosine_3) + cross(this_100.axis_2, across_2) * vec3<f32>(_S576.sine_0)) * vec3<f32>((_S575.sinc_0 / Arc_x24init_0(this_100.half_angle_0).sinc_0))) * vec3<f32>(share_9), compose_0(vec4<f32>(this_100.axis_2 * vec3<f32>(_S575.sine_0), _S575.cosine_3), turn_3));
}

fn Camera_frame_1( this_101 : Camera_0,  frame_end_2 : u32,  row_11 : u32,  delay_1 : f32) -> Frame_0
{
    if(!this_101.moves_0)
    {
        return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_101.pose_0.turn_1);
    }
    var _S577 : u32 = this_101.launch_5.height_6 - u32(1);
    return Screw_at_0(this_101.backward_0, f32(u32(1) - frame_end_2) + Camera_general_get_0(this_101).readout_0 * f32(_S577 - row_11) / f32(max(_S577, u32(1))) - delay_1, this_101.pose_0.turn_1);
}

fn difference_0( a_7 : vec3<f32>,  b_7 : vec3<f32>) -> vec3<f32>
{
    return clamp(a_7 - b_7, vec3<f32>(-1.00000001504746622e+30f), vec3<f32>(1.00000001504746622e+30f));
}

fn odd_series_0( square_0 : f32) -> f32
{
    return (((((((splat_0(0.0f) * square_0 + 0.06666667014360428f) * square_0 + 0.07692307978868484f) * square_0 + 0.09090909361839294f) * square_0 + 0.1111111119389534f) * square_0 + 0.1428571492433548f) * square_0 + 0.20000000298023224f) * square_0 + 0.3333333432674408f) * square_0 + 1.0f;
}

fn angle_of_0( y_23 : f32,  x_27 : f32) -> f32
{
    var _S578 : f32 = abs(x_27);
    var _S579 : f32 = abs(y_23);
    var t_5 : f32 = min(_S578, _S579) / max(max(_S578, _S579), splat_0(1.00000000317107685e-30f));
    var t_6 : f32 = t_5 / (1.0f + sqrt(1.0f + t_5 * t_5));
    var angle_5 : f32 = 2.0f * t_6 * odd_series_0(- t_6 * t_6);
    var angle_6 : f32 = select(angle_5, 1.57079637050628662f - angle_5, _S579 > _S578);
    var angle_7 : f32 = select(angle_6, 3.14159274101257324f - angle_6, x_27 < 0.0f);
    return select(angle_7, - angle_7, y_23 < 0.0f);
}

fn Screw_x24init_1( from_2 : Pose_0,  to_2 : Pose_0) -> Screw_0
{
    var _S580 : Screw_0;
    _S580.shift_3 = difference_0(to_2.position_18, from_2.position_18) + (to_2.remainder_0 - from_2.remainder_0);
    var step_5 : vec4<f32> = compose_0(normalize(to_2.turn_1), normalize(from_2.turn_1) * vec4<f32>(-1.0f, -1.0f, -1.0f, 1.0f));
    var _S581 : f32 = step_5.w;
    var _S582 : vec3<f32>;
    if(_S581 < 0.0f)
    {
        _S582 = (vec3<f32>(0) - step_5.xyz);
    }
    else
    {
        _S582 = step_5.xyz;
    }
    _S580.axis_2 = direction_or_0(_S582, vec3<f32>(vec3<i32>(i32(0))));
    _S580.half_angle_0 = angle_of_0(length(step_5.xyz), abs(_S581));
    return _S580;
}

fn Camera_x24init_1( launched_1 : LaunchRecord_0,  index_53 : u32) -> Camera_0
{
    var _S583 : Camera_0;
    var _S584 : Screw_0 = Screw_x24init_0();
    _S583.backward_0 = _S584;
    _S583.launch_5 = launched_1;
    _S583.record_0 = Address_load_18(_S583.launch_5.cameras_0, index_53);
    _S583.pose_0 = Pose_x24init_0(_S583.launch_5.poses_0, index_53, true);
    var _S585 : bool = !Address_is_null_0(Camera_general_get_0(_S583).previous_0.words_2);
    _S583.moves_0 = _S585;
    _S583.backward_0 = _S584;
    if(_S585)
    {
        var _S586 : Pose_0 = Pose_x24init_0(Camera_general_get_0(_S583).previous_0, index_53, true);
        var _S587 : bool;
        if(_S583.pose_0.sound_0)
        {
            _S587 = _S586.sound_0;
        }
        else
        {
            _S587 = false;
        }
        _S583.pose_0.sound_0 = _S587;
        _S583.moves_0 = _S587;
        _S583.backward_0 = Screw_x24init_1(_S583.pose_0, _S586);
    }
    return _S583;
}

struct PixelSample_0
{
     shift_6 : vec2<f32>,
     size_9 : f32,
     delay_2 : f32,
     moment_2 : u32,
     share_10 : f32,
     labels_0 : bool,
     is_last_0 : bool,
};

fn wants_geometry_0( launch_6 : LaunchRecord_0) -> bool
{
    return ((wants_labels_0(launch_6)) | ((any(((((launch_6.depth_9.bytes_0) | ((launch_6.range_0.bytes_0)))) != vec2<u32>(u32(0)))))));
}

fn PixelSample_x24init_0( launch_7 : LaunchRecord_0,  exposure_3 : f32,  times_0 : u32,  index_54 : u32) -> PixelSample_0
{
    var side_4 : u32 = launch_7.antialias_0;
    var cells_0 : u32 = side_4 * side_4;
    var samples_2 : u32 = cells_0 * times_0;
    var centre_3 : u32 = select(u32(4294967295), select(samples_2, samples_2 / u32(2), (((launch_7.antialias_0 % u32(2)) == u32(1)) & ((exposure_3 == 0.0f)))), wants_geometry_0(launch_7));
    var _S588 : PixelSample_0;
    _S588.labels_0 = index_54 == centre_3;
    _S588.is_last_0 = (index_54 + u32(1)) == select(samples_2, samples_2 + u32(1), centre_3 == samples_2);
    var colors_0 : bool = index_54 < samples_2;
    var time_0 : u32 = index_54 / cells_0;
    var cell_3 : u32 = index_54 - time_0 * cells_0;
    var _S589 : f32 = f32(launch_7.antialias_0);
    _S588.size_9 = 1.0f / _S589;
    var _S590 : u32 = cell_3 % launch_7.antialias_0;
    var _S591 : f32 = f32(_S590);
    var _S592 : u32 = cell_3 / launch_7.antialias_0;
    var _S593 : vec2<f32> = vec2<f32>(0.5f);
    _S588.shift_6 = select(vec2<f32>(vec2<i32>(i32(0))), (vec2<f32>(_S591, f32(_S592)) + _S593) / vec2<f32>(_S589) - _S593, colors_0);
    _S588.delay_2 = select(0.0f, exposure_3 * ((f32(time_0) + 0.5f) / f32(times_0) - 1.0f), colors_0);
    _S588.moment_2 = select(u32(0), u32(2) + time_0, (colors_0 & ((exposure_3 > 0.0f))));
    _S588.share_10 = select(0.0f, 1.0f / f32(samples_2), colors_0);
    return _S588;
}

fn BakedShader_can_show_0( scene_10 : Scene_0) -> bool
{
    return !Address_is_null_0(Scene_record_get_0(scene_10).lightmap_0);
}

fn pixel_number_0( launch_8 : LaunchRecord_0,  thread_0 : vec3<u32>) -> u32
{
    return (thread_0.z * launch_8.rows_3 + thread_0.y) * launch_8.width_5 + thread_0.x;
}

fn exact_position_0( pose_1 : Pose_0) -> vec3<f32>
{
    return select(vec3<f32>(vec3<i32>(i32(0))), select(pose_1.position_18 + pose_1.remainder_0, pose_1.position_18, (pose_1.remainder_0) == vec3<f32>(0.0f)), pose_1.sound_0);
}

fn camera_gains_0( table_20 : Address_0,  response_1 : Response_0,  position_19 : vec3<f32>) -> vec3<f32>
{
    if((((response_1.flags_0) & (u32(3)))) == u32(0))
    {
        return splat3_0(response_1.gains_6);
    }
    var _S594 : GridPlace_0 = place_in_0(Address_load_1(table_20, u32(0)).meter_0, position_19);
    var sum_6 : vec3<f32> = each_0(splat_0(0.0f));
    var corner_10 : u32 = u32(0);
    for(;;)
    {
        if(corner_10 < u32(8))
        {
        }
        else
        {
            break;
        }
        var at_12 : GridCorner_0 = grid_corner_0(table_20, _S594, corner_10);
        var _S595 : vec3<f32> = sum_6 + vec_0(at_12.exposure_1, at_12.warmth_0, splat_0(1.0f)) * vec3<f32>(at_12.weight_5);
        var corner_11 : u32 = corner_10 + u32(1);
        sum_6 = _S595;
        corner_10 = corner_11;
    }
    var _S596 : f32 = sum_6.z;
    var exposure_4 : f32 = sum_6.x / _S596 * f32((((response_1.flags_0) & (u32(1)))) != u32(0));
    var warmth_2 : f32 = sum_6.y / _S596 * f32((((response_1.flags_0) & (u32(2)))) != u32(0));
    return splat3_0(response_1.gains_6) * vec_0(power_of_two_0(exposure_4 - 0.40000000596046448f * warmth_2), power_of_two_0(exposure_4), power_of_two_0(exposure_4 + 0.60000002384185791f * warmth_2));
}

fn gains_of_0( launch_9 : LaunchRecord_0,  camera_2 : u32) -> vec3<f32>
{
    return camera_gains_0(Scene_record_get_0(Scene_x24init_0(Address_load_18(launch_9.cameras_0, camera_2).scene_9)).light_table_0, launch_9.response_0, exact_position_0(Pose_x24init_0(launch_9.poses_0, camera_2, true)));
}

fn filmic_0( x_28 : f32) -> f32
{
    var _S597 : f32 = min(x_28, splat_0(1.0e+06f));
    return _S597 * (_S597 + 0.07000000029802322f) / (_S597 * (_S597 + 0.55000001192092896f) + 0.07999999821186066f);
}

fn developed_0( radiance_3 : vec3<f32>,  gains_7 : vec3<f32>,  flags_1 : u32) -> vec3<f32>
{
    var exposed_0 : vec3<f32> = radiance_3 * gains_7;
    if(((flags_1 & (u32(4)))) == u32(0))
    {
        return exposed_0;
    }
    return vec_0(filmic_0(exposed_0.x), filmic_0(exposed_0.y), filmic_0(exposed_0.z));
}

fn respond_0( launch_10 : LaunchRecord_0,  camera_3 : u32,  radiance_4 : vec3<f32>) -> vec3<f32>
{
    if(((Address_is_null_0(Scene_record_get_0(Scene_x24init_0(Address_load_18(launch_10.cameras_0, camera_3).scene_9)).light_table_0)) | ((Address_is_null_0(launch_10.rgb_0)))))
    {
        return radiance_4;
    }
    return developed_0(radiance_4, gains_of_0(launch_10, camera_3), launch_10.response_0.flags_0);
}

fn BakedShader_develop_0( launch_11 : LaunchRecord_0,  camera_4 : u32,  radiance_5 : vec3<f32>) -> vec3<f32>
{
    return respond_0(launch_11, camera_4, radiance_5);
}

fn encode_srgb_0( linear_2 : vec3<f32>) -> vec3<u32>
{
    var _S598 : vec3<f32> = saturate(linear_2);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S598, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S598 * vec3<f32>(12.92000007629394531f), _S598 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_bits_0( this_102 : Address_0,  index_55 : u32,  value_13 : u32,  mask_0 : u32)
{
    var _S599 : u32 = (((this_102.bytes_0.x) >> (u32(2)))) + index_55;
    var _S600 : u32 = atomicAnd(&(frames_0[_S599]), ~mask_0);
    var _S601 : u32 = atomicOr(&(frames_0[_S599]), value_13);
    return;
}

fn Address_store_bytes_0( this_103 : Address_0,  index_56 : u32,  value_14 : u32)
{
    var first_18 : u32 = index_56 * u32(3);
    var shift_7 : u32 = u32(8) * ((first_18 & (u32(3))));
    var _S602 : u32 = (first_18 >> (u32(2)));
    Address_store_bits_0(this_103, _S602, (value_14 << (shift_7)), (u32(16777215) << (shift_7)));
    if((shift_7 + u32(24)) > u32(32))
    {
        var _S603 : u32 = u32(32) - shift_7;
        Address_store_bits_0(this_103, _S602 + u32(1), (value_14 >> (_S603)), (u32(16777215) >> (_S603)));
    }
    return;
}

fn write_color_0( launch_12 : LaunchRecord_0,  pixel_5 : u32,  radiance_6 : vec3<f32>,  shown_0 : vec3<f32>)
{
    if(!Address_is_null_0(launch_12.rgb_0))
    {
        var color_9 : vec3<u32> = encode_srgb_0(shown_0);
        Address_store_bytes_0(launch_12.rgb_0, pixel_5, ((((color_9.x) | ((((color_9.y) << (u32(8))))))) | ((((color_9.z) << (u32(16)))))));
    }
    if(!Address_is_null_0(launch_12.radiance_2))
    {
        store_vector_0(launch_12.radiance_2, pixel_5, (bitcast<vec3<u32>>((radiance_6))));
    }
    return;
}

fn render_color_0( root_2 : ptr<function, Address_std140_0>,  thread_1 : vec3<u32>)
{
    var _S604 : u32;
    var _S605 : LaunchRecord_0 = Address_load_20(&((*root_2)), u32(0));
    var _S606 : u32 = thread_1.x;
    var colors_1 : bool;
    if(_S606 >= (_S605.width_5))
    {
        colors_1 = true;
    }
    else
    {
        colors_1 = (thread_1.y) >= (_S605.rows_3);
    }
    if(colors_1)
    {
        return;
    }
    var _S607 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_15 : vec3<f32> = _S607;
    var index_57 : u32 = u32(0);
    for(;;)
    {
        var _S608 : u32 = thread_1.z;
        _S604 = _S608;
        var _S609 : Camera_0 = Camera_x24init_1(_S605, _S608);
        var _S610 : GeneralRecord_0 = Camera_general_get_0(_S609);
        var _S611 : PixelSample_0 = PixelSample_x24init_0(_S605, _S610.exposure_0, _S610.samples_0, index_57);
        var _S612 : u32 = _S605.first_row_1 + thread_1.y;
        var _S613 : CameraRay_0 = Camera_ray_1(_S609, Camera_frame_1(_S609, u32(1), _S612, _S611.delay_2), vec2<u32>(_S606, _S612), _S611.shift_6, _S611.size_9);
        var _S614 : World_0 = World_x24init_0(_S605, _S609.record_0, _S611.moment_2, _S612);
        var tree_3 : RayTree_0 = RayTree_x24init_0(_S613.ray_11, _S611.share_10);
        var _S615 : bool = ((_S609.pose_0.sound_0) & ((_S613.imaged_0)));
        if((((_S611.share_10) > 0.0f) & ((_S613.imaged_0))))
        {
            colors_1 = BakedShader_can_show_0(World_scene_0(_S614));
        }
        else
        {
            colors_1 = false;
        }
        var labelling_0 : bool = _S611.labels_0;
        for(;;)
        {
            var _S616 : Hit_0 = first_hit_0(_S614, RayTree_query_0(tree_3), _S615, RayTree_tests_shadow_0(tree_3));
            if(labelling_0)
            {
                write_geometry_0(_S605, pixel_number_0(_S605, thread_1), _S614, tree_3.ray_5, _S616, _S613.depth_share_2, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S607);
            }
            if(!colors_1)
            {
                break;
            }
            RayTree_advance_0(&(tree_3), _S614, _S616, _S605.quality_4, &(light_15));
            if(!!RayTree_done_0(tree_3))
            {
                break;
            }
            labelling_0 = false;
        }
        if(_S611.is_last_0)
        {
            break;
        }
        index_57 = index_57 + u32(1);
    }
    var _S617 : u32 = pixel_number_0(_S605, thread_1);
    write_color_0(_S605, _S617, light_15, BakedShader_develop_0(_S605, _S604, light_15));
    return;
}

fn render_color_1( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S618 : u32;
    var _S619 : LaunchRecord_0 = Address_load_20(&((*root_3)), u32(0));
    var _S620 : u32 = thread_2.x;
    var colors_2 : bool;
    if(_S620 >= (_S619.width_5))
    {
        colors_2 = true;
    }
    else
    {
        colors_2 = (thread_2.y) >= (_S619.rows_3);
    }
    if(colors_2)
    {
        return;
    }
    var _S621 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_16 : vec3<f32> = _S621;
    var index_58 : u32 = u32(0);
    for(;;)
    {
        var _S622 : u32 = thread_2.z;
        _S618 = _S622;
        var _S623 : Camera_0 = Camera_x24init_0(_S619, _S622);
        var _S624 : PixelSample_0 = PixelSample_x24init_0(_S619, 0.0f, u32(1), index_58);
        var _S625 : u32 = _S619.first_row_1 + thread_2.y;
        var _S626 : CameraRay_0 = Camera_ray_0(_S623, Camera_frame_0(_S623, u32(1), _S625, _S624.delay_2), vec2<u32>(_S620, _S625), _S624.shift_6, _S624.size_9);
        var _S627 : World_0 = World_x24init_1(_S619, _S623.record_0, _S624.moment_2, _S625);
        var tree_4 : RayTree_0 = RayTree_x24init_0(_S626.ray_11, _S624.share_10);
        var _S628 : bool = ((_S623.pose_0.sound_0) & ((_S626.imaged_0)));
        if((((_S624.share_10) > 0.0f) & ((_S626.imaged_0))))
        {
            colors_2 = BakedShader_can_show_0(World_scene_1(_S627));
        }
        else
        {
            colors_2 = false;
        }
        var labelling_1 : bool = _S624.labels_0;
        for(;;)
        {
            var _S629 : Hit_0 = first_hit_1(_S627, RayTree_query_0(tree_4), _S628, RayTree_tests_shadow_0(tree_4));
            if(labelling_1)
            {
                write_geometry_1(_S619, pixel_number_0(_S619, thread_2), _S627, tree_4.ray_5, _S629, _S626.depth_share_2, Part_x24init_0(u32(0), u32(0), u32(0), u32(0)), _S621);
            }
            if(!colors_2)
            {
                break;
            }
            RayTree_advance_1(&(tree_4), _S627, _S629, _S619.quality_4, &(light_16));
            if(!!RayTree_done_0(tree_4))
            {
                break;
            }
            labelling_1 = false;
        }
        if(_S624.is_last_0)
        {
            break;
        }
        index_58 = index_58 + u32(1);
    }
    var _S630 : u32 = pixel_number_0(_S619, thread_2);
    write_color_0(_S619, _S630, light_16, BakedShader_develop_0(_S619, _S618, light_16));
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn baked(@builtin(global_invocation_id) thread_3 : vec3<u32>)
{
    var _S631 : Address_std140_0 = root_0;
    render_color_1(&(_S631), thread_3);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn general_baked(@builtin(global_invocation_id) thread_4 : vec3<u32>)
{
    var _S632 : Address_std140_0 = root_0;
    render_color_0(&(_S632), thread_4);
    return;
}

fn Path_x24init_0( origin_10 : vec3<f32>,  direction_25 : vec3<f32>,  width_6 : f32,  spread_6 : f32,  passed_5 : f32,  throughput_2 : vec3<f32>,  density_9 : f32,  choice_8 : u32,  key_4 : u32,  sample_2 : u32,  bounces_3 : u32,  crossings_4 : u32) -> Path_0
{
    var _S633 : Path_0;
    _S633.origin_0 = origin_10;
    _S633.direction_0 = direction_25;
    _S633.width_0 = width_6;
    _S633.spread_0 = spread_6;
    _S633.passed_0 = passed_5;
    _S633.throughput_0 = throughput_2;
    _S633.density_0 = density_9;
    _S633.choice_0 = choice_8;
    _S633.key_0 = key_4;
    _S633.sample_0 = sample_2;
    _S633.bounces_0 = bounces_3;
    _S633.crossings_0 = crossings_4;
    return _S633;
}

fn PathTracer_x24init_0( path_8 : Path_0,  shadow_5 : ShadowRay_0,  lives_1 : bool,  waits_3 : bool,  sum_7 : vec3<f32>,  is_scan_1 : bool,  escapes_1 : f32,  nearest_3 : f32) -> PathTracer_0
{
    var _S634 : PathTracer_0;
    _S634.path_0 = path_8;
    _S634.shadow_0 = shadow_5;
    _S634.lives_0 = lives_1;
    _S634.waits_0 = waits_3;
    _S634.sum_0 = sum_7;
    _S634.is_scan_0 = is_scan_1;
    _S634.escapes_0 = escapes_1;
    _S634.nearest_0 = nearest_3;
    return _S634;
}

fn Address_sum_0( this_104 : Address_0,  index_59 : u32) -> f32
{
    return sums_0[index_59];
}

fn camera_key_0( seed_3 : u32,  position_20 : vec3<f32>) -> u32
{
    return hashed_0(hashed_0(hashed_0(hashed_0(words_of_0(seed_3) + u32(2654435769)) + bits_of_0(position_20.x)) + bits_of_0(position_20.y)) + bits_of_0(position_20.z));
}

fn sample_time_0( camera_5 : u32,  sample_3 : u32,  samples_3 : u32,  times_1 : u32) -> u32
{
    return cell_of_0((f32(sample_3) + fraction_of_0(camera_5)) * (f32(times_1) / f32(samples_3)), times_1);
}

fn sample_shift_0( camera_6 : u32,  sample_4 : u32) -> Pair_0
{
    var draws_6 : Pair_0 = sobol_pair_0(words_of_0(sample_4), camera_6);
    return Pair_x24init_0(draws_6.a_0 - 0.5f, draws_6.b_0 - 0.5f);
}

fn sample_width_0( samples_4 : u32) -> f32
{
    return 1.0f / sqrt(splat_0(f32(samples_4)));
}

fn path_from_0( origin_11 : vec3<f32>,  direction_26 : vec3<f32>,  spread_7 : f32,  camera_7 : u32,  pixel_6 : u32,  sample_5 : u32) -> Path_0
{
    var zero_2 : f32 = splat_0(0.0f);
    var none_1 : u32 = words_of_0(u32(0));
    return Path_x24init_0(origin_11, direction_26, zero_2, spread_7, zero_2, each_0(splat_0(1.0f)), zero_2, none_1, hashed_0(hashed_0(camera_7 + u32(1)) + pixel_6), words_of_0(sample_5), none_1, none_1);
}

fn PathTracer_query_0( this_105 : PathTracer_0) -> Query_0
{
    var _S635 : Ray_0 = PathTracer_cone_0(this_105);
    var passed_6 : f32 = select(this_105.path_0.passed_0, this_105.shadow_0.passed_1, this_105.waits_0);
    return Query_x24init_0(_S635.origin_4, _S635.direction_9, passed_6 * 0.99989998340606689f, passed_6 * 1.00010001659393311f, select(1.00000001504746622e+30f, this_105.shadow_0.reach_0, this_105.waits_0));
}

fn Address_store_sum_0( this_106 : Address_0,  index_60 : u32,  value_15 : f32)
{
    sums_0[index_60] = value_15;
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn photo(@builtin(global_invocation_id) thread_5 : vec3<u32>)
{
    var _S636 : Address_std140_0 = root_0;
    for(;;)
    {
        var _S637 : LaunchRecord_0 = Address_load_20(&(_S636), u32(0));
        var _S638 : u32 = thread_5.x;
        var goes_on_0 : bool;
        if(_S638 >= (_S637.width_5))
        {
            goes_on_0 = true;
        }
        else
        {
            goes_on_0 = (thread_5.y) >= (_S637.rows_3);
        }
        if(goes_on_0)
        {
            break;
        }
        var _S639 : PhotoRecord_0 = Address_load_19(_S637.photo_0, u32(0));
        var _S640 : vec3<f32> = vec3<f32>(0.0f);
        var tracer_0 : PathTracer_0 = PathTracer_x24init_0(Path_x24init_0(_S640, _S640, 0.0f, 0.0f, 0.0f, _S640, 0.0f, u32(0), u32(0), u32(0), u32(0), u32(0)), ShadowRay_x24init_0(_S640, _S640, 0.0f, 0.0f, _S640, u32(0)), false, false, _S640, false, 0.0f, 0.0f);
        tracer_0.nearest_0 = 1.00000001504746622e+30f;
        if((_S639.first_sample_0) != u32(0))
        {
            var first_19 : u32 = u32(5) * pixel_number_0(_S637, thread_5);
            tracer_0.sum_0[i32(0)] = Address_sum_0(_S639.sums_1, first_19);
            tracer_0.sum_0[i32(1)] = Address_sum_0(_S639.sums_1, first_19 + u32(1));
            tracer_0.sum_0[i32(2)] = Address_sum_0(_S639.sums_1, first_19 + u32(2));
        }
        var _S641 : u32 = thread_5.z;
        var world_15 : World_0 = World_x24init_0(_S637, Address_load_18(_S637.cameras_0, _S641), u32(0), u32(0));
        tracer_0.is_scan_0 = false;
        var _S642 : u32 = select(_S639.first_sample_0, _S639.end_sample_0, Address_is_null_0(Scene_record_get_0(World_scene_0(world_15)).light_table_0));
        goes_on_0 = true;
        var next_4 : u32 = _S642;
        var sees_2 : bool = false;
        var world_16 : World_0 = world_15;
        for(;;)
        {
            if((goes_on_0 & ((!(((tracer_0.lives_0) | ((tracer_0.waits_0))))))))
            {
                if(next_4 == (_S639.end_sample_0))
                {
                    break;
                }
                var _S643 : Camera_0 = Camera_x24init_1(_S637, _S641);
                var seed_4 : u32;
                if(!Address_is_null_0(_S639.seeds_0))
                {
                    seed_4 = Address_word_in_row_0(_S639.seeds_0, _S641, _S639.seed_words_0, u32(0));
                }
                else
                {
                    seed_4 = _S639.paths_0.seed_2;
                }
                var key_5 : u32 = camera_key_0(seed_4, exact_position_0(_S643.pose_0));
                var _S644 : GeneralRecord_0 = Camera_general_get_0(_S643);
                var time_1 : u32 = sample_time_0(key_5, next_4, _S639.paths_0.samples_1, _S644.samples_0);
                var _S645 : u32 = _S637.first_row_1 + thread_5.y;
                var _S646 : Pair_0 = sample_shift_0(key_5, next_4);
                var _S647 : CameraRay_0 = Camera_ray_1(_S643, Camera_frame_1(_S643, u32(1), _S645, _S644.exposure_0 * ((f32(time_1) + 0.5f) / f32(_S644.samples_0) - 1.0f)), vec2<u32>(_S638, _S645), vec2<f32>(_S646.a_0, _S646.b_0), sample_width_0(_S639.paths_0.samples_1));
                var _S648 : World_0 = World_x24init_0(_S637, _S643.record_0, select(u32(0), u32(2) + time_1, (_S644.exposure_0) > 0.0f), _S645);
                var _S649 : u32 = next_4 + u32(1);
                tracer_0.path_0 = path_from_0(_S647.ray_11.origin_4, _S647.ray_11.direction_9, _S647.ray_11.spread_2, key_5, _S645 * _S637.width_5 + _S638, next_4);
                tracer_0.lives_0 = _S647.imaged_0;
                sees_2 = _S643.pose_0.sound_0;
                world_16 = _S648;
                next_4 = _S649;
            }
            if(((tracer_0.waits_0) | (((goes_on_0 & ((tracer_0.lives_0)))))))
            {
                var _S650 : Query_0 = PathTracer_query_0(tracer_0);
                var _S651 : Hit_0 = first_hit_0(world_16, _S650, (sees_2 & ((is_finite_0(sum_abs_0(_S650.origin_6) + sum_abs_0(_S650.direction_19))))), ((tracer_0.waits_0) & ((!((_S639.has_glass_0) != u32(0))))));
                PathTracer_advance_0(&(tracer_0), world_16, _S651, _S637.quality_4, _S639.paths_0.bounces_2);
            }
            goes_on_0 = !goes_on_0;
        }
        var pixel_7 : u32 = pixel_number_0(_S637, thread_5);
        if((_S639.end_sample_0) < (_S639.paths_0.samples_1))
        {
            var _S652 : u32 = u32(5) * pixel_7;
            Address_store_sum_0(_S639.sums_1, _S652, tracer_0.sum_0[i32(0)]);
            Address_store_sum_0(_S639.sums_1, _S652 + u32(1), tracer_0.sum_0[i32(1)]);
            Address_store_sum_0(_S639.sums_1, _S652 + u32(2), tracer_0.sum_0[i32(2)]);
            break;
        }
        var radiance_7 : vec3<f32> = tracer_0.sum_0 * vec3<f32>((1.0f / f32(_S639.paths_0.samples_1)));
        write_color_0(_S637, pixel_7, radiance_7, respond_0(_S637, _S641, radiance_7));
        break;
    }
    return;
}

