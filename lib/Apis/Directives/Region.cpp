#include "Region.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::directives {
using namespace clang;

Term Region::threadNumber() {
  return hasThreads() && !isSerial_ ? api_.localId(0) : api_.constant(0);
}

Term Region::threadCount() {
  return layout_.threads && !isSerial_ ? layout_.threads : api_.constant(1);
}

Term Region::teamNumber() { return layout_.teams ? api_.groupId(0) : api_.constant(0); }

Term Region::teamCount() { return layout_.teams ? layout_.teams : api_.constant(1); }

Term Region::isThread(Term number) {
  const Axes &id = api_.launch()->localId;
  return both(eq(id[0], number), both(negation(id[1]), negation(id[2])));
}

Term Region::anyChoice(Int most) {
  if (most == 0 || !hasThreads()) return api_.constant(0);
  std::vector<Term> context = api_.varying();
  std::erase_if(context, [](Term symbol) { return symbol.has(trait::Item); });
  return api_.unknowns().dependingOn("choice", {0, most}, 0, context);
}

void Region::run(const Directive &target) {
  // Teams and threads that are not told apart do the same thing, which is no reason to have one.
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (!api_.launch()->blockSize[axis].is(1)) api_.localId(axis);
    if (!api_.launch()->gridSize[axis].is(1)) api_.groupId(axis);
  }
  if (!layout_.doubt.empty()) api_.gap(layout_.doubt, true);
  api_.noteParseErrors(target.location(), target.statement->getEndLoc());
  executeConstruct(target);
  api_.confine(isThread(api_.constant(0)), parallelSteps_);
}

