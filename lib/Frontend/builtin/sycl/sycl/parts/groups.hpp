// Group functions and algorithms, and the oneAPI extensions for device code.
#pragma once
#include "pointers.hpp"

namespace sycl {
template <class T> inline constexpr bool is_group_v = std::is_same_v<T, sub_group>;
template <int Dims> inline constexpr bool is_group_v<group<Dims>> = true;

template <class Group> void group_barrier(Group, memory_scope = Group::fence_scope);
template <class Group, class T> T group_broadcast(Group, T);
template <class Group, class T> T group_broadcast(Group, T, typename Group::linear_id_type);
template <class Group, class T, int Dims> T group_broadcast(Group, T, id<Dims>);
template <class Group, class T> T shift_group_left(Group, T, typename Group::linear_id_type = 1);
template <class Group, class T> T shift_group_right(Group, T, typename Group::linear_id_type = 1);
template <class Group, class T> T permute_group_by_xor(Group, T, typename Group::linear_id_type);
template <class Group, class T> T select_from_group(Group, T, typename Group::id_type);

#define __SYCL_VOTE(name) \
  template <class Group> bool name##_of_group(Group, bool); \
  template <class Group, class T, class Predicate> \
  bool name##_of_group(Group, T x, Predicate test) { \
    return test(x); \
  } \
  template <class Group, class Pointer, class Predicate> \
  bool joint_##name##_of(Group, Pointer first, Pointer, Predicate test) { \
    return test(*first); \
  }
__SYCL_VOTE(any)
__SYCL_VOTE(all)
__SYCL_VOTE(none)
#define __SYCL_FOLD(name) \
  template <class Group, class T, class Operation> T name##_over_group(Group, T x, Operation op) { \
    return op(x, x); \
  }
__SYCL_FOLD(reduce)
__SYCL_FOLD(exclusive_scan)
__SYCL_FOLD(inclusive_scan)
template <class Group, class V, class T, class Operation>
T reduce_over_group(Group, V x, T init, Operation op) {
  return op(init, x);
}
template <class Group, class V, class T, class Operation>
T exclusive_scan_over_group(Group, V x, T init, Operation op) {
  return op(init, x);
}
template <class Group, class V, class Operation, class T>
T inclusive_scan_over_group(Group, V x, Operation op, T init) {
  return op(init, x);
}
template <class Group, class Pointer, class Operation>
auto joint_reduce(Group, Pointer first, Pointer, Operation op) {
  return op(*first, *first);
}
template <class Group, class Pointer, class T, class Operation>
T joint_reduce(Group, Pointer first, Pointer, T init, Operation op) {
  return op(init, *first);
}
template <class Group, class In, class Out, class... Rest>
Out joint_exclusive_scan(Group, In first, In last, Out result, Rest...);
template <class Group, class In, class Out, class... Rest>
Out joint_inclusive_scan(Group, In first, In last, Out result, Rest...);

namespace ext::oneapi {
using sycl::atomic_ref, sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum,
    sycl::memory_order, sycl::memory_scope, sycl::minimum, sycl::multiplies, sycl::plus,
    sycl::sub_group;
template <class T, class Group, class... Args> local_ptr<T> group_local_memory(Group, Args &&...);
template <class T, class Group> local_ptr<T> group_local_memory_for_overwrite(Group);

class sub_group_mask {
  __SYCL_STATE;

public:
  bool operator[](id<1>) const, test(id<1>) const, all() const, any() const, none() const;
  uint32_t count() const, size() const;
  id<1> find_low() const, find_high() const;
  template <class T> void extract_bits(T &, id<1> = 0) const;
};
template <class Group> sub_group_mask group_ballot(Group, bool = true);

namespace this_work_item {
template <int Dims> nd_item<Dims> get_nd_item();
template <int Dims> group<Dims> get_work_group();
sub_group get_sub_group();
} // namespace this_work_item

namespace experimental {
template <int Dims> nd_item<Dims> this_nd_item();
template <int Dims> group<Dims> this_group();
template <int Dims> item<Dims> this_item();
template <int Dims> id<Dims> this_id();
sub_group this_sub_group();
template <class... Args> int printf(const char *, Args...);
} // namespace experimental
} // namespace ext::oneapi
} // namespace sycl
