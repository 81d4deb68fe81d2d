// The search of one file. Readers hand it literals, and code in other languages, as they come upon them.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scan/imports.h"
#include "scan/language.h"
#include "scan/site.h"

namespace tgt::scan {

/// What the text around a passage means for every target in it. The members are those of `Place`.
struct Caution {
  bool doubtful = false;
  std::string_view frozen;
};

class Search {
 public:
  /// The targets in a file, in order, without those that a comment silences.
  static std::vector<Site> run(std::string_view text, Language language, const Vocabulary& vocabulary);

  /// Searches a passage with its language's reader.
  void read(const Passage::Ptr& passage, Language language, Caution caution = {});
  /// Takes the literal if it is a target or a list of them, and says whether it did.
  bool offer(const Passage::Ptr& literal, const Place& place);
  /// For a string that is no target: searches it if it holds a command line with one.
  void read_command_in(const Passage::Ptr& literal, Caution caution);
  /// Takes a site without asking whether it is one.
  void add(Site site);
  /// Lets nothing more be rewritten in the passage that is being read.
  void freeze_rest(std::string_view reason) { caution_.frozen = reason; }
  /// If the comment says `tgt: ignore`, silences its line, and whatever lies between the two offsets.
  void note_comment(const Passage& passage, Span comment, std::size_t from = kNowhere, std::size_t to = 0);
  /// A tag that the file registers itself is not looked up.
  void note_own_tag(std::string_view name) { own_tags_.emplace(name); }

  bool is_config(const Tokens& tokens, std::size_t open, Evidence evidence) const;
  /// Whether text that starts so is worth decoding although its place says nothing.
  bool may_matter(std::string_view raw) const;
  bool mentions_tvm() const;
  /// Whether the file may call TVM's `Target` or one of the helpers beside it.
  bool uses_api() const { return uses_api_; }
  /// Those of the whole file, since a notebook's cells and a page's code blocks share them.
  Imports& imports() { return imports_; }

 private:
  Search(std::string_view text, const Vocabulary& vocabulary);

  bool is_worth_reading(std::string_view text, Language language) const;
  bool may_have_shape(std::string_view text) const;
  void pass_to_reader(const Passage::Ptr& passage, Language language);
  bool offer_range(const Passage::Ptr& literal, Span range, Place place);
  bool offer_one(const Passage::Ptr& literal, Span range, const Place& place);
  std::vector<Site> results();

  const Vocabulary& vocabulary_;
  std::string_view file_;
  /// Most files are passed over before anything asks.
  mutable std::optional<bool> mentions_tvm_;
  bool uses_api_;
  Caution caution_;
  Imports imports_;
  std::set<std::string, std::less<>> own_tags_;
  std::vector<Site> sites_;
  /// In the file.
  std::vector<Span> silenced_;
};

/// The place of the value of an argument or a key of this name.
Place place_of_key(std::string_view name);
/// The same for a variable, whose value may be used as anything.
Place place_of_variable(std::string_view name);
/// The same for a flag such as `--target`.
Place place_of_flag(std::string_view flag);
/// The same for what stands before `=` in a command's argument: a flag, a variable or `-DNAME:TYPE`.
Place place_of_setting(std::string_view name);

// The readers.

/// Python, C++, JSON or TOML.
void read_code(Search& search, const Passage::Ptr& passage, Language language);
/// Shell, a Makefile or a Dockerfile.
void read_shell(Search& search, const Passage::Ptr& passage, Language language);
/// A console session or a doctest.
void read_transcript(Search& search, const Passage::Ptr& passage, Language language);
void read_cmake(Search& search, const Passage::Ptr& passage);
void read_yaml(Search& search, const Passage::Ptr& passage);
void read_notebook(Search& search, const Passage::Ptr& passage);
void read_markdown(Search& search, const Passage::Ptr& passage);
void read_rst(Search& search, const Passage::Ptr& passage);

}  // namespace tgt::scan
