// Which of TVM's two Arm rules applies to a CPU target.
#pragma once

#include <string_view>

#include "tgt/release.h"

namespace tgt::kinds {

bool is_m_profile(std::string_view cpu, Release release);
bool is_a_profile(std::string_view triple, std::string_view cpu, Release release);

}  // namespace tgt::kinds
