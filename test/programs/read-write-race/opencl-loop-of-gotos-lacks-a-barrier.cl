// A tree reduction as a compiler writes it: blocks with labels, and a loop that is entered at its test.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void reduce(global const int *restrict in, global int *restrict out) {
  local int sums[64];
  int id = get_local_id(0), step = 32;
  sums[id] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  goto test;
body:
  if (id >= step) goto next;
  sums[id] += sums[id + step]; // expect: read-write-race
next:
#ifdef FIXED
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  step /= 2;
test:
  if (step > 0) goto body;
  if (id != 0) goto end;
  out[get_group_id(0)] = sums[0];
end:
  return;
}
