// The air around a drone: the wind with its gusts, and the downwash of other drones.
#pragma once

#include "rows.h"

static const int kWindBranch = 0;
static const float kRoot3 = 1.7320508f;
static const float kSlowestGusts = 1.0f;  // m/s: turbulence changes even for a drone in still air

// Dryden's filter across the flow, from two stages of unit variance and of half that.
HYPERRAY_INLINE Floats cross_gust(Floats first, Floats second) {
  return (kRoot3 * first + (1 - kRoot3) * second) * 0.70710678f;
}

HYPERRAY_INLINE Vec3s gusty_wind(IN(Batch) batch, Vec3s mean, IN(Gusts) gusts) {
  Vec3s gust =
      vec(gusts.at[kGustAlong], cross_gust(gusts.at[kGustAcross], gusts.at[kGustAcross + 1]),
          cross_gust(gusts.at[kGustUp], gusts.at[kGustUp + 1])) *
      same3(batch.settings.wind.gust);
  Vec3s along = normalize(vec(mean.x + 1e-12f, mean.y, splat(0.0f)));
  return mean + along * gust.x + vec(-along.y * gust.y, along.x * gust.y, gust.z);
}

// An episode starts in turbulence that is fully developed.
HYPERRAY_INLINE void draw_wind(IN(Batch) batch, IN(Drones) drones, IN(Four) counters) {
  Stream stream = branch_of(batch.settings.keys[kStartStream], counters, kWindBranch);
  Pair place = uniforms(stream), along = normals(stream), across = normals(stream),
       up = normals(stream);
  Vec3s mean = same3(batch.settings.wind.mean) +
               direction_of(kTurn * place.a) * (sqrt(place.b) * batch.settings.wind.variation);
  Gusts gusts = {{along.a, across.a, 0.5f * (across.a + across.b), up.a, 0.5f * (up.a + up.b),
                  splat(0.0f), splat(1.0f), splat(0.0f)}};
  drones.write(batch.arrays.gusts, gusts);
  write_vector(drones, batch.arrays.mean_wind, 1, 0, mean);
  write_vector(drones, batch.arrays.wind, 1, 0, gusty_wind(batch, mean, gusts));
}

// Moves a filter on by `way` scale lengths. `draw` is uniform, as many add up to a normal one.
HYPERRAY_INLINE void advance_gust(Floats way, Floats draw, INOUT(Floats) first,
                                  INOUT(Floats) second) {
  Floats grown = way * (1.0f + way * (0.5f + way * (1.0f / 6)));
  Floats lost = grown / (1.0f + grown), earlier = first;  // 1 − exp(−way)
  first += kRoot3 * sqrt(lost * (2.0f - lost)) * draw - lost * first;
  second += lost * (0.5f * (earlier + first) - second);
}

// The air's velocity during this step. The drone flies through frozen turbulence.
HYPERRAY_INLINE Vec3s blow(IN(Batch) batch, IN(Drones) drones, IN(State) state, IN(Four) counters) {
  Gusts gusts = drones.read<kGustsSize>(batch.arrays.gusts);
  Vec3s mean = read_vector(drones, batch.arrays.mean_wind, 1, 0);
  Floats airspeed =
      within(length(VECTOR(state, kVelocity) - mean), splat(kSlowestGusts), splat(1e3f));
  Vec3s ways = same3(batch.settings.wind.inverse_length) * (airspeed * batch.settings.dt);
  Stream stream = branch_of(batch.settings.keys[kActionStream], counters, kWindBranch);
  Pair level = spreads(stream), upward = spreads(stream);
  Floats unused = splat(0.0f);
  advance_gust(ways.x, level.a, gusts.at[kGustAlong], unused);
  advance_gust(ways.y, level.b, gusts.at[kGustAcross], gusts.at[kGustAcross + 1]);
  advance_gust(ways.z, upward.a, gusts.at[kGustUp], gusts.at[kGustUp + 1]);
  Vec3s wind = gusty_wind(batch, mean, gusts);

  if (batch.arrays.downwash != 0) {
    wind = wind + read_vector(drones, batch.arrays.downwash, 1, 0);
    Floats speeds = splat(0.0f);
    UNROLL for (int i = 0; i < kRotors; ++i) speeds += speed_of(drones, state, i);
    Floats hovering = max(drones.parameter(kHover), splat(1e-6f)) * float(rotor_count(batch));
    gusts.at[kWakeSpeed] = drones.parameter(kInflow) * speeds / hovering;
    gusts.at[kWakeSpan] = drones.parameter(kSpan);
  }
  drones.write(batch.arrays.gusts, gusts);
  write_vector(drones, batch.arrays.wind, 1, 0, wind);
  return wind;
}

// A wake is a round turbulent jet, with the constants that Bauersfeld et al. (2024) measured. It
// builds up over the first span below its drone, which therefore never feels its own.
HYPERRAY_INLINE void find_downwash(IN(Batch) batch, IN(Drones) drones) {
  int width = kMotors + rotor_count(batch), members = batch.settings.per_world;
  Rows<3> own = drones.read_part<3>(batch.arrays.state, width, 0, 3);
  Vec3s sum = each(splat(0.0f));
  ROLLED for (int member = 0; member < members; ++member) {
    Rows<7> pose = drones.read_member<7>(batch.arrays.state, width, 0, members, member);
    Rows<2> wake =
        drones.read_member<2>(batch.arrays.gusts, kGustsSize, kWakeSpeed, members, member);
    Vec3s down = rotate(pose.at[kQuaternion], VECTOR(pose, kQuaternion + 1), along_z(splat(-1.0f)));
    Vec3s offset = (VECTOR(own, 0) - VECTOR(pose, kPosition)) * (1.0f / wake.at[1]);
    Floats below = max(dot(offset, down), splat(0.0f)), run = below + 5.817f;
    Floats aside = length(cross(offset, down)) / (0.07668f * run);
    Floats profile = 1.0f + 0.41421356f * aside * aside;
    sum = sum + down * (wake.at[0] * min(below, splat(1.0f)) * 10.11f / (run * profile * profile));
  }
  write_vector(drones, batch.arrays.downwash, 1, 0, sum);
}
