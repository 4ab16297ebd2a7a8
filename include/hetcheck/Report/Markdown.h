// The manual's pages, as a terminal shows them.
#pragma once

#include <string>
#include <string_view>

namespace hetcheck {

/// Knows what those pages use: headings, paragraphs, lists, tables, code, links and emphasis.
std::string renderMarkdown(std::string_view page, std::size_t width, bool hasColour);

} // namespace hetcheck
