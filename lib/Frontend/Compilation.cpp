#include "hetcheck/Frontend/Compilation.h"

#include "FileSystem.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"

#include <clang/Basic/LangStandard.h>
#include <clang/Basic/OffloadArch.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using Words = std::vector<std::string>;

/// `.C` is C++ to a compiler; every other extension means the same in capitals.
std::string extensionOf(std::string_view path) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  return extension == ".C" ? ".cpp" : extension.lower();
}

bool hasExtension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return llvm::is_contained(extensions, extensionOf(path));
}

std::string embedded(std::string_view name) { return joinPath(embeddedRoot, name); }

void append(Words &words, std::initializer_list<std::string> more) {
  words.insert(words.end(), more);
}

bool usesSycl(const Compilation &command) {
  return command.features.has(Feature::Sycl) || command.features.has(Feature::Celerity);
}

/// Built-in Celerity is written against built-in SYCL.
bool usesRealSycl(const Compilation &command) {
  return !command.toolchain.sycl.empty() &&
         (!command.features.has(Feature::Celerity) || !command.toolchain.celerity.empty());
}

std::string cxxStandard(const Compilation &command) {
  const bool needs20 = command.features.has(Feature::Celerity);
  const auto *given = clang::LangStandard::getLangStandardForName(command.flags.cxxStandard);
  // The SDKs and the built-in declarations need C++17, whatever the project asks for.
  if (given && (needs20 ? given->isCPlusPlus20() : given->isCPlusPlus17()))
    return command.flags.cxxStandard;
  return needs20 || (!given && command.features.has(Feature::Cxx20)) ? "gnu++20" : "gnu++17";
}

std::string knownArchitecture(const std::string &name, const char *fallback) {
  return name.empty() || clang::StringToOffloadArch(name) == clang::OffloadArch::UNKNOWN ? fallback
                                                                                         : name;
}

void addCuda(const Compilation &command, Words &words) {
  // Relocatable code admits launches from the device.
  append(words,
         {"-xcuda", "--cuda-device-only", "-nocudalib", "-fgpu-rdc", "--no-cuda-version-check",
          "--cuda-gpu-arch=" + knownArchitecture(command.flags.cudaArchitecture, "sm_80"),
          "-Xclang", "-fcuda-allow-variadic-functions"});
  // Without the device library the driver names no version, and a launch would mean CUDA 8's call.
  append(words, {"-Xclang", "-target-sdk-version=12.0"});
  if (command.toolchain.cuda.empty())
    append(words, {"-nocudainc", "--cuda-path=" + embedded("none"), "-include",
                   embedded("builtin/cuda/cuda_runtime.h")});
  else
    append(words,
           {"--cuda-path=" + command.toolchain.cuda, "-include", embedded("prelude/nvcc.h")});
}

void addHip(const Compilation &command, Words &words) {
  const std::string architecture = knownArchitecture(command.flags.hipArchitecture, "gfx90a");
  append(words, {"-xhip", "--cuda-device-only", "-nogpulib", "-nogpuinc",
                 "--offload-arch=" + architecture});
  // Wavefronts have 64 lanes up to gfx9, and 32 from gfx10 on, whose names are a digit longer.
  const bool isNarrow =
      architecture.size() > std::string_view("gfx90a").size() && !command.flags.hasWideWavefronts;
  for (const std::string name : {"-D__AMDGCN_WAVEFRONT_SIZE", "-D__AMDGCN_WAVEFRONT_SIZE__"})
    words.push_back(name + (isNarrow ? "=32" : "=64"));
  if (command.toolchain.hip.empty())
    append(words, {"-include", embedded("builtin/hip/hip/hip_runtime.h")});
  else
    append(words, {"-isystem", joinPath(command.toolchain.resources, "include/cuda_wrappers"),
                   "-include", embedded("prelude/hipcc.h")});
}

void addOpenCl(const Compilation &command, Words &words) {
  const std::string &given = command.flags.openClStandard;
  const bool isKnown =
      llvm::is_contained({"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"}, std::string_view(given));
  append(words, {"-xcl", "--target=spir64", "-cl-std=" + (isKnown ? given : "CL2.0"), "-include",
                 embedded("prelude/opencl.h")});
}

void addLanguage(const Compilation &command, Words &words) {
  switch (command.language) {
  case Language::OpenCl: return addOpenCl(command, words);
  case Language::C: {
    const bool isKnown = clang::LangStandard::getLangStandardForName(command.flags.cStandard);
    return append(words, {"-xc", "-std=" + (isKnown ? command.flags.cStandard : "gnu17")});
  }
  case Language::Cxx: words.emplace_back("-xc++"); break;
  case Language::Cuda: addCuda(command, words); break;
  case Language::Hip: addHip(command, words); break;
  }
  words.push_back("-std=" + cxxStandard(command));
}

