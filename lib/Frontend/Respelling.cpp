#include "Respelling.h"

#include "Metadirectives.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace hetcheck {
namespace {

using namespace clang;

/// What Clang makes of `<` when it takes it for a comparison.
constexpr unsigned comparisonErrors[] = {diag::err_missing_dependent_template_keyword,
                                         diag::err_template_kw_missing,
                                         diag::err_expected_expression,
                                         diag::err_bound_member_function,
                                         diag::err_expected_lparen_after_type,
                                         diag::err_ref_non_value,
                                         diag::err_unexpected_typedef,
                                         diag::err_ovl_unresolvable};

template <class Attribute> bool isWritten(const FunctionDecl &function) {
  const auto *attribute = function.getAttr<Attribute>();
  return attribute && !attribute->isImplicit();
}

std::string sideOf(const FunctionDecl &function) {
  if (isWritten<CUDAGlobalAttr>(function)) return "__global__ ";
  if (!isWritten<CUDADeviceAttr>(function)) return "";
  return isWritten<CUDAHostAttr>(function) ? "__host__ __device__ " : "__device__ ";
}

class Respeller {
public:
  explicit Respeller(Unit &unit) : unit_(unit), sources_(unit.context().getSourceManager()) {}

  //   Convert<To, From>::run<Count>(out, in);
  void addKeywords(const TokenLog &log, std::size_t error) {
    const TokenLog::Range statement = log.statementAround(error);
    for (std::size_t at = statement.begin; at < statement.end; ++at) {
      const std::size_t next = log.pastTemplateArguments(at + 1);
      const bool isDependent =
          log.is(at - 1, tok::period, tok::arrow) ||
          (log.is(at - 1, tok::coloncolon) && (log.is(at - 2, tok::greater, tok::greatergreater) ||
                                               log[at - 2].meaning == TokenLog::Meaning::Type));
      if (isDependent && log.isName(at) && next != at + 1 &&
          log.is(next, tok::l_paren, tok::coloncolon))
        insert(log[at].location, "template ");
    }
  }

  //   __device__ float Grid::at(int i) const;     // in the class
  //   float Grid::at(int i) const { ... }         // to Clang, another function
  void addSides(const Decl &declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (const Decl *member : cast<DeclContext>(declaration).noload_decls()) addSides(*member);
    const FunctionDecl *definition = declaration.getAsFunction();
    if (!definition || !definition->doesThisDeclarationHaveABody() ||
        !sideOf(*definition).empty() || isWritten<CUDAHostAttr>(*definition))
      return;
    for (const NamedDecl *named :
         definition->getDeclContext()->getRedeclContext()->lookup(definition->getDeclName())) {
      const FunctionDecl *other = named->getAsFunction();
      if (other && !other->hasBody() && !unit_.isLibrary(other->getLocation()) &&
          !sideOf(*other).empty() &&
          unit_.context().hasSameType(other->getType(), definition->getType()))
        insert(definition->getInnerLocStart(), sideOf(*other));
    }
  }

  //   using namespace std;
  //   int *data;   ...   data[i] = 0;             // before C++17, `std` had no `data`
  void qualifyGlobal(SourceLocation use) {
    const ASTContext &context = unit_.context();
    Token token;
    if (Lexer::getRawToken(sources_.getSpellingLoc(use), token, sources_, context.getLangOpts()) ||
        token.isNot(tok::raw_identifier))
      return;
    const TranslationUnitDecl &global = *context.getTranslationUnitDecl();
    const DeclarationName name(&context.Idents.get(token.getRawIdentifier()));
    const auto isOwn = [&](const Decl *each) { return !unit_.isLibrary(each->getLocation()); };
    const auto hasName = [&](const NamedDecl *each) {
      const auto *space = dyn_cast<NamespaceDecl>(each);
      return space && !space->lookup(name).empty();
    };
    if (llvm::any_of(global.lookup(name), isOwn) &&
        llvm::any_of(global.lookup(&context.Idents.get("std")), hasName))
      insert(use, " ::");
  }

