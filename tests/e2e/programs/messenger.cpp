// Either side of a communication task. A manager reads its script from its input. A process has the
// part of SCRIPTS for its index, where slashes part them. test_communication.py explains the
// letters.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>

namespace {

#ifdef SCRIPTS
constexpr const char* scripts = SCRIPTS;
#else
constexpr const char* scripts = nullptr;
#endif

struct Pair {
    const char* in_path = nullptr;
    const char* out_path = nullptr;
    FILE* in = stdin;
    FILE* out = stdout;
};

void compute(double seconds) {
    const std::clock_t start = std::clock();
    while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) continue;
}

[[noreturn]] void decide(const char* outcome) {
    std::puts(outcome);
    std::exit(0);
}

void say(const Pair& pair, const char* word = "word") {
    std::fprintf(pair.out, "%s\n", word);
    std::fflush(pair.out);
}

bool hear(const Pair& pair) {
    return std::fscanf(pair.in, "%*s") != EOF;
}

void require(bool condition) {
    if (!condition) std::abort();
}

void flood(const Pair& pair, int blocks) {
    static char block[1 << 16];
    std::memset(block, 'x', sizeof block);
    for (int count = 0; count < blocks; ++count) std::fwrite(block, 1, sizeof block, pair.out);
}

void read_a_mebibyte_or_crash(const Pair& pair) {
    for (int count = 0; count < 1 << 20; ++count) {
        if (std::fgetc(pair.in) == '\n') return;
    }
    std::abort();
}

void use_memory() {
    constexpr std::size_t bytes = std::size_t{256} << 20U;
    static volatile char block[bytes];
    for (std::size_t offset = 0; offset < bytes; offset += 4096) block[offset] = block[0];
}

void try_named_fifo(const Pair& pair) {
    char path[4096];
    require(std::fscanf(pair.in, "%4095s", path) == 1);
    require(std::fopen(path, "r+") == nullptr);
}

void leave_or_find_marks(bool leave) {
    for (const char* path : {"mark", "/tmp/messenger-mark", "/dev/shm/messenger-mark"}) {
        FILE* file = std::fopen(path, leave ? "w" : "r");
        require(leave || file == nullptr);
    }
}

void act(char letter, Pair& pair, const Pair& first) {
    switch (letter) {
        case 'o':
        case 'x':
            pair.in = std::fopen(letter == 'o' ? pair.in_path : pair.out_path, "r");
            pair.out = std::fopen(letter == 'o' ? pair.out_path : pair.in_path, "w");
            return require(pair.in != nullptr && pair.out != nullptr);
        case 'w':
            return say(pair);
        case 'r':
            return hear(pair) ? void() : decide("0");
        case 'R':
            return require(hear(pair));
        case 'd':
            while (hear(pair)) continue;
            return;
        case 'c':
            return require(std::fclose(pair.out) == 0);
        case 'f':
        case 'F':
            return flood(pair, letter == 'f' ? 1 << 20 : 16);
        case 'g':
            return read_a_mebibyte_or_crash(pair);
        case 'a':
        case 'e':
            for (int turn = 0; turn < 1'000'000 && hear(pair); ++turn) {
                if (letter == 'a') compute(0.01);
                say(pair);
            }
            return;
        case 'k':
            std::abort();
        case 'm':
            return use_memory();
        case 'n':
            return require(::usleep(50'000) == 0);
        case 'z':
            return require(::sleep(60) == 0);
        case 'b':
            return compute(0.2);
        case 's':
            return compute(60);
        case 'P':
            return say(pair, first.out_path);
        case 'p':
            return try_named_fifo(pair);
        case 'L':
        case 'l':
            return leave_or_find_marks(letter == 'L');
        case 'M':
            for (const int stream : {0, 1}) ::fchmod(stream, 0);
            return;
        case 'A':
            decide("1");
        case 'H':
            decide("0.5");
        case 'W':
            decide("0");
        default:
            std::exit(99);
    }
}

}  // namespace

int main(int count, char** words) {
    Pair pairs[8];
    for (int word = 1; word + 1 < count; word += 2)
        pairs[word / 2] = {words[word], words[word + 1]};
    char own[100] = "";
    const char* script = scripts != nullptr ? scripts : own;
    if (scripts == nullptr) require(std::scanf("%99s", own) == 1);
    const bool has_index = scripts != nullptr && count % 2 == 0;
    for (long index = has_index ? std::strtol(words[count - 1], nullptr, 10) : 0; index > 0;
         --index)
        script = std::strchr(script, '/') + 1;

    for (Pair* pair = pairs; *script != '\0' && *script != '/'; ++script) {
        if (*script >= '0' && *script <= '7') {
            pair = &pairs[*script - '0'];
        } else {
            act(*script, *pair, pairs[0]);
        }
    }
}
