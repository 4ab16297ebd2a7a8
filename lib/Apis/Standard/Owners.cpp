// Smart pointers. The first word of each holds what it points to. What is to be done when the last
// owner goes is kept under a key: a unique pointer's is the pointer itself, and a shared or weak
// pointer's is a handle in its second word, behind which the owners are counted.
#include "Standard.h"

#include <clang/AST/CXXInheritance.h>
#include <clang/AST/RecordLayout.h>

namespace hetcheck {
using namespace clang;
namespace {

/// Of the key in a shared or weak pointer.
constexpr Int KeyWord = WordType.bytes;

/// Where a base lies in a derived class; nothing if it is virtual, or no base.
std::optional<Int> offsetOfBase(const ASTContext &context, const CXXRecordDecl &derived,
                                const CXXRecordDecl &base) {
  CXXBasePaths paths;
  if (!derived.hasDefinition() || derived.isInvalidDecl() || !derived.isDerivedFrom(&base, paths))
    return std::nullopt;
  Int offset = 0;
  for (const CXXBasePathElement &step : paths.front()) {
    if (step.Base->isVirtual()) return std::nullopt;
    offset += context.getASTRecordLayout(step.Class)
                  .getBaseClassOffset(step.Base->getType()->getAsCXXRecordDecl())
                  .getQuantity();
  }
  return offset;
}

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
    if (name == "(conversion)") return both(api_.isSet(pointer), api_.isPresent(pointer));
    if (name == "release") return api_.poke(call.self, api_.constant(0), PointerType), pointer;
    const Term key = keyOf(call.self, call.selfType);
    if (name == "use_count") return countOf(key);
    if (name == "expired") return negation(countOf(key));
    if (name == "lock") {
      const Term isAlive = truth(countOf(key));
      const Term kept = ite(isAlive, key, api_.constant(0));
      return set(call.result, call.resultType, ite(isAlive, pointer, api_.constant(0)), kept),
             retain(kept), Done;
    }
    if (name != "(destructor)" && name != "reset" && name != "(assign)" && name != "operator=")
      return {};
    adopt(call);
    if (!isWeak(call.selfType)) drop(key, pointer, call.selfType);
    return call.self;
  }

  Outcome make(Call &call) {
    const QualType type = ApiContext::typeArgument(call.resultType, 0);
    if (type.isNull() || !call.result) return {};
    const QualType element = ApiContext::elementOf(type);
    const bool isArray = type->isIncompleteArrayType();
    const Term count = isArray ? call.value(0) : api_.constant(1);
    const Term size = count * api_.sizeOf(isArray ? element : type);
    const Term address = api_.allocate(Space::Pageable, "the new object", size, Fill::Zero);
    api_.objectOf(address)->elementSize = static_cast<std::uint32_t>(api_.sizeOf(element));
    if (!isArray) {
      constructElement(api_, address, type, call.arguments);
    } else if (!element.isTrivialType(api_.context())) {
      api_.setContents(address, size, Fill::Lost);
      for (Int index = 0;
           count.isConstant() && count.value() <= MaxElements && index < count.value(); ++index)
        constructElement(api_, address + index * api_.sizeOf(element), element, {});
    }
    own(call.result, call.resultType, {address, type}, address);
    return Done;
  }

  /// The result shares its owners with the argument, if it is not null.
  Outcome cast(Call &call) {
    if (!call.result || call.className(0) != "std::shared_ptr") return {};
    const Term key = keyOf(call.address(0), call.arguments[0].type);
    set(call.result, call.resultType, converted(call.arguments[0], call.resultType), key);
    retain(key);
    return Done;
  }

private:
  struct Owned {
    Term pointer;
    /// What it was made as.
    QualType type;
    std::optional<Argument> deleter;
  };

  bool isUnique(QualType holder) const { return api_.className(holder) == "std::unique_ptr"; }
  bool isWeak(QualType holder) const { return api_.className(holder) == "std::weak_ptr"; }

  Term keyOf(Term self, QualType holder) {
    return assuming(api_.peek(self + (isUnique(holder) ? 0 : KeyWord), PointerType), api_.guard());
  }
  Term countOf(Term key) {
    return key.is(0) ? key : ite(api_.isSet(key), api_.peek(key), api_.constant(0));
  }

  void set(Term self, QualType holder, Term pointer, Term key) {
    api_.poke(self, pointer, PointerType);
    if (!isUnique(holder)) api_.poke(self + KeyWord, key, PointerType);
  }

  void retain(Term key) {
    api_.branch(api_.isSet(key), [&] { api_.poke(key, api_.peek(key) + 1); });
  }

  void own(Term self, QualType holder, const Owned &owned, Term pointer) {
    const Term key = isUnique(holder) ? pointer : api_.newHandle("owners");
    if (!isUnique(holder)) api_.poke(key, api_.constant(1));
    if (!key.is(0)) owned_.insert_or_assign(key, owned);
    set(self, holder, pointer, key);
  }

