// The commonly used part of cuDNN's calls for single layers.
#pragma once
#define CUDNN_H_
#include "cuda_runtime.h"
#define CUDNN_MAJOR 9
#define CUDNN_MINOR 19
#define CUDNN_PATCHLEVEL 0
#define CUDNN_VERSION 91900
#define CUDNN_DIM_MAX 8

typedef struct cudnnContext *cudnnHandle_t;
typedef enum {
  CUDNN_STATUS_SUCCESS,
  CUDNN_STATUS_NOT_INITIALIZED = 1001,
  CUDNN_STATUS_LICENSE_ERROR = 1005,
  CUDNN_STATUS_BAD_PARAM = 2000,
  CUDNN_STATUS_INVALID_VALUE,
  CUDNN_STATUS_NOT_SUPPORTED = 3000,
  CUDNN_STATUS_ARCH_MISMATCH = 3007,
  CUDNN_STATUS_INTERNAL_ERROR = 4000,
  CUDNN_STATUS_ALLOC_FAILED = 4003,
  CUDNN_STATUS_MAPPING_ERROR = 4006,
  CUDNN_STATUS_EXECUTION_FAILED = 5000
} cudnnStatus_t;
typedef enum {
  CUDNN_DATA_FLOAT,
  CUDNN_DATA_DOUBLE,
  CUDNN_DATA_HALF,
  CUDNN_DATA_INT8,
  CUDNN_DATA_INT32,
  CUDNN_DATA_INT8x4,
  CUDNN_DATA_UINT8,
  CUDNN_DATA_BFLOAT16 = 9,
  CUDNN_DATA_INT64
} cudnnDataType_t;
typedef enum {
  CUDNN_DEFAULT_MATH,
  CUDNN_TENSOR_OP_MATH,
  CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION,
  CUDNN_FMA_MATH
} cudnnMathType_t;
typedef enum { CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN } cudnnNanPropagation_t;
typedef enum { CUDNN_NON_DETERMINISTIC, CUDNN_DETERMINISTIC } cudnnDeterminism_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC, CUDNN_TENSOR_NCHW_VECT_C } cudnnTensorFormat_t;
typedef enum { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION } cudnnConvolutionMode_t;
typedef enum {
  CUDNN_ACTIVATION_SIGMOID,
  CUDNN_ACTIVATION_RELU,
  CUDNN_ACTIVATION_TANH,
  CUDNN_ACTIVATION_CLIPPED_RELU,
  CUDNN_ACTIVATION_ELU,
  CUDNN_ACTIVATION_IDENTITY,
  CUDNN_ACTIVATION_SWISH
} cudnnActivationMode_t;
typedef enum {
  CUDNN_POOLING_MAX,
  CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING,
  CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING,
  CUDNN_POOLING_MAX_DETERMINISTIC
} cudnnPoolingMode_t;
typedef enum {
  CUDNN_SOFTMAX_FAST,
  CUDNN_SOFTMAX_ACCURATE,
  CUDNN_SOFTMAX_LOG
} cudnnSoftmaxAlgorithm_t;
typedef enum { CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL } cudnnSoftmaxMode_t;
typedef enum {
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_DIRECT,
  CUDNN_CONVOLUTION_FWD_ALGO_FFT,
  CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD,
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED,
  CUDNN_CONVOLUTION_FWD_ALGO_COUNT
} cudnnConvolutionFwdAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_0,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_1,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT
} cudnnConvolutionBwdDataAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT
} cudnnConvolutionBwdFilterAlgo_t;

