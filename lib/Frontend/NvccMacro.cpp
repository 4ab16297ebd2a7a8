#include "NvccMacro.h"

#include <clang/Lex/Preprocessor.h>

namespace hetcheck {
namespace {

using namespace clang;

class Switcher final : public PPCallbacks {
public:
  Switcher(Preprocessor &preprocessor, const Flags &flags)
      : preprocessor_(preprocessor), folders_(flags.folders),
        name_(preprocessor.getIdentifierInfo(flags.isForNvrtc ? "__CUDACC_RTC__" : "__NVCC__")) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool isAngled, CharSourceRange,
                          OptionalFileEntryRef, StringRef folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    isOwn_ = !isAngled || llvm::is_contained(
                              folders_, IncludeFolder{IncludeFolder::Kind::Guessed, folder.str()});
  }

  void LexedFileChanged(FileID file, LexedFileChangeReason reason, SrcMgr::CharacteristicKind kind,
                        FileID, SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile)
      isProgram_.push_back(isProgram_.empty() ||
                           (isProgram_.back() && isOwn_ && kind == SrcMgr::C_User));
    else
      isProgram_.pop_back();
    isOwn_ = false;
    const SourceLocation start = preprocessor_.getSourceManager().getLocForStartOfFile(file);
    // A definition from the flags or from the source is left alone.
    const MacroInfo *current = preprocessor_.getMacroInfo(name_);
    if (isProgram_.back() && !current)
      preprocessor_.appendDefMacroDirective(name_, macro(start));
    else if (!isProgram_.back() && current && current == macro_)
      preprocessor_.appendMacroDirective(name_, new (preprocessor_.getPreprocessorAllocator())
                                                    UndefMacroDirective(start));
  }

private:
  MacroInfo *macro(SourceLocation at) {
    if (macro_) return macro_;
    Token one;
    one.startToken();
    one.setKind(tok::numeric_constant);
    preprocessor_.CreateString("1", one);
    macro_ = preprocessor_.AllocateMacroInfo(at);
    macro_->setTokens(one, preprocessor_.getPreprocessorAllocator());
    return macro_;
  }

  Preprocessor &preprocessor_;
  std::vector<IncludeFolder> folders_;
  IdentifierInfo *name_;
  MacroInfo *macro_ = nullptr;
  /// For each open file, the main file first.
  std::vector<bool> isProgram_;
  bool isOwn_ = false;
};

} // namespace

void defineNvccMacroInProgram(Preprocessor &preprocessor, const Flags &flags) {
  preprocessor.addPPCallbacks(std::make_unique<Switcher>(preprocessor, flags));
}

} // namespace hetcheck
