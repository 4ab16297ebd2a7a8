// Range mappers, and the chunks and subranges that they take and give.
//
// A subrange is its offset and then its range; a chunk adds the task's size. A built-in mapper
// holds its constructor's arguments.
#include "Celerity.h"

namespace hetcheck::celerity {
using namespace clang;
using sycl::Index;
using sycl::rankOf;
using sycl::readIndex;
using sycl::word;
using sycl::writeIndex;
namespace {

void writeIndices(Evaluator &evaluator, Term address, std::initializer_list<Index> parts) {
  for (const Index &part : parts) {
    writeIndex(evaluator, address, part);
    address = word(address, part.size());
  }
}

Outcome constructBox(Call &call) {
  Evaluator &evaluator = call.evaluator;
  const std::size_t rank = rankOf(call.selfType);
  if (call.className(0) == "celerity::chunk") {
    const Box box = readSubrange(evaluator, call.address(0), rank);
    writeIndices(evaluator, call.self, {box.offset, box.range});
    return Done;
  }
  const std::size_t parts = evaluator.className(call.selfType) == "celerity::chunk" ? 3 : 2;
  for (std::size_t part = 0; part < parts; ++part)
    writeIndex(evaluator, word(call.self, part * rank),
               sycl::isIndex(call.className(part)) ? readIndex(evaluator, call.arguments[part])
                                                   : Index(rank, evaluator.constant(0)));
  return Done;
}

Outcome constructMapper(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.className(0) == "celerity::subrange") {
    const Box box = readSubrange(evaluator, call.address(0), rankOf(call.arguments[0].type));
    writeIndices(evaluator, call.self, {box.offset, box.range});
    return Done;
  }
  Index terms;
  if (sycl::isIndex(call.className(0)))
    terms = readIndex(evaluator, call.arguments[0]);
  else
    for (std::size_t index = 0; index < call.size(); ++index) terms.push_back(call.value(index));
  if (evaluator.className(call.selfType) == "celerity::access::neighborhood")
    terms.resize(rankOf(call.selfType), evaluator.constant(0));
  writeIndex(evaluator, call.self, terms);
  return Done;
}

// The corners that `along_axes` leaves out are kept: no two chunks meet there alone.
Box grow(Box box, const Index &extent) {
  for (std::size_t axis = 0; axis < box.offset.size(); ++axis) {
    const Term below = minimum(extent[axis], box.offset[axis]);
    box.offset[axis] = box.offset[axis] - below;
    box.range[axis] = box.range[axis] + below + extent[axis];
  }
  return box;
}

std::optional<Box> mapBuiltIn(Evaluator &evaluator, const Argument &mapper, Box chunk,
                              const Index &taskSize, const Index &bufferSize) {
  const StringRef name = evaluator.className(mapper.type);
  const auto rank = static_cast<unsigned>(bufferSize.size());
  const Term zero = evaluator.constant(0);
  Box whole{Index(rank, zero), bufferSize};
  if (name == "celerity::access::all") return whole;
  if (name == "celerity::access::fixed") return readSubrange(evaluator, mapper.term, rank);
  // The runtime's bands differ from these by rounding, but they too are disjoint and cover all.
  if (name == "celerity::experimental::access::even_split" && chunk.offset.size() == 1 &&
      rank > 0) {
    const auto edge = [&](Term item) { return floorDiv(item * bufferSize[0], taskSize[0]); };
    whole.offset[0] = edge(chunk.offset[0]);
    whole.range[0] = edge(chunk.offset[0] + chunk.range[0]) - whole.offset[0];
    return whole;
  }
  if (chunk.offset.size() != rank) return std::nullopt;
  if (name == "celerity::access::one_to_one") return chunk;
  if (name == "celerity::access::neighborhood")
    return grow(chunk, readIndex(evaluator, mapper.term, rank));
  if (name != "celerity::access::slice") return std::nullopt;
  const Term sliced = evaluator.peek(mapper.term);
  for (unsigned axis = 0; axis < rank; ++axis) {
    const Term isSliced = eq(sliced, evaluator.constant(axis));
    chunk.offset[axis] = ite(isSliced, zero, chunk.offset[axis]);
    chunk.range[axis] = ite(isSliced, bufferSize[axis], chunk.range[axis]);
  }
  return chunk;
}

std::optional<Box> mapCustom(Evaluator &evaluator, const Argument &mapper, const Box &chunk,
                             const Index &taskSize, const Index &bufferSize) {
  std::vector<const FunctionDecl *> candidates;
  if (mapper.type->isRecordType())
    llvm::append_range(candidates, Evaluator::callOperators(mapper.type));
  else
    candidates.push_back(evaluator.functionAt(
        Evaluator::isScalar(mapper.type) ? evaluator.peek(mapper.term, PointerType) : mapper.term));
  for (const FunctionDecl *function : candidates) {
    if (!function || !function->hasBody() || evaluator.isLibrary(*function) ||
        function->getNumParams() == 0 || function->getNumParams() > 2)
      continue;
    const QualType result = function->getReturnType();
    const StringRef gives = evaluator.className(result);
    if (rankOf(function->getParamDecl(0)->getType()) != chunk.offset.size() ||
        (gives != "celerity::subrange" && gives != "celerity::chunk") ||
        rankOf(result) != bufferSize.size())
      continue;
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : function->parameters()) {
      const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
      const Term address = evaluator.temporary(type);
      if (arguments.empty())
        writeIndices(evaluator, address, {chunk.offset, chunk.range, taskSize});
      else
        writeIndex(evaluator, address, bufferSize);
      arguments.push_back({address, type, true});
    }
    const Term place = evaluator.temporary(result);
    evaluator.enter(*function, mapper.term, arguments, place);
    return readSubrange(evaluator, place, bufferSize.size());
  }
  return std::nullopt;
}

