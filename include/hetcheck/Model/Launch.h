// One launch of a kernel, evaluated for one symbolic work-item.
#pragma once

#include "hetcheck/Model/Sync.h"
#include "hetcheck/Model/Vocabulary.h"

#include <array>

namespace hetcheck {

/// The most work-items in a group, and groups along one axis, that devices allow.
inline constexpr Int MaxGroupSize = 1024;
inline constexpr Int MaxGridSize = (Int(1) << 31) - 1;

/// x first, whatever order the API counts in.
using Axes = std::array<Term, 3>;

/// Each clock counts the synchronisations of one kind that a work-item has passed. Two accesses
/// are unordered if every clock that covers both work-items and the memory shows the same count.
enum Clock : std::uint8_t {
  SharedClock, ///< group barriers that fence shared memory
  GlobalClock, ///< group barriers that fence global memory
  GridClock,
  Tile2Clock, ///< barriers among 2 neighbouring lanes; 4, 8 and so on up to 64 follow
  Tile64Clock = Tile2Clock + 5,
  ShuffleClock, ///< warp operations that make lanes meet but promise no memory order
  CopyClock,    ///< waits for a group's asynchronous copies; orders accesses `byLibrary` only
  ClockCount
};
using Clocks = std::array<Term, ClockCount>;
constexpr unsigned tileWidth(unsigned clock) { return 2U << (clock - Tile2Clock); }

enum class AccessKind : std::uint8_t {
  Read,
  Write,
  Update, ///< the store of `+=` and its like; the load is a Read of its own
  AtomicRead,
  Atomic,
  CompareSwap,
};
constexpr bool writes(AccessKind kind) {
  return kind != AccessKind::Read && kind != AccessKind::AtomicRead;
}
constexpr bool isAtomic(AccessKind kind) { return kind >= AccessKind::AtomicRead; }

/// What is known of an atomic, beyond its kind.
struct Atomicity {
  enum class Change : std::uint8_t { Unknown, None, Set, Add };
  Change change = Change::Unknown;
  Term operand;
  bool acquires = false, releases = false;
  /// What it gives.
  Term result;
};

struct Access : Step {
  AccessKind kind = AccessKind::Read;
  ObjectId object = 0;
  /// In bytes.
  Term offset, size;
  /// What is loaded or stored; null if that is not known.
  Term value;
  Clocks clocks;
  /// The part of the guard under which its pointer leads into this object and not another.
  Term isTarget;
  /// Comes after a loop that polls memory, as in a lock or a hand-made barrier, with no barrier of
  /// the grid since.
  bool afterSpin = false;
  /// No barrier of the group lies in that loop or after it, so it may order the group's work-items.
  bool rightAfterSpin = false;
  /// Stands for what a library collective does with its storage.
  bool byLibrary = false;
  /// An atomic addition, whose result depends on what was there.
  bool accumulates = false;
  /// An asynchronous access may come at any time until the wait for it.
  Flight flight = Flight::None;
  /// Only its first `SureBytes` are known to be touched.
  bool isSizeGuessed = false;
  static constexpr Int SureBytes = 16;
  /// Stands for the end of the group, which takes its shared memory away.
  bool endsGroup = false;
  /// The rank in the cluster of the group whose shared memory it touches; null for its own.
  Term peer;
  /// Through `volatile`, or otherwise past the caches that are not coherent.
  bool isVolatile = false;
  /// The load of a whole struct or vector, which takes its padding and unused members along.
  bool isWhole = false;
  /// The bytes of such a load that the work-item is seen to use, from its start; empty if it is
  /// not known which they are.
  std::vector<Interval> usedParts;
  /// Of an atomic.
  Scope scope = Scope::Device;
  Atomicity atomicity;
};

struct Fence : Step {
  Scope scope = Scope::Device;
};

/// A barrier, or a collective that the whole of a scope must reach together.
struct Barrier : Step {
  std::string name;
  /// Lanes in the tile or sub-group; 0 for the whole group.
  unsigned width = 0;
  bool wholeGrid = false;
  /// When the work-item has left the kernel by `return` before this.
  Term exited;
  /// Whether it always orders the whole group's accesses to that memory.
  bool fencesShared = false, fencesGlobal = false;
  /// Its result needs a part from every work-item, so none may have returned.
  bool needsAll = false;
};

/// A warp operation with an explicit mask.
struct WarpOp : Step {
  std::string name;
  Term mask;
  /// For a shuffle: the lane that is read, and the value received.
  Term sourceLane, result;
  /// What each lane puts in: the value shuffled, or its vote in a ballot.
  Term operand;
  /// When the work-item has left the kernel by `return` before this.
  Term exited;
  /// A shuffle from a lane a fixed distance higher, as in a tree of sums.
  bool shiftsDown = false;
};

/// The result of an atomic addition: [value, value + amount) is this work-item's alone.
struct Ticket {
  Term value, amount, address;
  std::vector<Term> counters;
  /// The counter starts again at a limit, which the launch is not known to stay below.
  bool mayWrap = false;
  /// The host is seen to leave nothing but zeros in the counter's object.
  bool startsAtZero = false;
};

/// A subscript of an array or accessor whose extents are known.
struct Indexing : Step {
  ObjectId object = 0;
  /// Slowest first.
  std::vector<Term> indices, extents;
  /// Where the accessor was made; null for an array.
  const Site *accessor = nullptr;
};

/// An integer comparison or division on a work-item's ids, as written. The axis checks need these
/// because simplification removes a guard that always holds.
struct Operation : Step {
  enum class Kind : std::uint8_t { Less, LessEqual, Divide, Remainder };
  Kind kind = Kind::Less;
  Term left, right;
};

/// Code that was not understood.
struct Gap {
  std::string reason;
  /// Whether it might order work-items, which puts their races in doubt.
  bool maySynchronise = false;
  /// As in Step; 0 if it concerns the whole launch.
  std::uint32_t order = 0;
  /// Of the outermost summarised loop around it; null if there is none.
  Term counter;
  /// A call whose result is used. Unlike a lost statement, it cannot make a work-item leave.
  bool isValue = false;

