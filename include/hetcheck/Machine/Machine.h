// The abstract machine that the evaluator drives: memory, path conditions, the current launch, and
// the model that it writes. It knows nothing of Clang. What is public here is open to the models of
// libraries; jumps and undoing are in Control.h.
#pragma once

#include "hetcheck/Machine/Arithmetic.h"
#include "hetcheck/Model/Program.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>
#include <stdexcept>

namespace hetcheck {

/// Thrown when a stated limit is reached; `what()` names it.
struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Fill : std::uint8_t { Undefined, Zero, Input, Data, Lost };

class Machine {
public:
  explicit Machine(Program &program);
  virtual ~Machine() = default;

  const Program &program() const { return program_; }
  Kernel &kernel(std::size_t index) { return program_.kernels[index]; }
  void add(Kernel kernel) { program_.kernels.push_back(std::move(kernel)); }
  MemoryObject &object(ObjectId id) { return program_.objects[id]; }
  Terms &terms() { return program_.terms; }
  Unknowns &unknowns() { return unknowns_; }
  Arithmetic &arithmetic() { return arithmetic_; }
  Term constant(Int value) { return program_.terms.constant(value); }
  /// Where the evaluator stands in the source.
  virtual const Site *here() = 0;

  // Unknown values (Machine.cpp)

  /// A value that the program's user or machine chooses. A pointer gets an object of its own.
  Term input(std::string_view name, ScalarType type);
  /// A value that was not followed. In a kernel it differs by work-item and iteration.
  Term lost(ScalarType type);
  /// A lost pointer that the program's tests may find to be null.
  Term lostOrNull();
  /// The condition under which `pointer` is no null result of lostOrNull().
  Term isPresent(Term pointer);
  /// The symbols that tell this work-item and iteration from others.
  std::vector<Term> varying() const;

  // Control (Machine.cpp)

  /// The whole condition for being here, from the entry point or the start of the kernel.
  Term guard() const { return both(enclosingPath_, state_.path); }
  bool isLive() const { return state_.isLive(); }
  /// Runs each arm under its condition and merges the states.
  void branch(Term condition, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise = nullptr);
  /// `ite`, noted in Launch::choices where that matters.
  Term choose(Term condition, Term then, Term otherwise);
  void assume(Term fact);
  /// Execution does not go on from here: `exit`, `abort`, a failed assertion.
  void halt();
  /// Runs `body` as all iterations of a loop at once. It must not carry values between them.
  void forAll(Term count, llvm::function_ref<void(Term)> body);
  /// True in a trial run of a loop's body, whose records will be dropped.
  bool isTrial() const { return trials_ > 0; }

  // Objects (Machine.cpp)

  /// `size` may be null. Returns the address.
  Term allocate(Space space, std::string_view name, Term size, Fill fill = Fill::Undefined);
  /// A distinct value for a stream, queue or the like. Its mutable state can be poked into it.
  Term newHandle(std::string_view name) { return allocate(localSpace(), name, {}, Fill::Zero); }
  /// Room for the state of an API that lasts for the whole run.
  Term newState(std::string_view name, Fill fill = Fill::Zero);
  /// The one object that `address` points into, or 0.
  ObjectId objectIdOf(Term address);
  /// Null unless `address` points into just one object.
  MemoryObject *objectOf(Term address);
  /// Whether two pointers lead into different objects, of which one may be the other.
  bool mayBeRelated(Term first, Term second);
  /// From now on the host's uses of what `address` points into are recorded.
  void watch(Term address);
  /// From now on so are its uses of all memory but constants and scalar variables.
  void watchEverything() { watchesEverything_ = true; }
  /// Memory from `malloc` or `new`. In a kernel it is the work-item's own until that shares it.
  Term allocateOnHeap(std::string_view name, Term size, Fill fill = Fill::Undefined);
  /// Drops the contents of an object that will not be used again.
  void discard(Term address) { state_.store.erase(objectAt(address.value())); }
  /// Records a Free or ScopeEnd if the object is watched.
  void release(Term address, HostUse::Kind kind);
  Space localSpace() const { return launch_ ? Space::Private : Space::Stack; }
  /// Whether only the current thread of control can change the object.
  bool isOwn(ObjectId object) const;

