#include "Planner.h"

#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/Preamble.h"
#include "hetcheck/Report/CheckNames.h"

#include <llvm/Support/FileSystem.h>

namespace hetcheck {
namespace {

/// Whether it is the compiler's to define, or a build's for another system.
bool namesPlatform(llvm::StringRef macro) {
  return macro.starts_with('_') ||
         llvm::is_contained({"WIN32", "WIN64", "MACOSX", "APPLE", "ANDROID"}, macro);
}

std::string reasonFor(const UnreadKernel &kernel) {
  return std::string(kernel.model) + " is not analysed";
}

} // namespace

Planner::Planner(const Settings &settings)
    : settings_(settings), workingFolder_(canonicalPath(".")),
      toolchain_(Toolchain::discover(settings.useSdks)), graph_(toolchain_) {
  for (const std::string &operand : settings.operands) operands_.insert(canonicalPath(operand));
  if (operands_.empty()) operands_.insert(workingFolder_);
}

llvm::Expected<std::string> Planner::reasonToIgnore(const std::string &file) {
  if (!file.starts_with('/')) return "";
  auto configuration = configurations_.excluding(file);
  if (!configuration) return configuration.takeError();
  if (*configuration) return "excluded by " + relativePath((*configuration)->path, workingFolder_);
  // Folders count only below what the user named, and below the folders that hold that.
  const auto isChosen = [&](const std::string &path) {
    const auto inside = operands_.lower_bound(joinPath(path, ""));
    return operands_.contains(path) || (inside != operands_.end() && isWithin(*inside, path));
  };
  for (std::string path = file; !path.empty() && !isChosen(path); path = parentPath(path))
    if (isThirdPartyFolder(path)) return "third-party code";
  return "";
}

bool Planner::isNamedWhole(const std::string &folder) const {
  return llvm::sys::fs::is_directory(folder) &&
         llvm::any_of(operands_, [&](const std::string &operand) {
           return isWithin(canonicalPath(folder), operand);
         });
}

CheckSet Planner::checksOf(const Configuration &configuration) const {
  return settings_.checks ? llvm::cantFail(selectChecks(*settings_.checks, configuration.checks))
                          : configuration.checks;
}

const std::string &Planner::rootOf(const std::string &folder) {
  const auto [root, isNew] = roots_.try_emplace(folder);
  if (!isNew) return root->second;
  // A tree that the user named is one project, whatever it lacks in build files.
  std::string start = folder;
  for (std::string above = folder; !above.empty(); above = parentPath(above))
    if (operands_.contains(above)) start = above;
  const auto repository = repositoryRoot(folder);
  return root->second = projectRoot(repository && isWithin(*repository, start) ? folder : start,
                                    workingFolder_);
}

llvm::Expected<const CompileDatabase *> Planner::databaseFor(const std::string &folder) {
  if (const auto known = databasesByFolder_.find(folder); known != databasesByFolder_.end())
    return known->second;
  std::optional<std::string> path;
  if (const std::string &given = settings_.databaseFolder; !given.empty()) {
    path = llvm::sys::fs::is_directory(given) ? joinPath(given, "compile_commands.json") : given;
  } else {
    const std::string &root = rootOf(folder);
    for (std::string above = folder; !path && isWithin(above, root); above = parentPath(above))
      path = CompileDatabase::findIn(above);
  }
  if (!path) return databasesByFolder_[folder] = nullptr;
  if (!databases_.contains(*path)) {
    auto database = CompileDatabase::load(*path);
    if (!database) return database.takeError();
    databases_.emplace(*path, std::move(*database));
  }
  return databasesByFolder_[folder] = &databases_.at(*path);
}

llvm::Expected<Plan> Planner::statedPlan(const std::string &file,
                                         const Configuration &configuration) {
  auto database = databaseFor(parentPath(file));
  if (!database) return database.takeError();
  Plan plan;
  plan.configuration = configuration.path;
  plan.command.file = file;
  Flags &flags = plan.command.flags;
  if (*database) {
    auto known = (*database)->flagsOf(file);
    if (!known) known = (*database)->borrowFlags(file);
    if (known) plan.database = (*database)->path();
    flags = known.value_or(Flags());
  }
  flags.add(configuration.flags, parentPath(configuration.path));
  auto own = configurations_.beside(file);
  if (!own) return own.takeError();
  if (*own) flags.add((*own)->flags, parentPath(file));
  flags.add(settings_.compilerFlags, workingFolder_);
  // What is said of this very file wins.
  for (const Configuration *each : {*own, &configuration}) {
    if (!each) continue;
    plan.options.launches.insert(each->kernels.begin(), each->kernels.end());
    plan.options.kernelConditions.insert(each->kernelConditions.begin(),
                                         each->kernelConditions.end());
    plan.options.wrappers.insert(each->wrappers.begin(), each->wrappers.end());
  }
  for (const auto &[name, launch] : plan.options.launches)
    if (!launch.templateArguments.empty())
      plan.command.templateArguments[name] = launch.templateArguments;
  plan.isAlone = flags.isForNvrtc;
  return plan;
}

std::vector<std::string> Planner::forcedInto(const std::string &file) {
  const auto configuration = llvm::expectedToOptional(configurations_.of(parentPath(file)));
  auto stated =
      configuration ? llvm::expectedToOptional(statedPlan(file, **configuration)) : std::nullopt;
  if (!stated) return {};
  return std::move(stated->command.flags.forcedIncludes);
}

llvm::Expected<Plan> Planner::planPart(const std::string &file, const Variant &variant) {
  return plan(file, true, variant);
}

const std::set<std::string> &Planner::headersOf(const std::string &file) {
  if (!headers_.contains(file)) llvm::consumeError(plan(file).takeError());
  return headers_[file];
}

std::vector<Switch> Planner::switchesOf(const std::string &file) {
  const auto part = llvm::expectedToOptional(planPart(file));
  if (!part || !part->database.empty()) return {};
  const auto nameIn = [](llvm::StringRef text) { return text.split('=').first.str(); };
  std::set<std::string> on;
  std::set<std::string> settled;
  for (const std::string &macro : part->command.flags.buildMacros) on.insert(nameIn(macro));
  for (const llvm::StringRef flag : part->command.flags.macros)
    (flag.starts_with("-D") ? on : settled).insert(nameIn(flag.drop_front(2)));
  const auto addDefined = [&](const std::string &path) {
    for (const Directive &directive : graph_.scan(path).scan.directives)
      if (!directive.isInclude()) settled.insert(directive.name);
  };
  addDefined(file);
  llvm::for_each(part->closure.headers, addDefined);
  std::set<std::string> foreign;
  for (const auto &[macro, headers] : part->closure.switched)
    if (namesPlatform(macro)) foreign.insert(headers.begin(), headers.end());
  std::vector<Switch> switches;
  for (const auto &[macro, headers] : part->closure.switched)
    for (const std::string &header : headers)
      if (!settled.contains(macro) && !foreign.contains(header))
        switches.push_back({macro, header, on.contains(macro)});
  return switches;
}

bool Planner::isBuiltWith(const std::string &source, const std::string &other) {
  return repository_.isBuiltWith(source, other, rootOf(parentPath(source)));
}

llvm::Expected<Plan> Planner::plan(const std::string &file, bool isPart, const Variant &variant) {
  const std::string folder = parentPath(file);
  auto found = configurations_.of(folder);
  if (!found) return found.takeError();
  const Configuration &configuration = **found;
  auto stated = statedPlan(file, configuration);
  if (!stated) return stated;

  Plan plan = std::move(*stated);
  Compilation &command = plan.command;
  const Flags &flags = command.flags;
  command.toolchain = toolchain_.adaptedTo(flags);
  const std::string &root = rootOf(folder);
  plan.variant = variant;
  if (!variant.folder.empty())
    command.flags.folders.push_back({IncludeFolder::Kind::Quoted, variant.folder});
  static_cast<ProjectView &>(plan) =
      repository_.complete(command, root, !plan.database.empty(), isPart);
  if (variant == Variant()) headers_.try_emplace(file, plan.closure.headers);
  const auto testsMacro = [&](const std::string &path) {
    return graph_.wordsOf(path).contains(variant.macro);
  };
  if (!variant.macro.empty() &&
      (testsMacro(file) || llvm::any_of(plan.closure.headers, testsMacro)))
    command.flags.buildMacros.push_back(variant.macro + "=1");
  listUnread(file, plan);
  for (const std::string &header : plan.closure.headers)
    if (isWithin(header, root)) listUnread(header, plan);
  command.preamble = choosePreamble(command, std::exchange(plan.closure.directives, {}));
  plan.stamp = graph_.scan(file).stamp;
  plan.isWrapped = graph_.scan(file).isWrapped;
  plan.verdict = verdictWithoutParse(command, isPart || flags.language > Language::Cxx);

  plan.options.checks = checksOf(configuration);
  plan.options.sizes = settings_.sizes;
  plan.options.dumpModel = settings_.dumpModel;
  return plan;
}

std::vector<std::string> Planner::namesMadeFrom(const std::string &file) {
  return repository_.namesMadeFrom(file, rootOf(parentPath(file)));
}

void Planner::listUnread(const std::string &file, Plan &plan) {
  for (const UnreadKernel &kernel : graph_.scan(file).unread)
    plan.unread.push_back({.name = kernel.name,
                           .place = {file, kernel.line, kernel.column},
                           .reason = reasonFor(kernel),
                           .obstacle = {Obstacle::Kind::Model, std::string(kernel.model)}});
}

std::optional<FileVerdict> Planner::verdictWithoutParse(const Compilation &command, bool isForced) {
  const std::string &file = command.file;
  const ScannedFile &scanned = graph_.scan(file);
  const FileKind kind = kindOfFile(file);
  // Files of many other kinds have these extensions too.
  const bool mayBeAnything = isFragment(file) || kind == FileKind::Fortran;
  if (!scanned.failure.empty())
    return FileVerdict{file,
                       isFragment(file) ? FileStatus::Skipped
                       : mayBeAnything  ? FileStatus::Partial
                                        : FileStatus::Failed,
                       scanned.failure};
  const Features own = scanned.scan.features;
  const bool hasKernel = own.has(Feature::GpuKernel) || own.has(Feature::OpenClKernel);
  const bool isWanted = mayBeAnything ? hasKernel
                                      : command.features.isHeterogeneous() || isDeviceFile(file) ||
                                            (isForced && kind != FileKind::Header);
  if (!isWanted && !scanned.unread.empty())
    return FileVerdict{file, FileStatus::Partial, reasonFor(scanned.unread.front())};
  if (!isWanted)
    return FileVerdict{file, FileStatus::Skipped,
                       own.isHeterogeneous() ? "a part of the files that include it"
                                             : "nothing heterogeneous"};

  const bool isC = command.language == Language::C;
  if (toolchain_.resources.empty())
    return FileVerdict{file, FileStatus::Failed,
                       "Clang's own headers are missing from this installation of hetcheck"};
  if (command.language != Language::OpenCl &&
      !(toolchain_.hasCHeaders && (isC || toolchain_.hasCxxHeaders)))
    return FileVerdict{file, FileStatus::Failed,
                       isC ? "the C standard headers are missing; install libc6-dev or its like"
                           : "the C++ standard headers are missing; install g++"};
  return std::nullopt;
}

} // namespace hetcheck
