// Thrust's commonly used random number engines and distributions.
#pragma once
#include "algorithms.h"
#pragma clang force_cuda_host_device begin
namespace thrust {
namespace random {
class minstd_rand {
  unsigned __state;

public:
  explicit minstd_rand(unsigned seed = 1);
  unsigned operator()();
  void seed(unsigned = 1), discard(unsigned long long);
};
using default_random_engine = minstd_rand;
#define __THRUST_DISTRIBUTION(name, usual) \
  template <class _Tp = usual> class name { \
    _Tp __parameters[2]; \
\
  public: \
    explicit name(_Tp = {}, _Tp = {}); \
    template <class _Engine> _Tp operator()(_Engine &); \
  }
__THRUST_DISTRIBUTION(uniform_int_distribution, int);
__THRUST_DISTRIBUTION(uniform_real_distribution, double);
__THRUST_DISTRIBUTION(normal_distribution, double);
} // namespace random
using namespace random;
} // namespace thrust
#pragma clang force_cuda_host_device end
