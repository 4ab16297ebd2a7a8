// Celerity: today's API together with that of 2023.
#pragma once
#include "../sycl/CL/sycl.hpp"
#include "../common/mpi.h"
#include <future>

#define CELERITY_VERSION_MAJOR 0
#define CELERITY_VERSION_MINOR 7
#define CELERITY_VERSION_PATCH 0
#define CELERITY_ENABLE_MPI 1
#define CELERITY_FEATURE_SCALAR_REDUCTIONS 1
#define CELERITY_FEATURE_SIMPLE_SCALAR_REDUCTIONS 1
#define CELERITY_FEATURE_LOCAL_ACCESSOR 1
#define CELERITY_FEATURE_UNNAMED_KERNELS 1

#include "celerity/queue.h"

// Celerity's logging brings these with it.
namespace fmt {
template <class... Args> std::string format(const char *, const Args &...);
template <class... Args> void print(const char *, const Args &...);
template <class... Args> void print(std::FILE *, const char *, const Args &...);
} // namespace fmt
#define CELERITY_TRACE(...) ::fmt::print(__VA_ARGS__)
#define CELERITY_DEBUG CELERITY_TRACE
#define CELERITY_INFO CELERITY_TRACE
#define CELERITY_WARN CELERITY_TRACE
#define CELERITY_ERROR CELERITY_TRACE
#define CELERITY_CRITICAL CELERITY_TRACE
