#include "Source.h"

#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <clang/AST/StmtCXX.h>
#include <clang/AST/StmtOpenACC.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

/// The statement that another ends with, or null.
const Stmt *tailOf(const Stmt &statement) {
  if (const auto *choice = dyn_cast<IfStmt>(&statement))
    return choice->getElse() ? choice->getElse() : choice->getThen();
  if (!isa<ForStmt, WhileStmt, CXXForRangeStmt, LabelStmt, SwitchCase, AttributedStmt, CapturedStmt,
           OMPExecutableDirective, OpenACCConstructStmt>(statement))
    return nullptr;
  const auto children = childrenOf(statement);
  return children.empty() ? nullptr : children.back();
}

} // namespace

const FileText &Files::operator[](const std::string &path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  const auto edited = edited_.find(path);
  return files_
      .emplace(path, FileText(path, edited == edited_.end() ? textOrNothing(path) : edited->second))
      .first->second;
}

bool Source::isEmbedded() const { return isWithin(unit_.file(), embeddedRoot); }

// Clang may have read a line that was respelt. What follows the change is as it was, and so is
// what precedes it, but for blanks.
Passage Source::tokenAt(SourceLocation location) const {
  const SourceManager &sources = context().getSourceManager();
  const Place place = unit_.place(location);
  if (place.path.empty() || unit_.isLibrary(location)) return {};
  const FileText &file = files_[place.path];
  const auto [id, offset] = sources.getDecomposedLoc(location);
  const StringRef parsed = sources.getBufferData(id);
  const StringRef token =
      parsed.substr(offset, Lexer::MeasureTokenLength(location, sources, language()));
  std::size_t begin = file.offsetOf(place);
  if (!isEmbedded()) {
    const auto visible = [](StringRef text) {
      return llvm::to_vector(llvm::make_filter_range(text, std::not_fn(llvm::isSpace)));
    };
    const auto before = visible(parsed.substr(0, offset).take_back(place.column - 1));
    const StringRef rest = parsed.slice(offset, parsed.find_first_of("\r\n", offset));
    const StringRef line = file.line(place.line);
    std::size_t column = 0;
    for (std::size_t seen = 0;
         column < line.size() && (seen < before.size() || llvm::isSpace(line[column])); ++column)
      seen += !llvm::isSpace(line[column]);
    if (line.ends_with(rest))
      column = line.size() - rest.size();
    else if (visible(line.take_front(column)) != before)
      return {};
    begin = file.startOf(place.line) + column;
  }
  if (token.empty() || !file.all().substr(begin).starts_with(token)) return {};
  return {&file, begin, begin + token.size()};
}

Passage Source::passageOf(SourceRange tokens) const {
  const SourceManager &sources = context().getSourceManager();
  if (tokens.isInvalid()) return {};
  const CharSourceRange range =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(tokens), sources, language());
  if (range.isInvalid()) return {};
  const Passage first = tokenAt(range.getBegin());
  const SourceLocation lastToken =
      Lexer::GetBeginningOfToken(range.getEnd().getLocWithOffset(-1), sources, language());
  const Passage last = tokenAt(lastToken);
  if (!first || first.file != last.file || first.begin > last.begin) return {};
  // The lexer takes the ends of two lists of template arguments for one token.
  const std::size_t size = sources.getFileOffset(range.getEnd()) - sources.getFileOffset(lastToken);
  return {first.file, first.begin, std::min(last.end, last.begin + size)};
}

std::string Source::operandText(const Expr &expression) const {
  const Expr *written = expression.IgnoreUnlessSpelledInSource();
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(written);
  const bool isLoose =
      isa<BinaryOperator, ConditionalOperator, UnaryOperator, CStyleCastExpr>(written) ||
      (overloaded && overloaded->getOperator() != OO_Call &&
       overloaded->getOperator() != OO_Subscript);
  const std::string text = textOf(*written);
  return isLoose && !text.empty() ? "(" + text + ")" : text;
}

Passage Source::pragmaAt(SourceLocation location) const {
  const Place place = unit_.place(location);
  if (place.path.empty() || unit_.isLibrary(location)) return {};
  const FileText &file = files_[place.path];
  unsigned first = place.line;
  unsigned last = place.line;
  while (first > 1 && file.line(first - 1).ends_with("\\")) --first;
  while (file.line(last).ends_with("\\")) ++last;
  const StringRef line = file.line(first).ltrim();
  if (!line.starts_with("#")) return {};
  return {&file, file.endOf(first) - line.size(), file.endOf(last)};
}

