// Stands in for the helper of NVIDIA's samples that reads the command line.
#pragma once
#include <fstream>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

bool __samples_has_flag(const char *);
// With no arguments the program runs with its defaults.
#define checkCmdLineFlag(argc, argv, name) ((argc) > 1 && __samples_has_flag(name))
int getCmdLineArgumentInt(int, const char **, const char *);
float getCmdLineArgumentFloat(int, const char **, const char *);
bool getCmdLineArgumentString(int, const char **, const char *, char **);
char *sdkFindFilePath(const char *, const char *);
