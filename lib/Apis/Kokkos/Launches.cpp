// Kernels, and what their work-items ask of the runtime.
//
// Each iteration of a range is a group of one. A team is a group, with its threads' lanes along x.
#include "Kokkos.h"

#include <llvm/Support/SaveAndRestore.h>

#include <bit>

namespace hetcheck::kokkos {
using namespace clang;
namespace {

constexpr Vocabulary ThreadWords{"thread",     "team",          "team_barrier()",
                                 NumberedAxes, {"team_size()"}, {"league_size()"}};
constexpr Vocabulary LaneWords{"lane",
                               "team",
                               "team_barrier()",
                               NumberedAxes,
                               {"team_size()", "the vector length"},
                               {"", "league_size()"}};
constexpr Int WidestVector = 32;
/// The values of `__model::Processor`.
enum Processor : std::uint8_t { Device, HostThreads, OneHostThread };
/// The arguments that both kinds of launch start with.
enum Parameter : std::uint8_t { Where, Stream, Functor, Body, First };

struct State {
  /// The host's latest call of a pattern.
  SourceLocation call;
  std::string label;
  Term hostQueue;

  // Of the kernel that is running.
  std::vector<Term> indices;
  unsigned lanes = 1;
  bool isOnDevice = false;
  /// What the tickets of a scan are drawn from.
  Term counter;
};

Outcome notePattern(Call &call) {
  ApiContext &api = call.api;
  if (api.launch() || !call.expression || call.size() == 0) return {};
  State &state = api.shared<State>();
  state.call = call.expression->getBeginLoc();
  const Expr *first = call.arguments[0].expression;
  const auto *label = first ? dyn_cast<StringLiteral>(first->IgnoreParenImpCasts()) : nullptr;
  state.label = label && label->isOrdinary() ? label->getString() : "";
  return {};
}

/// Few GPUs can run such a kernel, so the program may be meant for the host alone.
///   double *sums = new double[n];
///   parallel_for(n, [=](int i) { sums[i] = 0; });
bool usesHostMemory(ApiContext &api, std::size_t launch) {
  return llvm::any_of(api.program().launches[launch].accesses, [&](const Access &access) {
    return api.object(access.object).space == Space::Pageable;
  });
}

/// `setUp` runs first in each work-item, and calls its argument once for each iteration that has.
void run(Call &call, Launch launch, llvm::function_ref<void(llvm::function_ref<void()>)> setUp) {
  ApiContext &api = call.api;
  State &state = api.shared<State>();
  const Argument &functor = call.arguments[Functor];
  const std::vector<const CXXMethodDecl *> bodies =
      ApiContext::callOperators(call.arguments[Body].type);
  const CXXRecordDecl *record = functor.type->getAsCXXRecordDecl();
  launch.site = api.here();
  launch.kernel = api.declareKernel(!state.label.empty()                ? StringRef(state.label)
                                    : record && record->getIdentifier() ? record->getName()
                                                                        : launch.site->function,
                                    state.call);
  launch.isRegion = launch.lastAxisFirst = true;
  Command command{.name = "the kernel"};
  const bool isOnDevice = call.value(Where).is(Device);
  if (bodies.empty()) {
    api.kernel(launch.kernel).whyNotAnalysed =
        "its functor does not fit its policy, or did not compile";
    command.mayTouch = api.reachableFrom(std::array{functor.term});
  } else {
    const llvm::SaveAndRestore where(state.isOnDevice, isOnDevice);
    state.counter = {};
    command.launch = api.runKernel(launch, {}, [&] {
      for (unsigned axis = 0; axis < 3; ++axis) {
        if (!api.launch()->blockSize[axis].is(1)) api.localId(axis);
        if (!api.launch()->gridSize[axis].is(1)) api.groupId(axis);
      }
      setUp([&] { api.enterKernel(*bodies[0], call.arguments[Body], {&functor, 1}); });
    });
  }
  if (!isOnDevice && !state.hostQueue) state.hostQueue = api.newHandle("the host");
  if (!isOnDevice) api.emit(NewQueue{state.hostQueue, api.constant(1), {}});
  command.blocks = api.constant(!isOnDevice);
  const bool needsHost = isOnDevice && command.launch && usesHostMemory(api, *command.launch);
  submit(api, isOnDevice ? call.value(Stream) : state.hostQueue, std::move(command));
  if (needsHost) api.emit(Wait{.name = "a build for the host", .isPromised = false});
}

/// Runs `body` for each point of a box, in order.
void forEachPoint(ApiContext &api, std::span<const Term> begins, std::span<const Term> counts,
                  std::vector<Term> &indices, llvm::function_ref<void()> body) {
  if (indices.size() == counts.size()) return body();
  api.forAll(counts[indices.size()], [&](Term step) {
    indices.push_back(begins[indices.size()] + step);
    forEachPoint(api, begins, counts, indices, body);
    indices.pop_back();
  });
}

Outcome launchRange(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  const auto rank = static_cast<unsigned>(call.value(First).value());
  std::vector<Term> begins;
  std::vector<Term> counts;
  for (Int axis = 0; axis < rank; ++axis) {
    const auto at = [&](std::size_t index) {
      return api.peek(call.value(index) + axis * WordType.bytes,
                      {WordType.kind, WordType.bytes, true});
    };
    begins.push_back(at(First + 1));
    counts.push_back(begins.back().is(0) ? at(First + 2) : at(First + 2) - begins.back());
  }
  const bool isSerial = call.value(Where).is(OneHostThread);
  const Term one = api.constant(1);
  Launch launch{.words = &LoopWords, .blockSize = {one, one, one}, .gridSize = {one, one, one}};
  launch.rank = std::min(rank, 3U);
  launch.hasGroups = false;
  launch.warpSize = 0;
  // The machine simplifies the sizes of a launch, but not the extents of views that are equal to
  // them.
  launch.facts = one;
  for (const Term count : counts)
    launch.facts = both(launch.facts, eq(count, assuming(count, api.guard())));
  // The inner dimensions have an axis each, and the others share the last one.
  for (unsigned inner = 0; inner < rank && !isSerial; ++inner) {
    const Term count = counts[rank - 1 - inner];
    launch.gridSize[std::min(inner, 2U)] = inner < 3 ? count : launch.gridSize[2] * count;
  }
  run(call, std::move(launch), [&](llvm::function_ref<void()> iteration) {
    std::vector<Term> &indices = api.shared<State>().indices;
    indices.clear();
    if (isSerial) return forEachPoint(api, begins, counts, indices, iteration);
    indices.resize(rank);
    Term rest = api.groupId(2);
    for (unsigned inner = 0; inner < rank; ++inner) {
      const unsigned axis = rank - 1 - inner;
      const Term step = inner < 2   ? api.groupId(inner)
                        : axis == 0 ? rest
                                    : floorMod(rest, counts[axis]);
      if (inner >= 2) rest = floorDiv(rest, counts[axis]);
      indices[axis] = begins[axis].is(0) ? step : begins[axis] + step;
    }
    iteration();
  });
  return Done;
}

// A vector length that is not known must be right as any, so the widest serves.
Outcome launchTeams(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  State &state = api.shared<State>();
  const bool isOnDevice = call.value(Where).is(Device);
  const Int asked = call.value(First + 2).constant().value_or(WidestVector);
  state.lanes = isOnDevice
                    ? std::bit_floor(static_cast<unsigned>(std::clamp<Int>(asked, 1, WidestVector)))
                    : 1;
  const Term one = api.constant(1);
  Term threads = call.value(First + 1);
  if (threads.range().high < 0)
    threads = isOnDevice ? api.freeSize("team_size()", MaxGroupSize / state.lanes) : one;
  const bool isSerial = call.value(Where).is(OneHostThread);
  Launch launch{.words = state.lanes > 1 ? &LaneWords : &ThreadWords,
                .blockSize = {threads, one, one},
                .gridSize = {isSerial ? one : call.value(First), one, one}};
  launch.rank = state.lanes > 1 ? 2 : 1;
  launch.warpSize = state.lanes > 1 ? state.lanes : 0;
  if (state.lanes > 1) launch.blockSize = {api.constant(state.lanes), threads, one};
  const Term league = call.value(First);
  run(call, std::move(launch), [&](llvm::function_ref<void()> team) {
    const auto runAs = [&](Term rank) {
      state.indices = {rank, league};
      team();
    };
    isSerial ? api.forAll(league, runAs) : runAs(api.groupId(0));
  });
  return Done;
}

void setUnknown(Call &call, Term digest) {
  ApiContext &api = call.api;
  const QualType type = call.arguments[0].type;
  if (!ApiContext::isScalar(type))
    return api.deriveContents(call.address(0), api.sizeOf(type), std::array{digest});
  const ScalarType scalar = api.scalarType(type);
  api.store(call.address(0), scalar, api.unknowns().havoc(scalar, std::array{digest}));
}

// The ranges that work-items take of an integer sum are apart, as those of an atomic counter are.
//   if (keep(i)) { if (isFinal) kept(slot) = i;   ++slot; }
Outcome prefix(Call &call) {
  ApiContext &api = call.api;
  const QualType type = call.arguments[0].type;
  if (!type->isIntegerType()) return setUnknown(call, api.lost(WordType)), Done;
  const ScalarType scalar = api.scalarType(type);
  Term &counter = api.shared<State>().counter;
  if (!counter)
    counter = api.allocate(Space::Device, "the scan", api.constant(scalar.bytes), Fill::Zero);
  api.poke(call.address(0), api.atomic(counter, scalar, AccessKind::Atomic, call.value(0)), scalar);
  return Done;
}

Outcome scratch(Call &call, Term threadRank, Term threads) {
  ApiContext &api = call.api;
  const Term bytes = call.value(0);
  if (call.value(1).is(0)) return api.allocate(Space::Shared, "the scratch memory", bytes);
  if (api.shared<State>().lanes == 1)
    return api.allocate(Space::Private, "the scratch memory", bytes);
  return api.allocate(Space::Shared, "the scratch memory", bytes * threads) + threadRank * bytes;
}

} // namespace

void addLaunches(ApiContext &api) {
  State &state = api.shared<State>();
  api.on("Kokkos::parallel_for Kokkos::parallel_reduce Kokkos::parallel_scan", notePattern,
         Relevance::Relevant);
  api.on("Kokkos::__model::launch", launchRange);
  api.on("Kokkos::__model::launch_teams", launchTeams);
  api.on("Kokkos::__model::is_on_device", [&](Call &) { return api.constant(state.isOnDevice); });
  api.on("Kokkos::__model::lose",
         [&](Call &call) { return setUnknown(call, api.lost(WordType)), Done; });
  api.on("Kokkos::TeamPolicy::__any_size",
         [&](Call &) { return api.freeSize("team_size()", MaxGroupSize); });

  const auto inKernel = [&](StringRef name, const Handler &handler) {
    api.on(("Kokkos::__model::" + name).str(),
           [handler](Call &call) { return call.api.launch() ? handler(call) : Outcome(); });
  };
  const auto threadRank = [&] { return api.localId(state.lanes > 1); };
  const auto threads = [&] { return api.launch()->blockSize[state.lanes > 1]; };
  const auto indexAt = [&](Int position) {
    return position < Int(state.indices.size()) ? Outcome(state.indices[position]) : std::nullopt;
  };
  inKernel("index", [=](Call &call) { return indexAt(call.value(0).value()); });
  inKernel("league_rank", [=](Call &) { return indexAt(0); });
  inKernel("league_size", [=](Call &) { return indexAt(1); });
  inKernel("team_rank", [=](Call &) { return threadRank(); });
  inKernel("team_size", [=](Call &) { return threads(); });
  inKernel("lane", [&](Call &) { return state.lanes > 1 ? api.localId(0) : api.constant(0); });
  inKernel("vector_length", [&](Call &) { return api.constant(state.lanes); });
  inKernel("team_barrier", [&](Call &) { return api.barrier("team_barrier()", 0), Done; });
  inKernel("vector_barrier",
           [&](Call &) { return api.barrier("the end of a vector loop", state.lanes), Done; });
  inKernel("scratch", [=](Call &call) { return scratch(call, threadRank(), threads()); });
  inKernel("prefix", prefix);
  inKernel("private_array",
           [&](Call &) { return api.allocate(Space::Private, "the values", {}, Fill::Lost); });
  inKernel("share_in_team", [&](Call &call) {
    return setUnknown(call, api.uniform(WordType, 0, trait::Lost)), Done;
  });
  inKernel("share_among_lanes", [&](Call &call) {
    return setUnknown(call, api.uniform(WordType, state.lanes, trait::Lost)), Done;
  });
}

} // namespace hetcheck::kokkos
