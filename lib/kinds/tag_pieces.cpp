#include <algorithm>

#include "kinds/tags.h"

namespace tgt::kinds {
namespace {

// The numbers are the first and last release: 24 is 0.24. A tag's first piece has its kind and its whole
// range, unless the tag is one of the NVIDIA cards.
constexpr TagPiece kPieces[] = {
    {"apple/m1-gpu", 12, kNow,
     "metal -max_shared_memory_per_block=32768 -max_threads_per_block=1024 -thread_warp_size=32"},
    {"apple/m1-gpu", 12, 18, "-host='llvm -mcpu=apple-latest -mtriple=arm64-apple-macos'"},
    {"apple/m1-gpu", 19, 23, "-host='llvm -mcpu=apple-m4 -mtriple=arm64-apple-macos'"},
    {"apple/m1-gpu", 24, kNow, "-host='llvm -mcpu=apple-m1 -mtriple=arm64-apple-macos'"},
    {"apple/m1-gpu-restricted", 13, kNow,
     "metal -max_shared_memory_per_block=32768 -max_threads_per_block=256 -thread_warp_size=32"},
    {"apple/m1-gpu-restricted", 13, 18, "-host='llvm -mcpu=apple-latest -mtriple=arm64-apple-macos'"},
    {"apple/m1-gpu-restricted", 19, 23, "-host='llvm -mcpu=apple-m4 -mtriple=arm64-apple-macos'"},
    {"apple/m1-gpu-restricted", 24, kNow, "-host='llvm -mcpu=apple-m1 -mtriple=arm64-apple-macos'"},
    {"apple/m2-gpu", 12, kNow,
     "metal -max_shared_memory_per_block=32768 -max_threads_per_block=1024 -thread_warp_size=32"},
    {"apple/m2-gpu", 12, 18, "-host='llvm -mcpu=apple-latest -mtriple=arm64-apple-macos'"},
    {"apple/m2-gpu", 19, 23, "-host='llvm -mcpu=apple-m4 -mtriple=arm64-apple-macos'"},
    {"apple/m2-gpu", 24, kNow, "-host='llvm -mcpu=apple-m2 -mtriple=arm64-apple-macos'"},
    {"arm/beagleai", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon,+vfp4,+thumb2 -mcpu=cortex-a15 -model=beagleai "
     "-mtriple=armv7a-linux-gnueabihf"},
    {"arm/mate10", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=kirin970 -mtriple=arm64-linux-android"},
    {"arm/pixel2", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=snapdragon835 -mtriple=arm64-linux-android"},
    {"arm/pynq", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=pynq -mtriple=armv7a-linux-eabi"},
    {"arm/rasp3b", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=bcm2837 -mtriple=armv7l-linux-gnueabihf"},
    {"arm/rasp4b", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -mcpu=cortex-a72 -model=bcm2711 "
     "-mtriple=armv8l-linux-gnueabihf"},
    {"arm/rasp4b64", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -mcpu=cortex-a72 -model=bcm2711 "
     "-mtriple=aarch64-linux-gnu"},
    {"arm/rk3399", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=rk3399 -mtriple=aarch64-linux-gnu"},
    {"arm/stm32mp1", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon,+vfp4,+thumb2 -mcpu=cortex-a7 -model=stm32mp1 "
     "-mtriple=armv7a-linux-gnueabihf"},
    {"arm/thunderx", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon,+crc,+lse -mcpu=thunderxt88 -model=thunderx "
     "-mtriple=aarch64-linux-gnu"},
    {"arm/ultra96", 24, kNow,
     "llvm -device=arm_cpu -keys=arm_cpu,cpu -mattr=+neon -model=ultra96 -mtriple=aarch64-linux-gnu"},
    {"aws/cpu/c5.12xlarge", 9, kNow, "llvm -num-cores=24"},
    {"aws/cpu/c5.12xlarge", 9, 9, "-mcpu=skylake-avx512"},
    {"aws/cpu/c5.12xlarge", 10, kNow, "-mcpu=cascadelake"},
    {"aws/cpu/c5.12xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.18xlarge", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=36"},
    {"aws/cpu/c5.18xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.24xlarge", 9, kNow, "llvm -num-cores=48"},
    {"aws/cpu/c5.24xlarge", 9, 9, "-mcpu=skylake-avx512"},
    {"aws/cpu/c5.24xlarge", 10, kNow, "-mcpu=cascadelake"},
    {"aws/cpu/c5.24xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.2xlarge", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=4"},
    {"aws/cpu/c5.2xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.4xlarge", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=8"},
    {"aws/cpu/c5.4xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.9xlarge", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=18"},
    {"aws/cpu/c5.9xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.large", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=1"},
    {"aws/cpu/c5.large", 11, kNow, "-keys=x86,cpu"},
    {"aws/cpu/c5.xlarge", 9, kNow, "llvm -mcpu=skylake-avx512 -num-cores=2"},
    {"aws/cpu/c5.xlarge", 11, kNow, "-keys=x86,cpu"},
    {"aws/trn1/trn1.2xlarge", 25, kNow,
     "trn -max_psum_size_per_partition=16384 -max_sbuf_size_per_partition=196608 -num-cores=2 "
     "-partition_size=128"},
    {"aws/trn1/trn1.32xlarge", 25, kNow,
     "trn -max_psum_size_per_partition=16384 -max_sbuf_size_per_partition=196608 -num-cores=32 "
     "-partition_size=128"},
    {"nvidia/geforce-rtx-4090", 15, kNow, "-l2_cache_size_bytes=75497472"},
    {"nvidia/geforce-rtx-5060-ti", 22, kNow, "-l2_cache_size_bytes=33554432"},
    {"nvidia/gtx1080ti", 7, 23, "cuda -arch=sm_61"},
    {"nvidia/jetson-agx-orin-32gb", 15, kNow,
     "cuda -arch=sm_87 -max_shared_memory_per_block=49152 -max_threads_per_block=1024 "
     "-registers_per_block=65536 -thread_warp_size=32 -host='llvm -mcpu=cortex-a78 "
     "-mtriple=aarch64-linux-gnu -num-cores=8'"},
    {"nvidia/jetson-agx-orin-64gb", 15, kNow,
     "cuda -arch=sm_87 -max_shared_memory_per_block=49152 -max_threads_per_block=1024 "
     "-registers_per_block=65536 -thread_warp_size=32 -host='llvm -mcpu=cortex-a78 "
     "-mtriple=aarch64-linux-gnu -num-cores=12'"},
    {"nvidia/jetson-agx-thor", 27, kNow,
     "cuda -arch=sm_110a -l2_cache_size_bytes=33554432 -max_shared_memory_per_block=232448 "
     "-max_threads_per_block=1024 -registers_per_block=65536 -thread_warp_size=32 -host='llvm "
     "-mtriple=aarch64-linux-gnu -mcpu=neoverse-v3ae -num-cores=14'"},
    {"nvidia/jetson-agx-xavier", 8, kNow,
     "cuda -arch=sm_72 -max_threads_per_block=1024 -registers_per_block=65536 -thread_warp_size=32"},
    {"nvidia/jetson-agx-xavier", 8, 8, "-shared_memory_per_block=49152"},
    {"nvidia/jetson-agx-xavier", 9, 11, "-host='llvm -mcpu=carmel -mtriple=aarch64-linux-gnu -num-cores=4'"},
    {"nvidia/jetson-agx-xavier", 9, kNow, "-max_shared_memory_per_block=49152"},
    {"nvidia/jetson-agx-xavier", 12, kNow,
     "-host='llvm -mcpu=carmel -mtriple=aarch64-linux-gnu -num-cores=8'"},
    {"nvidia/jetson-orin-nano", 14, kNow,
     "cuda -arch=sm_87 -max_shared_memory_per_block=49152 -max_threads_per_block=1024 "
     "-registers_per_block=65536 -thread_warp_size=32 -host='llvm -mcpu=carmel -mtriple=aarch64-linux-gnu "
     "-num-cores=6'"},
    {"nvidia/nvidia-a100", 15, kNow, "-l2_cache_size_bytes=41943040"},
    {"nvidia/nvidia-b100", 21, kNow, "-l2_cache_size_bytes=52428800"},
    {"nvidia/nvidia-h100", 16, kNow, "-l2_cache_size_bytes=52428800"},
    {"nvidia/rtx2080ti", 7, 7, "cuda -arch=sm_75"},
    {"qcom/adreno-opencl", 24, kNow, "opencl -device=adreno -keys=adreno,opencl,gpu"},
    {"qcom/adreno-opencl-clml", 24, kNow, "opencl -device=adreno -keys=adreno,opencl,gpu,clml"},
    {"qcom/adreno-opencl-texture", 24, kNow, "opencl -device=adreno -keys=adreno,opencl,gpu,texture"},
    {"qcom/adreno-vulkan", 24, kNow, "vulkan -device=adreno -keys=adreno,vulkan,gpu"},
    {"qcom/adreno-vulkan-texture", 24, kNow, "vulkan -device=adreno -keys=adreno,vulkan,gpu,texture"},
    {"qcom/hexagon-v65", 24, kNow,
     "hexagon -mattr=+hvxv65,+hvx-length128b -mcpu=hexagonv65 -mtriple=hexagon -num-cores=4 "
     "-vtcm-capacity=262144"},
    {"qcom/hexagon-v66", 24, kNow,
     "hexagon -mattr=+hvxv66,+hvx-length128b -mcpu=hexagonv66 -mtriple=hexagon -num-cores=4 "
     "-vtcm-capacity=262144"},
    {"qcom/hexagon-v68", 24, kNow,
     "hexagon -llvm-options=-force-hvx-float -mattr=+hvxv68,+hvx-length128b,+hvx-qfloat,-hvx-ieee-fp "
     "-mcpu=hexagonv68 -mtriple=hexagon -num-cores=4 -vtcm-capacity=4194304"},
    {"qcom/hexagon-v69", 24, kNow,
     "hexagon -mattr=+hvxv69,+hvx-length128b,+hvx-qfloat,-hvx-ieee-fp -mcpu=hexagonv69 -mtriple=hexagon "
     "-num-cores=4 -vtcm-capacity=8388608"},
    {"qcom/hexagon-v73", 24, kNow,
     "hexagon -mattr=+hvxv73,+hvx-length128b,+hvx-qfloat,-hvx-ieee-fp -mcpu=hexagonv73 -mtriple=hexagon "
     "-num-cores=4 -vtcm-capacity=8388608"},
    {"qcom/hexagon-v75", 24, kNow,
     "hexagon -mattr=+hvxv75,+hvx-length128b,+hvx-qfloat,-hvx-ieee-fp -mcpu=hexagonv75 -mtriple=hexagon "
     "-num-cores=4 -vtcm-capacity=8388608"},
    {"raspberry-pi/4b-aarch64", 9, kNow,
     "llvm -mattr=+neon -mcpu=cortex-a72 -mtriple=aarch64-linux-gnu -num-cores=4 -host='llvm -mattr=+neon "
     "-mcpu=cortex-a72 -mtriple=aarch64-linux-gnu -num-cores=4'"},
    {"riscv/licheepi3a", 24, kNow,
     "llvm -mabi=lp64d -mcpu=spacemit-x60 -mfloat-abi=hard -mtriple=riscv64-unknown-linux-gnu -num-cores=8"},
    {"riscv/licheepi3a", 24, 25, "-device=arm_cpu -keys=arm_cpu,cpu"},
    {"riscv/licheepi3a", 26, kNow, "-device=riscv_cpu -keys=riscv_cpu,cpu"},
    {"riscv/sifive-e31", 24, kNow,
     "llvm -mabi=ilp32 -mcpu=sifive-e31 -model=sifive-e31 -mtriple=riscv32-unknown-linux-gnu"},
    {"riscv/sifive-e31", 24, 25, "-device=arm_cpu -keys=arm_cpu,cpu"},
    {"riscv/sifive-e31", 26, kNow, "-device=riscv_cpu -keys=riscv_cpu,cpu"},
    {"riscv/sifive-e76", 24, kNow,
     "llvm -mabi=ilp32 -mcpu=sifive-e76 -model=sifive-e76 -mtriple=riscv32-unknown-linux-gnu"},
    {"riscv/sifive-e76", 24, 25, "-device=arm_cpu -keys=arm_cpu,cpu"},
    {"riscv/sifive-e76", 26, kNow, "-device=riscv_cpu -keys=riscv_cpu,cpu"},
    {"riscv/sifive-u54", 24, kNow,
     "llvm -mabi=lp64d -mcpu=sifive-u54 -model=sifive-u54 -mtriple=riscv64-unknown-linux-gnu"},
    {"riscv/sifive-u54", 24, 25, "-device=arm_cpu -keys=arm_cpu,cpu"},
    {"riscv/sifive-u54", 26, kNow, "-device=riscv_cpu -keys=riscv_cpu,cpu"},
    {"riscv/sifive-u74", 24, kNow,
     "llvm -mabi=lp64d -mcpu=sifive-u74 -model=sifive-u74 -mtriple=riscv64-unknown-linux-gnu"},
    {"riscv/sifive-u74", 24, 25, "-device=arm_cpu -keys=arm_cpu,cpu"},
    {"riscv/sifive-u74", 26, kNow, "-device=riscv_cpu -keys=riscv_cpu,cpu"},
    {"riscv/spacemit-k3", 26, kNow,
     "llvm -device=riscv_cpu -keys=riscv_cpu,cpu -mabi=lp64d -mcpu=spacemit-x100 -mfloat-abi=hard "
     "-mtriple=riscv64-unknown-linux-gnu -num-cores=8"},
};
static_assert(std::ranges::is_sorted(kPieces, {}, &TagPiece::tag));

}  // namespace

std::span<const TagPiece> tag_pieces() { return kPieces; }

}  // namespace tgt::kinds
