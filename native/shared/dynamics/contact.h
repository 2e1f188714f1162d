// Contact of a drone's spheres with the solids: impulses with friction, and a stop at first touch.
#pragma once

#include "solids.h"

static const int kMostSpheres = kBodySphereCount + kRotors, kSweeps = 24;
static const float kSlowestBounce = 0.5f;    // m/s
static const float kMostTurn = 0.5f;         // radians in a step, after an impact
static const float kRollingFriction = 0.1f;  // its lever, in radii; no real part is a ball

// One sphere and the surface nearest to it, in the body frame.
struct Contact {
  Mask is_active;
  Vec3s arm, normal, surface_velocity;
  Floats obstacle, gap, slop;
  Floats least_speed;  // away from the surface: it may close its gap, and no more
  Vec3s turning;       // the change in rates for each m/s along the normal
  Floats normal_mass, sliding_mass;
  Floats pressure;  // impulses so far, as changes in the drone's velocity
  Vec3s friction;
};

struct Contacts {
  Contact at[kMostSpheres];
};

struct Twist {
  Vec3s velocity, rates;
};

HYPERRAY_INLINE Vec3s slip_of(IN(Contact) contact, IN(Twist) twist) {
  return twist.velocity + cross(twist.rates, contact.arm) - contact.surface_velocity;
}

HYPERRAY_INLINE Vec3s turning_of(IN(Drones) drones, Vec3s arm, Vec3s push) {
  return times_matrix(drones, kInverseInertia, cross(arm, push)) *
         (1.0f / drones.parameter(kInverseMass));
}

HYPERRAY_INLINE Contact nearest_contact(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                        int sphere) {
  Vec3s centre = parameters3(drones, sphere_at(sphere));
  Floats radius = drones.parameter(sphere_at(sphere) + 3), distance = 2.0f * radius;
  Contact contact = {};
  int count = solid_count(batch) * sphere_count(batch);
  ROLLED for (int solid = 0; solid < solid_count(batch); ++solid) {
    int index = solid * sphere_count(batch) + sphere;
    Floats own = read_number(drones, batch.arrays.distances, count, index);
    Mask is_nearest = BOTH(own < distance, own > 0.0f);  // at 0, no side is the outside
    if (!any(is_nearest)) continue;
    Passage passage = passage_of(batch, drones, solid);
    Vec3s normal = rotate(passage.start.w, passage.start.axis,
                          read_vector(drones, batch.arrays.normals, count, index));
    Vec3s shift = carried(passage, placed(state, centre) - normal * own);
    distance = select(is_nearest, own, distance);
    contact.normal = select(is_nearest, to_body(state, normal), contact.normal);
    contact.surface_velocity = select(is_nearest, to_body(state, shift) * (1 / batch.settings.dt),
                                      contact.surface_velocity);
    contact.obstacle =
        select(is_nearest, splat(float(solid - first_obstacle(batch))), contact.obstacle);
  }
  contact.is_active = distance < 2.0f * radius;
  contact.arm = centre - contact.normal * radius;
  contact.gap = distance - radius;
  contact.slop = kSlop * radius;
  contact.least_speed = max(contact.gap, splat(0.0f)) * (-1 / batch.settings.dt);
  return contact;
}

HYPERRAY_INLINE void find_masses(IN(Drones) drones, INOUT(Contact) contact) {
  contact.turning = turning_of(drones, contact.arm, contact.normal);
  Floats along = dot(cross(contact.turning, contact.arm), contact.normal), all = splat(0.0f);
  UNROLL for (int i = 0; i < 3; ++i) {
    Vec3s axis =
        vec(splat(i == 0 ? 1.0f : 0.0f), splat(i == 1 ? 1.0f : 0.0f), splat(i == 2 ? 1.0f : 0.0f));
    all += dot(cross(turning_of(drones, contact.arm, axis), contact.arm), axis);
  }
  contact.normal_mass = select(contact.is_active, 1.0f / (1.0f + along), splat(0.0f));
  // The two tangents together, which errs toward too small a step.
  contact.sliding_mass = select(contact.is_active, 1.0f / (1.0f + all - along), splat(0.0f));
}

