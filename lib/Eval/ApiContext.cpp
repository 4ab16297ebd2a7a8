#include "hetcheck/Eval/ApiContext.h"

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {
using namespace clang;

void ApiContext::add(std::unique_ptr<Api> api) { evaluator_.add(std::move(api)); }
void ApiContext::on(StringRef names, const Handler &handler, Relevance relevance) {
  evaluator_.on(names, handler, relevance);
}
void ApiContext::follow(StringRef names) { evaluator_.follow(names); }
bool ApiContext::isModelled(const FunctionDecl &function) {
  return evaluator_.isModelled(function);
}
void ApiContext::runThread(llvm::function_ref<void()> body) { evaluator_.runThread(body); }
void ApiContext::addGlobal(Term address) { evaluator_.addGlobal(address); }
bool ApiContext::isLibrary(const Decl &declaration) { return evaluator_.isLibrary(declaration); }
const Wrapper *ApiContext::wrapperFor(const FunctionDecl &function) {
  return evaluator_.wrapperFor(function);
}
void ApiContext::runConcretely(std::vector<PinnedInputs> choices) {
  evaluator_.runConcretely(std::move(choices));
}
const PinnedInputs *ApiContext::pinned() const { return evaluator_.pinned(); }
bool ApiContext::wasEntered(const FunctionDecl &function) const {
  return evaluator_.wasEntered(function);
}
void ApiContext::runEntry(std::string name, llvm::function_ref<void()> body) {
  evaluator_.runEntry(std::move(name), body);
}
std::size_t ApiContext::declareKernel(StringRef name, SourceLocation location) {
  return evaluator_.declareKernel(name, location);
}
void ApiContext::within(Unit &other, llvm::function_ref<void()> body) {
  evaluator_.within(other, body);
}
void ApiContext::detached(const FunctionDecl *function, const Site *caller,
                          llvm::function_ref<void()> body) {
  evaluator_.detached(function, caller, body);
}
const FunctionDecl *ApiContext::currentFunction() const { return evaluator_.currentFunction(); }
Argument ApiContext::inputArgument(const ParmVarDecl &parameter, Fill fill) {
  return evaluator_.inputArgument(parameter, fill);
}
Unit &ApiContext::unit() { return evaluator_.unit(); }
Unit &ApiContext::unitOf(const Decl &declaration) { return evaluator_.unitOf(declaration); }
OtherFiles *ApiContext::otherFiles() { return evaluator_.otherFiles(); }
const FunctionDecl *ApiContext::exportedKernel(StringRef name) {
  return evaluator_.exportedKernel(name);
}
const FunctionDecl *ApiContext::definitionOf(const FunctionDecl &function) {
  return evaluator_.definitionOf(function);
}
void ApiContext::noteUnfollowed(const FunctionDecl &function) {
  evaluator_.noteUnfollowed(function);
}
void ApiContext::mayThrow(const FunctionDecl &callee) { evaluator_.mayThrow(callee); }
ASTContext &ApiContext::context() { return evaluator_.context(); }
const AnalysisOptions &ApiContext::options() const { return evaluator_.options(); }
const Site *ApiContext::here() { return evaluator_.here(); }
void ApiContext::setLocation(SourceLocation location) { evaluator_.setLocation(location); }
bool ApiContext::isScalar(QualType type) { return Evaluator::isScalar(type); }
ScalarType ApiContext::scalarType(QualType type) { return evaluator_.scalarType(type); }
std::int64_t ApiContext::sizeOf(QualType type) { return evaluator_.sizeOf(type); }
Term ApiContext::dynamicSizeOf(QualType type) { return evaluator_.dynamicSizeOf(type); }
QualType ApiContext::elementOf(QualType type) { return Evaluator::elementOf(type); }
std::int64_t ApiContext::offsetOf(const FieldDecl &field) { return evaluator_.offsetOf(field); }
std::optional<Argument> ApiContext::field(Term object, QualType type, StringRef name) {
  return evaluator_.field(object, type, name);
}
Term ApiContext::fieldValue(Term object, QualType type, StringRef name) {
  return evaluator_.fieldValue(object, type, name);
}
StringRef ApiContext::nameOf(const NamedDecl &declaration) {
  return evaluator_.nameOf(declaration);
}
StringRef ApiContext::className(QualType type) { return evaluator_.className(type); }
std::optional<Int> ApiContext::integerArgument(QualType specialisation, unsigned index) {
  return Evaluator::integerArgument(specialisation, index);
}
QualType ApiContext::typeArgument(QualType specialisation, unsigned index) {
  return Evaluator::typeArgument(specialisation, index);
}
Term ApiContext::evaluate(const Expr *expression) { return evaluator_.evaluate(expression); }
Term ApiContext::value(const Expr *expression) { return evaluator_.value(expression); }
Term ApiContext::temporary(QualType type) { return evaluator_.temporary(type); }
Term ApiContext::materialise(Term value, QualType type) {
  return evaluator_.materialise(value, type);
}
Term ApiContext::allocateTyped(Space space, std::string_view name, QualType type, Fill fill) {
  return evaluator_.allocateTyped(space, name, type, fill);
}
Term ApiContext::advance(Term pointer, Term index, QualType element) {
  return evaluator_.advance(pointer, index, element);
}
Term ApiContext::isSet(Term pointer) { return evaluator_.isSet(pointer); }
Term ApiContext::named(Term value, Term address, ScalarType type) {
  return evaluator_.named(value, address, type);
}
void ApiContext::noteOperation(Operator op, Term left, Term right) {
  evaluator_.noteOperation(op, left, right);
}
Term ApiContext::addressOf(const ValueDecl &declaration) {
  return evaluator_.addressOf(declaration);
}
Term ApiContext::bind(const ValueDecl &variable, Term address) {
  return evaluator_.bind(variable, address);
}
const StringLiteral *ApiContext::literalAt(Term address) { return evaluator_.literalAt(address); }
Term ApiContext::enter(const FunctionDecl &function, Term self, std::span<const Argument> arguments,
                       Term result) {
  return evaluator_.enter(function, self, arguments, result);
}
void ApiContext::enterKernel(const FunctionDecl &function, std::optional<Argument> functor,
                             std::span<const Argument> arguments) {
  evaluator_.enterKernel(function, functor, arguments);
}
std::vector<const CXXMethodDecl *> ApiContext::callOperators(QualType functor) {
  return Evaluator::callOperators(functor);
}
std::optional<Term> ApiContext::invoke(const Argument &callable,
                                       std::span<const Argument> arguments, Term result) {
  return evaluator_.invoke(callable, arguments, result);
}
const FunctionDecl *ApiContext::functionAt(Term address) { return evaluator_.functionAt(address); }
Term ApiContext::opaque(Call &call) { return evaluator_.opaque(call); }
Term ApiContext::digest(const Argument &argument) { return evaluator_.digest(argument); }
bool ApiContext::construct(Term address, QualType type, std::span<const Argument> arguments) {
  return evaluator_.construct(address, type, arguments);
}
void ApiContext::destroy(Term address, QualType type) { evaluator_.destroy(address, type); }
void ApiContext::destroyObject(Term address, QualType type) {
  evaluator_.destroyObject(address, type);
}
void ApiContext::destroyAll(Term address, QualType type, Term count) {
  evaluator_.destroyAll(address, type, count);
}
void ApiContext::execute(const Stmt *statement) { evaluator_.execute(statement); }
void ApiContext::scoped(llvm::function_ref<void()> body) { evaluator_.scoped(body); }
void ApiContext::executeIteration(const Stmt *body) { evaluator_.executeIteration(body); }
void ApiContext::noteParseErrors(SourceLocation from, SourceLocation to) {
  evaluator_.noteParseErrors(from, to);
}

} // namespace hetcheck
