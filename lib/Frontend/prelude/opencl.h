// Read before every OpenCL C source. Drivers accept these types without being asked.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
