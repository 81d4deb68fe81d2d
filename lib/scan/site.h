// A target as a reader found it, before it is judged.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scan/passage.h"
#include "scan/vocabulary.h"

namespace tgt::scan {

/// What the text around a literal says about it.
struct Place {
  enum Holds {
    One,
    /// The value of `--target`, in which `tvmc` reads commas between targets.
    CommaList,
    /// The value of `TVM_TEST_TARGETS`.
    SemicolonList,
  };

  Evidence evidence = Evidence::Shape;
  Holds holds = One;
  /// Whether a dict can stand where the literal does.
  bool takes_dict = false;
  /// Whether that dict would be JSON rather than Python.
  bool in_json = false;
  /// Whether a rewrite is safe although the evidence is weak, as a config's is.
  bool trusted = false;
  /// Whether it is unsafe although the evidence is strong, as in a string that only looks like a command.
  bool doubtful = false;
  /// Why the text must not be touched, to follow "because". Empty if it may be.
  std::string_view frozen;
  /// Why it cannot become a config, likewise.
  std::string_view stays_a_string;

  /// The literal with its quotes, in the outer passage, and the quotes for one that replaces it. Without
  /// them, a config is written between the old quotes.
  Span literal;
  const Quoting* requote = nullptr;
  /// The comments from between adjacent literals, which go after their replacement.
  std::string comments;
};

/// A call such as `tvm.target.arm_cpu("rasp3b")`.
struct HelperCall {
  struct Argument {
    /// Empty for a positional argument.
    std::string keyword;
    /// Nothing unless it is a plain string.
    std::optional<std::string> value;
  };

  std::string name;
  std::vector<Argument> arguments;
};

struct Site {
  Passage::Ptr passage;
  Span range;
  Place place;
  /// The parts of the range that are known only when the program runs, counted from its start.
  std::vector<Span> unknown;
  std::optional<HelperCall> call;

  std::string_view text() const { return slice(passage->text(), range); }
  /// Where a span of `text()` lies in the file.
  Span in_file(Span span) const {
    return passage->in_file({range.start + span.start, range.start + span.end});
  }
};

inline constexpr std::string_view kCompared = "it is compared with other text";
inline constexpr std::string_view kJoined = "it is joined to other text";
inline constexpr std::string_view kTakenApart = "it is taken apart as text";
inline constexpr std::string_view kInterpolated = "a part of it is filled in at run time";

/// Whether text that is frozen for this reason is looked into, rather than passed on as a part of more.
constexpr bool is_operand(std::string_view frozen) { return frozen == kCompared || frozen == kTakenApart; }

}  // namespace tgt::scan
