// Views and subviews. A view's memory is never freed.
#pragma once
namespace Kokkos {
/// Takes `double **[3]` apart. A dynamic extent is 0.
template <class _Data, size_t... _Static> struct __Shape {
  using value_type = _Data;
  template <class _Tp> using with = _Tp;
  template <__model::Order _Order> using mapping = __model::Mapping<_Data, _Order, _Static...>;
  static constexpr unsigned rank = sizeof...(_Static), rank_dynamic = (0 + ... + (_Static == 0));
  static constexpr size_t extents[] = {_Static..., 1};
};
template <class _Data, size_t... _Static>
struct __Shape<_Data *, _Static...> : __Shape<_Data, 0, _Static...> {
  template <class _Tp> using with = typename __Shape<_Data>::template with<_Tp> *;
};
template <class _Data, size_t _Size, size_t... _Static>
struct __Shape<_Data[_Size], _Static...> : __Shape<_Data, _Static..., _Size> {
  template <class _Tp> using with = typename __Shape<_Data>::template with<_Tp>[_Size];
};
template <class _Tp, unsigned _Rank> struct __Pointers {
  using type = typename __Pointers<_Tp *, _Rank - 1>::type;
};
template <class _Tp> struct __Pointers<_Tp, 0> {
  using type = _Tp;
};

/// The first of some properties that has a member type, or else `_Default`.
#define __KOKKOS_PICK(name, ...) \
  template <class _Default, class _Enabled, class... _Properties> struct __pick_##name { \
    using type = _Default; \
  }; \
  template <class _Default, class _Enabled, class _First, class... _Rest> \
  struct __pick_## \
      name<_Default, _Enabled, _First, _Rest...> : __pick_##name<_Default, void, _Rest...> {}; \
  template <class _Default, class _First, class... _Rest> \
  struct __pick_##name<_Default, std::void_t<__VA_ARGS__>, _First, _Rest...> { \
    using type = _First; \
  }
__KOKKOS_PICK(space, typename _First::memory_space);
__KOKKOS_PICK(layout, decltype(_First::__order));
__KOKKOS_PICK(traits, typename _First::memory_traits);

template <class _Data, class... _Properties> struct ViewTraits {
  using __shape = __Shape<_Data>;
  using __space = typename __pick_space<Cuda, void, _Properties...>::type;
  using data_type = _Data;
  using value_type = typename __shape::value_type;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  using const_data_type = typename __shape::template with<const_value_type>;
  using non_const_data_type = typename __shape::template with<non_const_value_type>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;
  using execution_space = typename __space::execution_space;
  using memory_space = typename __space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using array_layout =
      typename __pick_layout<typename execution_space::array_layout, void, _Properties...>::type;
  using memory_traits = typename __pick_traits<MemoryManaged, void, _Properties...>::type;
  using host_mirror_space =
      Device<OpenMP, std::conditional_t<memory_space::__memory == __model::device_memory, HostSpace,
                                        memory_space>>;
  using size_type = size_t;
};

struct WithoutInitializing_t {};
struct AllowPadding_t {};
struct SequentialHostInit_t {};
constexpr WithoutInitializing_t WithoutInitializing;
constexpr AllowPadding_t AllowPadding;
constexpr SequentialHostInit_t SequentialHostInit;

/// `_Space` is void unless a memory space is among the properties.
template <class _Space = void> struct __Allocation {
  const char *label = nullptr;
  bool clears = true;
  cudaStream_t stream = nullptr;
  bool has_stream = false;

  template <class _Property> void add(const _Property &property) {
    if constexpr (__is_label<_Property>) label = __text_of(property);
    if constexpr (std::is_same_v<_Property, WithoutInitializing_t>) clears = false;
    if constexpr (is_execution_space_v<_Property>) stream = property.__stream, has_stream = true;
  }
};
__KOKKOS_PICK(memory, decltype(_First::__memory));
template <class... _Properties> auto view_alloc(const _Properties &...properties) {
  __Allocation<typename __pick_memory<void, void, _Properties...>::type> allocation;
  (allocation.add(properties), ...);
  return allocation;
}
template <class _Label> __Allocation<> ViewAllocateWithoutInitializing(const _Label &label) {
  return {__text_of(label), false};
}
template <class _Tp> _Tp *view_wrap(_Tp *memory) { return memory; }

struct ALL_t {
  constexpr const ALL_t &operator()() const { return *this; }
};
constexpr ALL_t ALL;
namespace Impl {
using Kokkos::ALL_t;
}

/// Serves as `View::rank` and as `view.rank()`.
template <unsigned _Value> struct __Rank {
  static constexpr unsigned value = _Value;
  constexpr operator unsigned() const { return _Value; }
  constexpr unsigned operator()() const { return _Value; }
};

