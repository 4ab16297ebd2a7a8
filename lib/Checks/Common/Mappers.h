// Holds the subscripts of a distributed kernel to the regions that its range mappers declare.
#pragma once

#include "CheckContext.h"

namespace hetcheck::axes {

enum class MapperFault : std::uint8_t {
  /// Exchanging two of the mapper's dimensions mends it. Reported as reversed-axes.
  Crossed,
  /// Reported as out-of-bounds.
  TooSmall,
};
void checkMappers(CheckContext &context, MapperFault fault);

/// False for a subscript of which only the address is taken.
bool isAccessed(const Launch &launch, const Indexing &indexing);

} // namespace hetcheck::axes
