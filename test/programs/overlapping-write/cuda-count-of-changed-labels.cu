// Whichever centre the search finds, the old labels of two threads can differ from it.
__global__ void relabel(const float *points, const float *centres, int *labels, int *changes) {
  int nearest = 0;
  float least = 1e30f;
  for (int centre = 0; centre < 100; ++centre) {
    const float distance = fabsf(points[threadIdx.x] - centres[centre]);
    if (distance < least) least = distance, nearest = centre;
  }
  if (labels[threadIdx.x] == nearest) return;
  labels[threadIdx.x] = nearest;
#ifdef FIXED
  atomicAdd(changes, 1);
#else
  ++*changes; // expect: overlapping-write // says: thread 0 and thread 1 both write changes[0]
#endif
}

void run(const float *points, const float *centres, int *labels, int *changes) {
  relabel<<<1, 256>>>(points, centres, labels, changes);
}
