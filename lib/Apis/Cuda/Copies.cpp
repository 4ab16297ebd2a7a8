// Copies and fills, and how long each holds up the host.
#include "Runtime.h"

namespace hetcheck {
using namespace clang;
namespace {

/// Where one end of a copy lies. `Host` may be pinned or not.
enum class Side : std::uint8_t { Device, Managed, Pinned, Pageable, Host, Unknown };
/// The values of cudaMemcpyKind and hipMemcpyKind.
enum Direction : std::uint8_t { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice, Inferred };
/// The values of CUmemorytype.
constexpr Int HostMemory = 1;
constexpr Int ArrayMemory = 3;

bool isHost(Side side) {
  return side == Side::Pinned || side == Side::Pageable || side == Side::Host;
}

Side sideOf(Space space, Side declared) {
  switch (space) {
  case Space::Device: return Side::Device;
  case Space::Managed: return Side::Managed;
  case Space::Pinned: return Side::Pinned;
  case Space::Stack:
  case Space::Pageable: return Side::Pageable;
  default: return declared;
  }
}

Side sideOf(ApiContext &api, Term address, Side declared) {
  std::optional<Side> agreed;
  for (const Target &target : targetsOf(address)) {
    const MemoryObject *object = api.objectOf(api.constant(baseOf(target.object)));
    const Side side = object ? sideOf(object->space, declared) : declared;
    if (agreed && agreed != side) return declared;
    agreed = side;
  }
  return agreed.value_or(declared);
}

/// When `address` may lie in memory that the runtime has to stage.
Term mayBePageable(ApiContext &api, Term address, Side declared) {
  const auto mayBe = [](Side side) {
    return side == Side::Pageable || side == Side::Host || side == Side::Unknown;
  };
  const std::vector<Target> targets = targetsOf(address);
  Term when = api.constant(targets.empty() && mayBe(declared));
  for (const Target &target : targets)
    if (mayBe(sideOf(api, api.constant(baseOf(target.object)), declared)))
      when = either(when, target.condition);
  return when;
}

Direction directionOf(Call &call) {
  if (call.name.contains("HtoD") || call.name.contains("HtoA") || call.name.contains("blasSet"))
    return HostToDevice;
  if (call.name.contains("DtoH") || call.name.contains("AtoH") || call.name.contains("blasGet"))
    return DeviceToHost;
  if (call.name.contains("DtoD") || call.name.contains("Peer")) return DeviceToDevice;
  for (std::size_t index = 0; index < call.size(); ++index)
    if (call.arguments[index].type->isEnumeralType())
      if (const Term kind = call.value(index); kind.isConstant() && kind.value() < Inferred)
        return static_cast<Direction>(kind.value());
  return Inferred;
}

bool isAsync(const Call &call) { return call.name.contains("Async"); }

void fill(Call &call, const ByteRange &bytes, Term value) {
  ApiContext &api = call.api;
  const Side side = sideOf(api, bytes.address, Side::Unknown);
  const Term stream = streamArgument(call);
  enqueue(api, stream,
          {.name = apiName(call),
           .destination = bytes,
           .blocks = api.constant(!isAsync(call) && side == Side::Pinned)});
  if (!isAsync(call) && side != Side::Device)
    api.emit(Wait{.name = apiName(call),
                  .kind = Wait::Kind::Queue,
                  .handles = {queueOf(api, stream)},
                  .isPromised = false,
                  .unlessOnDevice = side == Side::Unknown ? bytes.address : Term()});
  const bool isPlain = bytes.repeats.empty();
  api.storeOnDevice([&] {
    api.setContents(bytes.address, isPlain ? bytes.size : Term(),
                    isPlain && value.is(0) ? Fill::Zero : Fill::Data);
  });
}

void copyBytes(Call &call, Term to, Term from, Term size) {
  transfer(call, {to, size}, {from, size});
}

ByteRange rows(Term address, Term pitch, Term width, Term height) {
  return {address, width, {{height, pitch}}};
}

/// An array's layout is hidden, so any part of it may be meant.
ByteRange array(Term handle) { return {handle, {}}; }

/// One end of a 3D copy or fill of the runtime API. `origin` is its byte, row and slice.
ByteRange volume(const Fields &pointer, const Fields &extent, const std::optional<Fields> &origin) {
  const Term pitch = pointer["pitch"];
  const Term slice = pitch * pointer["ysize"];
  Term address = pointer["ptr"];
  if (origin) address = address + (*origin)["x"] + (*origin)["y"] * pitch + (*origin)["z"] * slice;
  return {address, extent["width"], {{extent["height"], pitch}, {extent["depth"], slice}}};
}

void copyVolume(Call &call) {
  const auto [to, from] = endsOfVolumeCopy(Fields(call, 0));
  transfer(call, to, from);
}

/// The driver API's 2D and 3D copies.
void copyDescribed(Call &call) {
  const Fields copy(call, 0);
  const auto end = [&](const std::string &side) {
    const Term type = copy[side + "MemoryType"];
    const Term host = copy[side + "Host"];
    const Term device = copy[side + "Device"];
    // HIP's releases number the kinds of memory differently, so there the pointer that is set
    // tells.
    const bool isOnHost = isHip(call) ? !host.is(0) : type.is(HostMemory);
    if (isHip(call) ? host.is(0) && device.is(0) : type.is(ArrayMemory))
      return array(copy[side + "Array"]);
    const Term pitch = copy[side + "Pitch"];
    ByteRange bytes =
        rows((isOnHost ? host : device) + copy[side + "XInBytes"] + copy[side + "Y"] * pitch, pitch,
             copy["WidthInBytes"], copy["Height"]);
    if (!copy.find("Depth")) return bytes;
    const Term slice = pitch * copy[side + "Height"];
    bytes.address = bytes.address + copy[side + "Z"] * slice;
    bytes.repeats.push_back({copy["Depth"], slice});
    return bytes;
  };
  const ByteRange source = end("src");
  transfer(call, end("dst"), source);
}

/// The size of the unit that `cuMemsetD16` and its like count in.
Int fillUnit(const Call &call) {
  if (call.name.contains("D32")) return 4;
  return call.name.contains("D16") ? 2 : 1;
}

/// Models each of `names` and its twin that ends in `Async`.
void onCopy(ApiContext &api, StringRef names, const std::function<void(Call &)> &model) {
  onHostCall(api, names, model);
  for (StringRef rest = names; !rest.empty(); rest = rest.split(' ').second)
    onHostCall(api, rest.split(' ').first.str() + "Async", model);
}

/// The place in a device variable that the fourth argument's offset names.
Term withinSymbol(Call &call, std::size_t index) {
  return call.api.advance(symbolAt(call, index), call.value(3), call.api.context().CharTy);
}

void addLinearCopies(ApiContext &api) {
  onCopy(api,
         "@Memcpy hipMemcpyWithStream hipMemcpyHtoD hipMemcpyDtoH hipMemcpyDtoD cuMemcpy "
         "cuMemcpyHtoD cuMemcpyDtoH cuMemcpyDtoD",
         [](Call &call) { copyBytes(call, call.value(0), call.value(1), call.value(2)); });
  onCopy(api, "@MemcpyPeer cuMemcpyPeer",
         [](Call &call) { copyBytes(call, call.value(0), call.value(2), call.value(4)); });
  onCopy(api, "@MemcpyToSymbol",
         [](Call &call) { copyBytes(call, withinSymbol(call, 0), call.value(1), call.value(2)); });
  onCopy(api, "@MemcpyFromSymbol",
         [](Call &call) { copyBytes(call, call.value(0), withinSymbol(call, 1), call.value(2)); });
  onHostCall(api, "@GetSymbolAddress", [](Call &call) { giveBack(call, 0, symbolAt(call, 1)); });
  onCopy(api, "@MemcpyToArray",
         [](Call &call) { transfer(call, array(call.value(0)), {call.value(3), call.value(4)}); });
  onCopy(api, "@MemcpyFromArray",
         [](Call &call) { transfer(call, {call.value(0), call.value(4)}, array(call.value(1))); });
  onCopy(api, "cuMemcpyHtoA hipMemcpyHtoA",
         [](Call &call) { transfer(call, array(call.value(0)), {call.value(2), call.value(3)}); });
  onCopy(api, "cuMemcpyAtoH hipMemcpyAtoH",
         [](Call &call) { transfer(call, {call.value(0), call.value(3)}, array(call.value(1))); });
  onCopy(api, "@Memset hipMemsetD8 hipMemsetD16 hipMemsetD32 cuMemsetD8 cuMemsetD16 cuMemsetD32",
         [](Call &call) {
           const Term count = call.value(2);
           fill(call, {call.value(0), fillUnit(call) == 1 ? count : count * fillUnit(call)},
                call.value(1));
         });
}

void addPitchedCopies(ApiContext &api) {
  onCopy(api, "@Memcpy2D", [](Call &call) {
    transfer(call, rows(call.value(0), call.value(1), call.value(4), call.value(5)),
             rows(call.value(2), call.value(3), call.value(4), call.value(5)));
  });
  onCopy(api, "@Memcpy2DToArray", [](Call &call) {
    transfer(call, array(call.value(0)),
             rows(call.value(3), call.value(4), call.value(5), call.value(6)));
  });
  onCopy(api, "@Memcpy2DFromArray", [](Call &call) {
    transfer(call, rows(call.value(0), call.value(1), call.value(5), call.value(6)),
             array(call.value(2)));
  });
  onCopy(api, "@Memcpy3D cudaMemcpy3DPeer", copyVolume);
  onCopy(api,
         "cuMemcpy2D cuMemcpy2DUnaligned cuMemcpy3D cuMemcpy3DPeer hipMemcpyParam2D "
         "hipDrvMemcpy2DUnaligned hipDrvMemcpy3D",
         copyDescribed);
  onCopy(api, "@Memset2D cuMemsetD2D8 cuMemsetD2D16 cuMemsetD2D32", [](Call &call) {
    fill(call, rows(call.value(0), call.value(1), call.value(3) * fillUnit(call), call.value(4)),
         call.value(2));
  });
  onCopy(api, "@Memset3D", [](Call &call) {
    fill(call, volume(Fields(call, 0), Fields(call, 2), std::nullopt), call.value(1));
  });
}

} // namespace

void transfer(Call &call, const ByteRange &to, const ByteRange &from) {
  ApiContext &api = call.api;
  const Direction direction = directionOf(call);
  const auto declared = [&](Direction host) {
    if (direction == Inferred) return Side::Unknown;
    return direction == HostToHost || direction == host ? Side::Host : Side::Device;
  };
  const Side source = sideOf(api, from.address, declared(HostToDevice));
  const Side target = sideOf(api, to.address, declared(DeviceToHost));
  const auto either = [&](Side side) { return source == side || target == side; };
  const Term stream = streamArgument(call);
  Command command{.name = apiName(call), .source = from, .destination = to};
  bool blocks = isHost(source) && isHost(target);
  bool mayBlock = false;
  if (isAsync(call)) {
    blocks |= isHip(call) && either(Side::Pageable);
  } else {
    blocks |= isHost(target) || source == Side::Pinned || call.name.contains("WithStream");
    mayBlock = either(Side::Managed) || isHip(call);
    // From pageable memory the call waits for earlier work and for staging, but not for the device.
    command.sourceIsStaged = !blocks && isHost(source);
    if (command.sourceIsStaged) waitForStream(call, stream, true);
  }
  // On the default stream a copy between devices is ordered against all work on both, as a command
  // on a queue that is not known is. HIP promises that for the calls that name the devices alone.
  const bool isPeer = call.name.contains("Peer") && !isAsync(call);
  const bool isBarrier =
      isPeer || (!isHip(call) && stream.is(0) &&
                 (isOnOtherDevice(api, from.address) || isOnOtherDevice(api, to.address)));
  command.blocks = api.constant(blocks);
  enqueue(api, isBarrier ? api.newHandle("both devices") : stream, std::move(command));
  const Term isStaged = hetcheck::either(mayBePageable(api, from.address, declared(HostToDevice)),
                                         mayBePageable(api, to.address, declared(DeviceToHost)));
  if (!blocks)
    api.branch(mayBlock || isPeer ? api.constant(1) : isStaged,
               [&] { waitForStream(call, stream, false); });

  const auto store = [&] {
    if (to.size && from.size && to.repeats.empty())
      api.copyContents(to.address, from.address, to.size);
    else
      api.setContents(to.address, {}, Fill::Data);
  };
  target == Side::Device ? api.storeOnDevice(store) : store();
}

// A device variable is passed by reference, or by its address.
Term symbolAt(Call &call, std::size_t index) {
  // Before CUDA 5 a string could name it.
  if (index < call.size() && call.api.literalAt(call.arguments[index].term))
    return call.api.lost(PointerType);
  if (index < call.size() && call.arguments[index].isAddress) {
    const Argument &symbol = call.arguments[index];
    const MemoryObject *object = call.api.objectOf(symbol.term);
    if (object && object->space != Space::Stack) return symbol.term;
    // A stand-in for a missing symbol is a number, which has no place on the device.
    if (!symbol.type->isPointerType()) return object ? call.api.lost(PointerType) : symbol.term;
  }
  return call.value(index);
}

std::pair<ByteRange, ByteRange> endsOfVolumeCopy(const Fields &parameters) {
  const bool isLinear = parameters["srcArray"].is(0) && parameters["dstArray"].is(0);
  const auto end = [&](const std::string &side) {
    if (const Term handle = parameters[side + "Array"]; !handle.is(0)) return array(handle);
    const Fields pointer = parameters.member(side + "Ptr");
    // With an array at the other end, the width counts that array's elements.
    if (!isLinear) return ByteRange{pointer["ptr"], {}};
    return volume(pointer, parameters.member("extent"), parameters.member(side + "Pos"));
  };
  return {end("dst"), end("src")};
}

void addCudaCopies(ApiContext &api) {
  addLinearCopies(api);
  addPitchedCopies(api);
}

} // namespace hetcheck
