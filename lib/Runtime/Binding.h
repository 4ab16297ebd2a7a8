// Works out which definition the dynamic loader would have chosen if the shim were not there.
#pragma once

#include "Objects.h"

namespace hetcheck::runtime {

struct Binding {
  /// Null if no loaded library has the function.
  void *function = nullptr;
  /// It holds for as long as the caller is loaded. Otherwise it rests on which others are.
  bool isSettled = false;
};

/// For a call that returns into `caller`, one of `objects` or null. `version` is that of the hook
/// that was called, or null for a hook that answers to any.
Binding bindCall(const LoadedObjects &objects, const LoadedObject *caller, const char *symbol,
                 const char *version);

/// The function in `library` or in what that needs. If it is another tool's wrapper and has none,
/// then the one that a call from there would reach.
Binding bindBeside(const LoadedObjects &objects, const LoadedObject *library, const char *symbol);

} // namespace hetcheck::runtime
