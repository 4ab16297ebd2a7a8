// A surface's x counts bytes, not texels.
__global__ void shade(cudaSurfaceObject_t from, cudaSurfaceObject_t to) { // kernel: proved
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  float texel;
  surf2Dread(&texel, from, x * 4, y + 1);
#ifdef FIXED
  surf2Dwrite(texel + surf2Dread<float>(to, x * 4, y), to, x * 4, y);
#else
  surf2Dwrite(texel, to, x, y); // expect: overlapping-write
#endif
}

void run(cudaSurfaceObject_t from, cudaSurfaceObject_t to) {
  shade<<<dim3(4, 4), dim3(16, 16)>>>(from, to);
}
