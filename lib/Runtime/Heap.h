// Finds the program's heap block around an address, whichever allocator the program has.
#pragma once

#include "HeapMap.h"

namespace hetcheck::runtime {

/// Asks the program's sanitizer if it has one, since its `malloc` and `operator new` do not pass
/// through the shim's; and otherwise the heap map. Either way, the block may be marked.
std::optional<heap::Block> findHeapBlock(std::uintptr_t address);

} // namespace hetcheck::runtime
