// judge worker
#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/service_link.hpp"
#include "model/json.hpp"

namespace judge::cli {
namespace {

class Worker final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.each_text("--queue", "URL", "NATS, as nats://HOST:PORT, or several (required)",
                         [this](const std::string& url) { options_.queue.push_back(url); });
        syntax.text("--server", "URL", "The server, as http://HOST:PORT (required)",
                    options_.server);
        workers_.declare(syntax);
    }

    int run() override {
        if (options_.queue.empty() || options_.server.empty())
            throw InputError("usage", "--queue and --server are required",
                             "See 'judge worker --help'");
        options_.grading = workers_;
        start_worker(options_);
        if (output.json) print(stopped_json() + "\n");
        return exit_accepted;
    }

private:
    service::WorkerOptions options_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry worker_command() {
    return {"worker", "Grade for a server, from its queue on NATS",
            "judge worker --queue nats://127.0.0.1:4222 --server http://127.0.0.1:8080",
            make_command<Worker>};
}

}  // namespace judge::cli
