// The current device, and the default streams that each device has.
//
// Two devices are told apart only if the run always knows which is current. A number that it does
// not know may equal any other, so then all are taken for one, which orders the most.
#include "Runtime.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
namespace {

/// The values of `cudaStreamLegacy` and `cudaStreamPerThread`, which serve as device 0's queues.
constexpr Int LegacyStream = 1, PerThreadStream = 2;
/// From one device's default queues to the next one's.
constexpr Int QueuesOfDevice = 4;

struct Selection {
  /// Two words: the device as far as it is told apart, and the number that the program gave.
  Term current;
  /// An input of the run, made when first needed: whether devices are told apart.
  Term areDistinct;
  bool hasUnknown = false;
  /// Null in the entry point's thread, which has one for each device.
  Term perThreadStream;
  std::map<ObjectId, Term> owners;
};

void declareDefaultStreams(ApiContext &api, Term device) {
  const Term legacy = device * QueuesOfDevice + LegacyStream;
  api.emit(NewQueue{legacy, api.constant(1), {}, device});
  api.emit(NewQueue{device * QueuesOfDevice + PerThreadStream, api.constant(1), legacy, device});
}

/// Device 0's exist from the start, whatever path first names one.
void declareFirstDefaultStreams(ApiContext &api) {
  std::vector<HostEvent> &events = api.run().events;
  for (const HostEvent &event : events)
    if (const auto *queue = std::get_if<NewQueue>(&event.what);
        queue && queue->queue.is(LegacyStream))
      return;
  const std::size_t first = events.size();
  declareDefaultStreams(api, api.constant(0));
  for (HostEvent &event : std::span(events).subspan(first)) event.guard = api.constant(1);
}

class Devices : public Api {
public:
  explicit Devices(ApiContext &api) : api_(api), selection_(api.shared<Selection>()) {}

  void beginEntry() override {
    const Fill fill = api_.run().entry == "main" ? Fill::Zero : Fill::Lost;
    selection_ = {api_.newState("current device", fill)};
    api_.addGlobal(selection_.current);
  }

  void noteInput(const Argument &argument) override {
    const clang::QualType pointee = argument.type->getPointeeType();
    const llvm::StringRef name = pointee.isNull() ? "" : api_.className(pointee);
    if (argument.isAddress || (name != "CUstream_st" && name != "ihipStream_t")) return;
    api_.emit(NewQueue{.queue = api_.constant(baseOf(api_.objectIdOf(argument.term))),
                       .inOrder = api_.constant(1),
                       .isCallers = true});
  }

  void endEntry() override {
    if (selection_.areDistinct)
      api_.run().defaults.emplace_back(selection_.areDistinct, !selection_.hasUnknown);
  }

  /// Each thread has a default stream and a current device of its own, and starts with the first.
  void runThread(llvm::function_ref<void()> body) override {
    const Term size = api_.constant(Int(2) * WordType.bytes);
    const Term saved = api_.newHandle("current device");
    api_.copyContents(saved, selection_.current, size);
    api_.setContents(selection_.current, size, Fill::Zero);
    const llvm::SaveAndRestore own(selection_.perThreadStream,
                                   api_.newHandle("cudaStreamPerThread"));
    body();
    api_.copyContents(selection_.current, saved, size);
  }

  void select(Term number) {
    areSeveral_ |= number.has(trait::Counter) || (latest_ && latest_ != number);
    latest_ = number;
    const bool isKnown = !number.has(~(trait::Counter | trait::Pending));
    selection_.hasUnknown |= !isKnown;
    api_.poke(selection_.current, isKnown ? number : api_.constant(0));
    api_.poke(selection_.current + WordType.bytes, number);
    if (const Term device = currentDevice(api_); !device.is(0)) declareDefaultStreams(api_, device);
  }

  /// Each device has its own copy of a `__device__` or `__constant__` variable.
  void finish() override {
    for (ObjectId id = 0; areSeveral_ && id < api_.program().objects.size(); ++id) {
      MemoryObject &object = api_.object(id);
      object.isRepeated |= object.space == Space::Device && object.initialised;
    }
  }

private:
  ApiContext &api_;
  Selection &selection_;
  Term latest_;
  bool areSeveral_ = false;
};

} // namespace

Term currentDevice(ApiContext &api) {
  auto &selection = api.shared<Selection>();
  const Term device = api.peek(selection.current);
  selection.hasUnknown |= device.has(trait::HostLost);
  if (device.is(0) || device.has(trait::HostLost)) return api.constant(0);
  if (!selection.areDistinct)
    selection.areDistinct = api.terms().symbol("devices differ", {0, 1}, trait::Input);
  return selection.areDistinct * device;
}

Term selectedDevice(ApiContext &api) {
  const Term current = api.shared<Selection>().current;
  return api.peek(current).has(trait::HostLost) ? Term() : api.peek(current + WordType.bytes);
}

void noteDeviceMemory(ApiContext &api, Term address) {
  api.shared<Selection>().owners[api.objectIdOf(address)] = currentDevice(api);
}

bool isOnOtherDevice(ApiContext &api, Term address) {
  const std::map<ObjectId, Term> &owners = api.shared<Selection>().owners;
  return llvm::any_of(targetsOf(address), [&](const Target &target) {
    const auto found = owners.find(target.object);
    return found != owners.end() && found->second != currentDevice(api);
  });
}

void declareStream(ApiContext &api, Term stream, Term isNonBlocking) {
  const Term device = currentDevice(api);
  api.emit(NewQueue{stream, api.constant(1),
                    ite(isNonBlocking, api.constant(0), device * QueuesOfDevice + LegacyStream),
                    device});
}

Term queueOf(ApiContext &api, Term stream) {
  declareFirstDefaultStreams(api);
  if (stream && stream.isConstant() && stream.value() > PerThreadStream) return stream;
  const Term first = currentDevice(api) * QueuesOfDevice;
  const auto perThread = [&] {
    const Term own = api.shared<Selection>().perThreadStream;
    if (own) declareStream(api, own, api.constant(0));
    return own ? own : first + PerThreadStream;
  };
  if (stream && stream.is(LegacyStream)) return first + LegacyStream;
  if (stream && stream.is(PerThreadStream)) return perThread();
  const Term fallback = api.unit().perThreadDefaultStream() ? perThread() : first + LegacyStream;
  return stream ? ite(api.isSet(stream), stream, fallback) : fallback;
}

void addCudaDevices(ApiContext &api) {
  auto devices = std::make_unique<Devices>(api);
  onHostCall(
      api, "@SetDevice", [all = devices.get()](Call &call) { all->select(call.value(0)); },
      Relevance::Plain);
  api.add(std::move(devices));
  // Contexts are not followed, so it is not known which device one belongs to.
  onHostCall(
      api, "cuCtxSetCurrent cuCtxPushCurrent hipCtxSetCurrent hipCtxPushCurrent",
      [](Call &call) {
        call.api.setContents(call.api.shared<Selection>().current, {}, Fill::Lost);
      },
      Relevance::Plain);
}

} // namespace hetcheck
