#include "Tokens.h"

#include <clang/Lex/Lexer.h>

namespace hetcheck {

std::vector<RawToken> tokenize(const std::string &text) {
  clang::LangOptions options;
  options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.CPlusPlus20 = true;
  options.LineComment = options.RawStringLiterals = options.CUDA = true;
  clang::Lexer lexer({}, options, text.data(), text.data(), text.data() + text.size());
  std::vector<RawToken> tokens;
  tokens.reserve(text.size() / 8);
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token))
    tokens.push_back({{lexer.getBufferLocation() - token.getLength(), token.getLength()},
                      token.is(clang::tok::raw_identifier),
                      token.isAtStartOfLine()});
  return tokens;
}

} // namespace hetcheck
