// The C and C++ standard libraries, and the compiler's built-in functions.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addStandard(ApiContext &api);

/// std::thread, std::async and POSIX threads.
void addThreads(ApiContext &api);

/// The parts of addStandard.
void addBuiltins(ApiContext &api);
void addCLibrary(ApiContext &api);
void addOptionParsers(ApiContext &api);
void addVector(ApiContext &api);
void addOwners(ApiContext &api);
void addAlgorithms(ApiContext &api);
void addIterators(ApiContext &api);
void addMaps(ApiContext &api);
void addCallables(ApiContext &api);

/// A model of the operators of a class that holds a pointer in its first word, and acts like it.
/// Its first template argument is the element.
Outcome iteratorMember(Call &call);

/// The elements of a longer container are not constructed one by one.
inline constexpr Int MaxElements = 64;
/// Constructs an element of a container, as its allocator would.
void constructElement(ApiContext &api, Term address, clang::QualType type,
                      std::span<const Argument> arguments);
/// Makes room for `count` more elements at the end of a sequence, and returns their address. Null
/// for another kind of container.
Term appendTo(ApiContext &api, const Argument &container, Term count);

/// A copy of an argument that outlives the call. An array decays.
Argument keep(ApiContext &api, const Argument &argument);
/// Like ApiContext::invoke, but also through std::function, std::bind and std::ref.
std::optional<Term> invoke(ApiContext &api, const Argument &callable,
                           std::span<const Argument> arguments, Term result = {});

/// A model of a function of numbers, by its name without namespace: `min`, `clamp`, `popcount`,
/// `sqrtf` and the rest. It passes over calls that are given a pointer.
Outcome numericCall(Call &call);

/// The elements of a std::vector, std::array, std::span, std::initializer_list or C array.
struct Elements {
  Term address, count;
  clang::QualType type;
};
std::optional<Elements> elementsOf(ApiContext &api, const Argument &container);
/// What a pointer, a smart pointer or an iterator of one of those containers points at; null for
/// anything else.
Term pointerIn(ApiContext &api, const Argument &argument);

/// For the member `swap` of a vector whose first two words are its address and its length.
void swapVectors(Call &call);

} // namespace hetcheck
