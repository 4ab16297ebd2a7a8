// The C library: the heap, blocks of bytes, input and output.
#include "Standard.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The names, each also in namespace std and as a built-in function.
std::string spellings(StringRef names) {
  std::string all;
  for (const StringRef name : llvm::split(names, ' '))
    all += (name + " std::" + name + " __builtin_" + name + " ").str();
  return all;
}

Term allocateBytes(ApiContext &api, Term size, Fill fill) {
  const Term address = api.allocateOnHeap("the allocation", size, fill);
  api.objectOf(address)->elementSize = size ? size.tag().unitBytes : 0;
  return address;
}

void addHeap(ApiContext &api) {
  api.on(spellings("malloc valloc alloca"),
         [](Call &call) { return allocateBytes(call.api, call.value(0), Fill::Undefined); });
  api.on(spellings("aligned_alloc memalign"),
         [](Call &call) { return allocateBytes(call.api, call.value(1), Fill::Undefined); });
  api.on(spellings("calloc"), [](Call &call) {
    const Term size =
        call.api.arithmetic().binary(Operator::Multiply, call.value(0), call.value(1), WordType);
    return allocateBytes(call.api, size, Fill::Zero);
  });
  api.on("posix_memalign", [](Call &call) {
    call.api.store(call.value(0), PointerType,
                   allocateBytes(call.api, call.value(2), Fill::Undefined));
    return call.api.constant(0);
  });
  api.on("mmap mmap64", [](Call &call) -> Outcome {
    constexpr std::size_t File = 4;
    if (call.size() <= File || !call.value(File).is(-1)) return {};
    return allocateBytes(call.api, call.value(1), Fill::Zero);
  });
  api.on(spellings("realloc"), [](Call &call) {
    ApiContext &api = call.api;
    const Term old = call.value(0);
    const Term address = allocateBytes(api, call.value(1), Fill::Undefined);
    if (!old.is(0)) api.copyContents(address, old, call.value(1));
    api.release(old, HostUse::Kind::Free);
    return address;
  });
  api.on(spellings("free"), [](Call &call) -> Outcome {
    if (call.size() != 1) return {};
    call.api.release(call.value(0), HostUse::Kind::Free);
    return Done;
  });
}

void addBytes(ApiContext &api) {
  api.on(spellings("memcpy memmove") + "__builtin___memcpy_chk", [](Call &call) {
    call.api.copy(call.value(0), call.value(1), call.value(2));
    return call.value(0);
  });
  api.on(spellings("memset bzero") + "__builtin___memset_chk", [](Call &call) {
    ApiContext &api = call.api;
    const Term byte = call.size() == 2 ? api.constant(0) : call.value(1);
    const Term size = call.value(call.size() == 2 ? 1 : 2);
    api.touch(call.value(0), size, AccessKind::Write, byte);
    const MemoryObject *object = api.objectOf(call.value(0));
    if (!api.launch() || (object && object->space == Space::Private))
      api.setContents(call.value(0), size, byte.is(0) ? Fill::Zero : Fill::Lost);
    return call.value(0);
  });
  api.on(spellings("memcmp"), [](Call &call) {
    for (const std::size_t side : {0, 1})
      call.api.touch(call.value(side), call.value(2), AccessKind::Read);
    return call.api.lost(IntType);
  });
  api.on(spellings("strlen"), [](Call &call) {
    const std::optional<std::string> text = call.api.textAt(call.value(0));
    return text ? call.api.constant(Int(text->size())) : call.api.lost(WordType);
  });
  api.on(spellings("strcmp"), [](Call &call) {
    const std::optional<std::string> first = call.api.textAt(call.value(0));
    const std::optional<std::string> second = call.api.textAt(call.value(1));
    return first && second ? call.api.constant(first->compare(*second)) : call.api.lost(IntType);
  });
}

/// A number that the program's user chooses.
Term chosenNumber(ApiContext &api, QualType type) {
  const ScalarType scalar = api.scalarType(type);
  if (const PinnedInputs *pinned = api.pinned())
    return scalar.isReal() ? api.arithmetic().real(double(pinned->number))
                           : api.constant(pinned->number);
  return api.unknowns().dependingOn("input", scalar.range(), trait::Input, api.varying());
}

bool isNumber(QualType type) { return type->isArithmeticType() && !type->isAnyCharacterType(); }

//   int rows, columns;
//   fscanf(file, "%d %d", &rows, &columns);
Outcome scan(Call &call) {
  ApiContext &api = call.api;
  const bool hasText = call.name == "sscanf" && api.textAt(call.value(0));
  if (api.launch() || api.pinned() || hasText) return {};
  for (const Argument &argument : llvm::drop_begin(call.arguments, call.callee->getNumParams())) {
    const QualType type = argument.type->getPointeeType();
    if (type.isNull()) continue;
    if (isNumber(type))
      api.store(argument.term, api.scalarType(type), chosenNumber(api, type));
    else
      api.setContents(argument.term, {}, Fill::Lost);
  }
  return api.lost(IntType);
}

