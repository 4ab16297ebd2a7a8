#include "Instantiation.h"

#include "hetcheck/Frontend/Embedded.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace hetcheck {
namespace {

using namespace clang;

/// Not `std` nor `cl`: the evaluator runs some of their code, and the constructors that they call.
constexpr llvm::StringLiteral sdkNamespaces[] = {"sycl",   "hipsycl", "celerity", "cuda",
                                                 "thrust", "cub",     "hipcub",   "rocprim"};

bool isInSystemHeader(const Decl &declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

/// Costly classes and functions of `std` whose code the evaluator has no use for.
constexpr llvm::StringLiteral unusedOfStd[] = {"basic_string",
                                               "map",
                                               "multimap",
                                               "set",
                                               "unordered_map",
                                               "unordered_set",
                                               "sort",
                                               "stable_sort",
                                               "mersenne_twister_engine",
                                               "uniform_int_distribution",
                                               "uniform_real_distribution",
                                               "normal_distribution"};

bool isVectorOfScalars(const NamedDecl &declaration) {
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
  return instance && instance->getName() == "vector" &&
         instance->getTemplateArgs()[0].getAsType()->isScalarType();
}

/// The outermost namespace around a function, if any, and the outermost class or else the function.
std::pair<const NamespaceDecl *, const NamedDecl *> homeOf(const FunctionDecl &function) {
  const NamespaceDecl *outermost = nullptr;
  const NamedDecl *owner = &function;
  for (const DeclContext *scope = &function; scope; scope = scope->getParent()) {
    if (const auto *space = dyn_cast<NamespaceDecl>(scope)) outermost = space;
    if (const auto *record = dyn_cast<CXXRecordDecl>(scope)) owner = record;
  }
  return {outermost, owner};
}

bool isNeverRun(const FunctionDecl &function) {
  const auto [outermost, owner] = homeOf(function);
  if (!outermost || !isInSystemHeader(function)) return false;
  if (outermost->getName() != "std")
    return function.getOverloadedOperator() != OO_Call &&
           llvm::is_contained(sdkNamespaces, outermost->getName());
  return owner->getIdentifier() &&
         (llvm::is_contained(unusedOfStd, owner->getName()) || isVectorOfScalars(*owner));
}

/// Prefixes of the templates of `std` that deal in text, and so have no use for a program's code.
constexpr llvm::StringLiteral textOfStd[] = {"basic_", "num_", "money_", "time_get", "time_put"};

/// Whether the text of a library's function need not even be parsed.
bool isNeverNeeded(const FunctionDecl &function) {
  const SourceManager &sources = function.getASTContext().getSourceManager();
  if (!isInSystemHeader(function) ||
      sources.getFilename(sources.getExpansionLoc(function.getLocation()))
          .starts_with(embeddedRoot))
    return false;
  const auto [outermost, owner] = homeOf(function);
  if (!function.isTemplated())
    return outermost ? isNeverRun(function)
                     : function.hasAttr<CUDADeviceAttr>() && !isa<CXXMethodDecl>(function);
  return outermost && outermost->getName() == "std" && owner->getIdentifier() &&
         !function.getDescribedFunctionTemplate() && llvm::any_of(textOfStd, [&](StringRef start) {
           return owner->getName().starts_with(start);
         });
}

/// Whether one of the program's own classes may have code that only a use of it brings about:
/// a template's, or what the compiler writes for it. A plain functor has none.
///   struct Scale { float by;   __device__ float operator()(float x) const { return by * x; } };
///   thrust::transform(in.begin(), in.end(), out.begin(), Scale{2});
bool hasDormantCode(const CXXRecordDecl &record) {
  if (!record.hasDefinition()) return false;
  if (record.isLambda()) return record.isGenericLambda();
  if (!record.isTriviallyCopyable() || record.getNumBases() > 0 ||
      (record.hasNonTrivialDefaultConstructor() && !record.hasUserProvidedDefaultConstructor()))
    return true;
  return llvm::any_of(record.getDefinition()->decls(), [](const Decl *member) {
    const FunctionDecl *function = member->getAsFunction();
    return function && !member->isImplicit() &&
           function->getTemplatedKind() != FunctionDecl::TK_NonTemplate;
  });
}

class BodyFilter final : public ASTConsumer {
public:
  bool shouldSkipFunctionBody(Decl *declaration) override {
    const FunctionDecl *function = declaration->getAsFunction();
    return function && isNeverNeeded(*function);
  }

  // Clang calls this when it notes the function for later, and then passes over one that is
  // defined.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *function) override {
    if (!function->isConstexpr() && !function->getReturnType()->isUndeducedType() &&
        !function->isDefined() && isNeverRun(*function) && !leadsToProgram(*function))
      function->setHasSkippedBody();
  }

private:
  /// Through its own template arguments, or those of the classes and functions around it.
  bool leadsToProgram(const DeclContext &scope) {
    if (scope.isFileContext()) return false;
    if (const auto known = known_.find(&scope); known != known_.end()) return known->second;
    const auto *record = dyn_cast<CXXRecordDecl>(&scope);
    if (record && !isInSystemHeader(*record)) return hasDormantCode(*record);
    ArrayRef<TemplateArgument> arguments;
    if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(&scope))
      arguments = instance->getTemplateArgs().asArray();
    if (const auto *function = dyn_cast<FunctionDecl>(&scope);
        function && function->getTemplateSpecializationArgs())
      arguments = function->getTemplateSpecializationArgs()->asArray();
    const bool leads = leadsToProgram(arguments) || leadsToProgram(*scope.getParent());
    return known_[&scope] = leads;
  }

  bool leadsToProgram(ArrayRef<TemplateArgument> arguments) {
    return llvm::any_of(arguments, [&](const TemplateArgument &argument) {
      if (argument.getKind() == TemplateArgument::Pack)
        return leadsToProgram(argument.pack_elements());
      if (argument.getKind() != TemplateArgument::Type)
        return argument.getKind() != TemplateArgument::Integral;
      const CXXRecordDecl *record = argument.getAsType()
                                        .getNonReferenceType()
                                        ->getPointeeOrArrayElementType()
                                        ->getAsCXXRecordDecl();
      return record && leadsToProgram(*record);
    });
  }

  llvm::DenseMap<const DeclContext *, bool> known_;
};

} // namespace

std::unique_ptr<ASTConsumer> skippingLibraryBodies(std::unique_ptr<ASTConsumer> consumer) {
  std::vector<std::unique_ptr<ASTConsumer>> both;
  both.push_back(std::make_unique<BodyFilter>());
  both.push_back(std::move(consumer));
  return std::make_unique<MultiplexConsumer>(std::move(both));
}

} // namespace hetcheck
