#include "NameInference.h"

#include "KnownHeaders.h"
#include "MacroInference.h"
#include "Respelling.h"
#include "TypeInference.h"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

using namespace clang::tok;
namespace diag = clang::diag;
using Range = TokenLog::Range;
using Role = StandIn::Role;
using Error = Recording::Error;

/// A whole warp, and a divisor of most sizes.
constexpr std::int64_t UsualNumber = 32;
/// The labels of a switch must differ from each other, and from those that are known.
constexpr std::int64_t FirstLabel = 1'000'000;

constexpr unsigned unknownTypes[] = {
    diag::err_unknown_typename, diag::err_typename_nested_not_found, diag::err_expected_class_name};
constexpr unsigned unknownNames[] = {diag::err_undeclared_var_use,
                                     diag::err_no_member,
                                     diag::err_no_template,
                                     diag::err_no_member_template,
                                     diag::err_expected_namespace_name,
                                     diag::err_not_found_by_two_phase_lookup,
                                     diag::err_missing_type_specifier,
                                     diag::err_expected_qualified_after_typename};
constexpr unsigned mismatches[] = {diag::err_ovl_no_viable_function_in_call,
                                   diag::err_ovl_no_viable_member_function_in_call,
                                   diag::err_ovl_no_viable_function_in_init,
                                   diag::err_init_conversion_failed,
                                   diag::err_typecheck_nonviable_condition,
                                   diag::err_typecheck_convert_incompatible,
                                   diag::err_typecheck_indirection_requires_pointer,
                                   diag::err_typecheck_expression_not_modifiable_lvalue};

bool isSpeltAsValue(llvm::StringRef name) {
  return isSpeltAsMacro(name) || name == "value" || name.ends_with("_v") ||
         (name.size() > 1 && name[0] == 'k' && llvm::isUpper(name[1]));
}

class Inference {
public:
  Inference(const Recording &recording, const Compilation &command, Completion &completion)
      : log_(recording.tokens), recording_(recording), command_(command), completion_(completion),
        isCxx_(command.language != Language::C && command.language != Language::OpenCl),
        included_(completion.knownHeaders) {}

  void run() {
    const auto before = completion_.standIns;
    const auto isUnchanged = [&] {
      return completion_.standIns == before && completion_.knownHeaders == included_;
    };
    std::vector<std::pair<const Error *, std::size_t>> located;
    for (const auto *errors : {&recording_.errors, &recording_.instanceErrors})
      for (const Error &error : *errors)
        if (const std::optional<std::size_t> at = log_.find(error.location)) {
          located.emplace_back(&error, *at);
          errors_.insert(*at);
        }
    for (const bool isLastResort : {false, true})
      if (isUnchanged())
        for (const auto &[error, at] : located)
          if (isDeclaredInBrokenStatement(at) == isLastResort) explain(*error, at);
    // While names are still missing, an error says little about the stand-ins beside it.
    if (isUnchanged())
      for (const Error &error : recording_.errors)
        if (const std::optional<std::size_t> at = log_.find(error.location)) revise(error, *at);
    if (isCxx_ && (!completion_.standIns.empty() || recording_.needsUnknownType)) addMemberNames();
  }

private:
  using Scope = std::map<std::string, StandIn>;

  /// Such a name comes back by itself once that statement parses.
  ///   using Index = lib::Index;       // the error that matters
  ///   Index count;                    // its echo
  bool isDeclaredInBrokenStatement(std::size_t at) {
    if (!log_.isName(at)) return false;
    const auto [known, isNew] = declaredInBrokenStatement_.try_emplace(log_[at].text, at);
    if (isNew) {
      const std::span<const std::size_t> uses = log_.usesOf(log_[at].text);
      const auto found = std::ranges::find_if(uses, [&](std::size_t use) {
        const Range statement = log_.statementAround(use);
        const auto error = errors_.lower_bound(statement.begin);
        if (error == errors_.end() || *error > statement.end) return false;
        return log_.is(statement.begin, kw_using)
                   ? log_.is(use + 1, equal) ||
                         (log_.is(use + 1, semi) && log_.is(use - 1, coloncolon) &&
                          !log_.is(statement.begin + 2, equal))
                   : !errors_.contains(use) && log_.is(use - 1, identifier, greater, star, amp) &&
                         log_.is(use + 1, semi, equal, comma, l_paren, r_paren, l_square);
      });
      known->second = found == uses.end() ? log_.size() : *found;
    }
    return known->second < log_.statementAround(at).begin;
  }

