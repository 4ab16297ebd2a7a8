// What the host does, in program order and in no vendor's terms. Queues, events and other handles
// are terms, like pointers: under a choice of inputs each is a number.
#pragma once

#include "hetcheck/Model/Launch.h"

#include <variant>

namespace hetcheck {

struct ByteRange {
  Term address;
  /// Null if it is not known how far from `address` it reaches.
  Term size;
};

/// The host touches memory that is `watched`.
struct HostUse {
  enum class Kind : std::uint8_t { Read, Write, Free, ScopeEnd };
  Kind kind = Kind::Read;
  ByteRange bytes;
};

/// Code that was not followed. It may use or wait on all that it can reach.
struct Unfollowed {
  /// Its pointer and handle arguments, and those found in memory behind them.
  std::vector<Term> reachable;
  /// False for a library function that is given only plain data.
  bool mayWait = true;
  /// Code lost to a parse error, or one of the file's own functions: it may name any handle.
  bool reachesAll = false;
};

/// Work handed to a queue.
struct Command {
  /// The API's name for it, for messages.
  std::string name;
  Term queue;
  /// Names its completion; may be null.
  Term event;
  /// Events that it waits for, beyond the order of its queue.
  std::vector<Term> after;
  /// Index into Program::launches.
  std::optional<std::size_t> launch;
  /// A copy has both, a fill only the second.
  std::optional<ByteRange> source, destination;
};

/// The part of a buffer that one chunk of a distributed task declares.
struct DeclaredRegion {
  const Site *site = nullptr;
  ObjectId buffer = 0;
  /// Over the task's chunk symbols, slowest first, before clamping to the buffer. Empty for a
  /// buffer of no dimensions.
  std::vector<Term> offset, range;
  /// The range mapper's name, for messages.
  std::string mapper;
  bool writes = false;
  /// Whether it needs the old contents.
  bool consumes = false;
  /// A reduction, whose chunks' writes are combined.
  bool isReduction = false;
};

/// A task that a runtime may cut into chunks, for nodes and devices.
struct DistributedTask {
  /// Slowest first, like all that follow. Empty for a task that is never cut.
  std::vector<Term> size, offset;
  /// A chunk's range is a multiple of this.
  std::vector<Term> granularity;
  /// How many of the leading dimensions may be cut.
  unsigned splitRank = 1;
  /// Symbols that stand for one chunk.
  std::vector<Term> chunkOffset, chunkRange;
  std::vector<DeclaredRegion> regions;
  /// Index into Program::launches; nothing for a host task.
  std::optional<std::size_t> launch;
  /// Index into Program::kernels.
  std::optional<std::size_t> kernel;
};

struct HostEvent {
  const Site *site = nullptr;
  Term guard;
  /// Of the enclosing summarised loops: the event stands for all their iterations.
  std::vector<Term> counters;
  std::variant<HostUse, Unfollowed, Command, DistributedTask> what;
};

} // namespace hetcheck
