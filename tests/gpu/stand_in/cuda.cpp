// A stand-in for libcuda: two GPUs with one memory, whose streams never run until they must.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "identity.h"
#include "machine.h"

namespace {

enum Result { kSuccess, kInvalidValue, kOutOfMemory, kInvalidContext = 201, kNotFound = 500 };
constexpr int kIllegalAddress = 700, kMisalignedAddress = 716, kNotReady = 600;
constexpr int kNotInitialized = 3, kNoDevice = 100, kCaptureImplicit = 906;
constexpr uintptr_t kLegacyStream = 1;

// Addresses are never reused, so that any use after a free is caught.
constexpr size_t kArenaBytes = size_t{16} << 30, kPage = 4096, kCapacity = size_t{2} << 30;
char* reserve(size_t size) {
  return (char*)mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                     -1, 0);
}
char* const arena = reserve(kArenaBytes);
auto* const allocation_end = (size_t*)reserve(kArenaBytes / kPage * sizeof(size_t));  // by page
size_t arena_used = kPage, bytes_in_use = 0;
std::map<char*, size_t> allocations;
std::map<const char*, const char*> adopted;  // from start to end
size_t host_copies = 0, host_waits = 0, allocation_count = 0;

struct Stream {
  std::deque<std::function<void()>> waiting;
  size_t done = 0;
};
using Event = std::map<uintptr_t, size_t>;  // a position in each stream that it covers
std::map<uintptr_t, Stream> streams;
int fault = kSuccess;
uintptr_t captured_stream = 0;
std::vector<std::function<void()>> captured;
std::recursive_mutex lock;
thread_local std::vector<long> contexts;  // each is 64 plus its device
pid_t started_in = 0;

Event end_of(uintptr_t stream) {
  return {{stream, streams[stream].done + streams[stream].waiting.size()}};
}

Event end_of_all() {
  Event event;
  for (auto& [id, stream] : streams) event.merge(end_of(id));
  return event;
}

int run_until(Event event) {
  for (auto [id, position] : event) {
    for (Stream& stream = streams[id]; stream.done < position;) {
      auto work = std::move(stream.waiting.front());
      stream.waiting.pop_front(), ++stream.done;
      try {
        if (!fault) work();
      } catch (Fault raised) {
        fault = raised.code;
      }
    }
  }
  return fault;
}

int run_all() { return run_until(end_of_all()); }

int copy(void* to, const void* from, size_t size, const void* on_device, uintptr_t stream) {
  ++host_copies;
  enqueue(stream, [=] {
    if (size) require_device_memory(on_device, size, 1);
    std::memcpy(to, from, size);
  });
  return kSuccess;
}

int allocate(char** start, size_t size) {
  if (!size) return kInvalidValue;
  if (size > kCapacity - bytes_in_use || size + kPage > kArenaBytes - arena_used)
    return kOutOfMemory;
  size_t pages = (size + kPage - 1) / kPage;
  std::fill_n(allocation_end + arena_used / kPage, pages, arena_used + size);
  *start = arena + arena_used;
  std::memset(*start, 0xCD, size);
  ++allocation_count;
  allocations[*start] = size, bytes_in_use += size, arena_used += (pages + 1) * kPage;
  return kSuccess;
}

int release(char* start) {
  ++host_waits;
  run_all();
  size_t size = allocations.at(start);
  std::fill_n(allocation_end + (start - arena) / kPage, (size + kPage - 1) / kPage, 0);
  madvise(start, size, MADV_DONTNEED);
  allocations.erase(start), bytes_in_use -= size;
  return fault;
}

std::map<void*, size_t> argument_bytes;  // by kernel

int launch(Kernel kernel, uint32_t gx, uint32_t gy, uint32_t gz, uint32_t bx, uint32_t by,
           uint32_t bz, uint32_t, uintptr_t stream, void** arguments, void**) {
  if (!gx || !gy || !gz || gy > 65535 || gz > 65535 || bz != 1) return kInvalidValue;
  auto* words = (uint64_t*)arguments[0];
  enqueue(stream, [=, argument = std::vector(words, words + argument_bytes[(void*)kernel] / 8)] {
    for (size_t i = 0; i < size_t(gx) * gy * gz * bx * by; ++i) {
      uint32_t own = i % (bx * by), block = i / (bx * by);
      Thread thread{argument.data(),
                    {own % bx, own / bx, 0},
                    {bx, by, 1},
                    {block % gx, block / gx % gy, block / gx / gy}};
      kernel(thread);
    }
  });
  return kSuccess;
}

