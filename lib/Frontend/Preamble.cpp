#include "hetcheck/Frontend/Preamble.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

/// A file that includes one of these gets them all. Each is costly, and they have much in common.
constexpr std::string_view standardHeaders[] = {
    "algorithm", "array",     "chrono", "fstream",       "functional", "iomanip",
    "iostream",  "map",       "memory", "numeric",       "random",     "set",
    "sstream",   "stdexcept", "string", "unordered_map", "vector"};

constexpr std::string_view wholeStandardLibrary = "bits/stdc++.h";

/// Any header of Thrust brings in most of CUB and costs nearly as much as all these, so its users
/// share them, whichever they ask for.
constexpr std::string_view thrustHeaders[] = {"thrust/device_vector.h",
                                              "thrust/execution_policy.h",
                                              "thrust/host_vector.h",
                                              "thrust/reduce.h",
                                              "thrust/scan.h",
                                              "thrust/sort.h",
                                              "cub/cub.cuh"};
constexpr std::string_view thrustUsers[] = {"thrust/", "cub/cub.cuh", "cub/device/"};

/// Prefixes of costly SDK headers that only some files want.
constexpr std::string_view heavyHeaders[] = {
    "cuda/",    "cub/",        "thrust/",       "cooperative_groups/", "mma.h",
    "cuda_fp",  "cuda_bf16.h", "cublas_v2.h",   "curand_kernel.h",     "hipcub/",
    "rocprim/", "CL/cl2.hpp",  "CL/opencl.hpp", "sycl/ext/",           "dpct/"};

/// Portable programs include these under an #if that holds whenever they are CUDA.
constexpr std::string_view usualCudaHeaders[] = {"cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h",
                                                 "cublas_v2.h"};

/// Prefixes of PyTorch's headers, which bring in much of the standard library and the half types.
constexpr std::string_view torchHeaders[] = {"torch/", "ATen/", "c10/"};
constexpr std::string_view halfHeaders[] = {"cuda_bf16.h", "cuda_fp16.h"};

/// Prefixes of the macros by which a program configures an SDK before it includes it.
constexpr std::string_view sdkSettings[] = {
    "CL_",        "SYCL_",    "SYCL2020_", "__SYCL_", "DPCT_",    "ACPP_",      "CELERITY_",
    "SPDLOG_",    "THRUST_",  "CUB_",      "CCCL_",   "_CCCL",    "LIBCUDACXX", "_LIBCUDACXX",
    "__CUDA_NO_", "CUDA_NO_", "__HIP_",    "_CG_",    "CUDA_API_"};

bool startsWithAny(std::string_view name, std::span<const std::string_view> prefixes) {
  return llvm::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// The includes that come before any macro that could change what they declare.
std::vector<const Directive *> movableIncludes(std::span<const Directive> directives) {
  std::vector<const Directive *> includes;
  bool isConfigured = false;
  for (const Directive &directive : directives) {
    if (directive.name.starts_with("_GLIBCXX") || directive.name.starts_with("_LIBCPP")) break;
    if (!directive.isInclude())
      isConfigured |= startsWithAny(directive.name, sdkSettings);
    else if (!isConfigured || llvm::is_contained(standardHeaders, directive.name))
      includes.push_back(&directive);
  }
  return includes;
}

} // namespace

Preamble choosePreamble(const Compilation &command, std::span<const Directive> directives) {
  Preamble preamble;
  if (command.language == Language::C || command.language == Language::OpenCl ||
      command.flags.isForNvrtc)
    return preamble;
  bool standard = false;
  bool sycl = false;
  bool celerity = false;
  bool groups = false;
  bool thrust = false;
  bool torch = false;
  for (const Directive *include : movableIncludes(directives)) {
    const std::string &name = include->name;
    standard |= llvm::is_contained(standardHeaders, name);
    torch |= startsWithAny(name, torchHeaders);
    // Programs choose between the spellings of SYCL's header with an #if.
    sycl |= featuresOfHeader(name).has(Feature::Sycl) && command.language == Language::Cxx;
    if (include->isConditional &&
        !(command.language == Language::Cuda && llvm::is_contained(usualCudaHeaders, name)))
      continue;
    celerity |= name == "celerity.h";
    if (name == wholeStandardLibrary && !llvm::is_contained(preamble.own, name))
      preamble.own.push_back(name);
    if (!command.toolchain.usesSdks) continue;
    if (command.language == Language::Cuda &&
        (name == "cooperative_groups.h" || name == "cooperative_groups/reduce.h"))
      groups = true;
    else if (command.language == Language::Cuda && !command.toolchain.cuda.empty() &&
             startsWithAny(name, thrustUsers))
      thrust = true;
    else if (startsWithAny(name, heavyHeaders) && !llvm::is_contained(preamble.own, name))
      preamble.own.push_back(name);
  }
  if (torch && command.language == Language::Cuda && command.toolchain.usesSdks)
    for (const std::string_view name : halfHeaders)
      if (!llvm::is_contained(preamble.own, name)) preamble.own.emplace_back(name);
  // CUDA's headers stand on their own, so files that list them in another order can share them.
  if (command.language == Language::Cuda) llvm::sort(preamble.own);
  // Each list has the cheaper ones too, so that a project needs few.
  groups |= thrust;
  if (standard || torch || sycl || celerity || groups)
    preamble.common.assign(std::begin(standardHeaders), std::end(standardHeaders));
  if (celerity)
    preamble.common.emplace_back("celerity.h");
  else if (sycl)
    preamble.common.emplace_back("sycl/sycl.hpp");
  if (groups)
    preamble.common.insert(preamble.common.end(),
                           {"cooperative_groups.h", "cooperative_groups/reduce.h"});
  if (thrust)
    preamble.common.insert(preamble.common.end(), std::begin(thrustHeaders),
                           std::end(thrustHeaders));
  return preamble;
}

} // namespace hetcheck
