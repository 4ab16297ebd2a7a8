#include "Layout.h"

#include <llvm/ADT/ScopeExit.h>

namespace hetcheck::directives {
using namespace clang;
namespace {

constexpr Int MaxThreads = 1024;
constexpr Int MaxTeams = 65535;

bool isConstant(const Expr *expression, std::int64_t value, const ASTContext &context) {
  Expr::EvalResult result;
  return expression && !expression->isValueDependent() &&
         expression->EvaluateAsInt(result, context) && result.Val.getInt() == value;
}

bool hasOneThread(const Directive &directive, const ASTContext &context) {
  return isConstant(directive.threadCount, 1, context) ||
         llvm::any_of(directive.threadConditions,
                      [&](const Expr *test) { return isConstant(test, 0, context); });
}

bool mayStartThreads(const Directive &directive) {
  return directive.isParallel || (directive.isGenericLoop && !directive.isTeams);
}

/// The directives at the start of a region that each have only the next as their body.
struct Chain {
  Chain(const Directive &target, const ASTContext &context) {
    for (std::optional<Directive> next = target; next;) {
      last = std::move(*next);
      role = roleOf(last, role.inside, context);
      if (role.startsTeams) teams = last;
      if (last.depth > 0) break;
      next = directiveOf(unbraced(last.body));
      if (next && next->depth == 0 &&
          (next->kind != Directive::Kind::Construct || next->isWorksharing))
        break;
    }
  }

  /// Whether it ends in a loop that is shared out among all the teams and threads so far.
  bool isOneLoop(const RegionText &text) const {
    return (role.overTeams || role.overThreads) && role.overTeams == role.inside.inTeams &&
           role.overThreads == role.inside.inParallel && !(role.overTeams && text.asksTeams) &&
           !(role.overThreads && text.asksThreads) && !LoopNest(last).loops.empty();
  }

