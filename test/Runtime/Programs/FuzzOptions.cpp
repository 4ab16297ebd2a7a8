// A libFuzzer target for HETCHECK_OPTIONS.
#include "Launch/Options.h"

#include <cstdlib>

using namespace hetcheck::runtime;

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  const std::string_view text(data, size);
  Options options;
  const auto error = parseOptions(text, options);
  bool holds = (!error || !error->empty()) && options.exitCode >= 0 && options.exitCode <= 255;
  for (const hetcheck_shape &shape : options.shapes)
    holds &=
        sizeOf(shape) != 0 && sizeOf(shape) / shape.z / shape.y / shape.x == shape.element_size;

  Options spelt;
  if (!text.empty()) holds &= !parseOptions(spellOption("log", text), spelt) && spelt.log == text;
  if (!holds) std::abort();
  return 0;
}
