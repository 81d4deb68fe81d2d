#include "scan/search.h"

#include <algorithm>
#include <utility>

#include "scan/lists.h"
#include "scan/placeholders.h"
#include "scan/prefilter.h"
#include "scan/shell_word.h"

namespace tgt::scan {
namespace {

constexpr std::string_view kTestTargets = "TVM_TEST_TARGETS";
constexpr std::size_t kMaxPlaceNameBytes = 80;

bool says_ignore(std::string_view comment) {
  const std::size_t at = comment.find("tgt:");
  return at != kNowhere && stands_at(comment, skip(comment, at + 4, is_blank), "ignore");
}

/// In lower case, with `_` for `-`. Empty if it is too long to be a name.
std::string normalised(std::string_view name) {
  std::string out = name.size() <= kMaxPlaceNameBytes ? lowered(name) : "";
  std::ranges::replace(out, '-', '_');
  return out;
}

Span file_span(const Site& site) { return site.passage->in_file(site.range); }

}  // namespace

Place place_of_variable(std::string_view name) {
  if (name == kTestTargets) return {Evidence::Named, Place::SemicolonList};
  const std::string word = normalised(name);
  if (word.ends_with("targets")) return {Evidence::Variable, Place::SemicolonList};
  const bool hints =
      word.ends_with("target") || is_one_of(word, {"target_host", "target_str", "target_string"});
  return {hints ? Evidence::Variable : Evidence::Shape};
}

Place place_of_key(std::string_view name) {
  if (is_one_of(normalised(name), {"target", "host", "target_host"})) return {Evidence::Named};
  return place_of_variable(name);
}

Place place_of_flag(std::string_view flag) {
  if (flag == "--target") return {Evidence::Named, Place::CommaList};
  return flag.starts_with("--") ? place_of_key(flag.substr(2)) : Place{};
}

Place place_of_setting(std::string_view name) {
  if (name.starts_with("-D")) name.remove_prefix(2);
  return name.starts_with("--") ? place_of_flag(name) : place_of_variable(name.substr(0, name.find(':')));
}

Search::Search(std::string_view text, const Vocabulary& vocabulary)
    : vocabulary_(vocabulary), file_(text), uses_api_(may_use_target_api(text) && mentions_tvm()) {}

bool Search::mentions_tvm() const {
  if (!mentions_tvm_) mentions_tvm_ = scan::mentions_tvm(file_);
  return *mentions_tvm_;
}

std::vector<Site> Search::run(std::string_view text, Language language, const Vocabulary& vocabulary) {
  Search search{text, vocabulary};
  search.read(Passage::of_file(text), language);
  return search.results();
}

bool Search::is_worth_reading(std::string_view text, Language language) const {
  if (uses_api_) return true;
  switch (language) {
    case Language::Python:
    case Language::Cpp:
    case Language::Json:
    case Language::Toml:
      return may_quote_a_target(text, vocabulary_);
    case Language::Shell:
    case Language::Make:
    case Language::CMake:
    case Language::Dockerfile:
      return may_name_a_target(text) || may_quote_a_target(text, vocabulary_);
    default:  // These pass their code on, and it is filtered then.
      return true;
  }
}

void Search::read(const Passage::Ptr& passage, Language language, Caution caution) {
  if (passage->depth() > kMaxEmbedding || !is_worth_reading(passage->text(), language)) return;
  const Caution outer = caution_;
  caution_ = {outer.doubtful || caution.doubtful, outer.frozen.empty() ? caution.frozen : outer.frozen};
  pass_to_reader(passage, language);
  caution_ = outer;
}

void Search::pass_to_reader(const Passage::Ptr& passage, Language language) {
  switch (language) {
    case Language::Python:
    case Language::Cpp:
    case Language::Json:
    case Language::Toml:
      return read_code(*this, passage, language);
    case Language::Shell:
    case Language::Make:
    case Language::Dockerfile:
      return read_shell(*this, passage, language);
    case Language::CMake:
      return read_cmake(*this, passage);
    case Language::Console:
    case Language::Doctest:
      return read_transcript(*this, passage, language);
    case Language::Yaml:
      return read_yaml(*this, passage);
    case Language::Notebook:
      return read_notebook(*this, passage);
    case Language::Markdown:
      return read_markdown(*this, passage);
    case Language::Rst:
      return read_rst(*this, passage);
    case Language::Unlabelled:
      return read(passage, guess_language(passage->text()));
  }
}

bool Search::offer(const Passage::Ptr& literal, const Place& place) {
  const std::string_view text = literal->text();
  if (text.empty()) return false;
  const std::string_view name = setting_name(text);
  if (place.evidence == Evidence::Certain || name.empty())
    return offer_range(literal, between(0, text.size()), place);
  // One argument of a command: `--target=...` or `NAME=...`.
  const std::size_t equals = name.size();
  if (name == kTestTargets && text.find_first_of("\"'", equals) == equals + 1) return false;
  // With more flags after it, this is rather a part of a command line.
  Place value = contains(text, " --") ? Place{} : place_of_setting(name);
  value.doubtful = place.doubtful;
  value.frozen = place.frozen;
  value.stays_a_string = place.stays_a_string;
  return offer_range(literal, between(equals + 1, text.size()), value);
}

bool Search::offer_range(const Passage::Ptr& literal, Span range, Place place) {
  const std::string_view text = slice(literal->text(), range);
  std::vector<std::string_view> parts{text};
  if (place.holds == Place::CommaList) parts = split_at_kinds(text, vocabulary_);
  if (place.holds == Place::SemicolonList) parts = split_at_semicolons(text);
  if (parts.size() == 1) return offer_one(literal, range, place);

  if (place.holds == Place::CommaList) place.stays_a_string = "tvmc reads no JSON inside a list of targets";
  place.requote = nullptr;
  place.takes_dict = false;
  bool found = false;
  for (const std::string_view part : parts)
    found |= offer_one(literal, span_of(trim(part), literal->text()), place);
  return found;
}

bool Search::offer_one(const Passage::Ptr& literal, Span range, const Place& place) {
  const std::string_view text = slice(literal->text(), range);
  if (trim(text).empty() || (place.evidence == Evidence::Shape && !may_have_shape(text))) return false;
  std::vector<Span> unknown = with_placeholders(text, literal->unknown_in(range));
  if (!vocabulary_.is_target(text, unknown, place.evidence, mentions_tvm())) return false;
  add({literal, range, place, std::move(unknown)});
  return true;
}

void Search::read_command_in(const Passage::Ptr& literal, Caution caution) {
  if (holds_command(literal->text())) read(literal, Language::Shell, caution);
}

void Search::add(Site site) {
  site.place.doubtful = site.place.doubtful || caution_.doubtful;
  if (site.place.frozen.empty()) site.place.frozen = caution_.frozen;
  sites_.push_back(std::move(site));
}

void Search::note_comment(const Passage& passage, Span comment, std::size_t from, std::size_t to) {
  const std::string_view text = passage.text();
  if (!says_ignore(slice(text, comment))) return;
  // Many such comments on one long line must not each walk it.
  const Span in_file = passage.in_file(comment);
  if (!silenced_.empty() && silenced_.back().start <= in_file.start && in_file.end <= silenced_.back().end)
    return;
  const std::size_t start = std::min(from, line_start(text, comment.start));
  silenced_.push_back(passage.in_file(between(start, std::max(to, line_end(text, comment.end - 1)))));
}

bool Search::is_config(const Tokens& tokens, std::size_t open, Evidence evidence) const {
  return vocabulary_.is_config(tokens, open, evidence, mentions_tvm());
}

bool Search::may_have_shape(std::string_view text) const {
  const std::size_t start = skip(text, 0, is_space);
  const std::size_t end = skip(text, start, is_name_byte);
  return peek(text, start) == '{' || vocabulary_.is_kind(slice(text, between(start, end)));
}

bool Search::may_matter(std::string_view raw) const {
  const std::size_t start = skip(raw, 0, is_space);
  return peek(raw, start) == '\\' || may_have_shape(raw) || !setting_name(raw).empty() || holds_command(raw);
}

std::vector<Site> Search::results() {
  silenced_ = merged(std::move(silenced_));
  std::erase_if(sites_, [&](const Site& site) {
    return overlaps_any(silenced_, file_span(site)) || own_tags_.contains(site.text());
  });
  std::ranges::stable_sort(sites_, {}, [](const Site& site) { return file_span(site).start; });
  return std::move(sites_);
}

}  // namespace tgt::scan
