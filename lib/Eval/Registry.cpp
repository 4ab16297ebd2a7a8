// Finds the models of a call, and the code that leads to heterogeneous work.
#include "Linker.h"
#include "hetcheck/Eval/Evaluator.h"

#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The name that the models use for an outermost namespace; empty if it is to be left out.
StringRef canonicalNamespace(StringRef name) {
  if (name == "hipsycl" || name == "acpp" || name == "simsycl") return "sycl";
  if (name == "hipcub") return "cub";
  return name;
}

/// The class that a call is written on: its object's, or a free operator's first class operand.
QualType ownerOf(const CallExpr &call) {
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(&call)) {
    const Expr *object = member->getImplicitObjectArgument();
    if (!object) return {};
    const QualType type = object->IgnoreParenBaseCasts()->getType();
    return type->isPointerType() ? type->getPointeeType() : type;
  }
  if (isa<CXXOperatorCallExpr>(call))
    for (const Expr *argument : call.arguments())
      if (argument->getType()->isRecordType()) return argument->IgnoreParenBaseCasts()->getType();
  return {};
}

/// The constants of enumerations among a function's template arguments. A dispatcher names the
/// call that it makes in this way, and the models of "<name>" are asked about it.
std::vector<StringRef> enumeratorArguments(const FunctionDecl &function) {
  std::vector<StringRef> names;
  const TemplateArgumentList *arguments = function.getTemplateSpecializationArgs();
  if (!arguments) return names;
  for (const TemplateArgument &argument : arguments->asArray()) {
    if (argument.getKind() != TemplateArgument::Integral) continue;
    if (const EnumDecl *type = argument.getIntegralType()->getAsEnumDecl())
      for (const EnumConstantDecl *constant : type->enumerators())
        if (llvm::APSInt::isSameValue(constant->getInitVal(), argument.getAsIntegral()))
          names.push_back(constant->getName());
  }
  return names;
}

} // namespace

void Evaluator::on(StringRef names, const Handler &handler, Relevance relevance) {
  for (const StringRef name : llvm::split(names, ' ')) {
    if (!name.empty()) models_[name].push_back({handler, relevance});
    if (name.size() > 1 && name.ends_with("*") && !name.ends_with("::*"))
      prefixes_.emplace(name.drop_back());
  }
}

bool Evaluator::isModelled(const FunctionDecl &function) {
  const StringRef name = nameOf(function);
  return models_.contains(name) ||
         llvm::any_of(prefixes_, [&](StringRef prefix) { return name.starts_with(prefix); });
}

void Evaluator::follow(StringRef names) {
  for (const StringRef name : llvm::split(names, ' ')) followed_.emplace(name);
}

bool Evaluator::isLibrary(const Decl &declaration) {
  const auto [entry, isNew] = libraries_.try_emplace(&declaration, false);
  if (!isNew) return entry->second;
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  const FunctionDecl *definition = function ? function->getDefinition() : nullptr;
  const SourceLocation location =
      (definition ? definition : declaration.getCanonicalDecl())->getLocation();
  const bool isBuiltin =
      function && !definition &&
      (function->getBuiltinID() != 0 || (function->isImplicit() && function->getLangOpts().OpenCL));
  return entry->second =
             isBuiltin || location.isInvalid() || unitOf(declaration).isLibrary(location);
}

StringRef Evaluator::memberName(const FunctionDecl &function) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
    return constructor->isCopyOrMoveConstructor() ? "(copy)" : "(constructor)";
  if (isa<CXXDestructorDecl>(function)) return "(destructor)";
  if (isa<CXXConversionDecl>(function)) return "(conversion)";
  if (const auto *method = dyn_cast<CXXMethodDecl>(&function))
    if (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator()) return "(assign)";
  if (function.getIdentifier()) return function.getName();
  static const std::vector<std::string> Operators = [] {
    std::vector<std::string> names{"operator"};
    for (int kind = OO_None + 1; kind < NUM_OVERLOADED_OPERATORS; ++kind)
      names.push_back(names[0] + getOperatorSpelling(static_cast<OverloadedOperatorKind>(kind)));
    return names;
  }();
  return Operators[function.getOverloadedOperator()];
}

