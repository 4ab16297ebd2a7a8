// The containers that are built on views.
#pragma once
namespace Kokkos {
template <class _Data, class... _Properties>
class DualView : public ViewTraits<_Data, _Properties...> {
public:
  using traits = ViewTraits<_Data, _Properties...>;
  using t_dev = View<_Data, _Properties...>;
  using t_host = View<_Data, typename traits::array_layout, typename traits::host_mirror_space>;
  using t_dev_const = typename t_dev::const_type;
  using t_host_const = typename t_host::const_type;
  using t_dev_const_randomread = t_dev_const;
  using t_host_const_randomread = t_host_const;
  using t_dev_um = t_dev;
  using t_host_um = t_host;
  using t_dev_const_um = t_dev_const;
  using t_host_const_um = t_host_const;
  t_dev d_view;
  t_host h_view;
  /// Which side is newer, shared with its copies: 0 for neither.
  int *__newer = nullptr;

  DualView() = default;
  template <class _Label, class... _Sizes,
            class = decltype(t_dev(std::declval<_Label>(), _Sizes()...)),
            class = std::enable_if_t<!is_view_v<_Label>>>
  DualView(const _Label &label, _Sizes... sizes)
      : d_view(label, sizes...), h_view(create_mirror_view(d_view)), __newer(new int()) {}
  DualView(const t_dev &device, const t_host &host)
      : d_view(device), h_view(host), __newer(new int()) {}
  template <class _Other, class... _Others>
  DualView(const DualView<_Other, _Others...> &other)
      : d_view(other.d_view), h_view(other.h_view), __newer(other.__newer) {}

  template <class _Space>
  static constexpr bool __is_device =
      _Space::memory_space::__memory == traits::memory_space::__memory &&
      (_Space::execution_space::__processor == __model::device ||
       traits::execution_space::__processor != __model::device);
  template <class _Space> const auto &view() const {
    if constexpr (__is_device<_Space>)
      return d_view;
    else
      return h_view;
  }
  const t_dev &view_device() const { return d_view; }
  const t_host &view_host() const { return h_view; }

  void modify_device() { __mark(__device); }
  void modify_host() { __mark(__host); }
  void clear_sync_state() { __mark(0); }
  template <class _Space> void modify() { __mark(__is_device<_Space> ? __device : __host); }
  bool need_sync_device() const { return __newer && *__newer == __host; }
  bool need_sync_host() const { return __newer && *__newer == __device; }
  template <class _Space> bool need_sync() const {
    return __is_device<_Space> ? need_sync_device() : need_sync_host();
  }
  template <class... _Instance> void sync_device(const _Instance &...instance) {
    if (need_sync_device()) __sync(d_view, h_view, instance...);
  }
  template <class... _Instance> void sync_host(const _Instance &...instance) {
    if (need_sync_host()) __sync(h_view, d_view, instance...);
  }
  template <class _Space, class... _Instance> void sync(const _Instance &...instance) {
    __is_device<_Space> ? sync_device(instance...) : sync_host(instance...);
  }

  template <class... _Sizes> void realloc(_Sizes... sizes) { *this = DualView("", sizes...); }
  template <class... _Sizes> void resize(_Sizes... sizes) {
    const bool is_on_host = need_sync_device();
    Kokkos::resize(d_view, sizes...);
    const t_host old = h_view;
    h_view = create_mirror_view(d_view);
    if (is_on_host) __model::copy(nullptr, true, h_view.data(), old.data(), 0, false, false);
    if (!__newer) __newer = new int();
    __mark(is_on_host ? __host : __device);
  }
  size_t extent(size_t axis) const { return d_view.extent(axis); }
  int extent_int(size_t axis) const { return d_view.extent_int(axis); }
  size_t span() const { return d_view.span(); }
  bool is_allocated() const { return d_view.is_allocated(); }

private:
  enum { __host = 1, __device };
  void __mark(int side) {
    if (__newer) *__newer = side;
  }
  template <class _To, class _From, class... _Instance>
  void __sync(const _To &to, const _From &from, const _Instance &...instance) {
    using _Writable = typename _To::non_const_type;
    _Writable target;
    target.__shape_as(to);
    target.assign_data(const_cast<typename _Writable::pointer_type>(to.data()));
    deep_copy(instance..., target, from);
    clear_sync_state();
  }
};

/// Its subscripts are of the host's side.
template <class _Tp, class _Space = Cuda>
class vector : public DualView<_Tp *, LayoutLeft, _Space> {
  using __base = DualView<_Tp *, LayoutLeft, _Space>;
  size_t __size = 0;

public:
  using value_type = _Tp;
  using iterator = _Tp *;
  using const_iterator = const _Tp *;
  vector() = default;
  vector(int size, _Tp value = _Tp()) { assign(size, value); }
  _Tp &operator()(int at) const { return this->h_view(at); }
  _Tp &operator[](int at) const { return this->h_view(at); }
  _Tp *data() const { return this->h_view.data(); }
  _Tp *begin() const { return data(); }
  _Tp *end() const { return data() + __size; }
  size_t size() const { return __size; }
  bool empty() const { return __size == 0; }
  void reserve(size_t) {}
  void resize(size_t size) {
    _Tp *const old = data();
    __base::realloc(__size = size);
    if (old) __model::copy(nullptr, true, data(), old, 0, false, false);
  }
  void resize(size_t size, const _Tp &value) { assign(size, value); }
  void assign(size_t size, const _Tp &value) {
    __base::realloc(__size = size);
    deep_copy(this->d_view, value);
    deep_copy(this->h_view, value);
  }
  void push_back(_Tp value) {
    resize(__size + 1);
    this->h_view(__size - 1) = value;
    on_host();
  }
  void pop_back() { --__size; }
  void clear() { __size = 0; }
  void on_host() { this->modify_host(); }
  void on_device() { this->modify_device(); }
  void host_to_device() const { deep_copy(this->d_view, this->h_view); }
  void device_to_host() const { deep_copy(this->h_view, this->d_view); }
};

template <class _Entry, class _First = Cuda, class _Second = void, class _Traits = void,
          class _Size = size_t>
struct StaticCrsGraph {
  using data_type = _Entry;
  using size_type = _Size;
  using entries_type = View<_Entry *, _First, _Second, _Traits>;
  using array_layout = typename entries_type::array_layout;
  using device_type = typename entries_type::device_type;
  using execution_space = typename entries_type::execution_space;
  using row_map_type = View<const _Size *, array_layout, device_type>;
  using HostMirror = StaticCrsGraph<_Entry, array_layout, typename entries_type::host_mirror_space,
                                    _Traits, _Size>;
  entries_type entries;
  row_map_type row_map;

