// torch::empty leaves the elements undefined.
#include <torch/extension.h>

__global__ void accumulate(const float *in, float *total) { // kernel: proved
  total[threadIdx.x] += in[threadIdx.x];                    // expect: uninitialized-read
}

torch::Tensor start(torch::Tensor in) {
  auto total = torch::empty({64}, in.options());
#ifdef FIXED
  total.zero_();
#endif
  accumulate<<<1, 64>>>(in.data_ptr<float>(), total.data_ptr<float>());
  return total + 1;
}
