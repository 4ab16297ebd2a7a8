// Maps and sets. Whatever its real layout, the first word of one holds the address of its entries,
// in the order of their insertion, and the second their number. A call that needs a key which is
// not known is left to the default, which loses the container.
#include "Standard.h"

#include <llvm/Support/MathExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The word of a std::string that holds the number of its text, if that is known.
constexpr Int TextWord = Int(3) * WordType.bytes;

struct TextNumbers : std::map<std::string, Int> {};

/// Null unless each character is known.
Term numberOfText(ApiContext &api, const Argument &text) {
  const QualType pointee =
      text.type->isArrayType() ? ApiContext::elementOf(text.type) : text.type->getPointeeType();
  if (pointee.isNull() || !pointee->isCharType()) return {};
  const std::optional<std::string> characters = api.textAt(pointerIn(api, text));
  if (!characters) return {};
  auto &numbers = api.shared<TextNumbers>();
  return api.constant(numbers.try_emplace(*characters, numbers.size() + 1).first->second);
}

Outcome constructString(Call &call) {
  ApiContext &api = call.api;
  const bool isText =
      call.size() == 1 || (call.size() == 2 && call.className(1) == "std::allocator");
  const Term number = isText && !api.launch() ? numberOfText(api, call.arguments[0]) : Term();
  if (!number) return {};
  api.setContents(call.self, api.constant(api.sizeOf(call.selfType)), Fill::Lost);
  api.poke(call.self + TextWord, number);
  return Done;
}

class Map {
public:
  explicit Map(Call &call)
      : call_(call), api_(call.api), key_(ApiContext::typeArgument(call.selfType, 0)),
        value_(api_.className(call.selfType).ends_with("map")
                   ? ApiContext::typeArgument(call.selfType, 1)
                   : QualType()) {
    const auto alignment = [&](QualType type) {
      return api_.context().getTypeAlignInChars(type).getQuantity();
    };
    size_ = api_.sizeOf(key_);
    if (value_.isNull()) return;
    valueOffset_ = std::int64_t(llvm::alignTo(size_, alignment(value_)));
    size_ = std::int64_t(llvm::alignTo(valueOffset_ + api_.sizeOf(value_),
                                       std::max(alignment(key_), alignment(value_))));
  }

  Outcome run() {
    const StringRef name = call_.name;
    if (name == "(constructor)" || name == "(copy)" || name == "(assign)") return construct();
    if (name == "size") return count();
    if (name == "empty") return negation(count());
    if (name == "reserve") return Done;
    if (name == "(destructor)" || name == "clear") return clear(), Done;
    if (name == "end" || name == "cend") return giveIterator(call_.result, at(count()));
    if (name == "begin" || name == "cbegin")
      return isInOrder() ? giveIterator(call_.result, data()) : giveUp();
    if (call_.size() == 0) return giveUp();
    if (name == "insert" || name == "emplace" || name == "try_emplace") return insert();
    const std::optional<Term> entry = find(call_.arguments[0]);
    if (!entry) return giveUp();
    if (name == "erase") return erase(*entry);
    if (name == "insert_or_assign" && *entry) {
      api_.destroy(*entry + valueOffset_, value_);
      constructElement(api_, *entry + valueOffset_, value_, std::span(call_.arguments).subspan(1));
    }
    if (name == "insert_or_assign") return insert();
    if (name == "count" || name == "contains") return api_.constant(bool(*entry));
    if (name == "find") return giveIterator(call_.result, *entry ? *entry : at(count()));
    if (name == "at" && *entry) return *entry + valueOffset_;
    if (name == "operator[]") return (*entry ? *entry : add(call_.arguments[0], {})) + valueOffset_;
    return giveUp();
  }

private:
  Term data() const { return api_.peek(call_.self, PointerType); }
  Term count() const { return api_.peek(call_.self + WordType.bytes); }
  Term at(Term index) const { return data() + index * size_; }
  bool isKnown() const {
    return data().isConstant() && count().isConstant() && count().value() <= MaxElements;
  }

