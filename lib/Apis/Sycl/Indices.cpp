// range, id and nd_range. Every implementation stores their terms as `size_t`, slowest first.
#include "Sycl.h"

namespace hetcheck::sycl {
using namespace clang;
namespace {

/// The terms of an operand: a number stands for itself in every term.
Index operandOf(Call &call, const Argument &operand, unsigned rank) {
  ApiContext &api = call.api;
  if (!ApiContext::isScalar(operand.type)) {
    Index index = isIndex(api.className(operand.type)) ? readIndex(api, operand) : Index();
    while (index.size() < rank) index.push_back(api.lost(WordType));
    return index;
  }
  const ScalarType type = api.scalarType(operand.type);
  const Term number = operand.isAddress ? api.load(operand.term, type) : operand.term;
  return Index(rank, api.arithmetic().convert(number, type, WordType));
}

Outcome construct(Call &call) {
  const unsigned rank = rankOf(call.selfType);
  Index index;
  if (call.size() == 1 && isIndex(call.className(0))) {
    index = readIndex(call.api, call.arguments[0]);
  } else {
    for (const Argument &argument : call.arguments)
      if (ApiContext::isScalar(argument.type))
        index.push_back(operandOf(call, argument, 1)[0]);
      else if (rank == call.size() && call.className(0) != "celerity::detail::zeros_t")
        index.push_back(call.api.lost(WordType));
  }
  index.resize(rank, call.api.constant(0));
  writeIndex(call.api, call.self, index);
  return Done;
}

// The address of one term gives access to all, so all are tagged: those of a range that was made
// elsewhere have no tags yet.
void tagTerms(Call &call) {
  ApiContext &api = call.api;
  const unsigned rank = rankOf(call.selfType);
  const MemoryObject *object = api.objectOf(call.self);
  if (rank > 1 && call.self.isConstant() && object &&
      (!api.launch() || object->space == Space::Private))
    for (unsigned axis = 0; axis < rank; ++axis) {
      const Term place = word(call.self, axis);
      if (const Term term = api.peek(place); term.tag().rank == 0)
        api.poke(place, alongAxis(api.named(term, place, WordType), axis, rank));
    }
}

Outcome subscript(Call &call) {
  tagTerms(call);
  const Term place = call.self + call.value(0) * WordType.bytes;
  return returnsReference(call) ? place : call.api.load(place, WordType);
}

// A runtime's own class gets its axes from the model, and its behaviour from its body.
//   namespace sycl { template <int N> struct range { size_t terms[N]; ... }; }
Outcome ownSubscript(Call &call) {
  if (call.self &&
      call.api.sizeOf(call.selfType) == std::int64_t{rankOf(call.selfType)} * WordType.bytes)
    tagTerms(call);
  return std::nullopt;
}

Outcome operate(Call &call, Operator op) {
  ApiContext &api = call.api;
  llvm::SmallVector<Argument, 2> operands;
  if (call.self) operands.push_back({call.self, call.selfType, true});
  llvm::append_range(operands, call.arguments);
  const unsigned rank = rankOf(operands[ApiContext::isScalar(operands[0].type) ? 1 : 0].type);
  const OverloadedOperatorKind kind = call.callee->getOverloadedOperator();
  const bool steps = kind == OO_PlusPlus || kind == OO_MinusMinus;
  const bool isUnary = operands.size() == 1 && !steps;
  const Index left = isUnary ? Index(rank, api.constant(0)) : operandOf(call, operands[0], rank);
  const Index right = steps ? Index(rank, api.constant(1)) : operandOf(call, operands.back(), rank);

  Index result;
  const bool compares = op == Operator::Equal || op == Operator::NotEqual;
  for (unsigned axis = 0; axis < rank; ++axis) {
    api.noteOperation(op, left[axis], right[axis]);
    result.push_back(api.arithmetic().binary(compares ? Operator::Equal : op, left[axis],
                                             right[axis], WordType));
  }
  if (compares) {
    const Term equal = allOf(api.terms(), result);
    return op == Operator::Equal ? equal : negation(equal);
  }
  if (steps || CXXOperatorCallExpr::isAssignmentOp(kind)) {
    for (unsigned axis = 0; axis < rank; ++axis)
      api.store(word(operands[0].term, axis), WordType, alongAxis(result[axis], axis, rank),
                AccessKind::Update);
    if (!call.result) return operands[0].term;
    result = left;
  }
  if (!call.result) return result.empty() ? Outcome() : result[0];
  writeIndex(api, call.result, result);
  return Done;
}

Outcome indexMember(Call &call) {
  if (call.name == "(constructor)") return construct(call);
  if (call.name == "operator[]" || call.name == "get") return subscript(call);
  if (const std::optional<Operator> op = operatorOf(call)) return operate(call, *op);
  if (!call.self) return std::nullopt;
  const Index index = readIndex(call.api, call.self, rankOf(call.selfType));
  if (call.name == "size") return product(call.api, index);
  if (call.name == "(conversion)") return giveIndex(call, index);
  return std::nullopt;
}

Outcome ndRangeMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self) return std::nullopt;
  const std::size_t rank = rankOf(call.selfType);
  const auto part = [&](std::size_t index) {
    return readIndex(api, word(call.self, index * rank), rank);
  };
  const bool converts = call.name == "(constructor)" && call.className(0).ends_with("::nd_range");
  if (converts || call.name == "(conversion)") {
    api.copyContents(call.result, converts ? call.address(0) : call.self,
                     word(api.constant(0), 3 * rank));
    return Done;
  }
  if (call.name == "(constructor)") {
    for (std::size_t index = 0; index < 3; ++index)
      writeIndex(api, word(call.self, index * rank),
                 isIndex(call.className(index)) ? readIndex(api, call.arguments[index])
                                                : Index(rank, api.constant(0)));
    return Done;
  }
  if (call.name == "get_global_range") return giveIndex(call, part(0));
  if (call.name == "get_local_range") return giveIndex(call, part(1));
  if (call.name == "get_offset") return giveIndex(call, part(2));
  if (call.name != "get_group_range") return std::nullopt;
  const Index global = part(0);
  const Index local = part(1);
  return giveIndex(call, rank, [&](unsigned axis) { return floorDiv(global[axis], local[axis]); });
}

} // namespace

