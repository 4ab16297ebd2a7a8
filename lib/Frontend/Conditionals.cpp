#include "Conditionals.h"

#include "StandInText.h"
#include "Tokens.h"

#include <clang/Lex/Preprocessor.h>

namespace hetcheck {
namespace {

using namespace clang;
using Sources = std::set<Conditionals::Source>;

class Watcher final : public PPCallbacks {
public:
  Watcher(Preprocessor &preprocessor, Conditionals &result)
      : sources_(preprocessor.getSourceManager()), result_(result) {
    for (const char *name : {"__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"})
      macros_[name] = {Conditionals::DevicePass};
  }

  void MacroDefined(const Token &name, const MacroDirective *) override {
    if (sources_.getFilename(name.getLocation()) == StringRef(standInFile))
      macros_[name.getIdentifierInfo()->getName()] = {
          sources_.getSpellingLineNumber(name.getLocation())};
    else if (!open_.empty() && !open_.back().sources.empty())
      inherit(name.getIdentifierInfo()->getName());
  }
  void MacroExpands(const Token &name, const MacroDefinition &definition, SourceRange,
                    const MacroArgs *) override {
    if (const SourceLocation at = definition.getMacroInfo()->getDefinitionLoc();
        macros_.contains(name.getIdentifierInfo()->getName()) &&
        sources_.getFilename(at) == StringRef(standInFile))
      result_.expanded.insert(sources_.getSpellingLineNumber(at));
    use(name);
  }
  void Defined(const Token &name, const MacroDefinition &, SourceRange) override { use(name); }

  void If(SourceLocation at, SourceRange, ConditionValueKind) override { open(at); }
  void Ifdef(SourceLocation at, const Token &name, const MacroDefinition &) override {
    use(name);
    open(at);
  }
  void Ifndef(SourceLocation at, const Token &name, const MacroDefinition &) override {
    use(name);
    open(at);
  }
  void Elif(SourceLocation at, SourceRange, ConditionValueKind, SourceLocation) override {
    addCondition(at);
  }
  void Endif(SourceLocation at, SourceLocation) override {
    if (open_.empty()) return;
    for (const Conditionals::Source source : open_.back().sources)
      result_.regions.push_back({{open_.back().start, at}, source});
    lastClosed_ = std::move(open_.back().sources);
    open_.pop_back();
  }

  // A macro that a conditional leaves undefined depends on it as much as one that it defines.
  void SourceRangeSkipped(SourceRange range, SourceLocation) override {
    if (sources_.isInSystemHeader(range.getBegin())) return;
    result_.skipped.push_back(range);
    const bool hasEnded = !result_.regions.empty() &&
                          range.getBegin() < result_.regions.back().text.getEnd() &&
                          result_.regions.back().text.getEnd() < range.getEnd();
    const Sources &deciding = hasEnded || open_.empty() ? lastClosed_ : open_.back().sources;
    if (deciding.empty() || (!hasEnded && open_.empty())) return;
    const std::string text(sources_.getCharacterData(range.getBegin()),
                           sources_.getCharacterData(range.getEnd()));
    const std::vector<RawToken> tokens = tokenize(text);
    for (std::size_t index = 2; index < tokens.size(); ++index)
      if (tokens[index - 2].text == "#" && tokens[index - 1].text == "define")
        macros_[tokens[index].text].insert(deciding.begin(), deciding.end());
  }

private:
  struct Open {
    SourceLocation start;
    /// Those of the conditionals around it included.
    Sources sources;
  };

  void inherit(StringRef name) {
    macros_[name].insert(open_.back().sources.begin(), open_.back().sources.end());
  }

  // What a library does for each pass is in its model.
  void use(const Token &name) {
    const auto found = macros_.find(name.getIdentifierInfo()->getName());
    const SourceLocation at = sources_.getExpansionLoc(name.getLocation());
    if (found == macros_.end() || sources_.isInSystemHeader(at)) return;
    for (const Conditionals::Source source : found->second) result_.uses.push_back({at, source});
  }

  void open(SourceLocation at) {
    const bool inherits = !open_.empty() && sources_.isWrittenInSameFile(open_.back().start, at);
    open_.push_back({at, inherits ? open_.back().sources : Sources()});
    addCondition(at);
  }

  void addCondition(SourceLocation directive) {
    for (const Conditionals::Dependence &each : llvm::reverse(result_.uses)) {
      if (open_.empty() || each.text.getBegin() < directive ||
          !sources_.isWrittenInSameFile(each.text.getBegin(), directive))
        break;
      open_.back().sources.insert(each.source);
    }
  }

  const SourceManager &sources_;
  Conditionals &result_;
  llvm::StringMap<Sources> macros_;
  std::vector<Open> open_;
  Sources lastClosed_;
};

} // namespace

void Conditionals::watch(Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Watcher>(preprocessor, *this));
}

} // namespace hetcheck
