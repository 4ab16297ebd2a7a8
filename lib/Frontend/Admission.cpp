#include "Admission.h"

#include "Condition.h"

#include <clang/Lex/Preprocessor.h>

namespace hetcheck {
namespace {

constexpr std::size_t MaxMacros = 3;
constexpr unsigned MaxTrials = 5'000;
constexpr unsigned MaxExpansionDepth = 16;
constexpr unsigned otherArchitectures[] = {900, 1000, 1200, 860, 890, 750, 700, 600, 500};

} // namespace

class Admission::Search {
public:
  Search(const Admission &file, std::vector<Test> tests) : file_(file), tests_(std::move(tests)) {
    for (const Test &test : tests_)
      for (const RawToken &token : test.condition) {
        if (std::int64_t number = 0;
            !llvm::StringRef(token.text).getAsInteger(0, number) && number < INT32_MAX)
          values_.insert(values_.end(), {number, number + 1});
        if (!token.isWord || token.text == "defined") continue;
        if (const auto value = valueOf(token.text, locationOf(token), 0))
          values_.push_back(*value);
        else if (isFree(token.text) && !llvm::is_contained(names_, token.text))
          names_.push_back(token.text);
      }
  }

  std::optional<BuildConfiguration> run() {
    const Compilation &command = file_.command_;
    std::vector<BuildConfiguration> bases(1);
    if (command.language == Language::Cuda && command.flags.cudaArchitecture.empty())
      for (const unsigned architecture : otherArchitectures)
        bases.push_back({.architecture = architecture});
    if (command.language == Language::Cuda || command.language == Language::Hip)
      bases.push_back({.isHostPass = true});
    for (std::size_t count = 0; count <= std::min(MaxMacros, names_.size()); ++count)
      for (const BuildConfiguration &base : bases) {
        trial_ = base;
        // With nothing changed the line was removed, whatever its tests seem to say.
        if ((count > 0 || base != bases.front()) && define(0, count)) return trial_;
      }
    return std::nullopt;
  }

  std::vector<BuildConfiguration> refutations() {
    std::vector<BuildConfiguration> all;
    for (const std::string_view name : names_)
      for (const std::int64_t value : values_) {
        trial_.macros = {{std::string(name), value}};
        if (llvm::all_of(tests_, [&](const Test &test) { return holds(test); })) continue;
        all.push_back(trial_);
        break;
      }
    return all;
  }

private:
  /// Names that start with an underscore are the compiler's and the platform's.
  bool isFree(std::string_view name) const {
    return !name.starts_with('_') && name != "true" && name != "false" &&
           !llvm::is_contained(file_.command_.flags.macros, "-U" + std::string(name));
  }

  clang::SourceLocation locationOf(const RawToken &token) const {
    return file_.start_.getLocWithOffset(token.text.data() - file_.text_.data());
  }

  /// A macro that is no number counts as 1.
  std::optional<std::int64_t> valueOf(std::string_view name, clang::SourceLocation at,
                                      unsigned depth) const {
    if (const auto found = trial_.macros.find(std::string(name)); found != trial_.macros.end())
      return found->second;
    if (trial_.isHostPass && (name == "__CUDA_ARCH__" || name == "__HIP_DEVICE_COMPILE__"))
      return std::nullopt;
    if (trial_.architecture != 0 && name == "__CUDA_ARCH__") return trial_.architecture;
    clang::Preprocessor &preprocessor = file_.preprocessor_;
    const clang::MacroInfo *macro =
        preprocessor.getMacroDefinitionAtLoc(preprocessor.getIdentifierInfo(name), at)
            .getMacroInfo();
    if (!macro) return std::nullopt;
    if (depth > MaxExpansionDepth) return 1;
    std::string text;
    for (const clang::Token &token : macro->tokens()) text += preprocessor.getSpelling(token) + " ";
    return evaluateCondition(tokenize(text),
                             [&](std::string_view inner) { return valueOf(inner, at, depth + 1); })
        .value_or(1);
  }

  bool holds(const Test &test) const {
    const clang::SourceLocation at = locationOf(test.condition.front());
    const auto macros = [&](std::string_view name) { return valueOf(name, at, 0); };
    const std::optional<std::int64_t> value = test.asksIfDefined
                                                  ? macros(test.condition.front().text).has_value()
                                                  : evaluateCondition(test.condition, macros);
    return value && (*value != 0) == test.mustHold;
  }

