// Sorting.
#pragma once
namespace Kokkos {
template <class _View> void __reorder(cudaStream_t stream, bool blocks, const _View &view) {
  const __model::Operand keys = __operand(view, __model::updates);
  __model::routine(stream, blocks, "the sort", &keys, 1);
}
template <class... _Args, class... _Rest> void sort(const View<_Args...> &view, const _Rest &...) {
  __model::fence_all();
  __reorder(nullptr, true, view);
}
template <__model::Processor _Processor, class _View, class... _Rest>
void sort(const __ExecutionSpace<_Processor> &space, const _View &view, const _Rest &...) {
  __reorder(space.__stream, _Processor != __model::device, view);
}

template <class _Keys> struct BinOp1D {
  template <class... _Bounds> BinOp1D(_Bounds...) {}
};
template <class _Keys> using BinOp3D = BinOp1D<_Keys>;

template <class _Keys, class _Bins, class _Space = typename _Keys::device_type,
          class _Size = size_t>
struct BinSort {
  using offset_type = View<_Size *, _Space>;
  using bin_count_type = View<const int *, _Space>;

  template <class... _Args> BinSort(const _Args &...) {}
  template <class... _Instance> void create_permute_vector(const _Instance &...) {}
  template <class... _Args> void sort(const _Args &...arguments) const {
    Kokkos::sort(arguments...);
  }
  offset_type get_permute_vector() const { return __table<offset_type>(); }
  offset_type get_bin_offsets() const { return __table<offset_type>(); }
  bin_count_type get_bin_count() const { return __table<View<int *, _Space>>(); }

private:
  template <class _View> static _View __table() {
    const _View table("the bins", __unknown<size_t>());
    __model::fill(nullptr, true, table.data(), false, 0, false);
    return table;
  }
};
} // namespace Kokkos
