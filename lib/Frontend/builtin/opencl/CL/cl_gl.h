// Sharing buffers and images with OpenGL.
#pragma once
#include "cl.h"

typedef unsigned cl_GLuint, cl_GLenum;
typedef int cl_GLint;
typedef cl_uint cl_gl_object_type, cl_gl_texture_info, cl_gl_context_info;

#define cl_khr_gl_sharing 1
#define CL_GL_OBJECT_BUFFER 0x2000
#define CL_GL_OBJECT_TEXTURE2D 0x2001
#define CL_GL_OBJECT_TEXTURE3D 0x2002
#define CL_GL_OBJECT_RENDERBUFFER 0x2003
#define CL_GL_TEXTURE_TARGET 0x2004
#define CL_GL_MIPMAP_LEVEL 0x2005
#define CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR 0x2006
#define CL_DEVICES_FOR_GL_CONTEXT_KHR 0x2007
#define CL_GL_CONTEXT_KHR 0x2008
#define CL_EGL_DISPLAY_KHR 0x2009
#define CL_GLX_DISPLAY_KHR 0x200A
#define CL_WGL_HDC_KHR 0x200B
#define CL_CGL_SHAREGROUP_KHR 0x200C
#define CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR -1000

#ifdef __cplusplus
extern "C" {
#endif
#define __CL_GL_TEXTURE(name) \
  cl_mem name(cl_context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint, cl_int *)
#define __CL_GL_HAND_OVER(name) \
  cl_int name(cl_command_queue, cl_uint, const cl_mem *, cl_uint, const cl_event *, cl_event *)
cl_mem clCreateFromGLBuffer(cl_context, cl_mem_flags, cl_GLuint, cl_int *),
    clCreateFromGLRenderbuffer(cl_context, cl_mem_flags, cl_GLuint, cl_int *);
__CL_GL_TEXTURE(clCreateFromGLTexture);
__CL_GL_TEXTURE(clCreateFromGLTexture2D);
__CL_GL_TEXTURE(clCreateFromGLTexture3D);
__CL_GL_HAND_OVER(clEnqueueAcquireGLObjects);
__CL_GL_HAND_OVER(clEnqueueReleaseGLObjects);
cl_int clGetGLObjectInfo(cl_mem, cl_gl_object_type *, cl_GLuint *),
    clGetGLTextureInfo(cl_mem, cl_gl_texture_info, size_t, void *, size_t *),
    clGetGLContextInfoKHR(const cl_context_properties *, cl_gl_context_info, size_t, void *,
                          size_t *);
#ifdef __cplusplus
}
#endif
