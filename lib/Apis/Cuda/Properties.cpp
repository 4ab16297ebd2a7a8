// What a program asks about its device. The answers are inputs, with those of a current data-centre
// GPU as their usual values.
#include "Cuda.h"
#include "Runtime.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

struct Property {
  /// Its field in cudaDeviceProp, with the index if that is an array.
  StringRef field;
  /// What the enumerators that ask for it end in, in lower case and without underscores.
  StringRef attribute;
  Int low, usual, high;
  unsigned index = 0;
};

constexpr Int KiB = 1024;
constexpr Int GiB = KiB * KiB * KiB;
constexpr Int MaxInt = 2 * GiB - 1;
constexpr Property Memory{"totalGlobalMem", "totalglobalmem", GiB, 16 * GiB, 512 * GiB};
constexpr Property Processors{"multiProcessorCount", "multiprocessorcount", 1, 80, 512};
constexpr Property Major{"major", "computecapabilitymajor", 5, 8, 12};
constexpr Property Minor{"minor", "computecapabilityminor", 0, 0, 9};
constexpr Property Current{"current device", "", 0, 0, 15};
constexpr Property Devices{"device count", "", 1, 1, 16};
constexpr std::array Properties{
    Memory,
    Processors,
    Major,
    Minor,
    Property{"maxThreadsPerBlock", "maxthreadsperblock", 1024, 1024, 1024},
    Property{"maxThreadsDim", "maxblockdimx", 1024, 1024, 1024, 0},
    Property{"maxThreadsDim", "maxblockdimy", 1024, 1024, 1024, 1},
    Property{"maxThreadsDim", "maxblockdimz", 64, 64, 64, 2},
    Property{"maxGridSize", "maxgriddimx", MaxInt, MaxInt, MaxInt, 0},
    Property{"maxGridSize", "maxgriddimy", 65535, 65535, 65535, 1},
    Property{"maxGridSize", "maxgriddimz", 65535, 65535, 65535, 2},
    Property{"maxThreadsPerMultiProcessor", "maxthreadspermultiprocessor", 1024, 2048, 2560},
    Property{"sharedMemPerBlock", "maxsharedmemoryperblock", 48 * KiB, 48 * KiB, 64 * KiB},
    Property{"sharedMemPerBlockOptin", "maxsharedmemoryperblockoptin", 48 * KiB, 163 * KiB,
             256 * KiB},
    Property{"sharedMemPerMultiprocessor", "maxsharedmemorypermultiprocessor", 64 * KiB, 164 * KiB,
             256 * KiB},
    Property{"computeMode", "computemode", 0, 0, 3},
    Property{"integrated", "integrated", 0, 0, 1},
    Property{"canMapHostMemory", "canmaphostmemory", 0, 1, 1},
    Property{"concurrentKernels", "concurrentkernels", 0, 1, 1},
    Property{"concurrentManagedAccess", "concurrentmanagedaccess", 0, 1, 1},
    Property{"cooperativeLaunch", "cooperativelaunch", 0, 1, 1},
    Property{"managedMemory", "managedmemory", 0, 1, 1},
    Property{"memoryPoolsSupported", "memorypoolssupported", 0, 1, 1},
    Property{"unifiedAddressing", "unifiedaddressing", 0, 1, 1},
};

Property warpSize(ApiContext &api, bool isHip) {
  const Int lanes = isHip && !api.context().getLangOpts().HIP ? 64 : warpSizeOf(api);
  return {"warpSize", "warpsize", lanes, lanes, lanes};
}

Property warpSize(const Call &call) { return warpSize(call.api, isHip(call)); }

/// Asking twice in one run gives the same answer.
Term valueOf(ApiContext &api, const Property &property) {
  if (property.low == property.high) return api.constant(property.usual);
  for (const auto &[symbol, usual] : api.run().defaults)
    if (symbol.op() == Op::Symbol && symbol.declaration().name == property.field) return symbol;
  const Term symbol =
      api.unknowns().symbol(property.field, {property.low, property.high}, trait::Input);
  api.run().defaults.emplace_back(symbol, property.usual);
  return symbol;
}

/// Properties describe the device, wherever the program has kept them.
///   static std::unordered_map<int, cudaDeviceProp> known;
///   return known[device].maxThreadsPerBlock;
class KeptProperties final : public Api {
public:
  explicit KeptProperties(ApiContext &api) : api_(api) {}

  Outcome field(StringRef type, StringRef name) override {
    const bool isHip = type.starts_with("hipDeviceProp_t");
    if (!isHip && type != "cudaDeviceProp") return {};
    if (name == "warpSize") return valueOf(api_, warpSize(api_, isHip));
    const auto *found = std::ranges::find(Properties, name, &Property::field);
    return found == Properties.end() ? Outcome() : valueOf(api_, *found);
  }

private:
  ApiContext &api_;
};

