// getopt and its like: with no arguments a program keeps its defaults.
#include "Standard.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The address of a variable of the C library; null if it is not declared.
Term addressOfGlobal(ApiContext &api, StringRef name) {
  ASTContext &context = api.context();
  const auto *variable =
      context.getTranslationUnitDecl()->lookup(&context.Idents.get(name)).find_first<VarDecl>();
  return variable ? api.addressOf(*variable) : Term();
}

//   const option names[] = {{"verbose", no_argument, &isVerbose, 1}, {}};
//   getopt_long(argc, argv, "", names, nullptr);
void loseFlags(ApiContext &api, Term table) {
  constexpr Int MaxOptions = 256, EntrySize = 32, FlagField = 16;
  for (Int index = 0; index < MaxOptions; ++index) {
    const Term entry = table + index * EntrySize;
    const Term name = api.peek(entry, PointerType);
    if (name.is(0) || !name.isConstant()) return;
    if (const Term flag = api.peek(entry + FlagField, PointerType); !flag.is(0))
      api.setContents(flag, api.constant(IntType.bytes), Fill::Lost);
  }
}

//   int size = 1024;
//   while ((option = getopt(argc, argv, "n:")) != -1) if (option == 'n') size = atoi(optarg);
Outcome nextOption(Call &call) {
  ApiContext &api = call.api;
  if (call.size() < 3 || api.launch()) return {};
  constexpr std::size_t LongOptions = 3, LongIndex = 4;
  if (call.size() > LongIndex && !call.value(LongIndex).is(0))
    api.setContents(call.value(LongIndex), api.constant(IntType.bytes), Fill::Input);
  const Term hasArguments = lt(api.constant(1), call.value(0));
  const auto chosen = [&](std::string_view name, Interval range) {
    return api.unknowns().dependingOn(name, range, trait::Input, api.varying());
  };
  constexpr Interval Codes{-1, 1 << 16};
  if (const Term next = addressOfGlobal(api, "optind"))
    api.poke(next, minimum(chosen("optind", {1, Codes.high}), call.value(0)), IntType);
  if (const Term text = addressOfGlobal(api, "optarg"))
    api.poke(text, api.lostOrNull(), PointerType);
  if (call.size() > LongOptions)
    api.branch(hasArguments, [&] { loseFlags(api, call.value(LongOptions)); });
  return ite(hasArguments, chosen("option", Codes), api.constant(-1));
}

} // namespace

void addOptionParsers(ApiContext &api) {
  api.on("getopt getopt_long getopt_long_only", nextOption);
}

} // namespace hetcheck