  Outcome giveIterator(Term place, Term entry) {
    if (place) api_.poke(place, entry, PointerType);
    return Done;
  }

  /// The default hands out pointers that were lost, and these may be the map's.
  Outcome giveUp() {
    api_.expose(api_.reachableFrom(std::array{data()}));
    if (!value_.isNull() && call_.name != "count" && call_.name != "contains")
      api_.setContents(data(), {}, Fill::Lost);
    return std::nullopt;
  }

  /// A term that is equal for equal keys; null if there is none.
  Term identityOf(const Argument &key) {
    if (api_.className(key_) == "std::basic_string") {
      if (key.type->isRecordType() && api_.className(key.type) != "std::basic_string") return {};
      const Term number =
          key.type->isRecordType() ? api_.peek(key.term + TextWord) : numberOfText(api_, key);
      return number && number.isConstant() ? number : Term();
    }
    if (!ApiContext::isScalar(key_) || !ApiContext::isScalar(key.type) || key_->isFloatingType())
      return {};
    const ScalarType type = api_.scalarType(key.type);
    return api_.arithmetic().convert(key.isAddress ? api_.peek(key.term, type) : key.term, type,
                                     api_.scalarType(key_));
  }

  Term identityAt(Int index) { return identityOf({at(api_.constant(index)), key_, true}); }

  /// The address of the entry, null if there is none, and nothing if that is not known.
  std::optional<Term> find(const Argument &key) {
    const Term wanted = identityOf(key);
    if (!wanted || !isKnown()) return std::nullopt;
    for (Int index = 0; index < count().value(); ++index) {
      const Term other = identityAt(index);
      const Term isSame = other ? assuming(eq(wanted, other), api_.guard()) : Term();
      if (!isSame || !isSame.isConstant()) return std::nullopt;
      if (isSame.is(1)) return at(api_.constant(index));
    }
    return Term();
  }

  /// Whether the order of insertion is one that an iteration may have.
  bool isInOrder() {
    if (!isKnown()) return false;
    if (api_.className(call_.selfType).contains("unordered")) return true;
    if (api_.className(ApiContext::typeArgument(call_.selfType, value_.isNull() ? 1 : 2)) !=
        "std::less")
      return false;
    const auto textOf = [&](Term number) {
      return llvm::find_if(api_.shared<TextNumbers>(),
                           [&](const auto &entry) { return number.is(entry.second); })
          ->first;
    };
    for (Int index = 1; index < count().value(); ++index) {
      const Term first = identityAt(index - 1);
      const Term second = identityAt(index);
      if (!first || !second) return false;
      // Addresses may come in any order.
      if (key_->isRecordType() ? textOf(second) < textOf(first)
                               : !key_->isPointerType() && !lt(first, second).is(1))
        return false;
    }
    return true;
  }

  Term add(const Argument &key, std::span<const Argument> value) {
    const Term entry = at(count());
    api_.poke(call_.self + WordType.bytes, count() + 1);
    if (key_->isRecordType()) {
      const Term identity = identityOf(key);
      api_.setContents(entry, api_.constant(api_.sizeOf(key_)), Fill::Lost);
      api_.poke(entry + TextWord, identity);
    } else {
      constructElement(api_, entry, key_, {&key, 1});
    }
    if (!value_.isNull()) constructElement(api_, entry + valueOffset_, value_, value);
    return entry;
  }

  /// `parts` are a key and what makes its value, or a pair of the two. Returns the entry and
  /// whether it is new.
  std::optional<std::pair<Term, bool>> insert(std::vector<Argument> parts) {
    if (const Argument pair = parts[0];
        !value_.isNull() && api_.className(pair.type) == "std::pair") {
      const std::optional<Argument> first = api_.field(pair.term, pair.type, "first");
      std::optional<Argument> second = api_.field(pair.term, pair.type, "second");
      if (!first || !second) return std::nullopt;
      // A part of a temporary is moved from.
      second->expression = pair.expression;
      parts = {*first, *second};
    }
    const std::optional<Term> entry = find(parts[0]);
    if (!entry) return std::nullopt;
    return *entry ? std::pair(*entry, false)
                  : std::pair(add(parts[0], std::span(parts).subspan(1)), true);
  }

