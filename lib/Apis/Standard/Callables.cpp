// std::function and std::bind. The first word of each is a handle for what it has kept.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

/// By handle: the callable, and then the arguments that are bound to it.
struct Kept : TermMap<std::vector<Argument>> {};

bool isBinder(StringRef name) { return name == "std::_Bind" || name == "std::_Bind_result"; }

Argument unwrapped(ApiContext &api, const Argument &argument) {
  if (api.className(argument.type) != "std::reference_wrapper") return argument;
  return {api.peek(argument.term, PointerType),
          ApiContext::typeArgument(argument.type, 0).getUnqualifiedType(), true};
}

Term hold(ApiContext &api, Term holder, std::span<const Argument> arguments) {
  const bool isEmpty = arguments.empty() || arguments[0].type->isNullPtrType();
  const Term handle = isEmpty ? api.constant(0) : api.newHandle("function");
  std::vector<Argument> kept;
  for (const Argument &argument : arguments) {
    kept.push_back(keep(api, argument));
    // So that code which is not followed is seen to reach it.
    if (!isEmpty)
      api.poke(handle + Int(kept.size() - 1) * PointerType.bytes, kept.back().term, PointerType);
  }
  if (!isEmpty) api.shared<Kept>()[handle] = std::move(kept);
  api.poke(holder, handle, PointerType);
  return holder;
}

/// A copy has a functor of its own, whose state then changes apart.
Outcome copyHolder(Call &call) {
  ApiContext &api = call.api;
  const Term handle = api.peek(call.address(0), PointerType);
  const Kept &all = api.shared<Kept>();
  const auto found = all.find(handle);
  if (found == all.end() || call.callee->getParamDecl(0)->getType()->isRValueReferenceType())
    return api.poke(call.self, handle, PointerType), call.self;
  return hold(api, call.self, std::vector(found->second));
}

Outcome callKept(Call &call) {
  if (const std::optional<Term> result =
          invoke(call.api, {call.self, call.selfType, true}, call.arguments, call.result))
    return result;
  call.callee = nullptr;
  return call.api.opaque(call);
}

std::optional<Term> invokeKept(ApiContext &api, std::span<const Argument> kept, bool binds,
                               std::span<const Argument> arguments, Term result) {
  if (!binds) return invoke(api, kept.front(), arguments, result);
  std::vector<Argument> passed;
  for (const Argument &bound : kept.subspan(1)) {
    const StringRef name = api.className(bound.type);
    const Int position =
        name == "std::_Placeholder" ? ApiContext::integerArgument(bound.type, 0).value_or(0) : 0;
    if (position > std::ssize(arguments) || isBinder(name)) return std::nullopt;
    passed.push_back(position > 0 ? arguments[static_cast<std::size_t>(position - 1)] : bound);
  }
  return invoke(api, kept.front(), passed, result);
}

} // namespace

Argument keep(ApiContext &api, const Argument &argument) {
  if (argument.type->isArrayType())
    return {argument.term, api.context().getArrayDecayedType(argument.type)};
  if (argument.type->isFunctionType() || !argument.isAddress) return argument;
  if (ApiContext::isScalar(argument.type))
    return {api.load(argument.term, api.scalarType(argument.type)), argument.type};
  const Term size = api.constant(api.sizeOf(argument.type));
  const Term address = api.allocateOnHeap("functor", size);
  if (argument.type.isTriviallyCopyableType(api.context()) ||
      !api.construct(address, argument.type, {&argument, 1}))
    api.copyContents(address, argument.term, size);
  return {address, argument.type, true};
}

std::optional<Term> invoke(ApiContext &api, const Argument &callable,
                           std::span<const Argument> arguments, Term result) {
  const Argument target = unwrapped(api, callable);
  const StringRef name = api.className(target.type);
  if (name != "std::function" && !isBinder(name)) {
    std::vector<Argument> plain;
    for (const Argument &argument : arguments) plain.push_back(unwrapped(api, argument));
    return api.invoke(target, plain, result);
  }
  const Kept &all = api.shared<Kept>();
  const std::vector<Target> handles =
      targetsOf(assuming(api.peek(target.term, PointerType), api.guard()));
  const auto keptBy = [&](const Target &handle) {
    return all.find(api.constant(baseOf(handle.object)));
  };
  if (handles.empty() ||
      llvm::any_of(handles, [&](const Target &handle) { return keptBy(handle) == all.end(); }))
    return std::nullopt;
  Term value;
  bool isFollowed = true;
  for (const Target &handle : handles)
    api.branch(handle.condition, [&] {
      const std::vector<Argument> kept = keptBy(handle)->second;
      const std::optional<Term> own = invokeKept(api, kept, isBinder(name), arguments, result);
      isFollowed &= own.has_value();
      if (own && *own) value = value ? ite(handle.condition, *own, value) : *own;
    });
  return isFollowed ? std::optional(value) : std::nullopt;
}

void addCallables(ApiContext &api) {
  api.on("std::function::(constructor) std::function::operator=",
         [](Call &call) { return hold(call.api, call.self, call.arguments); });
  api.on("std::bind", [](Call &call) {
    return call.result ? Outcome(hold(call.api, call.result, call.arguments)) : Outcome();
  });
  api.on("std::function::(conversion)",
         [](Call &call) { return call.api.isSet(call.api.peek(call.self, PointerType)); });
  api.on("std::function::operator() std::_Bind::operator() std::_Bind_result::operator()",
         callKept);
  api.on(
      "std::function::(copy) std::function::(assign) std::_Bind::(copy) std::_Bind_result::(copy)",
      copyHolder);
}

} // namespace hetcheck