// Gives a call the checks that all calls on a context share.
template <class Body, class... Arguments>
void* in_context(Body body, int (Body::*)(Arguments...) const) {
  static Body kept = body;
  return (void*)+[](Arguments... arguments) -> int {
    std::lock_guard held(lock);
    return contexts.empty() ? kInvalidContext : fault ? fault : kept(arguments...);
  };
}
template <class Body>
void* in_context(Body body) {
  return in_context(body, &Body::operator());
}

template <class T>
int give(T* place, T value) {
  *place = value;
  return kSuccess;
}

// The GPUs in CUDA's order, a digit each. The first entry that names none ends the list.
std::string visible_gpus() {
  const char* wanted = getenv("CUDA_VISIBLE_DEVICES");
  std::string gpus = wanted ? wanted : "0,1";
  gpus.erase(std::remove(gpus.begin(), gpus.end(), ','), gpus.end());
  return gpus.substr(0, gpus.find_first_not_of("01"));
}

}  // namespace

extern "C" int cuInit(unsigned) {
  if (!started_in) started_in = getpid();
  return started_in != getpid() ? kNotInitialized : visible_gpus().empty() ? kNoDevice : kSuccess;
}
extern "C" int cuDeviceGetCount(int* count) { return give(count, int(visible_gpus().size())); }
extern "C" int cuDeviceGet(int* device, int ordinal) { return give(device, ordinal); }
extern "C" int cuDeviceGetName(char* name, int, int) { return !strcpy(name, kGpuName); }
extern "C" int cuDeviceGetUuid(char* uuid, int device) {
  return write_uuid(uuid, visible_gpus().at(device) - '0'), kSuccess;
}

namespace {

const std::map<std::string, void*> kFunctions = {
    {"cuInit", (void*)cuInit},
    {"cuDriverGetVersion", (void*)+[](int* version) { return give(version, 13000); }},
    {"cuDeviceGet", (void*)cuDeviceGet},
    {"cuDeviceTotalMem", (void*)+[](size_t* total, int) { return give(total, kCapacity); }},
    {"cuDevicePrimaryCtxRetain",
     (void*)+[](long* context, int device) { return give(context, 64L + device); }},
    {"cuCtxPushCurrent", (void*)+[](long context) { return contexts.push_back(context), 0; }},
    {"cuCtxPopCurrent", (void*)+[](void**) { return contexts.pop_back(), 0; }},
    {"cuCtxGetCurrent",
     (void*)+[](long* context) { return give(context, contexts.empty() ? 0 : contexts.back()); }},
    {"cuCtxGetDevice",
     in_context([](int* device) { return give(device, int(contexts.back() - 64)); })},
    {"cuCtxSynchronize", in_context([] { return ++host_waits, run_all(); })},
    {"cuCtxRecordEvent", in_context([](long, Event* event) { return give(event, end_of_all()); })},
    {"cuMemGetInfo", in_context([](size_t* free, size_t* total) {
       return give(free, kCapacity - bytes_in_use) | give(total, kCapacity);
     })},
    {"cuMemAlloc", in_context([](char** start, size_t size) { return allocate(start, size); })},
    {"cuMemFree", in_context([](char* start) { return release(start); })},
    {"cuMemHostAlloc", in_context([](void** start, size_t size, unsigned) {
       return ++allocation_count, give(start, malloc(size));
     })},
    {"cuMemFreeHost",
     in_context([](void* start) { return ++host_waits, run_all(), free(start), fault; })},
    {"cuMemcpyHtoD", in_context([](void* to, void* from, size_t size) {
       return copy(to, from, size, to, kLegacyStream), run_until(end_of(kLegacyStream));
     })},
    {"cuMemcpyDtoH", in_context([](void* to, void* from, size_t size) {
       return copy(to, from, size, from, kLegacyStream), run_until(end_of(kLegacyStream));
     })},
    {"cuMemcpyHtoDAsync", in_context([](void* to, void* from, size_t size, uintptr_t stream) {
       return copy(to, from, size, to, stream);
     })},
    {"cuMemcpyDtoHAsync", in_context([](void* to, void* from, size_t size, uintptr_t stream) {
       return copy(to, from, size, from, stream);
     })},
    {"cuMemcpyDtoDAsync", in_context([](void* to, void* from, size_t size, uintptr_t stream) {
       return --host_copies, copy(to, from, size, to, stream);
     })},
    {"cuModuleLoadData", in_context([](long* module, const char* ptx) -> int {
       // In place of what NVRTC makes, tests give the path of a library.
       if (*ptx == '/' && ptx[1] != '/') return give(module, long(dlopen(ptx, RTLD_NOW)));
       return strstr(ptx, ".entry") ? give(module, 64L) : kInvalidValue;
     })},
    {"cuModuleGetFunction", in_context([](void** function, void* module, const char* name) -> int {
       void* library = long(module) > 64 ? module : dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
       *function = dlsym(library, ("kernel_" + std::string(name)).c_str());
       void* size = dlsym(library, ("kernel_" + std::string(name) + "_bytes").c_str());
       if (size) argument_bytes[*function] = *(size_t*)size;
       return *function ? kSuccess : kNotFound;
     })},
    {"cuLaunchKernel",
     in_context([](Kernel kernel, uint32_t gx, uint32_t gy, uint32_t gz, uint32_t bx, uint32_t by,
                   uint32_t bz, uint32_t shared, uintptr_t stream, void** arguments, void** extra) {
       return launch(kernel, gx, gy, gz, bx, by, bz, shared, stream, arguments, extra);
     })},
    {"cuStreamCreate", in_context([](uintptr_t* stream, unsigned) {
       static uintptr_t last = 4096;
       return give(stream, last += 64);
     })},
    {"cuStreamDestroy", in_context([](uintptr_t stream) { return run_until(end_of(stream)); })},
    {"cuStreamSynchronize",
     in_context([](uintptr_t stream) { return ++host_waits, run_until(end_of(stream)); })},
    {"cuStreamWaitEvent", in_context([](uintptr_t stream, Event* event, unsigned) {
       return enqueue(stream, [awaited = *event] { run_until(awaited); }), 0;
     })},
    {"cuEventCreate", in_context([](Event** event, unsigned) { return give(event, new Event); })},
    {"cuEventDestroy", in_context([](Event* event) { return delete event, 0; })},
    {"cuEventRecord", in_context([](Event* event, uintptr_t stream) -> int {
       return captured_stream ? kCaptureImplicit : give(event, end_of(stream));
     })},
    {"cuEventSynchronize",
     in_context([](Event* event) { return ++host_waits, run_until(*event); })},
    {"cuEventQuery", in_context([](Event* event) -> int {
       for (auto [id, position] : *event)
         if (streams[id].done < position) return kNotReady;
       return kSuccess;
     })},
};

}  // namespace

