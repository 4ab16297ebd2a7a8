// Rows are staged with cp.async, and read by the other warp with ldmatrix.
__device__ unsigned inShared(const void *pointer) {
  unsigned address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(pointer));
  return address;
}

__global__ void stage(const uint4 *in, unsigned *out) { // kernel: proved
  __shared__ uint4 rows[64];
  const unsigned own = __cvta_generic_to_shared(&rows[threadIdx.x]);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(own), "l"(in + threadIdx.x)); // expect: read-write-race
  asm volatile("cp.async.commit_group;\n cp.async.wait_group %0;" ::"n"(0));
#ifdef FIXED
  asm volatile("bar.sync 0;");
#endif
  unsigned lane, low, high;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  const unsigned theirs = inShared(&rows[(threadIdx.x < 32 ? 32 : 0) + lane % 16]);
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(low), "=r"(high) : "r"(theirs));
  asm("xor.b32 %0, %0, %1;" : "+r"(low) : "r"(high));
  out[threadIdx.x] = low;
}

void run(const uint4 *in, unsigned *out) { stage<<<1, 64>>>(in, out); }
