// What the models of host calls share, and what is assumed of the calls that have none.
#include "Runtime.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr Int PerThreadStream = 2;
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

/// The default streams exist from the start, whatever path first names one.
void declareDefaultStreams(ApiContext &api) {
  const Term legacy = api.constant(LegacyStream);
  const Term always = api.constant(1);
  std::vector<HostEvent> &events = api.run().events;
  for (const HostEvent &event : events)
    if (const auto *queue = std::get_if<NewQueue>(&event.what); queue && queue->queue == legacy)
      return;
  const std::size_t first = events.size();
  api.emit(NewQueue{legacy, always, {}});
  api.emit(NewQueue{api.constant(PerThreadStream), always, legacy});
  for (HostEvent &event : std::span(events).subspan(first)) event.guard = always;
}

/// Whether a function belongs to the runtimes or to a library on top of them, such as cuBLAS.
bool isGpuCall(const Call &call) {
  constexpr std::array Prefixes{"cu", "hip", "roc", "nccl", "npp", "nvrtc", "nvjpeg"};
  return call.resultType->isEnumeralType() && call.api.isLibrary(*call.callee) &&
         llvm::any_of(Prefixes, [&](StringRef prefix) { return call.name.starts_with(prefix); });
}

// It succeeds, may do anything to the memory that it is given, and may wait if it takes a handle.
Outcome otherCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch() || !isGpuCall(call)) return std::nullopt;
  const auto isHandle = [](const Argument &argument) {
    return argument.type->isPointerType() && argument.type->getPointeeType()->isRecordType() &&
           argument.type->getPointeeType()->isIncompleteType();
  };
  // cuFFT's plans are integers.
  if (llvm::any_of(call.arguments, isHandle) || call.name.contains("fftExec"))
    waitForDevice(call, false);
  api.opaque(call);
  return api.constant(0);
}

Outcome mayWait(Call &call) {
  if (!call.api.launch() && !call.api.run().events.empty()) waitForDevice(call, false);
  return std::nullopt;
}

/// Each device has its own copy of a `__device__` or `__constant__` variable.
class Devices : public Api {
public:
  explicit Devices(Machine &machine) : machine_(machine) {}

  void select(Term device) {
    areSeveral_ |= device.has(trait::Counter) || (latest_ && latest_ != device);
    latest_ = device;
  }

  void finish() override {
    for (ObjectId id = 0; areSeveral_ && id < machine_.program().objects.size(); ++id) {
      MemoryObject &object = machine_.object(id);
      object.isRepeated |= object.space == Space::Device && object.initialised;
    }
  }

private:
  Machine &machine_;
  Term latest_;
  bool areSeveral_ = false;
};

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

std::string apiName(const Call &call) { return call.name.split('_').first.str(); }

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

Term queueOf(ApiContext &api, Term stream) {
  declareDefaultStreams(api);
  const Term fallback =
      api.constant(api.unit().perThreadDefaultStream() ? PerThreadStream : LegacyStream);
  return stream ? ite(api.isSet(stream), stream, fallback) : fallback;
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
  // Thrust's algorithms and containers wait for their stream, and another thread may have waited.
  api.on("thrust::* pthread_join pthread_cond_wait pthread_cond_timedwait "
         "pthread_barrier_wait sem_wait std::thread::join std::jthread::join "
         "std::future::get std::future::wait std::condition_variable::wait "
         "std::condition_variable::wait_for std::counting_semaphore::acquire std::latch::wait",
         mayWait);
  onHostCall(
      api,
      "@GetLastError @PeekAtLastError @SetDeviceFlags @DeviceSetLimit "
      "@DeviceSetCacheConfig @DeviceSetSharedMemConfig @DeviceEnablePeerAccess @FuncSetAttribute "
      "@FuncSetCacheConfig @FuncSetSharedMemConfig @MemAdvise @ProfilerStart @ProfilerStop "
      "@EventDestroy @GraphDestroy @GraphExecDestroy @MemPoolSetAttribute @MemPoolTrimTo "
      "@StreamSetAttribute cudaStreamDestroy cuStreamDestroy cuEventDestroy cuInit cuMemAdvise "
      "cuCtxSetCurrent cuCtxPushCurrent cuGraphDestroy cuGraphExecDestroy",
      [](Call &) {}, Relevance::Plain);
  auto devices = std::make_unique<Devices>(api);
  onHostCall(
      api, "@SetDevice", [all = devices.get()](Call &call) { all->select(call.value(0)); },
      Relevance::Plain);
  api.add(std::move(devices));
  addCudaAllocation(api);
  addCudaCopies(api);
  addCudaStreams(api);
  addCudaGraphs(api);
  addCudaProperties(api);
}

} // namespace hetcheck
