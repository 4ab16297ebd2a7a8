// Unified shared memory, and the commands that copy and fill it and buffers.
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

Term allocateUnified(Call &call, StringRef kind, Term count, QualType element) {
  ApiContext &api = call.api;
  const Space space = kind == "device"   ? Space::Device
                      : kind == "shared" ? Space::Managed
                      : kind == "host"   ? Space::Pinned
                                         : Space::Unknown;
  const std::int64_t size = api.sizeOf(element);
  Tag tag = count.tag();
  if (!element->isVoidType()) tag.unitBytes = static_cast<std::uint16_t>(size);
  const Term address =
      api.allocate(space, kind.empty() ? "memory" : "the " + kind.str() + " allocation",
                   (count * size).tagged(tag),
                   space == Space::Unknown || api.isTrial() ? Fill::Lost : Fill::Undefined);
  api.objectOf(address)->elementSize = tag.unitBytes;
  // What fills it before a device first sees it counts too.
  api.watch(address);
  return address;
}

Outcome allocate(Call &call) {
  if (!call.resultType->isPointerType()) return std::nullopt;
  StringRef kind = call.name.rsplit('_').second;
  if (kind == "alloc") kind = {};
  for (std::size_t index = 0; index < call.size(); ++index)
    if (call.arguments[index].type->isEnumeralType())
      kind = enumerator(call.arguments[index].type, call.value(index));
  return allocateUnified(call, kind, call.value(call.name.starts_with("aligned") ? 1 : 0),
                         call.resultType->getPointeeType());
}

Outcome release(Call &call) {
  call.api.release(call.value(0), HostUse::Kind::Free);
  return Done;
}

/// The arguments of a command, after the queue or handler that a free function takes first.
class Operands {
public:
  explicit Operands(Call &call) : call_(call), api_(call.api), first_(call.self ? 0 : 1) {}

  bool has(std::size_t count) const { return first_ + count <= call_.size(); }
  const Argument &operator[](std::size_t index) const { return call_.arguments[first_ + index]; }
  bool isAccessor(std::size_t index) const {
    return call_.className(first_ + index) == "sycl::accessor";
  }
  Term number(std::size_t index) const { return call_.value(first_ + index); }
  Term pointer(std::size_t index) const {
    const Term address = pointerOf(api_, (*this)[index]);
    return address ? address : api_.lost(PointerType);
  }
  /// The size of what an argument points at, or is.
  Int pointeeSize(std::size_t index) const {
    const QualType type = pointeeOf((*this)[index]);
    return type.isNull() ? 1 : api_.sizeOf(type);
  }
  Int size(std::size_t index) const { return api_.sizeOf((*this)[index].type); }

  ByteRange elements(std::size_t index, CommandGroup &group) const {
    const Argument &accessor = (*this)[index];
    require(api_, group, accessor);
    return bytesOf(api_, viewIn(api_, accessor.term, accessor.type), pointeeOf(accessor));
  }
  /// The rows of a 2D command, whose pitch follows its pointer.
  ByteRange rows(std::size_t index, std::size_t width, Int unit) const {
    return {pointer(index), number(width) * unit, {{number(width + 1), number(index + 1) * unit}}};
  }

private:
  Call &call_;
  ApiContext &api_;
  std::size_t first_;
};

Term totalSize(const ByteRange &bytes) {
  Term size = bytes.size;
  for (const ByteRange::Repeat &repeat : bytes.repeats) size = size * repeat.count;
  return size;
}

void copyWithAccessor(const Operands &operands, CommandGroup &group, Command &command) {
  if (operands.isAccessor(0)) {
    const ByteRange source = operands.elements(0, group);
    command.source = source;
    command.destination = operands.isAccessor(1)
                              ? operands.elements(1, group)
                              : ByteRange{operands.pointer(1), totalSize(source)};
    return;
  }
  const ByteRange destination = operands.elements(1, group);
  command.destination = destination;
  command.source = ByteRange{operands.pointer(0), totalSize(destination)};
}