void Region::execute(const Directive &directive) {
  using Kind = Directive::Kind;
  if (directive.isOffloaded) return executeUnknown(directive);
  switch (directive.kind) {
  case Kind::Atomic: return executeAtomic(api_, directive);
  case Kind::Critical: return executeCritical(directive);
  case Kind::Flush: return api_.fence();
  case Kind::Barrier:
    if (hasThreads() && !isSerial_) api_.barrier("the barrier", 0);
    return;
  case Kind::Masked: {
    const Term thread = directive.filter ? api_.value(directive.filter) : api_.constant(0);
    return executeAlone(directive.body, hasThreads() && !nesting_.isAlone ? thread : Term());
  }
  case Kind::Plain: return api_.execute(directive.body);
  case Kind::Construct:
  case Kind::Single: return executeConstruct(directive);
  default: return executeUnknown(directive);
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
  const Term address = api_.addressOf(*counter);
  const MemoryObject *object = api_.objectOf(address);
  if (!object || object->space == Space::Private) return false;
  const ScalarType type = api_.scalarType(counter->getType());
  api_.setLocation(loop.getInc()->getBeginLoc());
  api_.store(address, type, api_.lost(type), AccessKind::Update);
  Bindings bindings(api_);
  bindings.makePrivate(*counter);
  api_.execute(&loop);
  return true;
}

void Region::executeUnknown(const Directive &directive) {
  api_.gap(directive.name, true);
  api_.execute(directive.body);
}

void Region::executeConstruct(const Directive &directive) {
  const Role role = roleOf(directive, nesting_, api_.context());
  const bool hasGroups = api_.launch()->hasGroups;
  const auto meet = [&] {
    api_.tick(SharedClock);
    api_.tick(GlobalClock);
    return api_.step().order;
  };
  if (role.startsTeams) share(directive, Space::Device);
  if (role.startsThreads) share(directive, hasGroups ? Space::Shared : Space::Device);
  const std::uint32_t start = role.startsThreads && hasGroups ? meet() : 0;
  std::vector<Result> results;
  {
    const llvm::SaveAndRestore nesting(nesting_, role.inside);
    const llvm::SaveAndRestore serial(
        isSerial_, role.startsThreads ? false : isSerial_ || directive.isParallel);
    Bindings bindings(api_);
    std::vector<Linear> linear;
    if (role.startsTeams || role.startsThreads || role.overTeams || role.overThreads)
      results = privatiseResults(directive, bindings, linear);
    bindings.applyClauses(directive);
    executeWork(directive, role, linear);
  }
  api_.setLocation(directive.location());
  for (const Result &result : results) deliver(result, role);
  if (!hasGroups) return;
  if (role.startsThreads)
    parallelSteps_.emplace_back(start, meet());
  else if (role.overThreads && directive.waitsAtEnd)
    api_.barrier("the barrier at the end of " + directive.name, 0);
}

void Region::executeWork(const Directive &directive, const Role &role,
                         std::span<const Linear> linear) {
  const bool isLoop = directive.depth > 0;
  if (directive.copiesPrivate) api_.gap("'copyprivate'", true);
  if (isLoop && (role.overTeams || role.overThreads)) {
    if (directive.privatisesScalars) doubtCarriedScalars(directive);
    return shareOut(directive, role, linear);
  }
  if (directive.isIndependent) api_.gap("a third level of parallel loops", false);
  if (role.overThreads && directive.kind == Directive::Kind::Single)
    return executeAlone(directive.body, anyChoice(api_.launch()->localId[0].range().high));
  if (role.overThreads) return executeSections(directive);
  if (directive.isSimd && !role.inside.inTeams && !role.inside.inParallel)
    api_.gap("the lanes of a 'simd' loop", false);
  api_.scoped([&] { api_.execute(directive.body); });
}

// Some compilers make a reduction of it, and others give each thread a copy that is thrown away.
//   #pragma acc parallel loop
//   for (int i = 0; i < n; ++i) sum += a[i];
void Region::doubtCarriedScalars(const Directive &directive) {
  const Variables results = resultVariablesOf(directive);
  for (const VarDecl *variable : usesIn(directive).modified)
    if (const MemoryObject *object = api_.objectOf(api_.addressOf(*variable));
        ApiContext::isScalar(variable->getType()) && object && object->space == Space::Private &&
        !results.contains(variable) && isOnlyResult(*variable, directive.body))
      api_.gap("'" + variable->getNameAsString() +
                   "', which a loop computes with no clause for it,",
               false);
}

// A null `thread` stands for whichever gets here.
void Region::executeAlone(const Stmt *body, Term thread) {
  const llvm::SaveAndRestore alone(nesting_.isAlone, nesting_.inParallel);
  api_.branch(thread ? isThread(thread) : api_.constant(1),
              [&] { api_.scoped([&] { api_.execute(body); }); });
}

void Region::executeSections(const Directive &directive) {
  const auto *sections = dyn_cast_or_null<CompoundStmt>(directive.body);
  if (!sections) return executeUnknown(directive);
  Term number = api_.constant(0);
  for (const Stmt *section : sections->body()) {
    executeAlone(section, layout_.threads ? floorMod(number, layout_.threads) : number);
    number = number + 1;
  }
}

void Region::executeCritical(const Directive &directive) {
  const std::string &name = directive.criticalName;
  if (criticalName_.value_or(name) != name)
    api_.gap("critical sections with different names", false);
  criticalName_ = name;
  excludeWithinTeam(layout_.manyTeams, [&] { api_.execute(directive.body); });
  // What a thread takes out of the section depends on who came before it.
  loseOwnValues(api_, usesIn(directive.body).modified);
}

void Region::excludeWithinTeam(Term racesBetweenTeams, llvm::function_ref<void()> body) {
  api_.exclusively(both(racesBetweenTeams, isThread(api_.constant(0))), body);
}

// Each work-item has had its own copy of these variables so far. From now on they have one.
void Region::share(const Directive &directive, Space space) {
  const Uses uses = usesIn(directive);
  const Variables results = resultVariablesOf(directive);
  const auto shareObject = [&](Term address) {
    MemoryObject *object = api_.objectOf(address);
    if (!object || object->space != Space::Private) return;
    object->space = space;
    object->initialised = true;
  };
  for (const VarDecl *variable : uses.named) {
    if (results.contains(variable)) continue;
    const Term address = api_.addressOf(*variable);
    const bool staysOwn = directive.privatisesScalars &&
                          ApiContext::isScalar(variable->getType().getNonReferenceType());
    if (uses.modified.contains(variable) && !staysOwn) shareObject(address);
    if (variable->getType().getNonReferenceType()->isArithmeticType()) continue;
    for (const Term other : api_.reachableFrom(std::array{address}))
      if (api_.objectIdOf(other) != api_.objectIdOf(address)) shareObject(other);
  }
}

std::vector<Region::Result> Region::privatiseResults(const Directive &directive, Bindings &bindings,
                                                     std::vector<Linear> &linear) {
  std::vector<Result> results;
  for (const Expr *item : directive.reductions)
    results.push_back({evaluateItem(api_, item), true, directive.reducesOverTeams});
  for (const Expr *item : directive.lastPrivates) results.push_back({evaluateItem(api_, item)});
  for (const auto &[expression, stride] : directive.linears) {
    const Item item = results.emplace_back(evaluateItem(api_, expression)).original;
    const ScalarType type = api_.scalarType(item.type);
    Term step = stride ? api_.value(stride) : api_.constant(1);
    if (type.isPointer()) step = step * api_.sizeOf(item.type->getPointeeType());
    if (const VarDecl *variable = variableIn(expression))
      linear.push_back(
          {bindings.makePrivate(*variable), api_.peek(item.bytes.address, type), step, type});
  }
  for (const Expr *item : directive.lastPrivates)
    if (const VarDecl *variable = variableIn(item)) bindings.makeCopy(*variable, false);
  for (const Expr *item : directive.reductions) {
    const VarDecl *variable = baseVariableOf(item);
    if (!variable) {
      api_.gap("a reduction that is not understood", true);
      continue;
    }
    const Term address = bindings.makePrivate(*variable, Fill::Lost);
    if (variable->getType().getNonReferenceType()->isPointerType())
      api_.poke(address, api_.allocate(Space::Private, variable->getName(), {}, Fill::Lost),
                PointerType);
  }
  return results;
}

// The threads, and the teams if the clause is theirs, take turns at the original.
void Region::deliver(const Result &result, const Role &role) {
  const ByteRange &bytes = result.original.bytes;
  const MemoryObject *object = api_.objectOf(bytes.address);
  if (object && object->space == Space::Private) {
    if (!ApiContext::isScalar(result.original.type) || !bytes.size ||
        !bytes.size.is(api_.sizeOf(result.original.type)))
      return api_.setContents(bytes.address, bytes.size, Fill::Lost);
    const ScalarType type = api_.scalarType(result.original.type);
    return api_.poke(bytes.address, api_.uniform(type, 0, trait::Lost), type);
  }
  if (!result.isReduction) {
    // One iteration stores it, and which one makes no difference.
    Term isChosen = isThread(api_.constant(0));
    for (const Term id : api_.launch()->groupId)
      if (role.overTeams || !role.inside.inTeams) isChosen = both(isChosen, negation(id));
    return api_.branch(isChosen, [&] {
      api_.touch(bytes.address, bytes.size, AccessKind::Write, api_.lost(IntType));
    });
  }
  excludeWithinTeam(api_.constant(role.inside.inTeams && !role.startsTeams &&
                                  !(role.overTeams && result.reducesOverTeams)),
                    [&] {
                      api_.touch(bytes.address, bytes.size, AccessKind::Read);
                      api_.touch(bytes.address, bytes.size, AccessKind::Update, api_.lost(IntType));
                    });
}

} // namespace hetcheck::directives
