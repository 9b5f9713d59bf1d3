// Recording what an interactor and a submission say.
#include "exec/pipe.hpp"
#include "grade/tasks/transcript.hpp"
#include "report/redaction.hpp"
#include "support/fake_runner.hpp"

namespace judge::fixtures {
namespace {

std::string as_script(const Dialogue& dialogue) {
    std::string text;
    for (const Turn& turn : dialogue) text += name_of(turn.from) + (": " + turn.text);
    return text;
}

// The interactor says the input, and wants the answer. `reply` is told which run this is.
Verdict converse(FakeHost& host, const std::function<std::string(std::size_t)>& reply,
                 const grade::Options& options = {}, const std::string& test = "secret/1") {
    host.runner.programs["interactor"] = [](FakeRun& run) {
        write_all(run.command.output_pipe, run.file("test.in"));
        const std::string heard = read_all(run.command.input_pipe, 2);
        run.decide(heard == run.file("test.ans"), {{"judgemessage.txt", "heard " + heard}});
    };
    host.runner.programs["talker"] = [&](FakeRun& run) {
        read_all(run.command.input_pipe, 2);
        write_all(run.command.output_pipe, reply(host.runner.runs_of("talker")));
    };
    const Files package =
        icpc_package("type: interactive", test) | Files{{"output_validator/i.fake", "interactor"}};
    return host.grade(host.prepare(package), "talker", options);
}

TEST_CASE("a passing run is not recorded, unless that is asked for", "[dialogue][threads]") {
    FakeHost host;
    const auto right = [](std::size_t /*run*/) { return "1\n"; };
    CHECK_FALSE(converse(host, right).tests[0].excerpts);
    CHECK(host.runner.runs_of("talker") == 1);
    const Verdict shown = converse(host, right, {.excerpted = grade::Excerpted::all});
    CHECK(as_script(*shown.tests[0].excerpts->dialogue) == "interactor: 1\nsubmission: 1\n");
}

TEST_CASE("the message is about the run whose dialogue is shown", "[dialogue][threads]") {
    FakeHost host;
    const Verdict verdict =
        converse(host, [](std::size_t run) { return Strings{"7\n", "1\n", "9\n"}.at(run - 1); });
    CHECK(verdict.status == Status::wa);
    CHECK(verdict.message.jury == "secret/1: heard 9");
    CHECK(as_script(*verdict.tests[0].excerpts->dialogue) == "interactor: 1\nsubmission: 9\n");
}

TEST_CASE("a failure that does not come again stands, without a dialogue", "[dialogue][threads]") {
    FakeHost host;
    const Verdict verdict =
        converse(host, [](std::size_t run) { return run == 1 ? "7\n" : "1\n"; });
    CHECK(verdict.status == Status::wa);
    CHECK_FALSE(verdict.tests[0].excerpts->dialogue);
    CHECK_THAT(verdict.warnings.at(0), contains("secret/1: the dialogue is not shown"));
}

TEST_CASE("of an interactive sample only the dialogue is public", "[dialogue][threads]") {
    const std::string test = GENERATE("sample/1", "secret/1");
    FakeHost host;
    Verdict verdict = converse(host, [](std::size_t /*run*/) { return "7\n"; }, {}, test);
    REQUIRE(verdict.tests[0].excerpts->input);
    report::make_public(verdict, report::SecretTests::named);
    const auto& excerpts = verdict.tests[0].excerpts;
    REQUIRE(excerpts.has_value() == (test == "sample/1"));
    if (excerpts) CHECK((excerpts->dialogue && !excerpts->input && excerpts->answer.text.empty()));
}

TEST_CASE("a long dialogue keeps both ends, and counts the turns between", "[dialogue]") {
    grade::Transcript transcript;
    for (int turn = 0; turn < 1000; ++turn) {
        const Speaker speaker = turn % 2 == 0 ? Speaker::interactor : Speaker::submission;
        transcript.add(speaker, std::to_string(turn));
        transcript.add(speaker, "\n");
    }
    const Dialogue dialogue = transcript.finish();
    REQUIRE(dialogue.size() == 60);
    CHECK(dialogue[29].text == "29\n");
    CHECK((dialogue[30].text == "970\n" && dialogue[30].skipped == 940));
    CHECK(dialogue.back().text == "999\n");
}

TEST_CASE("a dialogue of long turns is bounded, and ends as it really did", "[dialogue]") {
    grade::Transcript transcript;
    for (int turn = 0; turn < 200; ++turn) {
        const Speaker speaker = turn % 2 == 0 ? Speaker::interactor : Speaker::submission;
        for (const std::string& part :
             {std::string("start"), std::string(9000, 'x'), std::string("end")})
            transcript.add(speaker, part);
    }
    const Dialogue dialogue = transcript.finish();
    CHECK(as_script(dialogue).size() < 10 * kib);
    CHECK(dialogue.back().from == Speaker::submission);
    CHECK(dialogue.back().text ==
          "start" + std::string(507, 'x') + "...\n..." + std::string(509, 'x') + "end");
}

TEST_CASE("a listener hears each byte once, read or not", "[dialogue][threads]") {
    std::string sent;
    for (int number = 0; sent.size() < 300 * kib; ++number) sent += std::to_string(number) + " ";
    std::string heard;
    {
        const exec::ProgramPipe pipe({}, [&heard](std::string_view bytes) { heard += bytes; });
        std::jthread writer([&] { write_all(pipe.write_end(), sent); });
        const std::size_t most_read = sent.size() - 10 * kib;
        CHECK(read_all(pipe.read_end(), most_read) == sent.substr(0, most_read));
    }
    CHECK(heard == sent);
}

}  // namespace
}  // namespace judge::fixtures
