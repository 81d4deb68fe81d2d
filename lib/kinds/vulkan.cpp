#include "kinds/families.h"

namespace tgt::kinds {
namespace {

constexpr Since kProbed{0, 8};

KindDef& add_capabilities(KindDef& kind) {
  return kind.option<bool>("supports_float16", kProbed, Doc{"Shaders may compute with 16-bit floats"})
      .option<bool>("supports_float32", kProbed, Default{true}, Doc{"Shaders may compute with 32-bit floats"})
      .option<bool>("supports_float64", kProbed, Doc{"Shaders may compute with 64-bit floats"})
      .option<bool>("supports_int8", kProbed, Doc{"Shaders may compute with 8-bit integers"})
      .option<bool>("supports_int16", kProbed, Doc{"Shaders may compute with 16-bit integers"})
      .option<bool>("supports_int32", kProbed, Default{true}, Doc{"Shaders may compute with 32-bit integers"})
      .option<bool>("supports_int64", kProbed, Doc{"Shaders may compute with 64-bit integers"})
      .option<bool>("supports_8bit_buffer", kProbed, Doc{"Storage buffers may hold 8-bit values"})
      .option<bool>("supports_16bit_buffer", kProbed, Doc{"Storage buffers may hold 16-bit values"})
      .option<bool>("supports_storage_buffer_storage_class", kProbed,
                    Doc{"SPIR-V may use the StorageBuffer class"})
      .option<bool>("supports_push_descriptor", kProbed, Doc{"Descriptors may be pushed with the commands"})
      .option<bool>("supports_dedicated_allocation", kProbed, Doc{"A buffer may have memory of its own"})
      .option<bool>("supports_integer_dot_product", Since{0, 9}, Doc{"Shaders may use integer dot products"})
      .option<bool>("supports_cooperative_matrix", Since{0, 13}, Doc{"Shaders may use cooperative matrices"})
      .option<Int>("supported_subgroup_operations", kProbed,
                   Doc{"Subgroup operations, as VkSubgroupFeatureFlags"});
}

KindDef& add_limits(KindDef& kind) {
  return kind.option<Int>("max_num_threads", Default{256}, kMaxNumThreads)
      .option<Int>("max_threads_per_block", Since{0, 9}, Default{256}, kMaxThreadsPerBlock)
      .option<Int>("thread_warp_size", kProbed, Default{1}, kThreadWarpSize)
      .option<Int>("max_block_size_x", kProbed, Doc{"Most threads along a block's x axis"})
      .option<Int>("max_block_size_y", kProbed, Doc{"Most threads along a block's y axis"})
      .option<Int>("max_block_size_z", kProbed, Doc{"Most threads along a block's z axis"})
      .option<Int>("max_push_constants_size", kProbed, Doc{"Room for push constants, in bytes"})
      .option<Int>("max_uniform_buffer_range", kProbed, Doc{"Largest uniform buffer, in bytes"})
      .option<Int>("max_storage_buffer_range", kProbed, Doc{"Largest storage buffer, in bytes"})
      .option<Int>("max_per_stage_descriptor_storage_buffer", kProbed,
                   Doc{"Most storage buffers in one shader"})
      .option<Int>("max_shared_memory_per_block", kProbed, kMaxSharedMemory);
}

}  // namespace

void define_vulkan(KindDef& kind) {
  add_limits(add_capabilities(add_system_lib(kind)))
      .describe(Doc{"Vulkan devices, through SPIR-V"})
      .default_keys({"vulkan", "gpu"})
      .option<Strings>("mattr", Since{0, 9}, Doc{"Flags for TVM's schedules, such as +dotprod"})
      .option<String>("device_type", kProbed,
                      Doc{"Class of device: discrete, integrated, virtual, cpu or other"})
      .option<String>("device_name", kProbed, Doc{"The device's name, as its driver gives it"})
      .option<String>("driver_name", kProbed, Doc{"The driver's name"})
      .option<Int>("driver_version", kProbed, Doc{"The driver's version, in its vendor's encoding"})
      .option<Int>("vulkan_api_version", kProbed, Doc{"Vulkan version, as VK_MAKE_API_VERSION encodes it"})
      .option<Int>("max_spirv_version", kProbed,
                   Doc{"Newest SPIR-V version, as a module's header encodes it"});
}

}  // namespace tgt::kinds
