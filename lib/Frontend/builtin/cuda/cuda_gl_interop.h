// Sharing buffers and images with OpenGL.
#pragma once
#include "cuda_runtime.h"
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

__GPU_BEGIN_C
__GPU_CALL(GraphicsGLRegisterBuffer, cudaGraphicsResource_t *, unsigned buffer, unsigned);
__GPU_CALL(GraphicsGLRegisterImage, cudaGraphicsResource_t *, unsigned image, unsigned, unsigned);
__GPU_CALL(GLSetGLDevice, int);
__GPU_END_C
