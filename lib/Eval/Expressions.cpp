// The dispatch on kinds of expression, and the kinds that need few lines each.
#include "BitFields.h"
#include "hetcheck/Eval/Evaluator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck {
using namespace clang;
namespace {

constexpr unsigned MaxDepth = 4000;

Int toInt(const llvm::APSInt &number) {
  const llvm::APSInt word = number.extOrTrunc(64);
  return word.isSigned() ? Int(word.getSExtValue()) : Int(word.getZExtValue());
}

double toDouble(llvm::APFloat number) {
  bool losesInformation = false;
  number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven,
                 &losesInformation);
  return number.convertToDouble();
}

Scope scopeOf(const AtomicExpr &atomic, const ASTContext &context) {
  const std::unique_ptr<AtomicScopeModel> model = atomic.getScopeModel();
  Expr::EvalResult given;
  if (!model || !atomic.getScope()->EvaluateAsInt(given, context)) return Scope::Device;
  const auto number = static_cast<unsigned>(given.Val.getInt().getExtValue());
  switch (model->isValid(number) ? model->map(number) : SyncScope::SystemScope) {
  case SyncScope::SingleScope:
  case SyncScope::HIPSingleThread: return Scope::WorkItem;
  case SyncScope::WavefrontScope:
  case SyncScope::HIPWavefront:
  case SyncScope::OpenCLSubGroup: return Scope::SubGroup;
  case SyncScope::WorkgroupScope:
  case SyncScope::HIPWorkgroup:
  case SyncScope::OpenCLWorkGroup: return Scope::WorkGroup;
  default: return Scope::Device;
  }
}

/// What did not parse has a value of its own, which no finding may pick as it picks an input's.
Term unparsedValue(Machine &machine, ScalarType type) {
  return machine.unknowns().dependingOn("lost", type.range(), trait::Lost, machine.varying());
}

} // namespace

Term Evaluator::evaluate(const Expr *expression) {
  spend();
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  if (depth_ > MaxDepth) throw LimitReached("the limit of 4,000 nested expressions and calls");
  expression = expression->IgnoreParens();
  const QualType type = expression->getType();
  // A launch keeps its sizes when an argument does not parse.
  if (const auto *launch = dyn_cast<CUDAKernelCallExpr>(expression))
    return evaluateCall(*launch, {});
  if (type.isNull() || isa<RecoveryExpr>(expression) || type->isDependentType())
    return giveUp(*expression);
  if (expression->isPRValue() && !isScalar(type) && !type->isVoidType() &&
      !type->isFunctionType()) {
    const Term address = temporary(type);
    initialiseAggregate(address, expression);
    if (type.isDestructedType()) cleanups_.push_back({address, type, machine_.guard()});
    return address;
  }
  if (const auto *cast = dyn_cast<CastExpr>(expression)) return evaluateCast(*cast);
  if (const auto *binary = dyn_cast<BinaryOperator>(expression)) return evaluateBinary(*binary);
  if (const auto *call = dyn_cast<CallExpr>(expression)) return evaluateCall(*call, {});
  switch (expression->getStmtClass()) {
  case Stmt::DeclRefExprClass: {
    if (const Term unknown = unknownValueOf(*cast<DeclRefExpr>(expression))) return unknown;
    const ValueDecl *declaration = cast<DeclRefExpr>(expression)->getDecl();
    if (const auto *enumerator = dyn_cast<EnumConstantDecl>(declaration))
      return machine_.constant(toInt(enumerator->getInitVal()));
    return addressOf(*declaration);
  }
  case Stmt::IntegerLiteralClass:
    return machine_.constant(cast<IntegerLiteral>(expression)->getValue().getLimitedValue());
  case Stmt::FloatingLiteralClass:
    return machine_.arithmetic().real(toDouble(cast<FloatingLiteral>(expression)->getValue()));
  case Stmt::UnaryOperatorClass: return evaluateUnary(*cast<UnaryOperator>(expression));
  case Stmt::MemberExprClass: return evaluateMember(*cast<MemberExpr>(expression));
  case Stmt::ArraySubscriptExprClass:
    return evaluateSubscript(*cast<ArraySubscriptExpr>(expression), true);
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass:
    return evaluateConditional(*cast<AbstractConditionalOperator>(expression),
                               [&](const Expr *arm) { return evaluate(arm); });
  default: return evaluateOther(expression);
  }
}

