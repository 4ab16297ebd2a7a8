// deep_copy, mirrors and resizing.
#pragma once
namespace Kokkos {
template <class _Tp> bool __is_zero(const _Tp &value) {
  if constexpr (std::is_arithmetic_v<_Tp>) return value == 0;
  return false;
}

template <class _To, class _From>
void __copy(cudaStream_t stream, bool blocks, _To &&to, const _From &from) {
  using _Target = __plain<_To>;
  if constexpr (!is_view_v<_Target>)
    __model::copy(stream, blocks, &to, from.data(), sizeof(to), true, true);
  else if constexpr (!is_view_v<_From>)
    __model::fill(stream, blocks, to.data(), __is_zero(from),
                  to.size() * sizeof(typename _Target::value_type), to.span_is_contiguous());
  else
    __model::copy(stream, blocks, to.data(), from.data(),
                  to.size() * sizeof(typename _Target::value_type), to.span_is_contiguous(),
                  from.span_is_contiguous());
}

template <class _View> __model::Operand __operand(const _View &view, __model::Use use) {
  return {view.data(), view.size() * sizeof(typename _View::value_type), view.span_is_contiguous(),
          use};
}

template <class _To, class _From> void deep_copy(_To &&to, const _From &from) {
  __model::fence_all();
  __copy(nullptr, true, to, from);
}
template <__model::Processor _Processor, class _To, class _From>
void deep_copy(const __ExecutionSpace<_Processor> &space, _To &&to, const _From &from) {
  __copy(space.__stream, _Processor != __model::device, to, from);
}

/// The view that holds a copy of `_View` where `_Options` say: on the host, unless they name a
/// space.
template <class _View, class... _Options> struct __Mirror {
  using type = typename _View::HostMirror;
};
template <class _View, class _First, class... _Rest> struct __Mirror<_View, _First, _Rest...> {
  using type = typename __Mirror<_View, _Rest...>::type;
};
template <class _View, __model::Memory _Memory, class... _Rest>
struct __Mirror<_View, __MemorySpace<_Memory>, _Rest...> {
  using type = View<typename _View::non_const_data_type, typename _View::array_layout,
                    __MemorySpace<_Memory>>;
};
template <class _View, __model::Processor _Processor, class... _Rest>
struct __Mirror<_View, __ExecutionSpace<_Processor>, _Rest...>
    : __Mirror<_View, typename __ExecutionSpace<_Processor>::memory_space> {};
template <class _View, class _Execution, class _Memory, class... _Rest>
struct __Mirror<_View, Device<_Execution, _Memory>, _Rest...> : __Mirror<_View, _Memory> {};
template <class _View, class _Space, class... _Rest>
struct __Mirror<_View, __Allocation<_Space>, _Rest...> : __Mirror<_View, _Space> {};

template <class _Copy, class _View> _Copy __new_mirror(const _View &view) {
  _Copy copy;
  copy.__shape_as(view);
  copy.__allocate(nullptr, true);
  return copy;
}
template <class _Copy, class _View> auto __mirror_view(const _View &view) {
  constexpr __model::Memory from = _View::memory_space::__memory;
  constexpr __model::Memory to = _Copy::memory_space::__memory;
  if constexpr (from == to && std::is_const_v<typename _View::value_type>) {
    return view;
  } else if constexpr (from == to) {
    return _Copy(view);
  } else {
    const _Copy copy = __new_mirror<_Copy>(view);
    if (to == __model::host_memory && view.span_is_contiguous())
      __model::mirror(copy.data(), view.data(), copy.size() * sizeof(typename _View::value_type));
    return copy;
  }
}

#define __KOKKOS_MIRRORS(name, how) \
  template <class... _Args> auto name(const View<_Args...> &view) { \
    return how<typename __Mirror<View<_Args...>>::type>(view); \
  } \
  template <class _Option, class... _Args> \
  auto name(const _Option &, const View<_Args...> &view) { \
    return how<typename __Mirror<View<_Args...>, _Option>::type>(view); \
  } \
  template <class _Space, class... _Args> \
  auto name(WithoutInitializing_t, const _Space &, const View<_Args...> &view) { \
    return how<typename __Mirror<View<_Args...>, _Space>::type>(view); \
  }
__KOKKOS_MIRRORS(create_mirror, __new_mirror)
__KOKKOS_MIRRORS(create_mirror_view, __mirror_view)

// The copy is of that moment, and may be kept as a reference, so it is no mirror.
template <class _Space, class... _Args, class... _Label>
auto create_mirror_view_and_copy(const _Space &, const View<_Args...> &view, const _Label &...) {
  using _Copy = typename __Mirror<View<_Args...>, _Space>::type;
  if constexpr (_Copy::memory_space::__memory == View<_Args...>::memory_space::__memory) {
    __model::fence_all();
    return view;
  } else {
    const _Copy copy = __new_mirror<_Copy>(view);
    deep_copy(copy, view);
    return copy;
  }
}

// Both are taken to give the view new memory, even of the same size.
template <class... _Args, class... _Sizes> void realloc(View<_Args...> &view, _Sizes... sizes) {
  view.__shape(sizes...);
  view.__allocate(nullptr, true);
}
template <class... _Args, class... _Sizes> void resize(View<_Args...> &view, _Sizes... sizes) {
  const View<_Args...> old = view;
  realloc(view, sizes...);
  __model::fence_all();
  __model::copy(nullptr, true, view.data(), old.data(), 0, false, false);
}
template <class _Option, class... _Args, class... _Sizes,
          class = std::enable_if_t<!is_view_v<_Option>>>
void realloc(const _Option &, View<_Args...> &view, _Sizes... sizes) {
  realloc(view, sizes...);
}
template <class _Option, class... _Args, class... _Sizes,
          class = std::enable_if_t<!is_view_v<_Option>>>
void resize(const _Option &, View<_Args...> &view, _Sizes... sizes) {
  resize(view, sizes...);
}
} // namespace Kokkos
