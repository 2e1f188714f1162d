// How the stand-in GPUs appear through every API: alike, but for their UUIDs.
#pragma once

#include <cstring>

constexpr const char* kGpuName = "stand-in";

inline void write_uuid(char* uuid, int number) { std::memset(uuid, 0xA0 + number, 16); }
