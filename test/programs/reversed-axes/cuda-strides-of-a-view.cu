// A view's second and third indices have each other's strides.
struct View {
  float *data;
  int sizes[3], steps[3];
};

__global__ void clear(View view) { // kernel: inconclusive|proved
  const int x = threadIdx.x, y = blockIdx.x, z = blockIdx.y;
  if (x >= view.sizes[0] || y >= view.sizes[1] || z >= view.sizes[2]) return;
#ifdef FIXED
  atomicAdd(&view.data[x + y * view.steps[1] + z * view.steps[2]], 1.0f);
#else
  atomicAdd(&view.data[x + y * view.steps[2] + z * view.steps[1]], 1.0f); // expect: reversed-axes // says: view.sizes[1] is multiplied by view.steps[2]
#endif
}

// Another view's strides may well be taken in another order.
__global__ void transpose(View to, View from) {
  const int y = blockIdx.x, z = blockIdx.y;
  if (y >= from.sizes[1] || z >= from.sizes[2]) return;
  atomicAdd(&to.data[y * to.steps[2] + z * to.steps[1]], 1.0f);
}