StringRef Evaluator::nameOf(const NamedDecl &declaration) {
  if (const auto found = names_.find(&declaration); found != names_.end()) return found->second;
  llvm::SmallVector<StringRef, 6> parts;
  if (const auto *function = dyn_cast<FunctionDecl>(&declaration))
    parts.push_back(memberName(*function));
  else
    parts.push_back(declaration.getIdentifier() ? declaration.getName() : "(unnamed)");
  for (const DeclContext *scope = declaration.getDeclContext(); scope; scope = scope->getParent()) {
    const auto *space = dyn_cast<NamespaceDecl>(scope);
    if (space &&
        (space->isInline() || space->isAnonymousNamespace() || space->getName().starts_with("__v")))
      continue;
    if (const auto *named = dyn_cast<NamedDecl>(scope))
      parts.push_back(named->getIdentifier() ? named->getName() : "(unnamed)");
  }
  std::ranges::reverse(parts);
  if (parts.size() > 2 && parts[1] == "sycl") parts.erase(parts.begin());
  if (parts.size() > 1) parts[0] = canonicalNamespace(parts[0]);
  return names_[&declaration] = nameStorage_.emplace_back(llvm::join(parts, "::"));
}

StringRef Evaluator::className(QualType type) {
  const RecordDecl *record =
      type.isNull() ? nullptr : type.getNonReferenceType()->getAsRecordDecl();
  if (!record) return {};
  const TypedefNameDecl *alias = record->getTypedefNameForAnonDecl();
  return alias ? nameOf(*alias) : nameOf(*record);
}

const Wrapper *Evaluator::wrapperFor(const FunctionDecl &function) {
  if (options_.wrappers.empty()) return nullptr;
  for (const StringRef name : {nameOf(function), memberName(function)})
    if (const auto found = options_.wrappers.find(name.str()); found != options_.wrappers.end())
      return &found->second;
  return nullptr;
}

Evaluator::Models Evaluator::modelsFor(const FunctionDecl &callee, QualType owner) {
  const RecordDecl *record = owner.isNull() ? nullptr : owner->getAsRecordDecl();
  if (const auto found = modelCache_.find({&callee, record}); found != modelCache_.end())
    return found->second;
  Models models;
  const auto add = [&](const llvm::Twine &name) {
    if (const auto found = models_.find(name.str()); found != models_.end())
      for (const Model &model : llvm::reverse(found->second))
        if (!llvm::is_contained(models, &model)) models.push_back(&model);
  };
  if (wrapperFor(callee)) add("(wrapper)");
  for (const StringRef name : enumeratorArguments(callee)) add("<" + name + ">");
  if (isLibrary(callee) || !callee.hasBody()) {
    const StringRef member = memberName(callee);
    const StringRef name = nameOf(callee);
    const bool takesWildcards =
        member != "(copy)" && member != "(assign)" && member != "(destructor)";
    if (record) add(className(owner) + "::" + member);
    if (record && takesWildcards) add(className(owner) + "::*");
    add(name);
    for (const std::string &prefix : prefixes_)
      if (name.starts_with(prefix)) add(prefix + "*");
    if (takesWildcards)
      add(name.contains("::") ? name.split("::").first + "::*" : llvm::Twine("*"));
  } else if (record) {
    // A runtime defines its library's classes itself. These models run ahead of such a body.
    add("(own)" + className(owner) + "::" + memberName(callee));
  }
  return modelCache_[{&callee, record}] = models;
}

