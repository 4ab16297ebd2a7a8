#include "hetcheck/Frontend/OpenStream.h"

#include "StreamPragma.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr StringRef NewStreams = "hetcheck.stream";

QualType handleType(ASTContext &context, QualType type) {
  const ArrayType *array = context.getAsArrayType(type);
  if (!array) return context.getPointerType(type);
  const QualType element = handleType(context, array->getElementType());
  if (const auto *fixed = dyn_cast<ConstantArrayType>(array))
    return context.getConstantArrayType(element, fixed->getSize(), nullptr,
                                        ArraySizeModifier::Normal, 0);
  if (const auto *variable = dyn_cast<VariableArrayType>(array))
    return context.getVariableArrayType(element, variable->getSizeExpr(), ArraySizeModifier::Normal,
                                        0);
  return context.getIncompleteArrayType(element, ArraySizeModifier::Normal, 0);
}

class StreamAttribute final : public ParsedAttrInfo {
public:
  StreamAttribute() { Spellings = Names; }

  AttrHandling handleDeclAttribute(Sema &, Decl *declaration,
                                   const ParsedAttr &attribute) const override {
    if (!isa<VarDecl, FieldDecl>(declaration)) return AttributeNotApplied;
    auto &value = cast<ValueDecl>(*declaration);
    ASTContext &context = value.getASTContext();
    const auto *parameter = dyn_cast<ParmVarDecl>(declaration);
    const QualType type =
        handleType(context, parameter ? parameter->getOriginalType() : value.getType());
    value.setType(parameter ? context.getAdjustedParameterType(type) : type);
    if (!parameter && !attribute.getAttrName()->getName().contains("stream_ref"))
      value.addAttr(AnnotateAttr::CreateImplicit(context, NewStreams, nullptr, 0));
    return AttributeApplied;
  }

private:
  static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, "stream"},
                                       {ParsedAttr::AS_GNU, "stream_ref"}};
};

// Clang reads this registry once for the whole process, so it cannot wait for the first stream.
const ParsedAttrInfoRegistry::Add<StreamAttribute> registration("stream", "OpenStream's streams");

/// The parser's own handler of `omp` wins over any other, so the line is read before it is asked.
class PragmaReader final : public PPCallbacks {
public:
  explicit PragmaReader(Preprocessor &preprocessor) : preprocessor_(preprocessor) {}

  void PragmaDirective(SourceLocation location, PragmaIntroducerKind introducer) override {
    if (introducer == PIK___pragma || !isAtOmp()) return;
    Token end;
    preprocessor_.LexUnexpandedToken(end);
    std::vector<Token> line;
    std::vector<std::string> spellings;
    for (preprocessor_.Lex(end); !end.isOneOf(tok::eod, tok::eof); preprocessor_.Lex(end)) {
      line.push_back(end);
      spellings.push_back(preprocessor_.getSpelling(end));
    }
    const std::vector<std::string_view> words(spellings.begin(), spellings.end());

    // The preprocessor goes on to find an empty pragma, and then the code.
    std::vector<Token> tokens{end};
    if (auto code = translatePragma(words)) {
      for (const PragmaToken &token : *code)
        tokens.push_back(token.original ? line[*token.original] : make(token.text, location));
    } else {
      DiagnosticsEngine &diagnostics = preprocessor_.getDiagnostics();
      diagnostics.Report(location,
                         diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "#pragma omp: %0"))
          << llvm::toString(code.takeError());
    }
    auto owned = std::make_unique<Token[]>(tokens.size());
    llvm::copy(tokens, owned.get());
    preprocessor_.EnterTokenStream(std::move(owned), tokens.size(), true, false);
  }

private:
  bool isAtOmp() const {
    const auto *current = static_cast<const Lexer *>(preprocessor_.getCurrentLexer());
    if (!current) return false;
    const StringRef buffer = current->getBuffer();
    Lexer lexer({}, preprocessor_.getLangOpts(), buffer.begin(), current->getBufferLocation(),
                buffer.end());
    lexer.setParsingPreprocessorDirective(true);
    Token token;
    lexer.LexFromRawLexer(token);
    return token.is(tok::raw_identifier) && token.getRawIdentifier() == "omp";
  }

  Token make(StringRef text, SourceLocation location) {
    Token token;
    token.startToken();
    token.setLocation(location);
    if (text.front() == '"') {
      token.setKind(tok::string_literal);
      preprocessor_.CreateString(text, token, location, location);
    } else if (llvm::isAlpha(text.back()) || text.back() == '_') {
      IdentifierInfo *keyword = preprocessor_.getIdentifierInfo(text);
      token.setKind(keyword->getTokenID());
      token.setIdentifierInfo(keyword);
    } else {
      for (const tok::TokenKind kind :
           {tok::l_paren, tok::r_paren, tok::comma, tok::semi, tok::colon, tok::star, tok::amp})
        if (text == tok::getPunctuatorSpelling(kind)) token.setKind(kind);
    }
    return token;
  }

  Preprocessor &preprocessor_;
};

