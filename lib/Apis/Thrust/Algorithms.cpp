// An algorithm is work on the stream that its policy names. The program's own functors in it are a
// kernel with one work-item for each element.
#include "Cuda/Runtime.h"
#include "Thrust.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::thrust {
using namespace clang;
namespace {

using Kind = Position::Kind;
enum class Use : std::uint8_t { Reads, Updates, Writes, ReadsAnywhere, WritesSome };
enum class Result : std::uint8_t { None, EndOfLast, Unknown };

/// The iterators of a call are a first and a last, or a first and a count, then further inputs, and
/// then outputs.
struct Algorithm {
  /// With spaces between.
  StringRef names;
  Use first = Use::Reads, further = Use::Reads;
  std::size_t outputs = 0;
  Use output = Use::Writes;
  Result result = Result::None;
  /// Whether its first functor is given the elements, or else pairs in an order of its own.
  bool mapsElements = false;
  /// Whether it needs no storage of its own, which it would free, and no result on the host.
  bool isElementwise = false;
};

constexpr Algorithm Algorithms[] = {
    {"for_each for_each_n", Use::Updates, {}, 0, {}, Result::EndOfLast, true, true},
    {"transform", {}, {}, 1, Use::Writes, Result::EndOfLast, true, true},
    {"generate generate_n tabulate fill fill_n uninitialized_fill sequence",
     Use::Writes,
     {},
     0,
     {},
     Result::EndOfLast,
     true,
     true},
    {"copy copy_n uninitialized_copy reverse_copy replace_copy",
     {},
     {},
     1,
     Use::Writes,
     Result::EndOfLast,
     false,
     true},
    {"replace replace_if reverse", Use::Updates, {}, 0, {}, Result::None, true, true},
    {"swap_ranges", Use::Updates, Use::Updates, 0, {}, Result::EndOfLast, false, true},
    {"gather", {}, Use::ReadsAnywhere, 1, Use::Writes, Result::EndOfLast, false, true},
    {"scatter", {}, {}, 1, Use::WritesSome, Result::None, false, true},
    {"sort stable_sort sort_by_key stable_sort_by_key", Use::Updates, Use::Updates},
    {"inclusive_scan exclusive_scan inclusive_scan_by_key exclusive_scan_by_key "
     "adjacent_difference",
     {},
     {},
     1,
     Use::Writes,
     Result::EndOfLast},
    {"transform_inclusive_scan transform_exclusive_scan",
     {},
     {},
     1,
     Use::Writes,
     Result::EndOfLast,
     true},
    {"reduce inner_product count find equal is_sorted min_element max_element minmax_element",
     {},
     {},
     0,
     {},
     Result::Unknown},
    {"transform_reduce count_if find_if all_of any_of none_of",
     {},
     {},
     0,
     {},
     Result::Unknown,
     true},
    {"copy_if remove_copy_if", {}, {}, 1, Use::WritesSome, Result::Unknown, true},
    {"unique_copy remove_copy", {}, {}, 1, Use::WritesSome, Result::Unknown},
    {"reduce_by_key", {}, {}, 2, Use::WritesSome, Result::Unknown},
    {"remove_if partition stable_partition", Use::Updates, {}, 0, {}, Result::Unknown, true},
    {"remove unique unique_by_key", Use::Updates, Use::Updates, 0, {}, Result::Unknown},
};

constexpr const char *Conversion = "the conversion of an element for a functor";

struct Policy {
  /// Nothing if the iterators decide.
  std::optional<bool> isOnDevice;
  /// Null for the default one.
  Term stream;
  bool waits = true;
};

std::optional<Policy> policyOf(ApiContext &api, const Argument &argument) {
  if (!api.className(argument.type).contains("execution_policy")) return std::nullopt;
  const std::string spelling = writtenType(argument).getCanonicalType().getAsString();
  const auto says = [&](StringRef word) { return StringRef(spelling).contains(word); };
  return Policy{says("cuda_cub") || says("hip_rocprim"),
                says("on_stream") ? api.peek(argument.term, PointerType) : Term(), !says("nosync")};
}

bool isOwnFunctor(ApiContext &api, const Argument &argument) {
  const CXXRecordDecl *record = argument.type->getAsCXXRecordDecl();
  return record && !api.isLibrary(*record) && !ApiContext::callOperators(argument.type).empty();
}

class Application {
public:
  Application(Call &call, const Algorithm &algorithm)
      : call_(call), api_(call.api), algorithm_(algorithm) {}