  /// Tries each way to define `count` more of the names from `first` on.
  bool define(std::size_t first, std::size_t count) {
    if (++trials_ > MaxTrials) return false;
    if (count == 0) return llvm::all_of(tests_, [&](const Test &test) { return holds(test); });
    for (std::size_t index = first; index < names_.size(); ++index) {
      const std::string name(names_[index]);
      for (const std::int64_t value : values_) {
        trial_.macros[name] = value;
        if (define(index + 1, count - 1)) return true;
      }
      trial_.macros.erase(name);
    }
    return false;
  }

  const Admission &file_;
  std::vector<Test> tests_;
  std::vector<std::string_view> names_;
  std::vector<std::int64_t> values_{1};
  BuildConfiguration trial_;
  unsigned trials_ = 0;
};

Admission::Admission(clang::Preprocessor &preprocessor, const Compilation &command,
                     clang::FileID file)
    : preprocessor_(preprocessor), command_(command),
      start_(preprocessor.getSourceManager().getLocForStartOfFile(file)),
      text_(preprocessor.getSourceManager().getBufferData(file)), tokens_(tokenize(text_)) {
  for (std::size_t index = 0; index + 1 < tokens_.size(); ++index) {
    const std::string_view name = tokens_[index + 1].text;
    if (!tokens_[index].startsLine || tokens_[index].text != "#" ||
        !(name.starts_with("if") || name.starts_with("el") || name == "endif"))
      continue;
    std::size_t end = index + 2;
    while (end < tokens_.size() && !tokens_[end].startsLine) ++end;
    directives_.push_back(std::span(tokens_).subspan(index + 1, end - index - 1));
  }
}

std::vector<std::vector<Admission::Test>>
Admission::conditionalsAt(clang::SourceLocation location) const {
  const char *position = text_.data() + preprocessor_.getSourceManager().getFileOffset(location);
  std::vector<std::vector<Test>> open;
  for (const std::span<const RawToken> directive : directives_) {
    const std::string_view name = directive.front().text;
    if (name.data() > position) break;
    if (name.starts_with("if")) open.emplace_back();
    if (open.empty()) continue;
    if (name.starts_with("el") && !open.back().empty()) open.back().back().mustHold ^= true;
    if (name == "endif")
      open.pop_back();
    else if (name != "else" && directive.size() > 1)
      open.back().push_back({directive.subspan(1), name.ends_with("def"), !name.ends_with("ndef")});
  }
  return open;
}

std::vector<Admission::Test> Admission::testsAt(clang::SourceLocation location) const {
  std::vector<Test> tests;
  for (const std::vector<Test> &arms : conditionalsAt(location)) llvm::append_range(tests, arms);
  return tests;
}

bool Admission::isComment(clang::SourceLocation location) const {
  return llvm::any_of(testsAt(location), [](const Test &test) {
    return test.condition.size() == 1 && test.condition.front().text == (test.mustHold ? "0" : "1");
  });
}

std::set<std::string> Admission::switchesAt(clang::SourceLocation location) const {
  std::set<std::string> names;
  for (const Test &test : testsAt(location)) {
    const bool isConjunction = llvm::all_of(test.condition, [](const RawToken &token) {
      return token.isWord ? token.text != "not" && token.text != "or"
                          : llvm::is_contained({"(", ")", "&&"}, token.text);
    });
    if (!test.mustHold || !isConjunction) continue;
    bool isAskedFor = test.asksIfDefined;
    for (const RawToken &token : test.condition)
      if (token.isWord && std::exchange(isAskedFor, token.text == "defined"))
        names.emplace(token.text);
  }
  return names;
}

std::optional<BuildConfiguration> Admission::of(clang::SourceLocation location) const {
  return Search(*this, testsAt(location)).run();
}

std::vector<BuildConfiguration> Admission::avoiding(clang::SourceLocation location) const {
  std::vector<std::vector<Test>> open = conditionalsAt(location);
  if (open.empty()) return {};
  return Search(*this, std::move(open.back())).refutations();
}

} // namespace hetcheck
