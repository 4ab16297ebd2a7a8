// The pivot's row and column are read by all, and never improve.
template <class Length> __global__ void relax(Length *lengths, int pivot) { // kernel: inconclusive
  const int from = blockIdx.x, to = threadIdx.x;
  const Length detour = lengths[from * 64 + pivot] + lengths[pivot * 64 + to];
  if (detour < lengths[from * 64 + to]) lengths[from * 64 + to] = detour; // possible: read-write-race
}

void run(int *hops, float *distances) {
  for (int pivot = 0; pivot < 64; ++pivot) {
    relax<<<64, 64>>>(hops, pivot);
    relax<<<64, 64>>>(distances, pivot);
  }
}
