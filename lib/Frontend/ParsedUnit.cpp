#include "ParsedUnit.h"

#include "Admission.h"
#include "Compiler.h"
#include "NvccMacro.h"
#include "RemovedCode.h"
#include "Respelling.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/OpenStream.h"
#include "hetcheck/Frontend/Paths.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

#include <set>

namespace hetcheck {

using clang::SourceLocation;

ParsedUnit::ParsedUnit(Compilation command, Completion completion)
    : command_(std::move(command)), completion_(std::move(completion)),
      libraryFolders_(command_.libraryFolders()) {}

ParsedUnit::~ParsedUnit() {
  if (isOpen_) action_.EndSourceFile();
}

llvm::Error ParsedUnit::run(const ParseOptions &options) {
  inputs_ = options.inputs;
  StandInText text = writeStandIns(completion_, command_);
  compiler_ = makeCompiler(command_, options, recording_, &text, completion_.respeltFiles);
  standIns_ = std::move(text.premises);
  isOpen_ =
      compiler_ && action_.BeginSourceFile(*compiler_, compiler_->getFrontendOpts().Inputs.front());
  if (!isOpen_)
    return llvm::createStringError(recording_.errors.empty() ? "Clang could not start"
                                                             : recording_.errors.front().message);
  claimGuessedFolders();
  if (command_.language == Language::Cuda)
    defineNvccMacroInProgram(compiler_->getPreprocessor(), command_.flags);
  if (command_.features.has(Feature::OpenStream) && command_.language == Language::C)
    readStreamPragmas(compiler_->getPreprocessor());
  if (llvm::Error error = action_.Execute()) return error;

  for (clang::Decl *declaration : context().getTranslationUnitDecl()->noload_decls())
    if (!declaration->isImplicit() && !isLibrary(declaration->getLocation()))
      declarations_.push_back(declaration);
  locateErrors();
  return llvm::Error::success();
}

void ParsedUnit::locateErrors() {
  // A stand-in that clashes with a declaration is simply not there.
  std::erase_if(recording_.errors, [&](const Recording::Error &error) {
    return error.location.isValid() && isInStandIns(sources(), error.location);
  });
  std::set<SourceLocation> errors;
  for (const auto *list : {&recording_.errors, &recording_.instanceErrors})
    for (const Recording::Error &error : *list) {
      SourceLocation at = sources().getExpansionLoc(error.location);
      erringInstances_[at].insert(error.instance);
      while (errors.insert(at).second && at.isValid() &&
             sources().getIncludeLoc(sources().getFileID(at)).isValid())
        at = sources().getIncludeLoc(sources().getFileID(at));
    }
  errors_.assign(errors.begin(), errors.end());
}

//   template <class F> void apply(F step) { step(threadIdx.x); }     // fails for F = float alone
bool ParsedUnit::isOfOtherInstances(SourceLocation error,
                                    const clang::FunctionDecl &function) const {
  const clang::FunctionDecl &own = *outermostFunctionOf(&function);
  const auto found = erringInstances_.find(error);
  return found != erringInstances_.end() &&
         llvm::all_of(found->second, [&](const clang::FunctionDecl *other) {
           return other && other != &own &&
                  other->getTemplateInstantiationPattern() == own.getTemplateInstantiationPattern();
         });
}

std::vector<ParseError> ParsedUnit::describeErrors() const {
  std::vector<ParseError> errors;
  for (const Recording::Error &error : recording_.errors)
    if (error.name != unparsedArgument)
      errors.push_back({place(error.location), error.message, error.endsParse,
                        error.isAbsence && !isLibrary(error.location), error.isOnDevice});
  return errors;
}

std::vector<std::string> ParsedUnit::projectFiles() const {
  std::vector<std::string> paths;
  for (const clang::FileID file : recording_.files)
    if (!infoOf(file).isLibrary) paths.push_back(infoOf(file).path);
  return paths;
}

std::set<std::string> ParsedUnit::switchesAt(const Place &place) const {
  for (const clang::FileID file : recording_.files)
    if (infoOf(file).path == place.path)
      return Admission(compiler_->getPreprocessor(), command_, file)
          .switchesAt(sources().translateLineCol(file, place.line, place.column));
  return {};
}

clang::ASTContext &ParsedUnit::context() { return compiler_->getASTContext(); }
const clang::SourceManager &ParsedUnit::sources() const { return compiler_->getSourceManager(); }

bool ParsedUnit::isLibrary(SourceLocation location) const {
  if (location.isInvalid()) return true;
  return infoOf(sources().getFileID(sources().getExpansionLoc(location))).isLibrary;
}

Place ParsedUnit::place(SourceLocation location) const {
  if (location.isInvalid()) return {};
  const auto [file, offset] = sources().getDecomposedLoc(sources().getFileLoc(location));
  if (host_ && file == sources().getMainFileID()) return placeInHost(offset);
  return {infoOf(file).path, sources().getLineNumber(file, offset),
          sources().getColumnNumber(file, offset)};
}

// nvcc includes the runtime's header ahead of the file, so in such a file only a flag is
// early enough.
//   #define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
//   #include <cuda_runtime.h>                        // was read before line 1
bool ParsedUnit::perThreadDefaultStream() const {
  clang::Preprocessor &preprocessor = compiler_->getPreprocessor();
  return llvm::any_of(
      std::array{"CUDA_API_PER_THREAD_DEFAULT_STREAM", "HIP_API_PER_THREAD_DEFAULT_STREAM"},
      [&](llvm::StringRef name) {
        if (command_.language != Language::Cuda) return preprocessor.isMacroDefined(name);
        return llvm::any_of(command_.flags.macros, [&](llvm::StringRef flag) {
          return flag.consume_front("-D") && flag.split('=').first == name;
        });
      });
}

std::optional<std::string> ParsedUnit::macroText(std::string_view name) const {
  clang::Preprocessor &preprocessor = compiler_->getPreprocessor();
  const clang::MacroInfo *macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
  if (!macro || macro->isFunctionLike()) return std::nullopt;
  std::string text;
  for (const clang::Token &token : macro->tokens()) text += preprocessor.getSpelling(token);
  return text;
}

bool ParsedUnit::usesDefaultMacros() const {
  return llvm::any_of(recording_.missingMacros, [&](const clang::IdentifierInfo *name) {
    const clang::MacroInfo *macro = compiler_->getPreprocessor().getMacroInfo(name);
    return macro && macro->isObjectLike() && !macro->tokens_empty() &&
           sources().isInMainFile(macro->getDefinitionLoc());
  });
}

std::span<const RemovedCode> ParsedUnit::removedCode() {
  if (!removedCode_)
    removedCode_ = findRemovedCode(*this, compiler_->getPreprocessor(), command_,
                                   recording_.conditionals.skipped);
  return *removedCode_;
}

Provenance &ParsedUnit::provenance() {
  return provenance_ ? *provenance_ : provenance_.emplace(*this, recording_, standIns_);
}

const Premises &ParsedUnit::premisesOf(const clang::FunctionDecl &function) {
  return provenance().of(function);
}

bool ParsedUnit::isStandIn(const clang::Decl &declaration) const {
  return (!completion_.standIns.empty() || !completion_.memberNames.empty()) &&
         isInStandIns(sources(), declaration.getLocation());
}

bool ParsedUnit::hasUnknownValue(const clang::Decl &declaration) {
  return provenance().hasUnknownValue(declaration);
}

/// No flag puts a folder last without making its headers system headers.
void ParsedUnit::claimGuessedFolders() {
  for (auto &lookup : compiler_->getPreprocessor().getHeaderSearchInfo().search_dir_range())
    if (llvm::is_contained(command_.flags.folders,
                           IncludeFolder{IncludeFolder::Kind::Guessed, lookup.getName().str()}))
      lookup = {*lookup.getDirRef(), clang::SrcMgr::C_User, /*isFramework=*/false};
}

const ParsedUnit::FileInfo &ParsedUnit::infoOf(clang::FileID file) const {
  if (const auto known = infos_.find(file); known != infos_.end()) return known->second;
  FileInfo info;
  if (const auto entry = sources().getFileEntryRefForID(file)) {
    info.path = canonicalPath(entry->getName());
    info.isLibrary = file != sources().getMainFileID() && isLibraryFile(file, info.path);
  }
  return infos_[file] = std::move(info);
}

bool ParsedUnit::isLibraryFile(clang::FileID file, const std::string &path) const {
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
Place ParsedUnit::placeInHost(std::size_t offset) const {
  for (std::size_t i = std::min(offset + 1, origins_.size()); i-- > 0;)
    if (origins_[i].isValid()) return host_->place(origins_[i]);
  const auto first = llvm::find_if(origins_, [](SourceLocation at) { return at.isValid(); });
  return first == origins_.end() ? Place{} : host_->place(*first);
}

std::shared_ptr<Unit> ParsedUnit::parseEmbedded(const EmbeddedSource &source) {
  const std::string folder = parentPath(command_.file);
  Compilation command{.file = joinPath(embeddedRoot, "source.cl"),
                      .language = Language::OpenCl,
                      .toolchain = command_.toolchain,
                      .editedFiles = command_.editedFiles};
  command.flags.add(splitWords(source.buildOptions), folder);
  command.flags.folders.push_back({IncludeFolder::Kind::Angled, folder});
  auto parsed = llvm::expectedToOptional(parse(command, {.text = &source.text, .inputs = inputs_}));
  if (parsed && !completion_.choices.empty()) {
    parsed->completion.choices = completion_.choices;
    parsed = llvm::expectedToOptional(
        parseAgain(parsed->command, parsed->completion, {.text = &source.text, .inputs = inputs_}));
  }
  if (!parsed) return nullptr;
  auto &unit = static_cast<ParsedUnit &>(*parsed->unit);
  unit.host_ = this;
  unit.origins_ = source.origins;
  for (Place &error : unit.mendedErrors_)
    if (error.path == command.file)
      error = unit.place(unit.sources().translateLineCol(unit.sources().getMainFileID(), error.line,
                                                         error.column));
  return std::move(parsed->unit);
}

} // namespace hetcheck
