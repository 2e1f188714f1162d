// Where a camera is at any time, and which rays its pixels have.
#pragma once

#include "cpu/trace/tile_grid.h"
#include "texture.h"

namespace hyperray::HYPERRAY_ISA {

struct Vector {
  double x, y, z;

  Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  Vector operator-(Vector v) const { return {x - v.x, y - v.y, z - v.z}; }
  Vector operator*(double scale) const { return {x * scale, y * scale, z * scale}; }
  double dot(Vector v) const { return x * v.x + y * v.y + z * v.z; }
  Vector cross(Vector v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
  void store(float* to) const { to[0] = x, to[1] = y, to[2] = z; }
  Vec3s lanes() const { return {splat(float(x)), splat(float(y)), splat(float(z))}; }
};

struct Quaternion {
  double w;
  Vector v;

  Quaternion operator*(Quaternion q) const {
    return {w * q.w - v.dot(q.v), q.v * w + v * q.w + v.cross(q.v)};
  }
  Vector turn(Vector point) const {
    Vector twice = v.cross(point) * 2;
    return point + twice * w + v.cross(twice);
  }
};

// A camera's place and axes in the world, in OpenCV's order.
struct CameraFrame {
  Vector origin, right, down, forward;

  CameraFrame(Vector position, Quaternion turn)
      : origin(position),
        right(turn.turn({0, -1, 0})),
        down(turn.turn({0, 0, -1})),
        forward(turn.turn({1, 0, 0})) {}

  Vec3s to_optical(Vec3s world) const {
    return {dot(right.lanes(), world), dot(down.lanes(), world), dot(forward.lanes(), world)};
  }
};

// Screw motion at constant twist, from the previous pose at time 0 to this one at time 1.
class CameraPath {
 public:
  CameraPath(const RenderJob& job, size_t camera)
      : start_turn_(turn_of(job.previous ? job.previous : job.poses, camera)),
        start_(position_of(job.previous ? job.previous : job.poses, camera), start_turn_),
        end_(position_of(job.poses, camera), turn_of(job.poses, camera)),
        moves_(job.previous) {
    if (!moves_) return;
    Quaternion step = turn_of(job.poses, camera) * Quaternion{start_turn_.w, start_turn_.v * -1};
    double sine = __builtin_sqrt(step.v.dot(step.v));
    half_angle_ = __builtin_atan2(sine, __builtin_fabs(step.w));
    axis_ = step.v * (sine > 1e-12 ? __builtin_copysign(1 / sine, step.w) : 0);
  }

  CameraFrame at(double time) const {
    if (time == 1 || !moves_) return end_;
    if (time == 0) return start_;
    // Across the axis the path is an arc, whose chord shortens and turns back with the time.
    Vector shift = end_.origin - start_.origin, along = axis_ * axis_.dot(shift);
    double chord =
        half_angle_ > 1e-12 ? __builtin_sin(time * half_angle_) / __builtin_sin(half_angle_) : time;
    Vector across = about_axis((time - 1) * half_angle_ / 2).turn(shift - along) * chord;
    return {start_.origin + along * time + across, about_axis(time * half_angle_) * start_turn_};
  }

 private:
  static Vector position_of(const double* poses, size_t camera) {
    return {poses[7 * camera], poses[7 * camera + 1], poses[7 * camera + 2]};
  }
  static Quaternion turn_of(const double* poses, size_t camera) {
    return {poses[7 * camera + 3], position_of(poses + 4, camera)};
  }
  Quaternion about_axis(double half_angle) const {
    return {__builtin_cos(half_angle), axis_ * __builtin_sin(half_angle)};
  }

  Quaternion start_turn_;
  CameraFrame start_, end_;
  bool moves_;
  Vector axis_{};
  double half_angle_ = 0;
};

// One camera of a job.
class Camera {
 public:
  Camera(const RenderJob& job, size_t index)
      : job(job), index(index), path(job, index), fx(job.focals[index]), fy(fx * job.lens.aspect) {}

  // When a row of the frame that ends at `frame_end` closes.
  double row_time(double frame_end, int row) const {
    return job.height == 1 ? frame_end
                           : frame_end - job.timing.readout * (1 - row / (job.height - 1.0));
  }

  // At the end of the frame, whatever the row.
  Vec3s position() const { return path.at(1).origin.lanes(); }

  World world(size_t moment, int row) const {
    return World::at(job.worlds, job.world[index], moment, row);
  }

  // A pinhole's tile, whose first ray passes through the image position (column, row).
  TileRays tile_rays(const CameraFrame& frame, double column, double row) const {
    double x = column - job.lens.cx, y = row - job.lens.cy;
    Vector across = frame.right * (1 / fx), down = frame.down * (1 / fy);
    TileRays rays;
    rays.grid = &kPixelGrid;
    frame.origin.store(rays.origin);
    (frame.forward + across * x + down * y).store(rays.corner);
    across.store(rays.across);
    down.store(rays.down);
    frame.forward.store(rays.to_grid[0]);
    (frame.right * fx - frame.forward * x).store(rays.to_grid[1]);
    (frame.down * fy - frame.forward * y).store(rays.to_grid[2]);
    rays.reach_x = fx + __builtin_fabs(x) + kTileWidth;
    rays.reach_y = fy + __builtin_fabs(y) + kTileHeight;
    return rays;
  }

  // The world directions of pixels inside the image, shifted within the pixel. `width` is the
  // pixel's size at the direction's tip, and 0 where the lens images nothing.
  HYPERRAY_INLINE Vec3s directions(const CameraFrame& frame, Floats column, Floats row,
                                   float shift_x, float shift_y, Floats& width) const {
    if (!job.lens_rays) {
      width = splat(pinhole_width());
      return frame.forward.lanes() +
             frame.right.lanes() * ((column + shift_x - job.lens.cx) * float(1 / fx)) +
             frame.down.lanes() * ((row + shift_y - job.lens.cy) * float(1 / fy));
    }
    Ints pixel = truncate(row) * job.width + truncate(column);
    const LensRay* records[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) records[lane] = job.lens_rays + pixel[lane];
    Floats words[4];
    auto vector_at = [&](int offset) {
      load_transposed(records, offset, words);
      return Vec3s{words[0], words[1], words[2]};
    };
    Vec3s local = vector_at(0);
    width = words[3];
    if (shift_x != 0 || shift_y != 0)
      local = local + vector_at(4) * shift_x + vector_at(8) * shift_y;
    return frame.forward.lanes() * local.x - frame.right.lanes() * local.y -
           frame.down.lanes() * local.z;
  }

  float pinhole_width() const { return 1 / (fx < fy ? fx : fy); }

  HYPERRAY_INLINE ImagePoint pixel_of(Vec3s optical) const {
    return project(job.lens, fx, optical);
  }

  const RenderJob& job;
  const size_t index;
  const CameraPath path;
  const double fx, fy;
};

}  // namespace hyperray::HYPERRAY_ISA
