// The models of the libraries that programs call.
#pragma once

namespace hetcheck {

class Evaluator;

/// Gives the evaluator every model.
void addApis(Evaluator &evaluator);

} // namespace hetcheck