  // Memory as the program uses it: these record accesses (Accesses.cpp)

  /// In a kernel, a value of the host's without the choices that the path to the launch settles.
  Term atLaunch(Term value) const;
  Term load(Term address, ScalarType type, bool isVolatile = false);
  void store(Term address, ScalarType type, Term value, AccessKind kind = AccessKind::Write);
  void copy(Term destination, Term source, Term size);
  /// `size` may be null if it is not known.
  void touch(Term address, Term size, AccessKind kind, Term value = {});
  /// An atomic read-modify-write. `added` is the amount if it adds, and makes the result a ticket.
  Term atomic(Term address, ScalarType type, AccessKind kind, Term added = {},
              Scope scope = Scope::Device);
  /// The same for an atomic of which more is known.
  Term atomic(Term address, ScalarType type, AccessKind kind, Scope scope, Atomicity atomicity);
  /// The accesses of `body` are volatile.
  void asVolatile(llvm::function_ref<void()> body);
  /// The latest ticket comes from a counter that may start again.
  void noteTicketMayWrap() { launch_->tickets.back().mayWrap = true; }

  // Contents alone, for models of libraries: these record nothing (Contents.cpp)

  Term peek(Term address, ScalarType type = WordType);
  void poke(Term address, Term value, ScalarType type = WordType);
  void copyContents(Term destination, Term source, Term size);
  /// A null or symbolic `size` stands for the whole object.
  void setContents(Term address, Term size, Fill fill);
  /// Runs stores that go to a device's memory, even if their pointers were lost.
  void storeOnDevice(llvm::function_ref<void()> stores);
  /// Fills the bytes with unknowns that are equal wherever `operands` are equal.
  void deriveContents(Term address, std::int64_t size, std::span<const Term> operands);
  /// The pointers and handles among `values`, and in memory behind them.
  std::vector<Term> reachableFrom(std::span<const Term> values);
  /// Code that is not followed keeps pointers to these objects, and may hand them out
  /// again. From now on a pointer that is lost may lead to them.
  void expose(std::span<const Term> addresses);
  /// The text at `address`, if every character of it is known.
  std::optional<std::string> textAt(Term address);

  // The host's part of the model (Machine.cpp)

  HostRun &run() { return program_.runs.back(); }
  /// Appends to the current run, with the present site, guard and counters. Not in kernels.
  void emit(decltype(HostEvent::what) what);
  /// Runs host code that a queue or task will run later, and returns what it does to the objects
  /// that existed before, which become watched. Copy a closure or a private variable inside `body`
  /// with `copyContents`, so that the original does not count as used.
  std::vector<TaskAccess> runDeferred(llvm::function_ref<void()> body);
  /// Notes host code that was not followed to its end, once.
  void noteHostGap(std::string reason);
  /// Notes an error in a kernel source that the host holds as a string.
  void noteParseError(std::string error) { program_.parseErrors.push_back(std::move(error)); }
  Rects &rects();

  // Kernels (Kernels.cpp)

  /// Evaluates `body` as one work-item of `launch`, whose kernel, site, sizes and rules are set.
  /// Host memory stays visible, so `body` can copy its arguments from there. Returns the launch's
  /// index; emitting the Command is the caller's job.
  std::size_t runKernel(Launch launch, Term dynamicSharedBytes, llvm::function_ref<void()> body);
  /// A launch size that nothing fixes. It is taken as 1 if the kernel never asks for that id.
  Term freeSize(std::string_view name, Int limit);
  /// Null on the host.
  const Launch *launch() const { return launch_; }
  Term localId(unsigned axis);
  Term groupId(unsigned axis);
  Term linearLocalId();
  void assumeWholeGroups() { launch_->assumesWholeGroups = true; }