  bool mayPrecede(const Step &step) const {
    return order <= step.order || (!step.counters.empty() && step.counters.front() == counter);
  }
};

/// An integer that a kernel is given, under the kernel's name for it: "width", "image.pitch".
struct NamedValue {
  std::string name;
  Term value;
};

struct Launch {
  /// Index into Program::kernels.
  std::size_t kernel = 0;
  /// Null for a kernel with no visible launch.
  const Site *site = nullptr;
  /// When the host launches it.
  Term hostGuard;
  /// It stands for what code that was not followed may launch, next to launches that were seen.
  bool isConjectured = false;
  const Vocabulary *words = &OpenClWords;
  std::vector<NamedValue> arguments;

  /// A launch over a plain range has groups of one work-item.
  Axes blockSize, gridSize;
  /// In groups; null if that is not known.
  Axes clusterSize;
  /// Added to the global id; null for none.
  Axes globalOffset;
  /// How many work-items there are along an axis whose last group may be smaller; otherwise null.
  Axes globalSize;
  /// Whether the kernel was told that its group is a whole one, where the last need not be.
  bool assumesWholeGroups = false;

  /// Symbols, or 0 along an axis of size 1.
  Axes localId, groupId;
  /// Which ids the kernel asked for.
  std::array<bool, 3> readsLocalId{}, readsGroupId{};
  unsigned rank = 3;
  bool hasGroups = true;
  /// Whether it stands for a region of directives. Its work-items are then iterations, or else the
  /// threads of teams, and its sizes need not be the program's.
  bool isRegion = false;
  /// Whether the API writes x last, as SYCL does.
  bool lastAxisFirst = false;
  /// Whether a barrier leaves out work-items that have returned, as CUDA's and HIP's do.
  bool exitLeavesBarriers = false;
  /// False if it is known to be started in a way that gives the grid no barrier.
  bool isCooperative = true;
  /// 0 if it is not known.
  unsigned warpSize = 32;
  /// The most work-items in a group that the kernel's attributes allow; 0 if they do not say.
  unsigned blockLimit = 0;
  /// Holds for every work-item: its ids lie in range, and what the kernel asserts is true.
  Term facts;
  /// Of the kernel's code, and of the host code that led to it.
  Premises premises;

  std::vector<Access> accesses;
  std::vector<Barrier> barriers;
  std::vector<WarpOp> warpOps;
  std::vector<Fence> fences;
  std::vector<Sync> syncs;
  std::vector<Loop> loops;
  /// Whether the clocks fall short of what its syncs, polls aside, order or leave unordered.
  bool needsSchedule = false;
  /// Whether it has a loop that polls memory and is no Poll, as a lock is.
  bool hasOtherSpins = false;
  /// It calls `printf`, and so has an output besides memory.
  bool prints = false;
  /// What the model takes for granted, in the words of a condition.
  std::vector<std::string> assumptions;
  std::vector<Ticket> tickets;
  std::vector<Indexing> indexings;
  std::vector<Operation> operations;
  std::vector<Gap> gaps;
  /// Choices by which some work-items drop a value that they have loaded or received.
  std::vector<Term> choices;

  /// The work-item's position in its group, x fastest.
  Term linearLocalId() const;
  Term groupSize() const;
  /// Like `readsGroupId`, but a kernel with no visible launch may ask for an id and never use it.
  bool usesGroupId(unsigned axis) const;
  /// The group's position in its cluster, x fastest. The cluster's size must be known.
  Term clusterRank() const;
  /// Those of the ids that are symbols.
  std::vector<Term> idSymbols() const;
  /// The dialect's number for an axis.
  unsigned dimensionOf(unsigned axis) const { return lastAxisFirst ? rank - 1 - axis : axis; }
};

} // namespace hetcheck
