// The models of the libraries that programs call.
#pragma once

namespace hetcheck {

class ApiContext;

/// Gives the evaluator every model.
void addApis(ApiContext &api);

} // namespace hetcheck