  /// The site, guard, counters and order of something that the work-item does now.
  Step step();
  void tick(Clock clock, Term when = {});
  /// Records that all of a group (`width` 0) or a tile must get here together.
  void collective(std::string_view name, unsigned width);
  /// A barrier of the group within a collective whose result needs a part from every work-item.
  void gather(std::string_view name);
  /// A collective that also orders memory. The conditions default to true.
  void barrier(std::string_view name, unsigned width, Term fencesShared = {},
               Term fencesGlobal = {});
  void gridBarrier(std::string_view name);
  void fence(Scope scope = Scope::Device);
  /// Whether the path leaves only one work-item of a group, or one group, along an axis.
  bool isPinned(Term id) const;
  /// A new unknown that is equal throughout a tile of `width`, or the group for 0.
  Term uniform(ScalarType type, unsigned width, Traits traits);
  /// Whether `value` is the same in corresponding lanes of all tiles of `width`.
  bool repeatsInEachTile(Term value, unsigned width);
  Term dynamicShared();
  /// When the work-item has returned from the kernel already.
  Term exited() const { return kernel_.exited; }
  /// Notes code that was not understood, in the launch or else in the program.
  void gap(std::string reason, bool maySynchronise, bool isValue = false);
  /// A gap that concerns the whole launch.
  void doubtLaunch(std::string reason) { launch_->gaps.push_back({std::move(reason), true}); }
  /// Code that is not followed may end the program unless `holds`.
  void noteCheck(Term holds);
  void notePrint() {
    if (launch_) launch_->prints = true;
  }
  /// From now on `fact` holds for every work-item of the launch.
  void addFact(Term fact) { launch_->facts = both(launch_->facts, fact); }
  void add(WarpOp op) { launch_->warpOps.push_back(std::move(op)); }
  void add(Indexing indexing) { launch_->indexings.push_back(std::move(indexing)); }
  void add(Operation operation) { launch_->operations.push_back(std::move(operation)); }

  // What a construct does to the accesses within it (Constructs.cpp)

  /// `body` stands for what a library's collective does with memory.
  void asLibrary(llvm::function_ref<void()> body);
  /// The accesses of `body` come as if the group had passed `barriers` more barriers.
  void delayed(Term barriers, llvm::function_ref<void()> body);
  /// One work-item of a group at a time runs `body`. Its accesses still race with those of other
  /// groups for a work-item that meets `racesBetweenGroups`.
  void exclusively(Term racesBetweenGroups, llvm::function_ref<void()> body);
  /// The accesses so far are made only under `condition`, but for those whose order lies between
  /// the two ends of one of `exempt`.
  void confine(Term condition, std::span<const std::pair<std::uint32_t, std::uint32_t>> exempt);
  /// Each access of a finished launch goes to the objects that `targets` gives for it, moved by
  /// their offsets if they have any.
  void redirect(std::size_t launch,
                llvm::function_ref<std::vector<Target>(const Access &)> targets);
  /// A launch that was prepared turns out never to run.
  void cancel(std::size_t launch) { program_.launches[launch].hostGuard = constant(0); }

  // Work that a work-item starts and later waits for (AsyncCopies.cpp)

  /// `source` is null if it is not known how much is read from there.
  void startCopy(Term destination, Term source, Term size);
  /// A bulk copy that completes on `barrier`, or in a batch if that is null. A null end lies behind
  /// a tensor map.
  void startBulkCopy(Term destination, Term source, Term size, Term barrier);
  /// The accesses of `body` are asynchronous.
  void inFlight(Flight flight, llvm::function_ref<void()> body, bool isSizeGuessed = false);
  /// Closes the batch of the accesses that were started since the last one.
  void commit(Flight flight = Flight::Copy);
  /// Waits for all closed batches but the latest `kept`; for the oldest alone if that is null.
  void finish(Term kept, Flight flight = Flight::Copy);
  /// The copies so far have ended, by a barrier that tracked them.
  void settleCopies();

  // Copies through a tensor map (TensorCopies.cpp)

  /// Stands for the bytes that one moves, until the kernel's end shows how many they are.
  Term boxBytes(Term map);

  // Barriers with a direction, and flags (Syncs.cpp)

