#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sandbox/host/cores.hpp"
#include "service/api/responses.hpp"
#include "service/judge0/attributes.hpp"
#include "service/judge0/documents.hpp"
#include "service/judge0/outcome.hpp"
#include "service/judge0/routes.hpp"

namespace judge::service::judge0 {
namespace {

// Clients choose their table of language ids by it.
constexpr const char* imitated_version = "1.13.1";
constexpr std::string_view licence_text =
#include "LICENSE.inc"
    ;

Reply plain_text(std::string_view text) {
    return {200, Bytes(std::string(text)), "text/plain; charset=utf-8"};
}

Json languages_by_name(const Backend& backend) {
    const auto offered = offered_languages(backend);
    std::vector<Json> languages;
    for (const LanguageRow& row : language_rows()) {
        if (offered.contains(row.language)) languages.push_back(language_json(row.id, backend));
    }
    std::ranges::stable_sort(languages, {},
                             [](const Json& one) { return one["name"].get<std::string>(); });
    return languages;
}

Reply languages(const Call& call) {
    return json_reply(200, languages_by_name(call.backend));
}

Reply all_languages(const Call& call) {
    Json languages = languages_by_name(call.backend);
    for (Json& one : languages) one["is_archived"] = false;
    return json_reply(200, languages);
}

Reply one_language(const Call& call) {
    const LanguageRow* row =
        find_row(std::llround(std::clamp(parse_number(call.part).value_or(0), 0.0, 1e9)));
    if (row == nullptr || !offered_languages(call.backend).contains(row->language)) return {404};
    const Strings options = row->is_compiled ? Strings{"%s"} : Strings();
    const toolchain::Language language = language_for(*row, call.backend.languages, options, false);
    const auto line = [&](const Strings& command) {
        if (command.empty() || row->is_multi_file()) return Json();
        const std::string flags = language.flags.empty() ? "" : " " + join(language.flags, " ");
        std::string text = replace_all(join(command, " "), " {flags}", flags);
        for (const toolchain::Tool& tool : language.tools)
            text = replace_all(text, "{" + tool.placeholder + "}", tool.programs.front());
        for (const char* name : {"{sources}", "{top_sources}", "{entry}"})
            text = replace_all(text, name, row->file);
        return Json(replace_all(replace_all(text, "{folder}", "."), " {precompiled}", ""));
    };
    Json json = language_json(row->id, call.backend);
    json.update(Json{{"is_archived", false},
                     {"source_file", row->file.empty() ? Json() : Json(row->file)},
                     {"compile_cmd", line(language.compile)},
                     {"run_cmd", line(language.run)}});
    return json_reply(200, json);
}

Reply statuses(const Call& /*call*/) {
    Json statuses;
    for (int id = 1; id <= static_cast<int>(StatusId::exec_format_error); ++id)
        statuses.push_back(status_json(id));
    return json_reply(200, statuses);
}

Reply about(const Call& /*call*/) {
    return json_reply(200, {{"version", imitated_version},
                            {"homepage", ""},
                            {"source_code", ""},
                            {"maintainer", "The judge developers. This server is not Judge0."}});
}

Reply config_info(const Call& call) {
    Json json{{"maintenance_mode", false},
              {"enable_wait_result", true},
              {"enable_compiler_options", true},
              {"allowed_languages_for_compile_options", Json::array()},
              {"enable_command_line_arguments", true},
              {"enable_submission_delete", true},
              {"enable_callbacks", !call.backend.allowed_callbacks.empty()},
              {"callbacks_max_tries", 3},
              {"callbacks_timeout", 5.0},
              {"enable_additional_files", true},
              {"max_queue_size", call.backend.job_queue.most_queued()},
              {"max_extract_size", most_extracted_kib},
              {"enable_batched_submissions", true},
              {"max_submission_batch_size", most_in_a_batch},
              {"submission_cache_duration", 0.0},
              {"use_docs_as_homepage", false}};
    for (const NumberRule& rule : number_rules) {
        json[rule.name] = rule.is_decimal ? Json(rule.usual) : json_number(rule.usual);
        json[std::string("max_") + rule.name] =
            rule.is_decimal ? Json(rule.most) : json_number(rule.most);
    }
    for (const std::string name : flag_names) {
        json[name] = false;
        if (name.starts_with("enable_")) json["allow_" + name] = name != "enable_network";
    }
    return json_reply(200, json);
}

Reply system_info(const Call& /*call*/) {
    utsname kernel{};
    struct sysinfo memory{};
    checked(::uname(&kernel), "name the machine");
    checked(::sysinfo(&memory), "measure the memory");
    const std::string model = sandbox::processor_model();
    const auto size = [&memory](std::uint64_t units) {
        return std::to_string(units * memory.mem_unit / mib) + "Mi";
    };
    return json_reply(200,
                      {{"Architecture", kernel.machine},
                       {"CPU(s)", std::to_string(sandbox::usable_cores())},
                       {"Model name", model.substr(std::min(model.rfind(": ") + 2, model.size()))},
                       {"Mem", size(memory.totalram)},
                       {"Swap", size(memory.totalswap)}});
}

Json most_frequent_first(const std::map<std::int64_t, std::int64_t>& counts, const char* key,
                         const std::function<Json(std::int64_t)>& describe) {
    std::vector<Json> items;
    items.reserve(counts.size());
    for (const auto& [id, count] : counts) items.push_back({{key, describe(id)}, {"count", count}});
    std::ranges::stable_sort(items, std::greater(),
                             [](const Json& one) { return one["count"].get<std::int64_t>(); });
    return items;
}

Json count_submissions(const Backend& backend, std::int64_t now, std::int64_t cached_until) {
    constexpr std::int64_t day_ms = 86'400'000;
    std::map<std::int64_t, std::int64_t> by_language;
    std::map<std::int64_t, std::int64_t> by_status;
    std::map<std::string, std::int64_t> by_day;
    std::int64_t total = 0;
    for (const Judge0Count& one : backend.stores.submissions.judge0_counts(now - 31 * day_ms)) {
        for (std::int64_t* sum :
             {&by_language[one.language_id], &by_status[one.status_id], &by_day[one.day], &total})
            *sum += one.count;
    }
    const auto date = [now](std::int64_t days_ago) {
        return iso_time(now - days_ago * day_ms).get<std::string>().substr(0, 10);
    };
    Json days;
    for (int ago = 1; ago <= 30; ++ago) days[date(ago)] = by_day[date(ago)];
    const std::int64_t size = backend.stores.submissions.size_in_bytes();
    return {
        {"created_at", iso_time(now)},
        {"cached_until", iso_time(cached_until)},
        {"submissions", {{"total", total}, {"today", by_day[date(0)]}, {"last_30_days", days}}},
        {"languages", most_frequent_first(by_language, "language",
                                          [&](auto id) { return language_json(id, backend); })},
        {"statuses",
         most_frequent_first(by_status, "status", [](auto id) { return status_json(id, "name"); })},
        {"database",
         {{"size_pretty", size_text(static_cast<std::uint64_t>(size))}, {"size_in_bytes", size}}}};
}

// Counting reads every submission, so the answer is kept for ten minutes, as Judge0 keeps it.
Route statistics_route(const Backend& backend) {
    struct Kept {
        std::mutex mutex;
        std::int64_t until = 0;
        Reply reply;
    };
    const auto handle = [&backend, kept = std::make_shared<Kept>()](const Request& request,
                                                                    const std::string& /*part*/) {
        const std::lock_guard lock(kept->mutex);
        const std::int64_t now = now_ms();
        if (now > kept->until || request.parameter("invalidate_cache") == "true") {
            const std::int64_t until = now + 600'000;
            kept->reply = json_reply(200, count_submissions(backend, now, until));
            kept->until = until;
        }
        return kept->reply;
    };
    return {"GET", "/statistics", Access::client, handle, {}, Workload::search};
}

Reply workers(const Call& call) {
    std::size_t available = 0;
    std::size_t working = 0;
    std::size_t paused = 0;
    for (const WorkerReport& worker : call.backend.workers.live()) {
        available += worker.slots;
        const bool is_paused = worker.working_languages().empty();
        paused += is_paused ? worker.slots : 0;
        working += is_paused ? 0 : std::min(worker.jobs.size(), worker.slots);
    }
    return json_reply(200,
                      Json::array({{{"queue", imitated_version},
                                    {"size", call.backend.stores.submissions.counts().of("queued")},
                                    {"available", available},
                                    {"idle", available - working - paused},
                                    {"working", working},
                                    {"paused", paused},
                                    {"failed", 0}}}));
}

}  // namespace

Routes information_routes(const Backend& backend) {
    const auto nothing = [](const Call& /*call*/) { return Reply(); };
    Routes routes = bind_routes(
        backend, Access::client,
        {{"GET", "/languages", languages},
         {"GET", "/languages/all", all_languages},
         {"GET", "/languages/*", one_language},
         {"GET", "/statuses", statuses},
         {"GET", "/about", about},
         {"GET", "/config_info", config_info},
         {"GET", "/system_info", system_info},
         {"GET", "/workers", workers},
         {"GET", "/version", [](const Call& /*call*/) { return plain_text(imitated_version); }},
         {"GET", "/license", [](const Call& /*call*/) { return plain_text(licence_text); }},
         {"GET", "/isolate",
          [](const Call& /*call*/) {
              return plain_text("Not used: the judge has a sandbox of its own.\n");
          }},
         {"POST", "/authenticate", nothing, kib},
         {"POST", "/authorize", nothing, kib}});
    routes.push_back(statistics_route(backend));
    return routes;
}

}  // namespace judge::service::judge0
