// What the models of host calls share, and what is assumed of the calls that have none.
#include "Runtime.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr std::array Versions{"",      "_v2",      "_v3",      "_v4",  "_ptds",
                              "_ptsz", "_v2_ptds", "_v2_ptsz", "_spt", "R0600"};

constexpr Advice CudaAdvice{
    "wait for it before this, with cudaStreamSynchronize or with cudaEventSynchronize on an event "
    "recorded after it",
    "record an event after the first with cudaEventRecord, and call cudaStreamWaitEvent for it "
    "before this",
    "copy the bytes back with cudaMemcpy before this"};
constexpr Advice HipAdvice{
    "wait for it before this, with hipStreamSynchronize or with hipEventSynchronize on an event "
    "recorded after it",
    "record an event after the first with hipEventRecord, and call hipStreamWaitEvent for it "
    "before this",
    "copy the bytes back with hipMemcpy before this"};

/// Whether a function belongs to the runtimes or to a library on top of them, such as cuBLAS.
bool isGpuCall(const Call &call) {
  constexpr std::array Prefixes{"cu", "hip", "roc", "nccl", "npp", "nvrtc", "nvjpeg"};
  return call.resultType->isEnumeralType() && call.api.isLibrary(*call.callee) &&
         llvm::any_of(Prefixes, [&](StringRef prefix) { return call.name.starts_with(prefix); });
}

/// Whether its name says that it only asks, sets or makes something, as `cudaStreamGetPriority`
/// does.
bool isAboutState(StringRef name) {
  return llvm::any_of(std::array{"Get", "Set", "Is", "Create"}, [&](StringRef verb) {
    const std::size_t at = name.find(verb);
    const StringRef rest = name.substr(at).substr(verb.size());
    return at != StringRef::npos && (rest.empty() || !llvm::isLower(rest.front()));
  });
}

// It succeeds, may do anything to the memory that it is given, and may wait if it takes a handle.
Outcome otherCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch() || !isGpuCall(call)) return std::nullopt;
  if (isAboutState(call.name)) return changeState(call), api.constant(0);
  if (llvm::any_of(call.arguments, isHandle) || call.name.contains("Launch"))
    waitForDevice(call, false);
  api.opaque(call);
  return api.constant(0);
}

} // namespace

void onHostQuery(ApiContext &api, StringRef names, const Handler &model, Relevance relevance) {
  std::string all;
  for (StringRef name : llvm::split(names, ' ')) {
    const bool isShared = name.consume_front("@");
    for (const char *version : Versions) {
      if (isShared) all += "hip" + name.str() + version + " cuda";
      all += name.str() + version + " ";
    }
  }
  api.on(
      all, [model](Call &call) { return call.api.launch() ? std::nullopt : model(call); },
      relevance);
}

void onHostCall(ApiContext &api, StringRef names, const std::function<void(Call &)> &model,
                Relevance relevance) {
  onHostQuery(
      api, names,
      [model](Call &call) -> Outcome {
        model(call);
        return call.api.constant(0);
      },
      relevance);
}

std::string apiName(const Call &call) {
  return call.name.starts_with("roc") ? call.name.str() : call.name.split('_').first.str();
}

bool isHandle(const Argument &argument) {
  return argument.type->isPointerType() && argument.type->getPointeeType()->isRecordType() &&
         argument.type->getPointeeType()->isIncompleteType();
}

void changeState(Call &call) {
  ApiContext &api = call.api;
  std::vector<Term> given;
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const bool isPointer = argument.type->isPointerType();
    if (!isPointer && ApiContext::isScalar(argument.type)) continue;
    const Term address = isPointer ? call.value(index) : argument.term;
    const MemoryObject *object = api.objectOf(address);
    // Of the handles only a CUDA array is memory.
    if (isHandle(argument) && !(object && object->watched)) continue;
    llvm::append_range(given, api.reachableFrom(std::array{address}));
    if (!isPointer || argument.type->getPointeeType().isConstQualified() ||
        (object && object->isConstant))
      continue;
    const auto *place = dyn_cast_or_null<UnaryOperator>(
        argument.expression ? argument.expression->IgnoreParenCasts() : nullptr);
    const bool isOne = place && place->getOpcode() == UO_AddrOf;
    api.setContents(address,
                    isOne ? api.constant(api.sizeOf(place->getSubExpr()->getType())) : Term(),
                    Fill::Lost);
  }
  std::erase_if(given, [&](Term address) { return !api.objectOf(address)->watched; });
  if (!given.empty()) api.emit(Unfollowed{std::move(given), false});
}

