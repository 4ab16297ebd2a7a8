#include "Repository.h"

#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// Macros that change what an SDK's calls mean, or which of them it declares.
bool configuresSdk(StringRef name, const Compilation &command) {
  return name.ends_with("_API_PER_THREAD_DEFAULT_STREAM") ||
         (name.starts_with("CL_") && command.features.has(Feature::OpenClHost));
}

bool isStated(StringRef name, const Flags &flags) {
  return llvm::any_of(flags.macros, [&](StringRef flag) {
    return flag.drop_front(2).take_until([](char byte) { return byte == '=' || byte == '('; }) ==
           name;
  });
}

std::string describe(const std::string &name, const std::vector<std::string> &values) {
  std::string text = name;
  for (const std::string &value : values)
    text += (&value == values.data() ? "=" : " or ") + (value.empty() ? "(computed)" : value);
  return text;
}

void addHeaders(Compilation &command, const Facts &facts, const std::string &root,
                ProjectView &view) {
  Closure &closure = view.closure;
  for (const IncludeFolder &folder : closure.folders) {
    command.flags.folders.push_back(folder);
    const auto named = std::ranges::find(facts.folders, folder.path, &Fact::text);
    if (folder.path != madeFolder)
      view.completed.push_back({"include folder", relativePath(folder.path, root),
                                named == facts.folders.end() ? "" : named->origin});
  }
  for (const MadeHeader &header : closure.made)
    view.completed.push_back(
        {"made header",
         relativePath(header.path, isWithin(header.path, madeFolder) ? madeFolder : root),
         header.source});
  command.madeHeaders = std::move(closure.made);
  command.vendoredHeaders = std::move(closure.vendored);
  // Only a folder on the search path can put a copy before the built-in header.
  for (const std::string &path : closure.replaced)
    if (!closure.headers.contains(path) &&
        llvm::any_of(closure.folders,
                     [&](const IncludeFolder &folder) { return isWithin(path, folder.path); }))
      command.replacedHeaders.push_back(path);
}

} // namespace

Facts Repository::factsOf(const Compilation &command, const std::string &root, bool isBuilt) {
  const SourceScan &own = graph_.scan(command.file).scan;
  const bool isKernelFile =
      chooseLanguage(command.file, own.features, own.definite) == Language::OpenCl;
  if (!isKernelFile && !isBuilt) return builds_.factsOf(command.file, root);
  // A kernel file is compiled at run time, with none of the build's flags.
  Facts facts = isKernelFile ? hosts_.factsOf(command.file, root) : Facts();
  facts.builds = builds_.buildsOf(parentPath(command.file), root);
  return facts;
}

void Repository::chooseLanguageOf(Compilation &command, const Facts &facts, ProjectView &view) {
  const Language named = chooseLanguage(command.file, command.features, view.closure.definite);
  // One `-x` for a whole tree cannot mean its OpenCL kernels.
  command.language = named == Language::OpenCl ? named : command.flags.language.value_or(named);
  if (command.flags.language || named == Language::OpenCl || named == Language::C) return;
  const Features own = graph_.scan(command.file).scan.features;
  // The device pass of CUDA or HIP would not see these.
  if (llvm::any_of(std::array{Feature::Sycl, Feature::Celerity, Feature::OpenMpTarget,
                              Feature::OpenAcc, Feature::Kokkos},
                   [&](Feature other) { return own.has(other); }))
    return;
  if (facts.language) {
    const bool isHip = facts.language->text == "hip";
    // A build may translate a file before it compiles it, so the text has the last word.
    if (named != Language::Cxx &&
        (isHip ? !command.features.has(Feature::Hip) : view.closure.definite.has(Feature::Hip)))
      return;
    command.language = isHip ? Language::Hip : Language::Cuda;
    if (command.language != named)
      view.completed.push_back(
          {"built as", StringRef(facts.language->text).upper(), facts.language->origin});
  } else if (named == Language::Cxx && own.has(Feature::GpuKernel) && own.has(Feature::Hip)) {
    // Its kernels are under an #if, and are launched with HIP's calls.
    command.language = Language::Hip;
  }
}

