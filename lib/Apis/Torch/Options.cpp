#include "Options.h"

#include "Torch.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck::torch {
using namespace clang;
namespace {

constexpr Int Unset = -2;
constexpr Int ChannelsLast = 2;
constexpr ScalarType MetaType{ScalarType::Kind::Integer, 2, false};
constexpr std::array Fields{&Options::device, &Options::index, &Options::dtype, &Options::isPinned,
                            &Options::isPermuted};

/// The name of a class or an enumeration without its namespace, which differs between releases.
StringRef kindOf(QualType type) {
  const TagDecl *tag = type.isNull() ? nullptr : type->getAsTagDecl();
  return tag && tag->getIdentifier() ? tag->getName() : StringRef();
}

bool holdsAll(StringRef kind) {
  return kind == "TensorOptions" || kind == "DeprecatedTypeProperties";
}

std::optional<Int> deviceNamed(StringRef name) {
  return llvm::StringSwitch<std::optional<Int>>(name)
      .Case("cpu", Cpu)
      .Case("cuda", Cuda)
      .Case("hip", 6)
      .Case("xpu", 12)
      .Case("mps", 13)
      .Case("meta", 14)
      .Case("privateuseone", LastDevice)
      .Default(std::nullopt);
}

Term isAnyOf(Term value, std::initializer_list<Int> numbers) {
  Term any = value.terms().constant(0);
  for (const Int number : numbers) any = either(any, eq(value, value.terms().constant(number)));
  return any;
}

Options optionsOf(ApiContext &api, const Argument &argument) {
  const StringRef kind = kindOf(argument.type);
  const auto number = [&] {
    return argument.isAddress ? api.peek(argument.term, api.scalarType(argument.type))
                              : argument.term;
  };
  if (kind == "ScalarType") return {.dtype = number()};
  if (kind == "DeviceType") return {.device = number(), .index = api.constant(-1)};
  if (kind == "MemoryFormat") return {.isPermuted = le(api.constant(ChannelsLast), number())};
  if (kind == "TypeMeta") return {.dtype = api.peek(argument.term, MetaType)};
  if (kind == "Device")
    return {api.peek(argument.term, ByteType), api.peek(argument.term + 1, ByteType)};
  Options options;
  if (holdsAll(kind))
    for (const auto [offset, field] : llvm::enumerate(Fields))
      if (const Term value = api.peek(argument.term + Int(offset), ByteType); !value.is(Unset))
        options.*field = value;
  return options;
}

/// Builds a Device, a TypeMeta or options from the object and the arguments of a call.
Outcome build(Call &call, Options options) {
  ApiContext &api = call.api;
  for (const Argument &argument : call.arguments) {
    const Argument value = unwrap(api, argument).first;
    if (call.name == "pinned_memory")
      options.isPinned = value.isAddress ? api.peek(value.term, BoolType) : value.term;
    else if (value.type->isIntegerType() && !value.type->isBooleanType() &&
             !value.type->isEnumeralType())
      options.index = api.digest(value);
    else if (kindOf(value.type) == "basic_string" || value.type->isArrayType() ||
             value.type->isPointerType())
      options.device = api.lost(ByteType);
    options.take(api, argument);
  }
  // The type of `dtype<float>()` and `TypeMeta::Make<float>()` is not followed.
  if (call.size() == 0 && call.name != "(constructor)" && call.callee->getPrimaryTemplate())
    options.dtype = api.lost(ByteType);
  options.store(api, call.result, call.resultType);
  return Done;
}

Outcome compare(Call &call) {
  ApiContext &api = call.api;
  if (call.size() + (call.self ? 1 : 0) != 2) return std::nullopt;
  const Options left =
      optionsOf(api, call.self ? Argument{call.self, call.selfType, true} : call.arguments[0]);
  const Options right = optionsOf(api, call.arguments.back());
  Term isSame;
  for (const auto field : {&Options::device, &Options::index, &Options::dtype})
    if (left.*field && right.*field)
      isSame = both(isSame ? isSame : api.constant(1), eq(left.*field, right.*field));
  if (!isSame) return std::nullopt;
  return call.name == "operator==" ? isSame : negation(isSame);
}

} // namespace

std::pair<Argument, Term> unwrap(ApiContext &api, const Argument &argument) {
  const QualType held = ApiContext::typeArgument(argument.type, 0);
  if (api.className(argument.type) != "std::optional" || held.isNull())
    return {argument, api.constant(1)};
  return {{argument.term, held.getUnqualifiedType(), true},
          truth(api.peek(argument.term + api.sizeOf(held), BoolType))};
}