  void sync(Sync::Kind kind, std::string_view name, Term amount = {}, Flight flight = Flight::None);
  /// On the barrier or pipeline at `address`. With `isCounted` the caller sees to it that the
  /// clocks show the same order.
  void syncAt(Term address, Sync::Kind kind, std::string_view name, Term amount = {},
              bool isCounted = false);
  /// Threads may meet at one from different places. `threads` is null for the whole group.
  void numberedBarrier(std::string_view name, Term number, Term threads, bool waits);
  /// A wait that may give up. Returns whether it did not.
  Term tryWait(llvm::function_ref<void()> wait);
  void assumeInWords(std::string condition);

  // Other names for shared memory (SharedAddresses.cpp)

  /// Between a pointer and its address of 32 bits. The second leaves a pointer as it is.
  Term sharedAddressOf(Term pointer);
  Term pointerAt(Term sharedAddress);
  /// From the 18 bits of an address that a matrix descriptor keeps; null if they lead nowhere.
  Term pointerAtLowBits(Term bits);
  /// The same place in the shared memory of the cluster's group with that rank.
  Term inPeer(Term address, Term rank);
  /// Notes a gap and gives one group if the launch does not say.
  Axes clusterSize();
  Term clusterRank();

private:
  friend class Control;
  friend class LoopSummary;

  /// Adds `other`, whose path excludes that of `into`.
  void merge(State &into, State other);
  /// `condition` holds in `then` and not in `otherwise`.
  Store mergeStores(Term condition, const Store &then, const Store &otherwise);
  const ContentsRef *contentsIn(const Store &store, ObjectId object) const;
  Contents &editContents(ObjectId object);
  Term read(const Contents &contents, std::int64_t offset, ScalarType type);
  Background background(Fill fill, std::string_view name);
  /// Unknown contents that stand for any mixture of `parts` and of values with `traits`.
  Background havocked(std::initializer_list<const Contents *> parts, Traits traits = 0);

  /// What has been done to an object that work-items share.
  struct Sharing {
    /// Its contents since the last store; null until it is read.
    SymbolicArray *contents = nullptr;
    bool written = false;
    bool atomically = false;
    bool asynchronously = false;
    /// It has been given a pointer to memory that is modelled as each work-item's own.
    bool holdsOwnPointer = false;
    /// Holds the offsets of all bytes that were written.
    Interval writtenBytes{Unbounded, -Unbounded};
    Traits storedTraits = 0;
    /// In the outermost loop that is being summarised, its trials included.
    bool storedInLoop = false, takenForInvariant = false;
  };
  /// Where a work-item's own memory holds what one load of an aggregate gave.
  struct WholeLoad {
    /// Of the access, which a trial run may have dropped since.
    std::size_t index = 0;
    std::uint32_t order = 0;
    Int offset = 0, size = 0;
  };
  struct KernelState {
    Term clocks, exited, dynamicShared, dynamicSharedBytes;
    std::map<ObjectId, Sharing> sharing;
    /// The clocks at the entry of the outermost loop that is being summarised.
    std::optional<Clocks> beforeLoop;
    /// How often a loop has stored to a scalar that it had taken for invariant.
    unsigned brokenInvariants = 0;
    std::map<const void *, Term> sharedVariables;
    std::set<ObjectId> heap;
    /// Lies behind all the pointers that the host lost and gave to the kernel; 0 until one is used.
    ObjectId lostMemory = 0;
    std::uint32_t order = 0;
    std::uint64_t steps = 0;
    bool afterSpin = false, rightAfterSpin = false;
    /// How many were evaluated, in trial runs too.
    std::uint32_t groupBarriers = 0;
    std::map<ObjectId, std::vector<WholeLoad>> wholeLoads;
    /// Holds whether a batch of copies is open, and how many closed ones were not waited for.
    Term batches;
    /// The objects that have addresses of 32 bits, each with the low bits of its start.
    std::vector<std::pair<ObjectId, Int>> windows;
    /// What `boxBytes` has given, each with its map.
    std::vector<std::pair<Term, Term>> boxes;
    /// In a loop that is taken for one that polls: a bit for each `tryWait` that succeeds, in turn.
    std::optional<unsigned> pollAnswers;
    unsigned polls = 0;
    bool hasBarrierObjects = false;
  };

