#include "hetcheck/Frontend/Parse.h"

#include "FileSystem.h"
#include "Invocation.h"
#include "RemovedKernels.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace hetcheck {
namespace {

using clang::SourceLocation;

/// What Clang tells us while it parses.
struct Record {
  struct Error {
    SourceLocation location;
    std::string message;
    bool endsParse = false;
  };
  std::vector<Error> errors;
  std::vector<clang::Decl *> declarations;
  std::vector<clang::FileID> files;
  std::vector<clang::SourceRange> skipped;
};

class ErrorRecorder final : public clang::DiagnosticConsumer {
public:
  explicit ErrorRecorder(Record &record) : record_(record) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    record_.errors.push_back({diagnostic.getLocation(), std::string(message),
                              diagnostic.getID() == clang::diag::err_bracket_depth_exceeded});
  }

private:
  Record &record_;
};

class FileRecorder final : public clang::PPCallbacks {
public:
  explicit FileRecorder(Record &record) : record_(record) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID, SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile) record_.files.push_back(file);
  }
  void SourceRangeSkipped(clang::SourceRange range, SourceLocation) override {
    record_.skipped.push_back(range);
  }

private:
  Record &record_;
};

class RecordingAction final : public clang::ASTFrontendAction {
public:
  explicit RecordingAction(Record &record) : record_(record) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<FileRecorder>(record_));
    return std::make_unique<clang::ASTConsumer>();
  }

  Record &record_;
};

std::unique_ptr<clang::CompilerInvocation>
makeInvocation(const std::vector<std::string> &arguments, const std::string &file,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
               clang::DiagnosticConsumer &consumer) {
  // The driver looks for the standard library beside the program named here.
  std::vector<const char *> words{"/usr/bin/clang"};
  for (const std::string &argument : arguments) words.push_back(argument.c_str());
  words.push_back(file.c_str());
  clang::DiagnosticOptions options;
  auto diagnostics = clang::CompilerInstance::createDiagnostics(*files, options, &consumer, false);
  return clang::createInvocation(words, {.Diags = diagnostics, .VFS = std::move(files)});
}

class ParsedUnit final : public Unit {
public:
  explicit ParsedUnit(Command command)
      : command_(std::move(command)), libraryFolders_(command_.libraryFolders()) {}
  ParsedUnit(const ParsedUnit &) = delete;
  ParsedUnit &operator=(const ParsedUnit &) = delete;
  ~ParsedUnit() override {
    if (isOpen_) action_.EndSourceFile();
  }

  llvm::Error run(const std::string *text) {
    std::map<std::string, std::string> memoryFiles;
    if (text) memoryFiles[command_.file] = *text;
    auto files = makeFileSystem(command_.hiddenFolders(), memoryFiles);
    auto invocation = makeInvocation(command_.arguments(), command_.file, files, recorder_);
    if (!invocation) return startFailure();
    invocation->getFrontendOpts().DisableFree = false;
    invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
    compiler_ = std::make_unique<clang::CompilerInstance>(std::move(invocation));
    compiler_->setVirtualFileSystem(files);
    compiler_->createDiagnostics(&recorder_, false);
    // After a fatal error, such as a missing header, Clang would instantiate no template.
    compiler_->getDiagnostics().setFatalsAsError(true);
    isOpen_ = compiler_->createTarget() &&
              action_.BeginSourceFile(*compiler_, compiler_->getFrontendOpts().Inputs.front());
    if (!isOpen_) return startFailure();
    if (llvm::Error error = action_.Execute()) return error;

    for (clang::Decl *declaration : context().getTranslationUnitDecl()->noload_decls())
      if (!declaration->isImplicit() && !isLibrary(declaration->getLocation()))
        record_.declarations.push_back(declaration);
    for (const Record::Error &error : record_.errors) errors_.push_back(error.location);
    return llvm::Error::success();
  }

  void describe(Parsed &parsed) const {
    for (const Record::Error &error : record_.errors)
      parsed.errors.push_back({place(error.location), error.message, error.endsParse});
    for (const clang::FileID file : record_.files)
      if (!infoOf(file).isLibrary) parsed.projectFiles.push_back(infoOf(file).path);
  }

  void setHost(const Unit &host, std::vector<SourceLocation> origins) {
    host_ = &host;
    origins_ = std::move(origins);
  }

  clang::ASTContext &context() override { return compiler_->getASTContext(); }
  std::span<clang::Decl *const> declarations() const override { return record_.declarations; }
  std::span<const SourceLocation> errors() const override { return errors_; }

  bool isLibrary(SourceLocation location) const override {
    if (location.isInvalid()) return true;
    return infoOf(sources().getFileID(sources().getExpansionLoc(location))).isLibrary;
  }

  Place place(SourceLocation location) const override {
    if (location.isInvalid()) return {};
    const auto [file, offset] = sources().getDecomposedLoc(sources().getFileLoc(location));
    if (host_ && file == sources().getMainFileID()) return placeInHost(offset);
    return {infoOf(file).path, sources().getLineNumber(file, offset),
            sources().getColumnNumber(file, offset)};
  }

  bool perThreadDefaultStream() const override {
    clang::Preprocessor &preprocessor = compiler_->getPreprocessor();
    return preprocessor.isMacroDefined("CUDA_API_PER_THREAD_DEFAULT_STREAM") ||
           preprocessor.isMacroDefined("HIP_API_PER_THREAD_DEFAULT_STREAM");
  }