const char *flagOf(IncludeFolder::Kind kind) {
  switch (kind) {
  case IncludeFolder::Kind::Quoted: return "-iquote";
  case IncludeFolder::Kind::Angled: return "-I";
  case IncludeFolder::Kind::System: return "-isystem";
  case IncludeFolder::Kind::Guessed:
  case IncludeFolder::Kind::After: return "-idirafter";
  }
  return "-I";
}

bool isSdkFolder(const std::string &folder) {
  return llvm::any_of(
      std::array{"cuda_runtime.h", "Kokkos_Core.hpp", "celerity.h", "cub/cub.cuh", "sycl.hpp"},
      [&](const char *header) { return llvm::sys::fs::exists(joinPath(folder, header)); });
}

} // namespace

FileKind kindOfFile(std::string_view path) {
  if (hasExtension(path, {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".hip", ".sycl"}) ||
      isOpenClFile(path))
    return FileKind::Source;
  if (hasExtension(withoutTemplateSuffix(path),
                   {".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".clh", ".inl", ".ipp"}) ||
      isFragment(path))
    return FileKind::Header;
  if (hasExtension(path, {".cuf", ".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"}))
    return FileKind::Fortran;
  return FileKind::Other;
}

bool isDeviceFile(std::string_view path) {
  return hasExtension(path, {".cu", ".cuh", ".hip"}) || isOpenClFile(path);
}

bool isOpenClFile(std::string_view path) { return hasExtension(path, {".cl", ".ocl", ".opencl"}); }

bool isFragment(std::string_view path) { return hasExtension(path, {".inc"}); }

Language chooseLanguage(std::string_view path, Features features, Features definite) {
  path = withoutTemplateSuffix(path);
  if (isOpenClFile(path) || hasExtension(path, {".clh"})) return Language::OpenCl;
  if (isFragment(path) &&
      (isOpenClFile(llvm::sys::path::stem(path)) ||
       (features.has(Feature::OpenClKernel) && !features.has(Feature::GpuKernel))))
    return Language::OpenCl;
  if (hasExtension(path, {".hip"})) return Language::Hip;
  const bool isC = hasExtension(path, {".c"});
  const bool isHip =
      definite.has(Feature::Hip) || (features.has(Feature::Hip) && !features.has(Feature::Cuda));
  if (hasExtension(path, {".cu", ".cuh"}) || definite.has(Feature::GpuKernel))
    return isHip ? Language::Hip : Language::Cuda;
  if (isC) return Language::C;
  if (features.has(Feature::Sycl) || features.has(Feature::Celerity)) return Language::Cxx;
  if (isHip) return Language::Hip;
  if (kindOfFile(path) == FileKind::Source) return Language::Cxx;
  if (features.has(Feature::GpuKernel) || features.has(Feature::Cuda)) return Language::Cuda;
  if (features.has(Feature::OpenStream)) return Language::C;
  return definite.has(Feature::OpenClKernel) ? Language::OpenCl : Language::Cxx;
}

bool Compilation::offers(const std::string &macro) const {
  const auto found = offeredMacros.find(macro);
  return found != offeredMacros.end() && !found->second.empty() &&
         !llvm::is_contained(found->second, "");
}

// Clang would drop OpenStream's clauses and leave plain tasks.
bool Compilation::usesOpenMp() const {
  return language <= Language::Cxx && !features.has(Feature::OpenStream) &&
         (flags.openMp || features.has(Feature::OpenMp) || features.has(Feature::OpenMpTarget));
}

Words Compilation::sdkFolders() const {
  Words folders;
  if (language == Language::OpenCl) return folders;
  const auto add = [&](const std::string &root, const char *builtin,
                       std::initializer_list<const char *> below) {
    if (root.empty()) return folders.push_back(embedded(builtin));
    for (const char *name : below) {
      const std::string folder = canonicalPath(joinPath(root, name));
      // Naming a standard folder again would move it ahead of the C++ library's wrappers.
      if (llvm::sys::fs::is_directory(folder) && !llvm::is_contained(folders, folder) &&
          !llvm::is_contained(toolchain.standardFolders, folder))
        folders.push_back(folder);
    }
  };
  if (features.has(Feature::Celerity)) add(toolchain.celerity, "builtin/celerity", {});
  if (usesSycl(*this))
    add(usesRealSycl(*this) ? toolchain.sycl : "", "builtin/sycl", {"include", "include/sycl"});
  if (language == Language::Hip || features.has(Feature::Hip))
    add(toolchain.hip, "builtin/hip", {"include"});
  // The toolkit has a CL folder too, so an OpenCL SDK goes first.
  add(toolchain.openCl, "builtin/opencl", {"include"});
  if (language != Language::Hip) add(toolchain.cuda, "builtin/cuda", {"include", "include/cccl"});
  return folders;
}

Words libraryFoldersIn(const Flags &flags) {
  Words folders;
  for (const IncludeFolder &folder : flags.folders) {
    if (folder.kind >= IncludeFolder::Kind::System || isSdkFolder(folder.path))
      folders.push_back(folder.path);
    for (const char *header :
         {"sycl/sycl.hpp", "CL/cl.h", "CL/sycl.hpp", "hip/hip_runtime.h", "gtest/gtest.h",
          "gmock/gmock.h", "catch2/catch.hpp", "catch2/catch_test_macros.hpp"})
      if (const std::string path = joinPath(folder.path, header); llvm::sys::fs::exists(path))
        folders.push_back(parentPath(canonicalPath(path)));
  }
  return folders;
}

Words Compilation::libraryFolders() const {
  Words folders = libraryFoldersIn(flags);
  llvm::append_range(folders, vendoredHeaders);
  llvm::append_range(folders, sdkFolders());
  if (features.has(Feature::Kokkos))
    append(folders, {embedded("builtin/kokkos"), embedded("builtin/kokkos-kernels")});
  llvm::append_range(folders, toolchain.standardFolders);
  return folders;
}

Words Compilation::hiddenFolders() const {
  Words folders = replacedHeaders;
  if (toolchain.usesSdks) return folders;
  for (const std::string &folder : toolchain.standardFolders)
    for (const char *name : {"hip", "CL", "sycl", "cub", "thrust"})
      folders.push_back(joinPath(folder, name));
  return folders;
}

Words Compilation::arguments() const {
  // -Wno-everything also covers what Clang rejects by default and other compilers accept, such as
  // narrowing and C's implicit declarations. Spelling correction would invent code.
  Words words{"-fsyntax-only",   "--no-default-config", "-resource-dir=" + toolchain.resources,
              "-Wno-everything", "-ferror-limit=0",     "-fno-spell-checking",
              "-Xclang",         "-frecovery-ast"};
  addLanguage(*this, words);
  if (usesOpenMp())
    append(words, {"-fopenmp", "-fopenmp-version=" + std::to_string(flags.openMpVersion)});
  if (language <= Language::Cxx && features.has(Feature::OpenAcc)) words.emplace_back("-fopenacc");
  // NVIDIA's compiler for OpenACC has C's keyword in C++ too.
  if (language == Language::Cxx && features.has(Feature::OpenAcc))
    words.emplace_back("-Drestrict=__restrict");
  // CUB would bring in NVTX, which clashes with a program that defines those names away.
  if (language == Language::Cuda) words.emplace_back("-DCCCL_DISABLE_NVTX");
  if (usesSycl(*this)) words.emplace_back("-DSYCL_LANGUAGE_VERSION=202012L");
  if (language == Language::Hip ||
      (language != Language::Cuda && features.has(Feature::Hip) && !usesSycl(*this)))
    words.emplace_back("-D__HIP_PLATFORM_AMD__=1");
  llvm::append_range(words, flags.verbatim);
  llvm::append_range(words, flags.macros);
  // It goes ahead of an installed Kokkos, which may be built for the host alone.
  if (features.has(Feature::Kokkos))
    append(words,
           {"-I", embedded("builtin/kokkos"), "-idirafter", embedded("builtin/kokkos-kernels")});
  for (const IncludeFolder &folder : flags.folders)
    if (!llvm::is_contained(toolchain.standardFolders, folder.path) &&
        (toolchain.usesSdks || !llvm::sys::fs::exists(joinPath(folder.path, "crt/host_config.h"))))
      append(words, {flagOf(folder.kind), folder.path});
  for (const std::string &folder : sdkFolders()) append(words, {"-isystem", folder});
  append(words, {"-idirafter", embedded("builtin/common"), "-idirafter", embedded("fallback")});
  if (!preamble.common.empty()) append(words, {"-include", std::string(commonPreambleFile)});
  if (!preamble.own.empty()) append(words, {"-include", std::string(ownPreambleFile)});
  if (language == Language::Cuda && flags.hasOwnIntegers)
    append(words, {"-include", embedded("prelude/own_integers.h")});
  if (language == Language::Cuda && flags.isForNvrtc)
    append(words, {"-include", embedded("prelude/nvrtc.h")});
  if (!flags.buildMacros.empty()) append(words, {"-include", std::string(buildMacrosFile)});
  for (const std::string &header : flags.forcedIncludes) append(words, {"-include", header});
  return words;
}

Words Compilation::identity() const {
  Words words = arguments();
  for (const Words &more : {preamble.common, preamble.own, toolchain.standardFolders,
                            hiddenFolders(), libraryFolders(), flags.buildMacros}) {
    words.emplace_back();
    llvm::append_range(words, more);
  }
  for (const MadeHeader &header : madeHeaders)
    append(words, {header.path, header.source, header.text});
  for (const auto &[path, text] : editedFiles) append(words, {path, text});
  for (const auto *lists : {&offeredMacros, &templateArguments})
    for (const auto &[name, values] : *lists) {
      append(words, {lists == &offeredMacros ? "" : "<>", name});
      llvm::append_range(words, values);
    }
  return words;
}

} // namespace hetcheck
