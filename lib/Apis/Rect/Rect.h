// Records the 2D and 3D copies and fills of every API. These models only observe: the call then
// goes on to the model that orders it.
#pragma once

#include "hetcheck/Eval/ApiContext.h"
#include "hetcheck/Model/Rects.h"

namespace hetcheck::rect {

/// Add it after the APIs whose calls it observes.
void addRects(ApiContext &api);

/// The parts of addRects.
void addCudaRects(ApiContext &api);
void addOpenClRects(ApiContext &api);
void addSyclRects(ApiContext &api);

/// Adds a copy that the host makes now.
void record(ApiContext &api, llvm::StringRef name, RectCopy copy);
/// Notes the shape of the allocation at `address`.
void setLayout(ApiContext &api, Term address, const RectLayout &layout);
/// The same for what cudaMallocArray, cuArrayCreate or one of their kin has made.
void setArrayLayout(Call &call, Term address);
/// The same for clCreateImage and its kin.
void setImageLayout(Call &call, Term address);

} // namespace hetcheck::rect
