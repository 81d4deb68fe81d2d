target_sources(
  tgt
  PRIVATE aarch64.cpp cpu.cpp cpu_mismatches.cpp cpu_probe.cpp cuda_probe.cpp driver.cpp gpu_mismatches.cpp
          gpu_options.cpp machine.cpp mismatches.cpp opencl_probe.cpp rocm_probe.cpp targets.cpp
          vulkan_probe.cpp x86.cpp)

# Headers only: the drivers themselves are loaded on request.
find_path(TGT_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_path(TGT_OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
target_include_directories(tgt SYSTEM PRIVATE ${TGT_VULKAN_INCLUDE_DIR} ${TGT_OPENCL_INCLUDE_DIR})
