#include <cuda/std/array>
#include <cuda/std/mdspan>
#include <cuda/std/span>
#if __cplusplus >= 202002L
#include <span>
#endif

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

namespace cs = cuda::std;
constexpr int numbers[24]{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                          12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};

constexpr cs::span whole(numbers);
static_assert(whole.extent == 24 && whole.size_bytes() == 96 && whole.back() == 23);
static_assert(whole.subspan(4, 3).back() == 6 && whole.subspan(20).size() == 4 &&
              whole.last(2)[0] == 22);
static_assert(whole.subspan<4>().extent == 20 && whole.first<3>().back() == 2);
static_assert(cs::span(numbers, 0).empty() && cs::span(numbers, numbers + 5).size() == 5);
static_assert(decltype(cs::span(whole))::extent == 24);

using Mixed = cs::extents<int, 2, cs::dynamic_extent, 4>;
static_assert(Mixed::rank_dynamic() == 1 && Mixed(3) == Mixed(2, 3, 4) && Mixed(3) != Mixed(5));
constexpr cs::mdspan rows(numbers, Mixed(3));
static_assert(rows(1, 2, 1) == 21 && rows.size() == 24 && rows.stride(0) == 12);
static_assert(rows[cs::array<int, 3>{1, 0, 2}] == 14 && rows.data_handle() == numbers);
constexpr cs::mdspan<const int, Mixed, cs::layout_left> columns(numbers, 3);
static_assert(columns(1, 2, 1) == 11 && columns.stride(2) == 6 && columns.extent(1) == 3);
using Plane = cs::dextents<int, 2>;
constexpr cs::layout_stride::mapping<Plane> padded(Plane(2, 3), cs::array<int, 2>{8, 2});
static_assert(cs::mdspan(numbers, padded)(1, 2) == 12 && padded.required_span_size() == 13);
static_assert(cs::mdspan(numbers, 24)[7] == 7 && cs::mdspan(numbers, cs::extents(4, 6))(1, 1) == 7);

__global__ void gather(cs::span<float> out, cs::mdspan<const float, cs::dims<2>> in) {
  if (threadIdx.x < out.size()) out[threadIdx.x] = in(threadIdx.x, in.extent(1) - 1);
}

void run(float *out, float *in) { gather<<<1, 32>>>({out, 8}, cs::mdspan(in, 8, 4)); }