void Options::take(ApiContext &api, const Argument &argument) {
  const auto [value, isGiven] = unwrap(api, argument);
  if (isGiven.is(0)) return;
  const Options given = optionsOf(api, value);
  for (const auto field : Fields) {
    if (!(given.*field)) continue;
    const Term applies = both(isGiven, ne(given.*field, api.constant(Unset)));
    this->*field = ite(applies, given.*field, this->*field ? this->*field : api.constant(Unset));
  }
}

void Options::store(ApiContext &api, Term address, QualType type) const {
  const auto orElse = [&](Term value, Int usual) { return value ? value : api.constant(usual); };
  const StringRef kind = kindOf(type);
  if (kind == "TypeMeta") return api.poke(address, orElse(dtype, Float), MetaType);
  if (kind == "Device") {
    api.poke(address, orElse(device, Cpu), ByteType);
    return api.poke(address + 1, orElse(index, -1), ByteType);
  }
  for (const auto [offset, field] : llvm::enumerate(Fields))
    api.poke(address + Int(offset), orElse(this->*field, Unset), ByteType);
}

Term itemSize(ApiContext &api, Term dtype) {
  dtype = assuming(dtype, api.guard());
  Term size = api.constant(1);
  size = ite(isAnyOf(dtype, {2, 5, 15, 22, 27}), api.constant(2), size);
  size = ite(isAnyOf(dtype, {3, 6, 8, 14, 28}), api.constant(4), size);
  size = ite(isAnyOf(dtype, {4, 7, 9, 29}), api.constant(8), size);
  return assuming(ite(isAnyOf(dtype, {10}), api.constant(16), size), api.guard());
}

Outcome queryOptions(Call &call, const Options &options) {
  ApiContext &api = call.api;
  StringRef name = call.name;
  const Term device = options.device ? options.device : api.constant(Cpu);
  const Term dtype = options.dtype ? options.dtype : api.constant(Float);
  const StringRef result = kindOf(call.resultType);
  if (result == "ScalarType" &&
      llvm::is_contained({"scalar_type", "scalarType", "toScalarType", "typeMetaToScalarType"},
                         name))
    return dtype;
  if (result == "DeviceType" && (name == "type" || name == "device_type")) return device;
  if (call.result && (name == "dtype" || name == "device" || name == "options") &&
      !call.callee->getPrimaryTemplate() &&
      (result == "TypeMeta" || result == "Device" || holdsAll(result)))
    return options.store(api, call.result, call.resultType), Done;
  if (name == "type" && holdsAll(result)) {
    const Term properties = api.allocate(Space::Stack, "type", {});
    options.store(api, properties, call.resultType);
    return properties;
  }
  if ((name == "index" || name == "get_device") && call.resultType->isIntegerType())
    return options.index ? options.index : api.constant(-1);
  if (name == "element_size" || name == "itemsize" || name == "elementSize")
    return itemSize(api, dtype);
  if (name == "is_floating_point" || name == "isFloatingType")
    return isAnyOf(dtype, {5, 6, 7, 15, 23, 24, 25, 26, 44, 45});
  if (name == "is_complex" || name == "isComplexType") return isAnyOf(dtype, {8, 9, 10});
  if (const std::optional<Int> asked = name.consume_front("is_") ? deviceNamed(name) : std::nullopt)
    return eq(device, api.constant(*asked));
  return std::nullopt;
}

Outcome describeOptions(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "operator==" || call.name == "operator!=") return compare(call);
  const bool constructs = call.name == "(constructor)";
  Options own;
  if (!constructs && (call.self || call.size() == 1))
    own = optionsOf(api, call.self ? Argument{call.self, call.selfType, true} : call.arguments[0]);
  const bool isDescribed = own.device || own.dtype || holdsAll(kindOf(call.selfType));
  if (isDescribed && !constructs && call.size() == (call.self ? 0 : 1))
    if (const Outcome answer = queryOptions(call, own)) return answer;
  const StringRef result = kindOf(call.resultType);
  const bool builds =
      holdsAll(result) || (result == "Device" && constructs) || result == "TypeMeta";
  return builds && call.result && (constructs || isDescribed || !call.self) ? build(call, own)
                                                                            : std::nullopt;
}

} // namespace hetcheck::torch
