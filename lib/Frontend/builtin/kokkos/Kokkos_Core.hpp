// Kokkos as a build for a GPU has it. An installed Kokkos is often built for the host alone, where
// a mirror is its view and a kernel has ended when its call returns, so these headers replace it.
//
// Unlike the other built-in headers they have bodies, which the evaluator runs. Those come down to
// the functions of kokkos/model.hpp.
#pragma once
#pragma clang system_header
#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kokkos/macros.hpp"
#ifdef __CUDA__
#pragma clang force_cuda_host_device begin
#endif
#include "kokkos/model.hpp"
#include "kokkos/utilities.hpp"
#include "kokkos/spaces.hpp"
#include "kokkos/view.hpp"
#include "kokkos/copies.hpp"
#include "kokkos/reducers.hpp"
#include "kokkos/policies.hpp"
#include "kokkos/teams.hpp"
#include "kokkos/parallel.hpp"
#include "kokkos/containers.hpp"
#include "kokkos/random.hpp"
#include "kokkos/simd.hpp"
#include "kokkos/sort.hpp"
#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
