#include "Driver/BuildFiles/BuildFiles.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>

// Each of the tools reads the input as the one build file of a scratch project.
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  llvm::SmallString<128> folder;
  if (llvm::sys::fs::createUniqueDirectory("hetcheck-fuzz", folder)) __builtin_trap();
  const std::string root = canonicalPath(folder.str());
  for (const char *name : {"CMakeLists.txt", "Makefile", "meson.build", "setup.py"})
    std::ofstream(joinPath(root, name)).write(data, static_cast<std::streamsize>(size));
  BuildFiles().factsOf(joinPath(root, "a.cu"), root);
  if (llvm::sys::fs::remove_directories(root)) __builtin_trap();
  return 0;
}
