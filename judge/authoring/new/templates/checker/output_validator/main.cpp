#include <algorithm>
#include <cstddef>
#include <vector>

#include "checker.hpp"

namespace {

// Accepts the position of any largest number. The jury's answer is not needed for that.
void check(checker::Case& test) {
    const int count = test.input.read_int(1, 10'000, "n");
    std::vector<int> numbers(static_cast<std::size_t>(count));
    for (int& number : numbers)
        number = test.input.read_int(-1'000'000'000, 1'000'000'000, "a number");
    const int largest = std::ranges::max(numbers);

    const int position = test.output.read_int(1, count, "the position");
    const int chosen = numbers[static_cast<std::size_t>(position - 1)];
    if (chosen != largest)
        test.output.reject("position ", position, " holds ", chosen, ", but the largest is ",
                           largest);
}

}  // namespace

int main(int argc, char** argv) {
    return checker::run_main(argc, argv, check);
}
