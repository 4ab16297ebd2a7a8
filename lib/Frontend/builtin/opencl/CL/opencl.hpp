// The commonly used part of OpenCL's C++ bindings. The bodies say which C call each member makes,
// and count no references.
#pragma once
#include "opencl.h"

#include <array>
#include <cstring>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace cl {
using std::array;
using std::string;
using std::vector;
using size_type = ::size_t;
#ifdef CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
template <int N> struct size_t : array<size_type, N> {
  size_t() : array<size_type, N>{} {}
};
#endif

class Device;
class Error : public std::exception {
public:
  Error(cl_int, const char * = nullptr);
  const char *what() const noexcept override;
  cl_int err() const;
};
class BuildError : public Error {
public:
  vector<std::pair<Device, string>> getBuildLog() const;
};

namespace detail {
template <cl_uint Name, cl_uint... Names> constexpr bool isOneOf() {
  for (cl_uint name : {Names...})
    if (name == Name) return true;
  return false;
}
template <cl_uint Name>
using Info = typename std::conditional<
    isOneOf<Name, CL_PLATFORM_NAME, CL_PLATFORM_VENDOR, CL_PLATFORM_VERSION, CL_PLATFORM_PROFILE,
            CL_PLATFORM_EXTENSIONS, CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_VERSION,
            CL_DRIVER_VERSION, CL_DEVICE_EXTENSIONS, CL_DEVICE_OPENCL_C_VERSION,
            CL_PROGRAM_BUILD_LOG, CL_KERNEL_FUNCTION_NAME>(),
    string,
    typename std::conditional<
        isOneOf<Name, CL_CONTEXT_DEVICES, CL_PROGRAM_DEVICES>(), vector<Device>,
        typename std::conditional<Name == CL_DEVICE_MAX_WORK_ITEM_SIZES, vector<size_type>,
                                  size_type>::type>::type>::type;

template <typename Handle> class Wrapper {
public:
  Wrapper() = default;
  explicit Wrapper(const Handle &handle, bool = false) : object_(handle) {}
  const Handle &operator()() const { return object_; }
  Handle &operator()() { return object_; }
  Handle get() const { return object_; }
  template <cl_uint Name> Info<Name> getInfo(cl_int * = nullptr) const;
  template <typename T> cl_int getInfo(cl_uint, T *) const;

protected:
  Handle object_ = nullptr;
};
} // namespace detail

class Device : public detail::Wrapper<cl_device_id> {
public:
  using Wrapper::Wrapper;
  static Device getDefault(cl_int * = nullptr);
};
class Platform : public detail::Wrapper<cl_platform_id> {
public:
  using Wrapper::Wrapper;
  static cl_int get(vector<Platform> *);
  static Platform getDefault(cl_int * = nullptr);
  cl_int getDevices(cl_device_type, vector<Device> *) const;
};
class Context : public detail::Wrapper<cl_context> {
public:
  using Wrapper::Wrapper;
  using Notify = void (*)(const char *, const void *, size_type, void *);
  Context() = default;
#define __CL_CONTEXT(devices) \
  Context(devices, const cl_context_properties * = nullptr, Notify = nullptr, void * = nullptr, \
          cl_int * = nullptr)
  __CL_CONTEXT(const Device &);
  __CL_CONTEXT(const vector<Device> &);
  __CL_CONTEXT(cl_device_type);
  static Context getDefault(cl_int * = nullptr);
};

class Event : public detail::Wrapper<cl_event> {
public:
  using Wrapper::Wrapper;
  cl_int wait() const { return clWaitForEvents(1, &object_); }
  static cl_int waitForEvents(const vector<Event> &events) {
    return clWaitForEvents(events.size(), reinterpret_cast<const cl_event *>(events.data()));
  }
  template <cl_uint Name> cl_int getInfo(cl_int * = nullptr) const {
    cl_int value;
    clGetEventInfo(object_, Name, sizeof value, &value, nullptr);
    return value;
  }
  template <cl_uint Name> cl_ulong getProfilingInfo(cl_int * = nullptr) const;
};
inline cl_int WaitForEvents(const vector<Event> &events) { return Event::waitForEvents(events); }

class Memory : public detail::Wrapper<cl_mem> {
public:
  using Wrapper::Wrapper;
};
class Buffer : public Memory {
public:
  using Memory::Memory;
  Buffer() = default;
  Buffer(const Context &context, cl_mem_flags flags, size_type size, void *host = nullptr,
         cl_int *status = nullptr)
      : Memory(clCreateBuffer(context(), flags, size, host, status)) {}
  Buffer createSubBuffer(cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                         cl_int *status = nullptr) {
    return Buffer(clCreateSubBuffer(object_, flags, type, region, status));
  }
};

