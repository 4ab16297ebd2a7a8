// The state that an entry point of a library starts in: what constructors and the rest of the
// project have put in its object and in the globals.
#include "Assignments.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

/// A global with more values than this is taken to have any.
constexpr std::size_t MaxValues = 8;

/// The field or global that `place` is, or is an element of.
const ValueDecl *variableOf(const Expr &place) {
  const Expr *part = place.IgnoreParens();
  while (const auto *subscript = dyn_cast<ArraySubscriptExpr>(part)) {
    part = subscript->getBase()->IgnoreParenImpCasts();
    if (!part->getType()->isArrayType()) return nullptr;
  }
  if (const auto *member = dyn_cast<MemberExpr>(part)) return member->getMemberDecl();
  const auto *reference = dyn_cast<DeclRefExpr>(part);
  const auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  return variable && variable->hasGlobalStorage() ? variable : nullptr;
}

std::optional<Int> constantOf(const Expr *source, const ASTContext &context) {
  if (!source || source->isValueDependent()) return std::nullopt;
  if (const auto *member = dyn_cast<CXXDefaultInitExpr>(source)) source = member->getExpr();
  Expr::EvalResult result;
  if (!source->EvaluateAsRValue(result, context) || result.HasSideEffects) return std::nullopt;
  if (result.Val.isLValue() && result.Val.isNullPointer()) return 0;
  return result.Val.isInt() ? result.Val.getInt().tryExtValue() : std::nullopt;
}

/// Whether a statement with a store may have been dropped. A header that is missing drops none.
bool mayHaveDroppedCode(Unit &unit) {
  const SourceManager &sources = unit.context().getSourceManager();
  return llvm::any_of(unit.errors(), [&](SourceLocation error) {
    const auto [file, offset] = sources.getDecomposedExpansionLoc(error);
    const StringRef before = sources.getBufferData(file).take_front(offset + 1);
    return !before.substr(before.rfind('\n') + 1).ltrim().starts_with("#");
  });
}

/// The one way to make an object of the class, copies apart; null if there are more.
const CXXConstructorDecl *onlyConstructorOf(const CXXRecordDecl &record) {
  const CXXConstructorDecl *found = nullptr;
  for (const Decl *member : record.decls()) {
    const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(member->getAsFunction());
    if (!constructor || constructor->isDeleted() || constructor->isCopyOrMoveConstructor())
      continue;
    if (found || isa<FunctionTemplateDecl>(member)) return nullptr;
    found = constructor;
  }
  return found;
}

} // namespace

std::optional<std::vector<const Assignment *>> Evaluator::assignmentsTo(const ValueDecl &variable) {
  if (isLibrary(variable) || unitOf(variable).isStandIn(variable)) return std::nullopt;
  if (const auto *global = dyn_cast<VarDecl>(&variable); global && !linker_->loadUsersOf(*global))
    return std::nullopt;
  if (const auto *record = dyn_cast<CXXRecordDecl>(variable.getDeclContext()))
    for (const CXXMethodDecl *method : record->methods())
      if (method->isUserProvided() && !method->isPureVirtual() && !method->isConst() &&
          !method->getTemplateInstantiationPattern() && !definitionOf(*method) &&
          !isa<CXXConstructorDecl, CXXDestructorDecl>(method) &&
          !method->isCopyAssignmentOperator())
        return std::nullopt;
  return assignments_->to(variable);
}

