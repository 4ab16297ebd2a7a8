// PyTorch's streams, and what it knows of the device. The first word of a stream is CUDA's own.
//
// The current stream is the default stream until the program sets another, as it is in a process
// that has set none.
#include "Cuda/Runtime.h"
#include "Tensors.h"
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

Outcome giveStream(Call &call, Term stream) {
  if (!call.result) return std::nullopt;
  call.api.poke(call.result, stream, PointerType);
  return Done;
}

Outcome streamMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self || call.name == "(constructor)") return std::nullopt;
  const Term stream = api.peek(call.self, PointerType);
  if (call.name == "synchronize" || call.name == "query") {
    waitForStream(call, stream, call.name == "synchronize");
    return call.name == "query" ? api.lost(BoolType) : Done;
  }
  if (call.name != "stream" && call.name != "(conversion)" && call.name != "unwrap")
    return std::nullopt;
  return call.result ? giveStream(call, stream) : stream;
}

/// The stream that an argument is; lost if it is an optional that may be empty.
Term streamIn(Call &call) {
  if (call.size() == 0) return call.api.lost(PointerType);
  const auto [stream, isGiven] = unwrap(call.api, call.arguments[0]);
  return isGiven.is(1) && stream.isAddress ? call.api.peek(stream.term, PointerType)
                                           : call.api.lost(PointerType);
}

/// A guard holds the stream that was current before it.
Outcome guardMember(Call &call, Term current) {
  ApiContext &api = call.api;
  if (call.name == "(constructor)")
    api.poke(call.self, api.peek(current, PointerType), PointerType);
  api.poke(current, call.name == "(destructor)" ? api.peek(call.self, PointerType) : streamIn(call),
           PointerType);
  return Done;
}

/// The first word of an event is its handle.
Outcome eventMember(Call &call, Term current) {
  ApiContext &api = call.api;
  if (!call.self) return std::nullopt;
  if (call.name == "(constructor)")
    return api.poke(call.self, api.newHandle("event"), PointerType), Done;
  const Term event = api.peek(call.self, PointerType);
  const auto stream = [&] {
    return call.size() > 0 ? streamIn(call) : api.peek(current, PointerType);
  };
  if (call.name == "record")
    enqueue(api, stream(), {.name = "record", .event = event});
  else if (call.name == "block")
    enqueue(api, stream(), {.name = "block", .after = {event}});
  else if (call.name == "synchronize" || call.name == "query")
    api.emit(Wait{call.name.str(), Wait::Kind::Events, {event}, {}, call.name == "synchronize"});
  else
    return call.resultType->isPointerType() ? Outcome(event) : std::nullopt;
  return Done;
}

} // namespace

void addStreams(ApiContext &api, Tensors &tensors) {
  const auto on = [&](StringRef names, const Handler &model) {
    api.on(names, [model](Call &call) { return call.api.launch() ? std::nullopt : model(call); });
  };
  on("c10::cuda::getCurrentCUDAStream c10::hip::getCurrentHIPStream "
     "c10::hip::getCurrentHIPStreamMasqueradingAsCUDA",
     [&](Call &call) { return giveStream(call, api.peek(tensors.currentStream(), PointerType)); });
  on("c10::cuda::getDefaultCUDAStream c10::hip::getDefaultHIPStream",
     [&](Call &call) { return giveStream(call, api.constant(0)); });
  on("c10::cuda::getStreamFromExternal",
     [](Call &call) { return giveStream(call, call.value(0)); });
  on("c10::cuda::getStreamFromPool", [&](Call &call) {
    // The pool's streams do not wait for the default stream.
    const Term stream = api.newHandle(nameOfResult(call));
    api.emit(NewQueue{stream, api.constant(1), api.constant(0)});
    return giveStream(call, stream);
  });
  on("c10::cuda::setCurrentCUDAStream", [&](Call &call) {
    return api.poke(tensors.currentStream(), streamIn(call), PointerType), Done;
  });
  on("c10::cuda::CUDAStream::* c10::hip::HIPStream::* c10::hip::HIPStreamMasqueradingAsCUDA::*",
     streamMember);
  for (const std::string guard :
       {"c10::cuda::CUDAStreamGuard::", "c10::cuda::OptionalCUDAStreamGuard::"})
    for (const char *member : {"(constructor)", "(destructor)", "reset_stream"})
      on(guard + member, [&](Call &call) { return guardMember(call, tensors.currentStream()); });
  on("at::cuda::CUDAEvent::* c10::cuda::CUDAEvent::*",
     [&](Call &call) { return eventMember(call, tensors.currentStream()); });
  on("torch::cuda::synchronize c10::cuda::device_synchronize",
     [](Call &call) { return waitForDevice(call, true), Done; });
  on("c10::cuda::stream_synchronize",
     [](Call &call) { return waitForStream(call, call.value(0), true), Done; });

  on("at::cuda::getCurrentDeviceProperties at::cuda::getDeviceProperties",
     [&](Call &call) -> Outcome {
       if (!call.resultType->isPointerType()) return std::nullopt;
       const QualType type = call.resultType->getPointeeType();
       const Term properties = api.allocateTyped(Space::Stack, "properties", type, Fill::Input);
       describeDevice(call, {properties, type, true});
       return properties;
     });
  on("at::cuda::warp_size",
     [&](Call &) { return api.constant(api.context().getLangOpts().HIP ? 64 : 32); });
}

} // namespace hetcheck::torch
