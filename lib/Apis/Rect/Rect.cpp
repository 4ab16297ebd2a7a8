#include "Rect.h"

namespace hetcheck::rect {
namespace {

Rects &rectsOf(Evaluator &evaluator) {
  std::shared_ptr<Rects> &rects = evaluator.program().rects;
  if (!rects) rects = std::make_shared<Rects>();
  return *rects;
}

} // namespace

void record(Evaluator &evaluator, llvm::StringRef name, RectCopy copy) {
  if (evaluator.launch() || evaluator.isTrial() || !evaluator.isLive()) return;
  copy.name = name;
  copy.site = evaluator.here();
  copy.guard = evaluator.guard();
  copy.run = evaluator.program().runs.size() - 1;
  if (!copy.region[2]) copy.region[2] = evaluator.constant(1);
  const auto resolve = [&](RectSide &side) { side.address = assuming(side.address, copy.guard); };
  if (copy.source) resolve(*copy.source);
  resolve(copy.destination);
  rectsOf(evaluator).copies.push_back(std::move(copy));
}

void setLayout(Evaluator &evaluator, Term address, const RectLayout &layout) {
  if (const ObjectId object = evaluator.objectIdOf(address))
    rectsOf(evaluator).layouts[object] = layout;
}

void addRects(Evaluator &evaluator) {
  addCudaRects(evaluator);
  addOpenClRects(evaluator);
  addSyclRects(evaluator);
}

} // namespace hetcheck::rect
