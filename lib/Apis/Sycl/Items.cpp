// What a work-item knows of its place. Items and groups hold nothing: the running launch answers.
#include "Sycl.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck::sycl {
using namespace clang;
namespace {

enum class Quantity : std::uint8_t {
  GlobalId,
  LocalId,
  GroupId,
  GlobalRange,
  LocalRange,
  PhysicalRange,
  GroupRange,
  Offset,
};
/// A query gives the terms of a quantity, or one number for all of them.
struct Query {
  Quantity quantity;
  bool isLinear = false;
};

/// What the first word of an item says: h_item gives out items of the local range too.
constexpr Int LocalItem = 1;

class Position {
public:
  Position(ApiContext &api, const KernelShape &shape, unsigned rank)
      : api_(api), shape_(shape), rank_(rank) {}

  Term term(Quantity quantity, unsigned dimension) const {
    const unsigned axis = rank_ - 1 - dimension;
    const Launch &launch = *api_.launch();
    const Term logical = dimension < shape_.logicalRange.size() ? shape_.logicalRange[dimension]
                                                                : launch.blockSize[axis];
    const Term physical = shape_.choosesGroupSize ? logical : launch.blockSize[axis];
    const Term offset =
        dimension < shape_.offset.size() ? shape_.offset[dimension] : api_.constant(0);
    switch (quantity) {
    case Quantity::GlobalId: return api_.groupId(axis) * physical + api_.localId(axis) + offset;
    case Quantity::LocalId: return api_.localId(axis);
    case Quantity::GroupId: return api_.groupId(axis);
    case Quantity::GlobalRange:
      return (launch.gridSize[axis] * physical).tagged(launch.gridSize[axis].tag());
    case Quantity::LocalRange: return logical;
    case Quantity::PhysicalRange: return physical;
    case Quantity::GroupRange: return launch.gridSize[axis].tagged({});
    case Quantity::Offset: break;
    }
    return offset;
  }

  Index terms(Quantity quantity) const {
    Index index;
    for (unsigned dimension = 0; dimension < rank_; ++dimension)
      index.push_back(term(quantity, dimension));
    return index;
  }

  Term linear(Quantity quantity) const {
    Index index = terms(quantity);
    switch (quantity) {
    case Quantity::GlobalId:
      for (unsigned dimension = 0; dimension < rank_; ++dimension)
        index[dimension] = index[dimension] - term(Quantity::Offset, dimension);
      return linearIndex(api_, index, terms(Quantity::GlobalRange));
    case Quantity::LocalId: return linearIndex(api_, index, terms(Quantity::LocalRange));
    case Quantity::GroupId: return linearIndex(api_, index, terms(Quantity::GroupRange));
    default: return product(api_, index);
    }
  }

