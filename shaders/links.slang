// Places the links of moving objects, as hyperray/render/movers.py does on the host.
import fields;
import memory;
import pose;
import records;
import vectors;

MoverTransform placed(Frame frame, float3 position, float scale) {
  MoverTransform result;
  [ForceUnroll] for (int i = 0; i < 3; ++i) {
    float3 row = float3(frame.forward[i], -frame.right[i], -frame.down[i]);
    result.matrix[i] = float4(row * scale, position[i] + frame.offset[i]);
  }
  return result;
}

MoverTransform product(MoverTransform outer, MoverTransform inner) {
  MoverTransform result;
  [ForceUnroll] for (int i = 0; i < 3; ++i) {
    float4 row = outer.matrix[i];
    result.matrix[i] = row.x * inner.matrix[0] + row.y * inner.matrix[1] + row.z * inner.matrix[2] +
                       float4(0, 0, 0, row.w);
  }
  return result;
}

// `back` of the way from `now` to `before`.
Frame between(Pose now, Pose before, float back) {
  if (back == 0) return Frame(0, now.turn);
  return Screw(now, before).at(back, now.turn);
}

Pose turn_at(Field joints, uint3 object, uint first) {
  Pose pose;
  pose.position = pose.remainder = 0;
  pose.turn = float4(joints.real(object, first + 1), joints.real(object, first + 2),
                     joints.real(object, first + 3), joints.real(object, first));
  pose.sound = true;  // one that is not gives NaN, which hides its link
  return pose;
}

MoverTransform joint_motion(ObjectFields objects, uint3 object, LinkEntry link, float back) {
  let now = objects.joints;
  let before = objects.previous_joints.given() ? objects.previous_joints : now;
  uint first = link.first_coordinate;
  if (link.joint == kJointSpherical)
    return placed(between(turn_at(now, object, first), turn_at(before, object, first), back), 0, 1);
  float value = lerp(now.real(object, first), before.real(object, first), back);
  if (link.joint == kJointPrismatic) return placed(Frame(0, float4(0, 0, 0, 1)), link.axis * value, 1);
  let half = Arc(0.5 * value - kPi * round(value * (0.5 / kPi)));
  return placed(Frame(0, float4(link.axis * half.sine, half.cosine)), 0, 1);
}

// All zeros, which hides the link, where the arguments make no sense.
MoverTransform link_transform(ObjectFields objects, uint3 object, Address links, AssetEntry asset,
                              uint number, float back) {
  MoverTransform result = {{float4(1, 0, 0, 0), float4(0, 1, 0, 0), float4(0, 0, 1, 0)}};
  [loop] while (number != kNoHit) {
    let link = links.load<LinkEntry>(asset.first_link + number);
    if (link.joint != kJointFixed && objects.joints.given())
      result = product(joint_motion(objects, object, link, back), result);
    result = product(link.origin, result);
    number = link.parent;
  }
  let now = objects.poses.pose(object);
  var before = now;
  if (objects.previous_poses.given()) before = objects.previous_poses.pose(object);
  float scale = within(objects.scale.real(object), 0, kMaxCoordinate);
  result = product(placed(between(now, before, back), now.position, scale), result);

  bool sound = now.sound && before.sound;
  [ForceUnroll] for (int i = 0; i < 3; ++i)
    sound = sound && all(abs(result.matrix[i] * float4(float3(asset.reach), 1)) <= kMaxCoordinate);
  if (!sound) result = {{float4(0), float4(0), float4(0)}};
  return result;
}
