// Is linked around a test's `main` and its `assert`. report.hpp describes what it says to the
// judge. It is compiled with every submission, so it includes only C's headers.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

int test_main(int count, char** arguments, char** environment) __asm__("__real_main");
int driver_main(int count, char** arguments, char** environment) __asm__("__wrap_main");
void assertion_failed(const char* condition, const char* file, unsigned line,
                      const char* function) __asm__("__wrap___assert_fail");

namespace {

char* token = nullptr;
int channel = -1;

// Before the source's own globals are made.
__attribute__((constructor(101))) void start() {
    constexpr std::size_t longest_token = 255;
    const int scratch = open(std::getenv("HOME"), O_RDONLY | O_DIRECTORY);
    const int file = openat(scratch, "token", O_RDONLY);
    token = static_cast<char*>(std::calloc(longest_token + 1, 1));
    if (token == nullptr || read(file, token, longest_token) <= 0) _exit(1);
    unlinkat(scratch, "token", 0);
    channel = openat(scratch, "report", O_WRONLY | O_CREAT | O_APPEND, 0644);
    close(file);
    close(scratch);
    dprintf(channel, "%s compiled\n", token);
}

}  // namespace

void assertion_failed(const char* condition, const char* file, unsigned line,
                      const char* /*function*/) {
    dprintf(STDERR_FILENO, "%s:%u: Assertion `%s' failed.\n", file, line, condition);
    dprintf(channel, "%s assertion %s %u\n", token,
            std::strcmp(file, "test_code") == 0 ? "test" : "source", line);
    _exit(0);
}

int driver_main(int count, char** arguments, char** environment) {
    const int result = test_main(count, arguments, environment);
    if (result == 0) {
        dprintf(channel, "%s done\n", token);
    } else {
        dprintf(channel, "%s rejected the test's main returned %d\n", token, result);
    }
    _exit(0);
}
