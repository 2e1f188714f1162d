// How native work that may be long is called from Python.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <stdexcept>

#include "cpu/parallel.h"

namespace hyperray {

// Lets one thread end the calls of others, which see no signal.
struct Cancellation {
  std::atomic<bool> requested{false};
};

// While one lives the GIL is released, and yet Python's signal handlers run, so Ctrl-C works.
class LongCall {
 public:
  explicit LongCall(const Cancellation* cancellation = nullptr)
      : check_([cancellation, signals = on_main_thread()] {
          if (cancellation && cancellation->requested) throw std::runtime_error("cancelled");
          if (!signals) return;
          pybind11::gil_scoped_acquire locked;
          if (PyErr_CheckSignals()) throw pybind11::error_already_set();
        }) {}

 private:
  static bool on_main_thread() {
    auto main_thread = pybind11::module_::import("threading").attr("main_thread")();
    return main_thread.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
  }

  InterruptCheck check_;
  pybind11::gil_scoped_release unlocked_;
};

}  // namespace hyperray