template <class _Data, class... _Properties>
using __MappingOf = typename __Shape<_Data>::template mapping<
    ViewTraits<_Data, _Properties...>::array_layout::__order>;

template <class _Data, class... _Properties>
class View : public ViewTraits<_Data, _Properties...>, public __MappingOf<_Data, _Properties...> {
  template <class... _Sizes>
  using __if_sizes = std::enable_if_t<(std::is_convertible_v<_Sizes, size_t> && ...)>;

public:
  using traits = ViewTraits<_Data, _Properties...>;
  using typename traits::array_layout, typename traits::device_type, typename traits::memory_space,
      typename traits::memory_traits, typename traits::value_type;
  static constexpr unsigned __rank = __Shape<_Data>::rank;
  static constexpr __Rank<__rank> rank{}, Rank{};
  static constexpr __Rank<__Shape<_Data>::rank_dynamic> rank_dynamic{};
  using pointer_type = value_type *;
  using reference_type =
      std::conditional_t<memory_traits::is_atomic, __AtomicElement<value_type>, value_type &>;
  using const_type =
      View<typename traits::const_data_type, array_layout, device_type, memory_traits>;
  using non_const_type =
      View<typename traits::non_const_data_type, array_layout, device_type, memory_traits>;
  using array_type = View<_Data, array_layout, device_type, memory_traits>;
  using uniform_type = array_type;
  using uniform_const_type = const_type;
  using HostMirror =
      View<typename traits::non_const_data_type, array_layout, typename traits::host_mirror_space>;
  using host_mirror_type = HostMirror;

  View() = default;
  template <class _Other, class... _Others,
            class = std::enable_if_t<
                __Shape<_Other>::rank == __rank &&
                std::is_convertible_v<typename __Shape<_Other>::value_type *, value_type *>>>
  View(const View<_Other, _Others...> &other) {
    this->__data = other.__data;
    for (unsigned axis = 0; axis < __rank; ++axis) {
      this->__extents[axis] = other.__extent(axis);
      this->__strides[axis] = other.__stride(axis);
    }
  }
  template <class _Other, class... _Others, class _First, class... _Rest>
  View(const View<_Other, _Others...> &other, _First first, _Rest... rest) {
    __select(other, first, rest...);
  }
  template <class _Label, class... _Sizes, class = std::enable_if_t<__is_label<_Label>>>
  explicit View(const _Label &label, _Sizes... sizes) {
    __shape(sizes...);
    __allocate(__text_of(label), true);
  }
  template <class _Space, class... _Sizes>
  explicit View(const __Allocation<_Space> &allocation, _Sizes... sizes) {
    __shape(sizes...);
    __allocate(allocation.label, allocation.clears);
  }
  template <class... _Sizes> explicit View(pointer_type memory, _Sizes... sizes) {
    __shape(sizes...);
    this->__data = memory;
  }
  template <class _Space, class... _Sizes>
  explicit View(const ScratchMemorySpace<_Space> &scratch, _Sizes... sizes) {
    __shape(sizes...);
    this->__data = static_cast<pointer_type>(scratch.get_shmem(size() * sizeof(value_type)));
  }

  template <class... _Index> reference_type operator()(_Index... at) const {
    return this->__at(at...);
  }
  template <class _Index> reference_type operator[](_Index at) const { return this->__at(at); }
  template <class... _Index> reference_type access(_Index... at) const { return this->__at(at...); }

  pointer_type data() const { return this->__data; }
  size_t extent(size_t axis) const { return this->__extent(axis); }
  int extent_int(size_t axis) const { return this->__extent(axis); }
  static constexpr size_t static_extent(unsigned axis) { return __Shape<_Data>::extents[axis]; }
  size_t stride(size_t axis) const { return this->__stride(axis); }
  size_t stride_0() const { return stride(0); }
  size_t stride_1() const { return stride(1); }
  size_t stride_2() const { return stride(2); }
  size_t stride_3() const { return stride(3); }
  size_t size() const {
    if constexpr (__rank == 1) return extent(0);
    size_t count = 1;
    for (unsigned axis = 0; axis < __rank; ++axis) count *= extent(axis);
    return count;
  }
  bool span_is_contiguous() const {
    bool is_left = true, is_right = true;
    size_t before = 1, after = 1;
    for (unsigned axis = 0; axis < __rank; ++axis) {
      is_left &= stride(axis) == before;
      is_right &= stride(__rank - 1 - axis) == after;
      before *= extent(axis);
      after *= extent(__rank - 1 - axis);
    }
    return is_left | is_right;
  }
  size_t span() const {
    if (span_is_contiguous()) return size();
    size_t last = 0;
    for (unsigned axis = 0; axis < __rank; ++axis) last += (extent(axis) - 1) * stride(axis);
    return last + 1;
  }
  array_layout layout() const {
    array_layout result;
    for (unsigned axis = 0; axis < __rank; ++axis) {
      result.dimension[axis] = extent(axis);
      result.stride[axis] = stride(axis);
    }
    return result;
  }
  bool is_allocated() const { return this->__data != nullptr; }
  void assign_data(pointer_type memory) { this->__data = memory; }
  std::string label() const;
  int use_count() const;
  template <class... _Sizes> static size_t required_allocation_size(_Sizes... sizes) {
    return View(pointer_type(), sizes...).size() * sizeof(value_type);
  }
  template <class... _Sizes> static size_t shmem_size(_Sizes... sizes) {
    return required_allocation_size(sizes...) + sizeof(double);
  }

