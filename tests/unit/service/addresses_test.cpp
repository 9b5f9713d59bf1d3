// Addresses, queries, and where callbacks may go.
#include "base/error.hpp"
#include "service/callbacks/allow_list.hpp"
#include "support/catch.hpp"

namespace judge::service {
namespace {

TEST_CASE("a callback may go only below a prefix, however either is spelt") {
    const AllowList allowed({"https://Site.example/hooks", "http://[FE80:0::A]:81/"});
    const auto called = [&allowed](const std::string& address) {
        const auto url = allowed.admit(address);
        return url ? url->origin() + url->path + url->query : "";
    };
    CHECK(called("HTTPS://site.EXAMPLE:443/hooks") == "https://site.example/hooks");
    CHECK(called("https://site.example/a/../%68ooks/1?x=../y#z") ==
          "https://site.example/hooks/1?x=../y");
    CHECK(called("http://[fe80::a]:081") == "http://[fe80::a]:81/");
    for (const char* address : {"http://site.example/hooks",
                                "https://site.example:444/hooks",
                                "https://site.example/hooksx",
                                "https://site.example/Hooks",
                                "https://site.example.other.example/hooks",
                                "https://site.example@other.example/hooks",
                                "https://a:b@site.example/hooks",
                                "https://site.example/hooks/../admin",
                                "https://site.example/hooks/%2e%2E/admin",
                                "https://site.example/hooks/..%2Fadmin",
                                "https://site.example/hooks/..;/admin",
                                "https://site.example/hooks/a%5C..%5C..",
                                "https://site.example/hooks/%252e%252e/admin",
                                "https://site.example/hooks\r\nA: b",
                                "https://site.example\\@other.example/hooks",
                                "//site.example/hooks",
                                "ftp://site.example/hooks",
                                "http://[fe80::b]:81/",
                                "http://",
                                ""}) {
        CAPTURE(address);
        CHECK(called(address).empty());
    }
}

TEST_CASE("a prefix must be a plain address") {
    for (const char* prefix :
         {"site.example", "https://*.example/", "https://a/?b", "http://a:0", "http://u@a"})
        CHECK_THROWS_AS(AllowList({prefix}), InputError);
}

TEST_CASE("a query keeps every byte") {
    const std::map<std::string, std::string> expected{
        {"a", "1 + %zz%"}, {"b", ""}, {"c", std::string("x\0y=", 4)}};
    CHECK(parse_query("a=1+%2B+%zz%&&b&c=x%00y=&a=2") == expected);
}

}  // namespace
}  // namespace judge::service
