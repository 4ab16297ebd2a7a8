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

Term allocateBytes(Evaluator &evaluator, Term size, Fill fill) {
  const Term address = evaluator.allocate(evaluator.launch() ? Space::Private : Space::Pageable,
                                          "the allocation", size, fill);
  evaluator.objectOf(address)->elementSize = size ? size.tag().unitBytes : 0;
  return address;
}

void addHeap(Evaluator &evaluator) {
  evaluator.on(spellings("malloc valloc alloca"), [](Call &call) {
    return allocateBytes(call.evaluator, call.value(0), Fill::Undefined);
  });
  evaluator.on(spellings("aligned_alloc memalign"), [](Call &call) {
    return allocateBytes(call.evaluator, call.value(1), Fill::Undefined);
  });
  evaluator.on(spellings("calloc"), [](Call &call) {
    const Term size = call.evaluator.arithmetic().binary(Operator::Multiply, call.value(0),
                                                         call.value(1), WordType);
    return allocateBytes(call.evaluator, size, Fill::Zero);
  });
  evaluator.on("posix_memalign", [](Call &call) {
    call.evaluator.store(call.value(0), PointerType,
                         allocateBytes(call.evaluator, call.value(2), Fill::Undefined));
    return call.evaluator.constant(0);
  });
  evaluator.on(spellings("realloc"), [](Call &call) {
    Evaluator &evaluator = call.evaluator;
    const Term old = call.value(0);
    const Term address = allocateBytes(evaluator, call.value(1), Fill::Undefined);
    if (!old.is(0)) evaluator.copyContents(address, old, call.value(1));
    evaluator.release(old, HostUse::Kind::Free);
    return address;
  });
  evaluator.on(spellings("free"), [](Call &call) -> Outcome {
    if (call.size() != 1) return {};
    call.evaluator.release(call.value(0), HostUse::Kind::Free);
    return Done;
  });
}

void addBytes(Evaluator &evaluator) {
  evaluator.on(spellings("memcpy memmove") + "__builtin___memcpy_chk", [](Call &call) {
    call.evaluator.copy(call.value(0), call.value(1), call.value(2));
    return call.value(0);
  });
  evaluator.on(spellings("memset bzero") + "__builtin___memset_chk", [](Call &call) {
    Evaluator &evaluator = call.evaluator;
    const Term byte = call.size() == 2 ? evaluator.constant(0) : call.value(1);
    const Term size = call.value(call.size() == 2 ? 1 : 2);
    evaluator.touch(call.value(0), size, AccessKind::Write, byte);
    const MemoryObject *object = evaluator.objectOf(call.value(0));
    if (!evaluator.launch() || (object && object->space == Space::Private))
      evaluator.setContents(call.value(0), size, byte.is(0) ? Fill::Zero : Fill::Lost);
    return call.value(0);
  });
  evaluator.on(spellings("memcmp"), [](Call &call) {
    for (const std::size_t side : {0, 1})
      call.evaluator.touch(call.value(side), call.value(2), AccessKind::Read);
    return call.evaluator.lost(IntType);
  });
  evaluator.on(spellings("strlen"), [](Call &call) {
    const std::optional<std::string> text = call.evaluator.textAt(call.value(0));
    return text ? call.evaluator.constant(Int(text->size())) : call.evaluator.lost(WordType);
  });
  evaluator.on(spellings("strcmp"), [](Call &call) {
    const std::optional<std::string> first = call.evaluator.textAt(call.value(0));
    const std::optional<std::string> second = call.evaluator.textAt(call.value(1));
    return first && second ? call.evaluator.constant(first->compare(*second))
                           : call.evaluator.lost(IntType);
  });
}

/// A number that the program's user chooses.
Term chosenNumber(Evaluator &evaluator, QualType type) {
  const ScalarType scalar = evaluator.scalarType(type);
  if (const PinnedInputs *pinned = evaluator.pinned())
    return scalar.isReal() ? evaluator.arithmetic().real(double(pinned->number))
                           : evaluator.constant(pinned->number);
  return evaluator.unknowns().dependingOn("input", scalar.range(), trait::Input,
                                          evaluator.varying());
}

