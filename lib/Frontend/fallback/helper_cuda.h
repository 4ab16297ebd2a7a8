// Stands in for the helper of NVIDIA's samples that checks calls and chooses a device.
#pragma once
#include <stdint.h>

#include "helper_string.h"

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

void __samples_check(int);
#define checkCudaErrors(call) __samples_check((int)(call))
#define getLastCudaError(message) ((void)0)
#define printLastCudaError(message) ((void)0)

template <class _Status> const char *_cudaGetErrorEnum(_Status);
int _ConvertSMVer2Cores(int, int);
const char *_ConvertSMVer2ArchName(int, int);
int ftoi(float);
int gpuDeviceInit(int);
int gpuGetMaxGflopsDeviceId();
int findCudaDevice(int, const char **);
bool checkCudaCapabilities(int, int);
