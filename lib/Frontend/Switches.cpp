#include "Switches.h"

#include "Admission.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/CompilerInstance.h>

namespace hetcheck {
namespace {

constexpr std::size_t MaxChoices = 4;
constexpr std::size_t MaxDeclaring = 2;

/// Whether the word at `index` stands where a declaration has its name.
bool isDeclared(Tokens tokens, std::size_t index) {
  const RawToken &before = tokens[index - 1];
  if (before.text == "define") return true;
  const bool followsType =
      before.isWord ? !llvm::is_contained({"return", "else", "case", "new", "if"}, before.text)
                    : llvm::is_contained({"*", "}"}, before.text);
  return followsType && llvm::is_contained({";", "(", "=", "[", "{"}, tokens[index + 1].text);
}

class Finder {
public:
  Finder(const Unit &unit, const Recording &recording, const Compilation &command)
      : unit_(unit), recording_(recording), command_(command),
        sources_(recording.compiler->getSourceManager()) {}

  //   #if defined(SINGLE) ... #elif defined(DOUBLE) ... #else
  //   #error choose a precision
  std::vector<BuildConfiguration> pastRefusal() {
    for (const Recording::Error &error : recording_.errors) {
      if (error.id != clang::diag::err_pp_hash_error || unit_.isLibrary(error.location)) continue;
      std::vector<BuildConfiguration> choices =
          admissionAt(error.location).avoiding(error.location);
      std::ranges::sort(choices, {}, [&](const BuildConfiguration &choice) {
        return std::pair(!command_.offeredMacros.contains(choice.macros.begin()->first), choice);
      });
      if (choices.size() > MaxChoices) choices.resize(MaxChoices);
      if (!choices.empty()) return choices;
    }
    return {};
  }

  //   #ifdef WITH_GPU
  //   extern cudaStream_t mainStream;      // which a .cu file uses with no test
  std::vector<BuildConfiguration> declaringMissingNames() {
    std::set<std::string_view> missing;
    for (const Recording::Error &error : recording_.errors)
      if (error.isAbsence && error.id != clang::diag::warn_pp_undef_identifier)
        missing.insert(error.name);
    std::map<BuildConfiguration, int> counts;
    for (const clang::SourceRange range : recording_.conditionals.skipped) {
      if (missing.empty() || unit_.isLibrary(range.getBegin())) continue;
      const std::string text(sources_.getCharacterData(range.getBegin()),
                             sources_.getCharacterData(range.getEnd()));
      const std::vector<RawToken> tokens = tokenize(text);
      for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
        if (!missing.contains(tokens[index].text) || !isDeclared(tokens, index)) continue;
        const clang::SourceLocation at =
            range.getBegin().getLocWithOffset(tokens[index].text.data() - text.data());
        if (const auto found = admissionAt(at).of(at);
            found && found->architecture == 0 && !found->isHostPass)
          ++counts[*found];
      }
    }
    std::vector<BuildConfiguration> choices;
    llvm::append_range(choices, llvm::make_first_range(counts));
    std::ranges::sort(choices, {}, [&](auto &each) { return std::pair(-counts[each], each); });
    if (choices.size() > MaxDeclaring) choices.resize(MaxDeclaring);
    return choices;
  }

private:
  const Admission &admissionAt(clang::SourceLocation location) {
    const clang::FileID file = sources_.getFileID(location);
    return files_.try_emplace(file, recording_.compiler->getPreprocessor(), command_, file)
        .first->second;
  }

  const Unit &unit_;
  const Recording &recording_;
  const Compilation &command_;
  const clang::SourceManager &sources_;
  std::map<clang::FileID, Admission> files_;
};

} // namespace

std::vector<BuildConfiguration> switchesToTry(const Unit &unit, const Recording &recording,
                                              const Compilation &command) {
  Finder finder(unit, recording, command);
  std::vector<BuildConfiguration> choices = finder.pastRefusal();
  return choices.empty() ? finder.declaringMissingNames() : choices;
}

} // namespace hetcheck
