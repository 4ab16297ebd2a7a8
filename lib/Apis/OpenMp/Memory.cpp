#include "Memory.h"

#include "Rect/Rect.h"
#include "Spelling.h"

namespace hetcheck::openmp {
using namespace clang;
namespace {

Term newMemory(ApiContext &api, Space space, Term size, Fill fill) {
  const Term address = space == Space::Pageable ? api.allocateOnHeap("the allocation", size, fill)
                                                : api.allocate(space, "the allocation", size, fill);
  api.objectOf(address)->elementSize = size.tag().unitBytes;
  if (space != Space::Pageable) api.watch(address);
  return address;
}

/// By the allocator's name. Nothing for one that is not known.
std::optional<Space> spaceOf(Call &call) {
  const StringRef name = enumerator(call.arguments.back().type, call.value(call.size() - 1));
  if (name.ends_with("target_device_mem_alloc")) return Space::Device;
  if (name.ends_with("target_shared_mem_alloc")) return Space::Managed;
  if (name.ends_with("target_host_mem_alloc") || name.contains("pinned")) return Space::Pinned;
  return name.starts_with("omp_") ? std::optional(Space::Pageable) : std::nullopt;
}

/// An alignment comes first, and a count of elements before their size.
Outcome allocate(Call &call) {
  const std::optional<Space> space = call.size() > 1 ? spaceOf(call) : std::nullopt;
  if (!space || (call.api.launch() && space != Space::Pageable)) return {};
  const bool clears = call.name.contains("calloc");
  Term size = call.value(call.size() - 2);
  if (clears)
    size = call.api.arithmetic().binary(Operator::Multiply, call.value(call.size() - 3), size,
                                        WordType);
  return newMemory(call.api, *space, size, clears ? Fill::Zero : Fill::Undefined);
}

/// The terms of `omp_target_memcpy_rect`, which count elements and have the contiguous axis last.
std::optional<RectCopy> rectOf(Call &call) {
  ApiContext &api = call.api;
  const Term element = call.value(2);
  const std::optional<Int> rank = call.value(3).constant();
  if (!rank || *rank < 1 || *rank > 3 || !element.isConstant() || element.value() < 1)
    return std::nullopt;
  const auto termsAt = [&](std::size_t index, Int otherwise) {
    Axes terms;
    for (Int axis = 0; axis < 3; ++axis)
      terms[axis] = axis < *rank ? api.peek(call.value(index) + (*rank - 1 - axis) * WordType.bytes)
                                 : api.constant(otherwise);
    return terms;
  };
  const auto sideAt = [&](std::size_t index) {
    const Axes shape = termsAt(7 + index, 1);
    return RectSide{
        call.value(index), termsAt(5 + index, 0), shape[0], shape[1], false, true, true};
  };
  return RectCopy{.api = geometry::Api::Driver3D,
                  .region = termsAt(4, 1),
                  .widthInElements = true,
                  .elementSize = static_cast<std::uint32_t>(element.value()),
                  .source = sideAt(1),
                  .destination = sideAt(0)};
}

ByteRange bytesOf(const RectCopy &copy, const RectSide &side) {
  const Term row = side.rowPitch * copy.elementSize;
  const Term slice = row * side.slicePitch;
  return {side.address + side.origin[0] * copy.elementSize + side.origin[1] * row +
              side.origin[2] * slice,
          copy.region[0] * copy.elementSize,
          {{copy.region[1], row}, {copy.region[2], slice}}};
}

void copy(Call &call, Tasks &tasks) {
  ApiContext &api = call.api;
  ByteRange to{call.value(0)};
  ByteRange from{call.value(1)};
  if (!call.name.contains("_rect")) {
    to = {to.address + call.value(3), call.value(2)};
    from = {from.address + call.value(4), call.value(2)};
    api.copyContents(to.address, from.address, to.size);
  } else {
    api.setContents(to.address, {}, Fill::Data);
    if (const std::optional<RectCopy> terms = rectOf(call)) {
      to = bytesOf(*terms, terms->destination);
      from = bytesOf(*terms, *terms->source);
      rect::record(api, call.name, *terms);
    }
  }
  Command command{.name = call.name.str(), .source = from, .destination = to};
  // The last two arguments are the count and the list of its depend objects.
  if (call.name.ends_with("_async") && call.size() >= 2)
    return tasks.defer(std::move(command), !call.value(call.size() - 2).is(0));
  command.blocks = api.constant(1);
  api.emit(std::move(command));
}

} // namespace

void addMemoryRoutines(ApiContext &api, Tasks &tasks, directives::Offloads &offloads) {
  const auto onHost = [&](StringRef names, const Handler &handler) {
    api.on(
        names, [handler](Call &call) { return call.api.launch() ? Outcome() : handler(call); },
        Relevance::Relevant);
  };
  // Traits change how memory is aligned and pooled, and not who can reach it.
  api.on("omp_init_allocator", [](Call &call) -> Outcome {
    const Term plain = enumeratorValue(call.api, call.resultType, "omp_default_mem_alloc");
    return plain && call.size() > 0 &&
                   enumerator(call.arguments[0].type, call.value(0)).starts_with("omp_")
               ? Outcome(plain)
               : std::nullopt;
  });
  api.on("omp_alloc omp_calloc omp_aligned_alloc omp_aligned_calloc", allocate);
  onHost("omp_target_alloc llvm_omp_target_alloc_device omp_target_alloc_device", [](Call &call) {
    return newMemory(call.api, Space::Device, call.value(0), Fill::Undefined);
  });
  onHost("llvm_omp_target_alloc_shared omp_target_alloc_shared", [](Call &call) {
    return newMemory(call.api, Space::Managed, call.value(0), Fill::Undefined);
  });
  api.on("omp_target_free omp_free",
         [](Call &call) { return call.api.release(call.value(0), HostUse::Kind::Free), Done; });
  onHost("omp_target_memcpy omp_target_memcpy_rect omp_target_memcpy_async "
         "omp_target_memcpy_rect_async",
         [&tasks](Call &call) {
           // With no memory, the call asks how many dimensions it can take.
           if (call.value(0).is(0) && call.value(1).is(0)) return call.api.lost(IntType);
           copy(call, tasks);
           return call.api.constant(0);
         });
  onHost("omp_target_is_present", [&offloads](Call &call) {
    return offloads.data().isPresent(call.value(1), call.value(0));
  });
  onHost("omp_get_mapped_ptr", [&offloads](Call &call) {
    return offloads.data().deviceAddress(call.value(1), call.value(0));
  });
}

} // namespace hetcheck::openmp
