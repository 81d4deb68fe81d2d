// The tokens of JSON that take work to decode. nlohmann's parser does that, a token at a time: run on a
// whole target, it costs more than all the rest of an export.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "syntax/text.h"

namespace tgt::syntax {

/// Appends the content of the string `text[start, end)`, quotes included. False if it is not a JSON string.
bool decode_json_string(const Text& text, std::size_t start, std::size_t end, Decoder& decoder);

std::optional<double> decode_json_number(std::string_view token);
/// The digits that read back to a finite `number`, with a point or an exponent.
std::string encode_json_number(double number);

}  // namespace tgt::syntax