//   static int tile = 16;
//   void useLargeTiles() { tile = 32; }        // so it is 16 or 32 everywhere
Term Evaluator::valueGivenTo(const VarDecl &variable) {
  if (!variable.getType()->isIntegralOrEnumerationType() ||
      variable.getType().isVolatileQualified() || unit_->hasUnknownValue(variable))
    return {};
  const auto assignments = assignmentsTo(variable);
  const std::optional<Int> first = constantOf(variable.getInit(), context());
  if (!assignments || !first || llvm::any_of(linker_->sources(), [](auto &source) {
        return mayHaveDroppedCode(*source.unit);
      }))
    return {};
  std::set<Int> values{*first};
  for (const Assignment *assignment : *assignments) {
    const std::optional<Int> value =
        assignment->function && !assignment->address
            ? constantOf(assignment->source, assignment->function->getASTContext())
            : std::nullopt;
    if (!value) return {};
    values.insert(*value);
  }
  // Zero alone waits for a value from elsewhere.
  if (values.size() > MaxValues || values == std::set<Int>{0}) return {};
  if (values.size() == 1) return machine_.constant(*first);
  const Term chosen = machine_.unknowns().symbol(variable.getName(),
                                                 {*values.begin(), *values.rbegin()}, trait::Input);
  Term result = machine_.constant(*first);
  for (const Int value : values)
    result = ite(eq(chosen, machine_.constant(value)), machine_.constant(value), result);
  return result;
}

//   void open() { cudaMallocHost(&staging, bytes); }
//   void load() { cudaMemcpyAsync(to, staging, bytes, kind, stream); }     // from pinned memory
void Evaluator::recognise(Term pointer, const Expr &place) {
  const MemoryObject *object = machine_.run().isMain ? nullptr : machine_.objectOf(pointer);
  const ValueDecl *variable = variableOf(place);
  if (!object || object->space != Space::Unknown || object->isLost || object->isAlias ||
      !variable || machine_.isTrial() || (object->site && object->site->function.empty()))
    return;
  const void *key = linker_->keyOf(*variable);
  if (given_.try_emplace(key).second) {
    std::vector<const Assignment *> givers =
        assignmentsTo(*variable).value_or(std::vector<const Assignment *>());
    std::erase_if(givers, [](const Assignment *each) {
      return each->function && constantOf(each->source, each->function->getASTContext()) == 0;
    });
    std::optional<Given> all;
    for (const Assignment *giver : givers) {
      const Given given = giver->function && giver->source ? tryOut(*giver) : Given();
      const bool differs = all && (all->space != given.space || all->queue || given.queue);
      all = differs ? Given() : given;
      if (all->space == Space::Unknown) break;
    }
    given_[key] = all.value_or(Given());
  }
  Given given = given_[key];
  const ObjectId id = machine_.objectIdOf(pointer);
  if (given.space == Space::Unknown) return;
  machine_.object(id).space = given.space;
  if (!given.queue) return;
  given.queue->queue = machine_.constant(baseOf(id));
  machine_.run().events.push_back({here(), machine_.constant(1), {}, *given.queue});
}

Evaluator::Given Evaluator::tryOut(const Assignment &assignment) {
  Given given;
  const auto first = static_cast<ObjectId>(control_.program().objects.size());
  const llvm::SaveAndRestore budget(budgetEnd_);
  const llvm::SaveAndRestore externals(externalsAreUnknown_);
  control_.trial([&] {
    detached(assignment.function, nullptr, [&] {
      frame_->self = machine_.allocate(Space::Unknown, "this", {}, Fill::Lost);
      const std::size_t events = machine_.run().events.size();
      const Term address = assignment.address ? evaluate(assignment.address) : Term();
      if (address) machine_.poke(address, machine_.constant(0), PointerType);
      const Term result = evaluate(assignment.source);
      const ObjectId made =
          machine_.objectIdOf(address ? machine_.peek(address, PointerType) : result);
      if (made <= first || !machine_.isLive()) return;
      for (const HostEvent &event : llvm::drop_begin(machine_.run().events, events))
        if (const auto *queue = std::get_if<NewQueue>(&event.what);
            queue && queue->queue.is(baseOf(made)))
          given.queue = *queue;
      const Space space = machine_.object(made).space;
      if (given.queue || space == Space::Pinned || space == Space::Managed ||
          space == Space::Device)
        given.space = space;
    });
  });
  return given;
}

