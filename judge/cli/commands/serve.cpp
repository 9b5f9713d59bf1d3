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
        syntax.each_text("--queue", "URL",
                         "NATS, as nats://HOST:PORT, or several. Only workers then grade",
                         [this](const std::string& url) {
                             if (!url.empty()) options_.queue.push_back(url);
                         });
        syntax.count("--max-queue", "Submissions that may wait (default: 10000)", {1, 1e9},
                     options_.most_queued);
        syntax.flag("--show-secret-tests",
                    "Keep the excerpts and messages of secret tests in results",
                    options_.show_secret_tests);
        syntax.each_text(
            "--allow-callback", "URL_PREFIX", "Where callbacks may go. May be repeated",
            [this](const std::string& url) { options_.allowed_callbacks.push_back(url); });
        syntax.number("--keep-days", "N", "Delete finished work after that many days", {1e-6, 1e5},
                      [this](double days) { options_.keep_days = days; });
        syntax.flag("--judge0", "Also answer the routes of Judge0 1.13.1", options_.judge0);
        declare_checker_arguments(syntax, options_.overrides);
        declare_running(syntax, options_.overrides);
        declare_warm_start(syntax, options_.overrides);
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
