#include "exec/sandbox_choice.hpp"

#include "support/catch.hpp"

namespace judge::exec {
namespace {

using Free = std::vector<FreeSandbox>;

constexpr FreeSandbox other_program{.has_role = true, .is_prepared = true};
constexpr FreeSandbox cleaning_up{.has_role = true, .has_program = true};
constexpr FreeSandbox other_server{.has_role = true, .has_fork_server = true, .is_prepared = true};
constexpr FreeSandbox wanted_server{
    .has_role = true, .has_fork_server = true, .has_wanted_fork_server = true};

SandboxChoice on_cores(std::size_t cores) {
    return SandboxChoice([cores] { return cores; });
}

TEST_CASE("a sandbox of another role is never chosen") {
    CHECK_FALSE(on_cores(1).choose(Free{{.has_other_role = true, .is_prepared = true}}, false, 0));
}

TEST_CASE("a sandbox that is set up for the program is worth a short wait") {
    CHECK(on_cores(2).choose(Free{other_program, cleaning_up}, false, 0) == 1U);
    CHECK(on_cores(2).choose(Free{other_program, other_server, wanted_server}, true, 0) == 2U);
}

TEST_CASE("a fork server is ended only for another, and only once many are idle") {
    Free free(SandboxChoice::most_idle_fork_servers - 1, other_server);
    CHECK_FALSE(on_cores(1).choose(free, true, 0));
    free.push_back(other_server);
    CHECK(on_cores(1).choose(free, true, 0) == 0U);
    CHECK_FALSE(on_cores(1).choose(free, false, 0));
    free.insert(free.begin(), {.has_role = true, .has_program = true, .is_prepared = true});
    CHECK(on_cores(1).choose(free, true, 0) == 1U);
}

TEST_CASE("a worker that keeps waiting gets a second sandbox, if a core is spare") {
    const auto grows = [](std::size_t cores, std::size_t in_use) {
        SandboxChoice choice = on_cores(cores);
        for (std::size_t wait = 1; wait < SandboxChoice::most_waits; ++wait)
            REQUIRE(choice.choose(Free{cleaning_up}, false, in_use) == 0U);
        return !choice.choose(Free{cleaning_up}, false, in_use);
    };
    CHECK(grows(2, 0));
    CHECK_FALSE(grows(1, 0));
    CHECK_FALSE(grows(2, 1));
}

}  // namespace
}  // namespace judge::exec
