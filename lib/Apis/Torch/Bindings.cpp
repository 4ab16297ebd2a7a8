// The functions that an extension hands to Python. Each may be called with any arguments, so they
// are inputs, as those of a function that nothing names are.
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

const FunctionDecl *functionIn(ApiContext &api, const Argument &argument) {
  if (argument.type->isRecordType()) {
    const auto operators = ApiContext::callOperators(argument.type);
    return operators.size() == 1 ? operators[0] : nullptr;
  }
  if (!argument.type->isFunctionType() && !argument.type->isFunctionPointerType()) return nullptr;
  const bool isStored = argument.isAddress && argument.type->isPointerType();
  const FunctionDecl *function =
      api.functionAt(isStored ? api.peek(argument.term, PointerType) : argument.term);
  return function ? function->getDefinition() : nullptr;
}

void callFreely(ApiContext &api, const FunctionDecl &function, Term self) {
  // Each call is an alternative of its own that never returns, so none sees what another did.
  api.branch(api.input(function.getNameAsString() + " is called", BoolType), [&] {
    api.scoped([&] {
      std::vector<Argument> arguments;
      for (const ParmVarDecl *parameter : function.parameters())
        arguments.push_back(api.inputArgument(*parameter));
      api.enter(function, self, arguments);
    });
    api.halt();
  });
}

} // namespace

void addBindings(ApiContext &api) {
  api.on("pybind11::module_::def torch::Library::def torch::Library::impl",
         [&](Call &call) -> Outcome {
           for (const Argument &argument : call.arguments)
             if (const FunctionDecl *function = functionIn(api, argument);
                 function && function->hasBody() && !api.isLibrary(*function))
               callFreely(api, *function, isa<CXXMethodDecl>(function) ? argument.term : Term());
           return call.self;
         });
}

} // namespace hetcheck::torch
