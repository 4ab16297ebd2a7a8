// Index spaces, and what a work-item knows of its place in one.
#pragma once
#include "base.hpp"

// A friend template with a default argument must be a definition, so the result carries the test.
#define __SYCL_WITH_INTEGER(result) \
  template <class T> friend std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, result>
#define __SYCL_INDEX_TEST(name, op) \
  friend name operator op(const name &, const name &); \
  __SYCL_WITH_INTEGER(name) operator op(const name &, const T &); \
  __SYCL_WITH_INTEGER(name) operator op(const T &, const name &);
#define __SYCL_INDEX_OPERATOR(name, op) \
  __SYCL_INDEX_TEST(name, op) \
  friend name &operator op## = (name &, const name &); \
  friend name &operator op## = (name &, const size_t &);
// clang-format off
#define __SYCL_INDEX_OPERATORS(name) \
  __SYCL_INDEX_OPERATOR(name, +) __SYCL_INDEX_OPERATOR(name, -) __SYCL_INDEX_OPERATOR(name, *) \
  __SYCL_INDEX_OPERATOR(name, /) __SYCL_INDEX_OPERATOR(name, %) __SYCL_INDEX_OPERATOR(name, &) \
  __SYCL_INDEX_OPERATOR(name, |) __SYCL_INDEX_OPERATOR(name, ^) __SYCL_INDEX_OPERATOR(name, <<) \
  __SYCL_INDEX_OPERATOR(name, >>) __SYCL_INDEX_TEST(name, <) __SYCL_INDEX_TEST(name, >) \
  __SYCL_INDEX_TEST(name, <=) __SYCL_INDEX_TEST(name, >=) \
  friend name operator-(const name &), &operator++(name &), &operator--(name &), \
      operator++(name &, int), operator--(name &, int); \
  friend bool operator==(const name &, const name &), operator!=(const name &, const name &); \
  __SYCL_WITH_INTEGER(bool) operator==(const name &, const T &); \
  __SYCL_WITH_INTEGER(bool) operator!=(const name &, const T &); \
  __SYCL_WITH_INTEGER(bool) operator==(const T &, const name &); \
  __SYCL_WITH_INTEGER(bool) operator!=(const T &, const name &)
// clang-format on
#define __SYCL_INDEX_CONSTRUCTORS(name, base) \
  constexpr name() = default; \
  template <int N = Dims, __SYCL_IF(N == 1)> constexpr name(size_t dim0) : base{dim0} {} \
  template <int N = Dims, __SYCL_IF(N == 2)> \
  constexpr name(size_t dim0, size_t dim1) : base{dim0, dim1} {} \
  template <int N = Dims, __SYCL_IF(N == 3)> \
  constexpr name(size_t dim0, size_t dim1, size_t dim2) : base{dim0, dim1, dim2} {} \
  static constexpr int dimensions = Dims
#define __SYCL_INDEX_GUIDES(name) \
  name(size_t) -> name<1>; \
  name(size_t, size_t) -> name<2>; \
  name(size_t, size_t, size_t)->name<3>
// A query that gives either every term or one.
#define __SYCL_TERMS(type, name) \
  type<Dims> name() const; \
  size_t name(int) const
#define __SYCL_GROUP_COPIES \
  template <class... Args> sycl::device_event async_work_group_copy(Args...) const; \
  template <class... Events> void wait_for(Events...) const
#define __SYCL_GROUP_QUERIES \
  using id_type = id<Dims>; \
  using range_type = range<Dims>; \
  using linear_id_type = size_t; \
  static constexpr int dimensions = Dims; \
  static constexpr sycl::memory_scope fence_scope = sycl::memory_scope::work_group; \
  __SYCL_TERMS(id, get_group_id); \
  __SYCL_TERMS(id, get_local_id); \
  __SYCL_TERMS(range, get_local_range); \
  __SYCL_TERMS(range, get_group_range); \
  range<Dims> get_max_local_range() const; \
  size_t operator[](int) const, get_group_linear_id() const, get_local_linear_id() const, \
      get_group_linear_range() const, get_local_linear_range() const; \
  bool leader() const; \
  __SYCL_GROUP_COPIES
#define __SYCL_ND_ITEM_QUERIES \
  static constexpr int dimensions = Dims; \
  __SYCL_TERMS(id, get_global_id); \
  __SYCL_TERMS(id, get_local_id); \
  __SYCL_TERMS(group, get_group); \
  __SYCL_TERMS(range, get_global_range); \
  __SYCL_TERMS(range, get_local_range); \
  __SYCL_TERMS(range, get_group_range); \
  size_t get_global_linear_id() const, get_local_linear_id() const, get_group_linear_id() const; \
  id<Dims> get_offset() const; \
  nd_range<Dims> get_nd_range() const; \
  sycl::sub_group get_sub_group() const; \
  __SYCL_GROUP_COPIES