Outcome Evaluator::dispatch(Call &call) {
  QualType owner = call.selfType;
  if (owner.isNull() && call.callee->isOverloadedOperator())
    for (const Argument &argument : call.arguments)
      if (owner.isNull() && argument.type->isRecordType()) owner = argument.type;
  for (const Model *model : modelsFor(*call.callee, owner)) {
    if (model->relevance == Relevance::Relevant && !machine_.launch()) budgetEnd_ = 0;
    if (const Outcome outcome = model->handler(call)) return outcome;
  }
  return std::nullopt;
}

bool Evaluator::isFollowed(const FunctionDecl &function) {
  if (!function.hasBody()) return false;
  if (!isLibrary(function) || (frame_ && frame_->isLibrary)) return true;
  const StringRef name = nameOf(function);
  return followed_.contains(name) || followed_.contains(name.rsplit("::").first) ||
         followed_.contains(name.split("::").first);
}

bool Evaluator::isRelevantCall(const FunctionDecl &callee, QualType owner) {
  for (const Model *model : modelsFor(callee, owner))
    if (model->relevance == Relevance::Relevant) return true;
  return !isLibrary(callee) && isRelevant(callee);
}

bool Evaluator::isRelevant(const FunctionDecl &function) {
  const FunctionDecl *definition = nullptr;
  const Stmt *body = function.getBody(definition);
  if (!body) {
    definition = !isLibrary(function) && linker_->mayLeadToDevice(function) ? definitionOf(function)
                                                                            : nullptr;
    return definition && isRelevant(*definition);
  }
  if (isRelevant(body)) return true;
  const auto *constructor = dyn_cast<CXXConstructorDecl>(definition);
  return constructor && llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *member) {
           return isRelevant(member->getInit());
         });
}

bool Evaluator::isRelevant(const Stmt *statement) {
  if (const auto [entry, isNew] = relevant_.try_emplace(statement, false); !isNew)
    return entry->second;
  const bool result = leadsToRelevant(statement);
  return relevant_[statement] = result;
}

bool Evaluator::leadsToRelevant(const Stmt *statement) {
  if (!statement) return false;
  for (const auto &api : apis_)
    if (api->isRelevant(*statement)) return true;
  if (const auto *call = dyn_cast<CallExpr>(statement)) {
    if (call->getDirectCallee() && isRelevantCall(*call->getDirectCallee(), ownerOf(*call)))
      return true;
  } else if (const auto *construct = dyn_cast<CXXConstructExpr>(statement)) {
    if (isRelevantCall(*construct->getConstructor(), construct->getType())) return true;
  } else if (const auto *reference = dyn_cast<DeclRefExpr>(statement)) {
    const auto *function = dyn_cast<FunctionDecl>(reference->getDecl());
    return function && !isLibrary(*function) && isRelevant(*function);
  } else if (const auto *captured = dyn_cast<CapturedStmt>(statement)) {
    return leadsToRelevant(captured->getCapturedStmt());
  } else if (const auto *lambda = dyn_cast<LambdaExpr>(statement)) {
    return llvm::any_of(callOperators(lambda->getType()),
                        [&](const CXXMethodDecl *method) { return isRelevant(*method); });
  }
  return llvm::any_of(statement->children(),
                      [&](const Stmt *child) { return leadsToRelevant(child); });
}

Term Call::value(std::size_t index) const {
  if (index >= size() || !Evaluator::isScalar(arguments[index].type)) return api.lost(IntType);
  const Argument &argument = arguments[index];
  return argument.isAddress ? api.load(argument.term, api.scalarType(argument.type))
                            : argument.term;
}

Term Call::address(std::size_t index) const {
  if (index >= size()) return api.lost(PointerType);
  const Argument &argument = arguments[index];
  return argument.isAddress ? argument.term : api.materialise(argument.term, argument.type);
}

StringRef Call::className(std::size_t index) const {
  return index < size() ? api.className(arguments[index].type) : StringRef();
}

std::optional<std::size_t> Call::find(StringRef name) const {
  for (std::size_t index = 0; index < size(); ++index)
    if (className(index) == name) return index;
  return std::nullopt;
}

} // namespace hetcheck
