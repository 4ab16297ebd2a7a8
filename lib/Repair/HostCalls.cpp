#include "HostCalls.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

const Expr *queueOf(const CallExpr &call) {
  const auto *launch = dyn_cast<CUDAKernelCallExpr>(&call);
  std::vector<const Expr *> operands = argumentsOf(launch ? *launch->getConfig() : call);
  if (const auto *member = dyn_cast<CXXMemberCallExpr>(&call))
    operands.insert(operands.begin(), member->getImplicitObjectArgument());
  if (launch) return operands.size() == 4 ? operands.back() : nullptr;
  const auto found =
      llvm::find_if(operands, [](const Expr *each) { return isQueue(each->getType()); });
  return found == operands.end() ? nullptr : *found;
}

bool hasPrefix(StringRef name, StringRef prefix) {
  return name.consume_front(prefix) && !name.empty() && llvm::isUpper(name.front());
}

} // namespace

HostCall::HostCall(Code &code, const HostEvent &event)
    : spot_(code.spotAt(event.site)), call_(spot_.innermost<CallExpr>()) {
  if (const auto *command = std::get_if<Command>(&event.what); command && command->advice)
    library_ = command->advice->library;
  // A wrapper that passes a queue on is given it, and a command group lies inside `submit`.
  for (const Site *site = event.site; site; site = site->caller) {
    const Spot spot = code.spotAt(site);
    for (const Stmt *node : llvm::reverse(spot.path))
      if (const Expr *queue = isa<CallExpr>(node) ? queueOf(*cast<CallExpr>(node)) : nullptr)
        queues_.push_back({queue, spot, site});
    if (site == event.site && queues_.empty() && library_ == Advice::Library::Gpu) break;
  }
}

std::string HostCall::prefix() const {
  const StringRef name = call_ ? calleeNameOf(*call_) : "";
  if (!isa_and_nonnull<CUDAKernelCallExpr>(call_))
    for (const char *known : {"cuda", "cu", "hip"})
      if (hasPrefix(name, known)) return known;
  return (spot_ && spot_.source->language().HIP) || name.starts_with("hip") ||
                 name.starts_with("roc")
             ? "hip"
             : "cuda";
}

Value HostCall::queueAt(const Spot &scope) const {
  for (const Value &queue : queues_)
    if (queue.passage() && !isNull(queue) && scope.canName(*queue.expression, queue.spot) &&
        !queue.expression->HasSideEffects(queue.spot.source->context(), false))
      return queue;
  return {};
}

bool isQueue(QualType type) {
  return llvm::is_contained({"CUstream_st", "ihipStream_t", "_cl_command_queue", "CommandQueue",
                             "ur_queue_handle_t_", "_pi_queue", "queue"},
                            classNameOf(type));
}

bool isNull(const Value &value) {
  return value.expression->IgnoreParenCasts()->isNullPointerConstant(
             value.spot.source->context(), Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

std::string memberOf(const Value &object, StringRef name) {
  const Expr &written = *object.expression->IgnoreParenImpCasts();
  return object.spot.source->operandText(written) +
         (written.getType()->isPointerType() ? "->" : ".") + name.str();
}

std::string checked(const Spot &scope, StringRef prefix, const std::string &call) {
  for (const CallExpr *other : nodesIn<CallExpr>(scope.path.front())) {
    const Passage passage = scope.source->passageOf(*other);
    if (!passage || !hasPrefix(calleeNameOf(*other), prefix) ||
        !other->getType()->isIntegralOrEnumerationType())
      continue;
    const FileText &file = *passage.file;
    StringRef check =
        file.all().slice(file.startOf(file.lineAt(passage.begin)), passage.begin).trim();
    if (check.consume_back("(") && file.all().substr(passage.end).ltrim().starts_with(");") &&
        !check.empty() && check != "assert" &&
        llvm::all_of(check, [](char byte) { return llvm::isAlnum(byte) || byte == '_'; }))
      return fmt::format("{}({});", check.str(), call);
  }
  return call + ";";
}

} // namespace hetcheck::repair
