#include "Premises.h"

#include "StandInText.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

using Kind = Premise::Kind;

/// For a variable that has none in the AST: whether its text has one.
bool lostInitialiser(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  return llvm::any_of(variable.redecls(), [&](const VarDecl *declaration) {
    const auto next = Lexer::findNextToken(declaration->getEndLoc(), context.getSourceManager(),
                                           context.getLangOpts());
    return next && next->isOneOf(tok::equal, tok::l_brace, tok::l_paren);
  });
}

bool contains(SourceRange outer, SourceLocation inner) {
  return outer.getBegin() <= inner && inner <= outer.getEnd();
}

std::string quoted(const NamedDecl &declaration) {
  return declaration.getIdentifier() ? "'" + declaration.getName().str() + "'" : "a struct";
}

} // namespace

class Provenance::Finder final : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Finder(Provenance &owner) : owner_(owner) {}

  Premises premises;
  /// The stand-in constants that it met where Clang needs a value.
  std::set<const Decl *> fixed;
  bool metUnknownValue = false;

  /// Adds the macros that are used in the text, or that decide whether it is there at all.
  void addText(SourceRange written, bool withDevicePass) {
    const SourceRange text = owner_.sources_.getExpansionRange(written).getAsRange();
    const Conditionals &conditionals = owner_.recording_.conditionals;
    for (const Conditionals::Dependence &use : conditionals.uses)
      if (contains(text, use.text.getBegin())) addSource(use.source, withDevicePass);
    for (const Conditionals::Dependence &region : conditionals.regions)
      if (contains(region.text, text.getBegin())) addSource(region.source, withDevicePass);
  }

  bool VisitDeclRefExpr(const DeclRefExpr *reference) override {
    return follow(*reference->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *member) override {
    const QualType base = member->getBase()->IgnoreParenImpCasts()->getType();
    const RecordDecl *owner = base->getPointeeOrArrayElementType()->getAsRecordDecl();
    if (owner && owner_.isStandIn(*owner)) follow(*owner);
    return follow(*member->getMemberDecl());
  }
  bool VisitTypedefType(const TypedefType *type) override { return follow(*type->getDecl()); }
  bool VisitUsingType(const UsingType *type) override {
    return follow(*type->getDecl()->getTargetDecl());
  }
  bool VisitTemplateSpecializationType(const TemplateSpecializationType *type) override {
    const auto *alias =
        dyn_cast_or_null<TypeAliasTemplateDecl>(type->getTemplateName().getAsTemplateDecl());
    return !alias || follow(*alias->getTemplatedDecl());
  }

  // The members of a struct are kept apart whatever is missing, so only its size is in doubt.
  bool VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *size) override {
    addLayout(size->getTypeOfArgument(), isConstant_ ? Kind::Damage : Kind::Record);
    return true;
  }
  bool VisitArraySubscriptExpr(const ArraySubscriptExpr *subscript) override {
    addLayout(subscript->getType(), Kind::Record);
    return true;
  }
  bool VisitExplicitCastExpr(const ExplicitCastExpr *cast) override {
    const QualType from = cast->getSubExpr()->getType();
    if (cast->getCastKind() == CK_BitCast && from->isPointerType() &&
        !cast->getType()->isVoidPointerType())
      addLayout(from->getPointeeType(), Kind::Damage);
    return true;
  }
  bool VisitStaticAssertDecl(const StaticAssertDecl *assertion) override {
    if (assertion->isFailed())
      premises.insert(
          {Kind::Damage, "static_assert", "a static_assert that fails does not matter"});
    return true;
  }

  bool TraverseConstantArrayTypeLoc(ConstantArrayTypeLoc type, bool) override {
    return TraverseTypeLoc(type.getElementLoc()) && asConstant(type.getSizeExpr());
  }
  bool TraverseDependentSizedArrayTypeLoc(DependentSizedArrayTypeLoc type, bool) override {
    return TraverseTypeLoc(type.getElementLoc()) && asConstant(type.getSizeExpr());
  }
  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &argument) override {
    const llvm::SaveAndRestore constant(isConstant_, true);
    return ConstDynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }
  bool TraverseAttr(const Attr *attribute) override {
    const llvm::SaveAndRestore constant(isConstant_, true);
    return ConstDynamicRecursiveASTVisitor::TraverseAttr(attribute);
  }
  bool VisitIfStmt(const IfStmt *choice) override {
    return !choice->isConstexpr() || asConstant(choice->getCond());
  }
  bool VisitCaseStmt(const CaseStmt *label) override {
    return isa<DeclRefExpr>(label->getLHS()->IgnoreParenImpCasts()) || asConstant(label->getLHS());
  }

  bool follow(const NamedDecl &declaration) {
    if (!seen_.insert({&declaration, isConstant_}).second) return true;
    if (owner_.isStandIn(declaration)) return addStandIn(declaration), true;
    if (owner_.unit_.isLibrary(declaration.getLocation())) return true;
    if (const auto *function = dyn_cast<FunctionDecl>(&declaration))
      return !isConstant_ || TraverseStmt(function->getBody());
    if (const auto *enumerator = dyn_cast<EnumConstantDecl>(&declaration)) {
      const auto *list = cast<EnumDecl>(enumerator->getDeclContext());
      addText(list->getSourceRange(), true);
      if (owner_.hasErrorIn(list->getSourceRange())) loseValue(*enumerator);
      // One with no value of its own counts on from the last that has.
      const Expr *last = nullptr;
      for (const EnumConstantDecl *each : list->enumerators()) {
        if (each->getInitExpr()) last = each->getInitExpr();
        if (each == enumerator) break;
      }
      return TraverseStmt(last);
    }
    addText(declaration.getSourceRange(), true);
    if (const auto *alias = dyn_cast<TypedefNameDecl>(&declaration)) {
      if (!alias->getUnderlyingType()->isRecordType() && owner_.hasErrorIn(alias->getSourceRange()))
        addDamage(*alias);
      return TraverseTypeLoc(alias->getTypeSourceInfo()->getTypeLoc());
    }
    const auto *declarator = dyn_cast<DeclaratorDecl>(&declaration);
    if (declarator && declarator->getTypeSourceInfo())
      TraverseTypeLoc(declarator->getTypeSourceInfo()->getTypeLoc());
    const auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!variable || isa<ParmVarDecl>(variable)) return true;
    if (owner_.isDamaged(*variable)) loseValue(*variable);
    return TraverseStmt(variable->getAnyInitializer());
  }

