// Barriers, group algorithms and the memory that a group allocates together.
#include "Lanes.h"
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// One call of a group function, as a member or with the group as its first argument.
class GroupCall {
public:
  GroupCall(Call &call, Runtime &runtime) : call_(call), api_(call.api), first_(call.self ? 0 : 1) {
    const StringRef group = call.self ? api_.className(call.selfType) : call.className(0);
    if (group.ends_with("::sub_group")) width_ = subGroupSize(api_, runtime);
    isKnown_ = width_ != 0 || group.ends_with("::group") || group.ends_with("::nd_item");
  }

  /// False for the groups of extensions, whose members are not known.
  bool isKnown() const { return isKnown_; }

  Outcome barrier() {
    const StringRef space = first_ < call_.size()
                                ? enumerator(call_.arguments[first_].type, call_.value(first_))
                                : StringRef();
    if (scopeOf(call_) < (width_ == 0 ? Scope::WorkGroup : Scope::SubGroup)) {
      api_.gap("a barrier whose scope is narrower than its group", true);
      api_.collective(call_.name, width_);
      return Done;
    }
    api_.barrier(call_.name, width_, api_.constant(space != "global_space"),
                 api_.constant(space != "local_space"));
    return Done;
  }

  Outcome reduce() {
    const Term value = operand();
    meet();
    return uniformResult(call_, value, width_);
  }

  Outcome scan() {
    const Term value = operand();
    meet();
    return varyingResult(call_, value);
  }

  Outcome shuffle(Shuffle kind, bool isUniform = false) {
    const Term value = operand();
    Term lane = api_.constant(0);
    if (isIndex(call_.className(first_ + 1))) {
      const Index id = readIndex(api_, call_.arguments[first_ + 1]);
      Index extents;
      for (std::size_t axis = id.size(); axis-- > 0;)
        extents.push_back(api_.launch()->blockSize[axis]);
      lane = linearIndex(api_, id, extents);
    } else if (first_ + 1 < call_.size()) {
      lane = call_.value(first_ + 1);
    }
    meet();
    if (!call_.result)
      return shuffled(api_, kind, value, api_.scalarType(call_.resultType), lane, width_);
    return isUniform ? uniformResult(call_, value, width_) : varyingResult(call_, value);
  }

  /// An algorithm on a range of memory. A scan also writes one.
  Outcome joint(bool isScan) {
    if (call_.size() < (isScan ? 4 : 3)) return std::nullopt;
    const Term first = pointerOf(api_, call_.arguments[1]);
    const Term last = pointerOf(api_, call_.arguments[2]);
    const Term output = isScan ? pointerOf(api_, call_.arguments[3]) : first;
    if (!first || !last || !output) return std::nullopt;
    const Term count = floorDiv(last - first, api_.constant(elementSize(1)));
    const Term written = isScan ? count * elementSize(3) : Term();
    api_.barrier(call_.name, width_);
    asLeader([&] {
      api_.touch(first, last - first, AccessKind::Read);
      if (isScan) api_.touch(output, written, AccessKind::Write);
    });
    api_.barrier(call_.name, width_);
    if (!isScan) return uniformResult(call_, api_.uniform(IntType, width_, trait::Data), width_);
    return call_.result ? giveHandle(call_, output + written) : output + written;
  }

  Outcome copyAsynchronously() {
    if (call_.size() < 3) return std::nullopt;
    const Term destination = pointerOf(api_, call_.arguments[0]);
    const Term source = pointerOf(api_, call_.arguments[1]);
    if (!destination || !source) return std::nullopt;
    const Term size = api_.constant(elementSize(0));
    const Term count = call_.value(2);
    // The stride is that of the side in global memory.
    const Term pitch = call_.size() > 3 ? call_.value(3) * size : size;
    const MemoryObject *target = api_.objectOf(destination);
    const bool gathers = target && target->space == Space::Shared;
    api_.collective(call_.name, 0);
    const Term data = api_.uniform(WordType, 0, trait::Data);
    api_.asLibrary([&] {
      api_.forAll(count, [&](Term index) {
        api_.touch(source + index * (gathers ? pitch : size), size, AccessKind::Read);
        api_.touch(destination + index * (gathers ? size : pitch), size, AccessKind::Write, data);
      });
    });
    return Done;
  }

  Outcome allocate() {
    const QualType type = ApiContext::typeArgument(call_.resultType, 0);
    if (type.isNull()) return std::nullopt;
    const bool initialises = call_.name == "group_local_memory";
    const Term address = api_.allocateTyped(Space::Shared, "local memory", type,
                                            initialises ? Fill::Data : Fill::Undefined);
    if (initialises)
      api_.barrier(call_.name, 0, api_.constant(1), api_.constant(0));
    else
      api_.collective(call_.name, 0);
    return giveHandle(call_, address);
  }

private:
  Term operand() {
    return first_ < call_.size() ? api_.digest(call_.arguments[first_]) : api_.constant(0);
  }

  std::int64_t elementSize(std::size_t index) {
    const QualType element = pointeeOf(call_.arguments[index]);
    return element.isNull() ? 1 : api_.sizeOf(element);
  }

