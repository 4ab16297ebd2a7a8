// The compressed sparse rows of Kokkos Kernels, and their product with vectors.
#pragma once
#pragma clang system_header
#include "KokkosBlas.hpp"

namespace KokkosSparse {
template <class _Scalar, class _Ordinal> struct SparseRowView {
  _Scalar *__values;
  const _Ordinal *__columns;
  _Ordinal length;

  KOKKOS_FUNCTION _Scalar &value(_Ordinal at) const { return __values[at]; }
  KOKKOS_FUNCTION const _Ordinal &colidx(_Ordinal at) const { return __columns[at]; }
};

template <class _Scalar, class _Ordinal, class _Space, class _Traits = void, class _Size = int>
class CrsMatrix {
public:
  using execution_space = typename _Space::execution_space;
  using memory_space = typename _Space::memory_space;
  using device_type = Kokkos::Device<execution_space, memory_space>;
  using memory_traits = _Traits;
  using value_type = _Scalar;
  using const_value_type = const _Scalar;
  using non_const_value_type = std::remove_const_t<_Scalar>;
  using ordinal_type = _Ordinal;
  using const_ordinal_type = const _Ordinal;
  using non_const_ordinal_type = std::remove_const_t<_Ordinal>;
  using size_type = _Size;
  using const_size_type = const _Size;
  using non_const_size_type = std::remove_const_t<_Size>;
  using staticcrsgraph_type =
      Kokkos::StaticCrsGraph<_Ordinal, Kokkos::LayoutLeft, device_type, _Traits, _Size>;
  using StaticCrsGraphType = staticcrsgraph_type;
  using index_type = typename staticcrsgraph_type::entries_type;
  using row_map_type = typename staticcrsgraph_type::row_map_type;
  using values_type = Kokkos::View<_Scalar *, Kokkos::LayoutRight, device_type, _Traits>;
  using host_mirror_space = typename values_type::host_mirror_space;
  using host_mirror_type = CrsMatrix<_Scalar, _Ordinal, host_mirror_space, _Traits, _Size>;
  using HostMirror = host_mirror_type;
  using const_type = CrsMatrix<const _Scalar, _Ordinal, device_type, _Traits, _Size>;
  staticcrsgraph_type graph;
  values_type values;
  non_const_ordinal_type __columns = 0;

  CrsMatrix() = default;
  template <class... _Others>
  KOKKOS_FUNCTION CrsMatrix(const CrsMatrix<_Others...> &other)
      : graph(other.graph.entries, other.graph.row_map), values(other.values),
        __columns(other.__columns) {}
  template <class _Label>
  CrsMatrix(const _Label &, _Ordinal columns, const values_type &values,
            const staticcrsgraph_type &graph)
      : graph(graph), values(values), __columns(columns) {}
  template <class _Label>
  CrsMatrix(const _Label &, _Ordinal, _Ordinal columns, _Size, const values_type &values,
            const row_map_type &rows, const index_type &entries)
      : graph(entries, rows), values(values), __columns(columns) {}

  KOKKOS_FUNCTION _Ordinal numRows() const { return graph.numRows(); }
  KOKKOS_FUNCTION _Ordinal numCols() const { return __columns; }
  KOKKOS_FUNCTION _Size nnz() const { return graph.entries.extent(0); }
  KOKKOS_FUNCTION SparseRowView<_Scalar, non_const_ordinal_type> row(_Ordinal at) const {
    const _Size first = graph.row_map(at);
    return {values.data() + first, graph.entries.data() + first,
            _Ordinal(graph.row_map(at + 1) - first)};
  }
  KOKKOS_FUNCTION SparseRowView<const _Scalar, non_const_ordinal_type> rowConst(_Ordinal at) const {
    const auto all = row(at);
    return {all.__values, all.__columns, all.length};
  }
};

__KOKKOS_ROUTINE(spmv, (class _A, class... _M, class _X, class _B),
                 (const char *, const _A &, const CrsMatrix<_M...> &m, const _X &x, const _B &b,
                  const _Y &y),
                 false, KokkosBlas::__in(m.graph.row_map), KokkosBlas::__in(m.graph.entries),
                 KokkosBlas::__in(m.values), KokkosBlas::__in(x), KokkosBlas::__scaled(y, b))
} // namespace KokkosSparse