/// Fills the struct that the first argument points to; false if it is no pointer.
bool fillWithInputs(Call &call) {
  ApiContext &api = call.api;
  if (call.size() == 0 || !call.arguments[0].type->isPointerType()) return false;
  api.setContents(call.value(0), api.constant(api.sizeOf(call.arguments[0].type->getPointeeType())),
                  Fill::Input);
  return true;
}

void getProperties(Call &call) {
  if (fillWithInputs(call))
    describeDevice(call, {call.value(0), call.arguments[0].type->getPointeeType(), true});
}

void getAttribute(Call &call) {
  std::string name;
  if (const EnumDecl *list = call.size() > 1 ? call.arguments[1].type->getAsEnumDecl() : nullptr)
    for (const EnumConstantDecl *entry : list->enumerators())
      if (name.empty() && call.value(1).is(entry->getInitVal().getExtValue()))
        name = entry->getName().lower();
  std::erase(name, '_');
  const auto isAsked = [&](const Property &property) { return name.ends_with(property.attribute); };
  const auto *found = llvm::find_if(Properties, isAsked);
  ApiContext &api = call.api;
  if (found != Properties.end()) return giveBack(call, 0, valueOf(api, *found));
  giveBack(call, 0,
           isAsked(warpSize(call)) ? valueOf(api, warpSize(call))
                                   : api.unknowns().symbol("attribute", {0, MaxInt}, trait::Input));
}

void getKernelAttributes(Call &call) {
  if (fillWithInputs(call))
    Fields(call, 0).set("maxThreadsPerBlock",
                        valueOf(call.api, {"warps that a kernel fits", "", 1, 32, 32}) * 32);
}

/// A call whose first arguments receive these.
std::function<void(Call &)> answers(std::vector<Property> properties) {
  return [properties = std::move(properties)](Call &call) {
    for (const auto [index, property] : llvm::enumerate(properties))
      giveBack(call, index, valueOf(call.api, property));
  };
}

void suggestSizes(Call &call) {
  ApiContext &api = call.api;
  giveBack(call, 0, valueOf(api, Processors) * 2);
  // A whole number of warps, up to the limit if one is given.
  const Term block = valueOf(api, {"warps per block", "", 1, 32, 32}) * 32;
  const std::size_t index = call.name.starts_with("cuO") ? 5 : 4;
  const Term limit = index < call.size() ? call.value(index) : api.constant(0);
  giveBack(call, 1, ite(limit, minimum(block, limit), block));
}

} // namespace

void describeDevice(Call &call, const Argument &properties) {
  ApiContext &api = call.api;
  const auto set = [&](const Property &property) {
    const auto field = api.field(properties.term, properties.type, property.field);
    if (!field) return;
    const ScalarType type = api.scalarType(ApiContext::elementOf(field->type));
    api.poke(field->term + Int(property.index) * type.bytes, valueOf(api, property), type);
  };
  llvm::for_each(Properties, set);
  set(warpSize(call));
}

void addCudaProperties(ApiContext &api) {
  const auto on = [&](StringRef names, const std::function<void(Call &)> &model) {
    onHostCall(api, names, model, Relevance::Plain);
  };
  api.add(std::make_unique<KeptProperties>(api));
  on("@GetDeviceProperties", getProperties);
  on("@FuncGetAttributes", getKernelAttributes);
  on("@DeviceGetAttribute cuDeviceGetAttribute", getAttribute);
  on("@GetDeviceCount cuDeviceGetCount", [](Call &call) {
    HostRun &run = call.api.run();
    if (!run.hasTwoDevices) run.deviceCount = valueOf(call.api, Devices);
    giveBack(call, 0, run.hasTwoDevices ? call.api.constant(2) : run.deviceCount);
  });
  on("@GetDevice", [](Call &call) {
    const Term selected = selectedDevice(call.api);
    giveBack(call, 0, selected ? selected : valueOf(call.api, Current));
  });
  on("cuDeviceGet hipDeviceGet", answers({Current}));
  on("@MemGetInfo cuMemGetInfo", answers({{"free memory", "", GiB, 15 * GiB, 512 * GiB}, Memory}));
  on("cuDeviceComputeCapability", answers({Major, Minor}));
  on("@DeviceCanAccessPeer cuDeviceCanAccessPeer", answers({{"peer access", "", 0, 1, 1}}));
  on("@OccupancyMaxActiveBlocksPerMultiprocessor "
     "@OccupancyMaxActiveBlocksPerMultiprocessorWithFlags "
     "cuOccupancyMaxActiveBlocksPerMultiprocessor",
     answers({{"blocks per multiprocessor", "", 1, 2, 32}}));
  on("@OccupancyMaxPotentialBlockSize @OccupancyMaxPotentialBlockSizeWithFlags "
     "@OccupancyMaxPotentialBlockSizeVariableSMem "
     "@OccupancyMaxPotentialBlockSizeVariableSMemWithFlags "
     "cuOccupancyMaxPotentialBlockSize cuOccupancyMaxPotentialBlockSizeWithFlags",
     suggestSizes);
}

} // namespace hetcheck
