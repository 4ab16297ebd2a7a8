#include "TypeInference.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hetcheck {
namespace {

using namespace clang::tok;
using Range = TokenLog::Range;

/// Whether it names one of the C library's functions of a real.
///   real *levels;   levels[i] = log(levels[i]);
bool isOfReals(llvm::StringRef function) {
  return llvm::is_contained({"sqrt", "rsqrt", "exp", "log", "log2", "log10", "pow", "sin", "cos",
                             "tan", "tanh", "fabs", "floor", "ceil"},
                            function);
}

class Collector {
public:
  Collector(const TokenLog &log, Range range) : log_(log), range_(range) {}

  void addType(llvm::StringRef name) {
    if (!seen_.insert(name).second) return;
    for (const std::size_t use : within(name, range_)) {
      const std::size_t next = log_.pastTemplateArguments(use + 1);
      // A template of one argument may be a trait that gives a number: `real_type<T>`.
      if (log_.is(next, coloncolon) ||
          (next != use + 1 && (next != use + 4 || !log_.isName(use + 2))))
        evidence.isRecord = true;
      const std::size_t first = log_.startOfQualifiedName(use);
      if (log_.is(first - 1, equal) && log_.is(first - 3, kw_using) && log_.is(next, semi))
        addType(log_[first - 2].text);
      addDeclarator(use, next);
    }
  }

  TypeEvidence evidence;

private:
  std::vector<std::size_t> within(llvm::StringRef name, Range range) const {
    const std::span<const std::size_t> all = log_.usesOf(name);
    std::vector<std::size_t> uses(std::ranges::lower_bound(all, range.begin),
                                  std::ranges::lower_bound(all, range.end));
    std::erase_if(uses, [&](std::size_t use) { return log_.isMember(use); });
    return uses;
  }

  void addDeclarator(std::size_t type, std::size_t at) {
    unsigned depth = 0;
    for (; log_.is(at, star, amp, ampamp) || log_.isQualifier(at) ||
           (log_.isName(at) && log_.isName(at + 1));
         ++at)
      depth += log_.is(at, star);
    if (!log_.isName(at)) return;
    if (log_.is(log_.statementAround(type).begin, kw_typedef)) {
      if (depth == 0) addType(log_[at].text);
      return;
    }
    std::size_t next = at + 1;
    for (; log_.is(next, l_square); next = log_.pastBrackets(next)) ++depth;
    evidence.isElement |= depth > 0;
    if (log_.is(next, l_paren, coloncolon)) return;
    for (const std::size_t use : within(log_[at].text, log_.scopeFrom(at + 1))) addUse(use, depth);
  }

  void addUse(std::size_t use, unsigned depth) {
    std::size_t next = use + 1;
    for (; depth > 0 && log_.is(next, l_square); --depth) next = log_.pastBrackets(next);
    if (depth > unsigned(log_.is(next, arrow))) return;
    if (log_.is(next, period, arrow)) {
      const StandIn::Use kind = useOfMember(log_, next + 1);
      StandIn::Use &known = evidence.fields[log_[next + 1].text.str()];
      known = std::max(known, kind);
    }
    evidence.isRecord |= log_.is(next, period, arrow, l_square, l_paren);
    const auto touches = [&](auto... kinds) {
      return log_.is(use - 1, kinds...) || log_.is(next, kinds...);
    };
    evidence.isIndex |=
        touches(percent, plusplus, minusminus, caret, clang::tok::pipe, greatergreater) ||
        log_.is(use - 1, l_square) ||
        (log_.is(next, r_square) && log_.is(use - 1, plus, minus, star));
    evidence.isArithmetic |= touches(plus, minus, slash, plusequal, minusequal, starequal,
                                     slashequal, lessequal, greaterequal) ||
                             log_.is(next, star, less, greater) || log_.is(use - 1, less) ||
                             (log_.is(use - 1, l_paren) && isOfReals(log_[use - 2].text));
  }

  const TokenLog &log_;
  Range range_;
  llvm::StringSet<> seen_;
};

} // namespace

StandIn::Role TypeEvidence::role(StandIn::Role otherwise) const {
  if (isRecord) return StandIn::Role::Record;
  if (isIndex) return StandIn::Role::Integer;
  if (!isArithmetic) return otherwise;
  return isElement ? StandIn::Role::Real : StandIn::Role::Integer;
}

TypeEvidence evidenceOn(const TokenLog &log, llvm::StringRef name, Range range) {
  Collector collector(log, range);
  collector.addType(name);
  collector.evidence.fields.erase("");
  return std::move(collector.evidence);
}

StandIn::Use useOfMember(const TokenLog &log, std::size_t index) {
  const std::size_t next = log.pastTemplateArguments(index + 1);
  if (log.is(next, l_paren))
    return next == index + 1 ? StandIn::Use::Call : StandIn::Use::TemplateCall;
  return log.is(index + 1, l_square, period, arrow) ? StandIn::Use::Subscript : StandIn::Use::Value;
}

} // namespace hetcheck