Passage Source::statementOf(const Stmt &statement) const {
  const Stmt *last = &statement;
  while (const Stmt *tail = tailOf(*last)) last = tail;
  const Passage head = pragmaAt(statement.getBeginLoc());
  const Passage foot = pragmaAt(last->getBeginLoc());
  Passage whole = passageOf({(head ? last : &statement)->getBeginLoc(), last->getEndLoc()});
  if (foot) {
    whole = head ? head : passageOf(statement.getBeginLoc());
    whole.end = foot.end;
    return whole;
  }
  if (!whole || (head && head.file != whole.file)) return {};
  if (head) whole.begin = head.begin;
  const std::size_t next = whole.file->all().find_first_not_of(" \t\r\n", whole.end);
  if (whole.file->all().substr(next).starts_with(";") && whole.file->all()[whole.end - 1] != ';')
    whole.end = next + 1;
  return whole;
}

bool isDirective(const Stmt &node) {
  return isa<OMPExecutableDirective, OpenACCConstructStmt>(node);
}

llvm::SmallVector<const Stmt *, 4> childrenOf(const Stmt &node) {
  if (const auto *region = dyn_cast<CapturedStmt>(&node)) return {region->getCapturedStmt()};
  if (const auto *lambda = dyn_cast<LambdaExpr>(&node)) return {lambda->getBody()};
  if (const auto *property = dyn_cast<PseudoObjectExpr>(&node))
    return {property->getSyntacticForm()};
  llvm::SmallVector<const Stmt *, 4> children;
  if (const auto *directive = dyn_cast<OMPExecutableDirective>(&node);
      directive && directive->isStandaloneDirective())
    return children;
  for (const Stmt *child : node.children())
    if (child) children.push_back(child);
  return children;
}

bool hasNode(const Stmt *node, llvm::function_ref<bool(const Stmt &)> test) {
  return node && (test(*node) || llvm::any_of(childrenOf(*node), [&](const Stmt *child) {
                    return hasNode(child, test);
                  }));
}

const Stmt *onlyStatementOf(const Stmt *body) {
  const auto *block = dyn_cast<CompoundStmt>(body);
  return block && block->size() == 1 ? block->body_front() : body;
}

const Expr &bare(const Expr &expression) {
  const Expr *inner = expression.IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *construction = dyn_cast<CXXConstructExpr>(inner);
      construction && argumentsOf(*construction).size() == 1)
    inner = construction->getArg(0);
  else if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(inner))
    inner = list->getSubExpr();
  return inner == &expression ? *inner : bare(*inner);
}

std::vector<const Expr *> argumentsOf(const Expr &expression) {
  std::vector<const Expr *> all;
  if (const auto *call = dyn_cast<CallExpr>(&expression))
    llvm::append_range(all, call->arguments());
  else if (const auto *construction = dyn_cast<CXXConstructExpr>(&expression))
    llvm::append_range(all, construction->arguments());
  else if (const auto *list = dyn_cast<InitListExpr>(&expression))
    llvm::append_range(all, (list->getSyntacticForm() ? list->getSyntacticForm() : list)->inits());
  std::erase_if(all, [](const Expr *each) { return !each || each->isDefaultArgument(); });
  return all;
}

StringRef classNameOf(QualType type) {
  if (type.isNull()) return {};
  if (!type->getPointeeType().isNull()) type = type->getPointeeType();
  const NamedDecl *named = type->getAsRecordDecl();
  if (const auto *dependent = type->getAs<TemplateSpecializationType>(); !named && dependent)
    named = dependent->getTemplateName().getAsTemplateDecl();
  return named && named->getIdentifier() ? named->getName() : "";
}

StringRef calleeNameOf(const CallExpr &call) {
  if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(call.getCallee());
      member && member->getMember().isIdentifier())
    return member->getMember().getAsIdentifierInfo()->getName();
  const FunctionDecl *callee = call.getDirectCallee();
  return callee && callee->getIdentifier() ? callee->getName() : "";
}

bool readsMemory(const Source &source, const Stmt *node) {
  return hasNode(node, [&](const Stmt &each) {
    const auto *unary = dyn_cast<UnaryOperator>(&each);
    const auto *member = dyn_cast<MemberExpr>(&each);
    const auto *name = dyn_cast<DeclRefExpr>(&each);
    const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    if (const auto *call = dyn_cast<CallExpr>(&each)) {
      // A library's queries of ids and sizes take no pointer.
      const FunctionDecl *callee = call->getDirectCallee();
      return !callee || isa<CXXOperatorCallExpr>(call) ||
             !(source.unit().isLibrary(callee->getLocation()) || callee->isImplicit()) ||
             llvm::any_of(call->arguments(), [](const Expr *argument) {
               return argument->getType()->isPointerType();
             });
    }
    return isa<ArraySubscriptExpr>(each) || (unary && unary->getOpcode() == UO_Deref) ||
           (member && member->isArrow() &&
            !isa<CXXThisExpr>(member->getBase()->IgnoreImpCasts())) ||
           (variable && !variable->getType().isConstQualified() &&
            !source.unit().isLibrary(variable->getLocation()) &&
            (!variable->hasLocalStorage() ||
             variable->getType().getAddressSpace() == LangAS::opencl_local));
  });
}

} // namespace hetcheck::repair
