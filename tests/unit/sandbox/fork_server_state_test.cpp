#include "sandbox/client/fork_server_state.hpp"

#include "support/catch.hpp"

namespace judge::sandbox {
namespace {

struct StartedServer {
    StartedServer() { state.note_start(server_for(run), script, true, now); }

    static Command server_for(const Command& wanted) { return fork_server_command(wanted, 2); }
    bool should_start(Duration later = {}) const {
        return state.should_start(server_for(run), script, now + later);
    }

    Command run{.arguments = {"python3", "-B", "driver.py", "a.py"}, .folder = "work"};
    Bytes script{std::string("pass")};
    Clock::time_point now = Clock::now();
    ForkServerState state;
};

TEST_CASE_METHOD(StartedServer, "a fork server serves runs with other arguments and time limits") {
    CHECK(server_for(run).arguments == Strings{"python3", "-B", "-"});
    state.note_run({.warm_start = true, .fork_server_remains = true});
    run.arguments.back() = "b.py";
    run.limits.cpu_time = run.limits.wall_time = std::chrono::seconds(9);
    CHECK(state.is_running());
    CHECK_FALSE(should_start());
    CHECK(should_start(std::chrono::minutes(2)));
}

TEST_CASE_METHOD(StartedServer, "a fork server is replaced if a run would inherit a wrong thing") {
    SECTION("interpreter") {
        run.arguments.front() = "pypy3";
    }
    SECTION("environment") {
        run.environment = {"A=b"};
    }
    SECTION("stack") {
        run.limits.memory_bytes = mib;
    }
    SECTION("script") {
        script = Bytes(std::string("other"));
    }
    SECTION("it was ended") {
        state.note_end();
    }
    SECTION("a run left processes") {
        state.note_run({.warm_start = true});
    }
    CHECK(should_start());
}

TEST_CASE_METHOD(StartedServer, "a fork server that failed is not tried again at once") {
    SECTION("to start") {
        state.note_start(server_for(run), script, false, now);
    }
    SECTION("to fork") {
        state.note_run({});
    }
    state.note_end();
    CHECK_FALSE(state.is_running());
    CHECK_FALSE(should_start());
    CHECK(should_start(std::chrono::minutes(2)));
}

}  // namespace
}  // namespace judge::sandbox
