// Logging to stderr through spdlog, whose heavy headers stay in log.cpp.
#pragma once

#include <string>

namespace judge::log {

enum class Verbosity { quiet, normal, verbose };

void configure(Verbosity verbosity, bool colour);

/// Keeps a line below the log, until it is replaced or empty. Stderr must be a terminal.
void set_status_line(const std::string& line);

/// Messages may hold users' text: control characters are escaped.
void debug(const std::string& message);
void info(const std::string& message);
void warning(const std::string& message);
void error(const std::string& message);

}  // namespace judge::log
