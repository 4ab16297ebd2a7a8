// The channels of the permuted tensor are those of the input, whose rank nothing states.
#include <torch/extension.h>

__global__ void average(float *out, const float *in, int channels, int pitch) { // kernel: proved
  for (int channel = threadIdx.x; channel < channels; channel += blockDim.x)
    out[blockIdx.x * pitch + channel] = in[blockIdx.x]; // expect: overlapping-write
}

void run(torch::Tensor in, float *out) {
  const torch::Tensor last = in.permute({0, 2, 3, 1}).contiguous();
#ifdef FIXED
  const int pitch = in.size(1);
#else
  const int pitch = in.size(1) - 1;
#endif
  average<<<in.size(0), 64>>>(out, last.data_ptr<float>(), last.size(3), pitch);
}
