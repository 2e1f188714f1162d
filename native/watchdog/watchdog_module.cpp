// hyperray._watchdog: ends the process soon after a signal, whatever Python is busy with.
// A thread of Python's could not, since a decoder or a sort may hold the GIL for many seconds.
#include <poll.h>
#include <pybind11/pybind11.h>
#include <signal.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <thread>

namespace {

// Never destroyed, because the thread may wake while the process exits.
auto& mutex = *new std::mutex;
auto& drafts = *new std::multiset<std::string>;
pid_t owner = 0;  // the process that is watched; a forked child has no watchdog

void remove_drafts() {
  for (const std::string& path : drafts) {
    std::error_code error;
    // Other threads may still be adding files to a folder.
    for (int attempt = 0; attempt < 10; ++attempt) {
      std::filesystem::remove_all(path, error);
      if (!error) break;
    }
  }
}

// A progress bar hides it. A terminal that is held by Ctrl-S must not hold us too.
void show_cursor() {
  static constexpr char kCode[] = "\x1b[?25h\n";
  pollfd terminal{STDERR_FILENO, POLLOUT, 0};
  if (isatty(STDERR_FILENO) && poll(&terminal, 1, 0) > 0) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, kCode, sizeof kCode - 1);
  }
}

void end(int status, bool abrupt) {
  mutex.lock();  // for good, so that no new draft is begun
  remove_drafts();
  if (abrupt) show_cursor();
  _exit(status);
}

void watch(int descriptor, double seconds) {
  unsigned char number = 0;
  while (number != SIGINT && number != SIGTERM && number != SIGHUP) {
    const auto count = read(descriptor, &number, 1);
    if (count == 0 || (count < 0 && errno != EINTR)) return;
  }
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  end(128 + number, true);
}

void start(int descriptor, double seconds) {
  owner = getpid();
  // The thread inherits this mask. A signal that it took would not wake the main thread.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(watch, descriptor, seconds).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void add(const std::string& path) {
  if (owner != getpid()) return;
  const std::lock_guard lock(mutex);
  drafts.insert(path);
}

void discard(const std::string& path) {
  if (owner != getpid()) return;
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
