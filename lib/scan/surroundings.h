// What the tokens around a literal say: where it is passed or stored, and how it is used.
#pragma once

#include <string>
#include <string_view>

#include "scan/search.h"
#include "scan/tokens.h"

namespace tgt::scan {

class Surroundings {
 public:
  Surroundings(const Tokens& tokens, Search& search) : tokens_(tokens), search_(search) {}

  /// The place of the string or dict in `literal`. It does not say how to rewrite it.
  Place place_of(TokenRange literal) const;
  /// `range` with the parentheses that only group it, and the C++ string that is made of it.
  TokenRange with_parentheses(TokenRange range) const;
  /// Whether more text is appended to the string in `value`.
  bool is_continued(TokenRange value) const;
  /// The full name of what the parenthesis at `open` calls; empty if it is no call.
  std::string callee(std::size_t open) const;

 private:
  bool is_call(std::size_t open) const;
  bool is_python() const { return tokens_.language() == Language::Python; }
  bool ends_element(std::size_t index) const;
  bool is_appended(TokenRange value) const;
  bool is_membership_test(std::size_t index) const;
  bool is_compared(TokenRange value) const;
  std::string_view why_frozen(TokenRange value) const;
  Evidence evidence_of_call(std::size_t open) const;
  std::size_t start_of_value(std::size_t head) const;
  Place place_in_element(std::size_t head, std::size_t value) const;
  Place place_of_assignment(std::size_t head, std::size_t equals) const;
  Place place_of_item(std::size_t head) const;

  const Tokens& tokens_;
  Search& search_;
};

}  // namespace tgt::scan
