#include "hetcheck/Frontend/Parse.h"

#include "Compiler.h"
#include "Recording.h"
#include "RemovedKernels.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/OpenStream.h"
#include "hetcheck/Frontend/Paths.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

#include <set>

namespace hetcheck {
namespace {

using clang::SourceLocation;

class ParsedUnit final : public Unit {
public:
  explicit ParsedUnit(Compilation command)
      : command_(std::move(command)), libraryFolders_(command_.libraryFolders()) {}
  ParsedUnit(const ParsedUnit &) = delete;
  ParsedUnit &operator=(const ParsedUnit &) = delete;
  ~ParsedUnit() override {
    if (isOpen_) action_.EndSourceFile();
  }

  llvm::Error run(const ParseOptions &options) {
    inputs_ = options.inputs;
    compiler_ = makeCompiler(command_, options, recording_);
    isOpen_ = compiler_ &&
              action_.BeginSourceFile(*compiler_, compiler_->getFrontendOpts().Inputs.front());
    if (!isOpen_) return startFailure();
    claimGuessedFolders();
    if (command_.features.has(Feature::OpenStream) && command_.language == Language::C)
      readStreamPragmas(compiler_->getPreprocessor());
    if (llvm::Error error = action_.Execute()) return error;

    for (clang::Decl *declaration : context().getTranslationUnitDecl()->noload_decls())
      if (!declaration->isImplicit() && !isLibrary(declaration->getLocation()))
        declarations_.push_back(declaration);
    std::set<SourceLocation> errors;
    for (const Recording::Error &error : recording_.errors) {
      SourceLocation at = sources().getExpansionLoc(error.location);
      while (errors.insert(at).second && at.isValid() &&
             sources().getIncludeLoc(sources().getFileID(at)).isValid())
        at = sources().getIncludeLoc(sources().getFileID(at));
    }
    errors_.assign(errors.begin(), errors.end());
    return llvm::Error::success();
  }

  void describe(Parsed &parsed) const {
    for (const Recording::Error &error : recording_.errors)
      parsed.errors.push_back({place(error.location), error.message, error.endsParse,
                               error.isAbsence && !isLibrary(error.location)});
    for (const clang::FileID file : recording_.files)
      if (!infoOf(file).isLibrary) parsed.projectFiles.push_back(infoOf(file).path);
  }

  void setHost(const Unit &host, std::vector<SourceLocation> origins) {
    host_ = &host;
    origins_ = std::move(origins);
  }

  clang::ASTContext &context() override { return compiler_->getASTContext(); }
  std::span<clang::Decl *const> declarations() const override { return declarations_; }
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

  std::optional<std::string> macroText(std::string_view name) const override {
    clang::Preprocessor &preprocessor = compiler_->getPreprocessor();
    const clang::MacroInfo *macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
    if (!macro || macro->isFunctionLike()) return std::nullopt;
    std::string text;
    for (const clang::Token &token : macro->tokens()) text += preprocessor.getSpelling(token);
    return text;
  }

  bool usesDefaultMacros() const override {
    return llvm::any_of(recording_.missingMacros, [&](const clang::IdentifierInfo *name) {
      const clang::MacroInfo *macro = compiler_->getPreprocessor().getMacroInfo(name);
      return macro && macro->isObjectLike() && !macro->tokens_empty() &&
             sources().isInMainFile(macro->getDefinitionLoc());
    });
  }

