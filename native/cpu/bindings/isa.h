// Picks, at run time, among the copies of a kernel that were compiled per instruction set.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// HYPERRAY_FOR_EACH_ISA(X, ...) calls X(namespace, ...) for each compiled set, the fastest first.
#include "compiled_isas.h"

namespace hyperray {

inline bool processor_has(const std::string& isa) {
#if defined(__x86_64__)
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
              __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  if (isa == "avx2") return avx2;
  if (isa == "avx512") {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  }
#endif
  return !isa.empty();
}

// The compiled sets that this processor runs, the fastest first.
inline std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
#define HYPERRAY_LIST(isa, unused) \
  if (processor_has(#isa)) names.push_back(#isa);
  HYPERRAY_FOR_EACH_ISA(HYPERRAY_LIST, 0)
#undef HYPERRAY_LIST
  return names;
}

}  // namespace hyperray

// At global scope: declares each set's `const Type symbol`, and defines `finder(name)` to pick one.
#define HYPERRAY_DECLARE_ONE(isa, Type, symbol) \
  namespace hyperray::isa {                     \
  extern const Type symbol;                     \
  }
#define HYPERRAY_PICK_ONE(isa, Type, symbol) \
  if (name == #isa && hyperray::processor_has(name)) return hyperray::isa::symbol;
#define HYPERRAY_DISPATCH(finder, Type, symbol)                                   \
  HYPERRAY_FOR_EACH_ISA(HYPERRAY_DECLARE_ONE, Type, symbol)                       \
  static const Type& finder(const std::string& name) {                            \
    HYPERRAY_FOR_EACH_ISA(HYPERRAY_PICK_ONE, Type, symbol)                        \
    throw std::invalid_argument("this processor has no instruction set " + name); \
  }
