// Each block waits for the one before it, on a flag that is loaded again only because of the fence.
// Repaired: the wait is there. A plain flag gives no proof.
__global__ void carry(int *done, float *sums) { // kernel: inconclusive
  if (threadIdx.x != 0) return;
#ifdef FIXED
  while (*done < int(blockIdx.x)) __threadfence(); // possible: read-write-race
#endif
  sums[blockIdx.x + 1] += sums[blockIdx.x]; // expect: read-write-race // possible: read-write-race
#ifdef FIXED
  __threadfence();
  ++*done; // possible: overlapping-write|read-write-race
#endif
}

void run(int *done, float *sums) { carry<<<8, 32>>>(done, sums); }