void require_device_memory(const void* start, size_t size, size_t alignment) {
  size_t offset = (const char*)start - arena;
  if (offset >= kArenaBytes) {
    auto after = adopted.upper_bound((const char*)start);
    if (after == adopted.begin() || std::prev(after)->second < (const char*)start + size)
      throw Fault{kIllegalAddress};
  } else if (offset + size > allocation_end[offset / kPage]) {
    throw Fault{kIllegalAddress};
  }
  if (offset & (alignment - 1)) throw Fault{kMisalignedAddress};
}

void enqueue(uintptr_t stream, std::function<void()> work) {
  std::lock_guard held(lock);
  if (captured_stream && stream != captured_stream) fault = kCaptureImplicit;
  if (captured_stream) captured.push_back(work);
  streams[stream].waiting.push_back(std::move(work));
}

bool context_is_current() { return !contexts.empty(); }

// For tests: what has crossed between host and device, and what has made the host wait.
extern "C" size_t stand_in_host_copies() { return host_copies; }
extern "C" size_t stand_in_host_waits() { return host_waits; }
extern "C" size_t stand_in_allocations() { return allocation_count; }

// For a library that plays one with its own device memory, and its own work on a stream.
extern "C" void stand_in_adopt(const char* start, size_t size) { adopted[start] = start + size; }
extern "C" void stand_in_disown(const char* start) { adopted.erase(start); }
extern "C" int stand_in_catch_up(uintptr_t stream) { return run_until(end_of(stream)); }
// Until it is given 0, work on that stream is also kept for replays, and other work is an error.
extern "C" void stand_in_capture(uintptr_t stream) { captured_stream = stream; }
extern "C" size_t stand_in_captured() { return captured.size(); }
extern "C" void stand_in_replay(size_t number, uintptr_t stream) {
  enqueue(stream, captured.at(number));
}

extern "C" int cuGetProcAddress_v2(const char* name, void** function, int, uint64_t, int*) {
  auto found = kFunctions.find(name);
  *function = found == kFunctions.end() ? nullptr : found->second;
  return *function ? kSuccess : kNotFound;
}
