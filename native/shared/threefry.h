// Threefry-2x32 with 20 rounds, a counter-based generator, over the includer's type `Words`.
#pragma once

struct WordPair {
  Words a, b;
};

HYPERRAY_INLINE void mix_words(INOUT(WordPair) x, int turn) {
  x.a += x.b;
  x.b = ((x.b << turn) | (x.b >> (32 - turn))) ^ x.a;
}

HYPERRAY_INLINE WordPair threefry(WordPair key, WordPair counter) {
  Words keys[3] = {key.a, key.b, key.a ^ key.b ^ 0x1BD11BDAu};
  WordPair x = {counter.a + key.a, counter.b + key.b};
  UNROLL for (int group = 1; group <= 5; ++group) {
    bool odd = group % 2 == 1;
    mix_words(x, odd ? 13 : 17);
    mix_words(x, odd ? 15 : 29);
    mix_words(x, odd ? 26 : 16);
    mix_words(x, odd ? 6 : 24);
    x.a += keys[group % 3];
    x.b += keys[(group + 1) % 3] + uint32_t(group);
  }
  return x;
}
