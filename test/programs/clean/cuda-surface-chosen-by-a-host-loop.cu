// Each launch has one surface, whichever round of the host's loop it is in.
__global__ void clear(cudaSurfaceObject_t surface) { // kernel: proved
  surf2Dwrite(0.0f, surface, threadIdx.x * 4, blockIdx.x);
}

void clearAll(const cudaSurfaceObject_t *levels, int count) {
  for (int level = 0; level < count; ++level) clear<<<16, 64>>>(levels[level]);
}
