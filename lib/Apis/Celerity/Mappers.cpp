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

void writeIndices(ApiContext &api, Term address, std::initializer_list<Index> parts) {
  for (const Index &part : parts) {
    writeIndex(api, address, part);
    address = word(address, part.size());
  }
}

Outcome constructBox(Call &call) {
  ApiContext &api = call.api;
  const std::size_t rank = rankOf(call.selfType);
  if (call.className(0) == "celerity::chunk") {
    const Box box = readSubrange(api, call.address(0), rank);
    writeIndices(api, call.self, {box.offset, box.range});
    return Done;
  }
  const std::size_t parts = api.className(call.selfType) == "celerity::chunk" ? 3 : 2;
  for (std::size_t part = 0; part < parts; ++part)
    writeIndex(api, word(call.self, part * rank),
               sycl::isIndex(call.className(part)) ? readIndex(api, call.arguments[part])
                                                   : Index(rank, api.constant(0)));
  return Done;
}

Outcome constructMapper(Call &call) {
  ApiContext &api = call.api;
  if (call.className(0) == "celerity::subrange") {
    const Box box = readSubrange(api, call.address(0), rankOf(call.arguments[0].type));
    writeIndices(api, call.self, {box.offset, box.range});
    return Done;
  }
  Index terms;
  if (sycl::isIndex(call.className(0)))
    terms = readIndex(api, call.arguments[0]);
  else
    for (std::size_t index = 0; index < call.size(); ++index) terms.push_back(call.value(index));
  if (api.className(call.selfType) == "celerity::access::neighborhood")
    terms.resize(rankOf(call.selfType), api.constant(0));
  writeIndex(api, call.self, terms);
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

std::optional<Box> mapBuiltIn(ApiContext &api, const Argument &mapper, Box chunk,
                              const Index &taskSize, const Index &bufferSize) {
  const StringRef name = api.className(mapper.type);
  const auto rank = static_cast<unsigned>(bufferSize.size());
  const Term zero = api.constant(0);
  Box whole{Index(rank, zero), bufferSize};
  if (name == "celerity::access::all") return whole;
  if (name == "celerity::access::fixed") return readSubrange(api, mapper.term, rank);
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
    return grow(chunk, readIndex(api, mapper.term, rank));
  if (name != "celerity::access::slice") return std::nullopt;
  const Term sliced = api.peek(mapper.term);
  for (unsigned axis = 0; axis < rank; ++axis) {
    const Term isSliced = eq(sliced, api.constant(axis));
    chunk.offset[axis] = ite(isSliced, zero, chunk.offset[axis]);
    chunk.range[axis] = ite(isSliced, bufferSize[axis], chunk.range[axis]);
  }
  return chunk;
}

std::optional<Box> mapCustom(ApiContext &api, const Argument &mapper, const Box &chunk,
                             const Index &taskSize, const Index &bufferSize) {
  std::vector<const FunctionDecl *> candidates;
  if (mapper.type->isRecordType())
    llvm::append_range(candidates, ApiContext::callOperators(mapper.type));
  else
    candidates.push_back(api.functionAt(
        ApiContext::isScalar(mapper.type) ? api.peek(mapper.term, PointerType) : mapper.term));
  for (const FunctionDecl *function : candidates) {
    if (!function || !function->hasBody() || api.isLibrary(*function) ||
        function->getNumParams() == 0 || function->getNumParams() > 2)
      continue;
    const QualType result = function->getReturnType();
    const StringRef gives = api.className(result);
    if (rankOf(function->getParamDecl(0)->getType()) != chunk.offset.size() ||
        (gives != "celerity::subrange" && gives != "celerity::chunk") ||
        rankOf(result) != bufferSize.size())
      continue;
    std::vector<Argument> arguments;
    for (const ParmVarDecl *parameter : function->parameters()) {
      const QualType type = parameter->getType().getNonReferenceType().getUnqualifiedType();
      const Term address = api.temporary(type);
      if (arguments.empty())
        writeIndices(api, address, {chunk.offset, chunk.range, taskSize});
      else
        writeIndex(api, address, bufferSize);
      arguments.push_back({address, type, true});
    }
    const Term place = api.temporary(result);
    api.enter(*function, mapper.term, arguments, place);
    return readSubrange(api, place, bufferSize.size());
  }
  return std::nullopt;
}

/// A custom mapper calls a built-in one.
Outcome callBuiltIn(Call &call) {
  ApiContext &api = call.api;
  if (call.className(0) != "celerity::chunk" ||
      api.className(call.resultType) != "celerity::subrange")
    return std::nullopt;
  const std::size_t rank = rankOf(call.arguments[0].type);
  const Index bufferSize = call.size() > 1 ? readIndex(api, call.arguments[1])
                                           : Index(rankOf(call.resultType), api.constant(0));
  const std::optional<Box> box =
      mapBuiltIn(api, {call.self, call.selfType, true}, readSubrange(api, call.address(0), rank),
                 readIndex(api, word(call.address(0), 2 * rank), rank), bufferSize);
  if (!box) return std::nullopt;
  writeIndices(api, call.result, {box->offset, box->range});
  return Done;
}

// A partition holds a handle to a subrange. That is the whole task, so it gives the size too.
Outcome partitionMember(Call &call) {
  ApiContext &api = call.api;
  if (!call.self) return std::nullopt;
  const Term subrange = sycl::handleIn(api, call.self);
  if (call.name == "get_subrange") return subrange;
  if (call.name == "get_global_size") return word(subrange, rankOf(call.selfType));
  return std::nullopt;
}

} // namespace

Box readSubrange(ApiContext &api, Term address, unsigned rank) {
  return {readIndex(api, address, rank), readIndex(api, word(address, rank), rank)};
}

Box mapChunk(ApiContext &api, const Argument &mapper, const Box &chunk, const Index &taskSize,
             const Index &bufferSize) {
  std::optional<Box> box = mapBuiltIn(api, mapper, chunk, taskSize, bufferSize);
  if (box) return *box;
  const Term lost = api.terms().symbol("region", WordType.range(), trait::Lost);
  api.scoped([&] { box = mapCustom(api, mapper, chunk, taskSize, bufferSize); });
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

std::string nameOfMapper(ApiContext &api, const Argument &mapper) {
  const NamedDecl *named = mapper.type->getAsCXXRecordDecl();
  if (const auto *reference = dyn_cast_or_null<DeclRefExpr>(
          mapper.expression ? mapper.expression->IgnoreParenImpCasts() : nullptr);
      reference && (!named || !api.isLibrary(*named)))
    named = reference->getDecl();
  return named && named->getIdentifier() ? named->getName().str() : "";
}

void setPartition(ApiContext &api, Term address, const Box &task) {
  const Term handle = api.newHandle("partition");
  writeIndices(api, handle, {task.offset, task.range});
  api.poke(address, handle, PointerType);
}

void addMappers(ApiContext &api) {
  api.on("celerity::chunk::(constructor) celerity::subrange::(constructor)", constructBox);
  for (const StringRef name :
       {"access::one_to_one", "access::all", "access::fixed", "access::slice",
        "access::neighborhood", "experimental::access::even_split"}) {
    api.on(("celerity::" + name + "::(constructor)").str(), constructMapper);
    api.on(("celerity::" + name + "::operator()").str(), callBuiltIn);
  }
  api.on("celerity::partition::* celerity::experimental::collective_partition::*", partitionMember);
}

} // namespace hetcheck::celerity