private:
  bool asConstant(const Expr *expression) {
    const llvm::SaveAndRestore constant(isConstant_, true);
    return TraverseStmt(expression);
  }

  void addSource(Conditionals::Source source, bool withDevicePass) {
    const auto found = owner_.standIns_.find(source);
    if (found == owner_.standIns_.end()) {
      if (source == Conditionals::DevicePass && withDevicePass) premises.insert({Kind::DevicePass});
      return;
    }
    const Premise &premise = found->second;
    const bool isSwitch =
        premise.isChoice() && !owner_.recording_.conditionals.expanded.contains(source);
    premises.insert(
        isSwitch ? Premise{premise.kind, premise.key, fmt::format("'{}' is defined", premise.key)}
                 : premise);
  }

  void addDamage(const NamedDecl &declaration, Kind kind = Kind::Damage) {
    premises.insert({kind, quoted(declaration),
                     fmt::format("what is missing from the declaration of {} does not matter",
                                 quoted(declaration))});
  }

  void addLayout(QualType type, Kind kind) {
    const RecordDecl *record =
        type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsRecordDecl();
    record = record ? record->getDefinition() : nullptr;
    if (!record || !seen_.insert({record, kind == Kind::Damage}).second) return;
    if (owner_.isStandIn(*record))
      premises.insert({kind, quoted(*record), quoted(*record) + " is a plain struct"});
    else if (!owner_.hasTrueSize(type))
      addDamage(*record, kind);
    else if (!owner_.unit_.isLibrary(record->getLocation()))
      for (const FieldDecl *field : record->fields())
        follow(*field), addLayout(field->getType(), kind);
  }

  void addStandIn(const NamedDecl &declaration) {
    const Premise *premise = owner_.premiseOf(declaration);
    if (!premise) return;
    const auto *field = dyn_cast<FieldDecl>(&declaration);
    Premise own = *premise;
    if (own.kind == Kind::Number && isConstant_) fixed.insert(&declaration);
    if (own.kind == Kind::Number && !owner_.fixed_.contains(&declaration)) {
      own = {Kind::Name, own.key, fmt::format("'{}' is a constant", own.key)};
      metUnknownValue = true;
    } else if (own.kind == Kind::Record && !(field && field->getType()->isArrayType())) {
      own.kind = Kind::Name;
    }
    premises.insert(std::move(own));
  }

  /// The evaluator can take a value for unknown, but not a type that Clang has made of it.
  void loseValue(const NamedDecl &declaration) {
    metUnknownValue = true;
    if (isConstant_) addDamage(declaration);
  }

  Provenance &owner_;
  bool isConstant_ = false;
  std::set<std::pair<const Decl *, bool>> seen_;
};

Provenance::Provenance(Unit &unit, const Recording &recording,
                       const std::map<unsigned, Premise> &standIns)
    : unit_(unit), recording_(recording), standIns_(standIns),
      sources_(unit.context().getSourceManager()) {
  if (llvm::none_of(standIns, [](auto &line) { return line.second.kind == Kind::Number; })) return;
  Finder finder(*this);
  finder.ShouldVisitTemplateInstantiations = true;
  for (const Decl *declaration : unit.declarations()) finder.TraverseDecl(declaration);
  fixed_ = std::move(finder.fixed);
}