  Outcome run() {
    if (api_.launch() || !readArguments()) return {};
    for (const Range &range : ranges_)
      for (const Position &leaf : range.leaves())
        if (leaf.isInMemory()) arrays_.push_back({leaf, range.use});
    const auto kinds = llvm::map_range(arrays_, std::mem_fn(&Range::kind));
    if (policy_.isOnDevice.value_or(arrays_.empty() || llvm::is_contained(kinds, Kind::Device)))
      runOnDevice();
    else if (functors_.empty())
      runOnHost();
    else
      return {};
    return result();
  }

private:
  struct Range : Position {
    Use use = Use::Reads;
  };

  struct Functor : Argument {
    /// Whether it takes the parts of a zip as arguments of their own.
    bool unzips = false;
  };

  /// False if some iterator or functor is not followed.
  bool readArguments() {
    std::span<const Argument> rest = call_.arguments;
    if (const std::optional<Policy> policy =
            rest.empty() ? std::nullopt : policyOf(api_, rest[0])) {
      policy_ = *policy;
      rest = rest.subspan(1);
    }
    const std::optional<Position> first =
        rest.size() < 2 ? std::nullopt : positionOf(api_, rest[0]);
    if (!first) return false;
    if (rest[1].type->isIntegerType())
      count_ = call_.value(call_.size() - rest.size() + 1);
    else if (const std::optional<Position> last = positionOf(api_, rest[1]))
      count_ = first->distanceTo(api_, *last);
    if (!count_) return false;
    ranges_.push_back({*first, algorithm_.first});
    for (const Argument &argument : rest.subspan(2)) {
      if (isOwnFunctor(api_, argument))
        functors_.push_back({argument});
      else if (const Argument inner{argument.term, ApiContext::typeArgument(argument.type, 0),
                                    true};
               api_.className(argument.type) == "thrust::zip_function" && isOwnFunctor(api_, inner))
        functors_.push_back({inner, true});
      else if (const std::optional<Position> position = positionOf(api_, argument))
        ranges_.push_back({*position, algorithm_.further});
      else if (api_.className(argument.type).contains("iterator") ||
               argument.type->isPointerType() || api_.className(argument.type).ends_with("_ptr") ||
               wrapsOwnCode(argument.type))
        return false;
    }
    if (ranges_.size() <= algorithm_.outputs) return false;
    for (Range &range : std::span(ranges_).last(algorithm_.outputs)) range.use = algorithm_.output;
    return true;
  }

  /// As `thrust::not_fn(Own())` does.
  bool wrapsOwnCode(QualType type) const {
    const QualType inner = ApiContext::typeArgument(type, 0);
    return !inner.isNull() && (isOwnFunctor(api_, {{}, inner}) || wrapsOwnCode(inner));
  }

  ByteRange bytesOf(const Range &range) const {
    return {range.at, range.use >= Use::ReadsAnywhere ? Term() : count_ * range.step(api_)};
  }
  static bool reads(Use use) { return use != Use::Writes && use != Use::WritesSome; }
  static bool changes(Use use) { return use != Use::Reads && use != Use::ReadsAnywhere; }
  bool isCopy() const {
    return (call_.name == "copy" || call_.name == "copy_n") && ranges_[0].isInMemory() &&
           ranges_[1].isInMemory() && ranges_[0].step(api_) == ranges_[1].step(api_);
  }

  void runOnHost() {
    if (isCopy()) return api_.copy(ranges_[1].at, ranges_[0].at, bytesOf(ranges_[0]).size);
    for (const Range &range : arrays_) {
      const auto [address, size, repeats] = bytesOf(range);
      if (reads(range.use)) api_.touch(address, size, AccessKind::Read);
      if (!changes(range.use)) continue;
      api_.touch(address, size, AccessKind::Write);
      api_.setContents(address, size, Fill::Data);
    }
  }