// One step of projected Gauss-Seidel, with Coulomb's cone. None adds kinetic energy.
HYPERRAY_INLINE void press(IN(Drones) drones, INOUT(Contact) contact, INOUT(Twist) twist) {
  Floats lack = contact.least_speed - dot(slip_of(contact, twist), contact.normal);
  Floats change = max(lack * contact.normal_mass, -contact.pressure);
  contact.pressure += change;
  twist.velocity = twist.velocity + contact.normal * change;
  twist.rates = twist.rates + contact.turning * change;

  Vec3s slip = slip_of(contact, twist);
  slip = slip - contact.normal * dot(slip, contact.normal);
  Vec3s wanted = contact.friction - slip * contact.sliding_mass;
  Floats most = drones.parameter(kFriction) * contact.pressure;
  wanted = wanted * min(most / max(length(wanted), splat(1e-15f)), splat(1.0f));
  twist.velocity = twist.velocity + (wanted - contact.friction);
  twist.rates = twist.rates + turning_of(drones, contact.arm, wanted - contact.friction);
  contact.friction = wanted;
}

// Without this, a drone that lies on its propellers would rock for ever.
HYPERRAY_INLINE void resist_rolling(IN(Batch) batch, IN(Drones) drones, IN(Contacts) contacts,
                                    INOUT(Twist) twist) {
  Floats most = splat(0.0f);
  ROLLED for (int k = kFeet; k < sphere_count(batch); ++k) {
    most += contacts.at[k].pressure * contacts.at[k].slop * (kRollingFriction / kSlop);
  }
  Floats rate = max(length(twist.rates), splat(1e-15f));
  Vec3s axis = twist.rates * (1.0f / rate);
  Floats loss = most * dot(axis, times_matrix(drones, kInverseInertia, axis)) /
                drones.parameter(kInverseMass);
  twist.rates = twist.rates * max(1.0f - loss / rate, splat(0.0f));
}

// Raises `motion` along the contact's normal by `lack`, if that is above 0.
HYPERRAY_INLINE Vec3s raised(Vec3s motion, IN(Contact) contact, Floats lack) {
  return motion + contact.normal * select(contact.is_active, max(lack, splat(0.0f)), splat(0.0f));
}

// Of the most fragile part that is pressed, and with the speed of the hardest touch.
HYPERRAY_INLINE void note_touch(IN(Contact) contact, int sphere, IN(State) before,
                                IN(Twist) arriving, INOUT(Rows<kContactSize>) report) {
  float part = float(sphere < kFeet ? kOnFeet : sphere < kBodySphereCount ? kOnBody : kOnPropeller);
  Mask pressed = contact.pressure > 0.0f;
  Floats speed = select(pressed, -dot(slip_of(contact, arriving), contact.normal), splat(0.0f));
  Mask is_worst = BOTH(pressed, EITHER(report.at[kPart]<part, speed> report.at[kImpactSpeed]));
  report.at[kPart] = select(is_worst, splat(part), report.at[kPart]);
  report.at[kObstacle] = select(is_worst, contact.obstacle, report.at[kObstacle]);
  report.at[kImpactSpeed] = max(speed, report.at[kImpactSpeed]);
  SET_VECTOR(report, kContactPoint, select(is_worst, contact.arm, VECTOR(report, kContactPoint)));
  SET_VECTOR(report, kContactNormal,
             select(is_worst, to_world(before, contact.normal), VECTOR(report, kContactNormal)));
}