  /// What a raw or smart pointer points at, as the class that `holder` points at.
  Term converted(const Argument &source, QualType holder) {
    const Term pointer = source.isAddress ? api_.peek(source.term, PointerType) : source.term;
    const QualType from = source.type->isPointerType() ? source.type->getPointeeType()
                                                       : ApiContext::typeArgument(source.type, 0);
    const QualType to = ApiContext::typeArgument(holder, 0);
    const CXXRecordDecl *given = from.isNull() ? nullptr : from->getAsCXXRecordDecl();
    const CXXRecordDecl *wanted = to.isNull() ? nullptr : to->getAsCXXRecordDecl();
    if (!given || !wanted || given->getCanonicalDecl() == wanted->getCanonicalDecl() ||
        pointer.is(0))
      return pointer;
    if (const std::optional<Int> offset = offsetOfBase(api_.context(), *given, *wanted))
      return pointer + *offset;
    api_.expose(api_.reachableFrom(std::array{pointer}));
    return api_.lost(PointerType);
  }

  /// Gives the holder what the call's arguments say, and leaves what it had alone.
  void adopt(Call &call) {
    const Term null = api_.constant(0);
    const auto deleter = [&] {
      return call.size() > 1 ? std::optional(keep(api_, call.arguments[1])) : std::nullopt;
    };
    // A shared pointer runs its deleter even for null, which programs use as a scope guard.
    if (call.size() == 0 || call.arguments[0].type->isNullPtrType())
      return call.size() > 1 ? own(call.self, call.selfType, {null, {}, deleter()}, null)
                             : set(call.self, call.selfType, null, null);
    const Argument &source = call.arguments[0];
    if (source.type->isPointerType()) {
      const QualType held = ApiContext::typeArgument(call.selfType, 0);
      const Owned owned{
          call.value(0),
          held.isNull() || !held->isArrayType() ? source.type->getPointeeType() : held, deleter()};
      return own(call.self, call.selfType, owned, converted(source, call.selfType));
    }
    if (!call.className(0).ends_with("_ptr"))
      return set(call.self, call.selfType, api_.lost(PointerType), api_.lost(PointerType));
    const Term key = keyOf(source.term, source.type);
    // With a second argument it points there, and shares the owners of the first.
    const Term pointer = call.size() > 1 ? call.value(1) : converted(source, call.selfType);
    const bool moves = call.callee->getParamDecl(0)->getType()->isRValueReferenceType();
    if (moves) set(source.term, source.type, null, null);
    if (const auto found = owned_.find(key); isUnique(source.type) && found != owned_.end()) {
      Owned owned = found->second;
      owned.deleter = deleterOf(owned, source.type);
      return own(call.self, call.selfType, owned, pointer);
    }
    set(call.self, call.selfType, pointer,
        isUnique(source.type) && !key.is(0) ? api_.lost(PointerType) : key);
    if (!isUnique(source.type) && !isWeak(call.selfType) && !moves) retain(key);
  }

  /// A unique pointer that was given none makes one of its own type.
  std::optional<Argument> deleterOf(const Owned &owned, QualType holder) {
    const QualType type = isUnique(holder) ? ApiContext::typeArgument(holder, 1) : QualType();
    if (owned.deleter || type.isNull() || api_.className(type) == "std::default_delete")
      return owned.deleter;
    return Argument{api_.allocateTyped(Space::Pageable, "functor", type, Fill::Lost), type, true};
  }

  void drop(Term key, Term pointer, QualType holder) {
    if (key.is(0)) return;
    const auto found = owned_.find(key);
    const Owned owned =
        found != owned_.end() ? found->second : Owned{pointer, ApiContext::typeArgument(holder, 0)};
    Term owners = api_.constant(0);
    if (!isUnique(holder)) api_.poke(key, owners = api_.peek(key) - 1);
    if (owners.range().low > 0) return;
    const std::optional<Argument> deleter = deleterOf(owned, holder);
    // Where it is not known that this is the last owner, freeing would be a guess, and so would
    // leaving out a deleter that waits.
    if (found == owned_.end() || !owners.is(0)) {
      if (deleter) api_.emit(Unfollowed{api_.reachableFrom(std::array{pointer}), true});
      if (!owned.type.isNull()) api_.destroyAll(pointer, ApiContext::elementOf(owned.type), {});
    } else if (!deleter) {
      destroy(owned);
    } else if (!invoke(api_, *deleter,
                       std::array{Argument{owned.pointer, api_.context().VoidPtrTy}})) {
      api_.emit(Unfollowed{{owned.pointer}, true, true});
    }
  }

  void destroy(const Owned &owned) {
    const QualType element = ApiContext::elementOf(owned.type);
    const MemoryObject *array = api_.objectOf(owned.pointer);
    if (!owned.type->isArrayType())
      api_.destroyObject(owned.pointer, element);
    else
      api_.destroyAll(owned.pointer, element,
                      array && array->size
                          ? floorDiv(array->size, api_.constant(api_.sizeOf(element)))
                          : Term());
    api_.release(owned.pointer, HostUse::Kind::Free);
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
  /// By key.
  TermMap<Owned> owned_;
};

} // namespace

void addOwners(ApiContext &api) {
  const auto owners = std::make_shared<Owners>(api);
  for (const std::string type : {"std::unique_ptr::", "std::shared_ptr::", "std::weak_ptr::"})
    for (const char *member : {"*", "(copy)", "(assign)", "(destructor)"})
      api.on(type + member, [owners](Call &call) { return owners->pointerMember(call); });
  api.on("std::make_unique std::make_shared", [owners](Call &call) { return owners->make(call); });
  api.on("std::static_pointer_cast std::dynamic_pointer_cast std::const_pointer_cast",
         [owners](Call &call) { return owners->cast(call); });
}

} // namespace hetcheck
