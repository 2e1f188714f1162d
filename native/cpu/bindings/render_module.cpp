#include "arrays.h"

PYBIND11_MODULE(_render, module) {
  hyperray::bind_packing(module);
  hyperray::bind_tracing(module);
  hyperray::bind_lighting(module);
}
