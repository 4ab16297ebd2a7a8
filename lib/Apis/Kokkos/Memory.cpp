// The memory of views: allocation, subscripts and copies.
#include "Cuda/Runtime.h"
#include "Kokkos.h"

#include <clang/AST/DeclTemplate.h>

namespace hetcheck::kokkos {
using namespace clang;
namespace {

/// By the values of `__model::Memory`.
constexpr std::array Spaces{Space::Pageable, Space::Device, Space::Managed, Space::Pinned};
enum Order : std::uint8_t { Left, Right, Strided };

/// What a `__model::Mapping` holds.
struct Mapping {
  explicit Mapping(Call &call) {
    ApiContext &api = call.api;
    const auto &record = *cast<ClassTemplateSpecializationDecl>(call.callee->getParent());
    const TemplateArgumentList &arguments = record.getTemplateArgs();
    element = arguments[0].getAsType();
    const auto order = static_cast<Order>(arguments[1].getAsIntegral().getExtValue());
    const ArrayRef<TemplateArgument> fixed = arguments[2].pack_elements();
    const std::size_t rank = fixed.size();
    const auto word = [&](std::size_t index) {
      return api.peek(call.self + Int(index) * WordType.bytes);
    };
    data = api.peek(call.self, PointerType);
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const Int size = fixed[axis].getAsIntegral().getExtValue();
      extents.push_back(size != 0 ? api.constant(size) : word(1 + axis));
      strides.push_back(word(2 + rank + axis));
    }
    if (rank == 0 || order == Strided || strides[order == Left ? 0 : rank - 1].isConstant()) return;
    Term step = api.constant(1);
    for (std::size_t turn = 0; turn < rank; ++turn) {
      const std::size_t axis = order == Left ? turn : rank - 1 - turn;
      strides[axis] = std::exchange(step, step * extents[axis]);
    }
  }

