// Gives the iterations of a loop to the work-items.
#include "Region.h"

namespace hetcheck::directives {
using namespace clang;
namespace {

/// More barriers than one iteration is taken to pass.
constexpr Int TimePerTurn = Int(1) << 40;

/// Sets the variables of a nest for one iteration, and runs it.
struct Iteration {
  ApiContext &api;
  std::span<const Loop> loops;
  /// Of the outer loops, where they are known already.
  std::span<const Iterations> known;
  /// One for each loop.
  std::vector<Term> indices;
  /// Whether the launch's sizes keep the indices within the counts.
  bool fits = false;

  void run(std::size_t level = 0) const {
    if (level == loops.size()) return api.executeIteration(loops.back().body);
    const Loop &loop = loops[level];
    const Iterations range = level < known.size() ? known[level] : loop.evaluate(api);
    const Term index = indices[level];
    api.branch(fits ? api.constant(1) : lt(index, range.count), [&] {
      api.poke(api.addressOf(*loop.variable), range.first + range.step * index,
               api.scalarType(loop.variable->getType().getNonReferenceType()));
      run(level + 1);
    });
  }
};

/// Takes a position in the collapsed loops apart.
std::vector<Term> indicesAt(Term position, std::span<const Iterations> loops) {
  std::vector<Term> indices(loops.size());
  for (std::size_t level = loops.size(); level-- > 1;) {
    indices[level] = floorMod(position, loops[level].count);
    position = floorDiv(position, loops[level].count);
  }
  indices[0] = position;
  return indices;
}

} // namespace

Region::Workers Region::workersFor(const Directive &directive, const Role &role,
                                   std::size_t depth) {
  const Launch &launch = *api_.launch();
  const bool isLeading = directive.statement == layout_.leading;
  const bool overTeams = role.overTeams || isLeading;
  const bool overThreads = role.overThreads && !isLeading;
  Workers workers{.count = overTeams ? layout_.teams : layout_.threads,
                  .takesPart = api_.constant(1)};
  const Axes &ids = overTeams ? launch.groupId : launch.localId;
  const Axes &sizes = overTeams ? launch.gridSize : launch.blockSize;
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (axis < depth && (axis == 0 || isLeading || !sizes[axis].is(1)))
      workers.ids.push_back(ids[axis]);
    else
      workers.takesPart = both(workers.takesPart, negation(ids[axis]));
  }
  if (!overTeams || !overThreads) return workers;
  // Two threads of each team show what any number of them would.
  const Term width = layout_.threads ? layout_.threads : api_.constant(2);
  const Axes &thread = launch.localId;
  workers.ids[0] = workers.ids[0] * width + thread[0];
  workers.takesPart = both(both(workers.takesPart, lt(thread[0], width)), isThread(thread[0]));
  if (workers.count) workers.count = workers.count * width;
  return workers;
}

// That is promised for loops with one static schedule and one length, and taken to hold where
// they name no schedule.
bool Region::keepsThreads(const Directive &directive, const LoopNest &nest, Term count) {
  if (!directive.isStatic) return false;
  const Term chunk = api_.constant(directive.threadChunk ? nest.chunk : 0);
  if (!staticSchedule_) staticSchedule_.emplace(chunk, count);
  return *staticSchedule_ == std::pair(chunk, count);
}

void Region::shareOut(const Directive &directive, const Role &role,
                      std::span<const Linear> linear) {
  LoopNest nest(directive);
  if (nest.loops.empty()) {
    api_.gap("a parallel loop that has no plain counter", true);
    return api_.execute(directive.body);
  }
  const Workers workers = workersFor(directive, role, nest.loops.size());
  if (!nest.isRectangular) nest.loops.resize(workers.ids.size());
  if (nest.loops.size() < nest.depth) api_.gap("collapsed loops that are not understood", false);

  // The inner loops have an axis each, and the others share the last one.
  const std::size_t outer = nest.loops.size() - workers.ids.size() + 1;
  const bool isLeading = directive.statement == layout_.leading;
  std::vector<Iterations> known = isLeading ? layout_.iterations : std::vector<Iterations>();
  while (known.size() < outer) known.push_back(nest.loops[known.size()].evaluate(api_));
  const auto runAt = [&](Term position) {
    Iteration iteration{api_, nest.loops, known, indicesAt(position, std::span(known).first(outer)),
                        isLeading && nest.isRectangular && nest.chunk == 1};
    llvm::append_range(iteration.indices, llvm::drop_begin(llvm::reverse(workers.ids)));
    for (const Linear &variable : linear)
      api_.poke(variable.address,
                nest.loops.size() == 1 ? variable.start + variable.step * position
                                       : api_.lost(variable.type),
                variable.type);
    iteration.run();
  };
  // A team's turns at the loop follow each other, though each counts its barriers from the start.
  const auto repeat = [&](Int count, llvm::function_ref<void(Term)> body) {
    api_.forAll(api_.constant(count), [&](Term turn) {
      api_.delayed(turn * (role.overThreads ? 0 : TimePerTurn), [&] { body(turn); });
    });
  };

  // An iteration finds in its thread's variables what any earlier one may have left there.
  const Variables carried = usesIn(nest.loops.back().body).modified;
  loseOwnValues(api_, carried);
  // Otherwise a chunk may go to the next thread as well, which shows all that any other would.
  const bool isFixed = isLeading || !role.overThreads || role.overTeams ||
                       workers.ids.back().isConstant() ||
                       keepsThreads(directive, nest, known.front().count);
  api_.branch(workers.takesPart, [&] {
    repeat(workers.count ? Plenty : 1, [&](Term turn) {
      const Term own = workers.ids.back() - anyChoice(isFixed ? 0 : 1);
      const Term chunk = workers.count ? ite(lt(own, api_.constant(0)), workers.count - 1, own) +
                                             turn * workers.count
                                       : own;
      api_.branch(le(api_.constant(0), chunk), [&] {
        repeat(nest.chunk, [&](Term within) { runAt(chunk * nest.chunk + within); });
      });
    });
  });
  loseOwnValues(api_, carried);
}

} // namespace hetcheck::directives