  void runOnDevice() {
    Command command{.name = "thrust::" + call_.name.str(),
                    .blocks = api_.constant(policy_.waits || algorithm_.result == Result::Unknown)};
    // The kernel of such an algorithm makes all its accesses.
    const bool isAllKernel =
        !functors_.empty() && algorithm_.isElementwise && algorithm_.result == Result::EndOfLast;
    if (!functors_.empty()) {
      const std::size_t index = launch(isAllKernel);
      if (isAllKernel)
        command.launch = index;
      else
        submit(api_, policy_.stream, {.name = command.name, .launch = index});
    }
    if (isCopy()) {
      command.source = bytesOf(ranges_[0]);
      command.destination = bytesOf(ranges_[1]);
    }
    for (const Range &range : isAllKernel || isCopy() ? std::span<Range>() : arrays_) {
      if (reads(range.use))
        command.accesses.push_back({nullptr, {}, {HostUse::Kind::Read, bytesOf(range)}});
      if (changes(range.use))
        command.accesses.push_back({nullptr, {}, {HostUse::Kind::Write, bytesOf(range)}});
    }
    submit(api_, policy_.stream, std::move(command));
    if (!algorithm_.isElementwise) waitForDevice(call_, false);
    if (isCopy()) return api_.copyContents(ranges_[1].at, ranges_[0].at, bytesOf(ranges_[0]).size);
    for (const Range &range : isAllKernel ? std::span<Range>() : arrays_)
      if (changes(range.use))
        api_.storeOnDevice([&] { api_.setContents(range.at, bytesOf(range).size, Fill::Data); });
  }

  std::size_t launch(bool storesResults) {
    const Term one = api_.constant(1);
    Launch launch{.site = api_.here(),
                  .words = &LoopWords,
                  .blockSize = {one, one, one},
                  .gridSize = {count_, one, one}};
    const CXXRecordDecl &record = *functors_[0].type->getAsCXXRecordDecl();
    launch.kernel =
        api_.declareKernel(record.getIdentifier() ? record.getName() : launch.site->function,
                           call_.expression->getBeginLoc());
    launch.rank = 1;
    launch.hasGroups = false;
    launch.isRegion = true;
    return api_.runKernel(launch, {}, [&] {
      for (const Functor &functor : functors_)
        api_.scoped([&] {
          apply(functor, algorithm_.mapsElements && &functor == functors_.data(), storesResults);
        });
    });
  }

  /// A zip's element: a tuple of copies, or of references to the elements of its parts.
  ///   void operator()(thrust::tuple<const float &, float &> pair) const {
  ///     thrust::get<1>(pair) += thrust::get<0>(pair);
  void fillTuple(Term tuple, QualType type, StringRef name, const Position &zip) {
    const std::vector<Slot> slots = slotsOf(api_, type);
    if (slots.size() != zip.parts.size()) return api_.gap(Conversion, false);
    for (const auto [slot, part] : llvm::zip(slots, zip.parts)) {
      const Term place = tuple + slot.offset;
      const bool isProxy = api_.className(slot.type) == "thrust::device_reference";
      const QualType wanted =
          isProxy ? api_.context().getLValueReferenceType(ApiContext::typeArgument(slot.type, 0))
                  : slot.type;
      const Argument element = elementFor(wanted, name, &part);
      const QualType held = wanted.getNonReferenceType();
      Term address = element.term;
      if (!element.isAddress) {
        address = api_.allocateTyped(Space::Private, name, held, Fill::Lost);
        api_.poke(address,
                  api_.arithmetic().convert(element.term, api_.scalarType(element.type),
                                            api_.scalarType(held)),
                  api_.scalarType(held));
      }
      if (wanted->isReferenceType())
        api_.poke(place, address, PointerType);
      else
        api_.copyContents(place, address, api_.constant(api_.sizeOf(held)));
    }
  }

  /// An element as a parameter takes it: itself for a reference, and otherwise a copy.
  Argument elementFor(QualType parameter, StringRef name, const Position *range) {
    const QualType type = parameter.getNonReferenceType().getUnqualifiedType();
    const Term index = api_.groupId(0);
    if (range && range->kind == Kind::Counting) return {range->at + index, range->element};
    if (!range || !range->isInMemory()) {
      const Term own = api_.allocateTyped(Space::Private, name, type, Fill::Lost);
      if (range && range->kind == Kind::Zip) fillTuple(own, type, name, *range);
      return {own, type, true};
    }
    const Term address = range->at + index * range->step(api_);
    const bool isAlike = api_.context().hasSameUnqualifiedType(type, range->element);
    if (isAlike && parameter->isReferenceType()) return {address, type, true};
    if (ApiContext::isScalar(range->element) && ApiContext::isScalar(type))
      return {api_.load(address, api_.scalarType(range->element)), range->element};
    if (!isAlike) api_.gap(Conversion, false);
    const Term copy = api_.allocateTyped(Space::Private, name, type, Fill::Lost);
    if (isAlike) api_.copy(copy, address, api_.constant(range->step(api_)));
    return {copy, type, true};
  }

