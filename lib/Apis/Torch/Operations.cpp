// Making tensors, and computing with them. PyTorch's own kernels are not followed: each runs on the
// current stream, may write the tensors that it is given, and may make the host wait.
#include "Cuda/Runtime.h"
#include "Tensors.h"
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

/// The tensors of a longer list are not visited one by one.
constexpr Int MaxListed = 64;

void collectStorage(Tensors &tensors, ApiContext &api, const Argument &given,
                    std::vector<Term> &storage) {
  const auto [argument, isGiven] = unwrap(api, given);
  if (isGiven.is(0) || !argument.isAddress) return;
  if (isTensor(api, argument.type)) {
    tensors.ask(argument,
                [&](Tensor &tensor) { return storage.push_back(tensor.storage), Term(); });
    return;
  }
  const std::optional<Elements> list = itemsOf(api, argument);
  if (!list || !list->type->isRecordType()) return;
  for (Int index = 0; index < std::min(list->count.constant().value_or(0), MaxListed); ++index)
    collectStorage(tensors, api, {list->address + index * api.sizeOf(list->type), list->type, true},
                   storage);
}

/// Records that a call does what is not known to its tensors. False if it is given none.
bool touchTensors(Tensors &tensors, Call &call, bool mayWrite) {
  ApiContext &api = call.api;
  std::vector<Term> storage;
  if (call.self && call.name != "(constructor)")
    collectStorage(tensors, api, {call.self, call.selfType, true}, storage);
  for (const Argument &argument : call.arguments) collectStorage(tensors, api, argument, storage);
  if (storage.empty()) return false;
  Command command{.name = call.name.str()};
  std::vector<Term> onHost;
  for (const Term address : mayWrite ? api.reachableFrom(storage) : std::vector<Term>()) {
    api.setContents(address, {}, Fill::Data);
    if (api.objectOf(address)->space == Space::Device)
      command.accesses.push_back({nullptr, {}, {HostUse::Kind::Write, {address}}});
    else
      onHost.push_back(address);
  }
  if (!command.accesses.empty())
    enqueue(api, api.peek(tensors.currentStream(), PointerType), std::move(command));
  if (!api.run().events.empty()) waitForDevice(call, false);
  // Such memory may be the host's, where the call does its work before it returns.
  if (!onHost.empty()) api.emit(Unfollowed{std::move(onHost)});
  return true;
}

Options withArguments(Tensors &tensors, Call &call, Options options, std::size_t first) {
  ApiContext &api = call.api;
  for (const Argument &argument : llvm::drop_begin(call.arguments, first)) {
    if (!isTensor(api, argument.type)) {
      options.take(api, argument);
    } else {
      const Options other = tensors.only(argument).options;
      options.dtype = other.dtype;
      options.device = other.device;
      options.index = other.index;
    }
  }
  return options;
}

/// `empty`, `zeros` and the like, with the sizes or the tensor to imitate as first argument.
Term create(Tensors &tensors, Call &call, StringRef kind, const Tensor *model) {
  const std::string name = nameOfResult(call);
  const bool imitates = call.name.ends_with("_like");
  ShapeRef shape = imitates ? model->shape : tensors.shapeIn(call.arguments[0], name);
  Options options = model ? model->options : Options();
  options.isPinned = {};
  Tensor tensor = tensors.make(name, std::move(shape), withArguments(tensors, call, options, 1),
                               kind.starts_with("empty") ? Fill::Undefined
                               : kind == "zeros"         ? Fill::Zero
                                                         : Fill::Data);
  // An imitation keeps the order of the dimensions in memory.
  tensor.hasGivenLayout = imitates && model->hasGivenLayout;
  if (imitates && model->strides) tensor.strides = tensors.lostShape(name, {}, "stride");
  if (kind == "empty_strided" && call.size() > 1) {
    tensor.strides = tensors.shapeIn(call.arguments[1], name);
    tensors.forgetSize(tensor);
  }
  return tensors.add(std::move(tensor));
}

