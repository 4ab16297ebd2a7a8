// Buffers, images and shared virtual memory. A cl_mem is the address of its bytes on the device.
#include "OpenCl.h"
#include "Rect/Rect.h"

namespace hetcheck::opencl {
namespace {

constexpr Int UseHostPointer = 1 << 3;
constexpr Int CopyHostPointer = 1 << 5;
constexpr Int MapWrite = 1 << 1;
constexpr Int MapInvalidate = 1 << 2;

Term hasAny(Term flags, Int bits) { return truth(bitAnd(flags, flags.terms().constant(bits))); }

struct Mapping {
  ByteRange device;
  Term writes;
};

struct Buffers {
  /// The host's array behind each buffer that was made with CL_MEM_USE_HOST_PTR.
  std::map<ObjectId, Term> hostArrays;
  /// By the pointer that the host was given.
  TermMap<Mapping> mappings;
};

Command copyCommand(ApiContext &api, const ByteRange &to, const ByteRange &from, Term blocks = {}) {
  if (to.size && to.repeats.empty() && from.repeats.empty())
    api.copyContents(to.address, from.address, to.size);
  else
    api.setContents(to.address, {}, Fill::Data);
  return {.source = from, .destination = to, .blocks = blocks ? truth(blocks) : Term()};
}

Term newMemory(ApiContext &api, Space space, Term size, Fill fill) {
  // What a trial run of a loop makes stands for the memory of the iteration before.
  if (api.isTrial()) fill = Fill::Data;
  const Term address = api.allocate(space, UnnamedBuffer, size, fill);
  api.objectOf(address)->elementSize = size ? size.tag().unitBytes : 0;
  api.watch(address);
  return address;
}

Term createBuffer(Call &call, Buffers &buffers) {
  ApiContext &api = call.api;
  const Term flags = call.value(call.size() - 4);
  const Term size = call.value(call.size() - 3);
  const Term host = call.value(call.size() - 2);
  const Term buffer = newMemory(api, Space::Device, size, Fill::Undefined);
  // A host pointer without one of the two flags is an error.
  api.branch(api.isSet(host), [&] {
    Command command = copyCommand(api, {buffer, size}, {host, size}, api.constant(1));
    command.name = call.name;
    api.emit(std::move(command));
    if (hasAny(flags, CopyHostPointer).is(1)) return;
    // What the host stores in its array later may reach the device too.
    api.setContents(buffer, size, Fill::Data);
    if (!hasAny(flags, UseHostPointer).is(1)) return;
    buffers.hostArrays[api.objectIdOf(buffer)] = host;
    api.emit(Mirror{{host, size}, buffer});
  });
  return created(call, buffer);
}

/// A buffer's image is that buffer. No more is known of the contents of any other.
Term createImage(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "clCreateImage" || call.name == "clCreateImageWithProperties") {
    const Argument &description = call.arguments[call.size() - 3];
    if (description.type->isPointerType()) {
      // Both versions of cl_image_desc end with the buffer.
      const Int offset = api.sizeOf(description.type->getPointeeType()) - PointerType.bytes;
      const Term buffer = api.peek(description.term + offset, PointerType);
      const MemoryObject *object = api.objectOf(buffer);
      if (object && object->space == Space::Device) return created(call, buffer);
    }
  }
  const Term image = newMemory(api, Space::Device, {}, Fill::Data);
  rect::setImageLayout(call, image);
  return created(call, image);
}

Term transfer(Call &call, const ByteRange &device, const ByteRange &host) {
  const bool reads = call.name.starts_with("clEnqueueRead");
  return enqueue(
      call, copyCommand(call.api, reads ? host : device, reads ? device : host, call.value(2)));
}

Term transferRect(Call &call) {
  ApiContext &api = call.api;
  const Term region = call.value(5);
  return transfer(call,
                  rectAt(api, call.value(1), call.value(3), region, call.value(6), call.value(7)),
                  rectAt(api, call.value(10), call.value(4), region, call.value(8), call.value(9)));
}

Term copyRect(Call &call) {
  ApiContext &api = call.api;
  const Term region = call.value(5);
  const ByteRange from =
      rectAt(api, call.value(1), call.value(3), region, call.value(6), call.value(7));
  const ByteRange to =
      rectAt(api, call.value(2), call.value(4), region, call.value(8), call.value(9));
  return enqueue(call, copyCommand(api, to, from));
}

Term fill(Call &call, const ByteRange &bytes) {
  call.api.setContents(bytes.address, bytes.size, Fill::Data);
  return enqueue(call, {.destination = bytes});
}

/// A mapping is a copy of the bytes on the host, which unmapping copies back if it can be written.
Term mapBuffer(Call &call, Buffers &buffers) {
  ApiContext &api = call.api;
  const Term flags = call.value(3);
  const ByteRange device{call.value(1) + call.value(4), call.value(5)};
  const ObjectId buffer = api.objectIdOf(device.address);
  const auto array = buffers.hostArrays.find(buffer);
  const Term host = array != buffers.hostArrays.end()
                        ? array->second + (device.address - baseOf(buffer))
                        : api.allocate(Space::Pinned, "the mapping", device.size);
  buffers.mappings[host] = {device, hasAny(flags, MapWrite | MapInvalidate)};
  Command command = copyCommand(api, {host, device.size}, device, call.value(2));
  if (hasAny(flags, MapInvalidate).is(1)) command.source.reset();
  enqueue(call, std::move(command), 6);
  return created(call, host);
}

Term unmap(Call &call, const Buffers &buffers) {
  ApiContext &api = call.api;
  const Term host = assuming(call.value(2), api.guard());
  const auto found = buffers.mappings.find(host);
  if (found == buffers.mappings.end()) {
    api.setContents(call.value(1), {}, Fill::Data);
    return enqueue(call, {.mayTouch = {call.value(1)}});
  }
  const Mapping &mapping = found->second;
  api.branch(
      mapping.writes,
      [&] { enqueue(call, copyCommand(api, mapping.device, {host, mapping.device.size})); },
      [&] { enqueue(call, {}); });
  return api.constant(0);
}

void addImages(ApiContext &api) {
  const auto on = [&](llvm::StringRef names, const Handler &handler) {
    api.on(names, handler, Relevance::Relevant);
  };
  on("clCreateImage clCreateImageWithProperties clCreateImage2D clCreateImage3D clCreatePipe",
     [](Call &call) { return call.size() < 4 ? Outcome() : createImage(call); });
  on("clEnqueueReadImage clEnqueueWriteImage",
     [](Call &call) { return transfer(call, {call.value(1)}, {call.value(7)}); });
  on("clEnqueueCopyImage clEnqueueCopyImageToBuffer clEnqueueCopyBufferToImage", [](Call &call) {
    return enqueue(call, copyCommand(call.api, {call.value(2)}, {call.value(1)}));
  });
  on("clEnqueueFillImage", [](Call &call) { return fill(call, {call.value(1)}); });
  on("clEnqueueMapImage", [](Call &call) {
    ApiContext &api = call.api;
    for (const std::size_t pitch : {6, 7})
      storeIfSet(api, call.value(pitch), WordType, api.lost(WordType));
    const Term host = api.allocate(Space::Pinned, "the mapping", {});
    enqueue(call, copyCommand(api, {host}, {call.value(1)}, call.value(2)), 8);
    return created(call, host);
  });
}

void addSharedMemory(ApiContext &api) {
  const auto on = [&](llvm::StringRef names, const Handler &handler) {
    api.on(names, handler, Relevance::Relevant);
  };
  on("clSVMAlloc", [](Call &call) {
    return newMemory(call.api, Space::Managed, call.value(2), Fill::Undefined);
  });
  on("clSVMFree", [](Call &call) {
    call.api.release(call.value(1), HostUse::Kind::Free);
    return Done;
  });
  on("clEnqueueSVMMemcpy", [](Call &call) {
    return enqueue(call, copyCommand(call.api, {call.value(2), call.value(4)},
                                     {call.value(3), call.value(4)}, call.value(1)));
  });
  on("clEnqueueSVMMemFill", [](Call &call) { return fill(call, {call.value(1), call.value(4)}); });
  on("clEnqueueSVMMap", [](Call &call) { return enqueue(call, {.blocks = truth(call.value(1))}); });
  // It needs the memory, and leaves its contents as they are.
  on("clEnqueueSVMUnmap", [](Call &call) {
    return enqueue(
        call, {.accesses = {
                   {nullptr, {}, {HostUse::Kind::Read, {call.value(1), call.api.constant(1)}}}}});
  });
  on("clEnqueueSVMFree", [](Call &call) {
    ApiContext &own = call.api;
    Command command;
    // With a callback, that does the freeing.
    for (const Term pointer :
         call.value(3).is(0) ? handlesIn(own, call.value(1), call.value(2)) : std::vector<Term>())
      if (const MemoryObject *object = own.objectOf(pointer))
        command.accesses.push_back({nullptr, {}, {HostUse::Kind::Free, {pointer, object->size}}});
    return enqueue(call, std::move(command));
  });
  on("clEnqueueSVMMigrateMem clEnqueueMigrateMemObjects",
     [](Call &call) { return enqueue(call, {}); });
}

} // namespace