void updateHost(ApiContext &api, const Operands &operands, CommandGroup &group, Command &command) {
  const ByteRange source = operands.elements(0, group);
  const View view = viewIn(api, operands[0].term, operands[0].type);
  const Term host = hostDataOf(api, view);
  if (host.is(0)) return;
  command.source = source;
  command.destination =
      ByteRange{host + (source.address - view.origin), source.size, source.repeats};
}

Command describe(Call &call, CommandGroup &group) {
  const Operands operands(call);
  const StringRef name = call.name;
  Command command{name.str()};
  if (name == "update_host" && operands.has(1)) {
    updateHost(call.api, operands, group, command);
  } else if (name == "copy" && operands.has(2) &&
             (operands.isAccessor(0) || operands.isAccessor(1))) {
    copyWithAccessor(operands, group, command);
  } else if (name == "fill" && operands.isAccessor(0)) {
    command.destination = operands.elements(0, group);
  } else if (name == "memcpy" && operands.has(3)) {
    command.destination = ByteRange{operands.pointer(0), operands.number(2)};
    command.source = ByteRange{operands.pointer(1), operands.number(2)};
  } else if (name == "copy" && operands.has(3)) {
    const Term size = operands.number(2) * operands.pointeeSize(0);
    command.source = ByteRange{operands.pointer(0), size};
    command.destination = ByteRange{operands.pointer(1), size};
  } else if ((name == "memset" || name == "fill") && operands.has(3)) {
    command.destination = ByteRange{operands.pointer(0),
                                    operands.number(2) * (name == "fill" ? operands.size(1) : 1)};
  } else if (name == "ext_oneapi_memcpy2d" && operands.has(6)) {
    command.destination = operands.rows(0, 4, 1);
    command.source = operands.rows(2, 4, 1);
  } else if (name == "ext_oneapi_copy2d" && operands.has(6)) {
    command.source = operands.rows(0, 4, operands.pointeeSize(0));
    command.destination = operands.rows(2, 4, operands.pointeeSize(0));
  } else if (name.ends_with("2d") && operands.has(5)) {
    command.destination = operands.rows(0, 3, name == "ext_oneapi_fill2d" ? operands.size(2) : 1);
  }
  return command;
}

void changeContents(ApiContext &api, const Command &command) {
  if (!command.destination) return;
  const ByteRange &to = *command.destination;
  if (command.source && to.repeats.empty() && command.source->repeats.empty() &&
      to.size.isConstant())
    api.copyContents(to.address, command.source->address, to.size);
  else
    api.setContents(to.address, to.repeats.empty() ? to.size : Term(), Fill::Data);
}

} // namespace

void addMemoryCommands(ApiContext &api, Runtime &runtime) {
  for (const StringRef family : {"sycl::malloc", "sycl::aligned_alloc"})
    for (const StringRef kind : {"", "_device", "_shared", "_host"})
      api.on((family + kind).str(), allocate);
  api.on("sycl::usm_allocator::allocate", [](Call &call) -> Outcome {
    return allocateUnified(call, enumeratorArgument(call.selfType, 1), call.value(0),
                           ApiContext::typeArgument(call.selfType, 0));
  });
  api.on("sycl::usm_allocator::(constructor)",
         [](Call &call) { return giveHandle(call, call.api.constant(0)); });
  api.on("sycl::free sycl::usm_allocator::deallocate", release);

  const Handler command = [&runtime](Call &call) {
    return submit(call, runtime, [&](CommandGroup &group) {
      Command described = describe(call, group);
      changeContents(call.api, described);
      return described;
    });
  };
  for (const StringRef scope :
       {"sycl::handler::", "sycl::queue::", "sycl::ext::oneapi::experimental::"})
    for (const StringRef name :
         {"memcpy", "copy", "memset", "fill", "update_host", "prefetch", "mem_advise",
          "ext_oneapi_memcpy2d", "ext_oneapi_copy2d", "ext_oneapi_memset2d", "ext_oneapi_fill2d"})
      api.on((scope + name).str(), command, Relevance::Relevant);
}

} // namespace hetcheck::sycl
