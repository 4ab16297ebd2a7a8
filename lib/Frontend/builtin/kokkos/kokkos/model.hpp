// What lib/Apis/Kokkos gives a meaning to. A template needs a body to be used on a local class.
#pragma once
namespace Kokkos::__model {
enum Memory { host_memory, device_memory, managed_memory, pinned_memory };
enum Processor { device, host_threads, one_host_thread };
enum Order { left, right, strided };

/// `label` may be null.
void *allocate(Memory, const char *label, size_t count, size_t element_bytes, bool clears);
void release(void *);
void mirror(const void *host, const void *device, size_t bytes);
/// On a side that is not contiguous, the number of bytes is not used.
void copy(cudaStream_t, bool blocks, void *to, const void *from, size_t bytes,
          bool to_is_contiguous, bool from_is_contiguous);
void fill(cudaStream_t, bool blocks, void *to, bool is_zero, size_t bytes, bool is_contiguous);
enum Use { reads = 1, writes, updates };
struct Operand {
  const void *data;
  size_t bytes, is_contiguous, use;
};
/// A library's work on some views.
void routine(cudaStream_t, bool blocks, const char *name, const Operand *, size_t count);
void fence(cudaStream_t), fence_all();
cudaStream_t new_stream();

/// Each runs `body(functor)` as a kernel, for the latest call of a pattern such as `parallel_for`.
template <class _Fn, class _Body>
void launch(Processor, cudaStream_t, const _Fn &functor, const _Body &body, int rank,
            const long *begin, const long *end) {}
/// A negative size is AUTO.
template <class _Fn, class _Body>
void launch_teams(Processor, cudaStream_t, const _Fn &functor, const _Body &body, int league_size,
                  int team_size, int vector_length) {}
/// The result of the reduction that was just launched.
void deliver(cudaStream_t, void *result, size_t bytes, bool blocks);

bool is_on_device();
long index(int dimension);
int league_rank(), league_size(), team_rank(), team_size(), lane(), vector_length();
void team_barrier(), vector_barrier();
void *scratch(size_t bytes, bool is_of_thread);
/// Gives an object a value that is not known: the work-item's own, or one that is the same for all
/// lanes of a thread, or for all of a team.
template <class _Tp> void lose(_Tp &) {}
template <class _Tp> void share_among_lanes(_Tp &) {}
template <class _Tp> void share_in_team(_Tp &) {}
void *private_array();
/// The sum of what the work-items before this one have contributed to a scan.
template <class _Tp> void prefix(_Tp &contribution) {}

/// The extents and strides of a view. One whose elements are in order and that the evaluator has
/// not seen made has no gaps, and has the extents of its type.
template <class _Tp, Order, size_t... _Static> struct Mapping {
  _Tp *__data = nullptr;
  size_t __extents[sizeof...(_Static) + 1] = {}, __strides[sizeof...(_Static) + 1] = {};

  template <class... _Index> _Tp &__at(_Index...) const;
  size_t __extent(size_t dimension) const, __stride(size_t dimension) const;
};
} // namespace Kokkos::__model