  void apply(const Functor &functor, bool takesElements, bool storesResult) {
    std::vector<const Position *> inputs;
    const Position position{Kind::Counting, api_.constant(0), api_.context().LongTy};
    if (call_.name == "tabulate") inputs.push_back(&position);
    for (const Range &range : ranges_)
      if (reads(range.use)) inputs.push_back(&range);
    if (functor.unzips) {
      const Position &zip = ranges_[0];
      inputs.clear();
      for (const Position &part : zip.parts) inputs.push_back(&part);
    }
    const std::vector<const CXXMethodDecl *> bodies = ApiContext::callOperators(functor.type);
    if (bodies.size() > 1) api_.gap("a functor with several call operators", false);
    const CXXMethodDecl &body = *bodies[0];
    // A predicate is given the stencil, which comes last.
    const std::size_t count = body.getNumParams();
    std::vector<Argument> arguments;
    for (unsigned index = 0; index < count; ++index)
      arguments.push_back(
          elementFor(body.getParamDecl(index)->getType(), body.getParamDecl(index)->getName(),
                     takesElements && count <= inputs.size() ? inputs[inputs.size() - count + index]
                                                             : nullptr));
    const Term own = api_.temporary(functor.type);
    api_.copyContents(own, functor.term, api_.constant(api_.sizeOf(functor.type)));
    const Term value = api_.enter(body, own, arguments);
    if (!storesResult || ranges_.back().use != Use::Writes) return;
    api_.setLocation(call_.expression->getBeginLoc());
    const bool isWhole = value && ranges_.back().kind != Kind::Zip;
    for (const Position &output : ranges_.back().movedBy(api_, api_.groupId(0)).leaves())
      if (output.isInMemory())
        api_.touch(output.at, api_.constant(output.step(api_)), AccessKind::Write,
                   isWhole ? value : api_.lost(IntType));
  }

  Outcome result() {
    if (call_.resultType->isVoidType()) return Done;
    Position end = ranges_.back();
    if (algorithm_.result == Result::EndOfLast) return give(call_, end.movedBy(api_, count_));
    // One that gives an iterator gives one within the range that it searched or filled.
    if (algorithm_.outputs == 0) end = ranges_.front();
    const QualType given = call_.arguments[policy_.isOnDevice ? 1 : 0].type;
    if (end.kind != Kind::Nowhere &&
        (algorithm_.outputs == 1 || api_.context().hasSameUnqualifiedType(given, call_.resultType)))
      return give(call_, end.movedBy(api_, minimum(api_.lost(UnsignedType), count_)));
    if (call_.result)
      api_.setContents(call_.result, api_.constant(api_.sizeOf(call_.resultType)), Fill::Lost);
    return call_.result ? Done : api_.lost(api_.scalarType(call_.resultType));
  }

  Call &call_;
  ApiContext &api_;
  const Algorithm &algorithm_;
  Policy policy_;
  Term count_;
  std::vector<Range> ranges_;
  /// The memory of those, with zips taken apart.
  std::vector<Range> arrays_;
  std::vector<Functor> functors_;
};

} // namespace

void addAlgorithms(ApiContext &api) {
  for (const Algorithm &algorithm : Algorithms)
    for (const StringRef name : llvm::split(algorithm.names, ' '))
      api.on(("thrust::" + name).str(),
             [&algorithm](Call &call) {
               return call.expression ? Application(call, algorithm).run() : std::nullopt;
             },
             Relevance::Relevant);
  api.on("thrust::make_zip_function thrust::zip_function::(constructor)",
         [](Call &call) -> Outcome {
           if (!call.result || call.size() != 1 || !call.arguments[0].isAddress) return {};
           call.api.copyContents(call.result, call.arguments[0].term,
                                 call.api.constant(call.api.sizeOf(call.arguments[0].type)));
           return Done;
         });
  api.on("thrust::*", [](Call &call) -> Outcome {
    if (call.name != "on" || !call.result || call.size() != 1) return {};
    call.api.poke(call.result,
                  call.arguments[0].type->isPointerType()
                      ? call.value(0)
                      : call.api.peek(call.address(0), PointerType),
                  PointerType);
    return Done;
  });
}

} // namespace hetcheck::thrust