  QualType element;
  Term data;
  std::vector<Term> extents, strides;
};

Outcome subscript(Call &call) {
  ApiContext &api = call.api;
  const Mapping view(call);
  std::vector<Term> indices;
  Term offset = api.constant(0);
  for (std::size_t axis = 0; axis < std::min(call.size(), view.extents.size()); ++axis) {
    indices.push_back(call.value(axis));
    offset = view.strides[axis].is(1) && offset.is(0) ? indices[axis]
                                                      : offset + indices[axis] * view.strides[axis];
  }
  if (api.launch() && indices.size() > 1 && indices.size() == view.extents.size()) {
    if (!api.isTrial() && api.isLive())
      api.add(Indexing{api.step(), api.objectIdOf(view.data), indices, view.extents});
    // Nothing ties the extents of a view from elsewhere to the launch but that the program is
    // right.
    const MemoryObject *object = api.objectOf(view.data);
    for (std::size_t axis = 0; axis < indices.size() && (!object || !object->size); ++axis)
      api.assume(both(le(api.constant(0), indices[axis]), lt(indices[axis], view.extents[axis])));
  }
  return api.advance(view.data, offset, view.element);
}

Outcome measure(Call &call) {
  const Mapping view(call);
  const std::vector<Term> &values = call.name == "__extent" ? view.extents : view.strides;
  Term value = call.api.constant(call.name == "__extent");
  for (std::size_t axis = values.size(); axis-- > 0;) {
    const Term isIt = eq(call.value(0), call.api.constant(Int(axis)));
    value = isIt.is(1) ? values[axis] : isIt.is(0) ? value : ite(isIt, values[axis], value);
  }
  return value;
}

Outcome allocate(Call &call) {
  ApiContext &api = call.api;
  const Space space = Spaces.at(static_cast<std::size_t>(call.value(0).value()));
  const std::string label = api.textAt(call.value(1)).value_or("");
  const Term address = api.allocate(
      api.launch() ? Space::Private : space, label.empty() ? "the view" : label,
      call.value(2) * call.value(3), call.value(4).is(0) ? Fill::Undefined : Fill::Zero);
  if (!call.value(3).is(1))
    api.objectOf(address)->elementSize = static_cast<std::uint32_t>(call.value(3).value());
  if (space == Space::Pageable) return address;
  api.watch(address);
  // Some releases fence after they have cleared it.
  api.emit(Wait{.name = "the allocation of a view", .isPromised = false});
  return address;
}

bool mayBePageable(ApiContext &api, Term address) {
  const MemoryObject *object = api.objectOf(address);
  return !object || (object->space != Space::Device && object->space != Space::Managed &&
                     object->space != Space::Pinned);
}

/// `isContiguous` is the index of that argument.
ByteRange rangeAt(Call &call, std::size_t address, std::size_t isContiguous) {
  return {call.value(address), call.value(isContiguous).is(1) ? call.value(4) : Term()};
}

void submitCopy(Call &call, const ByteRange &to, const std::optional<ByteRange> &from) {
  ApiContext &api = call.api;
  const Term stream = call.value(0);
  submit(api, stream,
         {.name = "deep_copy", .source = from, .destination = to, .blocks = call.value(1)});
  if (mayBePageable(api, to.address) || (from && mayBePageable(api, from->address)))
    api.emit(Wait{"deep_copy", Wait::Kind::Queue, {queueOf(api, stream)}, {}, false});
}

Outcome copy(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  const ByteRange to = rangeAt(call, 2, 5);
  const ByteRange from = rangeAt(call, 3, 6);
  if (to.address == from.address || to.address.is(0) || from.address.is(0)) return Done;
  submitCopy(call, to, from);
  api.storeOnDevice([&] {
    if (to.size && from.size)
      api.copyContents(to.address, from.address, to.size);
    else
      api.setContents(to.address, to.size, Fill::Data);
  });
  return Done;
}

Outcome fill(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  const ByteRange to = rangeAt(call, 2, 5);
  if (to.address.is(0)) return Done;
  submitCopy(call, to, std::nullopt);
  const Fill value = call.value(3).is(1) && to.size ? Fill::Zero : Fill::Data;
  api.storeOnDevice([&] { api.setContents(to.address, to.size, value); });
  return Done;
}

Outcome routine(Call &call) {
  ApiContext &api = call.api;
  if (api.launch()) return {};
  constexpr Int WordsPerOperand = 4, Reads = 1, Writes = 2;
  Command command{.name = api.textAt(call.value(2)).value_or("the routine"),
                  .blocks = call.value(1)};
  for (Int index = 0; index < call.value(4).value(); ++index) {
    const Term operand = call.value(3) + index * WordsPerOperand * WordType.bytes;
    const auto word = [&](Int at) { return api.peek(operand + at * WordType.bytes); };
    const ByteRange bytes{api.peek(operand, PointerType), word(2).is(1) ? word(1) : Term()};
    if (bytes.address.is(0)) continue;
    // Whether an output is read as well may depend on a factor.
    if (const Term isRead = negation(eq(word(3), api.constant(Writes))); !isRead.is(0))
      command.accesses.push_back(
          {nullptr, both(api.guard(), isRead), {HostUse::Kind::Read, bytes}});
    if (word(3).is(Reads)) continue;
    command.accesses.push_back({nullptr, {}, {HostUse::Kind::Write, bytes}});
    api.storeOnDevice([&] { api.setContents(bytes.address, bytes.size, Fill::Data); });
  }
  submit(api, call.value(0), std::move(command));
  return Done;
}

// A result on the host is there when the call returns, even if it is in a view.
Outcome deliver(Call &call) {
  ApiContext &api = call.api;
  const ByteRange result{call.value(1), call.value(2)};
  const Term blocks = either(call.value(3), api.constant(mayBePageable(api, result.address)));
  submit(api, call.value(0), {.name = "the reduction", .destination = result, .blocks = blocks});
  api.storeOnDevice([&] { api.setContents(result.address, result.size, Fill::Data); });
  return Done;
}

} // namespace

void addMemory(ApiContext &api) {
  api.on("Kokkos::__model::Mapping::__at", subscript);
  api.on("Kokkos::__model::Mapping::__extent Kokkos::__model::Mapping::__stride", measure);
  api.on("Kokkos::__model::allocate", allocate);
  api.on("Kokkos::__model::copy", copy);
  api.on("Kokkos::__model::fill", fill);
  api.on("Kokkos::__model::routine", routine);
  api.on("Kokkos::__model::deliver", deliver);
  api.on("Kokkos::__model::release",
         [](Call &call) { return call.api.release(call.value(0), HostUse::Kind::Free), Done; });
  api.on("Kokkos::__model::mirror", [](Call &call) {
    const MemoryObject *view = call.api.objectOf(call.value(1));
    if (MemoryObject *mirror = call.api.objectOf(call.value(0));
        mirror && view && !StringRef(view->name).contains(' '))
      mirror->name = "the mirror of '" + view->name + "'";
    call.api.emit(Mirror{
        .host = {call.value(0), call.value(2)}, .device = call.value(1), .isOneOnHost = true});
    return Done;
  });
}

} // namespace hetcheck::kokkos
