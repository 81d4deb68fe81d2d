// Text in aligned columns.
#pragma once

#include <string>
#include <vector>

#include "tgt/value.h"

namespace tgt::cli {

class Table {
 public:
  void add(std::vector<std::string> cells);
  /// Columns are two spaces apart, and no line ends in a space.
  void print(std::string& out) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

/// A value as a cell: a string or a list of names bare, anything else as JSON.
std::string cell(const Value& value);

}  // namespace tgt::cli
