// The OpenCL 3.0 host API, with the calls that it deprecates.
#pragma once
#define __OPENCL_CL_H
#include "cl_platform.h"
#include "constants.h"
// Programs rely on the SDK's header to bring this with it.
#include <stdlib.h>

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;
typedef struct _cl_sampler *cl_sampler;

typedef cl_int cl_build_status;
typedef intptr_t cl_context_properties, cl_device_partition_property;
typedef cl_uint cl_bool, cl_version, cl_platform_info, cl_device_info, cl_device_mem_cache_type,
    cl_device_local_mem_type, cl_context_info, cl_command_queue_info, cl_channel_order,
    cl_channel_type, cl_mem_object_type, cl_mem_info, cl_image_info, cl_buffer_create_type,
    cl_addressing_mode, cl_filter_mode, cl_sampler_info, cl_program_info, cl_program_build_info,
    cl_program_binary_type, cl_kernel_info, cl_kernel_arg_info, cl_kernel_work_group_info,
    cl_kernel_sub_group_info, cl_kernel_exec_info, cl_event_info, cl_command_type,
    cl_profiling_info;
typedef cl_ulong cl_bitfield, cl_properties, cl_device_type, cl_device_fp_config,
    cl_device_exec_capabilities, cl_device_svm_capabilities, cl_device_affinity_domain,
    cl_command_queue_properties, cl_queue_properties, cl_mem_flags, cl_svm_mem_flags,
    cl_mem_migration_flags, cl_mem_properties, cl_map_flags, cl_sampler_properties;

typedef struct _cl_image_format {
  cl_channel_order image_channel_order;
  cl_channel_type image_channel_data_type;
} cl_image_format;
typedef struct _cl_image_desc {
  cl_mem_object_type image_type;
  size_t image_width, image_height, image_depth, image_array_size, image_row_pitch,
      image_slice_pitch;
  cl_uint num_mip_levels, num_samples;
  union {
    cl_mem buffer, mem_object;
  };
} cl_image_desc;
typedef struct _cl_buffer_region {
  size_t origin, size;
} cl_buffer_region;

#define __CL_QUERY(name, ...) \
  cl_int clGet##name##Info(__VA_ARGS__, cl_uint, size_t, void *, size_t *)
#define __CL_COUNTED(name, type) cl_int clRetain##name(type), clRelease##name(type)
#define __CL_OBJECT(name, type) \
  __CL_COUNTED(name, type); \
  __CL_QUERY(name, type)
#define __CL_EVENTS cl_uint num_events, const cl_event *wait_list, cl_event *event
#define __CL_COMMAND(name, ...) cl_int clEnqueue##name(cl_command_queue, __VA_ARGS__, __CL_EVENTS)
#define __CL_TRANSFERS(verb, host) \
  __CL_COMMAND(verb##Buffer, cl_mem, cl_bool blocking, size_t offset, size_t size, host *ptr); \
  __CL_COMMAND(verb##BufferRect, cl_mem, cl_bool blocking, const size_t *buffer_origin, \
               const size_t *host_origin, const size_t *region, size_t buffer_row_pitch, \
               size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, \
               host *ptr); \
  __CL_COMMAND(verb##Image, cl_mem, cl_bool blocking, const size_t *origin, const size_t *region, \
               size_t row_pitch, size_t slice_pitch, host *ptr)
#define __CL_ON_ERROR void (*)(const char *, const void *, size_t, void *), void *
#define __CL_ON_BUILT void (*)(cl_program, void *), void *

#ifdef __cplusplus
extern "C" {
#endif
// Platforms, contexts and queues
__CL_QUERY(Platform, cl_platform_id);
__CL_OBJECT(Device, cl_device_id);
__CL_OBJECT(Context, cl_context);
__CL_OBJECT(CommandQueue, cl_command_queue);
cl_int clGetPlatformIDs(cl_uint, cl_platform_id *, cl_uint *);
cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *);
cl_int clCreateSubDevices(cl_device_id, const cl_device_partition_property *, cl_uint,
                          cl_device_id *, cl_uint *);
void *clGetExtensionFunctionAddress(const char *);
void *clGetExtensionFunctionAddressForPlatform(cl_platform_id, const char *);
cl_context clCreateContext(const cl_context_properties *, cl_uint, const cl_device_id *,
                           __CL_ON_ERROR, cl_int *);
cl_context clCreateContextFromType(const cl_context_properties *, cl_device_type, __CL_ON_ERROR,
                                   cl_int *);
cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties,
                                      cl_int *);
