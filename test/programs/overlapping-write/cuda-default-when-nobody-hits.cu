// A count, a ballot or a flag follows from the tests of the threads that it sums up.
__global__ void byCount(int *out, const int *in) { // kernel: inconclusive
  const int value = in[blockIdx.x * 128 + threadIdx.x];
  const bool hit = value > 100;
  const int hits = __syncthreads_count(hit);
  if (hit) atomicAdd(&out[blockIdx.x], value); // expect: overlapping-write
#ifdef FIXED
  if (hits == 0 && threadIdx.x == 0) out[blockIdx.x] = -1; // possible: overlapping-write
#else
  if (threadIdx.x == 0) out[blockIdx.x] = hits; // expect: overlapping-write // says: thread 1 and thread 0 both write out[0]
#endif
}

__global__ void byBallot(int *out, const int *in) { // kernel: inconclusive
  const int value = in[blockIdx.x * 32 + threadIdx.x];
  const unsigned hits = __ballot_sync(~0u, value > 100);
  if (value > 100) atomicAdd(&out[blockIdx.x], value);
  if (hits == 0 && threadIdx.x == 0) out[blockIdx.x] = -1; // possible: overlapping-write
}

__global__ void byFlag(int *out, const int *in) { // kernel: inconclusive
  __shared__ int any;
  if (threadIdx.x == 0) any = 0;
  __syncthreads();
  const int value = in[blockIdx.x * 128 + threadIdx.x];
  if (value < 0) atomicOr(&any, 1);
  __syncthreads();
  if (value < 0) atomicMin(&out[blockIdx.x], value);
  if (!any && threadIdx.x == 0) out[blockIdx.x] = 0; // possible: overlapping-write // says: if the tests around the two accesses can pass together
}

__global__ void byTwoVotes(int *out, const int *in) { // kernel: inconclusive
  const bool hit = in[blockIdx.x * 128 + threadIdx.x] > 100;
  const bool all = __syncthreads_and(hit), any = __syncthreads_or(hit);
  if (all && threadIdx.x == 0) out[blockIdx.x] = 1;
  if (!any && threadIdx.x == 1) out[blockIdx.x] = 0; // possible: overlapping-write // says: if the tests around the two accesses can pass together
}

void launch(int *out, const int *in) {
  byCount<<<8, 128>>>(out, in);
  byBallot<<<8, 32>>>(out, in);
  byFlag<<<8, 128>>>(out, in);
  byTwoVotes<<<8, 128>>>(out, in);
}
