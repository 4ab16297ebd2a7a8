// Celerity, of 2023 and of today. Its kernels, ranges and accessors are modelled with SYCL's.
#pragma once

#include "Sycl/Sycl.h"

namespace hetcheck::celerity {

void addCelerity(Evaluator &evaluator, sycl::Runtime &runtime);

/// chunk, subrange, partition and the built-in range mappers.
void addMappers(Evaluator &evaluator);

/// A box, slowest dimension first.
struct Box {
  sycl::Index offset, range;
};
Box readSubrange(Evaluator &evaluator, Term address, unsigned rank);
/// What a range mapper gives for one chunk of a task; lost terms if it cannot be followed.
Box mapChunk(Evaluator &evaluator, const Argument &mapper, const Box &chunk,
             const sycl::Index &taskSize, const sycl::Index &bufferSize);
/// A range mapper's name, for messages; empty for a lambda.
std::string nameOfMapper(Evaluator &evaluator, const Argument &mapper);
/// Makes the partition at `address` stand for the whole of a task.
void setPartition(Evaluator &evaluator, Term address, const Box &task);

} // namespace hetcheck::celerity