Term Evaluator::evaluateOther(const Expr *expression) {
  switch (expression->getStmtClass()) {
  case Stmt::ConstantExprClass:
    if (const std::optional<Term> known = folded(*expression)) return *known;
    [[fallthrough]];
  case Stmt::ExprWithCleanupsClass: return evaluate(cast<FullExpr>(expression)->getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return evaluate(cast<SubstNonTypeTemplateParmExpr>(expression)->getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return evaluate(cast<CXXDefaultArgExpr>(expression)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return evaluate(cast<CXXDefaultInitExpr>(expression)->getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return evaluate(cast<CXXRewrittenBinaryOperator>(expression)->getSemanticForm());
  case Stmt::MaterializeTemporaryExprClass:
    return evaluateTemporary(*cast<MaterializeTemporaryExpr>(expression));
  case Stmt::CXXThisExprClass: return thisPointer();
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::CXXPseudoDestructorExprClass: return machine_.constant(0);
  case Stmt::StringLiteralClass: return stringObject(*cast<StringLiteral>(expression));
  case Stmt::SourceLocExprClass:
    if (cast<SourceLocExpr>(expression)->isIntType())
      return folded(*expression).value_or(machine_.constant(0));
    [[fallthrough]];
  case Stmt::PredefinedExprClass:
  case Stmt::CXXTypeidExprClass: return machine_.allocate(Space::Private, "name", {}, Fill::Lost);
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return evaluateSize(*cast<UnaryExprOrTypeTraitExpr>(expression));
  case Stmt::InitListExprClass: {
    const auto *list = cast<InitListExpr>(expression);
    return list->getNumInits() == 0 ? machine_.constant(0) : evaluate(list->getInit(0));
  }
  case Stmt::CompoundLiteralExprClass: {
    const Expr *initialiser = cast<CompoundLiteralExpr>(expression)->getInitializer();
    if (expression->isPRValue()) return evaluate(initialiser);
    const Term address =
        allocateTyped(machine_.localSpace(), "literal", expression->getType(), Fill::Undefined);
    initialise(address, expression->getType(), initialiser);
    return address;
  }
  case Stmt::OpaqueValueExprClass: {
    const auto *opaque = cast<OpaqueValueExpr>(expression);
    if (const Term bound = opaqueValues_.lookup(opaque)) return bound;
    return opaque->getSourceExpr() ? evaluate(opaque->getSourceExpr()) : giveUp(*expression);
  }
  case Stmt::PseudoObjectExprClass: {
    const auto *pseudo = cast<PseudoObjectExpr>(expression);
    if (const auto *property =
            dyn_cast<MSPropertyRefExpr>(pseudo->getSyntacticForm()->IgnoreParens()))
      if (const Outcome known =
              libraryVariable(property->getBaseExpr(), property->getPropertyDecl()->getName()))
        return *known;
    return pseudo->getResultExpr() ? evaluate(pseudo->getResultExpr()) : giveUp(*expression);
  }
  case Stmt::ExtVectorElementExprClass:
    return evaluateSwizzle(*cast<ExtVectorElementExpr>(expression));
  case Stmt::AsTypeExprClass: {
    const Expr *source = cast<AsTypeExpr>(expression)->getSrcExpr();
    const Term from = evaluate(source);
    return machine_.peek(isScalar(source->getType()) ? materialise(from, source->getType()) : from,
                         scalarType(expression->getType()));
  }
  case Stmt::StmtExprClass: return evaluateStatements(*cast<StmtExpr>(expression), {});
  case Stmt::AtomicExprClass: return evaluateAtomic(*cast<AtomicExpr>(expression));
  case Stmt::CXXNewExprClass: return evaluateNew(*cast<CXXNewExpr>(expression));
  case Stmt::CXXDeleteExprClass:
    evaluateDelete(*cast<CXXDeleteExpr>(expression));
    return machine_.constant(0);
  case Stmt::CXXThrowExprClass:
    evaluateThrow(*cast<CXXThrowExpr>(expression));
    return machine_.constant(0);
  case Stmt::VAArgExprClass: return machine_.lost(scalarType(expression->getType()));
  default:
    if (const std::optional<Term> known = folded(*expression)) return *known;
    return giveUp(*expression);
  }
}

std::optional<Term> Evaluator::folded(const Expr &expression) {
  Expr::EvalResult result;
  if (!expression.isPRValue() || expression.isValueDependent() || !isScalar(expression.getType()) ||
      !expression.EvaluateAsRValue(result, context()) || result.HasSideEffects)
    return std::nullopt;
  if (result.Val.isInt()) return machine_.constant(toInt(result.Val.getInt()));
  if (result.Val.isFloat()) return machine_.arithmetic().real(toDouble(result.Val.getFloat()));
  return std::nullopt;
}

Term Evaluator::giveUp(const Expr &expression) {
  location_ = expression.getExprLoc();
  if (machine_.launch()) {
    machine_.gap(expression.containsErrors() ? "code with a parse error"
                                             : "an expression that is not understood",
                 true);
  } else {
    // It may assign every variable that it names.
    std::vector<const Stmt *> parts{&expression};
    while (!parts.empty()) {
      const Stmt *part = parts.back();
      parts.pop_back();
      if (!part) continue;
      llvm::append_range(parts, part->children());
      const auto *reference = dyn_cast<DeclRefExpr>(part);
      const auto *variable = reference ? dyn_cast<VarDecl>(reference->getDecl()) : nullptr;
      if (variable && !variable->getType().isConstQualified())
        machine_.setContents(addressOf(*variable), {}, Fill::Lost);
    }
    machine_.emit(Unfollowed{{}, true, true});
  }
  const QualType type = expression.getType();
  const bool isValue = expression.isPRValue() && !type.isNull() && isScalar(type);
  if (isValue && expression.containsErrors() && !scalarType(type).isPointer())
    return unparsedValue(machine_, scalarType(type));
  return isValue ? machine_.lost(scalarType(type))
                 : machine_.allocate(machine_.localSpace(), "value", {}, Fill::Lost);
}

Term Evaluator::value(const Expr *expression) {
  return expression->isGLValue() && isScalar(expression->getType()) ? evaluateLoad(expression)
                                                                    : evaluate(expression);
}

Term Evaluator::condition(const Expr *expression) {
  Term result;
  scoped([&] { result = value(expression); });
  // Both arms will be run and their memories merged, which the limits must see.
  if (pinned_ && !result.isConstant()) steps_ += control_.state().store.size();
  const QualType type = expression->getType();
  if (type.isNull() || !isScalar(type))
    return expression->containsErrors() ? unparsedValue(machine_, BoolType)
                                        : machine_.lost(BoolType);
  const ScalarType from = scalarType(type);
  return from.isPointer() ? testPointer(result)
                          : truth(machine_.arithmetic().convert(result, from, BoolType));
}

Term Evaluator::loadFrom(const Expr &place, Term address) {
  location_ = place.getExprLoc();
  const ScalarType type = scalarType(place.getType());
  if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(&place))
    location_ = subscript->getBeginLoc();
  if (place.getType()->isAtomicType())
    return machine_.atomic(address, type, AccessKind::AtomicRead);
  if (const std::optional<BitField> field = BitField::inKernel(machine_, place, address))
    return field->load(type);
  if (place.refersToBitField())
    return machine_.unknowns().havoc(
        type, std::array{machine_.load(address, {ScalarType::Kind::Integer, 1, false})});
  const Term value = machine_.load(address, type, place.getType().isVolatileQualified());
  nameAfter(value, place);
  return value;
}

void Evaluator::storeTo(const Expr &place, Term address, Term value, AccessKind kind) {
  location_ = isa<ArraySubscriptExpr>(place) ? place.getBeginLoc() : place.getExprLoc();
  const ScalarType type = scalarType(place.getType());
  if (type.isPointer()) nameAfter(value, place);
  if (place.getType()->isAtomicType())
    machine_.atomic(address, type, AccessKind::Atomic);
  else if (const std::optional<BitField> field = BitField::inKernel(machine_, place, address))
    field->store(value);
  else if (place.refersToBitField())
    machine_.store(address, {ScalarType::Kind::Integer, 1, false},
                   machine_.unknowns().havoc(BoolType, std::array{value}), kind);
  else if (place.getType().isVolatileQualified())
    machine_.asVolatile([&] { machine_.store(address, type, value, kind); });
  else
    machine_.store(address, type, value, kind);
}

Term Evaluator::evaluateMember(const MemberExpr &member) {
  const auto *field = dyn_cast<FieldDecl>(member.getMemberDecl());
  // Stand-ins have such members as static ones, but nothing is shared through them.
  //   vertices[i].position.x = u;    // the type of `position` is not declared
  if (isa<VarDecl>(member.getMemberDecl()) && unit_->isStandIn(*member.getMemberDecl()) &&
      !isScalar(member.getType())) {
    const Term base = evaluate(member.getBase());
    const Term part = machine_.allocate(machine_.localSpace(), "value", {}, Fill::Lost);
    location_ = member.getExprLoc();
    if (machine_.launch() && machine_.isOwn(machine_.objectIdOf(base)) && !member.isArrow())
      machine_.deriveContents(
          part, sizeOf(member.getType()),
          std::array{digest({base, member.getBase()->getType(), true}),
                     machine_.unknowns().symbol("unknown", {0, 1}, trait::Lost)});
    else if (machine_.launch())
      machine_.gap("an access to a member of unknown type", false);
    return part;
  }
  if (!field) {
    if (const std::optional<Term> known = folded(member)) return *known;
    return addressOf(*member.getMemberDecl());
  }
  if (const Outcome known = libraryVariable(member.getBase(), field->getName()))
    return member.isPRValue() ? *known : materialise(*known, member.getType());
  const Term address = evaluate(member.getBase()) + offsetOf(*field);
  location_ = member.getExprLoc();
  if (field->getType()->isReferenceType()) return machine_.load(address, PointerType);
  return member.isPRValue() && isScalar(member.getType()) ? loadFrom(member, address) : address;
}

Term Evaluator::advance(Term pointer, Term index, QualType element) {
  constexpr Int Half = Int(1) << 63;
  if (index.isConstant() && index.value() >= Half) index = index - 2 * Half;
  // An offset that is kept in a pointer is no address, and the sum would lead into a third object.
  //   void put(void *offset) { *(pool + (size_t)offset) = 0; }
  const auto leadsToObject = [](Term term) {
    return llvm::any_of(targetsOf(term), [](const Target &target) { return target.object != 0; });
  };
  if (!machine_.launch() && index.range().high >= baseOf(1) && leadsToObject(index) &&
      leadsToObject(pointer))
    index = machine_.lost(UnsignedType);
  return pointer + index * dynamicSizeOf(element);
}

Term Evaluator::evaluateSubscript(const ArraySubscriptExpr &subscript, bool isAccessed,
                                  Indexing *outer) {
  const Expr *array = subscript.getBase()->IgnoreParenImpCasts();
  const ConstantArrayType *shape = context().getAsConstantArrayType(array->getType());
  Indexing own;
  Indexing &indexing = outer ? *outer : own;
  const auto *inner = shape ? dyn_cast<ArraySubscriptExpr>(array) : nullptr;
  const Term base =
      inner ? evaluateSubscript(*inner, isAccessed, &indexing) : evaluate(subscript.getBase());
  const Term index = value(subscript.getIdx());
  // An array of one element at the end of a struct stands for an array of any length.
  if (shape && (shape->getZExtSize() > 1 || !isa<MemberExpr>(array))) {
    indexing.indices.push_back(index);
    indexing.extents.push_back(machine_.constant(shape->getZExtSize()));
  }
  if (machine_.launch() && isAccessed && !outer && !own.indices.empty() && machine_.isLive() &&
      !machine_.isTrial()) {
    const bool mayStray =
        own.indices[0].range().low < 0 || own.indices[0].range().high >= own.extents[0].value();
    if (own.indices.size() > 1 || mayStray) {
      location_ = subscript.getBeginLoc();
      static_cast<Step &>(own) = machine_.step();
      own.object = machine_.objectIdOf(base);
      machine_.add(std::move(own));
    }
  }
  const Term address = advance(base, index, subscript.getType());
  return subscript.isPRValue() ? loadFrom(subscript, address) : address;
}

Term Evaluator::evaluateConditional(const AbstractConditionalOperator &choice,
                                    llvm::function_ref<Term(const Expr *)> arm) {
  if (const auto *elvis = dyn_cast<BinaryConditionalOperator>(&choice)) {
    const Term common = evaluate(elvis->getCommon());
    opaqueValues_[elvis->getOpaqueValue()] = common;
  }
  const Term test = condition(choice.getCond());
  Term then;
  Term otherwise;
  machine_.branch(
      test, [&] { then = arm(choice.getTrueExpr()); },
      [&] { otherwise = arm(choice.getFalseExpr()); });
  if (!then || !otherwise) return then ? then : otherwise ? otherwise : machine_.constant(0);
  if (choice.getTrueExpr()->getType()->isVoidType()) return otherwise;
  if (choice.getFalseExpr()->getType()->isVoidType()) return then;
  return machine_.choose(test, then, otherwise)
      .tagged(then.tag() == otherwise.tag() ? then.tag() : Tag());
}

Term Evaluator::evaluateStatements(const StmtExpr &statements, Term result) {
  Term last = machine_.constant(0);
  scoped([&] {
    for (const Stmt *statement : statements.getSubStmt()->body()) {
      const auto *expression = dyn_cast<Expr>(statement);
      if (statement != statements.getSubStmt()->body_back() || !expression || !machine_.isLive())
        execute(statement);
      else if (result)
        initialiseAggregate(result, expression);
      else
        last = value(expression);
    }
  });
  return last;
}

Term Evaluator::evaluateTemporary(const MaterializeTemporaryExpr &expression) {
  const Expr *source = expression.getSubExpr();
  const std::size_t before = cleanups_.size();
  Term address = evaluate(source);
  if (isScalar(source->getType())) address = materialise(address, source->getType());
  if (expression.getExtendingDecl()) {
    const auto isKept = [&](const Cleanup &cleanup) { return cleanup.address == address; };
    const auto first = cleanups_.begin() + static_cast<std::ptrdiff_t>(before);
    std::copy_if(first, cleanups_.end(), std::back_inserter(extended_), isKept);
    cleanups_.erase(std::remove_if(first, cleanups_.end(), isKept), cleanups_.end());
  }
  return address;
}

Term Evaluator::evaluateSize(const UnaryExprOrTypeTraitExpr &expression) {
  if (expression.getKind() != UETT_SizeOf) return folded(expression).value_or(machine_.constant(1));
  const QualType type = expression.getTypeOfArgument().getNonReferenceType();
  if (const RecordDecl *record = elementOf(type)->getAsRecordDecl();
      record && unit_->hasUnknownValue(*record))
    return floorDiv(dynamicSizeOf(type),
                    machine_.constant(std::max<Int>(sizeOf(elementOf(type)), 1))) *
           unknownOf(*record, {1, INT32_MAX});
  Tag tag;
  tag.unitBytes =
      static_cast<std::uint16_t>(std::min<std::int64_t>(sizeOf(elementOf(type)), UINT16_MAX));
  return dynamicSizeOf(type).tagged(tag);
}

Term Evaluator::evaluateAtomic(const AtomicExpr &expression) {
  const Term address = value(expression.getPtr());
  const StringRef name = expression.getOpAsString();
  const bool isLoad = name.contains("load");
  const bool hasOperand = !isLoad && !name.contains("clear") && !name.contains("test_and_set");
  const Term operand = hasOperand ? value(expression.getVal1()) : Term();
  const ScalarType type = scalarType(expression.getValueType());
  if (expression.isCmpXChg())
    machine_.setContents(operand, machine_.constant(type.bytes), Fill::Lost);
  location_ = expression.getExprLoc();
  const AccessKind kind = isLoad                   ? AccessKind::AtomicRead
                          : expression.isCmpXChg() ? AccessKind::CompareSwap
                                                   : AccessKind::Atomic;
  const Scope scope = scopeOf(expression, context());
  if (machine_.launch() && context().getLangOpts().CUDA) {
    // In the numbering of __ATOMIC_RELAXED to __ATOMIC_SEQ_CST, which is taken for one not known.
    const Int order = value(expression.getOrder()).constant().value_or(5);
    using Change = Atomicity::Change;
    const bool sets = name.ends_with("store_n") || name.ends_with("exchange_n") ||
                      name == "__hip_atomic_store" || name == "__hip_atomic_exchange";
    return machine_.atomic(address, type, kind, scope,
                           {name.contains("fetch_add")        ? Change::Add
                            : sets && !expression.isCmpXChg() ? Change::Set
                                                              : Change::Unknown,
                            operand, order != 0 && order != 3, order >= 3});
  }
  if (machine_.launch() && !name.contains("init") &&
      !folded(*expression.getOrder()).value_or(machine_.constant(1)).is(0))
    machine_.fence(scope);
  return machine_.atomic(address, type, kind, name.contains("fetch_add") ? operand : Term(), scope);
}

} // namespace hetcheck