bool isIndex(StringRef name) {
  return name == "sycl::range" || name == "sycl::id" || name == "celerity::range" ||
         name == "celerity::id";
}

unsigned rankOf(QualType type) {
  return static_cast<unsigned>(
      std::clamp<Int>(ApiContext::integerArgument(type, 0).value_or(1), 0, 3));
}

Term alongAxis(Term value, std::size_t axis, std::size_t rank) {
  Tag tag = value.tag();
  if (rank < 2 || tag.rank == 1) return value;
  // A range made from another's terms in a new order may be its transpose, or may be meant as
  // x, y, z. So may one that is made from bytes. A rank of 1 says that the axis is not known.
  if (tag.rank != 0 ? std::size_t(tag.rank - tag.axis) != rank - axis : tag.unitBytes != 0) {
    axis = 0;
    rank = 1;
  }
  tag.axis = static_cast<std::uint8_t>(axis);
  tag.rank = static_cast<std::uint8_t>(rank);
  return value.tagged(tag);
}

Index readIndex(ApiContext &api, Term address, unsigned rank) {
  Index index;
  for (unsigned axis = 0; axis < rank; ++axis) {
    const Term place = word(address, axis);
    const Term term = api.load(place, WordType);
    index.push_back(term.tag().rank != 0 ? term
                                         : alongAxis(api.named(term, place, WordType), axis, rank));
  }
  return index;
}

Index readIndex(ApiContext &api, const Argument &argument) {
  return readIndex(api, argument.term, rankOf(argument.type));
}

void writeIndex(ApiContext &api, Term address, const Index &index) {
  for (std::size_t axis = 0; axis < index.size(); ++axis) {
    const Term place = word(address, axis);
    api.store(place, WordType,
              alongAxis(api.named(index[axis], place, WordType), axis, index.size()));
  }
}

Term product(ApiContext &api, const Index &index) {
  if (index.size() == 1) return index[0];
  Term result = api.constant(1);
  for (const Term term : index) result = result * term;
  return result;
}

Term linearIndex(ApiContext &api, const Index &index, const Index &extents) {
  Term result = api.constant(0);
  for (std::size_t axis = 0; axis < index.size(); ++axis)
    result = result * extents[axis] + index[axis];
  return result;
}

Outcome giveIndex(Call &call, unsigned rank, llvm::function_ref<Term(unsigned)> term) {
  if (!ApiContext::isScalar(call.resultType)) {
    Index index;
    for (unsigned axis = 0; axis < rank; ++axis) index.push_back(term(axis));
    const Term place = resultPlace(call);
    writeIndex(call.api, place, index);
    return place;
  }
  const Term wanted = call.size() > 0 ? call.value(0) : call.api.constant(0);
  Term result;
  for (unsigned axis = 0; axis < rank; ++axis) {
    const Term isWanted = eq(wanted, call.api.constant(axis));
    if (isWanted.is(0)) continue;
    const Term value = alongAxis(term(axis), axis, rank);
    result = result ? ite(isWanted, value, result) : value;
  }
  return result ? result : call.api.lost(WordType);
}

Outcome giveIndex(Call &call, const Index &index) {
  return giveIndex(call, index.size(), [&](unsigned axis) { return index[axis]; });
}

void addIndices(ApiContext &api) {
  api.on("sycl::range::* sycl::id::* celerity::range::* celerity::id::*", indexMember);
  api.on("(own)sycl::range::operator[] (own)sycl::range::get (own)sycl::id::operator[] "
         "(own)sycl::id::get",
         ownSubscript);
  api.on("sycl::nd_range::* celerity::nd_range::*", ndRangeMember);
}

} // namespace hetcheck::sycl
