#include "Layout.h"

#include <llvm/ADT/ScopeExit.h>

namespace hetcheck::openmp {
using namespace clang;
namespace {

constexpr Int MaxThreads = 1024;
constexpr Int MaxTeams = 65535;

bool isConstant(const Expr *expression, std::int64_t value, const ASTContext &context) {
  Expr::EvalResult result;
  return expression && !expression->isValueDependent() &&
         expression->EvaluateAsInt(result, context) && result.Val.getInt() == value;
}

const Expr *teamCountOf(const Directive &directive) {
  const auto *clause = directive.getSingleClause<OMPNumTeamsClause>();
  return clause && !clause->getNumTeams().empty() ? clause->getNumTeams().back() : nullptr;
}

const Expr *threadLimitOf(const Directive &directive) {
  const auto *clause = directive.getSingleClause<OMPThreadLimitClause>();
  return clause && !clause->getThreadLimit().empty() ? clause->getThreadLimit().front() : nullptr;
}

const Expr *threadCountOf(const Directive &directive) {
  const auto *clause = directive.getSingleClause<OMPNumThreadsClause>();
  return clause ? clause->getNumThreads() : nullptr;
}

bool hasOneThread(const Directive &directive, const ASTContext &context) {
  return isConstant(threadCountOf(directive), 1, context) ||
         llvm::any_of(directive.getClausesOfKind<OMPIfClause>(), [&](const OMPIfClause *clause) {
           return clause->getNameModifier() != llvm::omp::OMPD_target &&
                  clause->getNameModifier() != llvm::omp::OMPD_simd &&
                  isConstant(clause->getCondition(), 0, context);
         });
}

bool mayStartThreads(const Directive &directive) {
  const OpenMPDirectiveKind kind = directive.getDirectiveKind();
  return isOpenMPParallelDirective(kind) || kind == llvm::omp::OMPD_loop;
}

/// The directives at the start of a region that each have only the next as their body.
struct Chain {
  Chain(const Directive &target, const ASTContext &context) {
    for (const Directive *next = &target; next;) {
      last = next;
      role = roleOf(*last, role.inside, context);
      if (role.startsTeams) teams = last;
      if (isa<OMPLoopDirective>(last)) break;
      next = dyn_cast_or_null<Directive>(unbraced(bodyOf(*last)));
      if (next && !isa<OMPLoopDirective, OMPTeamsDirective, OMPParallelDirective>(next)) break;
    }
  }

  /// Whether it ends in a loop that is shared out among all the teams and threads so far.
  bool isOneLoop(const RegionText &text) const {
    return (role.overTeams || role.overThreads) && role.overTeams == role.inside.inTeams &&
           role.overThreads == role.inside.inParallel && !(role.overTeams && text.asksTeams) &&
           !(role.overThreads && text.asksThreads) && !LoopNest(*last).loops.empty();
  }

