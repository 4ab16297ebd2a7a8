#pragma once
#include "../celerity.h"
