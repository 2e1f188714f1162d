// The parts of native/shared that rendering uses, as a module.
__exported import memory;

#define HYPERRAY_INLINE
#include "dialect.slang"

// The rest of the dialect, which needs device memory.
#define RECORD(Type, table) table.load<Type>()
typealias Table = Address;
typealias Quad = uint4;

uint word_at(Table table, uint index) { return table.word(index); }
Quad quad_at(Table table, uint index) { return table.quad_in_row(index, 1, 0); }

// From an even word on.
Quad four_words_at(Table table, uint index) {
  Quad first = quad_at(table, index >> 2), last = quad_at(table, index + 2 >> 2);
  return select((index & 2) != 0, Quad(first.zw, last.xy), first);
}

#include "../native/shared/device_records.h"
#include "../native/shared/tree_records.h"
#include "../native/shared/appearance.h"
#include "../native/shared/approach.h"
#include "../native/shared/baked.h"
#include "../native/shared/lens.h"
#include "../native/shared/lights.h"
#include "../native/shared/path.h"
#include "../native/shared/shading.h"
#include "../native/shared/splats.h"