  Outcome answer(Call &call, Query query) const {
    if (query.isLinear) return linear(query.quantity);
    return giveIndex(call, rank_,
                     [&](unsigned dimension) { return term(query.quantity, dimension); });
  }

private:
  ApiContext &api_;
  const KernelShape &shape_;
  unsigned rank_;
};

/// `id` and `range` are what the class means by its plain id and range.
std::optional<Query> queryNamed(StringRef name, Quantity id, Quantity range) {
  return llvm::StringSwitch<std::optional<Query>>(name)
      .Cases({"get_id", "operator[]", "(conversion)"}, Query{id})
      .Case("get_linear_id", Query{id, true})
      .Case("get_range", Query{range})
      .Case("get_offset", Query{Quantity::Offset})
      .Case("get_global_id", Query{Quantity::GlobalId})
      .Cases({"get_local_id", "get_logical_local_id", "get_physical_local_id"},
             Query{Quantity::LocalId})
      .Cases({"get_group_id", "get_group"}, Query{Quantity::GroupId})
      .Case("get_global_range", Query{Quantity::GlobalRange})
      .Cases({"get_local_range", "get_logical_local_range"}, Query{Quantity::LocalRange})
      .Cases({"get_max_local_range", "get_physical_local_range"}, Query{Quantity::PhysicalRange})
      .Case("get_group_range", Query{Quantity::GroupRange})
      .Case("get_global_linear_id", Query{Quantity::GlobalId, true})
      .Case("get_local_linear_id", Query{Quantity::LocalId, true})
      .Case("get_group_linear_id", Query{Quantity::GroupId, true})
      .Case("get_local_linear_range", Query{Quantity::LocalRange, true})
      .Case("get_group_linear_range", Query{Quantity::GroupRange, true})
      .Default(std::nullopt);
}

bool isLocalItem(ApiContext &api, Term item) { return api.peek(item).is(LocalItem); }

Outcome giveItem(Call &call, bool isLocal) {
  if (call.result) call.api.poke(call.result, call.api.constant(isLocal ? LocalItem : 0));
  return Done;
}

Outcome itemMember(Call &call, const Runtime &runtime) {
  ApiContext &api = call.api;
  if (!api.launch() || !call.self) return std::nullopt;
  const Position position(api, runtime.kernel, rankOf(call.selfType));
  const StringRef owner = api.className(call.selfType);
  const StringRef result = api.className(call.resultType);
  const bool isLocal = owner == "sycl::item" && isLocalItem(api, call.self);
  if (result.ends_with("group")) return giveItem(call, false);
  if (result == "sycl::item") return giveItem(call, isLocal || call.name.ends_with("local"));
  if (call.name == "leader") return eq(position.linear(Quantity::LocalId), api.constant(0));
  if (call.name == "get_nd_range") {
    Term place = call.result;
    for (const Quantity part : {Quantity::GlobalRange, Quantity::LocalRange, Quantity::Offset}) {
      writeIndex(api, place, position.terms(part));
      place = word(place, rankOf(call.selfType));
    }
    return Done;
  }
  const Quantity id = owner.ends_with("::group") ? Quantity::GroupId
                      : isLocal                  ? Quantity::LocalId
                                                 : Quantity::GlobalId;
  const std::optional<Query> query =
      queryNamed(call.name, id, isLocal ? Quantity::LocalRange : Quantity::GlobalRange);
  return query ? position.answer(call, *query) : Outcome();
}

Outcome subGroupMember(Call &call, Runtime &runtime) {
  ApiContext &api = call.api;
  if (!api.launch()) return std::nullopt;
  if (call.name == "(constructor)") return Done;
  if (!call.name.starts_with("get_") && call.name != "leader") return std::nullopt;
  const Term width = api.constant(subGroupSize(api, runtime));
  const Term size = api.launch()->groupSize();
  const auto give = [&](Term value) { return giveIndex(call, {value}); };
  if (call.name == "get_max_local_range") return give(width);
  if (call.name == "get_group_range" || call.name == "get_group_linear_range")
    return give(floorDiv(size + width - 1, width));
  // Only a group whose size is known to leave a remainder is taken to end in a short sub-group.
  const bool isRagged = size.isConstant() && size.value() % width.value() != 0;
  const bool asksRange = call.name.ends_with("_range");
  if (asksRange && !isRagged) return give(width);
  for (unsigned axis = 0; axis < 3; ++axis) api.localId(axis);
  const Term item = api.linearLocalId();
  if (asksRange) return give(minimum(width, size - floorDiv(item, width) * width));
  if (call.name == "leader") return eq(floorMod(item, width), api.constant(0));
  return give(call.name.starts_with("get_local") ? floorMod(item, width) : floorDiv(item, width));
}

} // namespace

Index globalId(ApiContext &api, const Runtime &runtime, unsigned rank) {
  return Position(api, runtime.kernel, rank).terms(Quantity::GlobalId);
}

Index idOfItem(ApiContext &api, const Runtime &runtime, Term item, QualType type) {
  return Position(api, runtime.kernel, rankOf(type))
      .terms(isLocalItem(api, item) ? Quantity::LocalId : Quantity::GlobalId);
}

unsigned subGroupSize(ApiContext &api, Runtime &runtime) {
  if (runtime.kernel.isSubGroupSizeUnread)
    api.gap("a use of sub-groups whose required size was not worked out", true);
  return runtime.kernel.subGroupSize;
}

void addItems(ApiContext &api, Runtime &runtime) {
  api.on("sycl::item::* sycl::nd_item::* sycl::group::* sycl::h_item::* celerity::item::* "
         "celerity::nd_item::* celerity::group::*",
         [&runtime](Call &call) { return itemMember(call, runtime); });
  api.on("sycl::sub_group::* sycl::ext::oneapi::sub_group::*",
         [&runtime](Call &call) { return subGroupMember(call, runtime); });
  api.on("sycl::id::(constructor)", [&runtime](Call &call) -> Outcome {
    if (!call.api.launch() || call.className(0) != "sycl::item") return std::nullopt;
    writeIndex(call.api, call.self,
               idOfItem(call.api, runtime, call.address(0), call.arguments[0].type));
    return Done;
  });
  for (const StringRef name :
       {"this_work_item::get_nd_item", "this_work_item::get_work_group",
        "this_work_item::get_sub_group", "experimental::this_nd_item", "experimental::this_group",
        "experimental::this_item", "experimental::this_sub_group"})
    api.on(("sycl::ext::oneapi::" + name).str(), [](Call &call) { return giveItem(call, false); });
  api.on("sycl::ext::oneapi::experimental::this_id", [&runtime](Call &call) -> Outcome {
    if (!call.api.launch()) return std::nullopt;
    return giveIndex(call, globalId(call.api, runtime, rankOf(call.resultType)));
  });
}

} // namespace hetcheck::sycl
