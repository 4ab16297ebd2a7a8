// What a call that is neither modelled nor followed gives back, and what it does in a kernel.
#include "Exposed.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/Attr.h>

namespace hetcheck {
using namespace clang;
namespace {

bool isAssignment(const FunctionDecl &function) {
  const OverloadedOperatorKind kind = function.getOverloadedOperator();
  return CXXOperatorCallExpr::isAssignmentOp(kind) || kind == OO_PlusPlus || kind == OO_MinusMinus;
}

bool holdsPointer(QualType type) {
  const RecordDecl *record = type->getAsRecordDecl();
  if (!record || !record->getDefinition()) return type->isPointerType();
  return llvm::any_of(record->getDefinition()->fields(),
                      [](const FieldDecl *field) { return holdsPointer(field->getType()); });
}

/// Allocating is. The C library declares the opening of a file in the same way.
bool isTakenToSucceed(const FunctionDecl *function) {
  return function && (function->hasAttr<RestrictAttr>() || function->hasAttr<ReturnsNonNullAttr>());
}

std::string describe(const Call &call) {
  if (!call.callee) return "a call through a pointer";
  return "a call of '" + call.api.nameOf(*call.callee).str() + "'";
}

} // namespace

Term Evaluator::digest(const Argument &argument) {
  if (!argument.isAddress) return argument.term;
  if (isScalar(argument.type)) return machine_.load(argument.term, scalarType(argument.type));
  const std::int64_t size = sizeOf(argument.type);
  const Term own = temporary(argument.type);
  machine_.copy(own, argument.term, machine_.constant(size));
  machine_.touch(own, machine_.constant(size), AccessKind::Read);
  const std::vector<Term> parts = control_.contentsOf(objectAt(own.value()));
  if (parts.empty()) return machine_.constant(0);
  return parts.size() == 1 ? parts[0] : machine_.unknowns().pure("bytes", WordType, parts);
}

Term Evaluator::unknownResult(Call &call, std::span<const Term> operands) {
  if (call.result) {
    machine_.deriveContents(call.result,
                            sizeOf(call.name == "(constructor)" ? call.selfType : call.resultType),
                            operands);
    return {};
  }
  if (call.resultType->isVoidType()) return {};
  if (call.expression && call.expression->isGLValue()) {
    // `a += b` and `out << x` give back their first operand.
    const auto same = [&](QualType type) {
      return context().hasSameUnqualifiedType(type, call.resultType);
    };
    if (call.self && same(call.selfType)) return call.self;
    if (call.size() > 0 && call.arguments[0].isAddress && same(call.arguments[0].type))
      return call.arguments[0].term;
    return machine_.launch() ? machine_.lost(PointerType)
                             : machine_.allocate(Space::Unknown, "memory", {}, Fill::Lost);
  }
  const ScalarType type = scalarType(call.resultType);
  if (type.isPointer() && !isTakenToSucceed(call.callee)) return machine_.lostOrNull();
  // A file is usually there, but a program may have other work to do if it is not.
  //   if (FILE *cache = fopen("table.bin", "rb")) load(cache);
  //   else tabulate<<<blocks, 256>>>(table);
  if (type.isPointer() && !machine_.launch() && !pinned_ &&
      className(call.resultType->getPointeeType()) == "_IO_FILE") {
    const Term opens =
        machine_.unknowns().symbol("the file opens", {0, 1}, trait::Input | trait::Presence);
    machine_.run().defaults.emplace_back(opens, 1);
    return ite(opens, machine_.lost(type), machine_.constant(0));
  }
  // An integer from constants alone is a query of the hardware, which may differ by work-item.
  const bool isQuery =
      operands.empty() ||
      (!type.isReal() && llvm::all_of(operands, [](Term operand) { return operand.isConstant(); }));
  if (!machine_.launch() || isQuery || type.isPointer()) return machine_.lost(type);
  return type.isReal() ? machine_.unknowns().pure(call.name, type, operands)
                       : machine_.unknowns().havoc(type, operands);
}

// A library's device function is taken to compute from its arguments and to change only what it is
// given. One that gives nothing back, or is given memory that work-items share, may be anything.
Term Evaluator::opaqueInKernel(Call &call) {
  const bool isKnownLibrary =
      call.callee && isLibrary(*call.callee) && !unitOf(*call.callee).isStandIn(*call.callee);
  std::vector<Term> operands;
  const bool overwrites = call.name == "(constructor)" || call.name == "operator=";
  if (call.self && !overwrites) operands.push_back(digest({call.self, call.selfType, true}));
  for (const Argument &argument : call.arguments) operands.push_back(digest(argument));
  bool hasEffect = !call.resultType->isVoidType() || call.name == "(constructor)";
  bool isUnderstood = isKnownLibrary;
  bool maySynchronise = !isKnownLibrary;
  std::vector<Exposed> firstElements;
  for (const Exposed &memory : exposedBy(call)) {
    const MemoryObject *object = machine_.objectOf(memory.address);
    if (memory.address.is(0) || (object && object->isConstant)) continue;
    if (object && object->space == Space::Private) {
      hasEffect |= memory.isWritable;
      if (memory.isWritable && memory.type.isNull())
        machine_.setContents(memory.address, {}, Fill::Lost);
      else if (memory.isWritable)
        machine_.deriveContents(memory.address, sizeOf(memory.type), operands);
    } else if (!memory.type.isNull() && call.callee &&
               (isAssignment(*call.callee) || !memory.isWritable)) {
      hasEffect |= memory.isWritable;
      if (memory.isWritable)
        machine_.touch(memory.address, machine_.constant(sizeOf(memory.type)),
                       call.name == "operator=" ? AccessKind::Write : AccessKind::Update,
                       machine_.unknowns().pure(call.name, WordType, operands));
    } else {
      isUnderstood = false;
      maySynchronise |= memory.isWritable;
      if (isKnownLibrary && !memory.element.isNull() && !memory.element->isIncompleteType())
        firstElements.push_back(memory);
    }
  }
  // A library's pointer or view leads to memory too.
  for (const Argument &argument : call.arguments)
    if (isKnownLibrary && argument.type->isRecordType() &&
        isLibrary(*argument.type->getAsRecordDecl()) &&
        machine_.isOwn(machine_.objectIdOf(argument.term)) && holdsPointer(argument.type))
      for (const Term address : machine_.reachableFrom(std::array{argument.term}))
        isUnderstood &= machine_.isOwn(machine_.objectIdOf(address));
  if (!isUnderstood || !hasEffect)
    machine_.gap(describe(call) + (call.callee && call.callee->hasBody() && !isKnownLibrary
                                       ? " that recurses"
                                       : " that is not understood"),
                 maySynchronise || !hasEffect);
  // Whatever else it does with a pointer, it uses what that points at.
  for (const Exposed &memory : firstElements)
    machine_.touch(memory.address, machine_.constant(sizeOf(memory.element)),
                   memory.isWritable ? AccessKind::Write : AccessKind::Read);
  if (!isKnownLibrary) operands.push_back(machine_.lost(IntType));
  return unknownResult(call, operands);
}

Term Evaluator::opaque(Call &call) {
  return machine_.launch() ? opaqueInKernel(call) : opaqueOnHost(call);
}

} // namespace hetcheck
