// tgt's own declarations of the CUDA and HSA interfaces, against the vendors' headers where they are
// installed.
#include "device/cuda_api.h"
#include "device/hsa_api.h"
#include "support/catch.h"

#if __has_include(<cuda.h>)
#include <cuda.h>
#endif
#if __has_include(<hsa/hsa_ext_amd.h>)
#include <hsa/hsa_ext_amd.h>
#endif

namespace tgt::device {
namespace {

/// Whether two functions are called alike: the same number of values, of the same sizes, pointers or not.
template <class OurResult, class... Ours, class TheirResult, class... Theirs>
constexpr bool same_call(OurResult (* /*ours*/)(Ours...), TheirResult (* /*theirs*/)(Theirs...)) {
  return sizeof(OurResult) == sizeof(TheirResult) && ((sizeof(Ours) == sizeof(Theirs)) && ...) &&
         ((std::is_pointer_v<Ours> == std::is_pointer_v<Theirs>)&&...);
}

template <class Ours, class Theirs>
constexpr bool kSameCall = same_call(Ours{}, static_cast<Theirs*>(nullptr));

TEST_CASE("the CUDA declarations are cuda.h's") {
#if __has_include(<cuda.h>)
  const std::pair<int, int> constants[] = {
      {cuda::kErrorStubLibrary, CUDA_ERROR_STUB_LIBRARY},
      {cuda::kErrorNoDevice, CUDA_ERROR_NO_DEVICE},
      {cuda::kMaxThreadsPerBlock, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK},
      {cuda::kMaxSharedMemoryPerBlock, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK},
      {cuda::kWarpSize, CU_DEVICE_ATTRIBUTE_WARP_SIZE},
      {cuda::kMaxRegistersPerBlock, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK},
      {cuda::kL2CacheSize, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE},
      {cuda::kCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR},
      {cuda::kCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR},
      {cuda::kMaxSharedMemoryPerBlockOptIn, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN}};
  for (const auto& constant : constants) CHECK(constant.first == constant.second);
  CHECK(kSameCall<cuda::Init, decltype(cuInit)>);
  CHECK(kSameCall<cuda::DriverGetVersion, decltype(cuDriverGetVersion)>);
  CHECK(kSameCall<cuda::GetErrorName, decltype(cuGetErrorName)>);
  CHECK(kSameCall<cuda::DeviceGetCount, decltype(cuDeviceGetCount)>);
  CHECK(kSameCall<cuda::DeviceGet, decltype(cuDeviceGet)>);
  CHECK(kSameCall<cuda::DeviceGetName, decltype(cuDeviceGetName)>);
  CHECK(kSameCall<cuda::DeviceGetAttribute, decltype(cuDeviceGetAttribute)>);
#else
  WARN("skipped: the CUDA toolkit is not installed");
#endif
}

TEST_CASE("the HSA declarations are hsa.h's") {
#if __has_include(<hsa/hsa_ext_amd.h>)
  const std::pair<int, int> constants[] = {{hsa::kErrorOutOfResources, HSA_STATUS_ERROR_OUT_OF_RESOURCES},
                                           {hsa::kDeviceTypeGpu, HSA_DEVICE_TYPE_GPU},
                                           {hsa::kSegmentGroup, HSA_REGION_SEGMENT_GROUP},
                                           {hsa::kSystemVersionMajor, HSA_SYSTEM_INFO_VERSION_MAJOR},
                                           {hsa::kSystemVersionMinor, HSA_SYSTEM_INFO_VERSION_MINOR},
                                           {hsa::kAgentName, HSA_AGENT_INFO_NAME},
                                           {hsa::kAgentWavefrontSize, HSA_AGENT_INFO_WAVEFRONT_SIZE},
                                           {hsa::kAgentWorkgroupMaxSize, HSA_AGENT_INFO_WORKGROUP_MAX_SIZE},
                                           {hsa::kAgentDeviceType, HSA_AGENT_INFO_DEVICE},
                                           {hsa::kAgentProductName, HSA_AMD_AGENT_INFO_PRODUCT_NAME},
                                           {hsa::kRegionSegment, HSA_REGION_INFO_SEGMENT},
                                           {hsa::kRegionSize, HSA_REGION_INFO_SIZE}};
  for (const auto& constant : constants) CHECK(constant.first == constant.second);
  CHECK(kSameCall<hsa::InitOrShutDown, decltype(hsa_init)>);
  CHECK(kSameCall<hsa::InitOrShutDown, decltype(hsa_shut_down)>);
  CHECK(kSameCall<hsa::SystemGetInfo, decltype(hsa_system_get_info)>);
  CHECK(kSameCall<hsa::IterateAgents, decltype(hsa_iterate_agents)>);
  CHECK(kSameCall<hsa::IterateRegions, decltype(hsa_agent_iterate_regions)>);
  CHECK(kSameCall<hsa::GetInfo, decltype(hsa_agent_get_info)>);
  CHECK(kSameCall<hsa::GetInfo, decltype(hsa_region_get_info)>);
#else
  WARN("skipped: the HSA runtime's headers are not installed");
#endif
}

}  // namespace
}  // namespace tgt::device
