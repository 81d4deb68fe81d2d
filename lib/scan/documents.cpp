// The readers for what holds code between other things: Markdown, reStructuredText, transcripts, notebooks.
#include "scan/search.h"
#include "scan/tokens.h"

namespace tgt::scan {
namespace {

constexpr std::size_t kCodeIndent = 4;

std::size_t run_end(std::string_view text, std::size_t at) {
  return skip(text, at, [&](char byte) { return byte == text[at]; });
}

std::size_t indent_of(std::string_view text, std::size_t line) { return skip(text, line, is_blank) - line; }

void read_block(Search& search, const Passage::Ptr& page, Span block, std::optional<Language> language) {
  if (!language) return;
  const Passage::Ptr code = Passage::part_of(page, block, quoting::kVerbatim);
  const Language guess = guess_language(code->text());
  const bool has_prompts = (*language == Language::Python && guess == Language::Doctest) ||
                           (*language == Language::Shell && guess == Language::Console);
  if (*language == Language::Console && guess != Language::Console) language = Language::Shell;
  if (*language == Language::Unlabelled &&
      search.offer(
          Passage::part_of(page, span_of(trim(slice(page->text(), block)), page->text()), quoting::kOneLine),
          {}))
    return;
  search.read(code, has_prompts ? guess : *language);
}

/// Reads the spans in runs of at least `least` backticks on one line.
void read_inline_code(Search& search, const Passage::Ptr& page, std::size_t line, std::size_t least) {
  const std::string_view text = page->text().substr(0, line_end(page->text(), line));
  for (std::size_t open = text.find('`', line); open != kNowhere;) {
    const std::size_t start = run_end(text, open);
    const std::string_view marks = slice(text, between(open, start)).substr(0, kCodeIndent);
    const std::size_t close = text.find(marks, start);
    if (close == kNowhere) return;
    const Span span = between(start, close);
    if (marks.size() >= least && slice(text, span).find_first_of(" \"'") != kNowhere) {
      const Passage::Ptr code = Passage::part_of(page, span, quoting::kInlineCode);
      if (!search.offer(code, {})) search.read(code, Language::Unlabelled);
    }
    open = text.find('`', run_end(text, close));
  }
}

/// The first word of a fence's info string, as in `python`, `{.python}` or `{code-block} python`.
std::string_view label_in(std::string_view info) {
  if (info.starts_with("{code")) info.remove_prefix(info.find('}') + 1);
  const std::size_t start = skip(info, 0, [](char byte) { return is_any_of(byte, " {."); });
  return slice(
      info, between(start, skip(info, start, [](char byte) { return is_name_byte(byte) || byte == '+'; })));
}

/// Returns the line after the closing fence.
std::size_t read_fenced(Search& search, const Passage::Ptr& page, std::size_t line) {
  const std::string_view text = page->text();
  const std::string_view opening = trimmed_line(text, line);
  const std::string_view fence = opening.substr(0, run_end(opening, 0));
  const auto closes = [&](std::string_view other) {
    return other.starts_with(fence) && run_end(other, 0) == other.size();
  };
  const std::size_t start = next_line(text, line);
  std::size_t end = start;
  while (end < text.size() && !closes(trimmed_line(text, end))) end = next_line(text, end);
  read_block(search, page, between(start, end),
             language_of_label(label_in(trim(opening.substr(fence.size())))));
  return next_line(text, end);
}

bool opens_fence(std::string_view line) {
  return line.starts_with("~~~") || (line.starts_with("```") && line.find('`', run_end(line, 0)) == kNowhere);
}

bool starts_list_item(std::string_view line) {
  const std::size_t digits = skip(line, 0, is_digit);
  return is_any_of(peek(line, digits), digits == 0 ? "-*+" : ".)") && peek(line, digits + 1) == ' ';
}

/// The language of the indented block that follows a line of reStructuredText, if it introduces code.
std::optional<Language> language_after(std::string_view line) {
  if (!line.starts_with(".. "))
    return line.ends_with("::") ? std::optional{Language::Unlabelled} : std::nullopt;
  const std::size_t colons = line.find("::");
  const std::string_view directive = trim(line.substr(3, colons - 3));
  if (colons == kNowhere ||
      !is_one_of(directive, {"code", "code-block", "sourcecode", "testcode", "doctest"}))
    return std::nullopt;
  return language_of_label(trim(line.substr(colons + 2)));
}

Passage::Ptr cell_source(const Passage::Ptr& notebook, const Tokens& tokens, TokenRange source) {
  Passage text{notebook, quoting::kDouble};
  for (std::size_t at = source.first; at < source.end; ++at) {
    if (tokens.is(at, Token::String)) decode(tokens.literal(at), text);
  }
  return std::move(text).share();
}

std::optional<Language> language_of_cell(std::string_view type, std::string_view source) {
  if (type == "markdown") return Language::Markdown;
  if (type != "code") return std::nullopt;
  const std::string_view magic = trimmed_line(source, 0);
  if (magic.starts_with("%%writefile ")) return language_of_path(magic);
  const bool shell = magic.starts_with("%%bash") || magic.starts_with("%%sh");
  return shell ? Language::Shell : Language::Python;
}

}  // namespace

void read_markdown(Search& search, const Passage::Ptr& passage) {
  const std::string_view text = passage->text();
  bool in_list = false;
  bool after_blank = true;
  for (std::size_t at = mark_size(text); at < text.size();) {
    const std::string_view line = trimmed_line(text, at);
    const bool indented = indent_of(text, at) >= kCodeIndent || text[at] == '\t';
    std::size_t next = next_line(text, at);
    if (opens_fence(line)) {
      next = read_fenced(search, passage, at);
    } else if (indented && after_blank && !in_list && !line.empty() && !contains(line, "`")) {
      next = indented_block_end(text, at, text[at] == '\t' ? 0 : kCodeIndent - 1);
      read_block(search, passage, between(at, next), Language::Unlabelled);
    } else if (!line.empty()) {
      in_list = starts_list_item(line) || (in_list && (is_blank(text[at]) || !after_blank));
      read_inline_code(search, passage, at, 1);
      if (contains(line, "<!--"))
        search.note_comment(*passage, span_of(line.substr(line.find("<!--")), text));
    }
    after_blank = line.empty();
    at = next;
  }
}

void read_rst(Search& search, const Passage::Ptr& passage) {
  const std::string_view text = passage->text();
  for (std::size_t at = mark_size(text); at < text.size();) {
    const std::string_view line = trimmed_line(text, at);
    std::size_t next = next_line(text, at);
    if (line.starts_with(">>> ")) {
      while (next < text.size() && !trimmed_line(text, next).empty()) next = next_line(text, next);
      read_block(search, passage, between(at, next), Language::Doctest);
    } else {
      read_inline_code(search, passage, at, 2);
    }
    if (const std::optional<Language> language =
            line.starts_with(">>> ") ? std::nullopt : language_after(line)) {
      const std::size_t start = next;
      next = indented_block_end(text, start, indent_of(text, at));
      read_block(search, passage, between(start, next), language);
    }
    at = next;
  }
}

void read_transcript(Search& search, const Passage::Ptr& passage, Language language) {
  const std::string_view text = passage->text();
  const bool python = language == Language::Doctest;
  Passage code{passage, quoting::kOneLine};
  bool continued = false;
  for (std::size_t at = 0; at < text.size(); at = next_line(text, at)) {
    const std::string_view line = trimmed_line(text, at);
    const bool prompted = python ? line.starts_with(">>> ") || line.starts_with("... ")
                                 : line.starts_with("$ ") || (continued && line.starts_with("> "));
    if (!prompted && !continued) continue;
    code.copy(between(prompted ? text.find(' ', span_of(line, text).start) + 1 : at, next_line(text, at)));
    continued = line.ends_with('\\');
  }
  search.read(std::move(code).share(), python ? Language::Python : Language::Shell);
}

void read_notebook(Search& search, const Passage::Ptr& passage) {
  const Tokens tokens{passage->text(), Language::Json};
  for (const TokenRange cell : tokens.elements(tokens.member(1, "cells").first)) {
    const Passage::Ptr source = cell_source(passage, tokens, tokens.member(cell.first, "source"));
    const std::string_view type = tokens.body(tokens.member(cell.first, "cell_type").first);
    if (const auto language = language_of_cell(type, source->text())) search.read(source, *language);
  }
}

}  // namespace tgt::scan
