// What the watchdog needs of the operating system.
#pragma once

#include <signal.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <thread>

#ifdef _WIN32
#include <winsock2.h>
// After winsock2.h, or it would bring the first Winsock.
#include <windows.h>
#else
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace hyperray::watchdog {

#ifdef _WIN32

constexpr int kHangup = SIGBREAK;

inline long process_id() { return GetCurrentProcessId(); }

// Python encodes a path as UTF-8 here.
inline std::filesystem::path as_path(const std::string& name) {
  return std::filesystem::u8path(name);
}

inline bool receive(intptr_t socket, unsigned char& byte) {
  return recv(socket, reinterpret_cast<char*>(&byte), 1, 0) == 1;
}

// Windows handles each signal on a new thread.
template <class Work>
void detach_without_signals(Work work) {
  std::thread(work).detach();
}

inline void show_cursor() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (CONSOLE_CURSOR_INFO cursor; GetConsoleCursorInfo(console, &cursor)) {
    cursor.bVisible = TRUE;
    SetConsoleCursorInfo(console, &cursor);
  }
}

// _exit would unload every library, and could wait for one of them.
inline void exit_now(int status) { TerminateProcess(GetCurrentProcess(), status); }

#else

constexpr int kHangup = SIGHUP;

inline long process_id() { return getpid(); }

inline std::filesystem::path as_path(const std::string& name) { return name; }

inline bool receive(intptr_t socket, unsigned char& byte) {
  for (;;) {
    const auto count = recv(socket, &byte, 1, 0);
    if (count >= 0 || errno != EINTR) return count == 1;
  }
}

// The thread inherits this mask. A signal that it took would not wake the main thread.
template <class Work>
void detach_without_signals(Work work) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(work).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

// A terminal that is held by Ctrl-S must not hold us too.
inline void show_cursor() {
  static constexpr char kCode[] = "\x1b[?25h\n";
  pollfd terminal{STDERR_FILENO, POLLOUT, 0};
  if (isatty(STDERR_FILENO) && poll(&terminal, 1, 0) > 0) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, kCode, sizeof kCode - 1);
  }
}

inline void exit_now(int status) { _exit(status); }

#endif

}  // namespace hyperray::watchdog
