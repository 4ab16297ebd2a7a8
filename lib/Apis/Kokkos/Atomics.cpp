#include "Kokkos.h"

namespace hetcheck::kokkos {
using namespace clang;
namespace {

Outcome atomic(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0 || !call.arguments[0].type->isPointerType()) return {};
  const QualType element = call.arguments[0].type->getPointeeType();
  const StringRef name = call.name;
  const AccessKind kind = name == "atomic_load"      ? AccessKind::AtomicRead
                          : name.contains("compare") ? AccessKind::CompareSwap
                                                     : AccessKind::Atomic;
  if (!ApiContext::isScalar(element)) {
    api.touch(call.value(0), api.constant(api.sizeOf(element)), kind);
    if (call.result) api.setContents(call.result, {}, Fill::Lost);
    return call.resultType->isBooleanType() ? api.lost(BoolType) : Done;
  }
  const ScalarType type = api.scalarType(element);
  const Term added = name.contains("_add")   ? call.value(1)
                     : name.contains("_inc") ? api.constant(1)
                                             : Term();
  const Term old = api.atomic(call.value(0), type, kind, added);
  if (call.resultType->isVoidType()) return Done;
  if (name.ends_with("_strong") || (name.ends_with("_fetch") && (!added || type.isReal())))
    return api.lost(api.scalarType(call.resultType));
  return name.ends_with("_fetch") ? old + added : old;
}

} // namespace

void addAtomics(ApiContext &api) {
  api.on("Kokkos::atomic_*", atomic);
  api.on("Kokkos::memory_fence Kokkos::load_fence Kokkos::store_fence", [](Call &call) {
    if (call.api.launch()) call.api.fence();
    return Done;
  });
}

} // namespace hetcheck::kokkos
