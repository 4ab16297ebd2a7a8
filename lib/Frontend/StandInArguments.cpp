#include "StandInArguments.h"

#include "StandInText.h"
#include "TypeInference.h"

#include <clang/Sema/Sema.h>
#include <fmt/format.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

using Role = StandIn::Role;

struct Guess {
  const char *number;
  /// For a type of which the template's text shows nothing.
  Role type;
  /// The last of several types, which is often that of indices, is an integer.
  bool endsInIndex = false;
};
constexpr std::array<Guess, StandInArguments::GuessCount> guesses{{{"32", Role::Real},
                                                                   {"32", Role::Real, true},
                                                                   {"32", Role::Integer},
                                                                   {"4", Role::Real},
                                                                   {"4", Role::Real, true},
                                                                   {"256", Role::Real},
                                                                   {"1", Role::Real},
                                                                   {"32", Role::Record}}};

bool isLastOfSeveralTypes(const TemplateDecl &generic, StringRef name) {
  const auto types = llvm::to_vector(llvm::make_filter_range(
      generic.getTemplateParameters()->asArray(), llvm::IsaPred<TemplateTypeParmDecl>));
  return types.size() > 1 && types.back()->getName() == name;
}

bool canBeLeftOut(const NamedDecl &parameter) {
  const auto *type = dyn_cast<TemplateTypeParmDecl>(&parameter);
  const auto *value = dyn_cast<NonTypeTemplateParmDecl>(&parameter);
  const auto *generic = dyn_cast<TemplateTemplateParmDecl>(&parameter);
  return parameter.isParameterPack() || (type && type->hasDefaultArgument()) ||
         (value && value->hasDefaultArgument()) || (generic && generic->hasDefaultArgument());
}

} // namespace

std::string StandInArguments::chosen(const std::string &key, std::string_view usual) const {
  const auto found = completion_.choices.find(key);
  return found == completion_.choices.end() ? std::string(usual) : found->second;
}

void StandInArguments::add(Premise premise) {
  premise.isTemplateArgument = true;
  premises_.insert(std::move(premise));
}

QualType StandInArguments::typeFor(const TemplateDecl &generic, StringRef name,
                                   const std::string &key) {
  ASTContext &context = sema_.getASTContext();
  const TokenLog &log = recording_.tokens;
  const TokenLog::Range text{log.find(generic.getBeginLoc()).value_or(0),
                             log.find(generic.getEndLoc()).value_or(0)};
  const TypeEvidence evidence = evidenceOn(log, name, {text.begin, std::max(text.begin, text.end)});
  const Role fallback = guesses[guess_].endsInIndex && isLastOfSeveralTypes(generic, name)
                            ? Role::Integer
                            : guesses[guess_].type;
  const Role role =
      evidence.role(fallback == Role::Record && evidence.isElement ? Role::Real : fallback);
  if (role == Role::Record) {
    recording_.needsUnknownType = true;
    add({Premise::Kind::Record, key, fmt::format("'{}' is a plain struct", name.str())});
    const auto *unknown = context.getTranslationUnitDecl()
                              ->lookup(&context.Idents.get("__unknown"))
                              .find_first<CXXRecordDecl>();
    return unknown ? context.getCanonicalTagType(unknown) : QualType();
  }
  const std::string type =
      chosen(key, spellingOf(fallback == Role::Integer ? Role::Integer : role));
  add(typePremise(key, name, type));
  return llvm::StringSwitch<QualType>(type)
      .Case("float", context.FloatTy)
      .Case("double", context.DoubleTy)
      .Case("long", context.LongTy)
      .Case("unsigned char", context.UnsignedCharTy)
      .Default(context.IntTy);
}

Expr *StandInArguments::enumeratorFor(const EnumDecl &list,
                                      const NonTypeTemplateParmDecl &parameter,
                                      const std::string &key) {
  if (list.enumerators().empty()) return nullptr;
  const std::string name = chosen(key, list.enumerator_begin()->getName());
  Premise premise{Premise::Kind::Number, key,
                  fmt::format("'{}' is {}", parameter.getName().str(), name)};
  Expr *value = nullptr;
  for (EnumConstantDecl *enumerator : list.enumerators())
    if (enumerator->getName() == name)
      value = sema_.BuildDeclRefExpr(enumerator, enumerator->getType(), VK_PRValue,
                                     parameter.getLocation());
    else
      premise.otherChoices.push_back(enumerator->getName().str());
  add(std::move(premise));
  return value;
}

Expr *StandInArguments::valueFor(const NonTypeTemplateParmDecl &parameter, const std::string &key) {
  ASTContext &context = sema_.getASTContext();
  const QualType type = parameter.getType();
  const SourceLocation at = parameter.getLocation();
  if (const EnumDecl *list = type->getAsEnumDecl()) return enumeratorFor(*list, parameter, key);
  if (type->isBooleanType()) {
    const std::string value = chosen(key, "true");
    add({Premise::Kind::Number,
         key,
         fmt::format("'{}' is {}", parameter.getName().str(), value),
         {"false"}});
    return CXXBoolLiteralExpr::Create(context, value == "true", type, at);
  }
  if (!type->isIntegerType() && !type->isDependentType()) return nullptr;
  const std::string value = chosen(key, guesses[guess_].number);
  add(numberPremise(key, parameter.getName(), value));
  return IntegerLiteral::Create(context, llvm::APInt(context.getIntWidth(context.IntTy), value, 10),
                                context.IntTy, at);
}

bool StandInArguments::choose(const TemplateDecl &generic, TemplateArgumentListInfo &arguments) {
  ArrayRef<const NamedDecl *> parameters = generic.getTemplateParameters()->asArray();
  const std::string prefix =
      fmt::format("{}:{}", generic.getQualifiedNameAsString(),
                  sema_.getSourceManager().getExpansionLineNumber(generic.getLocation()));
  // Arguments that the user states are followed by the defaults, as in C++.
  if (arguments.size() != 0) return true;
  for (; !parameters.empty() && canBeLeftOut(*parameters.back()); parameters.consume_back())
    add({Premise::Kind::Name, prefix,
         fmt::format("'{}' has its default template arguments", generic.getNameAsString())});
  for (const NamedDecl *parameter : parameters) {
    const std::string key = fmt::format("{}<{}>", prefix, arguments.size());
    if (const auto *value = dyn_cast<NonTypeTemplateParmDecl>(parameter)) {
      Expr *given = valueFor(*value, key);
      if (!given) return false;
      arguments.addArgument({TemplateArgument(given, /*IsCanonical=*/false), given});
      continue;
    }
    const QualType type = isa<TemplateTypeParmDecl>(parameter)
                              ? typeFor(generic, parameter->getName(), key)
                              : QualType();
    if (type.isNull()) return false;
    arguments.addArgument({TemplateArgument(type), sema_.getASTContext().getTrivialTypeSourceInfo(
                                                       type, parameter->getLocation())});
  }
  return true;
}

} // namespace hetcheck