// Replaces the free flight from `before` to `state`, for the drones that it would press on a solid.
HYPERRAY_INLINE void resolve_contacts(IN(Batch) batch, IN(Drones) drones, IN(State) before,
                                      INOUT(State) state) {
  float dt = batch.settings.dt;
  int count = sphere_count(batch);
  Twist unhindered = {to_body(before, VECTOR(state, kVelocity)), VECTOR(state, kRates)};
  Contacts contacts = {};
  Floats least_gap = splat(1e30f);
  ROLLED for (int k = 0; k < count; ++k) {
    contacts.at[k] = nearest_contact(batch, drones, before, k);
    least_gap = min(contacts.at[k].gap - contacts.at[k].slop, least_gap);
  }
  // A surface is taken for a plane, which holds only for a short way. A quick approach is left to
  // the sweep, or the drone would hit the planes of edges that it only passes.
  Floats active = splat(0.0f);
  ROLLED for (int k = 0; k < count; ++k) {
    Floats way = -dot(slip_of(contacts.at[k], unhindered), contacts.at[k].normal) * dt;
    Mask is_slow = way < contacts.at[k].slop * (0.5f / kSlop);
    contacts.at[k].is_active = BOTH(contacts.at[k].is_active, EITHER(least_gap < 0.0f, is_slow));
    active = select(contacts.at[k].is_active, splat(1.0f), active);
  }
  Rows<kContactSize> report = {};
  if (any(active > 0.0f)) {
    Twist twist = unhindered;
    ROLLED for (int k = 0; k < count; ++k) find_masses(drones, contacts.at[k]);
    ROLLED for (int sweep = 0; sweep < kSweeps; ++sweep) {
      ROLLED for (int k = 0; k < count; ++k) {
        if (any(contacts.at[k].is_active)) press(drones, contacts.at[k], twist);
      }
      if (sweep == kSweeps / 3) resist_rolling(batch, drones, contacts, twist);
    }
    // A faster spin could carry a sphere through a wall, and the frame would break anyway.
    twist.rates = twist.rates * (kMostTurn / max(length(twist.rates) * dt, splat(kMostTurn)));

    Twist arriving = {to_body(before, VECTOR(before, kVelocity)), VECTOR(before, kRates)};
    Vec3s lift = each(splat(0.0f));
    ROLLED for (int k = 0; k < count; ++k) {
      IN(Contact) contact = contacts.at[k];
      twist.velocity = raised(twist.velocity, contact,
                              contact.least_speed - dot(slip_of(contact, twist), contact.normal));
      lift = raised(lift, contact, -contact.gap - contact.slop - dot(lift, contact.normal));
      note_touch(contact, k, before, arriving, report);
    }
    Vec3s way = twist.velocity * dt + lift;
    // Only the centre of mass's own approach bounces, so that no spin is turned into more energy.
    ROLLED for (int k = 0; k < count; ++k) {
      IN(Contact) contact = contacts.at[k];
      Floats approach = dot(contact.surface_velocity - arriving.velocity, contact.normal);
      Floats leaving = dot(twist.velocity - contact.surface_velocity, contact.normal);
      Mask bounces = BOTH(contact.pressure > 0.0f, approach > kSlowestBounce);
      Floats bounce = drones.parameter(kRestitution) * approach;
      Floats lack = bounce - dot(slip_of(contact, twist), contact.normal);
      twist.velocity = raised(twist.velocity, contact,
                              select(bounces, min(lack, bounce - leaving), splat(0.0f)));
    }

    Mask touches = EITHER(report.at[kPart] > 0.0f, dot(lift, lift) > 0.0f);
    Floats angle = max(length(twist.rates) * dt, splat(1e-15f)), w = before.at[kQuaternion];
    Vec3s halfway = direction_of(0.5f * angle), axis = VECTOR(before, kQuaternion + 1);
    Vec3s turn = twist.rates * (dt * halfway.y / angle);
    State held = state;
    SET_VECTOR(held, kPosition, placed(before, way));
    held.at[kQuaternion] = w * halfway.x - dot(axis, turn);
    SET_VECTOR(held, kQuaternion + 1, turn * w + axis * halfway.x + cross(axis, turn));
    SET_VECTOR(held, kVelocity, to_world(before, twist.velocity));
    SET_VECTOR(held, kRates, twist.rates);
    UNROLL for (int i = 0; i < kMotors; ++i) state.at[i] = select(touches, held.at[i], state.at[i]);
    Floats force =
        length(twist.velocity - unhindered.velocity) / (drones.parameter(kInverseMass) * dt);
    report.at[kContactForce] = select(touches, force, splat(0.0f));
  }
  drones.write(batch.arrays.contact, report);
}

// Ends the step where a sphere first met a solid. The next step finds it touching.
HYPERRAY_INLINE void stop_at_first_touch(IN(Batch) batch, IN(Drones) drones, IN(State) before,
                                         INOUT(State) state) {
  int spheres = sphere_count(batch), count = solid_count(batch) * spheres;
  Floats share = splat(1.0f);
  Vec3s shift = each(splat(0.0f));
  ROLLED for (int solid = 0; solid < solid_count(batch); ++solid) {
    Floats earlier = share;
    ROLLED for (int k = 0; k < spheres; ++k) {
      share =
          min(read_number(drones, batch.arrays.sweep_shares, count, solid * spheres + k), share);
    }
    if (!any(share < earlier)) continue;
    Vec3s own = carried(passage_of(batch, drones, solid), VECTOR(before, kPosition));
    shift = select(share < earlier, own, shift);
  }
  Mask stops = share < 1.0f;
  if (!any(stops)) return;
  State stopped = state;
  UNROLL for (int i = 0; i < kVelocity; ++i) stopped.at[i] = mix(before.at[i], state.at[i], share);
  // A moving solid takes it along for the rest of the step, in which it does not fall.
  SET_VECTOR(stopped, kPosition, VECTOR(stopped, kPosition) + shift * (1.0f - share));
  Floats sinking = max(-state.at[kVelocity + 2], splat(0.0f));
  stopped.at[kVelocity + 2] += min((1.0f - share) * (kGravity * batch.settings.dt), sinking);
  bound(drones, true, stopped);
  UNROLL for (int i = 0; i < kMotors; ++i) state.at[i] = select(stops, stopped.at[i], state.at[i]);
}
