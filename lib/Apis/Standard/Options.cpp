// getopt and its like: with no arguments a program keeps its defaults.
#include "Standard.h"

namespace hetcheck {

//   int size = 1024;
//   while ((option = getopt(argc, argv, "n:")) != -1) if (option == 'n') size = atoi(optarg);
void addOptionParsers(ApiContext &api) {
  api.on("getopt getopt_long getopt_long_only", [](Call &call) -> Outcome {
    ApiContext &api = call.api;
    if (call.size() < 3 || api.launch()) return {};
    constexpr std::size_t LongIndex = 4;
    if (call.size() > LongIndex && !call.value(LongIndex).is(0))
      api.setContents(call.value(LongIndex), api.constant(IntType.bytes), Fill::Input);
    constexpr Interval Codes{-1, 1 << 16};
    return ite(lt(api.constant(1), call.value(0)),
               api.unknowns().dependingOn("option", Codes, trait::Input, api.varying()),
               api.constant(-1));
  });
}

} // namespace hetcheck
