#pragma once

#include <string>
#include <string_view>

namespace tgt::kinds {

/// `target`, which is in the string form, with a `-model` if `model` is not empty.
std::string with_model(std::string_view target, std::string_view model);

}  // namespace tgt::kinds