  // A group function or algorithm is a synchronisation point. The older shuffles, which are members
  // of the sub-group, promise no memory order.
  void meet() {
    if (width_ == 0 || !call_.self) return api_.barrier(call_.name, width_);
    api_.collective(call_.name, width_);
    api_.tick(ShuffleClock);
  }

  void asLeader(llvm::function_ref<void()> body) {
    const Term item = api_.linearLocalId();
    api_.branch(negation(width_ == 0 ? item : floorMod(item, api_.constant(width_))), body);
  }

  Call &call_;
  ApiContext &api_;
  /// The first argument after the group.
  std::size_t first_;
  unsigned width_ = 0;
  bool isKnown_ = false;
};

Outcome groupStatic(Call &call, KernelShape &shape) {
  ApiContext &api = call.api;
  const QualType type = ApiContext::typeArgument(call.selfType, 0);
  if (!api.launch() || type.isNull()) return std::nullopt;
  if (call.name == "(constructor)") return Done;
  Term &address = shape.statics[call.self];
  if (!address) {
    const MemoryObject *variable = api.objectOf(call.self);
    address = api.allocateTyped(Space::Shared, variable ? variable->name : "local memory", type,
                                Fill::Undefined);
  }
  if (call.name != "operator=") return address;
  api.copy(address, call.address(0), api.constant(api.sizeOf(type)));
  return call.self;
}

/// Each name in each scope, between spaces.
std::string within(std::initializer_list<StringRef> scopes,
                   std::initializer_list<StringRef> names) {
  std::string list;
  for (const StringRef scope : scopes)
    for (const StringRef name : names) list += (scope + "::" + name + " ").str();
  return list;
}

std::string functions(std::initializer_list<StringRef> names) {
  return within({"sycl", "celerity"}, names);
}

std::string members(std::initializer_list<StringRef> names) {
  return within({"sycl::nd_item", "sycl::group", "sycl::sub_group", "sycl::ext::oneapi::sub_group",
                 "celerity::nd_item", "celerity::group"},
                names);
}

} // namespace

void addGroupFunctions(ApiContext &api, Runtime &runtime) {
  const auto on = [&](const std::string &names, Outcome (*model)(GroupCall &)) {
    api.on(names, [&runtime, model](Call &call) -> Outcome {
      if (!call.api.launch()) return std::nullopt;
      GroupCall group(call, runtime);
      if (const Outcome outcome = group.isKnown() ? model(group) : Outcome()) return outcome;
      call.api.gap("a call of '" + call.name.str() + "' that is not understood", true);
      return std::nullopt;
    });
  };
  on(functions({"group_barrier"}) + members({"barrier"}),
     [](GroupCall &call) { return call.barrier(); });
  on(functions({"reduce_over_group", "any_of_group", "all_of_group", "none_of_group"}) +
         "sycl::ext::oneapi::group_ballot",
     [](GroupCall &call) { return call.reduce(); });
  on(functions({"exclusive_scan_over_group", "inclusive_scan_over_group"}),
     [](GroupCall &call) { return call.scan(); });
  on(functions({"group_broadcast"}),
     [](GroupCall &call) { return call.shuffle(Shuffle::Index, true); });
  on(functions({"select_from_group"}) + members({"shuffle"}),
     [](GroupCall &call) { return call.shuffle(Shuffle::Index); });
  on(functions({"shift_group_left"}) + members({"shuffle_down"}),
     [](GroupCall &call) { return call.shuffle(Shuffle::Down); });
  on(functions({"shift_group_right"}) + members({"shuffle_up"}),
     [](GroupCall &call) { return call.shuffle(Shuffle::Up); });
  on(functions({"permute_group_by_xor"}) + members({"shuffle_xor"}),
     [](GroupCall &call) { return call.shuffle(Shuffle::Xor); });
  on(functions({"joint_reduce", "joint_any_of", "joint_all_of", "joint_none_of"}),
     [](GroupCall &call) { return call.joint(false); });
  on(functions({"joint_exclusive_scan", "joint_inclusive_scan"}),
     [](GroupCall &call) { return call.joint(true); });
  on(members({"async_work_group_copy"}), [](GroupCall &call) { return call.copyAsynchronously(); });
  on(within({"sycl::ext::oneapi"}, {"group_local_memory", "group_local_memory_for_overwrite"}),
     [](GroupCall &call) { return call.allocate(); });

  api.on(members({"wait_for"}) + "sycl::device_event::wait", [](Call &call) {
    if (!call.api.launch()) return Done;
    call.api.collective(call.name, 0);
    call.api.tick(CopyClock);
    return Done;
  });
  api.on("sycl::ext::oneapi::experimental::work_group_static::*",
         [&runtime](Call &call) { return groupStatic(call, runtime.kernel); });
  api.on(members({"mem_fence"}) + "sycl::atomic_fence", [](Call &call) {
    if (call.api.launch()) call.api.fence(scopeOf(call));
    return Done;
  });
}

} // namespace hetcheck::sycl
