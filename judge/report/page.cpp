#include "report/page.hpp"

#include <array>
#include <map>

#include "base/hash.hpp"

namespace judge::report {
namespace {

constexpr std::string_view frame =
#include "page.html.inc"
    ;
constexpr std::array<std::string_view, 4> styles{
#include "listing.css.inc"
    ,
#include "texts.css.inc"
    ,
#include "plot.css.inc"
    ,
#include "page.css.inc"
};
constexpr std::array<std::string_view, 7> shared_scripts{
#include "address.js.inc"
    ,
#include "widgets.js.inc"
    ,
#include "tables.js.inc"
    ,
#include "texts.js.inc"
    ,
#include "details.js.inc"
    ,
#include "filters.js.inc"
    ,
#include "listing.js.inc"
};

}  // namespace

std::string concatenated(std::span<const std::string_view> parts) {
    std::string whole;
    for (const std::string_view part : parts) whole += part;
    return whole;
}

std::string as_html(const Page& page) {
    const std::string script = concatenated(shared_scripts) + page.script;
    const std::map<std::string_view, std::string> parts{
        {"title", page.title},
        // Should some text ever be taken for markup, the browser would still run and fetch nothing.
        {"policy",
         "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; "
         "form-action 'none'; script-src 'sha256-" +
             sha256_in_base64(script) + "'" + (page.may_fetch ? "; connect-src 'self'" : "")},
        {"style", concatenated(styles) + page.style},
        {"without_scripts", page.without_scripts},
        // In JSON, the sign can only be within a string, and nothing else can end the element.
        {"data", replace_all(page.data, "<", "\\u003c")},
        {"script", script}};
    std::string html;
    std::string_view rest = frame;
    for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
        const std::size_t close = rest.find("}}", open);
        html.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
        rest.remove_prefix(close + 2);
    }
    return html.append(rest);
}

}  // namespace judge::report
