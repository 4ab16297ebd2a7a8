// A length from memory is meant to keep its loop within the row.
__global__ void pack(int *out, const int *counts, const int *values) { // kernel: inconclusive
  const int t = threadIdx.x, count = counts[blockIdx.x];
  int *row = out + blockIdx.x * 256;
  if (t == 0) row[0] = count; // expect: overlapping-write
#ifdef FIXED
  for (int i = t; i < count; i += 128) row[1 + i] = values[i]; // possible: overlapping-write // says: unless the lengths in the data fit their rows
#else
  for (int i = t; i < count; i += 128) row[i / 2] = values[i]; // expect: overlapping-write
#endif
}

__global__ void sumInPlace(float *rows, const int *lengths) { // kernel: inconclusive
  float *row = rows + blockIdx.x * 1024;
  float sum = 0;
  for (int i = threadIdx.x; i < lengths[blockIdx.x]; i += 128) sum += row[i];
  row[threadIdx.x] = sum; // possible: read-write-race // says: unless the lengths in the data fit their rows
}

__global__ void twoRegions(float *out, const float *in, const int *lengths) { // kernel: inconclusive
  __shared__ float regions[512];
  const int t = threadIdx.x;
  for (int i = t; i < lengths[0]; i += 128) regions[i] = in[i];
  for (int i = t; i < lengths[1]; i += 128) regions[257 + i] = -in[i]; // possible: out-of-bounds|overlapping-write // says: if the data allows it
  __syncthreads();
  out[t] = regions[t] + regions[257 + t];
}

void launch(int *out, const int *counts, const int *values, float *rows, const float *in) {
  pack<<<8, 128>>>(out, counts, values);
  sumInPlace<<<8, 128>>>(rows, counts);
  twoRegions<<<1, 128>>>(rows, in, counts);
}
