#include "Operands.h"

#include "Spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

/// An empty operand may be null or start where its allocation ends; a descriptor hides its sizes.
///   cudaMalloc(&a, rows * columns);
///   cublasLtMatmul(handle, product, &one, a, layout, ...);       // right if there are no rows
Term hasElements(ApiContext &api, Term address) {
  Term isThere = api.constant(1);
  for (const Target &target : targetsOf(address)) {
    const Term size = target.object != 0 ? api.object(target.object).size : Term();
    if (size) isThere = both(isThere, lt(api.constant(0), size));
    if (size && !size.has(trait::HostLost))
      isThere = both(isThere, either(negation(target.condition), ne(target.offset, size)));
  }
  return isThere;
}

} // namespace

ByteRange matrixBytes(Term address, Term rows, Term columns, Term leading, Term element) {
  if (rows == leading) return {address, rows * columns * element};
  return {address, rows * element, {{columns, leading * element}}};
}

StringRef Operands::nameOf(std::size_t index) const {
  return index < call_.callee->getNumParams() ? call_.callee->getParamDecl(index)->getName() : "";
}

Term Operands::named(StringRef name) {
  for (std::size_t index = 0; index < call_.size(); ++index)
    if (nameOf(index).equals_insensitive(name)) return call_.value(index);
  return {};
}

// A transform's input is not declared constant, because it may be its output too.
bool Operands::isWritten(std::size_t index) const {
  return !call_.arguments[index].type->getPointeeType().isConstQualified() &&
         nameOf(index) != "idata" && nameOf(index) != "input";
}

//   void multiply(half *const *results) {
//     cublasLtMatmul(..., (void *)results, batchLayout, ...); }
bool Operands::isTable(std::size_t index) const {
  const Argument &argument = call_.arguments[index];
  const QualType declared = argument.type->getPointeeType();
  if (!declared->isVoidType() || !argument.expression) return declared->isPointerType();
  const QualType given = argument.expression->IgnoreParenCasts()->getType()->getPointeeType();
  return !given.isNull() && given->isPointerType();
}

std::optional<bool> Operands::isTransposed(StringRef parameter) {
  for (const auto [index, argument] : llvm::enumerate(call_.arguments))
    if (nameOf(index).equals_insensitive(parameter))
      if (const StringRef name = enumerator(argument.type, call_.value(index)); !name.empty())
        return !name.ends_with("_N") && !name.ends_with("_none");
  return std::nullopt;
}

std::optional<ByteRange> Operands::vectorAt(std::size_t index, Int element) {
  const Term step = named("inc" + nameOf(index).str());
  Term length = named("n");
  if (const Term rows = named("m")) {
    const std::optional<bool> transposed = isTransposed("trans");
    if (!transposed) return std::nullopt;
    if (*transposed == (nameOf(index) == "x")) length = rows;
  }
  if (!step || !length || step.range().low < 1) return std::nullopt;
  return matrixBytes(call_.value(index), api_.constant(1), length, step, api_.constant(element));
}

std::optional<ByteRange> Operands::matrixAt(std::size_t index, Int element) {
  // hipBLAS calls them AP, BP and CP.
  const std::string name = nameOf(index).take_front().lower();
  const Term leading = named("ld" + name);
  Term rows = named("m");
  Term columns = named("n");
  if (call_.name.contains("gemm") && name != "c") {
    const std::optional<bool> transposed = isTransposed("trans" + name);
    if (!transposed) return std::nullopt;
    (name == "a" ? columns : rows) = named("k");
    if (*transposed) std::swap(rows, columns);
  } else if (!call_.name.contains("gemm") && !call_.name.contains("gemv")) {
    return std::nullopt;
  }
  if (!leading || !rows || !columns) return std::nullopt;
  return matrixBytes(call_.value(index), rows, columns, leading, api_.constant(element));
}

/// The buffers of a collective that all ranks use alike.
std::optional<ByteRange> Operands::messageAt(std::size_t index) {
  const Term count = named(nameOf(index) == "sendbuff" && named("sendcount")   ? "sendcount"
                           : nameOf(index) == "recvbuff" && named("recvcount") ? "recvcount"
                                                                               : "count");
  if (!count || !nameOf(index).ends_with("buff") || call_.name.contains_insensitive("AllToAll"))
    return std::nullopt;
  for (const auto [position, argument] : llvm::enumerate(call_.arguments)) {
    // Of the names for one value, such as ncclFloat32 and ncclFloat, the first gives its width.
    const StringRef type =
        nameOf(position) == "datatype" ? enumerator(argument.type, call_.value(position)) : "";
    unsigned bits = 0;
    if (!type.drop_until(llvm::isDigit).take_while(llvm::isDigit).getAsInteger(10, bits))
      return ByteRange{call_.value(index), count * (bits / 8)};
  }
  return std::nullopt;
}

std::vector<TaskAccess> Operands::accessesOf(std::size_t index) {
  const Term address = call_.value(index);
  const QualType type = call_.arguments[index].type->getPointeeType();
  const Int element = api_.sizeOf(type);
  // A rank may leave such a buffer alone, and a routine its work space.
  const bool mayBeUnused = named("root") || nameOf(index).contains_insensitive("space") ||
                           nameOf(index).starts_with("work");
  const bool isPlain =
      !type->isVoidType() && !type->isPointerType() && !call_.name.contains_insensitive("batched");
  std::optional<ByteRange> exact = mayBeUnused ? std::nullopt : messageAt(index);
  if (!exact && isPlain) exact = vectorAt(index, element);
  if (!exact && isPlain) exact = matrixAt(index, element);

  Term runs = api_.guard();
  bool showsSizes = false;
  for (const char *size :
       {"m", "n", "k", "count", "sendcount", "recvcount", "batchCount", "batch_count"})
    if (const Term count = named(size); count && !count.has(trait::HostLost)) {
      runs = both(runs, lt(api_.constant(0), count));
      showsSizes = true;
    }
  std::vector<TaskAccess> accesses;
  const auto add = [&](const ByteRange &bytes, Term guard) {
    if (isWritten(index) && !isTable(index))
      accesses.push_back({nullptr, guard, {HostUse::Kind::Write, bytes}});
    // What it writes it may also read, as `y += a * x` does.
    accesses.push_back({nullptr, guard, {HostUse::Kind::Read, bytes}});
  };
  if (!exact && !mayBeUnused)
    add({address, api_.constant(element)},
        showsSizes ? runs : both(runs, hasElements(api_, address)));
  add(exact.value_or(ByteRange{address}), runs);
  return accesses;
}

} // namespace hetcheck
