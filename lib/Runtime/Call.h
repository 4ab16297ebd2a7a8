// One intercepted copy or fill, and what the shim does with it.
#pragma once

#include "Memory.h"

#include <string_view>

namespace hetcheck::runtime {

/// One side of a call, with what is known of its memory.
struct Operand {
  geometry::Side side;
  const void *memory = nullptr;
  std::uintptr_t base = 0;
  hetcheck_space space = HETCHECK_SPACE_NONE;
  bool isHandle = false;
  /// The API knows the memory's bounds, so an overrun can be left to it and its own error code.
  bool isGuardedByApi = false;
};

/// `space` is what the call says of the pointer; where it is unknown, the allocation tells.
Operand pointerOperand(const void *pointer, hetcheck_space space, geometry::Xyz origin,
                       std::uint64_t rowPitch, std::uint64_t slicePitch = 0);
Operand bufferOperand(const void *handle, geometry::Xyz origin, std::uint64_t rowPitch,
                      std::uint64_t slicePitch);

enum class Unit : std::uint8_t { Bytes, Elements };
/// An image or CUDA array. `unit` is that of `origin.x`.
Operand arrayOperand(const void *handle, geometry::Xyz origin, Unit unit);

struct Call {
  std::string_view name;
  geometry::Api api;
  geometry::Xyz region;
  /// Its space is HETCHECK_SPACE_NONE for a fill.
  Operand source;
  Operand destination;
  /// Bytes that one step of `region.x` stands for. If that is unknown, it is 0, and the call is
  /// counted as not checked.
  std::uint64_t widthUnit = 1;

  const Operand &operand(geometry::Role role) const {
    return role == geometry::Role::Source ? source : destination;
  }
};

/// The `widthUnit` of a call that counts elements if an array takes part, and else bytes.
std::uint64_t arrayElementSize(const Operand &source, const Operand &destination);

enum class Verdict : std::uint8_t {
  Proceed,
  /// The call would overrun memory, and its API would not notice.
  Refuse,
};

/// Counts, traces, checks, records and reports the call.
Verdict inspect(const Call &call);

/// Counts a call whose arguments the shim cannot read.
void countUnchecked();

/// Brackets a copy on this thread. One that is seen inside another is the same copy, a level down.
/// `enterCopy` returns whether this is the outermost.
bool enterCopy();
void leaveCopy();

} // namespace hetcheck::runtime