Term wrapMemory(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  const std::string name = nameOfResult(call);
  const Options usual{.device = api.constant(Cpu), .dtype = api.constant(Float)};
  const bool hasStrides = call.className(2) == call.className(1);
  return tensors.add({.shape = tensors.shapeIn(call.arguments[1], name),
                      .strides = hasStrides ? tensors.shapeIn(call.arguments[2], name) : nullptr,
                      .step = api.constant(1),
                      .storage = call.value(0),
                      .offset = api.constant(0),
                      .options = withArguments(tensors, call, usual, 2)});
}

/// `to` and its like give the tensor itself if it is as asked, and `clone` never does.
Term convert(Tensors &tensors, Call &call, const Tensor &source) {
  ApiContext &api = call.api;
  Options options = withArguments(tensors, call, source.options, call.self ? 0 : 1);
  if (call.name == "cpu" || call.name == "cuda")
    options.device = api.constant(call.name == "cpu" ? Cpu : Cuda);
  options.isPinned = api.constant(call.name == "pin_memory");
  const Term isSame =
      both(eq(options.device, source.options.device), eq(options.dtype, source.options.dtype));
  if (call.name != "clone" && call.name != "pin_memory" && assuming(isSame, api.guard()).is(1))
    return tensors.add(source);
  const std::string name = nameOfResult(call);
  Tensor copy = tensors.make(name, source.shape, options, Fill::Data);
  copy.hasGivenLayout = source.hasGivenLayout;
  if (source.strides) copy.strides = tensors.lostShape(name, {}, "stride");
  return tensors.add(std::move(copy));
}

} // namespace

Outcome makeTensor(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  if (!call.result || !isTensor(api, call.resultType)) return std::nullopt;
  const std::optional<Argument> subject = tensors.subjectOf(call);
  StringRef kind = call.name;
  const bool needsModel = kind.consume_back("_like") || kind.consume_front("new_");
  Term handle;
  if (llvm::is_contained({"empty", "empty_strided", "zeros", "ones", "full", "rand", "randn"},
                         kind) &&
      call.size() > 0 && needsModel == subject.has_value()) {
    handle = subject
                 ? tensors.ask(*subject,
                               [&](Tensor &model) { return create(tensors, call, kind, &model); })
                 : create(tensors, call, kind, nullptr);
  } else if (kind == "from_blob" && call.size() > 1) {
    handle = wrapMemory(tensors, call);
  } else if (subject &&
             llvm::is_contained({"to", "toType", "type_as", "cpu", "cuda", "clone", "pin_memory"},
                                kind)) {
    touchTensors(tensors, call, false);
    handle = tensors.ask(*subject, [&](Tensor &source) { return convert(tensors, call, source); });
  } else {
    return std::nullopt;
  }
  api.poke(call.result, handle, PointerType);
  return Done;
}

Outcome operate(Tensors &tensors, Call &call) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  const bool givesTensor = isTensor(api, call.resultType);
  // These look at what describes a tensor, and never at its elements.
  const bool describes =
      name.starts_with("is_") || name.starts_with("check") ||
      llvm::is_contained({"device_of", "layout", "requires_grad", "storage_offset",
                          "canUse32BitIndexMath", "suggest_memory_format"},
                         name);
  if (describes || call.callee->isNoReturn()) return std::nullopt;
  const bool isGivenTensor = touchTensors(tensors, call, name != "item");
  const std::optional<Argument> subject = tensors.subjectOf(call);
  if (subject && (name.ends_with("_out") || name.starts_with("resize") || name == "set_")) {
    const Term handle = tensors.ask(*subject, [&](Tensor &tensor) {
      tensors.forgetSize(tensor);
      Tensor resized = tensor;
      resized.shape = tensors.lostShape("tensor");
      return tensors.add(name == "set_" ? tensors.lost("tensor") : resized);
    });
    tensors.replace(*subject, handle);
  }
  if (givesTensor && call.result) {
    api.poke(call.result, tensors.add(tensors.lost(nameOfResult(call))), PointerType);
    return Done;
  }
  // An operation in place gives its tensor back, and leaves the handle alone.
  if (givesTensor && subject &&
      (name.ends_with("_") || name.ends_with("=") || name.ends_with("_out")))
    return subject->term;
  if (!isGivenTensor || call.result || !ApiContext::isScalar(call.resultType) ||
      (call.expression && call.expression->isGLValue()))
    return std::nullopt;
  return api.lost(api.scalarType(call.resultType));
}

} // namespace hetcheck::torch