  std::optional<Directive> teams;
  Directive last;
  Role role;
};

void sizeByIterations(Layout &layout, const LoopNest &nest, ApiContext &api) {
  for (const Loop &loop : nest.loops)
    if (nest.isRectangular || layout.iterations.empty())
      layout.iterations.push_back(loop.evaluate(api));
  Launch &launch = layout.launch;
  launch.rank = static_cast<unsigned>(std::min<std::size_t>(nest.loops.size(), 3));
  for (unsigned axis = 0; axis < launch.rank; ++axis) {
    const std::size_t level = nest.loops.size() - 1 - axis;
    Term size = nest.isRectangular ? layout.iterations[level].count : api.constant(Plenty);
    for (std::size_t outer = 0; nest.isRectangular && axis == 2 && outer < level; ++outer)
      size = size * layout.iterations[outer].count;
    if (nest.chunk > 1) size = floorDiv(size + nest.chunk - 1, api.constant(nest.chunk));
    launch.gridSize[axis] = size;
  }
}

void sizeByPlenty(Axes &sizes, std::span<const Directive> directives, ApiContext &api) {
  std::size_t axes = 1;
  for (const Directive &directive : directives)
    axes = std::max(axes, LoopNest(directive).loops.size());
  std::fill_n(sizes.begin(), std::min(axes, sizes.size()), api.constant(Plenty));
}

/// One size serves all the parallel regions, so their clauses must agree and be known to the host.
void countThreads(Layout &layout, const Directive &target, const RegionText &text,
                  ApiContext &api) {
  const Variables outside = usesIn(target).named;
  const auto onHost = [&](const Expr *count) {
    const bool isKnown = llvm::all_of(usesIn(count).named, [&](const VarDecl *variable) {
      return outside.contains(variable) || !variable->hasLocalStorage();
    });
    return isKnown ? api.value(count) : Term();
  };
  const Expr *limit = nullptr;
  for (const Directive &directive : text.directives)
    if (!limit) limit = directive.threadLimit;
  const Term unspecified = limit ? onHost(limit) : api.freeSize("threads", MaxThreads);
  for (const Directive &directive : text.directives) {
    if (!mayStartThreads(directive) || hasOneThread(directive, api.context())) continue;
    const Expr *count = directive.threadCount;
    const Term threads = count ? onHost(count) : unspecified;
    if (!threads || (layout.threads && threads != layout.threads))
      layout.doubt = "parallel regions whose numbers of threads differ or are not known";
    if (!layout.threads) layout.threads = threads;
  }
  if (!layout.threads) layout.threads = api.freeSize("threads", MaxThreads);
}

} // namespace

// A parallel region within another has one thread, and the lanes of `simd` run one after another.
Role roleOf(const Directive &directive, Nesting nesting, const ASTContext &context) {
  const bool isParallel = directive.isParallel;
  const bool isGeneric = directive.isGenericLoop;
  const bool isBoundToThread = directive.isBoundToThread;
  nesting.isAlone |= isConstant(directive.threadLimit, 1, context);
  Role role{.inside = nesting};
  role.startsTeams = directive.isTeams && !isConstant(directive.teamCount, 1, context);
  role.inside.inTeams |= role.startsTeams;
  role.overTeams = role.inside.inTeams && !nesting.inDistribute && !nesting.inParallel &&
                   (directive.isDistribute || (isGeneric && !isParallel && !isBoundToThread));
  role.inside.inDistribute |= role.overTeams;
  role.startsThreads = !nesting.inParallel && !nesting.isAlone &&
                       (isParallel ? !hasOneThread(directive, context)
                                   : isGeneric && !role.overTeams && !isBoundToThread);
  role.inside.inParallel |= role.startsThreads;
  role.inside.isAlone |= isParallel && !role.startsThreads;
  role.overThreads = role.inside.inParallel && !role.inside.isAlone && !isBoundToThread &&
                     (isGeneric || directive.isWorksharing);
  role.inside.isAlone |= role.overThreads;
  return role;
}

RegionText::RegionText(const Directive &target, ApiContext &api) {
  llvm::SmallSetVector<const Stmt *, 8> bodies;
  directives.push_back(target);
  const auto visit = [&](const Stmt &part) {
    const Decl *named = nullptr;
    if (std::optional<Directive> directive = directiveOf(&part))
      directives.push_back(std::move(*directive));
    else if (const auto *reference = dyn_cast<DeclRefExpr>(&part))
      named = reference->getDecl();
    else if (const auto *member = dyn_cast<MemberExpr>(&part))
      named = member->getMemberDecl();
    else if (const auto *construct = dyn_cast<CXXConstructExpr>(&part))
      named = construct->getConstructor();
    if (const auto *variable = dyn_cast_or_null<VarDecl>(named);
        variable && variable->hasGlobalStorage())
      globals.insert(variable);
    const auto *function = dyn_cast_or_null<FunctionDecl>(named);
    if (!function) return;
    const StringRef name = api.nameOf(*function);
    asksThreads |= name == "omp_get_thread_num" || name == "omp_get_num_threads";
    asksTeams |= name == "omp_get_team_num" || name == "omp_get_num_teams";
    if (const FunctionDecl *definition =
            api.isLibrary(*function) ? nullptr : api.definitionOf(*function))
      bodies.insert(definition->getBody());
  };
  walk(target, visit);
  for (std::size_t done = 0; done < bodies.size();) walk(bodies[done++], visit);
}

Layout::Layout(const Directive &target, const RegionText &text, ApiContext &api) {
  // The device reads the bounds, from its own copies.
  std::vector<HostEvent> &events = api.run().events;
  const llvm::scope_exit forget([&events, size = events.size()] { events.resize(size); });

  const Chain chain(target, api.context());
  std::vector<Directive> others = text.directives;
  launch.isRegion = launch.lastAxisFirst = true;
  launch.rank = 1;
  launch.warpSize = 0;
  if (chain.isOneLoop(text)) {
    const LoopNest nest(chain.last);
    leading = chain.last.statement;
    sizeByIterations(*this, nest, api);
    // Only what lies within the whole nest can have threads of its own.
    std::erase_if(others, [&](const Directive &other) {
      return other.statement == leading ||
             llvm::any_of(llvm::drop_end(nest.loops),
                          [&](const Loop &loop) { return unbraced(loop.body) == other.statement; });
    });
  }
  // A constant that a missing header defines may be 1, which puts the loops in order.
  for (const Directive &directive : text.directives)
    for (const Expr *count : {directive.threadLimit, directive.threadCount, directive.teamCount})
      if (count && !count->isValueDependent() && count->isEvaluatable(api.context()) &&
          api.value(count).has(trait::Lost))
        doubt = "a number of threads or teams that is not declared";
  manyTeams = api.constant(0);
  if (chain.teams) {
    const Expr *clause = chain.teams->teamCount;
    const Term count = clause ? api.value(clause) : Term();
    manyTeams = count ? lt(api.constant(1), count)
                      : api.unknowns().symbol("many teams", {0, 1}, trait::Lost);
    if (text.asksTeams)
      launch.gridSize[0] = teams = count ? count : api.freeSize("teams", MaxTeams);
    else if (!leading)
      sizeByPlenty(launch.gridSize, others, api);
  }
  launch.hasGroups = !(leading && chain.role.overThreads) && llvm::any_of(others, mayStartThreads);
  launch.words = launch.hasGroups ? &TeamWords : &LoopWords;
  if (launch.hasGroups && text.asksThreads) {
    countThreads(*this, target, text, api);
    launch.blockSize[0] = threads;
  } else if (launch.hasGroups) {
    sizeByPlenty(launch.blockSize, others, api);
  }
  for (unsigned axis = 0; axis < 3; ++axis)
    if (launch.blockSize[axis] || launch.gridSize[axis]) launch.rank = axis + 1;
}

} // namespace hetcheck::directives