/// A custom mapper calls a built-in one.
Outcome callBuiltIn(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (call.className(0) != "celerity::chunk" ||
      evaluator.className(call.resultType) != "celerity::subrange")
    return std::nullopt;
  const std::size_t rank = rankOf(call.arguments[0].type);
  const Index bufferSize = call.size() > 1 ? readIndex(evaluator, call.arguments[1])
                                           : Index(rankOf(call.resultType), evaluator.constant(0));
  const std::optional<Box> box = mapBuiltIn(
      evaluator, {call.self, call.selfType, true}, readSubrange(evaluator, call.address(0), rank),
      readIndex(evaluator, word(call.address(0), 2 * rank), rank), bufferSize);
  if (!box) return std::nullopt;
  writeIndices(evaluator, call.result, {box->offset, box->range});
  return Done;
}

// A partition holds a handle to a subrange. That is the whole task, so it gives the size too.
Outcome partitionMember(Call &call) {
  Evaluator &evaluator = call.evaluator;
  if (!call.self) return std::nullopt;
  const Term subrange = sycl::handleIn(evaluator, call.self);
  if (call.name == "get_subrange") return subrange;
  if (call.name == "get_global_size") return word(subrange, rankOf(call.selfType));
  return std::nullopt;
}

} // namespace

Box readSubrange(Evaluator &evaluator, Term address, unsigned rank) {
  return {readIndex(evaluator, address, rank), readIndex(evaluator, word(address, rank), rank)};
}

Box mapChunk(Evaluator &evaluator, const Argument &mapper, const Box &chunk, const Index &taskSize,
             const Index &bufferSize) {
  std::optional<Box> box = mapBuiltIn(evaluator, mapper, chunk, taskSize, bufferSize);
  if (box) return *box;
  const Term lost = evaluator.terms().symbol("region", WordType.range(), trait::Lost);
  evaluator.scoped([&] { box = mapCustom(evaluator, mapper, chunk, taskSize, bufferSize); });
  // What the mapper got from a table, or from code that was not followed, may differ by chunk.
  bool isFollowed = box.has_value();
  const auto inspect = [&](Term part) {
    if (part.op() == Op::Apply
            ? part.has(trait::Group)
            : part.op() == Op::Symbol && part.has(trait::HostLost) && part.id() > lost.id())
      isFollowed = false;
    return isFollowed;
  };
  for (std::size_t axis = 0; box && axis < bufferSize.size(); ++axis) {
    visit(box->offset[axis], inspect);
    visit(box->range[axis], inspect);
  }
  return isFollowed ? *box : Box{Index(bufferSize.size(), lost), Index(bufferSize.size(), lost)};
}

std::string nameOfMapper(Evaluator &evaluator, const Argument &mapper) {
  const NamedDecl *named = mapper.type->getAsCXXRecordDecl();
  if (const auto *reference = dyn_cast_or_null<DeclRefExpr>(
          mapper.expression ? mapper.expression->IgnoreParenImpCasts() : nullptr);
      reference && (!named || !evaluator.isLibrary(*named)))
    named = reference->getDecl();
  return named && named->getIdentifier() ? named->getName().str() : "";
}

void setPartition(Evaluator &evaluator, Term address, const Box &task) {
  const Term handle = evaluator.newHandle("partition");
  writeIndices(evaluator, handle, {task.offset, task.range});
  evaluator.poke(address, handle, PointerType);
}

void addMappers(Evaluator &evaluator) {
  evaluator.on("celerity::chunk::(constructor) celerity::subrange::(constructor)", constructBox);
  for (const StringRef name :
       {"access::one_to_one", "access::all", "access::fixed", "access::slice",
        "access::neighborhood", "experimental::access::even_split"}) {
    evaluator.on(("celerity::" + name + "::(constructor)").str(), constructMapper);
    evaluator.on(("celerity::" + name + "::operator()").str(), callBuiltIn);
  }
  evaluator.on("celerity::partition::* celerity::experimental::collective_partition::*",
               partitionMember);
}

} // namespace hetcheck::celerity
