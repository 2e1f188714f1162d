// A scene's Gaussian splats, as one table of words that every back end reads. Positions in it are
// counted in quads of four words.
#pragma once

// A run of nodes or of splats: the first in the low bits, and then how many follow it.
static const uint kRunBits = 26, kRunOfSplats = 0x80000000;
static const uint kSplatsInLeaf = 32, kSplatNodeWidth = 8, kMaxSplatDepth = 28;

// A colour's channels are 16-bit numbers with this many steps to white, and zero at 32,768.
static const uint kSplatColorSteps = 2048;

// The table begins with this.
struct SplatTable {
  uint root;  // a run
  uint first_node, first_splat, first_part;
  // A splat's harmonics are a float that scales them, and then a word for each: three 10-bit
  // channels, red lowest, with zero at 512.
  uint first_harmonic, harmonic_quads;
  uint2 unused;
};

struct SplatNode {
  float3 centre;  // of a box round the centres of its splats
  float reach;    // the greatest of theirs
  float3 half_size;
  uint children;  // a run
};

// Its axes are at right angles only in its own space, and are each one standard deviation long.
struct Splat {
  float3 centre;
  float reach;  // past which it is too faint to show
  float3 first_axis;
  float opacity;  // negated if it dims as the pixel's filter widens it
  float3 second_axis;
  uint red_and_green;
  float3 third_axis;
  uint blue_and_part;
};
