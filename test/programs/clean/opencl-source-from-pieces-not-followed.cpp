// A generator that is not seen supplies the type and the body, so neither kernel is checked.
#include <CL/cl.h>
#include <string>

std::string bodyFor(const std::string &type);

cl_program generate(cl_context context, const std::string &type) {
  std::string source = "__kernel void scale(__global "; // kernel: not-analysed
  source += type + " *x)" + bodyFor(type);
  source += "__kernel void clear_"; // kernel: not-analysed
  source += type + "(__global int *x)" + bodyFor("int");
  const char *text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  return program;
}
