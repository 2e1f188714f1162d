// hyperray._watchdog: ends the process soon after a signal, whatever Python is busy with.
// A thread of Python's could not, since a decoder or a sort may hold the GIL for many seconds.
#include <pybind11/pybind11.h>

#include <chrono>
#include <mutex>
#include <set>

#include "system.h"

namespace {

using namespace hyperray::watchdog;

// Never destroyed, because the thread may wake while the process exits.
auto& mutex = *new std::mutex;
auto& drafts = *new std::multiset<std::string>;
long owner = 0;  // the process that is watched; a forked child has no watchdog

void remove_drafts() {
  for (const std::string& path : drafts) {
    std::error_code error;
    // Other threads may still be adding files to a folder.
    for (int attempt = 0; attempt < 10; ++attempt) {
      std::filesystem::remove_all(as_path(path), error);
      if (!error) break;
    }
  }
}

void end(int status, bool abrupt) {
  mutex.lock();  // for good, so that no new draft is begun
  remove_drafts();
  if (abrupt) show_cursor();  // which a progress bar hides
  exit_now(status);
}

void watch(intptr_t socket, double seconds) {
  unsigned char number = 0;
  while (number != SIGINT && number != SIGTERM && number != kHangup) {
    if (!receive(socket, number)) return;
  }
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  end(128 + number, true);
}

void start(intptr_t socket, double seconds) {
  owner = process_id();
  detach_without_signals([=] { watch(socket, seconds); });
}

void add(const std::string& path) {
  if (owner != process_id()) return;
  const std::lock_guard lock(mutex);
  drafts.insert(path);
}

void discard(const std::string& path) {
  if (owner != process_id()) return;
  const std::lock_guard lock(mutex);
  if (const auto found = drafts.find(path); found != drafts.end()) drafts.erase(found);
}

bool has_drafts() {
  const std::lock_guard lock(mutex);
  return !drafts.empty();
}

}  // namespace

PYBIND11_MODULE(_watchdog, module) {
  module.def("start", start);
  module.def("add", add);
  module.def("discard", discard);
  module.def("has_drafts", has_drafts);
  module.def("end", end);
}
