#include "hetcheck/Frontend/Toolchain.h"

#include "Compiler.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace hetcheck {
namespace {

struct SdkSigns {
  std::string Toolchain::*root;
  /// Below the SDK's `include`.
  const char *header;
  std::vector<const char *> variables;
  std::vector<const char *> compilers;
  std::vector<const char *> usualRoots;
};

std::vector<SdkSigns> sdkSigns() {
  return {
      {&Toolchain::cuda,
       "cuda_runtime.h",
       {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT"},
       {"nvcc"},
       {"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"}},
      {&Toolchain::hip,
       "hip/hip_runtime.h",
       {"HIP_PATH", "ROCM_PATH"},
       {"hipcc"},
       {"/opt/rocm", "/usr"}},
      {&Toolchain::sycl,
       "sycl/sycl.hpp",
       {"HETCHECK_DPCPP_ROOT", "DPCPP_ROOT", "DPCPP_HOME", "CMPLR_ROOT"},
       {"icpx", "dpcpp"},
       {"/opt/intel/oneapi/compiler/latest"}},
      {&Toolchain::openCl, "CL/cl.h", {"OPENCL_ROOT", "OCL_ROOT"}, {}, {"/usr", "/usr/local"}},
      // Celerity's headers need those of its own build, so only a command line can supply them.
      {&Toolchain::celerity, "celerity.h", {}, {}, {}},
  };
}

bool holds(const std::string &folder, std::string_view name) {
  return !folder.empty() && llvm::sys::fs::exists(joinPath(folder, name));
}

bool isRoot(const std::string &folder, const SdkSigns &signs) {
  return holds(folder, joinPath("include", signs.header));
}

std::string rootOfCompiler(const std::string &compiler) {
  return parentPath(parentPath(canonicalPath(compiler)));
}

std::string findSdk(const SdkSigns &signs) {
  std::vector<std::string> candidates;
  for (const char *variable : signs.variables)
    if (auto value = llvm::sys::Process::GetEnv(variable)) candidates.push_back(*value);
  for (const char *compiler : signs.compilers)
    if (auto path = llvm::sys::findProgramByName(compiler))
      candidates.push_back(rootOfCompiler(*path));
  llvm::append_range(candidates, signs.usualRoots);
  for (const std::string &candidate : candidates)
    if (isRoot(candidate, signs)) return canonicalPath(candidate);
  return {};
}

std::string findResources() {
  const std::string prefix = rootOfCompiler(llvm::sys::fs::getMainExecutable("", nullptr));
  for (const std::string &folder :
       {joinPath(prefix, "lib/hetcheck/clang"), std::string(HETCHECK_CLANG_RESOURCES)})
    if (holds(folder, "include/stddef.h")) return canonicalPath(folder);
  return {};
}

} // namespace

Toolchain Toolchain::discover(bool useSdks) {
  Toolchain toolchain;
  toolchain.resources = findResources();
  for (const std::string &folder : defaultIncludeFolders(toolchain.resources)) {
    if (!llvm::sys::fs::is_directory(folder)) continue;
    toolchain.standardFolders.push_back(canonicalPath(folder));
    toolchain.hasCHeaders |= holds(folder, "stdio.h");
    toolchain.hasCxxHeaders |= holds(folder, "vector");
  }
  toolchain.usesSdks = useSdks;
  if (useSdks)
    for (const SdkSigns &signs : sdkSigns()) toolchain.*signs.root = findSdk(signs);
  return toolchain;
}

Toolchain Toolchain::adaptedTo(const Flags &flags) const {
  Toolchain result = *this;
  if (!usesSdks) return result;
  for (const SdkSigns &signs : sdkSigns()) {
    if (flags.compiler.starts_with('/') && !signs.compilers.empty())
      if (const std::string root = rootOfCompiler(flags.compiler);
          root != "/usr" && isRoot(root, signs))
        result.*signs.root = root;
    for (const IncludeFolder &folder : llvm::reverse(flags.folders)) {
      if (!holds(folder.path, signs.header)) continue;
      // Clang needs a whole CUDA installation, not only its headers.
      const std::string root = parentPath(folder.path);
      if (signs.root != &Toolchain::cuda || holds(root, "bin")) result.*signs.root = root;
    }
  }
  return result;
}

} // namespace hetcheck
