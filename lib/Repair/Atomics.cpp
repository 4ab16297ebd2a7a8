// Makes an update atomic.
//   counts[bin] += weight;
//   atomicAdd(&counts[bin], weight);
#include "Definitions.h"
#include "Pragma.h"
#include "Proposer.h"

#include <clang/AST/TypeLoc.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

struct Operation {
  BinaryOperatorKind kind;
  /// As the APIs end the names of their functions.
  StringRef name;
};
constexpr std::array<Operation, 5> Operations{
    {{BO_Add, "add"}, {BO_Sub, "sub"}, {BO_Or, "or"}, {BO_And, "and"}, {BO_Xor, "xor"}}};

struct Update {
  const Expr *place = nullptr;
  /// Null for 1.
  const Expr *operand = nullptr;
  StringRef operation;
};

StringRef nameOf(BinaryOperatorKind kind) {
  const auto found = std::ranges::find(Operations, kind, &Operation::kind);
  return found == Operations.end() ? "" : found->name;
}

/// Its operation is empty unless the statement is an update whose value is dropped.
Update updateOf(const Source &source, const Stmt &statement) {
  const Expr *whole = isa<Expr>(statement) ? cast<Expr>(statement).IgnoreImplicit() : nullptr;
  if (const auto *step = dyn_cast_or_null<UnaryOperator>(whole);
      step && step->isIncrementDecrementOp())
    return {step->getSubExpr(), nullptr, step->isIncrementOp() ? "add" : "sub"};
  const auto *store = dyn_cast_or_null<BinaryOperator>(whole);
  if (!store || !store->isAssignmentOp()) return {};
  if (store->isCompoundAssignmentOp())
    return {store->getLHS(), store->getRHS(),
            nameOf(BinaryOperator::getOpForCompoundAssignment(store->getOpcode()))};
  const Expr &value = bare(*store->getRHS());
  std::vector<const Expr *> sides = argumentsOf(value);
  StringRef operation;
  if (const auto *binary = dyn_cast<BinaryOperator>(&value)) {
    sides = {binary->getLHS(), binary->getRHS()};
    operation = nameOf(binary->getOpcode());
  } else if (const auto *call = dyn_cast<CallExpr>(&value);
             call && llvm::is_contained({"min", "max"}, calleeNameOf(*call))) {
    operation = calleeNameOf(*call);
  }
  for (std::size_t side = 0; sides.size() == 2 && side < (operation == "sub" ? 1 : 2); ++side)
    if (source.textOf(bare(*sides[side])) == source.textOf(*store->getLHS()))
      return {store->getLHS(), sides[1 - side], operation};
  return {};
}

std::string addressOf(const Source &source, const Expr &place) {
  const auto *unary = dyn_cast<UnaryOperator>(place.IgnoreParens());
  return unary && unary->getOpcode() == UO_Deref ? source.textOf(*unary->getSubExpr())
                                                 : "&" + source.textOf(place);
}

bool usesKokkos(const Program &program, const Launch &launch) {
  return llvm::any_of(program.runs, [&](const HostRun &run) {
    return llvm::any_of(run.events, [&](const HostEvent &event) {
      const auto *command = std::get_if<Command>(&event.what);
      return command && command->launch && &program.launches[*command->launch] == &launch &&
             command->advice && command->advice->library == Advice::Library::Kokkos;
    });
  });
}

