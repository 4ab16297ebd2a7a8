// What an interpreter does to a machine and the model of a library may not: jumps, calls, undoing.
#pragma once

#include "hetcheck/Machine/Machine.h"

namespace hetcheck {

class Control {
public:
  explicit Control(Machine &machine) : machine_(machine) {}

  /// Starts a run of the host, with no memory.
  void beginRun(std::string entry);
  Program &program() { return machine_.program_; }
  /// Null on the host.
  Launch *launch() { return machine_.launch_; }
  State &state() { return machine_.state_; }
  bool isInSummarisedLoop() const { return !machine_.counters_.empty(); }
  std::size_t summarisedLoops() const { return machine_.counters_.size(); }

  // Undoing

  /// All that running code changes, but for the objects and unknowns that it makes.
  struct Checkpoint {
    State state;
    unsigned escapes = 0;
    std::size_t launches = 0, events = 0, thrown = 0;
    std::size_t accesses = 0, barriers = 0, warpOps = 0, fences = 0, tickets = 0, indexings = 0,
                operations = 0, gaps = 0, syncs = 0, loops = 0;
    Term facts, exited;
  };
  Checkpoint checkpoint() const;
  void restore(Checkpoint to);
  /// Runs `body` as a trial, and undoes it.
  void trial(llvm::function_ref<void()> body);

  // Jumps

  /// The states that have jumped to one place and not landed yet.
  struct Arrivals {
    State state;
    unsigned jumps = 0;
  };
  /// Nothing goes on from here but at `target`.
  void jump(Arrivals &target);
  /// Counts as a jump by code that ran in `state`.
  void arrive(Arrivals &target, State state);
  void land(Arrivals &target);
  /// Adds a state whose path excludes the current one.
  void admit(State other) { machine_.merge(machine_.state_, std::move(other)); }

  /// The start of a construct that jumps may leave.
  struct Entry {
    Term path;
    unsigned escapes = 0;
  };
  Entry enter() const { return {machine_.state_.path, machine_.escapes_}; }
  /// If every jump since `entry` has landed, the path is again what it was there, however
  /// complicated the jumps were.
  void rejoin(const Entry &entry);
  /// Nothing goes on from here but in `handler`, which may lie in any call under way.
  void raise(const void *handler);
  /// Takes the states that were raised for `handler`, as one.
  State takeRaised(const void *handler);
  /// Runs the body of a function, whose path starts anew.
  void call(llvm::function_ref<void()> body);
  /// Runs `body` as host code, as if before the program's start: what it makes is on every path.
  void initialiseStatic(llvm::function_ref<void()> body);

  // A work-item

  /// Returns how many steps it has taken.
  std::uint64_t countStep() { return ++machine_.kernel_.steps; }
  bool hasBarrierObjects() const { return machine_.kernel_.hasBarrierObjects; }
  /// Runs `body`, in which the n-th Machine::tryWait succeeds if bit n of `answers` is set. With
  /// none, they are in no loop that polls. Returns how many there were.
  unsigned answeringPolls(std::optional<unsigned> answers, llvm::function_ref<void()> body);
  /// It returns from the kernel here.
  void exit() { machine_.kernel_.exited = either(machine_.kernel_.exited, machine_.guard()); }
  /// The address of the group's variable that `key` identifies; null until it is set.
  Term &sharedVariable(const void *key) { return machine_.kernel_.sharedVariables[key]; }
  /// Terms that are equal for two objects of the work-item's own only if their contents are.
  std::vector<Term> contentsOf(ObjectId object);

private:
  Machine &machine_;
};

} // namespace hetcheck
