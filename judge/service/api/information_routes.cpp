#include <nlohmann/json.hpp>

#include "model/json.hpp"
#include "service/api/routes.hpp"
#include "service/live/live_page.hpp"

namespace judge::service {
namespace {

constexpr std::string_view openapi =
#include "openapi.json.inc"
    ;

Reply page(const Call& /*call*/) {
    static const Bytes html(live_page());
    return {200, html, "text/html; charset=utf-8", {{"X-Frame-Options", "DENY"}}};
}

Reply languages(const Call& call) {
    const Backend& backend = call.backend;
    Json items = Json::array();
    for (const std::string& code :
         backend.installed_languages.value_or(backend.languages.codes())) {
        const toolchain::Language& language = backend.languages.find(code);
        items.push_back(
            {{"code", code}, {"name", language.name}, {"extensions", language.extensions}});
    }
    return json_reply(200, {{"languages", std::move(items)}});
}

Reply description(const Call& /*call*/) {
    return {200, Bytes(std::string(openapi))};
}

}  // namespace

Routes information_routes(const Backend& backend) {
    Routes routes =
        bind_routes(backend, Access::client,
                    {{"GET", "/openapi.json", description}, {"GET", "/v1/languages", languages}});
    routes.push_back(bind_routes(backend, Access::anyone, {{"GET", "/", page}}).front());
    return routes;
}

}  // namespace judge::service
