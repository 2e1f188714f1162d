// The nodes and the splats that wait for their turn in a front-to-back walk. They manage their own
// memory, for the reason that simd.h gives.
#pragma once

#include <cstdlib>
#include <new>

#include "tile_grid.h"

namespace hyperray::HYPERRAY_ISA {

template <class Item>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  ~Buffer() { free(items_); }

  // It keeps what it holds.
  HYPERRAY_INLINE void reserve(size_t count) {
    if (count <= room_) return;
    void* moved = realloc(items_, (room_ = 2 * count + 1024) * sizeof(Item));
    if (!moved) throw std::bad_alloc();
    items_ = static_cast<Item*>(moved);
  }
  HYPERRAY_INLINE operator Item*() const { return items_; }

 private:
  Item* items_ = nullptr;
  size_t room_ = 0;
};

// A binary heap, with the nearest run on top.
class RunQueue {
 public:
  struct Entry {
    float nearest;
    uint32_t run;
    Blocks blocks;  // that it may touch
  };

  bool empty() const { return !count_; }
  const Entry& top() const { return entries_[0]; }
  float nearest() const { return count_ ? entries_[0].nearest : kInfinity; }

  HYPERRAY_INLINE void push(Entry entry) {
    entries_.reserve(count_ + 1);
    lift(count_++, entry);
  }

  HYPERRAY_INLINE Entry pop() {
    Entry top = entries_[0];
    size_t hole = 0;
    // The hole sinks to the bottom, which takes no branch that is hard to predict.
    for (size_t child = 1; child + 1 < count_; hole = child, child = 2 * child + 1) {
      child += entries_[child + 1].nearest < entries_[child].nearest;
      entries_[hole] = entries_[child];
    }
    if (hole < --count_) lift(hole, entries_[count_]);
    return top;
  }

 private:
  HYPERRAY_INLINE void lift(size_t hole, Entry entry) {
    for (; hole && entry.nearest < entries_[(hole - 1) / 2].nearest; hole = (hole - 1) / 2)
      entries_[hole] = entries_[(hole - 1) / 2];
    entries_[hole] = entry;
  }

  Buffer<Entry> entries_;
  size_t count_ = 0;
};

// Splats, each with the bits of its distance, which sort as the distance does.
class SplatQueue {
 public:
  size_t size() const { return waiting_.count; }

  HYPERRAY_INLINE void push(Floats distances, Ints indexes, uint32_t lanes) {
    waiting_.reserve(waiting_.count);
    waiting_.append(as_ints(distances), indexes, lanes);
  }

  // Removes those nearer than `frontier`, and returns their indexes by distance and then by index.
  // A vector more can be read.
  const uint32_t* take(float frontier, size_t& count) {
    size_t total = waiting_.count;
    ready_.reserve(total), spare_.reserve(total);
    ready_.count = waiting_.count = 0;
    Ints least = splat(INT32_MAX), most{};
    for (size_t first = 0; first < total; first += kLanes) {
      Ints keys = load<Ints>(waiting_.keys + first), indexes = load<Ints>(waiting_.indexes + first);
      Mask present = lane_numbers() < int32_t(total - first);
      Mask due = present & (as_floats(keys) < frontier);
      least = select(due, min(least, keys), least), most = select(due, max(most, keys), most);
      ready_.append(keys, indexes, bits(due));
      waiting_.append(keys, indexes, bits(present & ~due));
    }
    if (!(count = ready_.count)) return nullptr;
    uint32_t lowest = min_lanes(least)[0], highest = -min_lanes(-most)[0];
    Columns sorted{ready_.keys, ready_.indexes}, other{spare_.keys, spare_.indexes};
    if (radix_sort(sorted, other, count, lowest, highest - lowest)) swap(sorted, other);
    for (size_t first = 0, end; first + 1 < count; first = end) {
      for (end = first + 1; end < count && sorted.keys[end] == sorted.keys[first];) ++end;
      if (end > first + 1) sort_indexes(sorted.indexes + first, other.indexes, end - first);
    }
    return sorted.indexes;
  }

 private:
  struct List {
    Buffer<uint32_t> keys, indexes;
    size_t count = 0;

    HYPERRAY_INLINE void reserve(size_t size) {
      keys.reserve(size + kLanes), indexes.reserve(size + kLanes);
    }
    HYPERRAY_INLINE void append(Ints new_keys, Ints new_indexes, uint32_t lanes) {
      store_compressed(keys + count, new_keys, lanes);
      store_compressed(indexes + count, new_indexes, lanes);
      count += count_bits(lanes);
    }
  };

  struct Columns {
    uint32_t *keys, *indexes;
  };

  static void swap(Columns& a, Columns& b) {
    Columns was = a;
    a = b, b = was;
  }

  // Returns whether the result is in `to`.
  static bool radix_sort(Columns from, Columns to, size_t count, uint32_t least, uint32_t range) {
    bool moved = false;
    for (int shift = 0; shift < 32 && range >> shift; shift += 8, moved = !moved, swap(from, to)) {
      auto digit = [&](size_t item) { return (from.keys[item] - least) >> shift & 255; };
      uint32_t starts[256] = {}, total = 0;
      for (size_t item = 0; item < count; ++item) ++starts[digit(item)];
      for (uint32_t& start : starts) total += start, start = total - start;
      for (size_t item = 0; item < count; ++item) {
        uint32_t place = starts[digit(item)]++;
        to.keys[place] = from.keys[item], to.indexes[place] = from.indexes[item];
      }
    }
    return moved;
  }

  // Ties are few, unless a flat wall squarely faces the camera.
  static void sort_indexes(uint32_t* indexes, uint32_t* spare, size_t count) {
    if (count > 16) {  // four digits leave the result where it began
      radix_sort({indexes, indexes}, {spare, spare}, count, 0, UINT32_MAX);
      return;
    }
    for (size_t item = 1; item < count; ++item) {
      uint32_t index = indexes[item];
      size_t hole = item;
      for (; hole && indexes[hole - 1] > index; --hole) indexes[hole] = indexes[hole - 1];
      indexes[hole] = index;
    }
  }

  List waiting_, ready_, spare_;
};

}  // namespace hyperray::HYPERRAY_ISA
