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
std::vector<GroupVariable> shareCaptures(ApiContext &api, const Argument &scope) {
  std::vector<GroupVariable> others;
  for (const FieldDecl *field : scope.type->getAsRecordDecl()->fields()) {
    if (!field->getType()->isReferenceType()) continue;
    const QualType type = field->getType().getNonReferenceType();
    const Term address = api.peek(scope.term + api.offsetOf(*field), PointerType);
    MemoryObject *object = api.objectOf(address);
    if (!object || object->space != Space::Private || type.isConstant(api.context())) continue;
    const RecordDecl *record = type->getAsRecordDecl();
    if (type->isArrayType() || api.className(type) == "std::array") {
      object->space = Space::Shared;
      object->initialised = true;
    } else if (!record || !api.isLibrary(*record)) {
      others.push_back({address, type, api.digest({address, type, true})});
    }
  }
  return others;
}

/// The condition that this work-item has a place in the logical range.
Term enterLogicalRange(ApiContext &api, const KernelShape &shape) {
  const Launch &launch = *api.launch();
  Term inside = api.constant(1);
  for (std::size_t dimension = 0; dimension < shape.logicalRange.size(); ++dimension) {
    const auto axis = static_cast<unsigned>(shape.logicalRange.size() - 1 - dimension);
    const Term fits = le(shape.logicalRange[dimension], launch.blockSize[axis]);
    if (shape.choosesGroupSize && !fits.is(0))
      api.assume(fits);
    else if (!fits.is(1))
      api.gap("a logical range that may be larger than its work-group", true);
    inside = both(inside, lt(api.localId(axis), shape.logicalRange[dimension]));
  }
  return inside;
}

Outcome runWorkItemScope(Call &call, KernelShape &shape) {
  ApiContext &api = call.api;
  if (!api.launch() || call.size() == 0) return std::nullopt;
  const Argument &scope = call.arguments.back();
  const std::vector<const CXXMethodDecl *> bodies = ApiContext::callOperators(scope.type);
  if (bodies.empty() || bodies[0]->getNumParams() != 1) return std::nullopt;
  const llvm::SaveAndRestore range(shape.logicalRange,
                                   call.size() > 1 ? readIndex(api, call.arguments[0]) : Index());
  const std::vector<GroupVariable> variables = shareCaptures(api, scope);
  const QualType item = bodies[0]->getParamDecl(0)->getType().getNonReferenceType();

  api.barrier(call.name, 0);
  const std::uint32_t start = api.step().order;
  api.branch(enterLogicalRange(api, shape),
             [&] { api.invoke(scope, std::array{Argument{api.temporary(item), item, true}}); });
  shape.workItemScopes.emplace_back(start, api.step().order);
  api.barrier(call.name, 0);

  for (const GroupVariable &variable : variables) {
    if (api.digest({variable.address, variable.type, true}) == variable.before) continue;
    api.gap("a variable of the work-group that its work-items assign", false);
    api.deriveContents(variable.address, api.sizeOf(variable.type),
                       std::array{api.uniform(IntType, 0, trait::Lost)});
  }
  return Done;
}

Outcome privateMemory(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "operator()") return api.peek(call.self, PointerType);
  if (call.name != "(constructor)") return std::nullopt;
  return giveHandle(call,
                    api.allocateTyped(api.localSpace(), "private memory",
                                      ApiContext::typeArgument(call.selfType, 0), Fill::Undefined));
}

} // namespace

void addHierarchy(ApiContext &api, Runtime &runtime) {
  api.on("sycl::group::parallel_for_work_item",
         [&runtime](Call &call) { return runWorkItemScope(call, runtime.kernel); });
  api.on("sycl::private_memory::*", privateMemory);
}

} // namespace hetcheck::sycl
