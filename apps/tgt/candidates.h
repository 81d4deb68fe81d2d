// The candidates for the word being typed.
#pragma once

#include <string>
#include <string_view>

#include "tgt/registry.h"

namespace tgt::cli {

class Candidates {
 public:
  explicit Candidates(std::string_view argument) : argument_(argument), typed_(argument) {}

  /// The end of the argument that candidates complete. At first that is all of it.
  std::string_view typed() const { return typed_; }
  /// Keeps the next so many bytes of what was typed as they are.
  void keep(std::size_t size) { typed_.remove_prefix(size); }

  /// Ignored unless it starts with what was typed.
  void offer(std::string_view text, std::string_view description = {});
  /// For a candidate that the user will type on from.
  void offer_stem(std::string_view text, std::string_view description = {});
  void offer_files() { offers_files_ = true; }

  bool empty() const { return lines_.empty(); }
  std::string answer() const;

 private:
  std::string_view argument_;
  std::string_view typed_;
  std::string lines_;
  bool has_stem_ = false;
  bool offers_files_ = false;
};

void offer_kinds(Candidates& candidates, const Registry& registry);
void offer_tags(Candidates& candidates, const Registry& registry);

/// Completes the target in the string form that `before`, the earlier arguments if it is unquoted, and
/// what is typed make up.
void offer_in_target(Candidates& candidates, std::string_view before, const Registry& registry);

/// Completes a value of `option`. `triple` narrows CPUs and features to an architecture.
void offer_values(Candidates& candidates, const KindDef& kind, std::string_view option,
                  std::string_view triple, const Registry& registry);

}  // namespace tgt::cli
