#include "BuildFiles.h"

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/FileSystem.h>

#include <set>

namespace hetcheck {
namespace {

using build::Arm;
using build::Build;
using build::Setting;
using llvm::StringRef;

struct Tool {
  const char *file;
  void (*read)(const std::string &, Build &);
};

/// Where a folder has several, the later one is asked first.
constexpr Tool tools[] = {{"makefile", build::readMake},     {"Makefile", build::readMake},
                          {"GNUmakefile", build::readMake},  {"setup.py", build::readSetupScript},
                          {"meson.build", build::readMeson}, {"CMakeLists.txt", build::readCMake}};

/// A file in more targets, or a macro with more values, has the first of them looked at.
constexpr std::size_t choiceLimit = 32;

/// The settings that one target gives a file, each with whether it is sure to.
class Use {
public:
  Use(const Build &build, const std::string &file, const std::string &folder, Arm arm)
      : build_(&build), arm_(arm), named_(chooseLanguage(file, {}, {})) {
    const auto found = build.folders.find(folder);
    if (found == build.folders.end()) return;
    add(found->second.settings, true);
    for (const auto &[pattern, setting] : found->second.bySource)
      if (build::matches(pattern, file)) add(setting, true);
  }

  void addTarget(const build::Target &target) {
    add(target.settings, true);
    std::vector<std::pair<const build::Target *, bool>> reached{{&target, true}};
    std::set<std::pair<std::size_t, bool>> seen;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const auto [user, isSure] = reached[i];
      for (const build::Target::Link &link : user->links) {
        const auto found = build_->targetNames.find(link.name);
        const bool holds = isSure && !link.isDoubtful && build_->arms.holds(link.arm, arm_);
        if (found == build_->targetNames.end() || (i > 0 && link.isPrivate) ||
            !seen.emplace(found->second, holds).second)
          continue;
        reached.emplace_back(&build_->targets[found->second], holds);
        add(reached.back().first->exported, holds);
      }
    }
  }

  /// The language that the build is sure to ask for.
  const Setting *language() const {
    for (const auto &[setting, isSure] : settings_)
      if (setting->kind == Setting::Kind::Language && isSure &&
          setting->language.value_or(named_) == named_)
        return setting;
    return nullptr;
  }

  const std::vector<std::pair<const Setting *, bool>> &settings() const { return settings_; }

private:
  void add(const Setting &setting, bool isSure) {
    const auto standing = build_->arms.standing(setting.arm, arm_);
    if (standing != build::Arms::Standing::Never)
      settings_.emplace_back(&setting, isSure && !setting.isDoubtful &&
                                           standing == build::Arms::Standing::Always);
  }
  void add(const build::Settings &settings, bool isSure) {
    for (const Setting &setting : settings) add(setting, isSure);
  }

  const Build *build_;
  Arm arm_;
  /// The language that the file's name gives.
  Language named_;
  std::vector<std::pair<const Setting *, bool>> settings_;
};

std::vector<Build::Membership> membershipsOf(const std::string &file, const Build &build) {
  std::vector<Build::Membership> memberships;
  for (const auto &[path, membership] : llvm::make_range(build.sources.equal_range(file)))
    memberships.push_back(membership);
  // A rule for the file itself wins over a pattern.
  if (memberships.empty())
    for (const auto &[pattern, membership] : build.patterns)
      if (build::matches(pattern, file)) memberships.push_back(membership);
  return memberships;
}

std::vector<Use> usesOf(const std::string &file, const Build &build) {
  const std::vector<Build::Membership> memberships = membershipsOf(file, build);
  std::vector<Use> uses;
  for (const auto &[index, arm] : llvm::ArrayRef(memberships).take_front(choiceLimit))
    uses.emplace_back(build, file, build.targets[index].folder, arm)
        .addTarget(build.targets[index]);
  return uses;
}

/// Gathers what several targets say of one file. A thing is sure only if all of them are sure of
/// it.
class Gatherer {
public:
  Gatherer(const std::string &file, const std::string &root, Facts &facts)
      : file_(file), root_(root), facts_(facts) {}