//   std::ifstream file(path);
//   file >> rows >> columns;
Outcome extract(Call &call) {
  ApiContext &api = call.api;
  if (api.pinned() || !call.self || call.size() != 1 || !call.arguments[0].isAddress ||
      !isNumber(call.arguments[0].type))
    return {};
  const Argument &number = call.arguments[0];
  api.store(number.term, api.scalarType(number.type), chosenNumber(api, number.type));
  return call.self;
}

/// What has been read from the entries of tables of texts: by address, first character and type.
struct ParsedNumbers : std::map<std::tuple<std::uint32_t, std::uint32_t, ScalarType>, Term> {};

Outcome parseNumber(Call &call) {
  ApiContext &api = call.api;
  if (call.size() > 1 && call.arguments[1].type->isPointerType())
    api.setContents(call.value(1), api.constant(PointerType.bytes), Fill::Lost);
  if (call.size() == 0 || !call.arguments[0].type->isPointerType() ||
      !call.resultType->isIntegerType())
    return chosenNumber(api, call.resultType);
  std::int64_t number = 0;
  if (const std::optional<std::string> text = api.textAt(call.value(0));
      text && llvm::to_integer(*text, number, 10))
    return api.constant(number);
  const Expr *source = call.arguments[0].expression;
  if (!source || !isa<ArraySubscriptExpr>(source->IgnoreParenImpCasts()) || !api.varying().empty())
    return chosenNumber(api, call.resultType);
  //   const int rows = atoi(argv[1]);
  //   const int columns = atoi(argv[1]);
  Term &known = api.shared<ParsedNumbers>()[{
      call.value(0).id(), api.peek(call.value(0), BoolType).id(), api.scalarType(call.resultType)}];
  return known ? known : known = chosenNumber(api, call.resultType);
}

/// How much of `count` a read gets: all, unless a loop goes on reading.
///   while ((got = fread(chunk, 1, sizeof chunk, file)) > 0)
///     count<<<1, 256>>>(copy, got);
Term amountRead(ApiContext &api, Term count) {
  if (api.launch() || api.varying().empty()) return count;
  const Term missing =
      api.unknowns().dependingOn("lost", {0, IntType.range().high}, trait::HostLost, api.varying());
  return maximum(count - missing, api.constant(0));
}

void addInput(ApiContext &api) {
  api.on(spellings("scanf fscanf sscanf"), scan);
  api.on("std::basic_istream::operator>>", extract);
  api.on(spellings("atoi atol atoll atof strtol strtoul strtoll strtoull strtod strtof stoi "
                   "stol stoul stoll stoull stof stod"),
         [](Call &call) {
           if (call.name.starts_with("sto")) call.api.mayThrow(*call.callee);
           return parseNumber(call);
         });
  api.on(spellings("rand random lrand48 drand48"), [](Call &call) {
    ApiContext &api = call.api;
    const Interval range =
        call.resultType->isIntegerType() ? Interval{0, IntType.range().high} : WordType.range();
    return api.unknowns().dependingOn("random", range, trait::Data, api.varying());
  });
  api.on(spellings("fread"), [](Call &call) {
    const Term size = call.value(1) * call.value(2);
    call.api.touch(call.value(0), size, AccessKind::Write);
    call.api.setContents(call.value(0), size, Fill::Input);
    return amountRead(call.api, call.value(2));
  });
}

/// A call that moves bytes between a file and the buffer at argument `index`, whose size follows.
Handler fileTransfer(std::size_t index, AccessKind kind) {
  return [=](Call &call) -> Outcome {
    if (call.size() < index + 2 || !call.arguments[index].type->isPointerType()) return {};
    const Term size = call.value(index + 1);
    call.api.touch(call.value(index), size, kind);
    if (writes(kind)) call.api.setContents(call.value(index), size, Fill::Input);
    if (call.self) return call.self;
    return writes(kind) ? amountRead(call.api, size) : size;
  };
}

/// The host reads at least the first character of each text, unless a format prints an address.
Outcome print(Call &call) {
  ApiContext &api = call.api;
  api.notePrint();
  bool reads = !api.launch();
  for (const Argument &argument : call.arguments) {
    if (!reads || argument.isAddress || !argument.type->isPointerType() ||
        !argument.type->getPointeeType()->isCharType())
      continue;
    api.touch(argument.term, api.constant(1), AccessKind::Read);
    const MemoryObject *object = api.objectOf(argument.term);
    if (object && object->isConstant)
      reads = api.textAt(argument.term).value_or("").find("%p") == std::string::npos;
  }
  return call.resultType->isVoidType() ? Term() : api.lost(IntType);
}

void addOutput(ApiContext &api) {
  api.on("write pwrite send", fileTransfer(1, AccessKind::Read));
  api.on("read pread recv", fileTransfer(1, AccessKind::Write));
  api.on("std::basic_ostream::write", fileTransfer(0, AccessKind::Read));
  api.on("std::basic_istream::read", fileTransfer(0, AccessKind::Write));
  api.on(spellings("fwrite"), [](Call &call) {
    call.api.touch(call.value(0), call.value(1) * call.value(2), AccessKind::Read);
    return call.value(2);
  });
  api.on(spellings("printf fprintf vprintf puts fputs putchar fflush perror srand"), print);
}

} // namespace

void addCLibrary(ApiContext &api) {
  addHeap(api);
  addBytes(api);
  addInput(api);
  addOutput(api);
}

} // namespace hetcheck
