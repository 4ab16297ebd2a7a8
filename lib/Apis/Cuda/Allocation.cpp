// Allocating, pinning and freeing memory.
#include "Rect/Rect.h"
#include "Runtime.h"

namespace hetcheck {
using namespace clang;
namespace {

/// What current devices round the rows of a pitched allocation up to.
constexpr Int CudaPitchAlignment = 512;
constexpr Int HipPitchAlignment = 256;

/// The variable or member whose address the first argument is.
std::string nameOfResult(Call &call) {
  const Expr *place = call.size() > 0 ? call.arguments[0].expression : nullptr;
  const auto *address = place ? dyn_cast<UnaryOperator>(place->IgnoreParenCasts()) : nullptr;
  if (address && address->getOpcode() == UO_AddrOf) {
    place = address->getSubExpr()->IgnoreParenCasts();
    while (const auto *element = dyn_cast<ArraySubscriptExpr>(place))
      place = element->getBase()->IgnoreParenCasts();
    if (const auto *member = dyn_cast<MemberExpr>(place))
      return member->getMemberDecl()->getNameAsString();
  }
  const MemoryObject *holder = call.api.objectOf(call.value(0));
  return holder ? holder->name : "memory";
}

std::uint32_t elementSizeOfResult(Call &call) {
  if (call.size() == 0 || !call.arguments[0].expression) return 0;
  QualType type = call.arguments[0].expression->IgnoreParenCasts()->getType();
  for (int level = 0; level < 2; ++level) {
    if (!type->isPointerType()) return 0;
    type = type->getPointeeType();
  }
  if (type->isIncompleteType()) return 0;
  return static_cast<std::uint32_t>(call.api.sizeOf(ApiContext::elementOf(type)));
}

Term newMemory(Call &call, Space space, Term size) {
  const Term address = call.api.allocate(space, nameOfResult(call), size);
  MemoryObject &object = *call.api.objectOf(address);
  object.elementSize = elementSizeOfResult(call);
  // What fills it before a device first sees it counts too.
  object.watched = true;
  if (space == Space::Device) noteDeviceMemory(call.api, address);
  return address;
}

std::function<void(Call &)> allocator(Space space) {
  return [space](Call &call) { giveBack(call, 0, newMemory(call, space, call.value(1))); };
}

Term pitchFor(Call &call, Term width) {
  const Int alignment = isHip(call) ? HipPitchAlignment : CudaPitchAlignment;
  const Term pitch = floorDiv(width + (alignment - 1), call.api.constant(alignment));
  return (pitch * alignment).tagged(width.tag());
}

void allocatePitched(Call &call) {
  const Term pitch = pitchFor(call, call.value(2));
  const Term address = newMemory(call, Space::Device, pitch * call.value(3));
  rect::setLayout(call.api, address, {pitch, {call.value(2), call.value(3), call.api.constant(1)}});
  giveBack(call, 0, address);
  giveBack(call, 1, pitch);
}

void allocateVolume(Call &call) {
  const Fields result(call, 0);
  const Fields extent(call, 1);
  const Term pitch = pitchFor(call, extent["width"]);
  const Term address = newMemory(call, Space::Device, pitch * extent["height"] * extent["depth"]);
  rect::setLayout(call.api, address, {pitch, {extent["width"], extent["height"], extent["depth"]}});
  result.set("ptr", address);
  result.set("pitch", pitch);
  result.set("xsize", extent["width"]);
  result.set("ysize", extent["height"]);
}

void inStreamOrder(Call &call, Term address, HostUse::Kind kind) {
  enqueue(call.api, streamArgument(call), lifetimeCommand(call.api, apiName(call), address, kind));
}

void setSpace(Call &call, Space from, Space to) {
  for (const Target &target : targetsOf(call.value(0))) {
    MemoryObject *object = call.api.objectOf(call.api.constant(baseOf(target.object)));
    if (object && (object->space == from || object->space == Space::Stack)) object->space = to;
  }
}

} // namespace

Command lifetimeCommand(ApiContext &api, std::string name, Term address, HostUse::Kind kind) {
  const MemoryObject *object = api.objectOf(address);
  return {.name = std::move(name),
          .accesses = {{nullptr, {}, {kind, {address, object ? object->size : Term()}}}}};
}

void addCudaAllocation(ApiContext &api) {
  onHostCall(api, "@Malloc cuMemAlloc hipExtMallocWithFlags", allocator(Space::Device));
  onHostCall(api, "@MallocManaged cuMemAllocManaged", allocator(Space::Managed));
  onHostCall(api,
             "@MallocHost @HostAlloc hipHostMalloc hipMemAllocHost cuMemAllocHost cuMemHostAlloc",
             allocator(Space::Pinned));
  onHostCall(api, "@MallocPitch hipMemAllocPitch cuMemAllocPitch", allocatePitched);
  onHostCall(api, "@Malloc3D", allocateVolume);
  // What is mapped there may have been filled by another process.
  onHostCall(api, "cuMemAddressReserve hipMemAddressReserve", [](Call &call) {
    giveBack(call, 0, call.api.allocate(Space::Device, nameOfResult(call), {}, Fill::Data));
  });
  onHostCall(api, "@MallocArray @Malloc3DArray cuArrayCreate cuArray3DCreate", [](Call &call) {
    const Term address = newMemory(call, Space::Device, {});
    rect::setArrayLayout(call, address);
    giveBack(call, 0, address);
  });

  const auto pooled = std::make_shared<std::set<ObjectId>>();
  onHostCall(api, "@MallocAsync @MallocFromPoolAsync cuMemAllocAsync cuMemAllocFromPoolAsync",
             [pooled](Call &call) {
               const Term address = newMemory(call, Space::Device, call.value(1));
               pooled->insert(call.api.objectIdOf(address));
               giveBack(call, 0, address);
               inStreamOrder(call, address, HostUse::Kind::Allocate);
             });
  onHostCall(api, "@FreeAsync cuMemFreeAsync",
             [](Call &call) { inStreamOrder(call, call.value(0), HostUse::Kind::Free); });
  onHostCall(api, "@Free @FreeHost @FreeArray hipHostFree cuMemFree cuMemFreeHost cuArrayDestroy",
             [pooled](Call &call) {
               const Term address = call.value(0);
               if (address.is(0)) return;
               // HIP promises a wait. CUDA may wait, but never for memory from a pool.
               if (isHip(call) || !pooled->contains(call.api.objectIdOf(address)))
                 waitForDevice(call, isHip(call));
               call.api.release(address, HostUse::Kind::Free);
             });

  onHostCall(api, "@HostRegister cuMemHostRegister", [](Call &call) {
    setSpace(call, Space::Pageable, Space::Pinned);
    // The host may have filled it before its uses were recorded.
    if (MemoryObject *object = call.api.objectOf(call.value(0))) object->initialised = true;
  });
  onHostCall(api, "@HostUnregister cuMemHostUnregister", [](Call &call) {
    waitForDevice(call, false);
    setSpace(call, Space::Pinned, Space::Pageable);
  });
  onHostCall(api, "@HostGetDevicePointer cuMemHostGetDevicePointer",
             [](Call &call) { giveBack(call, 0, call.value(1)); });
}

} // namespace hetcheck
