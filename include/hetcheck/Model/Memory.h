// Memory objects, and how a term points into one.
#pragma once

#include "hetcheck/Model/Finding.h"
#include "hetcheck/Symbolic/Term.h"

namespace hetcheck {

/// What a symbol stands for. A term with none of these is known.
namespace trait {
inline constexpr Traits Item = 1U << 0;     ///< a work-item's id in its group
inline constexpr Traits Group = 1U << 1;    ///< a group's id
inline constexpr Traits Counter = 1U << 2;  ///< the iteration of a summarised loop, from 0
inline constexpr Traits Input = 1U << 3;    ///< argv, or a parameter with no visible caller
inline constexpr Traits Data = 1U << 4;     ///< memory contents, which the program's user chooses
inline constexpr Traits Ticket = 1U << 5;   ///< the result of an atomic addition
inline constexpr Traits Lost = 1U << 6;     ///< the evaluator gave up, in a kernel
inline constexpr Traits HostLost = 1U << 7; ///< the evaluator gave up, on the host
inline constexpr Traits Size = 1U << 8;     ///< a launch size that nothing fixes
inline constexpr Traits Real = 1U << 9;     ///< floating-point or other uninterpreted arithmetic
inline constexpr Traits Polled = 1U << 10;  ///< read atomically or through `volatile`
inline constexpr Traits Pending = 1U << 11; ///< a loop variable not yet solved; never in the model

// These are found on an unknown's declaration, and not on the terms that contain it.
inline constexpr Traits Derived = 1U << 16;   ///< worked out by lanes together: a vote, a shuffle
inline constexpr Traits Rewritten = 1U << 17; ///< contents that the kernel itself has stored to
inline constexpr Traits Presence = 1U << 18;  ///< whether a pointer from outside is not null
inline constexpr Traits RealLess = 1U << 19;  ///< `<` on two reals
inline constexpr Traits RealEqual = 1U << 20; ///< `==` on two reals
inline constexpr Traits RealSum = 1U << 21;   ///< `+` on two reals
/// Worked out by a loop on the host, and so tied to other values in a way that is not known.
inline constexpr Traits Accumulated = 1U << 22;
inline constexpr Traits Invented = 1U << 23; ///< a stand-in for a constant

/// Differs between two work-items or two iterations.
inline constexpr Traits Varying = Item | Group | Counter;
/// Free, but the same throughout a launch.
inline constexpr Traits Parameter = Input | HostLost | Size;
} // namespace trait

/// Whether `term` is itself an unknown with any of `traits`, whatever its operands have.
inline bool isUnknown(Term term, Traits traits) {
  return (term.op() == Op::Symbol || term.op() == Op::Apply) &&
         (term.declaration().traits & traits) != 0;
}

/// A position in the source, with the calls that led there.
struct Site {
  Place place;
  /// The call that entered `function`; null in an entry point or in a kernel's own body.
  const Site *caller = nullptr;
  std::string function;
};

/// 0 is no object.
using ObjectId = std::uint32_t;

enum class Space : std::uint8_t {
  Private,  ///< a variable of one work-item
  Shared,   ///< one copy for each group
  Device,   ///< also a SYCL, Celerity or OpenCL buffer
  Managed,  ///< reachable from both sides
  Pinned,   ///< host memory that copies use asynchronously
  Stack,    ///< a host variable
  Pageable, ///< the host's heap and globals
  Unknown,  ///< behind a pointer whose allocation was not seen
};

struct MemoryObject {
  std::string name;
  Space space = Space::Unknown;
  /// In bytes; null if unknown.
  Term size;
  /// Of a container that has grown, and so has no `size`: its bytes when its length was last taken.
  Term measuredSize;
  /// Null for scalar variables and temporaries.
  const Site *site = nullptr;
  /// Of the innermost element; 0 if unknown.
  std::uint32_t elementSize = 0;
  /// Extents in elements, slowest first, if it was made with a shape.
  std::vector<Term> shape;
  /// Whether it has defined contents from the start.
  bool initialised = false;
  /// Whether its type forbids changing it.
  bool isConstant = false;
  /// Whether the host's uses of it are recorded. Set when a device or task is first given it.
  bool watched = false;
  /// Made in a summarised host loop: it stands for another object in each iteration.
  bool isRepeated = false;
  /// Behind a pointer that the program stored and the evaluator lost: it may be any other object.
  bool isAlias = false;
  /// Behind a pointer that came from code that was not followed.
  bool isLost = false;
  /// A pointer to it was lost, so it may be what lies behind one.
  bool isLoose = false;
  /// The state of an API, to which the program has no pointer.
  bool isHidden = false;
  /// On any path so far: whether it may have been given anything but zeros, and anything at all.
  bool isFilled = false, isStoredTo = false;
  /// Of an array that `isStoredTo`: what holds on all those paths; null if nothing is known to.
  Term storedIf;
  /// On any path so far, the host may have read it.
  bool isLoaded = false;
  /// An `if` clause has switched off a transfer between it and its copy on a device.
  bool isKeptApart = false;
  /// A trial run of a loop has stored to it, so that loop's later iterations may find it set.
  bool isStoredToInLoop = false;
};

// A pointer is the term `baseOf(object) + offset`, so casts, arithmetic, comparisons and merges
// need no case of their own. Objects lie so far apart that the constant part names the object.
inline constexpr int AddressBits = 40;
inline constexpr ObjectId MaxObjects = 1U << 22;
constexpr Int baseOf(ObjectId object) { return Int(object) << AddressBits; }
/// 0 for null and other small numbers.
constexpr ObjectId objectAt(Int address) {
  const Int id = (address + (Int(1) << (AddressBits - 1))) >> AddressBits;
  return id > 0 && id < MaxObjects ? ObjectId(id) : 0;
}

struct Target {
  Term condition;
  /// 0 if the pointer was lost.
  ObjectId object = 0;
  Term offset;
};
/// Everything that a pointer may point into. Null alternatives are left out.
std::vector<Target> targetsOf(Term address);

} // namespace hetcheck
