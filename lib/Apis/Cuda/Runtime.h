// The host side of CUDA's runtime and driver APIs and of HIP.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addCudaHost(ApiContext &api);

/// The parts of addCudaHost.
void addCudaDevices(ApiContext &api);
void addCudaLibraries(ApiContext &api);
void addCudaRandom(ApiContext &api);
void addSparseLibraries(ApiContext &api);
void addCudaAllocation(ApiContext &api);
void addCudaCopies(ApiContext &api);
void addCudaStreams(ApiContext &api);
void addCudaGraphs(ApiContext &api);
void addCudaProperties(ApiContext &api);

/// Models host calls that succeed. In `names`, a leading `@` stands for both `cuda` and `hip`. The
/// versions that the SDKs' headers select by macro, such as `_v2` and `_ptsz`, are included.
void onHostCall(ApiContext &api, llvm::StringRef names, const std::function<void(Call &)> &model,
                Relevance relevance = Relevance::Relevant);
/// The same for a model that gives the call's result.
void onHostQuery(ApiContext &api, llvm::StringRef names, const Handler &model,
                 Relevance relevance = Relevance::Relevant);

/// The call's name as its user writes it.
std::string apiName(const Call &call);
inline bool isHip(const Call &call) { return call.name.starts_with("hip"); }
/// The call's last stream argument; 0 if it has none.
Term streamArgument(Call &call);
/// The stream of the library's handle that is the call's first argument.
Term streamOfHandle(Call &call);
/// The fields of a struct that an argument is, or points to.
class Fields {
public:
  Fields(Call &call, std::size_t index);
  /// The scalar in a field; lost if there is no such field.
  Term operator[](llvm::StringRef name) const;
  /// A field that is a struct.
  Fields member(llvm::StringRef name) const;
  /// Does nothing if there is no such field.
  void set(llvm::StringRef name, Term value) const;
  std::optional<Argument> find(llvm::StringRef name) const;

private:
  ApiContext *api_;
  Term address_;
  clang::QualType type_;
};
/// Sets the fields of a cudaDeviceProp that programs choose sizes by.
void describeDevice(Call &call, const Argument &properties);
/// Stores a result through a pointer argument.
void giveBack(Call &call, std::size_t index, Term value);

/// Whether it is a pointer to a struct that the API keeps to itself.
bool isHandle(const Argument &argument);
/// Models a call that neither waits nor starts work. What it can write to is lost, and the library
/// may keep the memory that it is given.
void changeState(Call &call);
/// Notes that a call may wait for all work, and leaves it to the next model.
Outcome mayWait(Call &call);

/// A number for the current device. It is 0 for all unless they are known to differ.
Term currentDevice(ApiContext &api);
/// What `cudaGetDevice` gives; null if that is not known.
Term selectedDevice(ApiContext &api);
/// The memory at `address` is on the current device.
void noteDeviceMemory(ApiContext &api, Term address);
bool isOnOtherDevice(ApiContext &api, Term address);
/// Makes `stream` a stream of the current device.
void declareStream(ApiContext &api, Term stream, Term isNonBlocking);
/// The queue that a stream stands for. A null term, like stream 0, is the default stream.
Term queueOf(ApiContext &api, Term stream);
/// Emits `command` on a stream.
void enqueue(ApiContext &api, Term stream, Command command);
/// A call of `function` that a stream or a graph makes. The last argument is the user's data.
Command hostFunctionCommand(ApiContext &api, const Argument &function,
                            std::span<const Argument> arguments);
/// Allocates or frees the object at `address`, in the order of a stream or a graph.
Command lifetimeCommand(ApiContext &api, std::string name, Term address, HostUse::Kind kind);
/// A copy that blocks the host as the call's name and its two kinds of memory say.
void transfer(Call &call, const ByteRange &to, const ByteRange &from);
/// The device variable that an argument names.
Term symbolAt(Call &call, std::size_t index);
/// The destination and the source that a cudaMemcpy3DParms describes.
std::pair<ByteRange, ByteRange> endsOfVolumeCopy(const Fields &parameters);
/// The host waits for a stream's work so far.
void waitForStream(Call &call, Term stream, bool isPromised);
/// The host waits for the work of all devices so far.
void waitForDevice(Call &call, bool isPromised);

} // namespace hetcheck
