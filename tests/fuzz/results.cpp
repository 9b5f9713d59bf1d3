// A file of results, through to every kind of report.
#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/log.hpp"
#include "fuzzer.hpp"
#include "report/formats.hpp"
#include "report/pass_at_k.hpp"
#include "report/reading.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge;
    log::configure(log::Verbosity::quiet, false);
    const Fd file = make_sealed_file(bytes);
    Results results;
    try {
        report::read_results("/proc/self/fd/" + std::to_string(file.get()), results);
    } catch (const InputError& error) {
        return require(std::string_view(error.what()).starts_with("/proc/"),
                       "a refusal names the file");
    }
    for (const std::string& name : report::format_names()) {
        if (name == report::pass_at_k_format) continue;  // It is made from counts, not results.
        const report::Format& format = report::format_named(name);
        if (format.write == nullptr) continue;
        const std::string text = report::render(results, format, bytes.size() % 2 == 0);
        require(text.find_first_of(std::string("\x1B\0", 2)) == text.npos,
                "a report holds no control codes");
    }
}
