// Colourings of a graph. The host waits for them, and the handle keeps the colours.
#pragma once
#pragma clang system_header
#include "KokkosKernels_Handle.hpp"

namespace KokkosGraph {
template <class _Space, class _Coloring, class _Rows, class _Entries>
void __color(const char *name, _Coloring *coloring, size_t vertices, const _Rows &rows,
             const _Entries &entries) {
  coloring->__colors = typename _Coloring::color_view_t("colors", vertices);
  KokkosBlas::__run(_Space(), true, name, KokkosBlas::__in(rows), KokkosBlas::__in(entries),
                    KokkosBlas::__out(coloring->__colors));
}

namespace Experimental {
template <class _Handle, class _Rows, class _Entries>
void graph_color(_Handle *handle, typename _Handle::nnz_lno_t vertices, typename _Handle::nnz_lno_t,
                 _Rows rows, _Entries entries, bool = true) {
  __color<typename _Handle::HandleExecSpace>("graph_color", handle->get_graph_coloring_handle(),
                                             vertices, rows, entries);
}
template <class _Handle, class _Rows, class _Entries>
void graph_color_distance2(_Handle *handle, typename _Handle::nnz_lno_t vertices, _Rows rows,
                           _Entries entries) {
  __color<typename _Handle::HandleExecSpace>("graph_color_distance2",
                                             handle->get_distance2_graph_coloring_handle(),
                                             vertices, rows, entries);
}
} // namespace Experimental
} // namespace KokkosGraph
