// The OpenCL host API. Every call succeeds.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

void addOpenCl(Evaluator &evaluator);

namespace opencl {

/// The parts of addOpenCl.
void addQueues(Evaluator &evaluator);
void addBuffers(Evaluator &evaluator);
void addPrograms(Evaluator &evaluator);

/// What a buffer is called until a kernel's parameter gives it a name.
inline constexpr std::string_view UnnamedBuffer = "buffer";

/// Stores through a pointer that may be null.
void storeIfSet(Evaluator &evaluator, Term pointer, ScalarType type, Term value);
/// Ends a call that returns `object` and gives its status through its last argument.
Term created(Call &call, Term object);
/// An element of an array of `size_t`.
Term sizeAt(Evaluator &evaluator, Term array, unsigned index);

/// Emits `command` on the queue in the call's first argument, and returns CL_SUCCESS. The length of
/// the wait list, the list and the place for the event are the arguments from `events` on; by
/// default they are the last three.
Term enqueue(Call &call, Command command, std::optional<std::size_t> events = std::nullopt);

} // namespace opencl
} // namespace hetcheck
