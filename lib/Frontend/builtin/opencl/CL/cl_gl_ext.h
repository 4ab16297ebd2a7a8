#pragma once
#include "cl_gl.h"