Outcome mayWait(Call &call) {
  if (!call.api.launch() && !call.api.run().events.empty()) waitForDevice(call, false);
  return std::nullopt;
}

Term streamArgument(Call &call) {
  for (std::size_t index = call.size(); index-- > 0;) {
    const QualType type = call.arguments[index].type;
    const StringRef name = type->isPointerType() ? call.api.className(type->getPointeeType()) : "";
    if (name == "CUstream_st" || name == "ihipStream_t") return call.value(index);
  }
  return call.api.constant(0);
}

Fields::Fields(Call &call, std::size_t index) : api_(&call.api), type_(call.api.context().IntTy) {
  if (index >= call.size()) return;
  const Argument &argument = call.arguments[index];
  const bool isPointer = argument.type->isPointerType();
  address_ = isPointer ? call.value(index) : argument.term;
  type_ = isPointer ? argument.type->getPointeeType() : argument.type;
}

std::optional<Argument> Fields::find(StringRef name) const {
  return address_ ? api_->field(address_, type_, name) : std::nullopt;
}

Term Fields::operator[](StringRef name) const {
  return address_ ? api_->fieldValue(address_, type_, name) : api_->lost(IntType);
}

Fields Fields::member(StringRef name) const {
  Fields inner = *this;
  const std::optional<Argument> field = find(name);
  inner.address_ = field ? field->term : Term();
  if (field) inner.type_ = field->type;
  return inner;
}

void Fields::set(StringRef name, Term value) const {
  if (const auto field = find(name); field && ApiContext::isScalar(field->type))
    api_->poke(field->term, value, api_->scalarType(field->type));
}

void giveBack(Call &call, std::size_t index, Term value) {
  if (index >= call.size() || !call.arguments[index].type->isPointerType()) return;
  const QualType type = call.arguments[index].type->getPointeeType();
  call.api.store(call.value(index),
                 ApiContext::isScalar(type) ? call.api.scalarType(type) : PointerType, value);
}

void enqueue(ApiContext &api, Term stream, Command command) {
  command.queue = queueOf(api, stream);
  const bool isForHip =
      api.context().getLangOpts().HIP || StringRef(command.name).starts_with("hip");
  command.advice = isForHip ? &HipAdvice : &CudaAdvice;
  api.emit(std::move(command));
}

void waitForStream(Call &call, Term stream, bool isPromised) {
  call.api.emit(
      Wait{apiName(call), Wait::Kind::Queue, {queueOf(call.api, stream)}, {}, isPromised});
}

void waitForDevice(Call &call, bool isPromised) {
  call.api.emit(Wait{apiName(call), Wait::Kind::Device, {}, {}, isPromised});
}

void addCudaHost(ApiContext &api) {
  api.on("*", otherCall);
  // Another thread may have waited.
  api.on("pthread_join pthread_cond_wait pthread_cond_timedwait "
         "pthread_barrier_wait sem_wait std::thread::join std::jthread::join "
         "std::future::get std::future::wait std::future::wait_for std::shared_future::get "
         "std::shared_future::wait std::condition_variable::wait "
         "std::condition_variable::wait_for std::counting_semaphore::acquire std::latch::wait",
         mayWait);
  onHostCall(
      api,
      "@GetLastError @PeekAtLastError @SetDeviceFlags @DeviceSetLimit "
      "@DeviceSetCacheConfig @DeviceSetSharedMemConfig @DeviceEnablePeerAccess @FuncSetAttribute "
      "@FuncSetCacheConfig @FuncSetSharedMemConfig @MemAdvise @ProfilerStart @ProfilerStop "
      "@EventDestroy @GraphDestroy @GraphExecDestroy @MemPoolSetAttribute @MemPoolTrimTo "
      "@StreamSetAttribute cudaStreamDestroy cuStreamDestroy cuEventDestroy cuInit cuMemAdvise "
      "cuGraphDestroy cuGraphExecDestroy",
      [](Call &) {}, Relevance::Plain);
  addCudaDevices(api);
  addCudaLibraries(api);
  addCudaRandom(api);
  addSparseLibraries(api);
  addCudaAllocation(api);
  addCudaCopies(api);
  addCudaStreams(api);
  addCudaGraphs(api);
  addCudaProperties(api);
}

} // namespace hetcheck