/// Empty if the language has none for it.
std::string atomicFor(const Source &source, const Update &update, bool isKokkos, bool isSycl) {
  const std::string place = source.textOf(*update.place);
  const std::string address = addressOf(source, *update.place);
  const std::string name = update.operation.str();
  std::string operand = update.operand ? source.textOf(*update.operand) : "1";
  const QualType type = update.place->getType().getUnqualifiedType();
  const QualType given = update.operand ? update.operand->IgnoreImpCasts()->getType() : type;
  // An integer that is updated by a real number is rounded after the sum, and not before.
  if (place.empty() || operand.empty() || (type->isIntegerType() && given->isFloatingType()))
    return "";
  const std::string declared = fmt::format("std::decay_t<decltype({})>", place);
  const std::string typeName =
      type->isBuiltinType() && !type->getAs<SubstTemplateTypeParmType>()
          ? type.getCanonicalType().getAsString(source.context().getPrintingPolicy())
          : declared;
  if (isKokkos) {
    if (!update.operand || !source.context().hasSameUnqualifiedType(type, given))
      operand = fmt::format("static_cast<{}>({})", typeName, operand);
    return fmt::format("Kokkos::atomic_{}({}, {});", name, address, operand);
  }
  if (isSycl)
    return fmt::format("sycl::atomic_ref<{}, sycl::memory_order::relaxed, "
                       "sycl::memory_scope::device>({}).fetch_{}({});",
                       typeName, place, name, operand);
  if (source.language().OpenCL) return fmt::format("atomic_{}({}, {});", name, address, operand);
  if (!source.language().CUDA) return "";
  if (name == "sub" && type->isFloatingType())
    return fmt::format("atomicAdd({}, -{});", address,
                       update.operand ? source.operandText(*update.operand) : "1");
  return fmt::format("atomic{}{}({}, {});", llvm::toUpper(name[0]), name.substr(1), address,
                     operand);
}

//   atomicAdd_block(total, value);                 // in several blocks
void widenScope(Proposer &proposer, const Spot &spot) {
  const auto *call = spot.innermost<CallExpr>();
  if (!call) return;
  constexpr const char *Description = "widen the atomic's scope to the device";
  if (StringRef name = calleeNameOf(*call); name.consume_back("_block"))
    return proposer.offer(Editor().replace(spot.source->passageOf(*call->getCallee()), name),
                          Description, Effect::Orders);
  const auto *member = dyn_cast<CXXMemberCallExpr>(call);
  const VarDecl *holder = member ? variableOf(*member->getImplicitObjectArgument()) : nullptr;
  // The scope is an argument of the call, or of the type of a reference.
  std::vector<const Expr *> arguments = argumentsOf(*call);
  if (const auto type = holder && holder->getTypeSourceInfo()
                            ? holder->getTypeSourceInfo()
                                  ->getTypeLoc()
                                  .getAsAdjusted<TemplateSpecializationTypeLoc>()
                            : TemplateSpecializationTypeLoc())
    for (unsigned index = 0; index < type.getNumArgs(); ++index)
      if (type.getArgLoc(index).getArgument().getKind() == TemplateArgument::Expression)
        arguments.push_back(type.getArgLoc(index).getSourceExpression());
  for (const Expr *argument : arguments)
    for (const Value &part : Definitions(proposer.code).sliceOf({argument, spot}))
      if (const std::string text = isa<DeclRefExpr>(part.expression) ? part.passage().text() : "";
          StringRef(text).contains("scope"))
        for (const StringRef narrow : {"work_group", "block"})
          if (StringRef(text).ends_with(narrow))
            proposer.offer(
                Editor().replace(part.passage(),
                                 StringRef(text).drop_back(narrow.size()).str() + "device"),
                Description, Effect::Orders);
}

} // namespace

void propose(Proposer &proposer, const remedy::Atomic &remedy) {
  const Spot spot = proposer.code.spotAt(remedy.update->site);
  const std::vector<Spot> statements = spot.statements();
  if (statements.empty()) return;
  if (isAtomic(remedy.update->kind)) return widenScope(proposer, spot);
  const Source &source = *spot.source;
  const Spot &statement = statements.back();
  const Update update = updateOf(source, statement.node());
  if (update.operation.empty()) return;
  Editor editor;
  if (remedy.launch->isRegion && (source.language().OpenACC || source.language().OpenMP)) {
    const std::vector<Pragma> around = pragmasAround(spot);
    const bool isOpenAcc =
        around.empty() ? !source.language().OpenMP : around[0].find("acc") != nullptr;
    editor.attach(statement, isOpenAcc ? "#pragma acc atomic" : "#pragma omp atomic");
  } else {
    const std::string text = atomicFor(source, update, usesKokkos(proposer.program, *remedy.launch),
                                       remedy.launch->lastAxisFirst);
    editor.require(!text.empty()).replace(source.statementOf(statement.node()), text);
  }
  proposer.offer(editor, "make the update atomic", Effect::Orders);
}

} // namespace hetcheck::repair
