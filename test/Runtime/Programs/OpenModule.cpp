// Opens a library privately, as an interpreter opens a module, runs its `main` and closes it;
// twice.
//   open-module local|deep LIBRARY ARGS...
// With `deep`, the library binds to its own dependencies first, and so past a preloaded shim.
#include <cstdio>
#include <cstring>

#include <dlfcn.h>

int main(int argc, char **argv) {
  int status = 0;
  for (int round = 0; round < 2 && argc > 2; ++round) {
    void *module = dlopen(argv[2], RTLD_NOW | (std::strcmp(argv[1], "deep") ? 0 : RTLD_DEEPBIND));
    if (!module) return std::puts(dlerror()), 2;
    status |= reinterpret_cast<int (*)(int, char **)>(dlsym(module, "main"))(argc - 2, argv + 2);
    dlclose(module);
  }
  return status;
}
