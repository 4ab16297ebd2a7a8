// The host's options set WAVE to the size of the device's sub-groups.
#ifndef WAVE
#define WAVE 64
#endif
#ifdef cl_intel_required_subgroup_size
#define SIZED __attribute__((intel_reqd_sub_group_size(32)))
#else
#define SIZED
#endif

SIZED __attribute__((reqd_work_group_size(WAVE, 1, 1)))
kernel void spread(global float *data) { // kernel: inconclusive
  local float scratch[WAVE];
  local float *own = scratch + get_sub_group_id() * WAVE + get_sub_group_local_id();
  *own = data[get_global_id(0)];
  data[get_global_id(0)] = *own * 2;
}
