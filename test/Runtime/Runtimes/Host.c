// Carries out its arguments in pairs, and prints what the calls return on one line.
//   local|global|lazy LIBRARY   opens the library
//   close LIBRARY               closes it
//   FUNCTION LIBRARY            calls a function of a library that is loaded
//   probe SYMBOL                calls what dlsym finds in the global scope
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static int modeOf(const char *verb) {
  if (strcmp(verb, "local") == 0) return RTLD_NOW;
  if (strcmp(verb, "global") == 0) return RTLD_NOW | RTLD_GLOBAL;
  return strcmp(verb, "lazy") == 0 ? RTLD_LAZY : 0;
}

int main(int argc, char **argv) {
  printf("reached");
  for (int index = 1; index + 1 < argc; index += 2) {
    const char *verb = argv[index];
    const char *name = argv[index + 1];
    if (strcmp(verb, "probe") == 0) {
      printf(" %d", ((int (*)(void *))dlsym(RTLD_DEFAULT, name))(NULL));
      continue;
    }
    void *library = dlopen(name, modeOf(verb) ? modeOf(verb) : RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return 2;
    if (modeOf(verb)) continue;
    if (strcmp(verb, "close") == 0)
      dlclose(library);
    else
      printf(" %d", ((int (*)(void))dlsym(library, verb))());
    dlclose(library);
  }
  printf("\n");
  return 0;
}
