// The parts of the sandbox that need no supervisor.
#include <sys/stat.h>

#include <algorithm>

#include "base/error.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/client/mounts.hpp"
#include "sandbox/host/cgroup_home.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/wire.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

namespace judge::sandbox {
namespace {

using namespace std::string_literals;

template <typename Body>
Body round_trip(const Body& body) {
    return std::get<Body>(decode(encode(body)));
}

Command some_command() {
    return {{"/bin/x", "", "a\0\xFF"s},
            {"A=1"},
            "/in",
            {Duration(1), Duration(2), 3, 4, 5, 6, false, false, 7, 8},
            true,
            "/lent",
            "/fifo",
            true,
            true};
}

std::vector<WireMessage> one_of_each() {
    return {Setup{.cgroup_parents = {"/a"}},
            Ready{.scratch_path = "/s"},
            Mounts{{{"/a", "/b", true}}},
            OpenScratch{},
            Scratch{},
            some_command(),
            RunResult{},
            Cancel{},
            AskActivity{},
            ActivityReply{Activity::stopped},
            Failure{"why"},
            NextLap{Duration(1)},
            Lap{Duration(1), Duration(2), 3},
            StartForkServer{{.arguments = {"python3", "-"}, .may_fork = true}},
            ForkServerReply{"why not"},
            OwnMounts{{{{"/a", "/b"}}}},
            Prepared{}};
}

struct Connection {
    std::pair<Fd, Fd> sockets = make_socket_pair();
    std::optional<Channel> near{std::move(sockets.first)};
    Channel far{std::move(sockets.second)};
};

std::string cgroup_of(const CgroupTables& tables, const std::string& controller = "") {
    return own_cgroup(tables, controller).value_or("none");
}

std::string version_2_mount(const std::string& root, const std::string& place) {
    return "30 23 0:26 " + root + " " + place + " rw shared:4 - cgroup2 cgroup2 rw\n";
}

// What a mounts shows of `folder`, as sorted "TARGET=SOURCE" or "TARGET->LINK" texts.
Strings shown(const Mounts& mounts, const TestFolder& folder) {
    Strings found;
    for (const Mount& item : mounts.entries) {
        if (!is_within(item.target, folder.path())) continue;
        const std::string text = item.target + (item.is_link ? "->" : "=") + item.source;
        found.push_back(replace_all(text, folder.path().string() + "/", ""));
    }
    std::sort(found.begin(), found.end());
    return found;
}

TEST_CASE("every kind of message survives the wire", "[wire]") {
    REQUIRE(one_of_each().size() == std::variant_size_v<WireMessage>);
    for (const WireMessage& message : one_of_each()) {
        const WireMessage decoded = decode(encode(message));
        CHECK(decoded.index() == message.index());
        CHECK(encode(decoded) == encode(message));
    }
}

TEST_CASE("a command keeps every field on the wire", "[wire]") {
    const auto [arguments, environment, folder, limits, direct, input, output_path, may_fork,
                merged] = round_trip(some_command());
    CHECK(input == "/lent");
    CHECK(output_path == "/fifo");
    CHECK(arguments == some_command().arguments);
    CHECK(environment == Strings{"A=1"});
    CHECK(folder == "/in");
    CHECK((direct && may_fork && merged));
    const auto [cpu, wall, memory, output, files, tasks, children, errors, stack, laps] = limits;
    CHECK(stack == 7);
    CHECK(laps == 8);
    CHECK(std::vector{cpu, wall} == std::vector{Duration(1), Duration(2)});
    CHECK(std::vector{memory, output, files, tasks} == std::vector<std::uint64_t>{3, 4, 5, 6});
    CHECK_FALSE(children);
    CHECK_FALSE(errors);
}

TEST_CASE("a result keeps every field on the wire", "[wire]") {
    const auto [stop, code, signal, cpu, wall, memory, output, files, stack, host_limit, held_up,
                task, child, allocation, disk, warm, server] =
        round_trip(RunResult{Stop::last, -1, 9, Duration(1), Duration(2), 3, 4, 5, UINT64_MAX, "-v",
                             Duration(6), true, true, true, true, true, true});
    CHECK(stop == Stop::last);
    CHECK(std::vector{code, signal} == std::vector{-1, 9});
    CHECK(std::vector{cpu, wall} == std::vector{Duration(1), Duration(2)});
    CHECK(std::vector{memory, output, files, stack} ==
          std::vector<std::uint64_t>{3, 4, 5, UINT64_MAX});
    CHECK(host_limit == "-v");
    CHECK(held_up == Duration(6));
    CHECK((task && child && allocation && disk && warm && server));
}

TEST_CASE("a message that is cut short or runs on is refused", "[wire]") {
    for (const WireMessage& message : one_of_each()) {
        const std::string bytes = encode(message);
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            CAPTURE(message.index(), length);
            CHECK_THROWS_AS(decode(bytes.substr(0, length)), JudgeError);
        }
        CHECK_THROWS_AS(decode(bytes + '\0'), JudgeError);
    }
}

TEST_CASE("impossible kinds, choices and sizes are refused", "[wire]") {
    const auto patched = [](const WireMessage& message, const std::string& start) {
        return encode(message).replace(1, start.size(), start);
    };
    const std::string no_kind(1, static_cast<char>(std::variant_size_v<WireMessage>));
    const std::string no_stop(1, static_cast<char>(static_cast<int>(Stop::last) + 1));
    const std::string endless(8, '\xFF');
    CHECK_THROWS_AS(decode(no_kind), JudgeError);
    CHECK_THROWS_AS(decode(patched(RunResult{}, no_stop)), JudgeError);
    CHECK_THROWS_AS(decode(patched(ActivityReply{}, "\x04")), JudgeError);
    CHECK_THROWS_AS(decode(patched(Failure{"why"}, endless)), JudgeError);
    CHECK_THROWS_AS(decode(patched(Mounts{}, endless)), JudgeError);
}

TEST_CASE("a channel carries a message of any length with its descriptors", "[channel]") {
    Connection link;
    // The middle three straddle the end of the first packet.
    const std::string reason(GENERATE(0, 8181, 8182, 8183, 30'000), 'r');
    const Fd first = make_sealed_file("1");
    const Fd second = make_sealed_file("2");
    REQUIRE(link.near->send(Failure{reason}, {first.get(), second.get(), first.get()}));
    REQUIRE(link.near->send(Cancel{}));

    const Delivery delivery = link.far.receive().value();
    CHECK((std::get<Failure>(delivery.message).reason == reason));
    std::string contents;
    for (const Fd& fd : delivery.fds) {
        contents += read_range(fd.get(), 0, 1);
        CHECK(::fcntl(fd.get(), F_GETFD) == FD_CLOEXEC);
    }
    CHECK(contents == "121");
    CHECK(std::holds_alternative<Cancel>(link.far.receive().value().message));
}

TEST_CASE("a last word arrives even if its sender left a message unread", "[channel]") {
    Connection link;
    REQUIRE(link.far.send(Cancel{}));
    REQUIRE(link.near->send(Failure{"why"}));
    link.near.reset();
    CHECK(std::get<Failure>(link.far.receive().value().message).reason == "why");
    CHECK_FALSE(link.far.receive());
    CHECK_FALSE(link.far.send(Cancel{}));
}

TEST_CASE("our cgroup is found on version 2", "[cgroup]") {
    const std::string whole = version_2_mount("/", "/cg");
    CHECK(cgroup_of({"0::/\n", whole}) == "/cg");
    CHECK(cgroup_of({"0::/user/a:b.scope\n", whole}) == "/cg/user/a:b.scope");
    CHECK(cgroup_of({"0::/box/job\n", version_2_mount("/box", "/cg")}) == "/cg/job");
    CHECK(cgroup_of({"0::/box/job\n", whole + version_2_mount("/box", "/cg")}) == "/cg/job");
    CHECK(cgroup_of({"0::/a b/c\n", version_2_mount("/a\\040b", "/c\\040g")}) == "/c g/c");
}

TEST_CASE("each controller is found on a hybrid host", "[cgroup]") {
    const CgroupTables tables{"5:cpuset:/s\n4:memory:/m\n3:cpu,cpuacct:/c\n0::/u\n",
                              "31 23 0:27 / /cg/memory rw - cgroup cgroup rw,memory\n"
                              "32 23 0:28 / /cg/both rw - cgroup cgroup rw,cpu,cpuacct\n"
                              "33 23 0:29 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n" +
                                  version_2_mount("/", "/cg/unified")};
    CHECK(cgroup_of(tables, "memory") == "/cg/memory/m");
    CHECK(cgroup_of(tables, "cpu") == "/cg/both/c");
    CHECK(cgroup_of(tables, "cpuacct") == "/cg/both/c");
    CHECK(cgroup_of(tables, "pids") == "none");
    CHECK(cgroup_of(tables) == "/cg/unified/u");
}

TEST_CASE("a cgroup that is out of reach is never mistaken for another", "[cgroup]") {
    CHECK(cgroup_of({"0::/../other\n", version_2_mount("/", "/cg")}) == "none");
    CHECK(cgroup_of({"0::/boxes\n", version_2_mount("/box", "/cg")}) == "none");
    CHECK(cgroup_of({"junk\n", version_2_mount("/", "/cg")}) == "none");
    CHECK(cgroup_of({"0::/\n", "1 - cgroup2 cut\n"}) == "none");
    CHECK(cgroup_of({}) == "none");
}

TEST_CASE("a mounts holds the system's programs but not its data", "[mounts]") {
    Strings targets;
    for (const Mount& item : make_mounts({}, {}).entries) targets.push_back(item.target);
    CHECK(has(targets, "/usr/bin"));
    for (const char* path : {"/", "/usr", "/usr/share", "/etc", "/home", "/tmp"}) {
        CHECK_FALSE(has(targets, path));
    }
}

TEST_CASE("a toolchain is shown once, under the name that was asked for", "[mounts]") {
    const TestFolder folder;
    folder.write("real/bin/cc");
    fs::create_symlink("real", folder / "alias");
    const Mounts mounts = make_mounts(
        {folder / "real/bin", folder / "real", folder / "alias", folder / "absent"}, {});
    CHECK(shown(mounts, folder) == Strings{"alias=real", "real=real"});
}

TEST_CASE("a mounts is built around what is hidden", "[mounts]") {
    const TestFolder folder;
    for (const char* name : {"kit/bin/cc", "kit/lib/libc", "kit/lib/tests/1.ans"}) {
        folder.write(name);
    }
    fs::create_symlink("lib/tests", folder / "kit/link");
    const Strings around{"kit/bin=kit/bin", "kit/lib/libc=kit/lib/libc", "kit/link->lib/tests"};
    const fs::path kit = folder / "kit";
    CHECK(shown(make_mounts({kit}, {kit / "lib/tests", kit / "absent"}), folder) == around);
    CHECK(shown(make_mounts({kit}, {kit / "link"}), folder) == around);
    // A prefix is named once for a tool and once for its real path, but cannot be mounted twice.
    CHECK(shown(make_mounts({kit, kit}, {kit / "lib/tests"}), folder) == around);
}

TEST_CASE("only regular files are read from a scratch folder", "[scratch]") {
    const TestFolder folder;
    const fs::path secret = folder.write("outside/secret", "secret");
    for (const char* name : {"scratch/b", "scratch/a/note", "scratch/.hidden/file"}) {
        folder.write(name, "left");
    }
    fs::create_symlink(secret, folder / "scratch/link");
    fs::create_symlink("../outside", folder / "scratch/way");
    REQUIRE(::mkfifo((folder / "scratch/pipe").c_str(), 0600) == 0);
    const Fd scratch = open_path(folder / "scratch", O_DIRECTORY);

    CHECK(read_left_file(scratch.get(), "a/note").value().view() == "left");
    CHECK(list_left_files(scratch.get()) == Strings{"a/note", "b"});
    for (const char* name : {"link", "way/secret", "pipe", "pipe/x", "a", "absent", "b/x"}) {
        CAPTURE(name);
        CHECK_FALSE(read_left_file(scratch.get(), name));
    }
}

}  // namespace
}  // namespace judge::sandbox
