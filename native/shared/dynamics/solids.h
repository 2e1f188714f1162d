// The scene and the obstacles around a drone, and what the kernels ask of them.
//
// The renderer answers between the kernels. Each solid is asked in its own frame, so that a moving
// one is swept against as if it stood still.
#pragma once

#include "motion.h"

// Shares of a sphere's radius. It touches within the first of a surface, and is lifted out if it is
// deeper than that. Sweeps stop it at the second, since lifting would give it energy.
static const float kSlop = 0.1f, kSweepDepth = 0.04f;
static const float kGroundReach = 8.0f;  // rotor radii; beyond it the effect is below 0.1%

struct Pose {
  Vec3s place;
  Floats w;
  Vec3s axis;
};

HYPERRAY_INLINE Vec3s into(IN(Pose) pose, Vec3s point) {
  return rotate(-pose.w, pose.axis, point - pose.place);
}

HYPERRAY_INLINE Vec3s out_of(IN(Pose) pose, Vec3s point) {
  return rotate(pose.w, pose.axis, point) + pose.place;
}

HYPERRAY_INLINE Pose read_pose(IN(Drones) drones, uint64_t array, int count, int index) {
  Rows<7> row = drones.read_part<7>(array, 7 * count, 7 * index, 7);
  Floats size = sqrt(row.at[3] * row.at[3] + dot(VECTOR(row, 4), VECTOR(row, 4)));
  Floats scale = 1.0f / max(size, splat(1e-15f));
  Pose pose = {VECTOR(row, 0), row.at[3] * scale, VECTOR(row, 4) * scale};
  return pose;
}

HYPERRAY_INLINE int first_obstacle(IN(Batch) batch) { return batch.arrays.scene_pose != 0 ? 1 : 0; }

HYPERRAY_INLINE int solid_count(IN(Batch) batch) {
  return first_obstacle(batch) + batch.settings.obstacles;
}

// A solid's poses at the start of this step, and at its end.
struct Passage {
  Pose start, end;
};

HYPERRAY_INLINE Passage passage_of(IN(Batch) batch, IN(Drones) drones, int solid) {
  int obstacle = solid - first_obstacle(batch), count = batch.settings.obstacles;
  if (obstacle < 0) {
    Pose pose = read_pose(drones, batch.arrays.scene_pose, 1, 0);
    Passage still = {pose, pose};
    return still;
  }
  Pose end = read_pose(drones, batch.arrays.obstacle_poses, count, obstacle);
  Pose start = read_pose(drones, batch.arrays.earlier_poses, count, obstacle);
  Mask is_new = BOTH(start.w == 0.0f, dot(start.axis, start.axis) == 0.0f);  // a reset clears it
  Passage passage = {{select(is_new, end.place, start.place), select(is_new, end.w, start.w),
                      select(is_new, end.axis, start.axis)},
                     end};
  return passage;
}

// How far the solid carries a point during this step.
HYPERRAY_INLINE Vec3s carried(IN(Passage) passage, Vec3s point) {
  Vec3s local = into(passage.start, point);
  return out_of(passage.end, local) - out_of(passage.start, local);
}

HYPERRAY_INLINE void keep_obstacle_poses(IN(Batch) batch, IN(Drones) drones) {
  int count = batch.settings.obstacles;
  ROLLED for (int i = 0; i < count; ++i) {
    Rows<7> pose = drones.read_part<7>(batch.arrays.obstacle_poses, 7 * count, 7 * i, 7);
    drones.write_part(batch.arrays.earlier_poses, 7 * count, 7 * i, 7, pose);
  }
}

HYPERRAY_INLINE int sphere_count(IN(Batch) batch) { return kBodySphereCount + rotor_count(batch); }

// The column of its centre, which its radius follows.
HYPERRAY_INLINE int sphere_at(int sphere) {
  return sphere < kBodySphereCount ? kBodySpheres + 4 * sphere
                                   : extras_of(sphere - kBodySphereCount) + kGuard;
}

HYPERRAY_INLINE Vec3s placed(IN(State) state, Vec3s point) {
  return VECTOR(state, kPosition) + to_world(state, point);
}

// The least of the solids' answers for one of `probes`.
HYPERRAY_INLINE Floats least_answer(IN(Batch) batch, IN(Drones) drones, uint64_t answers,
                                    int probes, int probe) {
  Floats least = splat(1e30f);
  ROLLED for (int solid = 0; solid < solid_count(batch); ++solid) {
    least = min(read_number(drones, answers, solid_count(batch) * probes, solid * probes + probe),
                least);
  }
  return least;
}

// Fills `points`, `ways` and `limits` for the query that the settings name.
HYPERRAY_INLINE void aim_queries(IN(Batch) batch, IN(Drones) drones) {
  int aim = batch.settings.aim;
  int probes = aim == kAimBeam ? 1 : aim == kAimGround ? rotor_count(batch) : sphere_count(batch);
  int count = solid_count(batch) * probes;
  State state = read_state(batch, drones, batch.arrays.state), before = state;
  if (aim == kAimSweep) before = read_state(batch, drones, batch.arrays.before);
  ROLLED for (int solid = 0; solid < solid_count(batch); ++solid) {
    Passage passage = passage_of(batch, drones, solid);
    ROLLED for (int probe = 0; probe < probes; ++probe) {
      int index = solid * probes + probe;
      Vec3s point = same3(batch.settings.beam_origin), way = same3(batch.settings.beam_direction);
      Floats limit = splat(batch.settings.beam_reach);
      if (aim == kAimGround) {
        point = parameters3(drones, extras_of(probe) + kHub);
        way = -parameters3(drones, probe * kRotorSize + kForce);
        limit = kGroundReach * drones.parameter(kRotorRadius);
      } else if (aim != kAimBeam) {
        point = parameters3(drones, sphere_at(probe));
        limit = 2.0f * drones.parameter(sphere_at(probe) + 3);
      }
      Vec3s start = into(passage.start, placed(before, point));
      way = rotate(-passage.start.w, passage.start.axis, to_world(state, way));
      if (aim == kAimSweep) {
        // It starts clear of the solid, so what the drone already touches cannot hold it fast.
        Floats room = read_number(drones, batch.arrays.distances, count, index);
        limit = min(0.5f * (1 - kSweepDepth) * limit, (1 - kSweepDepth) * room);
        way = into(passage.end, placed(state, point)) - start;
      }
      write_vector(drones, batch.arrays.points, count, index, start);
      write_vector(drones, batch.arrays.ways, count, index, way);
      write_number(drones, batch.arrays.limits, count, index, limit);
    }
  }
}

// Cheeseman and Bennett's (1955) ground effect for each rotor, which fades with the airspeed.
HYPERRAY_INLINE Rotors ground_cushion(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                      Vec3s wind) {
  Vec3s air = (VECTOR(state, kVelocity) - wind) * (1.0f / drones.parameter(kInflow));
  Floats strength = drones.parameter(kGroundEffect) / (1.0f + air.x * air.x + air.y * air.y);
  Rotors cushion = {};
  ROLLED for (int i = 0; i < rotor_count(batch); ++i) {
    Floats height = least_answer(batch, drones, batch.arrays.ground_ranges, rotor_count(batch), i);
    Floats nearness = 0.25f / max(height / drones.parameter(kRotorRadius), splat(0.5f));
    Floats share = min(strength * nearness * nearness, splat(0.5f));
    cushion.at[i] = share / (1.0f - share);
  }
  return cushion;
}