  void explain(const Error &error, std::size_t at) {
    if (error.name == unparsedArgument) return;
    if (const auto macro = error.isInFunction ? std::nullopt : macroLeading(log_, at))
      if (const auto definition = macroDefinitionAt(log_, *macro, false))
        return addMacro(log_[*macro].text, *definition);
    const bool isType = llvm::is_contained(unknownTypes, error.id);
    if (!isType && !llvm::is_contained(unknownNames, error.id)) {
      if (const auto macro = misreadMacroNear(log_, at))
        addMacro(log_[*macro].text, "");
      else if (isTextMacro(log_, at) && !command_.offers(log_[at].text.str()))
        addMacro(log_[at].text, emptyText);
      else if (isTextMacro(log_, at))
        completion_.offeredMacros.insert(log_[at].text.str());
      return;
    }
    // Some errors are placed at the start of a qualified name.
    for (const std::size_t end = log_.pastQualifiedName(at);
         !error.name.empty() && log_[at].text != error.name;)
      if (++at >= end) return;
    if (!log_.isName(at)) return;
    if (log_.isMember(at)) return addField(error, at);
    const std::string name = log_[at].text.str();
    if (command_.offers(name)) return void(completion_.offeredMacros.insert(name));
    if (const std::string header = knownHeaderOf(log_, at, command_);
        !header.empty() && !included_.contains(header))
      return void(completion_.knownHeaders.insert(header));
    if (const auto definition = macroDefinitionAt(log_, at, error.isInFunction))
      return addMacro(name, *definition);
    if (error.id == diag::err_missing_type_specifier) return;
    if (Scope *scope = scopeOf(error, at)) declare(*scope, at, isType);
  }

  void addMacro(llvm::StringRef name, const std::string &definition) {
    completion_.standIns.try_emplace(name.str(),
                                     StandIn{.role = Role::Macro, .definition = definition});
  }

  /// Null if the name is missing from a class of the program's, which cannot be added to.
  Scope *scopeOf(const Error &error, std::size_t at) {
    Scope *scope = &completion_.standIns;
    if (!log_.is(at - 1, coloncolon) || !(log_.isName(at - 2) || log_.is(at - 2, greater)))
      return scope;
    if (!error.scope) return nullptr;
    for (const auto &[name, isInline] : *error.scope)
      scope = &scope->try_emplace(name, StandIn{.role = Role::Namespace, .isInline = isInline})
                   .first->second.members;
    return scope;
  }

  void addField(const Error &error, std::size_t at) {
    if (isCxx_ || !error.scope || error.scope->size() != 1) return;
    if (const auto found = completion_.standIns.find(error.scope->front().name);
        found != completion_.standIns.end())
      found->second.fields.try_emplace(log_[at].text.str(), useOfMember(log_, at));
  }

  /// Declares the name at `at`, and those that it qualifies.
  void declare(Scope &scope, std::size_t at, bool isType) {
    at = tellingUseOf(at);
    const std::size_t next = isCxx_ ? pastArguments(at) : at + 1;
    const std::size_t member = next + 1 + log_.is(next + 1, kw_template);
    const bool qualifies = log_.is(next, coloncolon) && log_.isName(member);
    const Role role =
        qualifies ? (next == at + 1 ? Role::Namespace : Role::Record) : roleAt(at, next, isType);
    const auto [entry, isNew] = scope.try_emplace(log_[at].text.str(), StandIn{role});
    StandIn &standIn = entry->second;
    const bool isScope = standIn.role == Role::Namespace || !standIn.members.empty();
    // What is a type in one place is one in all: `Vec(1, 2)` and `Vec::size` then parse too.
    if (isNew || (role == Role::Record && standIn.role != Role::Macro && !standIn.isType())) {
      standIn.role = role;
      if (role == Role::Record) classifyType(standIn, at, isScope || qualifies);
      if (role == Role::Constant) standIn.value = numberFor(at, scope);
      standIn.isTestedByPreprocessor =
          &scope == &completion_.standIns && recording_.testedNames.contains(entry->first);
    } else if (qualifies && standIn.role != Role::Namespace && standIn.role != Role::Macro) {
      standIn.role = Role::Record;
    }
    if (next != at + 1 && standIn.templateParameters.empty())
      standIn.templateParameters = parametersOf({at + 1, next});
    if (qualifies) declare(standIn.members, member, isType);
  }

