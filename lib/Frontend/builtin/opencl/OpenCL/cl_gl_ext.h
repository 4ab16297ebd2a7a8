#pragma once
#include "../CL/cl_gl_ext.h"