cl_command_queue clCreateCommandQueueWithProperties(cl_context, cl_device_id,
                                                    const cl_queue_properties *, cl_int *);
cl_int clFlush(cl_command_queue), clFinish(cl_command_queue);

// Memory
__CL_OBJECT(MemObject, cl_mem);
__CL_OBJECT(Sampler, cl_sampler);
__CL_QUERY(Image, cl_mem);
cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t size, void *host_ptr, cl_int *);
cl_mem clCreateBufferWithProperties(cl_context, const cl_mem_properties *, cl_mem_flags,
                                    size_t size, void *host_ptr, cl_int *);
cl_mem clCreateSubBuffer(cl_mem, cl_mem_flags, cl_buffer_create_type, const void *, cl_int *);
cl_mem clCreateImage(cl_context, cl_mem_flags, const cl_image_format *, const cl_image_desc *,
                     void *host_ptr, cl_int *);
cl_mem clCreateImageWithProperties(cl_context, const cl_mem_properties *, cl_mem_flags,
                                   const cl_image_format *, const cl_image_desc *, void *host_ptr,
                                   cl_int *);
cl_mem clCreateImage2D(cl_context, cl_mem_flags, const cl_image_format *, size_t width,
                       size_t height, size_t row_pitch, void *host_ptr, cl_int *);
cl_mem clCreateImage3D(cl_context, cl_mem_flags, const cl_image_format *, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch,
                       void *host_ptr, cl_int *);
cl_mem clCreatePipe(cl_context, cl_mem_flags, cl_uint, cl_uint, const intptr_t *, cl_int *);
cl_int clGetSupportedImageFormats(cl_context, cl_mem_flags, cl_mem_object_type, cl_uint,
                                  cl_image_format *, cl_uint *);
cl_int clSetMemObjectDestructorCallback(cl_mem, void (*)(cl_mem, void *), void *);
cl_sampler clCreateSampler(cl_context, cl_bool, cl_addressing_mode, cl_filter_mode, cl_int *);
cl_sampler clCreateSamplerWithProperties(cl_context, const cl_sampler_properties *, cl_int *);
void *clSVMAlloc(cl_context, cl_svm_mem_flags, size_t size, cl_uint alignment);
void clSVMFree(cl_context, void *);

// Programs and kernels
__CL_OBJECT(Program, cl_program);
__CL_OBJECT(Kernel, cl_kernel);
__CL_QUERY(ProgramBuild, cl_program, cl_device_id);
__CL_QUERY(KernelWorkGroup, cl_kernel, cl_device_id);
__CL_QUERY(KernelArg, cl_kernel, cl_uint);
cl_int clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_kernel_sub_group_info, size_t,
                               const void *, size_t, void *, size_t *);
cl_program clCreateProgramWithSource(cl_context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *);
cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id *, const size_t *,
                                     const unsigned char **, cl_int *, cl_int *);
cl_program clCreateProgramWithBuiltInKernels(cl_context, cl_uint, const cl_device_id *,
                                             const char *, cl_int *);
cl_program clCreateProgramWithIL(cl_context, const void *, size_t, cl_int *);
cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *options,
                      __CL_ON_BUILT);
cl_int clCompileProgram(cl_program, cl_uint, const cl_device_id *, const char *options, cl_uint,
                        const cl_program *, const char **, __CL_ON_BUILT);
cl_program clLinkProgram(cl_context, cl_uint, const cl_device_id *, const char *options, cl_uint,
                         const cl_program *, __CL_ON_BUILT, cl_int *);
