// Thrust and rocThrust: vectors, iterators and algorithms.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::thrust {

void addThrust(ApiContext &api);

/// The parts of addThrust.
void addIterators(ApiContext &api);
void addVectors(ApiContext &api);
void addAlgorithms(ApiContext &api);

/// What a pointer or an iterator stands for. Whatever its real layout, one that leads to memory has
/// the address in its first word, and a counting one its value.
struct Position {
  enum class Kind : std::uint8_t { Host, Device, Counting, Nowhere };
  Kind kind = Kind::Nowhere;
  /// The address, or the count.
  Term at;
  clang::QualType element;

  bool isInMemory() const { return kind == Kind::Host || kind == Kind::Device; }
  /// How far `at` moves for each element.
  Int step(ApiContext &api) const { return isInMemory() ? api.sizeOf(element) : 1; }
};
/// Nothing for what is no iterator, or one whose elements are computed or gathered.
std::optional<Position> positionOf(ApiContext &api, const Argument &iterator);
/// Makes the call's result an iterator of the kind of `position`.
Outcome give(Call &call, const Position &position);
/// The class that an argument has where it is written, since functions take its bases.
clang::QualType writtenType(const Argument &argument);

/// A copy on the default stream, which the host waits for. A null `from` gives a fill.
void transfer(ApiContext &api, std::string name, Term to, Term from, Term size);
/// Emits `command` on a stream.
void submit(ApiContext &api, Term stream, Command command);

} // namespace hetcheck::thrust