class NDRange {
public:
  NDRange() : sizes_{0, 0, 0}, rank_(0) {}
  NDRange(size_type x) : sizes_{x, 1, 1}, rank_(1) {}
  NDRange(size_type x, size_type y) : sizes_{x, y, 1}, rank_(2) {}
  NDRange(size_type x, size_type y, size_type z) : sizes_{x, y, z}, rank_(3) {}
  operator const size_type *() const { return sizes_; }
  const size_type *get() const { return sizes_; }
  size_type dimensions() const { return rank_; }

private:
  size_type sizes_[3];
  cl_uint rank_;
};
static const NDRange NullRange;

struct LocalSpaceArg {
  size_type size_;
};
inline LocalSpaceArg Local(size_type size) { return {size}; }

class Program : public detail::Wrapper<cl_program> {
public:
  using Wrapper::Wrapper;
#ifdef CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
  using Sources = vector<std::pair<const char *, size_type>>;
  static const char *__textOf(const Sources::value_type &source) { return source.first; }
#else
  using Sources = vector<string>;
  static const char *__textOf(const string &source) { return source.c_str(); }
#endif
  Program() = default;
  Program(const Context &context, const string &source, bool builds = false,
          cl_int *status = nullptr) {
    const char *text = source.c_str();
    object_ = clCreateProgramWithSource(context(), 1, &text, nullptr, status);
    if (builds) build();
  }
  Program(const Context &context, const Sources &sources, cl_int *status = nullptr) {
    vector<const char *> texts(sources.size());
    for (size_type i = 0; i < sources.size(); ++i) texts[i] = __textOf(sources[i]);
    object_ = clCreateProgramWithSource(context(), texts.size(), texts.data(), nullptr, status);
  }
  cl_int build(const char *options = nullptr) const {
    return clBuildProgram(object_, 0, nullptr, options, nullptr, nullptr);
  }
  cl_int build(const Device &, const char *options = nullptr) const { return build(options); }
  cl_int build(const vector<Device> &, const char *options = nullptr) const {
    return build(options);
  }
  template <cl_uint Name> detail::Info<Name> getBuildInfo(const Device &, cl_int * = nullptr) const;
};

class Kernel : public detail::Wrapper<cl_kernel> {
public:
  using Wrapper::Wrapper;
  Kernel() = default;
  Kernel(const Program &program, const char *name, cl_int *status = nullptr)
      : Wrapper(clCreateKernel(program(), name, status)) {}
  template <typename T> cl_int setArg(cl_uint index, const T &value) {
    return clSetKernelArg(object_, index, sizeof value, &value);
  }
  cl_int setArg(cl_uint index, const LocalSpaceArg &local) {
    return clSetKernelArg(object_, index, local.size_, nullptr);
  }
  cl_int setArg(cl_uint index, size_type size, const void *value) {
    return clSetKernelArg(object_, index, size, value);
  }
  template <cl_uint Name> size_type getWorkGroupInfo(const Device &, cl_int * = nullptr) const {
    size_type value;
    clGetKernelWorkGroupInfo(object_, nullptr, Name, sizeof value, &value, nullptr);
    return value;
  }
};

#define __CL_WAITS const vector<Event> *events = nullptr, Event *event = nullptr
#define __CL_PASS_WAITS \
  events ? events->size() : 0, \
      events ? reinterpret_cast<const cl_event *>(events->data()) : nullptr, \
      reinterpret_cast<cl_event *>(event)
#define __CL_TRANSFER(verb, Host) \
  cl_int enqueue##verb##Buffer(const Buffer &buffer, cl_bool blocks, size_type offset, \
                               size_type size, Host *host, __CL_WAITS) const { \
    return clEnqueue##verb##Buffer(object_, buffer(), blocks, offset, size, host, \
                                   __CL_PASS_WAITS); \
  } \
  cl_int enqueue##verb##BufferRect(const Buffer &buffer, cl_bool blocks, const Triple &origin, \
                                   const Triple &hostOrigin, const Triple &region, size_type row, \
                                   size_type slice, size_type hostRow, size_type hostSlice, \
                                   Host *host, __CL_WAITS) const { \
    return clEnqueue##verb##BufferRect(object_, buffer(), blocks, origin.data(), \
                                       hostOrigin.data(), region.data(), row, slice, hostRow, \
                                       hostSlice, host, __CL_PASS_WAITS); \
  }

