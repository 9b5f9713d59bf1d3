// Puts together a web page that needs nothing but itself.
#pragma once

#include <span>

#include "base/text.hpp"

namespace judge::report {

struct Page {
    /// These two are HTML of our own, and must hold no text of a user's.
    std::string title;
    std::string without_scripts;
    /// Runs after the scripts that all pages share.
    std::string script;
    /// Follows the styles that all pages share.
    std::string style;
    /// JSON for the script.
    std::string data = "null";
    /// Whether the script may ask the page's own server for more.
    bool may_fetch = false;
};

std::string concatenated(std::span<const std::string_view> parts);
std::string as_html(const Page& page);

}  // namespace judge::report
