// Device memory, as one space of 64-bit byte addresses that are multiples of 16.
//
// CUDA, OptiX and Vulkan use real pointers. WebGPU has none, and binds at most 128 MiB of a buffer,
// so there the space is an array of integer textures, and frames go to one bound buffer.

#ifdef WEBGPU

// As in hyperray/render/backends/webgpu/heap.py.
static const uint kColumnBits = 10;
static const uint kRowBits = 12;

[vk::binding(1)] Texture2DArray<uint4> heap;
[vk::binding(2)] RWStructuredBuffer<uint> frames;

struct Address {
  uint2 bytes;

  uint4 quad(uint index) {
    uint at = (bytes.y << 28 | bytes.x >> 4) + index;
    return heap.Load(int4(at & ((1 << kColumnBits) - 1), at >> kColumnBits & ((1 << kRowBits) - 1),
                          at >> (kColumnBits + kRowBits), 0));
  }
  uint word(uint index) {
    uint4 four = quad(index >> 2);
    uint2 two = (index & 2) != 0 ? four.zw : four.xy;
    return (index & 1) != 0 ? two.y : two.x;
  }
  uint word_in_row(uint row, uint row_words, uint index) { return word(row * row_words + index); }
  void store(uint index, uint value) { frames[(bytes.x >> 2) + index] = value; }
}

#else

#ifdef CUDA
// Tells the compiler that this is global memory, which is quicker to reach than a generic address.
T* at<T>(uint64_t address) { __intrinsic_asm "($TR)__cvta_global_to_generic($0)"; }
#else
[ForceInline] T* at<T>(uint64_t address) { return (T*)address; }
#endif

struct Address {
  uint2 bytes;

  uint64_t pointer() { return uint64_t(bytes.y) << 32 | bytes.x; }
  uint4 quad(uint index) { return loadAligned<16>(at<uint4>(pointer() + uint64_t(index) * 16)); }
  uint word(uint index) { return *at<uint>(pointer() + uint64_t(index) * 4); }
  uint word_in_row(uint row, uint row_words, uint index) {
    return *at<uint>(pointer() + (uint64_t(row) * row_words + index) * 4);
  }
  void store(uint index, uint value) { *at<uint>(pointer() + uint64_t(index) * 4) = value; }
}

#endif

extension Address {
  bool is_null() { return (bytes.x | bytes.y) == 0; }

  // Record `index` of an array. Its fields are packed tightly, whatever the target's own layout
  // rules, and the driver drops the loads of those that go unused.
  Record load<Record>(uint index = 0) {
    uint4 quads[sizeof(Record) / 16];
    [ForceUnroll] for (int i = 0; i < sizeof(Record) / 16; ++i)
      quads[i] = quad(index * (sizeof(Record) / 16) + i);
    return reinterpret<Record>(quads);
  }

  // Only CUDA can always write single bytes; elsewhere these two fill a word, which the host trims.
  void store_rgb(uint pixel, uint3 color) {
#ifdef CUDA
    uint8_t* channels = at<uint8_t>(pointer() + uint64_t(pixel) * 3);
    [ForceUnroll] for (int i = 0; i < 3; ++i) channels[i] = uint8_t(color[i]);
#else
    store(pixel, color.r | color.g << 8 | color.b << 16);
#endif
  }

  void store_byte(uint pixel, uint value) {
#ifdef CUDA
    *at<uint8_t>(pointer() + pixel) = uint8_t(value);
#else
    store(pixel, value);
#endif
  }
}
