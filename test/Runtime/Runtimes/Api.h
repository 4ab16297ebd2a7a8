// The few entry points that the stand-in runtimes have, declared without the vendors' headers.
#pragma once

#include <stddef.h>

#if defined(API_cuda)
#define FREE cudaFree
#define FREE_HOST cudaFreeHost
#define FILL cudaMemset2D
#elif defined(API_hip)
#define FREE hipFree
#define FREE_HOST hipFreeHost
#define FILL hipMemset2D
int hipRuntimeGetVersion(int *version);
int hipDrvMemcpy3D(const void *copy);
#else
#define FREE clReleaseMemObject
void *clCreateImage2D(void *context, size_t flags, const void *format, size_t width, size_t rows,
                      size_t pitch, void *host, int *error);
int clGetImageInfo(void *image, unsigned fact, size_t room, size_t *value, size_t *size);
int clEnqueueFillImage(void *queue, void *image, const void *colour, const size_t *origin,
                       const size_t *region, unsigned events, const void *waits, void *event);
#endif

int FREE(void *memory);
#ifdef FILL
int FREE_HOST(void *memory);
int FILL(void *memory, size_t pitch, int value, size_t width, size_t rows);
#endif
