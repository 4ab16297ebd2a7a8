#include "Next.h"

#include "Binding.h"
#include "Hook.h"

#include <utility>

#include <dlfcn.h>

namespace hetcheck::runtime {
namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local const void *callee = nullptr;

/// Rises when a library is unloaded, since another may then take its addresses.
constinit std::atomic<std::uint64_t> epoch = 0;

/// Stands for the object of code that belongs to none, so that a route covers its neighbours too.
LoadedObject pageAt(const void *code) {
  constexpr std::uintptr_t size = 4096;
  const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(code) / size * size;
  return {.begin = begin, .end = begin + size};
}

} // namespace

struct NextFunction::Route {
  const LoadedObject from;
  std::atomic<void *> function;
  std::atomic<bool> isSettled;
  /// When `from` was last seen at its addresses.
  std::atomic<std::uint64_t> epoch;
  Route *next;
};

const void *keepLoaded(void *address) {
  Dl_info library{};
  dladdr(address, &library);
  if (void *handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
    dlclose(handle);
  return library.dli_fbase;
}

Callee::Callee(const void *function) : outer_(std::exchange(callee, function)) {}
Callee::~Callee() { callee = outer_; }
const void *Callee::current() { return callee; }

void *NextFunction::find(const void *code, Purpose purpose) {
  // A runtime's tail call to another of its entry points returns straight into the outer hook.
  if (isInShim(code)) code = callee;
  const std::uint64_t now = epoch;
  for (const Route *route = routes_; route; route = route->next)
    if (route->from.holds(code) && route->epoch == now) return route->function;
  void *function = nullptr;
  harmlessly([&] { function = lookUp(code, purpose); });
  return function;
}

void *NextFunction::lookUp(const void *code, Purpose purpose) {
  const std::uint64_t now = epoch;
  const LoadedObjects objects = loadedObjects();
  const LoadedObject *object = objectAt(objects, code);
  const LoadedObject from = object ? *object : pageAt(code);
  Route *route = routes_;
  while (route && (route->from.begin != from.begin || route->from.end != from.end ||
                   route->from.path != from.path || route->from.needed != from.needed))
    route = route->next;
  if (route && route->isSettled) {
    route->epoch = now;
    return route->function;
  }

  const Binding binding = purpose == Purpose::Call ? bindCall(objects, object, name_, version_)
                                                   : bindBeside(objects, object, name_);
  if (binding.function) keepLoaded(binding.function);
  // Leave no error of ours for the program to find.
  dlerror();
  if (!binding.function) return nullptr;
  if (route) {
    route->function = binding.function;
    route->isSettled = binding.isSettled;
    route->epoch = now;
  } else {
    route = new Route{from, binding.function, binding.isSettled, now, routes_};
    while (!routes_.compare_exchange_weak(route->next, route)) continue;
  }
  return binding.function;
}

// Asking the loader at every call whether it has unloaded anything would take its lock.
[[gnu::visibility("default")]] int closeHook(void *handle) __asm__("dlclose");
int closeHook(void *handle) {
  static constinit std::atomic<int (*)(void *)> next = nullptr;
  if (!next) next = reinterpret_cast<int (*)(void *)>(dlsym(RTLD_NEXT, "dlclose"));
  const std::uint64_t before = unloadCount();
  const int status = next.load()(handle);
  if (unloadCount() != before) ++epoch;
  return status;
}

} // namespace hetcheck::runtime
