#include "HeaderChoice.h"

#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/Scan.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

constexpr std::string_view platformHeaders[] = {
    "assert.h",  "ctype.h",    "errno.h",  "float.h",   "inttypes.h", "limits.h",
    "malloc.h",  "math.h",     "mpi.h",    "mpi-ext.h", "omp.h",      "openacc.h",
    "pthread.h", "signal.h",   "stddef.h", "stdint.h",  "stdio.h",    "stdlib.h",
    "string.h",  "sys/time.h", "time.h",   "unistd.h"};

/// A file of such a name is the vendor's, or poses as it. `math_functions.h` may be anybody's.
bool hasVendorsName(StringRef name) {
  return llvm::any_of(
      std::array{"cu", "hip", "nv", "nccl", "rccl", "rocblas", "thrust/", "cooperative_groups"},
      [&](StringRef start) { return name.starts_with(start); });
}

bool posesAsGpuSdk(const std::string &folder) {
  return llvm::any_of(
      std::array{"cuda_runtime.h", "cuda_runtime_api.h", "hip/hip_runtime.h"},
      [&](const char *name) { return llvm::sys::fs::exists(joinPath(folder, name)); });
}

std::optional<MadeHeader> expand(const std::string &source, BuildVariables variables) {
  const auto text = llvm::expectedToOptional(readText(source));
  if (!text) return std::nullopt;
  return MadeHeader{.source = source, .text = expandTemplate(*text, variables, true)};
}

std::optional<std::string> noValue(std::string_view) { return std::nullopt; }

std::optional<Recipe> findOutput(const std::string &name, const std::string &from,
                                 const Facts &facts) {
  const auto rank = [&](const build::Build &build, const build::Output &output) {
    return std::pair(HeaderIndex::distance(from, output.site.folder),
                     build.arms.standing(output.site.arm, 0) ==
                         build::Arms::Standing::NotByDefault);
  };
  for (const build::Build *build : facts.builds) {
    const build::Output *best = nullptr;
    bool isAmbiguous = false;
    for (const build::Output &output : build->outputs) {
      if (!output.path.ends_with("/" + name)) continue;
      if (!best || rank(*build, output) < rank(*build, *best)) {
        best = &output;
        isAmbiguous = false;
      } else if (rank(*build, output) == rank(*build, *best)) {
        isAmbiguous |= output.text != best->text;
      }
    }
    if (!best) continue;
    // Of several headers that are made from one template, nothing says which one is meant.
    const auto header = isAmbiguous ? expand(best->source, noValue)
                                    : MadeHeader{.source = best->source, .text = best->text};
    if (header) return Recipe{*header, best->site.folder};
  }
  return std::nullopt;
}

} // namespace

BuiltinHeaders::BuiltinHeaders() {
  for (const EmbeddedFile &file : embeddedHeaders())
    if (StringRef path = file.name; path.consume_front("builtin/"))
      headers_.emplace(path.split('/').second, Header{path.split('/').first, file.text});
}

bool BuiltinHeaders::comesLast(std::string_view name) const {
  const auto found = headers_.find(name);
  return found != headers_.end() && found->second.family == "common";
}

BuiltinHeaders::Winner BuiltinHeaders::choose(const Copy &copy) const {
  const StringRef name = copy.name;
  const auto &[family, text] = headers_.at(copy.name);
  if (isPlatformHeader(name) || copy.stamp == stampOfText(text)) return Winner::Builtin;
  if (copy.isProduct && !copy.isThirdParty && !posesAsGpuSdk(copy.folder)) return Winner::Own;
  if (family == "cuda" || family == "hip")
    return copy.isMeant && !copy.isThirdParty && !hasVendorsName(name) &&
                   !posesAsGpuSdk(copy.folder)
               ? Winner::Own
               : Winner::Builtin;
  // A library of one header is cheap to read, and its copy has all that the project uses.
  if (family == "common" && !isTestFramework(name) && (!copy.isThirdParty || !name.contains('/')))
    return Winner::Own;
  // CL/cl.hpp, which is not built in, goes on to include <CL/opencl.h>.
  const bool isInside =
      name.contains('/') && isWithin(copy.includer, joinPath(copy.folder, name.split('/').first));
  return isInside ? Winner::Library : Winner::Builtin;
}

bool isPlatformHeader(std::string_view name) { return llvm::is_contained(platformHeaders, name); }

bool isTestFramework(std::string_view name) {
  const StringRef file = llvm::sys::path::filename(name);
  const StringRef folder = llvm::sys::path::filename(llvm::sys::path::parent_path(name));
  // A folder named gtest often holds the project's own tests.
  return llvm::is_contained(
             {"gtest.h", "gmock.h", "catch.hpp", "catch_amalgamated.hpp", "doctest.h"}, file) ||
         (llvm::is_contained({"gtest", "gmock"}, folder) &&
          file.starts_with((folder + "-").str())) ||
         (file == "unit_test.hpp" && StringRef(name).contains("boost/test/")) ||
         (folder == "catch2" && file.starts_with("catch_"));
}

bool isProductOf(const Facts &facts, std::string_view header) {
  const StringRef library = StringRef(header).take_while(llvm::isAlnum);
  return llvm::any_of(facts.builds, [&](const build::Build *build) {
    const auto name = build->values.find("CMAKE_PROJECT_NAME");
    return name != build->values.end() && library.equals_insensitive(name->second);
  });
}

bool isTemplate(const std::string &path, const Facts &facts) {
  return withoutTemplateSuffix(path) != path ||
         llvm::any_of(facts.builds, [&](const build::Build *build) {
           return std::ranges::count(build->outputs, path, &build::Output::source) > 0;
         });
}

std::optional<MadeHeader> makeHeader(const std::string &source, const Facts &facts) {
  for (const build::Build *build : facts.builds)
    for (const build::Output &output : build->outputs)
      if (output.source == source)
        if (auto recipe =
                findOutput(llvm::sys::path::filename(output.path).str(), parentPath(source), facts);
            recipe && recipe->header.source == source)
          return recipe->header;
  return expand(source, [&](std::string_view name) -> std::optional<std::string> {
    for (const build::Build *build : facts.builds)
      if (const auto found = build->values.find(name); found != build->values.end())
        return found->second;
    return std::nullopt;
  });
}

std::optional<Recipe> findRecipe(const std::string &name, const std::string &from,
                                 const std::string &root, const Facts &facts, HeaderIndex &index) {
  if (auto recipe = findOutput(name, from, facts)) return recipe;
  for (const std::string_view suffix : templateSuffixes) {
    const std::string source = name + std::string(suffix);
    if (const auto folder = index.folderFor(source, from, root))
      if (auto header = makeHeader(canonicalPath(joinPath(*folder, source)), facts))
        return Recipe{std::move(*header), *folder};
  }
  return std::nullopt;
}

} // namespace hetcheck
