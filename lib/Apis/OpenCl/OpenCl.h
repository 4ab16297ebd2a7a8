// The OpenCL host API. Every call succeeds.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addOpenCl(ApiContext &api);

namespace opencl {

/// The parts of addOpenCl.
void addQueues(ApiContext &api);
void addBuffers(ApiContext &api);
void addPrograms(ApiContext &api);

/// What a buffer is called until a kernel's parameter gives it a name.
inline constexpr std::string_view UnnamedBuffer = "buffer";

/// Stores through a pointer that may be null.
void storeIfSet(ApiContext &api, Term pointer, ScalarType type, Term value);
/// Ends a call that returns `object` and gives its status through its last argument.
Term created(Call &call, Term object);
/// An element of an array of `size_t`.
Term sizeAt(ApiContext &api, Term array, unsigned index);

/// The handles in a list, such as a wait list.
std::vector<Term> handlesIn(ApiContext &api, Term count, Term list);
/// The bytes of a rect copy on one side. `origin` and `region` are the addresses of three sizes,
/// and a pitch of 0 stands for packed rows or slices.
ByteRange rectAt(ApiContext &api, Term base, Term origin, Term region, Term rowPitch,
                 Term slicePitch);

/// Emits `command` on the queue in the call's first argument, and returns CL_SUCCESS. The length of
/// the wait list, the list and the place for the event are the arguments from `events` on; by
/// default they are the last three.
Term enqueue(Call &call, Command command, std::optional<std::size_t> events = std::nullopt);

} // namespace opencl
} // namespace hetcheck
