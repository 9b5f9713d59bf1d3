// judge serve
#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/service_link.hpp"
#include "model/json.hpp"

namespace judge::cli {
namespace {

class Serve final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.text("--problems", "DIR",
                    "Where the problems are (default: ./problems, then the bundled ones)",
                    [this](const std::string& folder) { options_.problems = folder; });
        syntax.text("--data", "DIR", "Where to keep the database (required)",
                    [this](const std::string& folder) { options_.data = folder; });
        syntax.text("--listen", "HOST:PORT",
                    "The address (default: 127.0.0.1:8080). Any but loopback needs JUDGE_TOKEN",
                    options_.listen);
        syntax.text("--queue", "URL", "NATS, as nats://HOST:PORT. Only workers then grade",
                    options_.queue);
        syntax.count("--max-queue", "Submissions that may wait (default: 10000)", {1, 1e9},
                     options_.most_queued);
        syntax.flag("--show-secret-tests",
                    "Keep the excerpts and messages of secret tests in results",
                    options_.show_secret_tests);
        declare_checker_arguments(syntax, options_.overrides);
        declare_running(syntax, options_.overrides);
        declare_reading(syntax, options_.overrides);
        declare_scoring(syntax, options_.overrides);
        workers_.declare(syntax);
    }

    int run() override {
        if (options_.data.empty())
            throw InputError("usage", "--data is required",
                             "Add --data DIR, a folder for the database");
        options_.grading = workers_;
        start_server(options_);
        if (output.json) print(stopped_json() + "\n");
        return exit_accepted;
    }

private:
    service::ServerOptions options_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry serve_command() {
    return {"serve", "Take submissions over HTTP",
            "judge serve --data data --listen 127.0.0.1:8080", make_command<Serve>};
}

}  // namespace judge::cli
