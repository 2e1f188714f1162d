// Device memory, as one space of 64-bit byte addresses that are multiples of 16.
//
// CUDA, OptiX and Vulkan use real pointers. WebGPU has none, and binds at most 128 MiB of a buffer,
// so there the space is an array of integer textures. Frames go to one bound buffer, and the
// sums of `photo` to another.

#ifdef WEBGPU

// As in hyperray/render/backends/webgpu/heap.py.
static const uint kColumnBits = 10;
static const uint kRowBits = 12;

[vk::binding(1)] Texture2DArray<uint4> heap;
[vk::binding(2)] RWStructuredBuffer<Atomic<uint>> frames;
[vk::binding(3)] RWStructuredBuffer<float> sums;

struct Address {
  uint2 bytes;

  uint4 quad(uint index) {
    uint at = (bytes.y << 28 | bytes.x >> 4) + index;
    return heap.Load(int4(at & ((1 << kColumnBits) - 1), at >> kColumnBits & ((1 << kRowBits) - 1),
                          at >> (kColumnBits + kRowBits), 0));
  }
  uint word(uint index) {
    uint4 four = quad(index >> 2);
    uint2 two = select((index & 2) != 0, four.zw, four.xy);
    return select((index & 1) != 0, two.y, two.x);
  }
  uint4 quad_in_row(uint row, uint row_quads, uint index) { return quad(row * row_quads + index); }
  uint word_in_row(uint row, uint row_words, uint index) { return word(row * row_words + index); }
  void store(uint index, uint value) { frames[(bytes.x >> 2) + index].store(value); }
  void store_bits(uint index, uint value, uint mask) {
    frames[(bytes.x >> 2) + index].and(~mask);
    frames[(bytes.x >> 2) + index].or(value);
  }
  float sum(uint index) { return sums[index]; }
  void store_sum(uint index, float value) { sums[index] = value; }
}

#else

#ifdef CUDA
// Tells the compiler that this is global memory, which is quicker to reach than a generic address.
T* at<T>(uint64_t address) { __intrinsic_asm "($TR)__cvta_global_to_generic($0)"; }
// But for `sum`, no kernel reads what it writes, so loads can take the read-only path.
uint read(uint* place) { __intrinsic_asm "__ldg($0)"; }
uint4 read(uint4* place) { __intrinsic_asm "__ldg($0)"; }
#else
[ForceInline] T* at<T>(uint64_t address) { return (T*)address; }
[ForceInline] uint read(uint* place) { return *place; }
[ForceInline] uint4 read(uint4* place) { return loadAligned<16>(place); }
#endif

struct Address {
  uint2 bytes;

  uint64_t pointer() { return uint64_t(bytes.y) << 32 | bytes.x; }
  uint word(uint index) { return read(at<uint>(pointer() + uint64_t(index) * 4)); }
  uint4 quad_in_row(uint row, uint row_quads, uint index) {
    return read(at<uint4>(pointer() + uint64_t(row) * (row_quads * 16)) + index);
  }
  uint word_in_row(uint row, uint row_words, uint index) {
    return read(at<uint>(pointer() + (uint64_t(row) * row_words + index) * 4));
  }
  void store(uint index, uint value) { *at<uint>(pointer() + uint64_t(index) * 4) = value; }
  void store_bits(uint index, uint value, uint mask) {
    at<Atomic<uint>>(pointer() + uint64_t(index) * 4)->and(~mask);
    at<Atomic<uint>>(pointer() + uint64_t(index) * 4)->or(value);
  }
  float sum(uint index) { return *at<float>(pointer() + uint64_t(index) * 4); }
  void store_sum(uint index, float value) { store(index, asuint(value)); }
}

#endif

extension Address {
  bool is_null() { return (bytes.x | bytes.y) == 0; }

  // Record `index` of an array. Its fields are packed tightly, whatever the target's own layout
  // rules, and the driver drops the loads of those that go unused.
  Record load<Record>(uint index = 0) {
    uint4 quads[sizeof(Record) / 16];
    [ForceUnroll] for (int i = 0; i < sizeof(Record) / 16; ++i)
      quads[i] = quad_in_row(index, sizeof(Record) / 16, i);
    return reinterpret<Record>(quads);
  }

  // Item `index` of an array whose items are `Size` bytes, from 1 to 3. Only CUDA can always write
  // single bytes; elsewhere neighbouring pixels share a word, and each changes just its own bits.
  void store_bytes<let Size : int>(uint index, uint value) {
#ifdef CUDA
    uint8_t* item = at<uint8_t>(pointer() + uint64_t(index) * Size);
    [ForceUnroll] for (int i = 0; i < Size; ++i) item[i] = uint8_t(value >> 8 * i);
#else
    uint first = index * Size, shift = 8 * (first & 3), mask = (1u << 8 * Size) - 1;
    store_bits(first >> 2, value << shift, mask << shift);
    if (shift + 8 * Size > 32)
      store_bits((first >> 2) + 1, value >> 32 - shift, mask >> 32 - shift);
#endif
  }
}
