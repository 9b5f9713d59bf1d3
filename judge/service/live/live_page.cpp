#include "service/live/live_page.hpp"

#include <array>

#include "report/page.hpp"

namespace judge::service {
namespace {

constexpr std::array<std::string_view, 9> live_scripts{
#include "live_requests.js.inc"
    ,
#include "live_widgets.js.inc"
    ,
#include "live_rows.js.inc"
    ,
#include "live_health.js.inc"
    ,
#include "live_queue.js.inc"
    ,
#include "live_submission.js.inc"
    ,
#include "live_search.js.inc"
    ,
#include "live_try.js.inc"
    ,
#include "live.js.inc"
};
constexpr std::string_view live_style =
#include "live.css.inc"
    ;

}  // namespace

std::string live_page() {
    return report::as_html(report::Page{.title = "Live queue",
                                        .without_scripts = "This page needs JavaScript.",
                                        .script = report::concatenated(live_scripts),
                                        .style = std::string(live_style),
                                        .may_fetch = true});
}

}  // namespace judge::service
