#pragma once

#include <cstddef>
#include <functional>

namespace hyperray {

// Calls work(begin, end) over [0, count) in runs of `grain`, on this thread and up to threads − 1
// pooled ones. Calls from several threads take turns, and a call within a call stays on its thread.
// The first exception ends the work, and is rethrown here. A forked child starts a pool of its own.
void parallel_for(size_t count, size_t grain, int threads,
                  const std::function<void(size_t, size_t)>& work);

// While one lives, long work on its thread calls `check` some 20 times a second. A check that
// throws ends that work.
class InterruptCheck {
 public:
  explicit InterruptCheck(std::function<void()> check);
  ~InterruptCheck();

  // parallel_for does this between runs; a run that can be long does it too.
  static void poll();

 private:
  std::function<void()> check_;
  InterruptCheck* outer_;
  double due_;
};

}  // namespace hyperray