  void addListed(std::vector<Use> uses) {
    // A file that is built once for CUDA and once for HIP is read as the first.
    const auto first = llvm::find_if(uses, [](const Use &use) { return use.language(); });
    if (first != uses.end()) {
      const Setting *language = first->language();
      facts_.language = {language->name, *language->origin, true};
      std::erase_if(uses, [&](const Use &use) {
        return !use.language() || use.language()->name != language->name;
      });
    }
    for (const Use &use : uses) add(use, true);
    settle(uses.size());
  }

  /// A file that no target names has the settings of its folder, and may have those of any target
  /// there.
  void addUnlisted(const Build &build) {
    std::string folder = parentPath(file_);
    while (!folder.empty() && !build.folders.contains(folder)) folder = parentPath(folder);
    const auto isHere = [&](const build::Target &target) { return target.folder == folder; };
    const auto first = llvm::find_if(build.targets, isHere);
    Arm arm = first == build.targets.end() ? 0 : first->arm;
    for (const build::Target &target : llvm::make_filter_range(build.targets, isHere))
      while (!build.arms.holds(arm, target.arm)) arm = build.arms.parentOf(arm);
    add(Use(build, file_, folder, arm), true);
    std::size_t count = 0;
    for (const build::Target &target : llvm::make_filter_range(build.targets, isHere)) {
      if (++count > choiceLimit) break;
      Use use(build, file_, "", target.arm);
      use.addTarget(target);
      add(use, false);
    }
    settle(1);
    // The build may never compile this source, and a later standard rejects some older code.
    if (kindOfFile(file_) != FileKind::Header) facts_.standard.reset();
  }

private:
  /// Nothing for a header, which files of any language include.
  std::optional<Language> language() const {
    if (facts_.language) return facts_.language->text == "hip" ? Language::Hip : Language::Cuda;
    if (kindOfFile(file_) == FileKind::Header && !isDeviceFile(file_)) return std::nullopt;
    return chooseLanguage(file_, {}, {});
  }

  void add(const Use &use, bool canBeSure) {
    const std::optional<Language> own = language();
    std::set<std::string_view> sure;
    for (auto [setting, isSure] : use.settings()) {
      if (setting->language && own && setting->language != own) continue;
      isSure = isSure && canBeSure && (own || !setting->language);
      const std::string &name = setting->name;
      if (setting->kind == Setting::Kind::Define) {
        offer(*setting);
        if (isSure) sure.insert(name);
      } else if (setting->kind == Setting::Kind::Undefine) {
        undefined_.insert(name);
      } else if (setting->kind == Setting::Kind::Folder) {
        addFolder(*setting, isSure);
      } else if (setting->kind == Setting::Kind::Standard && isSure) {
        addStandard(*setting);
      } else if (setting->kind == Setting::Kind::UnifiedMemory && isSure) {
        facts_.unifiedMemory = {name, *setting->origin, true};
      }
    }
    for (const std::string_view name : sure) ++votes_[name];
  }

  //   add_compile_definitions(HAS_FP64=$<BOOL:${HAS_FP64}>)
  void offer(const Setting &macro) {
    const auto add = [&](const std::string &value) {
      facts_.offer(macro.name, value, *macro.origin);
    };
    if (macro.value == build::unknownBit())
      for (const char *bit : {"1", "0"}) add(bit);
    else
      add(!build::isKnown(macro.value) ? "" : macro.value.empty() ? " " : macro.value);
  }

  void addFolder(const Setting &setting, bool isSure) {
    if (!isWithin(setting.name, root_)) return;
    const auto [known, isNew] = folders_.try_emplace(setting.name, facts_.folders.size());
    if (isNew) facts_.folders.push_back({setting.name, *setting.origin});
    facts_.folders[known->second].isSure |= isSure;
  }

  /// An earlier standard than 17 cannot be had, and one of 17 may be only the least that will do.
  void addStandard(const Setting &setting) {
    const StringRef year = setting.name;
    const char *name = year == "20" || year == "2a"                         ? "gnu++20"
                       : llvm::is_contained({"23", "2b", "26", "2c"}, year) ? "gnu++23"
                                                                            : nullptr;
    if (name && (!facts_.standard || facts_.standard->text < name))
      facts_.standard = {name, *setting.origin, true};
  }