  //   scale<<<blocks, 256>>>(data, Settings::absent);
  void rescueLaunch(const TokenLog &log, std::size_t error) {
    const TokenLog::Range statement = log.statementAround(error);
    std::size_t open = statement.begin;
    while (open < statement.end && !log.is(open - 1, tok::greatergreatergreater)) ++open;
    if (!log.is(open, tok::l_paren)) return;
    const TokenLog::Range list{open, log.pastBrackets(open)};
    const std::vector<TokenLog::Range> arguments = log.itemsOf(list);
    const bool isRescued = llvm::any_of(arguments, [&](TokenLog::Range argument) {
      return log[argument.begin].text == StringRef(unparsedArgument);
    });
    const auto broken = llvm::find_if(
        arguments, [&](auto each) { return each.begin <= error && error <= each.end; });
    if (arguments.empty() || (broken == arguments.end() && isRescued)) return;
    const TokenLog::Range chosen = broken == arguments.end() ? arguments.back() : *broken;
    const CharSourceRange text = Lexer::makeFileCharRange(
        CharSourceRange::getTokenRange(log[chosen.begin].location, log[chosen.end - 1].location),
        sources_, unit_.context().getLangOpts());
    if (text.isInvalid()) return;
    const std::string call = std::string(unparsedArgument) + "()";
    // An error about the call as a whole names no argument, so one is added.
    if (broken == arguments.end())
      insert(text.getEnd(), ", " + call);
    else
      insert(text.getBegin(), call,
             sources_.getFileOffset(text.getEnd()) - sources_.getFileOffset(text.getBegin()));
  }

  void writeTo(Completion &completion) const {
    std::map<std::string, std::string> files;
    for (const auto &[position, edit] : llvm::reverse(edits_)) {
      const auto &[path, offset] = position;
      std::string &text = files.try_emplace(path, sources_.getBufferData(edit.file)).first->second;
      const std::size_t lines = StringRef(text).substr(offset, edit.removed).count('\n');
      text.replace(offset, edit.removed, edit.text + std::string(lines, '\n'));
    }
    for (auto &[path, text] : files) completion.respeltFiles[path] = std::move(text);
  }

private:
  struct Edit {
    FileID file;
    std::string text;
    unsigned removed = 0;
  };

  void insert(SourceLocation location, std::string text, unsigned removed = 0) {
    const SourceLocation written = sources_.getSpellingLoc(location);
    const auto [file, offset] = sources_.getDecomposedLoc(written);
    if (const auto entry = sources_.getFileEntryRefForID(file); entry && !unit_.isLibrary(written))
      edits_[{entry->getName().str(), offset}] = {file, std::move(text), removed};
  }

  Unit &unit_;
  const SourceManager &sources_;
  /// By path and offset.
  std::map<std::pair<std::string, unsigned>, Edit> edits_;
};

} // namespace

void respell(Unit &unit, const Recording &recording, Completion &completion) {
  const LangOptions &language = unit.context().getLangOpts();
  if (!language.CPlusPlus) return;
  Respeller respeller(unit);
  for (const auto *errors : {&recording.errors, &recording.instanceErrors})
    for (const Recording::Error &error : *errors)
      if (llvm::is_contained(comparisonErrors, error.id))
        if (const std::optional<std::size_t> at = recording.tokens.find(error.location))
          respeller.addKeywords(recording.tokens, *at);
  if (language.CUDA)
    for (const Decl *declaration : unit.declarations()) respeller.addSides(*declaration);
  respeller.writeTo(completion);
}

void qualifyGlobals(Unit &unit, const Recording &recording, Completion &completion) {
  Respeller respeller(unit);
  for (const Recording::Error &error : recording.errors)
    if (error.id == diag::err_ambiguous_reference) respeller.qualifyGlobal(error.location);
  respeller.writeTo(completion);
}

void chooseVariants(Unit &unit, Completion &completion) {
  const SourceManager &sources = unit.context().getSourceManager();
  for (unsigned index = 0;
       unit.context().getLangOpts().OpenMP && index < sources.local_sloc_entry_size(); ++index) {
    const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(index);
    if (!entry.isFile() || entry.getFile().getFileCharacteristic() != SrcMgr::C_User) continue;
    const SrcMgr::ContentCache &file = entry.getFile().getContentCache();
    const StringRef text = file.getBufferDataIfLoaded().value_or("");
    if (!file.OrigEntry || !text.contains("metadirective")) continue;
    if (std::string chosen = withVariantsForGpu(text.str()); chosen != text)
      completion.respeltFiles[file.OrigEntry->getName().str()] = std::move(chosen);
  }
}

void rescueLaunches(Unit &unit, const Recording &recording, Completion &completion) {
  if (!unit.context().getLangOpts().CUDA) return;
  Respeller respeller(unit);
  // What one instance of a template rejects, the others may take.
  for (const Recording::Error &error : recording.errors)
    if (!error.isInInstance && error.name != unparsedArgument)
      if (const std::optional<std::size_t> at = recording.tokens.find(error.location))
        respeller.rescueLaunch(recording.tokens, *at);
  respeller.writeTo(completion);
}

} // namespace hetcheck
