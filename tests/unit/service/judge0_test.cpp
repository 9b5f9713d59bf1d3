// Judge0's rules for attributes, options, outputs and statuses.
#include <csignal>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "service/judge0/attributes.hpp"
#include "service/judge0/outcome.hpp"
#include "service/judge0/program.hpp"
#include "support/catch.hpp"

namespace judge::service::judge0 {
namespace {

// The stored attributes, or else the errors.
Json read_with(const std::string& changes) {
    Json given{{"source_code", "x"}, {"language_id", 71}};
    given.update(parse_json(changes));
    const AllowList callbacks({});
    Json errors;
    const auto submission =
        read_submission(given, false, {{"python3", "c", "bash"}, callbacks}, errors);
    return submission ? parse_json(submission->details) : errors;
}

TEST_CASE("Judge0's attributes are read as Rails reads them") {
    const Json read =
        read_with(R"({"language_id": "50", "cpu_time_limit": "2.5", "memory_limit": "",
        "stack_limit": null, "max_file_size": 10.9, "stdin": 12, "expected_output": [1],
        "redirect_stderr_to_stdout": "1", "enable_network": "false", "unknown": 1})");
    CHECK(dump({read["language_id"], read["cpu_time_limit"], read["memory_limit"],
                read["stack_limit"], read["max_file_size"], read["stdin"], read["expected_output"],
                read["redirect_stderr_to_stdout"]}) ==
          R"([50,2.5,128000,64000,10,"MTI=",null,true])");
}

TEST_CASE("an invalid attribute gets Judge0's words") {
    const auto [changes, name, message] = GENERATE(table<std::string, std::string, std::string>({
        {R"({"source_code": " \n"})", "source_code", "can't be blank"},
        {R"({"language_id": null})", "language_id", "can't be blank"},
        {R"({"language_id": 150000})", "language_id", "language with id 150000 doesn't exist"},
        {R"({"language_id": 62})", "language_id", "language with id 62 doesn't exist"},
        {R"({"language_id": 4})", "language_id",
         "language with id 4 is archived and cannot be used anymore"},
        {R"({"language_id": 89})", "source_code", "must be blank"},
        {R"({"language_id": 89})", "additional_files", "can't be blank"},
        {R"({"wall_time_limit": 150})", "wall_time_limit", "must be less than or equal to 20.0"},
        {R"({"memory_limit": 1e9})", "memory_limit", "must be less than or equal to 512000"},
        {R"({"memory_limit": 256})", "memory_limit", "must be greater than or equal to 2048"},
        {R"({"number_of_runs": 0})", "number_of_runs", "must be greater than 0"},
        {R"({"cpu_time_limit": "soon"})", "cpu_time_limit", "is not a number"},
        {R"({"enable_network": true})", "enable_network", "enabling network is not allowed"},
        {R"({"callback_url": "http://a/"})", "callback_url", "setting callback is not allowed"},
        {R"({"compiler_options": "-O"})", "compiler_options",
         "setting compiler options is only allowed for compiled languages"},
    }));
    CHECK(read_with(changes)[name][0] == message);
}

TEST_CASE("base64 is read as leniently as Ruby reads it") {
    for (const char* text : {"aGk/Pw==", "aGk/Pw", "aG\r\nk/ Pw=\n", "=aGk/Pw==aGk="})
        CHECK(from_base64(text) == "hi??");
    for (std::string bytes; bytes.size() < 256; bytes += static_cast<char>(bytes.size() * 7))
        CHECK(from_base64(to_base64(bytes)) == bytes);
}

TEST_CASE("Judge0's comparison forgives only blanks at the ends of lines") {
    CHECK(outputs_match("a b\n\nc", "a b \t\r\n \nc\n\n \n"));
    CHECK(outputs_match("", "\n"));
    for (const char* output : {" a b\n\nc", "a  b\n\nc", "A b\n\nc", "a b\nc", "\na b\n\nc", ""})
        CHECK_FALSE(outputs_match("a b\n\nc", output));
}

TEST_CASE("options are split as Judge0's shell would split them") {
    const std::vector<SourceFile> files{{"main.c"}, {"b.c"}, {"lib/c.c"}};
    CHECK(words_of(R"(-O2 "a b" c\ d $(x); `y` >z)", files) ==
          Strings{"-O2", "a b", "c d", "(x)", "y", "z"});
    CHECK(words_of("*.c lib/*.c *.h '*.[c]'", files) ==
          Strings{"b.c", "main.c", "lib/c.c", "*.h", "*.[c]"});
    CHECK_FALSE(words_of("it's", files));
    CHECK(with_toolchains_on_path("/usr/local/gcc-9.2.0/bin/g++ a && /usr/local/bin/b") ==
          "g++ a && /usr/local/bin/b");
}

TEST_CASE("a run's ending gives Judge0's status") {
    const auto id_of = [](const exec::RunResult& run) {
        return static_cast<int>(ending_of(run, std::chrono::seconds(1)).status);
    };
    CHECK(id_of({}) == 3);
    CHECK(id_of({.exit_code = 1, .cpu_time = std::chrono::milliseconds(1001)}) == 5);
    CHECK(id_of({.stop = exec::Stop::wall_time, .signal = SIGKILL}) == 5);
    CHECK(std::vector{id_of({.signal = SIGSEGV}), id_of({.stop = exec::Stop::output}),
                      id_of({.signal = SIGFPE}), id_of({.signal = SIGABRT}),
                      id_of({.exit_code = 139}),
                      id_of({.stop = exec::Stop::memory})} == std::vector{7, 8, 9, 10, 11, 12});
}

}  // namespace
}  // namespace judge::service::judge0
