// The steps by which work-items wait for each other, or for their own asynchronous work.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// What everything that a work-item does has in common.
struct Step {
  const Site *site = nullptr;
  /// When the work-item does it. This bounds the counters too.
  Term guard;
  /// Of the enclosing summarised loops, outermost first.
  std::vector<Term> counters;
  /// Position in the kernel's text after inlining and unrolling.
  std::uint32_t order = 0;
};

/// The work-items for which an atomic is atomic, or a fence orders memory.
enum class Scope : std::uint8_t { WorkItem, SubGroup, WorkGroup, Device };

/// How an asynchronous access ends. All but the last are batched: see Sync::Kind::Commit.
enum class Flight : std::uint8_t {
  None,
  Copy,      ///< `cp.async`
  BulkRead,  ///< of the source of a bulk copy in a group
  BulkWrite, ///< of its destination
  Matrix,    ///< `wgmma`'s, which ends for the whole warpgroup at once
  Delivery,  ///< with the Deliver that follows it
};

struct Sync : Step {
  enum class Kind : std::uint8_t {
    // On a barrier in shared memory. A phase ends once it has all its arrivals and bytes.
    Initialise, ///< each phase expects `amount` arrivals
    Join,       ///< from now on it expects one more
    Arrive,     ///< `amount` times
    Drop,       ///< arrives, and later phases expect one less
    Expect,     ///< `amount` more bytes
    Deliver,    ///< `amount` bytes, at some later time
    Track,      ///< the phase also needs the work-item's accesses of `flight` so far
    Wait,       ///< for a phase of parity `amount`; if that is null, for that of its own arrival

    // On a pipeline of `amount` stages, each with a barrier for full and one for empty.
    JoinProducers,
    JoinConsumers,
    Acquire,
    Produce,
    Consume,
    Release,

    // On the group's barrier number `offset`, for `amount` work-items; null for all.
    NumberedArrive,
    NumberedWait,

    ClusterArrive,
    ClusterWait,
    WarpBarrier,
    GridBarrier,

    Commit, ///< closes a batch of the accesses of `flight`
    Finish, ///< waits for all batches but the latest `amount`; for the oldest if that is null

    // On a flag or a counter.
    Poll, ///< until `amount` holds
    Set,
    Add,
    Fence,
  };
  Kind kind = Kind::Wait;
  std::string name;
  Term amount;
  Flight flight = Flight::None;
  ObjectId object = 0;
  Term offset;
  /// As in Access.
  Term peer;
  /// The ShuffleClock.
  Term shuffles;

  /// The symbols of a Poll's condition: what it reads, and what the work-item's latest addition to
  /// the flag found there.
  Term seen, drawn;
  /// What a flag holds when the launch starts; null if that is not known.
  Term initial;
  unsigned bytes = 0;
  /// Of the fence that a Poll ends with, or that a Set or an Add starts with; WorkItem for none.
  Scope scope = Scope::WorkItem;
};

/// A summarised loop. `counter` runs from 0 to `trips`, the round in which the loop is left.
struct Loop : Step {
  Term counter, trips;
  /// Its own test, if that holds just while `counter` is below `trips`; otherwise null.
  Term test;
};

} // namespace hetcheck