bool Provenance::isStandIn(const Decl &declaration) const {
  return isInStandIns(sources_, declaration.getLocation());
}

const Premise *Provenance::premiseOf(const Decl &declaration) const {
  const SourceLocation at = sources_.getExpansionLoc(declaration.getLocation());
  if (sources_.getFilename(at) != StringRef(standInFile)) return nullptr;
  const auto found = standIns_.find(sources_.getSpellingLineNumber(at));
  return found == standIns_.end() ? nullptr : &found->second;
}

bool Provenance::hasErrorIn(SourceRange written) const {
  const SourceRange text = sources_.getExpansionRange(written).getAsRange();
  const std::span<const SourceLocation> errors = unit_.errors();
  const auto first = std::lower_bound(errors.begin(), errors.end(), text.getBegin());
  return first != errors.end() && *first <= text.getEnd();
}

// A local variable with an error is merely lost.
bool Provenance::isDamaged(const VarDecl &variable) const {
  if (variable.hasLocalStorage() || unit_.errors().empty()) return false;
  const Expr *initialiser = variable.getAnyInitializer();
  return initialiser ? initialiser->containsErrors() : lostInitialiser(variable);
}

bool Provenance::hasTrueSize(QualType type) {
  const RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return !record || !hasUnknownValue(*record);
}

bool Provenance::hasUnknownValue(const Decl &declaration) {
  if (standIns_.empty() && unit_.errors().empty() && !recording_.needsUnknownType) return false;
  // A struct that holds itself finds the entry that is under way.
  if (const auto [known, isNew] = unknown_.try_emplace(&declaration, false); !isNew)
    return known->second;
  bool isUnknown = false;
  if (isStandIn(declaration)) {
    isUnknown =
        isa<VarDecl, EnumConstantDecl, RecordDecl>(declaration) && !fixed_.contains(&declaration);
  } else if (const auto *variable = dyn_cast<VarDecl>(&declaration)) {
    isUnknown = !unit_.isLibrary(variable->getLocation()) && isDamaged(*variable);
  } else if (const auto *enumerator = dyn_cast<EnumConstantDecl>(&declaration)) {
    Finder finder(*this);
    finder.follow(*enumerator);
    isUnknown = finder.metUnknownValue;
  } else if (const auto *named = dyn_cast<RecordDecl>(&declaration);
             named && named->getDefinition()) {
    const RecordDecl &record = *named->getDefinition();
    const auto *derived = dyn_cast<CXXRecordDecl>(&record);
    const auto isUnsized = [&](const auto &part) { return !hasTrueSize(part.getType()); };
    isUnknown = record.isInvalidDecl() ||
                hasErrorIn({record.getBeginLoc(), record.getBraceRange().getBegin()}) ||
                llvm::any_of(llvm::make_pointee_range(record.fields()), isUnsized) ||
                (derived && llvm::any_of(derived->bases(), isUnsized));
  }
  return unknown_[&declaration] = isUnknown;
}

const Premises &Provenance::of(const FunctionDecl &function) {
  const auto [entry, isNew] = functions_.try_emplace(&function);
  Premises &premises = entry->second;
  if (!isNew) return premises;
  if (!standIns_.empty() || !unit_.errors().empty() || !recording_.instancePremises.empty() ||
      !recording_.conditionals.uses.empty()) {
    Finder finder(*this);
    finder.TraverseDecl(&function);
    // What stands before the body says where the function runs, and not what it does.
    finder.addText(function.getSourceRange(), false);
    if (function.getBody()) finder.addText(function.getBody()->getSourceRange(), true);
    premises = std::move(finder.premises);
  }
  if (const auto found = recording_.instancePremises.find(&function);
      found != recording_.instancePremises.end())
    premises.insert(found->second.begin(), found->second.end());
  // Clang keeps no trace of how the arguments of such an instance were written.
  if (function.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDefinition) {
    Finder finder(*this);
    const TokenLog &log = recording_.tokens;
    const TokenLog::Range text =
        log.statementAround(log.find(function.getPointOfInstantiation()).value_or(0));
    for (std::size_t index = text.begin; index < text.end; ++index)
      if (log.isName(index))
        for (const NamedDecl *named : unit_.context().getTranslationUnitDecl()->lookup(
                 &unit_.context().Idents.get(log[index].text)))
          finder.follow(*named);
    premises.merge(finder.premises);
  }
  if (!function.getBody()) return premises;
  const Place begin = unit_.place(function.getBody()->getBeginLoc());
  const Place end = unit_.place(function.getBody()->getEndLoc());
  for (const RemovedCode &removed : unit_.removedCode())
    if (begin <= removed.begin && removed.begin <= end)
      premises.insert({Kind::RemovedCode, removed.key});
  return premises;
}

} // namespace hetcheck
