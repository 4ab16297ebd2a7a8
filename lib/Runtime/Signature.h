// Spells out the parameters of a function from its type, so that a hook takes its signature from
// the vendor's own header.
#pragma once

#include <cstddef>
#include <tuple>

namespace hetcheck::runtime {

template <typename Function> struct Signature;
template <typename Returned, typename... Parameters> struct Signature<Returned(Parameters...)> {
  using Result = Returned;
  template <std::size_t Index>
  using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

template <typename Function> using ResultOf = typename Signature<Function>::Result;
template <typename Function, std::size_t Index>
using ParameterOf = typename Signature<Function>::template Parameter<Index>;

} // namespace hetcheck::runtime

// HETCHECK_EACH_n(M, F) is M(F, 0), M(F, 1) and so on, n times.
#define HETCHECK_EACH_0(M, F)
#define HETCHECK_EACH_1(M, F) M(F, 0)
#define HETCHECK_EACH_2(M, F) HETCHECK_EACH_1(M, F), M(F, 1)
#define HETCHECK_EACH_3(M, F) HETCHECK_EACH_2(M, F), M(F, 2)
#define HETCHECK_EACH_4(M, F) HETCHECK_EACH_3(M, F), M(F, 3)
#define HETCHECK_EACH_5(M, F) HETCHECK_EACH_4(M, F), M(F, 4)
#define HETCHECK_EACH_6(M, F) HETCHECK_EACH_5(M, F), M(F, 5)
#define HETCHECK_EACH_7(M, F) HETCHECK_EACH_6(M, F), M(F, 6)
#define HETCHECK_EACH_8(M, F) HETCHECK_EACH_7(M, F), M(F, 7)
#define HETCHECK_EACH_9(M, F) HETCHECK_EACH_8(M, F), M(F, 8)
#define HETCHECK_EACH_10(M, F) HETCHECK_EACH_9(M, F), M(F, 9)
#define HETCHECK_EACH_11(M, F) HETCHECK_EACH_10(M, F), M(F, 10)
#define HETCHECK_EACH_12(M, F) HETCHECK_EACH_11(M, F), M(F, 11)
#define HETCHECK_EACH_13(M, F) HETCHECK_EACH_12(M, F), M(F, 12)
#define HETCHECK_EACH_14(M, F) HETCHECK_EACH_13(M, F), M(F, 13)

#define HETCHECK_PARAMETER(F, index) hetcheck::runtime::ParameterOf<F, index> a##index
#define HETCHECK_ARGUMENT(F, index) a##index
/// Declares the parameters a0, a1 and so on of the function type F; and names them.
#define HETCHECK_PARAMETERS(F, arity) HETCHECK_EACH_##arity(HETCHECK_PARAMETER, F)
#define HETCHECK_ARGUMENTS(arity) HETCHECK_EACH_##arity(HETCHECK_ARGUMENT, )
/// A list that may be empty, ready for one more item.
#define HETCHECK_AND(...) __VA_ARGS__ __VA_OPT__(, )