  void settle(std::size_t uses) {
    for (auto &[name, macro] : facts_.macros)
      macro.isSure = votes_[name] == uses && macro.values.size() == 1 && !macro.values[0].empty() &&
                     !undefined_.contains(name);
  }

  const std::string &file_;
  const std::string &root_;
  Facts &facts_;
  llvm::StringMap<std::size_t> votes_;
  llvm::StringMap<std::size_t> folders_;
  std::set<std::string_view> undefined_;
};

} // namespace

void Facts::offer(const std::string &name, const std::string &value, const std::string &origin) {
  Macro &macro = macros.try_emplace(name, Macro{.origin = origin}).first->second;
  if (macro.values.size() < choiceLimit && !llvm::is_contained(macro.values, value))
    macro.values.push_back(value);
}

const std::vector<const Build *> &BuildFiles::buildsOf(const std::string &folder,
                                                       const std::string &root) {
  const auto [entry, isNew] = chains_.try_emplace({folder, root});
  std::vector<const Build *> &chain = entry->second;
  if (!isNew || !isWithin(folder, root)) return chain;
  if (folder != root) chain = buildsOf(parentPath(folder), root);
  for (const Tool &tool : tools) {
    const std::string path = joinPath(folder, tool.file);
    // CMake writes makefiles too, and a project above may have taken this one in.
    if (!llvm::sys::fs::exists(path) ||
        (tool.read == build::readMake &&
         llvm::sys::fs::exists(joinPath(folder, "cmake_install.cmake"))) ||
        (tool.read != build::readMake && llvm::any_of(chain, [&](const Build *above) {
           return llvm::is_contained(above->files, path);
         })))
      continue;
    Build &build = builds_.emplace_back();
    build.root = root;
    tool.read(path, build);
    chain.insert(chain.begin(), &build);
  }
  return chain;
}

const std::vector<std::size_t> &BuildFiles::targetsOf(const std::string &file, const Build &build) {
  const auto [entry, isNew] = targets_[&build].try_emplace(file);
  if (isNew)
    for (const Build::Membership &own : membershipsOf(file, build))
      entry->second.push_back(own.target);
  return entry->second;
}

bool BuildFiles::isBuiltWith(const std::string &source, const std::string &other,
                             const std::string &root) {
  return llvm::any_of(buildsOf(parentPath(source), root), [&](const Build *build) {
    llvm::SetVector<std::size_t> targets(llvm::from_range, targetsOf(source, *build));
    // NOLINTNEXTLINE(modernize-loop-convert): the set grows
    for (std::size_t i = 0; i < targets.size(); ++i)
      for (const build::Target::Link &link : build->targets[targets[i]].links)
        if (const auto found = build->targetNames.find(link.name);
            found != build->targetNames.end())
          targets.insert(found->second);
    return !targets.empty() && llvm::any_of(targetsOf(other, *build), [&](std::size_t target) {
      return targets.contains(target);
    });
  });
}

Facts BuildFiles::factsOf(const std::string &file, const std::string &root) {
  Facts facts{.builds = buildsOf(parentPath(file), root)};
  if (facts.builds.empty()) return facts;
  Gatherer gatherer(file, root, facts);
  const auto lister = llvm::find_if(facts.builds, [&](const Build *build) {
    std::vector<Use> uses = usesOf(file, *build);
    if (uses.empty()) return false;
    gatherer.addListed(std::move(uses));
    return true;
  });
  const Build &build = lister == facts.builds.end() ? *facts.builds.front() : **lister;
  if (lister == facts.builds.end()) gatherer.addUnlisted(build);
  std::set<std::string_view> loose;
  for (const Setting &setting : build.loose)
    if (setting.kind == Setting::Kind::Define &&
        (loose.contains(setting.name) || !facts.macros.contains(setting.name))) {
      loose.insert(setting.name);
      facts.offer(setting.name, build::isKnown(setting.value) ? setting.value : "",
                  *setting.origin);
    }
  return facts;
}

} // namespace hetcheck
