// Hands each directive to its model, runs those of the host, and models the runtime library.
#include "OpenMp.h"
#include "Memory.h"

#include "Tasks.h"

#include <clang/AST/DeclOpenMP.h>

namespace hetcheck {
using namespace clang;
namespace openmp {
namespace {

using directives::Bindings, directives::Nested, directives::Region, directives::Variables;

constexpr Int MaxCount = 1024;

bool sharesMemory(ApiContext &api) {
  return api.context().getLangOpts().OpenMPForceUSM ||
         llvm::any_of(api.unit().declarations(), [](const Decl *declaration) {
           const auto *required = dyn_cast<OMPRequiresDecl>(declaration);
           return required && llvm::any_of(required->clauselists(),
                                           llvm::IsaPred<OMPUnifiedSharedMemoryClause>);
         });
}

class OpenMp : public Api {
public:
  explicit OpenMp(ApiContext &api)
      : api_(api), tasks_(api), offloads_(api, tasks_, sharesMemory(api)) {
    addQueries();
    addMemoryRoutines(api, tasks_, offloads_);
  }
  bool execute(const Stmt &statement) override;
  bool isRelevant(const Stmt &statement) override;
  void survey(const FunctionDecl &function) override;

private:
  void executeOnHost(const Directive &directive);
  Term unknownCount(Int least);
  void addQueries();

  ApiContext &api_;
  Tasks tasks_;
  directives::Offloads offloads_;
};

bool OpenMp::execute(const Stmt &statement) {
  const auto *directive = dyn_cast<Directive>(&statement);
  if (!directive) return isa<ForStmt>(statement) && offloads_.executeOnDevice(statement);
  const OpenMPDirectiveKind kind = directive->getDirectiveKind();
  // Clang keeps a directive without the clauses that it could not parse.
  api_.noteParseErrors(directive->getBeginLoc(), directive->getEndLoc());
  if (offloads_.executeOnDevice(statement)) return true;
  api_.scoped([&] {
    if (isOpenMPTargetExecutionDirective(kind))
      offloads_.executeRegions(std::array{directives::lower(*directive)});
    else if (isOpenMPTargetDataManagementDirective(kind))
      offloads_.executeData(directives::lower(*directive));
    else
      executeOnHost(*directive);
  });
  return true;
}

bool OpenMp::isRelevant(const Stmt &statement) {
  const auto *directive = dyn_cast<Directive>(&statement);
  return directive && (isOpenMPTargetExecutionDirective(directive->getDirectiveKind()) ||
                       isOpenMPTargetDataManagementDirective(directive->getDirectiveKind()));
}

void OpenMp::survey(const FunctionDecl &function) {
  directives::walk(function.getBody(), [&](const Stmt &statement) {
    const auto *directive = dyn_cast<Directive>(&statement);
    if (directive && isOpenMPTargetExecutionDirective(directive->getDirectiveKind()))
      offloads_.declare(directives::lower(*directive), function);
  });
}

// One thread, whose number is not known, does the work of the whole team.
void OpenMp::executeOnHost(const Directive &directive) {
  const OpenMPDirectiveKind kind = directive.getDirectiveKind();
  const directives::Directive lowered = directives::lower(directive);
  const Stmt *body = lowered.body;
  const auto run = [&] {
    Bindings bindings(api_);
    bindings.applyClauses(lowered);
    api_.scoped([&] { api_.execute(body); });
    if (body) api_.setLocation(body->getEndLoc());
  };
  if (isa<OMPTaskwaitDirective>(directive)) {
    tasks_.taskwait(directive);
  } else if (isOpenMPParallelDirective(kind) || isOpenMPTeamsDirective(kind)) {
    tasks_.runParallel(run);
    if (!isa<OMPParallelDirective, OMPTeamsDirective>(directive)) return;
    Variables changed = directives::usesIn(body, Nested::OnlyReplicated).modified;
    changed.set_subtract(privateVariablesOf(lowered));
    changed.remove_if(
        [](const VarDecl *variable) { return !variable->getType()->isIntegerType(); });
    directives::loseOwnValues(api_, changed);
  } else if (isa<OMPTaskDirective>(directive)) {
    tasks_.runTask(directive, run);
  } else if (isa<OMPTaskgroupDirective>(directive) || isOpenMPTaskLoopDirective(kind)) {
    tasks_.runGroup(run);
  } else {
    if (directive.hasClausesOfKind<OMPDependClause>()) tasks_.mayWait(directive);
    run();
    if (isa<OMPBarrierDirective>(directive) ||
        (isOpenMPWorksharingDirective(kind) && !isa<OMPSectionDirective>(directive) &&
         !directive.hasClausesOfKind<OMPNowaitClause>()))
      tasks_.barrier();
  }
}

Term OpenMp::unknownCount(Int least) {
  Unknowns &unknowns = api_.unknowns();
  return unknowns.symbol("count", {least, MaxCount}, unknowns.lostTrait());
}

void OpenMp::addQueries() {
  const auto inRegion = [this](StringRef name, Term (Region::*query)(), Int least) {
    api_.on(name, [this, query, least](Call &) {
      Region *region = offloads_.region();
      return region ? (region->*query)() : unknownCount(least);
    });
  };
  inRegion("omp_get_thread_num", &Region::threadNumber, 0);
  inRegion("omp_get_num_threads", &Region::threadCount, 1);
  inRegion("omp_get_team_num", &Region::teamNumber, 0);
  inRegion("omp_get_num_teams", &Region::teamCount, 1);
  api_.on("omp_get_max_threads omp_get_thread_limit omp_get_num_procs omp_get_max_teams "
          "omp_get_num_devices omp_get_initial_device",
          [this](Call &) { return unknownCount(1); });
  api_.on("omp_is_initial_device",
          [this](Call &) { return api_.constant(offloads_.region() == nullptr); });
  api_.on("omp_get_default_device", [this](Call &) { return offloads_.defaultDevice(); });
  api_.on("omp_set_default_device", [this](Call &call) {
    offloads_.setDefaultDevice(call.value(0));
    return Done;
  });
  api_.on("omp_set_lock omp_unset_lock omp_set_nest_lock omp_unset_nest_lock", [this](Call &) {
    if (api_.launch()) api_.gap("a lock", true);
    return Done;
  });
}

} // namespace
} // namespace openmp

void addOpenMp(ApiContext &api) { api.add(std::make_unique<openmp::OpenMp>(api)); }

} // namespace hetcheck