namespace sycl {
template <int Dims = 1, bool WithOffset = true> class item;

namespace detail {
template <int Dims> class array {
public:
  constexpr size_t get(int dimension) const { return common_array[dimension]; }
  constexpr size_t operator[](int dimension) const { return common_array[dimension]; }
  constexpr size_t &operator[](int dimension) { return common_array[dimension]; }

protected:
  template <class... Terms> constexpr array(Terms... terms) : common_array{terms...} {}
  size_t common_array[Dims];
};
struct not_a_number {};
template <int Dims> using size_if_linear = std::conditional_t<Dims == 1, size_t, not_a_number>;
} // namespace detail

template <int Dims = 1> class range : public detail::array<Dims> {
public:
  __SYCL_INDEX_CONSTRUCTORS(range, detail::array<Dims>);
  __SYCL_INDEX_OPERATORS(range);
  size_t size() const;
};
__SYCL_INDEX_GUIDES(range);

template <int Dims = 1> class id : public detail::array<Dims> {
public:
  __SYCL_INDEX_CONSTRUCTORS(id, detail::array<Dims>);
  __SYCL_INDEX_OPERATORS(id);
  id(const range<Dims> &);
  template <bool WithOffset> id(const item<Dims, WithOffset> &);
  explicit operator range<Dims>() const;
  operator detail::size_if_linear<Dims>() const;
};
__SYCL_INDEX_GUIDES(id);

template <int Dims = 1> class nd_range {
  range<Dims> globalSize, localSize;
  id<Dims> offset;

public:
  static constexpr int dimensions = Dims;
  nd_range();
  nd_range(range<Dims> globalSize, range<Dims> localSize);
  nd_range(range<Dims> globalSize, range<Dims> localSize, id<Dims> offset);
  range<Dims> get_global_range() const, get_local_range() const, get_group_range() const;
  id<Dims> get_offset() const;
};

template <int Dims, bool WithOffset> class item {
  __SYCL_STATE;

public:
  static constexpr int dimensions = Dims;
  __SYCL_TERMS(id, get_id);
  __SYCL_TERMS(id, get_offset);
  __SYCL_TERMS(range, get_range);
  size_t operator[](int) const, get_linear_id() const;
  operator item<Dims, !WithOffset>() const;
  operator detail::size_if_linear<Dims>() const;
};

template <int Dims> class h_item {
  __SYCL_STATE;

public:
  item<Dims, false> get_global() const, get_local() const, get_logical_local() const,
      get_physical_local() const;
  __SYCL_TERMS(id, get_global_id);
  __SYCL_TERMS(id, get_local_id);
  __SYCL_TERMS(id, get_logical_local_id);
  __SYCL_TERMS(id, get_physical_local_id);
  __SYCL_TERMS(range, get_global_range);
  __SYCL_TERMS(range, get_local_range);
  __SYCL_TERMS(range, get_logical_local_range);
  __SYCL_TERMS(range, get_physical_local_range);
};

class device_event {
  __SYCL_STATE;

public:
  void wait();
};

template <int Dims = 1> class group {
  __SYCL_STATE;

public:
  __SYCL_GROUP_QUERIES;
  __SYCL_TERMS(id, get_id);
  __SYCL_TERMS(range, get_global_range);
  size_t get_linear_id() const;
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const;
  template <class F> void parallel_for_work_item(F f) const { f(detail::any<h_item<Dims>>()); }
  template <class F> void parallel_for_work_item(range<Dims>, F f) const {
    f(detail::any<h_item<Dims>>());
  }
};

class sub_group {
  __SYCL_STATE;

public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;
  id<1> get_group_id() const, get_local_id() const;
  range<1> get_local_range() const, get_group_range() const, get_max_local_range() const;
  uint32_t get_group_linear_id() const, get_local_linear_id() const, get_group_linear_range() const,
      get_local_linear_range() const;
  bool leader() const;
  void barrier() const, barrier(access::fence_space) const;
  template <class T> T shuffle(T, id<1>) const;
  template <class T> T shuffle_xor(T, id<1>) const;
  template <class T> T shuffle_up(T, uint32_t) const;
  template <class T> T shuffle_down(T, uint32_t) const;
};

template <int Dims = 1> class nd_item {
  __SYCL_STATE;

public:
  __SYCL_ND_ITEM_QUERIES;
  void barrier(access::fence_space = access::fence_space::global_and_local) const;
  template <access::mode = access::mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const;
};

template <class T, int Dims = 1> class private_memory {
  __SYCL_STATE;

public:
  private_memory(const group<Dims> &);
  T &operator()(const h_item<Dims> &);
};
} // namespace sycl
