#include "parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace hyperray {
namespace {

constexpr double kCheckInterval = 0.05;  // seconds

thread_local InterruptCheck* innermost_check = nullptr;
thread_local bool has_turn = false;

double seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Waking a sleeping thread takes about as long as a small frame, so waits start by polling.
template <class Ready>
void poll_briefly(Ready ready) {
  auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (!ready() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
}

class ThreadPool {
 public:
  void run(int helpers, const std::function<void()>& task) {
    std::unique_lock turn(turn_, std::defer_lock);
    while (!turn.try_lock_for(std::chrono::duration<double>(kCheckInterval)))
      InterruptCheck::poll();
    grow(helpers);
    std::unique_lock lock(mutex_);
    task_ = &task;
    vacancies_ = helpers;
    lock.unlock();
    for (int helper = 0; helper < helpers; ++helper) wake_.notify_one();
    has_turn = true;
    task();
    has_turn = false;

    // The work has all been claimed, so helpers that have not joined yet need not.
    lock.lock();
    vacancies_ = 0;
    lock.unlock();
    poll_briefly([&] { return working_ == 0; });
    lock.lock();
    done_.wait(lock, [&] { return working_ == 0; });
  }

 private:
  void grow(int helpers) {
    try {
      for (; size_ < helpers; ++size_) std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {
      // At the system's limit of threads, those that exist do the work.
    }
  }

  void serve() {
    has_turn = true;
    for (;;) {
      poll_briefly([&] { return vacancies_ > 0; });
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return vacancies_ > 0; });
      --vacancies_;
      ++working_;
      lock.unlock();
      (*task_)();
      lock.lock();
      if (--working_ == 0) done_.notify_one();
    }
  }

  std::timed_mutex turn_;
  std::mutex mutex_;
  std::condition_variable wake_, done_;
  const std::function<void()>* task_ = nullptr;
  std::atomic<int> vacancies_{0}, working_{0};
  int size_ = 0;
};

// Never destroyed: its threads outlive static destructors, and do not exist after a fork.
ThreadPool* pool = [] {
#ifndef _WIN32
  pthread_atfork(nullptr, nullptr, [] { pool = new ThreadPool; });
#endif
  return new ThreadPool;
}();

}  // namespace

InterruptCheck::InterruptCheck(std::function<void()> check)
    : check_(std::move(check)), outer_(innermost_check), due_(seconds() + kCheckInterval) {
  innermost_check = this;
}

InterruptCheck::~InterruptCheck() { innermost_check = outer_; }

void InterruptCheck::poll() {
  InterruptCheck* own = innermost_check;
  if (!own || seconds() < own->due_) return;
  own->check_();
  own->due_ = seconds() + kCheckInterval;
}

void parallel_for(size_t count, size_t grain, int threads,
                  const std::function<void(size_t, size_t)>& work) {
  size_t runs = (count + grain - 1) / grain;
  std::atomic<size_t> next{0};
  auto take_runs = [&] {
    for (size_t run; (run = next++) < runs;) {
      if (run) InterruptCheck::poll();
      work(run * grain, std::min(count, (run + 1) * grain));
    }
  };
  if (threads <= 1 || runs <= 1 || has_turn) return take_runs();

  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  auto caller = std::this_thread::get_id();
  pool->run(int(std::min<size_t>(threads, runs)) - 1, [&] {
    try {
      if (std::this_thread::get_id() == caller) return take_runs();
      InterruptCheck follow_caller([&] {
        if (failed) throw std::exception();
      });
      take_runs();
    } catch (...) {
      next = runs;
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hyperray
