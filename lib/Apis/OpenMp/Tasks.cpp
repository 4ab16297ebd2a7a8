#include "Tasks.h"

#include <clang/AST/ExprOpenMP.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::openmp {
using namespace clang;
using directives::evaluateItem, directives::lower;
namespace {

constexpr Advice Repairs{
    "add '#pragma omp taskwait' before this, or remove 'nowait'",
    "give both tasks a 'depend' clause on the data, or add '#pragma omp taskwait' between them",
    "map the data 'from' or 'tofrom', or add '#pragma omp target update from' before this",
    Advice::Library::OpenMp};

constexpr Advice CopyRepairs{"add '#pragma omp taskwait' before this",
                             "add '#pragma omp taskwait' between them", Repairs.copyBack,
                             Advice::Library::OpenMp};

/// Nothing if they may be on anything.
std::optional<std::vector<Dependence>> dependencesOf(ApiContext &api, const Directive &directive) {
  std::vector<Dependence> dependences;
  for (const auto *clause : directive.getClausesOfKind<OMPDependClause>()) {
    const OpenMPDependClauseKind kind = clause->getDependencyKind();
    if (clause->getModifier() || kind == OMPC_DEPEND_depobj || kind == OMPC_DEPEND_outallmemory ||
        kind == OMPC_DEPEND_inoutallmemory)
      return std::nullopt;
    for (const Expr *item : clause->varlist()) {
      if (isa<OMPArrayShapingExpr>(item->IgnoreParenImpCasts())) return std::nullopt;
      dependences.push_back({evaluateItem(api, item).bytes.address, kind != OMPC_DEPEND_in,
                             kind == OMPC_DEPEND_inoutset});
    }
  }
  return dependences;
}

} // namespace

directives::Work Tasks::start(const directives::Directive &lowered) {
  const auto &directive = *cast<Directive>(lowered.statement);
  Term &pool = pools_[scope_.pool];
  if (!pool) pool = api_.newHandle("the tasks");
  deferred_ += lowered.isDeferred;
  Command common{.name = lowered.name, .queue = pool, .advice = &Repairs};
  const auto *nowait = directive.getSingleClause<OMPNowaitClause>();
  common.blocks = nowait && nowait->getCondition() ? negation(api_.value(nowait->getCondition()))
                                                   : api_.constant(!nowait);
  if (const auto dependences = dependencesOf(api_, directive))
    common.dependences = *dependences;
  else
    common.afterAll = common.holdsBack = true;
  api_.setLocation(lowered.location());
  api_.emit(NewQueue{common.queue, api_.constant(0), {}});
  return {api_, std::move(common), lowered.location()};
}

void Tasks::runDataRegion(const directives::Directive &lowered, llvm::function_ref<void()> body) {
  const unsigned before = deferred_;
  body();
  if (deferred_ != before) mayWait(*cast<Directive>(lowered.statement));
}

void Tasks::defer(Command copy, bool isOrdered) {
  Term &pool = pools_[scope_.pool];
  if (!pool) pool = api_.newHandle("the tasks");
  ++deferred_;
  api_.emit(NewQueue{pool, api_.constant(0), {}});
  copy.queue = pool;
  copy.afterAll = copy.holdsBack = isOrdered;
  copy.advice = &CopyRepairs;
  api_.emit(std::move(copy));
}

void Tasks::waitFrom(std::string name, std::size_t first) {
  Wait wait{std::move(name), Wait::Kind::Queue};
  for (const Term pool : llvm::drop_begin(pools_, first))
    if (pool) wait.handles.push_back(pool);
  if (deferred_ > 0 && !wait.handles.empty()) api_.emit(std::move(wait));
}

void Tasks::waitForChildren(const Directive &directive, bool isPromised) {
  Wait wait{lower(directive).name, Wait::Kind::Queue, {}, {}, isPromised};
  for (const std::size_t index : scope_.children)
    if (pools_[index]) wait.handles.push_back(pools_[index]);
  if (deferred_ > 0 && !wait.handles.empty()) api_.emit(std::move(wait));
}

void Tasks::waitForDependences(const Directive &directive) {
  if (deferred_ == 0 || !directive.hasClausesOfKind<OMPDependClause>()) return;
  const auto dependences = dependencesOf(api_, directive);
  api_.setLocation(directive.getBeginLoc());
  if (!dependences) return waitForChildren(directive, true);
  api_.emit(Wait{lower(directive).name, Wait::Kind::Dependences, {}, *dependences});
}

void Tasks::runTask(const Directive &directive, llvm::function_ref<void()> body) {
  waitForDependences(directive);
  const llvm::SaveAndRestore scope(scope_, Scope{pools_.size(), {pools_.size()}, scope_.team});
  pools_.emplace_back();
  body();
}

void Tasks::runGroup(llvm::function_ref<void()> body) {
  const std::size_t first = pools_.size();
  const llvm::SaveAndRestore scope(scope_);
  scope_.children.push_back(scope_.pool = first);
  pools_.emplace_back();
  body();
  waitFrom("the end of the task group", first);
  pools_.resize(first);
}

void Tasks::runParallel(llvm::function_ref<void()> body) {
  const std::size_t first = pools_.size();
  const llvm::SaveAndRestore scope(scope_, Scope{first, {first}, first});
  pools_.emplace_back();
  body();
  waitFrom("the end of the parallel region", first);
  pools_.resize(first);
}

void Tasks::taskwait(const Directive &directive) {
  if (!directive.hasClausesOfKind<OMPDependClause>()) return waitForChildren(directive, true);
  if (!directive.hasClausesOfKind<OMPNowaitClause>()) return waitForDependences(directive);
  start(lower(directive)).finish();
}

void Tasks::barrier() { waitFrom("the barrier", scope_.team); }

void Tasks::mayWait(const Directive &directive) { waitForChildren(directive, false); }

} // namespace hetcheck::openmp