  /// `using lib::Handle;` says nothing of what the name is, but its next use does.
  std::size_t tellingUseOf(std::size_t at) const {
    const std::size_t begin = log_.statementAround(at).begin;
    if (!log_.is(at + 1, semi) || !log_.is(begin, kw_using) || log_.is(begin + 1, kw_namespace) ||
        log_.is(begin + 2, equal))
      return at;
    for (const std::size_t use : log_.usesOf(log_[at].text))
      if (use > at && !log_.isMember(use) && !log_.is(log_.statementAround(use).begin, kw_using))
        return use;
    return at;
  }

  /// `LIMIT < n` and `Tile<4>` start alike.
  std::size_t pastArguments(std::size_t at) const {
    const std::size_t next = log_.pastTemplateArguments(at + 1);
    return log_.is(next, numeric_constant) ? at + 1 : next;
  }

  /// Any type is a Record here.
  Role roleAt(std::size_t at, std::size_t next, bool isType) const {
    const std::size_t first = log_.startOfQualifiedName(at);
    if (log_.is(first - 1, kw_namespace) ||
        (log_.is(first - 1, equal) && log_.is(first - 3, kw_namespace)))
      return Role::Namespace;
    if (isType || isTypeAt(first, next)) return Role::Record;
    if (log_.is(next, l_paren)) return Role::Function;
    const llvm::StringRef name = log_[at].text;
    const bool isArgument = log_.is(first - 1, less, comma) && isInTemplateArguments(first) &&
                            log_.is(next, comma, greater, greatergreater);
    if ((isArgument || log_.is(first - 2, kw_sizeof) || next != at + 1) && !isSpeltAsValue(name))
      return Role::Record;
    if (log_.is(first - 1, kw_using)) return isSpeltAsValue(name) ? Role::Constant : Role::Record;
    const bool isObject = llvm::any_of(log_.usesOf(name), [&](std::size_t use) {
      return !log_.isMember(use) && log_[use].meaning == TokenLog::Meaning::None &&
             (log_.is(use + 1, period, arrow, l_square, equal, plusequal, minusequal, plusplus) ||
              (log_.is(use - 1, amp, plusplus) && log_.is(use - 2, l_paren, comma, semi)));
    });
    return isObject && isCxx_ ? Role::Object : Role::Constant;
  }

  bool isTypeAt(std::size_t first, std::size_t next) const {
    if (log_.isName(next) || log_.isQualifier(next) || log_.isQualifier(first - 1) ||
        log_.is(first - 1, kw_new, kw_typename, kw_typedef, kw_public, kw_private, kw_protected) ||
        log_.is(next, l_brace) || (log_.is(first - 1, equal) && log_.is(first - 3, kw_using)))
      return true;
    if (log_.is(first - 2, kw_static_cast, kw_reinterpret_cast, kw_const_cast, kw_dynamic_cast))
      return true;
    std::size_t past = next;
    while (log_.is(past, star, amp)) ++past;
    if (past != next)
      return log_.is(past, r_paren, greater, greatergreater, comma) || log_.isQualifier(past) ||
             log_.is(first - 1, semi, l_brace, r_brace);
    // `(Real)x` is a cast, but `if (READY) x = 1;` is not.
    return log_.is(first - 1, l_paren) && log_.is(next, r_paren) && !log_.isName(first - 2) &&
           !log_.is(first - 2, kw_if, kw_while, kw_switch, kw_constexpr) &&
           log_.is(next + 1, identifier, numeric_constant, l_paren);
  }

  bool isInTemplateArguments(std::size_t at) const {
    for (std::size_t open = log_.statementAround(at).begin; open < at; ++open)
      if (log_.isName(open - 1) && log_.pastTemplateArguments(open) > at) return true;
    return false;
  }

  void classifyType(StandIn &standIn, std::size_t at, bool hasMembers) const {
    TypeEvidence evidence = evidenceOn(log_, log_[at].text, {0, log_.size()});
    const Role plain = evidence.isElement ? Role::Real : Role::Integer;
    standIn.role = hasMembers ? Role::Record : evidence.role(isCxx_ ? Role::Record : plain);
    standIn.fields = std::move(evidence.fields);
    if (isCxx_)
      std::erase_if(standIn.fields,
                    [](auto &field) { return field.second != StandIn::Use::Value; });
  }

