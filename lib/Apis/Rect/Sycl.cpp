// The rects of SYCL's extension sycl_ext_oneapi_memcpy2d.
#include "Rect.h"

namespace hetcheck::rect {
namespace {

struct Form {
  llvm::StringRef name;
  /// The positions of the pointers, each followed by its pitch, and of the width before the height.
  std::optional<std::size_t> source;
  std::size_t destination, width;
  bool countsElements;
};

constexpr std::array Forms{
    Form{"ext_oneapi_memcpy2d", 2, 0, 4, false},
    Form{"ext_oneapi_copy2d", 0, 2, 4, true},
    Form{"ext_oneapi_memset2d", std::nullopt, 0, 3, false},
    Form{"ext_oneapi_fill2d", std::nullopt, 0, 3, true},
};

void observe(Call &call, const Form &form) {
  if (call.size() < form.width + 2) return;
  const auto side = [&](std::size_t index) {
    return RectSide{.address = call.value(index),
                    .rowPitch = call.value(index + 1),
                    .pitchInElements = form.countsElements};
  };
  RectCopy copy{.api = geometry::Api::Sycl2D,
                .region = {call.value(form.width), call.value(form.width + 1)},
                .widthInElements = form.countsElements,
                .destination = side(form.destination)};
  if (form.source) copy.source = side(*form.source);
  if (form.countsElements) {
    const clang::QualType element =
        form.source ? call.arguments[0].type->getPointeeType() : call.arguments[2].type;
    if (element.isNull()) return;
    copy.elementSize = static_cast<std::uint32_t>(call.api.sizeOf(element));
  }
  record(call.api, form.name, std::move(copy));
}

} // namespace

void addSyclRects(ApiContext &api) {
  for (const Form &form : Forms)
    for (const llvm::StringRef scope : {"sycl::handler::", "sycl::queue::"})
      api.on((scope + form.name).str(), [&form](Call &call) -> Outcome {
        observe(call, form);
        return std::nullopt;
      });
}

} // namespace hetcheck::rect