  StaticCrsGraph() = default;
  template <class _Entries, class _Rows>
  StaticCrsGraph(const _Entries &entries, const _Rows &rows) : entries(entries), row_map(rows) {}
  _Size numRows() const { return row_map.extent(0) != 0 ? row_map.extent(0) - 1 : 0; }
};

struct UnorderedMapInsertResult {
  bool __is_new, __is_old;
  uint32_t __index;

  bool success() const { return __is_new; }
  bool existing() const { return __is_old; }
  bool failed() const { return !__is_new && !__is_old; }
  uint32_t index() const { return __index; }
};

/// Its own operations are safe in parallel. Where it puts a key is not known.
template <class _Key, class _Value, class _Space = Cuda, class... _Functions> class UnorderedMap {
  using __stored = std::conditional_t<std::is_void_v<_Value>, int, _Value>;
  View<std::remove_const_t<__stored> *, _Space> __values;

public:
  using key_type = std::remove_const_t<_Key>;
  using value_type = _Value;
  using size_type = uint32_t;
  using insert_result = UnorderedMapInsertResult;
  using HostMirror = UnorderedMap<_Key, _Value, OpenMP, _Functions...>;
  UnorderedMap(size_type = 0) : __values("the map", __unknown<size_type>()) {}
  size_type capacity() const { return __values.extent(0); }
  size_type size() const { return __unknown<size_type>(); }
  bool failed_insert() const { return __unknown<bool>(); }
  bool rehash(size_type = 0) { return *this = UnorderedMap(), true; }
  void clear() {}
  template <class... _Rest> insert_result insert(const key_type &, const _Rest &...) const {
    return __unknown<insert_result>();
  }
  size_type find(const key_type &) const { return __unknown<size_type>(); }
  bool exists(const key_type &) const { return __unknown<bool>(); }
  bool valid_at(size_type) const { return __unknown<bool>(); }
  key_type key_at(size_type) const { return __unknown<key_type>(); }
  __stored &value_at(size_type at) const { return __values(at); }
};

namespace Experimental {
enum class UniqueTokenScope { Instance, Global };
/// Those who hold tokens at one time have different ones, so each is taken to get a new one.
template <class _Space = Cuda, UniqueTokenScope = UniqueTokenScope::Instance> struct UniqueToken {
  using size_type = int;
  template <class... _Args> UniqueToken(const _Args &...) {}
  int size() const { return __size; }
  int acquire() const {
    int token = 1;
    __model::prefix(token);
    return token;
  }
  void release(int) const {}
  int __size = __unknown<int>();
};

struct ScatterSum {};
struct ScatterProd {};
struct ScatterMin {};
struct ScatterMax {};
struct ScatterDuplicated {};
struct ScatterNonDuplicated {};
struct ScatterAtomic {};
struct ScatterNonAtomic {};

/// On a GPU it is its view, updated atomically.
template <class _Data, class... _Properties> class ScatterView {
  using __view = View<_Data, _Properties...>;
  using __atomic = View<_Data, typename __view::array_layout, typename __view::device_type,
                        MemoryTraits<Atomic>>;
  __atomic __sums;

public:
  using original_view_type = __view;
  ScatterView() = default;
  template <class _First, class... _Rest,
            class = decltype(__atomic(std::declval<_First>(), _Rest()...))>
  ScatterView(const _First &first, _Rest... rest) : __sums(first, rest...) {}
  template <class... _Choices> __atomic access() const { return __sums; }
  __view subview() const { return __sums; }
  bool is_allocated() const { return __sums.is_allocated(); }
  template <class... _Instance> void reset(const _Instance &...) {
    __model::fill(nullptr, false, __sums.data(), false, 0, false);
  }
  template <class _View> void reset_except(const _View &view) {
    if (view.data() != __sums.data()) reset();
  }
  template <class _View> void contribute_into(const _View &view) const {
    if (view.data() != __sums.data())
      __model::copy(nullptr, false, view.data(), __sums.data(), 0, false, false);
  }
};
template <class... _Choices, class _Data, class... _Properties>
ScatterView<_Data, _Properties...> create_scatter_view(const View<_Data, _Properties...> &view) {
  return view;
}
template <class _View, class _Scatter> void contribute(const _View &view, const _Scatter &scatter) {
  scatter.contribute_into(view);
}
} // namespace Experimental
} // namespace Kokkos
