// Makes a software Vulkan driver play one NVIDIA GPU, which has a queue for copies and can be lost.
// Compiled once for each GPU, with its NUMBER and the REAL_DRIVER's path. Structures are reached by
// offset, to need no headers.
#include <dlfcn.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include "identity.h"

namespace {

using Word = uintptr_t;
constexpr int kDeviceLost = -4, kDiscrete = 2, kIdProperties = 1000071004, kProperties11 = 50;

struct Link {
  int type;
  Link* next;
  char body[1];
};

struct Properties {
  uint32_t api_version, driver_version, vendor, model, kind;
  char name[256];
};

struct QueueFamily {
  uint32_t flags, count, timestamp_bits, granularity[3];
};

struct DeviceDescription {
  Word type, next;
  uint32_t flags, queue_count;
  Word rest[6];
};

// The second family only copies. Its queue hands its work to the driver's only one.
constexpr QueueFamily kCopyFamily{4, 1, 0, {1, 1, 1}};
constexpr Word kLoaderMagic = 0x01CDC0DE;
std::map<Word, Word> behind_copy_queue;
int copy_submissions = 0;

void* const library = dlopen(REAL_DRIVER, RTLD_NOW);
std::map<std::string, void*> originals;

int original(const char* name, Word a, Word b, Word c = 0, Word d = 0, Word e = 0) {
  return ((int (*)(Word, Word, Word, Word, Word))originals.at(name))(a, b, c, d, e);
}

// STAND_IN_LOSES names the call that finds the device lost.
bool loses(const std::string& call) {
  const char* losing = std::getenv("STAND_IN_LOSES");
  return losing && call == losing;
}

void disguise(Properties* properties) {
  properties->vendor = 0x10DE, properties->kind = kDiscrete;
  std::strcpy(properties->name, kGpuName);
}

void properties2(Word device, Link* chain) {
  original("vkGetPhysicalDeviceProperties2", device, Word(chain));
  disguise((Properties*)chain->body);
  for (Link* link = chain->next; link; link = link->next)
    if (link->type == kIdProperties || link->type == kProperties11) write_uuid(link->body, NUMBER);
}

void queue_families(Word device, uint32_t* count, QueueFamily* families) {
  uint32_t room = *count, one = 1;
  original("vkGetPhysicalDeviceQueueFamilyProperties", device, Word(&one), Word(families));
  *count = families && room < 2 ? room : 2;
  if (families && room > 1) families[1] = kCopyFamily;
}

void get_queue(Word device, uint32_t family, uint32_t index, Word* queue) {
  original("vkGetDeviceQueue", device, 0, index, Word(queue));
  if (!family) return;
  Word real = *queue;
  behind_copy_queue[*queue = Word(new Word{kLoaderMagic})] = real;
}

int submit(Word queue, Word b, Word c, Word d) {
  if (auto found = behind_copy_queue.find(queue); found != behind_copy_queue.end())
    queue = found->second, ++copy_submissions;
  return loses("vkQueueSubmit") ? kDeviceLost : original("vkQueueSubmit", queue, b, c, d);
}

void* played(const char* name, void* real);

const std::map<std::string, void*> kFunctions = {
    {"vkGetPhysicalDeviceProperties",
     (void*)+[](Word device, Properties* properties) {
       original("vkGetPhysicalDeviceProperties", device, Word(properties));
       disguise(properties);
     }},
    {"vkGetPhysicalDeviceProperties2", (void*)properties2},
    {"vkGetPhysicalDeviceProperties2KHR", (void*)properties2},
    {"vkCreateDevice",
     (void*)+[](Word a, const DeviceDescription* wanted, Word c, Word d) {
       dprintf(1, "opened GPU %d\n", NUMBER);
       DeviceDescription description = *wanted;
       description.queue_count = 1;
       return original("vkCreateDevice", a, Word(&description), c, d);
     }},
    {"vkGetPhysicalDeviceQueueFamilyProperties", (void*)queue_families},
    {"vkGetDeviceQueue", (void*)get_queue},
    {"vkGetDeviceProcAddr",
     (void*)+[](Word device, const char* name) {
       auto find = (void* (*)(Word, const char*))originals.at("vkGetDeviceProcAddr");
       return played(name, find(device, name));
     }},
    {"vkQueueSubmit", (void*)submit},
    {"vkWaitForFences",
     (void*)+[](Word a, Word b, Word c, Word d, Word e) {
       int result = original("vkWaitForFences", a, b, c, d, e);  // a lost GPU does no more work
       return loses("vkWaitForFences") ? kDeviceLost : result;
     }},
};

void* played(const char* name, void* real) {
  auto found = kFunctions.find(name);
  if (!real || found == kFunctions.end()) return real;
  originals[name] = real;
  return found->second;
}

}  // namespace

extern "C" int stand_in_copy_submissions() { return copy_submissions; }

extern "C" void* vk_icdGetInstanceProcAddr(Word instance, const char* name) {
  auto find = (void* (*)(Word, const char*))dlsym(library, "vk_icdGetInstanceProcAddr");
  return name == std::string("vk_icdNegotiateLoaderICDInterfaceVersion")
             ? dlsym(library, name)
             : played(name, find(instance, name));
}

extern "C" int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
  return ((int (*)(uint32_t*))dlsym(library, __func__))(version);
}
