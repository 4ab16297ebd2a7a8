// Celerity, of 2023 and of today. Its kernels, ranges and accessors are modelled with SYCL's.
#pragma once

#include "Sycl/Sycl.h"

namespace hetcheck::celerity {

void addCelerity(ApiContext &api, sycl::Runtime &runtime);

/// chunk, subrange, partition and the built-in range mappers.
void addMappers(ApiContext &api);

/// A box, slowest dimension first.
struct Box {
  sycl::Index offset, range;
};
Box readSubrange(ApiContext &api, Term address, unsigned rank);
/// What a range mapper gives for one chunk of a task; lost terms if it cannot be followed.
Box mapChunk(ApiContext &api, const Argument &mapper, const Box &chunk, const sycl::Index &taskSize,
             const sycl::Index &bufferSize);
/// A range mapper's name, for messages; empty for a lambda.
std::string nameOfMapper(ApiContext &api, const Argument &mapper);
/// Makes the partition at `address` stand for the whole of a task.
void setPartition(ApiContext &api, Term address, const Box &task);

} // namespace hetcheck::celerity
