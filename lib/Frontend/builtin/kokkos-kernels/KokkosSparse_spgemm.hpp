// The product of two sparse matrices. The first step sizes the result, and the host waits for both.
#pragma once
#pragma clang system_header
#include "KokkosKernels_Handle.hpp"

namespace KokkosSparse {
template <class _Handle, class _A, class _B, class _C>
void spgemm_symbolic(_Handle &handle, const _A &a, bool, const _B &b, bool, _C &c) {
  using KokkosBlas::__in, KokkosBlas::__out, Kokkos::ViewAllocateWithoutInitializing;
  const typename _C::row_map_type::non_const_type rows(ViewAllocateWithoutInitializing("row_map"),
                                                       a.numRows() + 1);
  KokkosBlas::__run(typename _Handle::HandleExecSpace(), true, "spgemm_symbolic",
                    __in(a.graph.row_map), __in(a.graph.entries), __in(b.graph.row_map),
                    __in(b.graph.entries), __out(rows));
  const auto count = handle.get_spgemm_handle()->__entries =
      Kokkos::__unknown<typename _Handle::size_type>();
  c = _C("product", a.numRows(), b.numCols(), count,
         typename _C::values_type(ViewAllocateWithoutInitializing("values"), count), rows,
         typename _C::index_type(ViewAllocateWithoutInitializing("entries"), count));
}

template <class _Handle, class _A, class _B, class _C>
void spgemm_numeric(_Handle &, const _A &a, bool, const _B &b, bool, _C &c) {
  using KokkosBlas::__in, KokkosBlas::__out;
  KokkosBlas::__run(typename _Handle::HandleExecSpace(), true, "spgemm_numeric",
                    __in(a.graph.row_map), __in(a.graph.entries), __in(a.values),
                    __in(b.graph.row_map), __in(b.graph.entries), __in(b.values),
                    __in(c.graph.row_map), __out(c.graph.entries), __out(c.values));
}
} // namespace KokkosSparse