cl_int clUnloadCompiler(void), clUnloadPlatformCompiler(cl_platform_id);
cl_kernel clCreateKernel(cl_program, const char *name, cl_int *);
cl_kernel clCloneKernel(cl_kernel, cl_int *);
cl_int clCreateKernelsInProgram(cl_program, cl_uint, cl_kernel *, cl_uint *);
cl_int clSetKernelArg(cl_kernel, cl_uint index, size_t size, const void *value);
cl_int clSetKernelArgSVMPointer(cl_kernel, cl_uint index, const void *value);
cl_int clSetKernelExecInfo(cl_kernel, cl_kernel_exec_info, size_t, const void *);

// Events
__CL_OBJECT(Event, cl_event);
__CL_QUERY(EventProfiling, cl_event);
cl_event clCreateUserEvent(cl_context, cl_int *);
cl_int clSetUserEventStatus(cl_event, cl_int);
cl_int clSetEventCallback(cl_event, cl_int, void (*)(cl_event, cl_int, void *), void *);
cl_int clWaitForEvents(cl_uint, const cl_event *);

// Commands
__CL_TRANSFERS(Read, void);
__CL_TRANSFERS(Write, const void);
__CL_COMMAND(FillBuffer, cl_mem, const void *pattern, size_t pattern_size, size_t offset,
             size_t size);
__CL_COMMAND(CopyBuffer, cl_mem src, cl_mem dst, size_t src_offset, size_t dst_offset, size_t size);
__CL_COMMAND(CopyBufferRect, cl_mem src, cl_mem dst, const size_t *src_origin,
             const size_t *dst_origin, const size_t *region, size_t src_row_pitch,
             size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch);
__CL_COMMAND(FillImage, cl_mem, const void *color, const size_t *origin, const size_t *region);
__CL_COMMAND(CopyImage, cl_mem src, cl_mem dst, const size_t *src_origin, const size_t *dst_origin,
             const size_t *region);
__CL_COMMAND(CopyImageToBuffer, cl_mem src, cl_mem dst, const size_t *src_origin,
             const size_t *region, size_t dst_offset);
__CL_COMMAND(CopyBufferToImage, cl_mem src, cl_mem dst, size_t src_offset, const size_t *dst_origin,
             const size_t *region);
void *clEnqueueMapBuffer(cl_command_queue, cl_mem, cl_bool blocking, cl_map_flags, size_t offset,
                         size_t size, __CL_EVENTS, cl_int *);
void *clEnqueueMapImage(cl_command_queue, cl_mem, cl_bool blocking, cl_map_flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch,
                        size_t *slice_pitch, __CL_EVENTS, cl_int *);
__CL_COMMAND(UnmapMemObject, cl_mem, void *);
__CL_COMMAND(MigrateMemObjects, cl_uint, const cl_mem *, cl_mem_migration_flags);
__CL_COMMAND(NDRangeKernel, cl_kernel, cl_uint work_dim, const size_t *global_work_offset,
             const size_t *global_work_size, const size_t *local_work_size);
__CL_COMMAND(Task, cl_kernel);
__CL_COMMAND(NativeKernel, void (*)(void *), void *, size_t, cl_uint, const cl_mem *,
             const void **);
__CL_COMMAND(SVMFree, cl_uint, void *[], void (*)(cl_command_queue, cl_uint, void *[], void *),
             void *);
__CL_COMMAND(SVMMemcpy, cl_bool blocking, void *dst, const void *src, size_t size);
__CL_COMMAND(SVMMemFill, void *, const void *pattern, size_t pattern_size, size_t size);
__CL_COMMAND(SVMMap, cl_bool blocking, cl_map_flags, void *, size_t size);
__CL_COMMAND(SVMUnmap, void *);
__CL_COMMAND(SVMMigrateMem, cl_uint, const void **, const size_t *, cl_mem_migration_flags);
cl_int clEnqueueMarkerWithWaitList(cl_command_queue, __CL_EVENTS);
cl_int clEnqueueBarrierWithWaitList(cl_command_queue, __CL_EVENTS);
cl_int clEnqueueMarker(cl_command_queue, cl_event *), clEnqueueBarrier(cl_command_queue);
cl_int clEnqueueWaitForEvents(cl_command_queue, cl_uint, const cl_event *);
#ifdef __cplusplus
}
#endif
