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

struct ScanColors_0
{
     radiance_2 : vec3<f32>,
     shown_0 : vec3<f32>,
};

struct Response_0
{
     gains_1 : vec3<f32>,
     flags_0 : u32,
};

struct LaunchRecord_0
{
     address_2 : Address_0,
     cameras_0 : Address_0,
     poses_0 : PoseTable_0,
     width_2 : u32,
     height_1 : u32,
     first_row_0 : u32,
     rows_1 : u32,
     quality_0 : u32,
     antialias_0 : u32,
     general_0 : Address_0,
     rgb_0 : Address_0,
     depth_0 : Address_0,
     range_0 : Address_0,
     instance_0 : Address_0,
     semantic_0 : Address_0,
     normal_1 : Address_0,
     flow_0 : Address_0,
     flow_status_0 : Address_0,
     radiance_3 : Address_0,
     photo_0 : Address_0,
     response_0 : Response_0,
};

struct Layers_0
{
     near_light_0 : vec3<f32>,
     near_distance_0 : f32,
     far_share_0 : f32,
     far_distance_0 : f32,
};

struct CameraRecord_0
{
     scene_1 : Address_0,
     focal_0 : f32,
     world_1 : u32,
};

struct Pose_0
{
     sound_0 : bool,
     position_5 : vec3<f32>,
     remainder_0 : vec3<f32>,
     turn_1 : vec4<f32>,
};

struct Screw_0
{
     shift_0 : vec3<f32>,
     axis_2 : vec3<f32>,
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

fn Screw_x24init_0() -> Screw_0
{
    var _S86 : Screw_0;
    var _S87 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    _S86.shift_0 = _S87;
    _S86.axis_2 = _S87;
    _S86.half_angle_0 = 0.0f;
    return _S86;
}

fn unpackAnyValue16_2( _S88 : AnyValue16) -> CameraRecord_0
{
    var _S89 : CameraRecord_0;
    _S89.scene_1.bytes_0[i32(0)] = _S88.field0_3;
    _S89.scene_1.bytes_0[i32(1)] = _S88.field1_3;
    _S89.focal_0 = bitcast<f32>(_S88.field2_3);
    _S89.world_1 = _S88.field3_3;
    return _S89;
}

fn Address_load_7( this_22 : Address_0,  index_20 : u32) -> CameraRecord_0
{
    var quads_7 : array<vec4<u32>, i32(1)>;
    quads_7[i32(0)] = Address_quad_in_row_0(this_22, index_20, u32(1), u32(0));
    return unpackAnyValue16_2(packAnyValue16_0(quads_7));
}

fn Address_word_in_row_0( this_23 : Address_0,  row_2 : u32,  row_words_0 : u32,  index_21 : u32) -> u32
{
    return Address_word_0(this_23, row_2 * row_words_0 + index_21);
}

fn narrow_0( low_1 : u32,  high_1 : u32,  remainder_1 : ptr<function, f32>) -> u32
{
    var exponent_0 : i32 = i32((((high_1 >> (u32(20)))) & (u32(2047)))) - i32(896);
    var magnitude_0 : u32 = ((((((u32(exponent_0) << (u32(23)))) | (((((high_1 & (u32(1048575)))) << (u32(3))))))) | (((low_1 >> (u32(29))))))) + ((((low_1 >> (u32(28)))) & (u32(1))));
    var sign_0 : u32 = (high_1 & (u32(2147483648)));
    (*remainder_1) = f32(i32((low_1 << (u32(3))))) * (bitcast<f32>(((sign_0 | (((u32(clamp(exponent_0 - i32(55), i32(0), i32(200))) << (u32(23)))))))));
    return (sign_0 | (select(select(magnitude_0, u32(2139095040), exponent_0 >= i32(255)), u32(0), exponent_0 <= i32(0))));
}

fn Pose_x24init_0( table_9 : PoseTable_0,  index_22 : u32,  maybe_doubles_0 : bool) -> Pose_0
{
    var _S90 : Pose_0;
    var values_0 : array<f32, i32(7)>;
    var bits_0 : array<u32, i32(7)>;
    bits_0[i32(0)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, u32(0));
    var remainders_0 : array<f32, i32(7)>;
    remainders_0[i32(0)] = 0.0f;
    bits_0[i32(1)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, table_9.value_words_0);
    remainders_0[i32(1)] = 0.0f;
    var _S91 : u32 = u32(2) * table_9.value_words_0;
    bits_0[i32(2)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S91);
    remainders_0[i32(2)] = 0.0f;
    var _S92 : u32 = u32(3) * table_9.value_words_0;
    bits_0[i32(3)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S92);
    remainders_0[i32(3)] = 0.0f;
    var _S93 : u32 = u32(4) * table_9.value_words_0;
    bits_0[i32(4)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S93);
    remainders_0[i32(4)] = 0.0f;
    var _S94 : u32 = u32(5) * table_9.value_words_0;
    bits_0[i32(5)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S94);
    remainders_0[i32(5)] = 0.0f;
    var _S95 : u32 = u32(6) * table_9.value_words_0;
    bits_0[i32(6)] = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S95);
    remainders_0[i32(6)] = 0.0f;
    var _S96 : bool;
    if(maybe_doubles_0)
    {
        _S96 = (table_9.doubles_0) != u32(0);
    }
    else
    {
        _S96 = false;
    }
    if(_S96)
    {
        var high_2 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, u32(1));
        var _S97 : f32 = remainders_0[i32(0)];
        var _S98 : u32 = narrow_0(bits_0[i32(0)], high_2, &(_S97));
        remainders_0[i32(0)] = _S97;
        bits_0[i32(0)] = _S98;
        var high_3 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, table_9.value_words_0 + u32(1));
        var _S99 : f32 = remainders_0[i32(1)];
        var _S100 : u32 = narrow_0(bits_0[i32(1)], high_3, &(_S99));
        remainders_0[i32(1)] = _S99;
        bits_0[i32(1)] = _S100;
        var high_4 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S91 + u32(1));
        var _S101 : f32 = remainders_0[i32(2)];
        var _S102 : u32 = narrow_0(bits_0[i32(2)], high_4, &(_S101));
        remainders_0[i32(2)] = _S101;
        bits_0[i32(2)] = _S102;
        var high_5 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S92 + u32(1));
        var _S103 : f32 = remainders_0[i32(3)];
        var _S104 : u32 = narrow_0(bits_0[i32(3)], high_5, &(_S103));
        remainders_0[i32(3)] = _S103;
        bits_0[i32(3)] = _S104;
        var high_6 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S93 + u32(1));
        var _S105 : f32 = remainders_0[i32(4)];
        var _S106 : u32 = narrow_0(bits_0[i32(4)], high_6, &(_S105));
        remainders_0[i32(4)] = _S105;
        bits_0[i32(4)] = _S106;
        var high_7 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S94 + u32(1));
        var _S107 : f32 = remainders_0[i32(5)];
        var _S108 : u32 = narrow_0(bits_0[i32(5)], high_7, &(_S107));
        remainders_0[i32(5)] = _S107;
        bits_0[i32(5)] = _S108;
        var high_8 : u32 = Address_word_in_row_0(table_9.words_2, index_22, table_9.pose_words_0, _S95 + u32(1));
        var _S109 : f32 = remainders_0[i32(6)];
        var _S110 : u32 = narrow_0(bits_0[i32(6)], high_8, &(_S109));
        remainders_0[i32(6)] = _S109;
        bits_0[i32(6)] = _S110;
    }
    var _S111 : u32 = max(u32(0), ((bits_0[i32(0)]) & (u32(2147483647))));
    var _S112 : f32 = (bitcast<f32>((bits_0[i32(0)])));
    values_0[i32(0)] = _S112;
    var _S113 : u32 = max(_S111, ((bits_0[i32(1)]) & (u32(2147483647))));
    var _S114 : f32 = (bitcast<f32>((bits_0[i32(1)])));
    values_0[i32(1)] = _S114;
    var _S115 : u32 = max(_S113, ((bits_0[i32(2)]) & (u32(2147483647))));
    var _S116 : f32 = (bitcast<f32>((bits_0[i32(2)])));
    values_0[i32(2)] = _S116;
    var _S117 : u32 = max(_S115, ((bits_0[i32(3)]) & (u32(2147483647))));
    var _S118 : f32 = (bitcast<f32>((bits_0[i32(3)])));
    values_0[i32(3)] = _S118;
    var _S119 : u32 = max(_S117, ((bits_0[i32(4)]) & (u32(2147483647))));
    var _S120 : f32 = (bitcast<f32>((bits_0[i32(4)])));
    values_0[i32(4)] = _S120;
    var _S121 : u32 = max(_S119, ((bits_0[i32(5)]) & (u32(2147483647))));
    var _S122 : f32 = (bitcast<f32>((bits_0[i32(5)])));
    values_0[i32(5)] = _S122;
    var _S123 : u32 = max(_S121, ((bits_0[i32(6)]) & (u32(2147483647))));
    var _S124 : f32 = (bitcast<f32>((bits_0[i32(6)])));
    values_0[i32(6)] = _S124;
    _S90.position_5 = vec3<f32>(_S112, _S114, _S116);
    _S90.remainder_0 = vec3<f32>(remainders_0[i32(0)], remainders_0[i32(1)], remainders_0[i32(2)]);
    _S90.turn_1 = vec4<f32>(_S120, _S122, _S124, _S118);
    if(_S123 <= (bitcast<u32>((1.0e+09f))))
    {
        _S96 = (dot(_S90.turn_1, _S90.turn_1)) >= 1.00000004581370497e-18f;
    }
    else
    {
        _S96 = false;
    }
    _S90.sound_0 = _S96;
    if(!_S96)
    {
        _S90.turn_1 = vec4<f32>(0.0f, 0.0f, 0.0f, 1.0f);
    }
    return _S90;
}

fn Camera_general_get_0( this_24 : Camera_0) -> GeneralRecord_0
{
    return Address_load_5(this_24.launch_0.general_0, u32(0));
}

fn difference_0( a_2 : vec3<f32>,  b_2 : vec3<f32>) -> vec3<f32>
{
    return clamp(a_2 - b_2, vec3<f32>(-1.00000001504746622e+30f), vec3<f32>(1.00000001504746622e+30f));
}

fn compose_0( a_3 : vec4<f32>,  b_3 : vec4<f32>) -> vec4<f32>
{
    var _S125 : vec3<f32> = b_3.xyz;
    var _S126 : f32 = a_3.w;
    var _S127 : vec3<f32> = a_3.xyz;
    var _S128 : f32 = b_3.w;
    return vec4<f32>(_S125 * vec3<f32>(_S126) + _S127 * vec3<f32>(_S128) + cross(_S127, _S125), _S126 * _S128 - dot(_S127, _S125));
}

fn max_of_0( v_1 : vec3<f32>) -> f32
{
    return max(max(v_1.x, v_1.y), v_1.z);
}

fn direction_or_0( v_2 : vec3<f32>,  fallback_0 : vec3<f32>) -> vec3<f32>
{
    var largest_0 : f32 = max_of_0(abs(v_2));
    return select(fallback_0, normalize(v_2 * vec3<f32>((1.0f / largest_0))), largest_0 > 1.00000003593912982e-36f);
}

fn odd_series_0( square_0 : f32) -> f32
{
    return (((((((splat_0(0.0f) * square_0 + 0.06666667014360428f) * square_0 + 0.07692307978868484f) * square_0 + 0.09090909361839294f) * square_0 + 0.1111111119389534f) * square_0 + 0.1428571492433548f) * square_0 + 0.20000000298023224f) * square_0 + 0.3333333432674408f) * square_0 + 1.0f;
}

fn angle_of_0( y_5 : f32,  x_8 : f32) -> f32
{
    var _S129 : f32 = abs(x_8);
    var _S130 : f32 = abs(y_5);
    var t_4 : f32 = min(_S129, _S130) / max(max(_S129, _S130), splat_0(1.00000000317107685e-30f));
    var t_5 : f32 = t_4 / (1.0f + sqrt(1.0f + t_4 * t_4));
    var angle_5 : f32 = 2.0f * t_5 * odd_series_0(- t_5 * t_5);
    var angle_6 : f32 = select(angle_5, 1.57079637050628662f - angle_5, _S130 > _S129);
    var angle_7 : f32 = select(angle_6, 3.14159274101257324f - angle_6, x_8 < 0.0f);
    return select(angle_7, - angle_7, y_5 < 0.0f);
}

fn Screw_x24init_1( from_2 : Pose_0,  to_2 : Pose_0) -> Screw_0
{
    var _S131 : Screw_0;
    _S131.shift_0 = difference_0(to_2.position_5, from_2.position_5) + (to_2.remainder_0 - from_2.remainder_0);
    var step_1 : vec4<f32> = compose_0(normalize(to_2.turn_1), normalize(from_2.turn_1) * vec4<f32>(-1.0f, -1.0f, -1.0f, 1.0f));
    var _S132 : f32 = step_1.w;
    var _S133 : vec3<f32>;
    if(_S132 < 0.0f)
    {
        _S133 = (vec3<f32>(0) - step_1.xyz);
    }
    else
    {
        _S133 = step_1.xyz;
    }
    _S131.axis_2 = direction_or_0(_S133, vec3<f32>(vec3<i32>(i32(0))));
    _S131.half_angle_0 = angle_of_0(length(step_1.xyz), abs(_S132));
    return _S131;
}

fn Camera_x24init_0( launched_0 : LaunchRecord_0,  index_23 : u32) -> Camera_0
{
    var _S134 : Camera_0;
    var _S135 : Screw_0 = Screw_x24init_0();
    _S134.backward_0 = _S135;
    _S134.launch_0 = launched_0;
    _S134.record_0 = Address_load_7(_S134.launch_0.cameras_0, index_23);
    _S134.pose_0 = Pose_x24init_0(_S134.launch_0.poses_0, index_23, true);
    var _S136 : bool = !Address_is_null_0(Camera_general_get_0(_S134).previous_0.words_2);
    _S134.moves_0 = _S136;
    _S134.backward_0 = _S135;
    if(_S136)
    {
        var _S137 : Pose_0 = Pose_x24init_0(Camera_general_get_0(_S134).previous_0, index_23, true);
        var _S138 : bool;
        if(_S134.pose_0.sound_0)
        {
            _S138 = _S137.sound_0;
        }
        else
        {
            _S138 = false;
        }
        _S134.pose_0.sound_0 = _S138;
        _S134.moves_0 = _S138;
        _S134.backward_0 = Screw_x24init_1(_S134.pose_0, _S137);
    }
    return _S134;
}

fn ScanColors_x24init_0( radiance_4 : vec3<f32>,  shown_1 : vec3<f32>) -> ScanColors_0
{
    var _S139 : ScanColors_0;
    _S139.radiance_2 = radiance_4;
    _S139.shown_0 = shown_1;
    return _S139;
}

struct PixelSample_0
{
     shift_1 : vec2<f32>,
     size_3 : f32,
     delay_0 : f32,
     moment_0 : u32,
     share_3 : f32,
     labels_0 : bool,
     is_last_0 : bool,
};

fn wants_labels_0( launch_1 : LaunchRecord_0) -> bool
{
    return (any(((((((launch_1.instance_0.bytes_0) | ((launch_1.semantic_0.bytes_0)))) | ((launch_1.normal_1.bytes_0)))) != vec2<u32>(u32(0)))));
}

fn wants_geometry_0( launch_2 : LaunchRecord_0) -> bool
{
    return ((wants_labels_0(launch_2)) | ((any(((((launch_2.depth_0.bytes_0) | ((launch_2.range_0.bytes_0)))) != vec2<u32>(u32(0)))))));
}

fn PixelSample_x24init_0( launch_3 : LaunchRecord_0,  exposure_1 : f32,  times_0 : u32,  index_24 : u32) -> PixelSample_0
{
    var side_2 : u32 = launch_3.antialias_0;
    var cells_0 : u32 = side_2 * side_2;
    var samples_1 : u32 = cells_0 * times_0;
    var centre_2 : u32 = select(u32(4294967295), select(samples_1, samples_1 / u32(2), (((launch_3.antialias_0 % u32(2)) == u32(1)) & ((exposure_1 == 0.0f)))), wants_geometry_0(launch_3));
    var _S140 : PixelSample_0;
    _S140.labels_0 = index_24 == centre_2;
    _S140.is_last_0 = (index_24 + u32(1)) == select(samples_1, samples_1 + u32(1), centre_2 == samples_1);
    var colors_0 : bool = index_24 < samples_1;
    var time_0 : u32 = index_24 / cells_0;
    var cell_3 : u32 = index_24 - time_0 * cells_0;
    var _S141 : f32 = f32(launch_3.antialias_0);
    _S140.size_3 = 1.0f / _S141;
    var _S142 : u32 = cell_3 % launch_3.antialias_0;
    var _S143 : f32 = f32(_S142);
    var _S144 : u32 = cell_3 / launch_3.antialias_0;
    var _S145 : vec2<f32> = vec2<f32>(0.5f);
    _S140.shift_1 = select(vec2<f32>(vec2<i32>(i32(0))), (vec2<f32>(_S143, f32(_S144)) + _S145) / vec2<f32>(_S141) - _S145, colors_0);
    _S140.delay_0 = select(0.0f, exposure_1 * ((f32(time_0) + 0.5f) / f32(times_0) - 1.0f), colors_0);
    _S140.moment_0 = select(u32(0), u32(2) + time_0, (colors_0 & ((exposure_1 > 0.0f))));
    _S140.share_3 = select(0.0f, 1.0f / f32(samples_1), colors_0);
    return _S140;
}

struct Frame_0
{
     offset_2 : vec3<f32>,
     right_2 : vec3<f32>,
     down_0 : vec3<f32>,
     forward_0 : vec3<f32>,
};

fn Frame_x24init_0( moved_0 : vec3<f32>,  turn_2 : vec4<f32>) -> Frame_0
{
    var _S146 : Frame_0;
    _S146.offset_2 = moved_0;
    var w_0 : f32 = turn_2.w;
    var x_9 : f32 = turn_2.x;
    var y_6 : f32 = turn_2.y;
    var z_2 : f32 = turn_2.z;
    var ww_0 : f32 = w_0 * w_0;
    var xx_0 : f32 = x_9 * x_9;
    var yy_0 : f32 = y_6 * y_6;
    var zz_0 : f32 = z_2 * z_2;
    var scale_0 : f32 = 1.0f / dot(turn_2, turn_2);
    var _S147 : f32 = x_9 * y_6;
    var _S148 : f32 = w_0 * z_2;
    var _S149 : f32 = x_9 * z_2;
    var _S150 : f32 = w_0 * y_6;
    _S146.forward_0 = vec3<f32>(ww_0 + xx_0 - yy_0 - zz_0, 2.0f * (_S147 + _S148), 2.0f * (_S149 - _S150)) * vec3<f32>(scale_0);
    var _S151 : f32 = ww_0 - xx_0;
    var _S152 : f32 = y_6 * z_2;
    var _S153 : f32 = w_0 * x_9;
    var _S154 : vec3<f32> = vec3<f32>(- scale_0);
    _S146.right_2 = vec3<f32>(2.0f * (_S147 - _S148), _S151 + yy_0 - zz_0, 2.0f * (_S152 + _S153)) * _S154;
    _S146.down_0 = vec3<f32>(2.0f * (_S149 + _S150), 2.0f * (_S152 - _S153), _S151 - yy_0 + zz_0) * _S154;
    return _S146;
}

struct Arc_0
{
     sine_0 : f32,
     cosine_2 : f32,
     sinc_0 : f32,
};

fn Arc_x24init_0( radians_0 : f32) -> Arc_0
{
    var half2_0 : f32 = 0.25f * radians_0 * radians_0;
    var half_sinc_0 : f32 = 1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00641025649383664f) * 0.00909090880304575f) * 0.01388888899236917f) * 0.02380952425301075f) * 0.05000000074505806f) * 0.1666666716337204f;
    var _S155 : Arc_0;
    var _S156 : f32 = half_sinc_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * (1.0f - half2_0 * 0.00757575780153275f) * 0.01111111138015985f) * 0.01785714365541935f) * 0.03333333507180214f) * 0.0833333358168602f) * 0.5f);
    _S155.sinc_0 = _S156;
    _S155.sine_0 = _S156 * radians_0;
    _S155.cosine_2 = 1.0f - 2.0f * half2_0 * half_sinc_0 * half_sinc_0;
    return _S155;
}

fn Screw_at_0( this_25 : Screw_0,  share_4 : f32,  turn_3 : vec4<f32>) -> Frame_0
{
    var _S157 : Arc_0 = Arc_x24init_0(share_4 * this_25.half_angle_0);
    var _S158 : Arc_0 = Arc_x24init_0((share_4 - 1.0f) * this_25.half_angle_0);
    var along_0 : vec3<f32> = this_25.axis_2 * vec3<f32>(dot(this_25.axis_2, this_25.shift_0));
    var across_1 : vec3<f32> = this_25.shift_0 - along_0;
    return Frame_x24init_0((along_0 + (across_1 * vec3<f32>(_S158.cosine_2) + cross(this_25.axis_2, across_1) * vec3<f32>(_S158.sine_0)) * vec3<f32>((_S157.sinc_0 / Arc_x24init_0(this_25.half_angle_0).sinc_0))) * vec3<f32>(share_4), compose_0(vec4<f32>(this_25.axis_2 * vec3<f32>(_S157.sine_0), _S157.cosine_2), turn_3));
}

fn Camera_frame_0( this_26 : Camera_0,  frame_end_1 : u32,  row_3 : u32,  delay_1 : f32) -> Frame_0
{
    if(!this_26.moves_0)
    {
        return Frame_x24init_0(vec3<f32>(vec3<i32>(i32(0))), this_26.pose_0.turn_1);
    }
    var _S159 : u32 = this_26.launch_0.height_1 - u32(1);
    return Screw_at_0(this_26.backward_0, f32(u32(1) - frame_end_1) + Camera_general_get_0(this_26).readout_0 * f32(_S159 - row_3) / f32(max(_S159, u32(1))) - delay_1, this_26.pose_0.turn_1);
}

struct Ray_0
{
     origin_4 : vec3<f32>,
     direction_7 : vec3<f32>,
     width_3 : f32,
     spread_2 : f32,
};

struct CameraRay_0
{
     ray_0 : Ray_0,
     depth_share_0 : f32,
     imaged_0 : bool,
};

struct LensRay_0
{
     direction_8 : vec3<f32>,
     spread_3 : f32,
     across_2 : vec4<f32>,
     down_1 : vec4<f32>,
};

fn unpackAnyValue48_1( _S160 : AnyValue48) -> LensRay_0
{
    var _S161 : LensRay_0;
    _S161.direction_8[i32(0)] = bitcast<f32>(_S160.field0_6);
    _S161.direction_8[i32(1)] = bitcast<f32>(_S160.field1_6);
    _S161.direction_8[i32(2)] = bitcast<f32>(_S160.field2_6);
    _S161.spread_3 = bitcast<f32>(_S160.field3_6);
    _S161.across_2[i32(0)] = bitcast<f32>(_S160.field4_5);
    _S161.across_2[i32(1)] = bitcast<f32>(_S160.field5_5);
    _S161.across_2[i32(2)] = bitcast<f32>(_S160.field6_5);
    _S161.across_2[i32(3)] = bitcast<f32>(_S160.field7_5);
    _S161.down_1[i32(0)] = bitcast<f32>(_S160.field8_5);
    _S161.down_1[i32(1)] = bitcast<f32>(_S160.field9_5);
    _S161.down_1[i32(2)] = bitcast<f32>(_S160.field10_5);
    _S161.down_1[i32(3)] = bitcast<f32>(_S160.field11_5);
    return _S161;
}

fn Address_load_8( this_27 : Address_0,  index_25 : u32) -> LensRay_0
{
    var quads_8 : array<vec4<u32>, i32(3)>;
    quads_8[i32(0)] = Address_quad_in_row_0(this_27, index_25, u32(3), u32(0));
    quads_8[i32(1)] = Address_quad_in_row_0(this_27, index_25, u32(3), u32(1));
    quads_8[i32(2)] = Address_quad_in_row_0(this_27, index_25, u32(3), u32(2));
    return unpackAnyValue48_1(packAnyValue48_0(quads_8));
}

fn Ray_x24init_0( origin_5 : vec3<f32>,  direction_9 : vec3<f32>,  width_4 : f32,  spread_4 : f32) -> Ray_0
{
    var _S162 : Ray_0;
    _S162.origin_4 = origin_5;
    _S162.direction_7 = direction_9;
    _S162.width_3 = width_4;
    _S162.spread_2 = spread_4;
    return _S162;
}

fn CameraRay_x24init_0( ray_1 : Ray_0,  depth_share_1 : f32,  imaged_1 : bool) -> CameraRay_0
{
    var _S163 : CameraRay_0;
    _S163.ray_0 = ray_1;
    _S163.depth_share_0 = depth_share_1;
    _S163.imaged_0 = imaged_1;
    return _S163;
}

fn Camera_ray_0( this_28 : Camera_0,  frame_0 : Frame_0,  pixel_0 : vec2<u32>,  shift_2 : vec2<f32>,  size_4 : f32) -> CameraRay_0
{
    var _S164 : GeneralRecord_0 = Camera_general_get_0(this_28);
    var direction_10 : vec3<f32>;
    var spread_5 : f32;
    var ahead_0 : f32;
    if(!Address_is_null_0(_S164.lens_rays_0))
    {
        var _S165 : LensRay_0 = Address_load_8(_S164.lens_rays_0, pixel_0.y * this_28.launch_0.width_2 + pixel_0.x);
        var local_0 : vec3<f32> = _S165.direction_8 + _S165.across_2.xyz * vec3<f32>(shift_2.x) + _S165.down_1.xyz * vec3<f32>(shift_2.y);
        var _S166 : f32 = local_0.x;
        direction_10 = frame_0.forward_0 * vec3<f32>(_S166) - frame_0.right_2 * vec3<f32>(local_0.y) - frame_0.down_0 * vec3<f32>(local_0.z);
        spread_5 = _S165.spread_3;
        ahead_0 = _S166;
    }
    else
    {
        var focals_0 : vec2<f32> = vec2<f32>(this_28.record_0.focal_0);
        var _S167 : vec2<f32> = vec2<f32>(_S164.lens_0.cx_0, _S164.lens_0.cy_0);
        focals_0[i32(1)] = focals_0[i32(1)] * _S164.lens_0.aspect_0;
        var _S168 : f32 = 1.0f / min(focals_0.x, focals_0.y);
        var slope_0 : vec2<f32> = (vec2<f32>(pixel_0) + shift_2 - _S167) / focals_0;
        direction_10 = frame_0.forward_0 + vec3<f32>(slope_0.x) * frame_0.right_2 + vec3<f32>(slope_0.y) * frame_0.down_0;
        spread_5 = _S168;
        ahead_0 = 1.0f;
    }
    var shrink_0 : f32 = 1.0f / length(direction_10);
    return CameraRay_x24init_0(Ray_x24init_0(this_28.pose_0.position_5 + frame_0.offset_2, direction_10 * vec3<f32>(shrink_0), 0.0f, size_4 * spread_5 * shrink_0), ahead_0 * shrink_0, spread_5 != 0.0f);
}

struct SplatCamera_0
{
     origin_6 : vec3<f32>,
     right_3 : vec3<f32>,
     down_2 : vec3<f32>,
     forward_1 : vec3<f32>,
     limit_x_0 : f32,
     limit_y_0 : f32,
     pixel_x_0 : f32,
     pixel_y_0 : f32,
     is_pinhole_0 : bool,
};

struct SplatRay_0
{
     table_10 : Address_0,
     camera_0 : SplatCamera_0,
     direction_11 : vec3<f32>,
     place_1 : vec3<f32>,
     unit_0 : f32,
     limit_1 : f32,
     pixel_1 : f32,
};

fn SplatCamera_x24init_0( origin_7 : vec3<f32>,  right_4 : vec3<f32>,  down_3 : vec3<f32>,  forward_2 : vec3<f32>,  limit_x_1 : f32,  limit_y_1 : f32,  pixel_x_1 : f32,  pixel_y_1 : f32,  is_pinhole_1 : bool) -> SplatCamera_0
{
    var _S169 : SplatCamera_0;
    _S169.origin_6 = origin_7;
    _S169.right_3 = right_4;
    _S169.down_2 = down_3;
    _S169.forward_1 = forward_2;
    _S169.limit_x_0 = limit_x_1;
    _S169.limit_y_0 = limit_y_1;
    _S169.pixel_x_0 = pixel_x_1;
    _S169.pixel_y_0 = pixel_y_1;
    _S169.is_pinhole_0 = is_pinhole_1;
    return _S169;
}

fn with_pinhole_0( camera_1 : SplatCamera_0,  lens_1 : Lens_0,  fx_0 : f32,  width_5 : f32,  height_2 : f32,  size_5 : f32) -> SplatCamera_0
{
    var _S170 : SplatCamera_0 = camera_1;
    var left_2 : f32 = lens_1.cx_0 + 0.5f;
    var top_0 : f32 = lens_1.cy_0 + 0.5f;
    var fy_0 : f32 = fx_0 * lens_1.aspect_0;
    var _S171 : f32;
    if((2.0f * left_2) > width_5)
    {
        _S171 = left_2;
    }
    else
    {
        _S171 = width_5 - left_2;
    }
    _S170.limit_x_0 = (_S171 + 0.15000000596046448f * width_5) / fx_0;
    if((2.0f * top_0) > height_2)
    {
        _S171 = top_0;
    }
    else
    {
        _S171 = height_2 - top_0;
    }
    _S170.limit_y_0 = (_S171 + 0.15000000596046448f * height_2) / fy_0;
    _S170.pixel_x_0 = size_5 / fx_0;
    _S170.pixel_y_0 = size_5 / fy_0;
    _S170.is_pinhole_0 = true;
    return _S170;
}

fn splat_distance_0( camera_2 : SplatCamera_0,  offset_3 : vec3<f32>) -> f32
{
    var _S172 : f32;
    if(camera_2.is_pinhole_0)
    {
        _S172 = dot(offset_3, camera_2.forward_1);
    }
    else
    {
        _S172 = length(offset_3);
    }
    return _S172;
}

fn ray_place_0( camera_3 : SplatCamera_0,  direction_12 : vec3<f32>) -> vec3<f32>
{
    if(!camera_3.is_pinhole_0)
    {
        return direction_12;
    }
    return vec_0(dot(direction_12, camera_3.right_3), dot(direction_12, camera_3.down_2), splat_0(0.0f));
}

fn SplatRay_x24init_0( splats_1 : Address_0,  launch_4 : LaunchRecord_0,  focal_1 : f32,  frame_1 : Frame_0,  origin_8 : vec3<f32>,  way_0 : vec3<f32>,  end_0 : f32,  size_6 : f32,  spread_6 : f32) -> SplatRay_0
{
    var _S173 : GeneralRecord_0 = Address_load_5(launch_4.general_0, u32(0));
    var _S174 : SplatRay_0;
    _S174.table_10 = splats_1;
    _S174.camera_0 = SplatCamera_x24init_0(origin_8, frame_1.right_2, frame_1.down_0, frame_1.forward_0, 0.0f, 0.0f, 0.0f, 0.0f, false);
    if(Address_is_null_0(_S173.lens_rays_0))
    {
        _S174.camera_0 = with_pinhole_0(_S174.camera_0, _S173.lens_0, focal_1, f32(launch_4.width_2), f32(launch_4.height_1), size_6);
    }
    var _S175 : f32 = splat_distance_0(_S174.camera_0, way_0);
    _S174.unit_0 = _S175;
    var _S176 : vec3<f32> = way_0 / vec3<f32>(_S175);
    _S174.direction_11 = _S176;
    _S174.place_1 = ray_place_0(_S174.camera_0, _S176);
    _S174.limit_1 = end_0 * _S175;
    _S174.pixel_1 = spread_6;
    return _S174;
}

fn exact_position_0( pose_1 : Pose_0) -> vec3<f32>
{
    return select(vec3<f32>(vec3<i32>(i32(0))), select(pose_1.position_5 + pose_1.remainder_0, pose_1.position_5, (pose_1.remainder_0) == vec3<f32>(0.0f)), pose_1.sound_0);
}

struct GridPlace_0
{
     point_1 : u32,
     into_0 : vec3<f32>,
};

fn cell_of_0( position_6 : f32,  count_2 : u32) -> u32
{
    return min(whole_of_0(clamp(position_6, 0.0f, 1.0e+09f)), words_of_0(count_2 - u32(1)));
}

fn GridPlace_x24init_0( point_2 : u32,  into_1 : vec3<f32>) -> GridPlace_0
{
    var _S177 : GridPlace_0;
    _S177.point_1 = point_2;
    _S177.into_0 = into_1;
    return _S177;
}

fn place_in_0( grid_0 : Grid_0,  position_7 : vec3<f32>) -> GridPlace_0
{
    var at_2 : vec3<f32> = (position_7 - splat3_0(grid_0.origin_2)) * vec3<f32>(grid_0.density_2);
    var _S178 : f32 = at_2.x;
    var x_10 : u32 = cell_of_0(_S178, grid_0.sides_0[i32(0)] - u32(1));
    var _S179 : f32 = at_2.y;
    var y_7 : u32 = cell_of_0(_S179, grid_0.sides_0[i32(1)] - u32(1));
    var _S180 : f32 = at_2.z;
    var z_3 : u32 = cell_of_0(_S180, grid_0.sides_0[i32(2)] - u32(1));
    return GridPlace_x24init_0((z_3 * grid_0.sides_0[i32(1)] + y_7) * grid_0.sides_0[i32(0)] + x_10, vec_0(clamp(_S178 - number_of_0(x_10), 0.0f, 1.0f), clamp(_S179 - number_of_0(y_7), 0.0f, 1.0f), clamp(_S180 - number_of_0(z_3), 0.0f, 1.0f)));
}

struct GridCorner_0
{
     point_3 : u32,
     weight_3 : f32,
     exposure_2 : f32,
     warmth_0 : f32,
};

fn corner_weight_0( is_upper_0 : bool,  into_2 : f32,  down_4 : u32,  up_0 : u32) -> f32
{
    var distance_2 : f32;
    if(is_upper_0)
    {
        distance_2 = 1.0f - into_2;
    }
    else
    {
        distance_2 = into_2;
    }
    var _S181 : u32;
    if(is_upper_0)
    {
        _S181 = down_4;
    }
    else
    {
        _S181 = up_0;
    }
    return (1.0f - distance_2) * clamp((from_bits_0(_S181) - distance_2) * 8.0f + 0.5f, 0.00009999999747379f, 1.0f);
}

fn GridCorner_x24init_0( point_4 : u32,  weight_4 : f32,  exposure_3 : f32,  warmth_1 : f32) -> GridCorner_0
{
    var _S182 : GridCorner_0;
    _S182.point_3 = point_4;
    _S182.weight_3 = weight_4;
    _S182.exposure_2 = exposure_3;
    _S182.warmth_0 = warmth_1;
    return _S182;
}

fn grid_corner_0( table_11 : Address_0,  place_2 : GridPlace_0,  corner_1 : u32) -> GridCorner_0
{
    var _S183 : LightTable_0 = Address_load_1(table_11, u32(0));
    var x_11 : u32 = (corner_1 & (u32(1)));
    var y_8 : u32 = (((corner_1 >> (u32(1)))) & (u32(1)));
    var z_4 : u32 = (corner_1 >> (u32(2)));
    var point_5 : u32 = place_2.point_1 + ((z_4 * _S183.meter_0.sides_0[i32(1)] + y_8) * _S183.meter_0.sides_0[i32(0)] + x_11);
    var _S184 : u32 = _S183.meter_0.first_0 + u32(2) * point_5;
    var down_5 : vec4<u32> = quad_at_0(table_11, _S184);
    var up_1 : vec4<u32> = quad_at_0(table_11, _S184 + u32(1));
    return GridCorner_x24init_0(point_5, corner_weight_0(x_11 != u32(0), place_2.into_0.x, down_5.x, up_1.x) * corner_weight_0(y_8 != u32(0), place_2.into_0.y, down_5.y, up_1.y) * corner_weight_0(z_4 != u32(0), place_2.into_0.z, down_5.z, up_1.z), from_bits_0(down_5.w), from_bits_0(up_1.w));
}

fn cubic_0( x_12 : f32,  a_4 : f32,  b_4 : f32,  c_1 : f32) -> f32
{
    return 1.0f + x_12 * (a_4 + x_12 * (b_4 + x_12 * c_1));
}

fn power_of_two_0( power_0 : f32) -> f32
{
    var whole_1 : f32 = floor(power_0);
    return cubic_0(power_0 - whole_1, 0.69517862796783447f, 0.22616970539093018f, 0.07865169644355774f) * from_bits_0(((whole_of_0(whole_1 + 127.0f)) << (u32(23))));
}

fn camera_gains_0( table_12 : Address_0,  response_1 : Response_0,  position_8 : vec3<f32>) -> vec3<f32>
{
    if((((response_1.flags_0) & (u32(3)))) == u32(0))
    {
        return splat3_0(response_1.gains_1);
    }
    var _S185 : GridPlace_0 = place_in_0(Address_load_1(table_12, u32(0)).meter_0, position_8);
    var sum_1 : vec3<f32> = each_0(splat_0(0.0f));
    var corner_2 : u32 = u32(0);
    for(;;)
    {
        if(corner_2 < u32(8))
        {
        }
        else
        {
            break;
        }
        var at_3 : GridCorner_0 = grid_corner_0(table_12, _S185, corner_2);
        var _S186 : vec3<f32> = sum_1 + vec_0(at_3.exposure_2, at_3.warmth_0, splat_0(1.0f)) * vec3<f32>(at_3.weight_3);
        var corner_3 : u32 = corner_2 + u32(1);
        sum_1 = _S186;
        corner_2 = corner_3;
    }
    var _S187 : f32 = sum_1.z;
    var exposure_4 : f32 = sum_1.x / _S187 * f32((((response_1.flags_0) & (u32(1)))) != u32(0));
    var warmth_2 : f32 = sum_1.y / _S187 * f32((((response_1.flags_0) & (u32(2)))) != u32(0));
    return splat3_0(response_1.gains_1) * vec_0(power_of_two_0(exposure_4 - 0.40000000596046448f * warmth_2), power_of_two_0(exposure_4), power_of_two_0(exposure_4 + 0.60000002384185791f * warmth_2));
}

fn gains_of_0( launch_5 : LaunchRecord_0,  camera_4 : u32) -> vec3<f32>
{
    return camera_gains_0(Scene_record_get_0(Scene_x24init_0(Address_load_7(launch_5.cameras_0, camera_4).scene_1)).light_table_0, launch_5.response_0, exact_position_0(Pose_x24init_0(launch_5.poses_0, camera_4, true)));
}

struct SplatLayer_0
{
     color_1 : vec3<f32>,
     transmittance_0 : f32,
};

fn SplatLayer_x24init_0( color_2 : vec3<f32>,  transmittance_1 : f32) -> SplatLayer_0
{
    var _S188 : SplatLayer_0;
    _S188.color_1 = color_2;
    _S188.transmittance_0 = transmittance_1;
    return _S188;
}

struct Turn_0
{
     distance_3 : f32,
     index_26 : u32,
     alpha_0 : f32,
};

fn Turn_x24init_0( distance_4 : f32,  index_27 : u32,  alpha_1 : f32) -> Turn_0
{
    var _S189 : Turn_0;
    _S189.distance_3 = distance_4;
    _S189.index_26 = index_27;
    _S189.alpha_0 = alpha_1;
    return _S189;
}

struct SplatTable_0
{
     root_2 : u32,
     first_node_0 : u32,
     first_splat_0 : u32,
     first_part_1 : u32,
     first_harmonic_0 : u32,
     harmonic_quads_0 : u32,
     unused_8 : vec2<u32>,
};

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

fn packAnyValue32_0( _S190 : array<vec4<u32>, i32(2)>) -> AnyValue32
{
    var _S191 : AnyValue32;
    _S191.field0_7 = _S190[i32(0)][i32(0)];
    _S191.field1_7 = _S190[i32(0)][i32(1)];
    _S191.field2_7 = _S190[i32(0)][i32(2)];
    _S191.field3_7 = _S190[i32(0)][i32(3)];
    _S191.field4_6 = _S190[i32(1)][i32(0)];
    _S191.field5_6 = _S190[i32(1)][i32(1)];
    _S191.field6_6 = _S190[i32(1)][i32(2)];
    _S191.field7_6 = _S190[i32(1)][i32(3)];
    return _S191;
}

fn unpackAnyValue32_0( _S192 : AnyValue32) -> SplatTable_0
{
    var _S193 : SplatTable_0;
    _S193.root_2 = _S192.field0_7;
    _S193.first_node_0 = _S192.field1_7;
    _S193.first_splat_0 = _S192.field2_7;
    _S193.first_part_1 = _S192.field3_7;
    _S193.first_harmonic_0 = _S192.field4_6;
    _S193.harmonic_quads_0 = _S192.field5_6;
    _S193.unused_8[i32(0)] = _S192.field6_6;
    _S193.unused_8[i32(1)] = _S192.field7_6;
    return _S193;
}

fn Address_load_9( this_29 : Address_0,  index_28 : u32) -> SplatTable_0
{
    var quads_9 : array<vec4<u32>, i32(2)>;
    quads_9[i32(0)] = Address_quad_in_row_0(this_29, index_28, u32(2), u32(0));
    quads_9[i32(1)] = Address_quad_in_row_0(this_29, index_28, u32(2), u32(1));
    return unpackAnyValue32_0(packAnyValue32_0(quads_9));
}

struct SplatBounds_0
{
     low_2 : vec3<f32>,
     high_9 : vec3<f32>,
     nearest_3 : f32,
     farthest_0 : f32,
     reach_6 : f32,
};

fn SplatBounds_x24init_0( low_3 : vec3<f32>,  high_10 : vec3<f32>,  nearest_4 : f32,  farthest_1 : f32,  reach_7 : f32) -> SplatBounds_0
{
    var _S194 : SplatBounds_0;
    _S194.low_2 = low_3;
    _S194.high_9 = high_10;
    _S194.nearest_3 = nearest_4;
    _S194.farthest_0 = farthest_1;
    _S194.reach_6 = reach_7;
    return _S194;
}

fn greatest_slope_0( side_3 : f32,  nearest_5 : f32,  farthest_2 : f32) -> f32
{
    return side_3 / select(farthest_2, nearest_5, side_3 > 0.0f);
}

fn splat_bounds_0( camera_5 : SplatCamera_0,  ball_0 : vec4<u32>,  half_size_0 : vec3<f32>,  pixel_2 : f32) -> SplatBounds_0
{
    var offset_4 : vec3<f32> = vector_in_0(ball_0) - camera_5.origin_6;
    var reach_8 : f32 = from_bits_0(ball_0.w);
    var distance_5 : f32 = splat_distance_0(camera_5, offset_4);
    var depth_1 : f32;
    if(camera_5.is_pinhole_0)
    {
        depth_1 = dot(half_size_0, abs(camera_5.forward_1));
    }
    else
    {
        depth_1 = length(half_size_0);
    }
    var _S195 : f32 = max(distance_5 - depth_1, splat_0(0.00999999977648258f));
    var farthest_3 : f32 = distance_5 + depth_1;
    if(!camera_5.is_pinhole_0)
    {
        var _S196 : f32 = splat_0(9.99999968265522539e-21f);
        var radius_1 : vec3<f32> = each_0(depth_1 / sqrt(max(distance_5 * distance_5 - depth_1 * depth_1, _S196)) + reach_8 / _S195 + 1.83000004291534424f * pixel_2);
        var middle_0 : vec3<f32> = offset_4 * vec3<f32>((1.0f / max(distance_5, _S196)));
        return SplatBounds_x24init_0(middle_0 - radius_1, middle_0 + radius_1, _S195, farthest_3, reach_8);
    }
    var x_13 : f32 = dot(offset_4, camera_5.right_3);
    var across_3 : f32 = dot(half_size_0, abs(camera_5.right_3));
    var y_9 : f32 = dot(offset_4, camera_5.down_2);
    var down_6 : f32 = dot(half_size_0, abs(camera_5.down_2));
    var _S197 : f32 = min((abs(x_13) + across_3) / _S195, splat_0(camera_5.limit_x_0));
    var _S198 : f32 = min((abs(y_9) + down_6) / _S195, splat_0(camera_5.limit_y_0));
    var across_4 : f32 = across_3 + reach_8 * sqrt(1.0f + _S197 * _S197);
    var down_7 : f32 = down_6 + reach_8 * sqrt(1.0f + _S198 * _S198);
    var _S199 : f32 = max(farthest_3, _S195);
    var zero_0 : f32 = splat_0(0.0f);
    var margin_0 : vec3<f32> = vec_0(splat_0(camera_5.pixel_x_0), splat_0(camera_5.pixel_y_0), zero_0) * vec3<f32>(1.83000004291534424f);
    return SplatBounds_x24init_0((vec3<f32>(0) - vec_0(greatest_slope_0(across_4 - x_13, _S195, _S199), greatest_slope_0(down_7 - y_9, _S195, _S199), zero_0)) - margin_0, vec_0(greatest_slope_0(across_4 + x_13, _S195, _S199), greatest_slope_0(down_7 + y_9, _S195, _S199), zero_0) + margin_0, _S195, farthest_3, reach_8);
}

fn SplatRay_meets_0( this_30 : SplatRay_0,  bounds_0 : SplatBounds_0,  after_0 : Turn_0,  before_0 : Turn_0) -> bool
{
    var _S200 : bool;
    if((all((select(vec3<bool>(false), (bounds_0.high_9) >= (this_30.place_1), (bounds_0.low_2) <= (this_30.place_1))))))
    {
        _S200 = (bounds_0.farthest_0) >= (max(0.99989998340606689f * after_0.distance_3, 0.00999999977648258f));
    }
    else
    {
        _S200 = false;
    }
    if(_S200)
    {
        _S200 = (0.99989998340606689f * bounds_0.nearest_3) <= (before_0.distance_3);
    }
    else
    {
        _S200 = false;
    }
    if(_S200)
    {
        _S200 = (bounds_0.nearest_3 - bounds_0.reach_6) < (this_30.limit_1);
    }
    else
    {
        _S200 = false;
    }
    return _S200;
}

struct SeenSplat_0
{
     offset_5 : vec3<f32>,
     first_axis_0 : vec3<f32>,
     second_axis_0 : vec3<f32>,
     third_axis_0 : vec3<f32>,
     color_3 : vec3<f32>,
     distance_6 : f32,
     reach_9 : f32,
     opacity_0 : f32,
     part_1 : u32,
};

fn SeenSplat_x24init_0( offset_6 : vec3<f32>,  first_axis_1 : vec3<f32>,  second_axis_1 : vec3<f32>,  third_axis_1 : vec3<f32>,  color_4 : vec3<f32>,  distance_7 : f32,  reach_10 : f32,  opacity_1 : f32,  part_2 : u32) -> SeenSplat_0
{
    var _S201 : SeenSplat_0;
    _S201.offset_5 = offset_6;
    _S201.first_axis_0 = first_axis_1;
    _S201.second_axis_0 = second_axis_1;
    _S201.third_axis_0 = third_axis_1;
    _S201.color_3 = color_4;
    _S201.distance_6 = distance_7;
    _S201.reach_9 = reach_10;
    _S201.opacity_0 = opacity_1;
    _S201.part_1 = part_2;
    return _S201;
}

fn seen_splat_0( table_13 : Address_0,  camera_6 : SplatCamera_0,  index_29 : u32) -> SeenSplat_0
{
    var start_3 : u32 = Address_load_9(table_13, u32(0)).first_splat_0 + u32(4) * index_29;
    var ball_1 : vec4<u32> = quad_at_0(table_13, start_3);
    var first_5 : vec4<u32> = quad_at_0(table_13, start_3 + u32(1));
    var second_0 : vec4<u32> = quad_at_0(table_13, start_3 + u32(2));
    var third_0 : vec4<u32> = quad_at_0(table_13, start_3 + u32(3));
    var offset_7 : vec3<f32> = vector_in_0(ball_1) - camera_6.origin_6;
    var _S202 : u32 = second_0.w;
    var _S203 : u32 = third_0.w;
    return SeenSplat_x24init_0(offset_7, vector_in_0(first_5), vector_in_0(second_0), vector_in_0(third_0), (vec_0(number_of_0((_S202 & (u32(65535)))), number_of_0((_S202 >> (u32(16)))), number_of_0((_S203 & (u32(65535))))) - each_0(splat_0(32768.0f))) * vec3<f32>(0.00048828125f), splat_distance_0(camera_6, offset_7), from_bits_0(ball_1.w), from_bits_0(first_5.w), (_S203 >> (u32(16))));
}

struct Footprint_0
{
     right_5 : vec3<f32>,
     down_8 : vec3<f32>,
     forward_3 : vec3<f32>,
     x_14 : f32,
     y_10 : f32,
     xx_1 : f32,
     xy_0 : f32,
     yy_1 : f32,
     determinant_0 : f32,
     opacity_2 : f32,
};

fn along_axes_0( seen_0 : SeenSplat_0,  way_1 : vec3<f32>) -> vec3<f32>
{
    return vec_0(dot(seen_0.first_axis_0, way_1), dot(seen_0.second_axis_0, way_1), dot(seen_0.third_axis_0, way_1));
}

fn Footprint_x24init_0( right_6 : vec3<f32>,  down_9 : vec3<f32>,  forward_4 : vec3<f32>,  x_15 : f32,  y_11 : f32,  xx_2 : f32,  xy_1 : f32,  yy_2 : f32,  determinant_1 : f32,  opacity_3 : f32) -> Footprint_0
{
    var _S204 : Footprint_0;
    _S204.right_5 = right_6;
    _S204.down_8 = down_9;
    _S204.forward_3 = forward_4;
    _S204.x_14 = x_15;
    _S204.y_10 = y_11;
    _S204.xx_1 = xx_2;
    _S204.xy_0 = xy_1;
    _S204.yy_1 = yy_2;
    _S204.determinant_0 = determinant_1;
    _S204.opacity_2 = opacity_3;
    return _S204;
}

fn footprint_of_0( camera_7 : SplatCamera_0,  seen_1 : SeenSplat_0) -> Footprint_0
{
    var shrink_1 : f32 = 1.0f / max(seen_1.distance_6, splat_0(0.00999999977648258f));
    var zero_1 : f32 = splat_0(0.0f);
    var right_7 : vec3<f32>;
    var forward_5 : vec3<f32>;
    var down_10 : vec3<f32>;
    var x_16 : f32;
    var y_12 : f32;
    if(camera_7.is_pinhole_0)
    {
        var _S205 : f32 = dot(seen_1.offset_5, camera_7.right_3) * shrink_1;
        var _S206 : f32 = dot(seen_1.offset_5, camera_7.down_2) * shrink_1;
        right_7 = camera_7.right_3;
        forward_5 = camera_7.forward_1;
        x_16 = _S205;
        down_10 = camera_7.down_2;
        y_12 = _S206;
    }
    else
    {
        var forward_6 : vec3<f32> = seen_1.offset_5 * vec3<f32>(shrink_1);
        var _S207 : f32 = forward_6.z;
        var _S208 : f32 = forward_6.y;
        var right_8 : vec3<f32> = select(vec_0(zero_1, _S207, - _S208), vec_0(_S208, - forward_6.x, zero_1), (abs(_S207)) < 0.69999998807907104f);
        var right_9 : vec3<f32> = right_8 * vec3<f32>((1.0f / max(length(right_8), splat_0(9.99999968265522539e-21f))));
        var _S209 : vec3<f32> = cross(forward_6, right_9);
        right_7 = right_9;
        forward_5 = forward_6;
        x_16 = zero_1;
        down_10 = _S209;
        y_12 = zero_1;
    }
    var _S210 : vec3<f32> = vec3<f32>(shrink_1);
    var a_5 : vec3<f32> = along_axes_0(seen_1, right_7 - forward_5 * vec3<f32>(clamp(x_16, - camera_7.limit_x_0, camera_7.limit_x_0))) * _S210;
    var b_5 : vec3<f32> = along_axes_0(seen_1, down_10 - forward_5 * vec3<f32>(clamp(y_12, - camera_7.limit_y_0, camera_7.limit_y_0))) * _S210;
    var area_0 : vec3<f32> = cross(a_5, b_5);
    return Footprint_x24init_0(right_7, down_10, forward_5, x_16, y_12, dot(a_5, a_5), dot(a_5, b_5), dot(b_5, b_5), dot(area_0, area_0), seen_1.opacity_0);
}

struct Ellipse_0
{
     xx_3 : f32,
     xy_2 : f32,
     yy_3 : f32,
     peak_0 : f32,
};

fn Ellipse_x24init_0( xx_4 : f32,  xy_3 : f32,  yy_4 : f32,  peak_1 : f32) -> Ellipse_0
{
    var _S211 : Ellipse_0;
    _S211.xx_3 = xx_4;
    _S211.xy_2 = xy_3;
    _S211.yy_3 = yy_4;
    _S211.peak_0 = peak_1;
    return _S211;
}

fn filtered_0( own_1 : Footprint_0,  pixel_x_2 : f32,  pixel_y_2 : f32) -> Ellipse_0
{
    var across_5 : f32 = 0.30000001192092896f * pixel_x_2 * pixel_x_2;
    var down_11 : f32 = 0.30000001192092896f * pixel_y_2 * pixel_y_2;
    var _S212 : f32 = own_1.xx_1 + across_5;
    var inverse_0 : f32 = 1.0f / max(own_1.determinant_0 + (across_5 * own_1.yy_1 + down_11 * _S212), splat_0(1.00000003593912982e-36f));
    var scale_1 : f32 = -0.72134751081466675f * inverse_0;
    return Ellipse_x24init_0((own_1.yy_1 + down_11) * scale_1, -2.0f * own_1.xy_0 * scale_1, _S212 * scale_1, select(own_1.opacity_2, - own_1.opacity_2 * sqrt(own_1.determinant_0 * inverse_0), (own_1.opacity_2) < 0.0f));
}

fn ellipse_alpha_0( ellipse_0 : Ellipse_0,  x_17 : f32,  y_13 : f32) -> f32
{
    var alpha_2 : f32 = ellipse_0.peak_0 * power_of_two_0(clamp((ellipse_0.xx_3 * x_17 + ellipse_0.xy_2 * y_13) * x_17 + ellipse_0.yy_3 * y_13 * y_13, -20.0f, 0.0f));
    return select(splat_0(0.0f), min(alpha_2, splat_0(0.99000000953674316f)), alpha_2 >= 0.00392156885936856f);
}

fn alpha_toward_0( own_2 : Footprint_0,  direction_13 : vec3<f32>,  pixel_3 : f32) -> f32
{
    var ahead_1 : f32 = dot(direction_13, own_2.forward_3);
    var stretch_0 : f32 = 1.0f / max(ahead_1, splat_0(0.00100000004749745f));
    return select(splat_0(0.0f), ellipse_alpha_0(filtered_0(own_2, pixel_3, pixel_3), dot(direction_13, own_2.right_5) * stretch_0, dot(direction_13, own_2.down_8) * stretch_0), ahead_1 > 0.00100000004749745f);
}

struct SplatPlane_0
{
     normal_2 : vec3<f32>,
     height_3 : f32,
     nearest_6 : f32,
     farthest_4 : f32,
};

fn SplatPlane_x24init_0( normal_3 : vec3<f32>,  height_4 : f32,  nearest_7 : f32,  farthest_5 : f32) -> SplatPlane_0
{
    var _S213 : SplatPlane_0;
    _S213.normal_2 = normal_3;
    _S213.height_3 = height_4;
    _S213.nearest_6 = nearest_7;
    _S213.farthest_4 = farthest_5;
    return _S213;
}

fn plane_of_0( seen_2 : SeenSplat_0) -> SplatPlane_0
{
    var _S214 : vec3<f32> = vec3<f32>((1.0f / max(seen_2.reach_9, splat_0(9.99999968265522539e-21f))));
    var a_6 : vec3<f32> = seen_2.first_axis_0 * _S214;
    var b_6 : vec3<f32> = seen_2.second_axis_0 * _S214;
    var c_2 : vec3<f32> = seen_2.third_axis_0 * _S214;
    var bc_0 : vec3<f32> = cross(b_6, c_2);
    var ca_0 : vec3<f32> = cross(c_2, a_6);
    var ab_0 : vec3<f32> = cross(a_6, b_6);
    var normal_4 : vec3<f32> = bc_0 * vec3<f32>(dot(bc_0, seen_2.offset_5)) + ca_0 * vec3<f32>(dot(ca_0, seen_2.offset_5)) + ab_0 * vec3<f32>(dot(ab_0, seen_2.offset_5)) + seen_2.offset_5 * vec3<f32>(9.99999982451670044e-15f);
    return SplatPlane_x24init_0(normal_4, dot(normal_4, seen_2.offset_5), max(seen_2.distance_6 - seen_2.reach_9, splat_0(0.00999999977648258f)), seen_2.distance_6 + seen_2.reach_9);
}

fn distance_to_0( plane_0 : SplatPlane_0,  direction_14 : vec3<f32>) -> f32
{
    return max(plane_0.height_3 / max(max(dot(plane_0.normal_2, direction_14), plane_0.height_3 / plane_0.farthest_4), splat_0(1.00000000317107685e-30f)), plane_0.nearest_6);
}

fn SplatRay_turn_of_0( this_31 : SplatRay_0,  index_30 : u32) -> Turn_0
{
    var _S215 : SeenSplat_0 = seen_splat_0(this_31.table_10, this_31.camera_0, index_30);
    var _S216 : Footprint_0 = footprint_of_0(this_31.camera_0, _S215);
    var alpha_3 : f32;
    if(this_31.camera_0.is_pinhole_0)
    {
        alpha_3 = ellipse_alpha_0(filtered_0(_S216, this_31.camera_0.pixel_x_0, this_31.camera_0.pixel_y_0), this_31.place_1.x - _S216.x_14, this_31.place_1.y - _S216.y_10);
    }
    else
    {
        alpha_3 = alpha_toward_0(_S216, this_31.direction_11, this_31.pixel_1);
    }
    var _S217 : bool;
    if(alpha_3 > 0.0f)
    {
        _S217 = (_S215.distance_6 + _S215.reach_9) >= (this_31.limit_1);
    }
    else
    {
        _S217 = false;
    }
    if(_S217)
    {
        _S217 = !((distance_to_0(plane_of_0(_S215), this_31.direction_11)) < (this_31.limit_1));
    }
    else
    {
        _S217 = false;
    }
    if(_S217)
    {
        alpha_3 = 0.0f;
    }
    return Turn_x24init_0(_S215.distance_6, index_30, alpha_3);
}

fn Turn_is_before_0( this_32 : Turn_0,  other_1 : Turn_0) -> bool
{
    return (((this_32.distance_3) < (other_1.distance_3)) | (((((this_32.distance_3) == (other_1.distance_3)) & (((this_32.index_26) < (other_1.index_26)))))));
}

fn SplatRay_node_bounds_0( this_33 : SplatRay_0,  node_0 : u32) -> SplatBounds_0
{
    var start_4 : u32 = Address_load_9(this_33.table_10, u32(0)).first_node_0 + u32(2) * node_0;
    return splat_bounds_0(this_33.camera_0, quad_at_0(this_33.table_10, start_4), vector_in_0(quad_at_0(this_33.table_10, start_4 + u32(1))), this_33.pixel_1);
}

fn SplatRay_visiting_order_0( this_34 : SplatRay_0,  first_6 : u32,  count_3 : u32,  after_1 : Turn_0,  before_1 : Turn_0) -> u32
{
    var keys_0 : array<u32, i32(8)>;
    keys_0[i32(0)] = u32(0);
    keys_0[i32(1)] = u32(0);
    keys_0[i32(2)] = u32(0);
    keys_0[i32(3)] = u32(0);
    keys_0[i32(4)] = u32(0);
    keys_0[i32(5)] = u32(0);
    keys_0[i32(6)] = u32(0);
    keys_0[i32(7)] = u32(0);
    var child_0 : u32 = u32(0);
    for(;;)
    {
        if(child_0 < count_3)
        {
        }
        else
        {
            break;
        }
        var _S218 : SplatBounds_0 = SplatRay_node_bounds_0(this_34, first_6 + child_0);
        var _S219 : u32 = select(u32(0), ((((((bitcast<u32>((_S218.nearest_3))) & (u32(4294967280)))) | (u32(8)))) | (child_0)), SplatRay_meets_0(this_34, _S218, after_1, before_1));
        var held_0 : u32 = keys_0[i32(0)];
        keys_0[i32(0)] = max(_S219, keys_0[i32(0)]);
        var _S220 : u32 = min(_S219, held_0);
        var held_1 : u32 = keys_0[i32(1)];
        keys_0[i32(1)] = max(_S220, keys_0[i32(1)]);
        var _S221 : u32 = min(_S220, held_1);
        var held_2 : u32 = keys_0[i32(2)];
        keys_0[i32(2)] = max(_S221, keys_0[i32(2)]);
        var _S222 : u32 = min(_S221, held_2);
        var held_3 : u32 = keys_0[i32(3)];
        keys_0[i32(3)] = max(_S222, keys_0[i32(3)]);
        var _S223 : u32 = min(_S222, held_3);
        var held_4 : u32 = keys_0[i32(4)];
        keys_0[i32(4)] = max(_S223, keys_0[i32(4)]);
        var _S224 : u32 = min(_S223, held_4);
        var held_5 : u32 = keys_0[i32(5)];
        keys_0[i32(5)] = max(_S224, keys_0[i32(5)]);
        var _S225 : u32 = min(_S224, held_5);
        var held_6 : u32 = keys_0[i32(6)];
        keys_0[i32(6)] = max(_S225, keys_0[i32(6)]);
        keys_0[i32(7)] = max(min(_S225, held_6), keys_0[i32(7)]);
        child_0 = child_0 + u32(1);
    }
    var _S226 : u32 = select(u32(0), (u32(0) | ((((keys_0[i32(0)]) & (u32(15)))))), (keys_0[i32(0)]) != u32(0));
    var _S227 : u32 = select(_S226, (((_S226 << (u32(4)))) | ((((keys_0[i32(1)]) & (u32(15)))))), (keys_0[i32(1)]) != u32(0));
    var _S228 : u32 = select(_S227, (((_S227 << (u32(4)))) | ((((keys_0[i32(2)]) & (u32(15)))))), (keys_0[i32(2)]) != u32(0));
    var _S229 : u32 = select(_S228, (((_S228 << (u32(4)))) | ((((keys_0[i32(3)]) & (u32(15)))))), (keys_0[i32(3)]) != u32(0));
    var _S230 : u32 = select(_S229, (((_S229 << (u32(4)))) | ((((keys_0[i32(4)]) & (u32(15)))))), (keys_0[i32(4)]) != u32(0));
    var _S231 : u32 = select(_S230, (((_S230 << (u32(4)))) | ((((keys_0[i32(5)]) & (u32(15)))))), (keys_0[i32(5)]) != u32(0));
    var _S232 : u32 = select(_S231, (((_S231 << (u32(4)))) | ((((keys_0[i32(6)]) & (u32(15)))))), (keys_0[i32(6)]) != u32(0));
    return select(_S232, (((_S232 << (u32(4)))) | ((((keys_0[i32(7)]) & (u32(15)))))), (keys_0[i32(7)]) != u32(0));
}

fn SplatRay_gather_0( this_35 : SplatRay_0,  last_1 : Turn_0,  turns_1 : ptr<function, array<Turn_0, i32(12)>>)
{
    var _S233 : Turn_0 = Turn_x24init_0(1.00000001504746622e+30f, u32(4294967295), 0.0f);
    (*turns_1)[i32(0)] = _S233;
    (*turns_1)[i32(1)] = _S233;
    (*turns_1)[i32(2)] = _S233;
    (*turns_1)[i32(3)] = _S233;
    (*turns_1)[i32(4)] = _S233;
    (*turns_1)[i32(5)] = _S233;
    (*turns_1)[i32(6)] = _S233;
    (*turns_1)[i32(7)] = _S233;
    (*turns_1)[i32(8)] = _S233;
    (*turns_1)[i32(9)] = _S233;
    (*turns_1)[i32(10)] = _S233;
    (*turns_1)[i32(11)] = _S233;
    var _S234 : SplatTable_0 = Address_load_9(this_35.table_10, u32(0));
    var stack_0 : array<vec2<u32>, i32(28)>;
    stack_0[i32(0)] = vec2<u32>(vec2<i32>(i32(0)));
    var run_0 : u32 = _S234.root_2;
    var opens_0 : bool = true;
    var depth_2 : i32 = i32(0);
    for(;;)
    {
        var first_7 : u32 = (run_0 & (u32(67108863)));
        var count_4 : u32 = ((((run_0 & (u32(2147483647)))) >> (u32(26)))) + u32(1);
        var _S235 : bool;
        if(opens_0)
        {
            _S235 = ((run_0 & (u32(2147483648)))) != u32(0);
        }
        else
        {
            _S235 = false;
        }
        var _S236 : bool;
        var depth_3 : i32;
        if(_S235)
        {
            var index_31 : u32 = first_7;
            for(;;)
            {
                if(index_31 < (first_7 + count_4))
                {
                }
                else
                {
                    break;
                }
                if(!SplatRay_meets_0(this_35, splat_bounds_0(this_35.camera_0, quad_at_0(this_35.table_10, _S234.first_splat_0 + u32(4) * index_31), vec3<f32>(vec3<i32>(i32(0))), this_35.pixel_1), last_1, (*turns_1)[i32(11)]))
                {
                    index_31 = index_31 + u32(1);
                    continue;
                }
                var turn_4 : Turn_0 = SplatRay_turn_of_0(this_35, index_31);
                if((turn_4.alpha_0) > 0.0f)
                {
                    _S236 = Turn_is_before_0(last_1, turn_4);
                }
                else
                {
                    _S236 = false;
                }
                if(!_S236)
                {
                    index_31 = index_31 + u32(1);
                    continue;
                }
                var _S237 : Turn_0 = (*turns_1)[i32(0)];
                var turn_5 : Turn_0;
                if(Turn_is_before_0(turn_4, (*turns_1)[i32(0)]))
                {
                    (*turns_1)[i32(0)] = turn_4;
                    turn_5 = _S237;
                }
                else
                {
                    turn_5 = turn_4;
                }
                var _S238 : Turn_0 = (*turns_1)[i32(1)];
                var turn_6 : Turn_0;
                if(Turn_is_before_0(turn_5, (*turns_1)[i32(1)]))
                {
                    (*turns_1)[i32(1)] = turn_5;
                    turn_6 = _S238;
                }
                else
                {
                    turn_6 = turn_5;
                }
                var _S239 : Turn_0 = (*turns_1)[i32(2)];
                var turn_7 : Turn_0;
                if(Turn_is_before_0(turn_6, (*turns_1)[i32(2)]))
                {
                    (*turns_1)[i32(2)] = turn_6;
                    turn_7 = _S239;
                }
                else
                {
                    turn_7 = turn_6;
                }
                var _S240 : Turn_0 = (*turns_1)[i32(3)];
                var turn_8 : Turn_0;
                if(Turn_is_before_0(turn_7, (*turns_1)[i32(3)]))
                {
                    (*turns_1)[i32(3)] = turn_7;
                    turn_8 = _S240;
                }
                else
                {
                    turn_8 = turn_7;
                }
                var _S241 : Turn_0 = (*turns_1)[i32(4)];
                var turn_9 : Turn_0;
                if(Turn_is_before_0(turn_8, (*turns_1)[i32(4)]))
                {
                    (*turns_1)[i32(4)] = turn_8;
                    turn_9 = _S241;
                }
                else
                {
                    turn_9 = turn_8;
                }
                var _S242 : Turn_0 = (*turns_1)[i32(5)];
                var turn_10 : Turn_0;
                if(Turn_is_before_0(turn_9, (*turns_1)[i32(5)]))
                {
                    (*turns_1)[i32(5)] = turn_9;
                    turn_10 = _S242;
                }
                else
                {
                    turn_10 = turn_9;
                }
                var _S243 : Turn_0 = (*turns_1)[i32(6)];
                var turn_11 : Turn_0;
                if(Turn_is_before_0(turn_10, (*turns_1)[i32(6)]))
                {
                    (*turns_1)[i32(6)] = turn_10;
                    turn_11 = _S243;
                }
                else
                {
                    turn_11 = turn_10;
                }
                var _S244 : Turn_0 = (*turns_1)[i32(7)];
                var turn_12 : Turn_0;
                if(Turn_is_before_0(turn_11, (*turns_1)[i32(7)]))
                {
                    (*turns_1)[i32(7)] = turn_11;
                    turn_12 = _S244;
                }
                else
                {
                    turn_12 = turn_11;
                }
                var _S245 : Turn_0 = (*turns_1)[i32(8)];
                var turn_13 : Turn_0;
                if(Turn_is_before_0(turn_12, (*turns_1)[i32(8)]))
                {
                    (*turns_1)[i32(8)] = turn_12;
                    turn_13 = _S245;
                }
                else
                {
                    turn_13 = turn_12;
                }
                var _S246 : Turn_0 = (*turns_1)[i32(9)];
                var turn_14 : Turn_0;
                if(Turn_is_before_0(turn_13, (*turns_1)[i32(9)]))
                {
                    (*turns_1)[i32(9)] = turn_13;
                    turn_14 = _S246;
                }
                else
                {
                    turn_14 = turn_13;
                }
                var _S247 : Turn_0 = (*turns_1)[i32(10)];
                var turn_15 : Turn_0;
                if(Turn_is_before_0(turn_14, (*turns_1)[i32(10)]))
                {
                    (*turns_1)[i32(10)] = turn_14;
                    turn_15 = _S247;
                }
                else
                {
                    turn_15 = turn_14;
                }
                if(Turn_is_before_0(turn_15, (*turns_1)[i32(11)]))
                {
                    (*turns_1)[i32(11)] = turn_15;
                }
                index_31 = index_31 + u32(1);
            }
            depth_3 = depth_2;
        }
        else
        {
            if(opens_0)
            {
                var _S248 : i32 = depth_2 + i32(1);
                stack_0[depth_2] = vec2<u32>(first_7, SplatRay_visiting_order_0(this_35, first_7, count_4, last_1, (*turns_1)[i32(11)]));
                depth_3 = _S248;
            }
            else
            {
                depth_3 = depth_2;
            }
        }
        depth_2 = depth_3;
        for(;;)
        {
            if(depth_2 > i32(0))
            {
                _S236 = (stack_0[depth_2 - i32(1)].y) == u32(0);
            }
            else
            {
                _S236 = false;
            }
            if(_S236)
            {
            }
            else
            {
                break;
            }
            depth_2 = depth_2 - i32(1);
        }
        if(depth_2 == i32(0))
        {
            break;
        }
        var level_2 : vec2<u32> = stack_0[depth_2 - i32(1)];
        var _S249 : u32 = stack_0[depth_2 - i32(1)].y;
        stack_0[depth_2 - i32(1)][i32(1)] = (_S249 >> (u32(4)));
        var node_1 : u32 = level_2.x + ((_S249 & (u32(7))));
        var _S250 : u32 = quad_at_0(this_35.table_10, _S234.first_node_0 + u32(2) * node_1 + u32(1)).w;
        var _S251 : bool = SplatRay_meets_0(this_35, SplatRay_node_bounds_0(this_35, node_1), last_1, (*turns_1)[i32(11)]);
        run_0 = _S250;
        opens_0 = _S251;
    }
    return;
}

fn harmonic_0( word_1 : u32,  weight_5 : f32) -> vec3<f32>
{
    return (vec_0(number_of_0((word_1 & (u32(1023)))), number_of_0((((word_1 >> (u32(10)))) & (u32(1023)))), number_of_0((((word_1 >> (u32(20)))) & (u32(1023))))) - each_0(splat_0(512.0f))) * vec3<f32>(weight_5);
}

fn splat_color_0( table_14 : Address_0,  seen_3 : SeenSplat_0,  index_32 : u32) -> vec3<f32>
{
    var _S252 : SplatTable_0 = Address_load_9(table_14, u32(0));
    var color_5 : vec3<f32>;
    if((_S252.harmonic_quads_0) > u32(0))
    {
        var start_5 : u32 = _S252.first_harmonic_0 + _S252.harmonic_quads_0 * index_32;
        var way_2 : vec3<f32> = seen_3.offset_5 * vec3<f32>((1.0f / max(length(seen_3.offset_5), splat_0(9.99999968265522539e-21f))));
        var x_18 : f32 = way_2.x;
        var y_14 : f32 = way_2.y;
        var z_5 : f32 = way_2.z;
        var xx_5 : f32 = x_18 * x_18;
        var yy_5 : f32 = y_14 * y_14;
        var zz_1 : f32 = z_5 * z_5;
        var words_3 : vec4<u32> = quad_at_0(table_14, start_5);
        var scale_2 : f32 = from_bits_0(words_3.x);
        var sum_2 : vec3<f32> = (harmonic_0(words_3.y, - y_14) + harmonic_0(words_3.z, z_5) + harmonic_0(words_3.w, - x_18)) * vec3<f32>(0.48860248923301697f);
        var words_4 : vec4<u32>;
        if((_S252.harmonic_quads_0) > u32(1))
        {
            var words_5 : vec4<u32> = quad_at_0(table_14, start_5 + u32(1));
            var words_6 : vec4<u32> = quad_at_0(table_14, start_5 + u32(2));
            color_5 = sum_2 + harmonic_0(words_5.x, 1.09254837036132812f * x_18 * y_14) + harmonic_0(words_5.y, -1.09254837036132812f * y_14 * z_5) + harmonic_0(words_5.z, 0.31539160013198853f * (2.0f * zz_1 - xx_5 - yy_5)) + harmonic_0(words_5.w, -1.09254837036132812f * x_18 * z_5) + harmonic_0(words_6.x, 0.54627418518066406f * (xx_5 - yy_5));
            words_4 = words_6;
        }
        else
        {
            color_5 = sum_2;
            words_4 = words_3;
        }
        if((_S252.harmonic_quads_0) > u32(3))
        {
            var band_0 : f32 = -0.4570457935333252f * (4.0f * zz_1 - xx_5 - yy_5);
            var words_7 : vec4<u32> = quad_at_0(table_14, start_5 + u32(3));
            color_5 = color_5 + harmonic_0(words_4.y, -0.59004360437393188f * y_14 * (3.0f * xx_5 - yy_5)) + harmonic_0(words_4.z, 2.89061141014099121f * x_18 * y_14 * z_5) + harmonic_0(words_4.w, band_0 * y_14) + harmonic_0(words_7.x, 0.37317630648612976f * z_5 * (2.0f * zz_1 - 3.0f * (xx_5 + yy_5))) + harmonic_0(words_7.y, band_0 * x_18) + harmonic_0(words_7.z, 1.44530570507049561f * z_5 * (xx_5 - yy_5)) + harmonic_0(words_7.w, -0.59004360437393188f * x_18 * (xx_5 - 3.0f * yy_5));
        }
        color_5 = seen_3.color_3 + color_5 * vec3<f32>(scale_2);
    }
    else
    {
        color_5 = seen_3.color_3;
    }
    var zero_2 : f32 = splat_0(0.0f);
    return vec_0(max(color_5.x, zero_2), max(color_5.y, zero_2), max(color_5.z, zero_2));
}

fn blend_behind_0( layer_0 : ptr<function, SplatLayer_0>,  color_6 : vec3<f32>,  alpha_4 : f32)
{
    var rest_3 : f32 = (*layer_0).transmittance_0 * (1.0f - alpha_4);
    var rest_4 : f32 = select(rest_3, splat_0(0.0f), rest_3 < 0.00400000018998981f);
    (*layer_0).color_1 = (*layer_0).color_1 + color_6 * vec3<f32>(((*layer_0).transmittance_0 - rest_4));
    (*layer_0).transmittance_0 = rest_4;
    return;
}

fn SplatRay_trace_0( this_36 : SplatRay_0,  stopped_by_0 : ptr<function, u32>) -> SplatLayer_0
{
    var layer_1 : SplatLayer_0 = SplatLayer_x24init_0(vec3<f32>(vec3<i32>(i32(0))), 1.0f);
    (*stopped_by_0) = u32(4294967295);
    var last_2 : Turn_0 = Turn_x24init_0(0.0f, u32(0), select(0.0f, 1.0f, (((this_36.limit_1) > 0.0f) & (((this_36.unit_0) > 0.0f)))));
    for(;;)
    {
        var _S253 : bool;
        if((last_2.alpha_0) > 0.0f)
        {
            _S253 = (layer_1.transmittance_0) > 0.0f;
        }
        else
        {
            _S253 = false;
        }
        if(_S253)
        {
        }
        else
        {
            break;
        }
        var turns_2 : array<Turn_0, i32(12)>;
        SplatRay_gather_0(this_36, last_2, &(turns_2));
        var _S254 : Turn_0 = turns_2[i32(11)];
        var next_0 : i32 = i32(0);
        for(;;)
        {
            var _S255 : bool;
            if(next_0 < i32(12))
            {
                _S255 = (layer_1.transmittance_0) > 0.0f;
            }
            else
            {
                _S255 = false;
            }
            if(_S255)
            {
            }
            else
            {
                break;
            }
            var _S256 : Turn_0 = turns_2[i32(0)];
            turns_2[i32(0)] = turns_2[i32(1)];
            turns_2[i32(1)] = turns_2[i32(2)];
            turns_2[i32(2)] = turns_2[i32(3)];
            turns_2[i32(3)] = turns_2[i32(4)];
            turns_2[i32(4)] = turns_2[i32(5)];
            turns_2[i32(5)] = turns_2[i32(6)];
            turns_2[i32(6)] = turns_2[i32(7)];
            turns_2[i32(7)] = turns_2[i32(8)];
            turns_2[i32(8)] = turns_2[i32(9)];
            turns_2[i32(9)] = turns_2[i32(10)];
            turns_2[i32(10)] = turns_2[i32(11)];
            if(!((_S256.alpha_0) > 0.0f))
            {
                break;
            }
            blend_behind_0(&(layer_1), splat_color_0(this_36.table_10, seen_splat_0(this_36.table_10, this_36.camera_0, _S256.index_26), _S256.index_26), _S256.alpha_0);
            next_0 = next_0 + i32(1);
        }
        last_2 = _S254;
    }
    return layer_1;
}

fn logarithm_0( value_11 : f32) -> f32
{
    var word_2 : u32 = bits_of_0(value_11);
    var fraction_0 : f32 = from_bits_0((((word_2 & (u32(8388607)))) | (u32(1056964608))));
    var t_6 : f32 = (fraction_0 - 1.0f) / (fraction_0 + 1.0f);
    return (number_of_0((word_2 >> (u32(23)))) - 126.0f) * 0.69314718246459961f + 2.0f * t_6 * odd_series_0(t_6 * t_6);
}

fn raised_0( base_0 : f32,  exponent_1 : f32) -> f32
{
    return power_of_two_0(logarithm_0(clamp(base_0, 0.00100000004749745f, 9.99999995904e+11f)) * (exponent_1 * 1.4426950216293335f));
}

fn channel_under_0( color_7 : f32,  transmittance_2 : f32,  light_7 : f32) -> f32
{
    var sum_3 : f32 = color_7 + transmittance_2 * select(1.0549999475479126f * raised_0(light_7, 0.4166666567325592f) - 0.05499999970197678f, 12.92000007629394531f * light_7, light_7 < 0.00313080009073019f);
    return select(raised_0((sum_3 + 0.05499999970197678f) * 0.94786733388900757f, 2.40000009536743164f), sum_3 * 0.07739938050508499f, sum_3 < 0.04044999927282333f);
}

fn light_under_0( layer_2 : SplatLayer_0,  light_8 : vec3<f32>) -> vec3<f32>
{
    return select(light_8, vec_0(channel_under_0(layer_2.color_1.x, layer_2.transmittance_0, light_8.x), channel_under_0(layer_2.color_1.y, layer_2.transmittance_0, light_8.y), channel_under_0(layer_2.color_1.z, layer_2.transmittance_0, light_8.z)), (layer_2.transmittance_0) < 1.0f);
}

fn filmic_0( x_19 : f32) -> f32
{
    var _S257 : f32 = min(x_19, splat_0(1.0e+06f));
    return _S257 * (_S257 + 0.07000000029802322f) / (_S257 * (_S257 + 0.55000001192092896f) + 0.07999999821186066f);
}

fn developed_0( radiance_5 : vec3<f32>,  gains_2 : vec3<f32>,  flags_1 : u32) -> vec3<f32>
{
    var exposed_0 : vec3<f32> = radiance_5 * gains_2;
    if(((flags_1 & (u32(4)))) == u32(0))
    {
        return exposed_0;
    }
    return vec_0(filmic_0(exposed_0.x), filmic_0(exposed_0.y), filmic_0(exposed_0.z));
}

fn ScanColors_add_0( this_37 : ptr<function, ScanColors_0>,  ray_2 : SplatRay_0,  light_9 : vec3<f32>,  layers_0 : Layers_0,  weight_6 : f32,  gains_3 : vec3<f32>,  response_2 : u32)
{
    var _S258 : SplatRay_0 = ray_2;
    var is_far_0 : i32 = i32(0);
    for(;;)
    {
        if(is_far_0 < i32(2))
        {
        }
        else
        {
            break;
        }
        var _S259 : bool = is_far_0 != i32(0);
        var share_5 : f32 = select(1.0f - layers_0.far_share_0, layers_0.far_share_0, _S259);
        if(!(share_5 > 0.0f))
        {
            is_far_0 = is_far_0 + i32(1);
            continue;
        }
        _S258.limit_1 = select(layers_0.near_distance_0, layers_0.far_distance_0, _S259) * _S258.unit_0;
        var unused_9 : u32;
        var _S260 : SplatLayer_0 = SplatRay_trace_0(_S258, &(unused_9));
        var own_3 : vec3<f32> = select(layers_0.near_light_0, light_9 - layers_0.near_light_0, _S259) / vec3<f32>(max(share_5, 9.99999997475242708e-07f));
        var _S261 : vec3<f32> = vec3<f32>((share_5 * weight_6));
        (*this_37).radiance_2 = (*this_37).radiance_2 + light_under_0(_S260, own_3) * _S261;
        (*this_37).shown_0 = (*this_37).shown_0 + light_under_0(_S260, developed_0(own_3, gains_3, response_2)) * _S261;
        is_far_0 = is_far_0 + i32(1);
    }
    return;
}

fn with_splats_0( launch_6 : LaunchRecord_0,  thread_0 : vec3<u32>,  world_2 : World_0,  layers_1 : Layers_0) -> ScanColors_0
{
    var _S262 : u32 = thread_0.z;
    var _S263 : Camera_0 = Camera_x24init_0(launch_6, _S262);
    var _S264 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_2));
    var _S265 : u32 = launch_6.first_row_0 + thread_0.y;
    var _S266 : vec2<u32> = vec2<u32>(thread_0.x, _S265);
    var _S267 : vec3<f32> = vec3<f32>(0.0f);
    var scan_0 : ScanColors_0 = ScanColors_x24init_0(_S267, _S267);
    var index_33 : u32 = u32(0);
    for(;;)
    {
        var _S268 : bool;
        if(_S263.pose_0.sound_0)
        {
            _S268 = !Address_is_null_0(_S264.light_table_0);
        }
        else
        {
            _S268 = false;
        }
        if(_S268)
        {
        }
        else
        {
            break;
        }
        var _S269 : GeneralRecord_0 = Camera_general_get_0(_S263);
        var _S270 : PixelSample_0 = PixelSample_x24init_0(launch_6, _S269.exposure_0, _S269.samples_0, index_33);
        var _S271 : Frame_0 = Camera_frame_0(_S263, u32(1), _S265, _S270.delay_0);
        var _S272 : CameraRay_0 = Camera_ray_0(_S263, _S271, _S266, _S270.shift_1, _S270.size_3);
        if(!_S272.imaged_0)
        {
            break;
        }
        ScanColors_add_0(&(scan_0), SplatRay_x24init_0(_S264.splats_0, launch_6, _S263.record_0.focal_0, _S271, _S272.ray_0.origin_4, _S272.ray_0.direction_7, 1.0f, _S270.size_3, _S272.ray_0.spread_2), layers_1.near_light_0 + sky_radiance_0(_S264.light_table_0, _S272.ray_0.direction_7, _S272.ray_0.spread_2 / _S270.size_3) * World_gains_0(world_2).sky_0 * vec3<f32>(layers_1.far_share_0), layers_1, _S270.share_3, gains_of_0(launch_6, _S262), launch_6.response_0.flags_0);
        if(_S270.is_last_0)
        {
            break;
        }
        index_33 = index_33 + u32(1);
    }
    return scan_0;
}

struct Hit_0
{
     distance_8 : f32,
     placement_0 : u32,
     triangle_1 : u32,
};

fn Hit_found_0( this_38 : Hit_0) -> bool
{
    return (this_38.triangle_1) != u32(4294967295);
}

fn sky_cell_of_0( direction_15 : vec3<f32>,  side_4 : u32) -> SkyCell_0
{
    var x_20 : f32 = sky_longitude_0(direction_15) * 16.0f;
    var y_15 : f32 = (0.5f - 0.5f * direction_15.z) * 8.0f;
    var column_0 : u32 = cell_of_0(x_20, u32(16));
    var row_4 : u32 = cell_of_0(y_15, u32(8));
    var _S273 : f32 = f32(side_4);
    return SkyCell_x24init_0(row_4 * u32(16) + column_0, cell_of_0((y_15 - number_of_0(row_4)) * _S273, side_4) * side_4 + cell_of_0((x_20 - number_of_0(column_0)) * _S273, side_4));
}

fn chance_of_0( table_15 : Address_0,  choice_3 : u32,  source_2 : u32,  member_1 : u32) -> f32
{
    var lights_4 : LightTable_0 = Address_load_1(table_15, u32(0));
    var _S274 : u32 = lights_4.first_member_0 + source_2;
    var first_8 : u32 = word_at_0(table_15, _S274);
    return probability_of_0(table_15, choice_3, words_of_0(lights_4.source_count_0), source_2) * probability_of_0(table_15, lights_4.first_share_0 + first_8, word_at_0(table_15, _S274 + u32(1)) - first_8, member_1 - first_8);
}

fn sky_density_0( table_16 : Address_0,  choice_4 : u32,  direction_16 : vec3<f32>) -> f32
{
    var lights_5 : LightTable_0 = Address_load_1(table_16, u32(0));
    if((lights_5.sky_source_0) == u32(4294967295))
    {
        return splat_0(0.0f);
    }
    var at_4 : SkyCell_0 = sky_cell_of_0(direction_16, lights_5.tile_side_0);
    return chance_of_0(table_16, choice_4, lights_5.sky_source_0 + at_4.tile_0, lights_5.emitter_count_0 + at_4.tile_0 * (lights_5.tile_side_0 * lights_5.tile_side_0) + at_4.cell_0) * sky_cells_per_steradian_0(lights_5.tile_side_0);
}

fn escaped_light_0( table_17 : Address_0,  path_2 : Path_0) -> vec3<f32>
{
    var _S275 : f32 = splat_0(0.0f);
    var rival_0 : f32;
    if((bool(((path_2.density_0) > 0.0f))))
    {
        rival_0 = sky_density_0(table_17, path_2.choice_0, path_2.direction_0);
    }
    else
    {
        rival_0 = _S275;
    }
    return sky_radiance_0(table_17, path_2.direction_0, _S275) * vec3<f32>(mis_weight_0(path_2.density_0, rival_0));
}

struct MoverRecord_0
{
     scene_2 : Address_0,
     instance_1 : u32,
     class_id_0 : u32,
     color_8 : vec4<f32>,
};

struct MoverTransform_0
{
     matrix_0 : array<vec4<f32>, i32(3)>,
};

struct Body_0
{
     scene_3 : Scene_0,
     placement_index_0 : u32,
     is_link_0 : bool,
     mover_0 : MoverRecord_0,
     transform_0 : MoverTransform_0,
};

fn Address_x24init_0( bytes_1 : vec2<u32>) -> Address_0
{
    var _S276 : Address_0;
    _S276.bytes_0 = bytes_1;
    return _S276;
}

fn MoverRecord_x24init_0( scene_4 : Address_0,  instance_2 : u32,  class_id_1 : u32,  color_9 : vec4<f32>) -> MoverRecord_0
{
    var _S277 : MoverRecord_0;
    _S277.scene_2 = scene_4;
    _S277.instance_1 = instance_2;
    _S277.class_id_0 = class_id_1;
    _S277.color_8 = color_9;
    return _S277;
}

fn MoverTransform_x24init_0( matrix_1 : array<vec4<f32>, i32(3)>) -> MoverTransform_0
{
    var _S278 : MoverTransform_0;
    _S278.matrix_0 = matrix_1;
    return _S278;
}

fn Body_x24init_0( scene_5 : Scene_0,  placement_index_1 : u32,  is_link_1 : bool,  mover_1 : MoverRecord_0,  transform_1 : MoverTransform_0) -> Body_0
{
    var _S279 : Body_0;
    _S279.scene_3 = scene_5;
    _S279.placement_index_0 = placement_index_1;
    _S279.is_link_0 = is_link_1;
    _S279.mover_0 = mover_1;
    _S279.transform_0 = transform_1;
    return _S279;
}

fn unpackAnyValue32_1( _S280 : AnyValue32) -> MoverRecord_0
{
    var _S281 : MoverRecord_0;
    _S281.scene_2.bytes_0[i32(0)] = _S280.field0_7;
    _S281.scene_2.bytes_0[i32(1)] = _S280.field1_7;
    _S281.instance_1 = _S280.field2_7;
    _S281.class_id_0 = _S280.field3_7;
    _S281.color_8[i32(0)] = bitcast<f32>(_S280.field4_6);
    _S281.color_8[i32(1)] = bitcast<f32>(_S280.field5_6);
    _S281.color_8[i32(2)] = bitcast<f32>(_S280.field6_6);
    _S281.color_8[i32(3)] = bitcast<f32>(_S280.field7_6);
    return _S281;
}

fn Address_load_10( this_39 : Address_0,  index_34 : u32) -> MoverRecord_0
{
    var quads_10 : array<vec4<u32>, i32(2)>;
    quads_10[i32(0)] = Address_quad_in_row_0(this_39, index_34, u32(2), u32(0));
    quads_10[i32(1)] = Address_quad_in_row_0(this_39, index_34, u32(2), u32(1));
    return unpackAnyValue32_1(packAnyValue32_0(quads_10));
}

fn unpackAnyValue48_2( _S282 : AnyValue48) -> MoverTransform_0
{
    var _S283 : MoverTransform_0;
    _S283.matrix_0[i32(0)][i32(0)] = bitcast<f32>(_S282.field0_6);
    _S283.matrix_0[i32(0)][i32(1)] = bitcast<f32>(_S282.field1_6);
    _S283.matrix_0[i32(0)][i32(2)] = bitcast<f32>(_S282.field2_6);
    _S283.matrix_0[i32(0)][i32(3)] = bitcast<f32>(_S282.field3_6);
    _S283.matrix_0[i32(1)][i32(0)] = bitcast<f32>(_S282.field4_5);
    _S283.matrix_0[i32(1)][i32(1)] = bitcast<f32>(_S282.field5_5);
    _S283.matrix_0[i32(1)][i32(2)] = bitcast<f32>(_S282.field6_5);
    _S283.matrix_0[i32(1)][i32(3)] = bitcast<f32>(_S282.field7_5);
    _S283.matrix_0[i32(2)][i32(0)] = bitcast<f32>(_S282.field8_5);
    _S283.matrix_0[i32(2)][i32(1)] = bitcast<f32>(_S282.field9_5);
    _S283.matrix_0[i32(2)][i32(2)] = bitcast<f32>(_S282.field10_5);
    _S283.matrix_0[i32(2)][i32(3)] = bitcast<f32>(_S282.field11_5);
    return _S283;
}

fn Address_load_11( this_40 : Address_0,  index_35 : u32) -> MoverTransform_0
{
    var quads_11 : array<vec4<u32>, i32(3)>;
    quads_11[i32(0)] = Address_quad_in_row_0(this_40, index_35, u32(3), u32(0));
    quads_11[i32(1)] = Address_quad_in_row_0(this_40, index_35, u32(3), u32(1));
    quads_11[i32(2)] = Address_quad_in_row_0(this_40, index_35, u32(3), u32(2));
    return unpackAnyValue48_2(packAnyValue48_0(quads_11));
}

fn World_body_0( this_41 : World_0,  hit_0 : Hit_0) -> Body_0
{
    var _S284 : vec4<f32> = vec4<f32>(vec4<i32>(i32(0)));
    var _S285 : array<vec4<f32>, i32(3)> = array<vec4<f32>, i32(3)>( _S284, _S284, _S284 );
    var _S286 : Body_0 = Body_x24init_0(World_scene_0(this_41), hit_0.placement_0, false, MoverRecord_x24init_0(Address_x24init_0(vec2<u32>(vec2<i32>(i32(0)))), u32(0), u32(0), _S284), MoverTransform_x24init_0(_S285));
    var found_1 : Body_0;
    if((((hit_0.placement_0) & (u32(2147483648)))) != u32(0))
    {
        var link_0 : u32 = ((hit_0.placement_0) ^ (u32(2147483648)));
        var _S287 : GeneralRecord_0 = World_general_get_0(this_41);
        var _S288 : MoverRecord_0 = Address_load_10(_S287.movers_0, link_0);
        found_1 = Body_x24init_0(Scene_x24init_0(_S288.scene_2), u32(0), true, _S288, Address_load_11(_S287.transforms_0, this_41.first_transform_0 + link_0));
    }
    else
    {
        found_1 = _S286;
    }
    return found_1;
}

struct Triangle_0
{
     vertices_0 : array<vec3<f32>, i32(3)>,
     uvs_1 : array<vec2<f32>, i32(3)>,
     part_3 : u32,
};

struct GeometryRecord_0
{
     tree_1 : Tree_0,
     triangles_0 : Address_0,
     details_0 : Address_0,
     rows_2 : Address_0,
     opaque_count_0 : u32,
     unused_10 : u32,
};

struct Placement_0
{
     linear_0 : array<vec3<f32>, i32(3)>,
     inverse_1 : array<vec3<f32>, i32(3)>,
     offset_8 : vec3<f32>,
     geometry_0 : u32,
     first_part_2 : u32,
     is_identity_0 : u32,
};

fn unpackAnyValue96_1( _S289 : AnyValue96) -> Placement_0
{
    var _S290 : Placement_0;
    _S290.linear_0[i32(0)][i32(0)] = bitcast<f32>(_S289.field0_4);
    _S290.linear_0[i32(0)][i32(1)] = bitcast<f32>(_S289.field1_4);
    _S290.linear_0[i32(0)][i32(2)] = bitcast<f32>(_S289.field2_4);
    _S290.linear_0[i32(1)][i32(0)] = bitcast<f32>(_S289.field3_4);
    _S290.linear_0[i32(1)][i32(1)] = bitcast<f32>(_S289.field4_3);
    _S290.linear_0[i32(1)][i32(2)] = bitcast<f32>(_S289.field5_3);
    _S290.linear_0[i32(2)][i32(0)] = bitcast<f32>(_S289.field6_3);
    _S290.linear_0[i32(2)][i32(1)] = bitcast<f32>(_S289.field7_3);
    _S290.linear_0[i32(2)][i32(2)] = bitcast<f32>(_S289.field8_3);
    _S290.inverse_1[i32(0)][i32(0)] = bitcast<f32>(_S289.field9_3);
    _S290.inverse_1[i32(0)][i32(1)] = bitcast<f32>(_S289.field10_3);
    _S290.inverse_1[i32(0)][i32(2)] = bitcast<f32>(_S289.field11_3);
    _S290.inverse_1[i32(1)][i32(0)] = bitcast<f32>(_S289.field12_3);
    _S290.inverse_1[i32(1)][i32(1)] = bitcast<f32>(_S289.field13_3);
    _S290.inverse_1[i32(1)][i32(2)] = bitcast<f32>(_S289.field14_3);
    _S290.inverse_1[i32(2)][i32(0)] = bitcast<f32>(_S289.field15_3);
    _S290.inverse_1[i32(2)][i32(1)] = bitcast<f32>(_S289.field16_3);
    _S290.inverse_1[i32(2)][i32(2)] = bitcast<f32>(_S289.field17_3);
    _S290.offset_8[i32(0)] = bitcast<f32>(_S289.field18_3);
    _S290.offset_8[i32(1)] = bitcast<f32>(_S289.field19_3);
    _S290.offset_8[i32(2)] = bitcast<f32>(_S289.field20_2);
    _S290.geometry_0 = _S289.field21_2;
    _S290.first_part_2 = _S289.field22_2;
    _S290.is_identity_0 = _S289.field23_2;
    return _S290;
}

fn Address_load_12( this_42 : Address_0,  index_36 : u32) -> Placement_0
{
    var quads_12 : array<vec4<u32>, i32(6)>;
    quads_12[i32(0)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(0));
    quads_12[i32(1)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(1));
    quads_12[i32(2)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(2));
    quads_12[i32(3)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(3));
    quads_12[i32(4)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(4));
    quads_12[i32(5)] = Address_quad_in_row_0(this_42, index_36, u32(6), u32(5));
    return unpackAnyValue96_1(packAnyValue96_0(quads_12));
}

fn Scene_placement_0( this_43 : Scene_0,  index_37 : u32) -> Placement_0
{
    return Address_load_12(Scene_record_get_0(this_43).placements_0, index_37);
}

fn unpackAnyValue48_3( _S291 : AnyValue48) -> GeometryRecord_0
{
    var _S292 : GeometryRecord_0;
    _S292.tree_1.root_1.bytes_0[i32(0)] = _S291.field0_6;
    _S292.tree_1.root_1.bytes_0[i32(1)] = _S291.field1_6;
    _S292.tree_1.leaves_0.bytes_0[i32(0)] = _S291.field2_6;
    _S292.tree_1.leaves_0.bytes_0[i32(1)] = _S291.field3_6;
    _S292.triangles_0.bytes_0[i32(0)] = _S291.field4_5;
    _S292.triangles_0.bytes_0[i32(1)] = _S291.field5_5;
    _S292.details_0.bytes_0[i32(0)] = _S291.field6_5;
    _S292.details_0.bytes_0[i32(1)] = _S291.field7_5;
    _S292.rows_2.bytes_0[i32(0)] = _S291.field8_5;
    _S292.rows_2.bytes_0[i32(1)] = _S291.field9_5;
    _S292.opaque_count_0 = _S291.field10_5;
    _S292.unused_10 = _S291.field11_5;
    return _S292;
}

fn Address_load_13( this_44 : Address_0,  index_38 : u32) -> GeometryRecord_0
{
    var quads_13 : array<vec4<u32>, i32(3)>;
    quads_13[i32(0)] = Address_quad_in_row_0(this_44, index_38, u32(3), u32(0));
    quads_13[i32(1)] = Address_quad_in_row_0(this_44, index_38, u32(3), u32(1));
    quads_13[i32(2)] = Address_quad_in_row_0(this_44, index_38, u32(3), u32(2));
    return unpackAnyValue48_3(packAnyValue48_0(quads_13));
}

fn Scene_geometry_of_0( this_45 : Scene_0,  placement_index_2 : u32) -> GeometryRecord_0
{
    var index_39 : u32;
    if(placement_index_2 == u32(0))
    {
        index_39 = u32(0);
    }
    else
    {
        index_39 = Scene_placement_0(this_45, placement_index_2).geometry_0;
    }
    return Address_load_13(Scene_record_get_0(this_45).geometries_0, index_39);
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

fn packAnyValue64_0( _S293 : array<vec4<u32>, i32(4)>) -> AnyValue64
{
    var _S294 : AnyValue64;
    _S294.field0_8 = _S293[i32(0)][i32(0)];
    _S294.field1_8 = _S293[i32(0)][i32(1)];
    _S294.field2_8 = _S293[i32(0)][i32(2)];
    _S294.field3_8 = _S293[i32(0)][i32(3)];
    _S294.field4_7 = _S293[i32(1)][i32(0)];
    _S294.field5_7 = _S293[i32(1)][i32(1)];
    _S294.field6_7 = _S293[i32(1)][i32(2)];
    _S294.field7_7 = _S293[i32(1)][i32(3)];
    _S294.field8_6 = _S293[i32(2)][i32(0)];
    _S294.field9_6 = _S293[i32(2)][i32(1)];
    _S294.field10_6 = _S293[i32(2)][i32(2)];
    _S294.field11_6 = _S293[i32(2)][i32(3)];
    _S294.field12_5 = _S293[i32(3)][i32(0)];
    _S294.field13_5 = _S293[i32(3)][i32(1)];
    _S294.field14_5 = _S293[i32(3)][i32(2)];
    _S294.field15_5 = _S293[i32(3)][i32(3)];
    return _S294;
}

fn unpackAnyValue64_0( _S295 : AnyValue64) -> Triangle_0
{
    var _S296 : Triangle_0;
    _S296.vertices_0[i32(0)][i32(0)] = bitcast<f32>(_S295.field0_8);
    _S296.vertices_0[i32(0)][i32(1)] = bitcast<f32>(_S295.field1_8);
    _S296.vertices_0[i32(0)][i32(2)] = bitcast<f32>(_S295.field2_8);
    _S296.vertices_0[i32(1)][i32(0)] = bitcast<f32>(_S295.field3_8);
    _S296.vertices_0[i32(1)][i32(1)] = bitcast<f32>(_S295.field4_7);
    _S296.vertices_0[i32(1)][i32(2)] = bitcast<f32>(_S295.field5_7);
    _S296.vertices_0[i32(2)][i32(0)] = bitcast<f32>(_S295.field6_7);
    _S296.vertices_0[i32(2)][i32(1)] = bitcast<f32>(_S295.field7_7);
    _S296.vertices_0[i32(2)][i32(2)] = bitcast<f32>(_S295.field8_6);
    _S296.uvs_1[i32(0)][i32(0)] = bitcast<f32>(_S295.field9_6);
    _S296.uvs_1[i32(0)][i32(1)] = bitcast<f32>(_S295.field10_6);
    _S296.uvs_1[i32(1)][i32(0)] = bitcast<f32>(_S295.field11_6);
    _S296.uvs_1[i32(1)][i32(1)] = bitcast<f32>(_S295.field12_5);
    _S296.uvs_1[i32(2)][i32(0)] = bitcast<f32>(_S295.field13_5);
    _S296.uvs_1[i32(2)][i32(1)] = bitcast<f32>(_S295.field14_5);
    _S296.part_3 = _S295.field15_5;
    return _S296;
}

fn Address_load_14( this_46 : Address_0,  index_40 : u32) -> Triangle_0
{
    var quads_14 : array<vec4<u32>, i32(4)>;
    quads_14[i32(0)] = Address_quad_in_row_0(this_46, index_40, u32(4), u32(0));
    quads_14[i32(1)] = Address_quad_in_row_0(this_46, index_40, u32(4), u32(1));
    quads_14[i32(2)] = Address_quad_in_row_0(this_46, index_40, u32(4), u32(2));
    quads_14[i32(3)] = Address_quad_in_row_0(this_46, index_40, u32(4), u32(3));
    return unpackAnyValue64_0(packAnyValue64_0(quads_14));
}

fn Scene_triangle_0( this_47 : Scene_0,  placement_index_3 : u32,  id_0 : u32) -> Triangle_0
{
    return Address_load_14(Scene_geometry_of_0(this_47, placement_index_3).triangles_0, id_0);
}

fn PathTracer_cone_0( this_48 : PathTracer_0) -> Ray_0
{
    return Ray_x24init_0(select(this_48.path_0.origin_0, this_48.shadow_0.origin_1, this_48.waits_0), select(this_48.path_0.direction_0, this_48.shadow_0.direction_1, this_48.waits_0), select(this_48.path_0.width_0, 0.0f, this_48.waits_0), select(this_48.path_0.spread_0, 0.0f, this_48.waits_0));
}

struct Facet_0
{
     triangle_2 : Triangle_0,
     corner_4 : vec3<f32>,
     side1_1 : vec3<f32>,
     side2_1 : vec3<f32>,
     offset_9 : vec3<f32>,
};

struct SurfacePoint_0
{
     body_0 : Body_0,
     hit_1 : Hit_0,
     facet_0 : Facet_0,
     normal_5 : vec3<f32>,
     width_6 : f32,
     from_corner_0 : vec3<f32>,
     gradient1_0 : vec3<f32>,
     gradient2_0 : vec3<f32>,
     barycentrics_0 : vec2<f32>,
};

fn Body_is_placed_0( this_49 : Body_0) -> bool
{
    var _S297 : bool;
    if(this_49.is_link_0)
    {
        _S297 = true;
    }
    else
    {
        _S297 = (this_49.placement_index_0) != u32(0);
    }
    return _S297;
}

fn Placement_x24init_0( linear_1 : array<vec3<f32>, i32(3)>,  inverse_2 : array<vec3<f32>, i32(3)>,  offset_10 : vec3<f32>,  geometry_1 : u32,  first_part_3 : u32,  is_identity_1 : u32) -> Placement_0
{
    var _S298 : Placement_0;
    _S298.linear_0 = linear_1;
    _S298.inverse_1 = inverse_2;
    _S298.offset_8 = offset_10;
    _S298.geometry_0 = geometry_1;
    _S298.first_part_2 = first_part_3;
    _S298.is_identity_0 = is_identity_1;
    return _S298;
}

fn invert_0( transform_2 : MoverTransform_0,  placement_1 : ptr<function, Placement_0>) -> bool
{
    var x_21 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].x, transform_2.matrix_0[i32(1)].x, transform_2.matrix_0[i32(2)].x);
    var y_16 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].y, transform_2.matrix_0[i32(1)].y, transform_2.matrix_0[i32(2)].y);
    var z_6 : vec3<f32> = vec3<f32>(transform_2.matrix_0[i32(0)].z, transform_2.matrix_0[i32(1)].z, transform_2.matrix_0[i32(2)].z);
    var yz_0 : vec3<f32> = cross(y_16, z_6);
    var zx_0 : vec3<f32> = cross(z_6, x_21);
    var xy_4 : vec3<f32> = cross(x_21, y_16);
    var determinant_2 : f32 = dot(x_21, yz_0);
    var invertible_0 : bool = (max_of_0(max(max(abs(yz_0), abs(zx_0)), abs(xy_4)))) < (1.0e+09f * abs(determinant_2));
    var scale_3 : f32;
    if(invertible_0)
    {
        scale_3 = 1.0f / determinant_2;
    }
    else
    {
        scale_3 = 0.0f;
    }
    var _S299 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_2.matrix_0[i32(0)].xyz, transform_2.matrix_0[i32(1)].xyz, transform_2.matrix_0[i32(2)].xyz );
    var _S300 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_0 * vec3<f32>(scale_3), zx_0 * vec3<f32>(scale_3), xy_4 * vec3<f32>(scale_3) );
    (*placement_1) = Placement_x24init_0(_S299, _S300, vec3<f32>(transform_2.matrix_0[i32(0)].w, transform_2.matrix_0[i32(1)].w, transform_2.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_0;
}

fn Body_placement_0( this_50 : Body_0) -> Placement_0
{
    if(!this_50.is_link_0)
    {
        return Scene_placement_0(this_50.scene_3, this_50.placement_index_0);
    }
    var inverted_0 : Placement_0;
    var _S301 : bool = invert_0(this_50.transform_0, &(inverted_0));
    return inverted_0;
}

fn transform_3( rows_3 : array<vec3<f32>, i32(3)>,  v_3 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(rows_3[i32(0)], v_3), dot(rows_3[i32(1)], v_3), dot(rows_3[i32(2)], v_3));
}

fn Facet_x24init_0( body_1 : Body_0,  hit_2 : Hit_0) -> Facet_0
{
    var _S302 : Facet_0;
    _S302.triangle_2 = Scene_triangle_0(body_1.scene_3, body_1.placement_index_0, hit_2.triangle_1);
    _S302.corner_4 = _S302.triangle_2.vertices_0[i32(0)];
    _S302.side1_1 = _S302.triangle_2.vertices_0[i32(1)] - _S302.triangle_2.vertices_0[i32(0)];
    _S302.side2_1 = _S302.triangle_2.vertices_0[i32(2)] - _S302.triangle_2.vertices_0[i32(0)];
    _S302.offset_9 = vec3<f32>(vec3<i32>(i32(0)));
    if(Body_is_placed_0(body_1))
    {
        var _S303 : Placement_0 = Body_placement_0(body_1);
        _S302.offset_9 = _S303.offset_8;
        _S302.corner_4 = transform_3(_S303.linear_0, _S302.corner_4) + _S303.offset_8;
        _S302.side1_1 = transform_3(_S303.linear_0, _S302.side1_1);
        _S302.side2_1 = transform_3(_S303.linear_0, _S302.side2_1);
    }
    return _S302;
}

fn times_sign_0( value_12 : vec3<f32>,  sign_1 : vec3<f32>) -> vec3<f32>
{
    return (bitcast<vec3<f32>>((((bitcast<vec3<u32>>((value_12))) ^ ((((bitcast<vec3<u32>>((sign_1))) & (vec3<u32>(u32(2147483648))))))))));
}

fn Facet_normal_against_0( this_51 : Facet_0,  direction_17 : vec3<f32>) -> vec3<f32>
{
    var normal_6 : vec3<f32> = direction_or_0(cross(this_51.side1_1, this_51.side2_1), direction_17);
    return times_sign_0(normal_6, vec3<f32>(- dot(normal_6, direction_17)));
}

fn SurfacePoint_x24init_0( seen_4 : Body_0,  ray_3 : Ray_0,  found_2 : Hit_0) -> SurfacePoint_0
{
    var _S304 : SurfacePoint_0;
    _S304.body_0 = seen_4;
    _S304.hit_1 = found_2;
    var _S305 : Facet_0 = Facet_x24init_0(seen_4, found_2);
    _S304.facet_0 = _S305;
    _S304.normal_5 = Facet_normal_against_0(_S305, ray_3.direction_7);
    _S304.width_6 = ray_3.width_3 + ray_3.spread_2 * found_2.distance_8;
    var _S306 : vec3<f32> = ray_3.origin_4 - _S304.facet_0.corner_4 + ray_3.direction_7 * vec3<f32>(found_2.distance_8);
    _S304.from_corner_0 = _S306;
    var across2_0 : vec3<f32> = cross(ray_3.direction_7, _S304.facet_0.side2_1);
    var _S307 : vec3<f32> = vec3<f32>((1.0f / dot(_S304.facet_0.side1_1, across2_0)));
    var _S308 : vec3<f32> = across2_0 * _S307;
    _S304.gradient1_0 = _S308;
    var _S309 : vec3<f32> = cross(_S304.facet_0.side1_1, ray_3.direction_7) * _S307;
    _S304.gradient2_0 = _S309;
    _S304.barycentrics_0 = saturate(vec2<f32>(dot(_S308, _S306), dot(_S309, _S306)));
    return _S304;
}

struct Part_0
{
     instance_3 : u32,
     class_id_2 : u32,
     material_3 : u32,
     unused_11 : u32,
};

fn Scene_part_number_0( this_52 : Scene_0,  placement_index_4 : u32,  triangle_3 : Triangle_0) -> u32
{
    var first_9 : u32;
    if(placement_index_4 == u32(0))
    {
        first_9 = u32(0);
    }
    else
    {
        first_9 = Scene_placement_0(this_52, placement_index_4).first_part_2;
    }
    return first_9 + (((triangle_3.part_3) & (u32(1073741823))));
}

fn unpackAnyValue16_3( _S310 : AnyValue16) -> Part_0
{
    var _S311 : Part_0;
    _S311.instance_3 = _S310.field0_3;
    _S311.class_id_2 = _S310.field1_3;
    _S311.material_3 = _S310.field2_3;
    _S311.unused_11 = _S310.field3_3;
    return _S311;
}

fn Address_load_15( this_53 : Address_0,  index_41 : u32) -> Part_0
{
    var quads_15 : array<vec4<u32>, i32(1)>;
    quads_15[i32(0)] = Address_quad_in_row_0(this_53, index_41, u32(1), u32(0));
    return unpackAnyValue16_3(packAnyValue16_0(quads_15));
}

fn Scene_part_0( this_54 : Scene_0,  placement_index_5 : u32,  triangle_4 : Triangle_0) -> Part_0
{
    return Address_load_15(Scene_record_get_0(this_54).parts_0, Scene_part_number_0(this_54, placement_index_5, triangle_4));
}

fn Part_x24init_0( instance_4 : u32,  class_id_3 : u32,  material_4 : u32,  unused_12 : u32) -> Part_0
{
    var _S312 : Part_0;
    _S312.instance_3 = instance_4;
    _S312.class_id_2 = class_id_3;
    _S312.material_3 = material_4;
    _S312.unused_11 = unused_12;
    return _S312;
}

fn Body_part_0( this_55 : Body_0,  triangle_5 : Triangle_0) -> Part_0
{
    var own_4 : Part_0 = Scene_part_0(this_55.scene_3, this_55.placement_index_0, triangle_5);
    var own_5 : Part_0;
    if(this_55.is_link_0)
    {
        own_5 = Part_x24init_0(this_55.mover_0.instance_1, this_55.mover_0.class_id_0, own_4.material_3, u32(0));
    }
    else
    {
        own_5 = own_4;
    }
    return own_5;
}

struct Material_0
{
     color_10 : vec3<f32>,
     opacity_4 : f32,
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

fn packAnyValue192_0( _S313 : array<vec4<u32>, i32(12)>) -> AnyValue192
{
    var _S314 : AnyValue192;
    _S314.field0_9 = _S313[i32(0)][i32(0)];
    _S314.field1_9 = _S313[i32(0)][i32(1)];
    _S314.field2_9 = _S313[i32(0)][i32(2)];
    _S314.field3_9 = _S313[i32(0)][i32(3)];
    _S314.field4_8 = _S313[i32(1)][i32(0)];
    _S314.field5_8 = _S313[i32(1)][i32(1)];
    _S314.field6_8 = _S313[i32(1)][i32(2)];
    _S314.field7_8 = _S313[i32(1)][i32(3)];
    _S314.field8_7 = _S313[i32(2)][i32(0)];
    _S314.field9_7 = _S313[i32(2)][i32(1)];
    _S314.field10_7 = _S313[i32(2)][i32(2)];
    _S314.field11_7 = _S313[i32(2)][i32(3)];
    _S314.field12_6 = _S313[i32(3)][i32(0)];
    _S314.field13_6 = _S313[i32(3)][i32(1)];
    _S314.field14_6 = _S313[i32(3)][i32(2)];
    _S314.field15_6 = _S313[i32(3)][i32(3)];
    _S314.field16_5 = _S313[i32(4)][i32(0)];
    _S314.field17_5 = _S313[i32(4)][i32(1)];
    _S314.field18_5 = _S313[i32(4)][i32(2)];
    _S314.field19_5 = _S313[i32(4)][i32(3)];
    _S314.field20_4 = _S313[i32(5)][i32(0)];
    _S314.field21_4 = _S313[i32(5)][i32(1)];
    _S314.field22_4 = _S313[i32(5)][i32(2)];
    _S314.field23_4 = _S313[i32(5)][i32(3)];
    _S314.field24_3 = _S313[i32(6)][i32(0)];
    _S314.field25_3 = _S313[i32(6)][i32(1)];
    _S314.field26_3 = _S313[i32(6)][i32(2)];
    _S314.field27_3 = _S313[i32(6)][i32(3)];
    _S314.field28_3 = _S313[i32(7)][i32(0)];
    _S314.field29_3 = _S313[i32(7)][i32(1)];
    _S314.field30_3 = _S313[i32(7)][i32(2)];
    _S314.field31_3 = _S313[i32(7)][i32(3)];
    _S314.field32_3 = _S313[i32(8)][i32(0)];
    _S314.field33_3 = _S313[i32(8)][i32(1)];
    _S314.field34_3 = _S313[i32(8)][i32(2)];
    _S314.field35_3 = _S313[i32(8)][i32(3)];
    _S314.field36_2 = _S313[i32(9)][i32(0)];
    _S314.field37_2 = _S313[i32(9)][i32(1)];
    _S314.field38_2 = _S313[i32(9)][i32(2)];
    _S314.field39_2 = _S313[i32(9)][i32(3)];
    _S314.field40_2 = _S313[i32(10)][i32(0)];
    _S314.field41_2 = _S313[i32(10)][i32(1)];
    _S314.field42_2 = _S313[i32(10)][i32(2)];
    _S314.field43_2 = _S313[i32(10)][i32(3)];
    _S314.field44_1 = _S313[i32(11)][i32(0)];
    _S314.field45_1 = _S313[i32(11)][i32(1)];
    _S314.field46_1 = _S313[i32(11)][i32(2)];
    _S314.field47_1 = _S313[i32(11)][i32(3)];
    return _S314;
}

fn unpackAnyValue192_0( _S315 : AnyValue192) -> Material_0
{
    var _S316 : Material_0;
    _S316.color_10[i32(0)] = bitcast<f32>(_S315.field0_9);
    _S316.color_10[i32(1)] = bitcast<f32>(_S315.field1_9);
    _S316.color_10[i32(2)] = bitcast<f32>(_S315.field2_9);
    _S316.opacity_4 = bitcast<f32>(_S315.field3_9);
    _S316.flat_color_0[i32(0)] = bitcast<f32>(_S315.field4_8);
    _S316.flat_color_0[i32(1)] = bitcast<f32>(_S315.field5_8);
    _S316.flat_color_0[i32(2)] = bitcast<f32>(_S315.field6_8);
    _S316.alpha_cutoff_0 = bitcast<f32>(_S315.field7_8);
    _S316.emissive_0[i32(0)] = bitcast<f32>(_S315.field8_7);
    _S316.emissive_0[i32(1)] = bitcast<f32>(_S315.field9_7);
    _S316.emissive_0[i32(2)] = bitcast<f32>(_S315.field10_7);
    _S316.normal_scale_0 = bitcast<f32>(_S315.field11_7);
    _S316.metallic_0 = bitcast<f32>(_S315.field12_6);
    _S316.roughness_0 = bitcast<f32>(_S315.field13_6);
    _S316.occlusion_strength_0 = bitcast<f32>(_S315.field14_6);
    _S316.alpha_mode_0 = _S315.field15_6;
    _S316.unlit_0 = _S315.field16_5;
    _S316.color_row_0 = bitcast<i32>(_S315.field17_5);
    _S316.specular_0 = bitcast<f32>(_S315.field18_5);
    _S316.refraction_0 = bitcast<f32>(_S315.field19_5);
    _S316.reflectance_0[i32(0)] = bitcast<f32>(_S315.field20_4);
    _S316.reflectance_0[i32(1)] = bitcast<f32>(_S315.field21_4);
    _S316.reflectance_0[i32(2)] = bitcast<f32>(_S315.field22_4);
    _S316.has_finish_0 = _S315.field23_4;
    _S316.color_texture_0.image_0 = bitcast<i32>(_S315.field24_3);
    _S316.color_texture_0.uv_row_0 = bitcast<i32>(_S315.field25_3);
    _S316.color_texture_0.wrap_0 = _S315.field26_3;
    _S316.color_texture_0.nearest_1 = _S315.field27_3;
    _S316.alpha_texture_0.image_0 = bitcast<i32>(_S315.field28_3);
    _S316.alpha_texture_0.uv_row_0 = bitcast<i32>(_S315.field29_3);
    _S316.alpha_texture_0.wrap_0 = _S315.field30_3;
    _S316.alpha_texture_0.nearest_1 = _S315.field31_3;
    _S316.metallic_roughness_texture_0.image_0 = bitcast<i32>(_S315.field32_3);
    _S316.metallic_roughness_texture_0.uv_row_0 = bitcast<i32>(_S315.field33_3);
    _S316.metallic_roughness_texture_0.wrap_0 = _S315.field34_3;
    _S316.metallic_roughness_texture_0.nearest_1 = _S315.field35_3;
    _S316.normal_texture_0.image_0 = bitcast<i32>(_S315.field36_2);
    _S316.normal_texture_0.uv_row_0 = bitcast<i32>(_S315.field37_2);
    _S316.normal_texture_0.wrap_0 = _S315.field38_2;
    _S316.normal_texture_0.nearest_1 = _S315.field39_2;
    _S316.occlusion_texture_0.image_0 = bitcast<i32>(_S315.field40_2);
    _S316.occlusion_texture_0.uv_row_0 = bitcast<i32>(_S315.field41_2);
    _S316.occlusion_texture_0.wrap_0 = _S315.field42_2;
    _S316.occlusion_texture_0.nearest_1 = _S315.field43_2;
    _S316.emissive_texture_0.image_0 = bitcast<i32>(_S315.field44_1);
    _S316.emissive_texture_0.uv_row_0 = bitcast<i32>(_S315.field45_1);
    _S316.emissive_texture_0.wrap_0 = _S315.field46_1;
    _S316.emissive_texture_0.nearest_1 = _S315.field47_1;
    return _S316;
}

fn Address_load_16( this_56 : Address_0,  index_42 : u32) -> Material_0
{
    var quads_16 : array<vec4<u32>, i32(12)>;
    quads_16[i32(0)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(0));
    quads_16[i32(1)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(1));
    quads_16[i32(2)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(2));
    quads_16[i32(3)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(3));
    quads_16[i32(4)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(4));
    quads_16[i32(5)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(5));
    quads_16[i32(6)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(6));
    quads_16[i32(7)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(7));
    quads_16[i32(8)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(8));
    quads_16[i32(9)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(9));
    quads_16[i32(10)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(10));
    quads_16[i32(11)] = Address_quad_in_row_0(this_56, index_42, u32(12), u32(11));
    return unpackAnyValue192_0(packAnyValue192_0(quads_16));
}

fn Scene_material_0( this_57 : Scene_0,  index_43 : u32) -> Material_0
{
    return Address_load_16(Scene_record_get_0(this_57).materials_0, index_43);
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
     color_11 : vec3<f32>,
     emissive_1 : vec3<f32>,
     tilt_0 : vec3<f32>,
     alpha_5 : f32,
     roughness_1 : f32,
     metallic_1 : f32,
     occlusion_0 : f32,
};

fn Texels_x24init_0( color_12 : vec3<f32>,  emissive_2 : vec3<f32>,  tilt_1 : vec3<f32>,  alpha_6 : f32,  roughness_2 : f32,  metallic_2 : f32,  occlusion_1 : f32) -> Texels_0
{
    var _S317 : Texels_0;
    _S317.color_11 = color_12;
    _S317.emissive_1 = emissive_2;
    _S317.tilt_0 = tilt_1;
    _S317.alpha_5 = alpha_6;
    _S317.roughness_1 = roughness_2;
    _S317.metallic_1 = metallic_2;
    _S317.occlusion_0 = occlusion_1;
    return _S317;
}

fn SurfacePoint_geometry_get_0( this_58 : SurfacePoint_0) -> GeometryRecord_0
{
    return Scene_geometry_of_0(this_58.body_0.scene_3, this_58.body_0.placement_index_0);
}

struct TriangleDetail_0
{
     normals_0 : vec3<u32>,
     first_row_1 : u32,
};

fn unpackAnyValue16_4( _S318 : AnyValue16) -> TriangleDetail_0
{
    var _S319 : TriangleDetail_0;
    _S319.normals_0[i32(0)] = _S318.field0_3;
    _S319.normals_0[i32(1)] = _S318.field1_3;
    _S319.normals_0[i32(2)] = _S318.field2_3;
    _S319.first_row_1 = _S318.field3_3;
    return _S319;
}

fn Address_load_17( this_59 : Address_0,  index_44 : u32) -> TriangleDetail_0
{
    var quads_17 : array<vec4<u32>, i32(1)>;
    quads_17[i32(0)] = Address_quad_in_row_0(this_59, index_44, u32(1), u32(0));
    return unpackAnyValue16_4(packAnyValue16_0(quads_17));
}

fn row_corner_0( geometry_2 : GeometryRecord_0,  triangle_6 : u32,  row_5 : i32,  corner_5 : u32) -> vec2<u32>
{
    var index_45 : u32 = Address_load_17(geometry_2.details_0, triangle_6).first_row_1 + u32(row_5);
    var _S320 : u32 = u32(2) * corner_5;
    return vec2<u32>(Address_word_in_row_0(geometry_2.rows_2, index_45, u32(6), _S320), Address_word_in_row_0(geometry_2.rows_2, index_45, u32(6), _S320 + u32(1)));
}

fn SurfacePoint_corner_uvs_0( this_60 : SurfacePoint_0,  use_3 : TextureUse_0,  first_10 : ptr<function, vec2<f32>>,  step1_0 : ptr<function, vec2<f32>>,  step2_0 : ptr<function, vec2<f32>>)
{
    var uvs_2 : array<vec2<f32>, i32(3)> = this_60.facet_0.triangle_2.uvs_1;
    if((use_3.uv_row_0) != i32(-1))
    {
        var _S321 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_60);
        uvs_2[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S321, this_60.hit_1.triangle_1, use_3.uv_row_0, u32(0)))));
        uvs_2[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S321, this_60.hit_1.triangle_1, use_3.uv_row_0, u32(1)))));
        uvs_2[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S321, this_60.hit_1.triangle_1, use_3.uv_row_0, u32(2)))));
    }
    (*first_10) = uvs_2[i32(0)];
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
    var _S322 : TexCoords_0;
    _S322.uv_3 = uv_4;
    _S322.span2_0 = span2_1;
    return _S322;
}

fn Image_sample_0( this_61 : Image_0,  at_5 : TexCoords_0) -> vec3<f32>
{
    var _S323 : ImageHeader_0 = Address_load_4(this_61.words_0, u32(0));
    var size_7 : vec2<f32> = vec2<f32>(f32(_S323.width_1), f32(_S323.height_0));
    var texels2_0 : vec2<f32> = at_5.span2_0 * (size_7 * size_7);
    var _S324 : f32 = max(texels2_0.x, texels2_0.y);
    var _S325 : u32 = _S323.levels_0 - u32(1);
    var detail_0 : f32 = select(0.0f, min(0.5f * log2(_S324), f32(_S325)), _S324 > 1.0f);
    var _S326 : u32 = min(u32(detail_0), _S325);
    var _S327 : f32 = detail_0 - f32(_S326);
    var _S328 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var step_2 : u32 = u32(0);
    var sum_4 : vec3<f32> = _S328;
    for(;;)
    {
        if(step_2 < u32(select(i32(1), i32(2), _S327 > 0.0f)))
        {
        }
        else
        {
            break;
        }
        var sum_5 : vec3<f32> = sum_4 + Image_at_level_0(this_61, at_5.uv_3, min(_S326 + step_2, _S325)) * vec3<f32>(select(_S327, 1.0f - _S327, step_2 == u32(0)));
        step_2 = step_2 + u32(1);
        sum_4 = sum_5;
    }
    return sum_4;
}

fn SurfacePoint_texel_0( this_62 : SurfacePoint_0,  use_4 : TextureUse_0) -> vec3<f32>
{
    var first_11 : vec2<f32>;
    var step1_1 : vec2<f32>;
    var step2_1 : vec2<f32>;
    SurfacePoint_corner_uvs_0(this_62, use_4, &(first_11), &(step1_1), &(step2_1));
    var _S329 : vec3<f32> = vec3<f32>(this_62.width_6);
    var along_u_1 : vec3<f32> = (this_62.gradient1_0 * vec3<f32>(step1_1.x) + this_62.gradient2_0 * vec3<f32>(step2_1.x)) * _S329;
    var along_v_1 : vec3<f32> = (this_62.gradient1_0 * vec3<f32>(step1_1.y) + this_62.gradient2_0 * vec3<f32>(step2_1.y)) * _S329;
    return Image_sample_0(Image_x24init_0(this_62.body_0.scene_3, use_4), TexCoords_x24init_0(first_11 + step1_1 * vec2<f32>(this_62.barycentrics_0.x) + step2_1 * vec2<f32>(this_62.barycentrics_0.y), vec2<f32>(dot(along_u_1, along_u_1), dot(along_v_1, along_v_1))));
}

fn sample_textures_0( point_6 : SurfacePoint_0,  material_5 : u32,  wanted_0 : u32) -> Texels_0
{
    var _S330 : vec3<f32> = vec3<f32>(vec3<i32>(i32(1)));
    var texels_0 : Texels_0 = Texels_x24init_0(_S330, _S330, _S330, 1.0f, 1.0f, 1.0f, 1.0f);
    var slot_2 : u32 = u32(0);
    for(;;)
    {
        var _S331 : u32 = (wanted_0 >> (slot_2));
        if(_S331 != u32(0))
        {
        }
        else
        {
            break;
        }
        if(((_S331 & (u32(1)))) == u32(0))
        {
            slot_2 = slot_2 + u32(1);
            continue;
        }
        var texel_1 : vec3<f32> = SurfacePoint_texel_0(point_6, Scene_texture_0(point_6.body_0.scene_3, material_5, slot_2));
        texels_0.color_11 = select(texels_0.color_11, texel_1, slot_2 == u32(0));
        var _S332 : f32 = texel_1.x;
        texels_0.alpha_5 = select(texels_0.alpha_5, _S332, slot_2 == u32(1));
        var _S333 : bool = slot_2 == u32(2);
        texels_0.roughness_1 = select(texels_0.roughness_1, texel_1.y, _S333);
        texels_0.metallic_1 = select(texels_0.metallic_1, texel_1.z, _S333);
        texels_0.tilt_0 = select(texels_0.tilt_0, texel_1, slot_2 == u32(3));
        texels_0.occlusion_0 = select(texels_0.occlusion_0, _S332, slot_2 == u32(4));
        texels_0.emissive_1 = select(texels_0.emissive_1, texel_1, slot_2 == u32(5));
        slot_2 = slot_2 + u32(1);
    }
    return texels_0;
}

fn interpolate_0( a_7 : vec4<f32>,  b_7 : vec4<f32>,  c_3 : vec4<f32>,  barycentrics_1 : vec2<f32>) -> vec4<f32>
{
    return a_7 + (b_7 - a_7) * vec4<f32>(barycentrics_1.x) + (c_3 - a_7) * vec4<f32>(barycentrics_1.y);
}

fn vertex_color_0( geometry_3 : GeometryRecord_0,  triangle_7 : u32,  row_6 : i32,  barycentrics_2 : vec2<f32>) -> vec4<f32>
{
    var words_8 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_6, u32(0));
    var corners_0 : array<vec4<f32>, i32(3)>;
    var _S334 : u32 = words_8.x;
    var _S335 : u32 = words_8.y;
    var _S336 : vec4<f32> = vec4<f32>(vec4<u32>((_S334 & (u32(65535))), (_S334 >> (u32(16))), (_S335 & (u32(65535))), (_S335 >> (u32(16)))));
    corners_0[i32(0)] = _S336;
    var words_9 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_6, u32(1));
    var _S337 : u32 = words_9.x;
    var _S338 : u32 = words_9.y;
    var _S339 : vec4<f32> = vec4<f32>(vec4<u32>((_S337 & (u32(65535))), (_S337 >> (u32(16))), (_S338 & (u32(65535))), (_S338 >> (u32(16)))));
    corners_0[i32(1)] = _S339;
    var words_10 : vec2<u32> = row_corner_0(geometry_3, triangle_7, row_6, u32(2));
    var _S340 : u32 = words_10.x;
    var _S341 : u32 = words_10.y;
    var _S342 : vec4<f32> = vec4<f32>(vec4<u32>((_S340 & (u32(65535))), (_S340 >> (u32(16))), (_S341 & (u32(65535))), (_S341 >> (u32(16)))));
    corners_0[i32(2)] = _S342;
    return interpolate_0(_S336, _S339, _S342, barycentrics_2) * vec4<f32>(0.00001525902189314f);
}

struct Bsdf_0
{
     normal_7 : vec3<f32>,
     direction_18 : vec3<f32>,
     base_1 : vec3<f32>,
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
     alpha_7 : f32,
     occlusion_2 : f32,
     unlit_1 : bool,
     finish_0 : Finish_0,
};

fn varied_color_0( changes_2 : Appearance_0,  base_2 : vec3<f32>,  material_6 : u32) -> vec3<f32>
{
    var factors_0 : array<f32, i32(3)>;
    var _S343 : u32 = u32(4) * material_6;
    var _S344 : f32 = changes_2.tint_0[i32(0)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S343);
    factors_0[i32(0)] = _S344;
    var _S345 : f32 = changes_2.tint_0[i32(1)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S343 + u32(1));
    factors_0[i32(1)] = _S345;
    var _S346 : f32 = changes_2.tint_0[i32(2)] * jitter_0(changes_2.color_jitter_0, changes_2.seed_0, _S343 + u32(2));
    factors_0[i32(2)] = _S346;
    var one_2 : f32 = splat_0(1.0f);
    return vec_0(min(base_2.x * _S344, one_2), min(base_2.y * _S345, one_2), min(base_2.z * _S346, one_2));
}

fn World_tinted_0( this_63 : World_0,  base_3 : vec3<f32>,  body_2 : Body_0,  material_7 : u32) -> vec3<f32>
{
    if(body_2.is_link_0)
    {
        return min(base_3 * body_2.mover_0.color_8.xyz, vec3<f32>(vec3<i32>(i32(1))));
    }
    var _S347 : vec3<f32>;
    if(World_has_appearance_0(this_63))
    {
        _S347 = varied_color_0(World_appearance_get_0(this_63), base_3, material_7);
    }
    else
    {
        _S347 = base_3;
    }
    return _S347;
}

fn Finish_x24init_0( reflectance_2 : vec3<f32>,  specular_2 : f32,  refraction_2 : f32) -> Finish_0
{
    var _S348 : Finish_0;
    _S348.reflectance_1 = reflectance_2;
    _S348.specular_1 = specular_2;
    _S348.refraction_1 = refraction_2;
    return _S348;
}

fn decode_octahedral_0( word_3 : u32) -> vec3<f32>
{
    var _S349 : vec2<f32> = vec2<f32>((vec2<i32>((bitcast<i32>(((word_3 << (u32(16)))))), (bitcast<i32>((word_3)))) >> (vec2<u32>(u32(16)))));
    var z_7 : f32 = 32767.0f - abs(_S349.x) - abs(_S349.y);
    var _S350 : f32 = max(- z_7, 0.0f);
    return vec3<f32>(_S349 + select(vec2<f32>(- _S350), vec2<f32>(_S350), _S349 < vec2<f32>(0.0f)), z_7);
}

fn interpolate_1( a_8 : vec3<f32>,  b_8 : vec3<f32>,  c_4 : vec3<f32>,  barycentrics_3 : vec2<f32>) -> vec3<f32>
{
    return a_8 + (b_8 - a_8) * vec3<f32>(barycentrics_3.x) + (c_4 - a_8) * vec3<f32>(barycentrics_3.y);
}

fn SurfacePoint_smooth_normal_0( this_64 : SurfacePoint_0) -> vec3<f32>
{
    var _S351 : TriangleDetail_0 = Address_load_17(SurfacePoint_geometry_get_0(this_64).details_0, this_64.hit_1.triangle_1);
    var corners_1 : array<vec3<f32>, i32(3)>;
    corners_1[i32(0)] = decode_octahedral_0(_S351.normals_0[i32(0)]);
    corners_1[i32(1)] = decode_octahedral_0(_S351.normals_0[i32(1)]);
    corners_1[i32(2)] = decode_octahedral_0(_S351.normals_0[i32(2)]);
    if(Body_is_placed_0(this_64.body_0))
    {
        var _S352 : Placement_0 = Body_placement_0(this_64.body_0);
        corners_1[i32(0)] = _S352.inverse_1[i32(0)] * vec3<f32>(corners_1[i32(0)].x) + _S352.inverse_1[i32(1)] * vec3<f32>(corners_1[i32(0)].y) + _S352.inverse_1[i32(2)] * vec3<f32>(corners_1[i32(0)].z);
        corners_1[i32(1)] = _S352.inverse_1[i32(0)] * vec3<f32>(corners_1[i32(1)].x) + _S352.inverse_1[i32(1)] * vec3<f32>(corners_1[i32(1)].y) + _S352.inverse_1[i32(2)] * vec3<f32>(corners_1[i32(1)].z);
        corners_1[i32(2)] = _S352.inverse_1[i32(0)] * vec3<f32>(corners_1[i32(2)].x) + _S352.inverse_1[i32(1)] * vec3<f32>(corners_1[i32(2)].y) + _S352.inverse_1[i32(2)] * vec3<f32>(corners_1[i32(2)].z);
    }
    var smooth_0 : vec3<f32> = direction_or_0(interpolate_1(normalize(corners_1[i32(0)]), normalize(corners_1[i32(1)]), normalize(corners_1[i32(2)]), this_64.barycentrics_0), this_64.normal_5);
    return times_sign_0(smooth_0, vec3<f32>(dot(smooth_0, this_64.normal_5)));
}

fn SurfacePoint_corner_uvs_1( this_65 : SurfacePoint_0,  use_5 : TextureUse_0,  first_12 : ptr<function, vec2<f32>>,  step1_2 : ptr<function, vec2<f32>>,  step2_2 : ptr<function, vec2<f32>>)
{
    var uvs_3 : array<vec2<f32>, i32(3)> = this_65.facet_0.triangle_2.uvs_1;
    if((use_5.uv_row_0) != i32(-1))
    {
        var _S353 : GeometryRecord_0 = SurfacePoint_geometry_get_0(this_65);
        uvs_3[i32(0)] = (bitcast<vec2<f32>>((row_corner_0(_S353, this_65.hit_1.triangle_1, use_5.uv_row_0, u32(0)))));
        uvs_3[i32(1)] = (bitcast<vec2<f32>>((row_corner_0(_S353, this_65.hit_1.triangle_1, use_5.uv_row_0, u32(1)))));
        uvs_3[i32(2)] = (bitcast<vec2<f32>>((row_corner_0(_S353, this_65.hit_1.triangle_1, use_5.uv_row_0, u32(2)))));
    }
    (*first_12) = uvs_3[i32(0)];
    (*step1_2) = uvs_3[i32(1)] - uvs_3[i32(0)];
    (*step2_2) = uvs_3[i32(2)] - uvs_3[i32(0)];
    return;
}

fn SurfacePoint_frontness_0( this_66 : SurfacePoint_0) -> f32
{
    var side_5 : f32 = dot(direction_or_0(cross(this_66.facet_0.side1_1, this_66.facet_0.side2_1), (vec3<f32>(0) - this_66.normal_5)), this_66.normal_5);
    if(!Body_is_placed_0(this_66.body_0))
    {
        return side_5;
    }
    var _S354 : Placement_0 = Body_placement_0(this_66.body_0);
    return side_5 * dot(_S354.linear_0[i32(0)], cross(_S354.linear_0[i32(1)], _S354.linear_0[i32(2)]));
}

fn SurfacePoint_mapped_normal_0( this_67 : SurfacePoint_0,  use_6 : TextureUse_0,  smooth_1 : vec3<f32>,  tilt_2 : vec3<f32>) -> vec3<f32>
{
    var first_13 : vec2<f32>;
    var step1_3 : vec2<f32>;
    var step2_3 : vec2<f32>;
    SurfacePoint_corner_uvs_1(this_67, use_6, &(first_13), &(step1_3), &(step2_3));
    var _S355 : vec3<f32> = vec3<f32>((step1_3.x * step2_3.y - step2_3.x * step1_3.y));
    var along_u_2 : vec3<f32> = times_sign_0(this_67.facet_0.side1_1 * vec3<f32>(step2_3.y) - this_67.facet_0.side2_1 * vec3<f32>(step1_3.y), _S355);
    var tangent_0 : vec3<f32> = direction_or_0(along_u_2 - smooth_1 * vec3<f32>(dot(smooth_1, along_u_2)), vec3<f32>(vec3<i32>(i32(0))));
    var up_2 : vec3<f32> = cross(smooth_1, tangent_0);
    return direction_or_0(times_sign_0(tangent_0 * vec3<f32>(tilt_2.x) + times_sign_0(up_2, vec3<f32>(- dot(up_2, times_sign_0(this_67.facet_0.side2_1 * vec3<f32>(step1_3.x) - this_67.facet_0.side1_1 * vec3<f32>(step2_3.x), _S355)))) * vec3<f32>(tilt_2.y), vec3<f32>(SurfacePoint_frontness_0(this_67))) + smooth_1 * vec3<f32>(tilt_2.z), smooth_1);
}

fn SurfacePoint_position_0( this_68 : SurfacePoint_0) -> vec3<f32>
{
    return this_68.facet_0.corner_4 + this_68.from_corner_0;
}

fn BvhTracer_rounding_0() -> f32
{
    return 0.0f;
}

fn World_rounding_0( this_69 : World_0) -> f32
{
    return BvhTracer_rounding_0();
}

fn Facet_extent_0( this_70 : Facet_0) -> f32
{
    return max_of_0(abs(this_70.side1_1) + abs(this_70.side2_1) + abs(this_70.side1_1 - this_70.side2_1));
}

fn SurfacePoint_lift_0( this_71 : SurfacePoint_0,  tracer_rounding_0 : f32) -> f32
{
    var height_5 : f32 = 1.99999999495048542e-06f * (dot(abs(this_71.normal_5), abs(SurfacePoint_position_0(this_71)) + abs(this_71.from_corner_0) + vec3<f32>(0.25f) * abs(this_71.facet_0.offset_9)) + this_71.hit_1.distance_8);
    var height_6 : f32;
    if(tracer_rounding_0 > 0.0f)
    {
        height_6 = height_5 + tracer_rounding_0 * Facet_extent_0(this_71.facet_0);
    }
    else
    {
        height_6 = height_5;
    }
    return height_6;
}

fn Vertex_x24init_0( position_9 : vec3<f32>,  face_1 : vec3<f32>,  lift_1 : f32,  distance_9 : f32,  from_behind_1 : bool,  part_4 : u32,  triangle_8 : u32) -> Vertex_0
{
    var _S356 : Vertex_0;
    _S356.position_0 = position_9;
    _S356.face_0 = face_1;
    _S356.lift_0 = lift_1;
    _S356.distance_0 = distance_9;
    _S356.from_behind_0 = from_behind_1;
    _S356.part_0 = part_4;
    _S356.triangle_0 = triangle_8;
    return _S356;
}

fn coverage_0( surface_0 : MaterialSample_0) -> f32
{
    return select(surface_0.alpha_7, splat_0(1.0f), (surface_0.finish_0.refraction_1) > 0.0f);
}

fn four_words_at_0( table_18 : Address_0,  index_46 : u32) -> vec4<u32>
{
    var first_14 : vec4<u32> = quad_at_0(table_18, (index_46 >> (u32(2))));
    return select(first_14, vec4<u32>(first_14.zw, quad_at_0(table_18, ((index_46 + u32(2)) >> (u32(2)))).xy), ((index_46 & (u32(2)))) != u32(0));
}

fn ggx_albedo_0( table_19 : Address_0,  n_v_1 : f32,  roughness_4 : f32) -> Pair_0
{
    var x_22 : f32 = sqrt(n_v_1) * 47.0f;
    var y_17 : f32 = roughness_4 * 47.0f;
    var column_1 : u32 = cell_of_0(x_22, u32(47));
    var row_7 : u32 = cell_of_0(y_17, u32(47));
    var x_23 : f32 = x_22 - number_of_0(column_1);
    var y_18 : f32 = y_17 - number_of_0(row_7);
    var at_6 : u32 = Address_load_1(table_19, u32(0)).first_albedo_0 + u32(2) * (row_7 * u32(48) + column_1);
    var upper_1 : vec4<u32> = four_words_at_0(table_19, at_6);
    var lower_0 : vec4<u32> = four_words_at_0(table_19, at_6 + u32(96));
    return Pair_x24init_0(mix_0(mix_0(from_bits_0(upper_1.x), from_bits_0(upper_1.z), x_23), mix_0(from_bits_0(lower_0.x), from_bits_0(lower_0.z), x_23), y_18), mix_0(mix_0(from_bits_0(upper_1.y), from_bits_0(upper_1.w), x_23), mix_0(from_bits_0(lower_0.y), from_bits_0(lower_0.w), x_23), y_18));
}

fn brightest_0( color_13 : vec3<f32>) -> f32
{
    return max(max(color_13.x, color_13.y), color_13.z);
}

fn lobes_of_0( table_20 : Address_0,  surface_1 : MaterialSample_0,  from_behind_2 : bool) -> Lobes_0
{
    var lobes_5 : Lobes_0;
    var _S357 : vec3<f32> = (vec3<f32>(0) - surface_1.bsdf_0.direction_18);
    lobes_5.view_0 = _S357;
    var _S358 : f32 = splat_0(0.0f);
    var _S359 : vec3<f32> = normalize(surface_1.bsdf_0.normal_7 + _S357 * vec3<f32>(max(0.01999999955296516f - dot(surface_1.bsdf_0.normal_7, _S357), _S358)));
    lobes_5.normal_0 = _S359;
    var _S360 : f32 = clamp(dot(_S359, _S357), 0.00100000004749745f, 1.0f);
    lobes_5.n_v_0 = _S360;
    var _S361 : f32 = surface_1.bsdf_0.roughness_3;
    var _S362 : f32 = _S361 * _S361;
    lobes_5.alpha2_0 = _S362 * _S362;
    var solid_0 : bool = (surface_1.finish_0.refraction_1) > 1.0f;
    var _S363 : bool = (solid_0 & (from_behind_2));
    var _S364 : f32 = splat_0(1.0f);
    var _S365 : f32 = max(surface_1.finish_0.refraction_1, _S364);
    lobes_5.eta_0 = select(_S365, 1.0f / _S365, _S363);
    var present_0 : f32 = coverage_0(surface_1);
    var lit_0 : f32 = select(present_0, _S358, surface_1.unlit_1);
    var metal_0 : f32 = lit_0 * surface_1.bsdf_0.metallic_3;
    var dielectric_0 : f32 = lit_0 - metal_0;
    var _S366 : bool = (surface_1.finish_0.refraction_1) > 0.0f;
    var clear_0 : f32 = select(_S358, 1.0f - surface_1.alpha_7, _S366);
    var coat_0 : f32 = select(_S364, _S358, _S363);
    var albedo_0 : Pair_0 = ggx_albedo_0(table_20, _S360, surface_1.bsdf_0.roughness_3);
    var _S367 : f32 = albedo_0.a_0 + albedo_0.b_0;
    lobes_5.single_albedo_0 = _S367;
    var _S368 : vec3<f32> = each_0(_S364);
    var boost_0 : vec3<f32> = (_S368 + surface_1.bsdf_0.base_1 * vec3<f32>((1.0f / _S367 - 1.0f))) * vec3<f32>(metal_0);
    var _S369 : vec3<f32> = surface_1.bsdf_0.base_1 * boost_0 + surface_1.finish_0.reflectance_1 * vec3<f32>((coat_0 * dielectric_0));
    lobes_5.head_on_0 = _S369;
    var _S370 : vec3<f32> = boost_0 + each_0(surface_1.finish_0.specular_1 * coat_0 * dielectric_0);
    lobes_5.grazing_0 = _S370;
    lobes_5.gloss_0 = _S369 * vec3<f32>(albedo_0.a_0) + _S370 * vec3<f32>(albedo_0.b_0);
    var under_0 : f32 = dielectric_0 * max(1.0f - coat_0 * (brightest_0(surface_1.finish_0.reflectance_1) * albedo_0.a_0 + surface_1.finish_0.specular_1 * albedo_0.b_0), _S358);
    lobes_5.matte_0 = surface_1.bsdf_0.base_1 * vec3<f32>((under_0 * (1.0f - clear_0)));
    var passed_3 : vec3<f32> = select(surface_1.bsdf_0.base_1, _S368, _S363) * vec3<f32>((under_0 * clear_0));
    var _S371 : bool = ((!solid_0) & (((surface_1.bsdf_0.roughness_3) <= 0.10000000149011612f)));
    lobes_5.through_0 = select(passed_3, each_0(_S358), _S371);
    var _S372 : vec3<f32> = each_0(1.0f - present_0);
    lobes_5.straight_0 = select(_S372, select(_S372, passed_3, _S371), _S366);
    return lobes_5;
}

fn pass_through_0( ray_4 : ptr<function, ShadowRay_0>,  lobes_6 : Lobes_0,  distance_10 : f32) -> bool
{
    var _S373 : vec3<f32> = (*ray_4).light_0 * lobes_6.straight_0;
    (*ray_4).light_0 = _S373;
    (*ray_4).passed_1 = distance_10;
    var _S374 : u32 = (*ray_4).crossings_1 + u32(1);
    (*ray_4).crossings_1 = _S374;
    return (((brightness_0(_S373)) > 0.0f) & ((_S374 <= u32(64))));
}

fn hashed_0( x_24 : u32) -> u32
{
    var _S375 : u32 = ((x_24 ^ (((x_24 >> (u32(16))))))) * u32(569420461);
    var _S376 : u32 = ((_S375 ^ (((_S375 >> (u32(15))))))) * u32(1935289751);
    return (_S376 ^ (((_S376 >> (u32(15))))));
}

fn reversed_bits_0( x_25 : u32) -> u32
{
    var _S377 : u32 = (((((x_25 >> (u32(1)))) & (u32(1431655765)))) | (((((x_25 & (u32(1431655765)))) << (u32(1))))));
    var _S378 : u32 = (((((_S377 >> (u32(2)))) & (u32(858993459)))) | (((((_S377 & (u32(858993459)))) << (u32(2))))));
    var _S379 : u32 = (((((_S378 >> (u32(4)))) & (u32(252645135)))) | (((((_S378 & (u32(252645135)))) << (u32(4))))));
    var _S380 : u32 = (((((_S379 >> (u32(8)))) & (u32(16711935)))) | (((((_S379 & (u32(16711935)))) << (u32(8))))));
    return (((_S380 >> (u32(16)))) | (((_S380 << (u32(16))))));
}

fn owen_scrambled_0( x_26 : u32,  key_1 : u32) -> u32
{
    var _S381 : u32 = (((x_26 ^ ((x_26 * u32(1025551850))))) + key_1) * ((((key_1 >> (u32(16)))) | (u32(1))));
    var _S382 : u32 = (_S381 ^ ((_S381 * u32(89287766))));
    return reversed_bits_0((_S382 ^ ((_S382 * u32(1403136100)))));
}

fn fraction_of_0( word_4 : u32) -> f32
{
    return number_of_0((word_4 >> (u32(8)))) * 5.9604644775390625e-08f;
}

fn sobol_pair_0( index_47 : u32,  key_2 : u32) -> Pair_0
{
    var first_key_0 : u32 = hashed_0(key_2);
    var second_key_0 : u32 = hashed_0(first_key_0 + u32(1));
    var x_27 : u32 = owen_scrambled_0(reversed_bits_0(index_47), hashed_0(second_key_0 + u32(2)));
    var y_19 : u32 = (x_27 ^ (((((x_27 >> (u32(1)))) & (u32(1431655765))))));
    var y_20 : u32 = (y_19 ^ (((((y_19 >> (u32(2)))) & (u32(858993459))))));
    var y_21 : u32 = (y_20 ^ (((((y_20 >> (u32(4)))) & (u32(252645135))))));
    var y_22 : u32 = (y_21 ^ (((((y_21 >> (u32(8)))) & (u32(16711935))))));
    return Pair_x24init_0(fraction_of_0(owen_scrambled_0(x_27, first_key_0)), fraction_of_0(owen_scrambled_0((y_22 ^ (((y_22 >> (u32(16)))))), second_key_0)));
}

fn Draws_x24init_0( light_10 : Pair_0,  dithers_2 : Pair_0,  lobe_2 : Pair_0,  fresnel_1 : f32,  roulette_1 : f32) -> Draws_0
{
    var _S383 : Draws_0;
    _S383.light_1 = light_10;
    _S383.dithers_0 = dithers_2;
    _S383.lobe_0 = lobe_2;
    _S383.fresnel_0 = fresnel_1;
    _S383.roulette_0 = roulette_1;
    return _S383;
}

fn draws_of_0( path_3 : Path_0) -> Draws_0
{
    var key_3 : u32 = path_3.key_0 + (path_3.bounces_0 * u32(256) + path_3.crossings_0) * u32(2654435769);
    var first_15 : u32 = hashed_0(key_3 + hashed_0(path_3.sample_0));
    var second_1 : u32 = hashed_0(first_15 + u32(1));
    return Draws_x24init_0(sobol_pair_0(path_3.sample_0, key_3), Pair_x24init_0(fraction_of_0((first_15 << (u32(16)))), fraction_of_0((second_1 << (u32(16))))), sobol_pair_0(path_3.sample_0, ~key_3), fraction_of_0(first_15), fraction_of_0(second_1));
}

fn facing_of_0( normal_8 : vec3<f32>) -> u32
{
    var size_8 : vec3<f32> = abs(normal_8);
    var _S384 : f32 = size_8.x;
    var _S385 : f32 = size_8.y;
    var along_z_0 : bool = (size_8.z) >= (max(_S384, _S385));
    var along_y_0 : bool = _S385 >= _S384;
    return select(select(words_of_0(u32(0)), words_of_0(u32(2)), along_y_0), words_of_0(u32(4)), along_z_0) + (((bits_of_0(select(select(normal_8.x, normal_8.y, along_y_0), normal_8.z, along_z_0))) >> (u32(31))));
}

fn choice_at_0( table_21 : Address_0,  position_10 : vec3<f32>,  normal_9 : vec3<f32>) -> u32
{
    var _S386 : LightTable_0 = Address_load_1(table_21, u32(0));
    var at_7 : vec3<f32> = (position_10 - splat3_0(_S386.choices_0.origin_2)) * vec3<f32>(_S386.choices_0.density_2) + each_0(splat_0(0.5f));
    return word_at_0(table_21, _S386.choices_0.first_0 + u32(6) * ((cell_of_0(at_7.z, _S386.choices_0.sides_0[i32(2)]) * _S386.choices_0.sides_0[i32(1)] + cell_of_0(at_7.y, _S386.choices_0.sides_0[i32(1)])) * _S386.choices_0.sides_0[i32(0)] + cell_of_0(at_7.x, _S386.choices_0.sides_0[i32(0)])) + facing_of_0(normal_9));
}

fn is_guide_beyond_0( lobes_7 : Lobes_0) -> bool
{
    return (((lobes_7.alpha2_0) < 0.00050000002374873f) & (((brightness_0(lobes_7.matte_0)) < 0.01999999955296516f)));
}

fn guide_of_0( path_4 : Path_0,  surface_2 : MaterialSample_0,  lobes_8 : Lobes_0,  quality_1 : u32) -> vec3<f32>
{
    var _S387 : f32 = coverage_0(surface_2);
    var albedo_1 : vec3<f32> = select(lobes_8.matte_0 + lobes_8.gloss_0 + lobes_8.through_0, surface_2.bsdf_0.base_1 * vec3<f32>(_S387), surface_2.unlit_1);
    var guide_0 : vec3<f32>;
    if(((quality_1 & (u32(64)))) != u32(0))
    {
        guide_0 = lobes_8.normal_0 * vec3<f32>((_S387 * brightness_0(path_4.throughput_0)));
    }
    else
    {
        guide_0 = albedo_1 * path_4.throughput_0;
    }
    return select(guide_0, each_0(splat_0(0.0f)), is_guide_beyond_0(lobes_8));
}

fn clear_share_0( haze_1 : Haze_0,  distance_11 : f32) -> f32
{
    return power_of_two_0(max(distance_11 * - haze_1.halvings_0, splat_0(-100.0f)));
}

fn airlight_0( haze_2 : Haze_0,  direction_19 : vec3<f32>) -> vec3<f32>
{
    return splat3_0(haze_2.mean_0) + splat3_0(haze_2.east_0) * vec3<f32>(direction_19.x) + splat3_0(haze_2.north_0) * vec3<f32>(direction_19.y);
}

fn cross_haze_0( path_5 : ptr<function, Path_0>,  haze_3 : Haze_0,  distance_12 : f32) -> vec3<f32>
{
    var clear_1 : f32 = select(splat_0(1.0f), clear_share_0(haze_3, distance_12 - (*path_5).passed_0), ((*path_5).bounces_0) == u32(0));
    var added_0 : vec3<f32> = (*path_5).throughput_0 * airlight_0(haze_3, (*path_5).direction_0) * vec3<f32>((1.0f - clear_1));
    (*path_5).throughput_0 = (*path_5).throughput_0 * vec3<f32>(clear_1);
    return added_0;
}

fn triangle_density_0( table_22 : Address_0,  choice_5 : u32,  part_5 : u32,  triangle_9 : u32,  distance_13 : f32,  cosine_3 : f32) -> f32
{
    var lights_6 : LightTable_0 = Address_load_1(table_22, u32(0));
    var _S388 : u32 = words_of_0(u32(0));
    var entry_0 : u32 = lights_6.first_part_0 + u32(2) * select(part_5, _S388, part_5 == u32(4294967295));
    var source_3 : u32 = word_at_0(table_22, entry_0);
    var _S389 : bool = ((part_5 != u32(4294967295)) & ((source_3 != u32(4294967295))));
    var member_2 : u32 = select(_S388, word_at_0(table_22, entry_0 + u32(1)) + triangle_9, _S389);
    return select(splat_0(0.0f), chance_of_0(table_22, choice_5, select(_S388, source_3, _S389), member_2) * distance_13 * distance_13 / max(from_bits_0(quad_at_0(table_22, lights_6.emitter_quad_0 + member_2 * u32(7) + u32(1)).w) * abs(cosine_3), splat_0(1.00000000317107685e-30f)), _S389);
}

fn emitted_light_0( table_23 : Address_0,  path_6 : Path_0,  vertex_3 : Vertex_0,  surface_3 : MaterialSample_0) -> vec3<f32>
{
    var emitted_1 : vec3<f32> = select(surface_3.emitted_0, surface_3.bsdf_0.base_1, surface_3.unlit_1) * vec3<f32>(coverage_0(surface_3));
    if(!(bool(((((path_6.density_0) > 0.0f) & (((brightness_0(emitted_1)) > 0.0f)))))))
    {
        return emitted_1;
    }
    return emitted_1 * vec3<f32>(mis_weight_0(path_6.density_0, triangle_density_0(table_23, path_6.choice_0, vertex_3.part_0, vertex_3.triangle_0, vertex_3.distance_0, dot(vertex_3.face_0, path_6.direction_0))));
}

struct Scattering_0
{
     direction_20 : vec3<f32>,
     weight_7 : vec3<f32>,
     density_7 : f32,
     is_straight_0 : bool,
};

fn visible_facet_0( lobes_9 : Lobes_0,  sideways_0 : vec3<f32>,  draw_1 : f32) -> vec3<f32>
{
    var alpha_8 : f32 = sqrt(lobes_9.alpha2_0);
    var view_1 : vec3<f32> = normalize(mix_1(lobes_9.normal_0 * vec3<f32>(lobes_9.n_v_0), lobes_9.view_0, alpha_8));
    var height_7 : f32 = 1.0f - draw_1 * (1.0f + dot(view_1, lobes_9.normal_0));
    var facet_1 : vec3<f32> = sideways_0 * vec3<f32>(sqrt(max(1.0f - height_7 * height_7, splat_0(0.0f)))) + lobes_9.normal_0 * vec3<f32>(height_7) + view_1;
    return normalize(mix_1(lobes_9.normal_0 * vec3<f32>(max(dot(facet_1, lobes_9.normal_0), splat_0(9.99999997475242708e-07f))), facet_1, alpha_8));
}

fn cosine_direction_0( normal_10 : vec3<f32>,  sideways_1 : vec3<f32>,  draw_2 : f32) -> vec3<f32>
{
    return sideways_1 * vec3<f32>(sqrt(draw_2)) + normal_10 * vec3<f32>(sqrt(1.0f - draw_2));
}

fn through_solid_0( lobes_10 : Lobes_0,  facet_2 : vec3<f32>,  draw_3 : f32) -> vec3<f32>
{
    var cos_i_0 : f32 = dot(lobes_10.view_0, facet_2);
    var cos_t_0 : f32 = sqrt(max(1.0f - (1.0f - cos_i_0 * cos_i_0) / (lobes_10.eta_0 * lobes_10.eta_0), splat_0(0.0f)));
    var _S390 : f32 = lobes_10.eta_0 * cos_t_0;
    var s_2 : f32 = (cos_i_0 - _S390) / (cos_i_0 + _S390);
    var _S391 : f32 = lobes_10.eta_0 * cos_i_0;
    var p_0 : f32 = (_S391 - cos_t_0) / (_S391 + cos_t_0);
    var _S392 : bool = (((lobes_10.eta_0) < 1.0f) & ((draw_3 < (0.5f * (s_2 * s_2 + p_0 * p_0)))));
    var direction_21 : vec3<f32> = select(facet_2 * vec3<f32>((cos_i_0 / lobes_10.eta_0 - cos_t_0)) - lobes_10.view_0 * vec3<f32>((1.0f / lobes_10.eta_0)), facet_2 * vec3<f32>((2.0f * cos_i_0)) - lobes_10.view_0, _S392);
    var height_8 : f32 = dot(direction_21, lobes_10.normal_0);
    var _S393 : f32 = abs(height_8);
    return direction_21 + lobes_10.normal_0 * vec3<f32>((select(- _S393, _S393, _S392) - height_8));
}

fn Scattering_x24init_0( direction_22 : vec3<f32>,  weight_8 : vec3<f32>,  density_8 : f32,  is_straight_1 : bool) -> Scattering_0
{
    var _S394 : Scattering_0;
    _S394.direction_20 = direction_22;
    _S394.weight_7 = weight_8;
    _S394.density_7 = density_8;
    _S394.is_straight_0 = is_straight_1;
    return _S394;
}

fn sample_lobes_0( lobes_11 : Lobes_0,  draws_4 : Pair_0,  fresnel_draw_0 : f32) -> Scattering_0
{
    var total_0 : f32 = total_albedo_0(lobes_11);
    var at_8 : f32 = draws_4.a_0 * total_0;
    var matte_1 : f32 = brightness_0(lobes_11.matte_0);
    var gloss_1 : f32 = brightness_0(lobes_11.gloss_0);
    var through_1 : f32 = brightness_0(lobes_11.through_0);
    var is_matte_0 : bool = at_8 < matte_1;
    var _S395 : f32 = matte_1 + gloss_1;
    var reflects_0 : bool = at_8 < _S395;
    var _S396 : bool = (((brightness_0(lobes_11.straight_0)) > 0.0f) & ((at_8 >= (_S395 + through_1))));
    var _S397 : f32 = splat_0(0.0f);
    var _S398 : f32 = splat_0(9.99999968265522539e-21f);
    var draw_4 : f32 = clamp((at_8 - select(select(_S395, matte_1, reflects_0), _S397, is_matte_0)) / max(select(select(through_1, gloss_1, reflects_0), matte_1, is_matte_0), _S398), 0.0f, 0.99999898672103882f);
    var sideways_2 : vec3<f32> = around_0(lobes_11.normal_0, draws_4.b_0);
    var facet_3 : vec3<f32> = visible_facet_0(lobes_11, sideways_2, draw_4);
    var direction_23 : vec3<f32> = select(facet_3 * vec3<f32>((2.0f * dot(lobes_11.view_0, facet_3))) - lobes_11.view_0, cosine_direction_0(lobes_11.normal_0, sideways_2, draw_4), is_matte_0);
    var height_9 : f32 = dot(direction_23, lobes_11.normal_0);
    var direction_24 : vec3<f32> = select(direction_23 - lobes_11.normal_0 * vec3<f32>((2.0f * height_9)), direction_23, reflects_0);
    var found_3 : Evaluation_0 = evaluate_lobes_0(lobes_11, direction_24);
    var _S399 : bool = ((!reflects_0) & (((lobes_11.eta_0) != 1.0f)));
    var _S400 : bool = (_S399 | (_S396));
    var passed_4 : vec3<f32> = select(lobes_11.through_0, lobes_11.straight_0, _S396);
    return Scattering_x24init_0(select(normalize(select(direction_24, through_solid_0(lobes_11, facet_3, fresnel_draw_0), _S399)), (vec3<f32>(0) - lobes_11.view_0), _S396), select(found_3.value_8 * vec3<f32>(select(_S397, 1.0f / found_3.density_5, ((height_9 > 0.0f) & (((found_3.density_5) > 0.0f))))), passed_4 * vec3<f32>((total_0 / max(brightness_0(passed_4), _S398))), _S400), select(found_3.density_5, _S397, _S400), _S396);
}

fn scatter_0( path_7 : ptr<function, Path_0>,  vertex_4 : Vertex_0,  lobes_12 : Lobes_0,  draws_5 : Draws_0,  choice_6 : u32,  most_bounces_0 : u32) -> bool
{
    var next_1 : Scattering_0 = sample_lobes_0(lobes_12, draws_5.lobe_0, draws_5.fresnel_0);
    var _S401 : bool = ((((next_1.is_straight_0) & ((((*path_7).crossings_0) < u32(64))))) | ((((!next_1.is_straight_0) & ((((*path_7).bounces_0) <= most_bounces_0))))));
    var throughput_1 : vec3<f32> = (*path_7).throughput_0 * next_1.weight_7;
    var _S402 : f32 = splat_0(1.0f);
    var _S403 : f32 = min(brightest_0(throughput_1) * 5.0f, _S402);
    var survival_0 : f32 = select(_S403, _S402, ((((*path_7).bounces_0) == u32(0)) & ((_S403 > 0.0f))));
    var scattered_0 : f32 = min(1.0f / max(next_1.density_7, splat_0(9.99999971718068537e-10f)), _S402) * 0.02999999932944775f;
    (*path_7).origin_0 = select(leaving_point_0(vertex_4, lobes_12, next_1.direction_20), (*path_7).origin_0, next_1.is_straight_0);
    (*path_7).direction_0 = next_1.direction_20;
    var _S404 : f32 = splat_0(0.0f);
    (*path_7).width_0 = (*path_7).width_0 + select((*path_7).spread_0 * vertex_4.distance_0, _S404, next_1.is_straight_0);
    (*path_7).spread_0 = (*path_7).spread_0 + select(_S404, scattered_0, (next_1.density_7) > 0.0f);
    (*path_7).passed_0 = select(_S404, vertex_4.distance_0, next_1.is_straight_0);
    (*path_7).throughput_0 = throughput_1 * vec3<f32>((1.0f / max(survival_0, splat_0(9.99999968265522539e-21f))));
    (*path_7).density_0 = select(next_1.density_7, (*path_7).density_0, next_1.is_straight_0);
    (*path_7).choice_0 = select(choice_6, (*path_7).choice_0, next_1.is_straight_0);
    var _S405 : u32 = words_of_0(u32(0));
    var _S406 : u32 = words_of_0(u32(1));
    (*path_7).bounces_0 = (*path_7).bounces_0 + select(_S406, _S405, next_1.is_straight_0);
    (*path_7).crossings_0 = (*path_7).crossings_0 + select(_S405, _S406, next_1.is_straight_0);
    return (_S401 & (((draws_5.roulette_0) < survival_0)));
}

fn PathTracer_advance_0( this_72 : ptr<function, PathTracer_0>,  world_3 : World_0,  hit_3 : Hit_0,  quality_2 : u32,  bounces_1 : u32)
{
    var _S407 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_3));
    var guide_1 : u32 = (quality_2 & (u32(96)));
    if(!Hit_found_0(hit_3))
    {
        if((*this_72).waits_0)
        {
            PathTracer_add_0(&((*this_72)), (*this_72).shadow_0.light_0);
        }
        else
        {
            var _S408 : bool;
            if((*this_72).is_scan_0)
            {
                _S408 = ((*this_72).path_0.bounces_0) == u32(0);
            }
            else
            {
                _S408 = false;
            }
            if(_S408)
            {
                (*this_72).escapes_0 = (*this_72).escapes_0 + 1.0f;
            }
            else
            {
                if(guide_1 == u32(0))
                {
                    PathTracer_add_0(&((*this_72)), (*this_72).path_0.throughput_0 * escaped_light_0(_S407.light_table_0, (*this_72).path_0) * World_gains_0(world_3).sky_0);
                }
            }
        }
        (*this_72).lives_0 = (((*this_72).lives_0) & (((*this_72).waits_0)));
        (*this_72).waits_0 = false;
        return;
    }
    var _S409 : Body_0 = World_body_0(world_3, hit_3);
    if((*this_72).waits_0)
    {
        var _S410 : bool = (((Scene_triangle_0(_S409.scene_3, _S409.placement_index_0, hit_3.triangle_1).part_3) >> (u32(30)))) == u32(2);
        (*this_72).waits_0 = _S410;
        if(!_S410)
        {
            return;
        }
    }
    var _S411 : Ray_0 = PathTracer_cone_0((*this_72));
    var _S412 : SurfacePoint_0 = SurfacePoint_x24init_0(_S409, _S411, hit_3);
    var _S413 : Part_0 = Body_part_0(_S412.body_0, _S412.facet_0.triangle_2);
    var _S414 : Material_0 = Scene_material_0(_S412.body_0.scene_3, _S413.material_3);
    var _S415 : bool = (false | (((_S414.unlit_0) != u32(0))));
    var blended_0 : bool = (_S414.alpha_mode_0) == u32(2);
    var _S416 : Texels_0 = sample_textures_0(_S412, _S413.material_3, (((select(bit_if_used_0(_S414.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S414.alpha_texture_0, u32(1)), blended_0)))) | (select(((bit_if_used_0(_S414.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S414.normal_texture_0, u32(3))) | ((bit_if_used_0(_S414.emissive_texture_0, u32(5)))))))), u32(0), _S415))));
    var _S417 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_1 : vec4<f32>;
    if((_S414.color_row_0) != i32(-1))
    {
        tint_1 = vertex_color_0(SurfacePoint_geometry_get_0(_S412), _S412.hit_1.triangle_1, _S414.color_row_0, _S412.barycentrics_0);
    }
    else
    {
        tint_1 = _S417;
    }
    var result_0 : MaterialSample_0;
    result_0.bsdf_0.base_1 = World_tinted_0(world_3, select(_S414.color_10 * _S416.color_11 * tint_1.xyz, _S414.flat_color_0, false), _S412.body_0, _S413.material_3);
    result_0.emitted_0 = _S414.emissive_0 * _S416.emissive_1;
    result_0.bsdf_0.direction_18 = _S411.direction_7;
    result_0.alpha_7 = select(1.0f, _S414.opacity_4 * tint_1.w * _S416.alpha_5, blended_0);
    result_0.bsdf_0.metallic_3 = _S414.metallic_0 * _S416.metallic_1;
    result_0.bsdf_0.roughness_3 = max(_S414.roughness_0 * _S416.roughness_1, 0.03999999910593033f);
    result_0.occlusion_2 = 1.0f + (_S416.occlusion_0 - 1.0f) * _S414.occlusion_strength_0;
    result_0.unlit_1 = _S415;
    result_0.finish_0 = Finish_x24init_0(_S414.reflectance_0, _S414.specular_0, _S414.refraction_0);
    result_0.bsdf_0.normal_7 = SurfacePoint_smooth_normal_0(_S412);
    if(((is_used_0(_S414.normal_texture_0)) & ((!_S415))))
    {
        var _S418 : vec3<f32> = _S416.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_3 : vec3<f32> = _S418;
        var _S419 : vec2<f32> = _S418.xy * vec2<f32>(_S414.normal_scale_0);
        tilt_3.x = _S419.x;
        tilt_3.y = _S419.y;
        result_0.bsdf_0.normal_7 = SurfacePoint_mapped_normal_0(_S412, _S414.normal_texture_0, result_0.bsdf_0.normal_7, tilt_3);
    }
    var _S420 : MaterialSample_0 = result_0;
    var part_6 : u32;
    if(!_S409.is_link_0)
    {
        part_6 = Scene_part_number_0(_S409.scene_3, _S409.placement_index_0, _S412.facet_0.triangle_2);
    }
    else
    {
        part_6 = u32(4294967295);
    }
    var vertex_5 : Vertex_0 = Vertex_x24init_0(SurfacePoint_position_0(_S412), _S412.normal_5, SurfacePoint_lift_0(_S412, World_rounding_0(world_3)), hit_3.distance_8, (SurfacePoint_frontness_0(_S412)) < 0.0f, part_6, hit_3.triangle_1);
    var _S421 : Lobes_0 = lobes_of_0(_S407.light_table_0, _S420, vertex_5.from_behind_0);
    if((*this_72).waits_0)
    {
        var _S422 : ShadowRay_0 = (*this_72).shadow_0;
        var _S423 : bool = pass_through_0(&(_S422), _S421, hit_3.distance_8);
        (*this_72).shadow_0 = _S422;
        (*this_72).waits_0 = _S423;
        return;
    }
    if(((*this_72).path_0.bounces_0) == u32(0))
    {
        (*this_72).nearest_0 = min((*this_72).nearest_0, hit_3.distance_8);
    }
    var _S424 : Draws_0 = draws_of_0((*this_72).path_0);
    var choice_7 : u32 = choice_at_0(_S407.light_table_0, vertex_5.position_0, vertex_5.face_0);
    if(guide_1 != u32(0))
    {
        PathTracer_add_0(&((*this_72)), guide_of_0((*this_72).path_0, _S420, _S421, guide_1));
    }
    else
    {
        if((_S407.environment_0.haze_0.halvings_0) > 0.0f)
        {
            var _S425 : Path_0 = (*this_72).path_0;
            var _S426 : vec3<f32> = cross_haze_0(&(_S425), _S407.environment_0.haze_0, hit_3.distance_8);
            (*this_72).path_0 = _S425;
            PathTracer_add_0(&((*this_72)), _S426 * World_gains_0(world_3).sky_0);
        }
        PathTracer_add_0(&((*this_72)), (*this_72).path_0.throughput_0 * emitted_light_0(_S407.light_table_0, (*this_72).path_0, vertex_5, _S420) * World_gains_0(world_3).lamps_0);
        if(((*this_72).path_0.bounces_0) <= bounces_1)
        {
            PathTracer_aim_shadow_0(&((*this_72)), world_3, vertex_5, _S421, _S424, choice_7);
        }
    }
    var _S427 : Path_0 = (*this_72).path_0;
    var _S428 : bool = scatter_0(&(_S427), vertex_5, _S421, _S424, choice_7, bounces_1);
    (*this_72).path_0 = _S427;
    (*this_72).lives_0 = (_S428 & ((((guide_1 == u32(0)) | ((((is_guide_beyond_0(_S421)) | ((((*this_72).path_0.passed_0) > 0.0f)))))))));
    return;
}

struct Shade_0
{
     color_14 : vec3<f32>,
     mirror_share_0 : vec3<f32>,
     alpha_9 : f32,
     lit_share_0 : f32,
     position_11 : vec3<f32>,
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

fn SurfacePoint_lifted_0( this_73 : SurfacePoint_0,  tracer_rounding_1 : f32) -> vec3<f32>
{
    return SurfacePoint_position_0(this_73) + this_73.normal_5 * vec3<f32>(SurfacePoint_lift_0(this_73, tracer_rounding_1));
}

fn Shade_x24init_0( color_15 : vec3<f32>,  mirror_share_1 : vec3<f32>,  alpha_10 : f32,  lit_share_1 : f32,  position_12 : vec3<f32>,  bsdf_2 : Bsdf_0,  is_lit_1 : bool,  mirrors_1 : bool,  mirror_ray_1 : Ray_0,  sunlit_1 : vec3<f32>,  to_sun_1 : vec3<f32>) -> Shade_0
{
    var _S429 : Shade_0;
    _S429.color_14 = color_15;
    _S429.mirror_share_0 = mirror_share_1;
    _S429.alpha_9 = alpha_10;
    _S429.lit_share_0 = lit_share_1;
    _S429.position_11 = position_12;
    _S429.bsdf_1 = bsdf_2;
    _S429.is_lit_0 = is_lit_1;
    _S429.mirrors_0 = mirrors_1;
    _S429.mirror_ray_0 = mirror_ray_1;
    _S429.sunlit_0 = sunlit_1;
    _S429.to_sun_0 = to_sun_1;
    return _S429;
}

fn view_cosine_0( bsdf_3 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_3.normal_7, bsdf_3.direction_18), splat_0(0.00009999999747379f));
}

fn mean_gloss_0( surface_5 : MaterialSample_0) -> f32
{
    var smooth_2 : f32 = 1.0f - surface_5.bsdf_0.roughness_3;
    return mix_0(brightest_0(surface_5.finish_0.reflectance_1) * (0.40000000596046448f + 0.60000002384185791f * smooth_2), surface_5.finish_0.specular_1, fifth_power_0(1.0f - view_cosine_0(surface_5.bsdf_0)) * (0.02999999932944775f + 0.97000002861022949f * fifth_power_0(min(1.14999997615814209f * smooth_2, splat_0(1.0f))))) * (1.0f - surface_5.bsdf_0.metallic_3);
}

fn baked_mirror_share_0( surface_6 : MaterialSample_0) -> vec3<f32>
{
    var metal_1 : f32 = surface_6.bsdf_0.metallic_3 * clamp(1.29999995231628418f - 3.0f * surface_6.bsdf_0.roughness_3, 0.0f, 1.0f);
    var polish_0 : f32 = select(clamp(2.5f - 10.0f * surface_6.bsdf_0.roughness_3, 0.0f, 1.0f), splat_0(0.0f), (surface_6.alpha_7) < 1.0f);
    if(!(bool((polish_0 > 0.0f))))
    {
        return surface_6.bsdf_0.base_1 * vec3<f32>(metal_1);
    }
    return surface_6.bsdf_0.base_1 * vec3<f32>(metal_1) + each_0(mean_gloss_0(surface_6) * polish_0);
}

fn baked_albedo_0( surface_7 : MaterialSample_0) -> vec3<f32>
{
    return mix_1(surface_7.bsdf_0.base_1, each_0(splat_0(1.0f)), mean_gloss_0(surface_7));
}

struct Lightmap_0
{
     scale_4 : f32,
     first_placement_0 : u32,
     chart_quad_0 : u32,
     probe_quad_0 : u32,
     first_total_0 : u32,
     thin_cover_0 : f32,
     unused_13 : vec2<u32>,
     to_sun_2 : vec3<f32>,
     sun_level_0 : f32,
     sunlight_0 : vec3<f32>,
     padding_1 : u32,
     open_air_0 : Grid_0,
};

fn unpackAnyValue96_2( _S430 : AnyValue96) -> Lightmap_0
{
    var _S431 : Lightmap_0;
    _S431.scale_4 = bitcast<f32>(_S430.field0_4);
    _S431.first_placement_0 = _S430.field1_4;
    _S431.chart_quad_0 = _S430.field2_4;
    _S431.probe_quad_0 = _S430.field3_4;
    _S431.first_total_0 = _S430.field4_3;
    _S431.thin_cover_0 = bitcast<f32>(_S430.field5_3);
    _S431.unused_13[i32(0)] = _S430.field6_3;
    _S431.unused_13[i32(1)] = _S430.field7_3;
    _S431.to_sun_2[i32(0)] = bitcast<f32>(_S430.field8_3);
    _S431.to_sun_2[i32(1)] = bitcast<f32>(_S430.field9_3);
    _S431.to_sun_2[i32(2)] = bitcast<f32>(_S430.field10_3);
    _S431.sun_level_0 = bitcast<f32>(_S430.field11_3);
    _S431.sunlight_0[i32(0)] = bitcast<f32>(_S430.field12_3);
    _S431.sunlight_0[i32(1)] = bitcast<f32>(_S430.field13_3);
    _S431.sunlight_0[i32(2)] = bitcast<f32>(_S430.field14_3);
    _S431.padding_1 = _S430.field15_3;
    _S431.open_air_0.origin_2[i32(0)] = bitcast<f32>(_S430.field16_3);
    _S431.open_air_0.origin_2[i32(1)] = bitcast<f32>(_S430.field17_3);
    _S431.open_air_0.origin_2[i32(2)] = bitcast<f32>(_S430.field18_3);
    _S431.open_air_0.density_2 = bitcast<f32>(_S430.field19_3);
    _S431.open_air_0.sides_0[i32(0)] = _S430.field20_2;
    _S431.open_air_0.sides_0[i32(1)] = _S430.field21_2;
    _S431.open_air_0.sides_0[i32(2)] = _S430.field22_2;
    _S431.open_air_0.first_0 = _S430.field23_2;
    return _S431;
}

fn Address_load_18( this_74 : Address_0,  index_48 : u32) -> Lightmap_0
{
    var quads_18 : array<vec4<u32>, i32(6)>;
    quads_18[i32(0)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(0));
    quads_18[i32(1)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(1));
    quads_18[i32(2)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(2));
    quads_18[i32(3)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(3));
    quads_18[i32(4)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(4));
    quads_18[i32(5)] = Address_quad_in_row_0(this_74, index_48, u32(6), u32(5));
    return unpackAnyValue96_2(packAnyValue96_0(quads_18));
}

fn is_open_air_0( lightmap_1 : Address_0) -> bool
{
    return (Address_load_18(lightmap_1, u32(0)).open_air_0.sides_0[i32(0)]) != u32(0);
}

fn open_air_light_0( lightmap_2 : Address_0,  position_13 : vec3<f32>,  normal_11 : vec3<f32>,  gains_4 : GroupGains_0) -> vec3<f32>
{
    var _S432 : Lightmap_0 = Address_load_18(lightmap_2, u32(0));
    var place_3 : GridPlace_0 = place_in_0(_S432.open_air_0, position_13 + normal_11 * vec3<f32>((0.40000000596046448f / _S432.open_air_0.density_2)));
    var sun_2 : vec3<f32> = each_0(splat_0(0.0f));
    var _S433 : f32 = normal_11.x;
    var _S434 : f32 = normal_11.y;
    var _S435 : f32 = normal_11.z;
    var corner_6 : u32 = u32(0);
    var sun_3 : vec3<f32> = sun_2;
    var sky_2 : vec3<f32> = sun_2;
    for(;;)
    {
        if(corner_6 < u32(8))
        {
        }
        else
        {
            break;
        }
        var x_28 : u32 = (corner_6 & (u32(1)));
        var y_23 : u32 = (((corner_6 >> (u32(1)))) & (u32(1)));
        var z_8 : u32 = (corner_6 >> (u32(2)));
        var _S436 : u32 = place_3.point_1 + ((z_8 * _S432.open_air_0.sides_0[i32(1)] + y_23) * _S432.open_air_0.sides_0[i32(0)] + x_28);
        var _S437 : f32;
        if(x_28 != u32(0))
        {
            _S437 = place_3.into_0.x;
        }
        else
        {
            _S437 = 1.0f - place_3.into_0.x;
        }
        var _S438 : f32;
        if(y_23 != u32(0))
        {
            _S438 = place_3.into_0.y;
        }
        else
        {
            _S438 = 1.0f - place_3.into_0.y;
        }
        var _S439 : f32 = _S437 * _S438;
        var _S440 : f32;
        if(z_8 != u32(0))
        {
            _S440 = place_3.into_0.z;
        }
        else
        {
            _S440 = 1.0f - place_3.into_0.z;
        }
        var _S441 : f32 = _S439 * _S440;
        var _S442 : u32 = _S432.open_air_0.first_0 + u32(3) * _S436;
        var texel_2 : vec4<u32> = quad_at_0(lightmap_2, _S442);
        var is_negative_0 : bool = _S433 < 0.0f;
        var share_6 : f32 = _S441 * _S433 * _S433;
        var texel_3 : vec4<u32> = quad_at_0(lightmap_2, _S442 + u32(1));
        var is_negative_1 : bool = _S434 < 0.0f;
        var share_7 : f32 = _S441 * _S434 * _S434;
        var texel_4 : vec4<u32> = quad_at_0(lightmap_2, _S442 + u32(2));
        var is_negative_2 : bool = _S435 < 0.0f;
        var share_8 : f32 = _S441 * _S435 * _S435;
        var sun_4 : vec3<f32> = sun_3 + unpacked_color_0(select(texel_2.x, texel_2.z, is_negative_0), share_6) + unpacked_color_0(select(texel_3.x, texel_3.z, is_negative_1), share_7) + unpacked_color_0(select(texel_4.x, texel_4.z, is_negative_2), share_8);
        var sky_3 : vec3<f32> = sky_2 + unpacked_color_0(select(texel_2.y, texel_2.w, is_negative_0), share_6) + unpacked_color_0(select(texel_3.y, texel_3.w, is_negative_1), share_7) + unpacked_color_0(select(texel_4.y, texel_4.w, is_negative_2), share_8);
        corner_6 = corner_6 + u32(1);
        sun_3 = sun_4;
        sky_2 = sky_3;
    }
    return (sun_3 * gains_4.sun_0 + sky_2 * gains_4.sky_0) * vec3<f32>(_S432.scale_4);
}

fn sun_gloss_0( lightmap_3 : Address_0,  surface_8 : MaterialSample_0) -> vec3<f32>
{
    var header_0 : Lightmap_0 = Address_load_18(lightmap_3, u32(0));
    var to_sun_3 : vec3<f32> = splat3_0(header_0.to_sun_2);
    var _S443 : f32 = splat_0(0.0f);
    var none_0 : vec3<f32> = each_0(_S443);
    var n_l_1 : f32 = dot(surface_8.bsdf_0.normal_7, to_sun_3);
    var _S444 : bool = ((n_l_1 > 0.0f) & (((surface_8.bsdf_0.roughness_3) < 0.69999998807907104f)));
    var _S445 : bool;
    if((header_0.sun_level_0) == 0.0f)
    {
        _S445 = true;
    }
    else
    {
        _S445 = !(bool((_S444)));
    }
    if(_S445)
    {
        return none_0;
    }
    var halfway_2 : vec3<f32> = to_sun_3 - surface_8.bsdf_0.direction_18;
    var _S446 : f32 = max(dot(halfway_2, halfway_2), splat_0(9.999999960041972e-13f));
    var n_h_0 : f32 = dot(surface_8.bsdf_0.normal_7, halfway_2);
    var _S447 : f32 = max(surface_8.bsdf_0.roughness_3, splat_0(0.15000000596046448f));
    var n_v_2 : f32 = view_cosine_0(surface_8.bsdf_0);
    var alpha_11 : f32 = _S447 * _S447;
    var _S448 : f32 = alpha_11 * alpha_11;
    var _S449 : f32 = max(1.0f - n_h_0 * n_h_0 / _S446 * (1.0f - _S448), _S448);
    var ggx_1 : f32 = _S448 / (2.0f * _S449 * _S449 * max(mix_0(2.0f * n_l_1 * n_v_2, n_l_1 + n_v_2, alpha_11), splat_0(0.00009999999747379f)));
    var _S450 : bool = (_S444 & ((ggx_1 > 1.0f)));
    if(!(bool((_S450))))
    {
        return none_0;
    }
    return mix_1(mix_1(surface_8.finish_0.reflectance_1, surface_8.bsdf_0.base_1, surface_8.bsdf_0.metallic_3), each_0(mix_0(surface_8.finish_0.specular_1, splat_0(1.0f), surface_8.bsdf_0.metallic_3)), fifth_power_0(1.0f - 0.5f * sqrt(_S446))) * splat3_0(header_0.sunlight_0) * vec3<f32>(select(_S443, (ggx_1 - 1.0f) * n_l_1, _S450));
}

fn sunlit_color_0( lightmap_4 : Address_0,  surface_9 : MaterialSample_0,  albedo_2 : vec3<f32>) -> vec3<f32>
{
    var header_1 : Lightmap_0 = Address_load_18(lightmap_4, u32(0));
    return albedo_2 * splat3_0(header_1.sunlight_0) * vec3<f32>(max(dot(surface_9.bsdf_0.normal_7, splat3_0(header_1.to_sun_2)), splat_0(0.0f))) + sun_gloss_0(lightmap_4, surface_9);
}

struct Irradiance_0
{
     sun_5 : vec3<f32>,
     sky_4 : vec3<f32>,
     lamps_2 : vec3<f32>,
};

fn Irradiance_x24init_0( sun_6 : vec3<f32>,  sky_5 : vec3<f32>,  lamps_3 : vec3<f32>) -> Irradiance_0
{
    var _S451 : Irradiance_0;
    _S451.sun_5 = sun_6;
    _S451.sky_4 = sky_5;
    _S451.lamps_2 = lamps_3;
    return _S451;
}

fn add_texel_0( sum_6 : ptr<function, Irradiance_0>,  texel_5 : vec4<u32>,  weight_9 : f32)
{
    (*sum_6).sun_5 = (*sum_6).sun_5 + unpacked_color_0(texel_5.x, weight_9);
    (*sum_6).sky_4 = (*sum_6).sky_4 + unpacked_color_0(texel_5.y, weight_9);
    (*sum_6).lamps_2 = (*sum_6).lamps_2 + unpacked_color_0(texel_5.z, weight_9);
    return;
}

fn total_of_0( light_11 : Irradiance_0,  gains_5 : GroupGains_0) -> vec3<f32>
{
    return light_11.sun_5 * gains_5.sun_0 + light_11.sky_4 * gains_5.sky_0 + light_11.lamps_2 * gains_5.lamps_0;
}

fn probe_light_0( lights_7 : Address_0,  lightmap_5 : Address_0,  position_14 : vec3<f32>,  normal_12 : vec3<f32>,  gains_6 : GroupGains_0) -> vec3<f32>
{
    var _S452 : GridPlace_0 = place_in_0(Address_load_1(lights_7, u32(0)).meter_0, position_14);
    var _S453 : f32 = splat_0(0.0f);
    var zero_3 : vec3<f32> = each_0(_S453);
    var sum_7 : Irradiance_0 = Irradiance_x24init_0(zero_3, zero_3, zero_3);
    var corner_7 : u32 = u32(0);
    var total_1 : f32 = _S453;
    for(;;)
    {
        if(corner_7 < u32(8))
        {
        }
        else
        {
            break;
        }
        var at_9 : GridCorner_0 = grid_corner_0(lights_7, _S452, corner_7);
        var _S454 : u32 = Address_load_18(lightmap_5, u32(0)).probe_quad_0 + u32(6) * at_9.point_3;
        var _S455 : f32 = normal_12.x;
        var _S456 : f32 = normal_12.y;
        var _S457 : f32 = normal_12.z;
        add_texel_0(&(sum_7), quad_at_0(lightmap_5, _S454 + (((bits_of_0(_S455)) >> (u32(31))))), at_9.weight_3 * _S455 * _S455);
        add_texel_0(&(sum_7), quad_at_0(lightmap_5, _S454 + u32(2) + (((bits_of_0(_S456)) >> (u32(31))))), at_9.weight_3 * _S456 * _S456);
        add_texel_0(&(sum_7), quad_at_0(lightmap_5, _S454 + u32(4) + (((bits_of_0(_S457)) >> (u32(31))))), at_9.weight_3 * _S457 * _S457);
        var total_2 : f32 = total_1 + at_9.weight_3;
        corner_7 = corner_7 + u32(1);
        total_1 = total_2;
    }
    return total_of_0(sum_7, gains_6) * vec3<f32>((Address_load_18(lightmap_5, u32(0)).scale_4 / total_1));
}

struct ChartPlace_0
{
     quad_1 : u32,
     stride_0 : u32,
     x_29 : f32,
     y_24 : f32,
     is_lit_2 : bool,
};

fn ChartPlace_x24init_0( quad_2 : u32,  stride_1 : u32,  x_30 : f32,  y_25 : f32,  is_lit_3 : bool) -> ChartPlace_0
{
    var _S458 : ChartPlace_0;
    _S458.quad_1 = quad_2;
    _S458.stride_0 = stride_1;
    _S458.x_29 = x_30;
    _S458.y_24 = y_25;
    _S458.is_lit_2 = is_lit_3;
    return _S458;
}

fn chart_place_0( lightmap_6 : Address_0,  triangle_10 : u32,  from_behind_3 : bool,  b1_0 : f32,  b2_0 : f32) -> ChartPlace_0
{
    var charts_0 : vec4<u32> = quad_at_0(lightmap_6, Address_load_18(lightmap_6, u32(0)).chart_quad_0 + triangle_10);
    var first_16 : u32 = select(charts_0.x, charts_0.z, from_behind_3);
    var shape_0 : u32 = select(charts_0.y, charts_0.w, from_behind_3);
    var corner_8 : u32 = (shape_0 >> (u32(30)));
    var b0_0 : f32 = 1.0f - b1_0 - b2_0;
    var _S459 : bool = corner_8 == u32(0);
    var _S460 : bool = corner_8 == u32(1);
    var t_7 : f32 = select(select(b1_0, b0_0, _S460), b2_0, _S459);
    var columns_0 : u32 = (shape_0 & (u32(1023)));
    var x_31 : f32 = clamp(select(select(b0_0, b2_0, _S460), b1_0, _S459) + t_7 * number_of_0((((shape_0 >> (u32(20)))) & (u32(1023)))) * 0.00097751710563898f, 0.0f, 0.99998998641967773f) * number_of_0(columns_0);
    var y_26 : f32 = clamp(t_7, 0.0f, 0.99998998641967773f) * number_of_0((((shape_0 >> (u32(10)))) & (u32(1023))));
    var _S461 : u32 = columns_0 + u32(1);
    return ChartPlace_x24init_0(first_16 + whole_of_0(y_26) * _S461 + whole_of_0(x_31), _S461, x_31 - floor(x_31), y_26 - floor(y_26), first_16 != u32(0));
}

fn add_texel_1( sum_8 : ptr<function, Irradiance_0>,  texel_6 : vec4<u32>,  weight_10 : f32)
{
    (*sum_8).sun_5 = (*sum_8).sun_5 + unpacked_color_0(texel_6.x, weight_10);
    (*sum_8).sky_4 = (*sum_8).sky_4 + unpacked_color_0(texel_6.y, weight_10);
    (*sum_8).lamps_2 = (*sum_8).lamps_2 + unpacked_color_0(texel_6.z, weight_10);
    return;
}

fn unpacked_slope_0( word_5 : u32,  weight_11 : f32) -> vec3<f32>
{
    return (vec_0(number_of_0((word_5 & (u32(1023)))), number_of_0((((word_5 >> (u32(10)))) & (u32(1023)))), number_of_0((word_5 >> (u32(20))))) - each_0(splat_0(512.0f))) * vec3<f32>((weight_11 * 0.00782778859138489f));
}

fn chart_light_0( lightmap_7 : Address_0,  at_10 : ChartPlace_0,  gains_7 : GroupGains_0,  normal_13 : vec3<f32>,  tilted_0 : bool) -> vec3<f32>
{
    var header_2 : Lightmap_0 = Address_load_18(lightmap_7, u32(0));
    var _S462 : u32 = at_10.quad_1 + u32(1);
    var _S463 : u32 = at_10.quad_1 + at_10.stride_0;
    var _S464 : u32 = _S463 + u32(1);
    var _S465 : f32 = 1.0f - at_10.x_29;
    var _S466 : f32 = 1.0f - at_10.y_24;
    var _S467 : f32 = _S465 * _S466;
    var _S468 : f32 = at_10.x_29 * _S466;
    var _S469 : f32 = _S465 * at_10.y_24;
    var _S470 : f32 = at_10.x_29 * at_10.y_24;
    var _S471 : f32 = splat_0(0.0f);
    var zero_4 : vec3<f32> = each_0(_S471);
    var light_12 : vec3<f32>;
    if(gains_7.is_even_0)
    {
        light_12 = zero_4 + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + at_10.quad_1), _S467) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S462), _S468) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S463), _S469) + unpacked_color_0(word_at_0(lightmap_7, header_2.first_total_0 + _S464), _S470);
    }
    else
    {
        var sum_9 : Irradiance_0 = Irradiance_x24init_0(zero_4, zero_4, zero_4);
        add_texel_1(&(sum_9), quad_at_0(lightmap_7, at_10.quad_1), _S467);
        add_texel_1(&(sum_9), quad_at_0(lightmap_7, _S462), _S468);
        add_texel_1(&(sum_9), quad_at_0(lightmap_7, _S463), _S469);
        add_texel_1(&(sum_9), quad_at_0(lightmap_7, _S464), _S470);
        light_12 = total_of_0(sum_9, gains_7);
    }
    if((bool((tilted_0))))
    {
        light_12 = light_12 * vec3<f32>(select(splat_0(1.0f), max(1.0f + dot(zero_4 + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * at_10.quad_1 + u32(3)), _S467) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S462 + u32(3)), _S468) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S463 + u32(3)), _S469) + unpacked_slope_0(word_at_0(lightmap_7, u32(4) * _S464 + u32(3)), _S470), normal_13), splat_0(0.10000000149011612f)), tilted_0));
    }
    return light_12 * vec3<f32>(select(_S471, splat_0(header_2.scale_4), at_10.is_lit_2));
}

fn sun_highlight_0( lightmap_8 : Address_0,  at_11 : ChartPlace_0,  surface_10 : MaterialSample_0) -> vec3<f32>
{
    var header_3 : Lightmap_0 = Address_load_18(lightmap_8, u32(0));
    var gloss_2 : vec3<f32> = sun_gloss_0(lightmap_8, surface_10);
    if(!(bool((((at_11.is_lit_2) & (((brightest_0(gloss_2)) > 0.0f)))))))
    {
        return each_0(splat_0(0.0f));
    }
    var _S472 : u32 = u32(4) * at_11.quad_1;
    var _S473 : f32 = 1.0f - at_11.x_29;
    var _S474 : f32 = 1.0f - at_11.y_24;
    var _S475 : u32 = u32(4) * (at_11.quad_1 + at_11.stride_0);
    return gloss_2 * vec3<f32>(select(splat_0(0.0f), clamp((brightness_0(unpacked_color_0(word_at_0(lightmap_8, _S472), _S473 * _S474) + unpacked_color_0(word_at_0(lightmap_8, _S472 + u32(4)), at_11.x_29 * _S474) + unpacked_color_0(word_at_0(lightmap_8, _S475), _S473 * at_11.y_24) + unpacked_color_0(word_at_0(lightmap_8, _S475 + u32(4)), at_11.x_29 * at_11.y_24)) * (header_3.scale_4 / header_3.sun_level_0) - 0.11999999731779099f) / max(dot(surface_10.bsdf_0.normal_7, splat3_0(header_3.to_sun_2)) - 0.11999999731779099f, splat_0(0.11999999731779099f)), 0.0f, 1.0f), at_11.is_lit_2));
}

fn charted_light_0( lightmap_9 : Address_0,  point_7 : SurfacePoint_0,  surface_11 : MaterialSample_0,  gains_8 : GroupGains_0,  highlight_0 : ptr<function, vec3<f32>>) -> vec3<f32>
{
    var triangle_11 : u32;
    if((point_7.body_0.placement_index_0) != u32(0))
    {
        triangle_11 = point_7.hit_1.triangle_1 + Address_word_0(lightmap_9, Address_load_18(lightmap_9, u32(0)).first_placement_0 + point_7.body_0.placement_index_0);
    }
    else
    {
        triangle_11 = point_7.hit_1.triangle_1;
    }
    var behind_0 : bool = (SurfacePoint_frontness_0(point_7)) < 0.0f;
    var _S476 : f32 = point_7.barycentrics_0.x;
    var _S477 : f32 = point_7.barycentrics_0.y;
    var _S478 : ChartPlace_0 = chart_place_0(lightmap_9, triangle_11, behind_0, _S476, _S477);
    var light_13 : vec3<f32> = chart_light_0(lightmap_9, _S478, gains_8, surface_11.bsdf_0.normal_7, is_used_0(Scene_texture_0(point_7.body_0.scene_3, Body_part_0(point_7.body_0, point_7.facet_0.triangle_2).material_3, u32(3))));
    (*highlight_0) = sun_highlight_0(lightmap_9, _S478, surface_11) * gains_8.sun_0;
    if(!is_frosted_0(surface_11))
    {
        return light_13;
    }
    return mix_1(chart_light_0(lightmap_9, chart_place_0(lightmap_9, triangle_11, !behind_0, _S476, _S477), gains_8, surface_11.bsdf_0.normal_7, false), light_13, surface_11.alpha_7);
}

fn invert_1( transform_4 : MoverTransform_0,  placement_2 : ptr<function, Placement_0>) -> bool
{
    var x_32 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].x, transform_4.matrix_0[i32(1)].x, transform_4.matrix_0[i32(2)].x);
    var y_27 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].y, transform_4.matrix_0[i32(1)].y, transform_4.matrix_0[i32(2)].y);
    var z_9 : vec3<f32> = vec3<f32>(transform_4.matrix_0[i32(0)].z, transform_4.matrix_0[i32(1)].z, transform_4.matrix_0[i32(2)].z);
    var yz_1 : vec3<f32> = cross(y_27, z_9);
    var zx_1 : vec3<f32> = cross(z_9, x_32);
    var xy_5 : vec3<f32> = cross(x_32, y_27);
    var determinant_3 : f32 = dot(x_32, yz_1);
    var invertible_1 : bool = (max_of_0(max(max(abs(yz_1), abs(zx_1)), abs(xy_5)))) < (1.0e+09f * abs(determinant_3));
    var scale_5 : f32;
    if(invertible_1)
    {
        scale_5 = 1.0f / determinant_3;
    }
    else
    {
        scale_5 = 0.0f;
    }
    var _S479 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_4.matrix_0[i32(0)].xyz, transform_4.matrix_0[i32(1)].xyz, transform_4.matrix_0[i32(2)].xyz );
    var _S480 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_1 * vec3<f32>(scale_5), zx_1 * vec3<f32>(scale_5), xy_5 * vec3<f32>(scale_5) );
    (*placement_2) = Placement_x24init_0(_S479, _S480, vec3<f32>(transform_4.matrix_0[i32(0)].w, transform_4.matrix_0[i32(1)].w, transform_4.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_1;
}

struct Occluder_0
{
     centre_3 : vec3<f32>,
     faces_0 : array<vec3<f32>, i32(3)>,
     range2_0 : f32,
};

fn occluder_of_0( outline_1 : Outline_0,  x_33 : vec3<f32>,  y_28 : vec3<f32>,  z_10 : vec3<f32>,  offset_11 : vec3<f32>) -> Occluder_0
{
    var link_1 : Occluder_0;
    link_1.centre_3 = offset_11 + x_33 * vec3<f32>(outline_1.centre_0[i32(0)]) + y_28 * vec3<f32>(outline_1.centre_0[i32(1)]) + z_10 * vec3<f32>(outline_1.centre_0[i32(2)]);
    var fill_1 : f32 = 4.0f * outline_1.fill_0;
    var _S481 : vec3<f32> = cross(y_28, z_10) * vec3<f32>((fill_1 * outline_1.reach_1[i32(1)] * outline_1.reach_1[i32(2)]));
    link_1.faces_0[i32(0)] = _S481;
    var _S482 : vec3<f32> = cross(z_10, x_33) * vec3<f32>((fill_1 * outline_1.reach_1[i32(2)] * outline_1.reach_1[i32(0)]));
    link_1.faces_0[i32(1)] = _S482;
    var _S483 : vec3<f32> = cross(x_33, y_28) * vec3<f32>((fill_1 * outline_1.reach_1[i32(0)] * outline_1.reach_1[i32(1)]));
    link_1.faces_0[i32(2)] = _S483;
    link_1.range2_0 = (length(_S481) + length(_S482) + length(_S483)) * 238.732391357421875f;
    return link_1;
}

fn unshadowed_share_0( link_2 : Occluder_0,  position_15 : vec3<f32>,  normal_14 : vec3<f32>) -> f32
{
    var offset_12 : vec3<f32> = link_2.centre_3 - position_15;
    var _S484 : f32 = max(dot(offset_12, offset_12), splat_0(9.999999960041972e-13f));
    var toward_0 : vec3<f32> = offset_12 * vec3<f32>((1.0f / sqrt(_S484)));
    var area_1 : f32 = abs(dot(toward_0, link_2.faces_0[i32(0)])) + abs(dot(toward_0, link_2.faces_0[i32(1)])) + abs(dot(toward_0, link_2.faces_0[i32(2)]));
    var _S485 : f32 = max(dot(toward_0, normal_14), splat_0(0.0f));
    return min(1.00399994850158691f - 3.0f * _S485 * _S485 * area_1 / (3.14159274101257324f * _S484 + 3.5f * area_1), splat_0(1.0f));
}

fn World_open_share_0( this_75 : World_0,  position_16 : vec3<f32>,  normal_15 : vec3<f32>) -> f32
{
    var _S486 : GeneralRecord_0 = World_general_get_0(this_75);
    if(Address_is_null_0(_S486.movers_0))
    {
        return 1.0f;
    }
    var _S487 : u32 = Address_word_0(_S486.mover_starts_0, this_75.index_0 + u32(1));
    var next_2 : u32 = Address_word_0(_S486.mover_starts_0, this_75.index_0);
    var share_9 : f32 = 1.0f;
    for(;;)
    {
        if(next_2 < _S487)
        {
        }
        else
        {
            break;
        }
        var where_0 : Placement_0;
        var _S488 : bool = invert_1(Address_load_11(_S486.transforms_0, this_75.first_transform_0 + next_2), &(where_0));
        if(!_S488)
        {
            next_2 = next_2 + u32(1);
            continue;
        }
        share_9 = share_9 * unshadowed_share_0(occluder_of_0(Scene_record_get_0(Scene_x24init_0(Address_load_10(_S486.movers_0, next_2).scene_2)).outline_0, vec3<f32>(where_0.linear_0[i32(0)].x, where_0.linear_0[i32(1)].x, where_0.linear_0[i32(2)].x), vec3<f32>(where_0.linear_0[i32(0)].y, where_0.linear_0[i32(1)].y, where_0.linear_0[i32(2)].y), vec3<f32>(where_0.linear_0[i32(0)].z, where_0.linear_0[i32(1)].z, where_0.linear_0[i32(2)].z), where_0.offset_8), position_16, normal_15);
        next_2 = next_2 + u32(1);
    }
    return share_9;
}

fn mirror_direction_0( bsdf_4 : Bsdf_0,  face_normal_0 : vec3<f32>) -> vec3<f32>
{
    var mirrored_0 : vec3<f32> = bsdf_4.direction_18 - bsdf_4.normal_7 * vec3<f32>((2.0f * dot(bsdf_4.direction_18, bsdf_4.normal_7)));
    return mirrored_0 - face_normal_0 * vec3<f32>((2.0f * min(dot(mirrored_0, face_normal_0), splat_0(0.0f))));
}

fn BakedShader_shade_0( world_4 : World_0,  ray_5 : Ray_0,  hit_4 : Hit_0,  quality_3 : u32,  may_mirror_0 : bool) -> Shade_0
{
    var _S489 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_4, hit_4), ray_5, hit_4);
    var _S490 : Part_0 = Body_part_0(_S489.body_0, _S489.facet_0.triangle_2);
    var _S491 : Material_0 = Scene_material_0(_S489.body_0.scene_3, _S490.material_3);
    var _S492 : bool = (false | (((_S491.unlit_0) != u32(0))));
    var blended_1 : bool = (_S491.alpha_mode_0) == u32(2);
    var _S493 : Texels_0 = sample_textures_0(_S489, _S490.material_3, (((select(bit_if_used_0(_S491.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S491.alpha_texture_0, u32(1)), blended_1)))) | (select(((bit_if_used_0(_S491.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S491.normal_texture_0, u32(3))) | ((bit_if_used_0(_S491.emissive_texture_0, u32(5)))))))), u32(0), _S492))));
    var _S494 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_2 : vec4<f32>;
    if((_S491.color_row_0) != i32(-1))
    {
        tint_2 = vertex_color_0(SurfacePoint_geometry_get_0(_S489), _S489.hit_1.triangle_1, _S491.color_row_0, _S489.barycentrics_0);
    }
    else
    {
        tint_2 = _S494;
    }
    var result_1 : MaterialSample_0;
    result_1.bsdf_0.base_1 = World_tinted_0(world_4, select(_S491.color_10 * _S493.color_11 * tint_2.xyz, _S491.flat_color_0, false), _S489.body_0, _S490.material_3);
    result_1.emitted_0 = _S491.emissive_0 * _S493.emissive_1;
    result_1.bsdf_0.direction_18 = ray_5.direction_7;
    result_1.alpha_7 = select(1.0f, _S491.opacity_4 * tint_2.w * _S493.alpha_5, blended_1);
    result_1.bsdf_0.metallic_3 = _S491.metallic_0 * _S493.metallic_1;
    result_1.bsdf_0.roughness_3 = max(_S491.roughness_0 * _S493.roughness_1, 0.03999999910593033f);
    result_1.occlusion_2 = 1.0f + (_S493.occlusion_0 - 1.0f) * _S491.occlusion_strength_0;
    result_1.unlit_1 = _S492;
    result_1.finish_0 = Finish_x24init_0(_S491.reflectance_0, _S491.specular_0, _S491.refraction_0);
    result_1.bsdf_0.normal_7 = SurfacePoint_smooth_normal_0(_S489);
    if(((is_used_0(_S491.normal_texture_0)) & ((!_S492))))
    {
        var _S495 : vec3<f32> = _S493.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
        var tilt_4 : vec3<f32> = _S495;
        var _S496 : vec2<f32> = _S495.xy * vec2<f32>(_S491.normal_scale_0);
        tilt_4.x = _S496.x;
        tilt_4.y = _S496.y;
        result_1.bsdf_0.normal_7 = SurfacePoint_mapped_normal_0(_S489, _S491.normal_texture_0, result_1.bsdf_0.normal_7, tilt_4);
    }
    var _S497 : MaterialSample_0 = result_1;
    var _S498 : GroupGains_0 = World_gains_0(world_4);
    var _S499 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_2 : Shade_0 = Shade_x24init_0(_S497.bsdf_0.base_1 * _S498.lamps_0, _S499, select(_S497.alpha_7, 1.0f, is_frosted_0(_S497)), 0.0f, SurfacePoint_lifted_0(_S489, World_rounding_0(world_4)), _S497.bsdf_0, false, false, ray_5, _S499, _S499);
    if(_S497.unlit_1)
    {
        return result_2;
    }
    var _S500 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_4));
    var highlight_1 : vec3<f32> = _S499;
    var share_10 : vec3<f32> = select(_S499, baked_mirror_share_0(_S497), may_mirror_0);
    var albedo_3 : vec3<f32> = baked_albedo_0(_S497) - share_10;
    var light_14 : vec3<f32>;
    if(is_open_air_0(_S500.lightmap_0))
    {
        var _S501 : vec3<f32> = open_air_light_0(_S500.lightmap_0, SurfacePoint_position_0(_S489), _S497.bsdf_0.normal_7, _S498);
        result_2.sunlit_0 = sunlit_color_0(_S500.lightmap_0, _S497, albedo_3) * _S498.sun_0;
        result_2.to_sun_0 = Address_load_18(_S500.lightmap_0, u32(0)).to_sun_2;
        light_14 = _S501;
    }
    else
    {
        if(_S489.body_0.is_link_0)
        {
            light_14 = probe_light_0(_S500.light_table_0, _S500.lightmap_0, SurfacePoint_position_0(_S489), _S497.bsdf_0.normal_7, _S498);
        }
        else
        {
            var _S502 : vec3<f32> = charted_light_0(_S500.lightmap_0, _S489, _S497, _S498, &(highlight_1));
            light_14 = _S502;
        }
    }
    if(!_S489.body_0.is_link_0)
    {
        light_14 = light_14 * vec3<f32>(World_open_share_0(world_4, SurfacePoint_position_0(_S489), _S489.normal_5));
    }
    result_2.color_14 = _S497.emitted_0 * _S498.lamps_0 + albedo_3 * light_14 + highlight_1;
    result_2.mirrors_0 = (brightest_0(share_10)) > 0.0f;
    result_2.mirror_share_0 = share_10;
    result_2.mirror_ray_0 = Ray_x24init_0(result_2.position_11, mirror_direction_0(_S497.bsdf_0, _S489.normal_5), _S489.width_6, ray_5.spread_2);
    return result_2;
}

fn BakedShader_sky_gain_0( world_5 : World_0) -> vec3<f32>
{
    return World_gains_0(world_5).sky_0;
}

fn BakedShader_background_0( world_6 : World_0,  ray_6 : Ray_0) -> vec3<f32>
{
    return sky_radiance_0(Scene_record_get_0(World_scene_0(world_6)).light_table_0, ray_6.direction_7, ray_6.spread_2) * World_gains_0(world_6).sky_0;
}

struct Progress_0
{
     weight_12 : vec3<f32>,
     distance_14 : f32,
     layer_3 : u32,
     ended_0 : bool,
};

struct DirectLight_0
{
     position_17 : vec3<f32>,
     bsdf_5 : Bsdf_0,
     weight_13 : vec3<f32>,
     next_light_0 : u32,
     waits_1 : bool,
     to_light_3 : vec3<f32>,
     unshadowed_0 : vec3<f32>,
     distance_15 : f32,
};

struct RayTree_0
{
     camera_ray_0 : Ray_0,
     ray_7 : Ray_0,
     progress_0 : Progress_0,
     mirrored_1 : bool,
     camera_progress_0 : Progress_0,
     direct_0 : DirectLight_0,
};

fn RayTree_tests_shadow_0( this_76 : RayTree_0) -> bool
{
    return this_76.direct_0.waits_1;
}

fn is_see_through_0( alpha_12 : f32) -> bool
{
    return alpha_12 < 0.99000000953674316f;
}

fn DirectLight_x24init_0( position_18 : vec3<f32>,  bsdf_6 : Bsdf_0,  weight_14 : vec3<f32>,  next_light_1 : u32,  waits_2 : bool,  to_light_4 : vec3<f32>,  unshadowed_1 : vec3<f32>,  distance_16 : f32) -> DirectLight_0
{
    var _S503 : DirectLight_0;
    _S503.position_17 = position_18;
    _S503.bsdf_5 = bsdf_6;
    _S503.weight_13 = weight_14;
    _S503.next_light_0 = next_light_1;
    _S503.waits_1 = waits_2;
    _S503.to_light_3 = to_light_4;
    _S503.unshadowed_0 = unshadowed_1;
    _S503.distance_15 = distance_16;
    return _S503;
}

fn Progress_x24init_0( weight_15 : vec3<f32>,  distance_17 : f32,  layer_4 : u32,  ended_1 : bool) -> Progress_0
{
    var _S504 : Progress_0;
    _S504.weight_12 = weight_15;
    _S504.distance_14 = distance_17;
    _S504.layer_3 = layer_4;
    _S504.ended_0 = ended_1;
    return _S504;
}

fn Bsdf_x24init_0( normal_16 : vec3<f32>,  direction_25 : vec3<f32>,  base_4 : vec3<f32>,  metallic_4 : f32,  roughness_5 : f32) -> Bsdf_0
{
    var _S505 : Bsdf_0;
    _S505.normal_7 = normal_16;
    _S505.direction_18 = direction_25;
    _S505.base_1 = base_4;
    _S505.metallic_3 = metallic_4;
    _S505.roughness_3 = roughness_5;
    return _S505;
}

fn RayTree_advance_0( this_77 : ptr<function, RayTree_0>,  world_7 : World_0,  hit_5 : Hit_0,  quality_4 : u32,  light_15 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_0((*this_77)))
    {
        (*light_15) = (*light_15) + select((*this_77).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_5));
        (*this_77).direct_0.waits_1 = false;
    }
    else
    {
        if(Hit_found_0(hit_5))
        {
            var _S506 : Shade_0 = BakedShader_shade_0(world_7, (*this_77).ray_7, hit_5, quality_4, !(*this_77).mirrored_1);
            var _S507 : bool = ((((*this_77).progress_0.layer_3) < u32(8)) & ((is_see_through_0(_S506.alpha_9))));
            var alpha_13 : f32 = select(1.0f, _S506.alpha_9, _S507);
            var weight_16 : vec3<f32> = (*this_77).progress_0.weight_12 * vec3<f32>(alpha_13);
            var _S508 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_7));
            var weight_17 : vec3<f32>;
            if((((_S508.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_77).mirrored_1) & ((((quality_4 & (u32(1)))) != u32(0))))))))
            {
                var clear_2 : f32 = clear_share_0(_S508.environment_0.haze_0, hit_5.distance_8);
                (*light_15) = (*light_15) + airlight_0(_S508.environment_0.haze_0, (*this_77).ray_7.direction_7) * BakedShader_sky_gain_0(world_7) * weight_16 * vec3<f32>((1.0f - clear_2));
                weight_17 = weight_16 * vec3<f32>(clear_2);
            }
            else
            {
                weight_17 = weight_16;
            }
            (*light_15) = (*light_15) + _S506.color_14 * weight_17;
            var _S509 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_77).direct_0 = DirectLight_x24init_0(_S506.position_11, _S506.bsdf_1, weight_17 * vec3<f32>(_S506.lit_share_0), u32(0), false, _S509, _S509, 0.0f);
            (*this_77).direct_0.waits_1 = (brightest_0(_S506.sunlit_0)) > 0.0f;
            (*this_77).direct_0.to_light_3 = _S506.to_sun_0;
            (*this_77).direct_0.unshadowed_0 = _S506.sunlit_0 * weight_17;
            (*this_77).direct_0.distance_15 = 1.00000001504746622e+30f;
            (*this_77).progress_0 = Progress_x24init_0((*this_77).progress_0.weight_12 * vec3<f32>((1.0f - alpha_13)), hit_5.distance_8, (*this_77).progress_0.layer_3 + u32(1), !_S507);
            if(_S506.mirrors_0)
            {
                (*this_77).camera_progress_0 = (*this_77).progress_0;
                (*this_77).ray_7 = _S506.mirror_ray_0;
                (*this_77).mirrored_1 = true;
                (*this_77).progress_0 = Progress_x24init_0(weight_17 * _S506.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_15) = (*light_15) + BakedShader_background_0(world_7, (*this_77).ray_7) * (*this_77).progress_0.weight_12;
            var _S510 : vec3<f32> = vec3<f32>(0.0f);
            (*this_77).direct_0 = DirectLight_x24init_0(_S510, Bsdf_x24init_0(_S510, _S510, _S510, 0.0f, 0.0f), _S510, u32(0), false, _S510, _S510, 0.0f);
            (*this_77).progress_0.ended_0 = true;
        }
    }
    if((((*this_77).mirrored_1) & (((*this_77).progress_0.ended_0))))
    {
        (*this_77).progress_0 = (*this_77).camera_progress_0;
        (*this_77).ray_7 = (*this_77).camera_ray_0;
        (*this_77).mirrored_1 = false;
    }
    return;
}

fn RayTree_done_0( this_78 : RayTree_0) -> bool
{
    return ((this_78.progress_0.ended_0) & ((!RayTree_tests_shadow_0(this_78))));
}

struct Query_0
{
     origin_9 : vec3<f32>,
     direction_26 : vec3<f32>,
     start_6 : f32,
     blended_start_0 : f32,
     end_1 : f32,
};

fn Query_x24init_0( origin_10 : vec3<f32>,  direction_27 : vec3<f32>,  start_7 : f32,  blended_start_1 : f32,  end_2 : f32) -> Query_0
{
    var _S511 : Query_0;
    _S511.origin_9 = origin_10;
    _S511.direction_26 = direction_27;
    _S511.start_6 = start_7;
    _S511.blended_start_0 = blended_start_1;
    _S511.end_1 = end_2;
    return _S511;
}

fn DirectLight_shadow_query_0( this_79 : DirectLight_0) -> Query_0
{
    return Query_x24init_0(this_79.position_17, this_79.to_light_3, 0.0f, 0.0f, shadow_reach_0(this_79.distance_15));
}

fn RayTree_query_0( this_80 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_0(this_80))
    {
        return DirectLight_shadow_query_0(this_80.direct_0);
    }
    return Query_x24init_0(this_80.ray_7.origin_4, this_80.ray_7.direction_7, this_80.progress_0.distance_14 * 0.99989998340606689f, this_80.progress_0.distance_14 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_0( from_camera_0 : Ray_0,  weight_18 : f32) -> RayTree_0
{
    var _S512 : RayTree_0;
    _S512.camera_ray_0 = from_camera_0;
    _S512.ray_7 = from_camera_0;
    _S512.mirrored_1 = false;
    var _S513 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_18), 0.0f, u32(0), false);
    _S512.progress_0 = _S513;
    _S512.camera_progress_0 = _S513;
    var _S514 : vec3<f32> = vec3<f32>(0.0f);
    _S512.direct_0 = DirectLight_x24init_0(_S514, Bsdf_x24init_0(_S514, _S514, _S514, 0.0f, 0.0f), _S514, u32(0), false, _S514, _S514, 0.0f);
    return _S512;
}

fn World_ambient_0( this_81 : World_0) -> vec3<f32>
{
    var own_6 : vec3<f32> = Scene_record_get_0(World_scene_0(this_81)).environment_0.ambient_0.xyz;
    var _S515 : vec3<f32>;
    if(World_has_appearance_0(this_81))
    {
        _S515 = own_6 * World_appearance_get_0(this_81).ambient_1;
    }
    else
    {
        _S515 = own_6;
    }
    return _S515;
}

fn diffuse_color_0( bsdf_7 : Bsdf_0) -> vec3<f32>
{
    return bsdf_7.base_1 * vec3<f32>((1.0f - bsdf_7.metallic_3));
}

fn has_mirror_0( bsdf_8 : Bsdf_0,  lit_1 : bool) -> bool
{
    var _S516 : f32;
    if(lit_1)
    {
        _S516 = 0.10000000149011612f;
    }
    else
    {
        _S516 = 0.0f;
    }
    return (bsdf_8.metallic_3) > _S516;
}

fn facing_0( bsdf_9 : Bsdf_0) -> f32
{
    return max(- dot(bsdf_9.normal_7, bsdf_9.direction_18), splat_0(0.0f));
}

fn fresnel_2( head_on_1 : f32,  cosine_4 : f32) -> f32
{
    return head_on_1 + (1.0f - head_on_1) * fifth_power_0(1.0f - cosine_4);
}

fn head_on_reflectance_0( bsdf_10 : Bsdf_0) -> vec3<f32>
{
    return bsdf_10.base_1 * vec3<f32>(bsdf_10.metallic_3) + each_0(0.03999999910593033f * (1.0f - bsdf_10.metallic_3));
}

fn mirror_share_2( bsdf_11 : Bsdf_0,  lit_2 : bool) -> f32
{
    if(!lit_2)
    {
        return bsdf_11.metallic_3 * fresnel_2(splat_0(0.03999999910593033f), facing_0(bsdf_11));
    }
    return fresnel_2(head_on_reflectance_0(bsdf_11).x, view_cosine_0(bsdf_11)) * (1.0f - bsdf_11.roughness_3);
}

fn shade_directly_0( world_8 : World_0,  ray_8 : Ray_0,  hit_6 : Hit_0,  quality_5 : u32,  may_mirror_1 : bool) -> Shade_0
{
    var _S517 : vec3<f32>;
    var _S518 : MaterialSample_0;
    var _S519 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_8, hit_6), ray_8, hit_6);
    for(;;)
    {
        var _S520 : Part_0 = Body_part_0(_S519.body_0, _S519.facet_0.triangle_2);
        var _S521 : Material_0 = Scene_material_0(_S519.body_0.scene_3, _S520.material_3);
        var _S522 : bool = (false | (((_S521.unlit_0) != u32(0))));
        var blended_2 : bool = (_S521.alpha_mode_0) == u32(2);
        var _S523 : Texels_0 = sample_textures_0(_S519, _S520.material_3, (((select(bit_if_used_0(_S521.color_texture_0, u32(0)), u32(0), false) | (select(u32(0), bit_if_used_0(_S521.alpha_texture_0, u32(1)), blended_2)))) | (select(((((bit_if_used_0(_S521.metallic_roughness_texture_0, u32(2))) | ((((bit_if_used_0(_S521.normal_texture_0, u32(3))) | ((bit_if_used_0(_S521.emissive_texture_0, u32(5))))))))) | ((bit_if_used_0(_S521.occlusion_texture_0, u32(4))))), u32(0), _S522))));
        var _S524 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
        var tint_3 : vec4<f32>;
        if((_S521.color_row_0) != i32(-1))
        {
            tint_3 = vertex_color_0(SurfacePoint_geometry_get_0(_S519), _S519.hit_1.triangle_1, _S521.color_row_0, _S519.barycentrics_0);
        }
        else
        {
            tint_3 = _S524;
        }
        var result_3 : MaterialSample_0;
        result_3.bsdf_0.base_1 = World_tinted_0(world_8, select(_S521.color_10 * _S523.color_11 * tint_3.xyz, _S521.flat_color_0, false), _S519.body_0, _S520.material_3);
        result_3.emitted_0 = _S521.emissive_0 * _S523.emissive_1;
        _S517 = _S519.normal_5;
        result_3.bsdf_0.normal_7 = _S519.normal_5;
        result_3.bsdf_0.direction_18 = ray_8.direction_7;
        result_3.alpha_7 = select(1.0f, _S521.opacity_4 * tint_3.w * _S523.alpha_5, blended_2);
        result_3.bsdf_0.metallic_3 = _S521.metallic_0 * _S523.metallic_1;
        result_3.bsdf_0.roughness_3 = max(_S521.roughness_0 * _S523.roughness_1, 0.03999999910593033f);
        result_3.occlusion_2 = 1.0f + (_S523.occlusion_0 - 1.0f) * _S521.occlusion_strength_0;
        result_3.unlit_1 = _S522;
        result_3.finish_0 = Finish_x24init_0(_S521.reflectance_0, _S521.specular_0, _S521.refraction_0);
        if(_S522)
        {
            _S518 = result_3;
            break;
        }
        result_3.bsdf_0.normal_7 = SurfacePoint_smooth_normal_0(_S519);
        if(((is_used_0(_S521.normal_texture_0)) & ((!_S522))))
        {
            var _S525 : vec3<f32> = _S523.tilt_0 * vec3<f32>(2.0f) - vec3<f32>(1.0f);
            var tilt_5 : vec3<f32> = _S525;
            var _S526 : vec2<f32> = _S525.xy * vec2<f32>(_S521.normal_scale_0);
            tilt_5.x = _S526.x;
            tilt_5.y = _S526.y;
            result_3.bsdf_0.normal_7 = SurfacePoint_mapped_normal_0(_S519, _S521.normal_texture_0, result_3.bsdf_0.normal_7, tilt_5);
        }
        _S518 = result_3;
        break;
    }
    var _S527 : MaterialSample_0 = _S518;
    var _S528 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_4 : Shade_0 = Shade_x24init_0(_S518.bsdf_0.base_1, _S528, _S518.alpha_7, 1.0f, SurfacePoint_lifted_0(_S519, World_rounding_0(world_8)), _S518.bsdf_0, !_S518.unlit_1, false, ray_8, _S528, _S528);
    if(_S518.unlit_1)
    {
        return result_4;
    }
    result_4.color_14 = _S518.emitted_0 + World_ambient_0(world_8) * diffuse_color_0(_S527.bsdf_0) * vec3<f32>(_S518.occlusion_2);
    var _S529 : bool = (may_mirror_1 & ((has_mirror_0(_S527.bsdf_0, true))));
    result_4.mirrors_0 = _S529;
    if(!_S529)
    {
        return result_4;
    }
    var share_11 : f32 = mirror_share_2(_S527.bsdf_0, true);
    result_4.mirror_share_0 = vec3<f32>(share_11);
    var _S530 : f32 = 1.0f - share_11;
    result_4.color_14 = result_4.color_14 * vec3<f32>(_S530);
    result_4.lit_share_0 = _S530;
    result_4.mirror_ray_0 = Ray_x24init_0(result_4.position_11, mirror_direction_0(_S527.bsdf_0, _S517), _S519.width_6, ray_8.spread_2);
    return result_4;
}

fn DirectShader_shade_0( world_9 : World_0,  ray_9 : Ray_0,  hit_7 : Hit_0,  quality_6 : u32,  may_mirror_2 : bool) -> Shade_0
{
    return shade_directly_0(world_9, ray_9, hit_7, quality_6, may_mirror_2);
}

fn DirectShader_sky_gain_0( world_10 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn background_texel_0( scene_6 : Scene_0,  ray_10 : Ray_0) -> vec3<f32>
{
    var _S531 : SceneRecord_0 = Scene_record_get_0(scene_6);
    if(!is_used_0(_S531.environment_0.background_texture_0))
    {
        return _S531.environment_0.background_0.xyz;
    }
    var _S532 : f32 = ray_10.spread_2;
    var turns2_0 : f32 = _S532 * _S532 * 0.02533029392361641f;
    return Image_sample_0(Image_x24init_0(scene_6, _S531.environment_0.background_texture_0), TexCoords_x24init_0(vec2<f32>(0.5f - angle_of_0(ray_10.direction_7.y, ray_10.direction_7.x) * 0.15915493667125702f, angle_of_0(length(ray_10.direction_7.xy), ray_10.direction_7.z) / 3.14159274101257324f), vec2<f32>(turns2_0, 4.0f * turns2_0)));
}

fn DirectShader_background_0( world_11 : World_0,  ray_11 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_11), ray_11);
}

fn RayTree_tests_shadow_1( this_82 : RayTree_0) -> bool
{
    return this_82.direct_0.waits_1;
}

struct Light_0
{
     position_19 : vec3<f32>,
     kind_0 : u32,
     direction_28 : vec3<f32>,
     casts_shadows_0 : u32,
     radiance_6 : vec3<f32>,
     shape_1 : array<f32, i32(5)>,
};

fn unpackAnyValue64_1( _S533 : AnyValue64) -> Light_0
{
    var _S534 : Light_0;
    _S534.position_19[i32(0)] = bitcast<f32>(_S533.field0_8);
    _S534.position_19[i32(1)] = bitcast<f32>(_S533.field1_8);
    _S534.position_19[i32(2)] = bitcast<f32>(_S533.field2_8);
    _S534.kind_0 = _S533.field3_8;
    _S534.direction_28[i32(0)] = bitcast<f32>(_S533.field4_7);
    _S534.direction_28[i32(1)] = bitcast<f32>(_S533.field5_7);
    _S534.direction_28[i32(2)] = bitcast<f32>(_S533.field6_7);
    _S534.casts_shadows_0 = _S533.field7_7;
    _S534.radiance_6[i32(0)] = bitcast<f32>(_S533.field8_6);
    _S534.radiance_6[i32(1)] = bitcast<f32>(_S533.field9_6);
    _S534.radiance_6[i32(2)] = bitcast<f32>(_S533.field10_6);
    _S534.shape_1[i32(0)] = bitcast<f32>(_S533.field11_6);
    _S534.shape_1[i32(1)] = bitcast<f32>(_S533.field12_5);
    _S534.shape_1[i32(2)] = bitcast<f32>(_S533.field13_5);
    _S534.shape_1[i32(3)] = bitcast<f32>(_S533.field14_5);
    _S534.shape_1[i32(4)] = bitcast<f32>(_S533.field15_5);
    return _S534;
}

fn Address_load_19( this_83 : Address_0,  index_49 : u32) -> Light_0
{
    var quads_19 : array<vec4<u32>, i32(4)>;
    quads_19[i32(0)] = Address_quad_in_row_0(this_83, index_49, u32(4), u32(0));
    quads_19[i32(1)] = Address_quad_in_row_0(this_83, index_49, u32(4), u32(1));
    quads_19[i32(2)] = Address_quad_in_row_0(this_83, index_49, u32(4), u32(2));
    quads_19[i32(3)] = Address_quad_in_row_0(this_83, index_49, u32(4), u32(3));
    return unpackAnyValue64_1(packAnyValue64_0(quads_19));
}

struct Incidence_0
{
     to_light_5 : vec3<f32>,
     distance_18 : f32,
     falloff_0 : f32,
};

fn Incidence_x24init_0( to_light_6 : vec3<f32>,  distance_19 : f32,  falloff_1 : f32) -> Incidence_0
{
    var _S535 : Incidence_0;
    _S535.to_light_5 = to_light_6;
    _S535.distance_18 = distance_19;
    _S535.falloff_0 = falloff_1;
    return _S535;
}

fn spot_falloff_0( light_16 : Light_0,  to_light_7 : vec3<f32>) -> f32
{
    return clamp((- dot(to_light_7, splat3_0(light_16.direction_28)) - light_16.shape_1[i32(0)]) * light_16.shape_1[i32(1)], 0.0f, 1.0f);
}

fn incidence_of_0( light_17 : Light_0,  position_20 : vec3<f32>) -> Incidence_0
{
    var from_3 : Incidence_0 = Incidence_x24init_0((vec3<f32>(0) - splat3_0(light_17.direction_28)), splat_0(1.00000001504746622e+30f), splat_0(1.0f));
    if((light_17.kind_0) != u32(0))
    {
        var offset_13 : vec3<f32> = splat3_0(light_17.position_19) - position_20;
        var _S536 : f32 = max(length(offset_13), splat_0(9.99999971718068537e-10f));
        from_3.distance_18 = _S536;
        var nearness_0 : f32 = 1.0f / _S536;
        from_3.to_light_5 = offset_13 * vec3<f32>(nearness_0);
        from_3.falloff_0 = nearness_0 * nearness_0;
        if((light_17.kind_0) == u32(2))
        {
            from_3.falloff_0 = from_3.falloff_0 * spot_falloff_0(light_17, from_3.to_light_5);
        }
    }
    return from_3;
}

struct ViewTerms_0
{
     matte_2 : vec3<f32>,
     head_on_2 : vec3<f32>,
     n_v_3 : f32,
     alpha2_1 : f32,
     k_0 : f32,
     numerator_0 : f32,
};

fn ViewTerms_x24init_0( matte_3 : vec3<f32>,  head_on_3 : vec3<f32>,  n_v_4 : f32,  alpha2_2 : f32,  k_1 : f32,  numerator_1 : f32) -> ViewTerms_0
{
    var _S537 : ViewTerms_0;
    _S537.matte_2 = matte_3;
    _S537.head_on_2 = head_on_3;
    _S537.n_v_3 = n_v_4;
    _S537.alpha2_1 = alpha2_2;
    _S537.k_0 = k_1;
    _S537.numerator_0 = numerator_1;
    return _S537;
}

fn view_terms_0( bsdf_12 : Bsdf_0) -> ViewTerms_0
{
    var n_v_5 : f32 = view_cosine_0(bsdf_12);
    var _S538 : f32 = bsdf_12.roughness_3 * bsdf_12.roughness_3;
    var alpha2_3 : f32 = _S538 * _S538;
    var _S539 : f32 = bsdf_12.roughness_3 + 1.0f;
    var k_2 : f32 = _S539 * _S539 * 0.125f;
    return ViewTerms_x24init_0(diffuse_color_0(bsdf_12) * vec3<f32>(0.31830987334251404f), head_on_reflectance_0(bsdf_12), n_v_5, alpha2_3, k_2, alpha2_3 * n_v_5 / (3.14159274101257324f * (n_v_5 * (1.0f - k_2) + k_2)));
}

fn evaluate_0( bsdf_13 : Bsdf_0,  view_2 : ViewTerms_0,  to_light_8 : vec3<f32>) -> vec3<f32>
{
    var n_l_2 : f32 = dot(bsdf_13.normal_7, to_light_8);
    var halfway_3 : vec3<f32> = to_light_8 - bsdf_13.direction_18;
    var halfway_4 : vec3<f32> = halfway_3 * vec3<f32>((1.0f / max(length(halfway_3), splat_0(9.99999971718068537e-10f))));
    var off_axis_1 : vec3<f32> = cross(bsdf_13.normal_7, halfway_4);
    var lobe_3 : f32 = view_2.alpha2_1 + dot(off_axis_1, off_axis_1) * (1.0f - view_2.alpha2_1);
    var grazing_1 : f32 = fifth_power_0(1.0f + dot(bsdf_13.direction_18, halfway_4));
    return view_2.matte_2 + (view_2.head_on_2 * vec3<f32>((1.0f - grazing_1)) + each_0(grazing_1)) * (each_0(view_2.numerator_0 * n_l_2 / (lobe_3 * lobe_3 * (n_l_2 * (1.0f - view_2.k_0) + view_2.k_0) * (4.0f * view_2.n_v_3 * n_l_2 + 0.00009999999747379f))) - view_2.matte_2);
}

fn World_radiance_0( this_84 : World_0,  light_18 : Light_0,  number_1 : u32) -> vec3<f32>
{
    var _S540 : vec3<f32>;
    if(World_has_appearance_0(this_84))
    {
        _S540 = varied_radiance_0(World_appearance_get_0(this_84), light_18.radiance_6, number_1);
    }
    else
    {
        _S540 = light_18.radiance_6;
    }
    return _S540;
}

fn DirectLight_gather_0( this_85 : ptr<function, DirectLight_0>,  world_12 : World_0,  shadows_0 : bool) -> vec3<f32>
{
    var _S541 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_12));
    var _S542 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    (*this_85).waits_1 = false;
    var sum_10 : vec3<f32> = _S542;
    for(;;)
    {
        if(((((*this_85).next_light_0) < (_S541.light_count_0)) & ((!(*this_85).waits_1))))
        {
        }
        else
        {
            break;
        }
        var _S543 : Light_0 = Address_load_19(_S541.lights_0, (*this_85).next_light_0);
        var _S544 : Incidence_0 = incidence_of_0(_S543, (*this_85).position_17);
        (*this_85).to_light_3 = _S544.to_light_5;
        (*this_85).distance_15 = _S544.distance_18;
        var strength_0 : f32 = dot((*this_85).bsdf_5.normal_7, _S544.to_light_5) * _S544.falloff_0;
        if(!(strength_0 > 0.0f))
        {
            (*this_85).next_light_0 = (*this_85).next_light_0 + u32(1);
            continue;
        }
        var _S545 : vec3<f32> = evaluate_0((*this_85).bsdf_5, view_terms_0((*this_85).bsdf_5), (*this_85).to_light_3) * World_radiance_0(world_12, _S543, (*this_85).next_light_0) * ((*this_85).weight_13 * vec3<f32>(strength_0));
        (*this_85).unshadowed_0 = _S545;
        var _S546 : bool = (shadows_0 & (((_S543.casts_shadows_0) != u32(0))));
        (*this_85).waits_1 = _S546;
        sum_10 = sum_10 + select(_S545, _S542, _S546);
        (*this_85).next_light_0 = (*this_85).next_light_0 + u32(1);
    }
    return sum_10;
}

fn RayTree_advance_1( this_86 : ptr<function, RayTree_0>,  world_13 : World_0,  hit_8 : Hit_0,  quality_7 : u32,  light_19 : ptr<function, vec3<f32>>)
{
    var gathers_0 : bool = RayTree_tests_shadow_1((*this_86));
    var gathers_1 : bool;
    if(gathers_0)
    {
        (*light_19) = (*light_19) + select((*this_86).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_8));
        (*this_86).direct_0.waits_1 = false;
        gathers_1 = gathers_0;
    }
    else
    {
        if(Hit_found_0(hit_8))
        {
            var _S547 : Shade_0 = DirectShader_shade_0(world_13, (*this_86).ray_7, hit_8, quality_7, !(*this_86).mirrored_1);
            var _S548 : bool = ((((*this_86).progress_0.layer_3) < u32(8)) & ((is_see_through_0(_S547.alpha_9))));
            var alpha_14 : f32 = select(1.0f, _S547.alpha_9, _S548);
            var weight_19 : vec3<f32> = (*this_86).progress_0.weight_12 * vec3<f32>(alpha_14);
            var _S549 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_13));
            var weight_20 : vec3<f32>;
            if((((_S549.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_86).mirrored_1) & ((((quality_7 & (u32(1)))) != u32(0))))))))
            {
                var clear_3 : f32 = clear_share_0(_S549.environment_0.haze_0, hit_8.distance_8);
                (*light_19) = (*light_19) + airlight_0(_S549.environment_0.haze_0, (*this_86).ray_7.direction_7) * DirectShader_sky_gain_0(world_13) * weight_19 * vec3<f32>((1.0f - clear_3));
                weight_20 = weight_19 * vec3<f32>(clear_3);
            }
            else
            {
                weight_20 = weight_19;
            }
            (*light_19) = (*light_19) + _S547.color_14 * weight_20;
            var _S550 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_86).direct_0 = DirectLight_x24init_0(_S547.position_11, _S547.bsdf_1, weight_20 * vec3<f32>(_S547.lit_share_0), u32(0), false, _S550, _S550, 0.0f);
            (*this_86).progress_0 = Progress_x24init_0((*this_86).progress_0.weight_12 * vec3<f32>((1.0f - alpha_14)), hit_8.distance_8, (*this_86).progress_0.layer_3 + u32(1), !_S548);
            if(_S547.mirrors_0)
            {
                (*this_86).camera_progress_0 = (*this_86).progress_0;
                (*this_86).ray_7 = _S547.mirror_ray_0;
                (*this_86).mirrored_1 = true;
                (*this_86).progress_0 = Progress_x24init_0(weight_20 * _S547.mirror_share_0, 0.0f, u32(0), false);
            }
            gathers_1 = _S547.is_lit_0;
        }
        else
        {
            (*light_19) = (*light_19) + DirectShader_background_0(world_13, (*this_86).ray_7) * (*this_86).progress_0.weight_12;
            var _S551 : vec3<f32> = vec3<f32>(0.0f);
            (*this_86).direct_0 = DirectLight_x24init_0(_S551, Bsdf_x24init_0(_S551, _S551, _S551, 0.0f, 0.0f), _S551, u32(0), false, _S551, _S551, 0.0f);
            (*this_86).progress_0.ended_0 = true;
            gathers_1 = gathers_0;
        }
    }
    if(gathers_1)
    {
        var _S552 : bool = ((quality_7 & (u32(4)))) != u32(0);
        var _S553 : DirectLight_0 = (*this_86).direct_0;
        var _S554 : vec3<f32> = DirectLight_gather_0(&(_S553), world_13, _S552);
        (*this_86).direct_0 = _S553;
        (*light_19) = (*light_19) + _S554;
    }
    if((((*this_86).mirrored_1) & (((*this_86).progress_0.ended_0))))
    {
        (*this_86).progress_0 = (*this_86).camera_progress_0;
        (*this_86).ray_7 = (*this_86).camera_ray_0;
        (*this_86).mirrored_1 = false;
    }
    return;
}

fn RayTree_done_1( this_87 : RayTree_0) -> bool
{
    return ((this_87.progress_0.ended_0) & ((!RayTree_tests_shadow_1(this_87))));
}

fn RayTree_query_1( this_88 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_1(this_88))
    {
        return DirectLight_shadow_query_0(this_88.direct_0);
    }
    return Query_x24init_0(this_88.ray_7.origin_4, this_88.ray_7.direction_7, this_88.progress_0.distance_14 * 0.99989998340606689f, this_88.progress_0.distance_14 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_1( from_camera_1 : Ray_0,  weight_21 : f32) -> RayTree_0
{
    var _S555 : RayTree_0;
    _S555.camera_ray_0 = from_camera_1;
    _S555.ray_7 = from_camera_1;
    _S555.mirrored_1 = false;
    var _S556 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_21), 0.0f, u32(0), false);
    _S555.progress_0 = _S556;
    _S555.camera_progress_0 = _S556;
    var _S557 : vec3<f32> = vec3<f32>(0.0f);
    _S555.direct_0 = DirectLight_x24init_0(_S557, Bsdf_x24init_0(_S557, _S557, _S557, 0.0f, 0.0f), _S557, u32(0), false, _S557, _S557, 0.0f);
    return _S555;
}

fn DirectShader_develop_0( launch_7 : LaunchRecord_0,  camera_8 : u32,  radiance_7 : vec3<f32>) -> vec3<f32>
{
    return radiance_7;
}

fn DirectShader_can_show_0( scene_7 : Scene_0) -> bool
{
    return true;
}

fn headlight_0( bsdf_14 : Bsdf_0) -> f32
{
    return 0.20000000298023224f + 0.80000001192092896f * facing_0(bsdf_14);
}

fn shade_directly_1( world_14 : World_0,  ray_12 : Ray_0,  hit_9 : Hit_0,  quality_8 : u32,  may_mirror_3 : bool) -> Shade_0
{
    var _S558 : SurfacePoint_0 = SurfacePoint_x24init_0(World_body_0(world_14, hit_9), ray_12, hit_9);
    var _S559 : Part_0 = Body_part_0(_S558.body_0, _S558.facet_0.triangle_2);
    var _S560 : Material_0 = Scene_material_0(_S558.body_0.scene_3, _S559.material_3);
    var _S561 : bool = ((quality_8 & (u32(1)))) == u32(0);
    var _S562 : bool = (_S561 | (((_S560.unlit_0) != u32(0))));
    var blended_3 : bool = (_S560.alpha_mode_0) == u32(2);
    var _S563 : Texels_0 = sample_textures_0(_S558, _S559.material_3, (((select(bit_if_used_0(_S560.color_texture_0, u32(0)), u32(0), _S561) | (select(u32(0), bit_if_used_0(_S560.alpha_texture_0, u32(1)), blended_3)))) | (select(select(u32(0), bit_if_used_0(_S560.metallic_roughness_texture_0, u32(2)), (_S560.metallic_0) > 0.0f), u32(0), _S562))));
    var _S564 : vec4<f32> = vec4<f32>(vec4<i32>(i32(1)));
    var tint_4 : vec4<f32>;
    if((_S560.color_row_0) != i32(-1))
    {
        tint_4 = vertex_color_0(SurfacePoint_geometry_get_0(_S558), _S558.hit_1.triangle_1, _S560.color_row_0, _S558.barycentrics_0);
    }
    else
    {
        tint_4 = _S564;
    }
    var result_5 : MaterialSample_0;
    result_5.bsdf_0.base_1 = World_tinted_0(world_14, select(_S560.color_10 * _S563.color_11 * tint_4.xyz, _S560.flat_color_0, _S561), _S558.body_0, _S559.material_3);
    result_5.emitted_0 = _S560.emissive_0 * _S563.emissive_1;
    result_5.bsdf_0.normal_7 = _S558.normal_5;
    result_5.bsdf_0.direction_18 = ray_12.direction_7;
    result_5.alpha_7 = select(1.0f, _S560.opacity_4 * tint_4.w * _S563.alpha_5, blended_3);
    result_5.bsdf_0.metallic_3 = _S560.metallic_0 * _S563.metallic_1;
    result_5.bsdf_0.roughness_3 = max(_S560.roughness_0 * _S563.roughness_1, 0.03999999910593033f);
    result_5.occlusion_2 = 1.0f + (_S563.occlusion_0 - 1.0f) * _S560.occlusion_strength_0;
    result_5.unlit_1 = _S562;
    result_5.finish_0 = Finish_x24init_0(_S560.reflectance_0, _S560.specular_0, _S560.refraction_0);
    var _S565 : MaterialSample_0 = result_5;
    var _S566 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var result_6 : Shade_0 = Shade_x24init_0(result_5.bsdf_0.base_1, _S566, result_5.alpha_7, 1.0f, SurfacePoint_lifted_0(_S558, World_rounding_0(world_14)), result_5.bsdf_0, false, false, ray_12, _S566, _S566);
    if(result_5.unlit_1)
    {
        return result_6;
    }
    result_6.color_14 = result_6.color_14 * vec3<f32>(headlight_0(_S565.bsdf_0));
    var _S567 : bool = (may_mirror_3 & ((has_mirror_0(_S565.bsdf_0, false))));
    result_6.mirrors_0 = _S567;
    if(!_S567)
    {
        return result_6;
    }
    var share_12 : f32 = mirror_share_2(_S565.bsdf_0, false);
    result_6.mirror_share_0 = result_6.color_14 * vec3<f32>(share_12);
    var _S568 : f32 = 1.0f - share_12;
    result_6.color_14 = result_6.color_14 * vec3<f32>(_S568);
    result_6.lit_share_0 = _S568;
    result_6.mirror_ray_0 = Ray_x24init_0(result_6.position_11, mirror_direction_0(_S565.bsdf_0, _S558.normal_5), _S558.width_6, ray_12.spread_2);
    return result_6;
}

fn DirectShader_shade_1( world_15 : World_0,  ray_13 : Ray_0,  hit_10 : Hit_0,  quality_9 : u32,  may_mirror_4 : bool) -> Shade_0
{
    return shade_directly_1(world_15, ray_13, hit_10, quality_9, may_mirror_4);
}

fn DirectShader_sky_gain_1( world_16 : World_0) -> vec3<f32>
{
    return vec3<f32>(vec3<i32>(i32(1)));
}

fn DirectShader_background_1( world_17 : World_0,  ray_14 : Ray_0) -> vec3<f32>
{
    return background_texel_0(World_scene_0(world_17), ray_14);
}

fn RayTree_tests_shadow_2( this_89 : RayTree_0) -> bool
{
    return false;
}

fn RayTree_advance_2( this_90 : ptr<function, RayTree_0>,  world_18 : World_0,  hit_11 : Hit_0,  quality_10 : u32,  light_20 : ptr<function, vec3<f32>>)
{
    if(RayTree_tests_shadow_2((*this_90)))
    {
        (*light_20) = (*light_20) + select((*this_90).direct_0.unshadowed_0, vec3<f32>(vec3<i32>(i32(0))), Hit_found_0(hit_11));
        (*this_90).direct_0.waits_1 = false;
    }
    else
    {
        if(Hit_found_0(hit_11))
        {
            var _S569 : Shade_0 = DirectShader_shade_1(world_18, (*this_90).ray_7, hit_11, quality_10, !(*this_90).mirrored_1);
            var _S570 : bool = ((((*this_90).progress_0.layer_3) < u32(8)) & ((is_see_through_0(_S569.alpha_9))));
            var alpha_15 : f32 = select(1.0f, _S569.alpha_9, _S570);
            var weight_22 : vec3<f32> = (*this_90).progress_0.weight_12 * vec3<f32>(alpha_15);
            var _S571 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_18));
            var weight_23 : vec3<f32>;
            if((((_S571.environment_0.haze_0.halvings_0) > 0.0f) & ((((!(*this_90).mirrored_1) & ((((quality_10 & (u32(1)))) != u32(0))))))))
            {
                var clear_4 : f32 = clear_share_0(_S571.environment_0.haze_0, hit_11.distance_8);
                (*light_20) = (*light_20) + airlight_0(_S571.environment_0.haze_0, (*this_90).ray_7.direction_7) * DirectShader_sky_gain_1(world_18) * weight_22 * vec3<f32>((1.0f - clear_4));
                weight_23 = weight_22 * vec3<f32>(clear_4);
            }
            else
            {
                weight_23 = weight_22;
            }
            (*light_20) = (*light_20) + _S569.color_14 * weight_23;
            var _S572 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
            (*this_90).direct_0 = DirectLight_x24init_0(_S569.position_11, _S569.bsdf_1, weight_23 * vec3<f32>(_S569.lit_share_0), u32(0), false, _S572, _S572, 0.0f);
            (*this_90).progress_0 = Progress_x24init_0((*this_90).progress_0.weight_12 * vec3<f32>((1.0f - alpha_15)), hit_11.distance_8, (*this_90).progress_0.layer_3 + u32(1), !_S570);
            if(_S569.mirrors_0)
            {
                (*this_90).camera_progress_0 = (*this_90).progress_0;
                (*this_90).ray_7 = _S569.mirror_ray_0;
                (*this_90).mirrored_1 = true;
                (*this_90).progress_0 = Progress_x24init_0(weight_23 * _S569.mirror_share_0, 0.0f, u32(0), false);
            }
        }
        else
        {
            (*light_20) = (*light_20) + DirectShader_background_1(world_18, (*this_90).ray_7) * (*this_90).progress_0.weight_12;
            var _S573 : vec3<f32> = vec3<f32>(0.0f);
            (*this_90).direct_0 = DirectLight_x24init_0(_S573, Bsdf_x24init_0(_S573, _S573, _S573, 0.0f, 0.0f), _S573, u32(0), false, _S573, _S573, 0.0f);
            (*this_90).progress_0.ended_0 = true;
        }
    }
    if((((*this_90).mirrored_1) & (((*this_90).progress_0.ended_0))))
    {
        (*this_90).progress_0 = (*this_90).camera_progress_0;
        (*this_90).ray_7 = (*this_90).camera_ray_0;
        (*this_90).mirrored_1 = false;
    }
    return;
}

fn RayTree_done_2( this_91 : RayTree_0) -> bool
{
    return ((this_91.progress_0.ended_0) & ((!RayTree_tests_shadow_2(this_91))));
}

fn RayTree_query_2( this_92 : RayTree_0) -> Query_0
{
    if(RayTree_tests_shadow_2(this_92))
    {
        return DirectLight_shadow_query_0(this_92.direct_0);
    }
    return Query_x24init_0(this_92.ray_7.origin_4, this_92.ray_7.direction_7, this_92.progress_0.distance_14 * 0.99989998340606689f, this_92.progress_0.distance_14 * 1.00010001659393311f, 1.00000001504746622e+30f);
}

fn RayTree_x24init_2( from_camera_2 : Ray_0,  weight_24 : f32) -> RayTree_0
{
    var _S574 : RayTree_0;
    _S574.camera_ray_0 = from_camera_2;
    _S574.ray_7 = from_camera_2;
    _S574.mirrored_1 = false;
    var _S575 : Progress_0 = Progress_x24init_0(vec3<f32>(weight_24), 0.0f, u32(0), false);
    _S574.progress_0 = _S575;
    _S574.camera_progress_0 = _S575;
    var _S576 : vec3<f32> = vec3<f32>(0.0f);
    _S574.direct_0 = DirectLight_x24init_0(_S576, Bsdf_x24init_0(_S576, _S576, _S576, 0.0f, 0.0f), _S576, u32(0), false, _S576, _S576, 0.0f);
    return _S574;
}

fn DirectShader_develop_1( launch_8 : LaunchRecord_0,  camera_9 : u32,  radiance_8 : vec3<f32>) -> vec3<f32>
{
    return radiance_8;
}

fn DirectShader_can_show_1( scene_8 : Scene_0) -> bool
{
    return true;
}

struct Sight_0
{
     frame_2 : Frame_0,
     offset_14 : vec3<f32>,
     thickness_0 : vec3<f32>,
};

struct FlowPoint_0
{
     camera_10 : Camera_0,
     hit_12 : Hit_0,
     on_link_0 : bool,
     place_4 : vec3<f32>,
     thickness_1 : vec3<f32>,
};

fn World_x24init_0( launch_9 : LaunchRecord_0,  camera_11 : CameraRecord_0,  moment_1 : u32,  row_8 : u32) -> World_0
{
    var _S577 : World_0;
    _S577.scene_address_0 = camera_11.scene_1;
    _S577.general_address_0 = launch_9.general_0;
    _S577.index_0 = camera_11.world_1;
    _S577.first_transform_0 = u32(0);
    var _S578 : GeneralRecord_0 = World_general_get_0(_S577);
    var _S579 : u32;
    if(moment_1 < (_S578.moments_0))
    {
        _S579 = moment_1;
    }
    else
    {
        _S579 = u32(0);
    }
    var state_0 : u32 = _S579 * _S578.rows_0;
    if(row_8 < (_S578.rows_0))
    {
        _S579 = row_8;
    }
    else
    {
        _S579 = u32(0);
    }
    _S577.first_transform_0 = (state_0 + _S579) * _S578.mover_count_0;
    return _S577;
}

fn Sight_x24init_0( frame_3 : Frame_0,  offset_15 : vec3<f32>,  thickness_2 : vec3<f32>) -> Sight_0
{
    var _S580 : Sight_0;
    _S580.frame_2 = frame_3;
    _S580.offset_14 = offset_15;
    _S580.thickness_0 = thickness_2;
    return _S580;
}

fn FlowPoint_sight_0( this_93 : FlowPoint_0,  row_9 : u32) -> Sight_0
{
    var _S581 : Frame_0 = Camera_frame_0(this_93.camera_10, u32(1) - Camera_general_get_0(this_93.camera_10).frame_end_0, row_9, 0.0f);
    var reach_11 : vec3<f32>;
    var across_6 : vec3<f32>;
    if(this_93.on_link_0)
    {
        var _S582 : Placement_0 = Body_placement_0(World_body_0(World_x24init_0(this_93.camera_10.launch_0, this_93.camera_10.record_0, u32(1), row_9), this_93.hit_12));
        var _S583 : vec3<f32> = transform_3(_S582.linear_0, this_93.thickness_1);
        reach_11 = transform_3(_S582.linear_0, this_93.place_4) + difference_0(_S582.offset_8, this_93.camera_10.pose_0.position_5);
        across_6 = _S583;
    }
    else
    {
        reach_11 = this_93.place_4;
        across_6 = this_93.thickness_1;
    }
    return Sight_x24init_0(_S581, reach_11 - _S581.offset_2, across_6);
}

fn Frame_to_optical_0( this_94 : Frame_0,  v_4 : vec3<f32>) -> vec3<f32>
{
    return vec3<f32>(dot(this_94.right_2, v_4), dot(this_94.down_0, v_4), dot(this_94.forward_0, v_4));
}

fn FlowPoint_optical_at_0( this_95 : FlowPoint_0,  row_10 : f32,  rolling_0 : bool) -> vec3<f32>
{
    var _S584 : u32;
    if(rolling_0)
    {
        _S584 = min(u32(row_10), this_95.camera_10.launch_0.height_1 - u32(2));
    }
    else
    {
        _S584 = u32(0);
    }
    var _S585 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var below_2 : u32 = u32(0);
    var optical_0 : vec3<f32> = _S585;
    for(;;)
    {
        var _S586 : i32;
        if(rolling_0)
        {
            _S586 = i32(2);
        }
        else
        {
            _S586 = i32(1);
        }
        if(below_2 < u32(_S586))
        {
        }
        else
        {
            break;
        }
        var _S587 : Sight_0 = FlowPoint_sight_0(this_95, _S584 + below_2);
        var _S588 : vec3<f32> = Frame_to_optical_0(_S587.frame_2, _S587.offset_14) - optical_0;
        var _S589 : f32;
        if(below_2 == u32(0))
        {
            _S589 = 1.0f;
        }
        else
        {
            _S589 = row_10 - f32(_S584);
        }
        var optical_1 : vec3<f32> = optical_0 + _S588 * vec3<f32>(_S589);
        below_2 = below_2 + u32(1);
        optical_0 = optical_1;
    }
    return optical_0;
}

fn Hit_x24init_0( distance_20 : f32,  placement_3 : u32,  triangle_12 : u32) -> Hit_0
{
    var _S590 : Hit_0;
    _S590.distance_8 = distance_20;
    _S590.placement_0 = placement_3;
    _S590.triangle_1 = triangle_12;
    return _S590;
}

struct Nodes_0
{
     first_17 : u32,
     bits_1 : u32,
};

fn Nodes_x24init_0( first_18 : u32,  bits_2 : u32) -> Nodes_0
{
    var _S591 : Nodes_0;
    _S591.first_17 = first_18;
    _S591.bits_1 = bits_2;
    return _S591;
}

struct Items_0
{
     first_19 : u32,
     filled_0 : u32,
     waiting_0 : u32,
};

fn Items_x24init_0( first_20 : u32,  filled_1 : u32,  waiting_1 : u32) -> Items_0
{
    var _S592 : Items_0;
    _S592.first_19 = first_20;
    _S592.filled_0 = filled_1;
    _S592.waiting_0 = waiting_1;
    return _S592;
}

struct TreeRay_0
{
     tree_2 : Tree_0,
     origin_11 : vec3<f32>,
     direction_29 : vec3<f32>,
     inverse_3 : vec3<f32>,
};

fn TreeRay_x24init_0( scene_9 : Scene_0,  query_0 : Query_0,  placed_0 : bool,  placement_4 : u32) -> TreeRay_0
{
    var _S593 : TreeRay_0;
    var _S594 : SceneRecord_0 = Scene_record_get_0(scene_9);
    _S593.tree_2 = _S594.tree_0;
    _S593.origin_11 = query_0.origin_9;
    _S593.direction_29 = query_0.direction_26;
    if(placed_0)
    {
        var _S595 : Placement_0 = Scene_placement_0(scene_9, placement_4);
        _S593.tree_2 = Address_load_13(_S594.geometries_0, _S595.geometry_0).tree_1;
        _S593.origin_11 = transform_3(_S595.inverse_1, _S593.origin_11 - _S595.offset_8);
        _S593.direction_29 = transform_3(_S595.inverse_1, _S593.direction_29);
    }
    _S593.inverse_3 = times_sign_0(vec3<f32>(1.0f) / max(abs(_S593.direction_29), vec3<f32>(9.99999968265522539e-21f)), _S593.direction_29);
    return _S593;
}

fn Nodes_any_0( this_96 : Nodes_0) -> bool
{
    return (this_96.bits_1) > u32(16777215);
}

fn Items_any_0( this_97 : Items_0) -> bool
{
    return (this_97.waiting_0) != u32(0);
}

fn Nodes_pop_0( this_98 : ptr<function, Nodes_0>,  inverse_4 : vec3<f32>) -> u32
{
    var _S596 : u32 = (((*this_98).bits_1) >> (u32(24)));
    var nearer_0 : u32 = (_S596 & (select(u32(4294967280), u32(15), (inverse_4[i32(2)]) > 0.0f)));
    var _S597 : u32 = select(_S596, nearer_0, nearer_0 != u32(0));
    var nearer_1 : u32 = (_S597 & (select(u32(4294967244), u32(51), (inverse_4[i32(1)]) > 0.0f)));
    var _S598 : u32 = select(_S597, nearer_1, nearer_1 != u32(0));
    var nearer_2 : u32 = (_S598 & (select(u32(4294967210), u32(85), (inverse_4[i32(0)]) > 0.0f)));
    var slots_0 : u32 = select(_S598, nearer_2, nearer_2 != u32(0));
    var _S599 : u32 = (*this_98).bits_1 - ((slots_0 << (u32(24))));
    (*this_98).bits_1 = _S599;
    return (*this_98).first_17 + countOneBits((_S599 & ((slots_0 - u32(1)))));
}

var<private> stack_1 : array<vec2<u32>, i32(56)>;

struct CompressedNode_0
{
     origin_12 : vec3<f32>,
     filled_2 : u32,
     first_child_0 : u32,
     first_leaf_0 : u32,
     steps_0 : vec2<u32>,
     low_4 : array<vec2<u32>, i32(3)>,
     high_11 : array<vec2<u32>, i32(3)>,
};

fn unpackAnyValue80_0( _S600 : AnyValue80) -> CompressedNode_0
{
    var _S601 : CompressedNode_0;
    _S601.origin_12[i32(0)] = bitcast<f32>(_S600.field0_0);
    _S601.origin_12[i32(1)] = bitcast<f32>(_S600.field1_0);
    _S601.origin_12[i32(2)] = bitcast<f32>(_S600.field2_0);
    _S601.filled_2 = _S600.field3_0;
    _S601.first_child_0 = _S600.field4_0;
    _S601.first_leaf_0 = _S600.field5_0;
    _S601.steps_0[i32(0)] = _S600.field6_0;
    _S601.steps_0[i32(1)] = _S600.field7_0;
    _S601.low_4[i32(0)][i32(0)] = _S600.field8_0;
    _S601.low_4[i32(0)][i32(1)] = _S600.field9_0;
    _S601.low_4[i32(1)][i32(0)] = _S600.field10_0;
    _S601.low_4[i32(1)][i32(1)] = _S600.field11_0;
    _S601.low_4[i32(2)][i32(0)] = _S600.field12_0;
    _S601.low_4[i32(2)][i32(1)] = _S600.field13_0;
    _S601.high_11[i32(0)][i32(0)] = _S600.field14_0;
    _S601.high_11[i32(0)][i32(1)] = _S600.field15_0;
    _S601.high_11[i32(1)][i32(0)] = _S600.field16_0;
    _S601.high_11[i32(1)][i32(1)] = _S600.field17_0;
    _S601.high_11[i32(2)][i32(0)] = _S600.field18_0;
    _S601.high_11[i32(2)][i32(1)] = _S600.field19_0;
    return _S601;
}

fn Address_load_20( this_99 : Address_0,  index_50 : u32) -> CompressedNode_0
{
    var quads_20 : array<vec4<u32>, i32(5)>;
    quads_20[i32(0)] = Address_quad_in_row_0(this_99, index_50, u32(5), u32(0));
    quads_20[i32(1)] = Address_quad_in_row_0(this_99, index_50, u32(5), u32(1));
    quads_20[i32(2)] = Address_quad_in_row_0(this_99, index_50, u32(5), u32(2));
    quads_20[i32(3)] = Address_quad_in_row_0(this_99, index_50, u32(5), u32(3));
    quads_20[i32(4)] = Address_quad_in_row_0(this_99, index_50, u32(5), u32(4));
    return unpackAnyValue80_0(packAnyValue80_0(quads_20));
}

fn grid_step_0( node_2 : CompressedNode_0) -> vec3<f32>
{
    var _S602 : u32 = node_2.steps_0.x;
    return (bitcast<vec3<f32>>((vec3<u32>((_S602 << (u32(16))), (_S602 & (u32(4294901760))), node_2.steps_0.y))));
}

fn grid_line_0( word_6 : u32,  index_51 : i32) -> f32
{
    return f32((((word_6 >> (u32(i32(8) * index_51)))) & (u32(255))));
}

fn crossings_3( lines_0 : vec3<u32>,  index_52 : i32,  step_3 : vec3<f32>,  shift_3 : vec3<f32>) -> vec3<i32>
{
    return vec3<i32>((bitcast<vec3<u32>>((vec3<f32>(grid_line_0(lines_0.x, index_52), grid_line_0(lines_0.y, index_52), grid_line_0(lines_0.z, index_52)) * step_3 + shift_3))));
}

fn slot_bits_0( slot_3 : u32) -> u32
{
    return (((u32(1) << ((u32(24) + slot_3)))) | (((u32(7) << ((u32(3) * slot_3))))));
}

fn TreeRay_test_children_0( this_100 : TreeRay_0,  index_53 : u32,  end_3 : f32,  nodes_0 : ptr<function, Nodes_0>,  items_0 : ptr<function, Items_0>)
{
    var _S603 : CompressedNode_0 = Address_load_20(this_100.tree_2.root_1, index_53);
    var step_4 : vec3<f32> = grid_step_0(_S603) * this_100.inverse_3;
    var offset_16 : vec3<f32> = _S603.origin_12 - this_100.origin_11;
    var shift_4 : vec3<f32> = offset_16 * this_100.inverse_3;
    var _S604 : vec3<f32> = abs(this_100.inverse_3) * vec3<f32>((9.99999997475242708e-07f * sum_abs_0(offset_16)));
    var low_5 : vec3<u32> = vec3<u32>(_S603.low_4[i32(0)][i32(0)], _S603.low_4[i32(1)][i32(0)], _S603.low_4[i32(2)][i32(0)]);
    var high_12 : vec3<u32> = vec3<u32>(_S603.high_11[i32(0)][i32(0)], _S603.high_11[i32(1)][i32(0)], _S603.high_11[i32(2)][i32(0)]);
    var _S605 : vec3<bool> = (this_100.inverse_3) > vec3<f32>(0.0f);
    var _S606 : vec3<u32> = select(high_12, low_5, _S605);
    var _S607 : vec3<u32> = select(low_5, high_12, _S605);
    var _S608 : vec3<f32> = shift_4 - _S604;
    var enters_0 : vec3<i32> = crossings_3(_S606, i32(0), step_4, _S608);
    var _S609 : vec3<f32> = shift_4 + _S604;
    var exits_0 : vec3<i32> = crossings_3(_S607, i32(0), step_4, _S609);
    var _S610 : i32 = i32((bitcast<u32>((end_3))));
    var _S611 : u32 = select(u32(0), (u32(0) | ((slot_bits_0(u32(0))))), (max(max(max(enters_0.x, enters_0.y), enters_0.z), i32(0))) <= (min(min(min(exits_0.x, exits_0.y), exits_0.z), _S610)));
    var enters_1 : vec3<i32> = crossings_3(_S606, i32(1), step_4, _S608);
    var exits_1 : vec3<i32> = crossings_3(_S607, i32(1), step_4, _S609);
    var _S612 : u32 = select(_S611, (_S611 | ((slot_bits_0(u32(1))))), (max(max(max(enters_1.x, enters_1.y), enters_1.z), i32(0))) <= (min(min(min(exits_1.x, exits_1.y), exits_1.z), _S610)));
    var enters_2 : vec3<i32> = crossings_3(_S606, i32(2), step_4, _S608);
    var exits_2 : vec3<i32> = crossings_3(_S607, i32(2), step_4, _S609);
    var _S613 : u32 = select(_S612, (_S612 | ((slot_bits_0(u32(2))))), (max(max(max(enters_2.x, enters_2.y), enters_2.z), i32(0))) <= (min(min(min(exits_2.x, exits_2.y), exits_2.z), _S610)));
    var enters_3 : vec3<i32> = crossings_3(_S606, i32(3), step_4, _S608);
    var exits_3 : vec3<i32> = crossings_3(_S607, i32(3), step_4, _S609);
    var reached_0 : u32 = select(_S613, (_S613 | ((slot_bits_0(u32(3))))), (max(max(max(enters_3.x, enters_3.y), enters_3.z), i32(0))) <= (min(min(min(exits_3.x, exits_3.y), exits_3.z), _S610)));
    var low_6 : vec3<u32> = vec3<u32>(_S603.low_4[i32(0)][i32(1)], _S603.low_4[i32(1)][i32(1)], _S603.low_4[i32(2)][i32(1)]);
    var high_13 : vec3<u32> = vec3<u32>(_S603.high_11[i32(0)][i32(1)], _S603.high_11[i32(1)][i32(1)], _S603.high_11[i32(2)][i32(1)]);
    var _S614 : vec3<u32> = select(high_13, low_6, _S605);
    var _S615 : vec3<u32> = select(low_6, high_13, _S605);
    var enters_4 : vec3<i32> = crossings_3(_S614, i32(0), step_4, _S608);
    var exits_4 : vec3<i32> = crossings_3(_S615, i32(0), step_4, _S609);
    var _S616 : u32 = select(reached_0, (reached_0 | ((slot_bits_0(u32(4))))), (max(max(max(enters_4.x, enters_4.y), enters_4.z), i32(0))) <= (min(min(min(exits_4.x, exits_4.y), exits_4.z), _S610)));
    var enters_5 : vec3<i32> = crossings_3(_S614, i32(1), step_4, _S608);
    var exits_5 : vec3<i32> = crossings_3(_S615, i32(1), step_4, _S609);
    var _S617 : u32 = select(_S616, (_S616 | ((slot_bits_0(u32(5))))), (max(max(max(enters_5.x, enters_5.y), enters_5.z), i32(0))) <= (min(min(min(exits_5.x, exits_5.y), exits_5.z), _S610)));
    var enters_6 : vec3<i32> = crossings_3(_S614, i32(2), step_4, _S608);
    var exits_6 : vec3<i32> = crossings_3(_S615, i32(2), step_4, _S609);
    var _S618 : u32 = select(_S617, (_S617 | ((slot_bits_0(u32(6))))), (max(max(max(enters_6.x, enters_6.y), enters_6.z), i32(0))) <= (min(min(min(exits_6.x, exits_6.y), exits_6.z), _S610)));
    var enters_7 : vec3<i32> = crossings_3(_S614, i32(3), step_4, _S608);
    var exits_7 : vec3<i32> = crossings_3(_S615, i32(3), step_4, _S609);
    var reached_1 : u32 = (select(_S618, (_S618 | ((slot_bits_0(u32(7))))), (max(max(max(enters_7.x, enters_7.y), enters_7.z), i32(0))) <= (min(min(min(exits_7.x, exits_7.y), exits_7.z), _S610))) & ((_S603.filled_2)));
    (*nodes_0) = Nodes_x24init_0(_S603.first_child_0, (((reached_1 & (u32(4278190080)))) | ((((_S603.filled_2) >> (u32(24)))))));
    (*items_0) = Items_x24init_0(_S603.first_leaf_0, _S603.filled_2, (reached_1 & (u32(16777215))));
    return;
}

fn Items_pop_0( this_101 : ptr<function, Items_0>) -> u32
{
    var before_2 : u32 = (((*this_101).waiting_0 - u32(1)) & ((~(*this_101).waiting_0)));
    (*this_101).waiting_0 = (((*this_101).waiting_0) & (((*this_101).waiting_0 - u32(1))));
    return (*this_101).first_19 + countOneBits((((*this_101).filled_0) & (before_2)));
}

struct LeafTriangle_0
{
     normal_17 : vec3<f32>,
     triangle_13 : u32,
     corner_9 : vec3<f32>,
     alpha_mode_1 : u32,
     side1_2 : vec3<f32>,
     size1_0 : f32,
     side2_2 : vec3<f32>,
     size2_0 : f32,
};

fn unpackAnyValue64_2( _S619 : AnyValue64) -> LeafTriangle_0
{
    var _S620 : LeafTriangle_0;
    _S620.normal_17[i32(0)] = bitcast<f32>(_S619.field0_8);
    _S620.normal_17[i32(1)] = bitcast<f32>(_S619.field1_8);
    _S620.normal_17[i32(2)] = bitcast<f32>(_S619.field2_8);
    _S620.triangle_13 = _S619.field3_8;
    _S620.corner_9[i32(0)] = bitcast<f32>(_S619.field4_7);
    _S620.corner_9[i32(1)] = bitcast<f32>(_S619.field5_7);
    _S620.corner_9[i32(2)] = bitcast<f32>(_S619.field6_7);
    _S620.alpha_mode_1 = _S619.field7_7;
    _S620.side1_2[i32(0)] = bitcast<f32>(_S619.field8_6);
    _S620.side1_2[i32(1)] = bitcast<f32>(_S619.field9_6);
    _S620.side1_2[i32(2)] = bitcast<f32>(_S619.field10_6);
    _S620.size1_0 = bitcast<f32>(_S619.field11_6);
    _S620.side2_2[i32(0)] = bitcast<f32>(_S619.field12_5);
    _S620.side2_2[i32(1)] = bitcast<f32>(_S619.field13_5);
    _S620.side2_2[i32(2)] = bitcast<f32>(_S619.field14_5);
    _S620.size2_0 = bitcast<f32>(_S619.field15_5);
    return _S620;
}

fn Address_load_21( this_102 : Address_0,  index_54 : u32) -> LeafTriangle_0
{
    var quads_21 : array<vec4<u32>, i32(4)>;
    quads_21[i32(0)] = Address_quad_in_row_0(this_102, index_54, u32(4), u32(0));
    quads_21[i32(1)] = Address_quad_in_row_0(this_102, index_54, u32(4), u32(1));
    quads_21[i32(2)] = Address_quad_in_row_0(this_102, index_54, u32(4), u32(2));
    quads_21[i32(3)] = Address_quad_in_row_0(this_102, index_54, u32(4), u32(3));
    return unpackAnyValue64_2(packAnyValue64_0(quads_21));
}

fn TreeRay_test_triangle_0( this_103 : TreeRay_0,  leaf_0 : LeafTriangle_0,  start_8 : f32,  end_4 : f32,  distance_21 : ptr<function, f32>,  facing_1 : ptr<function, f32>,  barycentrics_4 : ptr<function, vec2<f32>>) -> bool
{
    var corner_10 : vec3<f32> = leaf_0.corner_9 - this_103.origin_11;
    var _S621 : f32 = dot(leaf_0.normal_17, this_103.direction_29);
    (*facing_1) = _S621;
    (*distance_21) = dot(leaf_0.normal_17, corner_10) / _S621;
    (*barycentrics_4) = vec2<f32>(vec2<i32>(i32(0)));
    var _S622 : bool;
    if((*facing_1) != 0.0f)
    {
        _S622 = (*distance_21) > start_8;
    }
    else
    {
        _S622 = false;
    }
    if(_S622)
    {
        _S622 = (*distance_21) <= end_4;
    }
    else
    {
        _S622 = false;
    }
    if(!_S622)
    {
        return false;
    }
    var sweep_0 : vec3<f32> = times_sign_0(cross(this_103.direction_29, corner_10), vec3<f32>((*facing_1)));
    var weight1_0 : f32 = - dot(sweep_0, leaf_0.side2_2);
    var weight2_0 : f32 = dot(sweep_0, leaf_0.side1_2);
    var whole_2 : f32 = abs(dot(this_103.direction_29, cross(leaf_0.side1_2, leaf_0.side2_2)));
    var side0_0 : vec3<f32> = leaf_0.side2_2 - leaf_0.side1_2;
    var size_9 : f32 = leaf_0.size1_0 + leaf_0.size2_0;
    var rounding_0 : f32 = 4.79999982871959219e-07f * sum_abs_0(this_103.direction_29);
    var _S623 : f32 = sum_abs_0(corner_10);
    var slack_0 : f32 = rounding_0 * _S623;
    var _S624 : f32 = min(min(weight1_0 + slack_0 * leaf_0.size2_0, weight2_0 + slack_0 * leaf_0.size1_0), whole_2 + dot(sweep_0, side0_0) + slack_0 * sum_abs_0(side0_0) + rounding_0 * size_9 * size_9);
    (*barycentrics_4) = vec2<f32>(weight1_0, weight2_0) / vec2<f32>(whole_2);
    if(_S624 > 0.0f)
    {
        _S622 = (sum_abs_0(this_103.direction_29 * vec3<f32>((*distance_21)) - corner_10)) < (size_9 + 0.00009999999747379f * _S623);
    }
    else
    {
        _S622 = false;
    }
    return _S622;
}

fn wins_tie_0( scene_10 : Scene_0,  hit_13 : Hit_0,  back_0 : bool,  other_2 : Hit_0,  other_back_0 : bool) -> bool
{
    if(!Hit_found_0(other_2))
    {
        return true;
    }
    if(back_0 != other_back_0)
    {
        return other_back_0;
    }
    if((hit_13.placement_0) == (other_2.placement_0))
    {
        return (hit_13.triangle_1) < (other_2.triangle_1);
    }
    return (Scene_part_number_0(scene_10, hit_13.placement_0, Scene_triangle_0(scene_10, hit_13.placement_0, hit_13.triangle_1))) < (Scene_part_number_0(scene_10, other_2.placement_0, Scene_triangle_0(scene_10, other_2.placement_0, other_2.triangle_1)));
}

fn interpolate_2( a_9 : vec2<f32>,  b_9 : vec2<f32>,  c_5 : vec2<f32>,  barycentrics_5 : vec2<f32>) -> vec2<f32>
{
    return a_9 + (b_9 - a_9) * vec2<f32>(barycentrics_5.x) + (c_5 - a_9) * vec2<f32>(barycentrics_5.y);
}

fn is_solid_0( scene_11 : Scene_0,  placement_5 : u32,  id_1 : u32,  barycentrics_6 : vec2<f32>) -> bool
{
    var _S625 : Triangle_0 = Scene_triangle_0(scene_11, placement_5, id_1);
    var _S626 : Material_0 = Scene_material_0(scene_11, Scene_part_0(scene_11, placement_5, _S625).material_3);
    var alpha_16 : f32;
    if((_S626.alpha_texture_0.image_0) != i32(-1))
    {
        alpha_16 = _S626.opacity_4 * Image_at_level_0(Image_x24init_0(scene_11, _S626.alpha_texture_0), interpolate_2(_S625.uvs_1[i32(0)], _S625.uvs_1[i32(1)], _S625.uvs_1[i32(2)], barycentrics_6), u32(0)).x;
    }
    else
    {
        alpha_16 = _S626.opacity_4;
    }
    if((_S626.color_row_0) != i32(-1))
    {
        alpha_16 = alpha_16 * vertex_color_0(Scene_geometry_of_0(scene_11, placement_5), id_1, _S626.color_row_0, barycentrics_6).w;
    }
    return alpha_16 >= (select(0.5f, _S626.alpha_cutoff_0, (_S626.alpha_mode_0) == u32(1)) - 9.99999997475242708e-07f);
}

fn stops_at_0( scene_12 : Scene_0,  hit_14 : Hit_0,  alpha_mode_2 : u32,  barycentrics_7 : vec2<f32>,  blended_start_2 : f32,  shadow_1 : bool) -> bool
{
    if(alpha_mode_2 == u32(2))
    {
        if((hit_14.distance_8) <= blended_start_2)
        {
            return false;
        }
        if(!shadow_1)
        {
            return true;
        }
    }
    return is_solid_0(scene_12, hit_14.placement_0, hit_14.triangle_1, barycentrics_7);
}

fn min_of_0( v_5 : vec3<f32>) -> f32
{
    return min(min(v_5.x, v_5.y), v_5.z);
}

fn reaches_0( query_1 : Query_0,  inverse_direction_0 : vec3<f32>,  link_3 : SceneRecord_0,  transform_5 : MoverTransform_0) -> bool
{
    var middle_1 : vec3<f32>;
    var _S627 : vec3<f32> = transform_5.matrix_0[i32(0)].xyz;
    var _S628 : vec3<f32> = link_3.centre_1.xyz;
    middle_1[i32(0)] = dot(_S627, _S628) + (transform_5.matrix_0[i32(0)].w - query_1.origin_9[i32(0)]);
    var reach_12 : vec3<f32>;
    var _S629 : vec3<f32> = link_3.reach_2.xyz;
    reach_12[i32(0)] = dot(abs(_S627), _S629);
    var _S630 : vec3<f32> = transform_5.matrix_0[i32(1)].xyz;
    middle_1[i32(1)] = dot(_S630, _S628) + (transform_5.matrix_0[i32(1)].w - query_1.origin_9[i32(1)]);
    reach_12[i32(1)] = dot(abs(_S630), _S629);
    var _S631 : vec3<f32> = transform_5.matrix_0[i32(2)].xyz;
    middle_1[i32(2)] = dot(_S631, _S628) + (transform_5.matrix_0[i32(2)].w - query_1.origin_9[i32(2)]);
    reach_12[i32(2)] = dot(abs(_S631), _S629);
    var _S632 : vec3<f32> = (reach_12 + vec3<f32>((0.00000999999974738f * sum_abs_0(middle_1)))) * abs(inverse_direction_0);
    reach_12 = _S632;
    var _S633 : vec3<f32> = middle_1 * inverse_direction_0;
    middle_1 = _S633;
    return (max(max_of_0(_S633 - _S632), query_1.start_6)) <= (min(min_of_0(_S633 + _S632), query_1.end_1));
}

fn invert_2( transform_6 : MoverTransform_0,  placement_6 : ptr<function, Placement_0>) -> bool
{
    var x_34 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].x, transform_6.matrix_0[i32(1)].x, transform_6.matrix_0[i32(2)].x);
    var y_29 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].y, transform_6.matrix_0[i32(1)].y, transform_6.matrix_0[i32(2)].y);
    var z_11 : vec3<f32> = vec3<f32>(transform_6.matrix_0[i32(0)].z, transform_6.matrix_0[i32(1)].z, transform_6.matrix_0[i32(2)].z);
    var yz_2 : vec3<f32> = cross(y_29, z_11);
    var zx_2 : vec3<f32> = cross(z_11, x_34);
    var xy_6 : vec3<f32> = cross(x_34, y_29);
    var determinant_4 : f32 = dot(x_34, yz_2);
    var invertible_2 : bool = (max_of_0(max(max(abs(yz_2), abs(zx_2)), abs(xy_6)))) < (1.0e+09f * abs(determinant_4));
    var scale_6 : f32;
    if(invertible_2)
    {
        scale_6 = 1.0f / determinant_4;
    }
    else
    {
        scale_6 = 0.0f;
    }
    var _S634 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( transform_6.matrix_0[i32(0)].xyz, transform_6.matrix_0[i32(1)].xyz, transform_6.matrix_0[i32(2)].xyz );
    var _S635 : array<vec3<f32>, i32(3)> = array<vec3<f32>, i32(3)>( yz_2 * vec3<f32>(scale_6), zx_2 * vec3<f32>(scale_6), xy_6 * vec3<f32>(scale_6) );
    (*placement_6) = Placement_x24init_0(_S634, _S635, vec3<f32>(transform_6.matrix_0[i32(0)].w, transform_6.matrix_0[i32(1)].w, transform_6.matrix_0[i32(2)].w), u32(0), u32(0), u32(0));
    return invertible_2;
}

fn World_trace_with_links_0( this_104 : World_0,  query_2 : Query_0,  shadow_2 : bool) -> Hit_0
{
    var best_0 : Hit_0;
    var _S636 : bool;
    var changed_tree_0 : bool;
    var among_placements_0 : bool;
    var _S637 : Query_0 = query_2;
    var _S638 : GeneralRecord_0 = World_general_get_0(this_104);
    var last_3 : u32;
    var next_3 : u32;
    if(!Address_is_null_0(_S638.movers_0))
    {
        var _S639 : u32 = Address_word_0(_S638.mover_starts_0, this_104.index_0);
        last_3 = Address_word_0(_S638.mover_starts_0, this_104.index_0 + u32(1));
        next_3 = _S639;
    }
    else
    {
        last_3 = u32(0);
        next_3 = u32(0);
    }
    var _S640 : Hit_0 = Hit_x24init_0(_S637.end_1, u32(0), u32(4294967295));
    var _S641 : Scene_0 = World_scene_0(this_104);
    var entering_0 : bool = true;
    var traced_0 : Scene_0 = _S641;
    var local_1 : Query_0 = _S637;
    var best_1 : Hit_0 = _S640;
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
            var _S642 : Hit_0 = Hit_x24init_0(local_1.end_1, u32(0), u32(4294967295));
            var _S643 : bool = (Scene_record_get_0(traced_0).instanced_0) != u32(0);
            var kRoot_0 : Nodes_0 = Nodes_x24init_0(u32(0), u32(16777216));
            var nodes_1 : Nodes_0 = kRoot_0;
            var items_1 : Items_0 = Items_x24init_0(u32(0), u32(0), u32(0));
            var ray_15 : TreeRay_0;
            var changed_tree_1 : bool = true;
            var placement_depth_0 : i32 = i32(-1);
            var placement_7 : u32 = u32(0);
            best_0 = _S642;
            var among_placements_1 : bool = _S643;
            var best_is_back_0 : bool = false;
            var depth_4 : i32 = i32(0);
            for(;;)
            {
                if(changed_tree_1)
                {
                    ray_15 = TreeRay_x24init_0(traced_0, local_1, placement_depth_0 >= i32(0), placement_7);
                }
                var _S644 : bool;
                if(Nodes_any_0(nodes_1))
                {
                    _S644 = !Items_any_0(items_1);
                }
                else
                {
                    _S644 = false;
                }
                var depth_5 : i32;
                if(_S644)
                {
                    var index_55 : u32 = Nodes_pop_0(&(nodes_1), ray_15.inverse_3);
                    if(Nodes_any_0(nodes_1))
                    {
                        var _S645 : i32 = depth_4 + i32(1);
                        stack_1[depth_4] = vec2<u32>(nodes_1.first_17, nodes_1.bits_1);
                        depth_5 = _S645;
                    }
                    else
                    {
                        depth_5 = depth_4;
                    }
                    TreeRay_test_children_0(ray_15, index_55, best_0.distance_8, &(nodes_1), &(items_1));
                }
                else
                {
                    depth_5 = depth_4;
                }
                var _S646 : bool;
                if(among_placements_1)
                {
                    _S646 = Items_any_0(items_1);
                }
                else
                {
                    _S646 = false;
                }
                var among_placements_2 : bool;
                var placement_depth_1 : i32;
                var depth_6 : i32;
                if(_S646)
                {
                    var _S647 : u32 = Items_pop_0(&(items_1));
                    var _S648 : u32 = Address_word_0(ray_15.tree_2.leaves_0, _S647);
                    var depth_7 : i32 = depth_5 + i32(1);
                    stack_1[depth_5] = vec2<u32>(nodes_1.first_17, nodes_1.bits_1);
                    var depth_8 : i32 = depth_7 + i32(1);
                    stack_1[depth_7] = vec2<u32>(items_1.first_19, items_1.filled_0);
                    var depth_9 : i32 = depth_8 + i32(1);
                    stack_1[depth_8] = vec2<u32>(items_1.waiting_0, u32(0));
                    nodes_1 = kRoot_0;
                    items_1.waiting_0 = u32(0);
                    placement_7 = _S648;
                    placement_depth_1 = depth_9;
                    among_placements_2 = false;
                    depth_6 = depth_9;
                }
                else
                {
                    placement_depth_1 = placement_depth_0;
                    among_placements_2 = among_placements_1;
                    depth_6 = depth_5;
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
                    var _S649 : u32 = Items_pop_0(&(items_1));
                    var _S650 : LeafTriangle_0 = Address_load_21(ray_15.tree_2.leaves_0, _S649);
                    var hit_15 : Hit_0 = Hit_x24init_0(0.0f, placement_7, _S650.triangle_13);
                    var _S651 : Hit_0 = best_2;
                    var _S652 : f32 = hit_15.distance_8;
                    var facing_2 : f32;
                    var barycentrics_8 : vec2<f32>;
                    var _S653 : bool = TreeRay_test_triangle_0(ray_15, _S650, local_1.start_6, best_2.distance_8, &(_S652), &(facing_2), &(barycentrics_8));
                    hit_15.distance_8 = _S652;
                    if(!_S653)
                    {
                        continue;
                    }
                    if(!shadow_2)
                    {
                        _S636 = (hit_15.distance_8) == (_S651.distance_8);
                    }
                    else
                    {
                        _S636 = false;
                    }
                    if(_S636)
                    {
                        changed_tree_0 = !wins_tie_0(traced_0, hit_15, facing_2 > 0.0f, best_2, best_is_back_1);
                    }
                    else
                    {
                        changed_tree_0 = false;
                    }
                    if(changed_tree_0)
                    {
                        continue;
                    }
                    if((_S650.alpha_mode_1) != u32(0))
                    {
                        among_placements_0 = !stops_at_0(traced_0, hit_15, _S650.alpha_mode_1, barycentrics_8, local_1.blended_start_0, shadow_2);
                    }
                    else
                    {
                        among_placements_0 = false;
                    }
                    if(among_placements_0)
                    {
                        continue;
                    }
                    var _S654 : Hit_0 = hit_15;
                    var _S655 : bool = facing_2 > 0.0f;
                    if(shadow_2)
                    {
                        best_0 = _S654;
                        best_is_back_0 = _S655;
                        break;
                    }
                    best_2 = _S654;
                    best_is_back_1 = _S655;
                }
                if(shadow_2)
                {
                    _S636 = Hit_found_0(best_0);
                }
                else
                {
                    _S636 = false;
                }
                if(_S636)
                {
                    break;
                }
                if(Nodes_any_0(nodes_1))
                {
                    changed_tree_1 = _S646;
                    placement_depth_0 = placement_depth_1;
                    among_placements_1 = among_placements_2;
                    depth_4 = depth_6;
                    continue;
                }
                if(depth_6 == i32(0))
                {
                    break;
                }
                var placement_depth_2 : i32;
                var depth_10 : i32;
                if(depth_6 == placement_depth_1)
                {
                    var depth_11 : i32 = depth_6 - i32(2);
                    items_1 = Items_x24init_0(stack_1[depth_11].x, stack_1[depth_11].y, stack_1[depth_11 + i32(1)].x);
                    changed_tree_0 = true;
                    placement_depth_2 = i32(-1);
                    among_placements_0 = true;
                    depth_10 = depth_11;
                }
                else
                {
                    changed_tree_0 = _S646;
                    placement_depth_2 = placement_depth_1;
                    among_placements_0 = among_placements_2;
                    depth_10 = depth_6;
                }
                var depth_12 : i32 = depth_10 - i32(1);
                nodes_1 = Nodes_x24init_0(stack_1[depth_12].x, stack_1[depth_12].y);
                changed_tree_1 = changed_tree_0;
                placement_depth_0 = placement_depth_2;
                among_placements_1 = among_placements_0;
                depth_4 = depth_12;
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
                changed_tree_0 = (best_0.distance_8) < (best_1.distance_8);
            }
        }
        else
        {
            changed_tree_0 = false;
        }
        var best_3 : Hit_0;
        if(changed_tree_0)
        {
            best_3 = Hit_x24init_0(best_0.distance_8, ((best_0.placement_0) | (link_bits_0)), best_0.triangle_1);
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
        _S637.end_1 = best_3.distance_8;
        var _S656 : vec3<f32> = times_sign_0(vec3<f32>(1.0f) / max(abs(_S637.direction_26), vec3<f32>(9.99999968265522539e-21f)), _S637.direction_26);
        var entering_1 : bool = false;
        var local_2 : Query_0 = local_1;
        var link_bits_1 : u32 = link_bits_0;
        for(;;)
        {
            var _S657 : bool;
            if(next_3 < last_3)
            {
                _S657 = !entering_1;
            }
            else
            {
                _S657 = false;
            }
            if(_S657)
            {
            }
            else
            {
                break;
            }
            var traced_1 : Scene_0 = Scene_x24init_0(Address_load_10(_S638.movers_0, next_3).scene_2);
            var _S658 : MoverTransform_0 = Address_load_11(_S638.transforms_0, this_104.first_transform_0 + next_3);
            if(!reaches_0(_S637, _S656, Scene_record_get_0(traced_1), _S658))
            {
                var next_4 : u32 = next_3 + u32(1);
                traced_0 = traced_1;
                next_3 = next_4;
                continue;
            }
            var where_1 : Placement_0;
            var _S659 : bool = invert_2(_S658, &(where_1));
            var _S660 : Query_0 = Query_x24init_0(transform_3(where_1.inverse_1, _S637.origin_9 - where_1.offset_8), transform_3(where_1.inverse_1, _S637.direction_26), _S637.start_6, _S637.blended_start_0, _S637.end_1);
            var _S661 : u32 = (u32(2147483648) | (next_3));
            entering_1 = _S659;
            local_2 = _S660;
            link_bits_1 = _S661;
            var next_4 : u32 = next_3 + u32(1);
            traced_0 = traced_1;
            next_3 = next_4;
        }
        entering_0 = entering_1;
        local_1 = local_2;
        best_1 = best_3;
        link_bits_0 = link_bits_1;
    }
    return best_0;
}

struct Flow_0
{
     pixels_0 : vec2<f32>,
     status_0 : u32,
     line_of_sight_0 : Query_0,
     row_11 : u32,
     frame_4 : Frame_0,
};

struct ImagePoint_0
{
     x_35 : f32,
     y_30 : f32,
     imaged_2 : bool,
};

fn ImagePoint_x24init_0( x_36 : f32,  y_31 : f32,  imaged_3 : bool) -> ImagePoint_0
{
    var _S662 : ImagePoint_0;
    _S662.x_35 = x_36;
    _S662.y_30 = y_31;
    _S662.imaged_2 = imaged_3;
    return _S662;
}

fn through_fisheye_0( lens_2 : Lens_0,  point_8 : vec3<f32>) -> ImagePoint_0
{
    var _S663 : f32 = point_8.x;
    var _S664 : f32 = point_8.y;
    var sideways_3 : f32 = sqrt(_S663 * _S663 + _S664 * _S664);
    var _S665 : f32 = point_8.z;
    var angle_8 : f32 = angle_of_0(sideways_3, _S665);
    var a2_0 : f32 = angle_8 * angle_8;
    var _S666 : f32 = a2_0 * a2_0;
    var scale_7 : f32 = angle_8 * (cubic_0(a2_0, lens_2.distortion_0[i32(0)], lens_2.distortion_0[i32(1)], lens_2.distortion_0[i32(2)]) + lens_2.distortion_0[i32(3)] * _S666 * _S666) / max(sideways_3, splat_0(1.00000000317107685e-30f));
    return ImagePoint_x24init_0(_S663 * scale_7, _S664 * scale_7, ((angle_8 <= (lens_2.limit_0)) & (((max(sideways_3, _S665)) > 0.0f))));
}

fn through_equirectangular_0( point_9 : vec3<f32>) -> ImagePoint_0
{
    var _S667 : f32 = point_9.x;
    var _S668 : f32 = point_9.z;
    var level_3 : f32 = sqrt(_S667 * _S667 + _S668 * _S668);
    return ImagePoint_x24init_0(angle_of_0(_S667, _S668), angle_of_0(point_9.y, level_3), level_3 >= 0.0f);
}

fn through_pinhole_0( point_10 : vec3<f32>) -> ImagePoint_0
{
    var _S669 : f32 = point_10.z;
    var ahead_2 : bool = _S669 > 9.99999968265522539e-21f;
    var scale_8 : f32 = 1.0f / select(splat_0(1.0f), _S669, ahead_2);
    return ImagePoint_x24init_0(point_10.x * scale_8, point_10.y * scale_8, ahead_2);
}

fn radial_tangential_0( lens_3 : Lens_0,  plain_0 : ImagePoint_0) -> ImagePoint_0
{
    var _S670 : f32 = plain_0.x_35;
    var _S671 : f32 = plain_0.y_30;
    var r2_0 : f32 = _S670 * _S670 + _S671 * _S671;
    var factor_0 : f32 = cubic_0(r2_0, lens_3.distortion_0[i32(0)], lens_3.distortion_0[i32(1)], lens_3.distortion_0[i32(4)]) / cubic_0(r2_0, lens_3.distortion_0[i32(5)], lens_3.distortion_0[i32(6)], lens_3.distortion_0[i32(7)]) + 2.0f * (lens_3.distortion_0[i32(2)] * plain_0.y_30 + lens_3.distortion_0[i32(3)] * plain_0.x_35);
    var _S672 : f32 = lens_3.limit_0;
    return ImagePoint_x24init_0(plain_0.x_35 * factor_0 + lens_3.distortion_0[i32(3)] * r2_0, plain_0.y_30 * factor_0 + lens_3.distortion_0[i32(2)] * r2_0, ((plain_0.imaged_2) & ((r2_0 <= (_S672 * _S672)))));
}

fn through_unified_0( lens_4 : Lens_0,  point_11 : vec3<f32>) -> ImagePoint_0
{
    var range_1 : f32 = length(point_11);
    var _S673 : f32 = point_11.z;
    var plain_1 : ImagePoint_0 = through_pinhole_0(vec_0(point_11.x, point_11.y, _S673 + lens_4.distortion_0[i32(7)] * range_1));
    plain_1.imaged_2 = ((plain_1.imaged_2) & (((lens_4.distortion_0[i32(7)] * _S673 + range_1) > 0.0f)));
    var pinhole_0 : Lens_0 = lens_4;
    pinhole_0.distortion_0[i32(7)] = 0.0f;
    return radial_tangential_0(pinhole_0, plain_1);
}

fn through_double_sphere_0( lens_5 : Lens_0,  point_12 : vec3<f32>) -> ImagePoint_0
{
    var range_2 : f32 = length(point_12);
    var _S674 : f32 = point_12.z;
    var _S675 : vec3<f32> = vec_0(point_12.x, point_12.y, _S674 + lens_5.distortion_0[i32(0)] * range_2);
    var shifted_0 : vec3<f32> = _S675;
    shifted_0[i32(2)] = lens_5.distortion_0[i32(1)] * length(_S675) + (1.0f - lens_5.distortion_0[i32(1)]) * _S675.z;
    var seen_5 : ImagePoint_0 = through_pinhole_0(shifted_0);
    seen_5.imaged_2 = ((seen_5.imaged_2) & ((_S674 > (lens_5.limit_0 * range_2))));
    return seen_5;
}

fn on_plane_0( lens_6 : Lens_0,  point_13 : vec3<f32>) -> ImagePoint_0
{
    if((lens_6.model_0) == u32(2))
    {
        return through_fisheye_0(lens_6, point_13);
    }
    if((lens_6.model_0) == u32(3))
    {
        return through_equirectangular_0(point_13);
    }
    if((lens_6.model_0) == u32(4))
    {
        return through_unified_0(lens_6, point_13);
    }
    if((lens_6.model_0) == u32(5))
    {
        return through_double_sphere_0(lens_6, point_13);
    }
    if((lens_6.model_0) == u32(0))
    {
        return through_pinhole_0(point_13);
    }
    return radial_tangential_0(lens_6, through_pinhole_0(point_13));
}

fn project_0( lens_7 : Lens_0,  fx_1 : f32,  point_14 : vec3<f32>) -> ImagePoint_0
{
    var seen_6 : ImagePoint_0 = on_plane_0(lens_7, point_14);
    seen_6.x_35 = seen_6.x_35 * fx_1 + lens_7.cx_0;
    seen_6.y_30 = seen_6.y_30 * (fx_1 * lens_7.aspect_0) + lens_7.cy_0;
    return seen_6;
}

fn Camera_pixel_of_0( this_105 : Camera_0,  optical_2 : vec3<f32>) -> ImagePoint_0
{
    return project_0(Camera_general_get_0(this_105).lens_0, this_105.record_0.focal_0, optical_2);
}

fn Flow_x24init_0( pixels_1 : vec2<f32>,  status_1 : u32,  line_of_sight_1 : Query_0,  row_12 : u32,  frame_5 : Frame_0) -> Flow_0
{
    var _S676 : Flow_0;
    _S676.pixels_0 = pixels_1;
    _S676.status_0 = status_1;
    _S676.line_of_sight_0 = line_of_sight_1;
    _S676.row_11 = row_12;
    _S676.frame_4 = frame_5;
    return _S676;
}

fn FlowPoint_flow_0( this_106 : FlowPoint_0,  pixel_4 : vec2<u32>) -> Flow_0
{
    var clear_5 : f32;
    var _S677 : f32 = f32(this_106.camera_10.launch_0.width_2);
    var _S678 : f32 = f32(this_106.camera_10.launch_0.height_1);
    var size_10 : vec2<f32> = vec2<f32>(_S677, _S678);
    var _S679 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S680 : GeneralRecord_0 = Camera_general_get_0(this_106.camera_10);
    var rolling_1 : bool = (_S680.readout_0) > 0.0f;
    var row_13 : f32 = f32(pixel_4.y);
    var _S681 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var row_14 : f32 = row_13;
    var seen_7 : vec2<f32> = _S679;
    var imaged_4 : bool = false;
    var optical_3 : vec3<f32> = _S681;
    var tried_0 : f32 = row_13;
    var iteration_0 : u32 = u32(0);
    for(;;)
    {
        var _S682 : i32;
        if(rolling_1)
        {
            _S682 = i32(5);
        }
        else
        {
            _S682 = i32(1);
        }
        if(iteration_0 < u32(_S682))
        {
        }
        else
        {
            break;
        }
        var optical_4 : vec3<f32> = FlowPoint_optical_at_0(this_106, row_14, rolling_1);
        var _S683 : ImagePoint_0 = Camera_pixel_of_0(this_106.camera_10, optical_4);
        var seen_8 : vec2<f32> = vec2<f32>(_S683.x_35, _S683.y_30);
        if((_S683.y_30) > 0.0f)
        {
            clear_5 = min(_S683.y_30, _S678 - 1.0f);
        }
        else
        {
            clear_5 = 0.0f;
        }
        var iteration_1 : u32 = iteration_0 + u32(1);
        seen_7 = seen_8;
        imaged_4 = _S683.imaged_2;
        optical_3 = optical_4;
        tried_0 = row_14;
        row_14 = clear_5;
        iteration_0 = iteration_1;
    }
    var pixels_2 : vec2<f32> = seen_7 - vec2<f32>(pixel_4);
    var inside_0 : bool;
    if(imaged_4)
    {
        var _S684 : vec2<f32> = vec2<f32>(0.5f);
        inside_0 = (all(((abs(seen_7 - (size_10 - vec2<f32>(1.0f)) * _S684)) <= (size_10 * _S684))));
    }
    else
    {
        inside_0 = false;
    }
    if((_S680.lens_0.model_0) == u32(3))
    {
        pixels_2[i32(0)] = pixels_2[i32(0)] - _S677 * floor(clamp(pixels_2.x / _S677, -1.0f, 1.0f) + 0.5f);
        inside_0 = true;
    }
    if(inside_0)
    {
        iteration_0 = u32(0);
    }
    else
    {
        var _S685 : bool;
        if(!imaged_4)
        {
            _S685 = (optical_3.z) <= 0.0f;
        }
        else
        {
            _S685 = false;
        }
        if(_S685)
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
        inside_0 = (abs(row_14 - tried_0)) > 0.05000000074505806f;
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
    var nearest_8 : u32 = u32(row_14 + 0.5f);
    var _S686 : Sight_0 = FlowPoint_sight_0(this_106, nearest_8);
    var origin_13 : vec3<f32> = this_106.camera_10.pose_0.position_5 + _S686.frame_2.offset_2;
    var clear_6 : f32 = 0.99900001287460327f - 3.99999998990097083e-06f * sum_abs_0(origin_13) / max(sum_abs_0(_S686.offset_14), 9.99999968265522539e-21f);
    if((BvhTracer_rounding_0()) > 0.0f)
    {
        var _S687 : vec3<f32> = _S686.thickness_0;
        clear_5 = clear_6 - dot(_S687, _S687) / max(abs(dot(_S686.thickness_0, _S686.offset_14)), 1.00000000317107685e-30f);
    }
    else
    {
        clear_5 = clear_6;
    }
    if(imaged_4)
    {
        seen_7 = pixels_2;
    }
    else
    {
        seen_7 = _S679;
    }
    return Flow_x24init_0(seen_7, status_2, Query_x24init_0(origin_13, _S686.offset_14, 0.0f, 0.0f, clear_5), nearest_8, _S686.frame_2);
}

fn is_on_splat_0( hit_16 : Hit_0) -> bool
{
    return (hit_16.placement_0) == u32(2147483647);
}

fn FlowPoint_x24init_0( seeing_0 : Camera_0,  body_3 : Body_0,  found_4 : Hit_0,  reach_13 : vec3<f32>) -> FlowPoint_0
{
    var _S688 : FlowPoint_0;
    _S688.camera_10 = seeing_0;
    _S688.hit_12 = found_4;
    _S688.on_link_0 = body_3.is_link_0;
    _S688.place_4 = reach_13;
    _S688.thickness_1 = vec3<f32>(vec3<i32>(i32(0)));
    if(is_on_splat_0(found_4))
    {
        return _S688;
    }
    var _S689 : Facet_0 = Facet_x24init_0(body_3, found_4);
    _S688.thickness_1 = Facet_normal_against_0(_S689, reach_13) * vec3<f32>((BvhTracer_rounding_0() * Facet_extent_0(_S689)));
    if(_S688.on_link_0)
    {
        var _S690 : Placement_0 = Body_placement_0(body_3);
        _S688.place_4 = transform_3(_S690.inverse_1, difference_0(_S688.camera_10.pose_0.position_5, _S690.offset_8) + reach_13);
        _S688.thickness_1 = transform_3(_S690.inverse_1, _S688.thickness_1);
    }
    return _S688;
}

fn distance_bits_0( hit_17 : Hit_0,  scale_9 : f32) -> u32
{
    return select(u32(2139095040), (bitcast<u32>((hit_17.distance_8 * scale_9))), Hit_found_0(hit_17));
}

fn Address_store_0( this_107 : Address_0,  index_56 : u32,  value_13 : u32)
{
    atomicStore(&(frames_0[(((this_107.bytes_0.x) >> (u32(2)))) + index_56]), value_13);
    return;
}

fn store_vector_0( image_1 : Address_0,  pixel_5 : u32,  bits_3 : vec3<u32>)
{
    var _S691 : u32 = u32(3) * pixel_5;
    Address_store_0(image_1, _S691, select(bits_3[i32(0)], u32(0), (bits_3[i32(0)]) == u32(2147483648)));
    Address_store_0(image_1, _S691 + u32(1), select(bits_3[i32(1)], u32(0), (bits_3[i32(1)]) == u32(2147483648)));
    Address_store_0(image_1, _S691 + u32(2), select(bits_3[i32(2)], u32(0), (bits_3[i32(2)]) == u32(2147483648)));
    return;
}

fn write_geometry_0( launch_10 : LaunchRecord_0,  pixel_6 : u32,  world_19 : World_0,  ray_16 : Ray_0,  hit_18 : Hit_0,  depth_share_2 : f32,  splat_part_0 : Part_0,  splat_normal_0 : vec3<f32>)
{
    if(!Address_is_null_0(launch_10.depth_0))
    {
        Address_store_0(launch_10.depth_0, pixel_6, distance_bits_0(hit_18, depth_share_2));
    }
    if(!Address_is_null_0(launch_10.range_0))
    {
        Address_store_0(launch_10.range_0, pixel_6, distance_bits_0(hit_18, 1.0f));
    }
    if(!wants_labels_0(launch_10))
    {
        return;
    }
    var _S692 : Part_0 = Part_x24init_0(u32(4294967295), u32(4294967295), u32(0), u32(0));
    var _S693 : vec3<u32> = vec3<u32>(vec3<i32>(i32(0)));
    var part_7 : Part_0;
    var normal_18 : vec3<u32>;
    if(is_on_splat_0(hit_18))
    {
        var _S694 : vec3<u32> = (bitcast<vec3<u32>>((splat_normal_0)));
        part_7 = splat_part_0;
        normal_18 = _S694;
    }
    else
    {
        if(Hit_found_0(hit_18))
        {
            var _S695 : Body_0 = World_body_0(world_19, hit_18);
            var _S696 : Facet_0 = Facet_x24init_0(_S695, hit_18);
            var _S697 : vec3<u32> = (bitcast<vec3<u32>>((Facet_normal_against_0(_S696, ray_16.direction_7))));
            part_7 = Body_part_0(_S695, _S696.triangle_2);
            normal_18 = _S697;
        }
        else
        {
            part_7 = _S692;
            normal_18 = _S693;
        }
    }
    if(!Address_is_null_0(launch_10.instance_0))
    {
        Address_store_0(launch_10.instance_0, pixel_6, part_7.instance_3);
    }
    if(!Address_is_null_0(launch_10.semantic_0))
    {
        Address_store_0(launch_10.semantic_0, pixel_6, part_7.class_id_2);
    }
    if(!Address_is_null_0(launch_10.normal_1))
    {
        store_vector_0(launch_10.normal_1, pixel_6, normal_18);
    }
    return;
}

fn first_hit_0( world_20 : World_0,  query_3 : Query_0,  sees_0 : bool,  shadow_3 : bool) -> Hit_0
{
    var _S698 : Hit_0 = Hit_x24init_0(1.00000001504746622e+30f, u32(0), u32(4294967295));
    var hit_19 : Hit_0;
    if(sees_0)
    {
        var _S699 : Hit_0 = World_trace_with_links_0(world_20, query_3, shadow_3);
        hit_19 = _S699;
    }
    else
    {
        hit_19 = _S698;
    }
    return hit_19;
}

struct PathSettings_0
{
     samples_2 : u32,
     bounces_2 : u32,
     seed_2 : u32,
     unused_14 : u32,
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

fn unpackAnyValue48_4( _S700 : AnyValue48) -> PhotoRecord_0
{
    var _S701 : PhotoRecord_0;
    _S701.paths_0.samples_2 = _S700.field0_6;
    _S701.paths_0.bounces_2 = _S700.field1_6;
    _S701.paths_0.seed_2 = _S700.field2_6;
    _S701.paths_0.unused_14 = _S700.field3_6;
    _S701.seeds_0.bytes_0[i32(0)] = _S700.field4_5;
    _S701.seeds_0.bytes_0[i32(1)] = _S700.field5_5;
    _S701.sums_1.bytes_0[i32(0)] = _S700.field6_5;
    _S701.sums_1.bytes_0[i32(1)] = _S700.field7_5;
    _S701.seed_words_0 = _S700.field8_5;
    _S701.first_sample_0 = _S700.field9_5;
    _S701.end_sample_0 = _S700.field10_5;
    _S701.has_glass_0 = _S700.field11_5;
    return _S701;
}

fn Address_load_22( this_108 : Address_0,  index_57 : u32) -> PhotoRecord_0
{
    var quads_22 : array<vec4<u32>, i32(3)>;
    quads_22[i32(0)] = Address_quad_in_row_0(this_108, index_57, u32(3), u32(0));
    quads_22[i32(1)] = Address_quad_in_row_0(this_108, index_57, u32(3), u32(1));
    quads_22[i32(2)] = Address_quad_in_row_0(this_108, index_57, u32(3), u32(2));
    return unpackAnyValue48_4(packAnyValue48_0(quads_22));
}

fn Address_quad_1( this_109 : ptr<function, Address_std140_0>,  index_58 : u32) -> vec4<u32>
{
    var at_12 : u32 = ((((((*this_109).bytes_0.y) << (u32(28)))) | (((((*this_109).bytes_0.x) >> (u32(4))))))) + index_58;
    var _S702 : vec4<i32> = vec4<i32>(i32((at_12 & (u32(1023)))), i32((((at_12 >> (u32(10)))) & (u32(4095)))), i32((at_12 >> (u32(22)))), i32(0));
    return (textureLoad((heap_0), ((_S702)).xy, i32(((_S702)).z), ((_S702)).w));
}

fn Address_quad_in_row_1( this_110 : ptr<function, Address_std140_0>,  row_15 : u32,  row_quads_1 : u32,  index_59 : u32) -> vec4<u32>
{
    var _S703 : vec4<u32> = Address_quad_1(&((*this_110)), row_15 * row_quads_1 + index_59);
    return _S703;
}

fn unpackAnyValue176_1( _S704 : AnyValue176) -> LaunchRecord_0
{
    var _S705 : LaunchRecord_0;
    _S705.address_2.bytes_0[i32(0)] = _S704.field0_5;
    _S705.address_2.bytes_0[i32(1)] = _S704.field1_5;
    _S705.cameras_0.bytes_0[i32(0)] = _S704.field2_5;
    _S705.cameras_0.bytes_0[i32(1)] = _S704.field3_5;
    _S705.poses_0.words_2.bytes_0[i32(0)] = _S704.field4_4;
    _S705.poses_0.words_2.bytes_0[i32(1)] = _S704.field5_4;
    _S705.poses_0.pose_words_0 = _S704.field6_4;
    _S705.poses_0.value_words_0 = _S704.field7_4;
    _S705.poses_0.doubles_0 = _S704.field8_4;
    _S705.poses_0.unused_6[i32(0)] = _S704.field9_4;
    _S705.poses_0.unused_6[i32(1)] = _S704.field10_4;
    _S705.poses_0.unused_6[i32(2)] = _S704.field11_4;
    _S705.width_2 = _S704.field12_4;
    _S705.height_1 = _S704.field13_4;
    _S705.first_row_0 = _S704.field14_4;
    _S705.rows_1 = _S704.field15_4;
    _S705.quality_0 = _S704.field16_4;
    _S705.antialias_0 = _S704.field17_4;
    _S705.general_0.bytes_0[i32(0)] = _S704.field18_4;
    _S705.general_0.bytes_0[i32(1)] = _S704.field19_4;
    _S705.rgb_0.bytes_0[i32(0)] = _S704.field20_3;
    _S705.rgb_0.bytes_0[i32(1)] = _S704.field21_3;
    _S705.depth_0.bytes_0[i32(0)] = _S704.field22_3;
    _S705.depth_0.bytes_0[i32(1)] = _S704.field23_3;
    _S705.range_0.bytes_0[i32(0)] = _S704.field24_2;
    _S705.range_0.bytes_0[i32(1)] = _S704.field25_2;
    _S705.instance_0.bytes_0[i32(0)] = _S704.field26_2;
    _S705.instance_0.bytes_0[i32(1)] = _S704.field27_2;
    _S705.semantic_0.bytes_0[i32(0)] = _S704.field28_2;
    _S705.semantic_0.bytes_0[i32(1)] = _S704.field29_2;
    _S705.normal_1.bytes_0[i32(0)] = _S704.field30_2;
    _S705.normal_1.bytes_0[i32(1)] = _S704.field31_2;
    _S705.flow_0.bytes_0[i32(0)] = _S704.field32_2;
    _S705.flow_0.bytes_0[i32(1)] = _S704.field33_2;
    _S705.flow_status_0.bytes_0[i32(0)] = _S704.field34_2;
    _S705.flow_status_0.bytes_0[i32(1)] = _S704.field35_2;
    _S705.radiance_3.bytes_0[i32(0)] = _S704.field36_1;
    _S705.radiance_3.bytes_0[i32(1)] = _S704.field37_1;
    _S705.photo_0.bytes_0[i32(0)] = _S704.field38_1;
    _S705.photo_0.bytes_0[i32(1)] = _S704.field39_1;
    _S705.response_0.gains_1[i32(0)] = bitcast<f32>(_S704.field40_1);
    _S705.response_0.gains_1[i32(1)] = bitcast<f32>(_S704.field41_1);
    _S705.response_0.gains_1[i32(2)] = bitcast<f32>(_S704.field42_1);
    _S705.response_0.flags_0 = _S704.field43_1;
    return _S705;
}

fn Address_load_23( this_111 : ptr<function, Address_std140_0>,  index_60 : u32) -> LaunchRecord_0
{
    var quads_23 : array<vec4<u32>, i32(11)>;
    var _S706 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(0));
    quads_23[i32(0)] = _S706;
    var _S707 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(1));
    quads_23[i32(1)] = _S707;
    var _S708 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(2));
    quads_23[i32(2)] = _S708;
    var _S709 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(3));
    quads_23[i32(3)] = _S709;
    var _S710 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(4));
    quads_23[i32(4)] = _S710;
    var _S711 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(5));
    quads_23[i32(5)] = _S711;
    var _S712 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(6));
    quads_23[i32(6)] = _S712;
    var _S713 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(7));
    quads_23[i32(7)] = _S713;
    var _S714 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(8));
    quads_23[i32(8)] = _S714;
    var _S715 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(9));
    quads_23[i32(9)] = _S715;
    var _S716 : vec4<u32> = Address_quad_in_row_1(&((*this_111)), index_60, u32(11), u32(10));
    quads_23[i32(10)] = _S716;
    return unpackAnyValue176_1(packAnyValue176_0(quads_23));
}

fn Layers_x24init_0( near_light_1 : vec3<f32>,  near_distance_1 : f32,  far_share_1 : f32,  far_distance_1 : f32) -> Layers_0
{
    var _S717 : Layers_0;
    _S717.near_light_0 = near_light_1;
    _S717.near_distance_0 = near_distance_1;
    _S717.far_share_0 = far_share_1;
    _S717.far_distance_0 = far_distance_1;
    return _S717;
}

fn BakedShader_can_show_0( scene_13 : Scene_0) -> bool
{
    return !Address_is_null_0(Scene_record_get_0(scene_13).lightmap_0);
}

fn ScanColors_add_1( this_112 : ptr<function, ScanColors_0>,  ray_17 : SplatRay_0,  light_21 : vec3<f32>,  layers_2 : Layers_0,  weight_25 : f32,  gains_9 : vec3<f32>,  response_3 : u32)
{
    var _S718 : SplatRay_0 = ray_17;
    var is_far_1 : i32 = i32(0);
    for(;;)
    {
        if(is_far_1 < i32(2))
        {
        }
        else
        {
            break;
        }
        var _S719 : bool = is_far_1 != i32(0);
        var share_13 : f32 = select(1.0f - layers_2.far_share_0, layers_2.far_share_0, _S719);
        if(!(share_13 > 0.0f))
        {
            is_far_1 = is_far_1 + i32(1);
            continue;
        }
        _S718.limit_1 = select(layers_2.near_distance_0, layers_2.far_distance_0, _S719) * _S718.unit_0;
        var unused_15 : u32;
        var _S720 : SplatLayer_0 = SplatRay_trace_0(_S718, &(unused_15));
        var own_7 : vec3<f32> = select(layers_2.near_light_0, light_21 - layers_2.near_light_0, _S719) / vec3<f32>(max(share_13, 9.99999997475242708e-07f));
        var _S721 : vec3<f32> = vec3<f32>((share_13 * weight_25));
        (*this_112).radiance_2 = (*this_112).radiance_2 + light_under_0(_S720, own_7) * _S721;
        (*this_112).shown_0 = (*this_112).shown_0 + light_under_0(_S720, developed_0(own_7, gains_9, response_3)) * _S721;
        is_far_1 = is_far_1 + i32(1);
    }
    return;
}

fn pixel_number_0( launch_11 : LaunchRecord_0,  thread_1 : vec3<u32>) -> u32
{
    return (thread_1.z * launch_11.rows_1 + thread_1.y) * launch_11.width_2 + thread_1.x;
}

fn respond_0( launch_12 : LaunchRecord_0,  camera_12 : u32,  radiance_9 : vec3<f32>) -> vec3<f32>
{
    if(((Address_is_null_0(Scene_record_get_0(Scene_x24init_0(Address_load_7(launch_12.cameras_0, camera_12).scene_1)).light_table_0)) | ((Address_is_null_0(launch_12.rgb_0)))))
    {
        return radiance_9;
    }
    return developed_0(radiance_9, gains_of_0(launch_12, camera_12), launch_12.response_0.flags_0);
}

fn BakedShader_develop_0( launch_13 : LaunchRecord_0,  camera_13 : u32,  radiance_10 : vec3<f32>) -> vec3<f32>
{
    return respond_0(launch_13, camera_13, radiance_10);
}

fn encode_srgb_0( linear_2 : vec3<f32>) -> vec3<u32>
{
    var _S722 : vec3<f32> = saturate(linear_2);
    return vec3<u32>(select(vec3<f32>(1.0549999475479126f) * pow(max(_S722, vec3<f32>(0.00100000004749745f)), vec3<f32>(0.4166666567325592f)) - vec3<f32>(0.05499999970197678f), _S722 * vec3<f32>(12.92000007629394531f), _S722 < vec3<f32>(0.00313080009073019f)) * vec3<f32>(255.0f) + vec3<f32>(0.5f));
}

fn Address_store_bits_0( this_113 : Address_0,  index_61 : u32,  value_14 : u32,  mask_0 : u32)
{
    var _S723 : u32 = (((this_113.bytes_0.x) >> (u32(2)))) + index_61;
    var _S724 : u32 = atomicAnd(&(frames_0[_S723]), ~mask_0);
    var _S725 : u32 = atomicOr(&(frames_0[_S723]), value_14);
    return;
}

fn Address_store_bytes_0( this_114 : Address_0,  index_62 : u32,  value_15 : u32)
{
    var first_21 : u32 = index_62 * u32(3);
    var shift_5 : u32 = u32(8) * ((first_21 & (u32(3))));
    var _S726 : u32 = (first_21 >> (u32(2)));
    Address_store_bits_0(this_114, _S726, (value_15 << (shift_5)), (u32(16777215) << (shift_5)));
    if((shift_5 + u32(24)) > u32(32))
    {
        var _S727 : u32 = u32(32) - shift_5;
        Address_store_bits_0(this_114, _S726 + u32(1), (value_15 >> (_S727)), (u32(16777215) >> (_S727)));
    }
    return;
}

fn write_color_0( launch_14 : LaunchRecord_0,  pixel_7 : u32,  radiance_11 : vec3<f32>,  shown_2 : vec3<f32>)
{
    if(!Address_is_null_0(launch_14.rgb_0))
    {
        var color_16 : vec3<u32> = encode_srgb_0(shown_2);
        Address_store_bytes_0(launch_14.rgb_0, pixel_7, ((((color_16.x) | ((((color_16.y) << (u32(8))))))) | ((((color_16.z) << (u32(16)))))));
    }
    if(!Address_is_null_0(launch_14.radiance_3))
    {
        store_vector_0(launch_14.radiance_3, pixel_7, (bitcast<vec3<u32>>((radiance_11))));
    }
    return;
}

fn render_color_0( root_3 : ptr<function, Address_std140_0>,  thread_2 : vec3<u32>)
{
    var _S728 : u32;
    var _S729 : bool;
    var _S730 : bool;
    var layers_3 : Layers_0;
    var _S731 : vec3<f32>;
    var _S732 : LaunchRecord_0 = Address_load_23(&((*root_3)), u32(0));
    var _S733 : u32 = thread_2.x;
    var colors_1 : bool;
    if(_S733 >= (_S732.width_2))
    {
        colors_1 = true;
    }
    else
    {
        colors_1 = (thread_2.y) >= (_S732.rows_1);
    }
    if(colors_1)
    {
        return;
    }
    var _S734 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_22 : vec3<f32> = _S734;
    var _S735 : vec3<f32> = vec3<f32>(0.0f);
    var scan_1 : ScanColors_0 = ScanColors_x24init_0(_S735, _S735);
    var index_63 : u32 = u32(0);
    for(;;)
    {
        var _S736 : u32 = thread_2.z;
        _S728 = _S736;
        var _S737 : Camera_0 = Camera_x24init_0(_S732, _S736);
        var _S738 : GeneralRecord_0 = Camera_general_get_0(_S737);
        var _S739 : PixelSample_0 = PixelSample_x24init_0(_S732, _S738.exposure_0, _S738.samples_0, index_63);
        var _S740 : u32 = _S732.first_row_0 + thread_2.y;
        var _S741 : Frame_0 = Camera_frame_0(_S737, u32(1), _S740, _S739.delay_0);
        var _S742 : CameraRay_0 = Camera_ray_0(_S737, _S741, vec2<u32>(_S733, _S740), _S739.shift_1, _S739.size_3);
        var _S743 : World_0 = World_x24init_0(_S732, _S737.record_0, _S739.moment_0, _S740);
        var _S744 : Scene_0 = World_scene_0(_S743);
        var _S745 : SceneRecord_0 = Scene_record_get_0(_S744);
        var _S746 : bool = !Address_is_null_0(_S745.splats_0);
        _S729 = _S746;
        var tree_3 : RayTree_0;
        var _S747 : f32;
        if(_S746)
        {
            _S747 = 1.0f;
        }
        else
        {
            _S747 = _S739.share_3;
        }
        tree_3 = RayTree_x24init_0(_S742.ray_0, _S747);
        var _S748 : Layers_0 = Layers_x24init_0(_S734, 1.00000001504746622e+30f, 1.0f, 1.00000001504746622e+30f);
        var _S749 : bool = ((_S737.pose_0.sound_0) & ((_S742.imaged_0)));
        if((((_S739.share_3) > 0.0f) & ((_S742.imaged_0))))
        {
            colors_1 = BakedShader_can_show_0(_S744);
        }
        else
        {
            colors_1 = false;
        }
        var layers_4 : Layers_0 = _S748;
        for(;;)
        {
            var _S750 : Hit_0 = first_hit_0(_S743, RayTree_query_0(tree_3), _S749, RayTree_tests_shadow_0(tree_3));
            if(!colors_1)
            {
                layers_3 = layers_4;
                break;
            }
            if(_S746)
            {
                _S730 = !tree_3.mirrored_1;
            }
            else
            {
                _S730 = false;
            }
            var _S751 : bool;
            if(_S730)
            {
                _S751 = !RayTree_tests_shadow_0(tree_3);
            }
            else
            {
                _S751 = false;
            }
            if(_S751)
            {
                layers_3 = Layers_x24init_0(light_22, min(layers_4.near_distance_0, _S750.distance_8), tree_3.progress_0.weight_12.x, _S750.distance_8);
            }
            else
            {
                layers_3 = layers_4;
            }
            RayTree_advance_0(&(tree_3), _S743, _S750, _S732.quality_0, &(light_22));
            if(!!RayTree_done_0(tree_3))
            {
                break;
            }
            layers_4 = layers_3;
        }
        if(_S746)
        {
            _S730 = colors_1;
        }
        else
        {
            _S730 = false;
        }
        if(_S730)
        {
            var _S752 : SplatRay_0 = SplatRay_x24init_0(_S745.splats_0, _S732, _S737.record_0.focal_0, _S741, _S742.ray_0.origin_4, _S742.ray_0.direction_7, 1.0f, _S739.size_3, _S742.ray_0.spread_2);
            var develops_0 : bool = (((_S732.quality_0) & (u32(8)))) != u32(0);
            if(_S749)
            {
                var _S753 : vec3<f32> = light_22;
                if(develops_0)
                {
                    _S731 = gains_of_0(_S732, _S736);
                }
                else
                {
                    _S731 = vec3<f32>(vec3<i32>(i32(1)));
                }
                var _S754 : u32;
                if(develops_0)
                {
                    _S754 = _S732.response_0.flags_0;
                }
                else
                {
                    _S754 = u32(0);
                }
                ScanColors_add_1(&(scan_1), _S752, _S753, layers_3, _S739.share_3, _S731, _S754);
            }
            light_22 = _S734;
        }
        if(_S739.is_last_0)
        {
            break;
        }
        index_63 = index_63 + u32(1);
    }
    var _S755 : u32 = pixel_number_0(_S732, thread_2);
    if(_S729)
    {
        _S731 = scan_1.radiance_2;
    }
    else
    {
        _S731 = light_22;
    }
    var _S756 : vec3<f32>;
    if(_S729)
    {
        _S756 = scan_1.shown_0;
    }
    else
    {
        _S756 = BakedShader_develop_0(_S732, _S728, light_22);
    }
    write_color_0(_S732, _S755, _S731, _S756);
    return;
}

fn render_color_1( root_4 : ptr<function, Address_std140_0>,  thread_3 : vec3<u32>)
{
    var _S757 : u32;
    var _S758 : bool;
    var _S759 : bool;
    var layers_5 : Layers_0;
    var _S760 : vec3<f32>;
    var _S761 : LaunchRecord_0 = Address_load_23(&((*root_4)), u32(0));
    var _S762 : u32 = thread_3.x;
    var colors_2 : bool;
    if(_S762 >= (_S761.width_2))
    {
        colors_2 = true;
    }
    else
    {
        colors_2 = (thread_3.y) >= (_S761.rows_1);
    }
    if(colors_2)
    {
        return;
    }
    var _S763 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_23 : vec3<f32> = _S763;
    var _S764 : vec3<f32> = vec3<f32>(0.0f);
    var scan_2 : ScanColors_0 = ScanColors_x24init_0(_S764, _S764);
    var index_64 : u32 = u32(0);
    for(;;)
    {
        var _S765 : u32 = thread_3.z;
        _S757 = _S765;
        var _S766 : Camera_0 = Camera_x24init_0(_S761, _S765);
        var _S767 : GeneralRecord_0 = Camera_general_get_0(_S766);
        var _S768 : PixelSample_0 = PixelSample_x24init_0(_S761, _S767.exposure_0, _S767.samples_0, index_64);
        var _S769 : u32 = _S761.first_row_0 + thread_3.y;
        var _S770 : Frame_0 = Camera_frame_0(_S766, u32(1), _S769, _S768.delay_0);
        var _S771 : CameraRay_0 = Camera_ray_0(_S766, _S770, vec2<u32>(_S762, _S769), _S768.shift_1, _S768.size_3);
        var _S772 : World_0 = World_x24init_0(_S761, _S766.record_0, _S768.moment_0, _S769);
        var _S773 : Scene_0 = World_scene_0(_S772);
        var _S774 : SceneRecord_0 = Scene_record_get_0(_S773);
        var _S775 : bool = !Address_is_null_0(_S774.splats_0);
        _S758 = _S775;
        var tree_4 : RayTree_0;
        var _S776 : f32;
        if(_S775)
        {
            _S776 = 1.0f;
        }
        else
        {
            _S776 = _S768.share_3;
        }
        tree_4 = RayTree_x24init_1(_S771.ray_0, _S776);
        var _S777 : Layers_0 = Layers_x24init_0(_S763, 1.00000001504746622e+30f, 1.0f, 1.00000001504746622e+30f);
        var _S778 : bool = ((_S766.pose_0.sound_0) & ((_S771.imaged_0)));
        if((((_S768.share_3) > 0.0f) & ((_S771.imaged_0))))
        {
            colors_2 = DirectShader_can_show_0(_S773);
        }
        else
        {
            colors_2 = false;
        }
        var layers_6 : Layers_0 = _S777;
        for(;;)
        {
            var _S779 : Hit_0 = first_hit_0(_S772, RayTree_query_1(tree_4), _S778, RayTree_tests_shadow_1(tree_4));
            if(!colors_2)
            {
                layers_5 = layers_6;
                break;
            }
            if(_S775)
            {
                _S759 = !tree_4.mirrored_1;
            }
            else
            {
                _S759 = false;
            }
            var _S780 : bool;
            if(_S759)
            {
                _S780 = !RayTree_tests_shadow_1(tree_4);
            }
            else
            {
                _S780 = false;
            }
            if(_S780)
            {
                layers_5 = Layers_x24init_0(light_23, min(layers_6.near_distance_0, _S779.distance_8), tree_4.progress_0.weight_12.x, _S779.distance_8);
            }
            else
            {
                layers_5 = layers_6;
            }
            RayTree_advance_1(&(tree_4), _S772, _S779, _S761.quality_0, &(light_23));
            if(!!RayTree_done_1(tree_4))
            {
                break;
            }
            layers_6 = layers_5;
        }
        if(_S775)
        {
            _S759 = colors_2;
        }
        else
        {
            _S759 = false;
        }
        if(_S759)
        {
            var _S781 : SplatRay_0 = SplatRay_x24init_0(_S774.splats_0, _S761, _S766.record_0.focal_0, _S770, _S771.ray_0.origin_4, _S771.ray_0.direction_7, 1.0f, _S768.size_3, _S771.ray_0.spread_2);
            var develops_1 : bool = (((_S761.quality_0) & (u32(8)))) != u32(0);
            if(_S778)
            {
                var _S782 : vec3<f32> = light_23;
                if(develops_1)
                {
                    _S760 = gains_of_0(_S761, _S765);
                }
                else
                {
                    _S760 = vec3<f32>(vec3<i32>(i32(1)));
                }
                var _S783 : u32;
                if(develops_1)
                {
                    _S783 = _S761.response_0.flags_0;
                }
                else
                {
                    _S783 = u32(0);
                }
                ScanColors_add_1(&(scan_2), _S781, _S782, layers_5, _S768.share_3, _S760, _S783);
            }
            light_23 = _S763;
        }
        if(_S768.is_last_0)
        {
            break;
        }
        index_64 = index_64 + u32(1);
    }
    var _S784 : u32 = pixel_number_0(_S761, thread_3);
    if(_S758)
    {
        _S760 = scan_2.radiance_2;
    }
    else
    {
        _S760 = light_23;
    }
    var _S785 : vec3<f32>;
    if(_S758)
    {
        _S785 = scan_2.shown_0;
    }
    else
    {
        _S785 = DirectShader_develop_0(_S761, _S757, light_23);
    }
    write_color_0(_S761, _S784, _S760, _S785);
    return;
}

fn render_color_2( root_5 : ptr<function, Address_std140_0>,  thread_4 : vec3<u32>)
{
    var _S786 : u32;
    var _S787 : bool;
    var _S788 : bool;
    var layers_7 : Layers_0;
    var _S789 : vec3<f32>;
    var _S790 : LaunchRecord_0 = Address_load_23(&((*root_5)), u32(0));
    var _S791 : u32 = thread_4.x;
    var colors_3 : bool;
    if(_S791 >= (_S790.width_2))
    {
        colors_3 = true;
    }
    else
    {
        colors_3 = (thread_4.y) >= (_S790.rows_1);
    }
    if(colors_3)
    {
        return;
    }
    var _S792 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
    var light_24 : vec3<f32> = _S792;
    var _S793 : vec3<f32> = vec3<f32>(0.0f);
    var scan_3 : ScanColors_0 = ScanColors_x24init_0(_S793, _S793);
    var index_65 : u32 = u32(0);
    for(;;)
    {
        var _S794 : u32 = thread_4.z;
        _S786 = _S794;
        var _S795 : Camera_0 = Camera_x24init_0(_S790, _S794);
        var _S796 : GeneralRecord_0 = Camera_general_get_0(_S795);
        var _S797 : PixelSample_0 = PixelSample_x24init_0(_S790, _S796.exposure_0, _S796.samples_0, index_65);
        var _S798 : u32 = _S790.first_row_0 + thread_4.y;
        var _S799 : Frame_0 = Camera_frame_0(_S795, u32(1), _S798, _S797.delay_0);
        var _S800 : CameraRay_0 = Camera_ray_0(_S795, _S799, vec2<u32>(_S791, _S798), _S797.shift_1, _S797.size_3);
        var _S801 : World_0 = World_x24init_0(_S790, _S795.record_0, _S797.moment_0, _S798);
        var _S802 : Scene_0 = World_scene_0(_S801);
        var _S803 : SceneRecord_0 = Scene_record_get_0(_S802);
        var _S804 : bool = !Address_is_null_0(_S803.splats_0);
        _S787 = _S804;
        var tree_5 : RayTree_0;
        var _S805 : f32;
        if(_S804)
        {
            _S805 = 1.0f;
        }
        else
        {
            _S805 = _S797.share_3;
        }
        tree_5 = RayTree_x24init_2(_S800.ray_0, _S805);
        var _S806 : Layers_0 = Layers_x24init_0(_S792, 1.00000001504746622e+30f, 1.0f, 1.00000001504746622e+30f);
        var _S807 : bool = ((_S795.pose_0.sound_0) & ((_S800.imaged_0)));
        if((((_S797.share_3) > 0.0f) & ((_S800.imaged_0))))
        {
            colors_3 = DirectShader_can_show_1(_S802);
        }
        else
        {
            colors_3 = false;
        }
        var layers_8 : Layers_0 = _S806;
        for(;;)
        {
            var _S808 : Hit_0 = first_hit_0(_S801, RayTree_query_2(tree_5), _S807, RayTree_tests_shadow_2(tree_5));
            if(!colors_3)
            {
                layers_7 = layers_8;
                break;
            }
            if(_S804)
            {
                _S788 = !tree_5.mirrored_1;
            }
            else
            {
                _S788 = false;
            }
            var _S809 : bool;
            if(_S788)
            {
                _S809 = !RayTree_tests_shadow_2(tree_5);
            }
            else
            {
                _S809 = false;
            }
            if(_S809)
            {
                layers_7 = Layers_x24init_0(light_24, min(layers_8.near_distance_0, _S808.distance_8), tree_5.progress_0.weight_12.x, _S808.distance_8);
            }
            else
            {
                layers_7 = layers_8;
            }
            RayTree_advance_2(&(tree_5), _S801, _S808, _S790.quality_0, &(light_24));
            if(!!RayTree_done_2(tree_5))
            {
                break;
            }
            layers_8 = layers_7;
        }
        if(_S804)
        {
            _S788 = colors_3;
        }
        else
        {
            _S788 = false;
        }
        if(_S788)
        {
            var _S810 : SplatRay_0 = SplatRay_x24init_0(_S803.splats_0, _S790, _S795.record_0.focal_0, _S799, _S800.ray_0.origin_4, _S800.ray_0.direction_7, 1.0f, _S797.size_3, _S800.ray_0.spread_2);
            var develops_2 : bool = (((_S790.quality_0) & (u32(8)))) != u32(0);
            if(_S807)
            {
                var _S811 : vec3<f32> = light_24;
                if(develops_2)
                {
                    _S789 = gains_of_0(_S790, _S794);
                }
                else
                {
                    _S789 = vec3<f32>(vec3<i32>(i32(1)));
                }
                var _S812 : u32;
                if(develops_2)
                {
                    _S812 = _S790.response_0.flags_0;
                }
                else
                {
                    _S812 = u32(0);
                }
                ScanColors_add_1(&(scan_3), _S810, _S811, layers_7, _S797.share_3, _S789, _S812);
            }
            light_24 = _S792;
        }
        if(_S797.is_last_0)
        {
            break;
        }
        index_65 = index_65 + u32(1);
    }
    var _S813 : u32 = pixel_number_0(_S790, thread_4);
    if(_S787)
    {
        _S789 = scan_3.radiance_2;
    }
    else
    {
        _S789 = light_24;
    }
    var _S814 : vec3<f32>;
    if(_S787)
    {
        _S814 = scan_3.shown_0;
    }
    else
    {
        _S814 = DirectShader_develop_1(_S790, _S786, light_24);
    }
    write_color_0(_S790, _S813, _S789, _S814);
    return;
}

fn first_query_0( ray_18 : Ray_0) -> Query_0
{
    return Query_x24init_0(ray_18.origin_4, ray_18.direction_7, 0.0f, 0.0f, 1.00000001504746622e+30f);
}

fn SplatRay_trace_1( this_115 : SplatRay_0,  stopped_by_1 : ptr<function, u32>) -> SplatLayer_0
{
    var layer_5 : SplatLayer_0 = SplatLayer_x24init_0(vec3<f32>(vec3<i32>(i32(0))), 1.0f);
    (*stopped_by_1) = u32(4294967295);
    var last_4 : Turn_0 = Turn_x24init_0(0.0f, u32(0), select(0.0f, 1.0f, (((this_115.limit_1) > 0.0f) & (((this_115.unit_0) > 0.0f)))));
    for(;;)
    {
        var _S815 : bool;
        if((last_4.alpha_0) > 0.0f)
        {
            _S815 = (layer_5.transmittance_0) > 0.0f;
        }
        else
        {
            _S815 = false;
        }
        if(_S815)
        {
        }
        else
        {
            break;
        }
        var turns_3 : array<Turn_0, i32(12)>;
        SplatRay_gather_0(this_115, last_4, &(turns_3));
        var _S816 : Turn_0 = turns_3[i32(11)];
        var next_5 : i32 = i32(0);
        for(;;)
        {
            var _S817 : bool;
            if(next_5 < i32(12))
            {
                _S817 = (layer_5.transmittance_0) > 0.0f;
            }
            else
            {
                _S817 = false;
            }
            if(_S817)
            {
            }
            else
            {
                break;
            }
            var _S818 : Turn_0 = turns_3[i32(0)];
            turns_3[i32(0)] = turns_3[i32(1)];
            turns_3[i32(1)] = turns_3[i32(2)];
            turns_3[i32(2)] = turns_3[i32(3)];
            turns_3[i32(3)] = turns_3[i32(4)];
            turns_3[i32(4)] = turns_3[i32(5)];
            turns_3[i32(5)] = turns_3[i32(6)];
            turns_3[i32(6)] = turns_3[i32(7)];
            turns_3[i32(7)] = turns_3[i32(8)];
            turns_3[i32(8)] = turns_3[i32(9)];
            turns_3[i32(9)] = turns_3[i32(10)];
            turns_3[i32(10)] = turns_3[i32(11)];
            if(!((_S818.alpha_0) > 0.0f))
            {
                break;
            }
            var _S819 : f32 = layer_5.transmittance_0 * (1.0f - _S818.alpha_0);
            layer_5.transmittance_0 = _S819;
            if(_S819 < 0.5f)
            {
                (*stopped_by_1) = _S818.index_26;
                layer_5.transmittance_0 = 0.0f;
            }
            next_5 = next_5 + i32(1);
        }
        last_4 = _S816;
    }
    return layer_5;
}

fn normal_against_0( plane_1 : SplatPlane_0,  direction_30 : vec3<f32>) -> vec3<f32>
{
    return plane_1.normal_2 * vec3<f32>((select(splat_0(-1.0f), splat_0(1.0f), (dot(plane_1.normal_2, direction_30)) < 0.0f) / length(plane_1.normal_2)));
}

fn SplatRay_in_front_of_0( this_116 : SplatRay_0,  hit_20 : Hit_0,  part_8 : ptr<function, Part_0>,  normal_19 : ptr<function, vec3<f32>>) -> Hit_0
{
    var index_66 : u32;
    var _S820 : SplatLayer_0 = SplatRay_trace_1(this_116, &(index_66));
    (*part_8) = Part_x24init_0(u32(0), u32(0), u32(0), u32(0));
    (*normal_19) = vec3<f32>(vec3<i32>(i32(0)));
    if(index_66 == u32(4294967295))
    {
        return hit_20;
    }
    var _S821 : SeenSplat_0 = seen_splat_0(this_116.table_10, this_116.camera_0, index_66);
    var _S822 : SplatPlane_0 = plane_of_0(_S821);
    (*part_8) = Address_load_15(this_116.table_10, Address_load_9(this_116.table_10, u32(0)).first_part_1 + _S821.part_1);
    (*normal_19) = normal_against_0(_S822, this_116.direction_11);
    return Hit_x24init_0(distance_to_0(_S822, this_116.direction_11) / this_116.unit_0, u32(2147483647), index_66);
}

fn Address_store_bytes_1( this_117 : Address_0,  index_67 : u32,  value_16 : u32)
{
    var shift_6 : u32 = u32(8) * ((index_67 & (u32(3))));
    var _S823 : u32 = (index_67 >> (u32(2)));
    Address_store_bits_0(this_117, _S823, (value_16 << (shift_6)), (u32(255) << (shift_6)));
    if((shift_6 + u32(8)) > u32(32))
    {
        var _S824 : u32 = u32(32) - shift_6;
        Address_store_bits_0(this_117, _S823 + u32(1), (value_16 >> (_S824)), (u32(255) >> (_S824)));
    }
    return;
}

fn render_geometry_0( root_6 : ptr<function, Address_std140_0>,  thread_5 : vec3<u32>)
{
    var _S825 : LaunchRecord_0 = Address_load_23(&((*root_6)), u32(0));
    var _S826 : u32 = thread_5.x;
    var _S827 : bool;
    if(_S826 >= (_S825.width_2))
    {
        _S827 = true;
    }
    else
    {
        _S827 = (thread_5.y) >= (_S825.rows_1);
    }
    if(_S827)
    {
        return;
    }
    var _S828 : u32 = _S825.first_row_0 + thread_5.y;
    var position_21 : vec2<u32> = vec2<u32>(_S826, _S828);
    var _S829 : Camera_0 = Camera_x24init_0(_S825, thread_5.z);
    var _S830 : Frame_0 = Camera_frame_0(_S829, Camera_general_get_0(_S829).frame_end_0, _S828, 0.0f);
    var _S831 : vec2<f32> = vec2<f32>(vec2<i32>(i32(0)));
    var _S832 : CameraRay_0 = Camera_ray_0(_S829, _S830, position_21, _S831, 1.0f);
    var query_4 : Query_0 = first_query_0(_S832.ray_0);
    var pixel_8 : u32 = pixel_number_0(_S825, thread_5);
    var world_21 : World_0 = World_x24init_0(_S825, _S829.record_0, u32(0), _S828);
    var query_5 : Query_0 = query_4;
    var status_3 : u32 = u32(1);
    var seen_from_0 : Frame_0 = _S830;
    var pixels_3 : vec2<f32> = _S831;
    for(;;)
    {
        if(_S829.pose_0.sound_0)
        {
            _S827 = _S832.imaged_0;
        }
        else
        {
            _S827 = false;
        }
        var hit_21 : Hit_0 = first_hit_0(world_21, query_5, _S827, false);
        var part_9 : Part_0 = Part_x24init_0(u32(0), u32(0), u32(0), u32(0));
        var normal_20 : vec3<f32> = vec3<f32>(vec3<i32>(i32(0)));
        var _S833 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_21));
        var _S834 : bool;
        if(!Address_is_null_0(_S833.splats_0))
        {
            _S834 = _S829.pose_0.sound_0;
        }
        else
        {
            _S834 = false;
        }
        var _S835 : bool;
        if(_S834)
        {
            _S835 = _S832.imaged_0;
        }
        else
        {
            _S835 = false;
        }
        var hit_22 : Hit_0;
        if(_S835)
        {
            var end_5 : f32;
            if(status_3 == u32(0))
            {
                end_5 = 0.94999998807907104f;
            }
            else
            {
                end_5 = hit_21.distance_8;
            }
            var _S836 : Hit_0 = SplatRay_in_front_of_0(SplatRay_x24init_0(_S833.splats_0, _S825, _S829.record_0.focal_0, seen_from_0, query_5.origin_9, query_5.direction_26, end_5, 1.0f, _S832.ray_0.spread_2), hit_21, &(part_9), &(normal_20));
            hit_22 = _S836;
        }
        else
        {
            hit_22 = hit_21;
        }
        if(status_3 == u32(0))
        {
            if(Hit_found_0(hit_22))
            {
                status_3 = u32(4);
            }
            break;
        }
        write_geometry_0(_S825, pixel_8, world_21, _S832.ray_0, hit_22, _S832.depth_share_0, part_9, normal_20);
        var _S837 : bool;
        if(!Hit_found_0(hit_22))
        {
            _S837 = true;
        }
        else
        {
            if(Address_is_null_0(_S825.flow_0))
            {
                _S837 = Address_is_null_0(_S825.flow_status_0);
            }
            else
            {
                _S837 = false;
            }
        }
        if(_S837)
        {
            break;
        }
        var _S838 : FlowPoint_0 = FlowPoint_x24init_0(_S829, World_body_0(world_21, hit_22), hit_22, _S830.offset_2 + _S832.ray_0.direction_7 * vec3<f32>(hit_22.distance_8));
        var _S839 : Flow_0 = FlowPoint_flow_0(_S838, position_21);
        var _S840 : bool;
        if((_S839.status_0) != u32(0))
        {
            _S840 = true;
        }
        else
        {
            _S840 = Address_is_null_0(_S825.flow_status_0);
        }
        var _S841 : bool;
        if(_S840)
        {
            _S841 = true;
        }
        else
        {
            _S841 = !((_S839.line_of_sight_0.end_1) > 0.0f);
        }
        if(_S841)
        {
            status_3 = _S839.status_0;
            pixels_3 = _S839.pixels_0;
            break;
        }
        var _S842 : World_0 = World_x24init_0(_S825, _S838.camera_10.record_0, u32(1), _S839.row_11);
        world_21 = _S842;
        query_5 = _S839.line_of_sight_0;
        status_3 = _S839.status_0;
        seen_from_0 = _S839.frame_4;
        pixels_3 = _S839.pixels_0;
    }
    if(!Address_is_null_0(_S825.flow_status_0))
    {
        Address_store_bytes_1(_S825.flow_status_0, pixel_8, status_3);
    }
    if(Address_is_null_0(_S825.flow_0))
    {
        return;
    }
    var _S843 : u32 = u32(2) * pixel_8;
    Address_store_0(_S825.flow_0, _S843, (bitcast<u32>((pixels_3[i32(0)]))));
    Address_store_0(_S825.flow_0, _S843 + u32(1), (bitcast<u32>((pixels_3[i32(1)]))));
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn scan_geometry(@builtin(global_invocation_id) thread_6 : vec3<u32>)
{
    var _S844 : Address_std140_0 = root_0;
    render_geometry_0(&(_S844), thread_6);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn scan_unlit(@builtin(global_invocation_id) thread_7 : vec3<u32>)
{
    var _S845 : Address_std140_0 = root_0;
    render_color_2(&(_S845), thread_7);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn scan_lit(@builtin(global_invocation_id) thread_8 : vec3<u32>)
{
    var _S846 : Address_std140_0 = root_0;
    render_color_1(&(_S846), thread_8);
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn scan_baked(@builtin(global_invocation_id) thread_9 : vec3<u32>)
{
    var _S847 : Address_std140_0 = root_0;
    render_color_0(&(_S847), thread_9);
    return;
}

fn Path_x24init_0( origin_14 : vec3<f32>,  direction_31 : vec3<f32>,  width_7 : f32,  spread_7 : f32,  passed_5 : f32,  throughput_2 : vec3<f32>,  density_9 : f32,  choice_8 : u32,  key_4 : u32,  sample_2 : u32,  bounces_3 : u32,  crossings_4 : u32) -> Path_0
{
    var _S848 : Path_0;
    _S848.origin_0 = origin_14;
    _S848.direction_0 = direction_31;
    _S848.width_0 = width_7;
    _S848.spread_0 = spread_7;
    _S848.passed_0 = passed_5;
    _S848.throughput_0 = throughput_2;
    _S848.density_0 = density_9;
    _S848.choice_0 = choice_8;
    _S848.key_0 = key_4;
    _S848.sample_0 = sample_2;
    _S848.bounces_0 = bounces_3;
    _S848.crossings_0 = crossings_4;
    return _S848;
}

fn PathTracer_x24init_0( path_8 : Path_0,  shadow_4 : ShadowRay_0,  lives_1 : bool,  waits_3 : bool,  sum_11 : vec3<f32>,  is_scan_1 : bool,  escapes_1 : f32,  nearest_9 : f32) -> PathTracer_0
{
    var _S849 : PathTracer_0;
    _S849.path_0 = path_8;
    _S849.shadow_0 = shadow_4;
    _S849.lives_0 = lives_1;
    _S849.waits_0 = waits_3;
    _S849.sum_0 = sum_11;
    _S849.is_scan_0 = is_scan_1;
    _S849.escapes_0 = escapes_1;
    _S849.nearest_0 = nearest_9;
    return _S849;
}

fn Address_sum_0( this_118 : Address_0,  index_68 : u32) -> f32
{
    return sums_0[index_68];
}

fn camera_key_0( seed_3 : u32,  position_22 : vec3<f32>) -> u32
{
    return hashed_0(hashed_0(hashed_0(hashed_0(words_of_0(seed_3) + u32(2654435769)) + bits_of_0(position_22.x)) + bits_of_0(position_22.y)) + bits_of_0(position_22.z));
}

fn sample_time_0( camera_14 : u32,  sample_3 : u32,  samples_3 : u32,  times_1 : u32) -> u32
{
    return cell_of_0((f32(sample_3) + fraction_of_0(camera_14)) * (f32(times_1) / f32(samples_3)), times_1);
}

fn sample_shift_0( camera_15 : u32,  sample_4 : u32) -> Pair_0
{
    var draws_6 : Pair_0 = sobol_pair_0(words_of_0(sample_4), camera_15);
    return Pair_x24init_0(draws_6.a_0 - 0.5f, draws_6.b_0 - 0.5f);
}

fn sample_width_0( samples_4 : u32) -> f32
{
    return 1.0f / sqrt(splat_0(f32(samples_4)));
}

fn path_from_0( origin_15 : vec3<f32>,  direction_32 : vec3<f32>,  spread_8 : f32,  camera_16 : u32,  pixel_9 : u32,  sample_5 : u32) -> Path_0
{
    var zero_5 : f32 = splat_0(0.0f);
    var none_1 : u32 = words_of_0(u32(0));
    return Path_x24init_0(origin_15, direction_32, zero_5, spread_8, zero_5, each_0(splat_0(1.0f)), zero_5, none_1, hashed_0(hashed_0(camera_16 + u32(1)) + pixel_9), words_of_0(sample_5), none_1, none_1);
}

fn PathTracer_query_0( this_119 : PathTracer_0) -> Query_0
{
    var _S850 : Ray_0 = PathTracer_cone_0(this_119);
    var passed_6 : f32 = select(this_119.path_0.passed_0, this_119.shadow_0.passed_1, this_119.waits_0);
    return Query_x24init_0(_S850.origin_4, _S850.direction_7, passed_6 * 0.99989998340606689f, passed_6 * 1.00010001659393311f, select(1.00000001504746622e+30f, this_119.shadow_0.reach_0, this_119.waits_0));
}

fn Address_store_sum_0( this_120 : Address_0,  index_69 : u32,  value_17 : f32)
{
    sums_0[index_69] = value_17;
    return;
}

@compute
@workgroup_size(8, 8, 1)
fn scan_photo(@builtin(global_invocation_id) thread_10 : vec3<u32>)
{
    var _S851 : Address_std140_0 = root_0;
    for(;;)
    {
        var _S852 : LaunchRecord_0 = Address_load_23(&(_S851), u32(0));
        var _S853 : u32 = thread_10.x;
        var goes_on_0 : bool;
        if(_S853 >= (_S852.width_2))
        {
            goes_on_0 = true;
        }
        else
        {
            goes_on_0 = (thread_10.y) >= (_S852.rows_1);
        }
        if(goes_on_0)
        {
            break;
        }
        var _S854 : PhotoRecord_0 = Address_load_22(_S852.photo_0, u32(0));
        var _S855 : vec3<f32> = vec3<f32>(0.0f);
        var tracer_0 : PathTracer_0 = PathTracer_x24init_0(Path_x24init_0(_S855, _S855, 0.0f, 0.0f, 0.0f, _S855, 0.0f, u32(0), u32(0), u32(0), u32(0), u32(0)), ShadowRay_x24init_0(_S855, _S855, 0.0f, 0.0f, _S855, u32(0)), false, false, _S855, false, 0.0f, 0.0f);
        tracer_0.nearest_0 = 1.00000001504746622e+30f;
        if((_S854.first_sample_0) != u32(0))
        {
            var first_22 : u32 = u32(5) * pixel_number_0(_S852, thread_10);
            tracer_0.sum_0[i32(0)] = Address_sum_0(_S854.sums_1, first_22);
            tracer_0.sum_0[i32(1)] = Address_sum_0(_S854.sums_1, first_22 + u32(1));
            tracer_0.sum_0[i32(2)] = Address_sum_0(_S854.sums_1, first_22 + u32(2));
            tracer_0.escapes_0 = Address_sum_0(_S854.sums_1, first_22 + u32(3));
            tracer_0.nearest_0 = Address_sum_0(_S854.sums_1, first_22 + u32(4));
        }
        var _S856 : u32 = thread_10.z;
        var world_22 : World_0 = World_x24init_0(_S852, Address_load_7(_S852.cameras_0, _S856), u32(0), u32(0));
        var _S857 : SceneRecord_0 = Scene_record_get_0(World_scene_0(world_22));
        if(!Address_is_null_0(_S857.splats_0))
        {
            goes_on_0 = (((_S852.quality_0) & (u32(96)))) == u32(0);
        }
        else
        {
            goes_on_0 = false;
        }
        tracer_0.is_scan_0 = goes_on_0;
        var _S858 : u32 = select(_S854.first_sample_0, _S854.end_sample_0, Address_is_null_0(_S857.light_table_0));
        goes_on_0 = true;
        var next_6 : u32 = _S858;
        var world_23 : World_0 = world_22;
        var sees_1 : bool = false;
        for(;;)
        {
            if((goes_on_0 & ((!(((tracer_0.lives_0) | ((tracer_0.waits_0))))))))
            {
                if(next_6 == (_S854.end_sample_0))
                {
                    break;
                }
                var _S859 : Camera_0 = Camera_x24init_0(_S852, _S856);
                var seed_4 : u32;
                if(!Address_is_null_0(_S854.seeds_0))
                {
                    seed_4 = Address_word_in_row_0(_S854.seeds_0, _S856, _S854.seed_words_0, u32(0));
                }
                else
                {
                    seed_4 = _S854.paths_0.seed_2;
                }
                var key_5 : u32 = camera_key_0(seed_4, exact_position_0(_S859.pose_0));
                var _S860 : GeneralRecord_0 = Camera_general_get_0(_S859);
                var time_1 : u32 = sample_time_0(key_5, next_6, _S854.paths_0.samples_2, _S860.samples_0);
                var _S861 : u32 = _S852.first_row_0 + thread_10.y;
                var _S862 : Pair_0 = sample_shift_0(key_5, next_6);
                var _S863 : CameraRay_0 = Camera_ray_0(_S859, Camera_frame_0(_S859, u32(1), _S861, _S860.exposure_0 * ((f32(time_1) + 0.5f) / f32(_S860.samples_0) - 1.0f)), vec2<u32>(_S853, _S861), vec2<f32>(_S862.a_0, _S862.b_0), sample_width_0(_S854.paths_0.samples_2));
                var _S864 : World_0 = World_x24init_0(_S852, _S859.record_0, select(u32(0), u32(2) + time_1, (_S860.exposure_0) > 0.0f), _S861);
                var _S865 : u32 = next_6 + u32(1);
                tracer_0.path_0 = path_from_0(_S863.ray_0.origin_4, _S863.ray_0.direction_7, _S863.ray_0.spread_2, key_5, _S861 * _S852.width_2 + _S853, next_6);
                tracer_0.lives_0 = _S863.imaged_0;
                sees_1 = _S859.pose_0.sound_0;
                world_23 = _S864;
                next_6 = _S865;
            }
            if(((tracer_0.waits_0) | (((goes_on_0 & ((tracer_0.lives_0)))))))
            {
                var _S866 : Query_0 = PathTracer_query_0(tracer_0);
                var _S867 : Hit_0 = first_hit_0(world_23, _S866, (sees_1 & ((is_finite_0(sum_abs_0(_S866.origin_9) + sum_abs_0(_S866.direction_26))))), ((tracer_0.waits_0) & ((!((_S854.has_glass_0) != u32(0))))));
                PathTracer_advance_0(&(tracer_0), world_23, _S867, _S852.quality_0, _S854.paths_0.bounces_2);
            }
            goes_on_0 = !goes_on_0;
        }
        var pixel_10 : u32 = pixel_number_0(_S852, thread_10);
        if((_S854.end_sample_0) < (_S854.paths_0.samples_2))
        {
            var _S868 : u32 = u32(5) * pixel_10;
            Address_store_sum_0(_S854.sums_1, _S868, tracer_0.sum_0[i32(0)]);
            Address_store_sum_0(_S854.sums_1, _S868 + u32(1), tracer_0.sum_0[i32(1)]);
            Address_store_sum_0(_S854.sums_1, _S868 + u32(2), tracer_0.sum_0[i32(2)]);
            Address_store_sum_0(_S854.sums_1, _S868 + u32(3), tracer_0.escapes_0);
            Address_store_sum_0(_S854.sums_1, _S868 + u32(4), tracer_0.nearest_0);
            break;
        }
        var _S869 : f32 = f32(_S854.paths_0.samples_2);
        var radiance_12 : vec3<f32> = tracer_0.sum_0 * vec3<f32>((1.0f / _S869));
        if(tracer_0.is_scan_0)
        {
            var _S870 : ScanColors_0 = with_splats_0(_S852, thread_10, world_23, Layers_x24init_0(radiance_12, tracer_0.nearest_0, tracer_0.escapes_0 / _S869, 1.00000001504746622e+30f));
            write_color_0(_S852, pixel_10, _S870.radiance_2, _S870.shown_0);
            break;
        }
        write_color_0(_S852, pixel_10, radiance_12, respond_0(_S852, _S856, radiance_12));
        break;
    }
    return;
}

