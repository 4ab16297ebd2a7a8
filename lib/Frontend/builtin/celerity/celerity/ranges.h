// Index spaces, items and range mappers.
#pragma once

namespace celerity {
template <int Dims = 1> class item;
template <int Dims = 1> class id;

namespace detail {
using sycl::detail::any, sycl::detail::not_a_number, sycl::detail::same_t;
template <class Interface, int Dims> class coordinate {
public:
  constexpr size_t get(int dimension) const { return m_values[dimension]; }
  constexpr size_t operator[](int dimension) const { return m_values[dimension]; }
  constexpr size_t &operator[](int dimension) { return m_values[dimension]; }

protected:
  template <class... Terms> constexpr coordinate(Terms... terms) : m_values{terms...} {}
  size_t m_values[Dims];
};
} // namespace detail

template <int Dims = 1> class range : public detail::coordinate<range<Dims>, Dims> {
  using base = detail::coordinate<range, Dims>;

public:
  __SYCL_INDEX_CONSTRUCTORS(range, base);
  __SYCL_INDEX_OPERATORS(range);
  range(const sycl::range<Dims ? Dims : 1> &);
  explicit range(const id<Dims> &);
  operator sycl::range<Dims ? Dims : 1>() const;
  constexpr size_t size() const {
    return (Dims > 0 ? this->get(0) : 1) * (Dims > 1 ? this->get(1) : 1) *
           (Dims > 2 ? this->get(2) : 1);
  }
};
range() -> range<0>;
__SYCL_INDEX_GUIDES(range);

template <int Dims> class id : public detail::coordinate<id<Dims>, Dims> {
  using base = detail::coordinate<id, Dims>;

public:
  __SYCL_INDEX_CONSTRUCTORS(id, base);
  __SYCL_INDEX_OPERATORS(id);
  id(const range<Dims> &);
  id(const sycl::id<Dims ? Dims : 1> &);
  operator sycl::id<Dims ? Dims : 1>() const;
};
id() -> id<0>;
__SYCL_INDEX_GUIDES(id);

template <int Dims = 1> class nd_range {
  range<Dims> m_global_range, m_local_range;
  id<Dims> m_offset;

public:
  nd_range();
  nd_range(const sycl::nd_range<Dims ? Dims : 1> &);
  nd_range(const range<Dims> &global_range, const range<Dims> &local_range,
           const id<Dims> &offset = {});
  range<Dims> get_global_range() const, get_local_range() const, get_group_range() const;
  id<Dims> get_offset() const;
};
#define __CELERITY_ND_GUIDES(n) \
  nd_range(range<n>, range<n>) -> nd_range<n>; \
  nd_range(range<n>, range<n>, id<n>)->nd_range<n>
__CELERITY_ND_GUIDES(1);
__CELERITY_ND_GUIDES(2);
__CELERITY_ND_GUIDES(3);

template <int Dims = 1> struct chunk {
  static constexpr int dimensions = Dims;
  id<Dims> offset;
  celerity::range<Dims> range, global_size;
  constexpr chunk() = default;
  constexpr chunk(const id<Dims> &offset, const celerity::range<Dims> &range,
                  const celerity::range<Dims> &global_size)
      : offset(offset), range(range), global_size(global_size) {}
  friend bool operator==(const chunk &, const chunk &), operator!=(const chunk &, const chunk &);
};

template <int Dims = 1> struct subrange {
  static constexpr int dimensions = Dims;
  id<Dims> offset;
  celerity::range<Dims> range;
  constexpr subrange() = default;
  constexpr subrange(const id<Dims> &offset, const celerity::range<Dims> &range)
      : offset(offset), range(range) {}
  constexpr subrange(const chunk<Dims> &other) : offset(other.offset), range(other.range) {}
  friend bool operator==(const subrange &, const subrange &), operator!=(const subrange &,
                                                                         const subrange &);
};

template <int Dims> class item {
  __SYCL_STATE;

public:
  __SYCL_TERMS(id, get_id);
  __SYCL_TERMS(range, get_range);
  id<Dims> get_offset() const;
  size_t operator[](int) const, get_linear_id() const;
  operator id<Dims>() const;
};
template <int Dims = 1> class group {
  __SYCL_STATE;

public:
  __SYCL_GROUP_QUERIES;
};
template <int Dims = 1> class nd_item {
  __SYCL_STATE;

public:
  __SYCL_ND_ITEM_QUERIES;
};
template <int Dims> class partition {
  __SYCL_STATE;

public:
  const subrange<Dims> &get_subrange() const;
  const range<Dims> &get_global_size() const;
};

using sycl::memory_scope, sycl::memory_scope_sub_group, sycl::memory_scope_work_group,
    sycl::memory_scope_device;
template <int Dims>
void group_barrier(const group<Dims> &, memory_scope = memory_scope::work_group);
using sycl::all_of_group, sycl::any_of_group, sycl::exclusive_scan_over_group, sycl::group_barrier,
    sycl::group_broadcast, sycl::inclusive_scan_over_group, sycl::joint_all_of, sycl::joint_any_of,
    sycl::joint_exclusive_scan, sycl::joint_inclusive_scan, sycl::joint_none_of, sycl::joint_reduce,
    sycl::none_of_group, sycl::permute_group_by_xor, sycl::reduce_over_group,
    sycl::select_from_group, sycl::shift_group_left, sycl::shift_group_right;

enum class neighborhood_shape { along_axes, bounding_box };

namespace access {
struct one_to_one {
  template <int Dims> subrange<Dims> operator()(const chunk<Dims> &) const;
};
struct all {
  template <int KernelDims, int Dims>
  subrange<Dims> operator()(const chunk<KernelDims> &, const range<Dims> &) const;
};
template <int Dims> class fixed {
  subrange<Dims> m_sr;
  __SYCL_STATE;

public:
  fixed(const subrange<Dims> &);
  template <int KernelDims> subrange<Dims> operator()(const chunk<KernelDims> &) const;
};
template <int Dims> class slice {
  size_t m_dim_idx;
  __SYCL_STATE;

public:
  explicit slice(size_t dim_idx);
  subrange<Dims> operator()(const chunk<Dims> &, const range<Dims> &) const;
};
template <int Dims> class neighborhood {
  range<Dims> m_extent;
  neighborhood_shape m_shape;
  __SYCL_STATE;

public:
  explicit neighborhood(const range<Dims> &extent,
                        neighborhood_shape = neighborhood_shape::bounding_box);
  template <int N = Dims, __SYCL_IF(N == 2)> explicit neighborhood(size_t dim0, size_t dim1);
  template <int N = Dims, __SYCL_IF(N == 3)>
  explicit neighborhood(size_t dim0, size_t dim1, size_t dim2);
  subrange<Dims> operator()(const chunk<Dims> &) const;
};
__SYCL_INDEX_GUIDES(neighborhood);
neighborhood(range<1>, neighborhood_shape = {}) -> neighborhood<1>;
neighborhood(range<2>, neighborhood_shape = {}) -> neighborhood<2>;
neighborhood(range<3>, neighborhood_shape = {}) -> neighborhood<3>;
} // namespace access

namespace experimental::access {
template <int Dims> class even_split {
  range<Dims> m_granularity;
  __SYCL_STATE;

public:
  even_split();
  explicit even_split(const range<Dims> &granularity);
  subrange<Dims> operator()(const chunk<1> &, const range<Dims> &) const;
};
} // namespace experimental::access
} // namespace celerity