  std::vector<KernelVerdict> removedKernels() const override {
    std::vector<KernelVerdict> kernels;
    for (const clang::SourceRange range : record_.skipped) {
      if (isLibrary(range.getBegin())) continue;
      const std::string text(sources().getCharacterData(range.getBegin()),
                             sources().getCharacterData(range.getEnd()));
      for (const KernelInText &kernel : findKernels(text))
        kernels.push_back({kernel.name, place(range.getBegin().getLocWithOffset(kernel.offset)),
                           KernelStatus::NotAnalysed, "the preprocessor removed it"});
    }
    return kernels;
  }

  std::unique_ptr<Unit> parseEmbedded(const EmbeddedSource &source) override;

private:
  struct FileInfo {
    std::string path;
    bool isLibrary = true;
  };

  const clang::SourceManager &sources() const { return compiler_->getSourceManager(); }

  llvm::Error startFailure() const {
    return llvm::createStringError(record_.errors.empty() ? "Clang could not start"
                                                          : record_.errors.front().message);
  }

  const FileInfo &infoOf(clang::FileID file) const {
    if (const auto known = infos_.find(file); known != infos_.end()) return known->second;
    FileInfo info;
    if (const auto entry = sources().getFileEntryRefForID(file)) {
      info.path = canonicalPath(entry->getName());
      info.isLibrary = file != sources().getMainFileID() && isLibraryFile(file, info.path);
    }
    return infos_[file] = std::move(info);
  }

  bool isLibraryFile(clang::FileID file, const std::string &path) const {
    if (sources().isInSystemHeader(sources().getLocForStartOfFile(file))) return true;
    // A project may itself live below a library's folder, as in /usr/local/include/project.
    if (llvm::any_of(libraryFolders_, [&](const std::string &folder) {
          return isWithin(path, folder) && !isWithin(command_.file, folder);
        }))
      return true;
    // What a library includes is its own dependency. A file of -include has no file as includer.
    const FileInfo &includer = infoOf(sources().getFileID(sources().getIncludeLoc(file)));
    return !includer.path.empty() && includer.isLibrary;
  }

  /// Bytes of unknown origin take the place of the nearest known byte, earlier ones first.
  Place placeInHost(std::size_t offset) const {
    for (std::size_t i = std::min(offset + 1, origins_.size()); i-- > 0;)
      if (origins_[i].isValid()) return host_->place(origins_[i]);
    const auto first = llvm::find_if(origins_, [](SourceLocation at) { return at.isValid(); });
    return first == origins_.end() ? Place{} : host_->place(*first);
  }

  Command command_;
  std::vector<std::string> libraryFolders_;
  Record record_;
  ErrorRecorder recorder_{record_};
  std::unique_ptr<clang::CompilerInstance> compiler_;
  RecordingAction action_{record_};
  bool isOpen_ = false;
  std::vector<SourceLocation> errors_;
  mutable std::map<clang::FileID, FileInfo> infos_;
  const Unit *host_ = nullptr;
  std::vector<SourceLocation> origins_;
};

llvm::Expected<Parsed> parseOnce(const Command &command, const std::string *text) {
  auto unit = std::make_unique<ParsedUnit>(command);
  if (llvm::Error error = unit->run(text)) return error;
  Parsed parsed;
  unit->describe(parsed);
  parsed.unit = std::move(unit);
  return parsed;
}

/// OpenCL C 2.0 reserves words and changes address spaces, so older code gets a second try.
llvm::Expected<Parsed> parseBest(const Command &command, const std::string *text) {
  auto first = parseOnce(command, text);
  if (!first || first->errors.empty() || command.language != Language::OpenCl ||
      !command.flags.openClStandard.empty())
    return first;
  Command older = command;
  older.flags.openClStandard = "CL1.2";
  auto second = llvm::expectedToOptional(parseOnce(older, text));
  if (second && second->errors.size() < first->errors.size()) return std::move(*second);
  return first;
}

std::unique_ptr<Unit> ParsedUnit::parseEmbedded(const EmbeddedSource &source) {
  const std::string folder = parentPath(command_.file);
  Command command{.file = joinPath(embeddedRoot, "source.cl"),
                  .language = Language::OpenCl,
                  .toolchain = command_.toolchain};
  command.flags.add(splitWords(source.buildOptions), folder);
  command.flags.folders.push_back({IncludeFolder::Kind::Angled, folder});
  auto parsed = llvm::expectedToOptional(parseBest(command, &source.text));
  if (!parsed) return nullptr;
  static_cast<ParsedUnit &>(*parsed->unit).setHost(*this, source.origins);
  return std::move(parsed->unit);
}

} // namespace

llvm::Expected<Parsed> parse(const Command &command) { return parseBest(command, nullptr); }

llvm::Expected<Parsed> parseText(const Command &command, const std::string &text) {
  return parseBest(command, &text);
}

std::vector<std::string> defaultIncludeFolders(const std::string &resources) {
  clang::IgnoringDiagConsumer consumer;
  const auto invocation = makeInvocation(
      {"-fsyntax-only", "--no-default-config", "-resource-dir=" + resources, "-xc++"}, "/dev/null",
      llvm::vfs::getRealFileSystem(), consumer);
  std::vector<std::string> folders;
  if (invocation)
    for (const auto &entry : invocation->getHeaderSearchOpts().UserEntries)
      folders.push_back(entry.Path);
  return folders;
}

} // namespace hetcheck
