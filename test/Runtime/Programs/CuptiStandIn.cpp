// Plays both the driver and CUPTI: loads the injection library as the driver does, then reports
// calls to it in CUPTI's own structs. Its `main` is run by open-module.
#include <cupti.h>

#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>

namespace {

CUpti_CallbackFunc subscribed = nullptr;
bool isEnabled[CUPTI_CB_DOMAIN_SIZE][1024];

template <typename Parameters, typename Body>
void call(CUpti_CallbackDomain domain, CUpti_CallbackId id, Parameters parameters, Body body) {
  int result = 0;
  CUpti_CallbackData data{};
  data.functionParams = &parameters;
  data.functionReturnValue = &result;
  data.callbackSite = CUPTI_API_ENTER;
  if (isEnabled[domain][id]) subscribed(nullptr, domain, id, &data);
  body();
  data.callbackSite = CUPTI_API_EXIT;
  if (isEnabled[domain][id]) subscribed(nullptr, domain, id, &data);
}

#define CALL(API, name, body, ...)                                                                 \
  call(CUPTI_CB_DOMAIN_##API##_API, CUPTI_##API##_TRACE_CBID_##name, name##_params{__VA_ARGS__},   \
       [&] { body; })

} // namespace

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *, CUpti_CallbackFunc callback, void *) {
  if (std::getenv("CUPTI_IS_TAKEN")) return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  subscribed = callback;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(uint32_t enable, CUpti_SubscriberHandle,
                                CUpti_CallbackDomain domain, CUpti_CallbackId id) {
  isEnabled[domain][id] = enable != 0;
  return CUPTI_SUCCESS;
}

int main(int /*argc*/, char ** /*argv*/) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const char *path = std::getenv("CUDA_INJECTION64_PATH");
  if (!path) return 0;
  reinterpret_cast<int (*)()>(dlsym(dlopen(path, RTLD_NOW), "InitializeInjection"))();

  static char deviceMemory[6][512];
  void *device = nullptr;
  size_t pitch = 0;
  void *host = std::calloc(6, 40);
  CALL(RUNTIME, cudaMallocPitch_v3020, (device = deviceMemory, pitch = 512), &device, &pitch, 40,
       6);

  CUDA_MEMCPY2D copy{
      .srcMemoryType = CU_MEMORYTYPE_HOST, .srcHost = host, .dstMemoryType = CU_MEMORYTYPE_DEVICE};
  copy.dstDevice = reinterpret_cast<CUdeviceptr>(device);
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 40;
  copy.Height = 6;
  CALL(RUNTIME, cudaMemcpy2D_v3020, CALL(DRIVER, cuMemcpy2D_v2, , &copy), device, 40, host, 40, 40,
       6, cudaMemcpyHostToDevice);
  CALL(DRIVER, cuMemsetD2D32_v2, , copy.dstDevice, pitch, 0, 10, 6);
  CALL(RUNTIME, cudaFree_v3020, , device);
  CALL(DRIVER, cuMemcpy2D_v2, , &copy);
  CALL(RUNTIME, cudaMemcpy2D_ptds_v7000, std::puts("the overrun happened"), host, 48, device, 512,
       40, 6, cudaMemcpyDeviceToHost);
  std::free(host);
  return 0;
}
