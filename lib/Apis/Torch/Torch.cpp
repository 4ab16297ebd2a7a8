#include "Torch.h"

#include "Cuda/Cuda.h"
#include "Lanes.h"
#include "Tensors.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

/// Thin enough to be evaluated like the program's own code.
constexpr const char *Followed =
    "c10::ArrayRef c10::HeaderOnlyArrayRef c10::irange c10::integer_range "
    "c10::integer_range::iterator c10::detail::integer_iterator c10::multiply_integers "
    "at::detail::Array c10::MaybeOwned c10::convert c10::load at::borrow_from_optional_tensor "
    "at::TensorArg "
    "at::TensorAccessor at::TensorAccessorBase at::GenericPackedTensorAccessor "
    "at::GenericPackedTensorAccessorBase torch::headeronly::detail::TensorAccessor "
    "torch::headeronly::detail::TensorAccessorBase "
    "torch::headeronly::detail::GenericPackedTensorAccessor "
    "torch::headeronly::detail::GenericPackedTensorAccessorBase at::ceil_div at::round_up "
    "at::cuda::ATenCeilDiv at::cuda::detail::GET_BLOCKS torch::autograd::Function::apply "
    "WARP_SHFL WARP_SHFL_XOR WARP_SHFL_UP WARP_SHFL_DOWN WARP_BALLOT WARP_SYNC ACTIVE_MASK doLdg";

Outcome hostCall(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return std::nullopt;
  if (const Outcome outcome = queryList(tensors, call)) return outcome;
  const StringRef name = api.nameOf(*call.callee);
  for (const StringRef followed : llvm::split(Followed, ' '))
    if (name == followed || name.rsplit("::").first == followed) return std::nullopt;
  for (const auto model : {queryTensor, makeTensor, viewTensor})
    if (const Outcome outcome = model(tensors, call)) return outcome;
  if (const Outcome outcome = describeOptions(call)) return outcome;
  return operate(tensors, call);
}

/// Assigning to a temporary view stores to its elements. Any other assignment copies the handle.
Outcome assign(Tensors &tensors, Call &call) {
  const auto *method = dyn_cast<CXXMethodDecl>(call.callee);
  if (call.api.launch() || !method || method->getRefQualifier() != RQ_RValue) return std::nullopt;
  operate(tensors, call);
  return call.self;
}

/// `gpuAtomicAdd(address, value)` and `fastAtomicAdd(array, index, length, value, fast)`.
Outcome atomic(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 2 || !call.arguments[0].type->isPointerType()) return std::nullopt;
  const QualType type = call.arguments[0].type->getPointeeType();
  const bool isIndexed = call.size() > 3;
  const Term address = isIndexed ? api.advance(call.value(0), call.value(1), type) : call.value(0);
  if (ApiContext::isScalar(type))
    return api.atomic(address, api.scalarType(type), AccessKind::Atomic,
                      call.name.contains("Add") ? call.value(isIndexed ? 3 : 1) : Term());
  api.touch(address, api.constant(api.sizeOf(type)), AccessKind::Atomic);
  return varyingResult(call, api.lost(IntType));
}

} // namespace

void addTorch(ApiContext &api) {
  auto owned = std::make_unique<Tensors>(api);
  Tensors &tensors = *owned;
  api.add(std::move(owned));
  api.follow(Followed);
  api.on("at::* c10::* caffe2::* torch::* detail::scalar_type",
         [&](Call &call) { return hostCall(tensors, call); });
  api.on("at::Tensor::(assign)", [&](Call &call) { return assign(tensors, call); });
  api.on("gpuAtomicAdd gpuAtomicAddNoReturn gpuAtomicMul gpuAtomicMax gpuAtomicMin "
         "at::native::fastAtomicAdd at::native::fastSpecializedAtomicAdd",
         inKernels(atomic));
  addStreams(api, tensors);
  addTvm(api, tensors);
  addBindings(api);
}

} // namespace hetcheck::torch
