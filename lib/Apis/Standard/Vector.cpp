// std::vector. Whatever its real layout, its first word holds the address of its elements and its
// second their number.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

/// Longer vectors are not constructed or destroyed element by element.
constexpr Int MaxElements = 64;

class Vector {
public:
  Vector(ApiContext &api, Term self, QualType type)
      : api_(api), self_(self), element_(ApiContext::typeArgument(type, 0)),
        allocator_(ApiContext::typeArgument(type, 1)), size_(api.sizeOf(element_)) {}

  Term data() const { return api_.peek(self_, PointerType); }
  Term count() const { return api_.peek(self_ + WordType.bytes); }
  Term at(Term index) const { return data() + index * size_; }
  Term bytes(Term count) const {
    Tag tag = count.tag();
    tag.unitBytes = static_cast<std::uint16_t>(size_);
    return (count * size_).tagged(tag);
  }
  void setCount(Term count) { api_.poke(self_ + WordType.bytes, count); }

  /// A null `count` gives an empty vector that can grow.
  void create(Term count, Fill fill) {
    const Term address = api_.allocate(space(), name(), count ? bytes(count) : Term(), fill);
    api_.objectOf(address)->elementSize = static_cast<std::uint32_t>(size_);
    api_.poke(self_, address, PointerType);
    setCount(count ? count : api_.constant(0));
  }

  void createFilled(Term count, const Argument *value) {
    const bool isScalar = ApiContext::isScalar(element_);
    const bool isZero =
        value ? isScalar && scalarOf(*value).is(0) : element_.isTrivialType(api_.context());
    const bool isSmall = count.isConstant() && count.value() <= MaxElements;
    create(count, isZero     ? Fill::Zero
                  : isSmall  ? Fill::Undefined
                  : isScalar ? Fill::Data
                             : Fill::Lost);
    api_.objectOf(data())->initialised = true;
    for (Int index = 0; !isZero && isSmall && index < count.value(); ++index)
      put(at(api_.constant(index)), value ? std::span(value, 1) : std::span<const Argument>());
  }

  void createFrom(Term source, Term count) {
    create(count, Fill::Lost);
    api_.copy(data(), source, bytes(count));
  }

  void grow(Term count) {
    if (MemoryObject *object = api_.objectOf(data())) {
      object->size = {};
      object->initialised = true;
    }
    setCount(count);
  }

  void put(Term address, std::span<const Argument> arguments) {
    if (ApiContext::isScalar(element_))
      return api_.store(address, api_.scalarType(element_),
                        arguments.empty() ? api_.constant(0) : scalarOf(arguments[0]));
    if (api_.construct(address, element_, arguments)) return;
    if (arguments.size() == 1 && api_.context().hasSameUnqualifiedType(arguments[0].type, element_))
      return api_.copy(address, arguments[0].term, api_.constant(size_));
    api_.setContents(address, api_.constant(size_), Fill::Lost);
  }

  void destroy() {
    const Term length = count();
    if (element_.isDestructedType() && length.isConstant() && length.value() <= MaxElements)
      for (Int index = 0; index < length.value(); ++index)
        api_.destroy(at(api_.constant(index)), element_);
    // The program's own allocator may wait for the device before it frees.
    if (ownMethod("deallocate") && !api_.launch())
      api_.emit(Wait{.name = "the allocator", .isPromised = false});
    api_.release(data(), HostUse::Kind::Free);
  }

  /// Takes the arguments of a constructor or of `assign`.
  void fill(Call &call) {
    const std::size_t given = call.size() - (call.size() > 0 && isAllocator(call.arguments.back()));
    if (given == 0) return create({}, Fill::Undefined);
    if (call.arguments[0].type->isIntegralOrEnumerationType())
      return createFilled(call.value(0), given > 1 ? &call.arguments[1] : nullptr);
    if (const std::optional<Elements> list =
            given == 1 ? elementsOf(api_, call.arguments[0]) : std::nullopt)
      return createFrom(list->address, list->count);
    const Term first = pointerIn(api_, call.arguments[0]);
    const Term last = given == 2 ? pointerIn(api_, call.arguments[1]) : Term();
    const QualType iterator = call.arguments[0].type;
    const QualType pointer =
        iterator->isPointerType() ? iterator : ApiContext::typeArgument(iterator, 0);
    if (first && last && !pointer.isNull() && pointer->isPointerType() &&
        api_.sizeOf(pointer->getPointeeType()) == size_)
      return createFrom(first, floorDiv(last - first, api_.constant(size_)));
    create(api_.lost(UnsignedType), Fill::Lost);
  }

private:
  bool isAllocator(const Argument &argument) const {
    return !allocator_.isNull() && api_.context().hasSameUnqualifiedType(argument.type, allocator_);
  }

  Term scalarOf(const Argument &argument) const {
    if (!ApiContext::isScalar(argument.type)) return api_.lost(api_.scalarType(element_));
    return api_.arithmetic().convert(api_.digest(argument), api_.scalarType(argument.type),
                                     api_.scalarType(element_));
  }

  /// That of the variable, if the vector is one.
  std::string name() const {
    const MemoryObject *holder = api_.objectOf(self_);
    const bool isVariable = holder && holder->size && holder->size.is(Int(3) * WordType.bytes) &&
                            holder->space == Space::Stack && holder->name != "temporary";
    return isVariable ? holder->name : "the vector";
  }

