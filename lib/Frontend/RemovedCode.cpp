#include "RemovedCode.h"

#include "Admission.h"
#include "Tokens.h"

#include <clang/Lex/Preprocessor.h>
#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The name of the function that `tokens` go on to define: the last word before a parenthesis,
/// attributes aside. Null for a mere declaration.
const RawToken *definedName(std::span<const RawToken> tokens) {
  const RawToken *name = nullptr;
  const RawToken *lastWord = nullptr;
  int depth = 0;
  for (const RawToken &token : tokens) {
    if (token.text == ";" || token.text == "#") return nullptr;
    if (token.text == "{" && depth == 0) return name;
    if (token.text == "(" && depth++ == 0 && lastWord && !lastWord->text.starts_with("__"))
      name = lastWord;
    if (token.text == ")") --depth;
    if (token.isWord && depth == 0) lastWord = &token;
  }
  return nullptr;
}

/// The token that names the kernel which starts at the first of `tokens`, if one does.
const RawToken *kernelAt(Tokens tokens) {
  if (tokens.size() < 3) return nullptr;
  const std::string_view word = tokens[0].text;
  if (word == "__global__" || word == "__kernel" ||
      (word == "kernel" && (tokens[1].text == "void" || tokens[1].text == "__attribute__")))
    return definedName(tokens.subspan(1));
  const bool isLaunch = tokens[1].text == "parallel_for" || tokens[1].text == "single_task";
  return word == "." && isLaunch ? &tokens[1] : nullptr;
}

bool startsRegion(Tokens line) {
  if (line.size() > 3 && line[1].text == "pragma" && line[2].text == "acc")
    return llvm::is_contained({"parallel", "kernels", "serial"}, line[3].text);
  return line.size() > 3 && line[1].text == "pragma" && line[2].text == "omp" &&
         line[3].text == "target" &&
         (line.size() == 4 || line[4].startsLine ||
          !llvm::is_contained({"data", "enter", "exit", "update"}, line[4].text));
}

/// What one skipped range holds.
struct Contents {
  std::vector<std::pair<const RawToken *, std::string>> kernels;
  /// The first subscript or barrier, and the first call or assignment.
  const RawToken *memory = nullptr;
  const RawToken *work = nullptr;
  bool callsRuntime = false;
};

Contents contentsOf(Tokens tokens) {
  Contents contents;
  bool inDirective = false;
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    const RawToken &token = tokens.front();
    if (token.startsLine) inDirective = token.text == "#";
    if (token.startsLine && inDirective && startsRegion(tokens))
      contents.kernels.emplace_back(&token, tokens[2].text == "acc" ? "acc region" : "omp target");
    if (inDirective) continue;
    if (const RawToken *name = kernelAt(tokens)) contents.kernels.emplace_back(name, name->text);
    if (!contents.memory && (token.text == "[" || token.text.starts_with("__sync")))
      contents.memory = &token;
    if (!contents.work && (token.text == "(" || token.text == "=")) contents.work = &token;
    contents.callsRuntime |=
        token.text == "<<<" || token.text.starts_with("cuda") || token.text.starts_with("hip");
  }
  return contents;
}

} // namespace

std::vector<RemovedCode> findRemovedCode(const Unit &unit, clang::Preprocessor &preprocessor,
                                         const Compilation &command,
                                         std::span<const clang::SourceRange> skipped) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  std::vector<RemovedCode> found;
  std::map<clang::FileID, Admission> files;
  for (const clang::SourceRange range : skipped) {
    if (unit.isLibrary(range.getBegin())) continue;
    const std::string text(sources.getCharacterData(range.getBegin()),
                           sources.getCharacterData(range.getEnd()));
    const std::vector<RawToken> tokens = tokenize(text);
    const Contents contents = contentsOf(tokens);
    const auto add = [&](const RawToken &token) -> RemovedCode * {
      const clang::SourceLocation at =
          range.getBegin().getLocWithOffset(token.text.data() - text.data());
      const clang::FileID file = sources.getFileID(at);
      const Admission &admission =
          files.try_emplace(file, preprocessor, command, file).first->second;
      if (admission.isComment(at)) return nullptr;
      const Place begin = unit.place(range.getBegin());
      return &found.emplace_back(RemovedCode{.begin = begin,
                                             .end = unit.place(range.getEnd()),
                                             .key = fmt::format("{}:{}", begin.path, begin.line),
                                             .admittedBy = admission.of(at)});
    };
    for (const auto &[token, name] : contents.kernels) {
      RemovedCode *code = add(*token);
      if (!code) continue;
      code->kernels.push_back(
          {name, unit.place(range.getBegin().getLocWithOffset(token->text.data() - text.data())),
           KernelStatus::NotAnalysed, "the preprocessor removed it"});
      if (code->admittedBy && code->admittedBy->isHostPass && !contents.callsRuntime)
        code->admittedBy.reset();
    }
    const RawToken *first = contents.memory ? contents.memory : contents.work;
    RemovedCode *code = contents.kernels.empty() && first ? add(*first) : nullptr;
    if (!code || !code->admittedBy) continue;
    // What only the host compiler sees is no part of a kernel.
    if (code->admittedBy->isHostPass && !contents.callsRuntime)
      found.pop_back();
    else
      code->needsOtherArchitecture = contents.memory && code->admittedBy->macros.empty() &&
                                     code->admittedBy->architecture > DefaultArchitecture;
  }
  return found;
}

} // namespace hetcheck
