// Hands each directive to its model, runs those of the host, and models the runtime library.
#include "OpenMp.h"
#include "Memory.h"

#include "Targets.h"

namespace hetcheck {
using namespace clang;
namespace openmp {
namespace {

constexpr Int MaxCount = 1024;

class OpenMp : public Api {
public:
  explicit OpenMp(ApiContext &api) : api_(api), tasks_(api), targets_(api, tasks_) {
    addQueries();
    addMemoryRoutines(api, tasks_, targets_);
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
  Targets targets_;
};

bool OpenMp::execute(const Stmt &statement) {
  const auto *directive = dyn_cast<Directive>(&statement);
  if (!directive) {
    const auto *loop = dyn_cast<ForStmt>(&statement);
    return loop && targets_.region() && targets_.region()->executeWithSharedCounter(*loop);
  }
  const OpenMPDirectiveKind kind = directive->getDirectiveKind();
  // Clang keeps a directive without the clauses that it could not parse.
  api_.noteParseErrors(directive->getBeginLoc(), directive->getEndLoc());
  api_.scoped([&] {
    if (Region *region = targets_.region())
      region->execute(*directive);
    else if (api_.launch())
      api_.execute(bodyOf(*directive));
    else if (isOpenMPTargetExecutionDirective(kind))
      targets_.executeRegion(*directive);
    else if (isOpenMPTargetDataManagementDirective(kind))
      targets_.executeData(*directive);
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
  walk(function.getBody(), [&](const Stmt &statement) {
    const auto *directive = dyn_cast<Directive>(&statement);
    if (directive && isOpenMPTargetExecutionDirective(directive->getDirectiveKind()))
      targets_.declare(*directive, function);
  });
}

// One thread, whose number is not known, does the work of the whole team.
void OpenMp::executeOnHost(const Directive &directive) {
  const OpenMPDirectiveKind kind = directive.getDirectiveKind();
  const Stmt *body = bodyOf(directive);
  const auto run = [&] {
    Bindings bindings(api_);
    bindings.applyClauses(directive);
    api_.scoped([&] { api_.execute(body); });
    if (body) api_.setLocation(body->getEndLoc());
  };
  if (isa<OMPTaskwaitDirective>(directive)) {
    tasks_.taskwait(directive);
  } else if (isOpenMPParallelDirective(kind) || isOpenMPTeamsDirective(kind)) {
    tasks_.runParallel(run);
    if (!isa<OMPParallelDirective, OMPTeamsDirective>(directive)) return;
    Variables changed = usesIn(body, Nested::OnlyReplicated).modified;
    changed.set_subtract(privateVariablesOf(directive));
    changed.remove_if(
        [](const VarDecl *variable) { return !variable->getType()->isIntegerType(); });
    loseOwnValues(api_, changed);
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
      Region *region = targets_.region();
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
          [this](Call &) { return api_.constant(targets_.region() == nullptr); });
  api_.on("omp_get_default_device", [this](Call &) { return targets_.defaultDevice(); });
  api_.on("omp_set_default_device", [this](Call &call) {
    targets_.setDefaultDevice(call.value(0));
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
