#include "CMakeTargets.h"

#include "CMakeSyntax.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<std::string>;
using Kind = Setting::Kind;

std::vector<std::string> resolved(Words words) {
  std::vector<std::string> result;
  const std::string text = resolveGenerators(llvm::join(words, ";"));
  for (const StringRef word : llvm::split(text, ';'))
    if (!word.empty()) result.push_back(word.str());
  return result;
}

/// `property` is such as COMPILE_DEFINITIONS.
Settings settingsOf(StringRef property, Words words, const Site &site) {
  if (property == "COMPILE_OPTIONS" || property == "COMPILE_FLAGS")
    return settingsOfFlags(llvm::join(words, ";"), site);
  Settings settings;
  for (const std::string &word : words) {
    std::string text = word;
    const std::string bare = plain(word);
    if (property == "COMPILE_DEFINITIONS") {
      if (bare.starts_with("-D")) text.erase(text.find('-'), 2);
      addSetting(settings, Kind::Define, text, site);
    } else if (property == "INCLUDE_DIRECTORIES") {
      if (!llvm::is_contained({"SYSTEM", "BEFORE", "AFTER"}, std::string_view(bare)))
        addSetting(settings, Kind::Folder, text, site);
    } else if (property == "COMPILE_FEATURES") {
      if (const std::size_t start = text.find("_std_");
          start != std::string::npos && !bare.starts_with("c_"))
        addSetting(settings, Kind::Standard,
                   (bare == word ? "" : std::string{Maybe}) + text.substr(start + 5), site);
    } else if (property == "CXX_STANDARD" || property == "CUDA_STANDARD" ||
               property == "HIP_STANDARD") {
      addSetting(settings, Kind::Standard, text, site);
    } else if (property == "LANGUAGE" && (bare == "CUDA" || bare == "HIP")) {
      addSetting(settings, Kind::Language, StringRef(text).lower(), site);
    } else if (property == "HIP_SOURCE_PROPERTY_FORMAT" ||
               property == "CUDA_SOURCE_PROPERTY_FORMAT") {
      addSetting(settings, Kind::Language, property.split('_').first.lower(), site);
    }
  }
  return settings;
}

class Describer {
public:
  Describer(const Site &site, Build &build) : site_(site), build_(build) {}

  /// Also for the wrappers of CMake's packages, such as cuda_add_library and pybind11_add_module.
  void addTarget(Words words) {
    if (words.front() == "NAME" && words.size() > 1) words = words.drop_front();
    const std::string name = plain(words.front());
    if (words.size() > 2 && words[1] == "ALIAS") {
      if (const auto original = find(words[2])) build_.targetNames[name] = *original;
      return;
    }
    const std::size_t target = build_.addTarget(site_);
    // Each arm of an if may make the target in its own way; what follows is for the one made.
    if (const auto earlier = find(name);
        earlier && build_.targets[*earlier].folder == site_.folder &&
        build_.arms.standing(build_.targets[*earlier].arm, site_.arm) == Arms::Standing::Never) {
      build_.targets.pop_back();
      return addSources(*earlier, words.drop_front());
    }
    if (isKnown(name)) build_.targetNames[name] = target;
    addSources(target, words.drop_front());
  }

  /// For target_compile_definitions and its like, with `property` in capitals.
  void addToTarget(StringRef property, Words words) {
    const auto index = find(words.front());
    if (!index) return;
    if (property == "SOURCES") return addSources(*index, words.drop_front());
    Target &target = build_.targets[*index];
    const auto isScope = [](const std::string &word) {
      return word == "PRIVATE" || word == "PUBLIC" || word == "INTERFACE";
    };
    StringRef scope = "PUBLIC";
    for (words = words.drop_front(); !words.empty();) {
      const Words part = words.take_until(isScope);
      const Settings settings = settingsOf(property, part, site_);
      if (scope != "INTERFACE") llvm::append_range(target.settings, settings);
      if (scope != "PRIVATE") llvm::append_range(target.exported, settings);
      if (property == "LINK_LIBRARIES")
        for (const StringRef name : part)
          target.links.push_back({plain(name), site_.arm,
                                  name.contains(Maybe) || scope == "INTERFACE",
                                  scope == "PRIVATE"});
      if (part.size() == words.size()) break;
      scope = words[part.size()];
      words = words.drop_front(part.size() + 1);
    }
  }

