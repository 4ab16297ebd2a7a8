// Conversions between half precision and the host's floating-point types.
#pragma once
#include "cl_platform.h"

typedef enum { CL_HALF_RTE, CL_HALF_RTZ, CL_HALF_RTP, CL_HALF_RTN } cl_half_rounding_mode;
cl_half cl_half_from_float(cl_float, cl_half_rounding_mode);
cl_half cl_half_from_double(cl_double, cl_half_rounding_mode);
cl_float cl_half_to_float(cl_half);
