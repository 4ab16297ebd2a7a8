#include "MacroInference.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

using namespace clang::tok;
using Range = TokenLog::Range;

bool isSpecifier(const TokenLog &log, std::size_t index) {
  return log.is(index, kw_static, kw_inline, kw_constexpr, kw_extern, kw_virtual, kw_explicit,
                kw_friend, kw_template, kw_typedef, kw_using, kw_namespace, kw_operator,
                kw___kernel, tilde);
}

bool isUndeclaredMacro(const TokenLog &log, std::size_t index) {
  return log.isName(index) && log[index].meaning == TokenLog::Meaning::None &&
         isSpeltAsMacro(log[index].text);
}

/// Whether a whole declaration starts here, with a type of its own.
bool startsDeclaration(const TokenLog &log, std::size_t index) {
  while (log.isQualifier(index) || log.is(index, kw___attribute))
    index = log.is(index, kw___attribute) ? log.pastBrackets(index + 1) : index + 1;
  if (log.isTypeKeyword(index) || isSpecifier(log, index)) return true;
  if (!log.isName(index) && !log.is(index, coloncolon)) return false;
  const std::size_t next = log.pastQualifiedName(index);
  return log.isName(next) || log.is(next, star, amp, kw_operator) || log.isTypeKeyword(next) ||
         log.isQualifier(next) || isSpecifier(log, next);
}

/// For a macro that leads a declaration: where that function runs, if nothing else says so.
std::string specifierFor(const TokenLog &log, std::size_t index) {
  const Range head = log.statementAround(index);
  std::optional<std::size_t> function;
  for (std::size_t at = head.begin; at < head.end && !function; ++at) {
    if (log.is(at, kw___attribute, kw___kernel) || (at > index && log.is(at, equal))) return "";
    if (at > index && (log.isName(at) || log.is(at, kw_operator)) &&
        (log.is(at, kw_operator) || log.is(at + 1, l_paren)) && !isUndeclaredMacro(log, at))
      function = at;
  }
  if (!function) return "";
  const bool isLaunched = llvm::any_of(log.usesOf(log[*function].text), [&](std::size_t use) {
    return log.is(log.pastTemplateArguments(use + 1), lesslessless);
  });
  return isLaunched ? "__HETCHECK_KERNEL" : "__HETCHECK_ANYWHERE";
}

bool isWholeType(const TokenLog &log, Range item) {
  if (log.isTypeKeyword(item.begin) || log.isQualifier(item.begin))
    return !log.is(item.begin + 1, l_paren, l_brace);
  return item.size() == 1 && log[item.begin].meaning == TokenLog::Meaning::Type;
}

/// In a function: a loop, a dispatcher that runs its last argument, or a call with a type in it.
///   FOR_EACH_ROW(i, n) { ... }
///   DISPATCH_TYPE(type, T, [&] { scale<T><<<grid, block>>>(data); });
std::optional<std::string> statementMacro(const TokenLog &log, std::size_t index, Range list) {
  const bool startsStatement = log.is(index - 1, semi, l_brace, r_brace, r_paren, kw_else, colon);
  if (startsStatement && (log.is(list.end, l_brace) || log.isName(list.end) ||
                          log.is(list.end, kw_for, kw_if, kw_while, kw_return)))
    return "(...) while (__hetcheck_macro())";
  const std::vector<Range> items = log.itemsOf(list);
  if (!isSpeltAsMacro(log[index].text) || items.empty()) return std::nullopt;
  const Range last = items.back();
  if (log.is(last.begin, l_square, l_brace) && log.is(last.end - 1, r_brace) &&
      (log.is(last.begin, l_square) || log.is(last.end - 2, semi, r_brace))) {
    std::string parameters;
    for (std::size_t count = 1; count < items.size(); ++count)
      parameters += fmt::format("__{}, ", count);
    return fmt::format("({}...) {}", parameters,
                       log.is(last.begin, l_square) ? "(__VA_ARGS__)()" : "__VA_ARGS__");
  }
  if (llvm::any_of(items, [&](Range item) { return isWholeType(log, item); }))
    return "(...) __hetcheck_macro()";
  return std::nullopt;
}

} // namespace

std::optional<std::string> macroDefinitionAt(const TokenLog &log, std::size_t index,
                                             bool isInFunction) {
  if (log.is(index - 1, coloncolon) || log.is(index + 1, coloncolon)) return std::nullopt;
  if (isTextMacro(log, index)) return emptyText;
  const bool leads =
      log.is(index - 1, semi, l_brace, r_brace, colon, greater, r_paren, unknown, string_literal) ||
      isSpecifier(log, index - 1) || isUndeclaredMacro(log, index - 1);
  if (log.is(index + 1, l_paren)) {
    const Range list{index + 1, log.pastBrackets(index + 1)};
    if (isInFunction) return statementMacro(log, index, list);
    if (!leads || !isSpeltAsMacro(log[index].text)) return std::nullopt;
    // As a test framework's macros do, it starts a function that nothing in the file calls.
    return log.is(list.end, l_brace) ? "(...) __HETCHECK_FUNCTION(__COUNTER__)" : "(...)";
  }
  if (isInFunction && leads && isSpeltAsMacro(log[index].text) &&
      log.is(index + 1, kw_for, kw_while, kw_do))
    return "";
  // Of two undeclared names in a row, the one that is not spelt as a macro is the type.
  const bool yields = !isSpeltAsMacro(log[index].text) && isUndeclaredMacro(log, index + 1);
  if (!startsDeclaration(log, index + 1) || yields || log.is(index + 1, kw_operator))
    return std::nullopt;
  if (!isSpeltAsMacro(log[index].text) && log.isName(index + 1) &&
      log[index + 1].meaning != TokenLog::Meaning::Type)
    return std::nullopt;
  return isInFunction ? "" : " " + specifierFor(log, index);
}

//   FILE *file = fopen(KERNEL_FOLDER "blur.cl", "r");
bool isTextMacro(const TokenLog &log, std::size_t index) {
  return isUndeclaredMacro(log, index) && !log.is(index + 1, l_paren) &&
         (log.is(index + 1, string_literal) ||
          (log.is(index - 1, string_literal) && !log.is(index - 2, kw_extern)));
}

//   TEST_SUITE(copies, Device)
//   TEST_CASE(upload) { ... }
std::optional<std::size_t> macroLeading(const TokenLog &log, std::size_t error) {
  const std::size_t begin = log.statementAround(error).begin;
  if (!isUndeclaredMacro(log, begin) || !log.is(begin + 1, l_paren)) return std::nullopt;
  const std::size_t end = log.pastBrackets(begin + 1);
  const bool standsAlone = log.is(end, r_brace, eof, unknown) ||
                           (isUndeclaredMacro(log, end) && log.is(end + 1, l_paren));
  return error <= end && standsAlone ? std::optional(begin) : std::nullopt;
}

std::optional<std::size_t> misreadMacroNear(const TokenLog &log, std::size_t error) {
  for (const std::size_t at : {error - 1, error}) {
    if (!isUndeclaredMacro(log, at)) continue;
    const bool followsType = log.is(at - 1, star, amp, kw_class, kw_struct) ||
                             log.isTypeKeyword(at - 1) || log.isQualifier(at - 1) ||
                             log[at - 1].meaning == TokenLog::Meaning::Type;
    if (followsType && log.isName(at + 1)) return at;
    // After a function's parameters, or after the body of a struct.
    if (at == error && log.is(at - 1, r_paren, kw_const) && log.is(at + 1, l_brace, semi))
      return at;
  }
  return std::nullopt;
}

} // namespace hetcheck
