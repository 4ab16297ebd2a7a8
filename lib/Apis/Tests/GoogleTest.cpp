// GoogleTest. The built-in macros compare in the program's own code; the real ones call these.
// The first byte of an AssertionResult says whether it is a success.
#include "Standard/Standard.h"
#include "Tests.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

/// Values of TestPartResult::Type, from this one on, end the test.
constexpr Int FatalFailure = 2;

void readOperand(ApiContext &api, const Argument &operand) {
  if (const std::optional<Elements> elements = elementsOf(api, operand))
    api.touch(elements->address, elements->count * api.sizeOf(elements->type), AccessKind::Read);
  else
    api.digest(operand);
}

/// The arguments are the texts of the operands, and then the operands.
Outcome compare(Call &call) {
  ApiContext &api = call.api;
  if (!call.result || call.size() < 4) return std::nullopt;
  const std::optional<Operator> op = llvm::StringSwitch<std::optional<Operator>>(call.name)
                                         .Case("Compare", Operator::Equal)
                                         .Case("CmpHelperNE", Operator::NotEqual)
                                         .Case("CmpHelperLT", Operator::Less)
                                         .Case("CmpHelperLE", Operator::LessEqual)
                                         .Case("CmpHelperGT", Operator::Greater)
                                         .Case("CmpHelperGE", Operator::GreaterEqual)
                                         .Default(std::nullopt);
  const auto operands = llvm::drop_begin(call.arguments, call.size() / 2);
  const auto isExact = [](const Argument &operand) {
    return ApiContext::isScalar(operand.type) && !operand.type->isRealFloatingType();
  };
  Term holds;
  if (op && call.size() == 4 && llvm::all_of(operands, isExact)) {
    const Term left = call.value(2);
    holds =
        api.arithmetic().binary(*op, left, call.value(3), api.scalarType(call.arguments[2].type));
  } else {
    for (const Argument &operand : operands) readOperand(api, operand);
    holds = api.lost(BoolType);
  }
  api.poke(call.result, holds, BoolType);
  return Done;
}

Outcome result(Call &call) {
  ApiContext &api = call.api;
  if (call.name == "(conversion)") return api.peek(call.self, BoolType);
  if (call.name != "(constructor)" || call.size() == 0 || !call.arguments[0].type->isBooleanType())
    return std::nullopt;
  return api.poke(call.self, call.value(0), BoolType), Done;
}

/// A test's parameter is one input throughout its run.
class Parameters : public Api {
public:
  void beginEntry() override { address_ = {}; }

  Term addressOf(Call &call) {
    if (!address_)
      address_ = call.api.allocateTyped(Space::Unknown, "GetParam()", call.resultType, Fill::Input);
    return address_;
  }

private:
  Term address_;
};

} // namespace

void addGoogleTest(ApiContext &api) {
  api.follow("testing::Test::__setUp testing::Test::__tearDown testing::Test::(constructor) "
             "testing::Test::SetUp testing::Test::TearDown testing::AssertionSuccess "
             "testing::AssertionFailure");
  api.on("testing::internal::EqHelper::Compare testing::internal::CmpHelperNE "
         "testing::internal::CmpHelperLT testing::internal::CmpHelperLE "
         "testing::internal::CmpHelperGT testing::internal::CmpHelperGE "
         "testing::internal::CmpHelperFloatingPointEQ testing::internal::DoubleNearPredFormat",
         compare);
  api.on("testing::AssertionResult::*", result);
  api.on("testing::internal::AssertHelper::(constructor)", [&](Call &call) {
    api.assume(lt(call.value(0), api.constant(FatalFailure)));
    return Done;
  });
  auto parameters = std::make_unique<Parameters>();
  api.on("testing::WithParamInterface::GetParam",
         [all = parameters.get()](Call &call) { return all->addressOf(call); });
  api.add(std::move(parameters));
}

} // namespace hetcheck
