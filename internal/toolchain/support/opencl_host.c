/* Runs a tape on the first OpenCL device, one work group to a script.
   BUILD_OPTIONS is defined on the command line. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "read_file.h"

extern size_t tape_bytes;

static cl_int status;

static void check(const char *what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s: OpenCL error %d\n", what, status);
  exit(1);
}

static cl_kernel build(cl_context context, cl_device_id device) {
  const char *source = read_file("whole.txt");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check("reading the source");
  status = clBuildProgram(program, 1, &device, BUILD_OPTIONS, NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 20];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fputs(log, stderr);
  }
  check("building");
  cl_kernel kernel = clCreateKernel(program, "run_scripts", &status);
  check("finding the kernel");
  return kernel;
}

static cl_mem pass(cl_context context, cl_kernel kernel, cl_uint position, const void *data, size_t bytes) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void *)data, &status);
  check("making a buffer");
  status = clSetKernelArg(kernel, position, sizeof buffer, &buffer);
  check("passing a buffer");
  return buffer;
}

void run_tape(const uint64_t *tape, uint64_t *output) {
  cl_platform_id platform;
  cl_device_id device;
  status = clGetPlatformIDs(1, &platform, NULL);
  check("finding a platform");
  status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  check("finding a device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check("making a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check("making a queue");

  const size_t group = tape[2], items = tape[0] * group, output_bytes = tape[1] * sizeof *tape;
  cl_kernel kernel = build(context, device);
  pass(context, kernel, 0, tape, tape_bytes);
  cl_mem results = pass(context, kernel, 1, output, output_bytes);
  status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL);
  check("running");
  status = clEnqueueReadBuffer(queue, results, CL_TRUE, 0, output_bytes, output, 0, NULL, NULL);
  check("reading the output");
}
