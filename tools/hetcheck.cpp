#include "hetcheck/Driver/Main.h"

int main(int argc, char **argv) { return hetcheck::runCommandLine({argv + 1, argv + argc}); }
