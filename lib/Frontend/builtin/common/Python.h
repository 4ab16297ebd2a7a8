// The little of Python's C API that extensions written with pybind11 use.
#pragma once
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct _object PyObject;
typedef ssize_t Py_ssize_t;
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
