// Hierarchical kernels. All work-items run the group's scope, as if each had a copy of its scalars;
// what that scope does to memory is then left to the first of them.
#include "Sycl.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::sycl {
using namespace clang;
namespace {

struct GroupVariable {
  Term address;
  QualType type;
  Term before;
};

/// Moves the group's arrays that a work-item scope captures to shared memory, and returns the
/// other variables that it may assign.
std::vector<GroupVariable> shareCaptures(Evaluator &evaluator, const Argument &scope) {
  std::vector<GroupVariable> others;
  for (const FieldDecl *field : scope.type->getAsRecordDecl()->fields()) {
    if (!field->getType()->isReferenceType()) continue;
    const QualType type = field->getType().getNonReferenceType();
    const Term address = evaluator.peek(scope.term + evaluator.offsetOf(*field), PointerType);
    MemoryObject *object = evaluator.objectOf(address);
    if (!object || object->space != Space::Private || type.isConstant(evaluator.context()))
      continue;
    const RecordDecl *record = type->getAsRecordDecl();
    if (type->isArrayType() || evaluator.className(type) == "std::array") {
      object->space = Space::Shared;
      object->initialised = true;
    } else if (!record || !evaluator.isLibrary(*record)) {
      others.push_back({address, type, evaluator.digest({address, type, true})});
    }
  }
  return others;
}

/// The condition that this work-item has a place in the logical range.
Term enterLogicalRange(Evaluator &evaluator, const KernelShape &shape) {
  Launch &launch = *evaluator.launch();
  Term inside = evaluator.constant(1);
  for (std::size_t dimension = 0; dimension < shape.logicalRange.size(); ++dimension) {
    const auto axis = static_cast<unsigned>(shape.logicalRange.size() - 1 - dimension);
    const Term fits = le(shape.logicalRange[dimension], launch.blockSize[axis]);
    if (shape.choosesGroupSize && !fits.is(0))
      evaluator.assume(fits);
    else if (!fits.is(1))
      evaluator.gap("a logical range that may be larger than its work-group", true);
    inside = both(inside, lt(evaluator.localId(axis), shape.logicalRange[dimension]));
  }
  return inside;
}

Outcome runWorkItemScope(Call &call, KernelShape &shape) {
  Evaluator &evaluator = call.evaluator;
  if (!evaluator.launch() || call.size() == 0) return std::nullopt;
  const Argument &scope = call.arguments.back();
  const std::vector<const CXXMethodDecl *> bodies = Evaluator::callOperators(scope.type);
  if (bodies.empty() || bodies[0]->getNumParams() != 1) return std::nullopt;
  const llvm::SaveAndRestore range(
      shape.logicalRange, call.size() > 1 ? readIndex(evaluator, call.arguments[0]) : Index());
  const std::vector<GroupVariable> variables = shareCaptures(evaluator, scope);
  const QualType item = bodies[0]->getParamDecl(0)->getType().getNonReferenceType();

  evaluator.barrier(call.name, 0);
  const std::uint32_t start = evaluator.step().order;
  evaluator.branch(enterLogicalRange(evaluator, shape), [&] {
    evaluator.invoke(scope, std::array{Argument{evaluator.temporary(item), item, true}});
  });
  shape.workItemScopes.emplace_back(start, evaluator.step().order);
  evaluator.barrier(call.name, 0);

  for (const GroupVariable &variable : variables) {
    if (evaluator.digest({variable.address, variable.type, true}) == variable.before) continue;
    evaluator.gap("a variable of the work-group that its work-items assign", false);
    evaluator.deriveContents(variable.address, evaluator.sizeOf(variable.type),
                             std::array{evaluator.uniform(IntType, 0, trait::Lost)});
  }
  return Done;
}

Outcome privateMemory(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.name == "operator()") return evaluator.peek(call.self, PointerType);
  if (call.name != "(constructor)") return std::nullopt;
  return giveHandle(call, evaluator.allocateTyped(evaluator.localSpace(), "private memory",
                                                  Evaluator::typeArgument(call.selfType, 0),
                                                  Fill::Undefined));
}

} // namespace

void confineGroupScope(Launch &launch, const KernelShape &shape) {
  const Term isFirst = negation(launch.linearLocalId());
  for (Access &access : launch.accesses)
    if (llvm::none_of(shape.workItemScopes, [&](const auto &scope) {
          return scope.first < access.order && access.order < scope.second;
        }))
      access.guard = both(access.guard, isFirst);
}

void addHierarchy(Evaluator &evaluator, Runtime &runtime) {
  evaluator.on("sycl::group::parallel_for_work_item",
               [&runtime](Call &call) { return runWorkItemScope(call, runtime.kernel); });
  evaluator.on("sycl::private_memory::*", privateMemory);
}

} // namespace hetcheck::sycl