class CommandQueue : public detail::Wrapper<cl_command_queue> {
  using Triple = array<size_type, 3>;

public:
  using Wrapper::Wrapper;
  CommandQueue() = default;
  CommandQueue(const Context &context, cl_command_queue_properties flags = 0,
               cl_int *status = nullptr)
      : Wrapper(clCreateCommandQueue(context(), nullptr, flags, status)) {}
  CommandQueue(const Context &context, const Device &, cl_command_queue_properties flags = 0,
               cl_int *status = nullptr)
      : CommandQueue(context, flags, status) {}

  cl_int flush() const { return clFlush(object_); }
  cl_int finish() const { return clFinish(object_); }
  __CL_TRANSFER(Read, void)
  __CL_TRANSFER(Write, const void)
  cl_int enqueueCopyBuffer(const Buffer &from, const Buffer &to, size_type fromOffset,
                           size_type toOffset, size_type size, __CL_WAITS) const {
    return clEnqueueCopyBuffer(object_, from(), to(), fromOffset, toOffset, size, __CL_PASS_WAITS);
  }
  template <typename T>
  cl_int enqueueFillBuffer(const Buffer &buffer, T pattern, size_type offset, size_type size,
                           __CL_WAITS) const {
    return clEnqueueFillBuffer(object_, buffer(), &pattern, sizeof pattern, offset, size,
                               __CL_PASS_WAITS);
  }
  void *enqueueMapBuffer(const Buffer &buffer, cl_bool blocks, cl_map_flags flags, size_type offset,
                         size_type size, __CL_WAITS, cl_int *status = nullptr) const {
    return clEnqueueMapBuffer(object_, buffer(), blocks, flags, offset, size, __CL_PASS_WAITS,
                              status);
  }
  cl_int enqueueUnmapMemObject(const Memory &memory, void *mapped, __CL_WAITS) const {
    return clEnqueueUnmapMemObject(object_, memory(), mapped, __CL_PASS_WAITS);
  }
  cl_int enqueueMarkerWithWaitList(__CL_WAITS) const {
    return clEnqueueMarkerWithWaitList(object_, __CL_PASS_WAITS);
  }
  cl_int enqueueBarrierWithWaitList(__CL_WAITS) const {
    return clEnqueueBarrierWithWaitList(object_, __CL_PASS_WAITS);
  }
  cl_int enqueueNDRangeKernel(const Kernel &kernel, const NDRange &offset, const NDRange &global,
                              const NDRange &local = NullRange, __CL_WAITS) const {
    return clEnqueueNDRangeKernel(object_, kernel(), global.dimensions(),
                                  offset.dimensions() ? offset.get() : nullptr, global.get(),
                                  local.dimensions() ? local.get() : nullptr, __CL_PASS_WAITS);
  }
};

class EnqueueArgs {
public:
  EnqueueArgs(CommandQueue &queue, NDRange global, NDRange local = NullRange)
      : queue_(queue), global_(global), local_(local) {}
  EnqueueArgs(CommandQueue &queue, const vector<Event> &events, NDRange global,
              NDRange local = NullRange)
      : queue_(queue), global_(global), local_(local), events_(events) {}
  EnqueueArgs(CommandQueue &queue, Event event, NDRange global, NDRange local = NullRange)
      : queue_(queue), global_(global), local_(local) {
    events_.push_back(event);
  }

private:
  template <typename...> friend class KernelFunctor;
  CommandQueue queue_;
  NDRange global_, local_;
  vector<Event> events_;
};

template <typename... Parameters> class KernelFunctor {
public:
  KernelFunctor(Kernel kernel) : kernel_(kernel) {}
  KernelFunctor(const Program &program, const string name, cl_int *status = nullptr)
      : kernel_(program, name.c_str(), status) {}
  Event operator()(const EnqueueArgs &where, Parameters... arguments) {
    cl_uint index = 0;
    const cl_int statuses[] = {0, kernel_.setArg(index++, arguments)...};
    Event event;
    where.queue_.enqueueNDRangeKernel(kernel_, NullRange, where.global_, where.local_,
                                      &where.events_, &event);
    return event;
  }
  Kernel getKernel() { return kernel_; }

private:
  Kernel kernel_;
};
} // namespace cl
