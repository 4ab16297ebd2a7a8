// The functions that an extension hands to Python. Each may be called with any arguments, so they
// are inputs, as those of a function that nothing names are.
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

const FunctionDecl *functionIn(Evaluator &evaluator, const Argument &argument) {
  if (argument.type->isRecordType()) {
    const auto operators = Evaluator::callOperators(argument.type);
    return operators.size() == 1 ? operators[0] : nullptr;
  }
  if (!argument.type->isFunctionType() && !argument.type->isFunctionPointerType()) return nullptr;
  const bool isStored = argument.isAddress && argument.type->isPointerType();
  const FunctionDecl *function =
      evaluator.functionAt(isStored ? evaluator.peek(argument.term, PointerType) : argument.term);
  return function ? function->getDefinition() : nullptr;
}

void callFreely(Evaluator &evaluator, const FunctionDecl &function, Term self) {
  // Each call is an alternative of its own that never returns, so none sees what another did.
  evaluator.branch(evaluator.input(function.getNameAsString() + " is called", BoolType), [&] {
    evaluator.scoped([&] {
      std::vector<Argument> arguments;
      for (const ParmVarDecl *parameter : function.parameters())
        arguments.push_back(evaluator.inputArgument(*parameter));
      evaluator.enter(function, self, arguments);
    });
    evaluator.halt();
  });
}

} // namespace

void addBindings(Evaluator &evaluator) {
  evaluator.on("pybind11::module_::def torch::Library::def torch::Library::impl",
               [&](Call &call) -> Outcome {
                 for (const Argument &argument : call.arguments)
                   if (const FunctionDecl *function = functionIn(evaluator, argument);
                       function && function->hasBody() && !evaluator.isLibrary(*function))
                     callFreely(evaluator, *function,
                                isa<CXXMethodDecl>(function) ? argument.term : Term());
                 return call.self;
               });
}

} // namespace hetcheck::torch
