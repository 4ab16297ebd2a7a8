// atomic_ref, and the `atomic` of SYCL 1.2.1. Both hold the address of their object.
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// `first` is the first argument after the atomic itself.
Outcome operate(Call &call, Term atomic, QualType type, StringRef name, std::size_t first) {
  ApiContext &api = call.api;
  const QualType element = ApiContext::typeArgument(type, 0);
  if (element.isNull()) return std::nullopt;
  const ScalarType scalar = api.scalarType(element);
  const Term address = api.peek(atomic, PointerType);

  StringRef order = api.className(type) == "sycl::atomic" ? "relaxed" : enumeratorArgument(type, 1);
  for (std::size_t index = call.size(); index-- > first;)
    if (const EnumDecl *given = call.arguments[index].type->getAsEnumDecl();
        given && given->getName() == "memory_order")
      order = enumerator(call.arguments[index].type, call.value(index));
  const Scope scope = scopeOf(call, scopeNamed(enumeratorArgument(type, 2)));
  const bool fences = api.launch() && order != "relaxed";

  const bool isLoad = name == "load" || name == "(conversion)";
  const bool swaps = name.starts_with("compare_exchange");
  Term added;
  if (name == "operator++")
    added = api.constant(1);
  else if (!isLoad && first < call.size())
    added = api.digest(call.arguments[first]);
  if (scalar.isPointer() || (name != "fetch_add" && name != "operator+=" && name != "operator++"))
    added = {};

  if (fences && !isLoad) api.fence(scope);
  const AccessKind kind = isLoad  ? AccessKind::AtomicRead
                          : swaps ? AccessKind::CompareSwap
                                  : AccessKind::Atomic;
  const Term old = api.atomic(address, scalar, kind, added, scope);
  if (fences && name != "store" && name != "operator=") api.fence(scope);

  if (swaps) {
    const Term expected = api.peek(call.address(first), scalar);
    api.store(call.address(first), scalar, old);
    return api.arithmetic().binary(Operator::Equal, old, expected, scalar);
  }
  if (call.result) {
    api.deriveContents(call.result, api.sizeOf(element), std::array{old});
    return Done;
  }
  const bool givesNew = name == "operator+=" || (name == "operator++" && call.size() == 0);
  return added && givesNew && !scalar.isReal() ? old + added : old;
}

Outcome atomicMember(Call &call) {
  if (!call.self || call.name == "is_lock_free") return std::nullopt;
  if (call.name != "(constructor)") return operate(call, call.self, call.selfType, call.name, 0);
  if (call.size() == 0) return std::nullopt;
  const bool refers = call.api.className(call.selfType) != "sycl::atomic";
  return giveHandle(call, refers ? call.address(0) : call.api.peek(call.address(0), PointerType));
}

Outcome atomicFunction(Call &call) {
  if (call.className(0) != "sycl::atomic") return std::nullopt;
  return operate(call, call.address(0), call.arguments[0].type,
                 call.name.drop_front(StringRef("atomic_").size()), 1);
}

} // namespace

void addAtomics(ApiContext &api) {
  api.on("sycl::atomic_ref::* sycl::ext::oneapi::atomic_ref::* sycl::atomic::*", atomicMember);
  api.on("sycl::atomic_load sycl::atomic_store sycl::atomic_exchange "
         "sycl::atomic_compare_exchange_strong sycl::atomic_fetch_add sycl::atomic_fetch_sub "
         "sycl::atomic_fetch_and sycl::atomic_fetch_or sycl::atomic_fetch_xor "
         "sycl::atomic_fetch_min sycl::atomic_fetch_max",
         atomicFunction);
}

} // namespace hetcheck::sycl