void Repository::addMacros(Compilation &command, const Facts &facts, ProjectView &view) {
  const Closure &closure = view.closure;
  if (facts.macros.empty()) return;
  std::vector<const llvm::StringSet<> *> texts{&graph_.wordsOf(command.file)};
  for (const std::string &header : closure.headers) texts.push_back(&graph_.wordsOf(header));
  llvm::SetVector<StringRef> used;
  for (const auto &[name, macro] : facts.macros)
    if ((macro.isSure && configuresSdk(name, command)) ||
        llvm::any_of(texts, [&](const llvm::StringSet<> *words) { return words->contains(name); }))
      used.insert(name);
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows
  for (std::size_t i = 0; i < used.size(); ++i) {
    const std::string name = used[i].str();
    // Assertions tell the analysis what holds, so they stay on.
    if (name == "NDEBUG" || isStated(name, command.flags)) continue;
    const Facts::Macro &macro = facts.macros.at(name);
    for (const std::string &value : macro.values) {
      llvm::SmallVector<StringRef> words;
      llvm::SplitString(value, words, " ()<>+-*/,");
      for (const StringRef word : words)
        if (const auto other = facts.macros.find(word.str()); other != facts.macros.end())
          used.insert(other->first);
    }
    // The build would have found the header that a macro asks for, and the compiler's own macros
    // follow from the language.
    const bool isTaken =
        macro.isSure && !closure.needMissing.contains(name) && !name.starts_with("__");
    if (!isTaken)
      command.offeredMacros[name] = macro.values;
    else if (configuresSdk(name, command))
      command.flags.macros.push_back(fmt::format("-D{}={}", name, macro.values[0]));
    else
      command.flags.buildMacros.push_back(name + "=" + macro.values[0]);
    view.completed.push_back(
        {isTaken ? "macro" : "macro if needed", describe(name, macro.values), macro.origin});
  }
}

ProjectView Repository::complete(Compilation &command, const std::string &root, bool isBuilt,
                                 bool isPart) {
  Facts facts = factsOf(command, root, isBuilt);
  ProjectView view{.builds = facts.builds, .hosts = facts.hosts};
  for (const Fact &prefix : facts.prefixes) {
    command.flags.forcedIncludes.push_back(prefix.text);
    view.completed.push_back({"read first", relativePath(prefix.text, root), prefix.origin});
  }
  view.closure = graph_.closureOf(command.file, command.flags, root, facts);
  command.features = view.closure.features;
  chooseLanguageOf(command, facts, view);
  addHeaders(command, facts, root, view);
  if (!isPart && !command.features.isHeterogeneous() && !isDeviceFile(command.file)) return view;

  addMacros(command, facts, view);
  const bool isOpenCl = command.language == Language::OpenCl;
  std::string &standard = isOpenCl ? command.flags.openClStandard : command.flags.cxxStandard;
  if (facts.standard && standard.empty() && command.language != Language::C &&
      isOpenCl == facts.standard->text.starts_with("CL")) {
    standard = facts.standard->text;
    view.completed.push_back({"standard", standard, facts.standard->origin});
  }
  if (facts.unifiedMemory) {
    command.flags.add({facts.unifiedMemory->text}, root);
    view.completed.push_back({"flag", facts.unifiedMemory->text, facts.unifiedMemory->origin});
  }
  return view;
}

std::vector<std::string> Repository::namesMadeFrom(const std::string &file,
                                                   const std::string &root) {
  std::vector<std::string> names;
  for (const build::Build *build : builds_.buildsOf(parentPath(file), root))
    for (const build::Output &output : build->outputs)
      if (output.source == file) names.push_back(llvm::sys::path::filename(output.path).str());
  return names;
}

} // namespace hetcheck
