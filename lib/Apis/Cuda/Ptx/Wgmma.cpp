// `wgmma`: a warpgroup reads matrices from shared memory in the background.
#include "Statement.h"

namespace hetcheck::ptx {
using llvm::StringRef;
namespace {

/// Matrices are made of cores of this many lines, of 16 bytes or of the width of a swizzle.
constexpr Int CoreLines = 8, LineBytes = 16;
/// Along the inner dimension, for every type.
constexpr Int DepthBytes = 32;

/// `count` bits of a descriptor, from bit `first` up. It is put together with `|` or `+`, and only
/// its lowest field varies.
Term fieldOf(Term descriptor, int first, int count) {
  constexpr Int AddressEnd = Int(1) << 16;
  Terms &terms = descriptor.terms();
  const Term size = terms.constant(Int(1) << count);
  Int fixed = 0;
  for (bool isOpen = true; isOpen;) {
    const Int high = descriptor.value() - descriptor.value() % AddressEnd;
    fixed += high;
    descriptor = descriptor - high;
    const auto parts = summandsOf(descriptor);
    const auto joined = llvm::find_if(parts, [](const Summand &part) {
      return part.coefficient == 1 && part.monomial.op() == Op::BitOr;
    });
    isOpen = joined != parts.end();
    if (isOpen)
      descriptor =
          descriptor - joined->monomial + joined->monomial.operand(0) + joined->monomial.operand(1);
  }
  if (first == 0)
    return descriptor.range().high < size.value() ? descriptor : floorMod(descriptor, size);
  return descriptor.range().high < AddressEnd ? floorMod(terms.constant(fixed >> first), size)
                                              : Term();
}

/// `lines` is M or N. A swizzle moves bytes within their core, so all of each core is taken.
void readMatrix(ApiContext &api, Term descriptor, Int lines, bool isTransposed) {
  const Term start = api.pointerAtLowBits(fieldOf(descriptor, 0, 14) * LineBytes);
  const Term leading = fieldOf(descriptor, 16, 14);
  const Term stride = fieldOf(descriptor, 32, 14);
  const Term mode = fieldOf(descriptor, 62, 2);
  if (!start || !mode) return api.gap("a matrix descriptor that was not followed", false);
  const bool isSwizzled = !mode.is(0);
  const Int width = isSwizzled ? Int(256) >> mode.value() : LineBytes;
  // Only 16-bit elements can be transposed.
  const Int across = isTransposed ? std::max<Int>(2 * lines / width, 1) : lines / CoreLines;
  const Int deep = isTransposed || !isSwizzled ? DepthBytes / LineBytes : 1;
  const bool isExchanged = isTransposed && isSwizzled;
  const Int acrossPitch = (isExchanged ? leading : stride).value() * LineBytes;
  const Int deepPitch = (isExchanged ? stride : leading).value() * LineBytes;
  const Term first = start - floorMod(start, api.constant(width));
  api.inFlight(Flight::Matrix, [&] {
    for (Int level = 0; level < deep; ++level)
      api.forAll(api.constant(across), [&](Term core) {
        api.touch(first + level * deepPitch + core * acrossPitch, api.constant(CoreLines * width),
                  AccessKind::Read);
      });
  });
}

} // namespace

bool multiplyInShared(Statement &statement, const Instruction &instruction) {
  constexpr Int M = 64;
  ApiContext &api = statement.api();
  if (instruction.name() != "wgmma" || instruction.has("sp")) return false;
  if (instruction.has("commit_group")) api.commit(Flight::Matrix);
  if (instruction.has("wait_group"))
    api.finish(statement.integer(instruction.operand(0)), Flight::Matrix);
  if (!instruction.has("mma_async")) return true;
  unsigned n = 0;
  for (StringRef word : instruction.words)
    if (word.consume_front("m64n")) word.consumeInteger(10, n);
  if (n == 0) return false;
  // The last operands say which of the matrices in shared memory are transposed.
  const bool hasSharedA = !instruction.operand(1).starts_with('{');
  const auto isSet = [&](std::size_t index) {
    return index < instruction.operands.size() &&
           !statement.integer(instruction.operand(index)).is(0);
  };
  if (hasSharedA) readMatrix(api, statement.integer(instruction.operand(1)), M, isSet(6));
  readMatrix(api, statement.integer(instruction.operand(2)), n, isSet(hasSharedA ? 7 : 6));
  statement.scramble(instruction, trait::Data);
  return true;
}

} // namespace hetcheck::ptx
