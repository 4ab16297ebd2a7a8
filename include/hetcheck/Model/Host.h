// What the host does, in program order and in no vendor's terms. Queues, events and other handles
// are terms, like pointers: under a choice of inputs each is a number (see Machine::newHandle).
// A flag that is a Term is a condition, and a null one is false.
//
// How the APIs' constructs are written:
//   stream, in-order queue          NewQueue{inOrder}
//   out-of-order queue, task pool   NewQueue; its commands are ordered by `after` and `dependences`
//   recording an event, a marker    Command{event, afterAll} that touches no memory
//   a queue waits for an event      Command{after, holdsBack} that touches no memory
//   blocking copy, `target`         Command{blocks}
//   accessor, `depend` clause       Command::dependences
//   host accessor                   Wait{Dependences}; its uses go to the buffer's own object
//   `taskwait`, `finish`            Wait{Queue}
//   buffer on host data, `map`      a Device object, a Mirror, and a Command for each real copy
//   host task, host function        Command{accesses}, from Machine::runDeferred
//   stream-ordered free             Command{accesses} with one Free
// Host memory that a command uses must be `watched`; emitting the command sees to that.
#pragma once

#include "hetcheck/Model/Launch.h"

#include <string_view>
#include <variant>

namespace hetcheck {

struct ByteRange {
  Term address;
  /// Null if it is not known how far from `address` it reaches. Such a range may cover all of its
  /// object, and never makes a fault certain.
  Term size;
  /// The rows and slices of a pitched range: `count` repeats, `pitch` bytes apart.
  struct Repeat {
    Term count, pitch;
  };
  std::vector<Repeat> repeats;
};

/// The host touches memory that is `watched`.
struct HostUse {
  /// `Allocate` is for commands only: the memory exists once the command has run.
  enum class Kind : std::uint8_t { Read, Write, Free, ScopeEnd, Allocate };
  Kind kind = Kind::Read;
  ByteRange bytes;
  /// A volatile read, as of a flag that the device sets: a hand-made wait, and no fault.
  bool isPolled = false;
  /// A read, after a launch, of an object that nothing has been put in. It may stand for a result
  /// that was never fetched, so it is recorded even if the object is not watched.
  bool isBlank = false;
  /// Not even zeros have been.
  bool isUndefined = false;
  /// The loop around it goes on to store there.
  bool isFirstRound = false;
  /// It sends the bytes to another process, or receives them from one.
  bool isMessage = false;
  /// Of a read whose value is at once compared, by a test for equality or as a difference of reals:
  /// the other operand.
  Term comparedWith;
  /// Of a read in the condition of an `if`: how many events of that statement precede and follow
  /// it.
  std::uint32_t testedBefore = 0, testedAfter = 0;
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

/// Says what a queue is. One that was never declared may be any other, in any order, so little is
/// certain about its commands.
struct NewQueue {
  Term queue;
  /// Each command follows the one before.
  Term inOrder;
  /// Null, 0, or a queue whose commands follow all earlier ones of this queue and precede all its
  /// later ones: CUDA's legacy default stream.
  Term hub;
  /// The device that it belongs to; null if a wait for any device covers it.
  Term device;
  /// The entry point is given it, and its caller may have other work there.
  bool isCallers = false;
};

/// An ordering by name. A command follows the earlier ones, of any queue, that name the same key,
/// unless both only read, or both are members of one set with nothing else between them.
struct Dependence {
  Term key;
  bool writes = false;
  bool isInSet = false;
};

/// What a finding tells the user to add, in one API's words. Each is a whole note, such as "call
/// clFinish on the queue before this"; an empty one gives a general sentence.
struct Advice {
  /// Shown at the host's use, at the later command of a race, and at the stale read.
  std::string_view wait, order, copyBack;
  /// Whose calls or directives a repair uses. `Gpu` is CUDA or HIP, whichever the file is in.
  enum class Library : std::uint8_t { Gpu, OpenCl, UnifiedRuntime, Sycl, OpenMp, OpenAcc, Kokkos };
  Library library = Library::Gpu;
};

/// What a command that is neither a kernel nor a copy does to memory.
struct TaskAccess {
  /// Null for the command's own site.
  const Site *site = nullptr;
  /// Null if it always happens. It bounds the counters of the task's own loops.
  Term guard;
  HostUse use;
};

/// Work handed to a queue. It follows all that the host has waited for. Edges only point back, so
/// tasks that can be created before their predecessors must be emitted in an order that they can
/// run in.
struct Command {
  /// The API's name for it, for messages: "cudaMemcpyAsync", "the task".
  std::string name;
  /// Null for a task that belongs to no queue, which only events and a Device wait can reach.
  Term queue;
  /// Names its completion from now on, in place of any command that it named before; may be null.
  Term event;
  /// Events that it waits for, beyond the order of its queue. 0 and an event that names no command
  /// stand for nothing; one that was lost may stand for anything.
  std::vector<Term> after;
  /// Index into Program::launches. The kernel's accesses are the command's.
  std::optional<std::size_t> launch;
  /// A copy has both, a fill only the second.
  std::optional<ByteRange> source, destination;
  std::vector<TaskAccess> accesses;
  std::vector<Dependence> dependences;
  /// The host waits for it, and so for all that it follows.
  Term blocks;
  /// On an out-of-order queue: it follows all earlier commands, and all later ones follow it.
  bool afterAll = false, holdsBack = false;
  /// The source has been read when the call returns, though the command may not be complete.
  bool sourceIsStaged = false;
  /// The source is an array of the host's that nothing has been stored in.
  bool sourceIsUnset = false;
  /// It calls a function of the host, which may tell the rest of the program that it has run.
  bool runsOnHost = false;
  /// It also does what is not known, as a kernel with no body does: it may write all these.
  std::vector<Term> mayTouch;
  /// Points to a constant; may be null.
  const Advice *advice = nullptr;
  /// Why the waits that there are do not reach it, where only the API can tell.
  std::vector<Note> whyUnordered;
  /// In a graph: `event` and `after` are the program's events, and not edges of the graph.
  bool isExternal = false;
};

/// The host waits for some commands, and so for all that they follow.
struct Wait {
  enum class Kind : std::uint8_t {
    Queue,       ///< all commands so far of the queues in `handles`
    Events,      ///< the commands that the events in `handles` name now
    Dependences, ///< what a command with `dependences` would follow
    Device,      ///< all commands so far of the device in `handles`, or else of all
  };
  /// The API's name for it, for messages.
  std::string name;
  Kind kind = Kind::Device;
  std::vector<Term> handles;
  std::vector<Dependence> dependences;
  /// False if the API only says that it may wait: a fault that it would cover is then `possible`.
  bool isPromised = true;
  /// Events whose times it reads. It does not wait for them, and fails unless they are complete.
  std::vector<Term> timed;
  /// If not null, an address of unknown kind: there is no wait if that is device memory.
  Term unlessOnDevice;
};

/// From now on the host bytes stand for those at `device`: reading them when the device's are newer
/// is a missing copy back. It copies nothing. A plain copy is weaker evidence of the same, and
/// needs no Mirror.
struct Mirror {
  ByteRange host;
  Term device;
  /// The host bytes are unspecified until `device` is freed, as behind a SYCL buffer, so a read
  /// cannot be meant to see the old values.
  bool isOwned = false;
  /// In a build for the host alone the two are one memory, so a portable program cannot mean them
  /// to differ.
  bool isOneOnHost = false;
  /// Emitting it sets these: whether the host's object has been given nothing but zeros, and its
  /// first value, if that is known.
  bool isBlank = false;
  Term held;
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
  /// Whether the task is seen to load from it before it stores to it.
  bool loads = false;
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
  /// Symbols that stand for one chunk; the offset includes the task's. A task that runs once on
  /// each node has a range of 1.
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
  std::variant<HostUse, Unfollowed, NewQueue, Command, Wait, Mirror, DistributedTask> what;
};

} // namespace hetcheck
