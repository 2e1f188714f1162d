#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "cpu/parallel.h"
#include "packing.h"

namespace hyperray {
namespace {

constexpr size_t kTexelsPerRun = 1 << 15;

uint32_t encode(float linear) { return uint32_t(std::sqrt(linear) * 1023 + 0.5f); }
float decode(uint32_t bits) {
  return float((bits & 1023) * (bits & 1023)) * (1.0f / (1023 * 1023));
}

uint32_t side_at(uint32_t side, uint32_t level) { return std::max(1u, side >> level); }

// Fills the header but for the mean, and returns the image's size in words.
size_t lay_out(uint32_t width, uint32_t height, ImageHeader& header) {
  header = {width, height, 0, 0, {}, {}};
  size_t words = sizeof header / 4;
  for (; std::max(width, height) >> header.levels; ++header.levels) {
    header.level_start[header.levels] = words;
    words += size_t(side_at(width, header.levels)) * side_at(height, header.levels);
  }
  return words;
}

void pack_top_level(const uint8_t* pixels, int channels, ImageKind kind, int threads,
                    ImageHeader& header, uint32_t* texels) {
  float linear[256];
  uint32_t encoded[256];
  for (int byte = 0; byte < 256; ++byte) {
    double value = byte / 255.0;
    if (kind == kSrgbImage) {
      value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    encoded[byte] = encode(linear[byte] = value);
  }

  size_t width = header.width;
  std::vector<std::array<float, 4>> row_sums(header.height);
  parallel_for(header.height, 1 + kTexelsPerRun / width, threads, [&](size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row) {
      std::array<float, 4> sum{};
      for (size_t i = row * width; i < (row + 1) * width; ++i) {
        const uint8_t* pixel = pixels + i * channels;
        uint8_t alpha = channels == 4 ? pixel[3] : 255;
        texels[i] = kind == kAlphaImage
                        ? encoded[alpha]
                        : encoded[pixel[0]] | encoded[pixel[1]] << 10 | encoded[pixel[2]] << 20;
        float weight = alpha + 1e-6f;  // a wholly transparent image gets its plain mean
        for (int c = 0; c < 3; ++c) sum[c] += weight * linear[pixel[c]];
        sum[3] += weight;
      }
      row_sums[row] = sum;
    }
  });
  double total[4] = {};
  for (const auto& sum : row_sums) {
    for (int c = 0; c < 4; ++c) total[c] += sum[c];
  }
  for (int c = 0; c < 3; ++c) header.mean[c] = total[c] / total[3];
  header.mean[3] = total[3] / (255.0 * width * header.height);
}

// The texels of a larger level that one texel covers along one axis, with their shares of it.
struct Taps {
  uint32_t first, count;
  float share[3];

  Taps(uint32_t index, uint32_t larger_side) : first(2 * index), count(2), share{0.5f, 0.5f, 0} {
    if (larger_side % 2 == 0) return;
    float half = larger_side / 2, whole = larger_side;
    count = larger_side == 1 ? 1 : 3;
    share[0] = larger_side == 1 ? 1 : (half - index) / whole;
    share[1] = half / whole;
    share[2] = (index + 1) / whole;
  }
};

void shrink(const ImageHeader& header, uint32_t level, const uint32_t* weights, int threads,
            uint32_t* words) {
  uint32_t larger_width = side_at(header.width, level - 1), width = side_at(header.width, level);
  uint32_t larger_height = side_at(header.height, level - 1);
  auto shrink_rows = [&](size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row) {
      Taps down(row, larger_height);
      for (uint32_t column = 0; column < width; ++column) {
        Taps across(column, larger_width);
        float sum[3] = {}, total = 0;
        for (uint32_t y = 0; y < down.count; ++y) {
          size_t at =
              header.level_start[level - 1] + (down.first + y) * larger_width + across.first;
          for (uint32_t x = 0; x < across.count; ++x, ++at) {
            float weight = down.share[y] * across.share[x];
            if (weights) weight *= decode(weights[at]) + 1e-6f;
            for (int c = 0; c < 3; ++c) sum[c] += weight * decode(words[at] >> 10 * c);
            total += weight;
          }
        }
        uint32_t texel = 0;
        for (int c = 0; c < 3; ++c) texel |= encode(sum[c] / total) << 10 * c;
        words[header.level_start[level] + row * width + column] = texel;
      }
    }
  };
  parallel_for(side_at(header.height, level), 1 + kTexelsPerRun / width, threads, shrink_rows);
}

}  // namespace

size_t packed_image_words(uint32_t width, uint32_t height) {
  ImageHeader header;
  return lay_out(width, height, header);
}

void pack_image(const uint8_t* pixels, uint32_t width, uint32_t height, int channels,
                ImageKind kind, const uint32_t* weights, int threads, uint32_t* words) {
  ImageHeader header;
  lay_out(width, height, header);
  pack_top_level(pixels, channels, kind, threads, header, words + header.level_start[0]);
  for (uint32_t level = 1; level < header.levels; ++level) {
    shrink(header, level, weights, threads, words);
  }
  std::memcpy(words, &header, sizeof header);
}

}  // namespace hyperray
