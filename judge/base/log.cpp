#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include <cstdio>
#include <mutex>

#include "base/encoding.hpp"

namespace judge::log {
namespace {

const auto& sink() {
    static const auto stderr_sink =
        std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(spdlog::color_mode::never);
    return stderr_sink;
}

spdlog::logger& logger() {
    static spdlog::logger instance("judge", sink());
    return instance;
}

struct StatusLine {
    std::mutex mutex;
    std::string text;
};

StatusLine& status_line() {
    static StatusLine instance;
    return instance;
}

void draw_status(const std::string& text) {
    std::fputs(("\r\x1B[K" + text + (text.empty() ? "" : "\r")).c_str(), stderr);
}

void write(spdlog::level::level_enum level, const std::string& message) {
    if (!logger().should_log(level)) return;
    StatusLine& status = status_line();
    const std::lock_guard lock(status.mutex);
    if (!status.text.empty()) draw_status("");
    logger().log(level, spdlog::string_view_t(escape_text(message)));
    if (!status.text.empty()) draw_status(status.text);
}

}  // namespace

void configure(Verbosity verbosity, bool colour) {
    sink()->set_color_mode(colour ? spdlog::color_mode::always : spdlog::color_mode::never);
    const bool verbose = verbosity == Verbosity::verbose;
    logger().set_pattern(verbose ? "%T.%f %^%l%$: %v" : "%n: %^%l%$: %v");
    logger().set_level(verbose                         ? spdlog::level::debug
                       : verbosity == Verbosity::quiet ? spdlog::level::err
                                                       : spdlog::level::info);
}

void set_status_line(const std::string& line) {
    StatusLine& status = status_line();
    const std::lock_guard lock(status.mutex);
    if (line == status.text) return;
    status.text = line;
    draw_status(line);
}

void debug(const std::string& message) {
    write(spdlog::level::debug, message);
}

void info(const std::string& message) {
    write(spdlog::level::info, message);
}

void warning(const std::string& message) {
    write(spdlog::level::warn, message);
}

void error(const std::string& message) {
    write(spdlog::level::err, message);
}

}  // namespace judge::log
