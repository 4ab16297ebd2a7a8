#include "Linker.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Index/USRGeneration.h>

namespace hetcheck {
using namespace clang;
namespace {

std::string lastNameOf(const NamedDecl &declaration) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(declaration))
    return cast<CXXMethodDecl>(declaration).getParent()->getName().str();
  return declaration.getIdentifier() ? declaration.getName().str() : "operator";
}

} // namespace

Linker::Linker(Unit &root, OtherFiles *files, std::function<void(const Source &)> onLoad)
    : files_(files) {
  load(root);
  onLoad_ = std::move(onLoad);
}

LinkName Linker::nameOf(const NamedDecl &declaration) {
  LinkName result{.name = lastNameOf(declaration)};
  for (const DeclContext *scope = declaration.getDeclContext(); scope; scope = scope->getParent())
    if (const auto *named = dyn_cast<NamedDecl>(scope); named && named->getIdentifier())
      result.scopes.insert(result.scopes.begin(), named->getName().str());
  return result;
}

const Linker::Source *Linker::sourceOf(const Unit &unit) const {
  const auto found = std::ranges::find(sources_, &unit, &Source::unit);
  return found == sources_.end() ? nullptr : &*found;
}

Unit &Linker::unitOf(const Decl &declaration) const {
  Unit *unit = units_.size() == 1 ? nullptr : units_.lookup(&declaration.getASTContext());
  return unit ? *unit : *sources_.front().unit;
}

const Linker::Source &Linker::load(Unit &unit) {
  if (const Source *known = sourceOf(unit)) return *known;
  add(unit);
  Source &source = sources_.emplace_back(&unit, Survey(unit.declarations()));
  const auto offer = [&](const ValueDecl *definition) {
    if (files_ && !definition->isTemplated() && !definition->isInvalidDecl() &&
        definition->isExternallyVisible())
      source.exported[lastNameOf(*definition)].push_back(definition);
  };
  llvm::for_each(source.survey.functions, offer);
  llvm::for_each(source.survey.variables, offer);
  if (onLoad_) onLoad_(source);
  return source;
}

const void *Linker::keyOf(const NamedDecl &declaration) {
  // Without -rdc each source has its own device code, and their names may be the same.
  //   __constant__ float weights[256];
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  const auto *function = dyn_cast<FunctionDecl>(&declaration);
  const bool isOwn = variable
                         ? variable->hasDefinition() != VarDecl::DeclarationOnly &&
                               llvm::any_of(variable->attrs(),
                                            [](const Attr *each) {
                                              return !each->isImplicit() &&
                                                     isa<CUDADeviceAttr, CUDAConstantAttr>(each);
                                            })
                         : function && function->hasBody() && function->hasAttr<CUDAGlobalAttr>();
  return isOwn ? declaration.getCanonicalDecl() : usrOf(declaration);
}

const void *Linker::usrOf(const NamedDecl &declaration) {
  const Decl *canonical = declaration.getCanonicalDecl();
  if (!files_) return canonical;
  if (const void *known = keys_.lookup(canonical)) return known;
  // A struct of C has no linkage, but its fields are the same in every source.
  const bool isShared = isa<FieldDecl>(declaration) || declaration.isExternallyVisible();
  llvm::SmallString<128> usr;
  if (!isShared || index::generateUSRForDecl(canonical, usr)) return keys_[canonical] = canonical;
  return keys_[canonical] = &*usrs_.insert(usr).first;
}

const ValueDecl *Linker::findIn(const Source &source, const ValueDecl &declaration) {
  const auto named = source.exported.find(lastNameOf(declaration));
  if (named == source.exported.end()) return nullptr;
  auto found = llvm::find_if(
      named->second, [&](const ValueDecl *each) { return usrOf(*each) == usrOf(declaration); });
  // Many builds give their `.c` files to the C++ compiler.
  const auto isGlobal = [](const ValueDecl &each) {
    return isa<FunctionDecl>(each) &&
           each.getDeclContext()->getRedeclContext()->isTranslationUnit();
  };
  if (found == named->second.end() && named->second.size() == 1 && isGlobal(declaration) &&
      isGlobal(*named->second.front()) &&
      declaration.getLangOpts().CPlusPlus != named->second.front()->getLangOpts().CPlusPlus)
    found = named->second.begin();
  return found == named->second.end() ? nullptr : *found;
}

const ValueDecl *Linker::find(const ValueDecl &declaration) {
  if (!files_ || !declaration.isExternallyVisible() || declaration.isInvalidDecl()) return nullptr;
  const Decl *canonical = declaration.getCanonicalDecl();
  if (const auto known = found_.find(canonical); known != found_.end()) return known->second;
  if (const ValueDecl *own = findIn(sources_.front(), declaration)) return found_[canonical] = own;
  std::vector<const ValueDecl *> definitions;
  for (Unit *unit : files_->defining(nameOf(declaration), unitOf(declaration)))
    if (const ValueDecl *definition = findIn(load(*unit), declaration))
      definitions.push_back(definition);
  return found_[canonical] = definitions.size() == 1 ? definitions.front() : nullptr;
}

std::vector<const ValueDecl *> Linker::findByName(StringRef name, const Unit &user) {
  std::vector<const ValueDecl *> definitions;
  for (Unit *unit : files_ ? files_->defining({.name = name.str()}, user) : std::vector<Unit *>())
    llvm::append_range(definitions, load(*unit).exported.lookup(name));
  return definitions;
}

bool Linker::mayLeadToDevice(const FunctionDecl &function) {
  return files_ && function.isExternallyVisible() &&
         ((!function.hasBody() && findIn(sources_.front(), function)) ||
          files_->mayLeadToDevice(nameOf(function), unitOf(function)));
}

bool Linker::loadUsersOf(const VarDecl &variable) {
  if (!variable.isExternallyVisible() || variable.isStaticLocal()) return true;
  const auto users = files_ ? files_->naming(nameOf(variable), unitOf(variable)) : std::nullopt;
  for (Unit *unit : users.value_or(std::vector<Unit *>())) load(*unit);
  return users.has_value();
}

} // namespace hetcheck
