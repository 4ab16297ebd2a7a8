// PyTorch's C++ API, for the built-in declarations and the real headers alike.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::torch {

class Tensors;

void addTorch(ApiContext &api);

/// The parts of addTorch. Each answers the calls that it knows, on the host.
Outcome describeOptions(Call &call);
Outcome queryList(Tensors &tensors, Call &call);
Outcome queryTensor(Tensors &tensors, Call &call);
Outcome makeTensor(Tensors &tensors, Call &call);
Outcome viewTensor(Tensors &tensors, Call &call);
/// Any other call that is given a tensor.
Outcome operate(Tensors &tensors, Call &call);
void addStreams(ApiContext &api, Tensors &tensors);
/// TVM-FFI, whose tensors are asked the same questions.
void addTvm(ApiContext &api, Tensors &tensors);
void addBindings(ApiContext &api);

} // namespace hetcheck::torch
