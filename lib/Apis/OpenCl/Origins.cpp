// Finds where each character of a string literal is written.
#include "Texts.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace hetcheck::opencl {
using namespace clang;
namespace {

/// The characters that one token of a literal gives, by their offsets in its spelling.
std::vector<std::size_t> offsetsIn(StringRef spelling) {
  std::vector<std::size_t> offsets;
  const std::size_t quote = spelling.find('"');
  if (quote == StringRef::npos) return offsets;
  if (spelling.take_front(quote).ends_with("R")) {
    for (std::size_t at = spelling.find('(') + 1; at < spelling.rfind(')'); ++at)
      if (!spelling.substr(at).starts_with("\r\n")) offsets.push_back(at);
    return offsets;
  }
  for (std::size_t at = quote + 1; at < spelling.rfind('"');) {
    const StringRef rest = spelling.substr(at + 1);
    std::size_t length = 1;
    bool givesCharacter = true;
    if (spelling[at] == '\\') {
      givesCharacter = !isVerticalWhitespace(rest.front());
      if (rest.starts_with("x"))
        length = 2 + rest.drop_front().take_while(isHexDigit).size();
      else if (isDigit(rest.front()))
        length = 1 + rest.take_front(3).take_while(isDigit).size();
      else
        length = rest.starts_with("\r\n") ? 3 : 2;
    }
    if (givesCharacter) offsets.push_back(at);
    at += length;
  }
  return offsets;
}

/// Matches `text`, which a macro made a string of, with the tokens in `call` after its first
/// parenthesis. Where a macro among them was expanded, it picks up again at the statement's end.
std::vector<SourceLocation> align(StringRef text, SourceRange call, const ASTContext &context) {
  std::vector<SourceLocation> origins(text.size());
  const SourceManager &sources = context.getSourceManager();
  const auto [file, start] = sources.getDecomposedSpellingLoc(call.getBegin());
  const auto [endFile, end] = sources.getDecomposedSpellingLoc(call.getEnd());
  if (file != endFile) return origins;
  const StringRef buffer = sources.getBufferData(file);
  Lexer lexer(sources.getLocForStartOfFile(file), context.getLangOpts(), buffer.begin(),
              buffer.begin() + start, buffer.end());
  std::size_t position = 0;
  bool isInside = false;
  for (Token token; !lexer.LexFromRawLexer(token);) {
    const unsigned offset = sources.getFileOffset(token.getLocation());
    if (offset >= end) break;
    if (!std::exchange(isInside, isInside || token.is(tok::l_paren))) continue;
    const StringRef spelling = buffer.substr(offset, token.getLength());
    const std::size_t found = token.isOneOf(tok::semi, tok::l_brace, tok::r_brace)
                                  ? text.find(spelling, position)
                                  : text.find_first_not_of(' ', position);
    if (found == StringRef::npos || !text.substr(found).starts_with(spelling)) continue;
    for (std::size_t index = 0; index < spelling.size(); ++index)
      origins[found + index] = token.getLocation().getLocWithOffset(static_cast<int>(index));
    position = found + spelling.size();
  }
  return origins;
}

/// The origins of a token that the `#` operator made, from the macro call that fits it best.
std::vector<SourceLocation> stringified(StringRef text, SourceLocation token,
                                        const ASTContext &context) {
  const SourceManager &sources = context.getSourceManager();
  std::vector<SourceLocation> best(text.size());
  const auto unknown = [](const std::vector<SourceLocation> &origins) {
    return llvm::count(origins, SourceLocation());
  };
  const auto consider = [&](SourceLocation location) {
    for (; location.isMacroID(); location = sources.getImmediateExpansionRange(location).getBegin())
      if (auto origins =
              align(text, sources.getImmediateExpansionRange(location).getAsRange(), context);
          unknown(origins) < unknown(best))
        best = std::move(origins);
  };
  // The string may have gone on as the argument of other macros.
  for (SourceLocation at = token; at.isMacroID(); at = sources.getImmediateSpellingLoc(at))
    consider(at);
  if (!best.empty() && best.front().isInvalid()) best.front() = token;
  return best;
}

std::vector<SourceLocation> originsOf(const StringLiteral &literal, const ASTContext &context) {
  const SourceManager &sources = context.getSourceManager();
  std::vector<SourceLocation> origins;
  for (const SourceLocation token :
       llvm::make_range(literal.tokloc_begin(), literal.tokloc_end())) {
    const SourceLocation start = sources.getSpellingLoc(token);
    const std::vector<std::size_t> offsets =
        offsetsIn({sources.getCharacterData(start),
                   Lexer::MeasureTokenLength(start, sources, context.getLangOpts())});
    if (sources.isWrittenInScratchSpace(start))
      llvm::append_range(
          origins,
          stringified(literal.getBytes().substr(origins.size(), offsets.size()), token, context));
    else
      for (const std::size_t offset : offsets)
        origins.push_back(start.getLocWithOffset(static_cast<int>(offset)));
  }
  origins.resize(literal.getByteLength());
  return origins;
}

} // namespace

std::vector<SourceLocation> originsOf(const Text &text, const ASTContext &context) {
  std::vector<SourceLocation> origins;
  for (const Text::Piece &piece : text.pieces()) {
    if (piece.literal)
      llvm::append_range(origins, ArrayRef(originsOf(*piece.literal, context))
                                      .slice(piece.offset, piece.characters.size()));
    else
      origins.resize(origins.size() + piece.characters.size());
  }
  return origins;
}

} // namespace hetcheck::opencl
