// One run of Clang on one file, with one completion.
#pragma once

#include "Premises.h"
#include "Recording.h"
#include "hetcheck/Frontend/Parse.h"

namespace hetcheck {

class ParsedUnit final : public Unit {
public:
  ParsedUnit(Compilation command, Completion completion);
  ParsedUnit(const ParsedUnit &) = delete;
  ParsedUnit &operator=(const ParsedUnit &) = delete;
  ~ParsedUnit() override;

  /// The configuration in `options` is not read.
  llvm::Error run(const ParseOptions &options);
  const Recording &recording() const { return recording_; }
  /// By the line that declares each.
  const std::map<unsigned, Premise> &standIns() const { return standIns_; }
  std::vector<ParseError> describeErrors() const;
  std::vector<std::string> projectFiles() const;
  std::set<std::string> switchesAt(const Place &place) const;
  void setMendedErrors(std::vector<Place> places) { mendedErrors_ = std::move(places); }

  const std::string &file() const override { return command_.file; }
  clang::ASTContext &context() override;
  std::span<clang::Decl *const> declarations() const override { return declarations_; }
  bool isLibrary(clang::SourceLocation location) const override;
  Place place(clang::SourceLocation location) const override;
  bool perThreadDefaultStream() const override;
  std::optional<std::string> macroText(std::string_view name) const override;
  bool usesDefaultMacros() const override;
  std::span<const clang::SourceLocation> errors() const override { return errors_; }
  bool isOfOtherInstances(clang::SourceLocation error,
                          const clang::FunctionDecl &function) const override;
  std::span<const Place> mendedErrors() const override { return mendedErrors_; }
  std::span<const RemovedCode> removedCode() override;
  const Premises &premisesOf(const clang::FunctionDecl &function) override;
  bool isStandIn(const clang::Decl &declaration) const override;
  bool hasUnknownValue(const clang::Decl &declaration) override;
  std::shared_ptr<Unit> parseEmbedded(const EmbeddedSource &source) override;

private:
  struct FileInfo {
    std::string path;
    bool isLibrary = true;
  };

  const clang::SourceManager &sources() const;
  Provenance &provenance();
  void claimGuessedFolders();
  void locateErrors();
  const FileInfo &infoOf(clang::FileID file) const;
  bool isLibraryFile(clang::FileID file, const std::string &path) const;
  Place placeInHost(std::size_t offset) const;

  Compilation command_;
  Completion completion_;
  /// By the line of the stand-in.
  std::map<unsigned, Premise> standIns_;
  Inputs *inputs_ = nullptr;
  std::vector<std::string> libraryFolders_;
  Recording recording_;
  std::unique_ptr<clang::CompilerInstance> compiler_;
  RecordingAction action_{recording_, command_, completion_};
  std::vector<clang::Decl *> declarations_;
  bool isOpen_ = false;
  std::vector<clang::SourceLocation> errors_;
  /// Holds null for an error that is not one instance's.
  std::map<clang::SourceLocation, std::set<const clang::FunctionDecl *>> erringInstances_;
  std::vector<Place> mendedErrors_;
  std::optional<std::vector<RemovedCode>> removedCode_;
  std::optional<Provenance> provenance_;
  mutable std::map<clang::FileID, FileInfo> infos_;
  const Unit *host_ = nullptr;
  std::vector<clang::SourceLocation> origins_;
};

} // namespace hetcheck