ByteRange rectAt(ApiContext &api, Term base, Term origin, Term region, Term rowPitch,
                 Term slicePitch) {
  const auto at = [&](Term array, unsigned axis) { return sizeAt(api, array, axis); };
  rowPitch = ite(rowPitch, rowPitch, at(region, 0));
  slicePitch = ite(slicePitch, slicePitch, at(region, 1) * rowPitch);
  return {base + at(origin, 0) + at(origin, 1) * rowPitch + at(origin, 2) * slicePitch,
          at(region, 0),
          {{at(region, 1), rowPitch}, {at(region, 2), slicePitch}}};
}

void addBuffers(ApiContext &api) {
  const auto buffers = std::make_shared<Buffers>();
  const auto on = [&](llvm::StringRef names, const Handler &handler) {
    api.on(names, handler, Relevance::Relevant);
  };
  on("clCreateBuffer clCreateBufferWithProperties",
     [buffers](Call &call) { return createBuffer(call, *buffers); });
  on("clCreateSubBuffer",
     [](Call &call) { return created(call, call.value(0) + sizeAt(call.api, call.value(3), 0)); });
  on("clEnqueueReadBuffer clEnqueueWriteBuffer", [](Call &call) {
    const Term size = call.value(4);
    return transfer(call, {call.value(1) + call.value(3), size}, {call.value(5), size});
  });
  on("clEnqueueCopyBuffer", [](Call &call) {
    const Term size = call.value(5);
    return enqueue(call, copyCommand(call.api, {call.value(2) + call.value(4), size},
                                     {call.value(1) + call.value(3), size}));
  });
  on("clEnqueueReadBufferRect clEnqueueWriteBufferRect", transferRect);
  on("clEnqueueCopyBufferRect", copyRect);
  on("clEnqueueFillBuffer",
     [](Call &call) { return fill(call, {call.value(1) + call.value(4), call.value(5)}); });
  on("clEnqueueMapBuffer", [buffers](Call &call) { return mapBuffer(call, *buffers); });
  on("clEnqueueUnmapMemObject", [buffers](Call &call) { return unmap(call, *buffers); });
  addImages(api);
  addSharedMemory(api);
}

} // namespace hetcheck::opencl
