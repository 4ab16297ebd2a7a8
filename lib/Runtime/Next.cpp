#include "Next.h"

#include "Hook.h"
#include "Process.h"

#include <map>

#include <dlfcn.h>
#include <link.h>

namespace hetcheck::runtime {
namespace {

/// Functions of privately opened libraries, by call site: two plug-ins may each bring their own
/// copy of a runtime.
struct PrivateFunctions {
  std::map<std::pair<const NextFunction *, void *>, void *> bySite;
};

Dl_info libraryAt(void *address) {
  Dl_info info{};
  dladdr(address, &info);
  return info;
}

/// Looks in a loaded library and in those that it needs.
void *findFrom(const char *library, const char *name) {
  void *handle = library ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (!handle) return nullptr;
  void *function = dlsym(handle, name);
  dlclose(handle);
  const void *shim = libraryAt(reinterpret_cast<void *>(&findFrom)).dli_fbase;
  return function && libraryAt(function).dli_fbase != shim ? function : nullptr;
}

/// For a caller that is hidden by a tail call, or that is linked with the shim itself.
void *findAnywhere(const char *name) {
  std::vector<std::string> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info *info, std::size_t, void *list) {
        harmlessly(
            [&] { static_cast<std::vector<std::string> *>(list)->emplace_back(info->dlpi_name); });
        return 0;
      },
      &libraries);
  for (const std::string &library : libraries)
    if (void *function = findFrom(library.c_str(), name)) return function;
  return nullptr;
}

} // namespace

const void *keepLoaded(void *address) {
  const Dl_info library = libraryAt(address);
  if (void *handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
    dlclose(handle);
  return library.dli_fbase;
}

void *NextFunction::lookUp(void *caller) {
  void *function = nullptr;
  harmlessly([&] {
    auto &bySite = immortal<PrivateFunctions>().bySite;
    {
      const auto lock = lockTables();
      if (const auto known = bySite.find({this, caller}); known != bySite.end()) {
        function = known->second;
        return;
      }
    }
    function = dlsym(RTLD_NEXT, name_);
    global_ = function;
    if (!function) function = findFrom(libraryAt(caller).dli_fname, name_);
    if (!function) function = findAnywhere(name_);
    if (function) keepLoaded(function);
    // Leave no error of ours for the program to find.
    dlerror();
    const auto lock = lockTables();
    if (function) bySite[{this, caller}] = function;
  });
  return function;
}

} // namespace hetcheck::runtime