  std::int64_t numberFor(std::size_t at, const Scope &scope) const {
    const bool isLabel = llvm::any_of(log_.usesOf(log_[at].text), [&](std::size_t use) {
      return log_.is(use + 1, colon) && log_.is(log_.statementAround(use).begin, kw_case);
    });
    return isLabel ? FirstLabel + std::int64_t(scope.size()) : UsualNumber;
  }

  std::string parametersOf(Range arguments) const {
    std::string kinds;
    for (const Range item : log_.itemsOf(arguments)) {
      const std::size_t end = log_.pastQualifiedName(item.begin);
      bool isType = log_.isTypeKeyword(item.begin) || log_.isQualifier(item.begin);
      if (end > item.begin && (end >= item.end || log_.is(item.end - 1, star, amp)))
        isType = end == item.begin + 1 && log_[item.begin].meaning != TokenLog::Meaning::None
                     ? log_[item.begin].meaning == TokenLog::Meaning::Type
                     : !isSpeltAsValue(log_[end - 1].text);
      kinds += isType ? 't' : 'v';
    }
    return kinds.empty() ? "t" : kinds;
  }

  static StandIn *find(Scope &scope, llvm::StringRef name) {
    if (const auto found = scope.find(name.str()); found != scope.end()) return &found->second;
    for (auto &[outer, standIn] : scope)
      if (StandIn *inner = find(standIn.members, name)) return inner;
    return nullptr;
  }

  static void change(StandIn &standIn, Role role) {
    if (std::exchange(standIn.isRevised, true)) return;
    standIn.role = role;
    standIn.value = UsualNumber;
  }

  void revise(const Error &error, std::size_t at) {
    StandIn *named = find(completion_.standIns, log_[log_.pastQualifiedName(at) - 1].text);
    if (named && named->role != Role::Macro && error.id == diag::err_template_arg_must_be_type)
      return change(*named, Role::Record);
    if (named && named->isType() &&
        (error.id == diag::err_template_arg_must_be_expr || error.id == diag::err_ref_non_value ||
         error.id == diag::err_unexpected_typedef))
      return change(*named,
                    log_.is(log_.pastQualifiedName(at), l_paren) ? Role::Function : Role::Constant);
    if (StandIn *type = find(completion_.standIns, error.standInType);
        type && type->role != Role::Record &&
        (isCxx_ || error.id == diag::err_typecheck_member_reference_struct_union))
      return change(*type, Role::Record);
    //   std::string path = KERNEL_FOLDER + name;
    if (error.id == diag::err_typecheck_invalid_operands &&
        llvm::StringRef(error.message).contains("basic_string"))
      for (const std::size_t operand : {at - 1, at + 1})
        if (StandIn *text = find(completion_.standIns, log_[operand].text);
            text && text->role == Role::Constant && isSpeltAsMacro(log_[operand].text))
          *text = {.role = Role::Macro, .definition = emptyText};
    if (!isCxx_ || !llvm::is_contained(mismatches, error.id)) return;
    // A number does not fit there, and a value of unknown type fits nearly anywhere.
    const Range statement = log_.statementAround(at);
    for (std::size_t index = statement.begin; index < statement.end; ++index) {
      if (log_.isMember(index)) {
        for (auto &[name, standIn] : completion_.standIns)
          standIn.fields.erase(log_[index].text.str());
      } else if (StandIn *standIn = find(completion_.standIns, log_[index].text);
                 standIn && standIn->role == Role::Constant && !isInTemplateArguments(index) &&
                 !isSpeltAsMacro(log_[index].text)) {
        change(*standIn, Role::Object);
      }
    }
  }

  void addMemberNames() {
    for (std::size_t index = 0; index < log_.size(); ++index) {
      if (!log_.isMember(index)) continue;
      StandIn::Use &use = completion_.memberNames[log_[index].text.str()];
      use = std::max(use, useOfMember(log_, index));
    }
  }

  const TokenLog &log_;
  const Recording &recording_;
  const Compilation &command_;
  Completion &completion_;
  bool isCxx_;
  /// The known headers that this parse has had already.
  const std::set<std::string> included_;
  /// The positions that errors point at.
  std::set<std::size_t> errors_;
  /// For each name that was asked about: where it is so declared, or the end of the log.
  llvm::StringMap<std::size_t> declaredInBrokenStatement_;
};

} // namespace

void inferStandIns(const Recording &recording, const Compilation &command, Completion &completion) {
  Inference(recording, command, completion).run();
}

} // namespace hetcheck
