#include "Binding.h"

#include <algorithm>

#include <dlfcn.h>

namespace hetcheck::runtime {
namespace {

struct Reference {
  const char *symbol;
  /// Empty for any.
  std::string version;
};

void *findIn(void *scope, const Reference &reference) {
  void *function = dlsym(scope, reference.symbol);
  // A definition without a version satisfies every reference, but dlvsym passes over it.
  if (!reference.version.empty() && (!function || isInShim(function) || hasVersion(function)))
    function = dlvsym(scope, reference.symbol, reference.version.c_str());
  return isInShim(function) ? nullptr : function;
}

/// Looks in a library and in those that it needs.
void *findFrom(const LoadedObject &library, const Reference &reference) {
  if (library.path.empty()) return nullptr;
  void *handle = dlopen(library.path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (!handle) return nullptr;
  void *function = findIn(handle, reference);
  dlclose(handle);
  return function;
}

void *findAnywhere(const LoadedObjects &objects, const Reference &reference) {
  for (const LoadedObject &library : objects)
    if (void *function = findFrom(library, reference)) return function;
  return nullptr;
}

/// The program, or the library whose `dlopen` brought the object in. Each object was loaded after
/// one that needs it.
const LoadedObject &rootOf(const LoadedObjects &objects, const LoadedObject &object) {
  std::vector<const LoadedObject *> users{&object};
  for (const LoadedObject *earlier = &object; earlier != objects.data();) {
    --earlier;
    if (std::ranges::any_of(users, [&](const LoadedObject *user) { return earlier->needs(*user); }))
      users.push_back(earlier);
  }
  return *users.back();
}

/// The loader searches the global scope, and then all that was opened together with the object.
void *findFor(const LoadedObjects &objects, const LoadedObject *object,
              const Reference &reference) {
  void *global = findIn(RTLD_NEXT, reference);
  void *local = object ? findFrom(rootOf(objects, *object), reference) : nullptr;
  if (!global || !local) return global ? global : local;
  // A library that came after both was not there when the object was bound.
  const LoadedObject *owner = objectAt(objects, global);
  const LoadedObject *localOwner = objectAt(objects, local);
  return owner && localOwner && owner > object && owner > localOwner ? local : global;
}

/// Whether a reference of that version binds to the hook of `hookVersion`.
bool reachesHook(const Reference &reference, const char *hookVersion) {
  if (hookVersion) return reference.version == hookVersion;
  return reference.version.empty() ||
         !isInShim(dlvsym(RTLD_DEFAULT, reference.symbol, reference.version.c_str()));
}

/// For a call that returns into an object without an import of the hook. One of the importers made
/// it, by a tail call or a function pointer, or else the hook came from dlsym.
void *findForHiddenCaller(const LoadedObjects &objects, const LoadedObject *caller,
                          const char *symbol, const char *hookVersion) {
  const Reference reference{symbol, hookVersion ? hookVersion : ""};
  const void *nearby = caller ? findFrom(rootOf(objects, *caller), reference) : nullptr;
  std::vector<void *> candidates;
  for (const LoadedObject &object : objects) {
    // Under a sanitizer the hooks refer to their own names.
    if (object.holds(reinterpret_cast<const void *>(&findForHiddenCaller))) continue;
    const auto version = importedVersion(object, symbol);
    if (!version || !reachesHook({symbol, *version}, hookVersion)) continue;
    void *function = findFor(objects, &object, {symbol, *version});
    if (!function) continue;
    if (function == nearby) return function;
    // A runtime imports its own functions, which says nothing of who uses it.
    if (!object.holds(function) && std::ranges::find(candidates, function) == candidates.end())
      candidates.push_back(function);
  }
  if (candidates.size() == 1) return candidates.front();
  if (void *function = findFor(objects, caller, reference)) return function;
  return candidates.empty() ? findAnywhere(objects, reference) : candidates.front();
}

} // namespace

Binding bindCall(const LoadedObjects &objects, const LoadedObject *caller, const char *symbol,
                 const char *version) {
  const auto imported = caller ? importedVersion(*caller, symbol) : std::nullopt;
  if (imported && (!version || *imported == version)) {
    const Reference reference{symbol, *imported};
    void *function = findFor(objects, caller, reference);
    // A library that is linked with the shim finds the shim in its own scope.
    return {function ? function : findAnywhere(objects, reference), true};
  }
  return {findForHiddenCaller(objects, caller, symbol, version)};
}

Binding bindBeside(const LoadedObjects &objects, const LoadedObject *library, const char *symbol) {
  if (void *function = library ? findFrom(*library, {symbol}) : nullptr) return {function, true};
  return bindCall(objects, library, symbol, nullptr);
}

} // namespace hetcheck::runtime
