// Smart pointers. The first word of each holds what it points to; its deleter and the count of
// owners are kept beside the object that it owns.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

class Owners {
public:
  explicit Owners(ApiContext &api) : api_(api) {}

  Outcome pointerMember(Call &call) {
    const StringRef name = call.name;
    if (!call.self) return compare(call);
    if (name == "(constructor)" || name == "(copy)") return adopt(call), Done;
    const Term pointer = api_.peek(call.self, PointerType);
    if (name == "get" || name == "operator->" || name == "operator*") return pointer;
    if (name == "operator[]") return api_.advance(pointer, call.value(0), call.resultType);
    if (name == "(conversion)") return api_.isSet(pointer);
    if (name == "release") return set(call.self, api_.constant(0)), pointer;
    if (name != "(destructor)" && name != "reset" && name != "(assign)" && name != "operator=")
      return {};
    drop(pointer, call.selfType);
    adopt(call);
    return call.self;
  }

  Outcome make(Call &call) {
    const QualType type = ApiContext::typeArgument(call.resultType, 0);
    if (type.isNull() || !call.result) return {};
    const QualType element = ApiContext::elementOf(type);
    const bool isArray = type->isIncompleteArrayType();
    const Term size =
        isArray ? call.value(0) * api_.sizeOf(element) : api_.constant(api_.sizeOf(type));
    const Term address = api_.allocate(Space::Pageable, "the new object", size, Fill::Zero);
    api_.objectOf(address)->elementSize = static_cast<std::uint32_t>(api_.sizeOf(element));
    if (!isArray && ApiContext::isScalar(type) && call.size() == 1)
      api_.poke(address, call.value(0), api_.scalarType(type));
    else if (!isArray && !api_.construct(address, type, call.arguments) && call.size() > 0)
      api_.setContents(address, size, Fill::Lost);
    if (isArray && element->isRecordType() && !element.isTrivialType(api_.context())) {
      const Term count = call.value(0);
      api_.setContents(address, size, Fill::Lost);
      for (Int index = 0;
           count.isConstant() && count.value() <= MaxElements && index < count.value(); ++index)
        constructElement(api_, address + index * api_.sizeOf(element), element, {});
    }
    set(call.result, address);
    own(address, std::nullopt);
    return Done;
  }

private:
  struct Owned {
    /// The address of the number of owners.
    Term count;
    std::optional<Argument> deleter;
  };

  void set(Term self, Term pointer) { api_.poke(self, pointer, PointerType); }

  void own(Term pointer, std::optional<Argument> deleter) {
    const Term count = api_.newHandle("owners");
    api_.poke(count, api_.constant(1));
    owned_.insert_or_assign(pointer, Owned{count, deleter});
  }

  void adopt(Call &call) {
    const Term pointer = call.size() > 0 ? pointerIn(api_, call.arguments[0]) : Term();
    // A shared pointer runs its deleter even for null, which programs use as a scope guard.
    if (call.size() > 1 && call.arguments[0].type->isNullPtrType() &&
        api_.className(call.selfType) == "std::shared_ptr") {
      const Term guard = api_.newHandle("guard");
      set(call.self, guard);
      return own(guard, keep(api_, call.arguments[1]));
    }
    if (!pointer) {
      const bool isNull = call.size() == 0 || call.arguments[0].type->isNullPtrType();
      return set(call.self, isNull ? api_.constant(0) : api_.lost(PointerType));
    }
    set(call.self, pointer);
    if (call.arguments[0].type->isPointerType())
      return own(pointer,
                 call.size() > 1 ? std::optional(keep(api_, call.arguments[1])) : std::nullopt);
    if (call.callee->getParamDecl(0)->getType()->isRValueReferenceType())
      return set(call.arguments[0].term, api_.constant(0));
    if (const auto found = owned_.find(pointer); found != owned_.end())
      api_.poke(found->second.count, api_.peek(found->second.count) + 1);
  }

  /// It is not known whether this is the last owner. That one's deleter may wait for the device.
  void skipDeleter(Term pointer, QualType holder) {
    const auto found = owned_.find(pointer);
    const QualType deleter = ApiContext::typeArgument(holder, 1);
    if (found != owned_.end()
            ? found->second.deleter.has_value()
            : !deleter.isNull() && api_.className(deleter) != "std::default_delete")
      api_.emit(Unfollowed{api_.reachableFrom(std::array{pointer}), true});
    if (const QualType type = ApiContext::typeArgument(holder, 0); !type.isNull())
      api_.destroyAll(pointer, ApiContext::elementOf(type), {});
  }

  void drop(Term pointer, QualType holder) {
    const auto found = owned_.find(assuming(pointer, api_.guard()));
    if (pointer.is(0)) return;
    if (found == owned_.end()) return skipDeleter(pointer, holder);
    Owned owned = found->second;
    const Term owners = api_.peek(owned.count) - 1;
    api_.poke(owned.count, owners);
    // Where the count is not known, freeing too early would be a guess.
    if (!owners.isConstant()) skipDeleter(pointer, holder);
    if (!owners.is(0)) return;
    const QualType type = ApiContext::typeArgument(holder, 0);
    const QualType deleter = ApiContext::typeArgument(holder, 1);
    if (!owned.deleter && !deleter.isNull() && api_.className(deleter) != "std::default_delete")
      owned.deleter = Argument{api_.temporary(deleter), deleter, true};
    if (!owned.deleter) {
      const MemoryObject *array = api_.objectOf(pointer);
      if (!type.isNull() && type->isArrayType()) {
        const QualType element = ApiContext::elementOf(type);
        api_.destroyAll(pointer, element,
                        array && array->size
                            ? floorDiv(array->size, api_.constant(api_.sizeOf(element)))
                            : Term());
      } else if (!type.isNull()) {
        api_.destroyObject(pointer, type);
      }
      return api_.release(pointer, HostUse::Kind::Free);
    }
    const Argument argument{pointer, api_.context().VoidPtrTy};
    if (!invoke(api_, *owned.deleter, std::span(&argument, 1)))
      api_.emit(Unfollowed{{pointer}, true, true});
  }

  Outcome compare(Call &call) {
    if (call.size() != 2 || (call.name != "operator==" && call.name != "operator!=")) return {};
    const auto side = [&](std::size_t index) {
      const Term pointer = pointerIn(api_, call.arguments[index]);
      return pointer ? pointer : api_.constant(0);
    };
    return call.name == "operator==" ? eq(side(0), side(1)) : ne(side(0), side(1));
  }

  ApiContext &api_;
  TermMap<Owned> owned_;
};

} // namespace

void addOwners(ApiContext &api) {
  const auto owners = std::make_shared<Owners>(api);
  for (const std::string type : {"std::unique_ptr::", "std::shared_ptr::"})
    for (const char *member : {"*", "(copy)", "(assign)", "(destructor)"})
      api.on(type + member, [owners](Call &call) { return owners->pointerMember(call); });
  api.on("std::make_unique std::make_shared", [owners](Call &call) { return owners->make(call); });
}

} // namespace hetcheck
