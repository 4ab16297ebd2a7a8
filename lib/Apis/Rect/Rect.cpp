#include "Rect.h"

namespace hetcheck::rect {
void record(ApiContext &api, llvm::StringRef name, RectCopy copy) {
  if (api.launch() || api.isTrial() || !api.isLive()) return;
  copy.name = name;
  copy.site = api.here();
  copy.guard = api.guard();
  copy.run = api.program().runs.size() - 1;
  if (!copy.region[2]) copy.region[2] = api.constant(1);
  const auto resolve = [&](RectSide &side) { side.address = assuming(side.address, copy.guard); };
  if (copy.source) resolve(*copy.source);
  resolve(copy.destination);
  api.rects().copies.push_back(std::move(copy));
}

void setLayout(ApiContext &api, Term address, const RectLayout &layout) {
  if (const ObjectId object = api.objectIdOf(address)) api.rects().layouts[object] = layout;
}

void addRects(ApiContext &api) {
  addCudaRects(api);
  addOpenClRects(api);
  addSyclRects(api);
}

} // namespace hetcheck::rect