#define __CUDNN(name, ...) cudnnStatus_t cudnn##name(__VA_ARGS__)
#define __CUDNN_RUN(name, ...) __CUDNN(name, cudnnHandle_t handle, __VA_ARGS__)
#define __CUDNN_DESCRIPTOR(name) \
  typedef struct cudnn##name##Struct *cudnn##name##Descriptor_t; \
  __CUDNN(Create##name##Descriptor, cudnn##name##Descriptor_t *); \
  __CUDNN(Destroy##name##Descriptor, cudnn##name##Descriptor_t)
#define __CUDNN_TENSOR cudnnTensorDescriptor_t
#define __CUDNN_FILTER cudnnFilterDescriptor_t
#define __CUDNN_CONVOLUTION cudnnConvolutionDescriptor_t convDesc
#define __CUDNN_IN(name) __CUDNN_TENSOR name##Desc, const void *name
#define __CUDNN_OUT(name) __CUDNN_TENSOR name##Desc, void *name
#define __CUDNN_WEIGHTS __CUDNN_FILTER wDesc, const void *w
#define __CUDNN_METHOD(pass) \
  __CUDNN_CONVOLUTION, cudnnConvolution##pass##Algo_t algo, void *workSpace, \
      size_t workSpaceSizeInBytes
#define __CUDNN_X_TO_Y const void *alpha, __CUDNN_IN(x), const void *beta, __CUDNN_OUT(y)
#define __CUDNN_LAYER(name, ...) \
  __CUDNN_RUN(name##Forward, __VA_ARGS__, __CUDNN_X_TO_Y); \
  __CUDNN_RUN(name##Backward, __VA_ARGS__, const void *alpha, __CUDNN_IN(y), __CUDNN_IN(dy), \
              __CUDNN_IN(x), const void *beta, __CUDNN_OUT(dx))
#define __CUDNN_ALGORITHMS(name, pass, ...) \
  typedef struct cudnnConvolution##pass##AlgoPerfStruct { \
    cudnnConvolution##pass##Algo_t algo; \
    cudnnStatus_t status; \
    float time; \
    size_t memory; \
    cudnnDeterminism_t determinism; \
    cudnnMathType_t mathType; \
    int reserved[3]; \
  } cudnnConvolution##pass##AlgoPerf_t; \
  __CUDNN_RUN(GetConvolution##name##AlgorithmMaxCount, int *count); \
  __CUDNN_RUN(GetConvolution##name##Algorithm_v7, __VA_ARGS__, __CUDNN_RANKING(pass)); \
  __CUDNN_RUN(FindConvolution##name##Algorithm, __VA_ARGS__, __CUDNN_RANKING(pass)); \
  __CUDNN_RUN(GetConvolution##name##WorkspaceSize, __VA_ARGS__, \
              cudnnConvolution##pass##Algo_t algo, size_t *sizeInBytes)
#define __CUDNN_RANKING(pass) \
  int requestedAlgoCount, int *returnedAlgoCount, cudnnConvolution##pass##AlgoPerf_t *perfResults

__GPU_BEGIN_C
size_t cudnnGetVersion(void);
const char *cudnnGetErrorString(cudnnStatus_t);
__CUDNN(Create, cudnnHandle_t *handle);
__CUDNN(Destroy, cudnnHandle_t handle);
__CUDNN_RUN(SetStream, cudaStream_t streamId);
__CUDNN_RUN(GetStream, cudaStream_t *streamId);

// Descriptors
__CUDNN_DESCRIPTOR(Tensor);
__CUDNN_DESCRIPTOR(Filter);
__CUDNN_DESCRIPTOR(Convolution);
__CUDNN_DESCRIPTOR(Activation);
__CUDNN_DESCRIPTOR(Pooling);
__CUDNN(SetTensor4dDescriptor, __CUDNN_TENSOR tensorDesc, cudnnTensorFormat_t format,
        cudnnDataType_t dataType, int n, int c, int h, int w);
__CUDNN(SetTensor4dDescriptorEx, __CUDNN_TENSOR tensorDesc, cudnnDataType_t dataType, int n, int c,
        int h, int w, int nStride, int cStride, int hStride, int wStride);
__CUDNN(GetTensor4dDescriptor, __CUDNN_TENSOR tensorDesc, cudnnDataType_t *dataType, int *n, int *c,
        int *h, int *w, int *nStride, int *cStride, int *hStride, int *wStride);
__CUDNN(SetTensorNdDescriptor, __CUDNN_TENSOR tensorDesc, cudnnDataType_t dataType, int nbDims,
        const int *dimA, const int *strideA);
__CUDNN(GetTensorSizeInBytes, __CUDNN_TENSOR tensorDesc, size_t *size);
__CUDNN(SetFilter4dDescriptor, __CUDNN_FILTER filterDesc, cudnnDataType_t dataType,
        cudnnTensorFormat_t format, int k, int c, int h, int w);
__CUDNN(SetFilterNdDescriptor, __CUDNN_FILTER filterDesc, cudnnDataType_t dataType,
        cudnnTensorFormat_t format, int nbDims, const int *filterDimA);
__CUDNN(SetConvolution2dDescriptor, __CUDNN_CONVOLUTION, int pad_h, int pad_w, int u, int v,
        int dilation_h, int dilation_w, cudnnConvolutionMode_t mode, cudnnDataType_t computeType);
__CUDNN(SetConvolutionNdDescriptor, __CUDNN_CONVOLUTION, int arrayLength, const int *padA,
        const int *filterStrideA, const int *dilationA, cudnnConvolutionMode_t mode,
        cudnnDataType_t computeType);
__CUDNN(SetConvolutionMathType, __CUDNN_CONVOLUTION, cudnnMathType_t mathType);
__CUDNN(SetConvolutionGroupCount, __CUDNN_CONVOLUTION, int groupCount);
__CUDNN(GetConvolution2dForwardOutputDim, __CUDNN_CONVOLUTION, __CUDNN_TENSOR inputTensorDesc,
        __CUDNN_FILTER filterDesc, int *n, int *c, int *h, int *w);
__CUDNN(GetConvolutionNdForwardOutputDim, __CUDNN_CONVOLUTION, __CUDNN_TENSOR inputTensorDesc,
        __CUDNN_FILTER filterDesc, int nbDims, int *tensorOuputDimA);
__CUDNN(SetActivationDescriptor, cudnnActivationDescriptor_t activationDesc,
        cudnnActivationMode_t mode, cudnnNanPropagation_t reluNanOpt, double coef);
__CUDNN(SetPooling2dDescriptor, cudnnPoolingDescriptor_t poolingDesc, cudnnPoolingMode_t mode,
        cudnnNanPropagation_t maxpoolingNanOpt, int windowHeight, int windowWidth,
        int verticalPadding, int horizontalPadding, int verticalStride, int horizontalStride);
__CUDNN(SetPoolingNdDescriptor, cudnnPoolingDescriptor_t poolingDesc, cudnnPoolingMode_t mode,
        cudnnNanPropagation_t maxpoolingNanOpt, int nbDims, const int *windowDimA,
        const int *paddingA, const int *strideA);
__CUDNN(GetPooling2dForwardOutputDim, cudnnPoolingDescriptor_t poolingDesc,
        __CUDNN_TENSOR inputTensorDesc, int *n, int *c, int *h, int *w);

// Layers
__CUDNN_RUN(TransformTensor, __CUDNN_X_TO_Y);
__CUDNN_RUN(AddTensor, const void *alpha, __CUDNN_TENSOR aDesc, const void *A, const void *beta,
            __CUDNN_TENSOR cDesc, void *C);
__CUDNN_RUN(SetTensor, __CUDNN_OUT(y), const void *valuePtr);
__CUDNN_RUN(ScaleTensor, __CUDNN_OUT(y), const void *alpha);
__CUDNN_LAYER(Activation, cudnnActivationDescriptor_t activationDesc);
__CUDNN_LAYER(Pooling, cudnnPoolingDescriptor_t poolingDesc);
__CUDNN_RUN(SoftmaxForward, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode, __CUDNN_X_TO_Y);
__CUDNN_RUN(SoftmaxBackward, cudnnSoftmaxAlgorithm_t algo, cudnnSoftmaxMode_t mode,
            const void *alpha, __CUDNN_IN(y), __CUDNN_IN(dy), const void *beta, __CUDNN_OUT(dx));
__CUDNN_ALGORITHMS(Forward, Fwd, __CUDNN_TENSOR, __CUDNN_FILTER, __CUDNN_CONVOLUTION,
                   __CUDNN_TENSOR);
__CUDNN_ALGORITHMS(BackwardData, BwdData, __CUDNN_FILTER, __CUDNN_TENSOR, __CUDNN_CONVOLUTION,
                   __CUDNN_TENSOR);
__CUDNN_ALGORITHMS(BackwardFilter, BwdFilter, __CUDNN_TENSOR, __CUDNN_TENSOR, __CUDNN_CONVOLUTION,
                   __CUDNN_FILTER);
__CUDNN_RUN(ConvolutionForward, const void *alpha, __CUDNN_IN(x), __CUDNN_WEIGHTS,
            __CUDNN_METHOD(Fwd), const void *beta, __CUDNN_OUT(y));
__CUDNN_RUN(ConvolutionBiasActivationForward, const void *alpha1, __CUDNN_IN(x), __CUDNN_WEIGHTS,
            __CUDNN_METHOD(Fwd), const void *alpha2, __CUDNN_IN(z), __CUDNN_IN(bias),
            cudnnActivationDescriptor_t activationDesc, __CUDNN_OUT(y));
__CUDNN_RUN(ConvolutionBackwardData, const void *alpha, __CUDNN_WEIGHTS, __CUDNN_IN(dy),
            __CUDNN_METHOD(BwdData), const void *beta, __CUDNN_OUT(dx));
__CUDNN_RUN(ConvolutionBackwardFilter, const void *alpha, __CUDNN_IN(x), __CUDNN_IN(dy),
            __CUDNN_METHOD(BwdFilter), const void *beta, __CUDNN_FILTER dwDesc, void *dw);
__CUDNN_RUN(ConvolutionBackwardBias, const void *alpha, __CUDNN_IN(dy), const void *beta,
            __CUDNN_OUT(db));
__GPU_END_C
