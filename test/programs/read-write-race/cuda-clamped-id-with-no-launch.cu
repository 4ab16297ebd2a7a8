// The clamp shows that some threads are meant to be spare, though no launch does.
__global__ void keepBest(float *best, const float *scores, int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int i = min(id, n - 1);
  const float score = scores[i];
#ifdef FIXED
  if (id >= n) return;
#endif
  if (score > best[i]) best[i] = score + best[i]; // expect: read-write-race // says: the index is clamped
}
