#pragma once

#include <cstddef>
#include <functional>

namespace hyperray {

// Calls work(begin, end) over [0, count) in runs of `grain`, on this thread and up to threads − 1
// pooled ones. Calls from several threads take turns; `work` must not call this again. The first
// exception is rethrown here. A forked child starts a pool of its own.
void parallel_for(size_t count, size_t grain, int threads,
                  const std::function<void(size_t, size_t)>& work);

}  // namespace hyperray
