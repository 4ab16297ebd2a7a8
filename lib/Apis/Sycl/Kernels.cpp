// Finds and names the kernels in the source, and reads their attributes.
#include "Sycl.h"

#include "hetcheck/Frontend/KernelSyntax.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/CharInfo.h>
#include <clang/Basic/SourceManager.h>

#include <bit>

namespace hetcheck::sycl {
using namespace clang;
namespace {

constexpr unsigned MaxMacroDepth = 8;
constexpr unsigned MaxSubGroupSize = 64;
constexpr llvm::StringLiteral NoInstance =
    "its template has no instance in this file, and no stand-in arguments fit it";

/// The name of the function around a kernel, past the lambdas in between.
std::string enclosingName(const DeclContext *scope) {
  for (; scope; scope = scope->getParent())
    if (const auto *function = dyn_cast<FunctionDecl>(scope);
        function && !isLambdaCallOperator(function))
      return function->getNameAsString();
  return {};
}

/// The class that a type names, or the pattern of the template that it will instantiate.
const CXXRecordDecl *classOrPattern(QualType type) {
  if (type.isNull()) return nullptr;
  type = type.getNonReferenceType();
  if (const CXXRecordDecl *record = type->getAsCXXRecordDecl()) return record;
  const auto *specialisation = type->getAs<TemplateSpecializationType>();
  const auto *generic = dyn_cast_or_null<ClassTemplateDecl>(
      specialisation ? specialisation->getTemplateName().getAsTemplateDecl() : nullptr);
  return generic ? generic->getTemplatedDecl() : nullptr;
}

std::size_t declare(ApiContext &api, QualType nameClass, const CXXRecordDecl &functor,
                    StringRef otherwise) {
  const CXXRecordDecl *named = classOrPattern(nameClass);
  if (!named || api.isLibrary(*named) || !named->getIdentifier()) named = &functor;
  std::string name =
      named->getIdentifier() ? named->getName().str() : enclosingName(functor.getDeclContext());
  const CXXRecordDecl *pattern =
      functor.isLambda() ? nullptr : functor.getTemplateInstantiationPattern();
  const CXXRecordDecl *written = pattern ? pattern : &functor;
  if (written->getDefinition()) written = written->getDefinition();
  return api.declareKernel(name.empty() ? otherwise : name, written->getLocation());
}

bool usesSycl(ApiContext &api) {
  ASTContext &context = api.context();
  return !context.getTranslationUnitDecl()->lookup(&context.Idents.get("sycl")).empty();
}

/// A launch in a template, where it is not yet known which function is called.
void surveyDependentCall(ApiContext &api, const CallExpr &call) {
  const Expr *callee = call.getCallee()->IgnoreParenImpCasts();
  DeclarationName name;
  ArrayRef<TemplateArgumentLoc> written;
  if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee)) {
    name = member->getMember();
    written = member->template_arguments();
  } else if (const auto *overloads = dyn_cast<OverloadExpr>(callee);
             overloads && overloads->getNumDecls() > 0) {
    const StringRef scope = api.nameOf(**overloads->decls_begin()).split("::").first;
    if (scope != "sycl" && scope != "celerity") return;
    name = overloads->getName();
    written = overloads->template_arguments();
  }
  if (!name.getAsIdentifierInfo() || !isSyclLaunchName(name.getAsIdentifierInfo()->getName()) ||
      call.getNumArgs() == 0 || !usesSycl(api))
    return;
  const Expr *kernel = call.getArg(call.getNumArgs() - 1)->IgnoreImplicit();
  if (const auto *reference = dyn_cast<DeclRefExpr>(kernel))
    if (const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
        variable && variable->getInit() && isa<LambdaExpr>(variable->getInit()->IgnoreImplicit()))
      kernel = variable->getInit()->IgnoreImplicit();
  const CXXRecordDecl *functor = classOrPattern(kernel->getType());
  if (!functor || api.isLibrary(*functor)) return;
  const bool isNamed =
      !written.empty() && written[0].getArgument().getKind() == TemplateArgument::Type;
  const std::size_t known = api.program().kernels.size();
  const std::size_t index =
      declare(api, isNamed ? written[0].getArgument().getAsType() : QualType(), *functor, "kernel");
  if (index == known)
    api.kernel(index).whyNotAnalysed =
        call.containsErrors() ? "its launch did not compile" : NoInstance.str();
}

void surveyCall(ApiContext &api, const CallExpr &call) {
  const FunctionDecl *callee = call.getDirectCallee();
  if (!callee) return surveyDependentCall(api, call);
  if (!callee->getIdentifier() || !isSyclLaunchName(callee->getName())) return;
  const StringRef scope = api.nameOf(*callee).split("::").first;
  if ((scope != "sycl" && scope != "celerity") || !api.isLibrary(*callee)) return;
  for (unsigned index = call.getNumArgs(); index-- > 0;) {
    const QualType type = call.getArg(index)->getType();
    if (!isFunctor(api, type)) continue;
    Kernel &kernel = api.kernel(declareKernel(api, *callee, type, "kernel"));
    kernel.whyNotAnalysed.clear();
    return;
  }
}

/// What is left of a launch that did not compile: its callee, then its arguments.
void surveyBrokenCall(ApiContext &api, const RecoveryExpr &broken) {
  const ArrayRef<const Expr *> parts = broken.subExpressions();
  const auto *member = parts.empty() ? nullptr : dyn_cast<UnresolvedMemberExpr>(parts.front());
  const IdentifierInfo *name = member ? member->getMemberName().getAsIdentifierInfo() : nullptr;
  if (!name || !isSyclLaunchName(name->getName()) || !usesSycl(api) ||
      !isFunctor(api, parts.back()->getType()))
    return;
  const std::size_t index =
      declare(api, {}, *parts.back()->getType()->getAsCXXRecordDecl(), "kernel");
  api.kernel(index).whyNotAnalysed = "its launch did not compile";
}

