// A camera's response to the light of `baked` and `photo`.
import pose;
import records;

// As the CPU has it, to the bit, since it keys the noise. A double's tie goes to the even float.
float3 exact_position(Pose pose) {
  float3 rounded = select(pose.remainder == 0, pose.position, pose.position + pose.remainder);
  return select(pose.sound, rounded, float3(0));
}

// Of a camera whose scene has its table of lights.
float3 gains_of(LaunchRecord launch, uint camera) {
  Scene scene = {launch.cameras.load<CameraRecord>(camera).scene};
  float3 position = exact_position(Pose(launch.poses, camera, true));
  return camera_gains(scene.record.light_table, launch.response, position);
}

// The linear colour that `rgb` encodes.
float3 respond(LaunchRecord launch, uint camera, float3 radiance) {
  Scene scene = {launch.cameras.load<CameraRecord>(camera).scene};
  let lights = scene.record.light_table;
  if (or(lights.is_null(), launch.rgb.is_null())) return radiance;
  return developed(radiance, gains_of(launch, camera), launch.response.flags);
}
