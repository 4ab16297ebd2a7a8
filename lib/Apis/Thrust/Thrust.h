// Thrust and rocThrust: vectors, iterators and algorithms.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::thrust {

void addThrust(ApiContext &api);

/// The parts of addThrust.
void addIterators(ApiContext &api);
void addVectors(ApiContext &api);
void addAlgorithms(ApiContext &api);

/// An element of a tuple.
struct Slot {
  Int offset = 0;
  clang::QualType type;
};
/// None for what is no tuple, or one of an unknown layout.
std::vector<Slot> slotsOf(ApiContext &api, clang::QualType tuple);

/// What a pointer or an iterator stands for. Whatever its real layout, one that leads to memory has
/// the address in its first word, a counting one its value, and a zip starts with its tuple.
struct Position {
  enum class Kind : std::uint8_t { Host, Device, Counting, Nowhere, Zip };
  Kind kind = Kind::Nowhere;
  /// The address, or the count.
  Term at;
  clang::QualType element;
  /// The iterators that a zip moves together.
  std::vector<Position> parts;
  /// Of this one in its zip.
  Int offset = 0;

  bool isInMemory() const { return kind == Kind::Host || kind == Kind::Device; }
  /// How far `at` moves for each element.
  Int step(ApiContext &api) const { return isInMemory() ? api.sizeOf(element) : 1; }
  /// Itself, or the iterators of a zip at any depth.
  std::vector<Position> leaves() const;
  Position movedBy(ApiContext &api, Term elements) const;
  /// In elements; null if that is not known.
  Term distanceTo(ApiContext &api, const Position &last) const;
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