  std::vector<KernelVerdict> removedKernels() const override {
    std::vector<KernelVerdict> kernels;
    for (const clang::SourceRange range : recording_.skipped) {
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

  /// No flag puts a folder last without making its headers system headers.
  void claimGuessedFolders() {
    for (auto &lookup : compiler_->getPreprocessor().getHeaderSearchInfo().search_dir_range())
      if (llvm::is_contained(command_.flags.folders,
                             IncludeFolder{IncludeFolder::Kind::Guessed, lookup.getName().str()}))
        lookup = {*lookup.getDirRef(), clang::SrcMgr::C_User, /*isFramework=*/false};
  }

  llvm::Error startFailure() const {
    return llvm::createStringError(recording_.errors.empty() ? "Clang could not start"
                                                             : recording_.errors.front().message);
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
    if (isWithin(path, embeddedRoot) ||
        sources().isInSystemHeader(sources().getLocForStartOfFile(file)))
      return true;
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

  Compilation command_;
  Inputs *inputs_ = nullptr;
  std::vector<std::string> libraryFolders_;
  Recording recording_;
  std::unique_ptr<clang::CompilerInstance> compiler_;
  RecordingAction action_{recording_};
  std::vector<clang::Decl *> declarations_;
  bool isOpen_ = false;
  std::vector<SourceLocation> errors_;
  mutable std::map<clang::FileID, FileInfo> infos_;
  const Unit *host_ = nullptr;
  std::vector<SourceLocation> origins_;
};

llvm::Expected<Parsed> parseOnce(const Compilation &command, const ParseOptions &options) {
  auto unit = std::make_unique<ParsedUnit>(command);
  if (llvm::Error error = unit->run(options)) return error;
  Parsed parsed;
  unit->describe(parsed);
  parsed.unit = std::move(unit);
  return parsed;
}

/// Other ways to parse a file that has `errors`, which could help.
std::vector<Compilation> otherTries(const Compilation &command,
                                    std::span<const ParseError> errors) {
  constexpr unsigned latestOpenMp = 60;
  std::vector<Compilation> tries;
  // OpenCL C 2.0 reserves words and changes address spaces.
  if (command.language == Language::OpenCl && command.flags.openClStandard.empty())
    tries.emplace_back(command).flags.openClStandard = "CL1.2";
  // A preamble declares names that the file may never have asked for.
  if (!command.preamble.empty() && !errors.front().isAbsence)
    tries.emplace_back(command).preamble = {};
  if (command.usesOpenMp() && !llvm::all_of(errors, std::mem_fn(&ParseError::isAbsence))) {
    tries.emplace_back(command).flags.openMpVersion = latestOpenMp;
    tries.back().preamble = {};
  }
  const auto anyNames = [&](std::string_view start) {
    return llvm::any_of(errors, [&](const ParseError &error) {
      return error.message.find("'" + std::string(start)) != std::string::npos &&
             !llvm::StringRef(error.message).ends_with("file not found");
    });
  };
  // The built-in declarations also have the calls and fields that later toolkits have dropped.
  if (!command.toolchain.cuda.empty() && command.language != Language::Hip && anyNames("cuda")) {
    Compilation &other = tries.emplace_back(command);
    other.toolchain.cuda.clear();
    other.toolchain.usesSdks = false;
    other.preamble = {};
  }
  if (command.language == Language::Cxx && !command.flags.language &&
      (anyNames("__host__'") || anyNames("__device__'"))) {
    tries.emplace_back(command).language = Language::Cuda;
    tries.back().preamble = {};
  }
  return tries;
}

std::unique_ptr<Unit> ParsedUnit::parseEmbedded(const EmbeddedSource &source) {
  const std::string folder = parentPath(command_.file);
  Compilation command{.file = joinPath(embeddedRoot, "source.cl"),
                      .language = Language::OpenCl,
                      .toolchain = command_.toolchain};
  command.flags.add(splitWords(source.buildOptions), folder);
  command.flags.folders.push_back({IncludeFolder::Kind::Angled, folder});
  auto parsed = llvm::expectedToOptional(parse(command, {.text = &source.text, .inputs = inputs_}));
  if (!parsed) return nullptr;
  static_cast<ParsedUnit &>(*parsed->unit).setHost(*this, source.origins);
  return std::move(parsed->unit);
}

} // namespace

llvm::Expected<Parsed> parse(const Compilation &command, const ParseOptions &options) {
  auto best = parseOnce(command, options);
  if (!best || best->errors.empty()) return best;
  // A tie goes to a parse with no preamble, which reports a missing header where it is included.
  bool losesTie = !command.preamble.empty();
  for (const Compilation &other : otherTries(command, best->errors)) {
    auto next = llvm::expectedToOptional(
        parseOnce(other, {.text = options.text, .inputs = options.inputs}));
    if (!next || next->errors.size() >= best->errors.size() + losesTie) continue;
    *best = std::move(*next);
    if (best->errors.empty()) break;
    losesTie = false;
  }
  return best;
}

llvm::Expected<Parsed> parseText(const Compilation &command, const std::string &text) {
  return parse(command, {.text = &text});
}

} // namespace hetcheck
