#include "Build.h"

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/Path.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;

constexpr std::uint64_t fileSizeLimit = std::uint64_t{4} << 20;
/// In bytes read or expanded. What a build says after that is not seen.
constexpr std::size_t workLimit = std::size_t{64} << 20;
/// What any step costs beyond its bytes.
constexpr std::size_t stepCost = 64;

bool isMacroName(StringRef name) {
  return !name.empty() && !llvm::isDigit(name.front()) &&
         llvm::all_of(name, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
}

/// A value as the compiler gets it from the shell. One that quotes or brackets leave open went on
/// in another word.
std::string valueOfMacro(StringRef value) {
  if (value.size() > 1 && value.front() == '\'' && value.back() == '\'')
    value = value.drop_front().drop_back();
  if (value.find_first_of("\\'\"`$#\r\n") != StringRef::npos || value.contains("/*") ||
      value.count('(') != value.count(')') || value.count('<') > value.count('>'))
    return unknown();
  return value.str();
}

} // namespace

std::optional<std::string> Build::readSource(const std::string &path) {
  const std::string real = path.empty() || !isKnown(path) ? "" : canonicalPath(path);
  if (!isWithin(real, root) || !spend(path.size())) return std::nullopt;
  auto text = llvm::expectedToOptional(readText(real, fileSizeLimit));
  return text && spend(text->size()) ? text : std::nullopt;
}

std::optional<std::string> Build::read(const std::string &path) {
  std::optional<std::string> text = readSource(path);
  if (text) files.push_back(canonicalPath(path));
  return text;
}

bool Build::spend(std::size_t bytes) {
  spent_ += bytes + stepCost;
  return spent_ <= workLimit;
}

Value Build::valueOf(const Variable &variable, Arm arm) {
  return spend(variable.size()) ? variable.read(arm, arms) : Value::of(unknown());
}

std::size_t Build::addTarget(const Site &site, Settings settings) {
  targets.push_back({.folder = site.folder, .arm = site.arm, .settings = std::move(settings)});
  return targets.size() - 1;
}

void Build::addSource(std::size_t target, StringRef word, const Site &site) {
  if (kindOfFile(word) == FileKind::Other && !word.ends_with("*")) return;
  const std::string path = pathOf(word, site.folder);
  if (path.empty() || !isKnown(path) || !spend(path.size())) return;
  (StringRef(path).contains('*') ? patterns : sources).emplace(path, Membership{target, site.arm});
}

void Build::keepValues(const Variables &variables) {
  for (const auto &[name, variable] : variables)
    if (const Value value = valueOf(variable, 0); isKnown(value.usual))
      values.emplace(name, plain(value.usual));
}

std::string pathOf(StringRef word, const std::string &folder) {
  const std::string name = plain(word);
  if (name.empty() || name.front() == Unknown) return {};
  llvm::SmallString<256> path(joinPath(folder, name));
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return std::string(path);
}

bool matches(StringRef pattern, StringRef path) {
  const std::size_t star = pattern.find('*');
  if (star == StringRef::npos) return pattern == path;
  if (!path.consume_front(pattern.take_front(star))) return false;
  pattern = pattern.drop_front(star);
  const bool descends = pattern.consume_front("**/");
  if (!descends && pattern.count('/') != path.count('/')) return false;
  const std::string rest = (descends ? "*" : "") + pattern.str();
  const auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(rest));
  return glob && glob->match(path);
}

void addSetting(Settings &settings, Setting::Kind kind, StringRef word, const Site &site) {
  Setting setting{kind, plain(word), "", site.origin, site.arm, word.contains(Maybe)};
  for (const Language language : {Language::C, Language::Cxx, Language::Cuda, Language::Hip})
    if (word.contains(onlyFor(language))) setting.language = language;
  if (kind == Setting::Kind::Folder) setting.name = pathOf(word, site.folder);
  if (kind <= Setting::Kind::Undefine) {
    const std::string definition = setting.name;
    const auto [name, value] = StringRef(definition).split('=');
    if (!isMacroName(name)) return;
    setting.name = name;
    setting.value = name.size() == definition.size() ? "1" : valueOfMacro(value);
  }
  if (!setting.name.empty() && isKnown(setting.name)) settings.push_back(std::move(setting));
}

Settings settingsOfFlags(StringRef flags, const Site &site) {
  using Kind = Setting::Kind;
  Settings settings;
  const auto words = wordsOf(flags);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string bare = plain(words[i]);
    std::string marks = words[i].str();
    std::erase_if(marks, [](char byte) { return byte == Unknown || llvm::isPrint(byte); });
    StringRef word = bare;
    if (word.size() > 1 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0])
      word = word.drop_front().drop_back();
    const auto value = [&] {
      word.consume_front("=");
      return word.empty() && i + 1 < words.size() ? words[++i].str() : word.str();
    };
    const auto add = [&](Kind kind, const std::string &text) {
      addSetting(settings, kind, marks + text, site);
    };
    if (word.consume_front("-D")) {
      Flags list;
      list.add({"-D" + value()}, site.folder);
      for (const std::string &macro : list.macros) add(Kind::Define, macro.substr(2));
    } else if (word.consume_front("-U")) {
      add(Kind::Undefine, value());
    } else if (word.consume_front("-I") || word.consume_front("-isystem")) {
      add(Kind::Folder, value());
    } else if (word.consume_front("-std") || word.consume_front("--std")) {
      add(Kind::Standard, StringRef(value()).split("++").second.str());
    } else if (word == "-x" || word == "-xhip" || word == "-xcuda") {
      word = word.drop_front(2);
      if (const std::string name = plain(value()); name == "hip" || name.starts_with("cu"))
        add(Kind::Language, name == "hip" ? "hip" : "cuda");
    } else if (word.consume_front("--default-stream") || word.consume_front("-default-stream") ||
               word.consume_front("-fgpu-default-stream")) {
      if (plain(value()) != "per-thread") continue;
      add(Kind::Define, "CUDA_API_PER_THREAD_DEFAULT_STREAM");
      add(Kind::Define, "HIP_API_PER_THREAD_DEFAULT_STREAM");
    } else if (unifiesMemory(word)) {
      add(Kind::UnifiedMemory, word.str());
    }
  }
  return settings;
}

} // namespace hetcheck::build
