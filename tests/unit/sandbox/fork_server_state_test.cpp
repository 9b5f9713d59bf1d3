#include "sandbox/client/fork_server_state.hpp"

#include "support/catch.hpp"

namespace judge::sandbox {
namespace {

struct StartedServer {
    StartedServer() { state.note_start(plan(), "", now); }

    ForkServerPlan plan() const { return {program, limits}; }
    bool should_start(Duration later = {}) const { return state.should_start(plan(), now + later); }

    Program program{.folder = "first",
                    .command = {"python3", "-B", "driver.py", "a.py"},
                    .warm_script = WarmScript{2, Bytes(std::string("pass"))}};
    RunLimits limits;
    Clock::time_point now = Clock::now();
    ForkServerState state;
};

TEST_CASE_METHOD(StartedServer, "a fork server serves other programs, arguments and time limits") {
    CHECK(plan().command == Strings{"python3", "-B", "-"});
    state.note_run({.warm_start = true, .fork_server_remains = true});
    program.folder = "second";
    program.command.back() = "b.py";
    limits.cpu_time = limits.wall_time = std::chrono::seconds(9);
    limits.laps = 5;
    CHECK(state.is_running(plan()));
    CHECK_FALSE(should_start());
    CHECK(should_start(std::chrono::minutes(2)));
}

TEST_CASE_METHOD(StartedServer, "a fork server for any script goes first on the module path") {
    program.warm_script->text = {};
    CHECK(plan().command == Strings{"python3", "-B", "driver.py"});
    CHECK(plan().environment == Strings{"PYTHONPATH={scratch}"});
    program.environment = {"PYTHONPATH=/opt/own"};
    CHECK(plan().environment == Strings{"PYTHONPATH={scratch}:/opt/own"});
}

TEST_CASE_METHOD(StartedServer, "a fork server is replaced if a run would inherit a wrong thing") {
    SECTION("interpreter") {
        program.command.front() = "pypy3";
    }
    SECTION("environment") {
        program.environment = {"A=b"};
    }
    SECTION("what it can see") {
        program.mounts.entries.push_back({"/a", "/a"});
    }
    SECTION("stack") {
        limits.memory_bytes = mib;
    }
    SECTION("script") {
        program.warm_script->text = Bytes(std::string("other"));
    }
    SECTION("it was ended") {
        state.note_end();
    }
    SECTION("a run left processes") {
        state.note_run({.warm_start = true});
    }
    CHECK(should_start());
    CHECK_FALSE(state.is_running(plan()));
}

TEST_CASE_METHOD(StartedServer, "a fork server that failed is not tried again at once") {
    SECTION("to start") {
        state.note_start(plan(), "it would not", now);
        CHECK(state.obstacle() == "it would not");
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
