#include "Region.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::openmp {
using namespace clang;

Term Region::threadNumber() {
  return hasThreads() && !isSerial_ ? evaluator_.localId(0) : evaluator_.constant(0);
}

Term Region::threadCount() {
  return layout_.threads && !isSerial_ ? layout_.threads : evaluator_.constant(1);
}

Term Region::teamNumber() { return layout_.teams ? evaluator_.groupId(0) : evaluator_.constant(0); }

Term Region::teamCount() { return layout_.teams ? layout_.teams : evaluator_.constant(1); }

Term Region::isThread(Term number) {
  const Axes &id = evaluator_.launch()->localId;
  return both(eq(id[0], number), both(negation(id[1]), negation(id[2])));
}

void Region::run(const Directive &target) {
  // Teams and threads that are not told apart do the same thing, which is no reason to have one.
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (!evaluator_.launch()->blockSize[axis].is(1)) evaluator_.localId(axis);
    if (!evaluator_.launch()->gridSize[axis].is(1)) evaluator_.groupId(axis);
  }
  if (!layout_.doubt.empty()) evaluator_.gap(layout_.doubt, true);
  evaluator_.noteParseErrors(target.getBeginLoc(), target.getEndLoc());
  executeConstruct(target);
  const Term isFirst = isThread(evaluator_.constant(0));
  for (Access &access : evaluator_.launch()->accesses)
    if (llvm::none_of(parallelSteps_, [&](const auto &steps) {
          return steps.first < access.order && access.order < steps.second;
        }))
      access.guard = both(access.guard, isFirst);
}

void Region::execute(const Directive &directive) {
  const OpenMPDirectiveKind kind = directive.getDirectiveKind();
  const bool isTogether = hasThreads() && !nesting_.isAlone;
  if (const auto *atomic = dyn_cast<OMPAtomicDirective>(&directive))
    return executeAtomic(evaluator_, *atomic);
  if (isa<OMPCriticalDirective>(directive)) return executeCritical(directive);
  if (isa<OMPFlushDirective>(directive)) return evaluator_.fence();
  if (isa<OMPBarrierDirective>(directive)) {
    if (hasThreads() && !isSerial_) evaluator_.barrier("the barrier", 0);
  } else if (isa<OMPMasterDirective, OMPMaskedDirective>(directive)) {
    const auto *filter = directive.getSingleClause<OMPFilterClause>();
    const Term thread = filter ? evaluator_.value(filter->getThreadID()) : evaluator_.constant(0);
    executeAlone(bodyOf(directive), isTogether ? thread : Term());
  } else if (isa<OMPSectionDirective, OMPUnrollDirective, OMPTileDirective>(directive)) {
    evaluator_.execute(bodyOf(directive));
  } else if (!isOpenMPTaskingDirective(kind) && !isOpenMPTargetExecutionDirective(kind) &&
             (isa<OMPLoopDirective, OMPTeamsDirective, OMPParallelDirective>(directive) ||
              isOpenMPWorksharingDirective(kind))) {
    executeConstruct(directive);
  } else {
    executeUnknown(directive);
  }
}

// The counter's use is recorded once, and the loop runs on a copy, so that its values stay known.
bool Region::executeWithSharedCounter(const ForStmt &loop) {
  const auto *start = dyn_cast_or_null<BinaryOperator>(loop.getInit());
  const VarDecl *counter =
      start && start->getOpcode() == BO_Assign ? variableIn(start->getLHS()) : nullptr;
  if (!counter || !counter->getType()->isIntegerType() ||
      !usesIn(loop.getInc()).modified.contains(counter))
    return false;
  const Term address = evaluator_.addressOf(*counter);
  const MemoryObject *object = evaluator_.objectOf(address);
  if (!object || object->space == Space::Private) return false;
  const ScalarType type = evaluator_.scalarType(counter->getType());
  evaluator_.setLocation(loop.getInc()->getBeginLoc());
  evaluator_.store(address, type, evaluator_.lost(type), AccessKind::Update);
  Bindings bindings(evaluator_);
  bindings.makePrivate(*counter);
  evaluator_.execute(&loop);
  return true;
}

void Region::executeUnknown(const Directive &directive) {
  evaluator_.gap(quotedName(directive), true);
  evaluator_.execute(bodyOf(directive));
}

