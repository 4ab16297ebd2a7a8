// The types of a build of Kokkos Kernels with no options.
#pragma once
#pragma clang system_header
#include <Kokkos_Core.hpp>

namespace KokkosKernels {
using default_lno_t = int;
using default_size_type = int;
using default_scalar = double;
using default_layout = Kokkos::LayoutLeft;
using default_device = Kokkos::DefaultExecutionSpace;
} // namespace KokkosKernels
using KokkosKernels::default_lno_t, KokkosKernels::default_size_type, KokkosKernels::default_scalar,
    KokkosKernels::default_layout, KokkosKernels::default_device;