  /// A member of the allocator that the program defines itself.
  const FunctionDecl *ownMethod(StringRef method) const {
    const CXXRecordDecl *record = allocator_.isNull() ? nullptr : allocator_->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || api_.isLibrary(*record)) return nullptr;
    for (const CXXMethodDecl *member : record->methods())
      if (member->getIdentifier() && member->getName() == method && member->hasBody())
        return member;
    return nullptr;
  }

  /// Another allocator may give pinned or managed memory.
  Space space() const {
    if (api_.launch()) return Space::Private;
    const StringRef allocator = api_.className(allocator_);
    if (allocator == "sycl::usm_allocator") return Space::Managed;
    if (const FunctionDecl *allocate = ownMethod("allocate")) {
      const Argument one{api_.constant(1), api_.context().getSizeType()};
      const Term sample = api_.enter(*allocate, api_.temporary(allocator_), {&one, 1});
      if (const MemoryObject *object = api_.objectOf(sample)) return object->space;
    }
    return allocator == "std::allocator" ? Space::Pageable : Space::Unknown;
  }

  ApiContext &api_;
  Term self_;
  QualType element_, allocator_;
  std::int64_t size_;
};

bool isModelled(QualType type) {
  const QualType element = ApiContext::typeArgument(type, 0);
  return !element.isNull() && !element->isBooleanType();
}

Outcome copyVector(Call &call) {
  if (!isModelled(call.selfType)) return {};
  ApiContext &api = call.api;
  Vector vector(api, call.self, call.selfType);
  Vector other(api, call.address(0), call.selfType);
  if (call.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
    api.copyContents(call.self, call.address(0), api.constant(Int(2) * WordType.bytes));
    other.create({}, Fill::Undefined);
  } else {
    vector.createFrom(other.data(), other.count());
  }
  return call.self;
}

Outcome query(Call &call, Vector &vector) {
  ApiContext &api = call.api;
  const StringRef name = call.name;
  if (name == "operator[]" || name == "at") return vector.at(call.value(0));
  if (name == "data" || name == "front") return vector.data();
  if (name == "back") return vector.at(vector.count() - 1);
  if (name == "size") return vector.count();
  if (name == "empty") return negation(vector.count());
  if (name == "begin" || name == "cbegin" || name == "end" || name == "cend") {
    api.poke(call.result, name.ends_with("end") ? vector.at(vector.count()) : vector.data(),
             PointerType);
    return Done;
  }
  return std::nullopt;
}

Outcome vectorMember(Call &call) {
  if (!call.self) {
    if (call.size() != 2 || (call.name != "operator==" && call.name != "operator!=")) return {};
    for (const Argument &side : call.arguments)
      if (const std::optional<Elements> elements = elementsOf(call.api, side))
        call.api.touch(elements->address, elements->count * call.api.sizeOf(elements->type),
                       AccessKind::Read);
    return call.api.lost(BoolType);
  }
  if (!isModelled(call.selfType)) return {};
  ApiContext &api = call.api;
  Vector vector(api, call.self, call.selfType);
  if (const Outcome answer = query(call, vector)) return answer;
  const StringRef name = call.name;
  if (name == "(constructor)" || name == "assign" || name == "operator=") {
    vector.fill(call);
    return call.self;
  }
  if (name == "push_back" || name == "emplace_back") {
    const Term slot = vector.at(vector.count());
    vector.grow(vector.count() + 1);
    vector.put(slot, call.arguments);
    return slot;
  }
  if (name == "resize" && vector.count().is(0)) {
    vector.createFilled(call.value(0), call.size() > 1 ? &call.arguments[1] : nullptr);
  } else if (name == "resize") {
    vector.grow(call.value(0));
    api.setContents(vector.data(), {}, Fill::Lost);
  } else if (name == "clear" || name == "pop_back") {
    vector.setCount(name == "clear" ? api.constant(0) : vector.count() - 1);
  } else if (name == "reserve") {
    vector.grow(vector.count());
  } else if (name == "swap") {
    const Term size = api.constant(Int(2) * WordType.bytes);
    const Term spare = api.temporary(call.selfType);
    api.copyContents(spare, call.self, size);
    api.copyContents(call.self, call.address(0), size);
    api.copyContents(call.address(0), spare, size);
  } else if (name != "(destructor)") {
    return std::nullopt;
  } else {
    vector.destroy();
  }
  return Done;
}

} // namespace

std::optional<Elements> elementsOf(ApiContext &api, const Argument &container) {
  if (const ConstantArrayType *array = api.context().getAsConstantArrayType(container.type))
    return Elements{container.term, api.constant(array->getZExtSize()), array->getElementType()};
  const StringRef name = api.className(container.type);
  const QualType element = ApiContext::typeArgument(container.type, 0);
  if (element.isNull()) return std::nullopt;
  const std::optional<Int> length = ApiContext::integerArgument(container.type, 1);
  if (name == "std::array" && length)
    return Elements{container.term, api.constant(*length), element};
  if (name != "std::span" && name != "std::initializer_list" &&
      (name != "std::vector" || !isModelled(container.type)))
    return std::nullopt;
  const bool isFixed = length && *length != WordType.range().high;
  return Elements{api.peek(container.term, PointerType),
                  isFixed ? api.constant(*length) : api.peek(container.term + WordType.bytes),
                  element};
}

Term pointerIn(ApiContext &api, const Argument &argument) {
  if (argument.type->isArrayType()) return argument.term;
  const StringRef name = api.className(argument.type);
  if (!argument.type->isPointerType() && name != "__gnu_cxx::__normal_iterator" &&
      name != "std::unique_ptr" && name != "std::shared_ptr")
    return {};
  return argument.isAddress ? api.peek(argument.term, PointerType) : argument.term;
}

void addVector(ApiContext &api) {
  api.on("std::vector::* std::vector::(destructor)", vectorMember);
  api.on("std::vector::(copy) std::vector::(assign)", copyVector);
}

} // namespace hetcheck