  const Directive *teams = nullptr, *last = nullptr;
  Role role;
};

void sizeByIterations(Layout &layout, ApiContext &api) {
  const LoopNest nest(*layout.leading);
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

void sizeByPlenty(Axes &sizes, std::span<const Directive *const> directives, ApiContext &api) {
  std::size_t axes = 1;
  for (const Directive *directive : directives)
    axes = std::max(axes, LoopNest(*directive).loops.size());
  std::fill_n(sizes.begin(), std::min(axes, sizes.size()), api.constant(Plenty));
}

/// One size serves all the parallel regions, so their clauses must agree and be known to the host.
void countThreads(Layout &layout, const Directive &target, const RegionText &text,
                  ApiContext &api) {
  const Variables outside = usesIn(&target).named;
  const auto onHost = [&](const Expr *count) {
    const bool isKnown = llvm::all_of(usesIn(count).named, [&](const VarDecl *variable) {
      return outside.contains(variable) || !variable->hasLocalStorage();
    });
    return isKnown ? api.value(count) : Term();
  };
  const Expr *limit = nullptr;
  for (const Directive *directive : text.directives)
    if (!limit) limit = threadLimitOf(*directive);
  const Term unspecified = limit ? onHost(limit) : api.freeSize("threads", MaxThreads);
  for (const Directive *directive : text.directives) {
    if (!mayStartThreads(*directive) || hasOneThread(*directive, api.context())) continue;
    const Expr *count = threadCountOf(*directive);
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
  const OpenMPDirectiveKind kind = directive.getDirectiveKind();
  const bool isParallel = isOpenMPParallelDirective(kind);
  const bool isGeneric = isOpenMPGenericLoopDirective(kind);
  const auto *binding = directive.getSingleClause<OMPBindClause>();
  const bool isBoundToThread = binding && binding->getBindKind() == OMPC_BIND_thread;
  nesting.isAlone |= isConstant(threadLimitOf(directive), 1, context);
  Role role{.inside = nesting};
  role.startsTeams =
      isOpenMPTeamsDirective(kind) && !isConstant(teamCountOf(directive), 1, context);
  role.inside.inTeams |= role.startsTeams;
  role.overTeams =
      role.inside.inTeams && !nesting.inDistribute && !nesting.inParallel &&
      (isOpenMPDistributeDirective(kind) || (isGeneric && !isParallel && !isBoundToThread));
  role.inside.inDistribute |= role.overTeams;
  role.startsThreads = !nesting.inParallel && !nesting.isAlone &&
                       (isParallel ? !hasOneThread(directive, context)
                                   : isGeneric && !role.overTeams && !isBoundToThread);
  role.inside.inParallel |= role.startsThreads;
  role.inside.isAlone |= isParallel && !role.startsThreads;
  role.overThreads = role.inside.inParallel && !role.inside.isAlone && !isBoundToThread &&
                     (isGeneric || isOpenMPWorksharingDirective(kind));
  role.inside.isAlone |= role.overThreads;
  return role;
}

RegionText::RegionText(const Directive &target, ApiContext &api) {
  llvm::SmallSetVector<const Stmt *, 8> bodies;
  bodies.insert(&target);
  const auto visit = [&](const Stmt &part) {
    const Decl *named = nullptr;
    if (const auto *directive = dyn_cast<Directive>(&part))
      directives.push_back(directive);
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
  for (std::size_t done = 0; done < bodies.size();) walk(bodies[done++], visit);
}

Layout::Layout(const Directive &target, const RegionText &text, ApiContext &api) {
  // The device reads the bounds, from its own copies.
  std::vector<HostEvent> &events = api.run().events;
  const llvm::scope_exit forget([&events, size = events.size()] { events.resize(size); });

  const Chain chain(target, api.context());
  std::vector<const Directive *> others = text.directives;
  launch.isRegion = launch.lastAxisFirst = true;
  launch.rank = 1;
  launch.warpSize = 0;
  if (chain.isOneLoop(text)) {
    leading = chain.last;
    sizeByIterations(*this, api);
    std::erase(others, leading);
  }
  // A constant that a missing header defines may be 1, which puts the loops in order.
  for (const Directive *directive : text.directives)
    for (const Expr *count :
         {threadLimitOf(*directive), threadCountOf(*directive), teamCountOf(*directive)})
      if (count && !count->isValueDependent() && count->isEvaluatable(api.context()) &&
          api.value(count).has(trait::Lost))
        doubt = "a number of threads or teams that is not declared";
  manyTeams = api.constant(0);
  if (chain.teams) {
    const Expr *clause = teamCountOf(*chain.teams);
    const Term count = clause ? api.value(clause) : Term();
    manyTeams = count ? lt(api.constant(1), count)
                      : api.unknowns().symbol("many teams", {0, 1}, trait::Lost);
    if (text.asksTeams)
      launch.gridSize[0] = teams = count ? count : api.freeSize("teams", MaxTeams);
    else if (!leading)
      sizeByPlenty(launch.gridSize, others, api);
  }
  launch.hasGroups =
      !(leading && chain.role.overThreads) &&
      llvm::any_of(others, [](const Directive *one) { return mayStartThreads(*one); });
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

} // namespace hetcheck::openmp