// The bodies of lambdas are surveyed as functions of their own.
void survey(ApiContext &api, const Stmt *statement) {
  if (!statement || isa<LambdaExpr>(statement)) return;
  if (const auto *call = dyn_cast<CallExpr>(statement)) surveyCall(api, *call);
  if (const auto *broken = dyn_cast<RecoveryExpr>(statement)) surveyBrokenCall(api, *broken);
  for (const Stmt *child : statement->children()) survey(api, child);
}

std::optional<Int> valueOf(const NamedDecl &declaration) {
  if (const auto *constant = dyn_cast<EnumConstantDecl>(&declaration))
    return constant->getInitVal().getExtValue();
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  if (!variable || !variable->getInit() || variable->getInit()->isValueDependent()) return {};
  const APValue *value = variable->evaluateValue();
  return value && value->isInt() ? std::optional<Int>(value->getInt().getExtValue()) : std::nullopt;
}

/// The argument of an instance for the template parameter of that name.
std::optional<Int> templateArgument(const DeclContext &scope, StringRef name) {
  const TemplateParameterList *parameters = nullptr;
  const TemplateArgumentList *arguments = nullptr;
  if (const auto *function = dyn_cast<FunctionDecl>(&scope);
      function && function->getPrimaryTemplate()) {
    parameters = function->getPrimaryTemplate()->getTemplateParameters();
    arguments = function->getTemplateSpecializationArgs();
  } else if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(&scope)) {
    parameters = record->getSpecializedTemplate()->getTemplateParameters();
    arguments = &record->getTemplateArgs();
  }
  for (unsigned index = 0; arguments && index < arguments->size(); ++index)
    if (parameters->getParam(index)->getName() == name &&
        arguments->get(index).getKind() == TemplateArgument::Integral)
      return arguments->get(index).getAsIntegral().getExtValue();
  return std::nullopt;
}

std::optional<Int> lookUp(const DeclContext *scope, StringRef name) {
  for (; scope; scope = scope->getParent()) {
    if (const std::optional<Int> argument = templateArgument(*scope, name)) return argument;
    if (scope->isFunctionOrMethod()) {
      for (const Decl *member : scope->decls())
        if (const auto *named = dyn_cast<NamedDecl>(member);
            named && named->getIdentifier() && named->getName() == name)
          return valueOf(*named);
    } else if (!scope->isTransparentContext()) {
      const DeclContextLookupResult found =
          scope->lookup(&scope->getParentASTContext().Idents.get(name));
      if (!found.empty()) return valueOf(*found.front());
    }
  }
  return std::nullopt;
}

/// The value of a number, or of the name of a macro, constant or template parameter.
std::optional<Int> valueOf(ApiContext &api, std::string text, const DeclContext *scope) {
  for (unsigned depth = 0; depth < MaxMacroDepth; ++depth) {
    const StringRef inner = StringRef(text).trim("() \t\r\n");
    if (unsigned number = 0; !inner.rtrim("uUlL").getAsInteger(0, number)) return number;
    if (!isValidAsciiIdentifier(inner)) break;
    const std::optional<std::string> expansion = api.unit().macroText(inner);
    if (!expansion) return lookUp(scope, inner);
    text = *expansion;
  }
  return std::nullopt;
}

} // namespace

bool isFunctor(ApiContext &api, QualType type) {
  const CXXRecordDecl *record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  return record && !api.isLibrary(*record);
}

void surveyKernels(ApiContext &api, const FunctionDecl &function) {
  survey(api, function.getBody());
}

std::optional<std::size_t> declareFunctor(ApiContext &api, const FunctionDecl &function) {
  if (!isSyclKernelOperator(function)) return std::nullopt;
  const std::size_t known = api.program().kernels.size();
  const std::size_t index = declare(api, {}, *cast<CXXMethodDecl>(function).getParent(), "kernel");
  if (index == known)
    api.kernel(index).whyNotAnalysed =
        function.isTemplated() ? NoInstance.str() : "its declaration has a parse error";
  return index;
}

std::size_t declareKernel(ApiContext &api, const FunctionDecl &launcher, QualType functor,
                          StringRef otherwise) {
  const TemplateArgumentList *arguments = launcher.getTemplateSpecializationArgs();
  const bool isNamed =
      arguments && arguments->size() > 0 && arguments->get(0).getKind() == TemplateArgument::Type;
  return declare(api, isNamed ? arguments->get(0).getAsType() : QualType(),
                 *functor->getAsCXXRecordDecl(), otherwise);
}

// Clang drops the attribute, which it does not know, so it is read from the text before the body.
std::optional<unsigned> requiredSubGroupSize(ApiContext &api, const CXXMethodDecl &kernel) {
  const SourceManager &sources = api.context().getSourceManager();
  const auto [file, end] =
      sources.getDecomposedLoc(sources.getSpellingLoc(kernel.getBody()->getBeginLoc()));
  StringRef head = sources.getBufferData(file).take_front(end);
  head = head.substr(head.find_last_of(";{}") + 1);
  constexpr llvm::StringLiteral Attribute = "reqd_sub_group_size";
  const std::size_t at = head.find(Attribute);
  if (at == StringRef::npos) return std::nullopt;
  const StringRef argument =
      head.substr(at + Attribute.size()).take_until([](char c) { return c == ']' || c == ','; });
  const Int size = valueOf(api, argument.str(), &kernel).value_or(0);
  return size > 0 && size <= MaxSubGroupSize && std::has_single_bit(static_cast<unsigned>(size))
             ? static_cast<unsigned>(size)
             : 0;
}

} // namespace hetcheck::sycl
