// The parts of the C interface that declare shapes and serve plug-in tables.
#include "Hook.h"
#include "Launch/Output.h"
#include "Process.h"

using namespace hetcheck::runtime;

namespace {

/// A declaration that silently did nothing would let a test pass that asserts nothing.
template <typename Declare> int declare(const hetcheck_shape *shape, const Declare &action) {
  bool isDeclared = false;
  harmlessly([&] {
    const std::string reason = shape ? action() : "the shape is null";
    isDeclared = reason.empty();
    if (!isDeclared) printToStderr("hetcheck: error: cannot declare the shape: " + reason + '\n');
  });
  if (isDeclared) return 0;
  countViolation();
  ++tally().reports;
  return -1;
}

Operand operandOf(const hetcheck_side &side) {
  if (side.space == HETCHECK_SPACE_NONE) return {};
  const hetcheck::geometry::Xyz origin{side.origin[0], side.origin[1], side.origin[2]};
  if (!side.is_handle)
    return pointerOperand(side.memory, side.space, origin, side.row_pitch, side.slice_pitch);
  Operand operand = bufferOperand(side.memory, origin, side.row_pitch, side.slice_pitch);
  // Nothing says that a plug-in tests bounds.
  operand.isGuardedByApi = false;
  return operand;
}

} // namespace

int hetcheck_declare_buffer(const void *handle, const hetcheck_shape *shape) {
  return declare(shape, [&] { return declareHandle(handle, *shape); });
}

int hetcheck_declare_memory(const void *pointer, const hetcheck_shape *shape) {
  return declare(shape,
                 [&] { return declarePointer(reinterpret_cast<std::uintptr_t>(pointer), *shape); });
}

int hetcheck_declare_by_size(const hetcheck_shape *shape) {
  return declare(shape, [&] { return declareBySize(*shape); });
}

void hetcheck_undeclare(const void *handle_or_pointer) {
  harmlessly([&] { undeclare(handle_or_pointer); });
}

void hetcheck_undeclare_by_size(const hetcheck_shape *shape) {
  if (shape) harmlessly([&] { undeclareBySize(*shape); });
}

void hetcheck_buffer_created(const void *handle, uint64_t size) {
  harmlessly([&] { addHandle(handle, {.size = size}); });
}

void hetcheck_buffer_destroyed(const void *handle) {
  harmlessly([&] { removeHandle(handle); });
}

int hetcheck_copy_begin(const hetcheck_copy *copy) {
  if (!enterCopy() || !copy) return 0;
  Verdict verdict = Verdict::Proceed;
  harmlessly([&] {
    verdict = inspect({copy->call ? copy->call : "plug-in",
                       hetcheck::geometry::Api::BufferRect,
                       {copy->region[0], copy->region[1], copy->region[2]},
                       operandOf(copy->source),
                       operandOf(copy->destination)});
  });
  return verdict == Verdict::Refuse ? -1 : 0;
}

void hetcheck_copy_end() { leaveCopy(); }