  State state_;
  /// The condition for entering the innermost call or summarised loop.
  Term enclosingPath_;
  std::vector<Term> counters_;
  /// The contents of globals that no state has changed.
  Store initial_;
  Launch *launch_ = nullptr;
  KernelState kernel_;
  unsigned trials_ = 0;
  /// Jumps and halts that no construct has caught yet. While this is unchanged, a construct's
  /// path on leaving is its path on entry, however complicated its exits were.
  unsigned escapes_ = 0;

  /// Exceptions on their way to a handler. Their paths count from the entry point.
  std::vector<std::pair<const void *, State>> thrown_;
  /// For the results of lostOrNull(): whether it is not null, and the loops that it was made in.
  std::map<ObjectId, std::pair<Term, std::vector<Term>>> presences_;
  std::set<ObjectId> exposed_;
  bool exposesDeviceMemory_ = false;

  std::vector<Target> resolve(Term address);
  /// A pointer to the work-item's own memory is stored where others can load it.
  void publish(Term pointer, ObjectId holder);
  void loseExposed(ScalarType type);
  /// What `pointer` leads to, directly or not, may from now on lie behind a lost pointer.
  void loosen(Term pointer);
  void loosen(std::span<const Cell> cells);
  void noteFilled(ObjectId id, bool isZeros);
  void noteLost(ObjectId id);
  /// The address of a clock for accesses to shared memory, or to any other.
  Term clockAt(unsigned clock, bool isShared = true) const;
  Clocks clocksFor(ObjectId object);
  Term readBackground(const Background &from, Term offset, ScalarType type);
  Term readAt(ObjectId object, Term offset, ScalarType type);
  std::optional<Term> readTable(const Contents &contents, Term offset, ScalarType type, Term size);
  void noteStoreThrough(const Target &target);
  void writeAt(const Target &target, ScalarType type, Term value);
  ContentsRef mergeContents(Term condition, const Contents &then, const Contents &otherwise);
  Term readShared(const Target &target, ScalarType type, bool isVolatile);
  Term readStaged(const Target &target, ScalarType type);
  void beginOutermostLoop();
  Background sharedBackground(ObjectId object, bool isVolatile);
  void record(const Target &target, Term size, AccessKind kind, Term value,
              bool isVolatile = false);
  /// Whether nothing has been stored in an object on any path to here, later rounds of loops aside.
  bool isUnset(ObjectId id);
  bool isUnsetArray(Term address);
  void recordOnHost(const Target &target, Term size, AccessKind kind, Term value, bool isVolatile);
  /// The latest access has been put `into` the work-item's own memory.
  void noteWholeLoad(const Target &into, Int size);
  Access *accessOf(const WholeLoad &load) const;
  /// The work-item reads its own memory, or copies it to more of its own.
  void noteUse(const Target &from, Term size, const Target *copiedTo = nullptr);
  void doubtPendingCopies();
  void sizeTensorCopies();
  /// Takes the mark of `inPeer` off an offset, and returns the rank; null if there is none.
  Term splitPeer(Term &offset);
  void endGroup();
  /// Records the summarised loop whose accesses start at `first` as a Poll, if it only waits for
  /// one flag. `continues` is its condition in round `step`.
  bool notePoll(std::size_t first, Term continues, Term step);
  void evaluateWorkItem(Launch &launch, Term dynamicSharedBytes, llvm::function_ref<void()> body);

  Program &program_;
  Unknowns unknowns_;
  Arithmetic arithmetic_;
  /// In deferred code: the first object that is its own. Otherwise 0.
  ObjectId firstDeferred_ = 0;
  /// The host may have stored to any earlier object, through a pointer that leads to none.
  struct Untouched {
    ObjectId first = 0;
    /// The same by the trials of the current loop, for reads that come before the store in its
    /// body.
    ObjectId firstInLoop = 0;
  } untouched_;
  bool watchesEverything_ = false;
  /// Of a rank; an offset that has it as a summand lies in that group.
  const Declaration *peer_ = nullptr;
};

} // namespace hetcheck
