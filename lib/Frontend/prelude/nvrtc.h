// Read before a source for NVRTC's -default-device, whose functions all run on the device.
#pragma clang system_header

#pragma clang force_cuda_host_device begin