  void addToFolder(StringRef property, Words words) {
    llvm::append_range(build_.folders[site_.folder].settings, settingsOf(property, words, site_));
  }

  /// set_target_properties(a b PROPERTIES CXX_STANDARD 20 COMPILE_FLAGS -DFAST)
  void setProperties(StringRef scope, Words words) {
    const Words subjects = words.take_until([](auto &word) { return word == "PROPERTIES"; });
    // A value may be a list, so a property ends at the next word in capitals that has a value.
    for (std::size_t i = subjects.size() + 1; i + 1 < words.size(); ++i) {
      const Words more = words.drop_front(i + 2).take_while([](StringRef word) {
        return word.contains('=') || word.contains('-') || word.contains('/');
      });
      setProperty(scope, subjects, words[i], words.slice(i + 1, more.size() + 1));
      i += more.size() + 1;
    }
  }

  /// set_property(SOURCE a.cpp APPEND PROPERTY COMPILE_DEFINITIONS FAST)
  void setProperty(Words words) {
    const Words head = words.take_until([](auto &word) { return word == "PROPERTY"; });
    if (!head.empty() && head.size() + 1 < words.size())
      setProperty(head.front(), head.drop_front(), words[head.size() + 1],
                  words.drop_front(head.size() + 2));
  }

private:
  std::optional<std::size_t> find(StringRef name) const {
    const auto found = build_.targetNames.find(plain(name));
    return found == build_.targetNames.end() ? std::nullopt : std::optional(found->second);
  }

  void addSources(std::size_t target, Words words) {
    for (const std::string &word : words) build_.addSource(target, word, site_);
  }

  void setProperty(StringRef scope, Words subjects, StringRef property, Words values) {
    if (scope == "DIRECTORY") return addToFolder(property, values);
    const Settings settings = settingsOf(property, values, site_);
    for (const std::string &subject : subjects) {
      if (settings.empty() || !build_.spend(settings.size() * sizeof(Setting))) return;
      if (scope == "SOURCE") {
        for (const Setting &setting : settings)
          build_.folders[site_.folder].bySource.emplace(pathOf(subject, site_.folder), setting);
      } else if (const auto target = find(subject); target && scope == "TARGET") {
        llvm::append_range(build_.targets[*target].settings, settings);
      }
    }
  }

  const Site &site_;
  Build &build_;
};

} // namespace

bool describeTargets(StringRef command, Words words, const Site &site, Build &build) {
  const std::vector<std::string> all = resolved(words);
  if (all.empty()) return true;
  Describer describer(site, build);
  if (command.ends_with("add_library") || command.ends_with("add_executable") ||
      command.ends_with("add_module"))
    describer.addTarget(all);
  else if (command.consume_front("target_"))
    describer.addToTarget(command.upper(), all);
  else if (command == "add_definitions" || command == "add_compile_options")
    describer.addToFolder("COMPILE_OPTIONS", all);
  else if (command == "add_compile_definitions")
    describer.addToFolder("COMPILE_DEFINITIONS", all);
  else if (command.ends_with("include_directories"))
    describer.addToFolder("INCLUDE_DIRECTORIES", all);
  else if (command == "set_target_properties")
    describer.setProperties("TARGET", all);
  else if (command == "set_source_files_properties")
    describer.setProperties("SOURCE", all);
  else if (command == "set_property")
    describer.setProperty(all);
  else
    return false;
  return true;
}

} // namespace hetcheck::build
