// The handle of Kokkos Kernels, with what it keeps for products of sparse matrices and for
// colourings of graphs.
#pragma once
#pragma clang system_header
#include "KokkosKernels_default_types.hpp"
#include "KokkosSparse_CrsMatrix.hpp"

#include <string>

namespace KokkosSparse {
enum SPGEMMAlgorithm {
  SPGEMM_DEFAULT,
  SPGEMM_SERIAL,
  SPGEMM_DEBUG,
  SPGEMM_CUSPARSE,
  SPGEMM_MKL,
  SPGEMM_KK,
  SPGEMM_KK_DENSE,
  SPGEMM_KK_LP,
  SPGEMM_KK_MEMORY,
  SPGEMM_KK_MEMSPEED,
  SPGEMM_KK_SPEED
};
inline SPGEMMAlgorithm StringToSPGEMMAlgorithm(const std::string &) { return SPGEMM_DEFAULT; }

template <class _Size> struct __Product {
  _Size __entries = 0;
  _Size get_c_nnz() const { return __entries; }
};
} // namespace KokkosSparse

namespace KokkosGraph {
enum ColoringAlgorithm {
  COLORING_DEFAULT,
  COLORING_SERIAL,
  COLORING_EB,
  COLORING_VB,
  COLORING_VBBIT,
  COLORING_VBCS,
  COLORING_VBD,
  COLORING_VBDBIT
};
enum GraphColoringAlgorithmDistance2 {
  COLORING_D2_DEFAULT,
  COLORING_D2_SERIAL,
  COLORING_D2_NB_BIT,
  COLORING_D2_VB,
  COLORING_D2_VB_BIT,
  COLORING_D2_VB_BIT_EF
};

template <class _Color, class _Memory> struct __Coloring {
  using color_t = _Color;
  using color_type = _Color;
  using color_view_t = Kokkos::View<_Color *, _Memory>;
  using color_view_type = color_view_t;
  color_view_t __colors;

  color_view_t get_vertex_colors() const { return __colors; }
  _Color get_num_colors() const { return Kokkos::__unknown<_Color>(); }
};
} // namespace KokkosGraph

namespace KokkosKernels::Experimental {
template <class _Size, class _Ordinal, class _Scalar, class _Space, class _Temporary, class _Kept>
class KokkosKernelsHandle {
public:
  using HandleExecSpace = _Space;
  using HandleTempMemorySpace = _Temporary;
  using HandlePersistentMemorySpace = _Kept;
  using size_type = std::remove_const_t<_Size>;
  using nnz_lno_t = std::remove_const_t<_Ordinal>;
  using nnz_scalar_t = std::remove_const_t<_Scalar>;
  using SPGEMMHandleType = KokkosSparse::__Product<size_type>;
  using GraphColoringHandleType = KokkosGraph::__Coloring<nnz_lno_t, _Kept>;
  using GraphColorDistance2HandleType = GraphColoringHandleType;

  void set_verbose(bool) {}
  void set_dynamic_scheduling(bool) {}
  void set_shmem_size(size_t) {}
  void set_suggested_team_size(int) {}
  void set_suggested_vector_size(int) {}
  void set_team_work_size(int) {}

  void create_spgemm_handle(KokkosSparse::SPGEMMAlgorithm = {}) {}
  void create_graph_coloring_handle(KokkosGraph::ColoringAlgorithm = {}) {}
  void create_distance2_graph_coloring_handle(KokkosGraph::GraphColoringAlgorithmDistance2 = {}) {}
  void destroy_spgemm_handle() {}
  void destroy_graph_coloring_handle() {}
  void destroy_distance2_graph_coloring_handle() {}
  SPGEMMHandleType *get_spgemm_handle() { return &__product; }
  GraphColoringHandleType *get_graph_coloring_handle() { return &__near; }
  GraphColoringHandleType *get_distance2_graph_coloring_handle() { return &__far; }

private:
  SPGEMMHandleType __product;
  GraphColoringHandleType __near, __far;
};
} // namespace KokkosKernels::Experimental
