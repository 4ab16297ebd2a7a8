#include "Texts.h"

namespace hetcheck::opencl {
using namespace clang;
namespace {

std::string membersOf(StringRef type, std::initializer_list<StringRef> members) {
  std::string names;
  for (const StringRef member : members) names += (type + "::" + member + " ").str();
  return names;
}

bool isString(StringRef className) {
  return className == "std::basic_string" || className == "std::basic_string_view";
}

Text numberText(Term value) {
  return value.isConstant() ? Text(toString(value.value())) : Text::unknown();
}

} // namespace

Text::Text(const StringLiteral &literal)
    : pieces_{{literal.getBytes().split('\0').first.str(), &literal}} {}

Text Text::ofFile(const std::string &path) {
  Text text("\n#include \"" + path + "\"\n");
  text.pieces_.front().file = path;
  return text;
}

bool Text::hasFile() const {
  return llvm::any_of(pieces_, [](const Piece &piece) { return !piece.file.empty(); });
}

Text Text::filledWith(const Text &other) const {
  const std::size_t first = str().find(Hole);
  return (slice(0, first) += other) += slice(str().rfind(Hole) + 1);
}

Text &Text::operator+=(const Text &other) {
  llvm::append_range(pieces_, other.pieces_);
  return *this;
}

Text Text::slice(std::size_t start, std::size_t length) const {
  Text result;
  for (const Piece &piece : pieces_) {
    const std::size_t skipped = std::min(start, piece.characters.size());
    std::string kept = piece.characters.substr(skipped, length);
    start -= skipped;
    length -= kept.size();
    if (!kept.empty())
      result.pieces_.push_back(
          {std::move(kept), piece.literal, piece.offset + skipped, piece.file});
  }
  return result;
}

Text Text::cutTo(Term length) const {
  if (!length.isConstant() || length.value() < 0 || !isComplete() || hasFile()) return *this;
  return slice(0, static_cast<std::size_t>(length.value()));
}

std::string Text::str() const {
  std::string all;
  for (const Piece &piece : pieces_) all += piece.characters;
  return all;
}

bool Text::isComplete() const {
  return llvm::none_of(
      pieces_, [](const Piece &piece) { return StringRef(piece.characters).contains(Hole); });
}

Texts::Texts(ApiContext &api) : api_(api) {
  addCStrings();
  addStrings();
  addStreams();
  addFiles();
}

std::optional<Text> Texts::storedAt(Term address) {
  const auto found = texts_.find(assuming(api_.peek(address), api_.guard()));
  return found == texts_.end() ? std::nullopt : std::optional(found->second);
}

void Texts::store(Term address, Text text) {
  const Term symbol = api_.unknowns().symbol("text", WordType.range(), trait::HostLost);
  texts_.emplace(symbol, std::move(text));
  api_.poke(address, symbol);
}

// Writing at the end of a text appends to it.
void Texts::storeInBuffer(Term address, const Text &text) {
  const ObjectId object = api_.objectIdOf(address);
  const Term start = api_.constant(baseOf(object));
  const Term offset = address - start;
  std::optional<Text> before = object == 0 || offset.is(0) ? std::nullopt : storedAt(start);
  const auto length = before ? Int(before->str().size()) : 0;
  if (before && offset.range().low <= length) {
    if (!offset.is(length) && before->isComplete()) before = Text::unknown();
    return store(start, *before += text);
  }
  if (offset.is(0)) api_.setContents(address, {}, Fill::Lost);
  store(address, text);
}

Text Texts::at(Term address) {
  address = assuming(address, api_.guard());
  if (address.is(0)) return {};
  const ObjectId object = api_.objectIdOf(address);
  if (object == 0) return Text::unknown();
  if (const auto read = files_.find(object);
      read != files_.end() && address.is(baseOf(object)) && !storedAt(address))
    return read->second;
  if (std::optional<Text> stored = storedAt(address)) return *stored;
  const std::optional<std::string> characters = api_.textAt(address);
  const Term offset = address - baseOf(object);
  // The characters of a long literal are not kept in memory.
  if (const StringLiteral *literal = api_.literalAt(address);
      literal && offset.isConstant() && offset.value() >= 0) {
    Text text = Text(*literal).slice(static_cast<std::size_t>(offset.value()));
    const bool isLost = api_.peek(address, BoolType).has(trait::HostLost);
    if (characters ? *characters == text.str() : !isLost) return text;
  }
  return characters ? Text(*characters) : Text::unknown();
}

Text Texts::of(const Call &call, std::size_t index) {
  if (index >= call.size()) return Text::unknown();
  const Argument &argument = call.arguments[index];
  if (isString(call.className(index))) return storedAt(argument.term).value_or(Text::unknown());
  if (argument.type->isPointerType() && argument.type->getPointeeType()->isCharType())
    return at(call.value(index));
  if (argument.type->isCharType() && call.value(index).isConstant())
    return Text(std::string(1, static_cast<char>(call.value(index).value())));
  return Text::unknown();
}

Text Texts::format(const Call &call, std::size_t index) {
  const Text pattern = at(call.value(index));
  const std::string characters = pattern.str();
  Text result;
  for (std::size_t position = 0;;) {
    const std::size_t start = characters.find('%', position);
    result += pattern.slice(position, start - position);
    if (start == std::string::npos) return result;
    const std::size_t end = characters.find_first_not_of("lhzjt", start + 1);
    const char conversion = end == std::string::npos ? '\0' : characters[end];
    if (conversion == '%')
      result += Text("%");
    else if (conversion == 's' || conversion == 'c')
      result += of(call, ++index);
    else if (StringRef("diu").contains(conversion))
      result += numberText(call.value(++index));
    else
      return result += Text::unknown();
    position = end + 1;
  }
}

Term Texts::lengthOf(const Text &text, ScalarType type) {
  return text.isComplete() && !text.hasFile() ? api_.constant(Int(text.str().size()))
                                              : api_.lost(type);
}

void Texts::addCStrings() {
  api_.on("sprintf snprintf", [this](Call &call) {
    const Text text = format(call, call.name == "sprintf" ? 1 : 2);
    storeInBuffer(call.value(0), text);
    return lengthOf(text, IntType);
  });
  api_.on("strcpy strcat strncat", [this](Call &call) {
    Text text = call.name == "strcpy" ? Text() : at(call.value(0));
    storeInBuffer(call.value(0), text += at(call.value(1)));
    return call.value(0);
  });
  api_.on("strlen", [this](Call &call) { return lengthOf(at(call.value(0)), WordType); });
}

void Texts::addStrings() {
  const auto on = [&](std::initializer_list<StringRef> members, const Handler &handler) {
    api_.on(membersOf("std::basic_string", members) + membersOf("std::basic_string_view", members),
            handler);
  };
  const auto own = [this](const Call &call) {
    return storedAt(call.self).value_or(Text::unknown());
  };
  on({"(constructor)", "operator=", "assign", "operator+=", "append"},
     [this, own](Call &call) -> Outcome {
       const std::size_t given = call.size() - (call.find("std::allocator") ? 1 : 0);
       if (const std::optional<Text> file = given == 2 && call.arguments[0].isAddress && call.self
                                                ? fileBehind(call.address(0))
                                                : std::nullopt) {
         store(call.self, call.name == "append" ? own(call) += *file : *file);
         return call.self;
       }
       const bool isCounted = given == 2 && call.arguments[0].type->isPointerType() &&
                              call.arguments[1].type->isIntegerType();
       if ((given > 1 && !isCounted) || !call.self) return {};
       Text text = call.name == "operator+=" || call.name == "append" ? own(call) : Text();
       if (given > 0) text += isCounted ? of(call, 0).cutTo(call.value(1)) : of(call, 0);
       store(call.self, std::move(text));
       return call.self;
     });
  on({"operator+"}, [this](Call &call) -> Outcome {
    if (!call.result) return {};
    store(call.result, of(call, 0) += of(call, 1));
    return Done;
  });
  on({"c_str", "data"}, [this](Call &call) -> Outcome {
    const std::optional<Text> text = storedAt(call.self);
    if (!text) return {};
    const Term characters = api_.allocate(Space::Pageable, "string", {}, Fill::Lost);
    store(characters, *text);
    return characters;
  });
  on({"size", "length"}, [this, own](Call &call) { return lengthOf(own(call), WordType); });
  api_.on("std::to_string", [this](Call &call) -> Outcome {
    if (!call.result || call.size() != 1 || !call.arguments[0].type->isIntegerType()) return {};
    store(call.result, numberText(call.value(0)));
    return Done;
  });
}

void Texts::addStreams() {
  const auto on = [&](StringRef member, const Handler &handler) {
    api_.on(membersOf("std::basic_ostringstream", {member}) +
                membersOf("std::basic_stringstream", {member}) +
                membersOf("std::basic_ostream", {member}),
            handler);
  };
  on("(constructor)", [this](Call &call) -> Outcome {
    if (call.size() > 0) return {};
    streams_[api_.objectIdOf(call.self)] = call.self;
    store(call.self, {});
    return Done;
  });
  on("operator<<", [this](Call &call) -> Outcome {
    const Term stream = call.self ? call.self : call.address(0);
    const auto found = streams_.find(api_.objectIdOf(stream));
    if (found == streams_.end()) return {};
    const std::size_t last = call.size() - 1;
    const QualType type = call.arguments[last].type;
    const FunctionDecl *manipulator =
        type->isFunctionPointerType() ? api_.functionAt(call.value(last)) : nullptr;
    Text text = storedAt(found->second).value_or(Text::unknown());
    if (const std::optional<Text> file =
            type->isPointerType() ? fileBehind(call.value(last)) : std::nullopt)
      text += *file;
    else if (manipulator && api_.nameOf(*manipulator) == "std::endl")
      text += Text("\n");
    else if (type->isIntegerType() && !type->isCharType())
      text += numberText(call.value(last));
    else
      text += of(call, last);
    store(found->second, std::move(text));
    return stream;
  });
  on("str", [this](Call &call) -> Outcome {
    if (!call.result) return {};
    store(call.result, storedAt(call.self).value_or(Text::unknown()));
    return Done;
  });
}

} // namespace hetcheck::opencl