void Region::executeConstruct(const Directive &directive) {
  const Role role = roleOf(directive, nesting_, evaluator_.context());
  const bool hasGroups = evaluator_.launch()->hasGroups;
  const auto meet = [&] {
    evaluator_.tick(SharedClock);
    evaluator_.tick(GlobalClock);
    return evaluator_.step().order;
  };
  if (role.startsTeams) share(directive, Space::Device);
  if (role.startsThreads) share(directive, hasGroups ? Space::Shared : Space::Device);
  const std::uint32_t start = role.startsThreads && hasGroups ? meet() : 0;
  std::vector<Result> results;
  {
    const llvm::SaveAndRestore nesting(nesting_, role.inside);
    const llvm::SaveAndRestore serial(
        isSerial_, role.startsThreads
                       ? false
                       : isSerial_ || isOpenMPParallelDirective(directive.getDirectiveKind()));
    Bindings bindings(evaluator_);
    std::vector<Linear> linear;
    if (role.startsTeams || role.startsThreads || role.overTeams || role.overThreads)
      results = privatiseResults(directive, bindings, linear);
    bindings.applyClauses(directive);
    executeWork(directive, role, linear);
  }
  evaluator_.setLocation(directive.getBeginLoc());
  for (const Result &result : results) deliver(result, role);
  if (!hasGroups) return;
  if (role.startsThreads)
    parallelSteps_.emplace_back(start, meet());
  else if (role.overThreads && !directive.hasClausesOfKind<OMPNowaitClause>())
    evaluator_.barrier("the barrier at the end of " + quotedName(directive), 0);
}

void Region::executeWork(const Directive &directive, const Role &role,
                         std::span<const Linear> linear) {
  const bool isLoop = isa<OMPLoopDirective>(directive);
  if (directive.hasClausesOfKind<OMPCopyprivateClause>()) evaluator_.gap("'copyprivate'", true);
  if (isLoop && (role.overTeams || role.overThreads)) return shareOut(directive, role, linear);
  if (role.overThreads && isa<OMPSingleDirective>(directive))
    return executeAlone(bodyOf(directive), evaluator_.constant(0));
  if (role.overThreads) return executeSections(directive);
  if (isOpenMPSimdDirective(directive.getDirectiveKind()) && !role.inside.inTeams &&
      !role.inside.inParallel)
    evaluator_.gap("the lanes of a 'simd' loop", false);
  evaluator_.scoped([&] { evaluator_.execute(bodyOf(directive)); });
}

// A null `thread` stands for whichever gets here.
void Region::executeAlone(const Stmt *body, Term thread) {
  const llvm::SaveAndRestore alone(nesting_.isAlone, nesting_.inParallel);
  evaluator_.branch(thread ? isThread(thread) : evaluator_.constant(1),
                    [&] { evaluator_.scoped([&] { evaluator_.execute(body); }); });
}

void Region::executeSections(const Directive &directive) {
  const auto *sections = dyn_cast_or_null<CompoundStmt>(bodyOf(directive));
  if (!sections) return executeUnknown(directive);
  Term number = evaluator_.constant(0);
  for (const Stmt *section : sections->body()) {
    executeAlone(section, layout_.threads ? floorMod(number, layout_.threads) : number);
    number = number + 1;
  }
}

void Region::executeCritical(const Directive &directive) {
  const std::string name = cast<OMPCriticalDirective>(directive).getDirectiveName().getAsString();
  if (criticalName_.value_or(name) != name)
    evaluator_.gap("critical sections with different names", false);
  criticalName_ = name;
  const std::size_t first = evaluator_.launch()->accesses.size();
  evaluator_.execute(bodyOf(directive));
  excludeWithinTeam(first, layout_.manyTeams);
  // What a thread takes out of the section depends on who came before it.
  loseOwnValues(evaluator_, usesIn(bodyOf(directive)).modified);
}

// The accesses become atomic. A plain twin of each, at a time that no other thread of the team
// has, races only with those of other teams.
void Region::excludeWithinTeam(std::size_t firstAccess, Term racesBetweenTeams) {
  Launch &launch = *evaluator_.launch();
  for (std::size_t index = firstAccess, end = launch.accesses.size(); index < end; ++index) {
    Access twin = launch.accesses[index];
    if (isAtomic(twin.kind)) continue;
    launch.accesses[index].kind = writes(twin.kind) ? AccessKind::Atomic : AccessKind::AtomicRead;
    if (racesBetweenTeams.is(0) || evaluator_.program().objects[twin.object].space == Space::Shared)
      continue;
    twin.guard = both(twin.guard, both(racesBetweenTeams, isThread(evaluator_.constant(0))));
    twin.clocks[GlobalClock] = evaluator_.constant(-1);
    launch.accesses.push_back(std::move(twin));
  }
}