void addInput(Evaluator &evaluator) {
  evaluator.on(spellings("atoi atol atoll atof strtol strtoul strtoll strtoull strtod strtof stoi "
                         "stol stoul stoll stoull stof stod"),
               [](Call &call) {
                 Evaluator &evaluator = call.evaluator;
                 if (call.size() > 1 && call.arguments[1].type->isPointerType())
                   evaluator.setContents(call.value(1), evaluator.constant(PointerType.bytes),
                                         Fill::Lost);
                 std::int64_t number = 0;
                 if (call.size() > 0 && call.arguments[0].type->isPointerType() &&
                     call.resultType->isIntegerType())
                   if (const std::optional<std::string> text = evaluator.textAt(call.value(0));
                       text && llvm::to_integer(*text, number, 10))
                     return evaluator.constant(number);
                 return chosenNumber(evaluator, call.resultType);
               });
  evaluator.on(spellings("rand random lrand48 drand48"), [](Call &call) {
    Evaluator &evaluator = call.evaluator;
    const Interval range =
        call.resultType->isIntegerType() ? Interval{0, IntType.range().high} : WordType.range();
    return evaluator.unknowns().dependingOn("random", range, trait::Data, evaluator.varying());
  });
  evaluator.on(spellings("fread"), [](Call &call) {
    const Term size = call.value(1) * call.value(2);
    call.evaluator.touch(call.value(0), size, AccessKind::Write);
    call.evaluator.setContents(call.value(0), size, Fill::Input);
    return call.value(2);
  });
}

/// A call that moves bytes between a file and the buffer at argument `index`, whose size follows.
Handler fileTransfer(std::size_t index, AccessKind kind) {
  return [=](Call &call) -> Outcome {
    if (call.size() < index + 2 || !call.arguments[index].type->isPointerType()) return {};
    const Term size = call.value(index + 1);
    call.evaluator.touch(call.value(index), size, kind);
    if (writes(kind)) call.evaluator.setContents(call.value(index), size, Fill::Input);
    return call.self ? call.self : size;
  };
}

/// The host reads at least the first character of each text, unless a format prints an address.
Outcome print(Call &call) {
  Evaluator &evaluator = call.evaluator;
  bool reads = !evaluator.launch();
  for (const Argument &argument : call.arguments) {
    if (!reads || argument.isAddress || !argument.type->isPointerType() ||
        !argument.type->getPointeeType()->isCharType())
      continue;
    evaluator.touch(argument.term, evaluator.constant(1), AccessKind::Read);
    const MemoryObject *object = evaluator.objectOf(argument.term);
    if (object && object->isConstant)
      reads = evaluator.textAt(argument.term).value_or("").find("%p") == std::string::npos;
  }
  return call.resultType->isVoidType() ? Term() : evaluator.lost(IntType);
}

void addOutput(Evaluator &evaluator) {
  evaluator.on("write pwrite send", fileTransfer(1, AccessKind::Read));
  evaluator.on("read pread recv", fileTransfer(1, AccessKind::Write));
  evaluator.on("std::basic_ostream::write", fileTransfer(0, AccessKind::Read));
  evaluator.on("std::basic_istream::read", fileTransfer(0, AccessKind::Write));
  evaluator.on(spellings("fwrite"), [](Call &call) {
    call.evaluator.touch(call.value(0), call.value(1) * call.value(2), AccessKind::Read);
    return call.value(2);
  });
  evaluator.on(spellings("printf fprintf vprintf puts fputs putchar fflush perror srand"), print);
}

} // namespace

void addCLibrary(Evaluator &evaluator) {
  addHeap(evaluator);
  addBytes(evaluator);
  addInput(evaluator);
  addOutput(evaluator);
}

} // namespace hetcheck
