#include "TokenLog.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

using namespace clang::tok;

/// Longer lists of template arguments are taken for comparisons.
constexpr std::size_t MaxArgumentTokens = 200;
/// Keeps the cost of one variable bounded in a generated file.
constexpr std::size_t MaxScopeTokens = 20'000;

int anglesClosedBy(TokenKind kind) {
  return kind == greater ? 1 : kind == greatergreater ? 2 : kind == greatergreatergreater ? 3 : 0;
}

} // namespace

const TokenLog::Token &TokenLog::operator[](std::size_t index) const {
  static const Token none;
  return index < tokens_.size() ? tokens_[index] : none;
}

bool TokenLog::isMember(std::size_t index) const {
  return isName(index) && is(index - 1 - is(index - 1, kw_template), period, arrow);
}

bool TokenLog::isTypeKeyword(std::size_t index) const {
  return is(index, kw_void, kw_bool, kw_char, kw_short, kw_int, kw_long, kw_float, kw_double,
            kw_half, kw_signed, kw_unsigned, kw_auto, kw_typename, kw_struct, kw_class, kw_enum,
            kw_union, kw_decltype);
}

bool TokenLog::isQualifier(std::size_t index) const {
  return is(index, kw_const, kw_volatile, kw_restrict, kw___global, kw___local, kw___constant,
            kw___private);
}

void TokenLog::buildIndex() const {
  for (; indexed_ < tokens_.size(); ++indexed_) {
    positions_.try_emplace(tokens_[indexed_].location, indexed_);
    if (isName(indexed_)) uses_[tokens_[indexed_].text].push_back(indexed_);
  }
}

std::optional<std::size_t> TokenLog::find(clang::SourceLocation location) const {
  buildIndex();
  const auto found = positions_.find(location);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::span<const std::size_t> TokenLog::usesOf(llvm::StringRef name) const {
  buildIndex();
  const auto found = uses_.find(name);
  return found == uses_.end() ? std::span<const std::size_t>() : found->second;
}

std::size_t TokenLog::pastBrackets(std::size_t open) const {
  int depth = 0;
  for (std::size_t index = open; index < size(); ++index) {
    depth +=
        int(is(index, l_paren, l_square, l_brace)) - int(is(index, r_paren, r_square, r_brace));
    if (depth <= 0) return index + 1;
  }
  return size();
}

std::size_t TokenLog::pastTemplateArguments(std::size_t index) const {
  if (!is(index, less)) return index;
  int depth = 0;
  for (std::size_t at = index; at < std::min(size(), index + MaxArgumentTokens);) {
    if (is(at, semi, l_brace, r_brace, r_paren, r_square, ampamp, pipepipe, question, equal)) break;
    depth += int(is(at, less)) - anglesClosedBy(tokens_[at].kind);
    at = is(at, l_paren, l_square) ? pastBrackets(at) : at + 1;
    if (depth <= 0) return at;
  }
  return index;
}

std::size_t TokenLog::startOfQualifiedName(std::size_t index) const {
  while (is(index - 1, coloncolon)) index -= isName(index - 2) ? 2 : 1;
  return index;
}

std::size_t TokenLog::pastQualifiedName(std::size_t index) const {
  for (index += is(index, coloncolon); isName(index); index += 1 + is(index + 1, kw_template)) {
    index = pastTemplateArguments(index + 1);
    if (!is(index, coloncolon)) break;
  }
  return index;
}

std::vector<TokenLog::Range> TokenLog::itemsOf(Range list) const {
  std::vector<Range> items;
  if (list.size() <= 2) return items;
  const std::size_t last = list.end - 1;
  std::size_t begin = list.begin + 1;
  for (std::size_t at = begin; at < last;) {
    if (is(at, comma)) items.push_back({std::exchange(begin, at + 1), at});
    at = is(at, l_paren, l_square, l_brace) ? pastBrackets(at)
         : isName(at)                       ? pastTemplateArguments(at + 1)
                                            : at + 1;
  }
  items.push_back({begin, last});
  return items;
}

TokenLog::Range TokenLog::statementAround(std::size_t index) const {
  Range range{index, index};
  while (range.begin > 0 && !is(range.begin - 1, semi, l_brace, r_brace)) --range.begin;
  while (range.end < size() && !is(range.end, semi, l_brace, r_brace)) ++range.end;
  return range;
}

TokenLog::Range TokenLog::scopeFrom(std::size_t index) const {
  const std::size_t limit = std::min(size(), index + MaxScopeTokens);
  // A parameter, or the variable of a loop, lives to the end of what follows its parentheses.
  bool isInHead = false;
  for (std::size_t at = index; at < limit;) {
    if (is(at, r_brace) || (isInHead && is(at, semi))) return {index, at};
    isInHead |= is(at, r_paren);
    const bool isBody = isInHead && is(at, l_brace);
    at = is(at, l_paren, l_square, l_brace) ? pastBrackets(at) : at + 1;
    if (isBody) return {index, at};
  }
  return {index, limit};
}

bool isSpeltAsMacro(llvm::StringRef name) {
  return (name.size() > 2 && llvm::none_of(name, llvm::isLower)) ||
         (name.starts_with("__") && name.ends_with("__"));
}

} // namespace hetcheck