// Each work-item has had its own copy of these variables so far. From now on they have one.
void Region::share(const Directive &directive, Space space) {
  const Uses uses = usesIn(&directive);
  const Variables results = resultVariablesOf(directive);
  const auto shareObject = [&](Term address) {
    MemoryObject *object = evaluator_.objectOf(address);
    if (!object || object->space != Space::Private) return;
    object->space = space;
    object->initialised = true;
  };
  for (const VarDecl *variable : uses.named) {
    if (results.contains(variable)) continue;
    const Term address = evaluator_.addressOf(*variable);
    if (uses.modified.contains(variable)) shareObject(address);
    if (variable->getType().getNonReferenceType()->isArithmeticType()) continue;
    for (const Term other : evaluator_.reachableFrom(std::array{address}))
      if (evaluator_.objectIdOf(other) != evaluator_.objectIdOf(address)) shareObject(other);
  }
}

std::vector<Region::Result> Region::privatiseResults(const Directive &directive, Bindings &bindings,
                                                     std::vector<Linear> &linear) {
  std::vector<Result> results;
  for (const Expr *item : itemsOf<OMPReductionClause>(directive))
    results.push_back({evaluateItem(evaluator_, item), true});
  for (const Expr *item : itemsOf<OMPLastprivateClause>(directive))
    results.push_back({evaluateItem(evaluator_, item)});
  for (const auto *clause : directive.getClausesOfKind<OMPLinearClause>()) {
    for (const Expr *expression : clause->varlist()) {
      const Item item = results.emplace_back(evaluateItem(evaluator_, expression)).original;
      const ScalarType type = evaluator_.scalarType(item.type);
      Term step = clause->getStep() ? evaluator_.value(clause->getStep()) : evaluator_.constant(1);
      if (type.isPointer()) step = step * evaluator_.sizeOf(item.type->getPointeeType());
      if (const VarDecl *variable = variableIn(expression))
        linear.push_back({bindings.makePrivate(*variable),
                          evaluator_.peek(item.bytes.address, type), step, type});
    }
  }
  for (const Expr *item : itemsOf<OMPLastprivateClause>(directive))
    if (const VarDecl *variable = variableIn(item)) bindings.makeCopy(*variable, false);
  for (const Expr *item : itemsOf<OMPReductionClause>(directive)) {
    const VarDecl *variable = baseVariableOf(item);
    if (!variable) {
      evaluator_.gap("a reduction that is not understood", true);
      continue;
    }
    const Term address = bindings.makePrivate(*variable, Fill::Lost);
    if (variable->getType().getNonReferenceType()->isPointerType())
      evaluator_.poke(address,
                      evaluator_.allocate(Space::Private, variable->getName(), {}, Fill::Lost),
                      PointerType);
  }
  return results;
}

// The threads, and the teams if the clause is theirs, take turns at the original.
void Region::deliver(const Result &result, const Role &role) {
  const ByteRange &bytes = result.original.bytes;
  const MemoryObject *object = evaluator_.objectOf(bytes.address);
  if (object && object->space == Space::Private) {
    if (!Evaluator::isScalar(result.original.type) || !bytes.size ||
        !bytes.size.is(evaluator_.sizeOf(result.original.type)))
      return evaluator_.setContents(bytes.address, bytes.size, Fill::Lost);
    const ScalarType type = evaluator_.scalarType(result.original.type);
    return evaluator_.poke(bytes.address, evaluator_.uniform(type, 0, trait::Lost), type);
  }
  std::vector<Access> &accesses = evaluator_.launch()->accesses;
  const std::size_t first = accesses.size();
  if (!result.isReduction) {
    // One iteration stores it, and which one makes no difference.
    Term isChosen = isThread(evaluator_.constant(0));
    for (const Term id : evaluator_.launch()->groupId)
      if (role.overTeams || !role.inside.inTeams) isChosen = both(isChosen, negation(id));
    return evaluator_.branch(isChosen, [&] {
      evaluator_.touch(bytes.address, bytes.size, AccessKind::Write, evaluator_.lost(IntType));
    });
  }
  evaluator_.touch(bytes.address, bytes.size, AccessKind::Read);
  evaluator_.touch(bytes.address, bytes.size, AccessKind::Update, evaluator_.lost(IntType));
  excludeWithinTeam(first, evaluator_.constant(role.inside.inTeams && !role.startsTeams));
}

} // namespace hetcheck::openmp