  void __allocate(const char *label, bool clears) {
    this->__data = static_cast<pointer_type>(__model::allocate(
        memory_space::__memory, label, array_layout::__order == __model::strided ? span() : size(),
        sizeof(value_type), clears));
  }
  /// Takes the extents of `other`, with no gaps.
  template <class _Other> void __shape_as(const _Other &other) {
    for (unsigned axis = 0; axis < __rank; ++axis) this->__extents[axis] = other.__extent(axis);
    __pack();
  }
  template <class... _Sizes, class = __if_sizes<_Sizes...>> void __shape(_Sizes... sizes) {
    const size_t given[__rank + 9] = {size_t(sizes)...};
    for (unsigned axis = 0; axis < __rank; ++axis)
      this->__extents[axis] = axis < rank_dynamic.value ? given[axis] : static_extent(axis);
    __pack();
  }
  void __shape(const array_layout &layout) {
    for (unsigned axis = 0; axis < __rank; ++axis) {
      this->__extents[axis] =
          axis < rank_dynamic.value ? layout.dimension[axis] : static_extent(axis);
      this->__strides[axis] = layout.stride[axis];
    }
    if (array_layout::__order != __model::strided) __pack();
  }
  template <class _Other, class... _Parts> void __select(const _Other &other, _Parts... parts) {
    this->__data = other.__data;
    unsigned from = 0, to = 0;
    (__take(other, from++, to, parts), ...);
  }

private:
  void __pack() {
    size_t step = 1;
    for (unsigned turn = 0; turn < __rank; ++turn) {
      const unsigned axis = array_layout::__order == __model::right ? __rank - 1 - turn : turn;
      this->__strides[axis] = step;
      step *= this->__extents[axis];
    }
  }
  template <class _Other, class _Part>
  void __take(const _Other &other, unsigned from, unsigned &to, const _Part &part) {
    if constexpr (std::is_convertible_v<_Part, size_t>) {
      this->__data += part * other.__stride(from);
    } else if constexpr (std::is_same_v<_Part, ALL_t>) {
      this->__extents[to] = other.__extent(from);
      this->__strides[to++] = other.__stride(from);
    } else {
      this->__data += part.first * other.__stride(from);
      this->__extents[to] = part.second - part.first;
      this->__strides[to++] = other.__stride(from);
    }
  }
};

template <class _Tp> struct is_view : std::false_type {};
template <class _Data, class... _Properties>
struct is_view<View<_Data, _Properties...>> : std::true_type {};
template <class _Tp> struct is_view<const _Tp> : is_view<_Tp> {};
template <class _Tp> constexpr bool is_view_v = is_view<_Tp>::value;

template <class... _Left, class... _Right>
bool operator==(const View<_Left...> &a, const View<_Right...> &b) {
  return a.data() == b.data() && a.size() == b.size();
}
template <class... _Left, class... _Right>
bool operator!=(const View<_Left...> &a, const View<_Right...> &b) {
  return !(a == b);
}
template <class... _Args> constexpr unsigned rank(const View<_Args...> &) {
  return View<_Args...>::__rank;
}

template <class _View, class... _Parts>
using Subview = View<typename __Pointers<typename _View::value_type,
                                         (0 + ... + !std::is_convertible_v<_Parts, size_t>)>::type,
                     LayoutStride, typename _View::device_type, typename _View::memory_traits>;
template <class... _Args, class... _Parts>
Subview<View<_Args...>, _Parts...> subview(const View<_Args...> &view, _Parts... parts) {
  Subview<View<_Args...>, _Parts...> part;
  part.__select(view, parts...);
  return part;
}
} // namespace Kokkos