bool Evaluator::keepFixedFields(Term to, Term from, const CXXRecordDecl &record) {
  if (isLibrary(record) || record.isUnion() || !record.hasDefinition()) return false;
  bool isAll = true;
  for (const CXXBaseSpecifier &base : record.bases())
    if (const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl();
        part && !part->isEmpty() && !base.isVirtual())
      isAll &=
          keepFixedFields(to + baseOffset(record, base), from + baseOffset(record, base), *part);
  const bool isChanged = assignments_->changesWhole(record);
  for (const FieldDecl *field : record.fields()) {
    const QualType type = field->getType();
    const auto assignments = assignmentsTo(*field);
    const bool isClosed = field->getAccess() == AS_private && !record.hasFriends();
    const bool isFixed = type.isConstQualified() ||
                         (assignments && isClosed && !isChanged && !field->isMutable() &&
                          !mayHaveDroppedCode(unitOf(record)) &&
                          llvm::all_of(*assignments, [&](const Assignment *each) {
                            return each->function && assignments_->onlyConstructs(*each->function);
                          }));
    const bool isKept = isFixed && !field->isBitField() && isScalar(elementOf(type));
    if (isKept)
      machine_.copyContents(to + offsetOf(*field), from + offsetOf(*field),
                            machine_.constant(sizeOf(type)));
    isAll &= isKept || type->isRealFloatingType() || type->isBooleanType();
  }
  return isAll;
}

// Other methods may have run in between, so only what none of them changes is kept.
//   Plane::Plane(int w, int h) : w_(w), h_(h) { cudaMallocPitch(&data_, &pitch_, w * 4, h); }
//   void Plane::clear() { zero<<<grid(), block>>>(data_, pitch_, w_, h_); }
Term Evaluator::objectFor(const CXXMethodDecl &method, Fill inputs) {
  const Term self = machine_.allocate(Space::Unknown, "this", {}, inputs);
  const CXXRecordDecl &record = *method.getParent();
  const CXXConstructorDecl *declared = inputs != Fill::Input || isa<CXXConstructorDecl>(method) ||
                                               record.isLambda() || record.isInvalidDecl() ||
                                               pinned_
                                           ? nullptr
                                           : onlyConstructorOf(record);
  const FunctionDecl *constructor = declared ? definitionOf(*declared) : nullptr;
  if (!constructor || llvm::any_of(unitOf(*constructor).premisesOf(*constructor),
                                   std::mem_fn(&Premise::isInvention)))
    return self;

  const Control::Checkpoint before = control_.checkpoint();
  const llvm::SaveAndRestore called(control_.program().called);
  const llvm::SaveAndRestore entered(entered_);
  const llvm::SaveAndRestore premises(machine_.run().premises);
  const auto first = static_cast<ObjectId>(control_.program().objects.size());
  const Term made = allocateTyped(Space::Pageable, "this", typeOf(record), Fill::Undefined);
  std::vector<Argument> arguments;
  for (const ParmVarDecl *parameter : declared->parameters())
    arguments.push_back(inputArgument(*parameter));
  enter(*constructor, made, arguments);
  if (!machine_.isLive() ||
      llvm::any_of(machine_.run().premises, std::mem_fn(&Premise::isInvention)))
    return control_.restore(before), self;

  const bool isAll = keepFixedFields(self, made, record);
  // Its own work is long done, and is checked where it is the entry point.
  control_.program().launches.resize(before.launches);
  std::erase_if(machine_.run().events, [](const HostEvent &event) {
    return !std::holds_alternative<NewQueue>(event.what);
  });
  for (ObjectId id = first; id < control_.program().objects.size(); ++id) {
    MemoryObject &object = machine_.object(id);
    if (object.isConstant || object.space == Space::Unknown || object.space == Space::Stack)
      continue;
    object.initialised = true;
    // A field that is now free may be what its size was made from.
    if (!isAll) object.size = {};
    machine_.setContents(machine_.constant(baseOf(id)), {},
                         object.space == Space::Pageable ? Fill::Input : Fill::Data);
  }
  return self;
}

} // namespace hetcheck
