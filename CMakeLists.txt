cmake_minimum_required(VERSION 3.20)
project(hyperray LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "hyperray needs GCC or Clang, for their vector extensions. On Windows, "
    "install MinGW-w64, and set CXX=g++ and CMAKE_GENERATOR=Ninja")
endif()

option(HYPERRAY_SANITIZE "Build with AddressSanitizer" OFF)
set(HYPERRAY_ONLY_ISA "" CACHE STRING "Build one instruction set, for a quicker build")
set(HYPERRAY_KERNEL_FLAGS "" CACHE STRING "More compiler flags for the SIMD kernels alone")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)  # it would inline across instruction sets
set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_compile_options(-Wall -Wextra -Wno-psabi -fno-math-errno -fno-strict-aliasing)
if(HYPERRAY_SANITIZE)
  add_compile_options(-fsanitize=address -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=address)
endif()
if(MINGW)
  # Python would not find the compiler's DLLs.
  add_link_options(-static)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers with aligned moves to a stack that Windows aligns to only 16 bytes.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

# The instruction sets, fastest first; and their compiler flags.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(ISAS avx512 avx2 sse2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(ISAS neon)
else()
  set(ISAS portable)
endif()
if(HYPERRAY_ONLY_ISA)
  set(ISAS ${HYPERRAY_ONLY_ISA})
endif()
set(FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2)
set(FLAGS_avx512 ${FLAGS_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

list(TRANSFORM ISAS REPLACE "(.+)" "X(\\1, __VA_ARGS__)" OUTPUT_VARIABLE ISA_CALLS)
list(JOIN ISA_CALLS " " ISA_CALLS)
file(CONFIGURE OUTPUT compiled_isas.h CONTENT "#define HYPERRAY_FOR_EACH_ISA(X, ...) ${ISA_CALLS}\n")
include_directories(native "${CMAKE_BINARY_DIR}")

# A Python module from SOURCES, compiled once, and KERNELS, compiled once per instruction set.
# It gets the dtypes of the shared headers in RECORDS, and the constants of those and of CONSTANTS.
function(hyperray_module name)
  cmake_parse_arguments(MODULE "" "MAX_LANES" "SOURCES;KERNELS;RECORDS;CONSTANTS" ${ARGN})
  pybind11_add_module(${name} ${MODULE_SOURCES})
  # Parsing pybind11 takes most of the build, so the sources that include it compile as one.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  list(FILTER MODULE_SOURCES INCLUDE REGEX "_module|/bind_|/cpu_[a-z]+\\.cpp|dlpack")
  set_source_files_properties(${MODULE_SOURCES} PROPERTIES UNITY_GROUP bindings)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  if(MODULE_RECORDS)
    set(shared "${CMAKE_SOURCE_DIR}/native/shared")
    list(TRANSFORM MODULE_RECORDS PREPEND "${shared}/")
    list(TRANSFORM MODULE_CONSTANTS PREPEND "${shared}/")
    add_custom_command(OUTPUT ${name}_records.h
      COMMAND "${Python_EXECUTABLE}" "${shared}/describe_records.py" ${name}_records.h
        --records ${MODULE_RECORDS} --constants ${MODULE_CONSTANTS}
      DEPENDS "${shared}/describe_records.py" ${MODULE_RECORDS} ${MODULE_CONSTANTS} VERBATIM)
    target_sources(${name} PRIVATE "${CMAKE_BINARY_DIR}/${name}_records.h")
  endif()
  if(MODULE_KERNELS)
    foreach(isa IN LISTS ISAS)
      add_library(${name}_${isa} STATIC ${MODULE_KERNELS})
      target_compile_options(${name}_${isa} PRIVATE
        -DHYPERRAY_ISA=${isa} -DHYPERRAY_MAX_LANES=${MODULE_MAX_LANES} ${FLAGS_${isa}}
        ${HYPERRAY_KERNEL_FLAGS})
      target_link_libraries(${name} PRIVATE ${name}_${isa})
    endforeach()
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION hyperray)
endfunction()

hyperray_module(_dynamics SOURCES native/cpu/bindings/dynamics_module.cpp
  KERNELS native/cpu/dynamics/plain.cpp native/cpu/dynamics/quad.cpp native/cpu/dynamics/multi.cpp
  MAX_LANES 16 RECORDS dynamics/records.h)

hyperray_module(_watchdog SOURCES native/watchdog/watchdog_module.cpp)
if(WIN32)
  target_link_libraries(_watchdog PRIVATE ws2_32)
endif()

set(RENDER_SOURCES
  bindings/render_module.cpp bindings/bind_packing.cpp bindings/bind_tracing.cpp
  bindings/bind_lighting.cpp bake/texels.cpp bake/resolve.cpp
  bindings/cpu_scene.cpp bindings/cpu_worlds.cpp bvh/binary_bvh.cpp bvh/wide_bvh.cpp
  bvh/splat_tree.cpp packing/pack_image.cpp packing/pack_triangles.cpp parallel.cpp)
list(TRANSFORM RENDER_SOURCES PREPEND native/cpu/)
# A tree with 16 children to a node is no quicker than one with 8.
hyperray_module(_render SOURCES ${RENDER_SOURCES}
  KERNELS native/cpu/kernels.cpp native/cpu/light_kernels.cpp MAX_LANES 8
  RECORDS records.h light_records.h splat_records.h device_records.h job_records.h
  CONSTANTS lens.h lights.h)

hyperray_module(_gpu SOURCES native/gpu/gpu_module.cpp native/gpu/compressed_bvh.cpp
  native/gpu/dlpack.cpp native/cpu/bvh/binary_bvh.cpp native/cpu/parallel.cpp
  RECORDS tree_records.h)

# NVIDIA's headers cannot ship with us, so this module is built only for those who have them.
set(HYPERRAY_OPTIX_INCLUDE "$ENV{HYPERRAY_OPTIX_INCLUDE}" CACHE PATH "The folder that holds optix.h")
if(HYPERRAY_OPTIX_INCLUDE)
  if(NOT EXISTS "${HYPERRAY_OPTIX_INCLUDE}/optix.h")
    message(FATAL_ERROR "HYPERRAY_OPTIX_INCLUDE is ${HYPERRAY_OPTIX_INCLUDE}, which has no optix.h")
  endif()
  hyperray_module(_optix SOURCES native/optix/optix_module.cpp)
  target_include_directories(_optix SYSTEM PRIVATE "${HYPERRAY_OPTIX_INCLUDE}")
  target_link_libraries(_optix PRIVATE ${CMAKE_DL_LIBS})
endif()

# An editable install reads these from the checkout, so that edits show at once.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY assets DESTINATION hyperray)
  install(DIRECTORY shaders/generated DESTINATION hyperray/shaders OPTIONAL)
endif()