/// The operands of a chain of commas.
std::vector<const Expr *> itemsOf(const Expr *chain) {
  std::vector<const Expr *> items;
  for (;;) {
    chain = chain->IgnoreImpCasts();
    const auto *comma = dyn_cast<BinaryOperator>(chain);
    if (!comma || !comma->isCommaOp()) break;
    items.push_back(comma->getRHS()->IgnoreImpCasts());
    chain = comma->getLHS();
  }
  items.push_back(chain);
  std::ranges::reverse(items);
  return items;
}

StringRef keyOf(const Expr *item) {
  const auto *literal = dyn_cast<StringLiteral>(item);
  return literal && literal->isOrdinary() ? literal->getString() : StringRef();
}

/// False if the operand is not what the key needs.
bool addOperand(StreamDirective &directive, StringRef key, const Expr *operand) {
  const auto *reference = dyn_cast<DeclRefExpr>(operand);
  const auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
  if (key == "if") return (directive.condition = operand);
  if (auto *list = llvm::StringSwitch<std::vector<const VarDecl *> *>(key)
                       .Case("firstprivate", &directive.firstprivate)
                       .Case("private", &directive.privates)
                       .Case("shared", &directive.shared)
                       .Case("lastprivate", &directive.lastprivate)
                       .Default(nullptr))
    return list->emplace_back(variable);
  if (directive.clauses.empty()) return false;
  StreamClause &clause = directive.clauses.back();
  if (key == "window") return (clause.window = variable);
  const Expr **field = llvm::StringSwitch<const Expr **>(key)
                           .Case("base", &clause.stream.base)
                           .Case("index", &clause.stream.index)
                           .Case("target", &clause.target.base)
                           .Case("target index", &clause.target.index)
                           .Case("streams", &clause.streams)
                           .Case("count", &clause.count)
                           .Default(nullptr);
  return field && (*field = operand);
}

/// Gives a stream that is its own window the variable of the next nested `for`.
bool takeWindow(StreamClause &clause, const Stmt *&body) {
  const auto *loop = dyn_cast_or_null<ForStmt>(body);
  const auto *declaration = loop ? dyn_cast_or_null<DeclStmt>(loop->getInit()) : nullptr;
  if (!declaration || !declaration->isSingleDecl()) return false;
  clause.window = dyn_cast<VarDecl>(declaration->getSingleDecl());
  body = loop->getBody();
  return clause.window && !clause.window->isInvalidDecl();
}

} // namespace

void readStreamPragmas(Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<PragmaReader>(preprocessor));
}

std::optional<StreamDirective> streamDirectiveOf(const Stmt &statement) {
  using Kind = StreamDirective::Kind;
  const auto *loop = dyn_cast<ForStmt>(&statement);
  const auto *chain = loop && !loop->getCond() ? dyn_cast_or_null<Expr>(loop->getInit()) : nullptr;
  if (!chain) return std::nullopt;
  const std::vector<const Expr *> items = itemsOf(chain);
  if (items.size() < 2 || keyOf(items[0]) != "omp") return std::nullopt;
  StreamDirective directive{llvm::StringSwitch<Kind>(keyOf(items[1]))
                                .Case("tick", Kind::Tick)
                                .Case("taskwait", Kind::Taskwait)
                                .Case("barrier", Kind::Barrier)
                                .Case("region", Kind::Region)
                                .Case("exclusive", Kind::Exclusive)
                                .Default(Kind::Task)};
  directive.body = loop->getBody();
  directive.isValid = !chain->containsErrors();
  for (std::size_t index = 2; index < items.size() && directive.isValid; ++index) {
    const StringRef key = keyOf(items[index]);
    if (const auto kind = llvm::StringSwitch<std::optional<StreamClause::Kind>>(key)
                              .Case("input", StreamClause::Kind::Input)
                              .Case("output", StreamClause::Kind::Output)
                              .Case("peek", StreamClause::Kind::Peek)
                              .Case("inout_reuse", StreamClause::Kind::Reuse)
                              .Default(std::nullopt))
      directive.clauses.push_back({*kind});
    else if (key == "all shared")
      directive.sharesByDefault = true;
    else if (++index < items.size())
      directive.isValid = addOperand(directive, key, items[index]->IgnoreParenImpCasts());
    else
      directive.isValid = false;
  }
  for (StreamClause &clause : directive.clauses)
    directive.isValid =
        directive.isValid && clause.stream.base &&
        (clause.window || directive.kind == Kind::Tick || takeWindow(clause, directive.body));
  return directive;
}

bool createsStreams(const VarDecl &variable) {
  return llvm::any_of(variable.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *attribute) {
    return attribute->getAnnotation() == NewStreams;
  });
}

} // namespace hetcheck
