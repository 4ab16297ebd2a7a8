// Texture and surface objects, and the references that older programs use in their place.
#pragma once
#include "runtime.h"

__GPU_ENUM(TextureAddressMode, __GPU(AddressModeWrap), __GPU(AddressModeClamp),
           __GPU(AddressModeMirror), __GPU(AddressModeBorder));
__GPU_ENUM(TextureFilterMode, __GPU(FilterModePoint), __GPU(FilterModeLinear));
__GPU_ENUM(TextureReadMode, __GPU(ReadModeElementType), __GPU(ReadModeNormalizedFloat));
__GPU_ENUM(SurfaceBoundaryMode, __GPU(BoundaryModeZero), __GPU_BOUNDARY_MODES);
__GPU_ENUM(ResourceType, __GPU(ResourceTypeArray), __GPU(ResourceTypeMipmappedArray),
           __GPU(ResourceTypeLinear), __GPU(ResourceTypePitch2D));
enum {
  __GPU(TextureType1D) = 1,
  __GPU(TextureType2D),
  __GPU(TextureType3D),
  __GPU(TextureTypeCubemap) = 0x0C,
  __GPU(TextureType1DLayered) = 0xF1,
  __GPU(TextureType2DLayered)
};

typedef struct __GPU(ResourceDesc) {
  __GPU(ResourceType) resType;
  union {
    struct {
      __GPU(Array_t) array;
    } array;
    struct {
      __GPU(MipmappedArray_t) mipmap;
    } mipmap;
    struct {
      void *devPtr;
      __GPU(ChannelFormatDesc) desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      __GPU(ChannelFormatDesc) desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
} __GPU(ResourceDesc);
typedef struct __GPU(TextureDesc) {
  __GPU(TextureAddressMode) addressMode[3];
  __GPU(TextureFilterMode) filterMode;
  __GPU(TextureReadMode) readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  __GPU(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
} __GPU(TextureDesc);
struct __GPU(ResourceViewDesc);

__GPU_BEGIN_C
__GPU_CALL(CreateTextureObject, __GPU(TextureObject_t) *, const __GPU(ResourceDesc) *,
           const __GPU(TextureDesc) *, const struct __GPU(ResourceViewDesc) *);
__GPU_CALL(DestroyTextureObject, __GPU(TextureObject_t));
__GPU_CALL(CreateSurfaceObject, __GPU(SurfaceObject_t) *, const __GPU(ResourceDesc) *);
__GPU_CALL(DestroySurfaceObject, __GPU(SurfaceObject_t));
__GPU_END_C

#ifdef __GPU_LANGUAGE
struct textureReference {
  int normalized;
  __GPU(TextureFilterMode) filterMode;
  __GPU(TextureAddressMode) addressMode[3];
  __GPU(ChannelFormatDesc) channelDesc;
};
template <class _Tp, int = 1, __GPU(TextureReadMode) = __GPU(ReadModeElementType)>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {};
template <class _Tp, int = 1> struct __attribute__((device_builtin_surface_type)) surface {
  __GPU(ChannelFormatDesc) channelDesc;
};
template <class... _Args> __GPU_CALL(BindTexture, _Args...);
template <class... _Args> __GPU_CALL(BindTexture2D, _Args...);
template <class... _Args> __GPU_CALL(BindTextureToArray, _Args...);
template <class... _Args> __GPU_CALL(BindSurfaceToArray, _Args...);
__GPU_TYPED(UnbindTexture, const _Tp &);

template <class _Tp, int _Mode> struct __gpu_texel {
  typedef _Tp type;
};
template <class _Tp> struct __gpu_texel<_Tp, 1> {
  typedef float type;
};
#define __GPU_NORMALIZED(from, to) \
  template <> struct __gpu_texel<from, 1> { \
    typedef to type; \
  };
__GPU_NORMALIZED(uchar2, float2)
__GPU_NORMALIZED(uchar4, float4)
__GPU_NORMALIZED(char4, float4)
__GPU_NORMALIZED(ushort4, float4)
__GPU_NORMALIZED(short4, float4)
#define __GPU_FETCH(name, ...) \
  template <class _Tp> __device__ _Tp name(__GPU(TextureObject_t), __VA_ARGS__); \
  template <class _Tp> __device__ void name(_Tp *, __GPU(TextureObject_t), __VA_ARGS__); \
  template <class _Tp, int _Dim, __GPU(TextureReadMode) _Mode> \
  __device__ typename __gpu_texel<_Tp, _Mode>::type name(texture<_Tp, _Dim, _Mode>, __VA_ARGS__);
#define __GPU_BOUNDARY __GPU(SurfaceBoundaryMode) = __GPU(BoundaryModeTrap)
#define __GPU_SURFACE(name, ...) \
  template <class _Tp> \
  __device__ _Tp name##read(__GPU(SurfaceObject_t), __VA_ARGS__, __GPU_BOUNDARY); \
  template <class _Tp, class _Surface> \
  __device__ void name##read(_Tp *, _Surface, __VA_ARGS__, __GPU_BOUNDARY); \
  template <class _Tp, class _Surface> \
  __device__ void name##write(_Tp, _Surface, __VA_ARGS__, __GPU_BOUNDARY);
__GPU_FETCH(tex1Dfetch, int)
__GPU_FETCH(tex1D, float)
__GPU_FETCH(tex2D, float, float)
__GPU_FETCH(tex3D, float, float, float)
__GPU_FETCH(tex1DLod, float, float)
__GPU_FETCH(tex2DLod, float, float, float)
__GPU_FETCH(tex3DLod, float, float, float, float)
__GPU_FETCH(tex1DLayered, float, int)
__GPU_FETCH(tex2DLayered, float, float, int)
__GPU_FETCH(tex2Dgather, float, float, int = 0)
__GPU_FETCH(tex2DGrad, float, float, float2, float2)
__GPU_FETCH(texCubemap, float, float, float)
__GPU_SURFACE(surf1D, int)
__GPU_SURFACE(surf2D, int, int)
__GPU_SURFACE(surf3D, int, int, int)
__GPU_SURFACE(surf1DLayered, int, int)
__GPU_SURFACE(surf2DLayered, int, int, int)
#endif