  Outcome insert() {
    const std::optional<Argument> flag =
        call_.result ? api_.field(call_.result, call_.resultType, "second") : std::nullopt;
    const auto entry =
        flag ? insert({call_.arguments.begin(), call_.arguments.end()}) : std::nullopt;
    if (!entry) return giveUp();
    api_.poke(flag->term, api_.constant(entry->second), BoolType);
    return giveIterator(call_.result, entry->first);
  }

  /// The others stay where they are, so only the first and the last can go.
  Outcome erase(Term entry) {
    if (!entry) return api_.constant(0);
    if (entry != data() && entry != at(count() - 1)) return giveUp();
    api_.destroy(entry + valueOffset_, value_.isNull() ? key_ : value_);
    api_.poke(call_.self + WordType.bytes, count() - 1);
    if (entry == data()) api_.poke(call_.self, entry + size_, PointerType);
    return api_.constant(1);
  }

  void makeEmpty(Term self) {
    api_.poke(self, api_.allocateOnHeap("the map", {}), PointerType);
    api_.poke(self + WordType.bytes, api_.constant(0));
  }

  Outcome construct() {
    const bool copies = call_.name != "(constructor)";
    const std::optional<Elements> list =
        call_.size() > 0 ? elementsOf(api_, call_.arguments[0]) : std::nullopt;
    if (call_.name == "(assign)") clear();
    makeEmpty(call_.self);
    if (copies && call_.callee->getParamDecl(0)->getType()->isRValueReferenceType()) {
      api_.copyContents(call_.self, call_.address(0), api_.constant(Int(2) * WordType.bytes));
      makeEmpty(call_.address(0));
      return call_.self;
    }
    if (call_.size() == 0) return Done;
    const Term first = copies ? api_.peek(call_.address(0), PointerType)
                       : list ? list->address
                              : Term();
    const Term length = copies ? api_.peek(call_.address(0) + WordType.bytes)
                        : list ? list->count
                               : Term();
    bool isFollowed = length && length.isConstant();
    for (Int index = 0; isFollowed && index < length.value(); ++index) {
      std::vector<Argument> parts{{first + index * size_, key_, true}};
      if (!value_.isNull()) parts.push_back({parts[0].term + valueOffset_, value_, true});
      isFollowed = insert(std::move(parts)).has_value();
    }
    if (isFollowed) return call_.self;
    if (first) api_.expose(api_.reachableFrom(std::array{first}));
    api_.setContents(call_.self, api_.constant(api_.sizeOf(call_.selfType)), Fill::Lost);
    return copies ? Outcome(call_.self) : std::nullopt;
  }

  void clear() {
    const QualType type = value_.isNull() ? key_ : value_;
    if (!isKnown()) api_.destroyAll(data(), type, {});
    for (Int index = 0; isKnown() && index < count().value(); ++index)
      api_.destroy(at(api_.constant(index)) + valueOffset_, type);
    if (call_.name == "clear") makeEmpty(call_.self);
  }

  Call &call_;
  ApiContext &api_;
  /// A set has no value.
  QualType key_, value_;
  std::int64_t valueOffset_ = 0, size_ = 0;
};

Outcome mapMember(Call &call) {
  const auto isComplete = [&](unsigned index) {
    const QualType type = ApiContext::typeArgument(call.selfType, index);
    return !type.isNull() && !type->isIncompleteType() && !type->containsErrors() &&
           !(type->isRecordType() && type->getAsRecordDecl()->isInvalidDecl());
  };
  if (!call.self || call.api.launch() || !isComplete(0) || !isComplete(1)) return {};
  return Map(call).run();
}

} // namespace

void addMaps(ApiContext &api) {
  for (const std::string name :
       {"std::map::", "std::unordered_map::", "std::set::", "std::unordered_set::"})
    for (const char *member : {"*", "(copy)", "(assign)", "(destructor)"})
      api.on(name + member, mapMember);
  api.on("std::basic_string::(constructor)", constructString);
}

} // namespace hetcheck
